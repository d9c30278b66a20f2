#include "readers/read_runs.hpp"

#include <algorithm>

#include "readers/damage_finder.hpp"
#include "readers/event_chooser.hpp"

namespace perfcore_tool {
namespace {

class all_listeners final : public listener {
public:
    void add(listener& another) { all_.push_back(&another); }

    void on_text(std::string_view chunk) override { tell(&listener::on_text, chunk); }
    void on_section(const perfcore::section& event) override { tell(&listener::on_section, event); }
    void on_symbol(const perfcore::symbol& event) override { tell(&listener::on_symbol, event); }
    void on_sample(const perfcore::sample& event) override { tell(&listener::on_sample, event); }
    void on_frame(const perfcore::frame& event) override { tell(&listener::on_frame, event); }
    void on_stack_end(const perfcore::stack_end& event) override { tell(&listener::on_stack_end, event); }
    void on_duration(const perfcore::duration& event) override { tell(&listener::on_duration, event); }
    void on_note(const perfcore::note& event) override { tell(&listener::on_note, event); }
    void on_problem(const perfcore::problem& event) override { tell(&listener::on_problem, event); }

private:
    template <class Callback, class Event>
    void tell(Callback callback, const Event& event) {
        for (listener* const each : all_) (each->*callback)(event);
    }

    std::vector<listener*> all_;
};

/// Adds the runs of one file to a side. All files are read for the event of the first.
void read_file_of_runs(const std::string& path, const run_request& wanted, const read_options& given, console& io,
                       checked_input& into, run_list checked_input::*side) {
    const bool is_new = side == &checked_input::runs;
    event_chooser chooser(display_name(path), given, wanted.detail, run_count::all);
    damage_finder damage(given);
    std::optional<incident_reader> incidents;
    all_listeners all;
    all.add(damage);
    if (wanted.needs_runs) all.add(chooser);
    if (is_new && wanted.logs != nullptr) all.add(incidents.emplace(path, wanted.logs->incidents));
    read_input(path, given, io, all);
    damage.finish();
    if (incidents) {
        incidents->finish();
        ++wanted.logs->files;
        if (damage.has_dropped_messages()) wanted.logs->with_dropped_messages = display_name(path);
    }
    if (!wanted.needs_runs) return;

    run_list others;
    run_list runs = chooser.finish_all(into.runs.empty() ? "" : into.runs.front().read.event,
                                       is_new && wanted.needs_all_events ? &others : nullptr);
    for (checked_run& run : others) {
        damage.mark(run);
        run.read.file += " (" + run.read.event + ")";
    }
    for (checked_run& run : runs) {
        damage.mark(run);
        for (const std::string& message : run.read.cautions) io.warn(run.read.file + ": " + message);
    }
    (into.*side).splice((into.*side).end(), runs);
    into.other_events.splice(into.other_events.end(), others);
}

/// What is new or gone is on one side only, so it is enough that a filter matches in some run.
void require_filters_match(const std::vector<const capture*>& all) {
    for (const std::string& filter : all.front()->unmatched_filters) {
        const auto lacks = [&filter](const capture* read) {
            return std::count(read->unmatched_filters.begin(), read->unmatched_filters.end(), filter) != 0;
        };
        if (std::all_of(all.begin(), all.end(), lacks))
            throw nothing_matches(all.front()->file + (all.size() > 1 ? " and the other runs" : ""), filter);
    }
}

/// Folded stacks with fractions are weighed in a finer unit, which the other runs must then share.
void share_finest_unit(checked_input& input) {
    const auto has_fractions = [](const checked_run& run) { return run.read.unit == weight_unit::millionths; };
    if (std::none_of(input.runs.begin(), input.runs.end(), has_fractions) &&
        std::none_of(input.baselines.begin(), input.baselines.end(), has_fractions))
        return;
    for (run_list* const runs : {&input.runs, &input.baselines}) {
        for (checked_run& run : *runs) {
            run.read.gaps.unresolved = run.nameless_code;
            run.read.use_millionths();
            run.add_up();
        }
    }
}

void require_one_kind(const checked_input& input, console& io) {
    std::vector<const capture*> all;
    for (const run_list* const runs : {&input.runs, &input.baselines}) {
        for (const checked_run& run : *runs) all.push_back(&run.read);
    }
    require_filters_match(all);
    const capture& first = *all.front();
    for (const capture* const read : all) {
        if ((read->is_diff() && read->changes.empty()) || (read->has_counters() && read->counters.empty()))
            throw failure(read->file + ": the filters leave no row");
        if (read->has_counters() != first.has_counters())
            throw failure(first.file + " and " + read->file + ": perf stat can only be compared with perf stat");
        if (read->is_diff() != first.is_diff() || (read->is_diff() && !input.baselines.empty()))
            throw failure((read->is_diff() ? read->file : first.file) +
                          ": a perf diff holds its own baseline, and goes with no other run");
        if (read->event != first.event) io.warn("comparing different events: " + read->event + " and " + first.event);
    }
}

std::vector<std::string> files_among(const std::vector<std::string>& paths, const environment& outside) {
    std::vector<std::string> files;
    for (const std::string& path : paths) {
        const std::vector<std::string> inside = outside.files_in(path).value_or(std::vector<std::string>{path});
        if (inside.empty()) throw failure(path + ": the folder has no files");
        files.insert(files.end(), inside.begin(), inside.end());
    }
    return files;
}

}  // namespace

checked_input read_checked_input(const run_request& wanted, const read_options& given, console& io) {
    const std::vector<std::string> files = files_among(wanted.paths, io.outside());
    const std::vector<std::string> old_files = files_among(wanted.baseline_paths, io.outside());
    read_options of_side = given;
    checked_input input;
    if (given.sections.size() == 2) of_side.sections = {given.sections.back()};
    for (const std::string& path : files) {
        // A regression among the baselines would pass for their noise.
        if (old_files.size() > 1 && given.sections.size() < 2 &&
            std::count(old_files.begin(), old_files.end(), path) != 0)
            io.warn(path + ": it is also one of its own baselines");
        read_file_of_runs(path, wanted, of_side, io, input, &checked_input::runs);
    }
    if (given.sections.size() == 2) of_side.sections = {given.sections.front()};
    for (const std::string& path : old_files)
        read_file_of_runs(path, wanted, of_side, io, input, &checked_input::baselines);
    share_finest_unit(input);
    if (wanted.needs_runs) require_one_kind(input, io);
    return input;
}

}  // namespace perfcore_tool
