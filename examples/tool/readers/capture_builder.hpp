// Reads the records of one event into a capture, each kind with its own reader.
#pragma once
#include "readers/call_table_reader.hpp"
#include "readers/counter_reader.hpp"
#include "readers/diff_reader.hpp"
#include "readers/initcall_reader.hpp"
#include "readers/report_reader.hpp"
#include "readers/sample_reader.hpp"
#include "readers/trace_reader.hpp"
#include "readers/wait_reader.hpp"

namespace perfcore_tool {

struct capture_builder {
    capture_builder(const read_options& given, const capture_detail& detail)
        : draft(given, detail),
          samples(draft),
          calls(draft),
          waits(draft),
          report(draft),
          diff(draft),
          initcalls(draft),
          call_table(draft),
          counters(draft) {}
    capture_builder(const capture_builder&) = delete;
    capture_builder& operator=(const capture_builder&) = delete;
    ~capture_builder() = default;

    /// Completes it, and applies the filters that need whole stacks. Throws failure.
    capture finish();

    capture_draft draft;
    sample_reader samples;
    trace_reader calls;
    wait_reader waits;
    report_reader report;
    diff_reader diff;
    initcall_reader initcalls;
    call_table_reader call_table;
    counter_reader counters;
};

}  // namespace perfcore_tool
