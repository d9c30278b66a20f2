// What the readers of reports and of diffs both need from a row.
#pragma once
#include <optional>
#include <string_view>
#include <vector>

#include "io/numbers.hpp"
#include "perfcore.hpp"

namespace perfcore_tool {

/// The events of `anon group { a, b }`. Any other name is the only member.
std::vector<std::string_view> group_members(std::string_view event);

/// The index of the first column with this role.
std::optional<size_t> column_of(const perfcore::symbol& row, perfcore::column_role role);

/// One of the words of a cell, without a `%`. A group prints one for each member.
std::string_view number_in(const perfcore::symbol& row, size_t column, size_t member);

/// From the column that `--sort cpu` prints.
perfcore::maybe<uint32_t> cpu_of(const perfcore::symbol& row);

/// Whether it only stands for the row that a pasted call graph lacks.
bool is_placeholder(const perfcore::symbol& row);

/// Absent if it is blank, or the row has no such column.
perfcore::text cell_titled(const perfcore::symbol& row, const char* title);

/// A share or a ratio, with the decimal mark of any locale.
inline std::optional<double> decimal_in(std::string_view cell) { return parse_decimal(cell, ','); }

}  // namespace perfcore_tool
