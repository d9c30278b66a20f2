#pragma once
#include <cstdint>
#include <cstring>
#include <string_view>

// Hashes and random numbers that are the same on every run, so that a finding can be replayed.
namespace fuzz {

inline uint64_t mix(uint64_t sum, uint64_t value) {
    sum = (sum ^ value) * 0x9e3779b97f4a7c15U + 1;
    return sum ^ (sum >> 29U);
}

inline uint64_t mix(uint64_t sum, std::string_view text) {
    sum = mix(sum, text.data() == nullptr ? 0 : text.size() + 1);
    for (uint64_t word = 0; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
        std::memcpy(&word, text.data(), sizeof word);
        sum = mix(sum, word);
    }
    uint64_t tail = 0;
    if (!text.empty()) std::memcpy(&tail, text.data(), text.size());
    return mix(sum, tail);
}

class dice {
public:
    explicit dice(uint64_t seed) : seed_(mix(0, seed)) {}

    uint64_t next() { return mix(mix(seed_, ++rolls_), 0); }
    size_t below(size_t bound) { return static_cast<size_t>(next() % bound); }

private:
    uint64_t seed_;
    uint64_t rolls_ = 0;
};

}  // namespace fuzz
