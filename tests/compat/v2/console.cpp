// A live console.
#include <string.h>

#include "../v1/expect.h"
#include "console_inputs.h"
#include "perfcore.hpp"

namespace {

using perfcore::reason;

constexpr bool is_numbered(reason why, int number) { return static_cast<int>(why) == number; }
static_assert(is_numbered(reason::none, 0) && is_numbered(reason::warning, 1) && is_numbered(reason::oops, 2) &&
                  is_numbered(reason::panic, 3) && is_numbered(reason::sanitizer, 4) &&
                  is_numbered(reason::hung_task, 5) && is_numbered(reason::lockup, 6) &&
                  is_numbered(reason::locking, 7) && is_numbered(reason::out_of_memory, 8) &&
                  is_numbered(reason::leak, 9) && is_numbered(reason::other, 10),
              "");

/// It takes no problems, and the results count them all the same.
struct watcher : perfcore::handler {
    int incidents = 0;
    int samples = 0;
    int stack_ends = 0;

    void on_note(const perfcore::note& note) {
        if (note.kind() == perfcore::note_kind::incident && note.reason() == reason::panic) ++incidents;
    }
    void on_sample(const perfcore::sample& dump) {
        if (dump.reason() == reason::panic && dump.heading() == PANIC_LINE) ++samples;
    }
    static void on_frame(const perfcore::frame& frame) { EXPECT(frame.name() == "rail_enable"); }
    void on_stack_end(const perfcore::stack_end& /*unused*/) { ++stack_ends; }
};

}  // namespace

int main() {
    watcher seen;
    perfcore::parser<watcher, perfcore::oops_config> parser(seen);
    parser.feed(panic_text, strlen(panic_text));
    EXPECT(seen.incidents == 1 && seen.stack_ends == 0);
    EXPECT(parser.flush().problems() == 0);
    EXPECT(seen.samples == 1 && seen.stack_ends == 1);

    parser.feed(before_loss, strlen(before_loss));
    EXPECT(parser.gap().problems() == 1);
    parser.feed(after_loss, strlen(after_loss));
    EXPECT(parser.finish().problems() == 1);

    perfcore::text encoding;
    perfcore::parse<perfcore::oops_config>(utf16_text, sizeof utf16_text - 1,
                                           [&](const perfcore::problem& why) { encoding = why.encoding(); });
    EXPECT(encoding == "UTF-16BE");
    return failures != 0;
}
