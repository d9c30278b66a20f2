#include "invariants.hpp"

#include <algorithm>
#include <array>

#include "require.hpp"

namespace fuzz {
namespace {

using perfcore::frame_kind;
using perfcore::problem_code;

bool lies_within(std::string_view part, std::string_view whole) {
    const auto start = reinterpret_cast<uintptr_t>(part.data()) - reinterpret_cast<uintptr_t>(whole.data());
    return start <= whole.size() && part.size() <= whole.size() - start;
}

bool is_literal(const event& holder, field which) {
    if (which == field::message) return true;
    if (holder.kind() != kind::sample || which != field::name) return false;
    const std::string_view name = holder.text(which);
    return name == "function" || name == "kernel_stack" || name == "user_stack" || name == "call_trace";
}

bool is_inferred_title(std::string_view title) {
    static constexpr std::array<std::string_view, 10> titles = {
        "?", "Overhead", "Children", "Self", "Baseline", "Delta", "Command", "Pid:Command", "Shared Object", "Symbol"};
    return std::find(titles.begin(), titles.end(), title) != titles.end();
}

bool is_traced(const event& frame) {
    return frame.is(field::frame_kind, frame_kind::entry) || frame.is(field::frame_kind, frame_kind::leaf);
}

}  // namespace

void invariants::expect(bool kept, const char* promise) const {
    if (kept) return;
    current_->print();
    fail(promise);
}

void invariants::check(const event& next, std::string_view chunk) {
    current_ = &next;
    if (next.kind() == kind::section) {
        has_known_titles_ = next.is(field::format, perfcore::format::perf_stat) ||
                            next.is(field::format, perfcore::format::function_profile);
    }
    check_views(next, chunk);
    check_order(next);

    // A frame, which may be wrapped, waits for the line with its source, and a problem with that line comes first.
    const uint64_t line = next.number(field::line);
    expect(line != 0 && line >= (next.has(field::source) ? data_line_ : line_), "lines count from 1 and never go back");
    line_ = std::max(line_, line);
    if (next.kind() != kind::problem) data_line_ = line;
    expect(next.cell_count() <= limits_.columns, "a table has no more columns than the configuration");
    expect(next.number(field::track) < limits_.tasks, "a track is below the configuration's tasks");
    expect(saw_problem_ || next.number(field::name_is_cut) == 0, "a problem comes before a cut name");
    if (next.kind() == kind::duration && next.has(field::self_nanoseconds)) {
        expect(next.has(field::nanoseconds) && next.number(field::self_nanoseconds) <= next.number(field::nanoseconds),
               "self time is part of the duration");
    }
}

void invariants::check_views(const event& next, std::string_view chunk) const {
    const auto check_view = [&](std::string_view view) {
        if (view.data() == nullptr) return;
        require(lies_within(view, chunk) || lies_within(view, storage_), "a view lies in the chunk or in the parser");
        expect(view.find('\n') == std::string_view::npos, "no view holds a line end");
    };
    next.for_each_field([&](field which) {
        if (is_text(which) && !is_literal(next, which)) check_view(next.text(which));
    });
    for (size_t i = 0; i < next.cell_count(); ++i) {
        if (!has_known_titles_ && !is_inferred_title(next.cell_at(i).title)) check_view(next.cell_at(i).title);
        check_view(next.cell_at(i).value);
    }
}

void invariants::check_order(const event& next) {
    expect(after_leaf_ == next.is(field::is_leaf, true), "a leaf's duration is the event after its frame");
    after_leaf_ = next.is(field::frame_kind, frame_kind::leaf);

    switch (next.kind()) {
        case kind::section:
            expect(!in_stack_, "a stack ends before the next section");
            expect(!next.is(field::format, perfcore::format::automatic), "a section has a format");
            expect(expected_ == perfcore::format::automatic || next.is(field::format, expected_),
                   "with a format named, every section has it");
            saw_section_ = true;
            return;
        case kind::note: return;
        case kind::problem: return check_problem(next);
        case kind::symbol:
        case kind::sample:
            expect(!in_stack_, "each row or sample ends before the next");
            in_stack_ = true;
            deepest_allowed_ = 0;
            break;
        case kind::frame: check_frame(next); break;
        case kind::stack_end:
            expect(in_stack_, "each row or sample ends only once");
            in_stack_ = false;
            break;
        case kind::duration: expect(!in_stack_, "a stack ends before a traced call"); break;
    }
    expect(saw_section_, "a section comes before its data");
}

void invariants::check_frame(const event& frame) {
    if (is_traced(frame)) return expect(!in_stack_, "a stack ends before a traced call");
    expect(in_stack_, "a frame belongs to a row or sample");
    expect(frame.number(field::depth) <= deepest_allowed_, "depth starts at 0 and grows by at most one");
    deepest_allowed_ = frame.number(field::depth) + 1;
}

void invariants::check_problem(const event& problem) {
    const uint64_t offset = problem.number(field::offset);
    expect(!problem.text(field::message).empty(), "a problem has a message");
    expect(offset <= input_.size(), "a problem lies in the input");
    if (!saw_problem_ || offset != problem_offset_) problem_line_ = line_at(offset);
    problem_offset_ = offset;
    expect(problem_line_ == problem.number(field::line), "a problem's offset lies on its line");
    saw_problem_ = true;
    saw_not_text_ = saw_not_text_ || problem.is(field::code, problem_code::not_text);
}

/// A line ends in LF or CR. Further CRs, and the LF after a CR that ended a line, belong to the same end.
uint64_t invariants::line_at(uint64_t offset) {
    expect(offset >= counted_bytes_, "offsets never go back");
    for (; counted_bytes_ < offset; ++counted_bytes_) {
        const char c = input_[counted_bytes_];
        if ((c == '\n' && last_counted_ != '\r') || (c == '\r' && last_counted_ != '\r' && last_counted_ != '\n')) {
            ++counted_lines_;
        }
        if (c != '\r' || last_counted_ != '\n') last_counted_ = c;
    }
    return counted_lines_;
}

void invariants::note_gap(uint64_t offset) {
    require(!in_stack_, "no stack goes on across a gap");
    line_at(offset);
    last_counted_ = '?';  // The lost bytes have begun a line, which any line end closes.
}

void invariants::check_ending(perfcore::status outcome) const {
    require(!in_stack_, "the last row or sample ends");
    require(!after_leaf_, "the last leaf has its duration");
    if (outcome == perfcore::status::not_text) return require(saw_not_text_, "a problem says why input is not text");
    require(outcome == (saw_section_ ? perfcore::status::ok : perfcore::status::no_capture),
            "finish() says whether there was a capture");
}

}  // namespace fuzz
