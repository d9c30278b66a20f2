// perfcore trace: gives each call, sample and comment a track of a timeline.
#include <map>

#include "commands/commands.hpp"
#include "readers/input.hpp"
#include "readers/open_initcalls.hpp"
#include "readers/selection.hpp"
#include "readers/wait_source.hpp"
#include "render/timeline_file.hpp"

namespace perfcore_tool {
namespace {

constexpr size_t most_tracks = 50000;
constexpr size_t most_sampled_frames = 1 << 16;
/// Above any id of a task. Tracks from here on take the calls that overlap others without nesting.
constexpr int32_t first_side_track = 1 << 30;
constexpr int32_t most_probe_tracks = 64;
/// Timestamps are whole microseconds, so a call may seem to begin this long before the last has ended.
constexpr uint64_t rounding_ns = 2000;

/// Where a line says that something happened.
struct origin {
    perfcore::maybe<int32_t> task;
    perfcore::maybe<uint32_t> cpu;
    perfcore::text comm;
};

struct track {
    track_label label;
    call_layout calls;
    /// The parser's track of the calls that are open here.
    perfcore::maybe<uint32_t> owner;

    bool is_free_at(perfcore::maybe<uint64_t> time_ns) const {
        return !calls.has_open_calls() && (!time_ns.has_value() || calls.now() <= plus(time_ns.value(), rounding_ns));
    }
};

class timeline_builder final : public listener {
public:
    timeline_builder(const read_options& given, console& io) : io_(io), given_(given), chosen_(given), file_(io) {
        if (given.pairs_waits()) waits_.emplace(given, [this](const found_wait& found) { add_wait(found); });
    }

    void on_section(const perfcore::section& event) override {
        if (waits_) waits_->on_section(event);
        end_open_calls();
        ++sections_;
        skips_section_ = !given_.sections.empty() && given_.sections.front() != sections_;
        if (!skips_section_) format_ = event.format();
    }

    void on_sample(const perfcore::sample& event) override {
        if (skips_section_) return;
        if (waits_) return waits_->on_sample(event);
        if (!event.time_ns().has_value()) return;
        has_records_ = true;
        const record_context context = context_of(event, format_);
        if (!chosen_.records.keeps(context)) return;
        sample_.emplace();
        sample_->where = &track_for({context.task.thread, event.cpu(), event.comm()});
        sample_->shown = {std::string(event.name().empty() ? "sample" : std::string_view(event.name())),
                          std::string(std::string_view(event.payload())),
                          {},
                          event.time_ns().value_or(0),
                          event.period().value_or(1)};
    }

    void on_frame(const perfcore::frame& event) override {
        if (waits_) return waits_->on_frame(event);
        if (event.kind() == perfcore::frame_kind::stack) {
            if (!sample_ || event.unreliable() || sample_->shown.frames.size() == most_sampled_frames) return;
            const std::string_view name = chosen_.function_name(event.name());
            sample_->shown.frames.push_back(file_.intern(name));
            sample_->marks = sample_->marks | chosen_.stacks.marks_of(name);
            if (sample_->object.empty()) sample_->object = std::string_view(event.dso());
        } else if (!skips_section_ && format_ == perfcore::format::initcalls) {
            initcalls_.enter(event);
        } else if (!skips_section_ &&
                   (event.kind() == perfcore::frame_kind::entry || event.kind() == perfcore::frame_kind::leaf)) {
            track& where = track_of_call(event);
            end_calls_from(where, event.depth());
            slice call = slice_of(event.name());
            call.is_kept = passes_filters(event);
            where.calls.enter(std::move(call), event.depth(), optional_of(event.time_ns()));
        }
    }

    void on_stack_end(const perfcore::stack_end& /*unused*/) override {
        if (sample_ && chosen_.records.keeps_object(sample_->object) && chosen_.stacks.keeps(sample_->marks))
            file_.add_sample(sample_->where->label, sample_->shown);
        sample_.reset();
    }

