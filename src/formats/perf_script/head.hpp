#pragma once
#include "../../core/word_reader.hpp"
#include "../../syntax/profile_words.hpp"
#include "../../syntax/trace_columns.hpp"
#include "location.hpp"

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

/// Where the fields of a head are, as far as its event.
struct head_fields {
    anchor found_by;
    bool is_of_tracepoint;
    uint16_t end;  ///< Of the last field.
    place comm;
    place pid;
    place tid;
    place cpu;
    printed_time time;
    place period;
    place event;

    bool has_long_comm() const { return size_t{comm.end} - comm.begin > longest_comm; }
    const place& first_id() const { return pid.is_present() ? pid : tid; }
};

constexpr size_t longest_id = 7;  ///< The kernel's limit is 4194304.
/// A time may have lost one of its decimals.
constexpr size_t fewest_damaged_decimals = fewest_time_decimals - 1;
/// A program's code starts after its first page.
constexpr size_t shortest_padded_address = 4;

// The least widths of the fields, with the blank in front.
constexpr size_t bare_cpu_width = 4;
constexpr size_t id_width = 6;
constexpr size_t mode_width = 6;
constexpr size_t period_width = 10;
constexpr size_t time_width = 13;
constexpr size_t comm_width = 16;

inline bool is_event_token(span token) {
    return token.size() >= 2 && token.end[-1] == ':' &&
           (is_letter(*token.begin) || skip_digits_and(token.begin, token.end, ":.") != token.end);
}

/// Tells an event from a word of prose that has a colon after it.
inline bool is_likely_event(span token) {
    const span name = {token.begin, token.end - 1};
    if (contains_any(name, ";<")) return false;
    const bool is_raw = *name.begin == 'r' && is_likely_address(span{name.begin + 1, name.end});
    return is_raw || contains_any(name, ":-/_.") ||
           is_listed(name, "cycles instructions branches faults cs migrations ");
}

/// `sched:sched_switch`, as against `cycles:pp`.
inline bool is_tracepoint(span event_name) {
    constexpr const char* modifiers = "ukhIGHpPSDWebR";
    constexpr uint64_t set = letter_set(modifiers);
    const char* p = find_first<any_of<':', '/'>>(event_name.begin, event_name.end);
    if (peek(p, event_name.end) != ':') return false;
    while (p != event_name.end && (*p == ':' || (scans_wide ? is_letter_in(set, *p) : is_one_of(*p, modifiers)))) ++p;
    return p != event_name.end;
}

/// What stands for the event in a record that holds the user part of an earlier sample's stack.
inline const char* after_deferred_mark(const char* p, const char* end) { return after(p, end, "DEFERRED CALLCHAIN"); }

inline bool starts_side_band(const char* p, const char* end) {
    return after(p, end, "PERF_RECORD_") != nullptr || after_deferred_mark(p, end) != nullptr;
}

/// What follows the `VM: 3301 VCPU:001 ` of a guest's sample, or `p`.
inline const char* after_guest(const char* p, const char* end) {
    while (const char* const rest =
               peek(p, end) == 'V' ? after_any_pattern(p, end, "VM:_9 _\0VCPU:9 _\0VCPU:-9 _\0") : nullptr)
        p = rest;
    return p;
}

/// The class of the bytes that are neither in an address nor in its padding.
struct not_of_address {
    template <class Bytes>
    static PERFCORE_DETAIL_HOT auto hits(Bytes bytes) -> decltype(equal(bytes, ' ')) {
        return others(within(bytes, '0', '9') | within(bytes, 'a', 'f') | any_of<' ', '\t'>::hits(bytes));
    }
};

/// A line that may be a head, and what was located in it. It walks the line with one cursor, which keeps the stack
/// small.
class head_line {
public:
    head_line() = default;
    head_line(const span& record, spacing blanks) { locate_fields(record, blanks); }

    /// Locates the fields as far as the event. With no time and no event it finds none, and the anchor is `none`.
    PERFCORE_DETAIL_APART void locate_fields(const span& record, spacing blanks) {
        const size_t longest_head = 192;
        text = record;
        widths = blanks;
        const char* const limit = at_most(skip_indent(text.begin, text.end), text.end, longest_head);
        anchor best = anchor::none;
        const char* event_end = nullptr;
        for (const char* p = text.begin; (p = find_byte(p, limit, ':')) != limit;) {
            if (!at_boundary(++p, text.end)) continue;
            step_to_word_before(p);
            const size_t decimals = decimals_of_time(word_);
            if (decimals >= fewest_damaged_decimals) {
                begin_fields(p, anchor::time);
                at.time =
                    printed_time{place_at(word_.begin, p - 1), static_cast<uint8_t>(decimals), time_unit::seconds};
                locate_task(word_.begin);
                // Past an event, a time with too much in front of it is in the payload.
                if (at.has_long_comm() && (best == anchor::event || !at.tid.is_present())) break;
                return locate_after_time();
            }
            if (!is_event_token(word_)) continue;
            locate_before_event();
            if (at.found_by <= best || at.has_long_comm()) continue;
            best = at.found_by;
            event_end = p;
        }
        if (locate_before_side_band(event_end != nullptr ? event_end : limit)) return;
        if (event_end == nullptr) return begin_fields(text.begin, anchor::none);
        step_to_word_before(event_end);
        locate_before_event();
    }

