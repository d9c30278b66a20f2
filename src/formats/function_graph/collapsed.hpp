#pragma once
#include "../../matching/call_matcher.hpp"
#include "../../syntax/token_cursor.hpp"
#include "call_line.hpp"

// A trace whose spacing was collapsed: where its records end, and how they nest. A call ends where its grammar stops.
namespace perfcore {
namespace detail {

/// The end of the comment whose text starts at `p`. Comments are not escaped, so one goes on past its `*/` if another
/// comes before any `/*`.
inline const char* comment_end(const char* p, const char* end, output& out) {
    const size_t longest_rest = 256;
    const char* close = find_literal(p, end, "*/");
    if (close == end) out.raise(cause::guessed_boundary);
    while (close != end) {
        const char* const limit = at_most(close, end, longest_rest);
        const char* const next = find_literal(close + 2, limit, "*/");
        if (next == limit || contains(span{close + 2, next}, "/*")) return close + 2;
        if (contains(span{close + 2, next}, '|')) out.raise(cause::guessed_boundary);
        close = next;
    }
    return end;
}

/// Source code has `| f();` and `1) f();` too. So in collapsed text, such a call needs another column after it.
inline bool is_borne_out(span text, const trace_columns& at) {
    const size_t nearby = 1024;
    if (at.duration.is_present() || at.time.is_present() || at.pid.is_present()) return true;
    for (token_cursor word{text.begin + at.end, at_most(text.begin + at.end, text.end, nearby)}; !word.empty();
         word.advance()) {
        if (equals(word, "|") || after_pattern(word.begin, word.end, "9)") == word.end) return true;
    }
    return false;
}

/// Whether a call that ends at `p`, which may be null, has no annotation, since a number starts the next record.
PERFCORE_DETAIL_HOT bool precedes_number(const char* p, const char* end) {
    return p != nullptr && distance(p, end) >= 2 && p[0] == ' ' && is_digit(p[1]);
}

/// Whether a word ends the body of a call, given the word before it.
inline bool ends_call_body(span word, span earlier) {
    const char last = earlier.empty() ? ' ' : earlier.end[-1];
    if (word.size() != 1) return ends_with(word, ");");
    return *word.begin == '{' ? is_one_of(last, ")/") : *word.begin == '}' && is_one_of(last, "|);{}");
}

/// Whether a line goes on after a call, a comment or the titles.
inline bool has_several_calls(span whole) {
    if (distance(find_first_in<any_of<';', '{', '}', '*', '#'>>(whole, whole.begin), whole.end) <= 1) return false;
    const char* const first_string = find_byte(whole.begin, whole.end, '"');  // uftrace's strings can hold anything
    bool has_body = false;
    bool has_hash = false;
    bool is_in_comment = false;
    span earlier = {whole.begin, whole.begin};
    for (token_cursor word{whole.begin, whole.end}; !word.empty(); word.advance()) {
        if (equals(word, "/*") || equals(word, "*/")) {
            is_in_comment = *word.begin == '/';
            const span next = token_at(word.end, whole.end);
            const bool starts_record = next.size() >= 2 && (is_digit(*next.begin) || *next.begin == '-');
            if (!is_in_comment && starts_record) return true;
        } else if (has_hash && equals(word, "FUNCTION")) {
            if (word.end != whole.end && !equals(token_at(word.end, whole.end), "CALLS")) return true;
        } else if (!is_in_comment) {
            const bool is_body = ends_call_body(word, earlier);
            if (has_body && (is_body || equals(word, "|")) && word.end <= first_string) return true;
            has_body = has_body || is_body;
            has_hash = has_hash || equals(word, "#");
        }
        earlier = word;
    }
    return false;
}

/// How a call's depth is known, given how that of the call before it was.
inline nesting nesting_of(const line& in, const call_line& found, nesting earlier) {
    // The space that rejoins a line after uftrace's bar passes for its padding.
    const bool is_padding = found.indent == 0 && in.blanks == spacing::rejoined && found.source == printer::uftrace;
    if (found.indent < 0 || is_padding || in.blanks == spacing::lost) return nesting::counted;
    if (earlier == nesting::indented) return earlier;
    return found.indent > 0 || has_gap(trimmed(in.begin, found.body + 1)) ? nesting::indented : nesting::counted;
}

/// Raises the doubts about a call that was matched by counting braces.
inline void doubt_counted_call(const line& in, const call_line& found, output& out) {
    // A wrap took the indentation, and no open call tells the depth.
    if (in.blanks == spacing::rejoined && found.kind != body_kind::exit && out.function.depth == 0)
        out.raise(cause::guessed_nesting);
    // With no columns a comment looks like an annotation, which is sure only if it names the call that it closes.
    if (!found.has_columns && in.blanks == spacing::lost && found.end[-1] == '/' &&
        (!out.duration.is_matched || out.duration.retval.has_value() || out.frame.caller.has_value()))
        out.raise(cause::guessed_boundary);
}

}  // namespace detail
}  // namespace perfcore
