#pragma once
#include "../../input/prefix.hpp"
#include "collapsed_graph.hpp"
#include "heading.hpp"
#include "rows.hpp"
#include "settled_names.hpp"
#include "wrapped.hpp"

namespace perfcore {
namespace detail {

/// perf report, perf diff and simpleperf's report. It gives each line to the heading, the rows or the call graph.
template <class Config>
class perf_table_format : public basic_format {
    static constexpr bool reads_reports = has_any<Config>(feature::perf_report);
    /// perf's screens, and the parts of them that get pasted.
    static constexpr bool reads_screens = reads_reports && has_repair<Config>();
    static constexpr bool keeps_names = reads_reports && has_room_for_speed<Config>();

public:
    static constexpr format_description description() {
        return {built_with(feature::perf_report | feature::perf_diff),
                set_with(event::earlier_stack_end, event::symbol, event::frame),
                set_with(trait::needs_spare_line, trait::takes_unexamined_lines, trait::reads_long_lines,
                         reads_screens ? trait::looks_back : trait::none),
                format::automatic};
    }

    static certainty probe(const line& in, const surroundings& around, output& /*scratch*/) {
        const format kind = kind_begun_by(in, around);
        return kind != format::automatic && reads_table<Config>(kind, around.expected) ? certainty::sure
                                                                                       : certainty::none;
    }

    void start(const start_conditions& conditions) {
        expected_ = conditions.expected;
        heading_.start(conditions.spare_line);
        follows_gap_ = conditions.reason == opening::after_gap;
        interlude_ = conditions.reason == opening::next_line ? interlude::graph_due : interlude::none;
        start_table();
    }

    PERFCORE_DETAIL_HOT step read(line& in, output& out) {
        const char* const begin = in.begin;
        if (has_graph() && graph_.is_folding()) return check_name(graph_.read_folded(in, table_, out), begin, out);
        if (in.empty()) return read_blank_line();
        if (!is_unexamined(in) || !is_steady(in)) return check_name(search_if_whole(in, out), begin, out);
        return has_graph() && starts_with(in, "       ") ? read_indented_line(in, out) : read_known_row(in, out);
    }

    /// Raises what was waiting: the end of a row, or a section that had no rows.
    void flush(output& out) {
        if (!in_row_ && heading_.is_pending()) open_section(out);
        if (has_graph()) interlude_ = interlude::flush;
        close_row(out);
    }

    /// Reads a row or a frame at once, so what it leaves to read() is some other line of a graph.
    step cut(line& rest, output& out) {
        interlude_ = interlude::none;
        const char* const end = rest.end;
        if (!has_graph() || !is_drawn(rest.begin, end)) {
            if (rows_.cut(table_, rest, expected_, out)) return check_name(take_row(rest, out), rest.begin, out);
            out.discard();
            rest.end = end;
        }
        if (const char* const limit = after_hidden_level(rest)) {
            rest.end = token_end(limit, end);
            out.raise(note_kind::pruned, rest);
            return step::done;
        }
        if (!has_graph()) return step::declined;
        const char* const pairs_end = skip_pairs<'|', ' '>(rest.begin, end);
        graph_line found = locate_graph_line_from(rest, pairs_end, graph_.path.empty());
        bar_margin margin = {pairs_end, count_bars(rest.begin, pairs_end, found.start)};
        if (!cut_graph_line(graph_, rest, found, margin, table_, out)) return step::declined;
        const bool is_frame = found.part == graph_part::branch || found.part == graph_part::frame;
        if (!is_frame || !is_identifier_byte(*found.name) || !graph_.path.has_room()) return step::done;
        if (!scans_wide || graph_.style != graph_style::by_bars)
            return check_name(read_graph(rest, rest.begin, found, out), rest.begin, out);
        place_by_bars(graph_, rest, found, margin.bars, out);
        return take_graph_line(rest, found, out);
    }

    static bool is_many(span whole) { return has_several_rows(whole); }

    bool is_one(const line& in, output& /*scratch*/) const {
        const char* const first = skip_indent(in.begin, in.end);
        if (first == in.end || is_short_comment(span{first, in.end}) || is_one_row(table_, in)) return true;
        if (!has_graph()) return false;
        const graph_line found = locate_graph_line(in, graph_.path.empty());
        return is_whole_graph_line(in, first, found) || is_one_squeezed_line(graph_, in, found, table_);
    }

