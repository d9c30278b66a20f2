// Compares the mean of the new runs with that of the baselines.
#include <algorithm>

#include "model/budget_hint.hpp"
#include "model/budget_noise.hpp"
#include "model/findings.hpp"
#include "model/name_filter.hpp"

namespace perfcore_tool {
namespace {

/// With fewer, the noise is so ill known that a real regression could hide in it.
constexpr uint64_t baselines_that_settle = 5;
/// The code without symbols in an object is that of the baselines until its share is this multiple of theirs.
constexpr double telling_nameless_growth = 2;
/// A step larger than this part of the cost of all functions is no matter of chance.
constexpr double largest_chance_step = 0.001;

/// One side of the comparison, with the figures of each of its runs.
struct comparison_side {
    comparison_side(const run_list& all, const figure_request& request) : runs(all), asked(request) {
        for (const checked_run& run : runs) {
            listed.push_back(figures_in(run, asked));
            fewest_parts = std::min(fewest_parts, run.parts);
            const bool is_share = asked.scale == figure_scale::shares && run.read.whole != 0;
            const double scale = is_share ? 100 / static_cast<double>(run.read.whole) : 1;
            sample_weight += scale * run.sample_weight / static_cast<double>(runs.size());
            whole += scale * static_cast<double>(run.read.whole) / static_cast<double>(runs.size());
        }
    }

    const run_list& runs;
    figure_request asked;
    std::vector<figures_by_name> listed;
    size_t fewest_parts = SIZE_MAX;
    /// Means, in the scale of the figures.
    double sample_weight = 0;
    double whole = 0;
};

/// The bounds of one name in the runs of one side.
struct bound_series {
    std::vector<observation> least;
    std::vector<observation> most;
    /// Of the figures as the text has them.
    std::vector<observation> shown;
    std::optional<doubt> why;
    bool is_listed = false;
    bool is_ever_lacking = false;

    void add(const figure& found, double as_shown, uint64_t repeats) {
        // The CSV of perf stat -r has the spread of its runs, but not their number.
        if (found.standard_error > 0) repeats = std::max<uint64_t>(repeats, 2);
        least.push_back({found.least, repeats, found.standard_error});
        most.push_back({found.most, repeats, found.standard_error});
        shown.push_back({as_shown});
        if (found.most - found.least <= widest_) return;
        widest_ = found.most - found.least;
        why = found.why;
    }

