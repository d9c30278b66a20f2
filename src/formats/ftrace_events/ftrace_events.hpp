#pragma once
#include "../../core/format.hpp"
#include "../../core/steady_value.hpp"
#include "../../syntax/trace_remarks.hpp"
#include "record_extent.hpp"
#include "wrapping.hpp"

namespace perfcore {
namespace detail {

/// ftrace's ordinary layout: the function tracer, trace events and stack traces.
template <class Config>
class ftrace_events_format : public basic_format {
public:
    static constexpr format_description description() {
        return {built_with(feature::ftrace_events),
                set_with(event::earlier_stack_end, event::sample, event::frame, event::stack_end), trait_set(),
                format::automatic};
    }

    static certainty probe(const line& in, const surroundings& around, output& /*scratch*/) {
        trace_columns at;
        const bool is_mine = around.expects(format::ftrace_events) && (is_title(in) || locate(in, at));
        return is_mine ? certainty::sure : certainty::none;
    }

    void start(const start_conditions& conditions) {
        section_ = conditions.reason == opening::guest ? section_state::borrowed : section_state::due;
        stack_ = stack_state::closed;
        decimals_.reset();
        if (rejoins) wraps_->reset();
        if (is_roomy<Config>()) learnt_->forget();
    }

    step read(line& in, output& out) {
        if (stack_ == stack_state::open) return read_stack_line(in, out);
        if (in.empty()) return step::done;
        trace_columns located;
        const trace_columns* const at = find_columns(in, located);
        if (at == nullptr) {
            if (section_ == section_state::borrowed || !is_title(in)) return step::declined;
            section_ = section_state::due;
            decimals_.reset();
            out.raise(note_kind::header, in);
            return step::done;
        }
        if (section_ == section_state::due) {
            section_ = section_state::open;
            return begin_section(out, format::ftrace_events, printer::kernel);
        }
        read_event(in, *at, out);
        return step::done;
    }

    PERFCORE_DETAIL_HOT bool read_known(line& in, output& out) {
        if (stack_ == stack_state::open) {
            const char* const function = after_frame_arrow(in);
            // One word is neither a prefix nor several records.
            if (function != nullptr) {
                if (find_first_in<any_of<' ', '\t'>>(in, function) != in.end) return false;
                emit_stack_frame(in, printed_function{span{function, in.end}, in.end}, out);
                return true;
            }
        }
        const char* event = nullptr;
        const trace_columns* const at = section_ != section_state::due ? recall(in, event) : nullptr;
        if (at == nullptr || !shows_spacing(in)) return false;
        event_body body = {};
        locate_event_body(in, event, body);
        if (rejoins && wraps_->may_wait() && wrap_watch::waits(in, body)) return false;
        flush(out);
        emit(in, *at, body, out);
        return true;
    }

    step cut(line& rest, output& out) {
        if (stack_ == stack_state::open) {
            const char* const function = after_frame_arrow(rest);
            if (function == nullptr) return read_stack_line(rest, out);
            rest.end = locate_function(rest, function).end;
            return step::done;
        }
        trace_columns located;
        const trace_columns* const at = find_columns(rest, located);
        if (at == nullptr) return step::declined;
        event_body body = {};
        locate_body(rest, *at, body);
        rest.end = body.kind == event_kind::named ? back_over_blanks(rest.begin, payload_end(body.rest, rest.end, out))
                                                  : body.rest;
        return step::done;
    }

    bool is_unfinished(const line& in) const {
        event_body body = {};
        return wraps_->may_wait() && locate_whole(in, body) && wrap_watch::waits(in, body);
    }

    static joint joint_between(const line& unfinished, const line& next) {
        event_body body = {};
        return joint_of_event(unfinished, next,
                              locate_whole(unfinished, body) && is_visibly_unfinished(body, unfinished.end));
    }

    PERFCORE_DETAIL_HOT void flush(output& out) {
        if (stack_ == stack_state::open) out.raise(event::earlier_stack_end);
        stack_ = stack_state::closed;
    }

    static bool is_many(span whole) { return has_several_events(whole); }
    static const char* read_remark(span text, output& out) { return read_trace_remark<Config>(text, out); }

private:
    static constexpr bool rejoins = has_repair<Config>();

    struct nothing_more {};
    enum class section_state : uint8_t { due, open, borrowed };
    enum class stack_state : uint8_t { closed, open };

    /// A tracer's name ends whatever trace came before it, although ordinary events do not.
    static bool is_title(const line& in) { return after_pattern(in.begin, in.end, "_# tracer: ") != nullptr; }

    static PERFCORE_DETAIL_HOT bool is_graph_event(const char* event, const char* end) {
        return has_any<Config>(feature::trace_cmd) && after_graph_event_name(event, end) != nullptr;
    }

