// The right reading of each input that was once misread.
#include <doctest/doctest.h>

#include "harness/files.hpp"
#include "recording.hpp"

using namespace fuzz;
using perfcore::format;

namespace {

std::string told(const std::string& finding, const std::vector<field>& shown, format named = format::automatic) {
    return tell({contents_of(PERFCORE_FUZZ_DIR "/regressions/" + finding + ".txt"), named}, shown);
}

std::string told_in_full(const std::string& finding, const std::vector<field>& shown) {
    const std::string text = contents_of(PERFCORE_FUZZ_DIR "/regressions/" + finding + ".txt");
    return tell({text, format::automatic, configuration::full}, shown);
}

}  // namespace

TEST_CASE("findings in traces") {
    CHECK(told("kernel-calls-after-uftrace-title", {field::cpu, field::nanoseconds}) == "frame 2 -; duration 2 1452");
    CHECK(told("arrows-without-cpu", {field::note_kind}) == "note interrupt-entry; note interrupt-exit");
    CHECK(told("comm-of-digits-after-cpu", {field::cpu, field::comm}) == "frame 0 1234; duration 0 1234");
    CHECK(told("collapsed-uftrace-leaf-after-header", {field::name, field::nanoseconds}) ==
          "frame load -; duration load 1");
}

TEST_CASE("findings in damaged traces") {
    CHECK(told_in_full("lost-brace-before-name", {field::name}) == "frame f; malformed");
    CHECK(told_in_full("splice-in-annotation", {field::name}) == "frame load; malformed; duration load");
    CHECK(told_in_full("uftrace-unit-short-of-a-letter", {field::nanoseconds}) == "malformed; duration 1500000000");
}

TEST_CASE("a column that has gone is reported, though the line is as wide as before") {
    const std::string whole = " 0)   app-7    |   1.000 us    |  f();\n";
    const std::string without_task = " 0)                1.000 us    |  f();\n";
    CHECK(tell({whole + whole + whole}, {}).empty());
    CHECK(tell({whole + whole + without_task}, {}) == "malformed");
}

TEST_CASE("a wrapped location whose symbol could be an address is flagged") {
    CHECK(told_in_full("wrapped-location-with-hex-name", {}) == "ambiguous");
}

TEST_CASE("a wrapped symbol may be spelt in hex") {
    CHECK(told_in_full("wrapped-symbol-of-hex-letters", {field::name}).find("frame add;") != std::string::npos);
}

TEST_CASE("a frame that kept its tab takes no source from collapsed text") {
    CHECK(told("collapsed-source-after-tabbed-frame", {field::depth}, format::perf_script).find("frame 0") == 0);
}

TEST_CASE("an object is not taken for the formula that a wrapped row lacks") {
    CHECK(told_in_full("wrapped-diff-with-blank-formula", {field::dso}).find("symbol [vdso]") != std::string::npos);
}

TEST_CASE("a counter with a damaged interval is refused, once") {
    const std::string events = told_in_full("counter-with-damaged-interval", {field::format, field::name});
    CHECK(events.find("section") == events.rfind("section"));
    CHECK(events.find("unrecognised") != std::string::npos);
}

TEST_CASE("findings in logs") {
    CHECK(told("source-after-learnt-clock", {field::name}).find("frame g") != std::string::npos);
    CHECK(told_in_full("map-key-after-clock", {field::name, field::comm}) == "frame read -; frame main -");
}

TEST_CASE("findings in wrapped lines") {
    CHECK(told_in_full("uftrace-wrapped-at-bar", {field::name, field::depth}) == "frame f 0; frame g 1");
    CHECK(told_in_full("wrapped-frame-notes", {field::dso, field::source}) == "frame ext4 fs/file.c:12; frame nvme -");
    CHECK(told_in_full("wrapped-initcalls", {field::name}) == "frame 0000:02:00.0; duration setup");
}

TEST_CASE("findings in tables") {
    CHECK(told("diff-blank-row-with-hash-comm", {field::comm, field::name}) == "symbol # hash f");
    CHECK(told("diff-separated-blank-first-row", {field::dso, field::baseline}) == "symbol app -");
    CHECK(told("diff-overflow-beside-blank", {field::baseline, field::delta}) == "symbol 0 -");
    CHECK(told("folded-graph-without-symbol-column", {field::comm, field::name}) == "symbol app -; frame - load");
    CHECK(told("collapsed-ratio-not-available", {field::dso}) == "ambiguous; symbol app");
    CHECK(told("collapsed-separated-ratio-not-available", {field::dso}) == "ambiguous; symbol app");
    CHECK(told("separated-row-like-folded-stacks", {field::comm, field::dso}) == "symbol pool 1 [io] [JIT] tid 4021");
    CHECK(told("folded-graph-of-inlined-jit-name", {field::name}) == "symbol add; frame JS:*f");
    CHECK(told("collapsed-graph-count-before-header", {field::name}) == "symbol f; frame g; symbol h");
    CHECK(told("collapsed-graph-count-after-jit-name", {field::name}) == "symbol JS:*f; frame g");
    CHECK(told("collapsed-diff-blank-row-like-a-sample", {field::name}) == "unrecognised");
    CHECK(told("collapsed-verbose-address-zero", {field::dso, field::name}) == "symbol [unknown] 0000000000000000");
}

