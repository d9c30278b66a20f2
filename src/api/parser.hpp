#pragma once
#include "../engine/engine.hpp"
#include "handler.hpp"

namespace perfcore {

/// How a call to feed(), finish() or parse() ended, and where.
class result {
public:
    constexpr result(perfcore::status outcome, size_t consumed, uint64_t offset, uint64_t line)
        : offset_(offset), line_(line), consumed_(consumed), status_(outcome) {}

    constexpr perfcore::status status() const { return status_; }
    constexpr bool ok() const { return status_ == perfcore::status::ok; }
    /// How many bytes of this call's chunk were taken: all of them, if the status is ok.
    constexpr size_t consumed() const { return consumed_; }
    /// How many bytes were taken since the input began.
    constexpr uint64_t offset() const { return offset_; }
    /// The last line that was read, from 1.
    constexpr uint64_t line() const { return line_; }

private:
    uint64_t offset_;
    uint64_t line_;
    size_t consumed_;
    perfcore::status status_;
};

/// Reads one input, in chunks of any size. The events depend on the bytes alone.
/// `Handler` derives from perfcore::handler, or is a function object that takes the events it wants.
/// A callback must not call the parser that called it.
template <class Handler, class Config = default_config>
class parser {
public:
    /// `handler` must outlive the parser. With a format named, text of any other is unrecognised.
    explicit parser(Handler& handler, format expected = format::automatic) : handler_(handler) { reset(expected); }
    parser(const parser&) = delete;
    parser& operator=(const parser&) = delete;
    ~parser() = default;

    /// Delivers the events of every line that ends in this chunk. Keeps no pointer into it.
    /// After a pause, call it again with the bytes that were not consumed, which may be none.
    result feed(const char* data, size_t size) {
        detail::span input = {data, data + size};
        status outcome = engine_.begin_chunk();
        if (outcome == status::ok) outcome = run(input);
        return report(outcome, detail::distance(data, input.begin));
    }

    /// Ends the input, and delivers what was waiting for more. After a pause, call it again.
    result finish() {
        detail::span nothing = {nullptr, nullptr};
        const status outcome = engine_.begin_finish();
        return report(outcome == status::ok ? run(nothing) : outcome, 0);
    }

    /// Forgets the input, to read another of the same expected format.
    void reset() { engine_.reset(engine_.expected()); }
    void reset(format expected) { engine_.reset(expected); }

private:
    status run(detail::span& input) {
        while (engine_.advance(input)) {
            const control wanted = deliver(engine_.output());
            if (wanted != control::proceed) return engine_.interrupt(wanted);
        }
        return engine_.outcome();
    }

    result report(status outcome, size_t consumed) const {
        return result(outcome, consumed, engine_.bytes_taken(), engine_.lines_read());
    }

    /// Delivers the pending events in order, until a callback objects.
    PERFCORE_DETAIL_STAGE control deliver(detail::record& pending) {
        using detail::event;
        control wanted = control::proceed;
        if (!offer<stack_end>(pending, event::earlier_stack_end, wanted)) return wanted;
        for (uint8_t index = 0; pending.problems != 0; ++index) {
            const auto why = static_cast<detail::cause>(index);
            if ((pending.problems & detail::record::mask_of(why)) == 0) continue;
            pending.problems ^= detail::record::mask_of(why);
            wanted = detail::callbacks<Handler>::call(handler_, problem(pending, why));
            if (wanted != control::proceed) return wanted;
        }
        static_cast<void>(
            offer<section>(pending, event::section, wanted) && offer<note>(pending, event::note, wanted) &&
            offer<symbol>(pending, event::symbol, wanted) && offer<sample>(pending, event::sample, wanted) &&
            offer<frame>(pending, event::frame, wanted) && offer<duration>(pending, event::duration, wanted) &&
            offer<stack_end>(pending, event::stack_end, wanted));
        return wanted;
    }

    /// Delivers one event if it is pending. Returns whether to go on.
    template <class Event>
    PERFCORE_DETAIL_HOT bool offer(detail::record& pending, detail::event which, control& wanted) {
        const auto mask = static_cast<uint16_t>(detail::record::mask_of(which));
        if (!detail::can_raise<Config>(which) || (pending.events & mask) == 0) return true;
        pending.events ^= mask;
        wanted = detail::callbacks<Handler>::call(handler_, Event(pending));
        return wanted == control::proceed;
    }

    Handler& handler_;
    detail::engine<Config> engine_;
};

namespace detail {

template <class T>
struct referent {
    using type = T;
};
template <class T>
struct referent<T&> {
    using type = T;
};

}  // namespace detail

/// Reads a whole input with a parser on the stack. That parser is gone afterwards, so a pause cannot be resumed.
template <class Config = default_config, class Handler>
result parse(const char* data, size_t size, Handler&& handler, format expected = format::automatic) {
    parser<typename detail::referent<Handler>::type, Config> reader(handler, expected);
    const result fed = reader.feed(data, size);
    if (!fed.ok()) return fed;
    const result finished = reader.finish();
    return result(finished.status(), size, finished.offset(), finished.line());
}

}  // namespace perfcore
