// Lays out stack dumps and initcalls as an x86 kernel logs them. No event carries the size of a function, so it is 0.
#pragma once
#include <map>

#include "render/section_printer.hpp"

namespace perfcore_tool {

class log_printer final : public section_printer {
public:
    explicit log_printer(console& io) : io_(io) {}

    void add_header(const std::vector<std::string>& /*unused*/) override {}
    void on_note(const perfcore::note& event) override;
    void on_sample(const perfcore::sample& event) override;
    void on_frame(const perfcore::frame& event) override;
    void on_stack_end(const perfcore::stack_end& event) override;
    void on_duration(const perfcore::duration& event) override;

private:
    void print_task(const perfcore::sample& event);
    void print_entry(const perfcore::frame& event);

    console& io_;
    /// The first line of the latest report. It is printed as it stood, and may also be its task's line or a frame.
    std::string opening_;
    uint64_t opening_line_ = 0;
    /// By device, while they are open.
    std::map<std::string, std::string> callbacks_;
};

}  // namespace perfcore_tool
