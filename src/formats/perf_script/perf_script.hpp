#pragma once
#include "../../input/prefix.hpp"
#include "../../syntax/trace_head.hpp"
#include "cutting.hpp"
#include "head_watch.hpp"
#include "recognition.hpp"
#include "stack_reader.hpp"
#include "wrapping.hpp"

namespace perfcore {
namespace detail {

/// perf script: tells heads from frames, and reads the heads.
template <class Config>
class perf_script_format : public basic_format {
public:
    static constexpr format_description description() {
        return {built_with(feature::perf_script), set_with(event::earlier_stack_end, event::sample, event::frame),
                set_with(trait::looks_back), format::automatic};
    }

    static certainty probe(const line& in, const surroundings& around, output& scratch) {
        if (!may_be_mine(in, around)) return certainty::none;
        if (lacks_spacing<Config>(in)) return is_led_by_head(in) ? certainty::sure : certainty::none;
        return recognise_script<Config>(in, around.next, scratch.line);
    }

    void start(const start_conditions& conditions) {
        stack_.start(conditions);
        watch_.reset();
        whole_heads_ = 0;
        if (reflows) tasks_->reset();
    }

    step read(line& in, output& out) {
        const span address = address_at(in.begin, in.end);
        if (stack_.has_waiting_frame()) {
            const bool starts_stack = stack_.waits_after_head() && is_frame(address, in);
            return starts_stack ? stack_.drop_data_address(out) : stack_.read_after_frame(in, out);
        }
        if (in.empty()) return stack_.read_blank_line(out);
        if (stack_.is_at(script_position::before_section)) {
            return stack_.open(out);
        }
        if (rejoins && is_disassembly(address, in, shown().heads)) return read_side_band(in, out);
        if (rejoins && stack_.is_in_stack() && address.empty() && is_frame_without_address(in))
            return stack_.read_bare_frame(in, out);
        return is_frame(address, in) ? stack_.read_frame(address, in, watch_, out) : read_head_or_other(in, out);
    }

    PERFCORE_DETAIL_HOT step cut(line& rest, output& out) {
        if (stack_.has_waiting_frame()) {
            // A frame that has its tab was not collapsed, so neither was its source.
            if (!stack_.waits_after_tab() && cut_source(rest, shown(), out) == step::done) return step::done;
            stack_.release_frame(out);
            return step::again;
        }
        const span address = stack_.is_in_stack() ? address_at(rest.begin, rest.end) : span{rest.begin, rest.begin};
        const char* const end = address.empty() ? nullptr : plain_frame_end(address.end, rest.end);
        if (end == nullptr) return cut_other(address, rest, out);
        cut_frame(rest, end, shown(), out);
        return step::done;
    }

    void flush(output& out) { stack_.flush(out); }

    bool is_unfinished(const line& in) const {
        // A frame that waits goes out first, and the question is then asked again.
        return !stack_.has_waiting_frame() && missing_from(in) != missing_part::nothing;
    }

    joint joint_between(const line& unfinished, const line& next) const {
        if (reads_traces && has_trace_head(next)) return joint::none;
        return joint_of_sample(missing_from(unfinished), unfinished, next);
    }

    static bool is_many(span whole) { return has_several_samples(whole); }

    bool is_one(const line& in, output& /*scratch*/) const {
        const span address = address_at(in.begin, in.end);
        if (stack_.is_in_stack() && stack_.is_sure_frame(address, in)) return true;
        if (stack_.has_waiting_frame() && is_sure_source(in)) return true;
        head_line head;
        head.locate_fields(in, spacing::lost);
        return head.leads_text() && head.fields_end() == in.end;
    }

private:
    static constexpr bool reflows = has_any<Config>(feature::reflow);
    static constexpr bool rejoins = has_repair<Config>();
    static constexpr uint8_t heads_to_trust = 16;  ///< After so many whole ones, no head waits for the next line.
    static constexpr bool reads_traces = has_any<Config>(feature::function_graph | feature::ftrace_events);

    static bool may_be_mine(const line& in, const surroundings& around) {
        return around.expects(format::perf_script) && !(reads_traces && has_trace_head(in));
    }

    PERFCORE_DETAIL_MERGED const script_evidence& shown() const { return stack_.shown(); }

