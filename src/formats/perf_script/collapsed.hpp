#pragma once
#include "../../core/word_reader.hpp"
#include "../../syntax/name_extent.hpp"
#include "../../syntax/profile_words.hpp"
#include "collapsed_doubts.hpp"
#include "frame_history.hpp"
#include "line_kinds.hpp"

// Where a head or a frame of perf script ends in collapsed text.
namespace perfcore {
namespace detail {

inline bool is_id_word(span word) { return is_digits_and(word, "/-"); }
inline bool is_cpu_word(span word) { return word.size() > 2 && *word.begin == '[' && is_digit(word.begin[1]); }

/// The last word of the command of the head whose time or event is `anchor_token`.
inline span last_word_of_comm(const char* begin, const span& anchor_token) {
    span word = token_before(begin, anchor_token.begin);
    if (!is_time_token(anchor_token) && is_all_digits(word)) {
        const span earlier = token_before(begin, word.begin);
        if (is_digits_and(earlier, "/[]")) word = earlier;
    }
    if (starts_with(word, "[")) word = token_before(begin, word.begin);
    const bool is_id = is_id_word(word);
    return is_id ? token_before(begin, word.begin) : word;
}

/// Whether two words of a payload could be a frame that has no offset and no object.
inline bool could_be_frame(const span& address, const span& symbol) {
    return is_address(address) && !symbol.empty() && !contains(symbol, '=') &&
           (is_letter(*symbol.begin) || is_one_of(*symbol.begin, "_<") || starts_with(symbol, "0x") ||
            starts_with(symbol, "(anonymous"));
}

/// Takes a source location, with any mark, off the front of collapsed text.
inline step cut_source(line& rest, const frame_history& frames, output& out) {
    const span source = token_at(rest.begin, rest.end);
    // A command such as `kworker/0:1` has the same shape, but its ids come next.
    const span second = token_at(source.end, rest.end);
    const span third = token_at(second.end, rest.end);
    const bool is_comm = is_id_word(second) && (is_time_token(third) || is_event_token(third) || is_cpu_word(third));
    if (!is_source_location(source) || is_comm) return step::declined;
    rest.end = equals(second, "(inlined)") ? second.end : source.end;
    if (frames.sources == field_use::unseen && !contains(rest, '.')) out.raise(cause::guessed_boundary);
    return step::done;
}

/// The end of a frame that has neither an object nor an offset to end it, or null if it has no likely address.
inline const char* guess_frame_end(const span& address, const char* end, output& out) {
    if (!is_likely_address(address)) return nullptr;
    out.raise(cause::guessed_name);
    const span name = token_at(address.end, end);
    return name.empty() || is_likely_address(name) ? address.end : find_name_end(name.begin, end, out);
}

/// The sure end of a frame whose symbol has several words, if it is too long for a command and has no label; or null.
inline const char* long_frame_end(const span& address, const char* end, output& out) {
    const span frame = {address.begin, sure_location_end(address.end, end)};
    if (frame.end == nullptr || frame.end == end || frame.size() <= longest_comm || has_label(frame)) return nullptr;
    if (holds_location(token_at(address.end, frame.end).end, frame.end)) out.raise(cause::guessed_name);
    return frame.end;
}

/// A frame need not wait if a plain word follows it, which is neither its source, nor its object, nor a prefix.
inline bool is_before_other_record(const char* p, const char* end) {
    if (distance(p, end) < 2 || *p != ' ' || !(is_digit(p[1]) || within(p[1], 'a', 'z') != 0)) return false;
    const char* const stop = find_first<any_of<' ', ':', '[', '-', '/', ','>>(p + 1, end);
    return distance(stop, end) >= 2 && stop[0] == ' ' && stop[1] != ' ';
}

/// `end` is null if the text starts with no frame after all.
inline step cut_frame(line& rest, const char* end, const frame_history& frames, output& out) {
    if (end == nullptr) return step::declined;
    if (frames.objects == field_use::unseen && end[-1] == ')') {
        // `(sd-pam)` is an object, or the command of the next sample.
        const char* const object = opening_parenthesis(rest.begin, end);
        if (object == nullptr || !opens_object(object, end)) out.raise(cause::guessed_name);
    }
    rest.next = is_before_other_record(end, rest.end) ? '\n' : '\0';
    rest.end = end;
    return step::done;
}

/// Finds where heads end. It remembers the commands and ids of some whose start was sure, since those tell where a
/// payload in front of them ends.
class head_cutter {
public:
    /// For text that starts with no plain frame. `address` is its first word if that could start a frame, or else
    /// empty.
    step cut(line& rest, const head_line& head, const span& address, const frame_history& frames,
             const padding_watch& padding, output& out) {
        // `1337 main app 4021 ...` is a frame and a head, or a command of three words.
        const char* const comm_end = head.comm().end;
        const bool could_be_both =
            !address.empty() && comm_end > address.end && token_at(address.end, comm_end).end < comm_end;
        const bool is_likelier_frame = could_be_both && is_likely_address(address);
        if (!is_likelier_frame && head.leads_text()) {
            if (could_be_both) out.raise(cause::guessed_boundary);
            if (!next_is_guessed_ && head.names_task()) note(span{head.comm().begin, rest.begin + head.at.tid.end});
            next_is_guessed_ = false;
            // Only a tracepoint or a side-band record has more than its fields.
            rest.end =
                head.at.is_of_tracepoint || head.is_side_band() ? payload_end(head, frames, out) : head.fields_end();
            // With no event, the numbers after the time could be its period or the start of its stack.
            if (!padding.is_seen() && !head.at.event.is_present() && rest.end == head.fields_end())
                out.raise(cause::guessed_columns);
            return step::done;
        }
        if (address.empty()) return step::declined;
        const char* const end = sure_location_end(address.end, is_likelier_frame ? comm_end : rest.end);
        if (end != nullptr && holds_location(token_at(address.end, end).end, end)) out.raise(cause::guessed_name);
        return cut_frame(rest, end != nullptr ? end : guess_frame_end(address, rest.end, out), frames, out);
    }

private:
    static uint16_t mark_of(uint32_t print) { return static_cast<uint16_t>(print >> 16U | 1U); }
    uint16_t& slot_for(uint32_t print) { return tasks_[print % count_of(tasks_)]; }
    void note(span task) { slot_for(fingerprint_of(task)) = mark_of(fingerprint_of(task)); }

