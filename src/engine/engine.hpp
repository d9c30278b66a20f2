#pragma once
#include "../express/express.hpp"
#include "../input/line_splitter.hpp"
#include "../input/prefix.hpp"
#include "../reflow/flow_evidence.hpp"
#include "../reflow/header_extent.hpp"
#include "formats.hpp"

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
        raw_begin_ = splitter_.buffer();
        phase_ = phase::between_lines;
        source_ = input_state::open;
        outcome_ = status::ok;
        in_junk_ = false;
        splitter_.reset();
        formats_.reset(expected);
        if (looks_back) undecided_->size = 0;
    }

    format expected() const { return formats_.expected(); }
    uint64_t bytes_taken() const { return splitter_.bytes_taken(); }
    uint64_t lines_read() const { return out_.line; }
    record& output() { return out_; }
    status outcome() const { return outcome_; }

    /// Each returns `ok` if there may be work to do, and otherwise why there is none.
    status begin_chunk() const {
        return outcome_ == status::stopped || outcome_ == status::not_text ? outcome_
               : source_ == input_state::closed                            ? status::finished
                                                                           : status::ok;
    }
    status begin_finish() {
        source_ = input_state::closed;
        return outcome_;
    }

    /// Reads until there are events to deliver. Returns false when the input, or the chunk, has no more.
    PERFCORE_DETAIL_HOT bool advance(span& input) {
        while (!out_.is_pending()) {
            if (has_short_cuts && phase_ == phase::between_lines && formats_.active() != grammar::none && splitter_.take_in_place(input, line_, out_)) {
  raw_begin_ = line_.begin;
  if (take_plain_line(formats_, line_, input, out_)) { in_junk_ = false; } else { begin_line(); }
} else if (!(has_short_cuts && reflows && phase_ == phase::flowing && take_flowing_short_cut()) && !take_step(input)) { return false; }
        }
        return true;
    }

    /// A callback asked to pause or stop. Whatever is still to come must not point into the chunk.
    PERFCORE_DETAIL_APART status interrupt(control wanted) {
        if (wanted != control::pause) return outcome_ = status::stopped;
        if (phase_ != phase::between_lines || out_.is_pending()) leave_chunk();
        return status::paused;
    }

