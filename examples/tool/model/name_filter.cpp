#include "model/name_filter.hpp"

#include <algorithm>
#include <optional>

#include "io/utf8.hpp"
#include "perfcore.hpp"

namespace perfcore_tool {
namespace {

/// Takes one element other than `*` from the pattern, and what it matches from the name.
bool take_match(std::string_view& pattern, std::string_view& name) {
    if (pattern.empty()) return false;
    if (pattern.front() == '?') {
        pattern.remove_prefix(1);
        take_character(name);
        return true;
    }
    if (pattern.front() == '\\' && pattern.size() > 1) pattern.remove_prefix(1);
    if (pattern.front() != name.front()) return false;
    pattern.remove_prefix(1);
    name.remove_prefix(1);
    return true;
}

/// `cycles:u` for `cycles/period=9/upp`.
std::string what_is_counted(std::string_view event) {
    std::string plain = without_core_kind(event);
    const size_t last_mark = plain.find_last_of(":/");
    if (last_mark == std::string::npos || plain.find_first_not_of("ukhIGHpPSDWe", last_mark + 1) != std::string::npos)
        return plain;
    const size_t slash = plain.find('/');
    const bool has_terms = plain.find("period=") != std::string::npos || plain.find("freq=") != std::string::npos;
    std::string counted = plain.substr(0, has_terms && plain.find("event=") == std::string::npos ? slash : last_mark);
    for (const char level : {'u', 'k'}) {
        if (plain.find(level, last_mark) != std::string::npos) counted.append(1, ':').append(1, level);
    }
    return counted;
}

}  // namespace

bool matches_glob(std::string_view pattern, std::string_view name) {
    // It stands for the unknown code of every object.
    if (pattern == perfcore::rules::unknown_name) return name.substr(0, pattern.size()) == pattern;
    // Only the last star ever needs to take more.
    std::optional<std::string_view> after_star;
    std::string_view name_after_star;
    while (!name.empty()) {
        if (!pattern.empty() && pattern.front() == '*') {
            pattern.remove_prefix(1);
            after_star = pattern;
            name_after_star = name;
        } else if (!take_match(pattern, name)) {
            if (!after_star) return false;
            take_character(name_after_star);
            pattern = *after_star;
            name = name_after_star;
        }
    }
    return pattern.find_first_not_of('*') == std::string_view::npos;
}

bool asks_for_event(std::string_view wanted, std::string_view event) {
    return perfcore::rules::asks_for_event(wanted, {event.data(), event.size()});
}

std::string without_core_kind(std::string_view event) {
    constexpr std::string_view kinds[] = {"cpu/",   "cpu_core/", "cpu_atom/", "cpu_lowpower/",
                                          "armv7_", "armv8_",    "armv9_",    "apple_"};
    const auto begins_event = [event](std::string_view kind) { return event.substr(0, kind.size()) == kind; };
    const size_t open = event.find('/');
    const size_t close = open == std::string_view::npos ? open : event.find('/', open + 1);
    if (close == std::string_view::npos || std::none_of(std::begin(kinds), std::end(kinds), begins_event))
        return std::string(event);
    const std::string_view after = event.substr(close + 1);
    const bool has_modifiers = !after.empty() && after.front() != ' ' && after.front() != ':';
    return std::string(event.substr(open + 1, close - open - 1)).append(has_modifiers ? ":" : "").append(after);
}

bool count_the_same(std::string_view event, std::string_view other) {
    return what_is_counted(event) == what_is_counted(other);
}

name_filter::name_filter(const char* option, const std::vector<std::string>& globs) : option_(option) {
    for (const std::string& glob : globs) patterns_.push_back({glob, false});
}

bool name_filter::matches(std::string_view name) {
    bool any = false;
    for (pattern& each : patterns_) {
        if (matches_glob(each.glob, name)) any = each.has_matched = true;
    }
    return any;
}

void name_filter::list_unmatched(std::vector<std::string>& to) const {
    for (const pattern& each : patterns_) {
        if (!each.has_matched) to.push_back(std::string(option_) + " '" + each.glob + "'");
    }
}

}  // namespace perfcore_tool