TEST_CASE("findings in samples") {
    CHECK(told("folded-count-like-an-address", {field::period}) == "sample 72057594037927936");
    CHECK(told("collapsed-address-of-letters", {field::address, field::dso}) == "frame 172 /opt/app");
    CHECK(told("collapsed-last-source", {field::source}) == "frame app.c:0");
    CHECK(told("collapsed-comm-ending-in-brackets", {field::comm, field::tid, field::period}) ==
          "ambiguous; sample io [x] 4021 -");
    CHECK(told("head-of-command-and-wide-id", {field::comm, field::tid}) == "sample main 20355; sample io 1 4020358");
    CHECK(told("collapsed-name-with-blank-before-head", {field::name, field::dso}) ==
          "sample cycles -; frame JS:^f /w.js:1:13 /tmp/perf-7.map; sample cycles -; frame g /bin/node; sample cycles "
          "-; frame g /bin/node");
    CHECK(told("source-line-with-nul", {field::source}, format::perf_script) == "not-text; frame :5");
}

TEST_CASE("findings whose collapsed text has two readings are flagged") {
    for (const std::string finding : {"collapsed-comm-after-symbol",
                                      "collapsed-comm-in-parentheses",
                                      "collapsed-folded-leaf-with-blanks",
                                      "collapsed-frames-before-text-column",
                                      "collapsed-separated-rows",
                                      "collapsed-bare-frame-after-payload",
                                      "collapsed-payload-before-address-of-letters",
                                      "collapsed-payload-with-number",
                                      "collapsed-frame-before-comm",
                                      "collapsed-template-before-comm-in-parentheses",
                                      "collapsed-graph-count-before-row",
                                      "collapsed-row-after-tree",
                                      "collapsed-address-of-letters-after-bare-frame",
                                      "collapsed-diff-comm-of-digits",
                                      "collapsed-diff-blank-row-with-hash-comm",
                                      "collapsed-diff-number-after-last-key",
                                      "collapsed-stacks-without-heads",
                                      "collapsed-bare-cpu",
                                      "collapsed-untimed-head-above-stack",
                                      "collapsed-untimed-head-with-location",
                                      "collapsed-address-of-digits-after-time",
                                      "collapsed-comm-ending-in-number",
                                      "collapsed-heads-without-ids",
                                      "collapsed-diff-last-key-of-digits"}) {
        CHECK_MESSAGE(told(finding, {}).find("ambiguous") != std::string::npos, finding);
    }
    CHECK(told("collapsed-folded-single-frames", {}, format::folded) == "ambiguous");
}

TEST_CASE("a format that has declined a record gives way, though a flush would let it resume") {
    CHECK(told_in_full("tree-then-trace", {field::name}) == "frame pump; frame ktime_get; duration ktime_get");
}

