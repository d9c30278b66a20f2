#pragma once
#include "../../syntax/trace_layout.hpp"
#include "call_line.hpp"

// What the calls of a section have shown of their columns, and where a call contradicts that.
namespace perfcore {
namespace detail {

/// A line's trace_measure::kinds is the sum of these, and never zero. A new column takes the next power of two.
struct column_kinds {
    enum : uint8_t {
        sound = 1,     ///< It has no duration of a shape that no printer gives.
        duration = 2,  ///< The last column is one.
        task = 4,
        cpu = 8,
        each_decimal_of_time = 16,
    };

    /// Whether a line could be what is left of one like `whole`, if its start was lost.
    static constexpr bool lacks_some(unsigned left, unsigned whole) {
        return (whole & ~left & (sound | task | cpu)) != 0 ||
               (left < each_decimal_of_time && whole >= each_decimal_of_time);
    }
};

inline size_t promised_digits(const span& record, const printed_time& duration) {
    return duration.number.begin >= 2 ? digits_promised_by(record.begin[duration.number.begin - 2]) : 0;
}

/// A duration is as long as its mark says. It has three decimals, or as many as the kernel's digits leave.
inline bool is_odd_duration(const span& record, const printed_time& time) {
    const unsigned usual_decimals = 3;
    if (time.decimals == 0) return time.size() < duration_digits;
    return time.size() <= time.decimals + promised_digits(record, time) || time.decimals > usual_decimals ||
           (time.decimals < usual_decimals && time.size() != duration_digits + 1);
}

/// The width of the kernel's columns, without what a long value has pushed aside. Zero where kernels differ.
inline size_t kernel_width(const span& record, const trace_columns& at) {
    const size_t printed_task_width = 15;
    const size_t task_cell = printed_task_width + (at.cpu.is_present() ? 1 : 0);  // with the blank after the CPU
    // From the CPU on, since a paste can lose the blanks in front.
    size_t width = size_t{at.end} - at.cpu.end;
    if (at.pid.is_present()) {
        const size_t task = distance(back_over_blanks(record.begin, record.begin + at.comm.begin),
                                     skip_blanks(record.begin + at.pid.end, record.end));
        if (task > task_cell) width -= task - task_cell;
    }
    const size_t digits = at.duration.size();
    if (digits > duration_digits + 1) return width - (digits - duration_digits - 1);
    if (digits != duration_digits || at.duration.decimals != 0) return width;
    // Old kernels pad whole seconds less. After the mark of a shorter time, it is the point that was lost.
    const size_t promised = promised_digits(record, at.duration);
    return promised > digits_promised_by('!') && promised < duration_digits ? width : 0;
}

/// From the thread's bracket on. Zero if its id fills the brackets, which it may have pushed apart.
inline size_t uftrace_width(const span& record, const trace_columns& at) {
    const char* const id = record.begin + at.pid.begin;
    const char* const padding = back_over_blanks(record.begin, id);
    return at.pid.is_present() && padding == id ? 0 : distance(padding, record.begin + at.end);
}

inline uint8_t kinds_of(const span& record, const trace_columns& at) {
    unsigned kinds = at.time.decimals * unsigned{column_kinds::each_decimal_of_time};
    if (at.cpu.is_present()) kinds += column_kinds::cpu;
    if (at.pid.is_present()) kinds += column_kinds::task;
    if (at.duration.is_present() && is_odd_duration(record, at.duration))
        return static_cast<uint8_t>(kinds + column_kinds::duration);
    if (at.last == last_column::duration) kinds += column_kinds::duration;
    return static_cast<uint8_t>(kinds + column_kinds::sound);
}

/// What stood before a call. Of several lines, the one that is last in this list counts.
enum class lead_up : uint8_t {
    call,
    nothing,
    first_call,  ///< A ring buffer or a careless cut can start a trace inside a line.
    prose,       ///< Another run may follow, with other columns.
    caption,     ///< Prose that ends in a colon, while no call is open. It parts two runs.
    fragment,    ///< It may be the start of a call's line, which other output has broken.
    lone_cpu,    ///< That, right after the CPU column: the rest of the line is whole.
};

template <class Config>
class call_watch {
public:
    trace_memory<Config, 9> columns;

    /// The shapes stay, for a section that is printed alike.
    void reset() {
        columns.forget_measures();
        lead_up_ = lead_up::nothing;
        has_cpu_column_ = true;
        has_whole_levels_ = false;
        lone_cpu_.clear();
        if (has_room) *settled_ = settled_columns();
    }

    /// Whether check_call() would pass these columns, and learn nothing from them.
    bool has_settled_kinds(const trace_columns& at) const {
        return lead_up_ == lead_up::call && at.kinds == settled_->kinds;
    }
    /// Likewise with their width, for a call that has its spacing and is indented by whole levels.
    bool has_settled(const trace_columns& at) const { return has_settled_kinds(at) && at.width == settled_->width; }
    uint16_t usual_end() const { return settled_->end; }

    bool follows(lead_up what) const { return lead_up_ == what; }
    bool has_cpu_column() const { return has_cpu_column_; }

    void note(lead_up what) {
        if (what > lead_up_) lead_up_ = what;
    }

