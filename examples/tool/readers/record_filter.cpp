#include "readers/record_filter.hpp"

#include <algorithm>

#include "io/environment.hpp"
#include "io/numbers.hpp"

namespace perfcore_tool {
namespace {

template <class Id>
bool holds(const std::vector<id_range>& ranges, perfcore::maybe<Id> id) {
    const auto value = static_cast<uint64_t>(id.value());
    return id.has_value() && std::any_of(ranges.begin(), ranges.end(), [value](id_range range) {
               return range.first <= value && value <= range.last;
           });
}

std::string seconds_text(uint64_t nanoseconds) {
    std::string text;
    append_scaled(text, nanoseconds / 1000, 6);
    return text;
}

}  // namespace

record_filter::record_filter(const filter_options& given)
    : given_(given),
      comms_("--comm", given.comms),
      objects_("--dso", given.objects),
      is_set_(comms_.is_set() || objects_.is_set() || !given.cpus.empty() || !given.tasks.empty() ||
              !given.states.empty() || limits_time()) {}

/// Every filter sees every record, so that each can tell whether it is the one that matched nothing.
bool record_filter::test(const record_context& record) {
    const task_identity& task = record.task;
    bool is_kept = true;
    if (comms_.is_set()) is_kept &= comm_.note(!task.comm.empty(), !task.comm.empty() && comms_.matches(task.comm));
    if (!given_.cpus.empty()) is_kept &= cpu_.note(record.cpu.has_value(), holds(given_.cpus, record.cpu));
    if (!given_.tasks.empty()) {
        is_kept &= task_.note(task.thread.has_value() || task.process.has_value(),
                              holds(given_.tasks, task.thread) || holds(given_.tasks, task.process));
    }
    if (!given_.states.empty() && record.state != perfcore::wait_state::unknown)
        is_kept &= state_.note(true, std::count(given_.states.begin(), given_.states.end(), record.state) != 0);
    if (!limits_time()) return is_kept;
    const uint64_t time = record.time_ns.value();
    if (record.time_ns.has_value()) {
        earliest_ns_ = std::min(earliest_ns_, time);
        latest_ns_ = std::max(latest_ns_, time);
    }
    const bool is_within = given_.from_ns.value_or(0) <= time && time <= given_.to_ns.value_or(UINT64_MAX);
    return time_.note(record.time_ns.has_value(), is_within) && is_kept;
}

bool record_filter::keeps_object(std::string_view path) {
    if (!objects_.is_set()) return true;
    if (path.empty()) return false;
    const bool by_path = objects_.matches(path);
    const bool by_name = objects_.matches(path.substr(path.rfind('/') + 1));
    return object_.note(true, by_path || by_name);
}

void record_filter::list_unmatched(const std::string& file, std::vector<std::string>& to) const {
    const auto require_column = [&file](bool is_used, history seen, const char* option, const char* column) {
        if (is_used && !seen.has_column) throw failure(file + ": it has no " + column + " for " + option);
    };
    require_column(comms_.is_set(), comm_, "--comm", "column of commands");
    require_column(objects_.is_set(), object_, "--dso", "column of objects");
    require_column(!given_.cpus.empty(), cpu_, "--cpu", "column of CPUs");
    require_column(!given_.tasks.empty(), task_, "--task", "column of task ids");
    const char* const times = !given_.to_ns ? "--from" : !given_.from_ns ? "--to" : "--from with --to";
    require_column(limits_time(), time_, times, "timestamps");

    comms_.list_unmatched(to);
    objects_.list_unmatched(to);
    if (!given_.cpus.empty() && !cpu_.has_matched) to.emplace_back("--cpu");
    if (!given_.tasks.empty() && !task_.has_matched) to.emplace_back("--task");
    if (!given_.states.empty() && !state_.has_matched) to.emplace_back("--state");
    if (limits_time() && !time_.has_matched) {
        to.push_back(std::string(times) + " (its times are from " + seconds_text(earliest_ns_) + " to " +
                     seconds_text(latest_ns_) + ")");
    }
}

}  // namespace perfcore_tool
