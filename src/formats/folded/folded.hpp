#pragma once
#include "../../bytes/pattern.hpp"
#include "../../core/folded_stack.hpp"
#include "../../core/token_cursor.hpp"
#include "../../core/words.hpp"
#include "../../input/prefix.hpp"

namespace perfcore {
namespace detail {

/// Folded stacks: `outermost;...;leaf COUNT`.
template <class Config>
class folded_format : public basic_format {
public:
    static constexpr format_description description() {
        return {built_with(feature::folded), set_with(event::sample, event::frame, event::weighed_stack_end),
                set_with(trait::looks_back, trait::reads_long_lines), format::automatic};
    }

    static certainty probe(line in, const surroundings& around, output& scratch) {
        if (!around.expects(format::folded)) return certainty::none;
        if (lacks_spacing<Config>(in)) in.end = count_end(in);
        const bool is_mine = around.next == nullptr
                                 ? is_stack(in, around.expected) || (has_repair<Config>() && is_unfinished(in))
                                 : has_shape(in) && is_borne_out(in, *around.next, scratch.line);
        return is_mine ? certainty::sure : certainty::none;
    }

    void start(const start_conditions& conditions) {
        stack_.reset();
        expected_ = conditions.expected;
        last_line_ = conditions.reason == opening::next_line ? last_line::stack : last_line::other;
        section_ = section_state::due;
    }

    PERFCORE_DETAIL_HOT step read(line& in, output& out) {
        return stack_.is_open() ? read_frame(in, out) : read_line(in, out);
    }

    step cut(line& rest, output& out) {
        rest.end = count_end(rest);
        if (rest.empty()) return step::declined;
        // What lay between two records may have been the first words of this one, so it does not end the stacks.
        if (section_ == section_state::open) last_line_ = last_line::stack;
        // A number inside a name looks like a count, and leaves a stack of one frame behind.
        if (!has_separator(rest) || token_end(rest.begin, rest.end) != back_over_token(rest.begin, rest.end) - 1)
            out.raise(cause::guessed_boundary);
        return step::done;
    }

    /// Two counts that each follow a separator, unless a row or a sample has begun before them.
    static bool is_many(span whole) {
        if (!has_separator(whole)) return false;
        const char* last_count = whole.begin;
        bool has_stack = false;
        for (token_cursor word{whole.begin, whole.end}; !word.empty(); word.advance()) {
            if (is_level_mark(word) || is_time_token(word) || (word.begin == last_count + 1 && is_event(word))) break;
            if (!is_all_digits(word)) continue;
            const bool ends_stack = has_separator(span{last_count, word.begin});
            if (has_stack && ends_stack) return true;
            has_stack = has_stack || ends_stack;
            last_count = word.end;
        }
        return false;
    }

    /// Among stacks, a line is one if no word but its last starts with a digit, as counts, shares and times do.
    bool is_one(const line& in, output& /*scratch*/) const {
        if (last_line_ != last_line::stack || !has_separator(in)) return false;
        const char* p = in.begin;
        do {
            p = find_first_in<any_of<' ', '\t'>>(in, p + 1);
        } while (p != in.end && !is_digit(peek(p + 1, in.end)));
        return p != in.end && skip_digits(p + 1, in.end) == in.end && !is_comment(in);
    }

    /// Mail wraps a long stack at the blank before its count.
    static bool is_unfinished(const line& in) {
        const span root = {in.begin, folded_stack::find_separator(in.begin, in.end, ';')};
        return in.size() >= narrowest_mail && root.end != in.end && is_name(root) && !is_prompt(root) &&
               !is_comment(in) && !has_shape(in) && is_leaf(span{find_last<any_of<';'>>(in.begin, in.end), in.end});
    }

    static joint joint_between(const line& /*unfinished*/, const line& next) {
        return is_all_digits(next) ? joint::space : joint::none;
    }

private:
    enum class last_line : uint8_t { other, stack };
    enum class section_state : uint8_t { due, open };
    enum class count_state : uint8_t { read, ahead };  ///< A long line's sample goes out before its count is seen.

    static bool has_separator(span text) { return folded_stack::find_separator(text.begin, text.end, ';') != text.end; }
    static bool is_event(span word) { return word.end[-1] == ':' && !contains_any(word, ";<"); }
    static bool is_comment(span text) { return after_pattern(text.begin, text.end, "_# ") != nullptr; }

    /// Whether the line could be a stack, if only of one frame, as `see page 12` could.
    static bool has_shape(const line& in) {
        const span content = {skip_blanks(in.begin, in.end), in.end};
        return (in.ends == ending::cut ? content.begin : folded_stack::count_start(content)) != in.end;
    }

    /// Whether the line is a stack by its own evidence.
    static bool is_stack(const line& in, format expected) {
        if (!has_shape(in)) return false;
        if (expected == format::folded) return true;
        const char* const first = folded_stack::find_separator(in.begin, in.end, ';');
        const span root = {in.begin, first};
        if (first == in.end || is_prompt(root) || !is_name(root)) return false;
        return in.ends == ending::cut ? has_separator(span{first + 1, in.end}) : is_leaf(last_name(in));
    }

