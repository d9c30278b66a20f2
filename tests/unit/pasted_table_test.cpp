// Tables as authors, mail and serial lines leave them.
#include "support.hpp"

namespace {

const std::string titles =
    "# Overhead  Command  Shared Object  Symbol\n# ........  .......  .............  ..............................\n";
const std::string row = "    60.00%  mill     libc.so.6      [.] read\n";
const std::string row_event = "symbol read comm=mill dso=libc.so.6 level=. Overhead=60.00%";
/// Several of these fit in one table.
const std::string small = "    20.00%  mill     libc.so.6      [.] read\n";
const std::string small_event = "symbol read comm=mill dso=libc.so.6 level=. Overhead=20.00%";
const std::string branch = "            |\n            |--40.00%--grind\n";

/// Rows and frames, and of each problem its code and its line.
lines brief(const std::string& text) {
    lines all = pasted_data(text);
    for (std::string& each : all) each = each.substr(0, each.find(" offset="));
    return all;
}

size_t sections(const std::string& text) { return only("section", pasted_events(text)).size(); }

}  // namespace

TEST_CASE("the samples that have no parent symbol are in no object") {
    CHECK(only("symbol problem", pasted_events("    76.00%    70.00%  [other]\n")) ==
          lines{"symbol Children=76.00% Self=70.00% ?=[other]"});
}

TEST_CASE("parentheses and percent signs that belong to a name stay") {
    for (const std::string name : {"f(unsigned int)", "std::function<void (long long)>", "T::operator%(int)"}) {
        CHECK(brief(titles + replaced(row, "read", name)) == lines{replaced(row_event, "read", name)});
    }
}

TEST_CASE("a name that was moved below its level mark may be indented") {
    CHECK(brief(titles + replaced(row, " read", "\n          read")) == lines{row_event});
}

TEST_CASE("a decimal comma") {
    CHECK(only("frame problem", pasted_events(replaced(titles + row + branch, ".00%", ",25%"))) ==
          lines{"frame grind depth=0 percent=4025"});
}

TEST_CASE("a remark is no part of a name") {
    for (const std::string remark :
         {"   was 10%", " <-- new", " <== new", "\tnew one", " (the slow path)", " 20.54% [kernel]"}) {
        CAPTURE(remark);
        CHECK(brief(in_turn({titles, replaced(row, "\n", in_turn({remark, "\n"}))})) ==
              lines{"problem malformed line=3", row_event});
        CHECK(brief(titles + row + replaced(branch, "grind", "grind" + remark)) ==
              lines{row_event, "problem malformed line=5", "frame grind depth=0 percent=4000"});
    }
}

TEST_CASE("an elision is a note, after which only a sibling has its parent") {
    for (const std::string mark : {"...", "[...]", "... 20 more ...", "[... and so on ...]", "[snip]", "<snip>",
                                   "            |          ...", "\xe2\x80\xa6"}) {
        CAPTURE(mark);
        const std::string text = in_turn({titles, row, branch, mark, "\n"});
        CHECK(brief(text + "             --9.00%--sieve\n") ==
              lines{row_event, "frame grind depth=0 percent=4000", "frame sieve depth=0 percent=900"});
        CHECK(brief(text + "            |          pack\n").at(2) == "problem malformed line=7");
    }
}

TEST_CASE("a graph with no row gets one that has no values") {
    CHECK(brief("    |\n    ---run\n       grind\n").size() == 3);
    CHECK(brief("|--40.00%--grind\n|          sieve\n --9.00%--pack\n") ==
          lines{"symbol", "frame grind depth=0 percent=4000", "frame sieve depth=1", "frame pack depth=0 percent=900"});
    CHECK(sections("Before:\n --9.00%--pack\nAfter:\n --2.00%--pack\n") == 2);
    CHECK(sections("--- a/mill.c\n+++ b/mill.c\n") == 0);
}

TEST_CASE("a caption parts two runs, and a warning does not") {
    const std::string smaller = replaced(row, "60", "20");
    CHECK(sections(row + "After:\n" + smaller) == 2);
    CHECK(sections(titles + row + "\nand with the patch\n\n" + smaller) == 2);
    CHECK(sections(titles + row + "Warning:\nProcessed 9 events and lost 1 chunks!\n" + smaller) == 1);
    CHECK(sections(row + "\n...\n\n" + smaller) == 1);
}

