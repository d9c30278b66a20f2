#include "generator/round_trip.hpp"

#include <doctest/doctest.h>

#include "generator/damage.hpp"
#include "generator/layout_changes.hpp"
#include "harness/agreement.hpp"
#include "recording.hpp"

using namespace fuzz;

namespace {

constexpr uint64_t seeds = 260;
constexpr uint64_t least_sure_when_wrapped = 10;  // percent

bool has_places_for(perfcore::format format, damage harm) {
    if (harm == damage::spliced_lines)
        return format != perfcore::format::folded && format != perfcore::format::initcalls;
    if (harm == damage::fragment_at_start)
        return format != perfcore::format::perf_diff && format != perfcore::format::function_profile;
    return harm < damage::lost_brace || format == perfcore::format::function_graph;
}

/// Returns whether the parser was sure.
bool require_round_trip(capture_printer* print, uint64_t seed, copy_kind how) {
    const verdict result = round_trip(generate(print, seed), how, seed % 4 == 0);
    REQUIRE_MESSAGE(result.fault.empty(), "seed ", seed, ": ", result.fault);
    return !result.flagged;
}

/// Each kind of damage must find places in each format that has them, or this would pass by doing none.
void check_damage(capture_printer* print) {
    const perfcore::format format = generate(print, 0).format();
    for (size_t number = 0; number < all_damages; ++number) {
        const auto harm = static_cast<damage>(number);
        uint64_t done = 0;
        uint64_t flagged = 0;
        for (uint64_t seed = 0; seed < seeds / 2; ++seed) {
            const std::string bytes = random_bytes(seeds + seed);
            choices choose(bytes);
            const std::optional<verdict> result = damaged_round_trip(generate(print, seed), harm, choose);
            if (!result) continue;
            REQUIRE_MESSAGE(result->fault.empty(), "seed ", seed, ": ", result->fault);
            ++done;
            flagged += result->flagged ? 1U : 0U;
        }
        CAPTURE(std::string(name_of(harm)));
        if (format == perfcore::format::function_graph) CHECK(flagged > seeds / 10);
        if (has_places_for(format, harm)) CHECK(done >= seeds / 50);
    }
}

/// `sure_percent` keeps a parser from passing by calling all collapsed text ambiguous. Past `worst_read`, the format
/// only promises a problem.
void check_round_trips(capture_printer* print, uint64_t sure_percent, copy_kind worst_read = copy_kind::one_line) {
    SUBCASE("as printed") {
        for (uint64_t seed = 0; seed < seeds; ++seed) require_round_trip(print, seed, copy_kind::as_printed);
    }
    SUBCASE("saved and pasted") {
        for (uint64_t seed = 0; seed < seeds; ++seed) {
            require_round_trip(print, seed, static_cast<copy_kind>(1 + seed % (harmless_copies - 1)));
        }
    }
    SUBCASE("collapsed") {
        for (const copy_kind how : {copy_kind::squeezed, copy_kind::one_line}) {
            uint64_t sure = 0;
            for (uint64_t seed = 0; seed < seeds; ++seed) sure += require_round_trip(print, seed, how) ? 1U : 0U;
            if (how <= worst_read) CHECK_MESSAGE(100 * sure >= sure_percent * seeds, std::string(name_of(how)));
        }
    }
    SUBCASE("wrapped") {
        uint64_t sure = 0;
        for (uint64_t seed = 0; seed < seeds / 2; ++seed) {
            const copy_kind how = seed % 3 == 0 ? copy_kind::wrapped_at_78 : copy_kind::wrapped_at_72;
            sure += require_round_trip(print, seed, how) ? 1U : 0U;
        }
        CHECK(100 * sure >= least_sure_when_wrapped * seeds / 2);
    }
    SUBCASE("damaged") { check_damage(print); }
    SUBCASE("with layouts that change") {
        for (uint64_t seed = 0; seed < seeds / 4; ++seed) {
            CAPTURE(seed);
            const std::string bytes = random_bytes(seeds + seed);
            choices choose(bytes);
            const capture first = generate(print, seed);
            check_learning(
                {with_changing_layouts(first.text(), print(choose).text(), choose), first.format(), first.config()});
        }
    }
    SUBCASE("in every configuration and manner") {
        for (uint64_t seed = 0; seed < seeds / 10; ++seed) {
            CAPTURE(seed);
            const capture printed = generate(print, seed);
            const std::string text = copy_of(printed.text(), static_cast<copy_kind>(seed % all_copies));
            if (printed.config() == configuration::full)
                check_many_manners({text, perfcore::format::automatic, printed.config()});
            check_many_manners({text, perfcore::format::automatic, static_cast<configuration>(seed % 3)});
        }
    }
}

std::string reading_of(const std::string& text) {
    return tell({text, perfcore::format::automatic, configuration::full},
                {field::name, field::comm, field::dso, field::tid, field::payload, field::source, field::period,
                 field::self, field::baseline, field::value, field::nanoseconds, field::depth, field::text});
}

void require_no_problem(const std::string& text) {
    for (const recorded_event& each : record({text, perfcore::format::automatic, configuration::full}))
        REQUIRE_MESSAGE(each.kind != kind::problem, each[field::message], " in\n", text);
}

/// Two captures that mean different things, and that a copy makes one text.
void check_twins(copy_kind how, const std::string& one, const std::string& other) {
    CAPTURE(one);
    require_no_problem(one);
    require_no_problem(other);
    CHECK(reading_of(one) != reading_of(other));
    CHECK(copy_of(one, how) == copy_of(other, how));
}

/// A capture that, without the text between `«` and `»`, is another whole capture.
void check_loss_leaves_twin(const std::string& marked) {
    CAPTURE(marked);
    const size_t mark = sizeof "«" - 1;
    const size_t from = marked.find("«");
    const size_t to = marked.find("»");
    const std::string whole = std::string(marked).erase(to, mark).erase(from, mark);
    const std::string left = std::string(marked).erase(from, to + mark - from);
    require_no_problem(whole);
    require_no_problem(left);
    CHECK(reading_of(whole) != reading_of(left));
}

}  // namespace

