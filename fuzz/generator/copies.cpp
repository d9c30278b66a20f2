#include "copies.hpp"

#include <array>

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

/// Breaks a line at the last blanks that fit, which are lost. A word that is too long stays whole.
std::string wrapped(std::string line, size_t width) {
    std::string done;
    for (line = trimmed_right(line); line.size() > width;) {
        const size_t first_word = line.find_first_not_of(" \t");
        size_t gap = line.rfind(' ', width);
        if (gap == std::string::npos || gap < first_word) gap = line.find(' ', first_word);
        if (gap == std::string::npos) break;
        done += trimmed_right(line.substr(0, gap)) + '\n';
        line.erase(0, line.find_first_not_of(' ', gap));
    }
    return done + line;
}

/// The counts in a prefix grow with `number`, and gain digits, so that its shape changes now and then.
std::string copy_line(const std::string& line, size_t number, copy_kind how) {
    const std::string count = std::to_string(95 + number);
    const std::string milliseconds = zero_padded(number * 37 % 1000, 3);
    switch (how) {
        case copy_kind::crlf: return line + '\r';
        case copy_kind::byte_order_mark: return number == 0 ? "\xef\xbb\xbf" + line : line;
        case copy_kind::trimmed: return trimmed_right(line);
        case copy_kind::tabs_expanded: return replaced(line, "\t", blanks(8));
        case copy_kind::indented: return blanks(4) + line;
        case copy_kind::mail_quoted: return trimmed_right("> " + line);
        case copy_kind::no_break_spaces: return replaced(line, "  ", "\xc2\xa0 ");
        case copy_kind::coloured: return "\x1b[1;31m" + replaced(line, "%", "%\x1b[m");
        case copy_kind::ci_log: return "2026-03-01T10:20:30.1234567Z " + line;
        case copy_kind::dmesg: return "[  812.004511] " + line;
        case copy_kind::log_level: return (number % 3 == 0 ? "<4>" : "<6>") + line;
        case copy_kind::kmsg: return "6," + count + ",5140" + milliseconds + ",-;" + line;
        case copy_kind::journal: return "Mar 01 10:20:30 board tracer[" + count + "]: " + line;
        case copy_kind::logcat: return "03-01 10:20:30." + milliseconds + "  1234  1240 I tracer  : " + line;
        case copy_kind::tera_term: return "[Sun Mar 01 10:20:30." + milliseconds + " 2026] " + line;
        case copy_kind::grabserial: return '[' + count + ".345678 0.000" + milliseconds + "] " + line;
        case copy_kind::wrapped_at_72: return wrapped(line, 72);
        case copy_kind::wrapped_at_78: return wrapped(line, 78);
        case copy_kind::squeezed:
        case copy_kind::one_line: return squeezed(line);
        default: return line;
    }
}

}  // namespace

const char* name_of(copy_kind how) {
    static constexpr std::array names = {"as printed",      "CRLF",          "BOM",           "no final newline",
                                         "trimmed",         "tabs expanded", "indented",      "mail-quoted",
                                         "no-break spaces", "coloured",      "CI log",        "dmesg",
                                         "log level",       "kmsg",          "journal",       "logcat",
                                         "Tera Term",       "grabserial",    "wrapped at 72", "wrapped at 78",
                                         "squeezed",        "one line"};
    static_assert(names.size() == all_copies);
    return names.at(static_cast<size_t>(how));
}

void traced_text::add_line(const std::string& remains) {
    starts.push_back(text.size());
    text += remains;
}

size_t traced_text::printed_line_at(size_t offset) const {
    return static_cast<size_t>(std::upper_bound(starts.begin(), starts.end(), offset) - starts.begin());
}

traced_text traced_copy(const std::string& text, copy_kind how) {
    traced_text copy;
    for (std::string line : lines_of(text)) {
        line.pop_back();
        line = copy_line(line, copy.starts.size(), how);
        copy.add_line(how != copy_kind::one_line ? line + '\n' : line.empty() ? line : line + ' ');
    }
    if (how == copy_kind::no_final_newline || how == copy_kind::one_line) copy.text = trimmed_right(copy.text);
    return copy;
}

}  // namespace fuzz
