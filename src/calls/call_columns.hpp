#pragma once
#include "../engine/line.hpp"

// The columns in front of a function_graph line. Each function returns where its column ends, or null.
namespace perfcore {
namespace detail {

/// A bar that ends a column, after any blanks.
inline const char* after_bar(const char* p, const char* end) {
    p = skip_blanks(p, end);
    return peek(p, end) == '|' && at_boundary(p + 1, end) ? p + 1 : nullptr;
}

/// `12` or `12.345`.
inline const char* after_decimal(const char* p, const char* end) {
    const char* const point = skip_digits(p, end);
    if (point == p) return nullptr;
    return peek(point, end) == '.' ? skip_digits(point + 1, end) : point;
}

/// ` 3)`.
inline const char* read_cpu_column(const char* p, const char* end, record& out) {
    uint32_t cpu = 0;  // not in the record yet: a command such as `7z` follows the real column
    p = read_id(skip_blanks(p, end), end, cpu);
    if (p == nullptr || peek(p, end) != ')') return nullptr;
    out.set(id_field::cpu, cpu);
    return p + 1;
}

/// `name-4021`, up to the mark `then` that must follow it; the end of the text will do for a `-`. Names hold dashes
/// too.
inline const char* read_task(const char* p, const char* end, char then, record& out) {
    const size_t longest_name = 16;
    p = skip_blanks(p, end);
    for (const char* dash = p; dash != end && distance(p, dash) <= longest_name; ++dash) {
        const char* const id_end = *dash == '-' ? read_id(dash + 1, end, out.slot(id_field::pid)) : nullptr;
        if (id_end == nullptr) continue;
        const char* const next = skip_blanks(id_end, end);
        if (next == end ? then != '-' : next == id_end || *next != then) continue;
        out.set(text_field::comm, p, dash);
        out.set(id_field::pid);
        return next;
    }
    return nullptr;
}

/// `d.h1. |`. Old kernels print no bar.
inline const char* after_latency_flags(const char* p, const char* end) {
    const char* const flags_end = skip_any_of(p, end, ".dDbXNnpBLlZzHhs0123456789acef");
    if (distance(p, flags_end) < 3 || is_digit(*p) || peek(flags_end, end) != ' ') return nullptr;
    if (peek(flags_end + 1, end) == '|') return flags_end + 2;
    return find_byte(p, flags_end, '.') != flags_end ? flags_end : nullptr;
}

enum class number_column : uint8_t { none, time, duration };

/// Reads `+ 12.480 us   |`, a blank duration, `812.004511 |` or the latency tracers' `42 us |`, and moves `p` past it.
inline number_column read_number_column(const char*& p, const char* end, record& out) {
    const char* const number = skip_any_of(p, end, " \t+!#*@$");
    const char* const point = skip_digits(number, end);
    const char* const number_end = peek(point, end) == '.' ? skip_digits(point + 1, end) : point;
    const char* const unit_end = after(number_end, end, " us");
    const char* const next = after_bar(unit_end != nullptr ? unit_end : number_end, end);
    if (next == nullptr ||
        (point == number ? skip_blanks(p, end) != next - 1 : unit_end == nullptr && point == number_end))
        return number_column::none;
    p = next;
    if (point == number) return number_column::duration;
    // A duration has no point only from seven digits, and then no CPU follows it.
    if (point == number_end && (distance(number, point) < 7 || read_cpu_column(next, end, out) != nullptr))
        return number_column::time;
    read_field(out, unit_end != nullptr ? number_field::amount : number_field::time, number, end,
               unit_end != nullptr ? 3 : 9);
    return unit_end != nullptr ? number_column::duration : number_column::time;
}

/// Moves `p` past whichever of its columns the kernel printed.
/// Returns the number of spaces between the last of them and a body of depth 0.
inline unsigned read_kernel_columns(const char*& p, const char* end, record& out) {
    for (unsigned padding = 0;;) {
        const number_column number = read_number_column(p, end, out);
        if (number == number_column::duration) return 2;
        if (number == number_column::time) {
            padding = 2;
            continue;
        }
        const char* const first = skip_blanks(p, end);
        const char* next = read_cpu_column(first, end, out);
        if (next == nullptr && !out.has(id_field::pid) && after(first, end, "/*") == nullptr) {
            next = read_task(first, end, '|', out);
            if (next != nullptr) ++next;
        }
        if (next == nullptr) next = after_latency_flags(first, end);
        if (next == nullptr) return padding;
        p = next;
        padding = 1;
    }
}

/// uftrace's `1.002  s`. With minutes and hours, the digits after the point count the next smaller unit.
inline const char* read_uftrace_duration(const char* p, const char* end, record& out) {
    const char* const number_end = after_decimal(p, end);
    if (number_end == nullptr) return nullptr;
    const span unit = token_at(number_end, end);
    if (equals(unit, "us") || equals(unit, "ms") || equals(unit, "s")) {
        read_field(out, number_field::amount, p, number_end, *unit.begin == 'u' ? 3 : *unit.begin == 'm' ? 6 : 9);
        return unit.end;
    }
    uint32_t whole = 0;
    uint32_t sixtieths = 0;
    const char* const point = read_id(p, at_most(p, number_end, 3), whole);
    if (!(equals(unit, "m") || equals(unit, "h")) || point == nullptr || peek(point, number_end) != '.' ||
        distance(point, number_end) != 4 || read_id(point + 1, number_end, sixtieths) == nullptr) {
        return nullptr;
    }
    const uint32_t seconds = (whole * 60 + sixtieths) * (*unit.begin == 'h' ? 60 : 1);
    out.set(number_field::amount, uint64_t{seconds} * 1000000000U);
    return unit.end;
}

/// What is known of uftrace's columns. Only its header tells a duration from a time delta.
enum class uftrace_header : uint8_t { unseen, with_duration, without_duration };

/// uftrace's `0.381 us [  4021] |`, with any further fields before the bar.
PERFCORE_DETAIL_MERGE const char* read_uftrace_columns(const char* p, const char* end, uftrace_header header,
                                                       record& out) {
    end = at_most(p, end, 160);
    p = skip_blanks(p, end);
    if (header != uftrace_header::without_duration) {
        if (const char* const next = read_uftrace_duration(p, end, out)) p = skip_blanks(next, end);
    }
    const char* const id_end =
        peek(p, end) == '[' ? read_id(skip_blanks(p + 1, end), end, out.slot(id_field::pid)) : nullptr;
    if (id_end != nullptr && peek(id_end, end) == ']') {
        out.set(id_field::pid);
        p = id_end + 1;
    } else if (header == uftrace_header::unseen) {
        return nullptr;
    }
    const size_t most_fields = 9;
    span field = token_at(p, end);
    for (size_t i = 0; i < most_fields && !field.empty(); ++i, field = token_at(field.end, end)) {
        if (equals(field, "|")) return field.end;
        if (is_one_of(field.end[-1], ";{}]")) break;
        if (after_decimal(field.begin, end) == field.end && distance(skip_digits(field.begin, end), field.end) == 10) {
            read_field(out, number_field::time, field.begin, end, 9);
        }
    }
    return nullptr;
}

}  // namespace detail
}  // namespace perfcore
