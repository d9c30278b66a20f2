#include "readers/row_cells.hpp"

#include <algorithm>

#include "io/numbers.hpp"

namespace perfcore_tool {
namespace {

/// Removes the first piece of `rest`, and the separators before it.
std::string_view take_piece(std::string_view& rest, char separator) {
    rest.remove_prefix(std::min(rest.find_first_not_of(separator), rest.size()));
    const std::string_view piece = rest.substr(0, rest.find(separator));
    rest.remove_prefix(piece.size());
    return piece;
}

inline std::string_view without_suffix(std::string_view text, std::string_view suffix) {
    const bool has_it = text.size() > suffix.size() && text.back() == suffix.back() &&
                        text.substr(text.size() - suffix.size()) == suffix;
    return text.substr(0, text.size() - (has_it ? suffix.size() : 0));
}

}  // namespace

std::vector<std::string_view> group_members(std::string_view event) {
    const size_t brace = event.find(" { ");
    if (brace == std::string_view::npos || event.back() != '}') return {event};
    std::vector<std::string_view> members;
    for (std::string_view rest = event.substr(brace + 3); rest != " }" && !rest.empty();) {
        members.push_back(without_suffix(take_piece(rest, ' '), ","));
    }
    return members;
}

std::optional<size_t> column_of(const perfcore::symbol& row, perfcore::column_role role) {
    for (size_t i = 0; i < row.column_count(); ++i) {
        if (row.column_at(i).role() == role) return i;
    }
    return std::nullopt;
}

std::string_view number_in(const perfcore::symbol& row, size_t column, size_t member) {
    std::string_view rest = row.column_at(column).value();
    for (; member != 0 && !rest.empty(); --member) take_piece(rest, ' ');
    return without_suffix(take_piece(rest, ' '), "%");
}

perfcore::text cell_titled(const perfcore::symbol& row, const char* title) {
    for (size_t i = 0; i < row.column_count(); ++i) {
        if (row.column_at(i).title() == title) return row.column_at(i).value();
    }
    return {};
}

perfcore::maybe<uint32_t> cpu_of(const perfcore::symbol& row) {
    const std::optional<uint64_t> cpu = parse_integer(cell_titled(row, "CPU"));
    return cpu && *cpu <= UINT32_MAX ? perfcore::maybe<uint32_t>(static_cast<uint32_t>(*cpu))
                                     : perfcore::maybe<uint32_t>();
}

bool is_placeholder(const perfcore::symbol& row) {
    if (!row.name().empty()) return false;
    for (size_t i = 0; i < row.column_count(); ++i) {
        if (row.column_at(i).value().has_value()) return false;
    }
    return true;
}

}  // namespace perfcore_tool
