#pragma once
#include "../express/express.hpp"
#include "../input/line_splitter.hpp"
#include "../reflow/flow_cursor.hpp"
#include "../reflow/flow_evidence.hpp"
#include "look_back.hpp"

namespace perfcore {
namespace detail {

/// Whether a configuration has a format that raises an event. The others need no code to deliver it.
template <class Config>
constexpr bool can_raise(event which) {
    return which == event::section || which == event::note || which == event::frame ||
           has_any<Config>(which == event::duration ? feature::function_graph
                           : which == event::symbol ? feature::perf_report | feature::perf_diff
                           : which == event::sample ? feature::perf_script | feature::ftrace_events | feature::folded
                                                    : feature::all_formats & ~(feature::function_graph |
                                                                               feature::trace_cmd | feature::uftrace));
}

/// Turns chunks into records, a step at a time. It knows no handler: the parser delivers what each step raised.
template <class Config>
class engine {
public:
    void reset(format expected) {
        out_ = record();
        phase_ = phase::between_lines;
        source_ = input_state::open;
        outcome_ = status::ok;
        in_junk_ = false;
        splitter_.reset();
        formats_.reset(expected);
        if (looks_back) earlier_->reset();
    }

    format expected() const { return formats_.expected(); }
    uint64_t bytes_taken() const { return splitter_.bytes_taken(); }
    uint64_t lines_read() const { return out_.line; }
    record& output() { return out_; }
    status outcome() const { return outcome_; }

    /// Each returns `ok` if there may be work to do, and otherwise why there is none.
    status begin_chunk() const {
        const bool is_over =
            source_ == input_state::closed && outcome_ != status::stopped && outcome_ != status::not_text;
        return is_over ? status::finished : outcome_;
    }
    status begin_finish() {
        source_ = input_state::closed;
        return outcome_;
    }

    /// Reads until there are events to deliver. Returns false when the input, or the chunk, has no more.
    PERFCORE_DETAIL_HOT bool advance(span& input) {
        while (!out_.is_pending()) {
            if (!(has_short_cuts && take_short_cut(input)) && !take_step(input)) return false;
        }
        return true;
    }

    /// A callback asked to pause or stop. Whatever is still to come must not point into the chunk.
    PERFCORE_DETAIL_APART status interrupt(control wanted) {
        if (wanted != control::pause) return outcome_ = status::stopped;
        if (has_short_cuts && phase_ <= phase::reading) leave_chunk();
        return status::paused;
    }

private:
    static constexpr bool cleans = has_any<Config>(feature::cleanup);
    static constexpr bool reflows = has_any<Config>(feature::reflow);
    static constexpr bool looks_back = formats<Config>::looks_back;
    static constexpr bool retains = reflows || has_any<Config>(feature::folded | feature::perf_report);

    enum class phase : uint8_t {
        between_lines,
        arriving,   ///< A line has come, and the one before may have been waiting for it.
        replaying,  ///< That one is being read now.
        reading,
        flowing,    ///< The line holds many records.
        retaining,  ///< The line was cut, and what is left of it is to start the next piece.
        replaying_at_end,
        closing,
        refusing,  ///< The input is not text.
    };

    PERFCORE_DETAIL_HOT bool take_short_cut(span& input) {
        if (phase_ == phase::between_lines) {
            if (formats_.active() == grammar::none || out_.line == 0) return false;
            if (formats<Config>::has_graph && formats_.active() == grammar::graph) return take_call_line(input);
            if (!splitter_.take_in_place(input, line_, out_)) return false;
            raw_begin_ = line_.begin;
            if (take_plain_line(formats_, line_, input, out_)) {
                in_junk_ = false;
            } else {
                begin_line();
            }
            return true;
        }
        if (!reflows || phase_ != phase::flowing) return false;
        const span rest = flow_->plain_rest(line_);
        const char* const end = rest.empty() ? nullptr : take_plain_record(formats_, rest, out_);
        if (end != nullptr) flow_->pass(span{rest.begin, end}, line_, splitter_.buffer(), out_);
        return end != nullptr;
    }

    PERFCORE_DETAIL_HOT bool take_call_line(span& input) {
        if (!splitter_.is_between_lines() || formats_.is_in_stack_trace()) return false;
        const char* const end = take_plain_call_line(*formats_.graph, input, out_);
        if (end == nullptr) return false;
        raw_begin_ = input.begin;
        splitter_.take_up_to(end, input, line_, out_);
        in_junk_ = false;
        return true;
    }

    PERFCORE_DETAIL_STEP bool take_step(span& input) {
        if (phase_ == phase::between_lines || (retains && phase_ == phase::retaining)) return fetch(input);
        out_.present = 0;
        if (phase_ == phase::arriving && (looks_back || reflows)) {
            arrive();
            if (out_.is_pending()) return true;
        }
        if (phase_ == phase::reading) {
            read_line();
        } else if (reflows && phase_ == phase::flowing) {
            read_flow();
        } else if (looks_back && (phase_ == phase::replaying || phase_ == phase::replaying_at_end)) {
            if (!earlier_->replay(formats_, out_))
                phase_ = phase_ == phase::replaying ? phase::arriving : phase::closing;
        } else if (cleans && phase_ == phase::refusing) {
            outcome_ = status::not_text;
            return false;
        } else if (phase_ == phase::closing) {
            return close();
        }
        return true;
    }

