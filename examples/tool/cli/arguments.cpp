#include "cli/arguments.hpp"

#include <algorithm>
#include <iterator>

#include "io/environment.hpp"
#include "io/numbers.hpp"

namespace perfcore_tool {
namespace {

constexpr const char* command_names[] = {"events", "fold", "top",   "tree",    "flame", "trace", "diff",
                                         "check",  "peek", "calls", "restore", "pprof", "dumps"};

using command_set = unsigned;

template <class... Commands>
constexpr command_set set_of(Commands... members) {
    return ((1U << static_cast<unsigned>(members)) | ...);
}

constexpr command_set every_command = ~0U;
constexpr command_set tables =
    set_of(command::top, command::tree, command::diff, command::check, command::peek, command::calls);
constexpr command_set stacks = set_of(command::fold, command::tree, command::flame);
/// These read one event into a capture.
constexpr command_set sums = tables | stacks | set_of(command::pprof);
constexpr command_set filtered = sums | set_of(command::trace);

/// The value that was typed for an option.
struct argument {
    std::string_view option;
    std::string_view value;

    [[noreturn]] void refuse(const std::string& expected) const {
        throw failure(std::string(option) + " takes " + expected + ", not '" + std::string(value) + "'");
    }

    /// `names` are those of the enumerators, in order.
    template <class Enum>
    Enum one_of(const std::vector<const char*>& names) const {
        std::string listed;
        for (size_t i = 0; i < names.size(); ++i) {
            if (value == names[i]) return static_cast<Enum>(i);
            listed.append(i == 0 ? "" : i + 1 == names.size() ? " or " : ", ").append(names[i]);
        }
        refuse(listed);
    }

    perfcore::format format() const {
        std::vector<const char*> names;
        for (unsigned i = 0; i <= static_cast<unsigned>(perfcore::format::function_profile); ++i) {
            names.push_back(perfcore::name_of(static_cast<perfcore::format>(i)));
        }
        return one_of<perfcore::format>(names);
    }

    size_t at_least(size_t least) const {
        const std::optional<uint64_t> number = parse_integer(value);
        if (!number || *number < least) refuse("a whole number from " + std::to_string(least));
        return static_cast<size_t>(std::min<uint64_t>(*number, SIZE_MAX));
    }

    /// `0,2-3`.
    void add_ids(std::vector<id_range>& to) const {
        for (size_t start = 0; start <= value.size();) {
            const std::string_view item = value.substr(start, value.find(',', start) - start);
            const size_t dash = item.find('-');
            const std::optional<uint64_t> first = parse_integer(item.substr(0, dash));
            const std::optional<uint64_t> last =
                dash == std::string_view::npos ? first : parse_integer(item.substr(dash + 1));
            if (!first || !last || *first > *last) refuse("numbers, such as 3 or 0,2-5");
            to.push_back({*first, *last});
            start += item.size() + 1;
        }
    }

    uint64_t timestamp_ns() const {
        const std::optional<uint64_t> time = parse_scaled(value, 9);
        if (!time) refuse("a timestamp in seconds, as the input prints it");
        return *time;
    }