TEST_CASE("a generated report is read back") { check_round_trips(print_perf_report, 30); }
TEST_CASE("a generated diff is read back") { check_round_trips(print_perf_diff, 30); }
TEST_CASE("generated samples are read back") { check_round_trips(print_perf_script, 30); }
TEST_CASE("a generated function graph is read back") { check_round_trips(print_function_graph, 30); }
TEST_CASE("generated trace events are read back") { check_round_trips(print_ftrace_events, 20); }
TEST_CASE("generated folded stacks are read back") { check_round_trips(print_folded, 30); }
TEST_CASE("generated stack dumps are read back") { check_round_trips(print_call_trace, 90, copy_kind::squeezed); }
TEST_CASE("generated initcalls are read back") { check_round_trips(print_initcalls, 20); }
TEST_CASE("generated counters are read back") { check_round_trips(print_perf_stat, 20); }
TEST_CASE("generated BPF stacks are read back") { check_round_trips(print_bpf_stacks, 40, copy_kind::squeezed); }
TEST_CASE("a generated function profile is read back") {
    check_round_trips(print_function_profile, 80, copy_kind::squeezed);
}

TEST_CASE("the round trip notices a wrong name, a lost event and an extra one") {
    capture printed(perfcore::format::folded);
    printed.print("main;load 7");
    printed.expect(kind::section);
    printed.expect(kind::sample);
    printed.expect(kind::frame).text(field::name, "main");
    const auto fault = [&] { return round_trip(printed, copy_kind::as_printed, true).fault; };

    CHECK(fault().find("an extra frame") != std::string::npos);
    SUBCASE("wrong") {
        printed.expect(kind::frame).text(field::name, "scan");
        CHECK(fault().find("frame name is \"load\", expected \"scan\"") != std::string::npos);
    }
    SUBCASE("lost") {
        printed.expect(kind::frame);
        printed.expect(kind::stack_end);
        CHECK(fault().empty());
        printed.expect(kind::sample);
        CHECK(fault().find("a missing sample") != std::string::npos);
    }
}

TEST_CASE("a problem excuses its own record, and no other") {
    capture printed(perfcore::format::folded);
    printed.expect_section(perfcore::printer::unknown);
    const auto print_stack = [&](const std::string& count, uint64_t expected) {
        printed.print("main;load " + count);
        printed.expect(kind::sample).number(field::period, expected);
        printed.expect(kind::frame);
        printed.expect(kind::frame);
        printed.expect(kind::stack_end);
    };
    const auto fault = [&](copy_kind how) { return round_trip(printed, how, true).fault; };
    print_stack("99999999999999999999", 1);
    print_stack("2", 2);
    CHECK(fault(copy_kind::squeezed).empty());
    CHECK(fault(copy_kind::as_printed).find("a problem") != std::string::npos);
    CHECK(fault(copy_kind::wrapped_at_72).find("a problem") != std::string::npos);  // no line is that long
    print_stack("3", 3);
    print_stack("4", 9);
    print_stack("5", 5);
    CHECK(fault(copy_kind::squeezed).find("line 4: sample period is \"4\"") != std::string::npos);
    CHECK(!fault(copy_kind::one_line).empty());
}

// A text that two different captures could have given is no misread. The generator asks nothing of these.

