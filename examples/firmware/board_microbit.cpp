// The BBC micro:bit: an nRF51, whose Cortex-M0 faults on unaligned loads.
#include <stdint.h>

#include "board.hpp"

extern "C" volatile uint32_t uart[];  // Placed by microbit.ld.

namespace {

enum uart_register : uint32_t {
    start_receiver = 0x000 / 4,
    start_transmitter = 0x008 / 4,
    byte_received = 0x108 / 4,
    byte_sent = 0x11c / 4,
    enable = 0x500 / 4,
    transmit_pin = 0x50c / 4,
    receive_pin = 0x514 / 4,
    received_byte = 0x518 / 4,
    byte_to_send = 0x51c / 4,
    baud_rate = 0x524 / 4,
};
constexpr uint32_t enabled = 4;
constexpr uint32_t baud_115200 = 0x01d7e000;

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
