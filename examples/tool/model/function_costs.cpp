#include "model/function_costs.hpp"

#include <algorithm>
#include <cmath>

#include "model/name_filter.hpp"
#include "model/stack_sums.hpp"

namespace perfcore_tool {
namespace {

constexpr std::string_view unknown = perfcore::rules::unknown_name;

function_cost cost_named(const capture& read, name_id name) {
    function_cost cost = {read.stacks.text(name), std::nullopt, std::nullopt};
    cost.is_unresolved = is_unresolved(cost.name);
    const function_object& object = sums_at(read.objects, name);
    if (!object.has_several) cost.object = object.file;
    return cost;
}

/// The smallest duration that 99% of the calls do not exceed.
uint64_t percentile_99(std::vector<uint64_t> durations) {
    const auto rank = durations.end() - 1 - static_cast<ptrdiff_t>(durations.size() / 100);
    std::nth_element(durations.begin(), rank, durations.end());
    return *rank;
}

function_cost with_shares(function_cost cost, const capture& read) {
    if (read.lacks_whole()) return cost;
    cost.self_percent = share_of(read, cost.self);
    cost.total_percent = share_of(read, cost.total);
    return cost;
}

/// The rounding of many stacks adds up. So where the rows make the whole, and a function is in most of their stacks,
/// its total is what the others leave.
void take_total_from_graphs(function_cost& cost, const stack_sums& own, const stack_sums& all, const capture& read) {
    const uint64_t others = minus(all.stacks, own.stacks);
    const bool is_the_rest =
        read.gaps.rounding > 0 && read.gaps.unlisted == 0 && !read.is_filtered && others < own.stacks;
    const uint64_t total = is_the_rest ? minus(read.whole, minus(all.total, own.total)) : own.total;
    const bool is_all_self = own.total <= cost.self.value_or(0);
    cost.total = is_all_self ? cost.self.value_or(0) : std::max(total, cost.self.value_or(0));
    cost.gaps.percentages = is_all_self ? 0 : is_the_rest ? others : own.stacks;
}

std::vector<function_cost> costs_in_report(const capture& read, const std::vector<stack_sums>& stacks) {
    const bool has_graphs = !read.has_children && !read.gaps.lacks_callers;
    stack_sums all;
    all.total = read.stacks.weight();
    for (uint32_t i = 1; i < read.stacks.size(); ++i) all.stacks += read.stacks.count(node_id{i});

    std::vector<function_cost> costs;
    for (uint32_t i = 0; i < stacks.size(); ++i) {
        const row_sums& row = sums_at(read.rows, name_id{i});
        if (!row.is_listed && (read.has_children || !stacks[i].is_present)) continue;
        function_cost cost = cost_named(read, name_id{i});
        if (read.has_self) cost.self = row.is_listed || read.lists_symbols ? row.self : stacks[i].self;
        if (has_graphs) {
            cost.gaps = stacks[i].gaps;
            take_total_from_graphs(cost, stacks[i], all, read);
        } else if (row.children) {
            cost.total = std::min(*row.children, read.whole);
            cost.gaps.unproven = minus(*cost.total, minus(*row.children, row.children_overlap));
        }
        cost.gaps.rows = row.rows;
        cost.gaps.is_split = row.is_inlined || row.rows > read.gaps.rows_per_function;
        cost = with_shares(cost, read);
        if (read.has_own_percentages && row.is_listed) {
            cost.self_percent = row.self_percent;
            if (row.children_percent) cost.total_percent = std::min(*row.children_percent, 100.0);
            if (!row.children_percent && cost.total == cost.self)
                cost.total_percent = cost.total ? cost.self_percent : std::nullopt;
        }
        costs.push_back(cost);
    }
    return costs;
}

/// `254 samples, 63,500,000 ns of cpu-clock`.
std::string amount_of(const capture& read) {
    if (read.unit != weight_unit::period) return weight_text(read, read.whole);
    const bool is_clock = asks_for_event("cpu-clock", read.event) || asks_for_event("task-clock", read.event);
    std::string weight = is_clock ? count_text(read.whole) + " ns of " + read.event : weight_text(read, read.whole);
    if (!read.samples) return weight;
    return (read.samples_are_rounded ? "about " : "") + count_text(*read.samples) +
           (*read.samples == 1 ? " sample, " : " samples, ") + weight;
}

}  // namespace

std::optional<uint64_t> address_in(std::string_view name) {
    if (name.empty() || name.front() != '0') return std::nullopt;
    const perfcore::maybe<uint64_t> value = perfcore::text(name.data(), name.size()).as_unsigned();
    const bool is_address = value.has_value() && (value.value() == 0 || name[1] == 'x');
    return is_address ? std::optional(value.value()) : std::nullopt;
}

bool is_unresolved(std::string_view name) { return name.substr(0, unknown.size()) == unknown || address_in(name); }

std::vector<function_cost> function_costs(const capture& read) {
    const std::vector<stack_sums> stacks = sum_stacks(read);
    if (!read.rows.empty()) return costs_in_report(read, stacks);

    std::vector<function_cost> costs;
    for (uint32_t i = 0; i < stacks.size(); ++i) {
        const call_sums& calls = sums_at(read.calls, name_id{i});
        const bool is_called = calls.calls != 0 || calls.is_printed_sum || calls.unfinished_calls != 0;
        const bool lists_only_costs = read.is_filtered || read.is_trace();
        if (!is_called && (!stacks[i].is_present || (lists_only_costs && stacks[i].total == 0 && stacks[i].self == 0)))
            continue;
        function_cost cost = cost_named(read, name_id{i});
        cost.gaps = stacks[i].gaps;
        cost.is_task = !stacks[i].is_function;
        if (!read.is_trace() || stacks[i].is_leaf_of_any) cost.self = stacks[i].self;
        if (read.unit != weight_unit::nanoseconds) cost.total = std::max(stacks[i].total, stacks[i].self);
        if (calls.timed_calls != 0) cost.total = stacks[i].returned_ns;
        if (calls.has_printed_total) cost.total = calls.total_ns;
        if (is_called) cost.calls = &read.calls[i];
        costs.push_back(with_shares(cost, read));
    }
    return costs;
}

std::optional<uint64_t> measure_of(const function_cost& cost, measure which) {
    if (which == measure::self) return cost.self;
    if (which == measure::total) return cost.total;
    if (cost.calls == nullptr) return std::nullopt;
    const call_sums& calls = *cost.calls;
    if (calls.is_printed_sum && (calls.calls == 0 || needs_single_calls(which))) return std::nullopt;
    if (which == measure::calls) return calls.calls;
    if (calls.timed_calls == 0) return std::nullopt;
    if (which == measure::mean) return calls.total_ns / calls.timed_calls;
    return which == measure::p99 ? percentile_99(calls.durations) : calls.slowest_ns;
}

weight_unit unit_of(const capture& read, measure which) {
    return which == measure::calls ? weight_unit::calls : read.unit;
}

bool are_comparable(const capture& before, const capture& after) {
    return before.unit == after.unit && before.unit != weight_unit::hundredths_of_percent;
}

double share_of(const capture& read, uint64_t weight) {
    const double share = percent_of(weight, read.whole);
    return read.kind == capture_kind::report ? std::round(share * 100) / 100 : share;
}

std::optional<double> share_of(const capture& read, std::optional<uint64_t> weight) {
    return weight ? std::optional<double>(share_of(read, *weight)) : std::nullopt;
}

std::string summary_of(const capture& read) {
    std::string text = read.file + ": " + perfcore::name_of(read.format);
    const bool has_amount = !read.is_diff() && !read.lacks_whole() && read.unit != weight_unit::hundredths_of_percent;
    if (has_amount) text += ", " + amount_of(read);
    if (read.unit != weight_unit::period && read.event != perfcore::name_of(read.format)) text += " of " + read.event;
    const uint64_t kept = read.is_filtered ? read.top_down().weight() : 0;
    if (kept != 0) text += "; the filters keep " + percent_text(share_of(read, kept));
    return text;
}

}  // namespace perfcore_tool
