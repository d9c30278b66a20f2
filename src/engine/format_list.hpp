#pragma once
#include "../formats/bpf_stacks/bpf_stacks.hpp"
#include "../formats/call_trace/call_trace.hpp"
#include "../formats/folded/folded.hpp"
#include "../formats/ftrace_events/ftrace_events.hpp"
#include "../formats/function_graph/function_graph.hpp"
#include "../formats/function_profile/function_profile.hpp"
#include "../formats/initcalls/initcalls.hpp"
#include "../formats/perf_script/perf_script.hpp"
#include "../formats/perf_stat/perf_stat.hpp"
#include "../formats/perf_table/perf_table.hpp"
#include "format_states.hpp"

namespace perfcore {
namespace detail {

/// The formats, in the order in which they are asked: from the most particular to the least, and the extras last.
// clang-format off
template <class Config, class... More>
using with_all_formats = format_states<Config,
                                       function_graph_format<Config, ftrace_events_format<Config>>,
                                       ftrace_events_format<Config>,
                                       perf_table_format<Config>,
                                       perf_script_format<Config>,
                                       folded_format<Config>,
                                       call_trace_format<Config>,
                                       initcalls_format<Config>,
                                       perf_stat_format<Config>,
                                       bpf_stacks_format<Config>,
                                       function_profile_format<Config>,
                                       More...>;
// clang-format on

/// A test specialises this to try a format that is not in the list.
template <class Config>
struct formats_of {
    using type = with_all_formats<Config>;
};

}  // namespace detail
}  // namespace perfcore
