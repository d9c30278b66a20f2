#pragma once
#include "../bytes/pattern.hpp"
#include "../core/output.hpp"
#include "profile_words.hpp"

// Where a printed name ends.
namespace perfcore {
namespace detail {

/// Whether a token is drawn by a call graph.
inline bool is_graph_mark(span token) {
    if (token.empty() || (*token.begin != '|' && *token.begin != '-')) return false;
    if (*token.begin == '|') ++token.begin;
    return token.empty() || starts_with(token, "--");
}

/// Whether the token is a `#` that starts a header line, and not a command such as `# hash`.
inline bool is_header_mark(span token, const char* end) {
    if (!equals(token, "#")) return false;
    const char next = peek(skip_blanks(token.end, end), end);
    return next == '\0' || is_upper(next) || is_one_of(next, "#(=.") || after(token.end, end, " tracer:") != nullptr;
}

/// Whether no name goes on with this token.
inline bool ends_any_name(span token, const char* end) {
    return token.empty() || is_graph_mark(token) || is_percentage(token) || is_header_mark(token, end);
}

/// Whether the `<` or `>` at `p` is no bracket, but part of `->` or of an operator's name.
PERFCORE_DETAIL_HOT bool is_operator_sign(const char* begin, const char* p) {
    if (p == begin) return false;
    if (*p == '>' && (p[-1] == '-' || p[-1] == '=')) return p[-1] == '-' || before(begin, p, "operator<=") != nullptr;
    return before(begin, p[-1] == *p ? p - 1 : p, "operator") != nullptr;
}

/// 1 if the byte at `p` opens a bracket, -1 if it closes one, and otherwise 0. Its text starts at `begin`.
PERFCORE_DETAIL_HOT int bracket_step(const char* begin, const char* p) {
    if (*p == '<' || *p == '>') return is_operator_sign(begin, p) ? 0 : *p == '<' ? 1 : -1;
    return any_of<'(', '[', '{'>::hits(*p) != 0 ? 1 : any_of<')', ']', '}'>::hits(*p) != 0 ? -1 : 0;
}

/// The brackets, among a few other bytes. ASCII has `;<=>`, `[\]^` and `{|}~` 32 apart.
struct near_brackets {
    template <class Bytes>
    static PERFCORE_DETAIL_HOT auto hits(Bytes bytes) -> decltype(equal(bytes, ' ')) {
        return within(bytes, '(', ')') | within(low_five_bits(bytes), low_five_bits(';'), low_five_bits('>'));
    }
};

/// How many more brackets a text opens than it closes, from `from` on.
PERFCORE_DETAIL_APART ptrdiff_t bracket_balance(span text, const char* from) {
    ptrdiff_t balance = 0;
    hit_cursor<near_brackets> marks(text, from);
    for (const char* p; (p = marks.next()) != text.end;) balance += bracket_step(text.begin, p);
    return balance;
}
inline ptrdiff_t bracket_balance(span text) { return bracket_balance(text, text.begin); }

/// Whether an object is code that a JIT made. Its map passes on any text as a name.
PERFCORE_DETAIL_APART bool is_jit_object(span object) {
    hit_cursor<any_of<'.', '-'>> marks(object, object.begin);
    for (const char* p; (p = marks.next()) != object.end;) {
        if (after(p, object.end, ".map") != nullptr || before(object.begin, p + 1, "jitted-") != nullptr) return true;
    }
    return starts_with(object, "[JIT]");
}

inline bool is_identifier_byte(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

/// Whether a word is a keyword of C++ that a type can start with. No function has such a name.
inline bool is_type_word(span word) {
    while (!word.empty() && (word.end[-1] == '*' || word.end[-1] == '&')) --word.end;
    constexpr uint64_t initials = letter_set("vbcsilufdaw_");
    return word.size() < sizeof "unsigned" && is_letter_in(initials, peek(word.begin, word.end)) &&
           is_listed(word,
                     "void bool char short int long unsigned signed float double auto decltype wchar_t __int128 ");
}

/// Whether a word can only be the rest of a name: a qualifier, the body of a type of Go, or a compiler's clone.
inline bool is_name_suffix(span word) {
    const char* end = after(word.begin, word.end, "const");
    if (end == nullptr) end = after(word.begin, word.end, "volatile");
    if (end == nullptr) end = after(word.begin, word.end, "[clone");
    return end != nullptr ? !is_identifier_byte(peek(end, word.end)) : *word.begin == '{' || *word.begin == '&';
}

/// Whether a word starts a function that is printed after its return type: a template, or a method of Java.
inline bool follows_return_type(span word) {
    return (is_identifier_byte(*word.begin) && (contains(word, '<') || (contains(word, '.') && contains(word, '(')))) ||
           starts_with(word, "(anonymous");
}

/// Whether a name that has come as far as `word` must go on with `next`.
inline bool needs_next_word(span name, span word, span next) {
    if (const char* const keyword = before(word.begin, word.end, "operator"))
        return word.begin == keyword || keyword[-1] == ':';
    if (word.end[-1] == '<') return *next.begin == '<' && peek(next.begin + 1, next.end) != '[';  // operator< <int>
    const bool is_pointer = (word.end[-1] == '*' || word.end[-1] == '&') && !is_name_suffix(word);
    if (!is_pointer && !is_type_word(word)) return false;
    // A return type is followed by its function, and the type of a conversion only by more of itself.
    if (!contains(name, "operator ") && !contains(word, "operator")) return true;
    return is_type_word(word) && is_type_word(span{next.begin, find_byte(next.begin, next.end, '(')});
}

/// What may stand one space after a name.
enum class after_name : uint8_t {
    other_text,    ///< A field or a remark.
    another_name,  ///< So a class is not taken for the return type of what follows.
};

struct printed_name {
    const char* end;
    /// How many more brackets it opens than it closes. Above zero it has lost its end, and below zero its start.
    ptrdiff_t open_brackets;
};

/// The bytes that make a name more than an identifier: blanks, brackets, `=` and `-`, among a few others.
struct name_punctuation {
    template <class Bytes>
    static PERFCORE_DETAIL_HOT auto hits(Bytes bytes) -> decltype(equal(bytes, ' ')) {
        return outside<'.', '~'>::hits(bytes) | within(low_five_bits(bytes), low_five_bits(';'), low_five_bits('>'));
    }
};

/// What follows the words with which a demangler says what a symbol is for, or null. `first` starts the text.
inline const char* after_description(span text, span first) {
    constexpr uint64_t initials = letter_set("vtVcgTn");
    constexpr uint64_t finals = letter_set("eoTndSlt");
    if (scans_wide && (first.size() >= sizeof "construction" || !is_letter_in(initials, *first.begin) ||
                       !is_letter_in(finals, first.end[-1])))
        return nullptr;
    return after_any_pattern(text.begin, text.end,
                             "vtable for \0typeinfo for \0typeinfo name for \0VTT for \0construction vtable for \0"
                             "guard variable for \0TLS * function for \0TLS \0global * keyed to \0"
                             "non-virtual thunk to \0virtual thunk to \0covariant return thunk to \0");
}

/// Where the name that starts `text` goes on after `word`, which a blank follows; or null if it ends there.
inline const char* next_word_of_name(span text, span word, ptrdiff_t open, after_name neighbour) {
    const span next = {word.end + 1, token_end(word.end + 1, text.end)};
    if (*word.end != ' ' || ends_any_name(next, text.end) || is_level_mark(next)) return nullptr;
    if (open > 0 || is_name_suffix(next) || needs_next_word(span{text.begin, word.end}, word, next) ||
        (neighbour == after_name::other_text && follows_return_type(next)))
        return next.begin;
    const char* const subject = word.begin == text.begin ? after_description(text, word) : nullptr;
    return subject != nullptr && subject != text.end ? skip_blanks(subject, text.end) : nullptr;
}

/// The name that starts `text`, as a printer could print it: a symbol of C or the kernel, a demangled name with its
/// brackets, qualifiers and return type, or one of the few with words, such as `operator new` and `vtable for Shape`.
/// One with a JIT's tag, such as `JS:`, takes all the text. ` (inlined)`, a source and an object are the caller's.
PERFCORE_DETAIL_APART printed_name measure_name(after_name neighbour, span text) {
    if (neighbour == after_name::other_text && is_jit_name(text)) return {text.end, 0};
    ptrdiff_t open = 0;
    const char* word = skip_blanks(text.begin, text.end);
    hit_cursor<name_punctuation> marks(text, word);
    for (const char* p; (p = marks.next()) != text.end;) {
        if (p < word) continue;
        open += bracket_step(text.begin, p);
        if (!is_blank(*p)) continue;
        // Only saves work: inside brackets, a name goes on with any such word.
        const bool goes_on =
            scans_wide && open > 0 && *p == ' ' && p + 1 != text.end && p[1] >= '>' && p[1] != '[' && p[1] <= 'z';
        word = goes_on ? p + 1 : next_word_of_name(text, span{word, p}, open, neighbour);
        if (word == nullptr) return {p, open};
    }
    return {text.end, open};
}
inline printed_name measure_name(span text) { return measure_name(after_name::other_text, text); }

/// The first byte from `p` on that a name of one word with no brackets cannot have, or the end. It only saves work.
PERFCORE_DETAIL_HOT const char* skip_plain_name(const span& text, const char* p) {
    return find_first_in<name_punctuation>(span{text.begin, text.end}, p);
}

/// A quick test that the rest of `text`, from `p` on, is such a name.
PERFCORE_DETAIL_HOT bool is_surely_one_name(span text, const char* p) {
    return scans_wide && skip_plain_name(text, p) == text.end;
}

// In collapsed text.

/// A JIT's name is free text, but mostly ends in a position such as `app.js:3:13`.
inline const char* jit_name_end(span first, const char* end) {
    span token = first;
    for (unsigned words = 0; words < 6; ++words) {
        const char* const number = back_over_digits(token.begin, token.end);
        if (number != token.end && number != token.begin && number[-1] == ':') return token.end;
        token = token_at(token.end, end);
        if (ends_any_name(token, end) || is_jit_name(token) || is_all_digits(token)) break;
    }
    return first.end;
}

/// Whether a word starts what a printer puts after a name: a source, or anything in parentheses that is no name.
inline bool starts_annotation(span word) {
    if (starts_with(word, "(")) return !starts_with(word, "(anonymous") && !equals(word, "(nil)");
    return is_source_location(word) && !is_jit_name(word);
}

/// The end of the name at `p` and its annotations, where another name may follow. Raises a problem if that is in doubt.
inline const char* find_name_end(const char* p, const char* end, output& out) {
    const span first = token_at(p, end);
    if (first.empty() || is_jit_name(first)) {
        out.raise(cause::guessed_name);
        return first.empty() ? p : jit_name_end(first, end);
    }
    printed_name name = measure_name(after_name::another_name, span{first.begin, end});
    // A function template is printed with its return type, and a class's name could be a frame of its own.
    const span words = {first.begin, name.end};
    const bool has_parameters = name.end[-1] == ')' || ends_with(words, " const");
    if (has_parameters && contains(words, ">(") && !is_type_word(first) && !is_one_of(first.end[-1], "*&"))
        out.raise(cause::guessed_name);
    for (span next = token_at(name.end, end); !ends_any_name(next, end); next = token_at(name.end, end)) {
        if (name.open_brackets <= 0 && !starts_annotation(next) && !is_name_suffix(next)) break;
        name = {next.end, name.open_brackets + bracket_balance(next)};
    }
    if (name.open_brackets != 0) out.raise(cause::guessed_name);
    return name.end;
}

/// Guesses where a command starts, given its last word and the free text in front of it.
inline const char* guess_comm_start(const char* begin, span last_word) {
    const char* start = last_word.begin;
    for (span word = token_before(begin, start); !word.empty(); word = token_before(begin, word.begin)) {
        if (distance(word.begin, last_word.end) > longest_comm || contains(word, '=') || contains(word, '/') ||
            is_one_of(word.end[-1], ")],") || is_listed(word, "IN OUT preempt NR -> ")) {
            break;
        }
        if (is_letter(*word.begin) || equals(word, "#")) start = word.begin;
    }
    return start;
}

}  // namespace detail
}  // namespace perfcore
