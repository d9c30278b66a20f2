#pragma once
#include "../../syntax/trace_head.hpp"
#include "body.hpp"
#include "columns.hpp"
#include "uftrace.hpp"

namespace perfcore {
namespace detail {

/// What a line turned out to be. Its values are in the output.
struct call_line {
    const char* body;
    const char* end;
    int16_t indent;  ///< Negative where the spacing was collapsed.
    body_kind kind;
    printer source;
    bool has_columns;
};

/// What a section has shown of how its lines are printed.
struct call_style {
    printer source;       ///< Unknown until the section has begun.
    bool has_bare_lines;  ///< Lines with no columns are read. They could be source code.
    duration_column duration;
    uint8_t margin;  ///< The indentation of the title, and so of lines that have no columns.

    bool locates_as(const call_style& other) const {
        return source == other.source && duration.where == other.duration.where && margin == other.margin;
    }
};

/// trace-cmd's head, the name of its event and the duration. People cut the head off to make the lines short.
inline bool locate_trace_cmd_columns(const span& record, trace_columns& at) {
    if (!locate_trace_head(record, at)) at = trace_columns();
    const char* const name_end = after_graph_event_name(record, at);
    if (name_end == nullptr) return false;
    end_column(record, name_end, last_column::other, at);
    locate_number_column(record, at);
    return at.last == last_column::duration;
}

/// Whether a line could start with a column or an arrow. This refuses most other text quickly.
inline bool may_have_columns(const span& record) {
    const span front = front_of(record);
    const span flags = {front.begin, skip_latency_flags(front.begin, front.end)};
    return any_of<')', '=', '<'>::hits(peek(skip_digits(front.begin, front.end), front.end)) != 0 ||
           (flags.size() >= fewest_latency_flags && !is_digit(*flags.begin) && contains(flags, '.')) ||
           contains(front, '|') || (contains(front, ':') && contains(front, "graph_"));
}

/// Reads the columns and the body of one line, as the kernel, trace-cmd or uftrace print it.
template <class Config>
struct call_line_reader {
    static constexpr bool counts_braces = has_any<Config>(feature::reflow) && has_any<Config>(feature::call_matching);

    // These let the compiler drop what a printer that is not built needs.
    static constexpr bool is_trace_cmd(printer source) {
        return has_any<Config>(feature::trace_cmd) && source == printer::trace_cmd;
    }
    static constexpr bool is_uftrace(printer source) {
        return has_any<Config>(feature::uftrace) && source == printer::uftrace;
    }

    static constexpr bool is_kernel(printer source) { return !is_trace_cmd(source) && !is_uftrace(source); }

    /// Tries each printer's columns, those of the section's first. They are located into `at`.
    static bool search(const line& in, const call_style& style, trace_columns& at, call_line& found, output& out) {
        const auto reads_as = [&](printer source) {
            out.discard();
            found.source = source;
            if (is_trace_cmd(source) && !locate_trace_cmd_columns(in, at)) return false;
            if (is_uftrace(source) && !locate_uftrace_columns(in, style.duration, at)) return false;
            if (is_kernel(source)) locate_kernel_columns(in, at);
            at.padding = at.last == last_column::none ? style.margin : at.last == last_column::other ? 1 : 2;
            return read(in, at, style, found, out);
        };
        const printer first = is_kernel(style.source) ? printer::kernel : style.source;
        return reads_as(first) || (first != printer::kernel && reads_as(printer::kernel)) ||
               (!is_trace_cmd(first) && is_trace_cmd(printer::trace_cmd) && reads_as(printer::trace_cmd)) ||
               (!is_uftrace(first) && is_uftrace(printer::uftrace) && reads_as(printer::uftrace));
    }

    /// Gives the values of columns that were located or recalled, and reads the body. Returns whether there is one.
    static bool read(const line& in, const trace_columns& at, const call_style& style, call_line& found, output& out) {
        found.body = skip_padding(in, in.begin + at.end);
        found.indent = static_cast<int16_t>(found.body - in.begin - at.end - at.padding);
        found.has_columns = at.end != 0;
        found.kind = body_kind::none;
        found.end = in.end;
        if (found.body == in.end) return false;
        emit_columns(in, at, found.source, out);
        const char first = *found.body;
        if (first == '=' || first == '<') {
            if (const char* const arrow_end = after_arrow(found.body, in.end)) {
                found.kind = first == '=' ? body_kind::interrupt_entry : body_kind::interrupt_exit;
                found.end = arrow_end;
                return true;
            }
        }
        if (!found.has_columns && !style.has_bare_lines) return false;
        if (first == '/') {
            if (peek(found.body + 1, in.end) == '*') found.kind = body_kind::comment;
        } else if (counts_braces || claims_squeezed_call(style) || (found.indent >= 0 && in.blanks != spacing::lost)) {
            read_call(in, found, out);
        }
        return found.kind != body_kind::none;
    }

    /// Reads the rest of a call that read_plain_call() has begun, or all of one that it has not.
    static PERFCORE_DETAIL_APART call_body finish_call(const line& in, const char* body, call_body call, printer source,
                                                       output& out) {
        if (call.kind != body_kind::none) {
            call.end = read_annotation(in, call.end, call.kind, out);
        } else if (any_of<'/', '=', '<', '\t'>::hits(*body) == 0) {
            call.end = is_uftrace(source) ? read_uftrace_call(in, body, call.kind, out)
                                          : read_kernel_call(in, body, call.kind, out);
        }
        if (is_trace_cmd(source) && call.end != nullptr)
            call.end = read_trace_cmd_ending(in, body, call.end, call.kind, out);
        return call;
    }

    static PERFCORE_DETAIL_HOT void emit_columns(const span& in, const trace_columns& at, printer source, output& out) {
        emit_task(in, at, out);
        if (at.time.is_present()) emit_time(in, at.time, out);
        if (is_trace_cmd(source)) out.origin.tid = out.origin.pid;
        if (is_uftrace(source) && at.duration.unit > time_unit::seconds) {
            out.duration.nanoseconds.set(nanoseconds_of_long_time(at.duration.number.in(in.begin), at.duration.unit));
        } else {
            emit_duration(in, at.duration, out);
        }
    }

private:
    /// A call that cannot be read for its spacing still begins a section in a log, or it would pass for a message.
    static bool claims_squeezed_call(const call_style& style) {
        return has_extra<Config>(extra::call_trace | extra::initcalls) && style.source == printer::unknown;
    }

    static void read_call(const line& in, call_line& found, output& out) {
        body_kind& kind = found.kind;
        found.end = is_uftrace(found.source) ? read_uftrace_call(in, found.body, kind, out)
                                             : read_kernel_call(in, found.body, kind, out);
        if (is_trace_cmd(found.source)) found.end = read_trace_cmd_ending(in, found.body, found.end, kind, out);
        if (kind == body_kind::none && in.ends == ending::cut && found.end == in.end) {
            // The end of the line is gone, but only a leaf has a duration.
            kind = out.duration.nanoseconds.has_value() ? body_kind::leaf : body_kind::entry;
            out.function.name_is_cut = out.function.name.value().end == in.end;
        }
    }
};

}  // namespace detail
}  // namespace perfcore
