#pragma once
#include "../../core/format.hpp"
#include "call_watch.hpp"

// Calls that a mail client wrapped, and a first line that lost its start.
namespace perfcore {
namespace detail {

/// Whether a line has the head and the name that trace-cmd prints before a call.
inline bool has_trace_cmd_head(const span& record) {
    trace_columns at;
    const char* const name_end = locate_trace_head(record, at) ? after_graph_event_name(record, at) : nullptr;
    return name_end != nullptr && name_end[-1] == ':';
}

/// Whether a line could be the first of a wrapped call: no other text has a CPU and the bar of a duration.
inline bool starts_call(const span& record) {
    trace_columns at;
    locate_kernel_columns(record, at);
    if (contains(record, ';') || contains(record, "/0x")) return false;  // a folded stack, or a frame of a dump
    return (at.cpu.is_present() && at.last == last_column::duration) || has_trace_cmd_head(record);
}

/// Whether a message of the kernel has landed in a line, and ended it.
inline bool has_log_message(const span& record) {
    for (const char* p = record.begin; (p = find_byte(p, record.end, '[')) != record.end; ++p) {
        if (after_pattern(p, record.end, "[_9.9]") != nullptr) return true;
    }
    return false;
}

/// Whether a line stops in its columns, in its call, or in the annotation after that.
inline bool is_unfinished_call(const span& record) {
    if (is_one_of(record.end[-1], ";{}") || ends_with(record, "*/")) return false;
    if (task_switch_end(record) != nullptr) return false;
    trace_columns at;
    locate_kernel_columns(record, at);
    const bool is_kernels = at.last == last_column::duration;
    const char* const bar = find_literal(record.begin, record.end, " |");
    if (!is_kernels && !has_trace_cmd_head(record) && (bar == record.end || bar == record.begin || bar[-1] != ']'))
        return false;
    const span body = trimmed(is_kernels ? record.begin + at.end : at_most(bar, record.end, 2), record.end);
    if (starts_with(body, "/*") || has_log_message(record)) return false;
    const char* const mark = find_first<any_of<';', '{', '}'>>(body.begin, body.end);
    return mark == body.end || (contains(span{mark, body.end}, "/*") && !contains(body, "*/"));
}

/// The rest of a call has no columns of its own, unless the line stopped before its bar.
inline joint joint_of_call(const span& unfinished, const span& next) {
    const bool needs_bar = !contains(unfinished, '|');
    const bool has_bar = *skip_blanks(next.begin, next.end) == '|' || contains(next, " |");
    if (has_trace_head(next) || has_bar != needs_bar || contains(next, "=>") || starts_with(next, "CPU:") ||
        has_log_message(next))
        return joint::none;
    if (!needs_bar && *next.begin == '#') return joint::none;
    if (unfinished.end[-1] == '|' && !contains_any(next, "(}<=*")) return joint::none;  // no body starts there
    return needs_bar && !starts_with(next, "us ") ? joint::gap : joint::space;
}

/// Whether the first line of a trace lacks a column that the second has, or starts inside its duration.
inline bool lost_its_start(const span& first, const span& second) {
    trace_columns at;
    const auto locate = [&at](const span& record) {
        if (!locate_trace_head(record, at) && !locate_uftrace_columns(record, {duration_column::untitled}, at))
            locate_kernel_columns(record, at);
        return kinds_of(record, at);
    };
    const uint8_t left = locate(first);
    const uint8_t whole = locate(second);
    const bool is_call = at.cpu.is_present() ? at.last == last_column::duration || at.pid.is_present() : at.end != 0;
    const span body = {next_column(second, at), second.end};
    const bool has_other_body = !body.empty() && (*body.begin == '/' || !contains_any(body, "(}"));
    if ((has_other_body && !has_trace_head(second)) || (contains(first, "/*") && !ends_with(first, "*/"))) return false;
    if ((left & column_kinds::cpu) != 0 && has_trace_head(second) && !has_trace_cmd_head(second)) return false;
    return is_call && column_kinds::lacks_some(left, whole);
}

}  // namespace detail
}  // namespace perfcore
