#pragma once
#include "../api/handler.hpp"

// Finds callbacks and members of a configuration that would be ignored, because their names are misspelt.
namespace perfcore {
namespace detail {

/// Ranks two overloads: the one that takes `preferred` is chosen where it is viable.
struct fallback {};
struct preferred : fallback {};

/// A derived class's member does not convert to this.
template <class Event>
void only_default(void (handler::*)(const Event&));

template <class Handler>
constexpr bool inherits_callback(const void* /*event*/, fallback /*unused*/) {
    return false;
}

#define PERFCORE_DETAIL_CALLBACK(event)                                                   \
    template <class Handler, class = decltype(only_default<event>(&Handler::on_##event))> \
    constexpr bool inherits_callback(const event*, preferred) {                           \
        return true;                                                                      \
    }
PERFCORE_DETAIL_CALLBACK(section)
PERFCORE_DETAIL_CALLBACK(symbol)
PERFCORE_DETAIL_CALLBACK(sample)
PERFCORE_DETAIL_CALLBACK(frame)
PERFCORE_DETAIL_CALLBACK(stack_end)
PERFCORE_DETAIL_CALLBACK(duration)
PERFCORE_DETAIL_CALLBACK(note)
PERFCORE_DETAIL_CALLBACK(problem)
#undef PERFCORE_DETAIL_CALLBACK

template <class Handler, class Event>
constexpr bool lacks_callback() {
    return inherits_callback<Handler>(static_cast<const Event*>(nullptr), preferred());
}

constexpr bool is_any() { return false; }
template <class... More>
constexpr bool is_any(bool first, More... more) {
    return first || is_any(more...);
}

template <class Handler, class... Events>
constexpr bool lacks_stated_callback(const handler_of<Events...>* /*unused*/) {
    return is_any(lacks_callback<Handler, Events>()...);
}
template <class Handler>
constexpr bool lacks_stated_callback(const void* /*unused*/) {
    return false;
}

/// Whether a class derives from `handler`, and declares no callback.
template <class Handler>
constexpr bool takes_nothing() {
    return lacks_callback<Handler, section>() && lacks_callback<Handler, symbol>() &&
           lacks_callback<Handler, sample>() && lacks_callback<Handler, frame>() &&
           lacks_callback<Handler, stack_end>() && lacks_callback<Handler, duration>() &&
           lacks_callback<Handler, note>() && lacks_callback<Handler, problem>();
}
template <>
constexpr bool takes_nothing<handler>() {
    return false;
}

// C++ cannot list the members of a class, so only the likely slips are looked for.
#define PERFCORE_DETAIL_SLIP(wrong, right)          \
    template <class T, class = decltype(&T::wrong)> \
    static char has_##wrong(preferred);             \
    template <class T>                              \
    static uint16_t has_##wrong(fallback);          \
    static_assert(sizeof(has_##wrong<Type>(preferred())) != 1, "perfcore ignores " #wrong ": did you mean " #right "?");

template <class Type>
struct handler_spelling {
    static_assert(!takes_nothing<Type>(), "this handler declares no callback: is one misspelt?");
    PERFCORE_DETAIL_SLIP(on_symbols, on_symbol)
    PERFCORE_DETAIL_SLIP(on_samples, on_sample)
    PERFCORE_DETAIL_SLIP(on_frames, on_frame)
    PERFCORE_DETAIL_SLIP(on_stackend, on_stack_end)
    PERFCORE_DETAIL_SLIP(on_durations, on_duration)
    PERFCORE_DETAIL_SLIP(on_notes, on_note)
    PERFCORE_DETAIL_SLIP(on_problems, on_problem)
    PERFCORE_DETAIL_SLIP(on_error, on_problem)
    PERFCORE_DETAIL_SLIP(onSymbol, on_symbol)
    PERFCORE_DETAIL_SLIP(onSample, on_sample)
    PERFCORE_DETAIL_SLIP(onFrame, on_frame)
    PERFCORE_DETAIL_SLIP(onDuration, on_duration)
    PERFCORE_DETAIL_SLIP(onProblem, on_problem)
};

template <class Type>
struct config_spelling {
    PERFCORE_DETAIL_SLIP(feature, features)
    PERFCORE_DETAIL_SLIP(extra, extras)
    PERFCORE_DETAIL_SLIP(line_byte, line_bytes)
    PERFCORE_DETAIL_SLIP(line_size, line_bytes)
    PERFCORE_DETAIL_SLIP(line_length, line_bytes)
    PERFCORE_DETAIL_SLIP(column, columns)
    PERFCORE_DETAIL_SLIP(graph_level, graph_levels)
    PERFCORE_DETAIL_SLIP(cpu, cpus)
    PERFCORE_DETAIL_SLIP(max_cpus, cpus)
    PERFCORE_DETAIL_SLIP(task, tasks)
    PERFCORE_DETAIL_SLIP(max_tasks, tasks)
    PERFCORE_DETAIL_SLIP(call_byte, call_bytes)
    PERFCORE_DETAIL_SLIP(calls_bytes, call_bytes)
};
#undef PERFCORE_DETAIL_SLIP

}  // namespace detail
}  // namespace perfcore
