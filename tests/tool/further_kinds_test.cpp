// The commands on counters, function profiles, kernel logs, BPF stacks and spans.
#include "tool_support.hpp"

using namespace tool_test;

namespace {

std::string run_of(const std::string& rows) { return " Performance counter stats for './app':\n\n" + rows + "\n"; }

std::string first_run() {
    return run_of(
        "  1,100.50 msec task-clock:u\n  1,800,000  instructions:u\n  0  migrations\n  <not counted>  cycles\n");
}
std::string second_run() {
    return run_of("  1,099.75 msec task-clock:u\n  1,890,000  instructions:u\n  2  migrations\n  70  cycles\n");
}

constexpr std::string_view intervals =
    "#           time CPU                    counts unit events\n"
    "     1.001021044 CPU0                     0.10 Joules power/energy-pkg/\n"
    "     1.001021044 CPU1                     0.20 Joules power/energy-pkg/\n"
    "     2.002210310 CPU0                     0.95 Joules power/energy-pkg/\n"
    "     2.002210310 CPU1            <not counted> Joules power/energy-pkg/\n";

std::string kernel_profile(const std::string& rows) {
    return "  Function                               Hit    Time            Avg             s^2\n"
           "  --------                               ---    ----            ---             ---\n" +
           rows;
}
std::string one_cpu() {
    return kernel_profile("  vfs_read                                40    800.000 us      20.000 us       1.250 us\n");
}
std::string two_cpus() {
    return one_cpu() +
           kernel_profile(
               "  vfs_read                                10    200.000 us      20.000 us       1.250 us\n"
               "  kfree                                  100    9.000 us        0.090 us        1.250 us\n");
}

constexpr std::string_view uftrace_report =
    "  Total time   Self time       Calls  Function\n"
    "  ==========  ==========  ==========  ====================\n"
    "    2.050 ms  850.000 us           1  main\n"
    "    1.200 ms    1.200 ms         300  operator new\n";

constexpr std::string_view dump =
    "[    2.000000] CPU: 2 PID: 301 Comm: app Not tainted 6.12.0 #1\n"
    "[    2.000001] Call Trace:\n"
    "[    2.000002]  <TASK>\n"
    "[    2.000003]  ? __warn+0x81/0x130\n"
    "[    2.000004]  demo_write+0x4c/0x80 [demo]\n"
    "[    2.000005] eth0: link is up\n"
    "[    2.000006]  vfs_write+0xf4/0x440\n"
    "[    2.000007]  </TASK>\n";

/// A warning interrupts an initcall, whose two probes run side by side.
std::string boot() {
    return "[    1.000000] calling  clk_init+0x0/0x40 @ 1\n"
           "[    1.000020] initcall clk_init+0x0/0x40 returned 0 after 12 usecs\n"
           "[    1.900000] calling  mmc_init+0x0/0x20 [mmc] @ 140\n" +
           std::string(dump) +
           "[    2.100000] probe of mmc0 returned 0 after 100000 usecs\n"
           "[    2.150000] probe of mmc1 returned -19 after 120000 usecs\n"
           "[    2.200010] initcall mmc_init+0x0/0x20 [mmc] returned 0 after 300000 usecs\n"
           "[    2.300000] calling  net_init+0x0/0x80 @ 1\n";
}

constexpr std::string_view bpf_stacks =
    "@bytes[\n    kmalloc+5\n    pipe_write+99\n, curl]: 4096\n"
    "@bytes[\n    kmalloc+5\n    sock_alloc+9\n, sshd]: 100\n";

/// The first mark is written by a system call, and an interrupt comes during the second.
constexpr std::string_view paired_events =
    "  ui-900     [002] .....   1.000100: sys_write(fd: 3, buf: 10, count: 9)\n"
    "  ui-900     [002] .....   1.000110: tracing_mark_write: B|900|frame\n"
    "  ui-900     [002] .....   1.000120: sys_write -> 0x9\n"
    "  ui-900     [002] .....   1.000200: sys_read(fd: 4, buf: 10, count: 9)\n"
    "  ui-900     [002] d.h..   1.000210: irq_handler_entry: irq=19 name=eth0\n"
    "  ui-900     [002] d.h..   1.000218: irq_handler_exit: irq=19 ret=handled\n"
    "  ui-900     [002] .....   1.000300: sys_read -> 0x9\n"
    "  ui-900     [002] .....   1.000410: tracing_mark_write: E|900\n";

exit_status verdict(std::string_view input, const std::string& budget) {
    return run_on(input, {"check", "--max", budget}).status;
}
exit_status verdict(std::string_view before, std::string_view after, const std::string& budget) {
    return run_on_both(before, after, {"check", "--max", budget, "--baseline"}).status;
}

/// The line of a timeline that draws this call.
std::string slice_of(const std::string& timeline, const std::string& name) {
    const std::string start = R"("name":")" + name + R"(","ph":"X")";
    REQUIRE_MESSAGE(occurrences(timeline, start) == 1, timeline);
    const size_t at = timeline.find(start);
    return timeline.substr(at, timeline.find('\n', at) - at);
}

}  // namespace

