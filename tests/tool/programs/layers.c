/* One leaf under many callers, some of them too small for any threshold, and time in the C library. */
#include <stdlib.h>
#include <string.h>

static volatile unsigned sink;
static char from[1 << 16];
static char to[1 << 16];

static void spin(unsigned rounds) {
    for (unsigned i = 0; i < rounds * 20000; ++i) sink += i;
}
static void copy(unsigned rounds) {
    for (unsigned i = 0; i < rounds * 20; ++i) memmove(to, from, sizeof to - sink % 2);
}

#define HANDLER(name, own, spun, copied)                      \
    static void name(void) {                                  \
        for (unsigned i = 0; i < (own)*20000; ++i) sink ^= i; \
        spin(spun);                                           \
        copy(copied);                                         \
    }
HANDLER(decode, 30, 20, 8)
HANDLER(route, 10, 25, 0)
HANDLER(reply, 4, 3, 10)
HANDLER(audit, 2, 2, 1)
HANDLER(count, 1, 1, 0)
HANDLER(expire, 0, 1, 1)

static void chores(void) {
    audit();
    count();
    expire();
}
static void dispatch(void) {
    decode();
    route();
    reply();
    count();
}

int main(void) {
    for (int i = 0; i < 40; ++i) {
        dispatch();
        chores();
    }
    return 0;
}
