#pragma once
#include "../core/format.hpp"

// No part of this header makes a line wait for the next. Nothing calls these.
namespace perfcore {
namespace detail {

enum class wait_reason : uint8_t { none, unknown, labelled, unfinished };

struct waiting_line {
    enum class afterwards : uint8_t { not_replaying, next_line, next_line_is_used, end_of_input };

    static void reset() {}
    static bool was_read_early() { return false; }
    static void forget_early_line() {}
    static wait_reason reason() { return wait_reason::none; }
    static bool is_replaying() { return false; }
    static bool may_wait(wait_reason /*why*/) { return true; }
    static void keep(const line& /*in*/, wait_reason /*why*/, line_store /*room*/, const output& /*out*/) {}
    static void begin_replay(line& /*in*/, output& /*out*/, afterwards /*after*/) {}
    static afterwards end_replay(line& /*in*/, output& /*out*/) { return afterwards::not_replaying; }
    line& text() { return none; }

    line none;
};

}  // namespace detail
}  // namespace perfcore
