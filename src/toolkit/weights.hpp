#pragma once
#include "names.hpp"

namespace perfcore {
namespace detail {

constexpr uint32_t hundredths_in_all = 10000;

/// `whole` * `part` / `parts`, rounded, and no more than `whole`. It goes bit by bit, so nothing overflows or divides.
inline uint64_t share_of(uint64_t whole, uint64_t part, uint64_t parts) {
    if (part >= parts) return whole;
    uint64_t quotient = 0;
    uint64_t remainder = 0;
    const auto add = [&](uint64_t more) {
        const bool carries = more >= parts - remainder;
        remainder = carries ? more - (parts - remainder) : remainder + more;
        quotient += carries ? 1 : 0;
    };
    for (uint64_t bit = uint64_t{1} << (whole >> 32U != 0 ? 63U : 31U); bit != 0; bit >>= 1U) {
        quotient <<= 1U;
        add(remainder);
        add((whole & bit) != 0 ? part : 0);
    }
    return remainder >= parts - remainder ? quotient + 1 : quotient;
}

inline uint64_t share_of(uint64_t whole, percentage part) {
    return part.hundredths() > 0 ? share_of(whole, static_cast<uint32_t>(part.hundredths()), hundredths_in_all) : 0;
}

/// Picks the rows of a hierarchy that count each sample once: those that name a symbol, or else the deepest.
class row_filter {
public:
    bool counts(const symbol& row) {
        if (row.depth() > counted_depth_) return false;
        const bool is_counted = !row.is_subtotal() || !row.name().empty();
        counted_depth_ = is_counted ? row.depth() : UINT32_MAX;
        return is_counted;
    }
    /// A row that is only a task goes by its command.
    static text name_of(const symbol& row) {
        const text subject = rules::subject_of(row);
        return subject.empty() ? row.comm() : subject;
    }

private:
    uint32_t counted_depth_ = UINT32_MAX;
};

}  // namespace detail

namespace rules {

enum class weight_unit : uint8_t { none, nanoseconds, period, samples, hundredths_of_percent };

/// Weighs the rows of a report: in periods if it gives any, or else in samples, or else in hundredths of a percent.
class row_scale {
public:
    row_scale() = default;
    explicit row_scale(const section& table) : unit_(weight_unit::hundredths_of_percent) {
        // The totals of a group are sums over all its members.
        if (!table.name().ends_with(" }")) {
            period_ = table.period();
            samples_ = table.samples();
        }
        if (samples_.has_value() || has_column(table, column_role::samples)) unit_ = weight_unit::samples;
        if (period_.has_value() || has_column(table, column_role::period)) unit_ = weight_unit::period;
        has_children_ = has_column(table, column_role::children);
        if (!has_column(table, unit_ == weight_unit::period ? column_role::period : column_role::samples))
            rounding_ = detail::share_of(whole().value(), 1, uint64_t{2} * detail::hundredths_in_all);
    }

    weight_unit unit() const { return unit_; }
    bool has_children() const { return has_children_; }
    // Of the table's event, if the header gives them.
    maybe<uint64_t> period() const { return period_; }
    maybe<uint64_t> samples() const { return samples_; }
    /// The weight of 100%.
    maybe<uint64_t> whole() const {
        if (unit_ == weight_unit::hundredths_of_percent) return maybe<uint64_t>(detail::hundredths_in_all);
        return unit_ == weight_unit::period ? period_ : samples_;
    }
    /// By how much the weight of a row can be off, since it comes from a percentage.
    uint64_t rounding() const { return rounding_; }

    maybe<uint64_t> weigh(maybe<percentage> share) const {
        if (!share.has_value() || !whole().has_value()) return {};
        return maybe<uint64_t>(detail::share_of(whole().value(), share.value()));
    }
    /// The self weight of a row, from its cells.
    maybe<uint64_t> self(maybe<uint64_t> period, maybe<uint64_t> samples, maybe<percentage> share) const {
        const maybe<uint64_t> printed = unit_ == weight_unit::period ? period : samples;
        return printed.has_value() ? printed : weigh(share);
    }
    /// In a group, of its first member.
    maybe<uint64_t> self(const symbol& row) const { return self(row.period(), row.samples(), row.self()); }

private:
    static bool has_column(const section& table, column_role role) {
        for (size_t i = 0; i < table.column_count(); ++i) {
            if (table.column_at(i).role() == role) return true;
        }
        return false;
    }

    maybe<uint64_t> period_;
    maybe<uint64_t> samples_;
    uint64_t rounding_ = 0;
    weight_unit unit_ = weight_unit::none;
    bool has_children_ = false;
};

/// The count that ends a folded line or a BPF stack, or else the sample's period, or else 1. Absent if such a count is
/// lost, which has raised a problem.
inline maybe<decimal> weight_of_sample(format kind, maybe<uint64_t> period, const stack_end& last) {
    const bool ends_in_count = kind == format::folded || kind == format::bpf_stacks;
    return ends_in_count ? last.weight() : maybe<decimal>(decimal(period.value_or(1), 0));
}

/// The other formats print a sample's leaf first.
constexpr bool is_outermost_first(format kind) { return kind == format::folded; }

}  // namespace rules
}  // namespace perfcore
