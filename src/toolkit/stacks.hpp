#pragma once
#include "../engine/callbacks.hpp"
#include "kept_text.hpp"
#include "slots.hpp"
#include "whole_stack.hpp"

namespace perfcore {
namespace detail {

/// perfcore::stacks, in any storage. `Callback` is a reference if the caller keeps it.
///
/// A row's self weight is shared out from the top of its graph down. A node gives a stack when the graph leaves it,
/// with the weight that no branch below it has claimed.
template <class Callback, class Storage>
class basic_stacks : public handler {
public:
    basic_stacks(Callback callback, graph_order order, graph_mode mode)
        : callback_(callback), stated_order_(order), mode_(mode) {}
    basic_stacks(const Storage& lent, Callback callback, graph_order order, graph_mode mode)
        : storage_(lent), callback_(callback), stated_order_(order), mode_(mode) {}

    void on_section(const section& given) {
        section_ = given.format();
        is_open_ = false;
        if (section_ != format::perf_report) return;
        scale_ = rules::row_scale(given);
        rows_ = row_filter();
        event_.keep(given.name());
    }

    void on_symbol(const symbol& row) {
        if (section_ != format::perf_report) return;
        if (row.comm().has_value() || row.depth() == 0) comm_.keep(row.comm());
        const uint64_t weight = scale_.self(row).value();
        if (!rows_.counts(row) || weight == 0) return;
        open(row_filter::name_of(row), weight);
        order_ = stated_order_ == graph_order::assumed ? rules::assumed_order(scale_.has_children()) : stated_order_;
        has_symbol_ = !row.name().empty();
        self_share_ = row.self().value().hundredths();
        graph_share_ = row.children().value_or(row.self().value()).hundredths();
    }

    void on_sample(const sample& given) {
        event_.keep(given.name());
        comm_.keep(given.comm());
        period_ = given.period();
        open(given.comm(), 0);
        order_ = rules::is_outermost_first(section_) ? graph_order::caller : graph_order::callee;
    }

    control on_frame(const frame& given) {
        control wanted = control::proceed;
        if (!is_open_) return wanted;
        const rules::label label(given.name(), given.address());
        if (given.kind() == frame_kind::stack) {
            if (!top().is_cut && !given.unreliable()) push(label.get(), 0, {});
        } else if (section_ == format::perf_report) {
            while (frames_ > given.depth()) leave_node(wanted);
            if (frames_ == given.depth()) enter_node(given, label.get());
        }
        return wanted;
    }

    control on_stack_end(const stack_end& given) {
        control wanted = control::proceed;
        if (!is_open_) return wanted;
        if (section_ == format::perf_report) {
            while (frames_ != 0) leave_node(wanted);
            give_unclaimed(wanted);
        } else {
            if (given.comm().has_value()) comm_.keep(given.comm());
            if (frames_ == 0 && !top().is_cut) open(comm_.get(), 0);
            give(rules::weight_of_sample(section_, period_, given).value(), rules::stack_ending::printed, wanted);
        }
        is_open_ = false;
        return wanted;
    }

private:
    stack_level& top() { return storage_.slots[frames_]; }

    void open(text subject, uint64_t weight) {
        const text name = subject.empty() ? as_text(rules::unknown_name) : subject;
        const bool is_cut = name.size() > storage_.name_bytes;
        const size_t size = is_cut ? size_t{storage_.name_bytes} : name.size();
        move_bytes(storage_.names, name.data(), size);
        frames_ = 0;
        top() = stack_level{weight, weight, size, 0, {}, is_cut};
        is_open_ = true;
    }

    bool push(text name, uint64_t weight, rules::graph_path path) {
        stack_level& above = top();
        if (frames_ == storage_.capacity || name.size() > storage_.name_bytes - above.name_end) {
            above.is_cut = true;
            return false;
        }
        move_bytes(storage_.names + above.name_end, name.data(), name.size());
        const size_t name_end = above.name_end + name.size();
        ++frames_;
        top() = stack_level{weight, weight, name_end, 0, path, false};
        return true;
    }

    void enter_node(const frame& node, text name) {
        stack_level& above = top();
        const text subject(storage_.names, storage_.slots[0].name_end);
        const rules::graph_path path = above.path.with(rules::is_symbol_of_row(subject, name), node.inlined());
        const bool is_all_self = graph_share_ <= self_share_;
        if (frames_ == 0 && !is_all_self && !(has_symbol_ && path.starts_own_samples(order_))) return;
        const uint64_t printed = weight_of(node, above);
        const uint64_t weight = printed < above.unclaimed ? printed : above.unclaimed;
        if (!push(name, weight, path)) return;
        above.unclaimed -= weight;
        ++above.branches;
    }

