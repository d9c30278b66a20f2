#pragma once
#include "../../syntax/profile_words.hpp"
#include "collapsed_rows.hpp"
#include "old_top.hpp"
#include "untitled.hpp"

namespace perfcore {
namespace detail {

/// Locates the cells of a table's rows, and holds each row against those before it.
template <class Config>
class table_rows {
public:
    /// A section begins.
    PERFCORE_DETAIL_APART void reset() {
        memory_.forget();
        sums_.reset();
        if (has_any<Config>(feature::reflow)) guesses_->forget();
        in_cells_ = nullptr;
        last_share_ = INT32_MAX;
        last_level_ = breaks_ = 0;
    }

    /// The table has given up its columns.
    void forget_shapes() {
        memory_.forget_shapes();
        in_cells_ = nullptr;
    }

    /// Sets the cells of a row that has the shape of an earlier one.
    PERFCORE_DETAIL_HOT bool recall(const table_layout& table, const span& row, output& out) {
        const layout* const known =
            in_cells_ != nullptr && in_cells_->shape.fits(row) ? in_cells_ : memory_.recall(row);
        if (known == nullptr) return false;
        if (known != in_cells_) {
            for (uint8_t i = 0; i != table.count; ++i)
                place_cell(table.columns[i], row.begin, known->fields.cells[i].in(row.begin));
            in_cells_ = known;
        }
        column_slot& last = table.columns[known->fields.last];
        last.cell_end = offset_in(row.begin, row.end);
        is_settled_ = table.levels == 0;
        if (table.symbol != no_column && !is_empty(table.columns[table.symbol])) {
            const char* const mark = row.begin + table.columns[table.symbol].cell_begin;
            if (!is_level_mark(span{mark, mark + 3})) return false;
        } else if (!is_settled_ && find_byte_in(row, row.begin + last.cell_begin, '[') != row.end) {
            return false;  // with no dots to bear the key out, a bracket may be a level mark or a wrapped `[JIT]`
        }
        if (!is_settled_) out.function.depth = last.level - 1U;
        return true;
    }

    /// Searches for the cells, and sets them. Returns false if the text is no row. `lead` bytes stood in front of it.
    bool locate(table_layout& table, const line& row, size_t lead, format expected, output& out) {
        in_cells_ = nullptr;
        is_settled_ = false;
        number_end_ = as_measure(lead + distance(row.begin, token_end(skip_indent(row.begin, row.end), row.end)));
        const format known = table.kind;
        const bool infers = is_inferred(table);
        const bool has_columns =
            infers ? infer_columns(table, row, out) && reads_table<Config>(table.kind, expected) : table.count != 0;
        const bool is_row = has_columns && split(table, row, out);
        if (is_row && scans_wide && lead == 0 && out.problems.empty() &&
            (is_settled_ || is_placed_by_indent(table, row)))
            learn(table, row);
        if (is_row || !infers) return is_row;
        table.kind = known;
        table.clear();
        out.problems.clear();
        return has_repair<Config>() && !table.is_diff() && locate_old_top_row(table, row, out);
    }

    /// Narrows collapsed text to the row that starts it, and locates that.
    bool cut(table_layout& table, line& rest, format expected, output& out) {
        is_settled_ = cut_row_of_words(table, rest, out);
        if (is_settled_) return true;
        const char* const end = find_row_end(table, rest, nullptr, out);
        if (end == nullptr) return false;
        rest.end = back_over_blanks(rest.begin, end);
        return locate(table, rest, 0, expected, out);
    }

    /// A blank line or other text came between two rows.
    void note_break() {
        if (breaks_ < table_break) ++breaks_;
    }

