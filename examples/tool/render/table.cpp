#include "render/table.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/utf8.hpp"
#include "render/json.hpp"

namespace perfcore_tool {
namespace {

constexpr size_t rows_for_people = 25;
constexpr int percent_decimals_for_programs = 4;

struct shown_cell {
    std::string text;
    tint colour = tint::plain;
};

shown_cell with_sign(std::string magnitude, bool grew) {
    if (magnitude.find_first_of("123456789") == std::string::npos) return {std::move(magnitude)};
    return {(grew ? '+' : '-') + magnitude, grew ? tint::worse : tint::better};
}

uint64_t magnitude_of(cell::cost_change change) {
    return std::max(change.before, change.after) - std::min(change.before, change.after);
}

struct for_people {
    shown_cell operator()(cell::blank /*unused*/) const { return {}; }
    shown_cell operator()(const cell::text& c) const {
        return {std::string(c.indent, ' ') + printable(c.value), c.colour};
    }
    shown_cell operator()(cell::count c) const { return {count_text(c.value)}; }
    shown_cell operator()(cost c) const { return {cost_text(c)}; }
    shown_cell operator()(cell::percent c) const { return {percent_text(c.value)}; }
    shown_cell operator()(cell::range c) const { return {std::string(c.value)}; }
    shown_cell operator()(cell::decimal c) const { return {decimal_text(c.value, c.decimals)}; }
    shown_cell operator()(cell::percent_change c) const {
        return with_sign(percent_text(std::abs(c.points)), c.points > 0);
    }
    shown_cell operator()(cell::cost_change c) const {
        return with_sign(cost_text({magnitude_of(c), c.unit}), c.after > c.before);
    }
    shown_cell operator()(const quantity& c) const { return {quantity_text(c, digit_groups::commas)}; }
    shown_cell operator()(const cell::quantity_change& c) const {
        return with_sign((*this)(distance(c.before, c.after)).text, c.before < c.after);
    }
};

/// Numbers are bare, and the same in JSON and CSV.
struct for_programs {
    table_style style;

