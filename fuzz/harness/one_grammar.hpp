#pragma once
#include <string_view>

#include "reading.hpp"

namespace fuzz {

/// A configuration chooses what is read, never what is believed. Where `smaller` first reads a line otherwise than
/// full_config does, it must raise a problem. It may lack values, and the records of formats that it does not have.
void check_one_grammar(std::string_view input, configuration smaller);

}  // namespace fuzz
