#pragma once
#include "../../input/prefix.hpp"
#include "frame_line.hpp"
#include "phrases.hpp"
#include "task_heading.hpp"

// Tells what a line of a kernel log means to a stack dump, and gives the output its values.
namespace perfcore {
namespace detail {

/// Takes what follows a phrase, or unknown words. A line that lacks it is only a message, or a fragment.
inline dump_line take_values_after(dump_line phrase, word_reader& words, output& out) {
    const char* const begin = words.position();
    if (phrase == dump_line::last_symbol || phrase == dump_line::hidden_frame) {
        const bool is_whole = take_frame(words, out) == dump_line::frame && words.at_end();
        words.skip_to(begin);
        return is_whole ? phrase : dump_line::fragment;
    }
    bool has_values = true;
    if (phrase == dump_line::cpu_heading) has_values = take_cpu_heading(words, out);
    if (phrase == dump_line::pid_heading) has_values = take_pid_heading(words, out);
    if (phrase == dump_line::task_heading) has_values = take_task_heading(words, out);
    if (phrase == dump_line::owner_caption) has_values = take_owner(words, out);
    if (phrase == dump_line::fault || phrase == dump_line::interrupt) {
        // Only x86's segment tells that a bare address is the kernel's, as after a call through null.
        const bool has_segment = begin[-1] == ':';
        const dump_line found = take_frame(words, out);
        has_values = is_frame(found) && (has_segment || found != dump_line::address_frame);
    }
    return has_values ? phrase : dump_line::message;
}

/// Tells a frame, a call or a phrase, given what take_frame() made of the text.
PERFCORE_DETAIL_APART dump_line tell_by_start(dump_line as_frame, const span& text, word_reader& words, output& out) {
    if (text.empty()) return dump_line::blank;
    if (names_function(as_frame) && words.take("from")) {
        if (words.at_end() || words.end()[-2] == '>') return dump_line::broken_frame;
        const bool is_placed =
            contains(words.rest(), '+') || after_pattern(words.position(), text.end, "*.?:9") != nullptr;
        if (is_placed && is_blank(words.position()[-1]) && !contains(words.rest(), "from ")) return dump_line::callee;
    } else if (as_frame != dump_line::unknown && as_frame != dump_line::bare_name) {
        // `at fs/x.c:12` is the end of a message.
        if (as_frame != dump_line::source_frame || !introduces_symbol(out.function.name.value())) return as_frame;
    }
    out.clear_values();
    words.skip_to(text.begin);
    return take_phrase(words, out);
}

/// Whether a line starts as `usb 1-1: ` or `r7:0000` does, or with a number.
inline bool looks_like_message(word_reader words) {
    const unsigned most_words = 3;
    const char* const digits_end = skip_hex(words.position(), words.end());
    if (is_digit(words.next_byte()) || (digits_end != words.position() && at_boundary(digits_end, words.end())))
        return true;
    const char* const colon = find_byte_in(words.rest(), words.position(), ':');
    if (distance(colon, words.end()) < 2 || !(is_blank(colon[1]) || is_hex(colon[1]))) return false;
    for (unsigned count = 0; count != most_words; ++count) {
        if (words.take_word().end > colon) return true;
    }
    return false;
}

/// Tells a line that has a symbol behind other words, and moves `words` to where its frame would start.
inline dump_line tell_by_symbol(const span& text, const char* offset, word_reader& words) {
    const char* begin = find_last<any_of<' ', '\t', ']', '>', ':', '(', '='>>(text.begin, offset);
    if (const char* const doubt = before(text.begin, begin, "? ")) begin = doubt;
    words.skip_to(begin);
    span lead = token_before(text.begin, begin);
    if (lead.empty()) return dump_line::fragment;
    if (lead.end[-1] == ']') lead = token_before(text.begin, lead.begin);
    // On Arm, one word and `from` start a frame.
    const bool is_call = equals(lead, "from") && token_at(text.begin, text.end).end + 1 == lead.begin;
    if (introduces_symbol(lead) && !is_call) return dump_line::message;
    return *begin == '?' || before(text.begin, begin, "  ") != nullptr ? dump_line::hidden_frame
                                                                       : dump_line::last_symbol;
}

/// Tells any other line.
PERFCORE_DETAIL_APART dump_line tell_by_shape(const span& text, word_reader& words, output& out) {
    words.skip_to(text.begin);
    const dump_line report = find_first_line(text, out);
    if (report != dump_line::unknown) return report;
    const char* const plus = find_last<any_of<'+'>>(text.begin, text.end);
    if (plus != text.begin && after(plus, text.end, "0x") != nullptr) return tell_by_symbol(text, plus - 1, words);
    const span last = last_word(text);
    const bool is_message = looks_like_message(words);
    if (last.end[-1] == ':' && last.size() > 1) {
        words.skip_to(find_literal(text.begin, text.end, "by task "));
        if (words.take("by task ") && is_digit(words.next_byte())) return dump_line::owner_caption;
        if (before(text.begin, last.begin, "Call ") != nullptr && is_listed(last, "Trace: trace: "))
            return dump_line::opening;
        // Mail may have wrapped registers after the name of one, or a row of memory after its address.
        const bool is_register = is_upper(last.end[-2]) || (is_message && is_digit(last.end[-2]));
        const bool is_address = skip_hex(words.position(), text.end) == text.end - 1;
        return is_register || is_address ? dump_line::message : dump_line::caption;
    }
    if (equals(last, "at")) return dump_line::caption;
    if (is_stack_mark(last)) return dump_line::mark;
    if (is_elision(words.rest())) return dump_line::fragment;
    if (words.next_byte() == '(' && is_source_place(words.next_word())) return dump_line::fragment;
    // A module, a source, a mark or a function, alone.
    if (last.begin == words.position() &&
        (is_one_of(*last.begin, "[(") || contains(last, '_') || is_source_place(last)))
        return dump_line::fragment;
    if (is_hex(text.end[-1]) && text.size() <= widest_mail && read_unlabelled_heading(text, out))
        return dump_line::unlabelled_heading;
    return is_message || is_source_place(last) ? dump_line::message : dump_line::unknown;
}

/// Tells any line, given what take_frame() made of it. One that means nothing as it stands loses what a console or a
/// vendor has put in front of it.
inline dump_line tell_line(dump_line as_frame, span& text, word_reader& words, output& out) {
    dump_line kind = tell_by_start(as_frame, text, words, out);
    const char* const rest = begins_nothing(kind) || kind == dump_line::bracket ? skip_kernel_prefix(text) : text.begin;
    if (rest != text.begin) {
        out.clear_values();
        words.skip_to(text.begin = rest);
        kind = tell_by_start(take_frame(words, out), text, words, out);
    }
    return take_values_after(kind != dump_line::unknown ? kind : tell_by_shape(text, words, out), words, out);
}

/// Whether a dump has lost its line ends. A whole line of Arm's names two functions.
inline bool holds_many_dump_lines(span whole) {
    if (!contains<any_of<'/', ':'>>(whole)) return false;
    unsigned symbols = 0;
    for (const char* p = whole.begin; symbols != 3 && (p = find_literal(p, whole.end, "/0x")) != whole.end; ++p)
        ++symbols;
    if (symbols == 2 && contains(token_at(whole.begin, whole.end), "/0x")) return true;
    return symbols == 3 ||
           (contains(whole, "Call ") && (contains(whole, "Call Trace: ") || contains(whole, "Call trace: ")));
}

}  // namespace detail
}  // namespace perfcore
