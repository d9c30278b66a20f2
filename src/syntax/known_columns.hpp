#pragma once
#include "../core/output.hpp"

// The columns of a table whose titles the format knows beforehand. They lie in one literal, each ended by a bar.
namespace perfcore {
namespace detail {

inline void place_cell(column_slot& slot, const char* row, span cell) {
    slot.cell_begin = static_cast<uint16_t>(distance(row, cell.begin));
    slot.cell_end = static_cast<uint16_t>(distance(row, cell.end));
}

inline span cell_in(const column_slot& slot, const char* row) {
    return span{row + slot.cell_begin, row + slot.cell_end};
}

inline void emit_columns(const column_slot* columns, uint8_t count, const char* titles, output& out) {
    out.table.columns = columns;
    out.table.column_count = count;
    out.table.titles = titles;
}

}  // namespace detail
}  // namespace perfcore
