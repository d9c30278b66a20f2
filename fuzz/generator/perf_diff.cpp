#include <algorithm>

#include "printers.hpp"
#include "spelling.hpp"
#include "table.hpp"

namespace fuzz {
namespace {

enum class compute_method : uint8_t { delta_abs, delta, ratio, weighted };

class diff_printer {
public:
    diff_printer(choices& choose, capture& out)
        : choose_(choose),
          name_(choose),
          out_(out),
          separator_(choose.one_in(8) ? "," : ""),
          comparison_(static_cast<compute_method>(choose.below(4))),
          files_(choose.pick<size_t>({2, 2, 2, 3, 4})),
          with_periods_(choose.one_in(4)),
          with_formula_(choose.one_in(8)),
          with_comm_(choose.one_in(4)) {}

    void print_table() {
        print_heading();
        count_ = choose_.between(1, 6);
        table rows(count_, separator_);
        add_baseline(rows);
        for (size_t file = 1; file < files_; ++file) add_comparison(rows, file);
        rows.add_keys(choose_, name_, with_comm_);
        rows.print_titles(out_);
        for (size_t i = 0; i < count_; ++i) {
            rows.print_row(i, out_);
            out_.expect(kind::stack_end);
        }
    }

private:
    void print_heading() {
        const std::string event = name_.perf_event();
        out_.print("# Event '" + event + "'");
        out_.print("#");
        out_.expect_section(perfcore::printer::perf).text(field::name, event).absent(field::period);
        if (files_ == 2) return;
        out_.print("# Data files:");
        for (size_t file = 0; file < files_; ++file) {
            out_.print("#  [" + std::to_string(file) + "] perf.data " + (file == 0 ? "(Baseline)" : ""));
        }
        out_.print("#");
    }

    std::string title(const std::string& stem, size_t file) const {
        return files_ == 2 ? stem : stem + '/' + std::to_string(file);
    }
    uint64_t next_share() { return std::min<uint64_t>(choose_.number(14), 10000); }

    void add_baseline(table& rows) {
        std::vector<std::string> shares;
        std::vector<std::string> periods;
        uint64_t left = 10000;
        for (size_t i = 0; i < count_; ++i) {
            const bool present = !choose_.one_in(4);
            const uint64_t share = std::min(next_share(), left);
            left -= share;
            shares.push_back(!present ? "" : separator_.empty() ? percent(share) : fixed_point(share, 2));
            periods.push_back(std::to_string(present ? choose_.number(40) : 0));
            rows.row(i).number(field::baseline, share, present);
        }
        rows.add_numbers(title("Baseline", 0), 8, shares);
        if (with_periods_) rows.add_numbers(title("Base period", 0), 14, periods);
    }

    void add_comparison(table& rows, size_t file) {
        std::vector<std::string> results(count_);
        std::vector<std::string> formulas(count_);
        std::vector<std::string> periods(count_);
        for (size_t i = 0; i < count_; ++i) {
            expectation unchecked(kind::symbol);
            expectation& row = file == 1 ? rows.row(i) : unchecked;
            if (choose_.one_in(4)) {
                row.absent(field::delta);
                continue;
            }
            results[i] = next_result(row);
            periods[i] = std::to_string(choose_.number(40));
            formulas[i] = formula(periods[i]);
        }
        switch (comparison_) {
            case compute_method::delta_abs: rows.add_numbers(title("Delta Abs", file), 9, results); break;
            case compute_method::delta: rows.add_numbers(title("Delta", file), 7, results); break;
            case compute_method::ratio: rows.add_numbers(title("Ratio", file), 14, results); break;
            case compute_method::weighted: rows.add_numbers(title("Weighted diff", file), 14, results); break;
        }
        if (with_formula_) rows.add_numbers(title("Formula", file), 70, formulas);
        if (with_periods_) rows.add_numbers(title("Period", file), 14, periods);
    }

    std::string next_result(expectation& row) {
        const bool negative = choose_.one_in(2);
        if (comparison_ == compute_method::ratio) return choose_.one_in(6) ? "N/A" : fixed_point(choose_.number(30), 6);
        if (comparison_ == compute_method::weighted)
            return (negative ? "-" : "") + std::to_string(1 + choose_.number(40));
        const uint64_t change = next_share();
        row.number(field::delta, negative ? 0 - change : change);
        return (negative ? '-' : '+') + percent(change);
    }

    std::string formula(const std::string& period) const {
        if (comparison_ == compute_method::ratio) return period + " / 200";
        if (comparison_ == compute_method::weighted) return '(' + period + " * 2) - (200 * 1)";
        return '(' + period + " * 100 / 1000) - (200 * 100 / 800)";
    }

    choices& choose_;
    names name_;
    capture& out_;
    std::string separator_;
    compute_method comparison_;
    size_t files_;
    bool with_periods_;
    bool with_formula_;
    bool with_comm_;
    size_t count_ = 0;
};

}  // namespace

capture print_perf_diff(choices& choose) {
    capture out(perfcore::format::perf_diff);
    diff_printer printer(choose, out);
    printer.print_table();
    if (choose.one_in(4)) {
        out.print("");
        printer.print_table();
    }
    return out;
}

}  // namespace fuzz