    /// The shape is not enough, since a command such as `dd` starts a line as an address does.
    bool is_frame(const span& address, const line& in) {
        if (!stack_.has_shape_of_frame(address, in, stack_.is_in_stack() || stack_.has_waiting_frame())) return false;
        if (stack_.is_tabbed_in_stack(in) || !has_label(in)) return true;
        head_.locate_fields(in, spacing_of<Config>(in));
        return head_.at.found_by < (*in.begin == '\t' ? anchor::time : anchor::event);
    }

    PERFCORE_DETAIL_HOT bool head_may_be_wrapped(const line& in) const {
        return rejoins && (in.blanks == spacing::rejoined || whole_heads_ != heads_to_trust);
    }

    PERFCORE_DETAIL_HOT missing_part missing_from(const line& in) const {
        const span address = address_at(in.begin, in.end);
        if (stack_.is_sure_frame(address, in)) return missing_from_location(address, in.end, shown().frames);
        return head_may_be_wrapped(in) ? missing_from_head(in, shown().frames) : missing_part::nothing;
    }

    bool is_like_last() const { return head_.at.event.is_present() && watch_.repeats(head_.at); }

    PERFCORE_DETAIL_MERGED step read_head_or_other(const line& in, output& out) {
        // A bare `app 40210` shows no padding, but the frames that vouched for it did.
        const bool trusts_shape = shown().last_anchor == anchor::shape && !lacks_spacing<Config>(in);
        const spacing blanks = spacing_of<Config>(in);
        head_.locate_fields(in, trusts_shape ? spacing::kept : blanks);
        // With no anchor, this is a header. A command such as `# hash` would be padded.
        if (*in.begin == '#' && head_.at.found_by == anchor::none && !trusts_shape) return read_other(in, out);
        head_.locate_rest();
        const anchor found_by = head_.at.found_by;
        // A trace that follows would pass for samples without ids, of commands such as `bash-4021`.
        if (reads_traces && shown().heads == head_history::with_id && !head_.at.tid.is_present() &&
            found_by == anchor::time && has_trace_head(in))
            return step::declined;
        const bool is_known = found_by >= anchor::location ||
                              (found_by == anchor::shape && trusts_shape && stack_.is_at(script_position::after_blank));
        if (!is_known || (!is_like_last() && is_other_text<Config>(head_, context::among_samples)))
            return read_other(in, out);
        head_.widths = blanks;
        return read_head(in, out);
    }

    PERFCORE_DETAIL_APART step read_other(const line& in, output& out) {
        const span first = token_at(in.begin, in.end);
        if (is_headless_side_band(first)) return read_side_band(span{first.begin, in.end}, out);
        watch_.forget();
        stack_.interrupt();
        return step::declined;
    }

    PERFCORE_DETAIL_MERGED step read_head(const line& in, output& out) {
        read_fields(in, out);
        const bool has_location = stack_.is_at(script_position::in_one_line_sample);
        return has_location ? stack_.read_location(head_.location, in, frame_origin::head, out) : step::done;
    }

    /// Raises the sample or the side-band record of a head.
    PERFCORE_DETAIL_APART void read_fields(const line& in, output& out) {
        stack_.close_sample(out);
        const span payload = head_.payload();
        const bool is_sample = !head_.is_side_band();
        if (head_.at.has_long_comm() && contains(head_.comm(), ' ')) {
            out.raise(cause::damaged_record);
            head_.at.comm = place{0, 0};
        }
        if (rejoins && in.blanks == spacing::rejoined) whole_heads_ = 0;
        if (rejoins && whole_heads_ != heads_to_trust) ++whole_heads_;
        if (is_sample) {
            stack_.note_head(head_, in, watch_, out);
            watch_.judge(head_, in.ends, out);
        }
        emit_head(in, head_.at, out);
        if (is_sample) {
            if (!payload.empty()) out.sample.payload.set(payload);
            stack_.begin_sample(
                head_.location.empty() ? script_position::in_stack : script_position::in_one_line_sample, out);
        } else {
            read_side_band(payload, out);
        }
    }

    PERFCORE_DETAIL_APART step cut_other(const span& address, line& rest, output& out) {
        head_.locate_fields(rest, spacing::lost);
        return cut_head_or_frame(rest, head_, address, shown(), *tasks_, out);
    }

    stack_reader<Config> stack_;
    uint8_t whole_heads_;  ///< In a row, since one was wrapped.
    head_watch watch_;
    head_line head_;  ///< Has a meaning only within a step. It is here to spare the stack.
    part<reflows, known_tasks<Config>> tasks_;
};

}  // namespace detail
}  // namespace perfcore
