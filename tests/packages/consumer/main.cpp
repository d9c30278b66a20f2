// Prints the header's version and a call that it read.
#include <cstdio>
#include <perfcore.hpp>

int main() {
    const char trace[] = " 0)   0.500 us    |  schedule();\n";
    const auto print = [](const perfcore::duration& call) {
        std::printf("%s %.*s\n", PERFCORE_VERSION_STRING, static_cast<int>(call.name().size()), call.name().data());
    };
    return perfcore::parse<perfcore::small_config>(trace, sizeof trace - 1, print).ok() ? 0 : 1;
}
