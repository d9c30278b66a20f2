// Follows a function_graph trace, and prints each slow call when its line arrives.
//
//   g++ -O2 -I../.. -c implementation.cpp
//   gcc -O2 -I../.. follow_trace.c implementation.o -o follow_trace
//   sudo ./follow_trace 100 /sys/kernel/tracing/trace_pipe
#define _POSIX_C_SOURCE 200809L
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "perfcore.hpp"

enum { exit_unusable = 2 };

static perfcore_control_t print_if_slow(void* context, const perfcore_duration_t* call) {
    const uint64_t limit_ns = *(const uint64_t*)context;
    const perfcore_maybe_u64_t ns = perfcore_duration_nanoseconds(call);
    if (!ns.has_value || ns.value < limit_ns) return PERFCORE_CONTROL_PROCEED;

    perfcore_text_t name = perfcore_duration_name(call);
    if (name.data == NULL) name = (perfcore_text_t){"?", 1};  // It was entered before the trace began.
    printf("%10" PRIu64 ".%03" PRIu64 " us  %.*s\n", ns.value / 1000, ns.value % 1000, (int)name.size, name.data);
    if (fflush(stdout) == 0) return PERFCORE_CONTROL_PROCEED;
    perror("follow_trace: standard output");
    return PERFCORE_CONTROL_STOP;
}

static perfcore_control_t print_problem(void* context, const perfcore_problem_t* problem) {
    (void)context;
    fprintf(stderr, "line %" PRIu64 ": %s\n", perfcore_problem_line(problem), perfcore_problem_message(problem));
    return PERFCORE_CONTROL_PROCEED;
}

static int read_microseconds(const char* digits, uint64_t* nanoseconds) {
    char* end = NULL;
    const unsigned long long microseconds = strtoull(digits, &end, 10);
    *nanoseconds = microseconds * 1000;
    return *digits >= '0' && *digits <= '9' && *end == '\0' && microseconds <= UINT64_MAX / 1000;
}

static int follow(int input, perfcore_parser_t* parser) {
    perfcore_status_t status = PERFCORE_STATUS_OK;
    ssize_t size = 0;
    do {
        // read() returns what has arrived, where fread() would wait for a full buffer.
        char chunk[4096];
        size = read(input, chunk, sizeof chunk);
        if (size < 0 && errno == EINTR) continue;
        if (size < 0) {
            perror("follow_trace: read");
            return exit_unusable;
        }
        status = size > 0 ? perfcore_feed(parser, chunk, (size_t)size) : perfcore_finish(parser);
    } while (size != 0 && status == PERFCORE_STATUS_OK);

    if (status == PERFCORE_STATUS_NO_CAPTURE) fputs("follow_trace: the input held no function_graph trace\n", stderr);
    return status == PERFCORE_STATUS_OK ? EXIT_SUCCESS : exit_unusable;
}

int main(int argc, char** argv) {
    uint64_t limit_ns = 0;
    if (argc < 2 || argc > 3 || !read_microseconds(argv[1], &limit_ns)) {
        fputs("usage: follow_trace MICROSECONDS [FILE]\n", stderr);
        return exit_unusable;
    }
    const int input = argc == 3 ? open(argv[2], O_RDONLY) : STDIN_FILENO;
    if (input < 0) {
        perror(argv[2]);
        return exit_unusable;
    }

    static PERFCORE_STORAGE(PERFCORE_DEFAULT_STORAGE_BYTES) storage;
    const perfcore_callbacks_t callbacks = {.on_duration = print_if_slow, .on_problem = print_problem};
    perfcore_parser_t* const parser = perfcore_init(&storage, sizeof storage, &callbacks, sizeof callbacks, &limit_ns,
                                                    PERFCORE_FORMAT_FUNCTION_GRAPH);
    if (parser == NULL) {
        fprintf(stderr, "follow_trace: the parser needs %zu bytes\n", perfcore_storage_size());
        return exit_unusable;
    }
    return follow(input, parser);
}
