#pragma once
#include "../../core/column_memory.hpp"
#include "row.hpp"

namespace perfcore {
namespace detail {

/// The shapes of the rows that stood under their dots: the digits of their numbers, the blanks between their cells and
/// the brackets of their level mark. A row of such a shape has its cells in the same places, and needs no check.
template <class Config>
class learnt_rows {
public:
    void forget() {
        layouts_.forget();
        shortest_ = UINT8_MAX;
        release_cells();
    }

    /// Something else is about to set the table's cells.
    void release_cells() { in_cells_ = nullptr; }

    /// Sets the cells, if the row fits.
    PERFCORE_DETAIL_HOT bool locate(const table_layout& table, span row) {
        if (in_cells_ == nullptr || !in_cells_->shape.fits(row)) {
            const layout* const known = row.size() >= shortest_ ? layouts_.recall(row) : nullptr;
            if (known == nullptr) return false;
            set_cells(table, *known);
        }
        table.end()[-1].cell_end = offset_in(row.begin, row.end);
        if (table.symbol == no_column) return true;
        const char* const mark = row.begin + table.columns[table.symbol].cell_begin;
        return is_level_mark(span{mark, mark + 3});
    }

    /// `row` was cut by position, and checked with no problem.
    PERFCORE_DETAIL_APART void learn(const table_layout& table, span row) {
        const column_slot& last = table.end()[-1];
        const span sample = {row.begin, at_most(row.begin, row.end, last.cell_begin + head_size(last))};
        if (table.count > most_cells || table.is_full() || is_numeric(last) || sample.size() > line_shape::capacity ||
            !leads_with_number(table, row))
            return;
        places found = {};
        for (uint8_t i = 0; i != table.count; ++i) {
            const column_slot& slot = table.columns[i];
            if (!is_regular(slot, cell_in(row, slot))) return;
            const bool is_padded = !is_numeric(slot) && &slot != &last;
            found.cells[i] = place{slot.cell_begin,
                                   is_padded ? static_cast<uint16_t>(table.columns[i + 1].start - 1) : slot.cell_end};
        }
        if (sample.size() < shortest_) shortest_ = static_cast<uint8_t>(sample.size());
        if (line_shape* const shape = layouts_.learn(sample, found)) loosen(*shape, table, found);
    }

private:
    static constexpr size_t most_cells = 12;

    struct places {
        guarded<place, most_cells> cells;
    };
    enum class measure : uint8_t { none, count };
    using layouts = column_memory<Config, measure, places, 8>;
    using layout = typename layouts::layout;

    void set_cells(const table_layout& table, const layout& known) {
        in_cells_ = &known;
        for (uint8_t i = 0; i != table.count; ++i) {
            table.columns[i].cell_begin = known.fields.cells[i].begin;
            table.columns[i].cell_end = known.fields.cells[i].end;
        }
    }

    /// How much of a key is part of the shape: any level mark, and a byte that is not blank.
    static size_t head_size(const column_slot& key) { return key.role == column_role::symbol ? sizeof "[.] " : 1; }

    /// A line that starts with a number and a gap has no prefix, is no frame, and was not collapsed.
    static bool leads_with_number(const table_layout& table, span row) {
        const span first = token_at(row.begin, row.end);
        return is_numeric(table.columns[0]) && is_percentage(first) && after(first.end, row.end, "  ") != nullptr;
    }

    /// Whether every cell of this one's shape is as good. A wide number pushes the rest, and a long one may overflow.
    static bool is_regular(const column_slot& slot, span cell) {
        if (is_numeric(slot)) {
            for (span number = token_at(cell.begin, cell.end); !number.empty();
                 number = token_at(number.end, cell.end)) {
                if (!is_surely_possible(number, slot.looks)) return false;
            }
            return cell.empty() || slot.cell_end <= slot.start + slot.width;
        }
        return cell.size() >= head_size(slot) &&
               (slot.role != column_role::symbol || (level_mark_of(cell) == cell.begin && cell.begin[3] == ' '));
    }

    /// A key may be any text that starts where the sample's did, and the level any letter.
    static void loosen(line_shape& shape, const table_layout& table, const places& found) {
        for (uint8_t i = 0; i != table.count; ++i) {
            const column_slot& slot = table.columns[i];
            if (is_numeric(slot)) continue;
            const size_t begin = found.cells[i].begin;
            const size_t text = begin + head_size(slot) - 1;
            if (i + 1 != table.count) shape.allow_any(bytes_at(text, found.cells[i].end - text));
            shape.allow(bytes_at(text, 1), '!', '~');
            if (i == table.symbol) shape.allow_any(bytes_at(begin + 1, 1));
        }
    }

    static place bytes_at(size_t begin, size_t size) {
        return place{static_cast<uint16_t>(begin), static_cast<uint16_t>(begin + size)};
    }

    const layout* in_cells_;  ///< The layout whose places the table's cells have, or null.
    uint8_t shortest_;        ///< Of the shapes. Most lines of a graph that start with a digit are shorter.
    layouts layouts_;
};

}  // namespace detail
}  // namespace perfcore
