#pragma once
#include "../core/learnt_layout.hpp"
#include "../core/output.hpp"

// The columns in front of a line of ftrace, trace-cmd or uftrace.
namespace perfcore {
namespace detail {

/// Up to a second, a unit's value is the number of its decimals that make a nanosecond.
enum class time_unit : uint8_t { microseconds = 3, milliseconds = 6, seconds = 9, minutes, hours };

/// A time or a duration.
struct printed_time {
    place number;
    uint8_t decimals;  ///< As printed.
    time_unit unit;

    bool is_present() const { return number.is_present(); }
    size_t size() const { return size_t{number.end} - number.begin; }

    /// `point` is `end` if there are no decimals.
    void locate(const char* record, const char* begin, const char* point, const char* end, time_unit in_unit) {
        number = place_of(record, begin, end);
        decimals = static_cast<uint8_t>(point != end ? end - point - 1 : 0);
        unit = in_unit;
    }
};

/// The last column of a line. It decides how many spaces come before a body of depth 0.
enum class last_column : uint8_t { none, duration, time, other };

/// Where a locator found the columns of a trace's line.
struct trace_columns {
    place comm;
    place pid;
    place tgid;
    place cpu;
    place flags;
    printed_time time;
    printed_time duration;
    last_column last;
    uint16_t end;  ///< Of the last column.
};

/// The kernel keeps 15 bytes of a command, and ftrace prints up to this many.
constexpr size_t longest_task = 16;

constexpr bool is_id_length(size_t digits) { return digits != 0 && digits <= most_id_digits; }

/// The end of the number of a CPU or task at `p`, or null.
inline const char* after_id(const char* p, const char* end) {
    end = skip_digits(p, end);
    return is_id_length(distance(p, end)) ? end : nullptr;
}

inline const char* locate_id(const span& record, const char* p, place& id) {
    const char* const end = after_id(p, record.end);
    if (end == nullptr) return nullptr;
    id = place_of(record.begin, p, end);
    return end;
}

/// Whether a byte is one that latency flags are made of: a letter for a state, or a hex count.
PERFCORE_DETAIL_HOT bool is_latency_flag(char c) {
    constexpr const char* letters = "abcdefDXNnpBLlZzHhs";
    constexpr uint64_t set = letter_set(letters);
    return c == '.' || is_digit(c) || (scans_wide ? is_letter_in(set, c) : is_one_of(c, letters));
}
/// The first flag says whether interrupts were off.
PERFCORE_DETAIL_HOT bool starts_latency_flags(char c) { return c == '.' || c == 'd' || is_one_of(c, "DbX"); }

PERFCORE_DETAIL_MERGED void emit_id(const char* record, const place& digits, optional_id& id) {
    if (!digits.is_present()) return;
    const span number = digits.in(record);
    if (scans_wide && number.size() == 1) return id.set(static_cast<uint8_t>(*number.begin - '0'));
    id.set(scans_wide ? digits_value(span{record, number.end}, number, 0) : id_value(number));
}

PERFCORE_DETAIL_MERGED void emit_time(const span& record, const printed_time& time, optional_count& nanoseconds,
                                      output& out) {
    static constexpr uint32_t powers_of_ten[] = {1,      10,      100,      1000,      10000,
                                                 100000, 1000000, 10000000, 100000000, 1000000000};
    if (!time.is_present()) return;
    const span number = time.number.in(record.begin);
    const unsigned decimals = time.decimals;
    const auto wanted = static_cast<unsigned>(time.unit);
    // With the kernel's three decimals a constant, the commonest number takes half the work.
    if (scans_wide && decimals == 3 && wanted == 3 && number.size() <= sizeof(uint64_t))
        return nanoseconds.set(digits_value(record, number, 3));
    // Short numbers cannot overflow, and their digits are known to be digits.
    const bool is_short = decimals != 0 && decimals <= wanted && number.size() - decimals <= most_id_digits + 1;
    if (!(is_short && scans_wide)) return out.read_count(nanoseconds, number, wanted);
    const char* const fraction = number.end - decimals;
    const uint64_t scale = powers_of_ten[wanted - decimals];
    if (number.size() <= sizeof(uint64_t)) return nanoseconds.set(digits_value(record, number, decimals) * scale);
    nanoseconds.set(uint64_t{digits_value(record, span{number.begin, fraction - 1}, 0)} * powers_of_ten[wanted] +
                    digits_value(record, span{fraction, number.end}, 0) * scale);
}

/// Gives the task, CPU and time that were located.
PERFCORE_DETAIL_HOT void emit_origin(const span& record, const trace_columns& at, output& out) {
    emit_id(record.begin, at.cpu, out.origin.cpu);
    // Most traces have no other column, so one test passes over them all. A new one must join it.
    if (scans_wide && (at.pid.end | at.time.number.end) == 0) return;
    if (at.pid.is_present()) {
        emit_id(record.begin, at.pid, out.origin.pid);
        if (at.comm.is_present()) out.origin.comm.set(at.comm.in(record.begin));
    }
    emit_time(record, at.time, out.origin.time_ns, out);
}

/// The learnt layouts of a trace. Tasks and flags change from line to line, so their cells may hold anything, and are
/// looked at again.
template <class Known>
class learnt_trace_columns {
public:
    struct fields {
        trace_columns columns;
        Known known;  ///< What else the format has worked out from the places.
        place task_cell;
        place flags_cell;
        bool has_free_cells;
        guarded<char, 32> last_task;  ///< The bytes of the cell whose task `columns` has.
    };

