#pragma once
#include "../reflow/row_extent.hpp"
#include "call_graph.hpp"
#include "hierarchy.hpp"
#include "table_header.hpp"
#include "untitled.hpp"

namespace perfcore {
namespace detail {

/// The grammar of perf report, perf diff and simpleperf's report. What it keeps is the event's name, then the titles.
template <class Config>
class table_reader {
public:
    static_assert(Config::columns >= 4 && Config::columns <= 255, "columns is 4 to 255");

    void reset(format named) {
        named_ = named;
        table_.columns = columns_;
        table_.capacity = Config::columns;
        totals_.reset();
        in_row_ = false;
        start_table(printer::perf);
    }

    /// Whether a line can start a table. It must not touch what another format keeps.
    bool claims(line in, record& out) {
        const span content = {skip_blanks(in.begin, in.end), in.end};
        reset(named_);
        if (!in.is_flowing()) {
            const header_kind kind = classify_header(content).kind;
            if (kind == header_kind::diff_event || starts_with(content, "# Baseline")) return reads(format::perf_diff);
            if (kind != header_kind::other && kind != header_kind::footer && kind != header_kind::simpleperf_samples)
                return reads(format::perf_report);
            if (is_title_line(content) || (reads_reports && starts_with(content, "Cmdline: /")))
                return reads(format::perf_report);
        }
        if (!is_percentage(token_at(content.begin, content.end))) return false;
        char titles[64];
        const bool is_row = split_row(in, keepsake{titles, sizeof titles}, out) && reads(table_.kind);
        table_.clear();
        return is_row;
    }

    step read(line& in, keepsake kept, record& out) {
        if (reads_reports && graph_->is_folding()) return graph_->read_folded(in, table_.separator, out);
        const char* const first = skip_indent(in.begin, in.end);
        if (first == in.end) {
            if (reads_reports) graph_->note_blank_line();
            return step::done;
        }
        const bool has_graph = reads_reports && in_row_ && table_.kind == format::perf_report;
        if (has_graph &&
            (call_graph<Config>::is_drawn(first, in.end) || graph_->continues(in, token_at(first, in.end)))) {
            return graph_->read(in, first, table_.separator, out);
        }
        const bool is_marked = *first == '#' && at_boundary(first + 1, in.end) && !in.is_flowing();
        if (!is_marked || (stage_ >= stage::titled && may_start_with_hash(span{first, in.end}))) {
            const step as_row = read_row(in, kept, out);
            if (as_row != step::rejected) return as_row;
        }
        out.present = 0;
        out.problems = 0;
        if (is_marked || (reads_reports && is_upper(*first) && !in.is_flowing())) {
            const step as_header = read_header(in, span{first, in.end}, kept, out);
            if (as_header != step::rejected || is_marked) return as_header;
        }
        if (table_.levels != 0 && after(first, in.end, "no entry >= ") != nullptr) {
            if (in.is_flowing()) in.end = token_end(first + 12, in.end);
            out.raise(note_kind::pruned, span{first, in.end});
            return step::done;
        }
        return has_graph ? graph_->read(in, first, table_.separator, out) : step::rejected;
    }

    /// Raises what was waiting: the end of a row, or a section that had no rows.
    void close(keepsake kept, record& out) {
        if (in_row_) {
            close_row(out);
        } else if (stage_ == stage::named || stage_ == stage::titled) {
            open_section(kept, out);
        }
    }

private:
    static constexpr bool reads_reports = has_any<Config>(feature::perf_report);
    static constexpr bool reflows = has_any<Config>(feature::reflow);

    enum class stage : uint8_t { idle, named, titled, open };

    bool reads(format kind) const {
        return has_any<Config>(kind == format::perf_diff ? feature::perf_diff : feature::perf_report) &&
               (named_ == format::automatic || named_ == kind);
    }

    void start_table(printer source) {
        table_.clear();
        table_.kind = reads(format::perf_report) ? format::perf_report : format::perf_diff;
        table_.members = 1;
        stage_ = stage::idle;
        source_ = source;
        name_size_ = 0;
        title_size_ = 0;
        if (reads_reports) {
            graph_->reset();
            hierarchy_->reset();
        }
    }

    void close_row(record& out) {
        if (in_row_) out.raise(event::earlier_stack_end);
        in_row_ = false;
    }

