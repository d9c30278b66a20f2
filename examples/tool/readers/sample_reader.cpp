#include "readers/sample_reader.hpp"

#include "model/function_costs.hpp"

namespace perfcore_tool {

using perfcore::format;

sample_reader::sample_reader(capture_draft& draft)
    : draft_(draft),
      into_(draft.result),
      looks_closer_(draft.detail.privileges || draft.given.names != name_length::full || draft.labels_sites() ||
                    draft.chosen.records.looks_at_objects()) {}

void sample_reader::begin(const perfcore::sample& event) {
    if (into_.format == format::bpf_stacks) {
        first_keys_ = std::string_view(event.comm());
    } else {
        const record_context context = context_of(event, into_.format);
        is_kept_ = draft_.chosen.records.keeps(context);
        task_ = draft_.root_for(context.task);
        cpu_ = context.cpu;
    }
    const bool is_dump = into_.format == format::call_trace;
    looks_closer_ = looks_closer_ || is_dump;
    is_kernel_stack_ = is_dump || (into_.format == format::ftrace_events && event.name() != "user_stack");
    object_.clear();
    source_.clear();
    self_finder_ = {};
    seeks_self_ = into_.format == format::perf_script && (looks_closer_ || !draft_.detail.only_stacks);
    self_frame_ = 0;
    period_ = event.period();
    frames_ = 0;
    is_cut_ = false;
}

bool sample_reader::make_room(size_t name_bytes) {
    constexpr size_t most_frames = 1 << 20;
    constexpr size_t most_bytes = 1 << 25;
    const size_t bytes = starts_[frames_] + name_bytes;
    is_cut_ = is_cut_ || frames_ >= most_frames || bytes > most_bytes;
    if (is_cut_) {
        starts_.resize(frames_ + 1);  // So that no shorter name slips in after the one left out.
        return false;
    }
    if (frames_ + 1 == starts_.size()) starts_.resize(std::min(2 * starts_.size(), most_frames + 1));
    if (bytes > names_.size()) names_.resize(std::min(2 * bytes, most_bytes));
    return true;
}

void sample_reader::add_with_details(const perfcore::frame& event) {
    if (event.unreliable()) return;
    const std::string_view spelled =
        event.name().empty() ? std::string_view() : draft_.chosen.function_name(event.name());
    const perfcore::rules::label label({spelled.data(), spelled.size()}, event.address(),
                                       draft_.object_to_show(event.dso()));
    const std::string_view name = label.get();
    const bool takes_self = seeks_self_ && self_finder_.takes(event);
    seeks_self_ = seeks_self_ && !self_finder_.is_settled();
    if (takes_self) self_frame_ = frames_;
    if (takes_self || (object_.empty() && into_.format != format::perf_script)) object_ = std::string_view(event.dso());
    if (draft_.detail.calls != call_detail::none && (takes_self || is_unresolved(name)))
        draft_.note_object(into_.stacks.intern(name), event.dso());
    if (frames_ == 0) source_ = std::string_view(event.source());
    add_name(name);
    if (!draft_.detail.privileges) return;
    if (const std::optional<bool> is_kernel = is_kernel_stack_ ? true : is_in_kernel(event))
        draft_.note_privilege(name, *is_kernel);
}

/// A BPF stack has its task, or other keys, before its frames, after them, or both.
void sample_reader::identify_task(const perfcore::stack_end& event) {
    std::string keys = first_keys_;
    if (!event.comm().empty()) keys.append(keys.empty() ? "" : ", ").append(std::string_view(event.comm()));
    const task_identity task = {{keys.data(), keys.size()}, {}, {}};
    is_kept_ = draft_.chosen.records.keeps({task});
    task_ = draft_.root_for(task);
}

uint64_t sample_reader::weight_of(perfcore::decimal printed) {
    if (printed.decimals() != 0) into_.use_millionths();
    if (printed.decimals() == 0 && into_.unit != weight_unit::millionths) return printed.digits();
    constexpr uint32_t billionths_in_millionth = 1000;
    if (printed.decimals() > decimals_in_millionths) into_.caution("weights are rounded to six decimals");
    const quantity exact = quantity_of(printed);
    return plus(product(exact.whole, million),
                (exact.billionths + billionths_in_millionth / 2) / billionths_in_millionth);
}

void sample_reader::end(const perfcore::stack_end& event) {
    const bool is_folded = perfcore::rules::is_outermost_first(into_.format);
    const perfcore::maybe<perfcore::decimal> printed = perfcore::rules::weight_of_sample(into_.format, period_, event);
    if (!printed.has_value()) return;
    const bool is_bpf = into_.format == format::bpf_stacks;
    if (is_bpf) identify_task(event);
    if (!is_folded && !is_bpf) into_.samples = into_.samples.value_or(0) + 1;
    has_frames_ = has_frames_ || frames_ != 0;
    has_callers_ = has_callers_ || frames_ > 1;
    const uint64_t weight = weight_of(printed.value());
    if (is_bpf || (period_.has_value() && !is_folded)) into_.unit = weight_unit::period;
    into_.whole = plus(into_.whole, weight);
    if (looks_closer_ && !draft_.chosen.records.keeps_object(object_)) is_kept_ = false;
    if (!is_kept_) return;
    if (draft_.labels_sites()) task_ = draft_.root_for({}, {object_, cpu_, source_});
    if (is_cut_) into_.caution("a stack of over a million frames or 32 MB was cut");

    call_tree& tree = into_.stacks;
    node_id node = is_cut_ && !is_folded ? tree.child(task_, gap_name) : task_;
    for (size_t i = 0; i < frames_; ++i) node = tree.child(node, name_at(is_folded ? i : frames_ - 1 - i));
    if (is_cut_ && is_folded) node = tree.child(node, gap_name);
    if (node == node_id::root) node = tree.child(node, unknown_name);
    tree.add(node, weight);
    if (self_frame_ != 0 && self_frame_ < frames_) into_.charge_self(node, tree.intern(name_at(self_frame_)), weight);
}

void sample_reader::finish() {
    into_.gaps.lacks_callers = into_.format == format::perf_script && has_frames_ && !has_callers_;
}

}  // namespace perfcore_tool
