#include "table.hpp"

#include <algorithm>
#include <utility>

#include "spelling.hpp"

namespace fuzz {

table::table(size_t rows, std::string separator)
    : rows_(rows, expectation(kind::symbol)), separator_(std::move(separator)) {}

void table::add_numbers(const std::string& title, size_t width, std::vector<std::string> cells) {
    columns_.push_back({title, std::max(width, title.size()), true, std::move(cells)});
}

void table::add_text(const std::string& title, std::vector<std::string> cells) {
    size_t width = title.size();
    for (const std::string& each : cells) width = std::max(width, each.size());
    columns_.push_back({title, width, false, std::move(cells)});
}

std::string table::without_separator(std::string name) const {
    if (!separator_.empty()) std::replace(name.begin(), name.end(), separator_[0], '.');
    return name;
}

void table::add_keys(choices& choose, names& name, bool with_comm) {
    const bool with_tid = with_comm && choose.one_in(5);
    const bool with_dso = !choose.one_in(5);
    const bool with_symbol = !(with_comm || with_dso) || !choose.one_in(8);
    const bool symbol_first = with_symbol && choose.one_in(5);

    std::vector<std::string> comms;
    std::vector<std::string> dsos;
    for (expectation& each : rows_) {
        const std::string comm = with_comm ? without_separator(name.comm()) : "";
        const uint32_t tid = with_tid ? name.task_id() : 0;
        comms.push_back(with_tid ? align_right(std::to_string(tid), 7) + ':' + comm : comm);
        dsos.push_back(with_dso ? without_separator(name.object_name()) : "");
        each.text(field::comm, comm).number(field::tid, tid, with_tid).text(field::dso, dsos.back());
        if (!with_symbol) each.absent(field::name).absent(field::level);
    }
    if (symbol_first) add_symbols(choose, name);
    if (with_comm) add_text(with_tid ? "    Pid:Command" : "Command", comms);
    if (with_dso) add_text("Shared Object", dsos);
    if (with_symbol && !symbol_first) add_symbols(choose, name);
}

void table::add_default_keys(names& name, size_t symbol_width) {
    const auto cut = [&](std::string key, size_t width) {
        if (symbol_width != 0) key.resize(std::min(key.size(), width));
        return key.substr(0, key.find_last_not_of(' ') + 1);
    };
    std::vector<std::string> comms;
    std::vector<std::string> dsos;
    std::vector<std::string> symbols;
    for (expectation& each : rows_) {
        comms.push_back(cut(name.comm(), 7));
        dsos.push_back(cut(name.object_name(), 13));
        symbols.push_back(cut("[.] " + name.symbol(), symbol_width));
        each.text(field::comm, comms.back()).text(field::dso, dsos.back()).text(field::name, symbols.back().substr(4));
    }
    add_text("Command", comms);
    add_text("Shared Object", dsos);
    add_text("Symbol", symbols);
    has_symbols_ = true;
}

void table::add_symbols(choices& choose, names& name) {
    const bool verbose = choose.one_in(8);
    std::vector<std::string> cells;
    for (expectation& each : rows_) {
        const char level = choose.pick({'.', 'k', '.', 'k', 'g', 'u', 'H'});
        const std::string symbol = without_separator(name.symbol());
        const uint64_t address = verbose ? 1 + choose.number(63) : 0;
        std::string cell =
            verbose ? align_left("0x" + hex(address), 18) + ' ' + choose.pick({'d', 'k', 'B'}) + ' ' : "";
        cells.push_back(cell.append({'[', level, ']', ' '}).append(symbol));
        each.text(field::name, symbol).number(field::level, level).number(field::address, address, verbose);
    }
    add_text("Symbol", cells);
    has_symbols_ = true;
}

void table::move_column_to_end(size_t index) {
    const auto moved = columns_.begin() + static_cast<std::ptrdiff_t>(index);
    std::rotate(moved, moved + 1, columns_.end());
}

std::string table::pad(const column& in, const std::string& text) const {
    return in.is_number && separator_.empty() ? align_right(text, in.width) : align_left(text, in.width);
}

void table::print_titles(capture& out) const {
    std::string titles = "# ";
    std::string dots = "# ";
    for (const column& each : columns_) {
        if (&each != columns_.data()) {
            titles += separator_.empty() ? "  " : separator_;
            dots += "  ";
        }
        titles += each.is_number ? align_right(each.title, each.width) : align_left(each.title, each.width);
        dots.append(each.width, '.');
    }
    out.print(titles);
    if (separator_.empty()) {
        out.print(dots);
        out.print("#");
    }
    out.end_heading();
}

void table::print_bare_titles(const std::string& margin, capture& out) const {
    std::string titles;
    for (const column& each : columns_) titles += (titles.empty() ? "" : "  ") + pad(each, each.title);
    out.print(margin + titles);
}

void table::print_row(size_t index, capture& out, const std::string& margin) const {
    std::string line = separator_.empty() ? margin : "";
    for (const column& each : columns_) {
        if (&each != columns_.data()) line += separator_.empty() ? "  " : separator_;
        line += pad(each, each.cells[index]);
    }
    out.print(line);
    expectation& row = out.expect(kind::symbol).also(rows_[index]);
    for (const column& each : columns_) row.cell(each.title, each.cells[index]);
}

}  // namespace fuzz