TEST_CASE("findings of the generator") {
    const auto told_of = [](const std::string& text, const std::vector<field>& shown) {
        return tell({text, format::automatic, configuration::full}, shown);
    };
    const auto twice = [](const std::string& line) { return line + line; };

    SUBCASE("in dumps") {
        const std::string trace = "Call Trace:\n f+0x1/0x2\n";
        CHECK(told_of(trace + " g+Ox1/0x2\n h+0x1/0x2\n", {field::depth}) == "frame 0; malformed; frame 1");
        CHECK(told_of(trace + "g (fs/a.h:5 fs/a.c:~2)\n", {field::source}) == "malformed");
        CHECK(told_of(trace + "g (fs/a.h:5 here fs/a.c:2)\n", {field::source}) == "malformed");
        CHECK(told_of("Call trace:\n f from g+0x1/0x2\n g~ from h+0x1/0x2\n", {field::depth}) ==
              "frame 0; frame 1; malformed; frame 2");
        CHECK(told_of("Call trace:\n f from g+0x1/0x2\n g\nfrom h+0x3/0x4\n", {field::offset}) == "frame 1; frame 3");
        CHECK(told_of("CPU: 2 PID: 17~7 Comm: app Not tainted 6.12.0 #1\n" + trace, {field::pid}).empty());
    }
    SUBCASE("in initcalls") {
        const std::string entry = "calling  f+0x0/0x40 @ 1\n";
        CHECK(told_of(entry + "initcall f+~x0/0x40 returned 0 after 3 usecs\n", {}) == "malformed");
        CHECK(told_of(entry + "initcall f~+0x0/0x40 returned 0 after 3 usecs\n", {}) == "malformed");
        CHECK(told_of(entry + "nvme 0000:02:00.0: PM: g~ returned 0 after 3 usecs\n", {}) == "malformed");
    }
    SUBCASE("in tables") {
        const std::string titles = "# Overhead  Shared Object\n# ........  .............\n#\n";
        CHECK(told_of("# Samples: 1~4M of event 'cycles'\n# Event count (approx.): 41~6\n",
                      {field::samples, field::period}) == "malformed; malformed");
        CHECK(told_of(titles + "     3.20%  ap     8.09%  libc.so.6\n", {field::dso}) == "malformed");
        CHECK(told_of(titles + "     3.20%                 libc.so.6\n", {field::dso}) == "malformed");
        CHECK(told_of("# Overhead,    Pid:Command\n0.89%   ,     1~:app\n", {field::comm}) == "malformed");
        CHECK(told_of("# Overhead,Symbol\n0.89%   ,0x4~3f d [.] f\n", {field::address}) == "malformed");
        CHECK(told_of("     0.50%  node  [JIT] tid 7  [.] JS:*f     0.25%  app  libc.so  [.] g\n", {}) == "malformed");
        CHECK(told_of("     0.50%  app  libc.so  [.] f\n            |\n            |--0.25%--       |      |\n", {}) ==
              "malformed");
        CHECK(told_of("Samples: 1K of event 'cycles', Event count (approx.): 9 Overhead Symbol 50.00% [.] f",
                      {field::self}) == "unrecognised; symbol 5000");
        CHECK(told_of("# Samples: 1  of events 'anon group { a, b }'\n# Symbol          Overhead\n# ......  "
                      "................\n  [.] f      0.81%\n",
                      {}) == "truncated");
        CHECK(told_of("# Children;Shared Object;Symbol\n0.01%   ;app          ;[.] f\n1.75%   ;[JIT] tid 4021\n",
                      {field::period}) == "unrecognised");
        CHECK(told_of(titles + "     9.48%  app\n0.36%\n" + std::string(70, 'g') + ";h\n", {field::percent}) ==
              "frame 36");
        CHECK(told_of("# Overhead  Symbol  Samples\n# ........  ......  .......\n     0.50%  [.] f            12\n",
                      {}) == "malformed");
        CHECK(told_of("# Baseline       Period  Shared Object  Symbol\n# ........  ...........  .............  ......\n"
                      "     0.50%            1  app            [.] f\n                      0  ~  [unknown]  [.] g\n",
                      {field::format})
                  .find("perf-script") == std::string::npos);
        CHECK(told_of("#      Samples;Shared Object;Symbol\n7           ;app          ;[.] f\n19          ;[JIT] tid 4",
                      {field::period}) == "truncated");
        CHECK(told_of("                      112  [unknown]      0x1\n", {field::format}) == "unrecognised");
        CHECK(told_of("# Overhead,Shared Object ,Symbol\n0.02%   ,x.so\n(deleted),[.] f\n", {field::dso}) ==
              "symbol x.so (deleted)");
        CHECK(told_of("d0 (inlined)\n", {field::format}) == "unrecognised");
        CHECK(told_of(titles + "f;" + std::string(70, 'g') + "\n     9.48%  app\n", {field::dso}) ==
              "unrecognised; symbol app");
        CHECK(told_of("# Overhead Symbol Pid:Command\n0.50% [k] f 7:app\n0.25% [k] g 1:1234\n", {field::name}) ==
              "symbol f; unrecognised");
        const std::string row = "     0.50%  app      [.] f\n";
        CHECK(told_of(row + "           0.25%\n                JS:                us\n", {}) == "malformed");
        CHECK(told_of(row + "            |\n            ---g\n     0.25% 100.00%", {}) == "malformed");
        CHECK(told_of("# Overhead  Command  Symbol\n# ........  .......  ......\n" + row + "~ " + std::string(70, 'g') +
                          ";h\n" + row,
                      {field::comm}) == "symbol app; unrecognised; symbol app");
    }
    SUBCASE("in samples") {
        const std::string head = "app     7     1.000000: cycles: \n";
        const std::string frame = "\t              15 f (/opt/app)\n";
        const std::string whole = "             app     7     1.000000: cycles:                15 f (/opt/app)\n";
        CHECK(told_of(head + frame + "\t              16 g\n  a.c:3 (inlined)\n", {field::name_is_cut}) ==
              "frame 0; frame 0");
        CHECK(told_of(head + frame + "\t              16 g\n  a.c:3\n", {field::name_is_cut}) ==
              "frame 0; truncated; frame 1");
        CHECK(told_of(head + "  a.c:3 (inlined)\n", {field::depth}) == "unrecognised");
        CHECK(told_of(head + "\t              15 \t              16 g+0x1 (/opt/app)\n", {}) == "malformed");
        CHECK(told_of(whole + "             app     7     1.000000: cycles:                1~ f (/opt/app)\n", {}) ==
              "malformed");
        CHECK(told_of(whole + "             app     7     1.000000: cycles: " + whole, {}) == "malformed");
        const std::string lost = "app       1 [000]     0.000001: PERF_RECORD_LOST lost 0\n";
        CHECK(told_of(head + lost + "kworker/0:1       ~ [000]     0.000001:          0 cycles: \n", {}) ==
              "unrecognised");
        CHECK(told_of(head + "     GC Thread#0 3474297/106   88953581.946889:\nPERF_RECORD_EXIT(7:7):(1:1)\n",
                      {field::name}) == "sample cycles");
        CHECK(told_of("             app     7 cycles:                15 f+0xb     kworker/0:1     1 "
                      "PERF_RECORD_EXIT(7:7):(1:1)\n",
                      {}) == "malformed");
        CHECK(told_of(
                  "             app     4 sched:sched_switch: pid=1\n            1234 95604 PERF_RECORD_LOST lost 9\n",
                  {field::lost}) == "note 9");
        CHECK(told_of(head + frame + "\t              16 (anonymous namespace)", {field::dso}) ==
              "frame /opt/app; truncated");
        CHECK(told_of("29167839 cycles: \n" + frame + "\napp       4      10712 cycles: \n" + frame, {}) ==
              "truncated");
        CHECK(told_of("app       4 cycles: \n" + frame + "\npool 3 1069569 cycles: \n" + frame, {field::comm}) ==
              "sample app; sample pool 3");
        CHECK(told_of("          pool 2 65329 page-faults:              3f33\nload_86@@GLIBC_2.17+0x44c\n",
                      {field::comm}) == "sample pool 2");
        CHECK(told_of(" fifteen_letters 3491745 [007] sched:sched_switch: pid=3\n", {}).empty());
    }
    SUBCASE("in events") {
        const std::string head = "             app-1       [000] .....     0.000001: ";
        const std::string events = twice(head + "sys_enter: NR 1\n");
        const std::string message = "[  412.570011] usb 1-1: reset\n";
        CHECK(told_of(events + "             app-~       [000]     0.000001: sys_enter: NR 1\n", {field::format}) ==
              "section ftrace-events; unrecognised");
        CHECK(told_of(events + "          # hash-~       [000] .....     0.000001: f <-g\n", {}) == "malformed");
        CHECK(told_of(events + head + "<stac => f\n", {}) == "malformed");
        CHECK(told_of(events + head + "f <", {}) == "malformed");
        CHECK(told_of(events + head + "f <-             app-1       [000] .....    12.000001: f <-g\n", {}) ==
              "malformed");
        CHECK(told_of(head + "_raw_spin_lock <-main.isra.19\n" + message, {field::caller}) ==
              "frame main.isra.19; unrecognised");
        CHECK(told_of(head + "sys_enter: done */ }\n fifteen_letters-3       [000] .....     0.0000~1: f <-g\n",
                      {field::payload}) == "sample done */ }; unrecognised");
        CHECK(told_of("008]     0.398397: sys_enter: NR 1\nCPU:9 [LOST 3 EVENTS]\n" + head + "f <-g\n",
                      {field::caller}) == "frame g");
    }
    SUBCASE("in function graphs") {
        const std::string call = "    1.000001 |     1)   f();\n";
        const std::string wrapped =
            "          # hash-9     [000] d..2.     0.000000: funcgraph_entry:        2.117\nus   |  f();\n";
        const std::string moved =
            " 1)               |  f() {\n 1)   app-33   =>   app-37\n 2)   app-9   =>   app-33\n"
            " 2)   1.000 us    |  }\n 2)               |  g() {\n 1)   2.000 us    |  }\n";
        CHECK(told_of(moved, {field::name}) == "frame f; duration f; frame g");
        CHECK(told_of(wrapped, {field::nanoseconds}) == "duration 2117");
        CHECK(told_of(twice(call) + "    1.000001 |     11.000002 |     1)   g();\n", {field::name}) ==
              "frame f; duration f; frame f; duration f; unrecognised");
    }
    SUBCASE("in counters and BPF stacks") {
        const std::string title = " Performance counter stats for './app':\n";
        const std::string bcc = "Sampling at 49 Hertz of all threads by user + kernel stack... Hit Ctrl-C to end.\n";
        const std::string row = "                 5      cycles\n";
        CHECK(told_of(title + twice("244,040,057,524,139      cycles\n") + row, {}).empty());
        CHECK(told_of(title + row + " 4 398 048 918 ~56      cycles\n", {field::value}) == "symbol 5; unrecognised");
        CHECK(told_of(title + row + "       1.208879112 seconds time", {field::value}) == "symbol 5; truncated");
        CHECK(told_of(title + "        67,108,866      cycles:ukk                       #\n       1.208879112 seconds "
                              "time elapsed\n",
                      {field::name})
                  .find("elapsed") != std::string::npos);
        CHECK(
            told_of(
                "     1.000021044|5||cycles|7|100.00||\n     2.000021044|6||cyc     3.000021044|7||cycles|7|100.00||\n",
                {field::value}) == "symbol 5; unrecognised");
        CHECK(told_of("  Total time   Self time       Calls  Function\n    0.362 ms    0.362 us           2  f:    "
                      "0.143 ms   93  g\n",
                      {field::name}) == "malformed; symbol f:");
        CHECK(told_of("0x1a2b;f(int, int)::{lambda(int)#1}::operator();g 6282\n", {}).empty());
        CHECK(told_of("@[\n    loa    f+4\n]: 3\n", {field::name}) == "malformed");
        CHECK(told_of(bcc + "    f\n    -                curl (7)\n        17~0\n\n    g\n    -                curl "
                            "(7)\n        2\n",
                      {field::name}) == "frame f; truncated; frame g");
        CHECK(told_of("  Total time   Self time       Calls  Function\n" +
                          twice("    2.949 ms    0.983 us           3  f\n") +
                          "    0.002 m    0.001 ms                     646  g\n",
                      {}) == "malformed");
    }
}

