// Measures what the rows of a report leave out, and what they may count twice.
#pragma once
#include <map>
#include <tuple>
#include <unordered_map>

#include "model/capture.hpp"
#include "readers/record_filter.hpp"
#include "readers/report_table.hpp"

namespace perfcore_tool {

class report_gaps {
public:
    explicit report_gaps(capture& into) : into_(into) {}

    /// For every row, with those that a filter leaves out.
    void note_rank(const report_row& row);
    /// For a row that is kept, after it was added to the sums of `name`. `children` is a weight.
    void note_function(name_id name, const record_context& where, uint64_t children);
    /// `unlisted` is the weight by which the rows fall short of `whole`, or 0 if rounding explains that.
    void end_table(const report_table& table, uint64_t whole, uint64_t unlisted);

private:
    bool may_hide_rows(const report_table& table, uint64_t unlisted) const;

    capture& into_;
    /// Numbers the commands, threads and CPUs of this table. No sample is in two of them.
    std::map<std::tuple<std::string, int32_t, uint32_t>, uint32_t, std::less<>> tasks_;
    /// By name and task.
    std::unordered_map<uint64_t, uint64_t> largest_children_;
    size_t tasks_of_earlier_tables_ = 0;
    /// In percent, by the column that perf sorts by.
    double last_rank_ = 100;
    bool is_sorted_ = true;
};

}  // namespace perfcore_tool
