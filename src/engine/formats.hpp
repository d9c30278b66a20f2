#pragma once
#include "../calls/graph_reader.hpp"
#include "../samples/event_reader.hpp"
#include "../samples/folded_reader.hpp"
#include "../samples/script_reader.hpp"
#include "../table/table_reader.hpp"

namespace perfcore {
namespace detail {

enum class grammar : uint8_t { none, graph, events, table, script, folded };

/// Gives each line to the grammar that is reading, and finds another when that one rejects it.
template <class Config>
class formats {
public:
    static constexpr bool has_graph = has_any<Config>(feature::function_graph);
    static constexpr bool has_events = has_any<Config>(feature::ftrace_events);
    static constexpr bool has_table = has_any<Config>(feature::perf_report | feature::perf_diff);
    static constexpr bool has_script = has_any<Config>(feature::perf_script);
    static constexpr bool has_folded = has_any<Config>(feature::folded);
    static constexpr bool only_graph = has_graph && !has_events && !has_table && !has_script && !has_folded;
    /// Whether a line that nothing recognises is kept, in case the next one tells what it was.
    static constexpr bool looks_back = has_script || has_folded;
    static_assert(has_graph || has_events || has_table || has_script || has_folded, "features names no format");

    void reset(format expected) {
        expected_ = expected;
        active_ = grammar::none;
        if (has_table) table->reset(expected, kept_);
        if (only_graph) activate(expects(format::function_graph) ? grammar::graph : grammar::none);
    }

    format expected() const { return expected_; }
    grammar active() const { return active_; }
    bool is_in_stack_trace() const { return has_events && events_->is_in_stack(); }
    keepsake kept() { return keepsake{kept_, sizeof kept_}; }

    /// Rejects only what no format takes.
    step read(line& in, record& out) {
        const step taken = read_active(in, out);
        if (taken != step::rejected) return taken;
        if (in.empty()) return step::done;
        const grammar claimant = only_graph ? grammar::none : find_claimant(in, out);
        out.discard();
        if (claimant == grammar::none) return read_remark(in, out);
        if (!close(out)) activate(claimant);
        return step::again;
    }

    /// Lets a grammar finish what was waiting for this line. Rejects if nothing was.
    step settle(line& in, record& out) {
        return has_script && active_ == grammar::script ? script->settle(in, out) : step::rejected;
    }

    /// Whether a line surely holds one record, whatever it looks like.
    PERFCORE_DETAIL_MERGE bool vouches_for(const line& in) const {
        if (has_script && active_ == grammar::script) return script->is_tabbed_frame(in);
        return has_table && active_ == grammar::table &&
               (table->is_drawing(in, skip_indent(in.begin, in.end)) || table->is_separated_row(in));
    }

    /// Raises the next of the events that the grammar held back. Returns whether there was one.
    bool close(record& out) {
        if (has_table && active_ == grammar::table) table->close(out);
        if (has_script && active_ == grammar::script) script->close(out);
        if (has_events && (active_ == grammar::events || active_ == grammar::graph)) events_->close(out);
        return out.events != 0;
    }

    /// Starts the grammar that `earlier`, which nothing recognised, belongs to in view of the line after it.
    bool reconsider(const line& earlier, const line& next, record& out) {
        span location = {};
        if (has_script && expects(format::perf_script) && script_reader<Config>::is_stack_line(next) &&
            read_head_line(earlier, spacing::kept, location, out).found_by == anchor::shape) {
            activate(grammar::script);
            script->trust_next_head();
        } else if (has_folded && expects(format::folded) && folded_reader<Config>::has_shape(earlier) &&
                   (next.begin == nullptr ? out.line == 1 && is_one_frame(earlier) : is_folded_after(earlier, next))) {
            activate(grammar::folded);
            folded_->trust_next_line();
        }
        out.discard();
        return active_ != grammar::none;
    }

private:
    bool expects(format kind) const { return expected_ == format::automatic || expected_ == kind; }

    static bool is_one_frame(const line& in) {
        const span name = token_at(in.begin, in.end);
        const span count = token_at(name.end, in.end);
        return count.end == in.end && count.begin == name.end + 1;
    }
    static bool is_folded_after(const line& earlier, const line& next) {
        return folded_reader<Config>::has_shape(next) &&
               (folded_stack::find_separator(next.begin, next.end, ';') != next.end ||
                (is_one_frame(earlier) && is_one_frame(next)));
    }