    step open_section(keepsake kept, record& out) {
        begin_section(out, table_.kind, source_);
        totals_.hand_over(out);
        if (name_size_ != 0) out.set(text_field::event_name, kept.data, kept.data + name_size_);
        show_columns(out);
        stage_ = stage::open;
        section_kind_ = table_.kind;
        return step::again;
    }

    void show_columns(record& out) const {
        out.columns = columns_;
        out.titles = table_.titles;
        out.column_count = table_.count;
    }

    /// A row starts with `#` only if its first key does, and header lines go on with a capital or a mark.
    bool may_start_with_hash(span content) const {
        return table_.count != 0 && table_.columns[0].looks == shape::free_text &&
               !is_header_mark(span{content.begin, content.begin + 1}, content.end);
    }

    // Rows.

    step read_row(line& in, keepsake kept, record& out) {
        line row = in;
        const keepsake titles = {kept.data + name_size_, kept.capacity - name_size_};
        if (!split_row(row, titles, out) || !reads(table_.kind)) return step::rejected;
        close_row(out);
        if (stage_ != stage::open || section_kind_ != table_.kind) return open_section(kept, out);
        in.end = row.end;
        if (reads_reports) graph_->reset();
        show_columns(out);
        in_row_ = true;
        out.raise(event::symbol);
        if (reads_reports && table_.levels != 0) {
            hierarchy_->take(static_cast<uint8_t>(out.depth + 1), row);
            if (out.depth + 1 < table_.levels) out.set(flag::subtotal);
        } else if (in.ends == ending::cut) {
            if (out.has(text_field::name) && out.slot(text_field::name).end == in.end) out.set(flag::name_cut);
        } else if (columns_[table_.count - 1].cell_begin == row.size() && table_.style != row_style::separated &&
                   table_.kind == format::perf_report) {
            out.raise(cause::cut_record);
        } else if (table_.symbol != no_column && !out.has(text_field::name)) {
            out.raise(cause::cut_record);
        }
        return step::done;
    }

    bool split_row(line& row, keepsake titles, record& out) {
        out.depth = 0;
        if (reflows && row.is_flowing()) {
            if (table_.style == row_style::inferred) table_.symbol = table_.count != 0 ? table_.symbol : uint8_t{0};
            const char* const end = row_extent(table_, row, out).find_end();
            if (end == nullptr) return false;
            row.end = end;
        }
        if (table_.style == row_style::inferred && !infer_columns(row, titles, out)) return false;
        if (table_.style == row_style::separated)
            return split_by_separator(table_, row) && read_cells(table_, row, source_, out);
        if (table_.style == row_style::positional && !row.is_flowing()) {
            if (split_by_position(table_, row) && is_row_of_some_substance(row) &&
                read_cells(table_, row, source_, out))
                return true;
            out.present = 0;
            out.problems = 0;
        }
        const uint8_t level = reads_reports && table_.levels != 0 ? hierarchy_->level_of(table_, row, out) : uint8_t{0};
        if (level != 0) out.depth = level - 1U;
        return token_splitter(table_, row, level, out).split() && is_row_of_some_substance(row) &&
               read_cells(table_, row, source_, out);
    }

    /// Prose fits a diff's columns too, as a row with no numbers; and a graph's value fits a report's first column.
    bool is_row_of_some_substance(span row) const {
        if (table_.count == 1) return true;
        const column_slot& decisive = columns_[table_.symbol != no_column && table_.levels == 0 ? table_.symbol : 0];
        if (decisive.cell_begin != row.size() && (table_.symbol != no_column || table_.kind == format::perf_report))
            return true;
        for (const column_slot& slot : table_) {
            const span cell = cell_of(slot, row);
            if (is_numeric(slot) && skip_blanks(cell.begin, cell.end) != cell.end)
                return columns_[1].cell_begin != row.size();
        }
        return table_.symbol == no_column && table_.style == row_style::positional && is_blank(*row.begin);
    }

    bool infer_columns(span row, keepsake titles, record& out) {
        const format known = table_.kind;
        if (column_guesser(table_, titles, out).infer(row)) return true;
        table_.clear();
        table_.kind = known;
        return false;
    }

    // Headers.