    bool is_unfinished(const line& in) const { return lack_of(in) != lack::nothing; }

    joint joint_between(const line& unfinished, const line& next) const {
        return joint_before(unfinished, next, lack_of(unfinished), table_);
    }

private:
    /// What came since the last row or frame.
    enum class interlude : uint8_t {
        none,
        caption,    ///< Prose that ends in a colon or follows a blank line: what comes next is another run.
        graph_due,  ///< A graph with no row starts.
        flush,      ///< It has ended the row, whose graph may go on.
    };

    /// What a table is until its text tells.
    static format default_kind(format expected) {
        return reads_table<Config>(format::perf_report, expected) ? format::perf_report : format::perf_diff;
    }

    /// The kind of table that a line begins, or `automatic`.
    static format kind_begun_by(const line& in, const surroundings& around) {
        const span content = {skip_blanks(in.begin, in.end), in.end};
        if (content.empty()) return format::automatic;
        const bool is_line = in.blanks != spacing::lost;
        if (*content.begin == '#' || is_letter(*content.begin)) {
            if (!is_line || around.next != nullptr) return format::automatic;
            const header_kind kind = classify_header<Config>(content, table_stage::idle, printer::perf).kind;
            if (kind == header_kind::diff_event || starts_with(content, "# Baseline")) return format::perf_diff;
            // A collapsed report would be one long command line.
            if (kind == header_kind::command && contains(content, " Event count: ")) return format::automatic;
            return begins_table(kind) ? format::perf_report : format::automatic;
        }
        if (reads_screens && is_line && begins_excerpt(in, around.next)) return format::perf_report;
        return around.next == nullptr && begins_untitled_table(in) ? default_kind(around.expected) : format::automatic;
    }

    static bool begins_untitled_table(const line& in) {
        return has_any<Config>(feature::column_inference) && may_be_untitled_row(start_of_cells(in), in);
    }

    /// Where a row starts, behind the browser's fold mark if it has one.
    static const char* start_of_cells(span text) {
        const char* const first = skip_indent(text.begin, text.end);
        const char* const cells = reads_screens ? after_fold_mark(first, text.end) : first;
        return cells != first && is_digit(peek(skip_blanks(cells, text.end), text.end)) ? cells : text.begin;
    }

    /// Takes an unexamined line at once if it goes on with a graph that has its columns.
    PERFCORE_DETAIL_APART step read_indented_line(line& in, output& out) {
        const char* const first = hit_cursor<none_of<' '>>(in, in.begin).next();
        if (graph_.style == graph_style::unknown && equals(span{first, in.end}, "|"))
            graph_.style = graph_style::by_column;
        if (graph_.style != graph_style::by_column || first == in.end || *first == '\t' || *first == '#')
            return read_known_row(in, out);
        graph_line found = locate_graph_line_from(in, *first == '|' ? in.begin : first, graph_.path.empty());
        if (!is_whole_graph_line(in, first, found)) return read_known_row(in, out);
        if (found.part == graph_part::bars) return step::done;
        found.plain_end = skip_plain_name(in, found.name);
        if ((*first != '|' && may_start_prefix(first, in.end)) || may_be_wrapped(in, found.plain_end))
            return step::declined;
        return take_graph_line(in, found, out);
    }

    /// Takes an unexamined line at once if it has the shape of an earlier row.
    PERFCORE_DETAIL_APART step read_known_row(line& in, output& out) {
        const char* const begin = in.begin;
        if (!rows_.recall(table_, in, out)) return check_name(search_if_whole(in, out), begin, out);
        if (may_be_wrapped(in, begin) || (has_repair<Config>() && ends_inside_jit_object(in))) return step::declined;
        // The last cell runs to the end of such a row, and if that is a symbol, its name follows the mark.
        const bool is_plain = table_.ends_with_symbol() && table_.levels == 0 &&
                              skip_plain_name(in, begin + table_.end()[-1].cell_begin + sizeof "[.]") == in.end;
        return is_plain ? take_row(in, out) : check_name(take_row(in, out), begin, out);
    }

    PERFCORE_DETAIL_HOT bool may_be_wrapped(const line& in, const char* from) const {
        return has_repair<Config>() && wrapping_.may_lack_rest_of_name(in, from);
    }

