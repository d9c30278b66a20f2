#include "support.hpp"

namespace {

/// An ftrace event of a task on a CPU, at a number of microseconds.
std::string at(int task, int cpu, int microseconds, const std::string& body) {
    return "             app-" + std::to_string(task) + "      [00" + std::to_string(cpu) + "] .....   812." +
           std::to_string(1000000 + microseconds).substr(1) + ": " + body + "\n";
}
std::string at(int microseconds, const std::string& body) { return at(71, 0, microseconds, body); }
std::string mark(int microseconds, const std::string& body) { return at(microseconds, "tracing_mark_write: " + body); }

/// Each duration as `name@depth total/self`, and each problem as its code.
struct span_log : perfcore::handler {
    void on_duration(const perfcore::duration& call) {
        log += string_of(call.name()) + "@" + std::to_string(call.depth()) + " " + string_of(call.nanoseconds()) + "/" +
               string_of(call.self_nanoseconds()) + "; ";
    }
    void on_problem(const perfcore::problem& event) { log += std::string(name_of(event.code())) + "; "; }
    std::string log;
};

template <uint32_t Open = 8>
std::string spans_of(const std::string& text) {
    span_log seen;
    perfcore::spans<span_log, Open, 24> paired(seen);
    read_into(text, paired);
    return seen.log;
}

}  // namespace

TEST_CASE("system calls are paired by task, on any CPU") {
    CHECK(spans_of(at(1, "sys_read -> 0x10") + at(2, "sys_read(fd: 3)") + at(80, 1, 3, "sys_fsync(fd: 5)") +
                   at(71, 1, 7, "sys_read -> 0x200") + at(80, 0, 9, "sys_fsync -> 0x0")) ==
          "sys_read@0 5000/5000; sys_fsync@0 6000/6000; ");
    CHECK(spans_of(at(1, "sys_enter_getpid:") + at(3, "sys_exit_getpid: 0x47")) == "sys_getpid@0 2000/2000; ");
    CHECK(spans_of("app 71 [000] 812.000001: syscalls:sys_enter_read: fd: 0x00000003, count: 0x00000200\n"
                   "app 71 [000] 812.000004: syscalls:sys_exit_read: 0x200\n") == "sys_read@0 3000/3000; ");
}

TEST_CASE("an event that lacks its number opens no span") {
    for (const char* entry : {"sys_enter: (3, 0)", "sys_enter: NR x (3, 0)", "sys_entry: NR 0 (3, 0)"})
        CHECK(spans_of(at(1, entry) + at(5, "sys_exit: NR 0 = 1")).empty());
    CHECK(spans_of(at(1, "irq_handler_entry: name=eth0") + at(5, "irq_handler_exit: irq=19 ret=handled")).empty());
    CHECK(spans_of(at(1, "softirq_entry: [action=RCU]") + at(5, "softirq_exit: vec=9 [action=RCU]")).empty());
}

TEST_CASE("a softirq with no action is named by its number") {
    CHECK(spans_of(at(1, "softirq_entry: vec=9") + at(5, "softirq_exit: vec=9")) == "softirq:9@0 4000/4000; ");
}

TEST_CASE("a call with raw and named events counts once, with the times of one pair") {
    const std::string raw = at(1, "sys_enter: NR 0 (3, 0)");
    const std::string named = at(2, "sys_read(fd: 3)");
    CHECK(spans_of(raw + named + at(5, "sys_exit: NR 0 = 1") + at(9, "sys_read -> 0x1")) == "sys_read@0 4000/4000; ");
    CHECK(spans_of(raw + named + at(5, "sys_read -> 0x1") + at(9, "sys_exit: NR 0 = 1")) == "sys_read@0 3000/3000; ");
    CHECK(spans_of(at(0, "sys_read(fd: 3)") + raw + at(5, "sys_exit: NR 0 = 1")) == "sys_read@0 4000/4000; ");
    CHECK(spans_of(raw + at(5, "sys_exit: NR 0 = 1")) == "syscall_0@0 4000/4000; ");
}

TEST_CASE("an exit is paired only with its own entry") {
    CHECK(spans_of(at(1, "sys_read(fd: 3)") + at(2, "sys_readv -> 0x1") + at(3, "sys_read -> 0x1")).empty());
    CHECK(spans_of(at(1, "sys_enter: NR 0 (3)") + at(2, "sys_exit: NR 1 = 1")).empty());
    CHECK(spans_of(at(1, "sys_enter_group:") + at(2, "sys_exit_group(error_code: 0)")).empty());
    CHECK(spans_of(at(1, "sys_read(fd: 3)") + at(5, "sys_read(fd: 3)") + at(6, "sys_read -> 0x1")) ==
          "sys_read@0 1000/1000; ");
    CHECK(spans_of(at(1, "sys_enter: NR 15 (0)") + at(2, "sys_exit: NR -1 = 0")) == "syscall_15@0 1000/1000; ");
}

TEST_CASE("interrupts nest on their CPU") {
    const std::string softirq = at(0, 0, 1, "softirq_entry: vec=3 [action=NET_RX]");
    const std::string irq = at(0, 0, 2, "irq_handler_entry: irq=19 name=PCIe PME");
    const std::string end = at(0, 0, 9, "softirq_exit: vec=3 [action=NET_RX]");
    CHECK(spans_of(softirq + irq + at(0, 1, 3, "irq_handler_exit: irq=19 ret=handled") +
                   at(0, 0, 4, "irq_handler_exit: irq=19 ret=handled") + end) ==
          "irq:PCIe PME@1 2000/2000; softirq:NET_RX@0 8000/6000; ");
    CHECK(spans_of(softirq + irq + end) == "softirq:NET_RX@0 8000/-; ");
    CHECK(spans_of<2>(softirq + softirq + irq + irq + irq + end) == "softirq:NET_RX@0 8000/-; ");
}

