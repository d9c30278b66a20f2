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

/// The class of the bytes that are not in a kernel's symbol, nor in the `+0x1a/0x40` after one.
struct outside_symbol {
    template <class Bytes>
    static PERFCORE_DETAIL_HOT auto hits(Bytes bytes) -> decltype(equal(bytes, ' ')) {
        return others(within(bytes, 'a', 'z') | within(bytes, 'A', 'Z') | within(bytes, '.', ':') |
                      any_of<'_', '$', '+'>::hits(bytes));
    }
};

/// `f`, `f [module]`, or the `(null)` of a call that has no address.
struct traced_name {
    const char* symbol_end;
    const char* end;

    PERFCORE_DETAIL_HOT traced_name(const span& record, const char* p)
        : symbol_end(find_first_in<outside_symbol>(record, p)), end(symbol_end) {
        if (end == p) {
            if (after(p, record.end, "(null)") != nullptr) symbol_end = end = p + sizeof "(null)" - 1;
        } else if (const char* const module = after(end, record.end, " [")) {
            const char* const close = find_first_in<any_of<']', ' '>>(record, module);
            if (peek(close, record.end) == ']') end = close + 1;
        }
    }

    PERFCORE_DETAIL_HOT void emit(const char* begin, output& out) const {
        out.function.name.set(begin, symbol_end);
        if (end != symbol_end) out.function.dso.set(symbol_end + 2, end - 1);
    }
};

/// The `)` that closes the `(` at `p`, or `end`.
PERFCORE_DETAIL_HOT const char* closing_parenthesis(const char* p, const char* end) {
    for (size_t open = 1; (p = peek(p + 1, end) == ')' ? p + 1 : find_first<any_of<'(', ')'>>(p + 1, end)) != end;) {
        if (*p == '(') ++open;
        if (*p == ')' && --open == 0) break;
    }
    return p;
}

PERFCORE_DETAIL_HOT const char* read_arguments(const char* open, const char* close, const char* end, output& out) {
    if (close == end) return end;
    if (close != open + 1) out.frame.arguments.set(open + 1, close);
    return close + 1;
}

/// The `;` of a leaf, or the `{` of an entry.
PERFCORE_DETAIL_HOT const char* read_ending(const char* p, const char* end, body_kind& kind) {
    const char* const mark = skip_blanks(p, end);
    if (mark == end || (*mark != ';' && *mark != '{')) return p;
    kind = *mark == ';' ? body_kind::leaf : body_kind::entry;
    return mark + 1;
}

/// The start of the value in `= 0x0` or `ret=0x0`, or null.
PERFCORE_DETAIL_HOT const char* after_value_mark(const char* p, const char* end) {
    return peek(p, end) == '=' ? after(p, end, "= ") : after(p, end, "ret=");
}

/// `/* f = 0x0 */` after a brace, or `/* <-g ret=0x0 */` after a call. Either half may be missing.
PERFCORE_DETAIL_HOT const char* read_annotation(const span& record, const char* p, body_kind kind, output& out) {
    const char* const inside = after(skip_blanks(p, record.end), record.end, "/* ");
    if (inside == nullptr) return p;
    const char* const close = find_first_in<any_of<'*', '|', ';'>>(record, inside) - 1;
    if (close <= inside || after(close, record.end, " */") == nullptr) return p;
    const char* value = after_value_mark(inside, close);
    if (value == nullptr) {
        const char* const label = kind == body_kind::exit ? inside : after(inside, close, "<-");
        if (label == nullptr) return p;
        const traced_name name(span{record.begin, close}, label);
        if (peek(name.end, close) == ' ') value = after_value_mark(name.end + 1, close);
        if (name.end == label || (name.end != close && value == nullptr)) return p;
        if (kind == body_kind::exit) name.emit(label, out);
        if (kind != body_kind::exit) out.frame.caller.set(label, name.end);
    }
    if (value != nullptr) out.duration.retval.set(value, close);
    return close + 3;
}

/// Reads a call or a closing brace at `p`. The kind stays `none` if that is no such thing, or if it ends before its
/// `;` or `{`; the name is set all the same.
PERFCORE_DETAIL_HOT const char* read_kernel_call(const span& record, const char* p, body_kind& kind, output& out) {
    if (*p == '}') {
        kind = body_kind::exit;
        ++p;
    } else {
        const traced_name name(record, p);
        if (name.end == p) return p;
        name.emit(p, out);
        if (peek(name.end, record.end) != '(') return name.end;
        p = read_arguments(name.end, closing_parenthesis(name.end, record.end), record.end, out);
        p = read_ending(p, record.end, kind);
    }
    return p != record.end ? read_annotation(record, p, kind, out) : p;
}

/// trace-cmd puts the caller before the `{`, and ` (ret=0x0)` and the depth, ` (2)`, after it.
inline const char* read_trace_cmd_call(const span& record, const char* p, body_kind& kind, output& out) {
    const char* const begin = p;
    const char* const end = record.end;
    // Version 3.4 prints only the `)` of an entry that it cannot name.
    p = *p == ')' ? p + 1 : read_kernel_call(record, p, kind, out);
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
