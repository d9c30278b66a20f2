#pragma once
#include "../platform.hpp"

// Where a handler keeps its slots, with one to spare, and the bytes of their names.
namespace perfcore {
namespace detail {

template <class Slot, uint32_t Capacity, size_t NameBytes>
struct own_slots {
    static constexpr uint32_t capacity = Capacity;
    static constexpr size_t name_bytes = NameBytes;
    static constexpr size_t bytes_per_name = NameBytes / Capacity;

    Slot slots[Capacity + 1];
    char names[NameBytes];
};

/// The same, in storage that the caller lends.
template <class Slot>
struct lent_slots {
    Slot* slots;
    char* names;
    uint32_t capacity;
    size_t name_bytes;
    size_t bytes_per_name;
};

}  // namespace detail
}  // namespace perfcore
