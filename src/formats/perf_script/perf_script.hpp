#pragma once
#include "../../input/prefix.hpp"
#include "collapsed.hpp"
#include "columns.hpp"
#include "recognition.hpp"
#include "waiting_frame.hpp"
#include "wrapped.hpp"

namespace perfcore {
namespace detail {

/// perf script: tells heads from frames, and keeps count of where in a sample the text is.
template <class Config>
class perf_script_format : public basic_format {
public:
    static constexpr format_description description() {
        return {built_with(feature::perf_script), set_with(event::earlier_stack_end, event::sample, event::frame),
                set_with(trait::looks_back, trait::takes_unexamined_lines), format::automatic};
    }

    static certainty probe(const line& in, const surroundings& around, output& scratch) {
        if (!around.expects(format::perf_script)) return certainty::none;
        if (lacks_spacing<Config>(in)) return is_led_by_head(in) ? certainty::sure : certainty::none;
        return recognise_script(in, around, scratch.line);
    }

    void start(const start_conditions& conditions) {
        // After a gap, frames with no head are the rest of a stack.
        heads_ = conditions.reason == opening::after_gap ? head_history::without_id : head_history::unseen;
        last_anchor_ = conditions.reason == opening::next_line ? anchor::shape : anchor::none;
        waiting_.start(conditions.spare_line);
    }

    PERFCORE_DETAIL_HOT step read(line& in, output& out) {
        if (remembers && expects_frame() && !in.empty() && is_blank(*in.begin)) {
            const known_frame* const known = recall(in, frame_origin::tabbed_line);
            if (known != nullptr && known->size == in.size()) return take_known_frame(*known, in, out);
        }
        return in.empty() && !waiting_.is_waiting() ? read_blank_line(out) : read_any_line(in, out);
    }

    void flush(output& out) { return waiting_.is_waiting() ? release_frame(out) : close_sample(out); }

    step cut(line& rest, output& out) {
        if (waiting_.is_waiting()) {
            // A frame that has its tab was not collapsed, so neither was its source.
            if (waiting_.origin() != frame_origin::tabbed_line && cut_source(rest, frames_, out) == step::done)
                return step::done;
            release_frame(out);
            return step::again;
        }
        const known_frame* const known = expects_frame() ? recall(rest, frame_origin::line) : nullptr;
        if (known != nullptr && !frames_.is_short(known->at) &&
            is_before_other_record(rest.begin + known->size, rest.end)) {
            rest.end = rest.begin + known->size;
            rest.next = '\n';
            return take_known_frame(*known, rest, out);
        }
        const span address = is_in_stack() ? address_at(rest.begin, rest.end) : span{rest.begin, rest.begin};
        const char* end = address.empty() ? nullptr : plain_frame_end(address.end, rest.end);
        if (end == nullptr && !address.empty()) end = long_frame_end(address, rest.end, out);
        if (end != nullptr) {
            cut_frame(rest, end, frames_, out);
            // One that is in no doubt and need not wait is read at once.
            if (!remembers || !expects_frame() || rest.next != '\n' || !out.problems.empty() ||
                !is_sure_frame(address, rest))
                return step::done;
            script_location at;
            locate_frame(address, rest, frame_origin::line, at);
            return frames_.is_short(at) ? step::done : take_frame(address, at, rest, out);
        }
        columns_.locate(head_, rest, address.begin, spacing::lost);
        return cutter_->cut(rest, head_, address, frames_, padding_, out);
    }

    static bool is_many(span whole) { return has_several_samples(whole); }

    bool is_one(const line& in, output& /*scratch*/) const {
        if (is_in_stack() && is_sure_frame(address_at(in.begin, in.end), in)) return true;
        const head_line head(in, spacing::lost);
        return head.leads_text() && head.fields_end() == in.end;
    }

    /// A frame that waits goes out first, and the question is then asked again.
    bool is_unfinished(const line& in) const {
        return !waiting_.is_waiting() && missing_from(in) != missing_part::nothing;
    }

    joint joint_between(const line& unfinished, const line& next) const {
        return joint_of_sample(missing_from(unfinished), unfinished, next);
    }

private:
    using memory = frame_memory<Config::line_bytes / 32>;
    using known_frame = typename memory::known_frame;

