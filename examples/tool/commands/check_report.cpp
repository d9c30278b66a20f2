#include "commands/check_report.hpp"

#include <algorithm>

namespace perfcore_tool {
namespace {

/// One cause often leaves every function of a pattern unsure.
constexpr size_t most_unsure_rows_for_people = 10;
constexpr int factor_decimals = 3;

cell::any amount_cell(double amount, const judgement& judged, const figure& held) {
    if (!std::isfinite(amount)) return cell::blank();
    if (judged.unit) return cost{rounded(amount), *judged.unit};
    if (held.counted == nullptr) return cell::blank();
    const unsigned decimals = held.counted->value.value_or(quantity()).decimals;
    const double whole = std::floor(amount);
    const quantity fraction = quantity_of({rounded((amount - whole) * std::pow(10, decimals)), decimals});
    return plus(quantity{rounded(whole)}, fraction);
}

/// In the terms of the limit.
cell::any limited_cell(double value, const judgement& judged, const figure& held) {
    if (!std::isfinite(value)) return cell::blank();
    switch (judged.limit.kind) {
        case limit_kind::share: return cell::percent{value};
        case limit_kind::share_growth: return cell::percent_change{value};
        case limit_kind::growth_factor: return cell::decimal{value, factor_decimals};
        default: return amount_cell(value, judged, held);
    }
}

verdict_column column_of_limited(const budget& limit, const figure& held) {
    if (limit.limits_share()) return verdict_column::percent;
    if (limit.kind == limit_kind::growth_factor) return verdict_column::factor;
    return limit.measured == measure::max && held.counted == nullptr ? verdict_column::slowest : verdict_column::value;
}

verdict_row row_for(const finding& found, const judgement& judged) {
    verdict_row row = {{}, &found};
    row[verdict_column::result] =
        cell::text{name_of(found.result), found.result == verdict::ok ? tint::better : tint::worse};
    row[verdict_column::budget] = cell::text{judged.limit.as_typed};
    row[verdict_column::name] = cell::blank_if_empty(found.name);
    row[verdict_column::run] = cell::blank_if_empty(found.run);
    if (!found.held) return row;
    const figure& held = *found.held;
    row[verdict_column::line] = cell::or_blank<cell::count>(held.line);
    if (judged.limit.kind == limit_kind::absence || (judged.limit.kind == limit_kind::no_incidents && held.least == 0))
        return row;

    if (found.name != unlisted_name)
        row[column_of_limited(judged.limit, held)] = limited_cell(found.growth.value_or(held.least), judged, held);
    if (found.result == verdict::unsure && held.most > found.growth.value_or(held.least))
        row[verdict_column::at_most] = limited_cell(held.most, judged, held);
    if (found.before && found.after && found.name != unlisted_name) {
        row[verdict_column::before] = amount_cell(*found.before, judged, held);
        row[verdict_column::value] = amount_cell(*found.after, judged, held);
    }
    if (found.noise) row[verdict_column::noise] = limited_cell(*found.noise, judged, held);
    if (held.counted != nullptr) row[verdict_column::unit] = cell::blank_if_empty(held.counted->unit);
    return row;
}

std::string note_on(const finding& found) {
    if (!found.heading.empty()) return found.heading;
    if (!found.hint.empty()) return "the nearest name is " + found.hint;
    if (found.result != verdict::unsure || !found.held || !found.held->why) return {};
    return found.held->why->cause + "; " + found.held->why->cure;
}

budget_entry entry_for(const judgement& judged, const options& given) {
    const bool is_for_people = given.table.style == table_style::aligned;
    const verdict worst_passing = given.checking.allows_unsure ? verdict::unsure : verdict::ok;
    budget_entry entry = {&judged, judged.result() > worst_passing, {}, {}};
    size_t unsure_rows = 0;
    for (const finding& found : judged.findings) {
        if (found.result == verdict::unsure && ++unsure_rows > most_unsure_rows_for_people && is_for_people) continue;
        entry.rows.push_back(row_for(found, judged));
        const std::string note = is_for_people ? note_on(found) : "";
        if (!note.empty() && std::count(entry.notes.begin(), entry.notes.end(), note) == 0) entry.notes.push_back(note);
    }
    if (entry.rows.size() < judged.findings.size())
        entry.notes.push_back(count_text(judged.findings.size() - entry.rows.size()) +
                              " more are unsure; --csv lists all");
    return entry;
}

}  // namespace

const char* name_of(verdict result) {
    constexpr const char* names[] = {"ok", "unsure", "missing", "present", "over"};
    return names[static_cast<size_t>(result)];
}

check_report::check_report(const std::vector<judgement>& judgements, const options& given) {
    for (const judgement& judged : judgements) entries.push_back(entry_for(judged, given));
}

const char* check_report::title_of(verdict_column column) const {
    constexpr const char* titles[] = {"Result", "Budget",  "Slowest", "Share", "Before", "Value", "Unit",
                                      "Factor", "At most", "Noise",   "Line",  "Run",    "Name"};
    return column == verdict_column::percent && has_counters ? "Growth" : titles[static_cast<size_t>(column)];
}

bool check_report::has(verdict_column column) const {
    const auto fills = [column](const verdict_row& row) { return !std::holds_alternative<cell::blank>(row[column]); };
    return std::any_of(entries.begin(), entries.end(), [&fills](const budget_entry& entry) {
        return std::any_of(entry.rows.begin(), entry.rows.end(), fills);
    });
}

size_t check_report::failures() const {
    return static_cast<size_t>(
        std::count_if(entries.begin(), entries.end(), [](const budget_entry& entry) { return entry.has_failed; }));
}

std::string check_report::tally() const {
    return failures() == 0 ? "" : count_text(failures()) + " of " + count_text(entries.size()) + " failed";
}

}  // namespace perfcore_tool
