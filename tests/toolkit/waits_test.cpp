#include <map>
#include <random>

#include "support.hpp"

namespace {

using perfcore::task_wait;
using perfcore::wait_kind;

std::string at(int microseconds, const std::string& body, int cpu = 0, int current = 0) {
    return "             app-" + std::to_string(current) + "      [00" + std::to_string(cpu) + "] d..2.   812." +
           std::to_string(1000000 + microseconds).substr(1) + ": " + body + "\n";
}
std::string switches(int microseconds, int from, const std::string& state, int to, int cpu = 0) {
    const std::string left = std::to_string(from);
    const std::string right = std::to_string(to);
    return at(microseconds,
              "sched_switch: prev_comm=t" + left + " prev_pid=" + left + " prev_prio=120 prev_state=" + state +
                  " ==> next_comm=t" + right + " next_pid=" + right + " next_prio=120",
              cpu, from);
}
std::string leaves(int microseconds, int task, const std::string& state = "S") {
    return switches(microseconds, task, state, 0);
}
std::string arrives(int microseconds, int task, int cpu = 0) { return switches(microseconds, 0, "R", task, cpu); }
std::string wakes(int microseconds, int task, const std::string& event = "sched_wakeup", int current = 0) {
    const std::string id = std::to_string(task);
    return at(microseconds, event + ": comm=t" + id + " pid=" + id + " prio=120 target_cpu=000", 0, current);
}
const std::string loss = "CPU:1 [LOST 7 EVENTS]\n";

template <uint32_t Tasks = 8, class Callback>
void each_wait(const std::string& text, Callback callback) {
    perfcore::waits<Callback, Tasks> paired(callback);
    read_into(text, paired);
    paired.finish();
}

/// Each as `comm microseconds`, or with its flaw.
template <uint32_t Tasks = 8>
std::string waits_of(wait_kind kind, const std::string& text) {
    std::string log;
    each_wait<Tasks>(text, [&](const task_wait& found) {
        static const char* const flaws[] = {"", "no start", "no end", "lost"};
        if (found.kind != kind) return;
        log += string_of(found.comm) + " " + flaws[static_cast<size_t>(found.flaw)] +
               (found.nanoseconds.has_value() ? std::to_string(found.nanoseconds.value() / 1000) : "") + "; ";
    });
    return log;
}
std::string off_cpu(const std::string& text) { return waits_of(wait_kind::off_cpu, text); }
std::string wakeups(const std::string& text) { return waits_of(wait_kind::wakeup, text); }

}  // namespace

TEST_CASE("a wait follows its task to another CPU, and idle tasks have none") {
    std::string log;
    each_wait(leaves(1, 7, "D") + wakes(4, 7) + arrives(9, 7, 1), [&](const task_wait& found) {
        CHECK(found.task == 7);
        CHECK(found.state == perfcore::wait_state::io);
        CHECK(found.line == 3);
        log += string_of(found.cpu) + " " + string_of(found.begin_ns) + " " + string_of(found.nanoseconds) + "; ";
    });
    CHECK(log == "0 812000001000 8000; 1 812000004000 5000; ");
}

TEST_CASE("the state is read in each spelling, and a task that dies does not wait") {
    using perfcore::wait_state;
    const std::map<std::string, wait_state> states = {
        {"R", wait_state::preempted},   {"R+", wait_state::preempted}, {"0", wait_state::preempted},
        {"256", wait_state::preempted}, {"S", wait_state::sleeping},   {"I", wait_state::sleeping},
        {"D|N", wait_state::sleeping},  {"0x1", wait_state::sleeping}, {"128", wait_state::sleeping},
        {"D", wait_state::io},          {"D|K", wait_state::io},       {"2", wait_state::io}};
    for (const auto& each : states) {
        wait_state found = wait_state::unknown;
        each_wait(leaves(1, 7, each.first), [&](const task_wait& given) { found = given.state; });
        CHECK_MESSAGE(found == each.second, each.first);
    }
    for (const char* const dead : {"X", "Z", "x", "16", "32"}) CHECK(off_cpu(leaves(1, 7, dead)).empty());
}

