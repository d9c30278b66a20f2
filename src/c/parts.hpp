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

template <class Handler, class Event, class Opaque>
perfcore_control_t call_from_c(void* context, const Opaque* given) {
    const control wanted =
        callbacks<Handler>::call(*static_cast<Handler*>(context), *reinterpret_cast<const Event*>(given));
    return static_cast<perfcore_control_t>(wanted);
}

template <class Handler, class Slot, size_t BytesPerName>
struct alignas(widest_value) c_part {
    /// The handler gets the callbacks that were `first`, and takes their place.
    template <class... Arguments>
    explicit c_part(c_handler& first, const Arguments&... arguments) : target(first, arguments...) {
        const perfcore_callbacks_t table = {call_from_c<Handler, section>,   call_from_c<Handler, symbol>,
                                            call_from_c<Handler, sample>,    call_from_c<Handler, frame>,
                                            call_from_c<Handler, stack_end>, call_from_c<Handler, duration>,
                                            call_from_c<Handler, note>,      call_from_c<Handler, problem>};
        first = c_handler(&table, sizeof table, &target);
    }

    /// Stands in for the placement form of <new>, which a bare toolchain may lack.
    static void* operator new(size_t /*size*/, void* storage) { return storage; }  // NOLINT(cert-dcl54-cpp)

    /// With a spare slot.
    static constexpr uint64_t bytes_for(uint32_t capacity) {
        return sizeof(c_part) + (uint64_t{capacity} + 1) * (sizeof(Slot) + BytesPerName);
    }
    /// Whether a macro that gives these sizes is enough for every capacity.
    static constexpr bool fits(size_t for_none, size_t for_one) {
        return for_none >= bytes_for(0) && for_one - for_none >= bytes_for(1) - bytes_for(0);
    }

    /// Their capacity is 0 if the storage is unusable.
    static lent_slots<Slot> slots_in(void* storage, size_t size) {
        if (storage == nullptr || reinterpret_cast<uintptr_t>(storage) % alignof(c_part) != 0) return {};
        // The most that fit, found bit by bit since some targets cannot divide.
        uint32_t capacity = 0;
        for (uint32_t step = 0x800000; step != 0; step >>= 1U)
            capacity += bytes_for(capacity + step) <= size ? step : 0;
        if (capacity == 0) return {};
        auto* const slots = reinterpret_cast<Slot*>(static_cast<c_part*>(storage) + 1);
        const size_t name_bytes = static_cast<size_t>(capacity) * BytesPerName;
        return {slots, reinterpret_cast<char*>(slots + capacity + 1), capacity, name_bytes, BytesPerName};
    }

    Handler target;
};

/// Gives each event to a handler of its own, and then to the `later` callbacks.
template <class Own>
struct ahead : combined<Own&, c_handler> {
    template <class... Arguments>
    explicit ahead(const c_handler& later, const Arguments&... arguments)
        : ahead::combined(own, c_handler(later)), own(arguments...) {}

    Own own;
};

struct c_stack_callback {
    control operator()(const whole_stack& stack) const {
        return control_of(function(context, reinterpret_cast<const perfcore_whole_stack_t*>(&stack)));
    }

    perfcore_control_t (*function)(void*, const perfcore_whole_stack_t*);
    void* context;
};

struct c_wait_callback {
    void operator()(const task_wait& found) const {
        const perfcore_task_wait_t given = {
            to_c(found.kind), to_c(found.state),    to_c(found.flaw),        found.task, to_c(found.comm), found.track,
            to_c(found.cpu),  to_c(found.begin_ns), to_c(found.nanoseconds), found.line};
        function(context, &given);
    }

    void (*function)(void*, const perfcore_task_wait_t*);
    void* context;
};

using lent_profile = basic_profile<lent_slots<cost_slot>>;
using lent_waits = wait_pairing<c_wait_callback>;
using c_profile = c_part<ahead<lent_profile>, cost_slot, 64>;
using c_stacks = c_part<ahead<basic_stacks<c_stack_callback, lent_slots<stack_level>>>, stack_level, 64>;
using c_spans = c_part<span_relay<c_handler>, span_slot, 128>;
using c_waits = c_part<ahead<lent_waits>, wait_slot, 0>;

static_assert(c_profile::fits(PERFCORE_PROFILE_BYTES(0), PERFCORE_PROFILE_BYTES(1)), "too few bytes");
static_assert(c_stacks::fits(PERFCORE_STACKS_BYTES(0), PERFCORE_STACKS_BYTES(1)), "too few bytes");
static_assert(c_spans::fits(PERFCORE_SPANS_BYTES(0), PERFCORE_SPANS_BYTES(1)), "too few bytes");
static_assert(c_waits::fits(PERFCORE_WAITS_BYTES(0), PERFCORE_WAITS_BYTES(1)), "too few bytes");

}  // namespace detail
}  // namespace perfcore
