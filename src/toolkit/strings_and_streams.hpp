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
    char letters[sizeof "-21474836.48%"];
    char* const end = letters + sizeof letters;
    char* p = end;
    *--p = '%';
    const auto bits = static_cast<uint32_t>(value.hundredths());
    for (uint32_t rest = value.hundredths() < 0 ? 0U - bits : bits; rest != 0 || end - p < 5; rest /= 10) {
        if (end - p == 3) *--p = '.';
        *--p = static_cast<char>('0' + rest % 10);
    }
    if (value.hundredths() < 0) *--p = '-';
    return to << text(p, static_cast<size_t>(end - p));
}

/// `7.35`, with all its decimals.
template <class Stream, class = detail::if_stream<Stream>>
Stream& operator<<(Stream& to, decimal value) {
    // The digits, lowest first. They are doubled once for each bit, since some targets cannot divide.
    constexpr uint32_t most_digits = 20;
    uint8_t digits[most_digits] = {};
    uint64_t rest = value.digits();
    for (unsigned bits = 0; bits != 64; ++bits, rest <<= 1U) {
        bool carries = rest >> 63U != 0;
        for (uint8_t& digit : digits) {
            const int doubled = digit * 2 + (carries ? 1 : 0);
            carries = doubled >= 10;
            digit = static_cast<uint8_t>(carries ? doubled - 10 : doubled);
        }
    }
    char letters[most_digits + 1];
    size_t size = 0;
    for (uint32_t place = most_digits; place-- != 0;) {
        if (size == 0 && digits[place] == 0 && place > value.decimals()) continue;
        if (place + 1 == value.decimals()) letters[size++] = '.';
        letters[size++] = static_cast<char>('0' + digits[place]);
    }
    return to << text(letters, size);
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
