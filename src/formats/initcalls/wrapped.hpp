#pragma once
#include "call_line.hpp"

namespace perfcore {
namespace detail {

inline bool is_unfinished_initcall(const span& text) {
    if (ends_with(text, "secs")) return false;
    if (before(text.begin, back_over_digits(text.begin, text.end), "@ ") != nullptr) return false;
    const char* const last = find_last<any_of<' ', '\t'>>(text.begin, text.end);
    return starts_as_call(text) && before(text.begin, last, "parent: ") == nullptr;
}

inline bool is_rest_of_initcall(const span& unfinished, const span& next) {
    return is_listed(token_before(unfinished.begin, unfinished.end),
                     "initcall calling PM: returned after @ parent: ") ||
           is_listed(token_at(next.begin, next.end), "returned after usecs msecs @ parent: ") ||
           (*next.begin == '[' && (contains(next, "] returned") || contains(next, "] @")));
}

}  // namespace detail
}  // namespace perfcore
