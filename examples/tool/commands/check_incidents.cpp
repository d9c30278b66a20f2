#include "commands/check_incidents.hpp"

namespace perfcore_tool {

judgement judge_incidents(const budget& limit, const std::vector<std::string>& known, const checked_logs& logs) {
    judgement judged = {limit, {}, weight_unit::calls};
    for (const incident_kind& kind : logs.incidents.kinds()) {
        if (kind.is_known(known)) continue;
        const auto count = static_cast<double>(kind.count);
        figure held = {count, count};
        held.line = kind.line;
        finding& found = judged.findings.emplace_back(finding{std::string(kind.function()), verdict::present, held});
        if (logs.files > 1) found.run = kind.file;
        found.heading =
            std::string(perfcore::name_of(kind.why)) + " at line " + std::to_string(kind.line) + ": " + kind.heading;
    }
    if (!judged.findings.empty()) return judged;
    figure unseen;
    if (!logs.with_dropped_messages.empty()) {
        unseen.allow_up_to(unlimited, {logs.with_dropped_messages + ": the kernel dropped messages",
                                       "boot with a larger log_buf_len, or use a faster console"});
    }
    judged.findings.push_back({"", decide(unseen, 0), unseen});
    return judged;
}

}  // namespace perfcore_tool
