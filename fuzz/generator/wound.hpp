#pragma once
#include <string>
#include <string_view>

#include "copies.hpp"

namespace fuzz {

/// The one place at which a text was damaged. A value that it went through is believed if another capture could have
/// printed what is left of it.
struct wound {
    line_range lines;
    bool loses_text = false;
    /// What now stands before and after that place on its line.
    std::string before;
    std::string after;
    char junk = '\0';  ///< What has taken the place of a digit.

    bool is_at_start() const { return loses_text && before.empty() && !after.empty(); }
    /// Whether free text reaches the place.
    bool is_in(std::string_view text) const;
    /// A name may have another letter, start or end. It has no run of blanks.
    bool leaves_name(std::string_view left, std::string_view printed) const;
    /// A number may have lost the digits at an end of the text.
    bool leaves_number(std::string_view left, std::string_view printed) const;

private:
    size_t place_in(std::string_view text) const;
};

}  // namespace fuzz
