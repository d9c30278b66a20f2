#pragma once
#include "../bytes/numbers.hpp"
#include "../engine/record.hpp"

namespace perfcore {
namespace detail {

/// What every event has. An event is a view of the parser: it cannot be copied, and ends with its callback.
class event_view {
public:
    explicit event_view(const record& source) : record_(source) {}
    event_view(const event_view&) = delete;
    event_view& operator=(const event_view&) = delete;

    /// The line of the input that gave the event, from 1.
    uint64_t line() const { return record_.line; }

protected:
    ~event_view() = default;
    const record& values() const { return record_; }
    maybe<int32_t> task_id(id_field field) const {
        const maybe<uint32_t> id = record_.get(field);
        return id.has_value() ? maybe<int32_t>(static_cast<int32_t>(id.value())) : maybe<int32_t>();
    }

private:
    const record& record_;
};

}  // namespace detail

/// One column of a report or diff.
class column {
public:
    constexpr column() : role_(column_role::other) {}
    constexpr column(text title, text value, column_role role) : title_(title), value_(value), role_(role) {}

    constexpr text title() const { return title_; }
    /// The trimmed cell of a row. Absent if it is blank, and in a section.
    constexpr text value() const { return value_; }
    constexpr column_role role() const { return role_; }

private:
    text title_;
    text value_;
    column_role role_;
};

namespace detail {

class table_view : public event_view {
public:
    using event_view::event_view;

    /// The columns as printed; for a table without titles, as inferred. None outside a report or diff.
    size_t column_count() const { return values().column_count; }
    /// Past column_count(), a column with neither title nor value.
    column column_at(size_t index) const {
        if (index >= column_count()) return {};
        const column_slot& slot = values().columns[index];
        const char* const titles = values().titles;
        return {text_of(span{titles + slot.title_begin, titles + slot.title_end}), cell(slot), slot.role};
    }

protected:
    ~table_view() = default;
    text cell(const column_slot& slot) const {
        const text row = values().get(text_field::payload);
        if (!row.has_value()) return {};
        return unpadded(text_of(span{row.data() + slot.cell_begin, row.data() + slot.cell_end}));
    }
    text first_cell(column_role role) const {
        for (size_t i = 0; i < column_count(); ++i) {
            if (values().columns[i].role == role) return cell(values().columns[i]);
        }
        return {};
    }
    static text unpadded(text padded) {
        const span content = trimmed(padded.begin(), padded.end());
        return content.empty() ? text() : text_of(content);
    }
};

/// What frames and durations share.
class call_view : public event_view {
public:
    using event_view::event_view;

    uint64_t line() const { return event_view::line() - (values().has(flag::previous_line) ? 1 : 0); }

    /// Without offset, module, arguments or ` (inlined)`. Absent if the text does not tell it.
    text name() const { return values().get(text_field::name); }
    /// Whether name() is only the start of the name. A problem says why.
    bool name_is_cut() const { return values().has(flag::name_cut); }
    /// The number of ancestors in the printed tree or stack. A trace can begin at any depth.
    uint32_t depth() const { return values().depth; }
    /// The object in a sample's stack; the module or library in a trace, where this line prints it.
    text dso() const { return values().get(text_field::dso); }

    // The columns of a trace, as this line prints them.
    maybe<uint32_t> cpu() const { return values().get(id_field::cpu); }
    maybe<int32_t> pid() const { return task_id(id_field::pid); }
    text comm() const { return values().get(text_field::comm); }
    /// The entry time on an entry or a leaf, and the exit time on a closing brace.
    maybe<uint64_t> time_ns() const { return values().get(number_field::time); }

    /// The thread that ran the call: pid(), or else what the last task switch on this CPU named.
    maybe<int32_t> task() const { return task_id(id_field::tid); }
    /// Which stack call matching put the call on, below the configuration's `tasks`: keep your own stacks by it.
    /// A number is used again for another task once its calls have returned or were forgotten.
    maybe<uint32_t> track() const { return values().get(id_field::track); }

protected:
    ~call_view() = default;
};

}  // namespace detail

/// A table or trace begins.
class section final : public detail::table_view {
public:
    using table_view::table_view;

