#pragma once
#include "../bytes/scan.hpp"

// What tells a line of column titles from the other lines of a header.
namespace perfcore {
namespace detail {

/// The end of the well-known title that a text starts with, or null.
inline const char* after_leading_title(span titles) {
    const char* p = titles.begin;
    constexpr uint64_t initials = letter_set("SPBLCO");
    if (!is_letter_in(initials, peek(p, titles.end))) return nullptr;
    while (is_letter(peek(p, titles.end))) ++p;
    return is_listed(span{titles.begin, p}, "Self Samples Period Baseline Latency Command Symbol Overhead Children ")
               ? p
               : nullptr;
}

/// The separator of `-t`, or NUL. It is the first mark that is no part of a title.
inline char find_separator(span titles) {
    for (const char* p = titles.begin; p != titles.end; ++p) {
        if (is_letter(*p) || is_digit(*p) || is_one_of(*p, " []_/")) continue;
        if (*p == '+' && contains(span{titles.begin, p}, ' ') && is_letter(p[-1])) continue;
        if (after(p, titles.end, ":Line") == nullptr && before(titles.begin, p + 1, "id:") == nullptr &&
            (*p != ':' || !equals(token_at(p + 1, titles.end), "Pid")))
            return *p;
    }
    return '\0';
}

}  // namespace detail
}  // namespace perfcore
