#pragma once
#include "../core/format.hpp"

namespace perfcore {
namespace detail {

template <bool Condition, class IfTrue, class IfFalse>
struct choose {
    using type = IfTrue;
};
template <class IfTrue, class IfFalse>
struct choose<false, IfTrue, IfFalse> {
    using type = IfFalse;
};

/// The time of a call's callees when some were not seen.
constexpr uint64_t unknown_time = UINT64_MAX;

/// The open calls of all tasks, with their names, in the order of their entry. Calls return in any order, which
/// leaves holes; compact() closes them, and the order alone tells it each call's parent again.
template <class Config>
class call_store {
    static_assert(Config::call_bytes >= 64 && Config::call_bytes <= 0x40000000, "call_bytes is 64 to 2^30");

    // Each number is as narrow as the configuration allows.
    static constexpr bool is_tiny = Config::tasks < 256 && Config::line_bytes < 256;
    static constexpr bool is_huge = Config::tasks > 32767 || Config::call_bytes > 131068;
    using size_type = typename choose<is_tiny, uint8_t, uint16_t>::type;

public:
    /// Where a call lies in the store.
    using call_id = typename choose<is_huge, uint32_t, uint16_t>::type;
    using owner_id = typename choose<is_huge, uint32_t, size_type>::type;
    static constexpr call_id no_call = static_cast<call_id>(-1);
    static constexpr uint32_t deepest = 0x3fff;

    /// What comes before the name of a call.
    struct call {
        uint16_t saved_parts[3];  ///< The time of its parent's callees so far, lowest part first.
        uint16_t depth : 14;
        uint16_t name_is_cut : 1;
        uint16_t shares_depth : 1;  ///< Entered at the depth of its parent, as an interrupt can be.
        call_id parent;
        owner_id owner;
        size_type name_size;

        PERFCORE_DETAIL_HOT void save(uint64_t time) {
            saved_parts[0] = static_cast<uint16_t>(time);
            saved_parts[1] = static_cast<uint16_t>(time >> 16U);
            saved_parts[2] = time >> 32U < UINT16_MAX ? static_cast<uint16_t>(time >> 32U) : uint16_t{UINT16_MAX};
        }
        PERFCORE_DETAIL_HOT uint64_t saved() const {
            if (saved_parts[2] == UINT16_MAX) return unknown_time;
            return uint64_t{saved_parts[2]} << 32U | uint32_t{saved_parts[1]} << 16U | saved_parts[0];
        }
        PERFCORE_DETAIL_HOT span name() const {
            const char* const begin = reinterpret_cast<const char*>(this + 1);
            return span{begin, begin + name_size};
        }
    };

    void reset() {
        end_ = 0;
        holes_ = 0;
    }

    /// Sizes count units, each as large as a call's alignment.
    static size_t units_for(size_t name_size) { return (sizeof(call) + name_size + unit - 1) / unit; }
    static bool can_ever_hold(size_t units) { return units <= capacity - slack; }
    bool has_room(size_t units) const { return units <= capacity - end_ && !is_mostly_holes(); }
    /// Whether compact() makes room, and enough of it that the time stays linear.
    bool is_worth_compacting(size_t units) const { return units + slack <= capacity - end_ + holes_; }

    call& operator[](call_id id) { return *static_cast<call*>(static_cast<void*>(bytes_ + id * unit)); }
    const call& operator[](call_id id) const {
        return *static_cast<const call*>(static_cast<const void*>(bytes_ + id * unit));
    }

    /// Keeps a name. The caller sets the rest of the call.
    PERFCORE_DETAIL_HOT call_id add(const span& name) {
        const call_id id = end_;
        (*this)[id].name_size = static_cast<size_type>(name.size());
        if (!name.empty()) move_bytes(bytes_ + id * unit + sizeof(call), name.begin, name.size());
        end_ = static_cast<call_id>(end_ + units_for(name.size()));
        return id;
    }

    /// The call stays readable until the next add() or compact().
    PERFCORE_DETAIL_HOT void remove(call_id id) {
        const size_t units = units_for((*this)[id].name_size);
        (*this)[id].owner = nobody;
        if (id + units == end_) {
            end_ = id;
        } else {
            holes_ = static_cast<call_id>(holes_ + units);
        }
    }

    /// Moves the calls together, and rebuilds the `top` of each track that owns some.
    template <class Track>
    void compact(Track* tracks, size_t count) {
        for (size_t i = 0; i < count; ++i) tracks[i].top = no_call;
        call_id to = 0;
        for (call_id from = 0; from != end_;) {
            const size_t units = units_for((*this)[from].name_size);
            const owner_id whose = (*this)[from].owner;
            if (whose != nobody) {
                move_down(bytes_ + to * unit, bytes_ + from * unit, units * unit);
                (*this)[to].parent = tracks[whose].top;
                tracks[whose].top = to;
                to = static_cast<call_id>(to + units);
            }
            from = static_cast<call_id>(from + units);
        }
        end_ = to;
        holes_ = 0;
    }

private:
    static constexpr owner_id nobody = static_cast<owner_id>(-1);
    static constexpr size_t unit = alignof(call_id) > 2 ? alignof(call_id) : 2;
    static constexpr size_t capacity = Config::call_bytes / unit;
    static constexpr size_t slack = capacity > 2048 ? capacity / 8 : 0;

    /// Apart, it has the registers to itself. On Cortex-M0, this loop decides the most that a byte can cost.
    static PERFCORE_DETAIL_APART void move_down(char* to, const char* from, size_t size) { move_bytes(to, from, size); }

    /// A huge store is compacted early, so that the memory that it touches follows the calls that are open.
    bool is_mostly_holes() const {
        const uint32_t worth_a_pass = Config::tasks > 65536 ? Config::tasks : 65536;
        return is_huge && end_ > worth_a_pass + 2 * (uint32_t{end_} - holes_);
    }

    call_id end_;
    call_id holes_;  ///< The units before end_ that hold no open call.
    alignas(call_id) alignas(guarded<char, 1>) guarded<char, capacity * unit> bytes_;
};

}  // namespace detail
}  // namespace perfcore
