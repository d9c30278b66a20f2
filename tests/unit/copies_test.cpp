// The ways in which people save and paste text.
#include "support.hpp"

namespace {

lines values(const std::string& text) { return only("symbol sample frame duration", events(text)); }

std::string with_tabs_expanded(const std::string& text) { return replaced(text, "\n\t", "\n        "); }

/// Depths and self times are left out: where a trace starts in the middle of a call, only indentation gives them.
lines calls(const lines& all) {
    lines kept = only("duration", all);
    for (std::string& call : kept) call.erase(std::min(call.find(" self="), call.find(" depth=")));
    return kept;
}

/// Collapsing changes the blanks inside a value too.
lines tightened(lines all) {
    for (std::string& line : all) line = squeezed(line);
    return all;
}

}  // namespace

TEST_CASE("every kind of copy gives the data of the clean file") {
    for (const std::string& name : all_captures()) {
        CAPTURE(name);
        const std::string text = replaced(capture(name), "\r", "");
        const lines expected = values(text);
        for (const std::string line_end : {"\r\n", "\r\r\n", "\n\r", "\r", " \t\n", "\x1b[0m\x1b[K\n"}) {
            CAPTURE(line_end);
            REQUIRE(values(replaced(text, "\n", line_end)) == expected);
        }
        for (const std::string prefix : {"    ", "\t", "> ", ">> > ", "[  812.004511] ", "<6>[  812.004511][  T123] ",
                                         "2026-03-01T10:20:30.1234567Z ", "[10:20:30] ", "[Sun Mar  1 10:20:30 2026] ",
                                         "Mar  1 10:20:30 board kernel: ", "    [    1.000000] ", "#12 0.451 ",
                                         "kern  :info  : [    1.000000] "}) {
            CAPTURE(prefix);
            REQUIRE(values(with_prefix(prefix, text)) == expected);
        }
        REQUIRE(values("\xef\xbb\xbf" + text) == expected);
        REQUIRE(values(with_tabs_expanded(text)) == expected);
        REQUIRE(values(replaced(text, "  ", "\xc2\xa0 ")) == expected);
        REQUIRE(values("Hi,\n\nsee line 5\n```text\n" + text + "```\nThanks, 2 of us saw it.\n") == expected);
    }
}

TEST_CASE("collapsed text gives the same data, or says that it is unsure") {
    size_t tried = 0;
    size_t unsure = 0;
    for (const std::string& name : all_captures()) {
        CAPTURE(name);
        const lines clean = events(capture(name));
        const bool is_trace = !only("duration", clean).empty();
        for (const std::string& text : {squeezed(capture(name)), on_one_line(capture(name))}) {
            const lines collapsed = events(text);
            const char* const kinds = "symbol sample frame";
            ++tried;
            if (is_trace ? calls(collapsed) == calls(clean)
                         : tightened(only(kinds, collapsed)) == tightened(only(kinds, clean)))
                continue;
            ++unsure;
            CHECK(only("problem", collapsed).size() > only("problem", clean).size());
        }
    }
    CHECK(unsure <= tried / 10);
}

TEST_CASE("captures of different formats in one log are each read") {
    const lines names = {"function-graph/tail",
                         "perf-script/jit",
                         "perf-report/default",
                         "function-graph/function-tracer",
                         "perf-diff/default",
                         "function-graph/uftrace-cxx",
                         "perf-report/quiet",
                         "perf-script/threads-flat",
                         "function-graph/trace-cmd-report"};
    std::string log;
    lines expected;
    for (const std::string& name : names) {
        log += "$ show " + name + "\n" + capture(name);
        for (const std::string& event : only("section symbol sample frame duration end", events(capture(name))))
            expected.push_back(event);
    }
    CHECK(only("section symbol sample frame duration end", events(log)) == expected);
}

TEST_CASE("NUL bytes from a serial line are dropped, with a problem") {
    CHECK(data(std::string("\0 0)   0.100 us    |  f();\n", 27)) ==
          lines{"problem not-text line=1 offset=0", "frame f depth=0", "duration f ns=100 self=100 depth=0 cpu=0"});
}

TEST_CASE("another program's output in the middle of a collapsed line costs one problem and no call") {
    CHECK(data("3) | f() { 3) 0.039 us | g(); 3)root:x:0:0:root bin:x:1:1 0.382 us | } 3) 0.040 us | h();") ==
          lines{"frame f depth=0", "frame g depth=1", "duration g ns=39 self=39 depth=1 cpu=3",
                "problem unrecognised line=1 offset=30", "duration f ns=382 self=343 depth=0 cpu=3", "frame h depth=0",
                "duration h ns=40 self=40 depth=0 cpu=3"});
}

TEST_CASE("bars alone give each branch of a collapsed graph its parent") {
    CHECK(only("frame", events("# Overhead Command Symbol # ........ ....... ...... # 60.00% app [.] a | ---a | "
                               "|--50.00%--b | | | |--30.00%--c "
                               "| | operator new | | | --20.00%--d | --10.00%--e f<int, 2>::g h")) ==
          lines{"frame a depth=0", "frame b depth=1 percent=5000", "frame c depth=2 percent=3000",
                "frame operator new depth=3", "frame d depth=2 percent=2000", "frame e depth=1 percent=1000",
                "frame f<int, 2>::g depth=2", "frame h depth=3"});
}

TEST_CASE("a collapsed row that has two readings is ambiguous") {
    const std::string titles =
        "# Overhead Command Shared Object Symbol\n# ........ ........... ................. ......\n";
    CHECK(data(titles + "5.00% Web Content [kernel.kallsyms] [k] f\n") ==
          lines{"symbol f comm=Web Content dso=[kernel.kallsyms] level=k Overhead=5.00%"});
    CHECK(data(titles + "5.00% app My lib.so [.] f\n").front() == "problem ambiguous line=3 offset=88");
}

TEST_CASE("on one line, the command of a diff's row without numbers could end the name before it") {
    CHECK(data("# Event 'cycles' # # Baseline Delta Command Shared Object Symbol # .... .... .... .... .... # "
               "1.00% app app [.] f kworker/0:1 my app [.] g")
              .at(1)
              .substr(0, 17) == "problem ambiguous");
}

TEST_CASE("on one line, a number after a diff's last key could be a word of it") {
    CHECK(data("# Event 'cycles' # # Baseline Base period Delta Pid:Command # .... .... .... .... # "
               "1.00% 89 +1.00% 49:pool 1 [io] 2.00% 89 +1.00% 50:app")
              .front()
              .substr(0, 17) == "problem ambiguous");
}
