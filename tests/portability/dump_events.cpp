// Prints every value of every event in the files given, so that two builds can be compared byte for byte.
#include <stdio.h>

#include "perfcore.hpp"

namespace {

void put(const char* word) { printf("%s|", word); }
void put(perfcore::text value) {
    if (value.has_value()) fwrite(value.data(), 1, value.size(), stdout);
    put(value.has_value() ? "" : "-");
}
void put(perfcore::percentage value) { printf("%ld|", static_cast<long>(value.hundredths())); }
template <class Number>
void put(Number value) {
    printf("%lld|", static_cast<long long>(value));
}
template <class T>
void put(perfcore::maybe<T> value) {
    value.has_value() ? put(value.value()) : put("-");
}

template <class... Values>
void put_line(Values... values) {
    const int in_order[] = {(put(values), 0)...};
    static_cast<void>(in_order);
    putchar('\n');
}

template <class Table>
void put_columns(const Table& table) {
    for (size_t i = 0; i < table.column_count(); ++i) {
        put_line("column", table.column_at(i).title(), table.column_at(i).value(), table.column_at(i).role());
    }
}

template <class Call>
void put_call(const char* event, const Call& e) {
    put_line(event, e.line(), e.name(), e.name_is_cut(), e.depth(), e.dso(), e.cpu(), e.pid(), e.comm(), e.time_ns(),
             e.task(), e.track());
}

struct dumper : perfcore::handler {
    static void on_section(const perfcore::section& e) {
        put_line("section", e.line(), e.format(), e.printer(), e.name(), e.period(), e.samples(),
                 e.samples_are_rounded(), e.lost());
        put_columns(e);
    }
    static void on_symbol(const perfcore::symbol& e) {
        put_line("symbol", e.line(), e.name(), e.name_is_cut(), e.comm(), e.dso(), e.level(), e.address(), e.tid(),
                 e.children(), e.self(), e.baseline(), e.delta(), e.samples(), e.period(), e.depth(), e.is_subtotal());
        put_columns(e);
    }
    static void on_sample(const perfcore::sample& e) {
        put_line("sample", e.line(), e.name(), e.comm(), e.pid(), e.tid(), e.tgid(), e.cpu(), e.time_ns(), e.period(),
                 e.payload());
    }
    static void on_frame(const perfcore::frame& e) {
        put_call("frame", e);
        put_line(e.kind(), e.percent(), e.count(), e.address(), e.offset(), e.inlined(), e.source(), e.arguments(),
                 e.caller());
    }
    static void on_stack_end(const perfcore::stack_end& e) { put_line("stack_end", e.line(), e.period()); }
    static void on_duration(const perfcore::duration& e) {
        put_call("duration", e);
        put_line(e.nanoseconds(), e.self_nanoseconds(), e.retval(), e.is_leaf(), e.is_matched());
    }
    static void on_note(const perfcore::note& e) {
        put_line("note", e.line(), e.kind(), e.text(), e.cpu(), e.pid(), e.comm(), e.time_ns(), e.lost());
    }
    static void on_problem(const perfcore::problem& e) {
        put_line("problem", e.line(), e.code(), e.offset(), e.message());
    }
};

bool dump(const char* path) {
    FILE* const file = fopen(path, "rb");
    if (file == nullptr) return false;
    put_line("file", path);
    dumper handler;
    perfcore::parser<dumper> parser(handler);
    char chunk[4093];  // A prime, so that lines start at every alignment.
    for (size_t size = 0; (size = fread(chunk, 1, sizeof chunk, file)) != 0;) parser.feed(chunk, size);
    const perfcore::result outcome = parser.finish();
    put_line("result", outcome.status(), outcome.offset(), outcome.line());
    const bool was_read = ferror(file) == 0;
    return fclose(file) == 0 && was_read;
}

}  // namespace

int main(int argc, char** argv) {
    for (int i = 1; i < argc; ++i) {
        if (dump(argv[i])) continue;
        perror(argv[i]);
        return 1;
    }
    return 0;
}
