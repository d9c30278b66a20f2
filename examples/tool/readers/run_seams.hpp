// Finds where one recording ends and the next begins, in samples or calls that were joined.
#pragma once
#include <set>
#include <unordered_map>
#include <vector>

#include "model/call_tree.hpp"
#include "perfcore.hpp"

namespace perfcore_tool {

/// Whether a printer begins its text with this header line.
bool opens_recording(std::string_view header);

/// Follows the records of one event in one run.
class run_seams {
public:
    struct record {
        perfcore::maybe<int32_t> task;
        perfcore::maybe<uint32_t> cpu;
        perfcore::maybe<uint64_t> time_ns;
        /// Whether ftrace or the kernel's log printed it, and not a sampler.
        bool is_traced;
    };

    void note_opening() { has_opening_ = true; }
    /// Whether it surely begins another run: it follows a new header, or the clock has started again. But ftrace has a
    /// file for each CPU, so a CPU that is new only begins a part.
    bool begins_run(const record& next) const;
    void add(const record& next);
    /// How many stretches could each be a recording: a pause lies between them, and they share no task.
    size_t parts() const { return 1 + part_starts_.size(); }
    /// The share of the records that the smallest part has. 1 unless all are large enough to be runs of one program.
    double smallest_part() const;

private:
    bool starts_again(const record& next) const;
    void follow_task(int32_t task, bool follows_pause);

    uint64_t records_ = 0;
    uint64_t steps_back_ = 0;
    uint64_t first_ns_ = 0;
    uint64_t last_ns_ = 0;
    uint64_t stretch_start_ns_ = 0;
    std::set<uint32_t> cpus_;
    /// The number of each task's first record, and of that of each part after the first.
    std::unordered_map<int32_t, uint64_t> task_starts_;
    std::vector<uint64_t> part_starts_;
    bool has_opening_ = false;
};

/// For folded stacks, which list each stack once: how many times most of the weight is listed.
size_t copies_of_stacks(const call_tree& tree);

}  // namespace perfcore_tool
