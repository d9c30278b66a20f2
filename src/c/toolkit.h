#pragma once
#include "parser.h"

// The toolkit. The C++ class of the same name says what each part does.
//
// Each perfcore_add_ function builds a part in `storage`, which must not move while the parser is used, and puts it
// before the parser's callbacks and the parts that were added earlier. So add spans last, and a profile counts them.
// The size of the storage sets the capacity. They fail if it is null, misaligned, or too small for a capacity of 1.
//
// Add each part once, after perfcore_init() and before the first byte is fed. The parts stay through perfcore_reset(),
// and need no freeing. Each copies the names that it keeps, and keeps no string that you pass.

// Enough storage for at least so many names, frames, open spans or tasks. Use them with PERFCORE_STORAGE.
#define PERFCORE_PROFILE_BYTES(names) (1024 + 184UL * (names))
#define PERFCORE_STACKS_BYTES(frames) (1024 + 104UL * (frames))
#define PERFCORE_SPANS_BYTES(open) (512 + 256UL * (open))
#define PERFCORE_WAITS_BYTES(tasks) (512 + 136UL * (tasks))

#ifdef __cplusplus
extern "C" {
#endif

typedef struct perfcore_maybe_i64 {
    int64_t value;
    perfcore_bool_t has_value;
} perfcore_maybe_i64_t;

typedef struct perfcore_payload_field {
    perfcore_text_t key;
    perfcore_text_t value;
} perfcore_payload_field_t;

// Each stores the first `room` names, outermost first, and returns how many there are.
// These texts, and those of fields, end with the callback.
size_t perfcore_frame_ancestors(const perfcore_frame_t* event, perfcore_text_t* names, size_t room);
size_t perfcore_duration_ancestors(const perfcore_duration_t* event, perfcore_text_t* names, size_t room);

perfcore_text_t perfcore_sample_field(const perfcore_sample_t* event, const char* key);
/// Stores the first `room` fields, and returns how many there are.
size_t perfcore_sample_fields(const perfcore_sample_t* event, perfcore_payload_field_t* fields, size_t room);

perfcore_maybe_i64_t perfcore_text_as_signed(perfcore_text_t text);
perfcore_maybe_u64_t perfcore_text_as_unsigned(perfcore_text_t text);
perfcore_maybe_u64_t perfcore_text_as_hex(perfcore_text_t text);

typedef struct perfcore_profile perfcore_profile_t;

/// For a name that the profile lacks, `name.data` is null and each figure is absent. An absent figure has the value
/// UINT64_MAX, so test `has_value` before any arithmetic. `name` has the first 64 bytes, and lies in the profile.
typedef struct perfcore_function_cost {
    perfcore_text_t name;
    perfcore_bool_t name_is_cut;
    perfcore_maybe_u64_t calls;
    perfcore_maybe_u64_t total;
    perfcore_maybe_u64_t self;
    perfcore_maybe_u64_t slowest;
    perfcore_maybe_u64_t slowest_line;
    perfcore_maybe_u64_t most_self;
} perfcore_function_cost_t;

typedef int perfcore_cost_order_t;
enum { PERFCORE_COST_SELF = 0, PERFCORE_COST_TOTAL = 1, PERFCORE_COST_CALLS = 2, PERFCORE_COST_SLOWEST = 3 };

/// `event` may be null, for the first in the input. perfcore_reset() keeps the sums. Returns null if it fails.
/// The texts that a profile gives last until it is cleared or the parser is fed again.
perfcore_profile_t* perfcore_add_profile(perfcore_parser_t* parser, void* storage, size_t storage_size,
                                         const char* event);
perfcore_function_cost_t perfcore_profile_find(const perfcore_profile_t* profile, const char* name);
/// The same for a name with no terminator, as events give. One that was cut is not found.
perfcore_function_cost_t perfcore_profile_find_text(const perfcore_profile_t* profile, perfcore_text_t name);
size_t perfcore_profile_size(const perfcore_profile_t* profile);
perfcore_function_cost_t perfcore_profile_at(const perfcore_profile_t* profile, size_t rank);
void perfcore_profile_sort_by(perfcore_profile_t* profile, perfcore_cost_order_t order);
perfcore_function_cost_t perfcore_profile_overflow(const perfcore_profile_t* profile);
/// Cut to 64 bytes.
perfcore_text_t perfcore_profile_event(const perfcore_profile_t* profile);
uint64_t perfcore_profile_unlisted(const perfcore_profile_t* profile);
uint32_t perfcore_profile_decimals(const perfcore_profile_t* profile);
uint64_t perfcore_profile_left_out(const perfcore_profile_t* profile);
uint64_t perfcore_profile_problems(const perfcore_profile_t* profile);
void perfcore_profile_clear(perfcore_profile_t* profile);

/// It ends with its callback, as do its texts. Its event is cut to 128 bytes, and its command to 32.
typedef struct perfcore_whole_stack perfcore_whole_stack_t;

typedef int perfcore_graph_order_t;
enum { PERFCORE_GRAPH_ORDER_ASSUMED = 0, PERFCORE_GRAPH_ORDER_CALLER = 1, PERFCORE_GRAPH_ORDER_CALLEE = 2 };
typedef int perfcore_graph_mode_t;
enum { PERFCORE_GRAPH_MODE_GRAPH = 0, PERFCORE_GRAPH_MODE_FRACTAL = 1 };

/// The names of a stack share 64 bytes for each frame of the capacity. It also fails for a null `on_stack`, or an
/// unknown order or mode.
perfcore_bool_t perfcore_add_stacks(perfcore_parser_t* parser, void* storage, size_t storage_size,
                                    perfcore_control_t (*on_stack)(void* context, const perfcore_whole_stack_t* stack),
                                    void* context, perfcore_graph_order_t order, perfcore_graph_mode_t mode);
size_t perfcore_whole_stack_size(const perfcore_whole_stack_t* stack);
perfcore_text_t perfcore_whole_stack_at(const perfcore_whole_stack_t* stack, size_t index);
uint64_t perfcore_whole_stack_weight(const perfcore_whole_stack_t* stack);
uint32_t perfcore_whole_stack_decimals(const perfcore_whole_stack_t* stack);
perfcore_text_t perfcore_whole_stack_event(const perfcore_whole_stack_t* stack);
perfcore_text_t perfcore_whole_stack_comm(const perfcore_whole_stack_t* stack);
perfcore_bool_t perfcore_whole_stack_is_cut(const perfcore_whole_stack_t* stack);

/// Returns how many spans can be open at one time, or 0 if it fails. Their tracks are below twice that.
/// A name past 128 bytes is cut, with a problem.
uint32_t perfcore_add_spans(perfcore_parser_t* parser, void* storage, size_t storage_size);

enum { PERFCORE_WAIT_OFF_CPU = 0, PERFCORE_WAIT_WAKEUP = 1 };
enum { PERFCORE_STATE_UNKNOWN = 0, PERFCORE_STATE_SLEEPING = 1, PERFCORE_STATE_IO = 2, PERFCORE_STATE_PREEMPTED = 3 };
enum { PERFCORE_FLAW_NONE = 0, PERFCORE_FLAW_NO_START = 1, PERFCORE_FLAW_NO_END = 2, PERFCORE_FLAW_LOST_EVENTS = 3 };

typedef struct perfcore_task_wait {
    int kind, state, flaw;
    int32_t task;
    perfcore_text_t comm;
    uint32_t track;
    perfcore_maybe_u32_t cpu;
    perfcore_maybe_u64_t begin_ns, nanoseconds;
    uint64_t line;
} perfcore_task_wait_t;

typedef struct perfcore_waits perfcore_waits_t;

/// Returns null if it fails, as it also does for a null `on_wait`.
perfcore_waits_t* perfcore_add_waits(perfcore_parser_t* parser, void* storage, size_t storage_size,
                                     void (*on_wait)(void* context, const perfcore_task_wait_t* wait), void* context);
void perfcore_waits_finish(perfcore_waits_t* waits);
perfcore_maybe_u32_t perfcore_waits_leaving(const perfcore_waits_t* waits);

#ifdef __cplusplus
}
#endif
