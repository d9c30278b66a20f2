#pragma once
#include "../core/accessors.hpp"
#include "../core/words.hpp"
#include "strings_and_streams.hpp"

// The `key=value` fields of a payload, and the numbers in them.
namespace perfcore {

/// One `key=value` of a sample's payload.
class payload_field {
public:
    constexpr payload_field() = default;
    constexpr payload_field(text key, text value) : key_(key), value_(value) {}

    constexpr text key() const { return key_; }
    /// Up to the next field, without the comma or `==>` before that, and without quotes.
    constexpr text value() const { return value_; }

private:
    text key_;
    text value_;
};

namespace detail {

/// The `=` of the `key=` or `[key=` that starts at `p`, or null.
inline const char* key_end(const char* p, const char* end) {
    if (peek(p, end) == '[') ++p;
    if (!is_letter(peek(p, end)) && peek(p, end) != '_') return nullptr;
    while (p != end && (is_letter(*p) || is_digit(*p) || is_one_of(*p, "_-."))) ++p;
    return peek(p, end) == '=' && peek(p + 1, end) != '=' ? p : nullptr;
}

/// The first word from `p` on that starts a field, or the end.
inline const char* find_field(const char* p, const char* end) {
    p = skip_blanks(p, end);
    while (p != end && key_end(p, end) == nullptr) p = skip_blanks(token_end(p, end), end);
    return p;
}

/// A command may hold anything, such as ` a=b`, but it is short, and its `pid` field follows it. Null if none does.
inline const char* find_field_after_command(span prefix, const char* command, const char* end) {
    const char* found = nullptr;
    for (const char* p = command; p != at_most(command, end, longest_comm + 1); ++p) {
        const span key = {p + 1, at_most(p + 1, end, prefix.size())};
        if (*p == ' ' && text_of(key) == text_of(prefix) && after(key.end, end, "pid=") != nullptr) found = key.begin;
    }
    return found;
}

/// The value of all of `digits`, in base 10 or 16.
inline maybe<uint64_t> whole_number(span digits, uint8_t base) {
    uint64_t sum = 0;
    for (const char* p = digits.begin; p != digits.end; ++p) {
        const bool is_valid = is_digit(*p) || (base == 16 && is_letter(*p) && is_hex(static_cast<char>(*p | 0x20)));
        if (!is_valid || sum > (base == 16 ? UINT64_MAX / 16 : UINT64_MAX / 10)) return {};
        const auto digit = static_cast<uint8_t>(is_digit(*p) ? *p - '0' : (*p | 0x20) - 'a' + 10);
        sum = sum * base + digit;
        if (sum < digit) return {};
    }
    return digits.empty() ? maybe<uint64_t>() : maybe<uint64_t>(sum);
}

inline maybe<uint64_t> field_number(span value, uint8_t base) {
    if (value.empty()) return {};
    if (value.end[-1] == ']') value.end = find_literal(value.begin, value.end, " [");
    const char* const hex = after(value.begin, value.end, "0x");
    return hex != nullptr ? whole_number(span{hex, value.end}, 16) : whole_number(value, base);
}

/// Reads the field at `p`. Returns the start of the next, or the end.
inline const char* read_field(const char* p, const char* end, payload_field& found) {
    const bool is_bracketed = *p == '[';
    const span key = {is_bracketed ? p + 1 : p, key_end(p, end)};
    span value = {key.end + 1, end};
    const char* const quote = peek(value.begin, end) == '"' ? find_byte(value.begin + 1, end, '"') : end;
    const char* const prefix_end = before(key.begin, key.end, "comm");
    const char* next = prefix_end != nullptr && quote == end
                           ? find_field_after_command(span{key.begin, prefix_end}, value.begin, end)
                           : nullptr;
    if (next != nullptr) {
        value.end = next - 1;
    } else if (quote != end) {
        value = span{value.begin + 1, quote};
        next = find_field(token_end(quote, end), end);
    } else {
        next = find_field(token_end(value.begin, end), end);
        value.end = back_over_blanks(value.begin, next);
        if (const char* const arrow = before(value.begin, value.end, " ==>")) value.end = arrow;
        if (next != end && ends_with(value, ",")) --value.end;
        if (is_bracketed) value.end = find_byte(value.begin, value.end, ']');
    }
    found = payload_field(text_of(key), text_of(value));
    return next;
}

/// The fields of a payload, for a range-based `for`. It is its own iterator.
class field_range {
public:
    field_range() = default;
    explicit field_range(text payload) : next_(payload.begin()), end_(payload.end()) {
        if (!payload.empty()) next_ = find_field(next_, end_);
        ++*this;
    }

    field_range begin() const { return *this; }
    static field_range end() { return {}; }

    const payload_field& operator*() const { return field_; }
    const payload_field* operator->() const { return &field_; }
    field_range& operator++() {
        field_ = payload_field();
        if (next_ != end_) next_ = read_field(next_, end_, field_);
        return *this;
    }
    bool operator==(const field_range& other) const { return field_.key().data() == other.field_.key().data(); }
    bool operator!=(const field_range& other) const { return !(*this == other); }

private:
    const char* next_ = nullptr;
    const char* end_ = nullptr;
    payload_field field_;
};

}  // namespace detail

inline detail::field_range sample::fields() const { return detail::field_range(payload()); }

template <class String>
text sample::field(const String& key) const {
    for (const payload_field& each : fields()) {
        if (each.key() == key) return each.value();
    }
    return {};
}

inline maybe<uint64_t> text::as_unsigned() const { return detail::field_number(detail::span_in(*this), 10); }
inline maybe<uint64_t> text::as_hex() const { return detail::field_number(detail::span_in(*this), 16); }

inline maybe<int64_t> text::as_signed() const {
    const bool is_negative = starts_with("-");
    const maybe<uint64_t> size = (is_negative ? text(data_ + 1, size_ - 1) : *this).as_unsigned();
    if (!size.has_value() || size.value() > uint64_t{INT64_MAX} + (is_negative ? 1 : 0)) return {};
    return maybe<int64_t>(static_cast<int64_t>(is_negative ? 0 - size.value() : size.value()));
}

}  // namespace perfcore
