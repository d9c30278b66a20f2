#pragma once
#include "../api/parser.hpp"
#include "../core/accessors.hpp"
#include "callbacks.hpp"
#include "known_lines.hpp"

// Feeding and delivery.
namespace perfcore {
namespace detail {

/// Delivers what a step raised, in order, until a callback objects. What is delivered is no longer pending.
/// Only the events that `Source` raises need any code.
template <class Handler, class Config, class Source>
class delivery {
public:
    delivery(Handler& target, engine<Config>& reader)
        : target_(target), pending_(reader.pending()), formats_(reader.formats()), due_(pending_.events) {}

    /// The order is that of `enum event`, by which the events that remain after a pause are told.
    PERFCORE_DETAIL_MERGED control run() {
        static_cast<void>(offer_stack_end(event::earlier_stack_end, nullptr) && offer_problems() &&
                          offer<section>(event::section) && offer<note>(event::note) && offer<symbol>(event::symbol) &&
                          offer<sample>(event::sample) && offer_call<frame>(event::frame) &&
                          offer_call<duration>(event::duration) && offer_stack_end(event::stack_end, nullptr) &&
                          offer_stack_end(event::weighed_stack_end, &pending_.stack_end));
        pending_.events = wanted_ != control::proceed ? due_.after(last_) : event_set();
        return wanted_;
    }

private:
    // Each of these returns whether to go on.
    template <class Event>
    PERFCORE_DETAIL_MERGED bool call(const Event& given) {
        wanted_ = callbacks<Handler>::call(target_, given);
        return wanted_ == control::proceed;
    }

    template <class Event>
    PERFCORE_DETAIL_MERGED bool offer(event which) {
        return !take(which) || call(Event(pending_));
    }

    /// If the callback is inlined and never asks for ancestors, no code to find them is linked.
    template <class Event>
    PERFCORE_DETAIL_MERGED bool offer_call(event which) {
        return !take(which) || call(Event(pending_, call_path{&formats_, format_switch<Config>::look_up}));
    }

    PERFCORE_DETAIL_MERGED bool offer_stack_end(event which, const stack_end_values* values) {
        return !take(which) || call(stack_end(pending_, values));
    }

    PERFCORE_DETAIL_MERGED bool offer_problems() {
        for (uint8_t index = 0; !pending_.problems.empty(); ++index) {
            const auto why = static_cast<cause>(index);
            if (!pending_.problems.has(why)) continue;
            pending_.problems.remove(why);
            if (!call(problem(pending_, why))) return false;
        }
        return true;
    }

    PERFCORE_DETAIL_MERGED bool take(event which) {
        constexpr event_set possible = Source::description().raises.with(event::section).with(event::note);
        last_ = which;
        return possible.has(which) && due_.has(which);
    }

    Handler& target_;
    output& pending_;
    const format_switch<Config>& formats_;
    const event_set due_;
    event last_ = event::earlier_stack_end;  ///< That was offered.
    control wanted_ = control::proceed;
};

/// In a build for size, this keeps the handler's stack frame from lying under those of the formats.
template <class Handler, class Config>
PERFCORE_DETAIL_APART control deliver_apart(Handler& target, engine<Config>& reader) {
    return delivery<Handler, Config, format_switch<Config>>(target, reader).run();
}

template <class Handler, class Config>
struct deliver_at_once {
    Handler& target;

    template <class Format>
    PERFCORE_DETAIL_HOT control operator()(engine<Config>& reader, const Format& /*source*/) const {
        return delivery<Handler, Config, Format>(target, reader).run();
    }
};

template <class Handler, class Config>
status run_engine(engine<Config>& reader, span& input, Handler& target) {
    for (;;) {
        control wanted = control::proceed;
        if (learns<Config>())
            wanted = known_lines<Config, deliver_at_once<Handler, Config>>::run(reader, input, {target});
        if (wanted == control::proceed) {
            if (!reader.advance(input)) return reader.outcome();
            wanted = deliver_apart(target, reader);
        }
        if (wanted != control::proceed) return reader.interrupt(wanted);
    }
}

}  // namespace detail

#ifdef PERFCORE_DETAIL_GUARD_ZONES
template <class Handler, class Config>
parser<Handler, Config>::~parser() {
    PERFCORE_DETAIL_LIFT_GUARDS(engine_);
}
#endif

template <class Handler, class Config>
result parser<Handler, Config>::feed(const char* data, size_t size) {
    static_cast<void>(sizeof(detail::config_spelling<Config>));
    detail::span input = {data, data + size};
    status outcome = engine_.begin_chunk();
    if (outcome == status::ok) outcome = detail::run_engine(engine_, input, handler_);
    return result(outcome, detail::distance(data, input.begin), engine_.bytes_taken(), engine_.lines_read());
}

template <class Handler, class Config>
result parser<Handler, Config>::finish() {
    detail::span nothing = {nullptr, nullptr};
    status outcome = engine_.begin_finish();
    if (outcome == status::ok) outcome = detail::run_engine(engine_, nothing, handler_);
    return result(outcome, 0, engine_.bytes_taken(), engine_.lines_read());
}

template <class Config, class Handler>
result parse(const char* data, size_t size, Handler&& handler, format expected) {
    parser<typename detail::referent<Handler>::type, Config> reader(handler, expected);
    const result fed = reader.feed(data, size);
    if (!fed.ok()) return fed;
    const result finished = reader.finish();
    return result(finished.status(), size, finished.offset(), finished.line());
}

}  // namespace perfcore
