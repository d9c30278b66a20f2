#pragma once
#include "../../core/learnt_layout.hpp"
#include "browser_line.hpp"
#include "graph_extent.hpp"

namespace perfcore {
namespace detail {

/// What became of the text that a graph was to cut.
enum class cut_line : uint8_t { none, narrowed, read };

/// The frames under a row of a report: a tree, flat blocks, folded lines, or the tree of perf's browser.
///
/// A branch's column gives its parent. Where the spacing was collapsed its bars do: there is one for each ancestor
/// that has a sibling to come, and a last child can have no sibling.
template <class Config>
class call_graph {
public:
    PERFCORE_DETAIL_SHARED void reset() {
        clear_path();
        mode_ = mode::none;
        after_blank_ = false;
        is_unfolded_ = false;
        overflowed_ = false;
        doubts_bars_ = false;
        has_free_steps_ = false;
        step_ = 0;
        value_size_ = 0;
        folded_.reset();
    }

    bool is_empty() const { return levels_ == 0; }
    void note_blank_line() { after_blank_ = true; }
    bool follows_blank_line() const { return after_blank_; }
    /// Lines were left out, so whatever goes on inside the last node has lost its parent.
    void note_elision() { step_ = broken_step; }
    /// The row is an open one of the browser.
    void expect_tree() { mode_ = mode::by_marks; }
    void allow_free_steps() { has_free_steps_ = true; }
    bool is_folding() const { return folded_.is_open(); }

    /// Whether the line, whose first word is at `first`, is part of the graph and so cannot be a row.
    PERFCORE_DETAIL_HOT bool takes(const line& in, const char* first) const {
        if (is_drawn(first, in.end)) return true;
        if (has_repair<Config>() && mode_ == mode::by_marks)
            return *first != '#' && locate_tree_line(first, in.end).name != nullptr && !after_blank_;
        if (mode_ != mode::by_column || levels_ == 0 || column_at<Config>(in, first) <= top_.column) return false;
        return (after_stack_value(first, in.end) == nullptr || is_zero(span{first, in.end})) &&
               (!after_blank_ || !has_gap(span{first, in.end}));
    }

    /// Whether the line goes on with a graph that was drawn line by line. takes() accepts it then.
    PERFCORE_DETAIL_HOT bool is_drawing(const line& in, const char* first) const {
        if (mode_ == mode::by_bars) return blanks_ == spacing::kept && is_drawn(first, in.end);
        if (column_at<Config>(in, first) < least_indent) return false;
        return mode_ == mode::by_column ? takes(in, first) : *first == '|' && first + 1 == in.end;
    }

    /// Reads a line that takes() accepts, or that is no row.
    PERFCORE_DETAIL_APART step read(line& in, const char* first, char separator, output& out) {
        return read_in_place(in, first, separator, out);
    }
    PERFCORE_DETAIL_MERGED step read_in_place(line& in, const char* first, char separator, output& out) {
        const bool counts_bars = reflows && mode_ != mode::by_column;
        const drawing drawn =
            counts_bars ? measure_drawing(first, in.end) : drawing{after_bars<Config>(in, first), 0, true};
        if (mode_ != mode::by_column) {
            if ((reflows && mode_ == mode::by_bars) || is_drawn(first, in.end)) {
                choose_mode(in, first, drawn.has_gap);
            } else if (has_repair<Config>() &&
                       (mode_ == mode::by_marks || (mode_ == mode::none && tree_node_name(first, in.end) != nullptr))) {
                return read_tree_line(in, first, out);
            }
        }
        if (drawn.end == in.end) return step::done;
        if (starts_with_dashes(drawn.end, in.end)) return read_node(in, drawn, locate_node(drawn.end, in.end), out);
        const span value = {first, after_stack_value(first, in.end)};
        if (value.end != nullptr && (mode_ == mode::none || !is_zero(value)))
            return read_stack(in, value, separator, out);
        return read_continuation(in, drawn, out);
    }

