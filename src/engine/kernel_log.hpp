#pragma once
#include "../bytes/pattern.hpp"
#include "../core/line.hpp"
#include "../core/output.hpp"
#include "../core/words.hpp"

// What the engine keeps for the formats whose records lie in a log.
namespace perfcore {
namespace detail {

// part: figures
/// `12us+:` of the latency format, where one byte marks the delay. At least four bytes come before the colon.
inline bool follows_microseconds(const char* colon) {
    const char* const unit = colon - (sizeof "us+" - 1);
    return unit[1] == 's' && unit[0] == 'u' && is_digit(unit[-1]);
}

// part: figures
/// `812.004511:`, with six decimals or more.
inline bool follows_seconds(const char* begin, const char* colon) {
    const size_t least_decimals = 6;
    return distance(back_over_digits(begin, colon), colon) >= least_decimals &&
           is_time_token(token_before(begin, colon + 1));
}

// part: figures
/// Whether a line of a log has a mark that some line near the start of any trace or profile has: a comment, a share, a
/// bar or the end of a call, a stack with its count, or a time before a colon.
inline bool has_marks_of_capture(const span& text) {
    if (*text.begin == '#' || any_of<'{', '}', ';', '/'>::hits(text.end[-1]) != 0) return true;
    hit_cursor<any_of<'|', ';', ':', '%'>> marks(text, text.begin);
    for (const char* p = nullptr; (p = marks.next()) != text.end;) {
        if (*p == '|' || (*p == ';' && is_digit(text.end[-1]))) return true;
        if (*p == '%' && token_end(skip_any_of(text.begin, p, "+- "), p) == p) return true;
        const size_t shortest_time = 8;
        if (*p != ':' || distance(text.begin, p) < shortest_time) continue;
        if (follows_microseconds(p) || follows_seconds(text.begin, p)) return true;
    }
    return false;
}

/// Unknown text at the start of the input is no problem if it turns out to be a kernel log. So its problem is withheld
/// until the next events show whether it is, and then either dropped or delivered before them.
class withheld_problem {
public:
    void drop() { is_held_ = false; }
    bool is_held() const { return is_held_; }

    void hold(const output& out) {
        if (is_held_) return;
        is_held_ = true;
        line_ = out.line;
        offset_ = out.offset;
    }

    /// Whether all that is pending is a line of a log that passed for a header: `#PF: ...`, or a rule.
    static bool is_log_message(const output& out) {
        if (!out.problems.empty() || out.events.bits != event_set().with(event::note).bits) return false;
        const span text = out.note.text.value();
        return (starts_with(text, "#") && !at_boundary(text.begin + 1, text.end)) || is_made_of(text, "-=");
    }

    /// Puts the problem in the place of what is pending.
    void release(output& out) {
        is_held_ = false;
        events_ = event_set();
        problems_ = cause_set().with(cause::unknown_text);
        trade_places(out);
    }

    /// Puts that back.
    void resume(output& out) { trade_places(out); }

private:
    template <class T>
    static void exchange(T& left, T& right) {
        const T old = left;
        left = right;
        right = old;
    }

    void trade_places(output& out) {
        exchange(events_, out.events);
        exchange(problems_, out.problems);
        exchange(line_, out.line);
        exchange(offset_, out.offset);
    }

    uint64_t line_;
    uint64_t offset_;
    event_set events_;
    cause_set problems_;
    bool is_held_;
};

/// Whether a line shows that its text is a kernel's log, even one with no record: by printk's level, time or number, by
/// syslog's tag, by the date of `dmesg -T`, or as the first of a boot.
inline bool shows_kernel_log(span raw, const char* rest) {
    if (starts_with(span{rest, raw.end}, "Linux version ")) return true;
    if (rest == raw.begin) return false;
    return contains(span{raw.begin, rest}, "kernel:") ||
           after_any_pattern(raw.begin, rest, "*[_9.??????]\0<9>\0[@?? @?? _9 9:9:9 9]\0") != nullptr ||
           after_pattern(raw.begin, rest, "9,9,9,") != nullptr;
}

}  // namespace detail
}  // namespace perfcore