    bool is_title_line(span content) const {
        const bool is_marked = starts_with(content, "# ");
        const span titles = {is_marked ? skip_blanks(content.begin + 1, content.end) : content.begin, content.end};
        const char* const first_end = after_leading_title(titles);
        if (!is_marked)
            return reads_reports && first_end != nullptr && after(first_end, titles.end, "  ") != nullptr &&
                   contains(titles, "  Symbol");
        if (contains(titles, " : ") || titles.empty() || titles.end[-1] == ':') return false;
        // Under an event's name, whatever is no other header line is the titles.
        if (first_end == nullptr)
            return stage_ == stage::named && is_letter(*titles.begin) &&
                   (!contains(titles, ": ") || is_thread_title(titles));
        const span second = token_at(first_end, titles.end);
        return second.empty() ? stage_ == stage::named
                              : after(first_end, titles.end, ": ") == nullptr &&
                                    (stage_ == stage::named || !is_letter(*second.begin) || is_upper(*second.begin) ||
                                     equals(second, "sys"));
    }

    step read_header(const line& in, span content, keepsake kept, record& out) {
        const header_line header = classify_header(content);
        const span value = {header.value, content.end};
        const bool is_titles = header.kind == header_kind::other && is_title_line(content);
        const bool is_marked = *content.begin == '#';
        const bool is_simpleperf = !is_marked && (header.kind != header_kind::other || is_titles ||
                                                  starts_with(content, "Cmdline: ") || starts_with(content, "Arch: "));
        if (!is_marked && !is_simpleperf) return step::rejected;
        if (in_row_) {
            close_row(out);
            return step::again;
        }
        const bool names_event = header.kind == header_kind::samples || header.kind == header_kind::diff_event ||
                                 header.kind == header_kind::simpleperf_event;
        if (names_event || header.kind == header_kind::footer || header.kind == header_kind::lost ||
            (is_titles && stage_ >= stage::titled)) {
            if (stage_ == stage::titled || stage_ == stage::named) return open_section(kept, out);
            start_table(is_marked ? printer::perf : printer::simpleperf);
        }
        if (names_event) {
            if (!name_event(header.kind, value, kept, out)) return step::rejected;
        } else if (is_titles) {
            if (!keep_titles(in, content, kept, out)) return step::rejected;
        } else if (header.kind == header_kind::other) {
            const span dots = trimmed(content.begin + 1, content.end);
            if (is_marked && (stage_ != stage::titled || !is_ruler(dots))) return step::rejected;
            if (is_marked)
                read_ruler(table_, in, dots, span{kept.data + name_size_, kept.data + name_size_ + title_size_}, out);
        } else if (header.kind != header_kind::footer) {
            totals_.read(header.kind == header_kind::lost     ? number_field::time
                         : header.kind == header_kind::period ? number_field::amount
                                                              : number_field::self,
                         value, out);
        }
        out.raise(note_kind::header, content);
        return step::done;
    }

    bool name_event(header_kind kind, span value, keepsake kept, record& out) {
        table_.kind = kind == header_kind::diff_event ? format::perf_diff : format::perf_report;
        if (!reads(table_.kind)) return false;
        if (kind == header_kind::samples) totals_.read(number_field::self, value, out);
        const span name = event_name_of(kind, value);
        // The titles need the room more, and so do inferred ones.
        const size_t room = kept.capacity > 128 ? kept.capacity / 4 : kept.capacity - 56;
        name_size_ = static_cast<uint16_t>(name.size() <= room ? kept.keep(name).size() : 0);
        if (name.size() > room) out.raise(cause::long_record);
        table_.members = count_members(name);
        stage_ = stage::named;
        return true;
    }

    bool keep_titles(const line& in, span content, keepsake kept, record& out) {
        const span copy = kept.keep(in, name_size_);
        if (copy.size() != in.size()) out.raise(cause::long_record);
        title_size_ = static_cast<uint16_t>(copy.size());
        const bool is_marked = *content.begin == '#';
        const char* const first =
            at_most(copy.begin, copy.end, distance(in.begin, content.begin) + (is_marked ? 1 : 0));
        table_.titles = kept.data;
        read_titles(table_, trimmed(first, copy.end), copy.begin, out);
        if (table_.count == 0 || !reads(table_.kind)) {
            table_.clear();
            return false;
        }
        if (!is_marked) {
            source_ = printer::simpleperf;
            if (table_.style == row_style::by_tokens) table_.style = row_style::positional;
        }
        stage_ = stage::titled;
        return true;
    }

    table_totals totals_;
    table_layout table_;
    uint16_t name_size_;
    uint16_t title_size_;
    stage stage_;
    format named_;
    format section_kind_;
    printer source_;
    bool in_row_;
    part<reads_reports, hierarchy> hierarchy_;
    column_slot columns_[Config::columns];
    part<reads_reports, call_graph<Config>> graph_;
};

}  // namespace detail
}  // namespace perfcore
