// The figures of perf stat's counters.
#include <algorithm>

#include "model/budget_figure.hpp"
#include "model/name_filter.hpp"

namespace perfcore_tool {
namespace {

/// One event on all kinds of core.
struct core_sum {
    const counter* first = nullptr;
    size_t kinds = 0;
    double printed = 0;
    double error_squared = 0;
    /// perf scales each value up to the whole run, also where the task spent the rest on the other kind of core.
    double unscaled = 0;
    double running = 0;

    void add(const counter& each) {
        const double value = each.value->approximately();
        if (kinds++ == 0) first = &each;
        printed += value;
        error_squared += each.standard_error * each.standard_error;
        unscaled += value * each.running_share;
        running += each.running_share;
    }
    double likeliest() const { return kinds > 1 && running > 0 ? unscaled / std::min(running, 1.0) : printed; }
};

}  // namespace

figures_by_name counter_figures(const capture& read, const budget& limit) {
    std::map<std::string, core_sum> sums;
    for (const counter& each : read.counters) {
        if (!each.value || !each.matches(limit.pattern)) continue;
        if (limit.kind == limit_kind::time && each.nanoseconds_in_unit() == 0) {
            throw failure(limit.origin + read.file + ": " + limit.as_typed + " limits a time, which " + each.name +
                          " is not");
        }
        sums[each.matches_on_any_core(limit.pattern) ? without_core_kind(each.name) : each.name].add(each);
    }
    figures_by_name found;
    for (const auto& [name, sum] : sums) {
        figure& each = found[name];
        each.least = each.most = sum.likeliest();
        // Growth is not changed by a scale that both sides have.
        if (!limit.limits_growth()) {
            each.allow_up_to(sum.printed, {read.file + ": perf scaled the counts of each kind of core",
                                           "use perf stat --no-scale, or keep to one kind with taskset"});
        }
        each.step = sum.first->unit.empty() ? 1 : 0;
        each.standard_error = std::sqrt(sum.error_squared);
        each.counted = sum.first;
        allow_for_missing_records(each, read);
    }
    return found;
}

}  // namespace perfcore_tool
