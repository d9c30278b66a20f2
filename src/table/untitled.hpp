#pragma once
#include "../reflow/collapsed_cells.hpp"

// The columns of a row that has no titles above it: `-q`, or an excerpt.
namespace perfcore {
namespace detail {

/// Infers columns from one row. `table.titles` holds default_titles().
template <class Config>
class column_guesser {
public:
    column_guesser(table_layout& table, record& out) : table_(table), out_(out) {}

    /// Returns false if the text is not surely a row: that takes a percentage, and then a level mark or a gap.
    bool infer(span row) {
        table_.clear();
        const char* const mark = find_level_mark(span{row.begin, at_most(row.begin, row.end, longest_keys)});
        const bool has_symbol = mark != at_most(row.begin, row.end, longest_keys);
        const char* const keys_end = has_symbol ? symbol_cell_start(row.begin, mark) : row.end;
        const bool has_gaps =
            !has_any<Config>(feature::reflow) || has_gap(span{skip_blanks(row.begin, row.end), row.end});
        const char* const p = infer_numbers(row.begin, keys_end, has_gaps);
        const span keys = trimmed(p, keys_end);
        if (has_symbol ? p == row.begin && !table_.is_diff()
                       : p == row.begin || keys.empty() || distance(p, keys.begin) < 2)
            return false;
        if (!keys.empty()) infer_keys(keys, has_gaps);
        if (has_symbol) add(symbol);
        return true;
    }

    static span default_titles() {
        const char* const titles = "?OverheadChildrenSelfBaselineDeltaCommandShared ObjectSymbol";
        return span{titles, titles + (symbol & 0xffU)};
    }

private:
    static constexpr size_t longest_keys = 512;

    /// Where each title starts and ends in default_titles(), a byte each.
    enum title : uint16_t {
        unknown = 0x0001,
        overhead = 0x0109,
        children = 0x0911,
        self = 0x1115,
        baseline = 0x151d,
        delta = 0x1d22,
        command = 0x2229,
        object = 0x2936,
        symbol = 0x363c,
    };

    PERFCORE_DETAIL_MERGE column_slot* add(title which) {
        return add_column(table_, span{table_.titles + (which >> 8U), table_.titles + (which & 0xffU)}, out_);
    }

    /// Returns where the numbers end.
    const char* infer_numbers(const char* p, const char* end, bool has_gaps) {
        for (span number = token_at(p, end); table_.count + 3 < table_.capacity || table_.count == 0;) {
            const span next = token_at(number.end, end);
            const bool is_share = is_percentage(number);
            if (is_share && !is_digit(*number.begin)) {
                add(delta);
            } else if (is_share && table_.count == 0) {
                const bool is_compared = table_.is_diff() || has_shape(next, shape::signed_percent) || is_ratio(next);
                add(is_compared ? baseline : is_percentage(next) ? children : overhead);
            } else if (is_share && table_.count == 1) {
                add(self);
            } else {
                // A count is aligned to the right, and a command such as `1234` to the left.
                const bool is_count = is_all_digits(number) &&
                                      (has_gaps ? distance(p, number.begin) > 2 : !token_at(next.end, end).empty());
                if (table_.count == 0 || !(is_share || is_count || is_ratio(number))) break;
                if (!has_gaps && is_count) out_.raise(cause::guessed_columns);
                add(unknown)->looks = is_share ? shape::percent : is_count ? shape::integer : shape::decimal;
            }
            p = number.end;
            number = next;
        }
        return p;
    }

    static bool is_ratio(span token) { return token.size() >= 8 && has_shape(token, shape::decimal); }

    /// perf report's default keys are the command and the object, and perf diff's the object.
    void infer_keys(span keys, bool has_gaps) {
        const char* const second =
            has_gaps ? skip_blanks(find_gap(keys.begin, keys.end), keys.end) : object_name_start(keys.begin, keys.end);
        if (second == keys.begin || second == keys.end) {
            add(is_one_of(*keys.begin, "[/") || contains(keys, ".so") || table_.is_diff() ? object : unknown);
            return;
        }
        add(command);
        add(object);
        if (has_gap(span{second, keys.end})) out_.raise(cause::guessed_columns);
    }

    table_layout& table_;
    record& out_;
};

}  // namespace detail
}  // namespace perfcore