    static bool locate(const span& record, trace_columns& at) {
        return (locate_trace_head(record, at) || (rejoins && locate_short_head(record, at))) &&
               !is_graph_event(event_start(record.begin + at.end, record.end), record.end);
    }

    static PERFCORE_DETAIL_HOT void locate_body(const span& record, const trace_columns& at, event_body& body) {
        locate_event_body(record, event_start(record.begin + at.end, record.end), body);
    }

    static bool locate_whole(const span& record, event_body& body) {
        trace_columns at;
        if (!locate(record, at)) return false;
        locate_body(record, at, body);
        return true;
    }

    /// On a fit, `event` is where that starts.
    PERFCORE_DETAIL_HOT const trace_columns* recall(span record, const char*& event) {
        const auto* const learnt = learnt_->recall(record);
        if (learnt == nullptr) return nullptr;
        event = event_start(record.begin + learnt->columns.end, record.end);
        const char first = peek(event, record.end);
        const bool is_other = is_digit(first) ? is_script_period(record.begin + learnt->columns.end, record.end)
                                              : first == 'f' && is_graph_event(event, record.end);
        return is_other ? nullptr : &learnt->columns;
    }

    /// The columns of a learnt layout, or else those that it locates into `located`. Null if there are none.
    const trace_columns* find_columns(const span& record, trace_columns& located) {
        const char* event = nullptr;
        if (const trace_columns* const known = learns<Config>() ? recall(record, event) : nullptr) return known;
        if (!locate(record, located)) return nullptr;
        // Only a whole head has flags, or their place. A short one is known by its event too, so it is not learnt.
        if (learns<Config>() && located.flags.is_present()) learnt_->learn(record, located, nothing_more());
        return &located;
    }

    /// Keeps the body off the stack while heads are located.
    PERFCORE_DETAIL_APART void read_event(const line& in, const trace_columns& at, output& out) {
        event_body body = {};
        locate_body(in, at, body);
        emit(in, at, body, out);
    }

    PERFCORE_DETAIL_MERGED void emit(const line& in, const trace_columns& at, const event_body& body, output& out) {
        emit_origin(in, at, out);
        emit_id(in.begin, at.tgid, out.sample.tgid);
        out.origin.tid = out.origin.pid;
        if (at.time.decimals != 0 && decimals_.expect(at.time.decimals) != at.time.decimals) {
            out.raise(cause::broken_layout);
            out.origin.time_ns.clear();
        }
        if (rejoins) wraps_->note_event(in);
        if (!body.name.empty()) out.sample.name.set(body.name);
        out.raise(event::sample);
        if (body.kind == event_kind::stack_heading) {
            stack_ = stack_state::open;
            depth_ = 0;
            return;
        }
        out.raise(event::stack_end);
        if (body.rest != in.end) emit_payload(span{skip_blanks(body.rest, in.end), in.end}, at, out);
        if (body.kind != event_kind::function) return;
        emit_function(in, body.function, out);
        out.frame.arguments = body.arguments;
        out.frame.caller = body.caller;
    }

    /// A time like the head's shows that a line end was lost, and what came with it.
    static PERFCORE_DETAIL_HOT void emit_payload(span payload, const trace_columns& at, output& out) {
        for (const char* p = payload.begin; (p = find_byte(p, payload.end, ':')) != payload.end;) {
            if (!at_boundary(++p, payload.end)) continue;
            const span label = {back_over_token(payload.begin, p), p};
            if (label.size() == at.time.size() + 1 && decimals_of_time(label) >= fewest_time_decimals)
                return out.raise(cause::foreign_words);
        }
        out.sample.payload.set(payload);
    }

    /// Takes ` => f`, and ends the stack at any other line but an author's `...`.
    step read_stack_line(const line& in, output& out) {
        const char* const function = after_frame_arrow(in);
        if (function == nullptr) {
            if (rejoins && (contains(in, "..") || contains(in, "snip")) && is_mark_of_author(in)) return step::declined;
            flush(out);
            return step::again;
        }
        emit_stack_frame(in, locate_function(in, function), out);
        return step::done;
    }

    PERFCORE_DETAIL_HOT void emit_stack_frame(const line& in, const printed_function& function, output& out) {
        emit_function(in, function, out);
        out.function.depth = depth_;
        if (depth_ != UINT32_MAX) ++depth_;
    }

    uint32_t depth_;
    section_state section_;
    stack_state stack_;
    steady_value<uint8_t> decimals_;
    part<rejoins, wrap_watch> wraps_;
    part<is_roomy<Config>(), learnt_trace_columns<nothing_more>> learnt_;
};

}  // namespace detail
}  // namespace perfcore
