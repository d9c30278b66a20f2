// The formats that a configuration must ask for. Their common layouts are in the cases and the round trips.
#include "support.hpp"

namespace {

lines read(const std::string& text, const std::string& kinds = "symbol sample frame duration problem") {
    return only(kinds, events_with_extras(text));
}

/// The second word of each event.
std::string names_in(const lines& all) {
    std::string names;
    for (const std::string& event : all) {
        const size_t begin = event.find(' ') + 1;
        names += (names.empty() ? "" : " ") + (begin == 0 ? "|" : event.substr(begin, event.find(' ', begin) - begin));
    }
    return names;
}

/// The names of the frames and the codes of the problems, with a bar at the end of each stack.
std::string stacks(const std::string& text) { return names_in(read(text, "frame end problem")); }

std::string value_of(const std::string& row) {
    const lines seen = read(" Performance counter stats for 'x':\n" + row + "\n");
    REQUIRE(!seen.empty());
    return seen[0];
}

}  // namespace

TEST_CASE("default_config reads no extra") {
    for (const char* const text :
         {"Call Trace:\n vfs_write+0xf4/0x440\n", "@[\n    f+1\n]: 3\n",
          "initcall f+0x0/0x40 returned 0 after 12 usecs\n", "52,,page-faults,7391020,100.00,,\n",
          "  Function    Hit    Time\n  schedule    120    15.000 us\n"}) {
        CHECK(only("section", events(text)).empty());
        CHECK(read(text, "section").size() == 1);
    }
}

TEST_CASE("the extras change no event of a capture of the other formats") {
    feeding how;
    how.has_extras = true;
    const std::string kinds = "section sample frame end duration note problem";
    for (const std::string& name : all_captures()) {
        CAPTURE(name);
        const std::string text = "$ cat capture.txt\n" + capture(name).substr(0, 3000);
        CHECK(only(kinds, events(text, how)) == only(kinds, events(text)));
    }
}

TEST_CASE("wrapped lines give what they gave whole") {
    // A tilde is where the line was broken.
    for (const std::string text : {
             "WARNING: CPU: 2 PID: 301 at drivers/demo/ring.c:41~push+0x1a/0x90\nCall Trace:\n "
             "__dump_stack~lib/dump_stack.c:94~[inline]\n"
             " entry_SYSCALL_64_after_hwframe+0x76/0x7e~[demo]\n [<ffffffff81000000>]~f+0x1/0x2\n",
             "[    0.100014] initcall clk_init+0x0/0x40 returned 0 after~12 usecs\n[    0.200000] nvme 0000:02:00.0: "
             "PM: calling f @ 302,~parent: pci0\n",
             " Performance counter stats for 'x':\n              7.35 msec task-clock                #    0.821 "
             "CPUs~utilized\n"
             "                52      page-faults                       #~7.131 K/sec\n",
             "Call Trace:\n push~(fs/x.h:5~fs/x.c:12~(discriminator~1))~demo\n pop (fs/x.c:20)\n",
             "[    0.100007] calling~clk_init+0x0/0x40~@ 1\n",
             "[    0.100014] initcall~clk_init+0x0/0x40 returned 0 after 12 usecs\n",
             "@[\n    load(int,~char)+14\n]: 3\n",
             "  Function                               Hit    Time            Avg~s^2\n"
             "  schedule                               120    1503201 us      12526.67~us 1.250 us\n",
         }) {
        const lines whole = read(replaced(text, "~", " "));
        CHECK(only("problem", whole).empty());
        CHECK(read(replaced(text, "~", "\n")) == whole);
    }
}

TEST_CASE("a counter's marks are told apart in every locale") {
    CHECK(value_of("  12,04,311      cycles") == "symbol cycles value=1204311e-0");
    CHECK(value_of("  1.204      cycles") == "symbol cycles value=1204e-0");
    CHECK(value_of("  1,001 ns   duration_time") == "symbol duration_time value=1001e-0 unit=ns");
    CHECK(value_of("  1 745,00 msec task-clock") == "symbol task-clock value=174500e-2 unit=msec");
    CHECK(value_of("  7,350123      task-clock (msec)   #  0,8 CPUs utilized") ==
          "symbol task-clock value=7350123e-6 unit=msec");
    CHECK(value_of("  1,234 +- 0,002 seconds time elapsed") == "symbol elapsed value=1234e-3 unit=seconds");
    CHECK(value_of("7,39,msec,task-clock,7391020,100,00,0,CPUs utilized") ==
          "symbol task-clock value=739e-2 unit=msec");
    CHECK(value_of("  1,20,4      cycles").find("problem malformed") == 0);
    CHECK(value_of("  18,446,744,073,709,551,616      cycles").find("problem over-limit") == 0);
}

