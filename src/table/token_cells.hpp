#pragma once
#include "../reflow/name_extent.hpp"
#include "cells.hpp"

// Cuts a row into cells where positions cannot: by the shapes of its numbers and names, and by what gaps are left.
namespace perfcore {
namespace detail {

/// The end of the object that starts with `word`: `[JIT] tid 12`, `a.so (deleted)` and paths hold spaces.
inline const char* object_name_end(span word, const char* end) {
    span next = token_at(word.end, end);
    if (equals(word, "[JIT]") && equals(next, "tid")) return token_at(next.end, end).end;
    for (const bool is_path = *word.begin == '/'; is_path && contains(next, "/"); next = token_at(word.end, end))
        word = next;
    return equals(next, "(deleted)") ? next.end : word.end;
}

/// Where the object that ends at `end` starts.
inline const char* object_name_start(const char* begin, const char* end) {
    const span last = token_before(begin, end);
    span word = last;
    for (unsigned words = 1; words < 5; ++words) {
        word = token_before(begin, word.begin);
        if (word.empty()) break;
        if (object_name_end(word, end) == last.end) return word.begin;
    }
    return last.begin;
}

/// `(300 * 100 / 1000) - (200 * 100 / 800)` or `300 / 200`. Returns `p` if there is none.
inline const char* formula_end(const char* p, const char* end) {
    span token = token_at(p, end);
    if (equals(token, "N/A")) return token.end;
    for (const char* done = p;;) {
        if (token.empty() || skip_any_of(token.begin, token.end, "(0123456789.)") != token.end) return done;
        const span operation = token_at(token.end, end);
        const bool goes_on = is_listed(operation, "* / - ");
        if (done != p || goes_on) done = token.end;
        if (!goes_on) return done;
        token = token_at(operation.end, end);
    }
}

class token_splitter {
public:
    /// `level` picks the keys of one level of a hierarchy, and is 0 otherwise.
    token_splitter(const table_layout& table, span row, uint8_t level, record& out)
        : table_(table),
          row_(row),
          out_(out),
          level_(level),
          has_gaps_(has_gap(span{skip_blanks(row.begin, row.end), row.end})) {}

    bool split() {
        const char* p = row_.begin;
        for (column_slot& slot : table_) set_cell(slot, row_, row_.end, row_.end);
        for (column_slot* slot = table_.begin(); slot != table_.end() && p != nullptr;) {
            if (slot->looks != shape::free_text) {
                p = take_numbers(*slot++, p);
                continue;
            }
            column_slot* const first = slot;
            while (slot != table_.end() && slot->level == first->level && slot->looks == shape::free_text) ++slot;
            if (first->level != level_) continue;
            const char* const end =
                slot != table_.end() && slot->looks != shape::free_text ? text_end(p, first, slot) : row_.end;
            p = split_text(first, slot, trimmed(p, end)) ? end : nullptr;
        }
        if (p == nullptr || (skip_blanks(p, row_.end) != row_.end && table_.count != table_.capacity)) return false;
        if (table_.kind == format::perf_diff) doubt_blanks();
        return true;
    }

private:
    const char* take_numbers(column_slot& slot, const char* p) {
        const char* const begin = skip_blanks(p, row_.end);
        if (slot.looks == shape::formula) p = formula_end(p, row_.end);
        // A group has a number for each of its events, but one CPU.
        const bool is_per_event = slot.role != column_role::other || slot.looks == shape::percent;
        for (unsigned left = is_per_event ? table_.members : 1U; left != 0 && slot.looks != shape::formula; --left) {
            const span token = token_at(p, row_.end);
            if (!has_shape(token, slot.looks) || is_needed_as_key(token, slot)) break;
            p = token.end;
        }
        if (p > begin) set_cell(slot, row_, begin, p);
        return p > begin || table_.kind == format::perf_diff ? p : nullptr;
    }

    /// In a diff, a number that leaves too few words for the keys is a command such as `1234`.
    bool is_needed_as_key(span token, const column_slot& slot) const {
        if (table_.kind != format::perf_diff || slot.looks != shape::integer || table_.symbol == no_column)
            return false;
        for (const column_slot* key = &slot; key < table_.columns + table_.symbol; ++key) {
            if (key->looks != shape::free_text) continue;
            token = token_at(token.end, row_.end);
            if (is_level_mark(token)) return true;
        }
        return false;
    }

