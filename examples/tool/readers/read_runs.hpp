// Reads the files that check is given: every run in each, with what its text has lost.
#pragma once
#include "model/budget_run.hpp"
#include "readers/input.hpp"

namespace perfcore_tool {

struct run_request {
    /// A folder stands for its files.
    std::vector<std::string> paths;
    std::vector<std::string> baseline_paths;
    capture_detail detail;
    bool needs_all_events = false;
};

/// Prints the cautions. Throws failure if a file has nothing to check, or the runs cannot be compared.
checked_input read_checked_input(const run_request& wanted, const read_options& given, console& io);

/// With each folder replaced by its files. Throws failure if one has none.
std::vector<std::string> files_among(const std::vector<std::string>& paths, const environment& outside);

}  // namespace perfcore_tool
