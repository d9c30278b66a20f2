// Lays out stacks as bpftrace or bcc does.
#pragma once
#include "render/section_printer.hpp"

namespace perfcore_tool {

class bpf_printer final : public section_printer {
public:
    bpf_printer(perfcore::printer source, console& io) : io_(io), is_map_(source == perfcore::printer::bpftrace) {}

    void add_header(const std::vector<std::string>& lines) override {
        for (const std::string& line : lines) io_.print(line + '\n');
    }
    void on_sample(const perfcore::sample& event) override {
        io_.print(is_map_ ? '@' + shown(event.name()) + '[' + enclosed("", event.comm(), ", ") : "");
    }
    void on_frame(const perfcore::frame& event) override {
        std::string line = "\n    ";
        if (event.address().has_value())
            line += event.name().has_value() ? hex_digits(event.address().value()) + ' '
                                             : hex_text(event.address().value());
        line += shown(event.name());
        if (event.offset().has_value())
            line += '+' + (is_map_ ? std::to_string(event.offset().value()) : hex_text(event.offset().value()));
        io_.print(line + enclosed(" (", event.dso(), ")"));
    }
    void on_stack_end(const perfcore::stack_end& event) override {
        const std::string count = event.period().has_value() ? std::to_string(event.period().value()) : "";
        if (is_map_) return io_.print('\n' + enclosed(", ", event.comm()) + "]: " + count + '\n');
        // No event carries the id.
        io_.print(enclosed("\n    -                ", event.comm(), " (0)") + "\n        " + count + '\n');
    }

private:
    console& io_;
    bool is_map_;
};

}  // namespace perfcore_tool