    static bool is_prompt(span text) { return contains(text, "$ ") || contains(text, "# "); }

    static span last_name(span whole) {
        const char* const count = folded_stack::count_start(whole);
        return span{find_last<any_of<';'>>(whole.begin, count), count};
    }

    static bool is_leaf(span text) { return is_name(text) && *text.begin != '#' && !is_digits_and(text, "-./: "); }

    /// Tells a name from a statement of source code, and from a cell of a table.
    static bool is_name(span text) {
        text = trimmed(text.begin, text.end);
        if (text.empty()) return false;
        if (contains(text, "operator")) return true;
        ptrdiff_t open = 0;
        for (const char* p = text.begin; p != text.end; ++p) {
            if (open == 0 && is_one_of(*p, "=\"\t")) return false;
            open += is_one_of(*p, "([{<") ? 1 : is_one_of(*p, ")]}>") ? -1 : 0;
        }
        return open == 0 && !is_one_of(text.end[-1], ",+-/|") && !is_one_of(*text.begin, "+-)}") &&
               !starts_with(text, "//");
    }

    static bool is_one_frame(const line& in) {
        const span name = {in.begin, token_end(in.begin, in.end)};
        return is_name(name) && name.end[-1] != ':' && !is_digit(*name.begin) &&
               after_pattern(name.end, in.end, " 9") == in.end;
    }

    /// Whether the next line shows a line with no separator to be a stack. Many lists have a word and a number on each
    /// line, so those count only where the input starts with them.
    static bool is_borne_out(const line& in, const line& next, uint64_t lines_read) {
        if (next.begin == nullptr) return lines_read == 1 && is_one_frame(in);
        return is_stack(next, format::automatic) || (lines_read == 2 && is_one_frame(next) && is_one_frame(in));
    }

    /// The end of the first count in collapsed text; its start if there is none.
    static const char* count_end(span rest) {
        const unsigned most_words = 256;
        token_cursor token(rest.begin, rest.end);
        for (unsigned words = 0; words < most_words && !token.empty(); ++words) {
            token.advance();
            if (is_all_digits(token)) return token.end;
        }
        return rest.begin;
    }

    static PERFCORE_DETAIL_MERGED void read_count(const line& in, output& out) {
        const span leaf = last_name(in);
        out.read_count(out.sample.period, span{leaf.end, in.end}, 0);
        // The differential format has two counts, and collapsed text has any number.
        for (token_cursor word{token_end(leaf.begin, leaf.end), leaf.end}; !word.empty(); word.advance()) {
            if (is_all_digits(word)) out.raise(cause::guessed_columns);
        }
    }

    PERFCORE_DETAIL_APART step read_line(line& in, output& out) {
        if (in.empty()) return step::done;
        // Among stacks, a line of one frame is one too.
        const bool is_among_stacks = last_line_ == last_line::stack && !is_comment(in);
        last_line_ =
            (is_among_stacks && has_shape(in)) || is_stack(in, expected_) ? last_line::stack : last_line::other;
        if (last_line_ == last_line::other) return step::declined;
        if (section_ == section_state::due) {
            section_ = section_state::open;
            return begin_section(out, format::folded, printer::unknown);
        }
        in.begin = skip_blanks(in.begin, in.end);
        return begin_stack(in, out);
    }

    PERFCORE_DETAIL_MERGED step begin_stack(const line& in, output& out) {
        count_ = in.ends == ending::cut ? count_state::ahead : count_state::read;
        if (count_ == count_state::read) read_count(in, out);
        stack_.begin();
        out.raise(event::sample);
        return step::partly;
    }

    PERFCORE_DETAIL_HOT step read_frame(line& in, output& out) {
        const step taken = stack_.take(in, ';', folded_stack::trailer::count, out);
        // A separator before the count was taken for the end of a Java signature, but none has an empty name.
        if (taken == step::done && out.function.name.has_value() && equals(out.function.name.value(), ";"))
            out.function.name.set(in.begin, in.begin);
        if (out.function.name.has_value()) out.raise(frame_kind::stack);
        return taken == step::done ? end_stack(in, out) : taken;
    }

    /// The line holds only the count now.
    PERFCORE_DETAIL_APART step end_stack(const line& in, output& out) const {
        const span count = {skip_blanks(in.begin, in.end), in.end};
        if (count.empty()) {
            out.raise(in.ends == ending::input_end ? cause::cut_input : cause::damaged_record);
        } else {
            out.read_count(out.stack_end.period, count, 0);
        }
        if (count_ == count_state::read) out.problems.remove(cause::large_number);  // the sample had it
        out.raise(event::weighed_stack_end);
        return step::done;
    }

    folded_stack stack_;
    format expected_;
    last_line last_line_;
    section_state section_;
    count_state count_;
};

}  // namespace detail
}  // namespace perfcore
