#pragma once
#include "../engine/line.hpp"
#include "cleanup.hpp"

namespace perfcore {
namespace detail {

enum class supply : uint8_t {
    starved,  ///< The chunk is used up.
    fresh,    ///< A line, or the first piece of one that was cut.
    sequel,   ///< A later piece of a line.
    binary,   ///< The input is not text.
};

enum class input_state : uint8_t { open, closed };

/// Cuts chunks into lines, which end in LF, CR or both. A line is given where it lies, unless it straddles chunks,
/// needs cleaning or is too long; a long one is given in pieces that depend on the bytes alone.
template <class Config>
class line_splitter {
public:
    static constexpr size_t capacity = Config::line_bytes;
    static constexpr bool cleans = has_any<Config>(feature::cleanup);
    static_assert(Config::line_bytes >= 64 && Config::line_bytes <= 32767, "line_bytes is 64 to 32,767");

    void reset() {
        taken_ = 0;
        used_ = 0;
        state_ = state::between_lines;
        dirty_ = false;
        dropped_nul_ = false;
    }

    uint64_t bytes_taken() const { return taken_; }

    /// Takes the next line if it lies whole and clean in the chunk, as most do. Returns whether it did.
    PERFCORE_DETAIL_HOT bool take_in_place(span& input, line& found, record& out) {
        if (state_ != state::between_lines) return false;
        const char* const stop = find_stop(input.begin, input.end);
        if (stop == input.end || distance(input.begin, stop) > capacity) return false;
        const char* next = stop + 1;
        if (*stop != '\n') {
            if (*stop != '\r' || stop == input.begin || peek(next, input.end) != '\n') return false;
            ++next;
        }
        found.begin = input.begin;
        found.end = stop;
        found.ends = ending::newline;
        found.next = peek(next, input.end);
        ++out.line;
        out.offset = taken_;
        take(input, next);
        return true;
    }

    /// Finds the next line or piece, and sets the position in `out` where a line starts.
    supply next(span& input, input_state source, line& found, record& out) {
        if (has_short_cuts && out.line != 0 && take_in_place(input, found, out)) return supply::fresh;
        while (!input.empty()) {
            if (state_ <= state::after_return && !start_line(input, out)) continue;
            const char* const limit =
                state_ == state::skipping ? input.end : at_most(input.begin, input.end, capacity - used_);
            gather(input, limit);
            if (input.empty()) break;
            if (is_line_end(*input.begin)) {
                const state ended = state_;
                state_ = *input.begin == '\r' ? state::after_return : state::between_lines;
                take(input, input.begin + 1);
                if (ended != state::skipping) return hand_over(ended, ending::newline, found, out);
            } else if (used_ == capacity) {
                if (is_binary(state_, out)) return supply::binary;
                clean();
                // Going on only with half the buffer free keeps the time linear.
                if (used_ > capacity / 2) return hand_over(state_, ending::cut, found, out);
                if (state_ == state::first_piece) state_ = state::cleaned_piece;
            }
        }
        if (source == input_state::open || state_ <= state::skipping) return supply::starved;
        const state ended = state_;
        state_ = state::between_lines;
        return hand_over(ended, ending::input_end, found, out);
    }

    /// After a cut piece: the next piece starts with what is left of this one from `from`.
    /// Returns how many bytes of the buffer that drops.
    size_t retain(const char* from) {
        const size_t dropped = distance(buffer_, from);
        used_ = static_cast<uint16_t>(used_ - dropped);
        move_bytes(buffer_, from, used_);
        state_ = state::later_piece;
        return dropped;
    }

    /// After a cut piece: the rest of the line is dropped.
    void skip_rest() {
        used_ = 0;
        state_ = state::skipping;
    }

    bool take_nul_warning() {
        const bool warn = dropped_nul_;
        dropped_nul_ = false;
        return warn;
    }

    bool holds(const char* p) const { return lies_in(span{buffer_, buffer_ + capacity}, p); }
    const char* buffer() const { return buffer_; }

    /// Copies a line that was given in place into the buffer, so that it outlives its chunk.
    const char* adopt(span in_place) {
        move_bytes(buffer_, in_place.begin, in_place.size());
        return buffer_;
    }

private:
    enum class state : uint8_t { between_lines, after_return, skipping, first_piece, cleaned_piece, later_piece };

    static bool is_line_end(char c) { return c == '\n' || c == '\r'; }

    static PERFCORE_DETAIL_HOT const char* find_stop(const char* p, const char* end) {
        return cleans ? find_first<any_of<'\n', '\r', escape, no_break_lead, '\0'>>(p, end)
                      : find_first<any_of<'\n', '\r'>>(p, end);
    }

    PERFCORE_DETAIL_HOT void take(span& input, const char* to) {
        taken_ += distance(input.begin, to);
        input.begin = to;
    }

    /// Drops one byte of CR LF, CR CR LF or LF CR, or else begins a line. Returns whether it began one.
    bool start_line(span& input, record& out) {
        const char first = *input.begin;
        if (first == '\r' || (first == '\n' && state_ == state::after_return)) {
            if (first == '\n') state_ = state::between_lines;
            take(input, input.begin + 1);
            return false;
        }
        ++out.line;
        out.offset = taken_;
        used_ = 0;
        state_ = state::first_piece;
        return true;
    }

    /// Takes bytes up to the end of the line or `limit`.
    void gather(span& input, const char* limit) {
        const char* stop = find_stop(input.begin, limit);
        if (cleans && stop != limit && !is_line_end(*stop)) {
            dirty_ = true;
            stop = find_first<any_of<'\n', '\r'>>(stop, limit);
        }
        if (state_ != state::skipping) {
            move_bytes(buffer_ + used_, input.begin, distance(input.begin, stop));
            used_ = static_cast<uint16_t>(used_ + distance(input.begin, stop));
        }
        take(input, stop);
    }

    bool is_binary(state piece, record& out) const {
        return cleans && piece == state::first_piece && out.offset == 0 &&
               name_binary(span{buffer_, buffer_ + used_}, out);
    }

    void clean() {
        if (cleans && dirty_) used_ = static_cast<uint16_t>(clean_in_place(buffer_, used_, dropped_nul_));
    }

    supply hand_over(state piece, ending how, line& found, record& out) {
        if (how != ending::cut) {
            if (is_binary(piece, out)) return supply::binary;
            clean();
            dirty_ = false;
        }
        found.begin = buffer_;
        found.end = buffer_ + used_;
        found.ends = how;
        found.next = '\0';
        return piece == state::later_piece ? supply::sequel : supply::fresh;
    }

    uint64_t taken_;
    uint16_t used_;
    state state_;
    bool dirty_;
    bool dropped_nul_;
    char buffer_[capacity];
};

}  // namespace detail
}  // namespace perfcore
