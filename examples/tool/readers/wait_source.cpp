#include "readers/wait_source.hpp"

#include <algorithm>

#include "readers/selection.hpp"

namespace perfcore_tool {
namespace {

using perfcore::wait_flaw;
using perfcore::wait_kind;

/// Far more than the kernel or perf unwinds.
constexpr size_t most_frames_of_wait = 4096;

}  // namespace

uint64_t unpaired_waits::total() const {
    return with(wait_flaw::no_start) + with(wait_flaw::no_end) + with(wait_flaw::lost_events);
}

std::string unpaired_waits::warning() const {
    if (total() == 0) return {};
    std::string text = "left out " + count_text(total()) + (total() == 1 ? " wait" : " waits") + " of unknown length";
    const char* separator = ": ";
    for (const auto& [flaw, words] :
         {std::pair(wait_flaw::no_start, " with no start"), std::pair(wait_flaw::no_end, " with no end"),
          std::pair(wait_flaw::lost_events, " across lost events or timestamps")}) {
        if (with(flaw) != 0) text += std::exchange(separator, ", ") + count_text(with(flaw)) + words;
    }
    return with(wait_flaw::none) != 0 ? text : text + "; was every CPU recorded, as with perf record -a?";
}

wait_source::wait_source(const read_options& given, consumer take)
    : given_(given),
      take_(std::move(take)),
      kind_(given.pairs == pairing::wakeups ? wait_kind::wakeup : wait_kind::off_cpu),
      pairing_(std::make_unique<decltype(pairing_)::element_type>(*this)) {}

void wait_source::on_section(const perfcore::section& event) {
    end_recording();
    format_ = event.format();
}

void wait_source::end_recording() {
    pairing_->finish();
    tasks_.clear();
    awaited_ = {};
    filled_.reset();
    first_ns_ = {};
    has_losses_ = false;
}

void wait_source::on_note(const perfcore::note& event) {
    pairing_->on_note(event);
    if (event.kind() != perfcore::note_kind::lost_events) return;
    has_losses_ = true;
    if (event.cpu().has_value()) awaited_.erase(event.cpu().value());
}

void wait_source::on_sample(const perfcore::sample& event) {
    now_ns_ = event.time_ns();
    if (!first_ns_.has_value()) first_ns_ = now_ns_;
    filled_.reset();
    is_kernel_stack_ = event.name() == "kernel_stack";
    const auto awaited = awaited_.find(event.cpu().value_or(0));
    if (awaited != awaited_.end()) {
        const bool is_stack = is_kernel_stack_ || event.name() == "user_stack";
        if (is_stack && awaited->second.task.value() == event.tid().value()) filled_ = awaited->second.track;
        if (!filled_ || !is_kernel_stack_) awaited_.erase(awaited);
    }

    const auto is_event = [&event](const char* name) { return asks_for_event(name, event.name()); };
    has_switches_ = has_switches_ || is_event("sched_switch");
    has_wakeups_ = has_wakeups_ || is_event("sched_waking") || is_event("sched_wakeup") || is_event("sched_wakeup_new");
    pairing_->on_sample(event);
    if (pairing_->leaving().has_value()) begin_stack(pairing_->leaving().value(), event);
}

wait_source::task_record& wait_source::record_at(uint32_t track) {
    if (tasks_.size() <= track) tasks_.resize(size_t{track} + 1);
    return tasks_[track];
}

void wait_source::begin_stack(uint32_t track, const perfcore::sample& event) {
    task_record& task = record_at(track);
    if (event.tid() > 0) task.id = event.tid().value();
    task.process = context_of(event, format_).task.process;
    task.last_seen_ns = now_ns_.value_or(0);
    task.stack.clear();
    if (kind_ != wait_kind::off_cpu) return;
    filled_ = track;
    if (format_ != perfcore::format::perf_script) awaited_[event.cpu().value_or(0)] = {track, event.tid()};
}

void wait_source::on_frame(const perfcore::frame& event) {
    if (!filled_ || event.kind() != perfcore::frame_kind::stack) return;
    std::vector<kept_frame>& stack = tasks_[*filled_].stack;
    if (stack.size() > most_frames_of_wait) return;
    const name_id name = names_.intern(stack.size() == most_frames_of_wait ? gap_name : std::string_view(event.name()));
    stack.push_back({name, names_.intern(event.dso()), names_.intern(event.source()),
                     is_kernel_stack_ ? true : is_in_kernel(event), event.address()});
}

/// It began after its task was last seen. The first wait of a task began before the recording, unless events were lost.
perfcore::maybe<uint64_t> wait_source::possible_start(const task_record& task, bool is_first_sight) const {
    if (!now_ns_.has_value() || (is_first_sight && !has_losses_)) return first_ns_;
    const uint64_t earliest = is_first_sight ? first_ns_.value() : task.last_seen_ns;
    return perfcore::maybe<uint64_t>(std::min(std::max(earliest, given_.filters.from_ns.value_or(0)), now_ns_.value()));
}

void wait_source::operator()(const perfcore::task_wait& wait) {
    if (wait.kind != kind_) return;
    task_record& task = record_at(wait.track);
    const bool is_first_sight = task.id != wait.task;
    const bool has_start = wait.flaw != wait_flaw::no_start;
    record_context context = {
        {wait.comm, is_first_sight ? perfcore::maybe<int32_t>() : task.process, perfcore::maybe<int32_t>(wait.task)},
        wait.cpu,
        has_start ? wait.begin_ns : possible_start(task, is_first_sight),
        wait.state};
    const bool lacks_cpu = wait.flaw == (kind_ == wait_kind::off_cpu ? wait_flaw::no_start : wait_flaw::no_end);
    if (lacks_cpu && !given_.filters.cpus.empty())
        context.cpu = perfcore::maybe<uint32_t>(static_cast<uint32_t>(given_.filters.cpus.front().first));

    stack_.clear();
    if (!has_start) task.stack.clear();
    for (const kept_frame& each : task.stack) {
        stack_.push_back({names_.text(each.name), names_.text(each.object), names_.text(each.source), each.address,
                          each.is_in_kernel});
    }
    task.id = wait.task;
    task.process = context.task.process;
    task.last_seen_ns = now_ns_.value_or(0);
    take_({wait, context, stack_});
}

void wait_source::require_events(const std::string& file) const {
    if (kind_ == wait_kind::off_cpu && !has_switches_) {
        throw failure(file +
                      ": it has no sched_switch events for --off-cpu; record them with "
                      "`perf record -a -g -e sched:sched_switch -e sched:sched_wakeup_new` or "
                      "`trace-cmd record -T -e sched_switch -e sched_wakeup_new`");
    }
    if (kind_ == wait_kind::wakeup && !(has_switches_ && has_wakeups_)) {
        throw failure(file + ": it has no " + (has_switches_ ? "sched_waking or sched_wakeup" : "sched_switch") +
                      " events for --wakeups; record them with `perf sched record` or "
                      "`trace-cmd record -e sched_switch -e sched_waking -e sched_wakeup_new`");
    }
}

}  // namespace perfcore_tool
