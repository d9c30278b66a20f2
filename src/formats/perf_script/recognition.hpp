#pragma once
#include "../../core/word_reader.hpp"
#include "../../syntax/name_extent.hpp"
#include "../../syntax/profile_words.hpp"
#include "../../syntax/short_head.hpp"
#include "line_kinds.hpp"

// A head with no time and no event is a few words and a hex number. So are a register dump and a table of counters.
namespace perfcore {
namespace detail {

/// A line that has no gap may have been squeezed.
inline spacing spacing_of(const line& in) {
    return in.blanks == spacing::kept && has_gap(in) ? spacing::kept : spacing::lost;
}

/// How much a line shows by itself. A weak shape begins a section only with a head, or with another like it.
enum class evidence : uint8_t { none, weak, strong };

/// With no offset and no object, a shorter one is as likely any number.
constexpr size_t shortest_telling_address = 5;

/// Whether a location is a line of `nm` or of a map of symbols: perf pads with no zeros, and prints no letter for a
/// type.
inline bool is_symbol_listing(const span& address, const char* end) {
    if (*address.begin == '0' && address.size() > 1) return true;
    const span second = token_at(address.end, end);
    const char* const third = skip_blanks(second.end, end);
    return second.size() == 1 && third != end && *third != '(';
}

/// For a frame with no head. Source code is indented too, and has words such as `be` and `1`.
inline evidence weigh_frame(const line& in) {
    if (in.empty() || !is_blank(*in.begin)) return evidence::none;
    const span address = address_at(in.begin, in.end);
    const size_t column = distance(in.begin, address.end);
    const bool is_aligned = column == address_width + 1;
    if (address.empty() || column <= address_width || !is_under_head(address, in) ||
        is_symbol_listing(address, in.end) || (!is_aligned && !is_no_word(address)))
        return evidence::none;
    // A gap after the number shows a row of a diff, whose first cell is blank.
    if (after(address.end, in.end, "  ") != nullptr) return evidence::none;
    if (sure_location_end(address.end, in.end) != nullptr) return evidence::strong;
    if (!is_one_name(address.end, in.end) || has_label(in)) return evidence::none;
    const span name = token_at(address.end, in.end);
    if (is_aligned) return name.empty() || is_likely_address(name) ? evidence::weak : evidence::strong;
    return address.size() < shortest_padded_address || (name.empty() && is_all_digits(address)) ? evidence::none
                                                                                                : evidence::weak;
}

/// The `[unknown]` or `(/path)` of a table's row would pass for a location, as would a name in its call graph.
PERFCORE_DETAIL_APART bool has_cells_of_row(const span& text) {
    token_cursor word{text.begin, text.end};
    if (is_graph_mark(word)) return true;
    while (!word.empty() && !is_level_mark(word) && !is_percentage(word)) word.advance();
    return !word.empty();
}

/// Whether a head that has no anchor but its location is laid out as perf lays it out.
inline bool is_laid_out_as_sample(const head_line& head) {
    const span address = head.address();
    if (head.at.found_by != anchor::location || head.has_surplus() || is_symbol_listing(address, head.text.end) ||
        has_cells_of_row(head.text))
        return false;
    if (head.location_is_sure) return true;
    const size_t widest_field = 2 * address_width;  // the address, and the padding of the fields in front of it
    return address.size() >= shortest_telling_address && address.size() <= address_width &&
           head.width_of(address) <= widest_field && !starts_with(span{address.end, head.text.end}, "  ") &&
           before(head.text.begin, head.comm().end, ":") == nullptr &&
           (!head.at.event.is_present() || head.has_likely_event());
}

/// For a head that has no anchor but its location.
inline evidence weigh_location(const head_line& head) {
    if (!is_laid_out_as_sample(head)) return evidence::none;
    const span address = head.address();
    const span symbol = {skip_blanks(address.end, head.location.end), head.location.end};
    // Those are cells of a table, and a frame of its call graph such as `add (inlined)`.
    if (has_gap(symbol) || (!head.has_fields() && ends_with(head.location, "(inlined)"))) return evidence::none;
    const bool is_padded = has_gap(head.text);
    const bool is_one = is_one_name(symbol.begin, symbol.end);
    // With no padding, a row of a table may end in the same way: `worker 12 [unknown]`, `40 4.76 f (/a.c:1)`.
    if (head.location_is_sure) {
        const bool ends_plainly =
            is_one || opens_object(token_at(token_end(symbol.begin, symbol.end), symbol.end).begin, symbol.end);
        // So may a name in its call graph.
        const bool is_like_table =
            equals(symbol, "[unknown]") || before(head.text.begin, symbol.end, "(inlined)") != nullptr;
        return is_padded || (ends_plainly && !is_like_table) ? evidence::strong : evidence::none;
    }
    // A dump of memory or a table of counters has only numbers, and registers have labels.
    if (!is_one || has_label(span{head.fields_end(), head.text.end})) return evidence::none;
    if (is_all_digits(address) && (symbol.empty() || is_digit(*symbol.begin))) return evidence::none;
    if (is_padded && (head.has_padded_id() || head.has_likely_event())) return evidence::strong;
    const size_t column = distance(head.text.begin, address.end);
    if (!symbol.empty()) return column == address_width + 1 ? evidence::strong : evidence::weak;
    return column > address_width && (is_padded || !head.has_fields()) ? evidence::weak : evidence::none;
}

/// Logs have times and labels too, but other words around them. After an event that is no tracepoint, those are a
/// number or the path of a cgroup.
inline bool is_telling_head(const head_line& head) {
    const head_fields& at = head.at;
    if (at.found_by < anchor::event) return false;
    if (!head.has_payload() || head.at.is_of_tracepoint) return true;
    const span first = token_at(head.fields_end(), head.text.end);
    if (head.is_side_band() || (head.has_padded_id() && (*first.begin == '/' || is_address(first)))) return true;
    return at.found_by == anchor::time && (head.names_task() || !head.location.empty() || at.period.is_present() ||
                                           (at.comm.is_present() && head.has_likely_event()));
}

/// Whether a word has the length and the digits of an address. Only every so many bytes need a look.
inline bool has_telling_address(span text) {
    for (const char* p = text.begin; distance(p, text.end) >= shortest_telling_address; ++p) {
        p += shortest_telling_address - 1;
        if (!is_hex(*p)) continue;
        const span digits = {back_over_hex(text.begin, p), skip_hex(p, text.end)};
        if (digits.size() >= shortest_telling_address && (digits.begin == text.begin || is_blank(digits.begin[-1])) &&
            at_boundary(digits.end, text.end))
            return true;
        p = digits.end - 1;
    }
    return false;
}

/// What every head that tells anything has, and most other text lacks: a time; a long address; or a number, and after
/// it a label, the end of a location or the name of a side-band record.
PERFCORE_DETAIL_APART bool may_be_head(const span& text) {
    if (!contains<any_digit>(text)) return false;
    bool has_number = false;
    for (const char* p = skip_indent(text.begin, text.end); p != text.end; p = skip_space_or_gap(p, text.end)) {
        const span word = {p, find_first_in<any_of<' ', '\t'>>(text, p)};
        p = word.end;
        if (!has_number && !is_hex(*word.begin) && *word.begin != '[' && *word.begin != '-') continue;
        if (word.end[-1] == ':' && (has_number || decimals_of_time(word) >= fewest_damaged_decimals)) return true;
        if (has_number &&
            (opens_object(word.begin, text.end) || closes_symbol(word) || starts_side_band(word.begin, text.end)))
            return true;
        const bool is_hex_word = is_all_hex(word);
        if (is_hex_word && word.size() >= shortest_telling_address && (word.end != text.end || !is_all_digits(word)))
            return true;
        has_number = has_number || is_hex_word || is_digits_and(word, "/-[]");
    }
    return false;
}

/// Whether a line shows the one above it to be only what `tail -c` left of a head: it is a head with more fields, or a
/// trace's event.
inline bool shows_cut_start(const head_line& next) {
    return (next.leads_text() && next.names_task()) || next.is_of_trace() ||
           (next.at.found_by != anchor::time && is_time_token(next_label(next.text, next.text.begin)));
}

/// How surely a line begins the text of perf script. A caller who names the format is a witness too.
PERFCORE_DETAIL_APART certainty recognise_script(const line& in, const surroundings& around,
                                                 const uint64_t& lines_read) {
    const line* const next = around.next;
    const evidence frame_below = next != nullptr ? weigh_frame(*next) : evidence::none;
    const evidence frame = weigh_frame(in);
    // Below the first line, the next can bear out only a weak location.
    const bool is_settled = next != nullptr && lines_read > 2 && !has_telling_address(in);
    if (frame == evidence::none && frame_below == evidence::none && (is_settled || !may_be_head(in)))
        return certainty::none;
    bool has_witness = around.expected == format::perf_script;
    const bool is_frame =
        frame == evidence::strong || (frame == evidence::weak && (has_witness || frame_below != evidence::none));
    head_line head;
    if (next != nullptr && !next->empty()) {
        head.locate_fields(*next, spacing_of(*next));
        if (shows_cut_start(head)) return certainty::none;
        head.locate_rest();
        has_witness = has_witness || weigh_location(head) != evidence::none;
    }
    if (is_frame) return certainty::sure;
    head.locate_fields(in, frame_below != evidence::none ? spacing::kept : spacing_of(in));
    if (head.is_of_trace() || has_short_head(in)) return certainty::none;
    head.locate_rest();
    // A head is known by the frames under it, however little it shows. A label such as `CR2:` is none.
    if (frame_below != evidence::none && head.at.found_by == anchor::shape &&
        (head.at.is_of_tracepoint || !head.has_payload()) &&
        (frame_below == evidence::strong || (head.location.empty() && (!has_label(in) || head.has_likely_event()))))
        return certainty::sure;
    if (next == nullptr && lines_read == 1 && head.widths == spacing::kept && !head.names_task())
        return certainty::none;
    // Too long a command may be a log's label and a command.
    if (is_telling_head(head)) return head.at.has_long_comm() ? certainty::likely : certainty::sure;
    if (frame_below != evidence::none && head.at.found_by >= anchor::event) return certainty::sure;
    const evidence sample = weigh_location(head);
    return sample == evidence::strong || (sample == evidence::weak && has_witness) ? certainty::likely
                                                                                   : certainty::none;
}

}  // namespace detail
}  // namespace perfcore
