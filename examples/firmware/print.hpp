#pragma once
#include <stddef.h>
#include <stdint.h>

#include "board.hpp"

inline void print(const char* terminated) {
    for (; *terminated != '\0'; ++terminated) board::send(*terminated);
}

/// Doubles a string of digits once for each bit, because 64-bit division would cost most of a kilobyte of flash.
inline void print(uint64_t number) {
    uint8_t digits[20] = {};  // The lowest comes first.
    for (int bit = 0; bit < 64; ++bit, number <<= 1U) {
        unsigned carry = static_cast<unsigned>(number >> 63U);
        for (uint8_t& digit : digits) {
            const unsigned doubled = 2U * digit + carry;
            carry = doubled >= 10 ? 1 : 0;
            digit = static_cast<uint8_t>(doubled - 10 * carry);
        }
    }
    size_t length = sizeof digits;
    while (length > 1 && digits[length - 1] == 0) --length;
    while (length != 0) board::send(static_cast<char>('0' + digits[--length]));
}
