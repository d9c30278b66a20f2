#pragma once
#include <stdint.h>

/// Bytes on their way from an interrupt to the main loop. Each counter has one writer, so there is no lock.
/// It starts as zeros: make it static.
class receive_ring {
public:
    // For the interrupt.
    bool is_full() const { return pushed_ - popped_ == capacity; }
    /// Bytes are dropped from here until the main loop has caught up, so that the loss has one place.
    void mark_loss() { has_loss_ = true; }
    void push(char byte) {
        if (has_loss_) return;
        bytes_[pushed_ % capacity] = byte;
        pushed_ = pushed_ + 1;
    }

    // For the main loop.
    bool is_empty() const { return pushed_ == popped_; }
    char pop() {
        const char byte = bytes_[popped_ % capacity];
        popped_ = popped_ + 1;
        return byte;
    }
    /// Whether bytes were lost after the last that was popped. It tells only once.
    bool take_loss() {
        if (!has_loss_ || !is_empty()) return false;
        has_loss_ = false;
        return true;
    }

private:
    /// A power of two. The parser needs little of it: most is for what arrives while a report is printed.
    static constexpr uint32_t capacity = 512;

    volatile char bytes_[capacity];
    volatile uint32_t pushed_;
    volatile uint32_t popped_;
    volatile bool has_loss_;
};
