#include "damage.hpp"

#include <algorithm>
#include <array>

#include "damage_sites.hpp"
#include "spelling.hpp"

namespace fuzz {
namespace {

constexpr size_t nowhere = std::string::npos;

/// After the columns of a call, or else the indentation.
size_t body_of(const capture& printed, const std::string& line) {
    const bool is_graph = printed.format() == perfcore::format::function_graph;
    const size_t bar = is_graph ? line.rfind('|', line.find_first_of("{};")) : nowhere;
    return line.find_first_not_of(" \t", bar == nowhere ? 0 : bar + 1);
}

/// Puts `fresh` in the place of one byte.
void replace_byte(std::string& line, size_t at, const std::string& fresh, wound& made) {
    made.before = line.substr(0, at);
    made.after = line.substr(at + 1);
    line = made.before + fresh + made.after;
}

/// A line that is lost stays in `lines`, empty and with no end.
wound inflict(const capture& printed, damage harm, std::vector<std::string>& lines, size_t victim, choices& choose) {
    std::string& line = lines[victim];
    const size_t inside = 1 + choose.below(256) % std::max<size_t>(line.size() - 1, 1);
    const size_t body = body_of(printed, line);
    wound made;
    made.lines = {victim + 1, victim + 1};
    made.loses_text = harm <= damage::spliced_lines;
    switch (harm) {
        case damage::lost_line: line.clear(); break;
        case damage::cut_last_line:
            made.before = line.erase(inside);
            made.lines.last = lines.size();
            lines.resize(victim + 1);
            break;
        case damage::fragment_at_start:
            // A first line that keeps some of its columns has none before it to be held against.
            made.after = line.erase(0, std::max(inside, body));
            made.lines.first = 1;
            std::fill_n(lines.begin(), victim, "");
            break;
        case damage::spliced_lines:
            // Less of the first line would leave no trace of it.
            made.before = line.erase(std::max(inside, body + 1));
            if (victim + 1 != lines.size() && lines[victim + 1] != "\n") made.after = lines[victim + 1];
            ++made.lines.last;
            break;
        case damage::garbled_digit: {
            const char* const digits = "0123456789";
            made.junk = choose.pick({'~', '\xff'});
            replace_byte(line, std::min(line.find_first_of(digits, inside), line.find_last_of(digits)), {made.junk},
                         made);
            break;
        }
        case damage::message_between_lines:
            line.insert(0, choose.pick({"[  412.570011] usb 1-1: new high-speed USB device number 4 using xhci_hcd\n",
                                        "[ 1201.000917] sched: RT throttling activated\n"}));
            break;
        case damage::lost_brace: replace_byte(line, brace_in(line), "", made); break;
        case damage::damaged_duration: {
            const size_t at = unit_in(line) + choose.below(4) - 1;
            // A lost digit can leave another good number.
            const bool is_lost = line[at] >= 'a' && choose.one_in(2);
            replace_byte(line, at, is_lost ? "" : choose.pick({"x", "~", "\xff"}), made);
            break;
        }
    }
    return made;
}

}  // namespace

const char* name_of(damage harm) {
    static constexpr std::array names = {"a lost line",   "a cut last line",   "a fragment at the start",
                                         "spliced lines", "a garbled digit",   "a message between lines",
                                         "a lost brace",  "a damaged duration"};
    static_assert(names.size() == all_damages);
    return names.at(static_cast<size_t>(harm));
}

std::optional<verdict> damaged_round_trip(const capture& printed, damage harm, choices& choose) {
    std::vector<std::string> lines = lines_of(printed.text());
    std::vector<size_t> victims;
    for (size_t i = 0; i < lines.size(); ++i) {
        if (can_take(printed, lines[i], i + 1, harm)) victims.push_back(i);
    }
    if (victims.empty()) return std::nullopt;
    const size_t victim = victims[choose.below(256) % victims.size()];
    const std::string whole = lines[victim];
    ordeal done;
    done.damage = inflict(printed, harm, lines, victim, choose);
    if (!shows(printed, whole, harm, done.damage)) return std::nullopt;
    for (const std::string& line : lines) done.result.add_line(line);

    // Of some captures, only the first lines show the format.
    const bool is_named =
        !printed.shows_its_format() || (done.damage.lines.first == 1 && !printed.shows_its_format_throughout());
    verdict result =
        judge(printed, done, is_named ? printed.format() : perfcore::format::automatic, configuration::full);
    if (!result.fault.empty())
        result.fault +=
            std::string(" (") + name_of(harm) + " at line " + std::to_string(victim + 1) + ")\n" + done.result.text;
    return result;
}

}  // namespace fuzz
