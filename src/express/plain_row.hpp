#pragma once
#include "../table/row.hpp"

// Short cuts for the rows of a report with its default columns: see plain_call.hpp.
namespace perfcore {
namespace detail {

/// `1.50%`, `12.50%` or `100.00%`, where 8 bytes can be read. Returns its end, or null.
PERFCORE_DETAIL_HOT const char* after_plain_percentage(const char* p) {
    if (!is_digit(*p)) return nullptr;
    p += p[1] == '.' ? 1 : is_digit(p[1]) && is_digit(p[2]) ? 3 : is_digit(p[1]) ? 2 : 0;
    return p[0] == '.' && is_digit(p[1]) && is_digit(p[2]) && p[3] == '%' && p[4] == ' ' ? p + 4 : nullptr;
}

PERFCORE_DETAIL_HOT bool is_plain_mark(const char* p) {
    return p[0] == '[' && (p[1] == '.' || p[1] == 'k') && p[2] == ']' && p[3] == ' ';
}

PERFCORE_DETAIL_HOT void set_plain_key(column_slot& slot, span row, span key, record& out) {
    set_cell(slot, row, key.begin, key.end);
    out.set(slot.role == column_role::comm ? text_field::comm : text_field::dso, key);
}

PERFCORE_DETAIL_HOT void set_plain_symbol(column_slot& slot, span row, const char* mark, record& out) {
    set_cell(slot, row, mark, row.end);
    out.level = mark[1];
    out.depth = 0;
    out.set(text_field::name, mark + 3, row.end);
    out.set(text_field::payload, row);
}

/// A row whose cells are all under their dots. It has no trailing blanks.
PERFCORE_DETAIL_HOT bool read_aligned_row(const table_layout& table, span row, record& out) {
    column_slot* const symbol = table.columns + table.symbol;
    column_slot* slot = table.begin();
    if (row.size() < symbol->start + 5U || slot->start != 2 || row.begin[0] != ' ' || row.begin[1] != ' ') return false;
    const char* const mark = row.begin + symbol->start;
    if (!is_plain_mark(mark)) return false;
    out.present = 0;
    for (; slot->looks == shape::percent; ++slot) {
        const char* const cell = row.begin + slot->start;
        const char* const number = cell + (cell[2] == ' ' ? 3 : 2);
        if (cell[0] != ' ' || cell[1] != ' ' || after_plain_percentage(number) != cell + 8 || cell[9] != ' ')
            return false;
        set_cell(*slot, row, number, cell + 8);
    }
    for (; slot != symbol; ++slot) {
        const span key = {row.begin + slot->start, row.begin + slot[1].start};
        if (is_blank(*key.begin) || key.end[-1] != ' ') return false;
        set_plain_key(*slot, row, key, out);
    }
    set_plain_symbol(*symbol, row, mark, out);
    return true;
}

/// A word that cannot be taken for anything but a name, or null.
PERFCORE_DETAIL_HOT const char* after_plain_word(const char* p, const char* limit) {
    const char* const end = find_first<any_of<' ', '\t', '\n', '\r'>>(p, limit);
    if (distance(p, end) < 2 || distance(end, limit) < 16 ||
        (!is_letter(*p) && *p != '_' && *p != '0' && (*p != '[' || p[1] == 'J')))
        return nullptr;
    const char last = end[-1];
    return last == ':' || last == ';' || last == '/' || last == '%' || (last == ']' && distance(p, end) < 5) ||
                   (last == ']' && end[-3] == '[')
               ? nullptr
               : end;
}

/// A collapsed row whose cells are each one word. Returns its end, or null.
PERFCORE_DETAIL_HOT const char* read_collapsed_row(const table_layout& table, const char* begin, const char* limit,
                                                   record& out) {
    column_slot* const symbol = table.columns + table.symbol;
    const span row = {begin, limit};
    const char* p = begin;
    out.present = 0;
    for (column_slot* slot = table.begin(); slot != symbol; ++slot) {
        if (distance(p, limit) < 16) return nullptr;
        const char* const end = slot->looks == shape::percent ? after_plain_percentage(p) : after_plain_word(p, limit);
        if (end == nullptr || *end != ' ') return nullptr;
        if (slot->looks == shape::percent) {
            set_cell(*slot, row, p, end);
        } else {
            set_plain_key(*slot, row, span{p, end}, out);
        }
        p = end + 1;
    }
    const char* const end = distance(p, limit) >= 16 && is_plain_mark(p) ? after_plain_word(p + 4, limit) : nullptr;
    if (end != nullptr) set_plain_symbol(*symbol, span{begin, end}, p, out);
    return end;
}

}  // namespace detail
}  // namespace perfcore
