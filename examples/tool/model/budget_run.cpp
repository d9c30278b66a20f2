#include "model/budget_run.hpp"

#include <algorithm>

namespace perfcore_tool {
namespace {

/// Nearly every profile has some cost with no name: in stubs, in the vDSO, or in a library of the system.
constexpr double usual_nameless_percent = 5;
/// Where the text does not count its samples, the lightest stack is taken for one, if that makes at least so many.
constexpr double fewest_supposed_samples = 1000;

bool is_program(const call_tree& tree, std::string_view object) {
    constexpr size_t longest_comm = 15;
    for (uint32_t i = 1; i < tree.size(); ++i) {
        if (tree.is_task(node_id{i}) && tree.text(node_id{i}) == object.substr(0, longest_comm)) return true;
    }
    return false;
}

double weight_of_one_sample(const capture& read) {
    if (read.kind != capture_kind::samples && read.kind != capture_kind::report) return 0;
    const auto whole = static_cast<double>(read.whole);
    const bool is_summed = read.format == perfcore::format::folded || read.format == perfcore::format::bpf_stacks;
    if (!is_summed && read.samples.value_or(0) != 0) return whole / static_cast<double>(*read.samples);
    double lightest = std::max(1.0, whole / fewest_supposed_samples);
    for (uint32_t i = 1; i < read.stacks.size(); ++i) {
        const uint64_t weight = read.stacks.self(node_id{i});
        if (weight != 0) lightest = std::min(lightest, static_cast<double>(weight));
    }
    return lightest;
}

}  // namespace

void checked_run::add_up() {
    costs = function_costs(read);
    sample_weight = weight_of_one_sample(read);
    for (const function_cost& cost : costs) {
        if (cost.name == "[unknown]" && cost.returns() != 0) nameless_returns = cost.calls;
    }
    nameless_code = read.gaps.unresolved;
    for (const auto& [object, cost] : nameless_code) {
        if (percent_of(cost.self, read.whole) >= usual_nameless_percent) continue;
        const bool is_stripped_program =
            percent_of(cost.total, read.whole) >= usual_nameless_percent && is_program(read.stacks, object);
        if (is_stripped_program && cost.self != 0) continue;
        if (is_stripped_program)
            read.caution(object + " has no symbols and no self cost, so budgets are about what it calls");
        read.gaps.unresolved.erase(object);
    }
}

}  // namespace perfcore_tool
