#pragma once
#include "../../syntax/profile_words.hpp"
#include "../../syntax/trace_head.hpp"
#include "../../syntax/wrapped_payload.hpp"
#include "frame_history.hpp"
#include "line_kinds.hpp"

// Heads and frames that a mail client wrapped.
namespace perfcore {
namespace detail {

/// What the next line must start with, to be the rest of a record.
enum class missing_part : uint8_t { nothing, event, payload, location, symbol, object };

inline missing_part missing_from_location(const span& address, const char* end, const frame_history& frames) {
    script_location at;
    locate_parts(address, end, frames.objects, at);
    if (!frames.may_go_on(at)) return missing_part::nothing;
    return at.offset.is_present() && at.flaw == location_flaw::none ? missing_part::object : missing_part::symbol;
}

inline missing_part missing_from_head(const line& in, const frame_history& frames) {
    head_line head(in, spacing::lost);
    if (!head.leads_text()) return missing_part::nothing;
    head.locate_rest();
    if (!head.location.empty()) return missing_from_location(head.address(), head.location.end, frames);
    if (head.fields_end() != in.end || head.at.is_of_tracepoint) return missing_part::payload;
    if (!head.at.event.is_present()) return missing_part::event;
    // A command is padded only where the location is on the same line.
    return is_blank(*in.begin) ? missing_part::location : missing_part::nothing;
}

inline bool starts_with_head(const line& in) { return head_line(in, spacing::lost).at.found_by >= anchor::event; }

/// The rest of a record starts at the margin, and is no record itself.
inline bool supplies(missing_part missing, const line& unfinished, const line& next) {
    const span first = {next.begin, token_end(next.begin, next.end)};
    if (first.empty()) return false;
    if (missing == missing_part::event)
        return starts_side_band(first.begin, next.end) ||
               is_event_token(is_all_digits(first) ? token_at(first.end, next.end) : first);
    if (starts_with_head(next)) return false;
    if (missing == missing_part::object) return *first.begin == '(';
    if (missing == missing_part::location)
        return is_address(first) && (is_no_word(first) || sure_location_end(first.end, next.end) != nullptr);
    // A symbol can be spelt in hex, as `add` is.
    if (missing == missing_part::symbol && is_address(first) && !is_no_word(first) && has_gap(unfinished) &&
        opens_object(skip_blanks(first.end, next.end), next.end))
        return true;
    // Frames that lost their tab start at the margin too.
    const bool may_be_bare_frame =
        !has_gap(unfinished) && (first.size() >= shortest_padded_address || is_one_name(first.end, next.end));
    if (is_address(first) &&
        (missing == missing_part::symbol || may_be_bare_frame || sure_location_end(first.end, next.end) != nullptr))
        return false;
    if (missing == missing_part::symbol)
        return !is_source_location(first) && (next.end[-1] == ')' || closes_symbol(next) || contains(next, "::"));
    // A payload is free text, so this line must look like one, and its first word must not have fitted.
    return unfinished.size() + first.size() >= narrowest_mail &&
           (is_digit(*first.begin) || unfinished.end[-1] == ':' ||
            find_first<any_of<'=', ')', ']'>>(next.begin, next.end) != next.end) &&
           !is_mark_of_author(next);
}

/// Whether a location was broken inside a word. Mail breaks only at blanks, and before a terminal would.
inline bool is_broken_in_word(const line& unfinished, const line& next) {
    if (!(fills_terminal(unfinished) || is_wider_than_mail(unfinished)) || is_blank(*next.begin) ||
        unfinished.end[-1] == ',')
        return false;
    // If the address stands alone, only more digits can touch it.
    const span first = token_at(next.begin, next.end);
    if (is_likely_address(token_before(unfinished.begin, unfinished.end)) && !is_address(first)) return false;
    return !opens_object(next.begin, next.end) && (has_gap(unfinished) || *unfinished.begin == '\t') &&
           (next.end[-1] == ')' || closes_symbol(next) || first.end == next.end) && !is_source_location(first) &&
           !is_mark_of_author(next) && !starts_with_head(next);
}

/// With its tab as one column, a line that fills a terminal would fit in a mail too. Then only a plain name, or an
/// object in brackets, cannot have had a space.
inline bool may_have_lost_space(const line& unfinished) {
    return unfinished.size() % widest_mail != 0 && !starts_with(token_before(unfinished.begin, unfinished.end), "([") &&
           contains_any(unfinished, "/<(:");
}

inline joint joint_of_sample(missing_part missing, const line& unfinished, const line& next) {
    if (*skip_blanks(next.begin, next.end) == '#' || has_trace_head(next) ||
        is_time_token(next_label(next, next.begin)))
        return joint::none;
    const bool is_in_location = missing == missing_part::symbol || missing == missing_part::object;
    if (is_in_location && is_broken_in_word(unfinished, next))
        return may_have_lost_space(unfinished) ? joint::guessed : joint::tight;
    if (missing == missing_part::payload && is_broken_between_fields(unfinished, next) && !starts_with_head(next))
        return joint::space;
    if (!is_in_location && is_wider_than_mail(unfinished)) return joint::none;
    line rest = next;
    if (fills_terminal(unfinished) && *rest.begin == ' ') ++rest.begin;
    if (!supplies(missing, unfinished, rest)) return joint::none;
    return missing == missing_part::payload ? joint_in_payload(unfinished, next) : joint::space;
}

}  // namespace detail
}  // namespace perfcore