    void forget() { layouts_.forget(); }

    /// The columns of a line that fits, or null. They are valid until the next call.
    PERFCORE_DETAIL_HOT const fields* recall(span record) {
        typename layouts::layout* const known = layouts_.find(record);
        if (known == nullptr) return nullptr;
        fields& found = known->fields;
        if (!found.has_free_cells) return &found;
        const bool fits = (!found.task_cell.is_present() || holds_task(record, found)) &&
                          (!found.flags_cell.is_present() || holds_flags(found.flags_cell.in(record.begin)));
        return fits ? &found : nullptr;
    }

    PERFCORE_DETAIL_APART void learn(span record, const trace_columns& at, Known known) {
        const char* const end = record.begin + at.end;
        if (end == record.end || (at.end != 0 && !is_blank(*end)) || layouts_.find(record) != nullptr) return;
        fields found = {at, known, task_cell_of(record, at), at.flags, false, {}};
        if (!found.task_cell.is_present() || !holds_plain_task(record, found.task_cell, found.columns))
            found.task_cell = place{0, 0};
        if (!at.flags.is_present() || !holds_flags(at.flags.in(record.begin))) found.flags_cell = place{0, 0};
        found.has_free_cells = found.task_cell.is_present() || found.flags_cell.is_present();
        line_shape* const learnt = layouts_.learn(span{record.begin, at.end != 0 ? end + 1 : end}, found);
        if (learnt == nullptr) return;
        learnt->allow_any(found.task_cell);
        learnt->allow_any(found.flags_cell);
    }

private:
    using layouts = learnt_layouts<fields, 8>;

    /// The task and its padding, but for one blank on each side.
    static place task_cell_of(span record, const trace_columns& at) {
        if (!at.comm.is_present()) return place{0, 0};
        const char* const begin = back_over_blanks(record.begin, record.begin + at.comm.begin);
        const char* const end = skip_blanks(record.begin + at.pid.end, record.end) - 1;
        if (begin == record.begin) return place_of(record.begin, begin, end);
        return is_blank(*begin) && begin[-1] != ':' ? place_of(record.begin, begin + 1, end) : place{0, 0};
    }

    /// A task mostly has several lines in a row, so its cell is looked into only when that changes.
    static PERFCORE_DETAIL_HOT bool holds_task(span record, fields& known) {
        const span cell = known.task_cell.in(record.begin);
        const bool is_kept = cell.size() <= count_of(known.last_task);
        if (is_kept && are_same_bytes(cell.begin, known.last_task, cell.size())) return true;
        if (!holds_plain_task(record, known.task_cell, known.columns)) return false;
        if (is_kept) move_bytes(known.last_task, cell.begin, cell.size());
        return true;
    }

    /// A task that no locator can take for anything else, and that is no prefix. It starts like a name, and if it has
    /// several words, no dash or colon.
    static PERFCORE_DETAIL_HOT bool holds_plain_task(span record, place cell, trace_columns& at) {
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

    static PERFCORE_DETAIL_HOT bool holds_flags(span cell) {
        for (const char* p = cell.begin + 1; p != cell.end; ++p) {
            if (!is_latency_flag(*p)) return false;
        }
        return starts_latency_flags(*cell.begin);
    }

    layouts layouts_;
};

}  // namespace detail
}  // namespace perfcore
