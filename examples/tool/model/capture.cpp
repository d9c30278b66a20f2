#include "model/capture.hpp"

#include <algorithm>

namespace perfcore_tool {

void capture::caution(std::string message) {
    if (std::count(cautions.begin(), cautions.end(), message) == 0) cautions.push_back(std::move(message));
}

void capture::use_millionths() {
    if (format != perfcore::format::folded || unit == weight_unit::millionths) return;
    unit = weight_unit::millionths;
    whole = product(whole, million);
    stacks.multiply_weights(million);
    for (auto& [object, cost] : gaps.unresolved) cost = {product(cost.self, million), product(cost.total, million)};
    gaps.damaged = product(gaps.damaged, million);
}

void require_stacks(const capture& read) {
    if (read.is_diff()) {
        throw failure(read.file + ": a perf diff has no stacks and no counts; top, flame and check can read it");
    }
    if (read.lacks_whole()) {
        throw failure(read.file + (read.has_counters() ? ": perf stat has counters" : ": this profile has totals") +
                      ", but no stacks and no shares; top, diff and check can read it");
    }
    if (read.stacks.weight() != 0) return;
    if (read.is_filtered) throw failure(read.file + ": the filters leave nothing that has any self cost");
    throw failure(read.file +
                  (read.is_trace() ? ": no call in it has a known self time" : ": nothing in it has any self cost"));
}

void require_tree(const capture& read) {
    if (read.top_down().weight() == 0) require_stacks(read);
}

void require_callers(const capture& read) {
    if (read.is_call_table())
        throw failure(read.file + ": a function profile does not say who calls whom; top, diff and check can read it");
    require_tree(read);
}

std::string weight_text(const capture& read, uint64_t weight) {
    const bool is_named = read.event != perfcore::name_of(read.format);
    switch (read.unit) {
        case weight_unit::period: return count_text(weight) + ' ' + (is_named ? read.event : "events");
        case weight_unit::samples: return count_text(weight) + (weight == 1 ? " sample" : " samples");
        case weight_unit::millionths: return "weight " + cost_text({weight, read.unit});
        case weight_unit::calls: return count_text(weight) + (weight == 1 ? " call" : " calls");
        case weight_unit::nanoseconds: return duration_text(weight);
        case weight_unit::hundredths_of_percent: break;
    }
    return percent_text(static_cast<double>(weight) / 100);
}

}  // namespace perfcore_tool
