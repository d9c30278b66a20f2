// perfcore pprof: the stacks as a profile for go tool pprof.
#include "commands/commands.hpp"
#include "readers/read_capture.hpp"
#include "render/pprof_profile.hpp"

namespace perfcore_tool {
namespace {

/// Every sample repeats its whole stack.
constexpr uint64_t most_frames = 500000000;

std::vector<pprof_series> series_of_stacks(const capture& read) {
    require_stacks(read);
    const call_tree& tree = read.stacks;
    if (tree.frames_in_stacks() > most_frames) throw failure(read.file + ": its stacks have over 500 million frames");
    pprof_series calls = {"calls", "count", std::vector<uint64_t>(tree.size())};
    pprof_series weights = calls;
    for (uint32_t i = 1; i < tree.size(); ++i) {
        weights.by_node[i] = tree.self(node_id{i});
        calls.by_node[i] = tree.count(node_id{i});
    }
    switch (read.unit) {
        case weight_unit::period: weights.type = read.event; break;
        case weight_unit::samples: weights.type = "samples"; break;
        case weight_unit::hundredths_of_percent: weights.type = "hundredths_of_percent"; break;
        case weight_unit::millionths: weights.type = "millionths"; break;
        case weight_unit::calls: break;
        case weight_unit::nanoseconds: return {calls, {"time", "nanoseconds", weights.by_node}};
    }
    return {weights};
}

/// Each row becomes a stack of one frame, with its two shares in hundredths of a percent.
std::vector<pprof_series> series_of_changes(capture& read) {
    if (read.method != diff_method::delta)
        throw failure(read.file + ": only a diff with a Delta column and a Baseline gives shares");
    call_tree& tree = read.stacks;
    std::vector<pprof_series> series = {{"before", "count", {}}, {"after", "count", {}}};
    for (const diff_row& row : read.changes) {
        const node_id node =
            tree.child(row.comm ? tree.task(tree.text(*row.comm)) : node_id::root, tree.text(row.name));
        const auto add = [&](pprof_series& to, double percent) {
            to.by_node.resize(tree.size());
            to.by_node[index_of(node)] += rounded(100 * percent);
        };
        add(series.front(), row.before);
        add(series.back(), row.after_or_before());
    }
    return series;
}

}  // namespace

void print_pprof(const options& given, console& io) {
    if (io.outside().standard_output().is_terminal())
        throw failure("a profile is binary; send it to a file with > profile.pb");
    capture_detail detail;
    detail.names_as_printed = true;
    capture read = read_capture(given.files.front(), given.reading, io, detail);
    const std::vector<pprof_series> series = read.is_diff() ? series_of_changes(read) : series_of_stacks(read);
    print_pprof_profile(read.stacks, series, io);
}

}  // namespace perfcore_tool
