#include "render/sum_printer.hpp"

#include "model/quantity.hpp"
#include "readers/row_cells.hpp"

namespace perfcore_tool {
namespace {

constexpr size_t time_width = 16;
constexpr size_t value_width = 18;
constexpr size_t unit_width = 4;
constexpr size_t event_width = 32;
constexpr size_t kernel_name_width = 30;
constexpr size_t kernel_time_width = 14;
constexpr size_t number_width = 10;

std::string share_text(const char* before, perfcore::text share) {
    return enclosed(before, share, share.ends_with("%") ? ")" : "%)");
}

}  // namespace

void counter_printer::add_header(const std::vector<std::string>& lines) {
    for (const std::string& line : lines) {
        const bool is_title = line.find("counter stats for") != std::string::npos;
        has_title_ = has_title_ || is_title;
        io_.print(is_title ? "\n " + line + "\n\n" : line + '\n');
    }
}

void counter_printer::on_symbol(const perfcore::symbol& row) {
    const auto cell = [&row](const char* title) { return cell_titled(row, title); };
    if (!has_title_ && !row.time_ns().has_value()) add_header({"Performance counter stats for '':"});
    const std::string value = row.value().has_value()
                                  ? quantity_text(quantity_of(row.value().value()), digit_groups::commas)
                                  : shown(cell("value"));
    std::string line;
    if (row.time_ns().has_value()) append_scaled(line, row.time_ns().value(), 9);
    line = pad_left(line, line.empty() ? 0 : time_width) + enclosed(" ", cell("scope")) + enclosed("  ", cell("cpus"));
    line += ' ' + pad_left(value, value_width) + ' ' + pad_right(shown(row.unit()), unit_width) + ' ';
    if (row.unit() == "seconds" && row.name() == "elapsed") line += "time ";
    line += pad_right(shown(row.name()) + enclosed(" ", cell("cgroup")), event_width);
    if (cell("metric unit").has_value()) line += enclosed(" # ", cell("metric"), " ") + shown(cell("metric unit"));
    line += share_text("  ( +- ", cell("spread")) + share_text("  (", cell("running"));
    io_.print(without_trailing_blanks(line) + '\n');
}

template <class Table, class Cell>
void profile_printer::print_line(const Table& table, Cell cell_of) {
    std::string line;
    for (size_t i = 0; i < table.column_count(); ++i) {
        const perfcore::column column = table.column_at(i);
        const std::string cell = cell_of(column);
        if (column.title() == "Function") {
            line += "  " + pad_right(cell, kernel_name_width);
        } else if (is_uftrace_ || column.role() == perfcore::column_role::samples) {
            line += "  " + pad_left(cell, number_width) + (is_uftrace_ ? "" : "  ");
        } else {
            line += "  " + pad_right(cell, kernel_time_width);
        }
    }
    io_.print(without_trailing_blanks(line) + '\n');
}

profile_printer::profile_printer(const perfcore::section& event, console& io)
    : io_(io), is_uftrace_(event.printer() == perfcore::printer::uftrace) {
    print_line(event, [](const perfcore::column& column) { return shown(column.title()); });
    print_line(event, [this](const perfcore::column& column) {
        return is_uftrace_ ? std::string(number_width, '=') : std::string(column.title().size(), '-');
    });
}

void profile_printer::on_symbol(const perfcore::symbol& row) {
    print_line(row, [](const perfcore::column& column) { return shown(column.value()); });
}

}  // namespace perfcore_tool
