#pragma once
#include "counter_row.hpp"

// The rows of `perf stat -j`: one flat object a line.
namespace perfcore {
namespace detail {

/// The cell that a key names, or `count`.
inline counter_cell cell_of_json_key(span key) {
    // In the order of the cells.
    static constexpr const char* keys[counter_cells] = {
        "interval", "cpu",      "aggregate-number", "counter-value", "unit",         "event",
        "cgroup",   "variance", "event-runtime",    "pcnt-running",  "metric-value", "metric-unit"};
    for (uint8_t cell = 0; cell != counter_cells; ++cell) {
        if (peek(key.begin, key.end) == *keys[cell] && equals(key, keys[cell])) return static_cast<counter_cell>(cell);
    }
    if (equals(key, "counters")) return counter_cell::cpus;
    if (equals(key, "metricgroup")) return counter_cell::metric_unit;
    return is_listed(key, "core cache cluster die socket node thread ") ? counter_cell::scope : counter_cell::count;
}

/// Takes a string, and gives what is between its quotes; or a number, which a locale may have given a comma.
inline span take_json_value(word_reader& words) {
    const char* const begin = words.position();
    if (words.next_byte() == '"') {
        const char* const close = find_byte(begin + 1, words.end(), '"');
        words.skip_to(at_most(close, words.end(), 1));
        return span{begin + 1, close};
    }
    const char* end = find_first<any_of<' ', '}', '"'>>(begin, words.end());
    if (end != begin && end[-1] == ',') --end;
    words.skip_to(end);
    return span{begin, end};
}

/// A key that names no cell is one word, and so is its value, but for two grades of `metric-threshold`.
inline bool may_be_passed_over(span key, span value) {
    return !contains(key, ' ') && (!contains(value, ' ') || equals(value, "nearly bad") || equals(value, "less good"));
}

inline counter_line locate_json_row(const span& text, counter_row& row) {
    word_reader words(text);
    if (!words.take("{")) return counter_line::other;
    row.begin(text.begin);
    while (words.next_byte() == '"') {
        const span key = take_json_value(words);
        const counter_cell cell = cell_of_json_key(key);
        if (!words.take(":")) return counter_line::other;
        const span value = take_json_value(words);
        words.take(",");
        if (cell == counter_cell::count && !may_be_passed_over(key, value)) return counter_line::other;
        if (cell == counter_cell::count) continue;
        if (row.has(cell)) return counter_line::other;  // two rows ran together
        row.set(cell, value);
    }
    if (!words.take("}") || !words.at_end()) return counter_line::other;
    if (row.has(counter_cell::time) && !is_interval_time(row.get(counter_cell::time))) return counter_line::other;
    const span value = row.get(counter_cell::value);
    if (value.empty() && !row.has(counter_cell::event) && row.has(counter_cell::metric_unit))
        return counter_line::metric;
    return row.has(counter_cell::event) && is_counter_value(value) ? counter_line::counter : counter_line::other;
}

}  // namespace detail
}  // namespace perfcore
