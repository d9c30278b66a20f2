// --merge-tasks, --root, --hide, --merge-recursion and --depth, and top's groups.
#include <algorithm>
#include <map>
#include <random>
#include <sstream>

#include "tool_support.hpp"

using namespace tool_test;

namespace {

struct sampled_stack {
    std::string task;
    words frames;  ///< From the outermost.
    unsigned weight;
};

struct shape {
    bool merges_tasks;
    std::string root;
    std::string hidden;
    bool merges_recursion;
    size_t depth;

    words as_options() const {
        words options;
        if (merges_tasks) options.emplace_back("--merge-tasks");
        if (!root.empty()) options.push_back("--root=" + root);
        if (!hidden.empty()) options.push_back("--hide=" + hidden);
        if (merges_recursion) options.emplace_back("--merge-recursion");
        if (depth != 0) options.push_back("--depth=" + std::to_string(depth));
        return options;
    }

    /// One step after another, on one stack. Empty if it is dropped.
    std::string line_for(const sampled_stack& stack) const {
        words frames = stack.frames;
        if (!root.empty()) frames.erase(frames.begin(), std::find(frames.begin(), frames.end(), root));
        if (frames.empty()) return "";
        frames.erase(std::remove(frames.begin(), frames.end(), hidden), frames.end());
        if (merges_recursion) frames.erase(std::unique(frames.begin(), frames.end()), frames.end());
        if (depth != 0 && frames.size() > depth) frames.resize(depth);
        std::string line = merges_tasks ? "" : stack.task;
        for (const std::string& frame : frames) line += (line.empty() ? "" : ";") + frame;
        return line.empty() ? "[...]" : line;
    }
};

std::string script_of(const std::vector<sampled_stack>& stacks) {
    std::string text;
    for (const sampled_stack& stack : stacks) {
        text += stack.task + " 5 1.000000: " + std::to_string(stack.weight) + " cycles: \n";
        for (auto frame = stack.frames.rbegin(); frame != stack.frames.rend(); ++frame)
            text += "\t            4010 " + *frame + "+0x4 (/opt/app)\n";
        text += '\n';
    }
    return text;
}

/// Each stack is a nest of calls, in which only the innermost takes time.
std::string trace_of(const std::vector<sampled_stack>& stacks) {
    std::string text = "# tracer: function_graph\n";
    for (const sampled_stack& stack : stacks) {
        const std::string columns = " 0)  " + stack.task + (stack.task == "ping" ? "-5" : "-6") + "    | ";
        const std::string timed = columns + "  " + std::to_string(stack.weight) + ".000 us    |  ";
        const size_t last = stack.frames.size() - 1;
        for (size_t i = 0; i < last; ++i)
            text += columns + "              |  " + std::string(2 * i, ' ') + stack.frames[i] + "() {\n";
        text += timed + std::string(2 * last, ' ') + stack.frames[last] + "();\n";
        for (size_t i = last; i-- != 0;) text += timed + std::string(2 * i, ' ') + "}\n";
    }
    return text;
}

std::map<std::string, uint64_t> weights_in(const std::string& folded, uint64_t unit) {
    std::map<std::string, uint64_t> weights;
    std::istringstream lines(folded);
    std::string stack;
    for (uint64_t weight = 0; lines >> stack >> weight;) weights[stack] += weight / unit;
    return weights;
}

constexpr std::string_view nested_trace =
    " 0)               |  serve() {\n"
    " 1)   9.000 us    |  copy();\n"
    " 0)               |    wrap() {\n"
    " 0)   2.000 us    |      copy();\n"
    " 0)   5.000 us    |    }\n"
    " 0)   6.000 us    |  }\n";

}  // namespace

