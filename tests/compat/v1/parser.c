// The parser and the value types, as a C11 program. small_implementation.cpp provides the functions.
#include <string.h>

#include "expect.h"
#include "inputs.h"
#include "perfcore.hpp"

// What crosses the boundary keeps its type and its place.
#define IS(type, expression) _Generic((expression), type : 1, default : 0)  // NOLINT(bugprone-macro-parentheses)
_Static_assert(IS(const char*, (perfcore_text_t){0}.data) && IS(size_t, (perfcore_text_t){0}.size), "");
_Static_assert(IS(uint64_t, (perfcore_maybe_u64_t){0}.value) && IS(uint32_t, (perfcore_maybe_u32_t){0}.value), "");
_Static_assert(IS(int32_t, (perfcore_maybe_i32_t){0}.value) && IS(_Bool, (perfcore_bool_t)0), "");
_Static_assert(IS(int, (perfcore_format_t)0) && IS(int, (perfcore_printer_t)0) && IS(int, (perfcore_status_t)0), "");
_Static_assert(IS(int, (perfcore_problem_code_t)0) && IS(int, (perfcore_note_kind_t)0), "");
_Static_assert(IS(int, (perfcore_frame_kind_t)0) && IS(int, (perfcore_column_role_t)0), "");
#define PLACE(member) (offsetof(perfcore_callbacks_t, member) / sizeof(void (*)(void)))
_Static_assert(PLACE(on_section) == 0 && PLACE(on_symbol) == 1 && PLACE(on_sample) == 2 && PLACE(on_frame) == 3, "");
_Static_assert(PLACE(on_stack_end) == 4 && PLACE(on_duration) == 5 && PLACE(on_note) == 6, "");
_Static_assert(PLACE(on_problem) == 7, "");

static perfcore_control_t pause_at(void* calls, const perfcore_duration_t* call) {
    (void)call;
    ++*(int*)calls;
    return PERFCORE_CONTROL_PAUSE;
}

int main(void) {
    PERFCORE_STORAGE(PERFCORE_SMALL_STORAGE_BYTES) storage;
    EXPECT(perfcore_storage_size() <= sizeof storage && (uintptr_t)&storage % perfcore_storage_alignment() == 0);
    EXPECT(strcmp(perfcore_version(), PERFCORE_VERSION_STRING) == 0);

    int calls = 0;
    const perfcore_callbacks_t callbacks = {.on_duration = pause_at};
    perfcore_parser_t* const parser =
        perfcore_init(&storage, sizeof storage, &callbacks, sizeof callbacks, &calls, PERFCORE_FORMAT_AUTOMATIC);
    if (parser == NULL) return 1;

    const char* rest = trace;
    int pauses = 0;
    for (; perfcore_feed(parser, rest, strlen(rest)) == PERFCORE_STATUS_PAUSED && pauses < 9; ++pauses) {
        rest += perfcore_consumed(parser);
    }
    EXPECT(perfcore_finish(parser) == PERFCORE_STATUS_OK && calls == 2 && pauses == 2);
    EXPECT(perfcore_offset(parser) == strlen(trace) && perfcore_line(parser) == 5);

    perfcore_reset(parser);
    EXPECT(perfcore_finish(parser) == PERFCORE_STATUS_NO_CAPTURE);
    EXPECT(perfcore_reset_to(parser, PERFCORE_FORMAT_FUNCTION_GRAPH));
    EXPECT(perfcore_parse(parser, trace, strlen(trace)) == PERFCORE_STATUS_PAUSED);
    return failures != 0;
}
