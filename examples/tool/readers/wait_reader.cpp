#include "readers/wait_reader.hpp"

namespace perfcore_tool {

node_id wait_reader::place_stack(node_id task, const found_wait& found) {
    node_id node = task;
    for (auto frame = found.stack.rbegin(); frame != found.stack.rend(); ++frame) {
        const std::string_view spelled = frame->name.empty() ? frame->name : draft_.chosen.function_name(frame->name);
        const perfcore::rules::label label({spelled.data(), spelled.size()}, frame->address,
                                           draft_.object_to_show({frame->object.data(), frame->object.size()}));
        node = draft_.result.stacks.child(node, std::string_view(label.get()));
        if (draft_.detail.calls != call_detail::none)
            draft_.note_object(draft_.result.stacks.name(node), frame->object);
        if (draft_.detail.privileges && frame->is_in_kernel) draft_.note_privilege(label.get(), *frame->is_in_kernel);
    }
    return node;
}

void wait_reader::add_call(const call_start& start, const found_wait& found, bool is_leaf) {
    const perfcore::maybe<uint64_t> length = found.wait.nanoseconds;
    if (!length.has_value()) return counter_.add_unfinished(start, 0, found.wait.line);
    counter_.add(start, {length, is_leaf ? length.value() : 0, 0, found.wait.line});
}

void wait_reader::add(const found_wait& found) {
    capture& into = draft_.result;
    call_tree& tree = into.stacks;
    const bool is_kept = found.passes(draft_.chosen.records);
    const bool lacks_stack =
        found.wait.kind == perfcore::wait_kind::off_cpu && found.wait.flaw == perfcore::wait_flaw::no_start;
    if (is_kept) unpaired_.count(found.wait.flaw);
    if (is_kept && lacks_stack) into.gaps.has_waits_without_stack = true;

    node_id task = draft_.labels_sites() ? node_id::root : draft_.root_for(found.context.task);
    if (task == node_id::root) task = tree.child(task, unknown_name);
    const node_id leaf = place_stack(task, found);
    node_id charged = leaf;
    if (draft_.labels_sites()) {
        const std::string_view source = found.stack.empty() ? std::string_view() : found.stack.front().source;
        const node_id site = draft_.root_for({}, {found.object(), found.wait.cpu, source, found.wait.state});
        if (site != node_id::root) charged = site;
    }
    // The filters judge the whole stack, as they do a sample's. One that is not known may have the focus.
    stack_marks marks = counter_.marks_of(leaf);
    marks.has_focus = marks.has_focus || lacks_stack;
    add_call({leaf, charged, is_kept, marks}, found, true);
    // A program may have the name of a function that it waits in, as flock has.
    bool has_namesake = false;
    for (node_id node = leaf; node != task;) {
        has_namesake = has_namesake || tree.name(node) == tree.name(task);
        node = tree.parent(node);
        if (node != task || !has_namesake) add_call({node, node, is_kept, marks}, found, false);
    }
}

void wait_reader::finish() {
    capture& into = draft_.result;
    into.unit = weight_unit::nanoseconds;
    into.whole = counter_.whole(into.unit);
    into.gaps.unpaired_waits = unpaired_.total();
    if (unpaired_.total() != 0) into.caution(unpaired_.warning());
}

}  // namespace perfcore_tool
