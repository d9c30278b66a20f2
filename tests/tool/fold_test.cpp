// perfcore fold on samples and traces.
#include <filesystem>

#include "tool_support.hpp"

using namespace tool_test;

TEST_CASE("fold: the periods of the first event, and a word about the others") {
    const transcript result = run_on(two_event_script, {"fold"});
    CHECK(result.output == "my app;main 100\nmy app;main;scan 300\n");
    CHECK(result.errors == "perfcore: in: using cycles:u; --event can choose page-faults\n");
}

TEST_CASE("fold: --event") {
    CHECK(output_of(two_event_script, {"fold", "--event", "page-faults"}) == "my app;touch 7\n");
    CHECK(output_of(two_event_script, {"fold", "--event=cycles"}) == "my app;main 100\nmy app;main;scan 300\n");
    check_has(refusal_of(two_event_script, {"fold", "--event", "cyc"}), "no event 'cyc'; it has cycles:u, page-faults");
}

TEST_CASE("fold: --pid and --tid") {
    CHECK(output_of(two_event_script, {"fold", "--event=page-faults", "--pid"}) == "my app-10;touch 7\n");
    CHECK(output_of(two_event_script, {"fold", "--event=page-faults", "--tid"}) == "my app-10/12;touch 7\n");

    const char* const only_tid = "app 12 1.000000: cycles: 11be scan+0x19 (/opt/app)\n";
    CHECK(output_of(only_tid, {"fold", "--tid"}) == "app-?/12;scan 1\n");
    check_has(run_on(only_tid, {"fold", "--pid"}).errors, "try --tid");
}

TEST_CASE("fold: a sample with no stack stays with its command") {
    CHECK(output_of("app 12 1.000000: 5 cycles: \n\napp 12 1.000001: 6 cycles: \n\n", {"fold"}) == "app 11\n");
}

TEST_CASE("fold: a semicolon in a name becomes a colon, and equal stacks merge") {
    CHECK(output_of("j 1 1.000000: 5 cycles: 10 Lx;::run+0x1 (/tmp/a.map)\n"
                    "j 1 1.000001: 6 cycles: 10 Lx:::run+0x1 (/tmp/a.map)\n",
                    {"fold"}) == "j;Lx:::run 11\n");
}

TEST_CASE("fold: names that differ only in bytes that are not UTF-8 stay apart") {
    CHECK(output_of("app;gr\xf6n 3\napp;gr\xfcn 5\napp;gr\xef\xbf\xbdn 1\n", {"fold"}) ==
          "app;gr\\xf6n 3\napp;gr\\xfcn 5\napp;gr\xef\xbf\xbdn 1\n");
}

TEST_CASE("fold: lines are merged, and sorted by their bytes") {
    CHECK(output_of("a;b 1\na2 2\na 3\na (x) 4\na;b 5\nab 6\nB 7\nz 0\n", {"fold"}) ==
          "B 7\na (x) 4\na 3\na2 2\na;b 6\nab 6\n");
}

TEST_CASE("fold: sums stop at the largest number, and say so") {
    const transcript result = run_on("a;b 18446744073709551000\na;b 18446744073709551000\n", {"fold"});
    CHECK(result.output == "a;b 18446744073709551615\n");
    check_has(result.errors, "more than 64 bits hold");
}

TEST_CASE("fold: a very deep stack is kept whole") {
    const std::string line = repeated("f;", 200000) + "leaf 3\n";
    CHECK((output_of(line, {"fold", "--format=folded"}) == line));
}

TEST_CASE("fold: calls past the room for open ones are a gap, with a warning") {
    const transcript result = run_on(repeated("0) | f() { ", 4100) + "0) 1.000 us | g();\n", {"fold"});
    check_has(result.output, ";f;[...];g 1000\n");
    check_has(result.errors, "[...] stands for 4 of them");
}

TEST_CASE("fold: self nanoseconds of a trace, with CPUs interleaved") {
    CHECK(output_of(two_cpu_trace, {"fold"}) ==
          "vfs_read 7000\nvfs_read;copy 5000\nvfs_write 500\nvfs_write;copy 1000\n");
}

TEST_CASE("fold: a task keeps its stack when it moves to another CPU") {
    const char* const trace =
        " 0)    cat-41      |               |  vfs_read() {\n"
        " 1)    cat-41      |   1.000 us    |    copy();\n"
        " 1)    cat-41      |   3.000 us    |  }\n";
    CHECK(output_of(trace, {"fold"}) == "cat;vfs_read 2000\ncat;vfs_read;copy 1000\n");
    CHECK(output_of(trace, {"fold", "--tid"}) == "cat-?/41;vfs_read 2000\ncat-?/41;vfs_read;copy 1000\n");
}

