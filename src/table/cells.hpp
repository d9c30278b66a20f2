#pragma once
#include "layout.hpp"

// Cuts a row into cells where positions or separators say how, and turns the cells into a symbol.
namespace perfcore {
namespace detail {

/// Whether a token can be a cell of a numeric column. `-t` can drop the percent sign.
inline bool has_shape(span token, shape looks) {
    if (equals(token, "N/A")) return looks != shape::signed_percent;
    const bool has_sign = !token.empty() && (*token.begin == '+' || *token.begin == '-');
    const char* const digits = has_sign ? token.begin + 1 : token.begin;
    const char* p = skip_digits(digits, token.end);
    if (p == digits) return false;
    if (looks == shape::integer) return p == token.end;
    if (peek(p, token.end) != '.') return false;
    const char* const point = p;
    p = skip_digits(p + 1, token.end);
    if (looks == shape::decimal) return p == token.end;
    return has_sign == (looks == shape::signed_percent) && distance(point, p) == 3 &&
           (peek(p, token.end) == '%' ? p + 1 : p) == token.end;
}

inline bool is_numeric(const column_slot& slot) { return slot.looks < shape::formula; }

inline void set_cell(column_slot& slot, span row, const char* begin, const char* end) {
    slot.cell_begin = static_cast<uint16_t>(distance(row.begin, begin));
    slot.cell_end = static_cast<uint16_t>(distance(row.begin, end));
}
inline span cell_of(const column_slot& slot, span row) {
    return span{row.begin + slot.cell_begin, row.begin + slot.cell_end};
}

/// Whether each numeric cell holds numbers of its shape. Only a diff has blanks, and then it has a symbol or a number.
inline bool has_valid_numbers(const table_layout& table, span row) {
    bool has_number = false;
    for (const column_slot& slot : table) {
        if (!is_numeric(slot)) continue;
        const span cell = cell_of(slot, row);
        span token = token_at(cell.begin, cell.end);
        if (token.empty() && table.kind != format::perf_diff && (cell.begin != row.end || !has_number)) return false;
        for (; !token.empty(); token = token_at(token.end, cell.end)) {
            if (!has_shape(token, slot.looks)) return false;
            has_number = true;
        }
    }
    return has_number || table.symbol != no_column || table.columns[0].start >= 2;
}

/// Cuts a row under the dots. Fails if a cell is out of line, as when a number is too wide.
inline bool split_by_position(const table_layout& table, span row) {
    const char* begin = at_most(row.begin, row.end, table.columns[0].start);
    if (skip_blanks(row.begin, begin) != begin) return false;
    for (column_slot& slot : table) {
        const bool is_last = &slot + 1 == table.end();
        const char* const end = is_last ? row.end : at_most(row.begin, row.end, (&slot)[1].start);
        if (end != row.end && (end[-1] != ' ' || (*end == ' ' && (&slot)[1].role == column_role::symbol))) return false;
        set_cell(slot, row, begin, end);
        begin = end;
    }
    return has_valid_numbers(table, row);
}

inline bool split_by_separator(const table_layout& table, span row) {
    const char* p = row.begin;
    for (column_slot& slot : table) {
        const bool is_last = &slot + 1 == table.end();
        const char* const end = find_byte(p, row.end, table.separator);
        if (end == row.end && !is_last) return false;
        set_cell(slot, row, p, is_last && table.count != table.capacity ? row.end : end);
        if (!is_last) p = end + 1;
    }
    return has_valid_numbers(table, row);
}

/// The first level mark in a text, or an empty span at its end.
inline span find_level_mark(span within) {
    for (const char* p = within.begin; (p = find_first<any_of<']'>>(p, within.end)) != within.end; ++p) {
        if (distance(within.begin, p) < 2 || !is_level_mark(span{p - 2, p + 1}) || !at_boundary(p + 1, within.end))
            continue;
        if (p - 2 == within.begin || !is_letter(p[-3])) return span{p - 2, p + 1};
    }
    return span{within.end, within.end};
}

/// Where the cell of a symbol starts, given its level mark: `-v` puts `0x12e2 d` in front.
inline const char* symbol_cell_start(const char* begin, span mark) {
    const span origin = token_before(begin, mark.begin);
    const span address = token_before(begin, origin.begin);
    const bool is_verbose = origin.size() == 1 && (starts_with(address, "0x") || equals(address, "0"));
    return is_verbose ? address.begin : mark.begin;
}

/// Returns false if the cell lacks the level mark that perf always prints.
inline bool read_symbol_cell(span cell, printer source, record& out) {
    cell.begin = skip_blanks(cell.begin, cell.end);
    if (source == printer::simpleperf) {
        out.set(text_field::name, cell);
        return true;
    }
    const span mark = find_level_mark(cell);
    if (mark.empty() || symbol_cell_start(cell.begin, mark) != cell.begin) return false;
    if (mark.begin != cell.begin && *cell.begin == '0' && cell.begin[1] == 'x') {
        const span address = {cell.begin + 2, skip_hex(cell.begin + 2, cell.end)};
        if (address.size() <= 16) out.set(text_field::address, address);
    }
    out.level = mark.begin[1];
    out.set(text_field::name, mark.end, cell.end);
    return true;
}

/// `4021:name`, or the `name: 4021` of perf 3.
inline void read_thread_cell(span cell, span title, record& out) {
    cell = trimmed(cell.begin, cell.end);
    if (*title.begin == 'P') {
        const char* const colon = read_id(cell.begin, cell.end, out.slot(id_field::tid));
        if (colon == nullptr || peek(colon, cell.end) != ':') return;
        out.set(text_field::comm, colon + 1, cell.end);
    } else {
        const char* const id = back_over_digits(cell.begin, cell.end);
        const char* const colon = before(cell.begin, back_over_blanks(cell.begin, id), ":");
        if (colon == nullptr || read_id(id, cell.end, out.slot(id_field::tid)) == nullptr) return;
        out.set(text_field::comm, cell.begin, colon);
    }
    out.set(id_field::tid);
}

inline bool is_thread_title(span title) { return contains(title, "Pid") && contains(title, "Command"); }

/// Whether the first number of a cell fits its accessor.
inline bool fits_accessor(span cell, shape looks) {
    const span number = token_at(cell.begin, cell.end);
    if (number.size() < 11 || looks == shape::decimal) return true;
    return looks == shape::integer ? !is_digit(*number.begin) || scaled_value(text_of(number), 0).has_value()
                                   : percentage_value(text_of(number)).has_value();
}

/// Fills the record from the cells. Returns false if they are no row after all.
inline bool read_cells(const table_layout& table, span row, printer source, record& out) {
    out.level = '\0';
    out.set(text_field::payload, row);
    for (const column_slot& slot : table) {
        const span cell = cell_of(slot, row);
        if (slot.role == column_role::comm) {
            out.set(text_field::comm, cell);
        } else if (slot.role == column_role::dso) {
            out.set(text_field::dso, cell);
        } else if (slot.role == column_role::symbol) {
            if (!cell.empty() && !out.has(text_field::name) && !read_symbol_cell(cell, source, out)) return false;
        } else if (is_numeric(slot)) {
            if (cell.size() >= 11 && !fits_accessor(cell, slot.looks)) out.raise(cause::large_number);
        } else if (is_thread_title(table.title(slot))) {
            read_thread_cell(cell, table.title(slot), out);
        }
    }
    return true;
}

}  // namespace detail
}  // namespace perfcore
