#include "cli/help.hpp"

#include "cli/arguments.hpp"

namespace perfcore_tool {
namespace {

constexpr const char* overview = R"(Usage: perfcore COMMAND [OPTION...] FILE|-

Reads the text of perf report, perf diff, perf script, perf stat, ftrace, folded
and BPF stacks, function profiles, and the stack dumps and initcalls of a kernel
log, as printed or as pasted. With no FILE, reads a pipe on standard input.

Commands:
  top      the costliest functions, or the largest changes in a perf diff
  tree     the call tree, indented
  peek     a function's callers and callees
  calls    a histogram of a function's durations, and its slowest calls
  flame    a flame graph as SVG; red and blue for two captures or a perf diff
  trace    a timeline as JSON for Perfetto and speedscope
  diff     what changed between two captures
  check    pass or fail against budgets
  dumps    the warnings, oopses and panics in kernel logs, and whom to blame
  fold     folded stacks, for other tools
  pprof    a profile for go tool pprof
  restore  collapsed or pasted text, laid out again
  events   every event of the parser, as JSON lines

perfcore COMMAND --help describes one.
)";

constexpr const char* overview_examples = R"(  perfcore top report.txt
  perf script | perfcore flame - > flame.svg
  perfcore check --max vfs_read=50us trace.txt
)";

constexpr const char* common_options = R"(  --format NAME     read only perf-report, perf-diff, perf-script,
                    function-graph, ftrace-events, folded, call-trace,
                    initcalls, perf-stat, bpf-stacks or function-profile
  --strict          stop with status 2 at the first problem in the input
  --chunk N         feed the parser at most N bytes at a time
  -h, --help        show this text
  --version         show the version
)";

constexpr const char* capture_options = R"(  --event NAME      use this event, not the first
  --order ORDER     a report's graphs are in caller or callee order
  --mode MODE       a report's percentages are of mode graph or fractal
  --merge-tasks     put no task at the root of a stack
  --root NAME       begin each stack at its outermost NAME, and drop the others
  --hide NAME       leave this function out; its self cost goes to its caller
  --merge-recursion make one frame of a function that calls itself
  --depth N         keep the N outermost frames
)";

constexpr const char* filter_lines = R"(  --comm NAME       keep this command; in a NAME, * and ? are wildcards
  --dso NAME        keep the cost that is in this object
  --cpu LIST        keep these CPUs, such as 0,2-3
  --task LIST       keep these thread or process ids
  --from SECONDS    keep what begins at this timestamp or later
  --to SECONDS      keep what begins at this timestamp or earlier
  --focus NAME      keep the stacks that pass through this function
  --ignore NAME     drop the stacks that pass through this function
  --section N       read only the Nth table or trace of the text
  --short           drop templates and parameters from C++ and Rust names
)";

constexpr const char* spans_option = "  --spans           pair the events of system calls, interrupts and marks\n";

constexpr const char* wait_options = R"(  --off-cpu         weigh each sched_switch by the time until its task ran again
  --wakeups         make a call of each wait from a task's wake-up until it ran
  --state STATE     keep waits that began as sleeping, io or preempted
)";

constexpr const char* task_options = R"(  --pid             keep processes apart, as comm-PID
  --tid             keep threads apart, as comm-PID/TID
  --invert          begin each stack with its leaf
)";

constexpr const char* table_options = "  --json, --csv     print the table for a program\n";
constexpr const char* limit_option = "  --limit N         show N rows; 0 is all (default: 25, or all for a program)\n";

struct page {
    const char* usage;
    const char* summary;
    std::vector<const char*> options;
    const char* examples;
};

