// perfcore flame: lays out a call tree as boxes, coloured by name or by change.
#include <cmath>
#include <functional>
#include <unordered_map>

#include "commands/commands.hpp"
#include "commands/stack_view.hpp"
#include "model/bounds.hpp"
#include "model/child_index.hpp"
#include "render/flame_page.hpp"

namespace perfcore_tool {
namespace {

// What a browser can draw and redraw without delay.
constexpr size_t most_boxes = 30000;
constexpr size_t most_rows = 1000;
/// Of the whole width: a tenth of a pixel, which zooming can still reach.
constexpr double narrowest_box = 1.0 / 12000;
/// Shares are held as integers, this many to a percentage point.
constexpr double units_per_point = 1e12;

constexpr colour neutral = {226, 226, 226};

using decorator = std::function<void(node_id, uint64_t total, flame_box&)>;

/// The least weight that gets a box.
uint64_t least_weight(const std::vector<uint64_t>& totals) {
    const uint64_t visible = std::max<uint64_t>(1, rounded(static_cast<double>(totals.front()) * narrowest_box));
    std::vector<uint64_t> wide;
    std::copy_if(totals.begin(), totals.end(), std::back_inserter(wide),
                 [&](uint64_t total) { return total >= visible; });
    if (wide.size() <= most_boxes) return visible;
    std::nth_element(wide.begin(), wide.begin() + most_boxes, wide.end(), std::greater<>());
    return wide[most_boxes];
}

/// Siblings are in the order of their names, so that two graphs of one program look alike.
std::vector<flame_box> lay_out(const call_tree& tree, const decorator& decorate, console& io) {
    const std::vector<uint64_t> totals = tree.totals();
    const uint64_t least = least_weight(totals);
    child_index shape(tree, [&](node_id node) { return totals[index_of(node)] >= least; });
    shape.sort_siblings([&](node_id left, node_id right) { return tree.text(left) < tree.text(right); });

    std::vector<flame_box> boxes;
    std::vector<double> next_left = {0};
    bool is_cut = false;
    const auto add_box = [&](node_id node, size_t depth) {
        if (depth >= most_rows || boxes.size() > 2 * most_boxes) {
            is_cut = true;
            return;
        }
        const uint64_t total = totals[index_of(node)];
        flame_box box = {tree.text(node), {},     next_left[depth], percent_of(total, totals.front()) / 100,
                         depth,           neutral};
        next_left.resize(depth + 1);
        next_left[depth] += box.width;
        next_left.push_back(box.left);
        decorate(node, total, box);
        boxes.push_back(std::move(box));
    };
    add_box(node_id::root, 0);
    shape.walk([&](node_id node, size_t depth) { add_box(node, depth + 1); });
    if (is_cut) io.warn("the graph is too deep to draw whole; its innermost frames are left out");
    return boxes;
}

uint8_t between(int from, int to, double fraction) { return static_cast<uint8_t>(from + (to - from) * fraction); }

/// From amber to coral, or in the kernel from sea green to sky blue. A function has the same colour on any machine.
colour colour_of(std::string_view name, bool is_kernel) {
    uint64_t hash = 0;
    for (const char byte : name) hash = mix_hash(hash, static_cast<unsigned char>(byte));
    const double hue = static_cast<double>(hash & 0xff) / 0xff;
    const double lightness = static_cast<double>(hash >> 8 & 0xff) / 0xff;
    if (is_kernel) return {between(105, 150, lightness), between(200, 220, lightness), between(180, 245, hue)};
    return {between(240, 255, lightness), between(140, 215, hue), between(70, 120, lightness)};
}

using privileges_by_name = std::unordered_map<std::string, privilege>;

/// By their text, since a tree that was inverted or has printed totals numbers its names anew.
privileges_by_name privileges_of(const capture& read) {
    privileges_by_name named;
    for (uint32_t i = 0; i < read.privileges.size(); ++i)
        named.emplace(read.stacks.text(name_id{i}), read.privileges[i]);
    return named;
}

/// A name that was seen on both sides, or on neither, goes with the frame that it stands on.
std::vector<bool> kernel_nodes(const call_tree& tree, const privileges_by_name& privileges) {
    std::vector<privilege> by_name(tree.name_count());
    for (uint32_t i = 0; i < tree.name_count(); ++i) {
        const auto found = privileges.find(std::string(tree.text(name_id{i})));
        if (found != privileges.end()) by_name[i] = found->second;
    }
    std::vector<bool> is_kernel(tree.size());
    for (uint32_t i = 1; i < tree.size(); ++i) {
        const node_id node{i};
        const privilege seen = by_name[index_of(tree.name(node))];
        const bool is_settled = seen.in_kernel != seen.in_user_code;
        is_kernel[i] = !tree.is_task(node) && (is_settled ? seen.in_kernel : is_kernel[index_of(tree.parent(node))]);
    }
    return is_kernel;
}

/// `strength` is from -1 for the largest fall to 1 for the largest rise.
colour colour_of_change(double strength) {
    const colour full = strength > 0 ? colour{245, 95, 85} : colour{85, 150, 245};
    const double mix = std::sqrt(std::min(1.0, std::abs(strength)));
    return {between(neutral.red, full.red, mix), between(neutral.green, full.green, mix),
            between(neutral.blue, full.blue, mix)};
}

void draw_profile(capture read, const options& given, console& io) {
    const privileges_by_name privileges = privileges_of(read);
    apply_direction(read, given);
    require_tree(read);
    const call_tree& tree = read.top_down();
    const std::vector<bool> is_kernel = kernel_nodes(tree, privileges);
    const bool has_kernel = std::find(is_kernel.begin(), is_kernel.end(), true) != is_kernel.end();
    const auto decorate = [&](node_id node, uint64_t total, flame_box& box) {
        box.details = percent_text(share_of(read, total));
        if (read.unit != weight_unit::hundredths_of_percent) box.details.insert(0, weight_text(read, total) + ", ");
        if (tree.is_function(node)) box.fill = colour_of(box.name, is_kernel[index_of(node)]);
    };
    std::string notes = has_kernel ? " Green and blue are the kernel." : "";
    if (const std::string note = note_on_paths(read); !note.empty()) notes += ' ' + note;
    print_flame_page({given.title.value_or("Flame graph"), summary_of(read) + (notes.empty() ? "" : '.' + notes)},
                     lay_out(tree, decorate, io), io);
}

/// Two sets of self shares on one tree, whose own weights are their sums.
struct comparison {
    call_tree tree;
    std::vector<double> before;
    std::vector<double> after;
    std::string sources;

