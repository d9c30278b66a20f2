// Arm's MPS2 with the AN386 image: a Cortex-M4 and a CMSDK UART.
#include <stdint.h>

#include "board.hpp"

namespace {

struct uart_registers {
    uint32_t data;
    uint32_t state;
    uint32_t control;
    uint32_t interrupts;
    uint32_t baud_divider;
};
constexpr uint32_t transmitter = 1;  // In `state`: its buffer is full. In `control`: it is on.
constexpr uint32_t receiver = 2;

}  // namespace

extern "C" volatile uart_registers uart;  // Placed by mps2.ld.

void board::open_uart() {
    uart.baud_divider = 25000000 / 115200;
    uart.control = transmitter | receiver;
}

bool board::byte_has_arrived() { return (uart.state & receiver) != 0; }

char board::receive() {
    while (!byte_has_arrived()) {
    }
    return static_cast<char>(uart.data);
}

void board::send(char byte) {
    while ((uart.state & transmitter) != 0) {
    }
    uart.data = static_cast<uint8_t>(byte);
}
