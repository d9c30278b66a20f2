#pragma once
#include "../bytes/pattern.hpp"
#include "call_tracks.hpp"

namespace perfcore {
namespace detail {

enum class nesting : uint8_t {
    indented,  ///< The line gives the depth.
    counted,   ///< The indentation is lost, and only the braces tell it.
};

/// Gives each return its entry's name and its self time. It reads the line from the output and adds to it.
template <class Config>
class call_matcher : public call_tracks<Config> {
    using tracks = call_tracks<Config>;

public:
    /// The task was off the CPU for the duration in `out`, which is no self time of the call that it is in.
    void wait(output& out) {
        track* const owner = track_of(out, nesting::counted, 0);
        if (owner != nullptr) charge_caller(*owner, out, out.duration.nanoseconds.value());
    }

    /// One link of the path above the event that was matched last. A call at no lesser depth is no caller: it is the
    /// event's own entry, or the call that an interrupt came into as it was entered.
    open_call look_up(const output& event, uint32_t call) const {
        if (!event.function.track.has_value()) return open_call{text(), no_caller};
        text name;
        uint32_t depth = event.function.depth;
        call_id caller = (*this)[event.function.track.value()].top;
        if (call != own_call) {
            const typename store::call& found = calls[static_cast<call_id>(call)];
            name = text_of(found.name());
            depth = found.depth;
            caller = found.parent;
        }
        while (caller != store::no_call && calls[caller].depth >= depth) caller = calls[caller].parent;
        return open_call{name, caller != store::no_call ? caller : no_caller};
    }

    /// For an entry or a leaf.
    PERFCORE_DETAIL_HOT void enter(output& out, nesting how, frame_kind kind) {
        track* const owner = track_of(out, how, out.function.depth);
        if (owner == nullptr) return;
        if (is_counted(how)) out.function.depth = owner->level;
        const uint32_t depth = out.function.depth;
        const bool shares_depth = top_level(*owner) > depth && make_way(*owner, depth);
        owner->level = depth;
        if (kind == frame_kind::leaf) return charge_caller(*owner, out, out.duration.nanoseconds.value());
        if (!is_counted(how) || depth < deepest_counted) ++owner->level;
        remember(*owner, how, shares_depth, out);
    }

    PERFCORE_DETAIL_HOT void leave(output& out, nesting how, printer source) {
        track* const owner = track_of(out, how, out.function.depth + 1);
        if (owner == nullptr || (is_counted(how) && !count_down(*owner, out))) return;
        unwind(*owner, out.function.depth + 1);
        uint64_t spent = out.duration.nanoseconds.value();
        if (!is_top_at(*owner, out.function.depth)) {
            if (!out.function.name.has_value() && source == printer::kernel && !is_counted(how))
                name_after_previous_task(out);
        } else if (!out.function.name.has_value() || has_name(owner->top, out)) {
            name_after(owner->top, out);
            out.duration.is_matched = true;
            const uint64_t callees = owner->callees;
            if (callees != unknown_time && out.duration.nanoseconds.has_value()) {
                out.duration.self_nanoseconds.set(spent > callees ? spent - callees : 0);
                // An interrupt can outlast the call that it seems to be in, and its time is not the caller's own.
                if (callees > spent) spent = callees;
            }
            tracks::pop(*owner);
        } else {
            abandon_top(*owner);
        }
        tracks::note_return();
        owner->level = out.function.depth;
        charge_caller(*owner, out, spent);
    }

private:
    using store = call_store<Config>;
    using call_id = typename store::call_id;
    using track = typename tracks::track;
    using tracks::calls;
    static constexpr unsigned longest_search = 64;  ///< In open calls, for the one that a brace names.
    static constexpr uint32_t deepest_counted = UINT32_MAX - 1;
    static constexpr uint32_t kernel_depths = 50;  ///< From here, the kernel does not check what a brace closes.

    static constexpr bool is_counted(nesting how) {
        return has_any<Config>(feature::reflow) && how == nesting::counted;
    }