    enum class position : uint8_t {
        before_section,
        after_blank,
        between_samples,
        in_deferred_record,  ///< Whose sample has ended, so that its frames are notes.
        // From here on, a sample is open.
        in_one_line_sample,
        after_cookie,  ///< The stack goes on in the deferred record that has this cookie.
        in_stack,
        in_interrupted_stack,  ///< By one of perf's warnings, whose blank lines do not end it.
    };

    enum class payload_kind : uint8_t { none, of_tracepoint, stray };

    static constexpr bool reflows = has_any<Config>(feature::reflow);
    static constexpr bool repairs = has_repair<Config>();
    static constexpr bool has_room = has_room_for_speed<Config>();
    static constexpr bool remembers = scans_wide && has_room;
    static constexpr uint8_t heads_to_trust = 16;  ///< After so many whole ones, no head waits for the next line.

    // Which kind of line. `address` is its first word if that is one, or else empty.

    bool is_in_stack() const { return position_ >= position::in_stack || position_ == position::in_deferred_record; }

    bool expects_frame() const { return position_ == position::in_stack && !waiting_.is_waiting(); }

    bool has_shape_of_frame(const span& address, const line& in, bool is_below_head) const {
        return !address.empty() && !is_instruction(address, in) &&
               (*in.begin == '\t' || is_frame_without_tab(address, in, is_below_head));
    }

    bool is_frame_without_tab(span address, const line& in, bool is_below_head) const {
        if (precedes_padded_field(address.end, in.end)) return false;
        if (is_under_head(address, in)) return true;
        // Without the tab, only a head above tells a frame from a sample that has no other fields.
        const bool is_flush_left = address.begin == in.begin;
        const bool has_heads = heads_ != head_history::unseen;
        if (!is_below_head) return position_ == position::after_blank && !has_heads && is_flush_left;
        if (!has_heads && !is_flush_left) return false;
        // A command may be a number too.
        return sure_location_end(address.end, in.end) != nullptr ||
               (is_no_word(address) && !has_payload_field(in) && !contains(in, "PERF_RECORD_"));
    }

    /// A line that goes on with a stack just as perf prints it is a frame, whatever its symbol looks like.
    bool could_be_head(const line& in) const {
        return !(*in.begin == '\t' && in.end[-1] == ')' && is_in_stack()) && has_label(in);
    }

    /// Below a head: a frame that can be no head, and no source line.
    bool is_sure_frame(const span& address, const line& in) const {
        return has_shape_of_frame(address, in, true) && !could_be_head(in);
    }

    /// The shape is not enough, since a command such as `dd` starts a line as an address does.
    bool is_frame(const span& address, const line& in) {
        if (!has_shape_of_frame(address, in, is_in_stack() || waiting_.is_waiting())) return false;
        if (!could_be_head(in)) return true;
        head_.locate_fields(in, spacing_of(in));
        return head_.at.found_by < (*in.begin == '\t' ? anchor::time : anchor::event);
    }

    /// Below a head whose location waits. What is left of a last head may look like a frame that has lost its tab.
    bool starts_stack(const span& address, const line& in) {
        return waiting_.origin() == frame_origin::head && is_frame(address, in) &&
               !is_fields_after_stack(address, in) &&
               (in.ends != ending::input_end || data_addresses_ == field_use::seen || is_under_head(address, in));
    }

    missing_part missing_from(const line& in) const {
        const span address = address_at(in.begin, in.end);
        if (is_sure_frame(address, in)) return missing_from_location(address, in.end, frames_);
        const bool may_be_wrapped = in.blanks == spacing::rejoined || whole_heads_ != heads_to_trust;
        return may_be_wrapped ? missing_from_head(in, frames_) : missing_part::nothing;
    }

    /// Whether the engine would find no prefix, no second record and no wrap in a line.
    bool needs_no_examining(const span& address, const line& in) const {
        if (in.empty()) return true;
        if (is_sure_frame(address, in)) return waiting_.is_waiting() && is_in_stack();
        const span words = {address.begin, in.end};
        return (shows_spacing(words) || is_one_word_or_inlined(words)) && *in.begin != '#' &&
               !may_start_prefix(address.begin, in.end) && (waiting_.is_waiting() || whole_heads_ == heads_to_trust);
    }

