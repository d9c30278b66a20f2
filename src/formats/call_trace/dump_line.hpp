#pragma once
#include "../../input/prefix.hpp"
#include "frame_line.hpp"
#include "phrases.hpp"
#include "task_heading.hpp"

// Tells what a line of a kernel log means to a stack dump, and gives the output its values.
namespace perfcore {
namespace detail {

/// Takes what follows a phrase. A line that lacks it is only a message.
inline dump_line take_values_after(const dump_phrase& phrase, word_reader& words, output& out) {
    const dump_line kind = phrase.kind;
    out.report_reason = phrase.why;
    // The task that holds the lock is shown after the one that hangs.
    if (phrase.why == reason::hung_task && contains(words.rest(), "ked on ")) return dump_line::sequel;
    bool has_values = true;
    if (kind == dump_line::cpu_heading) has_values = take_cpu_heading(words, out);
    if (kind == dump_line::pid_heading) has_values = take_pid_heading(words, out);
    if (kind == dump_line::task_heading) has_values = take_task_heading(words, out);
    if (kind == dump_line::owner_caption) has_values = take_owner(words, out);
    if (kind == dump_line::fault || kind == dump_line::interrupt) {
        // Only x86's segment tells that a bare address is the kernel's, as after a call through null.
        const bool has_segment = words.taken_end()[-1] == ':';
        const dump_line found = take_frame(words, out);
        has_values = is_frame(found) && (has_segment || found != dump_line::address_frame);
    }
    return has_values ? kind : dump_line::message;
}

/// Whether a line starts as `usb 1-1: ` or `r7:0000` does, or with a number in hex.
inline bool starts_as_message(const span& text) {
    const unsigned most_words = 3;
    word_reader words(text);
    if (is_all_hex(words.next_word())) return true;
    for (unsigned count = 0; count != most_words; ++count) {
        const span word = words.take_word();
        const char* const colon = find_byte(word.begin, word.end, ':');
        if (colon != word.end) return colon + 1 != text.end && (is_blank(colon[1]) || is_hex(colon[1]));
    }
    return false;
}

/// Tells a line that has a symbol behind other words. `words` then stands at the start of that frame.
inline dump_line tell_by_symbol(const span& text, const char* offset, word_reader& words, output& out) {
    const char* begin = offset;
    while (begin != text.begin && is_symbol_byte(begin[-1])) --begin;
    if (const char* const doubt = before(text.begin, begin, "? ")) begin = doubt;
    span lead = token_before(text.begin, begin);
    if (!lead.empty() && lead.end[-1] == ']') lead = token_before(text.begin, lead.begin);
    words.skip_to(begin);
    const bool is_whole = begin != text.begin && take_frame(words, out) == dump_line::frame && words.at_end();
    words.skip_to(begin);
    if (introduces_symbol(lead)) return is_whole && equals(lead, "from") ? dump_line::fragment : dump_line::message;
    if (!is_whole) return dump_line::fragment;
    return *begin == '?' || before(text.begin, begin, "  ") != nullptr ? dump_line::hidden_frame
                                                                       : dump_line::last_symbol;
}

/// Tells a line that is no frame and starts with no phrase. `words` stands at its start.
inline dump_line tell_by_shape(word_reader& words, output& out) {
    const span text = words.rest();
    if (const dump_phrase* const phrase = find_phrase(text)) return take_values_after(*phrase, words, out);
    const char* const offset = find_literal(text.begin, text.end, "+0x");
    if (offset != text.end) return tell_by_symbol(text, offset, words, out);
    const span last = token_before(text.begin, text.end);
    const bool is_message = starts_as_message(text);
    if (last.end[-1] == ':' && last.size() > 1) {
        words.skip_to(find_literal(text.begin, text.end, "by task "));
        if (words.take("by task ") && take_owner(words, out)) return dump_line::owner_caption;
        if (before(text.begin, last.begin, "Call ") != nullptr && is_listed(last, "Trace: trace: "))
            return dump_line::opening;
        // Mail may have wrapped registers after the name of one.
        const bool is_register = is_upper(last.end[-2]) || (is_message && is_digit(last.end[-2]));
        return is_register ? dump_line::message : dump_line::caption;
    }
    if (equals(last, "at")) return dump_line::caption;
    if (is_stack_mark(last)) return dump_line::mark;
    const bool is_name = skip_symbol_name(text.begin, text.end) == text.end && contains(text, '_');
    if (is_name || is_elision(text) || has_only_frame_notes(text, out)) return dump_line::fragment;
    if (read_unlabelled_heading(text, out)) return dump_line::task_heading;
    return is_message || is_source_place(last) ? dump_line::message : dump_line::unknown;
}

/// Arm's `f from g+0x1a/0x90`, after its `from`. Leaves `words` there, and the values of `f` in the output.
inline dump_line tell_call(const span& text, word_reader& words, output& out) {
    const char* const caller = words.position();
    const dump_line found = take_frame(words, out);
    if (found == dump_line::broken_frame) return found;
    if (found == dump_line::address_frame) return dump_line::message;  // as `read from 0x10` is
    if (!is_frame(found)) return words.at_end() ? dump_line::fragment : dump_line::unknown;
    out.clear_values();
    words.skip_to(text.begin);
    take_frame(words, out);
    words.skip_to(caller);
    return dump_line::callee;
}

/// Goes on from what take_frame() made of a text.
inline dump_line tell_text(dump_line as_frame, const span& text, word_reader& words, output& out) {
    if (text.empty()) return dump_line::blank;
    if (as_frame >= dump_line::bare_name && equals(words.next_word(), "from") && words.take("from"))
        return tell_call(text, words, out);
    // `at fs/x.c:12` is the end of a message.
    if (is_frame(as_frame) && !introduces_symbol(out.function.name.value())) return as_frame;
    if (as_frame == dump_line::broken_frame || as_frame == dump_line::fragment) return as_frame;
    out.clear_values();
    words.skip_to(text.begin);
    const dump_phrase* const phrase = take_phrase(words);
    return phrase != nullptr ? take_values_after(*phrase, words, out) : tell_by_shape(words, out);
}

/// The same for a line. If it means nothing as it stands, it loses what a console or a vendor has put in front of it.
inline dump_line tell_line(dump_line as_frame, line& in, word_reader& words, output& out) {
    const dump_line kind = tell_text(as_frame, in, words, out);
    if (!(begins_nothing(kind) || kind == dump_line::bracket) || !skip_kernel_prefix(in)) return kind;
    out.clear_values();
    words.skip_to(in.begin);
    return tell_text(take_frame(words, out), in, words, out);
}

}  // namespace detail
}  // namespace perfcore
