#pragma once
// clang-format off
#include "../formats/bpf_stacks/bpf_stacks.hpp"  // part: bpf_stacks
#include "../formats/call_trace/call_trace.hpp"  // part: call_trace
#include "../formats/folded/folded.hpp"  // part: folded
#include "../formats/ftrace_events/ftrace_events.hpp"  // part: ftrace_events function_graph
#include "../formats/function_graph/function_graph.hpp"  // part: function_graph
#include "../formats/function_profile/function_profile.hpp"  // part: function_profile
#include "../formats/initcalls/initcalls.hpp"  // part: initcalls
#include "../formats/perf_script/perf_script.hpp"  // part: perf_script
#include "../formats/perf_stat/perf_stat.hpp"  // part: perf_stat
#include "../formats/perf_table/perf_table.hpp"  // part: perf_report perf_diff
#include "format_states.hpp"

namespace perfcore {
namespace detail {

/// The formats, in the order in which they are asked: from the most particular to the least, and the extras last.
template <class Config, class... More>
using with_all_formats = format_states<Config,
    function_graph_format<Config, ftrace_events_format<Config>>,  // part: function_graph
    ftrace_events_format<Config>,  // part: ftrace_events
    perf_table_format<Config>,  // part: perf_report perf_diff
    perf_script_format<Config>,  // part: perf_script
    folded_format<Config>,  // part: folded
    call_trace_format<Config>,  // part: call_trace
    initcalls_format<Config>,  // part: initcalls
    perf_stat_format<Config>,  // part: perf_stat
    bpf_stacks_format<Config>,  // part: bpf_stacks
    function_profile_format<Config>,  // part: function_profile
    More...>;
// clang-format on

/// A test specialises this to try a format that is not in the list.
template <class Config>
struct formats_of {
    using type = with_all_formats<Config>;
};

}  // namespace detail
}  // namespace perfcore
