// Standard input and output as the UART, to run the application on a desktop.
#include <stdio.h>

#include "board.hpp"

void board::open_uart() {}

bool board::byte_has_arrived() { return true; }

char board::receive() {
    const int byte = getchar();
    return byte == EOF ? board::end_of_transmission : static_cast<char>(byte);
}

void board::send(char byte) { putchar(byte); }

int main() { return application(); }
