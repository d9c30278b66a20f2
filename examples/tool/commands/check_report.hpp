// The verdicts of check as rows of cells, and the forms in which they are printed.
#pragma once
#include <array>

#include "commands/options.hpp"
#include "model/findings.hpp"

namespace perfcore_tool {

enum class verdict_column : uint8_t {
    result,
    budget,
    slowest,
    percent,
    before,
    value,
    unit,
    factor,
    at_most,
    noise,
    line,
    run,
    name,
    count,
};

struct verdict_row {
    std::array<cell::any, static_cast<size_t>(verdict_column::count)> cells;
    const finding* about;

    cell::any& operator[](verdict_column column) { return cells[static_cast<size_t>(column)]; }
    const cell::any& operator[](verdict_column column) const { return cells[static_cast<size_t>(column)]; }
};

/// One budget.
struct budget_entry {
    const judgement* judged;
    bool has_failed;
    std::vector<verdict_row> rows;
    /// Causes and cures, hints, and how many rows were left out.
    std::vector<std::string> notes;
};

/// It points into the judgements.
struct check_report {
    check_report(const std::vector<judgement>& judgements, const options& given);

    const char* title_of(verdict_column column) const;
    /// Whether some row fills it.
    bool has(verdict_column column) const;
    size_t failures() const;
    /// `2 of 3 failed`. Empty if none did.
    std::string tally() const;

    /// What was read.
    std::vector<std::string> headings;
    std::vector<budget_entry> entries;
    bool has_counters = false;
};

const char* name_of(verdict result);

/// In columns, as JSON or as CSV.
void print_verdict_table(const check_report& report, table_style style, console& io);
void print_verdict_markdown(const check_report& report, console& io);
void print_verdict_junit(const check_report& report, console& io);

}  // namespace perfcore_tool
