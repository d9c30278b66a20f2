// The rows of a perf report that have graphs, held back until it is known how to read those.
#pragma once
#include "model/call_tree.hpp"
#include "readers/read_options.hpp"

namespace perfcore_tool {

/// The most by which a percentage with two decimals is off.
constexpr double percent_rounding = 0.005;

enum class value_kind : uint8_t { none, percent, count };

/// One frame of a call graph. They are kept in the order printed, so a parent comes before its children.
struct graph_frame {
    static constexpr uint32_t no_parent = UINT32_MAX;

    double value = 0;
    name_id name{};
    uint32_t parent = no_parent;
    perfcore::frame_kind kind = perfcore::frame_kind::continuation;
    value_kind printed = value_kind::none;
    bool is_row_symbol = false;
    bool is_inlined = false;
    bool has_source = false;

    bool is_top() const { return parent == no_parent; }
};

struct report_row {
    node_id task = node_id::root;
    /// Absent if the row names only a task, or its names are not kept.
    std::optional<name_id> subject;
    bool subject_is_symbol = false;
    /// Whether the graph was pasted without its row.
    bool is_placeholder = false;
    uint64_t weight = 0;
    std::optional<uint64_t> samples;
    /// In percent.
    double self = 0;
    std::optional<double> children;
    std::vector<graph_frame> graph;

    /// What the fractal values at the top of the graph are relative to.
    double base() const { return is_placeholder ? 100 : children.value_or(self); }
    /// Whether every sample in the graph is one of the row's own.
    bool is_all_self() const { return !children || *children < self + percent_rounding; }
    bool is_leaf(size_t frame) const { return frame + 1 == graph.size() || graph[frame + 1].parent != frame; }
    /// Whether the row's symbol is this frame, or follows it with only inlined frames between.
    bool leads_to_symbol(size_t frame) const {
        while (!graph[frame].is_row_symbol && graph[frame].is_inlined && !is_leaf(frame)) ++frame;
        return graph[frame].is_row_symbol;
    }
};

/// What the rows so far say of all the graphs of a table. A large one is folded in batches, and this outlasts them.
struct graph_evidence {
    /// Weights of rows.
    double for_caller = 0;
    double for_callee = 0;
    /// Lists of branches that fit one mode alone.
    size_t only_fractal = 0;
    size_t only_graph = 0;
    /// Lists that exceed their parent and fall short of 100%, as in an excerpt of a fractal graph.
    size_t partly_fractal = 0;
    /// Only a fractal graph has such a branch. Lost indentation makes siblings that exceed their parent together.
    bool has_branch_over_parent = false;
    size_t graphs = 0;
    size_t graphs_from_symbol = 0;
    /// The most that the rows' own percentages can add up to.
    double listed = 0;
    bool has_weight_without_graph = false;
    /// The least, in percent, that a graph was printed for. No threshold is above it.
    double smallest_printed = 100;
};

struct report_table {
    std::vector<report_row> rows;
    graph_evidence evidence;
    perfcore::printer printer = perfcore::printer::unknown;
    std::optional<uint64_t> period;
    std::optional<uint64_t> samples;
    bool samples_are_rounded = false;
    bool has_children = false;
    bool sorts_by_symbol_first = false;
    /// Whether a list of branches ended in `[...]`.
    bool has_remainders = false;
    bool has_graphs = false;

    /// Whether a printed share is so small that no threshold can have hidden a sample.
    bool is_one_sample(double percent) const {
        return samples.value_or(0) != 0 && percent <= 100 / static_cast<double>(*samples) + percent_rounding;
    }
};

/// What no line of a report says about its graphs.
struct graph_reading {
    graph_order order = graph_order::callee;
    graph_mode mode = graph_mode::graph;
    /// perf leaves out the first frame of a root when the first sort key is the symbol.
    bool roots_lack_first_frame = false;
    /// Whether a threshold has visibly acted.
    bool is_pruned = false;
    /// Whether one may have. It leaves no trace where it takes all the branches of a node.
    bool may_be_pruned = true;
    /// For graphs that print integers: how many make 100%, and whether they are samples.
    double count_total = 0;
    bool counts_samples = false;
    /// Whether they are samples whose periods may differ, so that they only estimate how a row's weight is divided.
    bool counts_are_estimates = false;
};

}  // namespace perfcore_tool
