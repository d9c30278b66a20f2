// What one event of one input adds up to. Every command but events and trace starts from this.
#pragma once
#include <map>
#include <tuple>

#include "io/environment.hpp"
#include "model/call_tree.hpp"
#include "model/cost.hpp"
#include "model/counters.hpp"
#include "model/gaps.hpp"
#include "perfcore.hpp"

namespace perfcore_tool {

/// What the records of a capture are, whichever format printed them.
enum class capture_kind : uint8_t {
    samples,
    report,
    diff,
    calls,       ///< Of function_graph, or spans.
    waits,       ///< Of tasks for a CPU, each as a call of the task and of the functions on its stack.
    initcalls,   ///< Calls with no callers.
    call_table,  ///< The sums of calls, as a function profile prints them.
    counters,
};

/// How much to keep about each function of a trace. Durations take memory for every call.
enum class call_detail : uint8_t { none, sums, durations };

/// What a command needs beyond the stacks. Each costs time or memory.
struct capture_detail {
    call_detail calls = call_detail::none;
    bool printed_totals = false;
    bool privileges = false;
    /// Keeps every timed call of the functions that match.
    std::optional<std::string> watched_name = std::nullopt;
    /// Leaves `[unknown]` without its object, and a function of a report under each name that was printed for it.
    bool names_as_printed = false;
    /// Keeps only the weights of stacks: nothing that the figures of functions need, and not every name without weight.
    /// It needs names_as_printed.
    bool only_stacks = false;
};

/// Where a name was seen to run. One such as `memcpy` can be both.
struct privilege {
    bool in_kernel = false;
    bool in_user_code = false;
};

struct timed_call {
    uint64_t nanoseconds;
    uint64_t line;
    node_id node;
};

/// The last part of the path of a function's object.
struct function_object {
    std::string file;
    bool has_several = false;
};

/// Stacks whose self cost is not that of their last frame, but of the function that this is inlined in.
struct self_charge {
    node_id leaf;
    name_id function;

    friend bool operator<(self_charge left, self_charge right) {
        return std::tie(left.leaf, left.function) < std::tie(right.leaf, right.function);
    }
};

/// The calls that end at one node of a trace, with their callees.
struct call_times {
    uint64_t returned_ns = 0;
    /// What the callees took of those that were not seen to return.
    uint64_t unfinished_ns = 0;
};

/// The rows of a report that name one symbol.
struct row_sums {
    uint64_t self = 0;
    std::optional<uint64_t> children;
    /// The sums of the printed percentages.
    double self_percent = 0;
    std::optional<double> children_percent;
    /// The most that the Children of several rows can have in common.
    uint64_t children_overlap = 0;
    uint64_t rows = 0;
    bool is_inlined = false;
    bool is_listed = false;
    bool is_in_graph = false;
};

/// The calls of one function in a trace.
struct call_sums {
    uint64_t calls = 0;
    uint64_t timed_calls = 0;
    /// The sum of their durations, in which recursion counts at each level.
    uint64_t total_ns = 0;
    /// The same, of the calls whose self time is unknown.
    uint64_t without_self_ns = 0;
    /// The most of its earlier calls that can lie inside those whose entry is missing, and where the first returned.
    uint64_t overlap_ns = 0;
    uint64_t first_line = UINT64_MAX;
    uint64_t slowest_ns = 0;
    uint64_t slowest_line = 0;
    /// The most that the callees took of a call that was not seen to return, and where it was entered.
    uint64_t unfinished_ns = 0;
    uint64_t unfinished_line = 0;
    uint64_t unfinished_calls = 0;
    /// Whether these come from a function profile, which has no single calls, and may lack the number or the total.
    bool is_printed_sum = false;
    bool has_printed_total = false;
    std::vector<uint64_t> durations;
};

/// A row of a perf diff. Shares are in percent, and absent where the text does not tell them.
struct diff_row {
    name_id name{};
    std::optional<name_id> comm;
    std::optional<name_id> dso;
    double before = 0;
    std::optional<double> after;
    /// The cell of a Ratio or Weighted diff column.
    std::optional<double> comparison;
    uint64_t line = 0;

