// --off-cpu and --wakeups: runs perfcore::waits, and gives each wait the stack at which its task left the CPU.
#pragma once
#include <functional>
#include <memory>
#include <unordered_map>

#include "model/call_tree.hpp"
#include "readers/input.hpp"
#include "readers/record_filter.hpp"

namespace perfcore_tool {

struct wait_frame {
    /// As printed. Each is empty if it was not.
    std::string_view name;
    std::string_view object;
    std::string_view source;
    perfcore::maybe<uint64_t> address;
    std::optional<bool> is_in_kernel;
};

struct found_wait {
    const perfcore::task_wait& wait;
    /// Where the text leaves a column open, it has a value that the filters keep, if that can be the true one.
    record_context context;
    /// The leaf comes first.
    const std::vector<wait_frame>& stack;

    std::string_view object() const { return stack.empty() ? std::string_view() : stack.front().object; }
    /// A stack that is not known may be in any object.
    bool passes(record_filter& filter) const {
        return wait.flaw == perfcore::wait_flaw::no_start ? filter.keeps(context) : filter.keeps(context, object());
    }
};

/// Counts the waits that have no length.
class unpaired_waits {
public:
    void count(perfcore::wait_flaw flaw) { ++by_flaw_[static_cast<size_t>(flaw)]; }
    uint64_t total() const;
    /// Empty if there are none.
    std::string warning() const;

private:
    uint64_t with(perfcore::wait_flaw flaw) const { return by_flaw_[static_cast<size_t>(flaw)]; }

    uint64_t by_flaw_[static_cast<size_t>(perfcore::wait_flaw::lost_events) + 1] = {};
};

class wait_source final : public listener {
public:
    using consumer = std::function<void(const found_wait&)>;

    wait_source(const read_options& given, consumer take);

    void on_section(const perfcore::section& event) override;
    void on_sample(const perfcore::sample& event) override;
    void on_frame(const perfcore::frame& event) override;
    void on_note(const perfcore::note& event) override;

    /// Gives the waits that are still open. What follows is another recording.
    void end_recording();
    /// Throws failure, with the commands that record them, unless the input had the events that are needed.
    void require_events(const std::string& file) const;

    void operator()(const perfcore::task_wait& wait);

private:
    static constexpr uint32_t most_tasks = 65536;

    struct kept_frame {
        name_id name;
        name_id object;
        name_id source;
        std::optional<bool> is_in_kernel;
        perfcore::maybe<uint64_t> address;
    };
    struct task_record {
        int32_t id = 0;
        perfcore::maybe<int32_t> process;
        uint64_t last_seen_ns = 0;
        std::vector<kept_frame> stack;
    };
    /// ftrace prints a stack as the next events of the same CPU and task.
    struct awaited_stack {
        uint32_t track;
        perfcore::maybe<int32_t> task;
    };

    task_record& record_at(uint32_t track);
    void begin_stack(uint32_t track, const perfcore::sample& event);
    perfcore::maybe<uint64_t> possible_start(const task_record& task, bool is_first_sight) const;

    const read_options& given_;
    consumer take_;
    perfcore::wait_kind kind_;
    std::unique_ptr<perfcore::waits<wait_source, most_tasks>> pairing_;
    perfcore::format format_ = perfcore::format::automatic;
    /// By track.
    std::vector<task_record> tasks_;
    /// By CPU.
    std::unordered_map<uint32_t, awaited_stack> awaited_;
    /// The track that takes the frames which follow.
    std::optional<uint32_t> filled_;
    bool is_kernel_stack_ = false;
    /// Holds only names.
    call_tree names_;
    std::vector<wait_frame> stack_;
    perfcore::maybe<uint64_t> first_ns_;
    perfcore::maybe<uint64_t> now_ns_;
    bool has_losses_ = false;
    bool has_switches_ = false;
    bool has_wakeups_ = false;
};

}  // namespace perfcore_tool
