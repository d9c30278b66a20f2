#pragma once
#include "../../syntax/trace_head.hpp"
#include "body.hpp"
#include "column_watch.hpp"
#include "columns.hpp"
#include "uftrace.hpp"

namespace perfcore {
namespace detail {

/// What a line turned out to be. Its values are in the output.
struct call_line {
    const trace_columns* columns;
    const char* body;
    const char* end;
    int16_t indent;  ///< Negative where the spacing was collapsed.
    body_kind kind;
    printer source;

    bool has_columns() const { return columns->end != 0; }
};

/// Whether a line that has no columns is read. It could be source code.
enum class bare_lines : uint8_t { refused, read };

/// What a section has shown of how its lines are printed.
struct call_style {
    printer source;  ///< Unknown until the section has begun.
    bare_lines bare;
    uftrace_header header;
    uint8_t margin;  ///< The indentation of the title, and so of lines that have no columns.
};

using learnt_call_columns = learnt_trace_columns<column_signature>;

/// Reads the columns and the body of one line, as the kernel, trace-cmd or uftrace print it.
template <class Config>
class call_line_reader {
public:
    /// Lets the compiler drop what only the other printers need.
    static constexpr printer dialect(printer source) {
        return reads_trace_cmd || reads_uftrace ? source : printer::kernel;
    }

    /// Tries each printer's columns, those of the section's first. They are located into `at`.
    static PERFCORE_DETAIL_MERGED bool read(const line& in, const call_style& style, trace_columns& at,
                                            call_line& found, output& out) {
        found.columns = &at;
        return reads_trace_cmd || reads_uftrace ? read_as_any(in, style, at, found, out)
                                                : locate_and_read(printer::kernel, in, style, at, found, out);
    }

    /// read() for a line that fits a learnt layout. The output's values must be clear, and `found.source` set.
    static PERFCORE_DETAIL_HOT bool recall(const line& in, const call_style& style, learnt_call_columns& learnt,
                                           call_line& found, column_signature& signature, output& out) {
        const learnt_call_columns::fields* const fit = learnt.recall(in);
        if (fit == nullptr) return false;
        found.columns = &fit->columns;
        signature = fit->known;
        emit_columns(in, found, out);
        return read_body(in, style, found, out) && ends_columns_surely(in, found, out);
    }

private:
    static constexpr bool reads_trace_cmd = has_any<Config>(feature::trace_cmd);
    static constexpr bool reads_uftrace = has_any<Config>(feature::uftrace);
    static constexpr bool cleans = has_any<Config>(feature::cleanup);
    static constexpr bool counts_braces = has_any<Config>(feature::reflow) && has_any<Config>(feature::call_matching);

    static bool read_as_any(const line& in, const call_style& style, trace_columns& at, call_line& found, output& out) {
        const printer first = style.source != printer::unknown ? style.source : printer::kernel;
        return read_as(first, in, style, at, found, out) ||
               (first != printer::kernel && read_as(printer::kernel, in, style, at, found, out)) ||
               (reads_trace_cmd && first != printer::trace_cmd &&
                read_as(printer::trace_cmd, in, style, at, found, out)) ||
               (reads_uftrace && first != printer::uftrace && read_as(printer::uftrace, in, style, at, found, out));
    }

    static bool read_as(printer source, const line& in, const call_style& style, trace_columns& at, call_line& found,
                        output& out) {
        return locate_and_read(source, in, style, at, found, out);
    }

    static PERFCORE_DETAIL_MERGED bool locate_and_read(printer source, const line& in, const call_style& style,
                                                       trace_columns& at, call_line& found, output& out) {
        out.discard();
        found.source = source;
        if (!locate(in, dialect(source), style.header, at)) return false;
        emit_columns(in, found, out);
        return read_body(in, style, found, out);
    }

    static PERFCORE_DETAIL_MERGED bool locate(const span& record, printer source, uftrace_header header,
                                              trace_columns& at) {
        if (source == printer::kernel) {
            locate_kernel_columns(record, at);
            return true;
        }
        if (source == printer::uftrace) return reads_uftrace && locate_uftrace_columns(record, header, at);
        if (!reads_trace_cmd) return false;
        // People cut the head off to make the lines short.
        const bool has_head = locate_trace_head(record, at);
        if (!has_head && !has_repair<Config>()) return false;
        if (!has_head) at = trace_columns();
        const char* const p = after_graph_event_name(
            has_head ? event_start(record.begin + at.end, record.end) : skip_blanks(record.begin, record.end),
            record.end);
        if (p == nullptr) return false;
        at.end = offset_in(record.begin, p);
        at.last = last_column::none;
        locate_further_columns(record, at);
        return at.last == last_column::duration;
    }

