#pragma once
#include "call_store.hpp"
#include "track_index.hpp"

namespace perfcore {
namespace detail {

/// Tells which task a line belongs to, and keeps a track for each: by its id where a column or a task switch gives
/// one, and by CPU otherwise.
template <class Config>
class call_tracks {
public:
    static_assert(Config::cpus >= 1 && Config::cpus <= 0x100000 && Config::tasks >= 1 && Config::tasks <= 0x1000000,
                  "cpus is 1 to 2^20, and tasks 1 to 2^24");
    using store = call_store<Config>;
    using call_id = typename store::call_id;
    using track_id = typename store::owner_id;

    /// The open calls of one task.
    struct track {
        uint64_t callees;  ///< The time of the top call's callees so far.
        uint32_t key;
        uint32_t last_used;
        uint32_t level;  ///< One more than the depth of the innermost open call, remembered or not.
        call_id top;
        uint16_t entered_here : 15;   ///< Calls from this depth down were entered since the task last came onto a CPU.
        uint16_t is_interrupted : 1;  ///< An interrupt came a level off, and the task has not gone on yet.
    };

    void reset() {
        calls.reset();
        if (is_indexed) index_->reset();
        clock_ = 0;
        last_loss_ = 0;
        last_gap_ = 0;
        last_noted_ = no_track;
        set_instance(0);
        track_count_ = 0;
        hand_ = 0;
        cpu_count_ = 0;
        has_warned_of_cpu_ = false;
        has_entries_ = false;
        is_full_ = false;
    }

    /// Each instance of ftrace has its own entries and returns of a task. `print` tells the instances apart.
    void set_instance(uint32_t print) {
        if (has_instances) *instance_ = print % idle_task;
    }

    /// The track of the line whose columns are in `out`, or null if its CPU is beyond the configuration.
    PERFCORE_DETAIL_HOT track* select(output& out) {
        const uint32_t cpu = out.origin.cpu.value_or_zero();
        if (cpu >= cpu_count_ && !add_cpu(cpu)) {
            if (!has_warned_of_cpu_) out.raise(cause::too_many_cpus);
            has_warned_of_cpu_ = true;
            return nullptr;
        }
        processor& where = cpus_[cpu];
        if (out.origin.pid.has_value()) {
            where.key = key_of(out.origin.pid.value(), cpu) ^ (has_instances ? *instance_ : 0);
            out.origin.tid = out.origin.pid;
        } else if (where.key < unknown_task) {
            out.origin.tid.set(where.key < idle_task ? where.key : 0);
        }
        size_t id = running_[cpu];
        if (id == no_track || tracks_[id].key != where.key) id = change_track(cpu, out);
        out.function.track.set(static_cast<uint32_t>(id));
        return tracks_ + id;
    }

    /// Whether nothing says that lines of a task are missing since its last. One that no line has named may have gone
    /// to another CPU and come back.
    bool follows_on(const track& selected) const {
        const uint32_t wait = clock_ - selected.last_used;
        return wait < clock_ - last_gap_ && (selected.key < unknown_task || wait < longest_turn);
    }

    PERFCORE_DETAIL_HOT void note_line(track& selected, const output& out) {
        selected.last_used = ++clock_;
        last_noted_ = static_cast<track_id>(out.function.track.value());
    }
    /// Calls were left out or are unreadable. They may have been callees of the last line's task.
    void note_lost_calls() {
        if (last_noted_ != no_track) tracks_[last_noted_].callees = unknown_time;
    }

    /// A task switch. It also tells who the CPU's first task was.
    void switch_task(uint32_t cpu, uint32_t leaving, uint32_t coming) {
        if (cpu >= cpu_count_ && !add_cpu(cpu)) return;
        processor& where = cpus_[cpu];
        where.previous = key_of(leaving, cpu);
        track* const left = where.key >= unknown_task ? lookup(where.key) : nullptr;
        if (left != nullptr) rename(*left, where.previous);
        where.key = key_of(coming, cpu);
        leave_track(cpu);
        if (track* const come = lookup(where.key)) come->entered_here = none_entered;
        // Its calls will no longer be those that another CPU saw last.
        for (uint32_t other = 0; other != cpu_count_; ++other) {
            if (cpus_[other].previous == where.key) cpus_[other].previous = no_task;
        }
    }

