// Reads every accessor of every event, as a C11 program.
#include <string.h>

#include "expect.h"
#include "inputs.h"
#include "perfcore.hpp"

// Each callback gets the number of events to pass over before the one that it checks.
static int is_early(void* earlier) { return (*(int*)earlier)-- != 0; }

static void inspect(const char* input, int earlier, perfcore_callbacks_t callbacks) {
    static PERFCORE_STORAGE(PERFCORE_DEFAULT_STORAGE_BYTES) storage;
    perfcore_parser_t* const parser =
        perfcore_init(&storage, sizeof storage, &callbacks, sizeof callbacks, &earlier, PERFCORE_FORMAT_AUTOMATIC);
    EXPECT(parser != NULL && perfcore_parse(parser, input, strlen(input)) == PERFCORE_STATUS_STOPPED);
}

static perfcore_control_t report_section(void* earlier, const perfcore_section_t* e) {
    if (is_early(earlier)) return PERFCORE_CONTROL_PROCEED;
    EXPECT(perfcore_section_format(e) == PERFCORE_FORMAT_PERF_REPORT);
    EXPECT(perfcore_section_printer(e) == PERFCORE_PRINTER_PERF);
    EXPECT(perfcore_text_equals(perfcore_section_name(e), "cycles"));
    EXPECT(perfcore_section_period(e).value == 900000);
    EXPECT(perfcore_section_samples(e).value == 32000);
    EXPECT(perfcore_section_samples_are_rounded(e));
    EXPECT(perfcore_section_lost(e).value == 3);
    EXPECT(perfcore_section_column_count(e) == 7);
    EXPECT(perfcore_section_line(e) > 0);
    EXPECT(perfcore_text_equals(perfcore_section_column_title(e, 1), "Self"));
    EXPECT(perfcore_section_column_role(e, 0) == PERFCORE_COLUMN_CHILDREN);
    return PERFCORE_CONTROL_STOP;
}

static perfcore_control_t report_row(void* earlier, const perfcore_symbol_t* e) {
    if (is_early(earlier)) return PERFCORE_CONTROL_PROCEED;
    EXPECT(perfcore_symbol_line(e) == 6);
    EXPECT(perfcore_text_equals(perfcore_symbol_name(e), "render"));
    EXPECT(!perfcore_symbol_name_is_cut(e));
    EXPECT(perfcore_text_equals(perfcore_symbol_comm(e), "geom"));
    EXPECT(perfcore_text_equals(perfcore_symbol_dso(e), "libm.so"));
    EXPECT(perfcore_symbol_level(e) == '.');
    EXPECT(!perfcore_symbol_address(e).has_value);
    EXPECT(perfcore_symbol_tid(e).value == 42);
    EXPECT(perfcore_symbol_children(e).value == 7550);
    EXPECT(perfcore_symbol_self(e).value == 2525);
    EXPECT(perfcore_symbol_samples(e).value == 11);
    EXPECT(perfcore_symbol_period(e).value == 4400);
    EXPECT(perfcore_symbol_depth(e) == 0);
    EXPECT(!perfcore_symbol_is_subtotal(e));
    EXPECT(perfcore_symbol_column_count(e) == 7);
    EXPECT(perfcore_text_equals(perfcore_symbol_column_title(e, 2), "Samples"));
    EXPECT(perfcore_text_equals(perfcore_symbol_column_value(e, 1), "25.25%"));
    EXPECT(perfcore_symbol_column_role(e, 1) == PERFCORE_COLUMN_SELF);
    return PERFCORE_CONTROL_STOP;
}

static perfcore_control_t report_branch(void* earlier, const perfcore_frame_t* e) {
    if (is_early(earlier)) return PERFCORE_CONTROL_PROCEED;
    EXPECT(perfcore_frame_line(e) == 8);
    EXPECT(perfcore_frame_kind(e) == PERFCORE_FRAME_BRANCH);
    EXPECT(perfcore_text_equals(perfcore_frame_name(e), "blend"));
    EXPECT(perfcore_frame_percent(e).value == 4837);
    EXPECT(!perfcore_frame_count(e).has_value);
    return PERFCORE_CONTROL_STOP;
}