    /// Locates the period and the event, given the time.
    void locate_after_time() {
        step_to_word(fields_end());
        if (word_is_number()) {
            const span number = word_;
            step_to_word(number.end);
            const bool may_be_address = widths == spacing::kept ? distance(fields_end(), number.end) > address_width
                                                                : !word_.empty() && !is_likely_address(word_);
            if (may_be_address && !is_event_token(word_)) return;
            at.period = place_at(number.begin, number.end);
            at.end = at.period.end;
        }
        if (is_event_token(word_) && !starts_side_band(word_.begin, word_.end)) take_event();
    }

    /// After locate_fields(): finds the location, and by it the fields of a head that has no other anchor.
    void locate_rest() {
        location = span{text.end, text.end};
        location_is_sure = fields_end() != text.end && may_have_location() && !is_side_band() && find_location();
        if (at.found_by == anchor::none) {
            const char* const operation = find_literal(text.begin, location.begin, " |OP ");
            // The number of a data source comes before its words.
            const char* const end =
                operation != location.begin ? back_over_token(text.begin, operation) : location.begin;
            locate_task(locate_untimed_period(end));
            if (at.has_long_comm()) return;
            at.end = offset_in(text.begin, end);
            at.found_by = anchor::shape;
        }
        const size_t fewest_digits = widths == spacing::kept ? shortest_padded_address : address_width;
        if (at.found_by == anchor::shape && (location_is_sure || address().size() >= fewest_digits))
            at.found_by = anchor::location;
    }

    /// ftrace joins a task to its id, as in `bash-4021`, and prints no period. Only a period tells `job-3` from that.
    bool is_of_trace() const {
        if (at.found_by != anchor::time || at.period.is_present() || names_task()) return false;
        // Either its id or its CPU may be damaged.
        const char* const id = find_last<any_of<'-'>>(text.begin, comm().end);
        return (at.cpu.is_present() || contains(comm(), " [")) && id != text.begin && !is_letter(peek(id, text.end));
    }

    /// Whether collapsed text starts with this head, and not with other words before it.
    bool leads_text() const { return at.found_by >= anchor::event && !at.has_long_comm(); }

    const char* fields_end() const { return text.begin + at.end; }
    span comm() const { return at.comm.in(text.begin); }
    bool has_likely_event() const {
        return at.event.is_present() && is_likely_event(span{text.begin + at.event.begin, fields_end()});
    }
    /// Then hex after it is an address, even if an author took away its padding.
    bool has_event_without_payload() const { return at.event.is_present() && !at.is_of_tracepoint; }
    bool names_task() const { return at.comm.is_present() && at.tid.is_present(); }
    bool has_padded_id() const { return names_task() && size_t{at.first_id().end} - at.comm.end >= id_width; }
    /// Where a payload or a location would start.
    const char* after_fields() const { return next_word(fields_end()); }
    bool is_side_band() const { return starts_side_band(after_fields(), text.end); }

    // After locate_rest().
    bool has_payload() const { return after_fields() < location.begin; }
    span payload() const {
        const char* const begin = after_fields();
        return span{begin, begin < location.begin ? back_over_blanks(begin, location.begin) : begin};
    }
    span address() const { return span{location.begin, token_end(location.begin, location.end)}; }
    bool has_fields() const { return skip_blanks(text.begin, location.begin) != location.begin; }

    /// Whether the words after the location are none of its fields. A physical address is one, and so is an instruction
    /// after a tab.
    bool has_surplus() const {
        span next = token_at(location.end, text.end);
        if (next.begin == location.end) return !next.empty();
        if (contains(span{next.begin, text.end}, "PERF_RECORD_")) return true;
        while (is_address(next)) next = token_at(next.end, text.end);
        return !next.empty() && !starts_trailing_fields(next) && !is_source_location(next) &&
               !contains(span{location.end, next.begin}, '\t');
    }

    /// The columns that a word takes with the blanks in front of it.
    size_t width_of(span word) const { return distance(back_over_blanks(text.begin, word.begin), word.end); }
    size_t width_of_time() const { return width_of(at.time.number.in(text.begin)); }

