#pragma once
#include "header_line.hpp"
#include "names.hpp"

namespace perfcore {
namespace detail {

/// Gathers the lines above a table into its section and its columns. The spare line has the event's name, then the
/// titles.
template <class Config>
class table_heading {
public:
    void start(char* spare_line) { spare_line_ = spare_line; }

    /// The totals stay, since the lost samples are printed before the table that they go to.
    void reset() {
        stage_ = table_stage::idle;
        is_screen_ = has_ruler_ = false;
        section_.source = printer::perf;
        section_.name.clear();
    }

    header_line classify(span content) const { return classify_header<Config>(content, stage_, section_.source); }
    table_stage stage() const { return stage_; }
    bool is_open() const { return stage_ == table_stage::open; }
    /// Whether a section is due even if no row comes. perf annotate has the browser's heading too.
    bool is_pending() const { return (stage_ == table_stage::named && !is_screen_) || stage_ == table_stage::titled; }
    /// The indentation of the title line.
    size_t margin() const { return margin_; }

    /// `less -S` ends a line that it cuts with `>`, as C++ ends a name. The titles and the ruler, which are as wide as
    /// the widest row, show in which column. Where the spacing was collapsed, any line may be one that was too wide.
    bool is_cut_by_pager(const span& text) const {
        return pager_width_ != 0 && text.end[-1] == '>' && (text.size() == pager_width_ || !has_gap(text));
    }

    /// Whether a line of this kind belongs to another table.
    bool is_ended_by(header_kind kind) const {
        const bool is_titles = kind == header_kind::titles || kind == header_kind::old_top_titles;
        return parts_tables(kind) || (is_titles && stage_ >= table_stage::titled);
    }

    /// Whether a line of no kind belongs to a heading all the same: a lone `#`, the `# key : value` of `--header`, a
    /// rule, or a thread's counts. Any other comment may begin another format.
    bool is_filler(span content) const {
        if (equals(content, "#")) return true;
        if (starts_with(content, "# ")) return is_letter(content.begin[2]) && contains(content, " : ");
        if (has_ruler_ && *content.begin == '.') return false;  // mail has wrapped the ruler
        return stage_ != table_stage::idle && !is_open() &&
               is_made_of(content, stage_ == table_stage::thread_counts ? "0123456789 " : "-=._ ");
    }

    void take(const header_line& header, const line& in, table_layout& table, output& out) {
        const header_kind kind = header.kind;
        span content = {skip_blanks(in.begin, in.end), in.end};
        if (header.source == header_source::screen) is_screen_ = true;
        if (header.source == header_source::simpleperf) section_.source = printer::simpleperf;
        table.lacks_level_marks = section_.source == printer::simpleperf;
        if (kind == header_kind::titles || kind == header_kind::ruler) {
            has_ruler_ = kind == header_kind::ruler;
            pager_width_ = in.end[-1] == '>' ? offset_in(in.begin, in.end) : uint16_t{0};
            if (pager_width_ != 0) content.end = back_over_blanks(content.begin, content.end - 1);
            margin_ = offset_in(in.begin, content.begin);  // the ruler's counts: a selection can miss the first line's
            return kind == header_kind::ruler ? take_ruler(content, table, out) : take_titles(content, in, table, out);
        }
        if (kind == header_kind::old_top_titles) {
            table.old_top = contains(content, " DSO") ? old_top_titles::with_objects : old_top_titles::without_objects;
            stage_ = table_stage::named;
        }
        if (kind == header_kind::thread_titles) stage_ = table_stage::thread_counts;
        if (kind == header_kind::top) table.lone_key_is_object = true;
        if (kind == header_kind::counted_event || kind == header_kind::samples)
            read_total(content, section_.samples, out);
        if (kind == header_kind::lost) read_total(content, section_.lost, out);
        // The browser has the period on the line of the event.
        if (kind == header_kind::counted_event) content.begin = find_literal(content.begin, content.end, "(approx.):");
        if (kind == header_kind::period || (kind == header_kind::counted_event && !content.empty()))
            read_total(content, section_.period, out);
        if (names_event(kind)) take_event(header, table, out);
    }