private:
    static constexpr bool cleans = has_any<Config>(feature::cleanup);
    static constexpr bool reflows = has_any<Config>(feature::reflow);
    static constexpr bool looks_back = formats<Config>::looks_back;

    enum class phase : uint8_t {
        between_lines,
        arriving,   ///< A line has come, and the one before may have been waiting for it.
        replaying,  ///< That one is being read now.
        reading,
        flowing,    ///< The line holds many records.
        retaining,  ///< The line was cut, and what is left of it is to start the next piece.
        closing,
        over,
    };

    /// The line that nothing recognised, which is in the formats' keepsake.
    struct undecided_line {
        uint64_t offset;
        line content;
        uint16_t size;  ///< 0 if there is none.
        phase resume;
        bool is_read;
    };

    struct flow_state {
        const char* end;  ///< Of the piece.
        uint64_t offset;  ///< Of the first byte of the buffer.
        header_extent headers;
        uint8_t failures;
        bool in_long_token;
        bool is_active;
        ending last_ending;
    };

    PERFCORE_DETAIL_APART bool take_step(span& input) {
        out_.present = 0;
        if (phase_ == phase::between_lines || phase_ == phase::retaining) return fetch(input);
        if (phase_ == phase::reading) {
            read_line();
        } else if (reflows && phase_ == phase::flowing) {
            read_flow();
        } else if (phase_ == phase::arriving) {
            arrive();
        } else if (looks_back && phase_ == phase::replaying) {
            replay();
        } else if (phase_ == phase::closing) {
            close();
        } else {
            if (outcome_ == status::ok && is_binary_) outcome_ = status::not_text;
            if (outcome_ == status::ok && out_.section_format == format::automatic) outcome_ = status::no_capture;
            return false;
        }
        return true;
    }

    bool fetch(span& input) {
        if (phase_ == phase::retaining) {
            const size_t dropped = splitter_.retain(line_.begin);
            if (reflows) flow_->offset += dropped;
            phase_ = phase::between_lines;
        }
        const supply got = splitter_.next(input, source_, line_, out_);
        if (got == supply::starved || got == supply::binary) {
            is_binary_ = got == supply::binary;
            if (!is_binary_ && source_ == input_state::open) return false;
            phase_ = is_binary_ ? phase::over : phase::closing;
            return true;
        }
        if (got == supply::fresh) {
            begin_line();
            return true;
        }
        if (line_.ends != ending::cut) line_.end = back_over_blanks(line_.begin, line_.end);
        phase_ = phase::reading;
        if (reflows && flow_->is_active) begin_piece();
        return true;
    }

    PERFCORE_DETAIL_APART void begin_line() {
        out_.present = 0;
        raw_begin_ = line_.begin;
        line_.reach = extent::whole_line;
        line_.starts_with_tab = peek(line_.begin, line_.end) == '\t';
        if (line_.ends != ending::cut) line_.end = trim_end(line_.begin, line_.end);
        if (cleans) line_.begin = skip_prefix(line_.begin, line_.end);
        arrive();
    }

    /// Lets the line before this one finish, and then chooses how to read this one.
    void arrive() {
        phase_ = phase::arriving;
        if (formats<Config>::has_script && formats_.active() == grammar::script) {
            const step settled = formats_.script->settle(line_, formats_.kept(), out_);
            if (settled == step::done) return end_line();
            if (settled == step::again) return;
        }
        if (looks_back && undecided_->size != 0) return decide();
        if (reflows) flow_->is_active = is_flowed(line_);
        if (reflows && flow_->is_active) {
            flow_->offset = out_.offset;
            flow_->headers.reset();
            flow_->in_long_token = false;
            if (!splitter_.holds(raw_begin_)) leave_chunk();
            return begin_piece();
        }
        phase_ = phase::reading;
        read_line();
    }

    void read_line() {
        const step taken = formats_.read(line_, out_);
        if (taken == step::again) return;
        if (taken == step::more) {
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

    void end_line() {
        phase_ = phase::between_lines;
        if (cleans && splitter_.take_nul_warning()) out_.raise(cause::nul_bytes);
        if (line_.ends != ending::cut) return;
        out_.raise(cause::long_line);
        splitter_.skip_rest();
    }

    void reject() {
        out_.present = 0;
        out_.problems = 0;
        if (line_.ends == ending::cut) return;
        if (looks_back && formats_.active() == grammar::none) {
            undecided_->size = static_cast<uint16_t>(formats_.kept().keep(line_).size());
            undecided_->offset = out_.offset;
        } else {
            raise_junk(line_.ends == ending::input_end && formats_.active() != grammar::none ? cause::cut_input
                                                                                             : cause::unknown_text);
        }
    }

    /// A run of text that nothing recognises gives one problem.
    void raise_junk(cause why) {
        if (!in_junk_) out_.raise(why);
        in_junk_ = true;
    }

    // Looking back. While the earlier line is read or reported, the record has its position.

    void swap_positions() {
        const uint64_t offset = out_.offset;
        out_.offset = undecided_->offset;
        undecided_->offset = offset;
    }

    void decide() {
        line& earlier = undecided_->content;
        earlier.begin = formats_.kept().data;
        earlier.end = earlier.begin + undecided_->size;
        earlier.ends = ending::newline;
        earlier.reach = extent::whole_line;
        earlier.starts_with_tab = false;
        earlier.next = '\0';
        undecided_->size = 0;
        undecided_->is_read = !formats_.reconsider(earlier, line_, out_);
        if (undecided_->is_read) raise_junk(cause::unknown_text);
        undecided_->resume = phase_;
        if (phase_ == phase::arriving) --out_.line;
        swap_positions();
        phase_ = phase::replaying;
    }

    void replay() {
        if (!undecided_->is_read) {
            undecided_->is_read = formats_.read(undecided_->content, out_) != step::again;
            return;
        }
        phase_ = undecided_->resume;
        if (phase_ == phase::arriving) ++out_.line;
        swap_positions();
    }

    void close() {
        if (looks_back && undecided_->size != 0) {
            line_.begin = line_.end = raw_begin_ = splitter_.buffer();
            line_.ends = ending::input_end;
            return decide();
        }
        if (!formats_.close(out_)) phase_ = phase::over;
    }

    // Collapsed text. Records are taken from the first half of a piece, so that each has the other half to end in.

    void begin_piece() {
        flow_->end = line_.end;
        flow_->last_ending = line_.ends;
        flow_->failures = 0;
        line_.reach = extent::flowing;
        phase_ = phase::flowing;
    }

    void read_flow() {
        const bool is_cut = flow_->last_ending == ending::cut;
        if (line_.reach == extent::flowing && !start_record(is_cut)) return;
        const char* const limit = line_.end;
        const step taken = formats_.read(line_, out_);
        if (taken == step::again) return;
        if (taken == step::rejected) {
            out_.present = 0;
            out_.problems = 0;
            line_.end = line_.reach == extent::flowing ? token_end(line_.begin, flow_->end) : line_.end;
            raise_junk(cause::unknown_text);
            if (flow_->failures != UINT8_MAX) ++flow_->failures;
        } else {
            in_junk_ = false;
        }
        if (line_.reach == extent::flowing ? line_.end == limit && (is_cut || limit != flow_->end)
                                           : line_.end == flow_->end && is_cut) {
            out_.raise(cause::long_record);
            out_.set(flag::name_cut);
            flow_->in_long_token = true;
        }
        line_.begin = line_.end;
        line_.reach = extent::flowing;
    }

        PERFCORE_DETAIL_HOT bool take_flowing_short_cut() {
        const char* const p = line_.begin;
        const size_t least = flow_->last_ending == ending::cut ? Config::line_bytes / 2 + 1 : 1;
        if (line_.reach != extent::flowing || in_junk_ || flow_->in_long_token || distance(p, flow_->end) <= least || *p != ' ' || p[1] == ' ') return false;
        const char* const end = take_plain_record(formats_, span{p + 1, flow_->end}, out_);
        if (end == nullptr) return false;
        out_.offset = flow_->offset + distance(splitter_.buffer(), p + 1);
        flow_->headers.reset();
        line_.begin = end;
        return true;
    }

    /// Moves to the next record. Returns false if this piece has no more.
    PERFCORE_DETAIL_HOT bool start_record(bool is_cut) {
        const char* const end = flow_->end;
        const char* p = flow_->in_long_token ? token_end(line_.begin, end) : line_.begin;
        flow_->in_long_token = flow_->in_long_token && p == end;
        p = skip_blanks(p, end);
        if (cleans && p != end && (*p == '>' || may_be_stamp(p, end))) p = skip_blanks(skip_prefix(p, end), end);
        line_.begin = p;
        if (is_cut ? distance(p, end) <= Config::line_bytes / 2 : p == end) {
            line_.ends = flow_->last_ending;
            if (is_cut) {
                phase_ = phase::retaining;
            } else {
                end_line();
            }
            return false;
        }
        out_.offset = flow_->offset + distance(splitter_.buffer(), p);
        line_.ends = ending::newline;
        line_.next = '\0';
        line_.starts_with_tab = false;
        // Attempts that fail can look far ahead. After a few, they may not, which keeps the time linear.
        const uint8_t patience = 16;
        const size_t short_look = 256;
        line_.end = flow_->failures > patience && in_junk_ ? at_most(p, end, short_look) : end;
        if (*p != '#') {
            flow_->headers.reset();
        } else if (const char* const header_end = flow_->headers.find_end(line_)) {
            line_.end = header_end;
            line_.reach = extent::whole_line;
        }
        return true;
    }

    /// Moves the line from the chunk into the buffer, and all that points into it.
    void leave_chunk() {
        if (splitter_.holds(raw_begin_)) return;
        const span old = {raw_begin_, line_.end};
        raw_begin_ = splitter_.adopt(old);
        line_.begin = raw_begin_ + distance(old.begin, line_.begin);
        line_.end = raw_begin_ + old.size();
        for (unsigned i = 0; i < record::text_slots; ++i) {
            span& view = out_.texts[i];
            if (!lies_in(old, view.begin) || !lies_in(old, view.end)) continue;
            view.begin = raw_begin_ + distance(old.begin, view.begin);
            view.end = raw_begin_ + distance(old.begin, view.end);
        }
    }

    record out_;
    line line_;
    const char* raw_begin_;  ///< Where the line starts, with its prefix.
    phase phase_;
    input_state source_;
    status outcome_;
    bool in_junk_;
    bool is_binary_;
    part<looks_back, undecided_line> undecided_;
    part<reflows, flow_state> flow_;
    line_splitter<Config> splitter_;
    formats<Config> formats_;
};

}  // namespace detail
}  // namespace perfcore
