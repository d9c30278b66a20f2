#include <algorithm>

#include "call_graph.hpp"
#include "printers.hpp"
#include "report_views.hpp"
#include "spelling.hpp"
#include "table.hpp"

namespace fuzz {
namespace {

struct report_options {
    std::string separator;
    bool children;
    bool samples;
    bool period;
    bool grouped;
    bool with_comm;
    bool number_last;
};

/// In a group, a cell has a second number, and the accessor gives the first. Returns the first of each row.
std::vector<uint64_t> add_column(table& rows, size_t count, const std::string& title, field accessor, bool grouped,
                                 choices& choose) {
    const bool is_share = accessor == field::children || accessor == field::self;
    const size_t width = is_share ? 8 : 12;
    const auto next_amount = [&] {
        return is_share ? std::min<uint64_t>(choose.number(14), 10000) : choose.number(36);
    };
    const auto spell = [&](uint64_t amount) { return is_share ? percent(amount) : std::to_string(amount); };

    std::vector<std::string> cells;
    std::vector<uint64_t> amounts;
    uint64_t left = accessor == field::self ? 10000 : UINT64_MAX;
    for (size_t i = 0; i < count; ++i) {
        const uint64_t amount = std::min(next_amount(), left);
        left -= amount;
        amounts.push_back(amount);
        rows.row(i).number(accessor, amount);
        cells.push_back(spell(amount) + (grouped ? align_right(spell(next_amount()), width) : ""));
    }
    rows.add_numbers(title, grouped ? 2 * width : width, cells);
    return amounts;
}

void print_heading(const report_options& options, choices& choose, names& name, capture& out) {
    const uint64_t samples = 1 + choose.below(250);
    const size_t thousands = choose.below(3);
    const uint64_t period = choose.number(64);
    const std::string event = options.grouped ? "anon group { cycles, page-faults }" : name.perf_event();
    out.print("# Samples: " + std::to_string(samples) + " KM"[thousands] +
              (options.grouped ? " of events '" : " of event '") + event + "'");
    out.print("# Event count (approx.): " + std::to_string(period));
    out.print("#");
    out.expect_section(perfcore::printer::perf)
        .text(field::name, event)
        .number(field::period, period)
        .number(field::samples, samples * (thousands == 0   ? 1
                                           : thousands == 1 ? 1000
                                                            : 1000000))
        .number(field::samples_are_rounded, thousands != 0);
}

void print_table(const report_options& options, call_graph_printer& graphs, choices& choose, names& name,
                 capture& out) {
    const size_t count = choose.between(1, 6);
    table rows(count, options.separator);
    const std::vector<uint64_t> shares =
        add_column(rows, count, options.children ? "Children" : "Overhead",
                   options.children ? field::children : field::self, options.grouped, choose);
    if (options.children) add_column(rows, count, "Self", field::self, options.grouped, choose);
    if (options.samples) add_column(rows, count, "Samples", field::samples, options.grouped, choose);
    if (options.period) add_column(rows, count, "Period", field::period, options.grouped, choose);
    rows.add_keys(choose, name, options.with_comm);
    if (options.number_last) rows.move_column_to_end(0);

    // Without a level mark, only spacing tells the row `1.00% app` from a folded line or flat block `1.00% main`.
    if (graphs.folds() && !rows.has_symbols()) out.has_twin_from(copy_kind::squeezed);
    if (graphs.is_flat() && !rows.has_symbols()) out.has_twin_from(copy_kind::one_line);

    rows.print_titles(out);
    for (size_t i = 0; i < count; ++i) {
        rows.print_row(i, out);
        if (options.separator.empty()) graphs.print_under_row(shares[i]);
        out.expect(kind::stack_end);
    }
    out.print("");
    out.print("");
}

}  // namespace

capture print_perf_report(choices& choose) {
    if (choose.one_in(3))
        return choose.pick({print_quiet_report, print_narrow_report, print_hierarchy, print_browser})(choose);
    capture out(perfcore::format::perf_report);
    names name(choose);
    call_graph_printer graphs(choose, name, out);
    report_options options{};
    options.separator = choose.one_in(8) ? choose.pick({",", ";"}) : "";
    options.children = choose.one_in(2);
    options.samples = choose.one_in(4);
    options.period = choose.one_in(4);
    options.grouped = options.separator.empty() && choose.one_in(8);
    options.with_comm = !choose.one_in(4);
    options.number_last = choose.one_in(8);

    if (choose.one_in(2)) {
        out.print("# To display the perf.data header info, please use --header/--header-only options.");
        out.print("#");
        out.print("# Total Lost Samples: " + std::to_string(choose.number(20)));
        out.print("#");
    }
    for (size_t events = choose.between(1, 2); events != 0; --events) {
        print_heading(options, choose, name, out);
        print_table(options, graphs, choose, name, out);
    }
    if (choose.one_in(2)) {
        for (const char* line : {"#", "# (Tip: see 50% more with: perf report -g graph,0.5)", "#"}) out.print(line);
    }
    return out;
}

}  // namespace fuzz
