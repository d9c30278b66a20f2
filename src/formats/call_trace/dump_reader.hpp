#pragma once
#include "../../core/format.hpp"
#include "dump_line.hpp"
#include "kernel_report.hpp"

namespace perfcore {
namespace detail {

/// Follows a kernel log from line to line, and says where its stacks begin and end. A sample waits for its first frame,
/// so an opening line alone gives no data.
class dump_reader {
public:
    /// Another format may have read since the last line. The report goes on, and so does a stack that shows it must.
    void resume(bool follows_gap) {
        if (follows_gap) report_.lose_start();
        if (sample_ != sample_state::none && !is_bracketed_) forget_stack();
        has_section_ = is_passed_on_ = false;
        last_ = last_line::other;
    }

    // part: repair
    bool is_in_trace() const { return stage_ == stage::in_trace; }
    /// Whether mail has been seen to wrap a frame.
    bool is_wrapped() const { return is_wrapped_; }

    /// Whether a frame in this line would simply be the next of its stack.
    PERFCORE_DETAIL_HOT bool expects_frame(const line& in) const {
        return sample_ == sample_state::open && stage_ == stage::in_trace && last_ == last_line::frame &&
               blank_lines_ == blank_lines::end_stack && !is_complete_ && !may_repeat_ &&
               !are_other_callers(caller_, in.stamp.caller);
    }

    /// Raises the frame that the output holds.
    PERFCORE_DETAIL_HOT step give_frame(output& out) {
        is_complete_ =
            out.function.name.has_value() && !out.frame.is_unreliable && is_outermost(out.function.name.value());
        out.function.depth = depth_;
        if (depth_ != UINT32_MAX) ++depth_;
        out.raise(frame_kind::stack);
        return step::done;
    }

    /// Takes any other line, of which take_frame() has made `as_frame`.
    PERFCORE_DETAIL_APART step read(dump_line as_frame, line& in, word_reader& words, output& out) {
        if (is_passed_on_) {
            is_passed_on_ = false;
            return step::declined;
        }
        const char* const begin = in.begin;
        dump_line kind = find_buried_first_line(tell_line(as_frame, in, words, out), in, out);
        if (is_caller_due_ && !is_frame(kind) && kind < dump_line::report) kind = dump_line::broken_frame;
        is_caller_due_ = false;
        if (in.begin != begin) read_stamp(span{begin, in.begin}, in.stamp);
        if (are_other_callers(caller_, in.stamp.caller)) {
            if (is_passing(kind) && stage_ != stage::outside && !is_complete_) return step::declined;
            end_stack(out);
            if (is_frame(kind) || kind == dump_line::callee) sample_ = sample_state::interrupted;
        }
        if (in.stamp.caller.has_value()) caller_ = in.stamp.caller;
        // Mail may wrap a long frame right after its time. Otherwise that was a blank line.
        if (last_ == last_line::stamp_alone && (in.stamp.is_logged || !is_frame(kind))) end_stack(out);
        step taken = follow(kind, in, words, out);
        // Below a frame, the lost end of a line may have held another. Taking the line reports that it was cut.
        if (taken == step::declined && in.ends == ending::cut && last_ == last_line::frame &&
            !starts_with(in, "Modules"))
            taken = step::done;
        if (taken == step::done && kind > dump_line::fault && kind != dump_line::opening && holds_many_dump_lines(in))
            out.raise(cause::foreign_words);
        if (taken != step::again) remember(kind, taken, in);
        is_passed_on_ = taken == step::declined && !out.events.empty();
        return is_passed_on_ ? step::again : taken;
    }

    /// Ends the sample. If more of its frames come after all, they are flagged.
    void flush(output& out) {
        if (sample_ != sample_state::open) return;
        out.raise(event::earlier_stack_end);
        sample_ = sample_state::interrupted;
    }

private:
    enum class stage : uint8_t {
        outside,
        headed,       ///< A heading has named the task.
        after_fault,  ///< The function that faulted was given, and its trace is still to come.
        in_trace,
    };
    enum class sample_state : uint8_t { none, open, interrupted };
    enum class last_line : uint8_t {
        frame,  ///< Or another line that a frame follows.
        other,
        rule,
        end_of_report,
        stamp_alone,
        before_place,   ///< The next frame is none.
        before_symbol,  ///< Nor is it, if it has the looks of a wrapped line.
    };
    /// Some pastes have a blank line after every line. One after an opening line tells.
    enum class blank_lines : uint8_t { end_stack, one_due, one_seen };

