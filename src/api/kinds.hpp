#pragma once
#include "../platform.hpp"

// Values never change. Later releases may append to any of these, so give a switch over them a default.
namespace perfcore {

enum class format : uint8_t {
    automatic = 0,  ///< Not a format: asks the parser to tell from the content.
    perf_report = 1,
    perf_diff = 2,
    perf_script = 3,
    function_graph = 4,
    ftrace_events = 5,
    folded = 6,
    // Only a configuration that has them in its `extras` reads these.
    call_trace = 7,
    initcalls = 8,
    perf_stat = 9,
    bpf_stacks = 10,
    function_profile = 11,
};

/// The program whose layout a section has.
enum class printer : uint8_t {
    unknown = 0,
    perf = 1,
    simpleperf = 2,
    kernel = 3,
    trace_cmd = 4,
    uftrace = 5,
    bpftrace = 6,
    bcc = 7,
};

/// What a callback may return instead of void.
enum class control : uint8_t {
    proceed = 0,
    pause = 1,  ///< Return from feed() or finish() now. The next call goes on with the next event.
    stop = 2,   ///< Return now, and deliver nothing more until reset().
};

enum class status : uint8_t {
    ok = 0,
    paused = 1,      ///< Resumable: feed the bytes that were not consumed, or call finish() again.
    stopped = 2,     ///< Final: a callback asked to stop.
    not_text = 3,    ///< Final: the input is perf.data, UTF-16, compressed or the like. A problem says which.
    no_capture = 4,  ///< Final, from finish(): the input was empty, or held no table or trace.
    finished = 5,    ///< Final: feed() was called after finish().
};

enum class problem_code : uint8_t {
    unrecognised = 0,  ///< Text of no known format was skipped.
    malformed = 1,     ///< A record is damaged, or does not fit those around it.
    ambiguous = 2,     ///< The text has several readings, and the events give the likeliest.
    over_limit = 3,    ///< A capacity of the configuration, or the range of a number, was exceeded.
    truncated = 4,     ///< A record ends early.
    not_text = 5,      ///< The bytes are not text.
};

enum class note_kind : uint8_t {
    header = 0,           ///< A header, legend or footer line.
    comment = 1,          ///< A comment in a trace, or a later line of a comment or payload.
    interrupt_entry = 2,  ///< ==========>
    interrupt_exit = 3,   ///< <==========
    task_switch = 4,
    lost_events = 5,
    side_band = 6,   ///< A PERF_RECORD_ line, or the fields that perf script prints after a stack.
    pruned = 7,      ///< `[...]` in a fractal call graph, or `no entry >= 1.00%` in a hierarchy.
    own_weight = 8,  ///< simpleperf's `[hit in function]`.
    incident = 9,    ///< The first line of a report in a kernel log. The stacks up to the next are that report's.
};

/// Why a kernel printed a report.
enum class reason : uint8_t {
    none = 0,       ///< The event is no call trace or incident.
    warning = 1,    ///< WARN().
    oops = 2,       ///< A fault or trap in the kernel, or BUG().
    panic = 3,      ///< Also one that only follows from the report before it.
    sanitizer = 4,  ///< KASAN, KCSAN, KMSAN, KFENCE, UBSAN, or the checks of the slab allocator.
    hung_task = 5,
    lockup = 6,         ///< Soft or hard, or a stall of RCU or a workqueue.
    locking = 7,        ///< lockdep, the checks of spinlocks, or sleeping in atomic context.
    out_of_memory = 8,  ///< The OOM killer, or an allocation that failed.
    leak = 9,           ///< kmemleak.
    other = 10,         ///< Any other report, or a stack that has none.
};

/// Where a frame was printed.
enum class frame_kind : uint8_t {
    stack = 0,         ///< In the stack of a sample: leaf first, but outermost first in the folded format.
    root = 1,          ///< `---name` in a call graph. It has no value.
    branch = 2,        ///< `--48.37%--name` in a call graph.
    flat = 3,          ///< The first frame of a block of `-g flat`, with the value of the block.
    folded = 4,        ///< The first frame of a line of `-g folded`, with the value of the line.
    continuation = 5,  ///< A further frame of a root, branch, block or line. It has no value of its own.
    entry = 6,         ///< `f() {` in a trace.
    leaf = 7,          ///< `f();` in a trace. Its duration is the next event.
};

/// What a column of a report or diff means, where it has a typed accessor.
enum class column_role : uint8_t {
    other = 0,
    children = 1,
    self = 2,  ///< Self or Overhead.
    baseline = 3,
    delta = 4,  ///< Delta or Delta Abs.
    samples = 5,
    period = 6,
    comm = 7,
    dso = 8,
    symbol = 9,
};

}  // namespace perfcore
