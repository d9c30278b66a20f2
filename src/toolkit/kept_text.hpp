#pragma once
#include "../api/values.hpp"

namespace perfcore {
namespace detail {

/// The start of a text, kept past its callback.
template <size_t Bytes>
class kept_text {
public:
    void keep(text given) {
        size_ = given.size() < Bytes ? given.size() : Bytes;
        for (size_t i = 0; i < size_; ++i) bytes_[i] = given.data()[i];
    }
    /// Absent if empty.
    text get() const { return size_ != 0 ? text(bytes_, size_) : text(); }

private:
    size_t size_ = 0;
    char bytes_[Bytes] = {};
};

}  // namespace detail
}  // namespace perfcore
