#pragma once
#include "scan.hpp"

// The shapes of the words in perf's text.
namespace perfcore {
namespace detail {

/// The kernel keeps this much of a command's name.
constexpr size_t longest_comm = 15;

/// Whether `word` is in `list`, whose words each end in a space.
inline bool is_listed(span word, const char* list) {
    while (*list != '\0') {
        const char* p = word.begin;
        for (; p != word.end && *p == *list && *list != ' '; ++p) ++list;
        if (p == word.end && *list == ' ') return true;
        while (*list++ != ' ') {
        }
    }
    return false;
}

/// `48.37%`, with its two decimals, and maybe a sign.
inline bool is_percentage(span token) {
    if (token.size() < 5 || token.end[-1] != '%' || token.end[-4] != '.') return false;
    const char* const digits = *token.begin == '+' || *token.begin == '-' ? token.begin + 1 : token.begin;
    return is_all_digits(span{digits, token.end - 4}) && is_digit(token.end[-3]) && is_digit(token.end[-2]);
}

/// The `[k]` or `[.]` in front of a row's symbol.
inline bool is_level_mark(span token) {
    return token.size() == 3 && token.begin[0] == '[' && token.begin[2] == ']' && is_one_of(token.begin[1], ".kguH");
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
    size_t open = 0;
    for (const char* p = close; (p = find_last<any_of<'(', ')'>>(begin, p)) != begin;) {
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
