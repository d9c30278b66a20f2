#pragma once
#include "../../syntax/folded_stack.hpp"
#include "graph_path.hpp"

namespace perfcore {
namespace detail {

/// What gives a node its parent.
enum class graph_style : uint8_t {
    unknown,
    by_column,
    by_bars,   ///< The spacing was collapsed.
    by_marks,  ///< It is a tree of the browser.
};

/// The frames under a row of a report: a tree, flat blocks or folded lines.
class call_graph {
public:
    /// perf indents every line of a tree by more than this.
    static constexpr size_t least_indent = 7;

    graph_path path;
    graph_style style;
    bool follows_blank_line;
    bool is_unfolded;  ///< The last line of the browser's tree had a `-`.
    bool doubts_bars;  ///< The graph is deeper than its bars can tell. That is said once, and no sum is checked.

    /// `share` is the first number of its row.
    void begin(int32_t share) {
        path.begin_graph(share);
        style = graph_style::unknown;
        follows_blank_line = is_unfolded = doubts_bars = false;
        value_size_ = 0;
        folded_.reset();
    }

    bool is_folding() const { return folded_.is_open(); }
    bool is_flat() const { return value_size_ != 0 && !path.empty(); }
    /// Whether the last line was a value alone, which is lost unless a frame follows.
    bool awaits_frame() const {
        return is_flat() && path.top().next_depth == 0 && path.step() != graph_path::lost_step;
    }
    bool is_folded() const { return value_size_ != 0 && path.empty(); }

    /// Whether a line, whose first word is at `first`, is part of the graph and so cannot be a row.
    PERFCORE_DETAIL_HOT bool claims(const line& in, const char* first, const graph_line& found) const {
        if (is_drawn(first, in.end)) return true;
        return found.part == graph_part::frame && style == graph_style::by_column && !path.empty() &&
               found.column > path.top().column && (!follows_blank_line || !has_gap(span{first, in.end}));
    }

    /// Whether a text starts as a folded line does, but goes on with neither several frames nor one name.
    PERFCORE_DETAIL_APART bool is_damaged_row(span text, const table_layout& table) const {
        const char* const value_end = after_graph_value(text.begin, text.end);
        const bool is_null_frame = !path.empty() && equals(span{text.begin, value_end}, "0");
        if (value_end == text.begin || !is_blank(peek(value_end, text.end)) || is_null_frame) return false;
        text.begin = skip_blanks(value_end, text.end);
        if (peek(text.begin, text.end) == frame_separator(table) || starts_with_level_mark(text)) return true;
        if (text.empty() || folded_stack::find_separator(text.begin, text.end, frame_separator(table)) != text.end)
            return false;
        const span rest = token_at(measure_name(text).end, text.end);
        return has_gap(text) || (!rest.empty() && !starts_annotation(rest));
    }

    /// Gives the parts of a line their meaning.
    PERFCORE_DETAIL_APART step read(line& in, const graph_line& found, output& out) {
        switch (found.part) {
            case graph_part::none: return step::declined;
            case graph_part::bars: return step::done;
            case graph_part::root:
            case graph_part::branch: return read_node(in, found, out);
            case graph_part::stack_value: return read_stack_value(in, found, out);
            case graph_part::frame: return read_frame(in, found, out);
            case graph_part::rest: path.find_parent(found.column, out); break;
            case graph_part::own_weight:
            default: break;
        }
        const span note = {found.start, after_placeholder(found.name, in.end)};
        if (note.end != in.end) out.raise(cause::foreign_words);
        out.raise(found.part == graph_part::rest ? note_kind::pruned : note_kind::own_weight, note);
        path.allow_relative_values();
        return step::done;
    }

    /// Takes the next frame off a folded line.
    PERFCORE_DETAIL_APART step read_folded(line& in, const table_layout& table, output& out) {
        const step taken = folded_.take(in, frame_separator(table), folded_stack::trailer::nothing, out);
        if (!out.function.name.has_value()) return taken;
        // A line that is left empty would pass for a blank one, which ends no run of unknown text.
        if (taken == step::done) in.begin = out.function.name.value().begin;
        if (out.function.depth == 0) emit_value(span{value_, value_ + value_size_}, out);
        out.raise(out.function.depth == 0 ? frame_kind::folded : frame_kind::continuation);
        return taken;
    }

    /// Raises the next frame of the top node, whose text runs from `name` to the end of the line.
    step raise_frame(const line& in, const char* name, span value, frame_kind kind, output& out) {
        if (!path.add_frame(out)) return step::done;
        out.function.name.set(name, in.end);
        if (in.ends == ending::cut) out.function.name_is_cut = true;
        if (!value.empty()) emit_value(value, out);
        follows_blank_line = false;
        out.raise(kind);
        return step::done;
    }

    /// With `-t`, the separator of the columns also parts the frames of a folded graph.
    static char frame_separator(const table_layout& table) { return table.separator != '\0' ? table.separator : ';'; }

private:
    static void emit_value(span value, output& out) {
        out.frame.weight.set(value);
        if (!is_surely_in_range(value, shape::percent))
            check_range(value, value.end[-1] == '%' ? shape::percent : shape::integer, out);
    }

    PERFCORE_DETAIL_HOT step read_node(const line& in, const graph_line& found, output& out) {
        const bool is_root = found.part == graph_part::root;
        if (is_root) {
            path.clear();
        } else {
            path.find_parent(found.column, out);
        }
        if (found.start[2] == ' ') {  // simpleperf drew it
            path.allow_free_steps();
            path.allow_relative_values();
        }
        const uint8_t child_step = is_root ? uint8_t{graph_path::any_step} : uint8_t{graph_path::branch_step};
        if (!path.push(found.column, found.has_bar && !is_root, child_step, out)) return step::done;
        if (!found.value.empty() && !doubts_bars) path.weigh(found.value, !found.has_bar, out);
        return raise_frame(in, found.name, found.value, is_root ? frame_kind::root : frame_kind::branch, out);
    }

    PERFCORE_DETAIL_HOT step read_frame(const line& in, const graph_line& found, output& out) {
        if (path.empty() || found.column <= path.top().column) return step::declined;
        // It stands where the bar of a child would.
        if (path.step() == graph_path::branch_step) path.align_first_node(found.column + 1);
        if (!path.is_overflowing() && !path.is_one_step_in(found.column + 1)) {
            out.raise(cause::broken_nesting);
            path.expect_step(graph_path::any_step);
        }
        if (path.top().next_depth != 0) return raise_frame(in, found.name, span(), frame_kind::continuation, out);
        return raise_frame(in, found.name, span{value_, value_ + value_size_},
                           is_flat() ? frame_kind::flat : frame_kind::root, out);
    }

    PERFCORE_DETAIL_APART step read_stack_value(line& in, const graph_line& found, output& out) {
        const span frames = {found.name, in.end};
        if (found.value.size() > count_of(value_) || distance(found.value.end, found.name) > 1) return step::declined;
        if (awaits_frame()) out.raise(cause::cut_record);
        path.clear();
        follows_blank_line = false;
        value_size_ = static_cast<uint8_t>(found.value.size());
        move_bytes(value_, found.value.begin, value_size_);
        if (frames.empty()) {
            path.push(found.column, false, graph_path::any_step, out);
            return step::done;
        }
        folded_.begin();
        in.begin = found.name;
        return step::partly;
    }

    folded_stack folded_;
    uint8_t value_size_;
    guarded<char, sizeof "18446744073709551615" + 1>
        value_;  ///< Of a flat block or folded line, until its first frame.
};

}  // namespace detail
}  // namespace perfcore
