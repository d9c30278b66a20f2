// Runs in QEMU with probe.cpp, and prints what each byte of some inputs costs. `instructions` explains.
#include "../../examples/firmware/print.hpp"
#include "probe.hpp"

struct timer_registers {
    uint32_t control;
    uint32_t value;  ///< Counts down.
    uint32_t reload;
};

struct settings {
    uint32_t nanoseconds_per_instruction;
    uint32_t instructions_per_byte;  ///< That there is time for, until the next arrives.
};

// Placed by the linker.
extern "C" const settings given;
extern "C" volatile timer_registers stopwatch;
/// Each is its size in a word, and then its bytes, padded to a word. An empty one ends them.
extern "C" const uint32_t inputs[];

void use_text(const char* /*data*/, size_t /*size*/) {}
void use_number(uint64_t /*number*/) {}

namespace {

constexpr uint32_t nanoseconds_per_tick = 40;

uint32_t instructions_since(uint32_t earlier) {
    return ((earlier - stopwatch.value) * nanoseconds_per_tick + given.nanoseconds_per_instruction / 2) /
           given.nanoseconds_per_instruction;
}

void print_count(uint32_t count) {
    print(count);
    print(" ");
}

/// Counting these shows that the stopwatch is right.
__attribute__((noinline)) void take_known_instructions() { asm volatile(".rept 10000\n nop\n .endr"); }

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
        behind = (behind > given.instructions_per_byte ? behind - given.instructions_per_byte : 0) + cost;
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
    const uint32_t before = stopwatch.value;
    take_known_instructions();
    print_count(instructions_since(before));
    print("\n");
    for (const uint32_t* input = inputs; *input != 0; input += 1 + (*input + 3) / 4)
        count_input(reinterpret_cast<const char*>(input + 1), *input);
    return 0;
}
