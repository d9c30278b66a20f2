#include <algorithm>

#include "support.hpp"

namespace {

const std::string titles = "# Overhead  Command        Symbol\n# ........  .............  ......\n#\n";
const std::string row = "    60.00%  app            [.] load\n";

std::string row_of(const std::string& share) { return replaced(row, "60.00", share); }

/// Each with its code and its line.
lines problems(const std::string& text) {
    lines all = only("problem", events(text));
    for (std::string& each : all) each = each.substr(0, each.find(" offset="));
    return all;
}

lines frames(const std::string& graph) { return only("frame problem", events(titles + row + graph)); }

}  // namespace

TEST_CASE("a report's header gives its section") {
    CHECK(only("section",
               events("# Total Lost Samples: 3\n# Samples: 32K of event 'cycles:P'\n# Event count (approx.): 99\n" +
                      titles + row + "# Events: 825  cs\n" + titles)) ==
          lines{"section perf-report cycles:P period=99 samples=32000 lost=3 rounded",
                "section perf-report cs samples=825"});
}

TEST_CASE("the column gives the depth, whatever the bars") {
    CHECK(frames("            |\n"
                 "            ---load\n"
                 "               |\n"
                 "                --50.00%--a\n"
                 "                          |\n"
                 "                          |--30.00%-- b a.c:3 (inlined)\n"
                 "                          |          operator--\n"
                 "                          |\n"
                 "                           --92--0 (cycles:4 iter:2)\n") ==
          lines{"frame load depth=0", "frame a depth=1 percent=5000",
                "frame b depth=2 percent=3000 inlined source=a.c:3", "frame operator-- depth=3",
                "frame 0 depth=2 count=92 arguments=cycles:4 iter:2"});
}

TEST_CASE("the rest of a fractal graph is no frame") {
    CHECK(only("frame note", events(row + "            |\n            |--94.13%--a\n             --5.87%--[...]\n")) ==
          lines{"frame a depth=0 percent=9413", "note pruned --5.87%--[...]"});
}

TEST_CASE("a value that gets no frame is a problem") {
    const std::string value = "           12.50%\n";
    const std::string frame = "                a\n";
    CHECK(problems(titles + row + value + frame).empty());
    CHECK(problems(titles + row + value) == lines{"problem truncated line=5"});
    CHECK(problems(titles + row + value + value + frame) == lines{"problem truncated line=6"});
    CHECK(problems(titles + row + value + row_of("30.00")) == lines{"problem truncated line=6"});
    CHECK(problems(titles + row + value + "\n\n" + row) == lines{"problem truncated line=8"});
    CHECK(problems("# Symbol  Overhead\n  [.] f     50.00%\n40.00%\n").size() == 1);
}

TEST_CASE("a word that only starts as a formula does is none") {
    CHECK(only("symbol", events("# Baseline  Formula  Symbol\n    10.00%  0%  [.] load\n")).empty());
}

TEST_CASE("flat and folded graphs") {
    CHECK(frames("           12.50%\n                a\n                b\n\n           7\n                c\n") ==
          lines{"frame a depth=0 percent=1250", "frame b depth=1", "frame c depth=0 count=7"});
    CHECK(frames("12.50% a;<[u8; 32] as D>::f;c\n3 d\n") == lines{"frame a depth=0 percent=1250",
                                                                  "frame <[u8; 32] as D>::f depth=1", "frame c depth=2",
                                                                  "frame d depth=0 count=3"});
}

TEST_CASE("odd commands, and a Symbol column that is not the last") {
    CHECK(data("# Command        Symbol           Shared Object     Overhead\n"
               "# .............  ...............  ................  ........\n"
               "  # hash         [.] f<a, b>::g+  x.so (deleted)       1.00%\n"
               "  dns 7 10.5: x  [k] operator--   [JIT] tid 7          2.00%\n") ==
          lines{"symbol f<a, b>::g+ comm=# hash dso=x.so (deleted) level=. Overhead=1.00%",
                "symbol operator-- comm=dns 7 10.5: x dso=[JIT] tid 7 level=k Overhead=2.00%"});
}

TEST_CASE("a row that a pager cut keeps its cells, and says so") {
    CHECK(data(titles + "    40.00%  app\n" + row) == lines{"problem truncated line=4 offset=70",
                                                            "symbol comm=app Overhead=40.00%",
                                                            "symbol load comm=app level=. Overhead=60.00%"});
}

TEST_CASE("a warning inside a graph loses nothing") {
    CHECK(frames(
              "            |\n            ---a\nWarning:\nProcessed 9 events and lost 1 chunks!\n               b\n") ==
          lines{"frame a depth=0", "problem unrecognised line=7 offset=137", "frame b depth=1"});
}