TEST_CASE("a row that was wrapped before or after its level mark") {
    CHECK(pasted_data(titles + replaced(small, "] ", "]\n") + replaced(small, "      [", "\n[")) ==
          lines{small_event, small_event});
    CHECK(pasted_data(replaced(small, "] ", "]\n")) == lines{small_event});
}

TEST_CASE("a name that was wrapped inside") {
    for (const std::string wrapped :
         {"mill::granary::Hopper<unsigned long,\nmill::Grain>::fill", "mill::Hopper::fill(unsigned\nlong)",
          "mill::Hopper::level_of(int)\nconst", "void\nmill::granary::Hopper::fill<mill::Grain>(int)",
          "mill::granary::Hopper<mill::Grain,\nmill::Sack<int,\nlong> >::fill"}) {
        CAPTURE(wrapped);
        const std::string text =
            in_turn({titles, replaced(row, "read", wrapped), std::string(28, ' '), "|--40.00%--", wrapped, "\n"});
        const std::string whole = replaced(text, wrapped, replaced(wrapped, "\n", " "));
        CHECK(pasted_data(text) == pasted_data(whole));
        CHECK(pasted_data(with_prefix("> ", text)) == pasted_data(whole));
        CHECK(only("problem", pasted_events(whole)).empty());
    }
}

TEST_CASE("prose is not the rest of a name") {
    const std::string whole = replaced(row, "read", "mill::Hopper::fill<mill::Grain>(int)");
    for (const std::string prose : {"(see above)", "const is not the cause", "mill::run<T> is the hot one"}) {
        CAPTURE(prose);
        CHECK(brief(in_turn({titles, whole, prose, "\n"})) ==
              lines{brief(titles + whole).at(0), "problem unrecognised line=4"});
    }
}

TEST_CASE("a name that ends inside a list of template arguments is cut") {
    CHECK(brief(titles + replaced(row, "read", "Hopper<int, Gra")).at(0) == "problem truncated line=3");
    CHECK(brief(titles + replaced(row, "read", "Hopper<run():")).at(0) == "problem truncated line=3");
    CHECK(only("problem", pasted_events(titles + replaced(row, "read", "Hopper<int, Grain>::operator<"))).empty());
}

TEST_CASE("a row that was wrapped before a key that follows its symbol") {
    const std::string heading = "# Overhead  Symbol        Shared Object\n# ........  ............  .............\n";
    CHECK(pasted_data(heading + "    60.00%  [.] read\nlibc.so.6\n") ==
          lines{"symbol read dso=libc.so.6 level=. Overhead=60.00%"});
    CHECK(brief(heading + "    60.00%  [.] read\nand so on\n").back() == "problem unrecognised line=4");
    CHECK(pasted_data("# Overhead  Symbol    Command  Shared Object\n    60.00%  [.] read  IO\nPool  mill\n") ==
          lines{"symbol read comm=IO Pool dso=mill level=. Overhead=60.00%"});
}

TEST_CASE("a row that was wrapped inside a JIT's object") {
    const std::string whole = titles + replaced(row, "libc.so.6    ", "[JIT] tid 402");
    CHECK(pasted_data(replaced(whole, "] tid", "]\ntid")) == pasted_data(whole));
    CHECK(pasted_data(replaced(whole, "tid ", "tid\n")) == pasted_data(whole));
    const std::string objects =
        "# Overhead  Shared Object\n# ........  .............\n#\n    60.00%  libc.so.6\n    20.00%  [JIT] tid 402\n";
    CHECK(pasted_data(replaced(objects, "] tid", "]\ntid")) == pasted_data(objects));
}

TEST_CASE("the titles of a diff may be wrapped before any word") {
    const std::string whole =
        "# Baseline/0  Delta Abs/1  Period/1  Delta Abs/2  Period/2  Shared Object  Symbol\n"
        "       7.13%       +1.00%       400       -2.00%       300  mill           [.] run\n";
    REQUIRE(pasted_data(whole).size() == 1);
    CHECK(pasted_data(replaced(whole, "  Period/2", "\nPeriod/2")) == pasted_data(whole));
    CHECK(pasted_data(replaced(whole, " Abs/2", "\nAbs/2")) == pasted_data(whole));
}

