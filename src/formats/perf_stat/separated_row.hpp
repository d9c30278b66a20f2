#pragma once
#include "counter_row.hpp"

// The rows of `perf stat -x`: [time] [scope [cpus]] value unit event [cgroup] [spread%] runtime running [metric unit].
namespace perfcore {
namespace detail {

/// Takes the fields of a line into the cells of a row.
class field_reader {
public:
    field_reader(const char* begin, const char* end, char separator, counter_row& row)
        : line_{begin, end}, row_(row), separator_(separator) {
        start_at(begin);
    }

    bool at_end() const { return field_.begin == line_.end; }
    char next_byte() const { return peek(field_.begin, line_.end); }
    const span& field() const { return field_; }
    PERFCORE_DETAIL_HOT void skip() { start_at(at_most(field_.end, line_.end, 1)); }
    void take(counter_cell cell) {
        row_.set(cell, field_);
        skip();
    }
    void take_number(counter_cell cell) {
        field_.end = number_end();
        take(cell);
    }
    bool is_at_percentage() const {
        if (scans_wide && find_first_in<any_of<'%'>>(line_, field_.begin) == line_.end) return false;
        return !field_.empty() && number_end()[-1] == '%';
    }

    /// A separator between the slashes of `cpu/event=0x3c,umask=1/` is a part of the event.
    void take_event() {
        const char* const slash = find_byte(field_.begin, field_.end, '/');
        if (slash != field_.end) field_.end = find_byte(find_byte(slash + 1, line_.end, '/'), line_.end, separator_);
        take(counter_cell::event);
    }

private:
    /// With `-x,` in a locale that has a decimal comma, a number is two fields.
    const char* number_end() const {
        const bool is_split = field_.end != line_.end && separator_ == ',' &&
                              is_digit(peek(field_.end + 1, line_.end)) && is_all_digits(field_);
        return is_split ? find_byte(field_.end + 1, line_.end, ',') : field_.end;
    }

    PERFCORE_DETAIL_HOT void start_at(const char* p) { field_ = span{p, find_byte_in(line_, p, separator_)}; }

    span field_;
    span line_;
    counter_row& row_;
    char separator_;
};

/// A number with two decimals, as the share of the time for which an event was counted.
inline bool is_running_share(span field) {
    return field.size() >= 4 && after_counter_value(field.begin, field.end) == field.end && !is_digit(field.end[-3]);
}

inline bool locate_fields(field_reader& fields, const counter_row& row) {
    if (is_interval_time(fields.field())) fields.take(counter_cell::time);
    if (equals(fields.field(), "summary")) fields.skip();
    const scope_kind scope = kind_of_scope(fields.field());
    if (scope != scope_kind::none) fields.take(counter_cell::scope);
    if (scope == scope_kind::cpus) fields.take(counter_cell::cpus);
    fields.take_number(counter_cell::value);
    const span value = row.get(counter_cell::value);
    if (after_counter_value(value.begin, value.end) != value.end || is_digit(fields.next_byte())) return false;
    fields.take(counter_cell::unit);
    if (!is_letter(fields.next_byte())) return false;
    fields.take_event();
    if (!is_digit(fields.next_byte())) fields.take(counter_cell::cgroup);
    if (fields.is_at_percentage()) fields.take_number(counter_cell::spread);
    fields.take(counter_cell::runtime);
    fields.take_number(counter_cell::running);
    fields.take_number(counter_cell::metric);
    fields.take(counter_cell::metric_unit);
    fields.skip();  // newer versions may add the metric's threshold
    return fields.at_end() && is_all_digits(row.get(counter_cell::runtime)) &&
           is_running_share(row.get(counter_cell::running));
}

/// The separator may be anything, so each of the first few marks of the line is tried.
inline counter_line locate_separated_row(const span& text, counter_row& row) {
    const size_t longest_first_field = 32;
    const char* const begin = skip_indent(text.begin, text.end);
    const char* const limit = at_most(begin, text.end, longest_first_field);
    unsigned attempts = 3;
    for (const char* p = begin; p != limit && attempts != 0; ++p) {
        if (is_digit(*p) || is_letter(*p) || any_of<'.', '-', '_', '<', '>'>::hits(*p) != 0) continue;
        --attempts;
        row.begin(text.begin);
        field_reader fields(begin, text.end, *p, row);
        if (locate_fields(fields, row)) return counter_line::counter;
    }
    return counter_line::other;
}

/// A further metric has empty fields where the counter would be.
inline bool is_separated_metric(const span& text) { return contains(text, ",,,") || contains(text, ";;;"); }

}  // namespace detail
}  // namespace perfcore
