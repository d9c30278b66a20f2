// Prints each call of a function_graph trace that took over 10 us.
#include <cstdio>

#include "perfcore.hpp"

struct slow_calls : perfcore::handler {
    void on_duration(const perfcore::duration& call) {
        if (call.nanoseconds() <= 10000) return;
        const unsigned long long ns = call.nanoseconds();
        std::printf("%llu ns  %.*s\n", ns, static_cast<int>(call.name().size()), call.name().data());
    }
};

int main() {
    slow_calls calls;
    perfcore::parser<slow_calls> parser(calls);
    char chunk[4096];
    while (const size_t size = std::fread(chunk, 1, sizeof chunk, stdin)) parser.feed(chunk, size);
    return parser.finish().ok() ? 0 : 1;
}
