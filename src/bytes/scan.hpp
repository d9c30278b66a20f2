#pragma once
#include "blocks.hpp"  // part: speed
#include "chars.hpp"

// Searches, as wide as PERFCORE_SCAN allows. A class of bytes is written once, and serves bytes, words and vectors.
namespace perfcore {
namespace detail {

/// Whether this file was built to read more than a byte at a time. It may only choose between two ways to the same
/// result and the same state: the linker mixes the functions of files that were built differently.
constexpr bool scans_wide = PERFCORE_SCAN != PERFCORE_SCAN_BYTES;

constexpr unsigned equal(char c, char wanted) { return c == wanted ? 1U : 0U; }
constexpr unsigned within(char c, char first, char last) { return byte_of(c) >= first && byte_of(c) <= last ? 1U : 0U; }
constexpr unsigned others(unsigned hit) { return hit ^ 1U; }
constexpr char low_five_bits(char c) { return static_cast<char>(c & 0x1f); }  // part: figures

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

// part: figures
struct any_digit {
    template <class Bytes>
    static PERFCORE_DETAIL_HOT auto hits(Bytes bytes) -> decltype(equal(bytes, ' ')) {
        return within(bytes, '0', '9');
    }
};

/// The class of the bytes that are not in a range of ASCII.
template <char First, char Last>
struct outside {
    template <class Bytes>
    static PERFCORE_DETAIL_HOT auto hits(Bytes bytes) -> decltype(equal(bytes, First)) {
        return others(within(bytes, First, Last));
    }
};
template <char... Listed>
struct none_of {
    template <class Bytes>
    static PERFCORE_DETAIL_HOT auto hits(Bytes bytes) -> decltype(equal(bytes, ' ')) {
        return others(any_of<Listed...>::hits(bytes));
    }
};

/// The first byte of the class, or `end`.
template <class Class>
inline const char* find_first(const char* p, const char* end) {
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
inline const char* find_last(const char* begin, const char* p) {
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

/// find_first() from `p` to the end of `whole`. It may read the bytes before `p`, so a short rest takes one step too.
template <class Class>
PERFCORE_DETAIL_HOT const char* find_first_in(span whole, const char* p) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    constexpr size_t blocks = blocks_in_stride < 2 ? 1 : 2;
    if (whole.size() >= blocks * sizeof(block)) return find_in_steps_of<blocks, Class>(p, whole.end);
    if (whole.size() >= sizeof(block)) return find_in_steps_of<1, Class>(p, whole.end);
#endif
    return find_first<Class>(p, whole.end);
}

// part: figures
/// find_first_in() where `p` is mostly near the end. The bytes are then loaded without waiting for it to be known.
template <class Class>
PERFCORE_DETAIL_HOT const char* find_first_near_end(span whole, const char* p) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    constexpr size_t blocks = blocks_in_stride < 2 ? 1 : 2;
    constexpr size_t reach = blocks * sizeof(block);
    if (blocks == 2 && whole.size() >= reach && distance(p, whole.end) <= reach) {
        const uint64_t lanes = lanes_in_stride<Class, blocks>(whole.end - reach) >> (reach - distance(p, whole.end));
        return lanes != 0 ? p + first_lane(lanes) : whole.end;
    }
#endif
    return find_first_in<Class>(whole, p);
}

#if PERFCORE_SCAN != PERFCORE_SCAN_VECTORS
/// Walks over the bytes of a class, from `from` to the end of `whole`. It may read all of `whole`.
template <class Class, pace = pace::block>
class hit_cursor {
public:
    hit_cursor(const span& whole, const char* from) : unread_(from), end_(whole.end) {}

    /// The next of them, or the end.
    const char* next() {
        const char* const hit = find_first<Class>(unread_, end_);
        unread_ = at_most(hit, end_, 1);
        return hit;
    }

private:
    const char* unread_;
    const char* end_;
};
#endif

inline const char* find_byte(const char* p, const char* end, char wanted) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    for (; distance(p, end) >= sizeof(block); p += sizeof(block)) {
        const uint64_t lanes = lanes_of(equal(load_block(p), wanted));
        if (lanes != 0) return p + first_lane(lanes);
    }
#endif
    while (p != end && *p != wanted) ++p;
    return p;
}

/// find_byte() from `p` to the end of `whole`, as find_first_in() is to find_first().
inline const char* find_byte_in(span whole, const char* p, char wanted) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    for (; distance(p, whole.end) >= sizeof(block); p += sizeof(block)) {
        const uint64_t lanes = lanes_of(equal(load_block(p), wanted));
        if (lanes != 0) return p + first_lane(lanes);
    }
    if (whole.size() >= sizeof(block) && p != whole.end) {
        const char* const last = whole.end - sizeof(block);
        const uint64_t lanes = lanes_of(equal(load_block(last), wanted)) >> (distance(last, p) * bits_per_lane);
        return lanes != 0 ? p + first_lane(lanes) : whole.end;
    }
#endif
    return find_byte(p, whole.end, wanted);
}

/// Where `literal` first occurs, or `end`.
inline const char* find_literal(const char* p, const char* end, const char* literal) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    // Only where its first two bytes are. The last step may overlap the one before it.
    if (distance(p, end) > sizeof(block) && literal[1] != '\0') {
        for (const char* const last = end - sizeof(block) - 1;; p = at_most(p, last, sizeof(block))) {
            uint64_t lanes = lanes_of(equal(load_block(p), literal[0]) & equal(load_block(p + 1), literal[1]));
            for (; lanes != 0; lanes &= lanes - 1) {
                if (after(p + first_lane(lanes) + 2, end, literal + 2) != nullptr) return p + first_lane(lanes);
            }
            if (p == last) return end;
        }
    }
