// Prints the header's version and a frame that only the library's full_config reads.
#include <cstdio>
#include <perfcore.hpp>

#ifdef OTHER_CONFIG
using config = OTHER_CONFIG;
#else
using config = perfcore::full_config;
#endif

int main() {
    const char dump[] = "Call Trace:\n schedule+0x5d/0xe0\n";
    const auto print = [](const perfcore::frame& frame) {
        std::printf("%s %.*s\n", PERFCORE_VERSION_STRING, static_cast<int>(frame.name().size()), frame.name().data());
    };
    return perfcore::parse<config>(dump, sizeof dump - 1, print).ok() ? 0 : 1;
}
