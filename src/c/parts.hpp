#pragma once
#include "../toolkit/combined.hpp"
#include "../toolkit/profile.hpp"
#include "../toolkit/spans.hpp"
#include "../toolkit/stacks.hpp"
#include "../toolkit/waits.hpp"
#include "adapter.hpp"
#include "toolkit.h"

// The toolkit's handlers in a C caller's storage. Each lies at its start, and then come its slots and its names.
namespace perfcore {
namespace detail {

/// Stands in for the placement form of <new>, which a bare toolchain may lack.
struct c_part {
    static void* operator new(size_t /*size*/, c_part* storage) { return storage; }  // NOLINT(cert-dcl54-cpp)
};

template <class Part, class Slot>
class part_layout {
public:
    static constexpr size_t slot_bytes = sizeof(Slot) + Part::bytes_per_name;
    static constexpr size_t fixed_bytes =
        (sizeof(Part) + alignof(widest_value) - 1) / alignof(widest_value) * alignof(widest_value);

    /// Whether `bytes(n)` is enough for a capacity of n, and a spare slot.
    static constexpr bool fits(size_t for_none, size_t for_one) {
        return for_none >= fixed_bytes + slot_bytes && for_one - for_none >= slot_bytes;
    }

    part_layout(void* storage, size_t size) : storage_(static_cast<char*>(storage)) {
        if (storage == nullptr || reinterpret_cast<uintptr_t>(storage) % alignof(widest_value) != 0) return;
        // The most that fit, found bit by bit since some targets cannot divide.
        for (uint32_t step = 0x800000; step != 0; step >>= 1U) {
            if (fixed_bytes + uint64_t{capacity_ + step + 1} * slot_bytes <= size) capacity_ += step;
        }
    }

    /// 0 if the storage is unusable.
    uint32_t capacity() const { return capacity_; }
    Part* part() const { return reinterpret_cast<Part*>(storage_); }
    Slot* slots() const { return reinterpret_cast<Slot*>(storage_ + fixed_bytes); }
    char* names() const { return reinterpret_cast<char*>(slots() + capacity_ + 1); }

private:
    char* storage_;
    uint32_t capacity_ = 0;
};

template <class Handler, class Event, class Opaque>
perfcore_control_t call_from_c(void* context, const Opaque* given) {
    const control wanted =
        callbacks<Handler>::call(*static_cast<Handler*>(context), *reinterpret_cast<const Event*>(given));
    return static_cast<perfcore_control_t>(wanted);
}

/// The callbacks of C that lead to a handler of C++.
template <class Handler>
c_handler c_handler_for(Handler& target) {
    perfcore_callbacks_t table;
    table.on_section = call_from_c<Handler, section>;
    table.on_symbol = call_from_c<Handler, symbol>;
    table.on_sample = call_from_c<Handler, sample>;
    table.on_frame = call_from_c<Handler, frame>;
    table.on_stack_end = call_from_c<Handler, stack_end>;
    table.on_duration = call_from_c<Handler, duration>;
    table.on_note = call_from_c<Handler, note>;
    table.on_problem = call_from_c<Handler, problem>;
    return c_handler(&table, sizeof table, &target);
}

struct lent_costs {
    uint32_t capacity() const { return count; }
    static constexpr size_t name_bytes() { return 64; }

    cost_slot* slots;
    char* names;
    uint32_t count;
};

struct c_profile : c_part {
    using layout = part_layout<c_profile, cost_slot>;
    static constexpr size_t bytes_per_name = lent_costs::name_bytes();

    c_profile(const lent_costs& lent, const c_handler& later) : costs(lent), next(later), both(costs, next) {}

    basic_profile<lent_costs> costs;
    c_handler next;
    combined<basic_profile<lent_costs>&, c_handler&> both;
};

struct lent_stack {
    static constexpr size_t bytes_per_name = 64;

    uint32_t capacity() const { return count; }
    size_t name_bytes() const { return static_cast<size_t>(count) * bytes_per_name; }

    stack_level* levels;
    char* names;
    uint32_t count;
};

struct c_stack_callback {
    control operator()(const whole_stack& stack) const {
        return control_of(function(context, reinterpret_cast<const perfcore_whole_stack_t*>(&stack)));
    }

    perfcore_control_t (*function)(void*, const perfcore_whole_stack_t*);
    void* context;
};

struct c_stacks : c_part {
    using layout = part_layout<c_stacks, stack_level>;
    using reader = basic_stacks<const c_stack_callback, lent_stack>;
    static constexpr size_t bytes_per_name = lent_stack::bytes_per_name;

    c_stacks(const lent_stack& lent, c_stack_callback on_stack, graph_order order, graph_mode mode,
             const c_handler& later)
        : callback(on_stack), stacks(lent, callback, order, mode), next(later), both(stacks, next) {}

    c_stack_callback callback;
    reader stacks;
    c_handler next;
    combined<reader&, c_handler&> both;
};

struct c_spans : c_part {
    using layout = part_layout<c_spans, span_slot>;
    static constexpr size_t bytes_per_name = 128;

    c_spans(const open_spans& lent, const c_handler& later) : next(later), relay(next, lent) {}

    c_handler next;
    span_relay<c_handler> relay;
};

struct c_waits : c_part {
    using layout = part_layout<c_waits, wait_slot>;
    using callback = void (*)(void*, const perfcore_task_wait_t*);
    static constexpr size_t bytes_per_name = 0;

    c_waits(wait_slot* slots, uint32_t capacity, callback on_wait, void* its_context, const c_handler& later)
        : function(on_wait), context(its_context), pairing(slots, capacity, *this), next(later), both(pairing, next) {}

    void operator()(const task_wait& found) const {
        const perfcore_task_wait_t given = {
            to_c(found.kind), to_c(found.state),    to_c(found.flaw),        found.task, to_c(found.comm), found.track,
            to_c(found.cpu),  to_c(found.begin_ns), to_c(found.nanoseconds), found.line};
        function(context, &given);
    }

    callback function;
    void* context;
    wait_pairing<const c_waits> pairing;
    c_handler next;
    combined<wait_pairing<const c_waits>&, c_handler&> both;
};

static_assert(c_profile::layout::fits(PERFCORE_PROFILE_BYTES(0), PERFCORE_PROFILE_BYTES(1)), "too few bytes");
static_assert(c_stacks::layout::fits(PERFCORE_STACKS_BYTES(0), PERFCORE_STACKS_BYTES(1)), "too few bytes");
static_assert(c_spans::layout::fits(PERFCORE_SPANS_BYTES(0), PERFCORE_SPANS_BYTES(1)), "too few bytes");
static_assert(c_waits::layout::fits(PERFCORE_WAITS_BYTES(0), PERFCORE_WAITS_BYTES(1)), "too few bytes");

}  // namespace detail
}  // namespace perfcore
