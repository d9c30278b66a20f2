// Each limit at its last good value and its first bad one, and the record after that.
#include <doctest/doctest.h>

#include "generator/spelling.hpp"
#include "recording.hpp"

using namespace fuzz;
using perfcore::format;

namespace {

subject smallest(std::string_view text) { return {text, format::automatic, configuration::smallest}; }
subject small(std::string_view text) { return {text, format::automatic, configuration::small}; }

/// Lines of a function_graph trace. `who` is the CPU column, and any task column.
std::string entry(const std::string& who, size_t depth, const std::string& name) {
    return who + "              |  " + blanks(2 * depth) + name + "() {\n";
}
std::string timed(const std::string& who, size_t depth, const std::string& microseconds, const std::string& body) {
    return who + "  " + microseconds + " us    |  " + blanks(2 * depth) + body + '\n';
}
std::string task(size_t id) { return " 0)  app-" + std::to_string(id) + "  | "; }

const std::string report = "# Overhead  Symbol\n# ........  ......\n#\n    50.00%  [.] row\n";
const std::vector<field> self_time = {field::name, field::self_nanoseconds};

}  // namespace

TEST_CASE("a count is read up to 2^64 - 1, and never wraps") {
    for (const char* const too_large : {"18446744073709551616", "18446744073709551620", "184467440737095516150"}) {
        const std::string text = "a;b 18446744073709551615\na;b " + std::string(too_large) + "\na;b 7\n";
        CHECK(tell({text}, {field::period}) == "sample 18446744073709551615; over-limit; sample 7");
    }
}

TEST_CASE("a duration is read up to 2^64 - 1 nanoseconds") {
    const std::string text =
        timed(" 0) ", 0, "18446744073709551.615", "f();") + timed(" 0) ", 0, "18446744073709551.616", "g();");
    CHECK(tell({text}, {field::nanoseconds, field::is_leaf}) ==
          "duration 18446744073709551615 1; over-limit; duration - 1");
}

TEST_CASE("callees whose sum would wrap leave self time unknown") {
    const std::string half = timed(" 0) ", 1, "9223372036854775.808", "g();");
    const std::string end = timed(" 0) ", 0, "9223372036854775.809", "}");
    const std::string told = tell({entry(" 0) ", 0, "f") + half + half + end}, self_time);
    CHECK(told.find("malformed") == std::string::npos);
    CHECK(told.substr(told.rfind(';')) == "; duration f -");
}

TEST_CASE("callees that outlast their caller leave it no self time") {
    const std::string text = entry(" 0) ", 0, "f") + timed(" 0) ", 1, "1.001", "g();") + timed(" 0) ", 0, "1.000", "}");
    CHECK(tell({text}, {field::self_nanoseconds}) == "duration 1001; duration 0");
}

TEST_CASE("callee time is kept across a deeper call up to 2^48 nanoseconds") {
    const auto last_call = [](const std::string& callee) {
        const std::string told =
            tell({entry(" 0) ", 0, "f") + timed(" 0) ", 1, callee, "g();") + entry(" 0) ", 1, "h") +
                  timed(" 0) ", 1, "0.000", "}") + timed(" 0) ", 0, "300000000000", "}")},
                 self_time);
        return told.substr(told.rfind(';'));
    };
    CHECK(last_call("280000000000") == "; duration f 20000000000000");
    CHECK(last_call("290000000000") == "; duration f -");
}

TEST_CASE("a percentage is read up to 2^31 - 1 hundredths") {
    const std::string text = report + "            |--21474836.47%--a\n             --21474836.48%--b\n";
    CHECK(tell({text}, {field::name, field::percent}) == "symbol row -; frame a 2147483647; over-limit; frame b -");
    for (const char* const branch : {"             --21474836.49%--c\n", "             --30000000.00%--c\n"})
        CHECK(tell({report + branch}, {field::name, field::percent}) == "symbol row -; over-limit; frame c -");
}

TEST_CASE("an id has up to nine digits") {
    const std::string text = timed(task(999999999), 0, "1.000", "f();") + timed(task(4294967297), 0, "1.000", "g();") +
                             timed(task(3), 0, "1.000", "h();");
    CHECK(tell({text}, {field::pid}) == "frame 999999999; duration 999999999; unrecognised; frame 3; duration 3");
}

