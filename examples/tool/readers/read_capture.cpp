#include "readers/read_capture.hpp"

#include <algorithm>

#include "model/function_costs.hpp"
#include "readers/event_chooser.hpp"

namespace perfcore_tool {
namespace {

std::vector<capture> read_runs(const std::string& path, const read_options& given, console& io,
                               const capture_detail& detail, run_count count) {
    event_chooser chooser(display_name(path), given, detail, count);
    read_input(path, given, io, chooser);
    std::vector<capture> runs = chooser.finish();
    for (const capture& read : runs) {
        for (const std::string& message : read.cautions) io.warn(read.file + ": " + message);
    }
    return runs;
}

}  // namespace

capture read_capture(const std::string& path, const read_options& given, console& io, const capture_detail& detail) {
    capture read = std::move(read_runs(path, given, io, detail, run_count::one).front());
    if (!read.unmatched_filters.empty()) throw nothing_matches(read.file, read.unmatched_filters.front());
    if ((read.is_diff() && read.changes.empty()) || (read.has_counters() && read.counters.empty()))
        throw failure(read.file + ": the filters leave no row");
    return read;
}

std::pair<capture, capture> read_pair(const std::vector<std::string>& paths, const read_options& given, console& io,
                                      const capture_detail& detail) {
    std::vector<capture> runs;
    if (paths.size() == 1) runs = read_runs(paths.front(), given, io, detail, run_count::two);
    for (size_t side = runs.size(); side < 2; ++side) {
        read_options of_side = given;
        if (given.sections.size() == 2) of_side.sections = {given.sections[side]};
        runs.push_back(std::move(read_runs(paths[side], of_side, io, detail, run_count::one).front()));
    }
    capture& before = runs.front();
    capture& after = runs.back();
    if (before.unit == weight_unit::millionths) after.use_millionths();
    if (after.unit == weight_unit::millionths) before.use_millionths();
    // What is new or gone is on one side only.
    for (const std::string& filter : before.unmatched_filters) {
        const std::vector<std::string>& others = after.unmatched_filters;
        if (std::count(others.begin(), others.end(), filter) != 0)
            throw nothing_matches(before.file + " and " + after.file, filter);
    }
    if (before.has_counters() != after.has_counters())
        throw failure(before.file + " and " + after.file + ": perf stat can only be compared with perf stat");
    for (const capture& read : runs) {
        if (read.lacks_whole() && are_comparable(before, after)) continue;
        const bool other_side_has_cost = before.stacks.weight() != 0 || after.stacks.weight() != 0;
        if (!read.is_filtered || read.whole == 0 || !other_side_has_cost) require_stacks(read);
    }
    if (before.event != after.event) io.warn("comparing different events: " + before.event + " and " + after.event);
    return {std::move(before), std::move(after)};
}

}  // namespace perfcore_tool
