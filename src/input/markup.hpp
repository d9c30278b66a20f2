#pragma once
#include "../bytes/pattern.hpp"
#include "../core/line.hpp"

// The marks of Markdown and HTML around a block of code, where they share a line with its first or last record.
namespace perfcore {
namespace detail {

/// Null if the text opens no block. One backtick does so only if nothing closes it.
inline const char* after_opening_markup(span text) {
    if (const char* const rest = after_any_pattern(text.begin, text.end, "```\0<pre>\0<code>\0")) return rest;
    return starts_with(text, "`") && !contains(span{text.begin + 1, text.end}, '`') ? text.begin + 1 : nullptr;
}

/// Null if the text closes no block.
inline const char* before_closing_markup(span text) {
    if (const char* const fence = before(text.begin, text.end, "```")) return fence;
    if (const char* const tag = before(text.begin, text.end, "</pre>")) return tag;
    if (const char* const tag = before(text.begin, text.end, "</code>")) return tag;
    const char* const tick = before(text.begin, text.end, "`");
    return tick != nullptr && !contains(span{text.begin, tick}, '`') ? tick : nullptr;
}

/// A line that has nothing else, or only the name of a language, stays as it is: it is prose.
PERFCORE_DETAIL_APART span without_markup(span text) {
    const unsigned most_marks = 2;  // <pre><code>
    span inside = text;
    for (unsigned count = 0; count != most_marks; ++count) {
        const char* const begin = after_opening_markup(inside);
        if (begin != nullptr && contains(span{begin, inside.end}, ' ')) inside.begin = begin;
        if (const char* const end = before_closing_markup(inside)) inside.end = back_over_blanks(inside.begin, end);
    }
    return inside.empty() ? text : inside;
}

PERFCORE_DETAIL_APART bool has_markup(span text) {
    return !text.empty() && (any_of<'`', '<'>::hits(*text.begin) | any_of<'`', '>'>::hits(text.end[-1])) != 0 &&
           without_markup(text).size() != text.size();
}

}  // namespace detail
}  // namespace perfcore
