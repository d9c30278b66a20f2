#include <algorithm>

#include "names.hpp"
#include "printers.hpp"

namespace fuzz {

capture print_folded(choices& choose) {
    capture out(perfcore::format::folded);
    out.needs_its_start();
    names name(choose);
    out.expect_section(perfcore::printer::unknown);
    const size_t lines = choose.between(1, 6);
    size_t deep_stacks = 0;
    for (size_t i = 0; i < lines; ++i) {
        std::vector<std::string> stack(choose.between(1, 8));
        // A word and a number could be any prose.
        if (i == 0 && stack.size() == 1) out.needs_format_named();
        if (stack.size() > 1) ++deep_stacks;

        std::string line;
        for (std::string& symbol : stack) {
            symbol = name.symbol();
            std::replace(symbol.begin(), symbol.end(), ';', ':');
            line += (line.empty() ? "" : ";") + symbol;
        }
        const uint64_t count = choose.number(64);
        out.print(line + ' ' + std::to_string(count));

        out.expect(kind::sample).number(field::period, count);
        for (size_t depth = 0; depth < stack.size(); ++depth) {
            out.expect(kind::frame).text(field::name, stack[depth]).number(field::depth, depth);
        }
        out.expect(kind::stack_end).number(field::period, count);
    }
    // Joined, they are one stack with a number in a name.
    if (deep_stacks < 2) out.has_twin_from(copy_kind::one_line);
    return out;
}

}  // namespace fuzz
