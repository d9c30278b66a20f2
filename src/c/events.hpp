#pragma once
#include "../core/accessors.hpp"
#include "conversions.hpp"
#include "events.h"

// NOLINTBEGIN(misc-definitions-in-headers): one file of a program defines PERFCORE_IMPLEMENTATION.

// Each takes its result type from its declaration.
#define PERFCORE_DETAIL_ACCESSOR(X, y)                                                        \
    decltype(perfcore_##X##_##y(nullptr)) perfcore_##X##_##y(const perfcore_##X##_t* event) { \
        return perfcore::detail::to_c(reinterpret_cast<const perfcore::X*>(event)->y());      \
    }
#define PERFCORE_DETAIL_COLUMN_ACCESSOR(X, y)                                                                \
    decltype(perfcore_##X##_column_##y(nullptr, 0)) perfcore_##X##_column_##y(const perfcore_##X##_t* event, \
                                                                              size_t index) {                \
        return perfcore::detail::to_c(reinterpret_cast<const perfcore::X*>(event)->column_at(index).y());    \
    }

PERFCORE_DETAIL_ACCESSOR(section, line)
PERFCORE_DETAIL_ACCESSOR(section, format)
PERFCORE_DETAIL_ACCESSOR(section, printer)
PERFCORE_DETAIL_ACCESSOR(section, name)
PERFCORE_DETAIL_ACCESSOR(section, period)
PERFCORE_DETAIL_ACCESSOR(section, samples)
PERFCORE_DETAIL_ACCESSOR(section, samples_are_rounded)
PERFCORE_DETAIL_ACCESSOR(section, lost)
PERFCORE_DETAIL_ACCESSOR(section, column_count)
PERFCORE_DETAIL_COLUMN_ACCESSOR(section, title)
PERFCORE_DETAIL_COLUMN_ACCESSOR(section, role)

PERFCORE_DETAIL_ACCESSOR(symbol, line)
PERFCORE_DETAIL_ACCESSOR(symbol, name)
PERFCORE_DETAIL_ACCESSOR(symbol, name_is_cut)
PERFCORE_DETAIL_ACCESSOR(symbol, comm)
PERFCORE_DETAIL_ACCESSOR(symbol, dso)
PERFCORE_DETAIL_ACCESSOR(symbol, level)
PERFCORE_DETAIL_ACCESSOR(symbol, address)
PERFCORE_DETAIL_ACCESSOR(symbol, tid)
PERFCORE_DETAIL_ACCESSOR(symbol, children)
PERFCORE_DETAIL_ACCESSOR(symbol, self)
PERFCORE_DETAIL_ACCESSOR(symbol, baseline)
PERFCORE_DETAIL_ACCESSOR(symbol, delta)
PERFCORE_DETAIL_ACCESSOR(symbol, samples)
PERFCORE_DETAIL_ACCESSOR(symbol, period)
PERFCORE_DETAIL_ACCESSOR(symbol, depth)
PERFCORE_DETAIL_ACCESSOR(symbol, is_subtotal)
PERFCORE_DETAIL_ACCESSOR(symbol, value)
PERFCORE_DETAIL_ACCESSOR(symbol, unit)
PERFCORE_DETAIL_ACCESSOR(symbol, cpu)
PERFCORE_DETAIL_ACCESSOR(symbol, time_ns)
PERFCORE_DETAIL_ACCESSOR(symbol, nanoseconds)
PERFCORE_DETAIL_ACCESSOR(symbol, self_nanoseconds)
PERFCORE_DETAIL_ACCESSOR(symbol, column_count)
PERFCORE_DETAIL_COLUMN_ACCESSOR(symbol, title)
PERFCORE_DETAIL_COLUMN_ACCESSOR(symbol, value)
PERFCORE_DETAIL_COLUMN_ACCESSOR(symbol, role)

PERFCORE_DETAIL_ACCESSOR(sample, line)
PERFCORE_DETAIL_ACCESSOR(sample, name)
PERFCORE_DETAIL_ACCESSOR(sample, comm)
PERFCORE_DETAIL_ACCESSOR(sample, pid)
PERFCORE_DETAIL_ACCESSOR(sample, tid)
PERFCORE_DETAIL_ACCESSOR(sample, tgid)
PERFCORE_DETAIL_ACCESSOR(sample, cpu)
PERFCORE_DETAIL_ACCESSOR(sample, time_ns)
PERFCORE_DETAIL_ACCESSOR(sample, period)
PERFCORE_DETAIL_ACCESSOR(sample, payload)
PERFCORE_DETAIL_ACCESSOR(sample, reason)
PERFCORE_DETAIL_ACCESSOR(sample, heading)

