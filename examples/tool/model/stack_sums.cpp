#include "model/stack_sums.hpp"

#include "model/child_index.hpp"

namespace perfcore_tool {
namespace {

class adder {
public:
    explicit adder(const call_tree& tree) : tree_(tree), shape_(tree, [](node_id /*unused*/) { return true; }) {}

    /// By name. `amount_at` gives the amount of a node with all below it, so the nodes of the same name in there add
    /// nothing. They count only where they have more, as under a call that never returns.
    template <class Amount>
    std::vector<uint64_t> once_by_name(Amount amount_at) const {
        std::vector<uint64_t> sums(tree_.name_count());
        std::vector<uint64_t> set_aside;
        const auto sum_of = [&](node_id node) -> uint64_t& { return sums[index_of(tree_.name(node))]; };
        shape_.walk(
            [&](node_id node, size_t /*depth*/) {
                if (tree_.is_function(node)) set_aside.push_back(std::exchange(sum_of(node), 0));
            },
            [&](node_id node) {
                if (!tree_.is_function(node)) return;
                sum_of(node) = plus(set_aside.back(), std::max(sum_of(node), amount_at(node)));
                set_aside.pop_back();
            });
        return sums;
    }

    /// The same, where `amount_at` gives the amount of the stacks that end at a node.
    template <class Amount>
    std::vector<uint64_t> through_each_name(Amount amount_at) const {
        std::vector<uint64_t> below(tree_.size());
        for (auto i = static_cast<uint32_t>(tree_.size()); --i != 0;) {
            below[i] = plus(below[i], amount_at(node_id{i}));
            uint64_t& above = below[index_of(tree_.parent(node_id{i}))];
            above = plus(above, below[i]);
        }
        return once_by_name([&below](node_id node) { return below[index_of(node)]; });
    }

private:
    const call_tree& tree_;
    child_index shape_;
};

void add_self_costs(const capture& read, std::vector<stack_sums>& by_name) {
    const call_tree& tree = read.stacks;
    for (uint32_t i = 1; i < tree.size(); ++i) {
        const node_id node{i};
        if (tree.is_function(node)) by_name[index_of(tree.name(node))].is_function = true;
        const bool is_waiting_task = read.kind == capture_kind::waits && tree.count(node) != 0;
        if (!tree.is_function(node) && tree.self(node) == 0 && !is_waiting_task) continue;
        stack_sums& sums = by_name[index_of(tree.name(node))];
        sums.is_present = true;
        sums.is_leaf_of_any = sums.is_leaf_of_any || tree.count(node) != 0;
        sums.self = plus(sums.self, tree.self(node));
        if (!tree.is_function(node)) sums.total = plus(sums.total, tree.self(node));
    }
    for (const auto& [charge, weight] : read.self_elsewhere) {
        if (tree.self(charge.leaf) == 0) continue;  // A filter has dropped the stack.
        uint64_t& of_leaf = by_name[index_of(tree.name(charge.leaf))].self;
        of_leaf = minus(of_leaf, weight);
        stack_sums& owner = by_name[index_of(charge.function)];
        owner.self = plus(owner.self, weight);
        owner.is_present = true;
    }
}

void add_doubts(const capture& read, const adder& add, std::vector<stack_sums>& by_name) {
    const call_tree& tree = read.stacks;
    const auto is_kept = [&tree](node_id node) { return tree.self(node) != 0; };
    const auto hidden_at = [&](node_id node) { return sums_at(read.doubts, node).hidden; };
    const auto hidden = add.through_each_name([&](node_id node) { return is_kept(node) ? hidden_at(node) : 0; });
    const auto proven = add.through_each_name([&](node_id node) { return sums_at(read.doubts, node).proven; });
    const auto stacks = add.through_each_name([&tree](node_id node) { return tree.count(node); });
    for (size_t i = 0; i < by_name.size(); ++i) {
        by_name[i].gaps.hidden_in_total = hidden[i];
        by_name[i].gaps.unproven = stacks[i] != 0 ? minus(by_name[i].total, proven[i]) : 0;
        by_name[i].stacks = stacks[i];
    }

    const auto add_to_self = [&](name_id function, node_id leaf, uint64_t weight) {
        function_gaps& gaps = by_name[index_of(function)].gaps;
        uint64_t& sum = is_kept(leaf) ? gaps.hidden_in_self : gaps.hidden_and_dropped;
        sum = plus(sum, weight);
    };
    for (uint32_t i = 1; i < tree.size(); ++i) add_to_self(tree.name(node_id{i}), node_id{i}, hidden_at(node_id{i}));
    for (const auto& [charge, weight] : read.self_elsewhere)
        add_to_self(charge.function, charge.leaf, std::min(weight, hidden_at(charge.leaf)));
}

void add_call_times(const capture& read, const adder& add, std::vector<stack_sums>& by_name) {
    const auto returned = add.once_by_name([&read](node_id node) { return sums_at(read.times, node).returned_ns; });
    const auto seen = add.once_by_name([&read](node_id node) {
        const call_times& times = sums_at(read.times, node);
        return plus(times.returned_ns, times.unfinished_ns);
    });
    for (size_t i = 0; i < by_name.size(); ++i) {
        by_name[i].returned_ns = returned[i];
        by_name[i].gaps.unfinished = minus(seen[i], returned[i]);
    }
    // A wait is a call of its task too.
    for (uint32_t i = 1; i < read.stacks.size(); ++i) {
        if (!read.stacks.is_task(node_id{i})) continue;
        uint64_t& sum = by_name[index_of(read.stacks.name(node_id{i}))].returned_ns;
        sum = plus(sum, sums_at(read.times, node_id{i}).returned_ns);
    }
}

}  // namespace

std::vector<stack_sums> sum_stacks(const capture& read) {
    const call_tree& tree = read.stacks;
    const adder add(tree);
    std::vector<stack_sums> by_name(tree.name_count());
    const std::vector<uint64_t> totals = add.through_each_name([&tree](node_id node) { return tree.self(node); });
    for (size_t i = 0; i < by_name.size(); ++i) by_name[i].total = totals[i];
    add_self_costs(read, by_name);
    if (!read.doubts.empty()) add_doubts(read, add, by_name);
    if (!read.times.empty()) add_call_times(read, add, by_name);
    return by_name;
}

}  // namespace perfcore_tool
