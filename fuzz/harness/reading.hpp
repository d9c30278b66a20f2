#pragma once
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "../parsers/any_parser.hpp"
#include "perfcore.hpp"

namespace fuzz {

/// What decides the events.
struct subject {
    std::string_view input;
    perfcore::format expected = perfcore::format::automatic;
    configuration config = configuration::standard;
    size_t bytes_between_calls =
        0;  ///< The most, between calls of flush() or gap(), whose places the input picks. 0 has none.
};

/// What must not change the events.
struct manner {
    parser_build* build = native_scan;
    size_t largest_chunk = 0;  ///< 0 feeds the input whole.
    size_t pause_one_in = 0;   ///< 0 never pauses.
    size_t stop_at_event = 0;  ///< Counted from 1. 0 never stops.
    size_t reset_after = 0;    ///< How much of the input the parser reads first, before it is reset.
    uint64_t seed = 0;         ///< For the sizes of chunks and the places of pauses.
};

/// A linear parser cannot raise more: the densest input is a folded stack, with a frame for each byte.
constexpr size_t most_events(size_t bytes) { return 3 * bytes + 16; }

class listener {
public:
    virtual void on_event(const event& delivered) = 0;

protected:
    ~listener() = default;
};

/// Reads the whole input, and fails if an event breaks an invariant or a result breaks the protocol.
/// Returns the final result.
position read(const subject& what, const manner& how, listener& audience);

}  // namespace fuzz
