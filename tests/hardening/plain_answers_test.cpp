// Right answers for short texts, which see at once what the fuzzers find only after a search.
#include <doctest/doctest.h>

#include "recording.hpp"

using namespace fuzz;

namespace {

const std::string row = "# Overhead  Symbol\n# ........  ......\n#\n    50.00%  [.] f\n";

}  // namespace

TEST_CASE("CR LF ends one line, wherever the chunks end") {
    const std::string call = " 0)   1.000 us    |  f();\r\n";
    CHECK(tell({call + call}, {field::line}) == "frame 1; duration 1; frame 2; duration 2");
}

TEST_CASE("a prefix of /dev/kmsg may be long") {
    CHECK(tell({"6,120431,7981120031,-; 0)   1.000 us    |  f();\n"}, {field::name}) == "frame f; duration f");
}

TEST_CASE("an interrupt that comes as a call is entered leaves that call open") {
    CHECK(tell({" 0)               |  f() {\n"
                " 0)               |  irq_enter_rcu() {\n"
                " 0)   1.000 us    |  }\n"
                " 0)   3.000 us    |  }\n"},
               {field::name}) == "frame f; frame irq_enter_rcu; duration irq_enter_rcu; duration f");
}

TEST_CASE("a folded line of a report begins with its value") {
    const auto frame = [](perfcore::frame_kind kind) { return "frame " + std::to_string(static_cast<int>(kind)); };
    CHECK(tell({row + "50.00% main;f\n"}, {field::frame_kind}) ==
          frame(perfcore::frame_kind::folded) + "; " + frame(perfcore::frame_kind::continuation));
}

TEST_CASE("the bars of a squeezed graph tell how far out a branch is") {
    const std::string graph =
        "|\n|--30.00%--a\n| |\n| |--20.00%--b\n| |\n| --10.00%--c\n|\n|--15.00%--d\n|\n--5.00%--e\n";
    CHECK(tell({row + graph}, {field::name, field::depth}) ==
          "symbol f 0; frame a 0; frame b 1; frame c 1; frame d 0; frame e 0");
}

TEST_CASE("frames at one address need not be alike") {
    std::string text;
    for (const std::string name : {"load", "load", "load", "load", "ld", "load"}) {
        text += "app 1 1.000000: cycles:\n\tffffffff81204310 regulator_" + name + "+0x" +
                std::string(6 - name.size(), '1') + " (/usr/bin/app)\n\n";
    }
    CHECK(tell({text}, {field::offset}) == "frame 17; frame 17; frame 17; frame 17; frame 4369; frame 17");
}