#endif
    while ((p = find_byte(p, end, *literal)) != end && after(p + 1, end, literal + 1) == nullptr) ++p;
    return p;
}
inline bool contains(span s, const char* literal) { return find_literal(s.begin, s.end, literal) != s.end; }
inline bool contains(span s, char wanted) { return find_byte_in(s, s.begin, wanted) != s.end; }
template <class Class>
inline bool contains(span s) {
    return find_first_in<Class>(s, s.begin) != s.end;
}

// part: figures
inline bool contains_any(span s, const char* set) {
    while (!s.empty() && !is_one_of(*s.begin, set)) ++s.begin;
    return !s.empty();
}

/// skip_blanks() for runs that are often long.
inline const char* skip_indent(const char* p, const char* end) {
    return PERFCORE_SCAN == PERFCORE_SCAN_BYTES ? skip_blanks(p, end) : find_first<none_of<' ', '\t'>>(p, end);
}

/// back_over_blanks() for runs that are often long.
PERFCORE_DETAIL_HOT const char* trim_end(const char* begin, const char* p) {
    if (PERFCORE_SCAN == PERFCORE_SCAN_BYTES) return back_over_blanks(begin, p);
    return p != begin && is_blank(p[-1]) ? find_last<none_of<' ', '\t'>>(begin, p) : p;
}

/// Skips up to 16 hex digits: those of a 64-bit number.
PERFCORE_DETAIL_HOT const char* skip_hex_number(const char* p, const char* end) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    if (distance(p, end) >= sizeof(block)) {
        const uint64_t rest = lanes_of(hex_digits(load_block(p))) ^ all_lanes;
        return p + (rest != 0 ? first_lane(rest) : sizeof(block));
    }
#endif
    return skip_hex(p, at_most(p, end, 16));
}

// part: figures
inline const char* back_over_hex(const char* begin, const char* p) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    if (distance(begin, p) >= sizeof(block)) {
        const uint64_t rest = lanes_of(others(hex_digits(load_block(p - sizeof(block)))));
        if (rest != 0) return p - sizeof(block) + last_lane(rest) + 1;
    }
#endif
    while (p != begin && is_hex(p[-1])) --p;
    return p;
}

inline const char* token_end(const char* p, const char* end) { return find_first<any_of<' ', '\t'>>(p, end); }

/// The first token at or after `p`. It is empty at the end.
inline span token_at(const char* p, const char* end) {
    p = skip_blanks(p, end);
    return span{p, token_end(p, end)};
}

/// The last token that ends at or before `p`. It is empty at the beginning.
inline span token_before(const char* begin, const char* p) {
    p = back_over_blanks(begin, p);
    return span{find_last<any_of<' ', '\t'>>(begin, p), p};
}

// part: figures
/// Where `First` is first followed by `Second`, or `end`.
template <char First, char Second>
inline const char* find_pair(const char* p, const char* end) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    const char* const begin = p;
    for (; distance(p, end) > sizeof(block); p += sizeof(block)) {
        const uint64_t lanes = lanes_of(equal(load_block(p), First) & equal(load_block(p + 1), Second));
        if (lanes != 0) return p + first_lane(lanes);
    }
    // The last step may overlap the one before it, which found nothing.
    if (p != begin) {
        p = end - sizeof(block) - 1;
        const uint64_t lanes = lanes_of(equal(load_block(p), First) & equal(load_block(p + 1), Second));
        return lanes != 0 ? p + first_lane(lanes) : end;
    }
#endif
    for (; distance(p, end) >= 2; ++p) {
        if (p[0] == First && p[1] == Second) return p;
    }
    return end;
}

// part: figures
/// Skips `First` and `Second` as often as they follow each other.
template <char First, char Second>
inline const char* skip_pairs(const char* p, const char* end) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    const block pairs = {First, Second, First, Second, First, Second, First, Second,
                         First, Second, First, Second, First, Second, First, Second};
    for (; distance(p, end) >= sizeof(block); p += sizeof(block)) {
        const uint64_t rest = lanes_of(reinterpret_cast<block>(load_block(p) == pairs)) ^ all_lanes;
        if (rest != 0) return p + (first_lane(rest) & ~size_t{1});
    }
#endif
    while (distance(p, end) >= 2 && p[0] == First && p[1] == Second) p += 2;
    return p;
}

// part: figures
/// Where the first run of two or more spaces starts, or `end`.
inline const char* find_gap(const char* p, const char* end) { return find_pair<' ', ' '>(p, end); }
inline bool has_gap(span s) { return find_gap(s.begin, s.end) != s.end; }
inline bool has_gap_after_indent(span s) { return has_gap(span{skip_blanks(s.begin, s.end), s.end}); }

// part: figures
inline bool is_digits_and(span s, const char* marks) {
    return !s.empty() && skip_digits_and(s.begin, s.end, marks) == s.end;
}

inline bool is_made_of(span s, const char* set) { return !s.empty() && skip_any_of(s.begin, s.end, set) == s.end; }
inline bool is_all_digits(span s) { return !s.empty() && skip_digits(s.begin, s.end) == s.end; }
inline bool is_all_hex(span s) { return !s.empty() && skip_hex(s.begin, s.end) == s.end; }  // part: figures

}  // namespace detail
}  // namespace perfcore
