#pragma once
#include "chars.hpp"

// Numbers, without division and without wrapping.
namespace perfcore {
namespace detail {

/// Appends a decimal digit. Returns false, and leaves `value` alone, where that would pass 64 bits.
inline bool append_digit(uint64_t& value, char digit) {
    const uint64_t tenth_of_range = 0x1999999999999999U;
    if (value >= tenth_of_range && (value > tenth_of_range || digit > '5')) return false;
    value = value * 10 + static_cast<uint8_t>(digit - '0');
    return true;
}

/// Reads `12` or `12.345` in units of 10^-decimals, dropping any further decimals.
/// Returns the end of the number, or null if there is none or it does not fit.
inline const char* read_scaled(const char* p, const char* end, unsigned decimals, uint64_t& value) {
    if (!is_digit(peek(p, end))) return nullptr;
    uint64_t sum = 0;
    for (; is_digit(peek(p, end)); ++p) {
        if (!append_digit(sum, *p)) return nullptr;
    }
    if (decimals != 0 && peek(p, end) == '.') ++p;
    for (; decimals != 0; --decimals) {
        if (!append_digit(sum, is_digit(peek(p, end)) ? *p++ : '0')) return nullptr;
    }
    value = sum;
    return skip_digits(p, end);
}

inline const char* read_integer(const char* p, const char* end, uint64_t& value) {
    return read_scaled(p, end, 0, value);
}

/// Reads the number of a CPU or a task: one to nine digits. Returns its end, or null.
inline const char* read_id(const char* p, const char* end, uint32_t& value) {
    const char* const begin = p;
    uint32_t sum = 0;
    for (; is_digit(peek(p, end)); ++p) sum = sum * 10 + static_cast<uint8_t>(*p - '0');
    if (p == begin || p - begin > 9) return nullptr;
    value = sum;
    return p;
}

/// The value of at most 16 hex digits, which may have blanks in front. Absent for an absent text.
inline maybe<uint64_t> hex_value(text digits) {
    if (!digits.has_value()) return {};
    uint64_t value = 0;
    for (const char c : digits) {
        if (c != ' ') value = value << 4U | static_cast<uint8_t>(is_digit(c) ? c - '0' : c - 'a' + 10);
    }
    return maybe<uint64_t>(value);
}

/// The first number of a cell, in units of 10^-decimals.
inline maybe<uint64_t> scaled_value(text cell, unsigned decimals) {
    uint64_t value = 0;
    return read_scaled(cell.begin(), cell.end(), decimals, value) != nullptr ? maybe<uint64_t>(value)
                                                                             : maybe<uint64_t>();
}

/// The first number of a cell such as `-4.27%`.
inline maybe<percentage> percentage_value(text cell) {
    const char sign = peek(cell.begin(), cell.end());
    const bool has_sign = sign == '-' || sign == '+';
    const maybe<uint64_t> size = scaled_value(has_sign ? text(cell.data() + 1, cell.size() - 1) : cell, 2);
    if (!size.has_value() || size.value() > 0x7fffffffU) return {};
    const auto hundredths = static_cast<int32_t>(size.value());
    return maybe<percentage>(percentage(sign == '-' ? -hundredths : hundredths));
}

}  // namespace detail
}  // namespace perfcore
