#pragma once
#include "../api/handler.hpp"
#include "ancestors.hpp"
#include "cost_table.hpp"
#include "event_choice.hpp"
#include "indexed_iterator.hpp"

namespace perfcore {
namespace detail {

/// perfcore::profile, in any storage.
template <class Storage>
class basic_profile : public handler {
public:
    using iterator = indexed_iterator<basic_profile, function_cost>;

    basic_profile() = default;
    explicit basic_profile(const Storage& lent) : table_(lent) {}

    /// Takes a terminated string, a std::string, a view or a text. Absent if the name never appeared, or did not fit.
    template <class String>
    function_cost find(const String& name) const {
        return table_.find(as_text(name));
    }

    // The names, in the order of the last sort_by(), and then of their first appearance.
    size_t size() const { return table_.size(); }
    function_cost operator[](size_t rank) const { return table_.at_rank(rank); }
    iterator begin() const { return iterator(*this, 0); }
    iterator end() const { return iterator(*this, size()); }

    /// The costliest first.
    const basic_profile& sort_by(cost_order order) {
        table_.sort(order);
        return *this;
    }

    /// The names that did not fit, added up as if they were one. Absent if all did.
    function_cost overflow() const { return table_.overflow(); }
    /// The self weight by which a report's rows fall short of 100% and rounding, as under a percent limit. Any name may
    /// have that much more.
    uint64_t unlisted() const { return unlisted_; }
    /// Of every figure. It is 0, unless folded lines have fractions: with 2, `12.5` is 1250.
    uint32_t decimals() const { return decimals_; }
    /// The event that is added up: the first in the input, or the first that only() allows. Cut to 64 bytes.
    text event() const { return choice_.name(); }
    /// How many samples, rows and calls were left out, because they are of another event, or have no cost, as in a
    /// diff.
    uint64_t left_out() const { return left_out_; }
    /// How many problems the parser raised. Any of them may have hidden some cost.
    uint64_t problems() const { return problems_; }

    /// Before the input: asks for an event, as the tool's `--event` does. The name may be of any length.
    template <class String>
    void only(const String& event_name) {
        choice_.ask_for(as_text(event_name));
    }

    void clear() {
        start_again();
        left_out_ = 0;
        problems_ = 0;
    }

    void on_section(const section& given) {
        close_stack();  // An input that was stopped may have left one open.
        section_ = given.format();
        const bool is_plain_table = section_ == format::function_profile || section_ == format::perf_stat;
        takes_rows_ = is_plain_table && choice_.takes(section_, weight_unit::none, text());
        if (section_ != format::perf_report) return;
        scale_ = rules::row_scale(given);
        rows_ = row_filter();
        takes_rows_ = choice_.takes(section_, scale_.unit(), given.name());
        if (takes_rows_) unlisted_ = capped_sum(unlisted_, scale_.whole().value());
    }

    void on_symbol(const symbol& row) {
        if (!takes_rows_) return leave_out();
        if (section_ == format::function_profile) {
            add_row(row, row.samples(), row.nanoseconds(), row.self_nanoseconds());
        } else if (section_ == format::perf_stat) {
            add_row(row, {}, count_of(row), count_of(row));
        } else if (rows_.counts(row)) {
            add_row(row, {}, scale_.weigh(row.children()), scale_.self(row));
            const uint64_t at_most = capped_sum(scale_.self(row).value(), scale_.rounding());
            unlisted_ -= at_most < unlisted_ ? at_most : unlisted_;
        }
    }

    void on_sample(const sample& given) {
        const format kind = rules::format_of_samples(section_);
        const bool is_beside_calls = kind != section_ && !choice_.is_asked_for();
        is_in_sample_ = !is_beside_calls && choice_.takes(kind, weight_unit::period, given.name());
        if (!is_in_sample_) return leave_out();
        ++samples_;
        period_ = given.period();
        command_.keep(given.comm());
        self_finder_ = rules::self_finder();
    }

    void on_frame(const frame& given) {
        if (!is_in_sample_ || given.kind() != frame_kind::stack || given.unreliable()) return;
        const cost_index index = add_to_stack(rules::label(given.name(), given.address(), given.dso()).get());
        if (self_finder_.takes(given) || rules::is_outermost_first(section_)) leaf_ = index;
    }

    void on_stack_end(const stack_end& given) {
        if (!is_in_sample_) return;
        if (stack_ == no_cost)
            leaf_ = add_to_stack(rules::label(given.comm().has_value() ? given.comm() : command_.get(), {}).get());
        const decimal printed = rules::weight_of_sample(section_, period_, given).value();
        if (printed.decimals() > decimals_) {
            table_.add_decimals(printed.decimals() - decimals_);
            decimals_ = printed.decimals();
        }
        const uint64_t weight = times_ten(printed.digits(), decimals_ - printed.decimals());
        for (cost_index index = stack_; index != no_cost; index = table_[index].next_in_stack) {
            add_self(table_[index].sums, maybe<uint64_t>(index == leaf_ ? weight : 0), {});
            add_to(table_[index].sums.total, weight);
        }
        close_stack();
    }

