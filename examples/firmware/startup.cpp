// From reset to the application and out again, on any Cortex-M.
#include <stdint.h>

#include "board.hpp"

// Placed by sections.ld.
extern "C" char stack_top[];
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
};

}  // namespace

/// There are no writable statics, so there is nothing to copy or clear first.
extern "C" [[noreturn]] void on_reset() {
    start_timer();
    leave(application());
}

__attribute__((section(".vectors"), used)) const vector_table vectors = {stack_top, on_reset, on_fault, on_fault};
