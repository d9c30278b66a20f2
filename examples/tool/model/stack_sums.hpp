// Adds up the stacks of a capture by the functions in them.
#pragma once
#include "model/capture.hpp"

namespace perfcore_tool {

/// A stack counts once for a function, however often it passes through it.
struct stack_sums {
    uint64_t self = 0;
    uint64_t total = 0;
    /// Of a trace: the time for which it had a call open that then returned.
    uint64_t returned_ns = 0;
    /// Of a report: the number of its stacks.
    uint64_t stacks = 0;
    function_gaps gaps;
    bool is_function = false;
    bool is_present = false;
    bool is_leaf_of_any = false;
};

/// By name. A task counts only for the weight that has no function, and `[...]` does not count at all.
std::vector<stack_sums> sum_stacks(const capture& read);

}  // namespace perfcore_tool
