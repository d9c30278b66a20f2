#pragma once
#include "../../core/format.hpp"
#include "call_line.hpp"

namespace perfcore {
namespace detail {

/// The entries that have not returned, by the fingerprint of their name, since calls run side by side. When it is full
/// the oldest is forgotten.
template <size_t Capacity>
class open_initcalls {
public:
    void reset() { count_ = forgotten_ = 0; }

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

    static certainty probe(line in, const surroundings& around, output& scratch) {
        if (!around.expects(format::initcalls)) return certainty::none;
        if (lacks_spacing<Config>(in) ? cut(in, scratch) != step::done : !may_be_call(in)) return certainty::none;
        scratch.discard();
        word_reader words(in);
        // One that is unfinished may be wrapped.
        return take_initcall_line(words, scratch) != initcall_line::unrelated ? certainty::sure : certainty::none;
    }

    void start(const start_conditions& /*conditions*/) {
        open_.reset();
        has_section_ = false;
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
        out.origin.time_ns = in.stamp.time_ns;
        emit(kind, out);
        return step::done;
    }

    static step cut(line& rest, output& out) {
        word_reader words(rest);
        if (!is_whole_call(take_initcall_line(words, out))) return step::declined;
        // Nothing marks where the name of a device's driver starts.
        if (out.frame.arguments.has_value()) out.raise(cause::guessed_boundary);
        rest.end = words.taken_end();
        return step::done;
    }

    /// Whether a return is followed by more, or follows an entry.
    static bool is_many(span whole) {
        const bool has_entry = find_byte(whole.begin, whole.end, '@') != whole.end;
        const bool ends_in_return = before(whole.begin, whole.end, " usecs") != nullptr;
        return (has_entry && ends_in_return) || ((has_entry || ends_in_return) && contains(whole, " usecs "));
    }

    static bool is_unfinished(const line& in) {
        if (before(in.begin, in.end, "secs") != nullptr) return false;
        if (before(in.begin, back_over_digits(in.begin, in.end), "@ ") != nullptr) return false;
        word_reader words(in);
        const bool is_call =
            words.take("initcall") || words.take("call") || words.take("probe of ") || contains(in, "PM:");
        return is_call && before(in.begin, find_last<any_of<' ', '\t'>>(in.begin, in.end), "parent: ") == nullptr;
    }

    static joint joint_between(const line& unfinished, const line& next) {
        const bool is_rest = is_listed(token_before(unfinished.begin, unfinished.end),
                                       "initcall calling PM: returned after @ parent: ") ||
                             is_listed(token_at(next.begin, next.end), "returned after usecs msecs @ parent: ") ||
                             (*next.begin == '[' && (contains(next, "] returned") || contains(next, "] @")));
        return is_rest ? joint::space : joint::none;
    }

private:
    static constexpr uint32_t fewest_open = 16;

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

    open_initcalls<(Config::tasks < fewest_open ? fewest_open : Config::tasks)> open_;
    bool has_section_;
};

}  // namespace detail
}  // namespace perfcore
