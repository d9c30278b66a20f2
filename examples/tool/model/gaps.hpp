// What the text of a capture leaves out. The readers measure it, and model/bounds.hpp turns it into bounds.
#pragma once
#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace perfcore_tool {

/// The cost of the code in one object that has no symbols.
struct unresolved_cost {
    uint64_t self = 0;
    uint64_t total = 0;
};

/// Amounts are weights.
struct text_gaps {
    /// The self cost of the rows that a report does not list.
    uint64_t unlisted = 0;
    /// The most that one such row can have: its Children, or else its Overhead.
    uint64_t largest_unlisted_row = 0;
    /// How many rows one function can have: one for each command, thread or CPU that the report shows.
    uint64_t rows_per_function = 1;
    /// The self cost of the listed rows whose callers the graphs do not give in full.
    uint64_t hidden_callers = 0;
    /// Whether it has neither stacks, nor graphs, nor Children.
    bool lacks_callers = false;
    /// By the last part of the object's path, which is empty if the text does not give it.
    std::map<std::string, unresolved_cost, std::less<>> unresolved;
    /// The size to which the printer cuts names, with no mark.
    std::optional<size_t> name_bytes;
    /// The most that damaged or lost records can have cost, and where the first damage is.
    uint64_t damaged = 0;
    uint64_t lost = 0;
    std::optional<uint64_t> damaged_line;
};

}  // namespace perfcore_tool
