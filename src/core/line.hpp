#pragma once
#include "../api/config.hpp"
#include "../bytes/scan.hpp"
#include "guarded.hpp"
#include "optional.hpp"

namespace perfcore {
namespace detail {

enum class ending : uint8_t {
    newline,
    input_end,  ///< The last line, which has no newline.
    cut,        ///< More of the line follows than line_bytes holds.
};

/// Whether the widths of a record's blanks mean anything.
enum class spacing : uint8_t {
    kept,      ///< As far as the engine knows. A record that has no gap may have been squeezed all the same.
    rejoined,  ///< It was wrapped, so they mean nothing from the first joint on.
    lost,
};

/// Mail is wrapped at this many columns, or fewer.
constexpr size_t widest_mail = 80;

// part: figures
/// And at no fewer than this.
constexpr size_t narrowest_mail = 64;

/// What the prefix of a line told. Only a build with a format that lives in a log looks at that.
struct log_stamp {
    optional_id seconds;  ///< Since boot. An unexamined line may lack the time.
    uint32_t nanoseconds;
    optional_id caller;  ///< Stands for printk's `[  T301]` or `[    C1]`.
    uint8_t width;       ///< Of the whole prefix, up to 255.
    bool is_logged;      ///< There was more than quoting. An unexamined line does not tell.
};

inline bool are_other_callers(optional_id one, optional_id other) {
    return one.has_value() && other.has_value() && one.value() != other.value();
}

/// One record: a line without its prefix and trailing blanks, or what cut() took from a line that holds many.
struct line : span {
    ending ends;
    spacing blanks;
    /// Nobody has looked for a new prefix in it, for several records, or for a wrap: see trait::takes_unexamined_lines.
    bool is_unexamined;
    bool starts_with_tab;         ///< Before any prefix was removed.
    bool was_broken_by_terminal;  ///< At each joint, if it was rejoined.
    char next;  ///< The first byte of the next line if the chunk holds it, else NUL. Only saves waiting.
    log_stamp stamp;
};

/// Only a build that learns layouts offers such a line.
inline bool is_unexamined(const line& in) { return scans_wide && in.is_unexamined; }

// part: figures
inline bool is_wider_than_mail(const line& in) { return in.blanks == spacing::kept && in.size() > widest_mail; }

// part: figures
/// Whether a line ends in the last column of a terminal, which breaks it there even inside a word.
inline bool fills_terminal(const line& in) {
    const size_t columns = 80;
    const size_t tab_width = 8;
    return (in.size() + (*in.begin == '\t' ? tab_width - 1 : 0)) % columns == 0 &&
           (in.blanks != spacing::rejoined || in.was_broken_by_terminal);
}

/// Whether a record's spacing is known to be lost. A configuration without reflow needs no code for that.
template <class Config>
inline bool lacks_spacing(const line& in) {
    return has_any<Config>(feature::reflow) && in.blanks == spacing::lost;
}

// part: figures
/// How far into a line its spacing is sought.
constexpr size_t spacing_reach = 1024;

// part: figures
/// Whether a line has a run of blanks near its start. Text whose line ends were lost has lost those too.
inline bool shows_spacing(span whole) {
    const char* const first = skip_indent(whole.begin, whole.end);
    return has_gap(span{first, at_most(first, whole.end, spacing_reach)});
}

/// Whether a configuration has the room to read lines where they lie and to learn their layout. That changes no
/// reading. The scan has no say in it, so that a parser is the same object in every file of a program.
template <class Config>
constexpr bool has_room_for_speed() {
    return Config::line_bytes >= 512;
}

/// Where a field lies in a record, in bytes from its start. An absent field is all zeros.
struct place {
    uint16_t begin;
    uint16_t end;

    bool is_present() const { return end != 0; }
    PERFCORE_DETAIL_HOT span in(const char* record) const { return span{record + begin, record + end}; }
};

// part: figures
inline uint16_t offset_in(const char* record, const char* p) { return static_cast<uint16_t>(distance(record, p)); }
inline place place_of(const char* record, const char* begin, const char* end) {
    return place{offset_in(record, begin), offset_in(record, end)};
}

/// Room for one line that outlives its chunk: a table's titles, or a frame that waits for its source line.
struct line_store {
    char* data;
    size_t capacity;

    /// Copies as much of `content` as fits at `at`, and returns the copy.
    span keep(span content, size_t at = 0) const {
        const size_t size = content.size() < capacity - at ? content.size() : capacity - at;
        move_bytes(data + at, content.begin, size);
        return span{data + at, data + at + size};
    }
};

}  // namespace detail
}  // namespace perfcore