    perfcore::format format() const { return values().section_format; }
    perfcore::printer printer() const { return values().section_printer; }
    /// The perf event of a report or diff.
    text name() const { return values().get(detail::text_field::event_name); }
    /// The Event count, which percentages are relative to.
    maybe<uint64_t> period() const { return values().get(detail::number_field::amount); }
    maybe<uint64_t> samples() const { return values().get(detail::number_field::self); }
    /// Whether perf cut samples() short: `32K` gives 32000.
    bool samples_are_rounded() const { return values().has(detail::flag::rounded); }
    /// Total Lost Samples, on the first table after that line.
    maybe<uint64_t> lost() const { return values().get(detail::number_field::time); }
};

/// A row of a report or diff. Its frames follow, and then one stack_end.
/// Where several columns have a role, or a group puts several numbers in one, the accessor gives the first.
class symbol final : public detail::table_view {
public:
    using table_view::table_view;

    /// As printed, after the level.
    text name() const { return unpadded(values().get(detail::text_field::name)); }
    bool name_is_cut() const { return values().has(detail::flag::name_cut); }
    text comm() const { return unpadded(values().get(detail::text_field::comm)); }
    text dso() const { return unpadded(values().get(detail::text_field::dso)); }
    /// `.` user, `k` kernel, `g` guest kernel, `u` guest user, `H` hypervisor.
    maybe<char> level() const { return values().level != '\0' ? maybe<char>(values().level) : maybe<char>(); }
    /// What `-v` prints before the level.
    maybe<uint64_t> address() const { return detail::hex_value(values().get(detail::text_field::address)); }
    /// From a Pid:Command column, which also gives comm().
    maybe<int32_t> tid() const { return task_id(detail::id_field::tid); }

    maybe<percentage> children() const { return detail::percentage_value(first_cell(column_role::children)); }
    /// Self, or Overhead.
    maybe<percentage> self() const { return detail::percentage_value(first_cell(column_role::self)); }
    maybe<percentage> baseline() const { return detail::percentage_value(first_cell(column_role::baseline)); }
    /// In percentage points. A blank means unchanged in old versions of perf, and gone in new ones.
    maybe<percentage> delta() const { return detail::percentage_value(first_cell(column_role::delta)); }
    maybe<uint64_t> samples() const { return detail::scaled_value(first_cell(column_role::samples), 0); }
    maybe<uint64_t> period() const { return detail::scaled_value(first_cell(column_role::period), 0); }

    /// With --hierarchy, the number of rows above this one in the tree. A row holds only the keys of its own level.
    uint32_t depth() const { return values().depth; }
    /// With --hierarchy, whether deeper rows count the same samples again.
    bool is_subtotal() const { return values().has(detail::flag::subtotal); }
};

/// A perf script sample, an ftrace event or a folded line. Its frames follow, and then one stack_end.
class sample final : public detail::event_view {
public:
    using event_view::event_view;

    /// The event. ftrace's unnamed ones are `function`, `kernel_stack` and `user_stack`.
    text name() const { return values().get(detail::text_field::event_name); }
    text comm() const { return values().get(detail::text_field::comm); }
    /// perf script's process id, printed only as `pid/tid`; in a trace, the id in the task column.
    maybe<int32_t> pid() const { return task_id(detail::id_field::pid); }
    maybe<int32_t> tid() const { return task_id(detail::id_field::tid); }
    /// ftrace's record-tgid column.
    maybe<int32_t> tgid() const { return task_id(detail::id_field::tgid); }
    maybe<uint32_t> cpu() const { return values().get(detail::id_field::cpu); }
    maybe<uint64_t> time_ns() const { return values().get(detail::number_field::time); }
    /// The weight. A folded line longer than line_bytes gives it only in its stack_end.
    maybe<uint64_t> period() const { return values().get(detail::number_field::amount); }
    /// What is printed between the event and the location.
    text payload() const { return values().get(detail::text_field::payload); }
};

/// A function in a call graph, in a stack, or being entered. In a report or a sample,
/// `stack.resize(depth()); stack.push_back(name())` rebuilds its path; in a trace, keep a stack for each track().
class frame final : public detail::call_view {
public:
    using call_view::call_view;

