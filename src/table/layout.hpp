#pragma once
#include "../bytes/names.hpp"
#include "../engine/line.hpp"

// The columns of a report or diff, from its title line and its ruler of dots.
namespace perfcore {
namespace detail {

/// How the cells of a row are found.
enum class row_style : uint8_t {
    inferred,    ///< No titles were printed.
    by_tokens,   ///< There are titles, but their positions are unknown.
    positional,  ///< Each cell starts under its dots.
    separated,   ///< -t
};

constexpr uint8_t no_column = 0xff;

struct table_layout {
    column_slot* columns;
    char* titles;
    uint8_t capacity;
    uint8_t count;
    uint8_t symbol;   ///< The index of the Symbol column, or no_column.
    uint8_t members;  ///< How many numbers a group of events puts in each cell.
    uint8_t levels;   ///< Of a hierarchy; otherwise 0.
    char separator;
    row_style style;
    format kind;

    column_slot* begin() const { return columns; }
    column_slot* end() const { return columns + count; }
    span title(const column_slot& slot) const { return span{titles + slot.title_begin, titles + slot.title_end}; }

    void clear() {
        count = 0;
        symbol = no_column;
        levels = 0;
        separator = '\0';
        style = row_style::inferred;
    }
};

/// Gives a column its role and shape from its title. A diff of three files numbers its titles, as in `Delta/1`.
inline void classify(span title, column_slot& slot) {
    static const struct {
        char title[14];
        column_role role;
        shape looks;
    } known[] = {
        {"Overhead", column_role::self, shape::percent},     {"Self", column_role::self, shape::percent},
        {"Children", column_role::children, shape::percent}, {"Symbol", column_role::symbol, shape::free_text},
        {"Baseline", column_role::baseline, shape::percent}, {"Delta Abs", column_role::delta, shape::signed_percent},
        {"Samples", column_role::samples, shape::integer},   {"Period", column_role::period, shape::integer},
        {"Ratio", column_role::other, shape::decimal},       {"Weighted diff", column_role::other, shape::integer},
        {"Base period", column_role::other, shape::integer}, {"Period Base", column_role::other, shape::integer},
        {"Formula", column_role::other, shape::formula},     {"Latency", column_role::other, shape::percent},
        {"EventCount", column_role::period, shape::integer},
    };
    const char* const file = back_over_digits(title.begin, title.end);
    if (file != title.end && file != title.begin && file[-1] == '/') title.end = file - 1;
    slot.role = equals(title, "Command")         ? column_role::comm
                : equals(title, "Shared Object") ? column_role::dso
                                                 : column_role::other;
    slot.looks = is_listed(title, "CPU Pid Tid Socket Displ ") ? shape::integer : shape::free_text;
    if (is_listed(title, "sys usr ") || starts_with(title, "guest ")) slot.looks = shape::percent;
    if (is_listed(title, "Weight1 Weight2 Weight3 ")) slot.looks = shape::decimal;
    for (const auto& entry : known) {
        // -w cuts titles without a mark.
        const span whole = {entry.title, find_byte(entry.title, entry.title + sizeof entry.title, '\0')};
        if (title.size() >= 4 && title.size() <= whole.size() && !equals(title, "Weight") &&
            text_of(title) == text(whole.begin, title.size())) {
            slot.role = entry.role;
            slot.looks = entry.looks;
            return;
        }
    }
}

/// Makes each run of spaces in a title one, so that the title does not depend on the spacing.
inline span squeeze(char* titles, span title) {
    char* to = titles + distance(titles, title.begin);
    for (const char* p = title.begin; p != title.end; ++p) {
        if (*p != ' ' || to[-1] != ' ') *to++ = *p;
    }
    return span{title.begin, to};
}

inline void add_column(table_layout& table, span title, record& out) {
    if (table.count == table.capacity) return out.raise(cause::too_many_columns);
    column_slot& slot = table.columns[table.count];
    slot.title_begin = static_cast<uint16_t>(distance(table.titles, title.begin));
    slot.title_end = static_cast<uint16_t>(distance(table.titles, title.end));
    slot.start = 0;
    slot.width = 0;
    slot.cell_begin = 0;
    slot.cell_end = 0;
    classify(title, slot);
    slot.level = slot.looks == shape::free_text ? table.levels : uint8_t{0};
    if (slot.role == column_role::symbol && table.symbol == no_column) table.symbol = table.count;
    if (slot.role == column_role::baseline || slot.role == column_role::delta) table.kind = format::perf_diff;
    ++table.count;
}

/// The end of the known title that a line starts with, or null.
inline const char* after_leading_title(span titles) {
    const char* p = titles.begin;
    while (p != titles.end && is_letter(*p)) ++p;
    const bool is_known =
        is_listed(span{titles.begin, p}, "Overhead Children Self Samples Period Baseline Latency Command Symbol ");
    if (!is_known) return nullptr;
    return peek(p, titles.end) == '/' && is_digit(peek(p + 1, titles.end)) ? skip_digits(p + 1, titles.end) : p;
}

/// The separator of `-t`, or NUL. It is the first byte that no title holds.
inline char find_separator(span titles) {
    for (const char* p = titles.begin; p != titles.end; ++p) {
        if (is_letter(*p) || is_digit(*p) || *p == ' ') continue;
        const bool is_in_title = *p == '/' ? p[-1] == ' ' || is_digit(peek(p + 1, titles.end))
                                           : is_one_of(*p, "[]_") || (*p == '+' && p[-1] == ' ') ||
                                                 (*p == ':' && after_leading_title(titles) != p);
        if (!is_in_title) return *p;
    }
    return '\0';
}

/// Whether two words belong to one title, where no gap tells.
inline bool joins_title(span word, span next) {
    return is_listed(
               word,
               "Shared Source Target Data Base Weighted Trace Parent Memory guest Local Branch Basic TLB Code Page ") ||
           (equals(word, "Delta") && starts_with(next, "Abs")) || (equals(word, "Period") && equals(next, "Base")) ||
           equals(next, "[IPC") || equals(word, "[IPC") || (equals(word, "Symbol") && equals(next, "size"));
}

/// Makes columns of a title line. `titles` lies in `table.titles`, and `origin` is where its line starts there.
inline void read_titles(table_layout& table, span titles, const char* origin, record& out) {
    table.clear();
    table.separator = find_separator(titles);
    table.style = table.separator != '\0' ? row_style::separated : row_style::by_tokens;
    if (table.separator != '\0') {
        for (const char* p = titles.begin;;) {
            const char* const end = find_byte(p, titles.end, table.separator);
            add_column(table, trimmed(p, end), out);
            if (end == titles.end) return;
            p = end + 1;
        }
    }
    const bool has_gaps = has_gap(titles);
    if (contains(titles, " / ")) table.levels = 1;
    for (span word = token_at(titles.begin, titles.end); !word.empty();) {
        const char* const begin = word.begin;
        span next = token_at(word.end, titles.end);
        const bool is_link = is_listed(word, "/ + ");
        while (!is_link && !next.empty() && !is_listed(next, "/ + ") &&
               (has_gaps ? next.begin == word.end + 1 : joins_title(word, next))) {
            word = next;
            next = token_at(word.end, titles.end);
        }
        if (!is_link) {
            const uint8_t index = table.count;
            add_column(table, span{begin, word.end}, out);
            if (index != table.count) table.columns[index].start = static_cast<uint16_t>(distance(origin, begin));
        } else if (*begin == '/' && table.levels < table.capacity) {
            ++table.levels;
        }
        word = next;
    }
}

inline bool is_ruler(span dots) {
    return starts_with(dots, "..") && find_first<none_of<'.', ' '>>(dots.begin, dots.end) == dots.end;
}

/// Takes positions and widths from a ruler. `title_line` is the whole kept line that the titles came from.
inline void read_ruler(table_layout& table, span ruler_line, span dots, span title_line, record& out) {
    if (table.levels != 0) return;
    size_t runs = 0;
    for (span run = token_at(dots.begin, dots.end); !run.empty(); run = token_at(run.end, dots.end)) ++runs;
    const bool is_aligned = runs == 1 || has_gap(dots);
    const bool agrees = runs == table.count || (runs > table.count && table.count == table.capacity);
    if (!agrees && !is_aligned) return out.raise(cause::guessed_columns);
    if (!agrees) table.clear();
    table.separator = '\0';
    table.style = is_aligned ? row_style::positional : row_style::by_tokens;
    uint8_t index = 0;
    for (span run = token_at(dots.begin, dots.end); !run.empty(); ++index) {
        const span next = token_at(run.end, dots.end);
        const size_t start = distance(ruler_line.begin, run.begin);
        if (!agrees) {
            const char* const end =
                next.empty() ? title_line.end
                             : at_most(title_line.begin, title_line.end, distance(ruler_line.begin, next.begin));
            add_column(table, squeeze(table.titles, trimmed(at_most(title_line.begin, end, start), end)), out);
        }
        if (index == table.count) return;
        table.columns[index].start = static_cast<uint16_t>(start);
        table.columns[index].width = static_cast<uint16_t>(run.size());
        run = next;
    }
}

}  // namespace detail
}  // namespace perfcore
