#pragma once
#include "../../syntax/profile_words.hpp"
#include "collapsed_cells.hpp"

// The columns of a row that has no titles above it: `-q`, or an excerpt.
namespace perfcore {
namespace detail {

/// How far into a row its level mark is sought.
constexpr size_t longest_keys = 512;

/// The percentage that starts a text, though a separator may touch it. It is empty if there is none.
inline span leading_percentage(const char* p, const char* end) {
    p = skip_indent(p, end);
    const char* const share_end = after_percentage(p, end);
    return span{p, share_end != nullptr ? share_end : p};
}

/// Whether a byte is one of those that people give to `-t`.
inline bool is_separator(char c) { return is_one_of(c, ",;^|"); }

/// Whether a text starts as a row does: with a percentage, and then a level mark, or a gap and a key.
inline bool may_be_untitled_row(const char* cells, const line& row) {
    const span share = leading_percentage(cells, row.end);
    const span keys = {share.end, at_most(share.end, row.end, longest_keys)};
    if (share.empty() || has_level_mark(keys)) return !share.empty();
    // A line that began a table only to be declined would have ended the capture before it.
    const span last = token_before(keys.begin, keys.end);
    const bool ends_in_figure =
        is_percentage(last) || (is_all_digits(last) && before(keys.begin, last.begin, "   ") != nullptr &&
                                last.begin == skip_blanks(keys.begin, keys.end));
    return row.blanks != spacing::lost && has_gap(keys) && !ends_in_figure &&
           !is_separator(peek(skip_blanks(keys.begin, keys.end), keys.end));
}

/// Infers columns from one row.
class column_guesser {
public:
    column_guesser(table_layout& table, span row, output& out) : table_(table), row_(row), out_(out) {}

    /// Returns false if the text is not surely a row: that takes a percentage, and then a level mark or a gap.
    bool infer() {
        table_.clear();
        table_.titles =
            "?             Overhead      Children      Self          Baseline      Delta         "
            "Command       Pid:Command   Shared Object Symbol        ";
        const char* const limit = at_most(row_.begin, row_.end, longest_keys);
        const char* const mark = find_level_mark(span{row_.begin, limit});
        if (mark != limit && mark != row_.begin && !is_blank(mark[-1])) table_.separator = mark[-1];
        has_gaps_ = table_.separator == '\0' && has_gap_after_shares(row_);
        if (mark == limit) return infer_spaced(row_.end);
        if (!(table_.separator != '\0' ? infer_separated(mark) : infer_spaced(symbol_cell_start(row_.begin, mark))))
            return false;
        add(guess::symbol);
        for (const char* p = next_cell(mark); p != nullptr && p != before_scroll_bar(row_); p = next_cell(p)) {
            // A remark, or another table beside this one.
            if (table_.separator == '\0' && (is_one_of(*p, "<(=") || is_percentage(token_at(p, row_.end))))
                out_.raise(cause::foreign_words);
            add(guess::unknown);
        }
        return true;
    }

private:
    static constexpr size_t percent_pitch = 10;  ///< From one column's end to the next; in a group it is less.
    static constexpr size_t ratio_width = 14;

    static constexpr size_t title_pitch = sizeof "Shared Object";

    /// In the order of their titles.
    enum class guess : uint8_t { unknown, overhead, children, self, baseline, delta, command, thread, object, symbol };

    void add(guess which, shape looks = shape::free_text) {
        using role = column_role;
        static constexpr role roles[] = {role::other, role::self, role::children, role::self, role::baseline,
                                         role::delta, role::comm, role::other,    role::dso,  role::symbol};
        const char* const title = table_.titles + static_cast<size_t>(which) * title_pitch;
        add_column(table_, span{title, back_over_blanks(title, title + title_pitch)},
                   {nullptr, roles[static_cast<size_t>(which)], looks}, out_);
    }
    void doubt() { out_.raise(cause::guessed_columns); }

    /// Where the cell after the one at `p` starts, or null.
    const char* next_cell(const char* p) const {
        const bool is_spaced = table_.separator == '\0';
        p = is_spaced ? find_gap(p, row_.end) : find_byte(p, row_.end, table_.separator);
        return p == row_.end ? nullptr : is_spaced ? skip_blanks(p, row_.end) : p + 1;
    }

    /// The columns before `end`, which is the start of the symbol or else the end of the row.
    bool infer_spaced(const char* end) {
        const bool has_symbol = end != row_.end;
        const char* p = row_.begin;
        for (token_cursor token(skip_indent(p, end), end); add_number(p, token); token.advance()) p = token.end;
        const span keys = trimmed(p, end);
        if (p == row_.begin && !(has_symbol && table_.is_diff())) return false;
        if (keys.empty()) return has_symbol;
        if (is_separator(*keys.begin) || (!has_symbol && distance(p, keys.begin) < 2)) return false;
        add_keys(keys, end);
        return true;
    }

