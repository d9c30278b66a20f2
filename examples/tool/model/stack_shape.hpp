// --merge-tasks, --root, --hide, --merge-recursion and --depth: the one step that gives stacks another shape.
#pragma once
#include "model/capture.hpp"
#include "model/name_filter.hpp"

namespace perfcore_tool {

/// They apply in this order.
struct shape_options {
    bool merges_tasks = false;
    std::vector<std::string> roots;
    std::vector<std::string> hidden;
    bool merges_recursion = false;
    /// In frames, of which a task is none.
    std::optional<size_t> depth;

    /// Whether it can change the Self or the Total of a function.
    bool moves_cost() const { return !roots.empty() || !hidden.empty() || depth; }
    bool changes_frames() const { return moves_cost() || merges_recursion; }
    bool is_set() const { return changes_frames() || merges_tasks; }
};

enum class frame_fate : uint8_t {
    kept,
    absorbed,  ///< Its self cost goes to the nearest caller that is kept.
    dropped,   ///< No --root is above it.
};

/// Follows one tree as it grows, and builds its new shape. Names keep their ids.
class reshaper {
public:
    explicit reshaper(const shape_options& given)
        : given_(given), roots_("--root", given.roots), hidden_("--hide", given.hidden) {}

    struct placement {
        /// In the new tree.
        node_id node = node_id::root;
        frame_fate fate = frame_fate::kept;
        bool has_root = false;
        uint32_t depth = 0;
    };
    placement place(const call_tree& tree, node_id node);
    /// The function that has the self cost of a node. Absent if none is left of its stack.
    std::optional<name_id> owner_of(const placement& placed) const;

    /// Replaces the stacks, and moves what the capture keeps by node. Nothing can be placed after that.
    void apply(capture& read);
    void list_unmatched(std::vector<std::string>& to) const;

private:
    placement place_child(const call_tree& tree, node_id node, placement above);
    /// A trace's reader has left out the calls that are dropped, and an absorbed call is no call of its owner.
    void move_weights(const call_tree& tree, bool is_trace);
    void move_self_charges(capture& read);

    const shape_options& given_;
    name_filter roots_;
    name_filter hidden_;
    call_tree shaped_;
    std::vector<placement> placed_;  ///< By the nodes of the old tree.
};

}  // namespace perfcore_tool
