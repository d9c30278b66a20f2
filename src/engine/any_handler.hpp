#pragma once
#include "callbacks.hpp"

namespace perfcore {
namespace detail {

/// A handler may be const, or a function, and so cannot be pointed at with a `void*`. This can.
template <class Handler>
struct handler_reference {
    Handler& target;
};

/// Stands for a handler of any type, so that one compiled engine serves them all.
class any_handler : public handler {
public:
    template <class Handler>
    explicit any_handler(const handler_reference<Handler>& target)
        : target_(&target),
          section_(forward<Handler>),
          symbol_(forward<Handler>),
          sample_(forward<Handler>),
          frame_(forward<Handler>),
          stack_end_(forward<Handler>),
          duration_(forward<Handler>),
          note_(forward<Handler>),
          problem_(forward<Handler>) {}

    control on_section(const section& event) const { return section_(target_, event); }
    control on_symbol(const symbol& event) const { return symbol_(target_, event); }
    control on_sample(const sample& event) const { return sample_(target_, event); }
    control on_frame(const frame& event) const { return frame_(target_, event); }
    control on_stack_end(const stack_end& event) const { return stack_end_(target_, event); }
    control on_duration(const duration& event) const { return duration_(target_, event); }
    control on_note(const note& event) const { return note_(target_, event); }
    control on_problem(const problem& event) const { return problem_(target_, event); }

private:
    template <class Event>
    using callback = control (*)(const void* target, const Event& event);

    template <class Handler, class Event>
    static control forward(const void* target, const Event& event) {
        return callbacks<Handler>::call(static_cast<const handler_reference<Handler>*>(target)->target, event);
    }

    const void* target_;
    callback<section> section_;
    callback<symbol> symbol_;
    callback<sample> sample_;
    callback<frame> frame_;
    callback<stack_end> stack_end_;
    callback<duration> duration_;
    callback<note> note_;
    callback<problem> problem_;
};

}  // namespace detail
}  // namespace perfcore