TEST_CASE("fold: a trace that begins inside a call") {
    const transcript result = run_on(
        " 0)   1.000 us    |      copy();\n"
        " 0)   9.000 us    |    } /* pipe_read */\n"
        " 0)   2.000 us    |    notify();\n",
        {"fold"});
    CHECK(result.output == "copy 1000\nnotify 2000\n");
    check_has(result.errors, "self time is unknown for 1 of the calls");
}

TEST_CASE("fold: what was open before a loss is not taken for the caller") {
    const transcript result = run_on(
        " 0)               |  vfs_read() {\n"
        " 0)   1.000 us    |    copy();\n"
        "CPU:0 [LOST 9 EVENTS]\n"
        " 0)   2.000 us    |    notify();\n",
        {"fold"});
    CHECK(result.output == "notify 2000\nvfs_read;copy 1000\n");
    check_has(result.errors, "events were lost");
}

TEST_CASE("fold: a trace of only returns gets its stacks back") {
    const std::string returns =
        " 0)   5.000 us    |      } /* schedule */\n"
        " 1)   2.000 us    |    } /* copy */\n"
        " 0)   6.000 us    |    } /* pipe_read */\n"
        " 0)   9.000 us    |  } /* vfs_read */\n"
        " 1)   4.000 us    |  } /* vfs_write */\n";
    const transcript result = run_on(returns, {"fold"});
    CHECK(result.output ==
          "vfs_read 3000\nvfs_read;pipe_read 1000\nvfs_read;pipe_read;schedule 5000\nvfs_write 2000\nvfs_write;copy "
          "2000\n");
    check_has(result.errors, "tracing_thresh");

    SUBCASE("also when it is too long to hold") {
        CHECK(run_on(repeated(returns, 30000), {"fold"}).output ==
              "vfs_read 90000000\nvfs_read;pipe_read 30000000\nvfs_read;pipe_read;schedule 150000000\n"
              "vfs_write 60000000\nvfs_write;copy 60000000\n");
    }
}

TEST_CASE("fold: a trace without durations counts calls") {
    const transcript result = run_on("# tracer: function_graph\n 0) a() {\n 0)   b();\n 0)   b();\n 0) }\n", {"fold"});
    CHECK(result.output == "a 1\na;b 2\n");
    check_has(result.errors, "each call counts as 1");
}

TEST_CASE("fold: the stack traces in a trace are there for --event") {
    const std::string trace = std::string(two_cpu_trace) +
                              "            bash-4021    [001] d..1.   812.004511: <stack trace>\n"
                              " => copy\n"
                              " => vfs_read\n";
    CHECK(output_of(trace, {"fold"}) == output_of(two_cpu_trace, {"fold"}));
    CHECK(output_of(trace, {"fold", "--event", "kernel_stack"}) == "bash;vfs_read;copy 1\n");
}

TEST_CASE("fold: of several formats in one log, the first is used") {
    const std::string log = std::string(children_report) + "\n" + std::string(two_cpu_trace);
    const transcript result = run_on(log, {"fold"});
    CHECK(result.output == "app;main;load 3000\napp;main;load;scan 7000\n");
    check_has(result.errors, "--event can choose function-graph");
    CHECK(output_of(log, {"fold", "--event", "function-graph"}) == output_of(two_cpu_trace, {"fold"}));
}

TEST_CASE("fold: a perf diff has no stacks") {
    check_has(refusal_of(delta_diff, {"fold"}), "a perf diff has no stacks");
}

TEST_CASE("fold: its own output reads back the same, with no problem") {
    size_t folded = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(PERFCORE_CAPTURES_DIR)) {
        const std::filesystem::path& path = entry.path();
        if (path.extension() != ".txt") continue;
        const std::string name = path.parent_path().filename().string() + '/' + path.stem().string();
        CAPTURE(name);
        const transcript first = run_on(capture(name), {"fold"});
        if (first.status != exit_status::success) continue;  // A diff has no stacks.
        CHECK(output_of(first.output, {"fold", "--strict"}) == first.output);
        ++folded;
    }
    CHECK(folded > 50);
}

TEST_CASE("fold: no stack is written as a comment") {
    CHECK(output_of("          # hash    12     1.000000: 5 cycles: \n", {"fold"}) == "[# hash] 5\n");
    CHECK(output_of("           # a b    12     1.000000: 5 cycles:            4011be f (/a)\n", {"fold"}) ==
          "[# a b];f 5\n");
}
