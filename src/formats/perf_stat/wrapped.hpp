#pragma once
#include "counter_headers.hpp"

// perf stat that a mail client has wrapped.
namespace perfcore {
namespace detail {

/// Whether a plain line is as wide as a wrapped one, and has not come to a sure end.
inline bool may_be_wrapped_counter(const line& in) {
    const size_t narrowest = 56;  // where the `#` of a metric stands
    if (in.size() < narrowest || in.size() > widest_mail || in.end[-1] == ')' || in.end[-1] == '}') return false;
    return find_first_in<any_of<'#', '('>>(in, in.begin) != in.end || (in.end[-1] != ':' && starts_title_of_run(in));
}

/// Whether `next` is what a mail client moved off the end of `row`.
inline bool continues_counter_row(const span& row, const span& next) {
    const span first = token_at(next.begin, next.end);
    if (starts_title_of_run(row)) return first.begin == next.begin;
    if (*skip_blanks(row.begin, row.end) == '{') return row.end[-1] != '}' && *first.begin != '{';
    if (is_listed(token_before(row.begin, row.end), "# ( +- ")) return first.begin == next.begin;
    if (is_one_of(*first.begin, "()[") || equals(first, "+-")) return contains(next, '%') || next.end[-1] <= '-';
    if (find_byte(row.begin, row.end, '#') == row.end)
        return first.begin == next.begin && equals(first, "#") &&
               is_made_of(token_at(first.end, next.end), "0123456789.,%");
    // What a figure means has a few words, and no number before any parenthesis.
    const size_t longest_meaning = 32;
    const span meaning = {next.begin, find_byte(next.begin, next.end, '(')};
    return first.begin == next.begin && row.end[-1] != ')' && meaning.size() <= longest_meaning &&
           !starts_counter_value(first) && kind_of_scope(first) == scope_kind::none && !contains(meaning, '#') &&
           !starts_with(first, "Performance");
}

}  // namespace detail
}  // namespace perfcore
