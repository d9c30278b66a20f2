#pragma once
#include "../../bytes/pattern.hpp"
#include "titles.hpp"

// Tells the lines above and below a table apart.
namespace perfcore {
namespace detail {

/// Its order is that of the ranges below.
enum class header_kind : uint8_t {
    // These name an event.
    counted_event,
    diff_event,
    event,
    top,  ///< Of `perf top --stdio`.
    // These, too, come after the last row of one table, or before the first of the next.
    lost,
    footer,
    thread_titles,  ///< Of the counts that `-T` prints last.

    titles,
    old_top_titles,
    ruler,
    period,
    command,
    // These do not show that a report begins.
    samples,
    aside,
    other,
};

constexpr bool names_event(header_kind kind) { return kind <= header_kind::top; }
constexpr bool parts_tables(header_kind kind) { return kind <= header_kind::thread_titles; }
constexpr bool begins_table(header_kind kind) {
    return kind <= header_kind::lost || (kind >= header_kind::titles && kind <= header_kind::command);
}

/// Who prints a header line. Only perf's reports start theirs with `#`.
enum class header_source : uint8_t { report, simpleperf, screen };

/// How far a table has come.
enum class table_stage : uint8_t { idle, thread_counts, named, titled, open };

struct header_line {
    header_kind kind;
    header_source source;
    span event;  ///< Empty if it names none.
};

struct header_form {
    const char* start;     ///< A pattern that starts with a plain byte. If there is a `name_end`, an event follows.
    const char* name_end;  ///< Empty for the end of the line.
    header_kind kind;
};

/// `content` is a line without its indentation. The last of the forms is of the kind `other`.
inline header_line match_header(span content, const header_form* form, header_source source) {
    for (; form->kind != header_kind::other; ++form) {
        if (*form->start != peek(content.begin, content.end)) continue;
        const char* const name = after_pattern(content.begin, content.end, form->start);
        if (name == nullptr) continue;
        if (form->name_end == nullptr) return {form->kind, source, span{name, name}};
        const bool runs_to_end = *form->name_end == '\0';
        const char* const end = runs_to_end ? content.end : find_literal(name, content.end, form->name_end);
        if (runs_to_end || end != content.end) return {form->kind, source, trimmed(name, end)};
    }
    return {header_kind::other, source, span{content.end, content.end}};
}

/// Whether what follows a `#` is the titles.
inline bool are_marked_titles(span titles, table_stage reached) {
    // Under an event's name, whatever is no other header line is the titles. Elsewhere it could be prose.
    const char* const first_end = after_leading_title(titles);
    if (first_end == nullptr && reached != table_stage::named) return false;
    if (!is_letter(*titles.begin) || titles.end[-1] == ':' || (contains(titles, ": ") && !contains(titles, " Pid")))
        return false;
    if (reached == table_stage::named) return true;
    const char* const second = skip_blanks(first_end, titles.end);
    return second != titles.end && (!is_letter(*second) || is_upper(*second) || second[-2] == ' ');
}

/// Titles without a `#` have to show more.
inline bool are_bare_titles(span titles) {
    const char* const first_end = after_leading_title(titles);
    if (first_end == nullptr) return false;
    return contains(titles, "  Symbol") || (is_listed(span{titles.begin, first_end}, "Overhead Children ") &&
                                            (contains(titles, "Symbol") || contains(titles, "Shared O")));
}

inline header_line match_report_header(span content, table_stage reached) {
    static constexpr header_form forms[] = {
        {"Samples: *'", "'", header_kind::counted_event},
        {"Samples: ", nullptr, header_kind::counted_event},
        {"Events: _* ", "", header_kind::counted_event},
        {"Event '", "'", header_kind::diff_event},
        {"Total Lost Samples: ", nullptr, header_kind::lost},
        {"Event count (approx.): ", nullptr, header_kind::period},
        {"(", nullptr, header_kind::footer},
        {nullptr, nullptr, header_kind::other},
    };
    header_line found = {header_kind::other, header_source::report, span()};
    if (!starts_with(content, "# ")) return found;
    const span text = {skip_blanks(content.begin + 1, content.end), content.end};
    found = match_header(span{content.begin + 2, content.end}, forms, header_source::report);
    if (starts_with(text, "PID") && after_pattern(text.begin, text.end, "PID _TID") != nullptr)
        found.kind = header_kind::thread_titles;
    if (found.kind != header_kind::other) return found;
    if (reached == table_stage::titled && starts_with(content, "# ..")) found.kind = header_kind::ruler;
    if (are_marked_titles(text, reached)) found.kind = header_kind::titles;
    return found;
}

inline header_line match_simpleperf_header(span content) {
    static constexpr header_form forms[] = {
        {"Event: ", " (type ", header_kind::event},     {"Event count: ", nullptr, header_kind::period},
        {"Time in ns: ", nullptr, header_kind::period}, {"Samples: ", nullptr, header_kind::samples},
        {"Cmdline: /", nullptr, header_kind::command},  {"Arch: ", nullptr, header_kind::aside},
        {nullptr, nullptr, header_kind::other},
    };
    header_line found = match_header(content, forms, header_source::simpleperf);
    if (found.kind == header_kind::samples && contains(content, "of event"))
        found.kind = header_kind::other;  // the heading of perf's browser
    if (are_bare_titles(content)) found.kind = header_kind::titles;
    return found;
}

/// Of the browser, and of perf top. Under a heading that has named perf's event, bare titles are theirs.
inline header_line match_screen_header(span content, bool follows_event) {
    static constexpr header_form forms[] = {
        {"Samples: *of event*'", "'", header_kind::counted_event},
        {"Events: 9@ ", "", header_kind::counted_event},
        {"Events: 9  ", "", header_kind::counted_event},
        {"Events: 9 cycles", nullptr, header_kind::counted_event},
        {"PerfTop: *[* ", "]", header_kind::top},
        {"PerfTop: ", nullptr, header_kind::top},
        {"samples _pcnt ", nullptr, header_kind::old_top_titles},
        {"weight _samples _pcnt ", nullptr, header_kind::old_top_titles},
        {"DSO: ", nullptr, header_kind::aside},
        {nullptr, nullptr, header_kind::other},
    };
    header_line found = match_header(content, forms, header_source::screen);
    const char* const title_end = follows_event ? after_leading_title(content) : nullptr;
    if (title_end != nullptr && (are_bare_titles(content) || after(title_end, content.end, "  ") != nullptr))
        found.kind = header_kind::titles;
    return found;
}

/// `content` is a line without its indentation, and is not empty.
template <class Config>
header_line classify_header(span content, table_stage reached, printer source) {
    header_line found = match_report_header(content, reached);
    if (!is_letter(*content.begin)) return found;
    if (has_repair<Config>() && found.kind == header_kind::other && !contains(content, ';'))
        found = match_screen_header(content, reached == table_stage::named && source == printer::perf);
    if (has_any<Config>(feature::simpleperf) && found.kind == header_kind::other)
        found = match_simpleperf_header(content);
    return found;
}

/// Whether the word at `first` is a lone `#`.
inline bool is_comment(const char* first, const char* end) { return *first == '#' && at_boundary(first + 1, end); }

}  // namespace detail
}  // namespace perfcore
