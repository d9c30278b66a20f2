#pragma once
#include "../api/config.hpp"
#include "../bytes/numbers.hpp"
#include "../bytes/scan.hpp"
#include "record.hpp"

// What passes between the engine and a grammar.
namespace perfcore {
namespace detail {

constexpr bool has_short_cuts = PERFCORE_SCAN != PERFCORE_SCAN_BYTES;

enum class ending : uint8_t {
    newline,
    input_end,  ///< The last line, which has no newline.
    cut,        ///< More of the line follows than line_bytes holds.
};

enum class extent : uint8_t {
    whole_line,  ///< The text is one record.
    flowing,     ///< It starts with a record, and a grammar that takes it moves `end` back to where that ends.
    bounded,     ///< A grammar has done so, and is part of the way through the record.
};

/// A line without its prefix and trailing blanks.
struct line : span {
    ending ends;
    extent reach;
    bool starts_with_tab;  ///< Before any prefix was removed.
    char next;             ///< The first byte of the next line if the chunk holds it, else NUL. Only saves work.
};

/// Whether a line holds more than the record that starts it.
template <class Config>
PERFCORE_DETAIL_HOT bool flows(const line& in) {
    return has_any<Config>(feature::reflow) && in.reach != extent::whole_line;
}

/// A step reads some of a line, and raises at most one event of each kind.
enum class step : uint8_t {
    done,      ///< The line is used up.
    again,     ///< Deliver, and call again with what is left of the line.
    more,      ///< The line was cut: call again with what is left, and more of it.
    rejected,  ///< The line is not of this format.
};

/// Holds a `T` only in configurations that use it. The others must not go through it.
template <bool Present, class T>
class part {
public:
    T& operator*() { return value_; }
    T* operator->() { return &value_; }
    const T* operator->() const { return &value_; }

private:
    T value_;
};
template <class T>
class part<false, T> {
public:
    T& operator*() const { return *operator->(); }
    T* operator->() const { return nullptr; }
};

/// Room for the one line that outlives its chunk: a table's titles, or a frame that waits for its source line.
struct keepsake {
    char* data;
    size_t capacity;

    /// Copies as much of `content` as fits at `at`, and returns the copy.
    span keep(span content, size_t at = 0) const {
        const size_t size = content.size() < capacity - at ? content.size() : capacity - at;
        move_bytes(data + at, content.begin, size);
        return span{data + at, data + at + size};
    }
};

/// Raises the section event alone, so that the line is read again after it.
inline step begin_section(record& out, format kind, printer source) {
    out.discard();
    out.column_count = 0;
    out.section_format = kind;
    out.section_printer = source;
    out.raise(event::section);
    return step::again;
}

/// Reads a number into a field. One that does not fit is left out, with a problem.
PERFCORE_DETAIL_MERGE void read_field(record& out, number_field field, const char* p, const char* end,
                                      unsigned decimals) {
    if (read_scaled(p, end, decimals, out.slot(field)) != nullptr) {
        out.set(field);
    } else {
        out.raise(cause::large_number);
    }
}

}  // namespace detail
}  // namespace perfcore
