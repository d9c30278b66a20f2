#include "report_views.hpp"

#include <algorithm>

#include "call_graph.hpp"
#include "spelling.hpp"
#include "table.hpp"

namespace fuzz {
namespace {

using perfcore::frame_kind;

/// Rows whose shares fall, as perf sorts them. It sets the first share of each.
table sorted_rows(std::vector<uint64_t>& shares, choices& choose) {
    const size_t count = shares.size();
    const bool with_children = choose.one_in(2);
    table rows(count, "");
    std::vector<std::string> first;
    std::vector<std::string> second;
    uint64_t share = 10000;
    uint64_t left = 10000;
    for (size_t i = 0; i < count; ++i) {
        share -= choose.number(13) % (share + 1);
        const uint64_t own = std::min(with_children ? choose.number(14) % (share + 1) : share, left);
        left -= own;
        shares[i] = share = with_children ? share : own;
        rows.row(i).number(field::children, share, with_children).number(field::self, own);
        first.push_back(percent(share));
        second.push_back(percent(own));
    }
    if (with_children) rows.add_numbers("Children", 8, first);
    rows.add_numbers(with_children ? "Self" : "Overhead", 8, second);
    return rows;
}

void print_rows_and_graphs(const table& rows, const std::vector<uint64_t>& shares, choices& choose, names& name,
                           capture& out) {
    call_graph_printer graphs(choose, name, out);
    const bool has_cut_names = out.lines() != 0;  // only the narrow report has titles
    out.expect_section(perfcore::printer::perf);
    for (size_t i = 0; i < shares.size(); ++i) {
        rows.print_row(i, out);
        graphs.print_under_row(shares[i]);
        out.expect(kind::stack_end);
    }
    // A JIT's name is any text, so it can end in what passes for a graph that has no bars.
    const bool has_jit = out.text().find("[JIT]") != std::string::npos || out.text().find("JS:") != std::string::npos;
    if ((shares.size() == 1 || has_cut_names) && has_jit && (graphs.folds() || graphs.is_flat()))
        out.has_twin_from(copy_kind::one_line);
}

/// Prints the rows of one level, which share out `total`, and those under them.
void print_level(size_t level, uint64_t total, choices& choose, names& name, capture& out) {
    constexpr size_t levels = 3;
    for (size_t left = choose.between(1, 3); left != 0; --left) {
        const uint64_t share = left == 1 ? total : total - total / 3;
        total -= share;
        const std::string key = level == 0 ? name.comm() : level == 1 ? name.object_name() : name.symbol();
        out.print(blanks(2 + 3 * level) + align_right(percent(share), 8) + blanks(8) + (level == 2 ? "[k] " : "") +
                  key);
        out.expect(kind::symbol)
            .number(field::self, share)
            .number(field::depth, level)
            .text(field::comm, level == 0 ? key : "")
            .text(field::dso, level == 1 ? key : "")
            .text(field::name, level == 2 ? key : "")
            .inherits({field::depth});
        out.expect(kind::stack_end);
        if (level + 1 < levels) print_level(level + 1, share, choose, name, out);
    }
}

class browser_tree {
public:
    browser_tree(choices& choose, names& name, capture& out) : choose_(choose), name_(name), out_(out) {}

    /// A lone child that holds all of its parent's weight has no value.
    void print_nodes(size_t indent, size_t depth, size_t levels_left, uint64_t left) {
        const size_t siblings = choose_.between(1, 3);
        const bool has_values = siblings > 1 || choose_.one_in(2);
        for (size_t i = 0; i < siblings; ++i) {
            const size_t frames = choose_.between(1, 3);
            const char last_mark = levels_left > 1 ? choose_.pick({' ', '-', '+'}) : ' ';
            const uint64_t share = has_values ? std::min(choose_.number(13), left) : left;
            left -= share;
            const size_t inner = has_values && frames > 1 ? indent + 3 : indent;
            print_frame(indent, frames == 1 ? last_mark : has_values ? '-' : ' ', depth, has_values, share);
            for (size_t frame = 1; frame < frames; ++frame)
                print_frame(inner, frame + 1 == frames ? last_mark : ' ', depth + frame, false, share);
            if (last_mark == '-') print_nodes(inner + 3, depth + frames, levels_left - 1, share);
        }
    }

private:
    void print_frame(size_t indent, char mark, size_t depth, bool has_value, uint64_t share) {
        const std::string symbol = name_.symbol();
        out_.print(blanks(indent) + mark + ' ' + (has_value ? percent(share) + ' ' : "") + symbol);
        const frame_kind without_value = depth == 0 ? frame_kind::root : frame_kind::continuation;
        out_.expect(kind::frame)
            .text(field::name, symbol)
            .number(field::depth, depth)
            .number(field::percent, share, has_value)
            .number(field::frame_kind, has_value ? frame_kind::branch : without_value);
    }

    choices& choose_;
    names& name_;
    capture& out_;
};

}  // namespace

capture print_quiet_report(choices& choose) {
    capture out(perfcore::format::perf_report);
    names name(choose);
    std::vector<uint64_t> shares(choose.between(1, 6));
    table rows = sorted_rows(shares, choose);
    rows.add_default_keys(name);
    print_rows_and_graphs(rows, shares, choose, name, out);
    return out;
}

capture print_narrow_report(choices& choose) {
    capture out(perfcore::format::perf_report);
    names name(choose);
    std::vector<uint64_t> shares(choose.between(1, 6));
    table rows = sorted_rows(shares, choose);
    rows.add_default_keys(name, choose.between(8, 40));
    rows.print_titles(out);
    print_rows_and_graphs(rows, shares, choose, name, out);
    return out;
}

capture print_hierarchy(choices& choose) {
    capture out(perfcore::format::perf_report);
    names name(choose);
    out.print("#       Overhead  Command / Shared Object / Symbol");
    out.print("# ..............  ................................");
    out.print("#");
    out.expect_section(perfcore::printer::perf);
    print_level(0, 10000, choose, name, out);
    return out;
}

capture print_browser(choices& choose) {
    capture out(perfcore::format::perf_report);
    out.is_screen();
    names name(choose);
    std::vector<uint64_t> shares(choose.between(1, 6));
    table rows = sorted_rows(shares, choose);
    rows.add_default_keys(name);
    const bool is_top = choose.one_in(3);
    const bool has_marks = choose.one_in(2);
    const std::string event = name.perf_event();
    const uint64_t period = choose.number(48);

    out.print("Samples: 12K of event '" + event + "', " + (is_top ? "4000 Hz, " : "") +
              "Event count (approx.): " + std::to_string(period) + (is_top ? " lost: 0/0 drop: 0/0" : ""));
    rows.print_bare_titles(has_marks ? "  " : "", out);
    out.expect_section(perfcore::printer::perf).text(field::name, event).number(field::period, period);
    for (size_t i = 0; i < shares.size(); ++i) {
        const std::string mark = has_marks ? choose.pick({"+ ", "- ", "  "}) : "";
        rows.print_row(i, out, mark);
        if (mark == "- ") browser_tree(choose, name, out).print_nodes(3, 0, 3, shares[i]);
        out.expect(kind::stack_end);
    }
    return out;
}

}  // namespace fuzz
