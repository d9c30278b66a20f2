#pragma once
#include "../../core/format.hpp"
#include "../../core/part.hpp"
#include "json_row.hpp"
#include "plain_row.hpp"
#include "row_extent.hpp"
#include "separated_row.hpp"

namespace perfcore {
namespace detail {

/// perf stat. Each run is a section, which waits for its first row.
template <class Config>
class perf_stat_format : public basic_format {
public:
    static constexpr format_description description() {
        return {built_with(extra::perf_stat), set_with(event::symbol, event::stack_end), trait_set(),
                format::perf_stat};
    }

    static certainty probe(line in, const surroundings& around, output& scratch) {
        if (!around.expects(format::perf_stat)) return certainty::none;
        if (lacks_spacing<Config>(in) && cut(in, scratch) != step::done) return certainty::none;
        // Either may be wrapped.
        if (starts_title(in) || (peek(in.begin, in.end) == '{' && contains(in, "\"counter-value\"")))
            return certainty::sure;
        counter_row row;
        layout found = layout::plain;
        const counter_line kind = locate(in, row, found);
        const bool is_row = kind == counter_line::bare ? around.expected == format::perf_stat || is_surely_counter(row)
                                                       : kind > counter_line::bare;
        return is_row || is_title_of_run(in) || is_title_of_intervals(in) ? certainty::sure : certainty::none;
    }

    void start(const start_conditions& /*conditions*/) {
        row_.name_columns();
        first_row_ = 0;
        last_time_.clear();
        run_ = run::untitled;
        layout_ = layout::plain;
        has_section_ = false;
        if (repairs) *is_unwrapped_ = false;
    }

    step read(line& in, output& out) {
        if (in.empty()) return step::done;
        layout found = layout_;
        const counter_line kind = locate(in, row_, found);
        return read_located(kind, found, in, out);
    }

    static step cut(line& rest, output& /*out*/) {
        const size_t longest_title = 1024;
        const char* const limit = at_most(rest.begin, rest.end, longest_title);
        if (starts_title(rest)) {
            const char* const quoted = find_literal(rest.begin, limit, "':");
            const char* const repeated = find_literal(rest.begin, quoted, "runs):");
            if (repeated == limit) return step::declined;
            rest.end = find_byte(repeated, limit, ':') + 1;
        } else {
            rest.end = counter_row_end(span{rest.begin, limit});
        }
        return step::done;
    }

    static bool is_many(span whole) {
        const char* const title_start = find_literal(whole.begin, whole.end, "Performance counter stats for ");
        if (title_start != whole.end) return whole.end[-1] != ':' && contains(span{title_start, whole.end}, ": ");
        const char* const mark = find_byte(whole.begin, whole.end, '#');
        return mark != whole.end && mark != whole.begin && is_digit(*whole.begin) &&
               is_digit(peek(skip_blanks(mark + 1, whole.end), whole.end)) && counter_row_end(whole) != whole.end;
    }

    bool is_one(const line& in, output& /*scratch*/) const {
        return layout_ == layout::json && *in.begin == '{' && find_byte(in.begin, in.end, '}') == in.end - 1;
    }

    bool is_unfinished(const line& in) const {
        const size_t narrowest = 56;
        if (*in.begin == '{') return in.end[-1] != '}';
        if (repairs && *is_unwrapped_) return false;
        if (in.size() < narrowest || in.size() > widest_mail || in.end[-1] == ')' || in.end[-1] == '}') return false;
        return find_first_in<any_of<'#', '('>>(in, in.begin) != in.end || (in.end[-1] != ':' && starts_title(in));
    }

    static joint joint_between(const line& unfinished, const line& next) {
        const bool is_rest =
            starts_title(unfinished) ? !is_blank(*next.begin) : continues_counter_row(unfinished, next);
        return is_rest ? joint::space : joint::none;
    }

private:
    static constexpr bool repairs = has_repair<Config>();

    enum class layout : uint8_t { plain, separated, json };
    enum class run : uint8_t { untitled, titled, over };

    static bool starts_title(const span& in) {
        return after(skip_indent(in.begin, in.end), in.end, "Performance counter stats for ") != nullptr;
    }

    static bool is_title_of_run(const line& in) { return starts_title(in) && in.end[-1] == ':'; }

    static bool is_title_of_intervals(const line& in) {
        word_reader words(in);
        return words.take("#") && words.take("time ") && contains(in, " counts ") && contains(in, " events");
    }

    /// The advice that perf prints after a run.
    static bool is_advice(span text) {
        return starts_with(text, "Some events were") || starts_with(text, "The events in group ") ||
               contains(text, "/nmi_watchdog") || equals(text, "perf stat ...");
    }

    /// Tries first the layout that `found` names.
    static counter_line locate(const line& in, counter_row& row, layout& found) {
        const unsigned layouts = 3;
        for (unsigned left = layouts; left != 0; --left) {
            const counter_line kind = found == layout::plain       ? locate_plain_row(in, row)
                                      : found == layout::separated ? locate_separated_row(in, row)
                                                                   : locate_json_row(in, row);
            if (kind != counter_line::other) return kind;
            found = static_cast<layout>((static_cast<unsigned>(found) + 1) % layouts);
        }
        return counter_line::other;
    }

