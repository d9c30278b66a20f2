#include "io/escape.hpp"

#include "io/utf8.hpp"

namespace perfcore_tool {
namespace {

bool is_unsafe(char32_t code) {
    const bool controls = code < 0x20 || (code >= 0x7f && code <= 0x9f);
    const bool marks_direction = code == 0x061c || code == 0x200e || code == 0x200f;
    const bool moves_text = marks_direction || (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    const bool illegal_in_xml = code == 0xfffe || code == 0xffff;
    return controls || moves_text || illegal_in_xml;
}

void append_escape(std::string& out, const char* prefix, char32_t code, unsigned digits) {
    out += prefix;
    while (digits-- != 0) out += "0123456789abcdef"[code >> (4 * digits) & 0xf];
}

/// Copies the ASCII that needs no escape anywhere, in one piece.
void copy_plain_run(std::string& out, std::string_view& raw) {
    size_t size = 0;
    while (size < raw.size() && raw[size] >= ' ' && raw[size] <= '~' && raw[size] != '"' && raw[size] != '\\') ++size;
    out.append(raw.data(), size);
    raw.remove_prefix(size);
}

}  // namespace

void append_json_string(std::string& out, std::string_view raw) {
    out += '"';
    for (copy_plain_run(out, raw); !raw.empty(); copy_plain_run(out, raw)) {
        const char32_t code = take_character(raw);
        if (is_unsafe(code)) {
            append_escape(out, "\\u", code, 4);
            continue;
        }
        if (code == '"' || code == '\\') out += '\\';
        append_character(out, code);
    }
    out += '"';
}

std::string printable(std::string_view raw, stray_bytes strays) {
    std::string out;
    for (copy_plain_run(out, raw); !raw.empty(); copy_plain_run(out, raw)) {
        const std::string_view from = raw;
        const char32_t code = take_character(raw);
        const std::string_view taken = from.substr(0, from.size() - raw.size());
        if (strays == stray_bytes::spelled && code == replacement_character && taken != "\xef\xbf\xbd") {
            for (const char byte : taken) append_escape(out, "\\x", static_cast<unsigned char>(byte), 2);
        } else if (!is_unsafe(code)) {
            append_character(out, code);
        } else if (code < 0x80) {
            append_escape(out, "\\x", code, 2);
        } else {
            append_escape(out, "\\u", code, 4);
        }
    }
    return out;
}

std::string xml_text(std::string_view raw) {
    std::string out;
    for (const char byte : printable(raw)) {
        switch (byte) {
            case '<': out += "&lt;"; break;
            case '>': out += "&gt;"; break;
            case '&': out += "&amp;"; break;
            case '"': out += "&quot;"; break;
            default: out += byte;
        }
    }
    return out;
}

std::string markdown_code(std::string_view raw) {
    std::string text;
    std::string fence = "`";
    for (const char byte : printable(raw)) {
        // Markdown has no way to write a backslash before a bar in a table, so that one is spelled out.
        if (byte == '|' && !text.empty() && text.back() == '\\') text += "x5c";
        text.append(byte == '|' ? 1 : 0, '\\') += byte;
        if (text.size() >= fence.size() && text.compare(text.size() - fence.size(), fence.size(), fence) == 0)
            fence += '`';
    }
    if (text.empty()) return text;
    const char* const padding = fence.size() > 1 ? " " : "";
    return fence + padding + text + padding + fence;
}

std::string csv_text(std::string_view raw) {
    std::string text = printable(raw);
    const size_t first = text.find_first_not_of(' ');
    if (first != std::string::npos && text.find_first_of("=+-@") == first) text.insert(0, 1, '\'');
    // Some spreadsheets split at semicolons, which would let a formula begin in the middle.
    if (text.find_first_of("\",;") == std::string::npos) return text;

    std::string quoted = "\"";
    for (const char byte : text) quoted.append(byte == '"' ? 2 : 1, byte);
    return quoted + '"';
}

}  // namespace perfcore_tool