TEST_CASE("a wrapped row of a diff keeps its blank baseline") {
    const std::string whole =
        "# Baseline           Ratio  Shared Object  Symbol\n# ........  ..............  .............  ......\n"
        "                       N/A  mill           [.] mill::Hopper::fill(int, long)\n";
    CHECK(pasted_data(replaced(whole, ", ", ",\n")) == pasted_data(whole));
}

TEST_CASE("a folded line that was wrapped after its value") {
    CHECK(pasted_data(titles + row + "60.00%\nmain;grind;read\n") ==
          pasted_data(titles + row + "60.00% main;grind;read\n"));
}

TEST_CASE("unknown text is reported on each side of a folded line") {
    CHECK(only("problem", events(titles + row + "what now\n60.00% main;read\nand then\n")).size() == 2);
}

TEST_CASE("titles and dots that were wrapped") {
    const std::string wrapped_dots = replaced(titles, ".  ...............", ".\n...............");
    CHECK(pasted_data(wrapped_dots + row) == lines{row_event});
    CHECK(pasted_data(replaced(wrapped_dots, "  Symbol", "\nSymbol") + row) == lines{row_event});
    CHECK(brief(replaced(titles, "  ..............................", "")) == lines{"problem ambiguous line=2"});
}

TEST_CASE("a graph with no row may be drawn narrower") {
    CHECK(only("frame problem", pasted_events("|--9.00%-- run\n|  |--5.00%-- pack\n")) ==
          lines{"frame run depth=0 percent=900", "frame pack depth=1 percent=500"});
}

TEST_CASE("without titles, one object shows what a lone key is") {
    CHECK(pasted_data("  9.00%  [kernel]  [k] idle\n  5.00%  mill      [.] run\n").back() ==
          "symbol run dso=mill level=. Overhead=5.00%");
}

TEST_CASE("a JIT's map and the kernel's image are objects") {
    CHECK(pasted_data("  9.00%  perf-4021.map  [.] 0x1f\n") ==
          lines{"symbol 0x1f dso=perf-4021.map level=. Overhead=9.00%"});
    CHECK(pasted_data("  9.00%  vmlinux  [k] idle\n") == lines{"symbol idle dso=vmlinux level=k Overhead=9.00%"});
}

TEST_CASE("without titles, the scroll bar is no column") {
    for (const char* const bar : {"      \xe2\x96\x92\n", "      a\n"})
        CHECK(brief(small + replaced(small, "\n", bar)) == lines{small_event, small_event});
}

TEST_CASE("without titles, a row may have keys before its command") {
    CHECK(brief("  9.00%  002  mill  [kernel]  [k] idle\n") ==
          lines{"symbol idle comm=mill dso=[kernel] level=k Overhead=9.00% ?=002"});
    CHECK(brief("  9.00%  L1 hit  mill  [kernel]  [k] idle\n").front() == "problem ambiguous line=1");
}

TEST_CASE("the scroll bar and spelt-out blanks are no part of the titles") {
    const std::string screen = "Overhead  Command  Shared Object  Symbol\n";
    for (const char* const end : {"     \xe2\x97\x86\n", "=20=20\n"})
        CHECK(brief(replaced(screen, "\n", end) + row).back() == row_event);
}

TEST_CASE("one blank parts an object from the level mark") {
    CHECK(brief(replaced(row, "6      [", "6 [")) == lines{row_event});
}

TEST_CASE("the marks around a block of code are no part of its first and last lines") {
    const std::string rows = small + small.substr(0, small.size() - 1);
    for (const char* const block : {"```~```\n", "`~`\n", "<pre>~</pre>\n", "<pre><code>~</code></pre>"})
        CHECK(brief(replaced(block, "~", rows)) == lines{small_event, small_event});
    CHECK(brief(replaced(small, "read", "libc`read`")) == lines{replaced(small_event, "read", "libc`read`")});
    CHECK(brief("```text\n" + small) == lines{"problem unrecognised line=1", small_event});
}

