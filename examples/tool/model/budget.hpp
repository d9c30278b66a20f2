// What check is asked to hold: NAME=LIMIT, NAME=MEASURE:LIMIT, or a name that must be absent.
#pragma once
#include <string>
#include <vector>

#include "model/cost.hpp"
#include "model/quantity.hpp"

namespace perfcore_tool {

enum class limit_kind : uint8_t {
    time,           ///< `50us`
    count,          ///< `calls:100`
    share,          ///< `5%`
    share_growth,   ///< `+2%`
    growth_factor,  ///< `1.1x`
    value,          ///< `2000000`, for a counter
    absence,
};

struct budget {
    std::string as_typed;
    std::string pattern;
    /// `budgets.txt:3: `, to put before a message about it. Empty for one from the command line.
    std::string origin = {};
    measure measured = measure::self;
    bool names_measure = false;
    limit_kind kind = limit_kind::time;
    /// The limit. A time is in nanoseconds.
    double number = 0;

    bool limits_growth() const { return kind == limit_kind::share_growth || kind == limit_kind::growth_factor; }
    bool limits_share() const { return kind == limit_kind::share || kind == limit_kind::share_growth; }
    bool has_wildcards() const;
};

// All three throw failure on what is malformed.

/// The value of --max.
budget parse_budget(const std::string& text);
/// The value of --absent.
budget parse_absence(const std::string& pattern);
/// One budget a line: `NAME=LIMIT` or `absent NAME`. A `#` begins a comment, unless it is inside a word.
std::vector<budget> parse_budget_file(const std::string& file, std::string_view text);

}  // namespace perfcore_tool
