#pragma once
#include <cstddef>
#include <cstdlib>

#include "require.hpp"

namespace fuzz {

/// Uninitialised heap memory of an exact size, so that a sanitizer guards both ends.
/// It uses no compiled part of the C++ library, which MemorySanitizer could not see into.
template <class T>
class buffer {
public:
    explicit buffer(size_t size) : data_(static_cast<T*>(std::malloc(size == 0 ? 1 : size * sizeof(T)))), size_(size) {
        require(data_ != nullptr, "the harness has memory");
    }
    buffer(const buffer&) = delete;
    buffer& operator=(const buffer&) = delete;
    ~buffer() { std::free(data_); }

    T* data() const { return data_; }
    size_t size() const { return size_; }

private:
    T* data_;
    size_t size_;
};

}  // namespace fuzz
