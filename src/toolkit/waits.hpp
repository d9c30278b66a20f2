#pragma once
#include "../api/handler.hpp"
#include "kept_text.hpp"
#include "owner_table.hpp"
#include "scheduler_events.hpp"

namespace perfcore {

enum class wait_kind : uint8_t {
    off_cpu = 0,  ///< From when a task left its CPU until it ran again.
    wakeup = 1,   ///< From when it was woken until it ran.
};

/// How the task left its CPU.
enum class wait_state : uint8_t {
    unknown = 0,
    sleeping = 1,   ///< Also stopped or parked.
    io = 2,         ///< Uninterruptible, as for a disk, a page fault or a lock of the kernel.
    preempted = 3,  ///< It could have gone on running.
};

/// Why a wait has no length.
enum class wait_flaw : uint8_t {
    none = 0,
    no_start = 1,
    no_end = 2,
    lost_events = 3,  ///< Between its start and its end, events were lost or unreadable, or the clock failed.
};

/// One wait of one task. `comm` ends with the callback.
struct task_wait {
    wait_kind kind;
    wait_state state;
    wait_flaw flaw;
    int32_t task;
    text comm;
    uint32_t track;       ///< Below the capacity, and the task's own while it lives: keep its stack by it.
    maybe<uint32_t> cpu;  ///< The one that it left. For a wake-up, or with no start, the one that it then ran on.
    maybe<uint64_t> begin_ns;
    maybe<uint64_t> nanoseconds;  ///< Absent if it has a flaw.
    uint64_t line;                ///< Of its end, or else of its start.
};

namespace detail {

/// Where an event stands. Its line is 0 if there was none.
struct wait_edge {
    uint64_t line;
    uint32_t losses;  ///< How many came before it.
    maybe<uint32_t> cpu;
    maybe<uint64_t> time_ns;

    bool was_seen() const { return line != 0; }
};

enum class task_phase : uint8_t { unknown, running, off_cpu, created, gone };

struct waiting_task {
    owner_key key;
    span_index next;
    task_phase phase;
    wait_state state;
    /// sched_waking came before it had left its CPU. If it still falls asleep, it is ready again at once.
    bool is_woken_early;
    uint32_t losses_at_arrival;
    kept_text<16> comm;
    wait_edge left;
    wait_edge woken;
};

struct wait_slot {
    waiting_task owner;
    span_index bucket;
};

/// perfcore::waits, in storage that the caller lends. `Callback` is a reference if the caller keeps it.
template <class Callback>
class wait_pairing : public handler {
public:
    wait_pairing(const lent_slots<wait_slot>& lent, Callback callback) : tasks_(lent), callback_(callback) {}

    /// Gives the waits that have not ended, and starts afresh. Call it after the parser's finish().
    void finish() {
        for (span_index index = 0; index < tasks_.used(); ++index) {
            if (tasks_.owner(index).phase != task_phase::gone) forget(index);
        }
    }
    /// The track of the task that the latest sample took off its CPU, if it did. The stack that follows is that task's.
    maybe<uint32_t> leaving() const { return leaving_.get(); }

    void on_section(const section& /*given*/) { finish(); }
    void on_note(const note& given) {
        if (marks_loss(given)) ++losses_;
    }
    void on_sample(const sample& given) {
        leaving_.clear();
        const span event = given.name().empty() ? span_of("") : without_subsystem(span_in(given.name()));
        const wait_edge now = {given.line(), losses_, given.cpu(), given.time_ns()};
        if (given.tid() > 0) note_running(static_cast<uint32_t>(given.tid().value()), now);
        if (equals(event, "sched_switch")) {
            const scheduled_task from = switched_task(given.payload(), span_side::begin);
            const scheduled_task to = switched_task(given.payload(), span_side::end);
            if (is_followed(from)) leave(from, now);
            if (is_followed(to)) arrive(to, now);
        } else if (is_listed(event, "sched_waking sched_wakeup sched_wakeup_new ")) {
            const scheduled_task named = woken_task(given.payload());
            if (is_followed(named)) wake(named, event, given.tid() == named.id.value(), now);
        }
    }

private:
    /// Every CPU has an idle task, and they all have id 0.
    bool is_followed(const scheduled_task& named) {
        if (!named.id.has_value()) ++losses_;
        return named.id.value_or_zero() != 0;
    }
    bool has_loss_since(const wait_edge& edge) const { return edge.losses != losses_; }

    span_index find_or_add(const scheduled_task& named) {
        const owner_key key = {named.id.value(), false};
        const span_index known = tasks_.find(key);
        if (known == no_span && tasks_.is_full()) forget(tasks_.next_victim());
        return known != no_span ? known : tasks_.add_owner(key);
    }
    void forget(span_index index) {
        abandon_waits(index);
        tasks_.owner(index).phase = task_phase::gone;
        tasks_.remove_owner(index);
    }

    void abandon_waits(span_index index) {
        waiting_task& task = tasks_.owner(index);
        if (task.left.was_seen()) give(wait_kind::off_cpu, index, task.left, wait_edge());
        if (task.woken.was_seen()) give(wait_kind::wakeup, index, task.woken, wait_edge());
        task.left = task.woken = wait_edge();
    }

