// perfcore top, tree, diff and check.
#include "model/budget.hpp"
#include "model/name_filter.hpp"
#include "tool_support.hpp"

using namespace tool_test;

TEST_CASE("top: a report's own Self and Children") {
    CHECK(output_of(children_report, {"top"}) ==
          "in: perf-report, 100 samples, 10,000 cycles\n"
          "\n"
          "  Self    Total  Name\n"
          "70.00%   70.00%  scan\n"
          "30.00%  100.00%  load\n"
          " 0.00%  100.00%  main\n");
}

TEST_CASE("top: recursion counts once, and --sort and --limit choose the rows") {
    const char* const stacks = "main;fib;fib 6\nmain;fib 1\nmain;io 3\n";
    CHECK(output_of(stacks, {"top", "--csv"}) ==
          "self_percent,total_percent,self,total,name\n"
          "70.0000,70.0000,7,7,fib\n30.0000,30.0000,3,3,io\n0.0000,100.0000,0,10,main\n");
    CHECK(output_of(stacks, {"top", "--sort", "total", "--limit", "1", "--json"}) ==
          "[\n"
          R"({"self_percent":0.0000,"total_percent":100.0000,"self":0,"total":10,"name":"main"})"
          "\n]\n");
    check_has(output_of(stacks, {"top", "--limit=1"}), "... and 2 more");
    check_has(refusal_of(stacks, {"top", "--sort", "p99"}), "only a trace");
}

TEST_CASE("top: a command is no function") {
    CHECK(occurrences(run_on(two_event_script, {"top", "--csv"}).output, "my app") == 0);
}

TEST_CASE("top: the calls of a trace") {
    CHECK(output_of(two_cpu_trace, {"top"}) ==
          "in: function-graph, 13.500 us\n"
          "\n"
          "Calls      Total      Self       Mean        p99        Max  Name\n"
          "    1  12.000 us  7.000 us  12.000 us  12.000 us  12.000 us  vfs_read\n"
          "    3   6.000 us  6.000 us   2.000 us   3.000 us   3.000 us  copy\n"
          "    1   1.500 us    500 ns   1.500 us   1.500 us   1.500 us  vfs_write\n");
}

TEST_CASE("top: p99 is the nearest rank") {
    std::string trace;
    for (int microseconds = 300; microseconds > 100; --microseconds) {
        trace += " 0) ! " + std::to_string(microseconds) + ".000 us  |  f();\n";
    }
    check_has(output_of(trace, {"top", "--csv"}), "\n200,40100000,40100000,200500,298000,300000,f\n");
}

TEST_CASE("top: a perf diff's largest changes") {
    CHECK(output_of(delta_diff, {"top"}) ==
          "in: perf-diff of cycles\n"
          "\n"
          "Before   After   Change  Object  Name\n"
          " 0.00%  21.00%  +21.00%  app     added\n"
          "40.00%  27.50%  -12.50%  app     shrank\n"
          " 8.50%   0.00%   -8.50%  app     gone\n"
          "51.50%  51.50%    0.00%  app     steady\n");
}

TEST_CASE("top: a blank Delta in an old perf diff means unchanged") {
    const std::string either =
        "# Event 'cycles'\n"
        "# Baseline    Delta  Shared Object  Symbol\n"
        "# ........  .......  .............  ..........\n"
        "     8.50%           app            [.] memset\n";
    const transcript unsettled = run_on(either, {"top", "--csv"});
    check_has(unsettled.output, "\n8.5000,,,,,app,memset\n");
    check_has(unsettled.errors, "the text fits both");
    check_has(output_of(either + "                     app            [.] tiny\n", {"top", "--csv"}),
              "\n8.5000,8.5000,0.0000,,,app,memset\n");
}

TEST_CASE("top: ratios are ranked by the cost that they move") {
    check_has(output_of(capture("perf-diff/ratio-threads"), {"top", "--json", "--limit=1"}), R"("ratio":)");
    check_has(output_of(capture("perf-diff/wdiff-baseline-only"), {"top", "--csv", "--limit=1"}),
              "\n22.1100,,,14500000,");
}

