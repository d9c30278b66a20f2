#pragma once
#include "chars.hpp"

// A block is the bytes that a wide scan looks at in one step: a vector or a machine word.
namespace perfcore {
namespace detail {

#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS

// Each kind of block has its own names, since what is done to one means nothing for the other.
inline namespace vector_scan {

using block = char __attribute__((__vector_size__(16)));

PERFCORE_DETAIL_HOT block load_block(const void* p) {
    block bytes;
    __builtin_memcpy(&bytes, p, sizeof bytes);
    return bytes;
}

PERFCORE_DETAIL_HOT block equal(block bytes, char wanted) { return reinterpret_cast<block>(bytes == wanted); }
PERFCORE_DETAIL_HOT block others(block hits) { return ~hits; }
PERFCORE_DETAIL_HOT block low_five_bits(block bytes) { return bytes & 0x1f; }
PERFCORE_DETAIL_HOT block within(block bytes, char first, char last) {
    using unsigned_block = uint8_t __attribute__((__vector_size__(16)));
    using signed_block = int8_t __attribute__((__vector_size__(16)));
    // With `last` moved to the greatest signed value, one comparison does.
    const unsigned_block moved = reinterpret_cast<unsigned_block>(bytes) + static_cast<uint8_t>(0x7f - last);
    return reinterpret_cast<block>(reinterpret_cast<signed_block>(moved) > static_cast<int8_t>(0x7e - (last - first)));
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
    return static_cast<unsigned>(sizeof(size_t) == sizeof low ? __builtin_ctz(low) : __builtin_ctzll(lanes)) /
           bits_per_lane;
}
PERFCORE_DETAIL_HOT size_t last_lane(uint64_t lanes) {
    return static_cast<size_t>(63 - __builtin_clzll(lanes)) / bits_per_lane;
}

/// As many blocks as have their lanes in one machine word. A search of all at once has no branch to mispredict.
constexpr size_t blocks_in_stride = 8 * sizeof(size_t) / (sizeof(block) * bits_per_lane);

template <class Class, size_t Blocks = blocks_in_stride>
PERFCORE_DETAIL_HOT uint64_t lanes_in_stride(const char* p) {
    const uint64_t last = lanes_of(Class::hits(load_block(p + (Blocks - 1) * sizeof(block))));
    if (Blocks == 1) return last;
    return lanes_in_stride<Class, Blocks - (Blocks != 1)>(p) | last << (Blocks - 1) * sizeof(block) * bits_per_lane;
}

/// The first byte of the class, or `end`. The last step starts that many blocks before `end`, even if that is before
/// `p`.
template <size_t Blocks, class Class>
PERFCORE_DETAIL_HOT const char* find_in_steps_of(const char* p, const char* end) {
    const char* const last = end - Blocks * sizeof(block);
    if (Blocks * sizeof(block) * bits_per_lane >= 64 && p == end) return end;  // the shift would be too wide
    for (;; p += Blocks * sizeof(block)) {
        const char* const first = p < last ? p : last;
        const uint64_t lanes = lanes_in_stride<Class, Blocks>(first) >> distance(first, p) * bits_per_lane;
        if (lanes != 0) return p + first_lane(lanes);
        if (first == last) return end;
    }
}

/// The lanes of a text that is shorter than a block.
template <class Class>
PERFCORE_DETAIL_APART uint64_t lanes_in_short(const char* p, size_t size) {
    using halves = uint64_t __attribute__((__vector_size__(16)));
    constexpr size_t half = sizeof(uint64_t);
    uint64_t first = 0;
    uint64_t last = 0;
    if (size < half) {
        for (size_t i = size; i != 0; --i) first = first << 8U | byte_of(p[i - 1]);
    } else {
        __builtin_memcpy(&first, p, half);
        __builtin_memcpy(&last, p + size - half, half);
        last = last >> 8U >> 8 * (2 * half - 1 - size);  // without the bytes that `first` has
    }
    return lanes_of(Class::hits(reinterpret_cast<block>(halves{first, last}))) & ~(all_lanes << size * bits_per_lane);
}

/// The twin of the one in scan.hpp. It classifies each block once, and the last overlaps the one before it.
template <class Class, pace Pace = pace::block>
class hit_cursor {
public:
    PERFCORE_DETAIL_HOT hit_cursor(const span& whole, const char* from) : base_(from), unread_(from), end_(whole.end) {
        if (whole.size() >= sizeof(block)) return;
        lanes_ = lanes_in_short<Class>(from, distance(from, end_)) & one_bit_a_lane;
        unread_ = end_;
    }

    PERFCORE_DETAIL_HOT const char* next() {
        while (lanes_ == 0) {
            const size_t left = distance(unread_, end_);
            base_ = unread_;
            if (Pace == pace::stride && left >= blocks_in_stride * sizeof(block)) {
                lanes_ = lanes_in_stride<Class>(unread_) & one_bit_a_lane;
                unread_ += blocks_in_stride * sizeof(block);
            } else if (left >= sizeof(block)) {
                lanes_ = lanes_at(unread_);
                unread_ += sizeof(block);
            } else if (left != 0) {
                lanes_ = lanes_at(end_ - sizeof(block)) >> (sizeof(block) - left) * bits_per_lane;
                unread_ = end_;
            } else {
                return end_;
            }
        }
        const char* const hit = base_ + first_lane(lanes_);
        lanes_ &= lanes_ - 1;
        return hit;
    }

private:
    static constexpr uint64_t one_bit_a_lane = UINT64_MAX / ((1U << bits_per_lane) - 1);

    static PERFCORE_DETAIL_HOT uint64_t lanes_at(const char* p) {
        return lanes_of(Class::hits(load_block(p))) & one_bit_a_lane;
    }

    const char* base_;  ///< Where the lanes start.
    const char* unread_;
    const char* end_;
    uint64_t lanes_ = 0;  ///< The hits that are still to be given.
};

/// The class of the bytes that are below the space or not ASCII, and of one of the 31 marks after the space.
template <char Mark>
struct unprintable_or {
    static PERFCORE_DETAIL_HOT block hits(block bytes) {
        using signed_block = int8_t __attribute__((__vector_size__(16)));
        // The mark trades places with the space, so that one comparison does.
        return reinterpret_cast<block>(reinterpret_cast<signed_block>(bytes ^ static_cast<char>(Mark ^ ' ')) <= ' ');
    }
};

/// Whether each byte lies between its bounds, which are ASCII.
PERFCORE_DETAIL_HOT bool is_between(block bytes, block least, block most) {
    using signed_block = int8_t __attribute__((__vector_size__(16)));
    const auto values = reinterpret_cast<signed_block>(bytes);
    return lanes_of(reinterpret_cast<block>((values < reinterpret_cast<signed_block>(least)) |
                                            (values > reinterpret_cast<signed_block>(most)))) == 0;
}

}  // namespace vector_scan

#elif PERFCORE_SCAN == PERFCORE_SCAN_WORDS

inline namespace word_scan {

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
PERFCORE_DETAIL_HOT block within(block bytes, char first, char last) {
    const size_t low = bytes.bits & low_bits;
    const size_t kept =
        ((low | ~low_bits) - each_byte * byte_of(first)) & ((each_byte * byte_of(last) | ~low_bits) - low);
    return block{kept & ~bytes.bits & ~low_bits};
}
PERFCORE_DETAIL_HOT block others(block hits) { return block{hits.bits ^ ~low_bits}; }
PERFCORE_DETAIL_HOT block low_five_bits(block bytes) { return block{bytes.bits & each_byte * 0x1f}; }
PERFCORE_DETAIL_HOT block operator|(block left, block right) { return block{left.bits | right.bits}; }

PERFCORE_DETAIL_HOT block load_block(const void* p) {
    block bytes;
    __builtin_memcpy(&bytes, p, sizeof bytes);
    return bytes;
}

/// Whether each byte lies between its bounds, which are ASCII. A byte's top bit survives a subtraction that does not
/// borrow from it.
PERFCORE_DETAIL_HOT bool is_between(block bytes, block least, block most) {
    const size_t top_bits = ~low_bits;
    const size_t kept = ((bytes.bits | top_bits) - least.bits) & ((most.bits | top_bits) - bytes.bits) & ~bytes.bits;
    return (kept & top_bits) == top_bits;
}

}  // namespace word_scan

#endif

}  // namespace detail
}  // namespace perfcore
