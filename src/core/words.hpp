#pragma once
#include "../bytes/numbers.hpp"
#include "../bytes/scan.hpp"
#include "guarded.hpp"

// The shapes of the words that several formats print.
namespace perfcore {
namespace detail {

/// The kernel keeps this much of a command's name.
constexpr size_t longest_comm = 15;

/// How many decimals a token such as `812.004511:` has, which ends in a colon. Anything else has none.
inline size_t decimals_of_time(span token) {
    const char* const point = skip_digits(token.begin, token.end);
    if (point == token.begin || *point != '.') return 0;
    const char* const end = skip_digits(point + 1, token.end);
    return end == token.end - 1 ? distance(point + 1, end) : 0;
}

/// A command such as `dns 7 10.5: x` has fewer.
constexpr size_t fewest_time_decimals = 6;

/// `812.004511:`.
inline bool is_time_token(span token) {
    return token.size() >= 9 && token.end[-1] == ':' && decimals_of_time(token) >= fewest_time_decimals;
}

/// Whether a line stands for lines that its author left out: `...`, `[snip]` or `... 20 more ...`.
inline bool is_elision(span text) {
    if (scans_wide && is_letter(peek(text.begin, text.end)) && *text.begin != 's') return false;
    text.begin = skip_any_of(text.begin, text.end, "| [(<-*");
    const char* const word_end = after(text.begin, text.end, "snip");
    if (word_end != nullptr) return is_made_of(span{word_end, text.end}, "ped. ])>-*");
    if (starts_with(text, "... ") && is_made_of(span{find_last<any_of<' '>>(text.begin, text.end), text.end}, ".])>"))
        return true;
    return starts_with(text, "..") ? is_made_of(text, ". ])>") : starts_with(text, "\xe2\x80\xa6");
}

}  // namespace detail
}  // namespace perfcore
