// Takes a function_graph trace from the UART, a few bytes at a time. After Ctrl-D, prints its slowest paths.
#include "board.hpp"
#include "perfcore.hpp"
#include "print.hpp"
#include "slowest_calls.hpp"

namespace {

perfcore::status read_trace(slowest_calls& slowest) {
    perfcore::parser<slowest_calls, perfcore::console_config> parser(slowest);
    for (bool ended = false; !ended;) {
        char chunk[7];
        size_t size = 0;
        do {
            chunk[size] = board::receive();
            ended = chunk[size] == board::end_of_transmission;
        } while (!ended && ++size < sizeof chunk && board::byte_has_arrived());
        parser.feed(chunk, size);  // A final status is sticky, so finish() reports it.
    }
    return parser.finish().status();
}

}  // namespace

int application() {
    board::open_uart();
    print("ready\r\n");

    slowest_calls slowest;
    const perfcore::status outcome = read_trace(slowest);
    for (const slowest_calls::call& call : slowest) {
        print(call.nanoseconds);
        print(" ns ");
        print(call.path);
        print("\r\n");
    }
    print(perfcore::name_of(outcome));
    print(": ");
    print(slowest.calls());
    print(" calls, ");
    print(slowest.problems());
    print(" problems\r\n");
    return outcome == perfcore::status::ok ? 0 : 2;
}
