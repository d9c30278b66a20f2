#pragma once
#include <string>

#include "capture.hpp"
#include "damage.hpp"
#include "wound.hpp"

// Where damage can be seen. Elsewhere it leaves the text of another capture: round_trip_test.cpp shows each such pair.
namespace fuzz {

/// Of a function graph's line, outside its comment; or npos.
size_t brace_in(const std::string& line);
size_t unit_in(const std::string& line);

/// Whether this kind of damage can show in a line, whose number is counted from 1.
bool can_take(const capture& printed, const std::string& line, size_t number, damage harm);
/// Whether it does show, once it is done to that line.
bool shows(const capture& printed, const std::string& line, damage harm, const wound& made);

}  // namespace fuzz
