// The command line.
#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "perfcore.hpp"

namespace perfcore_tool {

enum class command : uint8_t { events, fold, top, tree, flame, trace, diff, check };
enum class request : uint8_t { run, help, version };
enum class strictness : uint8_t { lenient, strict };
enum class table_style : uint8_t { aligned, json, csv };
/// What follows the command name at the root of a stack.
enum class task_label : uint8_t { comm, pid, tid };
/// Which end of a stack a report's call graph begins with: the outermost caller, or the sampled function.
enum class graph_order : uint8_t { caller, callee };
/// What the percentages of a report's call graph are relative to: the event's total, or the parent.
enum class graph_mode : uint8_t { graph, fractal };
enum class ranking : uint8_t { self, total, calls, mean, p99, max };

struct options {
    request wanted = request::run;
    std::optional<command> chosen;
    std::vector<std::string> files;

    perfcore::format format = perfcore::format::automatic;
    strictness problems = strictness::lenient;
    std::optional<size_t> chunk_bytes;

    std::optional<std::string> event;
    task_label label = task_label::comm;
    std::optional<graph_order> order;
    std::optional<graph_mode> mode;

    table_style style = table_style::aligned;
    std::optional<size_t> row_limit;
    std::optional<ranking> sort;
    double threshold_percent = 0.5;
    std::optional<std::string> title;
    std::vector<std::string> budgets;
};

const char* name_of(command which);

/// Throws failure on wrong usage.
options parse_options(const std::vector<std::string>& arguments);

}  // namespace perfcore_tool
