#pragma once
#include "../../core/guarded.hpp"
#include "../../core/kernel_symbol.hpp"
#include "../../core/line.hpp"
#include "../../syntax/known_columns.hpp"
#include "../../syntax/name_extent.hpp"

// The columns of ftrace's trace_stat and of uftrace report.
namespace perfcore {
namespace detail {

/// Takes `812.450 us`, in any unit. Returns whether there was one.
inline bool take_profile_time(word_reader& words) {
    if (!is_digit(words.next_byte())) return false;
    const char* p = skip_digits(words.position(), words.end());
    if (peek(p, words.end()) == '.') p = skip_digits(p + 1, words.end());
    const char* const unit = skip_blanks(p, words.end());
    const char* end = after(unit, words.end(), "us");
    if (end == nullptr) end = after(unit, words.end(), "ms");
    if (end == nullptr && is_one_of(peek(unit, words.end()), "smh")) end = unit + 1;
    return unit != p && end != nullptr && at_boundary(end, words.end()) && words.take_up_to(end);
}

/// Reads what take_profile_time() took. uftrace leaves a time of zero blank, and its CSV has nanoseconds.
inline void emit_profile_time(span cell, optional_count& time, output& out) {
    if (cell.empty()) return time.set(0);
    if (is_digit(cell.end[-1])) return out.read_count(time, cell, 0);
    const char scale = cell.end[-2];  // a blank before `s`, `m` and `h`
    if (cell.end[-1] == 's') return out.read_count(time, cell, scale == 'u' ? 3 : scale == 'm' ? 6 : 9);
    // With minutes and hours, the digits after the point count the next smaller unit. uftrace's hour is 24 minutes.
    const span whole = {cell.begin, skip_digits(cell.begin, cell.end)};
    const span part = {whole.end + 1, skip_digits(whole.end + 1, cell.end)};
    if (whole.size() > 3 || part.size() != 3) return out.raise(cause::damaged_record);
    const uint32_t seconds =
        cell.end[-1] == 'h' ? (id_value(whole) * 24 + id_value(part)) * 60 : id_value(whole) * 60 + id_value(part);
    time.set(uint64_t{seconds} * 1000000000U);
}

class profile_table {
public:
    /// Whether a line is a row of known titles: the function and its hits first, or the function last.
    static bool are_titles(const span& text) {
        word_reader words(text);
        const bool is_kernel = after_pattern(text.begin, text.end, "_Function _Hit") != nullptr;
        const bool is_csv = words.take("#");
        column_slot last = {};
        uint8_t count = 0;
        for (; count != most_columns && take_title(words, last); ++count) {
            if (is_csv) words.take(",");
        }
        words.take("[Source]");
        return count > 1 && words.at_end() && (is_kernel || is_name(last));
    }

    /// Only for such a line.
    void read_titles(const span& text) {
        word_reader words(text);
        is_csv_ = words.take("#");
        calls_column_ = total_column_ = self_column_ = no_column;
        for (count_ = 0; count_ != most_columns && take_title(words, columns_[count_]); ++count_) {
            columns_[count_].start = offset_in(text.begin, words.taken_end());
            const span title = title_of(columns_[count_]);
            if (columns_[count_].role == column_role::samples) calls_column_ = count_;
            if (equals(title, "Time") || equals(title, "Total time")) total_column_ = count_;
            if (equals(title, "Self time")) self_column_ = count_;
            if (is_csv_) words.take(",");
        }
    }

    bool has_titles() const { return count_ != 0; }
    void forget() { count_ = 0; }
    bool is_kernel() const { return has_titles() && is_name(columns_[0]); }
    bool is_aligned_uftrace() const { return has_titles() && !is_kernel() && !is_csv_; }

    enum class blank_cells : uint8_t { none, by_position };

    /// Finds the cells of a row.
    bool split(const span& row, blank_cells blanks) {
        word_reader words(row);
        for (column_slot* slot = columns_; slot != columns_ + count_; ++slot) {
            const char* const begin = words.position();
            const size_t at = distance(row.begin, begin);
            const bool may_be_blank = blanks == blank_cells::by_position && slot->looks == shape::decimal;
            const bool is_taken = !(may_be_blank && at >= slot->start) && take_cell(words, *slot);
            if (!is_taken && !may_be_blank) return false;
            // With cells left out, only its place shows a name to be one.
            if (blanks == blank_cells::by_position && is_name(*slot) && at + title_of(*slot).size() != slot->start)
                return false;
            place_cell(*slot, row.begin, span{begin, is_taken ? words.taken_end() : begin});
            if (is_csv_ && !is_name(*slot) && !words.take(",")) return false;
        }
        return has_titles() && words.at_end();
    }

