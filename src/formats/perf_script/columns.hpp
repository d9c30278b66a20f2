#pragma once
#include "head.hpp"

namespace perfcore {
namespace detail {

/// The columns of a section. Events may differ in their CPU and period, but all have the same ids and time, and padded
/// fields keep their width.
template <class Config>
class script_columns {
public:
    /// Text that is no sample came between, so the next head may be of another capture.
    void forget() {
        memory_.forget();
        if (samples_ == sample_count::one) samples_ = sample_count::more;
    }
    void count_sample() { samples_ = samples_ == sample_count::none ? sample_count::one : sample_count::more; }

    /// head_line::locate_fields(), which a learnt layout spares the search. The first word is at `indent_end`.
    void locate(head_line& head, const span& text, const char* indent_end, spacing widths) {
        if (has_shapes && recall(head, text, indent_end, widths) != nullptr) return;
        head.locate_fields(text, widths);
        if (has_shapes) learn(head, layout_start(text, indent_end));
    }

    /// locate(), if that needs no search and the fields show that their spacing is kept. Returns whether it is so.
    bool recall_spaced(head_line& head, const span& text, const char* indent_end) {
        const learnt_head* const known = recall(head, text, indent_end, spacing::kept);
        return known != nullptr && known->has_gap;
    }

    /// Whether a head has just the fields that the last had.
    bool repeats(const head_fields& at) const { return fields_of(at).bits == memory_.last(measure::fields); }

    bool last_had_event() const { return set_of<field>{memory_.last(measure::fields)}.has(field::event); }

    /// Raises what a head shows of damage, and takes out the fields that may be wrong.
    PERFCORE_DETAIL_HOT void judge_head(head_line& head, ending ends, output& out) {
        head_fields& at = head.at;
        const size_t period = at.period.is_present() ? size_t{at.period.end} - at.time.number.end : 0;
        const size_t id = size_t{at.first_id().end} - at.comm.end;
        const size_t time = at.time.size();
        const size_t last_period = memory_.exchange(measure::period, period);
        const size_t last_id = memory_.exchange(measure::id, at.first_id().begin > at.comm.end + 1 ? id : 0);
        const size_t last_time = memory_.exchange(measure::time, time);
        memory_.exchange(measure::indent, is_blank(*head.text.begin) ? 1 : 0);
        judge_fields(at, ends, out);

        const bool is_padded = head.widths == spacing::kept;
        // With --deltatime a time may be shorter than the last, but then it is padded.
        const bool has_lost_seconds =
            is_padded && time + 1 == last_time && (last_time >= time_width || head.width_of_time() == time_width - 1);
        if (at.time.is_present() && (has_lost_seconds || (at.time.decimals != 6 && at.time.decimals != 9))) {
            at.time.number = place();
            out.raise(cause::impossible_value);
        }
        if (is_padded && last_period == period_field && period == period_field - 1) {
            at.period = place();
            out.raise(cause::broken_layout);
        }
        // Lost bytes narrow one field, and an author several.
        const bool is_narrowed = period != 0 && period < last_period;
        if (is_padded && id + 1 == last_id && (last_id == id_width || last_id == wide_id_width) && !is_narrowed) {
            at.pid = at.tid = place();
            out.raise(cause::broken_layout);
        }
    }

    /// An author changes all the frames alike, so one that leaves perf's column has lost bytes. One at the margin,
    /// below a padded command, is the rest of that line.
    PERFCORE_DETAIL_HOT void judge_frame(const span& address, const line& in, output& out) {
        const size_t column = *in.begin == '\t' && !address.empty() ? distance(in.begin, address.end) : 0;
        const bool was_aligned = memory_.exchange(measure::address, column) == address_width + 1;
        if (column == address_width + 1 || in.blanks == spacing::lost) return;
        if (was_aligned || (address.begin == in.begin && memory_.last(measure::indent) != 0))
            out.raise(cause::broken_layout);
    }

private:
    /// Which fields a head has, and their widths. That of the id is kept only if it is padded.
    enum class measure : uint8_t { fields, id, time, period, indent, address, count };
    enum class field : uint8_t { comm, id, time, period, event };
    enum class sample_count : uint8_t { none, one, more };

    struct learnt_head {
        head_fields at;  ///< As far as the event, or else the time.
        uint16_t start;  ///< Of the layout, in the line that `at` was found in.
        spacing widths;
        bool has_gap;  ///< After the first word.

        PERFCORE_DETAIL_APART void move_to(uint16_t new_start) {
            const int by = new_start - start;
            place* const fields[] = {&at.comm, &at.pid, &at.tid, &at.cpu, &at.time.number, &at.period, &at.event};
            for (place* const each : fields) {
                if (each->is_present())
                    *each = place{static_cast<uint16_t>(each->begin + by), static_cast<uint16_t>(each->end + by)};
            }
            at.end = static_cast<uint16_t>(at.end + by);
            start = new_start;
        }
    };