    /// For a line that starts with the CPU of `at`, if any, and is no record.
    void note_cpu(const span& record, const trace_columns& at) {
        if (!at.cpu.is_present() || !has_cpu_column_) return;
        lone_cpu_.set(id_value(at.cpu.in(record.begin)));
        const char* const rest = skip_duration_padding(record.begin + at.cpu.end + 1, record.end);
        lead_up_ = is_digit(peek(rest, record.end)) ? lead_up::fragment : lead_up::lone_cpu;
    }

    /// Works out the measures of a line whose columns were located.
    static PERFCORE_DETAIL_APART void measure(const span& record, printer source, trace_columns& at) {
        at.kinds = kinds_of(record, at);
        // The cells of trace-cmd move with the name of the event and the size of the duration.
        at.width = static_cast<uint8_t>(lines::is_trace_cmd(source) ? size_t{at.time.number.end} - at.cpu.end
                                        : lines::is_uftrace(source) ? uftrace_width(record, at)
                                                                    : kernel_width(record, at));
    }

    /// Raises the damage that a call shows, and takes the doubtful values out of `out`.
    void check_call(const line& in, const trace_columns& at, const call_line& found, output& out) {
        if (has_room) *settled_ = settled_columns();
        if (lead_up_ != lead_up::call && !resume(at, out)) return;
        has_cpu_column_ = out.origin.cpu.has_value();
        const bool is_uftrace = lines::is_uftrace(found.source);
        const uint8_t width = lacks_spacing<Config>(in) ? uint8_t{0} : at.width;
        const bool repeats_kinds = at.kinds == columns.last(trace_measure::kinds);
        const bool repeats_width = width == 0 || width == columns.last(trace_measure::width);
        bool is_shifted = width != 0 && columns.expect(trace_measure::width, width) > width;
        if (found.indent % 2 != 0) {  // a level is two spaces
            is_shifted = is_shifted || has_whole_levels_;
        } else if (!has_whole_levels_) {
            has_whole_levels_ = found.indent >= 0 && found.has_columns && !lacks_spacing<Config>(in);
        }
        // uftrace pads a unit of one letter, so this was `us` or `ms`.
        if (is_uftrace && at.duration.unit >= time_unit::seconds && in.begin[at.duration.number.end + 1] != ' ')
            is_shifted = true;
        if (scans_wide && has_room && repeats_kinds && has_cpu_column_ == at.cpu.is_present()) {
            const bool has_width =
                repeats_width && (has_whole_levels_ || !found.has_columns) && (width == 0) == (at.width == 0);
            *settled_ = settled_columns{at.kinds, has_width ? int16_t{width} : int16_t{-1}, at.end};
        }
        if (columns.expect(trace_measure::kinds, at.kinds) != at.kinds || (is_shifted && has_widths(in, found.body)) ||
            (found.kind == body_kind::entry && at.duration.is_present() && !is_uftrace)) {  // only it times an entry
            out.raise(cause::broken_layout);
            out.duration.nanoseconds.clear();
            out.origin.time_ns.clear();
        }
    }

private:
    using lines = call_line_reader<Config>;

    static constexpr bool has_room = has_room_for_speed<Config>();

    /// What the last call had, if the one before it had the same. Otherwise the kinds are 0, or the width is -1.
    struct settled_columns {
        uint8_t kinds;
        int16_t width;
        uint16_t end;
    };

    /// Whether the blanks before the body are as they were printed.
    static bool has_widths(const line& in, const char* body) {
        const span columns = {in.begin, body};
        return in.blanks == spacing::kept && !contains(columns, '\t') && has_gap(columns);
    }

    /// For a call that follows no other, or only the first. Returns whether its columns are to be checked.
    bool resume(const trace_columns& at, output& out) {
        const uint8_t known = columns.last(trace_measure::kinds);
        const bool first_was_cut = lead_up_ == lead_up::first_call && column_kinds::lacks_some(known, at.kinds);
        // Collapsed titles can take the bar of the first call, which leaves it no columns.
        const bool is_new_run =
            known != at.kinds && (known <= column_kinds::sound || first_was_cut || follows(lead_up::prose));
        const bool is_rest = (follows(lead_up::lone_cpu) || follows(lead_up::fragment)) && !at.cpu.is_present();
        const bool is_whole_rest = is_rest && follows(lead_up::lone_cpu);
        if (is_rest) out.origin.cpu = lone_cpu_;
        if (first_was_cut) out.raise(cause::cut_start);
        if (is_new_run) {
            columns.forget_measures();
            columns.expect(trace_measure::kinds, at.kinds);  // so that this call settles it
        }
        lone_cpu_.clear();
        lead_up_ = known == 0 ? lead_up::first_call : lead_up::call;
        return !is_whole_rest;
    }

    part<has_room, settled_columns> settled_;
    optional_id lone_cpu_;  ///< Of the last line that had one and was no record.
    lead_up lead_up_;
    bool has_cpu_column_;    ///< The last call had one. That is assumed before the first.
    bool has_whole_levels_;  ///< A call of the section was indented by an even number of spaces.
};

}  // namespace detail
}  // namespace perfcore
