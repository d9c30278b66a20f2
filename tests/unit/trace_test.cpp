#include "support.hpp"

namespace {

lines durations(const std::string& text) { return only("duration problem", events(text)); }

std::string banner(const std::string& tasks) {
    const std::string rule = " ------------------------------------------\n";
    return rule + tasks + "\n" + rule + "\n";
}

}  // namespace

TEST_CASE("braces get their names and self times with CPUs interleaved") {
    CHECK(durations(" 0)               |  a() {\n"
                    " 1)               |  b() {\n"
                    " 0)   1.000 us    |    c();\n"
                    " 1)   2.000 us    |  }\n"
                    " 0) + 10.500 us   |  }\n") == lines{"duration c ns=1000 self=1000 depth=1 cpu=0",
                                                         "duration b ns=2000 self=2000 depth=0 cpu=1",
                                                         "duration a ns=10500 self=9500 depth=0 cpu=0"});
}

TEST_CASE("an interrupt that outlasts its call leaves no negative self time") {
    const std::string text =
        " 3)               |  outer() {\n"
        " 3)               |    f() {\n"
        " 3)   ==========> |\n"
        " 3)               |    irq() {\n"
        " 3)   6.230 us    |    }\n"
        " 3)   <========== |\n"
        " 3)   0.088 us    |    } /* f */\n"
        " 3) + 10.000 us   |  }\n";
    CHECK(durations(text) == lines{"duration irq ns=6230 self=6230 depth=1 cpu=3",
                                   "duration f ns=88 self=0 depth=1 cpu=3",
                                   "duration outer ns=10000 self=3770 depth=0 cpu=3"});
    CHECK(only("note", events(text)) ==
          lines{"note interrupt-entry 3)   ==========> |", "note interrupt-exit 3)   <========== |"});
}

TEST_CASE("durations of every width") {
    const std::pair<const char*, const char*> cells[] = {
        {"  0.210 us   ", "210"},       {"# 1234.567 us", "1234567"},    {"* 12345.67 us", "12345670"},
        {"@ 123456.7 us", "123456700"}, {"$ 1234567 us ", "1234567000"}, {"$ 123456789012 us", "123456789012000"}};
    for (const auto& [cell, ns] : cells) {
        CHECK(durations(std::string(cell) + " |  f();\n") ==
              lines{std::string("duration f ns=") + ns + " self=" + ns + " depth=0"});
    }
}

TEST_CASE("all the kernel's columns") {
    CHECK(durations("  812.004511 |   3)  a b-2 c-77   |  d.h1. | + 12.480 us   |    f();\n") ==
          lines{"duration f ns=12480 self=12480 depth=1 cpu=3 pid=77 time=812004511000"});
    CHECK(durations("       42 us |   0)  pool-3|-226   |  d..1   0.100 us    |  f();\n") ==
          lines{"duration f ns=100 self=100 depth=0 cpu=0 pid=226"});
}

TEST_CASE("a call that returns on another CPU keeps its self time") {
    CHECK(durations(" 0)               |  f() {\n"
                    " 0)   1.000 us    |    g();\n" +
                    banner(" 0)    app-7    =>    <idle>-0") + banner(" 1)    <idle>-0    =>    app-7") +
                    " 1)   5.000 us    |  } /* f */\n")
              .back() == "duration f ns=5000 self=4000 depth=0 cpu=1");
}

TEST_CASE("a bare brace after a task switch repeats the CPU's last entry at its depth") {
    CHECK(durations(" 0)               |    schedule() {\n" + banner(" 0)    a-1    =>    b-2") +
                    " 0)   5.000 us    |    }\n") == lines{"duration schedule ns=5000 depth=1 cpu=0"});
}

TEST_CASE("what cannot be known is absent") {
    CHECK(durations(" 0)   5.000 us    |      }\n") == lines{"duration ns=5000 depth=2 cpu=0"});
    const std::string lossy = " 0)               |  f() {\nCPU:0 [LOST 250 EVENTS]\n 0)   5.000 us    |  } /* f */\n";
    CHECK(durations(lossy) == lines{"duration f ns=5000 depth=0 cpu=0"});
    CHECK(only("note", events(lossy)) == lines{"note lost-events CPU:0 [LOST 250 EVENTS] lost=250"});
    CHECK(durations(" 0)               |  f() {\n 0)               |    never_returns() {\n 0)   5.000 us    |  }\n") ==
          lines{"problem malformed line=3 offset=68", "duration f ns=5000 depth=0 cpu=0"});
}

