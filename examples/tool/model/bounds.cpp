#include "model/bounds.hpp"

#include <algorithm>

namespace perfcore_tool {
namespace {

/// Starts from the figure that was read, and moves its bounds apart by each gap.
class widening {
public:
    widening(const capture& read, uint64_t weight, double percent)
        : read_(read), weight_(weight), found_{weight, weight, percent, percent} {}

    void raise(uint64_t amount, gap_cause cause) {
        const uint64_t ceiling = read_.is_trace() || cause >= gap_cause::lost_events ? largest_sum : read_.whole;
        amount = std::min(amount, minus(ceiling, found_.most));
        found_.most += amount;
        note(amount, cause);
    }

    bounds result() const {
        bounds shared = found_;
        if (read_.lacks_whole()) return shared;
        if (shared.most != weight_) shared.most_percent = std::min(share_of(read_, shared.most), 100.0);
        return shared;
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

void add_missing_callers(widening& figure, const text_gaps& gaps) {
    if (gaps.lacks_callers) figure.raise(largest_sum, gap_cause::no_callers);
    figure.raise(gaps.hidden_callers, gap_cause::hidden_callers);
    figure.raise(gaps.unlisted, gap_cause::unlisted_rows);
}

}  // namespace

bounds bounds_of(const capture& read, const function_cost& cost, measure which) {
    const bool is_total = which == measure::total && cost.total;
    widening figure(read, (is_total ? cost.total : cost.self).value_or(0),
                    (is_total ? cost.total_percent : cost.self_percent).value_or(0));
    if (which == measure::total) add_missing_callers(figure, read.gaps);
    return figure.result();
}

bounds bounds_of_unlisted(const capture& read, measure which, std::string_view /*pattern*/, std::string_view object) {
    widening figure(read, 0, 0);
    if (which == measure::total) add_missing_callers(figure, read.gaps);
    uint64_t nameless = 0;
    for (const auto& [name, cost] : read.gaps.unresolved) {
        if (object.empty() || name.empty() || name == object)
            nameless = std::max(nameless, which == measure::total ? cost.total : cost.self);
    }
    figure.raise(nameless, gap_cause::unresolved_symbols);
    return figure.result();
}

std::string explanation_of(gap_cause cause, const capture& read) {
    switch (cause) {
        case gap_cause::none: break;
        case gap_cause::rounding: return "it is a sum of many rounded percentages";
        case gap_cause::unlisted_rows: return "the report leaves out rows";
        case gap_cause::hidden_callers: return "the report's graphs may leave out callers";
        case gap_cause::relative_branches: return "a fractal graph does not tell where its stacks end";
        case gap_cause::overlapping_rows: return "rows of the same name may count the same samples";
        case gap_cause::no_callers: return "the text has no callers";
        case gap_cause::no_self: return "the text does not give all self costs";
        case gap_cause::unresolved_symbols: return "some code has no symbols";
        case gap_cause::cut_name: return "long names are cut";
        case gap_cause::unfinished_call: return "a call does not return";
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
        case gap_cause::relative_branches: return "use perf report --children, or perf script";
        case gap_cause::overlapping_rows: return "use perf script";
        case gap_cause::no_callers: return "use perf record -g, and then perf report --children or perf script";
        case gap_cause::no_self: return "use a report with a Self column, or a trace that has whole calls";
        case gap_cause::unresolved_symbols: return "record a build that is not stripped, or install its debug symbols";
        case gap_cause::cut_name: return "use a function_graph trace, which has whole names";
        case gap_cause::unfinished_call: return "trace until it returns";
        case gap_cause::lost_events: return "record with a larger buffer";
        case gap_cause::damaged_text: return "capture it again, into a file that nothing else writes to";
    }
    return "";
}

}  // namespace perfcore_tool
