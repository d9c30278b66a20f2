// Prints the path of each call of a function_graph trace that took over 10 us, and then what each function cost.
#include <iostream>
#include <sstream>

#include "perfcore.hpp"

int main() {
    std::ostringstream trace;
    trace << std::cin.rdbuf();

    const auto show_slow = [](const perfcore::duration& call) {
        if (call.nanoseconds().value_or(0) <= 10000) return;
        for (const perfcore::text caller : call.ancestors()) std::cout << caller << " > ";
        std::cout << call.name() << ": " << call.nanoseconds() << " ns\n";
    };
    const auto warn = [](const perfcore::problem& bad) { std::cerr << bad.line() << ": " << bad.message() << '\n'; };
    perfcore::profile<1024> costs;
    const perfcore::result read = perfcore::parse<perfcore::full_config>(trace.str(), costs, show_slow, warn);
    for (const perfcore::function_cost& cost : costs.sort_by(perfcore::cost_order::self))
        std::cout << cost.name() << ": " << cost.self() << " ns of its own in " << cost.calls() << " calls\n";
    return read.ok() ? 0 : 1;
}
