// Prints the library's version and a frame that it read.
#include <stdio.h>
#include <perfcore.hpp>

static perfcore_control_t print(void* context, const perfcore_frame_t* frame) {
    const perfcore_text_t name = perfcore_frame_name(frame);
    fprintf(context, "%s %.*s\n", perfcore_version(), (int)name.size, name.data);
    return PERFCORE_CONTROL_PROCEED;
}

int main(void) {
    static PERFCORE_STORAGE(PERFCORE_FULL_STORAGE_BYTES) storage;
    const char dump[] = "Call Trace:\n schedule+0x5d/0xe0\n";
    const perfcore_callbacks_t callbacks = {.on_frame = print};
    perfcore_parser_t* parser =
        perfcore_init(&storage, sizeof storage, &callbacks, sizeof callbacks, stdout, PERFCORE_FORMAT_AUTOMATIC);
    return parser != NULL && perfcore_parse(parser, dump, sizeof dump - 1) == PERFCORE_STATUS_OK ? 0 : 1;
}
