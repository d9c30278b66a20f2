// perfcore events.
#include "tool_support.hpp"

using namespace tool_test;

TEST_CASE("events: a report's section, rows and frames") {
    const std::string events = output_of(children_report, {"events"});
    check_has(events, R"({"event":"section","format":"perf-report","printer":"perf","name":"cycles","period":10000,)"
                      R"("samples":100,"columns":["Children","Self","Command","Shared Object","Symbol"],)");
    check_has(events, R"({"event":"symbol","name":"load","comm":"app","dso":"app","level":".","children":100.00,)"
                      R"("self":30.00,"cells":{"Children":"100.00%","Self":"30.00%"},"line":14})"
                      "\n");
    check_has(events, R"({"event":"frame","name":"scan","depth":2,"kind":"branch","percent":70.00,"line":12})"
                      "\n");
    CHECK(occurrences(events, R"({"event":"stack_end",)") == 3);
}

TEST_CASE("events: a blank cell is left out, and a negative delta is a number") {
    const std::string events = output_of(delta_diff, {"events"});
    check_has(events, R"("level":".","delta":21.00,"cells":{"Delta Abs":"+21.00%"})");
    check_has(events, R"("baseline":40.00,"delta":-12.50,)");
    check_has(events, R"("baseline":8.50,"cells":{"Baseline":"8.50%"})");
}

TEST_CASE("events: repeated titles are kept apart") {
    check_has(output_of("# Samples: 9  of event 'cycles'\n"
                        "# Overhead  Overhead  Symbol\n"
                        "# ........  ........  ......\n"
                        "    60.00%    40.00%  [.] f\n",
                        {"events"}),
              R"x("cells":{"Overhead":"60.00%","Overhead (2)":"40.00%"})x");
}

TEST_CASE("events: samples and their frames") {
    const std::string events = output_of(two_event_script, {"events"});
    check_has(events, R"({"event":"sample","name":"cycles:u","comm":"my app","pid":10,"cpu":0,"time_ns":1000000000,)"
                      R"("tid":11,"period":300,"line":1})");
    check_has(events, R"("name":"scan","depth":0,"dso":"/opt/app","kind":"stack","address":"0x11be","offset":"0x19",)");
    check_has(output_of("a;b 12\n", {"events"}), R"({"event":"stack_end","period":12,"line":1})");
}

TEST_CASE("events: calls, notes and problems") {
    const transcript result =
        run_on(std::string(two_cpu_trace) + "CPU:1 [LOST 250 EVENTS]\nwhat is this?\n", {"events"});
    CHECK(result.status == exit_status::success);
    check_has(result.output, R"({"event":"duration","name":"vfs_read","depth":0,"cpu":0,)");
    check_has(result.output, R"("ns":12000,"self_ns":7000,"is_matched":true,"line":7})");
    check_has(result.output,
              R"({"event":"note","kind":"lost-events","text":"CPU:1 [LOST 250 EVENTS]","lost":250,"cpu":1,)");
    check_has(result.output, R"({"event":"problem","code":"unrecognised","message":")");
    check_has(result.output, R"("offset":)" + std::to_string(two_cpu_trace.size() + 24) + R"(,"line":9})");
    CHECK(result.errors.rfind("in:9: ", 0) == 0);
}

TEST_CASE("events: any bytes become valid JSON") {
    // A stray byte, an overlong form, a surrogate and a cut character; then two that are whole.
    check_has(
        output_of("m;a\"b\\c\x01\x7f \xff \xe0\x80\x80 \xed\xa0\x80 \xe2\x82 \xc3\xa9\xf0\x9f\x94\xa5 1\n",
                  {"events", "--format", "folded"}),
        "\"a\\\"b\\\\c\\u0001\\u007f \xef\xbf\xbd \xef\xbf\xbd \xef\xbf\xbd \xef\xbf\xbd \xc3\xa9\xf0\x9f\x94\xa5\"");
}

TEST_CASE("events: the size of the chunks changes nothing") {
    const std::string whole = output_of(children_report, {"events"});
    for (const char* size : {"1", "7", "4096"}) CHECK(output_of(children_report, {"events", "--chunk", size}) == whole);
}

TEST_CASE("events: a report of no samples is read, though there is nothing to fold") {
    const std::string empty = capture("perf-report/empty");
    check_has(output_of(empty, {"events"}), R"("kind":"header")");
    check_has(refusal_of(empty, {"fold"}), "no samples, rows or calls");
}