TEST_CASE("a wide delta beside a wide id is no damage in a separated diff") {
    CHECK(told("separated-diff-wide-delta-and-id", {}).empty());
}

TEST_CASE("a line that would end a printed stack begins none") {
    CHECK(told_in_full("printed-frame-like-a-map", {field::name}) == "frame f; unrecognised");
}

TEST_CASE("a call in a log is found by its annotation") {
    CHECK(told_in_full("annotated-call-after-frame", {field::depth, field::retval}) ==
          "malformed; frame 0 -; frame 1 -; duration 1 0x0");
}

TEST_CASE("the mark of a slow call is no folded stack") {
    CHECK(tell({"$ 137438"}, {field::period}) == "unrecognised");
}

TEST_CASE("a damaged row of the command `# hash` is no comment") {
    const std::string table =
        "# Command  Symbol    Overhead\n# .......  ........  ........\n  app      [.] load     5.12%\n";
    CHECK(tell({table + "  # hash   [.] load     0.96%\n"}, {field::comm}) == "symbol app; symbol # hash");
    CHECK(tell({table + "  # hash   [.] load    ~0.96%\n"}, {field::comm}) == "symbol app; malformed");
    CHECK(tell({table + "  # the hot one\n"}, {field::comm}) == "symbol app");
}

