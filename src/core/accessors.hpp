#pragma once
#include "../api/events.hpp"
#include "../bytes/scan.hpp"
#include "output.hpp"

// The accessors of the events.
namespace perfcore {
namespace detail {

/// A cell without its padding. A blank one is absent.
inline text unpadded(span padded) {
    const char* const begin = skip_blanks(padded.begin, padded.end);
    return begin == padded.end ? text() : text_of(span{begin, trim_end(begin, padded.end)});
}

inline text cell_of(const table_values& table, const column_slot& slot) {
    const char* const row = table.row.value().begin;
    return row != nullptr ? unpadded(span{row + slot.cell_begin, row + slot.cell_end}) : text();
}

inline text first_cell(const table_values& table, column_role role) {
    for (size_t i = 0; i < table.column_count; ++i) {
        if (table.columns[i].role == role) return cell_of(table, table.columns[i]);
    }
    return {};
}

inline bool is_share(text weight) { return !weight.empty() && weight.end()[-1] == '%'; }

inline uint64_t event_view::line() const { return out_.line; }

inline size_t table_view::column_count() const { return out_.table.column_count; }
inline column table_view::column_at(size_t index) const {
    if (index >= column_count()) return {};
    const column_slot& slot = out_.table.columns[index];
    const span title = {out_.table.titles + slot.title_begin, out_.table.titles + slot.title_end};
    return {text_of(title), cell_of(out_.table, slot), slot.role};
}

inline uint64_t call_view::line() const { return out_.line - out_.function.lines_back; }
inline text call_view::name() const { return out_.function.name.get(); }
inline bool call_view::name_is_cut() const { return out_.function.name_is_cut; }
inline uint32_t call_view::depth() const { return out_.function.depth; }
inline text call_view::dso() const { return out_.function.dso.get(); }
inline maybe<uint32_t> call_view::cpu() const { return out_.origin.cpu.get(); }
inline maybe<int32_t> call_view::pid() const { return out_.origin.pid.get_signed(); }
inline text call_view::comm() const { return out_.origin.comm.get(); }
inline maybe<uint64_t> call_view::time_ns() const { return out_.origin.time_ns.get(); }
inline maybe<int32_t> call_view::task() const { return out_.origin.tid.get_signed(); }
inline maybe<uint32_t> call_view::track() const { return out_.function.track.get(); }

}  // namespace detail

inline format section::format() const { return out_.section_format; }
inline printer section::printer() const { return out_.section.source; }
inline text section::name() const { return out_.section.name.get(); }
inline maybe<uint64_t> section::period() const { return out_.section.period.get(); }
inline maybe<uint64_t> section::samples() const { return out_.section.samples.get(); }
inline bool section::samples_are_rounded() const { return out_.section.samples_are_rounded; }
inline maybe<uint64_t> section::lost() const { return out_.section.lost.get(); }

inline text symbol::name() const { return detail::unpadded(out_.function.name.value()); }
inline bool symbol::name_is_cut() const { return out_.function.name_is_cut; }
inline text symbol::comm() const { return detail::unpadded(out_.origin.comm.value()); }
inline text symbol::dso() const { return detail::unpadded(out_.function.dso.value()); }
inline maybe<char> symbol::level() const {
    return out_.symbol.level != '\0' ? maybe<char>(out_.symbol.level) : maybe<char>();
}
inline maybe<uint64_t> symbol::address() const { return detail::hex_value(out_.symbol.address.get()); }
inline maybe<int32_t> symbol::tid() const { return out_.origin.tid.get_signed(); }
inline maybe<percentage> symbol::children() const {
    return detail::percentage_value(first_cell(out_.table, column_role::children));
}
inline maybe<percentage> symbol::self() const {
    return detail::percentage_value(first_cell(out_.table, column_role::self));
}
inline maybe<percentage> symbol::baseline() const {
    return detail::percentage_value(first_cell(out_.table, column_role::baseline));
}
inline maybe<percentage> symbol::delta() const {
    return detail::percentage_value(first_cell(out_.table, column_role::delta));
}
inline maybe<uint64_t> symbol::samples() const {
    return detail::scaled_value(first_cell(out_.table, column_role::samples), 0);
}
inline maybe<uint64_t> symbol::period() const {
    return detail::scaled_value(first_cell(out_.table, column_role::period), 0);
}
inline uint32_t symbol::depth() const { return out_.function.depth; }
inline bool symbol::is_subtotal() const { return out_.symbol.is_subtotal; }
inline maybe<decimal> symbol::value() const {
    return out_.symbol.value.has_value() ? maybe<decimal>(decimal(out_.symbol.value.value(), out_.symbol.decimals))
                                         : maybe<decimal>();
}
inline text symbol::unit() const {
    return out_.symbol.unit_column != 0 ? column_at(out_.symbol.unit_column - 1U).value() : text();
}
inline maybe<uint32_t> symbol::cpu() const { return out_.origin.cpu.get(); }
inline maybe<uint64_t> symbol::time_ns() const { return out_.origin.time_ns.get(); }
inline maybe<uint64_t> symbol::nanoseconds() const { return out_.symbol.nanoseconds.get(); }
inline maybe<uint64_t> symbol::self_nanoseconds() const { return out_.symbol.self_nanoseconds.get(); }

inline text sample::name() const { return out_.sample.name.get(); }
inline maybe<uint32_t> sample::cpu() const { return out_.origin.cpu.get(); }
inline maybe<int32_t> sample::pid() const { return out_.origin.pid.get_signed(); }
inline text sample::comm() const { return out_.origin.comm.get(); }
inline maybe<uint64_t> sample::time_ns() const { return out_.origin.time_ns.get(); }
inline maybe<int32_t> sample::tid() const { return out_.origin.tid.get_signed(); }
inline maybe<int32_t> sample::tgid() const { return out_.sample.tgid.get_signed(); }
inline maybe<uint64_t> sample::period() const { return out_.sample.period.get(); }
inline text sample::payload() const { return reason() == perfcore::reason::none ? out_.sample.payload.get() : text(); }
inline reason sample::reason() const {
    return out_.section_format == format::call_trace ? out_.report_reason : perfcore::reason::none;
}
inline text sample::heading() const { return reason() != perfcore::reason::none ? out_.sample.payload.get() : text(); }

inline frame_kind frame::kind() const { return out_.frame.kind; }
inline maybe<percentage> frame::percent() const {
    return detail::is_share(out_.frame.weight.get()) ? detail::percentage_value(out_.frame.weight.get())
                                                     : maybe<percentage>();
}
inline maybe<uint64_t> frame::count() const {
    return detail::is_share(out_.frame.weight.get()) ? maybe<uint64_t>()
                                                     : detail::scaled_value(out_.frame.weight.get(), 0);
}
inline maybe<uint64_t> frame::address() const { return detail::hex_value(out_.frame.address.get()); }
inline maybe<uint64_t> frame::offset() const { return detail::hex_value(out_.frame.offset.get()); }
inline bool frame::inlined() const { return out_.frame.is_inlined; }
inline bool frame::unreliable() const { return out_.frame.is_unreliable; }
inline text frame::source() const { return out_.frame.source.get(); }
inline text frame::arguments() const { return out_.frame.arguments.get(); }
inline text frame::caller() const { return out_.frame.caller.get(); }

inline maybe<uint64_t> stack_end::period() const {
    return given_ != nullptr && given_->decimals == 0 ? given_->period.get() : maybe<uint64_t>();
}
inline maybe<decimal> stack_end::weight() const {
    if (given_ == nullptr || !given_->period.has_value()) return {};
    return maybe<decimal>(decimal(given_->period.value(), given_->decimals));
}
inline text stack_end::comm() const { return given_ != nullptr ? out_.origin.comm.get() : text(); }

inline maybe<uint64_t> duration::nanoseconds() const { return out_.duration.nanoseconds.get(); }
inline maybe<uint64_t> duration::self_nanoseconds() const { return out_.duration.self_nanoseconds.get(); }
inline text duration::retval() const { return out_.duration.retval.get(); }
inline bool duration::is_leaf() const { return out_.duration.is_leaf; }
inline bool duration::is_matched() const { return out_.duration.is_matched; }

inline note_kind note::kind() const { return out_.note.kind; }
inline text note::text() const { return out_.note.text.get(); }
inline maybe<uint32_t> note::cpu() const { return out_.origin.cpu.get(); }
inline maybe<int32_t> note::pid() const { return out_.origin.pid.get_signed(); }
inline text note::comm() const { return out_.origin.comm.get(); }
inline maybe<uint64_t> note::time_ns() const { return out_.origin.time_ns.get(); }
inline maybe<uint64_t> note::lost() const { return out_.note.lost.get(); }
inline reason note::reason() const {
    return kind() == note_kind::incident ? out_.report_reason : perfcore::reason::none;
}

inline problem_code problem::code() const { return detail::code_of(cause_); }
inline const char* problem::message() const { return detail::message_of(cause_, out_.foreign); }
inline uint64_t problem::offset() const { return out_.offset; }
inline text problem::encoding() const {
    if (cause_ != detail::cause::binary_input) return {};
    if (out_.foreign == detail::foreign_input::utf16_little) return detail::text_of(detail::span_of("UTF-16LE"));
    if (out_.foreign == detail::foreign_input::utf16_big) return detail::text_of(detail::span_of("UTF-16BE"));
    return {};
}

}  // namespace perfcore
