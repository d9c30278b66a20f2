#pragma once
#include "evidence.hpp"
#include "head_watch.hpp"
#include "recognition.hpp"
#include "side_band.hpp"
#include "stack_line.hpp"
#include "waiting_frame.hpp"

namespace perfcore {
namespace detail {

enum class script_position : uint8_t {
    before_section,
    after_blank,
    between_samples,
    in_one_line_sample,
    in_stack,
    in_interrupted_stack,  ///< By one of perf's warnings, whose blank lines do not end it.
};

/// Keeps count of where in a sample perf script is, and reads the frames.
template <class Config>
class stack_reader {
public:
    PERFCORE_DETAIL_MERGED void start(const start_conditions& conditions) {
        position_ = script_position::before_section;
        depth_ = 0;
        waiting_.reset(conditions.spare_line);
        shown_ = script_evidence();
        if (rejoins) *was_aligned_ = false;
        if (conditions.reason == opening::next_line) {
            shown_.last_anchor = anchor::shape;
            shown_.padding = padding_history::seen;
        }
    }

    PERFCORE_DETAIL_MERGED step open(output& out) {
        position_ = script_position::after_blank;
        return begin_section(out, format::perf_script, printer::perf);
    }

    PERFCORE_DETAIL_MERGED void flush(output& out) {
        if (waiting_.is_waiting()) {
            release_frame(out);
        } else {
            close_sample(out);
        }
    }

    const script_evidence& shown() const { return shown_; }
    bool is_at(script_position where) const { return position_ == where; }
    bool is_in_stack() const {
        return position_ == script_position::in_stack || position_ == script_position::in_interrupted_stack;
    }
    bool has_waiting_frame() const { return waiting_.is_waiting(); }
    bool waits_after_tab() const { return waiting_.origin() == frame_origin::tabbed_line; }
    bool waits_after_head() const { return waiting_.origin() == frame_origin::head; }

    // Which kind of line. `address` is its first word if that is one, or else empty.

    /// A line that goes on with a stack in just the way that perf prints it is a frame, whatever its symbol looks like.
    bool is_tabbed_in_stack(const line& in) const { return *in.begin == '\t' && is_in_stack() && in.end[-1] == ')'; }

    PERFCORE_DETAIL_HOT bool has_shape_of_frame(const span& address, const line& in, bool is_below_head) const {
        if (address.empty() || (*in.begin != '\t' && precedes_padded_field(address.end, in.end))) return false;
        if (rejoins && is_instruction(address, in)) return false;
        if (is_under_head(address, in)) return true;
        // Without the tab, only a head above tells a frame from a sample that has no other fields.
        const bool is_flush_left = address.begin == in.begin;
        const bool has_heads = shown_.heads != head_history::unseen;
        if (!is_below_head) return position_ == script_position::after_blank && !has_heads && is_flush_left;
        return (has_heads || is_flush_left) && ((is_no_word(address) && !(rejoins && has_payload_field(in))) ||
                                                sure_location_end(address.end, in.end) != nullptr);
    }

    /// Below a head: a frame that can be no head, and no source line.
    PERFCORE_DETAIL_HOT bool is_sure_frame(const span& address, const line& in) const {
        return has_shape_of_frame(address, in, true) && (is_tabbed_in_stack(in) || !has_label(in));
    }

    // Samples.

    PERFCORE_DETAIL_MERGED void note_head(const head_line& head, const line& in, const head_watch& heads, output& out) {
        if (reflows) weigh_padding(head, in, heads, out);
        shown_.add(head);
    }

    /// Other text has come.
    PERFCORE_DETAIL_MERGED void interrupt() {
        if (rejoins) *was_aligned_ = false;
        if (is_in_stack() && shown_.heads == head_history::with_id) position_ = script_position::in_interrupted_stack;
    }

