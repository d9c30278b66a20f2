// Adds up the stacks of perf script, ftrace events, folded lines, stack dumps and BPF tools.
#pragma once
#include "readers/capture_draft.hpp"

namespace perfcore_tool {

class sample_reader {
public:
    explicit sample_reader(capture_draft& draft);

    void begin(const perfcore::sample& event);
    void add_frame(const perfcore::frame& event) {
        const std::string_view name = event.name();
        if (looks_closer_ || seeks_self_ || name.empty() || (name.front() == '[' && !draft_.detail.names_as_printed))
            return add_with_details(event);
        add_name(name);
    }
    void end(const perfcore::stack_end& event);
    void finish();

private:
    void add_name(std::string_view name) {
        const size_t start = starts_[frames_];
        if ((frames_ + 1 == starts_.size() || name.size() > names_.size() - start) && !make_room(name.size())) return;
        copy_text(names_.data() + start, name);
        starts_[++frames_] = static_cast<uint32_t>(start + name.size());
    }
    /// Returns false, and marks the stack as cut, if it has reached a limit.
    bool make_room(size_t name_bytes);
    void add_with_details(const perfcore::frame& event);
    /// In the unit of the capture, which it may change.
    uint64_t weight_of(perfcore::decimal printed);
    void identify_task(const perfcore::stack_end& event);
    std::string_view name_at(size_t frame) const {
        return {names_.data() + starts_[frame], starts_[frame + 1] - starts_[frame]};
    }

    capture_draft& draft_;
    capture& into_;
    /// Whether the options or the format need more of a frame than its name as printed.
    bool looks_closer_;
    bool is_kept_ = true;
    bool is_kernel_stack_ = false;
    perfcore::rules::self_finder self_finder_;
    bool seeks_self_ = false;
    /// The frame that gets the self cost, counted from the first.
    size_t self_frame_ = 0;
    /// Of that frame. In a dump, of the innermost that has one.
    std::string object_;
    /// Of the innermost frame.
    std::string source_;
    perfcore::maybe<uint32_t> cpu_;
    /// The keys before the frames of a BPF stack.
    std::string first_keys_;
    node_id task_ = node_id::root;
    perfcore::maybe<uint64_t> period_;
    /// The frames wait here, because the outermost is printed last.
    std::string names_;
    std::vector<uint32_t> starts_ = {0};
    size_t frames_ = 0;
    bool is_cut_ = false;
    bool has_frames_ = false;
    bool has_callers_ = false;
};

}  // namespace perfcore_tool