TEST_CASE("a title or a symbol that was wrapped may keep the blanks in front of it") {
    CHECK(brief(titles + replaced(row, "6   ", "6\n")) == lines{row_event});
    CHECK(brief(replaced(titles, "Object  Symbol", "Object\n      Symbol") + row) == lines{row_event});
}

TEST_CASE("quoting needs no space after it") {
    CHECK(brief(with_prefix(">", titles + small + small)) == lines{small_event, small_event});
    const std::string head = "app  4021   812.004511:     250000 cycles: \n";
    CHECK(pasted_data(">>" + head) == pasted_data(head));
}

TEST_CASE("without titles or symbols, the last key need not be an object") {
    CHECK(brief("  9.00%  4021:mill  mill\n").front().find("dso=") == std::string::npos);
    CHECK(brief("  9.00%  mill  mill::run(int)\n").front().find("dso=") == std::string::npos);
    CHECK(brief("  9.00%  4021:mill  libc.so.6\n").front().find("dso=libc.so.6") != std::string::npos);
}

TEST_CASE("under the browser's heading, the titles need no symbol") {
    CHECK(brief("Samples: 3K of event 'cycles', Event count (approx.): 900\nOverhead  CPU  Command\n  60.00%  002  "
                "mill\n") == lines{"symbol comm=mill Overhead=60.00% CPU=002"});
}

TEST_CASE("dots that were wrapped may end in the mark of a pager") {
    const std::string head = titles.substr(0, titles.rfind("  .")) + "\n";
    CHECK(brief(head + std::string(44, '.') + ">\n" + row) == lines{row_event});
    CHECK(brief(head + "...\n" + row).front() == "problem ambiguous line=2");  // those would have fitted
}

TEST_CASE("a lone key is an object if its column is too wide for a command") {
    CHECK(brief("  9.00%  mill                 [.] run\n") == lines{"symbol run dso=mill level=. Overhead=9.00%"});
    for (const char* const other : {"  9.00%  mill             [.] run\n", "  9.00%  mill.c               [.] run\n"})
        CHECK(brief(other).front().find("dso=") == std::string::npos);
}

TEST_CASE("a graph with no row may have lost the indentation of its first line") {
    for (const std::string whole : {"   - 9.00% run\n      - 8.00% grind\n         + 7.00% sieve\n   + 1.00% pack\n",
                                    "    |--9.00%--run\n    |          grind\n    |\n     --1.00%--pack\n"}) {
        CHECK(only("problem", brief(whole)).empty());
        CHECK(brief(whole.substr(1)) == brief(whole));
        CHECK(brief(whole.substr(3)) == brief(whole));
    }
}

TEST_CASE("the blanks that quoted-printable spells out are no frame") {
    CHECK(only("frame", brief(titles + row + branch + "            |         =20\n")).size() == 1);
    CHECK(only("problem", brief(replaced(titles, "Symbol", "Symbol   =20") + row)).front() ==
          "problem malformed line=1");
}

TEST_CASE("a command that is wider than its dots pushes the rest of its row") {
    CHECK(brief(titles + small + replaced(small, "mill   ", "watermill") + small) ==
          lines{small_event, replaced(small_event, "mill", "watermill"), small_event});
}

TEST_CASE("a name that ends as quoted-printable ends a line is flagged") {
    for (const char* const name : {"read=20", "re=", "="}) {
        CHECK(only("problem", brief(titles + replaced(row, "read", name))) == lines{"problem malformed line=3"});
        CHECK(only("problem", brief(in_turn({titles, row, replaced(branch, "grind", name)}))) ==
              lines{"problem malformed line=5"});
    }
    CHECK(only("problem", brief(titles + replaced(row, "read", "mill::operator="))).empty());
}

