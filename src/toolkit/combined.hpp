#pragma once
#include "../api/parser.hpp"
#include "../engine/callbacks.hpp"

// Several handlers as one.
namespace perfcore {
namespace detail {

/// A handler type is a reference for one that the caller keeps, and a value for a temporary.
template <class... Handlers>
class combined {
public:
    template <class Event>
    static control deliver(const Event& /*given*/) {
        return control::proceed;
    }
};

template <class First, class... Rest>
class combined<First, Rest...> : public handler {
public:
    explicit combined(First&& first, Rest&&... rest)
        : first_(static_cast<First&&>(first)), rest_(static_cast<Rest&&>(rest)...) {}

    control on_section(const section& given) { return deliver(given); }
    control on_symbol(const symbol& given) { return deliver(given); }
    control on_sample(const sample& given) { return deliver(given); }
    control on_frame(const frame& given) { return deliver(given); }
    control on_stack_end(const stack_end& given) { return deliver(given); }
    control on_duration(const duration& given) { return deliver(given); }
    control on_note(const note& given) { return deliver(given); }
    control on_problem(const problem& given) { return deliver(given); }

    /// All get an event that one of them pauses at, since the parser will not give it again.
    template <class Event>
    control deliver(const Event& given) {
        const control wanted = callbacks<typename referent<First>::type>::call(first_, given);
        if (is_stop(wanted)) return wanted;
        const control later = rest_.deliver(given);
        return later != control::proceed ? later : wanted;
    }

private:
    First first_;
    combined<Rest...> rest_;
};

}  // namespace detail

template <class... Handlers>
detail::combined<Handlers...> combine_handlers(Handlers&&... handlers) {
    return detail::combined<Handlers...>(static_cast<Handlers&&>(handlers)...);
}

template <class Config, class First, class Second, class... Rest, class>
result parse(const char* data, size_t size, First&& first, Second&& second, Rest&&... rest) {
    return parse<Config>(
        data, size,
        combine_handlers(static_cast<First&&>(first), static_cast<Second&&>(second), static_cast<Rest&&>(rest)...));
}

template <class Config, class String, class Handler, class... More, class, class>
result parse(const String& input, Handler&& handler, More&&... more) {
    return parse<Config>(input.data(), input.size(), static_cast<Handler&&>(handler), static_cast<More&&>(more)...);
}

}  // namespace perfcore