    frame_kind kind() const { return values().frame; }
    /// The value of a call graph's node, as printed: a percentage, or else a number of samples or a period.
    maybe<percentage> percent() const { return detail::percentage_value(values().get(detail::text_field::percent)); }
    maybe<uint64_t> count() const {
        return is_sampled() ? maybe<uint64_t>() : values().get(detail::number_field::amount);
    }
    maybe<uint64_t> address() const { return detail::hex_value(values().get(detail::text_field::address)); }
    /// From the start of the function.
    maybe<uint64_t> offset() const { return detail::hex_value(values().get(detail::text_field::offset)); }
    bool inlined() const { return values().has(detail::flag::inlined); }
    /// `file.c:12`.
    text source() const { return values().get(detail::text_field::source); }
    /// The traced arguments, without their parentheses; in a branch history, the note on the jump.
    text arguments() const { return values().get(detail::text_field::arguments); }
    /// What follows `<-` in a trace.
    text caller() const { return values().get(detail::text_field::caller); }

private:
    bool is_sampled() const { return kind() == frame_kind::stack || kind() >= frame_kind::entry; }
};

/// The frames of a row or sample are over, even if there were none.
class stack_end final : public detail::event_view {
public:
    using event_view::event_view;

    /// The count of a folded line, which comes last in it.
    maybe<uint64_t> period() const {
        return values().section_format == format::folded ? values().get(detail::number_field::amount)
                                                         : maybe<uint64_t>();
    }
};

/// A traced call returned: a leaf, or a closing brace.
class duration final : public detail::call_view {
public:
    using call_view::call_view;

    /// With callees and interrupts. Absent if the trace has no duration column.
    maybe<uint64_t> nanoseconds() const { return values().get(detail::number_field::amount); }
    /// Without the traced callees, and never below zero. Absent if the entry or some callees were not seen.
    maybe<uint64_t> self_nanoseconds() const { return values().get(detail::number_field::self); }
    /// As printed.
    text retval() const { return values().get(detail::text_field::retval); }
    bool is_leaf() const { return values().frame == frame_kind::leaf; }
    /// Whether a frame announced this call: it is a leaf, or call matching found its entry.
    bool is_matched() const { return values().has(detail::flag::matched); }
};

/// Something that is neither data nor wrong.
class note final : public detail::event_view {
public:
    using event_view::event_view;

    note_kind kind() const { return values().note; }
    /// The trimmed line; for a comment, what is between its marks.
    perfcore::text text() const { return values().get(detail::text_field::payload); }
    maybe<uint32_t> cpu() const { return values().get(detail::id_field::cpu); }
    /// The task column; for a task switch, the task that comes in.
    maybe<int32_t> pid() const { return task_id(detail::id_field::pid); }
    perfcore::text comm() const { return values().get(detail::text_field::comm); }
    maybe<uint64_t> time_ns() const { return values().get(detail::number_field::time); }
    /// How many events were lost, if the text says.
    maybe<uint64_t> lost() const {
        return kind() == note_kind::lost_events ? values().get(detail::number_field::amount) : maybe<uint64_t>();
    }
};

/// Something was skipped, cut or guessed. It comes before the events that it is about, and parsing goes on.
class problem final : public detail::event_view {
public:
    problem(const detail::record& source, detail::cause why) : event_view(source), cause_(why) {}

    problem_code code() const { return detail::code_of(cause_); }
    /// For people. Terminated, and valid for ever; its words may change.
    const char* message() const { return detail::message_of(cause_); }
    /// Where the line starts, in bytes from the start of the input; in collapsed text, where the record starts.
    uint64_t offset() const { return values().offset; }

private:
    detail::cause cause_;
};

}  // namespace perfcore
