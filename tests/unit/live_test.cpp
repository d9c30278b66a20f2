// A live line: flush() when it goes quiet, gap() when it loses bytes, and noise when it is switched on.
#include <algorithm>
#include <filesystem>
#include <random>
#include <set>

#include "support.hpp"

namespace {

const std::string dump = "Call Trace:\n rail_enable+0xa/0x20\n rail_probe+0x61/0xd0\n";
const std::string panic = "Kernel panic - not syncing: rail is down\n";
const lines dump_frames = {"frame rail_enable depth=0 offset=10", "frame rail_probe depth=1 offset=97"};

feeding with_extras() {
    feeding how;
    how.has_extras = true;
    return how;
}

/// Each kind of build, in whole chunks and a byte at a time, with pauses and without.
std::vector<feeding> every_manner() {
    std::vector<feeding> all;
    for (unsigned choice = 0; choice < 8; ++choice) {
        feeding how = with_extras();
        how.is_oops_config = (choice & 1U) != 0;
        how.pauses = (choice & 2U) != 0;
        how.chunk = (choice & 4U) != 0 ? 1 : SIZE_MAX;
        all.push_back(how);
    }
    return all;
}

lines captures_of_every_format() {
    lines names;
    for (const char* folder : {"../cases/guest", "../../fuzz/seeds"}) {
        const std::filesystem::path captures = PERFCORE_CAPTURES_DIR;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(captures / folder)) {
            if (entry.path().extension() == ".txt")
                names.push_back(entry.path().lexically_relative(captures).replace_extension().string());
        }
    }
    std::sort(names.begin(), names.end());
    REQUIRE(names.size() > 100);
    return names;
}

std::string whole_lines_of(const std::string& name) {
    const std::string text = capture(name);
    return text.substr(0, text.rfind('\n') + 1);
}

/// What an event says before its first `key=value`: its kind and its name.
lines names_of(lines events) {
    for (std::string& event : events) event.erase(std::min(event.rfind(' ', event.find('=')), event.size()));
    return events;
}

}  // namespace

TEST_CASE("flush() ends the stack that nothing else would, and the parser goes on") {
    for (const feeding& how : every_manner()) {
        const lines seen = live_events({{dump, then::flush}, {"", then::flush}, {dump, then::flush}}, how);
        CHECK(names_of(only("frame end flushed problem", seen)) == lines{"frame rail_enable", "frame rail_probe", "end",
                                                                         "flushed", "flushed", "frame rail_enable",
                                                                         "frame rail_probe", "end", "flushed"});
    }
}

TEST_CASE("flush() keeps a line that has begun") {
    for (const feeding& how : every_manner()) {
        const lines seen =
            live_events({{"Call Trace:\n rail_en", then::flush}, {"able+0xa/0x20\n rail_probe+0x61/0xd0\n"}}, how);
        CHECK(only("frame problem", seen) == dump_frames);
    }
}

TEST_CASE("frames that go on after flush() are a stack of their own, with a problem") {
    for (const feeding& how : every_manner()) {
        const lines seen = live_events({{dump, then::flush}, {" kernel_init+0x16/0x130\n"}}, how);
        CHECK(only("frame problem", seen) == lines{dump_frames[0], dump_frames[1], "problem malformed line=4 offset=56",
                                                   "frame kernel_init depth=0 offset=22"});
    }
}

TEST_CASE("gap() drops the lines on both sides, and ends the stack") {
    const std::string after_gap = "set+0xf/0x30\n" + panic + dump;
    for (const feeding& how : every_manner()) {
        const lines seen = live_events({{dump + " kernel_in", then::gap}, {after_gap}}, how);
        CHECK(only("frame end gap problem", seen) == lines{dump_frames[0], dump_frames[1],
                                                           "problem truncated line=4 offset=56", "end", "gap",
                                                           dump_frames[0], dump_frames[1], "end"});
    }
}

TEST_CASE("a stack after gap() has neither the task nor the reason from before it, and has a problem") {
    const std::string report = panic + "CPU: 0 PID: 7 Comm: init Not tainted 6.1.0 #1\n";
    for (const feeding& how : every_manner()) {
        const lines seen = live_events({{report, then::gap}, {"\n" + dump}}, how);
        CHECK(only("sample", seen) == lines{"sample call_trace"});
        CHECK(only("note", seen).size() == 1);
        CHECK(only("frame", seen) == dump_frames);
        CHECK(only("problem", seen).size() == 2);
    }

    std::vector<perfcore::reason> reasons;
    const auto keep_reason = [&](const perfcore::sample& stack) { reasons.push_back(stack.reason()); };
    perfcore::parser<decltype(keep_reason), perfcore::oops_config> parser(keep_reason);
    parser.feed(report.data(), report.size());
    parser.gap();
    const std::string rest = "\n" + dump + report + dump;
    parser.feed(rest.data(), rest.size());
    CHECK(reasons == std::vector{perfcore::reason::none, perfcore::reason::panic});
}

