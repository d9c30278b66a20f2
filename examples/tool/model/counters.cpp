#include "model/counters.hpp"

#include <cmath>
#include <map>

#include "model/cost.hpp"
#include "model/name_filter.hpp"

namespace perfcore_tool {

bool counter::matches(std::string_view pattern) const {
    return matches_glob(pattern, name) || asks_for_event(pattern, event) || matches_on_any_core(pattern);
}

bool counter::matches_on_any_core(std::string_view pattern) const {
    return matches_glob(pattern, without_core_kind(name)) || asks_for_event(pattern, without_core_kind(event));
}

double counter::nanoseconds_in_unit() const {
    return unit == "seconds" ? 1e9 : unit == "msec" ? 1e6 : unit == "ns" ? 1 : 0;
}

std::optional<double> counter_pair::factor() const {
    return before && after ? std::optional(factor_of(before->approximately(), after->approximately())) : std::nullopt;
}

std::optional<double> counter_pair::growth() const {
    const std::optional<double> grown = factor();
    return grown && std::isfinite(*grown) ? std::optional(100 * (*grown - 1)) : std::nullopt;
}

std::vector<counter_pair> pair_up(const std::vector<counter>& before, const std::vector<counter>& after) {
    std::vector<counter_pair> pairs;
    std::map<std::string_view, size_t> by_name;
    for (const counter& old : before) {
        by_name[old.name] = pairs.size();
        pairs.push_back({&old, old.value, std::nullopt});
    }
    for (const counter& now : after) {
        const auto found = by_name.find(now.name);
        counter_pair* const same = found != by_name.end() ? &pairs[found->second] : nullptr;
        // One that was not counted may be printed without its unit.
        if (same == nullptr || (same->before && now.value && same->described->unit != now.unit)) {
            pairs.push_back({&now, std::nullopt, now.value});
        } else if (now.value) {
            *same = {&now, same->before, now.value};
        }
    }
    return pairs;
}

}  // namespace perfcore_tool
