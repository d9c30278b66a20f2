#pragma once
#include "../samples/script_frame.hpp"

// A short cut for perf script's frames: see plain_call.hpp.
namespace perfcore {
namespace detail {

/// Whether 16 bytes are a right-aligned address.
PERFCORE_DETAIL_HOT bool is_address_field(const char* p) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    const block bytes = load_block(p);
    const uint64_t digits = lanes_of(hex_digits(bytes));
    const uint64_t spaces = lanes_of(equal(bytes, ' '));
    return digits != 0 && (digits | spaces) == all_lanes && spaces < (digits & (~digits + 1));
#else
    const char* const digits = find_first<none_of<' '>>(p, p + 16);
    return is_all_hex(span{digits, p + 16});
#endif
}

/// The end of the hex digits at `p`, where at least 17 bytes can be read and no more than 16 are wanted.
PERFCORE_DETAIL_HOT const char* address_end(const char* p) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    const block bytes = load_block(p);
    const uint64_t rest = lanes_of(others(hex_digits(bytes)));
    return p + (rest != 0 ? first_lane(rest) : 16);
#else
    return skip_hex(p, p + 16);
#endif
}

/// `<TAB>            11be scan+0x19 (/opt/app)`, whose object holds no parentheses.
PERFCORE_DETAIL_HOT bool read_tabbed_frame(span whole, record& out) {
    const char* const symbol = whole.begin + 18;
    if (whole.size() < 24 || whole.end[-1] != ')' || symbol[-1] != ' ' || is_blank(*symbol) ||
        !is_address_field(whole.begin + 1)) {
        return false;
    }
    const char* const object = find_last<any_of<'(', ')'>>(whole.begin, whole.end - 1);
    if (object < symbol + 3 || object[-1] != '(' || object[-2] != ' ' || is_blank(object[-3]) ||
        (*object != '/' && *object != '[')) {
        return false;
    }
    out.present = 0;
    out.set(text_field::address, whole.begin + 1, symbol - 1);
    out.set(text_field::dso, object, whole.end[-2] == ']' ? whole.end - 1 : offset_start(span{object, whole.end - 1}));
    set_symbol(span{symbol, object - 2}, out);
    return true;
}

/// Whether a word of a symbol has nothing that could make it a field of a head, or a sign of collapsed lines.
PERFCORE_DETAIL_HOT bool ends_plain_word(char last) {
    return is_letter(last) || is_digit(last) || last == '>' || last == ',' || last == ')';
}

enum class symbol_words : uint8_t { one, any };

/// `11be scan+0x19 (/opt/app)`, with single spaces and none in the object. Returns its end, or null.
PERFCORE_DETAIL_HOT const char* read_collapsed_frame(const char* p, const char* limit, symbol_words words,
                                                     record& out) {
    if (distance(p, limit) < 32) return nullptr;
    const char* const address = address_end(p);
    if (address == p || *address != ' ') return nullptr;
    const char* end = address;
    do {
        if (end != address && (words == symbol_words::one || !is_digit(*p) || !ends_plain_word(end[-1])))
            return nullptr;
        const char* const word = end + 1;
        end = find_first<any_of<' ', '\t', '\n', '\r', ';'>>(word, limit);
        if (end == word || distance(end, limit) < 4 || *end != ' ' || end[-1] == ':') return nullptr;
    } while (end[1] != '(' || (end[2] != '/' && end[2] != '['));
    const char* const close = find_first<any_of<'(', ')', ' ', '\t', '\n', '\r'>>(end + 2, limit);
    if (peek(close, limit) != ')') return nullptr;
    out.present = 0;
    out.set(text_field::address, p, address);
    out.set(text_field::dso, end + 2, offset_start(span{end + 2, close}));
    set_symbol(span{address + 1, end}, out);
    return close + 1;
}

/// Whether an address and a space come next, and so no source location.
PERFCORE_DETAIL_HOT bool starts_with_address(const char* p, const char* limit) {
    if (distance(p, limit) < 32) return false;
    const char* const end = address_end(p);
    return end != p && *end == ' ';
}

}  // namespace detail
}  // namespace perfcore