    step follow(dump_line kind, line& in, word_reader& words, output& out) {
        const bool is_next_to_frame = stage_ == stage::in_trace && last_ == last_line::frame;
        switch (kind) {
            case dump_line::mark: is_bracketed_ = false; break;
            case dump_line::blank: return read_blank_line(in, out);
            case dump_line::rule:
                if (report_.why() == reason::sanitizer && sample_ != sample_state::none) report_.end();
                if (stack_goes_on(in)) break;
                return end_stack(out);
            case dump_line::unknown:
                if (!stack_goes_on(in)) read_lead_in(lead_in::unknown_line, in, out);
                break;
            case dump_line::caption:
                if (stage_ != stage::after_fault) read_lead_in(lead_in::caption, in, out);
                break;
            case dump_line::more_of_report:
                end_stack(out);
                report_.expect_more();
                return step::done;
            case dump_line::end_of_report: report_.end(); return end_stack(out);
            case dump_line::closing: return end_stack(out);
            case dump_line::fragment:
            case dump_line::broken_frame:
                if (kind == dump_line::fragment ? !is_next_to_frame || is_complete_
                                                : stage_ != stage::in_trace || last_ == last_line::before_place)
                    break;
                is_wrapped_ = true;
                out.raise(cause::damaged_record);
                return step::done;
            case dump_line::last_symbol:
            case dump_line::hidden_frame:
                if (last_ == last_line::before_place || !(is_next_to_frame || kind == dump_line::hidden_frame)) break;
                out.raise(cause::foreign_words);
                return read_rest(in, words);
            case dump_line::bracket:
                if (stage_ != stage::in_trace || is_complete_) read_opening(in, out);
                is_bracketed_ = true;
                return check_rest(words, out);
            case dump_line::weak_opening:
            case dump_line::opening:
                read_opening(in, out);
                return starts_with(words.rest(), "[<") ? read_rest(in, words) : check_rest(words, out);
            case dump_line::cpu_heading:
            case dump_line::pid_heading:
            case dump_line::unlabelled_heading:
            case dump_line::task_heading: return read_owner(lead_in::opening, stage::headed, in, out);
            case dump_line::owner_caption: return read_owner(lead_in::caption, stage::in_trace, in, out);
            case dump_line::ruled_report:
            case dump_line::late_report:
            case dump_line::report: return read_report(kind, in, out);
            case dump_line::fault: return read_fault(in, words, out);
            case dump_line::callee: return read_call(in, words, out);
            case dump_line::interrupt:
            case dump_line::address_frame:
            case dump_line::source_frame:
            case dump_line::frame: return read_frame(kind, in, words, out);
            case dump_line::bare_name:
            case dump_line::message:
            case dump_line::place:
            default: break;
        }
        return step::declined;
    }

    void remember(dump_line kind, step taken, const line& in) {
        if (kind == dump_line::blank) return;
        const bool is_place =
            kind == dump_line::place || (last_ == last_line::before_place && kind == dump_line::broken_frame);
        if (is_place ? !contains(in, '+') : kind == dump_line::report && ends_before_function(in)) {
            last_ = last_line::before_place;
        } else if (kind == dump_line::rule || kind == dump_line::end_of_report) {
            last_ = kind == dump_line::rule ? last_line::rule : last_line::end_of_report;
        } else if (stage_ >= stage::after_fault && (taken != step::declined || kind == dump_line::mark)) {
            last_ = last_line::frame;
        } else {
            last_ = !is_frame(kind) && awaits_symbol(in) ? last_line::before_symbol : last_line::other;
        }
        if (in.blanks == spacing::rejoined) is_wrapped_ = true;
        if (taken == step::partly) return;
        blank_lines_ = blank_lines_ == blank_lines::one_seen ? blank_lines::one_due : blank_lines::end_stack;
    }