    PERFCORE_DETAIL_HOT step read_blank_line(output& out) {
        if (position_ == script_position::in_interrupted_stack || position_ == script_position::before_section)
            return step::done;
        // Only stacks end in a blank line, so what passed for samples may have been frames that lost their tabs.
        if (reflows && position_ == script_position::in_one_line_sample && shown_.heads == head_history::unseen &&
            shown_.padding != padding_history::seen)
            out.raise(cause::guessed_nesting);
        close_sample(out);
        position_ = script_position::after_blank;
        return step::done;
    }

    PERFCORE_DETAIL_SHARED void begin_sample(script_position kind, output& out) {
        position_ = kind;
        depth_ = 0;
        out.raise(event::sample);
    }

    void close_sample(output& out) {
        if (reflows && shown_.padding == padding_history::awaited) {
            shown_.padding = padding_history::unseen;
            out.raise(cause::guessed_columns);
        }
        if (!is_in_stack() && position_ != script_position::in_one_line_sample) return;
        out.raise(event::earlier_stack_end);
        position_ = script_position::between_samples;
    }

    // Frames.

    PERFCORE_DETAIL_HOT void release_frame(output& out) {
        raise_frame(waiting_.text().begin, waiting_.parts(), out);
        out.function.lines_back = waiting_.lines_back(out);
        waiting_.drop();
    }

    /// With a stack below it, the location on a head was the data address.
    step drop_data_address(output& out) {
        out.raise(note_kind::side_band, waiting_.text());
        waiting_.drop();
        shown_.data_addresses = field_use::seen;
        position_ = script_position::in_stack;
        return step::again;
    }

    /// Delivers the frame that waits, with this line if that is its source.
    PERFCORE_DETAIL_MERGED step read_after_frame(const line& in, output& out) {
        const frame_origin origin = waiting_.origin();
        release_frame(out);
        if (origin == frame_origin::tabbed_line && in.starts_with_tab) return step::again;
        const span source = source_of(in);
        if (source.empty()) return step::again;
        shown_.frames.sources = field_use::seen;
        out.frame.source.set(source);
        if (source.end != in.end) out.frame.is_inlined = true;
        return step::done;
    }

    /// Reads the location of a head, or a line that is one.
    PERFCORE_DETAIL_HOT step read_location(const span& location, const line& in, frame_origin origin, output& out) {
        const span address = {location.begin, token_end(location.begin, location.end)};
        script_location at;
        locate_location(address, location.end, shown_.frames.objects, at);
        take_location(location, at, in, origin, out);
        return step::done;
    }

    PERFCORE_DETAIL_MERGED void take_location(const span& location, script_location& at, const line& in,
                                              frame_origin origin, output& out) {
        // Most events give a data address no symbol.
        if (origin != frame_origin::head || shown_.data_addresses == field_use::unseen ||
            at.address.end != location.size())
            shown_.frames.judge(at, location.end == in.end ? in.ends : ending::newline, out);
        pass_on(location, at, origin, origin == frame_origin::head ? '\0' : in.next, out);
    }

    PERFCORE_DETAIL_MERGED step read_frame(const span& address, const line& in, head_watch& heads, output& out) {
        if (!is_in_stack()) {
            close_sample(out);
            if (shown_.heads != head_history::unseen) {
                out.raise(cause::stack_without_sample);
            } else if (spacing_of<Config>(in) == spacing::lost && !is_blank(*in.begin)) {
                out.raise(cause::guessed_nesting);
            }
            heads.note_headless_stack();
            begin_sample(script_position::in_stack, out);
            return step::again;
        }
        if (!lacks_spacing<Config>(in) && is_fields_after_stack(address, in))
            return read_side_band(span{address.begin, in.end}, out);
        position_ = script_position::in_stack;
        if (reflows && shown_.padding == padding_history::awaited) {
            shown_.padding = is_under_head(address, in) ? padding_history::seen : padding_history::unseen;
            if (shown_.padding == padding_history::unseen) out.raise(cause::guessed_columns);
        }
        if (rejoins) judge_alignment(in, address.end, out);
        return read_location(span{address.begin, in.end}, in, origin_of(in), out);
    }

