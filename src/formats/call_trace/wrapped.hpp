#pragma once
#include "../../core/format.hpp"
#include "../../core/words.hpp"
#include "frame_line.hpp"

// Where a mail client may have broken a line of a stack dump.
namespace perfcore {
namespace detail {

/// Whether a symbol must follow: in a frame, or in a message.
inline bool lacks_symbol(const span& text) {
    if (is_digit(text.end[-1])) return starts_with(text, "WARNING: ") && ends_before_function(text);
    const span last = token_before(text.begin, text.end);
    if (last.size() >= sizeof "[c0123456]" - 1 && last.end[-1] == ']')
        return last.end[-2] == '>' || (*last.begin == '[' && is_all_hex(span{last.begin + 1, last.end - 1}));
    return awaits_symbol(text) || (equals(last, "?") && !contains(text, '+'));
}

/// A frame of its own would be indented.
inline bool starts_with_lacking_symbol(const span& unfinished, const span& next) {
    const span first = {next.begin, token_end(next.begin, next.end)};
    if (contains(first, "+0x")) return true;
    if (*next.begin == '[') return ends_with(unfinished, " from");
    if (*next.begin == '?') return unfinished.end[-1] == ']';
    // After its address, a frame may have no offset.
    const char* const name = skip_any_of(first.begin, first.end, "(");
    return *skip_blanks(unfinished.begin, unfinished.end) == '[' && name != first.end &&
           skip_any_of(skip_symbol_name(name, first.end), first.end, ")") == first.end;
}

/// Whether a hung task's heading ends before its ids do.
inline bool lacks_pid(const span& text) { return starts_with(text, "task:") && !contains(text, " ppid:"); }

/// Whether a frame ends in `[module`, before its build id.
inline bool lacks_build_id(const span& text) {
    const span last = token_before(text.begin, text.end);
    return *last.begin == '[' && skip_symbol_name(last.begin + 1, last.end) == last.end;
}

/// Most frames are too short to have been wrapped. If one was after all, its rest is flagged.
inline bool may_have_lost_notes(const line& frame) {
    const size_t shortest_frame = 40;
    const size_t shortest_line = narrowest_mail - sizeof " [nf_conntrack]";
    return (frame.size() >= shortest_frame || frame.size() + frame.stamp.width >= shortest_line) &&
           frame.end[-1] != ']';
}

/// Whether a word opens the places that decode_stacktrace.sh puts after a name: `(fs/x.c:12`.
inline bool opens_decoded_places(span word) {
    if (word.size() < 2 || *word.begin++ != '(') return false;
    if (word.end[-1] == ')') --word.end;
    return is_source_place(word);
}

/// How a line stands with such places.
enum class decoded_places : uint8_t { none, open, at_end };

inline decoded_places decoded_places_in(const span& text) {
    if (!is_digit(text.end[-1]) && text.end[-1] != ')' && !ends_with(text, "(discriminator"))
        return decoded_places::none;
    const char* p = find_first_in<any_of<'('>>(text, text.begin);
    if (p == text.end || !opens_decoded_places(token_at(p, text.end))) return decoded_places::none;
    ptrdiff_t open = 0;
    for (; p != text.end; ++p) open += *p == '(' ? 1 : *p == ')' ? -1 : 0;
    return open > 0 ? decoded_places::open : text.end[-1] == ')' ? decoded_places::at_end : decoded_places::none;
}

/// Whether `next` has the places of a decoded frame, the rest of them, or the bare name of its module.
inline bool continues_decoded_frame(const span& frame, const span& next) {
    const span first = {next.begin, token_end(next.begin, next.end)};
    const decoded_places places = decoded_places_in(frame);
    if (places == decoded_places::none) return opens_decoded_places(first);
    const size_t longest_module = 55;
    if (places == decoded_places::at_end)
        return next.size() <= longest_module && skip_symbol_name(next.begin, next.end) == next.end;
    return !first.empty() && (first.end[-1] == ')' || is_source_place(first) || equals(first, "(discriminator"));
}

/// `is_wrapped` says that other frames of this log were.
inline bool is_unfinished_dump_line(const line& in, bool is_in_trace, bool is_wrapped) {
    if (lacks_symbol(in) || lacks_pid(in) || decoded_places_in(in) != decoded_places::none) return true;
    if (contains(in, '+')) return is_wrapped || may_have_lost_notes(in) || lacks_build_id(in);
    // An inlined frame has no offset.
    const span name = token_at(in.begin, in.end);
    return (is_in_trace || contains(name, '_')) && skip_symbol_name(name.begin, name.end) == name.end &&
           (name.end == in.end || is_source_place(token_at(name.end, in.end)));
}

inline bool is_rest_of_dump_line(const line& unfinished, const line& next) {
    if (lacks_pid(unfinished))
        return starts_with(next, "state:") ||
               (!contains(next, "task:") && contains(next, "pid:") && !contains(next, '+'));
    if (lacks_symbol(unfinished)) return starts_with_lacking_symbol(unfinished, next);
    // On Arm, the name of a callee may fill its line.
    if (equals(span{next.begin, token_end(next.begin, next.end)}, "from")) return !contains(unfinished, '+');
    if (lacks_build_id(unfinished)) return peek(skip_hex(next.begin, next.end), next.end) == ']';
    output scratch = output();
    word_reader notes(next);
    take_frame_notes(notes, scratch);
    return (notes.at_end() && !is_elision(next)) || continues_decoded_frame(unfinished, next);
}

}  // namespace detail
}  // namespace perfcore
