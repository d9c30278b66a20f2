#pragma once
#include "../bytes/names.hpp"
#include "folded_stack.hpp"

namespace perfcore {
namespace detail {

/// The grammar of folded stacks: `outermost;...;leaf COUNT`.
template <class Config>
class folded_reader {
public:
    void reset(format named) {
        stack_.reset();
        open_ = false;
        named_ = named;
        in_run_ = false;
    }

    /// Whether the line could be a stack, if only of one frame, as `see page 12` could.
    static bool has_shape(const line& in) {
        const span content = {skip_blanks(in.begin, in.end), in.end};
        return in.ends == ending::cut ? !content.empty() : !folded_stack::find_count(content).empty();
    }

    static bool claims(line in, format named) {
        if (flows<Config>(in)) in.end = flowing_end(in);
        if (!has_shape(in)) return false;
        const char* const first = folded_stack::find_separator(in.begin, in.end, ';');
        if (named == format::folded || first == in.end) return named == format::folded;
        if (contains(span{in.begin, first}, "$ ") || contains(span{in.begin, first}, "# ")) return false;  // a prompt
        return in.ends != ending::cut || folded_stack::find_separator(first + 1, in.end, ';') != in.end;
    }

    /// The next line is a stack even if it has one frame, since others follow it.
    void trust_next_line() { in_run_ = true; }

    step read(line& in, record& out) {
        if (stack_.is_open()) return read_frame(in, out);
        if (in.empty()) return step::done;
        const char* const end = flows<Config>(in) ? flowing_end(in) : in.end;
        line whole = in;
        whole.end = end;
        const bool is_comment = after(skip_blanks(in.begin, end), end, "# ") != nullptr;
        in_run_ = (in_run_ && has_shape(whole) && !is_comment && !flows<Config>(in)) || claims(whole, named_) ||
                  (open_ && flows<Config>(in) && has_shape(whole));
        if (!in_run_) return step::rejected;
        if (!open_) {
            open_ = true;
            return begin_section(out, format::folded, printer::unknown);
        }
        if (flows<Config>(in)) {
            // A number inside a name looks like a count, and leaves a stack of one frame behind.
            if (folded_stack::find_separator(in.begin, end, ';') == end ||
                token_end(in.begin, end) != back_over_token(in.begin, end) - 1) {
                out.raise(cause::guessed_boundary);
            }
            in.reach = extent::bounded;
        }
        in.begin = skip_blanks(in.begin, end);
        in.end = end;
        was_cut_ = in.ends == ending::cut;
        if (!was_cut_) read_count(in, out);
        stack_.begin();
        out.raise(event::sample);
        return step::again;
    }

private:
    static constexpr bool reflows = has_any<Config>(feature::reflow);

    static const char* flowing_end(const line& in) {
        span token = token_at(in.begin, in.end);
        const unsigned most_words = 256;
        for (unsigned words = 0; words < most_words && !token.empty(); ++words) {
            token = token_at(token.end, in.end);
            if (is_all_digits(token)) return token.end;
        }
        return in.begin;
    }

    static void read_count(const line& in, record& out) {
        const span count = folded_stack::find_count(in);
        read_field(out, number_field::amount, count.begin, count.end, 0);
        // The differential format has two counts, and collapsed text has any number.
        const char* p = find_last<any_of<';'>>(in.begin, count.begin);
        for (p = token_end(p, count.begin); p != count.begin;) {
            const span word = token_at(p, count.begin);
            if (is_all_digits(word)) out.raise(cause::guessed_columns);
            p = word.end;
        }
    }

    step read_frame(line& in, record& out) {
        const step taken = stack_.take(in, ';', folded_stack::trailer::count, out);
        if (out.has(text_field::name)) out.raise(frame_kind::stack);
        if (taken != step::done) return taken;
        const span count = trimmed(in.begin, in.end);
        if (count.empty()) {
            out.raise(in.ends == ending::input_end ? cause::cut_input : cause::damaged_record);
        } else if (read_scaled(count.begin, count.end, 0, out.slot(number_field::amount)) != nullptr) {
            out.set(number_field::amount);
        } else if (was_cut_) {
            out.raise(cause::large_number);
        }
        out.raise(event::stack_end);
        return taken;
    }

    folded_stack stack_;
    bool open_;
    format named_;
    bool in_run_;   ///< The line before was a stack.
    bool was_cut_;  ///< The sample went out without its count.
};

}  // namespace detail
}  // namespace perfcore
