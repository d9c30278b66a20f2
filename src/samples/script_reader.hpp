#pragma once
#include "../reflow/script_extent.hpp"
#include "event_head.hpp"
#include "weak_head.hpp"

namespace perfcore {
namespace detail {

/// The grammar of perf script. A frame's source is on the line after it, so a frame waits for that line.
template <class Config>
class script_reader {
public:
    /// `kept` has room for line_bytes.
    void reset(char* kept) {
        kept_ = kept;
        depth_ = 0;
        held_size_ = 0;
        held_ = held::nothing;
        sample_ = layout::none;
        objects_ = objects::unseen;
        open_ = false;
        has_heads_ = false;
        has_ids_ = false;
        is_interrupted_ = false;
        trusts_shape_ = false;
        after_blank_ = true;
        has_sources_ = false;
        has_padding_ = false;
        awaits_padding_ = false;
    }

    /// A line that `could_be_folded` has to show a time or an event, since a long count passes for an address.
    static bool claims(const line& in, bool could_be_folded, record& out) {
        span location = {};
        if (flows<Config>(in)) return flowing_head(in, out).found_by >= anchor::event;
        if (is_stack_line(in)) return true;
        const script_head head = read_head_line(in, spacing_of(in), location, out);
        return head.found_by >= (could_be_folded ? anchor::event : anchor::location) &&
               !is_other_text(in, head, location, context::alone, out);
    }

    /// A frame that needs no head to be known for one.
    static bool is_stack_line(const line& in) {
        const span address = token_at(in.begin, in.end);
        return is_address(address) && is_under_head(in, address) && distance(in.begin, address.end) >= 17;
    }

    /// The next line is a head however little it shows, since frames follow it.
    void trust_next_head() { trusts_shape_ = has_padding_ = true; }

    /// Delivers the frame that waits, with this line if that is its source. Rejects if there is none.
    step settle(line& in, record& out) {
        if (held_ == held::nothing) return step::rejected;
        if (held_ == held::head_location && !flows<Config>(in) && is_frame(in, layout::stack) && !is_head(in, out)) {
            // With a stack below it, the location on the head was the data address.
            held_ = held::nothing;
            sample_ = layout::stack;
            out.discard();
            out.raise(note_kind::side_band, span{kept_, kept_ + held_size_});
            return step::again;
        }
        span source = {skip_blanks(in.begin, in.end), in.end};
        const bool is_source = !(held_ == held::tabbed_frame && in.starts_with_tab) && find_source(in, source);
        close_frame(out);
        if (!is_source) return step::again;
        if (flows<Config>(in) && !has_sources_ && !contains(source, ".")) out.raise(cause::guessed_boundary);
        has_sources_ = true;
        if (flows<Config>(in)) in.end = source.end;
        if (const char* const mark = before(source.begin, source.end, " (inlined)")) {
            source.end = mark;
            out.set(flag::inlined);
        }
        out.set(text_field::source, source);
        return step::done;
    }

    PERFCORE_DETAIL_MERGE step read(line& in, record& out) {
        const step settled = settle(in, out);
        if (settled != step::rejected) return settled;
        if (in.empty()) {
            if (is_interrupted_) return step::done;
            // Only stacks end in a blank line, so what passed for samples may have been frames that lost their tabs.
            if (reflows && sample_ == layout::one_line && !has_heads_ && !has_padding_)
                out.raise(cause::guessed_nesting);
            close_sample(out);
            after_blank_ = true;
            return step::done;
        }
        if (!open_) {
            open_ = true;
            return begin_section(out, format::perf_script, printer::perf);
        }
        if (flows<Config>(in)) return read_flowing(in, out);
        if (is_frame(in, sample_) && !is_head(in, out)) return read_frame(in, out);
        return read_head_or_other(in, out);
    }

    /// Raises the next of the events that were waiting, if any are left.
    void close(record& out) {
        if (held_ != held::nothing) {
            close_frame(out);
        } else {
            close_sample(out);
        }
    }

    /// Whether a frame that has no source line needs nothing but raise_frame().
    bool is_in_stack() const {
        return sample_ == layout::stack && held_ == held::nothing && objects_ == objects::seen && !awaits_padding_;
    }

    /// Whether a line goes on with a stack in just the way that perf prints it, whatever its symbol looks like.
    bool is_tabbed_frame(const line& in) const { return is_stack_line(in) && is_tabbed_in_stack(in); }

    bool has_heads() const { return has_heads_; }

