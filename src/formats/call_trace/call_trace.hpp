#pragma once
#include "collapsed.hpp"  // part: reflow
#include "dump_reader.hpp"
#include "wrapped.hpp"  // part: repair

namespace perfcore {
namespace detail {

/// The reports and stack dumps in a kernel log.
template <class Config>
class call_trace_format : public basic_format {
public:
    static constexpr format_description description() {
        return {built_with(extra::call_trace), set_with(event::earlier_stack_end, event::sample, event::frame),
                set_with(trait::lives_in_log, trait::takes_unexamined_lines), format::call_trace};
    }

    static certainty probe(const line& in, const surroundings& around, output& scratch) {
        if (!around.expects(format::call_trace)) return certainty::none;
        span text = in;
        // part: reflow
        if (lacks_spacing<Config>(in) && cut_dump_line(text, scratch) != step::done) return certainty::none;

        scratch.clear_values();
        word_reader words(text);
        const dump_line told = tell_line(take_frame(words, scratch), text, words, scratch);
        const dump_line kind = find_buried_first_line(told, text, scratch);
        const bool shows_dump = around.expected == format::call_trace ? !begins_nothing(kind) : is_only_kernels(kind);
        if (shows_dump && (may_have_more_words(kind) || words.at_end())) return certainty::sure;
        // syzbot repeats such a line for each function that was inlined, so that its words would pass for a label.
        if (kind == dump_line::place && contains(text, "[inline]")) return certainty::sure;
        return shows_dump || hints_at_dump(kind, in) ? certainty::faint : certainty::none;
    }

    void start(const start_conditions& conditions) {
        reader_ = conditions.dumps;
        reader_->resume(conditions.reason == opening::after_gap);
    }

    PERFCORE_DETAIL_HOT step read(line& in, output& out) {
        const bool expects_frame = scans_wide && reader_->expects_frame(in);
        if (is_unexamined(in) && !expects_frame) return step::declined;
        word_reader words(in);
        const dump_line kind = take_frame(words, out);
        const bool is_next_frame = expects_frame && kind == dump_line::frame && words.at_end();
        if (is_unexamined(in) && !is_next_frame) return step::declined;
        if (is_unexamined(in) && may_be_wrapped(in, out)) return step::declined;  // part: repair
        return is_next_frame && in.blanks == spacing::kept ? reader_->give_frame(out)
                                                           : reader_->read(kind, in, words, out);
    }

    void flush(output& out) { reader_->flush(out); }

    static step cut(line& rest, output& out) { return cut_dump_line(rest, out); }  // part: reflow
    static bool is_many(span whole) { return holds_many_dump_lines(whole); }

    // part: repair
    bool is_unfinished(const line& in) const {
        return is_unfinished_dump_line(in, reader_->is_in_trace(), reader_->is_wrapped());
    }
    static joint joint_between(const line& unfinished, const line& next) {
        return is_rest_of_dump_line(unfinished, next) ? joint::space : joint::none;
    }

private:
    /// The sooner a log is known, the fewer of its lines are missed, or taken by another format for its own.
    static bool hints_at_dump(dump_line kind, const line& in) {
        if (in.stamp.seconds.has_value() && (kind == dump_line::rule || awaits_symbol(in))) return true;
        const bool is_release_and_taint = is_digit(peek(in.begin, in.end)) && contains(in, "ainted");
        // lockdep's and KCSAN's.
        const bool is_kernels_caption =
            kind == dump_line::caption && (contains(in, "-> #") || equals(token_at(in.begin, in.end), "...") ||
                                           contains(in, "IRQ-") || contains(in, " on cpu "));
        const bool lacks_place = ends_with(in, ", at:") ||  // of a lock that is held
                                 ends_with(in, " Caller");  // of an error in XFS
        return is_release_and_taint || is_kernels_caption || lacks_place || kind == dump_line::bracket ||
               kind == dump_line::more_of_report || kind == dump_line::place || kind == dump_line::hidden_frame;
    }

    // part: repair
    /// Whether is_unfinished() could hold of a whole frame.
    PERFCORE_DETAIL_HOT bool may_be_wrapped(const line& in, const output& frame) const {
        return has_repair<Config>() && (reader_->is_wrapped() || may_have_lost_notes(in) || in.end[-1] == ')' ||
                                        !frame.frame.offset.has_value());
    }

    dump_reader* reader_;
};

}  // namespace detail
}  // namespace perfcore
