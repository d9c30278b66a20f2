#pragma once
#include <cstdio>
#include <cstdlib>

namespace fuzz {

/// Ends the program in the way that every fuzzing engine takes for a finding.
[[noreturn]] inline void fail(const char* promise) {
    std::fprintf(stderr, "broken promise: %s\n", promise);
    std::abort();
}

inline void require(bool kept, const char* promise) {
    if (!kept) fail(promise);
}

}  // namespace fuzz
