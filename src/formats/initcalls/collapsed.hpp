#pragma once
#include "../../core/format.hpp"
#include "call_line.hpp"

namespace perfcore {
namespace detail {

inline step cut_initcall(span& rest, output& out) {
    word_reader words(rest);
    if (!is_whole_call(take_initcall_line(words, out))) return step::declined;
    // Nothing marks where the name of a device's driver starts.
    if (out.frame.arguments.has_value()) out.raise(cause::guessed_boundary);
    rest.end = words.taken_end();
    return step::done;
}

/// Whether a return is followed by more, or follows an entry.
inline bool holds_many_initcalls(span whole) {
    const bool has_entry = contains(whole, '@');
    const bool ends_in_return = ends_with(whole, " usecs");
    return (has_entry && ends_in_return) || ((has_entry || ends_in_return) && contains(whole, " usecs "));
}

}  // namespace detail
}  // namespace perfcore