TEST_CASE("modules, arguments, callers and return values") {
    CHECK(data(" 0)               |  f [demo](p=0x10, n=(3)) { /* <-g+0x1a/0x40 */\n"
               " 0)   0.100 us    |    h(); /* <-f+0x2/0x9 [demo] ret=0x1 */\n"
               " 0)   1.000 us    |  } /* f [demo] = -22 */\n") ==
          lines{"frame f depth=0 dso=demo arguments=p=0x10, n=(3) caller=g+0x1a/0x40",
                "frame h depth=1 caller=f+0x2/0x9 [demo]", "duration h ns=100 self=100 depth=1 cpu=0 retval=0x1",
                "duration f ns=1000 self=900 depth=0 cpu=0 retval=-22"});
}

TEST_CASE("comments hold anything, over several lines") {
    CHECK(only("note duration problem",
               events(" 1)               |  /* {\"a\": 7,\n} */\n 1)               |  /* x(); */ y */\n")) ==
          lines{"note comment {\"a\": 7,", "note comment }", "note comment x(); */ y"});
}

TEST_CASE("a reader's remark behind a call is reported, and the call is kept") {
    CHECK(durations(" 0)   0.100 us    |  f();   <== slow\n") ==
          lines{"problem malformed line=1 offset=0", "duration f ns=100 self=100 depth=0 cpu=0"});
    CHECK(durations(" 0)   0.100 us    |  f();\n 0)   0.1").back() == "problem truncated line=2 offset=26");
}

TEST_CASE("trace-cmd's suffixes") {
    CHECK(data("  bash-4021  [001] .....   812.004511: fgraph_retaddr_entry:              |  f(a=1) /* <-g */ {\n"
               "  bash-4021  [001] .....   812.004512: funcgraph_entry:                   |    ) {\n"
               "  bash-4021  [002] .....   812.004513: funcgraph_exit:         1.000 us   |    }\n"
               "  bash-4021  [002] .....   812.004525: funcgraph_exit:       + 13.902 us  |  } (ret=-22) (0)\n") ==
          lines{"frame f depth=0 arguments=a=1 caller=g", "frame depth=1",
                "duration ns=1000 self=1000 depth=1 cpu=2 pid=4021 time=812004513000",
                "duration f ns=13902 self=12902 depth=0 cpu=2 pid=4021 time=812004525000 retval=-22"});
}

TEST_CASE("uftrace's units, operators and strings") {
    CHECK(durations("# DURATION     TID     FUNCTION\n"
                    "            [  4021] | main() {\n"
                    "   0.381 us [  4021] |   ns::Box::operator()(3, \"a){;}\") = \"x;y\";\n"
                    "   1.500 ms [  4021] |   puts@libc.so.6(); /* a.c:3 */\n"
                    "   2.030  m [  4021] | } = 0; /* main */\n"
                    "\nuftrace stopped tracing with remaining functions\n================\ntask: 4021\n[0] main\n") ==
          lines{"duration ns::Box::operator() ns=381 self=381 depth=1 pid=4021 retval=\"x;y\"",
                "duration puts ns=1500000 self=1500000 depth=1 pid=4021",
                "duration main ns=150000000000 self=149998499619 depth=0 pid=4021 retval=0"});
    CHECK(durations("#   TID     TIMEDELTA   FUNCTION\n [  4021]   1.000 us | f();\n") ==
          lines{"duration f depth=0 pid=4021"});
}

TEST_CASE("ftrace's ordinary layout") {
    CHECK(events("   a b-2 c-77  (     70) [001] d..1.   812.004511: sched_waking: comm=x pid=3\n"
                 "   bash-1   [000] ....   812.004512: f <-g\n"
                 "   bash-1     0d..1   42us+: <stack trace>\n"
                 " => h+0x1a/0x40 [demo]\n"
                 " => i (ffffffff81000000)\n") ==
          lines{"section ftrace-events",
                "sample sched_waking comm=a b-2 c pid=77 tid=77 tgid=70 cpu=1 time=812004511000 payload=comm=x pid=3",
                "end", "sample function comm=bash pid=1 tid=1 cpu=0 time=812004512000", "frame f depth=0 caller=g",
                "end", "sample kernel_stack comm=bash pid=1 tid=1 cpu=0 time=42000",
                "frame h depth=0 dso=demo offset=26", "frame i depth=1 address=18446744071578845184", "end"});
}

