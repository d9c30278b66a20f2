// What the text proves about the Self and the Total of a function: a lower and an upper bound, and why they differ.
#pragma once
#include "model/function_costs.hpp"

namespace perfcore_tool {

enum class gap_cause : uint8_t {
    none,
    rounding,            ///< It is a sum of so many printed percentages that their rounding shows.
    unlisted_rows,       ///< The rows of a report fall short of 100%.
    hidden_callers,      ///< A report without Children has pruned graphs.
    relative_branches,   ///< A fractal graph does not tell how many stacks end where it branches.
    counted_branches,    ///< A graph of counts does not tell what each sample weighs.
    overlapping_rows,    ///< Several rows have the name, and their Children may hold the same samples.
    no_callers,          ///< There are neither stacks, nor graphs, nor Children.
    no_self,             ///< The text gives no self cost, for the function or for some of its calls.
    unresolved_symbols,  ///< Code with no name may be this function.
    cut_name,            ///< A name that the printer cut may be this function's.
    missing_entry,       ///< A call whose entry is missing may hold earlier calls of the same function.
    unfinished_call,
    unpaired_wait,
    lost_events,
    damaged_text,
};

/// Both include their ends. They are equal unless there is a cause.
struct bounds {
    /// Weights. `most` is largest_sum if nothing limits it.
    uint64_t least = 0;
    uint64_t most = 0;
    /// Shares of the capture, or 0 if it has no whole.
    double least_percent = 0;
    double most_percent = 0;
    /// Of the widest gap.
    gap_cause cause = gap_cause::none;

    bool is_exact() const { return cause == gap_cause::none; }
};

/// Why calls of this capture can be unfinished.
inline gap_cause unfinished_cause(const capture& read) {
    return read.kind == capture_kind::waits ? gap_cause::unpaired_wait : gap_cause::unfinished_call;
}

/// `which` is self or total, here and below. `cost` is one of function_costs(read).
bounds bounds_of(const capture& read, const function_cost& cost, measure which);

/// For any one function that matches `pattern` and is not among function_costs(read). Give its object if another run
/// tells that: only the unresolved code of that object can then be the function.
bounds bounds_of_unlisted(const capture& read, measure which, std::string_view pattern, std::string_view object = {});

/// For a view of read.top_down(): a sentence on how much its paths may lack. Empty if they lack nothing.
std::string note_on_paths(const capture& read);

/// Fills in the costs of read.gaps.unresolved and cut_names, once all is read.
void measure_nameless_code(capture& read);

/// `the report's graphs leave out callers`. Empty for `none`.
std::string explanation_of(gap_cause cause, const capture& read);
/// `run perf report with --children`. Empty for `none`.
const char* cure_for(gap_cause cause);

}  // namespace perfcore_tool
