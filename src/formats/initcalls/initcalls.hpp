#pragma once
#include "collapsed.hpp"
#include "wrapped.hpp"

namespace perfcore {
namespace detail {

/// The entries that have not returned, by the fingerprint of their name, since calls run side by side. When it is full
/// the oldest is forgotten.
template <size_t Capacity>
class open_initcalls {
public:
    void enter(uint32_t name, optional_id task) {
        if (count_ == Capacity) {
            remove(0);
            ++forgotten_;
        }
        calls_[count_++] = call{name, task};
    }

    /// Gives a return the task that entered it, or a problem if its entry may be one that was forgotten.
    void leave(uint32_t name, output& out) {
        for (size_t i = count_; i-- != 0;) {
            if (calls_[i].name != name) continue;
            out.origin.tid = calls_[i].task;
            out.duration.is_matched = true;
            return remove(i);
        }
        if (forgotten_ == 0) return;
        --forgotten_;
        out.raise(cause::too_many_tasks);
    }

private:
    struct call {
        uint32_t name;
        optional_id task;
    };

    void remove(size_t index) {
        for (--count_; index != count_; ++index) calls_[index] = calls_[index + 1];
    }

    size_t count_;
    size_t forgotten_;
    guarded<call, Capacity> calls_;
};

/// What initcall_debug prints in a kernel log: initcalls, probes, and the callbacks of a suspend.
template <class Config>
class initcalls_format : public basic_format {
public:
    static constexpr format_description description() {
        return {built_with(extra::initcalls), set_with(event::frame, event::duration), set_with(trait::lives_in_log),
                format::initcalls};
    }

    static certainty probe(const line& in, const surroundings& around, output& scratch) {
        if (!around.expects(format::initcalls) || !(lacks_spacing<Config>(in) || may_be_call(in)))
            return certainty::none;
        scratch.discard();
        span text = in;
        if (lacks_spacing<Config>(in) && cut_initcall(text, scratch) != step::done) return certainty::none;
        word_reader words(text);
        // One that is unfinished may be wrapped.
        return take_initcall_line(words, scratch) != initcall_line::unrelated ? certainty::sure : certainty::none;
    }

    step read(line& in, output& out) {
        if (in.empty()) return step::done;
        if (!may_be_call(in)) return step::declined;
        word_reader words(in);
        const initcall_line kind = take_initcall_line(words, out);
        if (kind == initcall_line::unrelated) return step::declined;
        if (kind == initcall_line::unfinished) {
            out.raise(in.ends == ending::input_end ? cause::cut_input : cause::damaged_record);
            return step::done;
        }
        if (!has_section_) {
            has_section_ = true;
            return begin_section(out, format::initcalls, printer::kernel);
        }
        if (!words.at_end()) out.raise(cause::foreign_words);
        if (in.stamp.seconds.has_value())
            out.origin.time_ns.set(in.stamp.seconds.value() * uint64_t{1000000000} + in.stamp.nanoseconds);
        emit(kind, out);
        return step::done;
    }

    static step cut(line& rest, output& out) { return cut_initcall(rest, out); }
    static bool is_many(span whole) { return holds_many_initcalls(whole); }
    static bool is_unfinished(const line& in) { return is_unfinished_initcall(in); }
    static joint joint_between(const line& unfinished, const line& next) {
        return is_rest_of_initcall(unfinished, next) ? joint::space : joint::none;
    }

private:
    static constexpr uint32_t fewest_open = 16;
    static constexpr uint32_t most_open = 256;

    void emit(initcall_line kind, output& out) {
        const uint32_t name = fingerprint_of(out.function.name.value());
        if (kind == initcall_line::entry) {
            out.origin.tid = out.origin.pid;
            open_.enter(name, out.origin.pid);
            return out.raise(frame_kind::entry);
        }
        if (kind == initcall_line::exit) open_.leave(name, out);
        out.raise(event::duration);
    }

    open_initcalls<(Config::tasks < most_open ? fewest_open : most_open)> open_;
    bool has_section_;
};

}  // namespace detail
}  // namespace perfcore
