// Reads every accessor of every event, as a C++11 program.
#include <string.h>

#include "expect.h"
#include "inputs.h"
#include "perfcore.hpp"

namespace {

/// Runs `check` on one event of its type, after passing over `earlier` of them.
template <class Event>
void inspect(const char* input, int earlier, void (*check)(const Event&)) {
    const perfcore::result outcome =
        perfcore::parse(input, strlen(input), [&](const Event& event) -> perfcore::control {
            if (earlier-- != 0) return perfcore::control::proceed;
            check(event);
            return perfcore::control::stop;
        });
    EXPECT(outcome.status() == perfcore::status::stopped);
}

void report_section(const perfcore::section& e) {
    EXPECT(e.format() == perfcore::format::perf_report);
    EXPECT(e.printer() == perfcore::printer::perf);
    EXPECT(e.name() == "cycles");
    EXPECT(e.period().value() == 900000);
    EXPECT(e.samples().value() == 32000);
    EXPECT(e.samples_are_rounded());
    EXPECT(e.lost().value() == 3);
    EXPECT(e.column_count() == 7);
    EXPECT(e.line() > 0);
    EXPECT(e.column_at(1).title() == "Self");
}

void report_row(const perfcore::symbol& e) {
    EXPECT(e.line() == 6);
    EXPECT(e.name() == "render");
    EXPECT(!e.name_is_cut());
    EXPECT(e.comm() == "geom");
    EXPECT(e.dso() == "libm.so");
    EXPECT(e.level().value() == '.');
    EXPECT(!e.address().has_value());
    EXPECT(e.tid().value() == 42);
    EXPECT(e.children().value().hundredths() == 7550);
    EXPECT(e.self().value().hundredths() == 2525);
    EXPECT(e.samples().value() == 11);
    EXPECT(e.period().value() == 4400);
    EXPECT(e.depth() == 0);
    EXPECT(!e.is_subtotal());
    EXPECT(e.column_count() == 7);
    EXPECT(e.column_at(1).value() == "25.25%");
    EXPECT(e.column_at(1).role() == perfcore::column_role::self);
}

void report_branch(const perfcore::frame& e) {
    EXPECT(e.line() == 8);
    EXPECT(e.kind() == perfcore::frame_kind::branch);
    EXPECT(e.name() == "blend");
    EXPECT(e.percent().value().hundredths() == 4837);
    EXPECT(!e.count().has_value());
}

void diff_row(const perfcore::symbol& e) {
    EXPECT(e.baseline().value().hundredths() == 952);
    EXPECT(e.delta().value().hundredths() == -292);
    EXPECT(!e.self().has_value());
}

void script_sample(const perfcore::sample& e) {
    EXPECT(e.line() == 1);
    EXPECT(e.name() == "cpu-clock");
    EXPECT(e.comm() == "geom");
    EXPECT(e.pid().value() == 41);
    EXPECT(e.tid().value() == 42);
    EXPECT(e.cpu().value() == 3);
    EXPECT(e.time_ns().value() == 646691012000);
    EXPECT(e.period().value() == 1000);
}

void script_frame(const perfcore::frame& e) {
    EXPECT(e.name() == "blend");
    EXPECT(!e.name_is_cut());
    EXPECT(e.depth() == 0);
    EXPECT(e.dso() == "/usr/lib/libm.so");
    EXPECT(e.address().value() == 0x14645);
    EXPECT(e.offset().value() == 0x25);
    EXPECT(!e.inlined());
    EXPECT(e.source() == "blend.c:333");
}

void trace_event(const perfcore::sample& e) {
    EXPECT(e.tgid().value() == 260);
    EXPECT(e.payload() == "NR 1 = 1");
}

void folded_end(const perfcore::stack_end& e) {
    EXPECT(e.line() == 1);
    EXPECT(e.period().value() == 12);
}

void lost_events(const perfcore::note& e) {
    EXPECT(e.kind() == perfcore::note_kind::lost_events);
    EXPECT(e.lost().value() == 15);
}

void entry(const perfcore::frame& e) {
    EXPECT(e.name() == "vfs_read");
    EXPECT(e.arguments() == "count=1");
    EXPECT(!e.caller().has_value());
    EXPECT(e.cpu().value() == 2);
    EXPECT(e.pid().value() == 77);
    EXPECT(e.task().value() == 77);
    EXPECT(e.track().has_value());
    EXPECT(e.comm() == "cat");
    EXPECT(e.time_ns().value() == 100000001000);
}

void leaf(const perfcore::duration& e) {
    EXPECT(e.is_leaf());
    EXPECT(e.depth() == 1);
    EXPECT(e.dso() == "vfat");
}

void comment(const perfcore::note& e) {
    EXPECT(e.line() == 4);
    EXPECT(e.text() == "halfway");
    EXPECT(e.cpu().value() == 2);
    EXPECT(e.pid().value() == 77);
    EXPECT(e.comm() == "cat");
    EXPECT(e.time_ns().value() == 100000003000);
}

void closing_brace(const perfcore::duration& e) {
    EXPECT(e.line() == 5);
    EXPECT(e.name() == "vfs_read");
    EXPECT(!e.name_is_cut());
    EXPECT(e.nanoseconds().value() == 2000);
    EXPECT(e.self_nanoseconds().value() == 1500);
    EXPECT(e.retval() == "0x1");
    EXPECT(e.is_matched());
    EXPECT(e.cpu().value() == 2);
    EXPECT(e.pid().value() == 77);
    EXPECT(e.task().value() == 77);
    EXPECT(e.track().has_value());
    EXPECT(e.comm() == "cat");
    EXPECT(e.time_ns().value() == 100000004000);
}

void skipped_text(const perfcore::problem& e) {
    EXPECT(e.code() == perfcore::problem_code::unrecognised);
    EXPECT(e.line() == 2);
    EXPECT(e.offset() == 1);
    EXPECT(*e.message() != '\0');
}

}  // namespace

int main() {
    inspect(report, 0, report_section);
    inspect(report, 0, report_row);
    inspect(report, 0, report_branch);
    inspect(diff, 0, diff_row);
    inspect(script, 0, script_sample);
    inspect(script, 0, script_frame);
    inspect(events, 0, trace_event);
    inspect(folded, 0, folded_end);
    inspect(trace, 0, lost_events);
    inspect(trace, 0, entry);
    inspect(trace, 0, leaf);
    inspect(trace, 1, comment);
    inspect(trace, 1, closing_brace);
    inspect(prose, 0, skipped_text);
    return failures != 0;
}
