#pragma once
#include "counter_row.hpp"

// The rows of `perf stat -x`: [time] [scope [cpus]] value unit event [cgroup] [spread%] runtime running [metric unit].
namespace perfcore {
namespace detail {

/// Reads a line field by field. Each `take` gives the field that it stood at.
class field_reader {
public:
    field_reader(span text, char separator) : line_(text), separator_(separator) { start_at(text.begin); }

    bool at_end() const { return field_.begin == line_.end; }
    char next_byte() const { return peek(field_.begin, field_.end); }
    const span& field() const { return field_; }
    span take() { return take_up_to(field_.end); }
    span take_number() { return take_up_to(number_end()); }
    bool is_at_percentage() const { return !field_.empty() && number_end()[-1] == '%'; }

    /// A separator between the slashes of `cpu/event=0x3c,umask=1/` is a part of the event.
    span take_event() {
        const char* const slash = find_byte(field_.begin, field_.end, '/');
        if (slash == field_.end) return take();
        return take_up_to(find_byte(find_byte(slash + 1, line_.end, '/'), line_.end, separator_));
    }
    /// What a metric means has spaces, even where a space is the separator.
    span take_words() { return take_up_to(separator_ == ' ' ? line_.end : field_.end); }

private:
    /// With `-x,` in a locale that has a decimal comma, a number is two fields. So is `<not counted>` with `-x' '`.
    const char* number_end() const {
        if (next_byte() == '<') return find_byte(find_byte(field_.begin, line_.end, '>'), line_.end, separator_);
        const bool is_split = field_.end != line_.end && separator_ == ',' &&
                              is_digit(peek(field_.end + 1, line_.end)) && is_all_digits(field_);
        return is_split ? find_byte(field_.end + 1, line_.end, ',') : field_.end;
    }

    span take_up_to(const char* end) {
        const span taken = {field_.begin, end};
        start_at(at_most(end, line_.end, 1));
        return taken;
    }
    void start_at(const char* p) { field_ = span{p, find_byte_in(line_, p, separator_)}; }

    span field_;
    span line_;
    char separator_;
};

inline counter_line locate_fields(span text, char separator, counter_row& row) {
    field_reader fields(text, separator);
    if (is_interval_time(fields.field())) row.set(counter_cell::time, fields.take());
    if (equals(fields.field(), "summary")) fields.take();
    const scope_kind scope = kind_of_scope(fields.field());
    if (scope != scope_kind::none) row.set(counter_cell::scope, fields.take());
    if (scope == scope_kind::cpus) row.set(counter_cell::cpus, fields.take());
    // A further metric, or the name of their group, has empty fields where the counter would be.
    if (fields.field().empty())
        return fields.take().empty() && fields.take().empty() && fields.take().empty() && !fields.at_end()
                   ? counter_line::metric
                   : counter_line::other;
    row.set(counter_cell::value, fields.take_number());
    if (!is_counter_value(row.get(counter_cell::value)) || is_digit(fields.next_byte())) return counter_line::other;
    row.set(counter_cell::unit, fields.take());
    if (!is_event_name(fields.field())) return counter_line::other;
    row.set(counter_cell::event, fields.take_event());
    if (has_gap(row.get(counter_cell::event))) return counter_line::other;  // the padded time of another row
    if (!is_digit(fields.next_byte())) row.set(counter_cell::cgroup, fields.take());
    if (fields.is_at_percentage()) row.set(counter_cell::spread, fields.take_number());
    row.set(counter_cell::runtime, fields.take());
    const span running = fields.take_number();
    row.set(counter_cell::running, running);
    row.set(counter_cell::metric, fields.take_number());
    row.set(counter_cell::metric_unit, fields.take_words());
    fields.take();  // newer versions may add the metric's threshold
    const bool has_two_decimals = running.size() > 3 && is_counter_value(running) && !is_digit(running.end[-3]);
    return fields.at_end() && has_two_decimals && is_all_digits(row.get(counter_cell::runtime)) ? counter_line::counter
                                                                                                : counter_line::other;
}

/// The separator may be any mark. It follows the first field, which ends in a digit, `>` or `summary`, or is empty.
inline counter_line locate_separated_row(const span& text, counter_row& row) {
    const size_t longest_first_field = 72;  // a kernel worker's name, and its id
    const span fields = {skip_indent(text.begin, text.end), text.end};
    for (const char* p = fields.begin; p != at_most(fields.begin, text.end, longest_first_field); ++p) {
        const bool ends_field = p == fields.begin
                                    ? is_one_of(*p, ",;|")
                                    : is_digit(p[-1]) || p[-1] == '>' || equals(span{fields.begin, p}, "summary");
        if (!ends_field || is_digit(*p) || is_letter(*p) || is_one_of(*p, ".-_<>")) continue;
        row.begin(text.begin);
        const counter_line kind = locate_fields(fields, *p, row);
        if (kind != counter_line::other) return kind;
    }
    return counter_line::other;
}

}  // namespace detail
}  // namespace perfcore
