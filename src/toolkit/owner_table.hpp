#pragma once
#include "slots.hpp"

namespace perfcore {
namespace detail {

/// Numbers a slot: a span, or an owner of spans or waits.
using span_index = uint32_t;
constexpr span_index no_span = UINT32_MAX;

/// A task, or a CPU.
struct owner_key {
    uint32_t id;
    bool is_cpu;
};

/// Finds what is kept for each task or CPU, in slots that the caller lends. It needs none to spare.
/// A slot has a `bucket` and an `owner`. An owner has a `key`, and the `next` in its bucket or among the free.
template <class Slot>
class owner_table {
public:
    explicit owner_table(const lent_slots<Slot>& lent) : slots_(lent.slots), capacity_(lent.capacity) {
        while (bucket_mask_ < (capacity_ - 1) / 2) bucket_mask_ = bucket_mask_ * 2 + 1;
        for (uint32_t i = 0; i <= bucket_mask_; ++i) slots_[i].bucket = no_span;
    }

    decltype(Slot::owner)& owner(span_index index) const { return slots_[index].owner; }
    /// Slots from this on hold no owner, so a large capacity costs no time.
    uint32_t used() const { return used_; }
    bool is_full() const { return free_ == no_span && used_ == capacity_; }
    /// Each slot in turn, for when one has to go.
    span_index next_victim() { return victim_ = victim_ + 1 < used_ ? victim_ + 1 : 0; }

    span_index find(owner_key key) const {
        span_index index = bucket_of(key);
        while (index != no_span && (owner(index).key.id != key.id || owner(index).key.is_cpu != key.is_cpu))
            index = owner(index).next;
        return index;
    }

    /// Unless it is full. The owner's other members are zero.
    span_index add_owner(owner_key key) {
        const span_index index = free_ != no_span ? free_ : used_++;
        if (index == free_) free_ = owner(index).next;
        owner(index) = {};
        owner(index).key = key;
        owner(index).next = bucket_of(key);
        ++owners_;
        return bucket_of(key) = index;
    }

    void remove_owner(span_index index) {
        span_index* link = &bucket_of(owner(index).key);
        while (*link != index) link = &owner(*link).next;
        *link = owner(index).next;
        owner(index).next = free_;
        free_ = --owners_ != 0 ? index : no_span;
        if (owners_ == 0) used_ = 0;
    }

protected:
    span_index& bucket_of(owner_key key) const { return slots_[key.id & bucket_mask_].bucket; }

    Slot* slots_;
    uint32_t capacity_;
    uint32_t bucket_mask_ = 0;
    uint32_t used_ = 0;
    uint32_t owners_ = 0;
    span_index free_ = no_span;
    span_index victim_ = 0;
};

}  // namespace detail
}  // namespace perfcore
