#pragma once
#include "../../core/format.hpp"
#include "dump_line.hpp"
#include "wrapping.hpp"

namespace perfcore {
namespace detail {

/// The stack dumps in a kernel log. A dump's sample waits for its first frame, so an opening line alone gives no data.
template <class Config>
class call_trace_format : public basic_format {
public:
    static constexpr format_description description() {
        return {built_with(extra::call_trace), set_with(event::earlier_stack_end, event::sample, event::frame),
                set_with(trait::lives_in_log), format::call_trace};
    }

    static certainty probe(line in, const surroundings& around, output& scratch) {
        if (!around.expects(format::call_trace)) return certainty::none;
        if (lacks_spacing<Config>(in) && cut(in, scratch) != step::done) return certainty::none;
        scratch.discard();
        word_reader words = telling_words(in);
        const dump_line kind = take_dump_line<Config>(words, scratch);
        if (kind == dump_line::callee && take_frame<Config>(words, scratch) != dump_line::frame) return certainty::none;
        const bool has_stray_words = !may_have_more_words(kind) && !words.at_end();
        if (shows_dump(kind, around.expected) && !has_stray_words) return certainty::sure;
        // The sooner a log is known, the fewer of its messages another format can take for its own.
        return has_rivals && announces_kernel(in) ? certainty::faint : certainty::none;
    }

    void start(const start_conditions& /*conditions*/) {
        forget_owner();
        last_caller_ = last_fault_ = depth_ = 0;
        place_ = place::outside;
        blank_lines_ = blank_lines::end_dump;
        has_section_ = has_sample_ = names_callers_ = false;
    }

    step read(line& in, output& out) {
        if (in.empty()) return read_blank_line(out);
        const step taken = read_text(in, out);
        if (taken == step::done || taken == step::declined)
            blank_lines_ = blank_lines_ == blank_lines::one_seen ? blank_lines::one_due : blank_lines::end_dump;
        return taken;
    }

    static step cut(line& rest, output& out) {
        word_reader words(rest);
        const span opening_words = {rest.begin, at_most(rest.begin, rest.end, longest_announcement)};
        if (announces_kernel(opening_words)) {
            rest.end = opening_words.end;  // for probe(), since read() declines it
            return step::done;
        }
        if ((introduces_symbol(words.next_word()) || is_listed(words.next_word(), "LR RIP IP: ")) &&
            !starts_with(words.rest(), "RIP: 0010:")) {
            words.take_word();
            if (take_frame<Config>(words, out) != dump_line::frame) return step::declined;
        } else {
            const dump_line kind = take_dump_line<Config>(words, out);
            if (!is_recognised(kind) || words.taken_end() == rest.begin) return step::declined;
            if (kind == dump_line::callee) take_frame<Config>(words, out);
        }
        rest.end = token_end(words.taken_end() - 1, rest.end);  // a label may be longer than what is compared
        return step::done;
    }

    void flush(output& out) {
        if (has_sample_) out.raise(event::earlier_stack_end);
        has_sample_ = names_callers_ = false;
    }

    /// A line of Arm's names two functions.
    static bool is_many(span whole) {
        const unsigned symbols = count_placed_symbols(whole, 3);
        if (symbols == 2 && contains(token_at(whole.begin, whole.end), "/0x")) return true;
        return symbols == 3 || contains(whole, "Call Trace: ") || contains(whole, "Call trace: ");
    }

    bool is_unfinished(const line& in) const {
        if (awaits_symbol(in) || awaits_pid(in) || decoded_places_in(in) != decoded_places::none) return true;
        const bool has_offset = find_first_in<any_of<'+'>>(in, in.begin) != in.end;
        if (has_offset) return may_have_lost_notes(in);
        // An inlined frame has no offset.
        if (place_ != place::in_trace || !is_blank(*in.begin)) return false;
        const char* const name_end = skip_symbol_name(in.begin + 1, in.end);
        return name_end == in.end || (is_blank(*name_end) && is_source_place(span{name_end + 1, in.end}));
    }

    static joint joint_between(const line& unfinished, const line& next) {
        const bool is_rest = awaits_pid(unfinished) ? !starts_with(next, "task:") && contains(next, "pid:")
                             : awaits_symbol(unfinished)
                                 ? starts_with_awaited_symbol(unfinished, next)
                                 : has_only_frame_notes(next) || continues_decoded_frame(unfinished, next);
        return is_rest ? joint::space : joint::none;
    }

private:
    static constexpr bool has_rivals =
        (has_any<Config>(feature::perf_script | feature::folded | feature::perf_report) || has_repair<Config>());

    enum class place : uint8_t {
        outside,
        after_report,      ///< The last line ended a report.
        before_non_frame,  ///< The next frame is none.
        after_fault,       ///< The function that faulted was given, and its trace is still to come.
        in_trace,
    };
    /// Some pastes have a blank line after every line. One after a heading or an opening line tells.
    enum class blank_lines : uint8_t { end_dump, one_due, one_seen };