    static constexpr uint8_t shapes = 16;
    static constexpr bool has_shapes = scans_wide && has_room_for_speed<Config>();
    static constexpr size_t wide_id_width = 8;                ///< Of later versions.
    static constexpr size_t period_field = period_width + 2;  ///< With the colon and the blank in front.

    /// Above a stack a command is not padded, so a layout starts after the first word, if that can be nothing but the
    /// start of a command. `VM:` and `VCPU:` start a guest.
    static PERFCORE_DETAIL_HOT const char* layout_start(const span& text, const char* word) {
        if (!is_letter(peek(word, text.end)) || *word == 'V') return text.begin;
        const char* const end = find_first_in<any_of<' ', '\t'>>(text, word);
        return end[-1] != ':' ? end : text.begin;
    }

    const learnt_head* recall(head_line& head, const span& text, const char* indent_end, spacing widths) {
        const span rest = {layout_start(text, indent_end), text.end};
        const uint16_t start = offset_in(text.begin, rest.begin);
        auto* const known = memory_.recall(rest);
        if (known == nullptr || known->fields.widths != widths || (known->fields.start == 0) != (start == 0) ||
            (rest.size() != known->shape.size() && rest.begin[known->shape.size()] != ' '))
            return nullptr;
        if (start != known->fields.start) known->fields.move_to(start);
        head.text = text;
        head.widths = widths;
        head.at = known->fields.at;
        if (start != 0) head.at.comm.begin = offset_in(text.begin, indent_end);
        if (!head.at.event.is_present()) head.locate_after_time();
        return head.at.has_long_comm() ? nullptr : &known->fields;
    }

    /// Only the length of its command tells whether a number with no padding is an id.
    PERFCORE_DETAIL_APART void learn(const head_line& head, const char* start) {
        const bool has_sure_id = head.widths == spacing::kept ? head.has_padded_id() : head.names_task();
        if (head.at.found_by != anchor::time || !has_sure_id || head.at.has_long_comm() ||
            memory_.recall(span{start, head.text.end}) != nullptr)
            return;
        learnt_head found = {head.at, offset_in(head.text.begin, start), head.widths, false};
        // Tracepoints have too many names to give each a shape.
        if (!head.at.event.is_present() || head.at.is_of_tracepoint) {
            found.at.period = found.at.event = place();
            found.at.is_of_tracepoint = false;
            found.at.end = static_cast<uint16_t>(found.at.time.number.end + 1);
        }
        const span sample = {start, head.text.begin + found.at.end};
        found.has_gap = has_gap_after_indent(span{head.text.begin, sample.end});
        line_shape* const shape = memory_.learn(sample, found);
        // No other number with a sign is an id.
        for (const char* p = start; shape != nullptr && (p = find_literal(p, sample.end, "-1")) != sample.end; p += 2)
            shape->allow(place_of(start, p + 1, p + 2), '1', '1');
    }

    static PERFCORE_DETAIL_HOT set_of<field> fields_of(const head_fields& at) {
        set_of<field> fields = {};
        if (at.comm.is_present()) fields.add(field::comm);
        if (at.tid.is_present()) fields.add(field::id);
        if (at.time.is_present()) fields.add(field::time);
        if (at.period.is_present()) fields.add(field::period);
        if (at.event.is_present()) fields.add(field::event);
        return fields;
    }

    PERFCORE_DETAIL_HOT void judge_fields(head_fields& at, ending ends, output& out) {
        const set_of<field> now = fields_of(at);
        const uint32_t last = memory_.exchange(measure::fields, static_cast<uint8_t>(now.bits));
        const set_of<field> gained = {now.bits & ~last};
        const set_of<field> lost = {last & ~now.bits};
        if (samples_ == sample_count::one &&
            (gained.has(field::comm) || gained.has(field::id) || gained.has(field::time)))
            out.raise(cause::cut_start);
        count_sample();
        if (!lost.has(field::id) && !lost.has(field::time) && !lost.has(field::event)) return;
        out.raise(ends == ending::input_end ? cause::cut_input : cause::broken_layout);
        // With a field gone, its neighbours have taken what is left of it.
        if (!now.has(field::time) || !now.has(field::id)) at.comm = at.pid = at.tid = place();
        if (!now.has(field::event)) at.period = place();
    }

    column_memory<Config, measure, learnt_head, shapes> memory_;
    sample_count samples_;
};

}  // namespace detail
}  // namespace perfcore
