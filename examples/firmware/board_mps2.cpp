// Arm's MPS2 with the AN386 image: a Cortex-M4 and a CMSDK UART.
#include <stdint.h>

#include "board.hpp"
#include "cortex_m.hpp"

namespace {

struct uart_registers {
    uint32_t data;
    uint32_t state;
    uint32_t control;
    uint32_t interrupts;
    uint32_t baud_divider;
};
constexpr uint32_t transmitter = 1;          // In `state`: its buffer is full. In `control`: it is on.
constexpr uint32_t receiver = 2;             // In `interrupts` too.
constexpr uint32_t overrun = 8;              // In `state`.
constexpr uint32_t receiver_interrupts = 8;  // In `control`.

struct timer_registers {
    uint32_t control;
    uint32_t value;
    uint32_t reload;
    uint32_t interrupts;
};
constexpr uint32_t timer_runs = 1;
constexpr uint32_t timer_interrupts = 8;

constexpr uint32_t clock_hertz = 25000000;
constexpr uint32_t uart_interrupt = 1U << 0;
constexpr uint32_t timer_interrupt = 1U << 9;
__attribute__((section(".vectors.board"), used))
const interrupt_handler handlers[] = {on_uart_interrupt, {}, {}, {}, {}, {}, {}, {}, {}, on_tick};

}  // namespace

// Placed by mps2.ld.
extern "C" volatile uart_registers uart;
extern "C" volatile timer_registers timer;

void board::open_uart() {
    uart.baud_divider = clock_hertz / 115200;
    uart.control = transmitter | receiver | receiver_interrupts;
}

bool board::byte_has_arrived() { return (uart.state & receiver) != 0; }

char board::receive() {
    while (!byte_has_arrived()) {
    }
    uart.interrupts = receiver;  // First, because the next byte raises it again.
    return static_cast<char>(uart.data);
}

void board::send(char byte) {
    while ((uart.state & transmitter) != 0) {
    }
    uart.data = static_cast<uint8_t>(byte);
}

void board::start_interrupts() {
    timer.reload = timer.value = clock_hertz / 1000 * tick_milliseconds;
    timer.control = timer_runs | timer_interrupts;
    interrupts_to_enable = uart_interrupt | timer_interrupt;
}

void board::mask_uart_interrupt() { interrupts_to_disable = uart_interrupt; }
void board::unmask_uart_interrupt() { interrupts_to_enable = uart_interrupt; }

bool board::take_overrun() {
    if ((uart.state & overrun) == 0) return false;
    uart.state = overrun;
    return true;
}

void board::acknowledge_tick() { timer.interrupts = 1; }
