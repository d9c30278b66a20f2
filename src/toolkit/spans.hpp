#pragma once
#include "../engine/callbacks.hpp"
#include "span_pairing.hpp"
#include "strings_and_streams.hpp"

namespace perfcore {
namespace detail {

/// perfcore::spans, in storage that the caller lends. `Handler` is a reference if the caller keeps it.
template <class Handler>
class span_relay : public handler {
public:
    span_relay(Handler next, const lent_slots<span_slot>& lent) : next_(next), pairing_(lent) {}
    span_relay(const span_relay&) = delete;
    span_relay& operator=(const span_relay&) = delete;

    control on_section(const section& given) {
        pairing_.begin_section(given.format());
        return pass(given);
    }
    control on_note(const note& given) {
        if (marks_loss(given)) pairing_.lose_events(given.cpu());
        return pass(given);
    }
    control on_sample(const sample& given) {
        control wanted = control::proceed;
        output added;
        if (pairing_.read(given, added)) {
            for (uint8_t index = 0; !added.problems.empty(); ++index) {
                const auto why = static_cast<cause>(index);
                if (!added.problems.has(why)) continue;
                added.problems.remove(why);
                offer(problem(added, why), wanted);
            }
            if (added.events.has(event::frame)) offer(frame(added, pairing_.path()), wanted);
            if (added.events.has(event::duration)) offer(duration(added, pairing_.path()), wanted);
        }
        offer(given, wanted);
        return wanted;
    }
    control on_symbol(const symbol& given) { return pass(given); }
    control on_frame(const frame& given) { return pass(given); }
    control on_stack_end(const stack_end& given) { return pass(given); }
    control on_duration(const duration& given) { return pass(given); }
    control on_problem(const problem& given) { return pass(given); }

private:
    template <class Event>
    control pass(const Event& given) {
        return callbacks<typename referent<Handler>::type>::call(next_, given);
    }

    /// The parser sees one callback, so a pause has to wait for the last of its events. A stop does not.
    template <class Event>
    void offer(const Event& given, control& wanted) {
        if (is_stop(wanted)) return;
        const control answer = pass(given);
        if (answer != control::proceed) wanted = answer;
    }

    Handler next_;
    span_pairing pairing_;
};

template <uint32_t Open, uint32_t NameBytes>
struct span_storage {
    span_slot slots[Open];
    char names[size_t{Open} * NameBytes];
};

}  // namespace detail

/// A handler that passes every event on to another, and adds a frame and a duration for each system call, interrupt,
/// softirq and atrace mark among the samples of ftrace or perf script. They come just before the sample that gave them,
/// and a pause takes effect after that sample.
///
/// `Open` spans can be open at one time, each with a name of up to `NameBytes`. Their track() is below 2 * `Open`.
template <class Handler, uint32_t Open = 256, uint32_t NameBytes = 128>
class spans : detail::span_storage<Open, NameBytes>, public detail::span_relay<Handler&> {
    static_assert(Open >= 1 && Open <= 0x1000000 && NameBytes >= 16, "Open is 1 to 2^24, and NameBytes at least 16");

public:
    /// `next` must outlive this.
    explicit spans(Handler& next)
        : spans::span_relay(next, {this->slots, this->names, Open, sizeof this->names, NameBytes}) {}
};

}  // namespace perfcore
