#pragma once
#include "../../core/guarded.hpp"
#include "columns.hpp"

namespace perfcore {
namespace detail {

/// What the rows of a table have left of 100% and, in a hierarchy, of the last row of each level. It counts in halves
/// of 0.01%, which is what rounding can add to a share.
class share_sums {
public:
    static constexpr uint8_t tracked_depths = 5;

    void reset() {
        for (int32_t& left : unspent_) left = 2 * all_samples;
    }

    /// In hundredths.
    int32_t unspent(uint32_t depth) const { return unspent_[depth] / 2; }
    bool has_room(uint32_t depth, int32_t share) const {
        return depth >= tracked_depths || share <= 0 || share <= (unspent_[depth] + 1) / 2;
    }

    /// `share` is at most 100%, and negative if the row has none. After a problem the sum starts again.
    PERFCORE_DETAIL_HOT void spend(uint32_t depth, int32_t share, output& out) {
        if (!has_room(depth, share)) {
            out.raise(cause::broken_sum);
            unspent_[depth] = 2 * all_samples;
        }
        if (depth < tracked_depths && share > 0) unspent_[depth] -= 2 * share - 1;
    }

    /// The rows of this depth that come next divide `share`.
    void divide(uint32_t depth, int32_t share) {
        if (depth < tracked_depths) unspent_[depth] = 2 * (share >= 0 ? share : all_samples) + 1;
    }

private:
    guarded<int32_t, tracked_depths> unspent_;
};

}  // namespace detail
}  // namespace perfcore
