#pragma once
#include "command_guesses.hpp"
#include "hierarchy.hpp"
#include "learnt_rows.hpp"
#include "old_top.hpp"
#include "untitled.hpp"

namespace perfcore {
namespace detail {

/// Finds the cells of a table's rows in the way that suits the table, and keeps what its rows have shown so far.
template <class Config>
class row_locator {
public:
    /// The table has other columns.
    PERFCORE_DETAIL_APART void reset() {
        has_fitted_ = false;
        object_width_ = 0;
        if (infers) untitled_->reset();
        if (remembers_guesses) guesses_->forget();
        if (reads_reports) hierarchy_->reset();
        learnt_.forget();
    }

    /// Sets the cells. Returns false if the text is no row.
    bool locate(table_layout& table, const line& row, format expected, output& out) {
        if (reflows) table.guessed_command = no_column;
        if (reflows && split_by_words(table, row) != nullptr) return true;
        if (table.style != row_style::inferred) return split(table, row, out);
        if (!infers) return false;
        const format known = table.kind;
        if (infer_columns<Config>(table, row, out) && reads_table<Config>(table.kind, expected) &&
            split(table, row, out))
            return true;
        table.kind = known;
        if (has_repair<Config>() && !table.is_diff() && !lacks_spacing<Config>(row)) {
            out.problems.clear();
            if (old_top_row(table, row, out).locate()) return true;
        }
        table.clear();
        return false;
    }

    /// locate() for a whole line that is surely one row, and has no prefix.
    PERFCORE_DETAIL_HOT bool locate_known(const table_layout& table, span row) {
        return table.style == row_style::positional ? learnt_.locate(table, row) : is_one_plain_row(table, row);
    }

    /// Whether a line is a row of single words, after which neither a row, a graph nor a header follows.
    static PERFCORE_DETAIL_HOT bool is_one_plain_row(const table_layout& table, span row) {
        const char* const mark = reflows ? split_by_words(table, row) : nullptr;
        return mark != nullptr && find_first_in<any_of<'%', '|', '#'>>(row, mark) == row.end;
    }

    /// Notes a row that was located, and gives it what only the rows before it tell.
    void take(table_layout& table, const line& row, output& out) {
        if (reflows && table.guessed_command != no_column &&
            !(remembers_guesses && guesses_->repeat(cell_in(row, table.columns[table.guessed_command]))))
            out.raise(cause::guessed_columns);
        if (reflows) table.guessed_command = no_column;
        if (has_repair<Config>() && (table.style == row_style::separated || table.style == row_style::inferred))
            compare_object_widths(table, row, out);
        if (infers && table.style == row_style::inferred) untitled_->take(table, row, out);
        if (!reads_reports || table.levels == 0) return;
        hierarchy_->take(table, static_cast<uint8_t>(out.function.depth + 1), row);
        if (out.function.depth + 1 < table.levels) out.symbol.is_subtotal = true;
    }

    /// A blank line or other text came between two rows.
    void note_break() {
        if (infers) untitled_->note_break();
    }

    /// Whether a row that was located belongs to another table than the rows before it.
    bool starts_table(const table_layout& table, const line& row) const {
        return infers && table.style == row_style::inferred &&
               untitled_->starts_table(table, row, lacks_spacing<Config>(row) ? spacing::lost : spacing::kept);
    }

private:
    static constexpr bool reads_reports = has_any<Config>(feature::perf_report);
    static constexpr bool reflows = has_any<Config>(feature::reflow);
    static constexpr bool mends = has_any<Config>(feature::reflow) || has_repair<Config>();
    static constexpr bool remembers_guesses = reflows && has_repair<Config>();
    static constexpr bool infers = has_any<Config>(feature::column_inference);

    PERFCORE_DETAIL_APART bool split(table_layout& table, const line& row, output& out) {
        if (table.separator != '\0') return split_by_separator(table, row) && check_cells(table, row, out);
        const bool is_positional = table.style == row_style::positional && (!mends || row.blanks == spacing::kept);
        learnt_.release_cells();
        if (is_positional) {
            if (split_by_position(table, row) && check_cells(table, row, out)) {
                if (scans_wide && out.problems.empty()) learnt_.learn(table, row);
                has_fitted_ = true;
                return true;
            }
            out.problems.clear();
        }
        const uint8_t level = reads_reports && table.levels != 0 ? hierarchy_->level_of(table, row, out) : uint8_t{0};
        if (level != 0) out.function.depth = level - 1U;
        if ((reflows ? has_gap_after_shares(row) : has_gap_after_indent(row))
                ? !split_by_gaps<Config>(table, row, level)
                : !reflows || is_positional || !split_collapsed(table, row, level, out))
            return false;
        if (table.is_diff()) doubt_blanks(table, out);
        if (!check_cells(table, row, out)) return false;
        // If no row has fitted, they all lost their indentation, or were laid out for other titles.
        if (is_positional && has_fitted_ && !(has_repair<Config>() && is_pushed_by_key(table))) {
            out.raise(cause::broken_layout);
            drop_shifted_cell(table);
        }
        return true;
    }

    /// Where no dots say how wide the object is, two rows that agree do.
    void compare_object_widths(const table_layout& table, const line& row, output& out) {
        if (table.object == no_column || table.symbol != table.object + 1) return;
        const span padded = {cell_in(row, table.columns[table.object]).begin,
                             cell_in(row, table.columns[table.symbol]).begin};
        if (!has_gap(padded) || (mends && row.blanks != spacing::kept)) return;
        if (has_fitted_ && padded.size() != object_width_) out.raise(cause::broken_layout);
        has_fitted_ = padded.size() == object_width_;
        object_width_ = static_cast<uint16_t>(padded.size());
    }

    /// Out of position, a number could as well belong to a blank column of its shape. The base period is never blank.
    static void doubt_blanks(const table_layout& table, output& out) {
        set_of<shape> blank = {};
        set_of<shape> filled = {};
        for (const column_slot& slot : table) {
            if (slot.looks == shape::free_text || table.title_starts_with(slot, "Base p")) continue;
            if (slot.cell_begin == slot.cell_end) {
                blank.add(slot.looks);
            } else {
                filled.add(slot.looks);
            }
        }
        if ((blank.bits & filled.bits) != 0) out.raise(cause::guessed_columns);
    }

    bool has_fitted_;  ///< A row stood under its dots or, where there are none, as the one before it did.
    uint16_t object_width_;
    part<reads_reports, hierarchy<Config>> hierarchy_;
    part<infers, untitled_rows> untitled_;
    part<remembers_guesses, command_guesses> guesses_;
    learnt_rows<Config> learnt_;
};

}  // namespace detail
}  // namespace perfcore
