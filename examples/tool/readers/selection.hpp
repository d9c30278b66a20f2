// The filters and the spelling of names: what every reader asks about every record.
#pragma once
#include "io/environment.hpp"
#include "model/short_name.hpp"
#include "model/stack_filter.hpp"
#include "readers/event_values.hpp"
#include "readers/record_filter.hpp"

namespace perfcore_tool {

class selection {
public:
    explicit selection(const read_options& given)
        : records(given.filters), stacks(given.filters.focus, given.filters.ignore), names_(given.names) {}

    bool is_set() const { return records.is_set() || stacks.is_set(); }
    /// As it is shown and matched. Valid until the next call.
    std::string_view function_name(std::string_view printed) {
        if (printed.empty()) return unknown_name;
        return names_ == name_length::full ? printed : shortened_.of(printed);
    }
    /// The filters that have matched nothing. Throws failure if the input has no column for one.
    std::vector<std::string> unmatched(const std::string& file) const {
        std::vector<std::string> typed;
        records.list_unmatched(file, typed);
        if (typed.empty()) stacks.list_unmatched(typed);
        return typed;
    }

    record_filter records;
    stack_filter stacks;

private:
    name_length names_;
    short_names shortened_;
};

inline failure nothing_matches(const std::string& file, const std::string& filter) {
    return failure(file + ": nothing matches " + filter);
}

inline failure lacks_spans(const std::string& file) {
    return failure(file + ": it has no entries and exits of system calls, interrupts or marks for --spans");
}

/// ftrace's task column holds a thread, which the parser gives as pid().
inline record_context context_of(const perfcore::sample& event, perfcore::format printed_as) {
    const bool is_perf = printed_as == perfcore::format::perf_script;
    return {{event.comm(), is_perf ? event.pid() : event.tgid(), is_perf ? event.tid() : event.pid()},
            event.cpu(),
            event.time_ns()};
}

/// A call is judged by where and when it began.
inline record_context context_of(const perfcore::frame& entry) {
    return {{entry.comm(), {}, entry.task()}, entry.cpu(), entry.time_ns()};
}
/// For a call whose entry is not in the trace.
inline record_context context_of(const perfcore::duration& call) {
    const perfcore::maybe<uint64_t> start(minus(call.time_ns().value_or(0), call.nanoseconds().value_or(0)));
    return {{call.comm(), {}, call.task()}, call.cpu(), call.time_ns().has_value() ? start : call.time_ns()};
}

}  // namespace perfcore_tool
