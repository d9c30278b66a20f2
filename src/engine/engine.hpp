#pragma once
#include "../input/line_splitter.hpp"
#include "../input/markup.hpp"          // part: markup repair perf_report perf_diff perf_script ftrace_events folded
#include "../reflow/flow_cursor.hpp"    // part: reflow
#include "../reflow/flow_evidence.hpp"  // part: reflow
#include "../repair/line_joiner.hpp"    // part: repair
#include "assembled_parts.hpp"
#include "format_switch.hpp"
#include "line_prefixes.hpp"
#include "unknown_text.hpp"
#include "waiting_line.hpp"  // part: waiting_line repair perf_report perf_diff perf_script folded bpf_stacks

namespace perfcore {
namespace detail {

/// What the caller has said about the input, until the engine has dealt with it. A later one includes the earlier.
enum class stream_news : uint8_t {
    none,
    quiet,    ///< flush(): deliver what waits for more input.
    restart,  ///< The second half of a gap: then forget all that was read.
    gap,
};

/// Turns chunks into events, a step at a time. It knows no handler: the parser delivers what each step raised.
template <class Config>
class engine {
    static_assert(Config::columns >= 4 && Config::columns <= 255, "columns is 4 to 255");
    static_assert(Config::graph_levels >= 1 && Config::graph_levels <= 32767, "graph_levels is 1 to 32,767");
    static_assert(has_parts_for<Config>(), "this header was assembled without a part that the configuration asks for");

public:
    /// Whether lines go through quick_lines first.
    static constexpr bool is_quick = has_room_for_speed<Config>() && scans_wide;

    void reset(format expected) {
        out_ = output();
        line_ = line();
        phase_ = phase::between_lines;
        source_ = input_state::open;
        news_ = stream_news::none;
        problems_ = 0;
        outcome_ = status::ok;
        unknown_.reset();
        splitter_.reset();
        formats_.reset(expected, opening::own_line);
        if (waits) waiting_->reset();
        prefixes_.reset();
    }

    format expected() const { return formats_.expected(); }
    uint64_t bytes_taken() const { return splitter_.bytes_taken(); }
    uint64_t lines_read() const { return out_.line; }
    uint64_t problems() const { return problems_; }
    void count_problem() { ++problems_; }
    output& pending() { return out_; }
    const format_switch<Config>& formats() const { return formats_; }
    status outcome() const { return outcome_; }

    /// Each returns `ok` if there may be work to do, and otherwise why there is none.
    status begin_chunk(stream_news news) {
        if (news_ < stream_news::restart && news > news_) news_ = news;  // a call after a pause repeats its news
        const bool is_over =
            source_ == input_state::closed && outcome_ != status::stopped && outcome_ != status::not_text;
        return is_over ? status::finished : outcome_;
    }
    status begin_finish() {
        source_ = input_state::closed;
        return outcome_;
    }

    /// Reads until there are events to deliver or quick_lines may take the next line. Returns false
    /// when the input, or the chunk, has no more.
    bool advance(span& input) {
        while (!out_.is_pending()) {
            if (!take_step(input)) return false;
            if (is_quick && is_before_line()) break;
        }
        return true;
    }

    /// A callback asked to pause or stop. Whatever is still to come must not point into the chunk.
    status interrupt(control wanted) {
        if (wanted != control::pause) return outcome_ = status::stopped;
        if (may_point_into_chunk()) leave_chunk();
        return status::paused;
    }

private:
    template <class, class>
    friend class quick_lines;

    static constexpr bool has_room = has_room_for_speed<Config>();
    static constexpr bool cleans = has_any<Config>(feature::cleanup);
    static constexpr bool reflows = has_any<Config>(feature::reflow);
    static constexpr bool looks_back = format_switch<Config>::looks_back;
    static constexpr bool repairs = has_repair<Config>();
    /// Where a line may start or end in free text, markup would pass for a part of that.
    static constexpr bool strips_markup =
        repairs || has_any<Config>(feature::perf_report | feature::perf_diff | feature::perf_script |
                                   feature::ftrace_events | feature::folded);
    static constexpr bool waits = looks_back || repairs;
    static constexpr bool withholds = unknown_text<Config>::withholds;
    static constexpr bool retains = reflows || format_switch<Config>::reads_long_lines;

    enum class phase : uint8_t {
        between_lines,
        gathered,  ///< A whole, clean line lies in the buffer.
        arriving,  ///< A line has come, and the one before may have been waiting for it.
        reading,
        reading_rest,  ///< The format has taken a part of the line.
        // From here on, nothing points into the chunk.
        replayed,   ///< A line that waited has been read.
        flowing,    ///< The line holds many records.
        retaining,  ///< The line was cut, and what is left of it is to start the next piece.
        draining,   ///< Nothing more has come, so what waits for more is delivered.
        refusing,   ///< The input is not text.
        releasing,  ///< A problem that was withheld has come before the events of a step.
    };

