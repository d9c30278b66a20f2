// --comm, --dso, --cpu, --task, --state, --from and --to: which samples, rows and calls count, by their columns.
#pragma once
#include "model/name_filter.hpp"
#include "readers/read_options.hpp"

namespace perfcore_tool {

struct task_identity {
    perfcore::text comm;
    perfcore::maybe<int32_t> process;
    perfcore::maybe<int32_t> thread;
};

struct record_context {
    task_identity task;
    perfcore::maybe<uint32_t> cpu = {};
    perfcore::maybe<uint64_t> time_ns = {};
    perfcore::wait_state state = perfcore::wait_state::unknown;
};

class record_filter {
public:
    explicit record_filter(const filter_options& given);

    bool is_set() const { return is_set_; }
    bool looks_at_objects() const { return objects_.is_set(); }
    /// A record that lacks a column fails the filter for it.
    bool keeps(const record_context& record) { return !is_set_ || test(record); }
    bool keeps(const record_context& record, std::string_view object) {
        if (!is_set_) return true;
        const bool is_in_object = keeps_object(object);
        return test(record) && is_in_object;
    }
    /// Apart from the rest, because a sample prints it later. A pattern may match the path or its last part.
    bool keeps_object(std::string_view path);

    /// Throws failure if no record had the column for some filter.
    void list_unmatched(const std::string& file, std::vector<std::string>& to) const;

private:
    /// What the records so far have shown to one filter.
    struct history {
        bool has_column = false;
        bool has_matched = false;

        bool note(bool is_printed, bool matches) {
            has_column = has_column || is_printed;
            has_matched = has_matched || (is_printed && matches);
            return is_printed && matches;
        }
    };

    bool test(const record_context& record);
    bool limits_time() const { return given_.from_ns || given_.to_ns; }

    const filter_options& given_;
    name_filter comms_;
    name_filter objects_;
    history comm_;
    history object_;
    history cpu_;
    history task_;
    history state_;
    history time_;
    uint64_t earliest_ns_ = UINT64_MAX;
    uint64_t latest_ns_ = 0;
    bool is_set_;
};

}  // namespace perfcore_tool
