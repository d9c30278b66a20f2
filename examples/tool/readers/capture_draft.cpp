#include "readers/capture_draft.hpp"

namespace perfcore_tool {
namespace {

std::string id_text(perfcore::maybe<int32_t> id) { return id.has_value() ? std::to_string(id.value()) : "?"; }

}  // namespace

node_id capture_draft::other_root_for(const task_identity& task, const cost_site& site) {
    const task_label label = given.label;
    if (label == task_label::cpu)
        return site.cpu.has_value() ? result.stacks.task(std::to_string(site.cpu.value())) : node_id::root;
    if (label == task_label::state) {
        const bool is_known = site.state != perfcore::wait_state::unknown;
        return is_known ? result.stacks.task(state_names[static_cast<size_t>(site.state)]) : node_id::root;
    }
    if (labels_sites()) {
        const std::string_view text = label == task_label::dso ? site.object : site.source;
        return text.empty() ? node_id::root : result.stacks.task(text);
    }

    const bool knows_id = (label == task_label::pid ? task.process : task.thread).has_value();
    if (!knows_id) {
        result.caution(label == task_label::pid ? "the text does not give every process id; try --tid"
                                                : "the text does not give every thread id");
        if (task.comm.empty()) return node_id::root;
    }
    std::string text(task.comm.empty() ? "?" : std::string_view(task.comm));
    text.append("-").append(id_text(task.process));
    if (label == task_label::tid) text.append("/").append(id_text(task.thread));
    return result.stacks.task(text);
}

}  // namespace perfcore_tool