TEST_CASE("trace-cmd's user stack starts on the line of its event, and its padding is no frame") {
    const std::string stack =
        "  bash-7  [001]  13.647300: user_stack:           \t=> 0x55d6b2dec224\n"
        "\t=> 0x7f14420551f5\n"
        "\t=> 0x0\n";
    const std::string empty = "  bash-7  [001]  13.647300: user_stack:           \t=> 0x0\n\t=> 0x0\n";
    const std::string sample = "sample user_stack comm=bash pid=7 tid=7 cpu=1 time=13647300000";
    const std::string first = "frame 0x55d6b2dec224 depth=0";
    const std::string second = "frame 0x7f14420551f5 depth=1";
    CHECK(only("sample frame end problem", events(stack + empty + stack)) ==
          lines{sample, first, second, "end", sample, "end", sample, first, second, "end"});
    CHECK(only("frame", events(on_one_line(stack + empty + stack))).size() == 4);
}

TEST_CASE("the kernel's lines keep their CPU and duration after uftrace's") {
    const lines calls = only("duration", events("# DURATION     TID     FUNCTION\n"
                                                "   0.100 us [     7] | f();\n"
                                                " 2)   1.452 us    |  g();\n"));
    REQUIRE(calls.size() == 2);
    CHECK(calls[1].find(" ns=1452 ") != std::string::npos);
    CHECK(calls[1].find(" cpu=2") != std::string::npos);
}

TEST_CASE("uftrace's fully demangled names match their returns") {
    CHECK(only("duration problem", events("# DURATION     TID     FUNCTION\n"
                                          "            [     7] | load(int) {\n"
                                          "            [     7] |   Box::get(int) const() {\n"
                                          "   0.100 us [     7] |     V<void (*)(int)>::operator--();\n"
                                          "            [      ] |\n"
                                          "   0.400 us [     7] |   } /* Box::get(int) const */\n"
                                          "   1.400 us [     7] | } /* load(int) */\n")) ==
          lines{"duration V<void (*)(int)>::operator-- ns=100 self=100 depth=2 pid=7",
                "duration Box::get(int) const ns=400 self=300 depth=1 pid=7",
                "duration load ns=1400 self=1000 depth=0 pid=7"});
}

TEST_CASE("events on one line are found by their latency times") {
    const std::string trace = "  <idle>-0  0d..1.    0us+: a <-b\n  <idle>-0  0d..1.   25us : c <-d\n";
    CHECK(only("frame", events(trace)).size() == 2);
    CHECK(data(on_one_line(trace)) == data(trace));
}

TEST_CASE("trace-cmd's header is no part of the command that it was collapsed onto") {
    CHECK(only("sample", events("cpus=4 sh-12 [001] 10.000001: a <-b sh-12 [001] 10.000002: c <-d")).at(0) ==
          "sample function comm=sh pid=12 tid=12 cpu=1 time=10000001000");
}

TEST_CASE("an event's text may start with a number") {
    CHECK(events("sh-12 [001] 10.000001: 42 is the answer\n").at(0) == "section ftrace-events");
}

TEST_CASE("uftrace's std::string values") {
    CHECK(only("duration problem", events("   0.381 us [  4021] | greet(\"a)\"s) = \"b\"s;\n")) ==
          lines{"duration greet ns=381 self=381 depth=0 pid=4021 retval=\"b\"s"});
}

TEST_CASE("on one line with no columns, a comment is not silently taken for a part of the call before it") {
    const std::string header = "# tracer: function_graph # # FUNCTION CALLS # | | | | ";
    CHECK(only("duration problem", events(header + "f() { g(); } /* f */ /* hello */ h();")) ==
          lines{"duration g depth=1", "duration f depth=0", "duration h depth=0"});
    CHECK(only("duration problem", events(header + "g(); /* x = 3 */")) == lines{"duration g depth=0"});
    CHECK(only("problem", events(header + "g(); /* = 3 */ h();")) == lines{"problem ambiguous line=1 offset=54"});
    CHECK(only("problem", events(header + "g(); } /* hello */ h();")) == lines{"problem ambiguous line=1 offset=59"});
}

TEST_CASE("a traced function whose module is gone has a caller and no name") {
    CHECK(only("frame problem", events("  qemu-2408  [001] d..2   135.013238:  <-kvm_vm_ioctl\n")) ==
          lines{"frame depth=0 caller=kvm_vm_ioctl"});
}

