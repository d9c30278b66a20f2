#pragma once
#include "../bytes/chars.hpp"
#include "causes.hpp"

namespace perfcore {
namespace detail {

/// The events that one step of a grammar can raise, in the order of their delivery.
enum class event : uint8_t { earlier_stack_end, section, note, symbol, sample, frame, duration, stack_end };

// The values of a record. Each is a bit of record::present, and those that are equal modulo the size of their array
// share a slot: no step raises events that need both.
enum class text_field : uint8_t {
    name = 0,
    comm = 1,
    dso = 2,
    payload = 3,  ///< Also the text of a note, and the whole of a row.
    source = 4,
    event_name = 5,
    address = 6,
    offset = 7,
    arguments = 11,
    caller = 12,
    retval = 13,
    percent = 14,
};
enum class number_field : uint8_t {
    amount = 16,  ///< Nanoseconds, a period or a count.
    self = 17,    ///< Also the samples of a section.
    time = 18,    ///< Also a number of lost samples or events.
};
enum class id_field : uint8_t { cpu = 24, pid = 25, tid = 26, track = 27, tgid = 31 };
enum class flag : uint8_t {
    inlined = 8,
    name_cut = 9,
    matched = 10,
    rounded = 15,
    subtotal = 19,
    previous_line = 20,  ///< The frame waited for the line after its own.
};

/// What the cells of a column look like.
enum class shape : uint8_t { percent, signed_percent, integer, decimal, formula, free_text };

/// A column of the current table, and its cell in the current row. All positions count bytes.
struct column_slot {
    uint16_t title_begin;
    uint16_t title_end;
    uint16_t start;  ///< Where its dots start.
    uint16_t width;  ///< The number of its dots, or 0 if that is unknown.
    uint16_t cell_begin;
    uint16_t cell_end;
    column_role role;
    shape looks;
    uint8_t level;  ///< In a hierarchy, the level that prints it, counted from 1. Otherwise 0.
    bool names_thread;
};

/// What a grammar hands to the handler. Events are views of it, so a pause only has to stop delivering.
struct record {
    static constexpr unsigned text_slots = 8;

    // What is used most comes first, where Thumb reaches it with short instructions.
    uint32_t present;
    uint32_t problems;  ///< A bit for each cause that is still to be delivered.
    uint16_t events;    ///< A bit for each event that is still to be delivered.
    uint8_t column_count;
    char level;
    format section_format;
    printer section_printer;
    note_kind note;
    frame_kind frame;
    span texts[text_slots];
    uint32_t ids[4];
    uint32_t depth;
    const column_slot* columns;
    const char* titles;
    uint64_t numbers[3];
    uint64_t line;
    uint64_t offset;

    template <class Enum>
    static constexpr uint32_t mask_of(Enum which) {
        return uint32_t{1} << static_cast<unsigned>(which);
    }
    template <class Field>
    bool has(Field field) const {
        return (present & mask_of(field)) != 0;
    }
    template <class Field>
    void drop(Field field) {
        present &= ~mask_of(field);
    }

    span& slot(text_field field) { return texts[static_cast<unsigned>(field) % text_slots]; }
    uint64_t& slot(number_field field) { return numbers[static_cast<unsigned>(field) % 4]; }
    uint32_t& slot(id_field field) { return ids[static_cast<unsigned>(field) % 4]; }

    /// Declares a value present: a flag, or a field that was written through slot().
    template <class Field>
    void set(Field field) {
        present |= mask_of(field);
    }
    void set(text_field field, const char* begin, const char* end) {
        slot(field).begin = begin;
        slot(field).end = end;
        set(field);
    }
    void set(text_field field, span value) { set(field, value.begin, value.end); }
    void set(number_field field, uint64_t value) {
        slot(field) = value;
        set(field);
    }
    void set(id_field field, uint32_t value) {
        slot(field) = value;
        set(field);
    }

    text get(text_field field) const {
        return has(field) ? text_of(texts[static_cast<unsigned>(field) % text_slots]) : text();
    }
    maybe<uint64_t> get(number_field field) const {
        return has(field) ? maybe<uint64_t>(numbers[static_cast<unsigned>(field) % 4]) : maybe<uint64_t>();
    }
    maybe<uint32_t> get(id_field field) const {
        return has(field) ? maybe<uint32_t>(ids[static_cast<unsigned>(field) % 4]) : maybe<uint32_t>();
    }

    void raise(event which) { events = static_cast<uint16_t>(events | mask_of(which)); }
    void raise(cause why) { problems |= mask_of(why); }
    void raise(frame_kind kind) {
        frame = kind;
        raise(event::frame);
    }
    void raise(note_kind kind, span content) {
        note = kind;
        set(text_field::payload, content);
        raise(event::note);
    }
    /// Forgets what an attempt to read a line has found.
    void discard() {
        present = 0;
        problems = 0;
    }
    bool is_pending() const { return (events | problems) != 0; }
};

}  // namespace detail
}  // namespace perfcore