TEST_CASE("a counter has its thread, core or cgroup") {
    CHECK(value_of("     Web Content-4021      52      cycles") ==
          "symbol cycles comm=Web Content value=52e-0 tid=4021");
    CHECK(value_of("S0-D0-C0    2      520      cycles") == "symbol cycles value=520e-0");
    CHECK(value_of("   52      cycles      system.slice  (50.00%)") == "symbol cycles value=52e-0");
    CHECK(value_of("S0;4;52;;cycles;/a;0.86%;7391020;100.00;;") == "symbol cycles value=52e-0");
}

TEST_CASE("runs with no title are sections, and a program's output is no counter") {
    const std::string run = "52,,cycles,7,100.00,,\n9,,branches,7,100.00,,\n";
    CHECK(read(run + run, "section").size() == 2);
    CHECK(read("1.000000001," + run.substr(0, 22) + "2.000000001," + run.substr(0, 22), "section").size() == 1);
    CHECK(names_in(read(
              " Performance counter stats for 'x':\n  52      cs\n  1.000000000 seconds time elapsed\n3 files\n")) ==
          "cs elapsed unrecognised");
}

TEST_CASE("a counter's row that has the shape of an earlier one has its own values") {
    CHECK(read("#           time             counts unit events\n"
               "     1.000000001 CPU1      1,204      cycles\n"
               "     1.000000001 CPU2      7,531      cycles\n"
               "     2.000000002 CPU1      0,531      cycles\n"
               "     2.000000002 CPU2      7,531      cycler\n") ==
          lines{"symbol cycles value=1204e-0 cpu=1 time=1000000001",
                "symbol cycles value=7531e-0 cpu=2 time=1000000001", "symbol cycles value=531e-3 cpu=1 time=2000000002",
                "symbol cycler value=7531e-0 cpu=2 time=2000000002"});
}

TEST_CASE("a BPF stack has its keys, and a map without one is no data") {
    CHECK(read("Attaching 2 probes...\n@n: 5\n@n[curl]: 5\n@h:\n[1, 2)   3 |@@@|\n@[]: 3\n@[, sh]: 4\n",
               "sample end problem") == lines{"sample", "end period=3", "sample comm=sh", "end period=4"});
    CHECK(read("@[\n\t7f3a10 main+12 (/bin/app)\n    0x7f00\n]: 1\n", "frame") ==
          lines{"frame main depth=0 dso=/bin/app address=8337936 offset=12", "frame depth=1 address=32512"});
    CHECK(stacks("  b'tcp_push'\n  b'tcp_sendmsg'\n    curl [4021]\n    7\n") == "tcp_push tcp_sendmsg period=7");
    CHECK(stacks("@[\n    a+1\n@[\n    b+1\n") == "a truncated | b truncated |");
}

TEST_CASE("a function profile has the columns that its titles name") {
    CHECK(read("  Function     Hit\n  schedule     120\n") == lines{"symbol schedule samples=120"});
    const std::string titles = "  Total time   Self time       Calls  Function [Source]\n";
    CHECK(read(titles + "    1.030  m                       2  main [a.c:26]\n") ==
          lines{"symbol main samples=2 ns=90000000000 self=0"});
    CHECK(names_in(read(titles + "   -0.301 us   -0.038 us          +0  main\n")) == "unrecognised");
    CHECK(read("   Total avg   Total min  Function\n    1.000 us    1.000 us  main\n") == lines{"symbol main"});
}

TEST_CASE("a thread's name may hold anything before its id") {
    CHECK(value_of("      2 way merge-4022       91,204      cycles") ==
          "symbol cycles comm=2 way merge value=91204e-0 tid=4022");
    CHECK(value_of("            a-1 b-7       52      cycles") == "symbol cycles comm=a-1 b value=52e-0 tid=7");
    CHECK(value_of("irq/9-acpi: a b-12,52,,cycles,7,100.00,,") ==
          "symbol cycles comm=irq/9-acpi: a b value=52e-0 tid=12");
    CHECK(value_of("<not counted>  cycles 0 100.00") == "symbol cycles");
}

TEST_CASE("one event in two cgroups, or counted twice, is one run") {
    CHECK(read("52,,cycles,a,7,100.00,,\n9,,cycles,b,8,100.00,,\n", "section").size() == 1);
    CHECK(read("52,,cycles,7,100.00,,\n53,,cycles,7,100.00,,\n", "section").size() == 1);
    CHECK(read("52,,cycles,7,100.00,,\n53,,cycles,8,100.00,,\n", "section").size() == 2);
}

