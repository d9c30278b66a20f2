#include "oracle.hpp"

#include <doctest/doctest.h>

#include <sstream>

#include "harness/files.hpp"
#include "recording.hpp"

using namespace fuzz;

namespace {

/// The events of a text, by the line that gave them.
class events_by_line {
public:
    explicit events_by_line(const std::string& text) {
        for (const recorded_event& each : record({text})) events_[{std::stoul(each[field::line]), each.kind}] = each;
    }

    size_t count(kind which) const {
        const auto is_of_kind = [&](const auto& entry) { return entry.first.second == which; };
        return static_cast<size_t>(std::count_if(events_.begin(), events_.end(), is_of_kind));
    }

    void require(size_t line, kind which, const oracle::values& wanted) const {
        const auto found = events_.find({line, which});
        REQUIRE(found != events_.end());
        for (const auto& value : wanted) {
            REQUIRE_MESSAGE(found->second[value.first] == value.second, std::string(name_of(value.first)));
        }
    }

private:
    std::map<std::pair<size_t, kind>, recorded_event> events_;
};

/// Of the rows or returns that perfcore found, how many the oracle read too.
struct tally {
    size_t found = 0;
    size_t confirmed = 0;
};

void compare_calls(const std::string& text, tally& total) {
    const events_by_line events(text);
    total.found += events.count(kind::duration);
    std::istringstream lines(text);
    size_t number = 0;
    for (std::string line; ++number, std::getline(lines, line);) {
        const std::optional<oracle::call_line> call = oracle::read_call(line);
        if (!call) continue;
        CAPTURE(line);
        if (call->enters) events.require(number, kind::frame, call->shared);
        if (!call->returns) continue;
        events.require(number, kind::duration, call->shared);
        events.require(number, kind::duration, call->on_return);
        ++total.confirmed;
    }
}

void compare_rows(const std::string& text, tally& total) {
    const events_by_line events(text);
    total.found += events.count(kind::symbol);
    std::istringstream lines(text);
    std::vector<std::string> titles;
    std::string previous;
    size_t number = 0;
    for (std::string line; ++number, std::getline(lines, line); previous = line) {
        if (line.rfind("# ...", 0) == 0) titles = oracle::split_cells(previous.substr(1));
        if (titles.size() < 2 || line.rfind("  ", 0) != 0) continue;
        const std::optional<oracle::values> row = oracle::read_row(titles, oracle::split_cells(line));
        if (!row) continue;
        CAPTURE(line);
        events.require(number, kind::symbol, *row);
        ++total.confirmed;
    }
}

using comparison = void(const std::string& text, tally& total);

void check_captures(comparison* compare, const std::string& folder, std::initializer_list<const char*> names) {
    for (const std::string name : names) {
        CAPTURE(name);
        tally total;
        compare(contents_of(std::filesystem::path(PERFCORE_CAPTURES_DIR) / folder / (name + ".txt")), total);
        CHECK(total.found != 0);
        CHECK(total.confirmed == total.found);
    }
}

/// The oracle knows only the common layouts.
void check_generated(comparison* compare, capture_printer* print) {
    tally total;
    for (uint64_t seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        compare(generate(print, seed).text(), total);
    }
    CHECK(3 * total.confirmed > total.found);
}

}  // namespace

TEST_CASE("the oracle reads every call of real traces as perfcore does") {
    check_captures(compare_calls, "function-graph",
                   {"abstime", "args", "buffer-overran", "default-4cpu", "events-proc", "irq-markers-arm64",
                    "latency-format", "long-sleeps", "max-depth-all-columns", "migrate", "modules", "no-cpu",
                    "no-overhead", "proc-odd-comms", "retval", "retval-hex", "tail", "thresh", "trace-pipe-lost"});
}

TEST_CASE("the oracle reads every row of real reports as perfcore does") {
    check_captures(
        compare_rows, "perf-report",
        {"children-caller-full", "counts-utilization", "default", "fields", "folded-count", "fractal-callee-rust",
         "inline-dwarf", "sort-dso", "sort-pid-cpu", "sort-sym", "sort-sym-first-callee", "threads-callee-count"});
}

TEST_CASE("the oracle agrees on generated traces") { check_generated(compare_calls, print_function_graph); }
TEST_CASE("the oracle agrees on generated reports") { check_generated(compare_rows, print_perf_report); }
