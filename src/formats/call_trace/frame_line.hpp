#pragma once
#include "../../core/kernel_symbol.hpp"
#include "../../core/learnt_layout.hpp"
#include "line_kinds.hpp"

// One frame of a stack dump, as any architecture, syzbot or decode_stacktrace.sh prints it.
namespace perfcore {
namespace detail {

/// Takes `[<address>]`, or PowerPC's `[sp] [address]`. /proc hides addresses as `[<0>]`.
inline void take_frame_addresses(word_reader& words, output& out) {
    while (const char* const inside = after(words.position(), words.end(), "[")) {
        const char* const first = skip_any_of(inside, words.end(), "<");
        const span digits = {first, skip_hex_number(first, words.end())};
        const char* const close = skip_any_of(digits.end, words.end(), ">");
        if (!words.take_up_to(after(close, words.end(), "]"))) return;
        if (digits.size() > 1) out.frame.address.set(digits);
    }
}

/// `fs/x.c:12`.
inline bool is_source_place(span word) {
    const char* const number = back_over_digits(word.begin, word.end);
    return number != word.end && number != word.begin && is_one_of(number[-1], ":-") &&
           find_byte(word.begin, number, ':') != number && find_byte(word.begin, number, '.') != number &&
           !is_digit(*word.begin);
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
        if (is_source_place(span{place, p})) out.frame.source.set(place, p);
        place = p + 1;
    }
    words.skip_to(p);
    if (!words.at_end() && skip_symbol_name(words.position(), words.end()) == words.end())
        out.function.dso.set(words.take_word());
    return true;
}

/// Takes `(unreliable)`, arm64's `(P)` and the like, which say where the unwinder found the address, and the
/// parenthesis that Arm and s390 close after a symbol.
inline void take_frame_marks(word_reader& words, output& out) {
    if (words.take("(unreliable)")) out.frame.is_unreliable = true;
    if (const char* const letters = after(words.position(), words.end(), "("))
        words.take_up_to(after(skip_any_of(letters, words.end(), "CFKLPT"), words.end(), ")"));
    words.take(")");
}

/// Takes what syzbot and decode_stacktrace.sh add after a symbol, and any marks among that. Returns whether it told
/// the source.
inline bool take_source_notes(word_reader& words, output& out) {
    bool has_source = false;
    while (!words.at_end()) {
        if (words.take("[inline]")) {
            out.frame.is_inlined = true;
        } else if (take_decoded_places(words, out) || (!has_source && take_source_place(words, out))) {
            has_source = true;
        } else if (out.function.dso.has_value() || !take_module(words, out)) {
            break;
        }
        take_frame_marks(words, out);
    }
    return has_source;
}

/// Whether a text seems to say where in a function, or in its source, something is.
template <class Config>
bool may_be_placed(const span& text) {
    return contains(text, "/0x") || contains(text, ".c:") || contains(text, ".h:") || contains(text, ".S:");
}

/// Takes a frame, and gives the output its values.
template <class Config>
dump_line take_frame(word_reader& words, output& out) {
    // s390 puts all of an unreliable frame in parentheses, and Arm the symbol of any.
    out.frame.is_unreliable = starts_with(words.rest(), "([");
    words.take("(");
    take_frame_addresses(words, out);
    if (words.take("? ")) out.frame.is_unreliable = true;
    words.take("(");
    const symbol_form form = take_kernel_symbol(words, out);
    if (form == symbol_form::none) return dump_line::unrelated;
    if (form == symbol_form::broken) return dump_line::broken_frame;
    if (form == symbol_form::bare && !is_one_of(words.next_byte(), "()") &&
        find_first<any_of<':', ' '>>(words.position(), words.end()) == words.next_word().end)
        return dump_line::bare_name;
    take_frame_marks(words, out);
    const bool has_source = take_source_notes(words, out);
    if (form == symbol_form::placed || (has_source && out.frame.is_inlined)) return dump_line::frame;
    if (form == symbol_form::address) return dump_line::address_frame;
    // A frame whose sources were cut short, or are not read, must not pass for a message.
    if (words.next_byte() == '(' && is_source_place(words.next_word())) return dump_line::broken_frame;
    return has_source ? dump_line::source_frame : dump_line::bare_name;
}

}  // namespace detail
}  // namespace perfcore
