#pragma once
#include "../platform.hpp"

// The C interface mirrors the C++ one: perfcore::X is perfcore_X_t, and perfcore::X::y() is perfcore_X_y().

#ifdef __cplusplus
typedef bool perfcore_bool_t;
#else
typedef _Bool perfcore_bool_t;
#endif

/// Bytes with no terminator, valid until the callback returns. An absent text has a null `data` and `size` 0.
typedef struct perfcore_text {
    const char* data;
    size_t size;
} perfcore_text_t;

// Values that the text may not give. An absent one has `value` 0. Percentages are in hundredths: 48.37% is 4837.
typedef struct perfcore_maybe_u64 {
    uint64_t value;
    perfcore_bool_t has_value;
} perfcore_maybe_u64_t;
typedef struct perfcore_maybe_u32 {
    uint32_t value;
    perfcore_bool_t has_value;
} perfcore_maybe_u32_t;
typedef struct perfcore_maybe_i32 {
    int32_t value;
    perfcore_bool_t has_value;
} perfcore_maybe_i32_t;
/// 7.35 has `digits` 735 and `decimals` 2.
typedef struct perfcore_maybe_decimal {
    uint64_t digits;
    uint32_t decimals;
    perfcore_bool_t has_value;
} perfcore_maybe_decimal_t;

// The kinds are ints because compilers for Arm disagree on the size of an enum. Later releases may append values.
typedef int perfcore_format_t;
enum {
    PERFCORE_FORMAT_AUTOMATIC = 0,
    PERFCORE_FORMAT_PERF_REPORT = 1,
    PERFCORE_FORMAT_PERF_DIFF = 2,
    PERFCORE_FORMAT_PERF_SCRIPT = 3,
    PERFCORE_FORMAT_FUNCTION_GRAPH = 4,
    PERFCORE_FORMAT_FTRACE_EVENTS = 5,
    PERFCORE_FORMAT_FOLDED = 6,
    PERFCORE_FORMAT_CALL_TRACE = 7,
    PERFCORE_FORMAT_INITCALLS = 8,
    PERFCORE_FORMAT_PERF_STAT = 9,
    PERFCORE_FORMAT_BPF_STACKS = 10,
    PERFCORE_FORMAT_FUNCTION_PROFILE = 11
};

typedef int perfcore_printer_t;
enum {
    PERFCORE_PRINTER_UNKNOWN = 0,
    PERFCORE_PRINTER_PERF = 1,
    PERFCORE_PRINTER_SIMPLEPERF = 2,
    PERFCORE_PRINTER_KERNEL = 3,
    PERFCORE_PRINTER_TRACE_CMD = 4,
    PERFCORE_PRINTER_UFTRACE = 5,
    PERFCORE_PRINTER_BPFTRACE = 6,
    PERFCORE_PRINTER_BCC = 7
};

/// What a callback returns. Any other value stops.
typedef int perfcore_control_t;
enum { PERFCORE_CONTROL_PROCEED = 0, PERFCORE_CONTROL_PAUSE = 1, PERFCORE_CONTROL_STOP = 2 };

typedef int perfcore_status_t;
enum {
    PERFCORE_STATUS_OK = 0,
    PERFCORE_STATUS_PAUSED = 1,
    PERFCORE_STATUS_STOPPED = 2,
    PERFCORE_STATUS_NOT_TEXT = 3,
    PERFCORE_STATUS_NO_CAPTURE = 4,
    PERFCORE_STATUS_FINISHED = 5
};

typedef int perfcore_problem_code_t;
enum {
    PERFCORE_PROBLEM_UNRECOGNISED = 0,
    PERFCORE_PROBLEM_MALFORMED = 1,
    PERFCORE_PROBLEM_AMBIGUOUS = 2,
    PERFCORE_PROBLEM_OVER_LIMIT = 3,
    PERFCORE_PROBLEM_TRUNCATED = 4,
    PERFCORE_PROBLEM_NOT_TEXT = 5
};

typedef int perfcore_note_kind_t;
enum {
    PERFCORE_NOTE_HEADER = 0,
    PERFCORE_NOTE_COMMENT = 1,
    PERFCORE_NOTE_INTERRUPT_ENTRY = 2,
    PERFCORE_NOTE_INTERRUPT_EXIT = 3,
    PERFCORE_NOTE_TASK_SWITCH = 4,
    PERFCORE_NOTE_LOST_EVENTS = 5,
    PERFCORE_NOTE_SIDE_BAND = 6,
    PERFCORE_NOTE_PRUNED = 7,
    PERFCORE_NOTE_OWN_WEIGHT = 8,
    PERFCORE_NOTE_INCIDENT = 9
};

typedef int perfcore_reason_t;
enum {
    PERFCORE_REASON_NONE = 0,
    PERFCORE_REASON_WARNING = 1,
    PERFCORE_REASON_OOPS = 2,
    PERFCORE_REASON_PANIC = 3,
    PERFCORE_REASON_SANITIZER = 4,
    PERFCORE_REASON_HUNG_TASK = 5,
    PERFCORE_REASON_LOCKUP = 6,
    PERFCORE_REASON_LOCKING = 7,
    PERFCORE_REASON_OUT_OF_MEMORY = 8,
    PERFCORE_REASON_LEAK = 9,
    PERFCORE_REASON_OTHER = 10
};

typedef int perfcore_frame_kind_t;
enum {
    PERFCORE_FRAME_STACK = 0,
    PERFCORE_FRAME_ROOT = 1,
    PERFCORE_FRAME_BRANCH = 2,
    PERFCORE_FRAME_FLAT = 3,
    PERFCORE_FRAME_FOLDED = 4,
    PERFCORE_FRAME_CONTINUATION = 5,
    PERFCORE_FRAME_ENTRY = 6,
    PERFCORE_FRAME_LEAF = 7
};

typedef int perfcore_column_role_t;
enum {
    PERFCORE_COLUMN_OTHER = 0,
    PERFCORE_COLUMN_CHILDREN = 1,
    PERFCORE_COLUMN_SELF = 2,
    PERFCORE_COLUMN_BASELINE = 3,
    PERFCORE_COLUMN_DELTA = 4,
    PERFCORE_COLUMN_SAMPLES = 5,
    PERFCORE_COLUMN_PERIOD = 6,
    PERFCORE_COLUMN_COMM = 7,
    PERFCORE_COLUMN_DSO = 8,
    PERFCORE_COLUMN_SYMBOL = 9
};

// Events are opaque, and end with their callback.
typedef struct perfcore_section perfcore_section_t;
typedef struct perfcore_symbol perfcore_symbol_t;
typedef struct perfcore_sample perfcore_sample_t;
typedef struct perfcore_frame perfcore_frame_t;
typedef struct perfcore_stack_end perfcore_stack_end_t;
typedef struct perfcore_duration perfcore_duration_t;
typedef struct perfcore_note perfcore_note_t;
typedef struct perfcore_problem perfcore_problem_t;
