#pragma once
#include "../../syntax/profile_words.hpp"
#include "cells.hpp"

// The parts of one line of a call graph.
namespace perfcore {
namespace detail {

enum class graph_part : uint8_t {
    none,
    bars,
    root,         ///< `---name`, or simpleperf's `-- name`.
    branch,       ///< `--48.37%--name`. simpleperf gives an only child no value.
    rest,         ///< `--5.87%--[...]`.
    own_weight,   ///< `--40.00%-- [hit in function]`.
    stack_value,  ///< That of a flat block, or of a folded line.
    frame,        ///< It goes on with the node above.
};

struct graph_line {
    graph_part part;
    bool has_bar;       ///< Right before its dashes: a sibling will follow.
    const char* start;  ///< After the bars.
    size_t column;      ///< Of `start`.
    span value;
    const char* name;
    const char* plain_end;  ///< If it was sought: where the name first has punctuation, or ends. Otherwise null.
};

/// Whether a line, whose first word is at `first`, starts with a bar or with the dashes of a node.
PERFCORE_DETAIL_HOT bool is_drawn(const char* first, const char* end) {
    return *first == '|' ? at_boundary(first + 1, end) || first[1] == '-' : after(first, end, "--") != nullptr;
}

/// The end of the count or the percentage at `p`, which is `p` if there is none.
inline const char* after_graph_value(const char* p, const char* end) {
    const char* const point = skip_digits(p, end);
    const char* const share_end = point != p ? after_hundredths(point, end) : nullptr;
    return share_end != nullptr ? share_end : point;
}

/// The column of `p`. An editor may have turned the spaces in front of it into tabs.
PERFCORE_DETAIL_APART size_t column_at(const char* begin, const char* p) {
    const size_t tab_width = 8;
    size_t column = 0;
    for (; begin != p; ++begin) column += *begin == '\t' ? tab_width - column % tab_width : 1;
    return column;
}

/// `[...]` and `[hit in function]` stand where a name would, and are no frames. Returns the end of either, or null.
inline const char* after_placeholder(const char* name, const char* end) {
    return after_any_pattern(name, end, "[...] (inlined)\0[...]\0[hit in function] (inlined)\0[hit in function]\0");
}

/// Whether a text is more than an elision or a drawing.
inline bool may_be_frame(span text) {
    return is_identifier_byte(*text.begin) ||
           (*text.begin != '=' && !is_elision(text) && !is_made_of(text, " >=-*~`.") && !starts_with(text, "[skip"));
}

PERFCORE_DETAIL_HOT void locate_node(graph_line& found, const char* end, bool is_first) {
    const char* const mark = found.start + 2;
    found.value = span{mark, after_graph_value(mark, end)};
    const char* const dashes_end = !found.value.empty()               ? after(found.value.end, end, "--")
                                   : is_one_of(peek(mark, end), "- ") ? mark + 1
                                                                      : nullptr;
    found.name = dashes_end != nullptr ? skip_blanks(dashes_end, end) : end;
    // Further dashes are a rule, though a method of Objective-C starts with `-[`.
    if (found.name == end || (*found.name == '-' && after(found.name, end, "-[") == nullptr)) return;
    found.part = *mark == '-' || (*mark == ' ' && is_first) ? graph_part::root : graph_part::branch;
    if (*found.name == '[' && after_placeholder(found.name, end) != nullptr)
        found.part = found.name[1] == '.' ? graph_part::rest : graph_part::own_weight;
}

/// For a line that has more than bars.
PERFCORE_DETAIL_APART void locate_after_bars(const span& text, bool is_first, graph_line& found) {
    const char* const start = found.start;
    if (after(start, text.end, "--") != nullptr) return locate_node(found, text.end, is_first);
    const span number = {start, after_graph_value(start, text.end)};
    if (!number.empty() && at_boundary(number.end, text.end) && (is_first || !equals(number, "0")) &&
        skip_indent(text.begin, start) == start) {
        found.part = graph_part::stack_value;
        found.value = number;
        found.name = skip_blanks(number.end, text.end);
    } else if (may_be_frame(span{start, text.end})) {
        found.part = graph_part::frame;
    }
}

/// locate_graph_line(), for a text that has only spaces and bars before `p`.
PERFCORE_DETAIL_HOT graph_line locate_graph_line_from(const span& text, const char* p, bool is_first) {
    const char* start =
        p != text.end && byte_of(*p) > ' ' && *p != '|' ? p : hit_cursor<none_of<' ', '|'>>(text, p).next();
    size_t column = distance(text.begin, start);
    if (peek(start, text.end) == '\t') column = column_at(text.begin, start = skip_any_of(start, text.end, " |\t"));
    graph_line found = {graph_part::none, start != text.begin && start[-1] == '|', start, column, span(), start,
                        nullptr};
    if (start == text.end) {
        found.part = graph_part::bars;
    } else if (is_letter(*start)) {
        found.part = graph_part::frame;
    } else {
        locate_after_bars(text, is_first, found);
    }
    return found;
}

/// `is_first` says that no node has come yet. After one, `0` is the name of a frame whose address is null.
PERFCORE_DETAIL_APART graph_line locate_graph_line(const span& text, bool is_first) {
    return locate_graph_line_from(text, text.begin, is_first);
}

}  // namespace detail
}  // namespace perfcore