TEST_CASE("a copy can make two captures one text") {
    const std::string commands = "# Overhead  Command\n# ........  ...........\n#\n";
    const std::string event = "             app-1       [000] .....     0.000001: tracing_mark_write: go";
    const std::string jit_row = "    99.00%  node     [JIT] tid 7  [.] f";
    SUBCASE("a count, or a number in a name") { check_twins(copy_kind::one_line, "f 1\ng;h 2\n", "f 1 g;h 2\n"); }
    SUBCASE("lost events, or the end of a payload") {
        check_twins(copy_kind::one_line, event + "\nCPU:0 [LOST 5 EVENTS]\n", event + " CPU:0 [LOST 5 EVENTS]\n");
    }
    SUBCASE("bare frames, or the end of a payload") {
        check_twins(copy_kind::one_line, "app     7     1.000000: a:b: n\n\t              15 f\n\n",
                    "app     7     1.000000: a:b: n 15 f\n\n");
    }
    SUBCASE("a folded graph, or a row") {
        check_twins(copy_kind::squeezed, commands + "    50.00%  app\n4.00% main\n",
                    commands + "    50.00%  app\n     4.00%  main\n");
    }
    SUBCASE("a flat graph, or a row") {
        check_twins(copy_kind::one_line, commands + "    50.00%  app\n           4.00%\n                main\n",
                    commands + "    50.00%  app\n     4.00%  main\n");
    }
    SUBCASE("a graph, or the end of a JIT's name") {
        check_twins(copy_kind::one_line, jit_row + "\n4.00% main\n", jit_row + " 4.00% main\n");
    }
    SUBCASE("a source, or the end of a JIT's name") {
        const std::string frame = "app     7     1.000000: cycles: \n\t              15 JS:*f";
        check_twins(copy_kind::one_line, frame + "\n  a.js:3 (inlined)\n\n", frame + " a.js:3 (inlined)\n\n");
    }
    SUBCASE("a task, or the label of a log") {
        const std::string calls = "web-1  | f() {\nweb-1  | }\n";
        const std::string title = "# tracer: function_graph\n";  // without which they are one text
        CHECK(tell({title + calls, perfcore::format::automatic, configuration::full}, {field::comm}) ==
              "frame web; duration web");
        CHECK(tell({"web-1  | " + title + calls, perfcore::format::automatic, configuration::full}, {field::comm})
                  .empty());
    }
    SUBCASE("a command that ends in a number, or a period") {
        const std::string frame = "\n\t              15 f (/opt/app)\n\n";
        check_twins(copy_kind::squeezed, "worker 12    4021 cycles:" + frame,
                    "worker    12       4021 cycles:" + frame);
    }
}

TEST_CASE("damage can leave another capture") {
    const std::string head = "             app-1       [000] .....     0.000001: ";
    const std::string titles = "# Overhead  Shared Object\n# ........  .............\n#\n";
    const std::string stat = " Performance counter stats for './app':\n";
    const std::string frame = "\t              15 f+0x1 (/opt/app)\n";
    for (const std::string& marked : std::initializer_list<std::string>{
             " 0)               |  f() {\n« 0)   1.000 us    |    g();\n» 0)   3.000 us    |  } /* f */\n",
             " 0)               |  f() {\n 0)               |  «} »/* f */\n",
             "# tracer: function_graph\nread«();\n»ahead();\n",
             head + "sched«_waking: pid=1\n»",
             "app     7     1.000000:«          3» cycles: \n" + frame,
             "app     7     1.000000: cycles:«u: \n»",
             "app     7     1.000000: cycles: \n\t              15 «f+0x1 (/opt/app)\n  »app.c:3\n",
             "«# Overhead  Command  Symbol\n# ........  .......  ......\n#\n»    50.00%  app      [.] f\n",
             titles + "    50.00%  a«pp\n     4.00%  li»bc.so\n",
             "    50.00%  app  libc.so  [.] f\n            |\n            ---0«x1a2b\n»",
             "# Event 'cycles'\n# Baseline,Ratio,Symbol\n0.06«,1.000000,[.] f\n»     ,N/A,[.] g\n",
             "main;f 1\nmain;<[u8: 32«] as T>::g 2\n»",
             "main;f 1\nmain;read« 2\nmain;»ahead 3\n",
             stat + "              8.25 Joules« power/energy-pkg/\n»",
             "«CPU1»2,504669,,cycles,7391020,100.00,,\n",
             "Call Trace:\nload (fs/file.h:5 fs/file.c:12)\next4«_read (fs/file.c:3)\n»",
             "«hardirqs last  enabled at (19): »[<ffffffff81000010>] idle+0x30/0xd8\nCall Trace:\n f+0x1/0x2\n",
             "usb« 1-1: reset\n» 0000:02:00.0: PM: f returned 0 after 3 usecs\n",
         }) {
        check_loss_leaves_twin(marked);
    }
}
