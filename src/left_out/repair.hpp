#pragma once
#include "../core/format.hpp"

// Repair was left out of this header. Nothing calls these.
namespace perfcore {
namespace detail {

template <class Config>
struct line_joiner {
    static bool has_room_for(const line& /*in*/) { return false; }
    static line_store room() { return {}; }
    template <class... Arguments>
    static bool join(const Arguments&... /*unused*/) {
        return false;
    }
};

struct log_label {
    static void forget() {}
    static bool is_known() { return false; }
    static const char* skip(span text) { return text.begin; }
    static bool may_start(span /*text*/) { return false; }
    template <class... Arguments>
    static bool learn(const Arguments&... /*unused*/) {
        return false;
    }
};

inline bool name_other_command(span /*text*/, output& /*out*/) { return false; }

}  // namespace detail
}  // namespace perfcore
