#pragma once
#include "script_frame.hpp"

// The first line of a perf script sample. No title says which fields it has, but their order is fixed:
// command, ids, CPU, mode, time of day, time, period, event, payload, location.
namespace perfcore {
namespace detail {

/// What a head was recognised by.
enum class anchor : uint8_t {
    none,
    shape,     ///< It could be a command with some numbers, but so could much else.
    location,  ///< An address and a symbol.
    event,     ///< An id and the name of an event.
    time,
};

enum class spacing : uint8_t { kept, collapsed };

struct script_head {
    const char* rest;  ///< After the last of the fields up to the event.
    anchor found_by;
};

constexpr size_t longest_head = 192;

/// `812.004511:`. A command such as `dns 7 10.5: x` has too few decimals.
inline bool is_time_token(span token) {
    if (token.size() < 9 || token.end[-1] != ':') return false;
    const char* const point = skip_digits(token.begin, token.end);
    return point != token.begin && *point == '.' && distance(point, token.end) >= 8 &&
           skip_digits(point + 1, token.end) == token.end - 1;
}

inline bool is_event_token(span token) {
    return token.size() >= 2 && token.end[-1] == ':' &&
           ((has_short_cuts && is_letter(*token.begin)) ||
            skip_any_of(token.begin, token.end, "0123456789.:") != token.end);
}

/// Tells an event from a word of prose that has a colon after it.
inline bool is_likely_event(span token) {
    const span name = {token.begin, token.end - 1};
    if (find_first<any_of<';', '<'>>(name.begin, name.end) != name.end) return false;
    return find_first<any_of<':', '-', '/', '_', '.'>>(name.begin, name.end) != name.end ||
           is_listed(name, "cycles instructions branches faults cs migrations ") ||
           (*name.begin == 'r' && is_likely_address(span{name.begin + 1, name.end}));
}

/// `sched:sched_switch`, as against `cycles:pp`.
inline bool is_tracepoint(text event_name) {
    const char* const colon = find_byte(event_name.begin(), event_name.end(), ':');
    return skip_any_of(colon, event_name.end(), ":ukhIGHpPSDWebR") != event_name.end() &&
           find_byte(event_name.begin(), colon, '/') == colon;
}

/// An id, which is -1 where perf does not know it.
PERFCORE_DETAIL_MERGE const char* read_signed_id(const char* p, const char* end, uint32_t& value) {
    const char* const minus_one = after(p, end, "-1");
    if (minus_one != nullptr) value = UINT32_MAX;
    return minus_one != nullptr ? minus_one : read_id(p, end, value);
}

/// `4021` or `4000/4021`.
inline bool read_ids(span token, record& out) {
    uint32_t first = 0;
    const char* const slash = read_signed_id(token.begin, token.end, first);
    if (slash == token.end) {
        out.set(id_field::tid, first);
        return true;
    }
    if (slash == nullptr || *slash != '/' ||
        read_signed_id(slash + 1, token.end, out.slot(id_field::tid)) != token.end) {
        return false;
    }
    out.set(id_field::pid, first);
    out.set(id_field::tid);
    return true;
}

/// The columns that a token takes with the blanks in front of it.
inline size_t field_width(const char* begin, span token) {
    return distance(back_over_blanks(begin, token.begin), token.end);
}

/// Reads all that is in front of the time or the period, from the right: what is left over is the command.
inline void read_task_fields(const char* begin, const char* end, spacing widths, record& out) {
    span token = token_before(begin, end);
    if (token.size() >= 15 && token.begin[2] == ':' && token.begin[5] == ':') {
        token = token_before(begin, token_before(begin, token.begin).begin);  // the time of day
    }
    span earlier = token_before(begin, token.begin);
    const bool follows_comm = distance(begin, token.begin) == longest_comm + 2 && distance(token.end, end) >= 6;
    if (!earlier.empty() && (is_digit(earlier.end[-1]) || earlier.end[-1] == ']' || follows_comm) &&
        skip_any_of(token.begin, token.end, "KUHGgMESp") == token.end) {
        token = earlier;
        earlier = token_before(begin, token.begin);
    }
    const bool is_narrow = widths == spacing::kept && field_width(begin, token) < 5;
    if (token.size() >= 5 && *token.begin == '[' && token.end[-1] == ']' &&
        skip_any_of(token.begin + 1, token.end, "-0123456789") == token.end - 1) {
        if (read_id(token.begin + 1, token.end, out.slot(id_field::cpu)) != nullptr) out.set(id_field::cpu);
        token = earlier;
    } else if (is_narrow && is_all_digits(token) && is_all_digits(earlier) && field_width(begin, earlier) >= 6) {
        read_id(token.begin, token.end, out.slot(id_field::cpu));  // -L prints the CPU bare
        out.set(id_field::cpu);
        token = earlier;
    }
    // An id is at least five columns wide; a command that stands alone is sixteen.
    const size_t width = field_width(begin, token);
    const bool is_first = back_over_blanks(begin, token.begin) == begin;
    const bool may_be_id = widths == spacing::collapsed || (is_first ? width < 16 : width >= 6) || contains(token, "/");
    const span comm = trimmed(begin, may_be_id && !token.empty() && read_ids(token, out) ? token.begin : token.end);
    if (!comm.empty()) out.set(text_field::comm, comm);
}

/// Reads the period off the end of the fields where no time parts it from the ids. Returns what is left.
inline const char* read_untimed_period(span fields, spacing widths, record& out) {
    const span last = token_before(fields.begin, fields.end);
    const span earlier = token_before(fields.begin, last.begin);
    const bool is_period = widths == spacing::kept ? field_width(fields.begin, last) >= 10 ||
                                                         (last.begin == fields.begin && last.size() >= 8)
                                                   : is_made_of(earlier, "0123456789/-[]:.");
    if (!is_period || !is_all_digits(last)) return fields.end;
    read_field(out, number_field::amount, last.begin, last.end, 0);
    if (widths == spacing::collapsed && is_all_digits(earlier)) out.raise(cause::guessed_columns);
    return last.begin;
}

/// The period and the event after the time. Returns where they end.
PERFCORE_DETAIL_MERGE const char* read_timed_fields(const char* p, const char* end, spacing widths, record& out) {
    span token = token_at(p, end);
    if (is_all_digits(token)) {
        const span next = token_at(token.end, end);
        const bool is_period =
            is_event_token(next) ||
            (widths == spacing::kept ? distance(p, token.end) <= 16 : next.empty() || is_likely_address(next));
        if (!is_period) return p;
        read_field(out, number_field::amount, token.begin, token.end, 0);
        p = token.end;
        token = next;
    }
    if (!is_event_token(token) || starts_with(token, "PERF_RECORD_")) return p;
    out.set(text_field::event_name, token.begin, token.end - 1);
    return token.end;
}

/// Finds the code location in what follows the event. Of two addresses the first is data, and the last is code.
inline span find_location(span rest, const char* line_begin, spacing widths, bool must_be_sure) {
    span found = {rest.end, rest.end};
    bool is_sure = false;
    for (span token = token_at(rest.begin, rest.end); !token.empty(); token = token_at(token.end, rest.end)) {
        if (!found.empty() && starts_trailing_fields(token)) {
            if (!is_sure) found.end = back_over_blanks(found.begin, token.begin);
            break;
        }
        const bool is_wide = widths == spacing::kept
                                 ? field_width(line_begin, token) >= 16
                                 : token.size() > 16 || is_likely_address(token) ||
                                       (!must_be_sure && rest.begin != line_begin && token.begin == rest.begin + 1);
        if (!is_wide || !is_all_hex(token)) continue;
        const char* const sure_end = sure_location_end(token, rest.end);
        if (sure_end != nullptr) {
            found = span{token.begin, sure_end};
            is_sure = true;
            token.end = sure_end;
        } else if (!must_be_sure && !is_sure) {
            found = span{token.begin, rest.end};
        }
    }
    return found;
}

inline size_t comm_size(const record& out) { return out.get(text_field::comm).size(); }

/// Reads a head as far as its event. With no time and no event it reads nothing, and the anchor is `none`.
inline script_head read_anchored_head(span head, spacing widths, record& out) {
    const char* const limit = at_most(head.begin, head.end, longest_head);
    script_head by_event = {head.begin, anchor::none};
    span event_token = {};
    const char* const start = has_short_cuts
                                  ? find_last<any_of<' ', '\t'>>(head.begin, find_first<any_of<':'>>(head.begin, limit))
                                  : head.begin;
    for (span token = token_at(start, head.end); !token.empty() && token.begin < limit;
         token = token_at(token.end, head.end)) {
        if (token.end[-1] != ':') continue;
        out.discard();
        if (is_time_token(token)) {
            read_task_fields(head.begin, token.begin, widths, out);
            // Past an event, a time with too much in front of it is in the payload.
            if (comm_size(out) > longest_comm && (by_event.found_by == anchor::event || !out.has(id_field::tid))) break;
            read_field(out, number_field::time, token.begin, token.end, 9);
            return script_head{read_timed_fields(token.end, head.end, widths, out), anchor::time};
        }
        if (by_event.found_by != anchor::event && is_event_token(token)) {
            read_task_fields(head.begin, read_untimed_period(span{head.begin, token.begin}, widths, out), widths, out);
            const bool has_number = out.has(id_field::tid) || out.has(number_field::amount) || out.has(id_field::cpu);
            const anchor strength = has_number && is_likely_event(token) ? anchor::event : anchor::shape;
            if (comm_size(out) > longest_comm || strength <= by_event.found_by) continue;
            by_event = script_head{token.end, strength};
            event_token = token;
        }
    }
    out.discard();
    if (by_event.found_by != anchor::none) {
        read_task_fields(head.begin, read_untimed_period(span{head.begin, event_token.begin}, widths, out), widths,
                         out);
        out.set(text_field::event_name, event_token.begin, event_token.end - 1);
    }
    return by_event;
}

/// Reads the rest of a head line that read_anchored_head() has begun. `location` is empty if it has none.
PERFCORE_DETAIL_MERGE void read_head_rest(span head, spacing widths, script_head& found, span& location, record& out) {
    const span rest = {found.rest, head.end};
    const bool is_side_band = starts_with(token_at(rest.begin, rest.end), "PERF_RECORD_");
    const text event_name = out.get(text_field::event_name);
    location =
        is_side_band ? span{head.end, head.end} : find_location(rest, head.begin, widths, is_tracepoint(event_name));
    if (found.found_by == anchor::none) {
        read_task_fields(head.begin, read_untimed_period(span{head.begin, location.begin}, widths, out), widths, out);
        if (comm_size(out) > longest_comm) return;
        found = script_head{location.begin, anchor::shape};
    }
    if (found.found_by == anchor::shape && !location.empty()) {
        const span address = token_at(location.begin, location.end);
        if (sure_location_end(address, location.end) != nullptr ||
            address.size() >= (widths == spacing::kept ? 4U : 16U)) {
            found.found_by = anchor::location;
        }
    }
}

/// Reads a whole head line.
PERFCORE_DETAIL_MERGE script_head read_head_line(span head, spacing widths, span& location, record& out) {
    script_head found = read_anchored_head(head, widths, out);
    read_head_rest(head, widths, found, location, out);
    return found;
}

}  // namespace detail
}  // namespace perfcore