    std::optional<double> change() const { return after ? std::optional<double>(*after - before) : std::nullopt; }
    /// A blank that may mean gone or unchanged is taken at its worst.
    double after_or_before() const { return after.value_or(before); }
    void add(const diff_row& row) {
        before += row.before;
        after = after.value_or(0) + row.after_or_before();
    }
};

enum class diff_method : uint8_t {
    delta,
    bare_delta,  ///< Its Baseline was cut off, so a row tells only its change().
    ratio,
    weighted,
    other,
};

struct capture {
    std::string file;  ///< As messages call it.
    perfcore::format format = perfcore::format::automatic;
    capture_kind kind = capture_kind::samples;
    std::string event;  ///< The name of the format, if the event has none.
    weight_unit unit = weight_unit::samples;
    /// What shares are relative to. More than the weight of the stacks, if perf or a filter left some out.
    uint64_t whole = 0;
    /// A report can be printed with Children alone, and ftrace's function profile has only totals.
    bool has_self = true;
    /// Whether a report's shares must be taken as printed, because it has no Event count to divide weights by.
    bool has_own_percentages = false;
    /// Whether a report prints Children.
    bool has_children = false;
    /// Whether some row of a report names a symbol, and not only an object or a task.
    bool lists_symbols = false;
    bool is_filtered = false;
    text_gaps gaps;
    /// How many samples make the whole, if the text tells. perf cuts a large number to its thousands or millions.
    std::optional<uint64_t> samples;
    bool samples_are_rounded = false;
    /// Also holds every name of the members below.
    call_tree stacks;
    /// The tree that a report's graphs print, where the stacks of its rows fall short of that.
    std::optional<call_tree> printed_totals;

    std::vector<privilege> privileges;     ///< By name.
    std::vector<function_object> objects;  ///< By name, where it has self cost or a row.
    std::map<self_charge, uint64_t> self_elsewhere;
    std::vector<stack_doubt> doubts;  ///< Of a report, by node.
    std::vector<call_times> times;    ///< Of a trace, by node.
    std::vector<timed_call> watched_calls;
    std::vector<row_sums> rows;    ///< Of a report, by name.
    std::vector<call_sums> calls;  ///< Of a trace, by name.
    std::vector<diff_row> changes;
    diff_method method = diff_method::delta;
    std::vector<counter> counters;

    /// Whether it tells the number of calls of each function.
    bool is_trace() const {
        return kind == capture_kind::calls || kind == capture_kind::waits || kind == capture_kind::initcalls ||
               is_call_table();
    }
    bool is_call_table() const { return kind == capture_kind::call_table; }
    bool has_counters() const { return kind == capture_kind::counters; }
    /// Whether its figures are no parts of a whole, so that it has neither stacks nor shares.
    bool lacks_whole() const { return has_counters() || (is_call_table() && !has_self); }
    bool is_diff() const { return kind == capture_kind::diff; }
    /// For views that go from callers to callees.
    const call_tree& top_down() const { return printed_totals ? *printed_totals : stacks; }

    /// Makes `weight` of the stacks that end at `leaf` the self cost of `function`.
    void charge_self(node_id leaf, name_id function, uint64_t weight) {
        if (stacks.name(leaf) == function) return;
        uint64_t& sum = self_elsewhere[{leaf, function}];
        sum = plus(sum, weight);
    }

    /// Gives folded stacks the unit that has room for fractions. It does nothing to other captures.
    void use_millionths();

    /// What readers had to guess or leave out. Each is said once.
    void caution(std::string message);
    std::vector<std::string> cautions;
    /// The filters that matched nothing, as they were typed.
    std::vector<std::string> unmatched_filters;
};

/// The element for a name or a node, in a vector that grows to hold it.
template <class Sums, class Id>
Sums& sums_for(std::vector<Sums>& by_id, Id id) {
    if (by_id.size() <= index_of(id)) by_id.resize(index_of(id) + 1);
    return by_id[index_of(id)];
}

template <class Sums, class Id>
const Sums& sums_at(const std::vector<Sums>& by_id, Id id) {
    static const Sums none;
    return index_of(id) < by_id.size() ? by_id[index_of(id)] : none;
}

/// Throws failure, with the reason, unless the capture has stacks with weight.
void require_stacks(const capture& read);
/// The same for capture::top_down().
void require_tree(const capture& read);
/// The same for a view that is about who calls whom.
void require_callers(const capture& read);

/// `63,500,000 cpu-clock`, `127 samples`, `1.200 ms`.
std::string weight_text(const capture& read, uint64_t weight);

}  // namespace perfcore_tool
