#pragma once
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace fuzz {

/// What can happen to text between the profiler and the parser. Only the last four lose anything.
enum class copy_kind : uint8_t {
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
    log_level,
    kmsg,
    journal,
    logcat,
    tera_term,
    grabserial,
    wrapped_at_72,
    wrapped_at_78,
    squeezed,
    one_line,
};

constexpr size_t harmless_copies = static_cast<size_t>(copy_kind::wrapped_at_72);
constexpr size_t all_copies = static_cast<size_t>(copy_kind::one_line) + 1;

constexpr bool is_wrapped(copy_kind how) { return how == copy_kind::wrapped_at_72 || how == copy_kind::wrapped_at_78; }
constexpr bool loses_spacing(copy_kind how) { return how >= copy_kind::squeezed; }
const char* name_of(copy_kind how);

/// Lines as they were printed, counted from 1.
struct line_range {
    size_t first = 1;
    size_t last = 0;

    bool meets(line_range other) const { return std::max(first, other.first) <= std::min(last, other.last); }
};

/// A text that knows where its bytes came from.
struct traced_text {
    std::string text;
    std::vector<size_t> starts;  ///< Of what is left of each printed line.

    void add_line(const std::string& remains);
    size_t printed_line_at(size_t offset) const;
};

traced_text traced_copy(const std::string& text, copy_kind how);
inline std::string copy_of(const std::string& text, copy_kind how) { return traced_copy(text, how).text; }

}  // namespace fuzz
