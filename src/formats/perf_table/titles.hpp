#pragma once
#include "../../syntax/title_words.hpp"
#include "columns.hpp"

// Makes columns of a table's title line and its ruler of dots.
namespace perfcore {
namespace detail {

/// Whether two words belong to one title, where no gap tells.
inline bool joins_title(span word, span next) {
    return is_listed(word,
                     "Shared Source Target Data Base Weighted Trace Parent Memory guest Local Branch Basic TLB Code "
                     "Page [IPC ") ||
           (equals(word, "Delta") && starts_with(next, "Abs")) || (equals(word, "Period") && equals(next, "Base")) ||
           is_listed(next, "[IPC size ");
}

/// Where the title at `p` ends. A hierarchy parts its levels with ` / `, and the keys of one level with `+`.
template <class Config>
const char* title_end(const char* p, span titles) {
    const bool is_squeezed = has_any<Config>(feature::reflow) && !has_gap(titles);
    for (;;) {
        const span word = {p, find_first<any_of<' ', '\t', '+'>>(p, titles.end)};
        p = skip_blanks(word.end, titles.end);
        const bool goes_on = is_squeezed ? joins_title(word, token_at(p, titles.end)) : p == word.end + 1;
        if (p == word.end || peek(p, titles.end) == '/' || !goes_on) return word.end;
    }
}

/// `text` lies in `table.titles`. It is their line, without the `margin` bytes of its indentation.
template <class Config>
void read_titles(table_layout& table, span text, size_t margin, output& out) {
    const span titles = trimmed(peek(text.begin, text.end) == '#' ? text.begin + 1 : text.begin, text.end);
    table.clear();
    table.separator = find_separator(titles);
    table.style = table.separator != '\0' ? row_style::separated : row_style::in_order;
    if (contains(titles, " / ") || (table.separator != '+' && contains(titles, '+'))) table.levels = 1;
    for (const char* p = titles.begin; p != titles.end;) {
        const char* const end =
            table.separator != '\0' ? find_byte(p, titles.end, table.separator) : title_end<Config>(p, titles);
        if (column_slot* const slot = add_column(table, trimmed(p, end), out))
            slot->start = static_cast<uint16_t>(margin + distance(text.begin, p));
        if (end == titles.end) break;
        p = skip_blanks(end + 1, titles.end);
        if (table.levels != 0 && peek(p, titles.end) == '/') {
            if (table.levels < table.count) ++table.levels;
            p = skip_blanks(p + 1, titles.end);
        }
    }
}

/// Any mark could be a separator, so that takes a title to bear it out.
inline bool has_known_title(const table_layout& table) {
    const column_slot* slot = table.begin();
    while (slot != table.end() && slot->role == column_role::other && is_key(*slot)) ++slot;
    return slot != table.end();
}

/// Makes each run of spaces in a title one, so that the title does not depend on the spacing.
inline span squeeze(char* title_line, span title) {
    char* to = title_line + distance(title_line, title.begin);
    for (const char* p = title.begin; p != title.end; ++p) {
        if (*p != ' ' || to[-1] != ' ') *to++ = *p;
    }
    return span{title.begin, to};
}

/// Where the ruler kept its spacing, each run of dots spans a cell and its title. Both lines start after `margin`.
inline void read_ruler(table_layout& table, span ruler, size_t margin, char* titles, size_t size, output& out) {
    // A run starts in the middle of a word after spaces were turned into tabs.
    for (size_t i = 1; i < ruler.size() && i < size; ++i) {
        const bool starts_run = ruler.begin[i] == '.' && ruler.begin[i - 1] == ' ';
        if (titles[i] == '\t' || (starts_run && titles[i - 1] != ' ')) return out.raise(cause::guessed_columns);
    }
    const bool had_symbol = table.symbol != no_column;
    table.clear();
    table.style = row_style::positional;
    for (const char* run = find_byte(ruler.begin, ruler.end, '.'); run != ruler.end;) {
        const char* const run_end = token_end(run, ruler.end);
        const char* const next = skip_blanks(run_end, ruler.end);
        const size_t start = distance(ruler.begin, run);
        const char* const end = at_most(titles, titles + size, next != ruler.end ? distance(ruler.begin, next) : size);
        if (column_slot* const slot =
                add_column(table, squeeze(titles, trimmed(at_most(titles, end, start), end)), out)) {
            slot->start = static_cast<uint16_t>(margin + start);
            slot->width = offset_in(run, run_end);
        }
        run = next;
    }
    if (had_symbol && table.symbol == no_column) out.raise(cause::guessed_columns);  // the ruler has lost its end
}

/// Where it did not, it still gives the number of columns and their widths.
inline void count_dots(table_layout& table, span dots, output& out) {
    span run = {dots.begin, dots.begin};
    for (column_slot& slot : table) {
        run = token_at(run.end, dots.end);
        slot.width = offset_in(run.begin, run.end);
    }
    if (run.empty() || run.end != dots.end) out.raise(cause::guessed_columns);
}

}  // namespace detail
}  // namespace perfcore
