// The entry point that fuzzing engines call. Compiled once for each target, with FUZZ_TARGET set to its name.
#include <cstddef>
#include <cstdint>

#include "targets/targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {  // NOLINT(readability-identifier-naming)
    fuzz::targets::FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
    return 0;
}
