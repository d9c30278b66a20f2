#pragma once
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "../harness/event.hpp"

// Every build of the parser behind one interface, so that each is compiled once for all targets and tests.
// Formats, controls and statuses cross it as numbers, since each build has a namespace of its own.
namespace fuzz {

enum class configuration : uint8_t {
    standard,  ///< default_config.
    smallest,  ///< Every feature, with each capacity at its least.
    small,     ///< small_config.
    full,      ///< full_config, with the shortest lines at which layouts are learnt.
    console,   ///< console_config.
    oops,      ///< oops_config.
};

constexpr uint32_t full_line_bytes = 512;

struct position {
    uint8_t status;
    size_t consumed;
    uint64_t offset;
    uint64_t line;
    uint64_t problems;
};

struct capacities {
    uint32_t columns;
    uint32_t tasks;
};

class any_parser {
public:
    virtual position feed(const char* data, size_t size) = 0;
    virtual position flush() = 0;
    virtual position gap() = 0;
    virtual position finish() = 0;
    virtual void reset() = 0;
    /// Where the parser object lies. Not to be read.
    virtual std::string_view storage() const = 0;
    virtual capacities limits() const = 0;

protected:
    ~any_parser() = default;
};

class parser_user {
public:
    virtual void drive(any_parser& parser) = 0;
    /// Returns a control.
    virtual uint8_t on_event(const event& delivered) = 0;

protected:
    ~parser_user() = default;
};

/// Makes a parser in uninitialised memory, and passes it to `user.drive`.
using parser_build = void(configuration config, uint8_t expected_format, parser_user& user);

parser_build native_scan;  ///< Vectors, where the machine has them.
parser_build word_scan;
parser_build byte_scan;    ///< Without any fast path.
parser_build c_interface;  ///< Has the standard configuration only.

}  // namespace fuzz
