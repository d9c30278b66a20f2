#pragma once
#include "../../core/format.hpp"
#include "../../syntax/trace_layout.hpp"
#include "../../syntax/trace_remarks.hpp"
#include "collapsed.hpp"
#include "wrapped.hpp"

namespace perfcore {
namespace detail {

/// ftrace's ordinary layout: the function tracer, trace events and stack traces.
template <class Config>
class ftrace_events_format : public basic_format {
public:
    static constexpr format_description description() {
        return {built_with(feature::ftrace_events),
                set_with(event::earlier_stack_end, event::sample, event::frame, event::stack_end),
                set_with(trait::takes_unexamined_lines), format::automatic};
    }

    static certainty probe(const line& in, const surroundings& around, output& /*scratch*/) {
        trace_columns at;
        const span front = front_of(in);
        // Even a short head has a time, or a task's id and a CPU.
        const bool may_have_head =
            contains<any_of<'-', '.'>>(front) && contains<any_of<':', ']'>>(front) && contains<any_digit>(front);
        const bool is_mine =
            around.expects(format::ftrace_events) && (is_title(in) || (may_have_head && locate(in, at)));
        return is_mine ? certainty::sure : certainty::none;
    }

    void start(const start_conditions& conditions) {
        section_ = conditions.reason == opening::guest ? section_state::borrowed : section_state::due;
    }

    step read(line& in, output& out) {
        if (const char* const function = stack_ != stack_state::closed ? after_frame_arrow(in) : nullptr)
            return read_frame(in, function, out);
        if (const trace_columns* const known = section_ != section_state::due ? recall(in) : nullptr)
            return read_event(in, *known, out);
        return is_unexamined(in) ? step::declined : search(in, out);
    }

    PERFCORE_DETAIL_HOT void flush(output& out) {
        if (stack_ != stack_state::open) return;
        out.raise(event::earlier_stack_end);
        stack_ = stack_state::interrupted;
    }

    /// For a host, whose next remark must then come here to end it.
    bool has_open_stack() const { return stack_ == stack_state::open; }

    static const char* read_remark(span text, output& out) { return read_trace_remark<Config>(text, out); }

    step cut(line& rest, output& out) {
        if (stack_ == stack_state::open) {
            const char* const function = after_frame_arrow(rest);
            if (function == nullptr) return end_stack(rest, out);
            rest.end = locate_function(rest, function).end;
            return step::done;
        }
        trace_columns located;
        const trace_columns* const known = recall(rest);
        if (known == nullptr && !locate(rest, located)) return step::declined;
        rest.end = event_end(rest, body_of(rest, known != nullptr ? *known : located), out);
        return step::done;
    }

    static bool is_many(span whole) { return has_several_events(whole); }

    bool is_unfinished(const line& in) const {
        trace_columns at;
        return wraps_.may_wait() && locate(in, at) && wrap_watch::waits(in, body_of(in, at));
    }

    static joint joint_between(const line& unfinished, const line& next) {
        trace_columns at;
        const bool is_due = locate(unfinished, at) && is_visibly_unfinished(body_of(unfinished, at), unfinished.end);
        return joint_of_event(unfinished, next, is_due);
    }

private:
    enum class section_state : uint8_t { due, open, borrowed };
    /// A stack that flush() has interrupted may still have frames to come.
    enum class stack_state : uint8_t { closed, open, interrupted };

    /// A tracer's name ends whatever trace came before it, although ordinary events do not.
    static bool is_title(const line& in) { return after_pattern(in.begin, in.end, "_# tracer: ") != nullptr; }

    static bool locate(const span& record, trace_columns& at) {
        return (locate_trace_head(record, at) || (has_repair<Config>() && locate_short_head(record, at))) &&
               after_graph_event_name(record, at) == nullptr;
    }

    /// What locate() would find, if the line fits a learnt layout; or null.
    const trace_columns* recall(const span& record) {
        const trace_columns* const known = recall_columns(columns_, record);
        if (known == nullptr) return nullptr;
        const char* const event = event_start(record.begin + known->end, record.end);
        const bool is_other = is_digit(peek(event, record.end))
                                  ? is_script_period(record.begin + known->end, record.end)
                                  : after_graph_event_name(event, record.end) != nullptr;
        return is_other ? nullptr : known;
    }

    static event_body body_of(const span& record, const trace_columns& at) {
        event_body body;  // clearing all of it would take a slow string instruction
        body.function.symbol = span();
        body.arguments.clear();
        body.caller.clear();
        locate_event_body(record, event_start(record.begin + at.end, record.end), body);
        return body;
    }

