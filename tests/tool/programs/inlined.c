/* Functions that are inlined in one caller or in two, for a recording that unwinds by debug information. */
static volatile unsigned sink;

__attribute__((always_inline)) static inline unsigned rotate(unsigned value) {
    for (int i = 0; i < 8; ++i) sink = value = value << 5U | value >> 27U;
    return value;
}
__attribute__((always_inline)) static inline unsigned mix(unsigned value) {
    for (int i = 0; i < 8; ++i) value = value * 31 + sink;
    return rotate(value);
}
__attribute__((noinline)) void hash_block(void) {
    for (unsigned i = 0; i < 100000; ++i) sink += mix(i);
}
__attribute__((noinline)) void scramble(void) {
    for (unsigned i = 0; i < 50000; ++i) sink += rotate(i) / (sink | 1U);
}
__attribute__((always_inline)) static inline void round_of_work(void) {
    hash_block();
    scramble();
}

int main(void) {
    for (int i = 0; i < 100; ++i) round_of_work();
    return (int)(sink & 0U);
}
