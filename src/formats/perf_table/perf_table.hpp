#pragma once
#include "../../input/prefix.hpp"
#include "graph_or_row.hpp"
#include "pager.hpp"
#include "row_extent.hpp"
#include "row_locator.hpp"
#include "table_probe.hpp"
#include "wrapped_line.hpp"

namespace perfcore {
namespace detail {

/// perf report, perf diff and simpleperf's report. It gives each line to the heading, the rows or the call graph.
template <class Config>
class perf_table_format : public basic_format {
public:
    static constexpr format_description description() {
        return {built_with(feature::perf_report | feature::perf_diff),
                set_with(event::earlier_stack_end, event::symbol, event::frame),
                set_with(trait::needs_spare_line, trait::takes_unexamined_lines,
                         (reads_lone_graphs<Config>() ? trait::looks_back : trait::none),
                         (has_any<Config>(feature::perf_report) ? trait::reads_long_lines : trait::none)),
                format::automatic};
    }

    static certainty probe(const line& in, const surroundings& around, output& scratch) {
        const format kind = table_kind_begun_by<Config>(in, around, scratch);
        return kind != format::automatic && reads_table<Config>(kind, around.expected) ? certainty::sure
                                                                                       : certainty::none;
    }

    void start(const start_conditions& conditions) {
        expected_ = conditions.expected;
        table_.columns = columns_;
        table_.capacity = Config::columns;
        heading_.start(conditions.spare_line);
        if (cleans) pager_->reset();
        if (repairs) wrapping_->reset();
        in_row_ = false;
        note(conditions.reason == opening::next_line ? interlude::graph_due : interlude::none);
        if (reflows) was_cut_ = cut_record::none;
        start_table();
    }

    step cut(line& rest, output& out) {
        note(interlude::junk);
        if (!has_graph() || !sorter().is_in_graph(rest, rest.begin)) {
            if (cut_row(rest, out)) {
                if (!scans_wide || was_cut_ != cut_record::located_row) return step::done;
                was_cut_ = cut_record::none;
                return read_row(rest, out);
            }
            if (const char* const limit = after_hidden_level(rest)) {
                rest.end = token_end(limit, rest.end);
                return step::done;
            }
        }
        const cut_line found = has_graph() ? graph_->cut(rest, table_.separator, out) : cut_line::none;
        if (found == cut_line::narrowed) was_cut_ = cut_record::graph_line;
        return found != cut_line::none ? step::done : step::declined;
    }

    PERFCORE_DETAIL_HOT step read(line& in, output& out) {
        return is_unexamined(in) ? read_unexamined(in, out) : read_examined(in, out);
    }

    step read_examined(line& in, output& out) {
        if (reflows && was_cut_ != cut_record::none) {
            const bool is_row = was_cut_ == cut_record::located_row;
            was_cut_ = cut_record::none;
            return is_row ? read_row(in, out) : read_graph(in, in.begin, out);
        }
        const char* const end = in.end;
        if (cleans && !lacks_spacing<Config>(in)) pager_->trim(in);
        const step taken = read_whole(in, out);
        if (cleans) pager_->report(taken, out);
        if (taken != step::declined) return taken;
        in.end = end;
        return repairs ? read_other_text(in, out) : taken;
    }

    PERFCORE_DETAIL_HOT step read_unexamined(line& in, output& out) {
        if (reads_reports && graph_->is_folding()) return graph_->read_folded(in, table_.separator, out);
        if (!in_row_ || (repairs && interlude_ != interlude::none) || (cleans && pager_->is_cutting()))
            return step::declined;
        if (in.empty()) return read_blank_line();
        const char* const first = find_first_in<none_of<' ', '\t'>>(in, in.begin);
        if (first == in.end || (repairs && wrapping_->lack_of(in, first) != lack::nothing)) return step::declined;
        if ((is_digit(*first) || table_.is_diff()) && rows_.locate_known(table_, in)) {
            emit_cells(table_, in, out);
            return raise_row(in, out);
        }
        if (!has_graph() || !sorter().is_whole_line(in, first) ||
            (cleans && *first != '|' && may_start_prefix(first, in.end)))
            return step::declined;
        return graph_->read_in_place(in, first, table_.separator, out);
    }

