#pragma once
#include "../samples/event_head.hpp"
#include "call_body.hpp"
#include "call_matcher.hpp"
#include "trace_notes.hpp"

namespace perfcore {
namespace detail {

/// The grammar of function_graph, as the kernel, trace-cmd and uftrace print it.
template <class Config>
class graph_reader {
public:
    /// `named` says that the caller expects this format, so that even lines with no columns are read.
    void reset(format named) {
        start(printer::unknown);
        bare_ = named == format::function_graph;
    }

    /// Whether a line can start a section.
    bool claims(const line& in, format named, record& out) {
        reset(named);
        uint32_t leaving = 0;
        return is_title(in) || parse(in, out).kind != body_kind::none || read_switch(in, leaving, out) != nullptr;
    }

    step read(line& in, record& out) {
        if (in.empty()) return step::done;
        if (is_title(in)) return read_title(in, out);
        const parsed found = parse(in, out);
        if (found.kind == body_kind::none) return read_other(in, out);
        if (source_ != dialect(found.source)) return open(dialect(found.source), out);
        in_comment_ = 0;
        if (found.kind < body_kind::comment) return read_call_line(in, found, out);
        if (found.kind == body_kind::comment) return read_comment(in, found.body, out);
        if (flows<Config>(in)) in.end = found.end;
        const note_kind arrow =
            found.kind == body_kind::interrupt_entry ? note_kind::interrupt_entry : note_kind::interrupt_exit;
        out.raise(arrow, trimmed(in.begin, in.end));
        return step::done;
    }

    bool is_open() const { return source_ != printer::unknown; }

    /// Events were lost on the CPU in `out`.
    void lose(record& out) {
        if (!matches) return;
        matcher_->lose(has_cpu_ ? out.get(id_field::cpu).value() : 0);
        if (reflows && nesting_ == nesting::counted && source_ != printer::unknown) out.raise(cause::guessed_nesting);
    }

    /// Hands a call or a return, whose fields are in `out`, to call matching, and raises its events.
    PERFCORE_DETAIL_HOT void raise_call(body_kind kind, record& out) {
        const nesting how = reflows ? nesting_ : nesting::indented;
        if (kind == body_kind::entry) {
            if (matches) matcher_->enter(out, how);
            out.raise(frame_kind::entry);
            return;
        }
        if (kind == body_kind::leaf) {
            if (matches) matcher_->leaf(out, how);
            if (out.has(number_field::amount)) out.set(number_field::self, out.slot(number_field::amount));
            out.set(flag::matched);
            out.raise(frame_kind::leaf);
        } else {
            if (matches) matcher_->leave(out, how, dialect(source_));
            out.frame = frame_kind::entry;
        }
        out.raise(event::duration);
    }

    /// Whether a plain line of the kernel's default layout, nested in this way, needs nothing but raise_call().
    bool is_steady(nesting how) const {
        return source_ == printer::kernel && has_cpu_ && !bare_ && in_comment_ == 0 && !interrupted_ && nesting_ == how;
    }

private:
    static constexpr bool matches = has_any<Config>(feature::call_matching);
    static constexpr bool cleans = has_any<Config>(feature::cleanup);
    static constexpr bool reflows = has_any<Config>(feature::reflow);
    static constexpr bool reads_trace_cmd = has_any<Config>(feature::trace_cmd);
    static constexpr bool reads_uftrace = has_any<Config>(feature::uftrace);
    static constexpr uint8_t longest_comment = 64;  ///< In lines.

    struct parsed {
        const char* body;
        const char* end;
        int16_t indent;  ///< Negative where the spacing was collapsed.
        body_kind kind;
        printer source;
        bool has_columns;
    };

    /// Lets the compiler drop what only the dialects need.
    static constexpr printer dialect(printer source) {
        return reads_trace_cmd || reads_uftrace ? source : printer::kernel;
    }

    void start(printer source) {
        source_ = source;
        in_comment_ = 0;
        titled_ = false;
        has_cpu_ = true;
        interrupted_ = false;
        if (cleans) margin_ = 0;
        if (reads_uftrace) header_ = uftrace_header::unseen;
        if (reflows || has_short_cuts) nesting_ = reflows ? nesting::counted : nesting::indented;
        if (matches) matcher_->reset();
    }

    step open(printer source, record& out) {
        start(source);
        return begin_section(out, format::function_graph, source);
    }

