// perfcore tree: the call tree, indented, with the costliest branch first.
#include "commands/commands.hpp"
#include "commands/stack_view.hpp"
#include "model/bounds.hpp"
#include "model/child_index.hpp"
#include "render/table.hpp"

namespace perfcore_tool {
namespace {

/// Past this the indent stops growing, and a column gives the depth.
constexpr size_t deepest_indent = 200;
constexpr size_t most_tree_rows = 200000;

}  // namespace

void print_tree(const options& given, console& io) {
    capture read = read_capture(given.files.front(), given.reading, io, {call_detail::none, true});
    apply_direction(read, given);
    require_callers(read);
    const call_tree& tree = read.top_down();
    const std::vector<uint64_t> totals = tree.totals();

    child_index shape(tree, [&](node_id node) {
        const uint64_t total = totals[index_of(node)];
        const double share = read.is_filtered ? percent_of(total, totals.front()) : share_of(read, total);
        return (total != 0 || tree.count(node) != 0) && share >= given.threshold_percent;
    });
    shape.sort_siblings([&](node_id left, node_id right) {
        return std::make_pair(totals[index_of(right)], tree.text(left)) <
               std::make_pair(totals[index_of(left)], tree.text(right));
    });
    size_t row_count = 0;
    size_t deepest = 0;
    shape.walk([&](node_id /*unused*/, size_t depth) {
        ++row_count;
        deepest = std::max(deepest, depth);
    });
    if (row_count == 0) throw failure(read.file + ": no branch reaches the threshold; try a lower --threshold");
    if (row_count > most_tree_rows)
        throw failure(read.file + ": the tree has over 200,000 rows; try a higher --threshold");

    const bool is_timed = read.unit == weight_unit::nanoseconds;
    table rows({{is_timed ? "Share" : "Total", "total_percent"},
                {is_timed ? nullptr : "Self", "self_percent"},
                cost_column(read.unit, "Total", "total", "total_ns"),
                cost_column(read.unit, "Self", "self", "self_ns"),
                {"Calls", read.is_trace() ? "calls" : nullptr},
                {deepest > deepest_indent ? "Depth" : nullptr, "depth"},
                {"Name", "name"}});
    shape.walk([&](node_id node, size_t depth) {
        const uint64_t total = totals[index_of(node)];
        const bool has_calls = read.is_trace() && !tree.is_task(node) && given.stacks == direction::callers_first;
        rows.add_row({cell::percent{share_of(read, total)}, cell::percent{share_of(read, tree.self(node))},
                      cost{total, read.unit}, cost{tree.self(node), read.unit},
                      has_calls ? cell::any(cell::count{tree.count(node)}) : cell::blank(), cell::count{depth},
                      cell::text{tree.text(node), tint::plain, 2 * std::min(depth, deepest_indent)}});
    });
    if (std::string note = note_on_paths(read); !note.empty()) rows.add_note(std::move(note));
    rows.set_heading(summary_of(read));
    rows.print(given.table.style, io);
}

}  // namespace perfcore_tool
