#pragma once
#include "../../bytes/pattern.hpp"
#include "../../core/word_reader.hpp"
#include "../../core/words.hpp"
#include "../../syntax/token_cursor.hpp"
#include "../../syntax/trace_columns.hpp"

// What follows the head of an event: a traced function, a stack trace, or a name and a payload.
namespace perfcore {
namespace detail {

/// `f+0x1a/0x40 [module] (ffffffff81000000)`, of which only the name is always there.
struct printed_function {
    span symbol;
    const char* end;
};

/// The end of any `[module]`, `(address)` or `<address>` after the symbol that ends at `p`.
inline const char* after_qualifiers(const char* p, const char* end) {
    while (p != end && after(p, end, " <-") == nullptr) {
        const span token = token_at(p, end);
        if (token.size() <= 2 || !is_one_of(*token.begin, "[(<") || !is_one_of(token.end[-1], "])>")) break;
        p = token.end;
    }
    return p;
}

inline printed_function locate_function(const span& record, const char* p) {
    const char* end = after(p, record.end, "[FTRACE TRAMPOLINE]");
    if (end == nullptr) end = find_first_in<any_of<' ', '\t'>>(record, p);
    return printed_function{span{p, end}, after_qualifiers(end, record.end)};
}

/// Gives a frame the parts of its function that most do not have.
inline void emit_qualifiers(const printed_function& function, const char* plus, output& out) {
    const size_t most_digits = 16;
    const span symbol = function.symbol;
    if (plus != symbol.end) {
        const span offset = {plus + 3, skip_hex(plus + 3, symbol.end)};
        // A user frame, `/usr/lib/libc.so.6[+0xf8a2d]`, has no symbol, so all of it stays its name.
        const bool is_in_object = plus != symbol.begin && plus[-1] == '[';
        (is_in_object ? out.function.dso : out.function.name).set(symbol.begin, is_in_object ? plus - 1 : plus);
        if (!offset.empty() && offset.size() <= most_digits)
            (is_in_object ? out.frame.address : out.frame.offset).set(offset);
    }
    for (token_cursor token(symbol.end, function.end); token.size() > 2; token.advance()) {
        const span inside = {token.begin + 1, token.end - 1};
        if (*token.begin == '[') {
            out.function.dso.set(inside);
        } else if (inside.size() <= most_digits && skip_hex(inside.begin, inside.end) == inside.end) {
            out.frame.address.set(inside);
        }
    }
}

inline void emit_function(const line& record, const printed_function& function, output& out) {
    if (!function.symbol.empty()) out.function.name.set(function.symbol);
    const char* const plus = find_first_in<any_of<'+'>>(span{record.begin, function.symbol.end}, function.symbol.begin);
    if (plus != function.end) emit_qualifiers(function, find_literal(plus, function.symbol.end, "+0x"), out);
    out.function.name_is_cut = record.ends == ending::cut && function.symbol.end == record.end;
    out.raise(frame_kind::stack);
}

/// What follows the ` => ` of a frame of a stack trace, or null.
inline const char* after_frame_arrow(const span& record) {
    const char* const p = after(skip_blanks(record.begin, record.end), record.end, "=> ");
    return p != nullptr ? skip_blanks(p, record.end) : nullptr;
}

enum class event_kind : uint8_t {
    named,          ///< `sched_waking: comm=x`, or `sys_read(fd: 3)`.
    function,       ///< The function tracer's `f <-g`, `f(n=1) <-g` or `f`, and trace-cmd's `function: f <-- g`.
    stack_heading,  ///< `<stack trace>`.
    padded_stack,   ///< trace-cmd's `user_stack: => 0x55d6`, which has the first frame. It fills up with `=> 0x0`.
};

struct event_body {
    event_kind kind;
    /// Where free text starts: the payload of a named event. Any other ends here, or has a remark after it.
    const char* rest;
    span name;  ///< Of the event. It may be empty.
    printed_function function;
    optional_text arguments;
    optional_text caller;
};

inline bool locate_stack_heading(const char* p, const char* end, event_body& body) {
    const char* const kernel = after_pattern(p, end, "<stack trace_>");
    const char* const found = kernel != nullptr ? kernel : after_pattern(p, end, "<user stack trace_>");
    if (found == nullptr) return false;
    body.kind = event_kind::stack_heading;
    body.name = kernel != nullptr ? span_of("kernel_stack") : span_of("user_stack");
    body.rest = found;
    return true;
}

/// `name` ends at a blank or a parenthesis. Without trace-cmd's label, a function has a caller or ends its line.
inline bool locate_traced_function(const span& record, span name, bool has_label, event_body& body) {
    const char* const end = record.end;
    if (name.empty() && peek(name.end, end) != '<') return false;
    body.function.symbol = name;
    body.rest = body.function.end = name.empty() ? name.end : after_qualifiers(name.end, end);
    if (peek(name.end, end) == '(') {
        const char* const close = find_byte(name.end, end, ')');
        if (close == end) return false;
        body.function.end = name.end;
        if (close != name.end + 1) body.arguments.set(name.end + 1, close);
        body.rest = close + 1;
    }
    const char* caller = after(skip_blanks(body.rest, end), end, "<-");
    if (caller == nullptr && !has_label && body.function.end != end) return false;
    if (caller != nullptr) {
        while (caller != end && (*caller == '-' || *caller == ' ')) ++caller;
        body.rest = locate_function(record, caller).end;
        body.caller.set(caller, body.rest);
    }
    body.kind = event_kind::function;
    body.name = span_of("function");
    return true;
}

using name_ends = any_of<':', '(', ' ', '\t'>;

/// trace-cmd prints a label before traced functions and stacks too.
inline bool locate_trace_cmd_event(const span& record, span label, const char* payload, event_body& body) {
    if (equals(label, "kernel_stack")) return locate_stack_heading(payload, record.end, body);
    if (equals(label, "function")) {
        const span name = {payload, find_first_in<name_ends>(record, payload)};
        return peek(name.end, record.end) != ':' && locate_traced_function(record, name, true, body);
    }
    if (!equals(label, "user_stack") || (payload != record.end && after(payload, record.end, "=> ") == nullptr))
        return false;
    body.kind = event_kind::padded_stack;
    body.name = label;
    body.rest = label.end + 1;
    return true;
}

/// Whether an event is only the start of `<stack trace>` or of `f <-g`, or a frame.
PERFCORE_DETAIL_HOT bool is_broken(const event_body& body, const char* end) {
    if (body.kind != event_kind::named) return peek(body.function.symbol.begin, body.function.symbol.end) == '<';
    return any_of<'<', '='>::hits(peek(body.name.begin, end)) != 0 ||
           (peek(body.rest, end) == '<' && *body.name.end != ':');
}

/// Locates the event at `p`.
inline void locate_event_body(const span& record, const char* p, event_body& body) {
    const char* const end = record.end;
    if (peek(p, end) == '<' && locate_stack_heading(p, end, body)) return;
    // A function of a module that is gone has no name.
    const span word = {p, after(p, end, "<-") != nullptr ? p : find_first_in<name_ends>(record, p)};
    const bool is_label = peek(word.end, end) == ':';
    if (!is_label && locate_traced_function(record, word, false, body)) return;
    const char* const payload = skip_space_or_gap(is_label ? word.end + 1 : word.end, end);
    if (is_label && locate_trace_cmd_event(record, word, payload, body)) return;
    // The wakeup tracers' own lines, `0:120:R + [002] ...`, have no name. A function that is hidden is named `0`.
    const bool is_named = !is_digit(peek(p, end)) || after_any_pattern(p, end,
                                                                       "9:_9:\0"
                                                                       "9:_-9:\0") == nullptr;
    body.kind = event_kind::named;
    body.name = span{p, is_named ? word.end : p};
    body.rest = is_named ? payload : p;
}

}  // namespace detail
}  // namespace perfcore
