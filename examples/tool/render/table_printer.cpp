#include "render/table_printer.hpp"

#include "readers/event_values.hpp"
#include "readers/row_cells.hpp"

namespace perfcore_tool {
namespace {

constexpr size_t hierarchy_indent = 3;

std::string letters_of(std::string_view text) {
    std::string letters;
    std::copy_if(text.begin(), text.end(), std::back_inserter(letters),
                 [](char byte) { return (byte >= 'A' && byte <= 'Z') || (byte >= 'a' && byte <= 'z'); });
    return letters;
}

bool holds_numbers(perfcore::column_role role) {
    using perfcore::column_role;
    return role != column_role::comm && role != column_role::dso && role != column_role::symbol;
}

/// For a table whose own header does not say it in perf's words.
std::vector<std::string> totals_of(const perfcore::section& event) {
    if (event.name().empty()) return {};
    if (event.format() == perfcore::format::perf_diff) return {"# Event '" + shown(event.name()) + "'", "#"};
    if (!event.samples().has_value()) return {};
    const uint64_t samples = event.samples().value();
    const std::string count =
        event.samples_are_rounded() ? std::to_string(samples / 1000) + 'K' : std::to_string(samples) + ' ';
    std::vector<std::string> lines = {"# Samples: " + count + " of event '" + shown(event.name()) + "'"};
    if (event.period().has_value())
        lines.push_back("# Event count (approx.): " + std::to_string(event.period().value()));
    lines.emplace_back("#");
    return lines;
}

}  // namespace

table_printer::table_printer(const perfcore::section& event, std::vector<std::string> header, console& io) : io_(io) {
    for (size_t i = 0; i < event.column_count(); ++i) insert_column(i, event.column_at(i));
    // The titles, their dots and what follows them are printed anew.
    const auto is_titles = [this](const std::string& line) { return repeats_titles(line); };
    header.erase(std::find_if(header.begin(), header.end(), is_titles), header.end());
    std::copy_if(header.begin(), header.end(), std::back_inserter(header_),
                 [](const std::string& line) { return starts_with(line, "#"); });
    const auto names_event = [](const std::string& line) {
        return starts_with(line, "# Samples: ") || starts_with(line, "# Event");
    };
    if (std::none_of(header_.begin(), header_.end(), names_event)) {
        for (std::string& line : totals_of(event)) header_.push_back(std::move(line));
    }
}

bool table_printer::repeats_titles(std::string_view line) const {
    if (line.find("..") != std::string_view::npos && line.find_first_not_of("#. ") == std::string_view::npos)
        return true;
    std::string titles;
    for (const column& each : columns_) titles += letters_of(each.title);
    const std::string letters = letters_of(line);
    const bool has_first_title = !columns_.empty() && starts_with(letters, letters_of(columns_.front().title));
    return !letters.empty() && has_first_title && (starts_with(titles, letters) || starts_with(letters, titles));
}

void table_printer::add_header(const std::vector<std::string>& lines) {
    for (const std::string& line : lines) {
        if (!rows_.empty() && starts_with(line, "#") && !repeats_titles(line)) rows_.back().trailer += line + '\n';
    }
}

void table_printer::insert_column(size_t index, const perfcore::column& added) {
    const std::string title = shown(added.title());
    const auto at = static_cast<ptrdiff_t>(index);
    columns_.insert(columns_.begin() + at, {title, title.size(), holds_numbers(added.role())});
    for (row& earlier : rows_) earlier.cells.emplace(earlier.cells.begin() + at);
}

void table_printer::on_symbol(const perfcore::symbol& event) {
    row& added = rows_.emplace_back();
    added.depth = event.depth();
    added.cells.resize(columns_.size());
    is_hierarchy_ = is_hierarchy_ || event.is_subtotal();
    // In a table without titles, a row lacks the columns that are blank in it.
    for (size_t i = 0, at = 0; i < event.column_count(); ++i, ++at) {
        const std::string title = shown(event.column_at(i).title());
        const auto found = std::find_if(columns_.begin() + static_cast<ptrdiff_t>(at), columns_.end(),
                                        [&title](const column& each) { return each.title == title; });
        if (found != columns_.end()) {
            at = static_cast<size_t>(found - columns_.begin());
        } else {
            insert_column(at, event.column_at(i));
        }
        const std::string& cell = added.cells[at] = shown(event.column_at(i).value());
        columns_[at].width = std::max(columns_[at].width, cell.size());
        columns_[at].is_number = columns_[at].is_number && perfcore::rules::is_figure({cell.data(), cell.size()});
    }
}

void table_printer::on_frame(const perfcore::frame& event) {
    if (!rows_.empty()) rows_.back().graph.add(event);
}

void table_printer::on_note(const perfcore::note& event) {
    if (rows_.empty() || event.kind() != perfcore::note_kind::pruned) return;
    if (!rows_.back().graph.add_remainder(event.text()) && is_hierarchy_) {
        rows_.back().trailer +=
            std::string(hierarchy_indent * (rows_.back().depth + 4), ' ') + shown(event.text()) + '\n';
    }
}

void table_printer::print_titles() {
    std::string titles = "#";
    std::string dots = "#";
    bool has_key = false;
    for (const column& each : columns_) {
        // A hierarchy has one column for all its keys.
        const bool joins_key = is_hierarchy_ && has_key;
        has_key = has_key || !each.is_number;
        const char* const gap = &each == &columns_.front() ? " " : "  ";
        titles += joins_key ? " / " : gap;
        titles +=
            each.is_number ? pad_left(each.title, each.width) : pad_right(each.title, is_hierarchy_ ? 0 : each.width);
        if (!joins_key) dots += gap;
        dots.resize(titles.size(), '.');
    }
    io_.print(without_trailing_blanks(titles) + '\n' + dots + "\n#\n");
}

std::string table_printer::line_of(const row& each) const {
    std::string line(hierarchy_indent * each.depth, ' ');
    bool has_key = false;
    for (size_t i = 0; i < columns_.size(); ++i) {
        const std::string& cell = each.cells[i];
        has_key = has_key || !columns_[i].is_number;
        if (is_hierarchy_ && has_key) {
            if (!cell.empty()) line += "     " + cell;
        } else {
            line +=
                "  " + (columns_[i].is_number ? pad_left(cell, columns_[i].width) : pad_right(cell, columns_[i].width));
        }
    }
    return without_trailing_blanks(line);
}

void table_printer::finish() {
    for (const std::string& line : header_) io_.print(line + '\n');
    if (!columns_.empty()) print_titles();
    for (const row& each : rows_) {
        const std::string line = line_of(each);
        if (!line.empty()) io_.print(line + '\n');
        each.graph.print(io_);
        io_.print(each.trailer);
    }
    io_.print("\n");
}

}  // namespace perfcore_tool
