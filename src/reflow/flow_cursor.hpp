#pragma once
#include "../input/prefix.hpp"
#include "header_extent.hpp"

namespace perfcore {
namespace detail {

/// Walks through a line that holds many records, which lies in the splitter's buffer. Where the line was cut, records
/// are taken from the first half of the piece, so that each has the other half to end in.
template <class Config>
class flow_cursor {
public:
    void begin_line(uint64_t offset) {
        offset_ = offset;
        in_long_token_ = false;
        just_failed_ = false;
        junk_tokens_ = 0;
        headers_.reset();
    }

    void begin_piece(line& piece) {
        end_ = piece.end;
        piece_ending_ = piece.ends;
        failures_ = 0;
        piece.reach = extent::flowing;
    }

    /// The buffer lost this many bytes at its start.
    void slide(size_t dropped) { offset_ += dropped; }

    /// Offers the next record, and all after it. Returns false, leaving `in` with what is left, if the piece has no
    /// more.
    PERFCORE_DETAIL_HOT bool start_record(line& in, const char* buffer, record& out) {
        const char* p = in_long_token_ ? token_end(in.begin, end_) : in.begin;
        in_long_token_ = in_long_token_ && p == end_;
        p = skip_blanks(p, end_);
        if (has_any<Config>(feature::cleanup) && p != end_ && (*p == '>' || may_be_stamp(p, end_)))
            p = skip_blanks(skip_prefix(p, end_), end_);
        in.begin = p;
        in.ends = piece_ending_;
        if (distance(p, end_) <= reserve()) return false;
        out.offset = offset_ + distance(buffer, p);
        in.ends = ending::newline;
        in.next = '\0';
        in.starts_with_tab = false;
        // Attempts that fail can look far ahead. After a few in a row they may not, which keeps the time linear.
        in.end = limit_ = failures_ >= patience && just_failed_ ? at_most(p, end_, short_look) : end_;
        if (*p != '#') {
            headers_.reset();
        } else if (const char* const header_end = headers_.find_end(in, out)) {
            in.end = header_end;
            in.reach = extent::whole_line;
        }
        return true;
    }

    /// Moves past the record that a grammar took, or past one token if none did.
    PERFCORE_DETAIL_HOT void end_record(line& in, step taken, record& out) {
        just_failed_ = taken == step::rejected;
        if (just_failed_ && failures_ != patience) ++failures_;
        junk_tokens_ =
            just_failed_ ? static_cast<uint16_t>(junk_tokens_ < long_junk ? junk_tokens_ + 1 : long_junk) : uint16_t{0};
        if (just_failed_ && in.reach == extent::flowing)
            in.end = token_end(junk_tokens_ == long_junk ? stride(in.begin) : in.begin, end_);
        if (in.end == limit_ && (piece_ending_ == ending::cut || limit_ != end_)) {
            if (!just_failed_ && !in_long_token_) out.raise(cause::long_record);
            out.set(flag::name_cut);
            in_long_token_ = true;
        }
        in.begin = in.end;
        in.reach = extent::flowing;
    }

    /// The text from the next record on, if that needs none of start_record()'s care; else an empty span.
    PERFCORE_DETAIL_HOT span plain_rest(const line& in) const {
        const bool is_plain = in.reach == extent::flowing && !just_failed_ && !in_long_token_ &&
                              distance(in.begin, end_) > reserve() + 1 && *in.begin == ' ';
        return span{is_plain ? in.begin + 1 : end_, end_};
    }

    /// A short cut took `taken`.
    PERFCORE_DETAIL_HOT void pass(span taken, line& in, const char* buffer, record& out) {
        out.offset = offset_ + distance(buffer, taken.begin);
        headers_.reset();
        in.begin = taken.end;
    }

    bool is_active;  ///< Whether the current line is such a line.

private:
    static constexpr uint8_t patience = 16;
    static constexpr uint16_t long_junk = 256;
    static constexpr size_t short_look = 256;

    /// Whatever can start a capture has one of these marks near its start, so deep in junk the rest is not tried.
    const char* stride(const char* p) const {
        const char* const mark = find_first<any_of<'#', '%', ':', ';', ')', '.'>>(p, at_most(p, end_, 8 * short_look));
        return distance(p, mark) > short_look ? mark - short_look : p;
    }

    size_t reserve() const { return piece_ending_ == ending::cut ? Config::line_bytes / 2 : 0; }

    header_extent headers_;
    uint16_t junk_tokens_;  ///< In a row.
    uint8_t failures_;      ///< In this piece.

    bool just_failed_;
    bool in_long_token_;
    ending piece_ending_;
    const char* end_;    ///< Of the piece.
    const char* limit_;  ///< Of what the grammars were offered.
    uint64_t offset_;    ///< Of the first byte of the buffer.
};

}  // namespace detail
}  // namespace perfcore
