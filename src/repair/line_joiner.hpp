#pragma once
#include "../core/format.hpp"

namespace perfcore {
namespace detail {

/// Rejoins the lines of a record that a mail client wrapped. The format says which records may be unfinished, and
/// whether a line is the rest of one.
template <class Config>
class line_joiner {
public:
    static bool has_room_for(const line& in) {
        return in.ends == ending::newline && !in.empty() && in.size() < capacity;
    }
    line_store room() { return line_store{buffer_, capacity}; }

    /// Appends `next` to `record`, which lies in room(), if it is its rest. Returns whether it was.
    /// A record that lost its start is emptied, with a problem.
    template <class Formats>
    bool join(line& record, const line& next, const Formats& formats, output& out) {
        const span rest = {skip_blanks(next.begin, next.end), next.end};
        const span gap = span_of("  ");
        if (rest.empty() || next.ends == ending::cut || record.size() + gap.size() + rest.size() > capacity)
            return false;
        // A line that has a time of its own is a message that came in between.
        if (next.stamp.seconds.has_value() && !record.stamp.is_logged) return false;
        const joint between = formats.joint_between(record, next);
        if (between == joint::lost_start) {
            record.end = record.begin;
            out.raise(cause::cut_start);
        }
        if (between == joint::none || between == joint::lost_start) return false;
        if (formats.yields_to_plain_format(next, out)) {
            out.raise(cause::guessed_boundary);
            return false;
        }
        if (between == joint::guessed) out.raise(cause::guessed_name);
        record.was_broken_by_terminal = fills_terminal(record);
        const size_t blanks = between == joint::gap ? 2 : between == joint::space ? 1 : 0;
        record.end = room().keep(span{gap.begin, gap.begin + blanks}, record.size()).end;
        record.end = room().keep(rest, record.size()).end;
        record.ends = next.ends;
        record.blanks = spacing::rejoined;
        return true;
    }

private:
    static constexpr size_t capacity = Config::line_bytes < 1024 ? Config::line_bytes : 1024;

    guarded<char, capacity> buffer_;
};

}  // namespace detail
}  // namespace perfcore
