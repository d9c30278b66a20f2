#pragma once
#include "../core/open_call.hpp"
#include "open_spans.hpp"

namespace perfcore {
namespace detail {

/// Raises the frames and durations of spans, as a format raises those of calls.
///
/// Interrupts nest on their CPU, and marks in their task. A system call is given as a leaf when it returns: only then
/// is it known whether it has a name, and whether it lies inside the task's marks.
class span_pairing {
public:
    explicit span_pairing(const lent_slots<span_slot>& storage) : open_(storage) {}

    void begin_section(format kind) {
        open_.forget_all_on(maybe<uint32_t>());
        is_pairing_ = kind == format::ftrace_events || kind == format::perf_script;
    }
    void lose_events(maybe<uint32_t> cpu) { open_.forget_all_on(cpu); }

    /// Returns whether it has filled `out`.
    bool read(const sample& given, output& out) {
        const span_edge edge = is_pairing_ ? edge_of(given.name(), given.payload()) : span_edge{};
        if (edge.family == span_family::none) return false;
        const output& source = static_cast<const event_view&>(given).out_;
        out = output();
        out.line = source.line;
        out.offset = source.offset;
        out.origin = source.origin;
        if (out.origin.tid.has_value()) out.origin.pid = out.origin.tid;
        out.origin.tid = out.origin.pid;

        // With no CPU column, the task that was interrupted stands for its CPU.
        const bool is_interrupt = edge.family == span_family::irq || edge.family == span_family::softirq;
        const optional_id id = is_interrupt && out.origin.cpu.has_value() ? out.origin.cpu : out.origin.tid;
        if (!id.has_value()) return false;
        const owner_key key = {id.value(), is_interrupt};
        edge.side == span_side::begin ? begin(edge, key, out) : end(edge, key, out);
        return true;
    }

    /// For the events that read() raised last.
    call_path path() const { return call_path{this, look_up}; }

private:
    static constexpr unsigned deepest_interrupt = 16;

    static open_call look_up(const void* source, const output& /*event*/, uint32_t call) {
        static_assert(no_span == no_caller, "a span's parent is its caller");
        const auto& self = *static_cast<const span_pairing*>(source);
        if (call == own_call) return open_call{text(), self.described_parent_};
        return open_call{self.open_.name(call), self.open_.at(call).parent};
    }

    static bool is_system_call(const span_edge& edge) {
        return edge.family == span_family::raw_system_call || edge.family == span_family::named_system_call;
    }

    void begin(const span_edge& edge, owner_key key, output& out) {
        const span_index known = open_.find(key);
        if (known != no_span) {
            if (is_system_call(edge) && join_call(edge, open_.owner(known).call, out)) return;
            drop_stale(edge, open_.owner(known));
            open_.release_if_idle(known);
        }
        if (open_.make_room()) out.raise(cause::too_many_tasks);
        const span_index index = open_.find_or_add(key);
        span_owner& owner = open_.owner(index);
        if (is_system_call(edge)) {
            owner.call.named_by = open_.add(edge, no_span);
            join_call(edge, owner.call, out);
            return;
        }
        owner.call.crosses_mark = owner.call.named_by != no_span;
        owner.top = open_.add(edge, owner.top);
        open_.at(owner.top).begin_ns = out.origin.time_ns;
        describe(owner.top, open_.at(owner.top).parent, track_of(index), out);
        announce(frame_kind::entry, out);
    }

    /// Returns false if there is no call, or it has had such an entry already.
    bool join_call(const span_edge& edge, open_system_call& call, const output& out) {
        const bool is_raw = edge.family == span_family::raw_system_call;
        bool& has_entry = is_raw ? call.has_raw : call.has_named;
        if (call.named_by == no_span || has_entry) return false;
        has_entry = true;
        (is_raw ? call.raw_ns : call.named_ns) = out.origin.time_ns;
        if (is_raw) {
            open_.at(call.named_by).number = edge.number;
        } else {
            open_.rename(call.named_by, edge);
        }
        return true;
    }

    /// Drops the spans that must have ended for this one to begin, as when only entries were recorded.
    void drop_stale(const span_edge& edge, span_owner& owner) {
        if (is_system_call(edge)) {
            open_.drop_call(owner);
        } else if (edge.family == span_family::softirq) {
            abandon_above(no_span, owner);
        } else if (edge.family == span_family::irq) {
            const span_index same = find_beginning(edge, owner);
            if (same != no_span) abandon_above(open_.at(same).parent, owner);
        }
    }

