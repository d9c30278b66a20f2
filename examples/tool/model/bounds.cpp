#include "model/bounds.hpp"

#include <algorithm>

namespace perfcore_tool {
namespace {

/// Up to this many rounded percentages make a figure that is right to its last digit but one.
constexpr uint64_t most_percentages_in_exact = 4;

/// Starts from the figure that was read, and moves its bounds apart by each gap.
class widening {
public:
    widening(const capture& read, uint64_t weight, std::optional<double> percent)
        : read_(read), weight_(weight), found_{weight, weight, percent.value_or(0), percent.value_or(0)} {}

    /// For cost that is known, though it is not in the figure.
    void shift(uint64_t amount) {
        found_.least = plus(found_.least, amount);
        found_.most = plus(found_.most, amount);
    }
    void lower(uint64_t amount, gap_cause cause) {
        amount = std::min(amount, found_.least);
        found_.least -= amount;
        note(amount, cause);
    }
    /// For cost that is a part of the whole.
    void raise(uint64_t amount, gap_cause cause) {
        const bool has_whole = !read_.is_trace();
        raise_past_whole(has_whole ? std::min(amount, minus(read_.whole, found_.most)) : amount, cause);
    }
    void raise_past_whole(uint64_t amount, gap_cause cause) {
        found_.most = plus(found_.most, amount);
        note(amount, cause);
    }

    bounds result() {
        raise_past_whole(read_.gaps.damaged, gap_cause::damaged_text);
        raise_past_whole(read_.gaps.lost, gap_cause::lost_events);
        if (read_.lacks_whole()) return found_;
        const auto share = [this](uint64_t weight) { return std::min(share_of(read_, weight), 100.0); };
        if (found_.least != weight_) found_.least_percent = share(found_.least);
        if (found_.most != weight_) found_.most_percent = std::max(found_.least_percent, share(found_.most));
        return found_;
    }

private:
    void note(uint64_t amount, gap_cause cause) {
        if (amount <= widest_) return;
        widest_ = amount;
        found_.cause = cause;
    }

