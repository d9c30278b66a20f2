#pragma once
#include "events.hpp"

namespace perfcore {

/// Derive from this and declare the callbacks that you need. Nothing is virtual.
/// A callback returns void or a control. One with any other signature does not compile.
struct handler {
    void on_section(const section& /*unused*/) {}
    void on_symbol(const symbol& /*unused*/) {}
    void on_sample(const sample& /*unused*/) {}
    void on_frame(const frame& /*unused*/) {}
    void on_stack_end(const stack_end& /*unused*/) {}
    void on_duration(const duration& /*unused*/) {}
    void on_note(const note& /*unused*/) {}
    void on_problem(const problem& /*unused*/) {}
};

namespace detail {

template <bool Value>
struct boolean_constant {};

template <class T>
T& any_value();

/// `(callback(), verdict())` is a verdict whether the callback returns void or a control.
struct verdict {
    control value;
};
constexpr verdict operator,(control wanted, verdict /*unused*/) { return verdict{wanted}; }
template <class Other>
verdict operator,(const Other& callbacks_return_void_or_control, verdict) = delete;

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

    template <class Event, class H = Handler, class = decltype(any_value<H>()(any_value<const Event>()))>
    static constexpr bool takes(const Event* /*unused*/) {
        return true;
    }
    static constexpr bool takes(const void* /*unused*/) { return false; }
    template <class Event>
    static constexpr bool takes() {
        return takes(static_cast<const Event*>(nullptr));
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
        return by_default();
    }

public:
    template <class Event>
    static control call(Handler& target, const Event& event) {
        constexpr bool is_handler = derives(static_cast<Handler*>(nullptr));
        static_assert(is_handler || takes<section>() || takes<symbol>() || takes<sample>() || takes<frame>() ||
                          takes<stack_end>() || takes<duration>() || takes<note>() || takes<problem>(),
                      "a handler derives from perfcore::handler, or is callable with a const reference to an event");
        return call(target, event, boolean_constant<is_handler>(), boolean_constant<takes<Event>()>()).value;
    }
};

}  // namespace detail
}  // namespace perfcore
