#pragma once
#include "../bytes/pattern.hpp"
#include "trace_columns.hpp"

// The lines that ftrace and trace-cmd print between the records of any tracer.
// Each function returns where its line ends, or null.
namespace perfcore {
namespace detail {

/// `CPU:1 [LOST 250 EVENTS]`, or trace-cmd's `CPU:1 [250 EVENTS DROPPED]`. The number can be missing.
inline const char* read_lost_events(const span& text, output& out) {
    const char* const end = text.end;
    place cpu;
    const char* p = after(text.begin, end, "CPU:");
    if (p != nullptr) p = locate_id(text, p, cpu);
    if (p != nullptr) p = after(p, end, " [");
    if (p == nullptr) return nullptr;
    if (const char* const count = after(p, end, "LOST ")) p = count;
    const char* const label_end = after(skip_blanks(skip_digits(p, end), end), end, "EVENTS");
    if (label_end == nullptr) return nullptr;
    const char* const close = token_end(skip_blanks(label_end, end), end);  // after `]` or `DROPPED]`
    out.origin.cpu.set(id_value(cpu.in(text.begin)));
    out.raise(note_kind::lost_events, span{text.begin, close});
    if (is_digit(*p)) out.read_count(out.note.lost, span{p, end}, 0);
    return close;
}

/// The rules around a task switch or a dump, and the line of the overrun option.
inline const char* after_kernel_remark(const char* p, const char* end) {
    const size_t shortest_rule = 33;
    const char* const last =
        distance(p, find_first<none_of<'-'>>(p, end)) >= shortest_rule ? p : after(p, end, "(Overruns: ");
    return last != nullptr ? token_end(last, end) : nullptr;
}

/// The lines that a dump on the console starts with.
inline const char* after_dump_remark(const char* p, const char* end) {
    const size_t longest = 96;
    return after_any_pattern(p, at_most(p, end, longest),
                             "(ftrace buffer *)\0"
                             "Dumping ftrace *:\0");
}

/// What trace-cmd prints before its first record, and with --boundary.
inline const char* after_trace_cmd_remark(const char* p, const char* end) {
    return after_any_pattern(p, end,
                             "cpus=9\0"
                             "version = 9\0"
                             "CPU:9 [SUBBUFFER START]\0"
                             "CPU _9 is empty\0");
}

/// Raises a note for any of them.
template <class Config>
const char* read_trace_remark(const span& text, output& out) {
    const char initial = peek(text.begin, text.end);
    if (any_of<'C', '-', '(', 'D', 'v'>::hits(initial) == 0 && (initial != 'c' || !contains(text, '='))) return nullptr;
    const char* end = read_lost_events(text, out);
    if (end != nullptr) return end;
    end = after_kernel_remark(text.begin, text.end);
    if (end == nullptr && has_any<Config>(feature::cleanup)) end = after_dump_remark(text.begin, text.end);
    if (end == nullptr && has_any<Config>(feature::trace_cmd)) end = after_trace_cmd_remark(text.begin, text.end);
    if (end != nullptr) out.raise(note_kind::header, span{text.begin, end});
    return end;
}

}  // namespace detail
}  // namespace perfcore