    /// A task that acts on another CPU than it left has arrived there unseen, so its wait has no known end.
    void note_running(uint32_t id, const wait_edge& now) {
        const span_index index = tasks_.find(owner_key{id, false});
        if (index == no_span) return;
        waiting_task& task = tasks_.owner(index);
        const bool has_moved =
            task.left.cpu.has_value() && now.cpu.has_value() && task.left.cpu.value() != now.cpu.value();
        if (task.phase != task_phase::off_cpu || !has_moved) return;
        abandon_waits(index);
        task.phase = task_phase::unknown;
    }

    void leave(const scheduled_task& named, const wait_edge& now) {
        const span_index index = find_or_add(named);
        waiting_task& task = tasks_.owner(index);
        // One that was first seen being woken turns out to have been running.
        if (task.phase == task_phase::unknown && !has_loss_since(task.woken)) task.woken = wait_edge();
        const char letter = letter_of_state(named.state);
        if (is_one_of(letter, "XZx")) return forget(index);
        abandon_waits(index);
        task.comm.keep(named.comm);
        task.phase = task_phase::off_cpu;
        task.state = letter == 'R' ? wait_state::preempted : letter == 'D' ? wait_state::io : wait_state::sleeping;
        task.left = now;
        leaving_.set(index);
    }

    /// Of sched_waking and sched_wakeup, the first counts.
    void wake(const scheduled_task& named, span event, bool is_current, const wait_edge& now) {
        const span_index index = find_or_add(named);
        waiting_task& task = tasks_.owner(index);
        if (equals(event, "sched_wakeup_new")) {
            abandon_waits(index);
            task.phase = task_phase::created;
            task.state = wait_state::unknown;
        }
        if (task.phase == task_phase::running && task.losses_at_arrival != losses_) task.phase = task_phase::unknown;
        const bool may_be_running = task.phase == task_phase::running || task.phase == task_phase::unknown;
        task.is_woken_early = may_be_running && equals(event, "sched_waking");
        if (task.phase == task_phase::running || (may_be_running && is_current)) return;
        if (task.woken.was_seen() && !has_loss_since(task.woken)) return;
        if (task.woken.was_seen()) give(wait_kind::wakeup, index, task.woken, wait_edge());
        if (!task.left.was_seen()) task.comm.keep(named.comm);
        task.woken = now;
    }

    void arrive(const scheduled_task& named, const wait_edge& now) {
        const span_index index = find_or_add(named);
        waiting_task& task = tasks_.owner(index);
        if (!task.left.was_seen()) task.comm.keep(named.comm);
        if (task.phase != task_phase::created) give(wait_kind::off_cpu, index, task.left, now);
        task.comm.keep(named.comm);
        const bool was_preempted = task.state == wait_state::preempted && !has_loss_since(task.left);
        if (task.is_woken_early && !task.woken.was_seen() && !was_preempted) task.woken = task.left;
        if (task.woken.was_seen() || !was_preempted) give(wait_kind::wakeup, index, task.woken, now);
        task.phase = task_phase::running;
        task.state = wait_state::unknown;
        task.is_woken_early = false;
        task.losses_at_arrival = now.losses;
        task.left = task.woken = wait_edge();
    }

    wait_flaw flaw_of(const wait_edge& start, const wait_edge& end) const {
        if (!start.was_seen() || !end.was_seen()) return end.was_seen() ? wait_flaw::no_start : wait_flaw::no_end;
        return start.time_ns <= end.time_ns && !has_loss_since(start) ? wait_flaw::none : wait_flaw::lost_events;
    }

    void give(wait_kind kind, span_index index, const wait_edge& start, const wait_edge& end) {
        const waiting_task& task = tasks_.owner(index);
        const auto id = static_cast<int32_t>(task.key.id);
        task_wait found = {kind, task.state, flaw_of(start, end), id, task.comm.get(), index, {}, start.time_ns, {}, 0};
        found.cpu = kind == wait_kind::off_cpu && start.was_seen() ? start.cpu : end.cpu;
        if (found.flaw == wait_flaw::none)
            found.nanoseconds = maybe<uint64_t>(end.time_ns.value() - start.time_ns.value());
        found.line = end.was_seen() ? end.line : start.line;
        callback_(static_cast<const task_wait&>(found));
    }

    owner_table<wait_slot> tasks_;
    Callback callback_;
    uint32_t losses_ = 0;
    optional_id leaving_ = {};
};

template <uint32_t Tasks>
struct wait_storage {
    wait_slot slots[Tasks];
};

}  // namespace detail

/// A handler that pairs the scheduler's events, and calls `callback(const task_wait&)` for each wait of either kind.
/// It follows `Tasks` living tasks. Past that it forgets one, whose waits then lack an end or a start.
template <class Callback, uint32_t Tasks = 256>
class waits : detail::wait_storage<Tasks>, public detail::wait_pairing<Callback&> {
    static_assert(Tasks >= 1 && Tasks <= 0x1000000, "Tasks is 1 to 2^24");

public:
    /// `callback` must outlive this.
    explicit waits(Callback& callback) : waits::wait_pairing({this->slots, nullptr, Tasks, 0, 0}, callback) {}
    waits(const waits&) = delete;
    waits& operator=(const waits&) = delete;
};

}  // namespace perfcore
