#pragma once
#include "../platform.hpp"

namespace perfcore {

/// A set of the parts that a parser is built with. A part that is left out costs no flash and no RAM.
enum class feature : uint32_t {
    none = 0,

    perf_report = 0x1,
    perf_diff = 0x2,
    perf_script = 0x4,
    function_graph = 0x8,  ///< As the kernel prints it.
    ftrace_events = 0x10,
    folded = 0x20,
    trace_cmd = 0x40,    ///< function_graph as trace-cmd report prints it. Needs function_graph.
    uftrace = 0x80,      ///< uftrace replay. Needs function_graph.
    simpleperf = 0x100,  ///< simpleperf's report. Needs perf_report.
    all_formats = 0xffff,

    cleanup = 0x10000,           ///< Removes colour, no-break spaces, quoting and timestamps, and names binary input.
    reflow = 0x20000,            ///< Reads text whose spacing was collapsed.
    call_matching = 0x40000,     ///< Gives each closing brace its name and self time.
    column_inference = 0x80000,  ///< Reads a report or diff that has no titles: `-q`, or an excerpt.
    all_stages = 0xffff0000,

    all = 0xffffffff,
};

constexpr feature operator|(feature left, feature right) {
    return static_cast<feature>(static_cast<uint32_t>(left) | static_cast<uint32_t>(right));
}
constexpr feature operator&(feature left, feature right) {
    return static_cast<feature>(static_cast<uint32_t>(left) & static_cast<uint32_t>(right));
}
constexpr feature operator~(feature set) { return static_cast<feature>(~static_cast<uint32_t>(set)); }

/// A set of further kinds of text. A parser reads them only if its configuration asks, in `extras`.
enum class extra : uint32_t {
    none = 0,
    call_trace = 0x1,         ///< Stack dumps in a kernel log. A log's timestamps need feature::cleanup.
    initcalls = 0x2,          ///< What initcall_debug adds to a kernel log.
    perf_stat = 0x4,          ///< Plain, with `-x` and with `-j`.
    bpf_stacks = 0x8,         ///< The stacks of bpftrace and bcc.
    function_profile = 0x10,  ///< ftrace's trace_stat, and uftrace report.
    /// No format, but what pastes and logs do to the others: wrapped lines, a log's label, perf's screens, remarks and
    /// elisions. Short records then wait for the next line, which a program that follows a live trace may not want.
    repair = 0x10000,
    all = 0xffffffff,
};

constexpr extra operator|(extra left, extra right) {
    return static_cast<extra>(static_cast<uint32_t>(left) | static_cast<uint32_t>(right));
}
constexpr extra operator&(extra left, extra right) {
    return static_cast<extra>(static_cast<uint32_t>(left) & static_cast<uint32_t>(right));
}
constexpr extra operator~(extra set) { return static_cast<extra>(~static_cast<uint32_t>(set)); }

/// Reads all but the extras, in under 128 KiB. To change something, derive from a configuration and declare it again.
struct default_config {
    static constexpr feature features = feature::all;
    /// A configuration that does not declare this has none.
    static constexpr extra extras = extra::none;
    /// The longest line, in bytes: 64 to 32,767. A record of text that was collapsed onto one line may take half.
    static constexpr uint32_t line_bytes = 16384;
    /// Columns of a report or diff: 4 to 255.
    static constexpr uint32_t columns = 64;
    /// Branches nested in a report's call graph.
    static constexpr uint32_t graph_levels = 1024;
    /// Calls are matched on the CPUs whose number is below this.
    static constexpr uint32_t cpus = 1024;
    /// Tasks that have calls open at one time.
    static constexpr uint32_t tasks = 512;
    /// Room that all tasks share for their open calls, 64 to 2^30 bytes. A call takes its name and 14 bytes; 12 where
    /// tasks and line_bytes are both under 256; and 20 past 32,767 tasks or 131,068 bytes. An eighth is kept free.
    static constexpr uint32_t call_bytes = 65536;
};

/// Reads everything, also the kinds of text that later releases add.
struct full_config : default_config {
    static constexpr extra extras = extra::all;
};

/// The kernel's function_graph with call matching, in 2 KiB on a 32-bit target.
struct small_config : default_config {
    static constexpr feature features = feature::function_graph | feature::call_matching;
    static constexpr uint32_t line_bytes = 128;
    static constexpr uint32_t columns = 8;
    static constexpr uint32_t graph_levels = 32;
    static constexpr uint32_t cpus = 4;
    static constexpr uint32_t tasks = 6;
    static constexpr uint32_t call_bytes = 1456;
};

/// The reports and stack dumps on a kernel's console, in 1 KiB on a 32-bit target.
struct oops_config : small_config {
    static constexpr feature features = feature::cleanup;
    static constexpr extra extras = extra::call_trace;
    static constexpr uint32_t line_bytes = 240;
};

/// Those, and function_graph as a kernel dumps it on its console, from many CPUs, in 13 KiB.
struct console_config : small_config {
    static constexpr feature features = small_config::features | feature::cleanup;
    static constexpr extra extras = extra::call_trace;
    static constexpr uint32_t line_bytes = 240;
    static constexpr uint32_t cpus = 256;
    static constexpr uint32_t tasks = 64;
    static constexpr uint32_t call_bytes = 7168;
};

/// The capacities of `Base` with other features: `with_features<feature::perf_script, small_config>`.
template <feature Features, class Base = default_config>
struct with_features : Base {
    static constexpr feature features = Features;
};

/// `Base` with other extras: `with_extras<extra::call_trace, with_features<feature::cleanup, small_config>>`.
template <extra Extras, class Base = default_config>
struct with_extras : Base {
    static constexpr extra extras = Extras;
};

namespace detail {

template <class Config>
constexpr auto extras_of(const Config* /*preferred*/) -> decltype(Config::extras & extra::all) {
    return Config::extras;
}
constexpr extra extras_of(const void* /*declares_none*/) { return extra::none; }

template <class Config>
constexpr bool has_extra(extra wanted) {
    return (extras_of(static_cast<const Config*>(nullptr)) & wanted) != extra::none;
}

template <class Config>
constexpr bool has_any(feature wanted) {
    return (Config::features & wanted) != feature::none;
}

template <class Config>
constexpr bool has_repair() {
    return has_extra<Config>(extra::repair);
}

}  // namespace detail
}  // namespace perfcore
