// What a configuration for firmware still reads, and what it does with the text that it has no code for.
#include "support.hpp"

namespace {

using perfcore::extra;
using watcher_config = perfcore::with_extras<extra::call_trace, perfcore::console_config>;
using counter_config =
    perfcore::with_extras<extra::perf_stat, perfcore::with_features<perfcore::feature::none, perfcore::console_config>>;

struct name_list : perfcore::handler {
    std::string names;

    void add(perfcore::text name) { names += std::string(name.data(), name.size()) + " "; }
    void on_frame(const perfcore::frame& frame) { add(frame.name()); }
    void on_symbol(const perfcore::symbol& row) { add(row.name()); }
    void on_problem(const perfcore::problem& /*problem*/) { names += "problem "; }
};

template <class Config>
std::string names_in(const std::string& text) {
    name_list list;
    perfcore::parse<Config>(text.data(), text.size(), list);
    return list.names;
}

}  // namespace

TEST_CASE("a lean watcher reads dumps and calls behind a console's prefixes") {
    const std::string log =
        "eth0: link up\nCall Trace:\n f+0x1a/0x90 [m]\n ? g+0x1/0x2\n 0)   1.000 us    |  inner();\n";
    for (const char* prefix :
         {"", "<6>", "<4>[  812.004511][  T123] ", "6,912,5140900,-;", "[Sat Dec 26 10:20:30 2026] ",
          "Dec 26 10:20:30 board kernel: ", "2026-12-26T10:20:30.123Z ", "#12 0.451 ", "> > "}) {
        INFO(prefix);
        CHECK(names_in<watcher_config>(with_prefix(prefix, log)) == "f g inner ");
    }
}

TEST_CASE("a small watcher reads frames that have their source") {
    CHECK(names_in<watcher_config>("Call Trace:\n f (fs/x.c:12)\n g fs/x.c:5 [inline]\n") == "f g ");
    CHECK(names_in<watcher_config>("Call Trace:\n f+0x1a/0x90 fs/x.c:12\n") == "f ");
}

TEST_CASE("a lean parser reads each layout of perf stat") {
    CHECK(names_in<counter_config>("#           time             counts unit events\n"
                                   "     1.001021044               7.35 msec task-clock   #    0.007 CPUs utilized\n"
                                   "1204311,,cycles,7350000,100.00,,\n"
                                   "{\"counter-value\" : \"12.000000\", \"unit\" : \"\", \"event\" : \"faults\"}\n") ==
          "task-clock cycles faults ");
}

TEST_CASE("a small parser flags a row of perf stat that it may misread without its gaps") {
    const std::string title = "Performance counter stats for 'x':\n";
    CHECK(names_in<counter_config>(title + "52 cycles\n") == "cycles ");
    CHECK(names_in<counter_config>(title + "52 cycles system.slice\n") == "problem system.slice ");
    CHECK(names_in<counter_config>(title + "52 cs # 7.1 K/sec 9 cycles\n") == "problem ");
}
