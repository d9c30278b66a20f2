#include "model/budget_noise.hpp"

#include <algorithm>
#include <cmath>

namespace perfcore_tool {
namespace {

constexpr double half_pi = 1.57079632679489661923;
/// With this added, the square root of a count of random samples has a variance of 1/4, whatever its mean (Anscombe).
constexpr double root_offset_in_samples = 3.0 / 8;
constexpr double root_variance_in_samples = 1.0 / 4;
/// The new runs' variance counts up to this multiple of the baselines'. A regression may be erratic, and must not
/// excuse itself by that.
constexpr double most_variance_ratio = 9;
/// Beyond this the distribution hardly changes, and takes longer to sum.
constexpr uint64_t most_degrees_of_freedom = 100;

/// Of the square roots of some runs.
struct root_spread {
    double count = 0;
    double mean = 0;
    double sum_of_squares = 0;
    /// The mean of the variances that perf printed.
    double printed_variance = 0;

    root_spread(const std::vector<observation>& runs, double offset) : count(static_cast<double>(runs.size())) {
        for (const observation& run : runs) mean += std::sqrt(run.value + offset) / count;
        for (const observation& run : runs) {
            const double root = std::sqrt(run.value + offset);
            sum_of_squares += (root - mean) * (root - mean);
            if (root > 0) printed_variance += std::pow(run.standard_error / (2 * root), 2) / count;
        }
    }
    double variance() const { return count > 1 ? sum_of_squares / (count - 1) : 0; }
};

/// The chance that t exceeds sqrt(degrees) * tan(angle), which has a finite series.
double chance_beyond(double angle, uint64_t degrees) {
    const bool is_odd = degrees % 2 != 0;
    const double cosine = std::cos(angle);
    double term = is_odd ? cosine : 1;
    double sum = 0;
    for (uint64_t k = is_odd ? 3 : 2; k <= degrees; k += 2) {
        sum += term;
        term *= cosine * cosine * static_cast<double>(k - 1) / static_cast<double>(k);
    }
    const double within = is_odd ? (angle + std::sin(angle) * sum) / half_pi : std::sin(angle) * sum;
    return (1 - within) / 2;
}

}  // namespace

double mean_of(const std::vector<observation>& runs) {
    double sum = 0;
    for (const observation& run : runs) sum += run.value;
    return runs.empty() ? 0 : sum / static_cast<double>(runs.size());
}

uint64_t repeats_in(const std::vector<observation>& runs) {
    uint64_t sum = 0;
    for (const observation& run : runs) sum += run.repeats;
    return sum;
}

double critical_t(double chance, uint64_t degrees_of_freedom) {
    constexpr int halvings = 40;
    const uint64_t degrees = std::min(degrees_of_freedom, most_degrees_of_freedom);
    double low = 0;
    double high = half_pi;
    for (int i = 0; i < halvings; ++i) {
        const double middle = (low + high) / 2;
        (chance_beyond(middle, degrees) > chance ? low : high) = middle;
    }
    return std::sqrt(static_cast<double>(degrees)) * std::tan(high);
}

std::optional<double> greatest_mean_by_chance(const std::vector<observation>& before,
                                              const std::vector<observation>& after, double sample_weight,
                                              double chance) {
    if (repeats_in(before) < 2 || after.empty() || !std::isfinite(mean_of(before) + mean_of(after)))
        return std::nullopt;
    const double offset = root_offset_in_samples * sample_weight;
    const root_spread old_roots(before, offset);
    const root_spread new_roots(after, offset);
    const double sampling = root_variance_in_samples * sample_weight;
    const double ceiling = most_variance_ratio * std::max({old_roots.variance(), old_roots.printed_variance, sampling});

    const double new_squares = std::min(new_roots.variance(), ceiling) * (new_roots.count - 1);
    const double runs = old_roots.count + new_roots.count;
    const double pooled = runs > 2 ? (old_roots.sum_of_squares + new_squares) / (runs - 2) : 0;
    const double printed = std::max(old_roots.printed_variance,
                                    (old_roots.printed_variance + std::min(new_roots.printed_variance, ceiling)) / 2);
    // A single new run varies more than the mean of several does.
    const double repeats_ratio = (static_cast<double>(repeats_in(before)) / old_roots.count) /
                                 (static_cast<double>(repeats_in(after)) / new_roots.count);
    const double variance = std::max({pooled, printed, sampling});
    const double error = std::sqrt(variance * (1 / old_roots.count + std::max(repeats_ratio, 1.0) / new_roots.count));

    const double root = old_roots.mean + critical_t(chance, repeats_in(before) + repeats_in(after) - 2) * error;
    return std::max(root * root + new_squares / new_roots.count - offset, mean_of(before));
}

}  // namespace perfcore_tool