page page_of(command topic) {
    switch (topic) {
        case command::events:
            return {"FILE|-",
                    "Prints one JSON object for each event of the parser, as the lines arrive.\n",
                    {},
                    "  perfcore events report.txt\n"
                    "  perfcore events - < /sys/kernel/tracing/trace_pipe\n"};
        case command::fold:
            return {"FILE|-",
                    "Prints each stack as comm;outermost;...;leaf WEIGHT, sorted. The weight is self\n"
                    "cost: the period, else the samples, or nanoseconds for a trace.\n",
                    {task_options, capture_options, filter_lines},
                    "  perf script | perfcore fold --tid -\n"
                    "  perfcore fold --event page-faults report.txt\n"};
        case command::top:
            return {"FILE|-",
                    "Lists functions by self and total cost. A trace also gives calls, mean, p99 and\n"
                    "maximum. A perf diff gives its largest changes, and perf stat its counters.\n",
                    {"  --sort KEY        self (default) or total; for a trace, calls, mean, p99, max\n",
                     "  --by KEY          add up by comm, dso, task, cpu, source line or state\n", limit_option,
                     table_options, capture_options, filter_lines},
                    "  perfcore top report.txt\n"
                    "  perfcore top --sort p99 --csv trace.txt\n"
                    "  perfcore top --spans --sort max system-calls.txt\n"};
        case command::tree:
            return {"FILE|-",
                    "Prints the call tree, costliest branch first.\n",
                    {"  --threshold PCT   hide branches under this share (default: 0.5)\n", table_options, task_options,
                     capture_options, filter_lines},
                    "  perfcore tree --threshold 2 report.txt\n"};
        case command::flame:
            return {"FILE|- [AFTER]",
                    "Writes a flame graph as one SVG file, with hover, zoom and search. With two\n"
                    "captures or a perf diff, red is what grew and blue is what shrank.\n",
                    {"  --title TEXT      the heading\n", task_options, capture_options, filter_lines},
                    "  perfcore flame report.txt > flame.svg\n"
                    "  perfcore flame before.txt after.txt > change.svg\n"};
        case command::trace:
            return {"FILE|-",
                    "Writes Chrome trace JSON for Perfetto and speedscope, with a track for each task\n"
                    "or CPU. Without timestamps, calls are laid end to end.\n",
                    {filter_lines},
                    "  perfcore trace trace.txt > timeline.json\n"};
        case command::diff:
            return {"BEFORE [AFTER]",
                    "Lists the functions whose self cost changed most: shares for profiles, and\n"
                    "time for traces. For perf stat, lists every counter. With one file, compares\n"
                    "the two runs in it.\n",
                    {"  --absolute        compare periods or samples, not shares\n", limit_option, table_options,
                     capture_options, filter_lines},
                    "  perfcore diff old-report.txt new-report.txt\n"};
        case command::peek:
            return {"NAME FILE|-",
                    "Lists the callers and the callees of each function that matches, with the cost\n"
                    "that passes through them.\n",
                    {table_options, capture_options, filter_lines},
                    "  perfcore peek do_syscall_64 report.txt\n"};
        case command::calls:
            return {"NAME FILE|-",
                    "Draws a histogram of the durations of a function in a trace, and lists its\n"
                    "slowest calls with their lines and paths. For a program, only the list.\n",
                    {"  --limit N         list N calls; 0 is all (default: 10, or all for a program)\n", table_options,
                     capture_options, filter_lines},
                    "  perfcore calls vfs_read trace.txt\n"};
        case command::restore:
            return {"FILE|-",
                    "Prints text that was collapsed, wrapped, quoted or logged in the layout of its\n"
                    "printer, so that a person or another tool can read it.\n",
                    {},
                    "  perfcore restore from-a-web-page.txt | less -S\n"};
        case command::dumps:
            return {"FILE|-...",
                    "Lists each kind of incident in kernel logs, commonest first: its reason, the\n"
                    "function to blame, and the line and heading of the first of its kind.\n",
                    {table_options},
                    "  dmesg | perfcore dumps -\n"
                    "  perfcore dumps --json boots/*.log\n"};
        case command::pprof:
            return {"FILE|-",
                    "Writes the stacks as a profile for go tool pprof.\n",
                    {capture_options, filter_lines},
                    "  perf script | perfcore pprof - > cpu.pb && go tool pprof -top cpu.pb\n"};
        case command::check: break;
    }
    return {"--max NAME=LIMIT... FILE|FOLDER|-...",
            "Exits 1 unless the text proves every budget: if a function is over, if a name\n"
            "never appears, or if it is unsure. A limit holds for each run, and growth\n"
            "compares the means of runs, allowing for their noise.\n"
            "In NAME, * stands for any text, ? for one character, and \\ quotes either.\n",
            {"  --max NAME=50us   its slowest call in a trace, in ns, us, ms or s\n"
             "  --max NAME=5%     its share of self cost\n"
             "  --max NAME=+1%    the growth of that share, in percentage points\n"
             "  --max NAME=1.1x   its self cost, as a multiple of the old one\n"
             "  --max NAME=2000   a counter of perf stat, which also takes 50ms, +1% and 1.1x\n"
             "  --max NAME=KEY:LIMIT\n"
             "                    KEY is self or total, or for a trace calls, mean, p99, max:\n"
             "                    total:50%, total:1.1x, p99:2ms, calls:100\n"
             "  --absent NAME     fail if it appears, in any event\n"
             "  --no-dumps        fail on any warning, oops or other report in a kernel log\n"
             "  --known NAME      but not on those that blame this function\n"
             "  --budgets FILE    read budgets, one a line: NAME=LIMIT or absent NAME\n"
             "  --baseline OLD    an old run or a folder of them, for growth; give 5 or more\n"
             "  --allow-unsure    pass a budget that the text cannot settle\n"
             "  --markdown        print the verdicts for a pull request\n"
             "  --junit           print the verdicts as JUnit XML\n",
             table_options, capture_options, filter_lines},
            "  perfcore check --max vfs_read=50us --max 'ext4_*=2ms' trace.txt\n"
            "  perfcore check --max memcpy=5% report.txt\n"
            "  perfcore check --budgets budgets.txt --baseline old-runs new-runs\n"};
}

}  // namespace

void print_help(std::optional<command> topic, console& io) {
    std::string& out = io.buffer();
    const page shown = topic ? page_of(*topic) : page{"", overview, {}, overview_examples};
    if (topic) out += std::string("Usage: perfcore ") + name_of(*topic) + " [OPTION...] " + shown.usage + "\n\n";
    out.append(shown.summary).append("\nOptions:\n");
    for (const char* const lines : shown.options) out += lines;
    const bool can_pair = topic && topic != command::restore && topic != command::dumps;
    if (can_pair) out += spans_option;
    if (can_pair && topic != command::events) out += wait_options;
    out.append(common_options).append("\nExamples:\n").append(shown.examples);
    out += "\nExit status: 0 done, 1 a check failed, 2 wrong usage or unusable input.\n";
}

}  // namespace perfcore_tool
