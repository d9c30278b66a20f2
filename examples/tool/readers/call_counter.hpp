// Adds each traced call that the filters keep to the stacks, and to the sums of its function.
#pragma once
#include "readers/capture_draft.hpp"

namespace perfcore_tool {

/// What is known of a call from where it began.
struct call_start {
    node_id node = node_id::root;
    /// Where its self time goes: the same, unless costs are grouped by object.
    node_id charged = node_id::root;
    /// By the filters that look at columns.
    bool is_kept = true;
    /// What --focus and --ignore found below it, where a stack is judged as a whole.
    stack_marks of_callees = {};
};

struct call_end {
    perfcore::maybe<uint64_t> nanoseconds;
    /// Absent if the call has no place among the stacks.
    std::optional<uint64_t> self_ns;
    /// The part of its time that was spent in ignored functions.
    uint64_t ignored_ns;
    uint64_t line;
    /// False if the text does not give its self time, so that it adds none to the stacks.
    bool has_self = true;
};

class call_counter {
public:
    explicit call_counter(capture_draft& draft)
        : draft_(draft),
          only_adds_stacks_(draft.detail.calls == call_detail::none && !draft.chosen.is_set() &&
                            draft.given.shape.roots.empty()) {}

    /// Returns the time that its caller has spent in ignored functions through it.
    uint64_t add(const call_start& start, const call_end& end) {
        if (!only_adds_stacks_) return add_in_detail(start, end);
        if (end.self_ns) add_self(start.charged, *end.self_ns);
        return 0;
    }
    /// All that add() does, if only_adds_stacks().
    void add_self(node_id node, uint64_t self_ns) {
        add_to_whole(self_ns);
        draft_.result.stacks.add(node, self_ns);
    }
    /// For a call whose return will not come, with the least that it has lasted.
    void add_unfinished(const call_start& start, uint64_t least_ns, uint64_t line);
    stack_marks marks_of(node_id node);
    /// Whether all that counts of a call is its node and its self time.
    bool only_adds_stacks() const { return only_adds_stacks_; }
    /// With what the filters left out.
    uint64_t whole(weight_unit unit) const { return unit == weight_unit::calls ? all_calls_ : all_self_ns_; }

private:
    void add_to_whole(uint64_t self_ns) {
        all_self_ns_ = plus(all_self_ns_, self_ns);
        ++all_calls_;
    }
    uint64_t add_in_detail(const call_start& start, const call_end& end);
    reshaper::placement placement_of(node_id node);

    capture_draft& draft_;
    std::vector<stack_marks> marks_;
    uint64_t all_self_ns_ = 0;
    uint64_t all_calls_ = 0;
    bool only_adds_stacks_;
};

}  // namespace perfcore_tool
