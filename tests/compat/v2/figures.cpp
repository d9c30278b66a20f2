#include <string>

#include "../v1/expect.h"
#include "perfcore.hpp"

namespace {

namespace rules = perfcore::rules;

const char* const limited_report = "# Overhead  Symbol\n# ........  ......\n    60.00%  [.] scan (inlined)\n";

void bounds() {
    perfcore::profile<2> costs;
    perfcore::parse(std::string(limited_report), costs);
    EXPECT(costs.find("scan").self() == 6000 && costs.unlisted() == 3999 && costs.decimals() == 0);

    costs.clear();
    perfcore::parse(std::string(" 0)   1.000 us    |    step();\n 0)   9.000 us    |  } /* walk */\n"), costs);
    EXPECT(!costs.find("walk").self().has_value() && costs.find("walk").most_self() == 9000);
}

struct own_sums : perfcore::handler {
    void on_section(const perfcore::section& table) { scale = rules::row_scale(table); }
    void on_symbol(const perfcore::symbol& row) {
        if (rules::subject_of(row) == "scan") weight += scale.self(row);
    }

    rules::row_scale scale;
    uint64_t weight = 0;
};

void shared_rules() {
    own_sums sums;
    perfcore::parse(std::string(limited_report), sums);
    EXPECT(sums.weight == 6000 && sums.scale.unit() == rules::weight_unit::hundredths_of_percent);
    EXPECT(rules::asks_for_event(std::string("cycles"), perfcore::text("cycles:u", 8)));
    EXPECT(rules::label(perfcore::text(), {}, perfcore::text("/lib/libz.so", 12)).get() == "[unknown] (libz.so)");
    const rules::graph_path pruned = rules::graph_path().with(false, false);
    EXPECT(pruned.ending(rules::assumed_order(true), true) == rules::stack_ending::gap_and_symbol);
}

}  // namespace

int main() {
    bounds();
    shared_rules();
    return failures;
}
