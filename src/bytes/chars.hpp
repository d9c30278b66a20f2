#pragma once
#include "../api/values.hpp"

// Classes of bytes, and small steps over a range. Nothing here reads outside the range that it is given.
namespace perfcore {
namespace detail {

/// Has the alignment of PERFCORE_STORAGE, which nothing in a parser may exceed.
union widest_value {
    uint64_t number;
    void* pointer;
};

/// The bytes [begin, end). Aligned like a 64-bit number, it stays in a pair of registers on 32-bit Arm.
struct alignas(widest_value) span {
    const char* begin;
    const char* end;

    size_t size() const { return static_cast<size_t>(end - begin); }
    bool empty() const { return begin == end; }
};

/// How much a vector scan classifies at once. Strides suit long text with few hits.
enum class pace : uint8_t { block, stride };

constexpr uint8_t byte_of(char c) { return static_cast<uint8_t>(c); }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_digit(char c) { return static_cast<uint8_t>(c - '0') < 10; }
constexpr bool is_upper(char c) { return static_cast<uint8_t>(c - 'A') < 26; }
constexpr bool is_letter(char c) { return static_cast<uint8_t>((c | 0x20) - 'a') < 26; }
constexpr bool is_hex(char c) { return is_digit(c) || static_cast<uint8_t>(c - 'a') < 6; }

inline size_t distance(const char* from, const char* to) { return static_cast<size_t>(to - from); }

/// The byte at `p`, or NUL at the end.
inline char peek(const char* p, const char* end) { return p != end ? *p : '\0'; }

inline bool is_one_of(char c, const char* set) {
    for (; *set != '\0'; ++set) {
        if (*set == c) return true;
    }
    return false;
}

/// A bit for each byte of `listed`, which are letters, for is_letter_in().
constexpr uint64_t letter_set(const char* listed) {
    return *listed == '\0' ? 0 : uint64_t{1} << (*listed - '@') | letter_set(listed + 1);
}
constexpr bool is_letter_in(uint64_t set, char c) { return byte_of(c) >> 6U == 1 && (set >> (c - '@') & 1U) != 0; }

// Loops spell is_blank() out: a build for size would call it for each byte, which doubles their time.
inline const char* skip_blanks(const char* p, const char* end) {
    while (p != end && (*p == ' ' || *p == '\t')) ++p;
    return p;
}
inline const char* skip_digits(const char* p, const char* end) {
    while (p != end && is_digit(*p)) ++p;
    return p;
}
inline const char* skip_hex(const char* p, const char* end) {
    while (p != end && is_hex(*p)) ++p;
    return p;
}
inline const char* skip_any_of(const char* p, const char* end, const char* set) {
    while (p != end && is_one_of(*p, set)) ++p;
    return p;
}

// part: figures
inline const char* skip_digits_and(const char* p, const char* end, const char* marks) {
    while (p != end && (is_digit(*p) || is_one_of(*p, marks))) ++p;
    return p;
}

// Each of these steps back from `p`, and no further than `begin`.
inline const char* back_over_blanks(const char* begin, const char* p) {
    while (p != begin && (p[-1] == ' ' || p[-1] == '\t')) --p;
    return p;
}
inline const char* back_over_digits(const char* begin, const char* p) {
    while (p != begin && is_digit(p[-1])) --p;
    return p;
}
inline const char* back_over_token(const char* begin, const char* p) {
    while (p != begin && p[-1] != ' ' && p[-1] != '\t') --p;
    return p;
}

inline span trimmed(const char* begin, const char* end) {
    begin = skip_blanks(begin, end);
    return span{begin, back_over_blanks(begin, end)};
}

/// The end of `literal` if the text at `p` starts with it, else null.
PERFCORE_DETAIL_HOT const char* after(const char* p, const char* end, const char* literal) {
#if defined(__GNUC__) && defined(__OPTIMIZE__) && PERFCORE_SCAN != PERFCORE_SCAN_BYTES
    // A literal that is known here takes a comparison or two of whole words.
    if (__builtin_constant_p(__builtin_strlen(literal))) {
        const size_t size = __builtin_strlen(literal);
        return distance(p, end) >= size && __builtin_memcmp(p, literal, size) == 0 ? p + size : nullptr;
    }
#endif
    for (; *literal != '\0'; ++p, ++literal) {
        if (p == end || *p != *literal) return nullptr;
    }
    return p;
}

/// The start of `literal` if the text before `p` ends with it, else null.
template <size_t Size>
PERFCORE_DETAIL_HOT const char* before(const char* begin, const char* p, const char (&literal)[Size]) {
    return distance(begin, p) >= Size - 1 && after(p - (Size - 1), p, literal) != nullptr ? p - (Size - 1) : nullptr;
}

PERFCORE_DETAIL_HOT bool starts_with(span s, const char* literal) { return after(s.begin, s.end, literal) != nullptr; }
template <size_t Size>
PERFCORE_DETAIL_HOT bool ends_with(span s, const char (&literal)[Size]) {
    return before(s.begin, s.end, literal) != nullptr;
}
PERFCORE_DETAIL_HOT bool equals(span s, const char* literal) { return after(s.begin, s.end, literal) == s.end; }

/// Whether a token ends at `p`.
inline bool at_boundary(const char* p, const char* end) { return p == end || is_blank(*p); }

/// `end`, or `most` bytes after `p` if that comes first.
inline const char* at_most(const char* p, const char* end, size_t most) {
    return distance(p, end) > most ? p + most : end;
}

/// Whether `p`, which may point anywhere, is in the range or at its end.
inline bool lies_in(span range, const char* p) {
    return reinterpret_cast<uintptr_t>(p) - reinterpret_cast<uintptr_t>(range.begin) <= range.size();
}

/// Whether `word` is in `list`, whose words each end in a space.
inline bool is_listed(span word, const char* list) {
    while (*list != '\0') {
        const char* p = word.begin;
        for (; p != word.end && *p == *list && *list != ' '; ++p) ++list;
        if (p == word.end && *list == ' ') return true;
        while (*list++ != ' ') {
        }
    }
    return false;
}

template <size_t Size>
constexpr span span_of(const char (&literal)[Size]) {
    return span{literal, literal + Size - 1};
}

inline span span_in(text bytes) { return span{bytes.begin(), bytes.end()}; }
inline text text_of(span s) { return text(s.begin, s.size()); }

/// Copies bytes, which may overlap if they move down.
inline void move_bytes(char* to, const char* from, size_t size) {
#if defined(__GNUC__) && PERFCORE_SCAN != PERFCORE_SCAN_BYTES
    __builtin_memmove(to, from, size);
#else
    for (size_t i = 0; i < size; ++i) to[i] = from[i];
#endif
}

// part: figures
inline bool are_same_bytes(const char* one, const char* other, size_t size) {
#if defined(__GNUC__) && PERFCORE_SCAN != PERFCORE_SCAN_BYTES
    return __builtin_memcmp(one, other, size) == 0;
#else
    return text(one, size) == text(other, size);
#endif
}

inline void clear_many_bytes(void* p, size_t size) {
#if defined(__GNUC__)
    __builtin_memset(p, 0, size);
#else
    for (size_t i = 0; i < size; ++i) static_cast<char*>(p)[i] = 0;
#endif
}

/// Zeroes a few bytes.
template <size_t Size>
PERFCORE_DETAIL_HOT void clear_bytes(char* p) {
#if defined(__GNUC__) && PERFCORE_SCAN != PERFCORE_SCAN_BYTES
    // In one piece, x86 compilers choose a string instruction that takes longer than reading a line does.
    constexpr size_t piece = Size < 64 ? Size : 64;
    __builtin_memset(p, 0, piece);
    if (Size != piece) clear_bytes<Size - piece>(p + piece);
#else
    clear_many_bytes(p, Size);
#endif
}

}  // namespace detail
}  // namespace perfcore
