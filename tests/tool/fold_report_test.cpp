// perfcore fold on the call graphs of perf report.
#include <cmath>
#include <sstream>

#include "tool_support.hpp"

using namespace tool_test;

namespace {

std::string report(std::string_view titles, std::string_view dots, std::string_view rows) {
    std::string text = "# Samples: 100  of event 'cycles'\n# Event count (approx.): 10000\n#\n";
    return text.append(titles).append("\n").append(dots).append("\n#\n").append(rows);
}

std::string overhead_report(std::string_view rows) {
    return report("# Overhead  Command  Symbol", "# ........  .......  ........", rows);
}

/// The share of each stack, in percent.
std::map<std::string, double> shares_of(const std::string& folded) {
    std::map<std::string, double> shares;
    double sum = 0;
    std::istringstream lines(folded);
    for (std::string line; std::getline(lines, line);) {
        const size_t space = line.rfind(' ');
        sum += shares[line.substr(0, space)] = std::stod(line.substr(space));
    }
    for (auto& stack : shares) stack.second *= 100 / sum;
    return shares;
}

}  // namespace

TEST_CASE("fold: a report gives the stacks that perf script gives for the same recording") {
    const std::pair<std::string, std::string> recordings[] = {
        {"children-caller-full", "default-callchains"}, {"sort-sym-first-callee", "default-callchains"},
        {"fractal-callee-rust", "rust-no-dso"},         {"folded-count", "threads-pid-ns"},
        {"threads-callee-count", "threads-pid-ns"},     {"inline-dwarf", "inline-srcline"},
    };
    // perf script calls an unresolved frame [unknown], where a report prints its address.
    const auto resolved = [](const std::map<std::string, double>& shares) {
        std::map<std::string, double> merged;
        for (const auto& [stack, share] : shares) {
            std::string key;
            std::istringstream frames(stack);
            for (std::string name; std::getline(frames, name, ';');) {
                key.append(name == "0" || name.rfind("0x", 0) == 0 ? "[unknown]" : name).append(";");
            }
            merged[key] += share;
        }
        return merged;
    };
    for (const auto& recording : recordings) {
        CAPTURE(recording.first);
        auto recovered = resolved(shares_of(output_of(capture("perf-report/" + recording.first), {"fold"})));
        const auto recorded = resolved(shares_of(output_of(capture("perf-script/" + recording.second), {"fold"})));
        CHECK(recovered.size() == recorded.size());
        for (const auto& stack : recorded)
            CHECK_MESSAGE(std::abs(recovered[stack.first] - stack.second) < 0.05, stack.first);
    }
}

TEST_CASE("fold: with Children, each sample counts once") {
    CHECK(output_of(children_report, {"fold"}) == "app;main;load 3000\napp;main;load;scan 7000\n");
}

TEST_CASE("fold: pruned weight stays with its symbol") {
    CHECK(output_of(overhead_report("    90.00%  app      [.] scan\n"
                                    "            |          \n"
                                    "             --80.00%--main\n"
                                    "                       |          \n"
                                    "                        --50.00%--load\n"
                                    "                                  scan\n"
                                    "\n"
                                    "    10.00%  app      [.] peek\n"),
                    {"fold"}) == "app;main;[...];scan 3000\napp;main;load;scan 5000\napp;peek 1000\napp;scan 1000\n");
}

TEST_CASE("fold: a remainder that rounding explains is no stack") {
    CHECK(output_of(overhead_report("   100.00%  app      [.] scan\n"
                                    "            |\n"
                                    "            ---scan\n"
                                    "               |          \n"
                                    "               |--33.33%--a\n"
                                    "               |          \n"
                                    "               |--33.33%--b\n"
                                    "               |          \n"
                                    "                --33.33%--c\n"),
                    {"fold"}) == "app;a;scan 3333\napp;b;scan 3333\napp;c;scan 3334\n");
}

TEST_CASE("fold: fractal values are multiplied, unless --mode says otherwise") {
    const std::string fractal = overhead_report(
        "    80.00%  app      [.] scan\n"
        "            |\n"
        "            ---scan\n"
        "               |          \n"
        "               |--50.00%--load\n"
        "                --50.00%--[...]\n");
    CHECK(output_of(fractal, {"fold"}) == "app;load;scan 4000\napp;scan 4000\n");
    CHECK(output_of(fractal, {"fold", "--mode", "graph"}) == "app;load;scan 5000\napp;scan 3000\n");
}

TEST_CASE("fold: an order that the text does not settle is warned of, and --order settles it") {
    const std::string by_command = report("# Overhead  Command", "# ........  .......",
                                          "   100.00%  app    \n"
                                          "            |\n"
                                          "            ---a\n"
                                          "               b\n");
    const transcript guessed = run_on(by_command, {"fold"});
    CHECK(guessed.output == "app;b;a 10000\n");
    check_has(guessed.errors, "assuming --order callee");
    CHECK(output_of(by_command, {"fold", "--order", "caller"}) == "app;a;b 10000\n");
}