    /// Whether a line, which is not empty, has come whole and right after a row or its graph.
    bool is_steady(const span& text) const {
        return in_row_ && interlude_ == interlude::none && !heading_.is_cut_by_pager(text);
    }

    /// Leaves an unexamined line to the engine if that may find a prefix, several records or a wrap in it. What
    /// search() does to a line that it then declines, it does again without harm.
    step search_if_whole(line& in, output& out) {
        const char* const first = skip_indent(in.begin, in.end);
        if (first == in.end) return read_blank_line();
        if (!is_unexamined(in)) return search(in, first, out);
        if (may_start_prefix(first, in.end)) return step::declined;
        // The value of a flat block or a folded line has no gap to show that it is one record.
        if (has_graph() && is_steady(in) && is_digit(*first) && !may_start_row(table_, first, in.end)) {
            graph_line found = locate_graph_line(in, graph_.path.empty());
            if (found.part == graph_part::stack_value && is_one_squeezed_line(graph_, in, found, table_) &&
                wrapping_.lack_of(in, first) == lack::nothing)
                return may_be_in_graph(in, first) ? read_graph(in, first, found, out) : step::declined;
        }
        const bool is_single =
            *first == '#' ? first + 1 == in.end || is_short_comment(span{first, in.end}) : shows_spacing(in);
        return is_single && !(has_repair<Config>() && is_unfinished(in)) ? search(in, first, out) : step::declined;
    }

    /// Checks the name that a step has given to a row or a frame, if any. Its record starts at `begin`.
    PERFCORE_DETAIL_APART step check_name(step taken, const char* begin, output& out) {
        const span name = out.function.name.value();
        if (out.function.name.has_value() && !is_surely_one_name(span{begin, name.end}, name.begin))
            return settle(taken, out);
        return taken;
    }

    PERFCORE_DETAIL_APART step settle(step taken, output& out) {
        const name_form form = form_of_name(out);
        (keeps_names && scans_wide) ? names_->settle(form, out) : settle_name(form, out);
        return taken;
    }

    name_form form_of_name(const output& out) const {
        if (reads_reports && !out.events.has(event::symbol))
            return table_.has_jit_rows || graph_.is_folded() ? name_form::free_text : name_form::whole;
        if (is_jit_object(out.function.dso.value())) return name_form::free_text;
        const column_slot& slot = table_.columns[table_.symbol];
        const size_t size = distance(out.table.row.value().begin + slot.cell_begin, out.function.name.value().end);
        const bool fills_column = size == slot.width || size + 1 == slot.width;  // it may have been cut at a blank
        return fills_column ? name_form::may_be_cut : name_form::whole;
    }

    /// Finds out what a line is. A pager's mark is taken off it meanwhile.
    PERFCORE_DETAIL_APART step search(line& in, const char* first, output& out) {
        if (lacks_spacing<Config>(in))
            return may_be_in_graph(in, first) ? search_graph(in, first, out) : step::declined;
        const char* const end = in.end;
        const bool is_cut = heading_.is_cut_by_pager(in) && first + 1 != end && *first != '#';
        if (is_cut) in.end = back_over_blanks(first, end - 1);
        const bool is_claimed =
            reads_reports && (in_row_ || interlude_ == interlude::flush) && is_claimed_by_graph(in, first);
        const bool is_stack = has_repair<Config>() && wrapping_.is_rejoined_stack(in, table_.separator);
        step taken = step::declined;
        if (lacks_row(in, is_claimed)) {
            taken = begin_lone_graph(in, first, out);
        } else if (!has_graph() || !(is_claimed || is_stack)) {
            taken = search_row(in, first, out);
            if (taken == step::declined) taken = read_header(in, span{first, in.end}, out);
        }
        if (taken == step::declined && !is_comment(first, in.end) && may_be_in_graph(in, first))
            taken = search_graph(in, first, out);
        if (is_cut && (taken == step::done || taken == step::partly)) mark_cut_name(out);
        if (taken != step::partly) in.end = end;
        return taken == step::declined && !is_unexamined(in) ? read_other_text(span{first, end}, out) : taken;
    }