    /// `level` is where the line says that its task was.
    PERFCORE_DETAIL_HOT track* track_of(output& out, nesting how, uint32_t level) {
        track* const owner = tracks::select(out);
        if (owner == nullptr) return nullptr;
        if (level != owner->level && !is_counted(how)) check_jump(*owner, level, out);
        tracks::note_line(*owner, out);
        return owner;
    }

    /// The indentation does not follow from the task's last line. With tracing_thresh, which records no entries, that
    /// means nothing.
    PERFCORE_DETAIL_APART void check_jump(track& owner, uint32_t level, output& out) {
        if (!tracks::has_entries() || !tracks::follows_on(owner)) return;
        const span name = out.function.name.value();
        const bool is_deeper = level > owner.level;
        if (level + 1 == owner.level || level == owner.level + 1) {
            // The kernel changes a task's depth and logs its line in two steps. What comes between is a level off, and
            // so is the line after it.
            const bool was_interrupted = owner.is_interrupted;
            owner.is_interrupted = begins_interruption(name);
            if (owner.is_interrupted || was_interrupted) return;
            // It names a brace whose entry it has dropped.
            if (is_deeper && level != out.function.depth && !name.empty() && owner.callees == 0) return;
        }
        // Reading trace_pipe can cost the banner of a task switch.
        if ((!is_deeper && top_level(owner) <= level) || starts_with(name, "finish_task_switch")) return;
        out.raise(cause::broken_nesting);
        unwind(owner, level);
        owner.callees = unknown_time;
    }

    /// Whether a function is one that interrupts or preemption begin with.
    static bool begins_interruption(span name) {
        const size_t longest = 64;  // of such names; it bounds the search
        if (name.size() > longest) return false;
        const char* word =
            "irq\0"
            "IRQ\0"
            "interrupt\0"
            "sysvec\0"
            "context_switch\0"
            "next_task\0";
        while (*word != '\0' && !contains(name, word)) word = next_string(word);
        return *word != '\0' && !starts_with(name, "_raw_spin");
    }

    /// Drops the open calls that a new one at `depth` shows to be over. Returns whether one stays at that depth, as one
    /// may: an interrupt that comes as a call is entered gets the same depth.
    bool make_way(track& owner, uint32_t depth) {
        unwind(owner, depth + 1);
        if (is_top_at(owner, depth) && calls[owner.top].shares_depth) abandon_top(owner);
        return is_top_at(owner, depth);
    }

    PERFCORE_DETAIL_HOT void remember(track& owner, nesting how, bool shares_depth, output& out) {
        const uint32_t depth = out.function.depth;
        const size_t units = store::units_for(out.function.name.get().size());
        const bool is_too_deep = is_counted(how) && depth > store::deepest;
        if (is_too_deep && depth == store::deepest + 1) out.raise(cause::too_many_calls);
        if (is_too_deep || !tracks::admit(units, owner, out)) {
            // The call that stayed at this depth must not lend its name to this one's return.
            if (shares_depth) abandon_top(owner);
            return;
        }
        const call_id id = calls.add(out.function.name.value());
        typename store::call& added = calls[id];
        added.save(owner.callees);
        added.depth = depth & store::deepest;
        added.name_is_cut = out.function.name_is_cut;
        added.shares_depth = shares_depth;
        added.parent = owner.top;
        added.owner = static_cast<typename store::owner_id>(out.function.track.value());
        owner.top = id;
        owner.callees = 0;
        if (depth < owner.entered_here) owner.entered_here = depth & store::deepest;
    }

    /// One more than the depth of the innermost call that is remembered, or 0.
    PERFCORE_DETAIL_HOT uint32_t top_level(const track& owner) const {
        return owner.top != store::no_call ? calls[owner.top].depth + 1U : 0;
    }
    PERFCORE_DETAIL_HOT bool is_top_at(const track& owner, uint32_t depth) const {
        return top_level(owner) == depth + 1;
    }