    PERFCORE_DETAIL_MERGED step read_text(line& in, output& out) {
        word_reader words = telling_words(in);
        const dump_line kind = take_dump_line<Config>(words, out);
        switch (kind) {
            case dump_line::bare_name:
            case dump_line::unrelated: return read_unrelated(in, out);
            case dump_line::broken_frame: return read_broken_frame(out);
            case dump_line::boundary: return end_dump(place::outside, out);
            case dump_line::breaking_address: return end_dump(place::before_non_frame, out);
            case dump_line::end_of_report: return change_owner(place::after_report, out);
            case dump_line::heading: return change_owner(place::outside, out);
            case dump_line::owned_opening: return change_owner(place::in_trace, out);
            case dump_line::weak_opening:
            case dump_line::opening:
                if (contains(words.rest(), "/0x")) out.raise(cause::foreign_words);
                return read_opening(out);
            case dump_line::fault: return read_fault(in, out);
            case dump_line::callee: return read_call(in, words, out);
            case dump_line::address_frame:
            case dump_line::source_frame:
            case dump_line::frame: break;
        }
        return read_frame(kind, in, words, out);
    }

    static PERFCORE_DETAIL_SHARED uint32_t fingerprint_of_name(const output& out) {
        return fingerprint_of(out.function.name.value());
    }

    void forget_owner() { owner_ = origin_values(); }

    /// Ends a dump, and gives the next one the owner that the output names, if any.
    step change_owner(place next, output& out) {
        owner_ = out.origin;
        if (owner_.comm.has_value()) owner_.comm.set(line_store{comm_, count_of(comm_)}.keep(owner_.comm.value()));
        return end_dump(next, out);
    }

    PERFCORE_DETAIL_MERGED step end_dump(place next, output& out) {
        flush(out);
        place_ = next;
        blank_lines_ = blank_lines::one_seen;
        return step::done;
    }

    step read_blank_line(output& out) {
        if (blank_lines_ == blank_lines::one_due) {
            blank_lines_ = blank_lines::one_seen;
        } else if (place_ == place::in_trace && has_sample_) {
            end_dump(place::outside, out);
            blank_lines_ = blank_lines::end_dump;
        }
        return step::done;
    }

    step read_unrelated(const line& in, output& out) {
        if (has_repair<Config>() && has_sample_ && has_only_frame_notes(in)) return read_broken_frame(out);
        if (place_ == place::after_report) place_ = place::outside;
        return step::declined;
    }

    step read_broken_frame(output& out) const {
        if (place_ != place::in_trace) return step::declined;
        out.raise(cause::damaged_record);
        return step::done;
    }

    step read_opening(output& out) {
        if (place_ != place::after_fault) end_dump(place::in_trace, out);
        place_ = place::in_trace;
        blank_lines_ = blank_lines::one_seen;
        return step::done;
    }

    step read_fault(const line& in, output& out) {
        if (place_ == place::in_trace) return give_frame(in, out);
        // An oops names its function once more after its end.
        const uint32_t name = fingerprint_of_name(out);
        const bool is_new = place_ == place::after_fault || owner_.pid.has_value();
        if (!is_new && (place_ == place::after_report || name == last_fault_)) return step::done;
        last_fault_ = name;
        place_ = place::after_fault;
        return give_frame(in, out);
    }

    /// Arm's `f from g+0x1a/0x90`, where the line before has usually given `f`. The rest is read as any frame is.
    step read_call(line& in, const word_reader& words, output& out) {
        if (!names_callers_ || fingerprint_of_name(out) != last_caller_) {
            if (!may_be_placed<Config>(words.rest())) return step::declined;
            place_ = place::in_trace;
            if (give_frame(in, out) == step::again) return step::again;
        }
        names_callers_ = true;
        in.begin = words.position();
        return step::partly;
    }

    step read_frame(dump_line kind, const line& in, const word_reader& words, output& out) {
        if (place_ == place::before_non_frame) return end_dump(place::outside, out);
        if (place_ != place::in_trace && (kind == dump_line::address_frame || !words.at_end())) return step::declined;
        if (!words.at_end()) {
            if (kind != dump_line::frame) return step::declined;
            out.raise(cause::foreign_words);
        }
        if (names_callers_) last_caller_ = fingerprint_of_name(out);
        place_ = place::in_trace;
        return give_frame(in, out);
    }

    /// Raises the frame that the output holds, or what must come before it.
    step give_frame(const line& in, output& out) {
        if (!has_section_) {
            has_section_ = true;
            return begin_section(out, format::call_trace, printer::kernel);
        }
        if (!has_sample_) return begin_sample(in, out);
        out.function.depth = depth_;
        if (depth_ != UINT32_MAX) ++depth_;
        out.raise(frame_kind::stack);
        return step::done;
    }

    step begin_sample(const line& in, output& out) {
        out.discard();
        if (lacks_spacing<Config>(in)) out.raise(cause::guessed_boundary);
        out.origin = owner_;
        out.origin.tid = owner_.pid;
        out.sample.name.set(span_of("call_trace"));
        out.report_reason = reason::other;
        out.raise(event::sample);
        forget_owner();
        has_sample_ = true;
        depth_ = 0;
        return step::again;
    }

    origin_values owner_;  ///< Of the next dump.
    uint32_t last_caller_;
    uint32_t last_fault_;
    uint32_t depth_;
    guarded<char, 2 * (longest_comm + 1)> comm_;
    place place_;
    blank_lines blank_lines_;
    bool has_section_;
    bool has_sample_;
    bool names_callers_;  ///< The dump is Arm's, with two functions in a line.
};

}  // namespace detail
}  // namespace perfcore
