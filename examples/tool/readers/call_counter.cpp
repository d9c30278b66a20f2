#include "readers/call_counter.hpp"

namespace perfcore_tool {

stack_marks call_counter::marks_of(node_id node) {
    if (!draft_.chosen.stacks.is_set()) return {};
    draft_.chosen.stacks.update(draft_.result.stacks, marks_);
    return marks_[index_of(node)];
}

reshaper::placement call_counter::placement_of(node_id node) {
    return draft_.given.shape.changes_frames() ? draft_.shape.place(draft_.result.stacks, node) : reshaper::placement();
}

uint64_t call_counter::add_in_detail(const call_start& start, const call_end& end) {
    if (end.self_ns) add_to_whole(*end.self_ns);
    const stack_marks marks = marks_of(start.node) | start.of_callees;
    if (marks.has_ignored) return end.nanoseconds.value_or(0);
    if (!start.is_kept || !draft_.chosen.stacks.keeps(marks)) return end.ignored_ns;

    capture& into = draft_.result;
    const reshaper::placement placed = placement_of(start.node);
    if (placed.fate == frame_fate::dropped) return end.ignored_ns;
    if (end.self_ns) into.stacks.add(start.charged, *end.self_ns);
    if (placed.fate == frame_fate::absorbed) {
        const std::optional<name_id> owner = draft_.shape.owner_of(placed);
        if (owner && (!end.self_ns || !end.has_self)) {
            uint64_t& unknown_ns = sums_for(into.calls, *owner).without_self_ns;
            unknown_ns = plus(unknown_ns, end.nanoseconds.value_or(0));
        }
        return end.ignored_ns;
    }
    call_sums& sums = sums_for(into.calls, into.stacks.name(start.node));
    ++sums.calls;
    if (!end.nanoseconds.has_value()) return 0;

    const uint64_t nanoseconds = minus(end.nanoseconds.value(), end.ignored_ns);
    if (!end.self_ns && sums.first_line < end.line)
        sums.overlap_ns = plus(sums.overlap_ns, std::min(sums.total_ns, nanoseconds));
    sums.first_line = std::min(sums.first_line, end.line);
    sums.total_ns = plus(sums.total_ns, nanoseconds);
    if (!end.self_ns || !end.has_self) sums.without_self_ns = plus(sums.without_self_ns, nanoseconds);
    uint64_t& at_node = sums_for(into.times, start.node).returned_ns;
    at_node = plus(at_node, nanoseconds);
    const bool is_earlier_tie = nanoseconds == sums.slowest_ns && end.line < sums.slowest_line;
    if (sums.timed_calls++ == 0 || nanoseconds > sums.slowest_ns || is_earlier_tie) {
        sums.slowest_ns = nanoseconds;
        sums.slowest_line = end.line;
    }
    const capture_detail& detail = draft_.detail;
    if (detail.calls == call_detail::durations) sums.durations.push_back(nanoseconds);
    if (detail.watched_name && matches_glob(*detail.watched_name, into.stacks.text(start.node))) {
        into.watched_calls.push_back({nanoseconds, end.line, start.node});
    }
    return end.ignored_ns;
}

void call_counter::add_unfinished(const call_start& start, uint64_t least_ns, uint64_t line) {
    if (only_adds_stacks_ || !start.is_kept || !draft_.chosen.stacks.keeps(marks_of(start.node) | start.of_callees))
        return;
    if (placement_of(start.node).fate != frame_fate::kept) return;
    call_sums& sums = sums_for(draft_.result.calls, draft_.result.stacks.name(start.node));
    ++sums.unfinished_calls;
    uint64_t& at_node = sums_for(draft_.result.times, start.node).unfinished_ns;
    at_node = plus(at_node, least_ns);
    if (least_ns <= sums.unfinished_ns) return;
    sums.unfinished_ns = least_ns;
    sums.unfinished_line = line;
}

}  // namespace perfcore_tool
