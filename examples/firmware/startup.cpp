// From reset to the application and out again, on any Cortex-M.
#include <stdint.h>

#include "board.hpp"

// Placed by sections.ld.
extern "C" char stack_top[];
extern "C" char zeroed_begin[];
extern "C" char zeroed_end[];
extern "C" volatile uint32_t system_timer[2];

namespace {

constexpr int fault_status = 3;

/// Hands the status to the emulator or the debugger, by semihosting.
[[noreturn]] void leave(int status) {
    constexpr uint32_t exit_extended = 0x20;
    constexpr uint32_t application_exit = 0x20026;
    const uint32_t arguments[] = {application_exit, static_cast<uint32_t>(status)};
    for (;;)
        asm volatile("mov r0, %0\n mov r1, %1\n bkpt 0xab"
                     :
                     : "r"(exit_extended), "r"(arguments)
                     : "r0", "r1", "memory");
}

[[noreturn]] void on_fault() { leave(fault_status); }

/// QEMU notices that a UART was switched on only when something wakes it. A running timer does.
void start_timer() {
    constexpr uint32_t count_processor_cycles = 5;
    system_timer[1] = 100000;
    system_timer[0] = count_processor_cycles;
}

struct vector_table {
    char* initial_stack;
    void (*reset)();
    void (*non_maskable_interrupt)();
    void (*hard_fault)();
    void (*unused[12])();  ///< The board's interrupts come after these.
};

}  // namespace

// For an application that starts no interrupts.
__attribute__((weak)) void on_uart_interrupt() { on_fault(); }
__attribute__((weak)) void on_tick() { on_fault(); }

void board::wait_for_interrupt() { asm volatile("wfi" : : : "memory"); }

extern "C" [[noreturn]] void on_reset() {
    for (char* byte = zeroed_begin; byte != zeroed_end; ++byte) *byte = 0;
    start_timer();
    leave(application());
}

__attribute__((section(".vectors"), used)) const vector_table vectors = {stack_top, on_reset, on_fault, on_fault, {}};
