#pragma once
#include "../../core/kernel_symbol.hpp"
#include "../../syntax/name_extent.hpp"
#include "../../syntax/profile_words.hpp"

namespace perfcore {
namespace detail {

/// `[#N] [address] [[inlined]] name[+offset][@source] [(object[+offset]) | [module] | (inlined)]`, or a bare address.
/// A part that is not there is empty.
struct bpf_frame {
    span number;
    span address;
    span name;
    span offset;
    span source;
    span object;
    bool has_decimal_offset;  ///< As bpftrace prints it, after every name.
    bool is_inlined;
    bool has_remark;  ///< Words that no printer gave were left out.
};

/// Without the `b'...'` of some versions of bcc.
inline span unquoted(span name) {
    const char* const inside = after(name.begin, name.end, "b'");
    return inside != nullptr && inside != name.end && name.end[-1] == '\'' ? span{inside, name.end - 1} : name;
}

inline bool has_offset(span text) {
    for (const char* p = text.begin; (p = find_byte(p, text.end, '+')) != text.end;) {
        if (is_digit(peek(++p, text.end))) return true;
    }
    return false;
}

/// Takes `+0x1f` off the end of a text, and returns its digits.
inline span take_hex_offset(span& text) {
    const span digits = {back_over_hex(text.begin, text.end), text.end};
    const char* const plus = before(text.begin, digits.begin, "+0x");
    if (plus == nullptr || digits.empty() || digits.size() > most_address_digits) return span();
    text.end = plus;
    return digits;
}

/// Takes the frame's number and address off the front. Without `0x`, an address has a digit and is no short word.
inline void take_bpf_address(span& text, bpf_frame& frame) {
    const size_t shortest_address = 6;
    const char* const number_end = starts_with(text, "#") ? after_pattern(text.begin, text.end, "#9 ") : nullptr;
    if (number_end != nullptr) {
        frame.number = span{text.begin + 1, number_end - 1};
        text.begin = skip_blanks(number_end, text.end);
    }
    const char* const marked = after(text.begin, text.end, "0x");
    const char* const first = marked != nullptr ? marked : text.begin;
    const span digits = {first, skip_hex(first, text.end)};
    if (!at_boundary(digits.end, text.end) || digits.empty() || digits.size() > most_address_digits) return;
    if (marked == nullptr && (digits.size() < shortest_address || is_made_of(digits, "abcdef"))) return;
    frame.address = digits;
    text.begin = skip_blanks(digits.end, text.end);
}

/// Takes what stands around the name. Brackets after it are its own, unless it has an address, an offset or is unknown.
PERFCORE_DETAIL_APART void take_bpf_annotations(span& text, bpf_frame& frame) {
    const char last = text.empty() ? '\0' : text.end[-1];
    const char* open = last == ')' ? opening_parenthesis(text.begin, text.end) : nullptr;
    if (last == ']' && contains(text, " [")) open = find_last<any_of<' '>>(text.begin, text.end);
    if (open != nullptr && is_one_of(*open, "([") && (open == text.begin || open[-1] == ' ')) {
        const span name = trimmed(text.begin, open);
        if (!frame.address.empty() || has_offset(name) || equals(name, "[unknown]")) {
            frame.is_inlined = equals(span{open, text.end}, "(inlined)");
            if (!frame.is_inlined) frame.object = span{open + 1, text.end - 1};
            take_hex_offset(frame.object);
            text = name;
        }
    }
    const span source = {find_last<any_of<'@'>>(text.begin, text.end), text.end};
    if (source.begin != text.begin && is_source_location(source)) {
        frame.source = source;
        text.end = source.begin - 1;
    }
    if (const char* const name = after(text.begin, text.end, "[inlined] ")) {
        frame.is_inlined = true;
        text.begin = name;
    }
    text = unquoted(text);
}

/// The commonest frames are one word, and need no search for annotations.
inline bool is_one_plain_word(span text) {
    return find_first<any_of<' ', '\t', '@', '\'', ':', ')'>>(text.begin, text.end) == text.end;
}

/// Returns whether the end of the name is settled. An offset settles it, even for the free text of a JIT.
inline bool split_bpf_frame(span text, bpf_frame& frame) {
    clear_bytes<sizeof frame>(reinterpret_cast<char*>(&frame));
    const bool is_plain = is_one_plain_word(text);
    if (!is_plain || is_hex(peek(text.begin, text.end))) take_bpf_address(text, frame);
    if (!is_plain) take_bpf_annotations(text, frame);
    const span digits = {back_over_digits(text.begin, text.end), text.end};
    frame.has_decimal_offset = !digits.empty() && before(text.begin, digits.begin, "+") != nullptr;
    frame.offset = frame.has_decimal_offset ? digits : take_hex_offset(text);
    if (frame.has_decimal_offset) text.end = digits.begin - 1;
    frame.name = starts_with(text, "0x") && token_end(text.begin, text.end) == text.end ? span() : unquoted(text);
    return is_plain || frame.name.empty() || (!frame.offset.empty() && !has_offset(text) && !has_gap(text));
}

/// Leaves out what follows the name that a printer could have printed.
inline void cut_off_remark(const char* begin, bpf_frame& frame) {
    const char* const end = measure_name(frame.name).end;
    if (end == frame.name.end) return;
    split_bpf_frame(span{begin, end}, frame);
    frame.has_remark = true;
}

inline void locate_bpf_frame(const span& text, bpf_frame& frame) {
    if (!split_bpf_frame(text, frame)) cut_off_remark(text.begin, frame);
}

/// Gives the parts of a frame their meaning. An event has its offset in hex, so a decimal one is spelt again in `room`.
inline void emit_bpf_frame(const bpf_frame& frame, char (&room)[most_address_digits], output& out) {
    if (!frame.address.empty()) out.frame.address.set(frame.address);
    if (!frame.name.empty()) out.function.name.set(frame.name);
    if (!frame.source.empty()) out.frame.source.set(frame.source);
    if (!frame.object.empty()) out.function.dso.set(frame.object);
    optional_count offset = {};
    if (frame.has_decimal_offset) out.read_count(offset, frame.offset, 0);
    if (offset.has_value()) out.frame.offset.set(put_hex(room + sizeof room, offset.value()), room + sizeof room);
    if (!frame.has_decimal_offset && !frame.offset.empty()) out.frame.offset.set(frame.offset);
    out.frame.is_inlined = frame.is_inlined;
    if (frame.has_remark) out.raise(cause::foreign_words);
    out.raise(frame_kind::stack);
}

}  // namespace detail
}  // namespace perfcore
