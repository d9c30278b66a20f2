// Damage that a trace shows. The doubtful value is absent, and the records around it stay.
#include "support.hpp"

namespace {

std::string leaves() {
    return " 0)   1.000 us    |  a();\n"
           " 0)   2.000 us    |  b();\n"
           " 0)   3.000 us    |  c();\n";
}

lines durations(const std::string& text) { return only("duration", events(text)); }

size_t problems_at(const std::string& text, int line) {
    size_t count = 0;
    for (const std::string& problem : only("problem", events(text)))
        count += problem.find(" line=" + std::to_string(line) + " ") != std::string::npos ? 1 : 0;
    return count;
}

}  // namespace

TEST_CASE("a duration that lost a byte is a problem, and is never given") {
    for (const char* line : {" 0)   4.00 us    |  d();\n", " 0) + 4.000 us   |  d();\n", " 0)   4000 us    |  d();\n",
                             " 0)   4.000 s    |  d();\n"}) {
        const std::string text = leaves() + line + leaves();
        INFO(std::string(line));
        CHECK(problems_at(text, 4) == 1);
        CHECK(only("problem", events(text)).size() == 1);
        size_t timed = 0;
        for (const std::string& call : durations(text)) timed += call.find(" ns=") != std::string::npos ? 1 : 0;
        CHECK(timed == 6);
    }
}

TEST_CASE("a duration that is shorter than its mark says is a problem, even where the columns are in place") {
    CHECK(problems_at(leaves() + " 0) + 2.381 us    |  g();\n" + leaves(), 4) == 1);
    CHECK(problems_at(leaves() + " 0) ! 12.381 us   |  g();\n" + leaves(), 4) == 1);
    CHECK(problems_at(leaves() + " 0) + 12.381 us   |  g();\n" + leaves(), 4) == 0);
}

TEST_CASE("what is left of an event of the task #job is no comment") {
    const std::string event = "  #job-7  [001] .....  13.647300: f <-g\n";
    CHECK(problems_at(event + "  #job-7  [001] ..\n" + event, 2) == 1);
    CHECK(problems_at(event + "# job-7 ran here\n" + event, 2) == 0);
}

TEST_CASE("an event that was wrapped after an equals sign is not taken for quoted-printable") {
    const std::string head = "  swapper-7946    [007] .....   346.972372: map_blocks: ";
    CHECK(problems_at(head + "dev = 3, ino =\n16800, len = 0x1\n", 1) == 0);
    CHECK(problems_at(head + "dev =3D 3, ino =\n=3D 16800\n", 1) == 1);
}

TEST_CASE("after a lost brace the indentation gives the footing back") {
    const std::string text =
        " 0)               |  a() {\n"
        " 0)               |    b() {\n"
        " 0)   1.000 us    |      c();\n"
        " 0)   1.000 us    |    d();\n"
        " 0)   9.000 us    |  }\n" +
        leaves();
    CHECK(only("problem", events(text)).size() == 1);
    CHECK(problems_at(text, 4) == 1);
    REQUIRE(durations(text).size() == 6);
    CHECK(durations(text)[2].rfind("duration a ns=9000", 0) == 0);
    CHECK(durations(text)[3] == "duration a ns=1000 self=1000 depth=0 cpu=0");
}

TEST_CASE("a timestamp that lost a digit is a problem") {
    const std::string event = "  sh-7     [000] d..2.   812.004511: irq_handler_exit: irq=11 ret=handled\n";
    const std::string text = event + event + event + replaced(event, "004511", "00451") + event;
    CHECK(problems_at(text, 4) == 1);
    for (const std::string& sample : only("sample", events(text)))
        CHECK(sample.find("time=812004510000") == std::string::npos);
}

TEST_CASE("a trace that starts anywhere in a line keeps the calls after it, in one section") {
    const std::string first = "  sh-7  [000]  812.004511: funcgraph_entry:        0.500 us   |  first();\n";
    const std::string rest = replaced(first, "first", "a") + replaced(first, "first", "b");
    for (size_t cut = 1; cut < first.size(); ++cut) {
        const lines all = events(first.substr(cut) + rest);
        INFO(first.substr(cut));
        CHECK(only("sample", all).empty());
        const lines calls = only("duration", all);
        REQUIRE(calls.size() >= 2);
        CHECK(lines(calls.end() - 2, calls.end()) == durations(rest));
    }
}

TEST_CASE("a trace that starts inside its columns gives nothing of that line, and says so") {
    const std::string uftrace = "   0.190 us [ 27912] |   free();\n   0.200 us [ 27912] |   free();\n";
    for (const auto& cut : std::vector<lines>{{"8.589 us    |  }\n", leaves()},
                                              {"-223   |   2.614 us    |  f();\n", leaves()},
                                              {"c-223   |   2.614 us    |  f();\n", leaves()},
                                              {"261 us [ 27912] |   malloc();\n", uftrace}}) {
        INFO(cut[0]);
        const lines all = pasted_events(cut[0] + cut[1]);
        CHECK(only("duration", all) == durations(cut[1]));
        REQUIRE(only("problem", all).size() == 1);
        CHECK(only("problem", all)[0].find(" line=1 ") != std::string::npos);
    }
}

TEST_CASE("a first line that only lost its blanks is read") {
    CHECK(pasted_data(leaves().substr(1)) == data(leaves()));
}

