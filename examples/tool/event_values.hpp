// Values of events, in the forms that several commands want.
#pragma once
#include <optional>
#include <string_view>

#include "perfcore.hpp"

namespace perfcore_tool {

constexpr std::string_view unknown_name = "[unknown]";

inline std::string_view known(perfcore::text name) { return name.empty() ? unknown_name : std::string_view(name); }

inline bool starts_with(std::string_view text, std::string_view start) { return text.substr(0, start.size()) == start; }

template <class T>
std::optional<T> optional_of(perfcore::maybe<T> value) {
    return value.has_value() ? std::optional<T>(value.value()) : std::nullopt;
}

/// Tells apart the stacks of a trace by what its lines print: the thread, or else the CPU.
enum class strand_id : uint64_t {};

constexpr strand_id strand_of(perfcore::maybe<int32_t> task, perfcore::maybe<uint32_t> cpu) {
    // Every CPU has its own idle task, and they all have id 0.
    if (task.value() != 0) return strand_id{static_cast<uint32_t>(task.value())};
    return strand_id{uint64_t{task.has_value() ? 1U : 2U} << 32 | cpu.value()};
}

}  // namespace perfcore_tool
