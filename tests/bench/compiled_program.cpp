// What compile_cost compiles: a program with full_config, a profile and a lambda, and with FIVE_HANDLERS four more.
#include <iostream>
#include <sstream>

#include "perfcore.hpp"

int main() {
    std::ostringstream input;
    input << std::cin.rdbuf();
    const std::string text = input.str();

    perfcore::profile<1024> costs;
    const auto show = [](const perfcore::duration& call) { std::cout << call.name() << '\n'; };
    const perfcore::result read = perfcore::parse<perfcore::full_config>(text, costs, show);
    for (const perfcore::function_cost& cost : costs.sort_by(perfcore::cost_order::self))
        std::cout << cost.name() << ' ' << cost.self() << '\n';
#ifdef FIVE_HANDLERS
    perfcore::parse<perfcore::full_config>(text, [](const perfcore::frame& it) { std::cout << it.name(); });
    perfcore::parse<perfcore::full_config>(text, [](const perfcore::symbol& it) { std::cout << it.dso(); });
    perfcore::parse<perfcore::full_config>(text, [](const perfcore::sample& it) { std::cout << it.comm(); });
    perfcore::parse<perfcore::full_config>(text, [](const perfcore::problem& it) { std::cout << it.message(); });
#endif
    return read.ok() ? 0 : 1;
}
