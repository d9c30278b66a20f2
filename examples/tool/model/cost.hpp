// An amount with its unit, and the ways in which the cost of a function is measured.
#pragma once
#include <cmath>
#include <cstdint>
#include <string>

#include "io/numbers.hpp"

namespace perfcore_tool {

/// `millionths` are those of the weights of folded stacks, where some have a fraction.
enum class weight_unit : uint8_t { period, samples, nanoseconds, calls, hundredths_of_percent, millionths };
constexpr unsigned decimals_in_millionths = 6;
constexpr uint64_t million = 1000000;

struct cost {
    uint64_t amount;
    weight_unit unit;
};

/// For a program: `63500000`, or from millionths `12.5`.
inline std::string bare_text(cost value) {
    if (value.unit != weight_unit::millionths) return std::to_string(value.amount);
    std::string text;
    append_scaled(text, value.amount, decimals_in_millionths);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
    return text;
}

/// For a column of a table: `63,500,000`, `1.200 ms`.
inline std::string cost_text(cost value) {
    if (value.unit == weight_unit::millionths) return bare_text(value);
    return value.unit == weight_unit::nanoseconds ? duration_text(value.amount) : count_text(value.amount);
}

/// Infinite for a cost that was zero, and has grown.
inline double factor_of(double before, double after) { return before > 0 ? after / before : after > 0 ? HUGE_VAL : 1; }

/// Only a trace has those after `total`.
enum class measure : uint8_t { self, total, calls, mean, p99, max };
/// As --sort and --max spell them, in the same order.
constexpr const char* measure_names[] = {"self", "total", "calls", "mean", "p99", "max"};

constexpr bool needs_calls(measure which) { return which != measure::self && which != measure::total; }
constexpr bool needs_single_calls(measure which) { return which == measure::p99 || which == measure::max; }

}  // namespace perfcore_tool
