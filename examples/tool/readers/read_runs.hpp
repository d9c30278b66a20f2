// Reads the files that check is given: every run in each, with what its text has lost.
#pragma once
#include "model/budget_run.hpp"
#include "readers/incident_reader.hpp"

namespace perfcore_tool {

struct checked_logs {
    incident_tally incidents;
    size_t files = 0;
    /// The name of a file in which the kernel says that it dropped messages, if there is one.
    std::string with_dropped_messages;
};

struct run_request {
    /// A folder stands for its files.
    std::vector<std::string> paths;
    std::vector<std::string> baseline_paths;
    capture_detail detail;
    bool needs_runs = true;
    bool needs_all_events = false;
    /// Unless it is null, the files of `paths` must be kernel logs, and their incidents go here.
    checked_logs* logs = nullptr;
};

/// Prints the cautions. Throws failure if a file has nothing to check, or the runs cannot be compared.
checked_input read_checked_input(const run_request& wanted, const read_options& given, console& io);

}  // namespace perfcore_tool