TEST_CASE("a command may have blanks, colons and the look of a field") {
    for (const std::string comm : {"Web Content", "kworker/0:1", "a:1 [2] b", "x pid=3", "a ==> b", "pool [io]"}) {
        const std::string kernel =
            at(1, "sched_switch: prev_comm=" + comm +
                      " prev_pid=7 prev_prio=-1 prev_state=S ==> next_comm=swapper/0 next_pid=0 next_prio=120") +
            at(3, "sched_wakeup: comm=" + comm + " pid=7 prio=-1 target_cpu=000") +
            at(6, "sched_switch: prev_comm=swapper/0 prev_pid=0 prev_prio=120 prev_state=R ==> next_comm=" + comm +
                      " next_pid=7 next_prio=-1");
        const std::string plugin = at(1, "sched_switch: " + comm + ":7 [-1] S ==> swapper/0:0 [120]") +
                                   at(3, "sched_wakeup: " + comm + ":7 [-1] success=1 CPU:000") +
                                   at(6, "sched_switch: swapper/0:0 [120] R ==> " + comm + ":7 [-1]");
        for (const std::string& text : {kernel, plugin}) {
            CHECK(off_cpu(text) == comm + " 5; ");
            CHECK(wakeups(text) == comm + " 3; ");
        }
    }
}

TEST_CASE("the first wake-up counts, and a new task has one but no time off the CPU") {
    CHECK(wakeups(leaves(1, 7) + wakes(2, 7, "sched_waking") + wakes(4, 7) + arrives(9, 7)) == "t7 7; ");
    CHECK(wakeups(wakes(2, 7, "sched_wakeup_new") + arrives(9, 7)) == "t7 7; ");
    CHECK(off_cpu(wakes(2, 7, "sched_wakeup_new") + arrives(9, 7)).empty());
    CHECK(wakeups(leaves(1, 7, "R+") + arrives(9, 7)).empty());
}

TEST_CASE("a task that is woken while it runs does not wait") {
    const std::string runs = wakes(0, 7) + arrives(1, 7);
    CHECK(wakeups(runs + wakes(2, 7) + leaves(5, 7) + wakes(20, 7) + arrives(23, 7)) == "t7 1; t7 3; ");
    CHECK(wakeups(runs + wakes(2, 7, "sched_waking") + leaves(5, 7, "R") + arrives(23, 7)) == "t7 1; ");
    CHECK(wakeups(wakes(2, 7) + leaves(5, 7) + wakes(20, 7) + arrives(23, 7)) == "t7 3; ");
    CHECK(wakeups(wakes(2, 7, "sched_wakeup", 7)).empty());
    CHECK(wakeups(runs + wakes(2, 7) + leaves(5, 7) + arrives(23, 7)) == "t7 1; t7 no start; ");
}

TEST_CASE("sched_waking can come just before its task falls asleep") {
    const std::string early = wakes(0, 7) + arrives(1, 7) + wakes(4, 7, "sched_waking") + leaves(5, 7);
    CHECK(wakeups(early + arrives(9, 7)) == "t7 1; t7 4; ");
    CHECK(wakeups(early + wakes(7, 7) + arrives(9, 7)) == "t7 1; t7 2; ");
}

TEST_CASE("a wait that lacks its start or its end has no length") {
    CHECK(off_cpu(arrives(1, 7) + leaves(2, 7)) == "t7 no start; t7 no end; ");
    CHECK(off_cpu(leaves(1, 7) + leaves(5, 7) + arrives(7, 7) + arrives(9, 7)) == "t7 no end; t7 2; t7 no start; ");
    CHECK(wakeups(leaves(1, 7) + arrives(2, 7) + leaves(3, 7) + wakes(4, 7)) == "t7 no start; t7 no end; ");
    CHECK(off_cpu(leaves(1, 7) + "# tracer: nop\n" + arrives(5, 7)) == "t7 no end; t7 no start; ");
}

