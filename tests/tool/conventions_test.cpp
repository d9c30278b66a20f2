// What all commands share: usage, encodings, problems, terminals and pipes.
#include "io/memory.hpp"
#include "perfcore.hpp"
#include "tool_support.hpp"

using namespace tool_test;
using perfcore_tool::delivery;
using perfcore_tool::memory_environment;
using perfcore_tool::run;
using perfcore_tool::run_in_memory;

namespace {

enum class byte_order { little, big };

std::string utf16(std::u16string_view text, byte_order order) {
    std::string bytes;
    for (const char16_t unit : text) {
        bytes += static_cast<char>(order == byte_order::little ? unit & 0xff : unit >> 8);
        bytes += static_cast<char>(order == byte_order::little ? unit >> 8 : unit & 0xff);
    }
    return bytes;
}

/// Its standard input comes a few bytes at a time.
class trickling_input final : public memory_environment {
public:
    trickling_input(std::string_view input, size_t piece) : memory_environment({{"-", input}}), piece_(piece) {}

    std::unique_ptr<perfcore_tool::source> open(const std::string& path) override {
        return std::make_unique<trickle>(memory_environment::open(path), piece_);
    }

private:
    struct trickle final : perfcore_tool::source {
        trickle(std::unique_ptr<source> all, size_t bytes) : whole(std::move(all)), piece(bytes) {}
        size_t read(char* buffer, size_t capacity) override { return whole->read(buffer, std::min(capacity, piece)); }
        std::optional<uint64_t> size() const override { return std::nullopt; }

        std::unique_ptr<source> whole;
        size_t piece;
    };

    size_t piece_;
};

/// Its standard output is a closed pipe, or a full disk.
class broken_output final : public memory_environment, private perfcore_tool::sink {
public:
    enum class fault { closed_pipe, full_disk };
    broken_output(std::string_view input, fault kind) : memory_environment({{"in", input}}), kind_(kind) {}
    sink& standard_output() override { return *this; }

private:
    delivery write(std::string_view /*bytes*/) override {
        if (kind_ == fault::full_disk) throw perfcore_tool::failure("No space left on device");
        return delivery::reader_gone;
    }
    bool is_terminal() const override { return false; }

    fault kind_;
};

}  // namespace

TEST_CASE("usage: --help and --version") {
    CHECK(run_in_memory({"--version"}, {}).output == "perfcore " PERFCORE_VERSION_STRING "\n");
    const std::string overview = run_in_memory({"--help"}, {}).output;
    for (const std::string command :
         {"events", "fold", "top", "tree", "flame", "trace", "diff", "check", "peek", "calls", "restore", "pprof"}) {
        check_has(overview, "\n  " + command + ' ');
        const transcript help = run_in_memory({command, "--help"}, {});
        CHECK(help.status == exit_status::success);
        check_has(help.output, "Usage: perfcore " + command);
        check_has(help.output.substr(help.output.find("\nExamples:\n")), "perfcore " + command);
    }
}

TEST_CASE("usage: each mistake is named") {
    const std::pair<words, std::string> mistakes[] = {
        {{}, "name a command"},
        {{"flam", "in"}, "unknown command 'flam'"},
        {{"top", "--jsn", "in"}, "unknown option '--jsn'"},
        {{"fold", "--json", "in"}, "fold has no option --json"},
        {{"top", "--json", "--csv", "in"}, "choose one"},
        {{"top", "--json=yes", "in"}, "takes no value"},
        {{"top", "in", "--limit"}, "--limit needs a value"},
        {{"top", "--limit", "-1", "in"}, "a whole number from 0"},
        {{"events", "--chunk", "0", "in"}, "a whole number from 1"},
        {{"tree", "--threshold", "nan", "in"}, "a percentage"},
        {{"fold", "--order", "up", "in"}, "caller or callee"},
        {{"fold", "--format", "perf", "in"}, "perf-report, perf-diff"},
        {{"top"}, "top takes one file"},
        {{"diff", "in", "in", "in"}, "diff takes one or two files"},
        {{"diff", "in"}, "in: it has only one run of folded; name two files"},
        {{"diff", "--section", "1", "in"}, "give --section twice"},
        {{"top", "--section", "1", "--section", "2", "in"}, "give --section once"},
        {{"peek", "in"}, "peek takes a name and one file"},
        {{"top", "--cpu", "3-1", "in"}, "such as 3 or 0,2-5"},
        {{"top", "--task", "cat", "in"}, "such as 3 or 0,2-5"},
        {{"top", "--from", "1e3", "in"}, "a timestamp in seconds"},
        {{"top", "--from", "2", "--to", "1.5", "in"}, "--from is after --to"},
        {{"top", "--invert", "in"}, "top has no option --invert"},
        {{"check", "--baseline", "in", "--max", "b=5%", "in"}, "--baseline needs a limit on growth"},
        {{"diff", "-", "-"}, "only one of the files"},
        {{"check", "in"}, "check needs --max"},
        {{"top", "absent"}, "absent: No such file"},
    };
    for (const auto& [arguments, message] : mistakes) {
        const transcript result = run_in_memory(arguments, {{"in", "a;b 1\n"}});
        CHECK(result.status == exit_status::unusable);
        CHECK(result.output == "");
        check_has(result.errors, message);
    }
}