    /// Raises what was waiting: the end of a row, or a section that had no rows.
    void flush(output& out) {
        if (in_row_) {
            close_row(out);
        } else if (heading_.is_pending()) {
            open_section(out);
        }
    }

    bool is_unfinished(const line& in) const { return lack_of(in) != lack::nothing; }

    joint joint_between(const line& unfinished, const line& next) const {
        return joint_before(unfinished, next, lack_of(unfinished), table_);
    }

    static bool is_many(span whole) { return has_several_rows(whole); }

    bool is_one(const line& in, output& /*scratch*/) const {
        const char* const first = skip_indent(in.begin, in.end);
        if (first == in.end || is_short_comment(span{first, in.end})) return true;
        return (has_graph() && sorter().is_one_line(in, first)) ||
               (table_.separator != '\0' ? split_by_separator(table_, in) : rows_.is_one_plain_row(table_, in));
    }

private:
    static constexpr bool reads_reports = has_any<Config>(feature::perf_report);
    static constexpr bool reads_simpleperf = has_any<Config>(feature::simpleperf);
    static constexpr bool cleans = has_any<Config>(feature::cleanup);
    static constexpr bool repairs = has_repair<Config>();
    static constexpr bool reflows = has_any<Config>(feature::reflow);

    /// What came since the last row or frame.
    enum class interlude : uint8_t {
        none,
        junk,
        caption,    ///< Prose that ends in a colon or follows a blank line: what comes next is another run.
        graph_due,  ///< The probe has seen that a graph with no row starts.
    };

    /// What cut() knows of the record that read() gets next.
    enum class cut_record : uint8_t { none, located_row, graph_line };

    void note(interlude what) {
        if (repairs) interlude_ = what;
    }

    PERFCORE_DETAIL_MERGED step read_whole(line& in, output& out) {
        if (reads_reports && graph_->is_folding()) return graph_->read_folded(in, table_.separator, out);
        const char* const first = skip_indent(in.begin, in.end);
        if (first == in.end) return read_blank_line();
        if (reads_simpleperf && (!scans_wide || *first == '[') &&
            equals(span{first, in.end}, "[skipped in brief callgraph mode]")) {
            out.raise(note_kind::pruned, span{first, in.end});
            return step::done;
        }
        if (reads_lone_graphs<Config>() && (!in_row_ || interlude_ == interlude::caption) && !table_.is_diff() &&
            (interlude_ == interlude::graph_due || (!lacks_spacing<Config>(in) && starts_graph(in, out))))
            return begin_lone_graph(first, out);
        if (!has_graph() || !sorter().is_in_graph(in, first)) {
            const bool is_marked = is_comment(first, in.end) && !lacks_spacing<Config>(in);
            step taken = !is_marked || may_be_key(in, first) ? try_row(in, first, out) : step::declined;
            if (taken != step::declined) return taken;
            out.discard();
            taken = read_header(in, first, out);
            if (taken != step::declined || is_marked || !has_graph()) return taken;
        }
        return read_graph(in, first, out);
    }

    step read_blank_line() {
        if (reads_reports) graph_->note_blank_line();
        rows_.note_break();
        return step::done;
    }

    /// A line that is no part of the table may still say something about it.
    step read_other_text(const line& in, output& out) {
        const span text = {skip_blanks(in.begin, in.end), in.end};
        if (interlude_ != interlude::caption) note(interlude::junk);
        if (lacks_spacing<Config>(in) || !heading_.is_open()) return step::declined;
        out.discard();
        if (is_elision(text)) {
            if (reads_reports) graph_->note_elision();
            out.raise(note_kind::pruned, text);
            return step::done;
        }
        if (!is_digit(*text.begin) && *text.begin != '`' && find_level_mark(text) == text.end) {
            rows_.note_break();
            const bool is_caption = text.end[-1] == ':' || (reads_reports && graph_->follows_blank_line());
            interlude_ = is_caption ? interlude::caption : interlude::junk;
        }
        return step::declined;
    }

