#pragma once
#include "capture.hpp"
#include "copies.hpp"
#include "judge.hpp"

namespace fuzz {

/// Copies the capture, and has the copy judged. Where that has a twin, the capture is read as printed.
verdict round_trip(const capture& printed, copy_kind how, bool name_the_format);

}  // namespace fuzz
