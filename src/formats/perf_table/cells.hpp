#pragma once
#include "../../syntax/profile_words.hpp"
#include "names.hpp"

// Cuts a row into cells by its positions, separators or gaps.
namespace perfcore {
namespace detail {

inline span cell_in(span row, const column_slot& slot) { return cell_in(slot, row.begin); }
inline void set_cell(column_slot& slot, span row, const char* begin, const char* end) {
    place_cell(slot, row.begin, span{begin, end});
}

/// The end of the number of this shape that starts at `p`, or null. `-t` can drop the percent sign.
PERFCORE_DETAIL_APART const char* after_number(const char* p, const char* end, shape looks) {
    if (scans_wide && looks == shape::percent && is_digit(peek(p, end)) && after_hundredths(p + 1, end) != nullptr)
        return p + sizeof "0.00%" - 1;
    const bool has_sign = peek(p, end) == '+' || peek(p, end) == '-';
    const char* const digits = has_sign ? p + 1 : p;
    const char* const point = skip_digits(digits, end);
    if (point == digits) return looks != shape::signed_percent ? after(p, end, "N/A") : nullptr;
    if (looks == shape::integer) return point;
    if (!is_decimal_mark(peek(point, end))) return nullptr;
    p = skip_digits(point + 1, end);
    if (looks == shape::decimal) return *point == '.' ? p : nullptr;
    if (has_sign != (looks == shape::signed_percent) || distance(point, p) != 3) return nullptr;
    return peek(p, end) == '%' ? p + 1 : p;
}

/// Whether a token can be a cell of a numeric column.
inline bool has_shape(span token, shape looks) { return after_number(token.begin, token.end, looks) == token.end; }

/// The end of the numbers of this shape that come next, up to `most` of them. It is `p` if there is none.
inline const char* after_numbers(const char* p, const char* end, shape looks, size_t most) {
    for (; most != 0; --most) {
        const char* const next = after_number(skip_blanks(p, end), end, looks);
        if (next == nullptr || !at_boundary(next, end)) break;
        p = next;
    }
    return p;
}

/// Whether a line, whose first word is at `first`, starts as the rows of a table must. That spares cutting most others.
inline bool may_start_row(const table_layout& table, const char* first, const char* end) {
    if (table.style == row_style::inferred || table.count == 0 || table.is_diff() || table.separator != '\0' ||
        table.columns[0].looks != shape::percent)
        return true;
    const char* const share_end = after_number(first, end, shape::percent);
    return share_end != nullptr && (share_end != end || table.symbol == no_column);
}

/// `(300 * 100 / 1000) - (200 * 100 / 800)` or `300 / 200`. Returns `p` if there is none.
inline const char* formula_end(const char* p, const char* end) {
    const char* const last = skip_digits_and(p, end, "(). */-");
    span operand = token_at(p, end);
    if (equals(operand, "N/A")) return operand.end;
    if (operand.end > last) return p;
    for (span sign; is_listed(sign = token_at(operand.end, last), "* / - "); p = operand.end)
        operand = token_at(sign.end, last);
    return p;
}

/// Whether every number of this length is in the range of its accessor.
inline bool is_surely_in_range(span number, shape looks) {
    const size_t longest_count = sizeof "9999999999999999999" - 1;
    const size_t longest_share = sizeof "9999999.99" - 1;
    return number.size() <= (looks == shape::integer ? longest_count : longest_share) || looks == shape::decimal;
}

/// Raises a problem if a long number of this shape is out of that range.
PERFCORE_DETAIL_APART void check_range(span number, shape looks, output& out) {
    uint64_t count;
    if (looks == shape::integer ? is_digit(*number.begin) && read_scaled(number.begin, number.end, 0, count) == nullptr
                                : read_hundredths(number.begin, number.end) == no_percentage)
        out.raise(cause::large_number);
}

/// The number that starts a row, in hundredths.
inline int32_t leading_share(span row) { return read_hundredths(skip_indent(row.begin, row.end), row.end); }

/// The first number of a row's cell, in hundredths. It is negative if there is none.
PERFCORE_DETAIL_HOT int32_t share_in(const table_layout& table, uint8_t column, span row) {
    if (column == no_column) return no_percentage;
    const span cell = cell_in(row, table.columns[column]);
    return read_hundredths(cell.begin, cell.end);
}

/// Whether a key is surely an object: a name in brackets, a path, a library, a JIT's map or the kernel.
inline bool is_object(span key) {
    return is_one_of(*key.begin, "[/") || contains(key, ".so") || contains(key, ".map") || contains(key, "vmlinu");
}

/// Where the cell of a symbol starts, given its level mark: `-v` puts `0x12e2 d` in front.
inline const char* symbol_cell_start(const char* begin, const char* mark) {
    if (distance(begin, mark) < sizeof "0 d" || mark[-1] != ' ' || mark[-3] != ' ') return mark;
    const char* const address = token_before(begin, mark - 3).begin;
    return address[0] == '0' && (address[1] == 'x' || is_blank(address[1])) ? address : mark;
}

/// Whether runs of blanks part a row's keys. Those between its percentages may be all that colour left of a collapse.
inline bool has_gap_after_shares(span row) {
    const char* word = row.begin = skip_indent(row.begin, row.end);
    while ((word = after_percentage(word, row.end)) != nullptr && is_blank(peek(word, row.end))) {
        row.begin = word;
        word = skip_blanks(word, row.end);
    }
    return has_gap(row);
}

/// Cuts a row under the dots. A number that is too wide pushes the rest to the right.
inline bool split_by_position(const table_layout& table, span row) {
    const char* begin = at_most(row.begin, row.end, table.columns[0].start);
    if (skip_blanks(row.begin, begin) != begin) return false;
    for (column_slot* slot = table.begin(); slot != table.end(); ++slot) {
        if (slot->role == column_role::symbol && is_blank(peek(begin, row.end))) return false;
        const char* end = row.end;
        const char* const dots_end = at_most(begin, row.end, slot->width);
        if (slot + 1 != table.end()) {
            const size_t excess =
                is_numeric(*slot) && slot->width != 0 ? distance(dots_end, token_end(dots_end, row.end)) : 0;
            end = at_most(begin, row.end, excess + slot[1].start - slot->start);
            if (end != row.end && end[-1] != ' ') return false;
        } else if (table.lacks_columns) {
            end = find_gap(dots_end, row.end);  // columns that were left out may follow
        }
        set_cell(*slot, row, begin, end);
        begin = end;
    }
    return true;
}

inline bool split_by_separator(const table_layout& table, span row) {
    const char* p = row.begin;
    for (column_slot& slot : table) {
        if (p == nullptr) return false;
        // simpleperf quotes a cell that has the separator in it.
        const char* const quote =
            peek(p, row.end) == '"' && table.lacks_level_marks ? find_byte(++p, row.end, '"') : nullptr;
        const char* const end = find_byte(quote != nullptr ? quote : p, row.end, table.separator);
        set_cell(slot, row, p, quote != nullptr ? quote : end);
        p = end != row.end ? end + 1 : nullptr;
    }
    return p == nullptr || table.lacks_columns;
}

/// Cuts a row at its runs of spaces. `level` picks the keys of one level of a hierarchy, and is 0 otherwise.
inline bool split_by_gaps(const table_layout& table, span row, uint8_t level) {
    const char* p = row.begin;
    for (column_slot* slot = table.begin(); slot != table.end(); ++slot) {
        const char* const begin = p = skip_indent(p, row.end);
        const bool is_last = slot + 1 == table.end();
        if (is_numeric(*slot)) {
            // A baseline is never `N/A`, so that is the ratio after a blank one.
            if (slot->role != column_role::baseline || peek(begin, row.end) != 'N')
                p = after_numbers(begin, row.end, slot->looks, table.members);
        } else if (slot->looks == shape::formula) {
            p = formula_end(begin, row.end);
        } else if (slot->level == level) {
            // -v pads the address in front of a symbol, and an author may have left one blank before a level mark.
            const bool has_address = slot->role == column_role::symbol && peek(begin, row.end) == '0';
            p = find_gap(has_address ? find_byte(begin, row.end, '[') : begin, row.end);
            if (!is_last && slot[1].role == column_role::symbol) p = find_level_mark(span{begin, p});
            if (is_last ? !table.lacks_columns : level != 0 && slot[1].level > level) p = row.end;
        }
        set_cell(*slot, row, begin, p);
    }
    return p == row.end || table.lacks_columns;
}

/// For a row that is not under its dots, and was cut at its gaps: blanks the cell in which bytes were lost. It is no
/// damage if a key is wider than its dots and pushes the rest, as old versions of perf settle the widths too early.
inline void drop_shifted_cell(const table_layout& table, output& out) {
    const size_t gap = 2;
    for (column_slot* slot = table.begin(); slot != table.end(); ++slot) {
        const size_t dots_end = slot->start + size_t{slot->width};
        if (is_empty(*slot)) continue;
        if (is_numeric(*slot) ? slot->cell_end != dots_end : slot->cell_begin != slot->start) {
            column_slot& damaged = is_numeric(*slot) || slot == table.begin() ? *slot : slot[-1];
            damaged.cell_end = damaged.cell_begin;
            break;
        }
        if (slot + 1 != table.end() && slot->cell_end > dots_end && slot[1].cell_begin == slot->cell_end + gap) return;
    }
    out.raise(cause::broken_layout);
}

}  // namespace detail
}  // namespace perfcore