TEST_CASE("derived figures are no counters, and no problem") {
    const std::string title = " Performance counter stats for 'x':\n";
    const std::string footer = "   1.000000000 seconds time elapsed\n";
    CHECK(names_in(read(title + "       GHz  tma_retiring %\nS0-D0-C0  2   3.4   0.64%\nS0-D0-C1  2  nan  1.0%\n" +
                        footer)) == "elapsed");
    CHECK(names_in(read(title + "   1.001 (-0.002) #\n   1.005 (+0.002) ##\n" + footer)) == "elapsed");
    CHECK(names_in(read("52||cycles|7|100.00||\n||||1.20|insn per cycle\n")) == "cycles");
    // Words with no figures under them were no titles.
    CHECK(names_in(read(title + "      cycles\n      52      cs\n")) == "unrecognised cs");
}

TEST_CASE("a number that has left its column is a problem") {
    const std::string rows = " Performance counter stats for 'x':\n   1204311      cs\n   2204311      faults\n";
    CHECK(names_in(read(rows + "   320431      cycles\n")) == "cs faults malformed cycles");
    CHECK(names_in(read(rows + "    320431      cycles\n")) == "cs faults cycles");
    const std::string calls = "  Function     Hit\n  a            120\n  b            130\n";
    CHECK(names_in(read(calls + "  c            14\n")) == "a b malformed c");
    CHECK(names_in(read(calls + "  c             14\n")) == "a b c");
}

TEST_CASE("a remark, an elision or a second frame is no part of a BPF frame") {
    for (const std::string rest : {" <== here", "   slow", " c+3"})
        CHECK(stacks("@[\n    a+1\n    b+2" + rest + "\n]: 3\n") == "a malformed b period=3");
    const std::string header = "Tracing off-CPU time (us) of all threads for 5 secs.\n    a\n";
    CHECK(stacks(header + "    b is the culprit\n    -    sh (1)\n        3\n") == "a malformed b period=3");
    CHECK(stacks(header + "    ...\n    b\n    -    sh (1)\n        3\n") == "a unrecognised b period=3");
    CHECK(stacks(header + "    #2  0xffffffff8b0b1c40 b+0x30\n        3\n") == "a malformed b period=3");
}

TEST_CASE("a BPF frame has its object, and keeps the brackets of its name") {
    const auto frame_of = [](const std::string& line) {
        return read("Sampling at 49 Hertz of all threads by user for 5 secs.\n    " + line + "\n    1\n",
                    "frame problem");
    };
    CHECK(frame_of("[unknown] [libc.so.6]") == lines{"frame [unknown] depth=0 dso=libc.so.6"});
    CHECK(frame_of("now+0x2 [[vdso]]") == lines{"frame now depth=0 dso=[vdso] offset=2"});
    CHECK(frame_of("f(int) [clone .cold]") == lines{"frame f(int) [clone .cold] depth=0"});
    CHECK(frame_of("#0  0x0000000000000010 (/opt/app+0x10)") == lines{"frame depth=0 dso=/opt/app address=16"});
    CHECK(frame_of("facade") == lines{"frame facade depth=0"});
}

TEST_CASE("a stack that bpftrace prints outside a map happened once") {
    CHECK(stacks("\n        sum_rows+0\n        main+64\n\n\n        main+8\n") ==
          "sum_rows main period=1 main period=1");
    CHECK(stacks("    sum_rows+0\n    main+64\n]: 7\n") == "sum_rows main truncated period=7");
    CHECK(stacks("Attaching 1 probe...\n@n[g++]: 5\n@f[vfs_read+4]: 2\n").empty());
}

TEST_CASE("uftrace's names, hours and CSV") {
    const std::string titles = "  Total time   Self time       Calls  Function\n";
    const std::string times = "    1.006  h    2.000 us           1  ";
    CHECK(read(titles + times + "linux:schedule (pre-empted)\n") ==
          lines{"symbol linux:schedule (pre-empted) samples=1 ns=1800000000000 self=2000"});
    CHECK(names_in(read(titles + times + "main <== slow\n")) == "malformed main");
    CHECK(read("#Total time,Total stdv,Total max ts,Calls,Function\n9,1.50,     812.004510100,2,f<a, b> [a.c:3]\n") ==
          lines{"symbol f<a, b> samples=2 ns=9"});
}

TEST_CASE("indented names that never come to a count stop passing for bcc's frames") {
    const std::string declaration = "    LIB_CONSTEXPR\n    input_iterator\nbegin() {}\n\n";
    std::string source;
    for (int i = 0; i != 10; ++i) source += declaration;
    CHECK(read(source, "sample").size() == 3);
    CHECK(read("    do_read\n    do_syscall\n        7\n\n" + source, "sample").size() == 11);
}

TEST_CASE("a value from a later release has an empty name") {
    const uint8_t later = 200;
    for (const char* name :
         {name_of(perfcore::format{later}), name_of(perfcore::printer{later}), name_of(perfcore::status{later}),
          name_of(perfcore::problem_code{later}), name_of(perfcore::note_kind{later}), name_of(perfcore::reason{later}),
          name_of(perfcore::frame_kind{later})})
        CHECK(std::string(name).empty());
}
