// Makes any bytes harmless for where they go. The result is valid UTF-8.
#pragma once
#include <cstdint>
#include <string>
#include <string_view>

namespace perfcore_tool {

/// With its quotes.
void append_json_string(std::string& out, std::string_view raw);

/// What becomes of a byte that is no part of a UTF-8 character: U+FFFD, or `\xf6`, which keeps names apart.
enum class stray_bytes : uint8_t { replaced, spelled };

/// Control characters, and those that reorder or break a line, are spelled out: `\x1b`, `\u202e`.
std::string printable(std::string_view raw, stray_bytes strays = stray_bytes::replaced);

/// printable(), for XML content or a quoted attribute.
std::string xml_text(std::string_view raw);

/// printable(), as code in the cell of a Markdown table, where it can be no link, mention or markup.
std::string markdown_code(std::string_view raw);

/// printable(), quoted where CSV needs it. What a spreadsheet would run as a formula gets an apostrophe in front.
std::string csv_text(std::string_view raw);

}  // namespace perfcore_tool
