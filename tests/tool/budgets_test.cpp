// perfcore check against a baseline and on other measures, and diff --absolute.
#include "tool_support.hpp"

using namespace tool_test;

namespace {

constexpr std::string_view before = "main;parse 30\nmain;draw 60\nmain;gone 10\n";
/// Twice as slow everywhere, but for one function that took the place of another.
constexpr std::string_view after = "main;parse 60\nmain;draw 120\nmain;added 20\n";

transcript against(std::string_view old, std::string_view now, const char* budget) {
    return perfcore_tool::run_in_memory({"check", "--csv", "--baseline", "old", "--max", budget, "new"},
                                        {{"old", old}, {"new", now}});
}

}  // namespace

TEST_CASE("check --baseline: a factor is of the cost, and points are of the share") {
    for (const char* budget : {"parse=2x", "parse=+0%", "main=total:2x", "gone=1x", "added=+10%", "main=total:+0%"}) {
        CHECK_MESSAGE(against(before, after, budget).status == exit_status::success, std::string(budget));
    }
    for (const char* budget : {"parse=1.99x", "main=total:1.5x", "added=100x", "added=+9.9%", "neither=2x"}) {
        CHECK_MESSAGE(against(before, after, budget).status == exit_status::check_failed, std::string(budget));
    }
    CHECK(against(before, after, "parse=1.1x").output ==
          "result,budget,slowest_ns,percent,before,value,factor,line,name\nover,parse=1.1x,,,30,60,2.000,,parse\n");
}

TEST_CASE("check --baseline: traces, and captures of different kinds") {
    const std::string slower = std::string(two_cpu_trace) + " 0)   6.000 us    |  copy();\n";
    for (const char* budget : {"copy=2x", "copy=max:2x", "copy=calls:1.34x", "copy=mean:1.5x", "vfs_*=1x"}) {
        CHECK_MESSAGE(against(two_cpu_trace, slower, budget).status == exit_status::success, std::string(budget));
    }
    for (const char* budget : {"copy=1.9x", "copy=p99:1.9x", "copy=calls:1.3x"}) {
        CHECK_MESSAGE(against(two_cpu_trace, slower, budget).status == exit_status::check_failed, std::string(budget));
    }
    const char* const hung = " 0)               |  vfs_read() {\n 0)   1.000 us    |    copy();\n";
    CHECK(against(two_cpu_trace, hung, "vfs_read=total:1x").status == exit_status::check_failed);

    const transcript mixed = against("main;scan 1\nmain 1\n", children_report, "scan=1.3x");
    check_has(mixed.output, "over,scan=1.3x,,,,,1.400,,scan");
    check_has(mixed.errors, "a factor compares shares");
}

TEST_CASE("check: total cost, p99 and the number of calls") {
    const auto status_of = [](std::string_view input, const char* budget) {
        return run_on(input, {"check", "--max", budget}).status;
    };
    CHECK(status_of(children_report, "main=total:100%") == exit_status::success);
    CHECK(status_of(children_report, "main=total:50%") == exit_status::check_failed);
    CHECK(status_of(delta_diff, "shrank=0.7x") == exit_status::success);
    CHECK(status_of(delta_diff, "shrank=0.6x") == exit_status::check_failed);

    const std::string trace = repeated(" 0)   1.000 us    |  f();\n", 199) + " 0) ! 101.000 us  |  f();\n";
    for (const char* budget : {"f=p99:1us", "f=calls:200", "f=total:300us", "f=mean:1.5us", "f=max:101us"})
        CHECK_MESSAGE(status_of(trace, budget) == exit_status::success, std::string(budget));
    for (const char* budget : {"f=p99:999ns", "f=calls:199", "f=self:299us", "f=mean:1.4us", "f=1us"})
        CHECK_MESSAGE(status_of(trace, budget) == exit_status::check_failed, std::string(budget));
    for (const char* budget : {"f=p99:5%", "f=calls:5us", "f=calls:1.5", "f=median:5us", "f=+2x"})
        CHECK_MESSAGE(status_of(trace, budget) == exit_status::unusable, std::string(budget));
    check_has(refusal_of(children_report, {"check", "--max", "load=calls:5"}), "needs a trace");
}

TEST_CASE("check --absent") {
    const auto status_of = [](std::string_view input, const char* name) {
        return run_on(input, {"check", "--absent", name}).status;
    };
    CHECK(status_of(before, "added") == exit_status::success);
    CHECK(status_of(before, "ma?n") == exit_status::check_failed);
    CHECK(status_of(delta_diff, "gone") == exit_status::success);
    CHECK(status_of(delta_diff, "added") == exit_status::check_failed);
    CHECK(status_of(std::string(two_cpu_trace) + " 0)               |  hang() {\n", "hang") ==
          exit_status::check_failed);
    CHECK(status_of(children_report.substr(0, children_report.find("   100.00%    30")), "scan") ==
          exit_status::check_failed);
    CHECK(run_on(two_cpu_trace, {"check", "--cpu", "0", "--absent", "vfs_write"}).status == exit_status::success);
    CHECK(run_on(before, {"check", "--csv", "--absent", "p*"}).output ==
          "result,budget,slowest_ns,percent,line,name\npresent,absent p*,,,,parse\n");
}

