#pragma once
#include "kinds.hpp"

// name_of() gives the names that the documentation and the tool use. They are terminated, and valid for ever.
namespace perfcore {

inline const char* name_of(format value) {
    switch (value) {
        case format::automatic: return "automatic";
        case format::perf_report: return "perf-report";
        case format::perf_diff: return "perf-diff";
        case format::perf_script: return "perf-script";
        case format::function_graph: return "function-graph";
        case format::ftrace_events: return "ftrace-events";
        case format::folded: return "folded";
        case format::call_trace: return "call-trace";
        case format::initcalls: return "initcalls";
        case format::perf_stat: return "perf-stat";
        case format::bpf_stacks: return "bpf-stacks";
        case format::function_profile: return "function-profile";
        default: return "";
    }
}

inline const char* name_of(printer value) {
    switch (value) {
        case printer::unknown: return "unknown";
        case printer::perf: return "perf";
        case printer::simpleperf: return "simpleperf";
        case printer::kernel: return "kernel";
        case printer::trace_cmd: return "trace-cmd";
        case printer::uftrace: return "uftrace";
        case printer::bpftrace: return "bpftrace";
        case printer::bcc: return "bcc";
        default: return "";
    }
}

inline const char* name_of(status value) {
    switch (value) {
        case status::ok: return "ok";
        case status::paused: return "paused";
        case status::stopped: return "stopped";
        case status::not_text: return "not-text";
        case status::no_capture: return "no-capture";
        case status::finished: return "finished";
        default: return "";
    }
}

inline const char* name_of(problem_code value) {
    switch (value) {
        case problem_code::unrecognised: return "unrecognised";
        case problem_code::malformed: return "malformed";
        case problem_code::ambiguous: return "ambiguous";
        case problem_code::over_limit: return "over-limit";
        case problem_code::truncated: return "truncated";
        case problem_code::not_text: return "not-text";
        default: return "";
    }
}

inline const char* name_of(note_kind value) {
    switch (value) {
        case note_kind::header: return "header";
        case note_kind::comment: return "comment";
        case note_kind::interrupt_entry: return "interrupt-entry";
        case note_kind::interrupt_exit: return "interrupt-exit";
        case note_kind::task_switch: return "task-switch";
        case note_kind::lost_events: return "lost-events";
        case note_kind::side_band: return "side-band";
        case note_kind::pruned: return "pruned";
        case note_kind::own_weight: return "own-weight";
        case note_kind::incident: return "incident";
        default: return "";
    }
}

inline const char* name_of(reason value) {
    switch (value) {
        case reason::none: return "none";
        case reason::warning: return "warning";
        case reason::oops: return "oops";
        case reason::panic: return "panic";
        case reason::sanitizer: return "sanitizer";
        case reason::hung_task: return "hung_task";
        case reason::lockup: return "lockup";
        case reason::locking: return "locking";
        case reason::out_of_memory: return "out_of_memory";
        case reason::leak: return "leak";
        case reason::other: return "other";
        default: return "";
    }
}

inline const char* name_of(frame_kind value) {
    switch (value) {
        case frame_kind::stack: return "stack";
        case frame_kind::root: return "root";
        case frame_kind::branch: return "branch";
        case frame_kind::flat: return "flat";
        case frame_kind::folded: return "folded";
        case frame_kind::continuation: return "continuation";
        case frame_kind::entry: return "entry";
        case frame_kind::leaf: return "leaf";
        default: return "";
    }
}

}  // namespace perfcore