TEST_CASE("rows without titles") {
    CHECK(data("    60.00%    10.00%            12  1234  libc.so.6  [.] f\n") ==
          lines{"symbol f comm=1234 dso=libc.so.6 level=. Children=60.00% Self=10.00% ?=12"});
    CHECK(only("section symbol", events("    40.00%    -12.50%  app  [.] a\n     8.50%             app  [.] b\n")) ==
          lines{"section perf-diff", "symbol a dso=app level=. Baseline=40.00% Delta=-12.50%",
                "symbol b dso=app level=. Baseline=8.50%"});
}

TEST_CASE("perf 3: right-aligned commands, the thread after its name, and a margin for each row") {
    CHECK(
        data("# Events: 3K cycles\n#\n# Overhead      Command:  Pid  Symbol\n# ........  .................  ......\n#\n"
             "    50.00%          app: 4021  [.] f\n"
             "                    |\n"
             "                    --- f\n"
             "                        g\n") ==
        lines{"symbol f comm=app level=. Overhead=50.00% Command: Pid=app: 4021 tid=4021", "frame f depth=0",
              "frame g depth=1"});
}

TEST_CASE("a hierarchy's rows hold the keys of their level") {
    CHECK(data("#    Overhead  Command / Shared Object+Symbol\n# ...........  ......\n"
               "    14.80%     app\n        9.75%     a.so  [.] f\n        no entry >= 1.00%\n") ==
          lines{"symbol comm=app Overhead=14.80% subtotal", "symbol f dso=a.so level=. Overhead=9.75% depth=1"});
    CHECK(data("#    Overhead  Command+Shared Object / Symbol\n# ...........  ......\n"
               "    14.80%     my app  a.so\n        9.75%     [.] f\n") ==
          lines{"symbol comm=my app dso=a.so Overhead=14.80% subtotal", "symbol f level=. Overhead=9.75% depth=1"});
}

TEST_CASE("a diff's blanks stay absent, and a wide number pushes the rest") {
    const std::string diff =
        "# Event 'cycles'\n#\n# Baseline    Delta  Shared Object  Symbol\n# ........  .......  .............  "
        "......\n#\n"
        "            +100.00%  app            [.] added\n"
        "     8.50%           app            [.] gone\n"
        "                     app            [.] tiny\n";
    const lines expected = {"symbol added dso=app level=. Delta=+100.00%", "symbol gone dso=app level=. Baseline=8.50%",
                            "symbol tiny dso=app level=."};
    CHECK(data(diff) == expected);
    CHECK(data(on_one_line(diff)) == expected);
}

TEST_CASE("simpleperf's report") {
    CHECK(only("section symbol frame problem",
               events("Cmdline: /system/bin/simpleperf record -g ls\nArch: arm64\n"
                      "Event: cpu-cycles (type 0, config 0)\nSamples: 40\nEvent count: 900\n\n"
                      "Children  Self    Command  Pid  Shared Object   Symbol\n"
                      "100.00%   40.00%  my app   12   /system/bin/ls  f(int, char)\n"
                      "       |\n"
                      "       -- f(int, char)\n"
                      "          |--40.00%-- [hit in function]\n"
                      "          |\n"
                      "           --60.00%-- g\n"
                      "               |\n"
                      "               |-- h\n"
                      "                   i\n")) ==
          lines{"section perf-report cpu-cycles printer=simpleperf period=900 samples=40",
                "symbol f(int, char) comm=my app dso=/system/bin/ls Children=100.00% Self=40.00% Pid=12",
                "frame f(int, char) depth=0", "frame g depth=1 percent=6000", "frame h depth=2", "frame i depth=3"});
}

TEST_CASE("a hierarchy keeps its levels when its lines are trimmed") {
    CHECK(data("#    Overhead  Command / Symbol\n# ...........  ......\n14.80%     app\n9.75%     [.] f\n") ==
          lines{"symbol comm=app Overhead=14.80% subtotal", "symbol f level=. Overhead=9.75% depth=1"});
}

TEST_CASE("a blank source file does not make a row short") {
    CHECK(data("# Overhead  Symbol   Source File\n# ........  .......  ...........\n     2.94%  [k] foo  \n") ==
          lines{"symbol foo level=k Overhead=2.94%"});
}

TEST_CASE("a pager's mark is no part of a title or a name") {
    const std::string report =
        "# Overhead  Symbol    >\n"
        "# ........  ..........>\n"
        "    60.00%  [.] vec<in>\n"
        "            |\n"
        "            ---a_long_>\n"
        "    40.00%  [.] f<a>\n";
    CHECK(data(report) == lines{"problem truncated line=3 offset=48", "symbol vec<in level=. Overhead=60.00% cut",
                                "problem truncated line=5 offset=86", "frame a_long_ depth=0 cut",
                                "symbol f<a> level=. Overhead=40.00%"});
}

