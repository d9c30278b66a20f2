#pragma once
#include <cstdint>
#include <string>

namespace fuzz {

/// What can happen to text between the profiler and the parser. Only the last two lose anything.
enum class road : uint8_t {
    as_printed,
    crlf,
    byte_order_mark,
    no_final_newline,
    trimmed,
    tabs_expanded,
    indented,
    mail_quoted,
    no_break_spaces,
    coloured,
    ci_log,
    dmesg,
    squeezed,
    one_line,
};

constexpr bool loses_spacing(road taken) { return taken >= road::squeezed; }
const char* name_of(road taken);
std::string send(const std::string& text, road taken);

}  // namespace fuzz
