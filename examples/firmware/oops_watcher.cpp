// Watches a Linux console on the UART, and prints each warning, oops or panic with the functions that it blames.
#include "board.hpp"
#include "perfcore.hpp"
#include "print.hpp"
#include "receive_ring.hpp"

namespace {

/// Longer than a kernel stops inside a dump.
constexpr uint32_t quiet_milliseconds = 200;

receive_ring received;
volatile uint32_t milliseconds_until_quiet;

void print_text(perfcore::text bytes) {
    for (const char byte : bytes) board::send(byte);
}

/// The record holds its own texts. A product would copy it to flash, or send it on.
void report(const perfcore::incident& record) {
    print(perfcore::name_of(record.reason()));
    for (size_t depth = 0; depth < record.size(); ++depth) {
        print(depth == 0 ? " in " : " from ");
        print_text(record[depth]);
    }
    print("\r\n");
}

}  // namespace

/// A full ring leaves the byte in the UART, which tells of an overrun if more come.
void on_uart_interrupt() {
    while (board::byte_has_arrived()) {
        if (received.is_full()) return board::mask_uart_interrupt();
        const char byte = board::receive();
        // Asked after the read, since the byte may be from after the loss.
        if (board::take_overrun()) received.mark_loss();
        received.push(byte);
    }
}

void on_tick() {
    board::acknowledge_tick();
    if (milliseconds_until_quiet >= board::tick_milliseconds)
        milliseconds_until_quiet = milliseconds_until_quiet - board::tick_milliseconds;
}

int application() {
    perfcore::incidents<decltype(report)> incidents(report);
    perfcore::parser<decltype(incidents), perfcore::oops_config> parser(incidents);
    board::open_uart();
    board::start_interrupts();
    print("ready\r\n");

    for (bool is_flushed = true;;) {
        if (!received.is_empty()) {
            const char byte = received.pop();
            board::unmask_uart_interrupt();
            // The first bytes may have passed for a binary file.
            if (parser.feed(&byte, 1).status() == perfcore::status::not_text) parser.reset();
            milliseconds_until_quiet = quiet_milliseconds;
            is_flushed = false;
        } else if (received.take_loss()) {
            parser.gap();
            print("bytes were lost\r\n");
        } else if (!is_flushed && milliseconds_until_quiet < board::tick_milliseconds) {
            // After a panic no byte comes to show that its report has ended.
            parser.flush();
            incidents.finish();
            is_flushed = true;
        } else {
            board::wait_for_interrupt();
        }
    }
}
