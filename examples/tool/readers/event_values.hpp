// Values of events, in the forms that several commands want.
#pragma once
#include <optional>
#include <string_view>

#include "perfcore.hpp"

namespace perfcore_tool {

constexpr std::string_view unknown_name = perfcore::rules::unknown_name;

inline std::string_view known(perfcore::text name) { return name.empty() ? unknown_name : std::string_view(name); }

inline bool starts_with(std::string_view text, std::string_view start) { return text.substr(0, start.size()) == start; }

inline bool is_interrupt_span(std::string_view name) {
    return starts_with(name, "irq:") || starts_with(name, "softirq:");
}

/// Absent if the frame does not tell.
inline std::optional<bool> is_in_kernel(const perfcore::frame& event) {
    constexpr uint64_t upper_half = uint64_t{1} << 63;
    const std::string_view object = event.dso();
    const bool is_kernel_object = starts_with(object, "[kernel.") || starts_with(object, "[guest.kernel") ||
                                  object.find("vmlinux") != std::string_view::npos;
    if (is_kernel_object || event.address().value() >= upper_half) return true;
    // The mark that flame graph scripts put on folded frames.
    if (event.name().ends_with("_[k]")) return true;
    return event.address().has_value() || !object.empty() ? std::optional(false) : std::nullopt;
}

template <class T>
std::optional<T> optional_of(perfcore::maybe<T> value) {
    return value.has_value() ? std::optional<T>(value.value()) : std::nullopt;
}

/// Tells apart the stacks of a trace by what its lines print: the thread, or else the CPU.
enum class stack_owner : uint64_t {};

constexpr stack_owner owner_of(perfcore::maybe<int32_t> task, perfcore::maybe<uint32_t> cpu) {
    constexpr uint64_t idle_task_of_cpu = uint64_t{1} << 32;
    constexpr uint64_t unknown_task_on_cpu = uint64_t{2} << 32;
    // Every CPU has its own idle task, and they all have id 0.
    if (task.value() != 0) return stack_owner{static_cast<uint32_t>(task.value())};
    return stack_owner{(task.has_value() ? idle_task_of_cpu : unknown_task_on_cpu) + cpu.value()};
}

}  // namespace perfcore_tool
