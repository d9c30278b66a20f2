#pragma once
#include "../reflow/row_extent.hpp"
#include "call_graph.hpp"
#include "hierarchy.hpp"
#include "pager.hpp"
#include "table_header.hpp"
#include "untitled.hpp"

namespace perfcore {
namespace detail {

/// The grammar of perf report, perf diff and simpleperf's report. What it keeps is the event's name, then the titles.
template <class Config>
class table_reader {
public:
    static_assert(Config::columns >= 4 && Config::columns <= 255, "columns is 4 to 255");

    /// `kept` has room for line_bytes.
    void reset(format named, char* kept) {
        named_ = named;
        kept_ = kept;
        table_.columns = columns_;
        table_.capacity = Config::columns;
        totals_.reset();
        if (cleans) pager_->reset();
        in_row_ = false;
        if (has_short_cuts) is_plain_ = false;
        start_table();
    }

    /// Whether a line can start a table. It leaves alone what another format keeps.
    bool claims(const line& in, record& out) {
        span content = {skip_blanks(in.begin, in.end), in.end};
        if (!flows<Config>(in) && (*content.begin == '#' || reads_simpleperf)) {
            const header_kind kind = classify_header<Config>(content);
            if (kind == header_kind::diff_event || starts_with(content, "# Baseline")) return reads(format::perf_diff);
            const bool is_telling = kind == header_kind::other
                                        ? is_title_line(content)
                                        : kind != header_kind::footer && kind != header_kind::simpleperf_samples &&
                                              kind != header_kind::simpleperf_architecture;
            // A collapsed report would be one long command line.
            if (kind == header_kind::simpleperf_command && contains(content, " Event count: ")) return false;
            if (is_telling) return reads(format::perf_report);
        }
        if (!infers || leading_percentage(content).empty()) return false;
        line row = in;
        const bool is_row = split_row(row, out);
        start_table();
        return is_row;
    }

    PERFCORE_DETAIL_HOT step read(line& in, record& out) {
        const char* const end = in.end;
        const bool is_trimmed = cleans && !flows<Config>(in) && pager_->trim(in);
        const step taken = read_whole(in, out);
        if (is_trimmed) pager_->report(taken, out);
        if (is_trimmed && taken == step::rejected) in.end = end;
        return taken;
    }

    /// Raises what was waiting: the end of a row, or a section that had no rows.
    void close(record& out) {
        if (in_row_) {
            close_row(out);
        } else if (stage_ == stage::named || stage_ == stage::titled) {
            open_section(out);
        }
    }

    /// Whether a pager may have cut the line, which no short cut would see.
    PERFCORE_DETAIL_HOT bool may_be_cut(const line& in) const { return cleans && pager_->has_cut(in); }

    /// Whether a line is surely one of the graph that is being drawn, so that it holds no other records.
    PERFCORE_DETAIL_HOT bool is_drawing(const line& in, const char* first) const {
        return has_graph() && graph_->is_drawing(in, first);
    }
    /// Whether a line has the separators of one row, whatever its cells look like.
    bool is_separated_row(const line& in) const { return table_.separator != '\0' && split_by_separator(table_, in); }
    /// Whether a line is one word under a row, which can be no row or header itself.
    PERFCORE_DETAIL_HOT bool is_bare_frame(const line& in) const {
        return starts_name(*in.begin) && has_graph() && steady_layout() != nullptr &&
               token_end(in.begin, in.end) == in.end;
    }
    PERFCORE_DETAIL_HOT step read_drawing(line& in, const char* first, record& out) {
        return graph_->read(in, first, table_.separator, out);
    }

    /// The columns, if a row needs nothing but its cells and then raise_row(); else null.
    PERFCORE_DETAIL_HOT const table_layout* steady_layout() const {
        return stage_ == stage::open && is_plain_ ? &table_ : nullptr;
    }

    PERFCORE_DETAIL_HOT void raise_row(record& out) {
        close_row(out);
        if (reads_reports) graph_->reset();
        in_row_ = true;
        out.raise(event::symbol);
    }

private:
    static constexpr bool reads_reports = has_any<Config>(feature::perf_report);
    static constexpr bool reads_simpleperf = has_any<Config>(feature::simpleperf);
    static constexpr bool cleans = has_any<Config>(feature::cleanup);
    static constexpr bool reflows = has_any<Config>(feature::reflow);
    static constexpr bool infers = has_any<Config>(feature::column_inference);
    using guesser = column_guesser<Config>;

    enum class stage : uint8_t { idle, named, titled, open };

