#pragma once
#include "../core/column_memory.hpp"
#include "trace_columns.hpp"

// The learnt layouts of a trace. Tasks and flags change from line to line, so their cells may hold anything, and are
// looked at again.
namespace perfcore {
namespace detail {

struct trace_layout {
    trace_columns columns;
    place task_cell;
    place flags_cell;
    guarded<char, 32> last_task;  ///< The bytes of the cell whose task `columns` has.
};

template <class Config>
using trace_memory = column_memory<Config, trace_measure, trace_layout, 8>;

/// Locates a task that no locator can take for anything else, and that is no prefix. It starts like a name, and if it
/// has several words, no dash or colon.
inline bool locate_plain_task(span record, place cell, trace_columns& at) {
    const char* const cell_end = record.begin + cell.end;
    const char* const comm = find_first_in<none_of<' '>>(record, record.begin + cell.begin);
    if (comm >= cell_end || !(is_letter(*comm) || after(comm, cell_end, "<idle>-") != nullptr ||
                              after(comm, cell_end, "<...>-") != nullptr))
        return false;
    const char* const end = find_last<none_of<' '>>(record.begin, cell_end);
    const bool is_one_word = find_first_in<any_of<' '>>(record, comm) == end;
    const char* const mark = is_one_word ? end : find_first<any_of<'-', ':'>>(comm, end);
    return (is_one_word || is_all_digits(span{at_most(mark, end, 1), end})) &&
           locate_whole_task(record, span{comm, end}, at);
}

/// A task mostly has several lines in a row, so its cell is looked into only when that changes.
PERFCORE_DETAIL_HOT bool holds_task(span record, trace_layout& known) {
    const span cell = known.task_cell.in(record.begin);
    if (are_same_bytes(cell.begin, known.last_task, cell.size())) return true;
    if (!locate_plain_task(record, known.task_cell, known.columns)) return false;
    move_bytes(known.last_task, cell.begin, cell.size());
    return true;
}

/// The columns of a line that fits, or null. They are valid until the next call.
template <class Memory>
PERFCORE_DETAIL_HOT const trace_columns* recall_columns(Memory& memory, span record) {
    typename Memory::layout* const known = memory.recall(record);
    if (known == nullptr) return nullptr;
    trace_layout& found = known->fields;
    const bool fits = (!found.task_cell.is_present() || holds_task(record, found)) &&
                      (!found.flags_cell.is_present() || are_latency_flags(found.flags_cell.in(record.begin)));
    return fits ? &found.columns : nullptr;
}

/// The task and its padding, but for one blank on each side. The name of an instance in front leaves it no cell.
inline place task_cell_of(span record, const trace_columns& at) {
    if (!at.comm.is_present()) return place{0, 0};
    const char* const begin = back_over_blanks(record.begin, record.begin + at.comm.begin);
    const char* const end = skip_blanks(record.begin + at.pid.end, record.end) - 1;
    if (begin == record.begin) return place_of(record.begin, begin, end);
    return is_blank(*begin) && begin[-1] != ':' ? place_of(record.begin, begin + 1, end) : place{0, 0};
}

template <class Memory>
void learn_columns(Memory& memory, span record, const trace_columns& at) {
    const char* const end = record.begin + at.end;
    if (!scans_wide || end == record.end || (at.end != 0 && !is_blank(*end))) return;
    if (memory.recall(record) != nullptr) return;
    trace_layout found = {at, task_cell_of(record, at), at.flags, {}};
    if (found.task_cell.in(record.begin).size() > count_of(found.last_task) || !found.task_cell.is_present() ||
        !holds_task(record, found))
        found.task_cell = place{0, 0};
    if (!are_latency_flags(at.flags.in(record.begin))) found.flags_cell = place{0, 0};
    line_shape* const shape = memory.learn(span{record.begin, at.end != 0 ? end + 1 : end}, found);
    if (shape == nullptr) return;
    shape->allow_any(found.task_cell);
    shape->allow_any(found.flags_cell);
}

}  // namespace detail
}  // namespace perfcore
