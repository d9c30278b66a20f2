#pragma once
#include "../../core/words.hpp"
#include "../../matching/call_matcher.hpp"
#include "../../matching/call_path.hpp"
#include "../../syntax/trace_remarks.hpp"
#include "call_watch.hpp"
#include "first_line.hpp"
#include "record_extent.hpp"
#include "wrapping.hpp"

namespace perfcore {
namespace detail {

/// function_graph, as the kernel, trace-cmd and uftrace print it. The records of the format `Guest` may come between.
template <class Config, class Guest>
class function_graph_format : public basic_format {
public:
    static constexpr format_description description() {
        return {built_with(feature::function_graph),
                set_with(event::frame, event::duration).with(has_guest ? Guest::description().raises : event_set()),
                trait_set(), format::function_graph};
    }

    static certainty probe(const line& in, const surroundings& around, output& scratch) {
        if (!around.expects(format::function_graph)) return certainty::none;
        trace_columns at;
        call_line found;
        const bool is_mine = title_printer(in) != printer::unknown ||
                             lines::read(in, first_style(around.expected), at, found, scratch) ||
                             locate_task_switch(in, at).end != nullptr || (repairs && starts_call(in));
        return is_mine ? certainty::sure : certainty::none;
    }

    void start(const start_conditions& conditions) {
        style_ = first_style(conditions.expected);
        forget_section();
        if (is_roomy<Config>()) learnt_->forget();
        if (has_guest) guest_->start(start_conditions{conditions.expected, opening::guest, nullptr});
    }

    PERFCORE_DETAIL_MERGED step read(line& in, output& out) {
        due_call call = {body_kind::none, false, false};
        const step taken = in.empty() ? step::done : read_own(in, call, out);
        if (call.kind != body_kind::none) raise_call(call, out);
        if (taken != step::declined) {
            flush(out);
            return taken;
        }
        if (hosts_guest()) {
            out.discard();
            const step by_guest = guest_->read(in, out);
            if (by_guest != step::declined) return by_guest;
        }
        return read_remark_line(in, out);
    }

    PERFCORE_DETAIL_HOT bool read_known(line& in, output& out) {
        if (comment_lines_ != 0) return false;
        // With the printer a constant, the commonest lines pay nothing for the others.
        if (style_.source == printer::kernel)
            return read_known_call(in, printer::kernel, extent::whole_line, out) || read_known_other(in, out);
        return style_.source != printer::unknown &&
               (read_known_call_apart(in, extent::whole_line, out) || read_known_other(in, out));
    }

    step cut(line& rest, output& out) {
        if (learns<Config>() && comment_lines_ == 0 &&
            (style_.source == printer::kernel ? read_known_call(rest, printer::kernel, extent::more_follows, out)
                                              : read_known_call_apart(rest, extent::more_follows, out)))
            return step::done;
        return cut_unknown(rest, out);
    }

    PERFCORE_DETAIL_HOT void flush(output& out) {
        if (has_guest) guest_->flush(out);
    }

    open_call look_up(const output& event, uint32_t call) const {
        return matches ? look_up_call(matcher_->tracks(), event, call) : basic_format::look_up(event, call);
    }

    static bool is_many(span whole) { return has_several_calls(whole); }

    bool is_one(const line& in, output& scratch) const {
        trace_columns at;
        call_line found;
        return lines::read(in, style_, at, found, scratch) && is_call(found.kind) && found.end == in.end;
    }

    bool is_unfinished(const line& in) const {
        if (style_.source == printer::unknown && title_printer(in) == printer::unknown) return true;
        return comment_lines_ == 0 && (is_unfinished_call(in) || (hosts_guest() && guest_->is_unfinished(in)));
    }

    joint joint_between(const line& unfinished, const line& next) const {
        if (is_unfinished_call(unfinished)) return joint_of_call(unfinished, next);
        if (style_.source == printer::unknown)
            return lost_its_start(unfinished, next) ? joint::lost_start : joint::none;
        return has_guest && !contains(next, " |") ? guest_->joint_between(unfinished, next) : joint::none;
    }

    static const char* read_remark(span text, output& out) { return read_trace_remark<Config>(text, out); }

private:
    static constexpr bool has_guest = is_built<Config, Guest>();
    static constexpr bool matches = has_any<Config>(feature::call_matching);
    static constexpr bool cleans = has_any<Config>(feature::cleanup);
    static constexpr bool reflows = has_any<Config>(feature::reflow);
    static constexpr bool repairs = has_repair<Config>();
    static constexpr bool reads_uftrace = has_any<Config>(feature::uftrace);
    static constexpr uint8_t longest_comment = 64;  ///< In lines.
    using lines = call_line_reader<Config>;

