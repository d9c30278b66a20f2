#pragma once
#include "titles.hpp"

// The lines above a table that say what it counts.
namespace perfcore {
namespace detail {

/// In the order of the labels in classify_header().
enum class header_kind : uint8_t {
    samples,
    old_samples,
    diff_event,
    simpleperf_event,
    lost,
    footer,
    period,
    simpleperf_period,
    simpleperf_time,
    simpleperf_samples,
    simpleperf_command,
    simpleperf_architecture,
    other,
};

constexpr bool names_event(header_kind kind) { return kind <= header_kind::simpleperf_event; }

/// `content` is a line without its indentation. It is left holding what follows the label.
template <class Config>
header_kind classify_header(span& content) {
    const char* const labels =
        has_any<Config>(feature::simpleperf)
            ? "# Samples: \0# Events: \0# Event '\0Event: \0# Total Lost Samples: \0# (\0# Event count (approx.): \0"
              "Event count: \0Time in ns: \0Samples: \0Cmdline: /\0Arch: \0"
            : "# Samples: \0# Events: \0# Event '\0\n\0# Total Lost Samples: \0# (\0# Event count (approx.): \0";
    if (has_short_cuts && !is_upper(peek(content.begin, content.end)) && peek(content.begin, content.end) != '#')
        return header_kind::other;
    uint8_t index = 0;
    for (const char* label = labels; *label != '\0'; label = nth_string(label, 1), ++index) {
        const char* const value = after(content.begin, content.end, label);
        if (value == nullptr) continue;
        const auto kind = static_cast<header_kind>(index);
        if (has_any<Config>(feature::simpleperf) && kind == header_kind::simpleperf_event &&
            !contains(content, " (type "))
            break;
        content.begin = skip_blanks(value, content.end);
        return kind;
    }
    return header_kind::other;
}

/// The numbers of a header, until its section is delivered.
class table_totals {
public:
    void reset() { present_ = 0; }

    void read(number_field field, span value, record& out) {
        const char* const end = skip_digits(value.begin, value.end);
        const char unit = peek(end, value.end);
        const unsigned zeros = unit == 'K' ? 3 : unit == 'M' ? 6 : unit == 'G' ? 9 : 0;
        if (zeros != 0) present_ |= record::mask_of(flag::rounded);
        present_ |= record::mask_of(field);
        if (read_scaled(value.begin, end, zeros, numbers_[static_cast<unsigned>(field) % 4]) != nullptr) return;
        present_ ^= record::mask_of(field);
        out.raise(end != value.begin ? cause::large_number : cause::damaged_record);
    }

    /// Moves the numbers into a section's record.
    void hand_over(record& out) {
        move_bytes(reinterpret_cast<char*>(out.numbers), reinterpret_cast<const char*>(numbers_), sizeof numbers_);
        out.present |= present_;
        present_ = 0;
    }

private:
    uint32_t present_;
    uint64_t numbers_[3];
};

/// The name in `32K of event 'cycles'`, in the older `3K cycles`, or in a diff's `cycles'`.
inline span event_name_of(header_kind kind, span value) {
    if (kind == header_kind::old_samples) return trimmed(token_end(value.begin, value.end), value.end);
    if (kind == header_kind::samples) value.begin = at_most(find_byte(value.begin, value.end, '\''), value.end, 1);
    return span{value.begin, find_byte(value.begin, value.end, '\'')};
}

/// How many events a group such as `anon group { a, b }` has.
inline uint8_t count_members(span name) {
    uint8_t members = 1;
    for (const char* p = name.begin; (p = find_literal(p, name.end, ", ")) != name.end && members != 0xff; ++p)
        ++members;
    return members;
}

}  // namespace detail
}  // namespace perfcore