TEST_CASE("marks nest in the task that wrote them, and hold its system calls") {
    CHECK(spans_of(mark(1, "B|9|frame") + at(72, 0, 2, "tracing_mark_write: E|9") + mark(3, "B|9|a|b") +
                   mark(4, "C|9|queue|3") + mark(5, "E") + at(6, "sys_read(fd: 3)") + at(7, "sys_read -> 0x1") +
                   at(9, "print: tracing_mark_write: E|9")) ==
          "a|b@1 2000/2000; sys_read@1 1000/1000; frame@0 8000/5000; ");
}

TEST_CASE("the write that makes a mark is not inside it") {
    CHECK(spans_of(at(1, "sys_write(fd: 3)") + mark(2, "B|9|draw") + at(3, "sys_write -> 0x1") +
                   at(6, "sys_write(fd: 3)") + mark(7, "E") + at(9, "sys_write -> 0x1")) ==
          "sys_write@0 2000/2000; draw@0 5000/5000; sys_write@0 3000/3000; ");
}

TEST_CASE("nothing is paired across lost events or a new trace") {
    const std::string begins = mark(1, "B|9|draw") + at(2, "softirq_entry: vec=1 [action=TIMER]");
    const std::string ends = at(3, "softirq_exit: vec=1 [action=TIMER]") + mark(4, "E");
    CHECK(spans_of(begins + "CPU:0 [LOST 5 EVENTS]\n" + ends).empty());
    CHECK(spans_of(begins + "CPU:1 [LOST 5 EVENTS]\n" + ends) == "softirq:TIMER@0 1000/1000; ");
    CHECK(spans_of(begins + "##### CPU 1 buffer started ####\n" + ends).empty());
    CHECK(spans_of(begins + "# tracer: nop\n" + ends).empty());
}

TEST_CASE("spans past a limit, or that end before they begin, give a problem") {
    CHECK(spans_of<2>(mark(1, "B|9|a") + mark(2, "B|9|b") + mark(3, "B|9|c") + mark(4, "E") + mark(5, "E")) ==
          "over-limit; c@0 1000/1000; ");
    CHECK(spans_of(mark(1, "B|9|" + std::string(25, 'x')) + mark(2, "E")) ==
          "over-limit; " + std::string(24, 'x') + "@0 1000/1000; ");
    CHECK(spans_of(mark(5, "B|9|a") + mark(2, "E")) == "malformed; a@0 -/-; ");
}

TEST_CASE("a span has the values of a traced call") {
    struct : perfcore::handler {
        void on_frame(const perfcore::frame& call) {
            log += name_of(call.kind()) + (" " + string_of(call.time_ns())) + " " + string_of(call.task()) + "; ";
        }
        void on_duration(const perfcore::duration& call) {
            CHECK(call.is_matched());
            log += string_of(call.retval()) + " " + string_of(call.time_ns()) + " " + string_of(call.track()) + "; ";
        }
        std::string log;
    } seen;
    perfcore::spans<decltype(seen)> paired(seen);
    read_into(mark(1, "B|9|a") + at(2, "sys_read(fd: 3)") + at(3, "sys_read -> 0x1") + mark(4, "E"), paired);
    CHECK(seen.log == "entry 812000001000 71; leaf 812000002000 71; 0x1 812000002000 0;  812000004000 0; ");
}

TEST_CASE("a pause loses no span, and a stop ends them at once") {
    struct : perfcore::handler {
        perfcore::control on_frame(const perfcore::frame& /*unused*/) const { return answer; }
        void on_duration(const perfcore::duration& /*unused*/) { ++calls; }
        perfcore::control answer = perfcore::control::pause;
        int calls = 0;
    } seen;
    perfcore::spans<decltype(seen)> paired(seen);
    const std::string call = at(2, "sys_read(fd: 3)") + at(3, "sys_read -> 0x1");
    CHECK(read_into(call + call, paired).pauses == 2);
    CHECK(seen.calls == 2);
    seen.answer = perfcore::control::stop;
    CHECK(read_into(call, paired).status == perfcore::status::stopped);
    CHECK(seen.calls == 2);
}

TEST_CASE("a span does not reach from one input into the next") {
    span_log seen;
    perfcore::spans<span_log, 8, 24> paired(seen);
    const auto stop = [](const perfcore::sample& /*unused*/) { return perfcore::control::stop; };
    read_into(at(1, "sys_read(fd: 3)"), perfcore::combine_handlers(paired, stop));
    read_into(at(5, "sys_read -> 0x1") + at(6, "sys_read(fd: 3)") + at(8, "sys_read -> 0x1"), paired);
    CHECK(seen.log == "sys_read@0 2000/2000; ");
}

TEST_CASE("initcalls have no track, and a return whose entry was forgotten has a problem") {
    std::string log;
    for (int i = 0; i != 257; ++i) log += "calling  f" + std::to_string(i) + "+0x0/0x4 @ 1\n";
    for (const char* name : {"f1", "f0", "unseen"})
        log += std::string("initcall ") + name + "+0x0/0x4 returned 0 after 2 usecs\n";
    span_log seen;
    read_into(log, perfcore::combine_handlers(seen, [&seen](const perfcore::duration& call) {
                  CHECK_FALSE(call.track().has_value());
                  if (call.is_matched()) seen.log += "matched; ";
              }));
    const std::string over_limit = name_of(perfcore::problem_code::over_limit);
    CHECK(seen.log == "f1@0 2000/-; matched; " + over_limit + "; f0@0 2000/-; unseen@0 2000/-; ");
}
