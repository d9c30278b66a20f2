// perfcore peek, calls and restore, and the totals that a report prints.
#include "tool_support.hpp"

using namespace tool_test;

namespace {

/// The rows of `small` and `tiny` are under the threshold, and so have no graphs.
constexpr std::string_view pruned_report =
    "# Samples: 100  of event 'cycles'\n"
    "# Event count (approx.): 10000\n"
    "#\n"
    "# Children      Self  Command  Symbol\n"
    "# ........  ........  .......  ........\n"
    "#\n"
    "    99.00%     0.00%  app      [.] main\n"
    "            |\n"
    "            ---main\n"
    "               |          \n"
    "                --94.00%--load\n"
    "\n"
    "    94.00%    90.00%  app      [.] load\n"
    "            |          \n"
    "             --90.00%--main\n"
    "                       load\n"
    "\n"
    "     4.00%     4.00%  app      [.] small\n"
    "     3.00%     3.00%  app      [.] tiny\n"
    "     3.00%     3.00%  app      [.] least\n";

}  // namespace

TEST_CASE("tree: a printed total is kept, and what was pruned is shown as such") {
    CHECK(output_of(pruned_report, {"tree"}) ==
          "in: perf-report, 100 samples, 10,000 cycles\n"
          "\n"
          "  Total    Self  Name\n"
          "100.00%   0.00%  app\n"
          " 99.00%   0.00%    main\n"
          " 94.00%  90.00%      load\n"
          "  4.00%   4.00%        [...]\n"
          "  5.00%   5.00%      [...]\n"
          "  1.00%   1.00%    [...]\n");
    check_has(output_of(pruned_report, {"flame"}), "<title>main (9,900 cycles, 99.00%)");
    check_has(output_of(pruned_report, {"tree", "--invert"}), " 4.00%   0.00%  small\n");
    check_has(output_of(capture("perf-report/default"), {"tree", "--csv"}),
              "\n97.7400,0.0000,487478250,0,1,__libc_start_call_main\n");
}

TEST_CASE("tree: the first row of a report is enough") {
    const std::string_view excerpt = pruned_report.substr(0, pruned_report.find("    94.00%    90"));
    check_has(output_of(excerpt, {"tree", "--order", "caller"}), "94.00%   0.00%      load\n");
}

TEST_CASE("peek: callers and callees, with recursion counted once") {
    CHECK(output_of("main;fib;fib;fib 6\nmain;fib;add 1\ninit;fib 2\nmain 1\n", {"peek", "fib"}) ==
          "in: folded, 10 samples\n"
          "\n"
          "Relation   Share  Name\n"
          "total     90.00%  fib\n"
          "caller    70.00%    main\n"
          "caller    60.00%    fib\n"
          "caller    20.00%    init\n"
          "self      80.00%    fib\n"
          "callee    60.00%    fib\n"
          "callee    10.00%    add\n");
    check_has(refusal_of("a;b 1\n", {"peek", "c"}), "in: no function with any cost matches 'c'");
}

TEST_CASE("peek: a trace has times and calls, and a report its own figures") {
    CHECK(output_of(two_cpu_trace, {"peek", "--csv", "c*"}) ==
          "relation,percent,ns,calls,function,name\n"
          "total,44.4444,6000,3,copy,copy\ncaller,37.0370,5000,2,copy,vfs_read\ncaller,7.4074,1000,1,copy,vfs_"
          "write\nself,44.4444,6000,,copy,copy\n");
    CHECK(output_of(pruned_report, {"peek", "--csv", "load"}) ==
          "relation,percent,weight,function,name\n"
          "total,94.0000,9400,load,load\ncaller,94.0000,9400,load,main\nself,90.0000,9000,load,load\ncallee,4.0000,400,"
          "load,[...]\n");
}

TEST_CASE("calls: a histogram, and the slowest with their lines and paths") {
    CHECK(output_of(std::string(two_cpu_trace) + " 0) + 15.000 us   |  copy();\n", {"calls", "--limit", "2", "copy"}) ==
          "in: copy: 4 calls, 21.000 us in all, median 2.000 us, p99 15.000 us\n"
          "\n"
          "     From      Below  Calls\n"
          " 1.000 us   2.000 us      1  ####################\n"
          " 2.000 us   5.000 us      2  ########################################\n"
          " 5.000 us  10.000 us      0\n"
          "10.000 us  20.000 us      1  ####################\n"
          "\n"
          " Duration  Line  Path\n"
          "15.000 us     8  copy\n"
          " 3.000 us     5  vfs_read > copy\n"
          "... and 2 more; --limit 0 shows all\n");
    CHECK(output_of(two_cpu_trace, {"calls", "--csv", "--cpu", "1", "copy"}) ==
          "ns,line,name,path\n1000,4,copy,\"vfs_write;copy\"\n");
    check_has(output_of(two_cpu_trace, {"calls", "copy"}), "\n2.000 us  2.200 us      1  ####");
    check_has(refusal_of(two_cpu_trace, {"calls", "fsync"}), "in: no call that returns matches 'fsync'");
    check_has(refusal_of(children_report, {"calls", "load"}), "needs a trace with durations");
}

TEST_CASE("restore: a trace comes back as the kernel printed it") {
    CHECK(output_of("0) | vfs_read() { 1) | vfs_write() { 0) 2.000 us | copy(); 1) 1.000 us | copy(); 0) 3.000 us | "
                    "copy(); 1) 1.500 us | } 0) + 12.000 us | }",
                    {"restore"}) == two_cpu_trace);
}

TEST_CASE("restore: a quoted report gets its columns and its graph") {
    CHECK(output_of("> # Overhead Command Symbol\n> # ........ ....... ......\n> 80.00% my-server [.] scan\n> |\n> "
                    "---scan\n> |\n"
                    "> |--50.00%--load\n> | main\n> |\n> --30.00%--init\n",
                    {"restore"}) ==
          "# Overhead  Command    Symbol\n"
          "# ........  .........  ........\n"
          "#\n"
          "    80.00%  my-server  [.] scan\n"
          "            |\n"
          "            ---scan\n"
          "               |\n"
          "               |--50.00%--load\n"
          "               |          main\n"
          "               |\n"
          "                --30.00%--init\n"
          "\n"
          "\n");
}

TEST_CASE("restore: folded stacks") { CHECK(output_of("> a;b 1\n> a;c 2\n", {"restore"}) == "a;b 1\na;c 2\n"); }
