#pragma once
#include "../../syntax/name_extent.hpp"
#include "../../syntax/profile_words.hpp"
#include "../../syntax/token_cursor.hpp"
#include "../../syntax/trace_head.hpp"
#include "event_body.hpp"

// Where an event ends in collapsed text.
namespace perfcore {
namespace detail {

/// Where the payload at `p` ends. It is free text, so the next task's name is a guess.
inline const char* payload_end(const char* p, const char* end, output& out) {
    for (token_cursor token(p, end); !token.empty(); token.advance()) {
        const char* const id = back_over_digits(token.begin, token.end);
        trace_columns next_head;
        if (id != token.end && id != token.begin && id[-1] == '-' &&
            locate_event_context(span{token.end, end}, token.end, next_head) != nullptr) {
            out.raise(cause::guessed_boundary);
            return guess_comm_start(p, span{token.begin, id - 1});
        }
        if (is_header_mark(token, end) || starts_with(token, "CPU:")) return token.begin;
    }
    return end;
}

/// The end of the event that starts a text.
inline const char* event_end(span rest, const event_body& body, output& out) {
    return body.kind == event_kind::named ? back_over_blanks(rest.begin, payload_end(body.rest, rest.end, out))
                                          : body.rest;
}

/// `42us+:` or `42us :`, given the word that has the colon.
inline bool is_latency_time(span text, span label) {
    const span time = label.size() == 1 ? token_before(text.begin, label.begin) : label;
    const char* const unit = skip_digits(time.begin, time.end);
    const char* const rest = unit != time.begin ? after(unit, time.end, "us") : nullptr;
    return rest != nullptr && distance(rest, label.end) == 2;
}

/// Whether a line has two events, or a stack trace with its frames.
inline bool has_several_events(span whole) {
    const span text = before_comment(whole);
    bool has_time = false;
    for (span label = next_label(text, text.begin); !label.empty(); label = next_label(text, label.end)) {
        const bool is_latency = is_latency_time(text, label);
        if (has_time && is_latency) return true;
        has_time = has_time || is_latency || is_time_token(label);
    }
    return has_time && (has_two_heads(text) || contains(text, " trace> => "));
}

}  // namespace detail
}  // namespace perfcore
