#pragma once
#include "../engine/formats.hpp"
#include "../input/line_splitter.hpp"
#include "plain_call.hpp"
#include "plain_frame.hpp"
#include "plain_row.hpp"

namespace perfcore {
namespace detail {

template <class Config>
PERFCORE_DETAIL_APART bool take_plain_table_line(table_reader<Config>& reader, line& in, span rest, record& out) {
    in.end = trim_end(in.begin, in.end);
    const char* const first = skip_indent(in.begin, in.end);
    if (first == in.end || reader.may_be_cut(in)) return false;
    if (reader.is_drawing(in, first) || reader.is_bare_frame(in)) {
        in.reach = extent::whole_line;
        out.present = 0;
        if (reader.read_drawing(in, first, out) == step::done) return true;
        out.discard();
        return false;
    }
    const table_layout* const table = reader.steady_layout();
    if (table == nullptr) return false;
    const bool is_taken = table->style == row_style::positional
                              ? read_aligned_row(*table, in, out)
                              : read_collapsed_row(*table, in.begin, rest.end, out) == in.end;
    if (is_taken) reader.raise_row(out);
    return is_taken;
}

/// Takes the line of a trace that starts the chunk, and so finds its end with no search. Returns that, or null.
template <class Config>
PERFCORE_DETAIL_HOT const char* take_plain_call_line(graph_reader<Config>& reader, span chunk, record& out) {
    const plain_call call = read_plain_call(chunk.begin, chunk.end, out);
    if (call.kind == body_kind::none || after_line_end(call.end, chunk.end) == nullptr ||
        distance(chunk.begin, call.end) > Config::line_bytes)
        return nullptr;
    if (!reader.is_steady(call.is_indented() ? nesting::indented : nesting::counted)) return nullptr;
    out.depth = call.depth();
    reader.raise_call(call.kind, out);
    return call.end;
}

/// Takes a whole line by a short cut, if there is one for it. `rest` is the chunk after the line.
template <class Config>
PERFCORE_DETAIL_HOT bool take_plain_line(formats<Config>& readers, line& in, span rest, record& out) {
    if (formats<Config>::has_script && readers.active() == grammar::script) {
        if (in.empty()) return false;
        // No source line follows, so the grammar too need not hold this frame, and with it all the later ones.
        if (*in.begin != '\t' && starts_with_address(rest.begin, rest.end)) in.next = '\n';
        if (!readers.script->is_in_stack()) return false;
        const bool is_taken = *in.begin == '\t'
                                  ? (in.next == '\t' || in.next == '\n') && read_tabbed_frame(in, out)
                                  : in.next == '\n' && readers.script->has_heads() &&
                                        read_collapsed_frame(in.begin, rest.end, symbol_words::any, out) == in.end;
        if (is_taken) readers.script->raise_frame(out);
        return is_taken;
    }
    return formats<Config>::has_table && readers.active() == grammar::table &&
           take_plain_table_line(*readers.table, in, rest, out);
}

/// Takes the record that starts collapsed text by a short cut. Returns where it ends, or null.
template <class Config>
PERFCORE_DETAIL_HOT const char* take_plain_record(formats<Config>& readers, span rest, record& out) {
    if (formats<Config>::has_script && readers.active() == grammar::script) {
        if (!readers.script->is_in_stack()) return nullptr;
        const char* const end = read_collapsed_frame(rest.begin, rest.end, symbol_words::one, out);
        if (end == nullptr || peek(end, rest.end) != ' ' || !starts_with_address(end + 1, rest.end)) return nullptr;
        readers.script->raise_frame(out);
        return end;
    }
    if (formats<Config>::has_graph && readers.active() == grammar::graph && !readers.is_in_stack_trace()) {
        const plain_call call = read_plain_call(rest.begin, rest.end, out);
        if (call.kind == body_kind::none || distance(call.end, rest.end) < 2 || call.end[0] != ' ' ||
            !is_digit(call.end[1]) || !readers.graph->is_steady(nesting::counted)) {
            return nullptr;
        }
        out.depth = call.depth();
        readers.graph->raise_call(call.kind, out);
        return call.end;
    }
    const table_layout* const table =
        formats<Config>::has_table && readers.active() == grammar::table ? readers.table->steady_layout() : nullptr;
    const char* const end =
        table != nullptr && is_digit(*rest.begin) ? read_collapsed_row(*table, rest.begin, rest.end, out) : nullptr;
    if (end == nullptr || *end != ' ') return nullptr;
    const bool has_graph = end[1] == '|' && end[2] == ' ';
    if (!has_graph && after_plain_percentage(end + 1) == nullptr) return nullptr;
    readers.table->raise_row(out);
    return end;
}

}  // namespace detail
}  // namespace perfcore