    void activate(grammar next) {
        if (has_table && active_ == grammar::table) table->reset(expected_, kept_);
        active_ = next;
        if (has_graph && next == grammar::graph) graph->reset(only_graph ? format::function_graph : expected_);
        if (has_events) events_->reset();

        if (has_script && next == grammar::script) script->reset(kept_);
        if (has_folded && next == grammar::folded) folded_->reset(expected_);
    }

    PERFCORE_DETAIL_MERGE step read_active(line& in, record& out) {
        if (has_graph && active_ == grammar::graph) {
            step taken = has_events ? events_->read_stack(in, out) : step::rejected;
            if (taken == step::rejected) taken = graph->read(in, out);
            return has_events && taken == step::rejected && graph->is_open() ? events_->read_event(in, out) : taken;
        }
        if (has_script && active_ == grammar::script) return script->read(in, out);
        if (has_table && active_ == grammar::table) return table->read(in, out);
        if (has_events && active_ == grammar::events) return events_->read(in, out);
        if (has_folded && active_ == grammar::folded) return folded_->read(in, out);
        return step::rejected;
    }

    /// The grammars are asked from the most particular to the least.
    PERFCORE_DETAIL_SPLIT grammar find_claimant(const line& in, record& out) {
        // trace-cmd's `cpus=4` would pass for the first word of the command that it was collapsed onto.
        if (has_any<Config>(feature::trace_cmd) && flows<Config>(in) &&
            after_trace_cmd_remark(in.begin, in.end) != nullptr)
            return grammar::none;
        if (has_graph && active_ != grammar::graph && expects(format::function_graph) &&
            graph->claims(in, expected_, out))
            return grammar::graph;
        if (has_events && active_ != grammar::events && expects(format::ftrace_events) &&
            event_reader<Config>::claims(in, out))
            return grammar::events;
        if (has_table && active_ != grammar::table && (expects(format::perf_report) || expects(format::perf_diff)) &&
            table->claims(in, out))
            return grammar::table;
        // A trace's lines would pass for perf script's, and a table's folded lines for stacks.
        const bool is_trace = (has_graph || has_events) && read_event_head(in.begin, in.end, out) != nullptr;
        const bool is_folded = has_folded && active_ != grammar::folded && expects(format::folded) &&
                               folded_reader<Config>::claims(in, expected_);
        if (has_script && active_ != grammar::script && expects(format::perf_script) && !is_trace &&
            script_reader<Config>::claims(in, is_folded, out))
            return grammar::script;
        return is_folded ? grammar::folded : grammar::none;
    }

    /// Lines that may come in any format, and are no data.
    step read_remark(line& in, record& out) {
        const char* const first = skip_blanks(in.begin, in.end);
        const char* end = nullptr;
        note_kind kind = note_kind::header;
        if (*first == '#' && !flows<Config>(in)) {
            // Another tracer's header ends a trace, although ordinary events do not.
            if (has_events && active_ != grammar::none && after(first, in.end, "# tracer: ") != nullptr) {
                if (close(out)) return step::again;
                activate(grammar::none);
            }
            end = in.end;
        } else if (has_graph || has_events) {
            end = read_lost_events(first, in.end, out);
            if (end != nullptr) kind = note_kind::lost_events;
            if (end != nullptr && has_graph && active_ == grammar::graph) graph->lose(out);
            if (end == nullptr) end = after_kernel_remark(first, in.end);
            if (end == nullptr && has_any<Config>(feature::cleanup)) end = after_dump_remark(first, in.end);
            if (end == nullptr && has_any<Config>(feature::trace_cmd)) end = after_trace_cmd_remark(first, in.end);
        }
        if (end == nullptr || (end != in.end && !flows<Config>(in))) return step::rejected;
        in.end = end;
        out.raise(kind, span{first, end});
        return step::done;
    }

    format expected_;
    grammar active_;
    part<has_events, event_reader<Config>> events_;
    part<has_folded, folded_reader<Config>> folded_;

public:
    part<has_script, script_reader<Config>> script;
    part<has_table, table_reader<Config>> table;
    part<has_graph, graph_reader<Config>> graph;

private:
    char kept_[has_table || looks_back ? Config::line_bytes : 1];
};

}  // namespace detail
}  // namespace perfcore
