#include <iostream>
#include <iterator>

#include "perfcore.hpp"

int main() {  // prints the calls of a trace that took over 10 us
    const std::string trace(std::istreambuf_iterator<char>(std::cin), {});
    const auto read = perfcore::parse<perfcore::full_config>(trace, [](const perfcore::duration& call) {
        if (call.nanoseconds() > 10000) std::cout << call.name() << ": " << call.nanoseconds() << " ns\n";
    });
    return read.ok() && read.problems() == 0 ? 0 : 1;
}