TEST_CASE("a table that just fills its columns loses nothing after them") {
    const std::string titles = "# Overhead,sys,usr,Symbol\n";
    const auto told_of = [](const std::string& text) {
        return tell({text, format::automatic, configuration::smallest}, {field::name});
    };
    CHECK(told_of(titles + "1.00%,1.00%,0.00%,[.] f\n") == "symbol f");
    CHECK(told_of(titles + "1.00%,1.00%,0.00%,[.] f,g\n") == "unrecognised");
}

TEST_CASE("a prefix before a BPF frame is no frame") {
    CHECK(tell({"@[\n f+1\n <6>g+2\n]: 1\n", format::bpf_stacks, configuration::full}, {field::name})
              .find("frame f; frame g") != std::string::npos);
}

TEST_CASE("an initcall may say whether interrupts were off") {
    const std::string text = "initcall f+0x0/0x40 returned 0 after 3 usecs, irqs_disabled() 0\n";
    CHECK(tell({text, format::automatic, configuration::full}, {field::nanoseconds}) == "duration 3000");
}

TEST_CASE("a build that cannot mend a line says so") {
    for (const char byte : {'\0', '\x1b'}) {
        const std::string call = std::string(" 0)  a") + byte + "-1 |   1.000 us    |  f();\n";
        CHECK(tell({call, format::automatic, configuration::small}, {field::nanoseconds}) == "not-text; duration 1000");
    }
    CHECK(tell({"# Overhead  Command\n# ........\n.......\n"}, {}) == "ambiguous; unrecognised");
}