TEST_CASE("usage: - is standard input, and -- ends the options") {
    CHECK(run_in_memory({"fold", "-"}, {{"-", "a;b 1\n"}}).output == "a;b 1\n");
    CHECK(run_in_memory({"fold", "--", "--odd"}, {{"--odd", "a;b 1\n"}}).output == "a;b 1\n");
}

TEST_CASE("input: --format reads only that format") {
    CHECK(output_of(two_cpu_trace, {"fold", "--format", "function-graph"}) == output_of(two_cpu_trace, {"fold"}));
    check_has(refusal_of(two_cpu_trace, {"fold", "--format", "perf-diff"}), "found no");
}

TEST_CASE("input: every command says why it has nothing to show") {
    const std::pair<std::string, std::string> inputs[] = {
        {"", "the input is empty"},
        {"Dear all,\nit got slower.\n", "found no perf report"},
        {std::string("PERFILE2h\0\0\0\0\0\0\0", 16), "perf script"},
        {std::string("\x1f\x8b\x08\0\0\0\0\0\0\x03", 10), "zcat"},
    };
    const words commands[] = {{"events"},    {"fold"},       {"top"},        {"tree"},
                              {"flame"},     {"trace"},      {"diff", "in"}, {"check", "--max", "f=1%"},
                              {"peek", "f"}, {"calls", "f"}, {"restore"},    {"pprof"},
                              {"diff"}};
    for (const auto& [input, message] : inputs) {
        for (const words& command : commands) {
            const transcript result = run_on(input, command);
            CHECK(result.status == exit_status::unusable);
            CHECK((result.output.empty() || command.front() == "events"));
            check_has(result.errors, message);
        }
    }
}

TEST_CASE("input: UTF-16 in either order, with or without a mark, in chunks of any size") {
    const std::u16string text = u"main;gr\u00f6\u00dfe;\U0001f525 12\r\nmain;x 1\r\n";
    const std::string folded =
        "main;gr\xc3\xb6\xc3\x9f"
        "e;\xf0\x9f\x94\xa5 12\nmain;x 1\n";
    for (const byte_order order : {byte_order::little, byte_order::big}) {
        for (const std::string& bytes : {utf16(text, order), utf16(u"\ufeff" + text, order)}) {
            CHECK(output_of(bytes, {"fold"}) == folded);

            for (const size_t piece : {1U, 3U, 200U}) {
                trickling_input pipe(bytes, piece);
                CHECK(run({"fold", "--strict", "-"}, pipe) == exit_status::success);
                CHECK(pipe.output.written == folded);
            }
        }
    }
}

TEST_CASE("input: UTF-16 that is too short to tell before its end, or starts with little ASCII") {
    CHECK(output_of(utf16(u"a;b 1", byte_order::little), {"fold"}) == "a;b 1\n");
    const std::u16string title = u"\ufeff# \u6027\u80fd\u5206\u6790\u7ed3\u679c\u6982\u8981\u8bf4\u660e\n";
    for (const byte_order order : {byte_order::little, byte_order::big})
        CHECK(output_of(utf16(title + u"main;work 12\n", order), {"fold"}) == "main;work 12\n");
}

TEST_CASE("input: half a UTF-16 character becomes a replacement character") {
    std::u16string text = u"main;a?b 1\n";
    text[6] = 0xd83d;
    CHECK(output_of(utf16(text, byte_order::little), {"fold"}) ==
          "main;a\xef\xbf\xbd"
          "b 1\n");
    CHECK(output_of(utf16(u"\ufeffa;b 1\n\ufeffa;b 2\n", byte_order::big), {"fold"}) == "a;b 3\n");
}

TEST_CASE("problems: the first few and a count, or with --strict the end") {
    const std::string damaged = repeated(" 0)   1.000 us    |  f();\nwhat is this?\n", 30);
    const transcript lenient = run_on(damaged, {"fold"});
    CHECK(lenient.status == exit_status::success);
    CHECK(lenient.output == "f 30000\n");
    CHECK(lenient.errors.rfind("in:2: ", 0) == 0);
    CHECK(occurrences(lenient.errors, "\n") == 11);
    check_has(lenient.errors, "in: 30 problems in all");

    check_has(refusal_of(damaged, {"fold", "--strict"}), "because of --strict");
    CHECK(output_of("a;b 1\n", {"fold", "--strict"}) == "a;b 1\n");
}

