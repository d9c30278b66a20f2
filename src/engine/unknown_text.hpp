#pragma once
#include "../core/part.hpp"
#include "../repair/other_commands.hpp"  // part: repair
#include "format_switch.hpp"
#include "kernel_log.hpp"

namespace perfcore {
namespace detail {

/// Reports the text that no format wanted. A run of it gives one problem.
template <class Config>
class unknown_text {
public:
    /// Text before the first record may turn out to be a log.
    static constexpr bool withholds = format_switch<Config>::reads_logs;

    void reset() {
        is_in_run_ = false;
        forgive();
    }

    /// The text so far has turned out to be a log.
    void forgive() {
        if (withholds) withheld_->drop();
    }

    /// A record was read.
    void end_run() { is_in_run_ = false; }
    /// One of a log's other messages was passed over.
    void begin_run() { is_in_run_ = true; }
    bool is_in_run() const { return is_in_run_; }  // part: speed

    // part: speed
    /// Whether report_line() would do nothing.
    bool is_more_of_run(const line& in, output& scratch) const {
        const foreign_input named = scratch.foreign;
        const bool names_another = has_repair<Config>() && name_other_command(in, scratch) && scratch.foreign != named;
        scratch.foreign = named;
        return is_in_run_ && !names_another;
    }

    void report_line(const line& in, const format_switch<Config>& formats, output& out) {
        if (has_repair<Config>()) {
            // Such a line says more than the start of its run did, but only once.
            const foreign_input named = out.foreign;
            if (name_other_command(in, out) && (!is_in_run_ || out.foreign != named)) {
                end_run();
                return report(cause::other_command, formats, out);
            }
        }
        const bool is_cut = in.ends == ending::input_end && out.section_format != format::automatic;
        report(is_cut ? cause::cut_input : cause::unknown_text, formats, out);
    }

    void report(cause why, const format_switch<Config>& formats, output& out) {
        if (formats.is_in_log()) return;
        if (reads_logs && formats.is_idle() && why == cause::unknown_text) {
            if (withholds && !is_in_run_) withheld_->hold(out);
        } else if (!is_in_run_) {
            out.raise(why);
        }
        is_in_run_ = true;
    }

    bool is_withholding() const { return withholds && withheld_->is_held(); }
    withheld_problem& withheld() { return *withheld_; }

    /// Takes note of what a step raised. If a problem is still withheld and something is pending, it must come first.
    void settle(const format_switch<Config>& formats, output& out) {
        if (formats.is_in_log()) forgive();
        if (formats.is_idle() && withheld_problem::is_log_message(out)) out.events.clear();
    }

private:
    static constexpr bool reads_logs = format_switch<Config>::reads_logs;

    bool is_in_run_;
    part<withholds, withheld_problem> withheld_;
};

}  // namespace detail
}  // namespace perfcore
