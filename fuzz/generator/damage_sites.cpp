#include "damage_sites.hpp"

#include <algorithm>

#include "spelling.hpp"

namespace fuzz {
namespace {

using perfcore::format;

constexpr size_t absent = std::string::npos;

bool is_among(char c, std::string_view set) { return set.find(c) != absent; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_call(const std::string& line) { return line.find_first_of("{};") < line.find("/*"); }
bool is_table(const capture& printed) {
    return printed.format() == format::perf_report || printed.format() == format::perf_diff;
}

bool has_titles(const capture& printed) {
    return (is_table(printed) || printed.format() == format::function_profile) &&
           printed.events().front().from().heading.last != 0;
}

template <class Test>
bool has_event(const capture& printed, kind which, Test test) {
    return std::any_of(printed.events().begin(), printed.events().end(),
                       [&](const expectation& each) { return each.kind() == which && test(each); });
}

bool has_frame_on(const capture& printed, size_t line) {
    return has_event(printed, kind::frame, [&](const expectation& each) { return each.from().line == line; });
}

/// Where a line stands in its section.
struct neighbours {
    bool is_in_heading = false;
    size_t records_before = 0;
    size_t records_after = 0;
};

neighbours neighbours_of(const capture& printed, size_t line) {
    neighbours found;
    for (const expectation& each : printed.events()) {
        const expectation::origin& from = each.from();
        if (each.kind() == kind::section && from.heading.first > line) break;
        if (each.kind() == kind::section) found = {from.heading.last >= line, 0, 0};
        if (each.kind() != kind::stack_end && each.kind() != kind::duration) continue;
        if (from.record.last < line) ++found.records_before;
        if (from.record.first > line) ++found.records_after;
    }
    return found;
}

bool graph_can_take(const capture& printed, const std::string& line, damage harm) {
    // A slow call or a command can start a line with `#`, and what is no longer a call then is a comment.
    if (line[line.find_first_not_of(' ')] == '#') return false;
    if (harm == damage::damaged_duration) return unit_in(line) != absent;
    if (harm != damage::lost_line && harm != damage::lost_brace) return is_call(line);
    // A trace that has lost a leaf is that of a caller who did the work itself.
    if (brace_in(line) == absent) return false;
    // Without a duration, what is left of a brace with a name is a comment.
    if (harm == damage::lost_brace && line.find("} /*") != absent && unit_in(line) == absent) return false;
    // With neither a CPU nor a task column, the indentation jumps wherever another task's lines come in.
    return has_event(printed, kind::duration,
                     [](const expectation& each) { return each.has(field::cpu) || each.has(field::pid); });
}

bool ends_in_time(std::string_view words) {
    const size_t point = words.rfind('.');
    return point != absent && point + sizeof "000000:" == words.size() && words.back() == ':';
}

/// Whether what a cut has left of a line is a whole line with another meaning.
bool is_other_line(const capture& printed, const std::string& left) {
    const std::string words = squeezed(left);
    // In a call graph, a number alone is an address that has no symbol.
    if (is_table(printed)) return words.find_first_not_of("+- .%0123456789") == absent;
    const size_t blank = words.rfind(' ');
    // A command that is spelt in hex is the address of a frame, and what follows it the name.
    if (printed.format() == format::perf_script)
        return left[0] != '\t' && words.find_first_not_of("0123456789abcdef") >= blank;
    // One word may be the end of the line above, which was wrapped.
    if (blank == absent) return printed.format() == format::call_trace || printed.format() == format::ftrace_events;
    const std::string lead = words.substr(0, blank);
    const std::string last = words.substr(blank + 1);
    switch (printed.format()) {
        // The function tracer prints a name alone after the time, if it is told to leave out the caller.
        case format::function_graph:
        case format::ftrace_events: return ends_in_time(words) || ends_in_time(lead);
        // Old versions of perf put one blank before an event, where new ones have a unit.
        case format::perf_stat:
            return (is_digit(lead.back()) || lead.back() == '>') && !is_digit(last[0]) &&
                   left.find(lead.back() + (' ' + last)) != absent;
        // A number inside a name is a count.
        case format::folded: return lead.back() == ':' && std::all_of(last.begin(), last.end(), is_digit);
        default: return false;
    }
}

/// A text that is only a word and a number is a whole folded stack.
bool is_lone_stack(const wound& made) {
    const std::string& left = made.before;
    const size_t blank = left.find(' ');
    return made.lines.first == 1 && blank != 0 && blank != absent && is_digit(left[blank + 1]) &&
           left.find_first_not_of(' ', left.find_first_not_of("0123456789", blank + 1)) == absent;
}

bool splice_shows(const capture& printed, const std::string& line, const wound& made) {
    const bool is_graph = printed.format() == format::function_graph;
    if (is_graph && !is_call(made.after)) return false;
    if (made.after.empty()) return !is_other_line(printed, made.before);
    // With neither columns nor indentation between them, two names make a good longer one.
    const bool has_columns = is_graph && line.rfind('|', line.find_first_of("{};")) != absent;
    if (!has_columns && !is_among(made.after[0], " \t")) return false;
    // Any words may name the driver that starts a line of a suspend.
    if (printed.format() == format::initcalls) return false;
    // `7 cycles:  8 cycles` is a sample of perf script.
    if (printed.format() == format::perf_stat) return made.before.back() != ':';
    // Any text after an address is a name.
    if (printed.format() == format::perf_script)
        return made.after[0] == '\t' || squeezed(made.before).find(' ') != absent || line[0] != '\t';
    if (!is_table(printed)) return true;
    // A row that starts with a blank cell takes any number for it, and one with no titles any number of them.
    if (squeezed(made.after)[0] == ',' || made.before.find_first_not_of(" .%0123456789") == absent) return false;
    // Old versions put a blank before the name of a branch.
    if (squeezed(made.before).back() == '-') return false;
    // What ends within the last column is a key that is aligned to the right, as those of perf 3 are.
    return (made.before + made.after).find_last_not_of(" \n") + 1 >= line.size();
}

/// Junk in front of the offset makes a frame a message that ends in a symbol. Only a frame above it says otherwise.
bool junk_shows_in_dump(const capture& printed, const std::string& line, const wound& made) {
    const size_t number = made.lines.first;
    const size_t offset = line.find('+');
    const size_t at = made.before.size();
    if (!has_frame_on(printed, number) || at > offset) return true;
    // A decoded frame has no offset, and is known only by the places after its name.
    if (offset == absent && at < line.find(')')) return at > line.find('(');
    return has_frame_on(printed, number - 1);
}

}  // namespace

size_t brace_in(const std::string& line) {
    return line.find("/*") < line.find_first_of("{}") ? absent : line.find_first_of("{}");
}

size_t unit_in(const std::string& line) {
    const size_t unit = line.find(" us ", 1);
    return unit < line.find("/*") && is_digit(line[unit - 1]) ? unit : absent;
}

bool can_take(const capture& printed, const std::string& line, size_t number, damage harm) {
    const bool is_graph = printed.format() == format::function_graph;
    if (harm == damage::message_between_lines) return true;
    if (harm == damage::garbled_digit && std::none_of(line.begin(), line.end(), is_digit)) return false;
    if (is_graph ? !graph_can_take(printed, line, harm) : harm >= damage::lost_brace) return false;
    if (harm != damage::lost_line && squeezed(line).size() <= 2) return false;
    if (printed.is_log() || (is_graph && harm != damage::garbled_digit)) return true;

    // A table without its titles is one that was printed with -q, whose columns may be any others.
    const neighbours around = neighbours_of(printed, number);
    if (harm == damage::lost_line) return !has_titles(printed) || around.records_before != 0;
    if (around.is_in_heading) return harm == damage::garbled_digit && line.find(": ") != absent;
    // What is no longer a record of the command `# hash` is a comment.
    if (printed.format() == format::perf_script ? squeezed(line)[0] == '#' : line[0] == '#') return false;
    // It takes two records to show the columns. Until then, a damaged one may be whole, with other fields.
    if (harm == damage::fragment_at_start) return !has_titles(printed) && around.records_after >= 2;
    return around.records_before >= 2;
}

bool shows(const capture& printed, const std::string& line, damage harm, const wound& made) {
    const bool is_dump = printed.format() == format::call_trace;
    switch (harm) {
        case damage::cut_last_line: return !is_other_line(printed, made.before) && !is_lone_stack(made);
        case damage::spliced_lines: return splice_shows(printed, line, made);
        case damage::garbled_digit: return !is_dump || junk_shows_in_dump(printed, line, made);
        // The end of a message that names a function is a frame.
        case damage::fragment_at_start:
            if (printed.format() == format::perf_stat) return !is_digit(made.after[0]);  // a shorter number
            return !is_dump || has_frame_on(printed, made.lines.last) || made.after.find("+0x") == absent;
        // `1.5 s` is uftrace's `1.5  s`, unless some padding shows that the line was not squeezed.
        case damage::damaged_duration: return made.after.rfind("s [", 0) != 0 || line.find("  ") < line.find('|');
        default: return true;
    }
}

}  // namespace fuzz