TEST_CASE("an elision behind bars, a comment and a piece of a value are no frames") {
    const std::string graph =
        in_turn({titles, row, "            |\n            ---load\n               |\n               |--9.00%--f\n"});
    CHECK(only("note problem", events(graph + "               |          ...\n")).back() ==
          "note pruned |          ...");
    CHECK(data(graph + "                          # g\n") == data(graph));
    CHECK(problems(graph + "               |          12--0\n") == lines{"problem malformed line=9"});
}

TEST_CASE("a name that comes again is read as it was, and in view of where it stands") {
    const std::string name = "vec<int, 3>::at v.h:7 (inlined)";
    const std::string frame = "               " + name + "\n";
    const std::string graph = in_turn({titles, row, "            |\n            ---load\n", frame, frame});
    const lines found = frames(graph);
    REQUIRE(found.size() == 3);
    CHECK(found[1].find("frame vec<int, 3>::at depth=1") == 0);
    CHECK(found[2] == replaced(found[1], "depth=1", "depth=2"));
    CHECK(problems(graph + replaced(frame, "3>", "3 ")) == lines{"problem truncated line=9"});
    CHECK(problems(in_turn({graph, "\n", replaced(replaced(row, "load", name), "60.00", "10.00")})) ==
          lines{"problem malformed line=10"});
}

TEST_CASE("a graph that simpleperf leaves out is a note") {
    CHECK(only("note problem", events("Overhead  Symbol\n60.00%    main\n       [skipped in brief callgraph mode]\n"))
              .back() == "note pruned [skipped in brief callgraph mode]");
}

TEST_CASE("the value of a flat graph is no row, even where it stands under a column of percentages") {
    CHECK(
        data("# Command  Overhead\n# .......  ........\n  bash        0.02%\n           0.02%\n                f\n") ==
        lines{"symbol comm=bash Overhead=0.02%", "frame f depth=0 percent=2"});
}

TEST_CASE("what follows a name is a problem, and no part of it") {
    for (const std::string rest :
         {"   <== this is new", " is the culprit here", " <<<HERE!!", "    30.00%  app            [.] scan"}) {
        CAPTURE(rest);
        const std::string remarked = in_turn({titles, replaced(row, "load", "load" + rest)});
        CHECK(problems(remarked) == lines{"problem malformed line=4"});
        CHECK(only("symbol", events(remarked)) == only("symbol", events(titles + row)));
        CHECK(frames(in_turn({"            ---load", rest, "\n"})).back() == "frame load depth=0");
    }
}

TEST_CASE("a name may have the words that a demangler prints") {
    for (const std::string name :
         {"operator new[]", "A::operator unsigned long", "A::operator< <int>", "vtable for Shape", "TLS init",
          "non-virtual thunk to A::f(int) const", "A const& B::f<A>(int) const &", "f(int) [clone .cold]",
          "unsigned int g<3>()", "<a::B as c::D>::run", "type..eq.[2]interface {}", "java.lang.String a.B.c(int)",
          "-[Mill grind:with:]", "JS:*on click (left) app.js:2:30"}) {
        CAPTURE(name);
        CHECK(data(in_turn({titles, replaced(row, "load", name), "            ---", name, "\n"})) ==
              lines{"symbol " + name + " comm=app level=. Overhead=60.00%", "frame " + name + " depth=0"});
    }
}

TEST_CASE("the names of a JIT's map are free text") {
    CHECK(data("    60.00%  java  perf-7.map  [.] vtable chunks\n") ==
          lines{"symbol vtable chunks comm=java dso=perf-7.map level=. Overhead=60.00%"});
    CHECK(problems("    60.00%  java  [JIT] tid 7  [.] call_stub\n            |\n            ---StubRoutines (1)\n")
              .empty());
}

TEST_CASE("an elision is no frame") {
    CHECK(only("frame note problem", events(row + "            ---load\n               ...\n")) ==
          lines{"frame load depth=0", "note pruned ..."});
}

TEST_CASE("rows add up to no more than 100% and rounding") {
    CHECK(problems(titles + row + row_of("40.02")) == lines{"problem malformed line=5"});
    CHECK(problems(row + row) == lines{"problem malformed line=2"});
    CHECK(problems(titles + row_of("33.34") + row_of("33.34") + row_of("33.33")).empty());
    CHECK(problems("    90.00%    10.00%  app  a.so  [.] f\n    90.00%    80.00%  app  a.so  [.] g\n").empty());
    const std::string hierarchy = "#    Overhead  Command / Symbol\n# ...........  ......\n    60.00%     app\n";
    CHECK(problems(hierarchy + "       60.00%     [.] f\n    40.00%     sh\n").empty());
    CHECK(problems(hierarchy + "       40.00%     [.] f\n       30.00%     [.] g\n") ==
          lines{"problem malformed line=5"});
}

