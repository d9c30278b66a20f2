// Stacks and their weights, with each prefix stored once.
#pragma once
#include <string>

#include "io/numbers.hpp"
#include "model/growing_array.hpp"
#include "model/hash_index.hpp"
#include "model/short_text.hpp"
#include "perfcore.hpp"

namespace perfcore_tool {

/// Names and nodes are numbered from 0 as they are met, so a parent comes before its children.
enum class name_id : uint32_t {};
enum class node_id : uint32_t { root = 0 };

constexpr size_t index_of(name_id name) { return static_cast<size_t>(name); }
constexpr size_t index_of(node_id node) { return static_cast<size_t>(node); }

/// Stands for frames that the text leaves out.
constexpr std::string_view gap_name = perfcore::rules::gap_name;

class call_tree {
public:
    call_tree();

    name_id intern(std::string_view name);
    /// Valid until the next new name.
    std::string_view text(name_id name) const {
        const size_t begin = name_starts_[index_of(name)];
        return {name_bytes_.data() + begin, name_starts_[index_of(name) + 1] - begin};
    }
    size_t name_count() const { return name_starts_.size() - 1; }

    /// Finds or makes it. Most functions call the same one as last time, which takes no search.
    node_id child(node_id parent, std::string_view name) {
        const node_id last = nodes_[index_of(parent)].last_child;
        return last != node_id::root && is_same_text(text(last), name) ? last : search_child(parent, name);
    }
    /// The same, and without a search if the name was last sought under this parent.
    node_id child(node_id parent, name_id name) {
        if (last_nodes_.size() <= index_of(name)) last_nodes_.resize(2 * name_count(), node_id::root);
        node_id& last = last_nodes_[index_of(name)];
        if (last == node_id::root || this->parent(last) != parent) last = child(parent, text(name));
        return last;
    }
    /// The same, and without a search if it also came after `previous` last time: traced code repeats itself.
    node_id child_after(node_id previous, node_id parent, std::string_view name) {
        node_id node = nodes_[index_of(previous)].successor;
        if (node == node_id::root || !is_child(node, parent, name)) {
            node = search_child(parent, name);
            nodes_[index_of(previous)].successor = node;
        }
#ifdef __GNUC__
        __builtin_prefetch(&nodes_[index_of(nodes_[index_of(node)].successor)]);  // while the next line is parsed
#endif
        return node;
    }
    bool is_child(node_id node, node_id parent, std::string_view name) const {
        return nodes_[index_of(node)].parent == parent && is_same_text(text(node), name);
    }
    /// A child of the root that names a task, not a function.
    node_id task(std::string_view label);

    /// Counts more samples or calls that ended at `node`.
    void add(node_id node, uint64_t self_weight, uint64_t count = 1) {
        entry& counted = nodes_[index_of(node)];
        counted.self = plus(counted.self, self_weight);
        counted.count = plus(counted.count, count);
    }
    void weigh_by_count();
    void multiply_weights(uint64_t factor);
    /// Forgets the samples or calls that ended at `node`.
    void clear(node_id node) {
        nodes_[index_of(node)].self = 0;
        nodes_[index_of(node)].count = 0;
    }

    size_t size() const { return nodes_.size(); }
    node_id parent(node_id node) const { return nodes_[index_of(node)].parent; }
    name_id name(node_id node) const { return nodes_[index_of(node)].name; }
    std::string_view text(node_id node) const {
        const entry& named = nodes_[index_of(node)];
        return {name_bytes_.data() + named.name_start, named.name_size};
    }
    uint64_t self(node_id node) const { return nodes_[index_of(node)].self; }
    uint64_t count(node_id node) const { return nodes_[index_of(node)].count; }
    bool is_task(node_id node) const { return index_of(node) < is_task_.size() && is_task_[index_of(node)]; }
    /// Neither the root, nor a task, nor a gap.
    bool is_function(node_id node) const { return node != node_id::root && !is_task(node) && text(node) != gap_name; }
    /// From the child of the root down to `node`.
    std::vector<node_id> path_to(node_id node) const;
    /// The number of frames in all the stacks that have weight.
    uint64_t frames_in_stacks() const;

    uint64_t weight() const;
    /// The weight of each node with all that it calls.
    std::vector<uint64_t> totals() const;

    /// Adds the paths of `other` without their weights. Returns where each of its nodes went.
    template <class Rename>
    std::vector<node_id> graft(const call_tree& other, Rename rename) {
        std::vector<node_id> placed(other.size(), node_id::root);
        for (uint32_t i = 1; i < other.size(); ++i) {
            const node_id node{i};
            const auto& label = rename(other.name(node));
            placed[i] = child(placed[index_of(other.parent(node))], label);
            if (other.is_task(node)) mark_as_task(placed[i]);
        }
        return placed;
    }
    std::vector<node_id> graft(const call_tree& other) {
        return graft(other, [&other](name_id name) { return other.text(name); });
    }
    /// Each stack from its leaf to its outermost frame, and then its task. Throws failure if that is vast.
    call_tree inverted(const std::string& file) const;

private:
    struct entry {
        node_id parent;
        name_id name;
        uint32_t name_start;  ///< Repeated here, to save a look-up a cache miss.
        uint32_t name_size;
        uint64_t self;
        uint64_t count;
        // What child() and child_after() found last for it, or else the root.
        node_id last_child;
        node_id successor;
    };

    node_id search_child(node_id parent, std::string_view name);
    void mark_as_task(node_id node);
    uint32_t append_node(node_id parent, std::string_view name);

    growing_array<entry> nodes_;
    hash_index node_index_;
    std::vector<bool> is_task_;
    std::string name_bytes_;
    std::vector<uint32_t> name_starts_ = {0};
    hash_index name_index_;
    std::vector<node_id> last_nodes_;  ///< By name.
};

}  // namespace perfcore_tool
