#include "readers/graph_folder.hpp"

#include <algorithm>
#include <cmath>

#include "readers/graph_inference.hpp"

namespace perfcore_tool {
namespace {

using perfcore::frame_kind;
using perfcore::rules::stack_ending;

constexpr uint64_t steps_for_each_frame = 8;

template <class Test>
bool any_top_frame(const report_row& row, Test test) {
    for (size_t i = 0; i < row.graph.size(); ++i) {
        if (row.graph[i].is_top() && test(i)) return true;
    }
    return false;
}

/// If the dropped frame was the whole root, its branches move up. Branches that really are at the top differ in
/// source line or inlining, and still lead to the symbol.
bool callee_graph_lacks_symbol(const report_row& row, const graph_reading& reading) {
    const frame_kind first = row.graph.front().kind;
    if (!reading.roots_lack_first_frame || (first != frame_kind::root && first != frame_kind::branch)) return false;
    return first == frame_kind::root || !any_top_frame(row, [&row](size_t i) {
               return row.leads_to_symbol(i) && (row.graph[i].has_source || row.graph[i].is_inlined);
           });
}

}  // namespace

void graph_folder::fold(const report_row& row, const report_table& table, const graph_reading& reading) {
    if (row.weight == 0) return;
    uint64_t unplaced = row.weight;
    if (!row.graph.empty()) {
        compute_shares(row, reading);
        if (row.graph.front().kind == frame_kind::flat) separate_flat_blocks(row);
        select_self_samples(row, reading);
        share_out(row);
        follow_paths(row, table, reading);
        unplaced = top_.own_weight;
        if (reading.order == graph_order::caller) {
            add_caller_stacks(row, reading);
        } else {
            add_callee_stacks(row, reading);
        }
    }

    if (reading.order == graph_order::caller && table.printer == perfcore::printer::simpleperf && !row.graph.empty()) {
        into_.caution("simpleperf's graphs in caller order hold no callers, so each function stands alone");
    } else if (reading.order == graph_order::caller && unplaced != row.weight) {
        if (reading.roots_lack_first_frame) into_.caution("sorted by symbol, perf leaves out some outermost callers");
        if (reading.mode == graph_mode::fractal) {
            into_.caution("fractal values in caller order can overstate deep stacks; perf report -g graph is exact");
        }
    }
    if (unplaced != 0) add_without_callers(row, unplaced);
}

void graph_folder::add_without_callers(const report_row& row, uint64_t weight) {
    node_id node = row.subject ? below(row.task, *row.subject) : row.task;
    if (node == node_id::root) node = into_.stacks.child(node, unknown_name);
    add_stack(row, node, weight, stack_frames::some);
    add_proven(node, weight);
}

void graph_folder::add_stack(const report_row& row, node_id leaf, uint64_t weight, stack_frames frames) {
    into_.stacks.add(leaf, weight);
    if (row.subject_is_symbol) into_.charge_self(leaf, *row.subject, weight);
    if (frames == stack_frames::all) return;
    into_.gaps.hidden_callers = plus(into_.gaps.hidden_callers, weight);
    uint64_t& hidden = sums_for(into_.doubts, leaf).hidden;
    hidden = plus(hidden, weight);
}

void graph_folder::add_proven(node_id leaf, uint64_t weight) {
    uint64_t& proven = sums_for(into_.doubts, leaf).proven;
    proven = plus(proven, weight);
}

void graph_folder::compute_shares(const report_row& row, const graph_reading& reading) {
    const double percent_per_count = reading.count_total > 0 ? 100 / reading.count_total : 0;
    top_ = {};
    top_.share =
        reading.counts_samples && row.samples ? static_cast<double>(*row.samples) * percent_per_count : row.self;
    top_.rounding = percent_rounding;
    weights_.assign(row.graph.size(), {});
    for (size_t i = 0; i < row.graph.size(); ++i) {
        const graph_frame& frame = row.graph[i];
        frame_weights& parent = above(frame);
        frame_weights& part = weights_[i];
        if (frame.printed == value_kind::none) {
            part.share = parent.share;
            part.rounding = frame.is_top() ? percent_rounding : parent.rounding;
        } else if (frame.printed == value_kind::count) {
            part.share = frame.value * percent_per_count;
        } else if (perfcore::rules::is_share_of_parent(reading.mode, frame.kind)) {
            const double base = frame.is_top() ? row.base() : parent.share;
            part.share = base * std::min(frame.value, 100.0) / 100;
            parent.rounding += base * percent_rounding / 100;
        } else {
            part.share = frame.value;
            part.rounding = percent_rounding;
            parent.rounding += percent_rounding;
        }
    }
}

/// Newer perf counts in a block the longer stacks that begin with it. Only blocks that add up to the row are apart.
void graph_folder::separate_flat_blocks(const report_row& row) {
    struct block {
        size_t first;
        double printed;
    };
    call_tree paths;
    std::vector<std::pair<node_id, block>> ends;
    double sum = 0;
    for (size_t i = 0; i < row.graph.size(); ++i) {
        if (row.graph[i].is_top()) {
            ends.push_back({node_id::root, {i, weights_[i].share}});
            sum += weights_[i].share;
        }
        ends.back().first = paths.child(ends.back().first, into_.stacks.text(row.graph[i].name));
    }
    if (std::abs(sum - (row.is_all_self() ? top_.share : *row.children)) <= top_.rounding) return;

    std::vector<const block*> block_at(paths.size());
    for (const auto& end : ends) block_at[index_of(end.first)] = &end.second;
    for (const auto& end : ends) {
        node_id shorter = paths.parent(end.first);
        while (shorter != node_id::root && block_at[index_of(shorter)] == nullptr) shorter = paths.parent(shorter);
        if (shorter == node_id::root) continue;
        double& share = weights_[block_at[index_of(shorter)]->first].share;
        share = std::max(0.0, share - end.second.printed);
    }
}

void graph_folder::select_self_samples(const report_row& row, const graph_reading& reading) {
    if (row.is_all_self()) return;
    bool can_tell = reading.order == graph_order::caller && row.subject_is_symbol;
    if (can_tell && reading.roots_lack_first_frame) {
        can_tell = row.graph.front().kind != frame_kind::root &&
                   any_top_frame(row, [&row](size_t i) { return row.graph[i].is_row_symbol; });
    }
    if (reading.order == graph_order::callee) {
        into_.caution(
            "with Children in callee order, a function that calls others gets no callers; "
            "perf report --no-children gives them");
    } else if (!can_tell) {
        into_.caution(
            "with Children and this sort order, some functions get no callers; perf report --no-children gives them");
    }
    for (size_t i = 0; i < row.graph.size(); ++i) {
        const graph_frame& frame = row.graph[i];
        if (!frame.is_top()) continue;
        weights_[i].is_self =
            can_tell && top_.path.with(frame.is_row_symbol, frame.is_inlined).starts_own_samples(reading.order);
    }
}

/// From the top down, so that no frame gets more than its parent has.
void graph_folder::share_out(const report_row& row) {
    for (size_t i = 0; i < row.graph.size(); ++i) {
        frame_weights& parent = above(row.graph[i]);
        frame_weights& part = weights_[i];
        part.is_self = part.is_self && parent.is_self;
        if (!part.is_self) continue;
        if (row.graph[i].printed == value_kind::none) part.share = parent.share;
        parent.shares_below += part.share;
        ++parent.children_left;
    }

    top_.weight = top_.own_weight = row.weight;
    for (size_t i = 0; i < row.graph.size(); ++i) {
        frame_weights& parent = above(row.graph[i]);
        frame_weights& part = weights_[i];
        if (!part.is_self) continue;
        // A remainder that rounding can explain is not a stack.
        const bool is_filled = parent.shares_below >= parent.share * (1 - 1e-9) - parent.rounding;
        const double base = is_filled ? parent.shares_below : parent.share;
        const double fraction = base > 0 ? part.share / base : 1.0 / parent.children_left;
        const uint64_t fair = rounded(fraction * static_cast<double>(base > 0 ? parent.weight : parent.own_weight));
        const bool takes_the_rest = --parent.children_left == 0 && is_filled;
        part.weight = part.own_weight = takes_the_rest ? parent.own_weight : std::min(fair, parent.own_weight);
        parent.own_weight -= part.weight;
    }
}

/// perf's fractal values below the first level leave out the samples that end at the parent, and so are too large if
/// there are any. In caller order a sample can end only once it has reached the symbol.
void graph_folder::follow_paths(const report_row& row, const report_table& table, const graph_reading& reading) {
    const bool may_overstate = reading.mode == graph_mode::fractal && table.printer != perfcore::printer::simpleperf;
    for (uint32_t i = 0; i < row.graph.size(); ++i) {
        const graph_frame& frame = row.graph[i];
        const frame_weights& parent = above(frame);
        frame_weights& part = weights_[i];
        const bool is_branch = frame.kind == frame_kind::branch;
        part.path = parent.path.with(frame.is_row_symbol, frame.is_inlined);
        part.has_branch = parent.has_branch || is_branch;
        part.has_entry_point = parent.has_entry_point ||
                               (reading.order == graph_order::callee && is_entry_point(into_.stacks.text(frame.name)));

        const bool may_end_above =
            reading.order == graph_order::callee || parent.path.has_symbol() || !row.subject_is_symbol;
        const bool is_overstated = may_overstate && is_branch && parent.has_branch && may_end_above;
        part.is_estimated = parent.is_estimated || (reading.counts_are_estimates && frame.printed == value_kind::count);
        const bool is_proven = parent.last_proven == frame.parent && !is_overstated && !part.is_estimated;
        part.last_proven = is_proven ? i : parent.last_proven;
        if (part.last_proven != graph_frame::no_parent) weights_[part.last_proven].proven_weight += part.own_weight;
    }
}

/// For the samples that are left at this frame. A threshold may have taken all the branches of a leaf.
graph_folder::stack_frames graph_folder::frames_at(const report_row& row, size_t frame,
                                                   const graph_reading& reading) const {
    const bool is_caller_order = reading.order == graph_order::caller;
    if (is_caller_order && reading.roots_lack_first_frame) return stack_frames::some;
    if (reading.counts_are_estimates && (weights_[frame].is_estimated || !row.is_leaf(frame)))
        return stack_frames::some;
    if (!reading.may_be_pruned || row.graph.front().kind == frame_kind::folded) return stack_frames::all;
    // Below the symbol are only its inlined code and recursion, which Children count in any case.
    const bool is_at_end = is_caller_order ? row.children.has_value() : weights_[frame].has_entry_point;
    return row.is_leaf(frame) && is_at_end ? stack_frames::all : stack_frames::some;
}

void graph_folder::add_caller_stacks(const report_row& row, const graph_reading& reading) {
    top_.node = row.task;
    for (size_t i = 0; i < row.graph.size(); ++i) {
        frame_weights& part = weights_[i];
        if (part.weight == 0) continue;
        part.node = below(above(row.graph[i]).node, row.graph[i].name);
        node_id leaf = part.node;
        if (part.own_weight != 0) {
            // Debug information can give the symbol another name, marked as inlined.
            const bool may_be_alias = row.graph[i].is_inlined && row.is_leaf(i) && !reading.is_pruned;
            const bool is_printed = !row.subject_is_symbol || may_be_alias ||
                                    part.path.ending(reading.order, row.is_leaf(i)) == stack_ending::printed;
            if (!is_printed) leaf = below(into_.stacks.child(part.node, gap_name), *row.subject);
            add_stack(row, leaf, part.own_weight, is_printed ? frames_at(row, i, reading) : stack_frames::some);
        }
        if (part.proven_weight != 0) add_proven(leaf, part.proven_weight);
    }
}

void graph_folder::add_callee_stacks(const report_row& row, const graph_reading& reading) {
    const bool lacks_symbol = callee_graph_lacks_symbol(row, reading);
    steps_left_ += steps_for_each_frame * row.graph.size();
    for (uint32_t i = 0; i < row.graph.size(); ++i) {
        const frame_weights& part = weights_[i];
        if (part.own_weight == 0 && part.proven_weight == 0) continue;
        node_id node = row.task;
        bool may_be_alias = false;
        for (uint32_t at = i; at != graph_frame::no_parent; at = row.graph[at].parent) {
            if (steps_left_-- == 0) throw failure(into_.file + ": its call graphs are too deep to turn into stacks");
            node = below(node, row.graph[at].name);
            may_be_alias = row.graph[at].is_inlined;
        }
        const bool is_printed =
            may_be_alias || part.path.ending(reading.order, row.is_leaf(i)) == stack_ending::printed;
        if (row.subject_is_symbol && (lacks_symbol || !is_printed)) node = below(node, *row.subject);
        if (part.own_weight != 0) add_stack(row, node, part.own_weight, frames_at(row, i, reading));
        add_proven(node, part.proven_weight);
    }
}

}  // namespace perfcore_tool
