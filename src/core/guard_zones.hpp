#pragma once
#include <sanitizer/asan_interface.h>

#include "../platform.hpp"

// ASan sees a parser as one object, and so no write from one member into the next. Here each of its buffers lies
// between two zones that ASan takes for poison.
namespace perfcore {
namespace detail {

/// Checks each index, and poisons its zones when it gives out a pointer. So it needs no constructor, and may lie in a
/// union. Whoever puts its memory to another use lifts the guards first.
template <class T, size_t Count>
class guarded {
public:
    guarded() = default;
    guarded(const guarded& other) { *this = other; }
    guarded& operator=(const guarded& other) {
        for (size_t i = 0; i != Count; ++i) items_[i] = other.items_[i];
        return *this;
    }
    ~guarded() = default;

    template <class Index>
    T& operator[](Index index) {
        return items_[checked(static_cast<size_t>(index))];
    }
    template <class Index>
    const T& operator[](Index index) const {
        return items_[checked(static_cast<size_t>(index))];
    }
    operator T*() { return begin(); }
    operator const T*() const { return poison(), items_; }
    T* begin() { return poison(), items_; }
    T* end() { return items_ + Count; }

private:
    static constexpr size_t zone_bytes = 16;

    static size_t checked(size_t index) {
        if (index >= Count) __builtin_trap();
        return index;
    }

    void poison() const {
#if __has_feature(address_sanitizer)
        if (__asan_address_is_poisoned(before_) != 0) return;
#endif
        ASAN_POISON_MEMORY_REGION(before_, zone_bytes);
        ASAN_POISON_MEMORY_REGION(after_, zone_bytes);
    }

    alignas(void*) char before_[zone_bytes];
    T items_[Count];
    char after_[zone_bytes];
};

template <class T, size_t Count>
constexpr size_t count_of(const guarded<T, Count>& /*buffer*/) {
    return Count;
}

#define PERFCORE_DETAIL_LIFT_GUARDS(object) ASAN_UNPOISON_MEMORY_REGION(&(object), sizeof(object))

}  // namespace detail
}  // namespace perfcore
