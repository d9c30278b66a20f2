// Rebuilds the stacks of a trace that has only closing braces, as tracing_thresh prints. Read backwards, such a trace
// gives each caller before its callees.
#pragma once
#include "capture.hpp"

namespace perfcore_tool {

/// Tells apart the stacks of a trace by what its lines print: the thread, or else the CPU.
enum class strand_id : uint64_t {};

constexpr strand_id strand_of(perfcore::maybe<int32_t> task, perfcore::maybe<uint32_t> cpu) {
    // Every CPU has its own idle task, and they all have id 0.
    if (task.value() != 0) return strand_id{static_cast<uint32_t>(task.value())};
    return strand_id{uint64_t{task.has_value() ? 1U : 2U} << 32 | cpu.value()};
}

class return_reader {
public:
    explicit return_reader(capture& into) : into_(into) {}

    void add(const perfcore::duration& event, node_id task, name_id name);
    void finish() { replay(scope::everything); }

private:
    enum class scope : uint8_t { whole_stacks, everything };
    struct returned {
        strand_id strand;
        uint64_t nanoseconds;
        node_id task;
        name_id name;
        uint32_t depth;
    };

    void replay(scope wanted);

    capture& into_;
    std::vector<returned> waiting_;
};

}  // namespace perfcore_tool
