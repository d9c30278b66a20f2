#include "support.hpp"

namespace {

const std::string head = "app  4021   812.004511:     250000 cycles:u: \n";
const std::string sample = "sample cycles:u comm=app tid=4021 time=812004511000 period=250000";

std::string frame_of(const std::string& text) {
    return only("frame problem", events(head + "\t              10 " + text + "\n")).at(0);
}

}  // namespace

TEST_CASE("commands with spaces, digits, colons, brackets or a leading #") {
    for (const std::string comm :
         {"dns 7 10.5: x", "# hash", "pool 1 [io]", "1234", "worker 12", "kworker/0:1", ":4021", "cc1"}) {
        CHECK(data(comm + "  4000/4021  [002]   812.004511123: cycles: \n") ==
              lines{"sample cycles comm=" + comm + " pid=4000 tid=4021 cpu=2 time=812004511123"});
    }
}

TEST_CASE("objects and symbols with parentheses, commas, + and --") {
    CHECK(frame_of("f+0x1 (/opt/My Plugins/x.so (deleted))") ==
          "frame f depth=0 dso=/opt/My Plugins/x.so (deleted) address=16 offset=1");
    CHECK(frame_of("(anonymous namespace)::m<a, b>::operator++0x1f (/a+0x11be)") ==
          "frame (anonymous namespace)::m<a, b>::operator+ depth=0 dso=/a address=16 offset=31");
    CHECK(frame_of("operator--(int (*)(char)) ([vdso])") ==
          "frame operator--(int (*)(char)) depth=0 dso=[vdso] address=16");
    CHECK(frame_of("f(int, char)") == "frame f(int, char) depth=0 address=16");
    CHECK(frame_of("f+0x1 (/opt/a)b/x.so)") == "frame f depth=0 dso=/opt/a)b/x.so address=16 offset=1");
    CHECK(frame_of("f+0x1 (inlined)") == "frame f depth=0 address=16 offset=1 inlined");
    CHECK(frame_of("f+0x1 (/opt/ap") == "problem truncated line=2 offset=46");
}

TEST_CASE("samples with no stack, and a last one with no blank line") {
    CHECK(events(head + "\n" + head + "\t              10 f (/a)") ==
          lines{"section perf-script", sample, "end", sample, "frame f depth=0 dso=/a address=16", "end"});
}

TEST_CASE("a source line belongs to the frame above it") {
    feeding how;
    how.shows_lines = true;
    CHECK(only("frame", events(head + "\t              10 f+0x1\n  a.c:1 (inlined)\n\t              10 g+0x1 (/a)\n\t  "
                                      "            20 h (/a)\n",
                               how)) == lines{"frame f depth=0 address=16 offset=1 inlined source=a.c:1 at=2",
                                              "frame g depth=1 dso=/a address=16 offset=1 at=4",
                                              "frame h depth=2 dso=/a address=32 at=5"});
}

TEST_CASE("perf's warnings in the middle of a stack lose nothing") {
    CHECK(data(head + "\t              10 f (/a)\nWarning:\nProcessed 9 events and lost 1 chunks!\n\t              20 "
                      "g (/a)\n") == lines{sample, "frame f depth=0 dso=/a address=16",
                                           "problem unrecognised line=3 offset=71",
                                           "frame g depth=1 dso=/a address=32"});
}

TEST_CASE("any choice of fields") {
    CHECK(data("             app  4021     250000            4011be f\n") ==
          lines{"sample comm=app tid=4021 period=250000", "frame f depth=0 address=4198846"});
    CHECK(data("app  4021 cpu-clock: \n") == lines{"sample cpu-clock comm=app tid=4021"});
    CHECK(data("     app  4021   2   812.004511: \n") == lines{"sample comm=app tid=4021 cpu=2 time=812004511000"});
    CHECK(data("app    -1/-1    [002] K     2024-05-01 10:20:30.123456   812.004511: \n") ==
          lines{"sample comm=app pid=-1 tid=-1 cpu=2 time=812004511000"});
    CHECK(data("my app  4021 \n\t              10 f\n\nother  4022 \n\t              20 g\n") ==
          lines{"sample comm=my app tid=4021", "frame f depth=0 address=16", "sample comm=other tid=4022",
                "frame g depth=0 address=32"});
    CHECK(data("\n\t              10 f\n\n\n\t              20 g\n") ==
          lines{"sample", "frame f depth=0 address=16", "sample", "frame g depth=0 address=32"});
}

TEST_CASE("of two addresses the last is the code") {
    const std::string fault = "app  4021   812.004511: page-faults:     7f0000001000 buffer+0x8 (/a)";
    CHECK(only("frame", events("             " + fault + "               10 f+0x1 (/b) ABI:2    AX:0x1f\n")) ==
          lines{"frame f depth=0 dso=/b address=16 offset=1 arguments=ABI:2    AX:0x1f"});
    CHECK(only("frame", events(fault + "\n\t              10 f+0x1 (/b)\n")) ==
          lines{"frame f depth=0 dso=/b address=16 offset=1"});
}

TEST_CASE("a payload may hold times and addresses") {
    CHECK(data("app  4021   812.004511: probe:x: at 9.500000: y: ffffffff81000000\n") ==
          lines{"sample probe:x comm=app tid=4021 time=812004511000 payload=at 9.500000: y: ffffffff81000000"});
}

