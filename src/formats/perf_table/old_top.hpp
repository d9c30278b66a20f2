#pragma once
#include "../../bytes/pattern.hpp"
#include "cells.hpp"

// The table of `perf top` in Linux 2.6, which has no level marks and one decimal in its percentages:
//
//     471.00 47.9% read_hpet  [kernel.kallsyms]
//     471.00 - 47.9% : read_hpet [module]           up to 2.6.32
//
// With several events a weight comes first, and the samples have no decimals. `-v` puts an address before the name.
namespace perfcore {
namespace detail {

/// Those that a row lacks are empty.
struct old_top_cells {
    span weight, samples, share, address, function, object;
};

/// Takes the word at `word` if the text from there matches a pattern.
inline span take_matching(token_cursor& word, const char* pattern) {
    if (after_pattern(word.begin, word.text_end, pattern) == nullptr) return span();
    const span taken = word;
    word.advance();
    return taken;
}

/// Returns false if the text is no such row. With no titles above it, it must have the colon or a plain object.
inline bool find_old_top_cells(const line& row, old_top_titles titles, old_top_cells& cells) {
    if (row.blanks == spacing::lost || peek(skip_digits(skip_blanks(row.begin, row.end), row.end), row.end) != '.')
        return false;
    token_cursor token(row.begin, row.end);
    cells.weight = take_matching(token, "9.9 _9 ");
    cells.samples = take_matching(token, cells.weight.empty() ? "9.9 " : "9 ");
    take_matching(token, "- ");
    cells.share = take_matching(token, "9.9% ");
    if (cells.samples.empty() || cells.share.empty() || cells.share.end[-3] != '.') return false;
    take_matching(token, "- ");
    cells.address = is_all_hex(token) ? take_matching(token, "???????????????? ") : span();
    const bool has_colon = !take_matching(token, ": ").empty();
    if (token.empty() || is_digit(*token.begin) || leading_share(cells.share) > all_samples) return false;

    const span last = token_before(token.begin, row.end);
    const bool has_object = last.begin != token.begin && (is_object(last) || titles == old_top_titles::with_objects);
    cells.object = has_object ? last : span();
    cells.function = trimmed(token.begin, has_object ? last.begin : row.end);
    return titles != old_top_titles::none || has_colon || (has_object && cells.function.end == token.end);
}

/// Makes the columns of one row, and sets their cells.
inline bool locate_old_top_row(table_layout& table, const line& row, output& out) {
    old_top_cells cells;
    if (!find_old_top_cells(row, table.old_top, cells)) return false;
    const span titles = span_of("weight samples pcnt RIP function DSO");
    table.titles = titles.begin;
    token_cursor title(titles.begin, titles.end);
    const auto add = [&](span cell, column_role role, shape looks) {
        if (column_slot* const slot = cell.empty() ? nullptr : add_column(table, title, {nullptr, role, looks}, out))
            set_cell(*slot, row, cell.begin, cell.end);
        title.advance();
    };
    add(cells.weight, column_role::other, shape::decimal);
    add(cells.samples, column_role::samples, shape::integer);
    add(cells.share, column_role::self, shape::percent);
    add(cells.address, column_role::other, shape::free_text);
    add(cells.function, column_role::symbol, shape::free_text);
    add(cells.object, column_role::dso, shape::free_text);
    table.summed = no_column;  // its shares are rounded to tenths
    return true;
}

}  // namespace detail
}  // namespace perfcore
