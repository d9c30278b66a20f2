// What the command line says about how to read an input.
#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/stack_shape.hpp"
#include "perfcore.hpp"

namespace perfcore_tool {

enum class strictness : uint8_t { lenient, strict };
/// What stands at the root of a stack: the command, alone or with ids, or else where the cost is: in which
/// object, on which CPU, at which line of source, or in which state of a wait.
enum class task_label : uint8_t { comm, pid, tid, dso, cpu, source, state };
/// Whether paired events, such as the entry and exit of a system call, are read as calls.
enum class pairing : uint8_t { none, spans, off_cpu, wakeups };
enum class name_length : uint8_t { full, shortened };
using perfcore::graph_mode;
using perfcore::graph_order;

/// As --state spells them, in the order of perfcore::wait_state.
constexpr const char* state_names[] = {"unknown", "sleeping", "io", "preempted"};

struct id_range {
    uint64_t first;
    uint64_t last;
};

/// Each that is set must hold for a record, by any one of its values.
struct filter_options {
    std::vector<std::string> comms;
    std::vector<std::string> objects;
    std::vector<id_range> cpus;
    std::vector<id_range> tasks;
    std::vector<perfcore::wait_state> states;
    std::optional<uint64_t> from_ns;
    std::optional<uint64_t> to_ns;
    std::vector<std::string> focus;
    std::vector<std::string> ignore;
};

struct read_options {
    perfcore::format format = perfcore::format::automatic;
    strictness problems = strictness::lenient;
    std::optional<size_t> chunk_bytes;
    pairing pairs = pairing::none;

    std::optional<std::string> event;
    /// Counted from 1. None means all; two are for a comparison.
    std::vector<size_t> sections;
    filter_options filters;
    shape_options shape;
    name_length names = name_length::full;
    task_label label = task_label::comm;
    std::optional<graph_order> order;
    std::optional<graph_mode> mode;

    bool pairs_waits() const { return pairs == pairing::off_cpu || pairs == pairing::wakeups; }
};

}  // namespace perfcore_tool