    PERFCORE_DETAIL_STAGE void raise_frame(record& out) {
        is_interrupted_ = false;
        // Not before: a frame that waits is read twice, and must read alike.
        if (out.has(text_field::dso)) objects_ = objects::seen;
        out.depth = depth_;
        if (depth_ != UINT32_MAX) ++depth_;
        out.raise(frame_kind::stack);
    }

private:
    static constexpr bool reflows = has_any<Config>(feature::reflow);
    static constexpr bool reads_traces = has_any<Config>(feature::function_graph | feature::ftrace_events);

    enum class layout : uint8_t { none, stack, one_line };
    enum class held : uint8_t { nothing, frame, tabbed_frame, cut_frame, head_location };

    static spacing spacing_of(const line& in) {
        return !flows<Config>(in) && has_gap(in) ? spacing::kept : spacing::collapsed;
    }

    static bool is_other_text(const line& in, script_head head, span location, context around, const record& out) {
        return has_any<Config>(feature::cleanup) && head.found_by == anchor::location &&
               !is_credible_head(in, head.rest, location, around, out);
    }

    /// Frames are indented by a tab, which may have become eight spaces.
    static PERFCORE_DETAIL_SPLIT bool is_under_head(const line& in, span address) {
        return distance(in.begin, address.end) >= 24 || find_byte(in.begin, address.begin, '\t') != address.begin;
    }

    /// Whether a word ends in a colon, as a time and an event do.
    static PERFCORE_DETAIL_SPLIT bool has_label(const line& in) { return in.end[-1] == ':' || contains(in, ": "); }

    bool is_tabbed_in_stack(const line& in) const {
        return *in.begin == '\t' && sample_ == layout::stack && in.end[-1] == ')';
    }

    bool is_head(const line& in, record& out) const {
        return has_label(in) && !is_tabbed_in_stack(in) &&
               read_anchored_head(in, spacing_of(in), out).found_by >=
                   (*in.begin == '\t' ? anchor::time : anchor::event);
    }

    bool is_frame(const line& in, layout within) const {
        const span address = token_at(in.begin, in.end);
        if (!is_address(address)) return false;
        // An id or a command such as `1234` has more padded fields behind it.
        if (*in.begin != '\t' && has_gap(span{address.end, skip_any_of(address.end, in.end, " 0123456789/[]-")}))
            return false;
        if (is_under_head(in, address)) return true;
        // Without the tab, only a head above tells a frame from a sample that has no other fields.
        if (within != layout::stack || (!has_heads_ && address.begin != in.begin))
            return within == layout::none && after_blank_ && !has_heads_ && address.begin == in.begin;
        return is_likely_address(address) || sure_location_end(address, in.end) != nullptr;
    }

    /// Narrows `source`, which starts as the whole line, to a source location and its mark.
    static PERFCORE_DETAIL_SPLIT bool find_source(const line& in, span& source) {
        if (flows<Config>(in)) {
            source.end = token_end(source.begin, source.end);
            const span after_it = token_at(source.end, in.end);
            // A command such as `kworker/0:1` has the same shape, but its ids come next.
            const span third = token_at(after_it.end, in.end);
            const bool is_comm = is_made_of(after_it, "0123456789/-") &&
                                 (is_time_token(third) || is_event_token(third) ||
                                  (third.size() > 2 && *third.begin == '[' && is_digit(third.begin[1])));
            if (!is_source_location(source) || is_comm) return false;
            if (equals(after_it, "(inlined)")) source.end = after_it.end;
            return true;
        }
        const char* const mark = before(source.begin, source.end, " (inlined)");
        const span place = {source.begin, mark != nullptr ? mark : source.end};
        // Only the two spaces in front tell a path with spaces from a frame or a head.
        const bool is_one_word = token_end(place.begin, place.end) == place.end;
        return is_source_location(place) &&
               (is_one_word || (distance(in.begin, place.begin) >= 2 && !is_address(token_at(place.begin, place.end))));
    }

    void close_sample(record& out) {
        if (reflows && awaits_padding_) {
            awaits_padding_ = false;
            out.raise(cause::guessed_columns);
        }
        if (sample_ != layout::none) out.raise(event::earlier_stack_end);
        sample_ = layout::none;
        is_interrupted_ = false;
    }

