#pragma once
#include "../bytes/pattern.hpp"
#include "../core/word_reader.hpp"
#include "trace_columns.hpp"

// What ftrace's ordinary layout and trace-cmd print before an event: `bash-4021 [001] d..1. 812.004511:`.
namespace perfcore {
namespace detail {

/// `812.004511:`, a latency trace's `42us+:`, or the bare count of a clock that has no unit.
inline const char* locate_event_time(const span& record, const char* begin, trace_columns& at) {
    const char* const end = record.end;
    const char* p = skip_digits(begin, end);
    if (p == begin) return nullptr;
    if (const char* const mark = after(p, end, "us")) {
        at.time.locate(record.begin, begin, p, p, time_unit::microseconds);
        p = skip_any_of(mark, at_most(mark, end, 1), " +!#*@$");
    } else if (peek(p, end) == '.') {
        const char* const point = p;
        p = skip_digits(p + 1, end);
        at.time.locate(record.begin, begin, point, p, time_unit::seconds);
    }
    return peek(p, end) == ':' && at_boundary(p + 1, end) ? p + 1 : nullptr;
}

/// Moves past blanks and any thread group among them, `( 4000)` or `(-----)`. Null if that is damaged.
inline const char* locate_thread_group(const span& record, const char* p, trace_columns& at) {
    p = skip_blanks(p, record.end);
    if (peek(p, record.end) != '(') return p;
    const char* const inside = skip_any_of(p + 1, record.end, " -");
    const char* const id_end = locate_id(record, inside, at.tgid);
    p = after(id_end != nullptr ? id_end : inside, record.end, ")");
    return p != nullptr ? skip_blanks(p, record.end) : nullptr;
}

/// All that follows the task: its group, CPU, flags and time. Returns their end, or null.
inline const char* locate_event_context(const span& record, const char* p, trace_columns& at) {
    const char* const end = record.end;
    at = trace_columns();
    p = locate_thread_group(record, p, at);
    if (p == nullptr) return nullptr;
    // The latency layout has no brackets, and its flags touch the CPU.
    const bool is_bracketed = peek(p, end) == '[';
    p = locate_id(record, is_bracketed ? p + 1 : p, at.cpu);
    if (p == nullptr || (is_bracketed ? peek(p, end) != ']' : !starts_latency_flags(peek(p, end)))) return nullptr;
    span flags = {p, token_end(p, end)};
    p = locate_thread_group(record, flags.end, at);  // where Linux 4.13 has it
    if (p == nullptr) return nullptr;
    span token = token_at(p, end);
    if (is_bracketed && token.size() <= most_latency_flags && starts_latency_flags(peek(token.begin, end))) {
        flags = token;
        token = token_at(token.end, end);
    }
    at.flags = place_of(record.begin, flags.begin, flags.end);
    return locate_event_time(record, token.begin, at);
}

/// Whether the word after a time is perf script's period, as it is after a command such as `job-3`. An event or an
/// address follows that, whereas a marker's text can go on in any way.
inline bool is_script_period(const char* p, const char* end) {
    const size_t padded_address = 16;
    const span word = token_at(p, end);
    if (!is_all_digits(word)) return false;
    const span next = token_at(word.end, end);
    return next.empty() || next.end[-1] == ':' || distance(word.end, next.end) >= padded_address;
}

/// Locates a head, which ends with the colon of its time.
inline bool locate_trace_head(const span& record, trace_columns& at) {
    const size_t longest_instance = 32;
    const size_t longest_process = 128;
    const char* const p = skip_indent(record.begin, record.end);
    const char* const first_end = token_end(p, at_most(p, record.end, longest_process));
    const char* const nearby = at_most(p, record.end, longest_task + longest_instance);
    const char* const limit = at_most(first_end > nearby ? first_end : nearby, record.end, 1);
    // A rule has many dashes, so the search is for the digits after one.
    for (const char* id = p; (id = find_first<any_digit>(id, limit)) != limit; id = skip_digits(id, limit)) {
        if (id == p || id[-1] != '-') continue;
        const char* const dash = id - 1;
        place pid = {};
        const char* next = locate_id(record, id, pid);
        if (next == nullptr || !at_boundary(next, record.end)) continue;
        next = locate_event_context(record, next, at);
        if (next == nullptr) continue;
        // trace-cmd puts the name of an instance in front, which makes the task too long for its column.
        const size_t latency_task = 8;
        const size_t longest = record.begin[at.cpu.end] == ']' ? longest_task : latency_task;
        at.has_instance = first_end < dash && first_end[-1] == ':' && distance(p, dash) > longest;
        const char* const comm = at.has_instance ? skip_blanks(first_end, dash) : p;
        // Perfetto names a task by its process, in one word of any length. It always prints the thread group.
        const bool is_process = first_end > dash && *skip_blanks(first_end, record.end) == '(';
        if (distance(comm, dash) > longest_task && !is_process) return false;
        at.comm = place_of(record.begin, comm, dash);
        at.pid = pid;
        at.end = offset_in(record.begin, next);
        return !is_script_period(next, record.end);
    }
    return false;
}

inline bool has_trace_head(span record) {
    trace_columns at;
    return locate_trace_head(record, at);
}

/// Where the event starts after a head. `trace-cmd report --ts-diff` puts `(+22)` between them.
inline const char* event_start(const char* head_end, const char* end) {
    const char* const p = skip_space_or_gap(head_end, end);
    if (scans_wide && peek(p, end) != '(') return p;
    const char* const after_difference = after_pattern(p, end, "(+9)_");
    return after_difference != nullptr ? after_difference : p;
}

/// The end of trace-cmd's name for a function_graph record, if one is at `p`; or null. With -R it prints the
/// record's fields, as of any event.
inline const char* after_graph_event_name(const char* p, const char* end) {
    if (after(p, end, "funcgraph_") == nullptr && after(p, end, "fgraph_") == nullptr) return nullptr;
    p = token_end(p, end);
    return after(skip_indent(p, end), end, "func=") == nullptr ? p : nullptr;
}
inline const char* after_graph_event_name(const span& record, const trace_columns& head) {
    return after_graph_event_name(event_start(record.begin + head.end, record.end), record.end);
}

/// The start of a text, which has all the columns of its first record. Probes look no further.
inline span front_of(const span& text) {
    const size_t widest_columns = 256;
    const char* const first = skip_indent(text.begin, text.end);
    return span{first, at_most(first, text.end, widest_columns)};
}

}  // namespace detail
}  // namespace perfcore