    /// A call that has been read, and is still to be matched. That needs none of the stack that reading it did.
    struct due_call {
        body_kind kind;
        bool is_rejoined;
        bool may_end_in_comment;  ///< With no columns and no spacing, a comment looks like an annotation.
    };

    /// How much of the text a call takes. In a piece of collapsed text, one that reaches the end could go on.
    enum class extent : uint8_t { whole_line, more_follows };

    enum class heading_due : uint8_t {
        nothing,
        note_of_title,    ///< A title is read twice: it begins a section, and is then a note.
        section_at_call,  ///< A caption has come.
    };

    /// Where the caller named this format, even lines with no columns are read.
    static call_style first_style(format expected) {
        const bare_lines bare = expected == format::function_graph ? bare_lines::read : bare_lines::refused;
        return call_style{printer::unknown, bare, uftrace_header::unseen, 0};
    }

    /// Whether a line could be the first of a wrapped call.
    static bool starts_call(const line& in) {
        return (has_any<Config>(feature::trace_cmd) && has_trace_cmd_head(in)) || has_kernels_columns(in);
    }

    // Merged, so that the compiler drops what they rule out before it chooses what to inline.
    PERFCORE_DETAIL_MERGED bool hosts_guest() const { return has_guest && style_.source != printer::unknown; }
    PERFCORE_DETAIL_MERGED bool is_uftrace() const { return reads_uftrace && style_.source == printer::uftrace; }

    PERFCORE_DETAIL_SHARED void forget_section() {
        comment_lines_ = 0;
        due_ = heading_due::nothing;
        watch_.reset();
        if (matches) matcher_->reset();
    }

    PERFCORE_DETAIL_APART step open(printer source, output& out) {
        // The kernel's columns are located without regard to its titles.
        if (is_roomy<Config>() && (source != printer::kernel || style_.source != printer::kernel)) learnt_->forget();
        style_ = call_style{source, style_.bare, uftrace_header::unseen, 0};
        forget_section();
        return begin_section(out, format::function_graph, source);
    }

    /// Reads a line by a learnt layout, or else locates its columns into `at` and learns from them.
    PERFCORE_DETAIL_MERGED bool read_line(const line& in, trace_columns& at, call_line& found,
                                          column_signature& signature, output& out) {
        if (learns<Config>()) {
            out.discard();
            found.source = style_.source;
            if (lines::recall(in, style_, *learnt_, found, signature, out)) return true;
        }
        if (!lines::read(in, style_, at, found, out)) return false;
        if (call_watch<Config>::watches_columns) signature = column_signature::of(in, at, lines::dialect(found.source));
        if (learns<Config>() && found.source == style_.source &&
            (is_call(found.kind) || at.last == last_column::duration))
            learnt_->learn(in, at, signature);
        return true;
    }

    PERFCORE_DETAIL_APART step read_own(const line& in, due_call& call, output& out) {
        const printer titled_by = title_printer(in);
        if (titled_by != printer::unknown) return read_title(in, titled_by, out);
        trace_columns at;
        call_line found;
        column_signature signature = {};
        if (!read_line(in, at, found, signature, out)) return read_other(in, at, out);
        if (style_.source != lines::dialect(found.source) || (repairs && due_ == heading_due::section_at_call))
            return open(lines::dialect(found.source), out);
        comment_lines_ = 0;
        if (is_call(found.kind)) {
            call = read_call_line(in, found, signature, out);
        } else if (found.kind == body_kind::comment) {
            read_comment(in, found.body, out);
        } else {
            out.raise(found.kind == body_kind::interrupt_entry ? note_kind::interrupt_entry : note_kind::interrupt_exit,
                      in);
        }
        return step::done;
    }

    PERFCORE_DETAIL_APART step cut_unknown(line& rest, output& out) {
        trace_columns at;
        call_line found;
        column_signature signature;
        const char* end = nullptr;
        if (read_line(rest, at, found, signature, out)) {
            end = found.kind == body_kind::comment ? comment_end(found.body + 2, rest.end, out) : found.end;
        } else if ((end = other_record_end(rest, at, out)) == nullptr) {
            const step by_guest = hosts_guest() ? guest_->cut(rest, out) : step::declined;
            if (by_guest != step::declined) return by_guest;
            end = read_remark(rest, out);
            out.events.clear();
            if (end == nullptr) return step::declined;
        }
        rest.end = end;
        return step::done;
    }

    /// A call of a learnt layout, or a comment on a line of its own.
    PERFCORE_DETAIL_HOT bool read_known_call(line& in, printer source, extent wanted, output& out) {
        call_line found;
        found.source = source;
        column_signature signature;
        if (!lines::recall(in, style_, *learnt_, found, signature, out)) return false;
        if (!is_call(found.kind))
            return found.kind == body_kind::comment && wanted == extent::whole_line &&
                   read_known_comment(in, found.body, out);
        if (wanted != (found.end == in.end ? extent::whole_line : extent::more_follows)) return false;
        in.end = found.end;
        flush(out);
        raise_call(read_call_line(in, found, signature, out), out);
        return true;
    }