    const char* payload_end(const head_line& head, const frame_history& frames, output& out) {
        const char* const rest = head.fields_end();
        const char* const end = head.text.end;
        const bool frames_are_marked = frames.objects == field_use::seen || frames.expects_offset();
        const char* bare_frame = end;  // the first word that could be the symbol of one
        const char* found = end;
        span earlier = {rest, rest};
        for (token_cursor token(rest, end); found == end && !token.empty(); earlier = token, token.advance()) {
            const bool starts_frame = is_address(token) && sure_location_end(token.end, end) != nullptr;
            if (starts_frame && plain_frame_end(token.end, end) == nullptr) out.raise(cause::guessed_boundary);
            if (starts_frame || is_header_mark(token, end)) {
                found = earlier.end;
                break;
            }
            if (bare_frame == end && !frames_are_marked && could_be_frame(earlier, token)) bare_frame = token.begin;
            const bool is_anchor = head.at.found_by == anchor::time
                                       ? is_time_token(token)
                                       : is_event_token(token) && is_all_digits(earlier) && is_likely_event(token);
            if (!is_anchor) continue;
            if (!head.names_task()) out.raise(cause::guessed_boundary);
            found = back_over_blanks(rest, comm_start(rest, last_word_of_comm(rest, token), end, out));
        }
        if (bare_frame < found) out.raise(cause::guessed_boundary);
        return found;
    }

    /// Where the command that ends with `last_word` starts, in the text after `begin`. Raises any doubt.
    const char* comm_start(const char* begin, const span& last_word, const char* end, output& out) {
        const char* const id_end = token_at(last_word.end, end).end;
        const char* known = nullptr;
        bool has_choice = false;
        for (span word = last_word; !word.empty() && distance(word.begin, last_word.end) <= longest_comm;
             word = token_before(begin, word.begin)) {
            const uint32_t print = fingerprint_of(span{word.begin, id_end});
            if (slot_for(print) == mark_of(print)) known = word.begin;
            if (contains(word, '=')) break;
            has_choice = has_choice || (word.begin != last_word.begin && !is_all_digits(word));
        }
        if (known != nullptr) return known;
        next_is_guessed_ = has_choice || !is_letter(peek(last_word.begin, end)) || contains(last_word, '=') ||
                           last_word.size() > longest_comm;
        if (next_is_guessed_) out.raise(cause::guessed_boundary);
        return guess_comm_start(begin, last_word);
    }

    bool next_is_guessed_;
    guarded<uint16_t, 64> tasks_;
};

PERFCORE_DETAIL_APART bool is_led_by_head(const span& rest) {
    const head_line head(rest, spacing::lost);
    return head.leads_text() && !head.is_of_trace();
}

/// A sample on one line has two locations if it has a data address, and then the second ends the line.
inline bool ends_fault_sample(span whole, span word) {
    const char* const next = opens_object(word.begin, whole.end) ? word.begin : skip_blanks(word.end, whole.end);
    return (next == whole.end || (*next == '(' && object_end(next, whole.end) == whole.end)) &&
           contains(whole, "faults");
}

/// Whether the text after a time or an event has more locations than one sample has.
inline bool has_several_locations(span whole, const char* p) {
    unsigned objects = 0;
    unsigned offsets = 0;
    for (token_cursor word{p, whole.end}; !word.empty(); word.advance()) {
        const bool is_object = opens_object(word.begin, whole.end);
        if (!is_object && objects + offsets != 0 && is_source_location(word)) return true;
        if (!is_object && (!closes_symbol(word) || contains(word, '='))) continue;
        if (++(is_object ? objects : offsets) >= 2 && (objects > 2 || offsets > 2 || !ends_fault_sample(whole, word)))
            return true;
    }
    return false;
}

/// Whether a line has two heads, or a head and its stack.
inline bool has_several_samples(span whole) {
    const span text = before_comment(whole);
    for (span label = next_label(text, text.begin); !label.empty(); label = next_label(text, label.end)) {
        if (is_time_token(label) ||
            (is_all_digits(token_before(text.begin, label.begin)) && is_event_token(label) && is_likely_event(label)))
            return has_two_heads(text) || has_several_locations(text, label.end);
    }
    return false;
}

}  // namespace detail
}  // namespace perfcore
