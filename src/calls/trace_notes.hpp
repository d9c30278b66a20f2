#pragma once
#include "call_columns.hpp"

// The lines of a trace that are not records. Each function returns where its line ends, or null.
namespace perfcore {
namespace detail {

/// `CPU:1 [LOST 250 EVENTS]`, or trace-cmd's `CPU:1 [250 EVENTS DROPPED]`. The number can be missing.
inline const char* read_lost_events(const char* p, const char* end, record& out) {
    p = after(p, end, "CPU:");
    if (p != nullptr) p = read_id(p, end, out.slot(id_field::cpu));
    if (p == nullptr) return nullptr;
    p = skip_any_of(p, end, " [LOST");
    const char* const close = after(skip_any_of(p, end, "0123456789 "), end, "EVENTS");
    if (close == nullptr) return nullptr;
    out.set(id_field::cpu);
    if (is_digit(*p)) read_field(out, number_field::amount, p, end, 0);
    return skip_any_of(close, at_most(close, end, peek(close, end) == ' ' ? 9 : 1), " DROPE]");
}

/// ` 1)   bash-4021    =>    <idle>-0`, after its CPU column. The record gets the task that comes in.
inline const char* read_task_switch(const char* p, const char* end, uint32_t& leaving, record& out) {
    p = read_task(p, end, '=', out);
    if (p != nullptr) p = after(p, end, "=> ");
    leaving = out.slot(id_field::pid);
    return p != nullptr ? read_task(p, end, '-', out) : nullptr;
}

/// The rules around a task switch or a dump, and the line of the overrun option.
inline const char* after_kernel_remark(const char* p, const char* end) {
    const char* const last = distance(p, skip_any_of(p, end, "-")) >= 33 ? p : after(p, end, "(Overruns: ");
    return last != nullptr ? token_end(last, end) : nullptr;
}

/// The lines that a dump on the console starts with.
inline const char* after_dump_remark(const char* p, const char* end) {
    const char* last = after(p, end, "(ftrace buffer ");
    if (last == nullptr && after(p, end, "Dumping ftrace ") != nullptr) last = find_byte(p, at_most(p, end, 96), ':');
    return last != nullptr ? token_end(last, end) : nullptr;
}

/// What trace-cmd prints before its first record.
inline const char* after_trace_cmd_remark(const char* p, const char* end) {
    const char* number = after(p, end, "cpus=");
    if (number == nullptr) number = after(p, end, "version = ");
    if (number != nullptr) return skip_digits(number, end);
    number = after(p, end, "CPU ");
    return number != nullptr ? after(skip_digits(number, end), end, " is empty") : nullptr;
}

/// uftrace's spacer, and its list of the calls that never returned.
inline const char* after_uftrace_remark(const char* p, const char* end) {
    if (const char* const title = after(p, end, "uftrace stopped tracing with remaining functions")) return title;
    if (skip_any_of(p, end, "[] |") == end) return end;  // --task-newline
    if (after(p, end, "=====") != nullptr) return token_end(p, end);
    if (const char* const task = after(p, end, "task: ")) return skip_digits(task, end);
    const char* const name = peek(p, end) == '[' ? after(skip_digits(p + 1, end), end, "] ") : nullptr;
    return name != nullptr && peek(name, end) != '|' ? token_end(name, end) : nullptr;
}

}  // namespace detail
}  // namespace perfcore
