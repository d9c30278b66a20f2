// An array that grows in place. A std::vector needs room for its old and its new items at once.
#pragma once
#include <cstdint>
#include <cstdlib>
#include <new>
#include <type_traits>
#include <utility>

namespace perfcore_tool {

template <class Item>
class growing_array {
    static_assert(std::is_trivially_copyable_v<Item>, "realloc() moves the items");

public:
    growing_array() = default;
    growing_array(const growing_array& other) {
        for (const Item& item : other) push_back(item);
    }
    growing_array(growing_array&& other) noexcept { swap(other); }
    growing_array& operator=(growing_array other) noexcept {
        swap(other);
        return *this;
    }
    ~growing_array() { std::free(items_); }

    size_t size() const { return size_; }
    Item& operator[](size_t index) { return items_[index]; }
    const Item& operator[](size_t index) const { return items_[index]; }
    Item* begin() { return items_; }
    Item* end() { return items_ + size_; }
    const Item* begin() const { return items_; }
    const Item* end() const { return items_ + size_; }

    void push_back(Item item) {
        if (size_ == capacity_) reserve(capacity_ + capacity_ / 4 + 64);
        items_[size_++] = item;
    }

private:
    void reserve(size_t capacity) {
        void* const moved =
            capacity <= SIZE_MAX / sizeof(Item) ? std::realloc(items_, capacity * sizeof(Item)) : nullptr;
        if (moved == nullptr) throw std::bad_alloc();
        items_ = static_cast<Item*>(moved);
        capacity_ = capacity;
    }

    void swap(growing_array& other) noexcept {
        std::swap(items_, other.items_);
        std::swap(size_, other.size_);
        std::swap(capacity_, other.capacity_);
    }

    Item* items_ = nullptr;
    size_t size_ = 0;
    size_t capacity_ = 0;
};

}  // namespace perfcore_tool
