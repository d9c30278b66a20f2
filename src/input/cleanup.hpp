#pragma once
#include "../api/config.hpp"
#include "../bytes/scan.hpp"
#include "../core/output.hpp"

// Removes what terminals and web pages put inside a line.
namespace perfcore {
namespace detail {

constexpr char escape = '\x1b';
constexpr char no_break_lead = '\xc2';  ///< U+00A0 is C2 A0.

/// The end of the terminal control sequence that starts with the escape at `p`, or null if it is not whole.
inline const char* control_sequence_end(const char* p, const char* end) {
    end = at_most(p, end, 48);
    ++p;
    if (peek(p, end) == '(') return distance(p, end) >= 2 ? p + 2 : nullptr;
    if (peek(p, end) != '[') return nullptr;
    for (++p; p != end && *p >= ' ' && *p < '@';) ++p;
    return p != end && *p >= '@' && *p <= '~' ? p + 1 : nullptr;
}

/// Whether the `&` at `p` starts one of the entities that the source of a web page has in a capture.
inline bool is_entity(const char* p, const char* end) {
    static constexpr char names[][6] = {"lt;", "gt;", "amp;", "quot;", "nbsp;", "#39;"};
    const char first = peek(p + 1, end);
    for (const char* const name : names) {
        if (first == *name) return after(p + 1, end, name) != nullptr;
    }
    return false;
}

/// Quoted-printable writes any `=` of the text as `=3D`, so a line that has this is none.
inline bool has_unencoded_equals(span text) { return contains(text, "= "); }

/// Whether a line ends as quoted-printable ends one that it has wrapped, and not in C++'s `operator*=`; or as it ends
/// one that had blanks at its end.
inline bool has_encoded_end(span text) {
    if (ends_with(text, "  =20")) return true;
    const size_t widest = 76;
    const size_t narrowest_in_word = 72;
    const size_t narrowest_after_word = 56;
    if (text.size() < narrowest_after_word || text.end[-1] != '=' || text.size() > widest) return false;
    return (text.size() >= narrowest_in_word || text.end[-2] == ' ') && text.end[-3] != '=' &&
           !contains(span{text.end - sizeof "operator<<=", text.end}, "operator") && !has_unencoded_equals(text);
}

/// Drops colour and NULs and turns no-break spaces into spaces, in place. Returns the new size.
template <class Config>
size_t clean_in_place(char* data, size_t size, cause_set& warnings) {
    const char* const end = data + size;
    bool is_squeezed = has_any<Config>(feature::reflow);
    is_squeezed = is_squeezed && !has_gap(span{data, end});  // part: reflow
    char* to = data;
    for (const char* p = data; p != end;) {
        if (scans_wide) {
            const span clean = {p, find_first<any_of<escape, no_break_lead, '\0', '&'>>(p, end)};
            if (to != p) move_bytes(to, p, clean.size());
            to += clean.size();
            if ((p = clean.end) == end) break;
        }
        const char* const sequence_end = *p == escape ? control_sequence_end(p, end) : nullptr;
        if (sequence_end != nullptr) {
            // Squeezing left a space on each side of the colour.
            const bool parts_spaces = is_squeezed && peek(sequence_end, end) == ' ' && to != data && to[-1] == ' ';
            p = parts_spaces ? sequence_end + 1 : sequence_end;
        } else if (*p == no_break_lead && peek(p + 1, end) == '\xa0') {
            *to++ = ' ';
            p += 2;
        } else if (*p == '\0') {
            warnings.add(cause::nul_bytes);
            ++p;
        } else {
            if (*p == '&' && is_entity(p, end)) warnings.add(cause::encoded_text);
            *to++ = *p++;
        }
    }
    return distance(data, to);
}

}  // namespace detail
}  // namespace perfcore