    double percent() const {
        const bool has_sign = !value.empty() && value.back() == '%';
        const std::optional<double> number = parse_decimal(value.substr(0, value.size() - (has_sign ? 1 : 0)));
        if (!number || *number < 0 || *number > 100) refuse("a percentage from 0 to 100");
        return *number;
    }
};

constexpr const char* choice_of_events = "choose one of --event, --spans, --off-cpu and --wakeups";

enum class takes : uint8_t { nothing, value };

struct option_rule {
    std::string_view name;
    takes operand;
    command_set commands;
    void (*apply)(options&, const argument&);
};

void choose_style(options& to, table_style style, verdict_form form = verdict_form::table) {
    const bool is_chosen = to.table.style != table_style::aligned || to.checking.form != verdict_form::table;
    if (is_chosen && (to.table.style != style || to.checking.form != form))
        throw failure("choose one of --json, --csv, --markdown and --junit");
    to.table.style = style;
    to.checking.form = form;
}

void choose_pairing(options& to, pairing pairs) {
    if (to.reading.pairs != pairing::none && to.reading.pairs != pairs) throw failure(choice_of_events);
    to.reading.pairs = pairs;
}

constexpr option_rule rules[] = {
    {"--help", takes::nothing, every_command, [](options& to, const argument&) { to.wanted = request::help; }},
    {"-h", takes::nothing, every_command, [](options& to, const argument&) { to.wanted = request::help; }},
    {"--version", takes::nothing, every_command, [](options& to, const argument&) { to.wanted = request::version; }},
    {"--format", takes::value, every_command,
     [](options& to, const argument& given) { to.reading.format = given.format(); }},
    {"--strict", takes::nothing, every_command,
     [](options& to, const argument&) { to.reading.problems = strictness::strict; }},
    {"--chunk", takes::value, every_command,
     [](options& to, const argument& given) { to.reading.chunk_bytes = given.at_least(1); }},
    {"--spans", takes::nothing, filtered | set_of(command::events),
     [](options& to, const argument&) { choose_pairing(to, pairing::spans); }},
    {"--off-cpu", takes::nothing, filtered, [](options& to, const argument&) { choose_pairing(to, pairing::off_cpu); }},
    {"--wakeups", takes::nothing, filtered, [](options& to, const argument&) { choose_pairing(to, pairing::wakeups); }},
    {"--state", takes::value, filtered,
     [](options& to, const argument& given) {
         const auto known = given.one_of<size_t>({std::next(std::begin(state_names)), std::end(state_names)});
         to.reading.filters.states.push_back(static_cast<perfcore::wait_state>(known + 1));
     }},
    {"--event", takes::value, sums, [](options& to, const argument& given) { to.reading.event = given.value; }},
    {"--order", takes::value, sums,
     [](options& to, const argument& given) {
         const bool is_caller = given.one_of<size_t>({"caller", "callee"}) == 0;
         to.reading.order = is_caller ? graph_order::caller : graph_order::callee;
     }},
    {"--mode", takes::value, sums,
     [](options& to, const argument& given) {
         to.reading.mode = given.one_of<graph_mode>({"graph", "fractal"});
     }},
    {"--pid", takes::nothing, stacks,
     [](options& to, const argument&) { to.reading.label = std::max(to.reading.label, task_label::pid); }},
    {"--tid", takes::nothing, stacks, [](options& to, const argument&) { to.reading.label = task_label::tid; }},
    {"--json", takes::nothing, tables | set_of(command::dumps),
     [](options& to, const argument&) { choose_style(to, table_style::json); }},
    {"--csv", takes::nothing, tables | set_of(command::dumps),
     [](options& to, const argument&) { choose_style(to, table_style::csv); }},
    {"--limit", takes::value, set_of(command::top, command::diff, command::calls),
     [](options& to, const argument& given) { to.table.row_limit = given.at_least(0); }},
    {"--sort", takes::value, set_of(command::top),
     [](options& to, const argument& given) {
         to.sort = given.one_of<measure>({std::begin(measure_names), std::end(measure_names)});
     }},
    {"--threshold", takes::value, set_of(command::tree),
     [](options& to, const argument& given) { to.threshold_percent = given.percent(); }},
    {"--title", takes::value, set_of(command::flame),
     [](options& to, const argument& given) { to.title = given.value; }},
    {"--max", takes::value, set_of(command::check),
     [](options& to, const argument& given) { to.checking.budgets.emplace_back(given.value); }},
    {"--absent", takes::value, set_of(command::check),
     [](options& to, const argument& given) { to.checking.absent.emplace_back(given.value); }},
    {"--baseline", takes::value, set_of(command::check),
     [](options& to, const argument& given) { to.checking.baselines.emplace_back(given.value); }},
    {"--budgets", takes::value, set_of(command::check),
     [](options& to, const argument& given) { to.checking.budget_files.emplace_back(given.value); }},
    {"--no-dumps", takes::nothing, set_of(command::check),
     [](options& to, const argument&) { to.checking.forbids_incidents = true; }},
    {"--known", takes::value, set_of(command::check),
     [](options& to, const argument& given) { to.checking.known.emplace_back(given.value); }},
    {"--allow-unsure", takes::nothing, set_of(command::check),
     [](options& to, const argument&) { to.checking.allows_unsure = true; }},
    {"--markdown", takes::nothing, set_of(command::check),
     [](options& to, const argument&) { choose_style(to, table_style::aligned, verdict_form::markdown); }},
    {"--junit", takes::nothing, set_of(command::check),
     [](options& to, const argument&) { choose_style(to, table_style::aligned, verdict_form::junit); }},
    {"--absolute", takes::nothing, set_of(command::diff),
     [](options& to, const argument&) { to.basis = comparison_basis::absolute; }},
    {"--by", takes::value, set_of(command::top),
     [](options& to, const argument& given) {
         to.group = given.one_of<grouping>({std::begin(grouping_names), std::end(grouping_names)});
     }},
    {"--invert", takes::nothing, stacks, [](options& to, const argument&) { to.stacks = direction::leaves_first; }},
    {"--merge-tasks", takes::nothing, sums, [](options& to, const argument&) { to.reading.shape.merges_tasks = true; }},
    {"--root", takes::value, sums,
     [](options& to, const argument& given) { to.reading.shape.roots.emplace_back(given.value); }},
    {"--hide", takes::value, sums,
     [](options& to, const argument& given) { to.reading.shape.hidden.emplace_back(given.value); }},
    {"--merge-recursion", takes::nothing, sums,
     [](options& to, const argument&) { to.reading.shape.merges_recursion = true; }},
    {"--depth", takes::value, sums,
     [](options& to, const argument& given) { to.reading.shape.depth = given.at_least(1); }},
    {"--short", takes::nothing, filtered,
     [](options& to, const argument&) { to.reading.names = name_length::shortened; }},
    {"--section", takes::value, filtered,
     [](options& to, const argument& given) { to.reading.sections.push_back(given.at_least(1)); }},
    {"--comm", takes::value, filtered,
     [](options& to, const argument& given) { to.reading.filters.comms.emplace_back(given.value); }},
    {"--dso", takes::value, filtered,
     [](options& to, const argument& given) { to.reading.filters.objects.emplace_back(given.value); }},
    {"--cpu", takes::value, filtered,
     [](options& to, const argument& given) { given.add_ids(to.reading.filters.cpus); }},
    {"--task", takes::value, filtered,
     [](options& to, const argument& given) { given.add_ids(to.reading.filters.tasks); }},
    {"--from", takes::value, filtered,
     [](options& to, const argument& given) { to.reading.filters.from_ns = given.timestamp_ns(); }},
    {"--to", takes::value, filtered,
     [](options& to, const argument& given) { to.reading.filters.to_ns = given.timestamp_ns(); }},
    {"--focus", takes::value, filtered,
     [](options& to, const argument& given) { to.reading.filters.focus.emplace_back(given.value); }},
    {"--ignore", takes::value, filtered,
     [](options& to, const argument& given) { to.reading.filters.ignore.emplace_back(given.value); }},
};

const option_rule& rule_for(std::string_view name) {
    for (const option_rule& rule : rules) {
        if (rule.name == name) return rule;
    }
    throw failure("unknown option '" + std::string(name) + "'; see perfcore --help");
}

bool takes_function(std::optional<command> which) { return which == command::peek || which == command::calls; }

void take_operand(options& to, const std::string& word) {
    if (takes_function(to.chosen) && !to.function) {
        to.function = word;
        return;
    }
    if (to.chosen) return to.files.push_back(word);
    if (word == "help") {
        to.wanted = request::help;
        return;
    }
    const auto* const found = std::find(std::begin(command_names), std::end(command_names), word);
    if (found == std::end(command_names)) throw failure("unknown command '" + word + "'; see perfcore --help");
    to.chosen = static_cast<command>(found - std::begin(command_names));
}

size_t uses_of_standard_input(const options& given) {
    size_t uses = 0;
    for (const auto* const paths : {&given.files, &given.checking.baselines, &given.checking.budget_files})
        uses += static_cast<size_t>(std::count(paths->begin(), paths->end(), "-"));
    return uses;
}

void validate(const options& given, const std::vector<const option_rule*>& used) {
    if (!given.chosen) throw failure("name a command; see perfcore --help");
    const std::string name = name_of(*given.chosen);
    const std::string advice = "; see perfcore " + name + " --help";
    const auto misplaced = std::find_if(used.begin(), used.end(), [&](const option_rule* rule) {
        return (rule->commands & set_of(*given.chosen)) == 0;
    });
    if (misplaced != used.end()) throw failure(name + " has no option " + std::string((*misplaced)->name) + advice);

    const bool takes_two = given.chosen == command::diff || given.chosen == command::flame;
    const bool takes_many = given.chosen == command::check || given.chosen == command::dumps;
    if (given.files.empty() || (!takes_many && given.files.size() > (takes_two ? 2 : 1))) {
        const char* const operands = given.chosen == command::check ? "files or folders"
                                     : takes_many                   ? "one file or more"
                                     : takes_two                    ? "one or two files"
                                     : takes_function(given.chosen) ? "a name and one file"
                                                                    : "one file";
        throw failure(name + " takes " + operands + " (- is standard input)" + advice);
    }
    if (uses_of_standard_input(given) > 1) throw failure("only one of the files can be -");
    const check_options& checking = given.checking;
    if (given.chosen == command::check && checking.budgets.empty() && checking.absent.empty() &&
        checking.budget_files.empty() && !checking.forbids_incidents)
        throw failure("check needs --max NAME=LIMIT, --absent NAME, --no-dumps or --budgets FILE" + advice);

    if (given.reading.shape.merges_tasks && (given.group || given.reading.label != task_label::comm))
        throw failure("--merge-tasks leaves nothing for --by, --pid or --tid to keep apart");
    if (given.reading.event && given.reading.pairs != pairing::none) throw failure(choice_of_events);
    if ((!given.reading.filters.states.empty() || given.group == grouping::state) && !given.reading.pairs_waits())
        throw failure("only waits have a state; add --off-cpu or --wakeups");
    if (given.reading.pairs == pairing::wakeups && given.reading.shape.is_set())
        throw failure("--wakeups gives no stacks to reshape");

    const std::vector<size_t>& sections = given.reading.sections;
    if (sections.size() > (takes_two || !checking.baselines.empty() ? 2 : 1))
        throw failure("give --section once, or twice for the two sides of a comparison");
    const bool compares_sections = given.files.size() == 1 && checking.baselines.empty() &&
                                   (given.chosen == command::diff || sections.size() == 2);
    if (compares_sections && !sections.empty() && sections.front() == sections.back())
        throw failure(name + " on one file needs two different sections: give --section twice");
    const filter_options& filters = given.reading.filters;
    if (filters.from_ns.value_or(0) > filters.to_ns.value_or(UINT64_MAX)) throw failure("--from is after --to");
}

}  // namespace

const char* name_of(command which) { return command_names[static_cast<size_t>(which)]; }

options parse_options(const std::vector<std::string>& arguments, const environment& outside) {
    options parsed;
    std::vector<const option_rule*> used;
    bool options_are_over = false;
    for (auto next = arguments.begin(); next != arguments.end(); ++next) {
        const std::string_view word = *next;
        if (options_are_over || word.size() < 2 || word.front() != '-') {
            take_operand(parsed, *next);
            continue;
        }
        if (word == "--") {
            options_are_over = true;
            continue;
        }
        const size_t equals = word.find('=');
        argument given = {word.substr(0, equals), {}};
        const option_rule& rule = rule_for(given.option);
        if (equals != std::string_view::npos) {
            given.value = word.substr(equals + 1);
            if (rule.operand == takes::nothing) given.refuse("no value");
        } else if (rule.operand == takes::value) {
            if (++next == arguments.end()) throw failure(std::string(word) + " needs a value");
            given.value = *next;
        }
        rule.apply(parsed, given);
        used.push_back(&rule);
    }
    const bool lacks_name = takes_function(parsed.chosen) && !parsed.function;
    if (parsed.files.empty() && !lacks_name && uses_of_standard_input(parsed) == 0 && outside.has_piped_input())
        parsed.files.emplace_back("-");
    if (parsed.wanted == request::run) validate(parsed, used);
    return parsed;
}

}  // namespace perfcore_tool
