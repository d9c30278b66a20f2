#pragma once
#include "../../core/line.hpp"
#include "../../core/word_reader.hpp"
#include "counter_value.hpp"

namespace perfcore {
namespace detail {

/// The cells of a row of perf stat, in the order of counter_titles().
enum class counter_cell : uint8_t {
    time,
    scope,  ///< `CPU0`, `S0-D0-C0` or `comm-tid`.
    cpus,   ///< How many that scope has.
    value,
    unit,
    event,
    cgroup,
    spread,
    runtime,
    running,
    metric,
    metric_unit,
    count,
};

constexpr uint8_t counter_cells = static_cast<uint8_t>(counter_cell::count);

inline const char* counter_titles() {
    return "time|scope|cpus|value|unit|event|cgroup|spread|runtime|running|metric|metric unit|";
}

/// What a line turned out to be.
enum class counter_line : uint8_t {
    other,
    metric,  ///< Derived figures, on a line of their own.
    bare,    ///< A plain row, which may be a counter only among others.
    counter,
    footer,
};

enum class counter_layout : uint8_t { plain, separated, json };

/// What was located in one line.
struct counter_row {
    const char* text;
    place cells[counter_cells];
    counter_line kind;
    counter_layout layout;

    void begin(const char* line_begin) {
        text = line_begin;
        for (place& cell : cells) cell = place();
    }
    void set(counter_cell which, span cell) {
        cells[static_cast<size_t>(which)] = place_of(text, cell.begin, cell.end);
    }
    span get(counter_cell which) const { return cells[static_cast<size_t>(which)].in(text); }
    bool has(counter_cell which) const { return !get(which).empty(); }
    uint32_t fingerprint(counter_cell which) const { return fingerprint_of(get(which)); }
};

/// The seconds of `-I`: `1.001021044`.
inline bool is_interval_time(span word) {
    const size_t point_and_nanoseconds = 10;
    if (word.size() <= point_and_nanoseconds) return false;
    const char* const point = word.end - point_and_nanoseconds;
    return *point == '.' && skip_digits(word.begin, word.end) == point && skip_digits(point + 1, word.end) == word.end;
}

/// An event has a letter, and starts with no mark.
inline bool is_event_name(span name) { return is_letter(peek(skip_digits_and(name.begin, name.end, "_"), name.end)); }

enum class scope_kind : uint8_t { none, cpu, cpus, thread };

/// `CPU0`; a socket, die, cache, core or node such as `S0-D0-C0`; or `comm-tid`.
inline scope_kind kind_of_scope(span word) {
    const char* const number = back_over_digits(word.begin, word.end);
    if (number == word.end || number == word.begin) return scope_kind::none;
    if (number[-1] == '-') return scope_kind::thread;
    if (equals(span{word.begin, number}, "CPU")) return scope_kind::cpu;
    return is_one_of(*word.begin, "SN") && is_digit(word.begin[1]) ? scope_kind::cpus : scope_kind::none;
}

}  // namespace detail
}  // namespace perfcore
