#pragma once
#include "../../core/format.hpp"
#include "dump_line.hpp"

// The lines of a stack dump, in text that has lost its line ends.
namespace perfcore {
namespace detail {

/// Takes a frame, a phrase with its values, or a function that is named in passing. Returns whether there was one.
inline bool take_collapsed_dump_line(word_reader& words, output& out) {
    const span rest = words.rest();
    const dump_line phrase = take_values_after(take_phrase(words, out), words, out);
    if (phrase == dump_line::message) return false;
    if (phrase != dump_line::unknown) {
        // A warning and a sanitizer end their first line in a function.
        const size_t longest_report_line = 160;
        const char* const limit = at_most(words.position(), rest.end, longest_report_line);
        const char* const size_mark = find_literal(words.position(), limit, "/0x");
        const bool ends_in_function = phrase == dump_line::report &&
                                      (out.report_reason == reason::warning || out.report_reason == reason::sanitizer);
        if (ends_in_function && size_mark != limit) words.skip_to(size_mark + 1);
        return true;
    }
    words.skip_to(rest.begin);
    const bool is_in_passing = introduces_symbol(words.next_word());
    if (is_in_passing) words.take_word();
    const dump_line kind = take_frame(words, out);
    if (is_in_passing) return kind == dump_line::frame;
    if (names_function(kind) && words.take("from ")) return take_frame(words, out) == dump_line::frame;
    return is_frame(kind);
}

inline step cut_dump_line(span& rest, output& out) {
    out.clear_values();
    word_reader words(rest);
    if (!take_collapsed_dump_line(words, out)) return step::declined;
    const char* const last = back_over_blanks(rest.begin, words.taken_end()) - 1;
    rest.end = token_end(last, rest.end);  // a phrase may end inside a word
    return step::done;
}

}  // namespace detail
}  // namespace perfcore
