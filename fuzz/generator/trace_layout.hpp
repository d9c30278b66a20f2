#pragma once
#include <cstdint>
#include <string>

#include "capture.hpp"
#include "choices.hpp"

namespace fuzz {

/// Who ran where, and when.
struct trace_context {
    std::string comm;
    uint32_t pid;
    uint32_t cpu;
    uint64_t microseconds;
};

enum class trace_step : uint8_t { entry, leaf, exit, comment };

struct trace_record {
    trace_step step;
    size_t depth;
    std::string name;  ///< The text of a comment. Empty for a brace without a name.
    std::string module;
    std::string arguments;
    std::string caller;
    std::string retval;
    uint64_t nanoseconds;
};

/// The printer of a function_graph trace, and the columns and options that it has on.
struct trace_layout {
    perfcore::printer printer;
    bool time;
    bool cpu;
    bool task;
    bool flags;
    bool duration;
    bool marks;
    bool names_every_brace;
    bool retvals;
    bool recent;  ///< As Linux 6.17: arguments, callers and `ret=`.
    size_t cpu_width;

    static trace_layout choose_one(choices& choose);

    bool is_kernel() const { return printer == perfcore::printer::kernel; }
    bool has_columns() const { return time || cpu || task || flags || duration; }
    /// What is left of a duration once it is printed.
    uint64_t as_printed(uint64_t nanoseconds) const;

    void print_header(capture& out) const;
    void print_record(const trace_context& where, const trace_record& what, capture& out) const;
    void print_arrow(const trace_context& where, bool inward, capture& out) const;
    void print_switch(const trace_context& from, const trace_context& to, capture& out) const;
    void expect_columns(const trace_context& where, expectation& event) const;
};

}  // namespace fuzz