TEST_CASE("the id of a stack dump's task has up to nine digits") {
    const auto tell_pid = [](const std::string& pid) {
        const std::string dump = "CPU: 0 PID: " + pid + " Comm: app\nCall Trace:\n f+0x10/0x20\n";
        return tell({dump, format::automatic, configuration::full}, {field::pid});
    };
    CHECK(tell_pid("999999999") == "note 999999999; sample 999999999");
    CHECK(tell_pid("4294967297").find("sample") == std::string::npos);
}

TEST_CASE("a line that lies whole in its chunk has the same limit") {
    const auto read_frame = [](size_t line_size) {
        const std::string start = "\t            11be ";
        const std::string name(line_size - start.size(), 'n');
        // The first bytes of an input are never read in place.
        const std::string leaf = start + std::string(1000, 'f') + '\n';
        return tell({"app 1 1.000000: cycles:\n" + leaf + start + name + '\n'}, {field::name_is_cut});
    };
    CHECK(read_frame(perfcore::default_config::line_bytes) == "frame 0; frame 0");
    CHECK(read_frame(perfcore::default_config::line_bytes + 1) == "frame 0; over-limit; frame 1");
}

TEST_CASE("a frame one byte too long says that it was cut, and keeps its place") {
    const auto read_frame = [](size_t line_size) {
        const std::string start = "\t            11be ";
        const std::string name(line_size - start.size(), 'n');
        return tell(smallest("app 1 1.000000: cycles:\n" + start + name + '\n' + start + "main\n"),
                    {field::depth, field::name_is_cut});
    };
    CHECK(read_frame(64) == "frame 0 0; frame 1 0");
    CHECK(read_frame(65) == "over-limit; frame 0 1; frame 1 0");
    CHECK(read_frame(1000) == "over-limit; frame 0 1; frame 1 0");
}

TEST_CASE("a cut name in a call graph says so, and keeps its place") {
    const std::string text = report + "            ---" + std::string(80, 'n') + "\n               main\n";
    CHECK(tell(smallest(text), {field::depth, field::name_is_cut}) == "symbol 0 0; over-limit; frame 0 1; frame 1 0");
}

TEST_CASE("a folded line of any length gives all its frames") {
    std::string text;
    std::string expected;
    for (size_t depth = 0; depth < 60; ++depth) {
        const std::string name = 'f' + std::string(depth % 23, 'x') + std::to_string(depth);
        text += (depth == 0 ? "" : ";") + name;
        expected += (depth == 0 ? "frame " : "; frame ") + name;
    }
    CHECK(tell(smallest(text + " 12\n"), {field::name}) == expected);
    CHECK(record(smallest(text + " 12\n")).back()[field::period] == "12");
}

TEST_CASE("columns beyond the capacity are left out") {
    const std::string four = "# Overhead  sys    usr    Symbol\n# ........  .....  .....  ......\n";
    const std::string five = "# Overhead  sys    usr    Symbol  CPU\n# ........  .....  .....  ......  ...\n";
    const std::string row = "     1.00%  2.00%  3.00%  [.] f ";
    CHECK(tell(smallest(four + row + '\n'), {field::name}) == "symbol f");
    CHECK(tell(smallest(five + row + "  001\n"), {field::name}) == "over-limit; over-limit; symbol f");
}

TEST_CASE("branches deeper than graph_levels are skipped, and their shallower siblings are not") {
    const std::string text = report +
                             "            |--9--a\n"
                             "            |          |--8--b\n"
                             "            |          |           --7--lost\n"
                             "            |          |                     lost\n"
                             "            |           --1--c\n"
                             "             --5--d\n";
    CHECK(tell(smallest(text), {field::name, field::depth}) ==
          "symbol row 0; frame a 0; frame b 1; over-limit; frame c 1; frame d 0");
}

TEST_CASE("calls are matched on the last CPU, and not on the one after it") {
    const auto call_on = [](const std::string& cpu) { return entry(cpu, 0, "f") + timed(cpu, 0, "1.000", "}"); };
    const std::vector<field> shown = {field::name, field::nanoseconds};
    const std::string told = "frame f -; duration f 1000; over-limit; frame f -; duration - 1000";
    CHECK(tell(small(call_on(" 3) ") + call_on(" 4) ")), shown) == told);
    CHECK(tell({call_on(" 1023) ") + call_on(" 1024) ")}, shown) == told);
}

