#pragma once
#include "../../core/word_reader.hpp"
#include "../../core/words.hpp"
#include "../../syntax/trace_remarks.hpp"
#include "collapsed.hpp"
#include "wrapped.hpp"

namespace perfcore {
namespace detail {

/// Stands in for a guest that the configuration lacks.
struct no_guest : basic_format {
    static constexpr format_description description() { return format_description(); }
    static step read(line& /*in*/, output& /*out*/) { return step::declined; }
    static bool has_open_stack() { return false; }
};

/// function_graph, as the kernel, trace-cmd and uftrace print it. The records of the format `Guest` may come between.
template <class Config, class Guest>
class function_graph_format : public basic_format {
    using guest = typename choose<is_built<Config, Guest>(), Guest, no_guest>::type;
    using lines = call_line_reader<Config>;

public:
    static constexpr format_description description() {
        return {built_with(feature::function_graph),
                set_with(event::frame, event::duration).with(guest::description().raises),
                set_with(trait::takes_unexamined_lines), format::function_graph};
    }

    static certainty probe(const line& in, const surroundings& around, output& scratch) {
        if (!around.expects(format::function_graph)) return certainty::none;
        if (title_printer(in) != printer::unknown) return certainty::sure;
        const call_style style = first_style(around.expected);
        trace_columns at;
        call_line found;
        if (!style.has_bare_lines && !may_have_columns(in)) return certainty::none;
        const bool is_call = lines::search(in, style, at, found, scratch);

        // part: reflow
        if (is_call && lacks_spacing<Config>(in) && !style.has_bare_lines && !is_borne_out(in, at))
            return certainty::none;

        // A bar at the margin is too little to end another capture: it may be the rest of a payload.
        if (is_call && *in.begin == '|') return certainty::faint;
        const bool is_mine = is_call || task_switch_end(in) != nullptr || (has_repair<Config>() && starts_call(in));
        return is_mine ? certainty::sure : certainty::none;
    }

    static constexpr size_t bulk_bytes = sizeof(matcher_of<Config>);

    void start(const start_conditions& conditions) {
        style_ = first_style(conditions.expected);
        forget_section();
        guest_.start(start_conditions{conditions.expected, opening::guest, nullptr, nullptr});
    }

    PERFCORE_DETAIL_HOT step read(line& in, output& out) {
        return may_be_known(in) && take_known<offered::record>(in, out) ? step::done : read_unknown(in, out);
    }

    PERFCORE_DETAIL_HOT void flush(output& out) { guest_.flush(out); }
    open_call look_up(const output& event, uint32_t call) const { return matcher_.look_up(event, call); }
    static const char* read_remark(span text, output& out) { return read_trace_remark<Config>(text, out); }

    step cut(line& rest, output& out) {
        return learns && take_known<offered::collapsed_text>(rest, out) ? step::done : cut_unknown(rest, out);
    }

    static bool is_many(span whole) { return has_several_calls(whole); }

    bool is_one(const line& in, output& scratch) const {
        trace_columns at;
        call_line found;
        return lines::search(in, style_, at, found, scratch) && is_call(found.kind) && found.end == in.end;
    }

    bool is_unfinished(const line& in) const {
        if (style_.source == printer::unknown && title_printer(in) == printer::unknown) return true;
        return comment_lines_ == 0 && (is_unfinished_call(in) || (hosts_guest() && guest_.is_unfinished(in)));
    }

    joint joint_between(const line& unfinished, const line& next) const {
        if (is_unfinished_call(unfinished)) return joint_of_call(unfinished, next);
        if (style_.source == printer::unknown)
            return lost_its_start(unfinished, next) ? joint::lost_start : joint::none;
        return contains(next, " |") ? joint::none : guest_.joint_between(unfinished, next);
    }

private:
    static constexpr uint8_t longest_comment = 64;  ///< In lines.
    static constexpr bool learns = scans_wide && has_room_for_speed<Config>();

    enum class offered : uint8_t { record, collapsed_text };

    /// Where the caller named this format, even lines with no columns are read.
    static call_style first_style(format expected) {
        return call_style{printer::unknown, expected == format::function_graph, {duration_column::untitled}, 0};
    }

    /// Whose title a line is, if it is one.
    static printer title_printer(const line& in) {
        const span content = {skip_blanks(in.begin, in.end), in.end};
        if (equals(content, "# tracer: function_graph")) return printer::kernel;
        return lines::is_uftrace(printer::uftrace) && is_uftrace_title(content) ? printer::uftrace : printer::unknown;
    }