    spacing widths;
    bool location_is_sure;  ///< An offset or an object ends it.
    alignas(uint32_t) head_fields at;
    span text;
    span location;  ///< Empty if there is none.

private:
    place place_at(const char* begin, const char* end) const { return place_of(text.begin, begin, end); }

    const char* next_word(const char* p) const {
        return scans_wide ? skip_space_or_gap(p, text.end) : skip_blanks(p, text.end);
    }
    void step_to_word(const char* p) {
        word_.begin = next_word(p);
        word_.end = find_first_in<any_of<' ', '\t'>>(text, word_.begin);
    }
    void step_to_word_before(const char* p) {
        word_.end = back_over_blanks(text.begin, p);
        word_.begin = back_over_token(text.begin, word_.end);
    }
    void step_back() { step_to_word_before(word_.begin); }
    bool word_is_number() const { return is_all_digits(word_); }

    void begin_fields(const char* end, anchor found_by) {
        at = head_fields();
        at.end = offset_in(text.begin, end);
        at.found_by = found_by;
    }

    void take_event() {
        at.event = place_at(word_.begin, word_.end - 1);
        at.is_of_tracepoint = is_tracepoint(span{word_.begin, word_.end - 1});
        at.end = offset_in(text.begin, word_.end);
    }

    /// Takes the word for the event of a head that has no time.
    void locate_before_event() {
        begin_fields(word_.end, anchor::shape);
        take_event();
        locate_task(locate_untimed_period(word_.begin));
        if ((at.tid.is_present() || at.period.is_present() || at.cpu.is_present()) && has_likely_event())
            at.found_by = anchor::event;
    }

    /// With no time, the name of a side-band record marks the end of its head, if that comes before `end`.
    bool locate_before_side_band(const char* end) {
        const char* name = find_literal(text.begin, end, "PERF_RECORD_");
        if (name == end) name = find_literal(text.begin, end, "DEFERRED CALLCHAIN");
        if (name == end) return false;
        begin_fields(name, anchor::event);
        locate_task(name);
        return at.tid.is_present() && !at.has_long_comm();
    }

    /// The end of an id, which is -1 where perf does not know it; or null.
    static const char* after_id(const char* p, const char* end) {
        const char* const digits_end = detail::after_id(p, end);
        return digits_end != nullptr ? digits_end : after(p, end, "-1");
    }

    /// `4021` or `4000/4021`.
    bool locate_ids() {
        const char* const slash = after_id(word_.begin, word_.end);
        if (slash != word_.end) {
            if (slash == nullptr || *slash != '/' || after_id(slash + 1, word_.end) != word_.end) return false;
            at.pid = place_at(word_.begin, slash);
        }
        at.tid = place_at(slash != word_.end ? slash + 1 : word_.begin, word_.end);
        return true;
    }

    /// Steps to the last word in front of the time of day and the mode, which have no values.
    void step_to_task(const char* end) {
        const size_t clock_size = 15;  // 10:20:30.123456
        step_to_word_before(end);
        if (word_.size() >= clock_size && word_.begin[2] == ':' && word_.begin[5] == ':') {
            step_back();
            step_to_word_before(is_digits_and(word_, "-") ? word_.begin : end);  // the date
        }
        if (!is_made_of(word_, "KUHGgMESp")) return;
        const char* const field_end = back_over_blanks(text.begin, word_.begin);
        if (field_end == text.begin) return;
        // It follows an id, a CPU or a padded command.
        if (is_digit(field_end[-1]) || field_end[-1] == ']' ||
            (distance(text.begin, word_.begin) == comm_width + 1 && distance(word_.end, end) >= mode_width))
            step_back();
    }

    /// Steps back over `[002]`, or the bare number that -L prints after an id.
    void locate_cpu() {
        const char* digits = word_.begin;
        if (word_.size() >= sizeof "[002]" - 1 && after_any_pattern(digits, word_.end, "[9]\0[-9]\0") == word_.end) {
            ++digits;
            step_back();
        } else {
            if (widths != spacing::kept || width_of(word_) > bare_cpu_width || !word_is_number()) return;
            step_back();
            if (!word_is_number() || width_of(word_) < id_width) return step_to_word(digits);
        }
        locate_id(text, digits, at.cpu);
    }

    /// Whether a number is no word of the command that starts at `first`. A short id is padded, unless the time is not
    /// padded either. A command that stands alone is sixteen columns wide.
    bool word_may_be_id(const char* first) const {
        if (widths != spacing::kept || contains(word_, '/')) return true;
        const size_t width = width_of(word_);
        if (word_.begin == first) return width < comm_width;
        // The columns were narrowed, and hardly anyone prints the CPU without the id.
        if (at.cpu.is_present() && first != text.begin && distance(text.begin, word_.end) < comm_width) return true;
        const size_t most_thread_digits = 2;  // as in `worker 12`
        return word_.size() > most_thread_digits || width > word_.size() + 1 ||
               distance(first, word_.end) > longest_comm || (at.time.is_present() && width_of_time() < time_width);
    }