    const capture& read_;
    uint64_t weight_;
    bounds found_;
    uint64_t widest_ = 0;
};

/// The most that a function can have in the rows that are not listed.
uint64_t in_unlisted_rows(const text_gaps& gaps, const function_gaps& own) {
    if (own.is_split && gaps.largest_unlisted_row != 0) return largest_sum;
    const uint64_t rows = minus(gaps.rows_per_function, own.rows);
    return rounded(static_cast<double>(rows) * static_cast<double>(gaps.largest_unlisted_row));
}

void widen_self_of_profile(widening& figure, const capture& read, const function_gaps& own) {
    const text_gaps& gaps = read.gaps;
    if (!read.has_self) figure.raise(largest_sum, gap_cause::no_self);
    if (read.kind != capture_kind::report) return;
    if ((!read.lists_symbols || gaps.is_reshaped) && own.rows == 0) {
        // Its self cost is that of the stacks that end in it.
        figure.lower(own.hidden_in_self, gap_cause::hidden_callers);
        figure.raise(minus(gaps.hidden_callers, own.hidden_in_self), gap_cause::hidden_callers);
        return figure.raise(gaps.unlisted, gap_cause::unlisted_rows);
    }
    figure.raise(std::min(gaps.unlisted, in_unlisted_rows(gaps, own)), gap_cause::unlisted_rows);
    if (gaps.has_focus) figure.raise(own.hidden_and_dropped, gap_cause::hidden_callers);
    if (gaps.has_ignore) figure.lower(own.hidden_in_self, gap_cause::hidden_callers);
}

void widen_total_of_profile(widening& figure, const capture& read, const function_gaps& own) {
    const text_gaps& gaps = read.gaps;
    if (gaps.lacks_callers) return figure.raise(largest_sum, gap_cause::no_callers);
    if (read.has_children && !read.rows.empty()) {
        figure.lower(own.unproven, gap_cause::overlapping_rows);
        return figure.raise(in_unlisted_rows(gaps, own), gap_cause::unlisted_rows);
    }
    const bool is_counted = gaps.has_counted_branches;
    figure.raise(minus(gaps.hidden_callers, own.hidden_in_total),
                 is_counted ? gap_cause::counted_branches : gap_cause::hidden_callers);
    figure.raise(gaps.unlisted, gap_cause::unlisted_rows);
    figure.lower(own.unproven, is_counted ? gap_cause::counted_branches : gap_cause::relative_branches);
    if (gaps.has_ignore) figure.lower(own.hidden_in_total, gap_cause::hidden_callers);
    if (own.percentages <= most_percentages_in_exact) return;
    const uint64_t rounding = rounded(static_cast<double>(own.percentages) * gaps.rounding);
    figure.lower(rounding, gap_cause::rounding);
    figure.raise(rounding, gap_cause::rounding);
}

void widen_for_calls(widening& figure, const capture& read, const function_cost& cost, measure which) {
    if (which == measure::self && !read.has_self)
        return figure.raise(cost.total.value_or(largest_sum), gap_cause::no_self);
    if (cost.calls == nullptr || read.unit != weight_unit::nanoseconds) return;
    if (which == measure::total) {
        const uint64_t beyond_slowest = minus(cost.total.value_or(0), cost.calls->slowest_ns);
        figure.lower(std::min(cost.calls->overlap_ns, beyond_slowest), gap_cause::missing_entry);
        figure.shift(cost.gaps.unfinished);
    }
    if (which == measure::self) figure.raise(cost.calls->without_self_ns, gap_cause::no_self);
    if (cost.calls->unfinished_calls != 0) figure.raise(largest_sum, unfinished_cause(read));
}

/// Whether the pattern can match a longer name that starts like this.
bool may_match_longer(std::string_view pattern, std::string_view start) {
    const std::string_view plain = pattern.substr(0, pattern.find_first_of("*?\\"));
    if (plain.size() > start.size()) return plain.substr(0, start.size()) == start;
    return plain.size() != pattern.size() && start.substr(0, plain.size()) == plain;
}

uint64_t amount_of(const nameless_cost& cost, measure which) {
    return which == measure::total ? cost.total : cost.self;
}

}  // namespace

bounds bounds_of(const capture& read, const function_cost& cost, measure which) {
    const bool is_total = which == measure::total && cost.total;
    widening figure(read, (is_total ? cost.total : cost.self).value_or(0),
                    is_total ? cost.total_percent : cost.self_percent);
    if (read.is_trace()) {
        widen_for_calls(figure, read, cost, which);
    } else if (which == measure::total) {
        widen_total_of_profile(figure, read, cost.gaps);
    } else {
        widen_self_of_profile(figure, read, cost.gaps);
    }
    return figure.result();
}

bounds bounds_of_unlisted(const capture& read, measure which, std::string_view pattern, std::string_view object) {
    widening figure(read, 0, 0);
    if (!read.is_trace() && which == measure::total) widen_total_of_profile(figure, read, {});
    // A table of objects or tasks is asked about those, and lists no function in any case.
    const bool has_function_rows = read.kind != capture_kind::report || read.lists_symbols;
    if (!read.is_trace() && which == measure::self && has_function_rows) widen_self_of_profile(figure, read, {});
    if (which == measure::self && !has_function_rows)
        figure.raise(std::min(read.gaps.unlisted, in_unlisted_rows(read.gaps, {})), gap_cause::unlisted_rows);

    uint64_t unresolved = 0;
    for (const auto& [file, cost] : read.gaps.unresolved) {
        if (object.empty() || file.empty() || file == object) unresolved = std::max(unresolved, amount_of(cost, which));
    }
    figure.raise(unresolved, gap_cause::unresolved_symbols);
    for (const auto& [start, cost] : read.gaps.cut_names) {
        // Even with no cost, it is there.
        if (may_match_longer(pattern, start))
            figure.raise(std::max<uint64_t>(1, amount_of(cost, which)), gap_cause::cut_name);
    }
    return figure.result();
}

std::string note_on_paths(const capture& read) {
    if (read.gaps.has_counted_branches)
        return "Figures are estimates: " + explanation_of(gap_cause::counted_branches, read) + '.';
    const uint64_t missing =
        read.printed_totals || read.gaps.lacks_callers ? 0 : plus(read.gaps.hidden_callers, read.gaps.unlisted);
    if (missing == 0) return {};
    return "Figures are lower bounds: the report may not give all callers of " +
           percent_text(std::min(share_of(read, missing), 100.0)) + '.';
}

void measure_nameless_code(capture& read) {
    text_gaps& gaps = read.gaps;
    for (const function_cost& cost : function_costs(read)) {
        const uint64_t self = cost.self.value_or(cost.total.value_or(0));
        const auto cut = gaps.cut_names.find(cost.name);
        if (cut != gaps.cut_names.end()) cut->second = {self, cost.total.value_or(self)};
        if (!cost.is_unresolved) continue;
        // A caller in no object is where the unwinding went astray.
        const uint64_t total = cost.object.empty() ? self : cost.total.value_or(self);
        nameless_cost& sum = gaps.unresolved[std::string(cost.object)];
        sum = {plus(sum.self, self), plus(sum.total, total)};
    }
}

std::string explanation_of(gap_cause cause, const capture& read) {
    switch (cause) {
        case gap_cause::none: break;
        case gap_cause::rounding: return "it is a sum of many rounded percentages";
        case gap_cause::unlisted_rows: return "the report leaves out rows";
        case gap_cause::hidden_callers: return "the report's graphs may leave out callers";
        case gap_cause::relative_branches: return "a fractal graph does not tell where its stacks end";
        case gap_cause::counted_branches: return "a graph of counts does not give each sample's period";
        case gap_cause::overlapping_rows: return "rows of the same name may count the same samples";
        case gap_cause::no_callers: return "the text has no callers";
        case gap_cause::no_self: return "the text does not give all self costs";
        case gap_cause::unresolved_symbols: return "some code has no symbols";
        case gap_cause::cut_name: return "long names are cut";
        case gap_cause::missing_entry: return "a call that has no entry may be recursive";
        case gap_cause::unfinished_call: return "a call does not return";
        case gap_cause::unpaired_wait: return "a wait lacks its start or its end";
        case gap_cause::lost_events: return "events were lost";
        case gap_cause::damaged_text:
            return "line " + std::to_string(read.gaps.damaged_line.value_or(0)) + " is damaged";
    }
    return {};
}

const char* cure_for(gap_cause cause) {
    switch (cause) {
        case gap_cause::none: break;
        case gap_cause::unlisted_rows: return "use all that perf report --percent-limit 0 prints";
        case gap_cause::rounding:
        case gap_cause::hidden_callers:
        case gap_cause::counted_branches:
        case gap_cause::relative_branches: return "use perf script, or perf report --children -g graph,0";
        case gap_cause::overlapping_rows: return "use perf script";
        case gap_cause::no_callers: return "use perf record -g, and then perf report --children or perf script";
        case gap_cause::no_self: return "use a report with a Self column, or a trace that has whole calls";
        case gap_cause::unresolved_symbols: return "record a build that is not stripped, or install its debug symbols";
        case gap_cause::cut_name: return "use a function_graph trace, which has whole names";
        case gap_cause::missing_entry: return "start the trace before the call";
        case gap_cause::unfinished_call: return "trace until it returns";
        case gap_cause::unpaired_wait:
            return "record the whole life of the tasks, or narrow with --comm, --from and --to";
        case gap_cause::lost_events: return "record with a larger buffer";
        case gap_cause::damaged_text: return "capture it again, into a file that nothing else writes to";
    }
    return "";
}

}  // namespace perfcore_tool
