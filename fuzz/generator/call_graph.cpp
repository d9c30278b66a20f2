#include "call_graph.hpp"

#include <algorithm>

#include "spelling.hpp"

namespace fuzz {

using perfcore::frame_kind;

call_graph_printer::call_graph_printer(choices& choose, names& name, capture& out)
    : choose_(choose),
      name_(name),
      out_(out),
      mode_(choose.pick({mode::none, mode::graph, mode::graph, mode::graph, mode::fractal, mode::flat, mode::folded})),
      counts_(choose.one_in(4)),
      old_spelling_(!counts_ && choose.one_in(4)),
      with_inlined_(choose.one_in(4)) {}

void call_graph_printer::print_under_row(uint64_t share) {
    if (mode_ == mode::none || choose_.one_in(6)) return;
    if (mode_ == mode::graph || mode_ == mode::fractal) return print_tree(counts_ ? UINT64_MAX : share);
    for (size_t stacks = choose_.between(1, 3); stacks != 0; --stacks) {
        mode_ == mode::flat ? print_flat_block() : print_folded_line();
    }
}

void call_graph_printer::print_tree(uint64_t whole) {
    // Collapsed text keeps the shape of 31 levels, since perf's bars come from a 32-bit mask.
    const size_t levels = choose_.pick<size_t>({2, 4, 8, 31});
    branches_left_ = 3 * levels;
    if (choose_.one_in(3)) {
        print_branches(blanks(12), 0, levels, whole);
    } else {
        out_.print(blanks(12) + '|');
        out_.print(blanks(12) + "---" + expect_frame(frame_kind::root, 0));
        const size_t frames = choose_.between(1, 3);
        for (size_t i = 1; i < frames; ++i) out_.print(blanks(15) + expect_frame(frame_kind::continuation, i));
        if (choose_.one_in(2)) print_branches(blanks(15), frames, levels, whole);
    }
    out_.print("");
}

void call_graph_printer::print_branches(const std::string& bars, size_t depth, size_t levels_left, uint64_t parent) {
    // The branches share out their parent's value or, in a fractal graph, all of 100%.
    const bool is_relative = mode_ == mode::fractal && !counts_;
    uint64_t left = is_relative ? 10000 : parent;
    const bool has_rest = mode_ == mode::fractal && choose_.one_in(3);
    for (size_t siblings = branches_left_ == 0 ? 1 : choose_.between(1, 3); siblings != 0; --siblings) {
        branches_left_ -= std::min<size_t>(branches_left_, 1);
        const std::string own_bars = bars + (siblings > 1 || has_rest ? '|' : ' ');
        const value shown = is_relative && siblings == 1 && !has_rest ? spell(left) : next_value(left);
        left -= shown.amount;
        out_.print(bars + '|' + blanks(10));
        out_.print(own_bars + "--" + shown.spelling + (old_spelling_ ? "-- " : "--") +
                   expect_frame(frame_kind::branch, depth, &shown));

        const std::string inner = own_bars + blanks(10);
        const size_t frames = choose_.pick<size_t>({1, 1, 2, 3});
        for (size_t i = 1; i < frames; ++i) out_.print(inner + expect_frame(frame_kind::continuation, depth + i));
        if (levels_left > 1 && branches_left_ != 0 && choose_.below(levels_left) != 0) {
            print_branches(inner, depth + frames, levels_left - 1, shown.amount);
        }
    }
    if (!has_rest) return;
    out_.print(bars + " --" + (is_relative ? spell(left) : next_value(left)).spelling +
               (old_spelling_ ? "-- [...]" : "--[...]"));
    out_.expect_note(perfcore::note_kind::pruned);
}

void call_graph_printer::print_flat_block() {
    const value shown = next_value();
    out_.print(blanks(11) + shown.spelling);
    out_.print(blanks(16) + expect_frame(frame_kind::flat, 0, &shown));
    const size_t frames = choose_.between(1, 4);
    for (size_t i = 1; i < frames; ++i) out_.print(blanks(16) + expect_frame(frame_kind::continuation, i));
    out_.print("");
}

void call_graph_printer::print_folded_line() {
    const value shown = next_value();
    std::string line = shown.spelling + ' ' + expect_frame(frame_kind::folded, 0, &shown);
    const size_t frames = choose_.between(1, 4);
    for (size_t i = 1; i < frames; ++i) line += ';' + expect_frame(frame_kind::continuation, i);
    out_.print(line);
}

call_graph_printer::value call_graph_printer::spell(uint64_t amount) const {
    return {amount, counts_ ? std::to_string(amount) : percent(amount)};
}

call_graph_printer::value call_graph_printer::next_value(uint64_t most) {
    return spell(std::min(counts_ ? 1 + choose_.number(40) : std::min<uint64_t>(choose_.number(14), 10000), most));
}

std::string call_graph_printer::expect_frame(frame_kind how, size_t depth, const value* shown) {
    std::string symbol = name_.symbol();
    // perf does not escape its separator, so there a `;` in a name cannot be told from one between names.
    if (mode_ == mode::folded) std::replace(symbol.begin(), symbol.end(), ';', ':');
    const bool inlined = with_inlined_ && choose_.one_in(3);
    // The name that a JavaScript engine gives a function can itself end in a file and a line.
    const bool may_have_source = with_inlined_ && symbol.rfind("JS:", 0) != 0;
    const std::string source = may_have_source && choose_.one_in(4) ? name_.source_line() : "";
    const uint64_t amount = shown != nullptr ? shown->amount : 0;
    expectation& frame = out_.expect_ahead(kind::frame);
    frame.text(field::name, symbol)
        .number(field::depth, depth)
        .number(field::frame_kind, how)
        .number(field::percent, amount, shown != nullptr && !counts_)
        .number(field::count, amount, shown != nullptr && counts_)
        .text(field::source, source)
        .number(field::inlined, inlined);
    if (is_flat()) frame.inherits({field::percent, field::count});
    return symbol + (source.empty() ? "" : ' ' + source) + (inlined ? " (inlined)" : "");
}

}  // namespace fuzz
