#pragma once
#include "name_extent.hpp"
#include "profile_words.hpp"
#include "title_words.hpp"
#include "token_cursor.hpp"

namespace perfcore {
namespace detail {

/// Whether a line holds a header line and more.
inline bool joins_header_lines(span whole) {
    if (!contains(whole, '#')) return false;
    const span text = before_comment(whole);
    bool has_mark = false;
    for (const char* p = text.begin; (p = find_byte(p, text.end, '#')) != text.end; ++p) {
        const span token = {p, p + 1};
        if ((p != text.begin && !is_blank(p[-1])) || !at_boundary(token.end, text.end)) continue;
        const span next = token_at(token.end, whole.end);
        if (has_mark && is_header_mark(token, whole.end)) return true;
        if (equals(next, "tracer:") && token_end(skip_blanks(next.end, whole.end), whole.end) != whole.end) return true;
        has_mark = true;
    }
    return false;
}

/// Finds the `#` lines that perf and ftrace put above any of their texts, once these are collapsed. Each runs to the
/// next `#`, but the last of a header runs into the data, so it has to be known by the line before it.
class header_extent {
public:
    void reset() { last_ = last_line::data; }

    /// The end of the header line that starts at `rest`, or null if none does.
    PERFCORE_DETAIL_APART const char* find_end(span rest, output& out) {
        token_cursor first(rest.begin, rest.end);
        const span hash = first;
        first.advance();
        const last_line earlier = last_;
        last_ = last_line::data;
        if (!equals(hash, "#") || (earlier == last_line::data && !is_header_mark(hash, rest.end) && !is_filter(first)))
            return nullptr;
        last_ = last_line::header;
        if (first.empty() || equals(first, "#")) return hash.end;
        if (earlier == last_line::before_lone_mark && !is_filter(first) && !starts_with(first, "captured"))
            return end_header(hash.end);
        if (earlier == last_line::trace_titles && is_made_of(first, "|\\/"))
            return end_header(end_of_run(first, "|\\/"));
        if (equals(first, "tracer:")) {
            last_ = last_line::before_lone_mark;
            first.advance();
            return first.end;
        }
        if (starts_with(first, "....") || starts_with(first, "====")) {
            last_ = last_line::before_lone_mark;
            return *first.begin == '.' ? end_of_run(first, ".") : first.end;
        }
        return free_text_end(first, out);
    }

private:
    enum class last_line : uint8_t { data, header, before_lone_mark, trace_titles };

    static bool is_filter(span word) { return is_listed(word, "comm: dso: symbol: "); }

    /// `token` is the first of a run of those that are made of `set`.
    static const char* end_of_run(token_cursor& token, const char* set) {
        const char* end = token.end;
        for (token.advance(); is_made_of(token, set); token.advance()) end = token.end;
        return end;
    }

    const char* end_header(const char* end) {
        last_ = last_line::data;
        return end;
    }

    const char* free_text_end(token_cursor& next, output& out) {
        const span first = next;
        const char* const end = next.text_end;
        // With -t the rows come right after the titles, and so do uftrace's records and a filter's quiet rows.
        const char* const title_end = after_leading_title(span{first.begin, end});
        const bool filters = is_filter(first);
        const bool may_meet_rows = filters || (title_end != nullptr && peek(title_end, end) != ':');
        const char separator = may_meet_rows ? find_separator(span{first.begin, at_most(first.begin, end, 24)}) : '\0';
        if (*first.begin == '(') last_ = last_line::before_lone_mark;
        for (;;) {
            const span token = next;
            next.advance();
            if (is_listed(token, "FUNCTION CALLS caller ") && !equals(next, "CALLS")) {
                last_ = last_line::trace_titles;
                if (!equals(token, "caller")) return token.end;
            }
            if (next.empty() || equals(next, "#")) return token.end;
            if (filters ? is_percentage(next) : may_meet_rows && starts_row(next, separator))
                return end_header(token.end);
            if (is_part_of_row(next)) out.raise(cause::guessed_boundary);
        }
    }

    /// A level mark or a percentage, which with -t may touch a separator.
    static bool is_part_of_row(span token) {
        const char* const sign = find_byte(token.begin, token.end, '%');
        return (token.size() >= 3 && is_level_mark(span{token.end - 3, token.end})) ||
               (sign != token.end && distance(token.begin, sign) > 3 && sign[-3] == '.');
    }

    /// A row starts with a number, or with the separator after a blank cell. No title follows that one.
    static bool starts_row(const token_cursor& token, char separator) {
        if (is_digit(*token.begin)) return true;
        if (*token.begin != separator) return false;
        const char* const cell = skip_blanks(token.begin + 1, token.text_end);
        return !is_letter(peek(cell, token.text_end)) || after(token.begin + 1, token.text_end, "N/A") != nullptr;
    }

    last_line last_;
};

}  // namespace detail
}  // namespace perfcore
