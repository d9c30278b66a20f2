#pragma once
#include "cells.hpp"

namespace perfcore {
namespace detail {

/// Tells which level of --hierarchy a row is on.
class hierarchy {
public:
    void reset() { last_level_ = 0; }

    /// Counts from 1. The row is not yet known to be one, so take() must follow if it is.
    uint8_t level_of(const table_layout& table, span row, record& out) const {
        const span value = token_at(row.begin, row.end);
        if (last_level_ == 0) return 1;
        if (has_gap(span{value.begin, row.end})) {
            const size_t column = distance(row.begin, value.end);
            uint8_t level = 1;
            for (size_t next = first_column_ + size_t{3}; next <= column && level < table.levels; next += 3) ++level;
            return level;
        }
        // With no indentation, a row is the child of the last one whose share is not used up.
        if (table.symbol != no_column && !find_level_mark(row).empty()) return table.columns[table.symbol].level;
        if (last_level_ < table.levels - 1) return static_cast<uint8_t>(last_level_ + 1);
        out.raise(cause::guessed_nesting);
        uint8_t level = last_level_ < table.levels ? last_level_ : static_cast<uint8_t>(last_level_ - 1);
        const int32_t rounding = 10;
        while (level > 1 &&
               (level > tracked || unspent_[level - 2] + rounding < share_of(value) || unspent_[level - 2] < rounding))
            --level;
        return level;
    }

    void take(uint8_t level, span row) {
        const span value = token_at(row.begin, row.end);
        if (last_level_ == 0) {
            first_column_ = static_cast<uint16_t>(distance(row.begin, value.end));
            for (int16_t& share : unspent_) share = 0;
        }
        last_level_ = level;
        if (level > tracked) return;
        unspent_[level - 1] = share_of(value);
        if (level > 1)
            unspent_[level - 2] =
                static_cast<int16_t>(unspent_[level - 2] > share_of(value) ? unspent_[level - 2] - share_of(value) : 0);
    }

private:
    static constexpr uint8_t tracked = 4;

    static int16_t share_of(span value) {
        const int32_t hundredths = percentage_value(text_of(value)).value().hundredths();
        return static_cast<int16_t>(hundredths >= 0 && hundredths <= 10000 ? hundredths : 0);
    }

    int16_t unspent_[tracked];  ///< Of the last row of each level, in hundredths of a percent.
    uint16_t first_column_;
    uint8_t last_level_;
};

}  // namespace detail
}  // namespace perfcore
