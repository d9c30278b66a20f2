// What check says where the text does not prove a budget, and where it holds several runs or events.
#include "tool_support.hpp"

using namespace tool_test;

namespace {

std::string first_result(const transcript& run) {
    const size_t start = run.output.find('\n') + 1;
    return start == 0 ? run.errors : run.output.substr(start, run.output.find(',', start) - start);
}
std::string result_on(std::string_view input, const std::string& budget) {
    return first_result(run_on(input, {"check", "--csv", "--max", budget}));
}
std::string absence_in(std::string_view input, const std::string& name) {
    return first_result(run_on(input, {"check", "--csv", "--absent", name}));
}
std::string result_against(std::string_view before, std::string_view after, const std::string& budget) {
    return first_result(run_on_both(before, after, {"check", "--csv", "--max", budget, "--baseline"}));
}

constexpr const char* quick_call = " 0)   1.000 us    |  poll();\n";

/// `count` samples of `leaf`, a millisecond apart.
std::string samples(int task, int second, int count, const std::string& leaf, const char* event = "cycles") {
    std::string text;
    for (int i = 0; i < count; ++i) {
        text += "app " + std::to_string(task) + ' ' + std::to_string(second) + '.' + std::to_string(100000 + 1000 * i) +
                ": 100 " + event + ": \n\t            11be " + leaf +
                " (/opt/app)\n\t            1337 main+0x4a (/opt/app)\n\n";
    }
    return text;
}

std::string stat_of(const std::string& rows) { return " Performance counter stats for './app':\n\n" + rows + '\n'; }

}  // namespace

TEST_CASE("check: a call that has not returned has no upper bound") {
    const std::string trace =
        repeated(quick_call, 200) + " 0)               |  poll() {\n 0)   2.000 us    |    wait();\n";
    for (const std::string budget : {"poll=1s", "poll=total:1s", "poll=mean:1s", "p*=1s", "poll=calls:200"})
        CHECK_MESSAGE(result_on(trace, budget) == "unsure", budget);
    for (const std::string budget : {"wait=2us", "poll=calls:201", "poll=p99:1us"})
        CHECK_MESSAGE(result_on(trace, budget) == "ok", budget);
    CHECK(result_on(trace, "poll=1.9us") == "over");
    check_has(run_on(trace, {"check", "--max", "poll=1s"}).output, "poll=1s: in: a call does not return; ");
}

TEST_CASE("check: a call that is open at the end has lasted until the last timestamp") {
    const std::string trace =
        "  100.000000 |   0)               |  flush() {\n"
        "  130.000000 |   1)   1.000 us    |  tick();\n";
    CHECK(result_on(trace, "flush=29s") == "over");
    CHECK(result_on(trace, "flush=31s") == "unsure");
}

TEST_CASE("check: a damaged or lost line makes a budget unsure, and prose does not") {
    const std::string calls = repeated(quick_call, 3);
    for (const std::string harm :
         {" 0) # 90[   12.000000] eth0: link up\n00.000 us |  poll();\n", "CPU:0 [LOST 12 EVENTS]\n",
          "link up\n 0) # 9000.0x0 us |  poll();\n", " 0) # 9000.000 us |  po\n"}) {
        const std::string trace = (calls + harm).append(calls);
        CHECK_MESSAGE(result_on(trace, "poll=50us") == "unsure", harm);
        CHECK_MESSAGE(absence_in(trace, "sleep") == "unsure", harm);
    }
    const std::string prose = "Dear all,\n\n1) poll() takes 5 us; is that much?\n\n";
    CHECK(result_on(prose + calls + prose + calls + prose, "poll=50us") == "ok");
    CHECK(result_on(calls + "[   12.000000] eth0: link up\n" + calls, "poll=50us") == "ok");
}

TEST_CASE("check: a return with no name may be any function's") {
    const std::string trace = " 0)   1.000 us    |    copy();\n 0) ! 900.000 us  |  }\n" + std::string(quick_call);
    CHECK(result_on(trace, "poll=50us") == "unsure");
    CHECK(result_on(trace, "poll=900us") == "ok");
}

