#pragma once
#include "../reflow/name_extent.hpp"
#include "../samples/folded_stack.hpp"

namespace perfcore {
namespace detail {

/// Sets a call graph's frame from its text: a name, then any source, ` (inlined)` or note on a jump.
PERFCORE_DETAIL_HOT void set_graph_frame(span name, record& out) {
    if (!name.empty() && name.end[-1] == ')') {
        const char* const open = opening_parenthesis(name.begin, name.end);
        if (open != nullptr && open != name.begin && open[-1] == ' ') {
            const span group = {open + 1, name.end - 1};
            if (equals(group, "inlined")) {
                out.set(flag::inlined);
                name.end = open - 1;
            } else if (equals(group, "calltrace") || contains(group, "cycles:") || contains(group, "predicted:") ||
                       contains(group, "abort:")) {
                out.set(text_field::arguments, group);
                name.end = open - 1;
            }
        }
    }
    if (!name.empty() && (is_digit(name.end[-1]) || name.end[-1] == ']')) {
        const span last = {find_last<any_of<' '>>(name.begin, name.end), name.end};
        if (last.begin != name.begin && is_source_location(last) && !is_jit_name(name)) {
            out.set(text_field::source, last);
            name.end = last.begin - 1;
        }
    }
    out.set(text_field::name, name);
}

/// The frames under a row of a report: a tree, flat blocks or folded lines.
///
/// A branch's column gives its parent. Where the spacing was collapsed its bars do: there is one for each ancestor
/// that has a sibling to come, and a last child can have no sibling.
template <class Config>
class call_graph {
public:
    static_assert(Config::graph_levels >= 1 && Config::graph_levels <= 32767, "graph_levels is 1 to 32,767");

    void reset() {
        levels_ = 0;
        bars_ = 0;
        mode_ = mode::none;
        after_blank_ = false;
        overflowed_ = false;
        value_size_ = 0;
        folded_.reset();
    }

    void note_blank_line() { after_blank_ = true; }
    bool is_folding() const { return folded_.is_open(); }

    /// Whether the line, whose first word is at `first`, is part of the graph and so cannot be a row.
    PERFCORE_DETAIL_HOT bool takes(const line& in, const char* first) const {
        if (is_drawn(first, in.end)) return true;
        if (mode_ != mode::by_column || levels_ == 0 || distance(in.begin, first) <= path_[levels_ - 1].column)
            return false;
        return !(is_digit(*first) && is_value(span{first, token_end(first, in.end)}) &&
                 !equals(span{first, in.end}, "0")) &&
               (!after_blank_ || !has_gap(span{first, in.end}));
    }

    /// Whether the line goes on with a tree that was drawn line by line.
    PERFCORE_DETAIL_HOT bool is_drawing(const line& in, const char* first) const {
        return first != in.end && is_drawn(first, in.end) &&
               (mode_ == mode::by_column ? distance(in.begin, first) >= least_indent
                                         : mode_ == mode::by_bars && !was_flowing_);
    }

    /// Reads a line that takes() accepts, or that is no row.
    PERFCORE_DETAIL_STAGE step read(line& in, const char* first, char separator, record& out) {
        if (mode_ == mode::none && is_drawn(first, in.end)) choose_mode(in, first);
        const char* const content = find_first<none_of<' ', '|'>>(first, in.end);
        if (content == in.end) return step::done;
        if (*content == '-' && peek(content + 1, in.end) == '-') return read_node(in, content, out);
        if (content == first && is_digit(*first)) {
            const span value = token_at(first, in.end);
            if (is_value(value) && (mode_ == mode::none || !equals(value, "0")))
                return read_stack(in, value, separator, out);
        }
        return read_continuation(in, content, out);
    }

    step read_folded(line& in, char separator, record& out) {
        const step taken = folded_.take(in, between_frames(separator), folded_stack::trailer::nothing, out);
        if (!out.has(text_field::name)) return taken;
        set_graph_frame(out.slot(text_field::name), out);
        if (out.depth == 0) apply_value(span{value_, value_ + value_size_}, out);
        out.raise(out.depth == 0 ? frame_kind::folded : frame_kind::continuation);
        return taken;
    }

private:
    static constexpr bool reflows = has_any<Config>(feature::reflow);
    static constexpr size_t least_indent = 7;
    static constexpr uint16_t bars_in_mask = 32;  ///< perf draws bars from a mask of this many bits.

    enum class mode : uint8_t { none, by_column, by_bars };

    struct node {
        uint16_t next_depth;
        uint16_t column : 15;
        uint16_t has_sibling : 1;
    };

    static bool is_drawn(const char* first, const char* end) {
        return *first == '|' ? at_boundary(first + 1, end) || first[1] == '-'
                             : *first == '-' && peek(first + 1, end) == '-';
    }

    void choose_mode(const line& in, const char* first) {
        was_flowing_ = flows<Config>(in);
        mode_ =
            !reflows || (!was_flowing_ && distance(in.begin, first) >= least_indent) ? mode::by_column : mode::by_bars;
    }

