// The BBC micro:bit: an nRF51, whose Cortex-M0 faults on unaligned loads.
#include <stdint.h>

#include "board.hpp"
#include "cortex_m.hpp"

// Placed by microbit.ld.
extern "C" volatile uint32_t uart[];
extern "C" volatile uint32_t timer[];

namespace {

enum uart_register : uint32_t {
    start_receiver = 0x000 / 4,
    start_transmitter = 0x008 / 4,
    byte_received = 0x108 / 4,
    byte_sent = 0x11c / 4,
    enable_uart_interrupts = 0x304 / 4,
    errors = 0x480 / 4,
    enable = 0x500 / 4,
    transmit_pin = 0x50c / 4,
    receive_pin = 0x514 / 4,
    received_byte = 0x518 / 4,
    byte_to_send = 0x51c / 4,
    baud_rate = 0x524 / 4,
};
constexpr uint32_t enabled = 4;
constexpr uint32_t baud_115200 = 0x01d7e000;
constexpr uint32_t on_byte_received = 1U << 2;

enum timer_register : uint32_t {
    start_timer = 0x000 / 4,
    limit_reached = 0x140 / 4,
    shortcuts = 0x200 / 4,
    enable_timer_interrupts = 0x304 / 4,
    prescaler = 0x510 / 4,
    limit = 0x540 / 4,
};
constexpr uint32_t count_microseconds = 4;
constexpr uint32_t restart_at_limit = 1;
constexpr uint32_t on_limit_reached = 1U << 16;

constexpr uint32_t uart_interrupt = 1U << 2;
constexpr uint32_t timer_interrupt = 1U << 8;
__attribute__((section(".vectors.board"), used))
const interrupt_handler handlers[] = {{}, {}, on_uart_interrupt, {}, {}, {}, {}, {}, on_tick};

}  // namespace

void board::open_uart() {
    uart[transmit_pin] = 24;
    uart[receive_pin] = 25;
    uart[baud_rate] = baud_115200;
    uart[enable] = enabled;
    uart[start_transmitter] = 1;
    uart[start_receiver] = 1;
}

bool board::byte_has_arrived() { return uart[byte_received] != 0; }

char board::receive() {
    while (!byte_has_arrived()) {
    }
    uart[byte_received] = 0;  // First, because the read raises it again if another byte waits.
    return static_cast<char>(uart[received_byte]);
}

void board::send(char byte) {
    uart[byte_to_send] = static_cast<uint8_t>(byte);
    while (uart[byte_sent] == 0) {
    }
    uart[byte_sent] = 0;
}

void board::start_interrupts() {
    uart[enable_uart_interrupts] = on_byte_received;
    timer[prescaler] = count_microseconds;
    timer[limit] = 1000 * tick_milliseconds;
    timer[shortcuts] = restart_at_limit;
    timer[enable_timer_interrupts] = on_limit_reached;
    timer[start_timer] = 1;
    interrupts_to_enable = uart_interrupt | timer_interrupt;
}

void board::mask_uart_interrupt() { interrupts_to_disable = uart_interrupt; }
void board::unmask_uart_interrupt() { interrupts_to_enable = uart_interrupt; }

/// An error of framing or parity loses a byte too.
bool board::take_overrun() {
    const uint32_t found = uart[errors];
    uart[errors] = found;
    return found != 0;
}

void board::acknowledge_tick() { timer[limit_reached] = 0; }
