#pragma once
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "harness/event.hpp"

// A second reading of the commonest lines, in Boost Spirit X3. It is slow and plain, and shares no code with perfcore.
namespace fuzz::oracle {

/// Spelled as in a recorded_event. An empty value must be absent.
using values = std::map<field, std::string>;

struct call_line {
    bool enters = false;
    bool returns = false;
    values shared;     ///< The columns, the depth, and the name where it is printed.
    values on_return;  ///< The duration and the value.
};

/// A line of the kernel's function_graph that has a duration column.
std::optional<call_line> read_call(const std::string& line);

/// The titles or cells of a report, which lie two or more blanks apart.
std::vector<std::string> split_cells(const std::string& line);
std::optional<values> read_row(const std::vector<std::string>& titles, const std::vector<std::string>& cells);

}  // namespace fuzz::oracle
