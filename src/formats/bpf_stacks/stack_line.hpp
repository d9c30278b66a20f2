#pragma once
#include "../../core/line.hpp"
#include "bpf_frame.hpp"

// Tells the lines of bpftrace and bcc apart.
namespace perfcore {
namespace detail {

/// `@name[keys]: value`, or as much of that as comes before a stack.
struct map_line {
    span name;
    span keys;          ///< Without their brackets.
    const char* value;  ///< Null if the keys go on in the next line.
};

/// Splits what follows a map's `[`, or a stack.
inline void locate_map_keys(const char* p, const char* end, map_line& map) {
    const char* const colon = find_last<any_of<':'>>(p, end);
    const char* const close = before(p, colon, "]:");
    map.keys = span{p, close != nullptr ? close : end};
    map.value = close != nullptr ? skip_blanks(colon, end) : nullptr;
}

inline bool locate_map(span text, map_line& map) {
    if (peek(text.begin, text.end) != '@') return false;
    map.name = span{text.begin + 1, skip_symbol_name(text.begin + 1, text.end)};
    if (peek(map.name.end, text.end) != '[') return false;
    locate_map_keys(map.name.end + 1, text.end, map);
    return true;
}

/// Whether a map's keys hold a frame, as they do once the lines of a stack are joined. `g++` and `f+4` alone are none.
inline bool holds_frame(span keys) { return has_offset(span{find_byte(keys.begin, keys.end, ' '), keys.end}); }

/// A stack starts on a new line, so its key is empty on this one, as is that of an empty stack.
inline bool has_stack_key(const map_line& map) {
    const span keys = trimmed(map.keys.begin, map.keys.end);
    if (contains(keys, "]: ") || (holds_frame(map.keys) && keys.end[-1] != ',')) return false;
    if (keys.empty() || keys.end[-1] == ',') return true;
    return map.value != nullptr && (*keys.begin == ',' || contains(keys, ", ,"));
}

/// The keys that are no stacks.
inline span other_keys(span keys) {
    keys.begin = skip_any_of(keys.begin, keys.end, ", ");
    while (!keys.empty() && is_one_of(keys.end[-1], ", ")) --keys.end;
    return keys;
}

/// The command in bcc's `-  comm (pid)` or `comm [pid]`. Its `begin` is null if the line is neither.
inline span locate_bcc_task(span text) {
    const span none = {nullptr, nullptr};
    if (!is_one_of(text.end[-1], ")]")) return none;
    const char* const pid = back_over_digits(text.begin, text.end - 1);
    const char* const open = before(text.begin, pid, text.end[-1] == ')' ? " (" : " [");
    const char* const comm = text.end[-1] == ')' ? after(text.begin, text.end, "- ") : text.begin;
    return pid != text.end - 1 && open != nullptr && comm != nullptr && comm <= open ? unquoted(trimmed(comm, open))
                                                                                     : none;
}

inline bool is_bpftrace_header(span text) {
    return starts_with(text, "Attach") &&
           after_any_pattern(text.begin, text.end,
                             "Attaching 9 probes...\0Attaching 9 probe...\0Attached 9 probes\0Attached 9 probe\0") ==
               text.end;
}

/// The libbpf tools do not speak of stacks. A header that mail has wrapped may have come only as far as its dots.
inline bool is_bcc_header(span text) {
    if (!starts_with(text, "Tracing ") && !starts_with(text, "Sampling at ")) return false;
    const bool is_of_stacks =
        contains(text, " stack") ||
        after_any_pattern(text.begin, text.end, "Sampling at 9 \0Tracing off-CPU time \0Tracing 9 functions for \0") !=
            nullptr;
    return is_of_stacks && (text.end[-1] == '.' || (text.size() <= widest_mail && contains(text, "...")));
}

/// What else the tools print: the rest of a header, a clock, a map that has no stack, or a row of a histogram.
inline bool is_bpf_remark(span text) {
    if (*text.begin == '@')
        return contains(text, ':') && !holds_frame(text) && !contains(text, "[ ") && !contains(text, " @");
    return is_listed(text, "^C Detaching... ") || ends_with(text, "end.") ||
           after_pattern(text.begin, text.end, "9:9:9") == text.end ||
           (is_one_of(*text.begin, "[(") && text.end[-1] == '|');
}

/// bcc's frames have no mark of their own. One that has lost its indentation must be a single word.
inline bool may_be_bcc_frame(const line& in) {
    const span text = trimmed(in.begin, in.end);
    if (text.empty() || text.end[-1] == '.' || is_elision(text)) return false;
    if (text.begin == in.begin) return skip_symbol_name(text.begin, text.end) == text.end || equals(text, "[unknown]");
    if (*text.begin == '#') return after_pattern(text.begin, text.end, "#9_0x") != nullptr;
    return is_letter(*text.begin) || is_digit(*text.begin) || is_one_of(*text.begin, "_[(<.");
}

/// Whether an indented line has bpftrace's offset, or is spelt like a function of C and stands where bcc puts one.
inline bool is_sure_frame(const line& in, size_t indent) {
    bpf_frame frame;
    locate_bpf_frame(span{in.begin + indent, in.end}, frame);
    const span name = frame.name;
    if (frame.has_remark || name.empty() || is_digit(*name.begin)) return false;
    if (frame.has_decimal_offset) return contains_any(name, "_:") || equals(name, "main");
    // bcc indents by two or four.
    return (indent == 2 || indent == 4) && skip_symbol_name(name.begin, name.end) == name.end && contains(name, '_');
}

inline bool may_end_frame(const line& in) {
    return !in.empty() && any_of<';', ',', '{', '}', '.', '/'>::hits(in.end[-1]) == 0;
}

/// With no header, it takes two frames under each other.
inline bool begins_bare_stack(const line& in, const line& next) {
    if (!may_end_frame(in) || !may_end_frame(next)) return false;
    const size_t indent = distance(in.begin, skip_blanks(in.begin, in.end));
    return indent != 0 && indent == distance(next.begin, skip_blanks(next.begin, next.end)) &&
           is_sure_frame(in, indent) && is_sure_frame(next, indent);
}

}  // namespace detail
}  // namespace perfcore
