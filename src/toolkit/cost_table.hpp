#pragma once
#include "function_cost.hpp"
#include "slots.hpp"

namespace perfcore {
namespace detail {

using cost_index = uint32_t;
constexpr cost_index no_cost = UINT32_MAX;

struct cost_slot {
    name_key key;
    cost_sums sums;
    uint64_t nested;  ///< The part of the total that is of recursive calls, whose outermost has not returned yet.
    cost_index next_in_bucket;
    cost_index next_in_stack;  ///< Links the names of the stack being read.
    bool is_in_stack;

    // These two are arrays of their own, which only share the slots.
    cost_index bucket;
    cost_index ranked;
};

/// Sums by name. The spare slot takes the names that do not fit.
template <class Storage>
class cost_table {
public:
    cost_table() { clear(); }
    explicit cost_table(const Storage& lent) : storage_(lent) { clear(); }

    void clear() {
        size_ = 0;
        has_overflow_ = false;
        for (cost_index i = 0; i <= storage_.capacity; ++i)
            storage_.slots[i] = cost_slot{{}, {}, 0, 0, 0, false, no_cost, i};
        bucket_mask_ = 0;
        while (bucket_mask_ * 2 < storage_.capacity) bucket_mask_ = bucket_mask_ * 2 + 1;
    }

    size_t size() const { return static_cast<size_t>(size_); }
    cost_slot& operator[](cost_index index) { return storage_.slots[index]; }

    function_cost find(text name) const {
        const cost_index index = index_of(name, name_key::of(name));
        return index != no_cost ? cost_at(index) : function_cost();
    }
    function_cost at_rank(size_t rank) const {
        return rank < size_ ? cost_at(storage_.slots[rank].ranked) : function_cost();
    }
    function_cost overflow() const {
        return has_overflow_ ? function_cost(text("", 0), false, storage_.slots[storage_.capacity].sums)
                             : function_cost();
    }

    /// `name` is not empty.
    cost_index find_or_add(text name) {
        const name_key key = name_key::of(name);
        const cost_index known = index_of(name, key);
        if (known != no_cost) return known;
        if (size_ == storage_.capacity) {
            has_overflow_ = true;
            return size_;
        }
        cost_index& bucket = storage_.slots[bucket_of(key)].bucket;
        storage_.slots[size_].key = key;
        storage_.slots[size_].next_in_bucket = bucket;
        move_bytes(storage_.names + size() * storage_.bytes_per_name, name.data(), kept_size(key));
        bucket = size_;
        return size_++;
    }

    /// Gives the sums of samples so many more decimals.
    void add_decimals(uint32_t count) {
        for (cost_index i = 0; i <= storage_.capacity; ++i) {
            cost_sums& sums = storage_.slots[i].sums;
            if (!sums.total.has_value()) continue;
            sums.total.set(times_ten(sums.total.value(), count));
            sums.self.set(times_ten(sums.self.value(), count));
            sums.most_self = sums.self;
        }
    }

    /// A heapsort, the costliest first.
    void sort(cost_order order) {
        for (cost_index root = size_ / 2; root-- != 0;) sift_down(ranked(root), root, size_, order);
        for (cost_index count = size_; count-- > 1;) {
            const cost_index moved = ranked(count);
            ranked(count) = ranked(0);
            sift_down(moved, 0, count, order);
        }
    }

private:
    cost_index bucket_of(name_key key) const {
        return static_cast<cost_index>(key.hash ^ key.hash >> 32U) & bucket_mask_;
    }
    bool is_cut(name_key key) const { return key.bytes > storage_.bytes_per_name; }
    size_t kept_size(name_key key) const { return is_cut(key) ? size_t{storage_.bytes_per_name} : key.bytes; }
    text name_at(cost_index index) const {
        return text(storage_.names + static_cast<size_t>(index) * storage_.bytes_per_name,
                    kept_size(storage_.slots[index].key));
    }
    function_cost cost_at(cost_index index) const {
        return function_cost(name_at(index), is_cut(storage_.slots[index].key), storage_.slots[index].sums);
    }

    cost_index index_of(text name, name_key key) const {
        cost_index index = storage_.slots[bucket_of(key)].bucket;
        while (index != no_cost && !(storage_.slots[index].key == key && name.starts_with(name_at(index))))
            index = storage_.slots[index].next_in_bucket;
        return index;
    }

    static uint64_t figure_of(const cost_sums& sums, cost_order order) {
        if (order == cost_order::self) return sums.self.value();
        if (order == cost_order::total) return sums.total.value();
        return order == cost_order::calls ? sums.calls.value() : sums.slowest.value();
    }

    /// Equal costs stay in the order of their first appearance.
    bool ranks_later(cost_index index, cost_index other, cost_order order) const {
        const uint64_t figure = figure_of(storage_.slots[index].sums, order);
        const uint64_t other_figure = figure_of(storage_.slots[other].sums, order);
        return figure != other_figure ? figure < other_figure : index > other;
    }

    cost_index& ranked(cost_index rank) { return storage_.slots[rank].ranked; }

    /// Puts `moved` at `root` or below it, in a heap of `count` ranks.
    void sift_down(cost_index moved, cost_index root, cost_index count, cost_order order) {
        for (cost_index child = root * 2 + 1; child < count; root = child, child = root * 2 + 1) {
            if (child + 1 < count && ranks_later(ranked(child + 1), ranked(child), order)) ++child;
            if (!ranks_later(ranked(child), moved, order)) break;
            ranked(root) = ranked(child);
        }
        ranked(root) = moved;
    }

    Storage storage_;
    cost_index size_;
    cost_index bucket_mask_;
    bool has_overflow_;
};

}  // namespace detail
}  // namespace perfcore
