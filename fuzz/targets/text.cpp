#include <array>

#include "../harness/accounting.hpp"
#include "../harness/agreement.hpp"
#include "../harness/collapse.hpp"
#include "../harness/hash.hpp"
#include "../harness/one_grammar.hpp"
#include "targets.hpp"

namespace fuzz::targets {
namespace {

using perfcore::format;

void check_configurations(std::string_view input, format expected) {
    check_accounting({input, expected, configuration::standard});
    check_one_manner({input, expected, configuration::standard});
    check_one_manner({input, expected, configuration::smallest});
    if (expected == format::automatic || expected == format::function_graph) {
        check_one_manner({input, expected, configuration::small});
    }
}

/// What a log's other messages do to detection is as much of an extra as its grammar is.
void check_extra(std::string_view input, format named) {
    check_accounting({input, named, configuration::full});
    check_one_manner({input, named, configuration::full});
    check_one_manner({input, format::automatic, configuration::full});
}

}  // namespace

void perf_report(std::string_view input) { check_configurations(input, format::perf_report); }
void perf_diff(std::string_view input) { check_configurations(input, format::perf_diff); }
void perf_script(std::string_view input) { check_configurations(input, format::perf_script); }
void function_graph(std::string_view input) { check_configurations(input, format::function_graph); }
void ftrace_events(std::string_view input) { check_configurations(input, format::ftrace_events); }
void folded(std::string_view input) { check_configurations(input, format::folded); }
void call_trace(std::string_view input) { check_extra(input, format::call_trace); }
void initcalls(std::string_view input) { check_extra(input, format::initcalls); }
void perf_stat(std::string_view input) { check_extra(input, format::perf_stat); }
void bpf_stacks(std::string_view input) { check_extra(input, format::bpf_stacks); }
void function_profile(std::string_view input) { check_extra(input, format::function_profile); }
void detection(std::string_view input) { check_configurations(input, format::automatic); }

void configurations(std::string_view input) {
    for (const configuration smaller : {configuration::standard, configuration::smallest, configuration::small,
                                        configuration::console, configuration::oops})
        check_one_grammar(input, smaller);
}

void live_console(std::string_view input) {
    constexpr std::array<size_t, 3> stretches = {1, 60, 400};
    const size_t stretch = stretches[dice(mix(0, input)).below(stretches.size())];
    for (const configuration config : {configuration::oops, configuration::console, configuration::full})
        check_one_manner({input, format::automatic, config, stretch});
}

void collapsed(std::string_view input) {
    const buffer<char> room(input.size());
    for (const collapse_to shape : {collapse_to::lines, collapse_to::one_line}) {
        const std::string_view text = collapse(input, shape, room.data());
        check_one_manner({text, format::automatic, configuration::standard});
        check_one_manner({text, format::automatic, configuration::smallest});
        check_one_manner({text, format::automatic, configuration::full});
    }
}

}  // namespace fuzz::targets
