#pragma once
#include "../../bytes/pattern.hpp"
#include "../../syntax/name_extent.hpp"
#include "../../syntax/trace_columns.hpp"
#include "body.hpp"

// The columns, calls and remarks of `uftrace replay`.
namespace perfcore {
namespace detail {

/// `1.002  s`. Returns its end, or null.
inline const char* locate_uftrace_time(span record, const char* p, printed_time& time) {
    const char* const point = skip_digits(p, record.end);
    if (point == p) return nullptr;
    const char* const number_end = peek(point, record.end) == '.' ? skip_digits(point + 1, record.end) : point;
    const span unit = token_at(number_end, record.end);
    const bool is_long = is_listed(unit, "m h ") && distance(p, point) <= 3 && distance(point, number_end) == 4;
    if (!is_long && !is_listed(unit, "us ms s ")) return nullptr;
    const time_unit scale = *unit.begin == 'u'   ? time_unit::microseconds
                            : *unit.begin == 's' ? time_unit::seconds
                            : *unit.begin == 'h' ? time_unit::hours
                            : is_long            ? time_unit::minutes
                                                 : time_unit::milliseconds;
    time.locate(record.begin, p, point, number_end, scale);
    return unit.end;
}

/// With `m` and `h`, the three digits after the point count the next smaller unit. uftrace's `h` has 24 minutes.
inline uint64_t nanoseconds_of_long_time(span number, time_unit unit) {
    const char* const point = skip_digits(number.begin, number.end);
    const uint32_t whole = id_value(span{number.begin, point});
    const uint32_t rest = id_value(span{point + 1, number.end});
    const uint32_t seconds = unit == time_unit::hours ? (whole * 24 + rest) * 60 : whole * 60 + rest;
    return uint64_t{seconds} * 1000000000U;
}

/// Which of a line's times is the duration. A time delta looks the same, so only the titles tell.
struct duration_column {
    enum : uint8_t {
        untitled,  ///< The first field, as by default.
        first,
        absent,
    };
    uint8_t where;  ///< One of those, or else the offset of a byte under its title.
};

inline bool is_uftrace_title(span content) {
    return *content.begin == '#' && ends_with(content, " FUNCTION") && !contains(content, "CPU") &&
           !contains(content, "PID") && !contains(content, ':');
}

inline duration_column read_uftrace_title(span titles, output& out) {
    const char* const title = find_literal(titles.begin, titles.end, "DURATION");
    if (title == titles.end) return {duration_column::absent};
    if (skip_any_of(titles.begin, title, " \t#") == title) return {duration_column::first};
    const size_t last_letter = distance(titles.begin, title) + sizeof "DURATION" - 2;
    if (last_letter <= UINT8_MAX && has_gap(titles)) return {static_cast<uint8_t>(last_letter)};
    out.raise(cause::guessed_columns);
    return {duration_column::absent};
}

/// `0.381 us [  4021] |`. Titles may give other fields, in any order. If the duration leads, the thread is next.
inline bool locate_uftrace_columns(span record, duration_column duration, trace_columns& at) {
    const size_t longest_columns = 160;
    const size_t point_and_nanoseconds = 10;
    record.end = at_most(record.begin, record.end, longest_columns);
    at = trace_columns();
    if (scans_wide && !contains(record, duration.where == duration_column::untitled ? '[' : '|')) return false;
    at.last = last_column::other;
    const bool leads = duration.where <= duration_column::first;
    const char* const first = skip_blanks(record.begin, record.end);
    const char* p = after(first, record.end, "backtrace ");
    if (p == nullptr && leads) p = locate_uftrace_time(record, first, at.duration);
    const char* const second = skip_blanks(p != nullptr ? p : first, record.end);
    for (span word = token_at(second, record.end); !word.empty(); word = token_at(p, record.end)) {
        printed_time time = {};
        if ((p = after_pattern(word.begin, record.end, "[_9]")) != nullptr) {
            if (at.pid.is_present() || (leads && word.begin != second)) return false;
            if (locate_id(record, skip_blanks(word.begin + 1, p), at.pid) == nullptr) return false;
        } else if ((p = locate_uftrace_time(record, word.begin, time)) != nullptr) {
            const bool is_under_title =
                time.number.begin <= duration.where && duration.where < distance(record.begin, p);
            if (duration.where > duration_column::absent && is_under_title) at.duration = time;
        } else {
            p = word.end;
            at.end = offset_in(record.begin, p);
            if (equals(word, "|")) return at.pid.is_present() || duration.where != duration_column::untitled;
            if (after_pattern(word.begin, p, "9)") == p) return false;  // the CPU of a kernel's line
            // Its own events have the module `[event]`.
            if (is_one_of(p[-1], ";{}]") && !(*word.begin == '[' && is_letter(peek(word.begin + 1, p)))) return false;
            const char* const point = skip_digits(word.begin, p);
            if (point == word.begin || peek(point, p) != '.') continue;
            if (skip_digits(point + 1, p) != p || distance(point, p) != point_and_nanoseconds) return false;
            at.time.locate(record.begin, word.begin, point, p, time_unit::seconds);
        }
    }
    return false;
}

/// The end of one of its quoted values, which are not escaped; `p + 1` if no quote starts at `p`.
inline const char* after_quoted(const char* p, const char* end) {
    if (*p == '\'' && distance(p, end) >= 3 && p[2] == '\'') return p + 3;
    if (*p != '"') return p + 1;
    for (++p; p != end; ++p) {
        if (*p != '"') continue;
        const char* const next = peek(p + 1, end) == 's' ? p + 2 : p + 1;  // a std::string has a suffix
        if (next == end || is_one_of(*next, ",);}")) return next;
    }
    return end;
}

/// The `)` that closes the `(` at `p`, or the end.
inline const char* closing_past_quotes(const span& record, const char* p) {
    if (peek(p + 1, record.end) == ')') return p + 1;
    size_t open = 0;
    for (; (p = find_first_in<any_of<'(', ')', '"', '\''>>(record, p)) != record.end; p = after_quoted(p, record.end)) {
        if (*p == '(') ++open;
        if (*p == ')' && --open == 0) break;
    }
    return p;
}

/// Whether parentheses are inside a name: a scope's or a template argument's, or the parameters of a clone or of a
/// const method.
inline bool goes_on_with_name(span parentheses, const char* end) {
    const char* const p = parentheses.end;
    if (equals(parentheses, "(*)") || equals(parentheses, "(&)")) return true;
    if (const char* const qualified = after(p, end, " const"))
        return peek(qualified, end) != ';' && after(qualified, end, " {") == nullptr;
    return any_of<':', '#', '>', ','>::hits(peek(p, end)) != 0 || after(p, end, " >") != nullptr ||
           after(p, end, " &") != nullptr || after(p, end, " [clone ") != nullptr;
}

/// A call's arguments after the name at `begin`, from the `(` to the `)` or the end; they are empty if there is no `(`.
/// They are not at `operator()`, nor at `(anonymous namespace)::`.
inline span find_arguments(const span& record, const char* begin) {
    const char* const end = record.end;
    for (const char* p = begin;;) {
        p = find_first_in<any_of<'(', '|'>>(record, p);
        if (p == end) return span{p, p};
        const bool is_operator = before(begin, p, "operator") != nullptr || before(begin, p, "operator|") != nullptr;
        if (*p == '|') {
            if (!is_operator) return span{p, p};
            ++p;
            continue;
        }
        const char* const close = closing_past_quotes(record, p);
        if (close == end) return span{p, close};
        const bool names_operator = is_operator && p[-1] != '|' && (close == p + 1 || equals(span{p, close}, "(cast"));
        if (names_operator && !is_one_of(peek(close + 1, end), "(:@")) return span{close + 1, close + 1};
        if (!names_operator && !goes_on_with_name(span{p, close + 1}, end)) return span{p, close};
        p = close + 1;
    }
}

/// `f` or `f@library`.
inline void emit_uftrace_name(const span& record, span name, output& out) {
    const char* const first_word_end = find_first_in<any_of<'@', ' '>>(span{record.begin, name.end}, name.begin);
    const char* const mark = find_byte(first_word_end, name.end, '@');
    if (mark != name.end) out.function.dso.set(mark + 1, name.end);
    if (mark != name.begin) out.function.name.set(name.begin, mark);
    if (first_word_end != mark && measure_name(span{name.begin, mark}).end != mark) out.raise(cause::foreign_words);
}

/// read_kernel_call() for `f(3, "a") = 1; /* a.c:3 */` and `} = 1; /* f */`.
inline const char* read_uftrace_call(const span& record, const char* p, body_kind& kind, output& out) {
    const char* const begin = p;
    const char* const end = record.end;
    if (*p == '}') {
        kind = body_kind::exit;
        ++p;
    } else {
        const span arguments = find_arguments(record, begin);
        p = arguments.begin;
        if (p == begin) return p;
        emit_uftrace_name(record, span{begin, p}, out);
        if (!arguments.empty()) p = read_arguments(p, arguments.end, end, out);
        if (p[-1] != ')') return p;
        if (const char* const qualified = after(p, end, " const")) p = qualified;
        p = read_ending(p, end, kind);
    }
    const char* const value = after(skip_blanks(p, end), end, "= ");
    if (value != nullptr && (kind == body_kind::none || kind == body_kind::exit)) {
        const char* value_end = value;
        while (value_end != end && *value_end != ';') value_end = after_quoted(value_end, end);
        if (value_end == end) return p;
        out.duration.retval.set(value, value_end);
        if (kind == body_kind::none) kind = body_kind::leaf;
        p = value_end + 1;
    }
    if ((out.frame.arguments.has_value() || value != nullptr) && find_byte_in(span{record.begin, p}, begin, '|') != p &&
        contains(span{begin, p}, "] | ")) {  // the columns of another line
        out.raise(cause::damaged_record);
        out.duration.retval.clear();
    }
    const char* const inside = after(skip_blanks(p, end), end, "/* ");
    if (inside == nullptr || kind == body_kind::none) return p;
    const span label = {inside, find_literal(inside, end, " */")};
    const span marked = {find_first<any_of<'/', ']'>>(inside, label.end), label.end};
    if (label.end == end || contains(marked, "/* ") || contains(marked, "] | ")) return p;
    if (kind != body_kind::exit) out.frame.source.set(label);
    // With --demangle=full it has the parameters, which on the entry pass for arguments.
    if (kind == body_kind::exit) emit_uftrace_name(record, span{inside, find_arguments(label, inside).begin}, out);
    return label.end + 3;
}

/// Whether a function leaves the calls around it for good, so that the next line need not follow from it.
inline bool never_returns(span name) {
    return ends_with(name, "longjmp") || equals(name, "__longjmp_chk") ||
           (starts_with(name, "exec") && is_listed(name, "execl execle execlp execv execve execvp execvpe "));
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

}  // namespace detail
}  // namespace perfcore