    /// Keeps the search for a layout off rules, task switches and the records of a guest, which end in other bytes.
    PERFCORE_DETAIL_HOT bool may_be_known(const line& in) const {
        if (!learns || in.empty()) return false;
        const char last = in.end[-1];
        return last > 'z' || last == ';' || last == '/' ||
               (last == ')' ? lines::is_trace_cmd(style_.source) : last == '>' || last == '=');
    }

    /// Whether a line is one whole comment or arrow, whatever the engine would find in it.
    static bool stands_alone(const line& in, const trace_columns& at, body_kind kind) {
        const bool is_whole = kind == body_kind::comment ? ends_with(in, "*/")
                                                         : at.last != last_column::duration &&
                                                               find_first<any_of<']', ':'>>(in.begin, in.end) == in.end;
        return is_whole && *in.begin != '#' && shows_spacing(in);
    }

    bool is_uftrace() const { return lines::is_uftrace(style_.source); }
    bool hosts_guest() const { return style_.source != printer::unknown && !is_uftrace(); }
    nesting how_nested() const { return lines::counts_braces ? nesting_ : nesting::indented; }

    void forget_section() {
        comment_lines_ = 0;
        is_title_due_ = false;
        nesting_ = nesting::counted;
        watch_.reset();
        matcher_.reset();
    }

    step open(printer source, output& out) {
        // One call alone, right above those of another printer, is the end of one of their lines.
        const bool first_was_cut = watch_.follows(lead_up::first_call);
        open(call_style{source, style_.has_bare_lines, {duration_column::untitled}, 0}, out);
        if (first_was_cut) out.raise(cause::cut_start);
        return step::again;
    }
    step open(call_style next, output& out) {
        if (has_room_for_speed<Config>() && !next.locates_as(style_)) watch_.columns.forget_shapes();
        style_ = next;
        forget_section();
        return begin_section(out, format::function_graph, next.source);
    }

    /// Takes the record that starts a text, if a learnt layout fits it. Returns whether it did.
    template <offered What>
    PERFCORE_DETAIL_APART bool take_known(line& in, output& out) {
        const trace_columns* const at = recall_columns(watch_.columns, in);
        if (at == nullptr) return false;
        const bool is_steady =
            What == offered::collapsed_text
                ? watch_.has_settled_kinds(*at) && lines::counts_braces && at->end != 0 && !style_.has_bare_lines
                : watch_.has_settled(*at) && in.is_unexamined && how_nested() == nesting::indented;
        return (is_steady && take_steady_call<What>(in, *at, out)) || take_recalled(in, *at, What, out);
    }

    /// take_recalled() for a call that leaves nothing to doubt, where the calls before it have settled all else.
    template <offered What>
    PERFCORE_DETAIL_HOT bool take_steady_call(line& in, const trace_columns& at, output& out) {
        const bool is_collapsed = What == offered::collapsed_text;
        const span text = {in.begin, in.end};
        const char* const columns_end = text.begin + at.end;
        // A search from where the columns usually end need not wait for their layout to be found.
        const char* body = is_collapsed
                               ? skip_space_or_gap(columns_end, text.end)
                               : find_first_in<none_of<' '>>(text, at_most(text.begin, text.end, watch_.usual_end()));
        if (!is_collapsed && at.end != watch_.usual_end()) body = skip_gap(columns_end, text.end);
        const ptrdiff_t indent = body - columns_end - at.padding;
        if (body == text.end || (!is_collapsed && (indent < 0 || indent % 2 != 0))) return false;
        call_body call = is_uftrace() ? call_body() : read_plain_call(text, body, out);
        const bool is_over = is_collapsed ? precedes_number(call.end, text.end) : call.end == text.end;
        if (!is_over) call = lines::finish_call(in, body, call, style_.source, out);
        const bool may_be_damaged =
            at.duration.is_present() && (call.kind == body_kind::entry || at.duration.unit >= time_unit::seconds);
        if (!is_call(call.kind) || (call.end == text.end) == is_collapsed || may_be_damaged ||
            ((is_collapsed || !is_over) && may_be_task(in, at, body)))
            return false;
        lines::emit_columns(text, at, style_.source, out);
        if (lines::is_trace_cmd(style_.source)) set_instance(in, at);
        comment_lines_ = 0;
        flush(out);
        out.function.depth = indent > 0 ? static_cast<uint32_t>(indent) / 2 : 0;
        if (is_collapsed) in.end = call.end;
        if (is_collapsed) nesting_ = nesting::counted;
        raise_call(call.kind, is_collapsed ? nesting::counted : nesting::indented, out);
        return true;
    }