    static PERFCORE_DETAIL_HOT void emit_columns(const line& in, const call_line& found, output& out) {
        const trace_columns& at = *found.columns;
        emit_origin(in, at, out);
        if (reads_trace_cmd && found.source == printer::trace_cmd) out.origin.tid = out.origin.pid;
        if (reads_uftrace && found.source == printer::uftrace && at.duration.unit > time_unit::seconds) {
            out.duration.nanoseconds.set(nanoseconds_of_sixtieths(at.duration.number.in(in.begin), at.duration.unit));
        } else {
            emit_time(in, at.duration, out.duration.nanoseconds, out);
        }
    }

    /// The marks of arrows and comments come before all of these in ASCII, so one comparison rules them out.
    static constexpr bool starts_name_or_return(char c) { return c >= 'A'; }
    static_assert('=' < 'A' && '<' < 'A' && '/' < 'A', "a mark would pass for a name");

    /// Returns whether there is a body.
    static PERFCORE_DETAIL_SHARED bool read_body(const line& in, const call_style& style, call_line& found,
                                                 output& out) {
        const trace_columns& at = *found.columns;
        const int padding = at.last == last_column::duration || at.last == last_column::time ? 2
                            : at.last == last_column::other                                  ? 1
                            : cleans                                                         ? style.margin
                                                                                             : 0;
        find_body(in, in.begin + at.end, padding, found);
        found.kind = body_kind::none;
        found.end = in.end;
        if (found.body == in.end) return false;
        const bool may_be_mark = !scans_wide || !starts_name_or_return(*found.body);
        // With no CPU column, an interrupt's arrow has no other.
        if (may_be_mark && (*found.body == '=' || *found.body == '<') && read_arrow(in, found)) return true;
        if (!found.has_columns() && style.bare == bare_lines::refused) return false;
        if (may_be_mark && *found.body == '/' && peek(found.body + 1, in.end) == '*') {
            found.kind = body_kind::comment;
        } else if (found.indent >= 0 || counts_braces) {
            found.end = read_call(in, found.body, dialect(found.source), found.kind, out);
            if (found.kind == body_kind::none && in.ends == ending::cut && found.end == in.end) {
                // The end of the line is gone, but only a leaf has a duration.
                found.kind = out.duration.nanoseconds.has_value() ? body_kind::leaf : body_kind::entry;
                out.function.name_is_cut = out.function.name.value().end == in.end;
            }
        }
        return found.kind != body_kind::none;
    }

    static PERFCORE_DETAIL_HOT void find_body(const line& in, const char* columns_end, int padding, call_line& found) {
        found.body = scans_wide ? find_first_in<none_of<' '>>(in, columns_end) : columns_end;
        if (!scans_wide || peek(found.body, in.end) == '\t') found.body = skip_blanks(found.body, in.end);
        found.indent = static_cast<int16_t>(found.body - columns_end - padding);
    }

    /// Returns whether the line is an arrow alone. Where the handler's entry follows it, that is the body.
    static PERFCORE_DETAIL_SHARED bool read_arrow(const line& in, call_line& found) {
        const bool enters = *found.body == '=';
        const char* const arrow_end = after(found.body, in.end, enters ? "==========>" : "<==========");
        if (arrow_end == nullptr) return false;
        const char* const bar = after_bar(arrow_end, in.end);
        if (has_repair<Config>() && bar != nullptr && after(bar, in.end, "  ") != nullptr) {
            find_body(in, bar, 2, found);
            return false;
        }
        found.kind = enters ? body_kind::interrupt_entry : body_kind::interrupt_exit;
        found.end = bar != nullptr ? bar : arrow_end;
        return true;
    }

    /// The kernel's locator looks past a layout for another column, unless a duration closes it and no task is sought
    /// among its flags. So the body must not pass for one.
    static PERFCORE_DETAIL_HOT bool ends_columns_surely(const line& in, const call_line& found, const output& out) {
        const trace_columns& at = *found.columns;
        if (found.source != printer::kernel) return true;
        const char first = *found.body;
        if (at.last == last_column::duration && (!at.flags.is_present() || at.pid.is_present()))
            return !is_digit(first) && first != ')';
        const bool starts_as_no_number = is_letter(first) || first == '}' || first == '_';
        const bool may_be_flags = out.function.dso.has_value();  // a blank follows the name, as it does them
        return starts_as_no_number && !may_be_flags && (at.pid.is_present() || !may_be_task(in, found.body));
    }

    /// Whether the dash of `name-4021` comes soon enough.
    static PERFCORE_DETAIL_HOT bool may_be_task(const line& in, const char* body) {
        const char* const nearby = at_most(body, in.end, longest_task + sizeof "-");
        return find_first_in<any_of<'-'>>(span{in.begin, nearby}, body) != nearby;
    }
};

}  // namespace detail
}  // namespace perfcore
