#include "readers/capture_builder.hpp"

#include "model/bounds.hpp"

namespace perfcore_tool {
namespace {

void filter_stacks(capture& read, stack_filter& filter, const filter_options& given) {
    filter.apply(read.stacks);
    if (read.printed_totals) filter.apply(*read.printed_totals);
    if (read.kind != capture_kind::report) return;
    // A row does not say how much of it passed through some function.
    read.rows.clear();
    read.gaps.has_focus = !given.focus.empty();
    read.gaps.has_ignore = !given.ignore.empty();
    if (read.gaps.hidden_callers != 0)
        read.caution("the report leaves out some callers, which --focus and --ignore cannot see");
}

void reshape_stacks(capture& read, reshaper& shape, const shape_options& given) {
    const bool has_stacks = !read.has_counters() && !read.is_call_table() && !read.is_diff();
    if (given.moves_cost() && (!has_stacks || read.gaps.lacks_callers))
        throw failure(read.file + ": it has no callers for --root, --hide and --depth");
    if (!has_stacks) return;
    shape.apply(read);
    if (read.kind != capture_kind::report || !given.moves_cost()) return;
    // Its rows are those of the old shape, and callers that it hides may decide the new one.
    read.rows.clear();
    read.gaps.is_reshaped = true;
    read.gaps.has_ignore = read.gaps.has_ignore || given.depth || !given.roots.empty();
    if (read.gaps.hidden_callers != 0)
        read.caution("the report leaves out some callers, which --root, --hide and --depth cannot see");
}

}  // namespace

capture capture_builder::finish() {
    capture& read = draft.result;
    selection& chosen = draft.chosen;
    read.is_filtered = chosen.is_set() || !draft.given.shape.roots.empty();
    switch (read.kind) {
        case capture_kind::samples: samples.finish(); break;
        case capture_kind::counters: break;
        case capture_kind::report: report.finish(); break;
        case capture_kind::diff: diff.finish(); break;
        case capture_kind::calls: calls.finish(); break;
        case capture_kind::waits: waits.finish(); break;
        case capture_kind::initcalls: initcalls.finish(); break;
        case capture_kind::call_table: call_table.finish(); break;
    }
    if (chosen.stacks.is_set() && (read.has_counters() || read.is_call_table()))
        throw failure(read.file + ": it has no stacks for --focus and --ignore");
    // Calls and the rows of a diff were filtered one by one.
    if (chosen.stacks.is_set() && !read.is_trace() && !read.is_diff())
        filter_stacks(read, chosen.stacks, draft.given.filters);
    if (draft.given.shape.is_set()) reshape_stacks(read, draft.shape, draft.given.shape);
    if (draft.detail.calls != call_detail::none) measure_nameless_code(read);
    read.unmatched_filters = chosen.unmatched(read.file);
    draft.shape.list_unmatched(read.unmatched_filters);
    if (read.whole == largest_sum) read.caution("the weights add up to more than 64 bits hold; sums stop there");
    return std::move(read);
}

}  // namespace perfcore_tool