    /// A title line without its `#` is simpleperf's, unless the rows have level marks.
    void note_level_mark(table_layout& table) {
        section_.source = printer::perf;
        if (table.lacks_level_marks && table.style == row_style::positional) table.style = row_style::in_order;
        table.lacks_level_marks = false;
    }

    void open_section(format kind, output& out) {
        begin_section(out, kind, section_.source);
        out.section = section_;
        section_ = section_values();
        section_.source = out.section.source;
        stage_ = table_stage::open;
    }

private:
    size_t name_size() const { return section_.name.get().size(); }

    /// Reads the `32K` after the first colon.
    void read_total(span text, optional_count& total, output& out) {
        const char* const begin = skip_blanks(find_byte(text.begin, text.end, ':') + 1, text.end);
        const span digits = {begin, skip_digits(begin, text.end)};
        const char unit = peek(digits.end, text.end);
        const unsigned zeros = unit == 'K' ? 3 : unit == 'M' ? 6 : unit == 'G' ? 9 : 0;
        if (zeros != 0) section_.samples_are_rounded = true;
        total.clear();
        if (digits.empty() || (zeros == 0 && unit != ',' && !at_boundary(digits.end, text.end)))
            return out.raise(cause::damaged_record);
        out.read_count(total, digits, zeros);
    }

    void take_event(const header_line& header, table_layout& table, output& out) {
        const span name = header.event;
        stage_ = table_stage::named;
        table.kind = header.kind == header_kind::diff_event ? format::perf_diff : format::perf_report;
        // A group is named `anon group { a, b }`.
        for (const char* p = name.begin; (p = find_literal(p, name.end, ", ")) != name.end; ++p) {
            if (table.members != UINT8_MAX) ++table.members;
        }
        if (name.size() > Config::line_bytes / 4) return out.raise(cause::long_record);  // the titles need the room
        if (!name.empty()) section_.name.set(line_store{spare_line_, Config::line_bytes}.keep(name));
    }

    PERFCORE_DETAIL_APART void take_titles(span content, const line& in, table_layout& table, output& out) {
        if (*content.begin != '#') content.end = before_scroll_bar(content);  // only a screen has one
        content.end = back_over_blanks(content.begin, find_literal(content.begin, content.end, "=20"));
        const span copy = line_store{spare_line_, Config::line_bytes}.keep(content, name_size());
        if (copy.size() != content.size()) out.raise(cause::long_record);
        title_size_ = offset_in(copy.begin, copy.end);
        are_titles_rejoined_ = in.blanks == spacing::rejoined;
        table.titles = spare_line_;
        table.has_whole_keys = *content.begin != '#';
        read_titles<Config>(table, copy, margin_, out);
        if (table.count == 0 || (table.separator != '\0' && !has_known_title(table))) return table.clear();
        // simpleperf has no ruler, but aligns every cell with the start of its title.
        if (table.lacks_level_marks && table.style == row_style::in_order && table.levels == 0 && has_gap(content))
            table.style = row_style::positional;
        stage_ = table_stage::titled;
    }

    void take_ruler(span ruler, table_layout& table, output& out) {
        const span dots = {ruler.begin + 2, ruler.end};
        if (table.levels != 0 || table.style == row_style::positional) return;
        if (are_titles_rejoined_ || !has_gap(dots)) return count_dots(table, dots, out);
        read_ruler(table, ruler, margin_, spare_line_ + name_size(), title_size_, out);
    }

    table_stage stage_;
    bool is_screen_;  ///< Of perf's browser, or of perf top.
    bool has_ruler_;
    bool are_titles_rejoined_;  ///< They are then no longer over their dots.
    uint16_t title_size_;
    uint16_t margin_;
    uint16_t pager_width_;  ///< 0 if the pager cut nothing.
    char* spare_line_;
    section_values section_;  ///< Until it is delivered.
};

}  // namespace detail
}  // namespace perfcore
