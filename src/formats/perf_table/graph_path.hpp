#pragma once
#include "graph_line.hpp"

namespace perfcore {
namespace detail {

/// A run of frames that have one value. Values are hundredths of a percent, or counts.
struct graph_node {
    uint32_t value;  ///< That of its parent if it has none.
    uint32_t spent;  ///< The least that its children so far add up to.
    uint16_t next_depth;
    uint16_t column : 15;
    uint16_t has_sibling : 1;  ///< One is to come or, in the browser, may come.
};

/// The nodes from a graph's root down to its last line. It checks that each stands in its place, and that the branches
/// add up to no more than their parent.
class graph_path {
public:
    // The columns from a node to its children.
    static constexpr uint8_t any_step = 0;
    static constexpr uint8_t browser_step = 3;
    static constexpr uint8_t branch_step = 11;
    static constexpr uint8_t lost_step = UINT8_MAX;  ///< No line fits it.

    /// A table begins.
    void start(graph_node* room, size_t capacity) {
        above_ = room;
        capacity_ = static_cast<uint16_t>(capacity);
        base_ = value_base::unknown;
        begin_graph(no_percentage);
    }

    /// `share` is the first number of the row above.
    void begin_graph(int32_t share) {
        row_share_ = share >= 0 ? static_cast<uint32_t>(share) : no_value;
        has_free_steps_ = false;
        clear();
    }

    void clear() {
        top_ = {no_value, 0, 0, 0, 0};
        levels_ = bars_ = 0;
        step_ = any_step;
        is_overflowing_ = false;
    }

    const graph_node& top() const { return top_; }
    bool empty() const { return levels_ == 0; }
    size_t levels() const { return levels_; }
    /// How many of the nodes have a sibling to come.
    size_t bars() const { return bars_; }
    /// Whether the last branch was too deep, so that its frames are being skipped.
    bool is_overflowing() const { return is_overflowing_; }
    /// Whether a further node and its frame can be taken.
    bool has_room() const { return levels_ != capacity_ && !is_overflowing_ && top_.next_depth != UINT16_MAX; }
    uint8_t step() const { return step_; }
    void expect_step(uint8_t step) { step_ = step; }
    /// They may be shorter than perf's: simpleperf drew the graph, or an author may have.
    void allow_free_steps() { has_free_steps_ = true; }
    /// The text shows that values are shares of their parent, or hides what would show that they are not.
    void allow_relative_values() { base_ = value_base::parent; }

    void pop() {
        bars_ = static_cast<uint16_t>(bars_ - top_.has_sibling);
        top_ = above_[--levels_];
    }

    /// The first line of a paste often loses some of its indentation. What is surely its child shows how much.
    void align_first_node(size_t child_column) {
        if (has_free_steps_ && levels_ == 1 && top_.next_depth == 1 && child_column > top_.column + size_t{step_})
            top_.column = (child_column - step_) & column_mask;
    }

    bool is_one_step_in(size_t column) const {
        const size_t due = top_.column + size_t{step_};
        return column == due || step_ == any_step || (may_be_redrawn() && column < due);
    }

    /// Pops down to the parent of a node, which must stand under a sibling or one step inside that parent. A byte to
    /// either side is still under a sibling: a node that has no bar easily loses the blank in its place.
    void find_parent(size_t column, output& out) {
        bool fits = empty() || is_one_step_in(column);
        for (; !empty() && top_.column + size_t{top_.has_sibling} >= column; pop())
            fits = top_.column == column || (may_be_redrawn() && top_.column <= column + 1);
        if (!fits) out.raise(cause::broken_nesting);
    }

    /// Adds a child to the top node. Returns false if there is no room.
    bool push(size_t column, bool has_sibling, uint8_t step, output& out) {
        if (levels_ == capacity_) return overflow(out);
        above_[levels_++] = top_;
        top_.spent = 0;
        top_.column = column & column_mask;
        top_.has_sibling = has_sibling;
        bars_ = static_cast<uint16_t>(bars_ + top_.has_sibling);
        step_ = step;
        is_overflowing_ = false;
        return true;
    }

    /// Gives the node that was pushed its value, and holds that against its parent's. `is_last` says that it is known
    /// to have no further sibling.
    void weigh(span value, bool is_last, output& out) {
        const bool is_share = value.end[-1] == '%';
        graph_node& parent = above_[levels_ - 1];
        uint32_t whole = parent.value == no_value && is_share ? row_share_ : parent.value;
        top_.value = amount_of(value);
        if (top_.value == no_value || top_.value == 0) return;
        parent.spent += is_share ? top_.value - 1 : top_.value;  // rounding adds up to a half to it, and to its parent
        if (is_share && base_ != value_base::total) {
            // A fractal graph's siblings add up to 100%.
            if (is_last && base_ == value_base::unknown && parent.spent < most_samples) base_ = value_base::total;
            if (is_last && base_ == value_base::unknown && parent.spent > whole) base_ = value_base::parent;
            if (base_ != value_base::total && (whole < all_samples || whole == no_value)) whole = all_samples;
        }
        if (parent.spent <= whole) return;
        out.raise(cause::broken_sum);
        parent.spent = 0;
    }

    /// Gives the output the depth of the top node's next frame. Returns false if that frame has to be skipped.
    bool add_frame(output& out) {
        if (is_overflowing_ || top_.next_depth == UINT16_MAX) return overflow(out);
        out.function.depth = top_.next_depth++;
        return true;
    }

private:
    static constexpr uint32_t no_value = UINT32_MAX;
    static constexpr uint32_t most_samples = all_samples / 10 * 9;
    static constexpr size_t column_mask = 0x7fff;

    /// What a percentage is a share of. No line of a report says.
    enum class value_base : uint8_t { unknown, total, parent };

    /// The digits of a count or a percentage as one number, or no_value if they are too many.
    static uint32_t amount_of(span value) {
        if (value.size() > most_id_digits) return no_value;
        if (value.end[-1] != '%') return id_value(value);
        const char* const decimals = value.end - 3;
        return id_value(span{value.begin, decimals - 1}) * 100 + id_value(span{decimals, decimals + 2});
    }

    bool may_be_redrawn() const { return has_free_steps_ && (step_ == branch_step || step_ == lost_step); }

    bool overflow(output& out) {
        if (!is_overflowing_) out.raise(cause::deep_graph);
        is_overflowing_ = true;
        return false;
    }

    graph_node top_;
    graph_node* above_;  ///< What `top_` was before each node came.
    uint32_t row_share_;
    uint16_t capacity_;
    uint16_t levels_;
    uint16_t bars_;
    uint8_t step_;
    value_base base_;
    bool has_free_steps_;
    bool is_overflowing_;
};

}  // namespace detail
}  // namespace perfcore
