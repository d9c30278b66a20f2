#pragma once
#include "../api/kinds.hpp"
#include "optional.hpp"

// The values of each event. Whatever is zero is absent. Numbers that few handlers want stay text until they are asked
// for. follow() serves a pause, which copies the line out of the caller's chunk: it must name every text.
namespace perfcore {
namespace detail {

/// Who and when: the columns that come before a sample, a traced call or a note, or the keys of a row.
struct origin_values {
    optional_text comm;
    optional_count time_ns;
    optional_id cpu;
    optional_id pid;
    optional_id tid;

    void follow(span old, const char* copy) { comm.follow(old, copy); }
};

/// The function of a row, a frame or a duration.
struct function_values {
    optional_text name;
    optional_text dso;
    uint32_t depth;
    optional_id track;
    bool name_is_cut;
    uint8_t lines_back;  ///< The frame waited for a line after its own.

    void follow(span old, const char* copy) {
        name.follow(old, copy);
        dso.follow(old, copy);
    }
};

struct frame_values {
    optional_text weight;   ///< Of a call graph's node: `48.37%`, or a count.
    optional_text address;  ///< Hex digits, as is the offset.
    optional_text offset;
    optional_text source;
    optional_text arguments;
    optional_text caller;
    frame_kind kind;
    bool is_inlined;
    bool is_unreliable;

    void follow(span old, const char* copy) {
        weight.follow(old, copy);
        address.follow(old, copy);
        offset.follow(old, copy);
        source.follow(old, copy);
        arguments.follow(old, copy);
        caller.follow(old, copy);
    }
};

struct duration_values {
    optional_text retval;
    optional_count nanoseconds;
    optional_count self_nanoseconds;
    bool is_leaf;
    bool is_matched;

    void follow(span old, const char* copy) { retval.follow(old, copy); }
};

struct sample_values {
    optional_text name;
    optional_text payload;  ///< Or the heading of a call trace.
    optional_count period;
    optional_id tgid;

    void follow(span old, const char* copy) {
        name.follow(old, copy);
        payload.follow(old, copy);
    }
};

struct stack_end_values {
    optional_count period;
    uint8_t decimals;  ///< Of the period, which then holds all the digits of a weight.
};

struct note_values {
    optional_text text;
    optional_count lost;
    note_kind kind;

    void follow(span old, const char* copy) { text.follow(old, copy); }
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
};

/// The columns of a section or a row. They, and their titles, lie in the format's state.
struct table_values {
    const column_slot* columns;
    const char* titles;  ///< What the columns' titles count from.
    optional_text row;   ///< What their cells count from.
    uint8_t column_count;

    void follow(span old, const char* copy) { row.follow(old, copy); }
};

struct section_values {
    optional_text name;
    optional_count period;
    optional_count samples;
    optional_count lost;
    printer source;
    bool samples_are_rounded;

    void follow(span old, const char* copy) { name.follow(old, copy); }
};

struct symbol_values {
    optional_text address;  ///< Hex digits.
    char level;             ///< NUL if there is none.
    bool is_subtotal;
    uint8_t decimals;     ///< Of the value.
    uint8_t unit_column;  ///< Counted from 1, or 0.
    optional_count value;
    optional_count nanoseconds;
    optional_count self_nanoseconds;

    void follow(span old, const char* copy) { address.follow(old, copy); }
};

}  // namespace detail
}  // namespace perfcore
