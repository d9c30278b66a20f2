#pragma once
#include "../../core/line.hpp"
#include "../../core/output.hpp"

namespace perfcore {
namespace detail {

/// What stands over a stack.
enum class lead_in : uint8_t {
    nothing,
    unknown_line,  ///< It is taken for a caption, unless the report's own stack is still to come.
    caption,
    opening,  ///< The task's heading, or `Call Trace:`. The kernel dumps the stack where it stands.
};

/// The report that a log is in. It says which stacks are that report's, and begins one for a stack that has none.
class kernel_report {
public:
    void lose_start() { is_start_lost_ = true; }
    void end() {
        reason_ = reason::none;
        is_start_lost_ = false;
    }
    void forget_lead_in() {
        lead_in_ = lead_in::nothing;
        expects_more_ = false;
    }

    reason why() const { return reason_; }
    bool is_start_lost() const { return is_start_lost_; }
    bool awaits_stack() const { return reason_ != reason::none && !has_stack_; }

    /// Raises the incident that this line begins.
    void begin(reason why, const line& in, output& out) {
        forget_lead_in();
        begin(why, span{skip_blanks(in.begin, in.end), in.end}, in.stamp, out);
    }

    void note(lead_in kind, const span& text) {
        const bool adds_nothing = kind == lead_in::unknown_line ? lead_in_ > kind || (awaits_stack() && !is_implied_)
                                                                : kind == lead_in::opening && lead_in_ == kind;
        if (adds_nothing) return;
        lead_in_ = kind;
        const line_store store = {lead_in_text_, count_of(lead_in_text_)};
        lead_in_size_ = static_cast<uint8_t>(store.keep(span{skip_blanks(text.begin, text.end), text.end}).size());
    }
    void expect_more() { expects_more_ = true; }

    /// Gives a sample its reason and heading. `is_rest` says that its first frames came in an earlier one.
    void begin_stack(const line& in, bool is_rest, output& out) {
        out.report_reason = reason::none;
        if (is_start_lost_) return out.raise(cause::cut_start);
        if (reason_ == reason::none || !(is_rest || owns_next_stack(in.stamp))) {
            if (lead_in_ == lead_in::nothing) note(lead_in::opening, in);
            begin(reason::other, lead_in_text(), in.stamp, out);
            is_implied_ = true;
        }
        const bool is_captioned = lead_in_ == lead_in::caption || lead_in_ == lead_in::unknown_line;
        if (!is_captioned) has_stack_ = true;
        if (lead_in_ == lead_in::opening) has_own_stack_ = true;
        stamp_.seconds = in.stamp.seconds;
        out.report_reason = reason_;
        out.sample.payload.set(is_captioned ? lead_in_text() : span{first_line_, first_line_ + first_line_size_});
    }

private:
    /// Even a slow console prints the next stack of a report sooner.
    static constexpr uint32_t longest_pause_seconds = 30;

    void begin(reason why, span first_line, const log_stamp& stamp, output& out) {
        reason_ = out.report_reason = why;
        stamp_ = stamp;
        has_stack_ = has_own_stack_ = is_implied_ = is_start_lost_ = false;
        first_line_size_ = static_cast<uint8_t>(line_store{first_line_, count_of(first_line_)}.keep(first_line).size());
        out.raise(note_kind::incident, first_line);
    }

    span lead_in_text() const { return span{lead_in_text_, lead_in_text_ + lead_in_size_}; }

    /// Most reports have no last line. Each dumps one stack where it stands, but for those that ask the other CPUs.
    bool owns_next_stack(const log_stamp& now) const {
        if (stamp_.seconds.has_value() && now.seconds.value_or_zero() > stamp_.seconds.value() + longest_pause_seconds)
            return false;
        if (is_implied_) return lead_in_ == lead_in::caption || (lead_in_ == lead_in::unknown_line && now.is_logged);
        if (lead_in_ != lead_in::opening || reason_ == reason::lockup || reason_ == reason::panic) return true;
        if (expects_more_ && reason_ == reason::hung_task) return true;
        return !has_own_stack_ && !are_other_callers(stamp_.caller, now.caller);
    }

    log_stamp stamp_;  ///< The report's caller, and the time of its latest stack.
    reason reason_;    ///< `none` between reports.
    lead_in lead_in_;
    bool has_stack_;      ///< One without a caption.
    bool has_own_stack_;  ///< One with an opening.
    bool expects_more_;
    bool is_implied_;     ///< It is only a stack, which no line announced.
    bool is_start_lost_;  ///< Bytes were lost, and with them perhaps the first line of a report.
    uint8_t first_line_size_;
    uint8_t lead_in_size_;
    guarded<char, 128> first_line_;
    guarded<char, widest_mail> lead_in_text_;
};

}  // namespace detail
}  // namespace perfcore
