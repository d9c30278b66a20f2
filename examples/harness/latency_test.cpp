// A doctest suite that holds a function_graph trace against a latency budget and an order of calls.
// Copy it, link it with doctest's main, and point TRACE_FILE at the trace that your test run records.
#include <doctest/doctest.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "perfcore.hpp"

using namespace std::chrono_literals;

namespace {

struct traced_call {
    std::string name;
    uint64_t line;
    std::chrono::nanoseconds took;
};

/// Each check returns what is wrong, or nothing, so that a failed CHECK shows the call and its line.
class trace : public perfcore::handler {
public:
    explicit trace(const std::string& path) {
        std::ostringstream file;
        file << std::ifstream(path, std::ios::binary).rdbuf();
        const std::string text = file.str();
        if (!perfcore::parse(text.data(), text.size(), *this).ok()) throw std::runtime_error("no trace in " + path);
    }

    std::string over_budget(const std::string& name, std::chrono::nanoseconds budget) const {
        std::string complaints;
        bool was_timed = false;
        for (const traced_call& call : returns_) {
            if (call.name != name) continue;
            was_timed = true;
            if (call.took <= budget) continue;
            complaints += place_of(call) + " took " + std::to_string(call.took.count()) + " ns\n";
        }
        return was_timed ? complaints : name + " was never timed";
    }

    /// Other calls may come between them.
    std::string out_of_order(const std::vector<std::string>& names) const {
        auto next = entries_.begin();
        std::string after = "the start";
        for (const std::string& name : names) {
            next = std::find_if(next, entries_.end(), [&](const traced_call& call) { return call.name == name; });
            if (next == entries_.end()) return std::string(name).append(" is not called after ").append(after);
            after = place_of(*next++);
        }
        return {};
    }

    void on_frame(const perfcore::frame& call) {
        if (call.kind() != perfcore::frame_kind::stack) entries_.push_back({name_of(call.name()), call.line(), 0ns});
    }
    void on_duration(const perfcore::duration& call) {
        if (!call.nanoseconds().has_value()) return;
        returns_.push_back({name_of(call.name()), call.line(), std::chrono::nanoseconds(call.nanoseconds().value())});
    }
    /// A line that was not read might be the slow call.
    static void on_problem(const perfcore::problem& problem) {
        FAIL_CHECK("line ", problem.line(), ": ", std::string(problem.message()));
    }

private:
    static std::string name_of(perfcore::text name) { return {name.begin(), name.end()}; }
    static std::string place_of(const traced_call& call) { return call.name + " at line " + std::to_string(call.line); }

    std::vector<traced_call> entries_;
    std::vector<traced_call> returns_;
};

}  // namespace

TEST_CASE("a write checks permission, quickly, before it copies") {
    const trace writes(TRACE_FILE);
    CHECK(writes.over_budget("rw_verify_area", 50us) == "");
    CHECK(writes.out_of_order({"vfs_write", "security_file_permission", "copy_from_user_nofault"}) == "");
}

TEST_CASE("a failure names the call and its line") {
    const trace writes(TRACE_FILE);
    CHECK(writes.over_budget("vfs_write", 10ms) == "vfs_write at line 24 took 13064910 ns\n");
    CHECK(writes.over_budget("vfs_fsync", 10ms) == "vfs_fsync was never timed");
    CHECK(writes.out_of_order({"vfs_write", "vfs_fsync"}) == "vfs_fsync is not called after vfs_write at line 6");
}
