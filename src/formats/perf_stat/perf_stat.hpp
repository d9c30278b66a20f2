#pragma once
#include "../../core/format.hpp"
#include "../../syntax/known_columns.hpp"
#include "collapsed.hpp"
#include "json_row.hpp"
#include "plain_row.hpp"
#include "separated_row.hpp"
#include "wrapped.hpp"

namespace perfcore {
namespace detail {

/// Tries first the layout that the row has.
PERFCORE_DETAIL_APART void locate_counter(span text, counter_row& row) {
    const unsigned layouts = 3;
    for (unsigned left = layouts; left != 0; --left) {
        row.kind = row.layout == counter_layout::plain       ? locate_plain_row(text, row)
                   : row.layout == counter_layout::separated ? locate_separated_row(text, row)
                                                             : locate_json_row(text, row);
        if (row.kind != counter_line::other) return;
        row.layout = static_cast<counter_layout>((static_cast<unsigned>(row.layout) + 1) % layouts);
    }
}

/// A plain row starts with a number, a missing value or a scope. One for programs has a share with two decimals.
inline bool may_be_counter(span text) {
    text.begin = skip_indent(text.begin, text.end);
    const char* const number = at_most(text.begin, text.end, starts_with(text, "CPU") ? 3 : 1);
    if (!text.empty() && (starts_counter_value(text) || *text.begin == '{' || is_digit(peek(number, text.end))))
        return true;
    hit_cursor<any_of<'-', '.', ','>> marks(text, text.begin);
    for (const char* p = nullptr; (p = marks.next()) != text.end;) {
        const span digits = {p + 1, skip_digits(p + 1, text.end)};
        if (*p == '-' ? !digits.empty() && at_boundary(digits.end, text.end) : digits.size() == 2) return true;
    }
    return false;
}

/// Gives the cells of a row their meaning.
inline void emit_counter(const counter_row& row, const line& in, output& out) {
    const span scope = row.get(counter_cell::scope);
    const char* const number = back_over_digits(scope.begin, scope.end);
    const scope_kind kind = is_all_digits(scope) ? scope_kind::cpu : kind_of_scope(scope);  // JSON has no `CPU`
    if (kind == scope_kind::cpu) read_id(number, scope.end, out.origin.cpu);
    if (kind == scope_kind::thread) {
        out.origin.comm.set(scope.begin, number - 1);
        read_id(number, scope.end, out.origin.tid);
    }
    // With no gaps, `value unit event` looks like `value event cgroup`.
    const bool is_plain = row.kind == counter_line::bare;
    if (is_plain && row.has(counter_cell::unit) && !has_gap(in) &&
        !is_listed(row.get(counter_cell::unit), "msec ns Joules MiB "))
        out.raise(cause::guessed_columns);
    out.function.name.set(row.get(counter_cell::event));
    emit_counter_value(row.get(counter_cell::value), is_plain ? grouping::by_locale : grouping::none, out);
    out.symbol.unit_column = static_cast<uint8_t>(counter_cell::unit) + 1;
    out.table.row.set(in);
    out.raise(event::symbol);
    out.raise(event::stack_end);
}

/// perf stat. Each run is a section, which waits for its first row.
template <class Config>
class perf_stat_format : public basic_format {
public:
    static constexpr format_description description() {
        return {built_with(extra::perf_stat), set_with(event::symbol, event::stack_end),
                set_with(trait::takes_unexamined_lines), format::perf_stat};
    }

    static certainty probe(line in, const surroundings& around, output& scratch) {
        if (!around.expects(format::perf_stat)) return certainty::none;
        if (!may_be_counter(in) && !is_one_of(peek(skip_indent(in.begin, in.end), in.end), "P#"))
            return certainty::none;
        if (lacks_spacing<Config>(in) && cut(in, scratch) != step::done) return certainty::none;
        // Either of the first two may be wrapped.
        if (starts_title_of_run(in) || (peek(in.begin, in.end) == '{' && contains(in, "\"counter-value\"")) ||
            is_title_of_intervals(in))
            return certainty::sure;
        counter_row row;
        row.layout = counter_layout::plain;
        locate_counter(in, row);
        const bool is_row = row.kind == counter_line::bare
                                ? around.expected == format::perf_stat || is_surely_counter(row)
                                : row.kind > counter_line::bare;
        return is_row ? certainty::sure : certainty::none;
    }

