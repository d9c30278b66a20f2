#pragma once
#include "owner_table.hpp"
#include "span_edges.hpp"

namespace perfcore {
namespace detail {

struct open_span {
    optional_count begin_ns;
    optional_count inner_ns;  ///< Of the spans inside it. Absent if one of them has no time.
    span_index parent;        ///< In a free one, the next that is free.
    uint32_t depth;
    uint32_t number;
    size_t name_size;
    span_family family;
    bool name_is_cut;
};

/// The system call that a task is in. It may have begun twice: as a raw event, and as a named one.
struct open_system_call {
    span_index named_by;  ///< Holds its name and number. `no_span` if there is no call.
    optional_count raw_ns;
    optional_count named_ns;
    bool has_raw;
    bool has_named;
    bool crosses_mark;  ///< It wrote a mark, so it lies neither inside nor outside that span.
};

struct span_owner {
    owner_key key;
    span_index top;
    span_index next;  ///< In its bucket, or among the free.
    open_system_call call;

    bool is_idle() const { return top == no_span && call.named_by == no_span; }
};

/// Every owner has a span, so equal numbers of each are enough.
struct span_slot {
    open_span opened;
    span_owner owner;
    span_index bucket;
};

/// The spans that have begun, by owner, in storage that the caller lends.
class open_spans : public owner_table<span_slot> {
public:
    explicit open_spans(const lent_slots<span_slot>& lent)
        : owner_table(lent), names_(lent.names), name_bytes_(lent.bytes_per_name) {}

    open_span& at(span_index index) const { return slots_[index].opened; }
    text name(span_index index) const { return text(name_storage(index), at(index).name_size); }

    /// If every slot is taken, forgets the spans of one owner. Returns whether it had to.
    bool make_room() {
        if (free_span_ != no_span || spans_used_ != capacity_) return false;
        span_index victim = next_victim();
        while (owner(victim).is_idle()) victim = next_victim();
        forget(victim);
        return true;
    }

    /// After make_room(). The caller then gives it a span.
    span_index find_or_add(owner_key key) {
        span_index index = find(key);
        if (index != no_span) return index;
        index = add_owner(key);
        owner(index).top = owner(index).call.named_by = no_span;
        return index;
    }

    /// After make_room().
    span_index add(const span_edge& edge, span_index parent) {
        const span_index index = free_span_ != no_span ? free_span_ : spans_used_++;
        if (index == free_span_) free_span_ = at(index).parent;
        at(index) = open_span{{}, {}, parent, depth_under(parent), edge.number, 0, edge.family, false};
        at(index).inner_ns.set(0);
        rename(index, edge);
        return index;
    }

    uint32_t depth_under(span_index parent) const { return parent != no_span ? at(parent).depth + 1 : 0; }

    void rename(span_index index, const span_edge& edge) {
        at(index).name_size = 0;
        at(index).name_is_cut = false;
        append(index, edge.prefix);
        append(index, edge.name);
    }

    // What these remove stays readable until the next add(), but for its parent.
    void pop(span_owner& from) {
        const span_index index = from.top;
        from.top = at(index).parent;
        release(index);
    }
    void drop_call(span_owner& from) {
        if (from.call.named_by != no_span) release(from.call.named_by);
        from.call = open_system_call{no_span, {}, {}, false, false, false};
    }

    void release_if_idle(span_index index) {
        if (owner(index).is_idle()) remove_owner(index);
    }

    void forget(span_index index) {
        while (owner(index).top != no_span) pop(owner(index));
        drop_call(owner(index));
        release_if_idle(index);
    }

    /// Any task may have run on `cpu`, so only the interrupts of other CPUs stay. With no CPU, nothing does.
    void forget_all_on(maybe<uint32_t> cpu) {
        for (span_index index = 0; index < used(); ++index) {
            const bool stays = cpu.has_value() && owner(index).key.is_cpu && owner(index).key.id != cpu.value();
            if (!stays && !owner(index).is_idle()) forget(index);
        }
    }

private:
    char* name_storage(span_index index) const { return names_ + static_cast<size_t>(index) * name_bytes_; }

    void append(span_index index, span part) {
        open_span& to = at(index);
        const span kept = {part.begin, at_most(part.begin, part.end, name_bytes_ - to.name_size)};
        if (!kept.empty()) move_bytes(name_storage(index) + to.name_size, kept.begin, kept.size());
        to.name_size += kept.size();
        to.name_is_cut = to.name_is_cut || kept.end != part.end;
    }

    void release(span_index index) {
        at(index).parent = free_span_;
        free_span_ = index;
    }

    char* names_;
    size_t name_bytes_;
    uint32_t spans_used_ = 0;  ///< Slots from this on never held a span.
    span_index free_span_ = no_span;
};

}  // namespace detail
}  // namespace perfcore
