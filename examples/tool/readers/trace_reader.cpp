#include "readers/trace_reader.hpp"

namespace perfcore_tool {
namespace {

// These bound the memory that calls which never return can take.
constexpr size_t most_open_in_task = 4096;
constexpr size_t most_open_in_all = 1000000;

std::string_view source_of(const perfcore::frame& entry) { return entry.source(); }
std::string_view source_of(const perfcore::duration& /*unused*/) { return {}; }

}  // namespace

template <class Event>
inline trace_reader::track& trace_reader::track_of(const Event& event, uint64_t first_ended) {
    // The first track takes the calls that the parser could not match, and so remembers nothing.
    const size_t index = event.track().has_value() ? size_t{event.track().value()} + 1 : 0;
    if (tracks_.size() <= index) tracks_.resize(index + 1);
    track& found = tracks_[index];

    const bool changed_hands = found.task.has_value() && event.task().value() != found.task.value();
    abandon(found, index == 0 || changed_hands ? 0 : first_ended);
    found.task = event.task();
    found.cpu = event.cpu().value_or(0);
    return found;
}

template <class Event>
inline node_id trace_reader::caller_of(const std::vector<open_call>& callers, const Event& event) {
    if (callers.empty()) return draft_.root_for({event.comm(), {}, event.task()});
    const node_id innermost = callers.back().start.node;
    return callers.back().depth + 1 == event.depth() ? innermost : into_.stacks.child(innermost, gap_name);
}

inline node_id trace_reader::node_for(node_id caller, perfcore::text printed_name, node_id& last_placed) {
    return last_placed = into_.stacks.child_after(last_placed, caller, draft_.chosen.function_name(printed_name));
}

template <class Event>
inline void trace_reader::place(node_id caller, const Event& event, node_id& last_placed, call_start& start) {
    start.node = start.charged = node_for(caller, event.name(), last_placed);
    if (draft_.labels_sites()) {
        const node_id site = draft_.root_for({}, {event.dso(), event.cpu(), source_of(event)});
        if (site != node_id::root) start.charged = site;
    }
    start.is_kept = !draft_.chosen.records.is_set() || draft_.chosen.records.keeps(context_of(event), event.dso());
}

void trace_reader::open_call_at(const perfcore::frame& event) {
    track& owner = track_of(event, event.depth());
    if (owner.open.size() >= most_open_in_task || open_calls_ == most_open_in_all) {
        ++calls_without_room_;
        return;
    }
    ++open_calls_;
    const node_id caller = caller_of(owner.open, event);
    open_call& call = owner.open.emplace_back();
    call.depth = event.depth();
    call.line = event.line();
    call.entered_ns = event.time_ns();
    latest_ns_ = std::max(latest_ns_, event.time_ns().value_or(0));
    place(caller, event, owner.last_placed, call.start);
}

inline void trace_reader::add_self_time(const perfcore::duration& event) {
    track& owner = track_of(event, uint64_t{event.depth()} + (event.is_leaf() ? 0 : 1));
    std::vector<open_call>& open = owner.open;
    const bool is_open = !open.empty() && open.back().depth == event.depth();
    node_id node = is_open ? open.back().start.node : node_id::root;
    if (is_open) close_innermost(open);
    if (!is_open || !event.is_matched()) node = node_for(caller_of(open, event), event.name(), owner.last_placed);
    if (event.is_matched()) counter_.add_self(node, event.self_nanoseconds().value());
}

void trace_reader::leave(const perfcore::duration& event) {
    const bool has_time = event.nanoseconds().has_value();
    has_times_ = has_times_ || has_time;
    if (has_time && !event.self_nanoseconds().has_value()) ++calls_without_self_;
    needs_only_self_&& has_entries_ ? add_self_time(event) : add_call(event);
}

void trace_reader::add_call(const perfcore::duration& event) {
    const perfcore::maybe<uint64_t> nanoseconds = event.nanoseconds();
    const perfcore::maybe<uint64_t> self_ns = event.self_nanoseconds();
    latest_ns_ = std::max(latest_ns_, event.time_ns().value_or(0));
    if (!event.is_matched()) last_unmatched_line_ = event.line();
    call_start start;
    if (!has_entries_) {
        node_id no_earlier_call = node_id::root;
        place(caller_of({}, event), event, no_earlier_call, start);
        return returns_.add(event, start);
    }

    track& owner = track_of(event, uint64_t{event.depth()} + 1);
    std::vector<open_call>& open = owner.open;
    call_end end = {nanoseconds, event.is_matched() ? std::optional(self_ns.value()) : std::nullopt, 0, event.line()};
    end.has_self = self_ns.has_value();
    const bool is_open = !open.empty() && open.back().depth == event.depth();
    if (is_open) {
        start = open.back().start;
        end.ignored_ns = open.back().ignored_ns;
        close_innermost(open);
    }
    // An entry at the depth of a return that the parser did not match belongs to some other call.
    if (!is_open || !event.is_matched()) place(caller_of(open, event), event, owner.last_placed, start);
    const uint64_t ignored_ns = counter_.add(start, end);
    if (!open.empty()) open.back().add_callee(nanoseconds.value_or(0), ignored_ns);
}

void trace_reader::abandon_innermost(std::vector<open_call>& open) {
    const open_call call = open.back();
    close_innermost(open);
    counter_.add_unfinished(call.start, std::max(minus(call.callees_ns, call.ignored_ns), call.open_ns), call.line);
    if (!open.empty()) open.back().add_callee(call.callees_ns, call.ignored_ns);
}

void trace_reader::forget_open_calls(perfcore::maybe<uint32_t> cpu) {
    for (track& each : tracks_) {
        if (!cpu.has_value() || each.cpu == cpu.value()) abandon(each, 0);
    }
}

/// A call that is open at the end has lasted until the last timestamp.
void trace_reader::count_time_of_open_calls() {
    // Of the time in an open call, the part in ignored functions is not known.
    if (!draft_.given.filters.ignore.empty()) return;
    for (track& each : tracks_) {
        for (open_call& call : each.open) {
            if (call.line > last_unmatched_line_)
                call.open_ns = minus(latest_ns_, call.entered_ns.value_or(latest_ns_));
        }
    }
}

void trace_reader::finish() {
    count_time_of_open_calls();
    forget_open_calls();
    if (has_entries_) returns_.count_without_stacks();
    if (!has_entries_) {
        returns_.finish();
        into_.caution("the trace has only returns, as with tracing_thresh, so self time includes unseen callees");
    } else if (calls_without_self_ != 0) {
        into_.caution("self time is unknown for " + count_text(calls_without_self_) +
                      " of the calls, whose entries or callees are missing");
    }
    if (calls_without_room_ != 0)
        into_.caution("too many calls were open at once, so [...] stands for " + count_text(calls_without_room_) +
                      " of them");
    into_.unit = has_times_ ? weight_unit::nanoseconds : weight_unit::calls;
    into_.whole = counter_.whole(into_.unit);
    if (has_times_) return;
    into_.stacks.weigh_by_count();
    into_.caution("the trace has no durations, so each call counts as 1");
}

}  // namespace perfcore_tool
