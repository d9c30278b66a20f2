#pragma once
#include "../platform.hpp"

namespace perfcore {
namespace detail {

template <class T>
T& any_value();

/// The type in which two numbers meet. There is none if either is no number.
template <class Left, class Right>
using common_number = decltype(any_value<Left>() * any_value<Right>());

template <class Number>
constexpr bool is_negative(Number number) {
    return number != 0 && !(number > 0);
}

/// Negative, zero or positive, as `left` is below, equal to or above `right`.
template <class T, class = decltype(any_value<T>() < any_value<T>())>
constexpr int order_of(T left, T right) {
    return left < right ? -1 : (right < left ? 1 : 0);
}
/// Numbers of two types compare by value: a negative one is below every unsigned one.
template <class Left, class Right, class Common = common_number<Left, Right>>
constexpr int order_of(Left left, Right right) {
    return is_negative(left) != is_negative(right) ? (is_negative(left) ? -1 : 1)
                                                   : order_of(static_cast<Common>(left), static_cast<Common>(right));
}

}  // namespace detail

/// A value that the text may not give. It never converts by itself, and every comparison with an absent one is false,
/// even `!=`. So `call.nanoseconds() < 50` fails for a call with no time, where a zero would pass.
template <class T>
class maybe {
public:
    constexpr maybe() : value_(), present_(false) {}
    constexpr explicit maybe(T value) : value_(value), present_(true) {}
    /// If it is not present, `value` is only what value() gives.
    constexpr maybe(T value, bool is_present) : value_(value), present_(is_present) {}

    constexpr bool has_value() const { return present_; }
    /// If absent: zero, or for a figure of a profile the largest number, which is over any budget.
    constexpr T value() const { return value_; }
    constexpr T value_or(T fallback) const { return present_ ? value_ : fallback; }
    /// A cast of value().
    template <class Number, class = detail::common_number<T, Number>>
    constexpr explicit operator Number() const {
        return static_cast<Number>(value_);
    }

    // Compilers show these two lines with their error. `volatile` only ranks the first below the cast.
    operator T() const volatile = delete;     // It may be absent: test .has_value(), or write .value_or(0) or .value().
    explicit operator bool() const = delete;  // It may be absent: write .has_value(), or .value_or(0) != 0.

private:
    T value_;
    bool present_;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is an operator.
#define PERFCORE_DETAIL_COMPARISON(op)                                                                      \
    template <class Left, class Right, class = decltype(detail::order_of(Left(), Right()))>                 \
    constexpr bool operator op(maybe<Left> left, maybe<Right> right) {                                      \
        return left.has_value() && right.has_value() && detail::order_of(left.value(), right.value()) op 0; \
    }                                                                                                       \
    template <class Left, class Right, class = decltype(detail::order_of(Left(), Right()))>                 \
    constexpr bool operator op(maybe<Left> left, Right right) {                                             \
        return left op maybe<Right>(right);                                                                 \
    }                                                                                                       \
    template <class Left, class Right, class = decltype(detail::order_of(Left(), Right()))>                 \
    constexpr bool operator op(Left left, maybe<Right> right) {                                             \
        return maybe<Left>(left) op right;                                                                  \
    }
PERFCORE_DETAIL_COMPARISON(==)
PERFCORE_DETAIL_COMPARISON(!=)
PERFCORE_DETAIL_COMPARISON(<)
PERFCORE_DETAIL_COMPARISON(<=)
PERFCORE_DETAIL_COMPARISON(>)
PERFCORE_DETAIL_COMPARISON(>=)
#undef PERFCORE_DETAIL_COMPARISON
// NOLINTEND(bugprone-macro-parentheses)

/// Adds what is known.
template <class Number, class T, class = decltype(detail::any_value<Number>() += T())>
Number& operator+=(Number& sum, maybe<T> more) {
    if (more.has_value()) sum += more.value();
    return sum;
}

/// Absent if either is. It stops at the largest number.
inline maybe<uint64_t> operator+(maybe<uint64_t> left, maybe<uint64_t> right) {
    if (!left.has_value() || !right.has_value()) return left.has_value() ? right : left;
    const uint64_t sum = left.value() + right.value();
    return maybe<uint64_t>(sum < left.value() ? UINT64_MAX : sum);
}

}  // namespace perfcore
