#pragma once
#include "../api/values.hpp"

// The values beside the standard library's strings and streams, which the header cannot name.
namespace perfcore {
namespace detail {

inline text as_text(const char* terminated) {
    size_t size = 0;
    // With no bound, GCC makes this loop a call to strlen.
    while (terminated != nullptr && size != SIZE_MAX && terminated[size] != '\0') ++size;
    return text(terminated, size);
}

template <class String, class = if_string<String>>
text as_text(const String& given) {
    return text(given.data(), given.size());
}

/// It stops at the largest number.
inline uint64_t times_ten(uint64_t number, uint32_t times) {
    while (times-- != 0) number = number <= UINT64_MAX / 10 ? number * 10 : UINT64_MAX;
    return number;
}

constexpr uint32_t most_decimal_digits = 20;

/// Writes the digits and any point at `p`, and returns their end. It subtracts, since some targets cannot divide.
inline char* put_decimal(char* p, decimal value) {
    uint64_t rest = value.digits();
    for (uint32_t place = most_decimal_digits; place-- != 0;) {
        const uint64_t power = times_ten(1, place);
        if (value.digits() < power && place > value.decimals()) continue;
        if (place + 1 == value.decimals()) *p++ = '.';
        for (*p = '0'; rest >= power && *p != '9'; rest -= power) ++*p;
        ++p;
    }
    return p;
}

}  // namespace detail

template <class String>
bool text::starts_with(const String& start) const {
    const text wanted = detail::as_text(start);
    return wanted.size() <= size_ && text(data_, wanted.size()) == wanted;
}

template <class String>
bool text::ends_with(const String& ending) const {
    const text wanted = detail::as_text(ending);
    return wanted.size() <= size_ && text(end() - wanted.size(), wanted.size()) == wanted;
}

template <class String, class = detail::if_string<String>>
bool operator==(text left, const String& right) {
    return left == detail::as_text(right);
}
template <class String, class = detail::if_string<String>>
bool operator==(const String& left, text right) {
    return detail::as_text(left) == right;
}
template <class String, class = detail::if_string<String>>
bool operator!=(text left, const String& right) {
    return left != detail::as_text(right);
}
template <class String, class = detail::if_string<String>>
bool operator!=(const String& left, text right) {
    return detail::as_text(left) != right;
}

/// Pads to the stream's width, as a string does.
template <class Stream, class = detail::if_stream<Stream>>
Stream& operator<<(Stream& to, text value) {
    const auto size = static_cast<decltype(to.width())>(value.size());
    const bool pads_after = (to.flags() & Stream::adjustfield) == Stream::left;
    auto width = to.width(0);
    if (pads_after && size != 0) to.write(value.data(), size);
    for (; width > size; --width) to.put(to.fill());
    if (!pads_after && size != 0) to.write(value.data(), size);
    return to;
}

/// `48.37%`.
template <class Stream, class = detail::if_stream<Stream>>
Stream& operator<<(Stream& to, percentage value) {
    char letters[sizeof "-21474836.48%"] = {'-'};
    const bool is_negative = value.hundredths() < 0;
    const auto bits = static_cast<uint32_t>(value.hundredths());
    char* const end = detail::put_decimal(letters + (is_negative ? 1 : 0), decimal(is_negative ? 0U - bits : bits, 2));
    *end = '%';
    return to << text(letters, static_cast<size_t>(end + 1 - letters));
}

/// `7.35`, with all its decimals.
template <class Stream, class = detail::if_stream<Stream>>
Stream& operator<<(Stream& to, decimal value) {
    char letters[detail::most_decimal_digits + 1];
    return to << text(letters, static_cast<size_t>(detail::put_decimal(letters, value) - letters));
}

/// The value, or `absent`.
template <class Stream, class T, class = detail::if_stream<Stream>,
          class = decltype(detail::any_value<Stream>() << T())>
Stream& operator<<(Stream& to, const maybe<T>& number) {
    if (!number.has_value()) return to << detail::as_text("absent");
    to << number.value();
    return to;
}

}  // namespace perfcore
