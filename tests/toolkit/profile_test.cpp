#include "support.hpp"

namespace {

const char* const trace =
    " 0)               |  outer() {\n"
    " 0)   2.000 us    |    copy();\n"
    " 0)   3.000 us    |    copy();\n"
    " 0)   1.000 us    |    tiny();\n"
    " 0) + 10.000 us   |  }\n";

template <class Profile>
std::string names_of(const Profile& costs) {
    std::string names;
    for (const perfcore::function_cost& cost : costs) names += string_of(cost.name()) + " ";
    return names;
}

}  // namespace

TEST_CASE("a profile adds up the calls of a trace, and sorts them") {
    perfcore::profile<3> costs;
    read_into(trace, costs);
    CHECK(costs.find("copy").calls() == 2);
    CHECK(costs.find("copy")->total() == 5000U);
    CHECK(3000 == (*costs.find(std::string("copy"))).slowest());
    CHECK(costs.find("copy").slowest_line() == 3);
    CHECK(costs.find("outer").self() == 4000);
    CHECK(costs.find("outer").self() < costs.find("outer").total());
    CHECK(costs.find("outer").self() > -1);
    CHECK_FALSE(costs.overflow().has_value());
    CHECK(names_of(costs) == "copy tiny outer ");
    CHECK(names_of(costs.sort_by(perfcore::cost_order::self)) == "copy outer tiny ");
    CHECK(names_of(costs.sort_by(perfcore::cost_order::total)) == "outer copy tiny ");
    CHECK(names_of(costs.sort_by(perfcore::cost_order::calls)) == "copy tiny outer ");

    const perfcore::profile<3> copy = costs;
    costs.clear();
    CHECK(costs.find("tiny") == nullptr);
    CHECK(copy.find("tiny").name() == "tiny");
}

TEST_CASE("a row with no symbol is not named after a figure or a formula") {
    for (const std::string cell : {"1,23%", "(9 * 100 / 53) - (7 * 100 / 52)"}) {
        const std::string title = cell[0] == '(' ? "Formula" : "Share  ";
        perfcore::profile<3> costs;
        std::string table = "# Overhead  " + title;
        table.append(27, ' ').append("Shared Object\n# ........  ").append(32, '.').append("  .............\n#\n");
        table.append("    12.00%  ").append(32 - cell.size(), ' ').append(cell).append("  libz.so\n");
        read_into(table, costs);
        CHECK(names_of(costs) == "libz.so ");
    }
}

TEST_CASE("a name that never appeared meets no budget") {
    perfcore::profile<3> costs;
    read_into(trace, costs);
    const perfcore::cost_figure total = costs.find("cpoy").total();
    CHECK_FALSE(costs.find("cpoy").has_value());
    CHECK_FALSE((total < 50 || total <= 50 || total > 0 || total >= 0 || total == 0 || total != 0 || 50 > total));
    CHECK(static_cast<uint64_t>(total) == UINT64_MAX);
    CHECK(doctest::toString(total) == "absent");

    CHECK(total.value() == UINT64_MAX);
    const perfcore::cost_figure copy = costs.find("copy").total();
    CHECK_FALSE((total > 1e6 || total < 1e30 || 1e6 < total || copy + total < 9000 || (total + copy).has_value()));
    CHECK((copy + copy == 10000 && copy < 5000.5 && 4999.5 < copy && copy > -0.5));
    CHECK(static_cast<long long>(copy) == 5000);
}

TEST_CASE("a stack that was stopped half-way is charged to nothing") {
    perfcore::profile<8> costs;
    const auto stop_at_main = [](const perfcore::frame& given) {
        return given.name() == "main" ? perfcore::control::stop : perfcore::control::proceed;
    };
    const std::string start = "app 1 1.000000: 300 cycles:\n\t11be ";
    const std::string rest = "+0x19 (/opt/app)\n\t12be main+0x9 (/opt/app)\n\n";
    REQUIRE(read_into(start + "old" + rest, perfcore::combine_handlers(costs, stop_at_main)).status ==
            perfcore::status::stopped);
    read_into(start + "fresh" + rest, costs);
    CHECK(costs.find("fresh").self() == 300);
    CHECK(costs.find("main").total() == 300);
    CHECK_FALSE(costs.find("old").total().has_value());
}

