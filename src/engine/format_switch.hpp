#pragma once
#include "format_list.hpp"
#include "kernel_log.hpp"

namespace perfcore {
namespace detail {

/// Gives each record to the format that is reading, and finds another when that one declines it.
template <class Config>
class format_switch {
    using states = typename formats_of<Config>::type;
    static_assert(states::count != 0, "features names no format");
    static_assert(states::count < 16, "refusers_ is full");
    static constexpr bool probes = states::sole_format == format::automatic;

public:
    /// Whether a line that nothing recognises is kept, in case the next one tells what it was.
    static constexpr bool looks_back = probes && states::having(trait::looks_back) != 0;
    static constexpr bool reads_long_lines = states::having(trait::reads_long_lines) != 0;
    /// Whether unknown text may turn out to be a log.
    static constexpr bool reads_logs = probes && states::having(trait::lives_in_log) != 0;
    /// Of all its formats. A gap turns the end of an earlier stack into a plain one.
    static constexpr format_description description() {
        return {
            format_switches(),
            states::raises().has(event::earlier_stack_end) ? states::raises().with(event::stack_end) : states::raises(),
            trait_set(), states::sole_format};
    }

    PERFCORE_DETAIL_APART void reset(format expected, opening first) {
        expected_ = expected;
        opening_ = first;
        successor_ = format_id::none;
        active_ = format_id::none;
        refusers_ = 0;
        messages_ = 0;
        if (reads_dumps) {
            PERFCORE_DETAIL_LIFT_GUARDS(dumps_);
            clear_many_bytes(&dumps_, sizeof dumps_);
        }
        if (states::sole_format != format::automatic && surroundings{expected, nullptr}.expects(states::sole_format)) {
            active_ = static_cast<format_id>(states::count);
            PERFCORE_DETAIL_LIFT_GUARDS(states_);
            states_.start(active_, start_conditions{states::sole_format, first, spare_line_, dumps_.get()});
        }
    }

    format expected() const { return expected_; }
    bool is_idle() const { return active_ == format_id::none; }
    bool is_in_log() const { return is_active_among(states::having(trait::lives_in_log)); }
    line_store spare_line() { return line_store{spare_line_, count_of(spare_line_)}; }

    /// For a call_path, whose source is a format_switch.
    static open_call look_up(const void* source, const output& event, uint32_t call) {
        const auto& formats = *static_cast<const format_switch*>(source);
        return formats.states_.look_up(formats.active_, event, call);
    }

    /// Declines only what no format takes, and then leaves the output clear.
    step read(line& in, output& out) {
        const step taken = read_active(in, out);
        return taken != step::declined ? taken : offer_to_others(in, out);
    }

    step read_active(line& in, output& out) {
        if (probes && successor_ != format_id::none) return hand_over(out);
        const step taken = states_.read(active_, in, out);
        if (probes && taken != step::again && taken != step::declined) refusers_ = 0;
        return taken;
    }

    // part: speed
    /// Calls `visitor` with the active format, as its own type.
    template <class Visitor>
    PERFCORE_DETAIL_HOT control visit(Visitor visitor) {
        return states_.visit(active_, visitor);
    }

    // part: reflow
    step cut(line& rest, output& out) {
        if (probes && successor_ != format_id::none) return hand_over(out);
        const step taken = states_.cut(active_, rest, out);
        if (probes && taken == step::done && !out.events.empty()) refusers_ = 0;
        return taken;
    }
    bool is_many(const line& in, span text, output& scratch) const {
        if (states::is_many(text, ~states::extras)) return true;
        const bool asks_extras = states::extras != 0 && (is_idle() || is_active_among(states::extras));
        return asks_extras && states::is_many(text, states::extras) && !yields_to_plain_format(in, scratch);
    }
    bool is_one(const line& in, output& scratch) const { return states_.is_one(active_, in, scratch); }

