#pragma once
#include <cstddef>
#include <cstdint>
#include <optional>

#include "choices.hpp"
#include "judge.hpp"

namespace fuzz {

/// What a serial line, a ring buffer or a careless cut does to a capture.
enum class damage : uint8_t {
    // These lose text.
    lost_line,
    cut_last_line,
    fragment_at_start,
    spliced_lines,

    garbled_digit,
    message_between_lines,
    // Only a function graph has these.
    lost_brace,
    damaged_duration,
};

constexpr size_t all_damages = static_cast<size_t>(damage::damaged_duration) + 1;
const char* name_of(damage harm);

/// Damages a capture once, and has the result judged. There is no verdict if the damage would not show.
std::optional<verdict> damaged_round_trip(const capture& printed, damage harm, choices& choose);

}  // namespace fuzz
