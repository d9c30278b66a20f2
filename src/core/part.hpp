#pragma once
#include "../platform.hpp"

namespace perfcore {
namespace detail {

/// Holds a `T` only in configurations that use it. The others must not go through it.
template <bool Present, class T>
class part {
public:
    T* get() { return &value_; }
    T& operator*() { return value_; }
    const T& operator*() const { return value_; }
    T* operator->() { return &value_; }
    const T* operator->() const { return &value_; }

private:
    T value_;
};
template <class T>
class part<false, T> {
public:
    T* get() const { return nullptr; }
    T& operator*() const { return *get(); }
    T* operator->() const { return get(); }
};

}  // namespace detail
}  // namespace perfcore