TEST_CASE("header lines that were joined are parted without repair, though colour has left a gap") {
    const std::string text =
        "# Samples: 1  of event '" + std::string(120, 'e') + "' # Overhead Symbol # ........ ...... # 50.00% [.] f";
    CHECK(tell({text}, {field::self}) == "symbol 5000");
}

TEST_CASE("a wrapped frame's name is no module of the frame above") {
    const auto told_of = [](size_t name_size) {
        const std::string places = "(fs/a.h:5 fs/a.c:12)\n";
        const std::string text = "Call Trace:\nf " + places + std::string(name_size, 'g') + "\n" + places;
        return tell({text, format::automatic, configuration::full}, {field::depth});
    };
    CHECK(told_of(60) == "frame 0; frame 1");
    CHECK(told_of(50) == "malformed; frame 0");
}

TEST_CASE("an object that mail has wrapped keeps its `(deleted)`") {
    const std::string text =
        "# Overhead  Command  Shared Object   Symbol\n     0.50%  app      x.so\n(deleted)  [.] f\n";
    CHECK(tell({text, format::automatic, configuration::full}, {field::dso}) == "symbol x.so (deleted)");
}

TEST_CASE("what stands in the place of a field is accounted for") {
    const auto told_of = [](const std::string& text, const std::vector<field>& shown) {
        return tell({text, format::automatic, configuration::full}, shown);
    };
    CHECK(told_of("Call trace:\n f from g+1 h\n", {field::depth}) == "frame 0; malformed");

    const std::string counter = R"({"counter-value" : "7", "event" : "cycles", )";
    CHECK(told_of(counter + R"("metric-threshold" : "nearly bad"})", {field::name}) == "symbol cycles");
    CHECK(told_of(counter + R"("metric-un~t" : "CPUs utilized"})", {field::name}) == "unrecognised");

    const std::string row = "     0.50%  app      app  [.] f\n";
    CHECK(told_of("# Overhead  Symbol\n# ........  ..........\n     0.25%  [.]   load\n", {}) == "malformed");
    CHECK(told_of(row + "\n                cc1 (inlined)\n", {field::format}).find("perf-script") == std::string::npos);
}

TEST_CASE("a last head that was cut is no stack of the sample before it") {
    const std::string sample = "             app     3   812.004511:          9 cycles:            800000 f+0x1\n";
    CHECK(tell({sample + sample + "            1234 2097153 5629"}, {field::address})
              .find("frame 8388608; frame 8388608") == 0);
}

TEST_CASE("a wrapped diff whose command could be the number of a blank cell is flagged") {
    const std::string text =
        "# Baseline           Ratio          Period  Command  Shared Object  Symbol\n"
        "     0.00%                                  1234     my\napp         [.] f\n";
    CHECK(tell({text, format::automatic, configuration::full}, {}) == "ambiguous");
}

TEST_CASE("collapsed frames are in doubt, though their stack began on a whole line") {
    const std::string text = "Call Trace:\n f+0x1/0x2\ng+0x1/0x2 h+0x1/0x2 " + std::string(200, 'i') + "+0x1/0x2\n";
    CHECK(tell({text, format::automatic, configuration::full}, {field::depth}) ==
          "frame 0; ambiguous; frame 1; frame 2; frame 3");
}

TEST_CASE("words after the address of a BPF frame are a remark") {
    CHECK(tell({"@[\n    0x1f+0 here\n]: 1\n", format::automatic, configuration::full}, {}) == "malformed");
}

TEST_CASE("a placeholder that was cut is no name from a JIT") {
    CHECK(tell({"    50.00%  app  [JIT] tid 7  [.] f\n            |\n             --25.00%--[."}, {}) == "truncated");
}

