// A doctest suite that fails if a kernel complained of anything new. It reads the log with no heap, as a board could.
// Copy it, link it with doctest's main, and point LOG_FILE at the console log that your test run records.
#include <doctest/doctest.h>

#include <cstdio>

#include "perfcore.hpp"

namespace {

bool is_known(perfcore::text function) { return function == "ring_refill" || function.starts_with("tag_"); }

}  // namespace

TEST_CASE("the kernel reports nothing but what is known") {
    auto judge = [](const perfcore::incident& found) {
        INFO("line ", found.line(), ": ", found.heading());
        CHECK_MESSAGE(is_known(found.function()), perfcore::name_of(found.reason()), " in ", found.function());
    };
    perfcore::incidents<decltype(judge)> reports(judge);
    perfcore::parser<decltype(reports), perfcore::oops_config> parser(reports);

    std::FILE* const log = std::fopen(LOG_FILE, "rb");
    REQUIRE(log != nullptr);
    char chunk[256];
    while (const size_t size = std::fread(chunk, 1, sizeof chunk, log)) parser.feed(chunk, size);
    std::fclose(log);
    parser.finish();
    reports.finish();  // The machine may have died before it printed a stack.

    CHECK(reports.saw_log());  // A dead serial line has no incident either.
}
