#define PERFCORE_IMPLEMENTATION  // here, the C functions share the compiled engine
#include "adapter.hpp"

void fuzz::native_scan(configuration config, uint8_t expected_format, parser_user& user) {
    perfcore::fuzzing::lend(config, expected_format, user);
}
