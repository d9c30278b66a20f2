#pragma once
#include "../../bytes/pattern.hpp"
#include "../../syntax/trace_columns.hpp"

// The columns and remarks of `uftrace replay`.
namespace perfcore {
namespace detail {

/// `12` or `12.345`.
inline const char* after_decimal(const char* p, const char* end) {
    const char* const point = skip_digits(p, end);
    if (point == p) return nullptr;
    return peek(point, end) == '.' ? skip_digits(point + 1, end) : point;
}

/// `1.002  s`. Returns its end, or null.
inline const char* locate_uftrace_duration(span record, const char* p, trace_columns& at) {
    const char* const number_end = after_decimal(p, record.end);
    if (number_end == nullptr) return nullptr;
    const span unit = token_at(number_end, record.end);
    const char* const point = skip_digits(p, number_end);
    const bool is_sixtieths = is_listed(unit, "m h ") && distance(p, point) <= 3 && distance(point, number_end) == 4;
    if (!is_sixtieths && !is_listed(unit, "us ms s ")) return nullptr;
    const time_unit scale = *unit.begin == 'u'   ? time_unit::microseconds
                            : *unit.begin == 's' ? time_unit::seconds
                            : *unit.begin == 'h' ? time_unit::hours
                            : is_sixtieths       ? time_unit::minutes
                                                 : time_unit::milliseconds;
    at.duration.locate(record.begin, p, point, number_end, scale);
    return unit.end;
}

/// With minutes and hours, the three digits after the point count the next smaller unit.
inline uint64_t nanoseconds_of_sixtieths(span number, time_unit unit) {
    const uint32_t sixtieths =
        id_value(span{number.begin, number.end - 4}) * 60 + id_value(span{number.end - 3, number.end});
    const uint32_t seconds = unit == time_unit::hours ? sixtieths * 60 : sixtieths;
    return uint64_t{seconds} * 1000000000U;
}

/// What is known of the columns. Only the header tells a duration from a time delta.
enum class uftrace_header : uint8_t { unseen, with_duration, without_duration };

inline bool is_uftrace_title(span content) {
    return *content.begin == '#' && before(content.begin, content.end, " FUNCTION") != nullptr &&
           !contains(content, "CPU") && !contains(content, "PID") && !contains(content, ':');
}

/// `0.381 us [  4021] |`, with any further fields before the bar.
inline bool locate_uftrace_columns(span record, uftrace_header header, trace_columns& at) {
    const size_t longest_columns = 160;
    const size_t most_fields = 9;
    const size_t point_and_nanoseconds = 10;
    record.end = at_most(record.begin, record.end, longest_columns);
    at = trace_columns();
    at.last = last_column::other;
    const char* p = skip_blanks(record.begin, record.end);
    if (const char* const label_end = after(p, record.end, "backtrace ")) {
        p = skip_blanks(label_end, record.end);
    } else if (header != uftrace_header::without_duration) {
        if (const char* const next = locate_uftrace_duration(record, p, at)) p = skip_blanks(next, record.end);
    }
    place pid = {};
    const char* const id_end =
        peek(p, record.end) == '[' ? locate_id(record, skip_blanks(p + 1, record.end), pid) : nullptr;
    if (id_end != nullptr && peek(id_end, record.end) == ']') {
        at.pid = pid;
        p = id_end + 1;
    } else if (header == uftrace_header::unseen) {
        return false;
    }
    span field = token_at(p, record.end);
    for (size_t i = 0; i < most_fields && !field.empty(); ++i, field = token_at(field.end, record.end)) {
        at.end = offset_in(record.begin, field.end);
        if (equals(field, "|")) return true;
        if (is_one_of(field.end[-1], ";{}]")) break;
        if (after_decimal(field.begin, field.end) == field.end &&
            distance(skip_digits(field.begin, field.end), field.end) == point_and_nanoseconds) {
            at.time.locate(record.begin, field.begin, field.end - point_and_nanoseconds, field.end, time_unit::seconds);
        }
    }
    return false;
}

/// The end of its spacer, or of a line of its list of the calls that never returned; or null.
inline const char* after_uftrace_remark(const char* p, const char* end) {
    if (const char* const title = after_any_pattern(p, end,
                                                    "uftrace stopped tracing with remaining functions\0"
                                                    "task: 9\0"))
        return title;
    if (skip_any_of(p, end, "[] |") == end) return end;  // --task-newline
    if (after(p, end, "=====") != nullptr) return token_end(p, end);
    const char* const name = after_pattern(p, end, "[9] ");
    return name != nullptr && peek(name, end) != '|' ? token_end(name, end) : nullptr;
}

/// Whether `us` or `ms` has lost a letter. uftrace pads a unit of one letter.
inline bool has_damaged_unit(const line& in, const trace_columns& at) {
    return at.duration.is_present() && at.duration.unit >= time_unit::seconds &&
           is_letter(peek(in.begin + at.duration.number.end + 1, in.end)) && has_gap(in);
}

}  // namespace detail
}  // namespace perfcore
