// --off-cpu and --wakeups. The pairing itself is tested with the toolkit.
#include "tool_support.hpp"

using namespace tool_test;

namespace {

std::string head(const std::string& task, int cpu, int microseconds) {
    return "          " + task + "      [00" + std::to_string(cpu) + "] d..2.     3." +
           std::to_string(1000000 + microseconds).substr(1) + ": ";
}
std::string with_colon(std::string task) { return task.replace(task.rfind('-'), 1, ":"); }

/// A task is `comm-PID`.
std::string leaves(const std::string& task, int cpu, int microseconds, const std::string& state) {
    return head(task, cpu, microseconds) + "sched_switch: " + with_colon(task) + " [120] " + state +
           " ==> swapper:0 [120]\n";
}
std::string arrives(const std::string& task, int cpu, int microseconds) {
    return head("<idle>-0", cpu, microseconds) + "sched_switch: swapper:0 [120] R ==> " + with_colon(task) + " [120]\n";
}
std::string wakes(const std::string& task, int microseconds) {
    return head("<idle>-0", 0, microseconds) + "sched_wakeup: " + with_colon(task) + " [120] CPU:000\n";
}
std::string stack(const std::string& task, int cpu, int microseconds, const words& frames,
                  const std::string& heading = "<stack trace>") {
    std::string text = head(task, cpu, microseconds) + heading + "\n";
    for (const std::string& name : frames) text += " => " + name + "\n";
    return text;
}

/// The stacks of two CPUs are interleaved, and the wake-up has one of its own.
const std::string three_waits =
    leaves("db io-7", 0, 10, "D") + leaves("ui-8", 1, 11, "S") + stack("db io-7", 0, 12, {"schedule", "vfs_read"}) +
    stack("ui-8", 1, 13, {"schedule", "futex_wait"}) + stack("ui-8", 1, 14, {"lock"}, "<user stack trace>") +
    wakes("db io-7", 100) + stack("<idle>-0", 0, 101, {"try_to_wake_up"}) + arrives("db io-7", 1, 110) +
    wakes("ui-8", 180) + arrives("ui-8", 0, 211) + leaves("ui-8", 0, 300, "R+") + arrives("ui-8", 0, 350);

std::string verdict_of(const std::string& text, words arguments) {
    arguments.insert(arguments.begin(), "check");
    const transcript result = run_on(text, arguments);
    for (const char* const verdict : {"over", "unsure", "missing", "ok"}) {
        if (occurrences(result.output, std::string("\n") + verdict + ' ') == 0) continue;
        CHECK((result.status == exit_status::success) == (verdict == std::string("ok")));
        return verdict;
    }
    return result.errors;
}

}  // namespace

TEST_CASE("--off-cpu gives a wait the stack that follows its switch, or else its task") {
    CHECK(output_of(three_waits, {"fold", "--off-cpu"}) ==
          "db io;vfs_read;schedule 100000\nui 50000\nui;lock;futex_wait;schedule 200000\n");
    CHECK(output_of(three_waits, {"fold", "--off-cpu", "--root", "futex_wait", "--merge-tasks", "--depth", "1"}) ==
          "futex_wait 200000\n");
    const std::string table = output_of(three_waits, {"top", "--off-cpu", "--csv"});
    check_has(table, "\n2,300000,300000,150000,200000,200000,schedule\n");
    check_has(table, "\n2,250000,50000,125000,200000,200000,ui\n");
    check_has(table, "\n1,100000,0,100000,100000,100000,db io\n");
}

TEST_CASE("a task with the name of a function on its stack counts each wait once") {
    const std::string text =
        leaves("flock-7", 0, 10, "S") + stack("flock-7", 0, 11, {"schedule", "flock"}) + arrives("flock-7", 0, 30);
    check_has(output_of(text, {"top", "--off-cpu", "--csv"}), "\n1,20000,0,20000,20000,20000,flock\n");
}

TEST_CASE("waits are told apart by their state, and filtered as whole stacks") {
    check_has(output_of(three_waits, {"top", "--off-cpu", "--by", "state", "--csv"}),
              "57.1429,200000,sleeping\n28.5714,100000,io\n14.2857,50000,preempted\n");
    CHECK(output_of(three_waits, {"fold", "--off-cpu", "--state", "io", "--state", "preempted"}) ==
          "db io;vfs_read;schedule 100000\nui 50000\n");
    CHECK(output_of(three_waits, {"fold", "--off-cpu", "--cpu", "1"}) == "ui;lock;futex_wait;schedule 200000\n");
    CHECK(output_of(three_waits, {"fold", "--wakeups", "--cpu", "1"}) == "db io 10000\n");
    check_has(output_of(three_waits, {"top", "--off-cpu", "--csv", "--focus", "futex_wait"}),
              "\n1,200000,0,200000,200000,200000,ui\n");
    check_has(output_of(three_waits, {"top", "--off-cpu", "--csv", "--ignore", "futex_wait"}),
              "\n1,50000,50000,50000,50000,50000,ui\n");
}

TEST_CASE("--wakeups makes calls for calls and trace") {
    check_has(output_of(three_waits, {"calls", "--wakeups", "--csv", "ui"}), "\n31000,");
    const std::string timeline = output_of(three_waits, {"trace", "--wakeups"});
    check_has(timeline, R"({"name":"ui","ph":"X","pid":1,"tid":8,"ts":3000180.000,"dur":31.000,)");
    CHECK(occurrences(timeline, R"("ph":"X")") == 2);
    const std::string off_cpu = output_of(three_waits, {"trace", "--off-cpu", "--focus", "vfs_read"});
    check_has(off_cpu, R"({"name":"io","ph":"X","pid":1,"tid":7,"ts":3000010.000,)");
    CHECK(occurrences(off_cpu, R"("ph":"X")") == 3);
}