    /// A fold mark is taken off the line meanwhile.
    PERFCORE_DETAIL_APART step search_row(line& in, const char* first, output& out) {
        if ((is_comment(first, in.end) && !may_be_key(in, first)) || is_drawn(first, in.end)) return step::declined;
        const char* const begin = in.begin;
        if (!table_.is_diff()) in.begin = start_of_cells(in);  // perf diff has no browser
        const bool is_row = may_start_row(table_, in.begin == begin ? first : skip_blanks(in.begin, in.end), in.end) &&
                            rows_.locate(table_, in, distance(begin, in.begin), expected_, out);
        const step taken = is_row ? take_row(in, out) : step::declined;
        if (is_row && in.begin != begin && *first == '-') graph_.style = graph_style::by_marks;
        in.begin = begin;
        if (is_row) return taken;
        out.discard();
        if (interlude_ != interlude::caption || table_.count == 0 || !has_level_mark(in) || !begins_untitled_table(in))
            return step::declined;
        table_.clear();  // the rows of another run have other columns
        rows_.forget_shapes();
        return step::again;
    }

    step read_blank_line() {
        // perf ends each graph with one.
        if (graph_.path.empty() || graph_.follows_blank_line || table_.style == row_style::inferred) rows_.note_break();
        graph_.follows_blank_line = true;
        return step::done;
    }

    /// A line that is no part of the table may still say something about it.
    step read_other_text(span text, output& out) {
        if (!heading_.is_open()) return step::declined;
        out.discard();
        if (is_elision(text) || equals(text, "[skipped in brief callgraph mode]")) {
            graph_.path.expect_step(graph_path::lost_step);
            graph_.path.allow_relative_values();
            out.raise(note_kind::pruned, text);
            return step::done;
        }
        const bool may_be_record =
            has_level_mark(text) || (is_digit(*text.begin) && text.end[-1] != ':' && !contains(text, "%--"));
        if (!may_be_record && *text.begin != '`') {
            rows_.note_break();
            interlude_ = text.end[-1] == ':' || graph_.follows_blank_line ? interlude::caption : interlude::none;
        }
        return step::declined;
    }

    lack lack_of(const line& in) const {
        const char* const first = skip_indent(in.begin, in.end);
        if (first == in.end) return lack::nothing;
        const lack plain = lack_by_look(in, first);
        return plain != lack::nothing || is_comment(first, in.end) ? plain : wrapping_.lack_of(in, first);
    }

    lack lack_by_look(const line& in, const char* first) const {
        const size_t widest_terminal = 132;  // nothing wraps its lines further out
        const bool is_whole = (in.size() > widest_terminal && in.blanks != spacing::rejoined) ||
                              (has_graph() && graph_.style == graph_style::by_column &&
                               is_whole_graph_line(in, first, locate_graph_line(in, false)));
        return is_whole ? lack::nothing : find_lack(span{first, in.end}, table_, heading_.stage());
    }

    // Sections.

    void start_table() {
        table_ = table_layout();
        table_.columns = columns_;
        table_.capacity = Config::columns;
        table_.members = 1;
        table_.kind = default_kind(expected_);
        table_.clear();
        heading_.reset();
        rows_.reset();
        graph_.path.start(nodes_, count_of(nodes_));
        graph_.begin(no_percentage);
    }

    PERFCORE_DETAIL_APART step open_section(output& out) {
        out.discard();
        close_row(out);
        if (!out.problems.empty()) return step::again;  // the section would drop it
        interlude_ = interlude::none;
        rows_.reset();
        graph_.path.start(nodes_, count_of(nodes_));
        heading_.open_section(table_.kind, out);
        emit_columns(table_.columns, table_.count, table_.titles, out);
        return step::again;
    }

