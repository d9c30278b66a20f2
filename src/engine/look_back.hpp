#pragma once
#include "formats.hpp"

namespace perfcore {
namespace detail {

/// Keeps a line that nothing recognised, since the next may tell what it was: a head with few fields is known by
/// the frames under it, and a stack of one frame by the stacks after it.
/// While the kept line is read or reported, the record has its position.
template <class Config>
class look_back {
public:
    void reset() { earlier_.begin = nullptr; }
    bool is_keeping() const { return earlier_.begin != nullptr; }

    void keep(const line& unknown, keepsake kept, const record& out) {
        earlier_ = unknown;
        static_cast<span&>(earlier_) = kept.keep(unknown);
        earlier_.next = '\0';
        offset_ = out.offset;
        line_ = out.line;
    }

    /// Returns whether a grammar takes the kept line, in view of the next.
    bool decide(formats<Config>& readers, const line& next, record& out) {
        is_read_ = !readers.reconsider(earlier_, next, out);
        swap_positions(out);
        return !is_read_;
    }

    /// Takes a step of the kept line. Returns false, and the record to the present, when none are left.
    bool replay(formats<Config>& readers, record& out) {
        if (!is_read_) {
            is_read_ = readers.read(earlier_, out) != step::again;
            return true;
        }
        swap_positions(out);
        reset();
        return false;
    }

private:
    void swap_positions(record& out) {
        const uint64_t offset = out.offset;
        const uint64_t line_number = out.line;
        out.offset = offset_;
        out.line = line_;
        offset_ = offset;
        line_ = line_number;
    }

    bool is_read_;
    line earlier_;
    uint64_t offset_;
    uint64_t line_;
};

}  // namespace detail
}  // namespace perfcore
