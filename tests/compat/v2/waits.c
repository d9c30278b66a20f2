// The waits of a task, from C11.
#include "../v1/expect.h"
#include "perfcore.hpp"
#include "wait_inputs.h"

_Static_assert(PERFCORE_STATE_UNKNOWN == 0 && PERFCORE_STATE_PREEMPTED == 3, "values never change");
_Static_assert(PERFCORE_FLAW_NO_START == 1 && PERFCORE_FLAW_LOST_EVENTS == 3, "values never change");

static PERFCORE_STORAGE(PERFCORE_DEFAULT_STORAGE_BYTES) parser_storage;
static PERFCORE_STORAGE(PERFCORE_WAITS_BYTES(4)) wait_storage;
static perfcore_task_wait_t found[3];

static void on_wait(void* context, const perfcore_task_wait_t* wait) {
    int* const count = context;
    EXPECT(wait->task == 7 && perfcore_text_equals(wait->comm, "app"));
    if (*count < 3) found[*count] = *wait;
    ++*count;
}

int main(void) {
    const perfcore_callbacks_t none = {.on_sample = NULL};
    perfcore_parser_t* const parser =
        perfcore_init(&parser_storage, sizeof parser_storage, &none, sizeof none, NULL, PERFCORE_FORMAT_AUTOMATIC);
    int count = 0;
    perfcore_waits_t* const waits = perfcore_add_waits(parser, &wait_storage, sizeof wait_storage, on_wait, &count);
    EXPECT(perfcore_parse(parser, one_wait, sizeof one_wait - 1) == PERFCORE_STATUS_OK);
    EXPECT(perfcore_waits_leaving(waits).has_value);
    perfcore_waits_finish(waits);

    EXPECT(count == 3);
    EXPECT(found[0].kind == PERFCORE_WAIT_OFF_CPU && found[0].state == PERFCORE_STATE_IO);
    EXPECT(found[0].flaw == PERFCORE_FLAW_NONE && found[0].nanoseconds.value == 300000);
    EXPECT(found[1].kind == PERFCORE_WAIT_WAKEUP && found[1].nanoseconds.value == 100000 && found[1].line == 3);
    EXPECT(found[2].state == PERFCORE_STATE_SLEEPING && found[2].flaw == PERFCORE_FLAW_NO_END);
    return failures;
}
