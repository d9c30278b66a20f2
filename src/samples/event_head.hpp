#pragma once
#include "../engine/line.hpp"

// What ftrace's ordinary layout and trace-cmd print before an event: `bash-4021 [001] d..1. 812.004511:`.
namespace perfcore {
namespace detail {

/// `812.004511:`, a latency trace's `42us+:`, or the bare count of a clock that has no unit.
inline const char* read_event_time(span token, const char* end, record& out) {
    const char* p = skip_digits(token.begin, token.end);
    if (p == token.begin) return nullptr;
    if (const char* const mark = after(p, end, "us")) {
        p = skip_any_of(mark, at_most(mark, end, 1), " +!#*@$");
        if (peek(p, end) == ':') read_field(out, number_field::time, token.begin, mark, 3);
    } else if (peek(p, end) == '.') {
        p = skip_digits(p + 1, end);
        if (peek(p, end) == ':') read_field(out, number_field::time, token.begin, p, 9);
    }
    return peek(p, end) == ':' && at_boundary(p + 1, end) ? p + 1 : nullptr;
}

/// All that follows the task: its group, CPU, flags and time.
inline const char* read_event_context(const char* p, const char* end, record& out) {
    p = skip_blanks(p, end);
    const char* group_end = nullptr;
    if (peek(p, end) == '(') {
        const char* const inside = skip_any_of(p + 1, end, " -");
        group_end = read_id(inside, end, out.slot(id_field::tgid));
        p = after(group_end != nullptr ? group_end : inside, end, ")");
        if (p == nullptr) return nullptr;
        p = skip_blanks(p, end);
    }
    // The latency layout has no brackets, and its flags touch the CPU.
    const bool bracketed = peek(p, end) == '[';
    p = read_id(bracketed ? p + 1 : p, end, out.slot(id_field::cpu));
    if (p == nullptr || (bracketed ? peek(p, end) != ']' : !is_one_of(peek(p, end), ".dDbX"))) return nullptr;
    span token = token_at(token_end(p, end), end);
    if (bracketed && token.size() <= 6 && !is_digit(peek(token.begin, end))) token = token_at(token.end, end);
    p = read_event_time(token, end, out);
    if (p == nullptr) return nullptr;
    out.set(id_field::cpu);
    if (group_end != nullptr) out.set(id_field::tgid);
    return p;
}

/// Whether the word after a time is perf script's period, as it is after a command such as `job-3`. An event or an
/// address follows that, whereas a marker's text can go on in any way.
inline bool is_script_period(span word, const char* end) {
    const span next = token_at(word.end, end);
    return is_all_digits(word) && (next.empty() || next.end[-1] == ':' || distance(word.end, next.end) >= 16);
}

/// Returns the end of the time's colon, or null.
inline const char* read_event_head(const char* p, const char* end, record& out) {
    const size_t longest_task = 16;
    const size_t longest_instance = 32;
    p = skip_blanks(p, end);
    const char* const limit = at_most(p, end, longest_task + longest_instance);
    for (const char* dash = find_byte(p, limit, '-'); dash != limit; dash = find_byte(dash + 1, limit, '-')) {
        const char* next = read_id(dash + 1, end, out.slot(id_field::pid));
        if (next == nullptr || !at_boundary(next, end)) continue;
        // trace-cmd puts the name of an instance in front.
        const span first = token_at(p, dash);
        const bool has_instance = first.end != dash && first.end[-1] == ':' && distance(p, dash) > longest_task;
        const char* const comm = has_instance ? skip_blanks(first.end, dash) : p;
        if (distance(comm, dash) > longest_task) return nullptr;
        next = read_event_context(next, end, out);
        if (next == nullptr) continue;
        if (is_script_period(token_at(next, end), end)) return nullptr;
        out.set(text_field::comm, comm, dash);
        out.set(id_field::pid);
        out.set(id_field::tid, out.slot(id_field::pid));
        return next;
    }
    return nullptr;
}

/// After the head: the end of trace-cmd's name for a function_graph record, or null.
inline const char* after_graph_event_name(const char* p, const char* end) {
    const span name = token_at(p, end);
    return starts_with(name, "funcgraph_") || starts_with(name, "fgraph_") ? name.end : nullptr;
}

}  // namespace detail
}  // namespace perfcore
