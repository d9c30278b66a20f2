#pragma once
#include "../../core/word_reader.hpp"
#include "../../syntax/profile_words.hpp"
#include "row.hpp"
#include "share_sums.hpp"

// Cuts a row whose spacing was collapsed into cells, by the shapes of its numbers and names.
namespace perfcore {
namespace detail {

/// The end of the object that starts with `word`: `[JIT] tid 12`, `a.so (deleted)` and paths hold spaces.
inline const char* object_name_end(span word, const char* end) {
    token_cursor next(word.end, end);
    if (equals(word, "[JIT]") && equals(next, "tid")) {
        next.advance();
        return next.end;
    }
    for (; *word.begin == '/' && contains(next, '/'); next.advance()) word.end = next.end;
    return equals(next, "(deleted)") ? next.end : word.end;
}

/// Where the object that ends at `end` starts.
inline const char* object_name_start(const char* begin, const char* end) {
    const span last = token_before(begin, end);
    span word = last;
    const unsigned most_words = 4;
    for (unsigned words = 0; words != most_words; ++words) {
        word = token_before(begin, word.begin);
        if (word.empty()) break;
        if (object_name_end(word, end) == last.end) return word.begin;
    }
    return last.begin;
}

/// `(sd-pam)` and `kworker/0:1` are the end of a name, or a command.
inline bool could_be_comm(span last_word) {
    return is_source_location(last_word) ||
           (starts_with(last_word, "(") && last_word.end[-1] == ')' && !equals(last_word, "(inlined)"));
}

/// Cuts a report's row that has one word in each cell before its symbol, as most have. That needs no spacing, and
/// leaves nothing to check. Returns the level mark, or null.
inline const char* split_by_words(const table_layout& table, span row) {
    if (table.style != row_style::in_order || !table.ends_with_symbol() || table.is_diff() || table.levels != 0 ||
        table.members != 1 || table.lacks_columns || table.columns[0].looks != shape::percent)
        return nullptr;
    const char* p = skip_blanks(row.begin, row.end);
    column_slot* slot = table.begin();
    for (hit_cursor<any_of<' ', '\t'>> blanks(row, p); slot + 1 != table.end();) {
        const span word = {p, blanks.next()};
        if (word.end == row.end) return nullptr;
        p = word.end + 1;
        if (word.empty()) continue;
        if (*word.end != ' ' ||
            (is_numeric(*slot) ? !has_shape(word, slot->looks) || !is_surely_in_range(word, slot->looks)
                               : is_level_mark(word)))
            return nullptr;
        set_cell(*slot++, row, word.begin, word.end);
    }
    p = skip_blanks(p, row.end);
    set_cell(*slot, row, p, row.end);
    return distance(p, row.end) > sizeof "[.]" && starts_with_level_mark(span{p, row.end}) ? p : nullptr;
}

/// With no indentation, a row of a hierarchy is the child of the last one whose share is not used up.
inline uint8_t guess_level(const table_layout& table, span row, uint8_t last_level, const share_sums& sums,
                           output& out) {
    if (table.symbol != no_column && has_level_mark(row)) return table.columns[table.symbol].level;
    if (last_level < table.levels - 1) return static_cast<uint8_t>(last_level + 1);
    const int32_t rounding = 10;
    const int32_t share = leading_share(row);
    unsigned level = last_level < table.levels || last_level == 1 ? last_level : last_level - 1U;
    while (level > 1 && (level >= share_sums::tracked_depths || sums.unspent(level - 1) + rounding < share ||
                         sums.unspent(level - 1) < rounding))
        --level;
    // The sums prove it if the rows so far have used up the last one of this level, so that none was hidden.
    if (table.summed != 0 || sums.unspent(level) >= rounding || share <= 2 * rounding)
        out.raise(cause::guessed_nesting);
    return static_cast<uint8_t>(level);
}

/// `Web Content browser` is a command of two words and an object, or the other way round. Each row of that command
/// rests on the same guess, and bears it out, so only the first is reported.
class command_guesses {
public:
    void forget() { count_ = 0; }

    bool is_first(span command) {
        const auto hash = static_cast<uint16_t>(fingerprint_of(command));
        for (size_t i = 0; i != count_; ++i) {
            if (hashes_[i] == hash) return false;
        }
        if (count_ != count_of(hashes_)) hashes_[count_++] = hash;
        return true;
    }

private:
    uint8_t count_;
    guarded<uint16_t, 16> hashes_;
};

class collapsed_splitter {
public:
    collapsed_splitter(const table_layout& table, span row, command_guesses& guesses, output& out)
        : table_(table), row_(row), guesses_(guesses), out_(out) {}