TEST_CASE("findings in the samples of perf script") {
    const auto told_of = [](const std::string& text, const std::vector<field>& shown) {
        return tell({text, format::automatic, configuration::full}, shown);
    };
    const std::string head = "             app     1   812.004511:          9 cycles:";
    CHECK(told_of(head + "            800000 f<int, lon      app f+0x1 (/a)\n", {field::name}) ==
          "malformed; sample cycles; frame f<int, lon");

    const std::string name = "namespace)::" + std::string(50, 'f');
    const std::string wrapped = head + "\n100000000000 (anonymous\n" + name + "+0x0\n";
    CHECK(wrapped.find("(anonymous") + sizeof "(anonymous" - 1 == 79);
    CHECK(told_of(" " + wrapped, {field::name}) == "sample cycles; frame (anonymous " + name);

    CHECK(told_of("kworker/0:1 1048577/1048577 [000] 4611686018.427387904: sched:sched_switch: NR\n1 (a, 7f, 1)\n",
                  {field::payload}) == "sample NR 1 (a, 7f, 1)");

    const std::string row = "     0.50%  app      app  [.] f\n";
    for (const char* const line :
         {"\n                add app.c:1 (inlined)\n", "9 / 2    274877906944  app    [unknown]\n"})
        CHECK(told_of(row + line, {field::format}).find("perf-script") == std::string::npos);
}

TEST_CASE("only a date is passed over in front of the time of day") {
    const auto comm_of = [](const std::string& date) {
        return tell({"app 7 " + date + " 10:20:30.123456 812.004511: cycles:\n"}, {field::comm, field::tid});
    };
    CHECK(comm_of("2024-05-01") == "sample app 7");
    CHECK(comm_of("here") != "sample app 7");
}

TEST_CASE("a report goes on across a trace that the kernel dumps in it") {
    const std::string text =
        "[   12.000001] Oops: 0002 [#1] SMP\n"
        "[   12.000002] Dumping ftrace buffer:\n"
        "[   12.000003]  0)   0.120 us    |  f();\n"
        "[   12.000004] CPU: 0 PID: 301 Comm: sh Not tainted 6.1.0 #1\n"
        "[   12.000005]  0)   0.120 us    |  f();\n"
        "[   12.000006] Call Trace:\n"
        "[   12.000007]  g+0xc4/0x3b0\n";
    for (const configuration config : {configuration::full, configuration::console, configuration::oops})
        CHECK(tell({text, format::automatic, config}, {field::reason, field::tid}) == "note 2 -; sample 2 301");
}

TEST_CASE("without reflow, lost line ends pass for no comment and no message") {
    CHECK(tell({"# tracer: function_graph 0) 1.000 us | f();\n", format::automatic, configuration::small}, {}) ==
          "unrecognised");
    for (const configuration config : {configuration::console, configuration::oops}) {
        const auto after_report = [&](const std::string& line) {
            return tell({"Oops: 0002 [#1]\n" + line, format::automatic, config}, {});
        };
        CHECK(after_report("x a+0x0/0x1 b+0x0/0x1 c+0x0/0x1\n") == "unrecognised");
        CHECK(after_report("# # a+0x0/0x1\n") == "unrecognised");
        CHECK(after_report("WARNING: CPU: 0 at a+0x0/0x1 b+0x0/0x1 c+0x0/0x1\n") == "malformed");
        CHECK(after_report("usb 1-1: reset\n").empty());
    }
    CHECK(tell({"[    1.200000] 1) 0.120 us | g();\n", format::automatic, configuration::console}, {}) ==
          "unrecognised");
}

TEST_CASE("a line among frames that is too long for a watcher may have ended in one") {
    const std::string stack = "Call Trace:\n f+0x1/0x2\n";
    const std::string more(300, 'x');
    CHECK(tell({stack + more + " g+0x1/0x2\n", format::automatic, configuration::oops}, {}) == "over-limit");
    CHECK(tell({stack + "Modules linked in: " + more + "\n", format::automatic, configuration::oops}, {}).empty());
}

TEST_CASE("markup is no part of a name, with or without repair") {
    for (const configuration config : {configuration::standard, configuration::full}) {
        CHECK(tell({"     0.36%  app  app  [.] f</pre>\n", format::automatic, config}, {field::name}) == "symbol f");
        CHECK(tell({"`a;b 1\n", format::automatic, config}, {field::name}) == "frame a; frame b");
    }
}

TEST_CASE("without repair, what only repair reads is a problem") {
    const auto problems_of = [](const std::string& text) { return tell({text}, {}); };
    CHECK(problems_of("bash-9  9.832855: sched_waking: comm=x\n") == "unrecognised");
    CHECK(problems_of("     0.72%  app  app  [.] f\n9\nmain\n") == "unrecognised");
    CHECK(problems_of("     1.44%   +0.20%  app\n[.] f\n") == "ambiguous");
    CHECK(problems_of("app     7 [000]     1.000001: raw_syscalls:sys_exit: NR 0 ret\n512\n") == "ambiguous");
    CHECK(problems_of("app     7     1.161913:\nPERF_RECORD_EXIT(7:7):(1:1)\n") == "ambiguous");
    CHECK(problems_of("# Total Lost Samples: 0\nSamples: 1K of event 'cycles'\n") == "unrecognised");
}

