// Finds an item of some array by its content. One look-up is made for every frame of the input.
#pragma once
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

namespace perfcore_tool {

template <class Word>
uint64_t load(const char* bytes) {
    Word word;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

constexpr uint64_t stir(uint64_t state, uint64_t word) {
    const uint64_t product = (state ^ word) * 0x9e3779b97f4a7c15;
    return product ^ product >> 32;
}

inline uint64_t hash_of(std::string_view text) {
    const char* const bytes = text.data();
    const size_t size = text.size();
    uint64_t state = stir(0, size);
    if (size >= 8) {
        for (size_t i = 0; i + 8 < size; i += 8) state = stir(state, load<uint64_t>(bytes + i));
        return stir(state, load<uint64_t>(bytes + size - 8));
    }
    if (size >= 4) return stir(state, load<uint32_t>(bytes) << 32 | load<uint32_t>(bytes + size - 4));
    for (const char byte : text) state = stir(state, static_cast<unsigned char>(byte));
    return state;
}

class hash_index {
public:
    /// The position of the item that `matches`, or else of the one that `append` makes.
    template <class Matches, class Append>
    uint32_t find_or_add(uint64_t hash, Matches matches, Append append) {
        const auto tag = static_cast<uint32_t>(stir(hash, 0));
        const size_t mask = slots_.size() - 1;
        size_t at = tag & mask;
        for (; slots_[at].position != vacant; at = (at + 1) & mask) {
            if (slots_[at].tag == tag && matches(slots_[at].position)) return slots_[at].position;
        }
        const uint32_t position = append();
        slots_[at] = {tag, position};
        if (++count_ > slots_.size() / 2) grow();
        return position;
    }

private:
    static constexpr uint32_t vacant = UINT32_MAX;
    struct slot {
        uint32_t tag;
        uint32_t position;
    };

    void grow() {
        if (count_ > UINT32_MAX / 4) throw std::bad_alloc();
        std::vector<slot> larger(2 * slots_.size(), slot{0, vacant});
        const size_t mask = larger.size() - 1;
        for (const slot& used : slots_) {
            if (used.position == vacant) continue;
            size_t at = used.tag & mask;
            while (larger[at].position != vacant) at = (at + 1) & mask;
            larger[at] = used;
        }
        slots_.swap(larger);
    }

    std::vector<slot> slots_ = std::vector<slot>(16, slot{0, vacant});
    size_t count_ = 0;
};

}  // namespace perfcore_tool
