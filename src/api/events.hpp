#pragma once
#include "kinds.hpp"
#include "values.hpp"

namespace perfcore {
namespace detail {

struct output;
class ancestor_range;
class field_range;
struct open_call;
struct stack_end_values;
enum class cause : uint8_t;

/// What every event has. An event is a view of the parser: it cannot be copied, and ends with its callback.
class event_view {
public:
    explicit event_view(const output& source) : out_(source) {}
    event_view(const event_view&) = delete;
    event_view& operator=(const event_view&) = delete;

    /// The line of the input that gave the event, from 1.
    uint64_t line() const;

protected:
    friend class span_pairing;
    ~event_view() = default;
    const output& out_;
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

/// What sections and rows share.
class table_view : public event_view {
public:
    using event_view::event_view;

    /// The columns as printed; for a table without titles, as inferred. None where there are no rows.
    size_t column_count() const;
    /// Past column_count(), a column with neither title nor value.
    column column_at(size_t index) const;

protected:
    ~table_view() = default;
};

/// The way to whoever keeps an event's open calls.
struct call_path {
    const void* source;
    open_call (*look_up)(const void* source, const output& event, uint32_t call);
};

/// What frames and durations share.
class call_view : public event_view {
public:
    explicit call_view(const output& source, call_path path = call_path()) : event_view(source), path_(path) {}

    /// The frame's own line, even where it waited for the next.
    uint64_t line() const;

    /// Without offset, module, arguments or ` (inlined)`. Absent if the text does not tell it.
    text name() const;
    /// Whether name() is only the start of the name. A problem says why.
    bool name_is_cut() const;
    /// The number of ancestors in the printed tree or stack. A trace can begin at any depth.
    uint32_t depth() const;
    /// The object in a sample's stack; the module or library in a trace, where this line prints it.
    text dso() const;

    // The columns of a trace, as this line prints them.
    maybe<uint32_t> cpu() const;
    maybe<int32_t> pid() const;
    text comm() const;
    /// The entry time on an entry or a leaf, and the exit time on a closing brace.
    maybe<uint64_t> time_ns() const;

    /// The thread that ran the call: pid(), or else what the last task switch on this CPU named.
    maybe<int32_t> task() const;
    /// Which stack call matching put the call on, below the configuration's `tasks`: keep your own stacks by it.
    /// A number is used again for another task once its calls have returned or were forgotten.
    /// For a span it is below 2 * `Open`. Absent for initcalls.
    maybe<uint32_t> track() const;
    /// In a trace, the names of the open calls above this one, outermost first: a range of text, with size().
    /// It lacks those whose entries were not seen, and ends with the callback.
    ancestor_range ancestors() const;

protected:
    ~call_view() = default;

private:
    call_path path_;
};

}  // namespace detail

/// A table or trace begins.
class section final : public detail::table_view {
public:
    using table_view::table_view;

    perfcore::format format() const;
    perfcore::printer printer() const;
    /// The perf event of a report or diff.
    text name() const;
    /// The Event count, which percentages are relative to.
    maybe<uint64_t> period() const;
    maybe<uint64_t> samples() const;
    /// Whether perf cut samples() short: `32K` gives 32000.
    bool samples_are_rounded() const;
    /// Total Lost Samples, on the first table after that line.
    maybe<uint64_t> lost() const;
};

/// A row of a report, a diff, perf stat or a function profile. Its frames follow, and then one stack_end.
/// Where several columns have a role, or a group puts several numbers in one, the accessor gives the first.
class symbol final : public detail::table_view {
public:
    using table_view::table_view;

    /// As printed, after the level.
    text name() const;
    bool name_is_cut() const;
    text comm() const;
    text dso() const;
    /// `.` user, `k` kernel, `g` guest kernel, `u` guest user, `H` hypervisor.
    maybe<char> level() const;
    /// What `-v` prints before the level.
    maybe<uint64_t> address() const;
    /// From a Pid:Command column or perf stat's `--per-thread`, which also gives comm().
    maybe<int32_t> tid() const;

    maybe<percentage> children() const;
    /// Self, or Overhead.
    maybe<percentage> self() const;
    maybe<percentage> baseline() const;
    /// In percentage points. A blank means unchanged in old versions of perf, and gone in new ones.
    maybe<percentage> delta() const;
    maybe<uint64_t> samples() const;
    maybe<uint64_t> period() const;

    /// With --hierarchy, the number of rows above this one in the tree. A row holds only the keys of its own level.
    uint32_t depth() const;
    /// With --hierarchy, whether deeper rows count the same samples again.
    bool is_subtotal() const;

    /// A counter of perf stat. Absent if it was not counted.
    maybe<decimal> value() const;
    /// Such as `msec`. Absent for a plain count.
    text unit() const;
    /// With perf stat's `-A`.
    maybe<uint32_t> cpu() const;
    /// With perf stat's `-I`, when the interval ended.
    maybe<uint64_t> time_ns() const;