TEST_CASE("diff --absolute shows a run that got slower everywhere") {
    CHECK(run_on_both(before, after, {"diff", "--absolute", "--csv"}).output ==
          "before,after,change,total_change,name\n60,120,60,60,draw\n30,60,30,30,parse\n0,20,20,20,added\n10,0,-10,-10,"
          "gone\n0,0,0,100,main\n");
    check_has(run_on_both(before, two_cpu_trace, {"diff", "--absolute"}).errors,
              "--absolute needs counts or times of one kind");
}

TEST_CASE("check --budgets: one a line, with comments, and errors that name the line") {
    const auto with_file = [](std::string_view budgets) {
        return perfcore_tool::run_in_memory({"check", "--csv", "--budgets", "b"}, {{"b", budgets}, {"-", before}});
    };
    CHECK(with_file(
              "\xef\xbb\xbf# Limits\r\n\r\n  parse=30%  # as of today\r\nabsent f()::{lambda()#1}\n--max draw = 59%")
              .output ==
          "result,budget,slowest_ns,percent,line,name\nok,parse=30%,,30.0000,,parse\n"
          "ok,absent f()::{lambda()#1},,,,f()::{lambda()#1}\nover,draw = 59%,,60.0000,,draw\n");
    for (const char* line : {"parse", "parse=fast", "absent", "absent 'draw'", "parse=5us", "parse=1.1x"}) {
        const transcript refused = with_file("draw=99%\n\n" + std::string(line));
        CHECK(refused.status == exit_status::unusable);
        check_has(refused.errors, "b:3: ");
    }
    check_has(with_file("# none\n").errors, "b: it has no budget");
}

TEST_CASE("check: a missing name gets the nearest as a hint") {
    constexpr std::string_view names = "main;parse_tokens 1\nmain;ui::draw(int) 1\nmain;parse_tokens_slowly 1\n";
    check_has(run_on(names, {"check", "--max", "parse_tokns=5%"}).output, "the nearest name is parse_tokens\n");
    check_has(run_on(names, {"check", "--json", "--max", "draw=5%"}).output, R"x("hint":"ui::draw(int)")x");
    CHECK(occurrences(run_on(names, {"check", "--max", "inflate=5%"}).output, "nearest") == 0);
}

TEST_CASE("check --markdown and --junit keep names as text") {
    constexpr std::string_view odd = "main;a|b`c<img>&\"@all 3\nmain;rest 1\n";
    const transcript markdown = run_on(odd, {"check", "--markdown", "--max", "a*=5%", "--max", "rest=25%"});
    CHECK(markdown.status == exit_status::check_failed);
    check_has(markdown.output,
              "**perfcore check: 1 of 2 failed**\n\n| Result | Budget | Share | Name |\n| --- | --- | ---: | --- |\n"
              "| **over** | `a*=5%` | 75.00% | `` a\\|b`c<img>&\"@all `` |\n| ok | `rest=25%` | 25.00% | `rest` |\n");
    const std::string junit = run_on(odd, {"check", "--junit", "--max", "a*=5%", "--max", "rest=25%"}).output;
    check_has(junit, R"(<testsuites tests="2" failures="1")");
    check_has(junit, R"(<failure type="over" message="over a|b`c&lt;img&gt;&amp;&quot;@all: Share 75.00%">)");
    CHECK(occurrences(junit, "<img") == 0);
    check_has(refusal_of(odd, {"check", "--junit", "--csv", "--max", "a=1%"}), "choose one");
}

TEST_CASE("check --no-dumps fails on each incident that is not known") {
    const std::string boot = "[    0.000000] Linux version 6.1.0\n[    0.100000] smp: Brought up 1 node, 2 CPUs\n";
    const std::string log = boot +
                            "[    5.000000] ------------[ cut here ]------------\n"
                            "[    5.000001] WARNING: CPU: 0 PID: 7 at drivers/ring.c:40 ring_fill+0x1c/0x80\n"
                            "[    5.000002] Call Trace:\n"
                            "[    5.000003]  ring_fill+0x1c/0x80\n"
                            "[    5.000004]  worker+0x10/0x40\n"
                            "[    5.000005] ---[ end trace 0000000000000000 ]---\n";
    CHECK(output_of(boot, {"check", "--no-dumps"}) == "Result  Budget\nok      no-dumps\n");
    check_has(run_on(log, {"check", "--no-dumps", "--markdown"}).output, "| **present** | `no-dumps` | 1 | ");
    check_has(run_on(log, {"check", "--no-dumps", "--junit"}).output,
              "<failure type=\"present\" message=\"present ring_fill");
    CHECK(run_on(log, {"check", "--no-dumps", "--known", "ring_*"}).status == exit_status::success);
    const auto from_file =
        perfcore_tool::run_in_memory({"check", "--budgets", "b"}, {{"b", "no-dumps\nknown ring_fill\n"}, {"-", log}});
    CHECK(from_file.status == exit_status::success);
    check_has(run_on(boot + "** 12 printk messages dropped **\n", {"check", "--no-dumps"}).output, "\nunsure ");
    check_has(refusal_of(before, {"check", "--no-dumps"}), "no kernel log");
    check_has(refusal_of(log, {"check", "--absent", "f", "--known", "g"}), "--known needs --no-dumps");
}

TEST_CASE("check: weights with fractions are compared with whole ones") {
    CHECK(against("main;parse 2\nmain;draw 2\n", "main;parse 2.5\nmain;draw 2.5\n", "parse=1.25x").status ==
          exit_status::success);
    check_has(against("main;parse 2\nmain;draw 2\n", "main;parse 2.5\nmain;draw 2.5\n", "parse=1.2x").output,
              "\nover,");
}