TEST_CASE("top shows counters as printed, with their units") {
    CHECK(output_of(first_run(), {"top", "--csv"}) ==
          "value,unit,name\n1100.50,msec,task-clock:u\n1800000,,instructions:u\n0,,migrations\n,,cycles\n");
    check_has(output_of(first_run(), {"top"}), "1,100.50  msec");
    check_has(output_of(first_run(), {"top"}), "not counted  cycles");
}

TEST_CASE("a counter is added up exactly over the CPUs and intervals that the filters keep") {
    check_has(output_of(intervals, {"top", "--csv"}), "\n1.25,Joules,");
    check_has(output_of(intervals, {"top", "--csv", "--cpu", "0"}), "\n1.05,Joules,");
    check_has(output_of(intervals, {"top", "--csv", "--from", "2"}), "\n0.95,Joules,");
    CHECK(run_on(intervals, {"check", "--to", "1.5", "--max", "power/*=0.3"}).status == exit_status::success);
    check_has(refusal_of(intervals, {"top", "--cpu", "7"}), "nothing matches --cpu");
    check_has(refusal_of(intervals, {"top", "--comm", "app"}), "no column of commands");
}

TEST_CASE("a counter is not added up over runs, or over the groups of one run") {
    const transcript both = run_on(first_run() + second_run(), {"top", "--csv"});
    check_has(both.output, "\n1800000,");
    check_has(both.errors, "runs cannot be added up; --section can choose 2");
    check_has(output_of(first_run() + second_run(), {"top", "--csv", "--section", "2"}), "\n1890000,");
    CHECK(output_of(run_of("  500  cycles\n  9  branches\n  510  cycles\n"), {"top", "--csv"}) ==
          "value,unit,name\n500,,cycles\n9,,branches\n510,,cycles (2)\n");
    const std::string short_runs = "1,,cs,7391020,100.00,,\n" + repeated("2,,cs,7391020,100.00,,\n", 4);
    check_has(run_on(short_runs, {"top", "--csv"}).output, "\n1,,cs\n");
}

TEST_CASE("diff gives the change of each counter") {
    const std::string changes =
        "before,after,change,growth_percent,unit,name\n"
        "1100.50,1099.75,-0.75,-0.0682,msec,task-clock:u\n"
        "1800000,1890000,90000,5.0000,,instructions:u\n"
        "0,2,2,,,migrations\n"
        ",70,,,,cycles\n";
    CHECK(run_on_both(first_run(), second_run(), {"diff", "--csv"}).output == changes);
    CHECK(output_of(first_run() + second_run(), {"diff", "--csv"}) == changes);
    check_has(run_on_both(first_run(), run_of("  1,100,500,000  task-clock:u\n"), {"diff", "--csv"}).output,
              "\n1100.50,,,,msec,task-clock:u\n");
    check_has(run_on_both(first_run(), two_event_script, {"diff"}).errors, "only be compared with perf stat");
}

TEST_CASE("a budget holds a counter to a value, a time or a growth") {
    for (const char* budget : {"instructions=1800000", "task-clock=1100.5", "task-clock=1.2s"})
        CHECK_MESSAGE(verdict(first_run(), budget) == exit_status::success, budget);
    for (const char* budget : {"instructions=1799999", "task-clock=1100.49", "task-clock=1.1s", "cycles=5", "inst=9"})
        CHECK_MESSAGE(verdict(first_run(), budget) == exit_status::check_failed, budget);
    for (const char* budget : {"instructions=5%", "instructions=1s", "instructions=calls:1", "instructions=1.1x"})
        CHECK_MESSAGE(verdict(first_run(), budget) == exit_status::unusable, budget);
    for (const char* budget : {"instructions=1.05x", "instructions=+5%", "task-clock=1x"})
        CHECK_MESSAGE(verdict(first_run(), second_run(), budget) == exit_status::success, budget);
    for (const char* budget : {"instructions=1.04x", "instructions=+4.9%", "migrations=+900%", "cycles=9x"})
        CHECK_MESSAGE(verdict(first_run(), second_run(), budget) == exit_status::check_failed, budget);
    check_has(output_of(first_run(), {"check", "--json", "--max", "task-clock=2s"}),
              R"("value":1100.50,"unit":"msec")");
    CHECK(run_on(first_run(), {"check", "--absent", "instructions"}).status == exit_status::check_failed);
    check_has(refusal_of(two_cpu_trace, {"check", "--max", "copy=5"}), "has no unit");
}