    bool is_line_waiting() const { return waits && waiting_->reason() != wait_reason::none; }
    bool is_refusing() const { return cleans && phase_ == phase::refusing; }
    bool may_point_into_chunk() const { return phase_ < phase::replayed; }

    // part: speed
    bool needs_next_line() const { return is_line_waiting() || (repairs && waiting_->was_read_early()); }

    PERFCORE_DETAIL_HOT bool is_before_line() const {
        return !out_.is_pending() && (phase_ == phase::gathered || (phase_ == phase::between_lines && may_take_line()));
    }

    PERFCORE_DETAIL_HOT bool may_take_line() const {
        return splitter_.is_between_lines() && news_ == stream_news::none;
    }

    bool take_step(span& input) {
        if (withholds && phase_ == phase::releasing) {
            unknown_.withheld().resume(out_);
            phase_ = *interrupted_;
            return true;
        }
        const bool goes_on = take_phase(input);
        settle_unknown_text();
        return goes_on;
    }

    void settle_unknown_text() {
        if (unknown_.is_withholding()) unknown_.settle(formats_, out_);
        if (unknown_.is_withholding() && out_.is_pending()) release_withheld_problem();
    }

    PERFCORE_DETAIL_APART void release_withheld_problem() {
        if (may_point_into_chunk()) leave_chunk();
        unknown_.withheld().release(out_);
        *interrupted_ = phase_;
        phase_ = phase::releasing;
    }

    bool take_phase(span& input) {
        if (phase_ == phase::between_lines || (retains && phase_ == phase::retaining)) return fetch(input);
        if (has_room && phase_ == phase::gathered) {  // by a fetch() that was built with another scan
            mark_line(line_);
            begin_line();
        }
        if (waits && phase_ == phase::replayed) end_replay();
        if (phase_ == phase::arriving && (waits || reflows)) {
            reconsider_waiting_line();
            arrive();
        }
        if (out_.is_pending()) return true;
        out_.clear_values();
        if (phase_ == phase::reading || phase_ == phase::reading_rest) {
            read_line();
        } else if (reflows && phase_ == phase::flowing) {
            read_flow();
        } else if (phase_ == phase::draining || is_refusing()) {
            return drain();
        }
        return true;
    }

    PERFCORE_DETAIL_APART bool fetch(span& input) {
        if (retains && phase_ == phase::retaining) {
            const size_t dropped = splitter_.retain(line_.begin);
            if (reflows) flow_->slide(dropped);
            phase_ = phase::between_lines;
        }
        // The pieces of one line are no place to stop.
        if (retains && news_ == stream_news::quiet && splitter_.is_between_pieces()) news_ = stream_news::none;
        const supply got = news_ != stream_news::none ? supply::starved : splitter_.next(input, source_, line_, out_);
        if (got == supply::starved) {
            if (source_ == input_state::open && news_ == stream_news::none) return false;
            phase_ = phase::draining;
        } else if (cleans && got == supply::binary) {
            phase_ = phase::refusing;
        } else if (retains && got == supply::later_piece) {
            if (line_.ends != ending::cut) line_.end = trim_end(line_.begin, line_.end);
            phase_ = reflows && is_flowing_ ? phase::flowing : phase::reading_rest;
            if (reflows && is_flowing_) flow_->begin_piece(line_);
        } else if (is_quick && line_.ends == ending::newline && !splitter_.has_warnings()) {
            phase_ = phase::gathered;
        } else {
            mark_line(line_);
            begin_line();
        }
        return true;
    }

    PERFCORE_DETAIL_HOT void mark_line(span raw) {
        if (has_room) *raw_begin_ = line_.begin = raw.begin;
        line_.blanks = spacing::kept;
        if (looks_back) line_.starts_with_tab = peek(raw.begin, raw.end) == '\t';
        line_.end = trim_end(raw.begin, raw.end);
    }

    void begin_line() {
        if (cleans && has_encoded_end(line_)) splitter_.warnings().add(cause::encoded_text);
        if (strips_markup && line_.ends != ending::cut && has_markup(line_))
            static_cast<span&>(line_) = without_markup(line_);
        prefixes_.skip(line_);
        phase_ = waits || reflows ? phase::arriving : phase::reading;
    }

