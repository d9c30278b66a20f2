#pragma once
#include "config.hpp"
#include "handler.hpp"

namespace perfcore {
namespace detail {
template <class Config>
class engine;
template <class... Handlers>
class combined;

/// The configuration of a parser that names none.
#if defined(PERFCORE_COMPILED) && defined(PERFCORE_CONFIG)
using unnamed_config = PERFCORE_CONFIG;
#else
using unnamed_config = default_config;
#endif

// part: combined c
/// Tells a handler, which is of a class or is a function, from a format.
template <class Class, class = int Class::*>
void only_callable(const Class& given);
template <class Result, class Event>
void only_callable(Result (*function)(Event));

}  // namespace detail

/// How a call to a parser, or to parse(), ended, and where.
class result {
public:
    constexpr result(perfcore::status outcome, size_t consumed, uint64_t offset, uint64_t line, uint64_t problems)
        : offset_(offset), line_(line), problems_(problems), consumed_(consumed), status_(outcome) {}

    constexpr perfcore::status status() const { return status_; }
    constexpr bool ok() const { return status_ == perfcore::status::ok; }
    /// How many bytes of this call's chunk were taken: all of them, if the status is ok.
    constexpr size_t consumed() const { return consumed_; }
    /// How many bytes were taken since the input began.
    constexpr uint64_t offset() const { return offset_; }
    /// The last line that was read, from 1.
    constexpr uint64_t line() const { return line_; }
    /// How many problems there have been since the input began, whether or not the handler takes them.
    constexpr uint64_t problems() const { return problems_; }

private:
    uint64_t offset_;
    uint64_t line_;
    uint64_t problems_;
    size_t consumed_;
    perfcore::status status_;
};

/// Reads one input, in chunks of any size. The events depend on the bytes, and on flush() and gap().
/// `Handler` derives from perfcore::handler, or is a function object that takes the events it wants.
/// A callback must not call the parser that called it.
template <class Handler, class Config = detail::unnamed_config>
class parser {
public:
    /// `handler` must outlive the parser. With a format named, text of any other is unrecognised.
    explicit parser(Handler& handler, format expected = format::automatic) : handler_(handler) { reset(expected); }
    parser(const parser&) = delete;
    parser& operator=(const parser&) = delete;
#ifdef PERFCORE_DETAIL_GUARD_ZONES
    ~parser();
#else
    ~parser() = default;
#endif

    /// Delivers the events of every line that ends in this chunk. Keeps no pointer into it.
    /// After a pause, call it again with the bytes that were not consumed, which may be none.
    result feed(const char* data, size_t size);

    /// The line has gone quiet: delivers all that waits only for more input, and goes on. A line that has begun is
    /// kept. After a pause, call it again.
    result flush();

    /// Bytes were lost here. Raises a problem, drops the lines on both sides of the loss, and forgets all before it, so
    /// that the next record begins a section. After a pause, call it again.
    result gap();

    /// Ends the input, and delivers what was waiting for more. After a pause, call it again.
    result finish();

    /// Forgets the input, to read another of the same expected format.
    void reset() { engine_.reset(engine_.expected()); }
    void reset(format expected) { engine_.reset(expected); }

private:
    result proceed(status begun, const char* data, size_t size);

    Handler& handler_;
    detail::engine<Config> engine_;
};

/// Reads a whole input with a parser on the stack. That parser is gone afterwards, so a pause cannot be resumed.
template <class Config = detail::unnamed_config, class Handler>
result parse(const char* data, size_t size, Handler&& handler, format expected = format::automatic);

// part: combined c
/// The same with several handlers or lambdas, which get each event in turn. The rest still get an event that one
/// pauses at, but not one that it stops at. To name a format, pass combine_handlers() to the form above.
template <class Config = detail::unnamed_config, class First, class Second, class... Rest,
          class = decltype(detail::only_callable(detail::any_value<Second>()))>
result parse(const char* data, size_t size, First&& first, Second&& second, Rest&&... rest);

// part: combined c
/// Either of those on a std::string, a view or a text.
template <class Config = detail::unnamed_config, class String, class Handler, class... More,
          class = detail::if_string<String>, class = decltype(detail::only_callable(detail::any_value<Handler>()))>
result parse(const String& input, Handler&& handler, More&&... more);

// part: combined c
/// Several handlers or lambdas as one, for a parser. It holds the temporaries, and refers to the others.
template <class... Handlers>
detail::combined<Handlers...> combine_handlers(Handlers&&... handlers);

}  // namespace perfcore
