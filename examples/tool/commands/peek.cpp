// perfcore peek: the callers and the callees of a function.
#include <algorithm>
#include <map>

#include "commands/commands.hpp"
#include "model/child_index.hpp"
#include "model/name_filter.hpp"
#include "readers/read_capture.hpp"
#include "render/bounded_figures.hpp"

namespace perfcore_tool {
namespace {

/// The cost that passes through a function, or from one function to another. A stack counts once, however often it
/// passes.
struct passage {
    uint64_t total = 0;
    uint64_t calls = 0;
    uint32_t times_on_path = 0;
};

struct neighbourhood {
    passage through;
    uint64_t self = 0;
    /// Of a profile.
    std::optional<bounds> self_bounds;
    std::optional<bounds> total_bounds;
    std::map<std::string_view, passage> callers;
    std::map<std::string_view, passage> callees;
};

using neighbourhoods = std::map<std::string_view, neighbourhood>;

neighbourhoods neighbourhoods_in(const call_tree& tree, std::string_view pattern) {
    std::vector<bool> is_wanted(tree.name_count());
    for (uint32_t i = 0; i < tree.name_count(); ++i) is_wanted[i] = matches_glob(pattern, tree.text(name_id{i}));
    const auto matches = [&](node_id node) { return is_wanted[index_of(tree.name(node))] && tree.is_function(node); };

    neighbourhoods found;
    const auto for_passages = [&](node_id node, auto visit) {
        const node_id parent = tree.parent(node);
        if (matches(parent)) visit(found[tree.text(parent)].callees[tree.text(node)]);
        if (!matches(node)) return;
        visit(found[tree.text(node)].through);
        if (parent != node_id::root && !tree.is_task(parent)) visit(found[tree.text(node)].callers[tree.text(parent)]);
    };
    const std::vector<uint64_t> totals = tree.totals();
    const auto enter = [&](node_id node, size_t /*depth*/) {
        if (matches(node)) found[tree.text(node)].self = plus(found[tree.text(node)].self, tree.self(node));
        for_passages(node, [&](passage& way) {
            if (way.times_on_path++ == 0) way.total = plus(way.total, totals[index_of(node)]);
            way.calls += tree.count(node);
        });
    };
    const auto leave = [&](node_id node) { for_passages(node, [](passage& way) { --way.times_on_path; }); };
    child_index(tree, [&](node_id node) {
        return totals[index_of(node)] != 0 || tree.count(node) != 0;
    }).walk(enter, leave);
    return found;
}

/// A function has the figures that top gives it. What a report's graphs do not account for was pruned.
void add_function_costs(neighbourhoods& found, const capture& read, std::string_view pattern) {
    for (const function_cost& printed : function_costs(read)) {
        if (!matches_glob(pattern, printed.name) || (read.rows.empty() && found.count(printed.name) == 0)) continue;
        neighbourhood& around = found[printed.name];
        const bool is_outermost = around.callers.empty() && !around.callees.empty();
        around.self = printed.self.value_or(around.self);
        around.through.total = printed.total.value_or(around.through.total);
        around.self_bounds = bounds_of(read, printed, measure::self);
        around.total_bounds = bounds_of(read, printed, measure::total);
        if (read.rows.empty()) continue;
        const auto fill = [&read](std::map<std::string_view, passage>& ways, uint64_t total) {
            ways.erase(gap_name);
            for (const auto& way : ways) total = minus(total, way.second.total);
            const double rounding = 0.005 * static_cast<double>(ways.size() + 2);
            if (percent_of(total, read.whole) > rounding) ways[gap_name].total = total;
        };
        if (!is_outermost) fill(around.callers, around.through.total);
        fill(around.callees, minus(around.through.total, around.self));
    }
}

template <class Map, class Total>
std::vector<const typename Map::value_type*> costliest_first(const Map& by_name, Total total_of) {
    std::vector<const typename Map::value_type*> ranked;
    ranked.reserve(by_name.size());
    for (const auto& named : by_name) ranked.push_back(&named);
    std::stable_sort(ranked.begin(), ranked.end(), [&](const auto* left, const auto* right) {
        return total_of(left->second) > total_of(right->second);
    });
    return ranked;
}

}  // namespace

void print_peek(const options& given, console& io) {
    const std::string pattern = given.function.value_or("");
    const capture read = read_capture(given.files.front(), given.reading, io, {call_detail::none, true});
    require_callers(read);
    neighbourhoods found = neighbourhoods_in(read.top_down(), pattern);
    const bool has_other_tree = read.printed_totals && read.rows.empty();
    if (!read.is_trace() && !has_other_tree) add_function_costs(found, read, pattern);
    if (found.empty()) throw failure(read.file + ": no function with any cost matches '" + pattern + "'");

    table rows({{"Relation", "relation"},
                {"Share", "percent"},
                cost_column(read.unit, "Time", "weight", "ns"),
                {"Calls", read.is_trace() ? "calls" : nullptr},
                {nullptr, "function"},
                {"Name", "name"}});
    for (const auto* const named :
         costliest_first(found, [](const neighbourhood& each) { return each.through.total; })) {
        const std::string_view function = named->first;
        const neighbourhood& around = named->second;
        const auto add = [&](std::string_view relation, std::string_view name, const passage& way, size_t indent,
                             const std::optional<bounds>& known = std::nullopt) {
            const bool is_range = known && !known->is_exact() && given.table.style == table_style::aligned;
            rows.add_row({cell::text{relation},
                          is_range ? share_cell(rows, *known) : cell::percent{share_of(read, way.total)},
                          cost{way.total, read.unit},
                          read.is_trace() && way.calls != 0 ? cell::any(cell::count{way.calls}) : cell::blank(),
                          cell::text{function}, cell::text{name, tint::plain, indent}});
        };
        const auto total_of = [](const passage& way) { return way.total; };
        add("total", function, around.through, 0, around.total_bounds);
        for (const auto* const caller : costliest_first(around.callers, total_of))
            add("caller", caller->first, caller->second, 2);
        add("self", function, {around.self}, 2, around.self_bounds);
        for (const auto* const callee : costliest_first(around.callees, total_of))
            add("callee", callee->first, callee->second, 2);
    }
    rows.set_heading(summary_of(read));
    rows.print(given.table.style, io);
}

}  // namespace perfcore_tool