TEST_CASE("an event of any length can be asked for") {
    const std::string start = "probe_app:" + std::string(70, 'e');
    const std::string script = "app 1 1.000000: 300 " + start + "a: 11be scan+0x19 (/opt/app)\n" +
                               "app 1 1.000100: 7 " + start + "b: 11be scan+0x19 (/opt/app)\n";
    for (const std::string& wanted : {start + "b", std::string(70, 'e') + "b"}) {
        perfcore::profile<4> costs;
        costs.only(wanted);
        read_into(script, costs);
        CHECK(costs.find("scan").self() == 7);
        CHECK(costs.event() == start.substr(0, 64));
    }
}

TEST_CASE("a full profile keeps its names exact, and adds up the rest") {
    perfcore::profile<1> costs;
    read_into(std::string(trace) + trace, costs);
    CHECK(costs.find("copy").total() == 10000);
    CHECK_FALSE(costs.find("tiny").has_value());
    CHECK(costs.overflow().calls() == 4);
    CHECK(costs.overflow().self() == 10000);
}

TEST_CASE("long names that start alike stay apart") {
    const std::string start(300, 'n');
    perfcore::profile<4, 8> costs;
    read_into("main;" + start + "a 3\nmain;" + start + "b 4\n", costs);
    CHECK(costs.find(start + "a").self() == 3);
    CHECK(costs.find(start + "b").self() == 4);
    CHECK(costs.find(start + "b").name() == "nnnnnnnn");
    CHECK(costs.find(start + "b").name_is_cut());
    CHECK_FALSE(costs.find("nnnnnnnn").has_value());
}

TEST_CASE("a function that calls itself gets a stack's weight once") {
    perfcore::profile<4> costs;
    read_into("main;f;g;f 5\nmain;f;g 2\n", costs);
    CHECK(costs.find("f").total() == 7);
    CHECK(costs.find("f").self() == 5);
    CHECK(costs.find("main").self() == 0);
    CHECK_FALSE(costs.find("f").calls().has_value());
}

TEST_CASE("ftrace's events give way to the calls of a trace, but not to initcalls") {
    const std::string events = "  app-9  [000] ....  1.000000: kfree: call_site=scan+0x19 ptr=0\n";
    perfcore::profile<4> costs;
    read_into(events + "# tracer: function_graph\n" + trace, costs);
    CHECK(costs.event() == "function-graph");
    costs.clear();
    read_into(events +
                  "[    0.100000] calling  pci_init+0x0/0x40 @ 1\n"
                  "[    0.100020] initcall pci_init+0x0/0x40 returned 0 after 20 usecs\n",
              costs);
    CHECK(costs.event() == "kfree");
    CHECK(costs.left_out() == 1);
}

TEST_CASE("a profile holds to one event") {
    const std::string script =
        "app 1 1.000000: 300 cycles:u: 11be scan+0x19 (/opt/app)\n"
        "app 1 1.000100: 7 page-faults: 11be scan+0x19 (/opt/app)\n";
    perfcore::profile<4> costs;
    read_into(script + trace, costs);
    CHECK(costs.event() == "cycles:u");
    CHECK(costs.find("scan").self() == 300);
    CHECK(costs.left_out() == 5);
    costs.clear();
    costs.only("page-faults");
    read_into(script, costs);
    CHECK(costs.find("scan").self() == 7);
}

TEST_CASE("a profile behind spans counts them, and not their samples") {
    perfcore::profile<4> costs;
    perfcore::spans<perfcore::profile<4>> paired(costs);
    read_into(
        "app 71 [000] 812.000001: raw_syscalls:sys_exit: NR 59 = 0\n"
        "app 71 [000] 812.000002: raw_syscalls:sys_enter: NR 12 (0, 0)\n"
        "app 71 [000] 812.000005: raw_syscalls:sys_exit: NR 12 = 9\n",
        paired);
    CHECK(names_of(costs) == "syscall_12 ");
    CHECK(costs.find("syscall_12").total() == 3000);
    CHECK(costs.left_out() == 3);
}

