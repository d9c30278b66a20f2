#include "../tool/tool_support.hpp"
#include "support.hpp"

namespace {

using perfcore::graph_mode;
using perfcore::graph_order;

template <uint32_t Frames = 8>
std::string stacks_of(std::string_view text, graph_order order = graph_order::assumed,
                      graph_mode mode = graph_mode::graph) {
    std::string all;
    const auto add = [&all](const perfcore::whole_stack& stack) {
        for (const perfcore::text name : stack) all += string_of(name) + ";";
        all += (stack.is_cut() ? "cut " : " ") + std::to_string(stack.weight()) + "\n";
    };
    read_into(std::string(text), perfcore::stacks<decltype(add), Frames>(add, order, mode));
    return all;
}

const char* const branches =
    "# Overhead  Symbol\n"
    "# ........  ......\n"
    "    50.00%  [.] leaf\n"
    "            |\n"
    "            ---leaf\n"
    "               |\n"
    "               |--30.00%--a\n"
    "               |          main\n"
    "               |\n"
    "                --10.00%--b\n";

}  // namespace

TEST_CASE("stacks come outermost first, whichever way they were printed") {
    CHECK(stacks_of(tool_test::two_event_script) == "main;scan; 300\ntouch; 7\nmain; 100\n");
    CHECK(stacks_of("main;scan 300\n") == "main;scan; 300\n");
    CHECK(stacks_of(tool_test::children_report) == "main;load; 3000\nmain;load;scan; 7000\n");
}

TEST_CASE("the caller states how a report's graphs were printed") {
    CHECK(stacks_of(branches) == "main;a;leaf; 3000\nb;leaf; 1000\nleaf; 1000\n");
    CHECK(stacks_of(branches, graph_order::caller) == "leaf;a;main; 3000\nleaf;b; 1000\nleaf; 1000\n");
    CHECK(stacks_of(branches, graph_order::callee, graph_mode::fractal) ==
          "main;a;leaf; 1500\nb;leaf; 500\nleaf; 3000\n");
}

TEST_CASE("a stack that does not fit keeps its weight, and says that it is cut") {
    CHECK(stacks_of<2>("a;b;c;d 5\na 1\n") == "a;b;cut 5\na; 1\n");
    CHECK(stacks_of<2>("a;" + std::string(200, 'n') + ";c 5\n") == "a;cut 5\n");
    CHECK(stacks_of<2>(branches) == "a;leaf;cut 3000\nb;leaf; 1000\nleaf; 1000\n");
}

TEST_CASE("a stop ends the stacks at once") {
    int given = 0;
    const auto stop = [&given](const perfcore::whole_stack& /*unused*/) {
        ++given;
        return perfcore::control::stop;
    };
    CHECK(read_into(branches, perfcore::stacks<decltype(stop), 8>(stop)).status == perfcore::status::stopped);
    CHECK(given == 1);
}

TEST_CASE("a stack that is printed leaf first loses its outermost frames") {
    CHECK(stacks_of<2>("Call Trace:\n leaf+0x1/0x9\n caller+0x1/0x9\n root+0x1/0x9\n") == "caller;leaf;cut 1\n");
}

TEST_CASE("a stack that was stopped half-way is not given with the next input") {
    std::string all;
    const auto add = [&all](const perfcore::whole_stack& stack) {
        for (const perfcore::text name : stack) all += string_of(name) + ";";
    };
    perfcore::stacks<decltype(add), 8> whole(add);
    const auto stop = [](const perfcore::frame& /*unused*/) { return perfcore::control::stop; };
    read_into("old;older 5\n", perfcore::combine_handlers(whole, stop));
    read_into("main;scan 3\n", whole);
    CHECK(all == "main;scan;");
}

TEST_CASE("a folded line keeps its fraction") {
    std::string all;
    const auto add = [&all](const perfcore::whole_stack& stack) {
        all += std::to_string(stack.weight()) + "/" + std::to_string(stack.decimals()) + " ";
    };
    read_into("main;emit 30\nmain;lex 12.5\n", perfcore::stacks<decltype(add), 8>(add));
    CHECK(all == "30/0 125/1 ");
}
