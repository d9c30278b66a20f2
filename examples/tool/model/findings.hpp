// The verdicts of check.
#pragma once
#include "model/budget_figure.hpp"

namespace perfcore_tool {

/// From best to worst.
enum class verdict : uint8_t { ok, unsure, missing, present, over };

/// What the runs' own spread explains, in the terms of a limit on growth.
struct noise_level {
    double growth;
    /// Whether there are enough baselines to put growth within it down to chance.
    bool is_settled;
};

/// The one place where a figure is held to a limit.
verdict decide(const figure& found, double limit, std::optional<noise_level> noise = std::nullopt);

/// What one function or counter did, in the terms of one budget.
struct finding {
    std::string name;
    verdict result = verdict::ok;
    /// What was held to the limit: an amount, a share or a growth. Absent if the text has no such name.
    std::optional<figure> held = std::nullopt;
    /// For growth: the means that the text shows, their growth, and how much of that the runs' spread explains.
    std::optional<double> before = std::nullopt;
    std::optional<double> after = std::nullopt;
    std::optional<double> growth = std::nullopt;
    std::optional<double> noise = std::nullopt;
    /// The run that it is about, if there are several.
    std::string run = {};
    /// For a name that is missing, the nearest that is not.
    std::string hint = {};
    /// Of an incident.
    std::string heading = {};
};

/// A budget with every offender, worst first, or else with the one that tells most.
struct judgement {
    budget limit;
    std::vector<finding> findings;
    /// Of its amounts. Absent if they are shares, or a counter's.
    std::optional<weight_unit> unit = std::nullopt;

    verdict result() const { return findings.front().result; }
};

/// Throws failure if the runs cannot answer a budget of this kind. The result points into them.
judgement judge(const budget& limit, const checked_input& given);

// What judge() does for one kind of budget. Each gives a finding for every name that matches, and none if no name does.

std::vector<finding> find_growth(const budget& limit, const checked_input& given, figure_scale scale);
/// Gives one finding even then.
std::vector<finding> find_presence(const budget& limit, const checked_input& given);

/// Stands for whatever matches a pattern in the part that a text leaves out.
constexpr const char* unlisted_name = "[not listed]";

}  // namespace perfcore_tool
