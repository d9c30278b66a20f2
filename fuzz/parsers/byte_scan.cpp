#define PERFCORE_SCAN PERFCORE_SCAN_BYTES
#define perfcore perfcore_bytes  // NOLINT(readability-identifier-naming): renames the namespace
#include "adapter.hpp"

void fuzz::byte_scan(configuration config, uint8_t expected_format, parser_user& user) {
    perfcore::fuzzing::lend(config, expected_format, user);
}