    PERFCORE_DETAIL_APART step read_any_line(const line& in, output& out) {
        if (remembers && !waiting_.is_waiting() && *in.begin != '\t' && locate_usual_head(in))
            return read_head(in, out);
        const span address = address_at(in.begin, in.end);
        if (expects_frame() && is_sure_frame(address, in)) {
            const bool is_indented = remembers && is_under_head(address, in);
            return read_frame(address, in, is_indented ? frame_origin::tabbed_line : frame_origin::nowhere, out);
        }
        if (is_unexamined(in) && !needs_no_examining(address, in)) return step::declined;
        if (waiting_.is_waiting()) {
            return starts_stack(address, in) ? drop_data_address(out) : read_after_frame(in, address.begin, out);
        }
        if (position_ == position::before_section) {
            position_ = position::after_blank;
            return begin_section(out, format::perf_script, printer::perf);
        }
        if (repairs && is_disassembly(address, in, heads_)) return read_side_band(in, out);
        const bool is_stack_line = address.empty()
                                       ? repairs && is_in_stack() && is_frame_without_address(in, address.begin)
                                       : is_frame(address, in);
        if (!is_stack_line) return locate_head(in, address.begin) ? read_head(in, out) : read_other(in, out);
        if (position_ == position::in_deferred_record) return read_side_band(in, out);
        if (!is_in_stack()) return begin_headless_stack(in, out);
        position_ = position::in_stack;
        return read_frame(address, in, frame_origin::nowhere, out);
    }

    step read_blank_line(output& out) {
        // Only stacks end in a blank line, so what passed for samples may have been frames that lost their tabs.
        if (position_ == position::in_one_line_sample && heads_ == head_history::unseen && !padding_.is_seen())
            out.raise(cause::guessed_nesting);
        if (position_ == position::in_interrupted_stack || position_ == position::after_cookie ||
            position_ == position::before_section)
            return step::done;
        close_sample(out);
        position_ = position::after_blank;
        return step::done;
    }

    step read_other(const line& in, output& out) {
        // Right below a head with no event, this is likely the rest of that line, which was then no sample.
        if (position_ == position::in_stack && depth_ == 0 && !columns_.last_had_event() &&
            starts_side_band(in.begin, in.end))
            out.raise(cause::guessed_boundary);
        if (is_headless_side_band(token_at(in.begin, in.end))) return read_side_band(in, out);
        if (is_unexamined(in)) return step::declined;
        columns_.forget();
        if (position_ == position::in_stack && heads_ == head_history::with_id)
            position_ = position::in_interrupted_stack;
        return step::declined;
    }

    // Heads.

    /// Returns whether the line is one.
    PERFCORE_DETAIL_APART bool locate_head(const line& in, const char* indent_end) {
        // A bare `app 40210` shows no padding, but the frames that vouched for it did.
        const bool trusts_shape = last_anchor_ == anchor::shape && in.blanks != spacing::lost;
        const spacing widths = padding_.is_seen() && in.blanks == spacing::kept ? spacing::kept : spacing_of(in);
        // Mail breaks a line only after its ids.
        const bool has_padded_ids = in.blanks == spacing::rejoined && has_gap(in);
        columns_.locate(head_, in, indent_end, trusts_shape || has_padded_ids ? spacing::kept : widths);
        if (!trusts_shape) head_.widths = widths;
        // With no anchor, this is a header. A command such as `# hash` would be padded.
        if (*in.begin == '#' && head_.at.found_by == anchor::none && !trusts_shape) return false;
        locate_rest();
        const bool is_head = is_credible_head(trusts_shape);
        if (is_head && trusts_shape && head_.location.empty()) padding_.vouch();
        head_.widths = widths;
        return is_head;
    }