    bool reads(format kind) const {
        return has_any<Config>(kind == format::perf_diff ? feature::perf_diff : feature::perf_report) &&
               (named_ == format::automatic || named_ == kind);
    }
    /// Saves trying for a row, where those start with a percentage or `N/A` and the text starts with a name.
    bool is_flowing_frame(const line& in) const {
        return has_short_cuts && flows<Config>(in) && steady_layout() != nullptr && starts_name(*in.begin) &&
               *in.begin != 'N';
    }
    static bool starts_name(char first) { return is_letter(first) || first == '_'; }
    bool is_untitled() const { return infers && table_.style == row_style::inferred; }
    bool has_graph() const { return reads_reports && in_row_ && !table_.is_diff(); }
    keepsake kept() const { return keepsake{kept_, Config::line_bytes}; }

    PERFCORE_DETAIL_STEP step read_whole(line& in, record& out) {
        if (reads_reports && graph_->is_folding()) return graph_->read_folded(in, table_.separator, out);
        const char* const first = has_short_cuts && flows<Config>(in) ? in.begin : skip_indent(in.begin, in.end);
        if (first == in.end) {
            if (reads_reports) graph_->note_blank_line();
            if (infers) untitled_->note_blank_line();
            return step::done;
        }
        if (reads_simpleperf && *first == '[' && equals(span{first, in.end}, "[skipped in brief callgraph mode]")) {
            out.raise(note_kind::pruned, span{first, in.end});
            return step::done;
        }
        if (!has_graph() || !(graph_->takes(in, first) || is_flowing_frame(in))) {
            const bool is_marked = *first == '#' && at_boundary(first + 1, in.end) && !flows<Config>(in);
            step taken = !is_marked || may_be_key(in, first) ? read_row(in, out) : step::rejected;
            if (taken != step::rejected) return taken;
            out.discard();
            taken = read_other(in, first, out);
            if (taken != step::rejected || is_marked || !has_graph()) return taken;
        }
        return graph_->read(in, first, table_.separator, out);
    }

    void start_table() {
        table_.clear();
        table_.kind = reads(format::perf_report) ? format::perf_report : format::perf_diff;
        table_.members = 1;
        stage_ = stage::idle;
        source_ = printer::perf;
        name_size_ = 0;
        if (infers) untitled_->reset();
        if (reads_reports) {
            graph_->reset();
            hierarchy_->reset();
        }
    }

    void close_row(record& out) {
        if (in_row_) out.raise(event::earlier_stack_end);
        in_row_ = false;
    }

    step open_section(record& out) {
        begin_section(out, table_.kind, source_);
        totals_.hand_over(out);
        if (name_size_ != 0) out.set(text_field::event_name, kept_, kept_ + name_size_);
        show_columns(out);
        stage_ = stage::open;
        is_plain_ = has_short_cuts && has_plain_columns();
        return step::again;
    }

    /// Percentages, then one or two keys, then the symbol: perf report's default, with or without Children.
    bool has_plain_columns() const {
        if (table_.is_diff() || source_ != printer::perf || table_.members != 1 || table_.levels != 0 ||
            table_.symbol + 1 != table_.count || table_.count == table_.capacity ||
            (table_.style != row_style::positional && table_.style != row_style::in_order)) {
            return false;
        }
        const column_slot* slot = table_.begin();
        for (; slot->looks == shape::percent && slot->width == 8; ++slot) {
            if (table_.style == row_style::positional && slot[1].start != slot->start + 10) return false;
        }
        if (slot == table_.begin()) return false;
        if (slot->role == column_role::comm) ++slot;
        if (slot->role == column_role::dso) ++slot;
        return slot->role == column_role::symbol;
    }

    void show_columns(record& out) const {
        out.columns = columns_;
        out.titles = table_.titles;
        out.column_count = table_.count;
    }

    // Rows.

    /// A `#` starts a row if it is indented like one. Without spacing, header lines go on with a capital or a mark.
    bool may_be_key(const line& in, const char* hash) const {
        if (table_.style == row_style::inferred) return false;
        return distance(in.begin, hash) > margin_ || (reflows && (table_.is_diff() || !is_numeric(columns_[0])) &&
                                                      !is_header_mark(span{hash, hash + 1}, in.end));
    }

    /// In a collapsed diff, `# hash app` is a comment, or a row that has no numbers.
    bool could_be_blank_row(const line& in, const char* first) const {
        return reflows && table_.is_diff() && table_.style == row_style::in_order && *first == '#' &&
               may_be_key(in, first);
    }

