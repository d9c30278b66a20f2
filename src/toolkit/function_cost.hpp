#pragma once
#include "weights.hpp"

namespace perfcore {
namespace detail {

/// Tells names apart, however little of them is kept.
struct name_key {
    uint64_t hash;
    size_t bytes;

    /// 64-bit FNV-1a.
    static name_key of(text name) {
        uint64_t sum = UINT64_C(0xcbf29ce484222325);
        for (const char c : name) sum = (sum ^ byte_of(c)) * UINT64_C(0x100000001b3);
        return name_key{sum, name.size()};
    }

    size_t size() const { return bytes; }
    bool operator==(name_key other) const { return hash == other.hash && bytes == other.bytes; }
    bool operator==(text name) const { return *this == of(name); }
};

struct cost_sums {
    optional_count calls;
    optional_count total;
    optional_count self;
    optional_count most_self;
    optional_count slowest;
    optional_count slowest_line;
};

inline void add_to(optional_count& sum, uint64_t more) { sum.set(capped_sum(sum.value(), more)); }
inline void add_to(optional_count& sum, maybe<uint64_t> more) {
    if (more.has_value()) add_to(sum, more.value());
}

}  // namespace detail

/// A number of a profile. The value() of an absent one is the largest number, so a misspelt name meets no budget.
using cost_figure = maybe<uint64_t>;

/// What a profile holds for one name, or nothing: then all its figures are absent. Use it as a value or as a pointer.
/// Its name() lasts until the profile is cleared.
class function_cost {
public:
    function_cost() = default;
    function_cost(text name, bool is_cut, const detail::cost_sums& sums)
        : name_(name), sums_(sums), name_is_cut_(is_cut) {}

    bool has_value() const { return name_.has_value(); }
    explicit operator bool() const { return has_value(); }
    const function_cost* operator->() const { return this; }
    function_cost operator*() const { return *this; }
    friend bool operator==(const function_cost& cost, decltype(nullptr)) { return !cost.has_value(); }
    friend bool operator!=(const function_cost& cost, decltype(nullptr)) { return cost.has_value(); }

    text name() const { return name_; }
    /// Whether the profile keeps only the start of the name. It still tells the name from others, and finds it.
    bool name_is_cut() const { return name_is_cut_; }

    /// The returns in a trace.
    cost_figure calls() const { return figure_of(sums_.calls); }
    /// With callees; recursion counts once. Absent for a report that has no Children column.
    cost_figure total() const { return figure_of(sums_.total); }
    /// In a trace, of the calls whose self time is known.
    cost_figure self() const { return figure_of(sums_.self); }
    /// An upper bound: in a trace, it has the whole of the other calls. Absent if one of them has no time.
    cost_figure most_self() const {
        return sums_.most_self.get() == UINT64_MAX ? figure_of({}) : figure_of(sums_.most_self);
    }
    /// The longest call of a trace, and the line where it returned.
    cost_figure slowest() const { return figure_of(sums_.slowest); }
    cost_figure slowest_line() const { return figure_of(sums_.slowest_line); }

private:
    static cost_figure figure_of(const detail::optional_count& sum) {
        return cost_figure(sum.get().value_or(UINT64_MAX), sum.has_value());
    }

    text name_;
    detail::cost_sums sums_ = {};
    bool name_is_cut_ = false;
};

enum class cost_order : uint8_t { self = 0, total = 1, calls = 2, slowest = 3 };

}  // namespace perfcore
