#pragma once
#include <cstdint>
#include <string>
#include <vector>

// Numbers and padding, as the profilers print them.
namespace fuzz {

std::string blanks(size_t count);
/// Both leave a text that is wider than `width` as it is.
std::string align_left(const std::string& text, size_t width);
std::string align_right(const std::string& text, size_t width, char fill = ' ');
/// With one blank for each run of them, and none at either end.
std::string squeezed(std::string text);

std::string hex(uint64_t value);
std::string zero_padded(uint64_t value, size_t width);
/// `fixed_point(4837, 2)` is `48.37`.
std::string fixed_point(uint64_t value, size_t decimals);
std::string percent(uint64_t hundredths);

/// Each keeps its line end, if it has one.
std::vector<std::string> lines_of(const std::string& text);

}  // namespace fuzz
