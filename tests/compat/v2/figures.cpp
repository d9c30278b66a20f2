// Figures with fractions and bounds, from the engine that the compiled library has.
#include <string>

#include "../v1/expect.h"
#include "figure_inputs.h"
#include "perfcore.hpp"

#ifndef PERFCORE_COMPILED
#error "the library's target defines this for its users"
#endif

namespace {

template <class Handler>
bool read(const std::string& text, Handler&& target) {
    return perfcore::parse<perfcore::full_config>(text, target).ok();
}

void fractions() {
    std::string seen;
    const auto note = [&seen](uint64_t digits, uint32_t decimals) {
        seen += std::to_string(digits) + "/" + std::to_string(decimals) + " ";
    };
    EXPECT(read(with_fractions, [&note](const perfcore::stack_end& end) {
        note(end.weight().value().digits(), end.weight().value().decimals());
    }));
    const auto on_stack = [&note](const perfcore::whole_stack& whole) { note(whole.weight(), whole.decimals()); };
    perfcore::stacks<decltype(on_stack)> adapter(on_stack);
    EXPECT(read(with_fractions, adapter));
    EXPECT(seen == "125/1 25/2 125/1 25/2 ");

    perfcore::profile<8> costs;
    EXPECT(read(with_fractions, costs));
    EXPECT(costs.decimals() == 2 && costs.find("parse").self() == 1250 && costs.find("main").total() == 1275);
}

void bounds() {
    perfcore::profile<8> costs;
    EXPECT(read(pruned_report, costs) && costs.unlisted() == 3332);
    costs.clear();
    EXPECT(read(cut_trace, costs));
    EXPECT(costs.find("walk").self() == 2000 && costs.find("walk").most_self() == 11000);
}

}  // namespace

int main() {
    fractions();
    bounds();
    return failures;
}
