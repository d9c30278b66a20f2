#define PERFCORE_SCAN PERFCORE_SCAN_WORDS
#define perfcore perfcore_words  // NOLINT(readability-identifier-naming): renames the namespace
#include "adapter.hpp"

void fuzz::word_scan(configuration config, uint8_t expected_format, parser_user& user) {
    perfcore::fuzzing::lend(config, expected_format, user);
}
