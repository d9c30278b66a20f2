// Shares out the self weight of a report's row among the stacks in its call graph.
#pragma once
#include "model/capture.hpp"
#include "readers/event_values.hpp"
#include "readers/report_table.hpp"

namespace perfcore_tool {

class graph_folder {
public:
    explicit graph_folder(capture& into) : into_(into) {}

    /// Adds exactly the row's weight. What the graph does not account for goes to the row's symbol.
    void fold(const report_row& row, const report_table& table, const graph_reading& reading);
    void add_without_callers(const report_row& row, uint64_t weight);

private:
    /// What is worked out for a frame, or for the row above all its frames.
    struct frame_weights {
        double share = 0;  ///< In percent of the event, with all below it.
        double shares_below = 0;
        double rounding = 0;  ///< By how much rounding can set those two apart.
        uint32_t children_left = 0;
        uint64_t weight = 0;
        uint64_t own_weight = 0;
        node_id node = node_id::root;
        bool is_self = true;  ///< Whether its samples are the row's own.
        perfcore::rules::graph_path path;
        bool has_entry_point = false;  ///< Among the frames down to it.
        bool has_branch = false;
        bool is_estimated = false;  ///< A count of samples gave its share.
        /// The last frame down to it that its weight surely has, if any: itself, unless its share may be overstated.
        uint32_t last_proven = graph_frame::no_parent;
        uint64_t proven_weight = 0;  ///< Of the stacks for which it is that frame.
    };

    /// Whether a stack has all the frames of its samples.
    enum class stack_frames : uint8_t { all, some };

    frame_weights& above(const graph_frame& frame) { return frame.is_top() ? top_ : weights_[frame.parent]; }
    void compute_shares(const report_row& row, const graph_reading& reading);
    void separate_flat_blocks(const report_row& row);
    void select_self_samples(const report_row& row, const graph_reading& reading);
    void share_out(const report_row& row);
    void follow_paths(const report_row& row, const report_table& table, const graph_reading& reading);
    stack_frames frames_at(const report_row& row, size_t frame, const graph_reading& reading) const;
    void add_stack(const report_row& row, node_id leaf, uint64_t weight, stack_frames frames);
    void add_proven(node_id leaf, uint64_t weight);
    void add_caller_stacks(const report_row& row, const graph_reading& reading);
    void add_callee_stacks(const report_row& row, const graph_reading& reading);
    node_id below(node_id parent, name_id name) { return into_.stacks.child(parent, name); }

    capture& into_;
    frame_weights top_;
    std::vector<frame_weights> weights_;
    /// Turning a graph around takes its depth for every leaf, so a small text can stand for a vast tree.
    uint64_t steps_left_ = 30000000;
};

}  // namespace perfcore_tool
