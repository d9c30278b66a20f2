#pragma once
#include "../api/handler.hpp"
#include "../bytes/pattern.hpp"
#include "../core/accessors.hpp"
#include "blame.hpp"
#include "kept_text.hpp"

namespace perfcore {

/// One report of a kernel. It holds its own texts, so it may be copied and kept.
class incident {
public:
    /// Where the log lacks the report's first line, its stack or that stack's caption may still tell.
    perfcore::reason reason() const { return reason_; }
    /// Where the report begins, and the first 128 bytes of that line.
    uint64_t line() const { return line_; }
    text heading() const { return heading_.get(); }
    /// The function to blame: the first that does not just report, check or wait. Absent if the log shows none.
    text function() const { return (*this)[0]; }
    /// That function and up to two of its callers, each cut to 64 bytes and without a compiler's suffix.
    size_t size() const { return size_; }
    text operator[](size_t depth) const { return depth < size_ ? frames_[depth].get() : text(); }

private:
    template <class>
    friend class incidents;
    static constexpr uint8_t most_frames = 3;

    uint64_t line_ = 0;
    detail::kept_text<128> heading_;
    detail::kept_text<64> frames_[most_frames];
    uint8_t size_ = 0;
    perfcore::reason reason_ = perfcore::reason::none;
};

/// A handler that calls `callback(const incident&)` for each report, as soon as a stack has shown whom to blame.
/// A panic that only follows from the report before it has that one's functions.
template <class Callback>
class incidents : public handler {
public:
    /// `callback` must outlive this.
    explicit incidents(Callback& callback) : callback_(callback) {}

    /// Gives a report that still waits for its stack. Call it after the parser's finish(), or when the log has died.
    void finish() {
        // The function that the first line names is better than none, even if it is blameless.
        if (is_open_ && report_.size_ == 0) keep(function_in(detail::span_in(report_.heading())));
        if (is_open_) callback_(static_cast<const incident&>(report_));
        is_open_ = takes_frames_ = false;
        if (panic_line_ == 0) return;
        begin(reason::panic, panic_line_, panic_heading_.get());
        panic_line_ = 0;
        callback_(static_cast<const incident&>(report_));
    }
    /// Whether the input was a kernel log at all. A dead serial line has no incident either.
    bool saw_log() const { return saw_log_; }

    void on_section(const section& given) {
        saw_log_ = saw_log_ || given.format() == format::call_trace || given.format() == format::initcalls;
    }

    void on_note(const note& given) {
        if (given.kind() != note_kind::incident) return;
        const detail::span heading = detail::span_in(given.text());
        if (given.reason() == reason::panic && panic_line_ == 0 && follows_report(heading)) {
            // Older kernels panic before they print a warning's stack, so the panic's must serve both.
            panic_line_ = given.line();
            panic_heading_.keep(given.text());
            if (!is_open_) finish();
            return;
        }
        finish();
        begin(given.reason(), given.line(), given.text());
        is_open_ = true;
        report_.size_ = 0;
        add(function_in(heading));
    }

    void on_sample(const sample& given) {
        takes_frames_ = is_open_ && given.reason() != reason::none;
        if (!takes_frames_) return;
        const detail::span caption = detail::span_in(given.heading());
        if (report_.reason_ == reason::other) report_.reason_ = detail::reason_of_caption(caption);
        // lockdep lists where each lock was taken, and only then the stack that it complains of. An oops on Arm
        // first shows where the objects in its registers were allocated.
        const bool has_history = report_.reason_ == reason::locking || report_.reason_ == reason::oops;
        const text first_line = report_.heading();
        const bool is_under_heading = caption.size() <= first_line.size() &&
                                      given.heading() == text(first_line.data(), caption.size()) &&
                                      !detail::starts_with(caption, "-> #");
        is_last_stack_ = !has_history || is_under_heading || detail::starts_with(caption, "stack backtrace");
        if (has_history) report_.size_ = 0;
        is_guessing_ = report_.size_ == 0;
        has_dumped_ = false;
    }

    /// Inlined frames are left out, so that a log gives the same whether it was decoded or not.
    void on_frame(const frame& given) {
        if (!takes_frames_) return;
        const detail::span name = detail::without_compiler_suffix(detail::span_in(given.name()));
        // What prints a report stands before the callers of the function to blame.
        has_dumped_ = has_dumped_ || detail::is_among(name, "dump_stack* ");
        if (report_.reason_ == reason::other && report_.size_ <= 1)
            report_.reason_ = detail::reason_reported_by(name, has_dumped_);
        if (given.unreliable()) return guess(name);
        if (is_guessing_) report_.size_ = 0;
        is_guessing_ = false;
        if (!given.inlined()) add(name);
    }

    void on_stack_end(const stack_end& /*given*/) {
        // A lone frame in a report on locks is where preemption was disabled.
        const size_t fewest = report_.reason_ == reason::locking && !has_dumped_ ? 2 : 1;
        if (takes_frames_ && is_last_stack_ && report_.size_ >= fewest) finish();
        takes_frames_ = false;
    }

private:
    void begin(reason why, uint64_t line, text heading) {
        report_.reason_ = why;
        report_.line_ = line;
        report_.heading_.keep(heading);
    }

    bool follows_report(detail::span panic) const {
        if (report_.reason_ == reason::none || report_.reason_ == reason::panic) return false;
        if (report_.reason_ == reason::oops && detail::contains(panic, "kill")) return true;  // init, or an interrupt
        if (report_.reason_ == reason::out_of_memory && detail::contains(panic, " memory")) return true;
        for (const char* sign = "Fatal exception\0panic_on_\0hung_task\0softlockup\0Hard LOCKUP\0RCU Stall\0=panic\0";
             *sign != '\0'; sign = detail::next_string(sign)) {
            if (detail::contains(panic, sign)) return true;
        }
        return false;
    }

    /// Some reports name the function in their first line, which is all that is left if the stack is lost.
    detail::span function_in(detail::span heading) const {
        const char* const offset = detail::find_literal(heading.begin, heading.end, "+0x");
        const bool names_one = report_.reason_ == reason::warning || report_.reason_ == reason::sanitizer;
        if (offset == heading.end || !names_one) return detail::span{offset, offset};
        return detail::without_compiler_suffix(detail::span{detail::back_over_token(heading.begin, offset), offset});
    }

    void add(detail::span name) {
        if (report_.size_ != incident::most_frames && !detail::is_blameless(name, report_.reason_)) keep(name);
    }

    /// Some kernels mark every frame as unreliable. A lone name among those that report or wait is a stale one.
    void guess(detail::span name) {
        if (!is_guessing_) return;
        if (report_.size_ == 1 && detail::is_blameless(name, report_.reason_)) report_.size_ = 0;
        add(name);
    }

    void keep(detail::span name) {
        if (name.empty()) return;
        report_.frames_[report_.size_].keep(detail::text_of(name));
        // The heading, the registers and the stack may each name the same function.
        if (report_.size_ == 0 || report_.frames_[report_.size_].get() != report_[report_.size_ - 1U]) ++report_.size_;
    }

    Callback& callback_;
    incident report_;
    uint64_t panic_line_ = 0;  ///< Of a panic that waits for the report that it follows; else 0.
    detail::kept_text<128> panic_heading_;
    bool is_open_ = false;  ///< The report has not been given yet.
    bool takes_frames_ = false;
    bool is_last_stack_ = false;
    bool is_guessing_ = false;  ///< Nothing reliable has named a function yet.
    bool has_dumped_ = false;   ///< The stack began in dump_stack().
    bool saw_log_ = false;
};

}  // namespace perfcore
