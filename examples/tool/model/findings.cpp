#include "model/findings.hpp"

#include <algorithm>
#include <tuple>

#include "model/budget_hint.hpp"

namespace perfcore_tool {
namespace {

/// A time is held in the unit of its counter.
double limit_for(const budget& limit, const figure& found) {
    const bool is_counted_time = limit.kind == limit_kind::time && found.counted != nullptr;
    return is_counted_time ? limit.number / found.counted->nanoseconds_in_unit() : limit.number;
}

bool is_worse(const finding& left, const finding& right) {
    return std::tie(left.result, left.held->least) > std::tie(right.result, right.held->least);
}

/// An absolute limit holds for every run, so each name is judged by its worst.
std::vector<finding> find_amounts(const budget& limit, const run_list& runs, figure_scale scale) {
    const figure_request asked = {limit, scale};
    std::map<std::string, finding, std::less<>> worst;
    const auto consider = [&](const std::string& name, const figure& found, const checked_run& run) {
        finding each = {name, decide(found, limit_for(limit, found)), found};
        if (runs.size() > 1) each.run = run.read.file;
        const auto [kept, is_first] = worst.try_emplace(name, each);
        if (!is_first && is_worse(each, kept->second)) kept->second = std::move(each);
    };
    std::vector<figures_by_name> listed;
    for (const checked_run& run : runs) {
        for (const auto& [name, found] : listed.emplace_back(figures_in(run, asked))) consider(name, found, run);
    }
    if (worst.empty()) return {};

    auto in_run = listed.begin();
    for (const checked_run& run : runs) {
        for (const auto& [name, kept] : worst) {
            if (in_run->count(name) == 0 && name != unlisted_name)
                consider(name, figure_of_lacking(run, asked, name, *kept.held), run);
        }
        ++in_run;
        if (!limit.has_wildcards()) continue;
        const figure hidden = unlisted_figure(run, asked, limit.pattern);
        if (decide(hidden, limit.number) != verdict::ok) consider(unlisted_name, hidden, run);
    }
    std::vector<finding> found;
    found.reserve(worst.size());
    for (auto& [name, each] : worst) found.push_back(std::move(each));
    return found;
}

figure_scale scale_for(const budget& limit, const checked_input& given) {
    const capture& first = given.runs.front().read;
    if (first.has_counters() || needs_calls(limit.measured) || limit.kind == limit_kind::time)
        return figure_scale::weights;
    if (limit.limits_share() || first.is_diff()) return figure_scale::shares;
    const auto is_comparable = [&first](const checked_run& run) { return are_comparable(run.read, first); };
    return std::all_of(given.runs.begin(), given.runs.end(), is_comparable) &&
                   std::all_of(given.baselines.begin(), given.baselines.end(), is_comparable)
               ? figure_scale::weights
               : figure_scale::shares;
}

void keep_offenders(std::vector<finding>& found, const budget& limit) {
    const bool is_noisy =
        std::any_of(found.begin(), found.end(), [](const finding& each) { return each.noise.has_value(); });
    const auto rank = [&](const finding& each) {
        const double held = each.growth.value_or(each.held ? each.held->least : 0);
        // Among noisy runs, the largest factors are those of the smallest functions, and tell least.
        const double severity = !is_noisy                                                         ? held
                                : each.noise && each.result != verdict::ok && held > limit.number ? 1
                                                                                                  : 0;
        return std::tuple(each.result, each.name != unlisted_name, severity, each.after.value_or(0));
    };
    std::stable_sort(found.begin(), found.end(),
                     [&rank](const finding& left, const finding& right) { return rank(left) > rank(right); });
    const auto is_ok = [](const finding& each) { return each.result == verdict::ok; };
    found.erase(std::find_if(found.begin() + 1, found.end(), is_ok), found.end());
}

}  // namespace

verdict decide(const figure& found, double limit, std::optional<noise_level> noise) {
    constexpr double arithmetic_error = 1e-9;
    const double beyond_chance = noise ? std::max(limit, noise->growth) : limit;
    if (found.least > beyond_chance + arithmetic_error) return verdict::over;
    const double allowed = noise && noise->is_settled ? beyond_chance : limit;
    return found.most <= allowed + arithmetic_error ? verdict::ok : verdict::unsure;
}

judgement judge(const budget& limit, const checked_input& given) {
    if (limit.kind == limit_kind::absence) return {limit, find_presence(limit, given)};
    const capture& first = given.runs.front().read;
    for (const checked_run& run : given.runs) require_measurable(run.read, limit);
    if (limit.limits_growth()) {
        if (given.baselines.empty() && !first.is_diff()) {
            throw failure(limit.origin + first.file + ": " + limit.as_typed +
                          " limits growth, which only a perf diff or --baseline gives");
        }
        for (const checked_run& run : given.baselines) require_measurable(run.read, limit);
    }

    const figure_scale scale = scale_for(limit, given);
    judgement judged = {
        limit, limit.limits_growth() ? find_growth(limit, given, scale) : find_amounts(limit, given.runs, scale)};
    if (scale == figure_scale::weights && !first.has_counters()) judged.unit = unit_of(first, limit.measured);
    if (judged.findings.empty()) {
        judged.findings.push_back({limit.pattern, verdict::missing});
        judged.findings.back().hint = nearest_name(limit.pattern, given.runs);
    }
    keep_offenders(judged.findings, limit);
    return judged;
}

}  // namespace perfcore_tool
