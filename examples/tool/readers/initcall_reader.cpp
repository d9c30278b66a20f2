#include "readers/initcall_reader.hpp"

namespace perfcore_tool {

call_start initcall_reader::place(std::string_view name, const initcall_entry& entry) {
    const bool is_labelled = draft_.given.label != task_label::comm;
    const node_id parent = is_labelled ? draft_.root_for({{}, {}, entry.task}, {entry.module}) : node_id::root;
    const node_id node = draft_.result.stacks.child(parent, draft_.chosen.function_name(name));
    return {node, node, entry.passes(draft_.chosen.records)};
}

void initcall_reader::leave(const perfcore::duration& event) {
    const call_start start = place(event.name(), open_.leave(event));
    has_overlap_ = has_overlap_ || !open_.by_name().empty();
    counter_.add(start, {event.nanoseconds(), optional_of(event.nanoseconds()), 0, event.line()});
}

void initcall_reader::finish() {
    capture& into = draft_.result;
    const std::pair<const std::string, initcall_entry>* last = nullptr;
    for (const auto& call : open_.by_name()) {
        counter_.add_unfinished(place(call.first, call.second), 0, call.second.line);
        if (last == nullptr || call.second.line > last->second.line) last = &call;
    }
    into.unit = weight_unit::nanoseconds;
    into.whole = counter_.whole(into.unit);
    if (has_overlap_) into.caution("some calls ran inside or beside others, as probes do; each counts in full");
    if (last == nullptr) return;
    const size_t others = open_.by_name().size() - 1;
    into.caution(last->first + ", called at line " + std::to_string(last->second.line) + ", does not return" +
                 (others != 0 ? ", nor do " + count_text(others) + " before it" : ""));
}

}  // namespace perfcore_tool