TEST_CASE("a line that no printer gives is a problem at that line") {
    for (const char* line :
         {" 0)               |  d) {\n", " 0) + 25.689 us   |  d() {\n", " 0)   4.000 us    |   d();\n",
          " 0)   4.000 us    |  } /* lo[  412.570011] usb 1-1: new device\nng */\n", "# 1939.111 us |  d(\n"}) {
        INFO(std::string(line));
        const lines problems = only("problem", pasted_events(in_turn({leaves(), line, leaves()})));
        REQUIRE(!problems.empty());
        CHECK(problems[0].find(" line=4 ") != std::string::npos);
    }
}

TEST_CASE("an interrupt's arrow in the place of a duration is no damage") {
    const std::string text = leaves() + " 0)   ==========> |  irq() {\n 0)   4.000 us    |  }\n";
    CHECK(only("problem", pasted_events(text)).empty());
    CHECK(only("duration", pasted_events(text)).size() == 4);
}

TEST_CASE("a line of uftrace that was spliced into a value is a problem") {
    const std::string leaf = "   0.190 us [    57] | load() = 0x0;\n";
    const lines all = pasted_events(in_turn({leaf, leaf, "   0.012 us [    57] | load() = 0", leaf, leaf}));
    REQUIRE(only("problem", all).size() == 1);
    CHECK(only("problem", all)[0].find(" line=3 ") != std::string::npos);
}

TEST_CASE("a task's first call that was wrapped at its bar has a depth that is in doubt") {
    const std::string first = "   1.608 us [  3419] | x();\n";
    const std::string wrapped = "            [  2676] |\nload() {\n";
    CHECK(only("problem", pasted_data(first + wrapped)).size() == 1);
    CHECK(only("problem", pasted_data(first + "            [  2676] | main() {\n" + wrapped)).empty());
}

TEST_CASE("a call whose callees an author left out has no self time") {
    const std::string call = " 0)               |  f() {\n 0)   1.000 us    |    g();\n~ 0)   9.000 us    |  }\n";
    const auto last_duration = [&call](const char* between) {
        return only("duration", pasted_data(replaced(call, "~", between))).back();
    };
    CHECK(last_duration("a message\n").find("self=8000") != std::string::npos);
    for (const char* const dots :
         {"    ...\n", "[snip]\n", " 0)               |    ...\n", " 0)               |    h\n"})
        CHECK(last_duration(dots).find("self=") == std::string::npos);
}

TEST_CASE("a caption parts two traces, unless a call is open") {
    const std::string entry = " 0)               |  f() {\n";
    const std::string exit = " 0)   9.000 us    |  }\n";
    const auto sections = [](const std::string& text) { return only("section", pasted_events(text)).size(); };
    CHECK(sections(entry + exit + "After the patch:\n" + entry + exit) == 2);
    CHECK(sections(entry + exit + "a message\n" + entry + exit) == 1);
    CHECK(sections(entry + "and much later:\n" + exit) == 1);
}

TEST_CASE("damage is seen with and without repair") {
    for (const char* line :
         {" 0) + 25.689 us   |  d() {\n", " 0)   4.000 us    |   d();\n", " 0)   4.000 us    |  /* d */\n",
          " 0)   4.000 us    |  } /* the slow one */\n",
          " 0)   4.000 us    |  d(); /* = 0x 0)   1.0 us | e(); /* = 1 */\n", " 0)   4.000210 us    |  d();\n",
          " 0) # 1234567 us |  d();\n", " 0)   ==========> | here\n", " 0)    a-1    =>    b-2 | c\n",
          "#job-12   |   4.000 us    |  d(\n"}) {
        INFO(std::string(line));
        const std::string text = in_turn({leaves(), line, leaves()});
        for (const lines& all : {events(text), pasted_events(text)}) {
            const lines problems = only("problem", all);
            REQUIRE(!problems.empty());
            CHECK(problems[0].find(" line=4 ") != std::string::npos);
        }
    }
}

TEST_CASE("without repair, the second call tells that the first lost its start") {
    CHECK(only("problem", events("8.589 us    |  }\n" + leaves())) == lines{"problem truncated line=2 offset=17"});
}

TEST_CASE("a lost line shows in the indentation of a trace that has no CPU") {
    CHECK(problems_at("              |  a() {\n  1.000 us    |      c();\n", 2) == 1);
}

TEST_CASE("an annotation that was wrapped in a graph with no columns is no sure comment") {
    const std::string title = "# tracer: function_graph\n";
    for (const char* call : {"f();\n/* = 0x0 */\n", "f() {\n/* <-g+0x1/0x9 */\n", "}\n/* f ret=-22 */\n"})
        CHECK(problems_at(title + call, 3) == 1);
    CHECK(problems_at(title + "f() {\n/* all is well */\n", 3) == 0);
}

TEST_CASE("a thread's id that lost a digit, and a call whose event lost a letter, are problems") {
    const std::string leaf = "   0.190 us [ 27912] | free();\n";
    CHECK(problems_at(in_turn({leaf, leaf, replaced(leaf, "279", "29")}), 3) == 1);
    const std::string call = "  sh-7  [000]  812.004511: funcgraph_entry:        0.500 us   |  f();\n";
    CHECK(problems_at(call + replaced(call, "funcg", "fung"), 2) == 1);
}

TEST_CASE("a remark after a frame of a stack trace is a problem, and the frame is kept") {
    CHECK(only("frame problem", events("  sh-7 [000] d..2.   812.004511: <stack trace>\n => f   <== here\n")) ==
          lines{"problem malformed line=2 offset=47", "frame f depth=0"});
}
