#pragma once
#include "../../syntax/profile_words.hpp"
#include "collapsed_cells.hpp"

// Where a row of a report or diff ends in collapsed text.
namespace perfcore {
namespace detail {

class row_extent {
public:
    row_extent(const table_layout& table, span rest, output& out)
        : token_(rest.begin, rest.end), table_(table), begin_(rest.begin), out_(out) {}

    /// Null if no row starts here.
    const char* find_end() {
        const bool is_separated = table_.separator != '\0';
        if (!(is_separated ? skip_to_last_cell() : skip_to_first_key()) || token_.empty()) return nullptr;
        if (has_symbol() && !is_separated && table_.levels == 0 && !skip_to_level_mark()) return nullptr;
        const bool is_at_mark = is_level_mark(token_);
        // Where a row starts with free text, or a separated one ends with it, nothing marks the boundary.
        if (starts_with_text() || (is_separated && !is_at_mark)) doubt_boundary();
        return is_at_mark ? after_symbol(token_.end) : after_last_key(nullptr);
    }

    /// The end of the row whose level mark ends at `mark_end`.
    const char* after_symbol(const char* mark_end) {
        token_.move_to(mark_end);
        const span first = token_;
        if (first.empty()) return mark_end;
        // What follows the name will settle any doubt about it.
        const cause_set problems = out_.problems;
        const char* const name_end = find_name_end(first.begin, end(), out_);
        out_.problems = problems;
        static_cast<span&>(token_) = token_before(first.begin, name_end);
        return after_last_key(table_.style == row_style::inferred || table_.ends_with_symbol() ? name_end : nullptr);
    }

private:
    const char* end() const { return token_.text_end; }
    void doubt_boundary() { out_.raise(cause::guessed_boundary); }
    bool is_diff() const { return table_.is_diff(); }
    bool ends_with_number() const { return is_numeric(table_.end()[-1]); }
    bool has_symbol() const { return table_.symbol != no_column || table_.style == row_style::inferred; }
    bool starts_with_text() const { return table_.style != row_style::inferred && is_key(table_.columns[0]); }

    bool starts_with_count() const { return table_.count != 0 && table_.columns[0].looks == shape::integer; }

    /// Skips the numbers that lead the row, and counts the percentages that come later.
    bool skip_to_first_key() {
        if (table_.style == row_style::inferred) {
            if (!is_percentage(token_) && !is_diff()) return false;
            while (is_percentage(token_)) token_.advance();
            return true;
        }
        bool leads = true;
        for (const column_slot& slot : table_) {
            leads = leads && !is_key(slot);
            if (!leads) {
                if (slot.looks == shape::percent) later_percentages_ += table_.members;
            } else if (slot.looks == shape::formula) {
                token_.move_to(formula_end(token_.begin, end()));
            } else {
                const char* const numbers_end = after_numbers(token_.begin, end(), slot.looks, table_.members);
                if (numbers_end == token_.begin && !is_diff()) return false;
                token_.move_to(numbers_end);
            }
        }
        return !is_percentage(token_) && !is_graph_mark(token_);
    }

    bool skip_to_last_cell() {
        const size_t widest_numbers = 64;
        const token_cursor first(begin_, find_byte(begin_, at_most(begin_, end(), widest_numbers), table_.separator));
        if (is_numeric(table_.columns[0]) && !first.empty() && !has_shape(first, table_.columns[0].looks)) return false;
        const char* p = begin_;
        for (unsigned left = table_.count - 1U; left != 0; --left) {
            p = find_byte(p, end(), table_.separator);
            if (p == end()) return false;
            ++p;
        }
        token_.move_to(p);
        return true;
    }

    bool skip_to_level_mark() {
        const unsigned most_words = 32;
        for (unsigned words = 0; !is_level_mark(token_); ++words, token_.advance()) {
            if (words == most_words || (!take_percentage() && ends_any_name(token_, end()))) return false;
            // `1 load 0 app [.] f` is a row, or a flat graph with its count and then a row.
            if (words != 0 && starts_with_count() && is_all_digits(token_)) doubt_boundary();
        }
        return true;
    }

    /// Whether the token is a percentage that the row still has a column for.
    bool take_percentage() {
        if (later_percentages_ == 0 || !is_percentage(token_)) return false;
        --later_percentages_;
        return true;
    }

    /// Whether the token starts the next row with a number, or is the value of a flat or folded graph.
    bool is_leading_number(span earlier, const char* name_end) const {
        if (table_.separator != '\0') {
            const span cell = {token_.begin, find_byte(token_.begin, token_.end, table_.separator)};
            return cell.empty() ||
                   (table_.count != 0 && has_shape(cell, table_.columns[0].looks) && !starts_with_text());
        }
        if (is_diff() && (has_shape(token_, shape::decimal) ||
                          (*token_.begin == '(' && is_digit(peek(token_.begin + 1, token_.end)))))
            return true;
        const bool leads = is_diff() || name_end != nullptr || starts_with_count();
        return leads && has_shape(token_, shape::integer) && !equals(earlier, "tid");
    }

