#pragma once
#include "token_cells.hpp"

// The columns of a row that has no titles above it: `-q`, or an excerpt.
namespace perfcore {
namespace detail {

/// Infers columns from one row. Their titles are written into `titles`, which has room for them all.
class column_guesser {
public:
    column_guesser(table_layout& table, keepsake titles, record& out) : table_(table), titles_(titles), out_(out) {}

    /// Returns false if the text is not surely a row: that takes a percentage, and then a level mark or a gap.
    bool infer(span row) {
        table_.clear();
        table_.titles = titles_.data;
        const span mark = find_level_mark(span{row.begin, at_most(row.begin, row.end, longest_keys)});
        const char* const keys_end = mark.empty() ? row.end : symbol_cell_start(row.begin, mark);
        const bool has_gaps = has_gap(span{skip_blanks(row.begin, row.end), row.end});
        const char* const p = infer_numbers(span{row.begin, keys_end}, has_gaps);
        const span keys = trimmed(p, keys_end);
        if (p == row.begin ? table_.kind != format::perf_diff || mark.empty()
                           : mark.empty() && (keys.empty() || distance(p, keys.begin) < 2)) {
            return false;
        }
        if (!keys.empty()) infer_keys(keys, has_gaps, !mark.empty());
        if (!mark.empty()) add("Symbol");
        return true;
    }

private:
    static constexpr size_t longest_keys = 512;

    void add(const char* title) {
        const span whole = {title, nth_string(title, 1) - 1};
        const span kept = titles_.keep(whole, used_);
        used_ += kept.size();
        add_column(table_, kept, out_);
    }

    /// Returns where the numbers end.
    const char* infer_numbers(span cells, bool has_gaps) {
        const span first = token_at(cells.begin, cells.end);
        if (!is_percentage(first)) return cells.begin;
        const span second = token_at(first.end, cells.end);
        span last = first;
        if (!is_digit(*first.begin)) {
            add("Delta");
        } else if (has_shape(second, shape::signed_percent) ||
                   (has_shape(second, shape::decimal) && second.size() >= 8 && !equals(second, "N/A"))) {
            add("Baseline");
            add(second.end[-1] == '%' ? "Delta" : "Ratio");
            last = second;
        } else if (is_percentage(second)) {
            add("Children");
            add("Self");
            last = second;
        } else {
            add(table_.kind == format::perf_diff ? "Baseline" : "Overhead");
        }
        for (span next = token_at(last.end, cells.end); table_.count + 3 < table_.capacity;
             next = token_at(last.end, cells.end)) {
            // A number is aligned to the right, and a command such as `1234` to the left.
            const bool is_count =
                is_all_digits(next) &&
                (has_gaps ? distance(last.end, next.begin) > 2
                          : token_at(token_at(next.end, cells.end).end, cells.end).begin != cells.end);
            if (!is_count && !is_percentage(next)) break;
            if (is_count && !has_gaps) out_.raise(cause::guessed_columns);
            add_unknown(is_count ? shape::integer : is_digit(*next.begin) ? shape::percent : shape::signed_percent);
            last = next;
        }
        return last.end;
    }

    void add_unknown(shape looks) {
        add("?");
        table_.columns[table_.count - 1].looks = looks;
    }

    /// perf report's default keys are the command and the object, and perf diff's the object.
    void infer_keys(span keys, bool has_gaps, bool has_symbol) {
        const char* const last = has_gaps ? find_last_cell(keys) : object_name_start(keys.begin, keys.end);
        const span object = {last, keys.end};
        const bool is_object = is_one_of(*last, "[/") || contains(object, ".so") || table_.kind == format::perf_diff;
        if (last == keys.begin) {
            add(is_object ? "Shared Object" : "?");
            return;
        }
        const bool is_pair = !has_gaps || skip_blanks(find_gap(keys.begin, keys.end), keys.end) == last;
        if (!is_pair || !(has_symbol || is_object)) out_.raise(cause::guessed_columns);
        add("Command");
        add(is_pair ? "Shared Object" : "?");
    }

    static const char* find_last_cell(span keys) {
        for (const char* gap = nullptr; (gap = find_gap(keys.begin, keys.end)) != keys.end;)
            keys.begin = skip_blanks(gap, keys.end);
        return keys.begin;
    }

    table_layout& table_;
    keepsake titles_;
    record& out_;
    size_t used_ = 0;
};

}  // namespace detail
}  // namespace perfcore
