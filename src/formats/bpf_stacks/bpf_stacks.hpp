#pragma once
#include "../../core/format.hpp"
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
                set_with(trait::looks_back), format::bpf_stacks};
    }

    static certainty probe(const line& in, const surroundings& around, output& /*scratch*/) {
        if (!around.expects(format::bpf_stacks) || lacks_spacing<Config>(in)) return certainty::none;
        const span text = trimmed(in.begin, in.end);
        map_line map = {};
        const bool is_mine = around.next != nullptr ? begins_bare_stack(in, *around.next)
                                                    : is_bpftrace_header(text) || is_bcc_header(text) ||
                                                          (locate_map(text, map) && has_stack_key(map)) ||
                                                          (around.expected == format::bpf_stacks && is_bcc_frame(in));
        return is_mine ? certainty::sure : certainty::none;
    }

    void start(const start_conditions& conditions) {
        const bool may_be_bcc = conditions.reason == opening::next_line || conditions.expected == format::bpf_stacks;
        place_ = may_be_bcc ? place::between_bcc_stacks : place::between_maps;
        section_ = printer::unknown;
        depth_ = 0;
        key_.clear();
    }

    step read(line& in, output& out) {
        if (in.empty()) return step::done;
        const span text = {skip_indent(in.begin, in.end), in.end};
        if (place_ == place::in_map) return read_in_map(in, text, out);
        const bool is_between = place_ == place::between_maps || place_ == place::between_bcc_stacks;
        map_line map = {};
        if (is_between && locate_map(text, map) && has_stack_key(map)) return begin_map(in, map, out);
        if (is_between && read_header(text, out) == step::done) return step::done;
        const step taken = place_ != place::between_maps ? read_bcc_line(in, text, out) : step::declined;
        return taken != step::declined || is_between ? taken : break_off(out);
    }

    void flush(output& out) {
        if (place_ == place::between_maps || place_ == place::between_bcc_stacks) return;
        out.raise(cause::cut_input);
        close(out);
    }

    /// A name with blanks in it, that has not come to its offset.
    bool is_unfinished(const line& in) const {
        return place_ == place::in_map && is_blank(*in.begin) && !is_digit(in.end[-1]);
    }

    static joint joint_between(const line& unfinished, const line& next) {
        const bool is_frame = !is_one_of(*skip_blanks(unfinished.begin, unfinished.end), ",]");
        return is_frame && !is_one_of(*next.begin, " \t,]@") ? joint::space : joint::none;
    }

