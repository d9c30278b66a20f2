#pragma once
#include "../bytes/names.hpp"
#include "../engine/line.hpp"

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

constexpr uint8_t no_column = 0xff;

struct table_layout {
    uint8_t capacity;
    uint8_t count;
    uint8_t symbol;   ///< The index of the Symbol column, or no_column.
    uint8_t members;  ///< How many numbers a group of events puts in each cell.
    uint8_t levels;   ///< Of a hierarchy; otherwise 0.
    char separator;
    row_style style;
    format kind;
    column_slot* columns;
    const char* titles;

    column_slot* begin() const { return columns; }
    column_slot* end() const { return columns + count; }
    span title(const column_slot& slot) const { return span{titles + slot.title_begin, titles + slot.title_end}; }
    bool is_diff() const { return kind == format::perf_diff; }

    void clear() {
        count = 0;
        symbol = no_column;
        levels = 0;
        separator = '\0';
        style = row_style::inferred;
    }
};

inline bool is_numeric(const column_slot& slot) { return slot.looks < shape::formula; }

/// Gives a column its role and shape from its title, which -w may have cut without a mark.
inline void classify(span title, column_slot& slot) {
    // After each title come its column_role and its shape, as digits.
    const char* known =
        "Overhead|20Self|20Children|10Symbol|95Baseline|30Delta Abs|41Samples|52Period|62EventCount|62Ratio|03"
        "Weighted diff|02Base period|02Period Base|02Formula|04Latency|00sys|00usr|00guest sys|00guest usr|00"
        "CPU|02Pid|02Tid|02Socket|02Displ|02Weight1|03Weight2|03Weight3|03Command|75Shared Object|85";
    // A diff of three files numbers its titles, as in `Delta/1`.
    const char* const file = back_over_digits(title.begin, title.end);
    if (file != title.end && file != title.begin && file[-1] == '/') title.end = file - 1;
    slot.role = column_role::other;
    slot.looks = shape::free_text;
    while (*known != '\0') {
        const char* p = title.begin;
        for (; p != title.end && *p == *known && *p != '|'; ++p) ++known;
        const bool is_whole = *known == '|';
        while (*known++ != '|') {
        }
        // Under a cut title the names are cut too, so they are not given as a command or an object.
        if (p == title.end && (is_whole || (title.size() >= 4 && known[0] != '7' && known[0] != '8'))) {
            slot.role = static_cast<column_role>(known[0] - '0');
            slot.looks = static_cast<shape>(known[1] - '0');
            return;
        }
        known += 2;
    }
}

/// `title` lies in `table.titles`. Returns the column, or null if there is no room for it.
inline column_slot* add_column(table_layout& table, span title, record& out) {
    if (table.count == table.capacity) {
        out.raise(cause::too_many_columns);
        return nullptr;
    }
    column_slot& slot = table.columns[table.count];
    slot.title_begin = static_cast<uint16_t>(distance(table.titles, title.begin));
    slot.title_end = static_cast<uint16_t>(distance(table.titles, title.end));
    slot.width = 0;
    classify(title, slot);
    slot.level = slot.looks == shape::free_text ? table.levels : uint8_t{0};
    slot.names_thread = contains(title, "Pid") && contains(title, "Command");
    if (slot.role == column_role::symbol && table.symbol == no_column) table.symbol = table.count;
    if (slot.role == column_role::baseline || slot.role == column_role::delta) table.kind = format::perf_diff;
    ++table.count;
    return &slot;
}

}  // namespace detail
}  // namespace perfcore
