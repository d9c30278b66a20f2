#include <doctest/doctest.h>

#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "perfcore.hpp"

namespace {

using event_log = std::vector<std::string>;

constexpr std::string_view trace =
    " 0)               |  vfs_read() {\n"
    " 0)   0.500 us    |    rw_verify_area();\n"
    " 0)   2.000 us    |  }\n";
const event_log trace_events = {"section 1", "frame 1", "frame 2", "duration 2", "duration 3"};

/// A C parser that logs each event with its line, and answers them all alike.
class logging_parser {
public:
    static constexpr size_t whole_table = sizeof(perfcore_callbacks_t);

    explicit logging_parser(perfcore_control_t answer = PERFCORE_CONTROL_PROCEED, size_t table_size = whole_table)
        : answer_(answer) {
        // As a later release would declare it.
        struct {
            perfcore_callbacks_t known;
            void (*on_something_new)();
        } table = {};
        table.known.on_section = [](void* self, auto* e) { return log(self, "section", perfcore_section_line(e)); };
        table.known.on_symbol = [](void* self, auto* e) { return log(self, "symbol", perfcore_symbol_line(e)); };
        table.known.on_sample = [](void* self, auto* e) { return log(self, "sample", perfcore_sample_line(e)); };
        table.known.on_frame = [](void* self, auto* e) { return log(self, "frame", perfcore_frame_line(e)); };
        table.known.on_stack_end = [](void* self, auto* e) { return log(self, "end", perfcore_stack_end_line(e)); };
        table.known.on_duration = [](void* self, auto* e) { return log(self, "duration", perfcore_duration_line(e)); };
        table.known.on_note = [](void* self, auto* e) { return log(self, "note", perfcore_note_line(e)); };
        table.known.on_problem = [](void* self, auto* e) { return log(self, "problem", perfcore_problem_line(e)); };
        table.on_something_new = [] { FAIL("called a member that this release does not have"); };

        // Copied to a block of the size given, so that a sanitizer sees any read past it.
        std::vector<char> exact(table_size);
        std::memcpy(exact.data(), &table, table_size);
        parser = perfcore_init(storage_.data(), storage_.size(), reinterpret_cast<perfcore_callbacks_t*>(exact.data()),
                               table_size, this, PERFCORE_FORMAT_AUTOMATIC);
        REQUIRE(parser != nullptr);
    }

    perfcore_status_t parse(std::string_view input) { return perfcore_parse(parser, input.data(), input.size()); }

    perfcore_parser_t* parser;
    event_log events;

private:
    static perfcore_control_t log(void* context, const std::string& event, uint64_t line) {
        auto& self = *static_cast<logging_parser*>(context);
        self.events.push_back(event + " " + std::to_string(line));
        return self.answer_;
    }

    std::vector<char> storage_ = std::vector<char>(perfcore_storage_size(), '\xa5');
    perfcore_control_t answer_;
};

struct cpp_logger {
    void operator()(const perfcore::section& e) { log("section", e.line()); }
    void operator()(const perfcore::symbol& e) { log("symbol", e.line()); }
    void operator()(const perfcore::sample& e) { log("sample", e.line()); }
    void operator()(const perfcore::frame& e) { log("frame", e.line()); }
    void operator()(const perfcore::stack_end& e) { log("end", e.line()); }
    void operator()(const perfcore::duration& e) { log("duration", e.line()); }
    void operator()(const perfcore::note& e) { log("note", e.line()); }
    void operator()(const perfcore::problem& e) { log("problem", e.line()); }
    void log(const std::string& event, uint64_t line) { events.push_back(event + " " + std::to_string(line)); }

    event_log events;
};

}  // namespace

TEST_CASE("C and C++ get the same events and result from every capture") {
    size_t events = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(PERFCORE_CAPTURES_DIR)) {
        if (entry.path().extension() != ".txt") continue;
        CAPTURE(entry.path());
        std::ostringstream content;
        content << std::ifstream(entry.path(), std::ios::binary).rdbuf();
        const std::string capture = content.str();

        cpp_logger cpp;
        const perfcore::result outcome = perfcore::parse(capture.data(), capture.size(), cpp);
        logging_parser c;
        CHECK(c.parse(capture) == static_cast<int>(outcome.status()));
        CHECK(c.events == cpp.events);
        CHECK(perfcore_consumed(c.parser) == outcome.consumed());
        CHECK(perfcore_offset(c.parser) == outcome.offset());
        CHECK(perfcore_line(c.parser) == outcome.line());
        events += c.events.size();
    }
    CHECK(events > 10000);
}

TEST_CASE("a pause returns after one event, and loses none") {
    logging_parser c(PERFCORE_CONTROL_PAUSE);
    std::string_view rest = trace.substr(0, trace.size() - 1);  // The last line then waits for finish().
    size_t pauses = 0;
    while (perfcore_feed(c.parser, rest.data(), rest.size()) == PERFCORE_STATUS_PAUSED) {
        REQUIRE(c.events.size() == ++pauses);
        REQUIRE(pauses <= trace_events.size());
        rest.remove_prefix(perfcore_consumed(c.parser));
    }
    while (perfcore_finish(c.parser) == PERFCORE_STATUS_PAUSED) {
        REQUIRE(c.events.size() == ++pauses);
        REQUIRE(pauses <= trace_events.size());
    }
    CHECK(c.events == trace_events);
}

TEST_CASE("a stop, or an answer that is no control, holds until reset") {
    for (const perfcore_control_t answer : {int{PERFCORE_CONTROL_STOP}, -1, 3, 256, 257}) {
        CAPTURE(answer);
        logging_parser c(answer);
        CHECK(c.parse(trace) == PERFCORE_STATUS_STOPPED);
        CHECK(c.parse(trace) == PERFCORE_STATUS_STOPPED);
        CHECK(c.events == event_log{"section 1"});

        perfcore_reset(c.parser);
        CHECK(perfcore_offset(c.parser) == 0);
        c.parse(trace);
        CHECK(c.events == event_log{"section 1", "section 1"});
    }
}