TEST_CASE("trace-cmd's calls are read with their heads cut off, and its raw ones are events") {
    CHECK(only("duration problem", pasted_events(" funcgraph_entry:                 |  a() {\n"
                                                 " funcgraph_entry:      0.748 us   |    b();\n"
                                                 " funcgraph_exit:     + 11.033 us  |  }\n")) ==
          lines{"duration b ns=748 self=748 depth=1", "duration a ns=11033 self=10285 depth=0"});
    const lines raw = data("  sh-7 [007]    73.454273: funcgraph_entry:   func=0xffffffff8123bf90 depth=0\n");
    REQUIRE(raw.size() == 1);
    CHECK(raw[0].rfind("sample funcgraph_entry comm=sh", 0) == 0);
}

TEST_CASE("after prose, a run may have fewer columns") {
    const std::string run = "  812.004511 |   1)   0.100 us    |  f();\n  812.004512 |   1)   0.100 us    |  f();\n";
    CHECK(durations(run + "# ./trace --short\n 1)   0.200 us    |  g();\n").back() ==
          "duration g ns=200 self=200 depth=0 cpu=1");
}

TEST_CASE("a call into a module is not taken for latency flags") {
    CHECK(data("# tracer: function_graph\n 1) add.c [demo]();\n").at(0) == "frame add.c depth=0 dso=demo");
}

TEST_CASE("the wakeup tracer's lines have no name, and a function that is hidden has") {
    const auto sample = [](const std::string& body) { return data("sh-7 [000]  812.004511: " + body + "\n").at(0); };
    CHECK(sample("  0: 19:R   + [002]  980: -1:R x").rfind("sample comm=sh", 0) == 0);
    CHECK(sample("0: B|7|draw").rfind("sample 0 comm=sh", 0) == 0);
}

TEST_CASE("the frames that follow a flush come as a stack of their own") {
    const lines all = live_events(
        {{"  sh-7 [000] d..2.   812.004511: <stack trace>\n => f\n", then::flush}, {" => g\n", then::go_on}});
    CHECK(only("frame end problem", all) ==
          lines{"frame f depth=0", "end", "problem truncated line=3 offset=53", "frame g depth=0", "end"});
}

TEST_CASE("uftrace's time off the CPU is no self time, with a column of modules too") {
    CHECK(durations("# DURATION     TID      MODULE NAME   FUNCTION\n"
                    "            [     7]              app | f() {\n"
                    "   2.000 us [     7]          [event] |   /* linux:schedule */\n"
                    "   3.000 us [     7]              app | } /* f */\n") ==
          lines{"duration f ns=3000 self=1000 depth=0 pid=7"});
}

TEST_CASE("tasks with odd names take turns in one layout") {
    const lines cells = {"a b-2 c-223  ", "   1234-7    ", "# hash-224   ", "   load-220  "};
    std::string text;
    lines expected;
    for (size_t i = 0; i < 24; ++i) {
        const std::string call = " 2)  " + cells[i / 3 % cells.size()] + " |   1.472 us    |  f();\n";
        text += call;
        expected.push_back(durations(call).at(0));
    }
    CHECK(durations(text) == expected);
}

TEST_CASE("a section is read by its own titles, whatever the one before it had") {
    const std::string calls = "   1.000 us [     7] | f();\n   2.000 us [     7] | f();\n   3.000 us [     7] | f();\n";
    const std::string timed = "# DURATION     TID     FUNCTION\n" + calls;
    const std::string untimed = "#  TIMEDIFF    TID     FUNCTION\n" + calls;
    CHECK(durations(timed + untimed).back() == durations(untimed).back());
    CHECK(durations(timed).back() != durations(untimed).back());
    const std::string bare = "f() {\n  g();\n  g();\n  g();\n}\n";
    const std::string title = "# tracer: function_graph\n";
    CHECK(durations(title + bare + with_prefix("  ", title + bare)).back() == durations(title + bare).back());
}

TEST_CASE("a word in the place of an event's flags is not passed over") {
    const std::string event = "  sh-7 [000] d..2.   812.004511: sched_waking: comm=x\n";
    const lines all = data(event + replaced(event, "d..2.", "slow"));
    CHECK(only("sample", all).size() == 1);
    CHECK(only("problem", all).size() == 1);
}

TEST_CASE("a rule ends a stack trace among calls for good") {
    const lines all = data(
        " 0)   1.000 us    |  f();\n"
        "  sh-7 [000] d..2.   812.004511: <stack trace>\n => g\n"
        " ------------------------------------------\n => h\n");
    CHECK(only("frame", all).back() == "frame g depth=0");
    CHECK(only("problem", all).size() == 1);
}
