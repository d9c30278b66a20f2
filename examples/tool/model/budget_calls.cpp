// The bounds on the number and the durations of a function's calls.
#include <algorithm>

#include "model/budget_figure.hpp"

namespace perfcore_tool {
namespace {

/// As if the calls whose length is unknown were the slowest of all.
double greatest_p99(const call_sums& calls, uint64_t unknown_calls) {
    std::vector<uint64_t> durations = calls.durations;
    const uint64_t above = (durations.size() + unknown_calls) / 100;
    if (unknown_calls > above) return unlimited;
    const auto rank = durations.end() - 1 - static_cast<ptrdiff_t>(above - unknown_calls);
    std::nth_element(durations.begin(), rank, durations.end());
    return static_cast<double>(*rank);
}

void allow_for_unknown_lengths(figure& found, const capture& read, const call_sums& calls, measure which) {
    const uint64_t untimed = calls.is_printed_sum ? 0 : calls.calls - calls.timed_calls;
    if (untimed == 0 && calls.unfinished_calls == 0) return;
    const doubt reason = calls.unfinished_calls != 0
                             ? doubt_about(read, unfinished_cause(read))
                             : doubt{read.file + ": a call has no duration", "trace with funcgraph-duration on"};
    if (which == measure::calls)
        return found.allow_up_to(found.most + static_cast<double>(calls.unfinished_calls), reason);
    found.allow_up_to(which == measure::p99 ? greatest_p99(calls, untimed + calls.unfinished_calls) : unlimited,
                      reason);
}

}  // namespace

std::optional<figure> call_figure(const checked_run& run, const function_cost& cost, measure which) {
    if (cost.calls == nullptr) return std::nullopt;
    const call_sums& calls = *cost.calls;
    const std::optional<uint64_t> known = measure_of(cost, which);
    figure found;
    found.least = found.most = static_cast<double>(known.value_or(0));
    if (which == measure::max) {
        found.least = found.most = static_cast<double>(std::max(calls.slowest_ns, calls.unfinished_ns));
        const bool is_unfinished = calls.unfinished_ns > calls.slowest_ns || calls.timed_calls == 0;
        if (const uint64_t line = is_unfinished ? calls.unfinished_line : calls.slowest_line) found.line = line;
    }
    if (!known && calls.is_printed_sum) return std::nullopt;
    allow_for_unknown_lengths(found, run.read, calls, which);
    allow_for_missing_records(found, run.read);
    return found;
}

void allow_for_unseen_calls(figure& found, const checked_run& run, const figure_request& asked) {
    const capture& read = run.read;
    const measure which = asked.limit.measured;
    const bool is_sum = !needs_calls(which) || which == measure::calls;
    if (run.has_only_returns && which != measure::max) {
        const doubt reason = {read.file + ": the trace leaves out short calls", "set tracing_thresh to 0"};
        if (is_sum) found.allow_up_to(unlimited, reason);
        if (!is_sum || which == measure::self) found.allow_down_to(0, reason);
    }
    const call_sums* const nameless = run.nameless_returns;
    if (nameless == nullptr) return;
    const doubt reason = {read.file + ": the return at line " + std::to_string(nameless->slowest_line) + " has no name",
                          "keep the start of the trace, or turn on funcgraph-tail"};
    if (!is_sum) return found.allow_up_to(static_cast<double>(nameless->slowest_ns), reason);
    const uint64_t amount =
        which == measure::calls || read.unit == weight_unit::calls ? nameless->calls : nameless->total_ns;
    const double more = asked.scale == figure_scale::shares ? share_of(read, amount) : static_cast<double>(amount);
    const double ceiling = asked.scale == figure_scale::shares ? 100 : unlimited;
    found.allow_up_to(std::min(found.most + more, ceiling), reason);
}

}  // namespace perfcore_tool