TEST_CASE("gap() leaves no call open, for a brace that may be another's") {
    const lines seen = live_events({{" 0)               |  outer() {\n", then::gap}, {"\n 0)   2.000 us    |  }\n"}});
    CHECK(only("duration", seen) == lines{"duration ns=2000 depth=0 cpu=0"});
}

TEST_CASE("flush() at the end of any format leaves nothing for finish(), and gives what that would") {
    for (const std::string& name : captures_of_every_format()) {
        const std::string text = whole_lines_of(name);
        INFO(name);
        feeding how = with_extras();
        lines expected = events(text, how);
        expected.emplace_back("flushed");
        how.chunk = 1;
        how.pauses = true;
        CHECK(live_events({{text, then::flush}}, how) == expected);
    }
}

TEST_CASE("flush() after a line of any format changes nothing without a problem, whatever pauses") {
    std::mt19937 random;
    for (const std::string& name : captures_of_every_format()) {
        const std::string text = whole_lines_of(name);
        const lines plain = events(text, with_extras());
        for (int trial = 0; trial < 3; ++trial) {
            const size_t cut = text.find('\n', random() % text.size()) + 1;
            INFO(name, " after ", cut, " bytes");
            const std::vector<live_piece> pieces = {{text.substr(0, cut), then::flush}, {text.substr(cut)}};
            feeding how = with_extras();
            const lines seen = live_events(pieces, how);
            const char* const records = "symbol sample frame duration";
            if (only("problem", seen) == only("problem", plain)) CHECK(only(records, seen) == only(records, plain));
            how.pauses = true;
            CHECK(live_events(pieces, how) == seen);
        }
    }
}

TEST_CASE("gap() in any format raises a problem, and makes up no name, whatever pauses") {
    std::mt19937 random;
    for (const std::string& name : captures_of_every_format()) {
        const std::string text = whole_lines_of(name);
        const lines plain = names_of(only("frame", events(text, with_extras())));
        const std::set<std::string> known(plain.begin(), plain.end());
        for (int trial = 0; trial < 3; ++trial) {
            const size_t cut = random() % text.size();
            const size_t rest = std::min<size_t>(cut + 1 + random() % 100, text.size());
            INFO(name, " without bytes ", cut, " to ", rest);
            const std::vector<live_piece> pieces = {{text.substr(0, cut), then::gap}, {text.substr(rest)}};
            feeding how = with_extras();
            const lines seen = live_events(pieces, how);
            const lines before = only("problem", lines(seen.begin(), std::find(seen.begin(), seen.end(), "gap")));
            const lines codes = names_of(before);
            CHECK(std::count(codes.begin(), codes.end(), "problem truncated") != 0);
            for (const std::string& frame : names_of(only("frame", seen)))
                CHECK_MESSAGE(known.count(frame) == 1, frame);
            how.pauses = true;
            CHECK(live_events(pieces, how) == seen);
        }
    }
}

TEST_CASE("noise at power-on does not end the input") {
    using namespace std::string_literals;
    const std::string log = "\r\n" + dump;
    for (const std::string& noise :
         {"\xff\xfe"s, "\xfe\xff"s, "\xe0\0\xf8\0"s, "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"s, "\xff\xfe\0x\0"s,
          "\x1f\x8b"s, "\xff\xff\xff\x80\0"s, "\xfe\xff\0"s, "\xff\xfe\r\0"s}) {
        for (const feeding& how : every_manner()) CHECK(only("frame", events(noise + log, how)) == dump_frames);
    }
}

TEST_CASE("text behind noise is read, and noise that nothing follows has its problem") {
    using namespace std::string_literals;
    CHECK(only("frame", events("a;b 1\n\0a;c 9\n"s)).back() == "frame c depth=1");
    CHECK(only("problem", events("a;b 1\n\0a;c 9\n"s)) == lines{"problem not-text line=2 offset=6"});
    CHECK(only("problem", events("a;b 1\n\0x\n"s)) == lines{"problem not-text line=2 offset=6"});
}

TEST_CASE("gap() in a long folded line ends its stack, which has no weight") {
    std::string stack;
    while (stack.size() < 20000) stack += "frame;";
    CHECK(only("end gap problem", live_events({{stack, then::gap}})) ==
          lines{"problem truncated line=1 offset=0", "end", "gap"});
}