    static bool is_value(span token) {
        return is_all_digits(token) || (is_percentage(token) && is_digit(*token.begin));
    }

    static void apply_value(span value, record& out) {
        if (value.empty()) return;
        if (value.end[-1] != '%') return read_field(out, number_field::amount, value.begin, value.end, 0);
        out.set(text_field::percent, value);
        if (value.size() > 10 && read_hundredths(value.begin, value.end) == no_percentage)
            out.raise(cause::large_number);
    }

    static size_t count_bars(const char* p, const char* end) {
        size_t bars = 0;
        // There are only bars and spaces here, and one bit tells them apart.
        for (size_t bytes = 0; has_short_cuts && distance(p, end) >= sizeof bytes; p += sizeof bytes) {
            const size_t ones = SIZE_MAX / 0xff;
            move_bytes(reinterpret_cast<char*>(&bytes), p, sizeof bytes);
            bars += (bytes >> 6U & ones) * ones >> (8 * sizeof bytes - 8);
        }
        for (; p != end; ++p) bars += *p == '|' ? 1 : 0;
        return bars;
    }

    step overflow(record& out) {
        if (!overflowed_) out.raise(cause::deep_graph);
        overflowed_ = true;
        return step::done;
    }

    void pop() { bars_ = static_cast<uint16_t>(bars_ - path_[--levels_].has_sibling); }

    void push(size_t column, bool has_sibling) {
        node& top = path_[levels_];
        top.next_depth = levels_ != 0 ? path_[levels_ - 1].next_depth : 0;
        top.has_sibling = has_sibling ? 1 : 0;
        top.column = column & 0x7fffU;
        bars_ = static_cast<uint16_t>(bars_ + top.has_sibling);
        ++levels_;
    }

    /// In collapsed text a name runs to the next bar if bars are due, and otherwise only its shape tells.
    PERFCORE_DETAIL_HOT void end_flowing_name(line& in, const char* name, record& out) const {
        span token = token_at(name, in.end);
        if (bars_ == 0) {
            token.end = find_name_end(name, in.end, out);
        } else if (!has_short_cuts || after(token.end, in.end, " | ") == nullptr) {
            for (span next = token_at(token.end, in.end); !ends_any_name(next, in.end);
                 next = token_at(next.end, in.end))
                token = next;
        }
        in.end = token.end;
    }

    PERFCORE_DETAIL_HOT step raise_frame(const line& in, const char* name, frame_kind kind, record& out) {
        node& top = path_[levels_ - 1];
        if (top.next_depth == UINT16_MAX) return overflow(out);
        out.depth = top.next_depth++;
        set_graph_frame(span{name, in.end}, out);
        if (in.ends == ending::cut) out.set(flag::name_cut);
        after_blank_ = false;
        out.raise(kind);
        return step::done;
    }

    /// Pops the path down to the parent of a branch. `own` is where the branch's own bar is or would be.
    PERFCORE_DETAIL_HOT void find_parent(const line& in, const char* own, bool has_spacer, record& out) {
        if (!reflows || mode_ == mode::by_column) {
            while (levels_ != 0 && path_[levels_ - 1].column >= distance(in.begin, own)) pop();
            return;
        }
        size_t bars = count_bars(in.begin, own);
        if (flows<Config>(in) && has_spacer) {
            if (bars % 2 == 0) out.raise(cause::guessed_nesting);
            bars /= 2;
        }
        if (bars > bars_ || levels_ >= bars_in_mask || overflowed_) out.raise(cause::guessed_nesting);
        while (bars_ > bars) pop();
    }

    /// `---name`, `--48.37%--name`, or simpleperf's `-- name`.
    PERFCORE_DETAIL_STAGE step read_node(line& in, const char* dashes, record& out) {
        const char* name = dashes + 2;
        span value = {name, name};
        const bool is_root = peek(name, in.end) == '-' || (peek(name, in.end) == ' ' && levels_ == 0);
        if (is_digit(peek(name, in.end))) {
            value.end = find_byte(name, in.end, '-');
            name = after(value.end, in.end, "--");
            if (name == nullptr || !is_value(value)) return step::rejected;
        } else if (!is_one_of(peek(name, in.end), "- ")) {
            return step::rejected;
        } else {
            ++name;
        }
        name = skip_blanks(name, in.end);
        if (name == in.end || mode_ == mode::none) return step::rejected;
        const char* const own = dashes != in.begin ? dashes - 1 : dashes;
        if (*name == '[') {
            if (read_placeholder(in, dashes, name, out)) return step::done;
        }
        if (is_root) {
            while (levels_ != 0) pop();
        } else {
            find_parent(in, own, true, out);
        }
        const bool is_too_deep = levels_ == Config::graph_levels;
        if (!is_too_deep) push(distance(in.begin, own), *own == '|' && !is_root);
        if (flows<Config>(in)) end_flowing_name(in, name, out);
        if (is_too_deep) return overflow(out);
        overflowed_ = false;
        apply_value(value, out);
        return raise_frame(in, name, is_root ? frame_kind::root : frame_kind::branch, out);
    }

