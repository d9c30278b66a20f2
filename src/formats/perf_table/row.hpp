#pragma once
#include "cells.hpp"

// Checks the cells of a row, and gives them their meaning.
namespace perfcore {
namespace detail {

/// The level mark that perf prints in every symbol's cell, or null.
inline const char* level_mark_of(span cell) {
    const char* const mark = find_level_mark(cell);
    return mark != cell.end && symbol_cell_start(cell.begin, mark) == cell.begin ? mark : nullptr;
}

/// Only a diff leaves numbers blank, and a hierarchy the keys of its other levels.
inline bool may_be_blank(const table_layout& table, const column_slot& slot) {
    return slot.level != 0 || (table.is_diff() && !is_key(slot)) || starts_with(table.title(slot), "Source F");
}

/// Returns false if a trimmed cell holds something other than numbers of its column's shape.
inline bool check_numbers(span cell, shape looks, output& out) {
    while (!cell.empty()) {
        const span number = {cell.begin, after_number(cell.begin, cell.end, looks)};
        if (number.end == nullptr || !at_boundary(number.end, cell.end)) return false;
        if (!is_surely_in_range(number, looks)) check_range(number, looks, out);
        cell.begin = skip_blanks(number.end, cell.end);
    }
    return true;
}

/// Trims the cells. Returns false if they are no row after all: prose, or the value of a graph.
PERFCORE_DETAIL_APART bool check_cells(const table_layout& table, span row, output& out) {
    bool has_number = false;
    bool has_key = false;
    bool has_mark = false;
    bool lacks_cell = false;
    bool is_short = false;  // a pager can cut any row
    for (column_slot& slot : table) {
        span cell = cell_in(row, slot);
        cell.begin = skip_indent(cell.begin, cell.end);
        cell.end = trim_end(cell.begin, cell.end);
        set_cell(slot, row, cell.begin, cell.end);
        if (cell.empty()) {
            if (may_be_blank(table, slot)) continue;
            lacks_cell = true;
            if (cell.begin == row.end) is_short = true;
            if (!is_short && is_numeric(slot)) return false;
        } else if (is_numeric(slot)) {
            if (!check_numbers(cell, slot.looks, out)) return false;
            has_number = true;
            if (cell.end == row.end && after_numbers(cell.begin, cell.end, slot.looks, table.members - 1U) == cell.end)
                is_short = true;  // it lacks the number of a group's last event
        } else {
            has_key = true;
            if (slot.role != column_role::symbol || has_mark) continue;
            const char* const mark = level_mark_of(cell);
            has_mark = mark != nullptr;
            if (has_mark && mark + 3 == row.end) is_short = true;
            if (!has_mark && !table.lacks_level_marks) return false;
        }
    }
    if (is_short) out.raise(cause::cut_record);
    if (has_mark) return true;
    if (has_number) return has_key || (!lacks_cell && table.levels == 0);
    return !is_short &&
           (table.style == row_style::separated || (table.style == row_style::positional && is_blank(*row.begin)));
}

/// Checks a row whose cells no position bears out.
inline void check_loose_cells(const table_layout& table, const line& row, output& out) {
    set_of<shape> blank = {};
    set_of<shape> filled = {};
    const bool may_shift = table.is_diff() && table.separator == '\0';
    for (const column_slot& slot : table) {
        const span cell = cell_in(row, slot);
        if ((slot.role == column_role::comm || slot.role == column_role::dso) && has_level_mark(cell))
            out.raise(cause::foreign_words);
        if (is_key(slot) && cell.empty() && cell.begin != row.end && !may_be_blank(table, slot))
            out.raise(cause::guessed_columns);
        // After a blank cell, a command such as `1234` is a number, and a wrap may part the words of its object.
        if (slot.role == column_role::comm && row.blanks == spacing::rejoined && !blank.empty() &&
            is_all_digits(token_before(row.begin, cell.begin)))
            out.raise(cause::guessed_columns);
        if (may_shift && !is_key(slot) && !starts_with(table.title(slot), "Base p"))
            (cell.empty() ? blank : filled).add(slot.looks);
    }
    // A number could as well belong to a blank column of its shape. The base period is never blank.
    if ((blank.bits & filled.bits) != 0) out.raise(cause::guessed_columns);
}

/// `4021:name`, or the `name: 4021` of perf 3.
PERFCORE_DETAIL_APART void emit_thread(span title, span cell, output& out) {
    cell = trimmed(cell.begin, cell.end);
    span id = cell;
    span comm = cell;
    bool has_colon = false;
    if (starts_with(title, "Command")) {
        id.begin = back_over_digits(cell.begin, cell.end);
        comm.end = back_over_blanks(cell.begin, id.begin);
        has_colon = !comm.empty() && *--comm.end == ':';
    } else {
        comm.begin = id.end = skip_digits(cell.begin, cell.end);
        has_colon = !comm.empty() && *comm.begin++ == ':';
    }
    if (!has_colon || id.empty() || id.size() > most_id_digits) {
        if (!cell.empty() && !contains(cell, "-1")) out.raise(cause::damaged_record);  // -1 is a task that has gone
        return;
    }
    out.origin.comm.set(comm);
    if (contains(title, "Pid")) out.origin.tid.set(id_value(id));
}

PERFCORE_DETAIL_HOT void emit_symbol(span cell, output& out) {
    cell.end = trim_end(cell.begin, cell.end);
    const char* const mark = starts_with_level_mark(cell) ? cell.begin : level_mark_of(cell);
    out.function.name.set(mark != nullptr ? at_most(mark, cell.end, sizeof "[.]") : cell.begin, cell.end);
    if (mark == nullptr) return;
    out.symbol.level = mark[1];
    if (const char* const digits = after(cell.begin, mark, "0x")) {
        const char* const end = skip_hex_number(digits, mark);
        is_blank(*end) ? out.symbol.address.set(digits, end) : out.raise(cause::damaged_record);
    }
}

/// Whether the last cell starts after its dots do and runs past them, further than wide cells have pushed it.
inline bool overhangs_dots(const table_layout& table, span row) {
    const column_slot& last = table.end()[-1];
    if (table.style != row_style::positional || last.cell_begin <= last.start) return false;
    size_t push = 0;
    for (const column_slot& slot : table) {
        const size_t dots_end = size_t{slot.start} + slot.width;
        const bool may_push = &slot != &last && (is_numeric(slot) || is_numeric(last));
        if (may_push && !is_empty(slot) && slot.cell_end > dots_end) push = slot.cell_end - dots_end;
    }
    return last.cell_begin > last.start + push && row.size() > last.start + push + last.width;
}

/// The last cell runs to the end of its row, and so takes in any line that was spliced on.
PERFCORE_DETAIL_APART void check_last_cell(const table_layout& table, span row, output& out) {
    if (is_numeric(table.end()[-1]) && overhangs_dots(table, row)) out.raise(cause::broken_layout);
    const bool is_comm = out.origin.comm.has_value() && out.origin.comm.value().end == row.end;
    optional_text& key = is_comm ? out.origin.comm : out.function.dso;
    if (!key.has_value() || key.value().end != row.end) return;
    const span text = trimmed(key.value().begin, row.end);
    const bool may_be_comm = is_comm && text.size() <= longest_comm &&
                             find_literal(text.begin, text.end, "   ") == text.end && !contains(text, '%');
    if ((may_be_comm || !has_gap(text)) && !overhangs_dots(table, row)) return;
    key.clear();
    out.raise(cause::foreign_words);
}

/// Gives a row the values of its cells. Numbers stay text until they are asked for, and keys keep their padding.
PERFCORE_DETAIL_HOT void emit_row(const table_layout& table, span row, output& out) {
    emit_columns(table.columns, table.count, table.titles, out);
    out.table.row.set(row);
    if (table.command != no_column) out.origin.comm.set(cell_in(row, table.columns[table.command]));
    if (table.object != no_column) out.function.dso.set(cell_in(row, table.columns[table.object]));
    if (table.thread != no_column)
        emit_thread(table.title(table.columns[table.thread]), cell_in(row, table.columns[table.thread]), out);
    if (table.symbol != no_column && !is_empty(table.columns[table.symbol]))
        emit_symbol(cell_in(row, table.columns[table.symbol]), out);
    if (!table.ends_with_symbol() || table.levels != 0) check_last_cell(table, row, out);
}

}  // namespace detail
}  // namespace perfcore
