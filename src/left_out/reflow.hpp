#pragma once
#include "../core/format.hpp"

// Reflow was left out of this header. Nothing calls these.
namespace perfcore {
namespace detail {

template <class Config>
struct flow_cursor {
    static void begin_line(uint64_t /*offset*/, span /*prefix*/) {}
    static void begin_piece(const line& /*piece*/) {}
    static bool was_misjudged() { return false; }
    static void slide(size_t /*dropped*/) {}
    template <class... Arguments>
    static step read(const Arguments&... /*unused*/) {
        return step::declined;
    }
};

template <class... Arguments>
bool holds_many_records(const Arguments&... /*unused*/) {
    return false;
}

}  // namespace detail
}  // namespace perfcore