    /// Whether there is evidence that the frames after an unknown line would be more of the same stack.
    bool stack_goes_on(const line& in) const {
        if (stage_ != stage::in_trace) return stage_ != stage::outside;
        const bool is_from_elsewhere = is_logged_ && !in.stamp.is_logged;  // a wrapped end, or a program's output
        return !is_complete_ && (is_bracketed_ || is_from_elsewhere || sample_ == sample_state::none);
    }

    static step check_rest(const word_reader& words, output& out) {
        if (contains(words.rest(), '+')) out.raise(cause::foreign_words);
        return step::done;
    }

    static step read_rest(line& in, const word_reader& words) {
        in.begin = words.position();
        return step::partly;
    }

    step end_stack(output& out) {
        flush(out);
        forget_stack();
        return step::done;
    }

    void forget_stack() {
        if (stage_ != stage::outside) {
            owner_ = origin_values();
            report_.forget_lead_in();
        }
        stage_ = stage::outside;
        sample_ = sample_state::none;
        depth_ = 0;
        is_bracketed_ = is_complete_ = may_repeat_ = false;
        if (last_ == last_line::stamp_alone) last_ = last_line::other;
    }

    step read_blank_line(const line& in, output& out) {
        if (blank_lines_ == blank_lines::one_due) {
            blank_lines_ = blank_lines::one_seen;
        } else if (stage_ == stage::in_trace && sample_ != sample_state::none) {
            blank_lines_ = blank_lines::end_stack;
            if (!in.stamp.is_logged) return end_stack(out);
            if (!is_bracketed_) last_ = last_line::stamp_alone;
        }
        return step::done;
    }

    void read_lead_in(lead_in kind, const line& in, output& out) {
        if (stage_ != stage::headed) end_stack(out);
        report_.note(kind, in);
        if (kind == lead_in::caption) blank_lines_ = blank_lines::one_seen;
    }

    void read_opening(const line& in, output& out) {
        if (stage_ == stage::in_trace && sample_ != sample_state::none) end_stack(out);
        if (stage_ != stage::after_fault) report_.note(lead_in::opening, in);
        stage_ = stage::in_trace;
        blank_lines_ = blank_lines::one_seen;
    }

    /// Gives the next stack the task that the output names.
    step read_owner(lead_in kind, stage next, const line& in, output& out) {
        end_stack(out);
        report_.note(kind, in);
        owner_ = out.origin;
        if (owner_.comm.has_value()) owner_.comm.set(line_store{comm_, count_of(comm_)}.keep(owner_.comm.value()));
        stage_ = next;
        blank_lines_ = blank_lines::one_seen;
        return step::done;
    }

    step read_report(dump_line kind, line& in, output& out) {
        if (kind == dump_line::ruled_report && last_ != last_line::rule) return step::declined;
        const bool may_go_on = kind == dump_line::late_report || last_ == last_line::before_place;
        if (may_go_on && report_.awaits_stack() && report_.why() == out.report_reason) return read_glued_line(in);
        end_stack(out);
        if (!has_section_) return open_section(out);
        out.clear_values();
        if (kind == dump_line::late_report && report_.is_start_lost()) out.raise(cause::cut_start);
        report_.begin(out.report_reason, in, out);
        return read_glued_line(in);
    }

    /// Where a line end was lost, the next line's prefix shows where that begins.
    static step read_glued_line(line& in) {
        const char* const next = skip_kernel_prefix(in);
        if (next == in.begin) return step::done;
        in.begin = next;
        return step::partly;
    }

    static uint32_t fingerprint_of_name(const output& out) { return fingerprint_of(out.function.name.value()); }
    bool repeats_last_frame(const output& out) const { return may_repeat_ && fingerprint_of_name(out) == last_name_; }

    step read_fault(const line& in, word_reader& words, output& out) {
        if (repeats_last_frame(out)) return step::done;
        const bool goes_on = stage_ == stage::after_fault ? depth_ == 0 || last_ == last_line::frame
                                                          : stage_ == stage::in_trace && !is_complete_;
        if (!goes_on) {
            // An oops names its function once more after its end.
            const uint32_t name = fingerprint_of_name(out);
            if (stage_ != stage::headed) {
                if (!report_.awaits_stack() && (last_ == last_line::end_of_report || name == last_fault_))
                    return step::done;
                end_stack(out);
            }
            report_.note(lead_in::opening, in);
            last_fault_ = name;
            stage_ = stage::after_fault;
        }
        if (!words.at_end() && !words.take("RSP")) out.raise(cause::foreign_words);
        return add_frame(in, out);
    }

