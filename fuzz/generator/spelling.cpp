#include "spelling.hpp"

#include <algorithm>

#include "../harness/collapse.hpp"

namespace fuzz {

std::string blanks(size_t count) { return align_right("", count); }

std::string align_left(const std::string& text, size_t width) {
    return text + blanks(width - std::min(width, text.size()));
}

std::string align_right(const std::string& text, size_t width, char fill) {
    return std::string(width - std::min(width, text.size()), fill) + text;
}

std::string squeezed(std::string text) { return std::string(collapse(text, collapse_to::lines, text.data())); }

std::string hex(uint64_t value) {
    std::string digits;
    do {
        digits.insert(digits.begin(), "0123456789abcdef"[value % 16]);
        value /= 16;
    } while (value != 0);
    return digits;
}

std::string zero_padded(uint64_t value, size_t width) { return align_right(std::to_string(value), width, '0'); }

std::string fixed_point(uint64_t value, size_t decimals) {
    std::string digits = zero_padded(value, decimals + 1);
    return digits.insert(digits.size() - decimals, ".");
}

std::string percent(uint64_t hundredths) { return fixed_point(hundredths, 2) + '%'; }

std::vector<std::string> lines_of(const std::string& text) {
    std::vector<std::string> lines;
    for (size_t begin = 0; begin != text.size(); begin += lines.back().size()) {
        const size_t end = text.find('\n', begin);
        lines.push_back(text.substr(begin, end == std::string::npos ? end : end + 1 - begin));
    }
    return lines;
}

}  // namespace fuzz
