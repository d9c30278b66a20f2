#pragma once

/// What the application needs from its board.
namespace board {

/// Ctrl-D, which ends the trace.
constexpr char end_of_transmission = 4;

void open_uart();
bool byte_has_arrived();
/// Waits for a byte.
char receive();
void send(char byte);

// For an application that is driven by interrupts.
constexpr unsigned tick_milliseconds = 10;
/// From now on, on_uart_interrupt() is called while a byte waits, and on_tick() at each tick.
void start_interrupts();
void mask_uart_interrupt();
void unmask_uart_interrupt();
/// Whether the UART has lost a byte since the last call.
bool take_overrun();
void acknowledge_tick();
void wait_for_interrupt();

}  // namespace board

/// Returns the exit status.
int application();
void on_uart_interrupt();
void on_tick();