    /// locate_head() for one of a learnt layout among others like it. Its time and its gap rule out the other kinds of
    /// line, and the need to examine it.
    bool locate_usual_head(const line& in) {
        if (whole_heads_ != heads_to_trust || last_anchor_ != anchor::time || in.blanks != spacing::kept ||
            *in.begin == '#')
            return false;
        const char* const first = is_blank(*in.begin) ? skip_padding(in, in.begin) : in.begin;
        if (may_start_prefix(first, in.end) || !columns_.recall_spaced(head_, in, first) || head_.is_of_trace())
            return false;
        const span address = is_hex(*first) ? address_at(first, in.end) : span{first, first};
        if ((repairs && is_disassembly(address, in, heads_)) ||
            (!address.empty() && has_shape_of_frame(address, in, is_in_stack())))
            return false;
        locate_rest();
        return true;
    }

    /// Whether all that follows the fields of the head is located alike after any such fields.
    bool has_usual_fields() const {
        return remembers && head_.widths == spacing::kept && head_.at.found_by == anchor::time &&
               head_.has_event_without_payload();
    }

    void locate_rest() {
        const span rest = {head_.fields_end(), head_.text.end};
        const known_frame* const known =
            !rest.empty() && has_usual_fields() ? recall(rest, frame_origin::head) : nullptr;
        const bool is_known = known != nullptr && known->size == rest.size();
        if (has_room) *location_of_head_ = is_known ? known : nullptr;
        if (!is_known) return head_.locate_rest();
        head_.location = span{rest.begin + known->indent, rest.end};
    }

    bool is_credible_head(bool trusts_shape) const {
        const head_fields& at = head_.at;
        if (at.found_by <= anchor::shape)
            return at.found_by == anchor::shape && trusts_shape && position_ == position::after_blank;
        if (at.found_by == anchor::location) {
            if (!columns_.repeats(at) && heads_ == head_history::with_id)
                return weigh_location(head_) == evidence::strong;
            return (at.event.is_present() && columns_.repeats(at)) || is_laid_out_as_sample(head_);
        }
        // One head with no id may be all that is left of a trace's first line.
        return (heads_ != head_history::with_id && whole_heads_ != 1) || !head_.is_of_trace();
    }

    /// Raises the sample or the side-band record of the head that was located.
    PERFCORE_DETAIL_APART step read_head(const line& in, output& out) {
        if (in.blanks == spacing::rejoined) whole_heads_ = 0;
        if (whole_heads_ != heads_to_trust) ++whole_heads_;
        if (head_.at.has_long_comm() && contains(head_.comm(), ' ')) {
            out.raise(cause::damaged_record);
            head_.at.comm = place();
        }
        const span payload = head_.payload();
        if (starts_side_band(payload.begin, in.end)) return read_record_of_kernel(in, payload, out);
        if (!payload.empty() && has_stray_payload()) out.raise(cause::foreign_words);
        close_sample(out);
        if (head_.widths == spacing::kept) {
            padding_.vouch();
        } else {
            padding_.judge_head(head_, in, columns_.repeats(head_.at), position_ == position::after_blank, out);
        }
        if (heads_ != head_history::unseen || head_.has_fields())
            heads_ = head_.at.tid.is_present() ? head_history::with_id : head_history::without_id;
        last_anchor_ = head_.at.found_by;
        columns_.judge_head(head_, in.ends, out);
        emit_head(in, head_.at, out);
        if (!payload.empty()) out.sample.payload.set(payload);
        last_payload_ = head_.at.is_of_tracepoint ? payload_kind::of_tracepoint : payload_kind::stray;
        if (head_.widths != spacing::kept || (payload.empty() && !head_.at.is_of_tracepoint))
            last_payload_ = payload_kind::none;
        begin_sample(head_.location.empty() ? position::in_stack : position::in_one_line_sample, out);
        return head_.location.empty() ? step::done : read_location_of_head(in, out);
    }

    /// Only a tracepoint's is free text. Any other that stands in the place of a location, or has a head in it, is
    /// damage.
    bool has_stray_payload() const {
        if (head_.at.is_of_tracepoint || !head_.at.event.is_present()) return false;
        return head_.location.empty() ? frames_.has_frames && position_ != position::after_blank && !is_in_stack()
                                      : head_.payload().end[-1] == ':';
    }

