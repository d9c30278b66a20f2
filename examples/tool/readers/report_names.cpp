#include "readers/report_names.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "model/function_costs.hpp"
#include "readers/event_values.hpp"

namespace perfcore_tool {
namespace {

/// Without the underscores before it, and a version or a compiler's suffix after it.
std::string_view stem_of(std::string_view name) {
    name.remove_prefix(std::min(name.find_first_not_of('_'), name.size()));
    return name.substr(0, name.find_first_of("@."));
}

/// `sort` for `sort.constprop.0`. And among the C library's own names, `__GI___libc_malloc` for `malloc` and
/// `__memcpy_avx` for `__memmove_avx`.
bool is_debug_name_of(std::string_view symbol, std::string_view inlined) {
    const std::string_view stem = stem_of(symbol);
    const std::string_view other = stem_of(inlined);
    if (stem.empty() || !starts_with(inlined, "_")) return !stem.empty() && stem == other;
    const auto variant_of = [](std::string_view name) { return name.substr(std::min(name.find('_'), name.size())); };
    const bool is_same_variant =
        starts_with(symbol, "__") && !variant_of(stem).empty() && variant_of(stem) == variant_of(other);
    return is_same_variant || other.find(stem) != std::string_view::npos;
}

/// Names keep their numbers. Returns where each node went.
std::vector<node_id> rename(call_tree& tree, const std::function<std::string_view(std::string_view)>& kept_name) {
    call_tree renamed;
    for (uint32_t i = 0; i < tree.name_count(); ++i) renamed.intern(tree.text(name_id{i}));
    std::vector<node_id> placed = renamed.graft(tree, [&](name_id name) { return kept_name(tree.text(name)); });
    for (uint32_t i = 1; i < tree.size(); ++i) renamed.add(placed[i], tree.self(node_id{i}), tree.count(node_id{i}));
    tree = std::move(renamed);
    return placed;
}

}  // namespace

void report_names::note_row(report_row& row, const report_table& table) {
    const std::string_view symbol = into_.stacks.text(*row.subject);
    if (const std::optional<uint64_t> address = address_in(symbol)) return note_address(row, *address);
    const auto is_symbol = [](const graph_frame& frame) { return frame.is_row_symbol; };
    if (row.weight == 0 || table.sorts_by_symbol_first || std::any_of(row.graph.begin(), row.graph.end(), is_symbol))
        return;
    for (graph_frame& frame : row.graph) {
        if (!frame.is_inlined || !is_debug_name_of(symbol, into_.stacks.text(frame.name))) continue;
        frame.is_row_symbol = debug_names_.try_emplace(*row.subject, frame.name).first->second == frame.name;
    }
}

void report_names::note_address(const report_row& row, uint64_t address) {
    row_of_address_.try_emplace(address, *row.subject);
    if (row.children) {
        const std::string& object = sums_at(into_.objects, *row.subject).file;
        address_rows& rows = alike_[{object, address & perfcore::rules::place_in_page, *row.children}];
        if (row.weight != 0) rows.with_self = row.subject;
        if (row.weight == 0) rows.without_self.push_back(address);
    }
    std::set<uint64_t> in_graph;
    for (size_t i = 0; row.weight != 0 && i < row.graph.size(); ++i) {
        const graph_frame& frame = row.graph[i];
        if (frame.is_row_symbol && (frame.is_top() || row.is_leaf(i)))
            in_graph.insert(address_in(into_.stacks.text(frame.name)).value_or(address));
    }
    if (in_graph.size() == 1) translated_.try_emplace(*in_graph.begin(), *row.subject);
}

/// By name.
std::vector<name_id> report_names::kept_names() {
    for (const auto& [key, rows] : alike_) {
        if (rows.with_self && rows.without_self.size() == 1)
            translated_.try_emplace(rows.without_self.front(), *rows.with_self);
    }
    std::vector<name_id> kept;
    for (uint32_t i = 0; i < into_.stacks.name_count(); ++i) {
        name_id& name = kept.emplace_back(name_id{i});
        const std::optional<uint64_t> address = address_in(into_.stacks.text(name));
        if (!address || sums_at(into_.rows, name).self != 0) continue;
        const auto own_row = row_of_address_.find(*address);
        const auto other_row = translated_.find(*address);
        if (own_row != row_of_address_.end()) name = own_row->second;
        if (other_row != translated_.end() && sums_at(into_.rows, name).self == 0) name = other_row->second;
    }
    // A symbol that some graph does print has no other name.
    for (const auto& [symbol, debug_name] : debug_names_) {
        if (!sums_at(into_.rows, symbol).is_in_graph) kept[index_of(symbol)] = debug_name;
    }
    return kept;
}

/// The Children of one of the two rows hold those of the other.
void report_names::join_rows(name_id from, name_id to) {
    const row_sums joined = std::exchange(sums_for(into_.rows, from), {});
    sums_for(into_.rows, from).is_in_graph = true;  // It does appear.
    row_sums& sums = sums_for(into_.rows, to);
    sums.self = plus(sums.self, joined.self);
    sums.self_percent += joined.self_percent;
    sums.children = std::max(sums.children, joined.children);
    sums.children_percent = std::max(sums.children_percent, joined.children_percent);
    sums.children_overlap = std::max(sums.children_overlap, joined.children_overlap);
    sums.rows = std::max(sums.rows, joined.rows);
    sums.is_listed = sums.is_listed || joined.is_listed;

    const privilege seen = sums_at(into_.privileges, from);
    if (seen.in_kernel) sums_for(into_.privileges, to).in_kernel = true;
    if (seen.in_user_code) sums_for(into_.privileges, to).in_user_code = true;
}

void report_names::finish() {
    if (row_of_address_.empty() && debug_names_.empty()) return;
    const std::vector<name_id> kept = kept_names();
    std::map<std::string, std::string, std::less<>> changes;
    for (uint32_t i = 0; i < kept.size(); ++i) {
        if (kept[i] == name_id{i}) continue;
        changes.emplace(into_.stacks.text(name_id{i}), into_.stacks.text(kept[i]));
        join_rows(name_id{i}, kept[i]);
    }
    if (changes.empty()) return;

    const auto kept_name = [&changes](std::string_view name) {
        const auto change = changes.find(name);
        return change != changes.end() ? std::string_view(change->second) : name;
    };
    if (into_.printed_totals) rename(*into_.printed_totals, kept_name);
    const std::vector<node_id> placed = rename(into_.stacks, kept_name);
    const std::vector<stack_doubt> doubts = std::exchange(into_.doubts, {});
    for (size_t i = 0; i < doubts.size(); ++i) {
        stack_doubt& doubt = sums_for(into_.doubts, placed[i]);
        doubt = {plus(doubt.hidden, doubts[i].hidden), plus(doubt.proven, doubts[i].proven)};
    }
    for (const auto& [charge, weight] : std::exchange(into_.self_elsewhere, {}))
        into_.charge_self(placed[index_of(charge.leaf)], kept[index_of(charge.function)], weight);
}

}  // namespace perfcore_tool
