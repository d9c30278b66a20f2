#pragma once
#include "../../core/token_cursor.hpp"
#include "../../syntax/trace_head.hpp"
#include "doubts.hpp"
#include "stack_line.hpp"

// A head with no time and no event is a few words and a hex number. So are a register dump and a table of counters.
namespace perfcore {
namespace detail {

/// Whether anything but this line says that the text is perf script's.
enum class context : uint8_t { alone, among_samples };

/// Whether a line has a word that marks a table's row. Its `[unknown]` or `(/path)` would pass for a location.
inline bool has_word_of_row(span head) {
    for (token_cursor word{head.begin, head.end}; !word.empty(); word.advance()) {
        if (is_level_mark(word) || is_percentage(word)) return true;
    }
    return false;
}

inline bool has_likely_event(const head_line& head) {
    return head.at.event.is_present() &&
           is_likely_event(span{head.text.begin + head.at.event.begin, head.fields_end()});
}

/// Whether a head that was known by its location alone is laid out as perf lays it out.
PERFCORE_DETAIL_MERGED bool is_credible_head(const head_line& head, context around) {
    const span address = head.address();
    const span next = token_at(head.location.end, head.text.end);
    if (!next.empty() && !starts_trailing_fields(next) && !is_source_location(next)) return false;
    if (has_word_of_row(head.text) || is_symbol_listing(address, head.text.end)) return false;
    // `worker 12 [unknown]` is also a collapsed diff's row that has no numbers.
    const bool is_padded = has_gap(head.text);
    const bool could_be_row =
        around == context::alone && !is_padded && equals(span{address.end, head.location.end}, " [unknown]");
    if (!could_be_row && sure_location_end(address.end, head.location.end) != nullptr) return true;

    const size_t fewest_digits = 5;
    const size_t widest_field = 2 * address_width;  // the address, and the padding of the fields in front of it
    const span symbol = token_at(address.end, head.location.end);
    if (address.size() < fewest_digits || address.size() > address_width || head.width_of(address) > widest_field ||
        distance(address.end, symbol.begin) > 1 || (head.at.comm.is_present() && head.comm().end[-1] == ':')) {
        return false;
    }
    if (head.at.event.is_present() && !has_likely_event(head)) return false;
    if (around == context::among_samples) return true;
    // A dump of memory or a table of counters has only numbers.
    if (symbol.empty() ? is_all_digits(address) || (head.has_fields() && !is_padded)
                       : is_all_digits(address) && is_digit(*symbol.begin))
        return false;
    return distance(head.location.end, next.begin) <= 1 && is_one_name(address.end, head.location.end) &&
           !contains(head.payload(), ':');
}

/// Whether a line that has a location is something else than a sample. Only text that needs cleaning has such lines.
template <class Config>
PERFCORE_DETAIL_SHARED bool is_other_text(const head_line& head, context around) {
    return has_any<Config>(feature::cleanup) && head.at.found_by == anchor::location && !is_credible_head(head, around);
}

template <class Config>
PERFCORE_DETAIL_HOT spacing spacing_of(const line& in) {
    const bool is_as_printed =
        !(has_any<Config>(feature::reflow) || has_repair<Config>()) || in.blanks == spacing::kept;
    return is_as_printed && has_gap(in) ? spacing::kept : spacing::lost;
}

/// Authors cut the addresses off a stack. A name of several words must then have its offset, to be told from prose.
inline bool is_frame_without_address(const line& in) {
    const char* const name = skip_blanks(in.begin, in.end);
    if (name == in.begin || opens_object(name, in.end) || has_label(in)) return false;
    return plain_frame_end(name, in.end) == in.end ||
           (contains(in, "+0x") && is_one_name(name, in.end) && sure_location_end(name, in.end) == in.end);
}

/// Logs have times and labels too, but other words around them.
PERFCORE_DETAIL_MERGED bool is_telling_head(const head_line& head) {
    const head_fields& at = head.at;
    if (at.found_by < anchor::event) return false;
    if (!head.has_payload() || head.is_of_tracepoint()) return true;
    return at.found_by == anchor::time && (head.names_task() || !head.location.empty() || head.is_side_band() ||
                                           at.period.is_present() || (at.comm.is_present() && has_likely_event(head)));
}

/// How surely a line begins the text of perf script. `next` is the line after it, or null.
template <class Config>
PERFCORE_DETAIL_MERGED certainty recognise_script(const line& in, const line* next, uint64_t line_number) {
    const bool has_frames_below = next != nullptr && is_stack_line(*next);
    head_line head;
    if (next != nullptr && next->begin != nullptr) {
        // Above a head that has more fields, it is what `tail -c` left of one.
        head.locate_fields(*next, spacing_of<Config>(*next));
        const bool reads_traces = has_any<Config>(feature::ftrace_events | feature::trace_cmd);
        if ((head.leads_text() && head.names_task()) || (reads_traces && has_trace_head(*next))) return certainty::none;
    }
    head.locate_fields(in, has_frames_below ? spacing::kept : spacing_of<Config>(in));
    head.locate_rest();
    // A head is known by the frames under it, however little it shows.
    if (has_frames_below && head.at.found_by != anchor::none && head.at.found_by != anchor::location)
        return certainty::sure;
    if (is_stack_line(in)) return certainty::sure;
    if (next == nullptr && line_number == 1 && head.widths == spacing::kept && !head.names_task())
        return certainty::none;
    if (is_telling_head(head)) return certainty::sure;
    // Any long number passes for an address.
    return head.at.found_by == anchor::location && !is_other_text<Config>(head, context::alone) ? certainty::likely
                                                                                                : certainty::none;
}

}  // namespace detail
}  // namespace perfcore
