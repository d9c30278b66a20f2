#include "readers/run_seams.hpp"

#include <algorithm>
#include <map>

#include "readers/event_values.hpp"

namespace perfcore_tool {
namespace {

/// Longer than any disorder among the records of one recording, and shorter than it takes to start another.
constexpr uint64_t seam_ns = 100000000;
/// A pause that is longer than this, and than all that came before it, is a seam even if the same tasks go on.
constexpr uint64_t long_pause_ns = 1000000000;
/// Times that go back more often than once in so many records are no clock, as with `perf script --deltatime`.
constexpr uint64_t records_for_each_step_back = 10;
/// Parts pass for runs of one program if each has so many records, and the mean is at most this multiple of any.
constexpr uint64_t fewest_records_of_run = 100;
constexpr uint64_t most_imbalance = 4;
/// Folded lines that come more often than this are single samples.
constexpr uint64_t most_joined_files = 64;

}  // namespace

bool opens_recording(std::string_view header) {
    for (const char* const start : {"# tracer:", "# captured on", "# DURATION", "cpus=", "Attaching "}) {
        if (starts_with(header, start)) return true;
    }
    return false;
}

bool run_seams::starts_again(const record& next) const {
    if (records_ == 0) return false;
    if (has_opening_) return true;
    const uint64_t back_ns = minus(last_ns_, next.time_ns.value_or(last_ns_));
    return back_ns > seam_ns && back_ns > minus(last_ns_, first_ns_) / 2 &&
           steps_back_ * records_for_each_step_back < records_;
}

bool run_seams::begins_run(const record& next) const {
    return starts_again(next) && (!next.is_traced || !next.cpu.has_value() || cpus_.count(next.cpu.value()) != 0);
}

void run_seams::add(const record& next) {
    const uint64_t time_ns = next.time_ns.value_or(last_ns_);
    const uint64_t pause_ns = std::max(time_ns, last_ns_) - std::min(time_ns, last_ns_);
    const uint64_t stretch_ns = minus(last_ns_, stretch_start_ns_);
    const bool is_long_pause =
        !next.is_traced && stretch_ns > seam_ns && pause_ns > std::max(long_pause_ns, stretch_ns);
    if (records_ == 0 || starts_again(next) || is_long_pause) {
        if (records_ != 0) part_starts_.push_back(records_);
        task_starts_.clear();
        first_ns_ = stretch_start_ns_ = time_ns;
    } else if (time_ns < last_ns_) {
        ++steps_back_;
    }
    if (next.task.has_value()) follow_task(next.task.value(), !task_starts_.empty() && pause_ns > seam_ns);
    if (next.is_traced && next.cpu.has_value()) cpus_.insert(next.cpu.value());
    last_ns_ = time_ns;
    has_opening_ = false;
    ++records_;
}

void run_seams::follow_task(int32_t task, bool follows_pause) {
    const auto [start, is_new] = task_starts_.try_emplace(task, records_);
    if (is_new && follows_pause) part_starts_.push_back(records_);
    while (!part_starts_.empty() && part_starts_.back() > start->second) part_starts_.pop_back();
}

double run_seams::smallest_part() const {
    uint64_t smallest = records_;
    uint64_t start = 0;
    for (const uint64_t end : part_starts_) smallest = std::min(smallest, end - std::exchange(start, end));
    smallest = std::min(smallest, records_ - start);
    const bool are_alike = smallest >= fewest_records_of_run && smallest * parts() * most_imbalance >= records_;
    return are_alike ? static_cast<double>(smallest) / static_cast<double>(records_) : 1;
}

size_t copies_of_stacks(const call_tree& tree) {
    std::map<uint64_t, uint64_t> weight_by_lines;
    for (uint32_t i = 1; i < tree.size(); ++i) {
        uint64_t& weight = weight_by_lines[tree.count(node_id{i})];
        weight = plus(weight, tree.self(node_id{i}));
    }
    if (weight_by_lines.empty() || weight_by_lines.rbegin()->first > most_joined_files) return 1;
    uint64_t weight = 0;
    for (const auto& [lines, of_those] : weight_by_lines) {
        weight = plus(weight, of_those);
        if (weight > tree.weight() / 2) return static_cast<size_t>(lines);
    }
    return 1;
}

}  // namespace perfcore_tool