static perfcore_control_t diff_row(void* earlier, const perfcore_symbol_t* e) {
    if (is_early(earlier)) return PERFCORE_CONTROL_PROCEED;
    EXPECT(perfcore_symbol_baseline(e).value == 952);
    EXPECT(perfcore_symbol_delta(e).value == -292);
    EXPECT(!perfcore_symbol_self(e).has_value);
    return PERFCORE_CONTROL_STOP;
}

static perfcore_control_t script_sample(void* earlier, const perfcore_sample_t* e) {
    if (is_early(earlier)) return PERFCORE_CONTROL_PROCEED;
    EXPECT(perfcore_sample_line(e) == 1);
    EXPECT(perfcore_text_equals(perfcore_sample_name(e), "cpu-clock"));
    EXPECT(perfcore_text_equals(perfcore_sample_comm(e), "geom"));
    EXPECT(perfcore_sample_pid(e).value == 41);
    EXPECT(perfcore_sample_tid(e).value == 42);
    EXPECT(perfcore_sample_cpu(e).value == 3);
    EXPECT(perfcore_sample_time_ns(e).value == 646691012000);
    EXPECT(perfcore_sample_period(e).value == 1000);
    return PERFCORE_CONTROL_STOP;
}

static perfcore_control_t script_frame(void* earlier, const perfcore_frame_t* e) {
    if (is_early(earlier)) return PERFCORE_CONTROL_PROCEED;
    EXPECT(perfcore_text_equals(perfcore_frame_name(e), "blend"));
    EXPECT(!perfcore_frame_name_is_cut(e));
    EXPECT(perfcore_frame_depth(e) == 0);
    EXPECT(perfcore_text_equals(perfcore_frame_dso(e), "/usr/lib/libm.so"));
    EXPECT(perfcore_frame_address(e).value == 0x14645);
    EXPECT(perfcore_frame_offset(e).value == 0x25);
    EXPECT(!perfcore_frame_inlined(e));
    EXPECT(perfcore_text_equals(perfcore_frame_source(e), "blend.c:333"));
    return PERFCORE_CONTROL_STOP;
}

static perfcore_control_t trace_event(void* earlier, const perfcore_sample_t* e) {
    if (is_early(earlier)) return PERFCORE_CONTROL_PROCEED;
    EXPECT(perfcore_sample_tgid(e).value == 260);
    EXPECT(perfcore_text_equals(perfcore_sample_payload(e), "NR 1 = 1"));
    return PERFCORE_CONTROL_STOP;
}

static perfcore_control_t folded_end(void* earlier, const perfcore_stack_end_t* e) {
    if (is_early(earlier)) return PERFCORE_CONTROL_PROCEED;
    EXPECT(perfcore_stack_end_line(e) == 1);
    EXPECT(perfcore_stack_end_period(e).value == 12);
    return PERFCORE_CONTROL_STOP;
}

static perfcore_control_t lost_events(void* earlier, const perfcore_note_t* e) {
    if (is_early(earlier)) return PERFCORE_CONTROL_PROCEED;
    EXPECT(perfcore_note_kind(e) == PERFCORE_NOTE_LOST_EVENTS);
    EXPECT(perfcore_note_lost(e).value == 15);
    return PERFCORE_CONTROL_STOP;
}

static perfcore_control_t entry(void* earlier, const perfcore_frame_t* e) {
    if (is_early(earlier)) return PERFCORE_CONTROL_PROCEED;
    EXPECT(perfcore_text_equals(perfcore_frame_name(e), "vfs_read"));
    EXPECT(perfcore_text_equals(perfcore_frame_arguments(e), "count=1"));
    EXPECT(perfcore_frame_caller(e).data == NULL);
    EXPECT(perfcore_frame_cpu(e).value == 2);
    EXPECT(perfcore_frame_pid(e).value == 77);
    EXPECT(perfcore_frame_task(e).value == 77);
    EXPECT(perfcore_frame_track(e).has_value);
    EXPECT(perfcore_text_equals(perfcore_frame_comm(e), "cat"));
    EXPECT(perfcore_frame_time_ns(e).value == 100000001000);
    return PERFCORE_CONTROL_STOP;
}

