// Adds up the calls of a function_graph trace, or spans.
#pragma once
#include "readers/return_reader.hpp"

namespace perfcore_tool {

class trace_reader {
public:
    explicit trace_reader(capture_draft& draft)
        : draft_(draft),
          into_(draft.result),
          counter_(draft),
          returns_(draft, counter_),
          needs_only_self_(counter_.only_adds_stacks() && !draft.labels_sites()) {}

    void enter(const perfcore::frame& event) {
        has_entries_ = true;
        if (event.kind() != perfcore::frame_kind::leaf || !needs_only_self_) open_call_at(event);
    }
    void leave(const perfcore::duration& event);
    /// After a loss, what was open on that CPU need not be the caller of what follows. With no CPU, all is forgotten.
    void forget_open_calls(perfcore::maybe<uint32_t> cpu = {});
    void finish();

private:
    struct open_call {
        call_start start;
        uint32_t depth = 0;
        uint64_t line = 0;
        perfcore::maybe<uint64_t> entered_ns;
        uint64_t open_ns = 0;
        uint64_t callees_ns = 0;
        uint64_t ignored_ns = 0;

        void add_callee(uint64_t nanoseconds, uint64_t of_which_ignored) {
            callees_ns = plus(callees_ns, nanoseconds);
            ignored_ns = plus(ignored_ns, of_which_ignored);
        }
    };
    struct track {
        std::vector<open_call> open;
        perfcore::maybe<int32_t> task;
        uint32_t cpu = 0;
        node_id last_placed = node_id::root;
    };

    void open_call_at(const perfcore::frame& event);
    void add_self_time(const perfcore::duration& event);
    void add_call(const perfcore::duration& event);
    node_id node_for(node_id caller, perfcore::text printed_name, node_id& last_placed);
    /// Its calls from `first_ended` down cannot be open any more, and are abandoned.
    template <class Event>
    track& track_of(const Event& event, uint64_t first_ended);
    template <class Event>
    node_id caller_of(const std::vector<open_call>& callers, const Event& event);
    /// Fills `start` where it lies: to copy a struct whose members were only just stored stalls the processor.
    template <class Event>
    void place(node_id caller, const Event& event, node_id& last_placed, call_start& start);
    /// Ends the open calls from `depth` down, whose returns will not come.
    void abandon(track& owner, uint64_t depth) {
        while (!owner.open.empty() && owner.open.back().depth >= depth) abandon_innermost(owner.open);
    }
    void close_innermost(std::vector<open_call>& open) {
        open.pop_back();
        --open_calls_;
    }
    void count_time_of_open_calls();
    void abandon_innermost(std::vector<open_call>& open);

    capture_draft& draft_;
    capture& into_;
    call_counter counter_;
    return_reader returns_;
    /// Whether only the self time of a call counts. Then the duration of a leaf tells all, and its frame is skipped.
    bool needs_only_self_;
    std::vector<track> tracks_;
    size_t open_calls_ = 0;
    uint64_t calls_without_room_ = 0;
    uint64_t latest_ns_ = 0;
    /// Of a return whose entry was not found. It may be that of any call before it that seems open.
    uint64_t last_unmatched_line_ = 0;
    uint64_t calls_without_self_ = 0;
    bool has_entries_ = false;
    bool has_times_ = false;
};

}  // namespace perfcore_tool
