// Holds the toolkit against the tool, which reads whole files and may allocate, on every capture.
#include <filesystem>
#include <map>
#include <memory>
#include <set>

#include "../tool/tool_support.hpp"
#include "support.hpp"

namespace {

using tool_test::words;

/// Such as `perf-report/default`.
std::set<std::string> captures_in(const words& folders) {
    std::set<std::string> names;
    for (const std::string& folder : folders) {
        for (const auto& file : std::filesystem::directory_iterator(PERFCORE_CAPTURES_DIR "/" + folder)) {
            if (file.path().extension() == ".txt") names.insert(folder + "/" + file.path().stem().string());
        }
    }
    return names;
}

words cells_of(const std::string& line) {
    words cells(1);
    bool is_quoted = false;
    for (size_t i = 0; i < line.size(); ++i) {
        if (line[i] == '"') is_quoted = !is_quoted;
        if (line[i] == ',' && !is_quoted) {
            cells.emplace_back();
        } else if (line[i] != '"' || (is_quoted && i != 0 && line[i - 1] == '"')) {
            cells.back() += line[i];
        }
    }
    return cells;
}

using row = std::map<std::string, std::string>;

std::vector<row> rows_of(const std::string& csv) {
    std::istringstream lines(csv);
    std::string line;
    std::getline(lines, line);
    const words titles = cells_of(line);
    std::vector<row> rows;
    while (std::getline(lines, line)) {
        const words cells = cells_of(line);
        rows.emplace_back();
        for (size_t i = 0; i < titles.size(); ++i) rows.back()[titles[i]] = cells.at(i);
    }
    return rows;
}

std::string cell_for(perfcore::cost_figure figure) { return figure.has_value() ? std::to_string(figure.value()) : ""; }

/// Of folded lines, by stack.
std::map<std::string, uint64_t> weights_of(const std::string& folded) {
    std::map<std::string, uint64_t> weights;
    std::istringstream lines(folded);
    for (std::string line; std::getline(lines, line);)
        weights[line.substr(0, line.rfind(' '))] += std::stoull(line.substr(line.rfind(' ')));
    return weights;
}

/// The stacks of the first event, as `fold` names them.
std::map<std::string, uint64_t> folded_stacks(const std::string& text, perfcore::graph_order order,
                                              perfcore::graph_mode mode) {
    std::map<std::string, uint64_t> weights;
    std::string event;
    const auto add = [&](const perfcore::whole_stack& stack) {
        if (weights.empty()) event = string_of(stack.event());
        if (stack.event() != event) return;
        std::string path = string_of(stack.comm());
        for (const perfcore::text name : stack) {
            if (!path.empty()) path += ';';
            for (const char letter : name) path += letter == ';' ? ':' : letter;
        }
        weights[path] += stack.weight();
    };
    read_into(text, *std::make_unique<perfcore::stacks<decltype(add), 1024>>(add, order, mode));
    return weights;
}

}  // namespace

TEST_CASE("a profile has the figures of top") {
    size_t compared = 0;
    for (const std::string& name : captures_in({"function-graph", "perf-report", "perf-script"})) {
        CAPTURE(name);
        const std::string text = capture(name);
        const auto costs = std::make_unique<perfcore::profile<4096, 16>>();
        read_into(text, *costs);
        const tool_test::transcript top = tool_test::run_on(text, {"top", "--csv"});
        if (top.status != tool_test::exit_status::success) {
            for (const perfcore::function_cost& cost : *costs) CHECK(cost.self().value_or(0) == 0);
            continue;
        }
        const bool is_report = name.rfind("perf-report", 0) == 0;
        const bool has_only_returns = top.errors.find("only returns") != std::string::npos;
        size_t listed = 0;
        // The tool joins the rows that its graphs show to be of one function, such as an address and its translation.
        uint64_t joined_self = 0;
        uint64_t shown_self = 0;
        for (row& shown : rows_of(top.output)) {
            CAPTURE(shown["name"]);
            const perfcore::function_cost cost = costs->find(shown["name"]);
            if (cost) ++listed;
            if (shown.count("calls") != 0) {
                CHECK(cell_for(cost.calls()) == shown["calls"]);
                CHECK(cell_for(cost.total()) == shown["total_ns"]);
                CHECK(cell_for(cost.slowest()) == shown["max_ns"]);
                // The tool holds such returns back until their callers come, and so works out a self time.
                CHECK(cell_for(cost.self()) == (has_only_returns ? "" : shown["self_ns"]));
            } else if (is_report) {
                const uint64_t self = std::stoull("0" + shown["self"]);
                CHECK(self >= cost.self().value_or(0));
                joined_self += self - cost.self().value_or(0);
                shown_self += cost.self().value_or(0);
                // With no Children column, the tool takes totals, and further names, from the call graphs.
                if (cost.total().has_value() && self == cost.self()) CHECK(cell_for(cost.total()) == shown["total"]);
            } else {
                CHECK(cell_for(cost.self()) == shown["self"]);
                CHECK(cell_for(cost.total()) == shown["total"]);
            }
        }
        uint64_t all_self = 0;
        for (const perfcore::function_cost& cost : *costs) all_self += cost.self().value_or(0);
        if (is_report) CHECK(joined_self == all_self - shown_self);
        if (!is_report) CHECK(listed == costs->size());
        compared += listed;
    }
    CHECK(compared > 1000);
}

TEST_CASE("whole stacks are those of fold") {
    using perfcore::graph_mode;
    using perfcore::graph_order;
    struct reading {
        const char* name;
        graph_order order;
        graph_mode mode;
    };
    for (const reading& each : {
             reading{"perf-script/default-callchains", graph_order::assumed, graph_mode::graph},
             reading{"perf-report/children-caller-full", graph_order::assumed, graph_mode::graph},
             reading{"perf-report/default", graph_order::assumed, graph_mode::graph},
             reading{"perf-report/threads-callee-count", graph_order::assumed, graph_mode::graph},
             reading{"perf-report/folded-count", graph_order::caller, graph_mode::graph},
             reading{"perf-report/sort-sym-first-callee", graph_order::assumed, graph_mode::graph},
             reading{"perf-report/fractal-callee-rust", graph_order::callee, graph_mode::fractal},
         }) {
        CAPTURE(std::string(each.name));
        const std::string text = capture(each.name);
        std::map<std::string, uint64_t> ours = folded_stacks(text, each.order, each.mode);
        uint64_t whole = 0;
        uint64_t apart = 0;
        for (const auto& [path, weight] : weights_of(tool_test::run_on(text, {"fold"}).output)) {
            whole += weight;
            apart += std::max(weight, ours[path]) - std::min(weight, ours[path]);
            ours.erase(path);
        }
        for (const auto& rest : ours) apart += rest.second;
        // The two round the printed percentages in different ways.
        CHECK(apart < whole / 200);
    }
}
