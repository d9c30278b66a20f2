#include "readers/report_gaps.hpp"

#include <algorithm>

#include "model/function_costs.hpp"

namespace perfcore_tool {

void report_gaps::note_rank(const report_row& row) {
    const double rank = row.children.value_or(row.self);
    is_sorted_ = is_sorted_ && rank <= last_rank_;
    last_rank_ = rank;
}

void report_gaps::note_function(name_id name, const record_context& where, uint64_t children) {
    const auto key = std::make_tuple(std::string_view(where.task.comm), where.task.thread.value_or(-1),
                                     where.cpu.value_or(UINT32_MAX));
    auto task = tasks_.find(key);
    if (task == tasks_.end()) task = tasks_.emplace(key, static_cast<uint32_t>(tasks_.size())).first;
    row_sums& sums = sums_for(into_.rows, name);
    ++sums.rows;
    if (children == 0) return;
    uint64_t& largest = largest_children_[uint64_t{index_of(name)} << 32 | task->second];
    sums.children_overlap = plus(sums.children_overlap, std::min(largest, children));
    largest = std::max(largest, children);
}

/// With Children, a limit can hide callers that have no self cost, and then only the graphs show it.
bool report_gaps::may_hide_rows(const report_table& table, uint64_t unlisted) const {
    if (unlisted != 0) return true;
    if (!table.has_children || !table.has_graphs || table.is_one_sample(last_rank_)) return false;
    for (uint32_t i = 0; i < into_.rows.size(); ++i) {
        const row_sums& row = into_.rows[i];
        if (row.is_in_graph && !row.is_listed && !is_unresolved(into_.stacks.text(name_id{i}))) return true;
    }
    return into_.gaps.hidden_callers != 0;
}

void report_gaps::end_table(const report_table& table, uint64_t whole, uint64_t unlisted) {
    text_gaps& gaps = into_.gaps;
    gaps.unlisted = plus(gaps.unlisted, unlisted);
    tasks_of_earlier_tables_ += tasks_.size();
    gaps.rows_per_function = std::max<uint64_t>(1, tasks_of_earlier_tables_);
    if (may_hide_rows(table, unlisted)) {
        const uint64_t last_row = rounded((last_rank_ + percent_rounding) / 100 * static_cast<double>(whole));
        gaps.largest_unlisted_row = std::max(gaps.largest_unlisted_row, is_sorted_ ? last_row : whole);
    }
    tasks_.clear();
    largest_children_.clear();
    last_rank_ = 100;
    is_sorted_ = true;
}

}  // namespace perfcore_tool
