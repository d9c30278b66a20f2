#pragma once
#include "../../core/guarded.hpp"
#include "../../core/known_columns.hpp"
#include "../../core/learnt_layout.hpp"
#include "../../core/word_reader.hpp"
#include "counter_value.hpp"

namespace perfcore {
namespace detail {

/// The cells of a row of perf stat, in the order of counter_row::titles().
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

/// What a line turned out to be.
enum class counter_line : uint8_t {
    other,
    metric,  ///< A derived figure on a line of its own.
    bare,    ///< A plain row, which may be a counter only among others.
    counter,
    footer,
};

/// Where the cells of one row lie, whichever layout it has.
class counter_row {
public:
    static constexpr uint8_t size = static_cast<uint8_t>(counter_cell::count);
    static const char* titles() {
        return "time|scope|cpus|value|unit|event|cgroup|spread|runtime|running|metric|metric unit|";
    }

    void name_columns() {
        uint16_t at = 0;
        for (column_slot& slot : columns_) {
            slot = column_slot();
            slot.title_begin = at;
            while (titles()[at] != '|') ++at;
            slot.title_end = at++;
        }
    }
    void emit(output& out) const { emit_columns(columns_, size, titles(), out); }

    void begin(const char* text) {
        text_ = text;
        for (column_slot& slot : columns_) slot.cell_begin = slot.cell_end = 0;
    }
    void set(counter_cell which, const char* begin, const char* end) {
        place_cell(columns_[static_cast<size_t>(which)], text_, span{begin, end});
    }
    void set(counter_cell which, span cell) { set(which, cell.begin, cell.end); }
    void take_word(counter_cell which, word_reader& words) { set(which, words.take_word()); }
    span get(counter_cell which) const { return cell_in(columns_[static_cast<size_t>(which)], text_); }
    bool has(counter_cell which) const {
        const column_slot& slot = columns_[static_cast<size_t>(which)];
        return slot.cell_begin != slot.cell_end;
    }
    uint32_t fingerprint(counter_cell which) const { return fingerprint_of(get(which)); }

private:
    const char* text_;
    guarded<column_slot, size> columns_;
};

/// The seconds of `-I`: `1.001021044`.
inline bool is_interval_time(span word) {
    const size_t point_and_nanoseconds = 10;
    if (word.size() <= point_and_nanoseconds) return false;
    const char* const point = word.end - point_and_nanoseconds;
    return *point == '.' && skip_digits(word.begin, word.end) == point && skip_digits(point + 1, word.end) == word.end;
}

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
