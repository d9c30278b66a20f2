#pragma once
#include "../core/column_memory.hpp"
#include "trace_columns.hpp"

// The learnt layouts of a trace. Tasks and flags change from line to line, so their cells may hold anything, and are
// looked at again.
namespace perfcore {
namespace detail {

/// The bytes of a task's cell, as words that may overlap.
struct task_print {
    static constexpr size_t narrowest = sizeof(uint64_t);
    static constexpr size_t widest = 3 * narrowest;

    uint64_t first;
    uint64_t middle;
    uint64_t last;

    static PERFCORE_DETAIL_HOT task_print of(span cell) {
        const size_t rest = cell.size() - narrowest;
        return {word_at(cell.begin), word_at(cell.begin + rest / 2), word_at(cell.begin + rest)};
    }
    bool operator==(const task_print& other) const {
        return ((first ^ other.first) | (middle ^ other.middle) | (last ^ other.last)) == 0;
    }
};

/// A task that is not plain, and where the locator found it.
struct odd_task {
    task_print print;
    place comm;
    place pid;
};

struct trace_layout {
    trace_columns columns;
    place task_cell;
    place flags_cell;
    uint8_t odd_tasks_seen;
    task_print task;  ///< The one that `columns` has.
    guarded<odd_task, 2> odd_tasks;
};

/// default_config has no room for more than `Shapes`.
template <class Config, uint8_t Shapes>
using trace_memory = column_memory<Config, trace_measure, trace_layout, (has_repair<Config>() ? 2 : 1) * Shapes>;

/// Locates a task that no locator can take for anything else, and that is no prefix. It starts like a name, and if it
/// has several words, no dash or colon.
inline bool locate_plain_task(const span& record, place cell, trace_columns& at) {
    const char* const cell_end = record.begin + cell.end;
    const char* const comm = skip_padding(record, record.begin + cell.begin);
    if (comm >= cell_end || !(is_letter(*comm) || after(comm, cell_end, "<idle>-") != nullptr ||
                              after(comm, cell_end, "<...>-") != nullptr))
        return false;
    const char* const end = back_over_blanks(comm, cell_end);
    const bool is_one_word = token_end(comm, record.end) == end;
    const char* const mark = is_one_word ? end : find_first<any_of<'-', ':'>>(comm, record.end);
    return (is_one_word || (mark < end && is_all_digits(span{mark + 1, end}))) &&
           locate_whole_task(record, span{comm, end}, at);
}

/// Gives a layout the task in a record's cell, if that is plain or was located before.
PERFCORE_DETAIL_APART bool change_task(const span& record, trace_layout& known) {
    const task_print print = task_print::of(known.task_cell.in(record.begin));
    if (!locate_plain_task(record, known.task_cell, known.columns)) {
        size_t odd = 0;
        while (odd != count_of(known.odd_tasks) && !(known.odd_tasks[odd].print == print)) ++odd;
        if (odd == count_of(known.odd_tasks)) return false;
        known.columns.comm = known.odd_tasks[odd].comm;
        known.columns.pid = known.odd_tasks[odd].pid;
    }
    known.task = print;
    return true;
}

/// The columns of a line that fits, or null. They are valid until the next call.
template <class Memory>
PERFCORE_DETAIL_HOT const trace_columns* recall_columns(Memory& memory, const span& record) {
    typename Memory::layout* const known = memory.recall(record);
    if (known == nullptr) return nullptr;
    trace_layout& found = known->fields;
    // A task mostly has several lines in a row, so its cell is looked into only when that changes.
    if (found.task_cell.is_present() && !(task_print::of(found.task_cell.in(record.begin)) == found.task) &&
        !change_task(record, found))
        return nullptr;
    return !found.flags_cell.is_present() || are_latency_flags(found.flags_cell.in(record.begin)) ? &found.columns
                                                                                                  : nullptr;
}

/// The task and its padding, but for one blank on each side. The name of an instance in front leaves it no cell.
inline place task_cell_of(const span& record, const trace_columns& at) {
    if (!at.comm.is_present()) return place{0, 0};
    span cell = {back_over_blanks(record.begin, record.begin + at.comm.begin),
                 skip_blanks(record.begin + at.pid.end, record.end) - 1};
    if (cell.begin != record.begin && (cell.begin[-1] == ':' || !is_blank(*cell.begin++))) return place{0, 0};
    const bool has_print = cell.size() >= task_print::narrowest && cell.size() <= task_print::widest;
    return has_print ? place_of(record.begin, cell.begin, cell.end) : place{0, 0};
}

/// The columns of a record and the blank after them, which is all that tells them. Null if there is no such blank.
inline const char* after_columns_and_blank(const span& record, const trace_columns& at) {
    const char* const end = record.begin + at.end;
    return at.end == 0 ? end : is_blank(peek(end, record.end)) ? end + 1 : nullptr;
}

/// `end` is that of all that the locator read, or null if nothing is to be learnt.
template <class Memory>
void learn_columns(Memory& memory, const span& record, const char* end, const trace_columns& at) {
    if (!scans_wide || end == nullptr) return;
    const place cell = task_cell_of(record, at);
    typename Memory::layout* const known = memory.recall(record);
    if (known != nullptr && known->fields.columns.end == at.end) {
        trace_layout& found = known->fields;
        if (cell.is_present() && cell.begin == found.task_cell.begin && cell.end == found.task_cell.end &&
            !change_task(record, found)) {
            found.odd_tasks[found.odd_tasks_seen++ % count_of(found.odd_tasks)] =
                odd_task{task_print::of(cell.in(record.begin)), at.comm, at.pid};
        }
        return;
    }
    // One of fewer columns would go on hiding this layout.
    if (known != nullptr) memory.forget_shapes();
    const place flags = are_latency_flags(at.flags.in(record.begin)) ? at.flags : place{0, 0};
    // Before a time, flags are any word that starts as they do.
    const place checked = flags.is_present() && flags.end < at.time.number.end
                              ? place{flags.begin, static_cast<uint16_t>(flags.begin + 1)}
                              : flags;
    line_shape* const shape = memory.learn(span{record.begin, end}, trace_layout{at, cell, checked, 0, {}, {}});
    if (shape == nullptr) return;
    shape->allow_any(cell);
    shape->allow(flags, '.', 'z');
}

}  // namespace detail
}  // namespace perfcore
