#pragma once
#include "../core/words.hpp"
#include "token_cursor.hpp"
#include "trace_head.hpp"

// Heads that an author cut some columns from, to make a trace fit in a mail.
namespace perfcore {
namespace detail {

/// Whether a traced function or `sched_waking: x` starts here. perf script has `sched:sched_waking:`, or an address.
inline bool starts_traced_event(const token_cursor& name) {
    const span next = token_at(name.end, name.text_end);
    if (next.empty()) return false;
    if (starts_with(next, "<-")) return next.size() > 2 && next.begin[2] != '-';
    return name.end[-1] == ':' && !is_upper(*name.begin) && contains(name, '_') && !is_all_hex(next) &&
           !contains_any(span{name.begin, name.end - 1}, ":/.");
}

/// Locates whichever of the task, CPU, flags and time are left. A time will do, or a task with its CPU.
inline bool locate_short_head(const span& record, trace_columns& at) {
    at = trace_columns();
    token_cursor word{record.begin, record.end};
    if (locate_whole_task(record, word, at)) word.advance();
    if (peek(word.begin, record.end) == '[') {
        const char* const cpu_end = locate_id(record, word.begin + 1, at.cpu);
        if (cpu_end == nullptr || peek(cpu_end, record.end) != ']') return false;
        word.advance();
    }
    const size_t fewest_flags = 4;
    const bool has_flags = word.size() >= fewest_flags && are_latency_flags(word) && contains(word, '.');
    if (has_flags) word.advance();
    if (is_time_token(word)) {
        locate_event_time(record, word.begin, at);
        word.advance();
    } else if (!at.pid.is_present() || !at.cpu.is_present()) {
        return false;
    }
    at.end = offset_in(record.begin, back_over_blanks(record.begin, word.begin));
    return (has_flags && at.time.is_present()) || starts_traced_event(word);
}

PERFCORE_DETAIL_APART bool has_short_head(const span& record) {
    trace_columns at;
    return locate_short_head(record, at);
}

}  // namespace detail
}  // namespace perfcore
