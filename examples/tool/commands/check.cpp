// perfcore check: holds runs against budgets.
#include <algorithm>

#include "commands/check_incidents.hpp"
#include "commands/check_report.hpp"
#include "commands/commands.hpp"
#include "readers/read_runs.hpp"

namespace perfcore_tool {
namespace {

std::string text_of_file(const std::string& path, console& io) {
    constexpr size_t most_bytes = 16 << 20;
    const std::unique_ptr<source> file = io.outside().open(path);
    std::string text;
    char buffer[4096];
    while (const size_t count = file->read(buffer, sizeof buffer)) {
        text.append(buffer, count);
        if (text.size() > most_bytes) throw failure(display_name(path) + ": too large for a file of budgets");
    }
    return text;
}

std::vector<budget> budgets_of(const check_options& given, console& io) {
    std::vector<budget> limits;
    for (const std::string& path : given.budget_files) {
        const std::vector<budget> in_file = parse_budget_file(display_name(path), text_of_file(path, io));
        limits.insert(limits.end(), in_file.begin(), in_file.end());
    }
    for (const std::string& text : given.budgets) limits.push_back(parse_budget(text));
    for (const std::string& pattern : given.absent) limits.push_back(parse_absence(pattern));
    if (given.forbids_incidents) limits.push_back(no_incidents());
    for (const std::string& pattern : given.known) limits.push_back(known_incident(pattern));
    return limits;
}

uint64_t runs_in(const run_list& runs) {
    uint64_t count = 0;
    for (const checked_run& run : runs) count = plus(count, run.repeats);
    return count;
}

/// `8 runs, old/1.txt to old/8.txt: perf-script, on average 1,651,651,650 cpu-clock in 1,650 samples`.
std::string heading_for(const run_list& runs) {
    const capture& first = runs.front().read;
    const std::string count = count_text(runs_in(runs)) + " runs";
    if (runs.size() == 1) return summary_of(first) + (runs.front().repeats > 1 ? ", the mean of " + count : "");
    std::string text =
        count + ", " + first.file + " to " + runs.back().read.file + ": " + perfcore::name_of(first.format);
    double whole = 0;
    double samples = 0;
    bool has_samples = first.unit != weight_unit::samples;
    for (const checked_run& run : runs) {
        if (run.read.is_diff() || run.read.lacks_whole() || !are_comparable(run.read, first)) return text;
        whole += static_cast<double>(run.read.whole) / static_cast<double>(runs.size());
        samples += static_cast<double>(run.read.samples.value_or(0)) / static_cast<double>(runs.size());
        has_samples = has_samples && run.read.samples;
    }
    text += ", on average " + weight_text(first, rounded(whole));
    return has_samples ? text + " in " + count_text(rounded(samples)) + " samples" : text;
}

std::vector<std::string> headings_for(const checked_input& input) {
    if (input.baselines.empty()) return {heading_for(input.runs)};
    std::vector<std::string> lines = {"Before: " + heading_for(input.baselines), "Now:    " + heading_for(input.runs)};
    if (runs_in(input.baselines) == 1) lines.emplace_back("With one baseline, noise is unknown.");
    const auto is_shorter = [](const checked_run& left, const checked_run& right) {
        return left.read.whole < right.read.whole;
    };
    const capture& shortest = std::min_element(input.runs.begin(), input.runs.end(), is_shorter)->read;
    const capture& shortest_before = std::min_element(input.baselines.begin(), input.baselines.end(), is_shorter)->read;
    constexpr uint64_t suspicious_speedup = 3;
    if (are_comparable(shortest, shortest_before) && shortest.whole < shortest_before.whole / suspicious_speedup)
        lines.push_back(shortest.file + " is under a third of any baseline. Did it run to its end?");
    return lines;
}

std::vector<judgement> judge_all(const std::vector<budget>& limits, const checked_input& input,
                                 const checked_logs& logs, console& io) {
    std::vector<std::string> known;
    for (const budget& limit : limits) {
        if (limit.kind == limit_kind::known_incident) known.push_back(limit.pattern);
    }
    std::vector<judgement> judgements;
    bool compares_shares = false;
    for (const budget& limit : limits) {
        if (limit.kind == limit_kind::no_incidents) judgements.push_back(judge_incidents(limit, known, logs));
        if (limit.is_about_incidents()) continue;
        const bool has_unit = judgements.emplace_back(judge(limit, input)).unit.has_value();
        const capture& first = input.runs.front().read;
        if (limit.kind == limit_kind::growth_factor && !has_unit && !first.is_diff() && !first.has_counters())
            compares_shares = true;
    }
    if (compares_shares) io.warn("the captures have no counts or times of one kind, so a factor compares shares");
    return judgements;
}

}  // namespace

exit_status check_budgets(const options& given, console& io) {
    const std::vector<budget> limits = budgets_of(given.checking, io);
    const auto any_limit = [&limits](auto test) { return std::any_of(limits.begin(), limits.end(), test); };
    const auto has_kind = [&](limit_kind kind) {
        return any_limit([kind](const budget& limit) { return limit.kind == kind; });
    };
    if (!given.checking.baselines.empty() && !any_limit([](const budget& limit) { return limit.limits_growth(); }))
        throw failure("--baseline needs a limit on growth, such as NAME=1.1x or NAME=+2%");
    if (has_kind(limit_kind::known_incident) && !has_kind(limit_kind::no_incidents))
        throw failure("--known needs --no-dumps");

    checked_logs logs;
    const bool needs_p99 = any_limit([](const budget& limit) { return limit.measured == measure::p99; });
    const run_request wanted = {given.files,
                                given.checking.baselines,
                                {needs_p99 ? call_detail::durations : call_detail::sums},
                                any_limit([](const budget& limit) { return !limit.is_about_incidents(); }),
                                has_kind(limit_kind::absence),
                                has_kind(limit_kind::no_incidents) ? &logs : nullptr};
    const checked_input input = read_checked_input(wanted, given.reading, io);
    const std::vector<judgement> judgements = judge_all(limits, input, logs, io);

    check_report report(judgements, given);
    if (wanted.needs_runs) report.headings = headings_for(input);
    report.has_counters = wanted.needs_runs && input.runs.front().read.has_counters();
    switch (given.checking.form) {
        case verdict_form::table: print_verdict_table(report, given.table.style, io); break;
        case verdict_form::markdown: print_verdict_markdown(report, io); break;
        case verdict_form::junit: print_verdict_junit(report, io); break;
    }
    return report.failures() == 0 ? exit_status::success : exit_status::check_failed;
}

}  // namespace perfcore_tool
