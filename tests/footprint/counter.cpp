// Runs in QEMU with probe.cpp, and prints what each byte of some inputs costs. `instructions` explains.
#include "board.hpp"
#include "print.hpp"
#include "probe.hpp"

struct timer_registers {
    uint32_t control;
    uint32_t value;  ///< Counts down.
    uint32_t reload;
};

// Placed by the linker.
extern "C" volatile timer_registers stopwatch;
/// Each is its size in a word, and then its bytes, padded to a word. An empty one ends them.
extern "C" const uint32_t inputs[];

void use_text(const char* /*data*/, size_t /*size*/) {}
void use_number(uint64_t /*number*/) {}

namespace {

constexpr uint32_t nanoseconds_per_tick = 40;
constexpr uint32_t nanoseconds_per_instruction = 1U << ICOUNT_SHIFT;

uint32_t instructions_since(uint32_t earlier) {
    return ((earlier - stopwatch.value) * nanoseconds_per_tick + nanoseconds_per_instruction / 2) /
           nanoseconds_per_instruction;
}

void print_count(uint32_t count) {
    print(count);
    print(" ");
}

/// Two instructions for each round, which shows that the timer counts them.
uint32_t count_loop(uint32_t rounds) {
    const uint32_t before = stopwatch.value;
    asm volatile(".syntax unified\n1: subs %0, #1\n bne 1b" : "+l"(rounds) : : "cc");
    return instructions_since(before);
}

/// Prints the most instructions for one byte, those for all, and the most that the parser fell behind the line.
void count_input(const char* text, size_t size) {
    alignas(uint64_t) char storage[most_probe_bytes];
    start(storage);
    uint32_t most = 0;
    uint32_t total = 0;
    uint32_t behind = 0;
    uint32_t most_behind = 0;
    for (size_t i = 0; i < size; ++i) {
        const uint32_t before = stopwatch.value;
        feed(storage, text + i, 1);
        const uint32_t cost = instructions_since(before);
        total += cost;
        behind = (behind > INSTRUCTIONS_PER_BYTE ? behind - INSTRUCTIONS_PER_BYTE : 0) + cost;
        if (cost > most) most = cost;
        if (behind > most_behind) most_behind = behind;
    }
    print_count(most);
    print_count(total);
    print_count(most_behind);
    print("\n");
}

}  // namespace

int application() {
    board::open_uart();
    stopwatch.reload = stopwatch.value = UINT32_MAX;
    stopwatch.control = 1;
    print_count(count_loop(LOOP_INSTRUCTIONS / 2));
    print("\n");
    for (const uint32_t* input = inputs; *input != 0; input += 1 + (*input + 3) / 4)
        count_input(reinterpret_cast<const char*>(input + 1), *input);
    return 0;
}
