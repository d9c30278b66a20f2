/* Direct and mutual recursion, in threads with names of their own. */
#include <pthread.h>
#include <sys/prctl.h>

static volatile unsigned sink;

static void spin(unsigned rounds) {
    for (unsigned i = 0; i < rounds * 10000; ++i) sink += i;
}

static void evaluate(int depth);
static void apply(int depth) {
    for (unsigned i = 0; i < 10000; ++i) sink ^= i;
    evaluate(depth - 1);
}
static void evaluate(int depth) {
    for (int i = 0; i < 20000 * (depth + 1); ++i) sink -= 1;
    if (depth > 0) apply(depth);
}
static void descend(int depth) {
    spin(2);
    if (depth > 0) descend(depth - 1);
}

static void* worker(void* unused) {
    prctl(PR_SET_NAME, "worker");
    for (int i = 0; i < 100; ++i) {
        descend(6);
        evaluate(0);
    }
    return unused;
}

int main(void) {
    pthread_t thread;
    if (pthread_create(&thread, 0, worker, 0) != 0) return 1;
    pthread_join(thread, 0);
    for (int i = 0; i < 150; ++i) {
        evaluate(4);
        descend(i % 3);
    }
    return 0;
}
