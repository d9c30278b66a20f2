#pragma once
#include "../bytes/chars.hpp"
#include "../core/output.hpp"

// Tells a file that is not text from the few bytes of noise that a serial line gives at power-on.
namespace perfcore {
namespace detail {

/// Raises a problem if the first line of the input, as it came, has the signature of a binary file.
inline bool name_binary(span first, output& out) {
    struct signature {
        char start[9];
        foreign_input kind;
    };
    static constexpr signature signatures[] = {
        {"PERFILE2", foreign_input::perf_data},    {"2ELIFREP", foreign_input::perf_data},
        {"PERFFILE", foreign_input::perf_data},    {"\x17\x08\x44traci", foreign_input::trace_dat},
        {"\x1f\x8b\x08", foreign_input::gzip},     {"\177ELF", foreign_input::other_binary},
        {"\3757zXZ", foreign_input::other_binary}, {"(\xb5/\xfd", foreign_input::other_binary},
        {"PK\3\4", foreign_input::other_binary},
    };
    for (const signature& known : signatures) {
        if (!starts_with(first, known.start)) continue;
        out.foreign = known.kind;
        out.raise(cause::binary_input);
        return true;
    }
    return false;
}

/// Counts the ASCII characters that the start of the input would have as UTF-16, in each byte order. A byte order mark
/// proves nothing, since noise is often FF FE, until a line of some length ends in its order.
class utf16_evidence {
public:
    /// How much of the input is looked at.
    static constexpr uint8_t reach = 128;

    void reset() {
        little_endian_ = big_endian_ = first_half_ = 0;
        has_mark_ = false;
    }

    bool has_mark() const { return has_mark_; }

    /// Takes the byte at `offset`, which is within reach.
    void weigh(uint8_t byte, size_t offset) {
        if (offset % 2 != 0) {
            add(little_endian_, byte, first_half_, offset);
            add(big_endian_, first_half_, byte, offset);
        }
        first_half_ = byte;
    }

    /// Raises a problem if there is enough.
    bool proves(output& out) const { return reaches(enough, out); }

    /// The same for a whole input of this size, which may be too short for that: all of it must count.
    bool proves_whole(size_t size, output& out) const { return size > 2 && reaches((size + 1) / 2, out); }

private:
    static constexpr uint8_t enough = 8;

    void add(uint8_t& count, uint8_t high, uint8_t low, size_t offset) {
        if (high == 0 && low >= '\t' && low <= '~') ++count;
        const bool ends_line = high == 0 && (low == '\n' || low == '\r') && offset > enough;
        if (ends_line && has_mark_ && count > enough / 2) count = enough;
        if (high == 0xfe && low == 0xff && count == 0) {
            count = enough / 2;
            has_mark_ = true;
        }
    }

    bool reaches(size_t count, output& out) const {
        if (little_endian_ < count && big_endian_ < count) return false;
        out.foreign = little_endian_ >= big_endian_ ? foreign_input::utf16_little : foreign_input::utf16_big;
        out.raise(cause::binary_input);
        return true;
    }

    uint8_t little_endian_;
    uint8_t big_endian_;
    uint8_t first_half_;
    bool has_mark_;
};

}  // namespace detail
}  // namespace perfcore
