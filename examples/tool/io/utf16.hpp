// Turns UTF-16, as PowerShell and Notepad save it, into UTF-8.
#pragma once
#include <iconv.h>

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

namespace perfcore_tool {

class utf16_converter {
public:
    /// `encoding` is iconv's name for the byte order. Throws failure.
    explicit utf16_converter(const std::string& encoding);

    /// The text of the next chunk, valid until the next call. An empty chunk ends the input.
    std::string_view convert(std::string_view chunk);

private:
    std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter_{nullptr, iconv_close};
    std::string held_;  ///< A part of a character.
    std::string converted_;
};

}  // namespace perfcore_tool
