#pragma once
#include "../../syntax/profile_words.hpp"
#include "call_graph.hpp"

// A call graph whose spacing was collapsed. Its bars give a branch's parent: there is one for each ancestor that has a
// sibling to come, and a last child can have no sibling.
namespace perfcore {
namespace detail {

/// perf draws bars from a mask of this many bits.
constexpr size_t bars_in_mask = 32;

/// How many bars stand before `start`. Up to `pairs_end`, each is known to have one blank behind it.
inline size_t count_bars(const char* begin, const char* pairs_end, const char* start) {
    size_t bars = distance(begin, pairs_end) / 2;
    for (const char* p = pairs_end; p != start; ++p) bars += *p == '|' ? 1 : 0;
    return bars;
}

/// A graph has its columns once a line shows them. The first may have lost its indentation.
inline bool is_squeezed(const call_graph& graph, const line& in, const char* first, const graph_line& found) {
    if (found.part == graph_part::frame && graph.style != graph_style::by_bars) return false;
    return in.blanks == spacing::lost ||
           (column_at(in.begin, first) < call_graph::least_indent && !has_gap(span{first, found.start}));
}

/// Pops the path as the `bars` of a line tell, and gives the line a column that agrees with them.
PERFCORE_DETAIL_HOT void place_by_bars(call_graph& graph, const line& in, graph_line& found, size_t bars, output& out) {
    graph_path& path = graph.path;
    if (found.has_bar && found.part != graph_part::frame) --bars;
    const bool is_past_mask = path.levels() >= bars_in_mask;
    bool is_in_doubt = false;
    graph.style = graph_style::by_bars;
    if (found.part == graph_part::frame) {
        const bool may_be_prose =
            graph.follows_blank_line || path.bars() != 0 || *found.name == '`' || in.end[-1] == ':';
        if (bars == 0 && may_be_prose && !is_past_mask && !path.is_overflowing()) found.part = graph_part::none;
        is_in_doubt = found.part == graph_part::frame && bars != path.bars();
    } else if (found.part == graph_part::branch || found.part == graph_part::rest) {
        is_in_doubt = bars > path.bars() || is_past_mask || path.is_overflowing();
        while (path.bars() > bars) path.pop();
    } else {
        return;
    }
    if (is_in_doubt && !graph.doubts_bars) out.raise(cause::guessed_nesting);
    if (is_in_doubt && is_past_mask) graph.doubts_bars = true;
    if (found.part == graph_part::none || path.empty()) return;
    path.expect_step(graph_path::any_step);
    const size_t least = path.top().column + size_t{2};  // nearer, it would be a sibling
    if (found.column < least) found.column = least;
}

/// A name runs to the next bar if bars are due, and otherwise only its shape tells.
PERFCORE_DETAIL_APART const char* graph_name_end(const char* name, const char* end, size_t bars_due, output& out) {
    if (bars_due == 0) return find_name_end(name, end, out);
    const char* last = token_end(name, end);
    for (token_cursor token(last, end); !ends_any_name(token, end); token.advance()) last = token.end;
    return last;
}

/// The end of the folded line whose first name is at `name`; null if the frames are those of a flat block.
PERFCORE_DETAIL_APART const char* folded_graph_end(const char* name, const char* end, char separator, output& out) {
    const char* last = find_name_end(name, end, out);
    out.problems.clear();
    if (folded_stack::find_separator(name, last, separator) == last) return nullptr;
    ptrdiff_t open = bracket_balance(span{name, last});
    for (token_cursor next(last, end); !ends_any_name(next, end) && (open > 0 || !is_all_digits(next));
         next.advance()) {
        open += bracket_balance(next);
        last = next.end;
    }
    if (open != 0) out.raise(cause::guessed_name);
    return last;
}

/// The bars in front of a line, as count_bars() has them.
struct bar_margin {
    const char* pairs_end;
    size_t bars;
};

/// Narrows collapsed text to the line of the graph that was found at its start. Returns false if that is none.
PERFCORE_DETAIL_HOT bool cut_graph_line(const call_graph& graph, span& rest, graph_line& found, bar_margin& margin,
                                        const table_layout& table, output& out) {
    size_t bars_due = found.part == graph_part::root ? 0 : graph.path.bars();
    if (found.part == graph_part::none || found.part == graph_part::bars) return found.part == graph_part::bars;
    if (found.part == graph_part::rest || found.part == graph_part::own_weight) {
        rest.end = after_placeholder(found.name, rest.end);
        return true;
    }
    if (found.part == graph_part::stack_value) {
        if (ends_any_name(token_at(found.name, rest.end), rest.end)) return false;
        const char* const end = folded_graph_end(found.name, rest.end, call_graph::frame_separator(table), out);
        rest.end = end != nullptr ? end : found.value.end;
        return true;
    }
    if (found.part == graph_part::branch) {
        // It comes after a spacer, which has the same bars and one more. The spacer is left out of the record.
        const size_t own = found.has_bar ? 1 : 0;
        const size_t with_spacer = margin.bars - own;
        const size_t bars = with_spacer / 2;
        if (with_spacer % 2 == 0) out.raise(cause::guessed_nesting);
        size_t left = with_spacer - bars;
        margin.bars -= left;
        const char* p = at_most(rest.begin, margin.pairs_end, 2 * left);
        for (left -= distance(rest.begin, p) / 2; left != 0; ++p) left -= *p == '|' ? 1 : 0;
        rest.begin = skip_blanks(p, found.start);
        found.column = distance(rest.begin, found.start);
        bars_due = (bars < bars_due ? bars : bars_due) + own;
    }
    if (scans_wide) found.plain_end = skip_plain_name(rest, found.name);
    const bool is_word = scans_wide && bars_due != 0 && after(found.plain_end, rest.end, " | ") != nullptr;
    rest.end = is_word ? found.plain_end : graph_name_end(found.name, rest.end, bars_due, out);
    if (found.part != graph_part::frame) return true;
    // What was taken for frames may be a row, or a folded line whose first name has several words.
    if ((*found.name == '[' && is_level_mark(token_at(found.name, rest.end))) ||
        (graph.is_flat() && folded_stack::find_separator(found.name, rest.end, ';') != rest.end))
        out.raise(cause::guessed_name);
    return !graph.path.empty();
}

/// Whether a line that has no gap is surely one line of the graph.
inline bool is_one_squeezed_line(const call_graph& graph, span text, const graph_line& found,
                                 const table_layout& table) {
    if (found.part == graph_part::stack_value) return table.style == row_style::positional && !has_level_mark(text);
    return graph.style == graph_style::by_bars && is_drawn(skip_blanks(text.begin, text.end), text.end) &&
           find_first<any_of<'|', '%', '#'>>(found.name, text.end) == text.end;
}

}  // namespace detail
}  // namespace perfcore
