#include "readers/graph_inference.hpp"

#include <algorithm>
#include <cmath>

namespace perfcore_tool {
namespace {

using perfcore::frame_kind;

/// The printed values of the branches that share a parent.
struct siblings {
    double sum = 0;
    double parent_value = 0;
    size_t count = 0;
    double largest = 0;

    double slack() const { return percent_rounding * static_cast<double>(count + 1); }
};

/// Keeps its storage from row to row.
class sibling_finder {
public:
    /// The first list is the one at the top, whose parent is the row. They last until the next call.
    const std::vector<siblings>& lists_of(const report_row& row, value_kind printed) {
        lists_.assign(1, {0, row.base(), 0});
        if (list_below_.size() < row.graph.size()) list_below_.resize(row.graph.size());
        for (size_t i = 0; i < row.graph.size(); ++i) {
            const graph_frame& frame = row.graph[i];
            list_below_[i] = frame.is_top() ? 0 : list_below_[frame.parent];
            if (frame.printed != printed) continue;
            siblings& list = lists_[list_below_[i]];
            list.sum += frame.value;
            list.largest = std::max(list.largest, frame.value);
            ++list.count;
            list_below_[i] = lists_.size();
            lists_.push_back({0, frame.value, 0});
        }
        return lists_;
    }

private:
    std::vector<siblings> lists_;
    std::vector<size_t> list_below_;  ///< By frame.
};

bool has_counts(const report_row& row) {
    return std::any_of(row.graph.begin(), row.graph.end(),
                       [](const graph_frame& frame) { return frame.printed == value_kind::count; });
}

bool has_branches(const report_row& row) {
    return std::any_of(row.graph.begin(), row.graph.end(), [](const graph_frame& frame) {
        return frame.kind == frame_kind::branch && frame.printed == value_kind::percent;
    });
}

/// Absent if both fit, and give different weights.
std::optional<graph_mode> infer_mode(report_table& table) {
    if (table.printer == perfcore::printer::simpleperf || table.has_remainders) return graph_mode::fractal;
    // Fractal lists add up to 100%, and in graph mode none exceeds its parent. A damaged line can fake either.
    size_t& only_fractal = table.evidence.only_fractal;
    size_t& only_graph = table.evidence.only_graph;
    bool matters = false;
    sibling_finder finder;
    for (const report_row& row : table.rows) {
        if (!has_branches(row)) continue;
        for (const siblings& list : finder.lists_of(row, value_kind::percent)) {
            if (list.count == 0) continue;
            const bool fits_graph = list.sum <= list.parent_value + list.slack();
            const bool fits_fractal = std::abs(list.sum - 100) <= list.slack();
            if (fits_fractal && !fits_graph) ++only_fractal;
            if (fits_graph && !fits_fractal) ++only_graph;
            if (!fits_graph && !fits_fractal && list.sum < 100) ++table.evidence.partly_fractal;
            if (list.largest > list.parent_value + list.slack()) table.evidence.has_branch_over_parent = true;
            matters = matters || list.parent_value < 100 - list.slack();
        }
    }
    // In an excerpt of a fractal graph, many lists are below their parent by chance.
    const size_t most_by_chance = table.evidence.has_branch_over_parent ? 3 : 1;
    const size_t partly_fractal = table.evidence.partly_fractal;
    if ((partly_fractal != 0 || table.evidence.has_branch_over_parent) &&
        only_graph <= most_by_chance * (only_fractal + partly_fractal))
        return graph_mode::fractal;
    if (only_fractal == only_graph && matters) return std::nullopt;
    return only_fractal > only_graph ? graph_mode::fractal : graph_mode::graph;
}

bool roots_lack_first_frame(report_table& table) {
    if (!table.sorts_by_symbol_first || table.printer == perfcore::printer::simpleperf) return false;
    // --fields can put the symbol first without sorting by it. Then graphs still begin with their row's symbol.
    size_t& graphs = table.evidence.graphs;
    size_t& intact = table.evidence.graphs_from_symbol;
    for (const report_row& row : table.rows) {
        if (row.graph.empty()) continue;
        ++graphs;
        if (row.leads_to_symbol(0)) ++intact;
    }
    return graphs < 2 || intact < graphs;
}

bool shows_pruning(const report_table& table) {
    return table.evidence.has_weight_without_graph || table.has_remainders || table.evidence.listed < 100;
}

/// What one row's graph suggests, if anything.
std::optional<graph_order> order_shown_by(const report_row& row, bool lacks_first_frame) {
    if (row.weight == 0 || !row.subject_is_symbol) return std::nullopt;
    enum class seen : uint8_t { not_yet, at_the_top, just_now, earlier };
    std::vector<seen> symbol(row.graph.size());
    bool ends_in_symbol = false;
    bool goes_on_from_symbol = false;
    bool misses_symbol = false;
    for (size_t i = 0; i < row.graph.size(); ++i) {
        const graph_frame& frame = row.graph[i];
        const seen above = frame.is_top() ? seen::not_yet : symbol[frame.parent];
        if (above == seen::at_the_top || (frame.is_top() && row.leads_to_symbol(i))) {
            symbol[i] = seen::at_the_top;
            goes_on_from_symbol = goes_on_from_symbol || (row.is_leaf(i) && !frame.is_row_symbol && !frame.is_inlined);
            continue;
        }
        if (frame.is_row_symbol || (frame.is_inlined && above == seen::just_now)) {
            symbol[i] = seen::just_now;
        } else {
            symbol[i] = above == seen::not_yet ? seen::not_yet : seen::earlier;
        }
        ends_in_symbol = ends_in_symbol || (row.is_leaf(i) && symbol[i] == seen::just_now);
        misses_symbol = misses_symbol || (row.is_leaf(i) && symbol[i] == seen::not_yet);
    }
    if (ends_in_symbol) return graph_order::caller;
    if (goes_on_from_symbol) return row.is_all_self() ? std::optional(graph_order::callee) : std::nullopt;
    if (!misses_symbol) return std::nullopt;
    // Callee order begins with the symbol, unless perf dropped it. In caller order it is the first to be pruned.
    if (!lacks_first_frame) return graph_order::caller;
    return row.is_all_self() ? std::optional(graph_order::callee) : std::nullopt;
}

/// Whether a graph begins with a function that nothing calls, which hints at the order where its row names no symbol.
bool begins_at_entry_point(const report_row& row, const call_tree& names) {
    return !row.subject_is_symbol && row.graph.size() > 1 && !row.is_leaf(0) &&
           is_entry_point(names.text(row.graph.front().name));
}

struct order_verdict {
    graph_order order;
    bool is_settled;
};

order_verdict infer_order(report_table& table, bool lacks_first_frame, const call_tree& names) {
    double& for_caller = table.evidence.for_caller;
    double& for_callee = table.evidence.for_callee;
    bool matters = false;
    bool has_entry_point = false;
    for (const report_row& row : table.rows) {
        has_entry_point = has_entry_point || begins_at_entry_point(row, names);
        matters = matters || (row.weight != 0 && row.is_all_self() && row.graph.size() > 1);
        const std::optional<graph_order> shown = order_shown_by(row, lacks_first_frame);
        if (shown) (*shown == graph_order::caller ? for_caller : for_callee) += static_cast<double>(row.weight);
    }
    if (for_caller == for_callee)
        return {has_entry_point ? graph_order::caller : perfcore::rules::assumed_order(table.has_children), !matters};
    constexpr double clear_majority = 3;
    return {for_caller > for_callee ? graph_order::caller : graph_order::callee,
            std::max(for_caller, for_callee) >= clear_majority * std::min(for_caller, for_callee)};
}

/// Integers are samples or periods: whichever total is nearer to the one that the rows imply.
void infer_count_total(const report_table& table, graph_reading& reading) {
    double counted = 0;
    double percent = 0;
    sibling_finder finder;
    for (const report_row& row : table.rows) {
        if (!has_counts(row)) continue;
        const siblings top = finder.lists_of(row, value_kind::count).front();
        counted += top.sum;
        percent += top.count != 0 ? top.parent_value : 0;
    }
    if (counted == 0 || percent <= 0) return;
    const double implied = 100 * counted / percent;
    const auto distance = [implied](std::optional<uint64_t> total) {
        return total.value_or(0) != 0 ? std::abs(std::log2(static_cast<double>(*total) / implied)) : HUGE_VAL;
    };
    reading.counts_samples = distance(table.samples) < distance(table.period);
    const std::optional<uint64_t> nearer = reading.counts_samples ? table.samples : table.period;
    constexpr double most_doublings = 4;
    reading.count_total = distance(nearer) < most_doublings ? static_cast<double>(*nearer) : implied;
    // One period for all samples shows in a total that their number divides.
    reading.counts_are_estimates =
        reading.counts_samples && (table.samples_are_rounded || table.period.value_or(0) % *table.samples != 0);
}

bool may_be_pruned(report_table& table, const graph_reading& reading) {
    // A fractal threshold is relative, so a small branch proves nothing.
    if (reading.mode == graph_mode::fractal) return true;
    double& smallest = table.evidence.smallest_printed;
    for (const report_row& row : table.rows) {
        smallest = std::min(smallest, row.base());
        for (const graph_frame& frame : row.graph) {
            if (frame.printed == value_kind::percent) smallest = std::min(smallest, frame.value);
            if (frame.printed == value_kind::count && reading.count_total > 0)
                smallest = std::min(smallest, 100 * frame.value / reading.count_total);
        }
    }
    return !table.is_one_sample(smallest);
}

}  // namespace

bool is_entry_point(std::string_view name) {
    static constexpr std::string_view entry_points[] = {"_start",
                                                        "__libc_start_main",
                                                        "__libc_start_call_main",
                                                        "main",
                                                        "start_thread",
                                                        "__clone",
                                                        "clone",
                                                        "clone3",
                                                        "ret_from_fork",
                                                        "ret_from_fork_asm",
                                                        "secondary_startup_64"};
    return std::find(std::begin(entry_points), std::end(entry_points), name) != std::end(entry_points);
}

graph_reading infer_reading(report_table& table, const read_options& given, capture& into) {
    graph_reading reading;
    reading.roots_lack_first_frame = roots_lack_first_frame(table);
    reading.is_pruned = shows_pruning(table);
    infer_count_total(table, reading);
    if (reading.counts_are_estimates) {
        into.gaps.has_counted_branches = true;
        into.caution("a graph of counts does not give each sample's period, so the weights of stacks are estimates");
    }

    const std::optional<graph_mode> mode = given.mode ? given.mode : infer_mode(table);
    reading.mode = mode.value_or(graph_mode::graph);
    reading.may_be_pruned = may_be_pruned(table, reading);
    if (!mode) into.caution("the text does not settle what the percentages are of; assuming --mode graph");

    // A graph without its row has nothing to show its order, and is taken as it reads.
    const bool lacks_rows = !table.rows.empty() && table.rows.front().is_placeholder;
    const order_verdict verdict = given.order  ? order_verdict{*given.order, true}
                                  : lacks_rows ? order_verdict{graph_order::caller, false}
                                               : infer_order(table, reading.roots_lack_first_frame, into.stacks);
    reading.order = verdict.order;
    if (!verdict.is_settled) {
        into.caution(std::string("the text does not settle the order of its call graphs; assuming --order ") +
                     (reading.order == graph_order::caller ? "caller" : "callee"));
    }
    return reading;
}

}  // namespace perfcore_tool