    void start(const start_conditions& /*conditions*/) {
        uint16_t at = 0;
        for (column_slot& slot : slots_) {
            slot.title_begin = at;
            while (counter_titles()[at] != '|') ++at;
            slot.title_end = at++;
        }
    }

    step read(line& in, output& out) {
        if (in.empty()) return step::done;
        const auto* const known = columns_.recall(in);
        const bool is_known = known != nullptr && known->shape.size() == in.size();
        if (is_unexamined(in) && (!is_known || is_unfinished(in))) return step::declined;
        counter_row row;
        if (is_known) {
            row = known->fields;
            row.text = in.begin;
        } else {
            row.layout = layout_;
            locate_counter(in, row);
            if (row.layout == layout_ && in.blanks == spacing::kept) columns_.learn(in, row);
        }
        return row.kind <= counter_line::metric ? read_header(row, in, out) : read_counter(row, in, out);
    }

    static step cut(line& rest, output& /*out*/) {
        const char* const end = counter_record_end(rest);
        if (end != nullptr) rest.end = end;
        return end != nullptr ? step::done : step::declined;
    }
    static bool is_many(span whole) { return holds_many_counters(whole); }
    bool is_one(const line& in, output& /*scratch*/) const {
        return layout_ == counter_layout::json && *in.begin == '{' && find_byte(in.begin, in.end, '}') == in.end - 1;
    }

    bool is_unfinished(const line& in) const {
        return *in.begin == '{' ? in.end[-1] != '}' : !is_unwrapped_ && may_be_wrapped_counter(in);
    }
    static joint joint_between(const line& unfinished, const line& next) {
        return continues_counter_row(unfinished, next) ? joint::space : joint::none;
    }

private:
    enum class run : uint8_t { untitled, titled, metric_titles, metric_figures, over };
    enum class measure : uint8_t { value_end, count };

    PERFCORE_DETAIL_APART step read_header(const counter_row& row, const line& in, output& out) {
        const span text = {skip_indent(in.begin, in.end), in.end};
        if (is_title_of_run(in) || starts_with(text, "# started on ")) {
            has_section_ = false;
            run_ = *text.begin != '#' ? run::titled : run::untitled;
        } else if (is_title_of_intervals(in)) {
            if (contains(text, " events ")) out.raise(cause::unknown_text);  // rows follow it
        } else if (!is_metric_of_run(row) && !is_afterword_of_run(text) && !take_metric_table_line(in)) {
            return step::declined;
        }
        out.raise(note_kind::header, text);
        return step::done;
    }

    bool is_metric_of_run(const counter_row& row) const {
        return row.kind == counter_line::metric && (row.layout == layout_ || !has_section_);
    }

    bool take_metric_table_line(const line& in) {
        const bool awaits_titles = run_ == run::titled && !has_section_ && is_blank(*in.begin);
        if (!awaits_titles && run_ != run::metric_titles && run_ != run::metric_figures) return false;
        if (kind_in_metric_table(in) != (awaits_titles ? metric_table_line::titles : metric_table_line::figures))
            return false;
        run_ = awaits_titles ? run::metric_titles : run::metric_figures;
        return true;
    }