    void abandon_above(span_index kept, span_owner& owner) {
        if (owner.top != kept && kept != no_span) open_.at(kept).inner_ns.clear();
        while (owner.top != kept) open_.pop(owner);
    }

    span_index find_beginning(const span_edge& edge, const span_owner& owner) const {
        span_index index = owner.top;
        for (unsigned steps = 0; index != no_span && steps != deepest_interrupt; ++steps) {
            if (open_.at(index).family == edge.family && open_.at(index).number == edge.number) return index;
            index = open_.at(index).parent;
        }
        return no_span;
    }

    void end(const span_edge& edge, owner_key key, output& out) {
        const span_index index = open_.find(key);
        if (index == no_span) return;
        is_system_call(edge) ? end_call(edge, index, out) : end_nested(edge, index, out);
        if (!edge.retval.empty()) out.duration.retval.set(edge.retval);
        open_.release_if_idle(index);
    }

    void end_nested(const span_edge& edge, span_index index, output& out) {
        span_owner& owner = open_.owner(index);
        const span_index found = find_beginning(edge, owner);
        if (found == no_span) return;
        abandon_above(found, owner);
        owner.call.crosses_mark = owner.call.named_by != no_span;
        open_.pop(owner);
        describe(found, owner.top, track_of(index), out);
        measure(open_.at(found), owner.top, out);
    }

    void end_call(const span_edge& edge, span_index index, output& out) {
        span_owner& owner = open_.owner(index);
        const open_system_call& call = owner.call;
        const bool is_raw = edge.family == span_family::raw_system_call;
        if (!(is_raw ? call.has_raw : call.has_named)) return;
        if (is_exit_of(call.named_by, edge)) {
            open_span& opened = open_.at(call.named_by);
            opened.begin_ns = is_raw ? call.raw_ns : call.named_ns;
            const span_index parent = call.crosses_mark ? no_span : owner.top;
            describe(call.named_by, parent, track_of(index) + (call.crosses_mark ? 1 : 0), out);
            measure(opened, parent, out);
            out.origin.time_ns = opened.begin_ns;
            out.duration.is_leaf = true;
            announce(frame_kind::leaf, out);
        }
        open_.drop_call(owner);
    }

    bool is_exit_of(span_index call, const span_edge& edge) const {
        if (edge.family == span_family::raw_system_call)
            return edge.number == open_.at(call).number || edge.number == unknown_number;
        const text whole = open_.name(call);
        const text known(whole.data() + edge.prefix.size(), whole.size() - edge.prefix.size());
        const size_t most = open_.at(call).name_is_cut ? known.size() : edge.name.size();
        return known == text_of(span{edge.name.begin, at_most(edge.name.begin, edge.name.end, most)});
    }

    /// The track after it takes the system calls that cross the owner's marks.
    static uint32_t track_of(span_index owner) { return owner * 2; }

    void describe(span_index index, span_index parent, uint32_t track, output& out) {
        out.function.name.set(span_in(open_.name(index)));
        out.function.name_is_cut = open_.at(index).name_is_cut;
        out.function.depth = open_.depth_under(parent);
        out.function.track.set(track);
        described_parent_ = parent;
    }

    static void announce(frame_kind kind, output& out) {
        if (out.function.name_is_cut) out.raise(cause::long_record);
        out.raise(kind);
    }

    void measure(const open_span& ended, span_index parent, output& out) {
        out.raise(event::duration);
        out.duration.is_matched = true;
        const bool has_times = ended.begin_ns.has_value() && out.origin.time_ns.has_value();
        const bool runs_backwards = has_times && out.origin.time_ns.value() < ended.begin_ns.value();
        if (runs_backwards) out.raise(cause::impossible_value);
        if (!has_times || runs_backwards) {
            if (parent != no_span) open_.at(parent).inner_ns.clear();
            return;
        }
        const uint64_t spent = out.origin.time_ns.value() - ended.begin_ns.value();
        const uint64_t inner = ended.inner_ns.value();
        out.duration.nanoseconds.set(spent);
        if (ended.inner_ns.has_value()) out.duration.self_nanoseconds.set(spent > inner ? spent - inner : 0);
        if (parent == no_span) return;
        optional_count& siblings = open_.at(parent).inner_ns;
        if (siblings.has_value()) siblings.set(capped_sum(siblings.value(), spent));
    }

    open_spans open_;
    span_index described_parent_ = no_span;
    bool is_pairing_ = false;
};

}  // namespace detail
}  // namespace perfcore
