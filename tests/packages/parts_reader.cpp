// Prints the events that CONFIG gives for each file. It uses nothing that a header of few parts may lack.
#include <cinttypes>
#include <cstdio>

#include "perfcore.hpp"

#ifndef CONFIG
#define CONFIG oops_config
#endif

namespace perfcore {
using chosen_config = CONFIG;
}  // namespace perfcore

namespace {

void print(const char* kind, uint64_t line, perfcore::text first, perfcore::text second, uint64_t number) {
    std::printf("%s %" PRIu64 " %" PRIu64 " %.*s %.*s\n", kind, line, number, static_cast<int>(first.size()),
                first.has_value() ? first.data() : "", static_cast<int>(second.size()),
                second.has_value() ? second.data() : "");
}

struct printer : perfcore::handler {
    static void on_sample(const perfcore::sample& it) {
        print("sample", it.line(), it.heading(), it.comm(), static_cast<uint8_t>(it.reason()));
    }
    static void on_frame(const perfcore::frame& it) { print("frame", it.line(), it.name(), it.dso(), it.depth()); }
    static void on_stack_end(const perfcore::stack_end& it) { print("end", it.line(), {}, {}, 0); }
    static void on_note(const perfcore::note& it) {
        print("note", it.line(), it.text(), {}, static_cast<uint8_t>(it.kind()));
    }
    static void on_problem(const perfcore::problem& it) {
        print("problem", it.line(), {}, {}, static_cast<uint8_t>(it.code()));
    }
};

}  // namespace

int main(int argc, char** argv) {
    printer events;
    perfcore::parser<printer, perfcore::chosen_config> parser(events);
    for (int i = 1; i < argc; ++i) {
        std::FILE* const file = std::fopen(argv[i], "rb");
        if (file == nullptr) return 2;
        parser.reset();
        char chunk[4096];
        for (size_t size = 0; (size = std::fread(chunk, 1, sizeof chunk, file)) != 0;) parser.feed(chunk, size);
        parser.finish();
        std::fclose(file);
    }
}
