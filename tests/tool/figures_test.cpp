// What top shows as exact, what as a range, and under which name.
#include "tool_support.hpp"

using namespace tool_test;

namespace {

std::string counted_report(std::string_view rows, const std::string& samples = "10K") {
    return "# Samples: " + samples +
           " of event 'cpu-clock'\n"
           "# Event count (approx.): 10000\n"
           "# Overhead  Command  Shared Object  Symbol\n"
           "# ........  .......  .............  ..................\n" +
           std::string(rows);
}

std::string report_with_children(std::string_view rows) {
    return "# Samples: 10K of event 'cycles'\n"
           "# Event count (approx.): 10000\n"
           "# Children      Self  Command  Shared Object  Symbol\n"
           "# ........  ........  .......  .............  ..................\n" +
           std::string(rows);
}

/// With one space between cells.
std::string top_of(std::string_view input, words options = {}) {
    options.insert(options.begin(), "top");
    std::string squeezed;
    for (const char byte : run_on(input, options).output) {
        if (byte != ' ' || (squeezed.back() != ' ' && squeezed.back() != '\n')) squeezed += byte;
    }
    return squeezed;
}

constexpr std::string_view callers_of_copy =
    "   100.00%  app      app            [.] copy\n"
    "            |\n"
    "            ---copy\n"
    "               |\n"
    "               |--60.00%--serve\n"
    "               |          main\n"
    "               |\n"
    "                --10.00%--load\n"
    "                          main\n";

}  // namespace

TEST_CASE("top: a total from pruned graphs is a range") {
    const std::string report = counted_report(callers_of_copy);
    const std::string top = top_of(report);
    check_has(top, "in: perf-report, about 10,000 samples, 10,000 ns of cpu-clock\n");
    check_has(top, "\n100.00% 100.00% copy\n0.00% 70.00%..100.00% main\n0.00% 60.00%..90.00% serve\n");
    check_has(top, "perf report --children");
    check_has(output_of(report, {"top", "--json"}), R"("total_least_percent":60.0000,"total_most_percent":90.0000)");
    check_has(run_on(report, {"top", "--csv"}).errors, "only bounds");
    check_has(output_of(report, {"peek", "serve"}), "60.00%..90.00%");
    check_has(output_of(report, {"tree"}), "lower bounds: the report may not give all callers of 30.00%");
    check_has(top_of(report, {"--focus", "serve"}), "\n60.00%..90.00% 60.00%..90.00% copy\n");
    check_has(top_of(report, {"--ignore", "serve"}), "\n10.00%..40.00% 10.00%..40.00% copy\n");
}

TEST_CASE("top: a branch of one sample shows that no threshold has acted") {
    check_has(top_of(counted_report(callers_of_copy, "10 ")), "\n0.00% 60.00% serve\n");
}

TEST_CASE("top: a graph of counts proves its branches only if all samples had one period") {
    const std::string graph =
        "   100.00%  app      app            [.] copy\n"
        "            |\n"
        "            ---copy\n"
        "               |\n"
        "               |--ALL--serve\n"
        "               |          main\n"
        "               |\n"
        "                --1--load\n"
        "                          main\n";
    const auto with_count = [&](const char* count) { return std::string(graph).replace(graph.find("ALL"), 3, count); };
    check_has(top_of(counted_report(with_count("3"), "4 ")), "\n0.00% 75.00% serve\n");
    const std::string uneven = counted_report(with_count("2"), "3 ");
    check_has(top_of(uneven), "\n100.00% 100.00% copy\n");
    check_has(top_of(uneven), "\n0.00% 0.00%..100.00% serve\n");
    check_has(run_on(uneven, {"tree"}).output, "Figures are estimates: a graph of counts");
}

TEST_CASE("top: a leaf that is no entry point may have lost all its callers") {
    check_has(top_of(counted_report("    70.00%  app      app            [.] copy\n"
                                    "            |\n"
                                    "            ---copy\n"
                                    "\n"
                                    "    30.00%  app      app            [.] scan\n"
                                    "            |\n"
                                    "            ---scan\n"
                                    "               main\n")),
              "\n0.00% 30.00%..100.00% main\n");
}

TEST_CASE("top: deep fractal values prove no total") {
    const std::string top =
        top_of(counted_report("   100.00%  app      app            [.] copy\n"
                              "            |\n"
                              "            ---copy\n"
                              "               |\n"
                              "               |--60.00%--serve\n"
                              "               |          |\n"
                              "               |           --100.00%--main\n"
                              "               |\n"
                              "                --40.00%--main\n"));
    check_has(top, "\n0.00% 40.00%..100.00% main\n0.00% 60.00% serve\n");
}

TEST_CASE("top: under a limit, a function may have rows in the other commands") {
    const std::string top =
        top_of(counted_report("    50.00%  app      app            [.] copy\n"
                              "    20.00%  worker   app            [.] scan\n"
                              "     5.00%  worker   app            [.] copy\n"));
    check_has(top, "\n55.00% copy\n20.00%..25.01% scan\n");
}