    /// Drops a call whose return never came.
    PERFCORE_DETAIL_APART void abandon_top(track& owner) {
        tracks::pop(owner);
        owner.callees = unknown_time;
    }

    PERFCORE_DETAIL_HOT void unwind(track& owner, uint32_t level) {
        while (top_level(owner) > level) abandon_top(owner);
    }

    /// Where a problem has cost a call its time, its caller's self time is lost too.
    PERFCORE_DETAIL_HOT void charge_caller(track& owner, const output& out, uint64_t spent) {
        if (owner.top == store::no_call || top_level(owner) < out.function.depth) return;
        const uint64_t sum = owner.callees + spent;
        owner.callees = sum < spent || (spent == 0 && !out.problems.empty()) ? unknown_time : sum;
    }

    /// Whether the call has the name that its closing brace prints, as far as both are known.
    bool has_name(call_id id, const output& out) const {
        const span known = calls[id].name();
        const span printed = out.function.name.value();
        const bool may_differ_in_size = known.empty() || calls[id].name_is_cut || out.function.name_is_cut;
        const size_t shared = known.size() < printed.size() ? known.size() : printed.size();
        return (may_differ_in_size || known.size() == printed.size()) &&
               are_same_bytes(known.begin, printed.begin, shared);
    }

    PERFCORE_DETAIL_HOT void name_after(call_id id, output& out) const {
        if (out.function.name.has_value() || calls[id].name_size == 0) return;
        out.function.name.set(calls[id].name());
        out.function.name_is_cut = calls[id].name_is_cut;
    }

    /// The kernel leaves a brace bare when the last entry at its depth on this CPU was of the same function, even if
    /// another task made it.
    PERFCORE_DETAIL_APART void name_after_previous_task(output& out) {
        const track* const previous = tracks::previous(out);
        if (previous == nullptr || out.function.depth < previous->entered_here || previous->level > kernel_depths)
            return;
        for (call_id id = previous->top; id != store::no_call; id = calls[id].parent) {
            if (calls[id].depth == out.function.depth) return name_after(id, out);
        }
    }

    /// Finds the depth of a return from the braces. Returns false if it closes none of the open calls.
    PERFCORE_DETAIL_HOT bool count_down(track& owner, output& out) {
        if (owner.level == 0) {
            if (!out.function.name.has_value()) out.raise(cause::guessed_nesting);
            return false;
        }
        out.function.depth = owner.level - 1;
        if (!out.function.name.has_value() || !is_top_at(owner, out.function.depth) || has_name(owner.top, out))
            return true;
        out.raise(cause::guessed_nesting);
        call_id id = owner.top;
        for (unsigned steps = 0; id != store::no_call && steps < longest_search; ++steps) {
            if (has_name(id, out)) {
                out.function.depth = calls[id].depth;
                return true;
            }
            id = calls[id].parent;
        }
        out.function.depth = owner.level;
        owner.callees = unknown_time;
        return false;
    }
};

/// Stands in for it in a configuration that matches no calls.
struct no_call_matcher {
    static void reset() {}
    static void switch_task(uint32_t /*cpu*/, uint32_t /*leaving*/, uint32_t /*coming*/) {}
    static void lose(uint32_t /*cpu*/) {}
    static void note_gap() {}
    static void note_lost_calls() {}
    static void set_instance(uint32_t /*print*/) {}
    static bool is_at_rest() { return false; }
    static void wait(output& /*out*/) {}
    static open_call look_up(const output& /*event*/, uint32_t /*call*/) { return open_call{text(), no_caller}; }
    static void enter(output& /*out*/, nesting /*how*/, frame_kind /*kind*/) {}
    static void leave(output& /*out*/, nesting /*how*/, printer /*source*/) {}
};

template <class Config>
using matcher_of =
    typename choose<has_any<Config>(feature::call_matching), call_matcher<Config>, no_call_matcher>::type;

}  // namespace detail
}  // namespace perfcore
