#pragma once
#include "../../syntax/profile_words.hpp"
#include "stack_line.hpp"

namespace perfcore {
namespace detail {

/// The end of the first count in collapsed text; its start if there is none.
inline const char* first_count_end(span rest) {
    const unsigned most_words = 256;
    token_cursor token(rest.begin, rest.end);
    for (unsigned words = 0; words < most_words && !token.empty(); ++words) {
        token.advance();
        if (folded_stack::is_count(token)) return token.end;
    }
    return rest.begin;
}

/// Two counts that each follow a separator, unless a row or a sample has begun before them.
inline bool has_several_stacks(span whole) {
    const char* const first = root_of(whole).end;
    if (first == whole.end || !has_separator(span{first + 1, whole.end})) return false;
    const char* last_count = whole.begin;
    bool has_stack = false;
    for (token_cursor word{whole.begin, whole.end}; !word.empty(); word.advance()) {
        const bool is_event = word.begin == last_count + 1 && word.end[-1] == ':' && !contains_any(word, ";<");
        if (is_level_mark(word) || is_time_token(word) || is_event) break;
        if (!folded_stack::is_count(word)) continue;
        const bool ends_stack = has_separator(span{last_count, word.begin});
        if (has_stack && ends_stack) return true;
        has_stack = has_stack || ends_stack;
        last_count = word.end;
    }
    return false;
}

}  // namespace detail
}  // namespace perfcore
