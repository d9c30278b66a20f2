#pragma once
#include <string>

#include "capture.hpp"
#include "roads.hpp"

namespace fuzz {

struct verdict {
    /// Why the reading is wrong, followed by the text. Empty if it is right, or flagged where that will do.
    std::string fault;
    /// Whether the parser said that it was unsure.
    bool flagged = false;
};

/// Sends the capture down a road, parses it and compares the events with those that it stands for.
/// Where spacing is lost, a problem will do in their place, and of a trace only names and durations count.
/// A capture that cannot survive the road is read as printed.
verdict round_trip(const capture& printed, road taken, bool name_the_format);

}  // namespace fuzz