    step read_record_of_kernel(const line& in, const span& content, output& out) {
        const char* const mark_end = after_deferred_mark(content.begin, content.end);
        const char* const cookie = mark_end != nullptr ? after(mark_end, content.end, " [cookie: ") : nullptr;
        if (cookie != nullptr && position_ == position::after_cookie &&
            fingerprint_of(span{cookie, skip_hex(cookie, content.end)}) == cookie_) {
            position_ = position::in_stack;
        } else {
            close_sample(out);
            if (mark_end != nullptr) position_ = position::in_deferred_record;
        }
        emit_head(in, head_.at, out);
        return read_side_band(content, out);
    }

    void begin_sample(position kind, output& out) {
        position_ = kind;
        depth_ = 0;
        out.raise(event::sample);
    }

    step begin_headless_stack(const line& in, output& out) {
        close_sample(out);
        if (heads_ != head_history::unseen) {
            out.raise(cause::stack_without_sample);
        } else if (spacing_of(in) == spacing::lost && !is_blank(*in.begin)) {
            out.raise(cause::guessed_nesting);
        }
        columns_.count_sample();
        begin_sample(position::in_stack, out);
        return step::again;
    }

    void close_sample(output& out) {
        padding_.give_up(out);
        if (position_ == position::after_cookie) out.raise(cause::deferred_stack);
        if (position_ >= position::in_one_line_sample) out.raise(event::earlier_stack_end);
        if (position_ > position::between_samples) position_ = position::between_samples;
    }

    // Frames.

    PERFCORE_DETAIL_HOT const known_frame* recall(span text, frame_origin origin) const {
        return remembers ? memory_->recall(text, {origin, frames_.objects}) : nullptr;
    }

    /// Unless `kept_as` is `nowhere`, the text is a frame wherever it comes again in a stack.
    void locate_frame(const span& address, const line& in, frame_origin kept_as, script_location& at) {
        locate_parts(address, in.end, frames_.objects, at);
        if (remembers && kept_as != frame_origin::nowhere)
            memory_->learn(in, {kept_as, frames_.objects}, address.begin, at);
    }

    PERFCORE_DETAIL_APART step read_frame(const span& address, const line& in, frame_origin kept_as, output& out) {
        script_location at;
        locate_frame(address, in, kept_as, at);
        return take_frame(address, at, in, out);
    }

    PERFCORE_DETAIL_HOT step take_known_frame(const known_frame& known, const line& in, output& out) {
        script_location at = known.at;
        return take_frame(at.address.in(in.begin + known.indent), at, in, out);
    }

    step take_frame(span address, script_location& at, const line& in, output& out) {
        if (is_unexamined(in) && frames_.may_go_on(at)) return step::declined;
        if (!at.is_closed() && is_fields_after_stack(address, in)) return read_side_band(in, out);
        // That a frame with no address has a line to itself shows that the head above it is not collapsed.
        if (padding_.is_awaited() && (address.empty() || is_under_head(address, in))) padding_.vouch();
        padding_.give_up(out);
        columns_.judge_frame(address, in, out);
        if (may_be_rest_of_payload(address, at, in)) out.raise(cause::guessed_boundary);
        if (address.begin[at.name.begin] == '(' && equals(at.name.in(address.begin), "(cookie)")) {
            cookie_ = fingerprint_of(address);
            position_ = position::after_cookie;
            return read_side_band(in, out);
        }
        frames_.judge(address.begin, at, in.ends, out);
        frames_.add(at);
        const bool is_tabbed = in.starts_with_tab && *in.begin == '\t' && in.begin[1] != '\t';
        // The first byte of the next line may show that to be no source line.
        if (!at.may_be_inlined && (in.next == '\n' || (is_tabbed && in.next == '\t'))) {
            raise_frame(address.begin, at, out);
        } else {
            waiting_.keep(span{address.begin, in.end}, at, is_tabbed ? frame_origin::tabbed_line : frame_origin::line,
                          out);
        }
        return step::done;
    }

    /// Below a head that has its spacing, a number and words at the margin may be what mail wrapped.
    bool may_be_rest_of_payload(span address, const script_location& at, const line& in) const {
        if (depth_ != 0 || address.begin != in.begin) return false;
        return last_payload_ == payload_kind::stray ||
               (last_payload_ == payload_kind::of_tracepoint && !at.is_closed());
    }

