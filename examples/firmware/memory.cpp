// The four functions that a compiler may call even in a freestanding program. The linker drops the unused ones.
#include <stddef.h>

extern "C" {

void* memmove(void* to, const void* from, size_t size) {
    auto* const target = static_cast<unsigned char*>(to);
    const auto* const source = static_cast<const unsigned char*>(from);
    for (size_t i = 0; i < size; ++i) {
        const size_t next = target < source ? i : size - 1 - i;
        target[next] = source[next];
    }
    return to;
}

void* memcpy(void* to, const void* from, size_t size) { return memmove(to, from, size); }

void* memset(void* to, int value, size_t size) {
    for (size_t i = 0; i < size; ++i) static_cast<unsigned char*>(to)[i] = static_cast<unsigned char>(value);
    return to;
}

int memcmp(const void* left, const void* right, size_t size) {
    for (size_t i = 0; i < size; ++i) {
        const int difference = static_cast<const unsigned char*>(left)[i] - static_cast<const unsigned char*>(right)[i];
        if (difference != 0) return difference;
    }
    return 0;
}
}
