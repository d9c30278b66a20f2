#pragma once
#include "head.hpp"

// What a record of perf script leaves open once its spacing is lost.
namespace perfcore {
namespace detail {

/// Whether an address such as `ff` has passed for one of the words of a payload or a name.
inline bool holds_location(const char* p, const char* end) {
    for (token_cursor word{p, end}; !word.empty(); word.advance()) {
        if (is_address(word) && sure_location_end(word.end, end) != nullptr) return true;
    }
    return false;
}

/// Only widths tell two addresses from an address and a symbol such as `d0`, or from a payload's last number.
inline bool has_doubtful_location(const head_line& head) {
    if (!head.has_payload()) return false;
    const span& location = head.location;
    return location.empty() ? holds_location(head.fields_end(), location.begin)
                            : plain_frame_end(token_end(location.begin, location.end), location.end) == nullptr;
}

/// With no time, a short period could be the id, after a command that ends in a number.
inline bool has_doubtful_period(const head_line& head) {
    const span period = head.at.period.in(head.text.begin);
    return !head.at.time.is_present() && period.size() <= longest_id &&
           is_all_digits(token_before(head.text.begin, period.begin));
}

/// Whether only widths told what a head's numbers are. A time and an event tell it, but for `pool 4021 3`, which ends
/// in an id, in a word of its command, or in the bare CPU of `-L`.
inline bool needs_widths(const head_line& head) {
    const size_t most_cpu_digits = 3;
    const head_fields& at = head.at;
    if (!at.time.is_present()) return head.has_fields();
    if (!at.event.is_present() && at.period.is_present()) return true;
    // With no ids, later heads on the same line pass for a payload.
    if (!at.tid.is_present()) return head.has_payload();
    const span tid = at.tid.in(head.text.begin);
    return tid.size() <= most_cpu_digits && *tid.begin != '-' && contains(head.comm(), ' ');
}

/// Raises the doubts about heads that show no padding, unless other lines of their section have shown some.
class padding_watch {
public:
    void vouch() { padding_ = padding::seen; }
    bool is_seen() const { return padding_ == padding::seen; }
    /// The last head is in doubt unless its first frame is padded.
    bool is_awaited() const { return padding_ == padding::awaited; }

    /// For a head whose spacing may be lost.
    void judge_head(const head_line& head, const line& in, bool repeats_fields, bool follows_blank, output& out) {
        // A wrap takes only the padding of the address after it. A long command has one blank for its own.
        const bool is_padded =
            in.blanks == spacing::rejoined ? has_gap(in) : *in.begin == ' ' && head.at.comm.end == longest_comm + 1;
        if (!(is_padded && head.location.empty()) && has_doubtful_location(head)) out.raise(cause::guessed_columns);
        if (is_padded) return vouch();
        // The doubt is about the section's fields, so it is raised once.
        if (!head.at.time.is_present() && repeats_fields) return;
        if (has_doubtful_period(head)) out.raise(cause::guessed_columns);
        if (is_seen() || !needs_widths(head)) return;
        // As printed, a head above a stack may have no padding either.
        padding_ = padding::awaited;
        if (!follows_blank || !head.location.empty() || in.blanks == spacing::lost) give_up(out);
    }

    /// No padded frame has come.
    void give_up(output& out) {
        if (!is_awaited()) return;
        padding_ = padding::unseen;
        out.raise(cause::guessed_columns);
    }

private:
    enum class padding : uint8_t { unseen, awaited, seen };

    padding padding_;
};

}  // namespace detail
}  // namespace perfcore
