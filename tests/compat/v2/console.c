// A live console, from C11. oops_implementation.cpp provides the functions.
#include <string.h>

#include "../v1/expect.h"
#include "console_inputs.h"
#include "perfcore.hpp"

struct seen {
    perfcore_control_t answer;
    int incidents, samples, frames, stack_ends, losses, encodings;
};

static perfcore_control_t count(void* context, int* counter, int holds) {
    *counter += holds;
    return ((struct seen*)context)->answer;
}

static perfcore_control_t on_note(void* context, const perfcore_note_t* e) {
    const perfcore_reason_t why = perfcore_note_reason(e);
    return count(context, &((struct seen*)context)->incidents,
                 perfcore_note_kind(e) == PERFCORE_NOTE_INCIDENT && why == PERFCORE_REASON_PANIC);
}

static perfcore_control_t on_sample(void* context, const perfcore_sample_t* e) {
    return count(context, &((struct seen*)context)->samples,
                 perfcore_sample_reason(e) == PERFCORE_REASON_PANIC &&
                     perfcore_text_equals(perfcore_sample_heading(e), PANIC_LINE));
}

static perfcore_control_t on_frame(void* context, const perfcore_frame_t* e) {
    EXPECT(perfcore_text_equals(perfcore_frame_name(e), "rail_enable"));
    return count(context, &((struct seen*)context)->frames, 1);
}

static perfcore_control_t on_stack_end(void* context, const perfcore_stack_end_t* e) {
    return count(context, &((struct seen*)context)->stack_ends, perfcore_stack_end_line(e) != 0);
}

static perfcore_control_t on_problem(void* context, const perfcore_problem_t* e) {
    struct seen* const seen = context;
    seen->encodings += perfcore_text_equals(perfcore_problem_encoding(e), "UTF-16BE");
    return count(context, &seen->losses, perfcore_problem_code(e) == PERFCORE_PROBLEM_TRUNCATED);
}

static perfcore_parser_t* init(struct seen* seen, perfcore_format_t expected) {
    static PERFCORE_STORAGE(PERFCORE_OOPS_STORAGE_BYTES) storage;
    const perfcore_callbacks_t callbacks = {.on_note = on_note,
                                            .on_sample = on_sample,
                                            .on_frame = on_frame,
                                            .on_stack_end = on_stack_end,
                                            .on_problem = on_problem};
    return perfcore_init(&storage, sizeof storage, &callbacks, sizeof callbacks, seen, expected);
}

static void feed(perfcore_parser_t* parser, const char* text) {
    while (perfcore_feed(parser, text, strlen(text)) == PERFCORE_STATUS_PAUSED) text += perfcore_consumed(parser);
}

static perfcore_status_t until_done(perfcore_status_t (*call)(perfcore_parser_t*), perfcore_parser_t* parser) {
    perfcore_status_t status = call(parser);
    while (status == PERFCORE_STATUS_PAUSED) status = call(parser);
    return status;
}

static void watch(perfcore_control_t answer) {
    struct seen seen = {.answer = answer};
    perfcore_parser_t* const parser = init(&seen, PERFCORE_FORMAT_AUTOMATIC);
    feed(parser, panic_text);
    EXPECT(seen.incidents == 1 && seen.stack_ends == 0);
    EXPECT(until_done(perfcore_flush, parser) == PERFCORE_STATUS_OK);
    EXPECT(seen.samples == 1 && seen.frames == 1 && seen.stack_ends == 1 && perfcore_problems(parser) == 0);

    feed(parser, panic_text);
    feed(parser, before_loss);
    EXPECT(until_done(perfcore_gap, parser) == PERFCORE_STATUS_OK);
    EXPECT(seen.stack_ends == 2 && seen.losses == 1 && perfcore_problems(parser) == 1);
    feed(parser, after_loss);
    feed(parser, panic_text);
    EXPECT(until_done(perfcore_finish, parser) == PERFCORE_STATUS_OK);
    EXPECT(seen.samples == 3 && seen.frames == 3 && seen.stack_ends == 3 && perfcore_problems(parser) == 1);

    EXPECT(perfcore_flush(parser) == PERFCORE_STATUS_FINISHED && perfcore_gap(parser) == PERFCORE_STATUS_FINISHED);
    perfcore_reset(parser);
    EXPECT(perfcore_problems(parser) == 0);
}

int main(void) {
    watch(PERFCORE_CONTROL_PROCEED);
    watch(PERFCORE_CONTROL_PAUSE);

    struct seen seen = {.answer = PERFCORE_CONTROL_PROCEED};
    for (perfcore_format_t format = PERFCORE_FORMAT_PERF_REPORT; format <= PERFCORE_FORMAT_FUNCTION_PROFILE; ++format)
        EXPECT((init(&seen, format) != NULL) == (format == PERFCORE_FORMAT_CALL_TRACE));

    perfcore_parser_t* const parser = init(&seen, PERFCORE_FORMAT_AUTOMATIC);
    EXPECT(perfcore_parse(parser, utf16_text, sizeof utf16_text - 1) == PERFCORE_STATUS_NOT_TEXT);
    EXPECT(seen.encodings == 1);

    const perfcore_reason_t reasons[] = {
        PERFCORE_REASON_NONE,          PERFCORE_REASON_WARNING,   PERFCORE_REASON_OOPS,   PERFCORE_REASON_PANIC,
        PERFCORE_REASON_SANITIZER,     PERFCORE_REASON_HUNG_TASK, PERFCORE_REASON_LOCKUP, PERFCORE_REASON_LOCKING,
        PERFCORE_REASON_OUT_OF_MEMORY, PERFCORE_REASON_LEAK,      PERFCORE_REASON_OTHER};
    for (int i = 0; i < (int)(sizeof reasons / sizeof *reasons); ++i) EXPECT(reasons[i] == i);
    EXPECT(strcmp(perfcore_name_of_reason(PERFCORE_REASON_HUNG_TASK), "hung_task") == 0);
    return failures != 0;
}