static perfcore_control_t leaf(void* earlier, const perfcore_duration_t* e) {
    if (is_early(earlier)) return PERFCORE_CONTROL_PROCEED;
    EXPECT(perfcore_duration_is_leaf(e));
    EXPECT(perfcore_duration_depth(e) == 1);
    EXPECT(perfcore_text_equals(perfcore_duration_dso(e), "vfat"));
    return PERFCORE_CONTROL_STOP;
}

static perfcore_control_t comment(void* earlier, const perfcore_note_t* e) {
    if (is_early(earlier)) return PERFCORE_CONTROL_PROCEED;
    EXPECT(perfcore_note_line(e) == 4);
    EXPECT(perfcore_text_equals(perfcore_note_text(e), "halfway"));
    EXPECT(perfcore_note_cpu(e).value == 2);
    EXPECT(perfcore_note_pid(e).value == 77);
    EXPECT(perfcore_text_equals(perfcore_note_comm(e), "cat"));
    EXPECT(perfcore_note_time_ns(e).value == 100000003000);
    return PERFCORE_CONTROL_STOP;
}

static perfcore_control_t closing_brace(void* earlier, const perfcore_duration_t* e) {
    if (is_early(earlier)) return PERFCORE_CONTROL_PROCEED;
    EXPECT(perfcore_duration_line(e) == 5);
    EXPECT(perfcore_text_equals(perfcore_duration_name(e), "vfs_read"));
    EXPECT(!perfcore_duration_name_is_cut(e));
    EXPECT(perfcore_duration_nanoseconds(e).value == 2000);
    EXPECT(perfcore_duration_self_nanoseconds(e).value == 1500);
    EXPECT(perfcore_text_equals(perfcore_duration_retval(e), "0x1"));
    EXPECT(perfcore_duration_is_matched(e));
    EXPECT(perfcore_duration_cpu(e).value == 2);
    EXPECT(perfcore_duration_pid(e).value == 77);
    EXPECT(perfcore_duration_task(e).value == 77);
    EXPECT(perfcore_duration_track(e).has_value);
    EXPECT(perfcore_text_equals(perfcore_duration_comm(e), "cat"));
    EXPECT(perfcore_duration_time_ns(e).value == 100000004000);
    return PERFCORE_CONTROL_STOP;
}

static perfcore_control_t skipped_text(void* earlier, const perfcore_problem_t* e) {
    if (is_early(earlier)) return PERFCORE_CONTROL_PROCEED;
    EXPECT(perfcore_problem_code(e) == PERFCORE_PROBLEM_UNRECOGNISED);
    EXPECT(perfcore_problem_line(e) == 2);
    EXPECT(perfcore_problem_offset(e) == 1);
    EXPECT(*perfcore_problem_message(e) != '\0');
    return PERFCORE_CONTROL_STOP;
}

int main(void) {
    inspect(report, 0, (perfcore_callbacks_t){.on_section = report_section});
    inspect(report, 0, (perfcore_callbacks_t){.on_symbol = report_row});
    inspect(report, 0, (perfcore_callbacks_t){.on_frame = report_branch});
    inspect(diff, 0, (perfcore_callbacks_t){.on_symbol = diff_row});
    inspect(script, 0, (perfcore_callbacks_t){.on_sample = script_sample});
    inspect(script, 0, (perfcore_callbacks_t){.on_frame = script_frame});
    inspect(events, 0, (perfcore_callbacks_t){.on_sample = trace_event});
    inspect(folded, 0, (perfcore_callbacks_t){.on_stack_end = folded_end});
    inspect(trace, 0, (perfcore_callbacks_t){.on_note = lost_events});
    inspect(trace, 0, (perfcore_callbacks_t){.on_frame = entry});
    inspect(trace, 0, (perfcore_callbacks_t){.on_duration = leaf});
    inspect(trace, 1, (perfcore_callbacks_t){.on_note = comment});
    inspect(trace, 1, (perfcore_callbacks_t){.on_duration = closing_brace});
    inspect(prose, 0, (perfcore_callbacks_t){.on_problem = skipped_text});
    return failures != 0;
}
