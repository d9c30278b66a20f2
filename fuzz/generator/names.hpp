#pragma once
#include <string>

#include "choices.hpp"

namespace fuzz {

/// Makes up names. Half of all captures have plain ones, which survive the loss of spacing; the rest have every shape
/// that is known to trouble a parser.
class names {
public:
    explicit names(choices& source) : choose_(source), awkward_(source.one_in(2)) {}

    std::string identifier();
    std::string kernel_function();
    std::string symbol();
    /// At most 15 bytes, as the kernel keeps it.
    std::string comm();
    std::string object_name();
    std::string object_path();
    std::string source_line();
    std::string perf_event();
    /// What a tracepoint or a marker says.
    std::string payload();
    /// From 1 to the kernel's largest, 2^22.
    uint32_t task_id();

private:
    bool wants_awkward() { return awkward_ && choose_.one_in(2); }

    choices& choose_;
    bool awkward_;
};

}  // namespace fuzz