    PERFCORE_DETAIL_APART bool fetch(span& input) {
        if (retains && phase_ == phase::retaining) {
            const size_t dropped = splitter_.retain(line_.begin);
            if (reflows) flow_->slide(dropped);
            phase_ = phase::between_lines;
        }
        const supply got = splitter_.next(input, source_, line_, out_);
        if (got == supply::starved) {
            if (source_ == input_state::open) return false;
            phase_ = phase::closing;
        } else if (cleans && got == supply::binary) {
            phase_ = phase::refusing;
        } else if (retains && got == supply::sequel) {
            if (line_.ends != ending::cut) line_.end = trim_end(line_.begin, line_.end);
            phase_ = reflows && flow_->is_active ? phase::flowing : phase::reading;
            if (reflows && flow_->is_active) flow_->begin_piece(line_);
        } else {
            begin_line();
        }
        return true;
    }

    void begin_line() {
        if (has_short_cuts) raw_begin_ = line_.begin;
        if (reflows) line_.reach = extent::whole_line;
        if (looks_back) line_.starts_with_tab = peek(line_.begin, line_.end) == '\t';
        line_.end = trim_end(line_.begin, line_.end);
        if (cleans) line_.begin = skip_prefix(line_.begin, line_.end);
        phase_ = looks_back || reflows ? phase::arriving : phase::reading;
    }

    /// Lets the line before this one finish, and then chooses how to read this one.
    PERFCORE_DETAIL_APART void arrive() {
        const step settled = formats_.settle(line_, out_);
        if (settled == step::done) return end_line();
        if (settled == step::again) return;
        if (looks_back && earlier_->is_keeping()) return decide(phase::replaying);
        phase_ = phase::reading;
        if (!reflows) return;
        flow_->is_active = !formats_.vouches_for(line_) && is_flowed(line_);
        if (!flow_->is_active) return;
        if (has_short_cuts) leave_chunk();
        flow_->begin_line(out_.offset);
        flow_->begin_piece(line_);
        phase_ = phase::flowing;
    }

    void read_line() {
        const step taken = formats_.read(line_, out_);
        if (taken == step::again) return;
        if (retains && taken == step::more) {
            phase_ = phase::retaining;
            return;
        }
        if (taken == step::rejected) {
            reject();
        } else if (!line_.empty()) {
            in_junk_ = false;
        }
        end_line();
    }

    PERFCORE_DETAIL_APART void read_flow() {
        if (line_.reach == extent::flowing && !flow_->start_record(line_, splitter_.buffer(), out_)) {
            if (line_.ends != ending::cut) return end_line();
            phase_ = phase::retaining;
            return;
        }
        const uint32_t doubts = out_.problems;  // about where the record ends; a grammar would discard them
        const step taken = formats_.read(line_, out_);
        out_.problems |= doubts;
        if (taken == step::again) return;
        if (taken == step::rejected) {
            raise_junk(cause::unknown_text);
        } else {
            in_junk_ = false;
        }
        flow_->end_record(line_, taken, out_);
    }

    PERFCORE_DETAIL_SPLIT void end_line() {
        phase_ = phase::between_lines;
        if (cleans && splitter_.take_nul_warning()) out_.raise(cause::nul_bytes);
        if (line_.ends != ending::cut) return;
        out_.raise(cause::long_line);
        splitter_.skip_rest();
    }

    PERFCORE_DETAIL_SPLIT void reject() {
        out_.discard();
        if (line_.ends == ending::cut) return;
        if (looks_back && formats_.active() == grammar::none) return earlier_->keep(line_, formats_.kept(), out_);
        raise_junk(line_.ends == ending::input_end && out_.section_format != format::automatic ? cause::cut_input
                                                                                               : cause::unknown_text);
    }

    /// A run of text that nothing recognises gives one problem.
    void raise_junk(cause why) {
        out_.discard();
        if (!in_junk_) out_.raise(why);
        in_junk_ = true;
    }

    void decide(phase next) {
        phase_ = next;
        if (!earlier_->decide(formats_, line_, out_)) raise_junk(cause::unknown_text);
    }

    /// Returns whether there is more to do.
    bool close() {
        if (looks_back && earlier_->is_keeping()) {
            line_.begin = line_.end = nullptr;
            line_.ends = ending::input_end;
            decide(phase::replaying_at_end);
            return true;
        }
        if (formats_.close(out_)) return true;
        if (out_.section_format == format::automatic) outcome_ = status::no_capture;
        return false;
    }

    /// Moves the line from the chunk into the buffer, and all that points into it.
    void leave_chunk() {
        if (splitter_.holds(raw_begin_)) return;
        const span old = {raw_begin_, line_.end};
        raw_begin_ = splitter_.adopt(old);
        line_.begin = raw_begin_ + distance(old.begin, line_.begin);
        line_.end = raw_begin_ + old.size();
        for (span& view : out_.texts) {
            if (!lies_in(old, view.begin) || !lies_in(old, view.end)) continue;
            view.begin = raw_begin_ + distance(old.begin, view.begin);
            view.end = raw_begin_ + distance(old.begin, view.end);
        }
    }

    phase phase_;
    input_state source_;
    status outcome_;
    bool in_junk_;
    const char* raw_begin_;  ///< Where the line starts, with its prefix. Only short cuts leave a line in its chunk.
    line line_;
    record out_;
    part<looks_back, look_back<Config>> earlier_;
    part<reflows, flow_cursor<Config>> flow_;
    formats<Config> formats_;
    line_splitter<Config> splitter_;
};

}  // namespace detail
}  // namespace perfcore