    /// The values within the bounds that differ least. A gap in the text is no noise, and must not excuse growth.
    std::vector<observation> steadiest() const {
        constexpr int rounds = 32;
        std::vector<observation> runs = least;
        for (int round = 0; why && round < rounds; ++round) {
            const double mean = mean_of(runs);
            for (size_t i = 0; i < runs.size(); ++i)
                runs[i].value = std::max(least[i].value, std::min(mean, most[i].value));
        }
        return runs;
    }

private:
    double widest_ = 0;
};

double nameless_percent(const checked_run& run, std::string_view object, measure which) {
    const auto found = run.nameless_code.find(object);
    if (found == run.nameless_code.end()) return 0;
    return percent_of(which == measure::total ? found->second.total : found->second.self, run.read.whole);
}

/// A function that is gone may only have lost its name, if its object has nameless code that the other side lacks.
void allow_for_lost_name(figure& found, const checked_run& run, const comparison_side& other, std::string_view object) {
    const measure which = other.asked.limit.measured;
    const double percent = nameless_percent(run, object, which);
    const auto had_as_much = [&](const checked_run& each) {
        return telling_nameless_growth * nameless_percent(each, object, which) >= percent;
    };
    if (percent == 0 || std::any_of(other.runs.begin(), other.runs.end(), had_as_much)) return;
    const bool is_share = other.asked.scale == figure_scale::shares;
    found.allow_up_to(is_share ? percent : percent / 100 * static_cast<double>(run.read.whole),
                      doubt_about(run.read, gap_cause::unresolved_symbols));
}

/// So too if the compiler has made a copy of it under a longer name, which only a wildcard would match.
void allow_for_new_name(figure& found, const checked_run& run, const figure_request& asked, const std::string& name) {
    if (asked.limit.has_wildcards() || run.read.has_counters()) return;
    budget longer = asked.limit;
    longer.pattern += "?*";
    for (const auto& [other, cost] : figures_in(run, {longer, asked.scale, asked.shown})) {
        if (undecorated(other) == name)
            found.allow_up_to(found.most + cost.most,
                              {run.read.file + ": it has " + other + " in its place", "put a * after the name"});
    }
}

/// Runs that were joined must not count as one that cost their sum.
void allow_for_joined_runs(figure& found, const checked_run& run, const comparison_side& other) {
    if (run.parts <= other.fewest_parts) return;
    found.allow_down_to(found.least * static_cast<double>(other.fewest_parts) / static_cast<double>(run.parts),
                        doubt_about_joining(run));
}

/// `model` is its figure in some run that lists it, or null for whatever no run lists.
bound_series series_of(const std::string& name, const figure* model, const comparison_side& from,
                       const comparison_side& other) {
    const budget& limit = from.asked.limit;
    const bool is_sum = !needs_calls(limit.measured) || limit.measured == measure::calls;
    bound_series series;
    auto in_run = from.listed.begin();
    for (const checked_run& run : from.runs) {
        const figures_by_name& listed = *in_run++;
        const auto at = listed.find(name);
        const bool is_listed = model != nullptr && at != listed.end() && at->second.has_unit_of(*model);
        series.is_listed = series.is_listed || is_listed;
        series.is_ever_lacking = series.is_ever_lacking || !is_listed || at->second.most == 0;
        // Code without symbols is compared under its own rows, so no object's is counted again for the unlisted.
        figure found = is_listed          ? at->second
                       : model != nullptr ? figure_of_lacking(run, from.asked, name, *model)
                                          : unlisted_figure(run, from.asked, limit.pattern, unlisted_name);
        if (!is_listed && model != nullptr) allow_for_new_name(found, run, from.asked, name);
        if (!is_listed && !is_sum && found.most == 0) continue;  // No calls have no mean.
        if (!is_listed && model != nullptr) allow_for_lost_name(found, run, other, model->object);
        const double as_shown = found.least;
        if (is_sum && from.asked.scale == figure_scale::weights) allow_for_joined_runs(found, run, other);
        series.add(found, as_shown, run.repeats);
    }
    return series;
}

/// Why the costs of the two sides are not of one kind. A perf diff has only shares, so its factors are about those.
std::optional<doubt> mismatch_of(const checked_input& given, const budget& limit, figure_scale scale) {
    const capture& first = given.runs.front().read;
    if (limit.kind != limit_kind::growth_factor || first.is_diff()) return std::nullopt;
    if (scale == figure_scale::shares) {
        return doubt{"the captures have no counts or times of one kind, so a factor compares shares",
                     "keep the Event count or the periods in all of them, or limit the share, as in +2%"};
    }
    for (const run_list* const runs : {&given.runs, &given.baselines}) {
        for (const checked_run& run : *runs) {
            const bool are_named =
                run.read.event != perfcore::name_of(run.read.format) && first.event != perfcore::name_of(first.format);
            if (are_named && !count_the_same(run.read.event, first.event))
                return doubt{run.read.file + ": it counts " + run.read.event + ", not " + first.event,
                             "record all runs with the same event"};
        }
    }
    return std::nullopt;
}

class comparison {
public:
    comparison(const budget& limit, const checked_input& given, figure_scale scale)
        : limit_(limit),
          old_(given.baselines.empty() ? given.runs : given.baselines, {limit, scale, side::before}),
          new_(given.runs, {limit, scale, side::after}),
          mismatch_(mismatch_of(given, limit, scale)),
          has_counters_(given.runs.front().read.has_counters()) {
        for (const comparison_side* const each : {&new_, &old_}) {
            for (const figures_by_name& listed : each->listed) {
                for (const auto& [name, found] : listed) {
                    models_.try_emplace(name, &found);
                    cost_by_name_[name] += found.least;
                    cost_of_all_ += found.least;
                }
            }
        }
    }