    static bool is_title(const line& in) {
        const span content = {skip_blanks(in.begin, in.end), in.end};
        if (flows<Config>(in) || (reads_uftrace && *content.begin != '#')) return false;
        return equals(content, "# tracer: function_graph") ||
               (reads_uftrace && before(content.begin, content.end, " FUNCTION") != nullptr &&
                !contains(content, "CPU") && !contains(content, "PID") && !contains(content, ":"));
    }

    step read_title(const line& in, record& out) {
        const bool is_uftrace = reads_uftrace && in.end[-1] == 'N';
        if (!titled_) {
            open(is_uftrace ? printer::uftrace : printer::kernel, out);
            if (is_uftrace)
                header_ = contains(in, "DURATION") ? uftrace_header::with_duration : uftrace_header::without_duration;
            if (cleans) margin_ = static_cast<uint8_t>(distance(in.begin, skip_blanks(in.begin, in.end)));
            bare_ = !is_uftrace;
            titled_ = true;
            return step::again;
        }
        titled_ = false;
        out.raise(note_kind::header, trimmed(in.begin, in.end));
        return step::done;
    }

    /// Tries each printer's columns, the one of this section first.
    parsed parse(const line& in, record& out) const {
        parsed found = {};
        if (reads_uftrace && source_ == printer::uftrace && parse_as(printer::uftrace, in, found, out)) return found;
        if (parse_as(printer::kernel, in, found, out)) return found;
        if (reads_trace_cmd && parse_as(printer::trace_cmd, in, found, out)) return found;
        if (reads_uftrace && source_ != printer::uftrace) parse_as(printer::uftrace, in, found, out);
        return found;
    }

    bool parse_as(printer source, const line& in, parsed& found, record& out) const {
        out.discard();
        const char* p = in.begin;
        unsigned padding = 1;
        if (dialect(source) == printer::kernel) {
            padding = read_kernel_columns(p, in.end, out);
            if (cleans && p == in.begin) padding = margin_;
        } else if (source == printer::uftrace) {
            if (reads_uftrace) p = read_uftrace_columns(p, in.end, header_, out);
        } else if (reads_trace_cmd) {
            p = read_event_head(p, in.end, out);
            if (p != nullptr) p = after_graph_event_name(p, in.end);
            if (p != nullptr && read_number_column(p, in.end, out) != number_column::duration) return false;
            padding = 2;
        }
        if (p == nullptr) return false;
        found.source = source;
        found.body = skip_indent(p, in.end);
        found.indent = static_cast<int16_t>(found.body - p - static_cast<ptrdiff_t>(padding));
        found.has_columns = p != in.begin;
        if (found.body != in.end) parse_body(in, found, out);
        // With no CPU column, an interrupt's arrow has no other.
        if (!found.has_columns && !bare_ && found.kind <= body_kind::comment) found.kind = body_kind::none;
        return found.kind != body_kind::none;
    }

    static PERFCORE_DETAIL_SPLIT void parse_body(const line& in, parsed& found, record& out) {
        const char* arrow = after(found.body, in.end, "==========>");
        if (arrow == nullptr) arrow = after(found.body, in.end, "<==========");
        if (arrow != nullptr) {
            found.kind = *found.body == '=' ? body_kind::interrupt_entry : body_kind::interrupt_exit;
            const char* const bar = after_bar(arrow, in.end);
            found.end = bar != nullptr ? bar : arrow;
        } else if (after(found.body, in.end, "/*") != nullptr) {
            found.kind = body_kind::comment;
        } else if (found.indent >= 0 || (reflows && matches)) {
            found.end = read_call(found.body, in.end, dialect(found.source), found.kind, out);
            if (found.kind != body_kind::none || in.ends != ending::cut || found.end != in.end) return;
            // The end of the line is gone, but only a leaf has a duration.
            found.kind = out.has(number_field::amount) ? body_kind::leaf : body_kind::entry;
            if (out.slot(text_field::name).end == in.end) out.set(flag::name_cut);
        }
    }

    step read_call_line(line& in, const parsed& found, record& out) {
        if (flows<Config>(in)) {
            in.end = found.end;
        } else if (found.end != in.end && in.ends != ending::cut) {
            out.raise(in.ends == ending::input_end ? cause::cut_input : cause::damaged_record);
        }
        if (reflows && (flows<Config>(in) || found.indent < 0)) {
            nesting_ = nesting::counted;
        } else if (reflows && nesting_ == nesting::counted &&
                   (found.indent > 0 || has_gap(trimmed(in.begin, found.body + 1)))) {
            nesting_ = nesting::indented;
        }
        // Another program's output can land between the CPU column and the rest of the line.
        if (cleans && interrupted_ && has_cpu_ && !out.has(id_field::cpu)) out.set(id_field::cpu, interrupted_cpu_);
        if (cleans) interrupted_ = false;
        if (cleans || matches || has_short_cuts) has_cpu_ = out.has(id_field::cpu);
        if (found.has_columns) bare_ = false;
        out.depth = found.indent > 0 ? static_cast<uint32_t>(found.indent) / 2 : 0;
        raise_call(found.kind, out);
        if (flows<Config>(in) && !found.has_columns && found.end[-1] == '/') doubt_annotation(out);
        return step::done;
    }

