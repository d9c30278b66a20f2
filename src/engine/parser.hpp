#pragma once
#include "../api/parser.hpp"
#include "any_handler.hpp"  // part: speed c
#include "delivery.hpp"
#include "quick_lines.hpp"  // part: speed

// Feeding.
namespace perfcore {
namespace detail {

/// Reads and delivers until the chunk is used up or a callback objects.
template <class Config, class Handler>
status run_engine(engine<Config>& reader, span& input, Handler& target) {
    for (;;) {
        control wanted = control::proceed;
        if (reader.is_quick) wanted = quick_lines<Config, Handler>::run(reader, input, target);  // part: speed
        if (wanted == control::proceed) {
            if (!reader.advance(input)) return reader.outcome();
            wanted = deliver(target, reader);
        }
        if (wanted != control::proceed) return reader.interrupt(wanted);
    }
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

// part: guard_zones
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
