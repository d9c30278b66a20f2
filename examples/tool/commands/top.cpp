// perfcore top: the costliest functions, the largest changes of a perf diff, or the counters of perf stat.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "commands/commands.hpp"
#include "model/function_costs.hpp"
#include "readers/read_capture.hpp"
#include "render/bounded_figures.hpp"

namespace perfcore_tool {
namespace {

/// The first `count` functions by `key`, then by total, then by name. Shares that a report printed can be finer than
/// their weights, which are whole samples.
std::vector<function_cost> best_of(const std::vector<function_cost>& costs, measure key, size_t count) {
    std::vector<std::pair<uint64_t, const function_cost*>> ranked;
    ranked.reserve(costs.size());
    for (const function_cost& cost : costs) ranked.emplace_back(measure_of(cost, key).value_or(0), &cost);
    const auto last = ranked.begin() + static_cast<ptrdiff_t>(count);
    const auto rank_of = [key](const auto& each) {
        const function_cost& cost = *each.second;
        return std::make_tuple(each.first, key == measure::self ? cost.self_percent : cost.total_percent, cost.total);
    };
    std::partial_sort(ranked.begin(), last, ranked.end(), [&](const auto& left, const auto& right) {
        return std::make_pair(rank_of(right), left.second->name) < std::make_pair(rank_of(left), right.second->name);
    });
    std::vector<function_cost> best;
    for (auto next = ranked.begin(); next != last; ++next) best.push_back(*next->second);
    return best;
}

/// The Self and Total of the functions that are shown. Where the text only bounds one, people get a range in its place,
/// and JSON gets the bounds as further keys. CSV has fixed columns, so it gets a warning.
class shown_figures {
public:
    /// Adds those keys and a note on the causes, if any function needs them.
    shown_figures(const capture& read, const std::vector<function_cost>& costs, table_style style, table& rows,
                  console& io)
        : read_(read), rows_(rows), style_(style) {
        std::set<gap_cause> causes;
        for (const function_cost& cost : costs) {
            for (const measure which : {measure::self, measure::total}) {
                const gap_cause cause = measure_of(cost, which) ? bounds_of(read_, cost, which).cause : gap_cause::none;
                if (cause != gap_cause::none) causes.insert(cause);
            }
        }
        has_bounds_ = !causes.empty() && style == table_style::json;
        causes.erase(gap_cause::no_callers);
        for (const gap_cause cause : causes)
            rows.add_note("Only bounds are known where " + explanation_of(cause, read) + "; " + cure_for(cause) + '.');
        if (!causes.empty() && style == table_style::csv)
            io.warn(read.file + ": the text only bounds some of these figures; --json gives the bounds");
        if (!has_bounds_) return;
        static constexpr const char* shares[] = {"self_least_percent", "self_most_percent", "total_least_percent",
                                                 "total_most_percent"};
        static constexpr const char* times[] = {"self_least_ns", "self_most_ns", "total_least_ns", "total_most_ns"};
        for (const char* const key : read_.is_trace() ? times : shares) rows.add_column({nullptr, key});
    }

    cell::any figure(const function_cost& cost, measure which) const {
        const std::optional<uint64_t> weight = measure_of(cost, which);
        if (weight && style_ == table_style::aligned) {
            const bounds known = bounds_of(read_, cost, which);
            return read_.is_trace() ? time_cell(rows_, known) : share_cell(rows_, known);
        }
        if (read_.is_trace()) return cell::or_blank(weight, read_.unit);
        return cell::or_blank<cell::percent>(which == measure::self ? cost.self_percent : cost.total_percent);
    }

