#pragma once
#include "../bytes/pattern.hpp"
#include "../core/format.hpp"

namespace perfcore {
namespace detail {

/// Takes the frames of `a;b;c` off a line of any length, one a step.
class folded_stack {
public:
    /// What follows the last name.
    enum class trailer : uint8_t { nothing, count };

    void reset() { state_ = state::idle; }
    void begin() {
        state_ = state::at_name;
        depth_ = 0;
    }
    bool is_open() const { return state_ != state::idle; }

    /// The first separator, or `end`. Rust's `[u8; 32]` and Java's `Lcom/Y;::run` hold none.
    static PERFCORE_DETAIL_HOT const char* find_separator(const char* p, const char* end, char separator) {
        for (const span rest = {p, end}; (p = find_byte_in(rest, p, separator)) != end; ++p) {
            const char next = peek(p + 1, end);
            if (separator != ';' || (next != ' ' && (next != ':' || peek(p + 2, end) != ':'))) break;
        }
        return p;
    }

    /// `12` or `12.5`.
    static bool is_count(span word) {
        const char* const point = skip_digits(word.begin, word.end);
        return point != word.begin &&
               (point == word.end || (*point == '.' && is_all_digits(span{point + 1, word.end})));
    }

    /// Where the count that ends a line starts, or the line's end if there is none.
    static const char* count_start(span whole) {
        const char* digits = back_over_digits(whole.begin, whole.end);
        if (distance(whole.begin, digits) > 1 && digits != whole.end && digits[-1] == '.' && is_digit(digits[-2]))
            digits = back_over_digits(whole.begin, digits - 1);
        return digits != whole.begin && is_blank(digits[-1]) ? digits : whole.end;
    }

    /// Sets the next name and its depth, if there is one. Once the stack is closed, `in` holds only its trailer.
    PERFCORE_DETAIL_HOT step take(line& in, char separator, trailer last, output& out) {
        const bool is_cut = in.ends == ending::cut;
        const char* end = find_separator(in.begin, in.end, separator);
        // The bytes after a separator tell whether it is one.
        if (is_cut && distance(end, in.end) < sizeof ";::" - 1) return take_from_cut_piece(in, out);
        const bool is_last = end == in.end;
        if (is_last && last == trailer::count) end = back_over_blanks(in.begin, count_start(in));
        if (state_ != state::in_cut_name) set_name(span{in.begin, end}, out);
        in.begin = is_last ? end : end + 1;
        state_ = is_last ? state::idle : state::at_name;
        return is_last ? step::done : step::partly;
    }

private:
    enum class state : uint8_t { idle, at_name, at_start_of_piece, in_cut_name };

    PERFCORE_DETAIL_HOT void set_name(span name, output& out) {
        out.function.name.set(name);
        out.function.depth = depth_;
        if (depth_ != UINT32_MAX) ++depth_;
    }

    /// No name ends in this piece. A name is cut only when it fills a piece by itself.
    PERFCORE_DETAIL_APART step take_from_cut_piece(line& in, output& out) {
        const size_t room_for_count = 32;
        if (state_ == state::at_name) {
            state_ = state::at_start_of_piece;
            return step::more;
        }
        const char* const kept = in.size() > room_for_count ? in.end - room_for_count : in.begin;
        if (state_ == state::at_start_of_piece) {
            set_name(span{in.begin, kept}, out);
            out.function.name_is_cut = true;
            out.raise(cause::long_record);
        }
        state_ = state::in_cut_name;
        in.begin = kept;
        return step::more;
    }

    uint32_t depth_;
    state state_;
};

}  // namespace detail
}  // namespace perfcore
