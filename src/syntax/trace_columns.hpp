#pragma once
#include "../core/learnt_layout.hpp"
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
    place comm;
    place pid;
    place tgid;
    place cpu;
    place flags;
    printed_time time;
    printed_time duration;
    uint16_t end;  ///< Of the last column.
    last_column last;
    uint8_t kinds;  ///< This and the width are the line's trace_measures, as its format works them out.
    uint8_t width;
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

constexpr size_t most_latency_flags = 10;  ///< A real-time kernel adds some.

/// Whether a byte is one that latency flags are made of: a letter for a state, or a hex count.
PERFCORE_DETAIL_HOT bool is_latency_flag(char c) {
    constexpr const char* letters = "abcdefDXNnpBLlZzHhs";
    constexpr uint64_t set = letter_set(letters);
    return c == '.' || is_digit(c) || (scans_wide ? is_letter_in(set, c) : is_one_of(c, letters));
}
/// The first flag says whether interrupts were off.
PERFCORE_DETAIL_HOT bool starts_latency_flags(char c) { return c == '.' || c == 'd' || is_one_of(c, "DbX"); }

PERFCORE_DETAIL_HOT void emit_id(const char* record, const place& digits, optional_id& id) {
    if (!digits.is_present()) return;
    const span number = digits.in(record);
    if (scans_wide && number.size() == 1) return id.set(static_cast<uint8_t>(*number.begin - '0'));
    id.set(scans_wide ? digits_value(span{record, number.end}, number, 0) : id_value(number));
}

PERFCORE_DETAIL_HOT void emit_time(const span& record, const printed_time& time, optional_count& nanoseconds,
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

}  // namespace detail
}  // namespace perfcore
