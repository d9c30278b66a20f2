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
    no_incidents,    ///< `no-dumps`
    known_incident,  ///< `known NAME`, an exception to that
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
    bool is_about_incidents() const { return kind == limit_kind::no_incidents || kind == limit_kind::known_incident; }
    bool has_wildcards() const;
};

// All of these throw failure on what is malformed.

/// The value of --max.
budget parse_budget(const std::string& text);
/// The value of --absent.
budget parse_absence(const std::string& pattern);
budget no_incidents();
budget known_incident(const std::string& pattern);
/// One budget a line: `NAME=LIMIT`, `absent NAME`, `no-dumps` or `known NAME`. A word that begins with `#`
/// begins a comment.
std::vector<budget> parse_budget_file(const std::string& file, std::string_view text);

}  // namespace perfcore_tool