TEST_CASE("the kernel's function profiles are added up over CPUs") {
    CHECK(output_of(two_cpus(), {"top", "--csv"}) ==
          "calls,total_ns,self_ns,mean_ns,p99_ns,max_ns,name\n50,1000000,,20000,,,vfs_read\n100,9000,,90,,,kfree\n");
    CHECK(verdict(two_cpus(), "vfs_read=total:1ms") == exit_status::success);
    CHECK(verdict(two_cpus(), "vfs_read=mean:19us") == exit_status::check_failed);
    CHECK(verdict(two_cpus(), "vfs_read=calls:49") == exit_status::check_failed);
    for (const char* budget : {"vfs_read=1s", "vfs_read=p99:1s", "vfs_read=5%", "vfs_read=total:5%"})
        CHECK_MESSAGE(verdict(two_cpus(), budget) == exit_status::unusable, budget);
    CHECK(verdict(one_cpu(), two_cpus(), "vfs_read=total:1.25x") == exit_status::success);
    CHECK(verdict(one_cpu(), two_cpus(), "vfs_read=total:1.2x") == exit_status::check_failed);
    check_has(run_on_both(one_cpu(), two_cpus(), {"diff", "--csv"}).output,
              "\n800000,1000000,200000,,40,50,vfs_read\n");
    CHECK(output_of("  Function                               Hit\n  --------                               ---\n"
                    "  kfree                                  100\n",
                    {"fold"}) == "kfree 100\n");
}

TEST_CASE("uftrace's report has self times, and is one run") {
    CHECK(output_of(uftrace_report, {"fold"}) == "main 850000\noperator new 1200000\n");
    check_has(output_of(uftrace_report, {"top", "--csv"}), "\n1,2050000,850000,2050000,,,main\n");
    check_has(run_on(repeated(uftrace_report, 2), {"top"}).errors, "runs cannot be added up");
    check_has(output_of("  Total time   Self time  Function\n  ==========  ==========  ========\n"
                        "    2.050 ms  850.000 us  main\n",
                        {"top", "--csv"}),
              "\n,2050000,850000,,,,main\n");
}

TEST_CASE("a command says why it cannot show sums") {
    for (const words& command : {words{"fold"}, {"flame"}, {"pprof"}, {"tree"}, {"peek", "*"}, {"calls", "*"}}) {
        check_has(refusal_of(first_run(), command), "top, diff and check can read it");
        check_has(refusal_of(two_cpus(), command), "top, diff and check can read it");
    }
    check_has(run_on_both(first_run(), second_run(), {"flame"}).errors, "no stacks");
    check_has(refusal_of(uftrace_report, {"tree"}), "who calls whom");
    check_has(refusal_of(uftrace_report, {"top", "--focus", "main"}), "no stacks for --focus");
    check_has(refusal_of(uftrace_report, {"top", "--sort", "p99"}), "no p99");
    check_has(refusal_of(first_run(), {"trace"}), "no timeline");
    check_has(refusal_of(dump, {"trace"}), "no timeline");
}

TEST_CASE("a stack dump loses its unreliable frames, and obeys the filters") {
    const std::string stack = "app;vfs_write;demo_write 1\n";
    CHECK(output_of(dump, {"fold", "--strict"}) == stack);
    CHECK(output_of(dump, {"fold", "--cpu", "2", "--task", "301", "--comm", "a*", "--dso", "demo"}) == stack);
    CHECK(occurrences(output_of(dump, {"flame"}), "__warn") == 0);
    check_has(refusal_of(dump, {"fold", "--focus", "__warn"}), "nothing matches");
}

TEST_CASE("a trace matters more than the oops that came before it") {
    const std::string log = repeated(dump, 2) + std::string(two_cpu_trace);
    const transcript folded = run_on(log, {"fold"});
    CHECK(folded.output == output_of(two_cpu_trace, {"fold"}));
    check_has(folded.errors, "--event can choose call_trace");
    CHECK(run_on(log, {"fold", "--event", "call_trace"}).output == "app;vfs_write;demo_write 2\n");
    check_has(run_on(log, {"restore"}).output, output_of(two_cpu_trace, {"restore"}));
}

