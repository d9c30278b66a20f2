#pragma once
#include "../../core/format.hpp"
#include "../../syntax/name_extent.hpp"
#include "../../syntax/profile_words.hpp"
#include "../../syntax/token_cursor.hpp"

// A location as perf script prints it: `11be scan+0x19 (/opt/app)`. Symbol and object are each optional.
namespace perfcore {
namespace detail {

/// An address has up to this many digits, and is padded to it.
constexpr size_t address_width = 16;

/// Whether a section has shown a field that -F can leave out.
enum class field_use : uint8_t { unseen, seen };

/// What a location shows of damage by itself.
enum class location_flaw : uint8_t {
    none,
    ends_in_object,  ///< The object was opened, and the line ends before it does.
    surplus,         ///< A remark or another record follows it, and is left out.
};

/// Where the parts of a location are, from the start of its address.
struct alignas(uint32_t) script_location {
    bool is_inlined;
    location_flaw flaw;
    bool name_is_cut;
    bool is_unmarked;     ///< The name has several words, and no offset shows where it ends.
    bool lacks_offset;    ///< It has none, and is not `[unknown]` or inlined, which need none.
    bool may_be_inlined;  ///< It lacks its object, and only a source line can say that it needs none.
    place address;
    place name;
    place offset;
    place object;

    /// Whether the last field is there: the object, or the mark that an inlined frame has for one.
    PERFCORE_DETAIL_HOT bool is_complete() const { return object.is_present() || is_inlined; }
    /// Whether something follows the name, which is then whole.
    PERFCORE_DETAIL_HOT bool is_closed() const {
        return is_complete() || offset.is_present() || flaw != location_flaw::none;
    }