    /// Whether a row that was located is the first of another table, though no heading says so.
    PERFCORE_DETAIL_HOT bool starts_table(const table_layout& table, const line& row, const output& out) const {
        if (is_inferred(table) && !table.is_diff()) {
            // The rows only get smaller, though an author may have swapped two that are close.
            const int32_t share = leading_share(row);
            return share > last_share_ && (breaks_ != 0 || row.blanks == spacing::lost || share / 2 > last_share_);
        }
        if (breaks_ == 0 || out.function.depth != 0) return false;
        return (is_inferred(table) && breaks_ == table_break) || !sums_.has_room(0, share_in(table, table.summed, row));
    }

    /// Takes a row that was located, and gives it what only the rows before it tell. `share` is the one that is summed.
    PERFCORE_DETAIL_HOT void take(const table_layout& table, const line& row, int32_t share, output& out) {
        breaks_ = 0;
        if (!is_settled_) compare_with_earlier_rows(table, row, out);
        if (share <= all_samples && is_settled_) return sums_.spend(0, share, out);
        if (share <= all_samples) {
            if (out.problems.has(cause::guessed_columns)) share = no_percentage;
            sums_.spend(out.function.depth, share, out);
            return sums_.divide(out.function.depth + 1, share);
        }
        out.raise(cause::impossible_value);
        table.columns[table.summed].cell_end = table.columns[table.summed].cell_begin;
        in_cells_ = nullptr;
    }

private:
    static constexpr size_t most_learnt_cells = 12;
    static constexpr uint8_t table_break = 2;   ///< The blank lines after each table.
    static constexpr uint8_t level_indent = 3;  ///< Of a hierarchy.

    /// What stays the same from row to row.
    enum class measure : uint8_t {
        first_number_end,  ///< In the first row.
        fitted,            ///< 1 once a row has stood under its dots.
        symbol_start,
        keys,        ///< The width of those before the symbol.
        last_cells,  ///< How many there are from the symbol on.
        deltas,      ///< The most that a row has had.
        count
    };
    struct places {
        guarded<place, most_learnt_cells> cells;
        uint8_t last;  ///< The cell that runs to the end of the row.
    };
    using memory = column_memory<Config, measure, places, 8>;
    using layout = typename memory::layout;

    static bool is_inferred(const table_layout& table) {
        return has_any<Config>(feature::column_inference) && table.style == row_style::inferred;
    }
    static uint8_t as_measure(size_t bytes) { return static_cast<uint8_t>(bytes < UINT8_MAX ? bytes : UINT8_MAX); }

    /// 0 if the row has no symbol, or no key before it.
    static uint8_t keys_width(const table_layout& table, span row) {
        const column_slot* key = table.begin();
        if (table.symbol == no_column || !has_gap_after_shares(row)) return 0;
        while (!is_key(*key)) ++key;
        // A separator shows where a key starts that is aligned to the right.
        const char* const text = row.begin + key->cell_begin;
        const char* const begin = table.separator != '\0' ? back_over_blanks(row.begin, text) : text;
        return as_measure(distance(begin, row.begin + table.columns[table.symbol].cell_begin));
    }

    /// Whether a row is of a hierarchy, and its indentation gave its level.
    static bool is_placed_by_indent(const table_layout& table, const line& row) {
        return table.levels != 0 && table.style == row_style::in_order && row.blanks == spacing::kept &&
               *row.begin == ' ';
    }

    bool split(const table_layout& table, const line& row, output& out) {
        const bool is_positional = table.style == row_style::positional && row.blanks == spacing::kept;
        if (is_positional) {
            is_settled_ = split_by_position(table, row) && check_cells(table, row, out);
            if (is_settled_) memory_.expect(measure::fitted, 1);
            if (is_settled_) return true;
            out.problems.clear();
        }
        if (!(table.separator != '\0' ? split_by_separator(table, row)
                                      : split_in_order(table, row, is_positional, out)) ||
            !check_cells(table, row, out))
            return false;
        check_loose_cells(table, row, out);
        // If no row has fitted, they all lost their indentation, or were laid out for other titles.
        if (is_positional && memory_.last(measure::fitted) != 0) drop_shifted_cell(table, out);
        return true;
    }