    void add_row(std::vector<cell::any> cells, const function_cost& cost) const {
        if (!has_bounds_) return rows_.add_row(std::move(cells));
        for (const measure which : {measure::self, measure::total}) {
            const bounds known = bounds_of(read_, cost, which);
            const auto add = [&](uint64_t weight, double percent) {
                const bool is_shown = measure_of(cost, which) && !known.is_exact() && weight != largest_sum;
                cells.push_back(!is_shown          ? cell::blank()
                                : read_.is_trace() ? cell::any(cell::count{weight})
                                                   : cell::percent{percent});
            };
            add(known.least, known.least_percent);
            add(known.most, known.most_percent);
        }
        rows_.add_row(std::move(cells));
    }

private:
    const capture& read_;
    table& rows_;
    table_style style_;
    bool has_bounds_ = false;
};

table profile_table(const capture& read, const options& given, console& io) {
    const measure key = given.sort.value_or(read.has_self ? measure::self : measure::total);
    if (needs_calls(key)) throw failure(read.file + ": only a trace has calls to sort by");
    const std::vector<function_cost> costs = function_costs(read);
    if (costs.empty() && read.is_filtered) throw failure(read.file + ": the filters leave nothing");
    if (costs.empty() || read.whole == 0) throw failure(read.file + ": nothing in it has any cost");

    table rows({{"Self", "self_percent"},
                {"Total", "total_percent"},
                {nullptr, "self"},
                {nullptr, "total"},
                {"Name", "name"}});
    const std::vector<function_cost> best = best_of(costs, key, rows.limit_rows(costs.size(), given.table));
    const shown_figures shown(read, best, given.table.style, rows, io);
    for (const function_cost& cost : best) {
        shown.add_row(
            {shown.figure(cost, measure::self), shown.figure(cost, measure::total),
             cell::or_blank(cost.self, read.unit), cell::or_blank(cost.total, read.unit), cell::text{cost.name}},
            cost);
    }
    return rows;
}

table trace_table(const capture& read, const options& given, console& io) {
    std::vector<function_cost> costs = function_costs(read);
    const auto never_returns = [](const function_cost& cost) {
        return cost.calls == nullptr || (cost.returns() == 0 && !cost.calls->is_printed_sum);
    };
    costs.erase(std::remove_if(costs.begin(), costs.end(), never_returns), costs.end());
    if (costs.empty()) throw failure(read.file + ": no call in it returns");

    table rows({{"Calls", "calls"},
                {"Total", "total_ns"},
                {"Self", "self_ns"},
                {"Mean", "mean_ns"},
                {"p99", "p99_ns"},
                {"Max", "max_ns"},
                {"Name", "name"}});
    const bool is_timed = read.unit == weight_unit::nanoseconds;
    const measure key = given.sort.value_or(!is_timed       ? measure::calls
                                            : read.has_self ? measure::self
                                                            : measure::total);
    if (read.is_call_table() && (needs_single_calls(key) || (key == measure::self && !read.has_self)))
        throw failure(read.file + ": this profile has no " + measure_names[static_cast<size_t>(key)] + " to sort by");
    const std::vector<function_cost> best = best_of(costs, key, rows.limit_rows(costs.size(), given.table));
    const shown_figures shown(read, best, given.table.style, rows, io);
    for (const function_cost& cost : best) {
        const auto sum = [&](measure which) { return is_timed ? shown.figure(cost, which) : cell::blank(); };
        const auto time = [&](measure which) {
            return cell::or_blank(is_timed ? measure_of(cost, which) : std::nullopt, read.unit);
        };
        shown.add_row(
            {cell::or_blank<cell::count>(measure_of(cost, measure::calls)), sum(measure::total), sum(measure::self),
             time(measure::mean), time(measure::p99), time(measure::max), cell::text{cost.name}},
            cost);
    }
    return rows;
}

table counter_table(const capture& read, const options& given) {
    if (given.sort || given.group)
        throw failure(read.file + ": counters differ in their units, so they are neither sorted nor grouped");
    table rows({{"Value", "value"}, {"Unit", "unit"}, {"Note", nullptr}, {"Name", "name"}});
    const size_t count = rows.limit_rows(read.counters.size(), given.table);
    for (size_t i = 0; i < count; ++i) {
        const counter& each = read.counters[i];
        rows.add_row({cell::or_blank<quantity>(each.value), cell::blank_if_empty(each.unit),
                      cell::blank_if_empty(each.value ? "" : "not counted"), cell::text{each.name}});
    }
    return rows;
}

/// How much a row changed, in a measure that suits all rows of its diff.
double magnitude_of(const diff_row& row, diff_method method) {
    if (method == diff_method::delta || method == diff_method::bare_delta) return std::abs(row.change().value_or(0));
    if (method == diff_method::ratio) return std::abs(row.comparison.value_or(1) - 1) * row.before;
    return std::abs(row.comparison.value_or(0));
}

struct group_column {
    task_label label;
    const char* title;
    const char* contents;
};

const group_column& column_for(grouping group) {
    static constexpr group_column columns[] = {
        {task_label::comm, "Command", "commands"},      {task_label::dso, "Object", "objects"},
        {task_label::tid, "Task", "task ids"},          {task_label::cpu, "CPU", "CPUs"},
        {task_label::source, "Source", "source lines"}, {task_label::state, "State", "states"}};
    return columns[static_cast<size_t>(group)];
}

failure lacks_column(const capture& read, grouping group) {
    return failure(read.file + ": it has no column of " + column_for(group).contents + " for --by " +
                   grouping_names[static_cast<size_t>(group)]);
}

/// The groups are the tasks at the root of the stacks.
table group_table(const capture& read, grouping group, const options& given) {
    require_stacks(read);
    const call_tree& tree = read.stacks;
    const std::vector<uint64_t> totals = tree.totals();
    std::vector<std::pair<uint64_t, std::string_view>> groups;
    uint64_t ungrouped = totals.front();
    for (uint32_t i = 1; i < tree.size(); ++i) {
        if (!tree.is_task(node_id{i}) || totals[i] == 0) continue;
        groups.emplace_back(totals[i], tree.text(node_id{i}));
        ungrouped = minus(ungrouped, totals[i]);
    }
    if (groups.empty()) throw lacks_column(read, group);
    if (ungrouped != 0) groups.emplace_back(ungrouped, "[not printed]");
    std::sort(groups.begin(), groups.end(), [](const auto& left, const auto& right) {
        return std::tie(right.first, left.second) < std::tie(left.first, right.second);
    });

    table rows({{"Share", "self_percent"},
                cost_column(read.unit, "Self", "self", "self_ns"),
                {column_for(group).title, "name"}});
    groups.resize(rows.limit_rows(groups.size(), given.table));
    for (const auto& [weight, name] : groups)
        rows.add_row({cell::percent{share_of(read, weight)}, cost{weight, read.unit}, cell::text{name}});
    return rows;
}

/// Leaves one row for each command or object.
void group_changes(capture& read, grouping group) {
    if (read.method != diff_method::delta)
        throw failure(read.file + ": only a diff with a Delta column and a Baseline can be added up");
    std::map<name_id, diff_row> sums;
    for (const diff_row& row : read.changes) {
        const std::optional<name_id> key = group == grouping::comm  ? row.comm
                                           : group == grouping::dso ? row.dso
                                                                    : std::nullopt;
        if (!key) continue;
        diff_row& sum = sums[*key];
        sum.name = *key;
        sum.add(row);
    }
    if (sums.empty()) throw lacks_column(read, group);
    read.changes.clear();
    for (const auto& named : sums) read.changes.push_back(named.second);
}

table diff_table(capture& read, const options& given) {
    if (given.sort) throw failure(read.file + ": a perf diff is always sorted by change");
    if (read.method == diff_method::other) throw failure(read.file + ": the diff has no Delta, Ratio or Weighted diff");
    if (given.group) group_changes(read, *given.group);
    std::stable_sort(read.changes.begin(), read.changes.end(), [&](const diff_row& left, const diff_row& right) {
        return magnitude_of(left, read.method) > magnitude_of(right, read.method);
    });

    const bool is_ratio = read.method == diff_method::ratio;
    table rows({{"Before", "before_percent"},
                {"After", "after_percent"},
                {"Change", "change_percent"},
                is_ratio ? table_column{"Ratio", "ratio"} : table_column{"Weighted diff", "weighted_diff"},
                {"Command", "comm"},
                {"Object", "dso"},
                {"Name", "name"}});
    const auto named = [&read](std::optional<name_id> name) {
        return name ? cell::any(cell::text{read.stacks.text(*name)}) : cell::blank();
    };
    const auto share = [&read](std::optional<double> percent) {
        return cell::or_blank<cell::percent>(read.method != diff_method::bare_delta ? percent : std::nullopt);
    };
    read.changes.resize(rows.limit_rows(read.changes.size(), given.table));
    for (const diff_row& row : read.changes) {
        rows.add_row({share(row.before), share(row.after), cell::or_blank<cell::percent_change>(row.change()),
                      row.comparison ? cell::any(cell::decimal{*row.comparison, is_ratio ? 6 : 0}) : cell::blank(),
                      named(row.comm), named(row.dso), named(row.name)});
    }
    return rows;
}

}  // namespace

void print_top(const options& given, console& io) {
    if (given.group && given.sort.value_or(measure::self) != measure::self)
        throw failure("--by is always sorted by self");
    read_options reading = given.reading;
    if (given.group) reading.label = column_for(*given.group).label;
    capture read =
        read_capture(given.files.front(), reading, io, {given.group ? call_detail::none : call_detail::durations});
    table rows = read.is_diff()        ? diff_table(read, given)
                 : read.has_counters() ? counter_table(read, given)
                 : given.group         ? group_table(read, *given.group, given)
                 : read.is_trace()     ? trace_table(read, given, io)
                                       : profile_table(read, given, io);
    rows.set_heading(summary_of(read));
    rows.print(given.table.style, io);
}

}  // namespace perfcore_tool
