#pragma once
#include "../api/parser.hpp"
#include "any_handler.hpp"
#include "quick_lines.hpp"

// Feeding.
namespace perfcore {
namespace detail {

/// Reads and delivers until the chunk is used up or a callback objects.
template <class Config, class Handler>
status run_engine(engine<Config>& reader, span& input, Handler& target) {
    for (;;) {
        control wanted = control::proceed;
        if (engine<Config>::is_quick) wanted = quick_lines<Config, Handler>::run(reader, input, target);
        if (wanted == control::proceed) {
            if (!reader.advance(input)) return reader.outcome();
            wanted = deliver(target, reader);
        }
        if (wanted != control::proceed) return reader.interrupt(wanted);
    }
}

/// The release and the values of a configuration, as a type. In a function's name, they make files that disagree on
/// them fail to link.
template <uint32_t... Values>
struct config_values {};
template <class Config>
using values_of = config_values<
    PERFCORE_VERSION_MAJOR, PERFCORE_VERSION_MINOR, PERFCORE_VERSION_PATCH, static_cast<uint32_t>(Config::features),
    static_cast<uint32_t>(extras_of(static_cast<const Config*>(nullptr))), Config::line_bytes, Config::columns,
    Config::graph_levels, Config::cpus, Config::tasks, Config::call_bytes, sizeof(engine<Config>)>;

/// run_engine() for all handlers. With PERFCORE_COMPILED, only the file with PERFCORE_IMPLEMENTATION defines it.
template <class Config, class Values>
status run_shared_engine(engine<Config>& reader, span& input, const any_handler& target, Values /*agreed*/);

template <class Config, class Handler>
status run_shared(engine<Config>& reader, span& input, Handler& target) {
    const handler_reference<Handler> reference = {target};
    return run_shared_engine(reader, input, any_handler(reference), values_of<Config>());
}

/// A build for size calls the handler directly: that takes less flash, and leaves the stack with a bound.
template <class Config, class Handler>
status run(engine<Config>& reader, span& input, Handler& target) {
#if PERFCORE_SCAN == PERFCORE_SCAN_BYTES && !defined(PERFCORE_COMPILED)
    return run_engine(reader, input, target);
#else
    return run_shared(reader, input, target);
#endif
}

}  // namespace detail

#ifdef PERFCORE_DETAIL_GUARD_ZONES
template <class Handler, class Config>
parser<Handler, Config>::~parser() {
    PERFCORE_DETAIL_LIFT_GUARDS(engine_);
}
#endif

template <class Handler, class Config>
result parser<Handler, Config>::proceed(status begun, const char* data, size_t size) {
    static_cast<void>(sizeof(detail::config_spelling<Config>));
    detail::span input = {data, data + size};
    const status outcome = begun == status::ok ? run(engine_, input, handler_) : begun;
    return result(outcome, detail::distance(data, input.begin), engine_.bytes_taken(), engine_.lines_read(),
                  engine_.problems());
}

template <class Handler, class Config>
result parser<Handler, Config>::feed(const char* data, size_t size) {
    return proceed(engine_.begin_chunk(detail::stream_news::none), data, size);
}

template <class Handler, class Config>
result parser<Handler, Config>::flush() {
    return proceed(engine_.begin_chunk(detail::stream_news::quiet), nullptr, 0);
}

template <class Handler, class Config>
result parser<Handler, Config>::gap() {
    return proceed(engine_.begin_chunk(detail::stream_news::gap), nullptr, 0);
}

template <class Handler, class Config>
result parser<Handler, Config>::finish() {
    return proceed(engine_.begin_finish(), nullptr, 0);
}

template <class Config, class Handler>
result parse(const char* data, size_t size, Handler&& handler, format expected) {
    parser<typename detail::referent<Handler>::type, Config> reader(handler, expected);
    const result fed = reader.feed(data, size);
    if (!fed.ok()) return fed;
    const result finished = reader.finish();
    return result(finished.status(), size, finished.offset(), finished.line(), finished.problems());
}

}  // namespace perfcore
