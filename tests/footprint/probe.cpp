// What the scripts here measure: one parser, and a handler that reads the main values of every event.
#include "probe.hpp"

#include "perfcore.hpp"

namespace {

using perfcore::feature;
using perfcore::small_config;
using perfcore::with_features;

template <uint32_t Bytes>
struct lines_of : small_config {
    static constexpr uint32_t line_bytes = Bytes;
};

#ifndef CONFIG
#define CONFIG with_features<feature::all, lines_of<256>>
#endif

void use(perfcore::text value) { use_text(value.data(), value.size()); }

struct reader : perfcore::handler {
    static void on_section(const perfcore::section& table) { use_number(static_cast<uint8_t>(table.format())); }
    static void on_symbol(const perfcore::symbol& row) {
        use(row.name());
        use(row.dso());
        use_number(static_cast<uint32_t>(row.self().value().hundredths()));
        use_number(static_cast<uint32_t>(row.delta().value().hundredths()));
    }
    static void on_sample(const perfcore::sample& sample) {
        use(sample.comm());
        use_number(sample.period().value_or(0));
        use_number(sample.time_ns().value_or(0));
    }
    static void on_frame(const perfcore::frame& frame) {
        use(frame.name());
        use_number(frame.depth());
    }
    static void on_stack_end(const perfcore::stack_end& end) { use_number(end.line()); }
    static void on_duration(const perfcore::duration& call) {
        use(call.name());
        use_number(call.nanoseconds().value_or(0));
        use_number(call.self_nanoseconds().value_or(0));
        use_number(call.cpu().value_or(0));
    }
    static void on_note(const perfcore::note& note) { use(note.text()); }
    static void on_problem(const perfcore::problem& problem) {
        use_number(static_cast<uint8_t>(problem.code()));
        use_number(problem.line());
    }
};

struct application {
    static void* operator new(size_t /*size*/, application* storage) { return storage; }  // NOLINT(cert-dcl54-cpp)

    reader handler;
    perfcore::parser<reader, CONFIG> parser{handler};
};

}  // namespace

extern "C" {

char parser_state[sizeof(application::parser)];

void start(void* storage) { new (static_cast<application*>(storage)) application; }
bool feed(void* storage, const char* data, size_t size) {
    return static_cast<application*>(storage)->parser.feed(data, size).ok();
}
bool flush(void* storage) { return static_cast<application*>(storage)->parser.flush().ok(); }
bool gap(void* storage) { return static_cast<application*>(storage)->parser.gap().ok(); }
bool finish(void* storage) { return static_cast<application*>(storage)->parser.finish().ok(); }
}
