// The counters of perf stat. Each has its own unit, so they have no sum and no shares.
#pragma once
#include <vector>

#include "model/quantity.hpp"

namespace perfcore_tool {

/// Added up over the CPUs, threads and intervals of one run.
struct counter {
    std::string event;
    /// The event, with its cgroup, and with ` (2)` if the run counted it again, as in another group.
    std::string name;
    std::string unit;
    /// Absent if it was never counted.
    std::optional<quantity> value = std::nullopt;
    /// Of the mean that `perf stat -r` printed.
    double standard_error = 0;
    /// The part of the time in which it was counted. perf has scaled the value up to all of the time.
    double running_share = 1;

    /// `instructions` also matches `instructions:u` and `cpu_atom/instructions/`.
    bool matches(std::string_view pattern) const;
    /// Whether it matches by the event alone, as it would on any other kind of core.
    bool matches_on_any_core(std::string_view pattern) const;
    /// 0 unless its unit is one of time.
    double nanoseconds_in_unit() const;
};

/// The same counter, with the same unit, in two runs.
struct counter_pair {
    /// From either run.
    const counter* described;
    std::optional<quantity> before;
    std::optional<quantity> after;

    /// Absent unless both runs counted it. Infinite if it grew from zero.
    std::optional<double> factor() const;
    /// In percent. Absent if the factor is not finite.
    std::optional<double> growth() const;
};

/// In the order in which they were printed. The result points into both lists.
std::vector<counter_pair> pair_up(const std::vector<counter>& before, const std::vector<counter>& after);

}  // namespace perfcore_tool
