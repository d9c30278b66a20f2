// The waits of a task.
#include <string>
#include <vector>

#include "../v1/expect.h"
#include "perfcore.hpp"
#include "wait_inputs.h"

using perfcore::task_wait;
using perfcore::wait_flaw;
using perfcore::wait_kind;
using perfcore::wait_state;

static_assert(static_cast<int>(wait_state::unknown) == 0 && static_cast<int>(wait_state::preempted) == 3, "");
static_assert(static_cast<int>(wait_flaw::no_start) == 1 && static_cast<int>(wait_flaw::lost_events) == 3, "");

int main() {
    std::vector<task_wait> found;
    const auto keep = [&found](const task_wait& wait) {
        EXPECT(wait.task == 7 && wait.comm == "app" && wait.track < 4);
        found.push_back(wait);
    };
    perfcore::waits<decltype(keep), 4> paired(keep);
    EXPECT(perfcore::parse<perfcore::full_config>(std::string(one_wait), paired).ok());
    EXPECT(paired.leaving().has_value());
    paired.finish();

    EXPECT(found.size() == 3);
    found.resize(3);
    EXPECT(found[0].kind == wait_kind::off_cpu && found[0].state == wait_state::io && found[0].flaw == wait_flaw::none);
    EXPECT(found[0].cpu == 1 && found[0].begin_ns == 3000100000 && found[0].nanoseconds == 300000);
    EXPECT(found[1].kind == wait_kind::wakeup && found[1].nanoseconds == 100000 && found[1].line == 3);
    EXPECT(found[2].state == wait_state::sleeping && found[2].flaw == wait_flaw::no_end);
    return failures;
}