TEST_CASE("top: the Children of two rows of one task may overlap") {
    check_has(top_of(report_with_children("   100.00%   100.00%  app      app            [.] hash\n"
                                          "    30.00%     0.00%  app      app            [.] mix (inlined)\n"
                                          "    20.00%     0.00%  app      app            [.] mix (inlined)\n")),
              "\n0.00% 30.00%..50.00% mix\n");
}

TEST_CASE("top: samples with no callers have no total") {
    check_has(top_of("app 1 1.000000: 5 cycles:\n\t11be scan+0x19 (/opt/app)\n\n"
                     "app 1 1.000001: 15 cycles:\n\t12be copy+0x19 (/opt/app)\n\n"),
              "Self Name\n75.00% copy\n");
}

TEST_CASE("a function has one name, however its rows and its frames spell it") {
    const std::string report = report_with_children(
        "   100.00%     0.00%  app      libc.so.6      [.] __GI___libc_read (inlined)\n"
        "    60.00%    60.00%  app      [vdso]         [.] 0x0000000000000b00\n"
        "            |\n"
        "            ---main\n"
        "               __GI___libc_read (inlined)\n"
        "               0x7ffe1f53b00\n"
        "\n"
        "    60.00%     0.00%  app      [vdso]         [.] 0x000007ffe1f53b00\n"
        "    40.00%    40.00%  app      libc.so.6      [.] read\n"
        "            |\n"
        "            ---main\n"
        "               __GI___libc_read (inlined)\n");
    const std::string top = top_of(report);
    check_has(top, "Name\n60.00% 60.00% 0x0000000000000b00\n40.00% 100.00% __GI___libc_read\n");
    CHECK(occurrences(top, "53b00") + occurrences(top, " read") == 0);
    check_has(output_of(report, {"tree"}), " 0x0000000000000b00\n");
    check_has(top_of(report, {"--focus", "0x0000000000000b00"}), "the filters keep 60.00%");
    check_has(output_of(report, {"fold"}), ";0x7ffe1f53b00 6000\n");
}

TEST_CASE("unknown code goes by its object, except in fold") {
    const std::string script =
        "app 1 1.000000: 3 cycles:\n\t2f10 [unknown] (/usr/lib/libz.so.1)\n\t1090 main+0x2 (/opt/app)\n\n"
        "app 1 1.000001: 1 cycles:\n\t2f10 [unknown] (/usr/lib/libm.so.6)\n\t1090 main+0x2 (/opt/app)\n\n";
    check_has(top_of(script, {"--short"}), "\n75.00% 75.00% [unknown] (libz.so.1)\n");
    check_has(top_of(script, {"--focus", "[unknown]"}), "the filters keep 100.00%");
    CHECK(output_of(script, {"fold"}) == "app;main;[unknown] 4\n");
}

TEST_CASE("top: a call that does not return, or whose entry is missing, leaves bounds") {
    const std::string top = top_of(
        " 0)   1.000 us    |    step();\n"
        " 0)   9.000 us    |  } /* walk */\n"
        " 0)   2.000 us    |  walk();\n"
        " 0)               |  step() {\n"
        " 0)   4.000 us    |    step();\n");
    check_has(top, "\n2 11.000 us 2.000 us..11.000 us 5.500 us");
    check_has(top, "\n2 >= 5.000 us >= 5.000 us 2.500 us");
}

TEST_CASE("top: a trace that begins inside a recursion only bounds its total") {
    check_has(top_of(" 0)   4.000 us    |    walk();\n 0)   9.000 us    |  } /* walk */\n"),
              "\n2 9.000 us..13.000 us ");
}

TEST_CASE("folded weights keep their fractions") {
    const std::string folded = "main;emit 30\nmain;flush 0.25\nmain;lex 12.5\n";
    CHECK(output_of(folded, {"fold"}) == folded);
    check_has(output_of(folded, {"top", "--csv"}), ",12.5,12.5,lex\n");
    check_has(run_on_both("main;emit 30\nmain;lex 12\n", folded, {"diff", "--absolute", "--csv"}).output,
              "\n12,12.5,0.5,");
    check_has(run_on("main;emit 0.12345678\n", {"fold"}).errors, "six decimals");
}

TEST_CASE("the samples that perf lost are mentioned") {
    check_has(run_on("# Total Lost Samples: 390\n" + std::string(children_report), {"top"}).errors, "lost 390 samples");
    CHECK(run_on("# Total Lost Samples: 0\n" + std::string(children_report), {"top"}).errors == "");
}

TEST_CASE("direction marks are spelled out") {
    CHECK(output_of("main;a\xe2\x80\x8f-b\xe2\x80\x8e-c\xd8\x9c 1\n", {"fold"}) ==
          "main;a\\u200f-b\\u200e-c\\u061c 1\n");
}