    uint64_t weight_of(const frame& node, const stack_level& above) const {
        const uint64_t row_weight = storage_.slots[0].weight;
        if (node.count().has_value()) {
            // A count is of samples, unless the table has too few for that.
            const uint64_t count = node.count().value();
            const bool is_samples = scale_.whole().has_value() && count <= scale_.samples().value();
            return is_samples ? share_of(scale_.whole().value(), count, scale_.samples().value()) : count;
        }
        if (!node.percent().has_value()) return above.unclaimed;
        const percentage share = node.percent().value();
        if (!rules::is_share_of_parent(mode_, node.kind())) return part_of_row(share, row_weight);
        if (frames_ != 0 || graph_share_ <= self_share_) return share_of(above.weight, share);
        const auto of_event = static_cast<int32_t>(share_of(static_cast<uint32_t>(graph_share_), share));
        return part_of_row(percentage(of_event), row_weight);
    }

    /// For a share of the whole event.
    uint64_t part_of_row(percentage share, uint64_t row_weight) const {
        if (share.hundredths() <= 0) return 0;
        return share_of(row_weight, static_cast<uint32_t>(share.hundredths()), static_cast<uint32_t>(self_share_));
    }

    void leave_node(control& wanted) {
        give_unclaimed(wanted);
        --frames_;
    }

    /// Each printed percentage may be off by half a hundredth. What that explains is no stack.
    void give_unclaimed(control& wanted) {
        const stack_level& node = top();
        if (node.unclaimed == 0) return;
        const uint64_t base = mode_ == graph_mode::graph ? storage_.slots[0].weight : node.weight;
        const uint64_t hundredths = mode_ == graph_mode::graph ? static_cast<uint32_t>(self_share_) : hundredths_in_all;
        if (node.unclaimed != node.weight && node.unclaimed <= share_of(base, node.branches + 1, hundredths * 2))
            return;
        const bool is_leaf = node.branches == 0;
        give(decimal(node.unclaimed, 0), has_symbol_ ? node.path.ending(order_, is_leaf) : rules::stack_ending::printed,
             wanted);
    }

    /// The parser sees one callback, so a pause has to wait for the last of its stacks. A stop does not.
    void give(decimal weight, rules::stack_ending last, control& wanted) {
        if (is_stop(wanted)) return;
        if (frames_ == 0) last = rules::stack_ending::symbol;
        const stack_values values = {storage_.slots, storage_.names, frames_,      order_ == graph_order::callee,
                                     last,           weight,         event_.get(), comm_.get()};
        const control answer = (callback_(whole_stack(values)), by_default()).value;
        if (answer != control::proceed) wanted = answer;
    }

    Storage storage_;
    Callback callback_;
    rules::row_scale scale_;
    row_filter rows_;
    kept_text<128> event_;
    kept_text<32> comm_;
    maybe<uint64_t> period_;
    size_t frames_ = 0;
    int32_t self_share_ = 0;   ///< Of the row, in hundredths of a percent.
    int32_t graph_share_ = 0;  ///< Its Children, if it has that.
    graph_order stated_order_;
    graph_order order_ = graph_order::callee;  ///< Of the frames being read.
    graph_mode mode_;
    format section_ = format::automatic;
    bool is_open_ = false;
    bool has_symbol_ = false;
};

}  // namespace detail

/// A handler that calls `callback(const whole_stack&)` for each sample, and for each path of a report's call graphs
/// that has self weight. The callback returns void or a control.
///
/// A stack keeps `Frames` printed frames, and a report may add `[...]` and the row's name: size() reaches `Frames` + 2.
/// `StackBytes` holds all their names, with that of the row or command. The frames that were printed last are dropped
/// if they do not fit: then is_cut() is true, and no problem is raised.
///
/// One pass cannot tell how a report's graphs were printed: state it if they are not perf's default.
template <class Callback, uint32_t Frames = 256, uint32_t StackBytes = Frames * 64>
class stacks : public detail::basic_stacks<Callback&, detail::own_slots<detail::stack_level, Frames, StackBytes>> {
    static_assert(Frames >= 1 && Frames <= 0x1000000 && StackBytes >= 16,
                  "Frames is 1 to 2^24, and StackBytes at least 16");

public:
    /// `callback` must outlive this.
    explicit stacks(Callback& callback, graph_order order = graph_order::assumed, graph_mode mode = graph_mode::graph)
        : stacks::basic_stacks(callback, order, mode) {}
};

}  // namespace perfcore