    /// Locates all that is in front of the time or the period, from the right. What is left over is the command.
    PERFCORE_DETAIL_APART void locate_task(const char* end) {
        step_to_task(end);
        locate_cpu();
        const char* const first = after_guest(skip_indent(text.begin, word_.begin), word_.begin);
        end = word_may_be_id(first) && locate_ids() ? back_over_blanks(first, word_.begin) : word_.end;
        if (end != first) at.comm = place_at(first, end);
    }

    /// Locates the period where no time parts it from the ids. Returns the end of what is left.
    PERFCORE_DETAIL_APART const char* locate_untimed_period(const char* end) {
        step_to_word_before(end);
        if (!word_is_number()) return end;
        const span number = word_;
        if (widths == spacing::kept) {
            if (width_of(word_) < period_width && (number.begin != text.begin || number.size() <= longest_id))
                return end;
        } else {
            step_back();
            if (!is_digits_and(word_, "/-[]:.")) return end;
        }
        at.period = place_at(number.begin, number.end);
        return number.begin;
    }

    /// Whether the word, which has the padding from `field` in front, is hex and stands as an address does.
    bool word_is_address(const char* field) const {
        const bool is_padded = distance(field, word_.end) >= address_width;
        const size_t shortest_unpadded = 6;
        if (widths == spacing::kept && !is_padded &&
            !(field == fields_end() && word_.size() >= shortest_unpadded && has_event_without_payload()))
            return false;
        if (skip_hex(skip_hex_number(word_.begin, text.end), word_.end) != word_.end) return false;
        return is_padded || is_no_word(word_) ||
               (at.end != 0 && word_.begin == fields_end() + 1 && !at.is_of_tracepoint);
    }

    /// As printed, an address and its padding are a run of sixteen bytes, which few payloads have.
    bool may_have_location() const {
        if (widths != spacing::kept) return true;
        // That of a tracepoint must be sure: by an offset, `[unknown]`, a path or `(inlined)`.
        if (scans_wide && at.is_of_tracepoint && find_first_in<any_of<'+', '[', '/'>>(text, fields_end()) == text.end &&
            !contains(span{fields_end(), text.end}, "(i"))
            return false;
        for (const char* p = fields_end(); distance(p, text.end) >= address_width;) {
            const char* const run = find_last<not_of_address>(p, p + address_width);
            if (run == p) return true;
            p = run;
        }
        return has_event_without_payload();
    }

    /// Of several numbers the last is the code: a data address, its source and weights come before it. A tracepoint's
    /// payload may hold any number, so there a location must be sure. Returns whether it is.
    PERFCORE_DETAIL_APART bool find_location() {
        // Every version decodes a data source as words between bars, with the lock among the last.
        const char* const lock = find_literal(fields_end(), text.end, "|LCK ");
        const bool has_data_source = lock != text.end;
        bool is_sure = false;
        for (const char* field = has_data_source ? lock : fields_end(); field != text.end; field = word_.end) {
            step_to_word(field);
            if (!location.empty() && starts_trailing_fields(word_)) {
                if (!is_sure) location.end = field;
                break;
            }
            if (!word_is_address(field)) continue;
            if (const char* const sure_end = sure_location_end(word_.end, text.end)) {
                location = span{word_.begin, sure_end};
                is_sure = true;
                word_.end = sure_end;
            } else if (!is_sure && !at.is_of_tracepoint) {
                const bool is_weight = has_data_source && word_.end == text.end && word_is_number();
                location = span{is_weight ? text.end : word_.begin, text.end};
            }
        }
        return is_sure;
    }

    span word_;
};

PERFCORE_DETAIL_HOT void emit_task_id(const span& record, const place& id, optional_id& value) {
    emit_id(record, id, value);
    if (id.is_present() && record.begin[id.begin] == '-') value.set(UINT32_MAX);
}

/// Gives the fields that were located.
inline void emit_head(const span& text, const head_fields& at, output& out) {
    const char* const record = text.begin;
    emit_text(record, at.comm, out.origin.comm);
    emit_task_id(text, at.pid, out.origin.pid);
    emit_task_id(text, at.tid, out.origin.tid);
    emit_id(text, at.cpu, out.origin.cpu);
    if (at.time.is_present()) emit_time(text, at.time, out);
    const span period = at.period.in(record);
    if (scans_wide && is_id_length(period.size())) {
        out.sample.period.set(digits_value(period, 0, text.end));
    } else if (!period.empty()) {
        out.read_count(out.sample.period, period, 0);
    }
    emit_text(record, at.event, out.sample.name);
}

}  // namespace detail
}  // namespace perfcore