TEST_CASE("nothing is paired across lost or unreadable events, or a clock that goes back") {
    const std::string cut = at(3, "sched_switch: prev_comm=t0 prev_pid=0 prev_prio=120 prev_state=R ==> next_pid=1");
    for (const std::string& between : {loss, cut, std::string("##### CPU 1 buffer started ####\n")})
        CHECK(off_cpu(leaves(1, 7) + between + arrives(5, 7) + leaves(6, 7) + arrives(8, 7)) == "t7 lost; t7 2; ");
    CHECK(off_cpu(leaves(9, 7) + arrives(5, 7)) == "t7 lost; ");
    CHECK(wakeups(leaves(1, 7) + wakes(2, 7) + loss + wakes(6, 7) + arrives(8, 7)) == "t7 no end; t7 2; ");
    CHECK(wakeups(leaves(1, 7, "R") + loss + arrives(8, 7)) == "t7 no start; ");
    CHECK(wakeups(wakes(0, 7) + arrives(1, 7) + loss + wakes(6, 7) + arrives(8, 7)) == "t7 1; t7 2; ");
}

TEST_CASE("past its capacity it forgets a task, and the dead take no room") {
    CHECK(waits_of<1>(wait_kind::off_cpu, leaves(1, 7) + leaves(2, 8) + arrives(5, 8) + arrives(6, 7)) ==
          "t7 no end; t8 3; t7 no start; ");
    CHECK(waits_of<2>(wait_kind::off_cpu, leaves(1, 7) + leaves(2, 8, "Z") + leaves(3, 9, "X") + arrives(5, 7)) ==
          "t7 4; ");
}

TEST_CASE("the waits of a simulated scheduler add up to what it kept") {
    struct simulated {
        int left = 0;
        int woken = 0;
        bool is_running = false;
        bool is_ready = false;
    };
    std::mt19937 random(26);
    std::map<int, simulated> tasks;
    std::map<std::pair<wait_kind, int>, uint64_t> expected;
    int on_cpu[3] = {};
    std::string text;
    for (int now = 1; now < 4000; ++now) {
        const int id = 1 + static_cast<int>(random() % 8);
        const int cpu = static_cast<int>(random() % 3);
        const bool is_new = tasks.count(id) == 0;
        simulated& task = tasks[id];
        if (task.is_running || !task.is_ready) {
            text += wakes(now, id, is_new ? "sched_wakeup_new" : "sched_wakeup");
            if (!task.is_running) task = {task.left, now, false, true};
            continue;
        }
        const bool preempts = random() % 2 == 0;
        text += switches(now, on_cpu[cpu], preempts ? "R+" : "S", id, cpu);
        if (on_cpu[cpu] != 0) tasks[on_cpu[cpu]] = {now, 0, false, preempts};
        if (task.left != 0) expected[{wait_kind::off_cpu, id}] += static_cast<uint64_t>(now - task.left) * 1000;
        if (task.woken != 0) expected[{wait_kind::wakeup, id}] += static_cast<uint64_t>(now - task.woken) * 1000;
        task.is_running = true;
        on_cpu[cpu] = id;
    }
    decltype(expected) found;
    each_wait(text, [&](const task_wait& each) { found[{each.kind, each.task}] += each.nanoseconds; });
    CHECK(expected.size() == 16);
    CHECK(found == expected);
}

TEST_CASE("a task that acts on another CPU has stopped waiting, though nobody saw when") {
    const std::string acts = at(5, "irq_handler_entry: irq=3 name=uart", 1, 7);
    CHECK(off_cpu(leaves(1, 7) + acts + arrives(9, 7)) == "t7 no end; t7 no start; ");
}
