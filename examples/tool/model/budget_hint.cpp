#include "model/budget_hint.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>

namespace perfcore_tool {
namespace {

/// Bounds the time that a comparison takes.
constexpr size_t longest_compared = 100;
/// A name is near if no more than one in so many bytes must change.
constexpr size_t bytes_for_each_edit = 3;

/// The fewest bytes to add, drop or change that turn `typed` into some part of `name`. Case does not count.
size_t edits_to_part(std::string_view typed, std::string_view name) {
    const auto lower = [](char byte) { return std::tolower(static_cast<unsigned char>(byte)); };
    std::vector<size_t> edits(typed.size() + 1);
    std::iota(edits.begin(), edits.end(), size_t{0});
    size_t fewest = typed.size();
    for (const char byte : name) {
        size_t diagonal = 0;
        for (size_t i = 1; i < edits.size(); ++i) {
            const size_t changed = diagonal + (lower(typed[i - 1]) == lower(byte) ? 0 : 1);
            diagonal = std::exchange(edits[i], std::min({changed, edits[i] + 1, edits[i - 1] + 1}));
        }
        fewest = std::min(fewest, edits.back());
    }
    return fewest;
}

}  // namespace

std::vector<std::string_view> names_in(const checked_run& run) {
    const capture& read = run.read;
    std::vector<std::string_view> names;
    for (const function_cost& cost : run.costs) names.push_back(cost.name);
    for (uint32_t i = 0; i < read.rows.size(); ++i) {
        if (read.rows[i].is_in_graph) names.push_back(read.stacks.text(name_id{i}));
    }
    for (const counter& each : read.counters) {
        if (each.value) names.emplace_back(each.name);
    }
    for (const diff_row& row : read.changes) {
        const bool is_gone = row.before > 0 && row.after == 0.0;
        if (!is_gone) names.push_back(read.stacks.text(row.name));
    }
    return names;
}

std::string_view undecorated(std::string_view name) {
    for (const char* const mark :
         {"@", ".isra", ".constprop", ".part.", ".cold", ".llvm.", ".lto_priv", " [", " (", "_["})
        name = name.substr(0, name.find(mark, 1));
    // The name ends at the brackets after its last part. Earlier ones are those of its class, or of an outer function.
    size_t end = name.size();
    size_t depth = 0;
    for (size_t i = 0; i < name.size(); ++i) {
        if (name[i] == '(' || name[i] == '<') {
            if (depth++ == 0 && i != 0) end = std::min(end, i);
        } else if (name[i] == ')' || name[i] == '>') {
            if (depth != 0) --depth;
        } else if (depth == 0 && (name[i] == ':' || name[i] == '.')) {
            end = name.size();
        }
    }
    return name.substr(0, end);
}

std::string nearest_name(std::string_view pattern, const run_list& runs) {
    std::string typed(pattern.substr(0, longest_compared));
    typed.erase(std::remove(typed.begin(), typed.end(), '*'), typed.end());
    std::string_view nearest;
    // A name that only holds the typed one is further than one of its size with a slip in it.
    std::pair<size_t, size_t> least_distance = {SIZE_MAX, 0};
    for (const checked_run& run : runs) {
        for (const std::string_view name : names_in(run)) {
            const size_t edits = edits_to_part(typed, name.substr(0, 2 * longest_compared));
            if (name == pattern || edits > typed.size() / bytes_for_each_edit) continue;
            const size_t size = undecorated(name).size();
            const size_t surplus = std::max(size, typed.size()) - std::min(size, typed.size());
            const std::pair<size_t, size_t> distance = {edits + std::min<size_t>(surplus, 2), surplus};
            if (distance >= least_distance) continue;
            least_distance = distance;
            nearest = name;
        }
    }
    return std::string(nearest);
}

}  // namespace perfcore_tool
