#pragma once
#include "../core/line.hpp"
#include "../core/output.hpp"

namespace perfcore {
namespace detail {

/// Why a line waits for the next one.
enum class wait_reason : uint8_t {
    none,
    unknown,     ///< No format wanted it. The next may tell what it was: frames tell a head that has few fields.
    labelled,    ///< It may start with a log's label.
    unfinished,  ///< It may have been wrapped.
};

/// A line and where it was in the input.
struct placed_line {
    line text;
    uint64_t number;
    uint64_t offset;

    void take(const line& in, const output& out) {
        text = in;
        number = out.line;
        offset = out.offset;
    }
    void give(line& in, output& out) const {
        in = text;
        out.line = number;
        out.offset = offset;
    }
};

/// Keeps a line until the next has come. It is then replayed: it takes the place of that next line while it is read.
class waiting_line {
public:
    /// What comes after a replay.
    enum class afterwards : uint8_t { not_replaying, next_line, next_line_is_used, end_of_input };

    void reset() {
        reason_ = replayed_for_ = wait_reason::none;
        after_ = afterwards::not_replaying;
        was_read_early_ = false;
    }

    /// Whether text() may have been wrapped, and was replayed before the next line came.
    bool was_read_early() const { return was_read_early_; }
    void forget_early_line() { was_read_early_ = false; }

    wait_reason reason() const { return reason_; }
    bool is_replaying() const { return after_ != afterwards::not_replaying; }
    line& text() { return waiting_.text; }
    /// A line does not wait twice for the same reason.
    bool may_wait(wait_reason why) const { return replayed_for_ != why; }

    void keep(const line& in, wait_reason why, line_store room, const output& out) {
        waiting_.take(in, out);
        static_cast<span&>(waiting_.text) = room.keep(in);
        waiting_.text.next = '\0';
        reason_ = why;
        was_read_early_ = false;
    }

    void begin_replay(line& in, output& out, afterwards after) {
        displaced_.take(in, out);
        waiting_.give(in, out);
        replayed_for_ = after == afterwards::next_line_is_used ? wait_reason::none : reason_;
        was_read_early_ = after == afterwards::end_of_input && reason_ == wait_reason::unfinished;
        reason_ = wait_reason::none;
        after_ = after;
    }

    /// Puts back the line that the replay displaced, and says what is to be done with it.
    afterwards end_replay(line& in, output& out) {
        const afterwards after = after_;
        displaced_.give(in, out);
        replayed_for_ = wait_reason::none;
        after_ = afterwards::not_replaying;
        return after;
    }

private:
    wait_reason reason_;
    wait_reason replayed_for_;
    afterwards after_;
    bool was_read_early_;
    placed_line waiting_;
    placed_line displaced_;
};

}  // namespace detail
}  // namespace perfcore
