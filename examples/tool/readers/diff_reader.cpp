#include "readers/diff_reader.hpp"

#include <algorithm>

#include "readers/event_values.hpp"
#include "readers/row_cells.hpp"

namespace perfcore_tool {
namespace {

diff_method method_of(const perfcore::column& column) {
    if (column.role() == perfcore::column_role::delta) return diff_method::delta;
    if (starts_with(column.title(), "Ratio")) return diff_method::ratio;
    return starts_with(column.title(), "Weighted diff") ? diff_method::weighted : diff_method::other;
}

double percent(perfcore::maybe<perfcore::percentage> value) { return value.value().hundredths() / 100.0; }

}  // namespace

void diff_reader::begin_table(const perfcore::section& event) {
    comparison_column_.reset();
    into_.method = diff_method::other;
    for (size_t i = 0; i < event.column_count(); ++i) {
        const perfcore::column column = event.column_at(i);
        // Only new versions print these titles.
        if (starts_with(column.title(), "Delta Abs") || starts_with(column.title(), "Base period"))
            blank_ = blank_delta::gone;
        if (method_of(column) == diff_method::other) continue;
        if (comparison_column_) {
            has_more_files_ = true;
            into_.caution("this diff compares several files with the baseline; using the first");
            return;
        }
        comparison_column_ = i;
        into_.method = method_of(column);
    }
}

void diff_reader::add_row(const perfcore::symbol& event) {
    const auto intern = [this](std::string_view text) {
        return text.empty() ? std::nullopt : std::optional<name_id>(into_.stacks.intern(text));
    };
    std::string_view subject = perfcore::rules::subject_of(event);
    if (subject.empty()) subject = known(event.comm());

    diff_row row;
    row.name = into_.stacks.intern(draft_.chosen.function_name(subject));
    // A row that is about its command or its object does not name it twice.
    if (subject != std::string_view(event.comm())) row.comm = intern(event.comm());
    if (subject != std::string_view(event.dso())) row.dso = intern(event.dso());
    row.before = percent(event.baseline());
    row.line = event.line();
    has_baseline_ = has_baseline_ || event.baseline().has_value();
    if (into_.method != diff_method::delta) {
        if (comparison_column_) row.comparison = decimal_in(event.column_at(*comparison_column_).value());
    } else if (event.delta().has_value()) {
        row.after = row.before + percent(event.delta());
        if (event.delta().value().hundredths() == 0) blank_ = blank_delta::gone;
    } else if (!event.baseline().has_value()) {
        row.after = 0;
        if (blank_ == blank_delta::unsettled && !has_more_files_) blank_ = blank_delta::unchanged;
    }

    listed_percent_ += row.after.value_or(0);
    if (!row.after) blank_percent_ += row.before;
    ++rows_;

    selection& chosen = draft_.chosen;
    const bool is_kept = chosen.records.keeps({{event.comm(), {}, event.tid()}, cpu_of(event)}, event.dso());
    const bool is_wanted = chosen.stacks.keeps(chosen.stacks.marks_of(into_.stacks.text(row.name)));
    if (is_kept && is_wanted) into_.changes.push_back(row);
}

void diff_reader::finish() {
    if (into_.changes.empty() && !into_.is_filtered) throw failure(into_.file + ": the diff has no rows");
    if (into_.method != diff_method::delta) return;
    // A new symbol has no baseline either, but it cannot fall.
    const auto falls = [](const diff_row& row) { return row.after.value_or(0) < 0; };
    if (!has_baseline_ && std::any_of(into_.changes.begin(), into_.changes.end(), falls)) {
        into_.method = diff_method::bare_delta;
        return into_.caution("the diff has no Baseline, so it tells only the changes");
    }
    // Both the Baseline and the Delta of a row are rounded to hundredths.
    const double listed = listed_percent_ + (blank_ == blank_delta::gone ? 0 : blank_percent_);
    const uint64_t unlisted = rounded(100 * (100 - listed));
    if (unlisted > rows_) into_.gaps.unlisted = unlisted;
    for (diff_row& row : into_.changes) {
        if (falls(row)) row.after = 0;
    }
    for (diff_row& row : into_.changes) {
        if (row.after) continue;
        if (blank_ == blank_delta::unsettled) {
            return into_.caution("a blank Delta means unchanged in old perf and gone in new; the text fits both");
        }
        row.after = blank_ == blank_delta::gone ? 0 : row.before;
    }
}

}  // namespace perfcore_tool
