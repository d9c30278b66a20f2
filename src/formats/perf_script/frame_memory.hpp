#pragma once
#include "../../syntax/trace_columns.hpp"
#include "location.hpp"

namespace perfcore {
namespace detail {

/// Where a location stood.
enum class frame_origin : uint8_t { nowhere, head, line, tabbed_line };

/// Frames share no columns but the address, yet a profile keeps passing through the same calls. So what was located in
/// a text is kept with that text, in a slot that its first bytes choose. It only saves work.
template <size_t Slots>
class frame_memory {
public:
    /// All that locating depends on, besides the text.
    struct context {
        frame_origin origin;
        field_use objects;
    };
    struct known_frame {
        script_location at;
        uint8_t indent;  ///< Of the address.
        uint8_t size;
        char text[144];
    };

    /// The frame that a text starts with, or null.
    PERFCORE_DETAIL_HOT const known_frame* recall(span text, context around) const {
        if (text.size() < shortest) return nullptr;
        const size_t slot = slot_of(text.begin);
        const known_frame& known = frames_[slot];
        const bool is_same = contexts_[slot] == code_of(around) && known.size <= text.size() &&
                             are_same_bytes(text.begin, known.text, known.size);
        return is_same ? &known : nullptr;
    }

    void learn(span text, context around, const char* address, const script_location& at) {
        if (text.size() < shortest || text.size() > sizeof(known_frame::text)) return;
        const size_t slot = slot_of(text.begin);
        contexts_[slot] = code_of(around);
        frames_[slot].at = at;
        frames_[slot].indent = static_cast<uint8_t>(distance(text.begin, address));
        frames_[slot].size = static_cast<uint8_t>(text.size());
        move_bytes(frames_[slot].text, text.begin, text.size());
    }

private:
    /// However it is indented, the last digits of an address are among these bytes.
    static constexpr size_t shortest = 3 * sizeof(uint64_t);

    static uint8_t code_of(context around) {
        return static_cast<uint8_t>(2 * static_cast<unsigned>(around.origin) + static_cast<unsigned>(around.objects));
    }

    static size_t slot_of(const char* text) {
        const size_t word = sizeof(uint64_t);
        const uint64_t sum = word_at(text) + 3 * word_at(text + word) + 5 * word_at(text + 2 * word);
        const uint64_t mixed = (sum ^ sum >> 32U) * 0x9e3779b97f4a7c15U;
        return static_cast<size_t>((mixed >> 32U) * Slots >> 32U);
    }

    guarded<uint8_t, Slots> contexts_;  ///< Zero if the slot is empty.
    guarded<known_frame, Slots> frames_;
};

}  // namespace detail
}  // namespace perfcore
