#include "model/call_tree.hpp"

#include "io/environment.hpp"

namespace perfcore_tool {

call_tree::call_tree() { append_node(node_id::root, "all"); }

name_id call_tree::intern(std::string_view name) {
    const auto append = [&] {
        if (name.size() > UINT32_MAX - name_bytes_.size()) throw std::bad_alloc();
        name_bytes_ += name;
        name_starts_.push_back(static_cast<uint32_t>(name_bytes_.size()));
        return static_cast<uint32_t>(name_count() - 1);
    };
    const auto matches = [&](uint32_t at) { return is_same_text(text(name_id{at}), name); };
    return name_id{name_index_.find_or_add(hash_of(name), matches, append)};
}

uint32_t call_tree::append_node(node_id parent, std::string_view name) {
    const name_id id = intern(name);
    nodes_.push_back({parent, id, name_starts_[index_of(id)], static_cast<uint32_t>(name.size()), 0, 0, node_id::root,
                      node_id::root});
    return static_cast<uint32_t>(nodes_.size() - 1);
}

node_id call_tree::search_child(node_id parent, std::string_view name) {
    const auto matches = [&](uint32_t at) { return is_child(node_id{at}, parent, name); };
    const auto append = [&] { return append_node(parent, name); };
    const node_id found{node_index_.find_or_add(mix_hash(hash_of(name), index_of(parent)), matches, append)};
    nodes_[index_of(parent)].last_child = found;
    return found;
}

node_id call_tree::task(std::string_view label) {
    const node_id node = child(node_id::root, label);
    if (!is_task(node)) mark_as_task(node);
    return node;
}

void call_tree::mark_as_task(node_id node) {
    if (is_task_.size() <= index_of(node)) is_task_.resize(index_of(node) + 1);
    is_task_[index_of(node)] = true;
}

void call_tree::weigh_by_count() {
    for (entry& node : nodes_) node.self = node.count;
}

void call_tree::multiply_weights(uint64_t factor) {
    for (entry& node : nodes_) node.self = product(node.self, factor);
}

uint64_t call_tree::weight() const {
    uint64_t sum = 0;
    for (const entry& node : nodes_) sum = plus(sum, node.self);
    return sum;
}

std::vector<uint64_t> call_tree::totals() const {
    std::vector<uint64_t> total(size());
    for (size_t i = size(); i-- != 0;) {
        total[i] = plus(total[i], nodes_[i].self);
        uint64_t& above = total[index_of(nodes_[i].parent)];
        if (i != 0) above = plus(above, total[i]);
    }
    return total;
}

std::vector<node_id> call_tree::path_to(node_id node) const {
    std::vector<node_id> path;
    for (; node != node_id::root; node = parent(node)) path.push_back(node);
    std::reverse(path.begin(), path.end());
    return path;
}

uint64_t call_tree::frames_in_stacks() const {
    std::vector<uint32_t> depths(size());
    uint64_t sum = 0;
    for (size_t i = 1; i < size(); ++i) {
        depths[i] = depths[index_of(nodes_[i].parent)] + 1;
        if (nodes_[i].self != 0) sum += depths[i];
    }
    return sum;
}

call_tree call_tree::inverted(const std::string& file) const {
    // Stacks that share their callers share nothing once they are turned, so a small tree can become a vast one.
    constexpr uint64_t most_frames = 50000000;
    if (frames_in_stacks() > most_frames) throw failure(file + ": its stacks have over 50 million frames to invert");
    call_tree turned;
    for (uint32_t i = 1; i < size(); ++i) {
        if (nodes_[i].self == 0) continue;
        node_id end = node_id::root;
        for (node_id node{i}; node != node_id::root; node = parent(node)) {
            end = turned.child(end, text(node));
            if (is_task(node)) turned.mark_as_task(end);
        }
        turned.add(end, nodes_[i].self);
    }
    return turned;
}

}  // namespace perfcore_tool
