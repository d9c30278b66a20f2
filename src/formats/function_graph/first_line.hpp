#pragma once
#include "../../syntax/trace_head.hpp"
#include "column_watch.hpp"
#include "columns.hpp"
#include "uftrace.hpp"

// A ring buffer or a careless cut can start a trace inside a line, and no line before it shows the layout.
namespace perfcore {
namespace detail {

/// Locates the columns of whichever printer has them.
inline void locate_any_columns(const span& record, trace_columns& at) {
    if (!locate_trace_head(record, at) && !locate_uftrace_columns(record, uftrace_header::unseen, at))
        locate_kernel_columns(record, at);
}

/// Whether the first line of a trace lacks a column that the second has, or starts inside its duration.
inline bool lost_its_start(const span& first, const span& second) {
    trace_columns left;
    trace_columns whole;
    locate_any_columns(first, left);
    locate_any_columns(second, whole);
    if (whole.cpu.is_present() ? whole.last != last_column::duration && !whole.pid.is_present() : whole.end == 0)
        return false;
    return (whole.cpu.is_present() && !left.cpu.is_present()) || (whole.pid.is_present() && !left.pid.is_present()) ||
           (whole.time.is_present() && !left.time.is_present()) || (has_odd_duration(left) && !has_odd_duration(whole));
}

}  // namespace detail
}  // namespace perfcore
