// perfcore reads the text that Linux's profilers print, and calls back with frames, symbols and durations.
// It never allocates, and takes its input in chunks of any size.
//
// Copyright (c) 2026 The perfcore authors
// SPDX-License-Identifier: MIT
#ifndef PERFCORE_HPP
#define PERFCORE_HPP

#include "platform.hpp"

#ifdef __cplusplus
#include "api/parser.hpp"
#endif

#include "c/events.h"
#include "c/parser.h"

#endif  // PERFCORE_HPP

// One C++ file of a program defines PERFCORE_IMPLEMENTATION to provide the C functions. It may also define
// PERFCORE_CONFIG as a configuration type, and PERFCORE_STORAGE_BYTES as a size that the parser is checked to fit.
// This is outside the guard, so that the file can include the header once to derive its configuration, and again.
#if defined(PERFCORE_IMPLEMENTATION) && !defined(PERFCORE_DETAIL_IMPLEMENTED)
#define PERFCORE_DETAIL_IMPLEMENTED
#ifdef __cplusplus
#include "c/events.hpp"
#include "c/parser.hpp"
#else
#error "Define PERFCORE_IMPLEMENTATION in a C++ file. C files only include the header."
#endif
#endif
