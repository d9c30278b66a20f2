#pragma once
#include "callbacks.hpp"
#include "engine.hpp"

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

}  // namespace detail
}  // namespace perfcore
