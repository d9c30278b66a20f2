#pragma once
#include <string>

#include "../harness/reading.hpp"
#include "capture.hpp"
#include "demands.hpp"

namespace fuzz {

struct verdict {
    /// Why the reading is wrong, followed by the text. Empty if it is right, or flagged where that will do.
    std::string fault;
    /// Whether the parser said that it was unsure.
    bool flagged = false;
};

/// Parses what has become of a capture, and compares the events with those that it stands for.
///
/// Text that has lost nothing must give them all, and no problem. Otherwise a problem excuses the record that it is
/// in, and what depends on that: the rows under a heading, or the values that a call inherits. A text that
/// is refused as no capture has told no lie.
verdict judge(const capture& printed, const ordeal& done, perfcore::format named, configuration config);

}  // namespace fuzz
