#pragma once
#include <string_view>

// Strict recognisers for what the tool writes.
namespace fuzz {

bool is_utf8(std::string_view text);
/// Valid UTF-8 with no control character but the line end, so that a terminal shows it and does nothing else.
bool is_plain_text(std::string_view text);
bool is_json(std::string_view text);
/// Elements nest, attributes are quoted, and every `&` starts a reference.
bool is_xml(std::string_view text);
/// Every row has as many fields as the first, and none would be a formula in a spreadsheet.
bool is_inert_csv(std::string_view text);

}  // namespace fuzz
