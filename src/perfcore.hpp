// perfcore reads the text that Linux's profilers print, and calls back with frames, symbols and durations.
// It never allocates, and takes its input in chunks of any size.
//
//     struct slow_calls : perfcore::handler {  // declare only the callbacks that you need
//         void on_duration(const perfcore::duration& call) {
//             if (call.nanoseconds().value_or(0) > 10000) report(call.name());
//         }
//     };
//
//     slow_calls calls;
//     perfcore::parser<slow_calls> parser(calls);  // tells the format from the text
//     parser.feed(data, size);                     // any number of times
//     parser.finish();
//
// The interface comes first: values, kinds, events, handler, parser and configurations. The workings follow in
// perfcore::detail, and then the toolkit: search for `class profile`, `class stacks`, `class spans` or `class waits`.
// The interface for C is at the end: search for perfcore_init.
//
// Copyright (c) 2026 The perfcore authors
// SPDX-License-Identifier: MIT
#ifndef PERFCORE_HPP
#define PERFCORE_HPP

#include "platform.hpp"

#ifdef __cplusplus
// clang-format off
#include "api/values.hpp"
#include "api/kinds.hpp"
#include "api/events.hpp"
#include "api/handler.hpp"
#include "api/config.hpp"
#include "api/parser.hpp"
#include "api/names.hpp"
#include "engine/parser.hpp"
#include "toolkit/strings_and_streams.hpp"  // part: strings c
#include "toolkit/ancestors.hpp"  // part: ancestors c
#include "toolkit/fields.hpp"  // part: fields c
#include "toolkit/combined.hpp"  // part: combined c
#include "toolkit/profile.hpp"  // part: profile c
#include "toolkit/stacks.hpp"  // part: stacks c
#include "toolkit/spans.hpp"  // part: spans c
#include "toolkit/waits.hpp"  // part: waits c
#include "toolkit/incidents.hpp"  // part: incidents c
// clang-format on
#endif

// part: c
#include "c/events.h"
#include "c/parser.h"
#include "c/toolkit.h"

#endif  // PERFCORE_HPP

// part: speed c
// One C++ file of a program defines PERFCORE_IMPLEMENTATION to provide the C functions, and the engine for files that
// define PERFCORE_COMPILED. It may also define PERFCORE_CONFIG as a configuration type, and PERFCORE_STORAGE_BYTES as a
// size that the parser is checked to fit.
// This is outside the guard, so that the file can include the header once to derive its configuration, and again.
#if defined(__cplusplus) && (!defined(PERFCORE_COMPILED) || defined(PERFCORE_IMPLEMENTATION)) && \
    !defined(PERFCORE_DETAIL_HAS_ENGINE)
#define PERFCORE_DETAIL_HAS_ENGINE
#include "engine/shared_engine.hpp"
#endif

// part: c
#if defined(PERFCORE_IMPLEMENTATION) && !defined(PERFCORE_DETAIL_IMPLEMENTED)
#define PERFCORE_DETAIL_IMPLEMENTED
#ifdef __cplusplus
#include "c/events.hpp"
#include "c/parser.hpp"
#include "c/toolkit.hpp"
#else
#error "Define PERFCORE_IMPLEMENTATION in a C++ file. C files only include the header."
#endif
#endif