    step read_counter(const counter_row& row, const line& in, output& out) {
        if (row.kind == counter_line::bare && !fits_run(row, in) && !is_surely_counter(row)) return step::declined;
        // A time has nine decimals, so its digits are nanoseconds.
        if (row.has(counter_cell::time)) read_all_digits(row.get(counter_cell::time), out.origin.time_ns, out);
        if (has_section_ && begins_another_run(row, out.origin.time_ns)) {
            has_section_ = false;
            run_ = run::untitled;
        }
        last_time_ = out.origin.time_ns;
        if (!has_section_) return open_section(row, out);
        if (run_ == run::untitled && first_.subject == 0)
            first_ = {subject_of(row), row.fingerprint(counter_cell::runtime), row.fingerprint(counter_cell::value)};
        if (run_ == run::metric_titles) {  // what stood for titles had no figures under it
            out.raise(cause::unknown_text);
            run_ = run::titled;
        }
        if (row.kind == counter_line::footer) run_ = run::over;
        if (row.kind == counter_line::bare) check_columns(row, in, out);
        for (uint8_t cell = 0; cell != counter_cells; ++cell) {
            slots_[cell].cell_begin = row.cells[cell].begin;
            slots_[cell].cell_end = row.cells[cell].end;
        }
        emit_columns(slots_, counter_cells, counter_titles(), out);
        emit_counter(row, in, out);
        return step::done;
    }

    PERFCORE_DETAIL_APART step open_section(const counter_row& row, output& out) {
        if (row.layout != layout_) columns_.forget();
        columns_.expect(measure::value_end, 0);  // another run may be indented otherwise
        layout_ = row.layout;
        first_ = {0, 0, 0};
        has_section_ = true;
        begin_section(out, format::perf_stat, printer::perf);
        emit_columns(slots_, counter_cells, counter_titles(), out);
        return step::again;
    }

    /// Values end in one column. Groups show a lost digit by themselves; in a value with none, only that column does.
    void check_columns(const counter_row& row, const line& in, output& out) {
        is_unwrapped_ = is_unwrapped_ || is_wider_than_mail(in);
        const span value = row.get(counter_cell::value);
        const auto end = static_cast<uint8_t>(distance(in.begin, value.end));
        const bool is_aligned = in.blanks != spacing::lost && is_blank(value.end[1]) && !row.has(counter_cell::scope);
        const size_t value_width = 18;  // a longer one pushes the rest
        if (!is_aligned || value.size() > value_width) return;
        const uint8_t above = columns_.last(measure::value_end);
        if (columns_.expect(measure::value_end, end) == above && above == end + 1 && is_all_digits(value))
            out.raise(cause::broken_layout);
    }

    /// Whether a number and a word are a counter here, and not what the measured program printed.
    bool fits_run(const counter_row& row, const line& in) const {
        if (row.has(counter_cell::time) || (run_ != run::untitled && run_ != run::over)) return true;
        return run_ == run::untitled && layout_ == counter_layout::plain && !last_time_.has_value() &&
               (!has_section_ || has_gap(in) || row.has(counter_cell::metric) || in.blanks == spacing::lost);
    }

    static uint32_t subject_of(const counter_row& row) {
        return row.fingerprint(counter_cell::event) ^ row.fingerprint(counter_cell::scope) ^
               row.fingerprint(counter_cell::cgroup);
    }

    /// Runs that have no title are told apart by their times, or by a first counter that comes again. One run may count
    /// an event twice, though: it then has another value for the very same runtime.
    bool begins_another_run(const counter_row& row, optional_count time) const {
        if (row.kind == counter_line::footer) return false;
        if (run_ == run::over || row.layout != layout_ || time.has_value() != last_time_.has_value()) return true;
        if (time.has_value()) return time.value() < last_time_.value();
        if (run_ != run::untitled || subject_of(row) != first_.subject) return false;
        return !row.has(counter_cell::runtime) || row.fingerprint(counter_cell::runtime) != first_.runtime ||
               row.fingerprint(counter_cell::value) == first_.value;
    }

    /// Each event has a shape of row, which comes again for every interval, CPU and run.
    static constexpr uint8_t shapes = Config::line_bytes / 1024;

    guarded<column_slot, counter_cells> slots_;
    column_memory<Config, measure, counter_row, shapes> columns_;
    struct {
        uint32_t subject, runtime, value;
    } first_;  ///< Fingerprints of the first row of an untitled run; zeros before that row.
    optional_count last_time_;
    run run_;
    counter_layout layout_;
    bool has_section_;
    bool is_unwrapped_;  ///< A row has been wider than a mail.
};

}  // namespace detail
}  // namespace perfcore
