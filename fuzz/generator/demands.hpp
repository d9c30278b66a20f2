#pragma once
#include <string>
#include <vector>

#include "capture.hpp"
#include "copies.hpp"
#include "wound.hpp"

namespace fuzz {

/// What was done to a capture.
struct ordeal {
    traced_text result;
    copy_kind copy = copy_kind::as_printed;
    wound damage;
};

/// How much of an event can be asked for. Each asks less than the one before.
enum class standing : uint8_t {
    intact,
    after_doubt,   ///< What it inherits may be absent.
    around_doubt,  ///< What it inherits may be wrong.
    maimed,        ///< Its record or its heading has lost text, so any value may be absent.
    lost,          ///< So has its own line, and it may be missing.
    excused,       ///< Any events may stand in its place.
};

/// The printed lines that a problem is about.
struct doubt {
    line_range lines;
    bool is_about_columns;  ///< It is raised once, and holds for the rest of the section.
};

/// What can still be asked of the events of a capture, after what was done to it.
class demands {
public:
    demands(const capture& printed, const ordeal& done) : printed_(printed), done_(done) {}

    /// Whether the text has lost nothing.
    bool is_whole() const;
    bool is_graph() const { return printed_.format() == perfcore::format::function_graph; }
    /// Notes count only in a whole text. Of a trace that lost its spacing, only durations do.
    bool counts(kind which) const;
    standing standing_of(const expectation& wanted, const std::vector<doubt>& known) const;
    /// Says how `got` falls short. Empty if it does not.
    std::string difference(const event& got, const expectation& wanted, standing asked) const;

private:
    bool is_compared(field which) const;
    bool shows_junk(const event& got) const;
    bool is_believed(const event& got, const expectation::value& printed) const;
    bool may_differ(const event& got, const expectation::value& printed, standing rank) const;

    const capture& printed_;
    const ordeal& done_;
};

}  // namespace fuzz