PERFCORE_DETAIL_ACCESSOR(frame, line)
PERFCORE_DETAIL_ACCESSOR(frame, name)
PERFCORE_DETAIL_ACCESSOR(frame, name_is_cut)
PERFCORE_DETAIL_ACCESSOR(frame, depth)
PERFCORE_DETAIL_ACCESSOR(frame, dso)
PERFCORE_DETAIL_ACCESSOR(frame, cpu)
PERFCORE_DETAIL_ACCESSOR(frame, pid)
PERFCORE_DETAIL_ACCESSOR(frame, comm)
PERFCORE_DETAIL_ACCESSOR(frame, time_ns)
PERFCORE_DETAIL_ACCESSOR(frame, task)
PERFCORE_DETAIL_ACCESSOR(frame, track)
PERFCORE_DETAIL_ACCESSOR(frame, kind)
PERFCORE_DETAIL_ACCESSOR(frame, percent)
PERFCORE_DETAIL_ACCESSOR(frame, count)
PERFCORE_DETAIL_ACCESSOR(frame, address)
PERFCORE_DETAIL_ACCESSOR(frame, offset)
PERFCORE_DETAIL_ACCESSOR(frame, inlined)
PERFCORE_DETAIL_ACCESSOR(frame, unreliable)
PERFCORE_DETAIL_ACCESSOR(frame, source)
PERFCORE_DETAIL_ACCESSOR(frame, arguments)
PERFCORE_DETAIL_ACCESSOR(frame, caller)

PERFCORE_DETAIL_ACCESSOR(stack_end, line)
PERFCORE_DETAIL_ACCESSOR(stack_end, period)
PERFCORE_DETAIL_ACCESSOR(stack_end, weight)
PERFCORE_DETAIL_ACCESSOR(stack_end, comm)

PERFCORE_DETAIL_ACCESSOR(duration, line)
PERFCORE_DETAIL_ACCESSOR(duration, name)
PERFCORE_DETAIL_ACCESSOR(duration, name_is_cut)
PERFCORE_DETAIL_ACCESSOR(duration, depth)
PERFCORE_DETAIL_ACCESSOR(duration, dso)
PERFCORE_DETAIL_ACCESSOR(duration, cpu)
PERFCORE_DETAIL_ACCESSOR(duration, pid)
PERFCORE_DETAIL_ACCESSOR(duration, comm)
PERFCORE_DETAIL_ACCESSOR(duration, time_ns)
PERFCORE_DETAIL_ACCESSOR(duration, task)
PERFCORE_DETAIL_ACCESSOR(duration, track)
PERFCORE_DETAIL_ACCESSOR(duration, nanoseconds)
PERFCORE_DETAIL_ACCESSOR(duration, self_nanoseconds)
PERFCORE_DETAIL_ACCESSOR(duration, retval)
PERFCORE_DETAIL_ACCESSOR(duration, is_leaf)
PERFCORE_DETAIL_ACCESSOR(duration, is_matched)

PERFCORE_DETAIL_ACCESSOR(note, line)
PERFCORE_DETAIL_ACCESSOR(note, kind)
PERFCORE_DETAIL_ACCESSOR(note, text)
PERFCORE_DETAIL_ACCESSOR(note, cpu)
PERFCORE_DETAIL_ACCESSOR(note, pid)
PERFCORE_DETAIL_ACCESSOR(note, comm)
PERFCORE_DETAIL_ACCESSOR(note, time_ns)
PERFCORE_DETAIL_ACCESSOR(note, lost)
PERFCORE_DETAIL_ACCESSOR(note, reason)

PERFCORE_DETAIL_ACCESSOR(problem, line)
PERFCORE_DETAIL_ACCESSOR(problem, code)
PERFCORE_DETAIL_ACCESSOR(problem, message)
PERFCORE_DETAIL_ACCESSOR(problem, offset)
PERFCORE_DETAIL_ACCESSOR(problem, encoding)

#undef PERFCORE_DETAIL_ACCESSOR
#undef PERFCORE_DETAIL_COLUMN_ACCESSOR
// NOLINTEND(misc-definitions-in-headers)
