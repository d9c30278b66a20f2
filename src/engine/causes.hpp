#pragma once
#include "../api/kinds.hpp"

namespace perfcore {
namespace detail {

/// Why a problem was raised. Grouped by problem_code, and in the order of message_of().
enum class cause : uint8_t {
    unknown_text,

    damaged_record,
    stack_without_sample,

    guessed_columns,
    guessed_name,
    guessed_nesting,
    guessed_boundary,

    long_line,
    long_record,
    large_number,
    too_many_columns,
    deep_graph,
    too_many_cpus,
    too_many_tasks,
    too_many_calls,

    cut_input,
    cut_record,

    nul_bytes,
    perf_data,
    trace_dat,
    utf16,
    gzip,
    other_binary,
};

inline problem_code code_of(cause why) {
    if (why >= cause::nul_bytes) return problem_code::not_text;
    if (why >= cause::cut_input) return problem_code::truncated;
    if (why >= cause::long_line) return problem_code::over_limit;
    if (why >= cause::guessed_columns) return problem_code::ambiguous;
    return why >= cause::damaged_record ? problem_code::malformed : problem_code::unrecognised;
}

inline const char* message_of(cause why) {
    return nth_string(
        "skipped text of no known format, up to the next record\0"
        "a damaged record\0"
        "a stack without its sample\0"
        "the text does not settle which column holds what\0"
        "spacing was lost, so where this name ends is a guess\0"
        "spacing was lost, so the nesting here is a guess\0"
        "line ends were lost, so where this record ends is a guess\0"
        "a line longer than line_bytes was cut\0"
        "a record or name too long for line_bytes was cut\0"
        "a number is too large, and was left out\0"
        "more columns than the configuration holds: the rest were left out\0"
        "frames deeper than graph_levels branches, or 65,535 frames, were skipped\0"
        "calls on a CPU beyond the configuration's cpus are not matched\0"
        "more tasks than the configuration holds: the open calls of one were forgotten\0"
        "call_bytes is full: some open calls are not remembered\0"
        "the input ends in the middle of a record\0"
        "a row or frame ends early\0"
        "NUL bytes were dropped\0"
        "this is a binary perf.data file: turn it into text with `perf script` or `perf report --stdio`\0"
        "this is a binary trace.dat file: turn it into text with `trace-cmd report`\0"
        "this is UTF-16: convert it with `iconv -f UTF-16 -t UTF-8`\0"
        "this is a gzip file: pipe it through `zcat`\0"
        "this is a compressed or binary file, not text\0",
        static_cast<unsigned>(why));
}

}  // namespace detail
}  // namespace perfcore