TEST_CASE("the rows of another run are a section of their own, and no damage") {
    for (const std::string& text : {in_turn({titles, row, "\n", row}), in_turn({row, row_of("10.00"), row})}) {
        CHECK(problems(text).empty());
        CHECK(only("section", events(text)).size() == 2);
    }
}

TEST_CASE("branches add up to no more than their parent, unless they are shares of it") {
    const auto graph = [](const std::string& first, const std::string& last) {
        return titles + row + "            |\n            ---load\n               |--" + first +
               "%--scan\n                --" + last + "%--copy\n";
    };
    CHECK(problems(graph("40.01", "20.00")).empty());
    CHECK(problems(graph("70.00", "30.00")).empty());
    CHECK(problems(graph("40.00", "30.00")) == lines{"problem malformed line=8"});
    CHECK(problems(graph("70.00", "50.00")) == lines{"problem malformed line=8"});
    CHECK(problems(titles + row + "             --9--scan\n                        --10--copy\n") ==
          lines{"problem malformed line=6"});
}

TEST_CASE("without dots, the rows before show where the keys are") {
    const std::string separated = "10.00%,app    ,a.so   ,[.] f\n";
    CHECK(problems(separated + separated + replaced(separated, "app", "ap")) == lines{"problem malformed line=3"});
}

namespace {

const std::string graph_start = "            |\n            |--40.00%--parse\n            |          scan\n";
const std::string graph_end = "            |\n             --20.00%--store\n";

/// The events of these kinds without their values. They must not depend on the chunks or on pauses.
lines live(const std::string& kinds, const std::vector<live_piece>& pieces) {
    lines seen = live_events(pieces);
    feeding bytewise;
    bytewise.chunk = 1;
    bytewise.pauses = true;
    CHECK(live_events(pieces, bytewise) == seen);
    seen = only(kinds, seen);
    for (std::string& event : seen) event.erase(std::min(event.rfind(' ', event.find('=')), event.size()));
    return seen;
}

}  // namespace

TEST_CASE("flush() between rows ends the last one, and the table goes on") {
    const std::vector<live_piece> pieces = {{titles + row, then::flush}, {row_of("30.00")}};
    CHECK(live("symbol end flushed problem", pieces) == lines{"symbol load", "end", "flushed", "symbol load", "end"});
    CHECK(only("section symbol", live_events(pieces)) ==
          only("section symbol", events(titles + row + row_of("30.00"))));
}

TEST_CASE("the rows before flush() still count toward the table's sum") {
    CHECK(live("problem", {{titles + row, then::flush}, {row}}) == lines{"problem malformed"});
}

TEST_CASE("flush() under the titles gives the section once, with its columns for the rows to come") {
    const lines seen = live_events({{titles, then::flush}, {row}});
    CHECK(only("section flushed", seen) == lines{"section perf-report", "flushed"});
    CHECK(only("symbol problem", seen) == data(titles + row));
}

TEST_CASE("a graph that goes on after flush() gets a row of its own, with a problem") {
    CHECK(live("frame end flushed problem", {{titles + row + graph_start, then::flush}, {graph_end}}) ==
          lines{"frame parse", "frame scan", "end", "flushed", "problem malformed", "frame store", "end"});
}

TEST_CASE("gap() makes no row of the two halves around it, and doubts the columns of the next") {
    CHECK(
        live("symbol end gap problem",
             {{titles + row + "    20.00%  app            [.] sto", then::gap},
              {"rse\n    10.00%  app            libc.so  [.] free\n     5.00%  app            libc.so  [.] puts\n"}}) ==
        lines{"symbol load", "problem truncated", "end", "gap", "problem ambiguous", "symbol free", "end",
              "symbol puts", "end"});
}

TEST_CASE("titles after gap() leave no doubt, and start a new sum") {
    CHECK(live("symbol problem", {{titles + row, then::gap}, {"\n" + titles + row}}) ==
          lines{"symbol load", "problem truncated", "symbol load"});
}

TEST_CASE("the frames after gap() do not go to the row before it") {
    CHECK(live("symbol frame end gap", {{titles + row + graph_start, then::gap}, {"\n" + graph_end}}) ==
          lines{"symbol load", "frame parse", "frame scan", "end", "gap"});
}

TEST_CASE("a squeezed graph that is deeper than its bars can tell has that one problem") {
    const lines seen = only("problem", events(squeezed(capture("perf-report/deep-recursion"))));
    REQUIRE(seen.size() == 1);
    CHECK(seen[0].find("problem ambiguous") == 0);
}
