#include "readers/counter_reader.hpp"

#include <utility>

#include "readers/row_cells.hpp"

namespace perfcore_tool {
namespace {

/// A cell in percent, as a part of 1.
std::optional<double> part_in(const perfcore::symbol& row, const char* title) {
    const std::string_view cell = cell_titled(row, title);
    const std::optional<double> percent = decimal_in(cell.substr(0, cell.find('%')));
    return percent ? std::optional(*percent / 100) : std::nullopt;
}

}  // namespace

void counter_reader::add_row(const perfcore::symbol& row) {
    const std::string event(known(row.name()));
    const std::string_view cgroup = cell_titled(row, "cgroup");
    std::string name = cgroup.empty() ? event : event + ' ' + std::string(cgroup);
    if (std::exchange(interval_end_ns_, row.time_ns().value()) != row.time_ns().value()) copies_.clear();
    const uint64_t copy = ++copies_[{name, std::string(std::string_view(cell_titled(row, "scope")))}];
    if (copy > 1) name += " (" + std::to_string(copy) + ')';
    if (!draft_.chosen.records.keeps({{row.comm(), {}, row.tid()}, row.cpu(), row.time_ns()})) return;

    capture& into = draft_.result;
    const auto [found, is_new] = index_by_name_.try_emplace(name, into.counters.size());
    if (is_new) into.counters.push_back({event, name, {}});
    counter& sum = into.counters[found->second];
    if (sum.unit.empty()) sum.unit = std::string_view(row.unit());
    if (!row.value().has_value()) return;
    const quantity value = quantity_of(row.value().value());
    sum.value = plus(sum.value.value_or(quantity()), value);
    // The CPUs of one run are slow or fast together, so their errors add up.
    sum.standard_error += value.approximately() * part_in(row, "spread").value_or(0);
    if (const double all = sum.value->approximately(); all > 0)
        sum.running_share += (part_in(row, "running").value_or(1) - sum.running_share) * value.approximately() / all;
    if (sum.value->whole == largest_sum) into.caution("a counter adds up to more than 64 bits hold; it stops there");
}

}  // namespace perfcore_tool