private:
    enum class place : uint8_t { between_maps, in_map, between_bcc_stacks, in_bcc_stack, before_bcc_count };

    /// One indented name with nothing else: bcc's frames have no mark of their own.
    static bool is_plain_name(const line& in) {
        const span name = unquoted(trimmed(in.begin, in.end));
        return starts_with(in, "  ") && !name.empty() && !is_digit(*name.begin) &&
               skip_symbol_name(name.begin, name.end) == name.end;
    }

    /// With no header, it takes two names under each other, as far in as bcc puts them, and one spelt like a function.
    static bool begins_bare_stack(const line& in, const line& next) {
        if (next.begin == nullptr || !is_plain_name(in) || !is_plain_name(next)) return false;
        const size_t indent = distance(in.begin, skip_blanks(in.begin, in.end));
        return (indent == 2 || indent == 4) && indent == distance(next.begin, skip_blanks(next.begin, next.end)) &&
               contains(in, '_') && contains(next, '_');
    }

    static bool is_bcc_frame(const line& in) {
        const span text = trimmed(in.begin, in.end);
        const span first = {text.begin, token_end(text.begin, text.end)};
        if (text.empty() || !(is_letter(*text.begin) || is_digit(*text.begin) || is_one_of(*text.begin, "_[(<.")))
            return false;
        if (text.begin == in.begin)
            return skip_symbol_name(text.begin, text.end) == text.end || equals(text, "[unknown]");
        return !has_gap(is_all_hex(first) ? span{skip_blanks(first.end, text.end), text.end} : text);
    }

    /// A name has blanks only if it is C++, or follows its address.
    static bool is_prose(span text) {
        const span first = {text.begin, token_end(text.begin, text.end)};
        if (first.end == text.end) return text.end[-1] == '.';
        return !is_one_of(*text.begin, "[0") && !is_all_hex(first) && !contains(text, "::") && text.end[-1] != ')';
    }

    step read_header(span text, output& out) {
        if (is_bcc_header(text)) {
            place_ = place::between_bcc_stacks;
        } else if (is_bpftrace_header(text)) {
            place_ = place::between_maps;
        } else if (!is_listed(text, "^C Detaching... ") && before(text.begin, text.end, "end.") == nullptr &&
                   !is_other_map(text)) {
            return step::declined;
        }
        out.raise(note_kind::header, text);
        return step::done;
    }

    /// A map that has no stack, or a row of a histogram. One with an offset in its key is a stack that lost its lines.
    static bool is_other_map(span text) {
        if (*text.begin == '@')
            return contains(text, ':') && !contains(text, "[ ") && !contains(text, '+') && !contains(text, " @");
        return is_one_of(*text.begin, "[(") && text.end[-1] == '|';
    }

    step begin_sample(printer source, place inside, output& out) {
        if (section_ != source) {
            section_ = source;
            return begin_section(out, format::bpf_stacks, source);
        }
        place_ = inside;
        depth_ = 0;
        key_.clear();
        out.raise(event::sample);
        return step::partly;
    }

    step begin_map(line& in, const map_line& map, output& out) {
        if (begin_sample(printer::bpftrace, place::in_map, out) == step::again) return step::again;
        if (!map.name.empty()) out.sample.name.set(map.name);
        const span keys = other_keys(map.keys);
        if (!keys.empty()) out.origin.comm.set(keys);
        if (map.value == nullptr) return step::done;
        in.begin = map.keys.end;
        return step::partly;
    }

    step read_in_map(const line& in, span text, output& out) {
        if (*text.begin == '@') return break_off(out);
        if (*text.begin != ',' && *text.begin != ']') {
            // bpftrace gives every name an offset.
            emit_bpf_frame(text, offset_, out);
            if (out.frame.offset.has_value() || out.frame.address.has_value() || out.frame.is_inlined ||
                equals(text, "<unwind failure>"))
                return give_frame(in, out);
            out.discard();
            out.raise(cause::damaged_record);
            return step::done;
        }
        map_line map = {};
        locate_map_keys(text.begin, text.end, map);
        keep_key(other_keys(map.keys), out);
        if (map.value == nullptr) return step::done;
        // A histogram or stats() is no weight.
        const span count = {map.value, text.end};
        if (!is_all_digits(count)) out.raise(in.ends == ending::input_end ? cause::cut_input : cause::unknown_text);
        return end_stack(count, out);
    }

    step read_bcc_line(const line& in, span text, output& out) {
        const bool is_open = place_ != place::between_bcc_stacks;
        if (is_all_digits(text)) return is_open ? end_stack(text, out) : step::declined;
        if (place_ == place::before_bcc_count) return step::declined;
        const span task = locate_bcc_task(text);
        const bool is_delimiter = equals(text, "--");
        if (task.begin == nullptr && !is_delimiter && !is_bcc_frame(in)) return step::declined;
        if (!is_open && task.begin == nullptr && is_prose(text)) return step::declined;
        if (!is_open) {
            if (begin_sample(printer::bcc, place::in_bcc_stack, out) == step::again || task.begin == nullptr)
                return step::again;
            out.origin.comm.set(task);
            return step::done;
        }
        if (is_delimiter) return step::done;
        if (task.begin == nullptr) {
            emit_bpf_frame(text, offset_, out);
            return give_frame(in, out);
        }
        keep_key(task, out);
        place_ = place::before_bcc_count;
        return step::done;
    }

    void keep_key(span key, output& out) {
        if (key.empty()) return;
        if (key.size() > count_of(key_bytes_)) out.raise(cause::long_record);
        key_.set(line_store{key_bytes_, count_of(key_bytes_)}.keep(key));
    }

    step give_frame(const line& in, output& out) {
        out.function.name_is_cut = in.ends == ending::cut;
        out.function.depth = depth_;
        if (depth_ != UINT32_MAX) ++depth_;
        out.raise(frame_kind::stack);
        return step::done;
    }

    step end_stack(span count, output& out) {
        if (is_all_digits(count)) out.read_count(out.stack_end.period, count, 0);
        close(out);
        return step::done;
    }

    /// The line is no part of the stack, whose count is missing.
    step break_off(output& out) {
        out.raise(cause::cut_record);
        close(out);
        return step::again;
    }

    void close(output& out) {
        out.origin.comm = key_;
        out.raise(event::weighed_stack_end);
        place_ = place_ == place::in_map ? place::between_maps : place::between_bcc_stacks;
    }

    optional_text key_;  ///< The task, or other keys, printed after the first frame.
    uint32_t depth_;
    hex_spelling offset_;
    guarded<char, (Config::line_bytes < 256 ? Config::line_bytes : 256)> key_bytes_;
    place place_;
    printer section_;
};

}  // namespace detail
}  // namespace perfcore
