// A doctest suite that holds a function_graph trace against a budget.
// Copy it, link it with doctest's main, and point TRACE_FILE at the trace that your test run records.
#include <doctest/doctest.h>

#include <fstream>
#include <sstream>

#include "perfcore.hpp"

TEST_CASE("a write checks its permission quickly") {
    std::ostringstream trace;
    trace << std::ifstream(TRACE_FILE).rdbuf();
    perfcore::profile<1024> costs;
    REQUIRE(perfcore::parse(trace.str(), costs).ok());
    CHECK(costs.problems() == 0);  // A line that was not read might be the slow call.

    // Each of these fails if the function never appears.
    CHECK(costs.find("rw_verify_area").slowest() <= 50000);
    CHECK(costs.find("security_file_permission").calls() == costs.find("rw_verify_area").calls());
}
