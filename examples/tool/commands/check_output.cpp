// Prints the verdicts of check for a terminal, a program, a pull request or a CI server.
#include <algorithm>

#include "commands/check_report.hpp"
#include "io/escape.hpp"

namespace perfcore_tool {
namespace {

std::vector<verdict_column> filled_columns(const check_report& report) {
    std::vector<verdict_column> columns;
    for (size_t i = 0; i < static_cast<size_t>(verdict_column::count); ++i) {
        if (report.has(static_cast<verdict_column>(i))) columns.push_back(static_cast<verdict_column>(i));
    }
    return columns;
}

bool holds_users_text(verdict_column column) {
    return column == verdict_column::budget || column == verdict_column::unit || column == verdict_column::run ||
           column == verdict_column::name;
}

void print_for_terminal(const check_report& report, console& io) {
    const std::vector<verdict_column> columns = filled_columns(report);
    std::vector<table_column> titles;
    titles.reserve(columns.size());
    for (const verdict_column column : columns) titles.push_back({report.title_of(column), nullptr});
    table rows(titles);
    for (const budget_entry& entry : report.entries) {
        for (const verdict_row& row : entry.rows) {
            std::vector<cell::any> cells;
            cells.reserve(columns.size());
            for (const verdict_column column : columns) cells.push_back(row[column]);
            rows.add_row(std::move(cells));
        }
    }
    for (const std::string& heading : report.headings) io.print(printable(heading) + '\n');
    if (!report.headings.empty()) io.print("\n");
    rows.print(table_style::aligned, io);
    for (const budget_entry& entry : report.entries) {
        for (const std::string& note : entry.notes)
            io.print("  " + printable(entry.judged->limit.as_typed + ": " + note) + '\n');
    }
    if (report.failures() != 0) io.print(report.tally() + '\n');
}

/// A program gets the columns for other measures only if a budget can fill them, and the later ones if a row does.
void print_for_program(const check_report& report, table_style style, console& io) {
    using column = verdict_column;
    const auto any_finding = [&report](auto test) {
        return std::any_of(report.entries.begin(), report.entries.end(), [&test](const budget_entry& entry) {
            return std::any_of(entry.judged->findings.begin(), entry.judged->findings.end(), test);
        });
    };
    const bool has_other_measures =
        report.has_counters || std::any_of(report.entries.begin(), report.entries.end(), [](const budget_entry& entry) {
            const budget& limit = entry.judged->limit;
            const bool is_slowest = limit.kind == limit_kind::time && limit.measured == measure::max;
            return limit.kind != limit_kind::absence && !limit.limits_share() && !is_slowest;
        });
    const bool has_doubts = any_finding([](const finding& each) { return each.result == verdict::unsure; });
    const bool has_hints = any_finding([](const finding& each) { return !each.hint.empty(); });
    const auto key_if = [](bool is_wanted, const char* key) {
        return table_column{nullptr, is_wanted ? key : nullptr};
    };
    table rows({key_if(true, "result"), key_if(true, "budget"), key_if(true, "slowest_ns"), key_if(true, "percent"),
                key_if(has_other_measures, "before"), key_if(has_other_measures, "value"),
                key_if(report.has_counters, "unit"), key_if(has_other_measures, "factor"), key_if(true, "line"),
                key_if(true, "name"), key_if(report.has(column::noise), "noise"),
                key_if(report.has(column::run), "run"), key_if(has_doubts, "at_most"), key_if(has_doubts, "cause"),
                key_if(has_doubts, "cure"), key_if(has_hints, "hint")});
    for (const budget_entry& entry : report.entries) {
        for (const verdict_row& row : entry.rows) {
            const finding& found = *row.about;
            const doubt* const why =
                found.result == verdict::unsure && found.held && found.held->why ? &*found.held->why : nullptr;
            rows.add_row({row[column::result], row[column::budget], row[column::slowest], row[column::percent],
                          row[column::before], row[column::value], row[column::unit], row[column::factor],
                          row[column::line], row[column::name], row[column::noise], row[column::run],
                          row[column::at_most], why != nullptr ? cell::any(cell::text{why->cause}) : cell::blank(),
                          why != nullptr ? cell::any(cell::text{why->cure}) : cell::blank(),
                          cell::blank_if_empty(found.hint)});
        }
    }
    rows.print(style, io);
}

/// `over vfs_write: Slowest 13.064 ms, Line 24`.
std::string row_in_words(const check_report& report, const verdict_row& row) {
    std::string text = name_of(row.about->result) + (row.about->name.empty() ? "" : ' ' + row.about->name);
    const char* separator = ": ";
    for (auto i = static_cast<size_t>(verdict_column::slowest); i < static_cast<size_t>(verdict_column::name); ++i) {
        const std::string shown = cell::text_for_people(row.cells[i]);
        if (shown.empty()) continue;
        text.append(std::exchange(separator, ", ")).append(report.title_of(static_cast<verdict_column>(i))) +=
            ' ' + shown;
    }
    return text;
}

/// A line of Markdown outside a table has no bars to escape, and a fence on lines of its own keeps all of it text.
void print_fenced(const std::vector<std::string>& lines, console& io) {
    if (lines.empty()) return;
    std::string text;
    for (const std::string& line : lines) text += printable(line) + '\n';
    std::string fence = "```";
    for (size_t run = 0, i = 0; i < text.size(); ++i) {
        run = text[i] == '`' ? run + 1 : 0;
        if (run == fence.size()) fence += '`';
    }
    io.print('\n' + fence + "text\n" + text + fence + '\n');
}

}  // namespace

void print_verdict_table(const check_report& report, table_style style, console& io) {
    style == table_style::aligned ? print_for_terminal(report, io) : print_for_program(report, style, io);
}

void print_verdict_markdown(const check_report& report, console& io) {
    const std::vector<verdict_column> columns = filled_columns(report);
    const auto print_line = [&](auto text_of) {
        for (const verdict_column column : columns) io.print("| " + text_of(column) + ' ');
        io.print("|\n");
    };
    io.print("**perfcore check: " + (report.failures() != 0 ? report.tally() : "passed") + "**\n\n");
    print_line([&report](verdict_column column) { return std::string(report.title_of(column)); });
    print_line([](verdict_column column) {
        return std::string(holds_users_text(column) || column == verdict_column::result ? "---" : "---:");
    });
    std::vector<std::string> notes;
    for (const budget_entry& entry : report.entries) {
        for (const verdict_row& row : entry.rows) {
            print_line([&row](verdict_column column) {
                const auto* const text = std::get_if<cell::text>(&row[column]);
                if (text != nullptr && holds_users_text(column)) return markdown_code(text->value);
                const std::string shown = cell::text_for_people(row[column]);
                return column == verdict_column::result && row.about->result != verdict::ok ? "**" + shown + "**"
                                                                                            : shown;
            });
        }
        for (const std::string& note : entry.notes) notes.push_back(entry.judged->limit.as_typed + ": " + note);
    }
    notes.insert(notes.end(), report.headings.begin(), report.headings.end());
    print_fenced(notes, io);
}

void print_verdict_junit(const check_report& report, console& io) {
    const auto is_skipped = [](const budget_entry& entry) {
        return !entry.has_failed && entry.judged->result() != verdict::ok;
    };
    const std::string counts = " tests=\"" + std::to_string(report.entries.size()) + "\" failures=\"" +
                               std::to_string(report.failures()) + "\" errors=\"0\"";
    io.print("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites" + counts +
             ">\n<testsuite name=\"perfcore check\"" + counts + " skipped=\"" +
             std::to_string(std::count_if(report.entries.begin(), report.entries.end(), is_skipped)) + "\">\n");
    for (const budget_entry& entry : report.entries) {
        std::string details;
        for (const verdict_row& row : entry.rows) details += xml_text(row_in_words(report, row)) + '\n';
        for (const std::string& note : entry.notes) details += xml_text(note) + '\n';
        const std::string message = " message=\"" + xml_text(row_in_words(report, entry.rows.front())) + '"';
        io.print("<testcase classname=\"perfcore\" name=\"" + xml_text(entry.judged->limit.as_typed) + "\">\n");
        if (entry.has_failed) {
            io.print(std::string("<failure type=\"") + name_of(entry.judged->result()) + '"' + message + '>');
            io.print(details + "</failure>\n");
        } else {
            if (is_skipped(entry)) io.print("<skipped" + message + "/>\n");
            io.print("<system-out>" + details + "</system-out>\n");
        }
        io.print("</testcase>\n");
    }
    io.print("<system-out>");
    for (const std::string& heading : report.headings) io.print(xml_text(heading) + '\n');
    io.print("</system-out>\n</testsuite>\n</testsuites>\n");
}

}  // namespace perfcore_tool