TEST_CASE("check: a trace of only the slow calls proves only the slowest") {
    const std::string trace = repeated(" 0) ! 900.000 us  |  } /* poll */\n", 3);
    CHECK(result_on(trace, "poll=1ms") == "ok");
    CHECK(result_on(trace, "poll=calls:5") == "unsure");
    CHECK(absence_in(trace, "copy") == "unsure");
}

TEST_CASE("check: lost samples widen a share by their number") {
    const std::string lost = "app 5 1.150000: PERF_RECORD_LOST lost 10\n";
    const std::string script = samples(5, 1, 10, "scan+0x1") + lost + samples(5, 2, 90, "copy+0x1");
    CHECK(result_on(script, "scan=15%") == "unsure");
    CHECK(result_on(script, "scan=20%") == "ok");
}

TEST_CASE("check: a limit holds for every run, and runs are never added up") {
    const std::string trace = "# tracer: function_graph\n" + repeated(quick_call, 3);
    CHECK(result_on(trace + trace, "poll=calls:3") == "ok");
    CHECK(result_on(trace + trace + quick_call, "poll=calls:3") == "over");
    CHECK(result_against(trace + trace, trace + repeated(quick_call, 3), "poll=calls:1.1x") == "over");
    // The files of two CPUs are one run.
    CHECK(result_on(trace + "# tracer: function_graph\n 1)   1.000 us    |  poll();\n", "poll=calls:3") == "over");

    const std::string first = samples(5, 9, 30, "copy+0x1");
    CHECK(result_on(first + samples(6, 1, 10, "scan+0x1"), "scan=50%") == "over");
}

TEST_CASE("check: baselines that were joined with no header between them do not hide growth") {
    const std::string slower = samples(9, 1, 400, "scan+0x1");
    const std::string run = samples(5, 1, 200, "scan+0x1");
    for (const int second_task : {5, 6}) {
        const std::string joined = run + samples(second_task, 60, 200, "scan+0x1");
        CHECK(result_against(joined, slower, "scan=1.1x") == "unsure");
        CHECK(result_against(joined, run, "scan=1.1x") == "ok");
        CHECK(result_against(joined, joined, "scan=1.1x") == "ok");
    }
    CHECK(result_against(repeated("a;b 50\na;c 50\n", 2), "a;b 100\na;c 50\n", "b=1.1x") == "unsure");
}

TEST_CASE("check: a factor needs costs of one kind") {
    const std::string run = samples(5, 1, 10, "scan+0x1");
    CHECK(result_against(samples(5, 1, 10, "scan+0x1", "instructions"), run, "scan=1.1x") == "unsure");
    CHECK(result_against(samples(5, 1, 10, "scan+0x1", "cycles:ppp"), run, "scan=1.1x") == "ok");
    CHECK(result_against("main;scan 1\n", run, "scan=1.1x") == "unsure");
    // The baseline is read for the event of the new run, even if another comes first.
    CHECK(result_against(samples(5, 1, 90, "scan+0x1", "faults") + samples(5, 2, 5, "scan+0x1"), run, "scan=1.1x") ==
          "over");
}

TEST_CASE("check: a function that is gone may only have lost its name") {
    const std::string named = samples(5, 1, 98, "scan+0x1");
    const std::string stripped = samples(5, 1, 100, "[unknown]");
    CHECK(result_against(named, stripped, "scan=1x") == "unsure");
    CHECK(result_against(named, stripped, "s*=total:1x") == "unsure");
    CHECK(absence_in(stripped, "scan") == "unsure");
    const std::string with_stub = named + samples(5, 2, 2, "[unknown]");
    CHECK(absence_in(with_stub, "copy") == "ok");
    CHECK(result_against(named + samples(5, 2, 1, "copy+0x1"), with_stub, "copy=1.1x") == "unsure");
}

TEST_CASE("check --absent looks at every event, and at the copies that compilers make") {
    CHECK(absence_in(two_event_script, "touch") == "present");
    for (const std::string name :
         {"dump.isra.0", "dump@plt", "dump(int) const", "dump<char>(char)", "dump_[k]", "dump [ext4]"})
        CHECK_MESSAGE(absence_in("main;" + name + " 5\nmain 1\n", "dump") == "present", name);
    for (const std::string name : {"dump_all", "dump<int>::size()", "dump.Print"})
        CHECK_MESSAGE(absence_in("main;" + name + " 5\nmain 1\n", "dump") == "ok", name);
    for (const std::string name : {"", "dump=5%"})
        check_has(refusal_of("a;b 1\n", {"check", "--absent", name}), "takes a name");
}