    void on_duration(const perfcore::duration& event) override {
        if (skips_section_ || waits_) return;
        if (format_ == perfcore::format::initcalls) return add_initcall(event);
        track& where = track_of_call(event);
        // An entry at the depth of a return that the parser did not match belongs to some other call.
        end_calls_from(where, event.depth() + (event.is_matched() ? 1 : 0));
        slice call = slice_of(event.name());
        if (!where.calls.is_open_at(event.depth())) call.is_kept = passes_filters(event);
        end_call(where, std::move(call), event);
    }

    void on_note(const perfcore::note& event) override {
        if (waits_) return waits_->on_note(event);
        const bool is_comment = event.kind() == perfcore::note_kind::comment;
        if (!is_comment && event.kind() != perfcore::note_kind::lost_events) return;
        if (!is_comment && format_ != perfcore::format::function_graph) end_open_calls();
        if (skips_section_ || format_ != perfcore::format::function_graph) return;
        // A comment is in no object and on no stack.
        if (is_comment && (chosen_.stacks.is_set() || chosen_.records.looks_at_objects())) return;
        if (is_comment && !chosen_.records.keeps({{event.comm(), {}, event.pid()}, event.cpu(), event.time_ns()}))
            return;
        const auto latest = latest_on_cpu_.find(event.cpu().value_or(0));
        if (!event.pid().has_value() && latest == latest_on_cpu_.end()) return;
        track& where = event.pid().has_value() ? track_for({event.pid(), event.cpu(), event.comm()}) : *latest->second;
        file_.add_mark(where.label, event.text(), event.time_ns().value_or(where.calls.now()));
    }

    void finish(const std::string& name) {
        if (waits_) waits_->end_recording();
        for (const auto& [function, entry] : initcalls_.by_name()) begin_initcall(function, entry);
        for (auto& each : tracks_) {
            each.second.calls.abandon(0);
            draw_finished(each.second);
        }
        for (const size_t section : given_.sections) require_section(name, section, sections_);
        if (given_.pairs == pairing::spans && !has_calls_) throw lacks_spans(name);
        if (waits_) waits_->require_events(name);
        if (unpaired_.total() != 0) io_.warn(name + ": " + unpaired_.warning());
        if (waits_ && !has_records_) throw failure(name + ": no wait in it has a length");
        if (!has_records_ && file_.is_empty()) throw failure(name + ": " + why_there_is_nothing());
        const std::vector<std::string> unmatched = chosen_.unmatched(name);
        if (!unmatched.empty()) throw nothing_matches(name, unmatched.front());
        if (file_.is_empty()) throw failure(name + ": the filters leave nothing");
        const char* const caveat = !lacks_timestamps_ ? nullptr
                                   : has_lengths_
                                       ? "the trace has no timestamps, so calls are laid end to end"
                                       : "the trace has no times at all, so calls are laid end to end, 1 us each";
        file_.finish(caveat);
        if (caveat != nullptr) io_.warn(name + ": " + caveat);
        if (tracks_.size() > most_tracks) io_.warn(name + ": tasks beyond the first 50,000 share one track");
    }

private:
    struct pending_sample {
        track* where;
        timeline_sample shown;
        stack_marks marks;
        std::string object;
    };

    slice slice_of(std::string_view function) {
        has_records_ = has_calls_ = true;
        const std::string_view name = chosen_.function_name(function);
        return {file_.intern(name), chosen_.stacks.marks_of(name)};
    }

    void end_call(track& where, slice call, const perfcore::duration& event) {
        lacks_timestamps_ = lacks_timestamps_ || !event.time_ns().has_value();
        has_lengths_ = has_lengths_ || event.time_ns().has_value() || event.nanoseconds().has_value();
        call.cpu = event.cpu();
        call.printed_ns = event.nanoseconds();
        if (event.retval().has_value()) call.retval = std::string_view(event.retval());
        call.line = event.line();
        where.calls.leave(std::move(call), event.depth(), optional_of(event.time_ns()));
        if (where.calls.is_ready()) draw_finished(where);
    }