    /// Narrows collapsed text to the line of the graph that starts it. What it has located, it may read at once.
    PERFCORE_DETAIL_MERGED cut_line cut(line& rest, char separator, output& out) {
        const graph_position position = {bars_, levels_ == 0, value_size_ != 0};
        const bool reads = scans_wide && mode_ == mode::by_bars && !overflowed_ && levels_ < Config::graph_levels &&
                           top_.next_depth < UINT16_MAX;
        drawing drawn = measure_drawing(rest.begin, rest.end);
        if (drawn.end == rest.end) return cut_line::narrowed;
        if (starts_with_dashes(drawn.end, rest.end)) {
            const graph_node found = locate_node(drawn.end, rest.end);
            if (found.name == nullptr) return cut_line::none;
            narrow_to_node(rest, drawn, found.name, position, out);
            if (!reads) return cut_line::narrowed;
            return read_node(rest, drawn, found, out) == step::done ? cut_line::read : cut_line::none;
        }
        const span value = {rest.begin, after_stack_value(rest.begin, rest.end)};
        if (value.end != nullptr && (levels_ == 0 || !is_zero(value)))
            return narrow_to_stack(rest, value.end, separator, out) ? cut_line::narrowed : cut_line::none;
        if (levels_ == 0) return cut_line::none;
        narrow_to_continuation(rest, drawn.end, position, out);
        if (!reads || is_blank(*drawn.end)) return cut_line::narrowed;
        return read_continuation(rest, drawn, out) == step::done ? cut_line::read : cut_line::none;
    }

    PERFCORE_DETAIL_HOT step read_folded(line& in, char separator, output& out) {
        const step taken = folded_.take(in, between_frames(separator), folded_stack::trailer::nothing, out);
        if (!out.function.name.has_value()) return taken;
        const span frame = out.function.name.value();
        // A line that is left empty would pass for a blank one, which ends no run of unknown text.
        if (taken == step::done) in.begin = frame.begin;
        emit_frame<Config>(frame, frame.begin, in.blanks, out);
        if (out.function.depth == 0) emit_value(span{value_, value_ + value_size_}, out);
        out.raise(out.function.depth == 0 ? frame_kind::folded : frame_kind::continuation);
        return taken;
    }

private:
    static constexpr bool reflows = has_any<Config>(feature::reflow);
    static constexpr size_t least_indent = 7;
    // The columns from a node to its children.
    static constexpr uint8_t branch_step = 11;
    static constexpr uint8_t tree_step = 3;
    static constexpr uint8_t broken_step = UINT8_MAX;  ///< No line fits it.
    static constexpr uint16_t bars_in_mask = 32;       ///< perf draws bars from a mask of this many bits.

    enum class mode : uint8_t { none, by_column, by_bars, by_marks };

    struct node {
        uint16_t next_depth;
        uint16_t column : 15;
        uint16_t has_sibling : 1;  ///< In the browser, where nothing shows that: has a value.
    };

    /// In a graph, this is the name of a frame whose address is null.
    static bool is_zero(span word) { return word.size() == 1 && *word.begin == '0'; }

    /// Whether a text is more than an elision or a drawing.
    static PERFCORE_DETAIL_HOT bool may_be_name(const char* name, const char* end) {
        return !has_repair<Config>() || is_letter(*name) || *name == '_' || is_digit(*name) ||
               (*name != '=' && !is_elision(span{name, end}) && !is_made_of(span{name, end}, " >=-*~`."));
    }

    /// A graph has its columns once a line shows them. The first may have lost its indentation.
    PERFCORE_DETAIL_HOT void choose_mode(const line& in, const char* first, bool has_gap) {
        if (reflows && mode_ == mode::none) blanks_ = lacks_spacing<Config>(in) ? spacing::lost : spacing::kept;
        const bool has_columns =
            !lacks_spacing<Config>(in) && (column_at<Config>(in, first) >= least_indent || has_gap);
        mode_ = !reflows || has_columns ? mode::by_column : mode::by_bars;
    }

    PERFCORE_DETAIL_APART step overflow(output& out) {
        if (!overflowed_) out.raise(cause::deep_graph);
        overflowed_ = true;
        return step::done;
    }

    void clear_path() {
        levels_ = 0;
        bars_ = 0;
        top_ = node();
    }

    void pop() {
        if (reflows && top_.has_sibling != 0) --bars_;
        top_ = path_[--levels_];
    }

    PERFCORE_DETAIL_SHARED void push(size_t column, bool has_sibling) {
        path_[levels_++] = top_;
        top_.column = column & 0x7fffU;
        if (reflows || has_repair<Config>()) top_.has_sibling = has_sibling ? 1 : 0;
        if (reflows && has_sibling) ++bars_;
    }

