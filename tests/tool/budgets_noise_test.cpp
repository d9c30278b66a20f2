// check on repeated runs: how often it cries wolf, and what it catches.
#include <cmath>
#include <random>

#include "model/budget_noise.hpp"
#include "tool_support.hpp"

using namespace tool_test;

namespace {

/// Each run is a file in the folder `old` or `new`.
transcript compared(const words& before, const words& after, words arguments) {
    perfcore_tool::memory_files files;
    for (size_t i = 0; i < before.size(); ++i) files["old/" + std::to_string(i)] = before[i];
    for (size_t i = 0; i < after.size(); ++i) files["new/" + std::to_string(i)] = after[i];
    arguments.insert(arguments.begin(), {"check", "--baseline", "old", "new"});
    return perfcore_tool::run_in_memory(arguments, files);
}

words runs_of(std::initializer_list<int> weights) {
    words runs;
    for (const int weight : weights) runs.push_back("main;work " + std::to_string(weight) + "\nmain;rest 5000\n");
    return runs;
}

std::string result_of(const words& before, const words& after, const char* budget = "work=1.1x") {
    const std::string rows = compared(before, after, {"--csv", "--max", budget}).output;
    const size_t start = rows.find('\n') + 1;
    return rows.substr(start, rows.find(',', start) - start);
}

std::string repeated_stat(const char* runs, const char* value, const char* spread) {
    return std::string(" Performance counter stats for './app' (") + runs + " runs):\n\n          " + value +
           " msec task-clock    #    0.632 CPUs utilized   ( +-  " + spread + "% )\n\n";
}

enum class noise_kind { sampling_only, each_function, whole_machine, bursts };

/// A program of 30 functions, most of them rare. The standard library's distributions differ between its versions.
class simulated_program {
public:
    explicit simulated_program(noise_kind noise) : noise_(noise) {}

    words runs(size_t count, double slowdown_of_second) {
        words texts(count);
        for (std::string& text : texts) {
            const double machine = noise_ == noise_kind::whole_machine ? 0.08 * normal() : 0;
            for (int rank = 1; rank <= 30; ++rank) {
                const double mean =
                    800 / std::pow(rank, 1.8) * std::exp(machine + own_noise()) * (rank == 2 ? slowdown_of_second : 1);
                if (const unsigned samples = poisson(mean))
                    text += "main;f" + std::to_string(rank) + ' ' + std::to_string(samples) + '\n';
            }
        }
        return texts;
    }

private:
    double uniform() { return (static_cast<double>(engine_()) + 0.5) / 4294967296.0; }
    double normal() {
        const double radius = std::sqrt(-2 * std::log(uniform()));
        return radius * std::cos(6.283185307179586 * uniform());
    }
    unsigned poisson(double mean) {
        unsigned count = 0;
        while ((mean += std::log(uniform())) > 0) ++count;
        return count;
    }
    double own_noise() {
        if (noise_ == noise_kind::each_function) return 0.08 * normal();
        return noise_ == noise_kind::bursts ? -0.06 * std::log(uniform()) : 0;
    }

    noise_kind noise_;
    std::mt19937 engine_{7};
};

}  // namespace

TEST_CASE("the critical values of t are those of the tables") {
    CHECK(perfcore_tool::critical_t(0.01, 1) == doctest::Approx(31.821).epsilon(0.001));
    CHECK(perfcore_tool::critical_t(0.025, 4) == doctest::Approx(2.776).epsilon(0.001));
    CHECK(perfcore_tool::critical_t(0.0005, 9) == doctest::Approx(4.781).epsilon(0.001));
}

TEST_CASE("check: growth is over only beyond both the limit and the noise") {
    const words steady = runs_of({10000, 10100, 9900, 10050, 9950});
    const words unsteady = runs_of({10000, 13000, 7000, 12000, 8000});
    CHECK(result_of(steady, runs_of({12000})) == "over");
    CHECK(result_of(steady, runs_of({10900})) == "ok");
    CHECK(result_of(unsteady, runs_of({12000})) == "ok");
    CHECK(result_of(unsteady, runs_of({40000})) == "over");
    check_has(compared(unsteady, runs_of({12000}), {"--max", "work=1.1x"}).output, "Factor  Noise");
    // Means are compared, so more runs are not more cost.
    CHECK(result_of(steady, runs_of({10000, 10000, 10000})) == "ok");
    CHECK(result_of(steady, runs_of({20000, 300000, 9000000})) == "over");
}

TEST_CASE("check: a few baselines leave growth unsure, and one leaves noise unknown") {
    const words few = runs_of({10000, 13000, 7000});
    CHECK(result_of(few, runs_of({12000})) == "unsure");
    CHECK(result_of(few, runs_of({10900})) == "ok");
    CHECK(result_of(few, runs_of({400000})) == "over");
    const transcript unsure = compared(few, runs_of({12000}), {"--max", "work=1.1x"});
    CHECK(unsure.status == exit_status::check_failed);
    check_has(unsure.output, "too few baselines to tell this growth from noise; give 5 or more");
    CHECK(compared(few, runs_of({12000}), {"--allow-unsure", "--max", "work=1.1x"}).status == exit_status::success);

    CHECK(result_of(runs_of({10000}), runs_of({11001})) == "over");
    check_has(compared(runs_of({10000}), runs_of({11000}), {"--max", "work=1.1x"}).output, "noise is unknown");
}

TEST_CASE("check: a new function is chance only while it has a few samples") {
    const words before = runs_of({1000, 1000, 1000, 1000, 1000});
    CHECK(result_of(before, {before[0] + "main;fresh 1\n"}, "*=1.1x") == "ok");
    CHECK(result_of(before, {before[0] + "main;fresh 500\n"}, "*=1.1x") == "over");
}

TEST_CASE("check: perf stat -r gives its own spread") {
    const auto result = [](const char* runs, const char* spread) {
        return result_of({repeated_stat(runs, "1000.00", spread)}, {repeated_stat(runs, "1150.00", spread)},
                         "task-clock=1.1x");
    };
    CHECK(result("5", "0.50") == "over");
    CHECK(result("5", "8.00") == "ok");
    CHECK(result("3", "8.00") == "unsure");
    const std::string rest = ",msec,task-clock,6.10%,1900000000,100.00,0.9,CPUs utilized\n";
    CHECK(result_of({"1500.50" + rest}, {"1700.50" + rest}, "task-clock=1.1x") == "unsure");
}

TEST_CASE("check: simulated runs raise at most 3% false alarms, and 95% of regressions are caught") {
    constexpr size_t trials = 100;
    for (const noise_kind noise :
         {noise_kind::sampling_only, noise_kind::each_function, noise_kind::whole_machine, noise_kind::bursts}) {
        CAPTURE(noise);
        simulated_program program(noise);
        size_t alarms = 0;
        size_t caught = 0;
        for (size_t trial = 0; trial < trials; ++trial) {
            const words before = program.runs(8, 1);
            alarms += compared(before, program.runs(3, 1), {"--max", "*=1.1x"}).status == exit_status::success ? 0 : 1;
            const std::string rows = compared(before, program.runs(3, 1.6), {"--csv", "--max", "*=1.1x"}).output;
            caught += occurrences(rows, "\nover,") != 0 ? occurrences(rows, ",f2,") : 0;
        }
        INFO(alarms, " false alarms, ", caught, " caught");
        CHECK(alarms * 100 <= 3 * trials);
        CHECK(caught * 100 >= 95 * trials);
    }
}
