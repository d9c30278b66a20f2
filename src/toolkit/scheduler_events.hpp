#pragma once
#include "fields.hpp"
#include "span_edges.hpp"

// The payloads of the scheduler's events, as the kernel prints them or as the plugin of trace-cmd and perf does.
namespace perfcore {
namespace detail {

/// `id` is absent if the payload could not be read.
struct scheduled_task {
    text comm;
    optional_id id;
    text state;  ///< Of a task that leaves its CPU.
};

/// From `comm=app pid=9 prio=120`, whose keys begin with `prefix`. The priority shows that the id is whole.
inline scheduled_task task_in_fields(text payload, const char* prefix) {
    scheduled_task task = {};
    span id = {};
    for (const payload_field& each : field_range(payload)) {
        const span key = {after(each.key().begin(), each.key().end(), prefix), each.key().end()};
        if (key.begin == nullptr) continue;
        if (equals(key, "comm")) task.comm = each.value();
        if (equals(key, "state")) task.state = each.value();
        if (equals(key, "pid")) id = span_in(each.value());
        if (equals(key, "prio") && is_all_digits(id)) read_id(id.begin, id.end, task.id);
    }
    return task;
}

/// From `app:9 [120] S`. A command may have colons and brackets of its own, so the last that fit count.
inline scheduled_task task_in_short_form(span printed) {
    scheduled_task task = {};
    for (const char* p = printed.begin; (p = find_byte(p, printed.end, ':')) != printed.end; ++p) {
        const char* const rest = after_any_pattern(p, printed.end, ":9 [9]\0:9 [-9]\0");
        if (rest == nullptr || read_id(p + 1, printed.end, task.id) == nullptr) continue;
        task.comm = text_of(span{printed.begin, p});
        task.state = text_of(token_at(rest, printed.end));
    }
    return task;
}

inline scheduled_task woken_task(text payload) {
    return payload.starts_with("comm=") ? task_in_fields(payload, "") : task_in_short_form(span_in(payload));
}

/// Of the two in a sched_switch, the one whose wait begins or ends.
inline scheduled_task switched_task(text payload, span_side of_wait) {
    const bool leaves = of_wait == span_side::begin;
    if (payload.starts_with("prev_comm=")) return task_in_fields(payload, leaves ? "prev_" : "next_");
    const span all = span_in(payload);
    for (const char* p = all.begin; (p = find_byte(p, all.end, ']')) != all.end; ++p) {
        const char* const next = after_pattern(p, at_most(p, all.end, sizeof "] D|K|W|N ==> "), "] * ==> ");
        if (next != nullptr) return task_in_short_form(leaves ? span{all.begin, next} : span{next, all.end});
    }
    return {};
}

/// The letter that ps shows. `trace-cmd report -R` prints the kernel's bits instead.
inline char letter_of_state(text state) {
    const maybe<uint64_t> number = state.as_unsigned();
    if (!number.has_value()) return state == "D|N" ? 'I' : peek(state.begin(), state.end());
    auto bits = static_cast<uint32_t>(number.value());
    for (const char* letter = "SDTtXZPI"; *letter != '\0'; ++letter, bits >>= 1U) {
        if ((bits & 1U) != 0) return *letter;
    }
    return 'R';
}

}  // namespace detail
}  // namespace perfcore
