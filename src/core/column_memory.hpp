#pragma once
#include "learnt_layout.hpp"  // part: speed
#include "line.hpp"
#include "part.hpp"

namespace perfcore {
namespace detail {

/// What a section remembers of its columns, which stay put: to see damage, and to skip locating them.
///
/// `Measure` names what a printer keeps the same from record to record, such as a width or which columns there are. It
/// is an enumeration that ends in `count`. Every build keeps the measures.
///
/// `Fields` is what the format locates in a record. A build that has the room keeps it for `Shapes` shapes of line.
template <class Config, class Measure, class Fields = place, uint8_t Shapes = 0>
class column_memory {
    using layouts = learnt_layouts<Fields, Shapes>;

public:
    using layout = typename layouts::layout;

    void forget() {
        forget_measures();
        forget_shapes();
    }
    void forget_measures() {
        for (history& each : measures_) each = history();
    }
    void forget_shapes() {
        if (has_room) layouts_->forget();
    }

    /// Takes a record's measure, and returns what it should have been: `found` itself until that is settled. Two
    /// records in a row settle it, so it follows a real change.
    PERFCORE_DETAIL_HOT uint8_t expect(Measure which, uint8_t found) {
        history& known = measures_[static_cast<size_t>(which)];
        if (found == known.last) return known.settled = found;
        known.last = found;
        return known.settled != 0 ? known.settled : found;
    }

    // part: figures
    /// Takes a measure that is held only against that of the record before, and returns that.
    PERFCORE_DETAIL_HOT uint8_t exchange(Measure which, size_t found) {
        const uint8_t earlier = last(which);
        measures_[static_cast<size_t>(which)].last = static_cast<uint8_t>(found);
        return earlier;
    }

    /// What the last record had. Zero stands for nothing, here and in expect().
    PERFCORE_DETAIL_HOT uint8_t last(Measure which) const { return measures_[static_cast<size_t>(which)].last; }

    /// The layout that a text starts with, or null.
    PERFCORE_DETAIL_HOT layout* recall(span text) { return has_room && scans_wide ? layouts_->find(text) : nullptr; }

    /// Keeps what was located in a sample, and returns its shape for the caller to loosen; null if it was not kept.
    line_shape* learn(span sample, const Fields& found) {
        return has_room && scans_wide ? layouts_->learn(sample, found) : nullptr;
    }

private:
    static constexpr bool has_room = Shapes != 0 && has_room_for_speed<Config>();

    struct history {
        uint8_t settled;
        uint8_t last;
    };

    guarded<history, static_cast<size_t>(Measure::count)> measures_;
    part<has_room, layouts> layouts_;
};

}  // namespace detail
}  // namespace perfcore