TEST_CASE("check: a counter is the sum over the kinds of core, and must be counted in every run") {
    const std::string hybrid = stat_of("  6,000  cpu_core/instructions/u\n  2,000  cpu_atom/instructions:u/\n");
    CHECK(result_on(hybrid, "instructions=8000") == "ok");
    CHECK(result_on(hybrid, "instructions=7999") == "over");
    CHECK(result_on(hybrid, "cpu_atom/*=2000") == "ok");
    CHECK(result_against(stat_of("  8,000  instructions:u\n"), hybrid, "instructions=1x") == "ok");

    const std::string both = stat_of("  500  cycles\n  9  branches\n");
    const std::string one = stat_of("  <not counted>  cycles\n  9  branches\n");
    CHECK(result_on(both + one, "cycles=600") == "unsure");
    CHECK(result_against(both, one, "*=1.1x") == "unsure");
}

TEST_CASE("check: a pattern is also held to the rows that a diff leaves out") {
    const std::string_view excerpt = delta_diff.substr(0, delta_diff.find("    51.50%"));
    CHECK(result_on(excerpt, "*=30%") == "unsure");
    CHECK(result_on(excerpt, "shrank=30%") == "ok");
}

TEST_CASE("check: a share holds for each of the recordings that may have been joined") {
    const std::string joined = samples(5, 1, 200, "copy+0x1") + samples(6, 60, 200, "scan+0x1");
    CHECK(result_on(joined, "scan=60%") == "unsure");
    CHECK(result_on(joined, "scan=40%") == "over");
}

TEST_CASE("check: a run that was cut off, renamed or filtered away does not pass for a faster one") {
    const std::string run = samples(5, 1, 50, "scan+0x1");
    CHECK(result_against(run, run.substr(0, run.find("main", run.size() / 2) + 2), "scan=1.1x") == "unsure");
    CHECK(result_against(run, samples(5, 1, 99, "scan.isra.0+0x1"), "scan=1.1x") == "unsure");
    CHECK(first_result(run_on_both(run, samples(6, 1, 99, "scan+0x1"),
                                   {"check", "--csv", "--task", "5", "--max", "scan=1.1x", "--baseline"})) == "unsure");
    check_has(run_on_both(run, samples(5, 1, 3, "scan+0x1"), {"check", "--max", "scan=1.1x", "--baseline"}).output,
              "Did it run to its end?");
    CHECK(result_on("a;b 10\na;c 100\nb 9x00\na;d 1\n", "b=10%") == "unsure");
}

TEST_CASE("check: a gap in one baseline is no noise") {
    const std::string run = samples(5, 1, 300, "scan+0x1") + samples(5, 2, 100, "copy+0x1");
    const std::string stripped = samples(5, 1, 400, "[unknown]");
    const std::string slower = samples(5, 1, 600, "scan+0x1");
    const perfcore_tool::memory_files files = {{"old/1", run}, {"old/2", run},      {"old/3", run},
                                               {"old/4", run}, {"old/5", stripped}, {"new", slower}};
    CHECK(first_result(perfcore_tool::run_in_memory(
              {"check", "--csv", "--baseline", "old", "--max", "scan=1.1x", "new"}, files)) == "over");
}

TEST_CASE("check: the tables of two kinds of core are one run") {
    const auto table = [](const std::string& core, const std::string& count, const std::string& rows) {
        return "# Samples: 1K of event '" + core + "/cycles/'\n# Event count (approx.): " + count +
               "\n# Overhead  Symbol\n# ........  ......\n" + rows + '\n';
    };
    const std::string run = table("cpu_atom", "1000", "    99.00%  [.] wait\n     1.00%  [.] scan\n") +
                            table("cpu_core", "9000", "    91.00%  [.] scan\n     9.00%  [.] wait\n");
    CHECK(result_on(run + run, "scan=81%") == "over");
    CHECK(result_on(run + run, "scan=82%") == "ok");
    CHECK(result_against(run + run, run, "scan=1x") == "ok");
}
