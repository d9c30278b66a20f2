#pragma once
#include <stddef.h>
#include <stdint.h>

#define PERFCORE_VERSION_MAJOR 1
#define PERFCORE_VERSION_MINOR 0
#define PERFCORE_VERSION_PATCH 0
#define PERFCORE_VERSION_STRING "1.0.0"

// How the input is searched. Define PERFCORE_SCAN to override the choice; events and layouts do not depend on it.
#define PERFCORE_SCAN_BYTES 0    // a byte at a time, and no short cuts: the smallest code
#define PERFCORE_SCAN_WORDS 1    // a machine word at a time
#define PERFCORE_SCAN_VECTORS 2  // 16 bytes at a time, with SSE2 or NEON

#ifndef PERFCORE_SCAN
#if defined(__OPTIMIZE_SIZE__) || !defined(__GNUC__) || SIZE_MAX < 0xffffffff
#define PERFCORE_SCAN PERFCORE_SCAN_BYTES
#elif (defined(__SSE2__) || (defined(__ARM_NEON) && defined(__AARCH64EL__))) && (defined(__clang__) || __GNUC__ >= 9)
#define PERFCORE_SCAN PERFCORE_SCAN_VECTORS
#else
#define PERFCORE_SCAN PERFCORE_SCAN_WORDS
#endif
#endif

// HOT is inlined where speed is wanted. APART is never inlined, which keeps hot loops and stack frames small.
// The others differ between a build for size and one for speed:
//   MERGE  inlined for size, to save a frame; else left to the compiler
//   STEP   inlined for size; else APART
//   SPLIT  APART for size; else left to the compiler
//   STAGE  APART for size; else HOT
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
#if defined(__GNUC__) && defined(__OPTIMIZE_SIZE__)
#define PERFCORE_DETAIL_MERGE inline __attribute__((__always_inline__))
#define PERFCORE_DETAIL_STEP PERFCORE_DETAIL_MERGE
#define PERFCORE_DETAIL_STAGE PERFCORE_DETAIL_APART
#define PERFCORE_DETAIL_SPLIT PERFCORE_DETAIL_APART
#else
#define PERFCORE_DETAIL_MERGE inline
#define PERFCORE_DETAIL_STEP PERFCORE_DETAIL_APART
#define PERFCORE_DETAIL_STAGE PERFCORE_DETAIL_HOT
#define PERFCORE_DETAIL_SPLIT inline
#endif

// For a search whose steps cost no more than the loop around them. Clang would warn wherever it does not comply.
#if defined(__GNUC__) && __GNUC__ >= 8 && !defined(__clang__) && !defined(__OPTIMIZE_SIZE__)
#define PERFCORE_DETAIL_UNROLL _Pragma("GCC unroll 8")
#else
#define PERFCORE_DETAIL_UNROLL
#endif
