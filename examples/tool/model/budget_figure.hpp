// What one run proves about one function or counter, in the terms of one budget.
#pragma once
#include <map>

#include "model/bounds.hpp"
#include "model/budget.hpp"
#include "model/budget_run.hpp"

namespace perfcore_tool {

/// Why the text does not settle something, and what would.
struct doubt {
    std::string cause;
    std::string cure;
};

/// The true value lies from `least` to `most`, which differ only for a reason.
struct figure {
    double least = 0;
    double most = 0;
    std::optional<doubt> why = std::nullopt;
    /// The weight of one call or one count: the least by which it can differ from 0. Samples have that in their run.
    double step = 0;
    /// Of a mean that `perf stat -r` printed.
    double standard_error = 0;
    std::optional<uint64_t> line = std::nullopt;
    std::string_view object = {};
    /// Of a counter: how it was printed.
    const counter* counted = nullptr;

    bool has_unit_of(const figure& other) const {
        return counted == nullptr || other.counted == nullptr || counted->unit == other.counted->unit;
    }
    /// The way in for whatever a text may hide. The reason for the widest gap is kept.
    void allow_up_to(double bound, const doubt& reason) {
        if (bound <= most) return;
        if (!why || bound - most > most - least) why = reason;
        most = bound;
    }
    void allow_down_to(double bound, const doubt& reason) {
        if (bound >= least) return;
        if (!why || least - bound > most - least) why = reason;
        least = bound;
    }
};

constexpr double unlimited = HUGE_VAL;

/// A perf diff holds both sides of a comparison. Other runs are read the same on either.
enum class side : uint8_t { before, after };
enum class figure_scale : uint8_t { weights, shares };

/// What is asked of a run.
struct figure_request {
    const budget& limit;
    figure_scale scale;
    side shown = side::after;
};

using figures_by_name = std::map<std::string, figure, std::less<>>;

/// Throws failure if the run cannot answer a budget of this kind.
void require_measurable(const capture& read, const budget& limit);

/// Of each function or counter that matches.
figures_by_name figures_in(const checked_run& run, const figure_request& asked);

/// Of any one that matches `pattern`, and that the run does not list. Give its object if another run tells that.
figure unlisted_figure(const checked_run& run, const figure_request& asked, std::string_view pattern,
                       std::string_view object = {});

/// Of one that another run lists. A function is then known not to have run, but a counter was only not counted.
figure figure_of_lacking(const checked_run& run, const figure_request& asked, const std::string& name,
                         const figure& elsewhere);

doubt doubt_about(const capture& read, gap_cause cause);
doubt doubt_about_joining(const checked_run& run);
/// Takes away the upper bound if records of the run were damaged or lost.
void allow_for_missing_records(figure& found, const capture& read);

// What figures_in() and unlisted_figure() do for one kind of figure.

figures_by_name counter_figures(const capture& read, const budget& limit);
/// Absent if the function has no calls to measure.
std::optional<figure> call_figure(const checked_run& run, const function_cost& cost, measure which);
/// For the calls that a trace has without their names, or leaves out.
void allow_for_unseen_calls(figure& found, const checked_run& run, const figure_request& asked);

}  // namespace perfcore_tool
