#pragma once
#include "../../syntax/trace_columns.hpp"

namespace perfcore {
namespace detail {

/// Printers give a duration three decimals, unless it is long.
inline bool has_odd_duration(const trace_columns& at) {
    const size_t four_digits_and_two_decimals = 7;
    return at.duration.is_present() && at.duration.decimals != 3 && at.duration.size() < four_digits_and_two_decimals;
}

/// What stays the same in the columns of a section's calls. It depends only on where they were located.
struct alignas(uint16_t) column_signature {
    uint8_t kinds;  ///< Which columns there are, and whether their numbers have the decimals that printers give them.
    uint8_t width;

    static column_signature of(const span& record, const trace_columns& at, printer source) {
        const ending_kind last = has_odd_duration(at)               ? ends_in_odd_duration
                                 : at.last == last_column::duration ? ends_in_duration
                                                                    : ends_otherwise;
        const unsigned kinds = at.time.decimals * each_decimal_of_time + (at.cpu.is_present() ? with_cpu : 0U) +
                               (at.pid.is_present() ? with_task : 0U) + last;
        return column_signature{static_cast<uint8_t>(kinds), static_cast<uint8_t>(width_of(record, at, source))};
    }

private:
    // `kinds` is the sum of these. It is never zero, which stands for none. A new column takes the next power of
    // two, and doubles `each_decimal_of_time`; past a byte, two signatures could pass for the same.
    enum ending_kind : uint8_t { ends_otherwise = 1, ends_in_duration, ends_in_odd_duration };
    static constexpr unsigned with_task = 4;
    static constexpr unsigned with_cpu = 8;
    static constexpr unsigned each_decimal_of_time = 16;

    /// From the CPU on, since a paste can lose the blanks in front; and without what a long value has pushed aside.
    static size_t width_of(const span& record, const trace_columns& at, printer source) {
        const size_t printed_task_width = 15;
        const size_t task_cell = printed_task_width + (at.cpu.is_present() ? 1 : 0);  // with the blank after the CPU
        const size_t longest_duration = 8;
        // The cells of trace-cmd move with the name of the event and the size of the duration.
        if (source == printer::trace_cmd) return size_t{at.time.number.end} - at.cpu.end;
        if (source == printer::uftrace) return size_t{at.end} - at.pid.end;
        const size_t task = !at.pid.is_present()
                                ? 0
                                : distance(back_over_blanks(record.begin, record.begin + at.comm.begin),
                                           skip_blanks(record.begin + at.pid.end, record.end));
        return size_t{at.end} - at.cpu.end - (task > task_cell ? task - task_cell : 0) -
               (at.duration.size() > longest_duration ? at.duration.size() - longest_duration : 0);
    }
};

/// Whether the blanks before `body` are as they were printed.
inline bool has_widths(const line& in, const char* body) {
    return in.blanks == spacing::kept && find_byte(in.begin, body, '\t') == body;
}

/// Holds the columns of each call against those of the calls before it, to see where bytes were lost. Two lines in a
/// row settle each part of the signature, so it follows a real change.
class column_watch {
public:
    void reset() { settled_ = last_ = column_signature(); }

    /// Whether a column is gone, has another shape, or has become narrower. `body` is null where the spacing was
    /// squeezed.
    PERFCORE_DETAIL_HOT bool is_broken_by(const line& in, column_signature seen, const char* body) {
        if (scans_wide && seen.kinds == last_.kinds && seen.width == last_.width) {
            settled_ = seen;
            return false;
        }
        if (seen.kinds == last_.kinds) settled_.kinds = seen.kinds;
        if (seen.width == last_.width) settled_.width = seen.width;
        last_ = seen;
        const bool has_other_kinds = settled_.kinds != 0 && settled_.kinds != seen.kinds;
        const bool is_narrower = settled_.width > seen.width;
        return has_other_kinds || (is_narrower && body != nullptr && has_widths(in, body));
    }

private:
    column_signature settled_;
    column_signature last_;
};

}  // namespace detail
}  // namespace perfcore