TEST_CASE("one task too many forgets the one that waited longest") {
    std::string text;
    for (size_t id = 1; id <= 7; ++id) text += entry(task(id), 0, 'f' + std::to_string(id));
    for (size_t id = 7; id >= 1; --id) text += timed(task(id), 0, "1.000", "}");
    CHECK(tell(small(text), {field::name, field::is_matched}) ==
          "frame f1 -; frame f2 -; frame f3 -; frame f4 -; frame f5 -; frame f6 -; over-limit; frame f7 -; "
          "duration f7 1; duration f6 1; duration f5 1; duration f4 1; duration f3 1; duration f2 1; duration - 0");
}

TEST_CASE("when call_bytes is full, the calls of the task that waited longest make room") {
    // Eighteen calls of 92 bytes, in 1,456.
    std::string text;
    for (size_t id = 1; id <= 3; ++id) {
        for (size_t depth = 0; depth < 6; ++depth) text += entry(task(id), depth, std::string(80, 'f'));
    }
    for (size_t id = 1; id <= 3; ++id) text += timed(task(id), 5, "1.000", "}");
    CHECK(tell(small(text), {field::is_matched}) == "over-limit; duration 0; duration 1; duration 1");
}

TEST_CASE("a call that does not fit in call_bytes has no name, and those around it keep theirs") {
    // Four calls of 16 bytes fill the 64.
    std::string text;
    for (size_t depth = 0; depth < 5; ++depth) text += entry(" 0) ", depth, "fun" + std::to_string(depth));
    for (size_t depth = 5; depth-- != 0;) text += timed(" 0) ", depth, std::to_string(5 - depth) + ".000", "}");
    CHECK(tell(smallest(text), self_time) ==
          "frame fun0 -; frame fun1 -; frame fun2 -; frame fun3 -; over-limit; frame fun4 -; "
          "duration fun3 1000; duration fun2 1000; duration fun1 1000; duration fun0 1000");
}

TEST_CASE("tasks that take turns keep their names, though their calls are moved together again and again") {
    const auto name_of_call = [](size_t turn) { return std::string(1 + turn % 40, 'f') + std::to_string(turn); };
    // Each move rebuilds what the last one left, so the outer calls return after each number of moves.
    for (size_t turns = 20; turns <= 200; turns += 20) {
        // The first call leaves a hole, so the outer calls move too.
        std::string text = entry(task(3), 0, "first") + entry(task(1), 0, "outer1") + entry(task(2), 0, "outer2") +
                           timed(task(3), 0, "1.000", "}") + entry(task(1), 1, name_of_call(0));
        std::vector<std::string> expected = {"first 1000"};
        for (size_t turn = 1; turn <= turns; ++turn) {
            text += entry(task(1 + turn % 2), 1, name_of_call(turn)) + timed(task(2 - turn % 2), 1, "1.000", "}");
            expected.push_back(name_of_call(turn - 1) + " 1000");
        }
        const std::string outer = std::to_string(turns / 2 + 7) + ".000";
        text += timed(task(2), 0, outer, "}") + timed(task(1), 1, "1.000", "}") + timed(task(1), 0, outer, "}");
        expected.insert(expected.end(), {"outer2 7000", name_of_call(turns) + " 1000", "outer1 6000"});

        std::vector<std::string> returns;
        for (const recorded_event& each : record(small(text))) {
            REQUIRE(each.kind != kind::problem);
            if (each.kind == kind::duration) returns.push_back(each[field::name] + ' ' + each[field::self_nanoseconds]);
        }
        CHECK(returns == expected);
    }
}

TEST_CASE("a run of unknown lines gives one problem, and the next run another") {
    const std::string call = timed(" 0) ", 0, "1.000", "f();");
    const std::string text = "one?\ntwo?\n\nthree?\n" + call + "four?\nfive?\n" + call;
    CHECK(tell({text}, {field::nanoseconds}) == "unrecognised; duration 1000; unrecognised; duration 1000");
}
