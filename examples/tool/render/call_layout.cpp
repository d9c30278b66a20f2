#include "render/call_layout.hpp"

#include <algorithm>

#include "io/numbers.hpp"

namespace perfcore_tool {
namespace {

constexpr size_t most_levels = 4096;
constexpr size_t most_held = 65536;
/// The length of a call when the trace has neither timestamps nor durations.
constexpr uint64_t nominal_ns = 1000;
/// Between two edges. Perfetto cuts both a start and a length down to whole nanoseconds, which can cost one each.
constexpr uint64_t gap_ns = 2;

}  // namespace

uint64_t call_layout::room_for_callers(uint32_t depth) const {
    uint64_t known = 0;
    if (!levels_.empty()) known = uint64_t{levels_.back().depth} + (levels_.back().open ? 1 : 0);
    return gap_ns * minus(depth, known);
}

stack_marks call_layout::marks_of_callers() const {
    for (auto above = levels_.rbegin(); above != levels_.rend(); ++above) {
        if (above->open) return above->open->marks;
    }
    return {};
}

bool call_layout::is_open_at(uint32_t depth) const {
    const auto found =
        std::find_if(levels_.rbegin(), levels_.rend(), [depth](const level& each) { return each.depth <= depth; });
    return found != levels_.rend() && found->open && found->depth == depth;
}

void call_layout::enter(slice call, uint32_t depth, std::optional<uint64_t> time) {
    // Finished calls that are deeper than this one had a caller, which has returned unseen.
    if (const std::optional<level> run = take_deeper(depth))
        remember_run({std::nullopt, depth, run->start, minus(next_edge_, gap_ns), run->first});
    if (levels_.size() >= most_levels) return;
    const uint64_t start = std::max(plus(next_edge_, room_for_callers(depth)), time.value_or(0));
    next_edge_ = plus(start, gap_ns);
    call.marks = call.marks | marks_of_callers();
    levels_.push_back({std::move(call), depth, start, start, finished_.size()});
    ++open_calls_;
}

void call_layout::leave(slice call, uint32_t depth, std::optional<uint64_t> time) {
    const std::optional<level> callees = take_deeper(depth);
    size_t first = callees ? callees->first : finished_.size();
    if (is_open_at(depth)) {
        const level& entered = levels_.back();
        call.start = entered.start;
        call.marks = entered.open->marks;
        call.is_kept = entered.open->is_kept;
        first = entered.first;
        levels_.pop_back();
        --open_calls_;
    } else {
        const uint64_t free = !callees ? next_edge_ : levels_.empty() ? 0 : plus(levels_.back().end, gap_ns);
        const uint64_t earliest = plus(free, room_for_callers(depth));
        call.start = time      ? std::max(earliest, minus(*time, call.printed_ns.value_or(0)))
                     : callees ? largest_sum
                               : earliest;
        if (callees) call.start = std::min(call.start, minus(callees->start, gap_ns));
        call.marks = call.marks | marks_of_callers();
    }
    if (call.printed_ns.has_value()) {
        call.end = fit_callees(call.start, plus(call.start, call.printed_ns.value()), first);
    } else {
        call.end = std::max({next_edge_, plus(call.start, gap_ns), time.value_or(plus(call.start, nominal_ns))});
    }
    finish(std::move(call), depth, first);
}

/// Returns the end, which is later than was asked for if the callees need more room.
uint64_t call_layout::fit_callees(uint64_t start, uint64_t end, size_t first) {
    end = std::max(end, plus(start, gap_ns));
    if (end >= next_edge_) return end;
    if (start < taken_until_) return next_edge_;

    const auto for_callees_from_last = [&](auto visit) {
        for (size_t i = finished_.size(); i > first; i -= finished_[i - 1].descendants + 1) visit(finished_[i - 1]);
    };
    uint64_t packed_end = plus(start, gap_ns);
    for_callees_from_last([&](const finished_call& callee) {
        packed_end = plus(packed_end, plus(callee.drawn.end - callee.drawn.start, gap_ns));
    });
    end = std::max(end, packed_end);
    uint64_t next = end;
    for_callees_from_last([&](finished_call& callee) {
        const uint64_t pull = std::min(minus(plus(callee.drawn.end, gap_ns), next), callee.drawn.start);
        callee.drawn.start -= pull;
        callee.drawn.end -= pull;
        callee.pull += pull;
        next = callee.drawn.start;
    });
    return end;
}

void call_layout::finish(slice call, uint32_t depth, size_t first) {
    next_edge_ = plus(call.end, gap_ns);
    remember_run({std::nullopt, depth, call.start, call.end, first});
    finished_.push_back({std::move(call), finished_.size() - first, 0});
}

void call_layout::abandon(uint32_t depth) {
    for (size_t i = levels_.size(); i-- != 0 && levels_[i].depth >= depth;) {
        if (!levels_[i].open) continue;
        level entered = std::move(levels_[i]);
        levels_.resize(i);
        --open_calls_;
        entered.open->is_unfinished = true;
        entered.open->start = entered.start;
        entered.open->end = next_edge_;
        finish(std::move(*entered.open), entered.depth, entered.first);
    }
}

std::optional<call_layout::level> call_layout::take_deeper(uint32_t depth) {
    std::optional<level> outermost;
    for (; !levels_.empty() && levels_.back().depth > depth; levels_.pop_back()) outermost = std::move(levels_.back());
    return outermost;
}

void call_layout::remember_run(const level& run) {
    if (!levels_.empty() && !levels_.back().open && levels_.back().depth == run.depth) {
        levels_.back().end = run.end;
    } else if (levels_.size() < most_levels) {
        levels_.push_back(run);
    }
}

bool call_layout::is_ready() const {
    return finished_.size() >= most_held || (open_calls_ == 0 && levels_.size() == 1 && levels_.front().depth == 0);
}

std::vector<slice> call_layout::take_finished() {
    // Backwards, each call comes before its callees.
    std::vector<size_t> callers;
    for (size_t i = finished_.size(); i-- != 0;) {
        while (!callers.empty() && callers.back() - finished_[callers.back()].descendants > i) callers.pop_back();
        if (!callers.empty()) {
            const finished_call& caller = finished_[callers.back()];
            finished_call& call = finished_[i];
            call.drawn.start = minus(call.drawn.start, caller.pull);
            call.drawn.end = minus(call.drawn.end, caller.pull);
            call.drawn.marks = call.drawn.marks | caller.drawn.marks;
            call.pull += caller.pull;
        }
        callers.push_back(i);
    }
    if (!finished_.empty()) taken_until_ = finished_.back().drawn.end;

    std::vector<slice> taken;
    taken.reserve(finished_.size());
    for (finished_call& call : finished_) taken.push_back(std::move(call.drawn));
    finished_.clear();
    for (level& each : levels_) each.first = 0;
    std::sort(taken.begin(), taken.end(),
              [](const slice& left, const slice& right) { return left.start < right.start; });
    return taken;
}

}  // namespace perfcore_tool
