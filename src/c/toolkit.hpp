#pragma once
#include "../toolkit/ancestors.hpp"
#include "../toolkit/fields.hpp"
#include "parser.hpp"
#include "parts.hpp"

// NOLINTBEGIN(misc-definitions-in-headers): one file of a program defines PERFCORE_IMPLEMENTATION.

namespace perfcore {
namespace detail {

inline text from_c(perfcore_text_t given) { return text(given.data, given.size); }
inline const sample& from_c(const perfcore_sample_t* event) { return *reinterpret_cast<const sample*>(event); }
inline const whole_stack& from_c(const perfcore_whole_stack_t* stack) {
    return *reinterpret_cast<const whole_stack*>(stack);
}
inline const lent_profile& from_c(const perfcore_profile_t* costs) {
    return *reinterpret_cast<const lent_profile*>(costs);
}
inline const lent_waits& from_c(const perfcore_waits_t* given) { return *reinterpret_cast<const lent_waits*>(given); }
inline lent_profile& from_c(perfcore_profile_t* given) { return *reinterpret_cast<lent_profile*>(given); }
inline lent_waits& from_c(perfcore_waits_t* given) { return *reinterpret_cast<lent_waits*>(given); }

inline size_t store_names(const ancestor_range& path, perfcore_text_t* names, size_t room) {
    for (const text name : path) {
        if (room-- == 0) break;
        *names++ = to_c(name);
    }
    return path.size();
}

inline perfcore_function_cost_t to_c(const function_cost& cost) {
    return {to_c(cost.name()), cost.name_is_cut(),   to_c(cost.calls()),        to_c(cost.total()),
            to_c(cost.self()), to_c(cost.slowest()), to_c(cost.slowest_line()), to_c(cost.most_self())};
}

}  // namespace detail
}  // namespace perfcore

