#include <sstream>
#include <string>

#include "../v1/expect.h"
#include "perfcore.hpp"
#include "toolkit_inputs.h"

namespace {

using config = perfcore::with_features<perfcore::feature::function_graph | perfcore::feature::call_matching |
                                           perfcore::feature::ftrace_events | perfcore::feature::perf_script,
                                       perfcore::console_config>;

struct path_log : perfcore::handler_of<perfcore::duration> {
    void on_duration(const perfcore::duration& call) {
        for (const perfcore::text name : call.ancestors()) paths << name << ';';
        paths << call.ancestors().size() << ' ';
    }
    std::ostringstream paths;
};

static_assert(sizeof(perfcore::parser<path_log, perfcore::console_config>) <= PERFCORE_CONSOLE_STORAGE_BYTES, "");

void profiles() {
    perfcore::profile<2> costs;
    path_log seen;
    costs.only("function-graph");
    EXPECT(perfcore::parse<config>(std::string(nested_calls), costs, seen).ok());
    EXPECT(seen.paths.str() == "outer;middle;2 outer;middle;2 outer;1 0 ");

    const perfcore::function_cost copy = costs.find("copy");
    const perfcore::cost_figure total = copy.total();
    EXPECT(copy && copy.name() == std::string("copy") && !copy.name_is_cut());
    EXPECT(copy.calls() == 2 && total == 5000 && copy->self() <= 5000U && copy.slowest().value() == 3000);
    EXPECT(copy.slowest_line() == 4);
    EXPECT(total + copy.self() == 10000 && total < 1e6 && static_cast<unsigned long long>(total) == 5000);
    EXPECT(!costs.find("outer") && costs.overflow().total() == 10000);
    EXPECT(costs.size() == 2 && costs.event() == "function-graph" && costs.left_out() == 0 && costs.problems() == 0);

    std::ostringstream names;
    for (const perfcore::function_cost& cost : costs.sort_by(perfcore::cost_order::total)) names << cost.name() << ' ';
    names << costs.sort_by(perfcore::cost_order::self)[0].self()
          << costs.sort_by(perfcore::cost_order::calls)[0].name();
    EXPECT(names.str() == "middle copy 5000copy");
    EXPECT(costs.sort_by(perfcore::cost_order::slowest)[0].name().starts_with("mid"));
    costs.clear();
    EXPECT(costs.size() == 0);
    perfcore::parse<config>(std::string(nested_calls), perfcore::combine_handlers(costs, seen),
                            perfcore::format::function_graph);
    EXPECT(costs.size() == 2);
}

void spans_and_fields() {
    std::ostringstream seen;
    auto both = perfcore::combine_handlers(
        [&seen](const perfcore::duration& call) { seen << call.name() << ' ' << call.nanoseconds(); },
        [&seen](const perfcore::sample& event) {
            if (!event.name().ends_with("switch")) return;
            for (const perfcore::payload_field& each : event.fields()) seen << ' ' << each.key() << ':' << each.value();
            EXPECT(event.field("next_comm") == "Web Content");
            EXPECT(event.field("prev_prio").as_signed().value() == -1);
            EXPECT(event.field("next_pid").as_unsigned().value() == 10);
            EXPECT(event.field("next_pid").as_hex().value() == 16);
        });
    perfcore::spans<decltype(both)> paired(both);
    perfcore::parse<config>(one_system_call, sizeof one_system_call - 1, paired);
    seen << ' ' << perfcore::decimal(735, 2);
    EXPECT(seen.str() == "sys_read 40000 prev_prio:-1 next_comm:Web Content next_pid:10 7.35");
}

void whole_stacks() {
    std::ostringstream seen;
    const auto print = [&seen](const perfcore::whole_stack& whole) {
        seen << whole.event() << ' ' << whole.comm();
        for (const perfcore::text name : whole) seen << ';' << name;
        EXPECT(whole.weight() == 1000 && whole.size() == 2 && whole[0] == "main" && !whole.is_cut());
    };
    for (const auto order :
         {perfcore::graph_order::assumed, perfcore::graph_order::caller, perfcore::graph_order::callee}) {
        for (const auto mode : {perfcore::graph_mode::graph, perfcore::graph_mode::fractal}) {
            seen.str("");
            perfcore::stacks<decltype(print)> adapter(print, order, mode);
            perfcore::parse<config>(std::string(one_sample), adapter, perfcore::format::perf_script);
            EXPECT(seen.str() == "cpu-clock geom;main;blend");
        }
    }
}

}  // namespace

int main() {
    profiles();
    spans_and_fields();
    whole_stacks();
    return failures;
}
