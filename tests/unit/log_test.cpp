// What logs and mail do to the lines of a capture.
#include "support.hpp"

namespace {

std::string calls() {
    return " 0)               |  outer() {\n"
           " 0)   1.000 us    |    inner();\n"
           " 0) + 10.500 us   |  }\n";
}

std::string ftrace_events() {
    return "  kworker/0:1-42    [000] d..2.   812.004511: sched_wakeup: comm=sh pid=7 prio=120 target_cpu=000\n"
           "           sh-7     [000] d..2.   812.004600: sched_wakeup: comm=ls pid=8 prio=120 target_cpu=001\n";
}

std::string samples() {
    return "gzip  411 [000]  812.004511:   250000 cycles:\n"
           "\t    55d0c8a04f21 deflate+0x21 (/usr/bin/gzip)\n\n"
           "gzip  411 [000]  812.004761:   250000 cycles:\n"
           "\t    55d0c8a04000 main+0x10 (/usr/bin/gzip)\n\n";
}

}  // namespace

TEST_CASE("a prefix on every line changes no data") {
    for (const char* prefix : {"<6>",
                               "<4>[  812.004511][  T123] ",
                               "6,912,5140900,-;",
                               "Dec 26 10:20:30 board kernel: ",
                               "2026-12-26T10:20:30.123456+00:00 board kernel: ",
                               "12-26 10:20:30.123   411   411 I tracer  : ",
                               "[2026-12-26 10:20:30.123] ",
                               "[0.000412 0.000031] ",
                               "> > ",
                               "> >[96875.87] ",
                               "#12 0.451 ",
                               "(XEN) ",
                               "web-1  | ",
                               "| ",
                               "> | ",
                               "+ ",
                               " * ",
                               "// ",
                               "[  812.004511 <    0.000012>] ",
                               "I (412) tracer: "}) {
        for (const std::string& text : {calls(), ftrace_events(), samples()}) {
            INFO(prefix, text);
            REQUIRE(pasted_data(text).size() >= 2);
            CHECK(pasted_data(with_prefix(prefix, text)) == pasted_data(text));
        }
    }
}

TEST_CASE("quoting needs no space before a stamp, but does before other brackets") {
    CHECK(pasted_data(with_prefix(">[  812.004511][  T123] ", calls())) == pasted_data(calls()));
    CHECK(only("sample", pasted_events(">[x] 411 [000]  812.004511:   250000 cycles:  4f21 f (/a)\n"))
              .at(0)
              .find(">[x]") != std::string::npos);
}

TEST_CASE("a level or a time in front of a line needs no repair") {
    for (const char* prefix : {"<6>", "6,912,5140900,-;", "12-26 10:20:30.123   411   411 I tracer  : "})
        CHECK(data(with_prefix(prefix, calls())) == data(calls()));
}

TEST_CASE("a prefix that starts in the middle of a trace is no part of a command") {
    for (const char* prefix : {"<4>", "6,912,5140900,-;", "[  812.004511] "}) {
        for (const std::string& text : {calls(), ftrace_events(), samples()}) {
            INFO(prefix, text);
            CHECK(pasted_data(in_turn({text, text, with_prefix(prefix, text)})) ==
                  pasted_data(in_turn({text, text, text})));
        }
    }
}

TEST_CASE("a call that mail wrapped is rejoined") {
    CHECK(pasted_data(replaced(calls(), "|    inner", "|\ninner")).size() == pasted_data(calls()).size());
    CHECK(only("duration problem", pasted_events(replaced(calls(), "outer() {", "outer()\n{"))) ==
          only("duration problem", pasted_events(calls())));
}

TEST_CASE("an event that visibly lacks its end waits for the next line") {
    const std::string event =
        "  sh-7 [000] 812.004511: sched_switch: prev_comm=sh prev_pid=7 prev_prio=120 prev_state=S ==> "
        "next_comm=ls next_pid=8 next_prio=120\n";
    CHECK(pasted_data(replaced(event, " prev_state", "\nprev_state")) == pasted_data(event));
}

TEST_CASE("only with extra::repair does an event wait for its rest") {
    const std::string event = "  sh-7 [000] 812.004511: sched_wakeup: comm=ls pid=8 prio=120 target_cpu=001\n";
    const std::string wrapped = replaced(event, " prio", "\nprio");
    CHECK(pasted_data(wrapped) == pasted_data(event));
    CHECK(only("problem", events(wrapped)) == lines{"problem unrecognised line=2 offset=53"});
}

TEST_CASE("text that is still encoded gets a problem") {
    CHECK(!only("problem", pasted_events(replaced(ftrace_events(), "kworker/0:1", "&lt;idle&gt;"))).empty());
    CHECK(!only("problem", pasted_events(replaced(ftrace_events(), "comm=sh pid=7", "comm=3Dsh pi=\nd=3D7"))).empty());
}

TEST_CASE("an assignment operator at the margin of a mail is no soft line break") {
    const std::string row = "         2.52%  digraph  digraph              [.] GF_element::operator*=\n";
    REQUIRE(row.size() == 73);
    CHECK(only("problem", pasted_events(row)).empty());
}

TEST_CASE("the numbers of a listing are no part of its lines") {
    for (const char* blank : {" ", "\t"}) {
        for (const std::string& text : {calls(), ftrace_events()}) {
            std::string numbered;
            int number = 98;
            for (size_t at = 0; at != text.size(); at = text.find('\n', at) + 1)
                numbered += in_turn({std::to_string(number++), blank, text.substr(at, text.find('\n', at) + 1 - at)});
            INFO(numbered);
            CHECK(pasted_data(numbered) == pasted_data(text));
        }
    }
}

TEST_CASE("a call of function_graph is not the rest of an event") {
    const std::string event = "app-9 [000] .... 1.000000: kfree: call_site=scan+0x19 ptr=0\n";
    const std::string calls = "0) | walk() {\n0) 2.000 us | step();\n0) 5.000 us | }\n";
    CHECK(pasted_data(event + calls) == data(event + calls));
}

TEST_CASE("the rest of a wrapped event may be words and hex numbers") {
    const std::string event =
        "qemu-17638 [001] 15628.730974: kvm_exit: reason EPT_VIOLATION rip 0x56545f0b8760 info 83\n";
    CHECK(pasted_data(replaced(event, "reason ", "reason\n") + event) == pasted_data(event + event));
}
