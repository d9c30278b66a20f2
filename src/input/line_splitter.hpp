#pragma once
#include "../core/line.hpp"
#include "../core/part.hpp"
#include "cleanup.hpp"
#include "not_text.hpp"

namespace perfcore {
namespace detail {

enum class supply : uint8_t {
    starved,      ///< The chunk is used up.
    fresh,        ///< A line, or the first piece of one that was cut.
    later_piece,  ///< Of a line that was cut.
    binary,       ///< The input is not text.
};

enum class input_state : uint8_t { open, closed };

// part: speed
/// Walks over the bytes that may end a line or need cleaning.
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
using stop_cursor = hit_cursor<unprintable_or<'&'>, pace::stride>;
#else
using stop_cursor = hit_cursor<any_of<'\n', '\r', escape, no_break_lead, '\0', '&'>>;
#endif

/// Cuts chunks into lines, which end in LF, CR or both. next() gathers a line in the buffer, and gives a long one
/// in pieces that depend on the bytes alone.
template <class Config>
class line_splitter {
public:
    static constexpr size_t capacity = Config::line_bytes;
    static constexpr bool cleans = has_any<Config>(feature::cleanup);
    static_assert(Config::line_bytes >= 64 && Config::line_bytes <= 32767, "line_bytes is 64 to 32,767");

    void reset() {
        taken_ = line_start_ = 0;
        state_ = state::between_lines;
        dirty_ = false;
        if (!cleans) return;
        may_have_left_start_ = false;
        warnings_->clear();
        utf16_->reset();
    }

    uint64_t bytes_taken() const { return taken_; }

    /// Whether take_in_place() may be tried. The start of the input is left to next(), which tells whether it is text.
    bool is_between_lines() const { return state_ == state::between_lines && !is_at_start(); }

    /// Whether some pieces of a long line have been given, and more are to come.
    bool is_between_pieces() const { return state_ == state::later_piece; }

    // part: speed
    /// Takes the next line if it lies whole and clean in the chunk, as most do. Returns whether it did.
    /// `stops` stands at the start of the input, and does so again after a line was taken.
    PERFCORE_DETAIL_HOT bool take_in_place(span& input, stop_cursor& stops, span& found, char& following, output& out) {
        const char* const stop = find_stop(stops, input.end);
        // A serial console can end a line in two CRs and an LF.
        const char* feed = stop;
        if (peek(feed, input.end) != '\n') {
            feed = find_first<none_of<'\r'>>(stop, at_most(stop, input.end, 2));
            if (peek(feed, input.end) != '\n' || stop == input.begin) return false;
            stops = stop_cursor(input, feed + 1);
        }
        if (distance(input.begin, stop) > capacity) return false;
        const char* const next = feed + 1;
        found = span{input.begin, stop};
        following = peek(next, input.end);
        ++out.line;
        out.offset = taken_;
        take(input, next);
        return true;
    }

