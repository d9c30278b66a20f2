#include "model/budget.hpp"

#include <algorithm>

#include "io/environment.hpp"

namespace perfcore_tool {
namespace {

struct time_unit {
    std::string_view name;
    double nanoseconds;
};
constexpr time_unit time_units[] = {{"ns", 1}, {"us", 1e3}, {"\xc2\xb5s", 1e3}, {"ms", 1e6}, {"s", 1e9}};

/// Removes `total:` or the like from the start.
std::optional<measure> take_measure(std::string_view& limit) {
    for (size_t i = 0; i < std::size(measure_names); ++i) {
        const std::string start = std::string(measure_names[i]) + ':';
        if (limit.substr(0, start.size()) != start) continue;
        limit.remove_prefix(start.size());
        return static_cast<measure>(i);
    }
    return std::nullopt;
}

/// Returns whether it is a limit, and one that suits its measure.
bool read_limit(std::string_view limit, budget& into) {
    const std::optional<measure> named = take_measure(limit);
    const std::string_view digits = limit.substr(0, limit.find_first_not_of("+.0123456789"));
    const std::string_view unit = limit.substr(digits.size());
    const std::optional<double> number = parse_decimal(digits);
    if (!number) return false;

    const bool is_signed = digits.front() == '+';
    into.measured = named.value_or(measure::self);
    into.names_measure = named.has_value();
    into.number = *number;
    if (unit == "%") {
        into.kind = is_signed ? limit_kind::share_growth : limit_kind::share;
        return !needs_calls(into.measured);
    }
    if (is_signed) return false;
    if (unit == "x") {
        into.kind = limit_kind::growth_factor;
        return true;
    }
    if (named == measure::calls) {
        into.kind = limit_kind::count;
        return parse_integer(limit).has_value();
    }
    if (const std::optional<quantity> value = parse_quantity(limit); value && !named) {
        into.kind = limit_kind::value;
        into.number = value->approximately();
        return true;
    }
    for (const time_unit& known : time_units) {
        if (unit != known.name) continue;
        into.measured = named.value_or(measure::max);
        into.number = std::round(*number * known.nanoseconds);
        return true;
    }
    return false;
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t\r") + 1);
}

std::optional<budget> read_budget(std::string_view text) {
    // A name can hold an equals sign, as operator== does. A limit cannot.
    const size_t equals = text.rfind('=');
    if (equals == std::string_view::npos) return std::nullopt;
    budget parsed = {std::string(text), std::string(trimmed(text.substr(0, equals)))};
    const bool is_budget = !parsed.pattern.empty() && read_limit(trimmed(text.substr(equals + 1)), parsed);
    return is_budget ? std::optional(parsed) : std::nullopt;
}

constexpr const char* limit_examples =
    ", with a limit such as 50us, 5%, +1%, 1.1x, total:50%, p99:2ms, calls:100 or a counter's value";

std::string_view without_comment(std::string_view line) {
    for (size_t at = line.find('#'); at != std::string_view::npos; at = line.find('#', at + 1)) {
        if (at == 0 || line[at - 1] == ' ' || line[at - 1] == '\t') return line.substr(0, at);
    }
    return line;
}

/// Removes the word, which may be spelled as an option, and the blanks after it.
bool take_word(std::string_view& line, std::string_view word) {
    const size_t dashes = line.substr(0, 2) == "--" ? 2 : 0;
    if (line.substr(dashes, line.find_first_of(" \t") - dashes) != word) return false;
    line = trimmed(line.substr(dashes + word.size()));
    return true;
}

budget parse_line(std::string_view line) {
    if (line == "no-dumps" || line == "--no-dumps") return no_incidents();
    const bool is_absence = take_word(line, "absent");
    const bool is_known = !is_absence && take_word(line, "known");
    if (line.substr(0, 2) == "--") take_word(line, "max");
    if (line.find_first_of("'\"") == 0) throw failure("a budget in a file takes no quotes");
    if (is_known) return known_incident(std::string(line));
    if (is_absence) return parse_absence(std::string(line));
    if (const std::optional<budget> parsed = read_budget(line)) return *parsed;
    throw failure(std::string("a budget is 'absent NAME' or NAME=LIMIT") + limit_examples + ", not '" +
                  std::string(line) + "'");
}

}  // namespace

bool budget::has_wildcards() const {
    for (size_t i = 0; i < pattern.size(); i += pattern[i] == '\\' ? 2 : 1) {
        if (pattern[i] == '*' || pattern[i] == '?') return true;
    }
    return false;
}

budget parse_budget(const std::string& text) {
    if (const std::optional<budget> parsed = read_budget(text)) return *parsed;
    throw failure(std::string("--max takes NAME=LIMIT") + limit_examples + ", not '" + text + "'");
}

budget parse_absence(const std::string& pattern) {
    // Neither would ever be found, and so both would always pass.
    if (trimmed(pattern).empty() || read_budget(pattern)) throw failure("absent takes a name, not '" + pattern + "'");
    budget parsed = {"absent " + pattern, std::string(trimmed(pattern))};
    parsed.kind = limit_kind::absence;
    return parsed;
}

budget no_incidents() {
    budget made = {"no-dumps", "*"};
    made.kind = limit_kind::no_incidents;
    return made;
}

budget known_incident(const std::string& pattern) {
    if (pattern.empty()) throw failure("known takes a name");
    budget made = {"known " + pattern, pattern};
    made.kind = limit_kind::known_incident;
    return made;
}

std::vector<budget> parse_budget_file(const std::string& file, std::string_view text) {
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    if (text.substr(0, byte_order_mark.size()) == byte_order_mark) text.remove_prefix(byte_order_mark.size());
    std::vector<budget> budgets;
    for (uint64_t number = 1; !text.empty(); ++number) {
        const std::string_view whole_line = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(whole_line.size());
        text.remove_prefix(std::min<size_t>(text.substr(0, 2) == "\r\n" ? 2 : 1, text.size()));
        const std::string_view line = trimmed(without_comment(whole_line));
        if (line.empty()) continue;
        const std::string origin = file + ':' + std::to_string(number) + ": ";
        try {
            budgets.push_back(parse_line(line));
        } catch (const failure& reason) {
            throw failure(origin + reason.what());
        }
        budgets.back().origin = origin;
    }
    if (budgets.empty()) throw failure(file + ": it has no budget");
    return budgets;
}

}  // namespace perfcore_tool
