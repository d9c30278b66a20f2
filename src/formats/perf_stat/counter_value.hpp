#pragma once
#include "../../bytes/scan.hpp"
#include "../../core/output.hpp"

// A counter's value, in any locale.
namespace perfcore {
namespace detail {

/// The end of a mark between digits: a point, a comma, an apostrophe, a space before just three digits, or one of
/// Unicode's thin spaces and quotes. Null if there is none at `p`.
inline const char* after_digit_mark(const char* p, const char* end) {
    const char mark = peek(p, end);
    const bool is_unicode = mark == '\xe2' && distance(p, end) > 3 && p[1] == '\x80';
    if (!is_unicode && mark != '.' && mark != ',' && mark != '\'' && mark != ' ') return nullptr;
    const char* const next = p + (is_unicode ? 3 : 1);
    if (!is_digit(peek(next, end))) return nullptr;
    return mark != ' ' || distance(next, skip_digits(next, end)) == 3 ? next : nullptr;
}

/// The end of `<not counted>` or `<not supported>`, or null.
inline const char* after_missing_value(const char* p, const char* end) {
    const char* const close = after(p, end, "<not counted>");
    return close != nullptr ? close : after(p, end, "<not supported>");
}

inline bool starts_counter_value(span word) { return is_digit(*word.begin) || starts_with(word, "<not"); }

/// The end of the value at `p`, or null.
inline const char* after_counter_value(const char* p, const char* end) {
    if (!is_digit(peek(p, end))) return after_missing_value(p, end);
    for (const char* next = p; next != nullptr; next = after_digit_mark(p, end)) p = skip_digits(next, end);
    return p;
}

inline bool is_counter_value(span text) { return after_counter_value(text.begin, text.end) == text.end; }

/// Whether the digits of a value may be grouped. Those of seconds, and those that are meant for programs, are not.
enum class grouping : uint8_t { by_locale, none };

/// The decimal mark of a value, or its end. Groups have three digits or four, and perf's fractions two or six.
inline const char* find_decimal_mark(span value, grouping groups) {
    const char* const fraction = back_over_digits(value.begin, value.end);
    if (fraction == value.begin || !is_decimal_mark(fraction[-1])) return value.end;
    const char* const mark = fraction - 1;
    const char* const first_mark = skip_digits(value.begin, value.end);
    if (first_mark != mark) return *first_mark != *mark ? mark : value.end;
    const size_t digits = distance(fraction, value.end);
    return groups == grouping::none || *value.begin == '0' || (digits != 3 && digits != 4) ? mark : value.end;
}

/// Whether the whole part of a value has groups that some locale would print: `1,204,311`, `12,04,311` or `120,4311`.
inline bool has_regular_groups(span whole) {
    const char* p = skip_digits(whole.begin, whole.end);
    if (p != whole.end && distance(whole.begin, p) > 4) return false;
    while (p != whole.end) {
        const char* const group = after_digit_mark(p, whole.end);
        if (group == nullptr) return false;
        p = skip_digits(group, whole.end);
        if (distance(group, p) > 4 || distance(group, p) < (p == whole.end ? 3U : 2U)) return false;
    }
    return true;
}

/// Reads the digits of a text as one number, whatever marks are among them. One that does not fit is left out, with a
/// problem.
inline void read_all_digits(span text, optional_count& field, output& out) {
    const size_t safe_digits = 19;
    uint64_t number = 0;
    if (text.size() <= safe_digits) {
        for (const char* p = text.begin; (p = append_digits(p, text.end, number)) != text.end;) ++p;
        return field.set(number);
    }
    for (const char* p = text.begin; p != text.end; ++p) {
        if (!is_digit(*p)) continue;
        const auto digit = static_cast<uint8_t>(*p - '0');
        if (number > UINT64_MAX / 10 - (digit > UINT64_MAX % 10 ? 1U : 0U)) return out.raise(cause::large_number);
        number = number * 10 + digit;
    }
    field.set(number);
}

/// Gives a row its value, unless that was not counted. The `.000000` that JSON has after a count is left off.
inline void emit_counter_value(span value, grouping groups, output& out) {
    const size_t most_decimals = 18;
    if (!is_digit(peek(value.begin, value.end))) return;
    if (is_all_digits(value)) return read_all_digits(value, out.symbol.value, out);
    const char* const mark = find_decimal_mark(value, groups);
    if (!has_regular_groups(span{value.begin, mark})) return out.raise(cause::damaged_record);
    if (mark != value.end && equals(span{mark + 1, value.end}, "000000")) value.end = mark;
    const size_t decimals = mark != value.end ? distance(mark + 1, value.end) : 0;
    if (decimals > most_decimals) return out.raise(cause::large_number);
    read_all_digits(value, out.symbol.value, out);
    out.symbol.decimals = static_cast<uint8_t>(decimals);
}

}  // namespace detail
}  // namespace perfcore