    step search(const line& in, output& out) {
        trace_columns at;
        if (locate(in, at)) {
            if (section_ == section_state::due) {
                section_ = section_state::open;
                return begin_section(out, format::ftrace_events, printer::kernel);
            }
            // Only a whole head has flags, or their place. A short one is known by its event too, so it is not learnt.
            if (at.flags.is_present()) learn_columns(columns_, in, after_columns_and_blank(in, at), at);
            return read_event(in, at, out);
        }
        if (stack_ == stack_state::open) return end_stack(in, out);
        if (in.empty()) return step::done;
        // What is left of an event of the task `#job` would pass for a comment.
        const span word = token_at(in.begin, in.end);
        if (*word.begin == '#' &&
            (locate_whole_task(in, word, at) || after_pattern(word.begin, in.end, "*-*[*] *: ") != nullptr)) {
            out.raise(cause::damaged_record);
            return step::done;
        }
        if (section_ == section_state::borrowed || !is_title(in)) return step::declined;
        section_ = section_state::due;
        columns_.forget_measures();
        out.raise(note_kind::header, in);
        return step::done;
    }

    step read_event(const line& in, const trace_columns& at, output& out) {
        const event_body body = body_of(in, at);
        const bool is_spaced = after(in.begin + at.pid.end, in.end, "  ") != nullptr || shows_spacing(in);
        if (is_unexamined(in) && (!is_spaced || (wraps_.may_wait() && wrap_watch::waits(in, body))))
            return step::declined;
        flush(out);
        wraps_.note_event(in);
        emit_task(in, at, out);
        if (at.time.is_present()) emit_time(in, at.time, out);
        emit_id(in, at.tgid, out.sample.tgid);
        out.origin.tid = out.origin.pid;
        if (at.time.decimals != 0 && columns_.expect(trace_measure::kinds, at.time.decimals) != at.time.decimals) {
            out.raise(cause::broken_layout);
            out.origin.time_ns.clear();
        }
        if (is_broken(body, in.end)) out.raise(cause::damaged_record);
        if (!body.name.empty()) out.sample.name.set(body.name);
        out.raise(event::sample);
        is_padded_ = body.kind == event_kind::padded_stack;
        stack_ = is_padded_ || body.kind == event_kind::stack_heading ? stack_state::open : stack_state::closed;
        depth_ = 0;
        if (stack_ == stack_state::closed) out.raise(event::stack_end);
        if (const char* const first = is_padded_ ? after_frame_arrow(span{body.rest, in.end}) : nullptr) {
            take_frame(in, locate_function(in, first), out);
        } else if (body.rest != in.end) {
            emit_payload(in, span{skip_blanks(body.rest, in.end), in.end}, at, out);
        }
        if (body.kind != event_kind::function) return step::done;
        emit_function(in, body.function, out);
        out.frame.arguments = body.arguments;
        out.frame.caller = body.caller;
        return step::done;
    }

    /// A time like the head's, or one after a CPU, shows that a line end was lost.
    static void emit_payload(span in, span payload, const trace_columns& at, output& out) {
        for (const char* p = payload.begin; (p = find_first_in<any_of<':'>>(in, p)) != payload.end;) {
            if (!at_boundary(++p, payload.end)) continue;
            const span label = {back_over_token(payload.begin, p), p};
            const bool is_like_head = label.size() == at.time.size() + 1 || contains(span{in.begin + at.end, p}, "] ");
            if (is_like_head && decimals_of_time(label) >= fewest_time_decimals) return out.raise(cause::foreign_words);
        }
        out.sample.payload.set(payload);
    }

    /// Takes what follows the arrow of ` => f`.
    step read_frame(const line& in, const char* begin, output& out) {
        const printed_function function = locate_function(in, begin);
        // One word is neither a prefix nor several records.
        if (is_unexamined(in) && function.symbol.end != in.end) return step::declined;
        take_frame(in, function, out);
        return step::done;
    }

    void take_frame(const line& in, const printed_function& function, output& out) {
        if (function.end != in.end && in.ends != ending::cut) out.raise(cause::foreign_words);
        if (is_padded_ && equals(function.symbol, "0x0")) return;
        if (stack_ == stack_state::interrupted) {
            stack_ = stack_state::open;
            depth_ = 0;
            out.raise(cause::cut_start);
            out.raise(event::sample);
        }
        emit_function(in, function, out);
        out.function.depth = depth_;
        if (depth_ != UINT32_MAX) ++depth_;
    }

    /// Any line but a frame does, unless it is an author's `...`.
    step end_stack(const line& in, output& out) {
        if (is_elision(in)) return step::declined;
        flush(out);
        stack_ = stack_state::closed;
        return step::again;
    }

    uint32_t depth_;
    section_state section_;
    stack_state stack_;
    bool is_padded_;  ///< The last event was an event_kind::padded_stack.
    wrap_watch wraps_;
    trace_memory<Config, 5> columns_;
};

}  // namespace detail
}  // namespace perfcore
