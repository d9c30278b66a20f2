#pragma once
#include "maybe.hpp"

namespace perfcore {
namespace detail {

/// Well-formed for a std::string, a view, or anything else that has the data() and size() of some chars.
template <class String>
using if_string = decltype(static_cast<void>(any_value<const char*>() = any_value<const String>().data()),
                           any_value<const String>().size());

/// Well-formed for a std::ostream.
template <class Stream>
using if_stream = decltype(any_value<Stream>().write("", any_value<Stream>().width()));

}  // namespace detail

/// A view of bytes, with no terminator. One that an event gives is valid until the callback returns.
/// An absent text has a null data() and size() 0; a text that is present may still be empty.
class text {
public:
    constexpr text() : data_(nullptr), size_(0) {}
    constexpr text(const char* data, size_t size) : data_(data), size_(size) {}

    constexpr const char* data() const { return data_; }
    constexpr size_t size() const { return size_; }
    constexpr bool empty() const { return size_ == 0; }
    constexpr bool has_value() const { return data_ != nullptr; }
    constexpr const char* begin() const { return data_; }
    constexpr const char* end() const { return data_ + size_; }

    /// Converts to std::string_view, or to any view that is built from a pointer and a size and has remove_prefix.
    template <class View, class = decltype(static_cast<View*>(nullptr)->remove_prefix(0))>
    constexpr operator View() const {
        return View(data_, size_);
    }

    /// Each takes a terminated string, a std::string, a view or a text.
    template <class String>
    bool starts_with(const String& start) const;
    template <class String>
    bool ends_with(const String& ending) const;

    // The whole text as a number: decimal, or hex after `0x`. A unit may follow, as in `120 [ns]`.
    // Absent if it is none, or does not fit.
    maybe<int64_t> as_signed() const;
    maybe<uint64_t> as_unsigned() const;
    /// Hex, with or without `0x`.
    maybe<uint64_t> as_hex() const;

    friend bool operator==(text left, text right) {
        if (left.size_ != right.size_) return false;
        for (size_t i = 0; i < left.size_; ++i) {
            if (left.data_[i] != right.data_[i]) return false;
        }
        return true;
    }
    friend bool operator==(text left, const char* terminated) {
        for (size_t i = 0; i < left.size_; ++i) {
            if (terminated[i] == '\0' || terminated[i] != left.data_[i]) return false;
        }
        return terminated[left.size_] == '\0';
    }
    friend bool operator==(const char* terminated, text right) { return right == terminated; }
    friend bool operator!=(text left, text right) { return !(left == right); }
    friend bool operator!=(text left, const char* terminated) { return !(left == terminated); }
    friend bool operator!=(const char* terminated, text right) { return !(right == terminated); }

private:
    const char* data_;
    size_t size_;
};

/// A percentage as perf prints it, with two decimals: 48.37% is 4837 hundredths.
class percentage {
public:
    constexpr percentage() : hundredths_(0) {}
    constexpr explicit percentage(int32_t hundredths) : hundredths_(hundredths) {}

    constexpr int32_t hundredths() const { return hundredths_; }

private:
    int32_t hundredths_;
};

/// A number that may have a fraction: 7.35 has the digits 735, of which 2 are decimals.
class decimal {
public:
    constexpr decimal() : digits_(0), decimals_(0) {}
    constexpr decimal(uint64_t digits, uint32_t decimals) : digits_(digits), decimals_(decimals) {}

    constexpr uint64_t digits() const { return digits_; }
    /// At most 18.
    constexpr uint32_t decimals() const { return decimals_; }

private:
    uint64_t digits_;
    uint32_t decimals_;
};

}  // namespace perfcore
