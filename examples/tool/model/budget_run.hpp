// The runs that budgets are held against.
#pragma once
#include <list>

#include "model/function_costs.hpp"

namespace perfcore_tool {

/// One event of one run.
struct checked_run {
    explicit checked_run(capture from) : read(std::move(from)) {}
    checked_run(const checked_run&) = delete;
    checked_run& operator=(const checked_run&) = delete;
    ~checked_run() = default;

    /// Call it once `read` is complete.
    void add_up();

    capture read;
    std::vector<function_cost> costs;
    /// The weight of one sample, below which a difference is chance. 0 unless it was sampled.
    double sample_weight = 0;
    /// How many stretches of it could each be a recording of its own, joined with no header between them.
    size_t parts = 1;
    /// The share of the smallest of them, if they look like runs of one program.
    double smallest_part = 1;
    /// How many runs `perf stat -r` averaged.
    uint64_t repeats = 1;
    /// As with tracing_thresh, which leaves out the short calls.
    bool has_only_returns = false;
    /// A scrap of a report, which shows neither where its stacks begin nor what else there is.
    bool is_graph_without_row = false;
    /// The returns of a trace that have no name, since their entries were cut off. Null if it has none.
    const call_sums* nameless_returns = nullptr;
    /// All of it, by object. `read.gaps.unresolved` keeps only the objects that have clearly lost their symbols.
    decltype(text_gaps::unresolved) nameless_code;
};

using run_list = std::list<checked_run>;

struct checked_input {
    /// Of the event that limits are about.
    run_list runs;
    run_list baselines;
    /// The other events of the files of `runs`, if a budget is about all events.
    run_list other_events;
};

}  // namespace perfcore_tool