    PERFCORE_DETAIL_APART step read_header(const line& in, span content, output& out) {
        if (after_hidden_level(content) != nullptr) {
            out.raise(note_kind::pruned, content);
            return step::done;
        }
        const header_line header = heading_.classify(content);
        if (in_row_ && (*content.begin == '#' || header.kind != header_kind::other)) {
            close_row(out);
            return step::again;
        }
        if (header.kind != header_kind::other) {
            interlude_ = interlude::none;
            if (heading_.is_ended_by(header.kind) && heading_.is_pending()) return open_section(out);
            if (heading_.is_ended_by(header.kind)) start_table();
            if (header.kind == header_kind::titles) follows_gap_ = false;
            heading_.take(header, in, table_, out);
            if (!reads_table<Config>(table_.kind, expected_)) {
                start_table();
                return step::declined;
            }
        } else if (table_.is_diff() && table_.style == row_style::in_order && *content.begin == '#' &&
                   may_be_key(in, content.begin)) {
            out.raise(cause::guessed_columns);  // `# hash app` is a comment, or a row that has no numbers
            return step::done;
        } else if (heading_.is_open() && *content.begin == '#' && may_be_key(in, content.begin) &&
                   (has_level_mark(content) || contains(content, '%'))) {
            out.raise(cause::damaged_record);  // a row of the command `# hash`
            return step::done;
        } else if (!heading_.is_filler(content)) {
            return step::declined;
        }
        out.raise(note_kind::header, content);
        return step::done;
    }

    /// What follows `no entry >= ` in a hierarchy, or null.
    const char* after_hidden_level(span content) const {
        return table_.levels != 0 ? after(content.begin, content.end, "no entry >= ") : nullptr;
    }

    // Rows.

    /// A `#` starts a row if it is indented like one. Without spacing, header lines go on with a capital or a mark.
    bool may_be_key(const line& in, const char* hash) const {
        if (table_.style == row_style::inferred) return false;
        return distance(in.begin, hash) > heading_.margin() ||
               ((table_.is_diff() || !is_numeric(table_.columns[0])) && !is_header_mark(span{hash, hash + 1}, in.end));
    }

    /// The row was located.
    PERFCORE_DETAIL_APART step take_row(const line& row, output& out) {
        if (!heading_.is_open() || out.section_format != table_.kind || interlude_ == interlude::caption ||
            rows_.starts_table(table_, row, out))
            return open_section_for_row(row, out);
        const int32_t summed = share_in(table_, table_.summed, row);
        const int32_t whole = table_.whole == table_.summed ? summed : share_in(table_, table_.whole, row);
        rows_.take(table_, row, summed, out);
        emit_row(table_, row, out);
        if (row.ends == ending::cut && table_.ends_with_symbol()) out.function.name_is_cut = true;
        // Reports with no graphs are spared the search.
        if (reads_reports && !table_.has_jit_rows && (!in_row_ || !graph_.path.empty()) &&
            is_jit_object(out.function.dso.value()))
            table_.has_jit_rows = true;
        if (reads_reports || has_repair<Config>()) wrapping_.note_row(row, table_.separator, out);
        begin_row(whole, out);
        return step::done;
    }

    PERFCORE_DETAIL_APART step open_section_for_row(span row, output& out) {
        if (table_.symbol != no_column && level_mark_of(cell_in(row, table_.columns[table_.symbol])) != nullptr)
            heading_.note_level_mark(table_);
        // Another run has its own widths.
        if (heading_.is_open() && table_.style == row_style::positional && !table_.is_diff())
            table_.style = row_style::in_order;
        return open_section(out);
    }

    PERFCORE_DETAIL_HOT void begin_row(int32_t share, output& out) {
        close_row(out);
        if (follows_gap_) out.raise(cause::guessed_columns);
        follows_gap_ = false;
        graph_.begin(share);
        in_row_ = true;
        interlude_ = interlude::none;
        out.raise(event::symbol);
    }

    PERFCORE_DETAIL_HOT void close_row(output& out) {
        if (has_graph() && graph_.awaits_frame()) out.raise(cause::cut_record);
        if (in_row_) out.raise(event::earlier_stack_end);
        in_row_ = false;
    }

    // Call graphs.

    bool has_graph() const { return reads_reports && in_row_ && !table_.is_diff(); }
    bool is_in_tree(span text, const char* first) const {
        return reads_screens && is_tree_line(graph_, first, text.end);
    }

    /// Whether a line goes on with a graph that has its columns, and so is one record. One that ends in a dash may have
    /// been wrapped, and one that ends in a bracket may be a remark.
    PERFCORE_DETAIL_HOT bool is_whole_graph_line(const line& in, const char* first, const graph_line& found) const {
        if (distance(in.begin, first) < call_graph::least_indent || in.end[-1] == '-' || in.end[-1] == ']')
            return false;
        return graph_.style == graph_style::by_column && graph_.claims(in, first, found);
    }

