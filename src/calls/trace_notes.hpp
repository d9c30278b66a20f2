#pragma once
#include "call_columns.hpp"

// The lines of a trace that are not records. Each function returns where its line ends, or null.
namespace perfcore {
namespace detail {

/// `CPU:1 [LOST 250 EVENTS]`, or trace-cmd's `CPU:1 [250 EVENTS DROPPED]`. The number can be missing.
inline const char* read_lost_events(const char* p, const char* end, record& out) {
    p = after(p, end, "CPU:");
    if (p != nullptr) p = read_id(p, end, out.slot(id_field::cpu));
    if (p != nullptr) p = after(p, end, " [");
    if (p == nullptr) return nullptr;
    const char* const close = find_byte(p, at_most(p, end, 40), ']');
    if (peek(close, end) != ']' || !contains(span{p, close}, "EVENTS")) return nullptr;
    out.set(id_field::cpu);
    p = skip_any_of(p, close, "LOST ");
    if (is_digit(*p)) read_field(out, number_field::amount, p, close, 0);
    return close + 1;
}

/// ` 1)   bash-4021    =>    <idle>-0`, after its CPU column. The record gets the task that comes in.
inline const char* read_task_switch(const char* p, const char* end, uint32_t& leaving, record& out) {
    p = read_task(p, end, "=> ", out);
    if (p == nullptr) return nullptr;
    leaving = out.slot(id_field::pid);
    return read_task(p, end, "", out);
}

/// The rules around a task switch or a dump, and the other fixed lines that the kernel adds.
inline const char* after_kernel_remark(const char* p, const char* end) {
    const char* const rule_end = skip_any_of(p, end, "-");
    if (distance(p, rule_end) >= 33) return rule_end;
    const char* last = after(p, end, "(Overruns: ");
    if (last == nullptr) last = after(p, end, "(ftrace buffer ");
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

/// uftrace's list of the calls that never returned.
inline const char* after_uftrace_remark(const char* p, const char* end) {
    if (const char* const title = after(p, end, "uftrace stopped tracing with remaining functions")) return title;
    if (after(p, end, "=====") != nullptr) return token_end(p, end);
    if (const char* const task = after(p, end, "task: ")) return skip_digits(task, end);
    const char* const name = peek(p, end) == '[' ? after(skip_digits(p + 1, end), end, "] ") : nullptr;
    return name != nullptr && peek(name, end) != '|' ? token_end(name, end) : nullptr;
}

}  // namespace detail
}  // namespace perfcore