    lack lack_of(const line& in) const {
        const size_t widest_terminal = 132;  // nothing wraps its lines further out
        const span content = {skip_indent(in.begin, in.end), in.end};
        if (content.empty()) return lack::nothing;
        const bool is_whole = (in.size() > widest_terminal && in.blanks != spacing::rejoined) ||
                              (has_graph() && sorter().is_whole_line(in, content.begin));
        const lack plain = is_whole ? lack::nothing : find_lack<Config>(content, table_, heading_.stage());
        return plain != lack::nothing || is_comment(content.begin, in.end) ? plain
                                                                           : wrapping_->lack_of(in, content.begin);
    }

    // Sections.

    void start_table() {
        table_.clear();
        table_.kind = default_table_kind<Config>(expected_);
        table_.members = 1;
        table_.marks = level_marks::printed;
        table_.lone_key_is_object = false;
        if (reflows) table_.guessed_command = no_column;
        if (repairs) table_.lead = 0;
        if (repairs) table_.old_top = old_top_titles::none;
        table_.under_cut_titles = cut_keys::cut;
        heading_.reset();
        rows_.reset();
        if (reads_reports) graph_->reset();
    }

    step open_section(output& out) {
        close_row(out);
        if (repairs && interlude_ == interlude::caption) note(interlude::junk);
        const step next = heading_.open_section(table_.kind, out);
        show_columns(out);
        return next;
    }

    PERFCORE_DETAIL_SHARED void show_columns(output& out) const {
        emit_columns(table_.columns, table_.count, table_.titles, out);
    }

    PERFCORE_DETAIL_APART step read_header(line& in, const char* first, output& out) {
        span value = {first, in.end};
        if (after_hidden_level(value) != nullptr) {
            out.raise(note_kind::pruned, value);
            return step::done;
        }
        if (lacks_spacing<Config>(in)) return step::declined;
        const header_kind kind = classify_line<Config>(value, heading_.stage());
        if (in_row_ && (*first == '#' || kind != header_kind::other)) {
            close_row(out);
            return step::again;
        }
        if (kind == header_kind::other) {
            if (could_be_blank_row(in, first)) {
                out.raise(cause::guessed_columns);
                return step::done;
            }
            if (!is_filler(value) && !(repairs && heading_.has_room_for(value))) return step::declined;
        } else {
            note(interlude::junk);
            if (heading_.is_ended_by(kind)) {
                if (heading_.is_pending()) return open_section(out);
                start_table();
            }
            if (cleans && (kind == header_kind::ruler || kind == header_kind::titles)) pager_->measure(in);
            heading_.take(kind, in, value, table_, out);
            if (!reads_table<Config>(table_.kind, expected_)) {
                start_table();
                return step::declined;
            }
        }
        out.raise(note_kind::header, span{first, in.end});
        return step::done;
    }

    /// What follows `no entry >= ` in a hierarchy, or null.
    const char* after_hidden_level(span content) const {
        return reads_reports && table_.levels != 0 ? after(content.begin, content.end, "no entry >= ") : nullptr;
    }

    // Rows.

    /// A `#` starts a row if it is indented like one. Without spacing, header lines go on with a capital or a mark.
    bool may_be_key(const line& in, const char* hash) const {
        if (table_.style == row_style::inferred) return false;
        return distance(in.begin, hash) > heading_.margin() ||
               (reflows && (table_.is_diff() || !is_numeric(table_.columns[0])) &&
                !is_header_mark(span{hash, hash + 1}, in.end));
    }

    /// In a collapsed diff, `# hash app` is a comment, or a row that has no numbers.
    bool could_be_blank_row(const line& in, const char* first) const {
        return reflows && table_.is_diff() && table_.style == row_style::in_order && *first == '#' &&
               may_be_key(in, first);
    }

    /// Narrows collapsed text to the row that starts it, if one does.
    PERFCORE_DETAIL_MERGED bool cut_row(line& rest, output& out) {
        const char* const end = rest.end;
        if (const char* const mark = split_by_words(table_, rest)) {
            rest.end = end_of_row_at(table_, rest, mark, out);
            table_.end()[-1].cell_end = offset_in(rest.begin, rest.end);
            was_cut_ = cut_record::located_row;
            return true;
        }
        if (narrow_to_row(table_, rest, out)) {
            const cause_set doubts = out.problems;
            const bool is_row = rows_.locate(table_, rest, expected_, out);
            out.problems = doubts;
            if (is_row) return true;
        }
        out.discard();
        rest.end = end;
        return false;
    }

