#pragma once
#include "../../core/format.hpp"
#include "profile_table.hpp"

namespace perfcore {
namespace detail {

/// ftrace's trace_stat/functionN, and uftrace report. Each row of titles begins a section.
template <class Config>
class function_profile_format : public basic_format {
public:
    static constexpr format_description description() {
        return {built_with(extra::function_profile), set_with(event::symbol, event::stack_end), trait_set(),
                format::function_profile};
    }

    static certainty probe(const line& in, const surroundings& around, output& /*scratch*/) {
        const bool is_mine = around.expects(format::function_profile) && in.blanks != spacing::lost &&
                             (is_title_row(in) || printer_of_row(in) != printer::unknown);
        return is_mine ? certainty::sure : certainty::none;
    }

    step read(line& in, output& out) {
        if (in.empty()) return step::done;
        if (table_.split(in, profile_table::blank_cells::none) ||
            (table_.is_aligned_uftrace() && has_gap(in) && table_.split(in, profile_table::blank_cells::by_position))) {
            table_.emit_row(in, out);
            // Only their columns show that a count or a time has lost a digit.
            const uint8_t width = in.blanks == spacing::kept && has_gap(in) ? table_.fixed_width() : 0;
            if (width != 0 && columns_.expect(measure::fixed_width, width) != width) out.raise(cause::broken_layout);
            return step::done;
        }
        const span text = trimmed(in.begin, in.end);
        if (table_.has_titles() &&
            (find_first<none_of<'-', '=', ' '>>(text.begin, text.end) == text.end || starts_with(text, "==> "))) {
            out.raise(note_kind::header, text);
            return step::done;
        }
        if (is_title_row(in)) {
            table_.read_titles(in);
            open_section(out);
            return step::done;
        }
        if (starts_with(text, "Total ") || starts_with(text, "Self ")) table_.forget();  // another kind of report
        const printer source = table_.has_titles() ? printer::unknown : printer_of_row(in);
        if (source == printer::unknown) return step::declined;
        table_.read_titles(source == printer::kernel ? span_of("Function Hit Time Avg s^2")
                                                     : span_of("Total time Self time Calls Function"));
        open_section(out);
        // With -f, uftrace prints any of its times.
        if (source == printer::uftrace) out.raise(cause::guessed_columns);
        return step::again;
    }

    /// A row of ftrace's is wider than a mail. One of uftrace's may have lost its name.
    bool is_unfinished(const line& in) const {
        const size_t narrowest = 56;
        return is_digit(in.end[-1]) ||
               (!table_.is_aligned_uftrace() && in.size() >= narrowest && in.size() <= widest_mail);
    }

    joint joint_between(const line& unfinished, const line& next) const {
        const bool is_rest =
            table_.is_aligned_uftrace()
                ? is_all_digits(token_before(unfinished.begin, unfinished.end)) && !is_blank(*next.begin) &&
                      !is_digit(*next.begin)
                : equals(next, "s^2") || equals(next, "---") ||
                      (is_made_of(next, "0123456789. us") && next.end[-1] == 's' && !is_blank(*next.begin));
        return is_rest ? joint::gap : joint::none;
    }

private:
    enum class measure : uint8_t { fixed_width, count };

    static bool is_title_row(const line& in) {
        return contains(in, 'F') && contains(in, "Function") && profile_table::are_titles(in);
    }

    /// Whose default columns a row has, if anyone's.
    static printer printer_of_row(const line& in) {
        word_reader words(in);
        if (take_profile_time(words)) {
            const bool is_row = take_profile_time(words) && is_all_digits(words.take_word()) && !words.at_end() &&
                                !is_digit(words.next_byte());
            return is_row ? printer::uftrace : printer::unknown;
        }
        if (!ends_with(in, " us")) return printer::unknown;
        words.skip_to(skip_symbol_name(words.position(), words.end()));
        const bool is_row = is_all_digits(words.take_word()) && take_profile_time(words) && take_profile_time(words) &&
                            take_profile_time(words) && words.at_end();
        return is_row ? printer::kernel : printer::unknown;
    }

    void open_section(output& out) {
        columns_.forget();
        begin_section(out, format::function_profile, table_.is_kernel() ? printer::kernel : printer::uftrace);
        table_.emit_titles(out);
    }

    profile_table table_;
    column_memory<Config, measure> columns_;
};

}  // namespace detail
}  // namespace perfcore