    PERFCORE_DETAIL_APART step read_row(line& in, record& out) {
        const char* const end = in.end;
        const bool is_row = split_row(in, out);
        const bool is_in_section = stage_ == stage::open && out.section_format == table_.kind &&
                                   !(is_row && is_untitled() && untitled_->starts_table(table_, in, in.reach));
        if (!is_row || !is_in_section) {
            in.end = end;
            if (!is_row) return step::rejected;
            if (is_untitled()) begin_untitled();
            // A title line without its `#` is simpleperf's, or was copied from perf's browser.
            if (reads_simpleperf && out.level != '\0') source_ = printer::perf;
            close_row(out);
            return open_section(out);
        }
        if (is_untitled()) {
            table_.titles = kept_ + name_size_;
            untitled_->take(table_, in, out);
        }
        show_columns(out);
        raise_row(out);
        if (reads_reports && table_.levels != 0) {
            hierarchy_->take(static_cast<uint8_t>(out.depth + 1), in);
            if (out.depth + 1 < table_.levels) out.set(flag::subtotal);
        }
        if (in.ends == ending::cut && table_.symbol + 1 == table_.count) out.set(flag::name_cut);
        return step::done;
    }

    void begin_untitled() {
        if (stage_ == stage::open || name_size_ + guesser::default_titles().size() > Config::line_bytes) name_size_ = 0;
        kept().keep(guesser::default_titles(), name_size_);
        table_.titles = kept_ + name_size_;
        untitled_->reset();
    }

    PERFCORE_DETAIL_MERGE bool split_row(line& row, record& out) {
        out.depth = 0;
        if (flows<Config>(row) && !end_flowing_row(table_, row, out)) return false;
        if (table_.style != row_style::inferred) return split_cells(row, out);
        const format known = table_.kind;
        if (infers && infer_columns(row, out) && split_cells(row, out)) return true;
        if (infers) table_.clear();
        table_.kind = known;
        return false;
    }

    PERFCORE_DETAIL_SPLIT bool split_cells(const line& row, record& out) {
        const level_marks marks =
            reads_simpleperf && source_ == printer::simpleperf ? level_marks::left_out : level_marks::printed;
        if (table_.separator != '\0') return split_by_separator(table_, row) && read_cells(table_, row, marks, out);
        const bool is_positional = table_.style == row_style::positional && !flows<Config>(row);
        if (is_positional) {
            if (split_by_position(table_, row) && read_cells(table_, row, marks, out)) return true;
            out.discard();
        }
        const uint8_t level = reads_reports && table_.levels != 0 ? hierarchy_->level_of(table_, row, out) : uint8_t{0};
        if (level != 0) out.depth = level - 1U;
        const bool has_gaps = has_gap_after_indent(row);
        if (has_gaps ? !split_by_gaps(table_, row, level)
                     : !reflows || is_positional || !split_collapsed(table_, row, level, out))
            return false;
        if (table_.is_diff()) doubt_blanks(out);
        return read_cells(table_, row, marks, out);
    }

    /// Out of position, a number could as well belong to a blank column of its shape. The base period is never blank.
    void doubt_blanks(record& out) const {
        unsigned blank = 0;
        unsigned filled = 0;
        for (const column_slot& slot : table_) {
            if (slot.looks == shape::free_text || starts_with(table_.title(slot), "Base p")) continue;
            (slot.cell_begin == slot.cell_end ? blank : filled) |= 1U << static_cast<unsigned>(slot.looks);
        }
        if ((blank & filled) != 0) out.raise(cause::guessed_columns);
    }

    PERFCORE_DETAIL_SPLIT bool infer_columns(span row, record& out) {
        const format known = table_.kind;
        table_.titles = guesser::default_titles().begin;
        // A delta can come too late to show that the first number was a baseline.
        return guesser(table_, out).infer(row) && (table_.kind == known || guesser(table_, out).infer(row)) &&
               reads(table_.kind);
    }

    // Headers.

    bool is_title_line(span content) const {
        const bool is_marked = starts_with(content, "# ");
        const span titles = {is_marked ? skip_blanks(content.begin + 1, content.end) : content.begin, content.end};
        const char* const first_end = after_leading_title(titles);
        if (!is_marked) return reads_simpleperf && first_end != nullptr && contains(titles, "  Symbol");
        if (!is_letter(*titles.begin) || titles.end[-1] == ':' || (contains(titles, ": ") && !contains(titles, " Pid")))
            return false;
        // Under an event's name, whatever is no other header line is the titles. Elsewhere it could be prose.
        if (stage_ == stage::named) return true;
        const char* const second = first_end != nullptr ? skip_blanks(first_end, titles.end) : titles.end;
        return second != titles.end && (!is_letter(*second) || is_upper(*second) || second[-2] == ' ');
    }

