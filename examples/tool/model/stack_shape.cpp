#include "model/stack_shape.hpp"

namespace perfcore_tool {

reshaper::placement reshaper::place(const call_tree& tree, node_id node) {
    for (auto name = static_cast<uint32_t>(shaped_.name_count()); name < tree.name_count(); ++name)
        shaped_.intern(tree.text(name_id{name}));
    if (placed_.empty()) placed_.push_back({node_id::root, frame_fate::kept, !roots_.is_set()});
    while (placed_.size() <= index_of(node)) {
        const node_id next{static_cast<uint32_t>(placed_.size())};
        placed_.push_back(place_child(tree, next, placed_[index_of(tree.parent(next))]));
    }
    return placed_[index_of(node)];
}

reshaper::placement reshaper::place_child(const call_tree& tree, node_id node, placement above) {
    const std::string_view name = tree.text(node);
    if (tree.is_task(node)) {
        const node_id task = given_.merges_tasks ? node_id::root : shaped_.task(name);
        return {task, above.has_root ? frame_fate::absorbed : frame_fate::dropped, above.has_root};
    }
    const bool is_function = tree.is_function(node);
    const bool is_root = is_function && roots_.matches(name);
    const bool is_hidden = is_function && hidden_.matches(name);
    if (!above.has_root && !is_root) return {above.node, frame_fate::dropped};

    const bool calls_itself =
        given_.merges_recursion && above.depth != 0 && shaped_.name(above.node) == tree.name(node);
    if (is_hidden || calls_itself || above.depth == given_.depth)
        return {above.node, frame_fate::absorbed, true, above.depth};
    return {shaped_.child(above.node, tree.name(node)), frame_fate::kept, true, above.depth + 1};
}

std::optional<name_id> reshaper::owner_of(const placement& placed) const {
    return shaped_.is_function(placed.node) ? std::optional(shaped_.name(placed.node)) : std::nullopt;
}

void reshaper::move_weights(const call_tree& tree, bool is_trace) {
    place(tree, node_id{static_cast<uint32_t>(tree.size() - 1)});
    for (uint32_t i = 1; i < tree.size(); ++i) {
        const node_id node{i};
        const placement& placed = placed_[i];
        if ((tree.self(node) == 0 && tree.count(node) == 0) || (placed.fate == frame_fate::dropped && !is_trace))
            continue;
        // A stack with nothing left in it keeps its weight.
        const node_id end = placed.node == node_id::root ? shaped_.child(node_id::root, gap_name) : placed.node;
        shaped_.add(end, tree.self(node), is_trace && placed.fate != frame_fate::kept ? 0 : tree.count(node));
    }
}

/// The function that a leaf is inlined in keeps the self cost only while it is in the stack.
void reshaper::move_self_charges(capture& read) {
    std::map<self_charge, uint64_t> moved;
    for (const auto& [charge, weight] : read.self_elsewhere) {
        const placement& placed = placed_[index_of(charge.leaf)];
        if (placed.fate == frame_fate::dropped || read.stacks.self(charge.leaf) == 0) continue;
        node_id owner = placed.node;
        while (owner != node_id::root && shaped_.name(owner) != charge.function) owner = shaped_.parent(owner);
        if (owner == node_id::root || owner == placed.node) continue;
        uint64_t& sum = moved[{placed.node, charge.function}];
        sum = plus(sum, weight);
    }
    read.self_elsewhere = std::move(moved);
}

void reshaper::apply(capture& read) {
    move_weights(read.stacks, read.is_trace());
    move_self_charges(read);
    for (timed_call& call : read.watched_calls) call.node = placed_[index_of(call.node)].node;

    const std::vector<call_times> times = std::exchange(read.times, {});
    const std::vector<stack_doubt> doubts = std::exchange(read.doubts, {});
    for (uint32_t i = 1; i < read.stacks.size(); ++i) {
        const node_id node{i};
        const placement& placed = placed_[i];
        if (placed.fate == frame_fate::dropped) continue;
        if (i < times.size()) {
            call_times& sum = sums_for(read.times, placed.node);
            sum = {plus(sum.returned_ns, times[i].returned_ns), plus(sum.unfinished_ns, times[i].unfinished_ns)};
        }
        if (i < doubts.size()) {
            // What a filter has dropped must not seem kept, now that it shares a node with other stacks.
            const bool is_lost = read.stacks.self(node) == 0 && shaped_.self(placed.node) != 0;
            stack_doubt& sum = sums_for(read.doubts, placed.node);
            sum = {plus(sum.hidden, is_lost ? 0 : doubts[i].hidden), plus(sum.proven, doubts[i].proven)};
        }
    }
    read.stacks = std::move(shaped_);
    if (!read.printed_totals) return;
    reshaper of_totals(given_);
    of_totals.move_weights(*read.printed_totals, false);
    read.printed_totals = std::move(of_totals.shaped_);
}

void reshaper::list_unmatched(std::vector<std::string>& to) const {
    roots_.list_unmatched(to);
    hidden_.list_unmatched(to);
}

}  // namespace perfcore_tool
