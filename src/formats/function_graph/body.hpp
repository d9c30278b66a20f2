#pragma once
#include "../../bytes/scan.hpp"
#include "../../core/output.hpp"

// What follows the columns of a call of the kernel or of trace-cmd: `f() {`, `f();` or `}`, with their annotations.
// Each function that reads returns the end of what it has taken.
namespace perfcore {
namespace detail {

enum class body_kind : uint8_t { none, entry, leaf, exit, comment, interrupt_entry, interrupt_exit };

constexpr bool is_call(body_kind kind) {
    return kind == body_kind::entry || kind == body_kind::leaf || kind == body_kind::exit;
}

/// The class of the bytes that end a symbol, or are rare in one.
struct outside_plain_symbol {
    template <class Bytes>
    static PERFCORE_DETAIL_HOT auto hits(Bytes bytes) -> decltype(equal(bytes, ' ')) {
        return others(within(bytes, 'a', 'z') | within(bytes, '.', ':') | equal(bytes, '_'));
    }
};

/// The end of `f`, `f [module]`, or the `(null)` of a call that has no address; `p` if there is no name.
/// A symbol may have UTF-8, and an offset such as `+0x1a/0x40`.
inline const char* traced_name_end(const span& record, const char* p) {
    const char* end = p;
    for (; (end = find_first_in<outside_plain_symbol>(record, end)) != record.end; ++end) {
        if (!(is_upper(*end) || *end == '$' || *end == '+' || byte_of(*end) > '\x7f')) break;
    }
    if (end == p) return after(p, record.end, "(null)") != nullptr ? p + sizeof "(null)" - 1 : p;
    if (after(end, record.end, " [") == nullptr) return end;
    const char* const close = find_first<any_of<']', ' '>>(end + 1, record.end);
    return peek(close, record.end) == ']' ? close + 1 : end;
}

inline void emit_traced_name(const char* begin, const char* end, output& out) {
    const char* const symbol_end = end[-1] == ']' ? find_byte(begin, end, ' ') : end;
    out.function.name.set(begin, symbol_end);
    if (symbol_end != end) out.function.dso.set(symbol_end + 2, end - 1);
}

/// The `)` that closes the `(` at `p`, or `end`.
inline const char* closing_parenthesis(const char* p, const char* end) {
    for (size_t open = 1; (p = find_first<any_of<'(', ')'>>(p + 1, end)) != end;) {
        if (*p == '(') ++open;
        if (*p == ')' && --open == 0) break;
    }
    return p;
}

inline const char* read_arguments(const char* open, const char* close, const char* end, output& out) {
    if (close == end) return end;
    if (close != open + 1) out.frame.arguments.set(open + 1, close);
    return close + 1;
}

/// The `;` of a leaf, or the `{` of an entry.
inline const char* read_ending(const char* p, const char* end, body_kind& kind) {
    const char* const mark = skip_blanks(p, end);
    if (mark == end || (*mark != ';' && *mark != '{')) return p;
    kind = *mark == ';' ? body_kind::leaf : body_kind::entry;
    return mark + 1;
}

/// The start of the value in `= 0x0` or `ret=0x0`, or null.
inline const char* after_value_mark(const char* p, const char* end) {
    return peek(p, end) == '=' ? after(p, end, "= ") : after(p, end, "ret=");
}

/// `/* f = 0x0 */` after a brace, or `/* <-g ret=0x0 */` after a call. Either half may be missing.
inline const char* read_annotation(const span& record, const char* p, body_kind kind, output& out) {
    const char* const inside = after(skip_blanks(p, record.end), record.end, "/* ");
    if (inside == nullptr) return p;
    const char* const close = find_first_in<any_of<'*', '|', ';'>>(record, inside) - 1;
    if (close <= inside || after(close, record.end, " */") == nullptr) return p;
    span name = {inside, inside};
    const char* value = after_value_mark(inside, close);
    if (value == nullptr) {
        if (kind != body_kind::exit && (name.begin = after(inside, close, "<-")) == nullptr) return p;
        name.end = traced_name_end(record, name.begin);
        if (name.end < close && *name.end == ' ') value = after_value_mark(name.end + 1, close);
        if (name.empty() || (name.end != close && value == nullptr)) return p;
    }
    if (value != nullptr) out.duration.retval.set(value, close);
    if (!name.empty() && kind == body_kind::exit) emit_traced_name(name.begin, name.end, out);
    if (!name.empty() && kind != body_kind::exit) out.frame.caller.set(name);
    return close + 3;
}

/// Reads a call or a closing brace at `p`. The kind stays `none` if that is no such thing, or if it ends before its
/// `;` or `{`; the name is set all the same.
inline const char* read_kernel_call(const span& record, const char* p, body_kind& kind, output& out) {
    if (*p == '}') {
        kind = body_kind::exit;
        ++p;
    } else {
        const char* const open = traced_name_end(record, p);
        if (open == p) return p;
        emit_traced_name(p, open, out);
        p = after(open, record.end, "()");
        if (p == nullptr && peek(open, record.end) != '(') return open;
        if (p == nullptr) p = read_arguments(open, closing_parenthesis(open, record.end), record.end, out);
        p = read_ending(p, record.end, kind);
    }
    return p != record.end ? read_annotation(record, p, kind, out) : p;
}

struct call_body {
    const char* end;
    body_kind kind;
};

/// read_kernel_call() up to any annotation, for `}`, `f();` and `f() {` with a plain name. The kind of any other is
/// `none`.
PERFCORE_DETAIL_HOT call_body read_plain_call(span record, const char* p, output& out) {
    if (*p == '}') return {p + 1, body_kind::exit};
    const char* const open = find_first_near_end<outside_plain_symbol>(record, p);
    const char* const close = after(open, record.end, "()");
    if (open == p || *p == '/' || close == nullptr || close == record.end) return {};
    out.function.name.set(p, open);
    if (*close == ';') return {close + 1, body_kind::leaf};
    return after(close, record.end, " {") != nullptr ? call_body{close + 2, body_kind::entry} : call_body();
}

/// Goes on at `p`, where read_kernel_call() has stopped in a call of trace-cmd. That puts the caller before the `{`,
/// and ` (ret=0x0)` and the depth, ` (2)`, after it.
inline const char* read_trace_cmd_ending(const span& record, const char* begin, const char* p, body_kind& kind,
                                         output& out) {
    const char* const end = record.end;
    if (*begin == ')') ++p;  // all that version 3.4 prints of an entry that it cannot name
    if (kind == body_kind::none && p != begin && is_one_of(p[-1], ")/")) p = read_ending(p, end, kind);
    while (kind != body_kind::none && p != end) {
        const char* const open = skip_blanks(p, end);
        if (peek(open, end) != '(') return read_annotation(record, p, kind, out);
        const char* const value = after(open, end, "(ret=");
        const char* const close =
            value != nullptr ? find_byte(value, token_end(value, end), ')') : skip_digits(open + 1, end);
        if (peek(close, end) != ')') break;
        if (value != nullptr) out.duration.retval.set(value, close);
        p = close + 1;
    }
    return p;
}

}  // namespace detail
}  // namespace perfcore