TEST_CASE("problems: in text on one line, the column and an excerpt") {
    const std::string calls = repeated("0) 1.000 us | f(); ", 9000);
    const std::string expected = "in:1:" + std::to_string(calls.size() + 1) + ": ";
    const std::string input = calls + "what is \a this? " + calls;
    for (const char* chunk : {"1", "100000"}) {
        const transcript result = run_on(input, {"fold", "--chunk", chunk});
        CHECK(result.errors.rfind(expected, 0) == 0);
        check_has(result.errors, R"(, at "what is \x07 this? 0) 1.000 us)");
    }
}

TEST_CASE("terminal: names are cut to its width, in the middle") {
    const std::string name = "start_" + std::string(100, 'x') + "_end";
    const std::string input = "main;" + name + " 1\n";
    memory_environment outside({{"in", input}});
    outside.output.acts_as_terminal = true;
    outside.variables = {{"COLUMNS", "40"}, {"NO_COLOR", "1"}};
    run({"tree", "in"}, outside);
    check_has(outside.output.written, "\n100.00%  100.00%    start_xxxx\xe2\x80\xa6xxxxx_end\n");
    run({"tree", "--csv", "in"}, outside);
    check_has(outside.output.written, name);
    CHECK(run({"pprof", "in"}, outside) == exit_status::unusable);
    check_has(output_of(input, {"tree"}), name);
}

TEST_CASE("terminal: colour only there, and not against NO_COLOR") {
    const auto coloured = [](const std::map<std::string, std::string>& variables) {
        memory_environment outside({{"in", delta_diff}});
        outside.output.acts_as_terminal = true;
        outside.variables = variables;
        run({"top", "in"}, outside);
        return outside.output.written;
    };
    check_has(coloured({}), "  \x1b[31m+21.00%\x1b[0m  ");
    const std::string plain = output_of(delta_diff, {"top"});
    CHECK(occurrences(plain, "\x1b") == 0);
    CHECK(coloured({{"NO_COLOR", "1"}}) == plain);
    CHECK(coloured({{"TERM", "dumb"}}) == plain);
}

TEST_CASE("terminal: progress on a long input, wiped at the end") {
    const std::string input = repeated("a;" + std::string(4000, 'b') + " 1\n", 8300);
    memory_environment outside({{"in", input}});
    outside.errors.acts_as_terminal = true;
    CHECK(run({"top", "in"}, outside) == exit_status::success);
    const std::string progress = "perfcore: read 32 MB of 33";
    CHECK(outside.errors.written == "\r\r" + progress + '\r' + std::string(progress.size(), ' ') + '\r');
    CHECK(run_on(input, {"top"}).errors == "");
}

TEST_CASE("names stay text: no control character reaches a terminal") {
    const char* const hostile =
        "m;a\x07\xc2\x9b"
        "31m\xe2\x80\xae\xe2\x80\xacz 1\n";
    for (const char* command : {"fold", "top", "tree"}) {
        check_has(output_of(hostile, {command, "--format=folded"}), R"(a\x07\u009b31m\u202e\u202cz)");
    }
    check_has(run_in_memory({"top", "\x1b[2J"}, {}).errors, "\\x1b[2J");
}

TEST_CASE("names stay text: nor from peek, calls, restore or pprof") {
    const char* const hostile =
        " 0)               |  main() {\n 0)   1.000 us    |    a\xc2\x9bz();\n 0)   2.000 us    |  }\n";
    for (const words& command : {words{"peek", "main"}, {"calls", "a*"}, {"restore"}, {"pprof"}}) {
        const std::string output = output_of(hostile, command);
        check_has(output, R"(a\u009bz)");
        CHECK(occurrences(output, "\xc2\x9b") == 0);
    }
}

TEST_CASE("names stay text: CSV has no formulas") {
    const std::string csv =
        output_of("m;=1+1 4\nm;@x 3\nm;-f 2\nm;f<a, \"b\"> 1\n", {"top", "--csv", "--format=folded"});
    for (const char* field : {",'=1+1\n", ",'@x\n", ",'-f\n", ",\"f<a, \"\"b\"\">\"\n"}) check_has(csv, field);
}

TEST_CASE("output: a closed pipe is a quiet end, and does not hide a failed check") {
    broken_output outside(two_cpu_trace, broken_output::fault::closed_pipe);
    CHECK(run({"events", "in"}, outside) == exit_status::success);
    CHECK(run({"trace", "in"}, outside) == exit_status::success);
    CHECK(run({"check", "--max", "copy=1ns", "in"}, outside) == exit_status::check_failed);
    CHECK(outside.errors.written == "");
}

TEST_CASE("output: a full disk is an error") {
    broken_output outside(two_cpu_trace, broken_output::fault::full_disk);
    CHECK(run({"fold", "in"}, outside) == exit_status::unusable);
    CHECK(outside.errors.written == "perfcore: No space left on device\n");
}
