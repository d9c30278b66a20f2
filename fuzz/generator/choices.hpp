#pragma once
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace fuzz {

/// Turns bytes into decisions. Zero is always the plainest one, and so is all that is asked after the last byte.
class choices {
public:
    explicit choices(std::string_view bytes) : bytes_(bytes) {}

    /// `bound` is at most 256.
    size_t below(size_t bound) { return next() % bound; }
    size_t between(size_t least, size_t most) { return least + below(most - least + 1); }
    bool one_in(size_t odds) { return below(odds) == odds - 1; }
    bool are_left() const { return !bytes_.empty(); }

    /// Of up to `bits` bits, with every length as likely.
    uint64_t number(size_t bits) {
        const size_t length = below(bits + 1);
        uint64_t value = 0;
        for (size_t taken = 0; taken < length; taken += 8) value = value << 8U | next();
        return length == 0 ? 0 : (value | uint64_t{1} << (length - 1)) & (UINT64_MAX >> (64 - length));
    }

    template <class T>
    T pick(std::initializer_list<T> options) {
        return options.begin()[below(options.size())];
    }

private:
    size_t next() {
        if (bytes_.empty()) return 0;
        const auto byte = static_cast<unsigned char>(bytes_.front());
        bytes_.remove_prefix(1);
        return byte;
    }

    std::string_view bytes_;
};

}  // namespace fuzz
