// perfcore's interface for C. The functions are in the compiled library, or in the one C++ file of a program that
// includes perfcore.hpp with PERFCORE_IMPLEMENTATION defined.
//
// Copyright (c) 2026 The perfcore authors
// SPDX-License-Identifier: MIT
#if !defined(PERFCORE_H) && !defined(PERFCORE_HPP)
#define PERFCORE_H

#include "events.h"
#include "parser.h"
#include "toolkit.h"

#endif  // PERFCORE_H
