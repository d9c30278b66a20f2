#pragma once
#include "../../core/format.hpp"
#include "../../core/words.hpp"
#include "../../syntax/known_columns.hpp"
#include "../../syntax/token_cursor.hpp"

// The columns of a report or diff, and what their titles mean.
namespace perfcore {
namespace detail {

/// How the cells of a row are found.
enum class row_style : uint8_t {
    inferred,    ///< No titles were printed.
    in_order,    ///< There are titles, but their positions are unknown.
    positional,  ///< Each cell starts under its dots.
    separated,   ///< -t
};

/// Whether the titles of perf top 2.6 have come, and which.
enum class old_top_titles : uint8_t { none, without_objects, with_objects };

constexpr uint8_t no_column = 0xff;
/// 100%, in hundredths.
constexpr int32_t all_samples = 10000;

struct table_layout {
    uint8_t capacity;
    uint8_t count;
    // Indices of columns, or no_column.
    uint8_t symbol;
    uint8_t command;
    uint8_t object;
    uint8_t thread;  ///< Pid:Command or Tgid:Command.
    uint8_t summed;  ///< The shares that add up to 100%: Overhead, Self or Baseline.
    uint8_t whole;   ///< The share that a call graph divides: Children or Overhead.

    uint8_t members;  ///< How many numbers a group of events puts in each cell.
    uint8_t levels;   ///< Of a hierarchy; otherwise 0.
    char separator;
    row_style style;
    format kind;
    old_top_titles old_top;
    bool lacks_columns;       ///< There were more than its capacity.
    bool lacks_level_marks;   ///< simpleperf prints none.
    bool has_whole_keys;      ///< Under a title that was cut. The browser cuts only titles, and `-w` the keys too.
    bool lone_key_is_object;  ///< Without titles: an earlier row or the heading has shown that.
    bool has_jit_rows;        ///< So the name of a frame may be free text.

    column_slot* columns;
    const char* titles;

    column_slot* begin() const { return columns; }
    column_slot* end() const { return columns + count; }
    span title(const column_slot& slot) const { return span{titles + slot.title_begin, titles + slot.title_end}; }
    bool is_diff() const { return kind == format::perf_diff; }
    bool ends_with_symbol() const { return symbol + 1 == count; }

    /// Forgets the columns, and keeps what the rest of the heading said.
    void clear() {
        count = levels = 0;
        symbol = command = object = thread = summed = whole = no_column;
        separator = '\0';
        lacks_columns = false;
        style = row_style::inferred;
    }
};

/// Whether a configuration reads a kind of table, and its caller allows that.
template <class Config>
bool reads_table(format kind, format expected) {
    return has_any<Config>(kind == format::perf_diff ? feature::perf_diff : feature::perf_report) &&
           (expected == format::automatic || expected == kind);
}

inline bool is_numeric(const column_slot& slot) { return slot.looks < shape::formula; }
inline bool is_key(const column_slot& slot) { return slot.looks == shape::free_text; }
inline bool is_empty(const column_slot& slot) { return slot.cell_begin == slot.cell_end; }

struct title_meaning {
    const char* titles;  ///< Each ends in a bar.
    column_role role;
    shape looks;
};

/// A title that was cut, as `-w` does without a mark, is taken for the first that starts so.
inline title_meaning meaning_of(span title, bool has_whole_keys) {
    static constexpr title_meaning meanings[] = {
        {"Overhead|Self|", column_role::self, shape::percent},
        {"Symbol|", column_role::symbol, shape::free_text},
        {"Command|", column_role::comm, shape::free_text},
        {"Shared Object|", column_role::dso, shape::free_text},
        {"Children|", column_role::children, shape::percent},
        {"Baseline|", column_role::baseline, shape::percent},
        {"Delta|Delta Abs|", column_role::delta, shape::signed_percent},
        {"Samples|", column_role::samples, shape::integer},
        {"Period|EventCount|", column_role::period, shape::integer},
        {"Weighted diff|Base period|Period Base|CPU|Pid|Tid|Socket|Displ|", column_role::other, shape::integer},
        {"Ratio|Weight1|Weight2|Weight3|", column_role::other, shape::decimal},
        {"Latency|sys|usr|guest sys|guest usr|", column_role::other, shape::percent},
        {"Formula|", column_role::other, shape::formula},
    };
    const size_t shortest_cut_title = 4;
    // A diff of three files numbers its titles, as in `Delta/1`.
    const char* const file = back_over_digits(title.begin, title.end);
    if (file != title.end && file != title.begin && file[-1] == '/') title.end = file - 1;
    // The title may be `Symbols`, or a screen may have left the end of a longer one behind it.
    const char* const symbol_end = after(title.begin, title.end, "Symbol");
    if (symbol_end != nullptr && is_letter(peek(symbol_end, title.end))) title.end = symbol_end;
    for (const title_meaning& meaning : meanings) {
        const bool needs_whole_keys = meaning.role == column_role::comm || meaning.role == column_role::dso;
        const bool may_be_cut = title.size() >= shortest_cut_title && (has_whole_keys || !needs_whole_keys);
        for (const char* known = meaning.titles; *known != '\0'; ++known) {
            const char* p = title.begin;
            for (; p != title.end && *p == *known && *known != '|'; ++p) ++known;
            if (p == title.end && (*known == '|' || may_be_cut)) return meaning;
            while (*known != '|') ++known;
        }
    }
    return {nullptr, column_role::other, shape::free_text};
}

/// `title` lies in `table.titles`. Returns the column, or null if there is no room for it.
inline column_slot* add_column(table_layout& table, span title, const title_meaning& meaning, output& out) {
    if (table.count == table.capacity) {
        table.lacks_columns = true;
        out.raise(cause::too_many_columns);
        return nullptr;
    }
    column_slot& slot = *table.end();
    slot.title_begin = offset_in(table.titles, title.begin);
    slot.title_end = offset_in(table.titles, title.end);
    slot.width = 0;
    slot.role = meaning.role;
    slot.looks = meaning.looks;
    slot.level = is_key(slot) ? table.levels : uint8_t{0};
    const bool is_summed = slot.role == column_role::self || slot.role == column_role::baseline;
    if (is_summed && table.summed == no_column) table.summed = table.count;
    if (slot.role == column_role::children || (table.whole == no_column && starts_with(title, "Over")))
        table.whole = table.count;
    if (slot.role == column_role::other) {
        if (contains(title, "Cycles Diff")) table.summed = no_column;  // each block of a symbol repeats its baseline
        if (contains(title, "id") && contains(title, "Command")) table.thread = table.count;
    }
    if (slot.role == column_role::comm) table.command = table.count;
    if (slot.role == column_role::dso) table.object = table.count;
    if (slot.role == column_role::symbol && table.symbol == no_column) table.symbol = table.count;
    if (slot.role == column_role::baseline || slot.role == column_role::delta) table.kind = format::perf_diff;
    ++table.count;
    return &slot;
}

inline column_slot* add_column(table_layout& table, span title, output& out) {
    return add_column(table, title, meaning_of(title, table.has_whole_keys), out);
}

}  // namespace detail
}  // namespace perfcore