    bool split_in_order(const table_layout& table, span row, bool is_positional, output& out) {
        const bool may_be_squeezed = has_any<Config>(feature::reflow) && !is_positional;
        uint8_t level = table.levels != 0 ? 1 : 0;
        if (level != 0 && last_level_ != 0) {
            level = may_be_squeezed && (!is_blank(*row.begin) || !has_gap_after_indent(row))
                        ? guess_level(table, row, last_level_, sums_, out)
                        : level_by_indent(table, out);
            out.function.depth = level - 1U;
        }
        if (may_be_squeezed && split_by_words(table, row) != nullptr) return true;
        if (has_gap_after_shares(row)) return split_by_gaps(table, row, level);
        return may_be_squeezed && collapsed_splitter(table, row, *guesses_, out).split(level);
    }

    /// Counts from 1.
    uint8_t level_by_indent(const table_layout& table, output& out) const {
        uint8_t level = 1;
        size_t due = memory_.last(measure::first_number_end);
        for (; due + 1 < number_end_ && level < table.levels; due += level_indent) ++level;
        if (number_end_ != due) out.raise(cause::broken_layout);
        return level;
    }

    /// Where no dots say where the cells are, the rows before do.
    PERFCORE_DETAIL_APART void compare_with_earlier_rows(const table_layout& table, const line& row, output& out) {
        if (memory_.last(measure::first_number_end) == 0) memory_.expect(measure::first_number_end, number_end_);
        if (table.levels != 0) {
            last_level_ = static_cast<uint8_t>(out.function.depth + 1);
            out.symbol.is_subtotal = last_level_ < table.levels;
            return;
        }
        if (is_inferred(table)) compare_inferred_columns(table, row, out);
        // Titles with no dots are mostly over rows that an author has arranged.
        if (row.blanks != spacing::kept || table.style == row_style::in_order || memory_.last(measure::fitted) != 0)
            return;
        const uint8_t start = table.symbol != no_column ? as_measure(table.columns[table.symbol].cell_begin) : 0;
        const uint8_t width = keys_width(table, row);
        // Either alone moves if a line loses its indentation, or if commands are aligned to the right.
        const bool has_moved = memory_.expect(measure::symbol_start, start) != start;
        if (width != 0 && memory_.expect(measure::keys, width) != width && has_moved) out.raise(cause::broken_layout);
    }

    void compare_inferred_columns(const table_layout& table, span row, output& out) {
        // The first row has ended before its symbol, and this may be the rest.
        if (last_share_ != INT32_MAX && memory_.last(measure::last_cells) == 0 && table.symbol != no_column &&
            is_key(table.columns[0]))
            out.raise(cause::guessed_columns);
        last_share_ = leading_share(row);
        if (table.symbol == no_column && memory_.last(measure::symbol_start) != 0) out.raise(cause::cut_record);
        const uint8_t last_cells = table.symbol != no_column ? static_cast<uint8_t>(table.count - table.symbol) : 0;
        if (memory_.expect(measure::last_cells, last_cells) < last_cells) out.raise(cause::foreign_words);
        // With several files, nothing says whose delta is blank.
        uint8_t deltas = 0;
        for (const column_slot& slot : table) deltas = static_cast<uint8_t>(deltas + (slot.role == column_role::delta));
        const uint8_t most = memory_.last(measure::deltas);
        if (deltas > most) memory_.expect(measure::deltas, deltas);
        // A hierarchy indents each level further, and counts the same samples again.
        const bool is_indented = !table.is_diff() && table.separator == '\0' &&
                                 number_end_ >= memory_.last(measure::first_number_end) + level_indent &&
                                 after(token_at(row.begin, row.end).end, row.end, "   ") != nullptr;
        if (is_indented || (deltas != 0 && most != 0 && deltas != most)) out.raise(cause::guessed_columns);
    }