    step read_located(counter_line kind, layout found, const line& in, output& out) {
        if (kind <= counter_line::metric) return read_other(kind, in, out);
        if (kind == counter_line::bare && !fits_run(in) && !is_surely_counter(row_)) return step::declined;
        if (repairs && found == layout::plain && is_wider_than_mail(in)) *is_unwrapped_ = true;
        emit_keys(out);
        const uint32_t name = run_ == run::untitled && !row_.has(counter_cell::time)
                                  ? row_.fingerprint(counter_cell::event) ^ row_.fingerprint(counter_cell::scope)
                                  : 0;
        if (has_section_ && begins_another_run(kind, found, name, out.origin.time_ns)) {
            has_section_ = false;
            run_ = run::untitled;
        }
        last_time_ = out.origin.time_ns;
        if (!has_section_) {
            has_section_ = true;
            layout_ = found;
            first_row_ = 0;
            begin_section(out, format::perf_stat, printer::perf);
            row_.emit(out);
            return step::again;
        }
        if (first_row_ == 0) first_row_ = name;
        if (kind == counter_line::footer) run_ = run::over;
        emit_row(in, kind == counter_line::footer || found != layout::plain ? grouping::none : grouping::by_locale,
                 out);
        return step::done;
    }

    step read_other(counter_line kind, const line& in, output& out) {
        const span text = {skip_indent(in.begin, in.end), in.end};
        const bool has_title = is_title_of_run(in);
        if (has_title || starts_with(text, "# started on ")) {
            has_section_ = false;
            run_ = has_title ? run::titled : run::untitled;
        } else if (is_title_of_intervals(in)) {
            if (contains(text, " events ")) out.raise(cause::unknown_text);  // rows follow it
        } else if (kind != counter_line::metric && !is_advice(text) &&
                   !(layout_ == layout::separated && is_separated_metric(text))) {
            return step::declined;
        }
        out.raise(note_kind::header, text);
        return step::done;
    }

    /// Whether a number and a word are a counter here, and not what the measured program printed.
    bool fits_run(const line& in) const {
        if (row_.has(counter_cell::time) || run_ == run::titled) return true;
        return run_ == run::untitled && layout_ == layout::plain && !last_time_.has_value() &&
               (!has_section_ || has_gap(in) || row_.has(counter_cell::metric) || lacks_spacing<Config>(in));
    }

    /// Runs that have no title are told apart by their times, or by a first counter that comes again.
    bool begins_another_run(counter_line kind, layout found, uint32_t name, optional_count time) const {
        if (kind == counter_line::footer) return false;
        if (run_ == run::over || found != layout_ || time.has_value() != last_time_.has_value()) return true;
        if (time.has_value()) return time.value() < last_time_.value();
        return run_ == run::untitled && first_row_ != 0 && name == first_row_;
    }

    void emit_keys(output& out) const {
        // A time has nine decimals, so its digits are nanoseconds.
        if (row_.has(counter_cell::time)) read_all_digits(row_.get(counter_cell::time), out.origin.time_ns, out);
        if (scans_wide && !row_.has(counter_cell::scope)) return;
        const span scope = row_.get(counter_cell::scope);
        const char* const number = back_over_digits(scope.begin, scope.end);
        const scope_kind kind = number == scope.begin ? scope_kind::cpu : kind_of_scope(scope);  // JSON has no `CPU`
        if (kind == scope_kind::cpu) read_id(number, scope.end, out.origin.cpu);
        if (kind != scope_kind::thread) return;
        out.origin.comm.set(scope.begin, number - 1);
        read_id(number, scope.end, out.origin.tid);
    }

    /// `value unit event` then looks like `value event cgroup`.
    bool is_doubtful_without_gaps() const {
        return row_.has(counter_cell::unit) && !is_listed(row_.get(counter_cell::unit), "msec ns Joules MiB ");
    }

    void emit_row(const line& in, grouping groups, output& out) const {
        if (groups == grouping::by_locale && !has_gap(in) && is_doubtful_without_gaps())
            out.raise(cause::guessed_columns);
        out.function.name.set(row_.get(counter_cell::event));
        emit_counter_value(row_.get(counter_cell::value), groups, out);
        out.symbol.unit_column = static_cast<uint8_t>(counter_cell::unit) + 1;
        row_.emit(out);
        out.table.row.set(in);
        out.raise(event::symbol);
        out.raise(event::stack_end);
    }

    counter_row row_;
    uint32_t first_row_;  ///< The fingerprint of the section's first counter, or 0.
    optional_count last_time_;
    run run_;
    layout layout_;
    bool has_section_;
    part<repairs, bool> is_unwrapped_;  ///< A row has been wider than a mail.
};

}  // namespace detail
}  // namespace perfcore
