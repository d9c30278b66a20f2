#include "readers/event_chooser.hpp"

#include <algorithm>

namespace perfcore_tool {
namespace {

using perfcore::format;
using perfcore::rules::format_of_samples;

constexpr size_t most_listed = 12;
constexpr size_t most_candidates = 6;
constexpr size_t most_events_in_run = 4096;
/// What is left of a cut line, and the line after it, which may have lost its head.
constexpr uint64_t last_line_of_fragments = 2;

/// Those that the parser reads as extras. They are often found around a profile or a trace.
bool is_further_kind(format printed_as) { return printed_as > format::folded; }
/// Many a line of a log looks folded.
bool outranks_further_kinds(format printed_as) { return printed_as < format::folded; }

/// From `Performance counter stats for './app' (5 runs):`.
uint64_t repeats_in_heading(std::string_view heading) {
    const size_t end = heading.rfind(" runs):");
    const size_t open = heading.rfind('(', end);
    if (end == std::string_view::npos || open == std::string_view::npos) return 1;
    return std::max<uint64_t>(parse_integer(heading.substr(open + 1, end - open - 1)).value_or(1), 1);
}

}  // namespace

event_chooser::event_chooser(std::string file, const read_options& given, const capture_detail& detail, run_count runs)
    : file_(std::move(file)), given_(given), detail_(detail), runs_(runs) {
    if (given.pairs_waits())
        waits_.emplace(given, [this](const found_wait& found) { owner_of_waits_->builder->waits.add(found); });
}

void event_chooser::on_section(const perfcore::section& event) {
    if (waits_) waits_->on_section(event);
    end_table();
    if (calls_ && *calls_ != nullptr) (*calls_)->builder->calls.forget_open_calls();
    calls_.reset();
    section_format_ = event.format();
    section_printer_ = event.printer();
    const std::vector<size_t>& wanted = given_.sections;
    ++section_number_;
    skips_section_ = !wanted.empty() && std::count(wanted.begin(), wanted.end(), section_number_) == 0;
    if (section_format_ == format::perf_report || section_format_ == format::perf_diff) {
        begin_table(event);
    } else if (section_format_ == format::perf_stat) {
        table_ = candidate_for({capture_kind::counters, section_format_, {}, false}, event.line());
        if (table_ != nullptr) table_->repeats = repeats_;
    } else if (section_format_ == format::function_profile) {
        // The kernel prints a table for each CPU, and uftrace one for each run.
        const bool is_addable = section_printer_ == perfcore::printer::kernel;
        table_ = candidate_for({capture_kind::call_table, section_format_, {}, is_addable}, event.line());
    }
}

void event_chooser::begin_table(const perfcore::section& event) {
    const bool is_report = section_format_ == format::perf_report;
    const std::vector<std::string_view> members = group_members(event.name());
    has_event_count_ = event.period().value() != 0;
    const bool is_addable = runs_ != run_count::all && is_report && has_event_count_ && members.size() == 1;
    for (size_t member = 0; member < members.size(); ++member) {
        if (table_ != nullptr) {
            note_left_out(section_format_, members[member], section_number_);
            continue;
        }
        table_ = candidate_for(
            {is_report ? capture_kind::report : capture_kind::diff, section_format_, members[member], is_addable},
            event.line());
        if (table_ != nullptr && is_report)
            table_->builder->report.begin_table(event, {member, members.size()}, header_);
        if (table_ != nullptr && !is_report) table_->builder->diff.begin_table(event);
    }
}

void event_chooser::end_table() {
    if (table_ != nullptr && section_format_ == format::perf_report) table_->builder->report.end_table();
    table_ = nullptr;
}

void event_chooser::on_symbol(const perfcore::symbol& event) {
    const bool is_settled = table_ != nullptr && !table_->may_be_fragment();
    if (is_settled || !is_placeholder(event)) count_record(table_);
    if (table_ == nullptr) return;
    capture_builder& builder = *table_->builder;
    switch (section_format_) {
        case format::perf_report: return builder.report.add_row(event);
        case format::perf_diff: return builder.diff.add_row(event);
        case format::perf_stat: return builder.counters.add_row(event);
        default: return builder.call_table.add_row(event);
    }
}

void event_chooser::add_to_waits(const perfcore::sample& event) {
    const bool is_perf = section_format_ == format::perf_script;
    if (!is_perf && section_format_ != format::ftrace_events && section_format_ != format::function_graph) return;
    const event_key key = {capture_kind::waits, format_of_samples(section_format_),
                           given_.pairs == pairing::wakeups ? "wake-ups" : "waits off the CPU", true};
    candidate* owner = candidate_for(key, event.line());
    if (runs_ == run_count::all) {
        const run_seams::record next = {{}, event.cpu(), event.time_ns(), true};
        if (ends_runs(owner, next)) owner = candidate_for(key, event.line());
        if (owner != nullptr) owner->seams.add(next);
    }
    count_record(owner);
    if (owner != owner_of_waits_) waits_->end_recording();
    owner_of_waits_ = owner;
    if (owner != nullptr) waits_->on_sample(event);
}

void event_chooser::on_sample(const perfcore::sample& event) {
    if (waits_) return add_to_waits(event);
    const bool is_among_calls = format_of_samples(section_format_) != section_format_;
    if ((is_among_calls && !given_.event && runs_ != run_count::all) || given_.pairs == pairing::spans) return;
    const event_key key = {capture_kind::samples, format_of_samples(section_format_), event.name(), true};
    candidate* owner = candidate_for(key, event.line());
    if (runs_ == run_count::all) {
        const bool is_perf = section_format_ == format::perf_script;
        const run_seams::record next = {is_perf && !event.pid().has_value() ? event.tid() : event.pid(), event.cpu(),
                                        event.time_ns(), !is_perf};
        if (!is_among_calls && ends_runs(owner, next)) owner = candidate_for(key, event.line());
        if (owner != nullptr) owner->seams.add(next);
    }
    count_record(owner);
    sample_ = owner != nullptr ? &owner->builder->samples : nullptr;
    if (sample_ != nullptr) sample_->begin(event);
}

template <class Call>
inline event_chooser::candidate* event_chooser::owner_of_call(const Call& event) {
    candidate* const owner = calls_ ? *calls_ : chosen_calls(event.line());
    if (runs_ != run_count::all || owner == nullptr) return owner;
    return run_of_call(owner, {{}, event.cpu(), event.time_ns(), true}, event.line());
}

event_chooser::candidate* event_chooser::run_of_call(candidate* owner, const run_seams::record& next, uint64_t line) {
    if (ends_runs(owner, next)) owner = chosen_calls(line);
    if (owner != nullptr) owner->seams.add(next);
    return owner;
}

bool event_chooser::ends_runs(candidate* owner, const run_seams::record& next) {
    if (owner == nullptr || !owner->seams.begins_run(next)) return false;
    open_runs_.clear();
    return true;
}

void event_chooser::on_frame(const perfcore::frame& event) {
    if (waits_) return waits_->on_frame(event);
    if (event.kind() == perfcore::frame_kind::stack) {
        if (sample_ != nullptr) sample_->add_frame(event);
    } else if (event.kind() == perfcore::frame_kind::entry || event.kind() == perfcore::frame_kind::leaf) {
        candidate* const owner = owner_of_call(event);
        if (event.kind() == perfcore::frame_kind::entry) count_record(owner);
        if (owner == nullptr) return;
        owner->has_entries = true;
        capture_builder& builder = *owner->builder;
        section_format_ == format::initcalls ? builder.initcalls.enter(event) : builder.calls.enter(event);
        if (detail_.privileges)
            builder.draft.note_privilege(builder.draft.chosen.function_name(event.name()), is_in_kernel(event));
    } else if (table_ != nullptr && section_format_ == format::perf_report) {
        table_->builder->report.add_frame(event);
    }
}

bool event_chooser::is_in_kernel(const perfcore::frame& call) const {
    if (section_format_ == format::function_graph) return section_printer_ != perfcore::printer::uftrace;
    // Of spans, the marks are a program's own. A system call is a leaf.
    return section_format_ == format::initcalls || call.kind() == perfcore::frame_kind::leaf ||
           is_interrupt_span(call.name());
}

void event_chooser::on_stack_end(const perfcore::stack_end& event) {
    if (sample_ != nullptr) sample_->end(event);
    sample_ = nullptr;
}

void event_chooser::on_duration(const perfcore::duration& event) {
    if (waits_) return;
    // A leaf's duration belongs to its frame.
    candidate* const owner = event.is_leaf() && calls_ ? *calls_ : owner_of_call(event);
    count_record(owner);
    if (owner == nullptr) return;
    section_format_ == format::initcalls ? owner->builder->initcalls.leave(event) : owner->builder->calls.leave(event);
}

void event_chooser::on_note(const perfcore::note& event) {
    if (waits_) waits_->on_note(event);
    const std::string_view text = event.text();
    if (event.kind() == perfcore::note_kind::header) {
        has_header_ = true;
        header_.read(text);
        if (starts_with(text, "Performance counter stats")) repeats_ = repeats_in_heading(text);
        if (opens_recording(text)) {
            for (candidate* const each : open_runs_) each->seams.note_opening();
        }
    } else if (event.kind() == perfcore::note_kind::lost_events && !skips_section_) {
        has_losses_ = true;
        if (calls_ && *calls_ != nullptr) (*calls_)->builder->calls.forget_open_calls(event.cpu());
    } else if (event.kind() == perfcore::note_kind::pruned && table_ != nullptr) {
        // With no dashes before it, it is an author's.
        if (starts_with(text, "--") && text.find(gap_name) != std::string_view::npos)
            table_->builder->report.note_remainder();
    }
}

void event_chooser::count_record(candidate* owner) {
    ++records_;
    if (owner != nullptr) ++owner->records;
}

event_chooser::candidate* event_chooser::candidate_for(event_key key, uint64_t line) {
    if (skips_section_ || (given_.pairs == pairing::spans && key.kind != capture_kind::calls)) return nullptr;
    if (waits_ && key.kind != capture_kind::waits) return nullptr;
    key.name = perfcore::rules::name_of_event(key.format, {key.name.data(), key.name.size()});
    // perf gives each kind of core an event of its own, and a run is their sum.
    const std::string_view printed = key.name;
    const bool joins_cores = runs_ == run_count::all && !given_.event && printed.find('/') != std::string_view::npos;
    if (joins_cores) key.name = name_on_any_core_ = without_core_kind(printed);
    if (candidate* const open = open_run_of(key)) return open;
    if (key.name != printed && key.kind == capture_kind::report && has_event_count_) {
        const auto last = std::find_if(candidates_.rbegin(), candidates_.rend(),
                                       [&key](const candidate& each) { return each.is_of(key); });
        if (last != candidates_.rend() && !last->core_events.empty() && last->core_events.emplace(printed).second)
            return &*last;
    }
    if ((given_.event && !asks_for_event(*given_.event, key.name)) || !has_room_for(key)) {
        note_left_out(key.format, key.name, section_number_);
        return nullptr;
    }
    auto builder = std::make_unique<capture_builder>(given_, detail_);
    capture& read = builder->draft.result;
    read.file = file_;
    read.kind = key.kind;
    read.format = key.format;
    read.event = key.name;
    const bool begins_input = !is_further_kind(key.format) && line <= last_line_of_fragments && !has_header_ &&
                              records_ < last_line_of_fragments;
    candidates_.push_back({std::move(builder), section_number_, key.is_addable, begins_input});
    if (key.name != printed && has_event_count_) candidates_.back().core_events.emplace(printed);
    if (runs_ == run_count::all && key.is_addable) open_runs_.push_back(&candidates_.back());
    has_too_many_events_ = has_too_many_events_ || open_runs_.size() == most_events_in_run;
    return &candidates_.back();
}

event_chooser::candidate* event_chooser::open_run_of(const event_key& key) {
    if (runs_ == run_count::all) {
        for (candidate* const each : open_runs_) {
            if (!key.is_addable || !each->is_of(key)) continue;
            if (std::exchange(each->last_section, section_number_) != section_number_) ++each->sections;
            return each;
        }
        return nullptr;
    }
    for (candidate& each : candidates_) {
        const bool can_add = runs_ == run_count::one && key.is_addable && each.is_addable;
        if ((can_add || each.section == section_number_) && each.is_of(key)) return &each;
    }
    return nullptr;
}

bool event_chooser::has_room_for(const event_key& key) const {
    if (runs_ == run_count::all) return !has_too_many_events_;
    if (candidates_.size() == most_candidates) return false;
    const candidate* whole = nullptr;
    for (const candidate& each : candidates_) {
        if (each.may_be_fragment() || (is_further_kind(each.read().format) && outranks_further_kinds(key.format)))
            continue;
        if (whole != nullptr || runs_ == run_count::one) return false;
        whole = &each;
    }
    // The other side of a comparison is the section that was named, or else the next run of the same event.
    return whole == nullptr || (whole->section != section_number_ && (!given_.sections.empty() || whole->is_of(key)));
}

bool event_chooser::gives_way(const candidate& further) const {
    return is_further_kind(further.read().format) &&
           std::any_of(candidates_.begin(), candidates_.end(), [](const candidate& other) {
               return outranks_further_kinds(other.read().format) && other.records > 1;
           });
}

void event_chooser::note_left_out(format printed_as, std::string_view name, size_t section) {
    const auto is_same = [&](const left_out& other) { return other.section == section && other.name == name; };
    if (left_out_.size() > 4 * most_listed || std::any_of(left_out_.begin(), left_out_.end(), is_same)) return;
    left_out_.push_back({printed_as, std::string(name), section});
}

event_chooser::candidate* event_chooser::chosen_calls(uint64_t line) {
    if (section_format_ == format::initcalls)
        return *(calls_ = candidate_for({capture_kind::initcalls, section_format_, {}, true}, line));
    if (section_format_ != format::function_graph)
        return *(calls_ = candidate_for({capture_kind::calls, section_format_, "spans", true}, line));
    // Ordinary events that come before the first call are part of the same trace, and the calls matter more.
    candidates_.remove_if([this](const candidate& each) {
        if (runs_ == run_count::all || given_.event || skips_section_ ||
            each.read().format != format_of_samples(section_format_))
            return false;
        note_left_out(each.read().format, each.read().event, each.section);
        return true;
    });
    sample_ = nullptr;
    return *(calls_ = candidate_for({capture_kind::calls, section_format_, {}, true}, line));
}

event_chooser::candidate& event_chooser::first_run() {
    uint64_t other_records = records_;
    for (candidate& each : candidates_) {
        if (each.may_be_fragment() || gives_way(each)) {
            other_records -= each.records;
        } else if (other_records > 1 || other_records == records_) {
            return each;
        }
    }
    return candidates_.front();
}

event_chooser::candidate& event_chooser::second_run(const candidate& first) {
    for (candidate& each : candidates_) {
        const bool is_same_event = each.read().format == first.read().format && each.read().event == first.read().event;
        if (each.section > first.section && is_same_event) return each;
    }
    throw failure(file_ + ": it has only one run of " + first.read().event + "; name two files" +
                  (section_number_ > 1 ? ", or give --section twice" : ""));
}

event_chooser::candidate& event_chooser::run_in_section(size_t section) {
    for (candidate& each : candidates_) {
        if (each.section == section) return each;
    }
    throw failure(file_ + ": section " + std::to_string(section) + " has no samples, rows or calls");
}

void event_chooser::require_candidates() {
    end_table();
    for (const size_t section : given_.sections) require_section(file_, section, section_number_);
    if (waits_) {
        waits_->end_recording();
        waits_->require_events(file_);
    }
    if (candidates_.empty() && given_.event && !left_out_.empty()) {
        throw failure(file_ + ": no event '" + *given_.event + "'; it has " + list_of_events(nullptr));
    }
    if (candidates_.empty() && given_.pairs == pairing::spans) throw lacks_spans(file_);
    if (candidates_.empty()) throw failure(file_ + ": the capture has no samples, rows or calls");
}

std::vector<capture> event_chooser::finish() {
    require_candidates();
    const bool are_named = runs_ == run_count::two && !given_.sections.empty();
    std::vector<candidate*> used = {are_named ? &run_in_section(given_.sections.front()) : &first_run()};
    if (runs_ == run_count::two)
        used.push_back(are_named ? &run_in_section(given_.sections.back()) : &second_run(*used.front()));
    for (const candidate& each : candidates_) {
        if (std::count(used.begin(), used.end(), &each) == 0)
            note_left_out(each.read().format, each.read().event, each.section);
    }

    std::vector<capture> runs;
    for (candidate* const each : used) {
        capture& read = each->builder->draft.result;
        if (runs_ == run_count::two) read.file += " (section " + std::to_string(each->section) + ")";
        if (runs.empty()) add_cautions(read, each->section);
        runs.push_back(each->builder->finish());
    }
    return runs;
}

run_list event_chooser::finish_all(std::string_view preferred, run_list* others) {
    require_candidates();
    if (has_too_many_events_ && others != nullptr)
        throw failure(file_ + ": it has over " + count_text(most_events_in_run) + " events; --event can choose one");
    const candidate* chosen = &first_run();
    const auto yields_to = [](const capture& samples, const capture& calls) {
        return samples.format != calls.format && samples.format == format_of_samples(calls.format);
    };
    for (const candidate& each : candidates_) {
        const capture& read = each.read();
        const bool outranks = !given_.event && yields_to(chosen->read(), read);
        const bool is_preferred = !preferred.empty() && each.records != 0 && chosen->read().event != preferred &&
                                  (read.event == preferred || (count_the_same(read.event, preferred) &&
                                                               !count_the_same(chosen->read().event, preferred)));
        if (outranks || is_preferred) chosen = &each;
    }
    std::vector<candidate*> used;
    for (candidate& each : candidates_) {
        const capture& read = each.read();
        const bool is_run = &each == chosen || (each.records != 0 && read.format == chosen->read().format &&
                                                read.event == chosen->read().event);
        if (is_run) used.push_back(&each);
        if (is_run || each.records == 0) continue;
        if (!yields_to(read, chosen->read())) note_left_out(read.format, read.event, each.section);
        if (others != nullptr) add_run(each, *others, false);
    }
    add_cautions(used.front()->builder->draft.result, used.front()->section);
    run_list runs;
    for (candidate* const each : used) add_run(*each, runs, used.size() > 1);
    return runs;
}

void event_chooser::add_run(candidate& from, run_list& to, bool is_one_of_several) {
    capture& draft = from.builder->draft.result;
    if (is_one_of_several) draft.file += " (run " + std::to_string(to.size() + 1) + ")";
    // The kernel's profile has a table for each CPU, and a BPF tool prints a map for each interval.
    const bool counts_sections = draft.is_call_table() || draft.format == format::bpf_stacks;
    const size_t parts = counts_sections                  ? from.sections
                         : draft.format == format::folded ? copies_of_stacks(draft.stacks)
                                                          : from.seams.parts();
    checked_run& run = to.emplace_back(from.builder->finish());
    run.parts = parts;
    run.smallest_part = from.seams.smallest_part();
    run.repeats = from.repeats;
    run.has_only_returns = run.read.kind == capture_kind::calls && !from.has_entries;
    run.add_up();
}

void event_chooser::add_cautions(capture& read, size_t section) const {
    if (has_losses_) read.caution("some events were lost while this was recorded");
    std::vector<size_t> sections;
    for (const left_out& other : left_out_) {
        if (other.name != read.event) continue;
        if (other.format == read.format) sections.push_back(other.section);
        if (other.format != read.format)
            read.caution(std::string("left out a section of ") + perfcore::name_of(other.format) +
                         "; --format can choose it");
    }
    std::sort(sections.begin(), sections.end());
    std::string numbers;
    for (size_t i = 0; i < std::min(sections.size(), most_listed); ++i)
        numbers += (i == 0 ? "" : ", ") + std::to_string(sections[i]);
    if (sections.size() > most_listed) numbers += ", ...";
    if (!sections.empty() && runs_ == run_count::one) {
        const char* const tables = is_further_kind(read.format) ? "runs" : "tables without an Event count";
        read.caution("using section " + std::to_string(section) + ", since " + tables +
                     " cannot be added up; --section can choose " + numbers);
    } else if (!sections.empty()) {
        read.caution("comparing the first two runs; --section, given twice, can choose " + numbers);
    }
    const std::string events = given_.event ? "" : list_of_events(&read);
    if (!events.empty()) read.caution("using " + read.event + "; --event can choose " + events);
}

std::string event_chooser::list_of_events(const capture* used) const {
    std::vector<std::string_view> names;
    std::string list;
    for (const left_out& other : left_out_) {
        if ((used != nullptr && other.name == used->event) || std::count(names.begin(), names.end(), other.name) != 0)
            continue;
        if (names.size() == most_listed) return list + ", ...";
        list.append(names.empty() ? "" : ", ").append(other.name);
        names.emplace_back(other.name);
    }
    return list;
}

}  // namespace perfcore_tool
