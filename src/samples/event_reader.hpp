#pragma once
#include "../reflow/name_extent.hpp"
#include "event_head.hpp"

namespace perfcore {
namespace detail {

/// In collapsed text: where the payload at `p` ends. It is free text, so the next task's name is a guess.
PERFCORE_DETAIL_MERGE const char* flowing_payload_end(const char* p, const char* end, record& out) {
    const uint32_t present = out.present;
    const char* found = end;
    for (span token = token_at(p, end); !token.empty(); token = token_at(token.end, end)) {
        const char* const id = back_over_digits(token.begin, token.end);
        if (id != token.end && id != token.begin && id[-1] == '-' &&
            read_event_context(token.end, end, out) != nullptr) {
            found = guess_comm_start(p, span{token.begin, id - 1});
            out.raise(cause::guessed_boundary);
            break;
        }
        if (is_header_mark(token, end) || starts_with(token, "CPU:")) {
            found = token.begin;
            break;
        }
    }
    out.present = present;
    return back_over_blanks(p, found);
}

/// The grammar of ftrace's ordinary layout: the function tracer, trace events and stack traces.
/// Such lines also come between those of a function_graph section.
template <class Config>
class event_reader {
public:
    void reset() {
        open_ = false;
        in_stack_ = false;
    }

    static bool claims(const line& in, record& out) { return read_head(in, out) != nullptr; }

    step read(line& in, record& out) {
        const step in_stack = read_stack(in, out);
        if (in_stack != step::rejected) return in_stack;
        if (open_ || !claims(in, out)) return read_event(in, out);
        open_ = true;
        return begin_section(out, format::ftrace_events, printer::kernel);
    }

    /// Takes ` => f` after a stack trace's head, and ends that stack at any other line.
    step read_stack(line& in, record& out) {
        if (!in_stack_) return step::rejected;
        const char* p = after(skip_blanks(in.begin, in.end), in.end, "=> ");
        if (p == nullptr) {
            close(out);
            return step::again;
        }
        if (flows<Config>(in)) in.end = flowing_frame_end(p, in.end);
        set_function(trimmed(p, in.end), out);
        if (in.ends == ending::cut) out.set(flag::name_cut);
        out.depth = depth_;
        if (depth_ != UINT32_MAX) ++depth_;
        out.raise(frame_kind::stack);
        return step::done;
    }

    step read_event(line& in, record& out) {
        if (in.empty()) return step::done;
        const char* p = read_head(in, out);
        if (p == nullptr) return step::rejected;
        p = skip_blanks(p, in.end);
        out.raise(event::sample);
        if (read_stack_head(p, in, out)) return step::done;
        out.raise(event::stack_end);
        if (read_function(p, in, out)) return step::done;
        const char* const name_end = find_first<any_of<':', '(', ' '>>(p, in.end);
        const char* const payload = skip_blanks(peek(name_end, in.end) == ':' ? name_end + 1 : name_end, in.end);
        if (flows<Config>(in)) {
            in.end = back_over_blanks(p, flowing_payload_end(payload, in.end, out));
            read_head(in, out);  // the search went through the record
        }
        if (name_end != p) out.set(text_field::event_name, p, name_end);
        if (payload < in.end) out.set(text_field::payload, payload, in.end);
        return step::done;
    }

    bool is_in_stack() const { return in_stack_; }

    void close(record& out) {
        if (in_stack_) out.raise(event::earlier_stack_end);
        in_stack_ = false;
    }

private:
    static constexpr bool reflows = has_any<Config>(feature::reflow);

    static const char* read_head(const line& in, record& out) {
        out.present = 0;
        const char* const p = read_event_head(in.begin, in.end, out);
        return p != nullptr && !(has_any<Config>(feature::trace_cmd) && after_graph_event_name(p, in.end) != nullptr)
                   ? p
                   : nullptr;
    }

    template <size_t Size>
    static void name_event(const char (&name)[Size], record& out) {
        out.set(text_field::event_name, name, name + Size - 1);
    }

    /// A name, and any `[module]`, `(address)` or `<address>` after it.
    static const char* flowing_frame_end(const char* p, const char* end) {
        p = token_at(p, end).end;
        for (span next = token_at(p, end); next.size() > 2; next = token_at(p, end)) {
            if (!is_one_of(*next.begin, "[(<") || !is_one_of(next.end[-1], "])>")) break;
            p = next.end;
        }
        return p;
    }

    /// `f+0x1a/0x40 [module] (ffffffff81000000)`, of which only the name is always there.
    static void set_function(span function, record& out) {
        const span name = token_at(function.begin, function.end);
        const char* const plus = find_literal(name.begin, name.end, "+0x");
        out.set(text_field::name, name.begin, plus);
        if (plus != name.end) {
            const span offset = {plus + 3, skip_hex(plus + 3, name.end)};
            if (!offset.empty() && offset.size() <= 16) out.set(text_field::offset, offset);
        }
        for (span token = token_at(name.end, function.end); token.size() > 2;
             token = token_at(token.end, function.end)) {
            const span inside = {token.begin + 1, token.end - 1};
            if (*token.begin == '[') out.set(text_field::dso, inside);
            if (is_one_of(*token.begin, "(<") && inside.size() <= 16 && is_all_hex(inside)) {
                out.set(text_field::address, inside);
            }
        }
    }

    bool read_stack_head(const char* p, line& in, record& out) {
        const char* const label = after(p, in.end, "kernel_stack:");
        if (label != nullptr) p = skip_blanks(label, in.end);
        const char* end = after(p, in.end, "<stack trace");
        if (end != nullptr) {
            name_event("kernel_stack", out);
        } else if ((end = after(p, in.end, "<user stack trace")) != nullptr) {
            name_event("user_stack", out);
        } else {
            return false;
        }
        if (flows<Config>(in)) in.end = skip_any_of(end, at_most(end, in.end, 2), " >");
        in_stack_ = true;
        depth_ = 0;
        return true;
    }

    /// The function tracer's `f <-g` or `f`, and trace-cmd's `function: f <-- g`.
    static bool read_function(const char* p, line& in, record& out) {
        const char* const label = after(p, in.end, "function:");
        if (label != nullptr) p = skip_blanks(label, in.end);
        const span name = token_at(p, in.end);
        if (name.empty() || find_first<any_of<':', '('>>(name.begin, name.end) != name.end) return false;
        const char* const function_end = flowing_frame_end(p, in.end);
        const char* caller = after(skip_blanks(function_end, in.end), in.end, "<-");
        if (caller == nullptr && function_end != in.end && label == nullptr) return false;
        if (caller != nullptr) caller = skip_any_of(caller, in.end, "- ");
        if (flows<Config>(in)) in.end = caller != nullptr ? flowing_frame_end(caller, in.end) : function_end;
        if (caller != nullptr) out.set(text_field::caller, caller, in.end);
        if (in.ends == ending::cut && name.end == in.end) out.set(flag::name_cut);
        name_event("function", out);
        set_function(span{p, function_end}, out);
        out.depth = 0;
        out.raise(frame_kind::stack);
        return true;
    }

    uint32_t depth_;
    bool open_;
    bool in_stack_;
};

}  // namespace detail
}  // namespace perfcore
