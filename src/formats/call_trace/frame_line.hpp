#pragma once
#include "../../bytes/pattern.hpp"
#include "../../core/kernel_symbol.hpp"
#include "line_kinds.hpp"

// One frame of a stack dump, as any architecture, syzbot or decode_stacktrace.sh prints it.
namespace perfcore {
namespace detail {

/// Takes `[<address>]`, or PowerPC's `[sp] [address]`. An address may be hidden: `[<0>]`, `[<(____ptrval____)>]`.
inline void take_frame_addresses(word_reader& words, output& out) {
    while (words.next_byte() == '[') {
        const bool is_angled = peek(words.position() + 1, words.end()) == '<';
        const char* const first = words.position() + (is_angled ? 2 : 1);
        const span digits = {first, skip_hex_number(first, words.end())};
        const char* const limit = at_most(first, words.end(), most_address_digits);
        if (!words.take_up_to(is_angled ? after(find_byte(digits.end, limit, '>'), words.end(), ">]")
                                        : after(digits.end, words.end(), "]")))
            return;
        if (digits.size() > 1) out.frame.address.set(digits);
    }
}

/// `fs/x.c:12`, maybe with a column or a last line after that.
inline bool is_source_place(span word) {
    const char* p = word.end;
    while (p != word.begin && (is_digit(p[-1]) || p[-1] == ':' || p[-1] == '-')) --p;
    if (p == word.end || *p != ':' || !is_digit(word.end[-1]) || is_digit(*word.begin)) return false;
    while (p != word.begin && p[-1] != '.') --p;
    return p != word.begin;
}

/// On Arm it stands inside the parentheses of its symbol.
inline bool take_source_place(word_reader& words, output& out) {
    const span place = {words.position(), find_first<any_of<' ', '\t', ')'>>(words.position(), words.end())};
    if (!is_source_place(place) || *place.begin == '(') return false;
    out.frame.source.set(place);
    words.skip_to(place.end);
    return true;
}

/// Takes `(fs/x.h:5 fs/x.c:12 (discriminator 1)) module`. The last place is in the function itself.
inline bool take_decoded_places(word_reader& words, output& out) {
    if (words.next_byte() != '(' || !contains(words.next_word(), ':')) return false;
    const char* place = words.position() + 1;
    const char* p = place;
    for (unsigned open = 1; open != 0; ++p) {
        if (p == words.end()) return false;
        if (*p == '(') ++open;
        if (*p == ')') --open;
        if (*p != ' ' && *p != ')') continue;
        const span word = {place, p};
        if (is_source_place(word)) {
            out.frame.source.set(word);
        } else if (skip_digits(place, p) != p && !contains(word, '?') && !equals(word, "(discriminator")) {
            out.frame.source.clear();
            return false;
        }
        place = p + 1;
    }
    words.skip_to(p);
    if (words.at_end() || skip_symbol_name(words.position(), words.end()) != words.end()) return true;
    out.function.dso.set(words.rest());
    words.skip_to(words.end());
    return true;
}

/// Takes what may follow a symbol, each at most once: its module, its source, and marks. `(unreliable)` and arm64's
/// `(P)` say where the unwinder found the address, and Arm and s390 close a parenthesis.
inline void take_frame_notes(word_reader& words, output& out) {
    const unsigned most_notes = 4;
    bool has_source = false;
    for (unsigned count = 0; count != most_notes && !words.at_end(); ++count) {
        if (words.take("[inline]")) {
            out.frame.is_inlined = true;
        } else if (words.take("(unreliable)")) {
            out.frame.is_unreliable = true;
        } else if (!has_source && (take_decoded_places(words, out) || take_source_place(words, out))) {
            has_source = true;
        } else if (out.function.dso.has_value() || !take_module(words, out)) {
            const char* const letters = after(words.position(), words.end(), "(");
            const char* const close =
                letters != nullptr ? skip_any_of(letters, words.end(), "CFKLPT") : words.position();
            if (!words.take_up_to(after(close, words.end(), ")"))) return;
        }
    }
}

/// `<IRQ>`, `</TASK>` or `<<EOE>>`.
inline bool is_stack_mark(span word) {
    return word.size() > 2 && *word.begin == '<' && is_upper(word.end[-3]) && word.end[-1] == '>';
}

/// Takes a frame, and gives the output its values. Nothing else gives the fields of a frame their meaning.
inline dump_line take_frame(word_reader& words, output& out) {
    // Before Linux 4.10, a mark shares the line of a frame.
    if (words.next_byte() == '<' && is_stack_mark(words.next_word())) words.take_word();
    // s390 puts all of an unreliable frame in parentheses, and Arm the symbol of any.
    out.frame.is_unreliable = starts_with(words.rest(), "([");
    words.take("(");
    const char* const begin = words.position();
    take_frame_addresses(words, out);
    if (words.take("?")) out.frame.is_unreliable = true;
    words.take("(");
    symbol_form form = take_kernel_symbol(words, out);
    // PowerPC names the function that the graph tracer has hooked.
    if (words.next_byte() == '(' && form == symbol_form::placed &&
        equals(out.function.name.value(), "return_to_handler") && contains(words.next_word(), '+') && words.take("("))
        form = take_kernel_symbol(words, out);
    if (form == symbol_form::none)
        return words.at_end() && words.position() != begin ? dump_line::broken_frame : dump_line::unknown;
    if (form == symbol_form::broken) return dump_line::broken_frame;
    const bool is_source_unknown = starts_with(words.rest(), "(??:");  // to decode_stacktrace.sh
    take_frame_notes(words, out);
    if (form == symbol_form::placed || out.frame.is_inlined) return dump_line::frame;
    if (form == symbol_form::address) return dump_line::address_frame;
    if (out.frame.source.has_value() || is_source_unknown) return dump_line::source_frame;
    return after_pattern(words.position(), words.next_word().end, "(*.?:") != nullptr ? dump_line::broken_frame
                                                                                      : dump_line::bare_name;
}

/// Whether a function that follows this word is named in passing.
inline bool introduces_symbol(const span& word) {
    return word.size() < sizeof "calling" &&

           is_listed(word, ": = at at: in is from LR IP: EIP: RIP RIP: Caller calling ");
}

/// The last word of a text, or the end of one that is longer than any source.
inline span last_word(const span& text) {
    const size_t longest = 96;
    return token_before(text.size() > longest ? text.end - longest : text.begin, text.end);
}

/// Whether a message lacks the symbol that it ends in, which would then pass for a frame.
inline bool awaits_symbol(const span& text) {
    const size_t longest = sizeof " calling";
    constexpr uint64_t finals = letter_set("tnsmRPrg");
    if (text.empty() ||
        (scans_wide && !is_letter_in(finals, text.end[-1]) && text.end[-1] != ':' && text.end[-1] != '='))
        return false;
    const span last = token_before(text.size() > longest ? text.end - longest : text.begin, text.end);
    if (equals(last, "at:")) return last.begin == text.begin || before(text.begin, last.begin, ", ") != nullptr;
    if (equals(last, ":")) return text.size() <= sizeof " epc   :";  // the name of a register
    return introduces_symbol(last);
}

/// Whether the first line of a report ends in a source, so that its function is on the next line: mail has wrapped it,
/// or syzbot repeats the line for each function that was inlined.
inline bool ends_before_function(const span& text) {
    const span last = last_word(text);
    return (is_listed(last, "[inline] \\ ") || is_source_place(last)) && !contains(text, '+');
}

/// Whether a kernel's thread, or a call into the kernel, surely begins in this function.
inline bool is_outermost(span name) {
    return equals(name, "entry_SYSCALL_64_after_hwframe") || equals(name, "ret_from_fork_asm") ||
           equals(name, "el0t_64_sync") || equals(name, "system_call_fastpath");
}

}  // namespace detail
}  // namespace perfcore
