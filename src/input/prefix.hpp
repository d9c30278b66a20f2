#pragma once
#include "../bytes/pattern.hpp"
#include "../core/line.hpp"

// What logs and mail put in front of every line, where it shows by itself: quoting, a log level, or a time in any form.
// Indentation stays: the formats count columns from their headers. repair/log_label.hpp learns any other prefix.
namespace perfcore {
namespace detail {

/// `10:20:30`.
inline bool is_clock(const char* p, const char* end) {
    return distance(p, end) >= 8 && after_pattern(p, p + 8, "9:9:9") == p + 8;
}

/// The end of a clock with its fraction and zone, or null. A date of up to 12 bytes may come first:
/// numbers, and names of three letters for a day or a month. It does not start with a number that stands alone.
inline const char* after_date_and_clock(const char* p, const char* end) {
    const char* const limit = at_most(p, end, 12);
    for (const char* parts =
             "@?? _\0"
             "9-\0"
             "9/\0";
         !is_clock(p, end); parts =
                                "@?? _\0"
                                "9?_\0") {
        p = p < limit ? after_any_pattern(p, end, parts) : nullptr;
        if (p == nullptr) return nullptr;
    }
    return skip_any_of(p, end, "0123456789.,:+-Z");
}

/// Brackets that hold a time in any form, or the caller `[  T123]` of a kernel message.
inline const char* after_bracketed_stamp(const char* p, const char* end) {
    const size_t longest = 48;
    end = at_most(p, end, longest);
    p = skip_any_of(p + 1, end, " +");
    if (const char* const printks_end = after_any_pattern(p, end, "9.9]\0T9]\0C9]\0")) return printks_end;
    const char* const clock_end = after_date_and_clock(p, end);
    return clock_end != nullptr ? after_pattern(clock_end, end, "*]") : after_pattern(p, end, "9.9 *]");
}

/// A bare clock, and the source that syslog, the journal or logcat name after it.
inline const char* after_bare_stamp(const char* p, const char* end) {
    const char* const clock_end = after_date_and_clock(p, end);
    if (clock_end == nullptr) return nullptr;
    // logcat's date has no year, and its source has up to six words.
    if (p[2] == '-' && p[5] == ' ') {
        const char* const source_end = after_pattern(clock_end, at_most(clock_end, end, 64), "*:");
        return source_end != nullptr ? source_end : clock_end;
    }
    const span host = token_at(clock_end, end);
    const span tag = token_at(host.end, end);
    const bool is_source =
        host.begin == clock_end + 1 && tag.begin == host.end + 1 && *host.begin != '#' &&
        (equals(tag, "kernel:") || (ends_with(tag, "]:") && contains(tag, '[') && *host.begin != ',') ||
         (is_letter(*p) && is_letter(peek(tag.begin, end)) && tag.end[-1] == ':'));
    return is_source ? tag.end : clock_end;
}

/// The end of a timestamp or of quoting, each of which has a space after it; or null.
inline const char* after_stamp(const char* p, const char* end) {
    if (*p == '>') return skip_any_of(p, end, ">");
    if (*p == '#') return after_pattern(p, end, "#9 9.9");  // the step and the time of a Docker build
    if (const char* const level = after_pattern(p, end, "kern  :*:_")) p = level;  // dmesg -x
    return peek(p, end) == '[' ? after_bracketed_stamp(p, end) : after_bare_stamp(p, end);
}

/// The end of what the text follows with no space, or null: a byte order mark, a log level `<6>`, or the level, number,
/// time and flag that /dev/kmsg prints, `6,912,5140900,-;`.
inline const char* after_tight_prefix(const char* p, const char* end) {
    const size_t longest = *p == '<' ? sizeof "<191>" - 1 : 64;
    return after_any_pattern(p, at_most(p, end, longest),
                             "\xef\xbb\xbf\0"
                             "<9>\0"
                             "9,9,9,-*;\0"
                             "9,9,9,c*;\0"
                             "9,9,9,+*;\0");
}

constexpr bool may_start_time(char c) { return is_digit(c) || is_upper(c) || is_blank(c) || c == '+'; }

/// Whether a prefix can start here. It only keeps the work off most lines.
PERFCORE_DETAIL_HOT bool may_start_prefix(const char* p, const char* end) {
    if (is_digit(*p)) {
        const char mark = peek(skip_digits(p + 1, end), end);
        return mark == ':' || mark == '-' || mark == '/' ||
               (mark == ',' && contains(span{p, at_most(p, end, 64)}, ';'));
    }
    if (is_upper(*p))
        return distance(p, end) >= 8 && p[3] == ' ' && (is_upper(p[4]) ? p[7] == ' ' : may_start_time(p[4]));
    if (is_letter(*p)) return *p == 'k' && distance(p, end) >= 5 && p[4] == ' ';
    if (*p == '[') return may_start_time(peek(p + 1, end));
    return *p == '<' || *p == '#' ? is_digit(peek(p + 1, end)) : *p == '>' || *p == '\xef';
}

/// Skips the prefixes of a line.
template <class Config>
const char* skip_prefix(const char* p, const char* end) {
    const unsigned most_prefixes = 12;  // keeps the cost of a line low
    for (unsigned count = 0; count != most_prefixes; ++count) {
        const char* const mark = skip_indent(p, end);
        if (mark == end || (scans_wide && !may_start_prefix(mark, end))) return p;
        if (const char* const text = *mark != '[' ? after_tight_prefix(mark, end) : nullptr) {
            p = text;
            continue;
        }
        const char* const next = after_stamp(mark, end);
        if (next == nullptr) return p;
        // Only a stamp in brackets may follow with no space, but some mail clients put none after their quoting.
        const bool is_tight_quote =
            has_repair<Config>() && *mark == '>' &&
            (peek(next, end) != '[' || peek(next + 1, end) == '<' || token_end(next, end) == end);
        if (!at_boundary(next, end) && !is_tight_quote &&
            (*next != '[' || !(next[-1] == ']' || (*mark == '>' && after_bracketed_stamp(next, end) != nullptr))))
            return p;
        p = peek(next, end) == ' ' ? next + 1 : next;
    }
    return p;
}

/// Adds what a prefix tells to a stamp. The last time counts: the journal may put its own before the kernel's.
inline void read_stamp(span prefix, log_stamp& stamp) {
    const size_t width = stamp.width + prefix.size();
    stamp.width = static_cast<uint8_t>(width < UINT8_MAX ? width : UINT8_MAX);
    if (starts_with(prefix, "[") || skip_any_of(prefix.begin, prefix.end, "> \t") != prefix.end) stamp.is_logged = true;
    for (const char* p = prefix.begin; (p = find_byte(p, prefix.end, '[')) != prefix.end;) {
        const char* const first = skip_blanks(p + 1, prefix.end);
        const char letter = peek(first, prefix.end);
        uint32_t id = 0;
        if ((letter == 'T' || letter == 'C') && read_id(first + 1, prefix.end, id) != nullptr)
            stamp.caller.set(2 * id + (letter == 'C' ? 1U : 0U));
        p = first;
        optional_id seconds = {};
        const char* const point = read_id(first, prefix.end, seconds);
        if (point == nullptr || peek(point, prefix.end) != '.') continue;
        p = read_id(point + 1, prefix.end, stamp.nanoseconds);
        if (p == nullptr) return;
        for (size_t digits = distance(point + 1, p); digits != most_id_digits; ++digits) stamp.nanoseconds *= 10;
        stamp.seconds = seconds;
    }
}

/// Where a line must be a kernel's, its prefix is whatever comes before printk's time or syslog's `kernel:`, such as a
/// prompt or a date in any language. A phone's kernel adds `I[1:  camera: 1840]` or `-(1)[1840:camera]`.
PERFCORE_DETAIL_APART const char* skip_kernel_prefix(const span& text) {
    const size_t farthest = 96;
    const unsigned most_marks = 8;
    const char* const limit = at_most(text.begin, text.end, farthest);
    const char* rest = text.begin;
    hit_cursor<any_of<'[', ':', '+'>> marks(span{text.begin, limit}, rest);
    const char* p = nullptr;
    for (unsigned left = most_marks; left != 0 && (p = marks.next()) != limit;) {
        if (p < rest) continue;
        --left;
        if (after(p, limit, "+0x") != nullptr) break;  // a record has begun
        if (*p == ':' && before(text.begin, p, "kernel") != nullptr) rest = p + 1;
        if (*p != '[' || !may_start_time(peek(p + 1, limit))) continue;
        if (const char* const stamp_end = after_any_pattern(p, limit, "[_9.9*]\0[_T9]\0[_C9]\0")) rest = stamp_end;
    }
    const char* const tag = skip_any_of(rest, limit, " -.I");
    if (const char* const tag_end = after_pattern(tag, limit, peek(tag, limit) == '(' ? "(9)[*]" : "[9:*]"))
        rest = tag_end;
    return rest != text.begin && peek(rest, text.end) == ' ' ? rest + 1 : rest;
}

}  // namespace detail
}  // namespace perfcore