    /// Returns false if the word after the cell that ends at `p` is no number.
    bool add_number(const char* p, const token_cursor& number) {
        if (!is_one_of(peek(number.begin, number.end), "+-N") && !is_digit(peek(number.begin, number.end)))
            return false;
        const char* const end = number.text_end;
        const span next = token_at(number.end, end);
        if (is_percentage(number)) {
            add_percentage(number, next);
            return true;
        }
        // A count is aligned to the right, and a command such as `1234` to the left.
        const bool is_count =
            is_all_digits(number) && (has_gaps_ ? distance(p, number.begin) > 2 : skip_blanks(next.end, end) != end);
        if ((table_.count == 0 && !table_.is_diff()) || !(is_count || is_ratio(p, number))) return false;
        if (!has_gaps_ && is_count) doubt();
        add(guess::unknown, is_count ? shape::integer : shape::decimal);
        return true;
    }

    /// Only Overhead alone, or Children and then a Self that is no larger, is sure.
    void add_percentage(span number, span next) {
        if (!is_digit(*number.begin)) {
            add(guess::delta, shape::signed_percent);
        } else if (table_.count > 1) {
            add(guess::unknown, shape::percent);
            doubt();
        } else if (table_.count == 1) {
            add(guess::self, shape::percent);
        } else if (table_.is_diff() || has_shape(next, shape::signed_percent) || is_ratio(number.end, next)) {
            add(guess::baseline, shape::percent);
        } else if (is_percentage(next)) {
            add(guess::children, shape::percent);
            const bool is_group = has_gaps_ && distance(number.end, next.end) != percent_pitch;
            if (is_group || leading_share(next) > leading_share(number)) doubt();
        } else {
            add(guess::overhead, shape::percent);
        }
    }

    /// `from` is the end of the cell before.
    bool is_ratio(const char* from, span token) const {
        return has_shape(token, shape::decimal) &&
               (*token.begin == 'N' ? table_.is_diff() : token.size() >= sizeof "1.000000" - 1) &&
               (!has_gaps_ || distance(from, token.end) >= ratio_width);
    }

    /// `4021:name`. A task with no name is `:4021`.
    static bool is_thread(span key) { return after_pattern(key.begin, key.end, "9:") != nullptr; }

    /// Whether the only key before `end` is an object, by its look or by a column that is wider than any command.
    bool is_lone_object(span key, const char* end) const {
        const size_t widest_command = 16 + 2;  // with the gap
        const bool is_wide = has_gaps_ && end != row_.end && distance(key.begin, end) > widest_command;
        const bool may_be_source = contains_any(key, ": ") || before(key.begin, key.end - 1, ".") != nullptr;
        // That is how `--sort parent` names the samples that have none.
        return !equals(key, "[other]") && (is_object(key) || (is_wide && !may_be_source));
    }

    /// perf report's default keys are the command and the object, and perf diff's the object.
    void add_keys(span keys, const char* end) {
        const char* second = has_gaps_ ? keys.begin : object_name_start(keys.begin, keys.end);
        while (has_gaps_) {
            const span first = {keys.begin, find_gap(keys.begin, keys.end)};
            second = skip_blanks(first.end, keys.end);
            if (!has_gap(span{second, keys.end})) break;
            if (!is_all_digits(first)) doubt();  // only a number, such as a CPU, is surely no command
            add(guess::unknown);
            keys.begin = second;
        }
        const span last = {second, keys.end};
        const bool is_lone = second == keys.begin || last.empty();
        if (is_lone && is_lone_object(keys, end)) table_.lone_key_is_object = true;
        // With no symbol, the key after a thread could be the command, and one with the marks of C++ is a function.
        const bool may_be_no_object =
            !is_lone && end == row_.end &&
            (contains(last, "::") || (!is_object(last) && (is_thread(keys) || contains(last, '('))));
        if (is_lone && (table_.lone_key_is_object || table_.is_diff())) {
            add(guess::object);
        } else if (is_lone || may_be_no_object) {
            add(is_thread(keys) ? guess::thread : guess::unknown);
            if (!is_lone) add(guess::unknown);
        } else {
            add_command_and_object(span{keys.begin, second}, last);
        }
    }

    void add_command_and_object(span command, span object) {
        add(is_thread(command) ? guess::thread : guess::command);
        add(guess::object);
        if (is_object(command) && !is_object(object)) doubt();
    }

    /// The columns of a report's row with `-t`, before its level mark. Only its numbers start with a blank.
    bool infer_separated(const char* mark) {
        span number = leading_percentage(row_.begin, row_.end);
        if (number.empty() || !is_digit(*number.begin) || table_.is_diff() ||
            *skip_blanks(number.end, mark) != table_.separator)
            return false;
        const char* p = row_.begin;
        while (p != mark && (*p == ' ' || !number.empty())) {
            p = next_cell(p);
            const span next = leading_percentage(p, row_.end);
            number.empty() ? add(guess::unknown) : add_percentage(number, next);
            number = next;
        }
        const char* const second = next_cell(p);
        if (second != nullptr && next_cell(second) == mark) {
            add_command_and_object(span{p, second}, span{second, mark});
        } else {
            for (; p != mark; p = next_cell(p)) add(guess::unknown);
        }
        return true;
    }

    table_layout& table_;
    span row_;
    output& out_;
    bool has_gaps_ = false;
};

PERFCORE_DETAIL_APART bool infer_columns(table_layout& table, span row, output& out) {
    column_guesser guesser(table, row, out);
    const format known = table.kind;
    // A delta can come too late to show that the first number was a baseline.
    return guesser.infer() && (table.kind == known || guesser.infer());
}

}  // namespace detail
}  // namespace perfcore