    /// With no columns and no line ends, an annotation could be a comment, unless it names the call that it closes.
    static void doubt_annotation(record& out) {
        if (!out.has(flag::matched) || out.has(text_field::retval) || out.has(text_field::caller))
            out.raise(cause::guessed_boundary);
    }

    /// Comments are not escaped. In collapsed text one goes on past its `*/` if another comes before any `/*`.
    static const char* flowing_comment_end(const char* p, const char* end, record& out) {
        const size_t longest_rest = 256;
        const char* close = find_literal(p, end, "*/");
        if (close == end) out.raise(cause::guessed_boundary);
        while (close != end) {
            const char* const limit = at_most(close, end, longest_rest);
            const char* const next = find_literal(close + 2, limit, "*/");
            if (next == limit || contains(span{close + 2, next}, "/*")) return close + 2;
            if (contains(span{close + 2, next}, "|")) out.raise(cause::guessed_boundary);
            close = next;
        }
        return end;
    }

    step read_comment(line& in, const char* body, record& out) {
        if (flows<Config>(in)) in.end = flowing_comment_end(body + 2, in.end, out);
        const char* const close = before(body + 2, in.end, "*/");
        if (close == nullptr && in.ends != ending::cut && !flows<Config>(in)) in_comment_ = longest_comment;
        const span content = trimmed(body + 2, close != nullptr ? close : in.end);
        note_kind kind = note_kind::comment;
        if (reads_uftrace && source_ == printer::uftrace && starts_with(content, "LOST ")) {
            kind = note_kind::lost_events;
            out.drop(number_field::amount);
            if (is_digit(content.begin[5])) read_field(out, number_field::amount, content.begin + 5, content.end, 0);
            lose(out);
        }
        out.raise(kind, content);
        return step::done;
    }

    static const char* read_switch(const line& in, uint32_t& leaving, record& out) {
        out.present = 0;
        const char* const tasks = read_cpu_column(in.begin, in.end, out);
        return tasks != nullptr ? read_task_switch(tasks, in.end, leaving, out) : nullptr;
    }

    step read_other(line& in, record& out) {
        out.problems = 0;
        uint32_t leaving = 0;
        const char* end = read_switch(in, leaving, out);
        note_kind kind = note_kind::task_switch;
        if (end != nullptr) {
            if (source_ != printer::kernel) return open(printer::kernel, out);
            // A banner names its CPU even where the lines do not.
            const uint32_t cpu = has_cpu_ ? out.slot(id_field::cpu) : 0;
            if (matches) matcher_->switch_task(cpu, leaving, out.slot(id_field::pid));
        } else if (in_comment_ != 0) {
            out.present = 0;
            --in_comment_;
            end = before(in.begin, in.end, "*/");
            if (end != nullptr) in_comment_ = 0;
            out.raise(note_kind::comment, trimmed(in.begin, end != nullptr ? end : in.end));
            return step::done;
        } else {
            if (cleans && out.has(id_field::cpu)) {
                interrupted_ = true;
                interrupted_cpu_ = out.slot(id_field::cpu);
            }
            if (reads_uftrace && source_ == printer::uftrace)
                end = after_uftrace_remark(skip_blanks(in.begin, in.end), in.end);
            if (end == nullptr) return step::rejected;
            kind = note_kind::header;
        }
        if (flows<Config>(in)) in.end = end;
        out.raise(kind, trimmed(in.begin, in.end));
        return step::done;
    }

    printer source_;      ///< Unknown until the section has begun.
    uint8_t in_comment_;  ///< How many more lines an open comment may take.
    bool titled_;         ///< The section of the title line was delivered, and its note was not.
    bool bare_;           ///< Whether a line may have no columns.
    bool has_cpu_;        ///< Whether the last call had a CPU column; assumed before the first.
    bool interrupted_;
    uftrace_header header_;
    nesting nesting_;
    uint8_t margin_;
    uint32_t interrupted_cpu_;
    part<matches, call_matcher<Config>> matcher_;
};

}  // namespace detail
}  // namespace perfcore
