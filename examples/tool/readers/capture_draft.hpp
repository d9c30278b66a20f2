// A capture while it is read, with what its readers share.
#pragma once
#include "model/capture.hpp"
#include "readers/selection.hpp"

namespace perfcore_tool {

struct cost_site {
    std::string_view object = {};
    perfcore::maybe<uint32_t> cpu = {};
    std::string_view source = {};
    perfcore::wait_state state = perfcore::wait_state::unknown;
};

struct capture_draft {
    capture_draft(const read_options& options, const capture_detail& wanted)
        : given(options), detail(wanted), chosen(options), shape(options.shape) {}

    /// The first element of a stack: `comm`, `comm-PID` or `comm-PID/TID`, with ? for what is unknown, or else a
    /// part of the site. The root, if nothing is known.
    node_id root_for(const task_identity& task, const cost_site& site = {}) {
        if (given.label != task_label::comm) return other_root_for(task, site);
        return task.comm.empty() ? node_id::root : result.stacks.task(task.comm);
    }
    bool labels_sites() const { return given.label >= task_label::dso; }
    void note_privilege(std::string_view function, bool is_kernel) {
        privilege& seen = sums_for(result.privileges, result.stacks.intern(function));
        (is_kernel ? seen.in_kernel : seen.in_user_code) = true;
    }
    void note_object(name_id function, std::string_view path) {
        const std::string_view file = perfcore::rules::file_of({path.data(), path.size()});
        if (file.empty()) return;
        function_object& object = sums_for(result.objects, function);
        if (object.file.empty()) object.file = file;
        object.has_several = object.has_several || object.file != file;
    }
    /// The object that `[unknown]` is kept apart by, if any.
    perfcore::text object_to_show(perfcore::text path) const {
        return detail.names_as_printed ? perfcore::text() : path;
    }
    void note_cut_name(std::string_view start) { result.gaps.cut_names.try_emplace(std::string(start)); }

    const read_options& given;
    const capture_detail& detail;
    selection chosen;
    reshaper shape;
    capture result;

private:
    node_id other_root_for(const task_identity& task, const cost_site& site);
};

}  // namespace perfcore_tool