// Each takes its result type from its declaration.
#define PERFCORE_DETAIL_PART_ACCESSOR(X, y)                                                       \
    decltype(perfcore_##X##_##y(nullptr)) perfcore_##X##_##y(const perfcore_##X##_t* given_##X) { \
        return perfcore::detail::to_c(perfcore::detail::from_c(given_##X).y());                   \
    }

size_t perfcore_frame_ancestors(const perfcore_frame_t* event, perfcore_text_t* names, size_t room) {
    return perfcore::detail::store_names(reinterpret_cast<const perfcore::frame*>(event)->ancestors(), names, room);
}
size_t perfcore_duration_ancestors(const perfcore_duration_t* event, perfcore_text_t* names, size_t room) {
    return perfcore::detail::store_names(reinterpret_cast<const perfcore::duration*>(event)->ancestors(), names, room);
}

perfcore_text_t perfcore_sample_field(const perfcore_sample_t* event, const char* key) {
    return perfcore::detail::to_c(perfcore::detail::from_c(event).field(key));
}

size_t perfcore_sample_fields(const perfcore_sample_t* event, perfcore_payload_field_t* fields, size_t room) {
    using perfcore::detail::to_c;
    size_t count = 0;
    for (const perfcore::payload_field& each : perfcore::detail::from_c(event).fields()) {
        if (count < room) fields[count] = perfcore_payload_field_t{to_c(each.key()), to_c(each.value())};
        ++count;
    }
    return count;
}

perfcore_maybe_i64_t perfcore_text_as_signed(perfcore_text_t text) {
    const perfcore::maybe<int64_t> number = perfcore::detail::from_c(text).as_signed();
    return {number.value(), number.has_value()};
}
perfcore_maybe_u64_t perfcore_text_as_unsigned(perfcore_text_t text) {
    return perfcore::detail::to_c(perfcore::detail::from_c(text).as_unsigned());
}
perfcore_maybe_u64_t perfcore_text_as_hex(perfcore_text_t text) {
    return perfcore::detail::to_c(perfcore::detail::from_c(text).as_hex());
}

perfcore_profile_t* perfcore_add_profile(perfcore_parser_t* parser, void* storage, size_t storage_size,
                                         const char* event) {
    namespace detail = perfcore::detail;
    const auto lent = detail::c_profile::slots_in(storage, storage_size);
    if (lent.capacity == 0) return nullptr;
    auto& added = (new (storage) detail::c_profile(detail::state_of(parser).callbacks, lent))->target.own;
    added.only(event);
    return reinterpret_cast<perfcore_profile_t*>(&added);
}

perfcore_function_cost_t perfcore_profile_find(const perfcore_profile_t* profile, const char* name) {
    return perfcore::detail::to_c(perfcore::detail::from_c(profile).find(name));
}
perfcore_function_cost_t perfcore_profile_find_text(const perfcore_profile_t* profile, perfcore_text_t name) {
    return perfcore::detail::to_c(perfcore::detail::from_c(profile).find(perfcore::detail::from_c(name)));
}
perfcore_function_cost_t perfcore_profile_at(const perfcore_profile_t* profile, size_t rank) {
    return perfcore::detail::to_c(perfcore::detail::from_c(profile)[rank]);
}
void perfcore_profile_sort_by(perfcore_profile_t* profile, perfcore_cost_order_t order) {
    perfcore::detail::from_c(profile).sort_by(static_cast<perfcore::cost_order>(order));
}
PERFCORE_DETAIL_PART_ACCESSOR(profile, size)
PERFCORE_DETAIL_PART_ACCESSOR(profile, overflow)
PERFCORE_DETAIL_PART_ACCESSOR(profile, event)
PERFCORE_DETAIL_PART_ACCESSOR(profile, unlisted)
PERFCORE_DETAIL_PART_ACCESSOR(profile, decimals)
PERFCORE_DETAIL_PART_ACCESSOR(profile, left_out)
PERFCORE_DETAIL_PART_ACCESSOR(profile, problems)
void perfcore_profile_clear(perfcore_profile_t* profile) { perfcore::detail::from_c(profile).clear(); }

perfcore_bool_t perfcore_add_stacks(perfcore_parser_t* parser, void* storage, size_t storage_size,
                                    perfcore_control_t (*on_stack)(void* context, const perfcore_whole_stack_t* stack),
                                    void* context, perfcore_graph_order_t order, perfcore_graph_mode_t mode) {
    namespace detail = perfcore::detail;
    const auto lent = detail::c_stacks::slots_in(storage, storage_size);
    const bool is_known = order >= PERFCORE_GRAPH_ORDER_ASSUMED && order <= PERFCORE_GRAPH_ORDER_CALLEE &&
                          (mode == PERFCORE_GRAPH_MODE_GRAPH || mode == PERFCORE_GRAPH_MODE_FRACTAL);
    if (lent.capacity == 0 || on_stack == nullptr || !is_known) return false;
    new (storage)
        detail::c_stacks(detail::state_of(parser).callbacks, lent, detail::c_stack_callback{on_stack, context},
                         static_cast<perfcore::graph_order>(order), static_cast<perfcore::graph_mode>(mode));
    return true;
}

perfcore_text_t perfcore_whole_stack_at(const perfcore_whole_stack_t* stack, size_t index) {
    return perfcore::detail::to_c(perfcore::detail::from_c(stack)[index]);
}
PERFCORE_DETAIL_PART_ACCESSOR(whole_stack, size)
PERFCORE_DETAIL_PART_ACCESSOR(whole_stack, weight)
PERFCORE_DETAIL_PART_ACCESSOR(whole_stack, decimals)
PERFCORE_DETAIL_PART_ACCESSOR(whole_stack, event)
PERFCORE_DETAIL_PART_ACCESSOR(whole_stack, comm)
PERFCORE_DETAIL_PART_ACCESSOR(whole_stack, is_cut)

uint32_t perfcore_add_spans(perfcore_parser_t* parser, void* storage, size_t storage_size) {
    namespace detail = perfcore::detail;
    const auto lent = detail::c_spans::slots_in(storage, storage_size);
    if (lent.capacity != 0) new (storage) detail::c_spans(detail::state_of(parser).callbacks, lent);
    return lent.capacity;
}

perfcore_waits_t* perfcore_add_waits(perfcore_parser_t* parser, void* storage, size_t storage_size,
                                     void (*on_wait)(void* context, const perfcore_task_wait_t* wait), void* context) {
    namespace detail = perfcore::detail;
    const auto lent = detail::c_waits::slots_in(storage, storage_size);
    if (lent.capacity == 0 || on_wait == nullptr) return nullptr;
    auto* const added = new (storage)
        detail::c_waits(detail::state_of(parser).callbacks, lent, detail::c_wait_callback{on_wait, context});
    return reinterpret_cast<perfcore_waits_t*>(&added->target.own);
}
void perfcore_waits_finish(perfcore_waits_t* waits) { perfcore::detail::from_c(waits).finish(); }
PERFCORE_DETAIL_PART_ACCESSOR(waits, leaving)

#undef PERFCORE_DETAIL_PART_ACCESSOR
// NOLINTEND(misc-definitions-in-headers)
