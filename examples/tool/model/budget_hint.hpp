// The names in a run, and the one that a mistyped budget may mean.
#pragma once
#include "model/budget_run.hpp"

namespace perfcore_tool {

/// Every function or counter that appears at all, even in a call that never returns or only in a call graph.
std::vector<std::string_view> names_in(const checked_run& run);

/// Without what compilers, linkers and printers put after a name: `.isra.0`, `@plt`, `(int)`, `<T>`, ` [ext4]`, `_[k]`.
std::string_view undecorated(std::string_view name);

/// Empty if none is near.
std::string nearest_name(std::string_view pattern, const run_list& runs);

}  // namespace perfcore_tool
