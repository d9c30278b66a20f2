#pragma once
#include "../../core/words.hpp"
#include "../../syntax/folded_stack.hpp"
#include "../../syntax/profile_words.hpp"
#include "../../syntax/token_cursor.hpp"

// Tells a folded stack from prose, source code and a shell's line, which have semicolons and numbers too.
namespace perfcore {
namespace detail {

inline span root_of(span stack) { return span{stack.begin, folded_stack::find_separator(stack.begin, stack.end, ';')}; }
inline bool has_separator(span text) { return root_of(text).end != text.end; }

/// With the blank before the count.
inline span leaf_of(span stack) {
    const char* const count = folded_stack::count_start(stack);
    return span{find_last<any_of<';'>>(stack.begin, count), count};
}

/// Tells a name from a statement of source code, and from a cell of a table.
inline bool is_folded_name(span text) {
    text = trimmed(text.begin, text.end);
    if (text.empty()) return false;
    if (contains(text, "operator")) return true;
    ptrdiff_t open = 0;
    for (const char* p = text.begin; p != text.end; ++p) {
        if (open == 0 && any_of<'=', '"', '\t'>::hits(*p) != 0) return false;
        if (any_of<'(', '[', '{', '<'>::hits(*p) != 0) ++open;
        if (any_of<')', ']', '}', '>'>::hits(*p) != 0) --open;
    }
    // A login shell is `-bash`.
    const bool starts_with_mark = is_one_of(*text.begin, "+-)}") && !is_letter(peek(text.begin + 1, text.end));
    return open == 0 && !is_one_of(text.end[-1], ",+-/|") && !starts_with_mark && !starts_with(text, "//");
}

/// A comment may end in a number, and a task may be called `# hash`. Its separator follows one word at once.
inline bool is_folded_comment(span text) {
    const char* const words = after_pattern(text.begin, text.end, "_# ");
    return words != nullptr && root_of(span{words, text.end}).end >= token_end(words, text.end);
}

/// Whether a line starts with a name and a separator, and not with a prompt, a log's label or an entity of HTML.
inline bool starts_as_stack(span text) {
    const span root = root_of(text);
    if (root.end == text.end || !is_folded_name(root)) return false;
    // Those are cells of a table whose separator is the same.
    if (is_percentage(token_at(root.begin, root.end)) || ends_with(root, "  ")) return false;
    const bool has_prompt = contains(root, "$ ") || find_literal(root.begin + 1, text.end, "# ") < root.end;
    const bool is_entity = is_listed(span{find_last<any_of<'&'>>(root.begin, root.end), root.end}, "lt gt amp quot ") &&
                           contains(root, '&');
    return !has_prompt && !is_entity && !contains(root, " | ") && !is_folded_comment(text);
}

inline bool is_folded_leaf(span text) {
    return is_folded_name(text) && *text.begin != '#' && !is_digits_and(text, "-./: ");
}

/// Whether the line could be a stack, if only of one frame, as `see page 12` could.
inline bool has_shape_of_stack(const line& in) {
    const span content = {skip_blanks(in.begin, in.end), in.end};
    return (in.ends == ending::cut ? content.begin : folded_stack::count_start(content)) != in.end &&
           !is_folded_comment(in);
}

/// Whether the line is a stack by its own evidence.
inline bool is_folded_stack(const line& in) {
    if (!has_shape_of_stack(in) || !starts_as_stack(in)) return false;
    return in.ends == ending::cut ? has_separator(span{root_of(in).end + 1, in.end}) : is_folded_leaf(leaf_of(in));
}

/// Whether a line is words and a count, with one space between them. A register has a label, or zeros in front.
inline bool is_words_and_count(const line& in) {
    const span count = token_before(in.begin, in.end);
    return has_shape_of_stack(in) && is_all_digits(count) && *count.begin != '0' && !is_blank(*in.begin) &&
           !has_gap(in) && !contains(in, '\t') && !contains(in, ": ");
}

/// Whether a word of a leaf, other than its first, could be a count.
inline bool has_inner_count(span leaf) {
    token_cursor token(token_end(leaf.begin, leaf.end), leaf.end);
    while (!token.empty() && !folded_stack::is_count(token)) token.advance();
    return !token.empty();
}

/// It starts with a label, a time or the banner of a boot, or has a symbol with its size.
PERFCORE_DETAIL_APART bool is_line_of_log(const span& text) {
    return ends_with(token_at(text.begin, text.end), ":") ||
           after_any_pattern(text.begin, text.end, "[_9.9]\0Linux version \0") != nullptr || contains(text, "/0x");
}

/// Whether the next line shows a line to be a stack, which has one count. Many lists have words and a number on each
/// line, so those count only where the input starts with them.
inline bool is_borne_out(const line& in, const line& next, uint64_t lines_read) {
    if (next.begin == nullptr) {
        const span first = token_at(in.begin, in.end);
        return lines_read == 1 && is_words_and_count(in) && first.end + 1 == leaf_of(in).end && is_folded_name(first) &&
               (first.size() == 1 ? is_letter(*first.begin) : !is_digit(*first.begin));
    }
    if (!has_shape_of_stack(next) || has_inner_count(leaf_of(next))) return false;
    return is_folded_stack(next) ||
           (lines_read == 2 && is_words_and_count(in) && is_words_and_count(next) && !is_digits_and(next, " "));
}

}  // namespace detail
}  // namespace perfcore
