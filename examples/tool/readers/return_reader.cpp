#include "readers/return_reader.hpp"

#include <unordered_map>

namespace perfcore_tool {
namespace {

constexpr size_t most_waiting = 1 << 17;

struct caller {
    call_start start;
    call_end end;
    uint32_t depth;

    /// Only the next level up is known to be a call's caller, and only if it took long enough.
    bool can_hold(uint32_t callee_depth, uint64_t nanoseconds) const {
        const uint64_t rounding_ns = 1000;  // The kernel prints seven digits.
        return depth + 1 == callee_depth && nanoseconds <= plus(end.self_ns.value_or(0), rounding_ns);
    }
};

}  // namespace

void return_reader::add(const perfcore::duration& event, const call_start& start) {
    waiting_.push_back({owner_of(event.task(), event.cpu()), event.nanoseconds(), event.line(), start, event.depth()});
    if (waiting_.size() < most_waiting) return;
    replay(scope::whole_stacks);
    if (waiting_.size() > most_waiting / 2) replay(scope::everything);
}

void return_reader::count_without_stacks() {
    for (const returned& call : waiting_) counter_.add(call.start, {call.nanoseconds, std::nullopt, 0, call.line});
    waiting_.clear();
}

void return_reader::replay(scope wanted) {
    call_tree& tree = draft_.result.stacks;
    const auto unwind = [this](std::vector<caller>& callers, uint32_t depth) {
        while (!callers.empty() && callers.back().depth >= depth) {
            const uint64_t ignored_ns = counter_.add(callers.back().start, callers.back().end);
            callers.pop_back();
            if (!callers.empty()) callers.back().end.ignored_ns = plus(callers.back().end.ignored_ns, ignored_ns);
        }
    };

    std::unordered_map<stack_owner, std::vector<caller>> stacks;
    std::vector<returned> kept;
    for (auto call = waiting_.rbegin(); call != waiting_.rend(); ++call) {
        std::vector<caller>& callers = stacks[call->owner];
        if (wanted == scope::whole_stacks && callers.empty() && call->depth != 0) {
            kept.push_back(*call);  // Its callers are still to return.
            continue;
        }
        unwind(callers, call->depth);
        if (!callers.empty() && !callers.back().can_hold(call->depth, call->nanoseconds.value())) {
            draft_.result.caution("a return whose caller is missing stands alone, so its time may be counted twice");
            unwind(callers, 0);
        }
        call_start start = call->start;
        if (!callers.empty()) {
            caller& above = callers.back();
            above.end.self_ns = minus(above.end.self_ns.value_or(0), call->nanoseconds.value_or(0));
            start.node = tree.child(above.start.node, tree.text(call->start.node));
            if (call->start.charged == call->start.node) start.charged = start.node;
        }
        callers.push_back({start, {call->nanoseconds, call->nanoseconds.value(), 0, call->line}, call->depth});
    }
    for (auto& owner : stacks) unwind(owner.second, 0);
    waiting_.assign(kept.rbegin(), kept.rend());
}

}  // namespace perfcore_tool
