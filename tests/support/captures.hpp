// The captures that are kept in tests/captures/.
#pragma once
#include <doctest/doctest.h>

#include <fstream>
#include <sstream>
#include <string>

/// The text of one capture, such as `perf-diff/default`.
inline std::string capture(const std::string& name) {
    std::ifstream file(PERFCORE_CAPTURES_DIR "/" + name + ".txt", std::ios::binary);
    REQUIRE_MESSAGE(file.is_open(), "no capture ", name);
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}
