#include "readers/call_table_reader.hpp"

namespace perfcore_tool {

void call_table_reader::add_row(const perfcore::symbol& row) {
    capture& into = draft_.result;
    const node_id node = into.stacks.child(node_id::root, draft_.chosen.function_name(row.name()));
    call_sums& sums = sums_for(into.calls, into.stacks.name(node));
    sums.is_printed_sum = true;
    // The kernel's table, which is the one with no self times, cuts names to its column.
    constexpr size_t kernel_column = 30;
    const bool fills_column = row.name().size() == kernel_column && !row.self_nanoseconds().has_value();
    if (row.name_is_cut() || fills_column) draft_.note_cut_name(into.stacks.text(node));
    sums.calls = plus(sums.calls, row.samples().value_or(0));
    if (row.nanoseconds().has_value()) {
        has_times_ = sums.has_printed_total = true;
        sums.timed_calls = plus(sums.timed_calls, row.samples().value_or(0));
        sums.total_ns = plus(sums.total_ns, row.nanoseconds().value());
    }
    if (row.self_nanoseconds().has_value()) {
        has_times_ = has_self_times_ = true;
        into.stacks.add(node, row.self_nanoseconds().value(), std::max<uint64_t>(1, row.samples().value_or(0)));
    }
}

void call_table_reader::finish() {
    capture& into = draft_.result;
    into.unit = has_times_ ? weight_unit::nanoseconds : weight_unit::calls;
    into.has_self = has_self_times_ || !has_times_;
    for (uint32_t i = 1; !has_times_ && i < into.stacks.size(); ++i) {
        const uint64_t calls = sums_at(into.calls, into.stacks.name(node_id{i})).calls;
        into.stacks.add(node_id{i}, calls, calls);
    }
    into.whole = into.stacks.weight();
    if (!has_times_ && into.whole == 0)
        throw failure(into.file + ": the profile has no rows with calls, total time or self time");
}

}  // namespace perfcore_tool
