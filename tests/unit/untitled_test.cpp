// Tables whose titles are missing or out of place.
#include "support.hpp"

namespace {

lines problems(const std::string& text) { return only("problem", events(text)); }

}  // namespace

TEST_CASE("keys after the symbol are not part of its name") {
    CHECK(data("    60.00%  [.] foo     app\n    40.00%  [.] memcpy  libc.so.6\n") ==
          lines{"symbol foo level=. Overhead=60.00% ?=app", "symbol memcpy level=. Overhead=40.00% ?=libc.so.6"});
}

TEST_CASE("rows with a separator need no titles") {
    CHECK(data("100.00% , 40.00% , 12    ,my app ,a.so   ,[.] f\n 6.00%  , 6.00%  , 2     ,1234   ,a.so   ,[k] g\n") ==
          lines{"symbol f comm=my app dso=a.so level=. Children=100.00% Self=40.00% ?=12",
                "symbol g comm=1234 dso=a.so level=k Children=6.00% Self=6.00% ?=2"});
    CHECK(data("60.00%;app;[.] f;a.so\n") == lines{"symbol f level=. Overhead=60.00% ?=app ?=a.so"});
    CHECK(data(" 6.00%  ,app\n") == lines{"problem unrecognised line=1 offset=0"});
    CHECK(data(" 6.00% app,[.] f\n") == lines{"problem unrecognised line=1 offset=0"});
}

TEST_CASE("percentages that may not be Children and Self are ambiguous") {
    CHECK(problems("    90.00%    10.00%  app  a.so  [.] f\n").empty());
    for (const std::string numbers : {"    90.00%  10.00%", "    40.00%    90.00%", "    60.00%     0.00%    60.00%"}) {
        CAPTURE(numbers);
        CHECK(problems(numbers + "  app  a.so  [.] f\n") == lines{"problem ambiguous line=1 offset=0"});
    }
}

TEST_CASE("an object before the command is ambiguous") {
    CHECK(problems("    90.00%  libc.so.6  app  [.] f\n") == lines{"problem ambiguous line=1 offset=0"});
}

TEST_CASE("the levels of a hierarchy without titles are ambiguous") {
    CHECK(problems("    90.00%     app\n       60.00%     [.] f\n") == lines{"problem ambiguous line=2 offset=19"});
}

TEST_CASE("each event's table is a section") {
    const std::string table = "    60.00%  app  a.so  [.] f\n\n    40.00%  app  a.so  [.] g\n";
    CHECK(only("section", events(table)).size() == 1);
    CHECK(only("section", events(table + "\n\n" + table)).size() == 2);
    CHECK(only("section", events(on_one_line(table + table))).size() == 2);
    const std::string diff = "     1.00%     -0.50%  a.so  [.] f\n\n    40.00%     +2.00%  a.so  [.] g\n";
    CHECK(only("section", events(diff + "\n\n" + diff)).size() == 2);
}

TEST_CASE("a diff's rows may start with any of its numbers") {
    CHECK(
        data(
            "     8.16%         8000000     -5.22%  app  [.] f\n                         0     +2.94%  app  [.] g\n") ==
        lines{"symbol f dso=app level=. Baseline=8.16% ?=8000000 Delta=-5.22%",
              "symbol g dso=app level=. ?=0 Delta=+2.94%"});
    CHECK(data("     4.59%        1.000000  app  [.] f\n                       N/A  app  [.] g\n").back() ==
          "symbol g dso=app level=. ?=N/A");
    CHECK(problems("     8.16%     -5.22%     -2.16%  app  [.] f\n     1.53%                -0.53%  app  [.] g\n") ==
          lines{"problem ambiguous line=2 offset=45"});
}

TEST_CASE("a time key is no ratio") {
    CHECK(only("section", events("     7.65%  298.000000    [.] f\n")) == lines{"section perf-report"});
}

TEST_CASE("titles without their hash are perf's if the rows have level marks") {
    CHECK(only("section symbol", events("Overhead  Command  Symbol\n  60.00%  app      [k] f\n")) ==
          lines{"section perf-report", "symbol f comm=app level=k Overhead=60.00%"});
}

TEST_CASE("titles that lost their indentation alone still name their columns") {
    CHECK(data("# Overhead  Command  Symbol\n    # ........  .......  ......\n        60.00%  app      [.] f\n") ==
          lines{"symbol f comm=app level=. Overhead=60.00%"});
}

TEST_CASE("titles that are not over their dots are ambiguous") {
    CHECK(problems("# Children\tSelf  Symbol\n# ........  ........  ......\n") ==
          lines{"problem ambiguous line=2 offset=24"});
}