    PERFCORE_DETAIL_HOT step raise_frame(const line& in, const char* name, frame_kind kind, output& out) {
        if (top_.next_depth == UINT16_MAX) return overflow(out);
        out.function.depth = top_.next_depth++;
        emit_frame<Config>(in, name, in.blanks, out);
        if (in.ends == ending::cut) out.function.name_is_cut = true;
        after_blank_ = false;
        out.raise(kind);
        return step::done;
    }

    PERFCORE_DETAIL_HOT bool is_one_step_in(size_t column) const {
        const size_t due = top_.column + size_t{step_};
        return column == due || step_ == 0 || (has_free_steps_ && step_ == branch_step && column < due);
    }

    /// The first line of a paste often loses some of its indentation. What is surely its child shows how much.
    void align_first_node(size_t child_column, uint8_t step) {
        if (has_free_steps_ && levels_ == 1 && top_.next_depth == 1 && child_column > top_.column + size_t{step})
            top_.column = (child_column - step) & 0x7fffU;
    }

    /// Pops the path down to the parent of a node, which must stand under a sibling or one step inside that parent.
    PERFCORE_DETAIL_HOT void find_parent_by_column(size_t column, output& out) {
        bool fits = levels_ == 0 || is_one_step_in(column);
        // One that is a byte to the right of a node is its sibling all the same.
        while (levels_ != 0 && top_.column + size_t{1} >= column) {
            fits = top_.column == column;
            pop();
        }
        if (!fits) out.raise(cause::broken_nesting);
    }

    static PERFCORE_DETAIL_HOT bool has_own_bar(const line& in, const char* dashes) {
        return dashes != in.begin && dashes[-1] == '|';
    }

    PERFCORE_DETAIL_HOT void find_parent(const line& in, const drawing& drawn, output& out) {
        if (!reflows || mode_ == mode::by_column) return find_parent_by_column(column_at<Config>(in, drawn.end), out);
        const size_t bars = drawn.bars - (has_own_bar(in, drawn.end) ? 1 : 0);
        if (bars > bars_ || levels_ >= bars_in_mask || overflowed_) doubt_bars(out);
        while (bars_ > bars) pop();
    }

    /// Past perf's mask all bars are in doubt, which is said once.
    PERFCORE_DETAIL_APART void doubt_bars(output& out) {
        if (!doubts_bars_) out.raise(cause::guessed_nesting);
        if (levels_ >= bars_in_mask) doubts_bars_ = true;
    }

    /// A line with no value goes on with the node above: one step further in, or in its column if that has none either.
    PERFCORE_DETAIL_APART step read_tree_line(const line& in, const char* first, output& out) {
        const tree_line found = locate_tree_line(first, in.end);
        const size_t column = column_at<Config>(in, found.value.begin);
        const bool has_value = !found.value.empty();
        const size_t least = levels_ != 0 ? top_.column : size_t{tree_step};
        // Prose has no mark or value, and is not indented as far.
        if (found.name == nullptr || after_blank_ || !may_be_name(found.name, in.end) ||
            (found.name == first && column < least))
            return step::declined;
        mode_ = mode::by_marks;
        if (is_unfolded_) align_first_node(column, tree_step);
        if (has_value || levels_ == 0 || column != least || top_.has_sibling != 0) {
            if (levels_ != 0 && is_unfolded_ && column <= least) out.raise(cause::guessed_nesting);
            find_parent_by_column(column, out);
            if (levels_ == Config::graph_levels) return overflow(out);
            push(column, has_value);
        } else if (step_ == broken_step) {
            out.raise(cause::broken_nesting);
        }
        step_ = tree_step;
        is_unfolded_ = *first == '-';
        emit_value(found.value, out);
        const bool is_root = top_.next_depth == 0;
        return raise_frame(in, found.name,
                           has_value ? frame_kind::branch
                           : is_root ? frame_kind::root
                                     : frame_kind::continuation,
                           out);
    }