    /// Lets the line before this one finish, and then chooses how to read this one.
    PERFCORE_DETAIL_APART void arrive() {
        if (is_line_waiting()) return replay(waiting_line::afterwards::next_line);
        phase_ = phase::reading;
        is_flowing_ = reflows && !formats_.is_too_short_for_many(line_) && holds_many_records(line_, formats_, out_);
        if (repairs && waiting_->was_read_early()) check_line_read_early();  // part: repair
        if (reflows && is_flowing_) {
            leave_chunk();
            flow_->begin_line(out_.offset, span{splitter_.buffer(), line_.begin});
            flow_->begin_piece(line_);
            phase_ = phase::flowing;
        } else if (repairs && formats_.is_idle() && joiner_->has_room_for(line_) && log_label::may_start(line_)) {
            waiting_->keep(line_, wait_reason::labelled, joiner_->room(), out_);
            end_line();
        }
    }

    // part: repair
    /// flush() made a line go alone that may have been wrapped. If this is its rest, it was cut.
    void check_line_read_early() {
        const span rest = trimmed(line_.begin, line_.end);
        if (!rest.empty() && formats_.joint_between(waiting_->text(), line_) != joint::none)
            out_.raise(cause::cut_record);
        waiting_->forget_early_line();
    }

    /// Comes before replay(), and not in it, to keep that frame out of the deepest chain.
    void reconsider_waiting_line() {
        if (!looks_back || waiting_->reason() != wait_reason::unknown) return;
        formats_.reconsider(waiting_->text(), line_, out_);
        if (is_quick && formats_.is_idle()) spare_replay();  // part: speed
    }

    // part: speed
    /// The replay of a line that only continues a run of unknown text would do nothing.
    void spare_replay() {
        if (unknown_.is_more_of_run(waiting_->text(), out_)) waiting_->reset();
    }

    /// Begins to read the line that waited, in view of the one that has come.
    PERFCORE_DETAIL_APART void replay(waiting_line::afterwards after) {
        leave_chunk();
        line& earlier = waiting_->text();
        if (repairs && cleans && waiting_->reason() == wait_reason::unfinished && has_encoded_end(earlier) &&
            (contains(earlier, '&') || !has_unencoded_equals(line_)))
            out_.raise(cause::encoded_text);
        if (repairs && waiting_->reason() == wait_reason::labelled) {
            prefixes_.learn_label(earlier, line_, formats_, out_);
        } else if (repairs && waiting_->reason() == wait_reason::unfinished && !splitter_.has_warnings() &&
                   joiner_->join(earlier, line_, formats_, out_)) {
            after = waiting_line::afterwards::next_line_is_used;
        }
        waiting_->begin_replay(line_, out_, after);
        phase_ = phase::reading;
    }

    void read_line() {
        if (repairs && phase_ == phase::reading && waiting_->may_wait(wait_reason::unfinished) &&
            joiner_->has_room_for(line_) && formats_.is_unfinished(line_)) {
            waiting_->keep(line_, wait_reason::unfinished, joiner_->room(), out_);
            // The next line may show that the `=` is the text's own, so replay() decides.
            if (cleans && has_encoded_end(line_)) splitter_.warnings().remove(cause::encoded_text);
            return leave_line();
        }
        // No format wanted it then, and the next line has shown none to be its own.
        const bool is_refused_again = looks_back && formats_.is_idle() && !waiting_->may_wait(wait_reason::unknown);
        const step taken = is_refused_again ? step::declined : formats_.read(line_, out_);
        if (repairs && taken == step::partly) phase_ = phase::reading_rest;
        if (taken == step::again || taken == step::partly) return;
        if (retains && taken == step::more) {
            phase_ = phase::retaining;
            return;
        }
        if (taken == step::declined) {
            reject();
        } else if (!line_.empty()) {
            unknown_.end_run();
        }
        leave_line();
    }

    /// The events of a replayed line need its position until they are delivered.
    void leave_line() {
        if (waits && waiting_->is_replaying()) {
            phase_ = phase::replayed;
        } else {
            end_line();
        }
    }

    void end_replay() {
        const waiting_line::afterwards after = waiting_->end_replay(line_, out_);
        phase_ = after == waiting_line::afterwards::end_of_input ? phase::draining : phase::arriving;
        if (after == waiting_line::afterwards::next_line_is_used) end_line();
    }

    void read_flow() {
        const step taken = flow_->read(line_, splitter_.buffer(), formats_, out_);
        if (taken == step::done) {
            unknown_.end_run();
        } else if (taken == step::declined) {
            unknown_.report(cause::unknown_text, formats_, out_);
        } else if (taken == step::more && line_.ends == ending::cut) {
            phase_ = phase::retaining;
        } else if (taken == step::more) {
            if (flow_->was_misjudged()) out_.raise(cause::long_line);
            end_line();
        }
    }

