// What the command line asks for.
#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "readers/read_options.hpp"
#include "render/table.hpp"

namespace perfcore_tool {

enum class command : uint8_t { events, fold, top, tree, flame, trace, diff, check, peek, calls, restore, pprof, dumps };
enum class request : uint8_t { run, help, version };
enum class grouping : uint8_t { comm, dso, task, cpu, source, state };
/// As --by spells them, in the same order.
constexpr const char* grouping_names[] = {"comm", "dso", "task", "cpu", "source", "state"};
enum class direction : uint8_t { callers_first, leaves_first };
enum class comparison_basis : uint8_t { automatic, absolute };

enum class verdict_form : uint8_t { table, markdown, junit };

struct check_options {
    std::vector<std::string> budgets;
    std::vector<std::string> absent;
    std::vector<std::string> budget_files;
    std::vector<std::string> baselines;
    std::vector<std::string> known;
    bool forbids_incidents = false;
    bool allows_unsure = false;
    verdict_form form = verdict_form::table;
};

struct options {
    request wanted = request::run;
    std::optional<command> chosen;
    /// The NAME of peek and calls.
    std::optional<std::string> function;
    std::vector<std::string> files;

    read_options reading;
    table_options table;

    std::optional<measure> sort;
    std::optional<grouping> group;
    direction stacks = direction::callers_first;
    comparison_basis basis = comparison_basis::automatic;
    double threshold_percent = 0.5;
    std::optional<std::string> title;
    check_options checking;
};

}  // namespace perfcore_tool