TEST_CASE("a wait of unknown length is counted in a warning, and adds nothing") {
    const std::string text = three_waits + arrives("new-9", 1, 400) + leaves("ui-8", 0, 500, "S") +
                             "CPU:0 [LOST 3 EVENTS]\n" + arrives("ui-8", 0, 900) + leaves("new-9", 1, 950, "S");
    const transcript result = run_on(text, {"fold", "--off-cpu"});
    CHECK(result.output == output_of(three_waits, {"fold", "--off-cpu"}));
    check_has(result.errors,
              "left out 3 waits of unknown length: 1 with no start, 1 with no end, 1 across lost events");
    check_has(run_on(text, {"trace", "--off-cpu"}).errors, "left out 3 waits");
    check_has(refusal_of(leaves("ui-8", 0, 1, "S"), {"fold", "--off-cpu"}), "perf record -a");
}

TEST_CASE("a wake-up of unknown length makes its own task's budget unsure") {
    const words budget = {"--wakeups", "--max", "ui=40us"};
    CHECK(verdict_of(three_waits, budget) == "ok");
    CHECK(verdict_of(three_waits, {"--wakeups", "--max", "ui=30us"}) == "over");
    CHECK(verdict_of(three_waits + wakes("other-9", 400), budget) == "ok");
    CHECK(verdict_of(three_waits + "CPU:0 [LOST 3 EVENTS]\n", budget) == "unsure");

    const std::string asleep = three_waits + leaves("ui-8", 0, 400, "S");
    CHECK(verdict_of(asleep, budget) == "ok");
    CHECK(verdict_of(asleep + wakes("ui-8", 500), budget) == "unsure");
    CHECK(verdict_of(asleep + wakes("ui-8", 500), {"--wakeups", "--max", "ui=30us"}) == "over");
    CHECK(verdict_of(asleep + wakes("ui-8", 500), {"--wakeups", "--max", "ui=40us", "--cpu", "0"}) == "unsure");
    CHECK(verdict_of(asleep + wakes("ui-8", 500), {"--wakeups", "--max", "ui=40us", "--to", "3.0004"}) == "ok");
    CHECK(verdict_of(asleep + arrives("ui-8", 0, 500), budget) == "unsure");
    CHECK(verdict_of(asleep + arrives("ui-8", 0, 500), {"--wakeups", "--max", "ui=40us", "--to", "3.00045"}) ==
          "unsure");
    CHECK(verdict_of(leaves("ui-8", 0, 1, "S") + wakes("ui-8", 2), budget) == "unsure");
}

TEST_CASE("any function may be on the stack of a wait that has no start") {
    const std::string text = three_waits + arrives("old-9", 1, 400);
    CHECK(verdict_of(three_waits, {"--off-cpu", "--max", "vfs_read=100us", "--absent", "msleep"}) == "ok");
    CHECK(verdict_of(three_waits, {"--off-cpu", "--max", "schedule=total:299us"}) == "over");
    CHECK(verdict_of(text, {"--off-cpu", "--max", "vfs_read=100us"}) == "unsure");
    CHECK(verdict_of(text, {"--off-cpu", "--absent", "msleep"}) == "unsure");
    CHECK(verdict_of(text, {"--off-cpu", "--max", "old=1s", "--focus", "vfs_read"}) == "unsure");
    CHECK(verdict_of(text, {"--off-cpu", "--max", "ui=200us"}) == "ok");
    CHECK(verdict_of(text, {"--off-cpu", "--max", "vfs_read=100us", "--comm", "db io"}) == "ok");
    CHECK(verdict_of(text, {"--off-cpu", "--max", "futex_wait=200us", "--from", "3.000011"}) == "ok");
}

TEST_CASE("recordings that were joined are runs of their own") {
    const std::string run = "# tracer: nop\n" + three_waits;
    CHECK(verdict_of(run + run, {"--off-cpu", "--max", "schedule=total:300us"}) == "ok");
    check_has(output_of(run + run, {"fold", "--off-cpu"}), "\nui 100000\n");
    check_has(output_of(run + run, {"fold", "--off-cpu", "--section", "2"}), "\nui 50000\n");
}

TEST_CASE("input with no waits names the command that records them") {
    for (const char* const command : {"top", "trace"}) {
        check_has(refusal_of(two_event_script, {command, "--off-cpu"}), "perf record -a -g -e sched:sched_switch");
        check_has(refusal_of(two_cpu_trace, {command, "--wakeups"}), "perf sched record");
        check_has(refusal_of(children_report, {command, "--wakeups"}), "perf sched record");
        check_has(refusal_of(arrives("ui-8", 0, 1), {command, "--wakeups"}), "no sched_waking or sched_wakeup");
    }
    check_has(refusal_of(three_waits, {"top", "--off-cpu", "--wakeups"}), "choose one of");
    check_has(refusal_of(three_waits, {"top", "--state", "io"}), "add --off-cpu");
    check_has(refusal_of(three_waits, {"top", "--wakeups", "--merge-tasks"}), "no stacks to reshape");
}
