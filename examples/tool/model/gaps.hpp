// What the text of a capture leaves out. The readers measure it, and model/bounds.hpp turns it into bounds.
#pragma once
#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace perfcore_tool {

/// The cost of code whose name the text does not give, or not in full.
struct nameless_cost {
    uint64_t self = 0;
    uint64_t total = 0;
};

/// Amounts are weights.
struct text_gaps {
    /// The self cost of the rows that a report does not list.
    uint64_t unlisted = 0;
    /// The most that a row which is not listed can have: its Children, or else its Overhead. 0 if all are listed.
    uint64_t largest_unlisted_row = 0;
    /// How many rows one function can have: one for each command, thread or CPU that the report shows.
    uint64_t rows_per_function = 1;
    /// The self cost of the listed rows whose callers the graphs do not give in full.
    uint64_t hidden_callers = 0;
    /// By how much a weight can be off that comes from a printed percentage.
    double rounding = 0;
    /// Whether its graphs count samples whose periods may differ.
    bool has_counted_branches = false;
    /// Whether it has neither stacks, nor graphs, nor Children.
    bool lacks_callers = false;
    /// Whether --focus or --ignore was applied to a report, in which the hidden callers may match them.
    bool has_focus = false;
    bool has_ignore = false;
    /// Whether the stacks of a report got a shape in which self cost depends on those callers.
    bool is_reshaped = false;
    /// By the last part of the object's path, which is empty if the text does not give it.
    std::map<std::string, nameless_cost, std::less<>> unresolved;
    /// By what is left of each name.
    std::map<std::string, nameless_cost, std::less<>> cut_names;
    /// How many waits have no length, and whether the stack of one is unknown too, so that any function may be on it.
    uint64_t unpaired_waits = 0;
    bool has_waits_without_stack = false;
    /// The most that damaged or lost records can have cost, and where the first damage is.
    uint64_t damaged = 0;
    uint64_t lost = 0;
    std::optional<uint64_t> damaged_line;
};

/// How far the stacks of a report that end at one node can be trusted.
struct stack_doubt {
    /// The part of their weight that may have further frames.
    uint64_t hidden = 0;
    /// The weight that surely has these frames. A fractal graph proves only a shorter stack than it draws.
    uint64_t proven = 0;
};

/// What the gaps mean for one function.
struct function_gaps {
    /// The parts of its Total and of its Self in stacks that may have further frames.
    uint64_t hidden_in_total = 0;
    uint64_t hidden_in_self = 0;
    /// Its self cost in such stacks that a filter has dropped.
    uint64_t hidden_and_dropped = 0;
    /// The part of its Total that may not be its own, or be counted twice.
    uint64_t unproven = 0;
    /// What its Total gains from the callees of calls that do not return.
    uint64_t unfinished = 0;
    /// How many printed percentages its Total is made of, and how many rows it has.
    uint64_t percentages = 0;
    uint64_t rows = 0;
    /// Whether it can have many rows for one task, as it has one for each place where it is inlined.
    bool is_split = false;
};

}  // namespace perfcore_tool
