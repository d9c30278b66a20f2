#pragma once
#include "../core/words.hpp"

// The shapes of the words that profiles and traces print, and a kernel's log does not.
namespace perfcore {
namespace detail {

/// The end of the `.37%` at `point`, or null.
inline const char* after_hundredths(const char* point, const char* end) {
    return distance(point, end) >= 4 && point[3] == '%' && is_decimal_mark(*point) && is_digit(point[1]) &&
                   is_digit(point[2])
               ? point + 4
               : nullptr;
}

/// The end of the `48.37%` at `p`, with its two decimals and maybe a sign; or null.
inline const char* after_percentage(const char* p, const char* end) {
    if (p != end && (*p == '+' || *p == '-')) ++p;
    const char* const point = skip_digits(p, end);
    return point != p ? after_hundredths(point, end) : nullptr;
}

inline bool is_percentage(span token) { return after_percentage(token.begin, token.end) == token.end; }

/// The `[k]` or `[.]` in front of a row's symbol.
PERFCORE_DETAIL_HOT bool is_level_mark(span token) {
    return token.size() == 3 && token.begin[0] == '[' && token.begin[2] == ']' &&
           any_of<'.', 'k', 'g', 'u', 'H'>::hits(token.begin[1]) != 0;
}

/// A rule, `...` or `[snip]`.
inline bool is_mark_of_author(span text) { return is_made_of(text, ".-=[]<>\t snip"); }

/// What comes before the first comment of a trace, which can hold anything.
inline span before_comment(span text) { return span{text.begin, find_literal(text.begin, text.end, " /* ")}; }

/// The first word at or after `p` that ends in a colon. It is empty if there is none.
inline span next_label(span text, const char* p) {
    while ((p = find_first<any_of<':'>>(p, text.end)) != text.end) {
        if (at_boundary(++p, text.end)) return span{find_last<any_of<' ', '\t'>>(text.begin, p), p};
    }
    return span{p, p};
}

/// Whether a text has two times, the second after a field of a head: an id, a CPU, flags or a mode.
inline bool has_two_heads(span text) {
    bool has_time = false;
    for (span label = next_label(text, text.begin); !label.empty(); label = next_label(text, label.end)) {
        if (!is_time_token(label)) continue;
        const char field = *token_before(text.begin, label.begin).begin;
        if (has_time && (is_digit(field) || is_one_of(field, "[.dDbX-KU"))) return true;
        has_time = true;
    }
    return false;
}

/// `LazyCompile:` or `JS:`, after which a name is free text.
inline bool is_jit_name(span name) {
    const char* p = name.begin;
    if (!is_upper(peek(p, name.end))) return false;
    while (p != name.end && is_letter(*p)) ++p;
    return peek(p, name.end) == ':' && peek(p + 1, name.end) != ':';
}

/// `file.c:12`, `??:0`, or the `object[1a2b]` that stands in for one.
inline bool is_source_location(span token) {
    if (token.size() < 2) return false;
    if (token.end[-1] == ']') {
        const char* const address = back_over_hex(token.begin, token.end - 1);
        return distance(token.begin, address) >= 2 && address != token.end - 1 && address[-1] == '[';
    }
    const char* const number = back_over_digits(token.begin, token.end);
    return number != token.end && number != token.begin && number[-1] == ':' &&
           find_byte(token.begin, token.end, ':') == number - 1;
}

/// The `(` that opens the `)` before `close`, or null.
inline const char* opening_parenthesis(const char* begin, const char* close) {
    size_t open = 1;
    for (const char* p = close - 1; (p = find_last<any_of<'(', ')'>>(begin, p)) != begin;) {
        if (*--p == ')') {
            ++open;
        } else if (--open == 0) {
            return p;
        }
    }
    return nullptr;
}

}  // namespace detail
}  // namespace perfcore
