#pragma once
#include "../core/guarded.hpp"
#include "../core/words.hpp"

namespace perfcore {
namespace detail {

/// What a log of any kind puts in front of every line, such as `(XEN)`, `web-1  |`, `I (412) tracer:` or its number. It
/// is learnt from two lines in a row that start alike but for their digits, where a format is sure of what follows.
class log_label {
public:
    void forget() { size_ = 0; }
    bool is_known() const { return size_ != 0; }

    /// Where a line goes on after the label; its start if it has none.
    const char* skip(span text) const {
        const char* const rest = size_ != 0 ? after_label(span{label_, label_ + size_}, text) : nullptr;
        return rest != nullptr ? rest : text.begin;
    }

    static bool may_start(span text) { return next_end(text, text.begin) != nullptr || !margin_of(text).empty(); }

    /// Learns the longest label of two lines after which `is_record` holds for the first. Returns whether there is one.
    template <class IsRecord>
    bool learn(span first, span second, IsRecord is_record) {
        span found = {first.begin, first.begin};
        for (span label = found; (label.end = next_end(first, label.end)) != nullptr;) {
            if (after_label(label, second) == nullptr) break;
            if (hides_records(label, first, second, is_record)) found = label;
        }
        if (found.empty() && share_margin(first, second)) {
            const span margin = {first.begin, margin_of(first).end};
            // A record may start with a task's id or a mark, but no command follows those.
            const char next = peek(skip_blanks(margin.end, first.end), first.end);
            if ((is_letter(next) || next == '<' || !is_record(first)) &&
                hides_records(margin, first, second, is_record))
                found = margin;
        }
        if (found.empty()) return false;
        move_bytes(label_, found.begin, found.size());
        size_ = static_cast<uint8_t>(found.size());
        return true;
    }

private:
    static constexpr size_t longest = 64;

    /// The plain reading comes first. What starts a whole record is a label only if a bar or a gap sets it off, as none
    /// does within a name, or if the next line is a record only without it.
    template <class IsRecord>
    static bool hides_records(span label, span first, span second, IsRecord& is_record) {
        const span upper = {after_label(label, first), first.end};
        const span lower = {after_label(label, second), second.end};
        if (!is_record(upper)) return false;
        const bool is_set_off = label.end[-1] == '|' || is_blank(*upper.begin) || *label.end == '\t';
        return is_set_off || !is_record(first) || lower.empty() || (is_record(lower) && !is_record(second));
    }

    /// The first word, if it is the number of a listing, the `+` of a patch, or the mark of a comment in C.
    static span margin_of(span text) {
        const span word = token_at(text.begin, at_most(text.begin, text.end, longest));
        const bool is_margin = (is_all_digits(word) && word.size() <= most_id_digits) || is_listed(word, "+ * // ");
        return span{word.begin, is_margin && is_blank(peek(word.end, text.end)) ? word.end : word.begin};
    }

    static bool share_margin(span first, span second) {
        const span upper = margin_of(first);
        const span lower = margin_of(second);
        if (!is_all_digits(upper)) return !upper.empty() && text_of(upper) == text_of(lower);
        return is_all_digits(lower) && id_value(upper) + 1 == id_value(lower);
    }

    static bool has_letter(span word) {
        while (!word.empty() && !is_letter(*word.begin)) ++word.begin;
        return !word.empty();
    }

    /// Whether a bar parts columns, given what follows it: more bars, and no CPU column, which would be the first.
    static bool is_column(span rest) { return contains(rest, " |") && token_at(rest.begin, rest.end).end[-1] != ')'; }

    /// The next place after `p` where a label could end, or null. A label is words with one space between them, each
    /// with a letter or in parentheses. It ends in a mark, and a bare number after that is a value that it names.
    static const char* next_end(span text, const char* p) {
        const char* const limit = at_most(text.begin, text.end, longest);
        for (;;) {
            const span word = token_at(p, text.end);
            if (word.empty() || word.end > limit) return nullptr;
            if (equals(word, "|"))
                return word.begin == text.begin || (p != text.begin && !is_column(span{word.end, text.end})) ? word.end
                                                                                                             : nullptr;
            const bool is_named = has_letter(word);
            if (word.begin != (p == text.begin ? p : p + 1) || *word.begin == '#' || (!is_named && *word.begin != '('))
                return nullptr;
            if (is_named && is_one_of(word.end[-1], ":>])") && !is_all_digits(token_at(word.end, text.end)))
                return word.end;
            p = word.end;
        }
    }

    /// What follows `label` and one space, or the tab after a number; or null. Numbers and runs of blanks may differ in
    /// length.
    static const char* after_label(span label, span text) {
        const char* p = text.begin;
        while (!label.empty()) {
            const char* const from = p;
            if (is_digit(*label.begin)) {
                label.begin = skip_digits(label.begin, label.end);
                p = skip_digits(p, text.end);
            } else if (is_blank(*label.begin)) {
                label.begin = skip_blanks(label.begin, label.end);
                p = skip_blanks(p, text.end);
            } else if (p != text.end && *p == *label.begin++) {
                ++p;
            }
            if (p == from) return nullptr;
        }
        return !at_boundary(p, text.end) ? nullptr : p != text.end && (*p == ' ' || is_digit(p[-1])) ? p + 1 : p;
    }

    uint8_t size_;
    guarded<char, longest> label_;
};

}  // namespace detail
}  // namespace perfcore
