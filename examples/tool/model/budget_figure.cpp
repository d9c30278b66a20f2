#include "model/budget_figure.hpp"

#include "model/name_filter.hpp"

namespace perfcore_tool {
namespace {

/// The unit of a diff's gaps.
constexpr double hundredths_in_percent = 100;

figure figure_from(const bounds& found, const capture& read, figure_scale scale) {
    figure shown = {found.least_percent, found.most_percent};
    if (scale == figure_scale::weights) {
        shown = {static_cast<double>(found.least),
                 found.most == largest_sum && !found.is_exact() ? unlimited : static_cast<double>(found.most)};
    }
    if (!found.is_exact()) shown.why = doubt_about(read, found.cause);
    return shown;
}

void allow_for_missing_rows(figure& found, const checked_run& run) {
    if (!run.is_graph_without_row) return;
    const doubt reason = {run.read.file + ": it has a call graph, but no rows", "use the whole report"};
    found.allow_up_to(unlimited, reason);
    found.allow_down_to(0, reason);
}

/// Such a wait is counted for its task, but any function may be on its stack.
void allow_for_waits_without_stack(figure& found, const capture& read, const figure_request& asked) {
    if (!read.gaps.has_waits_without_stack) return;
    found.allow_up_to(asked.scale == figure_scale::shares ? 100 : unlimited,
                      doubt_about(read, gap_cause::unpaired_wait));
}

std::optional<figure> function_figure(const checked_run& run, const function_cost& cost, const figure_request& asked) {
    const measure which = asked.limit.measured;
    std::optional<figure> found = needs_calls(which)
                                      ? call_figure(run, cost, which)
                                      : figure_from(bounds_of(run.read, cost, which), run.read, asked.scale);
    if (!found) return found;
    allow_for_missing_rows(*found, run);
    if (!cost.is_task) allow_for_waits_without_stack(*found, run.read, asked);
    if (asked.limit.kind == limit_kind::share && run.smallest_part < 1)
        found->allow_up_to(std::min(found->most / run.smallest_part, 100.0), doubt_about_joining(run));
    found->object = cost.object;
    if (cost.returns() != 0) found->step = found->least / static_cast<double>(cost.returns());
    if (cost.calls == nullptr || cost.calls != run.nameless_returns) allow_for_unseen_calls(*found, run, asked);
    return found;
}

std::string as_pattern(std::string_view name) {
    std::string pattern;
    for (const char byte : name) pattern.append(byte == '*' || byte == '?' || byte == '\\' ? 1 : 0, '\\') += byte;
    return pattern;
}

/// A name with a row for each object or command is measured as their sum.
figures_by_name diff_figures(const capture& read, const figure_request& asked) {
    figures_by_name found;
    for (const diff_row& row : read.changes) {
        const std::string_view name = read.stacks.text(row.name);
        if (!matches_glob(asked.limit.pattern, name)) continue;
        figure& sum = found[std::string(name)];
        sum.least = sum.most += asked.shown == side::before ? row.before : row.after_or_before();
        if (!sum.line) sum.line = row.line;
    }
    for (auto& [name, sum] : found) allow_for_missing_records(sum, read);
    return found;
}

}  // namespace

doubt doubt_about(const capture& read, gap_cause cause) {
    return {read.file + ": " + explanation_of(cause, read), cure_for(cause)};
}

doubt doubt_about_joining(const checked_run& run) {
    return {run.read.file + ": it may be " + count_text(run.parts) + " recordings that were joined",
            "give each run a file of its own"};
}

void allow_for_missing_records(figure& found, const capture& read) {
    if (read.gaps.damaged != 0) found.allow_up_to(unlimited, doubt_about(read, gap_cause::damaged_text));
    if (read.gaps.lost != 0) found.allow_up_to(unlimited, doubt_about(read, gap_cause::lost_events));
}

void require_measurable(const capture& read, const budget& limit) {
    const auto refuse = [&](const char* reason) {
        return failure(limit.origin + read.file + ": " + limit.as_typed + ' ' + reason);
    };
    if (read.has_counters()) {
        if (limit.names_measure || limit.kind == limit_kind::share)
            throw refuse("does not suit a counter, which takes a value, a time, 1.1x or +2%");
        return;
    }
    if (limit.kind == limit_kind::value)
        throw refuse("has no unit; except for a counter, --max takes NAME=LIMIT with one, as in 50us or 5%");
    if (read.is_call_table() && needs_single_calls(limit.measured))
        throw refuse("needs single calls, which a function profile lacks; try mean: or total: before the limit");
    if (read.lacks_whole()) {
        if (limit.measured == measure::self || limit.limits_share())
            throw refuse("needs self times, which this profile lacks; try total:2ms or total:1.1x");
        return;
    }
    const bool needs_durations =
        limit.kind == limit_kind::time || (needs_calls(limit.measured) && limit.measured != measure::calls);
    if (needs_durations && read.unit != weight_unit::nanoseconds)
        throw refuse("needs a trace with durations; a share such as 5% does not");
    if (limit.measured == measure::calls && !read.is_trace()) throw refuse("needs a trace, which has calls");
    if (read.is_diff() && limit.measured == measure::total) throw refuse("needs stacks, which a perf diff lacks");
    if (read.is_diff() && read.method != diff_method::delta)
        throw failure(read.file + ": only a diff with a Delta column and a Baseline gives shares");
    if (!read.has_self && limit.measured == measure::self)
        throw failure(read.file + ": the report has no Self or Overhead column");
    if (!read.is_diff() && read.whole == 0 && read.gaps.unpaired_waits == 0)
        throw failure(read.file + ": nothing in it has any cost");
}

figures_by_name figures_in(const checked_run& run, const figure_request& asked) {
    if (run.read.has_counters()) return counter_figures(run.read, asked.limit);
    if (run.read.is_diff()) return diff_figures(run.read, asked);
    figures_by_name found;
    for (const function_cost& cost : run.costs) {
        if (!matches_glob(asked.limit.pattern, cost.name)) continue;
        if (std::optional<figure> each = function_figure(run, cost, asked)) found.emplace(cost.name, std::move(*each));
    }
    return found;
}

figure unlisted_figure(const checked_run& run, const figure_request& asked, std::string_view pattern,
                       std::string_view object) {
    const capture& read = run.read;
    figure found;
    if (!read.unmatched_filters.empty() && read.stacks.weight() == 0 && !read.is_diff() &&
        asked.limit.kind != limit_kind::absence) {
        return {0, unlimited,
                doubt{read.file + ": nothing matches " + read.unmatched_filters.front(),
                      "mend the filter, or renew the baselines"}};
    }
    if (read.has_counters() || read.is_diff()) {
        if (read.gaps.unlisted != 0) {
            found.allow_up_to(static_cast<double>(read.gaps.unlisted) / hundredths_in_percent,
                              {read.file + ": the diff leaves out rows", "use all that perf diff prints"});
        }
        allow_for_missing_records(found, read);
        return found;
    }
    const measure which = asked.limit.measured;
    const bounds cost = bounds_of_unlisted(read, needs_calls(which) ? measure::total : which, pattern, object);
    if (!needs_calls(which)) found = figure_from(cost, read, asked.scale);
    if (needs_calls(which) && !cost.is_exact()) found.allow_up_to(unlimited, doubt_about(read, cost.cause));
    allow_for_unseen_calls(found, run, asked);
    allow_for_missing_rows(found, run);
    allow_for_waits_without_stack(found, read, asked);
    return found;
}

figure figure_of_lacking(const checked_run& run, const figure_request& asked, const std::string& name,
                         const figure& elsewhere) {
    if (!run.read.has_counters()) return unlisted_figure(run, asked, as_pattern(name), elsewhere.object);
    figure found = {0, unlimited,
                    doubt{run.read.file + ": it has no count of " + name + " in the same unit",
                          "count the same events in every run"}};
    found.counted = elsewhere.counted;
    return found;
}

}  // namespace perfcore_tool
