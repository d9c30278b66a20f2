// The parser, its configurations and the value types, as a C++11 program.
#include "expect.h"
#include "inputs.h"
#include "perfcore.hpp"

static_assert(PERFCORE_VERSION_MAJOR + PERFCORE_VERSION_MINOR + PERFCORE_VERSION_PATCH > 0, "");
static_assert(PERFCORE_SCAN_BYTES == 0 && PERFCORE_SCAN_WORDS == 1 && PERFCORE_SCAN_VECTORS == 2, "");
static_assert(PERFCORE_SCAN >= PERFCORE_SCAN_BYTES, "");

namespace {

using perfcore::feature;

constexpr feature formats = feature::perf_report | feature::perf_diff | feature::perf_script | feature::function_graph |
                            feature::ftrace_events | feature::folded | feature::trace_cmd | feature::uftrace |
                            feature::simpleperf;
constexpr feature stages = feature::cleanup | feature::reflow | feature::call_matching | feature::column_inference;
static_assert(static_cast<uint32_t>(formats) == 0x1ff && static_cast<uint32_t>(stages) == 0xf0000, "");
static_assert((formats & ~feature::all_formats) == feature::none && (stages & feature::all_stages) == stages, "");
static_assert(perfcore::default_config::features == feature::all, "");

struct own_config : perfcore::default_config {
    static constexpr feature features = feature::function_graph | feature::folded | feature::call_matching;
    static constexpr uint32_t line_bytes = 256;
    static constexpr uint32_t columns = 4;
    static constexpr uint32_t graph_levels = 8;
    static constexpr uint32_t cpus = 4;
    static constexpr uint32_t tasks = 2;
    static constexpr uint32_t call_bytes = 256;
};

struct counter : perfcore::handler {
    void on_section(const perfcore::section& /*unused*/) { ++events; }
    void on_symbol(const perfcore::symbol& /*unused*/) { ++events; }
    void on_sample(const perfcore::sample& /*unused*/) { ++events; }
    void on_frame(const perfcore::frame& /*unused*/) { ++events; }
    void on_stack_end(const perfcore::stack_end& /*unused*/) { ++events; }
    void on_note(const perfcore::note& /*unused*/) { ++events; }
    void on_problem(const perfcore::problem& /*unused*/) { ++problems; }
    perfcore::control on_duration(const perfcore::duration& /*unused*/) {
        ++events;
        return perfcore::control::pause;
    }

    int events = 0;
    int problems = 0;
};

void check_streaming() {
    counter seen;
    perfcore::parser<counter, own_config> parser(seen, perfcore::format::function_graph);
    const size_t size = sizeof trace - 1;
    size_t taken = 0;
    int pauses = 0;
    for (perfcore::result fed = parser.feed(trace, size); !fed.ok() && pauses < 9; ++pauses) {
        EXPECT(fed.status() == perfcore::status::paused);
        taken += fed.consumed();
        fed = parser.feed(trace + taken, size - taken);
    }
    const perfcore::result end = parser.finish();
    EXPECT(end.ok() && end.offset() == size && end.line() == 5);
    EXPECT(pauses == 2 && seen.events == 7 && seen.problems == 0);

    parser.reset();
    EXPECT(parser.finish().status() == perfcore::status::no_capture);
    parser.reset(perfcore::format::folded);
    EXPECT(parser.feed(folded, sizeof folded - 1).ok() && parser.finish().ok());
}

void check_one_shot() {
    using only_folded = perfcore::with_features<feature::folded, perfcore::small_config>;
    counter seen;
    EXPECT(perfcore::parse<only_folded>(folded, sizeof folded - 1, seen, perfcore::format::folded).ok());
    EXPECT(seen.events == 5);
    static_assert(perfcore::with_features<feature::folded>::line_bytes > only_folded::line_bytes, "");
}

/// Any type shaped like std::string_view.
struct view {
    view(const char* /*data*/, size_t length) : size(length) {}
    void remove_prefix(size_t length) { size -= length; }
    size_t size;
};

void check_values() {
    const char* const letters = "main";
    const perfcore::text name(letters, 4);
    const view converted = name;
    EXPECT(name.has_value() && !name.empty() && name.data() == letters && name.size() == 4 && converted.size == 4);
    EXPECT(name.begin() == letters && name.end() == letters + 4);
    EXPECT(name == "main" && name != "mai" && name == perfcore::text("mainly", 4) && name != perfcore::text("m", 1));
    EXPECT(!perfcore::text().has_value());

    const perfcore::maybe<uint64_t> absent;
    const uint64_t number = perfcore::maybe<uint64_t>(7).value_or(0);
    EXPECT(number == 7 && !absent.has_value() && absent.value() == 0 && absent.value_or(9) == 9);
    EXPECT(perfcore::percentage(4837).hundredths() == 4837 && perfcore::percentage().hundredths() == 0);
    EXPECT(perfcore::column(name, name, perfcore::column_role::comm).title() == name);
}

}  // namespace

int main() {
    check_streaming();
    check_one_shot();
    check_values();
    return failures != 0;
}
