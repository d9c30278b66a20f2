#pragma once
#include "../engine/shared_engine.hpp"
#include "adapter.hpp"

// NOLINTBEGIN(misc-definitions-in-headers): one file of a program defines PERFCORE_IMPLEMENTATION.

// Named at file scope, where none of the header's own names can hide the caller's.
#ifdef PERFCORE_CONFIG
using perfcore_detail_config = PERFCORE_CONFIG;
#else
using perfcore_detail_config = perfcore::default_config;
#endif

namespace perfcore {
namespace detail {

using chosen_parser = c_parser<perfcore_detail_config>;
typedef PERFCORE_STORAGE(1) least_storage;

static_assert(alignof(chosen_parser) <= alignof(least_storage), "PERFCORE_STORAGE is not aligned for a parser");
#ifdef PERFCORE_STORAGE_BYTES
static_assert(sizeof(chosen_parser) <= (PERFCORE_STORAGE_BYTES),
              "PERFCORE_CONFIG needs more than PERFCORE_STORAGE_BYTES");
#endif

template status run_shared_engine(engine<perfcore_detail_config>&, span&, const any_handler&,
                                  values_of<perfcore_detail_config>);

/// Whether a value is `automatic` or a format that was built. Features and extras list the formats in their order.
inline bool can_expect(perfcore_format_t value) {
    if (!is_format(value) || value == PERFCORE_FORMAT_AUTOMATIC) return is_format(value);
    if (value < PERFCORE_FORMAT_CALL_TRACE)
        return has_any<perfcore_detail_config>(static_cast<feature>(1U << (value - PERFCORE_FORMAT_PERF_REPORT)));
    return has_extra<perfcore_detail_config>(static_cast<extra>(1U << (value - PERFCORE_FORMAT_CALL_TRACE)));
}

inline chosen_parser& state_of(perfcore_parser_t* parser) { return *reinterpret_cast<chosen_parser*>(parser); }
inline const result& last_result(const perfcore_parser_t* parser) {
    return reinterpret_cast<const chosen_parser*>(parser)->last;
}

}  // namespace detail
}  // namespace perfcore

size_t perfcore_storage_size(void) { return sizeof(perfcore::detail::chosen_parser); }
size_t perfcore_storage_alignment(void) { return alignof(perfcore::detail::chosen_parser); }

perfcore_parser_t* perfcore_init(void* storage, size_t storage_size, const perfcore_callbacks_t* callbacks,
                                 size_t callbacks_size, void* context, perfcore_format_t expected) {
    using perfcore::detail::chosen_parser;
    const bool is_aligned = reinterpret_cast<uintptr_t>(storage) % alignof(chosen_parser) == 0;
    if (storage == nullptr || !is_aligned || storage_size < sizeof(chosen_parser)) return nullptr;
    if (!perfcore::detail::can_expect(expected)) return nullptr;
    const perfcore::detail::c_handler handler(callbacks, callbacks_size, context);
    return reinterpret_cast<perfcore_parser_t*>(new (static_cast<chosen_parser*>(storage))
                                                    chosen_parser(handler, static_cast<perfcore::format>(expected)));
}

perfcore_status_t perfcore_feed(perfcore_parser_t* parser, const char* data, size_t size) {
    return perfcore::detail::state_of(parser).feed(data, size);
}
perfcore_status_t perfcore_flush(perfcore_parser_t* parser) { return perfcore::detail::state_of(parser).flush(); }
perfcore_status_t perfcore_gap(perfcore_parser_t* parser) { return perfcore::detail::state_of(parser).gap(); }
perfcore_status_t perfcore_finish(perfcore_parser_t* parser) { return perfcore::detail::state_of(parser).finish(); }
perfcore_status_t perfcore_parse(perfcore_parser_t* parser, const char* data, size_t size) {
    auto& state = perfcore::detail::state_of(parser);
    if (state.feed(data, size) != PERFCORE_STATUS_OK) return perfcore::detail::to_c(state.last.status());
    const perfcore::result ended = state.reader.finish();
    return state.keep(perfcore::result(ended.status(), size, ended.offset(), ended.line(), ended.problems()));
}

size_t perfcore_consumed(const perfcore_parser_t* parser) { return perfcore::detail::last_result(parser).consumed(); }
uint64_t perfcore_offset(const perfcore_parser_t* parser) { return perfcore::detail::last_result(parser).offset(); }
uint64_t perfcore_line(const perfcore_parser_t* parser) { return perfcore::detail::last_result(parser).line(); }
uint64_t perfcore_problems(const perfcore_parser_t* parser) { return perfcore::detail::last_result(parser).problems(); }

void perfcore_reset(perfcore_parser_t* parser) {
    auto& state = perfcore::detail::state_of(parser);
    state.reader.reset();
    state.forget();
}

perfcore_bool_t perfcore_reset_to(perfcore_parser_t* parser, perfcore_format_t expected) {
    if (!perfcore::detail::can_expect(expected)) return false;
    auto& state = perfcore::detail::state_of(parser);
    state.reader.reset(static_cast<perfcore::format>(expected));
    state.forget();
    return true;
}

perfcore_bool_t perfcore_text_equals(perfcore_text_t text, const char* terminated) {
    return perfcore::text(text.data, text.size) == terminated;
}

#define PERFCORE_DETAIL_NAME_OF(X)                                \
    const char* perfcore_name_of_##X(perfcore_##X##_t value) {    \
        return perfcore::detail::name_of_int<perfcore::X>(value); \
    }
PERFCORE_DETAIL_NAME_OF(format)
PERFCORE_DETAIL_NAME_OF(printer)
PERFCORE_DETAIL_NAME_OF(status)
PERFCORE_DETAIL_NAME_OF(problem_code)
PERFCORE_DETAIL_NAME_OF(note_kind)
PERFCORE_DETAIL_NAME_OF(reason)
PERFCORE_DETAIL_NAME_OF(frame_kind)
#undef PERFCORE_DETAIL_NAME_OF

const char* perfcore_version(void) { return PERFCORE_VERSION_STRING; }

// NOLINTEND(misc-definitions-in-headers)
