// The further kinds of text, and the configurations that ask for them.
#include <string.h>

#include "../v1/expect.h"
#include "extra_inputs.h"
#include "perfcore.hpp"

/// Written against 1.0: it derives from nothing, and knows of no extras.
struct own_config {
    static constexpr perfcore::feature features = perfcore::feature::folded;
    static constexpr uint32_t line_bytes = 128;
    static constexpr uint32_t columns = 4;
    static constexpr uint32_t graph_levels = 4;
    static constexpr uint32_t cpus = 1;
    static constexpr uint32_t tasks = 1;
    static constexpr uint32_t call_bytes = 64;
};

namespace {

using perfcore::extra;
using perfcore::format;
using perfcore::printer;

static_assert(perfcore::default_config::extras == extra::none && perfcore::full_config::extras == extra::all, "");
static_assert(static_cast<uint32_t>(extra::repair) == 0x10000, "");
static_assert((extra::all & ~(extra::initcalls | extra::perf_stat) & extra::initcalls) == extra::none, "");

struct reader : perfcore::handler {
    format kind = format::automatic;
    printer source = printer::unknown;
    int checked = 0;

    void on_section(const perfcore::section& table) {
        kind = table.format();
        source = table.printer();
    }
    void on_frame(const perfcore::frame& frame) {
        if (kind == format::call_trace && frame.unreliable() == (frame.name() == "__warn")) ++checked;
    }
    void on_duration(const perfcore::duration& call) { checked += call.nanoseconds() == 12000 ? 1 : 0; }
    void on_stack_end(const perfcore::stack_end& end) { checked += end.comm() == "curl" && end.period() == 42 ? 1 : 0; }
    void on_symbol(const perfcore::symbol& row) {
        const perfcore::decimal value = row.value().value();
        if (value.digits() == 735 && value.decimals() == 2 && row.unit() == "msec" && row.cpu() == 3 &&
            row.time_ns() == 1001021044)
            ++checked;
        if (row.samples() == 3 && row.nanoseconds() == 2050000 && row.self_nanoseconds() == 850000) ++checked;
    }
};

template <class Config>
bool reads(const char* input, format kind, printer source, int checked) {
    reader seen;
    perfcore::parse<Config>(input, strlen(input), seen);
    return seen.kind == kind && seen.source == source && seen.checked == checked;
}

template <extra Chosen>
using only = perfcore::with_extras<Chosen, perfcore::with_features<perfcore::feature::none, perfcore::small_config>>;

}  // namespace

int main() {
    EXPECT(reads<only<extra::call_trace>>(call_trace_text, format::call_trace, printer::kernel, 2));
    EXPECT(reads<only<extra::initcalls>>(initcalls_text, format::initcalls, printer::kernel, 1));
    EXPECT(reads<only<extra::perf_stat>>(perf_stat_text, format::perf_stat, printer::perf, 1));
    EXPECT(reads<only<extra::bpf_stacks>>(bpftrace_text, format::bpf_stacks, printer::bpftrace, 1));
    EXPECT(reads<only<extra::bpf_stacks>>(bcc_text, format::bpf_stacks, printer::bcc, 1));
    EXPECT(reads<only<extra::function_profile>>(uftrace_report_text, format::function_profile, printer::uftrace, 1));
    EXPECT(reads<own_config>(call_trace_text, format::automatic, printer::unknown, 0));
    EXPECT(strcmp(perfcore::name_of(format::bpf_stacks), "bpf-stacks") == 0);
    return failures != 0;
}
