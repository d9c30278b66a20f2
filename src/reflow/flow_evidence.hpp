#pragma once
#include "../core/line.hpp"
#include "../syntax/header_extent.hpp"

namespace perfcore {
namespace detail {

/// Whether a line holds many records, joined, and not one whose spacing was squeezed.
template <class Formats>
bool holds_many_records(const line& whole, const Formats& formats, output& scratch) {
    const size_t shortest = 16;
    const size_t longest_header_line = 160;
    // Colour leaves gaps in collapsed text, but then its header lines still run together.
    if (shows_spacing(whole))
        return *whole.begin == '#' && whole.size() > longest_header_line && joins_header_lines(whole);
    const span text = {find_first<none_of<' ', '\t', '|'>>(whole.begin, whole.end), whole.end};
    if (text.size() < shortest || token_end(text.begin, text.end) == text.end) return false;
    const bool is_one = formats.is_one(whole, scratch);
    scratch.discard();
    return !is_one && (joins_header_lines(text) || formats.is_many(whole, text, scratch));
}

}  // namespace detail
}  // namespace perfcore