    std::vector<finding> findings() const {
        std::vector<finding> found;
        bool has_any_figure = false;
        for (const auto& [name, model] : models_) {
            const bound_series before = series_of(name, model, old_, new_);
            const bound_series after = series_of(name, model, new_, old_);
            if (after.least.empty()) continue;
            has_any_figure = has_any_figure || !has_counters_ || (before.is_listed && after.is_listed);
            found.push_back(compare(name, *model, before, after));
        }
        if (!has_any_figure) return {};
        if (!limit_.has_wildcards()) return found;
        finding hidden = compare(unlisted_name, {}, series_of(unlisted_name, nullptr, old_, new_),
                                 series_of(unlisted_name, nullptr, new_, old_));
        if (hidden.result != verdict::ok && !mismatch_) found.push_back(std::move(hidden));
        return found;
    }

private:
    /// In the terms of the limit. A counter has no share, so its `+2%` is of its value.
    double growth(double before, double after) const {
        if (limit_.kind == limit_kind::share_growth && !has_counters_) return after - before;
        const double factor = std::isinf(before) ? 0 : factor_of(before, after);
        return limit_.kind == limit_kind::growth_factor ? factor : 100 * (factor - 1);
    }

    /// Half is shared evenly, and half by cost, so that a long tail of rare functions does not blunt the test.
    double chance_for(const std::string& name) const {
        const double evenly = 1 / static_cast<double>(models_.size());
        const auto cost = cost_by_name_.find(name);
        const bool has_share = !has_counters_ && cost_of_all_ > 0 && cost != cost_by_name_.end();
        return chance_of_false_alarm * (has_share ? (evenly + cost->second / cost_of_all_) / 2 : evenly);
    }

    /// A call or an event that some baselines lack comes by chance, as a sample does.
    double step_of(const figure& model, const bound_series& before) const {
        const double sample_weight = std::max(old_.sample_weight, new_.sample_weight);
        if (sample_weight > 0 || !before.is_ever_lacking) return sample_weight;
        const bool is_count = has_counters_ || limit_.measured == measure::calls;
        return is_count ? model.step : std::min(model.step, largest_chance_step * old_.whole);
    }

    /// As a growth of the mean, in the scale of the figures.
    std::optional<noise_level> noise_of(const std::string& name, const figure& model, const bound_series& before,
                                        const bound_series& after) const {
        const std::vector<observation> runs = before.steadiest();
        const std::optional<double> mean =
            greatest_mean_by_chance(runs, after.steadiest(), step_of(model, before), chance_for(name));
        if (!mean) return std::nullopt;
        return noise_level{*mean - mean_of(runs), repeats_in(runs) >= baselines_that_settle};
    }

    finding compare(const std::string& name, const figure& model, const bound_series& before,
                    const bound_series& after) const {
        const double old_least = mean_of(before.least);
        figure held = model;
        held.least = growth(mean_of(before.most), mean_of(after.least));
        held.most = growth(old_least, mean_of(after.most));
        held.why = after.why ? after.why : before.why;
        if (!has_one_line()) held.line.reset();
        if (mismatch_) held.allow_up_to(unlimited, *mismatch_);

        finding found = {name, verdict::ok, std::nullopt, mean_of(before.shown), mean_of(after.shown)};
        found.growth = growth(*found.before, *found.after);
        std::optional<noise_level> noise = noise_of(name, model, before, after);
        if (noise && old_least == 0 && held.most == unlimited) {
            // Any growth from nothing is an infinite factor, so it is the cost that is held to the noise.
            const figure cost = {held.least > limit_.number ? mean_of(after.least) : 0, mean_of(after.most)};
            found.result = decide(cost, 0, noise);
            if (mismatch_) found.result = std::max(found.result, verdict::unsure);
        } else {
            if (noise) found.noise = noise->growth = growth(old_least, old_least + noise->growth);
            found.result = decide(held, limit_.number, noise);
        }
        if (found.result == verdict::unsure && noise && !noise->is_settled &&
            (!held.why || held.least > limit_.number)) {
            held.why = {"there are too few baselines to tell this growth from noise",
                        "give " + count_text(baselines_that_settle) + " or more"};
        }
        found.held = std::move(held);
        return found;
    }

    bool has_one_line() const { return &old_.runs == &new_.runs && new_.runs.size() == 1; }

    const budget& limit_;
    comparison_side old_;
    comparison_side new_;
    std::optional<doubt> mismatch_;
    bool has_counters_;
    /// The figure of each name in the first run that lists it.
    std::map<std::string, const figure*> models_;
    std::map<std::string, double> cost_by_name_;
    double cost_of_all_ = 0;
};

}  // namespace

std::vector<finding> find_growth(const budget& limit, const checked_input& given, figure_scale scale) {
    return comparison(limit, given, scale).findings();
}

}  // namespace perfcore_tool