    /// Where the row's last number of a fixed width ends.
    uint8_t fixed_width() const {
        return static_cast<uint8_t>(is_kernel() ? columns_[1].cell_end : is_csv_ ? 0 : columns_[count_ - 1].cell_begin);
    }

    void emit_titles(output& out) const { emit_columns(columns_, count_, all_titles().begin, out); }

    /// Gives the cells of a row their meaning.
    void emit_row(const span& row, output& out) const {
        emit_titles(out);
        out.table.row.set(row);
        out.function.name.set(is_kernel() ? cell_in(columns_[0], row.begin)
                                          : name_in(cell_in(columns_[count_ - 1], row.begin), out));
        optional_count calls = {};  // The event reads them from their cell. This only sees that they fit.
        if (calls_column_ != no_column) out.read_count(calls, cell_in(columns_[calls_column_], row.begin), 0);
        if (total_column_ != no_column)
            emit_profile_time(cell_in(columns_[total_column_], row.begin), out.symbol.nanoseconds, out);
        if (self_column_ != no_column)
            emit_profile_time(cell_in(columns_[self_column_], row.begin), out.symbol.self_nanoseconds, out);
        out.raise(event::symbol);
        out.raise(event::stack_end);
    }

private:
    static constexpr uint8_t most_columns = 17;  ///< All of uftrace's.
    static constexpr uint8_t no_column = most_columns;

    /// The commonest come first, but none before one that starts with it.
    static span all_titles() {
        return span_of(
            "Function|Hit|Time|s^2|Total time|Self time|Calls|Avg total|Avg self|Avg|Size|Total stdv|Self stdv|"
            "Total min ts|Total max ts|Self min ts|Self max ts|"
            "Total avg|Total min|Total max|Self avg|Self min|Self max|Min total|Max total|Min self|Max self|");
    }
    static span title_of(const column_slot& slot) {
        return place{slot.title_begin, slot.title_end}.in(all_titles().begin);
    }
    static bool is_name(const column_slot& slot) { return slot.role == column_role::symbol; }

    static bool take_title(word_reader& words, column_slot& slot) {
        const span all = all_titles();
        for (span title = all; title.begin != all.end; title.begin = title.end + 1) {
            title.end = find_byte(title.begin, all.end, '|');
            const char* const end = at_most(words.position(), words.end(), title.size());
            if (text_of(span{words.position(), end}) != text_of(title) || is_letter(peek(end, words.end()))) continue;
            words.skip_to(end);
            slot = column_slot();
            slot.title_begin = offset_in(all.begin, title.begin);
            slot.title_end = offset_in(all.begin, title.end);
            if (title.begin == all.begin) slot.role = column_role::symbol;
            if (is_listed(title, "Hit Calls ")) slot.role = column_role::samples;
            // A decimal is a time with its unit. The name, deviations and timestamps are the rest.
            const bool is_time = !is_name(slot) && !is_listed(token_before(title.begin, title.end), "stdv ts ");
            slot.looks = is_listed(title, "Hit Calls Size ") ? shape::integer
                         : is_time                           ? shape::decimal
                                                             : shape::free_text;
            return true;
        }
        return false;
    }

    bool take_cell(word_reader& words, const column_slot& slot) const {
        if (slot.looks == shape::decimal && !is_csv_) return take_profile_time(words);
        const char* const begin = words.position();
        const char* end = skip_digits(begin, words.end());
        if (is_name(slot)) end = is_kernel() ? skip_symbol_name(begin, words.end()) : words.end();
        if (slot.looks == shape::free_text && !is_name(slot))
            end = skip_digits_and(end, words.end(), ".%-na");  // or nan
        if (end == begin || (is_name(slot) && (is_digit(*begin) || is_one_of(*begin, "+-=.")))) return false;
        return (is_csv_ || at_boundary(end, words.end())) && words.take_up_to(end);
    }

    /// uftrace may put `(pre-empted)` or a source after a name. Anything else there is a remark, or another row.
    static span name_in(span cell, output& out) {
        const char* end = measure_name(span{cell.begin, find_gap(cell.begin, cell.end)}).end;
        if (end == cell.end) return cell;
        if (const char* const state_end = after(end, cell.end, " (pre-empted)")) end = state_end;
        if (end != cell.end && after_pattern(end, cell.end, " [*:9]") != cell.end) out.raise(cause::foreign_words);
        return span{cell.begin, end};
    }

    guarded<column_slot, most_columns> columns_;  ///< `start` is where a title ends, as do the numbers under it.
    uint8_t count_;
    uint8_t calls_column_;
    uint8_t total_column_;
    uint8_t self_column_;
    bool is_csv_;
};

}  // namespace detail
}  // namespace perfcore
