#pragma once
#include "chars.hpp"

namespace perfcore {
namespace detail {

constexpr bool fits_pattern(char c, char wanted) {
    return wanted == '9' ? is_digit(c) : wanted == '@' ? is_upper(c) : wanted == '?' || wanted == c;
}

/// The end of the text at `p` if it matches `pattern`, else null. Nothing is tried twice. These are special:
///     9  one digit or more        @  a capital letter       ?  any byte
///     _  any number of blanks     *  everything up to the byte that follows it
inline const char* after_pattern(const char* p, const char* end, const char* pattern) {
    for (; *pattern != '\0'; ++pattern) {
        if (*pattern >= 'a') {  // the commonest, and never special
            if (p == end || *p++ != *pattern) return nullptr;
        } else if (*pattern == '_') {
            p = skip_blanks(p, end);
        } else if (*pattern == '*') {
            while (p != end && *p != pattern[1]) ++p;
        } else if (p == end || !fits_pattern(*p, *pattern)) {
            return nullptr;
        } else {
            p = *pattern == '9' ? skip_digits(p, end) : p + 1;
        }
    }
    return p;
}

/// Steps through a list of strings that each end in a NUL. An empty one ends the list.
inline const char* next_string(const char* listed) {
    while (*listed++ != '\0') {
    }
    return listed;
}

/// after_pattern() for the first of a list that matches.
inline const char* after_any_pattern(const char* p, const char* end, const char* patterns) {
    for (; *patterns != '\0'; patterns = next_string(patterns)) {
        if (const char* const match_end = after_pattern(p, end, patterns)) return match_end;
    }
    return nullptr;
}

}  // namespace detail
}  // namespace perfcore