    /// `[...]` and `[hit in function]` are no frames, and have no spacer.
    PERFCORE_DETAIL_APART bool read_placeholder(line& in, const char* dashes, const char* name, record& out) {
        const char* end = after(name, in.end, "[...]");
        const note_kind kind = end != nullptr ? note_kind::pruned : note_kind::own_weight;
        if (end == nullptr) end = after(name, in.end, "[hit in function]");
        if (end == nullptr) return false;
        if (const char* const mark = after(end, in.end, " (inlined)")) end = mark;
        if (kind == note_kind::pruned) find_parent(in, dashes != in.begin ? dashes - 1 : dashes, false, out);
        if (flows<Config>(in)) in.end = end;
        out.raise(kind, span{dashes, end});
        return true;
    }

    PERFCORE_DETAIL_HOT step read_continuation(line& in, const char* name, record& out) {
        if (levels_ == 0) return step::rejected;
        if (!reflows || mode_ == mode::by_column) {
            if (distance(in.begin, name) <= path_[levels_ - 1].column) return step::rejected;
        } else {
            const size_t bars = count_bars(in.begin, name);
            if (bars == 0 && (after_blank_ || bars_ != 0 || *name == '`') && levels_ < bars_in_mask && !overflowed_)
                return step::rejected;
            if (bars != bars_) out.raise(cause::guessed_nesting);
            if (flows<Config>(in)) end_flowing_name(in, name, out);
            // What was taken for frames may be a row, or a folded line whose first name has several words.
            if (flows<Config>(in) && ((*name == '[' && is_level_mark(token_at(name, in.end))) ||
                                      (value_size_ != 0 && folded_stack::find_separator(name, in.end, ';') != in.end)))
                out.raise(cause::guessed_name);
        }
        if (overflowed_) return step::done;
        if (value_size_ == 0 || path_[levels_ - 1].next_depth != 0)
            return raise_frame(in, name, frame_kind::continuation, out);
        apply_value(span{value_, value_ + value_size_}, out);
        return raise_frame(in, name, frame_kind::flat, out);
    }

    /// The value of a flat block, or a folded line.
    PERFCORE_DETAIL_APART step read_stack(line& in, span value, char separator, record& out) {
        const char* const name = skip_blanks(value.end, in.end);
        if (value.size() > sizeof value_ || distance(value.end, name) > 1) return step::rejected;
        const char* end = in.end;
        bool is_folded = name != in.end;
        if (flows<Config>(in)) {
            if (ends_any_name(token_at(name, in.end), in.end)) return step::rejected;
            end = flowing_stack_end(name, in.end, separator, out);
            is_folded = end != name;
        } else if (is_folded && is_in_doubt(span{name, end}, separator, out)) {
            return step::rejected;  // more likely a damaged row than a stack of one frame
        }
        reset();
        value_size_ = static_cast<uint8_t>(value.size());
        move_bytes(value_, value.begin, value.size());
        if (is_folded) {
            folded_.begin();
            in.begin = name;
            in.end = end;
            if (flows<Config>(in)) in.reach = extent::bounded;
            return step::again;
        }
        choose_mode(in, value.begin);
        push(distance(in.begin, value.begin), false);
        if (flows<Config>(in)) in.end = value.end;
        return step::done;
    }

    /// With `-t`, the separator of the columns also parts the frames of a folded graph.
    static char between_frames(char separator) { return separator != '\0' ? separator : ';'; }

    static bool is_in_doubt(span frames, char separator, record& out) {
        if (folded_stack::find_separator(frames.begin, frames.end, between_frames(separator)) != frames.end)
            return false;
        if (has_gap(frames)) return true;
        const bool is_one_name =
            !reflows || is_jit_name(frames) || find_name_end(frames.begin, frames.end, out) == frames.end;
        out.problems = 0;
        return !is_one_name;
    }

    /// The end of the folded line whose frames start at `name`; `name` itself if they are a flat block.
    static const char* flowing_stack_end(const char* name, const char* end, char separator, record& out) {
        const char* last = find_name_end(name, end, out);
        out.problems = 0;
        if (folded_stack::find_separator(name, last, between_frames(separator)) == last) return name;
        ptrdiff_t open = bracket_balance(span{name, last});
        for (span next = token_at(last, end); !ends_any_name(next, end); next = token_at(last, end)) {
            if (is_all_digits(next) && open <= 0) break;
            open += bracket_balance(next);
            last = next.end;
        }
        if (open != 0) out.raise(cause::guessed_name);
        return last;
    }

    folded_stack folded_;
    uint16_t levels_;
    uint16_t bars_;  ///< How many nodes of the path have a sibling to come.
    mode mode_;
    bool was_flowing_;
    bool after_blank_;
    bool overflowed_;  ///< The last branch was too deep for the path, and its frames are being skipped.
    uint8_t value_size_;
    char value_[22];  ///< The value of a flat block or folded line, until its first frame comes.
    node path_[Config::graph_levels];
};

}  // namespace detail
}  // namespace perfcore
