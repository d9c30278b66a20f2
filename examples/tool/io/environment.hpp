// All that a command can touch outside itself. main.cpp gives it files and pipes; memory.cpp gives it strings.
#pragma once
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace perfcore_tool {

enum class exit_status : int { success = 0, check_failed = 1, unusable = 2 };

/// Ends a command with this message and exit_status::unusable.
struct failure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

class source {
public:
    virtual ~source() = default;
    /// Returns as soon as there is anything to read, and 0 at the end. Throws failure.
    virtual size_t read(char* buffer, size_t capacity) = 0;
    /// Waits this long at most, and tells whether there is still nothing to read and no end.
    virtual bool stays_quiet(std::chrono::milliseconds /*patience*/) { return false; }
    /// Absent for a pipe.
    virtual std::optional<uint64_t> size() const = 0;
};

enum class delivery : uint8_t { written, reader_gone };

class sink {
public:
    virtual ~sink() = default;
    /// Writes all of it. Throws failure, as on a full disk.
    virtual delivery write(std::string_view bytes) = 0;
    virtual bool is_terminal() const = 0;
    /// In characters, if it is a terminal that tells.
    virtual std::optional<size_t> width() const { return std::nullopt; }
};

class environment {
public:
    virtual ~environment() = default;
    /// `-` is standard input. Throws failure.
    virtual std::unique_ptr<source> open(const std::string& path) = 0;
    /// The paths of its files, in order, but for those that begin with a dot. Absent if it is no folder.
    virtual std::optional<std::vector<std::string>> files_in(const std::string& folder) const = 0;
    /// Whether standard input is a pipe or a file.
    virtual bool has_piped_input() const = 0;
    virtual sink& standard_output() = 0;
    virtual sink& standard_error() = 0;
    /// Empty if it is not set.
    virtual std::string variable(const char* name) const = 0;
};

}  // namespace perfcore_tool
