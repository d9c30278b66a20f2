#pragma once
#include "line.hpp"

// Within a section, printers repeat themselves. So what was located in one line is kept with the shape of that line,
// and later lines are held against the shape a word or a vector at a time.
namespace perfcore {
namespace detail {

/// The start of a line, as the range of values that each of its bytes may have.
class line_shape {
public:
    static constexpr size_t capacity = 112;

    static bool can_hold(span sample) {
        return sample.size() <= capacity && find_first<outside<'\0', '\x7f'>>(sample.begin, sample.end) == sample.end;
    }

    /// A digit of the sample stands for any digit, and every other byte for itself.
    void learn(span sample) {
        size_ = static_cast<uint8_t>(sample.size());
        move_bytes(least_, sample.begin, size_);
        move_bytes(most_, sample.begin, size_);
        for (const char* p = sample.begin; p != sample.end; ++p) {
            if (!is_digit(*p)) continue;
            least_[distance(sample.begin, p)] = '0';
            most_[distance(sample.begin, p)] = '9';
        }
        reach_ = size_ < least_step ? uint8_t{least_step} : size_;
        allow(place{size_, reach_}, '\0', '\x7f');
    }

    void allow(place field, char least, char most) {
        for (size_t i = field.begin; i < field.end; ++i) {
            least_[i] = least;
            most_[i] = most;
        }
    }
    /// Lets a field hold any printable ASCII. Whoever finds a fit must then check that field.
    void allow_any(place field) { allow(field, ' ', '~'); }

    size_t size() const { return size_; }

    /// Whether a text starts with this shape. It compares the end first, where shapes differ most.
    PERFCORE_DETAIL_HOT bool fits(span text) const {
#if PERFCORE_SCAN != PERFCORE_SCAN_BYTES
        if (text.size() >= reach_) {
            const size_t last = reach_ - sizeof(block);
            if (!fits_block(text.begin, last)) return false;
            for (size_t at = sizeof(block); at < last; at += sizeof(block)) {
                if (!fits_block(text.begin, at)) return false;
            }
            return fits_block(text.begin, 0);
        }
#endif
        size_t at = size_;
        if (text.size() < at) return false;
        while (at != 0) {
            --at;
            if (byte_of(text.begin[at]) < byte_of(least_[at]) || byte_of(text.begin[at]) > byte_of(most_[at]))
                return false;
        }
        return true;
    }

private:
    static constexpr uint8_t least_step = 16;  ///< A shape that is shorter is padded to the widest block.

#if PERFCORE_SCAN != PERFCORE_SCAN_BYTES
    PERFCORE_DETAIL_HOT bool fits_block(const char* text, size_t at) const {
        return is_between(load_block(text + at), load_block(least_ + at), load_block(most_ + at));
    }
#endif

    guarded<char, capacity> least_;
    guarded<char, capacity> most_;
    uint8_t size_;
    uint8_t reach_;  ///< With the padding.
};

/// What a locator found in the last few shapes of line. It only saves work: a line that fits must be one for which the
/// locator would find the same again. So the locator treats all digits alike, and the sample covers all that it read.
template <class Fields, uint8_t Ways>
class learnt_layouts {
public:
    struct layout {
        Fields fields;
        line_shape shape;
    };

    void forget() {
        count_ = 0;
        refusals_ = 0;
    }

    /// The layout that a text starts with, or null.
    PERFCORE_DETAIL_HOT layout* find(span text) {
        if (count_ == 0) return nullptr;
        uint8_t& guess = guesses_[signature_of(text)];
        layout& guessed = ways_[guess];
        return guessed.shape.fits(text) ? &guessed : search(text.begin, text.size(), guess);
    }

    /// Keeps what was found in a sample, and returns its shape for the caller to loosen; null if it was not kept.
    line_shape* learn(span sample, const Fields& found) {
        // Text of many shapes would spend more on learning than it saves.
        if ((count_ == Ways && ++refusals_ % patience != 0) || !line_shape::can_hold(sample)) return nullptr;
        if (count_ == 0) {
            for (uint8_t& guess : guesses_) guess = 0;
            window_ = static_cast<uint8_t>(sample.size() > window_size ? sample.size() - window_size : 0);
        }
        layout& last = ways_[count_ != Ways ? count_++ : refusals_ / patience % count_of(ways_)];
        last.fields = found;
        last.shape.learn(sample);
        return &last.shape;
    }

private:
    static constexpr uint8_t patience = 16;
    static constexpr size_t window_size = 16;
    static constexpr unsigned signature_bits = 6;

    /// Shapes take turns in no order, and a wrong guess is slow. Where the digits are, near the end of the first shape,
    /// mostly tells which one a line has.
    PERFCORE_DETAIL_HOT size_t signature_of(span text) const {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
        if (text.size() >= window_ + window_size) {
            const uint64_t digits = lanes_of(within(load_block(text.begin + window_), '0', '9'));
            return static_cast<size_t>(digits * 0x9e3779b97f4a7c15U >> (64 - signature_bits));
        }
#endif
        return text.size() % count_of(guesses_);
    }

    /// It takes no span: loading one in one piece would wait for the two stores that have just set it.
    PERFCORE_DETAIL_APART layout* search(const char* begin, size_t size, uint8_t& guess) {
        const span text = {begin, begin + size};
        for (uint8_t way = count_; way-- != 0;) {
            if (way == guess || !ways_[way].shape.fits(text)) continue;
            guess = way;
            return ways_ + way;
        }
        return nullptr;
    }

    uint8_t count_;
    uint8_t refusals_;
    uint8_t window_;
    guarded<uint8_t, 1U << signature_bits> guesses_;  ///< The way that last fitted a line of each signature.
    guarded<layout, Ways != 0 ? Ways : 1> ways_;
};

}  // namespace detail
}  // namespace perfcore