    void close_frame(record& out) {
        out.present = 0;
        read_location(span{kept_, kept_ + held_size_}, objects_, out);
        out.problems = 0;  // raised when the frame was read
        if (held_ == held::cut_frame) out.set(flag::name_cut);
        if (static_cast<uint32_t>(out.line) != held_line_) out.set(flag::previous_line);
        held_ = held::nothing;
        raise_frame(out);
    }

    PERFCORE_DETAIL_SPLIT void hold(span location, held kind, const record& out) {
        held_size_ = static_cast<uint16_t>(keepsake{kept_, Config::line_bytes}.keep(location).size());
        held_line_ = static_cast<uint32_t>(out.line);
        held_ = kind;
    }

    /// Reads a location to learn whether it is whole. Returns whether its name may be cut.
    bool inspect(span location, ending ends, record& out) {
        read_location(location, objects_, out);
        const bool is_closed = out.has(text_field::dso) || out.has(text_field::offset) || out.has(flag::inlined) ||
                               (out.problems & record::mask_of(cause::cut_record)) != 0;
        const bool lacks_object = !is_closed && objects_ == objects::seen && !has_sources_ && depth_ != 0;
        if (lacks_object) out.raise(cause::cut_record);
        return lacks_object || (!is_closed && ends == ending::cut);
    }

    PERFCORE_DETAIL_SPLIT step read_frame(const line& in, record& out) {
        out.discard();
        if (sample_ != layout::stack) {
            close_sample(out);
            if (has_heads_) out.raise(cause::stack_without_sample);
            if (!has_heads_ && spacing_of(in) == spacing::collapsed && !is_blank(*in.begin))
                out.raise(cause::guessed_nesting);
            begin_sample(layout::stack, out);
            return step::again;
        }
        const span location = {skip_blanks(in.begin, in.end), in.end};
        const bool is_cut = inspect(location, in.ends, out);
        if (reflows && awaits_padding_) {
            awaits_padding_ = false;
            has_padding_ = is_under_head(in, token_at(in.begin, in.end));
            if (!has_padding_) out.raise(cause::guessed_columns);
        }
        const bool is_tabbed = in.starts_with_tab && *in.begin == '\t' && in.begin[1] != '\t';
        if (!is_cut && (in.next == '\n' || (is_tabbed && in.next == '\t'))) {
            raise_frame(out);
        } else {
            hold(location, is_cut ? held::cut_frame : is_tabbed ? held::tabbed_frame : held::frame, out);
        }
        return step::done;
    }

    void begin_sample(layout kind, record& out) {
        sample_ = kind;
        depth_ = 0;
        after_blank_ = false;
        out.raise(event::sample);
    }

    step read_head(const line& in, script_head head, span location, record& out) {
        close_sample(out);
        const span comm = out.slot(text_field::comm);
        if (comm_size(out) > longest_comm && contains(comm, " ")) out.raise(cause::damaged_record);
        const span payload = trimmed(head.rest, location.begin);
        if (starts_with(payload, "PERF_RECORD_")) return read_side_band(payload, out);
        if (!payload.empty()) out.set(text_field::payload, payload);
        if (reflows && spacing_of(in) == spacing::kept) {
            has_padding_ = true;
        } else if (reflows) {
            // As printed, a head above a stack may have no padding either, so there its first frame decides.
            const bool is_in_doubt = !has_padding_ && needs_widths(out, flows<Config>(in));
            awaits_padding_ = is_in_doubt && after_blank_ && location.empty() && !flows<Config>(in);
            if ((is_in_doubt && !awaits_padding_) || (!payload.empty() && has_doubtful_location(payload, location)))
                out.raise(cause::guessed_columns);
        }
        has_heads_ = has_heads_ || out.present != 0;
        has_ids_ = out.has(id_field::tid);
        trusts_shape_ = head.found_by == anchor::shape;
        begin_sample(location.empty() ? layout::stack : layout::one_line, out);
        if (location.empty()) return step::done;
        const bool is_cut = inspect(location, location.end == in.end ? in.ends : ending::newline, out);
        hold(location, is_cut ? held::cut_frame : held::head_location, out);
        return step::done;
    }

