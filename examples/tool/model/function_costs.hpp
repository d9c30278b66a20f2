// The cost of each function of a profile or trace, over all its stacks.
#pragma once
#include "model/capture.hpp"

namespace perfcore_tool {

struct function_cost {
    std::string_view name;
    /// Absent for a traced function none of whose calls was seen whole.
    std::optional<uint64_t> self;
    /// With all that it calls; recursion counts once. Absent if the text does not tell. Both may only be near the
    /// truth: model/bounds.hpp says how near.
    std::optional<uint64_t> total;
    /// Null unless it was called, in a trace that was read with call_detail.
    const call_sums* calls = nullptr;
    std::optional<double> self_percent = std::nullopt;
    std::optional<double> total_percent = std::nullopt;
    /// The last part of the path of its object. Empty if the text does not tell, or gives it several.
    std::string_view object = {};
    bool is_unresolved = false;
    /// Whether the name is only that of a task, which has cost where there are no frames.
    bool is_task = false;
    function_gaps gaps = {};

    uint64_t returns() const { return calls != nullptr ? calls->calls : 0; }
};

/// The value of a name that is an address: `0x1f`, or only zeros.
std::optional<uint64_t> address_in(std::string_view name);
/// Whether a name stands for code with no symbol.
bool is_unresolved(std::string_view name);

/// The result points into the capture.
std::vector<function_cost> function_costs(const capture& read);

/// Absent if the capture does not tell it. A p99 needs call_detail::durations.
std::optional<uint64_t> measure_of(const function_cost& cost, measure which);
weight_unit unit_of(const capture& read, measure which);
/// Whether their weights can be compared as they are, and not only as shares.
bool are_comparable(const capture& before, const capture& after);

/// In percent of the capture. A report's shares get no more decimals than it printed.
double share_of(const capture& read, uint64_t weight);
std::optional<double> share_of(const capture& read, std::optional<uint64_t> weight);

/// `report.txt: perf-report, 254 samples, 63,500,000 ns of cpu-clock`.
std::string summary_of(const capture& read);

}  // namespace perfcore_tool