    void add(node_id node, std::vector<double>& side, double percent) {
        before.resize(tree.size());
        after.resize(tree.size());
        side[index_of(node)] += percent;
        tree.add(node, rounded(percent * units_per_point));
    }
    void add_stacks(const capture& read, std::vector<double>& side) {
        const call_tree& stacks = read.top_down();
        const std::vector<node_id> placed = tree.graft(stacks);
        for (uint32_t i = 1; i < stacks.size(); ++i)
            add(placed[i], side, percent_of(stacks.self(node_id{i}), read.whole));
    }
};

comparison compare_captures(const options& given, console& io) {
    auto [before, after] = read_pair(given.files, given.reading, io, {call_detail::none, true});
    for (const capture* const read : {&before, &after}) {
        if (read->lacks_whole()) require_stacks(*read);
    }
    apply_direction(before, given);
    apply_direction(after, given);
    comparison both;
    both.add_stacks(before, both.before);
    both.add_stacks(after, both.after);
    both.sources = "From " + summary_of(before) + " to " + summary_of(after);
    return both;
}

/// A diff has no stacks, so its symbols stand on their command and object.
comparison compare_rows(const capture& read, direction order) {
    if (read.method != diff_method::delta) {
        throw failure(read.file +
                      ": only a diff with a Delta column and a Baseline gives the new shares; top can read this one");
    }
    comparison both;
    for (const diff_row& row : read.changes) {
        node_id node = node_id::root;
        std::optional<name_id> path[] = {row.comm, row.dso, row.name};
        if (order == direction::leaves_first) std::reverse(std::begin(path), std::end(path));
        for (const std::optional<name_id>& name : path) {
            if (name) node = both.tree.child(node, read.stacks.text(*name));
        }
        both.add(node, both.before, row.before);
        both.add(node, both.after, row.after_or_before());
    }
    if (both.tree.weight() == 0) throw failure(read.file + ": every share in the diff is zero");
    both.sources = summary_of(read);
    return both;
}

/// A box is as wide as the mean of its two shares, so that what is new and what is gone both show.
void draw_comparison(comparison both, const options& given, console& io) {
    double largest_change = 0;
    for (size_t i = both.tree.size(); --i != 0;) {
        const size_t parent = index_of(both.tree.parent(node_id{static_cast<uint32_t>(i)}));
        both.before[parent] += both.before[i];
        both.after[parent] += both.after[i];
        largest_change = std::max(largest_change, std::abs(both.after[i] - both.before[i]));
    }
    const auto decorate = [&](node_id node, uint64_t /*total*/, flame_box& box) {
        constexpr double least_change = 0.005;
        const double before = both.before[index_of(node)];
        const double after = both.after[index_of(node)];
        box.details = percent_text(before) + " before, " + percent_text(after) + " after, " +
                      (after - before >= least_change ? "+" : "") + decimal_text(after - before, 2);
        if (node != node_id::root && std::abs(after - before) >= least_change) {
            box.fill = colour_of_change((after - before) / largest_change);
        }
    };
    print_flame_page(
        {given.title.value_or("Change in share: red grew, blue shrank"), both.sources + ". Width is the mean share."},
        lay_out(both.tree, decorate, io), io);
}

}  // namespace

void print_flame(const options& given, console& io) {
    if (given.files.size() == 2 || given.reading.sections.size() == 2)
        return draw_comparison(compare_captures(given, io), given, io);
    capture read = read_capture(given.files.front(), given.reading, io, {call_detail::none, true, true});
    if (read.is_diff()) return draw_comparison(compare_rows(read, given.stacks), given, io);
    draw_profile(std::move(read), given, io);
}

}  // namespace perfcore_tool
