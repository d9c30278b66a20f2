#pragma once
#include "../api/kinds.hpp"

namespace perfcore {
namespace detail {

/// Why a problem was raised. The problems of one step are delivered in this order.
enum class cause : uint8_t {
    unknown_text,
    other_command,
    joined_lines,

    damaged_record,
    stack_without_sample,
    split_stack,
    broken_layout,
    broken_nesting,
    broken_sum,
    impossible_value,
    foreign_words,
    encoded_text,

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

    cut_start,
    cut_input,
    cut_record,
    deferred_stack,
    lost_bytes,

    nul_bytes,
    control_bytes,
    binary_input,

    count,
};

/// What the input is, where the cause is that it is something else than a capture.
enum class foreign_input : uint8_t {
    perf_data,
    trace_dat,
    utf16_little,
    utf16_big,
    gzip,
    other_binary,
    perf_annotate,
    perf_stat,
    perf_c2c,
    perf_sched,
    perf_lock,
    perf_trace
};

inline problem_code code_of(cause why) {
    switch (why) {
        case cause::unknown_text:
        case cause::joined_lines:
        case cause::other_command: return problem_code::unrecognised;
        case cause::damaged_record:
        case cause::broken_layout:
        case cause::broken_nesting:
        case cause::broken_sum:
        case cause::impossible_value:
        case cause::foreign_words:
        case cause::encoded_text:
        case cause::split_stack:
        case cause::stack_without_sample: return problem_code::malformed;
        case cause::guessed_columns:
        case cause::guessed_name:
        case cause::guessed_nesting:
        case cause::guessed_boundary: return problem_code::ambiguous;
        case cause::long_line:
        case cause::long_record:
        case cause::large_number:
        case cause::too_many_columns:
        case cause::deep_graph:
        case cause::too_many_cpus:
        case cause::too_many_tasks:
        case cause::too_many_calls: return problem_code::over_limit;
        case cause::cut_start:
        case cause::cut_input:
        case cause::cut_record:
        case cause::deferred_stack:
        case cause::lost_bytes: return problem_code::truncated;
        case cause::nul_bytes:
        case cause::control_bytes:
        case cause::binary_input:
        case cause::count:
        default: return problem_code::not_text;
    }
}

inline const char* message_of(foreign_input what) {
    switch (what) {
        case foreign_input::perf_data:
            return "this is a binary perf.data file: turn it into text with `perf script` or `perf report --stdio`";
        case foreign_input::trace_dat:
            return "this is a binary trace.dat file: turn it into text with `trace-cmd report`";
        case foreign_input::utf16_little: return "this is UTF-16: convert it with `iconv -f UTF-16LE -t UTF-8`";
        case foreign_input::utf16_big: return "this is UTF-16: convert it with `iconv -f UTF-16BE -t UTF-8`";
        case foreign_input::gzip: return "this is a gzip file: pipe it through `zcat`";
        case foreign_input::perf_annotate: return "this is perf annotate, which is not read: use `perf report --stdio`";
        case foreign_input::perf_stat: return "this is perf stat, which is read only with its extra, as in full_config";
        case foreign_input::perf_c2c: return "this is perf c2c, which is not read: use `perf report --stdio`";
        case foreign_input::perf_sched: return "this is perf sched, which is not read: use `perf sched script`";
        case foreign_input::perf_lock: return "this is perf lock, which is not read: use `perf lock script`";
        case foreign_input::perf_trace:
            return "this is perf trace, which is not read: use `perf trace record` and `perf script`";
        case foreign_input::other_binary:
        default: return "this is a compressed or binary file, not text";
    }
}

inline const char* message_of(cause why, foreign_input what) {
    switch (why) {
        case cause::unknown_text: return "skipped text of no known format, up to the next record";
        case cause::joined_lines: return "line ends were lost here: only feature::reflow reads such text";
        case cause::damaged_record: return "a damaged record";
        case cause::stack_without_sample: return "a stack without its sample";
        case cause::split_stack: return "only a part of a stack: another task's lines, or a pause, came into it";
        case cause::broken_layout: return "this line does not fit the layout of those before it";
        case cause::broken_nesting: return "the indentation contradicts the lines above: some are missing or damaged";
        case cause::broken_sum: return "the shares up to here add up to more than their whole";
        case cause::impossible_value: return "a number contradicts the text around it, and was left out";
        case cause::foreign_words: return "a remark or another record stands in this line, and was left out";
        case cause::encoded_text: return "this text has HTML entities or is quoted-printable: decode it first";
        case cause::guessed_columns: return "the text does not settle which column holds what";
        case cause::guessed_name: return "spacing was lost, so where this name ends is a guess";
        case cause::guessed_nesting: return "spacing was lost, so the nesting here is a guess";
        case cause::guessed_boundary: return "line ends were lost, so where this record ends is a guess";
        case cause::long_line: return "a line longer than line_bytes was cut";
        case cause::long_record: return "a record or name past line_bytes or NameBytes was cut";
        case cause::large_number: return "a number is too large, and was left out";
        case cause::too_many_columns: return "more columns than the configuration holds: the rest were left out";
        case cause::deep_graph: return "frames deeper than graph_levels branches, or 65,535 frames, were skipped";
        case cause::too_many_cpus: return "calls on a CPU beyond the configuration's cpus are not matched";
        case cause::too_many_tasks: return "too many tasks, spans or initcalls are open: some calls were forgotten";
        case cause::too_many_calls: return "call_bytes is full: some open calls are not remembered";
        case cause::cut_start: return "the input starts in the middle of a record";
        case cause::cut_input: return "the input ends in the middle of a record";
        case cause::cut_record: return "a row or frame ends early";
        case cause::lost_bytes: return "bytes were lost here, and with them the lines on both sides";
        case cause::deferred_stack: return "the user part of a stack is not right below it: let perf script merge them";
        case cause::nul_bytes: return "NUL bytes were dropped";
        case cause::control_bytes: return "only feature::cleanup removes colour and NUL bytes";
        case cause::other_command:
        case cause::binary_input:
        case cause::count:
        default: return message_of(what);
    }
}

}  // namespace detail
}  // namespace perfcore
