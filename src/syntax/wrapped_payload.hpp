#pragma once
#include "../core/format.hpp"

// Where the payload of an event or a sample was broken.
namespace perfcore {
namespace detail {

/// Whether a line starts with `next_pid=`, after one that ends with a whole field or an event's name. Authors break a
/// payload there at any width, and indent the rest.
inline bool is_broken_between_fields(const line& unfinished, const line& next) {
    const span first = token_at(next.begin, next.end);
    const span last = token_before(unfinished.begin, unfinished.end);
    const span key = {first.begin, find_byte(first.begin, first.end, '=')};
    return key.end != first.end && (is_letter(*key.begin) ? !contains_any(key, "(<[:") : equals(first, "==>")) &&
           (contains(last, '=') || last.end[-1] == ':');
}

/// For a line that goes on with free text. Where both words are fields, they are two.
inline joint joint_in_payload(const line& unfinished, const line& next) {
    const span first = {next.begin, token_end(next.begin, next.end)};
    const span last = token_before(unfinished.begin, unfinished.end);
    const bool is_whole = first.empty() || last.end[-1] == ':' || starts_with(first, "<-") ||
                          starts_with(first, "==>") || (contains(first, '=') && contains_any(last, "=>"));
    return fills_terminal(unfinished) && !is_whole ? joint::tight : joint::space;
}

}  // namespace detail
}  // namespace perfcore
