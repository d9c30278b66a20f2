#include "../generator/round_trip.hpp"

#include "../generator/damage.hpp"
#include "../generator/layout_changes.hpp"
#include "../generator/printers.hpp"
#include "../harness/agreement.hpp"
#include "targets.hpp"

void fuzz::targets::round_trip(std::string_view input) {
    choices choose(input);
    capture_printer* const print = choose.pick(
        {print_function_graph, print_perf_report, print_perf_script, print_perf_diff, print_ftrace_events, print_folded,
         print_call_trace, print_initcalls, print_perf_stat, print_bpf_stacks, print_function_profile});
    const auto harmless = static_cast<copy_kind>(choose.below(harmless_copies));
    const bool name_the_format = choose.one_in(4);
    const copy_kind wrapped = choose.pick({copy_kind::wrapped_at_72, copy_kind::wrapped_at_78});
    const auto harm = static_cast<damage>(choose.below(all_damages));
    const capture printed = print(choose);

    for (const copy_kind how : {harmless, wrapped, copy_kind::squeezed, copy_kind::one_line}) {
        const verdict result = fuzz::round_trip(printed, how, name_the_format);
        require(result.fault.empty(), result.fault.c_str());
    }
    check_one_manner({copy_of(printed.text(), harmless), perfcore::format::automatic, printed.config()});

    // The capture may have used up the choices, so what is done to it takes them from the middle again.
    choices again(input.substr(input.size() / 2));
    const verdict damaged = damaged_round_trip(printed, harm, again).value_or(verdict());
    require(damaged.fault.empty(), damaged.fault.c_str());
    choices other(input.substr(input.size() / 3));
    const std::string changing = with_changing_layouts(printed.text(), print(other).text(), again);
    check_learning({copy_of(changing, harmless), perfcore::format::automatic, printed.config()});
}