    std::string operator()(cell::blank /*unused*/) const { return {}; }
    std::string operator()(const cell::text& c) const {
        if (style == table_style::csv) return csv_text(c.value);
        std::string quoted;
        append_json_string(quoted, c.value);
        return quoted;
    }
    std::string operator()(cell::count c) const { return std::to_string(c.value); }
    std::string operator()(cost c) const { return bare_text(c); }
    std::string operator()(cell::percent c) const { return decimal_text(c.value, percent_decimals_for_programs); }
    std::string operator()(cell::range c) const { return (*this)(cell::text{c.value}); }
    std::string operator()(cell::decimal c) const { return decimal_text(c.value, c.decimals); }
    std::string operator()(cell::percent_change c) const { return (*this)(cell::percent{c.points}); }
    std::string operator()(cell::cost_change c) const {
        return (c.after < c.before ? "-" : "") + bare_text({magnitude_of(c), c.unit});
    }
    std::string operator()(const quantity& c) const { return quantity_text(c, digit_groups::none); }
    std::string operator()(const cell::quantity_change& c) const {
        return (c.after < c.before ? "-" : "") + (*this)(distance(c.before, c.after));
    }
};

struct layout {
    size_t column;
    size_t width;
    bool is_text;
};

/// Cuts the middle of a name, since both its ends tell something. Its indent gives way only where it would hide it.
void fit(std::string& text, size_t room) {
    constexpr size_t least_room = 16;
    room = std::max(room, least_room);
    const size_t length = count_characters(text);
    if (length <= room) return;
    const size_t indent = std::min(text.find_first_not_of(' '), text.size());
    const size_t kept_indent = std::min(indent, room - least_room);
    const std::string name = text.substr(indent);
    const size_t name_room = room - kept_indent;
    text.assign(kept_indent, ' ');
    if (length - indent <= name_room) {
        text += name;
        return;
    }
    const size_t head = name_room / 2;
    const size_t tail = name_room - head - 1;
    text.append(first_characters(name, head)).append("\xe2\x80\xa6");
    text.append(name, first_characters(name, length - indent - tail).size());
}

std::string aligned_line(const std::vector<layout>& layouts, const std::vector<shown_cell>& cells, bool in_colour) {
    std::string line;
    size_t owed_spaces = 0;
    for (size_t i = 0; i < layouts.size(); ++i) {
        const shown_cell& shown = cells[i];
        const size_t padding = minus(layouts[i].width, count_characters(shown.text));
        if (!layouts[i].is_text) owed_spaces += padding;
        if (!shown.text.empty()) {
            const bool is_tinted = in_colour && shown.colour != tint::plain;
            line.append(std::exchange(owed_spaces, 0), ' ');
            if (is_tinted) line += shown.colour == tint::worse ? "\x1b[31m" : "\x1b[32m";
            line.append(shown.text).append(is_tinted ? "\x1b[0m" : "");
        }
        owed_spaces += 2 + (layouts[i].is_text ? padding : 0);
    }
    return line;
}

}  // namespace

std::string cell::text_for_people(const any& value) { return std::visit(for_people(), value).text; }

size_t table::limit_rows(size_t available, const table_options& given) {
    const size_t limit = given.row_limit.value_or(given.style == table_style::aligned ? rows_for_people : 0);
    if (limit == 0 || available <= limit) return available;
    footer_ = "... and " + count_text(available - limit) + " more; --limit 0 shows all";
    return limit;
}

void table::print(table_style style, console& io) const {
    switch (style) {
        case table_style::aligned: return print_aligned(io);
        case table_style::json: return print_json(io);
        case table_style::csv: return print_csv(io);
    }
}

void table::print_aligned(console& io) const {
    constexpr size_t widest_padding = 48;
    std::vector<layout> layouts;
    std::vector<shown_cell> cells;
    for (size_t i = 0; i < columns_.size(); ++i) {
        if (columns_[i].title == nullptr) continue;
        layout column = {i, 0, false};
        for (const auto& row : rows_) {
            column.width = std::max(column.width, count_characters(std::visit(for_people(), row[i]).text));
            column.is_text = column.is_text || std::holds_alternative<cell::text>(row[i]);
        }
        if (column.width == 0) continue;
        column.width = std::clamp(column.width, count_characters(columns_[i].title), widest_padding);
        layouts.push_back(column);
        cells.push_back({columns_[i].title});
    }

    const bool in_colour = io.wants_colour();
    if (!heading_.empty()) io.print(printable(heading_) + "\n\n");
    if (!rows_.empty()) {
        const std::string titles = aligned_line(layouts, cells, false);
        io.print((in_colour ? "\x1b[1m" + titles + "\x1b[0m" : titles) + '\n');
    }
    std::optional<size_t> room = !layouts.empty() && layouts.back().is_text ? io.width() : std::nullopt;
    for (size_t i = 0; room && i + 1 < layouts.size(); ++i) room = minus(*room, layouts[i].width + 2);
    for (const auto& row : rows_) {
        for (size_t i = 0; i < layouts.size(); ++i) cells[i] = std::visit(for_people(), row[layouts[i].column]);
        if (room) fit(cells.back().text, *room);
        io.print(aligned_line(layouts, cells, in_colour) + '\n');
    }
    if (!footer_.empty()) io.print(printable(footer_) + '\n');
    for (const std::string& note : notes_) io.print(printable(note) + '\n');
}

void table::print_json(console& io) const {
    io.print("[");
    for (const auto& row : rows_) {
        io.print(&row == &rows_.front() ? "\n" : ",\n");
        json_object object(io.buffer());
        for (size_t i = 0; i < columns_.size(); ++i) {
            if (columns_[i].key == nullptr || std::holds_alternative<cell::blank>(row[i])) continue;
            object.key(columns_[i].key) += std::visit(for_programs{table_style::json}, row[i]);
        }
        object.close();
    }
    io.print("\n]\n");
}

void table::print_csv(console& io) const {
    const auto print_line = [&](auto field) {
        const char* separator = "";
        for (size_t i = 0; i < columns_.size(); ++i) {
            if (columns_[i].key != nullptr) io.buffer().append(std::exchange(separator, ",")).append(field(i));
        }
        io.print("\n");
    };
    print_line([this](size_t i) { return columns_[i].key; });
    for (const auto& row : rows_) {
        print_line([&row](size_t i) { return std::visit(for_programs{table_style::csv}, row[i]); });
    }
}

}  // namespace perfcore_tool
