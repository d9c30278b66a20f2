#include "sample_reader.hpp"

#include "task_root.hpp"

namespace perfcore_tool {

void sample_reader::begin(const perfcore::sample& event) {
    task_ = task_root(into_, identity_of(event, into_.format), label_);
    period_ = event.period();
    names_.clear();
    starts_.resize(1);
    is_cut_ = false;
}

void sample_reader::add_unnamed(const perfcore::frame& event) {
    add_name(event.address().has_value() ? hex_text(event.address()) : std::string(unknown_name));
}

void sample_reader::end(const perfcore::stack_end& event) {
    const bool is_folded = into_.format == perfcore::format::folded;
    if (is_folded && !event.period().has_value()) return;  // The parser has reported the line.
    if (is_cut_) {
        into_.caution("a stack of over a million frames or 32 MB was cut");
        names_ += gap_name;
        starts_.push_back(static_cast<uint32_t>(names_.size()));
    }

    call_tree& tree = into_.stacks;
    const size_t frames = starts_.size() - 1;
    node_id node = task_;
    for (size_t i = 0; i < frames; ++i) node = tree.child(node, name_at(is_folded ? i : frames - 1 - i));
    if (node == node_id::root) node = tree.child(node, unknown_name);

    tree.add(node, is_folded ? event.period().value() : period_.value_or(1));
    if (period_.has_value() && !is_folded) into_.unit = weight_unit::period;
}

}  // namespace perfcore_tool