    /// `level` picks the keys of one level of a hierarchy, and is 0 otherwise.
    bool split(uint8_t level) {
        const char* p = row_.begin;
        for (column_slot& slot : table_) set_cell(slot, row_, p, p);
        for (column_slot* slot = table_.begin(); slot != table_.end();) {
            if (!is_key(*slot)) {
                p = take_numbers(*slot++, p);
                continue;
            }
            column_slot* first = slot;
            while (slot != table_.end() && slot->level == first->level && is_key(*slot)) ++slot;
            if (first->level != level) continue;
            if (could_be_command(token_before(row_.begin, p), first, slot)) doubt_columns();
            const char* const end = slot != table_.end() && !is_key(*slot) ? text_end(p, first, slot) : row_.end;
            span words = trimmed(p, end);
            column_slot* const symbol = table_.symbol != no_column ? table_.columns + table_.symbol : slot;
            if (symbol >= first && symbol < slot) {
                if (!take_symbol(*symbol, symbol + 1 == slot, words) ||
                    !share(first, symbol, trimmed(words.begin, cell_in(row_, *symbol).begin)))
                    return false;
                words = trimmed(cell_in(row_, *symbol).end, words.end);
                first = symbol + 1;
            }
            if (!share(first, slot, words)) return false;
            p = end;
        }
        return skip_blanks(p, row_.end) == row_.end || table_.lacks_columns;
    }

private:
    void doubt_columns() { out_.raise(cause::guessed_columns); }

    const char* take_numbers(column_slot& slot, const char* p) {
        const char* const begin = p;
        if (slot.looks == shape::formula) {
            p = formula_end(p, row_.end);
        } else {
            // A group has a number for each of its events, but one CPU.
            const bool is_per_event = slot.role != column_role::other || slot.looks == shape::percent;
            token_cursor token(p, row_.end);
            for (unsigned left = is_per_event ? table_.members : 1U; left != 0; --left, token.advance()) {
                if (!has_shape(token, slot.looks) || (table_.is_diff() && belongs_further_right(token, slot))) break;
                p = token.end;
            }
        }
        set_cell(slot, row_, begin, p);
        return p;
    }

    /// In a diff, `1234 my app` is a number, a command and an object; or a blank cell, and an object of two words.
    bool could_be_command(span number, const column_slot* first_key, const column_slot* last) const {
        return table_.is_diff() && last - first_key >= 2 && first_key[0].role == column_role::comm &&
               first_key[1].role == column_role::dso && is_all_digits(number);
    }

    /// In a diff, a baseline is never `N/A`, and a number that leaves too few words is a command such as `1234`.
    bool belongs_further_right(token_cursor token, const column_slot& slot) const {
        if (slot.looks == shape::percent) return *token.begin == 'N';
        if (slot.looks != shape::integer || table_.symbol == no_column) return false;
        for (const column_slot* key = &slot; key < table_.columns + table_.symbol; ++key) {
            if (!is_key(*key)) continue;
            token.advance();
            if (is_level_mark(token)) return true;
        }
        return false;
    }

    /// Where the text columns [first, last) end, given that a numeric one follows.
    const char* text_end(const char* p, const column_slot* first, const column_slot* last) {
        const column_slot* slot = last;
        const char* end = row_.end;
        for (; slot != table_.end() && is_numeric(*slot); ++slot) end = token_before(p, end).begin;
        if (slot == table_.end() && table_.members == 1) return end;
        token_cursor token(p, row_.end);
        for (; first != last; ++first) token.advance();
        while (!token.empty() && !has_shape(token, last->looks)) token.advance();
        if (last->looks == shape::integer) doubt_columns();
        return token.begin;
    }

    /// Returns false if the words have no level mark.
    bool take_symbol(column_slot& slot, bool is_last, const span& words) {
        const char* const mark = find_level_mark(words);
        if (mark == words.end) return false;
        const char* const end = is_last ? words.end : find_name_end(mark + 3, words.end, out_);
        if (!is_last && could_be_comm(token_before(mark, end))) out_.raise(cause::guessed_name);
        set_cell(slot, row_, symbol_cell_start(words.begin, mark), end);
        return true;
    }

    /// Shares words out among the columns [first, last).
    bool share(column_slot* first, column_slot* last, const span& text) {
        span words = text;
        if (first == last) return words.empty();
        for (; !words.empty(); ++first) {
            const char* const own_end = object_name_end(token_at(words.begin, words.end), words.end);
            if (first + 1 == last) {
                set_cell(*first, row_, words.begin, words.end);
                if (first->role == column_role::dso && own_end != words.end) doubt_columns();
                return true;
            }
            const char* const end = cell_end(first, last, words, own_end);
            set_cell(*first, row_, words.begin, end);
            words.begin = skip_blanks(end, words.end);
        }
        return false;
    }

    /// A command takes the words that the columns after it do not need. Any other column takes one name.
    const char* cell_end(const column_slot* first, const column_slot* last, span words, const char* own_end) {
        const char* needed = words.end;
        for (const column_slot* slot = last - 1; slot != first; --slot) needed = object_name_start(words.begin, needed);
        const char* end = back_over_blanks(words.begin, needed);
        if (end <= own_end) return own_end;
        if (!contains(table_.title(*first), "Comm")) {
            doubt_columns();
            return own_end;
        }
        if (first + 2 != last) doubt_columns();
        const bool is_borne_out = first[1].role == column_role::dso && is_one_of(*needed, "[/");
        if (!is_borne_out && guesses_.is_first(span{words.begin, end})) doubt_columns();
        while (end > own_end && distance(words.begin, end) > (first->width != 0 ? first->width : longest_comm)) {
            end = back_over_blanks(words.begin, back_over_token(words.begin, end));
            doubt_columns();
        }
        return end;
    }

    const table_layout& table_;
    span row_;
    command_guesses& guesses_;
    output& out_;
};

}  // namespace detail
}  // namespace perfcore