    /// Reads a row, behind the browser's fold mark if it has one.
    PERFCORE_DETAIL_MERGED step try_row(line& in, const char* first, output& out) {
        const char* const begin = in.begin;
        const char* const cells = repairs ? after_fold_mark(first, in.end) : first;
        if (cells != first && is_digit(peek(skip_blanks(cells, in.end), in.end))) in.begin = cells;
        if (repairs) table_.lead = offset_in(begin, in.begin);
        const step taken = rows_.locate(table_, in, expected_, out) ? read_row(in, out) : step::declined;
        if (repairs && reads_reports && taken == step::done && in.begin != begin && *first == '-')
            graph_->expect_tree();
        if (repairs) in.begin = begin;
        return taken;
    }

    /// The row was located.
    PERFCORE_DETAIL_APART step read_row(const line& in, output& out) {
        emit_cells(table_, in, out);
        if (heading_.is_open() && out.section_format == table_.kind && !starts_another_run() &&
            !rows_.starts_table(table_, in)) {
            rows_.take(table_, in, out);
            return raise_row(in, out);
        }
        return open_section_for_row(out);
    }

    PERFCORE_DETAIL_APART step open_section_for_row(output& out) {
        if (reads_simpleperf && out.symbol.level != '\0') heading_.note_level_mark(table_);
        // It has its own widths.
        if (starts_another_run() && table_.style == row_style::positional && !table_.is_diff())
            table_.style = row_style::in_order;
        rows_.reset();
        return open_section(out);
    }

    bool starts_another_run() const { return repairs && interlude_ == interlude::caption && heading_.is_open(); }

    PERFCORE_DETAIL_HOT step raise_row(const line& in, output& out) {
        const span name = out.function.name.value();
        if (repairs && ends_as_if_encoded(name)) out.raise(cause::encoded_text);
        if (repairs && !name.empty() && !(scans_wide && is_plain_name(in, name))) {
            const size_t width = table_.columns[table_.symbol].width;
            const bool is_filled = width != 0 && name.size() + sizeof "[.] " >= width;
            out.function.name.set(
                name.begin, before_additions(name, is_filled ? name_room::filled : name_room::ample, in.blanks, out));
        }
        if (in.ends == ending::cut && table_.ends_with_symbol()) out.function.name_is_cut = true;
        if (repairs) wrapping_->note_row(in, table_.separator);
        show_columns(out);
        begin_row(out);
        return step::done;
    }

    PERFCORE_DETAIL_HOT void begin_row(output& out) {
        close_row(out);
        if (reads_reports) graph_->reset();
        in_row_ = true;
        note(interlude::none);
        out.raise(event::symbol);
    }

    PERFCORE_DETAIL_SHARED void close_row(output& out) {
        if (in_row_) out.raise(event::earlier_stack_end);
        in_row_ = false;
    }

    // Call graphs.

    bool has_graph() const { return reads_reports && in_row_ && !table_.is_diff(); }

    PERFCORE_DETAIL_MERGED step read_graph(line& in, const char* first, output& out) {
        const step taken = graph_->read(in, first, table_.separator, out);
        if (taken != step::declined && !lacks_spacing<Config>(in)) note(interlude::none);
        return taken;
    }

    /// A graph with no row above it gets one that has no values.
    step begin_lone_graph(const char* first, output& out) {
        if (!heading_.is_open() || interlude_ == interlude::caption) {
            open_section(out);
            note(interlude::graph_due);
            return step::again;
        }
        begin_row(out);
        graph_->allow_free_steps();
        if (first[0] != '|' && first[1] == ' ') graph_->expect_tree();
        return step::again;
    }

    graph_or_row<Config> sorter() const { return graph_or_row<Config>(graph_.operator->(), table_); }

    format expected_;
    cut_record was_cut_;
    bool in_row_;
    interlude interlude_;
    table_layout table_;
    table_heading<Config> heading_;
    part<cleans, pager_cuts> pager_;
    part<repairs, wrap_evidence> wrapping_;
    row_locator<Config> rows_;
    part<reads_reports, call_graph<Config>> graph_;
    guarded<column_slot, Config::columns> columns_;
};

}  // namespace detail
}  // namespace perfcore