    /// Whatever was located after `end` is no part of this location.
    PERFCORE_DETAIL_HOT void end_name_at(const char* record, const char* end) {
        if (end == record + name.end) return;
        name.end = offset_in(record, back_over_blanks(record + name.begin, end));
        offset = object = place();
        is_inlined = false;
        flaw = location_flaw::surplus;
    }
};

/// Whether an object starts here: real ones nearly always start with `/` or `[`.
inline bool opens_object(const char* p, const char* end) {
    return distance(p, end) >= 2 && *p == '(' && (p[1] == '/' || p[1] == '[' || starts_with(span{p, end}, "(inlined)"));
}

/// Where the `+0x19` that ends a text starts, or its end.
inline const char* offset_start(span symbol) {
    const char* const digits = back_over_hex(symbol.begin, symbol.end);
    const char* const plus = before(symbol.begin, digits, "+0x");
    return plus != nullptr && plus != symbol.begin && digits != symbol.end &&
                   distance(digits, symbol.end) <= address_width
               ? plus
               : symbol.end;
}

/// Whether a symbol surely ends with this text.
inline bool closes_symbol(span s) { return offset_start(s) != s.end || ends_with(s, "[unknown]"); }

/// The first word at or after `p` if it is an address, and otherwise nothing.
inline span address_at(const char* p, const char* end) {
    if (scans_wide && p != end && is_blank(*p)) ++p;  // mostly there is no more than that
    if (!scans_wide || (p != end && is_blank(*p))) p = skip_indent(p, end);
    const char* const digits_end = skip_hex_number(p, end);
    return span{p, at_boundary(digits_end, end) ? digits_end : p};
}

inline bool is_address(const span& token) {
    return !token.empty() && skip_hex_number(token.begin, token.end) == token.end;
}

/// Tells an address from a function that is spelt in hex, such as `add`, where no width does.
inline bool is_no_word(const span& address) {
    const size_t longest_hex_word = 5;
    return address.size() > longest_hex_word ||
           (skip_any_of(address.begin, address.end, "abcdef") != address.end && !equals(address, "cc1"));
}

inline bool is_likely_address(const span& token) { return is_address(token) && is_no_word(token); }

/// The end of the object that starts at `p`: its balanced `)`, or `end`.
inline const char* object_end(const char* p, const char* end) {
    const span rest = {p, end};
    for (size_t open = 0; (p = find_first_in<any_of<'(', ')'>>(rest, p)) != end; ++p) {
        if (*p == '(') {
            ++open;
        } else if (--open == 0) {
            return p + 1;
        }
    }
    return end;
}

/// Whether ` (/` or ` ([` is at `p`.
PERFCORE_DETAIL_HOT bool precedes_path(const char* p, const char* end) {
    return distance(p, end) > 2 && p[0] == ' ' && p[1] == '(' && (p[2] == '/' || p[2] == '[');
}

/// The blank before the first path, or the end.
inline const char* find_path(span words) {
    while (!words.empty() && !precedes_path(words.begin, words.end))
        words.begin = find_byte(words.begin + 1, words.end, ' ');
    return words.begin;
}

/// Whether the parentheses after a symbol hold an object, although that is no path.
inline bool is_bare_object(span symbol, const char* open, const char* end, field_use objects) {
    const span object = {open + 1, end - 1};
    if (equals(object, "deleted") || equals(object, "anonymous namespace")) return false;
    if (closes_symbol(symbol)) return true;
    return (objects == field_use::seen || (!symbol.empty() && contains(object, '.') && !contains(object, ' '))) &&
           find_path(symbol) == symbol.end;
}

/// Locates the object that ends the words after an address. Returns the end of what is in front of it.
inline const char* locate_object(span words, const char* record, field_use objects, script_location& at) {
    const bool is_closed = words.end[-1] == ')';
    const char* const open = is_closed ? opening_parenthesis(record, words.end) : nullptr;
    if (open != nullptr && (open[-1] == ' ' || open == words.begin)) {
        const span symbol = {words.begin, back_over_blanks(words.begin, open)};
        at.is_inlined = after(open, words.end, "(inlined)") != nullptr;
        if (at.is_inlined) return symbol.end;
        if (opens_object(open, words.end) || is_bare_object(symbol, open, words.end, objects)) {
            // With -F +dsoff, the path ends in an offset.
            at.object = place_of(record, open + 1, offset_start(span{open + 1, words.end - 1}));
            return symbol.end;
        }
    }
    const char* const path = offset_start(words) == words.end ? find_path(words) : words.end;
    if (path == words.end) return path;
    // A path with odd parentheses, one that words follow, or one that the line ends in.
    const char* const end = object_end(path + 1, words.end);
    if (end != words.end && is_blank(*end)) {
        at.flaw = location_flaw::surplus;
    } else if (!is_closed || before(path, words.end, "(deleted)") != nullptr) {
        at.flaw = location_flaw::ends_in_object;
        return path;
    }
    at.object = place_of(record, path + 2, (at.flaw == location_flaw::surplus ? end : words.end) - 1);
    return path;
}

/// Whether a JIT's map gave the name, which may then be any text.
inline bool is_free_text(const char* record, const script_location& at) {
    return is_jit_name(at.name.in(record)) || is_jit_object(at.object.in(record));
}

/// Where a name shows that another record has run into it: at an offset, a path, a gap or a tab. Otherwise its end.
inline const char* splice_in(const char* record, const script_location& at) {
    const span name = at.name.in(record);
    bool is_free = false;
    const char* p = name.begin;
    for (; (p = find_first_in<any_of<'+', '\t', ' '>>(span{record, name.end}, p)) != name.end && *p != '\t'; ++p) {
        // `*ABS*+0x9d8b0@plt` is a name.
        const char* const digits = after(p, name.end, "+0x");
        if (digits != nullptr && peek(skip_hex(digits, name.end), name.end) != '@') break;
        if (is_free || (!precedes_path(p, name.end) && after(p, name.end, "  ") == nullptr)) continue;
        is_free = is_free_text(record, at);
        if (!is_free) break;
    }
    return p;
}

/// Blanks, parentheses and `+`, among other bytes that few names and paths have.
struct location_marks {
    template <class Bytes>
    static PERFCORE_DETAIL_HOT auto hits(Bytes bytes) -> decltype(equal(bytes, ' ')) {
        return within(bytes, '\0', '+');
    }
};

/// locate_parts() in one pass from the left, if all is as plain as `11be scan+0x19 (/opt/app)`, with an offset or an
/// object or both. Returns whether it is. It only saves work.
inline bool locate_plain_parts(span address, const char* end, script_location& at) {
    if (distance(address.end, end) < 2 || *address.end != ' ' || is_blank(address.end[1])) return false;
    const span whole = {address.begin, end};
    span name = {address.end + 1, find_first_in<location_marks>(whole, address.end + 1)};
    const char* p = name.end;
    at = script_location();
    if (precedes_path(p, end)) {
        at.lacks_offset = *name.begin != '[';
    } else {
        if (peek(p, end) != '+') name.end = find_first<any_of<'+', '\t', '/', '['>>(p, end);
        if (name.end != p && has_gap(span{p, name.end})) return false;
        const char* const digits = after(name.end, end, "+0x");
        if (digits == nullptr || name.empty() || (p = skip_hex_number(digits, end)) == digits) return false;
        at.offset = place_of(whole.begin, digits, p);
    }
    at.address = place_of(whole.begin, address.begin, address.end);
    at.name = place_of(whole.begin, name.begin, name.end);
    if (!precedes_path(p, end)) return p == end;
    const span path = {p + 2, find_first_in<any_of<'(', ')'>>(whole, p + 2)};
    at.object = place_of(whole.begin, path.begin, path.end);
    return path.end == end - 1 && *path.end == ')' && offset_start(path) == path.end;
}

/// Locates the parts of a location. It goes from the right, since names and paths have blanks and parentheses.
PERFCORE_DETAIL_APART void locate_parts(const span& address, const char* end, field_use objects, script_location& at) {
    if (scans_wide && locate_plain_parts(address, end, at)) return;
    const char* const record = address.begin;
    at = script_location();
    at.address = place_of(record, record, address.end);
    const span words = {skip_blanks(address.end, end), end};
    const span symbol = {words.begin, words.empty() ? words.end : locate_object(words, record, objects, at)};
    const span name = {symbol.begin, offset_start(symbol)};
    if (name.end != symbol.end) at.offset = place_of(record, name.end + 3, symbol.end);
    if (!name.empty()) {
        at.name = place_of(record, name.begin, name.end);
        at.is_unmarked = !at.offset.is_present() && find_first<any_of<' ', '\t', '+'>>(name.begin, end) < name.end &&
                         !is_free_text(record, at);
        const bool is_next_frame = contains(span{address.end, name.begin}, '\t') &&
                                   is_address(token_at(name.begin, name.end)) && contains(name, ' ');
        at.end_name_at(record, is_next_frame ? name.begin : splice_in(record, at));
    }
    at.lacks_offset = !at.offset.is_present() && !at.is_inlined && peek(name.begin, name.end) != '[';
}

PERFCORE_DETAIL_HOT void emit_text(const char* record, const place& field, optional_text& value) {
    if (field.is_present()) value.set(field.in(record));
}

PERFCORE_DETAIL_HOT void emit_location(const char* record, const script_location& at, output& out) {
    emit_text(record, at.address, out.frame.address);
    emit_text(record, at.name, out.function.name);
    emit_text(record, at.offset, out.frame.offset);
    emit_text(record, at.object, out.function.dso);
    out.frame.is_inlined = at.is_inlined;
    out.function.name_is_cut = at.name_is_cut;
}

/// Whether a word starts the fields that come after a location: an instruction, registers, the target of a branch,
/// a stack of branches with their flags, or the size of a page.
inline bool starts_trailing_fields(const span& word) {
    return is_listed(word, "ilen: insn: IPC: => N/A 4K 16K 64K 2M 32M 512M 1G ") || starts_with(word, "ABI:") ||
           after_pattern(word.begin, word.end, "0x*/0x") != nullptr || contains(word, "/-/-/");
}

/// Whether a name has opened more angle brackets than it has closed.
inline bool is_in_template(const char* p, const char* end) {
    ptrdiff_t open = 0;
    for (; p != end; ++p) {
        if (*p == '<') ++open;
        if (*p == '>') --open;
    }
    return open > 0;
}

/// Where the location whose address ends at `p` surely ends: after its object, or else its offset. Null if another
/// address or the end of the text comes first.
inline const char* sure_location_end(const char* p, const char* end) {
    const char* const symbol = p;
    unsigned hex_words_left = 4;  // each may be tried as an address in its turn, so this keeps the time linear
    for (p = skip_blanks(p, end); !opens_object(p, end);) {
        if (p == end) return nullptr;
        const span token = {p, token_end(p, end)};
        p = skip_blanks(token.end, end);
        if (opens_object(p, end)) break;
        if (closes_symbol(token)) {
            if (peek(p, end) == '(') break;
            return token.end;
        }
        if (is_address(token) ? (is_no_word(token) && !is_in_template(symbol, token.begin)) || --hex_words_left == 0
                              : token.end[-1] == ':' && is_digit(*token.begin))
            return nullptr;
    }
    return object_end(p, end);
}

/// The end of a frame whose symbol has no spaces, as most have not, or null. No head can start like that.
inline const char* plain_frame_end(const char* address_end, const char* end) {
    const span symbol = token_at(address_end, end);
    if (symbol.empty()) return nullptr;
    const char* const next = skip_blanks(symbol.end, end);
    if (!opens_object(next, end)) {
        if (!closes_symbol(symbol)) return nullptr;
        if (peek(next, end) != '(') return symbol.end;
    }
    return object_end(next, end);
}

}  // namespace detail
}  // namespace perfcore
