#pragma once
#include "counter_headers.hpp"

// Plain perf stat that has lost its line ends.
namespace perfcore {
namespace detail {

/// The end of the row, or of the figure, that starts a collapsed text. The next starts with a number, after a word.
inline const char* counter_row_end(const span& text) {
    const unsigned most_words = 32;
    word_reader words(text);
    bool has_name = false;
    bool has_metric = false;
    for (unsigned count = 0; count != most_words && !words.at_end(); ++count) {
        const span word = words.next_word();
        const bool is_key = starts_counter_value(word) || kind_of_scope(word) != scope_kind::none;
        const bool is_mark = equals(word, "#");
        if (has_name && (is_key || (is_mark && has_metric) || is_listed(word, "Performance Some TopdownL1 "))) break;
        words.take_word();
        if (is_mark || equals(word, "+-") || equals(word, "<not")) words.take_word();
        if (is_listed(word, "elapsed user sys ") && words.next_byte() != '(') break;
        has_metric = has_metric || is_mark;
        has_name = has_name || !(is_key || equals(word, "+-"));
    }
    return words.taken_end();
}

/// The end of the title or the row that starts a collapsed text. Null if a title does not end.
inline const char* counter_record_end(span text) {
    const size_t longest_title = 1024;
    text.end = at_most(text.begin, text.end, longest_title);
    if (!starts_title_of_run(text)) return counter_row_end(text);
    const char* const repeated = find_literal(text.begin, find_literal(text.begin, text.end, "':"), "runs):");
    return repeated != text.end ? find_byte(repeated, text.end, ':') + 1 : nullptr;
}

inline bool holds_many_counters(span whole) {
    if (!contains<any_of<'P', '#'>>(whole)) return false;
    const char* const title = find_literal(whole.begin, whole.end, "Performance counter stats for ");
    if (title != whole.end) return whole.end[-1] != ':' && contains(span{title, whole.end}, ": ");
    const char* const mark = find_byte(whole.begin, whole.end, '#');
    return mark != whole.end && is_digit(*whole.begin) && is_blank(mark[-1]) &&
           is_digit(peek(skip_blanks(mark + 1, whole.end), whole.end)) && counter_row_end(whole) != whole.end;
}

}  // namespace detail
}  // namespace perfcore
