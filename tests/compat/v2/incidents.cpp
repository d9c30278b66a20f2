// The incidents of a kernel log, and what an absent value still does.
#include <string>

#include "../v1/expect.h"
#include "perfcore.hpp"

int main() {
    const std::string log = "kernel BUG at fs/x.c:9!\nCall Trace:\n leaf.cold+0x2/0x9\n root+0x3/0x9\n";
    perfcore::incident last;
    auto keep = [&last](const perfcore::incident& found) { last = found; };
    perfcore::incidents<decltype(keep)> reports(keep);
    perfcore::parse<perfcore::oops_config>(log, reports);
    reports.finish();
    EXPECT(reports.saw_log() && last.reason() == perfcore::reason::oops && last.line() == 1);
    EXPECT(last.heading() == "kernel BUG at fs/x.c:9!" && last.function() == "leaf");
    EXPECT(last.size() == 2 && last[1] == "root");

    const perfcore::maybe<uint64_t> absent;
    uint64_t total = 1;
    total += absent;
    EXPECT(total == 1 && !(absent < 50) && !(absent != 50));
    return failures;
}
