#pragma once
#include "../../syntax/profile_words.hpp"
#include "../../syntax/short_head.hpp"
#include "../../syntax/trace_head.hpp"
#include "../../syntax/wrapped_payload.hpp"
#include "event_body.hpp"

// Events that a mail client wrapped.
namespace perfcore {
namespace detail {

/// Whether a payload lacks what its start promises.
inline bool is_visibly_unfinished(const event_body& body, const char* end) {
    const span payload = {body.rest, end};
    if (payload.empty() || is_one_of(end[-1], ",=:") || before(payload.begin, end, "==>") != nullptr) return true;
    if (*payload.begin == '(') return !contains(payload, ')');
    return starts_with(payload, "prev_comm=") && !contains(payload, "next_prio=");
}

/// Decides which events wait for the next line. A payload is free text, so nothing tells that one is whole.
class wrap_watch {
public:
    bool may_wait() const { return unwrapped_ != patience; }

    static bool waits(const line& in, const event_body& body) {
        if (body.kind != event_kind::function) return body.kind == event_kind::named;
        return body.caller.value().empty() || fills_terminal(in);
    }

    /// An event was read. One that is wider than mail and was whole, or many that were whole, end the waiting.
    PERFCORE_DETAIL_HOT void note_event(const line& in) {
        if (unwrapped_ == patience) return;
        unwrapped_ = in.size() > widest_mail ? uint8_t{patience} : static_cast<uint8_t>(unwrapped_ + 1);
        if (in.blanks == spacing::rejoined) unwrapped_ = 0;
    }

private:
    static constexpr uint8_t patience = 64;

    uint8_t unwrapped_;  ///< Events in a row.
};

/// The rest of an event starts at the margin, and is no line of a trace. Unless the event looks unfinished, it must
/// have a field, or else it could be what the author says next.
inline joint joint_of_event(const line& unfinished, const line& next, bool is_due) {
    if (is_broken_between_fields(unfinished, next) && !has_trace_head(next)) return joint::space;
    if (is_wider_than_mail(unfinished)) return joint::none;
    const bool ends_word =
        fills_terminal(unfinished) && !is_upper(*next.begin) && token_end(next.begin, next.end) == next.end;
    const bool has_field = contains_any(next, "=<[)") || is_digit(*next.begin) || contains(next, " 0x");
    if (!is_due && !ends_word && !has_field) return joint::none;
    const bool is_own_line = is_blank(*next.begin) ? !fills_terminal(unfinished) || is_blank(next.begin[1])
                                                   : is_one_of(*next.begin, "#`") || is_mark_of_author(next);
    return is_own_line || has_short_head(next) || starts_with(next, "CPU:") ||
                   after_pattern(next.begin, next.end, "_9) *| ") != nullptr ||  // of function_graph
                   after_frame_arrow(next) != nullptr || has_trace_head(next)
               ? joint::none
               : joint_in_payload(unfinished, next);
}

}  // namespace detail
}  // namespace perfcore