    /// Whether a line is too short to be worth asking is_many(). An extra flags the few records that it could hold.
    bool is_too_short_for_many(span whole) const {
        const size_t shortest = 200;
        return is_active_among(states::extras) && whole.size() < shortest;
    }

    bool is_unfinished(const line& in) const { return states_.is_unfinished(active_, in); }
    joint joint_between(const line& unfinished, const line& next) const {
        return states_.joint_between(active_, unfinished, next);
    }

    // part: reflow repair
    /// Whether another format would start for this line as it stands: the plain reading comes first. An extra counts
    /// only against a format that has read nothing yet.
    bool yields_to_plain_format(const line& in, output& scratch) const {
        if (is_plain_message(trimmed(in.begin, in.end), in)) return false;
        const uint32_t asked = refusers_ != 0 && !is_active_among(states::extras) ? everyone : ~states::extras;
        const cause_set raised = scratch.problems;
        const claim found = find_claim(asked, in, nullptr, scratch);
        scratch.problems = raised;
        return found.by != format_id::none && found.how >= certainty::likely;
    }

    // part: repair
    /// Whether a line is a comment, or surely begins the text of a format.
    bool is_sure_of(const line& in, output& scratch) const {
        return !in.empty() && (*in.begin == '#' || find_claim(everyone, in, nullptr, scratch).how == certainty::sure);
    }

    /// For a record that the active format declined: starts another, or takes it as a remark.
    step offer_to_others(line& in, output& out) {
        out.discard();
        if (in.empty()) return step::done;
        const span text = {skip_indent(in.begin, in.end), in.end};
        if (probes) return offer_to_formats(text, in, out);  // part: figures
        return take_comment(text, in, out);
    }

    /// Starts the format that `earlier`, which nothing recognised, belongs to in view of the line after it.
    void reconsider(const line& earlier, const line& next, output& out) {
        const format_id claimant = find_claim(states::having(trait::looks_back), earlier, &next, out).by;
        if (claimant == format_id::none) return;
        if (opening_ == opening::after_gap) out.raise(cause::cut_start);  // What such a line follows may be lost.
        start(claimant, opening::next_line);
        refusers_ = UINT16_MAX;  // All others have had the line.
    }

    /// No format wanted a line of a kernel's log. After some of those, the text is read as a log, which is quicker.
    void count_message() {
        const uint8_t enough = 32;
        if (!reads_logs || expected_ != format::automatic || ++messages_ != enough) return;
        start(states::first_having(trait::lives_in_log), opening_);
    }

    /// Raises the next of the events that the format held back. Returns whether there was one.
    bool flush(output& out) {
        states_.flush(active_, out);
        return !out.events.empty();
    }

private:
    static constexpr uint32_t everyone = UINT32_MAX;  ///< As a set of format_ids.

    static constexpr bool reads_dumps = has_extra<Config>(extra::call_trace);

    static uint32_t bit_of(format_id id) { return 1U << static_cast<uint8_t>(id); }
    bool is_active_among(uint32_t ids) const { return (ids & bit_of(active_)) != 0; }

    /// Whether a line has two lone `#`, or goes on after the name of a tracer.
    static bool may_join_headers(span text) {
        const char* const p = find_literal(text.begin, text.end, "# ");
        const span rest = {at_most(p, text.end, 1), text.end};
        return contains(rest, " # ") || ends_with(rest, " #") || after_pattern(p, text.end, "# tracer: * ") != nullptr;
    }

    /// Without reflow, records that have lost their line ends must not pass for a comment or for a log's message.
    static bool hides_records(span text) {
        return !has_any<Config>(feature::reflow) &&
               (may_join_headers(text) || states::is_many(text, states::having(trait::lives_in_log)));
    }

    static PERFCORE_DETAIL_APART step take_comment(span text, const line& in, output& out) {
        if (hides_records(text)) {
            out.raise(cause::joined_lines);
            return step::done;
        }
        if (lacks_spacing<Config>(in) || peek(text.begin, text.end) != '#') return step::declined;
        out.raise(note_kind::header, text);
        return step::done;
    }

