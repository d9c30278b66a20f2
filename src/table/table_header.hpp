#pragma once
#include "layout.hpp"

// The lines above a table that say what it counts.
namespace perfcore {
namespace detail {

enum class header_kind : uint8_t {
    other,
    lost,
    samples,
    diff_event,
    period,
    simpleperf_event,
    simpleperf_samples,
    footer
};

struct header_line {
    header_kind kind;
    const char* value;  ///< What follows the label.
};

/// `content` is the line without its indentation. simpleperf prints no `#`.
inline header_line classify_header(span content) {
    static const struct {
        char label[26];
        header_kind kind;
    } known[] = {
        {"# Total Lost Samples: ", header_kind::lost},
        {"# Samples: ", header_kind::samples},
        {"# Events: ", header_kind::samples},
        {"# Event '", header_kind::diff_event},
        {"# Event count (approx.): ", header_kind::period},
        {"# (", header_kind::footer},
        {"Event: ", header_kind::simpleperf_event},
        {"Samples: ", header_kind::simpleperf_samples},
        {"Event count: ", header_kind::period},
        {"Time in ns: ", header_kind::period},
    };
    for (const auto& entry : known) {
        const char* const value = after(content.begin, content.end, entry.label);
        if (value == nullptr) continue;
        const bool is_numbered = entry.kind != header_kind::diff_event && entry.kind != header_kind::footer &&
                                 entry.kind != header_kind::simpleperf_event;
        if (is_numbered && !is_digit(peek(skip_blanks(value, content.end), content.end))) break;
        if (entry.kind == header_kind::simpleperf_event && !contains(content, " (type ")) break;
        return header_line{entry.kind, skip_blanks(value, content.end)};
    }
    return header_line{header_kind::other, content.begin};
}

/// The numbers of a header, until its section is delivered.
class table_totals {
public:
    void reset() { present_ = 0; }

    void read(number_field field, span value, record& out) {
        uint64_t& number = numbers_[static_cast<unsigned>(field) % 4];
        const char* end = read_integer(value.begin, value.end, number);
        if (end != nullptr && field == number_field::self) {
            const char unit = peek(end, value.end);
            for (unsigned zeros = unit == 'K' ? 3 : unit == 'M' ? 6 : unit == 'G' ? 9 : 0; zeros != 0; --zeros) {
                present_ |= record::mask_of(flag::rounded);
                if (!append_digit(number, '0')) end = nullptr;
            }
        }
        if (end != nullptr) {
            present_ |= record::mask_of(field);
        } else {
            out.raise(cause::large_number);
        }
    }

    /// Moves the numbers into a section's record.
    void hand_over(record& out) {
        for (unsigned i = 0; i < 3; ++i) out.numbers[i] = numbers_[i];
        out.present |= present_;
        present_ = 0;
    }

private:
    uint64_t numbers_[3];
    uint32_t present_;
};

/// The name in `32K of event 'cycles'`, in the older `3K cycles`, in a diff's `cycles'`, or before ` (type 0`.
inline span event_name_of(header_kind kind, span value) {
    if (kind == header_kind::simpleperf_event)
        return span{value.begin, find_literal(value.begin, value.end, " (type ")};
    if (kind == header_kind::samples) {
        const char* const quote = find_byte(value.begin, value.end, '\'');
        if (quote == value.end) return trimmed(token_end(value.begin, value.end), value.end);
        value.begin = quote + 1;
    }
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