    /// Finds the next line or piece, and sets the position in `out` to that of the line.
    supply next(span& input, input_state source, line& found, output& out) {
        ending how = ending::input_end;
        state piece = state_;
        while (how == ending::input_end) {
            if (scans_wide && state_ > state::after_return && !is_at_start()) gather(input);  // part: speed
            piece = state_;
            if (input.empty()) {
                if (source == input_state::closed && is_at_start() && utf16_->proves_whole(start_offset(), out))
                    return refuse(out);
                if (source == input_state::open || state_ <= state::skipping) return supply::starved;
                state_ = state::between_lines;
                break;
            }
            const char c = *input.begin;
            if (state_ <= state::after_return) {
                // CR LF, CR CR LF and LF CR each end one line.
                if (c != '\r' && (c != '\n' || state_ == state::between_lines)) {
                    line_start_ = taken_;
                    used_ = 0;
                    state_ = state::first_piece;
                    continue;
                }
                if (c == '\n') state_ = state::between_lines;
            } else if (c == '\n' || c == '\r') {
                if (state_ != state::skipping && !drops_as_noise(out)) how = ending::newline;
                state_ = c == '\r' ? state::after_return : state::between_lines;
            } else if (state_ != state::skipping) {
                if (used_ == capacity) {
                    if (is_binary(piece, out)) return refuse(out);
                    if (!shrinks_to_half()) how = ending::cut;
                    continue;
                }
                if (c == escape || c == '\0' || (cleans && (c == no_break_lead || c == '&'))) dirty_ = true;
                buffer_[used_++] = c;
            }
            if (is_at_start()) utf16_->weigh(byte_of(c), start_offset());
            take(input, input.begin + 1);
            if (is_at_start() && utf16_->proves(out)) return refuse(out);
        }
        // So that the next line can be taken in place.
        if (scans_wide && !is_at_start() && state_ == state::after_return && peek(input.begin, input.end) == '\n') {
            state_ = state::between_lines;
            take(input, input.begin + 1);
        }
        if (cleans && how != ending::cut) {
            if (is_binary(piece, out)) return refuse(out);
            clean();
            dirty_ = false;
        }
        found.begin = buffer_;
        found.end = buffer_ + used_;
        found.ends = how;
        found.next = '\0';
        if (piece == state::later_piece) return supply::later_piece;
        ++out.line;
        out.offset = line_start_;
        if (cleans) may_have_left_start_ = line_start_ != 0 || used_ != 0;
        return supply::fresh;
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
    void skip_rest() { state_ = state::skipping; }

    /// Bytes were lost here: drops the line that has begun, and all up to the next line end.
    void drop_line(output& out) {
        if (state_ != state::skipping && state_ != state::later_piece) {
            ++out.line;
            out.offset = state_ <= state::after_return ? taken_ : line_start_;
        }
        state_ = state::skipping;
        if (cleans) warnings_->clear();
        if (!cleans) dirty_ = false;
    }

    /// What cleaning found in the current line.
    cause_set& warnings() { return *warnings_; }
    bool has_warnings() const { return cleans ? !warnings_->empty() : dirty_; }

    /// A build that cannot clean a line says that it needs cleaning.
    PERFCORE_DETAIL_APART void raise_warnings(output& out) {
        if (cleans) {
            out.problems.add(*warnings_);
            warnings_->clear();
        } else if (dirty_) {
            out.raise(cause::control_bytes);
            dirty_ = false;
        }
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

    bool is_at_start() const { return cleans && taken_ < utf16_evidence::reach; }
    size_t start_offset() const { return static_cast<size_t>(taken_); }

    /// The verdict is about the start of the input, unless a later line or record may have had a problem already.
    supply refuse(output& out) const {
        if (may_have_left_start_) return supply::binary;
        out.line = 1;
        out.offset = 0;
        return supply::binary;
    }

    /// Whether text follows the noise: as UTF-16, ASCII has a NUL in every other byte.
    static bool ends_in_ascii(span text) {
        const size_t enough = 3;
        return text.size() > enough && find_first<outside<' ', '~'>>(text.end - enough, text.end) == text.end;
    }

    /// A line with a NUL, in the first few bytes or after a byte order mark, is noise or too little UTF-16 to tell. The
    /// next line gets their problem, so that nothing comes before that verdict.
    bool drops_as_noise(output& out) {
        const size_t too_short_to_tell = 16;
        if (!is_at_start() || state_ == state::later_piece ||
            (start_offset() > too_short_to_tell && (line_start_ != 0 || !utf16_->has_mark())))
            return false;
        const span text = {buffer_, buffer_ + used_};
        if (!contains(text, '\0') || ends_in_ascii(text) || is_binary(state_, out)) return false;
        warnings_->add(cause::nul_bytes);
        ++out.line;
        out.offset = line_start_;
        return true;
    }

    // part: speed
    /// The next line end or byte to clean, or `end`.
    static PERFCORE_DETAIL_HOT const char* find_stop(stop_cursor& stops, const char* end) {
        for (;;) {
            const char* const p = stops.next();
            if (p == end || *p == '\n' || (*p != '\t' && is_rare_stop(p, end))) return p;
        }
    }

    // part: speed
    static PERFCORE_DETAIL_APART bool is_rare_stop(const char* p, const char* end) {
        const size_t longest_entity = 6;
        if (*p == '&') return cleans && (distance(p, end) < longest_entity || is_entity(p, end));
        return any_of<'\r', escape, '\0'>::hits(*p) != 0 || (cleans && *p == no_break_lead);
    }

    PERFCORE_DETAIL_HOT void take(span& input, const char* to) {
        taken_ += distance(input.begin, to);
        input.begin = to;
    }

    // part: speed
    /// Takes as many bytes of the line as there is room for.
    void gather(span& input) {
        const char* const limit =
            state_ == state::skipping ? input.end : at_most(input.begin, input.end, capacity - used_);
        stop_cursor stops(span{input.begin, limit}, input.begin);
        const char* stop = find_stop(stops, limit);
        if (stop != limit && *stop != '\n' && *stop != '\r') {
            if (state_ != state::skipping) dirty_ = true;
            stop = find_first<any_of<'\n', '\r'>>(stop, limit);
        }
        if (state_ != state::skipping && stop != input.begin) {
            move_bytes(buffer_ + used_, input.begin, distance(input.begin, stop));
            used_ = static_cast<uint16_t>(used_ + distance(input.begin, stop));
        }
        take(input, stop);
    }

    /// Cleans a full buffer. Going on only with half of it free keeps the time linear.
    bool shrinks_to_half() {
        clean();
        if (!cleans || used_ > capacity / 2) return false;
        if (state_ == state::first_piece) state_ = state::cleaned_piece;
        return true;
    }

    bool is_binary(state piece, output& out) const {
        return cleans && piece == state::first_piece && line_start_ == 0 &&
               name_binary(span{buffer_, buffer_ + used_}, out);
    }

    void clean() {
        if (cleans && dirty_) used_ = static_cast<uint16_t>(clean_in_place<Config>(buffer_, used_, *warnings_));
    }

    uint64_t taken_;
    uint64_t line_start_;
    uint16_t used_;
    state state_;
    bool dirty_;
    bool may_have_left_start_;
    part<cleans, utf16_evidence> utf16_;
    part<cleans, cause_set> warnings_;
    guarded<char, capacity> buffer_;
};

}  // namespace detail
}  // namespace perfcore