TEST_CASE("a graph whose spaces an editor turned into tabs keeps its depths") {
    const std::string drawn = branch +
                              "            |          |\n            |           --30.00%--sieve\n"
                              "            |                     pack\n             --20.00%--weigh\n";
    const std::string tabbed =
        "\t    |\n\t    |--40.00%--grind\n\t    |\t       |\n\t    |\t\t--30.00%--sieve\n"
        "\t    |\t\t\t  pack\n\t     --20.00%--weigh\n";
    CHECK(only("frame", brief(titles + row + drawn)).size() == 4);
    CHECK(brief(titles + row + tabbed) == brief(titles + row + drawn));
    const std::string tree = "   - 9.00% run\n      - 8.00% grind\n         - 7.00% sieve\n              6.00% pack\n";
    CHECK(brief(replaced(tree, "\n        ", "\n\t")) == brief(tree));
}

TEST_CASE("a command of several words is reported once") {
    const std::string rows = "9.00% IO Pool mill [.] run\n8.00% IO Pool a.so [.] read\n7.00% IO Task mill [.] run\n";
    CHECK(only("problem", pasted_events(rows)) ==
          lines{"problem ambiguous line=1 offset=0", "problem ambiguous line=3 offset=55"});
}

TEST_CASE("the sums settle the levels of a collapsed hierarchy, unless rows were hidden") {
    const std::string start = "# Overhead Command / Shared Object / Symbol\n60.00% mill\n60.00% a.so\n";
    CHECK(brief(start + "60.00% [.] run\n40.00% sh\n").back() == "symbol comm=sh Overhead=40.00% subtotal");
    CHECK(only("problem", pasted_events(start + "60.00% [.] run\n40.00% sh\n")).empty());
    CHECK(only("problem", pasted_events(replaced(start, "60.00% a", "30.00% a") + "20.00% [.] run\n25.00% sh\n"))
              .size() == 1);
}

TEST_CASE("a row that lost bytes loses the cell that had them") {
    CHECK(brief(titles + small + replaced(small, "mill", "mil") + small) ==
          lines{small_event, "problem malformed line=4", "symbol read dso=libc.so.6 level=. Overhead=20.00%",
                small_event});
    CHECK(brief(titles + small + replaced(small, "20", "2")).back() == "symbol read comm=mill dso=libc.so.6 level=.");
}

TEST_CASE("a share over 100% is left out") {
    CHECK(brief(titles + replaced(row, " 60", "160")) ==
          lines{"problem malformed line=3", "symbol read comm=mill dso=libc.so.6 level=."});
    CHECK(only("problem", pasted_events(titles + replaced(row, " 60", "100"))).empty());
}

TEST_CASE("parentheses show a name that lost its end or its start") {
    CHECK(brief(titles + replaced(row, "read", "f(in")) ==
          lines{"problem truncated line=3", replaced(row_event, "read", "f(in") + " cut"});
    CHECK(brief(titles + replaced(row, "read", "nt)::g")).front() == "problem malformed line=3");
}

TEST_CASE("a branch or a frame that is out of line") {
    const std::string graph = titles + row + branch;
    CHECK(brief(graph + "            --9.00%--sieve\n") == lines{row_event, "frame grind depth=0 percent=4000",
                                                                 "problem malformed line=6",
                                                                 "frame sieve depth=0 percent=900"});
    CHECK(brief(graph + "            |                     sieve\n").at(2) == "problem malformed line=6");
}

TEST_CASE("an author may have moved a last branch by a byte, but what stands to its right is its child") {
    CHECK(only("frame problem",
               pasted_events("--9.00%--run\n   |--5.00%--pack\n   --4.00%--sieve\n   |--3.00%--weigh\n")) ==
          lines{"frame run depth=0 percent=900", "frame pack depth=1 percent=500", "frame sieve depth=1 percent=400",
                "frame weigh depth=2 percent=300"});
}

TEST_CASE("a root after a caption begins another graph, and a caption with dashes is no root") {
    const std::string graph = "    ---run\n       |\n        --9.00%--pack\n";
    CHECK(sections("Before:\n" + graph + "\nAfter:\n" + graph) == 2);
    CHECK(only("frame", pasted_events(row + "--- board A: after\n" + small)).empty());
}

TEST_CASE("the rows after a caption may have other columns") {
    CHECK(brief("Overhead  Symbol\n  9.00%  [k] idle\n\nAnd here:\n" + row).back() == row_event);
}
