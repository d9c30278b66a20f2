#pragma once
#include "spelling.hpp"

namespace perfcore {
namespace detail {

template <bool Value>
struct boolean_constant {};

template <class T>
T any_argument();

template <class T>
struct referent {
    using type = T;
};
template <class T>
struct referent<T&> {
    using type = T;
};

/// Picks from a set of overloads the member function, if any, whose parameter is exactly `Parameter`.
template <class Parameter, class Result, class Class>
void pick_overload(Result (Class::*)(Parameter));
template <class Parameter, class Result, class Class>
void pick_overload(Result (Class::*)(Parameter) const);

/// `(callback(), verdict())` is a verdict whether the callback returns void or a control.
struct verdict {
    control value;
};
constexpr verdict operator,(control wanted, verdict /*unused*/) { return verdict{wanted}; }
template <class Other>
verdict operator,(const Other& /*returned*/, verdict unchanged) {
    static_assert(
        sizeof(Other) == 0,
        "a callback returns void or a perfcore::control: in place of a bool, control::proceed or control::stop");
    return unchanged;
}

/// Any value that is neither of the others stops.
constexpr bool is_stop(control wanted) { return wanted != control::proceed && wanted != control::pause; }

constexpr verdict by_default() { return verdict{control::proceed}; }

// clang-format off
template <class H> verdict call_member(H& h, const section& e) { return h.on_section(e), by_default(); }
template <class H> verdict call_member(H& h, const symbol& e) { return h.on_symbol(e), by_default(); }
template <class H> verdict call_member(H& h, const sample& e) { return h.on_sample(e), by_default(); }
template <class H> verdict call_member(H& h, const frame& e) { return h.on_frame(e), by_default(); }
template <class H> verdict call_member(H& h, const stack_end& e) { return h.on_stack_end(e), by_default(); }
template <class H> verdict call_member(H& h, const duration& e) { return h.on_duration(e), by_default(); }
template <class H> verdict call_member(H& h, const note& e) { return h.on_note(e), by_default(); }
template <class H> verdict call_member(H& h, const problem& e) { return h.on_problem(e), by_default(); }
// clang-format on

/// Calls a class derived from `handler`, or a function object with each event that it takes.
template <class Handler>
class callbacks {
    static constexpr bool derives(const handler* /*unused*/) { return true; }
    static constexpr bool derives(const void* /*unused*/) { return false; }

    template <class Argument, class H = Handler, class = decltype(any_value<H>()(any_argument<Argument>()))>
    static constexpr bool accepts(preferred /*unused*/) {
        return true;
    }
    template <class Argument>
    static constexpr bool accepts(fallback /*unused*/) {
        return false;
    }
    template <class Parameter, class H = Handler, class = decltype(pick_overload<Parameter>(&H::operator()))>
    static constexpr bool declares(preferred /*unused*/) {
        return true;
    }
    template <class Parameter>
    static constexpr bool declares(fallback /*unused*/) {
        return false;
    }

    template <class Event>
    static constexpr bool takes() {
        return accepts<const Event&>(preferred());
    }
    /// Whether an overload wants an event in a form that it is never given in.
    template <class Event>
    static constexpr bool mistakes() {
        return accepts<Event&>(preferred()) || accepts<Event&&>(preferred()) || declares<Event>(preferred()) ||
               declares<Event*>(preferred()) || declares<const Event*>(preferred());
    }

    template <class Event, bool Takes>
    static verdict call(Handler& target, const Event& event, boolean_constant<true> /*derives*/,
                        boolean_constant<Takes> /*takes*/) {
        return call_member(target, event);
    }
    template <class Event>
    static verdict call(Handler& target, const Event& event, boolean_constant<false> /*derives*/,
                        boolean_constant<true> /*takes*/) {
        return target(event), by_default();
    }
    template <class Event>
    static verdict call(Handler& /*target*/, const Event& /*event*/, boolean_constant<false> /*derives*/,
                        boolean_constant<false> /*takes*/) {
        static_assert(!mistakes<Event>(), "a callback takes its event by const reference");
        return by_default();
    }

public:
    template <class Event>
    static control call(Handler& target, const Event& event) {
        constexpr bool is_handler = derives(static_cast<Handler*>(nullptr));
        static_assert(is_handler || takes<section>() || takes<symbol>() || takes<sample>() || takes<frame>() ||
                          takes<stack_end>() || takes<duration>() || takes<note>() || takes<problem>(),
                      "a handler derives from perfcore::handler, or is callable with a const reference to an event");
        static_assert(!lacks_stated_callback<Handler>(static_cast<Handler*>(nullptr)),
                      "this handler_of lacks the callback of one of its events: is it misspelt?");
        static_cast<void>(sizeof(handler_spelling<Handler>));
        return call(target, event, boolean_constant<is_handler>(), boolean_constant<takes<Event>()>()).value;
    }
};

}  // namespace detail
}  // namespace perfcore