    PERFCORE_DETAIL_APART bool read_known_comment(const line& in, const char* body, output& out) {
        if (*in.begin == '#' || !shows_spacing(in) || (repairs && is_unfinished(in))) return false;
        read_comment(in, body, out);
        flush(out);
        return true;
    }

    PERFCORE_DETAIL_APART bool read_known_call_apart(line& in, extent wanted, output& out) {
        return read_known_call(in, style_.source, wanted, out);
    }

    /// The lines between calls that are common enough to be worth taking at once: a task switch with its rules and its
    /// blank line, overruns, and the records of the guest.
    PERFCORE_DETAIL_APART bool read_known_other(line& in, output& out) {
        out.discard();
        if (has_guest && !is_uftrace() && guest_->read_known(in, out)) return true;
        const span text = {skip_blanks(in.begin, in.end), in.end};
        trace_columns at;
        if (find_first<none_of<'-'>>(text.begin, text.end) == text.end ||
            after_pattern(text.begin, text.end, "(Overruns: 9)") == text.end) {
            if (!text.empty() && (is_uftrace() || read_remark(text, out) == nullptr)) return false;
        } else if (style_.source != printer::kernel ||
                   find_first<any_of<'(', '|', '}', '/', '\t'>>(in.begin, in.end) != in.end || !shows_spacing(in) ||
                   locate_task_switch(in, at).end == nullptr || contains(in, "=====") ||
                   read_other(in, at, out) != step::done) {
            return false;
        }
        flush(out);
        return true;
    }

    /// Whose title a line is, if it is one.
    static PERFCORE_DETAIL_MERGED printer title_printer(const line& in) {
        const span content = {skip_blanks(in.begin, in.end), in.end};
        if (equals(content, "# tracer: function_graph")) return printer::kernel;
        return reads_uftrace && is_uftrace_title(content) ? printer::uftrace : printer::unknown;
    }

    step read_title(const line& in, printer source, output& out) {
        if (due_ == heading_due::note_of_title) {
            due_ = heading_due::nothing;
            out.raise(note_kind::header, in);
            return step::done;
        }
        open(source, out);
        if (is_uftrace())
            style_.header = contains(in, "DURATION") ? uftrace_header::with_duration : uftrace_header::without_duration;
        if (cleans) style_.margin = static_cast<uint8_t>(distance(in.begin, skip_blanks(in.begin, in.end)));
        style_.bare = is_uftrace() ? bare_lines::refused : bare_lines::read;
        due_ = heading_due::note_of_title;
        return step::again;
    }

    PERFCORE_DETAIL_MERGED due_call read_call_line(const line& in, const call_line& found, column_signature signature,
                                                   output& out) {
        watch_.judge(in, found, signature, style_.source, out);
        if (found.has_columns()) style_.bare = bare_lines::refused;
        out.function.depth = found.indent > 0 ? static_cast<uint32_t>(found.indent) / 2 : 0;
        return due_call{found.kind, repairs && in.blanks == spacing::rejoined,
                        !found.has_columns() && lacks_spacing<Config>(in) && found.end[-1] == '/'};
    }

    /// Hands a call or a return to call matching, and raises its events.
    PERFCORE_DETAIL_HOT void raise_call(due_call call, output& out) {
        const nesting how = watch_.how_nested();
        if (call.kind == body_kind::entry) {
            if (matches) matcher_->enter(out, how);
            out.raise(frame_kind::entry);
        } else if (call.kind == body_kind::leaf) {
            if (matches) matcher_->leaf(out, how);
            out.duration.self_nanoseconds = out.duration.nanoseconds;
            out.duration.is_leaf = true;
            out.duration.is_matched = true;
            out.raise(frame_kind::leaf);
        } else if (matches) {
            matcher_->leave(out, how, lines::dialect(style_.source));
        }
        if (call.kind != body_kind::entry) out.raise(event::duration);
        // A wrap took the indentation, and no open call tells the depth.
        if (repairs && call.is_rejoined && how == nesting::counted && call.kind != body_kind::exit &&
            out.function.depth == 0)
            out.raise(cause::guessed_nesting);
        // An annotation is sure only if it names the call that it closes.
        if (reflows && call.may_end_in_comment &&
            (!out.duration.is_matched || out.duration.retval.has_value() || out.frame.caller.has_value()))
            out.raise(cause::guessed_boundary);
    }

