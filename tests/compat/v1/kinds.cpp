// The number and the name of every enumerator, in both languages.
#include <string.h>

#include "expect.h"
#include "perfcore.hpp"

namespace {

template <class Enum>
bool is(Enum cpp, int c, int number) {
    return static_cast<int>(cpp) == number && c == number;
}

template <class Enum>
bool is(Enum cpp, int c, int number, const char* (*name_in_c)(int), const char* name) {
    return is(cpp, c, number) && strcmp(perfcore::name_of(cpp), name) == 0 && strcmp(name_in_c(c), name) == 0;
}

void check_format() {
    using perfcore::format;
    const auto name = perfcore_name_of_format;
    EXPECT(is(format::automatic, PERFCORE_FORMAT_AUTOMATIC, 0, name, "automatic"));
    EXPECT(is(format::perf_report, PERFCORE_FORMAT_PERF_REPORT, 1, name, "perf-report"));
    EXPECT(is(format::perf_diff, PERFCORE_FORMAT_PERF_DIFF, 2, name, "perf-diff"));
    EXPECT(is(format::perf_script, PERFCORE_FORMAT_PERF_SCRIPT, 3, name, "perf-script"));
    EXPECT(is(format::function_graph, PERFCORE_FORMAT_FUNCTION_GRAPH, 4, name, "function-graph"));
    EXPECT(is(format::ftrace_events, PERFCORE_FORMAT_FTRACE_EVENTS, 5, name, "ftrace-events"));
    EXPECT(is(format::folded, PERFCORE_FORMAT_FOLDED, 6, name, "folded"));
}

void check_printer() {
    using perfcore::printer;
    const auto name = perfcore_name_of_printer;
    EXPECT(is(printer::unknown, PERFCORE_PRINTER_UNKNOWN, 0, name, "unknown"));
    EXPECT(is(printer::perf, PERFCORE_PRINTER_PERF, 1, name, "perf"));
    EXPECT(is(printer::simpleperf, PERFCORE_PRINTER_SIMPLEPERF, 2, name, "simpleperf"));
    EXPECT(is(printer::kernel, PERFCORE_PRINTER_KERNEL, 3, name, "kernel"));
    EXPECT(is(printer::trace_cmd, PERFCORE_PRINTER_TRACE_CMD, 4, name, "trace-cmd"));
    EXPECT(is(printer::uftrace, PERFCORE_PRINTER_UFTRACE, 5, name, "uftrace"));
}

void check_control() {
    using perfcore::control;
    EXPECT(is(control::proceed, PERFCORE_CONTROL_PROCEED, 0));
    EXPECT(is(control::pause, PERFCORE_CONTROL_PAUSE, 1));
    EXPECT(is(control::stop, PERFCORE_CONTROL_STOP, 2));
}

void check_status() {
    using perfcore::status;
    const auto name = perfcore_name_of_status;
    EXPECT(is(status::ok, PERFCORE_STATUS_OK, 0, name, "ok"));
    EXPECT(is(status::paused, PERFCORE_STATUS_PAUSED, 1, name, "paused"));
    EXPECT(is(status::stopped, PERFCORE_STATUS_STOPPED, 2, name, "stopped"));
    EXPECT(is(status::not_text, PERFCORE_STATUS_NOT_TEXT, 3, name, "not-text"));
    EXPECT(is(status::no_capture, PERFCORE_STATUS_NO_CAPTURE, 4, name, "no-capture"));
    EXPECT(is(status::finished, PERFCORE_STATUS_FINISHED, 5, name, "finished"));
}

void check_problem_code() {
    using perfcore::problem_code;
    const auto name = perfcore_name_of_problem_code;
    EXPECT(is(problem_code::unrecognised, PERFCORE_PROBLEM_UNRECOGNISED, 0, name, "unrecognised"));
    EXPECT(is(problem_code::malformed, PERFCORE_PROBLEM_MALFORMED, 1, name, "malformed"));
    EXPECT(is(problem_code::ambiguous, PERFCORE_PROBLEM_AMBIGUOUS, 2, name, "ambiguous"));
    EXPECT(is(problem_code::over_limit, PERFCORE_PROBLEM_OVER_LIMIT, 3, name, "over-limit"));
    EXPECT(is(problem_code::truncated, PERFCORE_PROBLEM_TRUNCATED, 4, name, "truncated"));
    EXPECT(is(problem_code::not_text, PERFCORE_PROBLEM_NOT_TEXT, 5, name, "not-text"));
}

void check_note_kind() {
    using perfcore::note_kind;
    const auto name = perfcore_name_of_note_kind;
    EXPECT(is(note_kind::header, PERFCORE_NOTE_HEADER, 0, name, "header"));
    EXPECT(is(note_kind::comment, PERFCORE_NOTE_COMMENT, 1, name, "comment"));
    EXPECT(is(note_kind::interrupt_entry, PERFCORE_NOTE_INTERRUPT_ENTRY, 2, name, "interrupt-entry"));
    EXPECT(is(note_kind::interrupt_exit, PERFCORE_NOTE_INTERRUPT_EXIT, 3, name, "interrupt-exit"));
    EXPECT(is(note_kind::task_switch, PERFCORE_NOTE_TASK_SWITCH, 4, name, "task-switch"));
    EXPECT(is(note_kind::lost_events, PERFCORE_NOTE_LOST_EVENTS, 5, name, "lost-events"));
    EXPECT(is(note_kind::side_band, PERFCORE_NOTE_SIDE_BAND, 6, name, "side-band"));
    EXPECT(is(note_kind::pruned, PERFCORE_NOTE_PRUNED, 7, name, "pruned"));
    EXPECT(is(note_kind::own_weight, PERFCORE_NOTE_OWN_WEIGHT, 8, name, "own-weight"));
}

void check_frame_kind() {
    using perfcore::frame_kind;
    const auto name = perfcore_name_of_frame_kind;
    EXPECT(is(frame_kind::stack, PERFCORE_FRAME_STACK, 0, name, "stack"));
    EXPECT(is(frame_kind::root, PERFCORE_FRAME_ROOT, 1, name, "root"));
    EXPECT(is(frame_kind::branch, PERFCORE_FRAME_BRANCH, 2, name, "branch"));
    EXPECT(is(frame_kind::flat, PERFCORE_FRAME_FLAT, 3, name, "flat"));
    EXPECT(is(frame_kind::folded, PERFCORE_FRAME_FOLDED, 4, name, "folded"));
    EXPECT(is(frame_kind::continuation, PERFCORE_FRAME_CONTINUATION, 5, name, "continuation"));
    EXPECT(is(frame_kind::entry, PERFCORE_FRAME_ENTRY, 6, name, "entry"));
    EXPECT(is(frame_kind::leaf, PERFCORE_FRAME_LEAF, 7, name, "leaf"));
}

void check_column_role() {
    using perfcore::column_role;
    EXPECT(is(column_role::other, PERFCORE_COLUMN_OTHER, 0));
    EXPECT(is(column_role::children, PERFCORE_COLUMN_CHILDREN, 1));
    EXPECT(is(column_role::self, PERFCORE_COLUMN_SELF, 2));
    EXPECT(is(column_role::baseline, PERFCORE_COLUMN_BASELINE, 3));
    EXPECT(is(column_role::delta, PERFCORE_COLUMN_DELTA, 4));
    EXPECT(is(column_role::samples, PERFCORE_COLUMN_SAMPLES, 5));
    EXPECT(is(column_role::period, PERFCORE_COLUMN_PERIOD, 6));
    EXPECT(is(column_role::comm, PERFCORE_COLUMN_COMM, 7));
    EXPECT(is(column_role::dso, PERFCORE_COLUMN_DSO, 8));
    EXPECT(is(column_role::symbol, PERFCORE_COLUMN_SYMBOL, 9));
}

}  // namespace

int main() {
    check_format();
    check_printer();
    check_control();
    check_status();
    check_problem_code();
    check_note_kind();
    check_frame_kind();
    check_column_role();
    return failures != 0;
}
