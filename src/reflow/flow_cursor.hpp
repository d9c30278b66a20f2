#pragma once
#include "../core/format.hpp"
#include "../input/prefix.hpp"
#include "../syntax/header_extent.hpp"

namespace perfcore {
namespace detail {

/// Walks through a line that holds many records, which lies in the splitter's buffer. Where the line was cut, records
/// are taken from the first half of the piece, so that each has the other half to end in.
template <class Config>
class flow_cursor {
public:
    /// `prefix` is what was taken off the start of the line.
    void begin_line(uint64_t offset, span prefix) {
        start_ = offset_ = offset;
        is_quoted_ = has_repair<Config>() && ends_with(prefix, "> ");
        is_in_long_word_ = was_misjudged_ = false;
        junk_words_ = 0;
        doubts_.clear();
        headers_.reset();
    }

    void begin_piece(const line& piece) {
        if (Config::line_bytes < spacing_reach && offset_ != start_ && offset_ - start_ < spacing_reach &&
            has_gap(piece))
            was_misjudged_ = true;
        next_ = piece.begin;
        end_ = piece.end;
        piece_ending_ = piece.ends;
        failures_ = 0;
        stage_ = stage::between_records;
    }

    /// Whether a later piece had the spacing that would have shown the line not to be collapsed, had there been room.
    bool was_misjudged() const { return was_misjudged_; }

    /// The buffer lost this many bytes at its start.
    void slide(size_t dropped) { offset_ += dropped; }

    /// Takes a step of the next record. Gives `more`, leaving `in` with what is left, if the piece has no more; and
    /// `declined` for a word that no format wants.
    template <class Formats>
    step read(line& in, const char* buffer, Formats& formats, output& out) {
        if (stage_ == stage::between_records && !start_record(in, buffer, out)) return step::more;
        step taken = step::declined;
        if (stage_ == stage::uncut) {
            taken = cut_and_read(in, formats, out);
        } else {
            doubts_.add(out.problems);
            out.problems.clear();
            taken = formats.read(in, out);
            // A frame that was held back belongs to an earlier line, and goes first.
            if (taken == step::again && out.events.has(event::frame)) return taken;
            out.problems.add(doubts_);
            doubts_.clear();
        }
        if (taken == step::partly) stage_ = stage::bounded;
        if (taken == step::declined) out.discard();
        if (taken == step::done || taken == step::declined) end_record(taken, out);
        return taken;
    }

private:
    static constexpr uint8_t patience = 16;
    static constexpr uint16_t long_junk = 256;
    static constexpr size_t short_look = 256;

    enum class stage : uint8_t {
        between_records,
        uncut,    ///< A record starts at next_.
        bounded,  ///< The line is that record, or what is left of it, and it ends at record_end_.
    };

    bool start_record(line& in, const char* buffer, output& out) {
        const char* p = is_in_long_word_ ? token_end(next_, end_) : next_;
        is_in_long_word_ = is_in_long_word_ && p == end_;
        p = skip_blanks(scans_wide && peek(p, end_) == ' ' ? p + 1 : p, end_);
        if (has_any<Config>(feature::cleanup) && (!scans_wide || (p != end_ && may_start_prefix(p, end_))))
            p = skip_blanks(skip_prefix<Config>(p, end_), end_);
        in.begin = next_ = p;
        in.ends = piece_ending_;
        if (distance(p, end_) <= reserve()) return false;
        out.offset = offset_ + distance(buffer, p);
        // Attempts that fail can look far ahead. After a few in a row they may not, which keeps the time linear.
        limit_ = failures_ >= patience && junk_words_ != 0 ? at_most(p, end_, short_look) : end_;
        stage_ = stage::uncut;
        offer_rest(in);
        if (*p != '#') headers_.reset();
        const char* line_end = has_repair<Config>() && is_quoted_ ? next_quote_mark(in) : nullptr;
        if (line_end == nullptr && *p == '#') line_end = headers_.find_end(in, out);
        if (line_end == nullptr) return true;
        // Where its end is known, a line is read as if it stood alone.
        in.end = record_end_ = line_end;
        in.blanks = spacing::kept;
        stage_ = stage::bounded;
        return true;
    }

    /// The marks of a quoted mail show where its lines began, unless one closes a template. Null if none is near.
    static PERFCORE_DETAIL_APART const char* next_quote_mark(span rest) {
        rest.end = at_most(rest.begin, rest.end, 4 * short_look);
        ptrdiff_t open = 0;
        for (span word = token_at(rest.begin, rest.end); word.end != rest.end; word = token_at(word.end, rest.end)) {
            if (open <= 0 && word.begin != rest.begin && is_made_of(word, ">"))
                return back_over_blanks(rest.begin, word.begin);
            open += bracket_balance(word);
        }
        return nullptr;
    }

    void offer_rest(line& in) const {
        in.begin = next_;
        in.end = limit_;
        in.ends = ending::newline;
        in.blanks = spacing::lost;
        in.starts_with_tab = false;
        in.next = '\0';
    }

    template <class Formats>
    step cut_and_read(line& in, Formats& formats, output& out) {
        step taken = formats.cut(in, out);
        if (taken == step::done) {
            const cause_set doubts = out.problems;
            record_end_ = in.end;
            const bool is_read_already = !out.events.empty();
            if (is_read_already) return taken;
            in.end = back_over_blanks(in.begin, in.end);
            out.clear_values();
            out.problems.clear();
            taken = formats.read_active(in, out);
            if (taken == step::done || taken == step::partly) {
                out.problems.add(doubts);
                return taken;
            }
        }
        offer_rest(in);
        if (taken != step::declined) return taken;
        taken = formats.offer_to_others(in, out);
        record_end_ = in.end;
        return taken;
    }

    /// Moves past the record that a format took, or past one word if none did.
    void end_record(step taken, output& out) {
        if (taken == step::done) {
            junk_words_ = 0;
        } else {
            if (failures_ != patience) ++failures_;
            if (junk_words_ != long_junk) ++junk_words_;
            if (stage_ == stage::uncut) record_end_ = token_end(junk_words_ == long_junk ? stride(next_) : next_, end_);
        }
        if (record_end_ == limit_ && (piece_ending_ == ending::cut || limit_ != end_)) {
            if (taken == step::done && !is_in_long_word_) out.raise(cause::long_record);
            out.function.name_is_cut = true;
            is_in_long_word_ = true;
        }
        next_ = record_end_;
        stage_ = stage::between_records;
    }

    /// Whatever can start a capture has one of these marks near its start, so deep in junk the rest is not tried.
    const char* stride(const char* p) const {
        const char* const mark = find_first<any_of<'#', '%', ':', ';', ')', '.'>>(p, at_most(p, end_, 8 * short_look));
        return distance(p, mark) > short_look ? mark - short_look : p;
    }

    size_t reserve() const { return piece_ending_ == ending::cut ? Config::line_bytes / 2 : 0; }

    header_extent headers_;
    cause_set doubts_;  ///< About where a bounded record ends.
    stage stage_;
    uint16_t junk_words_;  ///< In a row.
    uint8_t failures_;     ///< In this piece.
    bool is_quoted_;
    bool is_in_long_word_;
    bool was_misjudged_;
    ending piece_ending_;
    const char* next_;
    const char* record_end_;
    const char* limit_;  ///< Of what the formats are offered.
    const char* end_;    ///< Of the piece.
    uint64_t offset_;    ///< Of the first byte of the buffer.
    uint64_t start_;     ///< Of the line.
};

}  // namespace detail
}  // namespace perfcore
