// Runs a target on saved inputs, with any compiler and no fuzzing engine.
#include <array>
#include <cstdio>

#include "harness/files.hpp"
#include "targets/targets.hpp"

namespace {

struct named_target {
    std::string_view name;
    fuzz::targets::target* run;
};

constexpr std::array<named_target, 22> all_targets = {{
    {"perf_report", fuzz::targets::perf_report},
    {"perf_diff", fuzz::targets::perf_diff},
    {"perf_script", fuzz::targets::perf_script},
    {"function_graph", fuzz::targets::function_graph},
    {"ftrace_events", fuzz::targets::ftrace_events},
    {"folded", fuzz::targets::folded},
    {"call_trace", fuzz::targets::call_trace},
    {"initcalls", fuzz::targets::initcalls},
    {"perf_stat", fuzz::targets::perf_stat},
    {"bpf_stacks", fuzz::targets::bpf_stacks},
    {"function_profile", fuzz::targets::function_profile},
    {"detection", fuzz::targets::detection},
    {"configurations", fuzz::targets::configurations},
    {"live_console", fuzz::targets::live_console},
    {"collapsed", fuzz::targets::collapsed},
    {"c_interface", fuzz::targets::c_interface},
    {"lean_default", fuzz::targets::lean_default},
    {"lean_full", fuzz::targets::lean_full},
    {"lean_small", fuzz::targets::lean_small},
    {"round_trip", fuzz::targets::round_trip},
    {"toolkit", fuzz::targets::toolkit},
    {"tool", fuzz::targets::tool},
}};

}  // namespace

int main(int argc, char** argv) {
    const std::vector<std::string_view> arguments(argv + 1, argv + argc);
    size_t runs = 0;
    for (const named_target& target : all_targets) {
        if (arguments.empty() || (arguments[0] != "all" && arguments[0] != target.name)) continue;
        for (size_t i = 1; i < arguments.size(); ++i) {
            for (const auto& file : fuzz::files_at(arguments[i])) {
                std::fprintf(stderr, "%s %s\n", target.name.data(), file.c_str());
                target.run(fuzz::contents_of(file));
                ++runs;
            }
        }
    }
    if (runs != 0) return 0;
    std::fputs("nothing was run. Usage: fuzz_replay TARGET|all FILE|FOLDER...\n", stderr);
    return 2;
}
