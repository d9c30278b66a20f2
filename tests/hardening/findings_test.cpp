// The right reading of each input that was once misread.
#include <doctest/doctest.h>

#include "harness/files.hpp"
#include "recording.hpp"

using namespace fuzz;
using perfcore::format;

namespace {

std::string told(const std::string& finding, const std::vector<field>& shown, format named = format::automatic) {
    return tell({contents_of(PERFCORE_FUZZ_DIR "/regressions/" + finding + ".txt"), named}, shown);
}

std::string told_in_full(const std::string& finding, const std::vector<field>& shown) {
    const std::string text = contents_of(PERFCORE_FUZZ_DIR "/regressions/" + finding + ".txt");
    return tell({text, format::automatic, configuration::full}, shown);
}

}  // namespace

TEST_CASE("findings in traces") {
    CHECK(told("kernel-calls-after-uftrace-title", {field::cpu, field::nanoseconds}) == "frame 2 -; duration 2 1452");
    CHECK(told("arrows-without-cpu", {field::note_kind}) == "note interrupt-entry; note interrupt-exit");
    CHECK(told("comm-of-digits-after-cpu", {field::cpu, field::comm}) == "frame 0 1234; duration 0 1234");
    CHECK(told("collapsed-uftrace-leaf-after-header", {field::name, field::nanoseconds}) ==
          "frame load -; duration load 1");
}

TEST_CASE("findings in damaged traces") {
    CHECK(told_in_full("lost-brace-before-name", {field::name}) == "frame f; malformed");
    CHECK(told_in_full("splice-in-annotation", {field::name}) == "frame load; malformed; duration load");
    CHECK(told_in_full("uftrace-unit-short-of-a-letter", {field::nanoseconds}) == "malformed; duration 1500000000");
}

TEST_CASE("a column that has gone is reported, though the line is as wide as before") {
    const std::string whole = " 0)   app-7    |   1.000 us    |  f();\n";
    const std::string without_task = " 0)                1.000 us    |  f();\n";
    CHECK(tell({whole + whole + whole}, {}).empty());
    CHECK(tell({whole + whole + without_task}, {}) == "malformed");
}

TEST_CASE("a wrapped location whose symbol could be an address is flagged") {
    CHECK(told_in_full("wrapped-location-with-hex-name", {}) == "ambiguous");
}

TEST_CASE("a wrapped symbol may be spelt in hex") {
    CHECK(told_in_full("wrapped-symbol-of-hex-letters", {field::name}).find("frame add;") != std::string::npos);
}

TEST_CASE("a frame that kept its tab takes no source from collapsed text") {
    CHECK(told("collapsed-source-after-tabbed-frame", {field::depth}, format::perf_script).find("frame 0") == 0);
}

TEST_CASE("an object is not taken for the formula that a wrapped row lacks") {
    CHECK(told_in_full("wrapped-diff-with-blank-formula", {field::dso}).find("symbol [vdso]") != std::string::npos);
}

TEST_CASE("a counter with a damaged interval is refused, once") {
    const std::string events = told_in_full("counter-with-damaged-interval", {field::format, field::name});
    CHECK(events.find("section") == events.rfind("section"));
    CHECK(events.find("unrecognised") != std::string::npos);
}

TEST_CASE("findings in logs") {
    CHECK(told("source-after-learnt-clock", {field::name}).find("frame g") != std::string::npos);
    CHECK(told_in_full("map-key-after-clock", {field::name, field::comm}) == "frame read -; frame main -");
}

TEST_CASE("findings in wrapped lines") {
    CHECK(told_in_full("uftrace-wrapped-at-bar", {field::name, field::depth}) == "frame f 0; frame g 1");
    CHECK(told_in_full("wrapped-frame-notes", {field::dso, field::source}) == "frame ext4 fs/file.c:12; frame nvme -");
    CHECK(told_in_full("wrapped-initcalls", {field::name}) == "frame 0000:02:00.0; duration setup");
}