    void on_duration(const duration& call) {
        if (!takes_calls()) return leave_out();
        cost_slot& slot = table_[table_.find_or_add(rules::label(call.name(), {}).get())];
        cost_sums& sums = slot.sums;
        add_to(sums.calls, 1);
        add_self(sums, call.self_nanoseconds(), call.nanoseconds());
        if (!call.nanoseconds().has_value()) return;
        add_time(slot, call.nanoseconds().value(), call.ancestors().count(call.name()));
        if (sums.slowest.has_value() && sums.slowest.value() >= call.nanoseconds().value()) return;
        sums.slowest.set(call.nanoseconds().value());
        sums.slowest_line.set(call.line());
    }

    void on_problem(const problem& /*given*/) { ++problems_; }

private:
    using weight_unit = rules::weight_unit;

    void leave_out() { ++left_out_; }

    /// A counter of perf stat, with its clocks in nanoseconds. Absent for any other fraction.
    static maybe<uint64_t> count_of(const symbol& row) {
        const uint32_t wanted_decimals = row.unit() == "msec" ? 6 : 0;
        const decimal printed = row.value().value();
        if (!row.value().has_value() || printed.decimals() > wanted_decimals) return {};
        return maybe<uint64_t>(times_ten(printed.digits(), wanted_decimals - printed.decimals()));
    }

    static void add_self(cost_sums& sums, maybe<uint64_t> self, maybe<uint64_t> total) {
        add_to(sums.self, self);
        add_to(sums.most_self, self.value_or(total.value_or(UINT64_MAX)));
    }

    /// The calls just inside the outermost of a recursion count at once, since that may never return. If it does, it
    /// adds the rest.
    static void add_time(cost_slot& slot, uint64_t nanoseconds, size_t same_name_above) {
        if (same_name_above > 1) return add_to(slot.sums.total, 0);
        const uint64_t counted = same_name_above != 0 ? 0 : slot.nested < nanoseconds ? slot.nested : nanoseconds;
        slot.nested = same_name_above != 0 ? capped_sum(slot.nested, nanoseconds) : slot.nested - counted;
        add_to(slot.sums.total, nanoseconds - counted);
    }

    void add_row(const symbol& row, maybe<uint64_t> calls, maybe<uint64_t> total, maybe<uint64_t> self) {
        if (!calls.has_value() && !total.has_value() && !self.has_value()) return leave_out();
        cost_sums& sums = table_[table_.find_or_add(rules::label(row_filter::name_of(row), {}, row.dso()).get())].sums;
        add_to(sums.calls, calls);
        add_to(sums.total, total);
        add_self(sums, self, total);
    }

    void start_again() {
        unlisted_ = 0;
        decimals_ = 0;
        table_.clear();
        choice_.forget();
        samples_ = 0;
        stack_ = no_cost;
        is_in_sample_ = false;
        takes_rows_ = false;
    }

    /// The events of a trace that come before its first call, or span, give way to the calls.
    bool takes_calls() {
        const format chosen = choice_.chosen_format();
        if (chosen == section_ && choice_.unit() == weight_unit::nanoseconds) return true;
        if (samples_ != 0 && !choice_.is_asked_for() && chosen == rules::format_of_samples(section_)) {
            left_out_ += samples_;
            start_again();
        }
        return choice_.takes(section_, weight_unit::nanoseconds, text());
    }

    /// The weight may come last, and a function that calls itself gets it once. So its names are linked until then.
    cost_index add_to_stack(text name) {
        const cost_index index = table_.find_or_add(name);
        if (table_[index].is_in_stack) return index;
        table_[index].is_in_stack = true;
        table_[index].next_in_stack = stack_;
        stack_ = index;
        return index;
    }

    void close_stack() {
        for (; stack_ != no_cost; stack_ = table_[stack_].next_in_stack) table_[stack_].is_in_stack = false;
        is_in_sample_ = false;
    }

    cost_table<Storage> table_;
    event_choice choice_;
    rules::self_finder self_finder_;
    rules::row_scale scale_;
    row_filter rows_;
    kept_text<32> command_;  ///< Stands for the function of a sample that has no frames.
    maybe<uint64_t> period_;
    uint64_t samples_ = 0;
    uint64_t left_out_ = 0;
    uint64_t problems_ = 0;
    uint64_t unlisted_ = 0;
    uint32_t decimals_ = 0;
    cost_index stack_ = no_cost;
    cost_index leaf_ = no_cost;
    format section_ = format::automatic;
    bool takes_rows_ = false;
    bool is_in_sample_ = false;
};

}  // namespace detail

/// A handler that adds up cost by name, for up to `Names` names, and keeps the first `NameBytes` of each.
/// A trace's figures are nanoseconds. Those of samples and rows are periods, or samples where the text gives no
/// periods.
template <uint32_t Names, uint32_t NameBytes = 64>
class profile : public detail::basic_profile<detail::own_slots<detail::cost_slot, Names, size_t{Names} * NameBytes>> {
    static_assert(Names >= 1 && Names <= 0x1000000 && NameBytes >= 1, "Names is 1 to 2^24, and NameBytes at least 1");
};

}  // namespace perfcore
