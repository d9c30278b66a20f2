#pragma once
#include "../../syntax/profile_words.hpp"
#include "header_line.hpp"
#include "screen.hpp"
#include "untitled.hpp"

// Which lines of a table a mail client may have wrapped, and what goes on with them.
namespace perfcore {
namespace detail {

/// What a line that a mail client may have wrapped still lacks.
enum class lack : uint8_t { nothing, name, rest_of_name, object, symbol, later_keys, folded_frames, titles, dots };

/// What the rows so far show of the way that the text came.
class wrap_evidence {
public:
    PERFCORE_DETAIL_HOT void note_row(const line& row, char separator, const output& out) {
        is_row_cut_ = out.problems.has(cause::cut_record);
        if (is_unwrapped_) return;
        is_unwrapped_ = is_wider_than_mail(row);
        are_rows_spaced_ = (is_blank(*row.begin) || separator != '\0') && row.blanks != spacing::lost && has_gap(row);
    }

    /// Whether a line is a folded stack that was wrapped after its value. A row would have its indentation.
    bool is_rejoined_stack(const line& in, char separator) const {
        return in.blanks == spacing::rejoined && separator == '\0' && are_rows_spaced_ && !is_blank(*in.begin) &&
               !has_gap(in) && after_graph_value(in.begin, in.end) == token_end(in.begin, in.end) &&
               !has_level_mark(in);
    }

    /// Whether a number alone at the margin is a piece of a wrapped line. Where the rows kept their spacing, the value
    /// of a flat block would have kept its indentation.
    bool is_stray_value(const line& in) const {
        return (are_rows_spaced_ || is_row_cut_) && after_graph_value(in.begin, in.end) == in.end;
    }

    /// What a row or a line of a graph lacks if it was wrapped inside a name or a stack. `first` starts its first word.
    lack lack_of(const line& in, const char* first) const {
        if (is_stray_value(in)) return lack::folded_frames;
        return may_lack_rest_of_name(in, first) ? lack::rest_of_name : lack::nothing;
    }

    /// No bracket stands before `from`.
    PERFCORE_DETAIL_HOT bool may_lack_rest_of_name(const line& in, const char* from) const {
        return !is_unwrapped_ && !is_wider_than_mail(in) && may_end_inside_name(in, from);
    }

private:
    static PERFCORE_DETAIL_APART bool may_end_inside_name(const line& in, const char* from) {
        constexpr uint64_t finals_of_types = letter_set("dlrtgeo");
        const char last = in.end[-1];
        const bool may_end_in_type = is_letter_in(finals_of_types, last) || last == '8';
        return (any_of<'>', ')', '*', '&'>::hits(last) != 0 || bracket_balance(in, from) > 0 ||
                (may_end_in_type && is_type_word(span{find_last<any_of<' ', '-'>>(in.begin, in.end), in.end}))) &&
               has_gap(in);
    }