TEST_CASE("inputs that cannot be read have their own statuses") {
    CHECK(logging_parser().parse({}) == PERFCORE_STATUS_NO_CAPTURE);
    CHECK(logging_parser().parse({"PERFILE2h\0\0\0\0\0\0\0", 16}) == PERFCORE_STATUS_NOT_TEXT);
    logging_parser c;
    CHECK(c.parse(trace) == PERFCORE_STATUS_OK);
    CHECK(c.parse(trace) == PERFCORE_STATUS_FINISHED);
}

TEST_CASE("the expected format changes only to a valid one, and survives a reset") {
    logging_parser c;
    CHECK(perfcore_reset_to(c.parser, PERFCORE_FORMAT_PERF_DIFF));
    for (const int invalid : {-1, 12, 256 + PERFCORE_FORMAT_FUNCTION_GRAPH}) {
        CHECK_FALSE(perfcore_reset_to(c.parser, invalid));
    }
    perfcore_reset(c.parser);
    CHECK(c.parse(trace) == PERFCORE_STATUS_NO_CAPTURE);
    CHECK(perfcore_reset_to(c.parser, PERFCORE_FORMAT_FUNCTION_GRAPH));
    CHECK(c.parse(trace) == PERFCORE_STATUS_OK);
}

TEST_CASE("a table from another release gives the callbacks that both know") {
    const auto events_with = [](size_t table_size) {
        logging_parser c(PERFCORE_CONTROL_PROCEED, table_size);
        CHECK(c.parse(trace) == PERFCORE_STATUS_OK);
        return c.events;
    };
    const size_t up_to_duration = offsetof(perfcore_callbacks_t, on_duration);
    CHECK(events_with(up_to_duration) == event_log{"section 1", "frame 1", "frame 2"});
    CHECK(events_with(up_to_duration + 1) == event_log{"section 1", "frame 1", "frame 2"});
    CHECK(events_with(logging_parser::whole_table + sizeof(void (*)())) == trace_events);
}

TEST_CASE("init refuses storage and formats that it cannot use") {
    static PERFCORE_STORAGE(PERFCORE_DEFAULT_STORAGE_BYTES) storage;
    const size_t size = perfcore_storage_size();
    const auto init = [](void* place, size_t room, perfcore_format_t expected = PERFCORE_FORMAT_AUTOMATIC) {
        return perfcore_init(place, room, nullptr, sizeof(perfcore_callbacks_t), nullptr, expected);
    };
    REQUIRE(size < sizeof storage);
    CHECK(init(nullptr, size) == nullptr);
    CHECK(init(&storage, size - 1) == nullptr);
    CHECK(init(storage.bytes + perfcore_storage_alignment() / 2, size) == nullptr);
    CHECK(init(&storage, size, PERFCORE_FORMAT_FUNCTION_PROFILE + 1) == nullptr);

    perfcore_parser_t* const without_callbacks = init(&storage, size);
    REQUIRE(without_callbacks != nullptr);
    CHECK(perfcore_parse(without_callbacks, trace.data(), trace.size()) == PERFCORE_STATUS_OK);
}

TEST_CASE("a value outside its kind has an empty name") {
    for (const int invalid : {-1, 100, 256}) CHECK(std::string_view(perfcore_name_of_status(invalid)).empty());
}

TEST_CASE("waits are paired in a C caller's storage, and a gap leaves no length") {
    constexpr std::string_view leaves = "app-7 [001] d..2. 3.000100: sched_switch: app:7 [120] D ==> idle:0 [120]\n";
    constexpr std::string_view arrives = "idle-0 [000] d..2. 3.000400: sched_switch: idle:0 [120] R ==> app:7 [120]\n";
    const auto on_wait = [](void* log, const perfcore_task_wait_t* wait) {
        if (wait->kind != PERFCORE_WAIT_OFF_CPU) return;
        const bool has_start = wait->flaw != PERFCORE_FLAW_NO_START;
        CHECK(wait->state == (has_start ? PERFCORE_STATE_IO : PERFCORE_STATE_UNKNOWN));
        const char* const flaw = wait->flaw == PERFCORE_FLAW_NO_END ? "no end" : has_start ? "" : "no start";
        static_cast<event_log*>(log)->push_back(
            std::string(wait->comm.data, wait->comm.size) + ' ' + flaw +
            (wait->nanoseconds.has_value ? std::to_string(wait->nanoseconds.value) : ""));
    };
    logging_parser reader;
    event_log found;
    PERFCORE_STORAGE(PERFCORE_WAITS_BYTES(2)) room;
    CHECK(perfcore_add_waits(reader.parser, &room, 64, on_wait, &found) == nullptr);
    CHECK(perfcore_add_waits(reader.parser, &room, sizeof room, nullptr, &found) == nullptr);
    perfcore_waits_t* const waits = perfcore_add_waits(reader.parser, &room, sizeof room, on_wait, &found);
    REQUIRE(waits != nullptr);
    for (const std::string_view line : {leaves, arrives, leaves})
        perfcore_feed(reader.parser, line.data(), line.size());
    perfcore_gap(reader.parser);
    reader.parse("rest\n" + std::string(arrives) + std::string(leaves));
    CHECK(perfcore_waits_leaving(waits).has_value);
    perfcore_waits_finish(waits);
    CHECK(found == event_log{"app 300000", "app no end", "app no start", "app no end"});
}
