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

}  // namespace board

/// Returns the exit status.
int application();