TEST_CASE("a line that is a record is not joined to the one above it") {
    const auto names_of = [](const std::string& text) {
        return tell({text, format::automatic, configuration::full}, {field::name});
    };
    CHECK(names_of("1.000001: 5 y\n0.50%  app  app  [.] f()\n").find("symbol f()") != std::string::npos);
    CHECK(names_of(" 1)   6.000 us    |\nf+0x1/0x2\n") == "sample call_trace; frame f");
    CHECK(names_of("Performance counter stats for 1\nt 1\n") == "frame Performance counter stats for; frame t");
}

TEST_CASE("a first line that is the end of another printer's call is flagged") {
    CHECK(tell({"|  f();\n a-1 [003] 6.000001: funcgraph_entry:        |  g() {\n"}, {}) == "truncated");
}

TEST_CASE("a tracer's name ends the open calls in every build") {
    const std::string text = " 1)               |  f() {\n# tracer: nop\n 1)   1.000 us    |  }\n";
    for (const configuration config : {configuration::small, configuration::full})
        CHECK(tell({text, format::automatic, config}, {field::name}) == "frame f");
}

TEST_CASE("what a short line_bytes hides from the start of a line is checked when it comes") {
    const std::string frames = "a;b;" + std::string(40, 'c') + ";" + std::string(40, 'd') + ";";
    const auto problems_of = [](const std::string& text) {
        return tell({text, format::automatic, configuration::smallest}, {});
    };
    CHECK(problems_of(frames + "e 1\n").empty());
    CHECK(problems_of(frames + "e 1 f;g 2\n") == "ambiguous");
    CHECK(problems_of(frames + "e = 1\n") == "malformed");
    CHECK(problems_of("# Event # # Baseline " + std::string(50, 'x') + " # Overhead  Symbol\n").find("over-limit") !=
          std::string::npos);
}

TEST_CASE("a mark among unknown titles is no separator") {
    CHECK(tell({"# Samples: 1\n# E.e\nx.y\n"}, {}) == "unrecognised");
}

TEST_CASE("the end of an event's line is no call") {
    const std::string text = "| b() {\n             app-1       [000] .....     0.000000: load <-load\n";
    for (const configuration config : {configuration::standard, configuration::full})
        CHECK(tell({text, format::automatic, config}, {}) == "truncated");
}

TEST_CASE("a bar and a call at the margin are the rest of a payload") {
    const std::string text = "             app-65537   [002] ..... 1125899906.842624: sched_waking: a\n| b() {\n";
    CHECK(tell({text, format::automatic, configuration::full}, {field::payload}) == "sample a | b() {");
    CHECK(tell({text}, {}) == "unrecognised");
}

TEST_CASE("a brace that ends the input takes no name from another task") {
    const std::string text =
        " 0)   app-9    |               |  f() {\n"
        " 0)   app-9    =>   app-27\n"
        " 0)   app-27   |   1.000 us    |  }";
    CHECK(tell({text + "\n"}, {field::name}) == "frame f; duration f");
    CHECK(tell({text}, {field::name}) == "frame f");
}

TEST_CASE("a key that looks like a share teaches no layout") {
    CHECK(tell({"# Baseline  D\n# ......  T\n            7.14%  u\n            |\n", format::automatic,
                configuration::full},
               {}) == "unrecognised");
}

TEST_CASE("a line of a damaged call graph is no sample") {
    const std::string text =
        "    50.00%  app  app  [.] f\n            |--~--g\n            |          |                  d0 (inlined)\n";
    CHECK(tell({text}, {field::format}).find("perf-script") == std::string::npos);
}

TEST_CASE("repair takes no fold mark off a diff, and joins no title to a call") {
    const auto in_both = [](const std::string& text, const std::vector<field>& shown) {
        std::string plain = tell({text}, shown);
        CHECK(tell({text, format::automatic, configuration::full}, shown) == plain);
        return plain;
    };
    CHECK(in_both("# Event 'e'\n+ 5 [.] g\n", {field::comm}) == "symbol +");
    CHECK(in_both("[2] | /* a */\n | g\n# FUNCTION\n", {field::format}) ==
          "section function-graph; unrecognised; section function-graph");
}

TEST_CASE("the end of a round below a whole sample is in no doubt") {
    CHECK(tell({"app     7 [000]     1.000001: sched:sched_waking: comm=x pid=1\nPERF_RECORD_FINISHED_ROUND\n"}, {})
              .empty());
}