TEST_CASE("tree: costliest first, down to the threshold") {
    const char* const stacks = "main;a 10\nmain;b;c 80\nmain;b 9\nidle 1\n";
    CHECK(output_of(stacks, {"tree", "--threshold", "10%"}) ==
          "in: folded, 100 samples\n"
          "\n"
          " Total    Self  Name\n"
          "99.00%   0.00%  main\n"
          "89.00%   9.00%    b\n"
          "80.00%  80.00%      c\n"
          "10.00%  10.00%    a\n");
    check_has(output_of(stacks, {"tree", "--csv"}), "\n80.0000,80.0000,80,80,2,c\n10.0000,10.0000,10,10,1,a\n1.0000,");
    check_has(refusal_of(stacks, {"tree", "--threshold", "100"}), "no branch reaches the threshold");
    check_has(refusal_of(delta_diff, {"tree"}), "a perf diff has no stacks");
}

TEST_CASE("tree: a trace has times and calls") {
    check_has(output_of(two_cpu_trace, {"tree"}),
              " Share      Total      Self  Calls  Name\n"
              "88.89%  12.000 us  7.000 us      1  vfs_read\n"
              "37.04%   5.000 us  5.000 us      2    copy\n");
}

TEST_CASE("diff: profiles are compared by share") {
    const transcript result =
        run_on_both("m;same 2\nm;shrank 6\nm;gone 2\n", "m;same 20\nm;shrank 30\nm;added 50\n", {"diff"});
    CHECK(result.status == exit_status::success);
    CHECK(result.output ==
          "Self share from old: folded, 10 samples to new: folded, 100 samples\n"
          "\n"
          "Before   After   Change  With callees  Name\n"
          " 0.00%  50.00%  +50.00%       +50.00%  added\n"
          "60.00%  30.00%  -30.00%       -30.00%  shrank\n"
          "20.00%   0.00%  -20.00%       -20.00%  gone\n");
}

TEST_CASE("diff: traces are compared by time") {
    CHECK(run_on_both(two_cpu_trace, " 0)   9.000 us    |  copy();\n", {"diff", "--csv"}).output ==
          "before_ns,after_ns,change_ns,total_change_ns,before_calls,after_calls,name\n"
          "7000,0,-7000,-12000,1,0,vfs_read\n6000,9000,3000,3000,3,1,copy\n500,0,-500,-1500,1,0,vfs_write\n");
}

TEST_CASE("diff: nothing changed, unlike events, and a perf diff") {
    check_has(run_on_both(children_report, children_report, {"diff"}).output, "No function's cost changed.");
    check_has(run_on_both(children_report, two_cpu_trace, {"diff"}).errors, "comparing different events");
    CHECK(run_on_both(delta_diff, delta_diff, {"diff"}).status == exit_status::unusable);
}

TEST_CASE("check: a limit may be reached but not passed") {
    const auto status_of = [](std::string_view input, const char* budget) {
        return run_on(input, {"check", "--max", budget}).status;
    };
    for (const char* budget : {"vfs_read=12us", "vfs_read=12000ns", "vfs_read=0.012ms", "*=1s", "copy=44.45%"}) {
        CHECK(status_of(two_cpu_trace, budget) == exit_status::success);
    }
    for (const char* budget : {"vfs_read=11.999us", "vfs_*=2us", "copy=44.44%"}) {
        CHECK(status_of(two_cpu_trace, budget) == exit_status::check_failed);
    }
    CHECK(status_of(children_report, "load=30%") == exit_status::success);
    CHECK(status_of(children_report, "load=29.99%") == exit_status::check_failed);
    CHECK(status_of(children_report, "main=0%") == exit_status::success);
    CHECK(status_of(delta_diff, "shrank=27.5%") == exit_status::success);
    CHECK(status_of(delta_diff, "shrank=27.49%") == exit_status::check_failed);
    CHECK(status_of(delta_diff, "*=+21%") == exit_status::success);
    CHECK(status_of(delta_diff, "*=+20%") == exit_status::check_failed);
}