    /// A wake-up is a slice with its task's name. Time off the CPU has the name of its state, with its stack below.
    void add_wait(const found_wait& found) {
        const perfcore::task_wait& wait = found.wait;
        const bool is_kept = found.passes(chosen_.records);
        if (is_kept) unpaired_.count(wait.flaw);
        if (!wait.nanoseconds.has_value()) return;
        const bool is_wakeup = wait.kind == perfcore::wait_kind::wakeup;
        std::vector<slice> calls = {
            slice_of(is_wakeup ? known(wait.comm) : state_names[static_cast<size_t>(wait.state)])};
        stack_marks marks;
        for (auto frame = found.stack.rbegin(); frame != found.stack.rend(); ++frame) {
            calls.push_back(slice_of(frame->name));
            marks = marks | calls.back().marks;
        }
        if (!is_kept) return;
        track& where = track_for({found.context.task.thread, wait.cpu, wait.comm});
        uint32_t depth = 0;
        for (slice& call : calls) {
            call.marks = marks;
            call.cpu = wait.cpu;
            call.printed_ns = wait.nanoseconds;
            call.line = wait.line;
            where.calls.enter(call, depth++, wait.begin_ns.value());
        }
        while (depth-- != 0) where.calls.leave(std::move(calls[depth]), depth, std::nullopt);
        if (where.calls.is_ready()) draw_finished(where);
    }

    /// A probe has no task, and probes run side by side: it takes the first of their tracks that is free.
    track& begin_initcall(std::string_view function, const initcall_entry& entry) {
        track* where = entry.task.has_value() ? &track_for({entry.task, {}, {}}) : nullptr;
        for (int32_t side = 0; where == nullptr; ++side) {
            track& next = side_track(side, "probes");
            if (next.is_free_at(entry.time_ns) || side + 1 == most_probe_tracks) where = &next;
        }
        slice call = slice_of(function);
        call.is_kept = entry.passes(chosen_.records);
        end_calls_from(*where, 0);
        where->calls.enter(std::move(call), 0, optional_of(entry.time_ns));
        return *where;
    }
    void add_initcall(const perfcore::duration& event) {
        end_call(begin_initcall(event.name(), initcalls_.leave(event)), slice_of(event.name()), event);
    }

    track& side_track(int32_t number, std::string_view name) {
        return track_for({perfcore::maybe<int32_t>(first_side_track | number), {}, {name.data(), name.size()}});
    }

    /// Interrupts are on the track of their CPU. A system call that crosses a mark of its task is on a track beside it.
    template <class Event>
    track& track_of_span(const Event& event) {
        track*& where = by_parser_track_[event.track().value_or(0)];
        if (where != nullptr && where->calls.has_open_calls() && where->owner.value() == event.track().value()) {
            if (event.depth() != 0 || std::is_same_v<Event, perfcore::duration>) return *where;
            end_calls_from(*where, 0);
        }
        const bool is_interrupt = is_interrupt_span(event.name());
        where = &track_for({is_interrupt ? perfcore::maybe<int32_t>() : event.task(), event.cpu(), event.comm()});
        if (is_leaf(event) && !where->is_free_at(event.time_ns()))
            where = &side_track(event.task().value_or(0), where->label.name + " (system calls)");
        where->owner = event.track();
        return *where;
    }
    static bool is_leaf(const perfcore::frame& event) { return event.kind() == perfcore::frame_kind::leaf; }
    static bool is_leaf(const perfcore::duration& event) { return event.is_leaf(); }

    template <class Event>
    bool passes_filters(const Event& event) {
        return chosen_.records.keeps(context_of(event), event.dso());
    }