TEST_CASE("side-band records are notes") {
    CHECK(events("app  4021   812.004511: PERF_RECORD_LOST lost 17\nPERF_RECORD_FINISHED_ROUND\n") ==
          lines{"section perf-script", "note lost-events PERF_RECORD_LOST lost 17 lost=17",
                "note side-band PERF_RECORD_FINISHED_ROUND"});
}

TEST_CASE("folded stacks") {
    CHECK(events("main 3\nmy app;f<a, b>;g 12\n") == lines{"section folded printer=unknown", "sample period=3",
                                                           "frame main depth=0", "end period=3", "sample period=12",
                                                           "frame my app depth=0", "frame f<a, b> depth=1",
                                                           "frame g depth=2", "end period=12"});
    CHECK(data("a;b 1 2\n").front() == "problem ambiguous line=1 offset=0");
    CHECK(data("a;b 1 c;d 2 e;f 3") == data("a;b 1\nc;d 2\ne;f 3\n"));
}

TEST_CASE("a folded stack may be longer than any buffer") {
    std::string stack;
    for (int i = 0; i < 20000; ++i) stack += "f" + std::to_string(i) + ";";
    const lines all = events(stack + "leaf 7\n");
    REQUIRE(all.size() == 20004);
    CHECK(all[12347] == "frame f12345 depth=12345");
    CHECK(all[20002] == "frame leaf depth=20000");
    CHECK(all.back() == "end period=7");
}

TEST_CASE("a sample that starts with a number is no frame of the one before") {
    CHECK(only("sample", events(" 7651      55667af2526e foo (/a)\n 7651  ffffffff816eb73b bar (/a)\n")) ==
          lines{"sample tid=7651", "sample tid=7651"});
    CHECK(only("sample", events("             app  7651     500000      55667af2526e foo\n"
                                "           12345 17652     500000      55667af2522f bar\n"))
              .back() == "sample comm=12345 tid=17652 period=500000");
}

TEST_CASE("an address that fills its column is a sample by itself") {
    CHECK(only("sample problem", events(" ffffffff816eb73b find_vma\n     7f841237f3aa foo\n")) ==
          lines{"sample", "sample"});
}

TEST_CASE("without ids, a command keeps its dash and number, and loses the mode after it") {
    CHECK(data("        worker-3 [001]   812.004511:     250000 cycles:u: \n") ==
          lines{"sample cycles:u comm=worker-3 cpu=1 time=812004511000 period=250000"});
    CHECK(data("             app U       297.965300: cycles: \n") == lines{"sample cycles comm=app time=297965300000"});
}

TEST_CASE("an object's path may leave a parenthesis open") {
    CHECK(data("app 1 1.000000: cycles:\n\t              10 f+0x1 (/opt/a (b/x.so)\n").back() ==
          "frame f depth=0 dso=/opt/a (b/x.so address=16 offset=1");
}

TEST_CASE("a warning with blank lines does not end the stack that it lands in") {
    const std::string start = "app 1 1.000000: cycles:\n\t               1 f (/a)\n";
    const std::string warning = "Warning:\nProcessed 100 events and lost 2 chunks!\n\nCheck IO/CPU overload!\n\n";
    const std::string rest = "\t               2 main (/a)\n\n" + start;
    CHECK(only("sample frame end", events(start + warning + rest)) == only("sample frame end", events(start + rest)));
}

TEST_CASE("a shell's line is no folded stack") {
    CHECK(data("me@box:~$ cd /tmp;perf record sleep 10\n") == lines{"problem unrecognised line=1 offset=0"});
}

TEST_CASE("without widths, a symbol that is spelt in hex could be the address") {
    CHECK(data("app 1 1.000000: 7 cycles: 3dddddd d0\n").front() == "problem ambiguous line=1 offset=0");
}

TEST_CASE("a separator is no name of a folded stack") {
    const lines frames = only("frame", events("main;run 4\nmain;wait;; 46\nmain;Lcom/Y; 2\n"));
    REQUIRE(frames.size() == 7);
    CHECK(frames[4].find(';') == std::string::npos);
    CHECK(frames[6].find("Lcom/Y;") != std::string::npos);
}

TEST_CASE("a folded weight may have a fraction, and is then no period") {
    struct weights : perfcore::handler {
        lines seen;
        void on_stack_end(const perfcore::stack_end& end) {
            const perfcore::decimal weight = end.weight().value();
            seen.push_back(std::to_string(weight.digits()) + "e-" + std::to_string(weight.decimals()) +
                           (end.period().has_value() ? " whole" : ""));
        }
    } found;
    const std::string text = "a;b 12.5\na;c 0.250\na 100.0\na;d 70\na;e 0.3333333333333333\n";
    CHECK(perfcore::parse(text.data(), text.size(), found).problems() == 0);
    CHECK(found.seen == lines{"125e-1", "25e-2", "100e-0 whole", "70e-0 whole", "333333333e-9"});
    CHECK(only("sample", events("a;b 12.5\n")) == lines{"sample"});
    CHECK(data("main;b 1.5 c;d 2.5") == data("main;b 1.5\nc;d 2.5\n"));
}

TEST_CASE("a folded name may end in a number where other lines have one count") {
    CHECK(only("frame problem", events("a;b 1\na;Pass 2 60\n")).back() == "frame Pass 2 depth=1");
    CHECK(only("problem", events("a;b 1\na;Pass 2 60\n")).empty());
    CHECK(only("problem", events("a;b 1 3\na;c 2 60\n")).size() == 2);
}
