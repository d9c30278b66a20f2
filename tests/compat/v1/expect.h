#pragma once
#include <stdio.h>

static int failures = 0;

static void expect(int holds, const char* condition, int line) {
    if (holds) return;
    printf("line %d: %s\n", line, condition);
    ++failures;
}
#define EXPECT(condition) expect((condition) ? 1 : 0, #condition, __LINE__)
