// Shows a figure that the text only bounds as a range.
#pragma once
#include "model/bounds.hpp"
#include "render/table.hpp"

namespace perfcore_tool {

/// `47.09%..100.00%`, or the share itself if it is exact. Blank for a total of text that has no callers.
inline cell::any share_cell(table& rows, const bounds& figure) {
    if (figure.cause == gap_cause::no_callers) return cell::blank();
    const std::string least = percent_text(figure.least_percent);
    const std::string most = percent_text(figure.most_percent);
    if (least == most) return cell::percent{figure.least_percent};
    return cell::range{rows.keep(least + ".." + most)};
}

/// `1.000 ms..1.500 ms`, `>= 1.000 ms`, or the time itself if it is exact.
inline cell::any time_cell(table& rows, const bounds& figure) {
    if (figure.is_exact()) return cost{figure.least, weight_unit::nanoseconds};
    const std::string least = duration_text(figure.least);
    return cell::range{
        rows.keep(figure.most == largest_sum ? ">= " + least : least + ".." + duration_text(figure.most))};
}

}  // namespace perfcore_tool