    /// A number could as well belong to a blank column of the same shape. The base period is never blank.
    void doubt_blanks() {
        unsigned blank = 0;
        unsigned filled = 0;
        for (const column_slot& slot : table_) {
            if (slot.looks == shape::free_text || starts_with(table_.title(slot), "Base p")) continue;
            (slot.cell_begin == slot.cell_end ? blank : filled) |= 1U << static_cast<unsigned>(slot.looks);
        }
        if ((blank & filled) != 0) out_.raise(cause::guessed_columns);
    }

    /// Where the text columns [first, last) end, given that a numeric one follows.
    const char* text_end(const char* p, const column_slot* first, const column_slot* last) {
        const column_slot* slot = last;
        const char* end = row_.end;
        for (; slot != table_.end() && is_numeric(*slot); ++slot) end = token_before(p, end).begin;
        if (slot == table_.end() && table_.members == 1) return end;
        span token = token_at(p, row_.end);
        for (; first != last; ++first) token = token_at(token.end, row_.end);
        while (!token.empty() && !(has_shape(token, last->looks) && (!has_gaps_ || token.begin[-2] == ' '))) {
            token = token_at(token.end, row_.end);
        }
        if (!has_gaps_ && last->looks == shape::integer && is_all_digits(token_at(token.end, row_.end)))
            out_.raise(cause::guessed_columns);
        return token.begin;
    }

    bool split_text(column_slot* first, column_slot* last, span words) {
        column_slot* const symbol = table_.symbol != no_column ? table_.columns + table_.symbol : last;
        if (symbol < first || symbol >= last) return share(first, last, words);
        const span mark = find_level_mark(words);
        if (mark.empty()) return has_gaps_ && share(first, last, words);
        const char* const start = symbol_cell_start(words.begin, mark);
        const char* end = words.end;
        if (symbol + 1 != last)
            end = has_gaps_ ? find_gap(mark.end, words.end) : collapsed_name_end(mark.end, words.end);
        set_cell(*symbol, row_, start, end);
        return share(first, symbol, trimmed(words.begin, start)) && share(symbol + 1, last, trimmed(end, words.end));
    }

    const char* collapsed_name_end(const char* p, const char* end) {
        const name_extent name = find_name_end(skip_blanks(p, end), end);
        if (name.is_guess) out_.raise(cause::guessed_name);
        return name.end;
    }

    /// Shares words out among the columns [first, last).
    bool share(column_slot* first, column_slot* last, span words) {
        if (first == last) return words.empty();
        for (; first + 1 != last; ++first) {
            const char* const end = has_gaps_ ? find_gap(words.begin, words.end) : first_cell_end(first, last, words);
            if (end == words.begin || end == words.end) return false;
            set_cell(*first, row_, words.begin, end);
            words.begin = skip_blanks(end, words.end);
        }
        set_cell(*first, row_, words.begin, words.end);
        if (!has_gaps_ && !words.empty() && first->role == column_role::dso &&
            object_name_end(token_at(words.begin, words.end), words.end) != words.end) {
            out_.raise(cause::guessed_columns);
        }
        return !words.empty();
    }

    /// A command takes the words that the columns after it do not need. Any other column takes one name.
    const char* first_cell_end(const column_slot* first, const column_slot* last, span words) {
        const span word = token_at(words.begin, words.end);
        if (word.empty()) return words.begin;
        const char* spare_end = words.end;
        for (const column_slot* slot = last - 1; slot != first; --slot)
            spare_end = object_name_start(words.begin, spare_end);
        const char* const needed = spare_end;
        spare_end = back_over_blanks(words.begin, spare_end);
        const char* const own_end = object_name_end(word, words.end);
        if (spare_end <= own_end) return own_end;
        if (first + 2 != last || first[1].role != column_role::dso || !is_one_of(*needed, "[/"))
            out_.raise(cause::guessed_columns);
        if (!starts_with(table_.title(*first), "Comm") && !is_thread_title(table_.title(*first))) return own_end;
        const size_t widest = first->width != 0 ? first->width : longest_comm;
        while (spare_end > own_end && distance(words.begin, spare_end) > widest) {
            spare_end = back_over_blanks(words.begin, back_over_token(words.begin, spare_end));
            out_.raise(cause::guessed_columns);
        }
        return spare_end;
    }

    const table_layout& table_;
    span row_;
    record& out_;
    uint8_t level_;
    bool has_gaps_;
};

}  // namespace detail
}  // namespace perfcore
