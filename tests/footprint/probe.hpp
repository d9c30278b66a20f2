// How probe.cpp is called, and what it calls.
#pragma once
#include <stddef.h>
#include <stdint.h>

/// Enough storage for small_config and oops_config.
constexpr size_t most_probe_bytes = 4096;

extern "C" {

void start(void* storage);
bool feed(void* storage, const char* data, size_t size);
bool flush(void* storage);
bool gap(void* storage);
bool finish(void* storage);

// The application, which is not counted.
void use_text(const char* data, size_t size);
void use_number(uint64_t number);
}
