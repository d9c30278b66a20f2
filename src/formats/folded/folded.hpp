#pragma once
#include "../../input/prefix.hpp"
#include "collapsed.hpp"
#include "wrapped.hpp"

namespace perfcore {
namespace detail {

/// Folded stacks: `outermost;...;leaf COUNT`.
template <class Config>
class folded_format : public basic_format {
public:
    static constexpr format_description description() {
        return {built_with(feature::folded),
                set_with(event::earlier_stack_end, event::sample, event::frame, event::weighed_stack_end),
                set_with(trait::looks_back, trait::reads_long_lines, trait::takes_unexamined_lines), format::automatic};
    }

    static certainty probe(line in, const surroundings& around, output& scratch) {
        if (!around.expects(format::folded)) return certainty::none;
        if (around.expected != format::folded && around.next == nullptr && !contains(in, ';')) return certainty::none;
        if (lacks_spacing<Config>(in)) in.end = first_count_end(in);
        const bool is_mine = around.next == nullptr ? is_stack(in, around.expected == format::folded)
                                                    : has_shape_of_stack(in) && !is_line_of_log(in) &&
                                                          is_borne_out(in, *around.next, scratch.line);
        if (is_mine) return certainty::sure;
        // That is too little to end another capture.
        const bool is_first = around.next == nullptr && scratch.section_format == format::automatic;
        return has_repair<Config>() && is_first && lacks_count(in) ? certainty::faint : certainty::none;
    }

    void start(const start_conditions& conditions) {
        is_named_ = conditions.expected == format::folded;
        follows_stack_ = has_lone_counts_ = conditions.reason == opening::next_line;
        if (!is_named_) witnesses_due_ = follows_stack_ ? 2 : 1;
    }

    PERFCORE_DETAIL_HOT step read(line& in, output& out) {
        return stack_.is_open() ? read_frame(in, out) : read_line(in, out);
    }

    /// A stack is still open only where bytes were lost in a long line. Its count is among them.
    void flush(output& out) {
        if (stack_.is_open()) out.raise(event::earlier_stack_end);
        stack_.reset();
    }

    step cut(line& rest, output& out) {
        rest.end = first_count_end(rest);
        if (rest.empty()) return step::declined;
        // What lay between two records may have been the first words of this one, so it does not end the stacks.
        follows_stack_ = follows_stack_ || has_section_;
        // A number inside a name looks like a count, and leaves a stack of one frame behind.
        if (!has_separator(rest) || token_end(rest.begin, rest.end) != back_over_token(rest.begin, rest.end) - 1)
            out.raise(cause::guessed_boundary);
        return step::done;
    }

    static bool is_many(span whole) { return has_several_stacks(whole); }

    /// Among stacks, a line is one if no word but its last starts with a digit, as counts, shares and times do.
    bool is_one(const line& in, output& /*scratch*/) const {
        if (!follows_stack_ || !has_separator(in)) return false;
        const char* p = in.begin;
        do {
            p = find_first_in<any_of<' ', '\t'>>(in, p + 1);
        } while (p != in.end && !is_digit(peek(p + 1, in.end)));
        return p != in.end && folded_stack::count_start(in) == p + 1 && *in.begin != '#';
    }

    static bool is_unfinished(const line& in) { return lacks_count(in); }
    static joint joint_between(const line& /*unfinished*/, const line& next) {
        return folded_stack::is_count(next) ? joint::space : joint::none;
    }

private:
    /// Where stacks are expected, a line of one frame is one too.
    static bool is_stack(const line& in, bool is_expected) {
        return is_expected ? has_shape_of_stack(in) : is_folded_stack(in);
    }

    PERFCORE_DETAIL_APART step read_line(line& in, output& out) {
        if (in.empty()) return step::done;
        if (is_unexamined(in) && (is_blank(*in.begin) || may_start_prefix(in.begin, in.end) || !is_one(in, out)))
            return step::declined;
        follows_stack_ = is_unexamined(in) || is_stack(in, is_named_ || follows_stack_);
        if (!follows_stack_) return step::declined;
        if (!has_section_) {
            has_section_ = true;
            return begin_section(out, format::folded, printer::unknown);
        }
        in.begin = skip_blanks(in.begin, in.end);
        is_count_ahead_ = in.ends == ending::cut;
        if (!is_count_ahead_) read_period(in, out);
        stack_.begin();
        out.raise(event::sample);
        return step::partly;
    }

    void read_period(const line& in, output& out) {
        const span count = {folded_stack::count_start(in), in.end};
        weight_ = read_weight(count, out);
        if (weight_.decimals == 0) out.sample.period = weight_.period;
        if (has_lone_counts_) return;
        // The differential format has two counts on every line, and collapsed text has any number.
        has_lone_counts_ = !has_inner_count(leaf_of(in));
        if (!has_lone_counts_) out.raise(cause::guessed_columns);
    }

    /// Zeros at the end of a count's decimals are dropped.
    static stack_end_values read_weight(span count, output& out) {
        const size_t most_decimals = 9;
        const char* const point = skip_digits(count.begin, count.end);
        const char* end = at_most(point, count.end, 1 + most_decimals);
        while (end != point && (end[-1] == '0' || end[-1] == '.')) --end;
        stack_end_values weight = {};
        weight.decimals = static_cast<uint8_t>(end != point ? distance(point + 1, end) : 0);
        out.read_count(weight.period, count, weight.decimals);
        return weight;
    }

    PERFCORE_DETAIL_HOT step read_frame(line& in, output& out) {
        const step taken = stack_.take(in, ';', folded_stack::trailer::count, out);
        if (out.function.name.has_value()) out.raise(frame_kind::stack);
        // Nobody has looked past the first piece of a long line for a second stack.
        if (is_count_ahead_ && out.function.depth != 0 && has_inner_count(out.function.name.value()))
            out.raise(cause::guessed_boundary);
        return taken == step::done ? end_stack(in, out) : taken;
    }

    /// The line holds only the count now.
    PERFCORE_DETAIL_APART step end_stack(const line& in, output& out) {
        // A separator before the count was taken for the end of a Java signature, but none has an empty name.
        if (out.function.name.has_value() && equals(out.function.name.value(), ";"))
            out.function.name.set(in.begin, in.begin);
        // A long line was taken for a witness before its leaf was seen.
        if (witnesses_due_ != 0 && is_count_ahead_ && !is_folded_leaf(out.function.name.value()))
            out.raise(cause::damaged_record);
        if (witnesses_due_ != 0) --witnesses_due_;
        const span count = {skip_blanks(in.begin, in.end), in.end};
        if (count.empty()) {
            out.raise(in.ends == ending::input_end ? cause::cut_input : cause::damaged_record);
        } else {
            out.stack_end = is_count_ahead_ ? read_weight(count, out) : weight_;
        }
        out.raise(event::weighed_stack_end);
        return step::done;
    }

    stack_end_values weight_;
    folded_stack stack_;
    bool is_named_;  ///< The caller expects this format.
    bool follows_stack_;
    bool has_section_;
    bool has_lone_counts_;   ///< A line has had one count, so numbers before that are words of a name.
    bool is_count_ahead_;    ///< A long line's sample goes out before its count is seen.
    uint8_t witnesses_due_;  ///< The lines that have shown the text to be folded, and are still to be read.
};

}  // namespace detail
}  // namespace perfcore
