#pragma once
#include "../../syntax/profile_words.hpp"
#include "call_graph.hpp"
#include "old_top.hpp"

// The marks and trees of perf's interactive browser, and graphs that were pasted without their row.
namespace perfcore {
namespace detail {

/// Skips the `+` of a closed row or node, or the `-` of an open one.
inline const char* after_fold_mark(const char* first, const char* end) {
    return distance(first, end) > 2 && (*first == '+' || *first == '-') && first[1] == ' ' ? first + 2 : first;
}

/// A line of an opened row's tree: a mark, a value and a name, of which only the name is always there.
struct tree_line {
    span value;        ///< If empty, it is where the name starts.
    const char* name;  ///< Null if the text is no such line: a row has a gap after its first number, or a level mark.
};

inline tree_line locate_tree_line(const char* first, const char* end) {
    const char* const text = after_fold_mark(first, end);
    const char* const value_end = after_graph_value(text, end);
    tree_line found = {span{text, text}, text};
    if (value_end != text && peek(value_end, end) == ' ') found = tree_line{span{text, value_end}, value_end + 1};
    // An author may have moved a name away from its mark.
    if (text != first && is_letter(peek(skip_blanks(text, end), end))) found.name = skip_blanks(text, end);
    const span word = {found.name, token_end(found.name, end)};
    if (word.empty() || is_percentage(word) || has_level_mark(span{found.name, end})) found.name = nullptr;
    return found;
}

/// If a line has the mark and the percentage of a node of the browser's tree, its name. Otherwise null.
inline const char* tree_node_name(const char* first, const char* end) {
    if (after_fold_mark(first, end) == first) return nullptr;
    const tree_line found = locate_tree_line(first, end);
    return is_percentage(found.value) ? found.name : nullptr;
}

/// Whether a line, whose first word is at `first`, belongs to a tree of the browser.
inline bool is_tree_line(const call_graph& graph, const char* first, const char* end) {
    if (graph.style == graph_style::by_column || graph.style == graph_style::by_bars) return false;
    if (graph.follows_blank_line || is_drawn(first, end)) return false;
    if (graph.style == graph_style::by_marks) return *first != '#' && locate_tree_line(first, end).name != nullptr;
    return tree_node_name(first, end) != nullptr;
}

/// A line with no value goes on with the node above: one step further in, or in its column if that has none either.
inline step read_tree_line(call_graph& graph, const line& in, const char* first, output& out) {
    graph_path& path = graph.path;
    const tree_line found = locate_tree_line(first, in.end);
    const size_t column = column_at(in.begin, found.value.begin);
    const bool has_value = !found.value.empty();
    const size_t least = path.empty() ? size_t{graph_path::browser_step} : size_t{path.top().column};
    // Prose has no mark or value, and is not indented as far.
    if (!may_be_frame(span{found.name, in.end}) || (found.name == first && column < least)) return step::declined;
    graph.style = graph_style::by_marks;
    if (graph.is_unfolded) path.align_first_node(column);
    if (has_value || path.empty() || column != least || path.top().has_sibling != 0) {
        if (!path.empty() && graph.is_unfolded && column <= least) out.raise(cause::guessed_nesting);
        path.find_parent(column, out);
        if (!path.push(column, has_value, graph_path::browser_step, out)) return step::done;
        if (has_value) path.weigh(found.value, false, out);
    } else if (path.step() == graph_path::lost_step) {
        out.raise(cause::broken_nesting);
        path.expect_step(graph_path::browser_step);
    }
    graph.is_unfolded = *first == '-';
    const frame_kind without_value = path.top().next_depth == 0 ? frame_kind::root : frame_kind::continuation;
    return graph.raise_frame(in, found.name, found.value, has_value ? frame_kind::branch : without_value, out);
}

/// Whether a line is a node of either kind of graph, even with no row above it. An item of a list in prose is not.
inline bool starts_graph(span text) {
    if (any_of<'|', '+', '-'>::hits(peek(skip_blanks(text.begin, text.end), text.end)) == 0) return false;
    const graph_line found = locate_graph_line(text, false);
    if (found.part != graph_part::none && found.name != found.start && found.part != graph_part::stack_value)
        return is_percentage(found.value);
    const char* const name = found.start != text.end ? tree_node_name(found.start, text.end) : nullptr;
    if (name == nullptr) return false;
    const char* const end = measure_name(span{name, text.end}).end;
    return end == find_gap(name, text.end) || starts_annotation(token_at(end, text.end));
}

/// Whether a line is what comes before the first value of a graph: its bars, or its root.
inline bool leads_into_graph(span text, span next) {
    if (*text.begin != '|' && *text.begin != '-') return false;
    const graph_part part = locate_graph_line(text, false).part;
    const graph_part next_part = locate_graph_line(next, false).part;
    if (part == graph_part::root && next_part == graph_part::bars) return contains(next, '|');
    if (part == graph_part::bars) return next_part == graph_part::root || starts_graph(next);
    return *text.begin == '-' && token_end(after_fold_mark(text.begin, text.end), text.end) == text.end &&
           starts_graph(next);
}

/// Whether a line begins a graph, or the rows of perf top 2.6, with nothing above it. `next` is null at first.
inline bool begins_excerpt(const line& in, const line* next) {
    old_top_cells cells;
    if (next != nullptr) return leads_into_graph(trimmed(in.begin, in.end), *next);
    return starts_graph(in) || find_old_top_cells(in, old_top_titles::none, cells);
}

}  // namespace detail
}  // namespace perfcore
