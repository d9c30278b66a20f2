// How much growth the spread of repeated runs explains.
#pragma once
#include <cstdint>
#include <optional>
#include <vector>

namespace perfcore_tool {

/// The figure of one run, or the mean that `perf stat -r` gives for several.
struct observation {
    double value = 0;
    uint64_t repeats = 1;
    double standard_error = 0;
};

/// The chance that unchanged runs break a budget. The functions that it tests share it.
constexpr double chance_of_false_alarm = 0.01;

double mean_of(const std::vector<observation>& runs);
uint64_t repeats_in(const std::vector<observation>& runs);

/// The greatest mean that `after` can have by chance, by a one-sided t-test on square roots. `sample_weight` sets the
/// least spread, that of counting samples. Absent if `before` is a single run.
std::optional<double> greatest_mean_by_chance(const std::vector<observation>& before,
                                              const std::vector<observation>& after, double sample_weight,
                                              double chance);

/// The value that Student's t exceeds with this chance, which is below a half.
double critical_t(double chance, uint64_t degrees_of_freedom);

}  // namespace perfcore_tool