    /// Events were lost. Any task that is not running elsewhere may have run there, so its calls are void too.
    void lose(uint32_t cpu) {
        last_loss_ = ++clock_;
        if (cpu >= cpu_count_) return;
        leave_track(cpu);
        cpus_[cpu].previous = no_task;
    }

    /// Something that was no record stood here, so lines of any task may be missing.
    void note_gap() { last_gap_ = clock_; }

    /// The track of the task that ran on the line's CPU before the last task switch, or null.
    const track* previous(const output& out) { return lookup(cpus_[out.origin.cpu.value_or_zero()].previous); }

    track_id id_of(const track& which) const { return static_cast<track_id>(&which - tracks_); }
    const track& operator[](uint32_t id) const { return tracks_[id]; }

    PERFCORE_DETAIL_HOT void pop(track& owner) {
        const call_id id = owner.top;
        owner.callees = calls[id].saved();
        owner.top = calls[id].parent;
        calls.remove(id);
    }

    /// Whether there is room for a call of `owner`, or can be made. Once there was none, only a return makes more.
    PERFCORE_DETAIL_HOT bool admit(size_t units, const track& owner, output& out) {
        has_entries_ = true;
        if (calls.has_room(units)) return true;
        is_full_ = is_full_ || !make_room(units, owner, out);
        return !is_full_;
    }
    void note_return() { is_full_ = false; }

    /// Whether there have been entries, and all have returned. Of more tasks than an excerpt has, some are taken to be
    /// in one.
    bool is_at_rest() const {
        const size_t most_in_excerpt = 16;
        if (!has_entries_ || track_count_ > most_in_excerpt) return false;
        for (size_t id = 0; id != track_count_; ++id) {
            if (tracks_[id].top != store::no_call) return false;
        }
        return true;
    }

    /// With tracing_thresh there are none.
    bool has_entries() const { return has_entries_; }

private:
    /// Makes room for a call of `keep`, at the cost of the tasks that have waited longest. Returns whether it could.
    PERFCORE_DETAIL_APART bool make_room(size_t units, const track& keep, output& out) {
        while (!calls.is_worth_compacting(units)) {
            out.raise(cause::too_many_calls);
            track* const oldest = calls.can_ever_hold(units) ? find_oldest(&keep) : nullptr;
            if (oldest == nullptr) return false;
            forget_calls(*oldest);
        }
        calls.compact(&tracks_[0], track_count_);
        return true;
    }

    static constexpr uint32_t idle_task = 0x40000000;  ///< Every CPU has its own task 0.
    static constexpr uint32_t unknown_task = 0x80000000;
    static constexpr uint32_t unused = 0xffffffff;
    static constexpr uint32_t no_task = 0xfffffffe;
    static constexpr track_id no_track = static_cast<track_id>(-1);
    static constexpr uint16_t none_entered = store::deepest + 1;
    static constexpr uint32_t longest_turn = 32;  ///< In lines of other CPUs.
    /// Up to this many tracks are searched one by one, and used before any is used again, so that a task between two
    /// calls keeps its own.
    static constexpr uint32_t few_tracks = 64;
    static constexpr bool has_instances = has_any<Config>(feature::trace_cmd);
    static constexpr bool is_indexed = Config::tasks > few_tracks;

    struct processor {
        uint32_t key;
        uint32_t previous;
    };

    static uint32_t key_of(uint32_t task, uint32_t cpu) { return task != 0 ? task : idle_task | cpu; }

    bool is_older(const track& one, const track& other) const {
        return clock_ - one.last_used > clock_ - other.last_used;
    }

    PERFCORE_DETAIL_APART bool add_cpu(uint32_t cpu) {
        if (cpu >= Config::cpus) return false;
        for (; cpu_count_ <= cpu; ++cpu_count_) {
            cpus_[cpu_count_] = processor{unknown_task | cpu_count_, no_task};
            running_[cpu_count_] = no_track;
        }
        return true;
    }

    track* lookup(uint32_t key) {
        if (is_indexed) {
            const track_id id = index_->find(&tracks_[0], key);
            return id != no_track ? tracks_ + id : nullptr;
        }
        for (track* each = tracks_; each != tracks_ + track_count_; ++each) {
            if (each->key == key) return each;
        }
        return nullptr;
    }

