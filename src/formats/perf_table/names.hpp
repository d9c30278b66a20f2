#pragma once
#include "../../syntax/name_extent.hpp"
#include "../../syntax/profile_words.hpp"
#include "columns.hpp"

// The name of a row or a frame, and what screens, mail and authors add to it.
namespace perfcore {
namespace detail {

/// Whether a text starts with a level mark and its blank.
PERFCORE_DETAIL_HOT bool starts_with_level_mark(span text) {
    return text.size() > 3 && is_level_mark(span{text.begin, text.begin + 3}) && text.begin[3] == ' ';
}

/// The first level mark in a text, or its end.
inline const char* find_level_mark(span within) {
    for (const char* p = within.begin; (p = find_byte_in(within, p, '[')) != within.end; ++p) {
        if (distance(p, within.end) >= 3 && is_level_mark(span{p, p + 3}) && at_boundary(p + 3, within.end) &&
            (p == within.begin || !is_letter(p[-1])))
            return p;
    }
    return within.end;
}
inline bool has_level_mark(span text) { return find_level_mark(text) != text.end; }

/// The start of the browser's scroll bar if a text ends in that, or else its end. A terminal that lacks the block draws
/// a letter.
inline const char* before_scroll_bar(span text) {
    const size_t block_bytes = 3;
    if (text.size() < block_bytes) return text.end;
    const char* const last = text.end - block_bytes;
    if (after(last, text.end, "  ") != nullptr) return text.end - 1;
    return equals(span{last, text.end}, "\xe2\x96\x92") || equals(span{last, text.end}, "\xe2\x97\x86") ? last
                                                                                                        : text.end;
}

inline void mark_cut_name(output& out) {
    out.function.name_is_cut = true;
    out.raise(cause::cut_record);
}

/// Quoted-printable spells a blank at the end of a line `=20`, and ends a line that it wraps in `=`.
inline bool ends_as_if_encoded(span name) { return ends_with(name, "=") || ends_with(name, "=20"); }

/// What a printer may have put in the place of a name.
enum class name_form : uint8_t {
    whole,
    may_be_cut,  ///< It fills its column, and `-w` cuts with no mark.
    free_text,   ///< From a JIT's map, or in a folded line.
};

/// Takes off the ` (inlined)`, or the note on a jump, that ends the text of a frame.
inline const char* take_remark_on_frame(span text, frame_values& frame) {
    const char* const inlined = before(text.begin, text.end, " (inlined)");
    frame.is_inlined = inlined != nullptr;
    const char* const open = inlined == nullptr ? opening_parenthesis(text.begin, text.end) : nullptr;
    if (open == nullptr || open == text.begin || open[-1] != ' ') return inlined != nullptr ? inlined : text.end;
    const span group = {open + 1, text.end - 1};
    if (!equals(group, "calltrace") && !contains(group, "cycles:") && !contains(group, "predicted:") &&
        !contains(group, "abort:"))
        return text.end;
    frame.arguments.set(group);
    return open - 1;
}

/// Takes off what perf prints after the name of a frame: a source, then a remark. Returns the end of what is left.
inline const char* take_annotations(span text, frame_values& frame) {
    if (!text.empty() && text.end[-1] == ')') text.end = take_remark_on_frame(text, frame);
    if (text.empty() || (!is_digit(text.end[-1]) && text.end[-1] != ']') || is_jit_name(text)) return text.end;
    const span last = {find_last<any_of<' ', '\t'>>(text.begin, text.end), text.end};
    if (last.begin == text.begin || !is_source_location(last)) return text.end;
    frame.source.set(last);
    return last.begin - 1;
}

/// The output has all the text that stands in the place of a row's or a frame's name. Narrows that to the name. What is
/// left over is a problem, and so are brackets that do not match.
PERFCORE_DETAIL_APART void settle_name(name_form form, output& out) {
    const size_t printers_buffer = 384;  // what the other cells leave of the 512 bytes that perf 3 has for a row
    span text = out.function.name.value();
    const char* const bar = before_scroll_bar(text);
    bool is_cut = bar != text.end && bar == back_over_blanks(text.begin, bar);  // it goes on under the bar
    text.end = back_over_blanks(text.begin, bar);
    if (out.events.has(event::frame)) text.end = take_annotations(text, out.frame);
    if (starts_with(text, "[") && !contains(text, ']') && form == name_form::free_text)
        form = name_form::whole;  // `[..`
    printed_name name = measure_name(text);
    if (form == name_form::free_text && !has_level_mark(text) && !is_jit_name(text))
        name = {find_gap(text.begin, text.end), 0};
    if (equals(span{name.end, text.end}, " (inlined)")) name.end = text.end;  // a row keeps that
    // A `>` is the mark of a pager, or the quoting of the next line.
    const bool has_rest = name.end != text.end && !equals(span{name.end, text.end}, " >");
    if (name.open_brackets == -1 && name.end[-1] == '>') {
        name = {name.end - 1, 0};
        is_cut = true;
    }
    const bool has_other_line = starts_with(text, "|") || starts_with(text, "  ") ||
                                (is_digits_and(text, "-.%") && contains_any(text, "-%")) ||
                                (is_jit_name(text) && contains(text, "   ")) || contains(text, "%--");
    if (has_rest || has_other_line) out.raise(cause::foreign_words);
    if (ends_as_if_encoded(text) && !contains(text, "operator") && !is_jit_name(text)) out.raise(cause::encoded_text);
    if (name.open_brackets < 0) out.raise(cause::damaged_record);
    if (is_cut || (name.open_brackets > 0 && form == name_form::whole && text.size() < printers_buffer))
        mark_cut_name(out);
    out.function.name.set(text.begin, name.end);
}

}  // namespace detail
}  // namespace perfcore