    // part: figures
    step offer_to_formats(span text, line& in, output& out) {
        const bool is_message = is_plain_message(text, in);
        const bool was_claimed = refusers_ != 0;
        // Each is asked once, or two formats that claim a record and decline it would take turns for ever.
        const uint32_t refusers = refusers_ | bit_of(active_);
        refusers_ = 0;
        // A remark in collapsed text would pass for the first words of the record after it.
        if (lacks_spacing<Config>(in) && take_remark(text, in, out)) return step::done;
        if (expected_ != format::automatic || may_begin_section(text))
            successor_ = find_claim((is_message ? states::extras : everyone) & ~refusers, in, nullptr, out).by;
        if (successor_ != format_id::none) {
            refusers_ = static_cast<uint16_t>(refusers);
            return hand_over(out);
        }
        // A claim that came to nothing does not keep the next line from telling what this one is.
        if (looks_back && was_claimed && !is_in_log() && out.section_format == format::automatic)
            active_ = format_id::none;
        if (take_comment(text, in, out) == step::done) return step::done;
        return !lacks_spacing<Config>(in) && !is_message && take_remark(text, in, out) ? step::done : step::declined;
    }

    // part: figures
    /// A number or a few bytes could be anything, but for the `@[` of bpftrace.
    static bool may_begin_section(span text) {
        return text.size() >= sizeof "0) }" - 1 ? !is_all_digits(text) : starts_with(text, "@");
    }

    // part: figures
    /// Whether a line of a log lacks the marks of a trace or a profile. Only the extras are asked about such a line.
    bool is_plain_message(span text, const line& in) const {
        return reads_logs && is_in_log() && !text.empty() && !lacks_spacing<Config>(in) &&
               !(has_marks_of_capture(text) || (looks_back && in.starts_with_tab));
    }

    PERFCORE_DETAIL_APART claim find_claim(uint32_t asked, const line& in, const line* next, output& scratch) const {
        const certainty too_little = is_idle() ? certainty::none : is_in_log() ? certainty::likely : certainty::faint;
        const claim unclaimed = {format_id::none, too_little};
        const claim found =
            states::probe(unclaimed, asked & ~bit_of(active_), in, surroundings{expected_, next}, scratch);
        scratch.discard();
        return found;
    }

    step hand_over(output& out) {
        if (!flush(out)) start(successor_, opening_);
        return step::again;
    }

    /// Never inlined, so that no compiler mixes the accesses to two formats that share storage.
    PERFCORE_DETAIL_APART void start(format_id chosen, opening reason) {
        active_ = chosen;
        successor_ = format_id::none;
        opening_ = opening::own_line;
        PERFCORE_DETAIL_LIFT_GUARDS(states_);
        states_.start(chosen, start_conditions{expected_, reason, spare_line_, dumps_.get()});
    }

    // part: figures
    /// A remark has its line to itself, unless line ends were lost.
    static bool take_remark(span text, line& in, output& out) {
        const char* const end = states::read_remark(text, out);
        if (end == nullptr) return false;
        if (end == in.end || lacks_spacing<Config>(in)) {
            in.end = end;
            return true;
        }
        out.events.clear();
        out.discard();
        return false;
    }

    format expected_;
    format_id successor_;  ///< Starts once the active format has raised what it held back.
    format_id active_;
    opening opening_;    ///< For the next format that recognises a line.
    uint8_t messages_;   ///< Of a kernel's log, while no format reads.
    uint16_t refusers_;  ///< Have declined the record for which the active format was started, until that takes it.
    part<reads_dumps, dump_reader> dumps_;
    guarded<char, states::having(trait::needs_spare_line) != 0 || looks_back ? Config::line_bytes : 1> spare_line_;
    states states_;
};

}  // namespace detail
}  // namespace perfcore