    bool is_unwrapped_;  ///< A row was wider than mail is.
    bool are_rows_spaced_;
    bool is_row_cut_;
};

/// For a line that starts with a `#` or a capital.
inline lack find_lack_of_header(span content, table_stage reached) {
    if (content.size() == 1 || ends_with(content, "Symbol")) return lack::nothing;
    if (starts_with(content, "PerfTop: ") && !contains(content, ']')) return lack::name;
    if (starts_with(content, "Samples: ") &&
        is_listed(token_before(content.begin, content.end), "Hz, Event count (approx.): lost: drop: "))
        return lack::name;
    if (reached == table_stage::titled && starts_with(content, "# ..")) return lack::dots;
    const bool is_titles =
        starts_with(content, "# ") && are_marked_titles(trimmed(content.begin + 1, content.end), table_stage::idle);
    return is_titles || are_bare_titles(content) ? lack::titles : lack::nothing;
}

/// How many cells the gaps of a text part it into.
inline unsigned count_cells(span text) {
    unsigned cells = 1;
    while ((text.begin = skip_blanks(find_gap(text.begin, text.end), text.end)) != text.end) ++cells;
    return cells;
}

/// How many fewer keys a row has after its level mark than the titles have.
inline unsigned count_missing_keys(const table_layout& table, span row) {
    if (table.style == row_style::inferred || table.separator != '\0' || table.ends_with_symbol()) return 0;
    const char* const mark = find_level_mark(row);
    if (!has_gap_after_indent(span{row.begin, mark})) return 0;
    const unsigned present = table.symbol + count_cells(span{mark, row.end});
    return present < table.count ? table.count - present : 0;
}

/// Whether a text ends in a part of `[JIT] tid 12`.
PERFCORE_DETAIL_HOT bool ends_inside_jit_object(const span& text) {
    return ends_with(text, "[JIT]") || ends_with(text, "[JIT] tid");
}

/// For a row that lacks whole cells, or all of its name.
inline lack find_lack_of_row(span content, const table_layout& table) {
    const bool has_symbols = table.style == row_style::inferred ||
                             (table.symbol != no_column && !table.lacks_level_marks && table.levels == 0);
    const span share = leading_percentage(after_fold_mark(content.begin, content.end), content.end);
    if (share.empty()) return lack::nothing;
    if (ends_inside_jit_object(content)) return lack::object;
    if (!has_symbols) return lack::nothing;
    const char* const mark = find_level_mark(content);
    if (mark == content.end) return after(share.end, content.end, "  ") != nullptr ? lack::symbol : lack::nothing;
    if (mark + 3 == content.end) return lack::name;
    return count_missing_keys(table, content) != 0 ? lack::later_keys : lack::nothing;
}

/// Whether the last bracket of a line holds a time, as that of a console's message does.
inline bool ends_in_kernel_message(span text) {
    return after_pattern(find_last<any_of<'['>>(text.begin, text.end), text.end, "_9.9]") != nullptr;
}

/// What a line lacks by its own look. `content` is the line without its indentation, and is not empty.
inline lack find_lack(span content, const table_layout& table, table_stage reached) {
    if (is_drawn(content.begin, content.end)) return ends_with(content, "%--") ? lack::name : lack::nothing;
    if (*content.begin == '#' || is_upper(*content.begin)) return find_lack_of_header(content, reached);
    const lack found = find_lack_of_row(content, table);
    return found != lack::nothing && ends_in_kernel_message(content) ? lack::nothing : found;
}

/// Whether `next` goes on with the name that ends `record`, and is no prose.
inline bool is_rest_of_name(span record, span next) {
    const span word = token_at(next.begin, next.end);
    if (record.size() + 1 + word.size() <= narrowest_mail || after_graph_value(word.begin, word.end) == word.end)
        return false;
    const ptrdiff_t opened = bracket_balance(next);
    if (bracket_balance(record) > 0)
        return opened < 0 || contains(word, "::") || (record.end[-1] == ',' && next.end[-1] == ',');
    if (record.end[-1] == ')')
        return is_listed(next, "const (inlined) ") || starts_with(next, "const [clone") || starts_with(next, "[clone");
    // What came so far is the return type of a template.
    return contains(word, '<') && (opened > 0 || is_one_of(next.end[-1], ">)") || ends_with(next, " const"));
}

/// Whether a line is cells alone, and no prose: each of its words has a gap after it.
inline bool is_only_keys(span next) {
    for (const char* p = next.begin; (p = object_name_end(token_at(p, next.end), next.end)) != next.end;) {
        if (after(p, next.end, "  ") == nullptr) return false;
    }
    return next.end[-1] != ':' && !is_elision(next);
}

/// What stood between `record` and `next`, if that is what it lacked.
inline joint joint_before(span record, span next, lack wanted, const table_layout& table) {
    const span word = token_at(next.begin, next.end);
    // The wrap can fall among the blanks before a title or a level mark, and authors indent a name that they move.
    const bool may_be_indented = wanted == lack::titles || (wanted == lack::symbol && is_level_mark(word)) ||
                                 (word.end == next.end && is_level_mark(token_before(record.begin, record.end)));
    if (is_blank(*next.begin) && !may_be_indented) return joint::none;
    next.begin = word.begin;
    if (wanted == lack::dots)
        return is_made_of(next, ". >") && record.size() + 1 + word.size() > narrowest_mail ? joint::gap : joint::none;
    if (wanted == lack::titles) {
        if (is_letter(*word.begin) && joins_title(token_before(record.begin, record.end), word)) return joint::space;
        return meaning_of(word, true).titles != nullptr ? joint::gap : joint::none;
    }
    if (wanted == lack::object) return is_all_digits(word) || equals(word, "tid") ? joint::space : joint::none;
    if (is_drawn(next.begin, next.end) || *next.begin == '#' ||
        !leading_percentage(after_fold_mark(next.begin, next.end), next.end).empty())
        return joint::none;
    // With a separator no gap parts two cells, and the break may have been inside one.
    const joint between_cells = table.separator != '\0' || equals(word, "(deleted)") ? joint::space : joint::gap;
    if (has_level_mark(next)) return wanted == lack::symbol ? between_cells : joint::none;
    if (wanted == lack::name || wanted == lack::folded_frames) return joint::space;
    if (wanted == lack::later_keys && bracket_balance(record) <= 0) {
        if (!is_only_keys(next)) return joint::none;
        // One cell too many is the rest of the key before.
        return count_cells(next) > count_missing_keys(table, record) ? joint::space : joint::gap;
    }
    return wanted != lack::symbol && is_rest_of_name(record, next) ? joint::space : joint::none;
}

}  // namespace detail
}  // namespace perfcore
