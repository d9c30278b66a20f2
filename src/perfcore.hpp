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

#endif  // PERFCORE_HPP
