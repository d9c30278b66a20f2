// No budget that a whole profile breaks is ok on any report of it, however that was pruned or cut.
#include <algorithm>
#include <map>
#include <random>
#include <set>
#include <sstream>

#include "io/numbers.hpp"
#include "tool_support.hpp"

using namespace tool_test;
using perfcore_tool::decimal_text;

namespace {

/// From the outermost caller, with the number of samples.
using stack_counts = std::map<words, uint64_t>;
constexpr uint64_t samples_in_all = 10000;
constexpr unsigned function_count = 12;

class dice {
public:
    explicit dice(unsigned seed) : engine_(seed) {}
    size_t below(size_t end) { return engine_() % end; }

private:
    std::mt19937 engine_;
};

std::string function_number(size_t number) { return "fn_" + std::string(1, static_cast<char>('a' + number)); }

stack_counts random_profile(dice& random) {
    stack_counts profile;
    for (uint64_t left = samples_in_all; left != 0;) {
        words stack = {"main"};
        for (size_t depth = 1 + random.below(4); depth != 0; --depth)
            stack.push_back(function_number(random.below(function_count)));
        const uint64_t samples = std::min<uint64_t>(left, 10 + random.below(random.below(3) == 0 ? 2500 : 300));
        profile[stack] += samples;
        left -= samples;
    }
    return profile;
}

struct true_cost {
    uint64_t self = 0;
    uint64_t total = 0;
};

std::map<std::string, true_cost> costs_of(const stack_counts& profile) {
    std::map<std::string, true_cost> costs;
    for (const auto& [stack, samples] : profile) {
        costs[stack.back()].self += samples;
        for (const std::string& name : std::set<std::string>(stack.begin(), stack.end())) costs[name].total += samples;
    }
    return costs;
}

double percent(uint64_t samples) { return 100.0 * static_cast<double>(samples) / samples_in_all; }

enum class layout { rows, children, callee_graphs, caller_graphs, count };

struct pruning {
    layout printed;
    double row_percent;
    double branch_percent;
};

uint64_t samples_of(const stack_counts& paths) {
    uint64_t sum = 0;
    for (const auto& [path, samples] : paths) sum += samples;
    return sum;
}

/// What follows each first name, heaviest first.
std::vector<std::pair<std::string, stack_counts>> branches_of(const stack_counts& paths) {
    std::map<std::string, stack_counts> by_name;
    for (const auto& [path, samples] : paths) {
        if (!path.empty()) by_name[path.front()][words(path.begin() + 1, path.end())] += samples;
    }
    std::vector<std::pair<std::string, stack_counts>> branches(by_name.begin(), by_name.end());
    std::stable_sort(branches.begin(), branches.end(), [](const auto& left, const auto& right) {
        return samples_of(left.second) > samples_of(right.second);
    });
    return branches;
}

/// As perf draws a graph: a name has no percentage if all the samples of its parent pass through it.
void draw(const stack_counts& paths, const std::string& margin, double threshold, std::string& text) {
    auto branches = branches_of(paths);
    if (branches.size() == 1 && samples_of(branches.front().second) == samples_of(paths)) {
        text += margin + branches.front().first + '\n';
        return draw(branches.front().second, margin, threshold, text);
    }
    while (!branches.empty() && percent(samples_of(branches.back().second)) < threshold) branches.pop_back();
    for (const auto& branch : branches) {
        const char bar = &branch == &branches.back() ? ' ' : '|';
        text += margin + "|          \n";
        text += margin + bar + "--" + decimal_text(percent(samples_of(branch.second)), 2) + "%--" + branch.first + '\n';
        draw(branch.second, margin + bar + std::string(10, ' '), threshold, text);
    }
}

std::string graph_of(const stack_counts& profile, const std::string& name, const pruning& how) {
    stack_counts paths;
    for (const auto& [stack, samples] : profile) {
        if (stack.back() == name)
            paths[how.printed == layout::callee_graphs ? words(stack.rbegin(), stack.rend()) : stack] += samples;
    }
    if (percent(samples_of(paths)) < how.branch_percent) return "";
    const auto first = branches_of(paths).front();
    std::string text = "            |\n            ---" + first.first + '\n';
    draw(first.second, std::string(15, ' '), how.branch_percent, text);
    return text + '\n';
}

std::string report_of(const stack_counts& profile, const pruning& how) {
    const bool has_children = how.printed == layout::children;
    const auto sorted_by = [has_children](const auto& row) {
        return has_children ? row.second.total : row.second.self;
    };
    const auto column = [](uint64_t samples) {
        const std::string text = decimal_text(percent(samples), 2) + '%';
        return std::string(10 - text.size(), ' ') + text;
    };
    const auto costs = costs_of(profile);
    std::vector<std::pair<std::string, true_cost>> rows(costs.begin(), costs.end());
    std::stable_sort(rows.begin(), rows.end(),
                     [&](const auto& left, const auto& right) { return sorted_by(left) > sorted_by(right); });
    std::string text = "# Samples: 10K of event 'cycles'\n# Event count (approx.): 10000000\n#\n";
    text += has_children
                ? "# Children      Self  Command  Shared Object  Symbol\n# ........  ........  .......  .............  "
                  "......\n#\n"
                : "# Overhead  Command  Shared Object  Symbol\n# ........  .......  .............  ......\n#\n";
    for (const auto& row : rows) {
        if (sorted_by(row) == 0 || percent(sorted_by(row)) < how.row_percent) continue;
        text += (has_children ? column(row.second.total) : "") + column(row.second.self) +
                "  app      app            [.] " + row.first + '\n';
        if (how.printed >= layout::callee_graphs) text += graph_of(profile, row.first, how);
    }
    return text;
}

/// Each way to lose text is taken or not by chance, so they come alone and together.
std::string pruned(const stack_counts& profile, dice& random) {
    constexpr double thresholds[] = {0, 0, 0.5, 2, 5, 15};
    const pruning how = {static_cast<layout>(random.below(static_cast<size_t>(layout::count))),
                         thresholds[random.below(std::size(thresholds))],
                         thresholds[random.below(std::size(thresholds))]};
    std::string text = report_of(profile, how);
    const size_t first_row = text.rfind("#\n") + 2;
    const auto some_byte = [&] { return first_row + random.below(text.size() - first_row + 1); };
    const auto some_line = [&] { return text.rfind('\n', some_byte() - 1) + 1; };
    switch (random.below(8)) {
        case 0: text.erase(some_line()); break;
        case 1: text.erase(some_byte()); break;
        case 2: text.erase(0, some_line()); break;
        default: break;
    }
    return text;
}

struct tally {
    size_t broken = 0;
    size_t kept_and_ok = 0;
};

/// The budgets whose first row is ok.
std::set<std::string> passed_among(const words& options, const std::string& before, const std::string& now) {
    words arguments = {"check", "--csv", "now"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    std::istringstream rows(perfcore_tool::run_in_memory(arguments, {{"before", before}, {"now", now}}).output);
    std::set<std::string> passed;
    for (std::string row; std::getline(rows, row);) {
        if (row.rfind("ok,", 0) == 0) passed.insert(row.substr(3, row.find(',', 3) - 3));
    }
    return passed;
}

/// Budgets just under and well over the true figures.
class budget_set {
public:
    void add(const std::string& start, double truth, const char* unit) {
        constexpr double beyond_rounding = 0.05;
        if (truth > beyond_rounding) broken_.insert(start + decimal_text(truth - beyond_rounding, 3) + unit);
        if (truth >= 0) kept_.insert(start + decimal_text(truth + 1, 3) + unit);
    }
    void hold(words options, const std::string& before, const std::string& now, tally& counted) const {
        for (const std::set<std::string>* const budgets : {&broken_, &kept_}) {
            for (const std::string& budget : *budgets) options.push_back("--max=" + budget);
        }
        for (const std::string& budget : passed_among(options, before, now)) {
            CHECK_MESSAGE(broken_.count(budget) == 0, budget, " passes on\n", before, "\n", now);
            counted.kept_and_ok += kept_.count(budget);
        }
        counted.broken += broken_.size();
    }

private:
    std::set<std::string> broken_;
    std::set<std::string> kept_;
};

constexpr unsigned seeds = 300;

}  // namespace

TEST_CASE("check: no limit that the whole profile breaks is ok on a pruned report") {
    tally counted;
    for (unsigned seed = 0; seed < seeds; ++seed) {
        CAPTURE(seed);
        dice random(seed);
        const stack_counts profile = random_profile(random);
        const std::string report = pruned(profile, random);
        budget_set budgets;
        words absent;
        true_cost greatest;
        for (const auto& [name, cost] : costs_of(profile)) {
            budgets.add(name + '=', percent(cost.self), "%");
            budgets.add(name + "=total:", percent(cost.total), "%");
            if (name != "main") greatest = {std::max(greatest.self, cost.self), std::max(greatest.total, cost.total)};
            // In a report without graphs, --absent is about the functions that have self cost or a row.
            if (cost.self != 0 || occurrences(report, "---") != 0) absent.push_back("--absent=" + name);
        }
        budgets.add("fn_*=", percent(greatest.self), "%");
        budgets.add("fn_*=total:", percent(greatest.total), "%");
        budgets.hold({}, "", report, counted);
        CHECK_MESSAGE(passed_among(absent, "", report).empty(), report);
    }
    CHECK(counted.kept_and_ok > counted.broken / 4);
}

TEST_CASE("check: no growth that the whole profiles show is ok on pruned reports") {
    tally counted;
    for (unsigned seed = 0; seed < seeds; ++seed) {
        CAPTURE(seed);
        dice random(seed);
        const stack_counts before = random_profile(random);
        const stack_counts now = random_profile(random);
        auto old_costs = costs_of(before);
        budget_set budgets;
        double greatest_growth = 0;
        for (const auto& [name, cost] : costs_of(now)) {
            const true_cost old = old_costs[name];
            budgets.add(name + "=+", percent(cost.self) - percent(old.self), "%");
            budgets.add(name + "=total:+", percent(cost.total) - percent(old.total), "%");
            if (old.self != 0) budgets.add(name + '=', percent(cost.self) / percent(old.self), "x");
            if (old.total != 0) budgets.add(name + "=total:", percent(cost.total) / percent(old.total), "x");
            greatest_growth = std::max(greatest_growth, percent(cost.self) - percent(old.self));
        }
        budgets.add("*=+", greatest_growth, "%");
        const std::string old_text = pruned(before, random);
        budgets.hold({"--baseline", "before"}, old_text, pruned(now, random), counted);
    }
    CHECK(counted.kept_and_ok > counted.broken / 8);
}

TEST_CASE("check: no limit that the whole profile breaks in another shape is ok on a pruned report") {
    tally counted;
    for (unsigned seed = 0; seed < seeds; ++seed) {
        CAPTURE(seed);
        dice random(seed);
        const stack_counts profile = random_profile(random);
        const std::string chosen = profile.begin()->first.back();
        const words options = {"--hide=" + chosen, "--root=" + chosen, "--depth=3", "--focus=" + chosen,
                               "--ignore=" + chosen};
        const size_t option = random.below(options.size());
        stack_counts shaped;
        for (const auto& [stack, samples] : profile) {
            const auto found = std::find(stack.begin(), stack.end(), chosen);
            const bool has_chosen = found != stack.end();
            words without_chosen = stack;
            without_chosen.erase(std::remove(without_chosen.begin(), without_chosen.end(), chosen),
                                 without_chosen.end());
            const words shapes[] = {without_chosen, words(found, stack.end()),
                                    words(stack.begin(), stack.size() > 3 ? stack.begin() + 3 : stack.end()),
                                    has_chosen ? stack : words(), has_chosen ? words() : stack};
            if (!shapes[option].empty()) shaped[shapes[option]] += samples;
        }
        budget_set budgets;
        for (const auto& [name, cost] : costs_of(shaped)) {
            budgets.add(name + '=', percent(cost.self), "%");
            budgets.add(name + "=total:", percent(cost.total), "%");
        }
        budgets.hold({options[option]}, "", pruned(profile, random), counted);
    }
    CHECK(counted.kept_and_ok > counted.broken / 16);
}