    /// Arm's `f from g+0x1a/0x90`, where the line before has usually given `f`. The rest is read as any frame is.
    step read_call(line& in, const word_reader& words, output& out) {
        if (depth_ != 0 && !may_repeat_ && last_ != last_line::frame) end_stack(out);  // another printer's
        stage_ = stage::in_trace;
        if (!repeats_last_frame(out) && add_frame(in, out) == step::again) return step::again;
        may_repeat_ = is_caller_due_ = true;
        is_complete_ = false;
        return read_rest(in, words);
    }

    step read_frame(dump_line kind, const line& in, const word_reader& words, output& out) {
        const bool looks_wrapped = !is_blank(*in.begin) && !in.stamp.is_logged;
        if (last_ == last_line::before_place || (last_ == last_line::before_symbol && looks_wrapped))
            return step::declined;
        // Other programs print `f x.c:12` too.
        const bool is_sure = is_only_kernels(kind) ||
                             (kind == dump_line::source_frame && words.at_end() && (has_section_ || contains(in, '(')));
        if (!is_sure && (stage_ != stage::in_trace || ((!words.at_end() || is_complete_) && last_ != last_line::frame)))
            return step::declined;
        if (is_complete_ && kind != dump_line::address_frame && !out.frame.is_unreliable) end_stack(out);
        stage_ = stage::in_trace;
        if (!words.at_end()) out.raise(cause::foreign_words);
        if (kind == dump_line::interrupt) may_repeat_ = true;
        if (may_repeat_) last_name_ = fingerprint_of_name(out);
        return add_frame(in, out);
    }

    /// Once for each stack on each line.
    void doubt_collapsed_frame(bool is_first, output& out) {
        const auto line = static_cast<uint32_t>(out.line);
        if (is_first || line != doubted_line_) out.raise(cause::guessed_boundary);
        doubted_line_ = line;
    }

    step open_section(output& out) {
        has_section_ = true;
        return begin_section(out, format::call_trace, printer::kernel);
    }

    /// Raises the frame that the output holds, or what must come before it.
    step add_frame(const line& in, output& out) {
        if (!has_section_) return open_section(out);
        const bool is_first = sample_ != sample_state::open;
        if (is_first) out.discard();
        if (in.blanks == spacing::lost) doubt_collapsed_frame(is_first, out);
        if (!is_first) return give_frame(out);
        if (sample_ == sample_state::interrupted) out.raise(cause::split_stack);
        report_.begin_stack(in, sample_ == sample_state::interrupted, out);
        out.origin = owner_;
        out.origin.tid = owner_.pid;
        out.sample.name.set(span_of("call_trace"));
        out.raise(event::sample);
        sample_ = sample_state::open;
        is_logged_ = in.stamp.is_logged;
        depth_ = 0;
        return step::again;
    }

    stage stage_;
    sample_state sample_;
    last_line last_;
    blank_lines blank_lines_;
    bool has_section_;
    bool is_bracketed_;   ///< Inside `<TASK>` or `<IRQ>`.
    bool is_complete_;    ///< The last frame was an outermost one.
    bool is_logged_;      ///< The stack's lines have a log's prefix.
    bool may_repeat_;     ///< A later line may name the last frame again, as on Arm and PowerPC.
    bool is_caller_due_;  ///< The rest of a line is to come, after Arm's `from`.
    bool is_wrapped_;
    bool is_passed_on_;   ///< The line only ended a stack. When it comes again, the other formats get it.
    optional_id caller_;  ///< Who printed the last line that mattered.
    uint32_t last_name_;
    uint32_t last_fault_;
    uint32_t depth_;
    uint32_t doubted_line_;
    origin_values owner_;
    guarded<char, 2 * (longest_comm + 1)> comm_;
    kernel_report report_;
};

}  // namespace detail
}  // namespace perfcore
