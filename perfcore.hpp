// Generated from src/ by cmake/assemble.cmake. Edit src/, not this file.
//
// perfcore reads the text that Linux's profilers print, and calls back with frames, symbols and durations.
// It never allocates, and takes its input in chunks of any size.
//
// Copyright (c) 2026 The perfcore authors
// SPDX-License-Identifier: MIT
#ifndef PERFCORE_HPP
#define PERFCORE_HPP

#include <stddef.h>
#include <stdint.h>

#define PERFCORE_VERSION_MAJOR 1
#define PERFCORE_VERSION_MINOR 0
#define PERFCORE_VERSION_PATCH 0
#define PERFCORE_VERSION_STRING "1.0.0"

// How the input is searched. Define PERFCORE_SCAN to override the choice; events and layouts do not depend on it.
#define PERFCORE_SCAN_BYTES 0    // a byte at a time, and no short cuts: the smallest code
#define PERFCORE_SCAN_WORDS 1    // a machine word at a time
#define PERFCORE_SCAN_VECTORS 2  // 16 bytes at a time, with SSE2 or NEON

#ifndef PERFCORE_SCAN
#if defined(__OPTIMIZE_SIZE__) || !defined(__GNUC__) || SIZE_MAX < 0xffffffff
#define PERFCORE_SCAN PERFCORE_SCAN_BYTES
#elif (defined(__SSE2__) || (defined(__ARM_NEON) && defined(__AARCH64EL__))) && (defined(__clang__) || __GNUC__ >= 9)
#define PERFCORE_SCAN PERFCORE_SCAN_VECTORS
#else
#define PERFCORE_SCAN PERFCORE_SCAN_WORDS
#endif
#endif

// HOT is inlined where speed is wanted. APART is never inlined, which keeps hot loops and stack frames small.
// The others differ between a build for size and one for speed:
//   MERGE  inlined for size, to save a frame; else left to the compiler
//   STEP   inlined for size; else APART
//   SPLIT  APART for size; else left to the compiler
//   STAGE  APART for size; else HOT
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define PERFCORE_DETAIL_HOT inline __attribute__((__always_inline__))
#else
#define PERFCORE_DETAIL_HOT inline
#endif
#if defined(__GNUC__)
#define PERFCORE_DETAIL_APART inline __attribute__((__noinline__))
#else
#define PERFCORE_DETAIL_APART inline
#endif
#if defined(__GNUC__) && defined(__OPTIMIZE_SIZE__)
#define PERFCORE_DETAIL_MERGE inline __attribute__((__always_inline__))
#define PERFCORE_DETAIL_STEP PERFCORE_DETAIL_MERGE
#define PERFCORE_DETAIL_STAGE PERFCORE_DETAIL_APART
#define PERFCORE_DETAIL_SPLIT PERFCORE_DETAIL_APART
#else
#define PERFCORE_DETAIL_MERGE inline
#define PERFCORE_DETAIL_STEP PERFCORE_DETAIL_APART
#define PERFCORE_DETAIL_STAGE PERFCORE_DETAIL_HOT
#define PERFCORE_DETAIL_SPLIT inline
#endif

// For a search whose steps cost no more than the loop around them. Clang would warn wherever it does not comply.
#if defined(__GNUC__) && __GNUC__ >= 8 && !defined(__clang__) && !defined(__OPTIMIZE_SIZE__)
#define PERFCORE_DETAIL_UNROLL _Pragma("GCC unroll 8")
#else
#define PERFCORE_DETAIL_UNROLL
#endif

#ifdef __cplusplus

namespace perfcore {

/// A set of the parts that a parser is built with. A part that is left out costs no flash and no RAM.
enum class feature : uint32_t {
    none = 0,

    perf_report = 0x1,
    perf_diff = 0x2,
    perf_script = 0x4,
    function_graph = 0x8,  ///< As the kernel prints it.
    ftrace_events = 0x10,
    folded = 0x20,
    trace_cmd = 0x40,    ///< function_graph as trace-cmd report prints it. Needs function_graph.
    uftrace = 0x80,      ///< uftrace replay. Needs function_graph.
    simpleperf = 0x100,  ///< simpleperf's report. Needs perf_report.
    all_formats = 0xffff,

    cleanup = 0x10000,           ///< Removes colour, no-break spaces, quoting and timestamps, and names binary input.
    reflow = 0x20000,            ///< Reads text whose spacing was collapsed.
    call_matching = 0x40000,     ///< Gives each closing brace its name and self time.
    column_inference = 0x80000,  ///< Reads a report or diff that has no titles: `-q`, or an excerpt.
    all_stages = 0xffff0000,

    all = 0xffffffff,
};

constexpr feature operator|(feature left, feature right) {
    return static_cast<feature>(static_cast<uint32_t>(left) | static_cast<uint32_t>(right));
}
constexpr feature operator&(feature left, feature right) {
    return static_cast<feature>(static_cast<uint32_t>(left) & static_cast<uint32_t>(right));
}
constexpr feature operator~(feature set) { return static_cast<feature>(~static_cast<uint32_t>(set)); }

/// Reads everything, in under 128 KiB. To change something, derive from a configuration and declare it again.
struct default_config {
    static constexpr feature features = feature::all;
    /// The longest line, in bytes: 64 to 32,767. A record of text that was collapsed onto one line may take half.
    static constexpr uint32_t line_bytes = 16384;
    /// Columns of a report or diff: 4 to 255.
    static constexpr uint32_t columns = 64;
    /// Branches nested in a report's call graph.
    static constexpr uint32_t graph_levels = 1024;
    /// Calls are matched on the CPUs whose number is below this.
    static constexpr uint32_t cpus = 1024;
    /// Tasks that have calls open at one time.
    static constexpr uint32_t tasks = 512;
    /// Room that all tasks share for their open calls, 64 to 131,068 bytes. A call takes its name and 14 bytes, or
    /// 12 where tasks and line_bytes are both under 256.
    static constexpr uint32_t call_bytes = 65536;
};

/// The kernel's function_graph with call matching, in 2 KiB on a 32-bit target.
struct small_config : default_config {
    static constexpr feature features = feature::function_graph | feature::call_matching;
    static constexpr uint32_t line_bytes = 128;
    static constexpr uint32_t columns = 8;
    static constexpr uint32_t graph_levels = 32;
    static constexpr uint32_t cpus = 4;
    static constexpr uint32_t tasks = 6;
    static constexpr uint32_t call_bytes = 1456;
};

/// The capacities of `Base` with other features: `with_features<feature::perf_script, small_config>`.
template <feature Features, class Base = default_config>
struct with_features : Base {
    static constexpr feature features = Features;
};

namespace detail {

template <class Config>
constexpr bool has_any(feature wanted) {
    return (Config::features & wanted) != feature::none;
}

}  // namespace detail
}  // namespace perfcore

namespace perfcore {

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
    friend bool operator!=(text left, text right) { return !(left == right); }
    friend bool operator!=(text left, const char* terminated) { return !(left == terminated); }

private:
    const char* data_;
    size_t size_;
};

/// A value that the text may not give. An absent one converts to zero: ask has_value() where that matters.
template <class T>
class maybe {
public:
    constexpr maybe() : value_(), present_(false) {}
    constexpr explicit maybe(T value) : value_(value), present_(true) {}

    constexpr bool has_value() const { return present_; }
    constexpr T value() const { return value_; }
    constexpr T value_or(T fallback) const { return present_ ? value_ : fallback; }
    constexpr operator T() const { return value_; }

private:
    T value_;
    bool present_;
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

}  // namespace perfcore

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

inline const char* skip_blanks(const char* p, const char* end) {
    while (p != end && is_blank(*p)) ++p;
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

// Each of these steps back from `p`, and no further than `begin`.
inline const char* back_over_blanks(const char* begin, const char* p) {
    while (p != begin && is_blank(p[-1])) --p;
    return p;
}
inline const char* back_over_digits(const char* begin, const char* p) {
    while (p != begin && is_digit(p[-1])) --p;
    return p;
}
inline const char* back_over_token(const char* begin, const char* p) {
    while (p != begin && !is_blank(p[-1])) --p;
    return p;
}

inline span trimmed(const char* begin, const char* end) {
    begin = skip_blanks(begin, end);
    return span{begin, back_over_blanks(begin, end)};
}

/// The end of `literal` if the text at `p` starts with it, else null.
inline const char* after(const char* p, const char* end, const char* literal) {
    for (; *literal != '\0'; ++p, ++literal) {
        if (p == end || *p != *literal) return nullptr;
    }
    return p;
}

/// The start of `literal` if the text before `p` ends with it, else null.
template <size_t Size>
inline const char* before(const char* begin, const char* p, const char (&literal)[Size]) {
    return distance(begin, p) >= Size - 1 && after(p - (Size - 1), p, literal) != nullptr ? p - (Size - 1) : nullptr;
}

PERFCORE_DETAIL_MERGE bool starts_with(span s, const char* literal) {
    return after(s.begin, s.end, literal) != nullptr;
}
inline bool equals(span s, const char* literal) { return after(s.begin, s.end, literal) == s.end; }

/// Where `literal` first occurs, or `end`.
inline const char* find_literal(const char* p, const char* end, const char* literal) {
    for (; p != end; ++p) {
        // Not through after(): this is the last call of the deepest chains.
        size_t same = 0;
        while (p + same != end && p[same] == literal[same]) {
            if (literal[++same] == '\0') return p;
        }
    }
    return p;
}
inline bool contains(span s, const char* literal) { return find_literal(s.begin, s.end, literal) != s.end; }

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

inline text text_of(span s) { return text(s.begin, s.size()); }

/// Copies bytes, which may overlap if they move down.
inline void move_bytes(char* to, const char* from, size_t size) {
#if defined(__GNUC__) && PERFCORE_SCAN != PERFCORE_SCAN_BYTES
    __builtin_memmove(to, from, size);
#else
    for (size_t i = 0; i < size; ++i) to[i] = from[i];
#endif
}

}  // namespace detail
}  // namespace perfcore

// Numbers, without division and without wrapping.
namespace perfcore {
namespace detail {

/// Reads `12` or `12.345` in units of 10^-decimals, dropping any further decimals.
/// Returns the end of what it used, or null if there is no number or it does not fit.
inline const char* read_scaled(const char* p, const char* end, unsigned decimals, uint64_t& value) {
    if (!is_digit(peek(p, end))) return nullptr;
    uint64_t sum = 0;
    for (bool is_whole = true;;) {
        if (is_whole && !is_digit(peek(p, end))) {
            is_whole = false;
            if (peek(p, end) == '.') ++p;
        }
        if (!is_whole && decimals-- == 0) break;
        const uint8_t digit = is_digit(peek(p, end)) ? static_cast<uint8_t>(*p++ - '0') : uint8_t{0};
        if (sum > UINT64_MAX / 10) return nullptr;
        sum = sum * 10 + digit;
        if (sum < digit) return nullptr;
    }
    value = sum;
    return p;
}

/// Reads the number of a CPU or a task: one to nine digits. Returns its end, or null.
inline const char* read_id(const char* p, const char* end, uint32_t& value) {
    const char* const begin = p;
    uint32_t sum = 0;
    for (; is_digit(peek(p, end)); ++p) sum = sum * 10 + static_cast<uint8_t>(*p - '0');
    if (p == begin || p - begin > 9) return nullptr;
    value = sum;
    return p;
}

/// The value of at most 16 hex digits, which may have blanks in front. Absent for an absent text.
inline maybe<uint64_t> hex_value(text digits) {
    if (!digits.has_value()) return {};
    uint64_t value = 0;
    for (const char c : digits) {
        if (c != ' ') value = value << 4U | static_cast<uint8_t>(is_digit(c) ? c - '0' : c - 'a' + 10);
    }
    return maybe<uint64_t>(value);
}

/// The first number of a cell, in units of 10^-decimals.
inline maybe<uint64_t> scaled_value(text cell, unsigned decimals) {
    uint64_t value = 0;
    return read_scaled(cell.begin(), cell.end(), decimals, value) != nullptr ? maybe<uint64_t>(value)
                                                                             : maybe<uint64_t>();
}

constexpr int32_t no_percentage = INT32_MIN;

/// The first number of a cell such as `-4.27%`, in hundredths, or no_percentage.
inline int32_t read_hundredths(const char* p, const char* end) {
    const char sign = peek(p, end);
    uint64_t size = 0;
    if (read_scaled(sign == '-' || sign == '+' ? p + 1 : p, end, 2, size) == nullptr || size > INT32_MAX)
        return no_percentage;
    return sign == '-' ? -static_cast<int32_t>(size) : static_cast<int32_t>(size);
}

inline maybe<percentage> percentage_value(text cell) {
    const int32_t hundredths = read_hundredths(cell.begin(), cell.end());
    return hundredths != no_percentage ? maybe<percentage>(percentage(hundredths)) : maybe<percentage>();
}

}  // namespace detail
}  // namespace perfcore

// Searches, as wide as PERFCORE_SCAN allows. A class of bytes is written once, and serves bytes, words and vectors.
namespace perfcore {
namespace detail {

constexpr unsigned equal(char c, char wanted) { return c == wanted ? 1U : 0U; }
constexpr unsigned others(unsigned hit) { return hit ^ 1U; }

#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS

using block = char __attribute__((__vector_size__(16)));

PERFCORE_DETAIL_HOT block equal(block bytes, char wanted) { return reinterpret_cast<block>(bytes == wanted); }
PERFCORE_DETAIL_HOT block others(block hits) { return ~hits; }
PERFCORE_DETAIL_HOT block within(block bytes, char first, char last) {
    using unsigned_block = uint8_t __attribute__((__vector_size__(16)));
    using signed_block = int8_t __attribute__((__vector_size__(16)));
    // With `first` moved to the least signed value, one comparison does.
    const unsigned_block moved = reinterpret_cast<unsigned_block>(bytes) + static_cast<uint8_t>(0x80 - first);
    return reinterpret_cast<block>(reinterpret_cast<signed_block>(moved) < static_cast<int8_t>(last - first - 127));
}
PERFCORE_DETAIL_HOT block hex_digits(block bytes) { return within(bytes, '0', '9') | within(bytes, 'a', 'f'); }

#if defined(__SSE2__)
constexpr unsigned bits_per_lane = 1;
PERFCORE_DETAIL_HOT uint64_t lanes_of(block hits) { return static_cast<unsigned>(__builtin_ia32_pmovmskb128(hits)); }
#else
// NEON cannot gather one bit of each byte, but a narrowing shift gathers four.
constexpr unsigned bits_per_lane = 4;
PERFCORE_DETAIL_HOT uint64_t lanes_of(block hits) {
    using pairs = uint16_t __attribute__((__vector_size__(16)));
    using nibbles = uint8_t __attribute__((__vector_size__(8)));
    return reinterpret_cast<uint64_t>(__builtin_convertvector(reinterpret_cast<pairs>(hits) >> 4, nibbles));
}
#endif
constexpr uint64_t all_lanes = UINT64_MAX >> (64 - 16 * bits_per_lane);

PERFCORE_DETAIL_HOT size_t first_lane(uint64_t lanes) {
    const auto low = static_cast<uint32_t>(lanes);  // 32-bit x86 has no instruction for the 64-bit count
    return static_cast<size_t>(bits_per_lane == 1 ? __builtin_ctz(low) : __builtin_ctzll(lanes)) / bits_per_lane;
}
PERFCORE_DETAIL_HOT size_t last_lane(uint64_t lanes) {
    return static_cast<size_t>(63 - __builtin_clzll(lanes)) / bits_per_lane;
}

#elif PERFCORE_SCAN == PERFCORE_SCAN_WORDS

/// A word of input, or of hits: the top bit of each byte that matched.
struct block {
    size_t bits;
};
constexpr size_t each_byte = SIZE_MAX / 0xff;
constexpr size_t low_bits = each_byte * 0x7f;

PERFCORE_DETAIL_HOT block equal(block bytes, char wanted) {
    const size_t difference = bytes.bits ^ (each_byte * byte_of(wanted));
    return block{~(((difference & low_bits) + low_bits) | difference | low_bits)};
}
PERFCORE_DETAIL_HOT block others(block hits) { return block{hits.bits ^ ~low_bits}; }
PERFCORE_DETAIL_HOT block operator|(block left, block right) { return block{left.bits | right.bits}; }

#endif

#if PERFCORE_SCAN != PERFCORE_SCAN_BYTES
PERFCORE_DETAIL_HOT block load_block(const char* p) {
    block bytes;
    __builtin_memcpy(&bytes, p, sizeof bytes);
    return bytes;
}
#endif

/// The class of the bytes listed.
template <char First, char... Rest>
struct any_of {
    template <class Bytes>
    static PERFCORE_DETAIL_HOT auto hits(Bytes bytes) -> decltype(equal(bytes, First)) {
        return equal(bytes, First) | any_of<Rest...>::hits(bytes);
    }
};
template <char Only>
struct any_of<Only> {
    template <class Bytes>
    static PERFCORE_DETAIL_HOT auto hits(Bytes bytes) -> decltype(equal(bytes, Only)) {
        return equal(bytes, Only);
    }
};
template <char... Listed>
struct none_of {
    template <class Bytes>
    static PERFCORE_DETAIL_HOT auto hits(Bytes bytes) -> decltype(equal(bytes, ' ')) {
        return others(any_of<Listed...>::hits(bytes));
    }
};

/// Skips printable ASCII and tabs, or stops short of their end. That is quicker than to search them for several other
/// bytes.
PERFCORE_DETAIL_HOT const char* skip_some_printable(const char* p, const char* end) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    for (; distance(p, end) >= sizeof(block); p += sizeof(block)) {
        const block bytes = load_block(p);
        const uint64_t rest = lanes_of(within(bytes, ' ', '~') | equal(bytes, '\t')) ^ all_lanes;
        if (rest != 0) return p + first_lane(rest);
    }
#else
    static_cast<void>(end);
#endif
    return p;
}

/// The first byte of the class, or `end`.
template <class Class>
PERFCORE_DETAIL_HOT const char* find_first(const char* p, const char* end) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    for (; distance(p, end) >= sizeof(block); p += sizeof(block)) {
        const uint64_t lanes = lanes_of(Class::hits(load_block(p)));
        if (lanes != 0) return p + first_lane(lanes);
    }
#elif PERFCORE_SCAN == PERFCORE_SCAN_WORDS
    while (distance(p, end) >= sizeof(block) && Class::hits(load_block(p)).bits == 0) p += sizeof(block);
#endif
    while (p != end && Class::hits(*p) == 0) ++p;
    return p;
}

/// One past the last byte of the class before `p`, or `begin`.
template <class Class>
PERFCORE_DETAIL_HOT const char* find_last(const char* begin, const char* p) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    for (; distance(begin, p) >= sizeof(block); p -= sizeof(block)) {
        const uint64_t lanes = lanes_of(Class::hits(load_block(p - sizeof(block))));
        if (lanes != 0) return p - sizeof(block) + last_lane(lanes) + 1;
    }
#elif PERFCORE_SCAN == PERFCORE_SCAN_WORDS
    while (distance(begin, p) >= sizeof(block) && Class::hits(load_block(p - sizeof(block))).bits == 0) {
        p -= sizeof(block);
    }
#endif
    while (p != begin && Class::hits(p[-1]) == 0) --p;
    return p;
}

inline const char* find_byte(const char* p, const char* end, char wanted) {
    while (p != end && *p != wanted) ++p;
    return p;
}

/// skip_blanks() for runs that are often long.
PERFCORE_DETAIL_HOT const char* skip_indent(const char* p, const char* end) {
    return PERFCORE_SCAN == PERFCORE_SCAN_BYTES ? skip_blanks(p, end) : find_first<none_of<' ', '\t'>>(p, end);
}

/// back_over_blanks() for runs that are often long.
PERFCORE_DETAIL_HOT const char* trim_end(const char* begin, const char* p) {
    if (PERFCORE_SCAN == PERFCORE_SCAN_BYTES) return back_over_blanks(begin, p);
    return p != begin && is_blank(p[-1]) ? find_last<none_of<' ', '\t'>>(begin, p) : p;
}

PERFCORE_DETAIL_HOT const char* back_over_hex(const char* begin, const char* p) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    if (distance(begin, p) >= sizeof(block)) {
        const uint64_t rest = lanes_of(others(hex_digits(load_block(p - sizeof(block)))));
        if (rest != 0) return p - sizeof(block) + last_lane(rest) + 1;
    }
#endif
    while (p != begin && is_hex(p[-1])) --p;
    return p;
}

PERFCORE_DETAIL_HOT const char* token_end(const char* p, const char* end) {
    return find_first<any_of<' ', '\t'>>(p, end);
}

/// The first token at or after `p`. It is empty at the end.
PERFCORE_DETAIL_HOT span token_at(const char* p, const char* end) {
    p = skip_blanks(p, end);
    return span{p, token_end(p, end)};
}

/// The last token that ends at or before `p`. It is empty at the beginning.
PERFCORE_DETAIL_MERGE span token_before(const char* begin, const char* p) {
    p = back_over_blanks(begin, p);
    return span{back_over_token(begin, p), p};
}

/// Where the first run of two or more spaces starts, or `end`.
inline const char* find_gap(const char* p, const char* end) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    for (; distance(p, end) > sizeof(block); p += sizeof(block)) {
        const uint64_t lanes = lanes_of(equal(load_block(p), ' ') & equal(load_block(p + 1), ' '));
        if (lanes != 0) return p + first_lane(lanes);
    }
#endif
    for (; distance(p, end) >= 2; ++p) {
        if (p[0] == ' ' && p[1] == ' ') return p;
    }
    return end;
}
inline bool has_gap(span s) { return find_gap(s.begin, s.end) != s.end; }
inline bool has_gap_after_indent(span s) { return has_gap(span{skip_blanks(s.begin, s.end), s.end}); }

inline bool is_made_of(span s, const char* set) { return !s.empty() && skip_any_of(s.begin, s.end, set) == s.end; }
inline bool is_all_digits(span s) { return !s.empty() && skip_digits(s.begin, s.end) == s.end; }
inline bool is_all_hex(span s) { return !s.empty() && skip_hex(s.begin, s.end) == s.end; }

}  // namespace detail
}  // namespace perfcore

// Values never change. Later releases may append to any of these, so give a switch over them a default.
namespace perfcore {

enum class format : uint8_t {
    automatic = 0,  ///< Not a format: asks the parser to tell from the content.
    perf_report = 1,
    perf_diff = 2,
    perf_script = 3,
    function_graph = 4,
    ftrace_events = 5,
    folded = 6,
};

/// The program whose layout a section has.
enum class printer : uint8_t { unknown = 0, perf = 1, simpleperf = 2, kernel = 3, trace_cmd = 4, uftrace = 5 };

/// What a callback may return instead of void.
enum class control : uint8_t {
    proceed = 0,
    pause = 1,  ///< Return from feed() or finish() now. The next call goes on with the next event.
    stop = 2,   ///< Return now, and deliver nothing more until reset().
};

enum class status : uint8_t {
    ok = 0,
    paused = 1,      ///< Resumable: feed the bytes that were not consumed, or call finish() again.
    stopped = 2,     ///< Final: a callback asked to stop.
    not_text = 3,    ///< Final: the input is perf.data, UTF-16, compressed or the like. A problem says which.
    no_capture = 4,  ///< Final, from finish(): the input was empty, or held no table or trace.
    finished = 5,    ///< Final: feed() was called after finish().
};

enum class problem_code : uint8_t {
    unrecognised = 0,  ///< Text of no known format was skipped.
    malformed = 1,     ///< A record is damaged, or does not fit those around it.
    ambiguous = 2,     ///< The text has several readings, and the events give the likeliest.
    over_limit = 3,    ///< A capacity of the configuration, or the range of a number, was exceeded.
    truncated = 4,     ///< A record ends early.
    not_text = 5,      ///< The bytes are not text.
};

enum class note_kind : uint8_t {
    header = 0,           ///< A header, legend or footer line.
    comment = 1,          ///< A comment in a trace, or a later line of a comment or payload.
    interrupt_entry = 2,  ///< ==========>
    interrupt_exit = 3,   ///< <==========
    task_switch = 4,
    lost_events = 5,
    side_band = 6,   ///< A PERF_RECORD_ line, or the fields that perf script prints after a stack.
    pruned = 7,      ///< `[...]` in a fractal call graph, or `no entry >= 1.00%` in a hierarchy.
    own_weight = 8,  ///< simpleperf's `[hit in function]`.
};

/// Where a frame was printed.
enum class frame_kind : uint8_t {
    stack = 0,         ///< In the stack of a sample: leaf first, but outermost first in the folded format.
    root = 1,          ///< `---name` in a call graph. It has no value.
    branch = 2,        ///< `--48.37%--name` in a call graph.
    flat = 3,          ///< The first frame of a block of `-g flat`, with the value of the block.
    folded = 4,        ///< The first frame of a line of `-g folded`, with the value of the line.
    continuation = 5,  ///< A further frame of a root, branch, block or line. It has no value of its own.
    entry = 6,         ///< `f() {` in a trace.
    leaf = 7,          ///< `f();` in a trace. Its duration is the next event.
};

/// What a column of a report or diff means, where it has a typed accessor.
enum class column_role : uint8_t {
    other = 0,
    children = 1,
    self = 2,  ///< Self or Overhead.
    baseline = 3,
    delta = 4,  ///< Delta or Delta Abs.
    samples = 5,
    period = 6,
    comm = 7,
    dso = 8,
    symbol = 9,
};

namespace detail {

/// The entry at `index` of a list of strings that each end in a NUL; "" past the empty one that ends the list.
inline const char* nth_string(const char* list, unsigned index) {
    for (; index != 0 && *list != '\0'; --index) {
        while (*list != '\0') ++list;
        ++list;
    }
    return list;
}

}  // namespace detail

/// The names that the documentation and the tool use. They are terminated, and valid for ever.
inline const char* name_of(format value) {
    return detail::nth_string("automatic\0perf-report\0perf-diff\0perf-script\0function-graph\0ftrace-events\0folded\0",
                              static_cast<unsigned>(value));
}
inline const char* name_of(printer value) {
    return detail::nth_string("unknown\0perf\0simpleperf\0kernel\0trace-cmd\0uftrace\0", static_cast<unsigned>(value));
}
inline const char* name_of(status value) {
    return detail::nth_string("ok\0paused\0stopped\0not-text\0no-capture\0finished\0", static_cast<unsigned>(value));
}
inline const char* name_of(problem_code value) {
    return detail::nth_string("unrecognised\0malformed\0ambiguous\0over-limit\0truncated\0not-text\0",
                              static_cast<unsigned>(value));
}
inline const char* name_of(note_kind value) {
    return detail::nth_string(
        "header\0comment\0interrupt-entry\0interrupt-exit\0task-switch\0lost-events\0side-band\0pruned\0own-weight\0",
        static_cast<unsigned>(value));
}
inline const char* name_of(frame_kind value) {
    return detail::nth_string("stack\0root\0branch\0flat\0folded\0continuation\0entry\0leaf\0",
                              static_cast<unsigned>(value));
}

}  // namespace perfcore

namespace perfcore {
namespace detail {

/// Why a problem was raised. Grouped by problem_code, and in the order of message_of().
enum class cause : uint8_t {
    unknown_text,

    damaged_record,
    stack_without_sample,

    guessed_columns,
    guessed_name,
    guessed_nesting,
    guessed_boundary,

    long_line,
    long_record,
    large_number,
    too_many_columns,
    deep_graph,
    too_many_cpus,
    too_many_tasks,
    too_many_calls,

    cut_input,
    cut_record,

    nul_bytes,
    perf_data,
    trace_dat,
    utf16,
    gzip,
    other_binary,
};

inline problem_code code_of(cause why) {
    if (why >= cause::nul_bytes) return problem_code::not_text;
    if (why >= cause::cut_input) return problem_code::truncated;
    if (why >= cause::long_line) return problem_code::over_limit;
    if (why >= cause::guessed_columns) return problem_code::ambiguous;
    return why >= cause::damaged_record ? problem_code::malformed : problem_code::unrecognised;
}

inline const char* message_of(cause why) {
    return nth_string(
        "skipped text of no known format, up to the next record\0"
        "a damaged record\0"
        "a stack without its sample\0"
        "the text does not settle which column holds what\0"
        "spacing was lost, so where this name ends is a guess\0"
        "spacing was lost, so the nesting here is a guess\0"
        "line ends were lost, so where this record ends is a guess\0"
        "a line longer than line_bytes was cut\0"
        "a record or name too long for line_bytes was cut\0"
        "a number is too large, and was left out\0"
        "more columns than the configuration holds: the rest were left out\0"
        "frames deeper than graph_levels branches, or 65,535 frames, were skipped\0"
        "calls on a CPU beyond the configuration's cpus are not matched\0"
        "more tasks than the configuration holds: the open calls of one were forgotten\0"
        "call_bytes is full: some open calls are not remembered\0"
        "the input ends in the middle of a record\0"
        "a row or frame ends early\0"
        "NUL bytes were dropped\0"
        "this is a binary perf.data file: turn it into text with `perf script` or `perf report --stdio`\0"
        "this is a binary trace.dat file: turn it into text with `trace-cmd report`\0"
        "this is UTF-16: convert it with `iconv -f UTF-16 -t UTF-8`\0"
        "this is a gzip file: pipe it through `zcat`\0"
        "this is a compressed or binary file, not text\0",
        static_cast<unsigned>(why));
}

}  // namespace detail
}  // namespace perfcore

namespace perfcore {
namespace detail {

/// The events that one step of a grammar can raise, in the order of their delivery.
enum class event : uint8_t { earlier_stack_end, section, note, symbol, sample, frame, duration, stack_end };

// The values of a record. Each is a bit of record::present, and those that are equal modulo the size of their array
// share a slot: no step raises events that need both.
enum class text_field : uint8_t {
    name = 0,
    comm = 1,
    dso = 2,
    payload = 3,  ///< Also the text of a note, and the whole of a row.
    source = 4,
    event_name = 5,
    address = 6,
    offset = 7,
    arguments = 11,
    caller = 12,
    retval = 13,
    percent = 14,
};
enum class number_field : uint8_t {
    amount = 16,  ///< Nanoseconds, a period or a count.
    self = 17,    ///< Also the samples of a section.
    time = 18,    ///< Also a number of lost samples or events.
};
enum class id_field : uint8_t { cpu = 24, pid = 25, tid = 26, track = 27, tgid = 31 };
enum class flag : uint8_t {
    inlined = 8,
    name_cut = 9,
    matched = 10,
    rounded = 15,
    subtotal = 19,
    previous_line = 20,  ///< The frame waited for the line after its own.
};

/// What the cells of a column look like.
enum class shape : uint8_t { percent, signed_percent, integer, decimal, formula, free_text };

/// A column of the current table, and its cell in the current row. All positions count bytes.
struct column_slot {
    uint16_t title_begin;
    uint16_t title_end;
    uint16_t start;  ///< Where its dots start.
    uint16_t width;  ///< The number of its dots, or 0 if that is unknown.
    uint16_t cell_begin;
    uint16_t cell_end;
    column_role role;
    shape looks;
    uint8_t level;  ///< In a hierarchy, the level that prints it, counted from 1. Otherwise 0.
    bool names_thread;
};

/// What a grammar hands to the handler. Events are views of it, so a pause only has to stop delivering.
struct record {
    static constexpr unsigned text_slots = 8;

    // What is used most comes first, where Thumb reaches it with short instructions.
    uint32_t present;
    uint32_t problems;  ///< A bit for each cause that is still to be delivered.
    uint16_t events;    ///< A bit for each event that is still to be delivered.
    uint8_t column_count;
    char level;
    format section_format;
    printer section_printer;
    note_kind note;
    frame_kind frame;
    span texts[text_slots];
    uint32_t ids[4];
    uint32_t depth;
    const column_slot* columns;
    const char* titles;
    uint64_t numbers[3];
    uint64_t line;
    uint64_t offset;

    template <class Enum>
    static constexpr uint32_t mask_of(Enum which) {
        return uint32_t{1} << static_cast<unsigned>(which);
    }
    template <class Field>
    bool has(Field field) const {
        return (present & mask_of(field)) != 0;
    }
    template <class Field>
    void drop(Field field) {
        present &= ~mask_of(field);
    }

    span& slot(text_field field) { return texts[static_cast<unsigned>(field) % text_slots]; }
    uint64_t& slot(number_field field) { return numbers[static_cast<unsigned>(field) % 4]; }
    uint32_t& slot(id_field field) { return ids[static_cast<unsigned>(field) % 4]; }

    /// Declares a value present: a flag, or a field that was written through slot().
    template <class Field>
    void set(Field field) {
        present |= mask_of(field);
    }
    void set(text_field field, const char* begin, const char* end) {
        slot(field).begin = begin;
        slot(field).end = end;
        set(field);
    }
    void set(text_field field, span value) { set(field, value.begin, value.end); }
    void set(number_field field, uint64_t value) {
        slot(field) = value;
        set(field);
    }
    void set(id_field field, uint32_t value) {
        slot(field) = value;
        set(field);
    }

    text get(text_field field) const {
        return has(field) ? text_of(texts[static_cast<unsigned>(field) % text_slots]) : text();
    }
    maybe<uint64_t> get(number_field field) const {
        return has(field) ? maybe<uint64_t>(numbers[static_cast<unsigned>(field) % 4]) : maybe<uint64_t>();
    }
    maybe<uint32_t> get(id_field field) const {
        return has(field) ? maybe<uint32_t>(ids[static_cast<unsigned>(field) % 4]) : maybe<uint32_t>();
    }

    void raise(event which) { events = static_cast<uint16_t>(events | mask_of(which)); }
    void raise(cause why) { problems |= mask_of(why); }
    void raise(frame_kind kind) {
        frame = kind;
        raise(event::frame);
    }
    void raise(note_kind kind, span content) {
        note = kind;
        set(text_field::payload, content);
        raise(event::note);
    }
    /// Forgets what an attempt to read a line has found.
    void discard() {
        present = 0;
        problems = 0;
    }
    bool is_pending() const { return (events | problems) != 0; }
};

}  // namespace detail
}  // namespace perfcore

// What passes between the engine and a grammar.
namespace perfcore {
namespace detail {

constexpr bool has_short_cuts = PERFCORE_SCAN != PERFCORE_SCAN_BYTES;

enum class ending : uint8_t {
    newline,
    input_end,  ///< The last line, which has no newline.
    cut,        ///< More of the line follows than line_bytes holds.
};

enum class extent : uint8_t {
    whole_line,  ///< The text is one record.
    flowing,     ///< It starts with a record, and a grammar that takes it moves `end` back to where that ends.
    bounded,     ///< A grammar has done so, and is part of the way through the record.
};

/// A line without its prefix and trailing blanks.
struct line : span {
    ending ends;
    extent reach;
    bool starts_with_tab;  ///< Before any prefix was removed.
    char next;             ///< The first byte of the next line if the chunk holds it, else NUL. Only saves work.
};

/// Whether a line holds more than the record that starts it.
template <class Config>
PERFCORE_DETAIL_HOT bool flows(const line& in) {
    return has_any<Config>(feature::reflow) && in.reach != extent::whole_line;
}

/// A step reads some of a line, and raises at most one event of each kind.
enum class step : uint8_t {
    done,      ///< The line is used up.
    again,     ///< Deliver, and call again with what is left of the line.
    more,      ///< The line was cut: call again with what is left, and more of it.
    rejected,  ///< The line is not of this format.
};

/// Holds a `T` only in configurations that use it. The others must not go through it.
template <bool Present, class T>
class part {
public:
    T& operator*() { return value_; }
    T* operator->() { return &value_; }
    const T* operator->() const { return &value_; }

private:
    T value_;
};
template <class T>
class part<false, T> {
public:
    T& operator*() const { return *operator->(); }
    T* operator->() const { return nullptr; }
};

/// Room for the one line that outlives its chunk: a table's titles, or a frame that waits for its source line.
struct keepsake {
    char* data;
    size_t capacity;

    /// Copies as much of `content` as fits at `at`, and returns the copy.
    span keep(span content, size_t at = 0) const {
        const size_t size = content.size() < capacity - at ? content.size() : capacity - at;
        move_bytes(data + at, content.begin, size);
        return span{data + at, data + at + size};
    }
};

/// Raises the section event alone, so that the line is read again after it.
inline step begin_section(record& out, format kind, printer source) {
    out.discard();
    out.column_count = 0;
    out.section_format = kind;
    out.section_printer = source;
    out.raise(event::section);
    return step::again;
}

/// Reads a number into a field. One that does not fit is left out, with a problem.
PERFCORE_DETAIL_MERGE void read_field(record& out, number_field field, const char* p, const char* end,
                                      unsigned decimals) {
    if (read_scaled(p, end, decimals, out.slot(field)) != nullptr) {
        out.set(field);
    } else {
        out.raise(cause::large_number);
    }
}

}  // namespace detail
}  // namespace perfcore

// What ftrace's ordinary layout and trace-cmd print before an event: `bash-4021 [001] d..1. 812.004511:`.
namespace perfcore {
namespace detail {

/// `812.004511:`, a latency trace's `42us+:`, or the bare count of a clock that has no unit.
inline const char* read_event_time(span token, const char* end, record& out) {
    const char* p = skip_digits(token.begin, token.end);
    if (p == token.begin) return nullptr;
    if (const char* const mark = after(p, end, "us")) {
        p = skip_any_of(mark, at_most(mark, end, 1), " +!#*@$");
        if (peek(p, end) == ':') read_field(out, number_field::time, token.begin, mark, 3);
    } else if (peek(p, end) == '.') {
        p = skip_digits(p + 1, end);
        if (peek(p, end) == ':') read_field(out, number_field::time, token.begin, p, 9);
    }
    return peek(p, end) == ':' && at_boundary(p + 1, end) ? p + 1 : nullptr;
}

/// All that follows the task: its group, CPU, flags and time.
inline const char* read_event_context(const char* p, const char* end, record& out) {
    p = skip_blanks(p, end);
    const char* group_end = nullptr;
    if (peek(p, end) == '(') {
        const char* const inside = skip_any_of(p + 1, end, " -");
        group_end = read_id(inside, end, out.slot(id_field::tgid));
        p = after(group_end != nullptr ? group_end : inside, end, ")");
        if (p == nullptr) return nullptr;
        p = skip_blanks(p, end);
    }
    // The latency layout has no brackets, and its flags touch the CPU.
    const bool bracketed = peek(p, end) == '[';
    p = read_id(bracketed ? p + 1 : p, end, out.slot(id_field::cpu));
    if (p == nullptr || (bracketed ? peek(p, end) != ']' : !is_one_of(peek(p, end), ".dDbX"))) return nullptr;
    span token = token_at(token_end(p, end), end);
    if (bracketed && token.size() <= 6 && !is_digit(peek(token.begin, end))) token = token_at(token.end, end);
    p = read_event_time(token, end, out);
    if (p == nullptr) return nullptr;
    out.set(id_field::cpu);
    if (group_end != nullptr) out.set(id_field::tgid);
    return p;
}

/// Whether the word after a time is perf script's period, as it is after a command such as `job-3`. An event or an
/// address follows that, whereas a marker's text can go on in any way.
inline bool is_script_period(span word, const char* end) {
    const span next = token_at(word.end, end);
    return is_all_digits(word) && (next.empty() || next.end[-1] == ':' || distance(word.end, next.end) >= 16);
}

/// Returns the end of the time's colon, or null.
inline const char* read_event_head(const char* p, const char* end, record& out) {
    const size_t longest_task = 16;
    const size_t longest_instance = 32;
    p = skip_blanks(p, end);
    const char* const limit = at_most(p, end, longest_task + longest_instance);
    for (const char* dash = find_byte(p, limit, '-'); dash != limit; dash = find_byte(dash + 1, limit, '-')) {
        const char* next = read_id(dash + 1, end, out.slot(id_field::pid));
        if (next == nullptr || !at_boundary(next, end)) continue;
        // trace-cmd puts the name of an instance in front.
        const span first = token_at(p, dash);
        const bool has_instance = first.end != dash && first.end[-1] == ':' && distance(p, dash) > longest_task;
        const char* const comm = has_instance ? skip_blanks(first.end, dash) : p;
        if (distance(comm, dash) > longest_task) return nullptr;
        next = read_event_context(next, end, out);
        if (next == nullptr) continue;
        if (is_script_period(token_at(next, end), end)) return nullptr;
        out.set(text_field::comm, comm, dash);
        out.set(id_field::pid);
        out.set(id_field::tid, out.slot(id_field::pid));
        return next;
    }
    return nullptr;
}

/// After the head: the end of trace-cmd's name for a function_graph record, or null.
inline const char* after_graph_event_name(const char* p, const char* end) {
    const span name = token_at(p, end);
    return starts_with(name, "funcgraph_") || starts_with(name, "fgraph_") ? name.end : nullptr;
}

}  // namespace detail
}  // namespace perfcore

// What follows the columns of a function_graph line: `f() {`, `f();` or `}`, with their annotations.
namespace perfcore {
namespace detail {

enum class body_kind : uint8_t { none, entry, leaf, exit, comment, interrupt_entry, interrupt_exit };

/// Sets the name, and the module of `f [module]` or uftrace's `f@library`.
inline void set_traced_name(span name, printer source, record& out) {
    const char* mark = name.end;
    if (source == printer::uftrace) {
        mark = find_byte(name.begin, name.end, '@');
        if (mark != name.end) out.set(text_field::dso, mark + 1, name.end);
    } else if (!name.empty() && name.end[-1] == ']') {
        const char* const bracket = find_literal(name.begin, name.end, " [");
        if (bracket != name.end) out.set(text_field::dso, bracket + 2, name.end - 1);
        mark = bracket;
    }
    out.set(text_field::name, name.begin, mark);
    if (mark == name.begin) out.drop(text_field::name);
}

/// The end of one of uftrace's quoted values, which are not escaped; `p + 1` if no quote starts at `p`.
inline const char* after_quoted(const char* p, const char* end) {
    if (*p == '\'' && distance(p, end) >= 3 && p[2] == '\'') return p + 3;
    if (*p != '"') return p + 1;
    for (++p; p != end; ++p) {
        if (*p != '"') continue;
        const char* const next = peek(p + 1, end) == 's' ? p + 2 : p + 1;  // a std::string has a suffix
        if (next == end || is_one_of(*next, ",);}")) return next;
    }
    return end;
}

/// The `)` that closes the `(` at `p`, or `end`.
inline const char* closing_parenthesis(const char* p, const char* end, printer source) {
    size_t open = 0;
    for (; p != end; p = source == printer::uftrace ? after_quoted(p, end) : p + 1) {
        if (*p == '(') ++open;
        if (*p == ')' && --open == 0) break;
    }
    return p;
}

/// Whether parentheses are inside a name: a scope's or a template argument's, or the parameters of a const method.
PERFCORE_DETAIL_MERGE bool goes_on_with_name(span parentheses, const char* end) {
    const char* const p = parentheses.end;
    const char* const qualified = after(p, end, " const");
    return is_one_of(peek(p, end), ":#>,") || equals(parentheses, "(*)") || equals(parentheses, "(&)") ||
           after(p, end, " >") != nullptr || after(p, end, " &") != nullptr ||
           (qualified != nullptr && peek(qualified, end) != ';' && after(qualified, end, " {") == nullptr);
}

/// Where a demangled name ends and its arguments start: not at `operator()`, nor at `(anonymous namespace)::`.
inline const char* demangled_name_end(const char* begin, const char* end) {
    for (const char* p = begin;;) {
        p = find_first<any_of<'(', '|'>>(p, end);
        if (p == end) return p;
        const bool is_operator = before(begin, p, "operator") != nullptr || before(begin, p, "operator|") != nullptr;
        if (*p == '|') {
            if (!is_operator) return p;
            ++p;
            continue;
        }
        const char* const close = closing_parenthesis(p, end, printer::uftrace);
        if (close == end) return p;
        const bool names_operator = is_operator && p[-1] != '|' && (close == p + 1 || equals(span{p, close}, "(cast"));
        if (names_operator && !is_one_of(peek(close + 1, end), "(:@")) return close + 1;
        if (!names_operator && !goes_on_with_name(span{p, close + 1}, end)) return p;
        p = close + 1;
    }
}

/// Reads the inside of `/* ... */` after a call or a brace. Returns false if it is not such an annotation.
inline bool read_annotation(span inside, body_kind kind, printer source, record& out) {
    const char* label = inside.end;
    for (const char* p = inside.begin; source != printer::uftrace && p != inside.end; ++p) {
        const char* value = after(p, inside.end, "= ");
        if (value == nullptr) value = after(p, inside.end, "ret=");
        if (value != nullptr && (p == inside.begin || p[-1] == ' ')) {
            out.set(text_field::retval, value, inside.end);
            label = back_over_blanks(inside.begin, p);
            break;
        }
    }
    const span rest = {inside.begin, label};
    if (kind == body_kind::exit && source == printer::uftrace) {
        // With --demangle=full it has the parameters, which on the entry pass for arguments.
        set_traced_name(span{rest.begin, demangled_name_end(rest.begin, rest.end)}, source, out);
    } else if (kind == body_kind::exit) {
        set_traced_name(rest, source, out);
    } else if (starts_with(rest, "<-")) {
        out.set(text_field::caller, rest.begin + 2, rest.end);
    } else if (source == printer::uftrace) {
        out.set(text_field::source, rest);
    } else if (!rest.empty()) {
        out.drop(text_field::retval);
        return false;
    }
    return true;
}

/// uftrace's ` = 3;`, or trace-cmd's ` (ret=0x0)` and ` (2)`. Returns their end, or null.
PERFCORE_DETAIL_MERGE const char* read_relative_suffix(const char* p, const char* end, printer source, body_kind& kind,
                                                       record& out) {
    if (source == printer::trace_cmd && *p == '(') {
        const char* const value = after(p, end, "(ret=");
        const char* const close =
            value != nullptr ? find_byte(value, token_end(value, end), ')') : skip_digits(p + 1, end);
        if (peek(close, end) != ')') return nullptr;
        if (value != nullptr) out.set(text_field::retval, value, close);
        return close + 1;
    }
    if (source != printer::uftrace) return nullptr;
    if (kind == body_kind::none && *p == 'c') return after(p, end, "const");
    const char* const value = kind == body_kind::none || kind == body_kind::exit ? after(p, end, "= ") : nullptr;
    if (value == nullptr) return nullptr;
    for (p = value; p != end && *p != ';';) p = after_quoted(p, end);
    if (p == end) return nullptr;
    out.set(text_field::retval, value, p);
    if (kind == body_kind::none) kind = body_kind::leaf;
    return p + 1;
}

/// Reads a call or a closing brace at `p`, and returns where it ends. The kind is `none` if that is no such thing,
/// or if it ends before its `;` or `{`; the name is set all the same.
inline const char* read_call(const char* p, const char* end, printer source, body_kind& kind, record& out) {
    kind = body_kind::none;
    if (*p == '}') {
        kind = body_kind::exit;
        ++p;
    } else if (source == printer::trace_cmd && *p == ')') {
        set_traced_name(span{p, p}, source, out);  // trace-cmd 3.4 prints this much of an entry it cannot name
        ++p;
    } else {
        const char* name_end = find_first<any_of<'(', ' '>>(p, end);
        if (source == printer::uftrace) {
            name_end = demangled_name_end(p, end);
        } else if (after(name_end, end, " [") != nullptr) {
            name_end = find_first<any_of<'(', ' '>>(name_end + 1, end);
        }
        if (name_end == p) return p;
        set_traced_name(span{p, name_end}, source, out);
        p = name_end;
        if (peek(p, end) == '(') {
            const char* const close = closing_parenthesis(p, end, source);
            if (close == end) return end;
            if (close != p + 1) out.set(text_field::arguments, p + 1, close);
            p = close + 1;
        } else if (p[-1] != ')') {
            return p;
        }
    }
    for (;;) {
        const char* const next = skip_blanks(p, end);
        const char* taken = nullptr;
        if (next == end) return p;
        if (kind == body_kind::none && (*next == ';' || *next == '{')) {
            kind = *next == ';' ? body_kind::leaf : body_kind::entry;
            taken = next + 1;
        } else if (const char* const inside = after(next, end, "/* ")) {
            const char* const close = find_literal(inside, end, " */");
            if (close != end && read_annotation(span{inside, close}, kind, source, out)) taken = close + 3;
            if (taken != nullptr && source == printer::kernel) return taken;  // a second one is a comment
        } else if (source != printer::kernel) {
            taken = read_relative_suffix(next, end, source, kind, out);
        }
        if (taken == nullptr) return p;
        p = taken;
    }
}

}  // namespace detail
}  // namespace perfcore

namespace perfcore {
namespace detail {

/// Where an open call lies in the store.
using call_id = uint16_t;
constexpr call_id no_call = 0xffff;

/// The time of a call's callees when some were not seen.
constexpr uint64_t unknown_time = UINT64_MAX;

/// The open calls of all tasks, with their names, in the order of their entry. Calls return in any order, which
/// leaves holes; compact() closes them, and the order alone tells it each call's parent again.
template <class Config>
class call_store {
public:
    static_assert(Config::call_bytes >= 64 && Config::call_bytes <= 131068, "call_bytes is 64 to 131,068");
    static constexpr uint32_t deepest = 0x3fff;
    static constexpr uint16_t cut_name = 0x4000;
    static constexpr uint16_t shares_depth = 0x8000;  ///< Entered at the depth of its parent, as an interrupt can be.

    void reset() {
        end_ = 0;
        live_ = 0;
    }

    static size_t words_for(size_t name_size) { return header_words + (name_size + 1) / 2; }
    static bool can_ever_hold(size_t words) { return words <= capacity - slack; }
    bool has_room(size_t words) const { return words <= size_t{capacity} - end_; }
    /// Whether compact() makes room, and enough of it that the time stays linear.
    bool is_worth_compacting(size_t words) const { return words + slack <= size_t{capacity} - live_; }

    /// `saved` is the time of the parent's callees so far; `marks` is the depth, with any of the bits above.
    PERFCORE_DETAIL_HOT call_id add(unsigned owner, call_id parent_id, unsigned marks, uint64_t saved, span called) {
        const call_id id = end_;
        uint16_t* const call = words_ + id;
        const auto low = static_cast<uint32_t>(saved);
        const bool fits = saved >> 32U < 0xffff;
        call[0] = static_cast<uint16_t>(low);
        call[1] = static_cast<uint16_t>(low >> 16U);
        call[2] = fits ? static_cast<uint16_t>(saved >> 32U) : uint16_t{0xffff};
        call[marks_word] = static_cast<uint16_t>(marks);
        call[parent_word] = parent_id;
        call[size_word] = static_cast<uint16_t>(called.size());
        set_owner(id, owner);
        move_bytes(reinterpret_cast<char*>(call + header_words), called.begin, called.size());
        end_ = static_cast<uint16_t>(end_ + words_for(called.size()));
        live_ = static_cast<uint16_t>(live_ + words_for(called.size()));
        return id;
    }

    /// The call's fields and name stay readable until the next add() or compact().
    PERFCORE_DETAIL_HOT void remove(call_id id) {
        const size_t words = words_for(name_size(id));
        set_owner(id, nobody);
        live_ = static_cast<uint16_t>(live_ - words);
        if (id + words == end_) end_ = id;
    }

    call_id parent(call_id id) const { return words_[id + parent_word]; }
    uint32_t depth(call_id id) const { return words_[id + marks_word] & deepest; }
    bool is(call_id id, uint16_t mark) const { return (words_[id + marks_word] & mark) != 0; }
    uint64_t saved_time(call_id id) const {
        const uint16_t* const call = words_ + id;
        return call[2] == 0xffff ? unknown_time : uint64_t{call[2]} << 32U | uint32_t{call[1]} << 16U | call[0];
    }
    span name(call_id id) const {
        const char* const begin = reinterpret_cast<const char*>(words_ + id + header_words);
        return span{begin, begin + name_size(id)};
    }

    /// Moves the calls together, and rebuilds the `top` of each track that owns some.
    template <class Track>
    void compact(Track* tracks, size_t count) {
        for (size_t i = 0; i < count; ++i) tracks[i].top = no_call;
        call_id to = 0;
        for (size_t from = 0; from != end_;) {
            const size_t words = words_for(name_size(static_cast<call_id>(from)));
            const unsigned whose = owner_of(static_cast<call_id>(from));
            if (whose != nobody) {
                move_bytes(reinterpret_cast<char*>(words_ + to), reinterpret_cast<char*>(words_ + from), words * 2);
                words_[to + parent_word] = tracks[whose].top;
                tracks[whose].top = to;
                to = static_cast<call_id>(to + words);
            }
            from += words;
        }
        end_ = to;
    }

private:
    // A call is three words of saved time, its marks, its parent, the size of its name, its owner, and the name.
    // Small configurations keep the size and the owner in one word.
    static constexpr bool narrow = Config::tasks < 256 && Config::line_bytes < 256;
    static constexpr size_t marks_word = 3;
    static constexpr size_t parent_word = 4;
    static constexpr size_t size_word = 5;
    static constexpr size_t owner_word = narrow ? 5 : 6;
    static constexpr size_t header_words = owner_word + 1;
    static constexpr unsigned nobody = narrow ? 0xff : 0xffff;
    static constexpr uint16_t capacity = Config::call_bytes / 2;
    static constexpr size_t slack = capacity > 2048 ? capacity / 8 : 0;

    size_t name_size(call_id id) const { return words_[id + size_word] & nobody; }
    unsigned owner_of(call_id id) const { return unsigned{words_[id + owner_word]} >> (narrow ? 8U : 0U); }
    void set_owner(call_id id, unsigned owner) {
        words_[id + owner_word] = static_cast<uint16_t>(narrow ? owner << 8U | name_size(id) : owner);
    }

    uint16_t end_;
    uint16_t live_;
    uint16_t words_[capacity];
};

}  // namespace detail
}  // namespace perfcore

namespace perfcore {
namespace detail {

/// The open calls of one task.
struct call_track {
    uint64_t callees;  ///< The time of the top call's callees so far.
    uint32_t key;
    uint32_t last_used;
    uint32_t level;  ///< One more than the depth of the innermost open call, remembered or not.
    call_id top;
    uint16_t entered_here;  ///< Calls from this depth down were entered since the task last came onto a CPU.
};

/// Tells which task a line belongs to, and keeps a track for each: by its id where a column or a task switch gives
/// one, and by CPU otherwise.
template <class Config>
class call_tracks {
public:
    static_assert(Config::cpus >= 1 && Config::cpus <= 32767 && Config::tasks >= 1 && Config::tasks <= 32767,
                  "cpus and tasks are 1 to 32,767");

    void reset() {
        calls.reset();
        clock_ = 0;
        last_loss_ = 0;
        track_count_ = 0;
        cpu_count_ = 0;
    }

    /// The track of the line whose columns are in `out`, or null if its CPU is beyond the configuration.
    PERFCORE_DETAIL_HOT call_track* select(record& out) {
        const uint32_t cpu = line_cpu(out);
        if (cpu >= cpu_count_ && !add_cpu(cpu)) return nullptr;
        processor& where = cpus_[cpu];
        if (out.has(id_field::pid)) where.key = key_of(out.slot(id_field::pid), cpu);
        if (where.track >= track_count_ || tracks_[where.track].key != where.key) where.track = find(where.key, out);
        call_track& track = tracks_[where.track];
        track.last_used = ++clock_;
        out.set(id_field::track, where.track);
        if (where.key < unknown_task) out.set(id_field::tid, where.key < idle_task ? where.key : 0);
        return &track;
    }

    /// A task switch. It also tells who the CPU's first task was.
    void switch_task(uint32_t cpu, uint32_t leaving, uint32_t coming) {
        if (cpu >= cpu_count_ && !add_cpu(cpu)) return;
        processor& where = cpus_[cpu];
        where.previous = key_of(leaving, cpu);
        call_track* const left = where.key >= unknown_task ? lookup(where.key) : nullptr;
        if (left != nullptr) rename(*left, where.previous);
        where.key = key_of(coming, cpu);
        where.track = no_track;
        if (call_track* const come = lookup(where.key)) come->entered_here = 0xffff;
    }

    /// Events were lost. Any task that is not running elsewhere may have run there, so its calls are void too.
    void lose(uint32_t cpu) {
        last_loss_ = ++clock_;
        if (cpu >= cpu_count_) return;
        cpus_[cpu].track = no_track;
        cpus_[cpu].previous = no_task;
    }

    /// The track of the task that ran on the line's CPU before the last task switch, or null.
    const call_track* previous(record& out) { return lookup(cpus_[line_cpu(out)].previous); }

    uint16_t index_of(const call_track& track) const { return static_cast<uint16_t>(&track - tracks_); }

    PERFCORE_DETAIL_HOT void pop(call_track& track) {
        const call_id id = track.top;
        track.callees = calls.saved_time(id);
        track.top = calls.parent(id);
        calls.remove(id);
    }

    /// Makes room for a call of `keep`, at the cost of the tasks that have waited longest. Returns whether it could.
    PERFCORE_DETAIL_APART bool make_room(size_t words, const call_track& keep, record& out) {
        while (!calls.is_worth_compacting(words)) {
            out.raise(cause::too_many_calls);
            call_track* oldest = nullptr;
            for (call_track* track = tracks_; track != tracks_ + track_count_; ++track) {
                if (track != &keep && track->top != no_call && (oldest == nullptr || is_older(*track, oldest)))
                    oldest = track;
            }
            if (oldest == nullptr || (Config::call_bytes / 2 < Config::line_bytes && !calls.can_ever_hold(words)))
                return false;
            forget_calls(*oldest);
        }
        calls.compact(tracks_, track_count_);
        return true;
    }

private:
    static constexpr uint32_t idle_task = 0x40000000;  ///< Every CPU has its own task 0.
    static constexpr uint32_t unknown_task = 0x80000000;
    static constexpr uint32_t unused = 0xffffffff;
    static constexpr uint32_t no_task = 0xfffffffe;
    static constexpr uint16_t no_track = 0xffff;

    struct processor {
        uint32_t key;
        uint32_t previous;
        uint16_t track;  ///< Where `key` was last found.
    };

    static uint32_t line_cpu(record& out) { return out.has(id_field::cpu) ? out.slot(id_field::cpu) : 0; }
    static uint32_t key_of(uint32_t task, uint32_t cpu) { return task != 0 ? task : idle_task | cpu; }

    bool is_older(const call_track& track, const call_track* other) const {
        return clock_ - track.last_used > clock_ - other->last_used;
    }

    PERFCORE_DETAIL_APART bool add_cpu(uint32_t cpu) {
        if (cpu >= Config::cpus) return false;
        for (; cpu_count_ <= cpu; ++cpu_count_) {
            cpus_[cpu_count_].key = unknown_task | cpu_count_;
            cpus_[cpu_count_].track = no_track;
            cpus_[cpu_count_].previous = no_task;
        }
        return true;
    }

    call_track* lookup(uint32_t key) {
        PERFCORE_DETAIL_UNROLL
        for (call_track* track = tracks_; track != tracks_ + track_count_; ++track) {
            if (track->key == key) return track;
        }
        return nullptr;
    }

    void forget_calls(call_track& track) {
        while (track.top != no_call) pop(track);
    }

    /// Gives a track the key of a task. Where that task has since been seen elsewhere, the older calls are void.
    void rename(call_track& track, uint32_t key) {
        call_track* const other = lookup(key);
        track.key = key;
        if (other == nullptr) return;
        call_track& stale = is_older(track, other) ? track : *other;
        forget_calls(stale);
        stale.level = 0;
        stale.key = unused;
    }

    PERFCORE_DETAIL_APART uint16_t find(uint32_t key, record& out) {
        call_track* track = lookup(key);
        if (track == nullptr) {
            track = vacancy(out);
        } else if (clock_ - track->last_used <= clock_ - last_loss_) {
            return index_of(*track);
        }
        forget_calls(*track);
        track->callees = 0;
        track->key = key;
        track->level = 0;
        track->entered_here = 0xffff;
        return index_of(*track);
    }

    /// A track for a new task: a new one, one with nothing open, or the one that has waited longest.
    call_track* vacancy(record& out) {
        // The first tracks are not used again at once, so that a task between two calls keeps its own.
        const bool may_grow = track_count_ < Config::tasks;
        call_track* oldest = tracks_;
        uint32_t longest_wait = 0;
        const call_track* const end = may_grow && track_count_ < 64 ? tracks_ : tracks_ + track_count_;
        PERFCORE_DETAIL_UNROLL
        for (call_track* track = tracks_; track != end; ++track) {
            if (track->level == 0) return track;
            if (clock_ - track->last_used <= longest_wait) continue;
            longest_wait = clock_ - track->last_used;
            oldest = track;
        }
        if (!may_grow) {
            out.raise(cause::too_many_tasks);
            return oldest;
        }
        tracks_[track_count_].top = no_call;
        return tracks_ + track_count_++;
    }

    uint32_t clock_;  ///< Counts lines. Only differences matter, so it may wrap.
    uint32_t last_loss_;
    uint16_t track_count_;
    uint16_t cpu_count_;
    processor cpus_[Config::cpus];
    call_track tracks_[Config::tasks];

public:
    call_store<Config> calls;
};

}  // namespace detail
}  // namespace perfcore

namespace perfcore {
namespace detail {

enum class nesting : uint8_t {
    indented,  ///< The record holds the depth.
    counted,   ///< The indentation is lost, and only the braces tell it.
};

/// Gives each return its entry's name and its self time. It reads the line from the record and adds to it.
template <class Config>
class call_matcher {
public:
    void reset() {
        tracks_.reset();
        full_ = false;
        warned_of_cpu_ = false;
    }

    void switch_task(uint32_t cpu, uint32_t leaving, uint32_t coming) { tracks_.switch_task(cpu, leaving, coming); }
    void lose(uint32_t cpu) { tracks_.lose(cpu); }

    /// The name's slot holds an empty text if the name is absent.
    PERFCORE_DETAIL_HOT void enter(record& out, nesting how) {
        call_track* const track = start(out, how);
        if (track == nullptr) return;
        track->level = how == nesting::counted && out.depth == UINT32_MAX ? out.depth : out.depth + 1;
        remember(*track, how, out);
    }

    PERFCORE_DETAIL_HOT void leaf(record& out, nesting how) {
        call_track* const track = start(out, how);
        if (track != nullptr) charge_caller(*track, out.depth, out.get(number_field::amount));
    }

    PERFCORE_DETAIL_HOT void leave(record& out, nesting how, printer source) {
        call_track* const track = select(out);
        if (track == nullptr) return;
        if (how == nesting::counted && !count_down(*track, out)) return;
        unwind(*track, out.depth);
        uint64_t spent = out.get(number_field::amount);
        if (is_top_at(*track, out.depth)) {
            if (!out.has(text_field::name) || has_name(track->top, out)) {
                name_after(track->top, out);
                out.set(flag::matched);
                const uint64_t callees = track->callees;
                if (callees != unknown_time && out.has(number_field::amount)) {
                    out.set(number_field::self, spent > callees ? spent - callees : 0);
                    // An interrupt can outlast the call that it seems to be in, and its time is not the caller's own.
                    if (callees > spent) spent = callees;
                }
                tracks_.pop(*track);
            } else {
                abandon_top(*track);
            }
        } else if (!out.has(text_field::name) && source == printer::kernel && how == nesting::indented) {
            name_after_previous_task(out);
        }
        full_ = false;
        track->level = out.depth;
        charge_caller(*track, out.depth, spent);
    }

private:
    using store = call_store<Config>;
    static constexpr unsigned longest_search = 64;

    PERFCORE_DETAIL_HOT call_track* select(record& out) {
        call_track* const track = tracks_.select(out);
        if (track == nullptr && !warned_of_cpu_) {
            warned_of_cpu_ = true;
            out.raise(cause::too_many_cpus);
        }
        return track;
    }

    /// Begins an entry or a leaf.
    PERFCORE_DETAIL_HOT call_track* start(record& out, nesting how) {
        call_track* const track = select(out);
        if (track == nullptr) return nullptr;
        if (how == nesting::counted) out.depth = track->level;
        unwind(*track, out.depth);
        // One open call may stay at this depth: an interrupt that comes as a call is entered gets the same depth.
        if (is_top_at(*track, out.depth) && tracks_.calls.is(track->top, store::shares_depth)) abandon_top(*track);
        return track;
    }

    PERFCORE_DETAIL_HOT void remember(call_track& track, nesting how, record& out) {
        const span name = out.slot(text_field::name);
        const size_t words = store::words_for(name.size());
        const bool fits = (how == nesting::indented || out.depth <= store::deepest) &&
                          (tracks_.calls.has_room(words) || (!full_ && tracks_.make_room(words, track, out)));
        if (!fits) {
            if (!full_) out.raise(cause::too_many_calls);
            full_ = true;
            // The call that stayed at this depth must not lend its name to this one's return.
            if (is_top_at(track, out.depth)) abandon_top(track);
            return;
        }
        const unsigned marks = static_cast<unsigned>(out.depth) | (out.has(flag::name_cut) ? store::cut_name : 0U) |
                               (is_top_at(track, out.depth) ? store::shares_depth : 0U);
        track.top = tracks_.calls.add(tracks_.index_of(track), track.top, marks, track.callees, name);
        track.callees = 0;
        if (out.depth < track.entered_here) track.entered_here = static_cast<uint16_t>(out.depth);
    }

    PERFCORE_DETAIL_HOT bool is_top_at(const call_track& track, uint32_t depth) const {
        return track.top != no_call && tracks_.calls.depth(track.top) == depth;
    }

    /// Drops a call whose return never came.
    PERFCORE_DETAIL_APART void abandon_top(call_track& track) {
        tracks_.pop(track);
        track.callees = unknown_time;
    }

    PERFCORE_DETAIL_HOT void unwind(call_track& track, uint32_t depth) {
        while (track.top != no_call && tracks_.calls.depth(track.top) > depth) abandon_top(track);
    }

    PERFCORE_DETAIL_HOT void charge_caller(call_track& track, uint32_t depth, uint64_t spent) {
        if (track.top == no_call || tracks_.calls.depth(track.top) + 1 < depth) return;
        const uint64_t sum = track.callees + spent;
        track.callees = sum < spent ? unknown_time : sum;
    }

    /// Whether the call has the name that its closing brace prints, as far as both are known.
    bool has_name(call_id call, record& out) const {
        const span known = tracks_.calls.name(call);
        const span printed = out.slot(text_field::name);
        const bool may_differ_in_size =
            known.empty() || tracks_.calls.is(call, store::cut_name) || out.has(flag::name_cut);
        const size_t shared = known.size() < printed.size() ? known.size() : printed.size();
        return (may_differ_in_size || known.size() == printed.size()) &&
               text(known.begin, shared) == text(printed.begin, shared);
    }

    PERFCORE_DETAIL_HOT void name_after(call_id call, record& out) const {
        const span name = tracks_.calls.name(call);
        if (out.has(text_field::name) || name.empty()) return;
        out.set(text_field::name, name);
        if (tracks_.calls.is(call, store::cut_name)) out.set(flag::name_cut);
    }

    /// The kernel leaves a brace bare when the last entry at its depth on this CPU was of the same function, even if
    /// another task made it. It does not check from depth 50.
    PERFCORE_DETAIL_APART void name_after_previous_task(record& out) {
        const call_track* const previous = tracks_.previous(out);
        if (previous == nullptr || out.depth < previous->entered_here || previous->level > 50) return;
        for (call_id call = previous->top; call != no_call; call = tracks_.calls.parent(call)) {
            if (tracks_.calls.depth(call) == out.depth) return name_after(call, out);
        }
    }

    /// Finds the depth of a return from the braces. Returns false if it closes none of the open calls.
    PERFCORE_DETAIL_HOT bool count_down(call_track& track, record& out) {
        if (track.level == 0) {
            if (!out.has(text_field::name)) out.raise(cause::guessed_nesting);
            return false;
        }
        out.depth = track.level - 1;
        if (!out.has(text_field::name) || !is_top_at(track, out.depth) || has_name(track.top, out)) return true;
        out.raise(cause::guessed_nesting);
        call_id call = track.top;
        for (unsigned steps = 0; call != no_call && steps < longest_search; ++steps) {
            if (has_name(call, out)) {
                out.depth = tracks_.calls.depth(call);
                return true;
            }
            call = tracks_.calls.parent(call);
        }
        out.depth = track.level;
        track.callees = unknown_time;
        return false;
    }

    bool full_;
    bool warned_of_cpu_;
    call_tracks<Config> tracks_;
};

}  // namespace detail
}  // namespace perfcore

// The columns in front of a function_graph line. Each function returns where its column ends, or null.
namespace perfcore {
namespace detail {

/// A bar that ends a column, after any blanks.
inline const char* after_bar(const char* p, const char* end) {
    p = skip_blanks(p, end);
    return peek(p, end) == '|' && at_boundary(p + 1, end) ? p + 1 : nullptr;
}

/// `12` or `12.345`.
inline const char* after_decimal(const char* p, const char* end) {
    const char* const point = skip_digits(p, end);
    if (point == p) return nullptr;
    return peek(point, end) == '.' ? skip_digits(point + 1, end) : point;
}

/// ` 3)`.
inline const char* read_cpu_column(const char* p, const char* end, record& out) {
    uint32_t cpu = 0;  // not in the record yet: a command such as `7z` follows the real column
    p = read_id(skip_blanks(p, end), end, cpu);
    if (p == nullptr || peek(p, end) != ')') return nullptr;
    out.set(id_field::cpu, cpu);
    return p + 1;
}

/// `name-4021`, up to the mark `then` that must follow it; the end of the text will do for a `-`. Names hold dashes
/// too.
inline const char* read_task(const char* p, const char* end, char then, record& out) {
    const size_t longest_name = 16;
    p = skip_blanks(p, end);
    for (const char* dash = p; dash != end && distance(p, dash) <= longest_name; ++dash) {
        const char* const id_end = *dash == '-' ? read_id(dash + 1, end, out.slot(id_field::pid)) : nullptr;
        if (id_end == nullptr) continue;
        const char* const next = skip_blanks(id_end, end);
        if (next == end ? then != '-' : next == id_end || *next != then) continue;
        out.set(text_field::comm, p, dash);
        out.set(id_field::pid);
        return next;
    }
    return nullptr;
}

/// `d.h1. |`. Old kernels print no bar.
inline const char* after_latency_flags(const char* p, const char* end) {
    const char* const flags_end = skip_any_of(p, end, ".dDbXNnpBLlZzHhs0123456789acef");
    if (distance(p, flags_end) < 3 || is_digit(*p) || peek(flags_end, end) != ' ') return nullptr;
    if (peek(flags_end + 1, end) == '|') return flags_end + 2;
    return find_byte(p, flags_end, '.') != flags_end ? flags_end : nullptr;
}

enum class number_column : uint8_t { none, time, duration };

/// Reads `+ 12.480 us   |`, a blank duration, `812.004511 |` or the latency tracers' `42 us |`, and moves `p` past it.
inline number_column read_number_column(const char*& p, const char* end, record& out) {
    const char* const number = skip_any_of(p, end, " \t+!#*@$");
    const char* const point = skip_digits(number, end);
    const char* const number_end = peek(point, end) == '.' ? skip_digits(point + 1, end) : point;
    const char* const unit_end = after(number_end, end, " us");
    const char* const next = after_bar(unit_end != nullptr ? unit_end : number_end, end);
    if (next == nullptr ||
        (point == number ? skip_blanks(p, end) != next - 1 : unit_end == nullptr && point == number_end))
        return number_column::none;
    p = next;
    if (point == number) return number_column::duration;
    // A duration has no point only from seven digits, and then no CPU follows it.
    if (point == number_end && (distance(number, point) < 7 || read_cpu_column(next, end, out) != nullptr))
        return number_column::time;
    read_field(out, unit_end != nullptr ? number_field::amount : number_field::time, number, end,
               unit_end != nullptr ? 3 : 9);
    return unit_end != nullptr ? number_column::duration : number_column::time;
}

/// Moves `p` past whichever of its columns the kernel printed.
/// Returns the number of spaces between the last of them and a body of depth 0.
inline unsigned read_kernel_columns(const char*& p, const char* end, record& out) {
    for (unsigned padding = 0;;) {
        const number_column number = read_number_column(p, end, out);
        if (number == number_column::duration) return 2;
        if (number == number_column::time) {
            padding = 2;
            continue;
        }
        const char* const first = skip_blanks(p, end);
        const char* next = read_cpu_column(first, end, out);
        if (next == nullptr && !out.has(id_field::pid) && after(first, end, "/*") == nullptr) {
            next = read_task(first, end, '|', out);
            if (next != nullptr) ++next;
        }
        if (next == nullptr) next = after_latency_flags(first, end);
        if (next == nullptr) return padding;
        p = next;
        padding = 1;
    }
}

/// uftrace's `1.002  s`. With minutes and hours, the digits after the point count the next smaller unit.
inline const char* read_uftrace_duration(const char* p, const char* end, record& out) {
    const char* const number_end = after_decimal(p, end);
    if (number_end == nullptr) return nullptr;
    const span unit = token_at(number_end, end);
    if (equals(unit, "us") || equals(unit, "ms") || equals(unit, "s")) {
        read_field(out, number_field::amount, p, number_end, *unit.begin == 'u' ? 3 : *unit.begin == 'm' ? 6 : 9);
        return unit.end;
    }
    uint32_t whole = 0;
    uint32_t sixtieths = 0;
    const char* const point = read_id(p, at_most(p, number_end, 3), whole);
    if (!(equals(unit, "m") || equals(unit, "h")) || point == nullptr || peek(point, number_end) != '.' ||
        distance(point, number_end) != 4 || read_id(point + 1, number_end, sixtieths) == nullptr) {
        return nullptr;
    }
    const uint32_t seconds = (whole * 60 + sixtieths) * (*unit.begin == 'h' ? 60 : 1);
    out.set(number_field::amount, uint64_t{seconds} * 1000000000U);
    return unit.end;
}

/// What is known of uftrace's columns. Only its header tells a duration from a time delta.
enum class uftrace_header : uint8_t { unseen, with_duration, without_duration };

/// uftrace's `0.381 us [  4021] |`, with any further fields before the bar.
PERFCORE_DETAIL_MERGE const char* read_uftrace_columns(const char* p, const char* end, uftrace_header header,
                                                       record& out) {
    end = at_most(p, end, 160);
    p = skip_blanks(p, end);
    if (header != uftrace_header::without_duration) {
        if (const char* const next = read_uftrace_duration(p, end, out)) p = skip_blanks(next, end);
    }
    const char* const id_end =
        peek(p, end) == '[' ? read_id(skip_blanks(p + 1, end), end, out.slot(id_field::pid)) : nullptr;
    if (id_end != nullptr && peek(id_end, end) == ']') {
        out.set(id_field::pid);
        p = id_end + 1;
    } else if (header == uftrace_header::unseen) {
        return nullptr;
    }
    const size_t most_fields = 9;
    span field = token_at(p, end);
    for (size_t i = 0; i < most_fields && !field.empty(); ++i, field = token_at(field.end, end)) {
        if (equals(field, "|")) return field.end;
        if (is_one_of(field.end[-1], ";{}]")) break;
        if (after_decimal(field.begin, end) == field.end && distance(skip_digits(field.begin, end), field.end) == 10) {
            read_field(out, number_field::time, field.begin, end, 9);
        }
    }
    return nullptr;
}

}  // namespace detail
}  // namespace perfcore

// The lines of a trace that are not records. Each function returns where its line ends, or null.
namespace perfcore {
namespace detail {

/// `CPU:1 [LOST 250 EVENTS]`, or trace-cmd's `CPU:1 [250 EVENTS DROPPED]`. The number can be missing.
inline const char* read_lost_events(const char* p, const char* end, record& out) {
    p = after(p, end, "CPU:");
    if (p != nullptr) p = read_id(p, end, out.slot(id_field::cpu));
    if (p == nullptr) return nullptr;
    p = skip_any_of(p, end, " [LOST");
    const char* const close = after(skip_any_of(p, end, "0123456789 "), end, "EVENTS");
    if (close == nullptr) return nullptr;
    out.set(id_field::cpu);
    if (is_digit(*p)) read_field(out, number_field::amount, p, end, 0);
    return skip_any_of(close, at_most(close, end, peek(close, end) == ' ' ? 9 : 1), " DROPE]");
}

/// ` 1)   bash-4021    =>    <idle>-0`, after its CPU column. The record gets the task that comes in.
inline const char* read_task_switch(const char* p, const char* end, uint32_t& leaving, record& out) {
    p = read_task(p, end, '=', out);
    if (p != nullptr) p = after(p, end, "=> ");
    leaving = out.slot(id_field::pid);
    return p != nullptr ? read_task(p, end, '-', out) : nullptr;
}

/// The rules around a task switch or a dump, and the line of the overrun option.
inline const char* after_kernel_remark(const char* p, const char* end) {
    const char* const last = distance(p, skip_any_of(p, end, "-")) >= 33 ? p : after(p, end, "(Overruns: ");
    return last != nullptr ? token_end(last, end) : nullptr;
}

/// The lines that a dump on the console starts with.
inline const char* after_dump_remark(const char* p, const char* end) {
    const char* last = after(p, end, "(ftrace buffer ");
    if (last == nullptr && after(p, end, "Dumping ftrace ") != nullptr) last = find_byte(p, at_most(p, end, 96), ':');
    return last != nullptr ? token_end(last, end) : nullptr;
}

/// What trace-cmd prints before its first record.
inline const char* after_trace_cmd_remark(const char* p, const char* end) {
    const char* number = after(p, end, "cpus=");
    if (number == nullptr) number = after(p, end, "version = ");
    if (number != nullptr) return skip_digits(number, end);
    number = after(p, end, "CPU ");
    return number != nullptr ? after(skip_digits(number, end), end, " is empty") : nullptr;
}

/// uftrace's spacer, and its list of the calls that never returned.
inline const char* after_uftrace_remark(const char* p, const char* end) {
    if (const char* const title = after(p, end, "uftrace stopped tracing with remaining functions")) return title;
    if (skip_any_of(p, end, "[] |") == end) return end;  // --task-newline
    if (after(p, end, "=====") != nullptr) return token_end(p, end);
    if (const char* const task = after(p, end, "task: ")) return skip_digits(task, end);
    const char* const name = peek(p, end) == '[' ? after(skip_digits(p + 1, end), end, "] ") : nullptr;
    return name != nullptr && peek(name, end) != '|' ? token_end(name, end) : nullptr;
}

}  // namespace detail
}  // namespace perfcore

namespace perfcore {
namespace detail {

/// The grammar of function_graph, as the kernel, trace-cmd and uftrace print it.
template <class Config>
class graph_reader {
public:
    /// `named` says that the caller expects this format, so that even lines with no columns are read.
    void reset(format named) {
        start(printer::unknown);
        bare_ = named == format::function_graph;
    }

    /// Whether a line can start a section.
    bool claims(const line& in, format named, record& out) {
        reset(named);
        uint32_t leaving = 0;
        return is_title(in) || parse(in, out).kind != body_kind::none || read_switch(in, leaving, out) != nullptr;
    }

    step read(line& in, record& out) {
        if (in.empty()) return step::done;
        if (is_title(in)) return read_title(in, out);
        const parsed found = parse(in, out);
        if (found.kind == body_kind::none) return read_other(in, out);
        if (source_ != dialect(found.source)) return open(dialect(found.source), out);
        in_comment_ = 0;
        if (found.kind < body_kind::comment) return read_call_line(in, found, out);
        if (found.kind == body_kind::comment) return read_comment(in, found.body, out);
        if (flows<Config>(in)) in.end = found.end;
        const note_kind arrow =
            found.kind == body_kind::interrupt_entry ? note_kind::interrupt_entry : note_kind::interrupt_exit;
        out.raise(arrow, trimmed(in.begin, in.end));
        return step::done;
    }

    bool is_open() const { return source_ != printer::unknown; }

    /// Events were lost on the CPU in `out`.
    void lose(record& out) {
        if (!matches) return;
        matcher_->lose(has_cpu_ ? out.get(id_field::cpu).value() : 0);
        if (reflows && nesting_ == nesting::counted && source_ != printer::unknown) out.raise(cause::guessed_nesting);
    }

    /// Hands a call or a return, whose fields are in `out`, to call matching, and raises its events.
    PERFCORE_DETAIL_HOT void raise_call(body_kind kind, record& out) {
        const nesting how = reflows ? nesting_ : nesting::indented;
        if (kind == body_kind::entry) {
            if (matches) matcher_->enter(out, how);
            out.raise(frame_kind::entry);
            return;
        }
        if (kind == body_kind::leaf) {
            if (matches) matcher_->leaf(out, how);
            if (out.has(number_field::amount)) out.set(number_field::self, out.slot(number_field::amount));
            out.set(flag::matched);
            out.raise(frame_kind::leaf);
        } else {
            if (matches) matcher_->leave(out, how, dialect(source_));
            out.frame = frame_kind::entry;
        }
        out.raise(event::duration);
    }

    /// Whether a plain line of the kernel's default layout, nested in this way, needs nothing but raise_call().
    bool is_steady(nesting how) const {
        return source_ == printer::kernel && has_cpu_ && !bare_ && in_comment_ == 0 && !interrupted_ && nesting_ == how;
    }

private:
    static constexpr bool matches = has_any<Config>(feature::call_matching);
    static constexpr bool cleans = has_any<Config>(feature::cleanup);
    static constexpr bool reflows = has_any<Config>(feature::reflow);
    static constexpr bool reads_trace_cmd = has_any<Config>(feature::trace_cmd);
    static constexpr bool reads_uftrace = has_any<Config>(feature::uftrace);
    static constexpr uint8_t longest_comment = 64;  ///< In lines.

    struct parsed {
        const char* body;
        const char* end;
        int16_t indent;  ///< Negative where the spacing was collapsed.
        body_kind kind;
        printer source;
        bool has_columns;
    };

    /// Lets the compiler drop what only the dialects need.
    static constexpr printer dialect(printer source) {
        return reads_trace_cmd || reads_uftrace ? source : printer::kernel;
    }

    void start(printer source) {
        source_ = source;
        in_comment_ = 0;
        titled_ = false;
        has_cpu_ = true;
        interrupted_ = false;
        if (cleans) margin_ = 0;
        if (reads_uftrace) header_ = uftrace_header::unseen;
        if (reflows || has_short_cuts) nesting_ = reflows ? nesting::counted : nesting::indented;
        if (matches) matcher_->reset();
    }

    step open(printer source, record& out) {
        start(source);
        return begin_section(out, format::function_graph, source);
    }

    static bool is_title(const line& in) {
        const span content = {skip_blanks(in.begin, in.end), in.end};
        if (flows<Config>(in) || (reads_uftrace && *content.begin != '#')) return false;
        return equals(content, "# tracer: function_graph") ||
               (reads_uftrace && before(content.begin, content.end, " FUNCTION") != nullptr &&
                !contains(content, "CPU") && !contains(content, "PID") && !contains(content, ":"));
    }

    step read_title(const line& in, record& out) {
        const bool is_uftrace = reads_uftrace && in.end[-1] == 'N';
        if (!titled_) {
            open(is_uftrace ? printer::uftrace : printer::kernel, out);
            if (is_uftrace)
                header_ = contains(in, "DURATION") ? uftrace_header::with_duration : uftrace_header::without_duration;
            if (cleans) margin_ = static_cast<uint8_t>(distance(in.begin, skip_blanks(in.begin, in.end)));
            bare_ = !is_uftrace;
            titled_ = true;
            return step::again;
        }
        titled_ = false;
        out.raise(note_kind::header, trimmed(in.begin, in.end));
        return step::done;
    }

    /// Tries each printer's columns, the one of this section first.
    parsed parse(const line& in, record& out) const {
        parsed found = {};
        if (reads_uftrace && source_ == printer::uftrace && parse_as(printer::uftrace, in, found, out)) return found;
        if (parse_as(printer::kernel, in, found, out)) return found;
        if (reads_trace_cmd && parse_as(printer::trace_cmd, in, found, out)) return found;
        if (reads_uftrace && source_ != printer::uftrace) parse_as(printer::uftrace, in, found, out);
        return found;
    }

    bool parse_as(printer source, const line& in, parsed& found, record& out) const {
        out.discard();
        const char* p = in.begin;
        unsigned padding = 1;
        if (dialect(source) == printer::kernel) {
            padding = read_kernel_columns(p, in.end, out);
            if (cleans && p == in.begin) padding = margin_;
        } else if (source == printer::uftrace) {
            if (reads_uftrace) p = read_uftrace_columns(p, in.end, header_, out);
        } else if (reads_trace_cmd) {
            p = read_event_head(p, in.end, out);
            if (p != nullptr) p = after_graph_event_name(p, in.end);
            if (p != nullptr && read_number_column(p, in.end, out) != number_column::duration) return false;
            padding = 2;
        }
        if (p == nullptr) return false;
        found.source = source;
        found.body = skip_indent(p, in.end);
        found.indent = static_cast<int16_t>(found.body - p - static_cast<ptrdiff_t>(padding));
        found.has_columns = p != in.begin;
        if (found.body != in.end) parse_body(in, found, out);
        // With no CPU column, an interrupt's arrow has no other.
        if (!found.has_columns && !bare_ && found.kind <= body_kind::comment) found.kind = body_kind::none;
        return found.kind != body_kind::none;
    }

    static PERFCORE_DETAIL_SPLIT void parse_body(const line& in, parsed& found, record& out) {
        const char* arrow = after(found.body, in.end, "==========>");
        if (arrow == nullptr) arrow = after(found.body, in.end, "<==========");
        if (arrow != nullptr) {
            found.kind = *found.body == '=' ? body_kind::interrupt_entry : body_kind::interrupt_exit;
            const char* const bar = after_bar(arrow, in.end);
            found.end = bar != nullptr ? bar : arrow;
        } else if (after(found.body, in.end, "/*") != nullptr) {
            found.kind = body_kind::comment;
        } else if (found.indent >= 0 || (reflows && matches)) {
            found.end = read_call(found.body, in.end, dialect(found.source), found.kind, out);
            if (found.kind != body_kind::none || in.ends != ending::cut || found.end != in.end) return;
            // The end of the line is gone, but only a leaf has a duration.
            found.kind = out.has(number_field::amount) ? body_kind::leaf : body_kind::entry;
            if (out.slot(text_field::name).end == in.end) out.set(flag::name_cut);
        }
    }

    step read_call_line(line& in, const parsed& found, record& out) {
        if (flows<Config>(in)) {
            in.end = found.end;
        } else if (found.end != in.end && in.ends != ending::cut) {
            out.raise(in.ends == ending::input_end ? cause::cut_input : cause::damaged_record);
        }
        if (reflows && (flows<Config>(in) || found.indent < 0)) {
            nesting_ = nesting::counted;
        } else if (reflows && nesting_ == nesting::counted &&
                   (found.indent > 0 || has_gap(trimmed(in.begin, found.body + 1)))) {
            nesting_ = nesting::indented;
        }
        // Another program's output can land between the CPU column and the rest of the line.
        if (cleans && interrupted_ && has_cpu_ && !out.has(id_field::cpu)) out.set(id_field::cpu, interrupted_cpu_);
        if (cleans) interrupted_ = false;
        if (cleans || matches || has_short_cuts) has_cpu_ = out.has(id_field::cpu);
        if (found.has_columns) bare_ = false;
        out.depth = found.indent > 0 ? static_cast<uint32_t>(found.indent) / 2 : 0;
        raise_call(found.kind, out);
        if (flows<Config>(in) && !found.has_columns && found.end[-1] == '/') doubt_annotation(out);
        return step::done;
    }

    /// With no columns and no line ends, an annotation could be a comment, unless it names the call that it closes.
    static void doubt_annotation(record& out) {
        if (!out.has(flag::matched) || out.has(text_field::retval) || out.has(text_field::caller))
            out.raise(cause::guessed_boundary);
    }

    /// Comments are not escaped. In collapsed text one goes on past its `*/` if another comes before any `/*`.
    static const char* flowing_comment_end(const char* p, const char* end, record& out) {
        const size_t longest_rest = 256;
        const char* close = find_literal(p, end, "*/");
        if (close == end) out.raise(cause::guessed_boundary);
        while (close != end) {
            const char* const limit = at_most(close, end, longest_rest);
            const char* const next = find_literal(close + 2, limit, "*/");
            if (next == limit || contains(span{close + 2, next}, "/*")) return close + 2;
            if (contains(span{close + 2, next}, "|")) out.raise(cause::guessed_boundary);
            close = next;
        }
        return end;
    }

    step read_comment(line& in, const char* body, record& out) {
        if (flows<Config>(in)) in.end = flowing_comment_end(body + 2, in.end, out);
        const char* const close = before(body + 2, in.end, "*/");
        if (close == nullptr && in.ends != ending::cut && !flows<Config>(in)) in_comment_ = longest_comment;
        const span content = trimmed(body + 2, close != nullptr ? close : in.end);
        note_kind kind = note_kind::comment;
        if (reads_uftrace && source_ == printer::uftrace && starts_with(content, "LOST ")) {
            kind = note_kind::lost_events;
            out.drop(number_field::amount);
            if (is_digit(content.begin[5])) read_field(out, number_field::amount, content.begin + 5, content.end, 0);
            lose(out);
        }
        out.raise(kind, content);
        return step::done;
    }

    static const char* read_switch(const line& in, uint32_t& leaving, record& out) {
        out.present = 0;
        const char* const tasks = read_cpu_column(in.begin, in.end, out);
        return tasks != nullptr ? read_task_switch(tasks, in.end, leaving, out) : nullptr;
    }

    step read_other(line& in, record& out) {
        out.problems = 0;
        uint32_t leaving = 0;
        const char* end = read_switch(in, leaving, out);
        note_kind kind = note_kind::task_switch;
        if (end != nullptr) {
            if (source_ != printer::kernel) return open(printer::kernel, out);
            // A banner names its CPU even where the lines do not.
            const uint32_t cpu = has_cpu_ ? out.slot(id_field::cpu) : 0;
            if (matches) matcher_->switch_task(cpu, leaving, out.slot(id_field::pid));
        } else if (in_comment_ != 0) {
            out.present = 0;
            --in_comment_;
            end = before(in.begin, in.end, "*/");
            if (end != nullptr) in_comment_ = 0;
            out.raise(note_kind::comment, trimmed(in.begin, end != nullptr ? end : in.end));
            return step::done;
        } else {
            if (cleans && out.has(id_field::cpu)) {
                interrupted_ = true;
                interrupted_cpu_ = out.slot(id_field::cpu);
            }
            if (reads_uftrace && source_ == printer::uftrace)
                end = after_uftrace_remark(skip_blanks(in.begin, in.end), in.end);
            if (end == nullptr) return step::rejected;
            kind = note_kind::header;
        }
        if (flows<Config>(in)) in.end = end;
        out.raise(kind, trimmed(in.begin, in.end));
        return step::done;
    }

    printer source_;      ///< Unknown until the section has begun.
    uint8_t in_comment_;  ///< How many more lines an open comment may take.
    bool titled_;         ///< The section of the title line was delivered, and its note was not.
    bool bare_;           ///< Whether a line may have no columns.
    bool has_cpu_;        ///< Whether the last call had a CPU column; assumed before the first.
    bool interrupted_;
    uftrace_header header_;
    nesting nesting_;
    uint8_t margin_;
    uint32_t interrupted_cpu_;
    part<matches, call_matcher<Config>> matcher_;
};

}  // namespace detail
}  // namespace perfcore

// The shapes of the words in perf's text.
namespace perfcore {
namespace detail {

/// The kernel keeps this much of a command's name.
constexpr size_t longest_comm = 15;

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

/// `48.37%`, with its two decimals, and maybe a sign.
inline bool is_percentage(span token) {
    if (token.size() < 5 || token.end[-1] != '%' || token.end[-4] != '.') return false;
    const char* const digits = *token.begin == '+' || *token.begin == '-' ? token.begin + 1 : token.begin;
    return is_all_digits(span{digits, token.end - 4}) && is_digit(token.end[-3]) && is_digit(token.end[-2]);
}

/// The `[k]` or `[.]` in front of a row's symbol.
inline bool is_level_mark(span token) {
    return token.size() == 3 && token.begin[0] == '[' && token.begin[2] == ']' && is_one_of(token.begin[1], ".kguH");
}

/// `LazyCompile:` or `JS:`, after which a name is free text.
inline bool is_jit_name(span name) {
    const char* p = name.begin;
    if (!is_upper(peek(p, name.end))) return false;
    while (p != name.end && is_letter(*p)) ++p;
    return peek(p, name.end) == ':' && peek(p + 1, name.end) != ':';
}

/// `file.c:12`, `??:0`, or the `object[1a2b]` that stands in for one.
inline bool is_source_location(span token) {
    if (token.size() < 2) return false;
    if (token.end[-1] == ']') {
        const char* const address = back_over_hex(token.begin, token.end - 1);
        return distance(token.begin, address) >= 2 && address != token.end - 1 && address[-1] == '[';
    }
    const char* const number = back_over_digits(token.begin, token.end);
    return number != token.end && number != token.begin && number[-1] == ':' &&
           find_byte(token.begin, token.end, ':') == number - 1;
}

/// The `(` that opens the `)` before `close`, or null.
inline const char* opening_parenthesis(const char* begin, const char* close) {
    size_t open = 0;
    for (const char* p = close; (p = find_last<any_of<'(', ')'>>(begin, p)) != begin;) {
        if (*--p == ')') {
            ++open;
        } else if (--open == 0) {
            return p;
        }
    }
    return nullptr;
}

}  // namespace detail
}  // namespace perfcore

// Where a symbol ends when only a space parts it from the next one.
namespace perfcore {
namespace detail {

/// Whether a token is drawn by a call graph.
inline bool is_graph_mark(span token) {
    if (token.empty() || (*token.begin != '|' && *token.begin != '-')) return false;
    return equals(token, "|") || starts_with(token, "|--") || starts_with(token, "--");
}

/// Whether the token is a `#` that starts a header line, and not a command such as `# hash`.
inline bool is_header_mark(span token, const char* end) {
    if (!equals(token, "#")) return false;
    const char next = peek(skip_blanks(token.end, end), end);
    return next == '\0' || is_upper(next) || is_one_of(next, "#(=.") || after(token.end, end, " tracer:") != nullptr;
}

/// Whether no name goes on with this token.
inline bool ends_any_name(span token, const char* end) {
    return token.empty() || is_graph_mark(token) || is_percentage(token) || is_header_mark(token, end);
}

/// How many more brackets a token opens than it closes. Those of `operator<<`, `operator[]` and `->` do not count.
inline ptrdiff_t bracket_balance(span token) {
    using brackets = any_of<'<', '(', '[', '{', '>', ')', ']', '}'>;
    ptrdiff_t balance = 0;
    for (const char* p = token.begin; (p = find_first<brackets>(p, token.end)) != token.end; ++p) {
        if ((*p == '<' || *p == '>') && before(token.begin, p, "operator") != nullptr) {
            if (peek(p + 1, token.end) == *p) ++p;
            if (after(p, token.end, "<=>") != nullptr) p += 2;
        } else if (is_one_of(*p, "<([{")) {
            ++balance;
        } else if (*p != '>' || p == token.begin || p[-1] != '-') {
            --balance;
        }
    }
    return balance;
}

/// Searches past the token, since a short one would be searched a byte at a time.
PERFCORE_DETAIL_HOT bool may_have_brackets(span token, const char* end) {
    return !has_short_cuts ||
           find_first<any_of<' ', '<', '(', '[', '{', '>', ')', ']', '}'>>(token.begin, end) < token.end;
}

inline bool is_type_word(span token) {
    while (!token.empty() && is_one_of(token.end[-1], "*&")) --token.end;
    return token.size() <= 8 &&
           is_listed(token, "void bool char short int long unsigned signed float double const auto wchar_t __int128 ");
}

/// Whether `next` can only be the rest of a name.
inline bool is_name_suffix(span next) {
    if (is_one_of(*next.begin, "({&")) return !starts_with(next, "(anonymous");
    if (*next.begin == 'c' || *next.begin == 'v') {
        if (is_listed(next, "const volatile const& const&& const* ") || starts_with(next, "const::")) return true;
    }
    return starts_with(next, "[clone") || (is_source_location(next) && !is_jit_name(next));
}

/// Whether a name that has come as far as `token` must go on.
PERFCORE_DETAIL_MERGE bool wants_another_word(span token, span next, bool& after_operator) {
    if (token.size() > 8 && !is_one_of(token.end[-1], "r<*&l")) return false;
    if (before(token.begin, token.end, "operator") != nullptr && (token.size() == 8 || token.end[-9] == ':')) {
        after_operator = true;
        return true;
    }
    if (token.end[-1] == '<') return *next.begin == '<' && peek(next.begin + 1, next.end) != '[';
    if (after_operator)
        return is_type_word(token) && is_type_word(span{next.begin, find_byte(next.begin, next.end, '(')});
    if (is_one_of(token.end[-1], "*&"))
        return !contains(token, "operator") && !starts_with(token, "const&") && token.size() > 2;
    if (equals(token, "const")) return false;
    return is_type_word(token) || is_listed(token, "non-virtual virtual thunk to ");
}

/// A JIT's name is free text, but mostly ends in a position such as `app.js:3:13`.
inline const char* jit_name_end(span first, const char* end) {
    span token = first;
    for (unsigned words = 0; words < 6; ++words) {
        const char* const number = back_over_digits(token.begin, token.end);
        if (number != token.end && number != token.begin && number[-1] == ':') return token.end;
        token = token_at(token.end, end);
        if (ends_any_name(token, end) || is_jit_name(token) || is_all_digits(token)) break;
    }
    return first.end;
}

/// Follows brackets and the words of C++ from the name at `p`. Raises a problem where they leave a doubt.
inline const char* find_name_end(const char* p, const char* end, record& out) {
    span token = token_at(p, end);
    if (token.empty() || is_jit_name(token)) {
        out.raise(cause::guessed_name);
        return token.empty() ? p : jit_name_end(token, end);
    }
    ptrdiff_t open = 0;
    bool after_operator = false;
    bool has_return_type = false;
    for (;;) {
        if (may_have_brackets(token, end)) open += bracket_balance(token);
        const span next = token_at(token.end, end);
        if (ends_any_name(next, end)) break;
        if (open <= 0 && !is_name_suffix(next)) {
            if (!wants_another_word(token, next, after_operator)) break;
            has_return_type = true;
        }
        token = next;
    }
    // A function template is printed with its return type, and a class's name could be a frame of its own.
    const bool lacks_return_type =
        !has_return_type && (token.end[-1] == ')' || equals(token, "const")) && contains(span{p, token.end}, ">(");
    if (open != 0 || lacks_return_type) out.raise(cause::guessed_name);
    return token.end;
}

/// Guesses where a command starts, given its last word and the free text in front of it.
inline const char* guess_comm_start(const char* begin, span last_word) {
    const char* start = last_word.begin;
    for (span word = token_before(begin, start); !word.empty(); word = token_before(begin, word.begin)) {
        if (distance(word.begin, last_word.end) > longest_comm || contains(word, "=") || contains(word, "/") ||
            is_one_of(word.end[-1], ")],") || is_listed(word, "IN OUT preempt NR -> ")) {
            break;
        }
        if (is_letter(*word.begin) || equals(word, "#")) start = word.begin;
    }
    return start;
}

}  // namespace detail
}  // namespace perfcore

namespace perfcore {
namespace detail {

/// In collapsed text: where the payload at `p` ends. It is free text, so the next task's name is a guess.
PERFCORE_DETAIL_MERGE const char* flowing_payload_end(const char* p, const char* end, record& out) {
    const uint32_t present = out.present;
    const char* found = end;
    for (span token = token_at(p, end); !token.empty(); token = token_at(token.end, end)) {
        const char* const id = back_over_digits(token.begin, token.end);
        if (id != token.end && id != token.begin && id[-1] == '-' &&
            read_event_context(token.end, end, out) != nullptr) {
            found = guess_comm_start(p, span{token.begin, id - 1});
            out.raise(cause::guessed_boundary);
            break;
        }
        if (is_header_mark(token, end) || starts_with(token, "CPU:")) {
            found = token.begin;
            break;
        }
    }
    out.present = present;
    return back_over_blanks(p, found);
}

/// The grammar of ftrace's ordinary layout: the function tracer, trace events and stack traces.
/// Such lines also come between those of a function_graph section.
template <class Config>
class event_reader {
public:
    void reset() {
        open_ = false;
        in_stack_ = false;
    }

    static bool claims(const line& in, record& out) { return read_head(in, out) != nullptr; }

    step read(line& in, record& out) {
        const step in_stack = read_stack(in, out);
        if (in_stack != step::rejected) return in_stack;
        if (open_ || !claims(in, out)) return read_event(in, out);
        open_ = true;
        return begin_section(out, format::ftrace_events, printer::kernel);
    }

    /// Takes ` => f` after a stack trace's head, and ends that stack at any other line.
    step read_stack(line& in, record& out) {
        if (!in_stack_) return step::rejected;
        const char* p = after(skip_blanks(in.begin, in.end), in.end, "=> ");
        if (p == nullptr) {
            close(out);
            return step::again;
        }
        if (flows<Config>(in)) in.end = flowing_frame_end(p, in.end);
        set_function(trimmed(p, in.end), out);
        if (in.ends == ending::cut) out.set(flag::name_cut);
        out.depth = depth_;
        if (depth_ != UINT32_MAX) ++depth_;
        out.raise(frame_kind::stack);
        return step::done;
    }

    step read_event(line& in, record& out) {
        if (in.empty()) return step::done;
        const char* p = read_head(in, out);
        if (p == nullptr) return step::rejected;
        p = skip_blanks(p, in.end);
        out.raise(event::sample);
        if (read_stack_head(p, in, out)) return step::done;
        out.raise(event::stack_end);
        if (read_function(p, in, out)) return step::done;
        const char* const name_end = find_first<any_of<':', '(', ' '>>(p, in.end);
        const char* const payload = skip_blanks(peek(name_end, in.end) == ':' ? name_end + 1 : name_end, in.end);
        if (flows<Config>(in)) {
            in.end = back_over_blanks(p, flowing_payload_end(payload, in.end, out));
            read_head(in, out);  // the search went through the record
        }
        if (name_end != p) out.set(text_field::event_name, p, name_end);
        if (payload < in.end) out.set(text_field::payload, payload, in.end);
        return step::done;
    }

    bool is_in_stack() const { return in_stack_; }

    void close(record& out) {
        if (in_stack_) out.raise(event::earlier_stack_end);
        in_stack_ = false;
    }

private:
    static constexpr bool reflows = has_any<Config>(feature::reflow);

    static const char* read_head(const line& in, record& out) {
        out.present = 0;
        const char* const p = read_event_head(in.begin, in.end, out);
        return p != nullptr && !(has_any<Config>(feature::trace_cmd) && after_graph_event_name(p, in.end) != nullptr)
                   ? p
                   : nullptr;
    }

    template <size_t Size>
    static void name_event(const char (&name)[Size], record& out) {
        out.set(text_field::event_name, name, name + Size - 1);
    }

    /// A name, and any `[module]`, `(address)` or `<address>` after it.
    static const char* flowing_frame_end(const char* p, const char* end) {
        p = token_at(p, end).end;
        for (span next = token_at(p, end); next.size() > 2; next = token_at(p, end)) {
            if (!is_one_of(*next.begin, "[(<") || !is_one_of(next.end[-1], "])>")) break;
            p = next.end;
        }
        return p;
    }

    /// `f+0x1a/0x40 [module] (ffffffff81000000)`, of which only the name is always there.
    static void set_function(span function, record& out) {
        const span name = token_at(function.begin, function.end);
        const char* const plus = find_literal(name.begin, name.end, "+0x");
        out.set(text_field::name, name.begin, plus);
        if (plus != name.end) {
            const span offset = {plus + 3, skip_hex(plus + 3, name.end)};
            if (!offset.empty() && offset.size() <= 16) out.set(text_field::offset, offset);
        }
        for (span token = token_at(name.end, function.end); token.size() > 2;
             token = token_at(token.end, function.end)) {
            const span inside = {token.begin + 1, token.end - 1};
            if (*token.begin == '[') out.set(text_field::dso, inside);
            if (is_one_of(*token.begin, "(<") && inside.size() <= 16 && is_all_hex(inside)) {
                out.set(text_field::address, inside);
            }
        }
    }

    bool read_stack_head(const char* p, line& in, record& out) {
        const char* const label = after(p, in.end, "kernel_stack:");
        if (label != nullptr) p = skip_blanks(label, in.end);
        const char* end = after(p, in.end, "<stack trace");
        if (end != nullptr) {
            name_event("kernel_stack", out);
        } else if ((end = after(p, in.end, "<user stack trace")) != nullptr) {
            name_event("user_stack", out);
        } else {
            return false;
        }
        if (flows<Config>(in)) in.end = skip_any_of(end, at_most(end, in.end, 2), " >");
        in_stack_ = true;
        depth_ = 0;
        return true;
    }

    /// The function tracer's `f <-g` or `f`, and trace-cmd's `function: f <-- g`.
    static bool read_function(const char* p, line& in, record& out) {
        const char* const label = after(p, in.end, "function:");
        if (label != nullptr) p = skip_blanks(label, in.end);
        const span name = token_at(p, in.end);
        if (name.empty() || find_first<any_of<':', '('>>(name.begin, name.end) != name.end) return false;
        const char* const function_end = flowing_frame_end(p, in.end);
        const char* caller = after(skip_blanks(function_end, in.end), in.end, "<-");
        if (caller == nullptr && function_end != in.end && label == nullptr) return false;
        if (caller != nullptr) caller = skip_any_of(caller, in.end, "- ");
        if (flows<Config>(in)) in.end = caller != nullptr ? flowing_frame_end(caller, in.end) : function_end;
        if (caller != nullptr) out.set(text_field::caller, caller, in.end);
        if (in.ends == ending::cut && name.end == in.end) out.set(flag::name_cut);
        name_event("function", out);
        set_function(span{p, function_end}, out);
        out.depth = 0;
        out.raise(frame_kind::stack);
        return true;
    }

    uint32_t depth_;
    bool open_;
    bool in_stack_;
};

}  // namespace detail
}  // namespace perfcore

namespace perfcore {
namespace detail {

/// Takes the frames of `a;b;c` off a line of any length, one a step.
class folded_stack {
public:
    /// What follows the last name.
    enum class trailer : uint8_t { nothing, count };

    void reset() { state_ = state::idle; }
    void begin() {
        state_ = state::at_name;
        depth_ = 0;
    }
    bool is_open() const { return state_ != state::idle; }

    /// The first separator, or `end`. Rust's `[u8; 32]` and Java's `Lcom/Y;::run` hold none.
    static const char* find_separator(const char* p, const char* end, char separator) {
        for (; (p = separator == ';' ? find_first<any_of<';'>>(p, end) : find_byte(p, end, separator)) != end; ++p) {
            if (separator != ';' || (peek(p + 1, end) != ' ' && after(p, end, ";::") == nullptr)) break;
        }
        return p;
    }

    /// The count that ends a line. It is empty if there is none.
    static span find_count(span whole) {
        const char* const digits = back_over_digits(whole.begin, whole.end);
        return span{digits != whole.begin && is_blank(digits[-1]) ? digits : whole.end, whole.end};
    }

    /// Sets the next name and its depth, if there is one. Once the stack is closed, `in` holds only its trailer.
    step take(line& in, char separator, trailer last, record& out) {
        const bool is_cut = in.ends == ending::cut;
        const char* end = find_separator(in.begin, in.end, separator);
        if (is_cut && distance(end, in.end) < 3) return take_from_cut_piece(in, out);
        const bool is_last = end == in.end;
        if (is_last && last == trailer::count) end = back_over_blanks(in.begin, find_count(in).begin);
        if (state_ != state::in_cut_name) set_name(span{in.begin, end}, out);
        in.begin = is_last ? end : end + 1;
        state_ = is_last ? state::idle : state::at_name;
        return is_last ? step::done : step::again;
    }

private:
    enum class state : uint8_t { idle, at_name, at_start_of_piece, in_cut_name };

    void set_name(span name, record& out) {
        out.set(text_field::name, name);
        out.depth = depth_;
        if (depth_ != UINT32_MAX) ++depth_;
    }

    /// No name ends in this piece. A name is cut only when it fills a piece by itself.
    step take_from_cut_piece(line& in, record& out) {
        const size_t room_for_count = 24;
        if (state_ == state::at_name) {
            state_ = state::at_start_of_piece;
            return step::more;
        }
        const char* const kept = in.size() > room_for_count ? in.end - room_for_count : in.begin;
        if (state_ == state::at_start_of_piece) {
            set_name(span{in.begin, kept}, out);
            out.set(flag::name_cut);
            out.raise(cause::long_record);
        }
        state_ = state::in_cut_name;
        in.begin = kept;
        return step::more;
    }

    uint32_t depth_;
    state state_;
};

}  // namespace detail
}  // namespace perfcore

namespace perfcore {
namespace detail {

/// The grammar of folded stacks: `outermost;...;leaf COUNT`.
template <class Config>
class folded_reader {
public:
    void reset(format named) {
        stack_.reset();
        open_ = false;
        named_ = named;
        in_run_ = false;
    }

    /// Whether the line could be a stack, if only of one frame, as `see page 12` could.
    static bool has_shape(const line& in) {
        const span content = {skip_blanks(in.begin, in.end), in.end};
        return in.ends == ending::cut ? !content.empty() : !folded_stack::find_count(content).empty();
    }

    static bool claims(line in, format named) {
        if (flows<Config>(in)) in.end = flowing_end(in);
        if (!has_shape(in)) return false;
        const char* const first = folded_stack::find_separator(in.begin, in.end, ';');
        if (named == format::folded || first == in.end) return named == format::folded;
        if (contains(span{in.begin, first}, "$ ") || contains(span{in.begin, first}, "# ")) return false;  // a prompt
        return in.ends != ending::cut || folded_stack::find_separator(first + 1, in.end, ';') != in.end;
    }

    /// The next line is a stack even if it has one frame, since others follow it.
    void trust_next_line() { in_run_ = true; }

    step read(line& in, record& out) {
        if (stack_.is_open()) return read_frame(in, out);
        if (in.empty()) return step::done;
        const char* const end = flows<Config>(in) ? flowing_end(in) : in.end;
        line whole = in;
        whole.end = end;
        const bool is_comment = after(skip_blanks(in.begin, end), end, "# ") != nullptr;
        in_run_ = (in_run_ && has_shape(whole) && !is_comment && !flows<Config>(in)) || claims(whole, named_) ||
                  (open_ && flows<Config>(in) && has_shape(whole));
        if (!in_run_) return step::rejected;
        if (!open_) {
            open_ = true;
            return begin_section(out, format::folded, printer::unknown);
        }
        if (flows<Config>(in)) {
            // A number inside a name looks like a count, and leaves a stack of one frame behind.
            if (folded_stack::find_separator(in.begin, end, ';') == end ||
                token_end(in.begin, end) != back_over_token(in.begin, end) - 1) {
                out.raise(cause::guessed_boundary);
            }
            in.reach = extent::bounded;
        }
        in.begin = skip_blanks(in.begin, end);
        in.end = end;
        was_cut_ = in.ends == ending::cut;
        if (!was_cut_) read_count(in, out);
        stack_.begin();
        out.raise(event::sample);
        return step::again;
    }

private:
    static constexpr bool reflows = has_any<Config>(feature::reflow);

    static const char* flowing_end(const line& in) {
        span token = token_at(in.begin, in.end);
        const unsigned most_words = 256;
        for (unsigned words = 0; words < most_words && !token.empty(); ++words) {
            token = token_at(token.end, in.end);
            if (is_all_digits(token)) return token.end;
        }
        return in.begin;
    }

    static void read_count(const line& in, record& out) {
        const span count = folded_stack::find_count(in);
        read_field(out, number_field::amount, count.begin, count.end, 0);
        // The differential format has two counts, and collapsed text has any number.
        const char* p = find_last<any_of<';'>>(in.begin, count.begin);
        for (p = token_end(p, count.begin); p != count.begin;) {
            const span word = token_at(p, count.begin);
            if (is_all_digits(word)) out.raise(cause::guessed_columns);
            p = word.end;
        }
    }

    step read_frame(line& in, record& out) {
        const step taken = stack_.take(in, ';', folded_stack::trailer::count, out);
        if (out.has(text_field::name)) out.raise(frame_kind::stack);
        if (taken != step::done) return taken;
        const span count = trimmed(in.begin, in.end);
        if (count.empty()) {
            out.raise(in.ends == ending::input_end ? cause::cut_input : cause::damaged_record);
        } else if (read_scaled(count.begin, count.end, 0, out.slot(number_field::amount)) != nullptr) {
            out.set(number_field::amount);
        } else if (was_cut_) {
            out.raise(cause::large_number);
        }
        out.raise(event::stack_end);
        return taken;
    }

    folded_stack stack_;
    bool open_;
    format named_;
    bool in_run_;   ///< The line before was a stack.
    bool was_cut_;  ///< The sample went out without its count.
};

}  // namespace detail
}  // namespace perfcore

// A location as perf script prints it: `11be scan+0x19 (/opt/app)`. Symbol and object are each optional.
namespace perfcore {
namespace detail {

/// Whether an object starts here: real ones nearly always start with `/` or `[`.
inline bool opens_object(const char* p, const char* end) {
    return distance(p, end) >= 2 && *p == '(' && (p[1] == '/' || p[1] == '[' || after(p, end, "(inlined)") != nullptr);
}

/// Where the `+0x19` that ends a text starts, or its end.
PERFCORE_DETAIL_HOT const char* offset_start(span symbol) {
    const char* const digits = back_over_hex(symbol.begin, symbol.end);
    const size_t count = distance(digits, symbol.end);
    const bool found = count - 1 < 16 && distance(symbol.begin, digits) > 3 && digits[-1] == 'x' && digits[-2] == '0' &&
                       digits[-3] == '+';
    return found ? digits - 3 : symbol.end;
}

/// Whether a symbol surely ends with this text.
inline bool closes_symbol(span s) { return offset_start(s) != s.end || before(s.begin, s.end, "[unknown]") != nullptr; }

inline bool is_address(span token) { return token.size() <= 16 && is_all_hex(token); }

/// Tells an address from a function that is spelt in hex, such as `add`, where no width does.
inline bool is_likely_address(span token) {
    if (!is_address(token)) return false;
    const char* p = token.begin;
    while (p != token.end && !is_digit(*p)) ++p;
    return (p != token.end && !equals(token, "cc1")) || token.size() >= 6;
}

/// The end of the object that starts at `p`: its balanced `)`, or `end`.
inline const char* object_end(const char* p, const char* end) {
    for (size_t open = 0; (p = find_first<any_of<'(', ')'>>(p, end)) != end; ++p) {
        if (*p == '(') {
            ++open;
        } else if (--open == 0) {
            return p + 1;
        }
    }
    return end;
}

/// What a section has shown of its fields.
enum class objects : uint8_t { unseen, seen };

/// Splits the object off the end of a frame, and returns what is in front of it.
PERFCORE_DETAIL_MERGE span read_object(span frame, objects known, record& out) {
    if (frame.empty()) return frame;
    const char* open = frame.end[-1] == ')' ? opening_parenthesis(frame.begin, frame.end) : nullptr;
    if (open != nullptr && (open == frame.begin || open[-1] == ' ')) {
        const span symbol = trimmed(frame.begin, open);
        span object = {open + 1, frame.end - 1};
        if (equals(object, "inlined")) {
            out.set(flag::inlined);
            return symbol;
        }
        const bool is_cut = equals(object, "deleted");
        const bool is_likely =
            known == objects::seen || (!symbol.empty() && contains(object, ".") && !contains(object, " "));
        if (!is_cut &&
            (opens_object(open, frame.end) || closes_symbol(symbol) || (is_likely && !contains(symbol, " (/")))) {
            object.end = offset_start(object);
            out.set(text_field::dso, object);
            return symbol;
        }
    }
    // A path with odd parentheses, or a line that ends inside the object.
    open = find_literal(frame.begin, frame.end, " (/");
    if (open == frame.end) open = find_literal(frame.begin, frame.end, " ([");
    if (open == frame.end || offset_start(frame) != frame.end) return frame;
    if (frame.end[-1] == ')' && before(open, frame.end, "(deleted)") == nullptr) {
        out.set(text_field::dso, open + 2, frame.end - 1);
    } else {
        out.raise(cause::cut_record);
    }
    return span{frame.begin, open};
}

/// Sets the name and offset of a symbol that is not empty.
PERFCORE_DETAIL_HOT void set_symbol(span symbol, record& out) {
    const char* const plus = offset_start(symbol);
    out.set(text_field::name, symbol.begin, plus);
    if (plus != symbol.end) out.set(text_field::offset, plus + 3, symbol.end);
}

/// Reads a location whose address is the first token.
inline void read_location(span location, objects known, record& out) {
    span address = token_at(location.begin, location.end);
    const span symbol = read_object(trimmed(address.end, location.end), known, out);
    if (address.size() > 16) address.begin = address.end - 16;  // a full-width field touches the one before
    out.set(text_field::address, address);
    if (!symbol.empty()) set_symbol(symbol, out);
}

/// Whether a token starts the fields that come after the location: registers, instructions, branches.
inline bool starts_trailing_fields(span token) {
    return starts_with(token, "ABI:") || is_listed(token, "ilen: insn: IPC: => ") ||
           (starts_with(token, "0x") && contains(token, "/0x"));
}

/// Where the location that starts with `address` surely ends: after its object, or else its offset. Null if another
/// address or the end of the text comes first.
inline const char* sure_location_end(span address, const char* end) {
    ptrdiff_t open = 0;
    unsigned hex_words_left = 4;  // each may be tried as an address in its turn, so this keeps the time linear
    for (span token = token_at(address.end, end); !token.empty();) {
        if (opens_object(token.begin, end)) return object_end(token.begin, end);
        const span next = token_at(token.end, end);
        const bool has_object = opens_object(next.begin, end);
        if (!has_object && closes_symbol(token))
            return peek(next.begin, end) == '(' ? object_end(next.begin, end) : token.end;
        if (!has_object) {
            if (is_address(token) ? (open <= 0 && is_likely_address(token)) || --hex_words_left == 0
                                  : token.end[-1] == ':' && is_digit(*token.begin))
                break;
            for (const char* p = token.begin; p != token.end; ++p) open += *p == '<' ? 1 : *p == '>' ? -1 : 0;
        }
        token = next;
    }
    return nullptr;
}

}  // namespace detail
}  // namespace perfcore

// The first line of a perf script sample. No title says which fields it has, but their order is fixed:
// command, ids, CPU, mode, time of day, time, period, event, payload, location.
namespace perfcore {
namespace detail {

/// What a head was recognised by.
enum class anchor : uint8_t {
    none,
    shape,     ///< It could be a command with some numbers, but so could much else.
    location,  ///< An address and a symbol.
    event,     ///< An id and the name of an event.
    time,
};

enum class spacing : uint8_t { kept, collapsed };

struct script_head {
    const char* rest;  ///< After the last of the fields up to the event.
    anchor found_by;
};

constexpr size_t longest_head = 192;

/// `812.004511:`. A command such as `dns 7 10.5: x` has too few decimals.
inline bool is_time_token(span token) {
    if (token.size() < 9 || token.end[-1] != ':') return false;
    const char* const point = skip_digits(token.begin, token.end);
    return point != token.begin && *point == '.' && distance(point, token.end) >= 8 &&
           skip_digits(point + 1, token.end) == token.end - 1;
}

inline bool is_event_token(span token) {
    return token.size() >= 2 && token.end[-1] == ':' &&
           ((has_short_cuts && is_letter(*token.begin)) ||
            skip_any_of(token.begin, token.end, "0123456789.:") != token.end);
}

/// Tells an event from a word of prose that has a colon after it.
inline bool is_likely_event(span token) {
    const span name = {token.begin, token.end - 1};
    if (find_first<any_of<';', '<'>>(name.begin, name.end) != name.end) return false;
    return find_first<any_of<':', '-', '/', '_', '.'>>(name.begin, name.end) != name.end ||
           is_listed(name, "cycles instructions branches faults cs migrations ") ||
           (*name.begin == 'r' && is_likely_address(span{name.begin + 1, name.end}));
}

/// `sched:sched_switch`, as against `cycles:pp`.
inline bool is_tracepoint(text event_name) {
    const char* const colon = find_byte(event_name.begin(), event_name.end(), ':');
    return skip_any_of(colon, event_name.end(), ":ukhIGHpPSDWebR") != event_name.end() &&
           find_byte(event_name.begin(), colon, '/') == colon;
}

/// An id, which is -1 where perf does not know it.
PERFCORE_DETAIL_MERGE const char* read_signed_id(const char* p, const char* end, uint32_t& value) {
    const char* const minus_one = after(p, end, "-1");
    if (minus_one != nullptr) value = UINT32_MAX;
    return minus_one != nullptr ? minus_one : read_id(p, end, value);
}

/// `4021` or `4000/4021`.
inline bool read_ids(span token, record& out) {
    uint32_t first = 0;
    const char* const slash = read_signed_id(token.begin, token.end, first);
    if (slash == token.end) {
        out.set(id_field::tid, first);
        return true;
    }
    if (slash == nullptr || *slash != '/' ||
        read_signed_id(slash + 1, token.end, out.slot(id_field::tid)) != token.end) {
        return false;
    }
    out.set(id_field::pid, first);
    out.set(id_field::tid);
    return true;
}

/// The columns that a token takes with the blanks in front of it.
inline size_t field_width(const char* begin, span token) {
    return distance(back_over_blanks(begin, token.begin), token.end);
}

/// Reads all that is in front of the time or the period, from the right: what is left over is the command.
inline void read_task_fields(const char* begin, const char* end, spacing widths, record& out) {
    span token = token_before(begin, end);
    if (token.size() >= 15 && token.begin[2] == ':' && token.begin[5] == ':') {
        token = token_before(begin, token_before(begin, token.begin).begin);  // the time of day
    }
    span earlier = token_before(begin, token.begin);
    const bool follows_comm = distance(begin, token.begin) == longest_comm + 2 && distance(token.end, end) >= 6;
    if (!earlier.empty() && (is_digit(earlier.end[-1]) || earlier.end[-1] == ']' || follows_comm) &&
        skip_any_of(token.begin, token.end, "KUHGgMESp") == token.end) {
        token = earlier;
        earlier = token_before(begin, token.begin);
    }
    const bool is_narrow = widths == spacing::kept && field_width(begin, token) < 5;
    if (token.size() >= 5 && *token.begin == '[' && token.end[-1] == ']' &&
        skip_any_of(token.begin + 1, token.end, "-0123456789") == token.end - 1) {
        if (read_id(token.begin + 1, token.end, out.slot(id_field::cpu)) != nullptr) out.set(id_field::cpu);
        token = earlier;
    } else if (is_narrow && is_all_digits(token) && is_all_digits(earlier) && field_width(begin, earlier) >= 6) {
        read_id(token.begin, token.end, out.slot(id_field::cpu));  // -L prints the CPU bare
        out.set(id_field::cpu);
        token = earlier;
    }
    // An id is at least five columns wide; a command that stands alone is sixteen.
    const size_t width = field_width(begin, token);
    const bool is_first = back_over_blanks(begin, token.begin) == begin;
    const bool may_be_id = widths == spacing::collapsed || (is_first ? width < 16 : width >= 6) || contains(token, "/");
    const span comm = trimmed(begin, may_be_id && !token.empty() && read_ids(token, out) ? token.begin : token.end);
    if (!comm.empty()) out.set(text_field::comm, comm);
}

/// Reads the period off the end of the fields where no time parts it from the ids. Returns what is left.
inline const char* read_untimed_period(span fields, spacing widths, record& out) {
    const span last = token_before(fields.begin, fields.end);
    const span earlier = token_before(fields.begin, last.begin);
    const bool is_period = widths == spacing::kept ? field_width(fields.begin, last) >= 10 ||
                                                         (last.begin == fields.begin && last.size() >= 8)
                                                   : is_made_of(earlier, "0123456789/-[]:.");
    if (!is_period || !is_all_digits(last)) return fields.end;
    read_field(out, number_field::amount, last.begin, last.end, 0);
    if (widths == spacing::collapsed && is_all_digits(earlier)) out.raise(cause::guessed_columns);
    return last.begin;
}

/// The period and the event after the time. Returns where they end.
PERFCORE_DETAIL_MERGE const char* read_timed_fields(const char* p, const char* end, spacing widths, record& out) {
    span token = token_at(p, end);
    if (is_all_digits(token)) {
        const span next = token_at(token.end, end);
        const bool is_period =
            is_event_token(next) ||
            (widths == spacing::kept ? distance(p, token.end) <= 16 : next.empty() || is_likely_address(next));
        if (!is_period) return p;
        read_field(out, number_field::amount, token.begin, token.end, 0);
        p = token.end;
        token = next;
    }
    if (!is_event_token(token) || starts_with(token, "PERF_RECORD_")) return p;
    out.set(text_field::event_name, token.begin, token.end - 1);
    return token.end;
}

/// Finds the code location in what follows the event. Of two addresses the first is data, and the last is code.
inline span find_location(span rest, const char* line_begin, spacing widths, bool must_be_sure) {
    span found = {rest.end, rest.end};
    bool is_sure = false;
    for (span token = token_at(rest.begin, rest.end); !token.empty(); token = token_at(token.end, rest.end)) {
        if (!found.empty() && starts_trailing_fields(token)) {
            if (!is_sure) found.end = back_over_blanks(found.begin, token.begin);
            break;
        }
        const bool is_wide = widths == spacing::kept
                                 ? field_width(line_begin, token) >= 16
                                 : token.size() > 16 || is_likely_address(token) ||
                                       (!must_be_sure && rest.begin != line_begin && token.begin == rest.begin + 1);
        if (!is_wide || !is_all_hex(token)) continue;
        const char* const sure_end = sure_location_end(token, rest.end);
        if (sure_end != nullptr) {
            found = span{token.begin, sure_end};
            is_sure = true;
            token.end = sure_end;
        } else if (!must_be_sure && !is_sure) {
            found = span{token.begin, rest.end};
        }
    }
    return found;
}

inline size_t comm_size(const record& out) { return out.get(text_field::comm).size(); }

/// Reads a head as far as its event. With no time and no event it reads nothing, and the anchor is `none`.
inline script_head read_anchored_head(span head, spacing widths, record& out) {
    const char* const limit = at_most(head.begin, head.end, longest_head);
    script_head by_event = {head.begin, anchor::none};
    span event_token = {};
    const char* const start = has_short_cuts
                                  ? find_last<any_of<' ', '\t'>>(head.begin, find_first<any_of<':'>>(head.begin, limit))
                                  : head.begin;
    for (span token = token_at(start, head.end); !token.empty() && token.begin < limit;
         token = token_at(token.end, head.end)) {
        if (token.end[-1] != ':') continue;
        out.discard();
        if (is_time_token(token)) {
            read_task_fields(head.begin, token.begin, widths, out);
            // Past an event, a time with too much in front of it is in the payload.
            if (comm_size(out) > longest_comm && (by_event.found_by == anchor::event || !out.has(id_field::tid))) break;
            read_field(out, number_field::time, token.begin, token.end, 9);
            return script_head{read_timed_fields(token.end, head.end, widths, out), anchor::time};
        }
        if (by_event.found_by != anchor::event && is_event_token(token)) {
            read_task_fields(head.begin, read_untimed_period(span{head.begin, token.begin}, widths, out), widths, out);
            const bool has_number = out.has(id_field::tid) || out.has(number_field::amount) || out.has(id_field::cpu);
            const anchor strength = has_number && is_likely_event(token) ? anchor::event : anchor::shape;
            if (comm_size(out) > longest_comm || strength <= by_event.found_by) continue;
            by_event = script_head{token.end, strength};
            event_token = token;
        }
    }
    out.discard();
    if (by_event.found_by != anchor::none) {
        read_task_fields(head.begin, read_untimed_period(span{head.begin, event_token.begin}, widths, out), widths,
                         out);
        out.set(text_field::event_name, event_token.begin, event_token.end - 1);
    }
    return by_event;
}

/// Reads the rest of a head line that read_anchored_head() has begun. `location` is empty if it has none.
PERFCORE_DETAIL_MERGE void read_head_rest(span head, spacing widths, script_head& found, span& location, record& out) {
    const span rest = {found.rest, head.end};
    const bool is_side_band = starts_with(token_at(rest.begin, rest.end), "PERF_RECORD_");
    const text event_name = out.get(text_field::event_name);
    location =
        is_side_band ? span{head.end, head.end} : find_location(rest, head.begin, widths, is_tracepoint(event_name));
    if (found.found_by == anchor::none) {
        read_task_fields(head.begin, read_untimed_period(span{head.begin, location.begin}, widths, out), widths, out);
        if (comm_size(out) > longest_comm) return;
        found = script_head{location.begin, anchor::shape};
    }
    if (found.found_by == anchor::shape && !location.empty()) {
        const span address = token_at(location.begin, location.end);
        if (sure_location_end(address, location.end) != nullptr ||
            address.size() >= (widths == spacing::kept ? 4U : 16U)) {
            found.found_by = anchor::location;
        }
    }
}

/// Reads a whole head line.
PERFCORE_DETAIL_MERGE script_head read_head_line(span head, spacing widths, span& location, record& out) {
    script_head found = read_anchored_head(head, widths, out);
    read_head_rest(head, widths, found, location, out);
    return found;
}

}  // namespace detail
}  // namespace perfcore

// Where a head or a frame of perf script ends in collapsed text.
namespace perfcore {
namespace detail {

/// The end of a frame whose symbol has no spaces, as most have not, or null. No head can start like that.
PERFCORE_DETAIL_HOT const char* plain_frame_end(span address, const char* end) {
    const span symbol = token_at(address.end, end);
    if (symbol.empty()) return nullptr;
    const char* const next = skip_blanks(symbol.end, end);
    const bool is_closed = closes_symbol(symbol);
    if (opens_object(next, end) || (is_closed && peek(next, end) == '(')) return object_end(next, end);
    return is_closed ? symbol.end : nullptr;
}

/// The last word of the command of the head whose time or event is `anchor_token`.
PERFCORE_DETAIL_MERGE span last_word_of_comm(const char* begin, span anchor_token) {
    span word = token_before(begin, anchor_token.begin);
    if (!is_time_token(anchor_token) && is_all_digits(word)) {
        const span earlier = token_before(begin, word.begin);
        if (is_made_of(earlier, "0123456789/[]")) word = earlier;
    }
    if (starts_with(word, "[")) word = token_before(begin, word.begin);
    const bool is_id = is_made_of(word, "0123456789/-");
    return is_id ? token_before(begin, word.begin) : word;
}

/// Whether two words of a payload could be a frame that has no offset and no object.
inline bool could_be_frame(span address, span symbol) {
    return is_address(address) && !symbol.empty() && !contains(symbol, "=") &&
           (is_letter(*symbol.begin) || is_one_of(*symbol.begin, "_<") || starts_with(symbol, "0x") ||
            starts_with(symbol, "(anonymous"));
}

/// Whether an address such as `ff` has passed for one of the words of a payload or a name.
inline bool holds_location(span words) {
    for (span word = token_at(words.begin, words.end); !word.empty(); word = token_at(word.end, words.end)) {
        if (is_address(word) && sure_location_end(word, words.end) != nullptr) return true;
    }
    return false;
}

/// Only widths tell two addresses from an address and a symbol such as `d0`, or from a payload's last number.
inline bool has_doubtful_location(span payload, span location) {
    return location.empty() ? holds_location(payload)
                            : plain_frame_end(token_at(location.begin, location.end), location.end) == nullptr;
}

/// Whether only widths told what a head's numbers are. A time and an event tell it, but for `pool 4021 3`, which ends
/// in an id, in a word of its command, or in the bare CPU of `-L`.
PERFCORE_DETAIL_MERGE bool needs_widths(record& head, bool has_lost_its_end) {
    if (!head.has(number_field::time)) return head.present != 0;
    if (!head.has(text_field::event_name) && (has_lost_its_end || head.has(number_field::amount))) return true;
    // With no ids, later heads on the same line pass for a payload.
    if (!head.has(id_field::tid)) return head.has(text_field::payload);
    return head.slot(id_field::tid) < 1000 && head.has(text_field::comm) && contains(head.slot(text_field::comm), " ");
}

/// The end of the head whose fields end at `rest`. Only a tracepoint or a side-band record has more.
PERFCORE_DETAIL_MERGE const char* flowing_head_end(const char* rest, const char* end, anchor found_by, record& out) {
    if (!is_tracepoint(out.get(text_field::event_name)) && !starts_with(token_at(rest, end), "PERF_RECORD_"))
        return rest;
    span earlier = {rest, rest};
    for (span token = token_at(rest, end); !token.empty(); earlier = token, token = token_at(token.end, end)) {
        if (is_address(token) && sure_location_end(token, end) != nullptr) {
            if (plain_frame_end(token, end) == nullptr) out.raise(cause::guessed_boundary);
            return earlier.end;
        }
        if (is_header_mark(token, end)) return earlier.end;
        if (could_be_frame(earlier, token)) out.raise(cause::guessed_boundary);
        if (found_by == anchor::time ? is_time_token(token)
                                     : is_event_token(token) && is_all_digits(earlier) && is_likely_event(token)) {
            out.raise(cause::guessed_boundary);
            return back_over_blanks(rest, guess_comm_start(rest, last_word_of_comm(rest, token)));
        }
    }
    return end;
}

}  // namespace detail
}  // namespace perfcore

// A head with no time and no event is a few words and a hex number. So are a register dump and a table of counters.
namespace perfcore {
namespace detail {

/// Whether anything but this line says that the text is perf script's.
enum class context : uint8_t { alone, among_samples };

/// Whether a line has a word that marks a table's row. Its `[unknown]` or `(/path)` would pass for a location.
inline bool has_word_of_row(span head) {
    for (span word = token_at(head.begin, head.end); !word.empty(); word = token_at(word.end, head.end)) {
        if (is_level_mark(word) || is_percentage(word)) return true;
    }
    return false;
}

/// Whether a head that was known by its location alone is laid out as perf lays it out.
inline bool is_credible_head(span head, const char* fields_end, span location, context around, const record& out) {
    const span address = token_at(location.begin, location.end);
    const span next = token_at(location.end, head.end);
    if (!next.empty() && !starts_trailing_fields(next) && !is_source_location(next)) return false;
    if (has_word_of_row(head)) return false;
    // `worker 12 [unknown]` is also a collapsed diff's row that has no numbers.
    const bool could_be_row =
        around == context::alone && !has_gap(head) && equals(span{address.end, location.end}, " [unknown]");
    if (!could_be_row && sure_location_end(address, location.end) != nullptr) return true;

    const size_t widest_field = 32;  // the address, and the padding of the fields in front of it
    const span symbol = token_at(address.end, location.end);
    const text comm = out.get(text_field::comm);
    const text event_name = out.get(text_field::event_name);
    if (address.size() < 5 || address.size() > 16 || field_width(head.begin, address) > widest_field ||
        distance(address.end, symbol.begin) > 1 || (!comm.empty() && comm.end()[-1] == ':')) {
        return false;
    }
    if (!event_name.empty() && !is_likely_event(span{event_name.begin(), event_name.end() + 1})) return false;
    const bool is_count = is_all_digits(address) && (symbol.empty() || is_digit(*symbol.begin));
    return around == context::among_samples || (!is_count && !contains(span{fields_end, address.begin}, ":"));
}

}  // namespace detail
}  // namespace perfcore

namespace perfcore {
namespace detail {

/// The grammar of perf script. A frame's source is on the line after it, so a frame waits for that line.
template <class Config>
class script_reader {
public:
    /// `kept` has room for line_bytes.
    void reset(char* kept) {
        kept_ = kept;
        depth_ = 0;
        held_size_ = 0;
        held_ = held::nothing;
        sample_ = layout::none;
        objects_ = objects::unseen;
        open_ = false;
        has_heads_ = false;
        has_ids_ = false;
        is_interrupted_ = false;
        trusts_shape_ = false;
        after_blank_ = true;
        has_sources_ = false;
        has_padding_ = false;
        awaits_padding_ = false;
    }

    /// A line that `could_be_folded` has to show a time or an event, since a long count passes for an address.
    static bool claims(const line& in, bool could_be_folded, record& out) {
        span location = {};
        if (flows<Config>(in)) return flowing_head(in, out).found_by >= anchor::event;
        if (is_stack_line(in)) return true;
        const script_head head = read_head_line(in, spacing_of(in), location, out);
        return head.found_by >= (could_be_folded ? anchor::event : anchor::location) &&
               !is_other_text(in, head, location, context::alone, out);
    }

    /// A frame that needs no head to be known for one.
    static bool is_stack_line(const line& in) {
        const span address = token_at(in.begin, in.end);
        return is_address(address) && is_under_head(in, address) && distance(in.begin, address.end) >= 17;
    }

    /// The next line is a head however little it shows, since frames follow it.
    void trust_next_head() { trusts_shape_ = has_padding_ = true; }

    /// Delivers the frame that waits, with this line if that is its source. Rejects if there is none.
    step settle(line& in, record& out) {
        if (held_ == held::nothing) return step::rejected;
        if (held_ == held::head_location && !flows<Config>(in) && is_frame(in, layout::stack) && !is_head(in, out)) {
            // With a stack below it, the location on the head was the data address.
            held_ = held::nothing;
            sample_ = layout::stack;
            out.discard();
            out.raise(note_kind::side_band, span{kept_, kept_ + held_size_});
            return step::again;
        }
        span source = {skip_blanks(in.begin, in.end), in.end};
        const bool is_source = !(held_ == held::tabbed_frame && in.starts_with_tab) && find_source(in, source);
        close_frame(out);
        if (!is_source) return step::again;
        if (flows<Config>(in) && !has_sources_ && !contains(source, ".")) out.raise(cause::guessed_boundary);
        has_sources_ = true;
        if (flows<Config>(in)) in.end = source.end;
        if (const char* const mark = before(source.begin, source.end, " (inlined)")) {
            source.end = mark;
            out.set(flag::inlined);
        }
        out.set(text_field::source, source);
        return step::done;
    }

    PERFCORE_DETAIL_MERGE step read(line& in, record& out) {
        const step settled = settle(in, out);
        if (settled != step::rejected) return settled;
        if (in.empty()) {
            if (is_interrupted_) return step::done;
            // Only stacks end in a blank line, so what passed for samples may have been frames that lost their tabs.
            if (reflows && sample_ == layout::one_line && !has_heads_ && !has_padding_)
                out.raise(cause::guessed_nesting);
            close_sample(out);
            after_blank_ = true;
            return step::done;
        }
        if (!open_) {
            open_ = true;
            return begin_section(out, format::perf_script, printer::perf);
        }
        if (flows<Config>(in)) return read_flowing(in, out);
        if (is_frame(in, sample_) && !is_head(in, out)) return read_frame(in, out);
        return read_head_or_other(in, out);
    }

    /// Raises the next of the events that were waiting, if any are left.
    void close(record& out) {
        if (held_ != held::nothing) {
            close_frame(out);
        } else {
            close_sample(out);
        }
    }

    /// Whether a frame that has no source line needs nothing but raise_frame().
    bool is_in_stack() const {
        return sample_ == layout::stack && held_ == held::nothing && objects_ == objects::seen && !awaits_padding_;
    }

    /// Whether a line goes on with a stack in just the way that perf prints it, whatever its symbol looks like.
    bool is_tabbed_frame(const line& in) const { return is_stack_line(in) && is_tabbed_in_stack(in); }

    bool has_heads() const { return has_heads_; }

    PERFCORE_DETAIL_STAGE void raise_frame(record& out) {
        is_interrupted_ = false;
        // Not before: a frame that waits is read twice, and must read alike.
        if (out.has(text_field::dso)) objects_ = objects::seen;
        out.depth = depth_;
        if (depth_ != UINT32_MAX) ++depth_;
        out.raise(frame_kind::stack);
    }

private:
    static constexpr bool reflows = has_any<Config>(feature::reflow);
    static constexpr bool reads_traces = has_any<Config>(feature::function_graph | feature::ftrace_events);

    enum class layout : uint8_t { none, stack, one_line };
    enum class held : uint8_t { nothing, frame, tabbed_frame, cut_frame, head_location };

    static spacing spacing_of(const line& in) {
        return !flows<Config>(in) && has_gap(in) ? spacing::kept : spacing::collapsed;
    }

    static bool is_other_text(const line& in, script_head head, span location, context around, const record& out) {
        return has_any<Config>(feature::cleanup) && head.found_by == anchor::location &&
               !is_credible_head(in, head.rest, location, around, out);
    }

    /// Frames are indented by a tab, which may have become eight spaces.
    static PERFCORE_DETAIL_SPLIT bool is_under_head(const line& in, span address) {
        return distance(in.begin, address.end) >= 24 || find_byte(in.begin, address.begin, '\t') != address.begin;
    }

    /// Whether a word ends in a colon, as a time and an event do.
    static PERFCORE_DETAIL_SPLIT bool has_label(const line& in) { return in.end[-1] == ':' || contains(in, ": "); }

    bool is_tabbed_in_stack(const line& in) const {
        return *in.begin == '\t' && sample_ == layout::stack && in.end[-1] == ')';
    }

    bool is_head(const line& in, record& out) const {
        return has_label(in) && !is_tabbed_in_stack(in) &&
               read_anchored_head(in, spacing_of(in), out).found_by >=
                   (*in.begin == '\t' ? anchor::time : anchor::event);
    }

    bool is_frame(const line& in, layout within) const {
        const span address = token_at(in.begin, in.end);
        if (!is_address(address)) return false;
        // An id or a command such as `1234` has more padded fields behind it.
        if (*in.begin != '\t' && has_gap(span{address.end, skip_any_of(address.end, in.end, " 0123456789/[]-")}))
            return false;
        if (is_under_head(in, address)) return true;
        // Without the tab, only a head above tells a frame from a sample that has no other fields.
        if (within != layout::stack || (!has_heads_ && address.begin != in.begin))
            return within == layout::none && after_blank_ && !has_heads_ && address.begin == in.begin;
        return is_likely_address(address) || sure_location_end(address, in.end) != nullptr;
    }

    /// Narrows `source`, which starts as the whole line, to a source location and its mark.
    static PERFCORE_DETAIL_SPLIT bool find_source(const line& in, span& source) {
        if (flows<Config>(in)) {
            source.end = token_end(source.begin, source.end);
            const span after_it = token_at(source.end, in.end);
            // A command such as `kworker/0:1` has the same shape, but its ids come next.
            const span third = token_at(after_it.end, in.end);
            const bool is_comm = is_made_of(after_it, "0123456789/-") &&
                                 (is_time_token(third) || is_event_token(third) ||
                                  (third.size() > 2 && *third.begin == '[' && is_digit(third.begin[1])));
            if (!is_source_location(source) || is_comm) return false;
            if (equals(after_it, "(inlined)")) source.end = after_it.end;
            return true;
        }
        const char* const mark = before(source.begin, source.end, " (inlined)");
        const span place = {source.begin, mark != nullptr ? mark : source.end};
        // Only the two spaces in front tell a path with spaces from a frame or a head.
        const bool is_one_word = token_end(place.begin, place.end) == place.end;
        return is_source_location(place) &&
               (is_one_word || (distance(in.begin, place.begin) >= 2 && !is_address(token_at(place.begin, place.end))));
    }

    void close_sample(record& out) {
        if (reflows && awaits_padding_) {
            awaits_padding_ = false;
            out.raise(cause::guessed_columns);
        }
        if (sample_ != layout::none) out.raise(event::earlier_stack_end);
        sample_ = layout::none;
        is_interrupted_ = false;
    }

    void close_frame(record& out) {
        out.present = 0;
        read_location(span{kept_, kept_ + held_size_}, objects_, out);
        out.problems = 0;  // raised when the frame was read
        if (held_ == held::cut_frame) out.set(flag::name_cut);
        if (static_cast<uint32_t>(out.line) != held_line_) out.set(flag::previous_line);
        held_ = held::nothing;
        raise_frame(out);
    }

    PERFCORE_DETAIL_SPLIT void hold(span location, held kind, const record& out) {
        held_size_ = static_cast<uint16_t>(keepsake{kept_, Config::line_bytes}.keep(location).size());
        held_line_ = static_cast<uint32_t>(out.line);
        held_ = kind;
    }

    /// Reads a location to learn whether it is whole. Returns whether its name may be cut.
    bool inspect(span location, ending ends, record& out) {
        read_location(location, objects_, out);
        const bool is_closed = out.has(text_field::dso) || out.has(text_field::offset) || out.has(flag::inlined) ||
                               (out.problems & record::mask_of(cause::cut_record)) != 0;
        const bool lacks_object = !is_closed && objects_ == objects::seen && !has_sources_ && depth_ != 0;
        if (lacks_object) out.raise(cause::cut_record);
        return lacks_object || (!is_closed && ends == ending::cut);
    }

    PERFCORE_DETAIL_SPLIT step read_frame(const line& in, record& out) {
        out.discard();
        if (sample_ != layout::stack) {
            close_sample(out);
            if (has_heads_) out.raise(cause::stack_without_sample);
            if (!has_heads_ && spacing_of(in) == spacing::collapsed && !is_blank(*in.begin))
                out.raise(cause::guessed_nesting);
            begin_sample(layout::stack, out);
            return step::again;
        }
        const span location = {skip_blanks(in.begin, in.end), in.end};
        const bool is_cut = inspect(location, in.ends, out);
        if (reflows && awaits_padding_) {
            awaits_padding_ = false;
            has_padding_ = is_under_head(in, token_at(in.begin, in.end));
            if (!has_padding_) out.raise(cause::guessed_columns);
        }
        const bool is_tabbed = in.starts_with_tab && *in.begin == '\t' && in.begin[1] != '\t';
        if (!is_cut && (in.next == '\n' || (is_tabbed && in.next == '\t'))) {
            raise_frame(out);
        } else {
            hold(location, is_cut ? held::cut_frame : is_tabbed ? held::tabbed_frame : held::frame, out);
        }
        return step::done;
    }

    void begin_sample(layout kind, record& out) {
        sample_ = kind;
        depth_ = 0;
        after_blank_ = false;
        out.raise(event::sample);
    }

    step read_head(const line& in, script_head head, span location, record& out) {
        close_sample(out);
        const span comm = out.slot(text_field::comm);
        if (comm_size(out) > longest_comm && contains(comm, " ")) out.raise(cause::damaged_record);
        const span payload = trimmed(head.rest, location.begin);
        if (starts_with(payload, "PERF_RECORD_")) return read_side_band(payload, out);
        if (!payload.empty()) out.set(text_field::payload, payload);
        if (reflows && spacing_of(in) == spacing::kept) {
            has_padding_ = true;
        } else if (reflows) {
            // As printed, a head above a stack may have no padding either, so there its first frame decides.
            const bool is_in_doubt = !has_padding_ && needs_widths(out, flows<Config>(in));
            awaits_padding_ = is_in_doubt && after_blank_ && location.empty() && !flows<Config>(in);
            if ((is_in_doubt && !awaits_padding_) || (!payload.empty() && has_doubtful_location(payload, location)))
                out.raise(cause::guessed_columns);
        }
        has_heads_ = has_heads_ || out.present != 0;
        has_ids_ = out.has(id_field::tid);
        trusts_shape_ = head.found_by == anchor::shape;
        begin_sample(location.empty() ? layout::stack : layout::one_line, out);
        if (location.empty()) return step::done;
        const bool is_cut = inspect(location, location.end == in.end ? in.ends : ending::newline, out);
        hold(location, is_cut ? held::cut_frame : held::head_location, out);
        return step::done;
    }

    PERFCORE_DETAIL_APART step read_head_or_other(const line& in, record& out) {
        span location = {};
        // A bare `app 40210` shows no padding, but the frames that vouched for it did.
        const script_head head = read_head_line(in, trusts_shape_ ? spacing::kept : spacing_of(in), location, out);
        // A trace that follows would pass for samples without ids, of commands such as `bash-4021`.
        if (reads_traces && has_ids_ && !out.has(id_field::tid) && head.found_by == anchor::time) {
            if (read_event_head(in.begin, in.end, out) != nullptr) return step::rejected;
            has_ids_ = false;
            return step::again;
        }
        const bool is_known =
            head.found_by >= anchor::location || (head.found_by == anchor::shape && trusts_shape_ && after_blank_);
        if (is_known && !is_other_text(in, head, location, context::among_samples, out))
            return read_head(in, head, location, out);
        const step taken = read_other(in, out);
        if (taken == step::rejected) is_interrupted_ = has_ids_ && sample_ == layout::stack;
        return taken;
    }

    static step read_side_band(span content, record& out) {
        out.drop(number_field::amount);
        const char* const count = after(content.begin, content.end, "PERF_RECORD_LOST lost ");
        if (count != nullptr && is_digit(peek(count, content.end)))
            read_field(out, number_field::amount, count, content.end, 0);
        if (out.has(id_field::tid) && !out.has(id_field::pid)) out.set(id_field::pid, out.slot(id_field::tid));
        out.raise(starts_with(content, "PERF_RECORD_LOST") ? note_kind::lost_events : note_kind::side_band, content);
        return step::done;
    }

    static step read_other(const line& in, record& out) {
        const span content = {skip_blanks(in.begin, in.end), in.end};
        const span first = token_at(content.begin, content.end);
        out.discard();
        const bool is_source_text = *first.begin == '|' && is_digit(peek(first.begin + 1, first.end));
        if (!starts_trailing_fields(first) && !starts_with(first, "PERF_RECORD_") && !is_source_text)
            return step::rejected;
        return read_side_band(content, out);
    }

    static script_head flowing_head(const line& in, record& out) {
        const script_head head = read_anchored_head(in, spacing::collapsed, out);
        return comm_size(out) <= longest_comm ? head : script_head{};
    }

    step read_flowing(line& in, record& out) {
        const span first = token_at(in.begin, in.end);
        const bool may_be_frame = sample_ == layout::stack && is_address(first);
        const char* end = may_be_frame ? plain_frame_end(first, in.end) : nullptr;
        bool is_guess = false;
        if (end == nullptr) {
            const script_head head = flowing_head(in, out);
            // `1337 main app 4021 ...` is a frame and a head, or a command of three words.
            const span comm = out.slot(text_field::comm);
            const bool could_be_both = may_be_frame && out.has(text_field::comm) &&
                                       token_at(first.end, comm.end > first.end ? comm.end : first.end).end < comm.end;
            is_guess = could_be_both && is_likely_address(first);
            if (head.found_by >= anchor::event && !is_guess) {
                if (could_be_both) out.raise(cause::guessed_boundary);
                in.end = flowing_head_end(head.rest, in.end, head.found_by, out);
                return read_head(in, head, span{in.end, in.end}, out);
            }
            if (!may_be_frame) return step::rejected;
            end = sure_location_end(first, is_guess ? comm.end : in.end);
            is_guess = end != nullptr && holds_location(span{token_at(first.end, end).end, end});
        }
        if (end == nullptr) {
            if (!is_likely_address(first)) return step::rejected;
            const span name = token_at(first.end, in.end);
            end = name.empty() || is_likely_address(name) ? first.end : find_name_end(name.begin, in.end, out);
            is_guess = true;
        } else if (objects_ == objects::unseen && end[-1] == ')') {
            // `(sd-pam)` is an object, or the command of the next sample.
            const char* const object = opening_parenthesis(first.end, end);
            is_guess = is_guess || object == nullptr || !opens_object(object, end);
        }
        // Only a frame that a source location follows has to wait.
        const span next = token_at(end, in.end);
        in.end = end;
        in.next = !next.empty() && !is_source_location(next) ? '\n' : '\0';
        const step taken = read_frame(in, out);
        if (is_guess) out.raise(cause::guessed_name);
        return taken;
    }

    held held_;
    layout sample_;
    objects objects_;
    bool open_;
    bool has_heads_;
    bool has_ids_;
    bool has_padding_;     ///< Some line has shown that spacing was kept.
    bool awaits_padding_;  ///< The head is in doubt unless its first frame shows that.
    bool is_interrupted_;  ///< By one of perf's warnings, whose blank lines do not end the stack.
    bool trusts_shape_;
    bool after_blank_;
    bool has_sources_;
    uint16_t held_size_;
    uint32_t held_line_;
    uint32_t depth_;
    char* kept_;
};

}  // namespace detail
}  // namespace perfcore

// The columns of a report or diff, and what their titles mean.
namespace perfcore {
namespace detail {

/// How the cells of a row are found.
enum class row_style : uint8_t {
    inferred,    ///< No titles were printed.
    in_order,    ///< There are titles, but their positions are unknown.
    positional,  ///< Each cell starts under its dots.
    separated,   ///< -t
};

constexpr uint8_t no_column = 0xff;

struct table_layout {
    uint8_t capacity;
    uint8_t count;
    uint8_t symbol;   ///< The index of the Symbol column, or no_column.
    uint8_t members;  ///< How many numbers a group of events puts in each cell.
    uint8_t levels;   ///< Of a hierarchy; otherwise 0.
    char separator;
    row_style style;
    format kind;
    column_slot* columns;
    const char* titles;

    column_slot* begin() const { return columns; }
    column_slot* end() const { return columns + count; }
    span title(const column_slot& slot) const { return span{titles + slot.title_begin, titles + slot.title_end}; }
    bool is_diff() const { return kind == format::perf_diff; }

    void clear() {
        count = 0;
        symbol = no_column;
        levels = 0;
        separator = '\0';
        style = row_style::inferred;
    }
};

inline bool is_numeric(const column_slot& slot) { return slot.looks < shape::formula; }

/// Gives a column its role and shape from its title, which -w may have cut without a mark.
inline void classify(span title, column_slot& slot) {
    // After each title come its column_role and its shape, as digits.
    const char* known =
        "Overhead|20Self|20Children|10Symbol|95Baseline|30Delta Abs|41Samples|52Period|62EventCount|62Ratio|03"
        "Weighted diff|02Base period|02Period Base|02Formula|04Latency|00sys|00usr|00guest sys|00guest usr|00"
        "CPU|02Pid|02Tid|02Socket|02Displ|02Weight1|03Weight2|03Weight3|03Command|75Shared Object|85";
    // A diff of three files numbers its titles, as in `Delta/1`.
    const char* const file = back_over_digits(title.begin, title.end);
    if (file != title.end && file != title.begin && file[-1] == '/') title.end = file - 1;
    slot.role = column_role::other;
    slot.looks = shape::free_text;
    while (*known != '\0') {
        const char* p = title.begin;
        for (; p != title.end && *p == *known && *p != '|'; ++p) ++known;
        const bool is_whole = *known == '|';
        while (*known++ != '|') {
        }
        // Under a cut title the names are cut too, so they are not given as a command or an object.
        if (p == title.end && (is_whole || (title.size() >= 4 && known[0] != '7' && known[0] != '8'))) {
            slot.role = static_cast<column_role>(known[0] - '0');
            slot.looks = static_cast<shape>(known[1] - '0');
            return;
        }
        known += 2;
    }
}

/// `title` lies in `table.titles`. Returns the column, or null if there is no room for it.
inline column_slot* add_column(table_layout& table, span title, record& out) {
    if (table.count == table.capacity) {
        out.raise(cause::too_many_columns);
        return nullptr;
    }
    column_slot& slot = table.columns[table.count];
    slot.title_begin = static_cast<uint16_t>(distance(table.titles, title.begin));
    slot.title_end = static_cast<uint16_t>(distance(table.titles, title.end));
    slot.width = 0;
    classify(title, slot);
    slot.level = slot.looks == shape::free_text ? table.levels : uint8_t{0};
    slot.names_thread = contains(title, "Pid") && contains(title, "Command");
    if (slot.role == column_role::symbol && table.symbol == no_column) table.symbol = table.count;
    if (slot.role == column_role::baseline || slot.role == column_role::delta) table.kind = format::perf_diff;
    ++table.count;
    return &slot;
}

}  // namespace detail
}  // namespace perfcore

// Cuts a row into cells by its positions, separators or gaps.
namespace perfcore {
namespace detail {

/// Whether a token can be a cell of a numeric column. `-t` can drop the percent sign.
inline bool has_shape(span token, shape looks) {
    const bool has_sign = is_one_of(peek(token.begin, token.end), "+-");
    const char* const digits = has_sign ? token.begin + 1 : token.begin;
    const char* const point = skip_digits(digits, token.end);
    if (point == digits) return looks != shape::signed_percent && equals(token, "N/A");
    if (looks == shape::integer) return point == token.end;
    if (peek(point, token.end) != '.') return false;
    const char* const p = skip_digits(point + 1, token.end);
    if (looks == shape::decimal) return p == token.end;
    return has_sign == (looks == shape::signed_percent) && distance(point, p) == 3 &&
           (peek(p, token.end) == '%' ? p + 1 : p) == token.end;
}

inline void set_cell(column_slot& slot, span row, const char* begin, const char* end) {
    slot.cell_begin = static_cast<uint16_t>(distance(row.begin, begin));
    slot.cell_end = static_cast<uint16_t>(distance(row.begin, end));
}

/// Cuts a row under the dots. A number that is too wide pushes the rest to the right.
inline bool split_by_position(const table_layout& table, span row) {
    const char* begin = at_most(row.begin, row.end, table.columns[0].start);
    if (skip_blanks(row.begin, begin) != begin) return false;
    for (column_slot* slot = table.begin(); slot != table.end(); ++slot) {
        const char* end = row.end;
        const char* const dots_end = at_most(begin, row.end, slot->width);
        if (slot + 1 != table.end()) {
            const size_t excess =
                is_numeric(*slot) && slot->width != 0 ? distance(dots_end, token_end(dots_end, row.end)) : 0;
            end = at_most(begin, row.end, excess + slot[1].start - slot->start);
            if (end != row.end && end[-1] != ' ') return false;
        } else if (table.count == table.capacity) {
            end = find_gap(dots_end, row.end);  // columns that were left out may follow
        }
        set_cell(*slot, row, begin, end);
        begin = end;
    }
    return true;
}

inline bool split_by_separator(const table_layout& table, span row) {
    const char* p = row.begin;
    for (column_slot& slot : table) {
        if (p == nullptr) return false;
        const char* const end = find_byte(p, row.end, table.separator);
        set_cell(slot, row, p, end);
        p = end != row.end ? end + 1 : nullptr;
    }
    return p == nullptr || table.count == table.capacity;
}

/// Cuts a row at its runs of spaces. `level` picks the keys of one level of a hierarchy, and is 0 otherwise.
inline bool split_by_gaps(const table_layout& table, span row, uint8_t level) {
    const char* p = row.begin;
    for (column_slot& slot : table) {
        const char* const begin = skip_blanks(p, row.end);
        p = begin;
        if (is_numeric(slot)) {
            for (unsigned left = table.members; left != 0; --left) {
                const span number = token_at(p, row.end);
                if (has_shape(number, slot.looks)) p = number.end;
            }
        } else if (slot.level == level) {
            p = find_gap(begin, row.end);
            // -v pads the address in front of a symbol.
            if (slot.role == column_role::symbol && peek(begin, row.end) == '0')
                p = find_gap(find_byte(begin, row.end, '['), row.end);
            if (&slot + 1 == table.end() && table.count != table.capacity) p = row.end;
        }
        set_cell(slot, row, begin, p);
    }
    return p == row.end || table.count == table.capacity;
}

}  // namespace detail
}  // namespace perfcore

// Checks the cells of a row, and turns them into a symbol.
namespace perfcore {
namespace detail {

/// The first level mark in a text, or its end.
inline const char* find_level_mark(span within) {
    for (const char* p = within.begin; (p = find_first<any_of<'['>>(p, within.end)) != within.end; ++p) {
        if (distance(p, within.end) >= 3 && is_level_mark(span{p, p + 3}) && at_boundary(p + 3, within.end) &&
            (p == within.begin || !is_letter(p[-1])))
            return p;
    }
    return within.end;
}

/// Where the cell of a symbol starts, given its level mark: `-v` puts `0x12e2 d` in front.
inline const char* symbol_cell_start(const char* begin, const char* mark) {
    if (distance(begin, mark) < 4 || mark[-1] != ' ' || mark[-3] != ' ') return mark;
    const span address = token_before(begin, mark - 3);
    return starts_with(address, "0x") || equals(address, "0") ? address.begin : mark;
}

/// Returns false if the cell lacks the level mark that perf always prints.
inline bool read_symbol_cell(span cell, record& out) {
    const char* const mark = find_level_mark(cell);
    if (mark == cell.end || symbol_cell_start(cell.begin, mark) != cell.begin) return false;
    if (const char* const digits = after(cell.begin, mark, "0x"))
        out.set(text_field::address, digits, skip_hex(digits, at_most(digits, mark, 16)));
    out.level = mark[1];
    out.set(text_field::name, mark + 3, cell.end);
    return true;
}

/// `4021:name`, or the `name: 4021` of perf 3.
inline void read_thread_cell(span cell, char title_start, record& out) {
    const bool id_leads = title_start == 'P';
    const char* const id = id_leads ? cell.begin : back_over_digits(cell.begin, cell.end);
    const char* const id_end = read_id(id, cell.end, out.slot(id_field::tid));
    const char* const colon = id_leads ? id_end : before(cell.begin, back_over_blanks(cell.begin, id), ":");
    if (id_end == nullptr || colon == nullptr || peek(colon, cell.end) != ':') return;
    out.set(text_field::comm, id_leads ? colon + 1 : cell.begin, id_leads ? cell.end : colon);
    out.set(id_field::tid);
}

/// Returns false if a cell holds something other than numbers of its column's shape.
inline bool check_numbers(span cell, shape looks, record& out) {
    for (const char* p = cell.begin; p != cell.end;) {
        const char* const end = token_end(p, cell.end);
        if (!has_shape(span{p, end}, looks)) return false;
        // No accessor takes the amount of a row, so that slot is free to try a number in.
        if (distance(p, end) > 10 && is_digit(p[1]) && looks != shape::decimal &&
            (looks == shape::integer ? is_digit(*p) && read_scaled(p, end, 0, out.slot(number_field::amount)) == nullptr
                                     : read_hundredths(p, end) == no_percentage)) {
            out.raise(cause::large_number);
        }
        p = skip_blanks(end, cell.end);
    }
    return true;
}

/// Whether the symbols of a table have a level mark.
enum class level_marks : uint8_t { printed, left_out };

/// Fills the record from the cells. Returns false if they are no row after all: prose, or the value of a graph.
inline bool read_cells(const table_layout& table, span row, level_marks marks, record& out) {
    bool has_number = false;
    bool has_key = false;
    bool is_short = false;
    bool is_full = true;
    out.level = '\0';
    for (const column_slot& slot : table) {
        const span cell = trimmed(row.begin + slot.cell_begin, row.begin + slot.cell_end);
        if (cell.empty()) {
            // Only a diff leaves numbers blank, but a pager can cut any row short.
            const bool may_be_blank = slot.level != 0 || (table.is_diff() && slot.looks != shape::free_text) ||
                                      starts_with(table.title(slot), "Source F");
            if (may_be_blank) continue;
            is_full = false;
            if (cell.begin == row.end) is_short = true;
            if (!is_short && is_numeric(slot)) return false;
        } else if (is_numeric(slot)) {
            if (!check_numbers(cell, slot.looks, out)) return false;
            has_number = true;
        } else {
            has_key = true;
            if (slot.role == column_role::comm) out.set(text_field::comm, cell);
            if (slot.role == column_role::dso) out.set(text_field::dso, cell);
            if (slot.names_thread) read_thread_cell(cell, table.titles[slot.title_begin], out);
            if (slot.role != column_role::symbol || out.has(text_field::name)) continue;
            if (read_symbol_cell(cell, out)) continue;
            if (marks == level_marks::printed) return false;
            out.set(text_field::name, cell);
        }
    }
    if (is_short) out.raise(cause::cut_record);
    out.set(text_field::payload, row);
    if (out.level != '\0') return true;
    if (has_number) return has_key || (is_full && table.levels == 0);
    return !is_short &&
           (table.style == row_style::separated || (table.style == row_style::positional && is_blank(*row.begin)));
}

}  // namespace detail
}  // namespace perfcore

// Cuts a row whose spacing was collapsed into cells, by the shapes of its numbers and names.
namespace perfcore {
namespace detail {

/// The end of the object that starts with `word`: `[JIT] tid 12`, `a.so (deleted)` and paths hold spaces.
inline const char* object_name_end(span word, const char* end) {
    span next = token_at(word.end, end);
    if (equals(word, "[JIT]") && equals(next, "tid")) return token_at(next.end, end).end;
    for (const bool is_path = *word.begin == '/'; is_path && contains(next, "/"); next = token_at(word.end, end))
        word = next;
    return equals(next, "(deleted)") ? next.end : word.end;
}

/// Where the object that ends at `end` starts.
inline const char* object_name_start(const char* begin, const char* end) {
    const span last = token_before(begin, end);
    span word = last;
    for (unsigned words = 1; words < 5; ++words) {
        word = token_before(begin, word.begin);
        if (word.empty()) break;
        if (object_name_end(word, end) == last.end) return word.begin;
    }
    return last.begin;
}

/// `(300 * 100 / 1000) - (200 * 100 / 800)` or `300 / 200`. Returns `p` if there is none.
inline const char* formula_end(const char* p, const char* end) {
    span token = token_at(p, end);
    if (equals(token, "N/A")) return token.end;
    for (const char* done = p;;) {
        if (!is_made_of(token, "(0123456789.)")) return done;
        const span operation = token_at(token.end, end);
        const bool goes_on = is_listed(operation, "* / - ");
        if (done != p || goes_on) done = token.end;
        if (!goes_on) return done;
        token = token_at(operation.end, end);
    }
}

/// `(sd-pam)` and `kworker/0:1` are the end of a name, or a command.
inline bool could_be_comm(span last_word) {
    return is_source_location(last_word) ||
           (starts_with(last_word, "(") && last_word.end[-1] == ')' && !equals(last_word, "(inlined)"));
}

class collapsed_splitter {
public:
    collapsed_splitter(const table_layout& table, span row, record& out) : table_(table), row_(row), out_(out) {}

    /// `level` picks the keys of one level of a hierarchy, and is 0 otherwise.
    bool split(uint8_t level) {
        const char* p = row_.begin;
        for (column_slot& slot : table_) set_cell(slot, row_, p, p);
        for (column_slot* slot = table_.begin(); slot != table_.end();) {
            if (slot->looks != shape::free_text) {
                p = take_numbers(*slot++, p);
                continue;
            }
            column_slot* const first = slot;
            while (slot != table_.end() && slot->level == first->level && slot->looks == shape::free_text) ++slot;
            if (first->level != level) continue;
            if (could_be_command(token_before(row_.begin, p), first, slot)) out_.raise(cause::guessed_columns);
            const char* const end =
                slot != table_.end() && slot->looks != shape::free_text ? text_end(p, first, slot) : row_.end;
            if (!split_text(first, slot, trimmed(p, end))) return false;
            p = end;
        }
        return skip_blanks(p, row_.end) == row_.end || table_.count == table_.capacity;
    }

private:
    const char* take_numbers(column_slot& slot, const char* p) {
        const char* const begin = p;
        if (slot.looks == shape::formula) p = formula_end(p, row_.end);
        // A group has a number for each of its events, but one CPU.
        const bool is_per_event = slot.role != column_role::other || slot.looks == shape::percent;
        for (unsigned left = is_per_event ? table_.members : 1U; left != 0 && slot.looks != shape::formula; --left) {
            const span token = token_at(p, row_.end);
            if (!has_shape(token, slot.looks) || (table_.is_diff() && belongs_further_right(token, slot))) break;
            p = token.end;
        }
        set_cell(slot, row_, begin, p);
        return p;
    }

    /// In a diff, `1234 my app` is a number, a command and an object; or a blank cell, and an object of two words.
    bool could_be_command(span number, const column_slot* first_key, const column_slot* last) const {
        return table_.is_diff() && last - first_key >= 2 && first_key[0].role == column_role::comm &&
               first_key[1].role == column_role::dso && is_all_digits(number);
    }

    /// In a diff, a baseline is never `N/A`, and a number that leaves too few words is a command such as `1234`.
    bool belongs_further_right(span token, const column_slot& slot) const {
        if (slot.looks == shape::percent) return *token.begin == 'N';
        if (slot.looks != shape::integer || table_.symbol == no_column) return false;
        for (const column_slot* key = &slot; key < table_.columns + table_.symbol; ++key) {
            if (key->looks != shape::free_text) continue;
            token = token_at(token.end, row_.end);
            if (is_level_mark(token)) return true;
        }
        return false;
    }

    /// Where the text columns [first, last) end, given that a numeric one follows.
    PERFCORE_DETAIL_MERGE const char* text_end(const char* p, const column_slot* first, const column_slot* last) {
        const column_slot* slot = last;
        const char* end = row_.end;
        for (; slot != table_.end() && is_numeric(*slot); ++slot) end = token_before(p, end).begin;
        if (slot == table_.end() && table_.members == 1) return end;
        span token = token_at(p, row_.end);
        for (; first != last; ++first) token = token_at(token.end, row_.end);
        while (!token.empty() && !has_shape(token, last->looks)) token = token_at(token.end, row_.end);
        if (last->looks == shape::integer) out_.raise(cause::guessed_columns);
        return token.begin;
    }

    bool split_text(column_slot* first, column_slot* last, span words) {
        column_slot* const symbol = table_.symbol != no_column ? table_.columns + table_.symbol : last;
        if (symbol < first || symbol >= last) return share(first, last, words);
        const char* const mark = find_level_mark(words);
        if (mark == words.end) return false;
        const char* const start = symbol_cell_start(words.begin, mark);
        const char* const end =
            symbol + 1 != last ? find_name_end(skip_blanks(mark + 3, words.end), words.end, out_) : words.end;
        if (symbol + 1 != last && could_be_comm(token_before(mark, end))) out_.raise(cause::guessed_name);
        set_cell(*symbol, row_, start, end);
        return share(first, symbol, trimmed(words.begin, start)) && share(symbol + 1, last, trimmed(end, words.end));
    }

    /// Shares words out among the columns [first, last).
    bool share(column_slot* first, column_slot* last, span words) {
        if (first == last) return words.empty();
        for (; !words.empty(); ++first) {
            const char* const own_end = object_name_end(token_at(words.begin, words.end), words.end);
            if (first + 1 == last) {
                set_cell(*first, row_, words.begin, words.end);
                if (first->role == column_role::dso && own_end != words.end) out_.raise(cause::guessed_columns);
                return true;
            }
            const char* const end = cell_end(first, last, words, own_end);
            set_cell(*first, row_, words.begin, end);
            words.begin = skip_blanks(end, words.end);
        }
        return false;
    }

    /// A command takes the words that the columns after it do not need. Any other column takes one name.
    const char* cell_end(const column_slot* first, const column_slot* last, span words, const char* own_end) {
        const char* needed = words.end;
        for (const column_slot* slot = last - 1; slot != first; --slot) needed = object_name_start(words.begin, needed);
        const char* end = back_over_blanks(words.begin, needed);
        if (end <= own_end) return own_end;
        if (first + 2 != last || first[1].role != column_role::dso || !is_one_of(*needed, "[/"))
            out_.raise(cause::guessed_columns);
        if (!starts_with(table_.title(*first), "Comm") && !first->names_thread) return own_end;
        while (end > own_end && distance(words.begin, end) > (first->width != 0 ? first->width : longest_comm)) {
            end = back_over_blanks(words.begin, back_over_token(words.begin, end));
            out_.raise(cause::guessed_columns);
        }
        return end;
    }

    const table_layout& table_;
    span row_;
    record& out_;
};

inline bool split_collapsed(const table_layout& table, span row, uint8_t level, record& out) {
    return collapsed_splitter(table, row, out).split(level);
}

}  // namespace detail
}  // namespace perfcore

// Where a row of a report or diff ends in collapsed text.
namespace perfcore {
namespace detail {

class row_extent {
public:
    row_extent(const table_layout& table, span rest, record& out) : table_(table), rest_(rest), out_(out) {}

    /// Null if no row starts here.
    const char* find_end() {
        span token = token_at(rest_.begin, rest_.end);
        token = table_.separator != '\0' ? last_separated_cell() : first_key(token);
        if (token.empty()) return nullptr;
        if (has_symbol() && table_.separator == '\0' && table_.levels == 0) token = skip_to_level_mark(token);
        if (token.empty()) return nullptr;
        // Where a row starts with free text, or a separated one ends with it, nothing marks the boundary.
        if (starts_with_text() || (table_.separator != '\0' && !is_level_mark(token)))
            out_.raise(cause::guessed_boundary);
        return is_level_mark(token) ? after_symbol(token) : after_last_key(token, nullptr);
    }

private:
    bool is_diff() const { return table_.is_diff(); }
    bool has_symbol() const { return table_.symbol != no_column || table_.style == row_style::inferred; }
    bool starts_with_text() const {
        return table_.style != row_style::inferred && table_.columns[0].looks == shape::free_text;
    }

    bool starts_with_count() const { return table_.count != 0 && table_.columns[0].looks == shape::integer; }

    /// Skips the numbers that lead the row, and counts the percentages that come later.
    span first_key(span token) {
        if (table_.style == row_style::inferred) {
            if (!is_percentage(token) && !is_diff()) return span{};
            while (is_percentage(token)) token = token_at(token.end, rest_.end);
            return token;
        }
        bool leads = true;
        for (const column_slot& slot : table_) {
            leads = leads && slot.looks != shape::free_text;
            if (!leads) {
                if (slot.looks == shape::percent) later_percentages_ += table_.members;
            } else if (slot.looks == shape::formula) {
                token = token_at(formula_end(token.begin, rest_.end), rest_.end);
            } else if (has_shape(token, slot.looks)) {
                for (unsigned left = table_.members; left != 0 && has_shape(token, slot.looks); --left)
                    token = token_at(token.end, rest_.end);
            } else if (!is_diff()) {
                return span{};
            }
        }
        return is_percentage(token) || is_graph_mark(token) ? span{} : token;
    }

    PERFCORE_DETAIL_MERGE span last_separated_cell() const {
        const span first =
            trimmed(rest_.begin, find_byte(rest_.begin, at_most(rest_.begin, rest_.end, 64), table_.separator));
        if (is_numeric(table_.columns[0]) && !first.empty() &&
            !has_shape(token_at(first.begin, first.end), table_.columns[0].looks))
            return span{};
        const char* p = rest_.begin;
        for (unsigned left = table_.count - 1U; left != 0; --left) {
            p = find_byte(p, rest_.end, table_.separator);
            if (p == rest_.end) return span{};
            ++p;
        }
        return token_at(p, rest_.end);
    }

    PERFCORE_DETAIL_MERGE span skip_to_level_mark(span token) {
        const unsigned most_words = 32;
        for (unsigned words = 0; !is_level_mark(token); ++words) {
            if (words == most_words || (is_percentage(token) ? !take_percentage() : ends_any_name(token, rest_.end)))
                return span{};
            // `1 load 0 app [.] f` is a row, or a flat graph with its count and then a row.
            if (words != 0 && starts_with_count() && is_all_digits(token)) out_.raise(cause::guessed_boundary);
            token = token_at(token.end, rest_.end);
        }
        return token;
    }

    bool take_percentage() {
        if (later_percentages_ == 0) return false;
        --later_percentages_;
        return true;
    }

    const char* after_symbol(span mark) {
        const span first = token_at(mark.end, rest_.end);
        if (first.empty()) return mark.end;
        // Most names are one word, with the next row right behind.
        const span second = token_at(first.end, rest_.end);
        if (later_percentages_ == 0 && !starts_with_text() && is_percentage(second)) return first.end;
        // What follows the name will settle any doubt about it.
        const uint32_t problems = out_.problems;
        const char* const name_end = find_name_end(first.begin, rest_.end, out_);
        out_.problems = problems;
        const bool is_last = table_.style == row_style::inferred || table_.symbol + 1 == table_.count;
        return after_last_key(token_before(first.begin, name_end), is_last ? name_end : nullptr);
    }

    /// Whether a token starts the next row with a number, or is the value of a flat or folded graph.
    bool is_leading_number(span token, span earlier, const char* name_end) const {
        if (table_.separator != '\0') {
            const span cell = {token.begin, find_byte(token.begin, token.end, table_.separator)};
            return cell.empty() ||
                   (table_.count != 0 && has_shape(cell, table_.columns[0].looks) && !starts_with_text());
        }
        if (is_diff() &&
            (has_shape(token, shape::decimal) || (token.size() > 1 && *token.begin == '(' && is_digit(token.begin[1]))))
            return true;
        const bool leads = is_diff() || name_end != nullptr || starts_with_count();
        return leads && has_shape(token, shape::integer) && !equals(earlier, "tid");
    }

    /// Goes on from `last` to whatever starts the next record. `name_end` is where a final symbol seems to end.
    const char* after_last_key(span last, const char* name_end) {
        const char* const least = last.end;
        for (;;) {
            const span token = token_at(last.end, rest_.end);
            if (is_percentage(token) && take_percentage()) {
                if (later_percentages_ == 0 && is_numeric(table_.columns[table_.count - 1]) && starts_with_text())
                    return token.end;
            } else if (is_level_mark(token) && has_symbol()) {
                return before_keys(least, symbol_cell_start(least, token.begin), name_end);
            } else if (ends_any_name(token, rest_.end) ||
                       (later_percentages_ == 0 && is_leading_number(token, last, name_end))) {
                if (starts_with_text() && !token.empty() && is_digit(*token.begin))
                    return before_keys(least, token.begin, name_end);
                // Only the next row or graph proves that the words up to it are the name's.
                // A lone sign is the fold mark of a row that was copied from perf's browser.
                const bool is_proved = (is_percentage(token) || is_graph_mark(token)) && !is_listed(last, "+ - ");
                if (name_end != nullptr && name_end != last.end && !is_proved) out_.raise(cause::guessed_name);
                // Further words of a last key could be a diff's next row, if that has no numbers. And a count could be
                // such a word, or such a word a count.
                if (is_diff() && name_end == nullptr &&
                    (is_all_digits(token) || is_all_digits(last) || (!has_symbol() && least != last.end)))
                    out_.raise(cause::guessed_boundary);
                return last.end;
            } else if (name_end == nullptr && later_percentages_ == 0 && is_all_digits(token) &&
                       !is_numeric(table_.columns[table_.count - 1])) {
                out_.raise(cause::guessed_boundary);  // a word of the key, or the count of a flat or folded graph
            }
            last = token;
        }
    }

    /// The next row starts with its keys, and they end at `keys_end`.
    const char* before_keys(const char* least, const char* keys_end, const char* name_end) {
        unsigned keys = 0;
        const char* start = keys_end;
        for (const column_slot& slot : table_) {
            if (slot.role == column_role::symbol || (is_numeric(slot) && keys != 0)) break;
            if (slot.looks != shape::free_text) continue;
            start = object_name_start(least, start);
            ++keys;
        }
        const char* const end = back_over_blanks(least, start);
        if (end != name_end || could_be_comm(token_before(rest_.begin, end))) out_.raise(cause::guessed_boundary);
        return name_end != nullptr && keys > 1 ? name_end : end;
    }

    const table_layout& table_;
    span rest_;
    record& out_;
    unsigned later_percentages_ = 0;
};

/// Moves the end of collapsed text back to that of the row which starts it. Returns false if none does.
PERFCORE_DETAIL_APART bool end_flowing_row(const table_layout& table, span& rest, record& out) {
    const char* const end = row_extent(table, rest, out).find_end();
    if (end != nullptr) rest.end = end;
    return end != nullptr;
}

}  // namespace detail
}  // namespace perfcore

namespace perfcore {
namespace detail {

/// Sets a call graph's frame from its text: a name, then any source, ` (inlined)` or note on a jump.
PERFCORE_DETAIL_HOT void set_graph_frame(span name, record& out) {
    if (!name.empty() && name.end[-1] == ')') {
        const char* const open = opening_parenthesis(name.begin, name.end);
        if (open != nullptr && open != name.begin && open[-1] == ' ') {
            const span group = {open + 1, name.end - 1};
            if (equals(group, "inlined")) {
                out.set(flag::inlined);
                name.end = open - 1;
            } else if (equals(group, "calltrace") || contains(group, "cycles:") || contains(group, "predicted:") ||
                       contains(group, "abort:")) {
                out.set(text_field::arguments, group);
                name.end = open - 1;
            }
        }
    }
    if (!name.empty() && (is_digit(name.end[-1]) || name.end[-1] == ']')) {
        const span last = {find_last<any_of<' '>>(name.begin, name.end), name.end};
        if (last.begin != name.begin && is_source_location(last) && !is_jit_name(name)) {
            out.set(text_field::source, last);
            name.end = last.begin - 1;
        }
    }
    out.set(text_field::name, name);
}

/// The frames under a row of a report: a tree, flat blocks or folded lines.
///
/// A branch's column gives its parent. Where the spacing was collapsed its bars do: there is one for each ancestor
/// that has a sibling to come, and a last child can have no sibling.
template <class Config>
class call_graph {
public:
    static_assert(Config::graph_levels >= 1 && Config::graph_levels <= 32767, "graph_levels is 1 to 32,767");

    void reset() {
        levels_ = 0;
        bars_ = 0;
        mode_ = mode::none;
        after_blank_ = false;
        overflowed_ = false;
        value_size_ = 0;
        folded_.reset();
    }

    void note_blank_line() { after_blank_ = true; }
    bool is_folding() const { return folded_.is_open(); }

    /// Whether the line, whose first word is at `first`, is part of the graph and so cannot be a row.
    PERFCORE_DETAIL_HOT bool takes(const line& in, const char* first) const {
        if (is_drawn(first, in.end)) return true;
        if (mode_ != mode::by_column || levels_ == 0 || distance(in.begin, first) <= path_[levels_ - 1].column)
            return false;
        return !(is_digit(*first) && is_value(span{first, token_end(first, in.end)}) &&
                 !equals(span{first, in.end}, "0")) &&
               (!after_blank_ || !has_gap(span{first, in.end}));
    }

    /// Whether the line goes on with a tree that was drawn line by line.
    PERFCORE_DETAIL_HOT bool is_drawing(const line& in, const char* first) const {
        return first != in.end && is_drawn(first, in.end) &&
               (mode_ == mode::by_column ? distance(in.begin, first) >= least_indent
                                         : mode_ == mode::by_bars && !was_flowing_);
    }

    /// Reads a line that takes() accepts, or that is no row.
    PERFCORE_DETAIL_STAGE step read(line& in, const char* first, char separator, record& out) {
        if (mode_ == mode::none && is_drawn(first, in.end)) choose_mode(in, first);
        const char* const content = find_first<none_of<' ', '|'>>(first, in.end);
        if (content == in.end) return step::done;
        if (*content == '-' && peek(content + 1, in.end) == '-') return read_node(in, content, out);
        if (content == first && is_digit(*first)) {
            const span value = token_at(first, in.end);
            if (is_value(value) && (mode_ == mode::none || !equals(value, "0")))
                return read_stack(in, value, separator, out);
        }
        return read_continuation(in, content, out);
    }

    step read_folded(line& in, char separator, record& out) {
        const step taken = folded_.take(in, between_frames(separator), folded_stack::trailer::nothing, out);
        if (!out.has(text_field::name)) return taken;
        set_graph_frame(out.slot(text_field::name), out);
        if (out.depth == 0) apply_value(span{value_, value_ + value_size_}, out);
        out.raise(out.depth == 0 ? frame_kind::folded : frame_kind::continuation);
        return taken;
    }

private:
    static constexpr bool reflows = has_any<Config>(feature::reflow);
    static constexpr size_t least_indent = 7;
    static constexpr uint16_t bars_in_mask = 32;  ///< perf draws bars from a mask of this many bits.

    enum class mode : uint8_t { none, by_column, by_bars };

    struct node {
        uint16_t next_depth;
        uint16_t column : 15;
        uint16_t has_sibling : 1;
    };

    static bool is_drawn(const char* first, const char* end) {
        return *first == '|' ? at_boundary(first + 1, end) || first[1] == '-'
                             : *first == '-' && peek(first + 1, end) == '-';
    }

    void choose_mode(const line& in, const char* first) {
        was_flowing_ = flows<Config>(in);
        mode_ =
            !reflows || (!was_flowing_ && distance(in.begin, first) >= least_indent) ? mode::by_column : mode::by_bars;
    }

    static bool is_value(span token) {
        return is_all_digits(token) || (is_percentage(token) && is_digit(*token.begin));
    }

    static void apply_value(span value, record& out) {
        if (value.empty()) return;
        if (value.end[-1] != '%') return read_field(out, number_field::amount, value.begin, value.end, 0);
        out.set(text_field::percent, value);
        if (value.size() > 10 && read_hundredths(value.begin, value.end) == no_percentage)
            out.raise(cause::large_number);
    }

    static size_t count_bars(const char* p, const char* end) {
        size_t bars = 0;
        // There are only bars and spaces here, and one bit tells them apart.
        for (size_t bytes = 0; has_short_cuts && distance(p, end) >= sizeof bytes; p += sizeof bytes) {
            const size_t ones = SIZE_MAX / 0xff;
            move_bytes(reinterpret_cast<char*>(&bytes), p, sizeof bytes);
            bars += (bytes >> 6U & ones) * ones >> (8 * sizeof bytes - 8);
        }
        for (; p != end; ++p) bars += *p == '|' ? 1 : 0;
        return bars;
    }

    step overflow(record& out) {
        if (!overflowed_) out.raise(cause::deep_graph);
        overflowed_ = true;
        return step::done;
    }

    void pop() { bars_ = static_cast<uint16_t>(bars_ - path_[--levels_].has_sibling); }

    void push(size_t column, bool has_sibling) {
        node& top = path_[levels_];
        top.next_depth = levels_ != 0 ? path_[levels_ - 1].next_depth : 0;
        top.has_sibling = has_sibling ? 1 : 0;
        top.column = column & 0x7fffU;
        bars_ = static_cast<uint16_t>(bars_ + top.has_sibling);
        ++levels_;
    }

    /// In collapsed text a name runs to the next bar if bars are due, and otherwise only its shape tells.
    PERFCORE_DETAIL_HOT void end_flowing_name(line& in, const char* name, record& out) const {
        span token = token_at(name, in.end);
        if (bars_ == 0) {
            token.end = find_name_end(name, in.end, out);
        } else if (!has_short_cuts || after(token.end, in.end, " | ") == nullptr) {
            for (span next = token_at(token.end, in.end); !ends_any_name(next, in.end);
                 next = token_at(next.end, in.end))
                token = next;
        }
        in.end = token.end;
    }

    PERFCORE_DETAIL_HOT step raise_frame(const line& in, const char* name, frame_kind kind, record& out) {
        node& top = path_[levels_ - 1];
        if (top.next_depth == UINT16_MAX) return overflow(out);
        out.depth = top.next_depth++;
        set_graph_frame(span{name, in.end}, out);
        if (in.ends == ending::cut) out.set(flag::name_cut);
        after_blank_ = false;
        out.raise(kind);
        return step::done;
    }

    /// Pops the path down to the parent of a branch. `own` is where the branch's own bar is or would be.
    PERFCORE_DETAIL_HOT void find_parent(const line& in, const char* own, bool has_spacer, record& out) {
        if (!reflows || mode_ == mode::by_column) {
            while (levels_ != 0 && path_[levels_ - 1].column >= distance(in.begin, own)) pop();
            return;
        }
        size_t bars = count_bars(in.begin, own);
        if (flows<Config>(in) && has_spacer) {
            if (bars % 2 == 0) out.raise(cause::guessed_nesting);
            bars /= 2;
        }
        if (bars > bars_ || levels_ >= bars_in_mask || overflowed_) out.raise(cause::guessed_nesting);
        while (bars_ > bars) pop();
    }

    /// `---name`, `--48.37%--name`, or simpleperf's `-- name`.
    PERFCORE_DETAIL_STAGE step read_node(line& in, const char* dashes, record& out) {
        const char* name = dashes + 2;
        span value = {name, name};
        const bool is_root = peek(name, in.end) == '-' || (peek(name, in.end) == ' ' && levels_ == 0);
        if (is_digit(peek(name, in.end))) {
            value.end = find_byte(name, in.end, '-');
            name = after(value.end, in.end, "--");
            if (name == nullptr || !is_value(value)) return step::rejected;
        } else if (!is_one_of(peek(name, in.end), "- ")) {
            return step::rejected;
        } else {
            ++name;
        }
        name = skip_blanks(name, in.end);
        if (name == in.end || mode_ == mode::none) return step::rejected;
        const char* const own = dashes != in.begin ? dashes - 1 : dashes;
        if (*name == '[') {
            if (read_placeholder(in, dashes, name, out)) return step::done;
        }
        if (is_root) {
            while (levels_ != 0) pop();
        } else {
            find_parent(in, own, true, out);
        }
        const bool is_too_deep = levels_ == Config::graph_levels;
        if (!is_too_deep) push(distance(in.begin, own), *own == '|' && !is_root);
        if (flows<Config>(in)) end_flowing_name(in, name, out);
        if (is_too_deep) return overflow(out);
        overflowed_ = false;
        apply_value(value, out);
        return raise_frame(in, name, is_root ? frame_kind::root : frame_kind::branch, out);
    }

    /// `[...]` and `[hit in function]` are no frames, and have no spacer.
    PERFCORE_DETAIL_APART bool read_placeholder(line& in, const char* dashes, const char* name, record& out) {
        const char* end = after(name, in.end, "[...]");
        const note_kind kind = end != nullptr ? note_kind::pruned : note_kind::own_weight;
        if (end == nullptr) end = after(name, in.end, "[hit in function]");
        if (end == nullptr) return false;
        if (const char* const mark = after(end, in.end, " (inlined)")) end = mark;
        if (kind == note_kind::pruned) find_parent(in, dashes != in.begin ? dashes - 1 : dashes, false, out);
        if (flows<Config>(in)) in.end = end;
        out.raise(kind, span{dashes, end});
        return true;
    }

    PERFCORE_DETAIL_HOT step read_continuation(line& in, const char* name, record& out) {
        if (levels_ == 0) return step::rejected;
        if (!reflows || mode_ == mode::by_column) {
            if (distance(in.begin, name) <= path_[levels_ - 1].column) return step::rejected;
        } else {
            const size_t bars = count_bars(in.begin, name);
            if (bars == 0 && (after_blank_ || bars_ != 0 || *name == '`') && levels_ < bars_in_mask && !overflowed_)
                return step::rejected;
            if (bars != bars_) out.raise(cause::guessed_nesting);
            if (flows<Config>(in)) end_flowing_name(in, name, out);
            // What was taken for frames may be a row, or a folded line whose first name has several words.
            if (flows<Config>(in) && ((*name == '[' && is_level_mark(token_at(name, in.end))) ||
                                      (value_size_ != 0 && folded_stack::find_separator(name, in.end, ';') != in.end)))
                out.raise(cause::guessed_name);
        }
        if (overflowed_) return step::done;
        if (value_size_ == 0 || path_[levels_ - 1].next_depth != 0)
            return raise_frame(in, name, frame_kind::continuation, out);
        apply_value(span{value_, value_ + value_size_}, out);
        return raise_frame(in, name, frame_kind::flat, out);
    }

    /// The value of a flat block, or a folded line.
    PERFCORE_DETAIL_APART step read_stack(line& in, span value, char separator, record& out) {
        const char* const name = skip_blanks(value.end, in.end);
        if (value.size() > sizeof value_ || distance(value.end, name) > 1) return step::rejected;
        const char* end = in.end;
        bool is_folded = name != in.end;
        if (flows<Config>(in)) {
            if (ends_any_name(token_at(name, in.end), in.end)) return step::rejected;
            end = flowing_stack_end(name, in.end, separator, out);
            is_folded = end != name;
        } else if (is_folded && is_in_doubt(span{name, end}, separator, out)) {
            return step::rejected;  // more likely a damaged row than a stack of one frame
        }
        reset();
        value_size_ = static_cast<uint8_t>(value.size());
        move_bytes(value_, value.begin, value.size());
        if (is_folded) {
            folded_.begin();
            in.begin = name;
            in.end = end;
            if (flows<Config>(in)) in.reach = extent::bounded;
            return step::again;
        }
        choose_mode(in, value.begin);
        push(distance(in.begin, value.begin), false);
        if (flows<Config>(in)) in.end = value.end;
        return step::done;
    }

    /// With `-t`, the separator of the columns also parts the frames of a folded graph.
    static char between_frames(char separator) { return separator != '\0' ? separator : ';'; }

    static bool is_in_doubt(span frames, char separator, record& out) {
        if (folded_stack::find_separator(frames.begin, frames.end, between_frames(separator)) != frames.end)
            return false;
        if (has_gap(frames)) return true;
        const bool is_one_name =
            !reflows || is_jit_name(frames) || find_name_end(frames.begin, frames.end, out) == frames.end;
        out.problems = 0;
        return !is_one_name;
    }

    /// The end of the folded line whose frames start at `name`; `name` itself if they are a flat block.
    static const char* flowing_stack_end(const char* name, const char* end, char separator, record& out) {
        const char* last = find_name_end(name, end, out);
        out.problems = 0;
        if (folded_stack::find_separator(name, last, between_frames(separator)) == last) return name;
        ptrdiff_t open = bracket_balance(span{name, last});
        for (span next = token_at(last, end); !ends_any_name(next, end); next = token_at(last, end)) {
            if (is_all_digits(next) && open <= 0) break;
            open += bracket_balance(next);
            last = next.end;
        }
        if (open != 0) out.raise(cause::guessed_name);
        return last;
    }

    folded_stack folded_;
    uint16_t levels_;
    uint16_t bars_;  ///< How many nodes of the path have a sibling to come.
    mode mode_;
    bool was_flowing_;
    bool after_blank_;
    bool overflowed_;  ///< The last branch was too deep for the path, and its frames are being skipped.
    uint8_t value_size_;
    char value_[22];  ///< The value of a flat block or folded line, until its first frame comes.
    node path_[Config::graph_levels];
};

}  // namespace detail
}  // namespace perfcore

namespace perfcore {
namespace detail {

/// Tells which level of --hierarchy a row is on, counting from 1.
template <class Config>
class hierarchy {
public:
    void reset() { last_level_ = 0; }

    /// The text is not yet known to be a row, so take() must follow if it is.
    uint8_t level_of(const table_layout& table, span row, record& out) const {
        const span value = token_at(row.begin, row.end);
        if (last_level_ == 0) return 1;
        if (reflows && (value.begin == row.begin || !has_gap(span{value.begin, row.end})))
            return guess_level(table, row, out);
        uint8_t level = 1;
        for (size_t next = first_column_ + size_t{3}; next <= distance(row.begin, value.end) && level < table.levels;
             next += 3)
            ++level;
        return level;
    }

    void take(uint8_t level, span row) {
        const span value = token_at(row.begin, row.end);
        if (last_level_ == 0) first_column_ = static_cast<uint16_t>(distance(row.begin, value.end));
        for (unsigned i = last_level_; reflows && i < tracked; ++i) unspent_[i] = 0;
        last_level_ = level;
        if (!reflows || level > tracked) return;
        const int16_t share = share_of(value);
        unspent_[level - 1] = share;
        if (level > 1)
            unspent_[level - 2] = static_cast<int16_t>(unspent_[level - 2] > share ? unspent_[level - 2] - share : 0);
    }

private:
    static constexpr bool reflows = has_any<Config>(feature::reflow);
    static constexpr uint8_t tracked = reflows ? 4 : 1;

    static int16_t share_of(span value) {
        const int32_t hundredths = read_hundredths(value.begin, value.end);
        return static_cast<int16_t>(hundredths >= 0 && hundredths <= 10000 ? hundredths : 0);
    }

    /// With no indentation, a row is the child of the last one whose share is not used up.
    uint8_t guess_level(const table_layout& table, span row, record& out) const {
        if (table.symbol != no_column && find_level_mark(row) != row.end) return table.columns[table.symbol].level;
        if (last_level_ < table.levels - 1) return static_cast<uint8_t>(last_level_ + 1);
        out.raise(cause::guessed_nesting);
        const int32_t rounding = 10;
        const int32_t share = share_of(token_at(row.begin, row.end));
        uint8_t level =
            last_level_ < table.levels || last_level_ == 1 ? last_level_ : static_cast<uint8_t>(last_level_ - 1);
        while (level > 1 &&
               (level > tracked || unspent_[level - 2] + rounding < share || unspent_[level - 2] < rounding))
            --level;
        return level;
    }

    uint8_t last_level_;
    uint16_t first_column_;
    int16_t unspent_[tracked];  ///< Of the last row of each level, in hundredths of a percent.
};

}  // namespace detail
}  // namespace perfcore

namespace perfcore {
namespace detail {

/// `less -S` ends a line that it cuts with `>`, as C++ ends a name. The titles and the ruler, which are as wide as the
/// widest row, show whether that happened, and in which column.
class pager_cuts {
public:
    void reset() {
        width_ = 0;
        is_trimmed_ = false;
    }

    /// Learns from the titles or the ruler, and takes the mark off them.
    void measure(line& in) {
        width_ = in.end[-1] == '>' ? static_cast<uint16_t>(in.size()) : uint16_t{0};
        if (width_ != 0) in.end = trim_end(in.begin, in.end - 1);
    }

    /// Where the spacing was collapsed, any line may be the one that was too wide.
    PERFCORE_DETAIL_HOT bool has_cut(const line& in) const {
        return width_ != 0 && !in.empty() && in.end[-1] == '>' && (in.size() == width_ || !has_gap(in));
    }

    /// Takes the mark off a row or a frame. Returns whether report() is due.
    bool trim(line& in) {
        if (is_trimmed_ || !has_cut(in)) return is_trimmed_;
        const char* const first = skip_blanks(in.begin, in.end);
        if (*first == '#' && at_boundary(first + 1, in.end)) return false;
        in.end = trim_end(in.begin, in.end - 1);
        return is_trimmed_ = true;
    }

    /// Marks what a step made of a trimmed line.
    void report(step taken, record& out) {
        is_trimmed_ = taken == step::again;
        if (taken != step::done) return;
        out.set(flag::name_cut);
        out.raise(cause::cut_record);
    }

private:
    uint16_t width_;   ///< 0 if nothing was cut.
    bool is_trimmed_;  ///< The line is part of the way through its steps.
};

}  // namespace detail
}  // namespace perfcore

// Makes columns of a table's title line and its ruler of dots.
namespace perfcore {
namespace detail {

/// The end of the well-known title that a text starts with, or null.
inline const char* after_leading_title(span titles) {
    const char* p = titles.begin;
    while (is_letter(peek(p, titles.end))) ++p;
    return is_listed(span{titles.begin, p}, "Overhead Children Self Samples Period Baseline Latency Command Symbol ")
               ? p
               : nullptr;
}

/// The separator of `-t`, or NUL. It is the first mark that is no part of a title.
inline char find_separator(span titles) {
    for (const char* p = titles.begin; p != titles.end; ++p) {
        if (is_letter(*p) || is_digit(*p) || is_one_of(*p, " []_/")) continue;
        if (*p == '+' && contains(span{titles.begin, p}, " ") && is_letter(p[-1])) continue;
        if (after(p, titles.end, ":Line") == nullptr && before(titles.begin, p + 1, "Pid:") == nullptr &&
            (*p != ':' || !equals(token_at(p + 1, titles.end), "Pid")))
            return *p;
    }
    return '\0';
}

/// Whether two words belong to one title, where no gap tells.
inline bool joins_title(span word, span next) {
    return is_listed(word,
                     "Shared Source Target Data Base Weighted Trace Parent Memory guest Local Branch Basic TLB Code "
                     "Page [IPC ") ||
           (equals(word, "Delta") && starts_with(next, "Abs")) || (equals(word, "Period") && equals(next, "Base")) ||
           is_listed(next, "[IPC size ");
}

/// Where the title at `p` ends. A hierarchy parts its levels with ` / `, and the keys of one level with `+`.
template <class Config>
const char* title_end(const char* p, span titles) {
    const bool has_gaps = !has_any<Config>(feature::reflow) || has_gap(titles);
    for (span word = token_at(p, titles.end);;) {
        const span next = token_at(word.end, titles.end);
        const char* const plus = find_byte(word.begin, word.end, '+');
        if (plus != word.end || next.empty() || *next.begin == '/' ||
            !(has_gaps ? next.begin == word.end + 1 : joins_title(word, next)))
            return plus;
        word = next;
    }
}

/// `titles` lies in `table.titles`, and `origin` is where its line starts there.
template <class Config>
void read_titles(table_layout& table, span titles, const char* origin, record& out) {
    table.clear();
    table.separator = find_separator(titles);
    table.style = table.separator != '\0' ? row_style::separated : row_style::in_order;
    if (contains(titles, " / ") || (table.separator != '+' && contains(titles, "+"))) table.levels = 1;
    for (const char* p = titles.begin; p != titles.end;) {
        const char* const end =
            table.separator != '\0' ? find_byte(p, titles.end, table.separator) : title_end<Config>(p, titles);
        if (column_slot* const slot = add_column(table, trimmed(p, end), out))
            slot->start = static_cast<uint16_t>(distance(origin, p));
        if (end == titles.end) break;
        p = skip_blanks(end + 1, titles.end);
        if (table.levels != 0 && peek(p, titles.end) == '/') {
            if (table.levels < table.count) ++table.levels;
            p = skip_blanks(p + 1, titles.end);
        }
    }
}

/// Makes each run of spaces in a title one, so that the title does not depend on the spacing.
inline span squeeze(char* line_begin, span title) {
    char* to = line_begin + distance(line_begin, title.begin);
    for (const char* p = title.begin; p != title.end; ++p) {
        if (*p != ' ' || to[-1] != ' ') *to++ = *p;
    }
    return span{title.begin, to};
}

/// Whether no run of dots starts in the middle of a word, as one does after spaces were turned into tabs.
inline bool is_under_titles(span ruler, span titles) {
    for (size_t i = 1; i < ruler.size() && i < titles.size(); ++i) {
        if (titles.begin[i] == '\t' ||
            (ruler.begin[i] == '.' && ruler.begin[i - 1] == ' ' && titles.begin[i - 1] != ' '))
            return false;
    }
    return true;
}

/// Where the ruler kept its spacing, each run of dots spans a cell and its title. Both start after `margin`.
inline void read_aligned_ruler(table_layout& table, span ruler, size_t margin, char* title_line, size_t title_size,
                               record& out) {
    table.clear();
    table.style = row_style::positional;
    const char* const line_end = title_line + title_size;
    for (const char* run = find_byte(ruler.begin, ruler.end, '.'); run != ruler.end;) {
        const char* const run_end = token_end(run, ruler.end);
        const char* const next = skip_blanks(run_end, ruler.end);
        const size_t start = distance(ruler.begin, run);
        const char* const end =
            next == ruler.end ? line_end : at_most(title_line, line_end, distance(ruler.begin, next));
        if (column_slot* const slot =
                add_column(table, squeeze(title_line, trimmed(at_most(title_line, end, start), end)), out)) {
            slot->start = static_cast<uint16_t>(margin + start);
            slot->width = static_cast<uint16_t>(distance(run, run_end));
        }
        run = next;
    }
}

/// Where it did not, it still gives the number of columns and their widths.
inline void read_collapsed_ruler(table_layout& table, span dots, record& out) {
    span run = token_at(dots.begin, dots.end);
    for (column_slot& slot : table) {
        if (run.empty()) out.raise(cause::guessed_columns);
        slot.width = static_cast<uint16_t>(run.size());
        run = token_at(run.end, dots.end);
    }
    if (!run.empty()) out.raise(cause::guessed_columns);
}

}  // namespace detail
}  // namespace perfcore

// The lines above a table that say what it counts.
namespace perfcore {
namespace detail {

/// In the order of the labels in classify_header().
enum class header_kind : uint8_t {
    samples,
    old_samples,
    diff_event,
    simpleperf_event,
    lost,
    footer,
    period,
    simpleperf_period,
    simpleperf_time,
    simpleperf_samples,
    simpleperf_command,
    simpleperf_architecture,
    other,
};

constexpr bool names_event(header_kind kind) { return kind <= header_kind::simpleperf_event; }

/// `content` is a line without its indentation. It is left holding what follows the label.
template <class Config>
header_kind classify_header(span& content) {
    const char* const labels =
        has_any<Config>(feature::simpleperf)
            ? "# Samples: \0# Events: \0# Event '\0Event: \0# Total Lost Samples: \0# (\0# Event count (approx.): \0"
              "Event count: \0Time in ns: \0Samples: \0Cmdline: /\0Arch: \0"
            : "# Samples: \0# Events: \0# Event '\0\n\0# Total Lost Samples: \0# (\0# Event count (approx.): \0";
    if (has_short_cuts && !is_upper(peek(content.begin, content.end)) && peek(content.begin, content.end) != '#')
        return header_kind::other;
    uint8_t index = 0;
    for (const char* label = labels; *label != '\0'; label = nth_string(label, 1), ++index) {
        const char* const value = after(content.begin, content.end, label);
        if (value == nullptr) continue;
        const auto kind = static_cast<header_kind>(index);
        if (has_any<Config>(feature::simpleperf) && kind == header_kind::simpleperf_event &&
            !contains(content, " (type "))
            break;
        content.begin = skip_blanks(value, content.end);
        return kind;
    }
    return header_kind::other;
}

/// The numbers of a header, until its section is delivered.
class table_totals {
public:
    void reset() { present_ = 0; }

    void read(number_field field, span value, record& out) {
        const char* const end = skip_digits(value.begin, value.end);
        const char unit = peek(end, value.end);
        const unsigned zeros = unit == 'K' ? 3 : unit == 'M' ? 6 : unit == 'G' ? 9 : 0;
        if (zeros != 0) present_ |= record::mask_of(flag::rounded);
        present_ |= record::mask_of(field);
        if (read_scaled(value.begin, end, zeros, numbers_[static_cast<unsigned>(field) % 4]) != nullptr) return;
        present_ ^= record::mask_of(field);
        out.raise(end != value.begin ? cause::large_number : cause::damaged_record);
    }

    /// Moves the numbers into a section's record.
    void hand_over(record& out) {
        move_bytes(reinterpret_cast<char*>(out.numbers), reinterpret_cast<const char*>(numbers_), sizeof numbers_);
        out.present |= present_;
        present_ = 0;
    }

private:
    uint32_t present_;
    uint64_t numbers_[3];
};

/// The name in `32K of event 'cycles'`, in the older `3K cycles`, or in a diff's `cycles'`.
inline span event_name_of(header_kind kind, span value) {
    if (kind == header_kind::old_samples) return trimmed(token_end(value.begin, value.end), value.end);
    if (kind == header_kind::samples) value.begin = at_most(find_byte(value.begin, value.end, '\''), value.end, 1);
    return span{value.begin, find_byte(value.begin, value.end, '\'')};
}

/// How many events a group such as `anon group { a, b }` has.
inline uint8_t count_members(span name) {
    uint8_t members = 1;
    for (const char* p = name.begin; (p = find_literal(p, name.end, ", ")) != name.end && members != 0xff; ++p)
        ++members;
    return members;
}

}  // namespace detail
}  // namespace perfcore

// The columns of a row that has no titles above it: `-q`, or an excerpt.
namespace perfcore {
namespace detail {

/// The percentage that starts a text, though a separator may touch it. Empty if there is none.
inline span leading_percentage(span row) {
    const span token = token_at(row.begin, row.end);
    const span number = {token.begin, at_most(find_byte(token.begin, token.end, '%'), token.end, 1)};
    return is_percentage(number) ? number : span{token.begin, token.begin};
}

/// Infers columns from one row. `table.titles` holds default_titles().
template <class Config>
class column_guesser {
public:
    column_guesser(table_layout& table, record& out) : table_(table), out_(out) {}

    /// Returns false if the text is not surely a row: that takes a percentage, and then a level mark or a gap.
    bool infer(span row) {
        table_.clear();
        const char* const mark = find_level_mark(span{row.begin, at_most(row.begin, row.end, longest_keys)});
        const bool has_symbol = mark != at_most(row.begin, row.end, longest_keys);
        if (has_symbol && mark != row.begin && !is_blank(mark[-1])) return infer_separated(row, mark);
        const char* const keys_end = has_symbol ? symbol_cell_start(row.begin, mark) : row.end;
        const bool has_gaps = !has_any<Config>(feature::reflow) || has_gap_after_indent(row);
        const char* const p = infer_numbers(row.begin, keys_end, has_gaps);
        const span keys = trimmed(p, keys_end);
        if (is_one_of(peek(keys.begin, keys.end), ",;^|")) return false;
        if (has_symbol ? p == row.begin && !table_.is_diff()
                       : p == row.begin || keys.empty() || distance(p, keys.begin) < 2)
            return false;
        if (!keys.empty()) infer_keys(keys, has_gaps);
        if (has_symbol) infer_symbol(span{mark, row.end});
        return true;
    }

    static span default_titles() {
        const char* const titles = "?OverheadChildrenSelfBaselineDeltaCommandShared ObjectSymbol";
        return span{titles, titles + (symbol & 0xffU)};
    }

private:
    static constexpr size_t longest_keys = 512;
    static constexpr size_t percent_pitch = 10;  ///< From one column's end to the next; in a group it is less.
    static constexpr size_t ratio_width = 14;

    /// Where each title starts and ends in default_titles(), a byte each.
    enum title : uint16_t {
        unknown = 0x0001,
        overhead = 0x0109,
        children = 0x0911,
        self = 0x1115,
        baseline = 0x151d,
        delta = 0x1d22,
        command = 0x2229,
        object = 0x2936,
        symbol = 0x363c,
    };

    column_slot* add(title which) {
        return add_column(table_, span{table_.titles + (which >> 8U), table_.titles + (which & 0xffU)}, out_);
    }

    /// Returns where the numbers end.
    const char* infer_numbers(const char* p, const char* end, bool has_gaps) {
        for (span number = token_at(p, end); table_.count + 3 < table_.capacity || table_.count == 0;) {
            const span next = token_at(number.end, end);
            if (is_percentage(number)) {
                add_percentage(number, next, has_gaps);
            } else {
                // A count is aligned to the right, and a command such as `1234` to the left.
                const bool is_count = is_all_digits(number) &&
                                      (has_gaps ? distance(p, number.begin) > 2 : !token_at(next.end, end).empty());
                if ((table_.count == 0 && !table_.is_diff()) || !(is_count || is_ratio(p, number, has_gaps))) break;
                if (!has_gaps && is_count) out_.raise(cause::guessed_columns);
                add(unknown)->looks = is_count ? shape::integer : shape::decimal;
            }
            p = number.end;
            number = next;
        }
        return p;
    }

    /// Only Overhead alone, or Children and then a Self that is no larger, is sure.
    void add_percentage(span number, span next, bool has_gaps) {
        if (!is_digit(*number.begin)) {
            add(delta);
        } else if (table_.count == 0) {
            const bool is_compared =
                table_.is_diff() || has_shape(next, shape::signed_percent) || is_ratio(number.end, next, has_gaps);
            const bool has_self = !is_compared && is_percentage(next);
            add(is_compared ? baseline : has_self ? children : overhead);
            if (has_self && ((has_gaps && distance(number.end, next.end) != percent_pitch) ||
                             read_hundredths(next.begin, next.end) > read_hundredths(number.begin, number.end)))
                out_.raise(cause::guessed_columns);
        } else if (table_.count == 1) {
            add(self);
        } else {
            add(unknown)->looks = shape::percent;
            out_.raise(cause::guessed_columns);
        }
    }

    /// `from` is the end of the cell before.
    bool is_ratio(const char* from, span token, bool has_gaps) const {
        return (token.size() >= 8 || (table_.is_diff() && equals(token, "N/A"))) && has_shape(token, shape::decimal) &&
               (!has_gaps || distance(from, token.end) >= ratio_width);
    }

    static bool is_object(span key) { return is_one_of(*key.begin, "[/") || contains(key, ".so"); }

    /// perf report's default keys are the command and the object, and perf diff's the object.
    void infer_keys(span keys, bool has_gaps) {
        const char* const second =
            has_gaps ? skip_blanks(find_gap(keys.begin, keys.end), keys.end) : object_name_start(keys.begin, keys.end);
        if (second == keys.begin || second == keys.end) {
            add(is_object(keys) || table_.is_diff() ? object : unknown);
            return;
        }
        add_pair(span{keys.begin, second}, span{second, keys.end});
        if (has_gap(span{second, keys.end})) out_.raise(cause::guessed_columns);
    }

    void add_pair(span first, span second) {
        add(command);
        add(object);
        if (is_object(first) && !is_object(second)) out_.raise(cause::guessed_columns);
    }

    /// Each gap after the name starts another key.
    void infer_symbol(span cells) {
        add(symbol);
        for (const char* p = cells.begin; (p = find_gap(p, cells.end)) != cells.end; p = skip_blanks(p, cells.end))
            add(unknown);
    }

    /// A report's row with `-t`, whose separator stands before the level mark. Only its numbers start with a blank.
    bool infer_separated(span row, const char* mark) {
        const char separator = mark[-1];
        const span first = leading_percentage(row);
        if (first.empty() || !is_digit(*first.begin) || table_.is_diff() ||
            peek(skip_blanks(first.end, row.end), row.end) != separator)
            return false;
        table_.separator = separator;
        const char* p = row.begin;
        while (p != mark && (*p == ' ' || !leading_percentage(span{p, mark}).empty())) {
            const char* const next = at_most(find_byte(p, mark, separator), mark, 1);
            const span number = leading_percentage(span{p, next});
            if (table_.count + 1 >= table_.capacity) return false;
            if (number.empty()) {
                add(unknown);
            } else {
                add_percentage(number, leading_percentage(span{next, mark}), false);
            }
            p = next;
        }
        unsigned keys = 0;
        for (const char* key = p; key != mark; ++key) keys += *key == separator ? 1 : 0;
        if (keys == 2) {
            const char* const second = find_byte(p, mark, separator) + 1;
            add_pair(span{p, second}, span{second, mark});
        }
        for (; keys != 2 && p != mark; p = find_byte(p, mark, separator) + 1) add(unknown);
        add(symbol);
        for (p = mark; (p = find_byte(p, row.end, separator)) != row.end; ++p) add(unknown);
        return true;
    }

    table_layout& table_;
    record& out_;
};

/// What the rows of a table without titles tell only when they are compared.
class untitled_rows {
public:
    void reset() {
        share_ = INT32_MAX;
        number_end_ = 0;
        deltas_ = 0;
        blank_lines_ = 0;
    }

    void note_blank_line() { blank_lines_ = blank_lines_ == 0 ? 1 : 2; }

    /// Whether a row starts the table of another event: a report's rows only get smaller, and a diff's are adjacent.
    bool starts_table(const table_layout& table, span row, extent reach) const {
        if (table.is_diff()) return blank_lines_ == 2;
        return (blank_lines_ != 0 || reach != extent::whole_line) && share_of(row) > share_;
    }

    void take(const table_layout& table, span row, record& out) {
        share_ = share_of(row);
        blank_lines_ = 0;
        uint8_t deltas = 0;
        for (const column_slot& slot : table) deltas = static_cast<uint8_t>(deltas + (slot.role == column_role::delta));
        // With several files, nothing says whose delta is blank.
        if (deltas != 0 && deltas_ != 0 && deltas != deltas_) out.raise(cause::guessed_columns);
        if (deltas > deltas_) deltas_ = deltas;
        if (table.is_diff() || table.separator != '\0' || !has_gap_after_indent(row)) return;
        // A hierarchy indents each level by three more, and counts the same samples again.
        const size_t number_end = distance(row.begin, token_at(row.begin, row.end).end);
        if (number_end_ == 0) number_end_ = static_cast<uint16_t>(number_end);
        if (number_end >= size_t{number_end_} + 3 && after(row.begin + number_end, row.end, "   ") != nullptr)
            out.raise(cause::guessed_columns);
    }

private:
    static int32_t share_of(span row) { return read_hundredths(skip_blanks(row.begin, row.end), row.end); }

    int32_t share_;
    uint16_t number_end_;  ///< In the first row.
    uint8_t deltas_;       ///< The most that a row has had.
    uint8_t blank_lines_;  ///< Since the last row, up to two.
};

}  // namespace detail
}  // namespace perfcore

namespace perfcore {
namespace detail {

/// The grammar of perf report, perf diff and simpleperf's report. What it keeps is the event's name, then the titles.
template <class Config>
class table_reader {
public:
    static_assert(Config::columns >= 4 && Config::columns <= 255, "columns is 4 to 255");

    /// `kept` has room for line_bytes.
    void reset(format named, char* kept) {
        named_ = named;
        kept_ = kept;
        table_.columns = columns_;
        table_.capacity = Config::columns;
        totals_.reset();
        if (cleans) pager_->reset();
        in_row_ = false;
        if (has_short_cuts) is_plain_ = false;
        start_table();
    }

    /// Whether a line can start a table. It leaves alone what another format keeps.
    bool claims(const line& in, record& out) {
        span content = {skip_blanks(in.begin, in.end), in.end};
        if (!flows<Config>(in) && (*content.begin == '#' || reads_simpleperf)) {
            const header_kind kind = classify_header<Config>(content);
            if (kind == header_kind::diff_event || starts_with(content, "# Baseline")) return reads(format::perf_diff);
            const bool is_telling = kind == header_kind::other
                                        ? is_title_line(content)
                                        : kind != header_kind::footer && kind != header_kind::simpleperf_samples &&
                                              kind != header_kind::simpleperf_architecture;
            // A collapsed report would be one long command line.
            if (kind == header_kind::simpleperf_command && contains(content, " Event count: ")) return false;
            if (is_telling) return reads(format::perf_report);
        }
        if (!infers || leading_percentage(content).empty()) return false;
        line row = in;
        const bool is_row = split_row(row, out);
        start_table();
        return is_row;
    }

    PERFCORE_DETAIL_HOT step read(line& in, record& out) {
        const char* const end = in.end;
        const bool is_trimmed = cleans && !flows<Config>(in) && pager_->trim(in);
        const step taken = read_whole(in, out);
        if (is_trimmed) pager_->report(taken, out);
        if (is_trimmed && taken == step::rejected) in.end = end;
        return taken;
    }

    /// Raises what was waiting: the end of a row, or a section that had no rows.
    void close(record& out) {
        if (in_row_) {
            close_row(out);
        } else if (stage_ == stage::named || stage_ == stage::titled) {
            open_section(out);
        }
    }

    /// Whether a pager may have cut the line, which no short cut would see.
    PERFCORE_DETAIL_HOT bool may_be_cut(const line& in) const { return cleans && pager_->has_cut(in); }

    /// Whether a line is surely one of the graph that is being drawn, so that it holds no other records.
    PERFCORE_DETAIL_HOT bool is_drawing(const line& in, const char* first) const {
        return has_graph() && graph_->is_drawing(in, first);
    }
    /// Whether a line has the separators of one row, whatever its cells look like.
    bool is_separated_row(const line& in) const { return table_.separator != '\0' && split_by_separator(table_, in); }
    /// Whether a line is one word under a row, which can be no row or header itself.
    PERFCORE_DETAIL_HOT bool is_bare_frame(const line& in) const {
        return starts_name(*in.begin) && has_graph() && steady_layout() != nullptr &&
               token_end(in.begin, in.end) == in.end;
    }
    PERFCORE_DETAIL_HOT step read_drawing(line& in, const char* first, record& out) {
        return graph_->read(in, first, table_.separator, out);
    }

    /// The columns, if a row needs nothing but its cells and then raise_row(); else null.
    PERFCORE_DETAIL_HOT const table_layout* steady_layout() const {
        return stage_ == stage::open && is_plain_ ? &table_ : nullptr;
    }

    PERFCORE_DETAIL_HOT void raise_row(record& out) {
        close_row(out);
        if (reads_reports) graph_->reset();
        in_row_ = true;
        out.raise(event::symbol);
    }

private:
    static constexpr bool reads_reports = has_any<Config>(feature::perf_report);
    static constexpr bool reads_simpleperf = has_any<Config>(feature::simpleperf);
    static constexpr bool cleans = has_any<Config>(feature::cleanup);
    static constexpr bool reflows = has_any<Config>(feature::reflow);
    static constexpr bool infers = has_any<Config>(feature::column_inference);
    using guesser = column_guesser<Config>;

    enum class stage : uint8_t { idle, named, titled, open };

    bool reads(format kind) const {
        return has_any<Config>(kind == format::perf_diff ? feature::perf_diff : feature::perf_report) &&
               (named_ == format::automatic || named_ == kind);
    }
    /// Saves trying for a row, where those start with a percentage or `N/A` and the text starts with a name.
    bool is_flowing_frame(const line& in) const {
        return has_short_cuts && flows<Config>(in) && steady_layout() != nullptr && starts_name(*in.begin) &&
               *in.begin != 'N';
    }
    static bool starts_name(char first) { return is_letter(first) || first == '_'; }
    bool is_untitled() const { return infers && table_.style == row_style::inferred; }
    bool has_graph() const { return reads_reports && in_row_ && !table_.is_diff(); }
    keepsake kept() const { return keepsake{kept_, Config::line_bytes}; }

    PERFCORE_DETAIL_STEP step read_whole(line& in, record& out) {
        if (reads_reports && graph_->is_folding()) return graph_->read_folded(in, table_.separator, out);
        const char* const first = has_short_cuts && flows<Config>(in) ? in.begin : skip_indent(in.begin, in.end);
        if (first == in.end) {
            if (reads_reports) graph_->note_blank_line();
            if (infers) untitled_->note_blank_line();
            return step::done;
        }
        if (reads_simpleperf && *first == '[' && equals(span{first, in.end}, "[skipped in brief callgraph mode]")) {
            out.raise(note_kind::pruned, span{first, in.end});
            return step::done;
        }
        if (!has_graph() || !(graph_->takes(in, first) || is_flowing_frame(in))) {
            const bool is_marked = *first == '#' && at_boundary(first + 1, in.end) && !flows<Config>(in);
            step taken = !is_marked || may_be_key(in, first) ? read_row(in, out) : step::rejected;
            if (taken != step::rejected) return taken;
            out.discard();
            taken = read_other(in, first, out);
            if (taken != step::rejected || is_marked || !has_graph()) return taken;
        }
        return graph_->read(in, first, table_.separator, out);
    }

    void start_table() {
        table_.clear();
        table_.kind = reads(format::perf_report) ? format::perf_report : format::perf_diff;
        table_.members = 1;
        stage_ = stage::idle;
        source_ = printer::perf;
        name_size_ = 0;
        if (infers) untitled_->reset();
        if (reads_reports) {
            graph_->reset();
            hierarchy_->reset();
        }
    }

    void close_row(record& out) {
        if (in_row_) out.raise(event::earlier_stack_end);
        in_row_ = false;
    }

    step open_section(record& out) {
        begin_section(out, table_.kind, source_);
        totals_.hand_over(out);
        if (name_size_ != 0) out.set(text_field::event_name, kept_, kept_ + name_size_);
        show_columns(out);
        stage_ = stage::open;
        is_plain_ = has_short_cuts && has_plain_columns();
        return step::again;
    }

    /// Percentages, then one or two keys, then the symbol: perf report's default, with or without Children.
    bool has_plain_columns() const {
        if (table_.is_diff() || source_ != printer::perf || table_.members != 1 || table_.levels != 0 ||
            table_.symbol + 1 != table_.count || table_.count == table_.capacity ||
            (table_.style != row_style::positional && table_.style != row_style::in_order)) {
            return false;
        }
        const column_slot* slot = table_.begin();
        for (; slot->looks == shape::percent && slot->width == 8; ++slot) {
            if (table_.style == row_style::positional && slot[1].start != slot->start + 10) return false;
        }
        if (slot == table_.begin()) return false;
        if (slot->role == column_role::comm) ++slot;
        if (slot->role == column_role::dso) ++slot;
        return slot->role == column_role::symbol;
    }

    void show_columns(record& out) const {
        out.columns = columns_;
        out.titles = table_.titles;
        out.column_count = table_.count;
    }

    // Rows.

    /// A `#` starts a row if it is indented like one. Without spacing, header lines go on with a capital or a mark.
    bool may_be_key(const line& in, const char* hash) const {
        if (table_.style == row_style::inferred) return false;
        return distance(in.begin, hash) > margin_ || (reflows && (table_.is_diff() || !is_numeric(columns_[0])) &&
                                                      !is_header_mark(span{hash, hash + 1}, in.end));
    }

    /// In a collapsed diff, `# hash app` is a comment, or a row that has no numbers.
    bool could_be_blank_row(const line& in, const char* first) const {
        return reflows && table_.is_diff() && table_.style == row_style::in_order && *first == '#' &&
               may_be_key(in, first);
    }

    PERFCORE_DETAIL_APART step read_row(line& in, record& out) {
        const char* const end = in.end;
        const bool is_row = split_row(in, out);
        const bool is_in_section = stage_ == stage::open && out.section_format == table_.kind &&
                                   !(is_row && is_untitled() && untitled_->starts_table(table_, in, in.reach));
        if (!is_row || !is_in_section) {
            in.end = end;
            if (!is_row) return step::rejected;
            if (is_untitled()) begin_untitled();
            // A title line without its `#` is simpleperf's, or was copied from perf's browser.
            if (reads_simpleperf && out.level != '\0') source_ = printer::perf;
            close_row(out);
            return open_section(out);
        }
        if (is_untitled()) {
            table_.titles = kept_ + name_size_;
            untitled_->take(table_, in, out);
        }
        show_columns(out);
        raise_row(out);
        if (reads_reports && table_.levels != 0) {
            hierarchy_->take(static_cast<uint8_t>(out.depth + 1), in);
            if (out.depth + 1 < table_.levels) out.set(flag::subtotal);
        }
        if (in.ends == ending::cut && table_.symbol + 1 == table_.count) out.set(flag::name_cut);
        return step::done;
    }

    void begin_untitled() {
        if (stage_ == stage::open || name_size_ + guesser::default_titles().size() > Config::line_bytes) name_size_ = 0;
        kept().keep(guesser::default_titles(), name_size_);
        table_.titles = kept_ + name_size_;
        untitled_->reset();
    }

    PERFCORE_DETAIL_MERGE bool split_row(line& row, record& out) {
        out.depth = 0;
        if (flows<Config>(row) && !end_flowing_row(table_, row, out)) return false;
        if (table_.style != row_style::inferred) return split_cells(row, out);
        const format known = table_.kind;
        if (infers && infer_columns(row, out) && split_cells(row, out)) return true;
        if (infers) table_.clear();
        table_.kind = known;
        return false;
    }

    PERFCORE_DETAIL_SPLIT bool split_cells(const line& row, record& out) {
        const level_marks marks =
            reads_simpleperf && source_ == printer::simpleperf ? level_marks::left_out : level_marks::printed;
        if (table_.separator != '\0') return split_by_separator(table_, row) && read_cells(table_, row, marks, out);
        const bool is_positional = table_.style == row_style::positional && !flows<Config>(row);
        if (is_positional) {
            if (split_by_position(table_, row) && read_cells(table_, row, marks, out)) return true;
            out.discard();
        }
        const uint8_t level = reads_reports && table_.levels != 0 ? hierarchy_->level_of(table_, row, out) : uint8_t{0};
        if (level != 0) out.depth = level - 1U;
        const bool has_gaps = has_gap_after_indent(row);
        if (has_gaps ? !split_by_gaps(table_, row, level)
                     : !reflows || is_positional || !split_collapsed(table_, row, level, out))
            return false;
        if (table_.is_diff()) doubt_blanks(out);
        return read_cells(table_, row, marks, out);
    }

    /// Out of position, a number could as well belong to a blank column of its shape. The base period is never blank.
    void doubt_blanks(record& out) const {
        unsigned blank = 0;
        unsigned filled = 0;
        for (const column_slot& slot : table_) {
            if (slot.looks == shape::free_text || starts_with(table_.title(slot), "Base p")) continue;
            (slot.cell_begin == slot.cell_end ? blank : filled) |= 1U << static_cast<unsigned>(slot.looks);
        }
        if ((blank & filled) != 0) out.raise(cause::guessed_columns);
    }

    PERFCORE_DETAIL_SPLIT bool infer_columns(span row, record& out) {
        const format known = table_.kind;
        table_.titles = guesser::default_titles().begin;
        // A delta can come too late to show that the first number was a baseline.
        return guesser(table_, out).infer(row) && (table_.kind == known || guesser(table_, out).infer(row)) &&
               reads(table_.kind);
    }

    // Headers.

    bool is_title_line(span content) const {
        const bool is_marked = starts_with(content, "# ");
        const span titles = {is_marked ? skip_blanks(content.begin + 1, content.end) : content.begin, content.end};
        const char* const first_end = after_leading_title(titles);
        if (!is_marked) return reads_simpleperf && first_end != nullptr && contains(titles, "  Symbol");
        if (!is_letter(*titles.begin) || titles.end[-1] == ':' || (contains(titles, ": ") && !contains(titles, " Pid")))
            return false;
        // Under an event's name, whatever is no other header line is the titles. Elsewhere it could be prose.
        if (stage_ == stage::named) return true;
        const char* const second = first_end != nullptr ? skip_blanks(first_end, titles.end) : titles.end;
        return second != titles.end && (!is_letter(*second) || is_upper(*second) || second[-2] == ' ');
    }

    PERFCORE_DETAIL_APART step read_other(line& in, const char* first, record& out) {
        const span content = {first, in.end};
        if (const char* const limit =
                reads_reports && table_.levels != 0 ? after(first, in.end, "no entry >= ") : nullptr) {
            if (flows<Config>(in)) in.end = token_end(limit, in.end);
            out.raise(note_kind::pruned, span{first, in.end});
            return step::done;
        }
        if (flows<Config>(in)) return step::rejected;
        span value = content;
        const header_kind kind = classify_header<Config>(value);
        const bool is_titles = kind == header_kind::other && is_title_line(content);
        const bool is_ruler = stage_ == stage::titled && starts_with(content, "# ..");
        if (in_row_ && (*first == '#' || kind != header_kind::other || is_titles)) {
            close_row(out);
            return step::again;
        }
        if (kind == header_kind::other && !is_titles && !is_ruler) {
            if (!could_be_blank_row(in, first)) return step::rejected;
            out.raise(cause::guessed_columns);
            return step::done;
        }
        if (kind <= header_kind::footer || (is_titles && stage_ >= stage::titled)) {
            if (stage_ == stage::titled || stage_ == stage::named) return open_section(out);
            start_table();
        }
        if (reads_simpleperf && *first != '#') source_ = printer::simpleperf;
        if (cleans && (is_ruler || is_titles)) pager_->measure(in);
        if (is_ruler) {
            read_ruler(in, out);
        } else if (is_titles) {
            keep_titles(in, first, out);
        } else {
            read_values(kind, value, out);
        }
        if (!reads(table_.kind)) {
            start_table();
            return step::rejected;
        }
        out.raise(note_kind::header, span{first, in.end});
        return step::done;
    }

    void read_values(header_kind kind, span value, record& out) {
        if (kind <= header_kind::old_samples || kind == header_kind::simpleperf_samples)
            totals_.read(number_field::self, value, out);
        if (kind == header_kind::lost) totals_.read(number_field::time, value, out);
        if (kind >= header_kind::period && kind <= header_kind::simpleperf_time)
            totals_.read(number_field::amount, value, out);
        if (!names_event(kind)) return;
        if (reads_simpleperf && kind == header_kind::simpleperf_event)
            value.end = find_literal(value.begin, value.end, " (type ");
        const span name = event_name_of(kind, value);
        table_.kind = kind == header_kind::diff_event ? format::perf_diff : format::perf_report;
        table_.members = count_members(name);
        stage_ = stage::named;
        // The titles need the room more.
        if (name.size() > Config::line_bytes / 4) return out.raise(cause::long_record);
        name_size_ = static_cast<uint16_t>(kept().keep(name).size());
    }

    PERFCORE_DETAIL_SPLIT void keep_titles(const line& in, const char* first, record& out) {
        const span copy = kept().keep(in, name_size_);
        if (copy.size() != in.size()) out.raise(cause::long_record);
        title_size_ = static_cast<uint16_t>(copy.size());
        margin_ = static_cast<uint16_t>(distance(in.begin, first));
        table_.titles = kept_;
        read_titles<Config>(table_,
                            trimmed(at_most(copy.begin, copy.end, margin_ + (*first == '#' ? 1U : 0U)), copy.end),
                            copy.begin, out);
        if (table_.count == 0) return table_.clear();
        // simpleperf has no ruler, but aligns every cell with the start of its title.
        if (reads_simpleperf && *first != '#' && table_.style == row_style::in_order)
            table_.style = row_style::positional;
        stage_ = stage::titled;
    }

    void read_ruler(const line& in, record& out) {
        const span dots = {find_byte(in.begin, in.end, '.'), in.end};
        if (table_.levels != 0 || table_.style == row_style::positional) return;
        if (has_gap(dots) || (table_.count == 1 && !reflows)) {
            // Whoever selects indented text can miss the indentation of its first line.
            const span ruler = {skip_blanks(in.begin, in.end), in.end};
            char* const titles = kept_ + name_size_ + margin_;
            const size_t size = size_t{title_size_} - margin_;
            if (!is_under_titles(ruler, span{titles, titles + size})) return out.raise(cause::guessed_columns);
            margin_ = static_cast<uint16_t>(distance(in.begin, ruler.begin));
            read_aligned_ruler(table_, ruler, margin_, titles, size, out);
        } else if (reflows) {
            read_collapsed_ruler(table_, dots, out);
        }
    }

    stage stage_;
    format named_;
    printer source_;
    bool in_row_;
    bool is_plain_;
    uint16_t name_size_;
    uint16_t title_size_;
    uint16_t margin_;  ///< The indentation of the title line.
    table_layout table_;
    char* kept_;
    part<reads_reports, hierarchy<Config>> hierarchy_;
    part<infers, untitled_rows> untitled_;
    part<cleans, pager_cuts> pager_;
    table_totals totals_;
    part<reads_reports, call_graph<Config>> graph_;
    column_slot columns_[Config::columns];
};

}  // namespace detail
}  // namespace perfcore

namespace perfcore {
namespace detail {

enum class grammar : uint8_t { none, graph, events, table, script, folded };

/// Gives each line to the grammar that is reading, and finds another when that one rejects it.
template <class Config>
class formats {
public:
    static constexpr bool has_graph = has_any<Config>(feature::function_graph);
    static constexpr bool has_events = has_any<Config>(feature::ftrace_events);
    static constexpr bool has_table = has_any<Config>(feature::perf_report | feature::perf_diff);
    static constexpr bool has_script = has_any<Config>(feature::perf_script);
    static constexpr bool has_folded = has_any<Config>(feature::folded);
    static constexpr bool only_graph = has_graph && !has_events && !has_table && !has_script && !has_folded;
    /// Whether a line that nothing recognises is kept, in case the next one tells what it was.
    static constexpr bool looks_back = has_script || has_folded;
    static_assert(has_graph || has_events || has_table || has_script || has_folded, "features names no format");

    void reset(format expected) {
        expected_ = expected;
        active_ = grammar::none;
        if (has_table) table->reset(expected, kept_);
        if (only_graph) activate(expects(format::function_graph) ? grammar::graph : grammar::none);
    }

    format expected() const { return expected_; }
    grammar active() const { return active_; }
    bool is_in_stack_trace() const { return has_events && events_->is_in_stack(); }
    keepsake kept() { return keepsake{kept_, sizeof kept_}; }

    /// Rejects only what no format takes.
    step read(line& in, record& out) {
        const step taken = read_active(in, out);
        if (taken != step::rejected) return taken;
        if (in.empty()) return step::done;
        const grammar claimant = only_graph ? grammar::none : find_claimant(in, out);
        out.discard();
        if (claimant == grammar::none) return read_remark(in, out);
        if (!close(out)) activate(claimant);
        return step::again;
    }

    /// Lets a grammar finish what was waiting for this line. Rejects if nothing was.
    step settle(line& in, record& out) {
        return has_script && active_ == grammar::script ? script->settle(in, out) : step::rejected;
    }

    /// Whether a line surely holds one record, whatever it looks like.
    PERFCORE_DETAIL_MERGE bool vouches_for(const line& in) const {
        if (has_script && active_ == grammar::script) return script->is_tabbed_frame(in);
        return has_table && active_ == grammar::table &&
               (table->is_drawing(in, skip_indent(in.begin, in.end)) || table->is_separated_row(in));
    }

    /// Raises the next of the events that the grammar held back. Returns whether there was one.
    bool close(record& out) {
        if (has_table && active_ == grammar::table) table->close(out);
        if (has_script && active_ == grammar::script) script->close(out);
        if (has_events && (active_ == grammar::events || active_ == grammar::graph)) events_->close(out);
        return out.events != 0;
    }

    /// Starts the grammar that `earlier`, which nothing recognised, belongs to in view of the line after it.
    bool reconsider(const line& earlier, const line& next, record& out) {
        span location = {};
        if (has_script && expects(format::perf_script) && script_reader<Config>::is_stack_line(next) &&
            read_head_line(earlier, spacing::kept, location, out).found_by == anchor::shape) {
            activate(grammar::script);
            script->trust_next_head();
        } else if (has_folded && expects(format::folded) && folded_reader<Config>::has_shape(earlier) &&
                   (next.begin == nullptr ? out.line == 1 && is_one_frame(earlier) : is_folded_after(earlier, next))) {
            activate(grammar::folded);
            folded_->trust_next_line();
        }
        out.discard();
        return active_ != grammar::none;
    }

private:
    bool expects(format kind) const { return expected_ == format::automatic || expected_ == kind; }

    static bool is_one_frame(const line& in) {
        const span name = token_at(in.begin, in.end);
        const span count = token_at(name.end, in.end);
        return count.end == in.end && count.begin == name.end + 1;
    }
    static bool is_folded_after(const line& earlier, const line& next) {
        return folded_reader<Config>::has_shape(next) &&
               (folded_stack::find_separator(next.begin, next.end, ';') != next.end ||
                (is_one_frame(earlier) && is_one_frame(next)));
    }

    void activate(grammar next) {
        if (has_table && active_ == grammar::table) table->reset(expected_, kept_);
        active_ = next;
        if (has_graph && next == grammar::graph) graph->reset(only_graph ? format::function_graph : expected_);
        if (has_events) events_->reset();

        if (has_script && next == grammar::script) script->reset(kept_);
        if (has_folded && next == grammar::folded) folded_->reset(expected_);
    }

    PERFCORE_DETAIL_MERGE step read_active(line& in, record& out) {
        if (has_graph && active_ == grammar::graph) {
            step taken = has_events ? events_->read_stack(in, out) : step::rejected;
            if (taken == step::rejected) taken = graph->read(in, out);
            return has_events && taken == step::rejected && graph->is_open() ? events_->read_event(in, out) : taken;
        }
        if (has_script && active_ == grammar::script) return script->read(in, out);
        if (has_table && active_ == grammar::table) return table->read(in, out);
        if (has_events && active_ == grammar::events) return events_->read(in, out);
        if (has_folded && active_ == grammar::folded) return folded_->read(in, out);
        return step::rejected;
    }

    /// The grammars are asked from the most particular to the least.
    PERFCORE_DETAIL_SPLIT grammar find_claimant(const line& in, record& out) {
        // trace-cmd's `cpus=4` would pass for the first word of the command that it was collapsed onto.
        if (has_any<Config>(feature::trace_cmd) && flows<Config>(in) &&
            after_trace_cmd_remark(in.begin, in.end) != nullptr)
            return grammar::none;
        if (has_graph && active_ != grammar::graph && expects(format::function_graph) &&
            graph->claims(in, expected_, out))
            return grammar::graph;
        if (has_events && active_ != grammar::events && expects(format::ftrace_events) &&
            event_reader<Config>::claims(in, out))
            return grammar::events;
        if (has_table && active_ != grammar::table && (expects(format::perf_report) || expects(format::perf_diff)) &&
            table->claims(in, out))
            return grammar::table;
        // A trace's lines would pass for perf script's, and a table's folded lines for stacks.
        const bool is_trace = (has_graph || has_events) && read_event_head(in.begin, in.end, out) != nullptr;
        const bool is_folded = has_folded && active_ != grammar::folded && expects(format::folded) &&
                               folded_reader<Config>::claims(in, expected_);
        if (has_script && active_ != grammar::script && expects(format::perf_script) && !is_trace &&
            script_reader<Config>::claims(in, is_folded, out))
            return grammar::script;
        return is_folded ? grammar::folded : grammar::none;
    }

    /// Lines that may come in any format, and are no data.
    step read_remark(line& in, record& out) {
        const char* const first = skip_blanks(in.begin, in.end);
        const char* end = nullptr;
        note_kind kind = note_kind::header;
        if (*first == '#' && !flows<Config>(in)) {
            // Another tracer's header ends a trace, although ordinary events do not.
            if (has_events && active_ != grammar::none && after(first, in.end, "# tracer: ") != nullptr) {
                if (close(out)) return step::again;
                activate(grammar::none);
            }
            end = in.end;
        } else if (has_graph || has_events) {
            end = read_lost_events(first, in.end, out);
            if (end != nullptr) kind = note_kind::lost_events;
            if (end != nullptr && has_graph && active_ == grammar::graph) graph->lose(out);
            if (end == nullptr) end = after_kernel_remark(first, in.end);
            if (end == nullptr && has_any<Config>(feature::cleanup)) end = after_dump_remark(first, in.end);
            if (end == nullptr && has_any<Config>(feature::trace_cmd)) end = after_trace_cmd_remark(first, in.end);
        }
        if (end == nullptr || (end != in.end && !flows<Config>(in))) return step::rejected;
        in.end = end;
        out.raise(kind, span{first, end});
        return step::done;
    }

    format expected_;
    grammar active_;
    part<has_events, event_reader<Config>> events_;
    part<has_folded, folded_reader<Config>> folded_;

public:
    part<has_script, script_reader<Config>> script;
    part<has_table, table_reader<Config>> table;
    part<has_graph, graph_reader<Config>> graph;

private:
    char kept_[has_table || looks_back ? Config::line_bytes : 1];
};

}  // namespace detail
}  // namespace perfcore

// Removes what terminals and web pages put inside a line, and tells binary input from text.
namespace perfcore {
namespace detail {

constexpr char escape = '\x1b';
constexpr char no_break_lead = '\xc2';  ///< U+00A0 is C2 A0.

/// The end of the terminal control sequence that starts with the escape at `p`, or null if it is not whole.
inline const char* control_sequence_end(const char* p, const char* end) {
    end = at_most(p, end, 48);
    ++p;
    if (peek(p, end) == '(') return distance(p, end) >= 2 ? p + 2 : nullptr;
    if (peek(p, end) != '[') return nullptr;
    for (++p; p != end && *p >= ' ' && *p < '@';) ++p;
    return p != end && *p >= '@' && *p <= '~' ? p + 1 : nullptr;
}

/// Drops colour and NULs and turns no-break spaces into spaces, in place. Returns the new size.
inline size_t clean_in_place(char* data, size_t size, bool& dropped_nul) {
    const char* const end = data + size;
    char* to = data;
    for (const char* p = data; p != end;) {
        const char* const sequence_end = *p == escape ? control_sequence_end(p, end) : nullptr;
        if (sequence_end != nullptr) {
            p = sequence_end;
        } else if (*p == no_break_lead && peek(p + 1, end) == '\xa0') {
            *to++ = ' ';
            p += 2;
        } else if (*p == '\0') {
            dropped_nul = true;
            ++p;
        } else {
            *to++ = *p++;
        }
    }
    return distance(data, to);
}

/// Raises a problem if the first line of the input, as it came, starts a file that is not text.
PERFCORE_DETAIL_MERGE bool name_binary(span first, record& out) {
    const char* const p = first.begin;
    const bool alternates = first.size() >= 4 && (p[0] == '\0') != (p[1] == '\0') && (p[0] == '\0') == (p[2] == '\0') &&
                            (p[1] == '\0') == (p[3] == '\0');
    if (starts_with(first, "PERFILE2") || starts_with(first, "2ELIFREP") || starts_with(first, "PERFFILE")) {
        out.raise(cause::perf_data);
    } else if (starts_with(first, "\x17\x08\x44tracing")) {
        out.raise(cause::trace_dat);
    } else if (starts_with(first, "\x1f\x8b")) {
        out.raise(cause::gzip);
    } else if (starts_with(first, "\xff\xfe") || starts_with(first, "\xfe\xff") || alternates) {
        out.raise(cause::utf16);
    } else if (starts_with(first, "\177ELF") || starts_with(first, "\3757zXZ") || starts_with(first, "(\xb5/\xfd") ||
               starts_with(first, "PK\3\4")) {
        out.raise(cause::other_binary);
    } else {
        return false;
    }
    return true;
}

}  // namespace detail
}  // namespace perfcore

namespace perfcore {
namespace detail {

enum class supply : uint8_t {
    starved,  ///< The chunk is used up.
    fresh,    ///< A line, or the first piece of one that was cut.
    sequel,   ///< A later piece of a line.
    binary,   ///< The input is not text.
};

enum class input_state : uint8_t { open, closed };

/// The end of the LF or CR LF at `p`, or null.
PERFCORE_DETAIL_HOT const char* after_line_end(const char* p, const char* end) {
    if (peek(p, end) == '\n') return p + 1;
    return distance(p, end) >= 2 && p[0] == '\r' && p[1] == '\n' ? p + 2 : nullptr;
}

/// Cuts chunks into lines, which end in LF, CR or both. A line is given where it lies, unless it straddles chunks,
/// needs cleaning or is too long; a long one is given in pieces that depend on the bytes alone.
template <class Config>
class line_splitter {
public:
    static constexpr size_t capacity = Config::line_bytes;
    static constexpr bool cleans = has_any<Config>(feature::cleanup);
    static_assert(Config::line_bytes >= 64 && Config::line_bytes <= 32767, "line_bytes is 64 to 32,767");

    void reset() {
        taken_ = 0;
        state_ = state::between_lines;
        if (cleans) dirty_ = dropped_nul_ = false;
    }

    uint64_t bytes_taken() const { return taken_; }

    /// Takes the next line if it lies whole and clean in the chunk, as most do. Returns whether it did.
    PERFCORE_DETAIL_HOT bool take_in_place(span& input, line& found, record& out) {
        if (!is_between_lines()) return false;
        const char* const stop = find_stop(input.begin, input.end);
        if (after_line_end(stop, input.end) == nullptr || distance(input.begin, stop) > capacity ||
            (*stop == '\r' && stop == input.begin))
            return false;
        take_up_to(stop, input, found, out);
        return true;
    }

    bool is_between_lines() const { return state_ == state::between_lines; }

    /// Takes a line that is known to be clean and to fit, and whose LF or CR LF is at `stop`.
    PERFCORE_DETAIL_HOT void take_up_to(const char* stop, span& input, line& found, record& out) {
        const char* const next = stop + (*stop == '\n' ? 1 : 2);
        found.begin = input.begin;
        found.end = stop;
        found.ends = ending::newline;
        found.next = peek(next, input.end);
        ++out.line;
        out.offset = taken_;
        take(input, next);
    }

    /// Finds the next line or piece, and sets the position in `out` where a line starts.
    supply next(span& input, input_state source, line& found, record& out) {
        if (has_short_cuts && out.line != 0 && take_in_place(input, found, out)) return supply::fresh;
        ending how = ending::input_end;
        state piece = state_;
        while (how == ending::input_end) {
            if (has_short_cuts && state_ > state::after_return) gather(input);
            piece = state_;
            if (input.empty()) {
                if (source == input_state::open || state_ <= state::skipping) return supply::starved;
                state_ = state::between_lines;
                break;
            }
            const char c = *input.begin;
            if (state_ <= state::after_return) {
                // CR LF, CR CR LF and LF CR each end one line.
                if (c != '\r' && (c != '\n' || state_ == state::between_lines)) {
                    ++out.line;
                    out.offset = taken_;
                    used_ = 0;
                    state_ = state::first_piece;
                    continue;
                }
                if (c == '\n') state_ = state::between_lines;
            } else if (c == '\n' || c == '\r') {
                if (state_ != state::skipping) how = ending::newline;
                state_ = c == '\r' ? state::after_return : state::between_lines;
            } else if (state_ != state::skipping) {
                if (used_ == capacity) {
                    if (is_binary(piece, out)) return supply::binary;
                    if (!shrinks_to_half()) how = ending::cut;
                    continue;
                }
                if (cleans && (c == escape || c == no_break_lead || c == '\0')) dirty_ = true;
                buffer_[used_++] = c;
            }
            take(input, input.begin + 1);
        }
        if (cleans && how != ending::cut) {
            if (is_binary(piece, out)) return supply::binary;
            clean();
            dirty_ = false;
        }
        found.begin = buffer_;
        found.end = buffer_ + used_;
        found.ends = how;
        found.next = '\0';
        return piece == state::later_piece ? supply::sequel : supply::fresh;
    }

    /// After a cut piece: the next piece starts with what is left of this one from `from`.
    /// Returns how many bytes of the buffer that drops.
    size_t retain(const char* from) {
        const size_t dropped = distance(buffer_, from);
        used_ = static_cast<uint16_t>(used_ - dropped);
        move_bytes(buffer_, from, used_);
        state_ = state::later_piece;
        return dropped;
    }

    /// After a cut piece: the rest of the line is dropped.
    void skip_rest() { state_ = state::skipping; }

    bool take_nul_warning() {
        const bool warn = dropped_nul_;
        dropped_nul_ = false;
        return warn;
    }

    bool holds(const char* p) const { return lies_in(span{buffer_, buffer_ + capacity}, p); }
    const char* buffer() const { return buffer_; }

    /// Copies a line that was given in place into the buffer, so that it outlives its chunk.
    const char* adopt(span in_place) {
        move_bytes(buffer_, in_place.begin, in_place.size());
        return buffer_;
    }

private:
    enum class state : uint8_t { between_lines, after_return, skipping, first_piece, cleaned_piece, later_piece };

    static PERFCORE_DETAIL_HOT const char* find_stop(const char* p, const char* end) {
        if (has_short_cuts && cleans) {
            p = skip_some_printable(p, end);
            if (peek(p, end) == '\n') return p;
        }
        return cleans ? find_first<any_of<'\n', '\r', escape, no_break_lead, '\0'>>(p, end)
                      : find_first<any_of<'\n', '\r'>>(p, end);
    }

    PERFCORE_DETAIL_HOT void take(span& input, const char* to) {
        taken_ += distance(input.begin, to);
        input.begin = to;
    }

    /// Takes as many bytes of the line as there is room for.
    void gather(span& input) {
        const char* const limit =
            state_ == state::skipping ? input.end : at_most(input.begin, input.end, capacity - used_);
        const char* stop = find_stop(input.begin, limit);
        if (cleans && stop != limit && *stop != '\n' && *stop != '\r') {
            dirty_ = true;
            stop = find_first<any_of<'\n', '\r'>>(stop, limit);
        }
        if (state_ != state::skipping && stop != input.begin) {
            move_bytes(buffer_ + used_, input.begin, distance(input.begin, stop));
            used_ = static_cast<uint16_t>(used_ + distance(input.begin, stop));
        }
        take(input, stop);
    }

    /// Cleans a full buffer. Going on only with half of it free keeps the time linear.
    bool shrinks_to_half() {
        clean();
        if (!cleans || used_ > capacity / 2) return false;
        if (state_ == state::first_piece) state_ = state::cleaned_piece;
        return true;
    }

    bool is_binary(state piece, record& out) const {
        return cleans && piece == state::first_piece && out.offset == 0 &&
               name_binary(span{buffer_, buffer_ + used_}, out);
    }

    void clean() {
        if (cleans && dirty_) used_ = static_cast<uint16_t>(clean_in_place(buffer_, used_, dropped_nul_));
    }

    uint64_t taken_;
    uint16_t used_;
    state state_;
    bool dirty_;
    bool dropped_nul_;
    char buffer_[capacity];
};

}  // namespace detail
}  // namespace perfcore

// The short cuts in this folder take the commonest records in one pass, and leave all others to the grammars.
// Each gives exactly what its grammar would. PERFCORE_SCAN_BYTES has none, and the fuzzers hold them against it.
namespace perfcore {
namespace detail {

struct plain_call {
    const char* end;
    size_t spaces;  ///< Between the bar and the body.
    body_kind kind;

    bool is_indented() const { return spaces >= 2; }
    uint32_t depth() const { return is_indented() ? static_cast<uint32_t>(spaces - 2) / 2 : 0; }
};

/// The kernel's `12.480 us   `, in nanoseconds. Returns where the bar should be, or null.
PERFCORE_DETAIL_HOT const char* read_plain_duration(const char* p, uint64_t& nanoseconds) {
    uint32_t value = 0;
    const char* const begin = p;
    for (; is_digit(*p) && p - begin < 5; ++p) value = value * 10 + static_cast<uint8_t>(*p - '0');
    if (p == begin || p[0] != '.' || !is_digit(p[1]) || !is_digit(p[2]) || !is_digit(p[3]) || p[4] != ' ' ||
        p[5] != 'u' || p[6] != 's') {
        return nullptr;
    }
    nanoseconds = value * 1000U + static_cast<uint32_t>((p[1] - '0') * 100 + (p[2] - '0') * 10 + (p[3] - '0'));
    return p + 7;
}

/// ` 1) + 12.480 us   |    f();`, `f() {` or `}`, at any spacing. The kind is `none` for anything else.
/// It may look as far as `limit`, but what it takes holds no line end, and nothing to clean.
PERFCORE_DETAIL_HOT plain_call read_plain_call(const char* p, const char* limit, record& out) {
    const plain_call other = {p, 0, body_kind::none};
    const size_t longest_columns = 64;
    if (distance(p, limit) < longest_columns) return other;
    const char* const columns_limit = p + 24;
    while (*p == ' ' && p != columns_limit) ++p;
    uint32_t cpu = 0;
    const char* const cpu_begin = p;
    for (; is_digit(*p) && p - cpu_begin < 4; ++p) cpu = cpu * 10 + static_cast<uint8_t>(*p - '0');
    if (p == cpu_begin || *p != ')') return other;
    p = find_first<none_of<' '>>(p + 1, p + 17);
    out.present = 0;
    out.set(id_field::cpu, cpu);
    if (*p != '|') {
        if (!is_digit(*p)) {
            if (*p != '+' && *p != '!' && *p != '#') return other;
            p += p[1] == ' ' ? 2 : 1;
        }
        p = read_plain_duration(p, out.slot(number_field::amount));
        if (p == nullptr) return other;
        out.set(number_field::amount);
        p = find_first<none_of<' '>>(p, at_most(p, limit, 16));
        if (p == limit || *p != '|') return other;
    }
    const char* const body = find_first<none_of<' '>>(p + 1, limit);
    const size_t spaces = distance(p + 1, body);
    if (spaces == 0 || body == limit) return other;
    if (*body == '}') return plain_call{body + 1, spaces, body_kind::exit};
    if (!is_letter(*body) && *body != '_') return other;
    p = find_first<any_of<'(', ' ', '\t', '\n', '\r', escape, no_break_lead, '\0'>>(body, limit);
    if (distance(p, limit) < 4 || p[0] != '(' || p[1] != ')') return other;
    out.set(text_field::name, body, p);
    if (p[2] == ';') return plain_call{p + 3, spaces, body_kind::leaf};
    return p[2] == ' ' && p[3] == '{' ? plain_call{p + 4, spaces, body_kind::entry} : other;
}

}  // namespace detail
}  // namespace perfcore

// A short cut for perf script's frames: see plain_call.hpp.
namespace perfcore {
namespace detail {

/// Whether 16 bytes are a right-aligned address.
PERFCORE_DETAIL_HOT bool is_address_field(const char* p) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    const block bytes = load_block(p);
    const uint64_t digits = lanes_of(hex_digits(bytes));
    const uint64_t spaces = lanes_of(equal(bytes, ' '));
    return digits != 0 && (digits | spaces) == all_lanes && spaces < (digits & (~digits + 1));
#else
    const char* const digits = find_first<none_of<' '>>(p, p + 16);
    return is_all_hex(span{digits, p + 16});
#endif
}

/// The end of the hex digits at `p`, where at least 17 bytes can be read and no more than 16 are wanted.
PERFCORE_DETAIL_HOT const char* address_end(const char* p) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    const block bytes = load_block(p);
    const uint64_t rest = lanes_of(others(hex_digits(bytes)));
    return p + (rest != 0 ? first_lane(rest) : 16);
#else
    return skip_hex(p, p + 16);
#endif
}

/// `<TAB>            11be scan+0x19 (/opt/app)`, whose object holds no parentheses.
PERFCORE_DETAIL_HOT bool read_tabbed_frame(span whole, record& out) {
    const char* const symbol = whole.begin + 18;
    if (whole.size() < 24 || whole.end[-1] != ')' || symbol[-1] != ' ' || is_blank(*symbol) ||
        !is_address_field(whole.begin + 1)) {
        return false;
    }
    const char* const object = find_last<any_of<'(', ')'>>(whole.begin, whole.end - 1);
    if (object < symbol + 3 || object[-1] != '(' || object[-2] != ' ' || is_blank(object[-3]) ||
        (*object != '/' && *object != '[')) {
        return false;
    }
    out.present = 0;
    out.set(text_field::address, whole.begin + 1, symbol - 1);
    out.set(text_field::dso, object, whole.end[-2] == ']' ? whole.end - 1 : offset_start(span{object, whole.end - 1}));
    set_symbol(span{symbol, object - 2}, out);
    return true;
}

/// Whether a word of a symbol has nothing that could make it a field of a head, or a sign of collapsed lines.
PERFCORE_DETAIL_HOT bool ends_plain_word(char last) {
    return is_letter(last) || is_digit(last) || last == '>' || last == ',' || last == ')';
}

enum class symbol_words : uint8_t { one, any };

/// `11be scan+0x19 (/opt/app)`, with single spaces and none in the object. Returns its end, or null.
PERFCORE_DETAIL_HOT const char* read_collapsed_frame(const char* p, const char* limit, symbol_words words,
                                                     record& out) {
    if (distance(p, limit) < 32) return nullptr;
    const char* const address = address_end(p);
    if (address == p || *address != ' ') return nullptr;
    const char* end = address;
    do {
        if (end != address && (words == symbol_words::one || !is_digit(*p) || !ends_plain_word(end[-1])))
            return nullptr;
        const char* const word = end + 1;
        end = find_first<any_of<' ', '\t', '\n', '\r', ';'>>(word, limit);
        if (end == word || distance(end, limit) < 4 || *end != ' ' || end[-1] == ':') return nullptr;
    } while (end[1] != '(' || (end[2] != '/' && end[2] != '['));
    const char* const close = find_first<any_of<'(', ')', ' ', '\t', '\n', '\r'>>(end + 2, limit);
    if (peek(close, limit) != ')') return nullptr;
    out.present = 0;
    out.set(text_field::address, p, address);
    out.set(text_field::dso, end + 2, offset_start(span{end + 2, close}));
    set_symbol(span{address + 1, end}, out);
    return close + 1;
}

/// Whether an address and a space come next, and so no source location.
PERFCORE_DETAIL_HOT bool starts_with_address(const char* p, const char* limit) {
    if (distance(p, limit) < 32) return false;
    const char* const end = address_end(p);
    return end != p && *end == ' ';
}

}  // namespace detail
}  // namespace perfcore

// Short cuts for the rows of a report with its default columns: see plain_call.hpp.
namespace perfcore {
namespace detail {

/// `1.50%`, `12.50%` or `100.00%`, where 8 bytes can be read. Returns its end, or null.
PERFCORE_DETAIL_HOT const char* after_plain_percentage(const char* p) {
    if (!is_digit(*p)) return nullptr;
    p += p[1] == '.' ? 1 : is_digit(p[1]) && is_digit(p[2]) ? 3 : is_digit(p[1]) ? 2 : 0;
    return p[0] == '.' && is_digit(p[1]) && is_digit(p[2]) && p[3] == '%' && p[4] == ' ' ? p + 4 : nullptr;
}

PERFCORE_DETAIL_HOT bool is_plain_mark(const char* p) {
    return p[0] == '[' && (p[1] == '.' || p[1] == 'k') && p[2] == ']' && p[3] == ' ';
}

PERFCORE_DETAIL_HOT void set_plain_key(column_slot& slot, span row, span key, record& out) {
    set_cell(slot, row, key.begin, key.end);
    out.set(slot.role == column_role::comm ? text_field::comm : text_field::dso, key);
}

PERFCORE_DETAIL_HOT void set_plain_symbol(column_slot& slot, span row, const char* mark, record& out) {
    set_cell(slot, row, mark, row.end);
    out.level = mark[1];
    out.depth = 0;
    out.set(text_field::name, mark + 3, row.end);
    out.set(text_field::payload, row);
}

/// A row whose cells are all under their dots. It has no trailing blanks.
PERFCORE_DETAIL_HOT bool read_aligned_row(const table_layout& table, span row, record& out) {
    column_slot* const symbol = table.columns + table.symbol;
    column_slot* slot = table.begin();
    if (row.size() < symbol->start + 5U || slot->start != 2 || row.begin[0] != ' ' || row.begin[1] != ' ') return false;
    const char* const mark = row.begin + symbol->start;
    if (!is_plain_mark(mark)) return false;
    out.present = 0;
    for (; slot->looks == shape::percent; ++slot) {
        const char* const cell = row.begin + slot->start;
        const char* const number = cell + (cell[2] == ' ' ? 3 : 2);
        if (cell[0] != ' ' || cell[1] != ' ' || after_plain_percentage(number) != cell + 8 || cell[9] != ' ')
            return false;
        set_cell(*slot, row, number, cell + 8);
    }
    for (; slot != symbol; ++slot) {
        const span key = {row.begin + slot->start, row.begin + slot[1].start};
        if (is_blank(*key.begin) || key.end[-1] != ' ') return false;
        set_plain_key(*slot, row, key, out);
    }
    set_plain_symbol(*symbol, row, mark, out);
    return true;
}

/// A word that cannot be taken for anything but a name, or null.
PERFCORE_DETAIL_HOT const char* after_plain_word(const char* p, const char* limit) {
    const char* const end = find_first<any_of<' ', '\t', '\n', '\r'>>(p, limit);
    if (distance(p, end) < 2 || distance(end, limit) < 16 ||
        (!is_letter(*p) && *p != '_' && *p != '0' && (*p != '[' || p[1] == 'J')))
        return nullptr;
    const char last = end[-1];
    return last == ':' || last == ';' || last == '/' || last == '%' || (last == ']' && distance(p, end) < 5) ||
                   (last == ']' && end[-3] == '[')
               ? nullptr
               : end;
}

/// A collapsed row whose cells are each one word. Returns its end, or null.
PERFCORE_DETAIL_HOT const char* read_collapsed_row(const table_layout& table, const char* begin, const char* limit,
                                                   record& out) {
    column_slot* const symbol = table.columns + table.symbol;
    const span row = {begin, limit};
    const char* p = begin;
    out.present = 0;
    for (column_slot* slot = table.begin(); slot != symbol; ++slot) {
        if (distance(p, limit) < 16) return nullptr;
        const char* const end = slot->looks == shape::percent ? after_plain_percentage(p) : after_plain_word(p, limit);
        if (end == nullptr || *end != ' ') return nullptr;
        if (slot->looks == shape::percent) {
            set_cell(*slot, row, p, end);
        } else {
            set_plain_key(*slot, row, span{p, end}, out);
        }
        p = end + 1;
    }
    const char* const end = distance(p, limit) >= 16 && is_plain_mark(p) ? after_plain_word(p + 4, limit) : nullptr;
    if (end != nullptr) set_plain_symbol(*symbol, span{begin, end}, p, out);
    return end;
}

}  // namespace detail
}  // namespace perfcore

namespace perfcore {
namespace detail {

template <class Config>
PERFCORE_DETAIL_APART bool take_plain_table_line(table_reader<Config>& reader, line& in, span rest, record& out) {
    in.end = trim_end(in.begin, in.end);
    const char* const first = skip_indent(in.begin, in.end);
    if (first == in.end || reader.may_be_cut(in)) return false;
    if (reader.is_drawing(in, first) || reader.is_bare_frame(in)) {
        in.reach = extent::whole_line;
        out.present = 0;
        if (reader.read_drawing(in, first, out) == step::done) return true;
        out.discard();
        return false;
    }
    const table_layout* const table = reader.steady_layout();
    if (table == nullptr) return false;
    const bool is_taken = table->style == row_style::positional
                              ? read_aligned_row(*table, in, out)
                              : read_collapsed_row(*table, in.begin, rest.end, out) == in.end;
    if (is_taken) reader.raise_row(out);
    return is_taken;
}

/// Takes the line of a trace that starts the chunk, and so finds its end with no search. Returns that, or null.
template <class Config>
PERFCORE_DETAIL_HOT const char* take_plain_call_line(graph_reader<Config>& reader, span chunk, record& out) {
    const plain_call call = read_plain_call(chunk.begin, chunk.end, out);
    if (call.kind == body_kind::none || after_line_end(call.end, chunk.end) == nullptr ||
        distance(chunk.begin, call.end) > Config::line_bytes)
        return nullptr;
    if (!reader.is_steady(call.is_indented() ? nesting::indented : nesting::counted)) return nullptr;
    out.depth = call.depth();
    reader.raise_call(call.kind, out);
    return call.end;
}

/// Takes a whole line by a short cut, if there is one for it. `rest` is the chunk after the line.
template <class Config>
PERFCORE_DETAIL_HOT bool take_plain_line(formats<Config>& readers, line& in, span rest, record& out) {
    if (formats<Config>::has_script && readers.active() == grammar::script) {
        if (in.empty()) return false;
        // No source line follows, so the grammar too need not hold this frame, and with it all the later ones.
        if (*in.begin != '\t' && starts_with_address(rest.begin, rest.end)) in.next = '\n';
        if (!readers.script->is_in_stack()) return false;
        const bool is_taken = *in.begin == '\t'
                                  ? (in.next == '\t' || in.next == '\n') && read_tabbed_frame(in, out)
                                  : in.next == '\n' && readers.script->has_heads() &&
                                        read_collapsed_frame(in.begin, rest.end, symbol_words::any, out) == in.end;
        if (is_taken) readers.script->raise_frame(out);
        return is_taken;
    }
    return formats<Config>::has_table && readers.active() == grammar::table &&
           take_plain_table_line(*readers.table, in, rest, out);
}

/// Takes the record that starts collapsed text by a short cut. Returns where it ends, or null.
template <class Config>
PERFCORE_DETAIL_HOT const char* take_plain_record(formats<Config>& readers, span rest, record& out) {
    if (formats<Config>::has_script && readers.active() == grammar::script) {
        if (!readers.script->is_in_stack()) return nullptr;
        const char* const end = read_collapsed_frame(rest.begin, rest.end, symbol_words::one, out);
        if (end == nullptr || peek(end, rest.end) != ' ' || !starts_with_address(end + 1, rest.end)) return nullptr;
        readers.script->raise_frame(out);
        return end;
    }
    if (formats<Config>::has_graph && readers.active() == grammar::graph && !readers.is_in_stack_trace()) {
        const plain_call call = read_plain_call(rest.begin, rest.end, out);
        if (call.kind == body_kind::none || distance(call.end, rest.end) < 2 || call.end[0] != ' ' ||
            !is_digit(call.end[1]) || !readers.graph->is_steady(nesting::counted)) {
            return nullptr;
        }
        out.depth = call.depth();
        readers.graph->raise_call(call.kind, out);
        return call.end;
    }
    const table_layout* const table =
        formats<Config>::has_table && readers.active() == grammar::table ? readers.table->steady_layout() : nullptr;
    const char* const end =
        table != nullptr && is_digit(*rest.begin) ? read_collapsed_row(*table, rest.begin, rest.end, out) : nullptr;
    if (end == nullptr || *end != ' ') return nullptr;
    const bool has_graph = end[1] == '|' && end[2] == ' ';
    if (!has_graph && after_plain_percentage(end + 1) == nullptr) return nullptr;
    readers.table->raise_row(out);
    return end;
}

}  // namespace detail
}  // namespace perfcore

// What logs and mail put in front of every line. Indentation stays: the grammars count columns from their headers.
namespace perfcore {
namespace detail {

/// Matches `pattern`, in which 9 is any digit, a is any letter and _ is a digit or a space.
inline const char* after_pattern(const char* p, const char* end, const char* pattern) {
    for (; *pattern != '\0'; ++p, ++pattern) {
        const char c = peek(p, end);
        const bool matches = *pattern == '9'   ? is_digit(c)
                             : *pattern == 'a' ? is_letter(c)
                             : *pattern == '_' ? is_digit(c) || c == ' '
                                               : c == *pattern;
        if (!matches) return nullptr;
    }
    return p;
}

/// `10:20:30`, with any date in front and any fraction and zone behind.
inline const char* after_clock(const char* p, const char* end) {
    const char* const date = after_pattern(p, end, "9999-99-99");
    if (date != nullptr && is_one_of(peek(date, end), "T ")) p = date + 1;
    p = after_pattern(p, end, "99:99:99");
    return p != nullptr ? skip_any_of(p, end, "0123456789.,:+-Z") : nullptr;
}

/// dmesg's `[  812.004511]`, its caller `[  T123]`, `[Mon Mar  1 10:20:30 2026]`, or a clock in brackets.
PERFCORE_DETAIL_MERGE const char* after_bracketed_stamp(const char* p, const char* end) {
    p = skip_blanks(p + 1, end);
    const char* close = after_clock(p, end);
    if (close == nullptr) close = after_pattern(p, end, "aaa aaa __ 99:99:99 9999");
    if (close == nullptr && is_one_of(peek(p, end), "TC") && is_digit(peek(p + 1, end)))
        close = skip_digits(p + 1, end);
    if (close == nullptr) {
        const char* const point = skip_digits(peek(p, end) == '+' ? skip_blanks(p + 1, end) : p, end);
        if (point != p && peek(point, end) == '.') close = skip_digits(point + 1, end);
    }
    return close != nullptr && peek(close, end) == ']' ? close + 1 : nullptr;
}

/// The `host kernel:` that syslog and the journal put after their time, or `p` if it is not there.
inline const char* after_log_source(const char* p, const char* end) {
    const span tag = token_at(token_at(p, end).end, end);
    return equals(tag, "kernel:") ? tag.end : p;
}

/// `#12 0.451`, the step and the time of a Docker build.
inline const char* after_build_step(const char* p, const char* end) {
    const char* const step_end = skip_digits(p + 1, end);
    const char* const seconds = after_pattern(step_end, end, " 9");
    const char* const fraction = seconds != nullptr ? after_pattern(skip_digits(seconds, end), end, ".9") : nullptr;
    return step_end != p + 1 && fraction != nullptr ? skip_digits(fraction, at_most(fraction, end, 2)) : nullptr;
}

/// The end of one timestamp, or null.
inline const char* after_stamp(const char* p, const char* end) {
    if (*p == '#') return after_build_step(p, end);
    if (const char* const level = after(p, end, "kern  :")) p = skip_blanks(at_most(level, end, 7), end);  // dmesg -x
    if (const char* const priority = after_pattern(p, end, "<9>[")) p = priority - 1;
    if (peek(p, end) == '[') return after_bracketed_stamp(p, end);
    const char* const day = after_pattern(p, end, "aaa __ ");
    const char* const clock = after_clock(day != nullptr ? day : p, end);
    return clock != nullptr ? after_log_source(clock, end) : nullptr;
}

/// Whether a timestamp can start here. It keeps after_stamp() off most lines.
PERFCORE_DETAIL_HOT bool may_be_stamp(const char* p, const char* end) {
    return distance(p, end) >= 5 && (*p == '[' || *p == '<' || *p == '#' || p[2] == ':' || p[4] == '-' ||
                                     (*p == 'k' && p[4] == ' ') || (is_upper(*p) && p[3] == ' '));
}

/// Skips byte order marks, quoting and timestamps, each with the one space that follows it.
inline const char* skip_prefix(const char* p, const char* end) {
    for (;;) {
        const char* const mark = skip_indent(p, end);
        if (mark == end) return p;
        const char* next = nullptr;
        if (*mark == '>') {
            next = skip_any_of(mark, end, ">");
        } else if (*mark == '\xef' && after(mark, end, "\xef\xbb\xbf") != nullptr) {
            p = mark + 3;
            continue;
        } else if (may_be_stamp(mark, end)) {
            next = after_stamp(mark, end);
        }
        if (next == nullptr || !(at_boundary(next, end) || (*next == '[' && next[-1] == ']'))) return p;
        p = peek(next, end) == ' ' ? next + 1 : next;
    }
}

}  // namespace detail
}  // namespace perfcore

namespace perfcore {
namespace detail {

/// Finds the `#` lines in collapsed text. Each runs to the next `#`, but the last of a header runs into the data, so
/// it has to be known by the line before it.
class header_extent {
public:
    void reset() { last_ = last_line::data; }

    /// The end of the header line that starts at `rest`, or null if none does.
    PERFCORE_DETAIL_APART const char* find_end(span rest, record& out) {
        const span hash = token_at(rest.begin, rest.end);
        const span first = token_at(hash.end, rest.end);
        const last_line earlier = last_;
        last_ = last_line::data;
        if (!equals(hash, "#") || (earlier == last_line::data && !is_header_mark(hash, rest.end) && !is_filter(first)))
            return nullptr;
        last_ = last_line::header;
        if (first.empty() || equals(first, "#")) return hash.end;
        if (earlier == last_line::before_lone_mark && !is_filter(first) && !starts_with(first, "captured"))
            return end_header(hash.end);
        if (earlier == last_line::trace_titles && is_made_of(first, "|\\/"))
            return end_header(end_of_run(first, rest.end, "|\\/"));
        if (equals(first, "tracer:")) {
            last_ = last_line::before_lone_mark;
            return token_at(first.end, rest.end).end;
        }
        if (starts_with(first, "....") || starts_with(first, "====")) {
            last_ = last_line::before_lone_mark;
            return *first.begin == '.' ? end_of_run(first, rest.end, ".") : first.end;
        }
        return free_text_end(first, rest.end, out);
    }

private:
    enum class last_line : uint8_t { data, header, before_lone_mark, trace_titles };

    static bool is_filter(span word) { return is_listed(word, "comm: dso: symbol: "); }

    static const char* end_of_run(span token, const char* end, const char* set) {
        for (span next = token_at(token.end, end); is_made_of(next, set); next = token_at(next.end, end)) token = next;
        return token.end;
    }

    const char* end_header(const char* end) {
        last_ = last_line::data;
        return end;
    }

    const char* free_text_end(span first, const char* end, record& out) {
        // With -t the rows come right after the titles, and so do uftrace's records and a filter's quiet rows.
        const char* const title_end = after_leading_title(span{first.begin, end});
        const bool may_meet_rows = (title_end != nullptr && peek(title_end, end) != ':') || is_filter(first);
        const char separator = may_meet_rows ? find_separator(span{first.begin, at_most(first.begin, end, 24)}) : '\0';
        if (*first.begin == '(') last_ = last_line::before_lone_mark;
        for (span token = first;;) {
            const span next = token_at(token.end, end);
            if (is_listed(token, "FUNCTION CALLS caller ") && !equals(next, "CALLS")) {
                last_ = last_line::trace_titles;
                if (*token.begin != 'c') return token.end;
            }
            if (next.empty() || equals(next, "#")) return token.end;
            const bool is_blank_cell = *next.begin == separator && (!is_letter(peek(next.begin + 1, next.end)) ||
                                                                    after(next.begin + 1, end, "N/A") != nullptr);
            if (may_meet_rows &&
                (is_filter(first) ? is_percentage(next)
                                  : is_digit(*next.begin) || (is_blank_cell && starts_row(next, end)))) {
                return end_header(token.end);
            }
            if (is_part_of_row(next)) out.raise(cause::guessed_boundary);
            token = next;
        }
    }

    /// A level mark or a percentage, which with -t may touch a separator.
    static bool is_part_of_row(span token) {
        const char* const sign = find_byte(token.begin, token.end, '%');
        return (token.size() >= 3 && is_level_mark(span{token.end - 3, token.end})) ||
               (sign != token.end && distance(token.begin, sign) > 3 && sign[-3] == '.');
    }

    /// A separator starts a row with a blank first cell, unless a title follows it.
    static bool starts_row(span separator, const char* end) {
        return separator.size() > 1 || !is_letter(peek(skip_blanks(separator.end, end), end));
    }

    last_line last_;
};

}  // namespace detail
}  // namespace perfcore

namespace perfcore {
namespace detail {

/// Walks through a line that holds many records, which lies in the splitter's buffer. Where the line was cut, records
/// are taken from the first half of the piece, so that each has the other half to end in.
template <class Config>
class flow_cursor {
public:
    void begin_line(uint64_t offset) {
        offset_ = offset;
        in_long_token_ = false;
        just_failed_ = false;
        junk_tokens_ = 0;
        headers_.reset();
    }

    void begin_piece(line& piece) {
        end_ = piece.end;
        piece_ending_ = piece.ends;
        failures_ = 0;
        piece.reach = extent::flowing;
    }

    /// The buffer lost this many bytes at its start.
    void slide(size_t dropped) { offset_ += dropped; }

    /// Offers the next record, and all after it. Returns false, leaving `in` with what is left, if the piece has no
    /// more.
    PERFCORE_DETAIL_HOT bool start_record(line& in, const char* buffer, record& out) {
        const char* p = in_long_token_ ? token_end(in.begin, end_) : in.begin;
        in_long_token_ = in_long_token_ && p == end_;
        p = skip_blanks(p, end_);
        if (has_any<Config>(feature::cleanup) && p != end_ && (*p == '>' || may_be_stamp(p, end_)))
            p = skip_blanks(skip_prefix(p, end_), end_);
        in.begin = p;
        in.ends = piece_ending_;
        if (distance(p, end_) <= reserve()) return false;
        out.offset = offset_ + distance(buffer, p);
        in.ends = ending::newline;
        in.next = '\0';
        in.starts_with_tab = false;
        // Attempts that fail can look far ahead. After a few in a row they may not, which keeps the time linear.
        in.end = limit_ = failures_ >= patience && just_failed_ ? at_most(p, end_, short_look) : end_;
        if (*p != '#') {
            headers_.reset();
        } else if (const char* const header_end = headers_.find_end(in, out)) {
            in.end = header_end;
            in.reach = extent::whole_line;
        }
        return true;
    }

    /// Moves past the record that a grammar took, or past one token if none did.
    PERFCORE_DETAIL_HOT void end_record(line& in, step taken, record& out) {
        just_failed_ = taken == step::rejected;
        if (just_failed_ && failures_ != patience) ++failures_;
        junk_tokens_ =
            just_failed_ ? static_cast<uint16_t>(junk_tokens_ < long_junk ? junk_tokens_ + 1 : long_junk) : uint16_t{0};
        if (just_failed_ && in.reach == extent::flowing)
            in.end = token_end(junk_tokens_ == long_junk ? stride(in.begin) : in.begin, end_);
        if (in.end == limit_ && (piece_ending_ == ending::cut || limit_ != end_)) {
            if (!just_failed_ && !in_long_token_) out.raise(cause::long_record);
            out.set(flag::name_cut);
            in_long_token_ = true;
        }
        in.begin = in.end;
        in.reach = extent::flowing;
    }

    /// The text from the next record on, if that needs none of start_record()'s care; else an empty span.
    PERFCORE_DETAIL_HOT span plain_rest(const line& in) const {
        const bool is_plain = in.reach == extent::flowing && !just_failed_ && !in_long_token_ &&
                              distance(in.begin, end_) > reserve() + 1 && *in.begin == ' ';
        return span{is_plain ? in.begin + 1 : end_, end_};
    }

    /// A short cut took `taken`.
    PERFCORE_DETAIL_HOT void pass(span taken, line& in, const char* buffer, record& out) {
        out.offset = offset_ + distance(buffer, taken.begin);
        headers_.reset();
        in.begin = taken.end;
    }

    bool is_active;  ///< Whether the current line is such a line.

private:
    static constexpr uint8_t patience = 16;
    static constexpr uint16_t long_junk = 256;
    static constexpr size_t short_look = 256;

    /// Whatever can start a capture has one of these marks near its start, so deep in junk the rest is not tried.
    const char* stride(const char* p) const {
        const char* const mark = find_first<any_of<'#', '%', ':', ';', ')', '.'>>(p, at_most(p, end_, 8 * short_look));
        return distance(p, mark) > short_look ? mark - short_look : p;
    }

    size_t reserve() const { return piece_ending_ == ending::cut ? Config::line_bytes / 2 : 0; }

    header_extent headers_;
    uint16_t junk_tokens_;  ///< In a row.
    uint8_t failures_;      ///< In this piece.

    bool just_failed_;
    bool in_long_token_;
    ending piece_ending_;
    const char* end_;    ///< Of the piece.
    const char* limit_;  ///< Of what the grammars were offered.
    uint64_t offset_;    ///< Of the first byte of the buffer.
};

}  // namespace detail
}  // namespace perfcore

// Tells a line that holds many records from one that holds a single record whose spacing was collapsed.
namespace perfcore {
namespace detail {

/// Counts, token by token, the things that a record has only one of.
class flow_evidence {
public:
    explicit flow_evidence(span whole) : whole_(whole), last_count_(whole.begin) {}

    bool is_conclusive() {
        span earlier = {whole_.begin, whole_.begin};

        for (span token = token_at(whole_.begin, whole_.end); !token.empty();
             earlier = token, token = token_at(token.end, whole_.end)) {
            if (weigh(token, earlier)) return true;
        }
        return false;
    }

private:
    PERFCORE_DETAIL_HOT bool weigh(span token, span earlier) {
        switch (token.end[-1]) {
            case '#': return token.size() == 1 && ++hashes_ >= 2 && !in_comment_ && is_header_mark(token, whole_.end);
            case '|': return token.size() == 1 && (marks_ != 0 || (bodies_ != 0 && is_code(token)));
            case '{': return token.size() == 1 && follows(earlier, ")/") && is_second_body(token);
            case '}': return token.size() == 1 && follows(earlier, "|);{}") && is_second_body(token);
            case ';': return before(token.begin, token.end, ");") != nullptr && is_second_body(token);
            case 'N':
                if (equals(token, "FUNCTION") && hashes_ != 0)
                    return token.end != whole_.end && !equals(token_at(token.end, whole_.end), "CALLS");
                break;
            case ':': return weigh_label(token, earlier);
            case '>': return times_ != 0 && equals(token, "=>") && equals(earlier, "trace>");
            case '*': in_comment_ = in_comment_ || equals(token, "/*"); return false;
            case '/': return equals(token, "*/") && close_comment(token);
            default: break;
        }
        if (is_level_mark(token)) return ++marks_ >= 2;
        if (times_ + events_ != 0) return weigh_location(token);
        return marks_ == 0 && is_all_digits(token) && weigh_count(token);
    }

    bool weigh_count(span token) {
        const bool ends_stack = folded_stack::find_separator(last_count_, token.begin, ';') != token.begin;
        last_count_ = token.end;
        return ends_stack && ++stacks_ >= 2;
    }

    static bool follows(span earlier, const char* set) { return !earlier.empty() && is_one_of(earlier.end[-1], set); }

    /// Comments and uftrace's strings can hold anything.
    bool is_code(span token) const { return !in_comment_ && find_byte(whole_.begin, token.end, '"') == token.end; }
    bool is_second_body(span token) { return !in_comment_ && ++bodies_ == 2 && is_code(token); }

    bool close_comment(span token) {
        in_comment_ = false;
        return is_cpu_column(token_at(token.end, whole_.end));
    }

    PERFCORE_DETAIL_MERGE bool weigh_label(span token, span earlier) {
        if (is_time_token(token)) return !in_comment_ && ++times_ >= 2 && is_head_field(earlier);
        if (is_latency_time(token, earlier)) return !in_comment_ && ++times_ >= 2;
        if (equals(earlier, "#") && equals(token, "tracer:")) return token_at(token.end, whole_.end).end != whole_.end;
        if (times_ == 0 && is_all_digits(earlier) && is_event_token(token) && is_likely_event(token)) ++events_;
        return false;
    }

    bool weigh_location(span token) {
        if (opens_object(token.begin, whole_.end)) return ++objects_ >= 2 && !is_data_address(token);
        if (objects_ + offsets_ != 0 && is_source_location(token)) return true;
        return closes_symbol(token) && !contains(token, "=") && ++offsets_ >= 2 && !is_data_address(token);
    }

    /// `42us+:` or `42us :`, given the word that has the colon.
    static bool is_latency_time(span token, span earlier) {
        const span time = token.size() == 1 ? earlier : token;
        const char* const unit = skip_digits(time.begin, time.end);
        const char* const rest = unit != time.begin ? after(unit, time.end, "us") : nullptr;
        return rest != nullptr && distance(rest, token.end) == 2;
    }
    static bool is_head_field(span token) {
        return !token.empty() && (is_digit(*token.begin) || is_one_of(*token.begin, "[.dDbX-KU"));
    }
    static bool is_cpu_column(span token) {
        return token.size() >= 2 && (is_digit(*token.begin) || *token.begin == '-');
    }

    /// A sample on one line has two locations if it has a data address, and then the second ends the line.
    bool is_data_address(span token) const {
        const char* const next =
            opens_object(token.begin, whole_.end) ? token.begin : skip_blanks(token.end, whole_.end);
        const bool ends_line = next == whole_.end || (*next == '(' && object_end(next, whole_.end) == whole_.end);
        return objects_ <= 2 && offsets_ <= 2 && ends_line && contains(whole_, "faults");
    }

    span whole_;
    const char* last_count_;
    uint16_t hashes_ = 0;
    uint16_t marks_ = 0;
    uint16_t bodies_ = 0;
    uint16_t times_ = 0;
    uint16_t events_ = 0;
    uint16_t objects_ = 0;
    uint16_t offsets_ = 0;
    uint16_t stacks_ = 0;
    bool in_comment_ = false;
};

/// Whether a line is many, joined. Text whose line ends were lost has lost its runs of blanks too.
inline bool is_flowed(span whole) {
    const char* const line_begin = skip_indent(whole.begin, whole.end);
    whole.begin = find_first<none_of<' ', '|'>>(line_begin, whole.end);
    const size_t shortest = 16;
    if (whole.size() < shortest || token_end(whole.begin, whole.end) == whole.end ||
        has_gap(span{line_begin, at_most(line_begin, whole.end, 1024)}))
        return false;
    return flow_evidence(whole).is_conclusive();
}

}  // namespace detail
}  // namespace perfcore

namespace perfcore {
namespace detail {

/// Keeps a line that nothing recognised, since the next may tell what it was: a head with few fields is known by
/// the frames under it, and a stack of one frame by the stacks after it.
/// While the kept line is read or reported, the record has its position.
template <class Config>
class look_back {
public:
    void reset() { earlier_.begin = nullptr; }
    bool is_keeping() const { return earlier_.begin != nullptr; }

    void keep(const line& unknown, keepsake kept, const record& out) {
        earlier_ = unknown;
        static_cast<span&>(earlier_) = kept.keep(unknown);
        earlier_.next = '\0';
        offset_ = out.offset;
        line_ = out.line;
    }

    /// Returns whether a grammar takes the kept line, in view of the next.
    bool decide(formats<Config>& readers, const line& next, record& out) {
        is_read_ = !readers.reconsider(earlier_, next, out);
        swap_positions(out);
        return !is_read_;
    }

    /// Takes a step of the kept line. Returns false, and the record to the present, when none are left.
    bool replay(formats<Config>& readers, record& out) {
        if (!is_read_) {
            is_read_ = readers.read(earlier_, out) != step::again;
            return true;
        }
        swap_positions(out);
        reset();
        return false;
    }

private:
    void swap_positions(record& out) {
        const uint64_t offset = out.offset;
        const uint64_t line_number = out.line;
        out.offset = offset_;
        out.line = line_;
        offset_ = offset;
        line_ = line_number;
    }

    bool is_read_;
    line earlier_;
    uint64_t offset_;
    uint64_t line_;
};

}  // namespace detail
}  // namespace perfcore

namespace perfcore {
namespace detail {

/// Whether a configuration has a format that raises an event. The others need no code to deliver it.
template <class Config>
constexpr bool can_raise(event which) {
    return which == event::section || which == event::note || which == event::frame ||
           has_any<Config>(which == event::duration ? feature::function_graph
                           : which == event::symbol ? feature::perf_report | feature::perf_diff
                           : which == event::sample ? feature::perf_script | feature::ftrace_events | feature::folded
                                                    : feature::all_formats & ~(feature::function_graph |
                                                                               feature::trace_cmd | feature::uftrace));
}

/// Turns chunks into records, a step at a time. It knows no handler: the parser delivers what each step raised.
template <class Config>
class engine {
public:
    void reset(format expected) {
        out_ = record();
        phase_ = phase::between_lines;
        source_ = input_state::open;
        outcome_ = status::ok;
        in_junk_ = false;
        splitter_.reset();
        formats_.reset(expected);
        if (looks_back) earlier_->reset();
    }

    format expected() const { return formats_.expected(); }
    uint64_t bytes_taken() const { return splitter_.bytes_taken(); }
    uint64_t lines_read() const { return out_.line; }
    record& output() { return out_; }
    status outcome() const { return outcome_; }

    /// Each returns `ok` if there may be work to do, and otherwise why there is none.
    status begin_chunk() const {
        const bool is_over =
            source_ == input_state::closed && outcome_ != status::stopped && outcome_ != status::not_text;
        return is_over ? status::finished : outcome_;
    }
    status begin_finish() {
        source_ = input_state::closed;
        return outcome_;
    }

    /// Reads until there are events to deliver. Returns false when the input, or the chunk, has no more.
    PERFCORE_DETAIL_HOT bool advance(span& input) {
        while (!out_.is_pending()) {
            if (!(has_short_cuts && take_short_cut(input)) && !take_step(input)) return false;
        }
        return true;
    }

    /// A callback asked to pause or stop. Whatever is still to come must not point into the chunk.
    PERFCORE_DETAIL_APART status interrupt(control wanted) {
        if (wanted != control::pause) return outcome_ = status::stopped;
        if (has_short_cuts && phase_ <= phase::reading) leave_chunk();
        return status::paused;
    }

private:
    static constexpr bool cleans = has_any<Config>(feature::cleanup);
    static constexpr bool reflows = has_any<Config>(feature::reflow);
    static constexpr bool looks_back = formats<Config>::looks_back;
    static constexpr bool retains = reflows || has_any<Config>(feature::folded | feature::perf_report);

    enum class phase : uint8_t {
        between_lines,
        arriving,   ///< A line has come, and the one before may have been waiting for it.
        replaying,  ///< That one is being read now.
        reading,
        flowing,    ///< The line holds many records.
        retaining,  ///< The line was cut, and what is left of it is to start the next piece.
        replaying_at_end,
        closing,
        refusing,  ///< The input is not text.
    };

    PERFCORE_DETAIL_HOT bool take_short_cut(span& input) {
        if (phase_ == phase::between_lines) {
            if (formats_.active() == grammar::none || out_.line == 0) return false;
            if (formats<Config>::has_graph && formats_.active() == grammar::graph) return take_call_line(input);
            if (!splitter_.take_in_place(input, line_, out_)) return false;
            raw_begin_ = line_.begin;
            if (take_plain_line(formats_, line_, input, out_)) {
                in_junk_ = false;
            } else {
                begin_line();
            }
            return true;
        }
        if (!reflows || phase_ != phase::flowing) return false;
        const span rest = flow_->plain_rest(line_);
        const char* const end = rest.empty() ? nullptr : take_plain_record(formats_, rest, out_);
        if (end != nullptr) flow_->pass(span{rest.begin, end}, line_, splitter_.buffer(), out_);
        return end != nullptr;
    }

    PERFCORE_DETAIL_HOT bool take_call_line(span& input) {
        if (!splitter_.is_between_lines() || formats_.is_in_stack_trace()) return false;
        const char* const end = take_plain_call_line(*formats_.graph, input, out_);
        if (end == nullptr) return false;
        raw_begin_ = input.begin;
        splitter_.take_up_to(end, input, line_, out_);
        in_junk_ = false;
        return true;
    }

    PERFCORE_DETAIL_STEP bool take_step(span& input) {
        if (phase_ == phase::between_lines || (retains && phase_ == phase::retaining)) return fetch(input);
        out_.present = 0;
        if (phase_ == phase::arriving && (looks_back || reflows)) {
            arrive();
            if (out_.is_pending()) return true;
        }
        if (phase_ == phase::reading) {
            read_line();
        } else if (reflows && phase_ == phase::flowing) {
            read_flow();
        } else if (looks_back && (phase_ == phase::replaying || phase_ == phase::replaying_at_end)) {
            if (!earlier_->replay(formats_, out_))
                phase_ = phase_ == phase::replaying ? phase::arriving : phase::closing;
        } else if (cleans && phase_ == phase::refusing) {
            outcome_ = status::not_text;
            return false;
        } else if (phase_ == phase::closing) {
            return close();
        }
        return true;
    }

    PERFCORE_DETAIL_APART bool fetch(span& input) {
        if (retains && phase_ == phase::retaining) {
            const size_t dropped = splitter_.retain(line_.begin);
            if (reflows) flow_->slide(dropped);
            phase_ = phase::between_lines;
        }
        const supply got = splitter_.next(input, source_, line_, out_);
        if (got == supply::starved) {
            if (source_ == input_state::open) return false;
            phase_ = phase::closing;
        } else if (cleans && got == supply::binary) {
            phase_ = phase::refusing;
        } else if (retains && got == supply::sequel) {
            if (line_.ends != ending::cut) line_.end = trim_end(line_.begin, line_.end);
            phase_ = reflows && flow_->is_active ? phase::flowing : phase::reading;
            if (reflows && flow_->is_active) flow_->begin_piece(line_);
        } else {
            begin_line();
        }
        return true;
    }

    void begin_line() {
        if (has_short_cuts) raw_begin_ = line_.begin;
        if (reflows) line_.reach = extent::whole_line;
        if (looks_back) line_.starts_with_tab = peek(line_.begin, line_.end) == '\t';
        line_.end = trim_end(line_.begin, line_.end);
        if (cleans) line_.begin = skip_prefix(line_.begin, line_.end);
        phase_ = looks_back || reflows ? phase::arriving : phase::reading;
    }

    /// Lets the line before this one finish, and then chooses how to read this one.
    PERFCORE_DETAIL_APART void arrive() {
        const step settled = formats_.settle(line_, out_);
        if (settled == step::done) return end_line();
        if (settled == step::again) return;
        if (looks_back && earlier_->is_keeping()) return decide(phase::replaying);
        phase_ = phase::reading;
        if (!reflows) return;
        flow_->is_active = !formats_.vouches_for(line_) && is_flowed(line_);
        if (!flow_->is_active) return;
        if (has_short_cuts) leave_chunk();
        flow_->begin_line(out_.offset);
        flow_->begin_piece(line_);
        phase_ = phase::flowing;
    }

    void read_line() {
        const step taken = formats_.read(line_, out_);
        if (taken == step::again) return;
        if (retains && taken == step::more) {
            phase_ = phase::retaining;
            return;
        }
        if (taken == step::rejected) {
            reject();
        } else if (!line_.empty()) {
            in_junk_ = false;
        }
        end_line();
    }

    PERFCORE_DETAIL_APART void read_flow() {
        if (line_.reach == extent::flowing && !flow_->start_record(line_, splitter_.buffer(), out_)) {
            if (line_.ends != ending::cut) return end_line();
            phase_ = phase::retaining;
            return;
        }
        const uint32_t doubts = out_.problems;  // about where the record ends; a grammar would discard them
        const step taken = formats_.read(line_, out_);
        out_.problems |= doubts;
        if (taken == step::again) return;
        if (taken == step::rejected) {
            raise_junk(cause::unknown_text);
        } else {
            in_junk_ = false;
        }
        flow_->end_record(line_, taken, out_);
    }

    PERFCORE_DETAIL_SPLIT void end_line() {
        phase_ = phase::between_lines;
        if (cleans && splitter_.take_nul_warning()) out_.raise(cause::nul_bytes);
        if (line_.ends != ending::cut) return;
        out_.raise(cause::long_line);
        splitter_.skip_rest();
    }

    PERFCORE_DETAIL_SPLIT void reject() {
        out_.discard();
        if (line_.ends == ending::cut) return;
        if (looks_back && formats_.active() == grammar::none) return earlier_->keep(line_, formats_.kept(), out_);
        raise_junk(line_.ends == ending::input_end && out_.section_format != format::automatic ? cause::cut_input
                                                                                               : cause::unknown_text);
    }

    /// A run of text that nothing recognises gives one problem.
    void raise_junk(cause why) {
        out_.discard();
        if (!in_junk_) out_.raise(why);
        in_junk_ = true;
    }

    void decide(phase next) {
        phase_ = next;
        if (!earlier_->decide(formats_, line_, out_)) raise_junk(cause::unknown_text);
    }

    /// Returns whether there is more to do.
    bool close() {
        if (looks_back && earlier_->is_keeping()) {
            line_.begin = line_.end = nullptr;
            line_.ends = ending::input_end;
            decide(phase::replaying_at_end);
            return true;
        }
        if (formats_.close(out_)) return true;
        if (out_.section_format == format::automatic) outcome_ = status::no_capture;
        return false;
    }

    /// Moves the line from the chunk into the buffer, and all that points into it.
    void leave_chunk() {
        if (splitter_.holds(raw_begin_)) return;
        const span old = {raw_begin_, line_.end};
        raw_begin_ = splitter_.adopt(old);
        line_.begin = raw_begin_ + distance(old.begin, line_.begin);
        line_.end = raw_begin_ + old.size();
        for (span& view : out_.texts) {
            if (!lies_in(old, view.begin) || !lies_in(old, view.end)) continue;
            view.begin = raw_begin_ + distance(old.begin, view.begin);
            view.end = raw_begin_ + distance(old.begin, view.end);
        }
    }

    phase phase_;
    input_state source_;
    status outcome_;
    bool in_junk_;
    const char* raw_begin_;  ///< Where the line starts, with its prefix. Only short cuts leave a line in its chunk.
    line line_;
    record out_;
    part<looks_back, look_back<Config>> earlier_;
    part<reflows, flow_cursor<Config>> flow_;
    formats<Config> formats_;
    line_splitter<Config> splitter_;
};

}  // namespace detail
}  // namespace perfcore

namespace perfcore {
namespace detail {

/// What every event has. An event is a view of the parser: it cannot be copied, and ends with its callback.
class event_view {
public:
    explicit event_view(const record& source) : record_(source) {}
    event_view(const event_view&) = delete;
    event_view& operator=(const event_view&) = delete;

    /// The line of the input that gave the event, from 1.
    uint64_t line() const { return record_.line; }

protected:
    ~event_view() = default;
    const record& values() const { return record_; }
    maybe<int32_t> task_id(id_field field) const {
        const maybe<uint32_t> id = record_.get(field);
        return id.has_value() ? maybe<int32_t>(static_cast<int32_t>(id.value())) : maybe<int32_t>();
    }

private:
    const record& record_;
};

}  // namespace detail

/// One column of a report or diff.
class column {
public:
    constexpr column() : role_(column_role::other) {}
    constexpr column(text title, text value, column_role role) : title_(title), value_(value), role_(role) {}

    constexpr text title() const { return title_; }
    /// The trimmed cell of a row. Absent if it is blank, and in a section.
    constexpr text value() const { return value_; }
    constexpr column_role role() const { return role_; }

private:
    text title_;
    text value_;
    column_role role_;
};

namespace detail {

class table_view : public event_view {
public:
    using event_view::event_view;

    /// The columns as printed; for a table without titles, as inferred. None outside a report or diff.
    size_t column_count() const { return values().column_count; }
    /// Past column_count(), a column with neither title nor value.
    column column_at(size_t index) const {
        if (index >= column_count()) return {};
        const column_slot& slot = values().columns[index];
        const char* const titles = values().titles;
        return {text_of(span{titles + slot.title_begin, titles + slot.title_end}), cell(slot), slot.role};
    }

protected:
    ~table_view() = default;
    text cell(const column_slot& slot) const {
        const text row = values().get(text_field::payload);
        if (!row.has_value()) return {};
        return unpadded(text_of(span{row.data() + slot.cell_begin, row.data() + slot.cell_end}));
    }
    text first_cell(column_role role) const {
        for (size_t i = 0; i < column_count(); ++i) {
            if (values().columns[i].role == role) return cell(values().columns[i]);
        }
        return {};
    }
    static text unpadded(text padded) {
        const span content = trimmed(padded.begin(), padded.end());
        return content.empty() ? text() : text_of(content);
    }
};

/// What frames and durations share.
class call_view : public event_view {
public:
    using event_view::event_view;

    uint64_t line() const { return event_view::line() - (values().has(flag::previous_line) ? 1 : 0); }

    /// Without offset, module, arguments or ` (inlined)`. Absent if the text does not tell it.
    text name() const { return values().get(text_field::name); }
    /// Whether name() is only the start of the name. A problem says why.
    bool name_is_cut() const { return values().has(flag::name_cut); }
    /// The number of ancestors in the printed tree or stack. A trace can begin at any depth.
    uint32_t depth() const { return values().depth; }
    /// The object in a sample's stack; the module or library in a trace, where this line prints it.
    text dso() const { return values().get(text_field::dso); }

    // The columns of a trace, as this line prints them.
    maybe<uint32_t> cpu() const { return values().get(id_field::cpu); }
    maybe<int32_t> pid() const { return task_id(id_field::pid); }
    text comm() const { return values().get(text_field::comm); }
    /// The entry time on an entry or a leaf, and the exit time on a closing brace.
    maybe<uint64_t> time_ns() const { return values().get(number_field::time); }

    /// The thread that ran the call: pid(), or else what the last task switch on this CPU named.
    maybe<int32_t> task() const { return task_id(id_field::tid); }
    /// Which stack call matching put the call on, below the configuration's `tasks`: keep your own stacks by it.
    /// A number is used again for another task once its calls have returned or were forgotten.
    maybe<uint32_t> track() const { return values().get(id_field::track); }

protected:
    ~call_view() = default;
};

}  // namespace detail

/// A table or trace begins.
class section final : public detail::table_view {
public:
    using table_view::table_view;

    perfcore::format format() const { return values().section_format; }
    perfcore::printer printer() const { return values().section_printer; }
    /// The perf event of a report or diff.
    text name() const { return values().get(detail::text_field::event_name); }
    /// The Event count, which percentages are relative to.
    maybe<uint64_t> period() const { return values().get(detail::number_field::amount); }
    maybe<uint64_t> samples() const { return values().get(detail::number_field::self); }
    /// Whether perf cut samples() short: `32K` gives 32000.
    bool samples_are_rounded() const { return values().has(detail::flag::rounded); }
    /// Total Lost Samples, on the first table after that line.
    maybe<uint64_t> lost() const { return values().get(detail::number_field::time); }
};

/// A row of a report or diff. Its frames follow, and then one stack_end.
/// Where several columns have a role, or a group puts several numbers in one, the accessor gives the first.
class symbol final : public detail::table_view {
public:
    using table_view::table_view;

    /// As printed, after the level.
    text name() const { return unpadded(values().get(detail::text_field::name)); }
    bool name_is_cut() const { return values().has(detail::flag::name_cut); }
    text comm() const { return unpadded(values().get(detail::text_field::comm)); }
    text dso() const { return unpadded(values().get(detail::text_field::dso)); }
    /// `.` user, `k` kernel, `g` guest kernel, `u` guest user, `H` hypervisor.
    maybe<char> level() const { return values().level != '\0' ? maybe<char>(values().level) : maybe<char>(); }
    /// What `-v` prints before the level.
    maybe<uint64_t> address() const { return detail::hex_value(values().get(detail::text_field::address)); }
    /// From a Pid:Command column, which also gives comm().
    maybe<int32_t> tid() const { return task_id(detail::id_field::tid); }

    maybe<percentage> children() const { return detail::percentage_value(first_cell(column_role::children)); }
    /// Self, or Overhead.
    maybe<percentage> self() const { return detail::percentage_value(first_cell(column_role::self)); }
    maybe<percentage> baseline() const { return detail::percentage_value(first_cell(column_role::baseline)); }
    /// In percentage points. A blank means unchanged in old versions of perf, and gone in new ones.
    maybe<percentage> delta() const { return detail::percentage_value(first_cell(column_role::delta)); }
    maybe<uint64_t> samples() const { return detail::scaled_value(first_cell(column_role::samples), 0); }
    maybe<uint64_t> period() const { return detail::scaled_value(first_cell(column_role::period), 0); }

    /// With --hierarchy, the number of rows above this one in the tree. A row holds only the keys of its own level.
    uint32_t depth() const { return values().depth; }
    /// With --hierarchy, whether deeper rows count the same samples again.
    bool is_subtotal() const { return values().has(detail::flag::subtotal); }
};

/// A perf script sample, an ftrace event or a folded line. Its frames follow, and then one stack_end.
class sample final : public detail::event_view {
public:
    using event_view::event_view;

    /// The event. ftrace's unnamed ones are `function`, `kernel_stack` and `user_stack`.
    text name() const { return values().get(detail::text_field::event_name); }
    text comm() const { return values().get(detail::text_field::comm); }
    /// perf script's process id, printed only as `pid/tid`; in a trace, the id in the task column.
    maybe<int32_t> pid() const { return task_id(detail::id_field::pid); }
    maybe<int32_t> tid() const { return task_id(detail::id_field::tid); }
    /// ftrace's record-tgid column.
    maybe<int32_t> tgid() const { return task_id(detail::id_field::tgid); }
    maybe<uint32_t> cpu() const { return values().get(detail::id_field::cpu); }
    maybe<uint64_t> time_ns() const { return values().get(detail::number_field::time); }
    /// The weight. A folded line longer than line_bytes gives it only in its stack_end.
    maybe<uint64_t> period() const { return values().get(detail::number_field::amount); }
    /// What is printed between the event and the location.
    text payload() const { return values().get(detail::text_field::payload); }
};

/// A function in a call graph, in a stack, or being entered. In a report or a sample,
/// `stack.resize(depth()); stack.push_back(name())` rebuilds its path; in a trace, keep a stack for each track().
class frame final : public detail::call_view {
public:
    using call_view::call_view;

    frame_kind kind() const { return values().frame; }
    /// The value of a call graph's node, as printed: a percentage, or else a number of samples or a period.
    maybe<percentage> percent() const { return detail::percentage_value(values().get(detail::text_field::percent)); }
    maybe<uint64_t> count() const {
        return is_sampled() ? maybe<uint64_t>() : values().get(detail::number_field::amount);
    }
    maybe<uint64_t> address() const { return detail::hex_value(values().get(detail::text_field::address)); }
    /// From the start of the function.
    maybe<uint64_t> offset() const { return detail::hex_value(values().get(detail::text_field::offset)); }
    bool inlined() const { return values().has(detail::flag::inlined); }
    /// `file.c:12`.
    text source() const { return values().get(detail::text_field::source); }
    /// The traced arguments, without their parentheses; in a branch history, the note on the jump.
    text arguments() const { return values().get(detail::text_field::arguments); }
    /// What follows `<-` in a trace.
    text caller() const { return values().get(detail::text_field::caller); }

private:
    bool is_sampled() const { return kind() == frame_kind::stack || kind() >= frame_kind::entry; }
};

/// The frames of a row or sample are over, even if there were none.
class stack_end final : public detail::event_view {
public:
    using event_view::event_view;

    /// The count of a folded line, which comes last in it.
    maybe<uint64_t> period() const {
        return values().section_format == format::folded ? values().get(detail::number_field::amount)
                                                         : maybe<uint64_t>();
    }
};

/// A traced call returned: a leaf, or a closing brace.
class duration final : public detail::call_view {
public:
    using call_view::call_view;

    /// With callees and interrupts. Absent if the trace has no duration column.
    maybe<uint64_t> nanoseconds() const { return values().get(detail::number_field::amount); }
    /// Without the traced callees, and never below zero. Absent if the entry or some callees were not seen.
    maybe<uint64_t> self_nanoseconds() const { return values().get(detail::number_field::self); }
    /// As printed.
    text retval() const { return values().get(detail::text_field::retval); }
    bool is_leaf() const { return values().frame == frame_kind::leaf; }
    /// Whether a frame announced this call: it is a leaf, or call matching found its entry.
    bool is_matched() const { return values().has(detail::flag::matched); }
};

/// Something that is neither data nor wrong.
class note final : public detail::event_view {
public:
    using event_view::event_view;

    note_kind kind() const { return values().note; }
    /// The trimmed line; for a comment, what is between its marks.
    perfcore::text text() const { return values().get(detail::text_field::payload); }
    maybe<uint32_t> cpu() const { return values().get(detail::id_field::cpu); }
    /// The task column; for a task switch, the task that comes in.
    maybe<int32_t> pid() const { return task_id(detail::id_field::pid); }
    perfcore::text comm() const { return values().get(detail::text_field::comm); }
    maybe<uint64_t> time_ns() const { return values().get(detail::number_field::time); }
    /// How many events were lost, if the text says.
    maybe<uint64_t> lost() const {
        return kind() == note_kind::lost_events ? values().get(detail::number_field::amount) : maybe<uint64_t>();
    }
};

/// Something was skipped, cut or guessed. It comes before the events that it is about, and parsing goes on.
class problem final : public detail::event_view {
public:
    problem(const detail::record& source, detail::cause why) : event_view(source), cause_(why) {}

    problem_code code() const { return detail::code_of(cause_); }
    /// For people. Terminated, and valid for ever; its words may change.
    const char* message() const { return detail::message_of(cause_); }
    /// Where the line starts, in bytes from the start of the input; in collapsed text, where the record starts.
    uint64_t offset() const { return values().offset; }

private:
    detail::cause cause_;
};

}  // namespace perfcore

namespace perfcore {

/// Derive from this and declare the callbacks that you need. Nothing is virtual.
/// A callback returns void or a control. One with any other signature does not compile.
struct handler {
    void on_section(const section& /*unused*/) {}
    void on_symbol(const symbol& /*unused*/) {}
    void on_sample(const sample& /*unused*/) {}
    void on_frame(const frame& /*unused*/) {}
    void on_stack_end(const stack_end& /*unused*/) {}
    void on_duration(const duration& /*unused*/) {}
    void on_note(const note& /*unused*/) {}
    void on_problem(const problem& /*unused*/) {}
};

namespace detail {

template <bool Value>
struct boolean_constant {};

template <class T>
T& any_value();

/// `(callback(), verdict())` is a verdict whether the callback returns void or a control.
struct verdict {
    control value;
};
constexpr verdict operator,(control wanted, verdict /*unused*/) { return verdict{wanted}; }
template <class Other>
verdict operator,(const Other& callbacks_return_void_or_control, verdict) = delete;

constexpr verdict by_default() { return verdict{control::proceed}; }

// clang-format off
template <class H> verdict call_member(H& h, const section& e) { return h.on_section(e), by_default(); }
template <class H> verdict call_member(H& h, const symbol& e) { return h.on_symbol(e), by_default(); }
template <class H> verdict call_member(H& h, const sample& e) { return h.on_sample(e), by_default(); }
template <class H> verdict call_member(H& h, const frame& e) { return h.on_frame(e), by_default(); }
template <class H> verdict call_member(H& h, const stack_end& e) { return h.on_stack_end(e), by_default(); }
template <class H> verdict call_member(H& h, const duration& e) { return h.on_duration(e), by_default(); }
template <class H> verdict call_member(H& h, const note& e) { return h.on_note(e), by_default(); }
template <class H> verdict call_member(H& h, const problem& e) { return h.on_problem(e), by_default(); }
// clang-format on

/// Calls a class derived from `handler`, or a function object with each event that it takes.
template <class Handler>
class callbacks {
    static constexpr bool derives(const handler* /*unused*/) { return true; }
    static constexpr bool derives(const void* /*unused*/) { return false; }

    template <class Event, class H = Handler, class = decltype(any_value<H>()(any_value<const Event>()))>
    static constexpr bool takes(const Event* /*unused*/) {
        return true;
    }
    static constexpr bool takes(const void* /*unused*/) { return false; }
    template <class Event>
    static constexpr bool takes() {
        return takes(static_cast<const Event*>(nullptr));
    }

    template <class Event, bool Takes>
    static verdict call(Handler& target, const Event& event, boolean_constant<true> /*derives*/,
                        boolean_constant<Takes> /*takes*/) {
        return call_member(target, event);
    }
    template <class Event>
    static verdict call(Handler& target, const Event& event, boolean_constant<false> /*derives*/,
                        boolean_constant<true> /*takes*/) {
        return target(event), by_default();
    }
    template <class Event>
    static verdict call(Handler& /*target*/, const Event& /*event*/, boolean_constant<false> /*derives*/,
                        boolean_constant<false> /*takes*/) {
        return by_default();
    }

public:
    template <class Event>
    static control call(Handler& target, const Event& event) {
        constexpr bool is_handler = derives(static_cast<Handler*>(nullptr));
        static_assert(is_handler || takes<section>() || takes<symbol>() || takes<sample>() || takes<frame>() ||
                          takes<stack_end>() || takes<duration>() || takes<note>() || takes<problem>(),
                      "a handler derives from perfcore::handler, or is callable with a const reference to an event");
        return call(target, event, boolean_constant<is_handler>(), boolean_constant<takes<Event>()>()).value;
    }
};

}  // namespace detail
}  // namespace perfcore

namespace perfcore {

/// How a call to feed(), finish() or parse() ended, and where.
class result {
public:
    constexpr result(perfcore::status outcome, size_t consumed, uint64_t offset, uint64_t line)
        : offset_(offset), line_(line), consumed_(consumed), status_(outcome) {}

    constexpr perfcore::status status() const { return status_; }
    constexpr bool ok() const { return status_ == perfcore::status::ok; }
    /// How many bytes of this call's chunk were taken: all of them, if the status is ok.
    constexpr size_t consumed() const { return consumed_; }
    /// How many bytes were taken since the input began.
    constexpr uint64_t offset() const { return offset_; }
    /// The last line that was read, from 1.
    constexpr uint64_t line() const { return line_; }

private:
    uint64_t offset_;
    uint64_t line_;
    size_t consumed_;
    perfcore::status status_;
};

/// Reads one input, in chunks of any size. The events depend on the bytes alone.
/// `Handler` derives from perfcore::handler, or is a function object that takes the events it wants.
/// A callback must not call the parser that called it.
template <class Handler, class Config = default_config>
class parser {
public:
    /// `handler` must outlive the parser. With a format named, text of any other is unrecognised.
    explicit parser(Handler& handler, format expected = format::automatic) : handler_(handler) { reset(expected); }
    parser(const parser&) = delete;
    parser& operator=(const parser&) = delete;
    ~parser() = default;

    /// Delivers the events of every line that ends in this chunk. Keeps no pointer into it.
    /// After a pause, call it again with the bytes that were not consumed, which may be none.
    result feed(const char* data, size_t size) {
        detail::span input = {data, data + size};
        status outcome = engine_.begin_chunk();
        if (outcome == status::ok) outcome = run(input);
        return report(outcome, detail::distance(data, input.begin));
    }

    /// Ends the input, and delivers what was waiting for more. After a pause, call it again.
    result finish() {
        detail::span nothing = {nullptr, nullptr};
        const status outcome = engine_.begin_finish();
        return report(outcome == status::ok ? run(nothing) : outcome, 0);
    }

    /// Forgets the input, to read another of the same expected format.
    void reset() { engine_.reset(engine_.expected()); }
    void reset(format expected) { engine_.reset(expected); }

private:
    status run(detail::span& input) {
        while (engine_.advance(input)) {
            const control wanted = deliver(engine_.output());
            if (wanted != control::proceed) return engine_.interrupt(wanted);
        }
        return engine_.outcome();
    }

    result report(status outcome, size_t consumed) const {
        return result(outcome, consumed, engine_.bytes_taken(), engine_.lines_read());
    }

    /// Delivers the pending events in order, until a callback objects.
    PERFCORE_DETAIL_STAGE control deliver(detail::record& pending) {
        using detail::event;
        control wanted = control::proceed;
        if (!offer<stack_end>(pending, event::earlier_stack_end, wanted)) return wanted;
        for (uint8_t index = 0; pending.problems != 0; ++index) {
            const auto why = static_cast<detail::cause>(index);
            if ((pending.problems & detail::record::mask_of(why)) == 0) continue;
            pending.problems ^= detail::record::mask_of(why);
            wanted = detail::callbacks<Handler>::call(handler_, problem(pending, why));
            if (wanted != control::proceed) return wanted;
        }
        static_cast<void>(
            offer<section>(pending, event::section, wanted) && offer<note>(pending, event::note, wanted) &&
            offer<symbol>(pending, event::symbol, wanted) && offer<sample>(pending, event::sample, wanted) &&
            offer<frame>(pending, event::frame, wanted) && offer<duration>(pending, event::duration, wanted) &&
            offer<stack_end>(pending, event::stack_end, wanted));
        return wanted;
    }

    /// Delivers one event if it is pending. Returns whether to go on.
    template <class Event>
    PERFCORE_DETAIL_HOT bool offer(detail::record& pending, detail::event which, control& wanted) {
        const auto mask = static_cast<uint16_t>(detail::record::mask_of(which));
        if (!detail::can_raise<Config>(which) || (pending.events & mask) == 0) return true;
        pending.events ^= mask;
        wanted = detail::callbacks<Handler>::call(handler_, Event(pending));
        return wanted == control::proceed;
    }

    Handler& handler_;
    detail::engine<Config> engine_;
};

namespace detail {

template <class T>
struct referent {
    using type = T;
};
template <class T>
struct referent<T&> {
    using type = T;
};

}  // namespace detail

/// Reads a whole input with a parser on the stack. That parser is gone afterwards, so a pause cannot be resumed.
template <class Config = default_config, class Handler>
result parse(const char* data, size_t size, Handler&& handler, format expected = format::automatic) {
    parser<typename detail::referent<Handler>::type, Config> reader(handler, expected);
    const result fed = reader.feed(data, size);
    if (!fed.ok()) return fed;
    const result finished = reader.finish();
    return result(finished.status(), size, finished.offset(), finished.line());
}

}  // namespace perfcore
#endif

// The C interface mirrors the C++ one: perfcore::X is perfcore_X_t, and perfcore::X::y() is perfcore_X_y().

#ifdef __cplusplus
typedef bool perfcore_bool_t;
#else
typedef _Bool perfcore_bool_t;
#endif

/// Bytes with no terminator, valid until the callback returns. An absent text has a null `data` and `size` 0.
typedef struct perfcore_text {
    const char* data;
    size_t size;
} perfcore_text_t;

// Values that the text may not give. An absent one has `value` 0. Percentages are in hundredths: 48.37% is 4837.
typedef struct perfcore_maybe_u64 {
    uint64_t value;
    perfcore_bool_t has_value;
} perfcore_maybe_u64_t;
typedef struct perfcore_maybe_u32 {
    uint32_t value;
    perfcore_bool_t has_value;
} perfcore_maybe_u32_t;
typedef struct perfcore_maybe_i32 {
    int32_t value;
    perfcore_bool_t has_value;
} perfcore_maybe_i32_t;

// The kinds are ints because compilers for Arm disagree on the size of an enum. Later releases may append values.
typedef int perfcore_format_t;
enum {
    PERFCORE_FORMAT_AUTOMATIC = 0,
    PERFCORE_FORMAT_PERF_REPORT = 1,
    PERFCORE_FORMAT_PERF_DIFF = 2,
    PERFCORE_FORMAT_PERF_SCRIPT = 3,
    PERFCORE_FORMAT_FUNCTION_GRAPH = 4,
    PERFCORE_FORMAT_FTRACE_EVENTS = 5,
    PERFCORE_FORMAT_FOLDED = 6
};

typedef int perfcore_printer_t;
enum {
    PERFCORE_PRINTER_UNKNOWN = 0,
    PERFCORE_PRINTER_PERF = 1,
    PERFCORE_PRINTER_SIMPLEPERF = 2,
    PERFCORE_PRINTER_KERNEL = 3,
    PERFCORE_PRINTER_TRACE_CMD = 4,
    PERFCORE_PRINTER_UFTRACE = 5
};

/// What a callback returns. Any other value stops.
typedef int perfcore_control_t;
enum { PERFCORE_CONTROL_PROCEED = 0, PERFCORE_CONTROL_PAUSE = 1, PERFCORE_CONTROL_STOP = 2 };

typedef int perfcore_status_t;
enum {
    PERFCORE_STATUS_OK = 0,
    PERFCORE_STATUS_PAUSED = 1,
    PERFCORE_STATUS_STOPPED = 2,
    PERFCORE_STATUS_NOT_TEXT = 3,
    PERFCORE_STATUS_NO_CAPTURE = 4,
    PERFCORE_STATUS_FINISHED = 5
};

typedef int perfcore_problem_code_t;
enum {
    PERFCORE_PROBLEM_UNRECOGNISED = 0,
    PERFCORE_PROBLEM_MALFORMED = 1,
    PERFCORE_PROBLEM_AMBIGUOUS = 2,
    PERFCORE_PROBLEM_OVER_LIMIT = 3,
    PERFCORE_PROBLEM_TRUNCATED = 4,
    PERFCORE_PROBLEM_NOT_TEXT = 5
};

typedef int perfcore_note_kind_t;
enum {
    PERFCORE_NOTE_HEADER = 0,
    PERFCORE_NOTE_COMMENT = 1,
    PERFCORE_NOTE_INTERRUPT_ENTRY = 2,
    PERFCORE_NOTE_INTERRUPT_EXIT = 3,
    PERFCORE_NOTE_TASK_SWITCH = 4,
    PERFCORE_NOTE_LOST_EVENTS = 5,
    PERFCORE_NOTE_SIDE_BAND = 6,
    PERFCORE_NOTE_PRUNED = 7,
    PERFCORE_NOTE_OWN_WEIGHT = 8
};

typedef int perfcore_frame_kind_t;
enum {
    PERFCORE_FRAME_STACK = 0,
    PERFCORE_FRAME_ROOT = 1,
    PERFCORE_FRAME_BRANCH = 2,
    PERFCORE_FRAME_FLAT = 3,
    PERFCORE_FRAME_FOLDED = 4,
    PERFCORE_FRAME_CONTINUATION = 5,
    PERFCORE_FRAME_ENTRY = 6,
    PERFCORE_FRAME_LEAF = 7
};

typedef int perfcore_column_role_t;
enum {
    PERFCORE_COLUMN_OTHER = 0,
    PERFCORE_COLUMN_CHILDREN = 1,
    PERFCORE_COLUMN_SELF = 2,
    PERFCORE_COLUMN_BASELINE = 3,
    PERFCORE_COLUMN_DELTA = 4,
    PERFCORE_COLUMN_SAMPLES = 5,
    PERFCORE_COLUMN_PERIOD = 6,
    PERFCORE_COLUMN_COMM = 7,
    PERFCORE_COLUMN_DSO = 8,
    PERFCORE_COLUMN_SYMBOL = 9
};

// Events are opaque, and end with their callback.
typedef struct perfcore_section perfcore_section_t;
typedef struct perfcore_symbol perfcore_symbol_t;
typedef struct perfcore_sample perfcore_sample_t;
typedef struct perfcore_frame perfcore_frame_t;
typedef struct perfcore_stack_end perfcore_stack_end_t;
typedef struct perfcore_duration perfcore_duration_t;
typedef struct perfcore_note perfcore_note_t;
typedef struct perfcore_problem perfcore_problem_t;

// What each event holds. The C++ class of the same name says what the values mean.
#ifdef __cplusplus
extern "C" {
#endif

uint64_t perfcore_section_line(const perfcore_section_t* event);
perfcore_format_t perfcore_section_format(const perfcore_section_t* event);
perfcore_printer_t perfcore_section_printer(const perfcore_section_t* event);
perfcore_text_t perfcore_section_name(const perfcore_section_t* event);
perfcore_maybe_u64_t perfcore_section_period(const perfcore_section_t* event);
perfcore_maybe_u64_t perfcore_section_samples(const perfcore_section_t* event);
perfcore_bool_t perfcore_section_samples_are_rounded(const perfcore_section_t* event);
perfcore_maybe_u64_t perfcore_section_lost(const perfcore_section_t* event);
size_t perfcore_section_column_count(const perfcore_section_t* event);
perfcore_text_t perfcore_section_column_title(const perfcore_section_t* event, size_t index);
perfcore_column_role_t perfcore_section_column_role(const perfcore_section_t* event, size_t index);

uint64_t perfcore_symbol_line(const perfcore_symbol_t* event);
perfcore_text_t perfcore_symbol_name(const perfcore_symbol_t* event);
perfcore_bool_t perfcore_symbol_name_is_cut(const perfcore_symbol_t* event);
perfcore_text_t perfcore_symbol_comm(const perfcore_symbol_t* event);
perfcore_text_t perfcore_symbol_dso(const perfcore_symbol_t* event);
/// '\0' if the row has none.
char perfcore_symbol_level(const perfcore_symbol_t* event);
perfcore_maybe_u64_t perfcore_symbol_address(const perfcore_symbol_t* event);
perfcore_maybe_i32_t perfcore_symbol_tid(const perfcore_symbol_t* event);
perfcore_maybe_i32_t perfcore_symbol_children(const perfcore_symbol_t* event);
perfcore_maybe_i32_t perfcore_symbol_self(const perfcore_symbol_t* event);
perfcore_maybe_i32_t perfcore_symbol_baseline(const perfcore_symbol_t* event);
perfcore_maybe_i32_t perfcore_symbol_delta(const perfcore_symbol_t* event);
perfcore_maybe_u64_t perfcore_symbol_samples(const perfcore_symbol_t* event);
perfcore_maybe_u64_t perfcore_symbol_period(const perfcore_symbol_t* event);
uint32_t perfcore_symbol_depth(const perfcore_symbol_t* event);
perfcore_bool_t perfcore_symbol_is_subtotal(const perfcore_symbol_t* event);
size_t perfcore_symbol_column_count(const perfcore_symbol_t* event);
perfcore_text_t perfcore_symbol_column_title(const perfcore_symbol_t* event, size_t index);
perfcore_text_t perfcore_symbol_column_value(const perfcore_symbol_t* event, size_t index);
perfcore_column_role_t perfcore_symbol_column_role(const perfcore_symbol_t* event, size_t index);

uint64_t perfcore_sample_line(const perfcore_sample_t* event);
perfcore_text_t perfcore_sample_name(const perfcore_sample_t* event);
perfcore_text_t perfcore_sample_comm(const perfcore_sample_t* event);
perfcore_maybe_i32_t perfcore_sample_pid(const perfcore_sample_t* event);
perfcore_maybe_i32_t perfcore_sample_tid(const perfcore_sample_t* event);
perfcore_maybe_i32_t perfcore_sample_tgid(const perfcore_sample_t* event);
perfcore_maybe_u32_t perfcore_sample_cpu(const perfcore_sample_t* event);
perfcore_maybe_u64_t perfcore_sample_time_ns(const perfcore_sample_t* event);
perfcore_maybe_u64_t perfcore_sample_period(const perfcore_sample_t* event);
perfcore_text_t perfcore_sample_payload(const perfcore_sample_t* event);

uint64_t perfcore_frame_line(const perfcore_frame_t* event);
perfcore_text_t perfcore_frame_name(const perfcore_frame_t* event);
perfcore_bool_t perfcore_frame_name_is_cut(const perfcore_frame_t* event);
uint32_t perfcore_frame_depth(const perfcore_frame_t* event);
perfcore_text_t perfcore_frame_dso(const perfcore_frame_t* event);
perfcore_maybe_u32_t perfcore_frame_cpu(const perfcore_frame_t* event);
perfcore_maybe_i32_t perfcore_frame_pid(const perfcore_frame_t* event);
perfcore_text_t perfcore_frame_comm(const perfcore_frame_t* event);
perfcore_maybe_u64_t perfcore_frame_time_ns(const perfcore_frame_t* event);
perfcore_maybe_i32_t perfcore_frame_task(const perfcore_frame_t* event);
perfcore_maybe_u32_t perfcore_frame_track(const perfcore_frame_t* event);
perfcore_frame_kind_t perfcore_frame_kind(const perfcore_frame_t* event);
perfcore_maybe_i32_t perfcore_frame_percent(const perfcore_frame_t* event);
perfcore_maybe_u64_t perfcore_frame_count(const perfcore_frame_t* event);
perfcore_maybe_u64_t perfcore_frame_address(const perfcore_frame_t* event);
perfcore_maybe_u64_t perfcore_frame_offset(const perfcore_frame_t* event);
perfcore_bool_t perfcore_frame_inlined(const perfcore_frame_t* event);
perfcore_text_t perfcore_frame_source(const perfcore_frame_t* event);
perfcore_text_t perfcore_frame_arguments(const perfcore_frame_t* event);
perfcore_text_t perfcore_frame_caller(const perfcore_frame_t* event);

uint64_t perfcore_stack_end_line(const perfcore_stack_end_t* event);
perfcore_maybe_u64_t perfcore_stack_end_period(const perfcore_stack_end_t* event);

uint64_t perfcore_duration_line(const perfcore_duration_t* event);
perfcore_text_t perfcore_duration_name(const perfcore_duration_t* event);
perfcore_bool_t perfcore_duration_name_is_cut(const perfcore_duration_t* event);
uint32_t perfcore_duration_depth(const perfcore_duration_t* event);
perfcore_text_t perfcore_duration_dso(const perfcore_duration_t* event);
perfcore_maybe_u32_t perfcore_duration_cpu(const perfcore_duration_t* event);
perfcore_maybe_i32_t perfcore_duration_pid(const perfcore_duration_t* event);
perfcore_text_t perfcore_duration_comm(const perfcore_duration_t* event);
perfcore_maybe_u64_t perfcore_duration_time_ns(const perfcore_duration_t* event);
perfcore_maybe_i32_t perfcore_duration_task(const perfcore_duration_t* event);
perfcore_maybe_u32_t perfcore_duration_track(const perfcore_duration_t* event);
perfcore_maybe_u64_t perfcore_duration_nanoseconds(const perfcore_duration_t* event);
perfcore_maybe_u64_t perfcore_duration_self_nanoseconds(const perfcore_duration_t* event);
perfcore_text_t perfcore_duration_retval(const perfcore_duration_t* event);
perfcore_bool_t perfcore_duration_is_leaf(const perfcore_duration_t* event);
perfcore_bool_t perfcore_duration_is_matched(const perfcore_duration_t* event);

uint64_t perfcore_note_line(const perfcore_note_t* event);
perfcore_note_kind_t perfcore_note_kind(const perfcore_note_t* event);
perfcore_text_t perfcore_note_text(const perfcore_note_t* event);
perfcore_maybe_u32_t perfcore_note_cpu(const perfcore_note_t* event);
perfcore_maybe_i32_t perfcore_note_pid(const perfcore_note_t* event);
perfcore_text_t perfcore_note_comm(const perfcore_note_t* event);
perfcore_maybe_u64_t perfcore_note_time_ns(const perfcore_note_t* event);
perfcore_maybe_u64_t perfcore_note_lost(const perfcore_note_t* event);

uint64_t perfcore_problem_line(const perfcore_problem_t* event);
perfcore_problem_code_t perfcore_problem_code(const perfcore_problem_t* event);
const char* perfcore_problem_message(const perfcore_problem_t* event);
uint64_t perfcore_problem_offset(const perfcore_problem_t* event);

#ifdef __cplusplus
}
#endif

// Enough for a parser of perfcore::default_config, and of perfcore::small_config.
#define PERFCORE_DEFAULT_STORAGE_BYTES (131072UL + 64 * sizeof(void*))
#define PERFCORE_SMALL_STORAGE_BYTES (2048 + 64 * sizeof(void*))

/// A type of at least this size that is aligned for a parser: `static PERFCORE_STORAGE(4096) storage;`
#define PERFCORE_STORAGE(size)       \
    union {                          \
        unsigned char bytes[(size)]; \
        uint64_t number;             \
        void* pointer;               \
    }

#ifdef __cplusplus
extern "C" {
#endif

typedef struct perfcore_parser perfcore_parser_t;

/// Leave null the ones that you do not need. A callback must not call the parser that called it.
/// Later releases may append members, so start from zeros or use designated initialisers.
typedef struct perfcore_callbacks {
    perfcore_control_t (*on_section)(void* context, const perfcore_section_t* event);
    perfcore_control_t (*on_symbol)(void* context, const perfcore_symbol_t* event);
    perfcore_control_t (*on_sample)(void* context, const perfcore_sample_t* event);
    perfcore_control_t (*on_frame)(void* context, const perfcore_frame_t* event);
    perfcore_control_t (*on_stack_end)(void* context, const perfcore_stack_end_t* event);
    perfcore_control_t (*on_duration)(void* context, const perfcore_duration_t* event);
    perfcore_control_t (*on_note)(void* context, const perfcore_note_t* event);
    perfcore_control_t (*on_problem)(void* context, const perfcore_problem_t* event);
} perfcore_callbacks_t;

/// What a parser needs, in the configuration that the implementing file chose. malloc() aligns well enough.
size_t perfcore_storage_size(void);
size_t perfcore_storage_alignment(void);

/// Builds a parser in `storage`, which must not move while it is used. There is nothing to destroy afterwards.
/// The callbacks are copied: pass `sizeof` the table, which tells the ones that your program knows of.
/// Returns null if the storage is null, too small or misaligned, or `expected` is no PERFCORE_FORMAT_ value.
perfcore_parser_t* perfcore_init(void* storage, size_t storage_size, const perfcore_callbacks_t* callbacks,
                                 size_t callbacks_size, void* context, perfcore_format_t expected);

/// Delivers the events of every line that ends in this chunk. Keeps no pointer into it.
/// After a pause, call it again with the bytes that were not consumed, which may be none.
perfcore_status_t perfcore_feed(perfcore_parser_t* parser, const char* data, size_t size);
/// Ends the input, and delivers what was waiting for more. After a pause, call it again.
perfcore_status_t perfcore_finish(perfcore_parser_t* parser);
/// Feeds and finishes. After a pause, feed any bytes that were not consumed, and finish.
perfcore_status_t perfcore_parse(perfcore_parser_t* parser, const char* data, size_t size);

// Where the last of those three calls ended.
/// How many bytes of its chunk were taken: all of them, if the status was ok.
size_t perfcore_consumed(const perfcore_parser_t* parser);
/// How many bytes were taken since the input began.
uint64_t perfcore_offset(const perfcore_parser_t* parser);
/// The last line that was read, from 1.
uint64_t perfcore_line(const perfcore_parser_t* parser);

/// Forgets the input, to read another of the same expected format.
void perfcore_reset(perfcore_parser_t* parser);
/// The same with another format. Returns false, and changes nothing, if `expected` is no PERFCORE_FORMAT_ value.
perfcore_bool_t perfcore_reset_to(perfcore_parser_t* parser, perfcore_format_t expected);

perfcore_bool_t perfcore_text_equals(perfcore_text_t text, const char* terminated);

// These strings are terminated, and valid for ever. An unknown value gives "".
const char* perfcore_name_of_format(perfcore_format_t value);
const char* perfcore_name_of_printer(perfcore_printer_t value);
const char* perfcore_name_of_status(perfcore_status_t value);
const char* perfcore_name_of_problem_code(perfcore_problem_code_t value);
const char* perfcore_name_of_note_kind(perfcore_note_kind_t value);
const char* perfcore_name_of_frame_kind(perfcore_frame_kind_t value);
/// The PERFCORE_VERSION_STRING that the implementing file was compiled with.
const char* perfcore_version(void);

#ifdef __cplusplus
}
#endif

#endif  // PERFCORE_HPP

// One C++ file of a program defines PERFCORE_IMPLEMENTATION to provide the C functions. It may also define
// PERFCORE_CONFIG as a configuration type, and PERFCORE_STORAGE_BYTES as a size that the parser is checked to fit.
// This is outside the guard, so that the file can include the header once to derive its configuration, and again.
#if defined(PERFCORE_IMPLEMENTATION) && !defined(PERFCORE_DETAIL_IMPLEMENTED)
#define PERFCORE_DETAIL_IMPLEMENTED
#ifdef __cplusplus

namespace perfcore {
namespace detail {

inline perfcore_text_t to_c(text value) { return {value.data(), value.size()}; }
inline perfcore_maybe_u64_t to_c(maybe<uint64_t> number) { return {number.value(), number.has_value()}; }
inline perfcore_maybe_u32_t to_c(maybe<uint32_t> number) { return {number.value(), number.has_value()}; }
inline perfcore_maybe_i32_t to_c(maybe<int32_t> number) { return {number.value(), number.has_value()}; }
inline perfcore_maybe_i32_t to_c(maybe<percentage> share) { return {share.value().hundredths(), share.has_value()}; }
inline char to_c(maybe<char> level) { return level.value(); }
inline int to_c(format value) { return static_cast<int>(value); }
inline int to_c(printer value) { return static_cast<int>(value); }
inline int to_c(status value) { return static_cast<int>(value); }
inline int to_c(problem_code value) { return static_cast<int>(value); }
inline int to_c(note_kind value) { return static_cast<int>(value); }
inline int to_c(frame_kind value) { return static_cast<int>(value); }
inline int to_c(column_role value) { return static_cast<int>(value); }
template <class Plain>
Plain to_c(Plain value) {
    return value;
}

/// An int that does not fit the enum must not wrap round to one of its values.
template <class Enum>
const char* name_of_int(int value) {
    return value >= 0 && value <= 0xff ? name_of(static_cast<Enum>(value)) : "";
}

inline bool is_format(perfcore_format_t value) { return *name_of_int<format>(value) != '\0'; }

inline control control_of(perfcore_control_t value) {
    if (value == PERFCORE_CONTROL_PROCEED) return control::proceed;
    return value == PERFCORE_CONTROL_PAUSE ? control::pause : control::stop;
}

}  // namespace detail
}  // namespace perfcore

// NOLINTBEGIN(misc-definitions-in-headers): one file of a program defines PERFCORE_IMPLEMENTATION.

// Each takes its result type from its declaration.
#define PERFCORE_DETAIL_ACCESSOR(X, y)                                                        \
    decltype(perfcore_##X##_##y(nullptr)) perfcore_##X##_##y(const perfcore_##X##_t* event) { \
        return perfcore::detail::to_c(reinterpret_cast<const perfcore::X*>(event)->y());      \
    }
#define PERFCORE_DETAIL_COLUMN_ACCESSOR(X, y)                                                                \
    decltype(perfcore_##X##_column_##y(nullptr, 0)) perfcore_##X##_column_##y(const perfcore_##X##_t* event, \
                                                                              size_t index) {                \
        return perfcore::detail::to_c(reinterpret_cast<const perfcore::X*>(event)->column_at(index).y());    \
    }

PERFCORE_DETAIL_ACCESSOR(section, line)
PERFCORE_DETAIL_ACCESSOR(section, format)
PERFCORE_DETAIL_ACCESSOR(section, printer)
PERFCORE_DETAIL_ACCESSOR(section, name)
PERFCORE_DETAIL_ACCESSOR(section, period)
PERFCORE_DETAIL_ACCESSOR(section, samples)
PERFCORE_DETAIL_ACCESSOR(section, samples_are_rounded)
PERFCORE_DETAIL_ACCESSOR(section, lost)
PERFCORE_DETAIL_ACCESSOR(section, column_count)
PERFCORE_DETAIL_COLUMN_ACCESSOR(section, title)
PERFCORE_DETAIL_COLUMN_ACCESSOR(section, role)

PERFCORE_DETAIL_ACCESSOR(symbol, line)
PERFCORE_DETAIL_ACCESSOR(symbol, name)
PERFCORE_DETAIL_ACCESSOR(symbol, name_is_cut)
PERFCORE_DETAIL_ACCESSOR(symbol, comm)
PERFCORE_DETAIL_ACCESSOR(symbol, dso)
PERFCORE_DETAIL_ACCESSOR(symbol, level)
PERFCORE_DETAIL_ACCESSOR(symbol, address)
PERFCORE_DETAIL_ACCESSOR(symbol, tid)
PERFCORE_DETAIL_ACCESSOR(symbol, children)
PERFCORE_DETAIL_ACCESSOR(symbol, self)
PERFCORE_DETAIL_ACCESSOR(symbol, baseline)
PERFCORE_DETAIL_ACCESSOR(symbol, delta)
PERFCORE_DETAIL_ACCESSOR(symbol, samples)
PERFCORE_DETAIL_ACCESSOR(symbol, period)
PERFCORE_DETAIL_ACCESSOR(symbol, depth)
PERFCORE_DETAIL_ACCESSOR(symbol, is_subtotal)
PERFCORE_DETAIL_ACCESSOR(symbol, column_count)
PERFCORE_DETAIL_COLUMN_ACCESSOR(symbol, title)
PERFCORE_DETAIL_COLUMN_ACCESSOR(symbol, value)
PERFCORE_DETAIL_COLUMN_ACCESSOR(symbol, role)

PERFCORE_DETAIL_ACCESSOR(sample, line)
PERFCORE_DETAIL_ACCESSOR(sample, name)
PERFCORE_DETAIL_ACCESSOR(sample, comm)
PERFCORE_DETAIL_ACCESSOR(sample, pid)
PERFCORE_DETAIL_ACCESSOR(sample, tid)
PERFCORE_DETAIL_ACCESSOR(sample, tgid)
PERFCORE_DETAIL_ACCESSOR(sample, cpu)
PERFCORE_DETAIL_ACCESSOR(sample, time_ns)
PERFCORE_DETAIL_ACCESSOR(sample, period)
PERFCORE_DETAIL_ACCESSOR(sample, payload)

PERFCORE_DETAIL_ACCESSOR(frame, line)
PERFCORE_DETAIL_ACCESSOR(frame, name)
PERFCORE_DETAIL_ACCESSOR(frame, name_is_cut)
PERFCORE_DETAIL_ACCESSOR(frame, depth)
PERFCORE_DETAIL_ACCESSOR(frame, dso)
PERFCORE_DETAIL_ACCESSOR(frame, cpu)
PERFCORE_DETAIL_ACCESSOR(frame, pid)
PERFCORE_DETAIL_ACCESSOR(frame, comm)
PERFCORE_DETAIL_ACCESSOR(frame, time_ns)
PERFCORE_DETAIL_ACCESSOR(frame, task)
PERFCORE_DETAIL_ACCESSOR(frame, track)
PERFCORE_DETAIL_ACCESSOR(frame, kind)
PERFCORE_DETAIL_ACCESSOR(frame, percent)
PERFCORE_DETAIL_ACCESSOR(frame, count)
PERFCORE_DETAIL_ACCESSOR(frame, address)
PERFCORE_DETAIL_ACCESSOR(frame, offset)
PERFCORE_DETAIL_ACCESSOR(frame, inlined)
PERFCORE_DETAIL_ACCESSOR(frame, source)
PERFCORE_DETAIL_ACCESSOR(frame, arguments)
PERFCORE_DETAIL_ACCESSOR(frame, caller)

PERFCORE_DETAIL_ACCESSOR(stack_end, line)
PERFCORE_DETAIL_ACCESSOR(stack_end, period)

PERFCORE_DETAIL_ACCESSOR(duration, line)
PERFCORE_DETAIL_ACCESSOR(duration, name)
PERFCORE_DETAIL_ACCESSOR(duration, name_is_cut)
PERFCORE_DETAIL_ACCESSOR(duration, depth)
PERFCORE_DETAIL_ACCESSOR(duration, dso)
PERFCORE_DETAIL_ACCESSOR(duration, cpu)
PERFCORE_DETAIL_ACCESSOR(duration, pid)
PERFCORE_DETAIL_ACCESSOR(duration, comm)
PERFCORE_DETAIL_ACCESSOR(duration, time_ns)
PERFCORE_DETAIL_ACCESSOR(duration, task)
PERFCORE_DETAIL_ACCESSOR(duration, track)
PERFCORE_DETAIL_ACCESSOR(duration, nanoseconds)
PERFCORE_DETAIL_ACCESSOR(duration, self_nanoseconds)
PERFCORE_DETAIL_ACCESSOR(duration, retval)
PERFCORE_DETAIL_ACCESSOR(duration, is_leaf)
PERFCORE_DETAIL_ACCESSOR(duration, is_matched)

PERFCORE_DETAIL_ACCESSOR(note, line)
PERFCORE_DETAIL_ACCESSOR(note, kind)
PERFCORE_DETAIL_ACCESSOR(note, text)
PERFCORE_DETAIL_ACCESSOR(note, cpu)
PERFCORE_DETAIL_ACCESSOR(note, pid)
PERFCORE_DETAIL_ACCESSOR(note, comm)
PERFCORE_DETAIL_ACCESSOR(note, time_ns)
PERFCORE_DETAIL_ACCESSOR(note, lost)

PERFCORE_DETAIL_ACCESSOR(problem, line)
PERFCORE_DETAIL_ACCESSOR(problem, code)
PERFCORE_DETAIL_ACCESSOR(problem, message)
PERFCORE_DETAIL_ACCESSOR(problem, offset)

#undef PERFCORE_DETAIL_ACCESSOR
#undef PERFCORE_DETAIL_COLUMN_ACCESSOR
// NOLINTEND(misc-definitions-in-headers)

namespace perfcore {
namespace detail {

/// Hands each event to a table of C callbacks.
class c_handler : public handler {
public:
    /// A caller from another release has a shorter or a longer table: only the members that both know are taken.
    c_handler(const perfcore_callbacks_t* table, size_t table_size, void* context) : table_(), context_(context) {
        const size_t member = sizeof(table_.on_section);
        const size_t shared = table_size < sizeof(table_) ? table_size / member * member : sizeof(table_);
        const auto* const from = reinterpret_cast<const unsigned char*>(table);
        auto* const to = reinterpret_cast<unsigned char*>(&table_);
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): it cannot see a pointer as bytes.
        for (size_t i = 0; table != nullptr && i < shared; ++i) to[i] = from[i];
    }

    control on_section(const section& event) const { return call(table_.on_section, &event); }
    control on_symbol(const symbol& event) const { return call(table_.on_symbol, &event); }
    control on_sample(const sample& event) const { return call(table_.on_sample, &event); }
    control on_frame(const frame& event) const { return call(table_.on_frame, &event); }
    control on_stack_end(const stack_end& event) const { return call(table_.on_stack_end, &event); }
    control on_duration(const duration& event) const { return call(table_.on_duration, &event); }
    control on_note(const note& event) const { return call(table_.on_note, &event); }
    control on_problem(const problem& event) const { return call(table_.on_problem, &event); }

private:
    template <class Opaque>
    control call(perfcore_control_t (*callback)(void*, const Opaque*), const void* event) const {
        if (callback == nullptr) return control::proceed;
        return control_of(callback(context_, static_cast<const Opaque*>(event)));
    }

    perfcore_callbacks_t table_;
    void* context_;
};

/// What a C caller's storage holds.
template <class Config>
struct c_parser {
    c_parser(const c_handler& handler, format expected)
        : last(status::ok, 0, 0, 0), callbacks(handler), reader(callbacks, expected) {}

    /// Stands in for the placement form of <new>, which a bare toolchain may lack.
    static void* operator new(size_t /*size*/, c_parser* storage) { return storage; }  // NOLINT(cert-dcl54-cpp)

    perfcore_status_t keep(const result& outcome) {
        last = outcome;
        return to_c(outcome.status());
    }
    void forget() { last = result(status::ok, 0, 0, 0); }

    result last;
    c_handler callbacks;
    parser<c_handler, Config> reader;
};

}  // namespace detail
}  // namespace perfcore

// NOLINTBEGIN(misc-definitions-in-headers): one file of a program defines PERFCORE_IMPLEMENTATION.

// Named at file scope, where none of the header's own names can hide the caller's.
#ifdef PERFCORE_CONFIG
using perfcore_detail_config = PERFCORE_CONFIG;
#else
using perfcore_detail_config = perfcore::default_config;
#endif

namespace perfcore {
namespace detail {

using chosen_parser = c_parser<perfcore_detail_config>;
typedef PERFCORE_STORAGE(1) least_storage;

static_assert(alignof(chosen_parser) <= alignof(least_storage), "PERFCORE_STORAGE is not aligned for a parser");
#ifdef PERFCORE_STORAGE_BYTES
static_assert(sizeof(chosen_parser) <= (PERFCORE_STORAGE_BYTES),
              "PERFCORE_CONFIG needs more than PERFCORE_STORAGE_BYTES");
#endif

inline chosen_parser& state_of(perfcore_parser_t* parser) { return *reinterpret_cast<chosen_parser*>(parser); }
inline const result& last_result(const perfcore_parser_t* parser) {
    return reinterpret_cast<const chosen_parser*>(parser)->last;
}

}  // namespace detail
}  // namespace perfcore

size_t perfcore_storage_size(void) { return sizeof(perfcore::detail::chosen_parser); }
size_t perfcore_storage_alignment(void) { return alignof(perfcore::detail::chosen_parser); }

perfcore_parser_t* perfcore_init(void* storage, size_t storage_size, const perfcore_callbacks_t* callbacks,
                                 size_t callbacks_size, void* context, perfcore_format_t expected) {
    using perfcore::detail::chosen_parser;
    const bool is_aligned = reinterpret_cast<uintptr_t>(storage) % alignof(chosen_parser) == 0;
    if (storage == nullptr || !is_aligned || storage_size < sizeof(chosen_parser)) return nullptr;
    if (!perfcore::detail::is_format(expected)) return nullptr;
    const perfcore::detail::c_handler handler(callbacks, callbacks_size, context);
    return reinterpret_cast<perfcore_parser_t*>(new (static_cast<chosen_parser*>(storage))
                                                    chosen_parser(handler, static_cast<perfcore::format>(expected)));
}

perfcore_status_t perfcore_feed(perfcore_parser_t* parser, const char* data, size_t size) {
    auto& state = perfcore::detail::state_of(parser);
    return state.keep(state.reader.feed(data, size));
}

perfcore_status_t perfcore_finish(perfcore_parser_t* parser) {
    auto& state = perfcore::detail::state_of(parser);
    return state.keep(state.reader.finish());
}

perfcore_status_t perfcore_parse(perfcore_parser_t* parser, const char* data, size_t size) {
    const perfcore_status_t fed = perfcore_feed(parser, data, size);
    if (fed != PERFCORE_STATUS_OK) return fed;
    perfcore_finish(parser);
    auto& state = perfcore::detail::state_of(parser);
    return state.keep(perfcore::result(state.last.status(), size, state.last.offset(), state.last.line()));
}

size_t perfcore_consumed(const perfcore_parser_t* parser) { return perfcore::detail::last_result(parser).consumed(); }
uint64_t perfcore_offset(const perfcore_parser_t* parser) { return perfcore::detail::last_result(parser).offset(); }
uint64_t perfcore_line(const perfcore_parser_t* parser) { return perfcore::detail::last_result(parser).line(); }

void perfcore_reset(perfcore_parser_t* parser) {
    auto& state = perfcore::detail::state_of(parser);
    state.reader.reset();
    state.forget();
}

perfcore_bool_t perfcore_reset_to(perfcore_parser_t* parser, perfcore_format_t expected) {
    if (!perfcore::detail::is_format(expected)) return false;
    auto& state = perfcore::detail::state_of(parser);
    state.reader.reset(static_cast<perfcore::format>(expected));
    state.forget();
    return true;
}

perfcore_bool_t perfcore_text_equals(perfcore_text_t text, const char* terminated) {
    return perfcore::text(text.data, text.size) == terminated;
}

const char* perfcore_name_of_format(perfcore_format_t value) {
    return perfcore::detail::name_of_int<perfcore::format>(value);
}
const char* perfcore_name_of_printer(perfcore_printer_t value) {
    return perfcore::detail::name_of_int<perfcore::printer>(value);
}
const char* perfcore_name_of_status(perfcore_status_t value) {
    return perfcore::detail::name_of_int<perfcore::status>(value);
}
const char* perfcore_name_of_problem_code(perfcore_problem_code_t value) {
    return perfcore::detail::name_of_int<perfcore::problem_code>(value);
}
const char* perfcore_name_of_note_kind(perfcore_note_kind_t value) {
    return perfcore::detail::name_of_int<perfcore::note_kind>(value);
}
const char* perfcore_name_of_frame_kind(perfcore_frame_kind_t value) {
    return perfcore::detail::name_of_int<perfcore::frame_kind>(value);
}
const char* perfcore_version(void) { return PERFCORE_VERSION_STRING; }

// NOLINTEND(misc-definitions-in-headers)
#else
#error "Define PERFCORE_IMPLEMENTATION in a C++ file. C files only include the header."
#endif
#endif