TEST_CASE("findings in tables") {
    CHECK(told("diff-blank-row-with-hash-comm", {field::comm, field::name}) == "symbol # hash f");
    CHECK(told("diff-separated-blank-first-row", {field::dso, field::baseline}) == "symbol app -");
    CHECK(told("diff-overflow-beside-blank", {field::baseline, field::delta}) == "symbol 0 -");
    CHECK(told("folded-graph-without-symbol-column", {field::comm, field::name}) == "symbol app -; frame - load");
    CHECK(told("collapsed-ratio-not-available", {field::dso}) == "ambiguous; symbol app");
    CHECK(told("collapsed-separated-ratio-not-available", {field::dso}) == "ambiguous; symbol app");
    CHECK(told("separated-row-like-folded-stacks", {field::comm, field::dso}) == "symbol pool 1 [io] [JIT] tid 4021");
    CHECK(told("folded-graph-of-inlined-jit-name", {field::name}) == "symbol add; frame JS:*f");
    CHECK(told("collapsed-graph-count-before-header", {field::name}) == "symbol f; frame g; symbol h");
    CHECK(told("collapsed-graph-count-after-jit-name", {field::name}) == "symbol JS:*f; frame g");
    CHECK(told("collapsed-diff-blank-row-like-a-sample", {field::name}) == "unrecognised");
    CHECK(told("collapsed-verbose-address-zero", {field::dso, field::name}) == "symbol [unknown] 0000000000000000");
}

TEST_CASE("findings in samples") {
    CHECK(told("folded-count-like-an-address", {field::period}) == "sample 72057594037927936");
    CHECK(told("collapsed-address-of-letters", {field::address, field::dso}) == "frame 172 /opt/app");
    CHECK(told("collapsed-last-source", {field::source}) == "frame app.c:0");
    CHECK(told("collapsed-comm-ending-in-brackets", {field::comm, field::tid, field::period}) ==
          "ambiguous; sample io [x] 4021 -");
    CHECK(told("head-of-command-and-wide-id", {field::comm, field::tid}) == "sample main 20355; sample io 1 4020358");
    CHECK(told("collapsed-name-with-blank-before-head", {field::name, field::dso}) ==
          "sample cycles -; frame JS:^f /w.js:1:13 /tmp/perf-7.map; sample cycles -; frame g /bin/node; sample cycles "
          "-; frame g /bin/node");
    CHECK(told("source-line-with-nul", {field::source}, format::perf_script) == "not-text; frame :5");
}

TEST_CASE("findings whose collapsed text has two readings are flagged") {
    for (const std::string finding : {"collapsed-comm-after-symbol",
                                      "collapsed-comm-in-parentheses",
                                      "collapsed-folded-leaf-with-blanks",
                                      "collapsed-frames-before-text-column",
                                      "collapsed-separated-rows",
                                      "collapsed-bare-frame-after-payload",
                                      "collapsed-payload-before-address-of-letters",
                                      "collapsed-payload-with-number",
                                      "collapsed-frame-before-comm",
                                      "collapsed-template-before-comm-in-parentheses",
                                      "collapsed-graph-count-before-row",
                                      "collapsed-row-after-tree",
                                      "collapsed-address-of-letters-after-bare-frame",
                                      "collapsed-diff-comm-of-digits",
                                      "collapsed-diff-blank-row-with-hash-comm",
                                      "collapsed-diff-number-after-last-key",
                                      "collapsed-stacks-without-heads",
                                      "collapsed-bare-cpu",
                                      "collapsed-untimed-head-above-stack",
                                      "collapsed-untimed-head-with-location",
                                      "collapsed-address-of-digits-after-time",
                                      "collapsed-comm-ending-in-number",
                                      "collapsed-heads-without-ids",
                                      "collapsed-diff-last-key-of-digits"}) {
        CHECK_MESSAGE(told(finding, {}).find("ambiguous") != std::string::npos, finding);
    }
    CHECK(told("collapsed-folded-single-frames", {}, format::folded) == "ambiguous");
}

TEST_CASE("a format that has declined a record gives way, though a flush would let it resume") {
    CHECK(told_in_full("tree-then-trace", {field::name}) == "frame pump; frame ktime_get; duration ktime_get");
}