    /// That it has a line to itself shows that the head above it is not collapsed.
    step read_bare_frame(const line& in, output& out) {
        position_ = script_position::in_stack;
        if (shown_.padding == padding_history::awaited) shown_.padding = padding_history::seen;
        const span location = {skip_blanks(in.begin, in.end), in.end};
        judge_alignment(in, in.begin, out);
        script_location at;
        locate_location(span{location.begin, location.begin}, in.end, shown_.frames.objects, at);
        take_location(location, at, in, frame_origin::line, out);
        return step::done;
    }

private:
    static constexpr bool reflows = has_any<Config>(feature::reflow);
    static constexpr bool rejoins = has_repair<Config>();

    /// With a stack, the fields after the location get a line of their own, without the tab: `1049c21be 4K`.
    bool is_fields_after_stack(const span& address, const line& in) const {
        if (in.end[-1] == ')' || is_under_head(address, in) || closes_symbol(in)) return false;
        if (address.end != in.end) return starts_trailing_fields(token_at(address.end, in.end));
        return shown_.frames.objects == field_use::seen && in.ends == ending::newline;
    }

    /// Whether a frame has its address where perf prints it.
    static PERFCORE_DETAIL_HOT bool is_aligned(const line& in, const char* address_end) {
        return *in.begin == '\t' && distance(in.begin, address_end) == address_width + 1;
    }

    /// An author changes all the frames alike, so one that leaves the column has lost bytes.
    void judge_alignment(const line& in, const char* address_end, output& out) {
        if (*was_aligned_ && !is_aligned(in, address_end) && !lacks_spacing<Config>(in))
            out.raise(cause::broken_layout);
        *was_aligned_ = is_aligned(in, address_end);
    }

    PERFCORE_DETAIL_HOT void raise_frame(const char* address, const script_location& at, output& out) {
        emit_location(address, at, out);
        out.function.depth = depth_;
        if (depth_ != UINT32_MAX) ++depth_;
        out.raise(frame_kind::stack);
    }

    static PERFCORE_DETAIL_HOT frame_origin origin_of(const line& in) {
        const bool is_tabbed = in.starts_with_tab && *in.begin == '\t' && in.begin[1] != '\t';
        return is_tabbed ? frame_origin::tabbed_line : frame_origin::line;
    }

    /// Gives a frame at once if the first byte of the next line shows that to be no source line.
    PERFCORE_DETAIL_MERGED void pass_on(span location, const script_location& at, frame_origin origin, char next,
                                        output& out) {
        shown_.frames.add(at);
        if (scans_wide && (next == '\n' || (origin == frame_origin::tabbed_line && next == '\t'))) {
            raise_frame(location.begin, at, out);
        } else {
            waiting_.keep(location, origin == frame_origin::head ? waiting_.room_after_head(location) : 0, at, origin,
                          out);
        }
    }

    void weigh_padding(const head_line& head, const line& in, const head_watch& heads, output& out) {
        const bool is_rejoined = rejoins && in.blanks == spacing::rejoined;
        if (head.widths == spacing::kept || (is_rejoined && has_gap(in))) {
            // A wrap takes the padding of the address after it.
            if (is_rejoined && !head.location.empty() && has_doubtful_location(head)) out.raise(cause::guessed_columns);
            shown_.padding = padding_history::seen;
            return;
        }
        if (has_doubtful_location(head)) out.raise(cause::guessed_columns);
        // The doubt is about the section's fields, so it is raised once.
        if (!head.at.time.is_present() && heads.repeats(head.at)) return;
        if (has_doubtful_period(head)) out.raise(cause::guessed_columns);
        if (shown_.padding == padding_history::seen || !needs_widths(head)) return;
        // As printed, a head above a stack may have no padding either, so there its first frame decides.
        if (position_ == script_position::after_blank && head.location.empty() && !lacks_spacing<Config>(in)) {
            shown_.padding = padding_history::awaited;
        } else {
            out.raise(cause::guessed_columns);
        }
    }

    script_position position_;
    script_evidence shown_;
    part<rejoins, bool> was_aligned_;  ///< The last frame was.
    uint32_t depth_;
    waiting_frame<Config::line_bytes> waiting_;
};

}  // namespace detail
}  // namespace perfcore
