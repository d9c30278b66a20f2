#pragma once
#include <string_view>

/// Each returns if the input broke no promise, and aborts otherwise.
namespace fuzz::targets {

using target = void(std::string_view input);

// The input is text, read with that format named.
target perf_report;
target perf_diff;
target perf_script;
target function_graph;
target ftrace_events;
target folded;

// The same for an extra, which is also read with no format named.
target call_trace;
target initcalls;
target perf_stat;
target bpf_stacks;
target function_profile;

// The input is text of any format, which is read once, in the configuration of that name.
target lean_default;
target lean_full;
target lean_small;

target detection;       ///< The input is text of any format.
target configurations;  ///< The input is text, which smaller configurations must not read otherwise in silence.
target live_console;    ///< The input is text, which comes with calls of flush() and gap().
target collapsed;       ///< The input is text, whose spacing the target destroys.
target c_interface;     ///< The input is text, which C and C++ must read alike.
target round_trip;      ///< The input is the choices that generate a capture.
target toolkit;         ///< The input is text, for spans, profiles, stacks, paths and fields.
target tool;            ///< The input is text, for one of the tool's commands.

}  // namespace fuzz::targets
