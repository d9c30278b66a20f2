#include "roads.hpp"

#include <array>

#include "../harness/collapse.hpp"
#include "spelling.hpp"

namespace fuzz {
namespace {

std::string trimmed_right(const std::string& text) { return text.substr(0, text.find_last_not_of(" \n") + 1); }

std::string replaced(std::string text, const std::string& old, const std::string& fresh) {
    for (size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + fresh.size())) {
        text.replace(at, old.size(), fresh);
    }
    return text;
}

std::string send_line(const std::string& line, road taken) {
    switch (taken) {
        case road::crlf: return line + '\r';
        case road::trimmed: return trimmed_right(line);
        case road::tabs_expanded: return replaced(line, "\t", blanks(8));
        case road::indented: return blanks(4) + line;
        case road::mail_quoted: return trimmed_right("> " + line);
        case road::no_break_spaces: return replaced(line, "  ", "\xc2\xa0 ");
        case road::coloured: return "\x1b[1;31m" + replaced(line, "%", "%\x1b[m");
        case road::ci_log: return "2026-03-01T10:20:30.1234567Z " + line;
        case road::dmesg: return "[  812.004511] " + line;
        default: return line;
    }
}

}  // namespace

const char* name_of(road taken) {
    static constexpr std::array names = {"as printed",    "CRLF",     "BOM",         "no final newline", "trimmed",
                                         "tabs expanded", "indented", "mail-quoted", "no-break spaces",  "coloured",
                                         "CI log",        "dmesg",    "squeezed",    "one line"};
    return names.at(static_cast<size_t>(taken));
}

std::string send(const std::string& text, road taken) {
    if (taken == road::byte_order_mark) return "\xef\xbb\xbf" + text;
    if (taken == road::no_final_newline) return trimmed_right(text);
    std::string sent;
    if (loses_spacing(taken)) {
        sent.resize(text.size());
        const collapse_to shape = taken == road::one_line ? collapse_to::one_line : collapse_to::lines;
        sent.resize(collapse(text, shape, sent.data()).size());
        return sent;
    }
    for (size_t begin = 0, end = 0; (end = text.find('\n', begin)) != std::string::npos; begin = end + 1) {
        sent += send_line(text.substr(begin, end - begin), taken) + '\n';
    }
    return sent;
}

}  // namespace fuzz
