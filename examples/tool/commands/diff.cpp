// perfcore diff: the functions whose cost changed between two captures.
#include <algorithm>
#include <cmath>
#include <utility>

#include "commands/commands.hpp"
#include "model/bounds.hpp"
#include "model/cost_pairs.hpp"
#include "readers/read_capture.hpp"
#include "render/table.hpp"

namespace perfcore_tool {
namespace {

/// Leaves the changed pairs that the table has room for, largest change first.
template <class Changed, class Magnitude>
void rank(std::vector<cost_pair>& pairs, table& rows, const options& given, Changed changed, Magnitude magnitude) {
    pairs.erase(std::partition(pairs.begin(), pairs.end(), changed), pairs.end());
    std::sort(pairs.begin(), pairs.end(), [&](const cost_pair& left, const cost_pair& right) {
        return std::make_pair(magnitude(right), left.before.name) < std::make_pair(magnitude(left), right.before.name);
    });
    if (pairs.empty()) rows.set_footer("No function's cost changed.");
    pairs.resize(rows.limit_rows(pairs.size(), given.table));
}

std::optional<double> change(std::optional<double> before, std::optional<double> after) {
    return before && after ? std::optional<double>(*after - *before) : std::nullopt;
}

table compare_shares(std::vector<cost_pair> pairs, const options& given) {
    const auto self_change = [](const cost_pair& pair) {
        return change(pair.before.self_percent, pair.after.self_percent);
    };
    const auto total_change = [](const cost_pair& pair) {
        return change(pair.before.total_percent, pair.after.total_percent);
    };
    const auto magnitude = [&](const cost_pair& pair) { return std::abs(self_change(pair).value_or(0)); };
    const auto is_changed = [&](const cost_pair& pair) {
        constexpr double invisible = 0.00005;
        return std::max(magnitude(pair), std::abs(total_change(pair).value_or(0))) > invisible;
    };

    table rows({{"Before", "before_percent"},
                {"After", "after_percent"},
                {"Change", "change_percent"},
                {"With callees", "total_change_percent"},
                {"Name", "name"}});
    rank(pairs, rows, given, is_changed, magnitude);
    for (const cost_pair& pair : pairs) {
        rows.add_row({cell::or_blank<cell::percent>(pair.before.self_percent),
                      cell::or_blank<cell::percent>(pair.after.self_percent),
                      cell::or_blank<cell::percent_change>(self_change(pair)),
                      cell::or_blank<cell::percent_change>(total_change(pair)), cell::text{pair.before.name}});
    }
    return rows;
}

table compare_weights(std::vector<cost_pair> pairs, weight_unit unit, const options& given) {
    const auto magnitude = [](const cost_pair& pair) {
        const auto& [before, after] = pair;
        return before.self && after.self ? std::max(*before.self, *after.self) - std::min(*before.self, *after.self)
                                         : 0;
    };
    const auto is_changed = [&](const cost_pair& pair) {
        return magnitude(pair) != 0 || pair.before.returns() != pair.after.returns() ||
               (pair.before.total && pair.after.total && pair.before.total != pair.after.total);
    };
    const auto change_cell = [unit](std::optional<uint64_t> before, std::optional<uint64_t> after) {
        return before && after ? cell::any(cell::cost_change{*before, *after, unit}) : cell::blank();
    };

    const bool is_timed = unit == weight_unit::nanoseconds;
    table rows({{"Before", is_timed ? "before_ns" : "before"},
                {"After", is_timed ? "after_ns" : "after"},
                {"Change", is_timed ? "change_ns" : "change"},
                {"With callees", is_timed ? "total_change_ns" : "total_change"},
                is_timed ? table_column{"Calls before", "before_calls"} : table_column{},
                is_timed ? table_column{"Calls after", "after_calls"} : table_column{},
                {"Name", "name"}});
    rank(pairs, rows, given, is_changed, magnitude);
    for (const auto& [before, after] : pairs) {
        rows.add_row({cell::or_blank(before.self, unit), cell::or_blank(after.self, unit),
                      change_cell(before.self, after.self), change_cell(before.total, after.total),
                      cell::count{before.returns()}, cell::count{after.returns()}, cell::text{before.name}});
    }
    return rows;
}

/// Every counter, in the order in which they were printed.
table compare_counters(std::vector<counter_pair> pairs, const options& given) {
    table rows({{"Before", "before"},
                {"After", "after"},
                {"Change", "change"},
                {"Growth", "growth_percent"},
                {"Unit", "unit"},
                {"Name", "name"}});
    pairs.resize(rows.limit_rows(pairs.size(), given.table));
    for (const counter_pair& pair : pairs) {
        rows.add_row(
            {cell::or_blank<quantity>(pair.before), cell::or_blank<quantity>(pair.after),
             pair.before && pair.after ? cell::any(cell::quantity_change{*pair.before, *pair.after}) : cell::blank(),
             cell::or_blank<cell::percent_change>(pair.growth()), cell::blank_if_empty(pair.described->unit),
             cell::text{pair.described->name}});
    }
    return rows;
}

/// The change of a total that a report only bounds is not known.
std::vector<cost_pair> with_known_totals(const capture& before, const capture& after) {
    std::vector<cost_pair> pairs = pair_up(before, after);
    const auto forget_if_bounded = [](const capture& read, function_cost& cost) {
        if (read.kind != capture_kind::report) return;
        const gap_cause cause = bounds_of(read, cost, measure::total).cause;
        if (cause == gap_cause::none || cause == gap_cause::rounding) return;
        cost.total.reset();
        cost.total_percent.reset();
    };
    for (cost_pair& pair : pairs) {
        forget_if_bounded(before, pair.before);
        forget_if_bounded(after, pair.after);
    }
    return pairs;
}

/// Where a profile has no self times, totals take their place.
std::vector<cost_pair> by_totals(std::vector<cost_pair> pairs) {
    for (auto& [before, after] : pairs) {
        before.self = std::exchange(before.total, std::nullopt);
        after.self = std::exchange(after.total, std::nullopt);
    }
    return pairs;
}

}  // namespace

void print_diff(const options& given, console& io) {
    const auto [before, after] = read_pair(given.files, given.reading, io, {call_detail::sums});
    const std::string sources = " from " + summary_of(before) + " to " + summary_of(after);
    if (before.lacks_whole() || after.lacks_whole()) {
        table rows = before.has_counters() ? compare_counters(pair_up(before.counters, after.counters), given)
                                           : compare_weights(by_totals(pair_up(before, after)), before.unit, given);
        rows.set_heading((before.has_counters() ? "Counters" : "Total time") + sources);
        return rows.print(given.table.style, io);
    }
    const bool is_absolute = given.basis == comparison_basis::absolute;
    if (is_absolute && !are_comparable(before, after)) {
        throw failure(before.file + " and " + after.file + ": --absolute needs counts or times of one kind in both");
    }
    const bool are_timed = before.unit == weight_unit::nanoseconds && after.unit == weight_unit::nanoseconds;
    table rows = are_timed || is_absolute ? compare_weights(with_known_totals(before, after), before.unit, given)
                                          : compare_shares(with_known_totals(before, after), given);
    rows.set_heading(std::string(are_timed ? "Self time" : is_absolute ? "Self cost" : "Self share") + sources);
    rows.print(given.table.style, io);
}

}  // namespace perfcore_tool
