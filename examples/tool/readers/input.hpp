// Reads one file through the parser: its encoding, its problems, the progress line and input that is no capture.
#pragma once
#include "io/console.hpp"
#include "readers/read_options.hpp"

namespace perfcore_tool {

/// perfcore::handler with virtual callbacks, so that all commands share one copy of the parser.
class listener {
public:
    virtual ~listener() = default;
    /// The bytes that the parser is about to read.
    virtual void on_text(std::string_view /*unused*/) {}
    /// Those so far were UTF-16, and come again as UTF-8.
    virtual void on_text_again() {}
    virtual void on_section(const perfcore::section& /*unused*/) {}
    virtual void on_symbol(const perfcore::symbol& /*unused*/) {}
    virtual void on_sample(const perfcore::sample& /*unused*/) {}
    virtual void on_frame(const perfcore::frame& /*unused*/) {}
    virtual void on_stack_end(const perfcore::stack_end& /*unused*/) {}
    virtual void on_duration(const perfcore::duration& /*unused*/) {}
    virtual void on_note(const perfcore::note& /*unused*/) {}
    virtual void on_problem(const perfcore::problem& /*unused*/) {}
};

/// What messages call the file.
std::string display_name(const std::string& path);

/// Throws failure unless an input with `count` sections has the one that --section names.
void require_section(const std::string& file, size_t wanted, size_t count);

/// What to do when a kernel log on a pipe goes quiet. A pause inside a dump would part its stack, so only a command
/// that follows its input may flush the parser.
enum class quiet_log : uint8_t { wait, flush };

/// Flushes the console after every read, and ends early once nobody reads the output.
/// Throws failure if the file holds no capture, or has a problem and the options are strict.
void read_input(const std::string& path, const read_options& given, console& io, listener& consumer,
                quiet_log when_quiet = quiet_log::wait);

}  // namespace perfcore_tool