TEST_CASE("check: names each offender with its line, and what never appears") {
    const transcript result =
        run_on(two_cpu_trace, {"check", "--max", "vfs_*=1us", "--max", "copy=3us", "--max=fsync=1s"});
    CHECK(result.status == exit_status::check_failed);
    CHECK(result.output ==
          "in: function-graph, 13.500 us\n\n"
          "Result   Budget       Slowest  Line  Name\n"
          "over     vfs_*=1us  12.000 us     7  vfs_read\n"
          "over     vfs_*=1us   1.500 us     6  vfs_write\n"
          "ok       copy=3us    3.000 us     5  copy\n"
          "missing  fsync=1s                    fsync\n"
          "2 of 3 failed\n");
}

TEST_CASE("check: a call that never returns does not pass") {
    CHECK(
        run_on(std::string(two_cpu_trace) + " 0)               |  hang() {\n", {"check", "--max", "hang=1s"}).status ==
        exit_status::check_failed);
}

TEST_CASE("a call that never returns is over a glob's limit, and is no gain in a diff") {
    const std::string hung =
        " 0)   1.000 us    |  vfs_write();\n"
        " 0)               |  vfs_read() {\n"
        " 0) ! 900.000 us  |    copy();\n";
    const transcript checked = run_on(hung, {"check", "--csv", "--max", "vfs_*=5us"});
    CHECK(checked.status == exit_status::check_failed);
    check_has(checked.output, "over,vfs_*=5us,900000,,2,vfs_read");
    check_has(run_on(hung, {"check", "--csv", "--max", "vfs_*=1ms"}).output, "unsure,vfs_*=1ms,900000,,2,vfs_read");
    CHECK(occurrences(run_on(hung, {"top"}).output, "vfs_read") == 0);
    check_has(run_on_both(hung + " 0) ! 901.000 us  |  }\n", hung, {"diff", "--csv"}).output,
              "\n1000,,,,1,0,vfs_read\n");
}

TEST_CASE("check: a budget that the capture cannot answer is wrong usage") {
    check_has(refusal_of(children_report, {"check", "--max", "load=5us"}), "needs a trace with durations");
    check_has(refusal_of(children_report, {"check", "--max", "load=+5%"}), "only a perf diff");
    for (const char* budget : {"load", "=5%", "load=5", "load=-5%", "load=5 us", "load=1e3ns", "load=+5us", "load=%"}) {
        check_has(refusal_of(children_report, {"check", "--max", budget}), "--max takes NAME=LIMIT");
    }
}

TEST_CASE("check: globs") {
    using perfcore_tool::matches_glob;
    CHECK(matches_glob("ext4_*_page?", "ext4_da_write_pages"));
    CHECK(matches_glob("*a*b", "aabab"));
    CHECK(matches_glob("gr??e",
                       "gr\xc3\xb6\xc3\x9f"
                       "e"));
    CHECK(matches_glob("operator[]", "operator[]"));
    CHECK(matches_glob("operator\\*", "operator*"));
    CHECK_FALSE(matches_glob("operator\\*", "operator+"));
    CHECK_FALSE(matches_glob("read", "vfs_read"));
    CHECK_FALSE(matches_glob("read?", "read"));
    CHECK(perfcore_tool::parse_budget("operator===5%").pattern == "operator==");
}

TEST_CASE("check: a call that has not returned has lasted as long as its callees") {
    const std::string trace =
        " 0)   1.000 us    |  read();\n 0)               |  read() {\n"
        " 0)               |    wait() {\n 0) # 5000.000 us |      sleep();\n";
    check_has(run_on(trace, {"check", "--max", "read=5ms"}).output, "\nunsure ");
    check_has(run_on(trace, {"check", "--max", "read=4.999ms"}).output, "\nover ");
}

TEST_CASE("a report with Children alone leaves self cost absent, not zero") {
    const std::string report = "# Children  Symbol\n# ........  ......\n    90.00%  [.] a\n";
    check_has(refusal_of(report, {"check", "--max", "a=5%"}), "no Self or Overhead column");
    check_has(run_on(report, {"top", "--csv"}).output, "\n,90.0000,,");
}
