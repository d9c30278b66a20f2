// Looks for a name that must be absent, in every run and every event.
#include <algorithm>

#include "model/budget_hint.hpp"
#include "model/findings.hpp"
#include "model/name_filter.hpp"

namespace perfcore_tool {
namespace {

/// The most that the text can hide of a function that matches. Without callers it is the rows that are judged.
figure hidden_in(const checked_run& run, const budget& limit) {
    budget on_cost = limit;
    on_cost.measured = run.read.gaps.lacks_callers ? measure::self : measure::total;
    return unlisted_figure(run, {on_cost, figure_scale::weights}, limit.pattern);
}

bool is_named_by(std::string_view pattern, std::string_view name) {
    return matches_glob(pattern, name) || matches_glob(pattern, undecorated(name));
}

}  // namespace

std::vector<finding> find_presence(const budget& limit, const checked_input& given) {
    std::map<std::string_view, finding> present;
    finding otherwise = {limit.pattern};
    const bool has_several = given.runs.size() + given.other_events.size() > 1;
    for (const run_list* const runs : {&given.runs, &given.other_events}) {
        for (const checked_run& run : *runs) {
            const auto add = [&](std::string_view name) {
                const auto [at, is_first] = present.try_emplace(name, finding{std::string(name), verdict::present});
                if (is_first && has_several) at->second.run = run.read.file;
            };
            const std::vector<std::string_view> names = names_in(run);
            // In a capture with nothing in it, everything is absent.
            if (names.empty() && runs == &given.runs) throw failure(run.read.file + ": it has no function at all");
            for (const std::string_view name : names) {
                if (is_named_by(limit.pattern, name)) add(name);
            }
            for (const counter& each : run.read.counters) {
                if (each.value && each.matches(limit.pattern)) add(each.name);
            }
            const figure hidden = hidden_in(run, limit);
            if (otherwise.result == verdict::ok && decide(hidden, 0) != verdict::ok)
                otherwise = {limit.pattern, verdict::unsure, hidden};
        }
    }
    if (present.empty()) return {otherwise};
    std::vector<finding> found;
    found.reserve(present.size());
    for (auto& [name, each] : present) found.push_back(std::move(each));
    return found;
}

}  // namespace perfcore_tool
