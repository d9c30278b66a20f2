#pragma once
#include "../../syntax/trace_columns.hpp"

// The columns that the kernel prints in front of a call. Each is looked for at the end of those located so far.
namespace perfcore {
namespace detail {

/// The kernel keeps this many digits of a duration.
constexpr size_t duration_digits = 7;
constexpr size_t fewest_latency_flags = 3;

/// How many digits a duration has at least before its point, by the mark of a slow call. Zero if `mark` is none.
inline size_t digits_promised_by(char mark) {
    const char* const marks = "+!#*@$";  // over 10 us, over 100 us, and so on
    for (size_t i = 0; marks[i] != '\0'; ++i) {
        if (marks[i] == mark) return i + 2;
    }
    return 0;
}

/// Skips blanks, and among them the one mark of a slow call.
inline const char* skip_duration_padding(const char* p, const char* end) {
    p = skip_blanks(p, end);
    return digits_promised_by(peek(p, end)) != 0 ? skip_blanks(p + 1, end) : p;
}

/// A bar that ends a column, after any blanks.
inline const char* after_bar(const char* p, const char* end) {
    p = skip_blanks(p, end);
    return peek(p, end) == '|' && at_boundary(p + 1, end) ? p + 1 : nullptr;
}

inline void end_column(const span& record, const char* end, last_column kind, trace_columns& at) {
    at.end = offset_in(record.begin, end);
    at.last = kind;
}

inline const char* next_column(const span& record, const trace_columns& at) {
    return skip_blanks(record.begin + at.end, record.end);
}

/// ` 3)`.
inline void locate_cpu_column(const span& record, trace_columns& at) {
    place cpu;
    const char* const end = locate_id(record, next_column(record, at), cpu);
    if (end == nullptr || peek(end, record.end) != ')') return;
    at.cpu = cpu;
    end_column(record, end + 1, last_column::other, at);
}

/// What comes after a task.
enum class task_end : char {
    bar = '|',
    arrow = '=',  ///< Of a task switch.
    rule = '-',   ///< The one under a task switch, or else the end of the line.
};

/// `name-4021` at `p`. Names hold dashes too, so the mark after it tells. Returns where that is, or null.
inline const char* locate_task(const span& record, const char* p, task_end mark, trace_columns& at) {
    for (const char* id = p; id != record.end && distance(p, id) <= longest_task;) {
        const char* const id_end = *id++ == '-' ? after_id(id, record.end) : nullptr;
        if (id_end == nullptr) continue;
        const char* const next = skip_blanks(id_end, record.end);
        if (next == record.end ? mark != task_end::rule : next == id_end || *next != static_cast<char>(mark)) continue;
        at.comm = place_of(record.begin, p, id - 1);
        at.pid = place_of(record.begin, id, id_end);
        return next;
    }
    return nullptr;
}

/// `d.h1. |`. Old kernels print no bar, and then a dot or an earlier column tells them from a word.
inline void locate_latency_flags(const span& record, trace_columns& at) {
    const char* const p = next_column(record, at);
    const char* const end = skip_latency_flags(p, at_most(p, record.end, most_latency_flags));
    if (distance(p, end) < fewest_latency_flags || is_digit(*p)) return;
    if (const char* const bar_end = after(end, record.end, " |")) {
        at.flags = place_of(record.begin, p, end);
        return end_column(record, bar_end, last_column::other, at);
    }
    const bool is_name = after(end, record.end, " [") != nullptr || peek(end, record.end) != ' ';
    if (!is_name && (at.last != last_column::none || contains(span{p, end}, '.')))
        end_column(record, end, last_column::other, at);
}

/// An interrupt's arrow, which stands in the place of a duration, with its bar if there is one; or null.
inline const char* after_arrow(const char* p, const char* end) {
    p = after(p, end, peek(p, end) == '=' ? "==========>" : "<==========");
    const char* const bar_end = p != nullptr ? after_bar(p, end) : nullptr;
    return bar_end != nullptr ? bar_end : p;
}

/// `+ 12.480 us   |`, a blank duration, `812.004511 |` or the latency tracers' `42 us |`.
inline void locate_number_column(const span& record, trace_columns& at) {
    const char* const end = record.end;
    const char* const cell = next_column(record, at);
    const char* next = after_bar(cell, end);
    if (next != nullptr) return end_column(record, next, last_column::duration, at);
    const char* const number = skip_duration_padding(cell, end);
    // Old kernels print the handler's entry on the line of its arrow.
    next = after_arrow(number, end);
    if (next != nullptr && next[-1] == '|' && after(next, end, "  ") != nullptr)
        return end_column(record, next, last_column::duration, at);
    const char* const point = skip_digits(number, end);
    if (point == number) return;
    const char* const number_end = peek(point, end) == '.' ? skip_digits(point + 1, end) : point;
    const char* const unit_end = after(number_end, end, " us");
    next = after_bar(unit_end != nullptr ? unit_end : number_end, end);
    if (next == nullptr || (unit_end == nullptr && (point == number_end || at.time.is_present()))) return;
    end_column(record, next, last_column::time, at);
    // A duration has no point only from seven digits, and then no CPU follows it.
    if (point == number_end &&
        (distance(number, point) < duration_digits || peek(skip_digits(skip_blanks(next, end), end), end) == ')'))
        return;
    if (unit_end != nullptr) at.last = last_column::duration;
    (unit_end != nullptr ? at.duration : at.time)
        .locate(record.begin, number, point, number_end,
                unit_end != nullptr ? time_unit::microseconds : time_unit::seconds);
}

/// Locates whichever of its columns the kernel printed: up to two times, the CPU, the task, the flags and the duration.
/// A new one is tried here, and gets a place in trace_columns.
inline void locate_kernel_columns(const span& record, trace_columns& at) {
    at = trace_columns();
    locate_number_column(record, at);
    if (at.last == last_column::time) locate_number_column(record, at);
    if (at.last == last_column::duration) return;
    locate_cpu_column(record, at);
    if (at.last != last_column::none) locate_number_column(record, at);
    if (at.last == last_column::duration) return;
    const char* const task = next_column(record, at);
    const char* const bar =
        after(task, record.end, "/*") == nullptr ? locate_task(record, task, task_end::bar, at) : nullptr;
    if (bar != nullptr) end_column(record, bar + 1, last_column::other, at);
    locate_latency_flags(record, at);
    if (record.begin + at.end > task) locate_number_column(record, at);
}

inline bool starts_with_duration(span text) {
    trace_columns at = {};
    if (!text.empty()) locate_number_column(text, at);
    return at.last == last_column::duration;
}

/// ` 1)   bash-4021    =>    <idle>-0`. Returns its end, or null. `at` gets the task that comes in, and the CPU even if
/// the rest is missing; `leaving` gets the id of the task that goes.
inline const char* locate_task_switch(const span& record, trace_columns& at, place& leaving) {
    at = trace_columns();
    locate_cpu_column(record, at);
    const char* p = at.cpu.is_present() ? locate_task(record, next_column(record, at), task_end::arrow, at) : nullptr;
    if (p != nullptr) p = after(p, record.end, "=> ");
    leaving = at.pid;
    return p != nullptr ? locate_task(record, skip_blanks(p, record.end), task_end::rule, at) : nullptr;
}

inline const char* task_switch_end(const span& record) {
    trace_columns at;
    place leaving;
    return locate_task_switch(record, at, leaving);
}

}  // namespace detail
}  // namespace perfcore
