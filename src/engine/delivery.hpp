#pragma once
#include "../core/accessors.hpp"
#include "callbacks.hpp"
#include "engine.hpp"

namespace perfcore {
namespace detail {

template <class Handler, class Config>
PERFCORE_DETAIL_APART control deliver_problems(Handler& target, engine<Config>& reader) {
    output& pending = reader.pending();
    control wanted = control::proceed;
    for (uint8_t index = 0; !pending.problems.empty() && wanted == control::proceed; ++index) {
        const auto why = static_cast<cause>(index);
        if (!pending.problems.has(why)) continue;
        pending.problems.remove(why);
        reader.count_problem();
        wanted = callbacks<Handler>::call(target, problem(pending, why));
    }
    return wanted;
}

/// Delivers what a step raised, in order, until a callback objects. What is delivered is no longer pending.
/// Only the events that `Source` raises need any code.
template <class Handler, class Config, class Source>
class delivery {
public:
    delivery(Handler& target, engine<Config>& reader)
        : target_(target), reader_(reader), pending_(reader.pending()), due_(pending_.events) {}

    /// The order is that of `enum event`, by which the events that remain after a pause are told.
    PERFCORE_DETAIL_HOT control run() {
        static_cast<void>(offer_stack_end(event::earlier_stack_end, nullptr) &&
                          (pending_.problems.empty() || offer_problems()) && offer<section>(event::section) &&
                          offer<note>(event::note) && offer<symbol>(event::symbol) && offer<sample>(event::sample) &&
                          offer_call<frame>(event::frame) && offer_call<duration>(event::duration) &&
                          offer_stack_end(event::stack_end, nullptr) &&
                          offer_stack_end(event::weighed_stack_end, &pending_.stack_end));
        pending_.events = wanted_ != control::proceed ? due_.after(last_) : event_set();
        return wanted_;
    }

private:
    // Each of these returns whether to go on.
    template <class Event>
    PERFCORE_DETAIL_HOT bool call(const Event& given) {
        wanted_ = callbacks<Handler>::call(target_, given);
        return wanted_ == control::proceed;
    }

    template <class Event>
    PERFCORE_DETAIL_HOT bool offer(event which) {
        return !take(which) || call(Event(pending_));
    }

    /// If the callback is inlined and never asks for ancestors, no code to find them is linked.
    template <class Event>
    PERFCORE_DETAIL_HOT bool offer_call(event which) {
        return !take(which) || call(Event(pending_, call_path{&reader_.formats(), format_switch<Config>::look_up}));
    }

    PERFCORE_DETAIL_HOT bool offer_stack_end(event which, const stack_end_values* values) {
        return !take(which) || call(stack_end(pending_, values));
    }

    PERFCORE_DETAIL_HOT bool offer_problems() {
        wanted_ = deliver_problems(target_, reader_);
        return wanted_ == control::proceed;
    }

    PERFCORE_DETAIL_HOT bool take(event which) {
        constexpr event_set possible = Source::description().raises.with(event::section).with(event::note);
        last_ = which;
        return possible.has(which) && due_.has(which);
    }

    Handler& target_;
    engine<Config>& reader_;
    output& pending_;
    const event_set due_;
    event last_ = event::earlier_stack_end;  ///< That was offered.
    control wanted_ = control::proceed;
};

/// Apart, so that the handler's stack frame does not lie under those of the formats.
template <class Handler, class Config>
PERFCORE_DETAIL_APART control deliver(Handler& target, engine<Config>& reader) {
    return delivery<Handler, Config, format_switch<Config>>(target, reader).run();
}

}  // namespace detail
}  // namespace perfcore
