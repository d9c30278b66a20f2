#pragma once
#include "types.h"

// Enough for a parser of perfcore::default_config, full_config, small_config, console_config and oops_config.
#define PERFCORE_DEFAULT_STORAGE_BYTES (131072UL + 64 * sizeof(void*) + PERFCORE_DETAIL_GUARD_BYTES)
#define PERFCORE_FULL_STORAGE_BYTES (PERFCORE_DEFAULT_STORAGE_BYTES + 8192)
#define PERFCORE_SMALL_STORAGE_BYTES (2304 + 64 * sizeof(void*) + PERFCORE_DETAIL_GUARD_BYTES)
#define PERFCORE_CONSOLE_STORAGE_BYTES (13312 + 64 * sizeof(void*) + PERFCORE_DETAIL_GUARD_BYTES)
#define PERFCORE_OOPS_STORAGE_BYTES (1024 + 64 * sizeof(void*) + PERFCORE_DETAIL_GUARD_BYTES)

/// A type of at least this size that is aligned for a parser: `static PERFCORE_STORAGE(4096) storage;`
#define PERFCORE_STORAGE(size)       \
    union {                          \
        unsigned char bytes[(size)]; \
        uint64_t number;             \
        void* pointer;               \
    }

#ifdef __cplusplus
extern "C" {
#endif

typedef struct perfcore_parser perfcore_parser_t;

/// Leave null the ones that you do not need. A callback must not call the parser that called it.
/// Later releases may append members, so start from zeros or use designated initialisers.
typedef struct perfcore_callbacks {
    perfcore_control_t (*on_section)(void* context, const perfcore_section_t* event);
    perfcore_control_t (*on_symbol)(void* context, const perfcore_symbol_t* event);
    perfcore_control_t (*on_sample)(void* context, const perfcore_sample_t* event);
    perfcore_control_t (*on_frame)(void* context, const perfcore_frame_t* event);
    perfcore_control_t (*on_stack_end)(void* context, const perfcore_stack_end_t* event);
    perfcore_control_t (*on_duration)(void* context, const perfcore_duration_t* event);
    perfcore_control_t (*on_note)(void* context, const perfcore_note_t* event);
    perfcore_control_t (*on_problem)(void* context, const perfcore_problem_t* event);
} perfcore_callbacks_t;

/// What a parser needs, in the configuration that the implementing file chose. malloc() aligns well enough.
size_t perfcore_storage_size(void);
size_t perfcore_storage_alignment(void);

/// Builds a parser in `storage`, which must not move while it is used. There is nothing to destroy afterwards.
/// The callbacks are copied: pass `sizeof` the table, which tells the ones that your program knows of.
/// Returns null if the storage is null, too small or misaligned, or `expected` is a format that was not built.
perfcore_parser_t* perfcore_init(void* storage, size_t storage_size, const perfcore_callbacks_t* callbacks,
                                 size_t callbacks_size, void* context, perfcore_format_t expected);

/// Delivers the events of every line that ends in this chunk. Keeps no pointer into it.
/// After a pause, call it again with the bytes that were not consumed, which may be none.
perfcore_status_t perfcore_feed(perfcore_parser_t* parser, const char* data, size_t size);
/// The line has gone quiet: delivers all that waits only for more input, and goes on. After a pause, call it again.
perfcore_status_t perfcore_flush(perfcore_parser_t* parser);
/// Bytes were lost here. Raises a problem; no value is made of text from both sides. After a pause, call it again.
perfcore_status_t perfcore_gap(perfcore_parser_t* parser);
/// Ends the input, and delivers what was waiting for more. After a pause, call it again.
perfcore_status_t perfcore_finish(perfcore_parser_t* parser);
/// Feeds and finishes. After a pause, feed any bytes that were not consumed, and finish.
perfcore_status_t perfcore_parse(perfcore_parser_t* parser, const char* data, size_t size);

// Where the last of those calls ended.
/// How many bytes of its chunk were taken: all of them, if the status was ok.
size_t perfcore_consumed(const perfcore_parser_t* parser);
/// How many bytes were taken since the input began.
uint64_t perfcore_offset(const perfcore_parser_t* parser);
/// The last line that was read, from 1.
uint64_t perfcore_line(const perfcore_parser_t* parser);
/// How many problems there have been since the input began.
uint64_t perfcore_problems(const perfcore_parser_t* parser);

/// Forgets the input, to read another of the same expected format.
void perfcore_reset(perfcore_parser_t* parser);
/// The same with another format. Returns false, and changes nothing, if `expected` is a format that was not built.
perfcore_bool_t perfcore_reset_to(perfcore_parser_t* parser, perfcore_format_t expected);

perfcore_bool_t perfcore_text_equals(perfcore_text_t text, const char* terminated);

// These strings are terminated, and valid for ever. An unknown value gives "".
const char* perfcore_name_of_format(perfcore_format_t value);
const char* perfcore_name_of_printer(perfcore_printer_t value);
const char* perfcore_name_of_status(perfcore_status_t value);
const char* perfcore_name_of_problem_code(perfcore_problem_code_t value);
const char* perfcore_name_of_note_kind(perfcore_note_kind_t value);
const char* perfcore_name_of_reason(perfcore_reason_t value);
const char* perfcore_name_of_frame_kind(perfcore_frame_kind_t value);
/// The PERFCORE_VERSION_STRING that the implementing file was compiled with.
const char* perfcore_version(void);

#ifdef __cplusplus
}
#endif