    PERFCORE_DETAIL_APART bool take_recalled(line& in, const trace_columns& at, offered what, output& out) {
        if (watch_.follows(lead_up::caption)) return false;
        call_line found;
        found.source = style_.source;
        if (!lines::read(in, at, style_, found, out) || may_be_task(in, at, found.body)) return false;
        if (what == offered::record) {
            if (found.end != in.end || !(is_call(found.kind) || stands_alone(in, at, found.kind))) return false;
        } else {
            if (found.end == in.end || !is_call(found.kind)) return false;  // at the end of a piece, it could go on
            in.end = found.end;
        }
        take_columns(in, at, found, out);
        take_body(in, found, out);
        return true;
    }

    /// Whether the kernel's locator would look past a layout, and could find a task in what passes for the body.
    static PERFCORE_DETAIL_HOT bool may_be_task(const line& in, const trace_columns& at, const char* body) {
        if ((at.last == last_column::duration && !at.flags.is_present()) || at.pid.is_present()) return false;
        const char* const nearby = at_most(body, in.end, longest_task + sizeof "-");
        return find_byte_in(span{in.begin, nearby}, body, '-') != nearby;
    }

    /// For a line that fits no layout of a call. The steps are apart, so that their stack frames do not add up.
    PERFCORE_DETAIL_APART step read_unknown(line& in, output& out) {
        call_line found;
        found.kind = body_kind::none;
        step taken = in.empty() ? step::done : is_unexamined(in) ? read_common_remark(in, out) : search(in, found, out);
        if (taken == step::done && found.kind != body_kind::none) take_body(in, found, out);
        if (taken == step::declined && !is_unexamined(in)) taken = read_other(in, out);
        if (taken != step::declined) {
            flush(out);
            return taken;
        }
        out.discard();
        const step by_guest = hosts_guest() && comment_lines_ == 0 ? guest_.read(in, out) : step::declined;
        if (by_guest == step::done && lines::is_trace_cmd(style_.source) &&
            starts_with_duration(out.sample.payload.value())) {
            out.raise(cause::damaged_record);  // a call whose event has lost its name
            matcher_.note_lost_calls();
        }
        if (by_guest == step::done && !watch_.has_cpu_column() && watch_.follows(lead_up::first_call)) {
            out.raise(cause::cut_start);  // What passed for one call is the end of a line like this.
            watch_.note(lead_up::prose);
        }
        return by_guest != step::declined || is_unexamined(in) ? by_guest : read_between_records(in, out);
    }

    /// The lines of task switches and overruns are common, so they are taken unexamined where they can be nothing else.
    step read_common_remark(const line& in, output& out) {
        if (style_.source != printer::kernel || comment_lines_ != 0 || guest_.has_open_stack()) return step::declined;
        const span text = {skip_indent(in.begin, in.end), in.end};
        if (is_digit(*text.begin)) {
            const bool may_be_banner = find_first<any_of<'(', '|', '}', '/', '\t'>>(in.begin, in.end) == in.end &&
                                       shows_spacing(in) && !contains(in, "=====");
            return may_be_banner ? read_other(in, out) : step::declined;
        }
        const char* const count = after(text.begin, text.end, "(Overruns: ");
        if (after_kernel_remark(text.begin, text.end) != text.end ||
            (count != nullptr && skip_digits(count, text.end) != text.end - 1))
            return step::declined;
        out.discard();
        out.raise(note_kind::header, text);
        return step::done;
    }

    /// Takes a title; or locates a line that has a body, and takes and learns its columns.
    PERFCORE_DETAIL_APART step search(const line& in, call_line& found, output& out) {
        const printer titled_by = title_printer(in);
        if (titled_by != printer::unknown) return read_title(in, titled_by, out);
        trace_columns at;
        if (!lines::search(in, style_, at, found, out)) return step::declined;
        if (found.source != style_.source || watch_.follows(lead_up::caption)) return open(found.source, out);
        watch_.measure(in, found.source, at);
        if (found.end != in.end && in.ends != ending::cut)
            out.raise(in.ends == ending::input_end ? cause::cut_input : cause::damaged_record);
        take_columns(in, at, found, out);
        if (learns) learn_columns(watch_.columns, in, telling_end(in, at, found), at);
        return step::done;
    }