TEST_CASE("restore lays out a dump and a counter again") {
    const transcript restored = run_on(dump, {"restore"});
    CHECK(restored.output ==
          "CPU: 2 PID: 301 Comm: app Not tainted 6.12.0 #1\nCall Trace:\n ? __warn+0x81/0x0\n demo_write+0x4c/0x0 "
          "[demo]\n"
          " vfs_write+0xf4/0x0\n\n");
    check_has(restored.errors, "0 for the size");
    check_has(output_of("1204,,page-faults,7391020,66.67,,\n", {"restore"}), " 1,204      page-faults ");
}

TEST_CASE("initcalls stand alone, and one that hangs is named") {
    const transcript folded = run_on(boot(), {"fold", "--strict"});
    CHECK(folded.output == "clk_init 12000\nmmc0 100000000\nmmc1 120000000\nmmc_init 300000000\n");
    check_has(folded.errors, "each counts in full");
    check_has(folded.errors, "net_init, called at line 15, does not return");
    CHECK(run_on(boot(), {"fold", "--task", "140"}).output == "mmc_init 300000000\n");
    CHECK(run_on(boot(), {"fold", "--to", "1.5"}).output == "clk_init 12000\n");
    check_has(run_on(boot(), {"top", "--csv", "--by", "dso"}).output, ",300000000,mmc\n");
    check_has(run_on(boot(), {"calls", "--csv", "mmc?"}).output, "\n120000000,13,mmc1,");
    CHECK(run_on(boot(), {"check", "--absent", "net_init"}).status == exit_status::check_failed);
}

TEST_CASE("trace draws each call of a boot once, at its time") {
    const std::string timeline = output_of(boot(), {"trace"});
    check_has(slice_of(timeline, "mmc_init"), R"("tid":140,"ts":1900000.000,"dur":300000.000)");
    check_has(slice_of(timeline, "mmc0"), R"("ts":2000000.000,"dur":100000.000)");
    check_has(slice_of(timeline, "mmc1"), R"("ts":2030000.000,"dur":120000.000)");
    check_has(slice_of(timeline, "net_init"), "unfinished");
    CHECK(occurrences(output_of(boot(), {"trace", "--dso", "mmc"}), R"("ph":"X")") == 1);
}

TEST_CASE("a BPF stack has its count and its task at the end") {
    CHECK(output_of(bpf_stacks, {"fold", "--comm", "curl"}) == "curl;pipe_write;kmalloc 4096\n");
    check_has(output_of(bpf_stacks, {"top"}), "4,196 bytes");
    check_has(output_of(bpf_stacks, {"top", "--by", "comm", "--csv"}), ",100,sshd\n");
    CHECK(output_of("@[curl, \n    kmalloc+5\n, 64]: 3\n", {"fold"}) == "curl, 64;kmalloc 3\n");
}

TEST_CASE("--spans reads paired events as calls") {
    CHECK(output_of(paired_events, {"fold", "--spans"}) ==
          "ui;frame 200000\nui;frame;sys_read 100000\nui;irq:eth0 8000\nui;sys_write 20000\n");
    CHECK(output_of(paired_events, {"fold", "--spans", "--from", "1.000205"}) == "ui;irq:eth0 8000\n");
    check_has(output_of(paired_events, {"calls", "--spans", "--csv", "sys_read"}),
              "100000,7,sys_read,\"ui;frame;sys_read\"");
    CHECK(occurrences(output_of(paired_events, {"events", "--spans"}), R"("event":"duration")") == 4);
    CHECK(occurrences(output_of(paired_events, {"events"}), R"("event":"duration")") == 0);
    check_has(refusal_of(two_event_script, {"top", "--spans"}), "for --spans");
    check_has(refusal_of(paired_events, {"top", "--spans", "--event", "sys_read"}), "choose one of");
}

TEST_CASE("spans that do not nest keep their times on a timeline") {
    const std::string timeline = output_of(paired_events, {"trace", "--spans"});
    check_has(slice_of(timeline, "frame"), R"("tid":900,"ts":1000110.000,"dur":300.000)");
    check_has(slice_of(timeline, "sys_read"), R"("tid":900,"ts":1000200.000,"dur":100.000)");
    check_has(slice_of(timeline, "sys_write"), R"("ts":1000100.000,"dur":20.000)");
    check_has(slice_of(timeline, "irq:eth0"), R"("pid":2,"tid":3,"ts":1000210.000,"dur":8.000)");
}