    void set_key(track& which, uint32_t key) {
        if (is_indexed && which.key != unused) index_->erase(id_of(which), which.key);
        if (is_indexed && key != unused) index_->insert(id_of(which), key);
        which.key = key;
    }

    void forget_calls(track& owner) {
        while (owner.top != store::no_call) pop(owner);
    }

    /// Gives a track the key of a task. Where that task has since been seen elsewhere, the older calls are void.
    void rename(track& unnamed, uint32_t key) {
        track* const other = lookup(key);
        set_key(unnamed, key);
        if (other == nullptr) return;
        track& stale = is_older(unnamed, *other) ? unnamed : *other;
        forget_calls(stale);
        stale.level = 0;
        set_key(stale, unused);
        if (is_indexed) index_->note_idle(id_of(stale));
    }

    void leave_track(uint32_t cpu) {
        if (is_indexed && running_[cpu] != no_track && tracks_[running_[cpu]].level == 0)
            index_->note_idle(running_[cpu]);
        running_[cpu] = no_track;
    }

    PERFCORE_DETAIL_APART track_id change_track(uint32_t cpu, output& out) {
        if (is_indexed) leave_track(cpu);
        track* found = lookup(cpus_[cpu].key);
        if (found == nullptr || clock_ - found->last_used > clock_ - last_loss_) {
            if (found == nullptr) found = vacancy(out);
            forget_calls(*found);
            set_key(*found, cpus_[cpu].key);
            found->callees = 0;
            found->level = 0;
            found->is_interrupted = false;
            found->entered_here = none_entered;
        }
        found->last_used = last_gap_;  // so it does not follow on
        return running_[cpu] = id_of(*found);
    }

    /// A track for a new task: a new one, one with nothing open, or the one that has waited longest.
    track* vacancy(output& out) {
        const bool may_grow = track_count_ < Config::tasks;
        if (track* const idle = may_grow && track_count_ < few_tracks ? nullptr : find_idle()) return idle;
        if (!may_grow) {
            out.raise(cause::too_many_tasks);
            return find_oldest(nullptr);
        }
        if (is_indexed) index_->grow(&tracks_[0], track_count_, unused);
        tracks_[track_count_].top = store::no_call;
        if (is_indexed) tracks_[track_count_].key = unused;
        return tracks_ + track_count_++;
    }

    track* find_idle() {
        for (track_id id = 0; is_indexed ? (id = index_->take_idle()) != no_track : id != track_count_; ++id) {
            if (tracks_[id].level == 0) return tracks_ + id;
        }
        return nullptr;
    }

    /// The track that has waited longest; with a `keep`, another one that has calls, or null. Of many tracks, it is
    /// the oldest of the next few that will do.
    track* find_oldest(const track* keep) {
        track* oldest = nullptr;
        for (uint32_t seen = 0; seen != track_count_ && (!is_indexed || seen < few_tracks || oldest == nullptr);
             ++seen) {
            track& each = tracks_[is_indexed ? hand_ : seen];
            if (is_indexed && ++hand_ == track_count_) hand_ = 0;
            const bool will_do = keep == nullptr || (&each != keep && each.top != store::no_call);
            if (will_do && (oldest == nullptr || is_older(each, *oldest))) oldest = &each;
        }
        return oldest;
    }

    uint32_t clock_;  ///< Counts lines. Only differences matter, so it may wrap.
    uint32_t last_loss_;
    uint32_t last_gap_;
    part<has_instances, uint32_t> instance_;
    bool has_warned_of_cpu_;
    bool has_entries_;
    bool is_full_;
    track_id last_noted_;
    track_id track_count_;
    track_id hand_;  ///< Where find_oldest() goes on.
    typename choose<(Config::cpus <= UINT16_MAX), uint16_t, uint32_t>::type cpu_count_;
    guarded<processor, Config::cpus> cpus_;
    guarded<track, Config::tasks> tracks_;
    guarded<track_id, Config::cpus> running_;  ///< Where each CPU's key was last found.
    part<is_indexed, track_index<track_id, Config::tasks>> index_;

protected:
    store calls;
};

}  // namespace detail
}  // namespace perfcore
