#pragma once
#include "../../syntax/profile_words.hpp"
#include "head.hpp"

// The shapes of the lines that are no heads: frames, sources, and fields that have a line to themselves.
namespace perfcore {
namespace detail {

/// Whether any head has had a field, and whether the last had an id.
enum class head_history : uint8_t { unseen, without_id, with_id };

/// Frames are indented by a tab, which may have become this many spaces.
constexpr size_t frame_indent = 8;

inline bool is_under_head(span address, const line& in) {
    return *in.begin == '\t' || distance(in.begin, address.end) >= frame_indent + address_width ||
           find_byte(in.begin, address.begin, '\t') != address.begin;
}

/// Whether the words after an address could be one name, which has spaces only among its brackets.
inline bool is_one_name(const char* p, const char* end) {
    const span first = token_at(p, end);
    return first.end == end || contains_any(span{first.begin + 1, first.end}, "<(");
}

/// Whether a word ends in a colon, as a time and an event do.
inline bool has_label(span text) {
    return text.end[-1] == ':' || find_pair<':', ' '>(text.begin, text.end) != text.end;
}

/// The rest of a payload that was wrapped can start with a number too.
inline bool has_payload_field(span text) { return contains(text, '=') && !contains(text, "operator"); }

/// Whether padded fields follow a number, which is then an id or a command such as `1234`; or the words of a data
/// source.
inline bool precedes_padded_field(const char* p, const char* end) {
    if (distance(p, end) > 1 && is_letter(p[1])) return false;
    if (after(p, end, " |OP ") != nullptr) return true;
    for (; p != end && (is_digit(*p) || any_of<' ', '/', '[', ']', '-'>::hits(*p) != 0); ++p) {
        if (*p == ' ' && peek(p + 1, end) == ' ') return true;
    }
    return false;
}

/// The `file.c:12` at `begin`, after the indent of a source line; or nothing. Only ` (inlined)` may follow it.
inline span source_of(const line& in, const char* begin) {
    const char* const mark = before(begin, in.end, " (inlined)");
    const span where = {begin, mark != nullptr ? mark : in.end};
    if (!is_source_location(where)) return span{begin, begin};
    // A path with spaces has two more in front. So may a frame, and a head whose payload ends in `[120]`.
    const span first = {begin, token_end(begin, where.end)};
    const bool is_source =
        first.end == where.end || (distance(in.begin, begin) >= 2 && !is_address(first) && !has_label(where));
    return is_source ? where : span{begin, begin};
}

inline bool is_one_word_or_inlined(span words) {
    words.begin = token_end(words.begin, words.end);
    return words.empty() || equals(words, " (inlined)");
}

/// Authors cut the addresses off a stack. A name of several words must then have its offset, to be told from prose.
inline bool is_frame_without_address(const line& in, const char* name) {
    if (name == in.begin || opens_object(name, in.end) || has_label(in) || is_source_location(token_at(name, in.end)))
        return false;
    return plain_frame_end(name, in.end) == in.end ||
           (contains(in, "+0x") && is_one_name(name, in.end) && sure_location_end(name, in.end) == in.end);
}

/// A line that is no sample. Any head that it has is emitted already.
inline step read_side_band(span content, output& out) {
    out.raise(note_kind::side_band, content);
    if (const char* const loss = after(content.begin, content.end, "PERF_RECORD_LOST")) {
        out.note.kind = note_kind::lost_events;
        const span count = {after(loss, content.end, " lost "), content.end};
        if (count.begin != nullptr && is_digit(peek(count.begin, count.end))) out.read_count(out.note.lost, count, 0);
    }
    if (!out.origin.pid.has_value()) out.origin.pid = out.origin.tid;
    return step::done;
}

/// Whether a line that has no head is one of them. `first` is its first word.
inline bool is_headless_side_band(const span& first) {
    const bool is_source_text = after_pattern(first.begin, first.end, "|9") != nullptr;
    return is_source_text || starts_trailing_fields(first) || starts_side_band(first.begin, first.end);
}

/// Whether a tab, or what it has become, and an instruction follow an address.
inline bool precedes_instruction(const char* p, const char* end) {
    const char* const text = skip_blanks(p, end);
    return (*p == '\t' || distance(p, text) == frame_indent || after(text, end, "insn: ") != nullptr) &&
           sure_location_end(text, end) == nullptr;
}

/// A line of `-F brstackinsn`, whose address has all its digits. A frame's name follows one space.
PERFCORE_DETAIL_HOT bool is_instruction(const span& address, const line& in) {
    return address.size() == address_width && distance(address.end, in.end) >= 2 &&
           (*address.end != ' ' || address.end[1] == ' ' || address.end[1] == 'i') &&
           precedes_instruction(address.end, in.end);
}

/// That, the `main+12:` above the instructions of a function, or a remark of the disassembler.
inline bool is_disassembly(const span& address, const line& in, head_history heads) {
    if (!address.empty()) return is_instruction(address, in);
    const span text = {address.begin, in.end};
    if (equals(text, "... not reaching sample ...") || starts_with(text, "mismatch of LBR")) return true;
    if (in.end[-1] != ':') return false;
    const char* const offset = back_over_digits(text.begin, text.end - 1);
    if (offset != text.end - 1 && offset != text.begin && offset[-1] == '+') return true;
    // Where the tab has become spaces, only an id tells a head from it.
    return *in.begin == '\t'
               ? !contains(text, ": ")
               : heads == head_history::with_id && is_blank(*in.begin) && token_end(text.begin, text.end) == text.end;
}

}  // namespace detail
}  // namespace perfcore