TEST_CASE("a profile reads the extras") {
    perfcore::profile<4> costs;
    read_into("Call Trace:\n ? stale+0x1/0x9\n leaf+0x1/0x9\n caller+0x1/0x9\n", costs);
    CHECK(names_of(costs) == "leaf caller ");
    costs.clear();
    read_into(
        "  Total time   Self time       Calls  Function\n"
        "  ==========  ==========  ==========  ====================\n"
        "    2.050 ms  850.000 us           3  main\n",
        costs);
    CHECK((costs[0].calls() == 3 && costs[0].total() == 2050000 && costs[0].self() == 850000));
    costs.clear();
    read_into(
        " Performance counter stats for 'ls':\n\n"
        "              7.35 msec task-clock\n"
        "         1,200,345      instructions\n\n"
        "       0.008123456 seconds time elapsed\n",
        costs);
    CHECK((costs.size() == 2 && costs.left_out() == 1));
    CHECK(costs.find("task-clock").total() == 7350000);
    CHECK(costs.find("instructions").total() == 1200345);
}

TEST_CASE("a share of any weight is rounded, and does not overflow") {
    using perfcore::detail::share_of;
    CHECK(share_of(5, 1, 2) == 3);
    CHECK(share_of(1000, 1, 3) == 333);
    CHECK(share_of(UINT64_MAX, UINT64_MAX - 1, UINT64_MAX) == UINT64_MAX - 1);
}

TEST_CASE("recursion counts once in a total, even if its outermost call never returns") {
    const std::string inside =
        " 0)               |  walk() {\n"
        " 0)               |    walk() {\n"
        " 0)   2.000 us    |      walk();\n"
        " 0)   5.000 us    |    }\n";
    perfcore::profile<3> costs;
    read_into(inside, costs);
    CHECK(costs.find("walk").total() == 5000);
    costs.clear();
    read_into(inside + " 0)   9.000 us    |  }\n 0)   1.000 us    |  walk();\n", costs);
    CHECK(costs.find("walk").total() == 10000);
    CHECK(costs.find("walk").calls() == 4);
}

TEST_CASE("a profile bounds what the text leaves out") {
    perfcore::profile<3> costs;
    read_into(" 0)   1.000 us    |    step();\n 0)   9.000 us    |  } /* walk */\n 0)   2.000 us    |  walk();\n",
              costs);
    CHECK(costs.find("walk").self() == 2000);
    CHECK(costs.find("walk").most_self() == 11000);

    const std::string table = "# Overhead  Symbol\n# ........  ......\n    33.33%  [.] a\n    33.33%  [.] b\n";
    costs.clear();
    read_into(table, costs);
    CHECK(costs.unlisted() == 3332);
    costs.clear();
    read_into(table + "    33.33%  [.] c\n", costs);
    CHECK(costs.unlisted() == 0);
}

TEST_CASE("inlined code is the self cost of its function, and unknown code goes by its object") {
    perfcore::profile<8> costs;
    read_into(
        "app 1 1.000000: 3 cycles:\n\t116e mix+0x2e (inlined)\n\t116e hash+0x2e (/opt/app)\n\n"
        "app 1 1.000001: 5 cycles:\n\t9b75 copy+0x5 (inlined)\n\t1180 hash+0x40 (/opt/app)\n\n"
        "app 1 1.000002: 7 cycles:\n\t2f10 [unknown] (/usr/lib/libz.so.1)\n\n",
        costs);
    CHECK(costs.find("hash").self() == 3);
    CHECK(costs.find("mix").self() == 0);
    CHECK(costs.find("mix").total() == 3);
    CHECK(costs.find("copy").self() == 5);
    CHECK(costs.find("[unknown] (libz.so.1)").self() == 7);
}

TEST_CASE("the figures of folded lines have as many decimals as any weight") {
    perfcore::profile<3> costs;
    read_into("main;emit 30\nmain;lex 12.5\nmain;lex 0.25\nmain;emit 1\n", costs);
    CHECK(costs.decimals() == 2);
    CHECK(costs.find("emit").self() == 3100);
    CHECK(costs.find("lex").self() == 1275);
    CHECK(costs.find("main").total() == 4375);
}
