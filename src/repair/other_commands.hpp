#pragma once
#include "../bytes/scan.hpp"
#include "../core/output.hpp"

namespace perfcore {
namespace detail {

/// Whether a line that no format wanted shows the output of another perf command. `out.foreign` then says which.
inline bool name_other_command(span text, output& out) {
    text.begin = skip_indent(text.begin, text.end);
    const size_t shortest = sizeof "1 ms): a" - 1;
    if (text.size() < shortest || !(is_digit(*text.begin) || is_one_of(*text.begin, "PSTNtc"))) return false;
    const span first = {text.begin, token_end(text.begin, text.end)};
    if (is_listed(first, "Percent Percent| Samples: ") && contains(text, "Disassembly of")) {
        out.foreign = foreign_input::perf_annotate;
    } else if (starts_with(text, "Performance counter stats")) {
        out.foreign = foreign_input::perf_stat;
    } else if (starts_with(text, "Trace Event Information") || starts_with(text, "Shared Data Cache Line Table")) {
        out.foreign = foreign_input::perf_c2c;
    } else if (is_listed(first, "Task time ") && (contains(text, "Runtime ms") || contains(text, "sch delay"))) {
        out.foreign = foreign_input::perf_sched;
    } else if (is_listed(first, "Name contended ") && contains(text, "total wait")) {
        out.foreign = foreign_input::perf_lock;
    } else if (starts_with(text, "Summary of events:") ||
               (is_digit(peek(text.begin, text.end)) &&
                contains(span{text.begin, at_most(text.begin, text.end, 32)}, " ms): "))) {
        out.foreign = foreign_input::perf_trace;
    } else {
        return false;
    }
    return true;
}

}  // namespace detail
}  // namespace perfcore
