#pragma once
#include "../../core/format.hpp"
#include "../../input/prefix.hpp"
#include "stack_line.hpp"

namespace perfcore {
namespace detail {

/// The stacks that bpftrace and bcc print, leaf first and count last.
template <class Config>
class bpf_stacks_format : public basic_format {
public:
    static constexpr format_description description() {
        return {built_with(extra::bpf_stacks),
                set_with(event::earlier_stack_end, event::sample, event::frame, event::weighed_stack_end),
                set_with(trait::looks_back, trait::takes_unexamined_lines), format::bpf_stacks};
    }

    static certainty probe(const line& in, const surroundings& around, output& /*scratch*/) {
        if (!around.expects(format::bpf_stacks) || in.blanks == spacing::lost) return certainty::none;
        if (around.next != nullptr) return begins_bare_stack(in, *around.next) ? certainty::sure : certainty::none;
        const span text = {skip_indent(in.begin, in.end), in.end};
        map_line map = {};
        const bool is_mine = is_bpftrace_header(text) || is_bcc_header(text) ||
                             (locate_map(text, map) && has_stack_key(map)) ||
                             (around.expected == format::bpf_stacks && may_be_bcc_frame(in));
        return is_mine ? certainty::sure : certainty::none;
    }

    void start(const start_conditions& conditions) {
        is_vouched_for_ = conditions.expected == format::bpf_stacks;
        may_be_bcc_ = is_vouched_for_ || conditions.reason == opening::next_line;
        is_after_gap_ = conditions.reason == opening::after_gap;
    }

    step read(line& in, output& out) {
        if (in.empty()) return inside_ == stack::printed ? close(out) : step::done;
        const span text = {skip_indent(in.begin, in.end), in.end};
        // An indented word is one record. It was not wrapped if its offset ends it.
        if (is_unexamined(in) && (inside_ == stack::none || text.begin == in.begin || !is_one_plain_word(text) ||
                                  may_start_prefix(text.begin, text.end) || is_unfinished(in)))
            return step::declined;
        if (inside_ == stack::none) {
            const step taken = read_between_stacks(in, text, out);
            return taken != step::declined ? taken : begin_stack(in, text, out);
        }
        return inside_ <= stack::printed ? read_bpftrace_line(in, text, out) : read_bcc_line(in, text, out);
    }

    void flush(output& out) {
        if (inside_ == stack::none) return;
        if (inside_ != stack::printed) out.raise(cause::cut_input);
        close(out);
    }

    /// A name with blanks in it, that has not come to its offset.
    bool is_unfinished(const line& in) const {
        return inside_ == stack::in_map && is_blank(*in.begin) && !is_digit(in.end[-1]);
    }
    static joint joint_between(const line& unfinished, const line& next) {
        const bool is_frame = !is_one_of(*skip_blanks(unfinished.begin, unfinished.end), ",]");
        return is_frame && !is_one_of(*next.begin, " \t,]@") ? joint::space : joint::none;
    }

private:
    enum class stack : uint8_t {
        none,
        in_map,
        printed,  ///< By bpftrace's printf(). It happened once, and has no line that ends it.
        of_bcc,
        before_bcc_count,
    };

    const bpf_frame& locate(span text) {
        locate_bpf_frame(text, frame_);
        return frame_;
    }

    PERFCORE_DETAIL_APART step read_between_stacks(line& in, span text, output& out) {
        // The libbpf tools print no line end after the terminal's echo of Ctrl-C.
        if (starts_with(text, "^C") && !equals(text, "^C")) {
            in.begin = text.begin + 2;
            return step::partly;
        }
        map_line map = {};
        if (locate_map(text, map) && has_stack_key(map)) return begin_map(in, map, out);
        if (is_bcc_header(text) || is_bpftrace_header(text)) {
            may_be_bcc_ = is_bcc_header(text);
            is_vouched_for_ = true;
        } else if (!is_bpf_remark(text)) {
            return step::declined;
        }
        out.raise(note_kind::header, text);
        return step::done;
    }

    /// A stack that has no line to open it begins with its first frame, or its task if it has none.
    step begin_stack(const line& in, span text, output& out) {
        if (*text.begin == '@') return step::declined;  // It would end the stack that it began.
        const bpf_frame& frame = locate(text);
        const bool has_task = locate_bcc_task(text).begin != nullptr;
        const bool is_bare_address = !may_be_bcc_ && starts_with(text, "0x") && frame.name.empty();
        if (text.begin != in.begin && (frame.has_decimal_offset || frame.is_inlined || is_bare_address)) {
            begin_sample(printer::bpftrace, stack::printed, out);
            return step::again;
        }
        const bool is_frame = may_be_bcc_frame(in) && !frame.has_remark && !is_all_digits(text);
        if (!may_be_bcc_ || !(is_frame || has_task || equals(text, "--"))) return step::declined;
        if (!begin_sample(printer::bcc, stack::of_bcc, out) || !has_task) return step::again;
        out.origin.comm.set(locate_bcc_task(text));
        return step::done;
    }