    /// A task that a switch names only after some of its calls began stays on the track of its CPU until they end.
    template <class Event>
    track& track_of_call(const Event& event) {
        if (format_ != perfcore::format::function_graph) return track_of_span(event);
        track*& latest = latest_on_cpu_[event.cpu().value() % most_tracks];
        if (!event.track().has_value()) return *(latest = &track_for({event.task(), event.cpu(), event.comm()}));
        track*& where = by_parser_track_[event.track().value()];
        const bool holds_calls = where != nullptr && where->calls.has_open_calls() && where->owner.has_value() &&
                                 where->owner.value() == event.track().value();
        if (!holds_calls || where->label.group != track_group::cpus) {
            track& own = track_for({event.task(), event.cpu(), event.comm()});
            // The parser has forgotten the task that had this track, so its calls will not return.
            if (holds_calls && where != &own) end_calls_from(*where, 0);
            where = &own;
        }
        where->owner = event.track();
        return *(latest = where);
    }

    track& track_for(origin from) {
        // The idle task of a CPU shares that CPU's track with whatever task is not known.
        if (from.task.value() <= 0) from.task = {};
        if (tracks_.size() >= most_tracks && tracks_.count(owner_of(from.task, from.cpu)) == 0) from = {};
        const bool is_task = from.task.has_value();
        const auto [found, is_new] = tracks_.try_emplace(owner_of(from.task, from.cpu));
        track_label& label = found->second.label;
        if (is_new && is_task) label = {track_group::tasks, static_cast<uint64_t>(from.task.value()), "task"};
        if (is_new && !is_task) {
            label = {track_group::cpus, uint64_t{from.cpu.value()} + 1,
                     from.cpu.has_value() ? "CPU " + std::to_string(from.cpu.value()) : "unknown task"};
        }
        if (is_task && !from.comm.empty()) label.name = std::string_view(from.comm);
        return found->second;
    }

    void end_open_calls() {
        for (const auto& used : by_parser_track_) end_calls_from(*used.second, 0);
        by_parser_track_.clear();
    }
    void end_calls_from(track& where, uint32_t depth) {
        where.calls.abandon(depth);
        if (where.calls.is_ready()) draw_finished(where);
    }
    void draw_finished(track& where) {
        for (const slice& call : where.calls.take_finished()) {
            if (call.is_kept && chosen_.stacks.keeps(call.marks)) file_.add_slice(where.label, call);
        }
    }

    std::string why_there_is_nothing() const {
        using perfcore::format;
        if (format_ == format::automatic || format_ == format::function_graph) return "the capture has no calls";
        if (format_ == format::perf_script || format_ == format::ftrace_events) return "its samples have no timestamps";
        if (format_ == format::call_trace) return "a stack dump has no length, so no timeline; try flame";
        if (format_ == format::perf_stat || format_ == format::function_profile)
            return std::string(perfcore::name_of(format_)) + " text has sums but no calls, so no timeline; try top";
        return std::string(perfcore::name_of(format_)) + " text has sums but no times, so no timeline; try flame";
    }

    console& io_;
    const read_options& given_;
    selection chosen_;
    timeline_file file_;
    perfcore::format format_ = perfcore::format::automatic;
    size_t sections_ = 0;
    bool skips_section_ = false;
    std::map<stack_owner, track> tracks_;
    std::map<uint32_t, track*> by_parser_track_;
    std::map<size_t, track*> latest_on_cpu_;
    std::optional<pending_sample> sample_;
    open_initcalls initcalls_;
    std::optional<wait_source> waits_;
    unpaired_waits unpaired_;
    bool has_records_ = false;
    bool has_calls_ = false;
    bool lacks_timestamps_ = false;
    bool has_lengths_ = false;
};

}  // namespace

void print_trace(const options& given, console& io) {
    timeline_builder builder(given.reading, io);
    read_input(given.files.front(), given.reading, io, builder);
    if (!io.reader_is_gone()) builder.finish(display_name(given.files.front()));
}

}  // namespace perfcore_tool
