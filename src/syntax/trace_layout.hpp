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
PERFCORE_DETAIL_HOT bool locate_plain_task(span record, place cell, trace_columns& at) {
    const char* const cell_end = record.begin + cell.end;
    const char* const comm = find_first_in<none_of<' '>>(record, record.begin + cell.begin);
    if (comm >= cell_end || !(is_letter(*comm) || after(comm, cell_end, "<idle>-") != nullptr ||
                              after(comm, cell_end, "<...>-") != nullptr))
        return false;
    const char* const end = find_last<none_of<' '>>(record.begin, cell_end);
    const char* const id = find_last<outside<'0', '9'>>(record.begin, end);
    if (!is_id_length(distance(id, end)) || id[-1] != '-' || distance(comm, id) > longest_task + 1 ||
        (find_first<any_of<' '>>(comm, record.end) != end && find_first<any_of<'-', ':'>>(comm, id) != id - 1))
        return false;
    at.comm = place_of(record.begin, comm, id - 1);
    at.pid = place_of(record.begin, id, end);
    return true;
}

/// A task mostly has several lines in a row, so its cell is looked into only when that changes.
PERFCORE_DETAIL_HOT bool holds_task(span record, trace_layout& known) {
    const span cell = known.task_cell.in(record.begin);
    if (are_same_bytes(cell.begin, known.last_task, cell.size())) return true;
    if (!locate_plain_task(record, known.task_cell, known.columns)) return false;
    move_bytes(known.last_task, cell.begin, cell.size());
    return true;
}

PERFCORE_DETAIL_HOT bool holds_flags(span cell) {
    for (const char* p = cell.begin + 1; p != cell.end; ++p) {
        if (!is_latency_flag(*p)) return false;
    }
    return starts_latency_flags(*cell.begin);
}

/// The columns of a line that fits, or null. They are valid until the next call.
template <class Memory>
PERFCORE_DETAIL_HOT const trace_columns* recall_columns(Memory& memory, span record) {
    typename Memory::layout* const known = memory.recall(record);
    if (known == nullptr) return nullptr;
    trace_layout& found = known->fields;
    const bool fits = (!found.task_cell.is_present() || holds_task(record, found)) &&
                      (!found.flags_cell.is_present() || holds_flags(found.flags_cell.in(record.begin)));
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
    if (!at.flags.is_present() || !holds_flags(at.flags.in(record.begin))) found.flags_cell = place{0, 0};
    line_shape* const shape = memory.learn(span{record.begin, at.end != 0 ? end + 1 : end}, found);
    if (shape == nullptr) return;
    shape->allow_any(found.task_cell);
    shape->allow_any(found.flags_cell);
}

}  // namespace detail
}  // namespace perfcore
