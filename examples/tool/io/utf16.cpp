#include "io/utf16.hpp"

#include <cerrno>

#include "io/environment.hpp"
#include "io/utf8.hpp"

namespace perfcore_tool {

utf16_converter::utf16_converter(const std::string& encoding) {
    iconv_t opened = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<intptr_t>(opened) == -1) throw failure("this system's iconv cannot convert " + encoding);
    converter_.reset(opened);
}

std::string_view utf16_converter::convert(std::string_view chunk) {
    constexpr std::string_view mark_in_utf8 = "\xef\xbb\xbf";
    held_ += chunk;
    converted_.clear();
    char* in = held_.data();
    size_t in_left = held_.size();
    while (in_left != 0) {
        char piece[4096];
        char* out = piece;
        size_t out_left = sizeof piece;
        const int error = iconv(converter_.get(), &in, &in_left, &out, &out_left) == SIZE_MAX ? errno : 0;
        // Files that were joined have a mark each.
        for (std::string_view text(piece, sizeof piece - out_left); !text.empty();) {
            const size_t mark = text.find(mark_in_utf8);
            converted_ += text.substr(0, mark);
            text.remove_prefix(mark == std::string_view::npos ? text.size() : mark + mark_in_utf8.size());
        }
        if (error == 0 || error == E2BIG) continue;
        if (error != EILSEQ) break;  // The rest of a character is still to come.
        append_character(converted_, replacement_character);
        in += sizeof(char16_t);
        in_left -= sizeof(char16_t);
    }
    held_.erase(0, held_.size() - in_left);
    if (chunk.empty() && !held_.empty()) append_character(converted_, replacement_character);
    return converted_;
}

}  // namespace perfcore_tool