    /// The end of all that tells a line's columns, or null if that is not known.
    static const char* telling_end(const line& in, const trace_columns& at, const call_line& found) {
        // What follows a duration with no point tells it from a time.
        if (at.duration.is_present() && at.duration.decimals == 0) return nullptr;
        if (is_call(found.kind) || at.last == last_column::duration) return after_columns_and_blank(in, at);
        return found.kind != body_kind::comment && found.end == in.end ? in.end : nullptr;
    }

    /// A title is read twice: it begins a section, and is then a note.
    step read_title(const line& in, printer source, output& out) {
        out.discard();
        call_style titled = {source,
                             !lines::is_uftrace(source),
                             {duration_column::untitled},
                             static_cast<uint8_t>(distance(in.begin, skip_blanks(in.begin, in.end)))};
        if (lines::is_uftrace(source)) titled.duration = read_uftrace_title(in, out);
        if (!is_title_due_) {
            open(titled, out);
            is_title_due_ = true;
            return step::again;
        }
        is_title_due_ = false;
        out.raise(note_kind::header, in);
        return step::done;
    }

    void set_instance(const span& in, const trace_columns& at) {
        matcher_.set_instance(at.has_instance ? fingerprint_of(token_at(in.begin, in.end)) : 0);
    }

    void take_columns(const line& in, const trace_columns& at, const call_line& found, output& out) {
        if (lines::is_trace_cmd(found.source)) set_instance(in, at);
        if (!is_call(found.kind)) return;
        if (found.has_columns) style_.has_bare_lines = false;
        watch_.check_call(in, at, found, out);
    }

    PERFCORE_DETAIL_APART void take_body(const line& in, const call_line& found, output& out) {
        comment_lines_ = 0;
        flush(out);
        out.function.depth = found.indent > 0 ? static_cast<uint32_t>(found.indent) / 2 : 0;
        if (found.kind == body_kind::comment) return read_comment(in, found.body, out);
        const bool enters = found.kind == body_kind::interrupt_entry;
        if (!is_call(found.kind)) return out.raise(enters ? note_kind::interrupt_entry : note_kind::interrupt_exit, in);
        if (lines::counts_braces) nesting_ = nesting_of(in, found, nesting_);
        raise_call(found.kind, how_nested(), out);
        // A last line may have lost the name after its brace, so only its own entry names it.
        if (in.ends == ending::input_end && found.end[-1] == '}' && !out.duration.is_matched) {
            out.function.name.clear();
            out.function.name_is_cut = false;
        }
        if (how_nested() == nesting::counted) doubt_counted_call(in, found, out);
    }

    /// Hands a call or a return to call matching, and raises its events.
    PERFCORE_DETAIL_HOT void raise_call(body_kind kind, nesting how, output& out) {
        if (kind == body_kind::exit) {
            matcher_.leave(out, how, style_.source);
            return out.raise(event::duration);
        }
        const frame_kind frame = kind == body_kind::entry ? frame_kind::entry : frame_kind::leaf;
        matcher_.enter(out, how, frame);
        out.raise(frame);
        if (kind == body_kind::leaf) {
            out.duration.self_nanoseconds = out.duration.nanoseconds;
            out.duration.is_leaf = true;
            out.duration.is_matched = true;
            out.raise(event::duration);
        } else if (is_uftrace() && never_returns(out.function.name.value())) {
            matcher_.note_gap();
        }
    }

    void read_comment(const line& in, const char* body, output& out) {
        const char* const close = before(body + 2, in.end, "*/");
        if (close == nullptr && in.ends != ending::cut && in.blanks != spacing::lost) comment_lines_ = longest_comment;
        const span content = {skip_blanks(body + 2, in.end), close != nullptr ? close : in.end};
        // Only uftrace's scheduling events take time. Any other is the name of a brace that was lost.
        if (out.duration.nanoseconds.has_value()) {
            if (is_uftrace() && starts_with(content, "linux:")) {
                matcher_.wait(out);
            } else {
                out.raise(cause::damaged_record);
            }
        }
        // With no columns, an annotation that was wrapped looks like a comment.
        if (body == in.begin && in.blanks != spacing::lost) {
            read_annotation(in, in.begin, body_kind::exit, out);
            if (out.duration.retval.has_value() || starts_with(content, "<-")) out.raise(cause::guessed_boundary);
        }
        const char* const lost = is_uftrace() ? after(content.begin, content.end, "LOST ") : nullptr;
        out.raise(lost != nullptr ? note_kind::lost_events : note_kind::comment, content);
        if (lost == nullptr) return;
        if (is_digit(*lost)) out.read_count(out.note.lost, span{lost, content.end}, 0);
        lose(out);
    }

