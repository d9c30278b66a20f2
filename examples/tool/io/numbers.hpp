// Sums that cannot wrap, and numbers as text.
#pragma once
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace perfcore_tool {

constexpr uint64_t largest_sum = std::numeric_limits<uint64_t>::max();

// Both stop at largest_sum.
constexpr uint64_t plus(uint64_t left, uint64_t right) {
    return left > largest_sum - right ? largest_sum : left + right;
}
constexpr uint64_t product(uint64_t left, uint64_t right) {
    return right != 0 && left > largest_sum / right ? largest_sum : left * right;
}
/// Stops at zero.
constexpr uint64_t minus(uint64_t left, uint64_t right) { return left > right ? left - right : 0; }

/// The nearest integer from 0 to largest_sum.
uint64_t rounded(double value);
/// 0 if the whole is.
double percent_of(uint64_t part, uint64_t whole);

/// `48.37`, `-12`, `+0.5`: no exponent, and nothing after it. Inline, since every row of a report has one.
inline std::optional<double> parse_decimal(std::string_view text, char other_point = '.') {
    constexpr size_t longest = 40;
    if (text.empty() || text.size() > longest) return std::nullopt;
    const bool is_negative = text.front() == '-';
    if (is_negative || text.front() == '+') text.remove_prefix(1);
    // Up to 15 digits, both are exact, and so their quotient is the nearest double.
    double digits = 0;
    double divisor = 1;
    bool has_point = false;
    for (const char byte : text) {
        if (byte >= '0' && byte <= '9') {
            digits = 10 * digits + (byte - '0');
            if (has_point) divisor *= 10;
        } else if ((byte != '.' && byte != other_point) || std::exchange(has_point, true)) {
            return std::nullopt;
        }
    }
    if (text.size() == (has_point ? 1 : 0)) return std::nullopt;
    return (is_negative ? -digits : digits) / divisor;
}
std::optional<uint64_t> parse_integer(std::string_view text);
/// A decimal with no sign times ten to the `decimals`, exactly. Absent if it has more decimals than that.
std::optional<uint64_t> parse_scaled(std::string_view text, unsigned decimals);

void append_integer(std::string& out, uint64_t value);
/// `value` divided by ten to the `decimals`, exactly.
void append_scaled(std::string& out, uint64_t value, unsigned decimals);

/// `0x1f`.
std::string hex_text(uint64_t value);
std::string decimal_text(double value, int decimals);
/// `48.37%`.
std::string percent_text(double percent);
/// `1,234,567`.
std::string count_text(uint64_t value);
/// `382 ns`, `112.925 us`, `1.500 s`.
std::string duration_text(uint64_t nanoseconds);

}  // namespace perfcore_tool
