#pragma once
#include "../../syntax/trace_columns.hpp"

// The columns that the kernel prints in front of a call. Each function returns where its column ends, or null.
namespace perfcore {
namespace detail {

/// The kernel keeps this many digits of a duration.
constexpr size_t duration_digits = 7;

/// Skips blanks, and among them the one mark of a slow call.
inline const char* skip_duration_padding(const char* p, const char* end) {
    p = skip_blanks(p, end);
    return is_one_of(peek(p, end), "+!#*@$") ? skip_blanks(p + 1, end) : p;
}

/// A bar that ends a column, after any blanks.
inline const char* after_bar(const char* p, const char* end) {
    p = skip_blanks(p, end);
    return peek(p, end) == '|' && at_boundary(p + 1, end) ? p + 1 : nullptr;
}

/// ` 3)`.
inline const char* locate_cpu_column(const span& record, const char* p, place& cpu) {
    p = skip_blanks(p, record.end);
    const char* const end = after_id(p, record.end);
    if (end == nullptr || peek(end, record.end) != ')') return nullptr;
    cpu = place_of(record.begin, p, end);
    return end + 1;
}

/// What comes after a task.
enum class task_end : char {
    bar = '|',
    arrow = '=',  ///< Of a task switch.
    rule = '-',   ///< The one under a task switch, or else the end of the line.
};

/// `name-4021`. Names hold dashes too, so the mark after it tells. Returns where that is.
inline const char* locate_task(const span& record, const char* p, task_end mark, trace_columns& at) {
    p = skip_blanks(p, record.end);
    for (const char* id = p; id != record.end && distance(p, id) <= longest_task;) {
        if (*id++ != '-') continue;
        const char* const id_end = skip_digits(id, record.end);
        if (!is_id_length(distance(id, id_end))) continue;
        const char* const next = skip_blanks(id_end, record.end);
        if (next == record.end ? mark != task_end::rule : next == id_end || *next != static_cast<char>(mark)) continue;
        at.comm = place_of(record.begin, p, id - 1);
        at.pid = place_of(record.begin, id, id_end);
        return next;
    }
    return nullptr;
}

/// `d.h1. |`. Old kernels print no bar, and then a dot or an earlier column tells them from a word.
inline const char* locate_latency_flags(const span& record, const char* p, trace_columns& at) {
    const size_t fewest_flags = 3;
    const char* end = p;
    while (distance(p, end) != most_latency_flags && is_latency_flag(peek(end, record.end))) ++end;
    if (distance(p, end) < fewest_flags || is_digit(*p) || peek(end, record.end) != ' ') return nullptr;
    const char next = peek(end + 1, record.end);
    if (next == '|') {
        at.flags = place_of(record.begin, p, end);
        return end + 2;
    }
    const bool is_name = next == '[' || (at.last == last_column::none && !contains(span{p, end}, '.'));
    return is_name ? nullptr : end;
}

/// An interrupt's arrow, which stands in the place of a duration, with its bar if there is one.
inline const char* after_arrow(const char* p, const char* end) {
    p = after(p, end, peek(p, end) == '=' ? "==========>" : "<==========");
    const char* const bar_end = p != nullptr ? after_bar(p, end) : nullptr;
    return bar_end != nullptr ? bar_end : p;
}

/// Locates `+ 12.480 us   |`, a blank duration, `812.004511 |` or the latency tracers' `42 us |`, and moves `p` past
/// it.
inline last_column locate_number_column(const span& record, const char*& p, trace_columns& at) {
    const char* const end = record.end;
    const char* const number = skip_duration_padding(p, end);
    // Old kernels print the handler's entry on the line of its arrow.
    const char* const arrow_end = after_arrow(number, end);
    if (arrow_end != nullptr && arrow_end[-1] == '|' && after(arrow_end, end, "  ") != nullptr) {
        p = arrow_end;
        return at.last = last_column::duration;
    }
    const char* const point = skip_digits(number, end);
    const char* const number_end = peek(point, end) == '.' ? skip_digits(point + 1, end) : point;
    const char* const unit_end = after(number_end, end, " us");
    const char* const next = after_bar(unit_end != nullptr ? unit_end : number_end, end);
    const bool is_blank_cell = point == number;
    const bool has_point = point != number_end;
    if (next == nullptr || (is_blank_cell ? skip_blanks(p, end) != next - 1 : unit_end == nullptr && !has_point))
        return last_column::none;
    p = next;
    if (is_blank_cell) return at.last = last_column::duration;
    // A duration has no point only from seven digits, and then no CPU follows it.
    if (!has_point &&
        (distance(number, point) < duration_digits || peek(skip_digits(skip_blanks(next, end), end), end) == ')'))
        return at.last = last_column::time;
    (unit_end != nullptr ? at.duration : at.time)
        .locate(record.begin, number, point, number_end,
                unit_end != nullptr ? time_unit::microseconds : time_unit::seconds);
    return at.last = unit_end != nullptr ? last_column::duration : last_column::time;
}

/// Locates whichever of its columns the kernel printed: up to two times, the CPU, the task, the flags and the duration.
/// A new one is tried here, and gets a place in trace_columns.
inline void locate_kernel_columns(const span& record, trace_columns& at) {
    at = trace_columns();
    const char* p = record.begin;
    const auto take = [&](const char* end) {
        if (end == nullptr) return;
        p = end;
        at.last = last_column::other;
    };
    if (locate_number_column(record, p, at) == last_column::time) locate_number_column(record, p, at);
    if (at.last != last_column::duration) take(locate_cpu_column(record, p, at.cpu));
    if (at.last != last_column::duration && locate_number_column(record, p, at) != last_column::duration) {
        const bool is_comment = after(skip_blanks(p, record.end), record.end, "/*") != nullptr;
        if (const char* const bar = is_comment ? nullptr : locate_task(record, p, task_end::bar, at)) take(bar + 1);
        take(locate_latency_flags(record, skip_blanks(p, record.end), at));
        locate_number_column(record, p, at);
    }
    at.end = offset_in(record.begin, p);
}

inline bool starts_with_duration(span text) {
    trace_columns at;
    const char* p = text.begin;
    return !text.empty() && locate_number_column(text, p, at) == last_column::duration;
}

struct task_switch {
    const char* end;  ///< Null if the line is none.
    place leaving;    ///< The id of the task that goes.
};

/// ` 1)   bash-4021    =>    <idle>-0`. `at` gets the task that comes in, and the CPU even if the rest is missing.
inline task_switch locate_task_switch(const span& record, trace_columns& at) {
    at = trace_columns();
    const char* p = locate_cpu_column(record, record.begin, at.cpu);
    if (p != nullptr) p = locate_task(record, p, task_end::arrow, at);
    if (p != nullptr) p = after(p, record.end, "=> ");
    const place leaving = at.pid;
    return task_switch{p != nullptr ? locate_task(record, p, task_end::rule, at) : nullptr, leaving};
}

}  // namespace detail
}  // namespace perfcore
