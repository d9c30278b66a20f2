#pragma once
#include "causes.hpp"
#include "event_values.hpp"

namespace perfcore {
namespace detail {

/// The events that one step of a format can raise, in the order of their delivery. Problems come after the first.
enum class event : uint8_t {
    earlier_stack_end,  ///< Of the record before this one.
    section,
    note,
    symbol,
    sample,
    frame,
    duration,
    stack_end,
    weighed_stack_end,  ///< One that has values.
};

/// Some of the values of an enumeration that has up to 32.
template <class Enum>
struct set_of {
    uint32_t bits;

    constexpr bool empty() const { return bits == 0; }
    constexpr bool has(Enum member) const { return (bits >> static_cast<unsigned>(member) & 1U) != 0; }
    constexpr set_of with(Enum member) const { return set_of{bits | uint32_t{1} << static_cast<unsigned>(member)}; }
    constexpr set_of with(set_of more) const { return set_of{bits | more.bits}; }
    constexpr set_of after(Enum member) const { return set_of{bits & ~uint32_t{1} << static_cast<unsigned>(member)}; }
    void add(Enum member) { *this = with(member); }
    void add(set_of more) { bits |= more.bits; }
    void remove(Enum member) { bits &= ~(uint32_t{1} << static_cast<unsigned>(member)); }
    void clear() { bits = 0; }
};
template <class Enum>
constexpr set_of<Enum> set_with(Enum member) {
    return set_of<Enum>().with(member);
}
template <class Enum, class... More>
constexpr set_of<Enum> set_with(Enum member, More... more) {
    return set_with(more...).with(member);
}

using event_set = set_of<event>;
using cause_set = set_of<cause>;
static_assert(static_cast<unsigned>(cause::count) <= 32, "a cause_set is full");

/// What a step of a format hands to the handler. Events are views of it, so a pause only has to stop delivering.
/// The values are all absent when a step begins.
struct output {
    // Still to be delivered.
    event_set events;
    cause_set problems;

    format section_format;  ///< Of the last section; `automatic` before the first.
    reason report_reason;   ///< Of the last incident.
    foreign_input foreign;

    // From here to `line`, all is cleared before each step.
    origin_values origin;
    function_values function;
    // A step raises at most one event of each union.
    union {
        duration_values duration;
        sample_values sample;
        stack_end_values stack_end;
        table_values table;  ///< Of a section or a symbol.
    };
    union {
        frame_values frame;
        section_values section;
        symbol_values symbol;
        note_values note;
    };

    uint64_t line;
    uint64_t offset;

    void raise(event which) { events.add(which); }
    void raise(cause why) { problems.add(why); }
    void raise(frame_kind kind) {
        frame.kind = kind;
        raise(event::frame);
    }
    /// The note's text is trimmed.
    PERFCORE_DETAIL_APART void raise(note_kind kind, span content) {
        note.kind = kind;
        content.begin = skip_blanks(content.begin, content.end);
        note.text.set(content.begin, back_over_blanks(content.begin, content.end));
        raise(event::note);
    }
    bool is_pending() const { return (events.bits | problems.bits) != 0; }

    PERFCORE_DETAIL_HOT void clear_values() {
        constexpr size_t size = offsetof(output, line) - offsetof(output, origin);
        clear_bytes<size>(reinterpret_cast<char*>(this) + offsetof(output, origin));
    }

    /// Forgets what an attempt to read a line has found.
    PERFCORE_DETAIL_APART void discard() {
        clear_values();
        problems.clear();
    }

    // part: figures
    /// Reads a number in units of 10^-decimals. One that does not fit is left out, with a problem.
    PERFCORE_DETAIL_HOT void read_count(optional_count& field, span digits, unsigned decimals) {
        uint64_t value = 0;
        if (read_scaled(digits.begin, digits.end, decimals, value) != nullptr) {
            field.set(value);
        } else {
            raise(cause::large_number);
        }
    }

    /// The bytes of `old` were copied to `copy`: points the pending events there.
    void follow(span old, const char* copy) {
        origin.follow(old, copy);
        function.follow(old, copy);
        if (events.has(event::duration)) duration.follow(old, copy);
        if (events.has(event::sample)) sample.follow(old, copy);
        if (events.has(event::frame)) frame.follow(old, copy);
        if (events.has(event::note)) note.follow(old, copy);
        if (events.has(event::section)) section.follow(old, copy);
        if (!events.has(event::symbol)) return;
        table.follow(old, copy);
        symbol.follow(old, copy);
    }
};

}  // namespace detail
}  // namespace perfcore
