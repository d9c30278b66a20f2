// Names with wildcards.
#pragma once
#include <string>
#include <string_view>
#include <vector>

namespace perfcore_tool {

/// `*` stands for any text and `?` for one character, unless a backslash comes first. Brackets stand for themselves,
/// since names are full of them.
bool matches_glob(std::string_view pattern, std::string_view name);

/// `cycles` also asks for `cycles:u` and `cycles/period=9/`, and `sched_switch` for `sched:sched_switch`.
bool asks_for_event(std::string_view wanted, std::string_view event);

/// `cycles:u` for `cpu_core/cycles:u/` or `cpu_atom/cycles/u`, as perf names events on a CPU with several kinds of
/// core.
std::string without_core_kind(std::string_view event);
/// Whether two events differ only in their kind of core, their precision and their terms, such as `/period=9/`.
bool count_the_same(std::string_view event, std::string_view other);

/// The values of one option. It remembers which of them matched, so that a mistyped one can be reported.
class name_filter {
public:
    name_filter(const char* option, const std::vector<std::string>& globs);

    bool is_set() const { return !patterns_.empty(); }
    bool matches(std::string_view name);
    /// Appends `--option 'glob'` for each that has matched nothing.
    void list_unmatched(std::vector<std::string>& to) const;

private:
    struct pattern {
        std::string glob;
        bool has_matched;
    };

    const char* option_;
    std::vector<pattern> patterns_;
};

}  // namespace perfcore_tool
