#include <string_view>

#include "support.hpp"

using perfcore::control;
using perfcore::status;

namespace {

const std::string trace = " 0)               |  f() {\n 0)   0.100 us    |    g();\n 0)   1.000 us    |  }\n";

feeding with_lines() {
    feeding how;
    how.shows_lines = true;
    return how;
}

}  // namespace

TEST_CASE("the start of every capture gives the same events when split at every byte") {
    for (const std::string& name : all_captures()) {
        CAPTURE(name);
        const std::string whole = capture(name);
        const std::string start = whole.substr(0, whole.find('\n', 400)).substr(0, 900);
        feeding how = with_lines();
        const lines expected = events(start, how);
        for (how.first = 1; how.first < start.size(); ++how.first) {
            CAPTURE(how.first);
            REQUIRE(events(start, how) == expected);
        }
    }
}

TEST_CASE("every capture gives the same events at any chunk size, and when paused at every event") {
    for (const std::string& name : all_captures()) {
        CAPTURE(name);
        for (const std::string& text : {capture(name), on_one_line(capture(name))}) {
            feeding how = with_lines();
            const lines expected = events(text, how);
            how.chunk = 1;
            REQUIRE(events(text, how) == expected);
            how.chunk = 333;
            how.pauses = true;
            REQUIRE(events(text, how) == expected);
        }
    }
}

TEST_CASE("a call is delivered by the newline that ends its line") {
    int calls = 0;
    auto count = [&](const perfcore::duration& /*call*/) { ++calls; };
    perfcore::parser<decltype(count)> parser(count);
    parser.feed(trace.data(), trace.size() - 1);
    CHECK(calls == 1);
    parser.feed("\n", 1);
    CHECK(calls == 2);
}

TEST_CASE("a pause returns at once, and says how much was taken") {
    lines names;
    auto pause = [&](const perfcore::frame& frame) {
        names.emplace_back(frame.name());
        return control::pause;
    };
    perfcore::parser<decltype(pause)> parser(pause);
    const perfcore::result first = parser.feed(trace.data(), trace.size());
    CHECK(first.status() == status::paused);
    CHECK(first.consumed() == trace.find('\n') + 1);
    CHECK(first.line() == 1);
    CHECK(names == lines{"f"});
    const perfcore::result second = parser.feed(trace.data() + first.consumed(), trace.size() - first.consumed());
    CHECK(second.offset() == first.consumed() + second.consumed());
    CHECK(names == lines{"f", "g"});
}

TEST_CASE("a stop is final until reset") {
    int frames = 0;
    auto stop = [&](const perfcore::frame& /*frame*/) {
        ++frames;
        return control::stop;
    };
    perfcore::parser<decltype(stop)> parser(stop);
    CHECK(parser.feed(trace.data(), trace.size()).status() == status::stopped);
    CHECK(parser.feed(trace.data(), trace.size()).consumed() == 0);
    CHECK(parser.finish().status() == status::stopped);
    CHECK(frames == 1);
    parser.reset();
    CHECK(parser.feed(trace.data(), trace.size()).line() == 1);
    CHECK(frames == 2);
}

TEST_CASE("feeding a finished parser is refused") {
    perfcore::handler nothing;
    perfcore::parser<perfcore::handler> parser(nothing);
    CHECK(parser.feed(trace.data(), trace.size()).ok());
    CHECK(parser.finish().ok());
    CHECK(parser.finish().ok());
    CHECK(parser.feed(trace.data(), trace.size()).status() == status::finished);
}

TEST_CASE("empty input, prose and binary files each get a clear result") {
    std::string message;
    auto keep = [&](const perfcore::problem& problem) { message = problem.message(); };
    const auto outcome = [&](std::string_view text) {
        return perfcore::parse(text.data(), text.size(), keep).status();
    };
    CHECK(outcome({}) == status::no_capture);
    CHECK(message.empty());
    CHECK(outcome("It got 20% slower.\nStep 2 says: see page 12\nfoo();\n") == status::no_capture);
    CHECK(events("One line.\nAnd another.\n") == lines{"problem unrecognised line=1 offset=0"});
    const std::pair<std::string_view, const char*> binaries[] = {{{"PERFILE2h\0\0\0\0\0\0\0", 16}, "perf script"},
                                                                 {"\x17\x08\x44tracing6", "trace-cmd report"},
                                                                 {"\x1f\x8b\x08", "zcat"},
                                                                 {{"\xff\xfe#\0", 4}, "UTF-16"},
                                                                 {{"#\0 \0t\0", 6}, "UTF-16"},
                                                                 {"\177ELF", "binary"}};
    for (const auto& [start, advice] : binaries) {
        CHECK(outcome(start) == status::not_text);
        CHECK(message.find(advice) != std::string::npos);
    }
}

TEST_CASE("a named format is the only one read") {
    feeding how;
    how.named = perfcore::format::perf_report;
    CHECK(events(trace, how) == lines{"problem unrecognised line=1 offset=0"});
    how.named = perfcore::format::function_graph;
    CHECK(only("duration", events("f() {\n  g();\n}\n", how)) == lines{"duration g depth=1", "duration f depth=0"});
}

TEST_CASE("a row's typed values are told from absent ones") {
    const std::string text =
        "# Children      Self       Samples        Period  Symbol\n"
        "# ........  ........  ............  ............  ......\n"
        "    60.00%     0.00%             0    1234567890  [.] f\n";
    int rows = 0;
    perfcore::parse(text.data(), text.size(), [&](const perfcore::symbol& row) {
        ++rows;
        const std::string_view name = row.name();
        CHECK(name == "f");
        CHECK(row.children().value().hundredths() == 6000);
        CHECK(row.self().has_value());
        CHECK(row.samples().value_or(7) == 0);
        CHECK(row.period() == 1234567890U);
        CHECK_FALSE(row.delta().has_value());
        CHECK_FALSE(row.comm().has_value());
        CHECK_FALSE(row.column_at(5).title().has_value());
    });
    CHECK(rows == 1);
}