    /// In a function profile, the time of all calls, with their callees. samples() is their number.
    maybe<uint64_t> nanoseconds() const;
    maybe<uint64_t> self_nanoseconds() const;
};

/// A perf script sample, an ftrace event, a folded line or another stack. Its frames follow, and then one stack_end.
class sample final : public detail::event_view {
public:
    using event_view::event_view;

    /// The event. ftrace's unnamed ones are `function`, `kernel_stack` and `user_stack`.
    text name() const;
    text comm() const;
    /// perf script's process id, printed only as `pid/tid`; in a trace, the id in the task column.
    maybe<int32_t> pid() const;
    maybe<int32_t> tid() const;
    /// ftrace's record-tgid column.
    maybe<int32_t> tgid() const;
    maybe<uint32_t> cpu() const;
    maybe<uint64_t> time_ns() const;
    /// The weight. A folded line longer than line_bytes or with a fraction gives it only in its stack_end.
    maybe<uint64_t> period() const;
    /// What is printed between the event and the location.
    text payload() const;
    /// The value of the payload's first `key=value` with this key. It may have spaces.
    template <class String>
    text field(const String& key) const;
    /// All of them, as a range of payload_field.
    detail::field_range fields() const;

    /// Of a call trace, the reason of its report. Otherwise `none`.
    perfcore::reason reason() const;
    /// Of a call trace, the caption over it, or else its report's first line. It may be cut.
    text heading() const;
};

/// A function in a call graph, in a stack, or being entered. In a report or a sample,
/// `stack.resize(depth()); stack.push_back(name())` rebuilds its path; in a trace, keep a stack for each track().
class frame final : public detail::call_view {
public:
    using call_view::call_view;

    frame_kind kind() const;
    /// The value of a call graph's node, as printed: a percentage, or else a number of samples or a period.
    maybe<percentage> percent() const;
    maybe<uint64_t> count() const;
    maybe<uint64_t> address() const;
    /// From the start of the function.
    maybe<uint64_t> offset() const;
    bool inlined() const;
    /// Whether the kernel only found the address on the stack, as x86's `?` says: it may be no caller.
    bool unreliable() const;
    /// `file.c:12`.
    text source() const;
    /// The traced arguments, without their parentheses; in a branch history, the note on the jump.
    text arguments() const;
    /// What follows `<-` in a trace.
    text caller() const;
};

/// The frames of a row or sample are over, even if there were none.
class stack_end final : public detail::event_view {
public:
    stack_end(const detail::output& source, const detail::stack_end_values* given)
        : event_view(source), given_(given) {}

    /// The count of a folded line or a BPF stack, which comes last in it. Absent if it has a fraction.
    maybe<uint64_t> period() const;
    /// That count with any fraction, to nine decimals and with no zeros at their end. Since 2.0.
    maybe<decimal> weight() const;
    /// The task or other keys that follow the frames of a BPF stack.
    text comm() const;

private:
    const detail::stack_end_values* given_;
};

/// A traced call returned: a leaf, or a closing brace.
class duration final : public detail::call_view {
public:
    using call_view::call_view;

    /// With callees and interrupts. Absent if the trace has no duration column.
    maybe<uint64_t> nanoseconds() const;
    /// Without the traced callees, and never below zero. Absent if the entry or some callees were not seen.
    maybe<uint64_t> self_nanoseconds() const;
    /// As printed.
    text retval() const;
    bool is_leaf() const;
    /// Whether a frame announced this call: it is a leaf, or call matching found its entry.
    bool is_matched() const;
};

/// Something that is neither data nor wrong.
class note final : public detail::event_view {
public:
    using event_view::event_view;

    note_kind kind() const;
    /// The trimmed line; for a comment, what is between its marks.
    perfcore::text text() const;
    maybe<uint32_t> cpu() const;
    /// The task column; for a task switch, the task that comes in.
    maybe<int32_t> pid() const;
    perfcore::text comm() const;
    maybe<uint64_t> time_ns() const;
    /// How many events were lost, if the text says.
    maybe<uint64_t> lost() const;
    /// Of an incident. Otherwise `none`.
    perfcore::reason reason() const;
};

/// Something was skipped, cut or guessed. It comes before the events that it is about, and parsing goes on.
class problem final : public detail::event_view {
public:
    problem(const detail::output& source, detail::cause why) : event_view(source), cause_(why) {}

    problem_code code() const;
    /// For people. Terminated, and valid for ever; its words may change.
    const char* message() const;
    /// Where the line starts, in bytes from the start of the input; in collapsed text, where the record starts.
    uint64_t offset() const;
    /// If the input is refused as UTF-16: `UTF-16LE` or `UTF-16BE`, as iconv names them. Valid for ever.
    /// That is settled within the first 128 bytes.
    text encoding() const;

private:
    detail::cause cause_;
};

}  // namespace perfcore