    /// Events were lost on the CPU in `out`.
    void lose(output& out) {
        matcher_.lose(watch_.has_cpu_column() ? out.origin.cpu.value_or_zero() : 0);
        if (how_nested() == nesting::counted && style_.source != printer::unknown) out.raise(cause::guessed_nesting);
    }

    /// A task switch, a later line of a comment, or a remark of uftrace.
    PERFCORE_DETAIL_APART step read_other(const line& in, output& out) {
        out.discard();
        span content = in;
        note_kind kind = note_kind::task_switch;
        trace_columns at;
        place leaving;
        const char* const banner_end = locate_task_switch(in, at, leaving);
        if (is_unexamined(in) && banner_end != in.end) return step::declined;
        if (banner_end != nullptr) {
            if (style_.source != printer::kernel) return open(printer::kernel, out);
            if (banner_end != in.end && in.ends != ending::cut) out.raise(cause::damaged_record);
            emit_task(in, at, out);
            // A banner names its CPU even where the lines do not.
            const uint32_t cpu = watch_.has_cpu_column() ? out.origin.cpu.value() : 0;
            matcher_.switch_task(cpu, id_value(leaving.in(in.begin)), out.origin.pid.value());
        } else if (comment_lines_ != 0) {
            kind = note_kind::comment;
            const char* const close = before(in.begin, in.end, "*/");
            comment_lines_ = close != nullptr ? uint8_t{0} : static_cast<uint8_t>(comment_lines_ - 1);
            if (close != nullptr) content.end = close;
        } else {
            watch_.note_cpu(in, at);
            if (!is_uftrace() || after_uftrace_remark(skip_blanks(in.begin, in.end), in.end) == nullptr)
                return step::declined;
            kind = note_kind::header;
        }
        out.raise(kind, content);
        return step::done;
    }

    /// Takes a printer's remark. Of any other line, which it declines, it notes what may have been lost there.
    PERFCORE_DETAIL_APART step read_between_records(const line& in, output& out) {
        const span text = {skip_blanks(in.begin, in.end), in.end};
        if (read_trace_remark<Config>(text, out) == in.end) {
            if (out.note.kind == note_kind::lost_events) lose(out);
            return step::done;
        }
        out.events.clear();
        if (starts_with(text, "# tracer: ")) forget_section();
        const bool starts_as_call = is_digit(peek(skip_duration_padding(text.begin, text.end), text.end));
        // The mark of a slow call, or a task, would pass for that of a comment.
        const bool has_hash = *text.begin == '#';
        const bool has_call =
            contains(text, '|') && (!has_hash || starts_as_call || is_letter(peek(text.begin + 1, text.end)));
        if (!has_hash || has_call) matcher_.note_gap();
        if (has_call || is_elision(text)) matcher_.note_lost_calls();
        const bool is_caption = is_letter(*text.begin) && text.end[-1] == ':' && matcher_.is_at_rest();
        watch_.note(has_call || starts_as_call || contains(text, '[') ? lead_up::fragment
                    : is_caption                                      ? lead_up::caption
                                                                      : lead_up::prose);
        if (!has_call || !has_hash) return step::declined;
        out.raise(cause::damaged_record);
        return step::done;
    }

    /// Finds the end of a record in collapsed text, as read_unknown() would take it.
    PERFCORE_DETAIL_APART step cut_unknown(line& rest, output& out) {
        trace_columns at;
        call_line found;
        if (lines::search(rest, style_, at, found, out)) {
            rest.end = found.kind == body_kind::comment ? comment_end(found.body + 2, rest.end, out) : found.end;
            return step::done;
        }
        out.discard();
        place leaving;
        const char* end = locate_task_switch(rest, at, leaving);
        if (end == nullptr && comment_lines_ != 0) end = rest.end;
        if (end == nullptr) watch_.note_cpu(rest, at);
        if (end == nullptr && is_uftrace()) end = after_uftrace_remark(rest.begin, rest.end);
        if (end == nullptr) {
            const step by_guest = hosts_guest() ? guest_.cut(rest, out) : step::declined;
            if (by_guest != step::declined) return by_guest;
            end = read_remark(rest, out);
            out.events.clear();
        }
        if (end == nullptr) return step::declined;
        rest.end = end;
        return step::done;
    }

    call_style style_;
    uint8_t comment_lines_;  ///< How many more lines an open comment may take.
    bool is_title_due_;
    nesting nesting_;
    guest guest_;
    call_watch<Config> watch_;
    matcher_of<Config> matcher_;  ///< Last, as the bulk.
};

}  // namespace detail
}  // namespace perfcore
