#pragma once
#include <stddef.h>
#include <stdint.h>

#define PERFCORE_VERSION_MAJOR 2
#define PERFCORE_VERSION_MINOR 0
#define PERFCORE_VERSION_PATCH 0
#define PERFCORE_VERSION_STRING "2.0.0"

// How the input is searched. Define PERFCORE_SCAN to override the choice. Events do not depend on it, and the files of
// one program may differ in it.
#define PERFCORE_SCAN_BYTES 0    // a byte at a time, learning no layouts: the smallest code
#define PERFCORE_SCAN_WORDS 1    // a machine word at a time
#define PERFCORE_SCAN_VECTORS 2  // 16 bytes at a time, with SSE2 or NEON

#define PERFCORE_DETAIL_HAS_SPEED  // part: speed
#ifndef PERFCORE_SCAN
#if !defined(PERFCORE_DETAIL_HAS_SPEED) || defined(__OPTIMIZE_SIZE__) || !defined(__GNUC__) || SIZE_MAX < 0xffffffff
#define PERFCORE_SCAN PERFCORE_SCAN_BYTES
#elif (defined(__SSE2__) || (defined(__ARM_NEON) && defined(__AARCH64EL__))) && (defined(__clang__) || __GNUC__ >= 9)
#define PERFCORE_SCAN PERFCORE_SCAN_VECTORS
#else
#define PERFCORE_SCAN PERFCORE_SCAN_WORDS
#endif
#endif

// part: guard_zones c
// The project's sanitizer builds define this in every file, with Clang: see core/guard_zones.hpp. It makes a parser
// larger, so ASan alone does not turn it on: files that are built with and without ASan agree on every layout.
#ifdef PERFCORE_DETAIL_GUARD_ZONES
#define PERFCORE_DETAIL_GUARD_BYTES 16384
#else
#define PERFCORE_DETAIL_GUARD_BYTES 0
#endif

// HOT is always inlined in a build for speed: it is for the way of the commonest lines. APART is never inlined, which
// keeps hot loops and stack frames small.
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define PERFCORE_DETAIL_HOT inline __attribute__((__always_inline__))
#else
#define PERFCORE_DETAIL_HOT inline
#endif
#if defined(__GNUC__)
#define PERFCORE_DETAIL_APART inline __attribute__((__noinline__))
#else
#define PERFCORE_DETAIL_APART inline
#endif