    PERFCORE_DETAIL_APART step read_other(line& in, const char* first, record& out) {
        const span content = {first, in.end};
        if (const char* const limit =
                reads_reports && table_.levels != 0 ? after(first, in.end, "no entry >= ") : nullptr) {
            if (flows<Config>(in)) in.end = token_end(limit, in.end);
            out.raise(note_kind::pruned, span{first, in.end});
            return step::done;
        }
        if (flows<Config>(in)) return step::rejected;
        span value = content;
        const header_kind kind = classify_header<Config>(value);
        const bool is_titles = kind == header_kind::other && is_title_line(content);
        const bool is_ruler = stage_ == stage::titled && starts_with(content, "# ..");
        if (in_row_ && (*first == '#' || kind != header_kind::other || is_titles)) {
            close_row(out);
            return step::again;
        }
        if (kind == header_kind::other && !is_titles && !is_ruler) {
            if (!could_be_blank_row(in, first)) return step::rejected;
            out.raise(cause::guessed_columns);
            return step::done;
        }
        if (kind <= header_kind::footer || (is_titles && stage_ >= stage::titled)) {
            if (stage_ == stage::titled || stage_ == stage::named) return open_section(out);
            start_table();
        }
        if (reads_simpleperf && *first != '#') source_ = printer::simpleperf;
        if (cleans && (is_ruler || is_titles)) pager_->measure(in);
        if (is_ruler) {
            read_ruler(in, out);
        } else if (is_titles) {
            keep_titles(in, first, out);
        } else {
            read_values(kind, value, out);
        }
        if (!reads(table_.kind)) {
            start_table();
            return step::rejected;
        }
        out.raise(note_kind::header, span{first, in.end});
        return step::done;
    }

    void read_values(header_kind kind, span value, record& out) {
        if (kind <= header_kind::old_samples || kind == header_kind::simpleperf_samples)
            totals_.read(number_field::self, value, out);
        if (kind == header_kind::lost) totals_.read(number_field::time, value, out);
        if (kind >= header_kind::period && kind <= header_kind::simpleperf_time)
            totals_.read(number_field::amount, value, out);
        if (!names_event(kind)) return;
        if (reads_simpleperf && kind == header_kind::simpleperf_event)
            value.end = find_literal(value.begin, value.end, " (type ");
        const span name = event_name_of(kind, value);
        table_.kind = kind == header_kind::diff_event ? format::perf_diff : format::perf_report;
        table_.members = count_members(name);
        stage_ = stage::named;
        // The titles need the room more.
        if (name.size() > Config::line_bytes / 4) return out.raise(cause::long_record);
        name_size_ = static_cast<uint16_t>(kept().keep(name).size());
    }

    PERFCORE_DETAIL_SPLIT void keep_titles(const line& in, const char* first, record& out) {
        const span copy = kept().keep(in, name_size_);
        if (copy.size() != in.size()) out.raise(cause::long_record);
        title_size_ = static_cast<uint16_t>(copy.size());
        margin_ = static_cast<uint16_t>(distance(in.begin, first));
        table_.titles = kept_;
        read_titles<Config>(table_,
                            trimmed(at_most(copy.begin, copy.end, margin_ + (*first == '#' ? 1U : 0U)), copy.end),
                            copy.begin, out);
        if (table_.count == 0) return table_.clear();
        // simpleperf has no ruler, but aligns every cell with the start of its title.
        if (reads_simpleperf && *first != '#' && table_.style == row_style::in_order)
            table_.style = row_style::positional;
        stage_ = stage::titled;
    }

    void read_ruler(const line& in, record& out) {
        const span dots = {find_byte(in.begin, in.end, '.'), in.end};
        if (table_.levels != 0 || table_.style == row_style::positional) return;
        if (has_gap(dots) || (table_.count == 1 && !reflows)) {
            // Whoever selects indented text can miss the indentation of its first line.
            const span ruler = {skip_blanks(in.begin, in.end), in.end};
            char* const titles = kept_ + name_size_ + margin_;
            const size_t size = size_t{title_size_} - margin_;
            if (!is_under_titles(ruler, span{titles, titles + size})) return out.raise(cause::guessed_columns);
            margin_ = static_cast<uint16_t>(distance(in.begin, ruler.begin));
            read_aligned_ruler(table_, ruler, margin_, titles, size, out);
        } else if (reflows) {
            read_collapsed_ruler(table_, dots, out);
        }
    }

    stage stage_;
    format named_;
    printer source_;
    bool in_row_;
    bool is_plain_;
    uint16_t name_size_;
    uint16_t title_size_;
    uint16_t margin_;  ///< The indentation of the title line.
    table_layout table_;
    char* kept_;
    part<reads_reports, hierarchy<Config>> hierarchy_;
    part<infers, untitled_rows> untitled_;
    part<cleans, pager_cuts> pager_;
    table_totals totals_;
    part<reads_reports, call_graph<Config>> graph_;
    column_slot columns_[Config::columns];
};

}  // namespace detail
}  // namespace perfcore
