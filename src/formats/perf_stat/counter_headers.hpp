#pragma once
#include "../../bytes/pattern.hpp"
#include "../../core/words.hpp"
#include "counter_row.hpp"

// The lines of perf stat that hold no counter.
namespace perfcore {
namespace detail {

inline bool starts_title_of_run(span in) {
    return after(skip_indent(in.begin, in.end), in.end, "Performance counter stats for ") != nullptr;
}

inline bool is_title_of_run(span in) { return starts_title_of_run(in) && in.end[-1] == ':'; }

inline bool is_title_of_intervals(span in) {
    const char* const first = skip_indent(in.begin, in.end);
    return peek(first, in.end) == '#' && after_pattern(first, in.end, "#_time ") != nullptr &&
           contains(in, " counts ") && contains(in, " events");
}

/// The advice that perf prints after a run, and the rows of `--table`.
inline bool is_afterword_of_run(span text) {
    return after_any_pattern(text.begin, text.end, "Some events were\0The events in group \0perf stat ...\0") !=
               nullptr ||
           after_pattern(text.begin, text.end, "9?9 (?9?9) #") != nullptr || contains(text, "/nmi_watchdog");
}

enum class metric_table_line : uint8_t { none, titles, figures };

/// `--metric-only` prints a line of titles with no number, and then rows of nothing but scopes and numbers.
inline metric_table_line kind_in_metric_table(span text) {
    bool has_title = false;
    bool has_figure = false;
    for (word_reader words(text); !words.at_end();) {
        const span word = words.take_word();
        if ((is_digits_and(word, ".,%-") && !equals(word, "%")) || is_listed(word, "nan -nan ")) {
            has_figure = true;
        } else if (kind_of_scope(word) == scope_kind::none) {
            has_title = true;
        }
    }
    if (has_title == has_figure || is_elision(text)) return metric_table_line::none;
    return has_title ? metric_table_line::titles : metric_table_line::figures;
}

}  // namespace detail
}  // namespace perfcore