    PERFCORE_DETAIL_APART step read_head_or_other(const line& in, record& out) {
        span location = {};
        // A bare `app 40210` shows no padding, but the frames that vouched for it did.
        const script_head head = read_head_line(in, trusts_shape_ ? spacing::kept : spacing_of(in), location, out);
        // A trace that follows would pass for samples without ids, of commands such as `bash-4021`.
        if (reads_traces && has_ids_ && !out.has(id_field::tid) && head.found_by == anchor::time) {
            if (read_event_head(in.begin, in.end, out) != nullptr) return step::rejected;
            has_ids_ = false;
            return step::again;
        }
        const bool is_known =
            head.found_by >= anchor::location || (head.found_by == anchor::shape && trusts_shape_ && after_blank_);
        if (is_known && !is_other_text(in, head, location, context::among_samples, out))
            return read_head(in, head, location, out);
        const step taken = read_other(in, out);
        if (taken == step::rejected) is_interrupted_ = has_ids_ && sample_ == layout::stack;
        return taken;
    }

    static step read_side_band(span content, record& out) {
        out.drop(number_field::amount);
        const char* const count = after(content.begin, content.end, "PERF_RECORD_LOST lost ");
        if (count != nullptr && is_digit(peek(count, content.end)))
            read_field(out, number_field::amount, count, content.end, 0);
        if (out.has(id_field::tid) && !out.has(id_field::pid)) out.set(id_field::pid, out.slot(id_field::tid));
        out.raise(starts_with(content, "PERF_RECORD_LOST") ? note_kind::lost_events : note_kind::side_band, content);
        return step::done;
    }

    static step read_other(const line& in, record& out) {
        const span content = {skip_blanks(in.begin, in.end), in.end};
        const span first = token_at(content.begin, content.end);
        out.discard();
        const bool is_source_text = *first.begin == '|' && is_digit(peek(first.begin + 1, first.end));
        if (!starts_trailing_fields(first) && !starts_with(first, "PERF_RECORD_") && !is_source_text)
            return step::rejected;
        return read_side_band(content, out);
    }

    static script_head flowing_head(const line& in, record& out) {
        const script_head head = read_anchored_head(in, spacing::collapsed, out);
        return comm_size(out) <= longest_comm ? head : script_head{};
    }

    step read_flowing(line& in, record& out) {
        const span first = token_at(in.begin, in.end);
        const bool may_be_frame = sample_ == layout::stack && is_address(first);
        const char* end = may_be_frame ? plain_frame_end(first, in.end) : nullptr;
        bool is_guess = false;
        if (end == nullptr) {
            const script_head head = flowing_head(in, out);
            // `1337 main app 4021 ...` is a frame and a head, or a command of three words.
            const span comm = out.slot(text_field::comm);
            const bool could_be_both = may_be_frame && out.has(text_field::comm) &&
                                       token_at(first.end, comm.end > first.end ? comm.end : first.end).end < comm.end;
            is_guess = could_be_both && is_likely_address(first);
            if (head.found_by >= anchor::event && !is_guess) {
                if (could_be_both) out.raise(cause::guessed_boundary);
                in.end = flowing_head_end(head.rest, in.end, head.found_by, out);
                return read_head(in, head, span{in.end, in.end}, out);
            }
            if (!may_be_frame) return step::rejected;
            end = sure_location_end(first, is_guess ? comm.end : in.end);
            is_guess = end != nullptr && holds_location(span{token_at(first.end, end).end, end});
        }
        if (end == nullptr) {
            if (!is_likely_address(first)) return step::rejected;
            const span name = token_at(first.end, in.end);
            end = name.empty() || is_likely_address(name) ? first.end : find_name_end(name.begin, in.end, out);
            is_guess = true;
        } else if (objects_ == objects::unseen && end[-1] == ')') {
            // `(sd-pam)` is an object, or the command of the next sample.
            const char* const object = opening_parenthesis(first.end, end);
            is_guess = is_guess || object == nullptr || !opens_object(object, end);
        }
        // Only a frame that a source location follows has to wait.
        const span next = token_at(end, in.end);
        in.end = end;
        in.next = !next.empty() && !is_source_location(next) ? '\n' : '\0';
        const step taken = read_frame(in, out);
        if (is_guess) out.raise(cause::guessed_name);
        return taken;
    }

    held held_;
    layout sample_;
    objects objects_;
    bool open_;
    bool has_heads_;
    bool has_ids_;
    bool has_padding_;     ///< Some line has shown that spacing was kept.
    bool awaits_padding_;  ///< The head is in doubt unless its first frame shows that.
    bool is_interrupted_;  ///< By one of perf's warnings, whose blank lines do not end the stack.
    bool trusts_shape_;
    bool after_blank_;
    bool has_sources_;
    uint16_t held_size_;
    uint32_t held_line_;
    uint32_t depth_;
    char* kept_;
};

}  // namespace detail
}  // namespace perfcore