    PERFCORE_DETAIL_MERGED step read_node(const line& in, const drawing& drawn, const graph_node& found, output& out) {
        const char* const dashes = drawn.end;
        if (found.name == nullptr || mode_ == mode::none) return step::declined;
        if (const char* const placeholder_end = after_placeholder(found.name, in.end)) {
            const bool is_pruned = found.name[1] == '.';
            if (is_pruned) find_parent(in, drawn, out);
            out.raise(is_pruned ? note_kind::pruned : note_kind::own_weight, span{dashes, placeholder_end});
            return step::done;
        }
        const bool is_root = dashes[2] == '-' || (dashes[2] == ' ' && levels_ == 0);
        if (is_root) {
            clear_path();
            if (dashes[2] == ' ') has_free_steps_ = true;
        } else {
            find_parent(in, drawn, out);
            if (levels_ == Config::graph_levels) return overflow(out);
        }
        step_ = is_root ? 0 : branch_step;
        overflowed_ = false;
        push(column_at<Config>(in, dashes), !is_root && has_own_bar(in, dashes));
        emit_value(found.value, out);
        return raise_frame(in, found.name, is_root ? frame_kind::root : frame_kind::branch, out);
    }

    PERFCORE_DETAIL_MERGED step read_continuation(const line& in, const drawing& drawn, output& out) {
        const char* const name = drawn.end;
        if (levels_ == 0 || !may_be_name(name, in.end)) return step::declined;
        if (!reflows || mode_ == mode::by_column) {
            const size_t column = column_at<Config>(in, name);
            if (column <= top_.column) return step::declined;
            // It stands where the bar of a child would.
            if (has_repair<Config>() && step_ == branch_step) align_first_node(column + 1, branch_step);
            if (!overflowed_ && !is_one_step_in(column + 1)) {
                out.raise(cause::broken_nesting);
                step_ = 0;
            }
        } else {
            const size_t bars = drawn.bars;
            if (bars == 0 && levels_ < bars_in_mask && !overflowed_ &&
                (after_blank_ || bars_ != 0 || *name == '`' || in.end[-1] == ':'))
                return step::declined;
            if (bars != bars_) doubt_bars(out);
        }
        if (overflowed_) return step::done;
        const bool starts_block = value_size_ != 0 && top_.next_depth == 0;
        if (starts_block) emit_value(span{value_, value_ + value_size_}, out);
        return raise_frame(in, name, starts_block ? frame_kind::flat : frame_kind::continuation, out);
    }

    /// The value of a flat block, or a folded line.
    PERFCORE_DETAIL_APART step read_stack(line& in, const span& value, char separator, output& out) {
        const char* const name = skip_blanks(value.end, in.end);
        if (value.size() > count_of(value_) || distance(value.end, name) > 1) return step::declined;
        const bool is_folded = name != in.end;
        // More likely a damaged row than a stack of one frame.
        if (is_folded && (*name == separator || is_in_doubt(span{name, in.end}, separator, out))) return step::declined;
        begin_stack(value);
        if (is_folded) {
            folded_.begin();
            in.begin = name;
            return step::partly;
        }
        choose_mode(in, value.begin, false);
        push(column_at<Config>(in, value.begin), false);
        return step::done;
    }

    PERFCORE_DETAIL_SHARED void begin_stack(const span& value) {
        reset();
        value_size_ = static_cast<uint8_t>(value.size());
        move_bytes(value_, value.begin, value.size());
    }

    static bool is_in_doubt(span frames, char separator, output& out) {
        if (folded_stack::find_separator(frames.begin, frames.end, between_frames(separator)) != frames.end)
            return false;
        if (has_gap(frames)) return true;
        const bool is_one_name =
            !reflows || is_jit_name(frames) || find_name_end(frames.begin, frames.end, out) == frames.end;
        if (reflows) out.problems.clear();
        return !is_one_name;
    }

    folded_stack folded_;
    node top_;  ///< The last node of the path.
    uint16_t levels_;
    uint16_t bars_;  ///< How many nodes of the path have a sibling to come.
    mode mode_;
    spacing blanks_;  ///< Of its first line.
    uint8_t step_;    ///< From the last node to its children; 0 if unknown.
    bool after_blank_;
    bool is_unfolded_;     ///< The last line of the browser's tree had a `-`.
    bool has_free_steps_;  ///< They may be shorter than perf's: simpleperf drew the graph, or an author may have.
    bool doubts_bars_;
    bool overflowed_;  ///< The last branch was too deep for the path, and its frames are being skipped.
    uint8_t value_size_;
    guarded<char, 22> value_;  ///< The value of a flat block or folded line, until its first frame comes.
    guarded<node, Config::graph_levels> path_;  ///< What `top_` was before each node came.
};

}  // namespace detail
}  // namespace perfcore