    void end_line() {
        phase_ = phase::between_lines;
        splitter_.raise_warnings(out_);
        if (line_.ends != ending::cut) return;
        out_.raise(cause::long_line);
        splitter_.skip_rest();
    }

    void reject() {
        const bool is_first_refusal = formats_.is_idle() && (!looks_back || waiting_->may_wait(wait_reason::unknown));
        if (withholds && is_first_refusal && line_.stamp.is_logged && prefixes_.is_kernel_log())
            formats_.count_message();
        if (formats_.is_in_log()) return pass_over_message();
        out_.discard();
        if (line_.ends == ending::cut) return;
        if (looks_back && is_first_refusal)
            return waiting_->keep(line_, wait_reason::unknown, formats_.spare_line(), out_);
        unknown_.report_line(line_, formats_, out_);
    }

    /// However long a log's other messages are, nothing is lost with them.
    void pass_over_message() {
        if (has_room) unknown_.begin_run();
        out_.problems.clear();
        if (line_.ends != ending::cut) return;
        splitter_.skip_rest();
        line_.ends = ending::newline;
    }

    /// Returns whether there is more to do.
    PERFCORE_DETAIL_APART bool drain() {
        if (is_line_waiting() && !is_refusing()) {
            if (has_room) *raw_begin_ = splitter_.buffer();
            line_.begin = line_.end = nullptr;
            line_.ends = ending::input_end;
            if (news_ == stream_news::none) reconsider_waiting_line();
            if (is_line_waiting()) replay(waiting_line::afterwards::end_of_input);
            return true;
        }
        formats_.flush(out_);
        if (is_refusing()) {  // A record that began before the verdict ends first.
            if (!out_.is_pending()) outcome_ = status::not_text;
            return out_.is_pending();
        }
        if (news_ == stream_news::gap && !out_.events.has(event::frame)) report_gap();
        if (cleans && source_ == input_state::closed) splitter_.raise_warnings(out_);  // of noise that no line followed
        if (out_.is_pending()) return true;
        if (is_log_without_records()) {
            unknown_.forgive();
            begin_section(out_, format::call_trace, printer::kernel);
            return true;
        }
        if (unknown_.is_withholding()) {
            release_withheld_problem();
            return true;
        }
        if (news_ != stream_news::none) {
            if (repairs && news_ == stream_news::restart) waiting_->forget_early_line();
            if (news_ == stream_news::restart) formats_.reset(expected(), opening::after_gap);
            news_ = stream_news::none;
            phase_ = phase::between_lines;
            return true;
        }
        if (out_.section_format == format::automatic) outcome_ = status::no_capture;
        return false;
    }

    /// A kernel that had nothing to complain of has still printed a capture.
    bool is_log_without_records() const {
        return has_extra<Config>(extra::call_trace) && out_.section_format == format::automatic &&
               prefixes_.is_kernel_log() && surroundings{expected(), nullptr}.expects(format::call_trace);
    }

    /// Comes after the frames that were whole, and before the end of the stack that it has cut.
    void report_gap() {
        news_ = stream_news::restart;
        splitter_.drop_line(out_);
        out_.raise(cause::lost_bytes);
        if (out_.events.has(event::earlier_stack_end)) out_.raise(event::stack_end);
        out_.events.remove(event::earlier_stack_end);
    }

    /// Moves the line from the chunk into the buffer, and all that points into it.
    void leave_chunk() {
        if (!has_room || splitter_.holds(*raw_begin_)) return;
        const span old = {*raw_begin_, line_.end};
        const char* const copy = *raw_begin_ = splitter_.adopt(old);
        line_.begin = copy + distance(old.begin, line_.begin);
        line_.end = copy + old.size();
        out_.follow(old, copy);
    }

    phase phase_;
    input_state source_;
    stream_news news_;
    status outcome_;
    unknown_text<Config> unknown_;
    part<has_room, const char*> raw_begin_;  ///< Where the line starts, with its prefix.
    part<waits, waiting_line> waiting_;
    part<reflows, flow_cursor<Config>> flow_;
    uint64_t problems_;
    line line_;
    output out_;
    format_switch<Config> formats_;
    line_prefixes<Config> prefixes_;
    part<repairs, line_joiner<Config>> joiner_;
    part<withholds, phase> interrupted_;
    bool is_flowing_;  ///< The line holds many records.
    line_splitter<Config> splitter_;
};

}  // namespace detail
}  // namespace perfcore