    /// With no bar above it, `--- two words` is a caption.
    graph_line locate_in_graph(span text) const {
        graph_line found = locate_graph_line(text, graph_.path.empty());
        if (found.part == graph_part::root && found.column == 0 && graph_.style == graph_style::unknown &&
            contains(span{found.name, text.end}, ' '))
            found.part = graph_part::none;
        return found;
    }

    PERFCORE_DETAIL_APART bool is_claimed_by_graph(const line& in, const char* first) const {
        if (is_drawn(first, in.end) || is_in_tree(in, first)) return true;
        return graph_.style == graph_style::by_column && !graph_.path.empty() &&
               graph_.claims(in, first, locate_graph_line(in, false));
    }

    bool may_be_in_graph(span text, const char* first) const {
        return has_graph() && (!graph_.is_damaged_row(span{first, text.end}, table_) || is_in_tree(text, first));
    }

    PERFCORE_DETAIL_APART step search_graph(line& in, const char* first, output& out) {
        graph_line found = locate_in_graph(in);
        return read_graph(in, first, found, out);
    }

    step read_graph(line& in, const char* first, graph_line& found, output& out) {
        if (is_in_tree(in, first)) return read_tree_line(graph_, in, first, out);
        if (in.blanks != spacing::lost && wrapping_.is_stray_value(in)) return step::declined;
        const graph_style style = graph_.style;
        if (style == graph_style::by_marks && !is_drawn(first, in.end)) return step::declined;
        if (has_any<Config>(feature::reflow) && style != graph_style::by_column &&
            is_squeezed(graph_, in, first, found)) {
            place_by_bars(graph_, in, found, count_bars(in.begin, in.begin, found.start), out);
        } else {
            graph_.style = graph_style::by_column;
        }
        const step taken = graph_.read(in, found, out);
        if (taken == step::declined) graph_.style = style;
        if (taken != step::declined) interlude_ = interlude::none;
        return taken;
    }

    /// For a line whose name was scanned.
    PERFCORE_DETAIL_HOT step take_graph_line(line& in, const graph_line& found, output& out) {
        const step taken = graph_.read(in, found, out);
        return found.plain_end != in.end && out.function.name.has_value() ? settle(taken, out) : taken;
    }

    /// Whether a line belongs to a graph that has no row above it.
    bool lacks_row(span text, bool is_claimed) const {
        if (interlude_ == interlude::flush && is_claimed) return true;
        return reads_screens && !table_.is_diff() && (!in_row_ || interlude_ != interlude::none) &&
               (interlude_ == interlude::graph_due || starts_graph(text) ||
                (in_row_ && locate_in_graph(text).part == graph_part::root));
    }

    /// Gives it a row that has no values.
    PERFCORE_DETAIL_APART step begin_lone_graph(const line& in, const char* first, output& out) {
        if (!heading_.is_open() || interlude_ == interlude::caption) {
            open_section(out);
            if (out.events.has(event::section)) interlude_ = interlude::graph_due;
            return step::again;
        }
        const bool resumes_node = interlude_ == interlude::flush && locate_in_graph(in).part == graph_part::frame;
        const bool is_tree = (interlude_ == interlude::flush && graph_.style == graph_style::by_marks) ||
                             after_fold_mark(first, in.end) != first;
        const size_t node_column = graph_.path.top().column;
        if (interlude_ == interlude::flush) out.raise(cause::stack_without_sample);
        begin_row(no_percentage, out);
        graph_.path.allow_free_steps();
        graph_.style = is_tree ? graph_style::by_marks : resumes_node ? graph_style::by_column : graph_style::unknown;
        if (resumes_node && !is_tree) graph_.path.push(node_column, false, graph_path::any_step, out);
        return step::again;
    }

    format expected_;
    bool in_row_;
    bool follows_gap_;  ///< The lost bytes may have held the titles, or the row of a graph.
    interlude interlude_;
    wrap_evidence wrapping_;
    table_layout table_;
    call_graph graph_;
    table_heading<Config> heading_;
    table_rows<Config> rows_;
    guarded<column_slot, Config::columns> columns_;
    guarded<graph_node, reads_reports ? Config::graph_levels : 1> nodes_;
    part<keeps_names, settled_names<Config::line_bytes>> names_;
};

}  // namespace detail
}  // namespace perfcore
