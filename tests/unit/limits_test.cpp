// Past each limit there is a problem, and the records around it are read.
#include "support.hpp"

namespace {

const std::string long_name(200, 'x');

lines kinds(lines all) {
    for (std::string& line : all) line = replaced(line, "xxxx", "").substr(0, line.find(" line="));
    return all;
}

std::string entry(int task, const std::string& name) {
    return " 0)   a-" + std::to_string(task) + "  |               |  " + name + "() {\n";
}
std::string leave(int task) { return " 0)   a-" + std::to_string(task) + "  |   1.000 us    |  }\n"; }

}  // namespace

TEST_CASE("a frame on a line that is too long keeps its place, and says that its name is cut") {
    CHECK(kinds(only("frame problem", tight_events("app  4021 cycles: \n\t              10 " + long_name +
                                                   " (/a)\n\t              20 g (/a)\n"))) ==
          lines{"problem over-limit", "frame xx depth=0 address=16 cut", "frame g depth=1 dso=/a address=32"});
    CHECK(kinds(only("duration problem",
                     tight_events(" 0)   1.000 us    |  " + long_name + "();\n 0)   2.000 us    |  g();\n"))) ==
          lines{"problem over-limit", "duration xxx ns=1000 self=1000 depth=0 cpu=0 cut",
                "duration g ns=2000 self=2000 depth=0 cpu=0"});
    CHECK(kinds(only("frame problem end", tight_events("a;b;" + long_name + ";c 5\n"))) ==
          lines{"frame a depth=0", "frame b depth=1", "problem over-limit", "frame  depth=2 cut", "frame c depth=3",
                "end period=5"});
}

TEST_CASE("a number never wraps") {
    CHECK(data("a;b 18446744073709551615\n").front() == "sample period=18446744073709551615");
    CHECK(only("sample problem", events("a;b 18446744073709551616\n")) ==
          lines{"problem over-limit line=1 offset=0", "sample"});
    CHECK(only("duration problem", events(" 0) $ 18446744073709552 us |  f();\n")) ==
          lines{"problem over-limit line=1 offset=0", "duration f depth=0 cpu=0"});
    CHECK(only("section problem", events("# Samples: 18446744074G of event 'a'\n")) ==
          lines{"problem over-limit line=1 offset=0", "section perf-report a rounded"});
}

TEST_CASE("branches past graph_levels are skipped, and their uncles are read") {
    CHECK(kinds(only("frame problem", tight_events("    60.00%  a.so  [.] f\n"
                                                   "            |\n"
                                                   "            |--5.00%--a\n"
                                                   "            |           --4.00%--b\n"
                                                   "            |                      --3.00%--c\n"
                                                   "            |                                d\n"
                                                   "             --2.00%--e\n"))) ==
          lines{"frame a depth=0 percent=500", "frame b depth=1 percent=400", "problem over-limit",
                "frame e depth=0 percent=200"});
}

TEST_CASE("columns past the limit are left out") {
    CHECK(kinds(only(
              "symbol",
              tight_events(
                  "# Self  CPU  Pid  Tid  Socket\n# ....  ...  ...  ...  ......\n 1.00%    1    2    3       4\n"))) ==
          lines{"symbol Self=1.00% CPU=1 Pid=2 Tid=3"});
    CHECK(tight_events("# Self  CPU  Pid  Tid  Socket\n").front() == "problem over-limit line=1 offset=0");
}

TEST_CASE("calls on a CPU past the limit have no name but their own") {
    CHECK(kinds(only("duration problem", tight_events(" 2)               |  f() {\n 2)   1.000 us    |  }\n"))) ==
          lines{"problem over-limit", "duration ns=1000 depth=0 cpu=2"});
}

TEST_CASE("past the limit on tasks, the one that waited longest is forgotten") {
    CHECK(kinds(only("duration problem",
                     tight_events(entry(1, "a") + entry(2, "b") + entry(3, "c") + leave(2) + leave(1) + leave(3)))) ==
          lines{"problem over-limit", "duration b ns=1000 self=1000 depth=0 cpu=0 pid=2",
                "duration ns=1000 depth=0 cpu=0 pid=1", "duration c ns=1000 self=1000 depth=0 cpu=0 pid=3"});
}

TEST_CASE("when call_bytes is full, a waiting task gives way to the running one") {
    const std::string name(24, 'x');
    CHECK(kinds(only("duration problem",
                     tight_events(entry(1, name + "a") + entry(2, name + "b") + leave(2) + leave(1)))) ==
          lines{"problem over-limit", "duration b ns=1000 self=1000 depth=0 cpu=0 pid=2",
                "duration ns=1000 depth=0 cpu=0 pid=1"});
}

TEST_CASE("the holes that interleaved returns leave are used again") {
    std::string text = entry(1, "a");
    for (int i = 0; i < 50; ++i) text += entry(2, "b") + leave(1) + entry(1, "a") + leave(2);
    const lines all = only("duration problem", tight_events(text));
    REQUIRE(all.size() == 100);
    for (size_t i = 0; i < all.size(); ++i) CHECK(all[i].substr(0, 10) == (i % 2 == 0 ? "duration a" : "duration b"));
}

TEST_CASE("a collapsed line of any length streams through a small buffer") {
    std::string text;
    for (int i = 0; i < 500; ++i) text += "0) | f() { 0) 0.100 us | g(); 0) 1.000 us | } ";
    const lines all = only("duration problem", tight_events(text + "oops 0) 0.200 us | h();"));
    REQUIRE(all.size() == 1002);
    CHECK(all[999] == "duration f ns=1000 self=900 depth=0 cpu=0");
    CHECK(all[1000] == "problem unrecognised line=1 offset=" + std::to_string(text.size()));
}

TEST_CASE("a long line that starts with nothing but blanks is no record") {
    CHECK(tight_events(std::string(200, ' ') + "x\n") == lines{"problem over-limit line=1 offset=0"});
}
