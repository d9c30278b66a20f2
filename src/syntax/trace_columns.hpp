#pragma once
#include "../core/line.hpp"
#include "../core/output.hpp"

// The columns in front of a line of ftrace, trace-cmd or uftrace.
namespace perfcore {
namespace detail {

/// Up to a second, a unit's value is the number of its decimals that make a nanosecond. The rest are uftrace's.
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

/// What stays the same in the lines of a trace: which columns there are, and how wide they are.
enum class trace_measure : uint8_t { kinds, width, count };

/// Where a locator found the columns of a trace's line.
struct trace_columns {
    uint16_t end;  ///< Of the last column.
    last_column last;
    bool has_instance;  ///< trace-cmd has put the name of one before the task.
    uint8_t padding;    ///< Between the columns and a body of depth 0.
    uint8_t kinds;      ///< This and the width are the line's trace_measures, as its format works them out.
    uint8_t width;
    printed_time time;
    printed_time duration;
    place comm;
    place pid;
    place tgid;
    place cpu;
    place flags;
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
    if (end != nullptr) id = place_of(record.begin, p, end);
    return end;
}

/// Locates `bash-4021`, given where it starts and ends.
inline bool locate_whole_task(const span& record, span task, trace_columns& at) {
    const char* const id = find_last<outside<'0', '9'>>(record.begin, task.end);
    const ptrdiff_t size = id - 1 - task.begin;
    if (size < 1 || size > ptrdiff_t{longest_task} || id[-1] != '-' || !is_id_length(distance(id, task.end)))
        return false;
    at.comm = place_of(record.begin, task.begin, id - 1);
    at.pid = place_of(record.begin, id, task.end);
    return true;
}

/// Eight bytes, to compare or to hash.
PERFCORE_DETAIL_HOT uint64_t word_at(const char* p) {
    uint64_t word = 0;
    move_bytes(reinterpret_cast<char*>(&word), p, sizeof word);
    return word;
}

/// skip_indent() from a place in a record.
PERFCORE_DETAIL_HOT const char* skip_padding(const span& record, const char* p) {
    return scans_wide ? find_first_in<none_of<' ', '\t'>>(record, p) : skip_blanks(p, record.end);
}

constexpr size_t most_latency_flags = 10;  ///< A real-time kernel adds some.

/// Skips the bytes that latency flags are made of: a letter for a state, or a hex count.
inline const char* skip_latency_flags(const char* p, const char* end) {
    constexpr const char* letters = "abcdefDXNnpBLlZzHhs";
    constexpr uint64_t set = letter_set(letters);
    while (p != end && (*p == '.' || is_digit(*p) || (scans_wide ? is_letter_in(set, *p) : is_one_of(*p, letters))))
        ++p;
    return p;
}
/// The first flag says whether interrupts were off.
PERFCORE_DETAIL_HOT bool starts_latency_flags(char c) { return c == '.' || c == 'd' || is_one_of(c, "DbX"); }
PERFCORE_DETAIL_HOT bool are_latency_flags(span word) {
    return !word.empty() && starts_latency_flags(*word.begin) &&
           skip_latency_flags(word.begin + 1, word.end) == word.end;
}

PERFCORE_DETAIL_HOT void emit_id(const span& record, const place& digits, optional_id& id) {
    if (!digits.is_present()) return;
    const span number = digits.in(record.begin);
    if (scans_wide && number.size() == 1) return id.set(static_cast<uint8_t>(*number.begin - '0'));
    id.set(digits_value(number, 0, record.end));
}

PERFCORE_DETAIL_APART void emit_any_time(const char* record, const printed_time& time, optional_count& nanoseconds,
                                         output& out) {
    out.read_count(nanoseconds, time.number.in(record), static_cast<unsigned>(time.unit));
}

// With the usual number of decimals a constant, these two take half the work.
PERFCORE_DETAIL_HOT void emit_duration(const span& record, const printed_time& time, output& out) {
    const unsigned usual = 3;
    if (!time.is_present()) return;
    if (!scans_wide || time.decimals != usual || time.unit != time_unit::microseconds || time.size() > sizeof(uint64_t))
        return emit_any_time(record.begin, time, out.duration.nanoseconds, out);
    out.duration.nanoseconds.set(digits_value(time.number.in(record.begin), usual, record.end));
}
inline void emit_time(span record, const printed_time& time, output& out) {
    const unsigned micro = 6;
    const unsigned nano = 9;
    if (!scans_wide || (time.decimals != micro && time.decimals != nano) || time.unit != time_unit::seconds ||
        time.size() - time.decimals - 1 > most_id_digits)
        return emit_any_time(record.begin, time, out.origin.time_ns, out);
    const span number = time.number.in(record.begin);
    const char* const fraction = number.end - time.decimals;
    const uint64_t seconds = digits_value(span{number.begin, fraction - 1}, 0, record.end);
    const uint64_t microseconds = seconds * 1000000 + digits_value(span{fraction, fraction + micro}, 0, record.end);
    out.origin.time_ns.set(microseconds * 1000 + id_value(span{fraction + micro, number.end}));
}

/// Gives the task and CPU that were located.
PERFCORE_DETAIL_HOT void emit_task(const span& record, const trace_columns& at, output& out) {
    emit_id(record, at.cpu, out.origin.cpu);
    if (!at.pid.is_present()) return;
    emit_id(record, at.pid, out.origin.pid);
    if (at.comm.is_present()) out.origin.comm.set(at.comm.in(record.begin));
}

}  // namespace detail
}  // namespace perfcore