    void read_comment(const line& in, const char* body, output& out) {
        const char* const close = before(body + 2, in.end, "*/");
        if (close == nullptr && in.ends != ending::cut && !lacks_spacing<Config>(in)) comment_lines_ = longest_comment;
        const span content = {body + 2, close != nullptr ? close : in.end};
        // Only uftrace's scheduling events take time. Any other is the name of a brace that was lost.
        if (repairs && out.duration.nanoseconds.has_value() && !contains(content, "linux:"))
            out.raise(cause::damaged_record);
        const char* const lost = is_uftrace() ? after(content.begin, content.end, " LOST ") : nullptr;
        out.raise(lost != nullptr ? note_kind::lost_events : note_kind::comment, content);
        if (lost == nullptr) return;
        if (is_digit(*lost)) out.read_count(out.note.lost, span{lost, content.end}, 0);
        lose(out);
    }

    /// Events were lost on the CPU in `out`.
    void lose(output& out) {
        if (!matches) return;
        matcher_->lose(watch_.has_cpu_column() ? out.origin.cpu.value_or_zero() : 0);
        if (watch_.how_nested() == nesting::counted && style_.source != printer::unknown)
            out.raise(cause::guessed_nesting);
    }

    /// A task switch, a later line of a comment, or a remark of uftrace.
    PERFCORE_DETAIL_MERGED step read_other(const line& in, trace_columns& at, output& out) {
        out.discard();
        span content = in;
        note_kind kind = note_kind::task_switch;
        const task_switch banner = locate_task_switch(in, at);
        if (banner.end != nullptr) {
            if (style_.source != printer::kernel) return open(printer::kernel, out);
            emit_origin(in, at, out);
            // A banner names its CPU even where the lines do not.
            const uint32_t cpu = watch_.has_cpu_column() ? out.origin.cpu.value() : 0;
            if (matches) matcher_->switch_task(cpu, id_value(banner.leaving.in(in.begin)), out.origin.pid.value());
        } else if (comment_lines_ != 0) {
            kind = note_kind::comment;
            const char* const close = before(in.begin, in.end, "*/");
            comment_lines_ = close != nullptr ? uint8_t{0} : static_cast<uint8_t>(comment_lines_ - 1);
            if (close != nullptr) content.end = close;
        } else {
            watch_.keep_orphaned_cpu(in, at);
            if (!is_uftrace() || after_uftrace_remark(skip_blanks(in.begin, in.end), in.end) == nullptr)
                return step::declined;
            kind = note_kind::header;
        }
        out.raise(kind, content);
        return step::done;
    }

    /// Where the record that read_other() would take ends, or null.
    const char* other_record_end(const span& rest, trace_columns& at, output& out) {
        out.discard();
        if (const char* const end = locate_task_switch(rest, at).end) return end;
        if (comment_lines_ != 0) return rest.end;
        watch_.keep_orphaned_cpu(rest, at);
        return is_uftrace() ? after_uftrace_remark(rest.begin, rest.end) : nullptr;
    }

    /// Prose such as `After the patch:`.
    static bool is_caption(span text) { return is_letter(*text.begin) && text.end[-1] == ':' && !contains(text, '|'); }

    /// Between whole calls, it parts two runs. The next call must not be taken by a learnt layout, which opens none.
    void note_caption() {
        if (style_.source == printer::unknown || !matcher_->tracks().has_entries() || !matcher_->tracks().is_at_rest())
            return;
        due_ = heading_due::section_at_call;
        if (is_roomy<Config>()) learnt_->forget();
    }

    step read_remark_line(const line& in, output& out) {
        out.discard();
        const span text = {skip_blanks(in.begin, in.end), in.end};
        if (read_remark(text, out) != in.end) {
            out.events.clear();
            // The mark of a slow call would pass for that of a comment.
            const bool is_slow_call = repairs && after_pattern(text.begin, text.end, "# 9.9 us") != nullptr;
            if (matches && (*text.begin != '#' || is_slow_call)) matcher_->note_gap();
            if (matches && repairs && (is_elision(text) || has_kernels_columns(text))) matcher_->note_lost_calls();
            if (matches && repairs && is_caption(text)) note_caption();
            if (is_slow_call) {
                out.raise(cause::damaged_record);
                return step::done;
            }
            return step::declined;
        }
        if (out.note.kind == note_kind::lost_events) lose(out);
        return step::done;
    }

    call_style style_;
    uint8_t comment_lines_;  ///< How many more lines an open comment may take.
    heading_due due_;
    call_watch<Config> watch_;
    part<has_guest, Guest> guest_;
    part<is_roomy<Config>(), learnt_call_columns> learnt_;
    part<matches, call_matcher<Config>> matcher_;
};

}  // namespace detail
}  // namespace perfcore
