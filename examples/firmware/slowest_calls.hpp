#pragma once
#include "perfcore.hpp"

/// Keeps the slowest calls of a trace, slowest first, and counts all its calls and problems.
class slowest_calls : public perfcore::handler {
public:
    struct call {
        uint64_t nanoseconds;
        char name[40];  ///< A terminated copy, since the parser's view ends with the callback.
    };

    void on_duration(const perfcore::duration& returned) {
        ++calls_;
        if (!returned.nanoseconds().has_value()) return;
        const uint64_t nanoseconds = returned.nanoseconds();
        size_t place = size_;
        while (place != 0 && kept_[place - 1].nanoseconds < nanoseconds) --place;
        if (place == capacity) return;

        if (size_ < capacity) ++size_;
        for (size_t i = size_ - 1; i > place; --i) kept_[i] = kept_[i - 1];
        keep(kept_[place], nanoseconds, returned.name().has_value() ? returned.name() : perfcore::text("?", 1));
    }
    void on_problem(const perfcore::problem& /*unused*/) { ++problems_; }

    const call* begin() const { return kept_; }
    const call* end() const { return kept_ + size_; }
    uint32_t calls() const { return calls_; }
    uint32_t problems() const { return problems_; }

private:
    static constexpr size_t capacity = 5;

    static void keep(call& slot, uint64_t nanoseconds, perfcore::text name) {
        slot.nanoseconds = nanoseconds;
        size_t length = 0;
        for (; length < name.size() && length + 1 < sizeof slot.name; ++length) slot.name[length] = name.data()[length];
        slot.name[length] = '\0';
    }

    call kept_[capacity] = {};
    size_t size_ = 0;
    uint32_t calls_ = 0;
    uint32_t problems_ = 0;
};
