// Reads the command line.
#pragma once
#include "commands/options.hpp"

namespace perfcore_tool {

const char* name_of(command which);

/// Throws failure on wrong usage.
options parse_options(const std::vector<std::string>& arguments, const environment& outside);

}  // namespace perfcore_tool
