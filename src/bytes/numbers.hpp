#pragma once
#include "chars.hpp"

// Numbers, without division and without wrapping.
namespace perfcore {
namespace detail {

// part: figures
/// Appends the digits at `p` to a sum that has room for them. Returns their end.
inline const char* append_digits(const char* p, const char* end, uint64_t& sum) {
    for (uint64_t digit = 0; p != end && (digit = uint64_t{byte_of(*p)} - '0') < 10; ++p) sum = sum * 10 + digit;
    return p;
}

/// Reads `12` or `12.345` in units of 10^-decimals, dropping any further decimals.
/// Returns the end of what it used, or null if there is no number or it does not fit.
inline const char* read_scaled(const char* p, const char* end, unsigned decimals, uint64_t& value) {
    if (!is_digit(peek(p, end))) return nullptr;
    uint64_t sum = 0;
#if PERFCORE_SCAN != PERFCORE_SCAN_BYTES
    // Most numbers are too short to overflow, so no step of theirs needs a check.
    const size_t safe_digits = 19;
    const char* const point = append_digits(p, end, sum);
    if (distance(p, point) + decimals <= safe_digits) {
        const char* const fraction = peek(point, end) == '.' ? point + 1 : point;
        p = append_digits(fraction, at_most(fraction, end, decimals), sum);
        for (size_t read = distance(fraction, p); read != decimals; ++read) sum *= 10;
        value = sum;
        return p;
    }
    sum = 0;
#endif
    for (bool is_whole = true;;) {
        if (is_whole && !is_digit(peek(p, end))) {
            is_whole = false;
            if (peek(p, end) == '.') ++p;
        }
        if (!is_whole && decimals-- == 0) break;
        const uint8_t digit = is_digit(peek(p, end)) ? static_cast<uint8_t>(*p++ - '0') : uint8_t{0};
        if (sum > UINT64_MAX / 10) return nullptr;
        sum = sum * 10 + digit;
        if (sum < digit) return nullptr;
    }
    value = sum;
    return p;
}

// part: figures
constexpr uint64_t capped_sum(uint64_t left, uint64_t right) { return left + right < left ? UINT64_MAX : left + right; }

constexpr size_t most_id_digits = 9;

// part: figures
/// The value of up to most_id_digits digits.
inline uint32_t id_value(span digits) {
    uint32_t value = 0;
    for (const char* p = digits.begin; p != digits.end; ++p) value = value * 10 + static_cast<uint8_t>(*p - '0');
    return value;
}

// part: figures
/// The value of up to most_id_digits digits that may have a point among them, as if they had none.
inline uint32_t value_without_point(span number) {
    uint32_t value = 0;
    for (const char* p = number.begin; p != number.end; ++p) {
        if (*p != '.') value = value * 10 + static_cast<uint8_t>(*p - '0');
    }
    return value;
}

// part: figures
/// That, for a point before the last `decimals`, or none if that is 0. The bytes up to `limit` may be read, which lets
/// eight be taken as one word.
PERFCORE_DETAIL_HOT uint32_t digits_value(span number, unsigned decimals, const char* limit) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS && SIZE_MAX > 0xffffffff
    uint64_t word = 0;
    if (number.size() <= sizeof word && distance(number.begin, limit) >= sizeof word) {
        // The first digit is the lowest byte. What comes after the number is dropped, and the point is closed up.
        __builtin_memcpy(&word, number.begin, sizeof word);
        word = word << (8 * (sizeof word - number.size())) & 0x0f0f0f0f0f0f0f0fU;
        const uint64_t before_fraction = UINT64_MAX >> (8 * decimals);
        if (decimals != 0) word = (word & ~before_fraction) | (word << 8U & before_fraction);
        // Each step joins neighbours: to pairs, to fours, and to all eight.
        word = word * (10 << 8U | 1U) >> 8U & 0x00ff00ff00ff00ffU;
        word = word * (100 << 16U | 1U) >> 16U & 0x0000ffff0000ffffU;
        return static_cast<uint32_t>(word * (uint64_t{10000} << 32U | 1U) >> 32U);
    }
#else
    static_cast<void>(limit);
#endif
    return decimals != 0 ? value_without_point(number) : id_value(number);
}

/// Reads the number of a CPU or a task: one to nine digits. Returns its end, or null.
inline const char* read_id(const char* p, const char* end, uint32_t& value) {
    const char* const begin = p;
    uint32_t sum = 0;
    for (uint32_t digit = 0; p != end && (digit = uint32_t{byte_of(*p)} - '0') < 10; ++p) sum = sum * 10 + digit;
    if (p == begin || distance(begin, p) > most_id_digits) return nullptr;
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

/// perf prints percentages in the user's locale.
constexpr bool is_decimal_mark(char c) { return c == '.' || c == ','; }

constexpr int32_t no_percentage = INT32_MIN;

inline int32_t read_any_hundredths(const char* p, const char* end) {
    const char sign = peek(p, end);
    if (sign == '-' || sign == '+') ++p;
    if (!is_digit(peek(p, end))) return no_percentage;
    uint32_t size = 0;
    for (; p != end && is_digit(*p); ++p) {
        size = size * 10 + static_cast<uint8_t>(*p - '0');
        if (size > INT32_MAX / 100) return no_percentage;
    }
    if (is_decimal_mark(peek(p, end))) ++p;
    for (unsigned decimals = 0; decimals != 2; ++decimals)
        size = size * 10 + (p != end && is_digit(*p) ? static_cast<uint8_t>(*p++ - '0') : 0U);
    if (size > INT32_MAX) return no_percentage;
    return sign == '-' ? -static_cast<int32_t>(size) : static_cast<int32_t>(size);
}

/// The first number of a cell such as `-4.27%`, in hundredths, or no_percentage.
PERFCORE_DETAIL_HOT int32_t read_hundredths(const char* p, const char* end) {
#if PERFCORE_SCAN != PERFCORE_SCAN_BYTES
    // Nearly all are under 10%.
    if (distance(p, end) >= 4 && p[1] == '.' && is_digit(p[0]) && is_digit(p[2]) && is_digit(p[3]))
        return (p[0] - '0') * 100 + (p[2] - '0') * 10 + (p[3] - '0');
#endif
    return read_any_hundredths(p, end);
}

inline maybe<percentage> percentage_value(text cell) {
    const int32_t hundredths = read_hundredths(cell.begin(), cell.end());
    return hundredths != no_percentage ? maybe<percentage>(percentage(hundredths)) : maybe<percentage>();
}

// part: figures
/// Writes the hex digits of `value` in front of `end`, which needs room for 16. Returns where they start.
inline char* put_hex(char* end, uint64_t value) {
    do {
        *--end = "0123456789abcdef"[value & 15U];
    } while ((value >>= 4U) != 0);
    return end;
}

}  // namespace detail
}  // namespace perfcore