    /// Returns false if a section has to come first.
    bool begin_sample(printer source, stack kind, output& out) {
        if (section_ != source) {
            section_ = source;
            begin_section(out, format::bpf_stacks, source);
            return false;
        }
        if (is_after_gap_ && kind != stack::in_map) out.raise(cause::cut_start);
        is_after_gap_ = false;
        may_be_bcc_ = source == printer::bcc;
        inside_ = kind;
        depth_ = 0;
        key_.clear();
        out.raise(event::sample);
        return true;
    }

    step begin_map(line& in, const map_line& map, output& out) {
        if (!begin_sample(printer::bpftrace, stack::in_map, out)) return step::again;
        if (!map.name.empty()) out.sample.name.set(map.name);
        const span keys = other_keys(map.keys);
        if (!keys.empty()) out.origin.comm.set(keys);
        if (map.value == nullptr) return step::done;
        in.begin = map.keys.end;
        return step::partly;
    }

    step read_bpftrace_line(const line& in, span text, output& out) {
        if (*text.begin == ',' || *text.begin == ']') return read_keys(in, text, out);
        if (*text.begin == '@' || (inside_ == stack::printed && text.begin == in.begin)) return break_off(out);
        const bpf_frame& frame = locate(text);
        if (!frame.offset.empty() || !frame.address.empty() || frame.is_inlined || equals(text, "<unwind failure>"))
            return give_frame(frame, in, out);
        out.raise(cause::damaged_record);
        return step::done;
    }

    /// The keys after a stack, and the map's value unless another stack follows.
    PERFCORE_DETAIL_APART step read_keys(const line& in, span text, output& out) {
        if (inside_ == stack::printed) out.raise(cause::cut_start);  // it was a map's, whose first line is lost
        inside_ = stack::in_map;
        map_line map = {};
        locate_map_keys(text.begin, text.end, map);
        keep_key(other_keys(map.keys), out);
        if (map.value == nullptr) return step::done;
        const span count = {map.value, text.end};
        if (is_all_digits(count)) return end_stack(count, out);
        // A histogram or stats() is no weight.
        out.raise(in.ends == ending::input_end ? cause::cut_input : cause::unknown_text);
        return close(out);
    }

    step read_bcc_line(const line& in, span text, output& out) {
        if (is_all_digits(text)) return end_stack(text, out);
        if (inside_ == stack::before_bcc_count) {
            break_off(out);
            return is_digit(*text.begin) ? step::done : step::again;  // a damaged count is no frame of the next stack
        }
        // A plain symbol is none of the forms below.
        if (text.begin != in.begin && skip_symbol_name(text.begin, text.end) == text.end && text.end[-1] != '.')
            return give_frame(locate(text), in, out);
        return read_further_bcc_line(in, text, out);
    }

    PERFCORE_DETAIL_APART step read_further_bcc_line(const line& in, span text, output& out) {
        if (is_elision(text)) out.raise(cause::unknown_text);
        if (is_elision(text) || equals(text, "--")) return step::done;
        const span task = locate_bcc_task(text);
        if (task.begin == nullptr) return may_be_bcc_frame(in) ? give_frame(locate(text), in, out) : break_off(out);
        keep_key(task, out);
        inside_ = stack::before_bcc_count;
        return step::done;
    }

    void keep_key(span key, output& out) {
        if (key.empty()) return;
        if (key.size() > count_of(key_bytes_)) out.raise(cause::long_record);
        key_.set(line_store{key_bytes_, count_of(key_bytes_)}.keep(key));
    }

    step give_frame(const bpf_frame& frame, const line& in, output& out) {
        emit_bpf_frame(frame, offset_digits_, out);
        if (!frame.number.empty() && id_value(frame.number) != depth_) out.raise(cause::broken_nesting);
        out.function.name_is_cut = in.ends == ending::cut;
        out.function.depth = depth_;
        if (depth_ != UINT32_MAX) ++depth_;
        return step::done;
    }

    step end_stack(span count, output& out) {
        is_vouched_for_ = true;
        out.read_count(out.stack_end.period, count, 0);
        return close(out);
    }

    /// The line is no part of the stack.
    step break_off(output& out) {
        if (inside_ != stack::printed) out.raise(cause::cut_record);
        // Indented names that never come to a count are source code.
        const uint8_t patience = 3;
        if (!is_vouched_for_ && ++broken_stacks_ == patience) may_be_bcc_ = false;
        close(out);
        return step::again;
    }

    step close(output& out) {
        if (inside_ == stack::printed) out.stack_end.period.set(1);
        out.origin.comm = key_;
        out.raise(event::weighed_stack_end);
        inside_ = stack::none;
        return step::done;
    }

    bpf_frame frame_;    ///< Scratch, which would make the deepest stack deeper.
    optional_text key_;  ///< The task, or other keys, printed after the first frame.
    uint32_t depth_;
    char offset_digits_[most_address_digits];
    guarded<char, (Config::line_bytes < 256 ? Config::line_bytes : 256)> key_bytes_;
    stack inside_;
    printer section_;
    uint8_t broken_stacks_;
    bool is_vouched_for_;  ///< By the caller, a header or a count.
    bool may_be_bcc_;
    bool is_after_gap_;  ///< The next stack may have lost its first frames, unless a line opens it.
};

}  // namespace detail
}  // namespace perfcore