TEST_CASE("shapes: every weight ends on its reshaped stack, so the total is kept but for what --root drops") {
    const words names = {"alpha", "beta", "gamma", "delta"};
    for (unsigned seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        std::vector<sampled_stack> stacks = {{"ping", names, 1}};
        for (int i = 0; i < 12; ++i) {
            stacks.push_back({random() % 2 != 0 ? "ping" : "pong", {}, static_cast<unsigned>(1 + random() % 9)});
            for (size_t depth = 1 + random() % 6; depth != 0; --depth)
                stacks.back().frames.push_back(names[random() % names.size()]);
        }
        const auto name_or_none = [&] { return random() % 2 != 0 ? names[random() % names.size()] : ""; };
        const shape wanted = {random() % 2 != 0, name_or_none(), name_or_none(), random() % 2 != 0, random() % 4};
        std::map<std::string, uint64_t> expected;
        for (const sampled_stack& stack : stacks) expected[wanted.line_for(stack)] += stack.weight;
        expected.erase("");

        words arguments = wanted.as_options();
        arguments.insert(arguments.begin(), "fold");
        CHECK(weights_in(output_of(script_of(stacks), arguments), 1) == expected);
        CHECK(weights_in(output_of(trace_of(stacks), arguments), 1000) == expected);
    }
}

TEST_CASE("shapes: a trace keeps only the calls of the new shape") {
    const std::string titles = "calls,total_ns,self_ns,mean_ns,p99_ns,max_ns,name\n";
    CHECK(output_of(nested_trace, {"top", "--csv", "--root", "serve", "--hide", "wrap"}) ==
          titles + "1,6000,4000,6000,6000,6000,serve\n1,2000,2000,2000,2000,2000,copy\n");
    CHECK(output_of(nested_trace, {"top", "--csv", "--depth", "1"}) ==
          titles + "1,9000,9000,9000,9000,9000,copy\n1,6000,6000,6000,6000,6000,serve\n");
    check_has(output_of(nested_trace, {"calls", "--root", "wrap", "copy"}), "  wrap > copy\n");
}

TEST_CASE("shapes: budgets are about the new shape") {
    CHECK(run_on(nested_trace, {"check", "--max", "copy=2us"}).status == exit_status::check_failed);
    CHECK(run_on(nested_trace, {"check", "--max", "copy=2us", "--root", "serve"}).status == exit_status::success);
    check_has(run_on(children_report, {"check", "--csv", "--hide", "scan", "--max", "load=99%"}).output,
              "\nover,load=99%,,100.0000");
}

TEST_CASE("shapes: what cannot be reshaped is refused") {
    check_has(refusal_of(nested_trace, {"top", "--hide", "wrapp"}), "nothing matches --hide 'wrapp'");
    check_has(refusal_of(nested_trace, {"top", "--root", "main"}), "nothing matches --root 'main'");
    check_has(refusal_of(delta_diff, {"top", "--depth", "2"}), "it has no callers");
    check_has(refusal_of(nested_trace, {"fold", "--merge-tasks", "--tid"}), "nothing for --by, --pid or --tid");
}

TEST_CASE("top --by task, cpu and source") {
    check_has(output_of(two_event_script, {"top", "--csv", "--event", "cycles", "--by", "task"}),
              "\n75.0000,300,my app-10/11\n25.0000,100,my app-10/12\n");
    check_has(output_of(two_event_script, {"top", "--csv", "--event", "cycles", "--by", "cpu"}),
              "\n75.0000,300,0\n25.0000,100,1\n");
    check_has(output_of(nested_trace, {"top", "--csv", "--by", "cpu"}), "\n60.0000,9000,1\n40.0000,6000,0\n");
    const std::string sample = "app 5 1.000000: 10 cycles: \n\t            11be scan+0x19 (/opt/app)\n  scan.c:";
    const std::string caller = "\n\t            1337 main+0x4a (/opt/app)\n  main.c:3\n\n";
    check_has(
        output_of(repeated(sample + "12" + caller, 3) + sample + "40" + caller, {"top", "--csv", "--by", "source"}),
        "\n75.0000,30,scan.c:12\n25.0000,10,scan.c:40\n");
    check_has(
        output_of(
            "# Samples: 10  of event 'cycles'\n# Event count (approx.): 10\n# Overhead  Source:Line  Symbol\n"
            "# ........  ...........  ......\n    70.00%  scan.c:12    [.] scan\n    30.00%  scan.c:12    [.] copy\n",
            {"top", "--csv", "--by", "source"}),
        "\n100.0000,10,scan.c:12\n");
    check_has(refusal_of(nested_trace, {"top", "--by", "source"}), "no column of source lines");
}