    /// Keeps the shape of a row: the digits of its numbers, the blanks between its cells and the brackets of its level
    /// mark. It must start with a share and a gap, as no prefix, frame or collapsed line does.
    PERFCORE_DETAIL_APART void learn(const table_layout& table, span row) {
        const column_slot* last = table.end() - 1;
        while (last->level > 1 && is_empty(*last)) --last;
        const span sample = {row.begin, at_most(row.begin, row.end, last->cell_begin + head_size(*last))};
        if (table.count > most_learnt_cells || table.lacks_columns || !is_key(*last) || !is_numeric(table.columns[0]) ||
            last->cell_end != row.size() || !line_shape::can_hold(sample) ||
            (table.levels != 0 && !has_one_key_a_level(table)))
            return;
        const span share = leading_percentage(row.begin, row.end);
        if (share.empty() || after(share.end, row.end, "  ") == nullptr) return;
        const column_slot* first = table.begin();
        while (first != last && is_empty(*first)) ++first;
        if (!is_numeric(*first)) return;  // a key that looks like a share
        places found = {};
        found.last = static_cast<uint8_t>(last - table.begin());
        for (const column_slot* slot = table.begin(); slot <= last; ++slot) {
            if (slot->level != 0 && slot != last) continue;
            if (!is_regular(*slot, cell_in(row, *slot), table.levels == 0)) return;
            const bool is_padded = !is_numeric(*slot) && slot != last;
            found.cells[slot - table.begin()] = {slot->cell_begin,
                                                 is_padded ? static_cast<uint16_t>(slot[1].start - 1) : slot->cell_end};
        }
        line_shape* const shape = memory_.learn(sample, found);
        // A key may be any text that starts where this one does, and the level any letter.
        for (uint8_t i = 0; shape != nullptr && i <= found.last; ++i) {
            const place cell = found.cells[i];
            if (is_numeric(table.columns[i]) || !cell.is_present()) continue;
            const char* const text = row.begin + cell.begin + head_size(table.columns[i]) - 1;
            if (i != found.last) shape->allow_any(place_of(row.begin, text, row.begin + cell.end));
            shape->allow(place_of(row.begin, text, text + 1), '!', '~');
            if (i == table.symbol) shape->allow_any(place_of(row.begin, text - 3, text - 2));
        }
    }

    /// Whether a hierarchy's columns are percentages, and then a key for each level. Its keys are not padded.
    static bool has_one_key_a_level(const table_layout& table) {
        const column_slot* slot = table.begin();
        while (slot != table.end() && slot->looks == shape::percent) ++slot;
        return table.end() - slot == table.levels && slot->level == 1;
    }

    /// How much of a key is part of the shape: any level mark, and a byte that is not blank.
    static size_t head_size(const column_slot& key) { return key.role == column_role::symbol ? sizeof "[.] " : 1; }

    /// Whether every cell of this one's shape is as good. A wide number pushes the rest, and a long one may overflow.
    static bool is_regular(const column_slot& slot, span cell, bool has_dots) {
        if (!is_numeric(slot))
            return cell.size() >= head_size(slot) && (slot.role != column_role::symbol || starts_with_level_mark(cell));
        for (span number; !is_surely_in_range(cell, slot.looks); cell.begin = skip_blanks(number.end, cell.end)) {
            number = token_at(cell.begin, cell.end);
            if (!is_surely_in_range(number, slot.looks)) return false;
        }
        return is_empty(slot) || !has_dots || slot.cell_end <= slot.start + slot.width;
    }

    memory memory_;
    const layout* in_cells_;  ///< The layout whose places the table's cells have, or null.
    share_sums sums_;
    part<has_any<Config>(feature::reflow), command_guesses> guesses_;
    int32_t last_share_;  ///< Without titles, the leading one of the last row.
    uint8_t last_level_;  ///< In a hierarchy, that of the last row.
    uint8_t breaks_;      ///< Lines that were blank or prose since the last row, up to table_break.
    // Of the row that was located.
    uint8_t number_end_;
    bool is_settled_;  ///< Its dots, or its having one word a cell, leave nothing to compare.
};

}  // namespace detail
}  // namespace perfcore
