// Hashes, compares and copies names. This is done for every frame of the input, and a loop over a length that changes
// each time costs a mispredicted branch. So the usual name, of 8 to 32 bytes, is handled as four overlapping words.
#pragma once
#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace perfcore_tool {

constexpr uint64_t mix_hash(uint64_t state, uint64_t word) {
    const uint64_t product = (state ^ word) * 0x9e3779b97f4a7c15;
    return product ^ product >> 32;
}

constexpr bool fits_four_words(size_t size) { return size >= 8 && size <= 32; }

/// Calls `visit` with the offset of each word.
template <class Visit>
inline void for_four_words(size_t size, Visit visit) {
    const size_t last = size - 8;
    visit(0);
    visit(std::min<size_t>(8, last));
    visit(std::min<size_t>(16, last));
    visit(last);
}

inline uint64_t word_at(std::string_view text, size_t offset) {
    uint64_t word = 0;
    std::memcpy(&word, text.data() + offset, sizeof word);
    return word;
}

/// Every byte of a text of under 8, some of them twice. It tells apart texts of one size.
inline uint64_t short_word(std::string_view text) {
    const auto half_at = [text](size_t offset) {
        uint32_t half = 0;
        std::memcpy(&half, text.data() + offset, sizeof half);
        return uint64_t{half};
    };
    const auto byte_at = [text](size_t offset) { return uint64_t{static_cast<unsigned char>(text[offset])}; };
    if (text.size() >= 4) return half_at(0) << 32 | half_at(text.size() - 4);
    return text.empty() ? 0 : byte_at(0) << 16 | byte_at(text.size() / 2) << 8 | byte_at(text.size() - 1);
}

inline uint64_t hash_of_rare_size(std::string_view text) {
    uint64_t state = mix_hash(0, text.size());
    if (text.size() < 8) return mix_hash(state, short_word(text));
    for (size_t offset = 0; offset + 8 < text.size(); offset += 8) state = mix_hash(state, word_at(text, offset));
    return mix_hash(state, word_at(text, text.size() - 8));
}

inline uint64_t hash_of(std::string_view text) {
    if (!fits_four_words(text.size())) return hash_of_rare_size(text);
    // Each word is mixed with its place alone, so that the four products need not wait for each other.
    uint64_t sum = 0;
    uint64_t place = text.size();
    for_four_words(text.size(),
                   [&](size_t offset) { sum += mix_hash(place += 0x9e3779b97f4a7c15, word_at(text, offset)); });
    return sum;
}

inline bool is_same_text(std::string_view left, std::string_view right) {
    if (left.size() != right.size()) return false;
    if (!fits_four_words(left.size())) return left.size() < 8 ? short_word(left) == short_word(right) : left == right;
    uint64_t difference = 0;
    for_four_words(left.size(), [&](size_t offset) { difference |= word_at(left, offset) ^ word_at(right, offset); });
    return difference == 0;
}

inline void copy_text(char* to, std::string_view text) {
    if (fits_four_words(text.size())) {
        for_four_words(text.size(), [&](size_t offset) { std::memcpy(to + offset, text.data() + offset, 8); });
    } else {
        text.copy(to, text.size());
    }
}

}  // namespace perfcore_tool
