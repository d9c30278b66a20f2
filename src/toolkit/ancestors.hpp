#pragma once
#include "../api/events.hpp"
#include "../core/open_call.hpp"

namespace perfcore {
namespace detail {

/// The names of the open calls above an event, outermost first.
///
/// Calls are linked from the inside out, and there is no room to turn the list round. So an iterator remembers one call
/// for each bit of its position, and finds the next from the nearest of those: n log n steps in all.
class ancestor_range {
public:
    class iterator {
    public:
        iterator(const call_path& path, const output& event, uint32_t count)
            : path_(path), event_(&event), left_(count) {
            marks_[position_bits] = left_ != 0 ? path_.look_up(path_.source, event, own_call).caller : no_caller;
            if (left_ != 0) mark_below(position_bits);
        }

        text operator*() const { return path_.look_up(path_.source, *event_, marks_[0]).name; }
        iterator& operator++() {
            unsigned changed_bits = 1;
            for (uint32_t position = --left_; position != 0 && (position & 1U) == 0; position >>= 1U) ++changed_bits;
            if (left_ != 0) mark_below(changed_bits);
            return *this;
        }
        bool operator==(const iterator& other) const { return left_ == other.left_; }
        bool operator!=(const iterator& other) const { return left_ != other.left_; }

    private:
        static constexpr unsigned position_bits = 24;

        void mark_below(unsigned bits) {
            while (bits-- != 0) {
                marks_[bits] = marks_[bits + 1];
                for (uint32_t steps = (left_ - 1) & uint32_t{1} << bits; steps != 0; --steps)
                    marks_[bits] = path_.look_up(path_.source, *event_, marks_[bits]).caller;
            }
        }

        call_path path_;
        const output* event_;
        uint32_t left_;  ///< One more than the position, which counts outwards from the event's caller.
        uint32_t marks_[position_bits + 1] = {};  ///< Each is the call at the position without that many low bits.
    };

    ancestor_range(const call_path& path, const output& event) : path_(path), event_(event) {
        if (path.look_up == nullptr) return;
        for (uint32_t call = own_call; (call = path.look_up(path.source, event, call).caller) != no_caller;) ++size_;
    }

    size_t size() const { return static_cast<size_t>(size_); }
    bool empty() const { return size_ == 0; }
    /// How many have this name, in one step for each.
    size_t count(text name) const {
        size_t found = 0;
        uint32_t call = size_ != 0 ? path_.look_up(path_.source, event_, own_call).caller : no_caller;
        while (call != no_caller) {
            const open_call link = path_.look_up(path_.source, event_, call);
            if (link.name == name) ++found;
            call = link.caller;
        }
        return found;
    }
    iterator begin() const { return iterator(path_, event_, size_); }
    iterator end() const { return iterator(path_, event_, 0); }

private:
    call_path path_;
    const output& event_;
    uint32_t size_ = 0;
};

inline ancestor_range call_view::ancestors() const { return ancestor_range(path_, out_); }

}  // namespace detail
}  // namespace perfcore