TEST_CASE("fold: with Children in callee order, only rows that are all self have stacks") {
    const transcript result = run_on(report("# Children      Self  Symbol", "# ........  ........  ........",
                                            "   100.00%    30.00%  [.] load\n"
                                            "            |\n"
                                            "            ---load\n"
                                            "               main\n"
                                            "\n"
                                            "    70.00%    70.00%  [.] scan\n"
                                            "            |\n"
                                            "            ---scan\n"
                                            "               load\n"
                                            "               main\n"),
                                     {"fold"});
    CHECK(result.output == "load 3000\nmain;load;scan 7000\n");
    check_has(result.errors, "--no-children");
}

TEST_CASE("fold: the stack of a precise event may run past its row's symbol") {
    CHECK(output_of(overhead_report("    60.00%  app      [.] syscall\n"
                                    "            |\n"
                                    "            ---main\n"
                                    "               syscall\n"
                                    "               entry\n"
                                    "\n"
                                    "    40.00%  app      [.] scan\n"
                                    "            |\n"
                                    "            ---main\n"
                                    "               scan\n"),
                    {"fold"}) == "app;main;scan 4000\napp;main;syscall;entry 6000\n");
}

TEST_CASE("fold: flat blocks, whether or not they include longer stacks") {
    const auto blocks = [](const std::string& shorter) {
        return overhead_report(
            "   100.00%  app      [.] scan\n           " + shorter +
            "\n                scan\n                load\n\n"
            "           40.00%\n                scan\n                load\n                main\n\n");
    };
    CHECK(output_of(blocks("100.00%"), {"fold"}) == "app;load;scan 6000\napp;main;load;scan 4000\n");
    CHECK(output_of(blocks("60.00%"), {"fold"}) == "app;load;scan 6000\napp;main;load;scan 4000\n");
}

TEST_CASE("fold: a hierarchy counts each sample once, and keeps what a limit hid") {
    CHECK(output_of(report("#    Overhead  Command / Symbol", "# ...........  ................",
                           "    70.00%     app\n"
                           "       50.00%     [.] scan\n"
                           "    30.00%     sh\n"
                           "       30.00%     [.] fork\n"),
                    {"fold"}) == "app 2000\napp;scan 5000\nsh;fork 3000\n");
}

TEST_CASE("fold: a filter stands in for the column that it removed") {
    CHECK(output_of(capture("perf-report/filtered-columns"), {"fold"}) ==
          "Web Content;ui::parse 9002500\nWeb Content;ui::run 498600\n");
}

TEST_CASE("fold: each member of a group has its own numbers") {
    const std::string group =
        "# Samples: 30  of events 'anon group { cycles, faults }'\n"
        "# Event count (approx.): 99999\n"
        "#         Overhead                   Samples  Symbol\n"
        "# ................  ........................  ......\n"
        "    75.00%  10.00%            15           1  [.] a\n"
        "    25.00%  90.00%             5           9  [.] b\n";
    CHECK(run_on(group, {"fold"}).output == "a 15\nb 5\n");
    CHECK(output_of(group, {"fold", "--event", "faults"}) == "a 1\nb 9\n");
}

TEST_CASE("fold: with no total, the weights are hundredths of a percent") {
    const transcript result = run_on("# Overhead  Symbol\n# ........  ......\n    75.25%  [.] a\n", {"fold"});
    CHECK(result.output == "a 7525\n");
    check_has(result.errors, "hundredths of a percent");
}

TEST_CASE("fold: simpleperf's values are of the parent with its own weight") {
    CHECK(output_of("Cmdline: /system/bin/simpleperf record -g app\n"
                    "Arch: arm64\n"
                    "Event: cpu-cycles (type 0, config 0)\n"
                    "Samples: 100\n"
                    "Event count: 10000\n"
                    "\n"
                    "Children  Self    Command  Symbol\n"
                    "50.00%    50.00%  app      scan\n"
                    "       |\n"
                    "       -- scan\n"
                    "          |--20.00%-- [hit in function]\n"
                    "          |\n"
                    "           --80.00%-- load\n"
                    "               |\n"
                    "               |-- main\n",
                    {"fold"}) == "app;main;load;scan 4000\napp;scan 1000\n");
}

TEST_CASE("fold: the last rows of a large report are read in the order that the first ones showed") {
    const auto row = [](const std::string& symbol, const std::string& first, const std::string& rest) {
        return "    10.00%  app      [.] " + symbol + "\n            |\n            ---" + first + "\n" + rest + "\n";
    };
    const auto frame = [](const std::string& name) { return "               " + name + "\n"; };
    const std::string deep = row("leaf", "main", repeated(frame("f"), 55000) + frame("leaf"));
    const transcript result =
        run_on("# Overhead  Command  Symbol\n# ........  .......  ........\n#\n" + repeated(deep, 5) +
                   row("rec", "rec", frame("one") + frame("two") + frame("rec")),
               {"fold"});
    CHECK(occurrences(result.output, "app;rec;one;two;rec ") == 1);
    CHECK(occurrences(result.errors, "--order") == 0);
}