    /// With a stack, the fields after the location get a line of their own, without the tab: `1049c21be 4K`.
    bool is_fields_after_stack(span address, const line& in) const {
        if (in.blanks == spacing::lost || is_under_head(address, in)) return false;
        if (address.end != in.end) return starts_trailing_fields(token_at(address.end, in.end));
        return frames_.objects == field_use::seen && in.ends == ending::newline;
    }

    /// It waits, since a stack may follow it.
    PERFCORE_DETAIL_APART step read_location_of_head(const line& in, output& out) {
        const span& location = head_.location;
        script_location at;
        if (remembers && *location_of_head_ != nullptr) {
            at = (*location_of_head_)->at;
        } else {
            locate_parts(head_.address(), location.end, frames_.objects, at);
            if (has_usual_fields() && location.end == in.end)
                memory_->learn(span{head_.fields_end(), in.end}, {frame_origin::head, frames_.objects}, location.begin,
                               at);
        }
        // An address that is too long has touched the field before it.
        if (at.address.end > address_width) at.address.begin = static_cast<uint16_t>(at.address.end - address_width);
        const bool has_surplus = location.end != in.end && head_.has_surplus();
        if (has_surplus) out.raise(cause::foreign_words);
        // Most events give a data address no symbol.
        if (data_addresses_ == field_use::unseen || at.address.end != location.size())
            frames_.judge(location.begin, at, location.end == in.end ? in.ends : ending::newline, out);
        frames_.add(at);
        waiting_.keep(span{location.begin, has_surplus ? location.end : in.end}, at, frame_origin::head, out);
        waiting_.end_location_at(location.size());
        return step::done;
    }

    /// With a stack below it, the location on a head was the data address.
    step drop_data_address(output& out) {
        out.raise(note_kind::side_band, waiting_.text());
        waiting_.drop();
        data_addresses_ = field_use::seen;
        position_ = position::in_stack;
        return step::again;
    }

    /// Delivers the frame that waits, with this line if that is its source.
    step read_after_frame(const line& in, const char* indent_end, output& out) {
        const bool is_next_frame = waiting_.origin() == frame_origin::tabbed_line && in.starts_with_tab;
        const span source = is_next_frame ? span() : source_of(in, indent_end);
        release_frame(out, !source.empty() && source.end != in.end);
        if (source.empty()) return step::again;
        frames_.sources = field_use::seen;
        out.frame.source.set(source);
        return step::done;
    }

    void release_frame(output& out, bool is_inlined = false) {
        raise_frame(waiting_.text().begin, waiting_.parts(), out);
        const span later_fields = waiting_.later_fields();
        if (!later_fields.empty()) out.frame.arguments.set(later_fields);
        // No event may be of an earlier line than a problem that comes before it.
        const bool is_cut = waiting_.parts().may_be_inlined && !is_inlined;
        if (is_cut) out.raise(cause::cut_record);
        if (!is_cut) out.function.lines_back = waiting_.lines_back(out);
        if (waiting_.parts().may_be_inlined) out.function.name_is_cut = is_cut;
        if (is_inlined) out.frame.is_inlined = true;
        waiting_.drop();
    }

    PERFCORE_DETAIL_HOT void raise_frame(const char* address, const script_location& at, output& out) {
        emit_location(address, at, out);
        out.function.depth = depth_;
        if (depth_ != UINT32_MAX) ++depth_;
        out.raise(frame_kind::stack);
    }

    position position_;
    head_history heads_;
    anchor last_anchor_;
    field_use data_addresses_;   ///< On heads that have a stack.
    uint8_t whole_heads_;        ///< In a row, since one was wrapped.
    payload_kind last_payload_;  ///< Of the last head, if that had its spacing.
    padding_watch padding_;
    frame_history frames_;
    uint32_t depth_;
    uint32_t cookie_;  ///< Its fingerprint.
    waiting_frame<Config::line_bytes> waiting_;
    head_line head_;  ///< Has a meaning only within a step. It is here to spare the stack.
    part<has_room, const known_frame*> location_of_head_;  ///< Likewise. Null unless it was recalled.
    script_columns<Config> columns_;
    part<reflows, head_cutter> cutter_;
    part<has_room, memory> memory_;
};

}  // namespace detail
}  // namespace perfcore
