#pragma once
#include "../samples/script_head.hpp"
#include "name_extent.hpp"

// Where a head or a frame of perf script ends in collapsed text.
namespace perfcore {
namespace detail {

/// The end of a frame whose symbol has no spaces, as most have not, or null. No head can start like that.
PERFCORE_DETAIL_HOT const char* plain_frame_end(span address, const char* end) {
    const span symbol = token_at(address.end, end);
    if (symbol.empty()) return nullptr;
    const char* const next = skip_blanks(symbol.end, end);
    const bool is_closed = closes_symbol(symbol);
    if (opens_object(next, end) || (is_closed && peek(next, end) == '(')) return object_end(next, end);
    return is_closed ? symbol.end : nullptr;
}

/// The last word of the command of the head whose time or event is `anchor_token`.
PERFCORE_DETAIL_MERGE span last_word_of_comm(const char* begin, span anchor_token) {
    span word = token_before(begin, anchor_token.begin);
    if (!is_time_token(anchor_token) && is_all_digits(word)) {
        const span earlier = token_before(begin, word.begin);
        if (is_made_of(earlier, "0123456789/[]")) word = earlier;
    }
    if (starts_with(word, "[")) word = token_before(begin, word.begin);
    const bool is_id = is_made_of(word, "0123456789/-");
    return is_id ? token_before(begin, word.begin) : word;
}

/// Whether two words of a payload could be a frame that has no offset and no object.
inline bool could_be_frame(span address, span symbol) {
    return is_address(address) && !symbol.empty() && !contains(symbol, "=") &&
           (is_letter(*symbol.begin) || is_one_of(*symbol.begin, "_<") || starts_with(symbol, "0x") ||
            starts_with(symbol, "(anonymous"));
}

/// Whether an address such as `ff` has passed for one of the words of a payload or a name.
inline bool holds_location(span words) {
    for (span word = token_at(words.begin, words.end); !word.empty(); word = token_at(word.end, words.end)) {
        if (is_address(word) && sure_location_end(word, words.end) != nullptr) return true;
    }
    return false;
}

/// Only widths tell two addresses from an address and a symbol such as `d0`, or from a payload's last number.
inline bool has_doubtful_location(span payload, span location) {
    return location.empty() ? holds_location(payload)
                            : plain_frame_end(token_at(location.begin, location.end), location.end) == nullptr;
}

/// Whether only widths told what a head's numbers are. A time and an event tell it, but for `pool 4021 3`, which ends
/// in an id, in a word of its command, or in the bare CPU of `-L`.
PERFCORE_DETAIL_MERGE bool needs_widths(record& head, bool has_lost_its_end) {
    if (!head.has(number_field::time)) return head.present != 0;
    if (!head.has(text_field::event_name) && (has_lost_its_end || head.has(number_field::amount))) return true;
    // With no ids, later heads on the same line pass for a payload.
    if (!head.has(id_field::tid)) return head.has(text_field::payload);
    return head.slot(id_field::tid) < 1000 && head.has(text_field::comm) && contains(head.slot(text_field::comm), " ");
}

/// The end of the head whose fields end at `rest`. Only a tracepoint or a side-band record has more.
PERFCORE_DETAIL_MERGE const char* flowing_head_end(const char* rest, const char* end, anchor found_by, record& out) {
    if (!is_tracepoint(out.get(text_field::event_name)) && !starts_with(token_at(rest, end), "PERF_RECORD_"))
        return rest;
    span earlier = {rest, rest};
    for (span token = token_at(rest, end); !token.empty(); earlier = token, token = token_at(token.end, end)) {
        if (is_address(token) && sure_location_end(token, end) != nullptr) {
            if (plain_frame_end(token, end) == nullptr) out.raise(cause::guessed_boundary);
            return earlier.end;
        }
        if (is_header_mark(token, end)) return earlier.end;
        if (could_be_frame(earlier, token)) out.raise(cause::guessed_boundary);
        if (found_by == anchor::time ? is_time_token(token)
                                     : is_event_token(token) && is_all_digits(earlier) && is_likely_event(token)) {
            out.raise(cause::guessed_boundary);
            return back_over_blanks(rest, guess_comm_start(rest, last_word_of_comm(rest, token)));
        }
    }
    return end;
}

}  // namespace detail
}  // namespace perfcore
