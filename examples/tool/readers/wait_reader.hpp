// Adds up waits. Each is a call of its task, and of every function on its stack.
#pragma once
#include "readers/call_counter.hpp"
#include "readers/wait_source.hpp"

namespace perfcore_tool {

class wait_reader {
public:
    explicit wait_reader(capture_draft& draft) : draft_(draft), counter_(draft) {}

    void add(const found_wait& found);
    void finish();

private:
    /// Returns the leaf.
    node_id place_stack(node_id task, const found_wait& found);
    void add_call(const call_start& start, const found_wait& found, bool is_leaf);

    capture_draft& draft_;
    call_counter counter_;
    unpaired_waits unpaired_;
};

}  // namespace perfcore_tool
