// What every Cortex-M has for its interrupts.
#pragma once
#include <stdint.h>

// Placed by sections.ld. Writing a bit changes the interrupt of that number.
extern "C" volatile uint32_t interrupts_to_enable;
extern "C" volatile uint32_t interrupts_to_disable;

/// A board lists these by the number of their interrupt, in the section `.vectors.board`.
using interrupt_handler = void (*)();
