#pragma once
#include "output.hpp"
#include "word_reader.hpp"

// A function as printk spells it.
namespace perfcore {
namespace detail {

constexpr size_t most_address_digits = 16;

inline const char* skip_symbol_name(const char* p, const char* end) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    for (; distance(p, end) >= sizeof(block); p += sizeof(block)) {
        const block bytes = load_block(p);
        const block named = within(bytes, 'a', 'z') | within(bytes, 'A', 'Z') | within(bytes, '0', '9') |
                            any_of<'_', '.', '$'>::hits(bytes);
        if (lanes_of(named) != all_lanes) return p + first_lane(~lanes_of(named));
    }
#endif
    while (p != end && (is_letter(*p) || *p == '_' || is_digit(*p) || *p == '.' || *p == '$')) ++p;
    return p;
}

/// The end of a Rust name that decode_stacktrace.sh has demangled, `<lamp::Lamp as kernel::Module>::init`; or else `p`.
inline const char* skip_rust_path(const char* p, const char* end) {
    const char* const begin = p;
    size_t open = 0;
    for (; p != end && (open != 0 || (*p != ' ' && *p != '+')); ++p) {
        if (*p == '<') ++open;
        if (*p == '>' && open != 0) --open;
    }
    return open == 0 && contains(span{begin, p}, "::") ? p : begin;
}

/// Takes `[module]` or `[module BUILD-ID]`, but no address in brackets.
inline bool take_module(word_reader& words, output& out) {
    if (words.next_byte() != '[') return false;
    const span name = {words.position() + 1, skip_symbol_name(words.position() + 1, words.end())};
    const bool is_address = distance(name.begin, skip_hex(name.begin, name.end)) >= most_address_digits / 2;
    if (name.empty() || *name.begin == '.' || is_address || equals(name, "inline")) return false;
    const char* const build_id_end = skip_hex(skip_blanks(name.end, words.end()), words.end());
    if (!words.take_up_to(after(build_id_end, words.end(), "]"))) return false;
    out.function.dso.set(name);
    return true;
}

/// The end of `mark` and one to 16 hex digits, or null.
inline const char* after_marked_hex(const char* p, const char* end, const char* mark) {
    const char* const digits = after(p, end, mark);
    if (digits == nullptr) return nullptr;
    p = skip_hex(digits, end);
    return p != digits && distance(digits, p) <= most_address_digits ? p : nullptr;
}

enum class symbol_form : uint8_t {
    none,
    broken,   ///< `f+0x1`
    bare,     ///< `f`
    address,  ///< `0xffffffffc0001000`
    placed,   ///< `f+0x1a/0x90`
};

/// Takes a symbol and its module, and gives the output its name and offset, or its address.
inline symbol_form take_kernel_symbol(word_reader& words, output& out) {
    const char* const end = words.end();
    span name = {words.position(), skip_symbol_name(words.position(), end)};
    if (peek(name.end, end) == '<' || after(name.end, end, "::") != nullptr) name.end = skip_rust_path(name.end, end);
    if (name.empty()) return symbol_form::none;
    symbol_form form = symbol_form::bare;
    const char* p = name.end;
    if (const char* const offset = after(p, end, "+0x")) {
        p = after_marked_hex(p, end, "+0x");
        if (p == nullptr) return symbol_form::broken;
        out.frame.offset.set(offset, p);
        p = after_marked_hex(p, end, "/0x");
        if (p == nullptr) return symbol_form::broken;
        form = symbol_form::placed;
    }
    if (!at_boundary(p, end) && *p != ')') {
        const bool has_size = form == symbol_form::placed || (*p == '+' && contains(span{p, end}, "/0x"));
        return has_size ? symbol_form::broken : symbol_form::none;
    }
    if (after_marked_hex(name.begin, end, "0x") == name.end) {
        out.frame.address.set(name.begin + 2, name.end);
        form = symbol_form::address;
    } else {
        out.function.name.set(name);
    }
    words.skip_to(p);
    take_module(words, out);
    return form;
}

}  // namespace detail
}  // namespace perfcore