    /// Goes on from the token to whatever starts the next record. `name_end` is where a final symbol seems to end.
    const char* after_last_key(const char* name_end) {
        const char* const least = token_.end;
        span last;
        for (;;) {
            last = token_;
            token_.advance();
            if (take_percentage()) {
                if (later_percentages_ == 0 && ends_with_number() && starts_with_text()) return token_.end;
            } else if (is_level_mark(token_) && has_symbol()) {
                return before_keys(least, symbol_cell_start(least, token_.begin), name_end);
            } else if (ends_any_name(token_, end()) || (later_percentages_ == 0 && is_leading_number(last, name_end))) {
                break;
            } else if (name_end == nullptr && later_percentages_ == 0 && is_all_digits(token_) && !ends_with_number()) {
                doubt_boundary();  // a word of the key, or the count of a flat or folded graph
            }
        }
        if (starts_with_text() && !token_.empty() && is_digit(*token_.begin))
            return before_keys(least, token_.begin, name_end);
        if (name_end == nullptr) {
            // Further words of a last key could be a diff's next row, if that has no numbers. And a count could be
            // such a word, or such a word a count.
            if (is_diff() && (is_all_digits(token_) || is_all_digits(last) || (!has_symbol() && least != last.end)))
                doubt_boundary();
        } else if (name_end != last.end) {
            // Only the next row or graph proves that the words up to it are the name's.
            // A lone sign is the fold mark of a row that was copied from perf's browser.
            const bool is_proved = (is_percentage(token_) || is_graph_mark(token_)) && !is_listed(last, "+ - ");
            if (!is_proved) out_.raise(cause::guessed_name);
        }
        return last.end;
    }

    /// The next row starts with its keys, and they end at `keys_end`.
    const char* before_keys(const char* least, const char* keys_end, const char* name_end) {
        unsigned keys = 0;
        const char* start = keys_end;
        for (const column_slot& slot : table_) {
            if (slot.role == column_role::symbol || (is_numeric(slot) && keys != 0)) break;
            if (!is_key(slot)) continue;
            start = object_name_start(least, start);
            ++keys;
        }
        const char* const row_end = back_over_blanks(least, start);
        if (row_end != name_end || could_be_comm(token_before(begin_, row_end))) doubt_boundary();
        return name_end != nullptr && keys > 1 ? name_end : row_end;
    }

    token_cursor token_;
    const table_layout& table_;
    const char* begin_;
    output& out_;
    unsigned later_percentages_ = 0;
};

/// Null if no row starts the text. `mark` is the row's level mark, if that was found already.
PERFCORE_DETAIL_APART const char* find_row_end(const table_layout& table, span rest, const char* mark, output& out) {
    row_extent extent(table, rest, out);
    return mark != nullptr ? extent.after_symbol(mark + 3) : extent.find_end();
}

/// Whether a line goes on after a row, with another or with its graph.
inline bool has_several_rows(span whole) {
    const char* const mark = find_level_mark(whole);
    if (mark == whole.end || (mark != whole.begin && !is_blank(mark[-1]))) return false;
    for (token_cursor word{mark + 3, whole.end}; !word.empty(); word.advance()) {
        if (is_level_mark(word) || equals(word, "|")) return true;
    }
    return starts_with(whole, "Samples: ");  // the browser's heading, and one row
}

/// Whether a line is surely one row, after which neither a row, a graph nor a header follows.
inline bool is_one_row(const table_layout& table, span row) {
    if (table.separator != '\0') return split_by_separator(table, row);
    const char* const mark = split_by_words(table, row);
    return mark != nullptr && find_first_in<any_of<'%', '|', '#'>>(row, mark) == row.end;
}

/// Narrows collapsed text to the row that starts it and sets its cells, if split_by_words() can.
PERFCORE_DETAIL_HOT bool cut_row_of_words(const table_layout& table, span& rest, output& out) {
    const char* const mark = split_by_words(table, rest);
    if (mark == nullptr) return false;
    // Most names are one word, with the next row right behind.
    const span name = token_at(mark + sizeof "[.]", rest.end);
    const char* const share_end = after_percentage(skip_space_or_gap(name.end, rest.end), rest.end);
    const bool is_word = share_end != nullptr && at_boundary(share_end, rest.end);
    rest.end = is_word ? name.end : find_row_end(table, rest, mark, out);
    table.end()[-1].cell_end = offset_in(rest.begin, rest.end);
    return true;
}

/// Whether a line is a `#` and a few words, among which neither a row nor another `#` line starts.
inline bool is_short_comment(span content) {
    const size_t longest = 160;
    return starts_with(content, "# ") && content.size() <= longest &&
           find_first_in<any_of<'#', '%', '|', '[', ';'>>(content, content.begin + 1) == content.end;
}

}  // namespace detail
}  // namespace perfcore
