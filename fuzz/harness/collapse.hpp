#pragma once
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace fuzz {

enum class collapse_to : uint8_t { lines, one_line };

/// Does to spacing what a web page does. `out` has room for all of `text`. Returns the part of it that was written.
inline std::string_view collapse(std::string_view text, collapse_to shape, char* out) {
    size_t size = 0;
    bool after_blank = false;
    for (const char c : text) {
        if (c == ' ' || c == '\t' || (c == '\n' && shape == collapse_to::one_line)) {
            after_blank = true;
            continue;
        }
        if (after_blank && c != '\n' && size != 0 && out[size - 1] != '\n') out[size++] = ' ';
        out[size++] = c;
        after_blank = false;
    }
    return {out, size};
}

}  // namespace fuzz
