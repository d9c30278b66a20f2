// Generated from src/ by cmake/assemble.cmake. Edit src/, not this file.
//
// perfcore reads the text that Linux's profilers print, and calls back with frames, symbols and durations.
// It never allocates, and takes its input in chunks of any size.
//
//     struct slow_calls : perfcore::handler {  // declare only the callbacks that you need
//         void on_duration(const perfcore::duration& call) {
//             if (call.nanoseconds().value_or(0) > 10000) report(call.name());
//         }
//     };
//
//     slow_calls calls;
//     perfcore::parser<slow_calls> parser(calls);  // tells the format from the text
//     parser.feed(data, size);                     // any number of times
//     parser.finish();
//
// The interface comes first: values, kinds, events, handler, parser and configurations. The workings follow in
// perfcore::detail, and then the toolkit: search for `class profile`, `class stacks`, `class spans` or `class waits`.
// The interface for C is at the end: search for perfcore_init.
//
// Copyright (c) 2026 The perfcore authors
// SPDX-License-Identifier: MIT
#ifndef PERFCORE_HPP
#define PERFCORE_HPP

#include <stddef.h>
#include <stdint.h>

#define PERFCORE_VERSION_MAJOR 2
#define PERFCORE_VERSION_MINOR 0
#define PERFCORE_VERSION_PATCH 0
#define PERFCORE_VERSION_STRING "2.0.0"

// How the input is searched. Define PERFCORE_SCAN to override the choice. Events do not depend on it, and the files of
// one program may differ in it.
#define PERFCORE_SCAN_BYTES 0    // a byte at a time, learning no layouts: the smallest code
#define PERFCORE_SCAN_WORDS 1    // a machine word at a time
#define PERFCORE_SCAN_VECTORS 2  // 16 bytes at a time, with SSE2 or NEON

#define PERFCORE_DETAIL_HAS_SPEED
#ifndef PERFCORE_SCAN
#if !defined(PERFCORE_DETAIL_HAS_SPEED) || defined(__OPTIMIZE_SIZE__) || !defined(__GNUC__) || SIZE_MAX < 0xffffffff
#define PERFCORE_SCAN PERFCORE_SCAN_BYTES
#elif (defined(__SSE2__) || (defined(__ARM_NEON) && defined(__AARCH64EL__))) && (defined(__clang__) || __GNUC__ >= 9)
#define PERFCORE_SCAN PERFCORE_SCAN_VECTORS
#else
#define PERFCORE_SCAN PERFCORE_SCAN_WORDS
#endif
#endif

// The project's sanitizer builds define this in every file, with Clang: see core/guarded.hpp. It makes a parser larger,
// so ASan alone does not turn it on: files that are built with and without ASan agree on every layout.
#ifdef PERFCORE_DETAIL_GUARD_ZONES
#define PERFCORE_DETAIL_GUARD_BYTES 16384
#else
#define PERFCORE_DETAIL_GUARD_BYTES 0
#endif

// HOT is inlined in a build for speed. MERGED is inlined in one for size too, where it saves a stack frame. APART is
// never inlined, which keeps hot loops and stack frames small.
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define PERFCORE_DETAIL_HOT inline __attribute__((__always_inline__))
#else
#define PERFCORE_DETAIL_HOT inline
#endif
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define PERFCORE_DETAIL_MERGED inline __attribute__((__always_inline__))
#else
#define PERFCORE_DETAIL_MERGED inline
#endif
#if defined(__GNUC__)
#define PERFCORE_DETAIL_APART inline __attribute__((__noinline__))
#else
#define PERFCORE_DETAIL_APART inline
#endif
// SHARED is HOT in a build for speed, and APART in one for size: GCC takes some functions with many callers for smaller
// than they are.
#if defined(__OPTIMIZE_SIZE__)
#define PERFCORE_DETAIL_SHARED PERFCORE_DETAIL_APART
#else
#define PERFCORE_DETAIL_SHARED PERFCORE_DETAIL_HOT
#endif

#ifdef __cplusplus
// clang-format off

namespace perfcore {
namespace detail {

template <class T>
T& any_value();

/// The type in which two numbers meet. There is none if either is no number.
template <class Left, class Right>
using common_number = decltype(any_value<Left>() * any_value<Right>());

template <class Number>
constexpr bool is_negative(Number number) {
    return number != 0 && !(number > 0);
}

/// Negative, zero or positive, as `left` is below, equal to or above `right`.
template <class T, class = decltype(any_value<T>() < any_value<T>())>
constexpr int order_of(T left, T right) {
    return left < right ? -1 : (right < left ? 1 : 0);
}
/// Numbers of two types compare by value: a negative one is below every unsigned one.
template <class Left, class Right, class Common = common_number<Left, Right>>
constexpr int order_of(Left left, Right right) {
    return is_negative(left) != is_negative(right) ? (is_negative(left) ? -1 : 1)
                                                   : order_of(static_cast<Common>(left), static_cast<Common>(right));
}

}  // namespace detail

/// A value that the text may not give. It never converts by itself, and every comparison with an absent one is false,
/// even `!=`. So `call.nanoseconds() < 50` fails for a call with no time, where a zero would pass.
template <class T>
class maybe {
public:
    constexpr maybe() : value_(), present_(false) {}
    constexpr explicit maybe(T value) : value_(value), present_(true) {}
    /// If it is not present, `value` is only what value() gives.
    constexpr maybe(T value, bool is_present) : value_(value), present_(is_present) {}

    constexpr bool has_value() const { return present_; }
    /// If absent: zero, or for a figure of a profile the largest number, which is over any budget.
    constexpr T value() const { return value_; }
    constexpr T value_or(T fallback) const { return present_ ? value_ : fallback; }
    /// A cast of value().
    template <class Number, class = detail::common_number<T, Number>>
    constexpr explicit operator Number() const {
        return static_cast<Number>(value_);
    }

    // Compilers show these two lines with their error. `volatile` only ranks the first below the cast.
    operator T() const volatile = delete;     // It may be absent: test .has_value(), or write .value_or(0) or .value().
    explicit operator bool() const = delete;  // It may be absent: write .has_value(), or .value_or(0) != 0.

private:
    T value_;
    bool present_;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is an operator.
#define PERFCORE_DETAIL_COMPARISON(op)                                                                      \
    template <class Left, class Right, class = decltype(detail::order_of(Left(), Right()))>                 \
    constexpr bool operator op(maybe<Left> left, maybe<Right> right) {                                      \
        return left.has_value() && right.has_value() && detail::order_of(left.value(), right.value()) op 0; \
    }                                                                                                       \
    template <class Left, class Right, class = decltype(detail::order_of(Left(), Right()))>                 \
    constexpr bool operator op(maybe<Left> left, Right right) {                                             \
        return left op maybe<Right>(right);                                                                 \
    }                                                                                                       \
    template <class Left, class Right, class = decltype(detail::order_of(Left(), Right()))>                 \
    constexpr bool operator op(Left left, maybe<Right> right) {                                             \
        return maybe<Left>(left) op right;                                                                  \
    }
PERFCORE_DETAIL_COMPARISON(==)
PERFCORE_DETAIL_COMPARISON(!=)
PERFCORE_DETAIL_COMPARISON(<)
PERFCORE_DETAIL_COMPARISON(<=)
PERFCORE_DETAIL_COMPARISON(>)
PERFCORE_DETAIL_COMPARISON(>=)
#undef PERFCORE_DETAIL_COMPARISON
// NOLINTEND(bugprone-macro-parentheses)

/// Adds what is known.
template <class Number, class T, class = decltype(detail::any_value<Number>() += T())>
Number& operator+=(Number& sum, maybe<T> more) {
    if (more.has_value()) sum += more.value();
    return sum;
}

/// Absent if either is. It stops at the largest number.
inline maybe<uint64_t> operator+(maybe<uint64_t> left, maybe<uint64_t> right) {
    if (!left.has_value() || !right.has_value()) return left.has_value() ? right : left;
    const uint64_t sum = left.value() + right.value();
    return maybe<uint64_t>(sum < left.value() ? UINT64_MAX : sum);
}

namespace detail {

/// Well-formed for a std::string, a view, or anything else that has the data() and size() of some chars.
template <class String>
using if_string = decltype(static_cast<void>(any_value<const char*>() = any_value<const String>().data()),
                           any_value<const String>().size());

/// Well-formed for a std::ostream.
template <class Stream>
using if_stream = decltype(any_value<Stream>().write("", any_value<Stream>().width()));

}  // namespace detail

/// A view of bytes, with no terminator. One that an event gives is valid until the callback returns.
/// An absent text has a null data() and size() 0; a text that is present may still be empty.
class text {
public:
    constexpr text() : data_(nullptr), size_(0) {}
    constexpr text(const char* data, size_t size) : data_(data), size_(size) {}

    constexpr const char* data() const { return data_; }
    constexpr size_t size() const { return size_; }
    constexpr bool empty() const { return size_ == 0; }
    constexpr bool has_value() const { return data_ != nullptr; }
    constexpr const char* begin() const { return data_; }
    constexpr const char* end() const { return data_ + size_; }

    /// Converts to std::string_view, or to any view that is built from a pointer and a size and has remove_prefix.
    template <class View, class = decltype(static_cast<View*>(nullptr)->remove_prefix(0))>
    constexpr operator View() const {
        return View(data_, size_);
    }

    /// Each takes a terminated string, a std::string, a view or a text.
    template <class String>
    bool starts_with(const String& start) const;
    template <class String>
    bool ends_with(const String& ending) const;

    // The whole text as a number: decimal, or hex after `0x`. A unit may follow, as in `120 [ns]`.
    // Absent if it is none, or does not fit.
    maybe<int64_t> as_signed() const;
    maybe<uint64_t> as_unsigned() const;
    /// Hex, with or without `0x`.
    maybe<uint64_t> as_hex() const;

    friend bool operator==(text left, text right) {
        if (left.size_ != right.size_) return false;
        for (size_t i = 0; i < left.size_; ++i) {
            if (left.data_[i] != right.data_[i]) return false;
        }
        return true;
    }
    friend bool operator==(text left, const char* terminated) {
        for (size_t i = 0; i < left.size_; ++i) {
            if (terminated[i] == '\0' || terminated[i] != left.data_[i]) return false;
        }
        return terminated[left.size_] == '\0';
    }
    friend bool operator==(const char* terminated, text right) { return right == terminated; }
    friend bool operator!=(text left, text right) { return !(left == right); }
    friend bool operator!=(text left, const char* terminated) { return !(left == terminated); }
    friend bool operator!=(const char* terminated, text right) { return !(right == terminated); }

private:
    const char* data_;
    size_t size_;
};

/// A percentage as perf prints it, with two decimals: 48.37% is 4837 hundredths.
class percentage {
public:
    constexpr percentage() : hundredths_(0) {}
    constexpr explicit percentage(int32_t hundredths) : hundredths_(hundredths) {}

    constexpr int32_t hundredths() const { return hundredths_; }

private:
    int32_t hundredths_;
};

/// A number that may have a fraction: 7.35 has the digits 735, of which 2 are decimals.
class decimal {
public:
    constexpr decimal() : digits_(0), decimals_(0) {}
    constexpr decimal(uint64_t digits, uint32_t decimals) : digits_(digits), decimals_(decimals) {}

    constexpr uint64_t digits() const { return digits_; }
    /// At most 18.
    constexpr uint32_t decimals() const { return decimals_; }

private:
    uint64_t digits_;
    uint32_t decimals_;
};

// Values never change. Later releases may append to any of these, so give a switch over them a default.

enum class format : uint8_t {
    automatic = 0,  ///< Not a format: asks the parser to tell from the content.
    perf_report = 1,
    perf_diff = 2,
    perf_script = 3,
    function_graph = 4,
    ftrace_events = 5,
    folded = 6,
    // Only a configuration that has them in its `extras` reads these.
    call_trace = 7,
    initcalls = 8,
    perf_stat = 9,
    bpf_stacks = 10,
    function_profile = 11,
};

/// The program whose layout a section has.
enum class printer : uint8_t {
    unknown = 0,
    perf = 1,
    simpleperf = 2,
    kernel = 3,
    trace_cmd = 4,
    uftrace = 5,
    bpftrace = 6,
    bcc = 7,
};

/// What a callback may return instead of void.
enum class control : uint8_t {
    proceed = 0,
    pause = 1,  ///< Return from feed() or finish() now. The next call goes on with the next event.
    stop = 2,   ///< Return now, and deliver nothing more until reset().
};

enum class status : uint8_t {
    ok = 0,
    paused = 1,      ///< Resumable: feed the bytes that were not consumed, or call finish() again.
    stopped = 2,     ///< Final: a callback asked to stop.
    not_text = 3,    ///< Final: the input is perf.data, UTF-16, compressed or the like. A problem says which.
    no_capture = 4,  ///< Final, from finish(): the input was empty, or held no table or trace.
    finished = 5,    ///< Final: feed() was called after finish().
};

enum class problem_code : uint8_t {
    unrecognised = 0,  ///< Text of no known format was skipped.
    malformed = 1,     ///< A record is damaged, or does not fit those around it.
    ambiguous = 2,     ///< The text has several readings, and the events give the likeliest.
    over_limit = 3,    ///< A capacity of the configuration, or the range of a number, was exceeded.
    truncated = 4,     ///< A record ends early.
    not_text = 5,      ///< The bytes are not text.
};

enum class note_kind : uint8_t {
    header = 0,           ///< A header, legend or footer line.
    comment = 1,          ///< A comment in a trace, or a later line of a comment or payload.
    interrupt_entry = 2,  ///< ==========>
    interrupt_exit = 3,   ///< <==========
    task_switch = 4,
    lost_events = 5,
    side_band = 6,   ///< A PERF_RECORD_ line, or the fields that perf script prints after a stack.
    pruned = 7,      ///< `[...]` in a fractal call graph, or `no entry >= 1.00%` in a hierarchy.
    own_weight = 8,  ///< simpleperf's `[hit in function]`.
    incident = 9,    ///< The first line of a report in a kernel log. The stacks up to the next are that report's.
};

/// Why a kernel printed a report.
enum class reason : uint8_t {
    none = 0,       ///< The event is no call trace or incident.
    warning = 1,    ///< WARN().
    oops = 2,       ///< A fault or trap in the kernel, or BUG().
    panic = 3,      ///< Also one that only follows from the report before it.
    sanitizer = 4,  ///< KASAN, KCSAN, KMSAN, KFENCE, UBSAN, or the checks of the slab allocator.
    hung_task = 5,
    lockup = 6,         ///< Soft or hard, or a stall of RCU or a workqueue.
    locking = 7,        ///< lockdep, the checks of spinlocks, or sleeping in atomic context.
    out_of_memory = 8,  ///< The OOM killer, or an allocation that failed.
    leak = 9,           ///< kmemleak.
    other = 10,         ///< Any other report, or a stack that has none.
};

/// Where a frame was printed.
enum class frame_kind : uint8_t {
    stack = 0,         ///< In the stack of a sample: leaf first, but outermost first in the folded format.
    root = 1,          ///< `---name` in a call graph. It has no value.
    branch = 2,        ///< `--48.37%--name` in a call graph.
    flat = 3,          ///< The first frame of a block of `-g flat`, with the value of the block.
    folded = 4,        ///< The first frame of a line of `-g folded`, with the value of the line.
    continuation = 5,  ///< A further frame of a root, branch, block or line. It has no value of its own.
    entry = 6,         ///< `f() {` in a trace.
    leaf = 7,          ///< `f();` in a trace. Its duration is the next event.
};

/// What a column of a report or diff means, where it has a typed accessor.
enum class column_role : uint8_t {
    other = 0,
    children = 1,
    self = 2,  ///< Self or Overhead.
    baseline = 3,
    delta = 4,  ///< Delta or Delta Abs.
    samples = 5,
    period = 6,
    comm = 7,
    dso = 8,
    symbol = 9,
};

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

/// Derive from this and declare the callbacks that you need. Nothing is virtual.
/// A callback returns void or a control. One with any other signature does not compile.
struct handler {
    void on_section(const section& /*unused*/) {}
    void on_symbol(const symbol& /*unused*/) {}
    void on_sample(const sample& /*unused*/) {}
    void on_frame(const frame& /*unused*/) {}
    void on_stack_end(const stack_end& /*unused*/) {}
    void on_duration(const duration& /*unused*/) {}
    void on_note(const note& /*unused*/) {}
    void on_problem(const problem& /*unused*/) {}
};

/// A handler that states its events: `handler_of<duration, problem>` does not compile without on_duration and
/// on_problem.
template <class... Events>
struct handler_of : handler {};

/// A set of the parts that a parser is built with. A part that is left out costs no flash and no RAM.
enum class feature : uint32_t {
    none = 0,

    perf_report = 0x1,
    perf_diff = 0x2,
    perf_script = 0x4,
    function_graph = 0x8,  ///< As the kernel prints it.
    ftrace_events = 0x10,
    folded = 0x20,
    trace_cmd = 0x40,    ///< function_graph as trace-cmd report prints it. Needs function_graph.
    uftrace = 0x80,      ///< uftrace replay. Needs function_graph.
    simpleperf = 0x100,  ///< simpleperf's report. Needs perf_report.
    all_formats = 0xffff,

    cleanup = 0x10000,           ///< Removes colour, no-break spaces, quoting and timestamps, and names binary input.
    reflow = 0x20000,            ///< Reads text whose spacing was collapsed.
    call_matching = 0x40000,     ///< Gives each closing brace its name and self time.
    column_inference = 0x80000,  ///< Reads a report or diff that has no titles: `-q`, or an excerpt.
    all_stages = 0xffff0000,

    all = 0xffffffff,
};

constexpr feature operator|(feature left, feature right) {
    return static_cast<feature>(static_cast<uint32_t>(left) | static_cast<uint32_t>(right));
}
constexpr feature operator&(feature left, feature right) {
    return static_cast<feature>(static_cast<uint32_t>(left) & static_cast<uint32_t>(right));
}
constexpr feature operator~(feature set) { return static_cast<feature>(~static_cast<uint32_t>(set)); }

/// A set of further kinds of text. A parser reads them only if its configuration asks, in `extras`.
enum class extra : uint32_t {
    none = 0,
    call_trace = 0x1,         ///< Stack dumps in a kernel log. A log's timestamps need feature::cleanup.
    initcalls = 0x2,          ///< What initcall_debug adds to a kernel log.
    perf_stat = 0x4,          ///< Plain, with `-x` and with `-j`.
    bpf_stacks = 0x8,         ///< The stacks of bpftrace and bcc.
    function_profile = 0x10,  ///< ftrace's trace_stat, and uftrace report.
    /// No format, but what pastes and logs do to the others: wrapped lines, a log's label, perf's screens, remarks and
    /// elisions. Short records then wait for the next line, which a program that follows a live trace may not want.
    repair = 0x10000,
    all = 0xffffffff,
};

constexpr extra operator|(extra left, extra right) {
    return static_cast<extra>(static_cast<uint32_t>(left) | static_cast<uint32_t>(right));
}
constexpr extra operator&(extra left, extra right) {
    return static_cast<extra>(static_cast<uint32_t>(left) & static_cast<uint32_t>(right));
}
constexpr extra operator~(extra set) { return static_cast<extra>(~static_cast<uint32_t>(set)); }

/// Reads all but the extras, in under 128 KiB. To change something, derive from a configuration and declare it again.
struct default_config {
    static constexpr feature features = feature::all;
    /// A configuration that does not declare this has none.
    static constexpr extra extras = extra::none;
    /// The longest line, in bytes: 64 to 32,767. A record of text that was collapsed onto one line may take half.
    static constexpr uint32_t line_bytes = 16384;
    /// Columns of a report or diff: 4 to 255.
    static constexpr uint32_t columns = 64;
    /// Branches nested in a report's call graph.
    static constexpr uint32_t graph_levels = 1024;
    /// Calls are matched on the CPUs whose number is below this.
    static constexpr uint32_t cpus = 1024;
    /// Tasks that have calls open at one time.
    static constexpr uint32_t tasks = 512;
    /// Room that all tasks share for their open calls, 64 to 2^30 bytes. A call takes its name and 14 bytes; 12 where
    /// tasks and line_bytes are both under 256; and 20 past 32,767 tasks or 131,068 bytes. An eighth is kept free.
    static constexpr uint32_t call_bytes = 65536;
};

/// Reads everything, also the kinds of text that later releases add.
struct full_config : default_config {
    static constexpr extra extras = extra::all;
};

/// The kernel's function_graph with call matching, in 2 KiB on a 32-bit target.
struct small_config : default_config {
    static constexpr feature features = feature::function_graph | feature::call_matching;
    static constexpr uint32_t line_bytes = 128;
    static constexpr uint32_t columns = 8;
    static constexpr uint32_t graph_levels = 32;
    static constexpr uint32_t cpus = 4;
    static constexpr uint32_t tasks = 6;
    static constexpr uint32_t call_bytes = 1456;
};

/// The reports and stack dumps on a kernel's console, in 1 KiB on a 32-bit target.
struct oops_config : small_config {
    static constexpr feature features = feature::cleanup;
    static constexpr extra extras = extra::call_trace;
    static constexpr uint32_t line_bytes = 240;
};

/// Those, and function_graph as a kernel dumps it on its console, from many CPUs, in 13 KiB.
struct console_config : small_config {
    static constexpr feature features = small_config::features | feature::cleanup;
    static constexpr extra extras = extra::call_trace;
    static constexpr uint32_t line_bytes = 240;
    static constexpr uint32_t cpus = 256;
    static constexpr uint32_t tasks = 64;
    static constexpr uint32_t call_bytes = 7168;
};

/// The capacities of `Base` with other features: `with_features<feature::perf_script, small_config>`.
template <feature Features, class Base = default_config>
struct with_features : Base {
    static constexpr feature features = Features;
};

/// `Base` with other extras: `with_extras<extra::call_trace, with_features<feature::cleanup, small_config>>`.
template <extra Extras, class Base = default_config>
struct with_extras : Base {
    static constexpr extra extras = Extras;
};

namespace detail {

template <class Config>
constexpr auto extras_of(const Config* /*preferred*/) -> decltype(Config::extras & extra::all) {
    return Config::extras;
}
constexpr extra extras_of(const void* /*declares_none*/) { return extra::none; }

template <class Config>
constexpr bool has_extra(extra wanted) {
    return (extras_of(static_cast<const Config*>(nullptr)) & wanted) != extra::none;
}

template <class Config>
constexpr bool has_any(feature wanted) {
    return (Config::features & wanted) != feature::none;
}

template <class Config>
constexpr bool has_repair() {
    return has_extra<Config>(extra::repair);
}

template <class Config>
class engine;
template <class... Handlers>
class combined;

/// The configuration of a parser that names none.
#if defined(PERFCORE_COMPILED) && defined(PERFCORE_CONFIG)
using unnamed_config = PERFCORE_CONFIG;
#else
using unnamed_config = default_config;
#endif

/// Tells a handler, which is of a class or is a function, from a format.
template <class Class, class = int Class::*>
void only_callable(const Class& given);
template <class Result, class Event>
void only_callable(Result (*function)(Event));
}  // namespace detail

/// How a call to a parser, or to parse(), ended, and where.
class result {
public:
    constexpr result(perfcore::status outcome, size_t consumed, uint64_t offset, uint64_t line, uint64_t problems)
        : offset_(offset), line_(line), problems_(problems), consumed_(consumed), status_(outcome) {}

    constexpr perfcore::status status() const { return status_; }
    constexpr bool ok() const { return status_ == perfcore::status::ok; }
    /// How many bytes of this call's chunk were taken: all of them, if the status is ok.
    constexpr size_t consumed() const { return consumed_; }
    /// How many bytes were taken since the input began.
    constexpr uint64_t offset() const { return offset_; }
    /// The last line that was read, from 1.
    constexpr uint64_t line() const { return line_; }
    /// How many problems there have been since the input began, whether or not the handler takes them.
    constexpr uint64_t problems() const { return problems_; }

private:
    uint64_t offset_;
    uint64_t line_;
    uint64_t problems_;
    size_t consumed_;
    perfcore::status status_;
};

/// Reads one input, in chunks of any size. The events depend on the bytes, and on flush() and gap().
/// `Handler` derives from perfcore::handler, or is a function object that takes the events it wants.
/// A callback must not call the parser that called it.
template <class Handler, class Config = detail::unnamed_config>
class parser {
public:
    /// `handler` must outlive the parser. With a format named, text of any other is unrecognised.
    explicit parser(Handler& handler, format expected = format::automatic) : handler_(handler) { reset(expected); }
    parser(const parser&) = delete;
    parser& operator=(const parser&) = delete;
#ifdef PERFCORE_DETAIL_GUARD_ZONES
    ~parser();
#else
    ~parser() = default;
#endif

    /// Delivers the events of every line that ends in this chunk. Keeps no pointer into it.
    /// After a pause, call it again with the bytes that were not consumed, which may be none.
    result feed(const char* data, size_t size);

    /// The line has gone quiet: delivers all that waits only for more input, and goes on. A line that has begun is
    /// kept. After a pause, call it again.
    result flush();

    /// Bytes were lost here. Raises a problem, drops the lines on both sides of the loss, and forgets all before it, so
    /// that the next record begins a section. After a pause, call it again.
    result gap();

    /// Ends the input, and delivers what was waiting for more. After a pause, call it again.
    result finish();

    /// Forgets the input, to read another of the same expected format.
    void reset() { engine_.reset(engine_.expected()); }
    void reset(format expected) { engine_.reset(expected); }

private:
    result proceed(status begun, const char* data, size_t size);

    Handler& handler_;
    detail::engine<Config> engine_;
};

/// Reads a whole input with a parser on the stack. That parser is gone afterwards, so a pause cannot be resumed.
template <class Config = detail::unnamed_config, class Handler>
result parse(const char* data, size_t size, Handler&& handler, format expected = format::automatic);

/// The same with several handlers or lambdas, which get each event in turn. The rest still get an event that one
/// pauses at, but not one that it stops at. To name a format, pass combine_handlers() to the form above.
template <class Config = detail::unnamed_config, class First, class Second, class... Rest,
          class = decltype(detail::only_callable(detail::any_value<Second>()))>
result parse(const char* data, size_t size, First&& first, Second&& second, Rest&&... rest);

/// Either of those on a std::string, a view or a text.
template <class Config = detail::unnamed_config, class String, class Handler, class... More,
          class = detail::if_string<String>, class = decltype(detail::only_callable(detail::any_value<Handler>()))>
result parse(const String& input, Handler&& handler, More&&... more);

/// Several handlers or lambdas as one, for a parser. It holds the temporaries, and refers to the others.
template <class... Handlers>
detail::combined<Handlers...> combine_handlers(Handlers&&... handlers);

// name_of() gives the names that the documentation and the tool use. They are terminated, and valid for ever.

inline const char* name_of(format value) {
    switch (value) {
        case format::automatic: return "automatic";
        case format::perf_report: return "perf-report";
        case format::perf_diff: return "perf-diff";
        case format::perf_script: return "perf-script";
        case format::function_graph: return "function-graph";
        case format::ftrace_events: return "ftrace-events";
        case format::folded: return "folded";
        case format::call_trace: return "call-trace";
        case format::initcalls: return "initcalls";
        case format::perf_stat: return "perf-stat";
        case format::bpf_stacks: return "bpf-stacks";
        case format::function_profile: return "function-profile";
        default: return "";
    }
}

inline const char* name_of(printer value) {
    switch (value) {
        case printer::unknown: return "unknown";
        case printer::perf: return "perf";
        case printer::simpleperf: return "simpleperf";
        case printer::kernel: return "kernel";
        case printer::trace_cmd: return "trace-cmd";
        case printer::uftrace: return "uftrace";
        case printer::bpftrace: return "bpftrace";
        case printer::bcc: return "bcc";
        default: return "";
    }
}

inline const char* name_of(status value) {
    switch (value) {
        case status::ok: return "ok";
        case status::paused: return "paused";
        case status::stopped: return "stopped";
        case status::not_text: return "not-text";
        case status::no_capture: return "no-capture";
        case status::finished: return "finished";
        default: return "";
    }
}

inline const char* name_of(problem_code value) {
    switch (value) {
        case problem_code::unrecognised: return "unrecognised";
        case problem_code::malformed: return "malformed";
        case problem_code::ambiguous: return "ambiguous";
        case problem_code::over_limit: return "over-limit";
        case problem_code::truncated: return "truncated";
        case problem_code::not_text: return "not-text";
        default: return "";
    }
}

inline const char* name_of(note_kind value) {
    switch (value) {
        case note_kind::header: return "header";
        case note_kind::comment: return "comment";
        case note_kind::interrupt_entry: return "interrupt-entry";
        case note_kind::interrupt_exit: return "interrupt-exit";
        case note_kind::task_switch: return "task-switch";
        case note_kind::lost_events: return "lost-events";
        case note_kind::side_band: return "side-band";
        case note_kind::pruned: return "pruned";
        case note_kind::own_weight: return "own-weight";
        case note_kind::incident: return "incident";
        default: return "";
    }
}

inline const char* name_of(reason value) {
    switch (value) {
        case reason::none: return "none";
        case reason::warning: return "warning";
        case reason::oops: return "oops";
        case reason::panic: return "panic";
        case reason::sanitizer: return "sanitizer";
        case reason::hung_task: return "hung_task";
        case reason::lockup: return "lockup";
        case reason::locking: return "locking";
        case reason::out_of_memory: return "out_of_memory";
        case reason::leak: return "leak";
        case reason::other: return "other";
        default: return "";
    }
}

inline const char* name_of(frame_kind value) {
    switch (value) {
        case frame_kind::stack: return "stack";
        case frame_kind::root: return "root";
        case frame_kind::branch: return "branch";
        case frame_kind::flat: return "flat";
        case frame_kind::folded: return "folded";
        case frame_kind::continuation: return "continuation";
        case frame_kind::entry: return "entry";
        case frame_kind::leaf: return "leaf";
        default: return "";
    }
}

// Finds callbacks and members of a configuration that would be ignored, because their names are misspelt.
namespace detail {

/// Ranks two overloads: the one that takes `preferred` is chosen where it is viable.
struct fallback {};
struct preferred : fallback {};

/// A derived class's member does not convert to this.
template <class Event>
void only_default(void (handler::*)(const Event&));

template <class Handler>
constexpr bool inherits_callback(const void* /*event*/, fallback /*unused*/) {
    return false;
}

#define PERFCORE_DETAIL_CALLBACK(event)                                                   \
    template <class Handler, class = decltype(only_default<event>(&Handler::on_##event))> \
    constexpr bool inherits_callback(const event*, preferred) {                           \
        return true;                                                                      \
    }
PERFCORE_DETAIL_CALLBACK(section)
PERFCORE_DETAIL_CALLBACK(symbol)
PERFCORE_DETAIL_CALLBACK(sample)
PERFCORE_DETAIL_CALLBACK(frame)
PERFCORE_DETAIL_CALLBACK(stack_end)
PERFCORE_DETAIL_CALLBACK(duration)
PERFCORE_DETAIL_CALLBACK(note)
PERFCORE_DETAIL_CALLBACK(problem)
#undef PERFCORE_DETAIL_CALLBACK

template <class Handler, class Event>
constexpr bool lacks_callback() {
    return inherits_callback<Handler>(static_cast<const Event*>(nullptr), preferred());
}

constexpr bool is_any() { return false; }
template <class... More>
constexpr bool is_any(bool first, More... more) {
    return first || is_any(more...);
}

template <class Handler, class... Events>
constexpr bool lacks_stated_callback(const handler_of<Events...>* /*unused*/) {
    return is_any(lacks_callback<Handler, Events>()...);
}
template <class Handler>
constexpr bool lacks_stated_callback(const void* /*unused*/) {
    return false;
}

/// Whether a class derives from `handler`, and declares no callback.
template <class Handler>
constexpr bool takes_nothing() {
    return lacks_callback<Handler, section>() && lacks_callback<Handler, symbol>() &&
           lacks_callback<Handler, sample>() && lacks_callback<Handler, frame>() &&
           lacks_callback<Handler, stack_end>() && lacks_callback<Handler, duration>() &&
           lacks_callback<Handler, note>() && lacks_callback<Handler, problem>();
}
template <>
constexpr bool takes_nothing<handler>() {
    return false;
}

// C++ cannot list the members of a class, so only the likely slips are looked for.
#define PERFCORE_DETAIL_SLIP(wrong, right)          \
    template <class T, class = decltype(&T::wrong)> \
    static char has_##wrong(preferred);             \
    template <class T>                              \
    static uint16_t has_##wrong(fallback);          \
    static_assert(sizeof(has_##wrong<Type>(preferred())) != 1, "perfcore ignores " #wrong ": did you mean " #right "?");

template <class Type>
struct handler_spelling {
    static_assert(!takes_nothing<Type>(), "this handler declares no callback: is one misspelt?");
    PERFCORE_DETAIL_SLIP(on_symbols, on_symbol)
    PERFCORE_DETAIL_SLIP(on_samples, on_sample)
    PERFCORE_DETAIL_SLIP(on_frames, on_frame)
    PERFCORE_DETAIL_SLIP(on_stackend, on_stack_end)
    PERFCORE_DETAIL_SLIP(on_durations, on_duration)
    PERFCORE_DETAIL_SLIP(on_notes, on_note)
    PERFCORE_DETAIL_SLIP(on_problems, on_problem)
    PERFCORE_DETAIL_SLIP(on_error, on_problem)
    PERFCORE_DETAIL_SLIP(onSymbol, on_symbol)
    PERFCORE_DETAIL_SLIP(onSample, on_sample)
    PERFCORE_DETAIL_SLIP(onFrame, on_frame)
    PERFCORE_DETAIL_SLIP(onDuration, on_duration)
    PERFCORE_DETAIL_SLIP(onProblem, on_problem)
};

template <class Type>
struct config_spelling {
    PERFCORE_DETAIL_SLIP(feature, features)
    PERFCORE_DETAIL_SLIP(extra, extras)
    PERFCORE_DETAIL_SLIP(line_byte, line_bytes)
    PERFCORE_DETAIL_SLIP(line_size, line_bytes)
    PERFCORE_DETAIL_SLIP(line_length, line_bytes)
    PERFCORE_DETAIL_SLIP(column, columns)
    PERFCORE_DETAIL_SLIP(graph_level, graph_levels)
    PERFCORE_DETAIL_SLIP(cpu, cpus)
    PERFCORE_DETAIL_SLIP(max_cpus, cpus)
    PERFCORE_DETAIL_SLIP(task, tasks)
    PERFCORE_DETAIL_SLIP(max_tasks, tasks)
    PERFCORE_DETAIL_SLIP(call_byte, call_bytes)
    PERFCORE_DETAIL_SLIP(calls_bytes, call_bytes)
};
#undef PERFCORE_DETAIL_SLIP

template <bool Value>
struct boolean_constant {};

template <class T>
T any_argument();

template <class T>
struct referent {
    using type = T;
};
template <class T>
struct referent<T&> {
    using type = T;
};

/// Picks from a set of overloads the member function, if any, whose parameter is exactly `Parameter`.
template <class Parameter, class Result, class Class>
void pick_overload(Result (Class::*)(Parameter));
template <class Parameter, class Result, class Class>
void pick_overload(Result (Class::*)(Parameter) const);

/// `(callback(), verdict())` is a verdict whether the callback returns void or a control.
struct verdict {
    control value;
};
constexpr verdict operator,(control wanted, verdict /*unused*/) { return verdict{wanted}; }
template <class Other>
verdict operator,(const Other& /*returned*/, verdict unchanged) {
    static_assert(
        sizeof(Other) == 0,
        "a callback returns void or a perfcore::control: in place of a bool, control::proceed or control::stop");
    return unchanged;
}

/// Any value that is neither of the others stops.
constexpr bool is_stop(control wanted) { return wanted != control::proceed && wanted != control::pause; }

constexpr verdict by_default() { return verdict{control::proceed}; }

// clang-format off
template <class H> verdict call_member(H& h, const section& e) { return h.on_section(e), by_default(); }
template <class H> verdict call_member(H& h, const symbol& e) { return h.on_symbol(e), by_default(); }
template <class H> verdict call_member(H& h, const sample& e) { return h.on_sample(e), by_default(); }
template <class H> verdict call_member(H& h, const frame& e) { return h.on_frame(e), by_default(); }
template <class H> verdict call_member(H& h, const stack_end& e) { return h.on_stack_end(e), by_default(); }
template <class H> verdict call_member(H& h, const duration& e) { return h.on_duration(e), by_default(); }
template <class H> verdict call_member(H& h, const note& e) { return h.on_note(e), by_default(); }
template <class H> verdict call_member(H& h, const problem& e) { return h.on_problem(e), by_default(); }
// clang-format on

/// Calls a class derived from `handler`, or a function object with each event that it takes.
template <class Handler>
class callbacks {
    static constexpr bool derives(const handler* /*unused*/) { return true; }
    static constexpr bool derives(const void* /*unused*/) { return false; }

    template <class Argument, class H = Handler, class = decltype(any_value<H>()(any_argument<Argument>()))>
    static constexpr bool accepts(preferred /*unused*/) {
        return true;
    }
    template <class Argument>
    static constexpr bool accepts(fallback /*unused*/) {
        return false;
    }
    template <class Parameter, class H = Handler, class = decltype(pick_overload<Parameter>(&H::operator()))>
    static constexpr bool declares(preferred /*unused*/) {
        return true;
    }
    template <class Parameter>
    static constexpr bool declares(fallback /*unused*/) {
        return false;
    }

    template <class Event>
    static constexpr bool takes() {
        return accepts<const Event&>(preferred());
    }
    /// Whether an overload wants an event in a form that it is never given in.
    template <class Event>
    static constexpr bool mistakes() {
        return accepts<Event&>(preferred()) || accepts<Event&&>(preferred()) || declares<Event>(preferred()) ||
               declares<Event*>(preferred()) || declares<const Event*>(preferred());
    }

    template <class Event, bool Takes>
    static verdict call(Handler& target, const Event& event, boolean_constant<true> /*derives*/,
                        boolean_constant<Takes> /*takes*/) {
        return call_member(target, event);
    }
    template <class Event>
    static verdict call(Handler& target, const Event& event, boolean_constant<false> /*derives*/,
                        boolean_constant<true> /*takes*/) {
        return target(event), by_default();
    }
    template <class Event>
    static verdict call(Handler& /*target*/, const Event& /*event*/, boolean_constant<false> /*derives*/,
                        boolean_constant<false> /*takes*/) {
        static_assert(!mistakes<Event>(), "a callback takes its event by const reference");
        return by_default();
    }

public:
    template <class Event>
    static control call(Handler& target, const Event& event) {
        constexpr bool is_handler = derives(static_cast<Handler*>(nullptr));
        static_assert(is_handler || takes<section>() || takes<symbol>() || takes<sample>() || takes<frame>() ||
                          takes<stack_end>() || takes<duration>() || takes<note>() || takes<problem>(),
                      "a handler derives from perfcore::handler, or is callable with a const reference to an event");
        static_assert(!lacks_stated_callback<Handler>(static_cast<Handler*>(nullptr)),
                      "this handler_of lacks the callback of one of its events: is it misspelt?");
        static_cast<void>(sizeof(handler_spelling<Handler>));
        return call(target, event, boolean_constant<is_handler>(), boolean_constant<takes<Event>()>()).value;
    }
};

// Classes of bytes, and small steps over a range. Nothing here reads outside the range that it is given.

/// Has the alignment of PERFCORE_STORAGE, which nothing in a parser may exceed.
union widest_value {
    uint64_t number;
    void* pointer;
};

/// The bytes [begin, end). Aligned like a 64-bit number, it stays in a pair of registers on 32-bit Arm.
struct alignas(widest_value) span {
    const char* begin;
    const char* end;

    size_t size() const { return static_cast<size_t>(end - begin); }
    bool empty() const { return begin == end; }
};

constexpr uint8_t byte_of(char c) { return static_cast<uint8_t>(c); }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_digit(char c) { return static_cast<uint8_t>(c - '0') < 10; }
constexpr bool is_upper(char c) { return static_cast<uint8_t>(c - 'A') < 26; }
constexpr bool is_letter(char c) { return static_cast<uint8_t>((c | 0x20) - 'a') < 26; }
constexpr bool is_hex(char c) { return is_digit(c) || static_cast<uint8_t>(c - 'a') < 6; }

inline size_t distance(const char* from, const char* to) { return static_cast<size_t>(to - from); }

/// The byte at `p`, or NUL at the end.
inline char peek(const char* p, const char* end) { return p != end ? *p : '\0'; }

inline bool is_one_of(char c, const char* set) {
    for (; *set != '\0'; ++set) {
        if (*set == c) return true;
    }
    return false;
}

/// A bit for each byte of `listed`, which are letters, for is_letter_in().
constexpr uint64_t letter_set(const char* listed) {
    return *listed == '\0' ? 0 : uint64_t{1} << (*listed - '@') | letter_set(listed + 1);
}
constexpr bool is_letter_in(uint64_t set, char c) { return byte_of(c) >> 6U == 1 && (set >> (c - '@') & 1U) != 0; }

// Loops spell is_blank() out: a build for size would call it for each byte, which doubles their time.
inline const char* skip_blanks(const char* p, const char* end) {
    while (p != end && (*p == ' ' || *p == '\t')) ++p;
    return p;
}
inline const char* skip_digits(const char* p, const char* end) {
    while (p != end && is_digit(*p)) ++p;
    return p;
}
inline const char* skip_hex(const char* p, const char* end) {
    while (p != end && is_hex(*p)) ++p;
    return p;
}
inline const char* skip_any_of(const char* p, const char* end, const char* set) {
    while (p != end && is_one_of(*p, set)) ++p;
    return p;
}
inline const char* skip_digits_and(const char* p, const char* end, const char* marks) {
    while (p != end && (is_digit(*p) || is_one_of(*p, marks))) ++p;
    return p;
}

// Each of these steps back from `p`, and no further than `begin`.
inline const char* back_over_blanks(const char* begin, const char* p) {
    while (p != begin && (p[-1] == ' ' || p[-1] == '\t')) --p;
    return p;
}
inline const char* back_over_digits(const char* begin, const char* p) {
    while (p != begin && is_digit(p[-1])) --p;
    return p;
}
inline const char* back_over_token(const char* begin, const char* p) {
    while (p != begin && p[-1] != ' ' && p[-1] != '\t') --p;
    return p;
}

inline span trimmed(const char* begin, const char* end) {
    begin = skip_blanks(begin, end);
    return span{begin, back_over_blanks(begin, end)};
}

/// The end of `literal` if the text at `p` starts with it, else null.
PERFCORE_DETAIL_HOT const char* after(const char* p, const char* end, const char* literal) {
#if defined(__GNUC__) && defined(__OPTIMIZE__) && PERFCORE_SCAN != PERFCORE_SCAN_BYTES
    // A literal that is known here takes a comparison or two of whole words.
    if (__builtin_constant_p(__builtin_strlen(literal))) {
        const size_t size = __builtin_strlen(literal);
        return distance(p, end) >= size && __builtin_memcmp(p, literal, size) == 0 ? p + size : nullptr;
    }
#endif
    for (; *literal != '\0'; ++p, ++literal) {
        if (p == end || *p != *literal) return nullptr;
    }
    return p;
}

/// The start of `literal` if the text before `p` ends with it, else null.
template <size_t Size>
PERFCORE_DETAIL_HOT const char* before(const char* begin, const char* p, const char (&literal)[Size]) {
    return distance(begin, p) >= Size - 1 && after(p - (Size - 1), p, literal) != nullptr ? p - (Size - 1) : nullptr;
}

PERFCORE_DETAIL_HOT bool starts_with(span s, const char* literal) { return after(s.begin, s.end, literal) != nullptr; }
PERFCORE_DETAIL_HOT bool equals(span s, const char* literal) { return after(s.begin, s.end, literal) == s.end; }

/// Whether a token ends at `p`.
inline bool at_boundary(const char* p, const char* end) { return p == end || is_blank(*p); }

/// `end`, or `most` bytes after `p` if that comes first.
inline const char* at_most(const char* p, const char* end, size_t most) {
    return distance(p, end) > most ? p + most : end;
}

/// Whether `p`, which may point anywhere, is in the range or at its end.
inline bool lies_in(span range, const char* p) {
    return reinterpret_cast<uintptr_t>(p) - reinterpret_cast<uintptr_t>(range.begin) <= range.size();
}

/// Whether `word` is in `list`, whose words each end in a space.
inline bool is_listed(span word, const char* list) {
    while (*list != '\0') {
        const char* p = word.begin;
        for (; p != word.end && *p == *list && *list != ' '; ++p) ++list;
        if (p == word.end && *list == ' ') return true;
        while (*list++ != ' ') {
        }
    }
    return false;
}

template <size_t Size>
constexpr span span_of(const char (&literal)[Size]) {
    return span{literal, literal + Size - 1};
}

inline span span_in(text bytes) { return span{bytes.begin(), bytes.end()}; }
inline text text_of(span s) { return text(s.begin, s.size()); }

/// Copies bytes, which may overlap if they move down.
inline void move_bytes(char* to, const char* from, size_t size) {
#if defined(__GNUC__) && PERFCORE_SCAN != PERFCORE_SCAN_BYTES
    __builtin_memmove(to, from, size);
#else
    for (size_t i = 0; i < size; ++i) to[i] = from[i];
#endif
}

inline bool are_same_bytes(const char* one, const char* other, size_t size) {
#if defined(__GNUC__) && PERFCORE_SCAN != PERFCORE_SCAN_BYTES
    return __builtin_memcmp(one, other, size) == 0;
#else
    return text(one, size) == text(other, size);
#endif
}

/// Zeroes `Size` bytes.
template <size_t Size>
PERFCORE_DETAIL_HOT void clear_bytes(char* p) {
#if defined(__GNUC__) && PERFCORE_SCAN != PERFCORE_SCAN_BYTES
    // In one piece, x86 compilers choose a string instruction that takes longer than reading a line does.
    constexpr size_t piece = Size < 64 ? Size : 64;
    __builtin_memset(p, 0, piece);
    if (Size != piece) clear_bytes<Size - piece>(p + piece);
#elif defined(__GNUC__)
    __builtin_memset(p, 0, Size);
#else
    for (size_t i = 0; i < Size; ++i) p[i] = 0;
#endif
}

// A block is the bytes that a wide scan looks at in one step: a vector or a machine word.

#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS

// Each kind of block has its own names, since what is done to one means nothing for the other.
inline namespace vector_scan {

using block = char __attribute__((__vector_size__(16)));

PERFCORE_DETAIL_HOT block load_block(const void* p) {
    block bytes;
    __builtin_memcpy(&bytes, p, sizeof bytes);
    return bytes;
}

PERFCORE_DETAIL_HOT block equal(block bytes, char wanted) { return reinterpret_cast<block>(bytes == wanted); }
PERFCORE_DETAIL_HOT block others(block hits) { return ~hits; }
PERFCORE_DETAIL_HOT block within(block bytes, char first, char last) {
    using unsigned_block = uint8_t __attribute__((__vector_size__(16)));
    using signed_block = int8_t __attribute__((__vector_size__(16)));
    // With `first` moved to the least signed value, one comparison does.
    const unsigned_block moved = reinterpret_cast<unsigned_block>(bytes) + static_cast<uint8_t>(0x80 - first);
    return reinterpret_cast<block>(reinterpret_cast<signed_block>(moved) < static_cast<int8_t>(last - first - 127));
}
/// ASCII from the space on.
PERFCORE_DETAIL_HOT block printable(block bytes) {
    using signed_block = int8_t __attribute__((__vector_size__(16)));
    return reinterpret_cast<block>(reinterpret_cast<signed_block>(bytes) >= ' ');
}
PERFCORE_DETAIL_HOT block hex_digits(block bytes) { return within(bytes, '0', '9') | within(bytes, 'a', 'f'); }

#if defined(__SSE2__)
constexpr unsigned bits_per_lane = 1;
PERFCORE_DETAIL_HOT uint64_t lanes_of(block hits) { return static_cast<unsigned>(__builtin_ia32_pmovmskb128(hits)); }
#else
// NEON cannot gather one bit of each byte, but a narrowing shift gathers four.
constexpr unsigned bits_per_lane = 4;
PERFCORE_DETAIL_HOT uint64_t lanes_of(block hits) {
    using pairs = uint16_t __attribute__((__vector_size__(16)));
    using nibbles = uint8_t __attribute__((__vector_size__(8)));
    return reinterpret_cast<uint64_t>(__builtin_convertvector(reinterpret_cast<pairs>(hits) >> 4, nibbles));
}
#endif
constexpr uint64_t all_lanes = UINT64_MAX >> (64 - 16 * bits_per_lane);

PERFCORE_DETAIL_HOT size_t first_lane(uint64_t lanes) {
    const auto low = static_cast<uint32_t>(lanes);  // 32-bit x86 has no instruction for the 64-bit count
    return static_cast<unsigned>(sizeof(size_t) == sizeof low ? __builtin_ctz(low) : __builtin_ctzll(lanes)) /
           bits_per_lane;
}
PERFCORE_DETAIL_HOT size_t last_lane(uint64_t lanes) {
    return static_cast<size_t>(63 - __builtin_clzll(lanes)) / bits_per_lane;
}

/// As many blocks as have their lanes in one machine word. A search of all at once has no branch to mispredict.
constexpr size_t blocks_in_stride = 8 * sizeof(size_t) / (sizeof(block) * bits_per_lane);

template <class Class, size_t Blocks = blocks_in_stride>
PERFCORE_DETAIL_HOT uint64_t lanes_in_stride(const char* p) {
    const uint64_t last = lanes_of(Class::hits(load_block(p + (Blocks - 1) * sizeof(block))));
    if (Blocks == 1) return last;
    return lanes_in_stride<Class, Blocks - (Blocks != 1)>(p) | last << (Blocks - 1) * sizeof(block) * bits_per_lane;
}

/// The first byte of the class, or `end`. The last step starts that many blocks before `end`, even if that is before
/// `p`.
template <size_t Blocks, class Class>
PERFCORE_DETAIL_HOT const char* find_in_steps_of(const char* p, const char* end) {
    const char* const last = end - Blocks * sizeof(block);
    if (Blocks * sizeof(block) * bits_per_lane >= 64 && p == end) return end;  // the shift would be too wide
    for (;; p += Blocks * sizeof(block)) {
        const char* const first = p < last ? p : last;
        const uint64_t lanes = lanes_in_stride<Class, Blocks>(first) >> distance(first, p) * bits_per_lane;
        if (lanes != 0) return p + first_lane(lanes);
        if (first == last) return end;
    }
}

template <char... Except>
struct printable_but {
    static PERFCORE_DETAIL_HOT block hits(block bytes) { return printable(bytes); }
};
template <char Except>
struct printable_but<Except> {
    static PERFCORE_DETAIL_HOT block hits(block bytes) { return printable(bytes) ^ equal(bytes, Except); }
};

/// Whether each byte lies between its bounds, which are ASCII.
PERFCORE_DETAIL_HOT bool is_between(block bytes, block least, block most) {
    using signed_block = int8_t __attribute__((__vector_size__(16)));
    const auto values = reinterpret_cast<signed_block>(bytes);
    return lanes_of(reinterpret_cast<block>((values < reinterpret_cast<signed_block>(least)) |
                                            (values > reinterpret_cast<signed_block>(most)))) == 0;
}

}  // namespace vector_scan

#elif PERFCORE_SCAN == PERFCORE_SCAN_WORDS

inline namespace word_scan {

/// A word of input, or of hits: the top bit of each byte that matched.
struct block {
    size_t bits;
};
constexpr size_t each_byte = SIZE_MAX / 0xff;
constexpr size_t low_bits = each_byte * 0x7f;

PERFCORE_DETAIL_HOT block equal(block bytes, char wanted) {
    const size_t difference = bytes.bits ^ (each_byte * byte_of(wanted));
    return block{~(((difference & low_bits) + low_bits) | difference | low_bits)};
}
PERFCORE_DETAIL_HOT block within(block bytes, char first, char last) {
    const size_t low = bytes.bits & low_bits;
    const size_t kept =
        ((low | ~low_bits) - each_byte * byte_of(first)) & ((each_byte * byte_of(last) | ~low_bits) - low);
    return block{kept & ~bytes.bits & ~low_bits};
}
PERFCORE_DETAIL_HOT block others(block hits) { return block{hits.bits ^ ~low_bits}; }
PERFCORE_DETAIL_HOT block operator|(block left, block right) { return block{left.bits | right.bits}; }

PERFCORE_DETAIL_HOT block load_block(const void* p) {
    block bytes;
    __builtin_memcpy(&bytes, p, sizeof bytes);
    return bytes;
}

/// Whether each byte lies between its bounds, which are ASCII. A byte's top bit survives a subtraction that does not
/// borrow from it.
PERFCORE_DETAIL_HOT bool is_between(block bytes, block least, block most) {
    const size_t top_bits = ~low_bits;
    const size_t kept = ((bytes.bits | top_bits) - least.bits) & ((most.bits | top_bits) - bytes.bits) & ~bytes.bits;
    return (kept & top_bits) == top_bits;
}

}  // namespace word_scan

#endif

// Searches, as wide as PERFCORE_SCAN allows. A class of bytes is written once, and serves bytes, words and vectors.

/// Whether this file was built to read more than a byte at a time. It may only choose between two ways to the same
/// result and the same state: the linker mixes the functions of files that were built differently.
constexpr bool scans_wide = PERFCORE_SCAN != PERFCORE_SCAN_BYTES;

constexpr unsigned equal(char c, char wanted) { return c == wanted ? 1U : 0U; }
constexpr unsigned within(char c, char first, char last) { return byte_of(c) >= first && byte_of(c) <= last ? 1U : 0U; }
constexpr unsigned others(unsigned hit) { return hit ^ 1U; }

/// The class of the bytes listed.
template <char First, char... Rest>
struct any_of {
    template <class Bytes>
    static PERFCORE_DETAIL_HOT auto hits(Bytes bytes) -> decltype(equal(bytes, First)) {
        return equal(bytes, First) | any_of<Rest...>::hits(bytes);
    }
};
template <char Only>
struct any_of<Only> {
    template <class Bytes>
    static PERFCORE_DETAIL_HOT auto hits(Bytes bytes) -> decltype(equal(bytes, Only)) {
        return equal(bytes, Only);
    }
};
/// The class of the bytes that are not in a range of ASCII.
template <char First, char Last>
struct outside {
    template <class Bytes>
    static PERFCORE_DETAIL_HOT auto hits(Bytes bytes) -> decltype(equal(bytes, First)) {
        return others(within(bytes, First, Last));
    }
};
template <char... Listed>
struct none_of {
    template <class Bytes>
    static PERFCORE_DETAIL_HOT auto hits(Bytes bytes) -> decltype(equal(bytes, ' ')) {
        return others(any_of<Listed...>::hits(bytes));
    }
};

/// Skips printable ASCII other than `Except`, or stops short of its end. That is quicker than to search it for several
/// other bytes.
template <char... Except>
PERFCORE_DETAIL_HOT const char* skip_some_printable(const char* p, const char* end) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    for (const size_t stride = blocks_in_stride * sizeof(block); distance(p, end) >= stride; p += stride) {
        const size_t stops = ~static_cast<size_t>(lanes_in_stride<printable_but<Except...>>(p));
        if (stops != 0) return p + first_lane(stops);
    }
#else
    static_cast<void>(end);
#endif
    return p;
}

/// The first byte of the class, or `end`.
template <class Class>
PERFCORE_DETAIL_HOT const char* find_first(const char* p, const char* end) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    for (; distance(p, end) >= sizeof(block); p += sizeof(block)) {
        const uint64_t lanes = lanes_of(Class::hits(load_block(p)));
        if (lanes != 0) return p + first_lane(lanes);
    }
#elif PERFCORE_SCAN == PERFCORE_SCAN_WORDS
    while (distance(p, end) >= sizeof(block) && Class::hits(load_block(p)).bits == 0) p += sizeof(block);
#endif
    while (p != end && Class::hits(*p) == 0) ++p;
    return p;
}

/// One past the last byte of the class before `p`, or `begin`.
template <class Class>
PERFCORE_DETAIL_HOT const char* find_last(const char* begin, const char* p) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    for (; distance(begin, p) >= sizeof(block); p -= sizeof(block)) {
        const uint64_t lanes = lanes_of(Class::hits(load_block(p - sizeof(block))));
        if (lanes != 0) return p - sizeof(block) + last_lane(lanes) + 1;
    }
#elif PERFCORE_SCAN == PERFCORE_SCAN_WORDS
    while (distance(begin, p) >= sizeof(block) && Class::hits(load_block(p - sizeof(block))).bits == 0) {
        p -= sizeof(block);
    }
#endif
    while (p != begin && Class::hits(p[-1]) == 0) --p;
    return p;
}

/// find_first() from `p` to the end of `whole`. It may read the bytes before `p`, so a short rest takes one step too.
template <class Class>
PERFCORE_DETAIL_HOT const char* find_first_in(span whole, const char* p) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    constexpr size_t blocks = blocks_in_stride < 2 ? 1 : 2;
    if (whole.size() >= blocks * sizeof(block)) return find_in_steps_of<blocks, Class>(p, whole.end);
    if (whole.size() >= sizeof(block)) return find_in_steps_of<1, Class>(p, whole.end);
#endif
    return find_first<Class>(p, whole.end);
}

/// Calls `visit` with the place of each byte of the class in `part`, in order. It may read all of `whole`.
template <class Class, class Visit>
PERFCORE_DETAIL_HOT void for_each_in(span whole, span part, Visit visit) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    const uint64_t one_bit_a_lane = all_lanes / ((1U << bits_per_lane) - 1);
    for (; whole.size() >= sizeof(block) && !part.empty(); part.begin = at_most(part.begin, part.end, sizeof(block))) {
        const char* const first =
            distance(part.begin, whole.end) >= sizeof(block) ? part.begin : whole.end - sizeof(block);
        uint64_t lanes = lanes_of(Class::hits(load_block(first))) >> distance(first, part.begin) * bits_per_lane;
        for (lanes &= one_bit_a_lane; lanes != 0 && first_lane(lanes) < part.size(); lanes &= lanes - 1)
            visit(part.begin + first_lane(lanes));
    }
#else
    static_cast<void>(whole);
#endif
    for (const char* p = part.begin; p != part.end; ++p) {
        if (Class::hits(*p) != 0) visit(p);
    }
}

inline const char* find_byte(const char* p, const char* end, char wanted) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    for (; distance(p, end) >= sizeof(block); p += sizeof(block)) {
        const uint64_t lanes = lanes_of(equal(load_block(p), wanted));
        if (lanes != 0) return p + first_lane(lanes);
    }
#endif
    while (p != end && *p != wanted) ++p;
    return p;
}

/// find_byte() from `p` to the end of `whole`, as find_first_in() is to find_first().
PERFCORE_DETAIL_HOT const char* find_byte_in(span whole, const char* p, char wanted) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    for (; distance(p, whole.end) >= sizeof(block); p += sizeof(block)) {
        const uint64_t lanes = lanes_of(equal(load_block(p), wanted));
        if (lanes != 0) return p + first_lane(lanes);
    }
    if (whole.size() >= sizeof(block) && p != whole.end) {
        const char* const last = whole.end - sizeof(block);
        const uint64_t lanes = lanes_of(equal(load_block(last), wanted)) >> (distance(last, p) * bits_per_lane);
        return lanes != 0 ? p + first_lane(lanes) : whole.end;
    }
#endif
    return find_byte(p, whole.end, wanted);
}

/// Where `literal` first occurs, or `end`.
inline const char* find_literal(const char* p, const char* end, const char* literal) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    // Only where its first two bytes are. The last step may overlap the one before it.
    if (distance(p, end) > sizeof(block) && literal[1] != '\0') {
        for (const char* const last = end - sizeof(block) - 1;; p = at_most(p, last, sizeof(block))) {
            uint64_t lanes = lanes_of(equal(load_block(p), literal[0]) & equal(load_block(p + 1), literal[1]));
            for (; lanes != 0; lanes &= lanes - 1) {
                if (after(p + first_lane(lanes) + 2, end, literal + 2) != nullptr) return p + first_lane(lanes);
            }
            if (p == last) return end;
        }
    }
#endif
    while ((p = find_byte(p, end, *literal)) != end && after(p + 1, end, literal + 1) == nullptr) ++p;
    return p;
}
inline bool contains(span s, const char* literal) { return find_literal(s.begin, s.end, literal) != s.end; }
inline bool contains(span s, char wanted) { return find_byte(s.begin, s.end, wanted) != s.end; }
inline bool contains_any(span s, const char* set) {
    while (!s.empty() && !is_one_of(*s.begin, set)) ++s.begin;
    return !s.empty();
}

/// skip_blanks() for runs that are often long.
PERFCORE_DETAIL_HOT const char* skip_indent(const char* p, const char* end) {
    return PERFCORE_SCAN == PERFCORE_SCAN_BYTES ? skip_blanks(p, end) : find_first<none_of<' ', '\t'>>(p, end);
}

/// back_over_blanks() for runs that are often long.
PERFCORE_DETAIL_HOT const char* trim_end(const char* begin, const char* p) {
    if (PERFCORE_SCAN == PERFCORE_SCAN_BYTES) return back_over_blanks(begin, p);
    return p != begin && is_blank(p[-1]) ? find_last<none_of<' ', '\t'>>(begin, p) : p;
}

/// Skips up to 16 hex digits: those of a 64-bit number.
PERFCORE_DETAIL_HOT const char* skip_hex_number(const char* p, const char* end) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    if (distance(p, end) >= sizeof(block)) {
        const uint64_t rest = lanes_of(hex_digits(load_block(p))) ^ all_lanes;
        return p + (rest != 0 ? first_lane(rest) : sizeof(block));
    }
#endif
    return skip_hex(p, at_most(p, end, 16));
}

PERFCORE_DETAIL_HOT const char* back_over_hex(const char* begin, const char* p) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    if (distance(begin, p) >= sizeof(block)) {
        const uint64_t rest = lanes_of(others(hex_digits(load_block(p - sizeof(block)))));
        if (rest != 0) return p - sizeof(block) + last_lane(rest) + 1;
    }
#endif
    while (p != begin && is_hex(p[-1])) --p;
    return p;
}

PERFCORE_DETAIL_HOT const char* token_end(const char* p, const char* end) {
    return find_first<any_of<' ', '\t'>>(p, end);
}

/// The first token at or after `p`. It is empty at the end.
PERFCORE_DETAIL_HOT span token_at(const char* p, const char* end) {
    p = skip_blanks(p, end);
    return span{p, token_end(p, end)};
}

/// The last token that ends at or before `p`. It is empty at the beginning.
inline span token_before(const char* begin, const char* p) {
    p = back_over_blanks(begin, p);
    return span{back_over_token(begin, p), p};
}

/// Where `First` is first followed by `Second`, or `end`.
template <char First, char Second>
PERFCORE_DETAIL_HOT const char* find_pair(const char* p, const char* end) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    const char* const begin = p;
    for (; distance(p, end) > sizeof(block); p += sizeof(block)) {
        const uint64_t lanes = lanes_of(equal(load_block(p), First) & equal(load_block(p + 1), Second));
        if (lanes != 0) return p + first_lane(lanes);
    }
    // The last step may overlap the one before it, which found nothing.
    if (p != begin) {
        p = end - sizeof(block) - 1;
        const uint64_t lanes = lanes_of(equal(load_block(p), First) & equal(load_block(p + 1), Second));
        return lanes != 0 ? p + first_lane(lanes) : end;
    }
#endif
    for (; distance(p, end) >= 2; ++p) {
        if (p[0] == First && p[1] == Second) return p;
    }
    return end;
}

/// Skips `First` and `Second` as often as they follow each other.
template <char First, char Second>
PERFCORE_DETAIL_HOT const char* skip_pairs(const char* p, const char* end) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    const block pairs = {First, Second, First, Second, First, Second, First, Second,
                         First, Second, First, Second, First, Second, First, Second};
    for (; distance(p, end) >= sizeof(block); p += sizeof(block)) {
        const uint64_t rest = lanes_of(reinterpret_cast<block>(load_block(p) == pairs)) ^ all_lanes;
        if (rest != 0) return p + (first_lane(rest) & ~size_t{1});
    }
#endif
    while (distance(p, end) >= 2 && p[0] == First && p[1] == Second) p += 2;
    return p;
}

/// Where the first run of two or more spaces starts, or `end`.
inline const char* find_gap(const char* p, const char* end) { return find_pair<' ', ' '>(p, end); }
inline bool has_gap(span s) { return find_gap(s.begin, s.end) != s.end; }
inline bool has_gap_after_indent(span s) { return has_gap(span{skip_blanks(s.begin, s.end), s.end}); }

inline bool is_made_of(span s, const char* set) { return !s.empty() && skip_any_of(s.begin, s.end, set) == s.end; }
inline bool is_digits_and(span s, const char* marks) {
    return !s.empty() && skip_digits_and(s.begin, s.end, marks) == s.end;
}
inline bool is_all_digits(span s) { return !s.empty() && skip_digits(s.begin, s.end) == s.end; }
inline bool is_all_hex(span s) { return !s.empty() && skip_hex(s.begin, s.end) == s.end; }

}  // namespace detail
}  // namespace perfcore

#ifdef PERFCORE_DETAIL_GUARD_ZONES
#include <sanitizer/asan_interface.h>

// ASan sees a parser as one object, and so no write from one member into the next. Here each of its buffers lies
// between two zones that ASan takes for poison.
namespace perfcore {
namespace detail {

/// Checks each index, and poisons its zones when it gives out a pointer. So it needs no constructor, and may lie in a
/// union. Whoever puts its memory to another use lifts the guards first.
template <class T, size_t Count>
class guarded {
public:
    guarded() = default;
    guarded(const guarded& other) { *this = other; }
    guarded& operator=(const guarded& other) {
        for (size_t i = 0; i != Count; ++i) items_[i] = other.items_[i];
        return *this;
    }
    ~guarded() = default;

    template <class Index>
    T& operator[](Index index) {
        return items_[checked(static_cast<size_t>(index))];
    }
    template <class Index>
    const T& operator[](Index index) const {
        return items_[checked(static_cast<size_t>(index))];
    }
    operator T*() { return begin(); }
    operator const T*() const { return poison(), items_; }
    T* begin() { return poison(), items_; }
    T* end() { return items_ + Count; }

private:
    static constexpr size_t zone_bytes = 16;

    static size_t checked(size_t index) {
        if (index >= Count) __builtin_trap();
        return index;
    }

    void poison() const {
#if __has_feature(address_sanitizer)
        if (__asan_address_is_poisoned(before_) != 0) return;
#endif
        ASAN_POISON_MEMORY_REGION(before_, zone_bytes);
        ASAN_POISON_MEMORY_REGION(after_, zone_bytes);
    }

    alignas(void*) char before_[zone_bytes];
    T items_[Count];
    char after_[zone_bytes];
};

template <class T, size_t Count>
constexpr size_t count_of(const guarded<T, Count>& /*buffer*/) {
    return Count;
}

#define PERFCORE_DETAIL_LIFT_GUARDS(object) ASAN_UNPOISON_MEMORY_REGION(&(object), sizeof(object))

}  // namespace detail
}  // namespace perfcore
#else
namespace perfcore {
namespace detail {

/// An array that is a member of the parser. Take its size with count_of(), since `sizeof` may include guard zones.
template <class T, size_t Count>
using guarded = T[Count];

template <class T, size_t Count>
constexpr size_t count_of(const T (&/*buffer*/)[Count]) {
    return Count;
}

#define PERFCORE_DETAIL_LIFT_GUARDS(object) static_cast<void>(0)

}  // namespace detail
}  // namespace perfcore
#endif

// Numbers, without division and without wrapping.
namespace perfcore {
namespace detail {

/// Appends the digits at `p` to a sum that has room for them. Returns their end.
inline const char* append_digits(const char* p, const char* end, uint64_t& sum) {
    for (uint64_t digit = 0; p != end && (digit = uint64_t{byte_of(*p)} - '0') < 10; ++p) sum = sum * 10 + digit;
    return p;
}

/// Reads `12` or `12.345` in units of 10^-decimals, dropping any further decimals.
/// Returns the end of what it used, or null if there is no number or it does not fit.
inline const char* read_scaled(const char* p, const char* end, unsigned decimals, uint64_t& value) {
    if (!is_digit(peek(p, end))) return nullptr;
    uint64_t sum = 0;
#if PERFCORE_SCAN != PERFCORE_SCAN_BYTES
    // Most numbers are too short to overflow, so no step of theirs needs a check.
    const size_t safe_digits = 19;
    const char* const point = append_digits(p, end, sum);
    if (distance(p, point) + decimals <= safe_digits) {
        const char* const fraction = peek(point, end) == '.' ? point + 1 : point;
        p = append_digits(fraction, at_most(fraction, end, decimals), sum);
        for (size_t read = distance(fraction, p); read != decimals; ++read) sum *= 10;
        value = sum;
        return p;
    }
    sum = 0;
#endif
    for (bool is_whole = true;;) {
        if (is_whole && !is_digit(peek(p, end))) {
            is_whole = false;
            if (peek(p, end) == '.') ++p;
        }
        if (!is_whole && decimals-- == 0) break;
        const uint8_t digit = is_digit(peek(p, end)) ? static_cast<uint8_t>(*p++ - '0') : uint8_t{0};
        if (sum > UINT64_MAX / 10) return nullptr;
        sum = sum * 10 + digit;
        if (sum < digit) return nullptr;
    }
    value = sum;
    return p;
}

constexpr uint64_t capped_sum(uint64_t left, uint64_t right) { return left + right < left ? UINT64_MAX : left + right; }

constexpr size_t most_id_digits = 9;

/// The value of up to most_id_digits digits.
inline uint32_t id_value(span digits) {
    uint32_t value = 0;
    for (const char* p = digits.begin; p != digits.end; ++p) value = value * 10 + static_cast<uint8_t>(*p - '0');
    return value;
}

/// The value of digits that have a point before the last `decimals`, as if they had none; or of digits alone if that is
/// 0. There are one to most_id_digits. They lie in `whole`, which lets up to eight bytes be taken as one word.
inline uint32_t digits_value(span whole, span number, unsigned decimals) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS && SIZE_MAX > 0xffffffff
    uint64_t word = 0;
    if (number.size() <= sizeof word && distance(whole.begin, number.end) >= sizeof word) {
        // The first digit is the lowest byte. What comes before the number is dropped, and the point is closed up.
        __builtin_memcpy(&word, number.end - sizeof word, sizeof word);
        word &= 0x0f0f0f0f0f0f0f0fU << (8 * (sizeof word - number.size()));
        const uint64_t before_fraction = UINT64_MAX >> (8 * decimals);
        if (decimals != 0) word = (word & ~before_fraction) | (word << 8U & before_fraction);
        // Each step joins neighbours: to pairs, to fours, and to all eight.
        word = word * (10 << 8U | 1U) >> 8U & 0x00ff00ff00ff00ffU;
        word = word * (100 << 16U | 1U) >> 16U & 0x0000ffff0000ffffU;
        return static_cast<uint32_t>(word * (uint64_t{10000} << 32U | 1U) >> 32U);
    }
#else
    static_cast<void>(whole);
    static_cast<void>(decimals);
#endif
    uint32_t value = 0;
    for (const char* p = number.begin; p != number.end; ++p) {
        if (*p != '.') value = value * 10 + static_cast<uint8_t>(*p - '0');
    }
    return value;
}

/// Reads the number of a CPU or a task: one to nine digits. Returns its end, or null.
inline const char* read_id(const char* p, const char* end, uint32_t& value) {
    const span digits = {p, skip_digits(p, end)};
    if (digits.empty() || digits.size() > most_id_digits) return nullptr;
    value = id_value(digits);
    return digits.end;
}

/// The value of at most 16 hex digits, which may have blanks in front. Absent for an absent text.
inline maybe<uint64_t> hex_value(text digits) {
    if (!digits.has_value()) return {};
    uint64_t value = 0;
    for (const char c : digits) {
        if (c != ' ') value = value << 4U | static_cast<uint8_t>(is_digit(c) ? c - '0' : c - 'a' + 10);
    }
    return maybe<uint64_t>(value);
}

/// The first number of a cell, in units of 10^-decimals.
inline maybe<uint64_t> scaled_value(text cell, unsigned decimals) {
    uint64_t value = 0;
    return read_scaled(cell.begin(), cell.end(), decimals, value) != nullptr ? maybe<uint64_t>(value)
                                                                             : maybe<uint64_t>();
}

/// perf prints percentages in the user's locale.
constexpr bool is_decimal_mark(char c) { return c == '.' || c == ','; }

constexpr int32_t no_percentage = INT32_MIN;

/// The first number of a cell such as `-4.27%`, in hundredths, or no_percentage.
inline int32_t read_hundredths(const char* p, const char* end) {
    const char sign = peek(p, end);
    if (sign == '-' || sign == '+') ++p;
    if (!is_digit(peek(p, end))) return no_percentage;
    uint32_t size = 0;
    for (; p != end && is_digit(*p); ++p) {
        size = size * 10 + static_cast<uint8_t>(*p - '0');
        if (size > INT32_MAX / 100) return no_percentage;
    }
    if (is_decimal_mark(peek(p, end))) ++p;
    for (unsigned decimals = 0; decimals != 2; ++decimals)
        size = size * 10 + (p != end && is_digit(*p) ? static_cast<uint8_t>(*p++ - '0') : 0U);
    if (size > INT32_MAX) return no_percentage;
    return sign == '-' ? -static_cast<int32_t>(size) : static_cast<int32_t>(size);
}

inline maybe<percentage> percentage_value(text cell) {
    const int32_t hundredths = read_hundredths(cell.begin(), cell.end());
    return hundredths != no_percentage ? maybe<percentage>(percentage(hundredths)) : maybe<percentage>();
}

/// Writes the hex digits of `value` in front of `end`, which needs room for 16. Returns where they start.
inline char* put_hex(char* end, uint64_t value) {
    do {
        *--end = "0123456789abcdef"[value & 15U];
    } while ((value >>= 4U) != 0);
    return end;
}

// Values that the text may not give. Each is absent when its bytes are zero, and has no constructor, so that events can
// share their storage.

/// A span, or nothing.
class optional_text {
public:
    void clear() { *this = optional_text(); }
    PERFCORE_DETAIL_HOT void set(const char* begin, const char* end) {
        data_ = begin;
        size_ = distance(begin, end);
    }
    PERFCORE_DETAIL_HOT void set(span bytes) { set(bytes.begin, bytes.end); }

    PERFCORE_DETAIL_HOT bool has_value() const { return data_ != nullptr; }
    /// Empty if absent.
    PERFCORE_DETAIL_HOT span value() const { return span{data_, data_ + size_}; }
    text get() const { return text(data_, size_); }

    /// The bytes of `old` were copied to `copy`: follows them, if it is among them.
    void follow(span old, const char* copy) {
        if (lies_in(old, data_) && lies_in(old, data_ + size_)) data_ = copy + distance(old.begin, data_);
    }

private:
    const char* data_;
    size_t size_;
};

/// The number of a CPU, task or track, or nothing. A task may be -1.
class optional_id {
public:
    void clear() { biased_ = 0; }
    PERFCORE_DETAIL_HOT void set(uint32_t id) { biased_ = id + bias; }

    PERFCORE_DETAIL_HOT bool has_value() const { return biased_ != 0; }
    /// Only if present.
    PERFCORE_DETAIL_HOT uint32_t value() const { return biased_ - bias; }
    PERFCORE_DETAIL_HOT uint32_t value_or_zero() const { return has_value() ? value() : 0; }
    maybe<uint32_t> get() const { return has_value() ? maybe<uint32_t>(value()) : maybe<uint32_t>(); }
    maybe<int32_t> get_signed() const {
        return has_value() ? maybe<int32_t>(static_cast<int32_t>(value())) : maybe<int32_t>();
    }

private:
    static constexpr uint32_t bias = 2;  ///< So that neither 0 nor -1 is stored as zero.

    uint32_t biased_;
};

/// A time, period or count, or nothing. In halves it needs no padding on a 32-bit target.
class optional_count {
public:
    void clear() { *this = optional_count(); }
    PERFCORE_DETAIL_HOT void set(uint64_t count) {
#if defined(__GNUC__) && SIZE_MAX > 0xffffffff
        // A load of what was just stored in two halves would stall.
        __builtin_memcpy(halves_, &count, sizeof count);
#else
        halves_[0] = static_cast<uint32_t>(count);
        halves_[1] = static_cast<uint32_t>(count >> 32U);
#endif
        is_present_ = true;
    }

    PERFCORE_DETAIL_HOT bool has_value() const { return is_present_; }
    /// Zero if absent.
    PERFCORE_DETAIL_HOT uint64_t value() const {
#if defined(__GNUC__) && SIZE_MAX > 0xffffffff
        uint64_t count = 0;
        __builtin_memcpy(&count, halves_, sizeof count);
        return count;
#else
        return uint64_t{halves_[1]} << 32U | halves_[0];
#endif
    }
    maybe<uint64_t> get() const { return is_present_ ? maybe<uint64_t>(value()) : maybe<uint64_t>(); }

private:
    uint32_t halves_[2];
    bool is_present_;
};

/// read_id(), which leaves `id` alone if it fails.
inline const char* read_id(const char* p, const char* end, optional_id& id) {
    uint32_t value = 0;
    p = read_id(p, end, value);
    if (p != nullptr) id.set(value);
    return p;
}

enum class ending : uint8_t {
    newline,
    input_end,  ///< The last line, which has no newline.
    cut,        ///< More of the line follows than line_bytes holds.
};

/// Whether the widths of a record's blanks mean anything.
enum class spacing : uint8_t {
    kept,      ///< As far as the engine knows. A record that has no gap may have been squeezed all the same.
    rejoined,  ///< It was wrapped, so they mean nothing from the first joint on.
    lost,
};

/// Mail is wrapped at this many columns, or fewer.
constexpr size_t widest_mail = 80;
/// And at no fewer than this.
constexpr size_t narrowest_mail = 64;

/// What the prefix of a line told. Only a build with a format that lives in a log looks at that.
struct log_stamp {
    optional_id seconds;  ///< Since boot. An unexamined line may lack the time.
    uint32_t nanoseconds;
    optional_id caller;  ///< Stands for printk's `[  T301]` or `[    C1]`.
    uint8_t width;       ///< Of the whole prefix, up to 255.
    bool is_logged;      ///< There was more than quoting. An unexamined line does not tell.
};

inline bool are_other_callers(optional_id one, optional_id other) {
    return one.has_value() && other.has_value() && one.value() != other.value();
}

/// One record: a line without its prefix and trailing blanks, or what cut() took from a line that holds many.
struct line : span {
    ending ends;
    spacing blanks;
    /// Nobody has looked for a new prefix in it, for several records, or for a wrap: see trait::takes_unexamined_lines.
    bool is_unexamined;
    bool starts_with_tab;  ///< Before any prefix was removed.
    char next;             ///< The first byte of the next line if the chunk holds it, else NUL. Only saves waiting.
    log_stamp stamp;
};

/// Only a build that learns layouts offers such a line.
inline bool is_unexamined(const line& in) { return scans_wide && in.is_unexamined; }

inline bool is_wider_than_mail(const line& in) { return in.blanks == spacing::kept && in.size() > widest_mail; }

/// Whether a record's spacing is known to be lost. A configuration without reflow needs no code for that.
template <class Config>
inline bool lacks_spacing(const line& in) {
    return has_any<Config>(feature::reflow) && in.blanks == spacing::lost;
}

/// Whether a line has a run of blanks near its start. Text whose line ends were lost has lost those too.
inline bool shows_spacing(span whole) {
    const size_t nearby = 1024;
    const char* const first = skip_indent(whole.begin, whole.end);
    return has_gap(span{first, at_most(first, whole.end, nearby)});
}

/// Whether a configuration has the room to read lines where they lie and to learn their layout. That changes no
/// reading. The scan has no say in it, so that a parser is the same object in every file of a program.
template <class Config>
constexpr bool has_room_for_speed() {
    return Config::line_bytes >= 512;
}

/// Where a field lies in a record, in bytes from its start. An absent field is all zeros.
struct place {
    uint16_t begin;
    uint16_t end;

    bool is_present() const { return end != 0; }
    PERFCORE_DETAIL_HOT span in(const char* record) const { return span{record + begin, record + end}; }
};

inline uint16_t offset_in(const char* record, const char* p) { return static_cast<uint16_t>(distance(record, p)); }
inline place place_of(const char* record, const char* begin, const char* end) {
    return place{offset_in(record, begin), offset_in(record, end)};
}

/// Room for one line that outlives its chunk: a table's titles, or a frame that waits for its source line.
struct line_store {
    char* data;
    size_t capacity;

    /// Copies as much of `content` as fits at `at`, and returns the copy.
    span keep(span content, size_t at = 0) const {
        const size_t size = content.size() < capacity - at ? content.size() : capacity - at;
        move_bytes(data + at, content.begin, size);
        return span{data + at, data + at + size};
    }
};

/// Holds a `T` only in configurations that use it. The others must not go through it.
template <bool Present, class T>
class part {
public:
    T& operator*() { return value_; }
    const T& operator*() const { return value_; }
    T* operator->() { return &value_; }
    const T* operator->() const { return &value_; }

private:
    T value_;
};
template <class T>
class part<false, T> {
public:
    T& operator*() const { return *operator->(); }
    T* operator->() const { return nullptr; }
};

/// Why a problem was raised. The problems of one step are delivered in this order.
enum class cause : uint8_t {
    unknown_text,
    other_command,

    damaged_record,
    stack_without_sample,
    split_stack,
    broken_layout,
    broken_nesting,
    broken_sum,
    impossible_value,
    foreign_words,
    encoded_text,

    guessed_columns,
    guessed_name,
    guessed_nesting,
    guessed_boundary,

    long_line,
    long_record,
    large_number,
    too_many_columns,
    deep_graph,
    too_many_cpus,
    too_many_tasks,
    too_many_calls,

    cut_start,
    cut_input,
    cut_record,
    deferred_stack,
    lost_bytes,

    nul_bytes,
    binary_input,

    count,
};

/// What the input is, where the cause is that it is something else than a capture.
enum class foreign_input : uint8_t {
    perf_data,
    trace_dat,
    utf16_little,
    utf16_big,
    gzip,
    other_binary,
    perf_annotate,
    perf_stat,
    perf_c2c,
    perf_sched,
    perf_lock,
    perf_trace
};

inline problem_code code_of(cause why) {
    switch (why) {
        case cause::unknown_text:
        case cause::other_command: return problem_code::unrecognised;
        case cause::damaged_record:
        case cause::broken_layout:
        case cause::broken_nesting:
        case cause::broken_sum:
        case cause::impossible_value:
        case cause::foreign_words:
        case cause::encoded_text:
        case cause::split_stack:
        case cause::stack_without_sample: return problem_code::malformed;
        case cause::guessed_columns:
        case cause::guessed_name:
        case cause::guessed_nesting:
        case cause::guessed_boundary: return problem_code::ambiguous;
        case cause::long_line:
        case cause::long_record:
        case cause::large_number:
        case cause::too_many_columns:
        case cause::deep_graph:
        case cause::too_many_cpus:
        case cause::too_many_tasks:
        case cause::too_many_calls: return problem_code::over_limit;
        case cause::cut_start:
        case cause::cut_input:
        case cause::cut_record:
        case cause::deferred_stack:
        case cause::lost_bytes: return problem_code::truncated;
        case cause::nul_bytes:
        case cause::binary_input:
        case cause::count:
        default: return problem_code::not_text;
    }
}

inline const char* message_of(foreign_input what) {
    switch (what) {
        case foreign_input::perf_data:
            return "this is a binary perf.data file: turn it into text with `perf script` or `perf report --stdio`";
        case foreign_input::trace_dat:
            return "this is a binary trace.dat file: turn it into text with `trace-cmd report`";
        case foreign_input::utf16_little: return "this is UTF-16: convert it with `iconv -f UTF-16LE -t UTF-8`";
        case foreign_input::utf16_big: return "this is UTF-16: convert it with `iconv -f UTF-16BE -t UTF-8`";
        case foreign_input::gzip: return "this is a gzip file: pipe it through `zcat`";
        case foreign_input::perf_annotate: return "this is perf annotate, which is not read: use `perf report --stdio`";
        case foreign_input::perf_stat: return "this is perf stat, which is read only with its extra, as in full_config";
        case foreign_input::perf_c2c: return "this is perf c2c, which is not read: use `perf report --stdio`";
        case foreign_input::perf_sched: return "this is perf sched, which is not read: use `perf sched script`";
        case foreign_input::perf_lock: return "this is perf lock, which is not read: use `perf lock script`";
        case foreign_input::perf_trace:
            return "this is perf trace, which is not read: use `perf trace record` and `perf script`";
        case foreign_input::other_binary:
        default: return "this is a compressed or binary file, not text";
    }
}

inline const char* message_of(cause why, foreign_input what) {
    switch (why) {
        case cause::unknown_text: return "skipped text of no known format, up to the next record";
        case cause::damaged_record: return "a damaged record";
        case cause::stack_without_sample: return "a stack without its sample";
        case cause::split_stack: return "only a part of a stack: another task's lines, or a pause, came into it";
        case cause::broken_layout: return "this line does not fit the layout of those before it";
        case cause::broken_nesting: return "the indentation contradicts the lines above: some are missing or damaged";
        case cause::broken_sum: return "the shares up to here add up to more than their whole";
        case cause::impossible_value: return "a number contradicts the text around it, and was left out";
        case cause::foreign_words: return "a remark or another record stands in this line, and was left out";
        case cause::encoded_text: return "this text has HTML entities or is quoted-printable: decode it first";
        case cause::guessed_columns: return "the text does not settle which column holds what";
        case cause::guessed_name: return "spacing was lost, so where this name ends is a guess";
        case cause::guessed_nesting: return "spacing was lost, so the nesting here is a guess";
        case cause::guessed_boundary: return "line ends were lost, so where this record ends is a guess";
        case cause::long_line: return "a line longer than line_bytes was cut";
        case cause::long_record: return "a record or name past line_bytes or NameBytes was cut";
        case cause::large_number: return "a number is too large, and was left out";
        case cause::too_many_columns: return "more columns than the configuration holds: the rest were left out";
        case cause::deep_graph: return "frames deeper than graph_levels branches, or 65,535 frames, were skipped";
        case cause::too_many_cpus: return "calls on a CPU beyond the configuration's cpus are not matched";
        case cause::too_many_tasks: return "too many tasks, spans or initcalls are open: some calls were forgotten";
        case cause::too_many_calls: return "call_bytes is full: some open calls are not remembered";
        case cause::cut_start: return "the input starts in the middle of a record";
        case cause::cut_input: return "the input ends in the middle of a record";
        case cause::cut_record: return "a row or frame ends early";
        case cause::lost_bytes: return "bytes were lost here, and with them the lines on both sides";
        case cause::deferred_stack: return "the user part of a stack is not right below it: let perf script merge them";
        case cause::nul_bytes: return "NUL bytes were dropped";
        case cause::other_command:
        case cause::binary_input:
        case cause::count:
        default: return message_of(what);
    }
}

// The values of each event. Whatever is zero is absent. Numbers that few handlers want stay text until they are asked
// for. follow() serves a pause, which copies the line out of the caller's chunk: it must name every text.

/// Who and when: the columns that come before a sample, a traced call or a note, or the keys of a row.
struct origin_values {
    optional_text comm;
    optional_count time_ns;
    optional_id cpu;
    optional_id pid;
    optional_id tid;

    void follow(span old, const char* copy) { comm.follow(old, copy); }
};

/// The function of a row, a frame or a duration.
struct function_values {
    optional_text name;
    optional_text dso;
    uint32_t depth;
    optional_id track;
    bool name_is_cut;
    uint8_t lines_back;  ///< The frame waited for a line after its own.

    void follow(span old, const char* copy) {
        name.follow(old, copy);
        dso.follow(old, copy);
    }
};

struct frame_values {
    optional_text weight;   ///< Of a call graph's node: `48.37%`, or a count.
    optional_text address;  ///< Hex digits, as is the offset.
    optional_text offset;
    optional_text source;
    optional_text arguments;
    optional_text caller;
    frame_kind kind;
    bool is_inlined;
    bool is_unreliable;

    void follow(span old, const char* copy) {
        weight.follow(old, copy);
        address.follow(old, copy);
        offset.follow(old, copy);
        source.follow(old, copy);
        arguments.follow(old, copy);
        caller.follow(old, copy);
    }
};

struct duration_values {
    optional_text retval;
    optional_count nanoseconds;
    optional_count self_nanoseconds;
    bool is_leaf;
    bool is_matched;

    void follow(span old, const char* copy) { retval.follow(old, copy); }
};

struct sample_values {
    optional_text name;
    optional_text payload;  ///< Or the heading of a call trace.
    optional_count period;
    optional_id tgid;

    void follow(span old, const char* copy) {
        name.follow(old, copy);
        payload.follow(old, copy);
    }
};

struct stack_end_values {
    optional_count period;
    uint8_t decimals;  ///< Of the period, which then holds all the digits of a weight.
};

struct note_values {
    optional_text text;
    optional_count lost;
    note_kind kind;

    void follow(span old, const char* copy) { text.follow(old, copy); }
};

/// What the cells of a column look like.
enum class shape : uint8_t { percent, signed_percent, integer, decimal, formula, free_text };

/// A column of the current table, and its cell in the current row. All positions count bytes.
struct column_slot {
    uint16_t title_begin;
    uint16_t title_end;
    uint16_t start;  ///< Where its dots start.
    uint16_t width;  ///< The number of its dots, or 0 if that is unknown.
    uint16_t cell_begin;
    uint16_t cell_end;
    column_role role;
    shape looks;
    uint8_t level;  ///< In a hierarchy, the level that prints it, counted from 1. Otherwise 0.
};

/// The columns of a section or a row. They, and their titles, lie in the format's state.
struct table_values {
    const column_slot* columns;
    const char* titles;  ///< What the columns' titles count from.
    optional_text row;   ///< What their cells count from.
    uint8_t column_count;

    void follow(span old, const char* copy) { row.follow(old, copy); }
};

struct section_values {
    optional_text name;
    optional_count period;
    optional_count samples;
    optional_count lost;
    printer source;
    bool samples_are_rounded;

    void follow(span old, const char* copy) { name.follow(old, copy); }
};

struct symbol_values {
    optional_text address;  ///< Hex digits.
    char level;             ///< NUL if there is none.
    bool is_subtotal;
    uint8_t decimals;     ///< Of the value.
    uint8_t unit_column;  ///< Counted from 1, or 0.
    optional_count value;
    optional_count nanoseconds;
    optional_count self_nanoseconds;

    void follow(span old, const char* copy) { address.follow(old, copy); }
};

/// The events that one step of a format can raise, in the order of their delivery. Problems come after the first.
enum class event : uint8_t {
    earlier_stack_end,  ///< Of the record before this one.
    section,
    note,
    symbol,
    sample,
    frame,
    duration,
    stack_end,
    weighed_stack_end,  ///< One that has values.
};

/// Some of the values of an enumeration that has up to 32.
template <class Enum>
struct set_of {
    uint32_t bits;

    constexpr bool empty() const { return bits == 0; }
    constexpr bool has(Enum member) const { return (bits >> static_cast<unsigned>(member) & 1U) != 0; }
    constexpr set_of with(Enum member) const { return set_of{bits | uint32_t{1} << static_cast<unsigned>(member)}; }
    constexpr set_of with(set_of more) const { return set_of{bits | more.bits}; }
    constexpr set_of after(Enum member) const { return set_of{bits & ~uint32_t{1} << static_cast<unsigned>(member)}; }
    void add(Enum member) { *this = with(member); }
    void add(set_of more) { bits |= more.bits; }
    void remove(Enum member) { bits &= ~(uint32_t{1} << static_cast<unsigned>(member)); }
    void clear() { bits = 0; }
};
template <class Enum>
constexpr set_of<Enum> set_with(Enum member) {
    return set_of<Enum>().with(member);
}
template <class Enum, class... More>
constexpr set_of<Enum> set_with(Enum member, More... more) {
    return set_with(more...).with(member);
}

using event_set = set_of<event>;
using cause_set = set_of<cause>;
static_assert(static_cast<unsigned>(cause::count) <= 32, "a cause_set is full");

/// What a step of a format hands to the handler. Events are views of it, so a pause only has to stop delivering.
/// The values are all absent when a step begins.
struct output {
    // Still to be delivered.
    event_set events;
    cause_set problems;

    format section_format;  ///< Of the last section; `automatic` before the first.
    reason report_reason;   ///< Of the last incident.
    foreign_input foreign;

    // From here to `line`, all is cleared before each step.
    origin_values origin;
    function_values function;
    // A step raises at most one event of each union.
    union {
        duration_values duration;
        sample_values sample;
        stack_end_values stack_end;
        table_values table;  ///< Of a section or a symbol.
    };
    union {
        frame_values frame;
        section_values section;
        symbol_values symbol;
        note_values note;
    };

    uint64_t line;
    uint64_t offset;

    void raise(event which) { events.add(which); }
    void raise(cause why) { problems.add(why); }
    void raise(frame_kind kind) {
        frame.kind = kind;
        raise(event::frame);
    }
    /// The note's text is trimmed.
    PERFCORE_DETAIL_APART void raise(note_kind kind, span content) {
        note.kind = kind;
        content.begin = skip_blanks(content.begin, content.end);
        note.text.set(content.begin, back_over_blanks(content.begin, content.end));
        raise(event::note);
    }
    bool is_pending() const { return (events.bits | problems.bits) != 0; }

    PERFCORE_DETAIL_HOT void clear_values() {
        constexpr size_t size = offsetof(output, line) - offsetof(output, origin);
        clear_bytes<size>(reinterpret_cast<char*>(this) + offsetof(output, origin));
    }

    /// Forgets what an attempt to read a line has found.
    PERFCORE_DETAIL_APART void discard() {
        clear_values();
        problems.clear();
    }

    /// Reads a number in units of 10^-decimals. One that does not fit is left out, with a problem.
    PERFCORE_DETAIL_HOT void read_count(optional_count& field, span digits, unsigned decimals) {
        uint64_t value = 0;
        if (read_scaled(digits.begin, digits.end, decimals, value) != nullptr) {
            field.set(value);
        } else {
            raise(cause::large_number);
        }
    }

    /// The bytes of `old` were copied to `copy`: points the pending events there.
    void follow(span old, const char* copy) {
        origin.follow(old, copy);
        function.follow(old, copy);
        if (events.has(event::duration)) duration.follow(old, copy);
        if (events.has(event::sample)) sample.follow(old, copy);
        if (events.has(event::frame)) frame.follow(old, copy);
        if (events.has(event::note)) note.follow(old, copy);
        if (events.has(event::section)) section.follow(old, copy);
        if (!events.has(event::symbol)) return;
        table.follow(old, copy);
        symbol.follow(old, copy);
    }
};

// Removes what terminals and web pages put inside a line.

constexpr char escape = '\x1b';
constexpr char no_break_lead = '\xc2';  ///< U+00A0 is C2 A0.

/// The end of the terminal control sequence that starts with the escape at `p`, or null if it is not whole.
inline const char* control_sequence_end(const char* p, const char* end) {
    end = at_most(p, end, 48);
    ++p;
    if (peek(p, end) == '(') return distance(p, end) >= 2 ? p + 2 : nullptr;
    if (peek(p, end) != '[') return nullptr;
    for (++p; p != end && *p >= ' ' && *p < '@';) ++p;
    return p != end && *p >= '@' && *p <= '~' ? p + 1 : nullptr;
}

/// Whether the `&` at `p` starts one of the entities that the source of a web page has in a capture.
inline bool is_entity(const char* p, const char* end) {
    static constexpr char names[][6] = {"lt;", "gt;", "amp;", "quot;", "nbsp;", "#39;"};
    const char first = peek(p + 1, end);
    for (const char* const name : names) {
        if (first == *name) return after(p + 1, end, name) != nullptr;
    }
    return false;
}

/// Whether a line ends as quoted-printable ends one that it has wrapped, and not in C++'s `operator*=`; or as it ends
/// one that had blanks at its end.
PERFCORE_DETAIL_HOT bool has_encoded_end(span text) {
    if (before(text.begin, text.end, "  =20") != nullptr) return true;
    const size_t widest = 76;
    const size_t narrowest_in_word = 72;
    const size_t narrowest_after_word = 56;
    if (text.size() < narrowest_after_word || text.end[-1] != '=' || text.size() > widest) return false;
    return (text.size() >= narrowest_in_word || text.end[-2] == ' ') && text.end[-3] != '=' &&
           !contains(span{text.end - sizeof "operator<<=", text.end}, "operator");
}

/// Drops colour and NULs and turns no-break spaces into spaces, in place. Returns the new size.
template <class Config>
size_t clean_in_place(char* data, size_t size, cause_set& warnings) {
    const char* const end = data + size;
    const bool is_squeezed = has_any<Config>(feature::reflow) && !has_gap(span{data, end});
    char* to = data;
    for (const char* p = data; p != end;) {
        if (scans_wide) {
            const span clean = {p, find_first<any_of<escape, no_break_lead, '\0', '&'>>(p, end)};
            if (to != p) move_bytes(to, p, clean.size());
            to += clean.size();
            if ((p = clean.end) == end) break;
        }
        const char* const sequence_end = *p == escape ? control_sequence_end(p, end) : nullptr;
        if (sequence_end != nullptr) {
            // Squeezing left a space on each side of the colour.
            const bool parts_spaces = is_squeezed && peek(sequence_end, end) == ' ' && to != data && to[-1] == ' ';
            p = parts_spaces ? sequence_end + 1 : sequence_end;
        } else if (*p == no_break_lead && peek(p + 1, end) == '\xa0') {
            *to++ = ' ';
            p += 2;
        } else if (*p == '\0') {
            warnings.add(cause::nul_bytes);
            ++p;
        } else {
            if (*p == '&' && is_entity(p, end)) warnings.add(cause::encoded_text);
            *to++ = *p++;
        }
    }
    return distance(data, to);
}

// Tells a file that is not text from the few bytes of noise that a serial line gives at power-on.

/// Raises a problem if the first line of the input, as it came, has the signature of a binary file.
inline bool name_binary(span first, output& out) {
    struct signature {
        char start[9];
        foreign_input kind;
    };
    static constexpr signature signatures[] = {
        {"PERFILE2", foreign_input::perf_data},    {"2ELIFREP", foreign_input::perf_data},
        {"PERFFILE", foreign_input::perf_data},    {"\x17\x08\x44traci", foreign_input::trace_dat},
        {"\x1f\x8b\x08", foreign_input::gzip},     {"\177ELF", foreign_input::other_binary},
        {"\3757zXZ", foreign_input::other_binary}, {"(\xb5/\xfd", foreign_input::other_binary},
        {"PK\3\4", foreign_input::other_binary},
    };
    for (const signature& known : signatures) {
        if (!starts_with(first, known.start)) continue;
        out.foreign = known.kind;
        out.raise(cause::binary_input);
        return true;
    }
    return false;
}

/// Counts the ASCII characters that the start of the input would have as UTF-16, in each byte order. A byte order mark
/// proves nothing, since noise is often FF FE, until a line end follows in its order.
class utf16_evidence {
public:
    /// How much of the input is looked at.
    static constexpr uint8_t reach = 128;

    void reset() {
        little_endian_ = big_endian_ = first_half_ = 0;
        has_mark_ = false;
    }

    bool has_mark() const { return has_mark_; }

    /// Takes the byte at `offset`, which is within reach.
    void weigh(uint8_t byte, size_t offset) {
        if (offset % 2 != 0) {
            add(little_endian_, byte, first_half_);
            add(big_endian_, first_half_, byte);
        }
        first_half_ = byte;
    }

    /// Raises a problem if there is enough.
    bool proves(output& out) const { return reaches(enough, out); }

    /// The same for a whole input of this size, which may be too short for that: all of it must count.
    bool proves_whole(size_t size, output& out) const { return size > 2 && reaches((size + 1) / 2, out); }

private:
    static constexpr uint8_t enough = 8;

    void add(uint8_t& count, uint8_t high, uint8_t low) {
        if (high == 0 && low >= '\t' && low <= '~') ++count;
        if (high == 0 && (low == '\n' || low == '\r') && has_mark_ && count > enough / 2) count = enough;
        if (high == 0xfe && low == 0xff && count == 0) {
            count = enough / 2;
            has_mark_ = true;
        }
    }

    bool reaches(size_t count, output& out) const {
        if (little_endian_ < count && big_endian_ < count) return false;
        out.foreign = little_endian_ >= big_endian_ ? foreign_input::utf16_little : foreign_input::utf16_big;
        out.raise(cause::binary_input);
        return true;
    }

    uint8_t little_endian_;
    uint8_t big_endian_;
    uint8_t first_half_;
    bool has_mark_;
};

enum class supply : uint8_t {
    starved,      ///< The chunk is used up.
    fresh,        ///< A line, or the first piece of one that was cut.
    later_piece,  ///< Of a line that was cut.
    binary,       ///< The input is not text.
};

enum class input_state : uint8_t { open, closed };

/// Cuts chunks into lines, which end in LF, CR or both. next() gathers a line in the buffer, and gives a long one
/// in pieces that depend on the bytes alone.
template <class Config>
class line_splitter {
public:
    static constexpr size_t capacity = Config::line_bytes;
    static constexpr bool cleans = has_any<Config>(feature::cleanup);
    static_assert(Config::line_bytes >= 64 && Config::line_bytes <= 32767, "line_bytes is 64 to 32,767");

    void reset() {
        taken_ = line_start_ = 0;
        state_ = state::between_lines;
        if (!cleans) return;
        dirty_ = false;
        warnings_->clear();
        utf16_->reset();
    }

    uint64_t bytes_taken() const { return taken_; }

    /// Whether take_in_place() may be tried. The start of the input is left to next(), which tells whether it is text.
    bool is_between_lines() const { return state_ == state::between_lines && !is_at_start(); }

    /// Whether some pieces of a long line have been given, and more are to come.
    bool is_between_pieces() const { return state_ == state::later_piece; }

    /// Takes the next line if it lies whole and clean in the chunk, as most do. Returns whether it did.
    PERFCORE_DETAIL_HOT bool take_in_place(span& input, span& found, char& following, output& out) {
        const char* const stop = find_stop(input.begin, input.end);
        // A serial console can end a line in two CRs and an LF.
        const char* feed = stop;
        if (peek(feed, input.end) != '\n') {
            feed = find_first<none_of<'\r'>>(stop, at_most(stop, input.end, 2));
            if (peek(feed, input.end) != '\n' || stop == input.begin) return false;
        }
        if (distance(input.begin, stop) > capacity) return false;
        const char* const next = feed + 1;
        found = span{input.begin, stop};
        following = peek(next, input.end);
        ++out.line;
        out.offset = taken_;
        take(input, next);
        return true;
    }

    /// Finds the next line or piece, and sets the position in `out` to that of the line.
    supply next(span& input, input_state source, line& found, output& out) {
        ending how = ending::input_end;
        state piece = state_;
        while (how == ending::input_end) {
            if (scans_wide && state_ > state::after_return && !is_at_start()) gather(input);
            piece = state_;
            if (input.empty()) {
                if (source == input_state::closed && is_at_start() && utf16_->proves_whole(start_offset(), out))
                    return refuse(out);
                if (source == input_state::open || state_ <= state::skipping) return supply::starved;
                state_ = state::between_lines;
                break;
            }
            const char c = *input.begin;
            if (state_ <= state::after_return) {
                // CR LF, CR CR LF and LF CR each end one line.
                if (c != '\r' && (c != '\n' || state_ == state::between_lines)) {
                    line_start_ = taken_;
                    used_ = 0;
                    state_ = state::first_piece;
                    continue;
                }
                if (c == '\n') state_ = state::between_lines;
            } else if (c == '\n' || c == '\r') {
                if (state_ != state::skipping && !drops_as_noise(out)) how = ending::newline;
                state_ = c == '\r' ? state::after_return : state::between_lines;
            } else if (state_ != state::skipping) {
                if (used_ == capacity) {
                    if (is_binary(piece, out)) return refuse(out);
                    if (!shrinks_to_half()) how = ending::cut;
                    continue;
                }
                if (cleans && (c == escape || c == no_break_lead || c == '\0' || c == '&')) dirty_ = true;
                buffer_[used_++] = c;
            }
            if (is_at_start()) utf16_->weigh(byte_of(c), start_offset());
            take(input, input.begin + 1);
            if (is_at_start() && utf16_->proves(out)) return refuse(out);
        }
        // So that the next line can be taken in place.
        if (scans_wide && !is_at_start() && state_ == state::after_return && peek(input.begin, input.end) == '\n') {
            state_ = state::between_lines;
            take(input, input.begin + 1);
        }
        if (cleans && how != ending::cut) {
            if (is_binary(piece, out)) return refuse(out);
            clean();
            dirty_ = false;
        }
        found.begin = buffer_;
        found.end = buffer_ + used_;
        found.ends = how;
        found.next = '\0';
        if (piece == state::later_piece) return supply::later_piece;
        ++out.line;
        out.offset = line_start_;
        return supply::fresh;
    }

    /// After a cut piece: the next piece starts with what is left of this one from `from`.
    /// Returns how many bytes of the buffer that drops.
    size_t retain(const char* from) {
        const size_t dropped = distance(buffer_, from);
        used_ = static_cast<uint16_t>(used_ - dropped);
        move_bytes(buffer_, from, used_);
        state_ = state::later_piece;
        return dropped;
    }

    /// After a cut piece: the rest of the line is dropped.
    void skip_rest() { state_ = state::skipping; }

    /// Bytes were lost here: drops the line that has begun, and all up to the next line end.
    void drop_line(output& out) {
        if (state_ != state::skipping && state_ != state::later_piece) {
            ++out.line;
            out.offset = state_ <= state::after_return ? taken_ : line_start_;
        }
        state_ = state::skipping;
        if (cleans) warnings_->clear();
    }

    /// What cleaning found in the current line.
    cause_set& warnings() { return *warnings_; }

    bool holds(const char* p) const { return lies_in(span{buffer_, buffer_ + capacity}, p); }
    const char* buffer() const { return buffer_; }

    /// Copies a line that was given in place into the buffer, so that it outlives its chunk.
    const char* adopt(span in_place) {
        move_bytes(buffer_, in_place.begin, in_place.size());
        return buffer_;
    }

private:
    enum class state : uint8_t { between_lines, after_return, skipping, first_piece, cleaned_piece, later_piece };

    bool is_at_start() const { return cleans && taken_ < utf16_evidence::reach; }
    size_t start_offset() const { return static_cast<size_t>(taken_); }

    static supply refuse(output& out) {
        out.line = 1;
        out.offset = 0;
        return supply::binary;
    }

    /// A line with a NUL, in the first few bytes or after a byte order mark, is noise or too little UTF-16 to tell. The
    /// next line gets their problem, so that nothing comes before that verdict.
    bool drops_as_noise(output& out) {
        const size_t too_short_to_tell = 16;
        if (!is_at_start() || (start_offset() > too_short_to_tell && (line_start_ != 0 || !utf16_->has_mark())))
            return false;
        if (!contains(span{buffer_, buffer_ + used_}, '\0') || is_binary(state_, out)) return false;
        warnings_->add(cause::nul_bytes);
        ++out.line;
        return true;
    }

    /// The first line end or byte to clean.
    static PERFCORE_DETAIL_HOT const char* find_stop(const char* p, const char* end) {
        if (!cleans) return find_first<any_of<'\n', '\r'>>(p, end);
        if (peek(p, end) == '\t') ++p;
        p = skip_some_printable<'&'>(p, end);
        return peek(p, end) == '\n' ? p : find_rare_stop(p, end);
    }

    static PERFCORE_DETAIL_APART const char* find_rare_stop(const char* p, const char* end) {
        const size_t longest_entity = 6;
        if (peek(p, end) == '\r') return p;
        for (;; ++p) {
            p = find_first<any_of<'\n', '\r', escape, no_break_lead, '\0', '&'>>(p, end);
            if (peek(p, end) != '&' || distance(p, end) < longest_entity || is_entity(p, end)) return p;
        }
    }

    PERFCORE_DETAIL_HOT void take(span& input, const char* to) {
        taken_ += distance(input.begin, to);
        input.begin = to;
    }

    /// Takes as many bytes of the line as there is room for.
    void gather(span& input) {
        const char* const limit =
            state_ == state::skipping ? input.end : at_most(input.begin, input.end, capacity - used_);
        const char* stop = find_stop(input.begin, limit);
        if (cleans && stop != limit && *stop != '\n' && *stop != '\r') {
            dirty_ = true;
            stop = find_first<any_of<'\n', '\r'>>(stop, limit);
        }
        if (state_ != state::skipping && stop != input.begin) {
            move_bytes(buffer_ + used_, input.begin, distance(input.begin, stop));
            used_ = static_cast<uint16_t>(used_ + distance(input.begin, stop));
        }
        take(input, stop);
    }

    /// Cleans a full buffer. Going on only with half of it free keeps the time linear.
    bool shrinks_to_half() {
        clean();
        if (!cleans || used_ > capacity / 2) return false;
        if (state_ == state::first_piece) state_ = state::cleaned_piece;
        return true;
    }

    bool is_binary(state piece, output& out) const {
        return cleans && piece == state::first_piece && line_start_ == 0 &&
               name_binary(span{buffer_, buffer_ + used_}, out);
    }

    void clean() {
        if (cleans && dirty_) used_ = static_cast<uint16_t>(clean_in_place<Config>(buffer_, used_, *warnings_));
    }

    uint64_t taken_;
    uint64_t line_start_;
    uint16_t used_;
    state state_;
    bool dirty_;
    part<cleans, utf16_evidence> utf16_;
    part<cleans, cause_set> warnings_;
    guarded<char, capacity> buffer_;
};

// Within a section, printers repeat themselves. So what was located in one line is kept with the shape of that line,
// and later lines are held against the shape a word or a vector at a time.

/// The start of a line, as the range of values that each of its bytes may have.
class line_shape {
public:
    static constexpr size_t capacity = 112;

    static bool can_hold(span sample) {
        return sample.size() <= capacity && find_first<outside<'\0', '\x7f'>>(sample.begin, sample.end) == sample.end;
    }

    /// A digit of the sample stands for any digit, and every other byte for itself.
    void learn(span sample) {
        size_ = static_cast<uint8_t>(sample.size());
        move_bytes(least_, sample.begin, size_);
        move_bytes(most_, sample.begin, size_);
        for (const char* p = sample.begin; p != sample.end; ++p) {
            if (!is_digit(*p)) continue;
            least_[distance(sample.begin, p)] = '0';
            most_[distance(sample.begin, p)] = '9';
        }
        reach_ = size_ < least_step ? uint8_t{least_step} : size_;
        allow(place{size_, reach_}, '\0', '\x7f');
    }

    void allow(place field, char least, char most) {
        for (size_t i = field.begin; i < field.end; ++i) {
            least_[i] = least;
            most_[i] = most;
        }
    }
    /// Lets a field hold any printable ASCII. Whoever finds a fit must then check that field.
    void allow_any(place field) { allow(field, ' ', '~'); }

    size_t size() const { return size_; }

    /// Whether a text starts with this shape. It compares the end first, where shapes differ most.
    PERFCORE_DETAIL_HOT bool fits(span text) const {
#if PERFCORE_SCAN != PERFCORE_SCAN_BYTES
        if (text.size() >= reach_) {
            const size_t last = reach_ - sizeof(block);
            if (!fits_block(text.begin, last)) return false;
            for (size_t at = sizeof(block); at < last; at += sizeof(block)) {
                if (!fits_block(text.begin, at)) return false;
            }
            return fits_block(text.begin, 0);
        }
#endif
        size_t at = size_;
        if (text.size() < at) return false;
        while (at != 0) {
            --at;
            if (byte_of(text.begin[at]) < byte_of(least_[at]) || byte_of(text.begin[at]) > byte_of(most_[at]))
                return false;
        }
        return true;
    }

private:
    static constexpr uint8_t least_step = 16;  ///< A shape that is shorter is padded to the widest block.

#if PERFCORE_SCAN != PERFCORE_SCAN_BYTES
    PERFCORE_DETAIL_HOT bool fits_block(const char* text, size_t at) const {
        return is_between(load_block(text + at), load_block(least_ + at), load_block(most_ + at));
    }
#endif

    guarded<char, capacity> least_;
    guarded<char, capacity> most_;
    uint8_t size_;
    uint8_t reach_;  ///< With the padding.
};

/// What a locator found in the last few shapes of line. It only saves work: a line that fits must be one for which the
/// locator would find the same again. So the locator treats all digits alike, and the sample covers all that it read.
template <class Fields, uint8_t Ways>
class learnt_layouts {
public:
    struct layout {
        Fields fields;
        line_shape shape;
    };

    void forget() {
        count_ = 0;
        refusals_ = 0;
    }

    /// The layout that a text starts with, or null.
    PERFCORE_DETAIL_HOT layout* find(span text) {
        if (count_ == 0) return nullptr;
        uint8_t& guess = guesses_[signature_of(text)];
        layout& guessed = ways_[guess];
        return guessed.shape.fits(text) ? &guessed : search(text.begin, text.size(), guess);
    }

    /// Keeps what was found in a sample, and returns its shape for the caller to loosen; null if it was not kept.
    line_shape* learn(span sample, const Fields& found) {
        // Text of many shapes would spend more on learning than it saves.
        if ((count_ == Ways && ++refusals_ % patience != 0) || !line_shape::can_hold(sample)) return nullptr;
        if (count_ == 0) {
            for (uint8_t& guess : guesses_) guess = 0;
            window_ = static_cast<uint8_t>(sample.size() > window_size ? sample.size() - window_size : 0);
        }
        layout& last = ways_[count_ != Ways ? count_++ : refusals_ / patience % count_of(ways_)];
        last.fields = found;
        last.shape.learn(sample);
        return &last.shape;
    }

private:
    static constexpr uint8_t patience = 16;
    static constexpr size_t window_size = 16;
    static constexpr unsigned signature_bits = 6;

    /// Shapes take turns in no order, and a wrong guess is slow. Where the digits are, near the end of the first shape,
    /// mostly tells which one a line has.
    PERFCORE_DETAIL_HOT size_t signature_of(span text) const {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
        if (text.size() >= window_ + window_size) {
            const uint64_t digits = lanes_of(within(load_block(text.begin + window_), '0', '9'));
            return static_cast<size_t>(digits * 0x9e3779b97f4a7c15U >> (64 - signature_bits));
        }
#endif
        return text.size() % count_of(guesses_);
    }

    /// It takes no span: loading one in one piece would wait for the two stores that have just set it.
    PERFCORE_DETAIL_APART layout* search(const char* begin, size_t size, uint8_t& guess) {
        const span text = {begin, begin + size};
        for (uint8_t way = count_; way-- != 0;) {
            if (way == guess || !ways_[way].shape.fits(text)) continue;
            guess = way;
            return ways_ + way;
        }
        return nullptr;
    }

    uint8_t count_;
    uint8_t refusals_;
    uint8_t window_;
    guarded<uint8_t, 1U << signature_bits> guesses_;  ///< The way that last fitted a line of each signature.
    guarded<layout, Ways != 0 ? Ways : 1> ways_;
};

/// What a section remembers of its columns, which stay put: to see damage, and to skip locating them.
///
/// `Measure` names what a printer keeps the same from record to record, such as a width or which columns there are. It
/// is an enumeration that ends in `count`. Every build keeps the measures.
///
/// `Fields` is what the format locates in a record. A build that has the room keeps it for `Shapes` shapes of line.
template <class Config, class Measure, class Fields = place, uint8_t Shapes = 0>
class column_memory {
    using layouts = learnt_layouts<Fields, Shapes>;

public:
    using layout = typename layouts::layout;

    void forget() {
        for (history& each : measures_) each = history();
        if (has_room) layouts_->forget();
    }

    /// Takes a record's measure, and returns what it should have been: `found` itself until that is settled. Two
    /// records in a row settle it, so it follows a real change.
    PERFCORE_DETAIL_HOT uint8_t expect(Measure which, uint8_t found) {
        history& known = measures_[static_cast<size_t>(which)];
        if (found == known.last) return known.settled = found;
        known.last = found;
        return known.settled != 0 ? known.settled : found;
    }

    /// What the last record had. Zero stands for nothing, here and in expect().
    PERFCORE_DETAIL_HOT uint8_t last(Measure which) const { return measures_[static_cast<size_t>(which)].last; }

    /// The layout that a text starts with, or null.
    PERFCORE_DETAIL_HOT layout* recall(span text) { return has_room && scans_wide ? layouts_->find(text) : nullptr; }

    /// Keeps what was located in a sample, and returns its shape for the caller to loosen; null if it was not kept.
    line_shape* learn(span sample, const Fields& found) {
        return has_room && scans_wide ? layouts_->learn(sample, found) : nullptr;
    }

private:
    static constexpr bool has_room = Shapes != 0 && has_room_for_speed<Config>();

    struct history {
        uint8_t settled;
        uint8_t last;
    };

    guarded<history, static_cast<size_t>(Measure::count)> measures_;
    part<has_room, layouts> layouts_;
};

// Whoever keeps the open calls numbers them as it likes, but for these two.
constexpr uint32_t no_caller = UINT32_MAX;
constexpr uint32_t own_call = UINT32_MAX - 1;  ///< That of the event being delivered. Only its caller is asked for.

/// One link of the path from an event out to the outermost of its open calls.
struct open_call {
    text name;
    uint32_t caller;
};

// The contract between the engine and a format.

/// How a call of read() or cut() ended. Whatever it raised is delivered before the next call.
enum class step : uint8_t {
    done,      ///< The record is used up.
    again,     ///< Something had to come first, such as a section: offer the same record again.
    partly,    ///< The line now holds what is left of the record: call again with that.
    more,      ///< The line was cut: call again with what is left, and more of it.
    declined,  ///< The record is not of this format. No event was raised; values and problems are dropped.
};

/// How surely a line begins a format's text. The first format that is sure wins, or else the first that is likely.
enum class certainty : uint8_t {
    none,
    faint,   ///< It counts only while no format reads.
    likely,  ///< It does not count in a log, whose messages can look a little like anything.
    sure,
};

/// What probe() may know besides its line.
struct surroundings {
    format expected;
    /// Null at first. A line that no format wanted is offered again with the one after it, to formats that look back.
    /// At the end of the input, that one's `begin` is null.
    const line* next;

    bool expects(format kind) const { return expected == format::automatic || expected == kind; }
};

/// What stood between a wrapped line and the next, if that is its rest.
enum class joint : uint8_t {
    none,
    space,
    gap,
    tight,       ///< Nothing did: a word was broken.
    guessed,     ///< Likely nothing, but the name may have had a space there. That is a problem.
    lost_start,  ///< The next line shows that this one is only the end of a record.
};

/// Why a format is started.
enum class opening : uint8_t {
    own_line,   ///< It recognised the line that it is about to read.
    after_gap,  ///< Likewise, but bytes were lost before it: what it reads first may be the end of something.
    next_line,  ///< It recognised that line only in view of the one after it.
    guest,      ///< Its records may come in the section of another format, so it begins none.
};

struct start_conditions {
    format expected;
    opening reason;
    char* spare_line;  ///< Room for line_bytes, if the format asked for it. The first record may lie in it.
};

/// What sets a format apart, for the engine.
enum class trait : uint8_t {
    none,
    looks_back,        ///< It is probed again about a line that no format wanted. It then gets a spare line too.
    needs_spare_line,  ///< See start_conditions.
    reads_long_lines,  ///< read() may give `more`.
    lives_in_log,      ///< Other messages lie among its records. Those are no problem, nor are those before them.
    /// Each line is first offered to read() unexamined. It takes the line if the place of its fields shows that this is
    /// one whole record with no prefix, as a learnt layout does. If not, it changes nothing and declines, and the line
    /// comes again. So the offer only saves work.
    takes_unexamined_lines,
};
using trait_set = set_of<trait>;

/// A configuration has a format if it has any of these.
struct format_switches {
    feature features;
    extra extras;
};
constexpr format_switches built_with(feature any) { return {any, extra::none}; }
constexpr format_switches built_with(extra any) { return {feature::none, any}; }

struct format_description {
    format_switches switches;
    event_set raises;  ///< Besides sections and notes. The rest need no code for delivery.
    trait_set traits;
    /// Unless `automatic`, a configuration that has no other format reads as if the caller had named this one. It then
    /// needs no code to probe or to switch, and read() must take the remarks too.
    format when_alone;
};

template <class Config, class Format>
constexpr bool is_built() {
    return has_any<Config>(Format::description().switches.features) ||
           has_extra<Config>(Format::description().switches.extras);
}

/// A format derives from this, and has no constructor: only one reads at a time, so their states share storage.
/// docs/architecture.md has the steps to add one. It must declare these:
///
///     static constexpr format_description description();
///     static certainty probe(const line&, const surroundings&, output& scratch);  // Changes nothing.
///     void start(const start_conditions&);  // The section is raised by read().
///     step read(line&, output&);            // Takes one record, which may be empty.
///
/// In collapsed text, probe() sees the records that follow the first too. Deep in unknown text it is asked only near
/// one of `#%:;).`, so a capture must have one near its start.
///
/// It may declare any of the members below again.
struct basic_format {
    /// In collapsed text: narrows `rest` to the record that starts it, as that would be with its spacing squeezed, and
    /// raises any doubt about where it ends. Gives `done`, `again` or `declined`. To save locating a record of a learnt
    /// layout twice, it may do at once what read() would: its events then show that it has.
    static step cut(line& /*rest*/, output& /*out*/) { return step::declined; }

    /// Raises the next of the events that were held back. It is called until it raises none.
    static void flush(output& /*out*/) {}

    /// Whether a line with no gap holds more than one of its records, or a header and a record. Asked of every format.
    static bool is_many(span /*whole*/) { return false; }

    /// Whether a line is surely one record of the section being read, whatever is_many() says.
    static bool is_one(const line& /*in*/, output& /*scratch*/) { return false; }

    /// Raises a note if `text` starts with a line that is no data and begins no section. Returns its end, or null.
    /// Asked of every format.
    static const char* read_remark(span /*text*/, output& /*out*/) { return nullptr; }

    /// Whether this record may be wrapped, or only an end. It then waits for the next line before read() gets it.
    /// Unexamined, such a line must be declined.
    static bool is_unfinished(const line& /*in*/) { return false; }

    /// Whether `next`, which is not empty, is the rest of an unfinished record.
    static joint joint_between(const line& /*unfinished*/, const line& /*next*/) { return joint::none; }

    /// While a frame or a duration is delivered: one link of the path through the calls that are open above it.
    static open_call look_up(const output& /*event*/, uint32_t /*call*/) { return open_call{text(), no_caller}; }
};

/// Raises the section event alone, so that the record is read again after it.
PERFCORE_DETAIL_APART step begin_section(output& out, format kind, printer source) {
    out.discard();
    out.section_format = kind;
    out.section.source = source;
    out.raise(event::section);
    return step::again;
}

constexpr bool fits_pattern(char c, char wanted) {
    return wanted == '9' ? is_digit(c) : wanted == '@' ? is_upper(c) : wanted == '?' || wanted == c;
}

/// The end of the text at `p` if it matches `pattern`, else null. Nothing is tried twice. These are special:
///     9  one digit or more        @  a capital letter       ?  any byte
///     _  any number of blanks     *  everything up to the byte that follows it
inline const char* after_pattern(const char* p, const char* end, const char* pattern) {
    for (; *pattern != '\0'; ++pattern) {
        if (*pattern >= 'a') {  // the commonest, and never special
            if (p == end || *p++ != *pattern) return nullptr;
        } else if (*pattern == '_') {
            p = skip_blanks(p, end);
        } else if (*pattern == '*') {
            while (p != end && *p != pattern[1]) ++p;
        } else if (p == end || !fits_pattern(*p, *pattern)) {
            return nullptr;
        } else {
            p = *pattern == '9' ? skip_digits(p, end) : p + 1;
        }
    }
    return p;
}

/// Steps through a list of strings that each end in a NUL. An empty one ends the list.
inline const char* next_string(const char* listed) {
    while (*listed++ != '\0') {
    }
    return listed;
}

/// after_pattern() for the first of a list that matches.
inline const char* after_any_pattern(const char* p, const char* end, const char* patterns) {
    for (; *patterns != '\0'; patterns = next_string(patterns)) {
        if (const char* const match_end = after_pattern(p, end, patterns)) return match_end;
    }
    return nullptr;
}

// The shapes of the words that several formats print.

/// The kernel keeps this much of a command's name.
constexpr size_t longest_comm = 15;

/// The end of the `.37%` at `point`, or null.
inline const char* after_hundredths(const char* point, const char* end) {
    return distance(point, end) >= 4 && point[3] == '%' && is_decimal_mark(*point) && is_digit(point[1]) &&
                   is_digit(point[2])
               ? point + 4
               : nullptr;
}

/// The end of the `48.37%` at `p`, with its two decimals and maybe a sign; or null.
inline const char* after_percentage(const char* p, const char* end) {
    if (p != end && (*p == '+' || *p == '-')) ++p;
    const char* const point = skip_digits(p, end);
    return point != p ? after_hundredths(point, end) : nullptr;
}

inline bool is_percentage(span token) { return after_percentage(token.begin, token.end) == token.end; }

/// The `[k]` or `[.]` in front of a row's symbol.
inline bool is_level_mark(span token) {
    return token.size() == 3 && token.begin[0] == '[' && token.begin[2] == ']' &&
           any_of<'.', 'k', 'g', 'u', 'H'>::hits(token.begin[1]) != 0;
}

/// How many decimals a token such as `812.004511:` has, which ends in a colon. Anything else has none.
inline size_t decimals_of_time(span token) {
    const char* const point = skip_digits(token.begin, token.end);
    if (point == token.begin || *point != '.') return 0;
    const char* const end = skip_digits(point + 1, token.end);
    return end == token.end - 1 ? distance(point + 1, end) : 0;
}

/// A command such as `dns 7 10.5: x` has fewer.
constexpr size_t fewest_time_decimals = 6;

/// `812.004511:`.
inline bool is_time_token(span token) {
    return token.size() >= 9 && token.end[-1] == ':' && decimals_of_time(token) >= fewest_time_decimals;
}

/// A rule, `...` or `[snip]`.
inline bool is_mark_of_author(span text) { return is_made_of(text, ".-=[]<>\t snip"); }

/// Whether a line stands for lines that its author left out: `...`, `[snip]` or `... 20 more ...`.
inline bool is_elision(span text) {
    text.begin = skip_any_of(text.begin, text.end, "| [(<-*");
    const char* const word_end = after(text.begin, text.end, "snip");
    if (word_end != nullptr) return is_made_of(span{word_end, text.end}, "ped. ])>-*");
    if (starts_with(text, "... ") && is_made_of(span{find_last<any_of<' '>>(text.begin, text.end), text.end}, ".])>"))
        return true;
    return starts_with(text, "..") ? is_made_of(text, ". ])>") : starts_with(text, "\xe2\x80\xa6");
}

/// What comes before the first comment of a trace, which can hold anything.
inline span before_comment(span text) { return span{text.begin, find_literal(text.begin, text.end, " /* ")}; }

/// The first word at or after `p` that ends in a colon. It is empty if there is none.
inline span next_label(span text, const char* p) {
    while ((p = find_first<any_of<':'>>(p, text.end)) != text.end) {
        if (at_boundary(++p, text.end)) return span{find_last<any_of<' ', '\t'>>(text.begin, p), p};
    }
    return span{p, p};
}

/// Whether a text has two times, the second after a field of a head: an id, a CPU, flags or a mode.
inline bool has_two_heads(span text) {
    bool has_time = false;
    for (span label = next_label(text, text.begin); !label.empty(); label = next_label(text, label.end)) {
        if (!is_time_token(label)) continue;
        const char field = *token_before(text.begin, label.begin).begin;
        if (has_time && (is_digit(field) || is_one_of(field, "[.dDbX-KU"))) return true;
        has_time = true;
    }
    return false;
}

/// `LazyCompile:` or `JS:`, after which a name is free text.
inline bool is_jit_name(span name) {
    const char* p = name.begin;
    if (!is_upper(peek(p, name.end))) return false;
    while (p != name.end && is_letter(*p)) ++p;
    return peek(p, name.end) == ':' && peek(p + 1, name.end) != ':';
}

/// `file.c:12`, `??:0`, or the `object[1a2b]` that stands in for one.
inline bool is_source_location(span token) {
    if (token.size() < 2) return false;
    if (token.end[-1] == ']') {
        const char* const address = back_over_hex(token.begin, token.end - 1);
        return distance(token.begin, address) >= 2 && address != token.end - 1 && address[-1] == '[';
    }
    const char* const number = back_over_digits(token.begin, token.end);
    return number != token.end && number != token.begin && number[-1] == ':' &&
           find_byte(token.begin, token.end, ':') == number - 1;
}

/// The `(` that opens the `)` before `close`, or null.
inline const char* opening_parenthesis(const char* begin, const char* close) {
    size_t open = 1;
    for (const char* p = close - 1; (p = find_last<any_of<'(', ')'>>(begin, p)) != begin;) {
        if (*--p == ')') {
            ++open;
        } else if (--open == 0) {
            return p;
        }
    }
    return nullptr;
}

// Where a printed name ends.

/// Whether a token is drawn by a call graph.
inline bool is_graph_mark(span token) {
    if (token.empty() || (*token.begin != '|' && *token.begin != '-')) return false;
    if (*token.begin == '|') ++token.begin;
    return token.empty() || starts_with(token, "--");
}

/// Whether the token is a `#` that starts a header line, and not a command such as `# hash`.
inline bool is_header_mark(span token, const char* end) {
    if (!equals(token, "#")) return false;
    const char next = peek(skip_blanks(token.end, end), end);
    return next == '\0' || is_upper(next) || is_one_of(next, "#(=.") || after(token.end, end, " tracer:") != nullptr;
}

/// Whether no name goes on with this token.
inline bool ends_any_name(span token, const char* end) {
    return token.empty() || is_graph_mark(token) || is_percentage(token) || is_header_mark(token, end);
}

/// How many more brackets a token of `text` opens than it closes. Those of `operator<<` and `->` do not count.
inline ptrdiff_t bracket_balance(span text, span token) {
    ptrdiff_t balance = 0;
    const char* operator_end = token.begin;
    for_each_in<any_of<'<', '(', '[', '{', '>', ')', ']', '}'>>(text, token, [&](const char* p) {
        if (*p != '<' && *p != '>') {
            balance += *p == '(' || *p == '[' || *p == '{' ? 1 : -1;
        } else if (before(token.begin, p, "operator") != nullptr) {
            operator_end = peek(p + 1, token.end) == *p ? p + 2 : p + 1;
            if (after(operator_end - 1, token.end, "<=>") != nullptr) operator_end += 2;
        } else if (p >= operator_end && (*p == '<' || p == token.begin || p[-1] != '-')) {
            balance += *p == '<' ? 1 : -1;
        }
    });
    return balance;
}
inline ptrdiff_t bracket_balance(span text) { return bracket_balance(text, text); }

/// Whether an object is code that a JIT made. Its map passes on any text as a name.
inline bool is_jit_object(span object) {
    return starts_with(object, "[JIT]") || contains(object, ".map") || contains(object, "jitted-");
}

inline bool is_identifier_byte(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

/// Whether a word is a keyword of C++ that a type can start with. No function has such a name.
inline bool is_type_word(span word) {
    while (!word.empty() && (word.end[-1] == '*' || word.end[-1] == '&')) --word.end;
    constexpr uint64_t initials = letter_set("vbcsilufdaw_");
    return word.size() < sizeof "unsigned" && is_letter_in(initials, peek(word.begin, word.end)) &&
           is_listed(word,
                     "void bool char short int long unsigned signed float double auto decltype wchar_t __int128 ");
}

/// Whether a word can only be the rest of a name: a qualifier, the body of a type of Go, or a compiler's clone.
inline bool is_name_suffix(span word) {
    if (any_of<'c', 'v', '['>::hits(*word.begin) == 0) return *word.begin == '{' || *word.begin == '&';
    const char* p = word.begin + 1;
    while (p != word.end && is_identifier_byte(*p)) ++p;
    return is_listed(span{word.begin, p}, "const volatile [clone ");
}

/// Whether a word starts a function that is printed after its return type: a template, or a method of Java.
inline bool follows_return_type(span word) {
    return (is_identifier_byte(*word.begin) && (contains(word, '<') || (contains(word, '.') && contains(word, '(')))) ||
           starts_with(word, "(anonymous");
}

/// Whether a name that has come as far as `word` must go on with `next`.
inline bool needs_next_word(span name, span word, span next) {
    if (const char* const keyword = before(word.begin, word.end, "operator"))
        return word.begin == keyword || keyword[-1] == ':';
    if (word.end[-1] == '<') return *next.begin == '<' && peek(next.begin + 1, next.end) != '[';  // operator< <int>
    const bool is_pointer = (word.end[-1] == '*' || word.end[-1] == '&') && !is_name_suffix(word);
    if (!is_pointer && !is_type_word(word)) return false;
    // A return type is followed by its function, and the type of a conversion only by more of itself.
    if (!contains(name, "operator ") && !contains(word, "operator")) return true;
    return is_type_word(word) && is_type_word(span{next.begin, find_byte(next.begin, next.end, '(')});
}

/// What may stand one space after a name.
enum class after_name : uint8_t {
    other_text,    ///< A field or a remark.
    another_name,  ///< So a class is not taken for the return type of what follows.
};

struct printed_name {
    const char* end;
    /// How many more brackets it opens than it closes. Above zero it has lost its end, and below zero its start.
    ptrdiff_t open_brackets;
};

/// The bytes that make a name more than an identifier: blanks, brackets and `=`, among a few others.
struct name_punctuation {
    template <class Bytes>
    static PERFCORE_DETAIL_HOT auto hits(Bytes bytes) -> decltype(equal(bytes, ' ')) {
        return outside<'*', 'z'>::hits(bytes) | within(bytes, '<', '>') | within(bytes, '[', ']');
    }
};

/// What follows the words with which a demangler says what a symbol is for, or null.
inline const char* after_description(span text) {
    if (any_of<'v', 't', 'V', 'c', 'g', 'T', 'n'>::hits(*text.begin) == 0) return nullptr;
    return after_any_pattern(text.begin, text.end,
                             "vtable for \0typeinfo for \0typeinfo name for \0VTT for \0construction vtable for \0"
                             "guard variable for \0TLS * function for \0TLS \0global * keyed to \0"
                             "non-virtual thunk to \0virtual thunk to \0covariant return thunk to \0");
}

/// token_at(), for a place in `text`.
PERFCORE_DETAIL_HOT span word_in(span text, const char* p) {
    p = skip_blanks(p, text.end);
    return span{p, find_first_in<any_of<' ', '\t'>>(text, p)};
}

PERFCORE_DETAIL_APART printed_name measure_words_of_name(span text, after_name neighbour) {
    if (neighbour == after_name::other_text && is_jit_name(text)) return {text.end, 0};
    span word = word_in(text, text.begin);
    for (ptrdiff_t open = 0;;) {
        open += bracket_balance(text, word);
        if (peek(word.end, text.end) != ' ') return {word.end, open};
        span next = word_in(text, word.end);
        if (ends_any_name(next, text.end) || is_level_mark(next) || next.begin != word.end + 1) return {word.end, open};
        if (open <= 0 && !is_name_suffix(next) && !needs_next_word(span{text.begin, word.end}, word, next) &&
            !(neighbour == after_name::other_text && follows_return_type(next))) {
            const char* const subject = word.begin == text.begin ? after_description(text) : nullptr;
            if (subject == nullptr || subject == text.end) return {word.end, open};
            next = token_at(subject, text.end);
        }
        word = next;
    }
}

/// A quick test that the rest of `text`, from `p` on, is a name of one word with no brackets.
PERFCORE_DETAIL_HOT bool is_surely_one_name(span text, const char* p) {
    return scans_wide && find_first_in<name_punctuation>(text, p) == text.end;
}

/// The name that starts `text`, as a printer could print it: a symbol of C or the kernel, a demangled name with its
/// brackets, qualifiers and return type, or one of the few with words, such as `operator new` and `vtable for Shape`.
/// One with a JIT's tag, such as `JS:`, takes all the text. ` (inlined)`, a source and an object are the caller's.
PERFCORE_DETAIL_HOT printed_name measure_name(span text) {
    if (is_surely_one_name(text, text.begin)) return {text.end, 0};
    return measure_words_of_name(text, after_name::other_text);
}

// In collapsed text.

/// A JIT's name is free text, but mostly ends in a position such as `app.js:3:13`.
inline const char* jit_name_end(span first, const char* end) {
    span token = first;
    for (unsigned words = 0; words < 6; ++words) {
        const char* const number = back_over_digits(token.begin, token.end);
        if (number != token.end && number != token.begin && number[-1] == ':') return token.end;
        token = token_at(token.end, end);
        if (ends_any_name(token, end) || is_jit_name(token) || is_all_digits(token)) break;
    }
    return first.end;
}

/// Whether a word starts what a printer puts after a name: a source, or anything in parentheses that is no name.
inline bool starts_annotation(span word) {
    if (*word.begin == '(') return !starts_with(word, "(anonymous") && !equals(word, "(nil)");
    return is_source_location(word) && !is_jit_name(word);
}

/// The end of the name at `p` and its annotations, where another name may follow. Raises a problem if that is in doubt.
inline const char* find_name_end(const char* p, const char* end, output& out) {
    const span first = token_at(p, end);
    if (first.empty() || is_jit_name(first)) {
        out.raise(cause::guessed_name);
        return first.empty() ? p : jit_name_end(first, end);
    }
    printed_name name = measure_words_of_name(span{first.begin, end}, after_name::another_name);
    // A function template is printed with its return type, and a class's name could be a frame of its own.
    const span words = {first.begin, name.end};

    const bool has_parameters = name.end[-1] == ')' || before(words.begin, words.end, " const") != nullptr;
    if (has_parameters && contains(words, ">(") && !is_type_word(first) && !is_one_of(first.end[-1], "*&"))
        out.raise(cause::guessed_name);
    for (span next = token_at(name.end, end); !ends_any_name(next, end); next = token_at(name.end, end)) {
        if (name.open_brackets <= 0 && !starts_annotation(next) && !is_name_suffix(next)) break;
        name = {next.end, name.open_brackets + bracket_balance(next)};
    }
    if (name.open_brackets != 0) out.raise(cause::guessed_name);
    return name.end;
}

/// Guesses where a command starts, given its last word and the free text in front of it.
inline const char* guess_comm_start(const char* begin, span last_word) {
    const char* start = last_word.begin;
    for (span word = token_before(begin, start); !word.empty(); word = token_before(begin, word.begin)) {
        if (distance(word.begin, last_word.end) > longest_comm || contains(word, '=') || contains(word, '/') ||
            is_one_of(word.end[-1], ")],") || is_listed(word, "IN OUT preempt NR -> ")) {
            break;
        }
        if (is_letter(*word.begin) || equals(word, "#")) start = word.begin;
    }
    return start;
}

// What tells a line of column titles from the other lines of a header.

/// The end of the well-known title that a text starts with, or null.
inline const char* after_leading_title(span titles) {
    const char* p = titles.begin;
    constexpr uint64_t initials = letter_set("SPBLCO");
    if (!is_letter_in(initials, peek(p, titles.end))) return nullptr;
    while (is_letter(peek(p, titles.end))) ++p;
    return is_listed(span{titles.begin, p}, "Self Samples Period Baseline Latency Command Symbol Overhead Children ")
               ? p
               : nullptr;
}

/// The separator of `-t`, or NUL. It is the first mark that is no part of a title.
inline char find_separator(span titles) {
    for (const char* p = titles.begin; p != titles.end; ++p) {
        if (is_letter(*p) || is_digit(*p) || is_one_of(*p, " []_/")) continue;
        if (*p == '+' && contains(span{titles.begin, p}, ' ') && is_letter(p[-1])) continue;
        if (after(p, titles.end, ":Line") == nullptr && before(titles.begin, p + 1, "id:") == nullptr &&
            (*p != ':' || !equals(token_at(p + 1, titles.end), "Pid")))
            return *p;
    }
    return '\0';
}

/// One token of a text, which can move on to the next. It is empty after the last.
struct token_cursor : span {
    const char* text_end;

    /// Stands on the first token at or after `p`.
    token_cursor(const char* p, const char* last) : text_end(last) { move_to(p); }

    void move_to(const char* p) {
        begin = skip_blanks(p, text_end);
        end = token_end(begin, text_end);
    }
    void advance() { move_to(end); }
};

/// Whether a line holds a header line and more.
inline bool joins_header_lines(span whole) {
    if (find_first<any_of<'#'>>(whole.begin, whole.end) == whole.end) return false;
    const span text = before_comment(whole);
    bool has_mark = false;
    for (token_cursor token(text.begin, text.end); !token.empty(); token.advance()) {
        if (!equals(token, "#")) continue;
        const token_cursor next(token.end, whole.end);
        if (has_mark && is_header_mark(token, whole.end)) return true;
        if (equals(next, "tracer:") && token_end(skip_blanks(next.end, whole.end), whole.end) != whole.end) return true;
        has_mark = true;
    }
    return false;
}

/// Finds the `#` lines that perf and ftrace put above any of their texts, once these are collapsed. Each runs to the
/// next `#`, but the last of a header runs into the data, so it has to be known by the line before it.
class header_extent {
public:
    void reset() { last_ = last_line::data; }

    /// The end of the header line that starts at `rest`, or null if none does.
    PERFCORE_DETAIL_APART const char* find_end(span rest, output& out) {
        token_cursor first(rest.begin, rest.end);
        const span hash = first;
        first.advance();
        const last_line earlier = last_;
        last_ = last_line::data;
        if (!equals(hash, "#") || (earlier == last_line::data && !is_header_mark(hash, rest.end) && !is_filter(first)))
            return nullptr;
        last_ = last_line::header;
        if (first.empty() || equals(first, "#")) return hash.end;
        if (earlier == last_line::before_lone_mark && !is_filter(first) && !starts_with(first, "captured"))
            return end_header(hash.end);
        if (earlier == last_line::trace_titles && is_made_of(first, "|\\/"))
            return end_header(end_of_run(first, "|\\/"));
        if (equals(first, "tracer:")) {
            last_ = last_line::before_lone_mark;
            first.advance();
            return first.end;
        }
        if (starts_with(first, "....") || starts_with(first, "====")) {
            last_ = last_line::before_lone_mark;
            return *first.begin == '.' ? end_of_run(first, ".") : first.end;
        }
        return free_text_end(first, out);
    }

private:
    enum class last_line : uint8_t { data, header, before_lone_mark, trace_titles };

    static bool is_filter(span word) { return is_listed(word, "comm: dso: symbol: "); }

    /// `token` is the first of a run of those that are made of `set`.
    static const char* end_of_run(token_cursor& token, const char* set) {
        const char* end = token.end;
        for (token.advance(); is_made_of(token, set); token.advance()) end = token.end;
        return end;
    }

    const char* end_header(const char* end) {
        last_ = last_line::data;
        return end;
    }

    const char* free_text_end(token_cursor& next, output& out) {
        const span first = next;
        const char* const end = next.text_end;
        // With -t the rows come right after the titles, and so do uftrace's records and a filter's quiet rows.
        const char* const title_end = after_leading_title(span{first.begin, end});
        const bool filters = is_filter(first);
        const bool may_meet_rows = filters || (title_end != nullptr && peek(title_end, end) != ':');
        const char separator = may_meet_rows ? find_separator(span{first.begin, at_most(first.begin, end, 24)}) : '\0';
        if (*first.begin == '(') last_ = last_line::before_lone_mark;
        for (;;) {
            const span token = next;
            next.advance();
            if (is_listed(token, "FUNCTION CALLS caller ") && !equals(next, "CALLS")) {
                last_ = last_line::trace_titles;
                if (!equals(token, "caller")) return token.end;
            }
            if (next.empty() || equals(next, "#")) return token.end;
            if (filters ? is_percentage(next) : may_meet_rows && starts_row(next, separator))
                return end_header(token.end);
            if (is_part_of_row(next)) out.raise(cause::guessed_boundary);
        }
    }

    /// A level mark or a percentage, which with -t may touch a separator.
    static bool is_part_of_row(span token) {
        const char* const sign = find_byte(token.begin, token.end, '%');
        return (token.size() >= 3 && is_level_mark(span{token.end - 3, token.end})) ||
               (sign != token.end && distance(token.begin, sign) > 3 && sign[-3] == '.');
    }

    /// A row starts with a number, or with the separator after a blank cell. No title follows that one.
    static bool starts_row(const token_cursor& token, char separator) {
        if (is_digit(*token.begin)) return true;
        if (*token.begin != separator) return false;
        const char* const cell = skip_blanks(token.begin + 1, token.text_end);
        return !is_letter(peek(cell, token.text_end)) || after(token.begin + 1, token.text_end, "N/A") != nullptr;
    }

    last_line last_;
};

// What logs and mail put in front of every line, where it shows by itself: quoting, a log level, or a time in any form.
// Indentation stays: the formats count columns from their headers. repair/log_label.hpp learns any other prefix.

/// `10:20:30`.
inline bool is_clock(const char* p, const char* end) {
    return distance(p, end) >= 8 && after_pattern(p, p + 8, "9:9:9") == p + 8;
}

/// The end of a clock with its fraction and zone, or null. A date of up to 12 bytes may come first:
/// numbers, and names of three letters for a day or a month. It does not start with a number that stands alone.
inline const char* after_date_and_clock(const char* p, const char* end) {
    const char* const limit = at_most(p, end, 12);
    for (const char* parts =
             "@?? _\0"
             "9-\0"
             "9/\0";
         !is_clock(p, end); parts =
                                "@?? _\0"
                                "9?_\0") {
        p = p < limit ? after_any_pattern(p, end, parts) : nullptr;
        if (p == nullptr) return nullptr;
    }
    return skip_any_of(p, end, "0123456789.,:+-Z");
}

/// Brackets that hold a time in any form, or the caller `[  T123]` of a kernel message.
inline const char* after_bracketed_stamp(const char* p, const char* end) {
    const size_t longest = 48;
    end = at_most(p, end, longest);
    p = skip_any_of(p + 1, end, " +");
    if (const char* const clock_end = after_date_and_clock(p, end)) return after_pattern(clock_end, end, "*]");
    return after_any_pattern(p, end,
                             "9.9]\0"
                             "9.9 *]\0"
                             "T9]\0"
                             "C9]\0");
}

/// A bare clock, and the source that syslog, the journal or logcat name after it.
inline const char* after_bare_stamp(const char* p, const char* end) {
    const char* const clock_end = after_date_and_clock(p, end);
    if (clock_end == nullptr) return nullptr;
    // logcat's date has no year, and its source has up to six words.
    if (p[2] == '-' && p[5] == ' ') {
        const char* const source_end = after_pattern(clock_end, at_most(clock_end, end, 64), "*:");
        return source_end != nullptr ? source_end : clock_end;
    }
    const span host = token_at(clock_end, end);
    const span tag = token_at(host.end, end);
    const bool is_source = host.begin == clock_end + 1 && tag.begin == host.end + 1 && *host.begin != '#' &&
                           (equals(tag, "kernel:") ||
                            (before(tag.begin, tag.end, "]:") != nullptr && contains(tag, '[') && *host.begin != ',') ||
                            (is_letter(*p) && is_letter(peek(tag.begin, end)) && tag.end[-1] == ':'));
    return is_source ? tag.end : clock_end;
}

/// The end of a timestamp or of quoting, each of which has a space after it; or null.
inline const char* after_stamp(const char* p, const char* end) {
    if (*p == '>') return skip_any_of(p, end, ">");
    if (*p == '#') return after_pattern(p, end, "#9 9.9");  // the step and the time of a Docker build
    if (const char* const level = after_pattern(p, end, "kern  :*:_")) p = level;  // dmesg -x
    return peek(p, end) == '[' ? after_bracketed_stamp(p, end) : after_bare_stamp(p, end);
}

/// The end of what the text follows with no space, or null: a byte order mark, a log level `<6>`, or the level, number,
/// time and flag that /dev/kmsg prints, `6,912,5140900,-;`.
inline const char* after_tight_prefix(const char* p, const char* end) {
    const size_t longest = *p == '<' ? sizeof "<191>" - 1 : 64;
    return after_any_pattern(p, at_most(p, end, longest),
                             "\xef\xbb\xbf\0"
                             "<9>\0"
                             "9,9,9,-*;\0"
                             "9,9,9,c*;\0"
                             "9,9,9,+*;\0");
}

constexpr bool may_start_time(char c) { return is_digit(c) || is_upper(c) || is_blank(c) || c == '+'; }

/// Whether a prefix can start here. It only keeps the work off most lines.
PERFCORE_DETAIL_HOT bool may_start_prefix(const char* p, const char* end) {
    if (is_digit(*p)) {
        const char mark = peek(skip_digits(p + 1, end), end);
        return mark == ':' || mark == '-' || mark == '/' ||
               (mark == ',' && contains(span{p, at_most(p, end, 64)}, ';'));
    }
    if (is_upper(*p)) return distance(p, end) >= 5 && p[3] == ' ' && may_start_time(p[4]);
    if (is_letter(*p)) return *p == 'k' && distance(p, end) >= 5 && p[4] == ' ';
    if (*p == '[') return may_start_time(peek(p + 1, end));
    return *p == '<' || *p == '#' ? is_digit(peek(p + 1, end)) : *p == '>' || *p == '\xef';
}

/// Skips the prefixes of a line.
template <class Config>
const char* skip_prefix(const char* p, const char* end) {
    const unsigned most_prefixes = 12;  // keeps the cost of a line low
    for (unsigned count = 0; count != most_prefixes; ++count) {
        const char* const mark = skip_indent(p, end);
        if (mark == end || (scans_wide && !may_start_prefix(mark, end))) return p;
        if (const char* const text = after_tight_prefix(mark, end)) {
            p = text;
            continue;
        }
        const char* const next = after_stamp(mark, end);
        if (next == nullptr) return p;
        // Only a stamp in brackets may follow with no space, but some mail clients put none after their quoting.
        const bool is_tight_quote =
            has_repair<Config>() && *mark == '>' &&
            (peek(next, end) != '[' || peek(next + 1, end) == '<' || token_end(next, end) == end);
        if (!at_boundary(next, end) && !is_tight_quote &&
            (*next != '[' || !(next[-1] == ']' || (*mark == '>' && after_bracketed_stamp(next, end) != nullptr))))
            return p;
        p = peek(next, end) == ' ' ? next + 1 : next;
    }
    return p;
}

/// Adds what a prefix tells to a stamp. The last time counts: the journal may put its own before the kernel's.
inline void read_stamp(span prefix, log_stamp& stamp) {
    const size_t width = stamp.width + prefix.size();
    stamp.width = static_cast<uint8_t>(width < UINT8_MAX ? width : UINT8_MAX);
    if (skip_any_of(prefix.begin, prefix.end, "> \t") != prefix.end) stamp.is_logged = true;
    for (const char* p = prefix.begin; (p = find_byte(p, prefix.end, '[')) != prefix.end;) {
        const char* const first = skip_blanks(p + 1, prefix.end);
        const char letter = peek(first, prefix.end);
        uint32_t id = 0;
        if ((letter == 'T' || letter == 'C') && read_id(first + 1, prefix.end, id) != nullptr)
            stamp.caller.set(2 * id + (letter == 'C' ? 1U : 0U));
        p = first;
        optional_id seconds = {};
        const char* const point = read_id(first, prefix.end, seconds);
        if (point == nullptr || peek(point, prefix.end) != '.') continue;
        p = read_id(point + 1, prefix.end, stamp.nanoseconds);
        if (p == nullptr) return;
        for (size_t digits = distance(point + 1, p); digits != most_id_digits; ++digits) stamp.nanoseconds *= 10;
        stamp.seconds = seconds;
    }
}

/// Where a line must be a kernel's, its prefix is whatever comes before printk's time or syslog's `kernel:`, such as a
/// prompt or a date in any language. A phone's kernel adds `I[1:  camera: 1840]` or `-(1)[1840:camera]`.
PERFCORE_DETAIL_APART const char* skip_kernel_prefix(const span& text) {
    const size_t farthest = 96;
    const unsigned most_marks = 8;
    const char* const limit = at_most(text.begin, text.end, farthest);
    const char* rest = text.begin;
    const char* p = rest;
    for (unsigned left = most_marks; left != 0 && (p = find_first<any_of<'[', ':', '+'>>(p, limit)) != limit; --left) {
        if (after(p, limit, "+0x") != nullptr) break;  // a record has begun
        const char* stamp_end = *p == '[' ? after_any_pattern(p, limit, "[_9.9*]\0[_T9]\0[_C9]\0") : nullptr;
        if (*p == ':' && before(text.begin, p, "kernel") != nullptr) stamp_end = p + 1;
        if (stamp_end != nullptr) rest = stamp_end;
        p = stamp_end != nullptr ? stamp_end : p + 1;
    }
    if (const char* const tag_end = after_any_pattern(skip_any_of(rest, limit, " -.I"), limit, "[9:*]\0(9)[*]\0"))
        rest = tag_end;
    return rest != text.begin && peek(rest, text.end) == ' ' ? rest + 1 : rest;
}

/// Walks through a line that holds many records, which lies in the splitter's buffer. Where the line was cut, records
/// are taken from the first half of the piece, so that each has the other half to end in.
template <class Config>
class flow_cursor {
public:
    /// `prefix` is what was taken off the start of the line.
    void begin_line(uint64_t offset, span prefix) {
        offset_ = offset;
        is_quoted_ = has_repair<Config>() && before(prefix.begin, prefix.end, "> ") != nullptr;
        is_in_long_word_ = false;
        junk_words_ = 0;
        doubts_.clear();
        headers_.reset();
    }

    void begin_piece(const line& piece) {
        next_ = piece.begin;
        end_ = piece.end;
        piece_ending_ = piece.ends;
        failures_ = 0;
        stage_ = stage::between_records;
    }

    /// The buffer lost this many bytes at its start.
    void slide(size_t dropped) { offset_ += dropped; }

    /// Takes a step of the next record. Gives `more`, leaving `in` with what is left, if the piece has no more; and
    /// `declined` for a word that no format wants.
    template <class Formats>
    step read(line& in, const char* buffer, Formats& formats, output& out) {
        if (stage_ == stage::between_records && !start_record(in, buffer, out)) return step::more;
        step taken = step::declined;
        if (stage_ == stage::uncut) {
            taken = cut_and_read(in, formats, out);
        } else {
            doubts_.add(out.problems);
            out.problems.clear();
            taken = formats.read(in, out);
            // A frame that was held back belongs to an earlier line, and goes first.
            if (taken == step::again && out.events.has(event::frame)) return taken;
            out.problems.add(doubts_);
            doubts_.clear();
        }
        if (taken == step::partly) stage_ = stage::bounded;
        if (taken == step::declined) out.discard();
        if (taken == step::done || taken == step::declined) end_record(taken, out);
        return taken;
    }

private:
    static constexpr uint8_t patience = 16;
    static constexpr uint16_t long_junk = 256;
    static constexpr size_t short_look = 256;

    enum class stage : uint8_t {
        between_records,
        uncut,    ///< A record starts at next_.
        bounded,  ///< The line is that record, or what is left of it, and it ends at record_end_.
    };

    bool start_record(line& in, const char* buffer, output& out) {
        const char* p = is_in_long_word_ ? token_end(next_, end_) : next_;
        is_in_long_word_ = is_in_long_word_ && p == end_;
        p = skip_blanks(scans_wide && peek(p, end_) == ' ' ? p + 1 : p, end_);
        if (has_any<Config>(feature::cleanup) && (!scans_wide || (p != end_ && may_start_prefix(p, end_))))
            p = skip_blanks(skip_prefix<Config>(p, end_), end_);
        in.begin = next_ = p;
        in.ends = piece_ending_;
        if (distance(p, end_) <= reserve()) return false;
        out.offset = offset_ + distance(buffer, p);
        // Attempts that fail can look far ahead. After a few in a row they may not, which keeps the time linear.
        limit_ = failures_ >= patience && junk_words_ != 0 ? at_most(p, end_, short_look) : end_;
        stage_ = stage::uncut;
        offer_rest(in);
        if (*p != '#') headers_.reset();
        const char* line_end = has_repair<Config>() && is_quoted_ ? next_quote_mark(in) : nullptr;
        if (line_end == nullptr && *p == '#') line_end = headers_.find_end(in, out);
        if (line_end == nullptr) return true;
        // Where its end is known, a line is read as if it stood alone.
        in.end = record_end_ = line_end;
        in.blanks = spacing::kept;
        stage_ = stage::bounded;
        return true;
    }

    /// The marks of a quoted mail show where its lines began, unless one closes a template. Null if none is near.
    static PERFCORE_DETAIL_APART const char* next_quote_mark(span rest) {
        rest.end = at_most(rest.begin, rest.end, 4 * short_look);
        ptrdiff_t open = 0;
        for (span word = token_at(rest.begin, rest.end); word.end != rest.end; word = token_at(word.end, rest.end)) {
            if (open <= 0 && word.begin != rest.begin && is_made_of(word, ">"))
                return back_over_blanks(rest.begin, word.begin);
            open += bracket_balance(word);
        }
        return nullptr;
    }

    void offer_rest(line& in) const {
        in.begin = next_;
        in.end = limit_;
        in.ends = ending::newline;
        in.blanks = spacing::lost;
        in.starts_with_tab = false;
        in.next = '\0';
    }

    template <class Formats>
    step cut_and_read(line& in, Formats& formats, output& out) {
        step taken = formats.cut(in, out);
        if (taken == step::done) {
            const cause_set doubts = out.problems;
            record_end_ = in.end;
            const bool is_read_already = !out.events.empty();
            if (is_read_already) return taken;
            in.end = back_over_blanks(in.begin, in.end);
            out.clear_values();
            out.problems.clear();
            taken = formats.read_active(in, out);
            if (taken == step::done || taken == step::partly) {
                out.problems.add(doubts);
                return taken;
            }
        }
        offer_rest(in);
        if (taken != step::declined) return taken;
        taken = formats.offer_to_others(in, out);
        record_end_ = in.end;
        return taken;
    }

    /// Moves past the record that a format took, or past one word if none did.
    void end_record(step taken, output& out) {
        if (taken == step::done) {
            junk_words_ = 0;
        } else {
            if (failures_ != patience) ++failures_;
            if (junk_words_ != long_junk) ++junk_words_;
            if (stage_ == stage::uncut) record_end_ = token_end(junk_words_ == long_junk ? stride(next_) : next_, end_);
        }
        if (record_end_ == limit_ && (piece_ending_ == ending::cut || limit_ != end_)) {
            if (taken == step::done && !is_in_long_word_) out.raise(cause::long_record);
            out.function.name_is_cut = true;
            is_in_long_word_ = true;
        }
        next_ = record_end_;
        stage_ = stage::between_records;
    }

    /// Whatever can start a capture has one of these marks near its start, so deep in junk the rest is not tried.
    const char* stride(const char* p) const {
        const char* const mark = find_first<any_of<'#', '%', ':', ';', ')', '.'>>(p, at_most(p, end_, 8 * short_look));
        return distance(p, mark) > short_look ? mark - short_look : p;
    }

    size_t reserve() const { return piece_ending_ == ending::cut ? Config::line_bytes / 2 : 0; }

    header_extent headers_;
    cause_set doubts_;  ///< About where a bounded record ends.
    stage stage_;
    uint16_t junk_words_;  ///< In a row.
    uint8_t failures_;     ///< In this piece.
    bool is_quoted_;
    bool is_in_long_word_;
    ending piece_ending_;
    const char* next_;
    const char* record_end_;
    const char* limit_;  ///< Of what the formats are offered.
    const char* end_;    ///< Of the piece.
    uint64_t offset_;    ///< Of the first byte of the buffer.
};

/// Whether a line holds many records, joined, and not one whose spacing was squeezed.
template <class Config, class Formats>
bool holds_many_records(const line& whole, const Formats& formats, output& scratch) {
    const size_t shortest = 16;
    const size_t longest_header_line = 160;
    // Colour leaves gaps in collapsed text, but then its header lines still run together.
    if (shows_spacing(whole))
        return has_repair<Config>() && *whole.begin == '#' && whole.size() > longest_header_line &&
               joins_header_lines(whole);
    const span text = {find_first<none_of<' ', '\t', '|'>>(whole.begin, whole.end), whole.end};
    if (text.size() < shortest || token_end(text.begin, text.end) == text.end) return false;
    const bool is_one = formats.is_one(whole, scratch);
    scratch.discard();
    return !is_one && (joins_header_lines(text) || formats.is_many(text));
}

/// Rejoins the lines of a record that a mail client wrapped. The format says which records may be unfinished, and
/// whether a line is the rest of one.
template <class Config>
class line_joiner {
public:
    static bool has_room_for(const line& in) {
        return in.ends == ending::newline && !in.empty() && in.size() < capacity;
    }
    line_store room() { return line_store{buffer_, capacity}; }

    /// Appends `next` to `record`, which lies in room(), if it is its rest. Returns whether it was.
    /// A record that lost its start is emptied, with a problem.
    template <class Formats>
    bool join(line& record, const line& next, const Formats& formats, output& out) {
        const span rest = {skip_blanks(next.begin, next.end), next.end};
        const span gap = span_of("  ");
        if (rest.empty() || next.ends == ending::cut || record.size() + gap.size() + rest.size() > capacity)
            return false;
        const joint between = formats.joint_between(record, next);
        if (between == joint::lost_start) {
            record.end = record.begin;
            out.raise(cause::cut_start);
        }
        if (between == joint::none || between == joint::lost_start) return false;
        if (between == joint::guessed) out.raise(cause::guessed_name);
        const size_t blanks = between == joint::gap ? 2 : between == joint::space ? 1 : 0;
        record.end = room().keep(span{gap.begin, gap.begin + blanks}, record.size()).end;
        record.end = room().keep(rest, record.size()).end;
        record.ends = next.ends;
        record.blanks = spacing::rejoined;
        return true;
    }

private:
    static constexpr size_t capacity = Config::line_bytes < 1024 ? Config::line_bytes : 1024;

    guarded<char, capacity> buffer_;
};

// The marks of Markdown and HTML around a block of code, where they share a line with its first or last record.

/// Only keeps the work off most lines.
PERFCORE_DETAIL_HOT bool may_have_markup(span text) {
    return !text.empty() && (any_of<'`', '<'>::hits(*text.begin) | any_of<'`', '>'>::hits(text.end[-1])) != 0;
}

/// Null if the text opens no block. One backtick does so only if nothing closes it.
inline const char* after_opening_markup(span text) {
    if (const char* const rest = after_any_pattern(text.begin, text.end, "```\0<pre>\0<code>\0")) return rest;
    return starts_with(text, "`") && !contains(span{text.begin + 1, text.end}, '`') ? text.begin + 1 : nullptr;
}

/// Null if the text closes no block.
inline const char* before_closing_markup(span text) {
    if (const char* const fence = before(text.begin, text.end, "```")) return fence;
    if (const char* const tag = before(text.begin, text.end, "</pre>")) return tag;
    if (const char* const tag = before(text.begin, text.end, "</code>")) return tag;
    const char* const tick = before(text.begin, text.end, "`");
    return tick != nullptr && !contains(span{text.begin, tick}, '`') ? tick : nullptr;
}

/// A line that has nothing else, or only the name of a language, stays as it is: it is prose.
PERFCORE_DETAIL_APART span without_markup(span text) {
    const unsigned most_marks = 2;  // <pre><code>
    span inside = text;
    for (unsigned count = 0; count != most_marks; ++count) {
        const char* const begin = after_opening_markup(inside);
        if (begin != nullptr && contains(span{begin, inside.end}, ' ')) inside.begin = begin;
        if (const char* const end = before_closing_markup(inside)) inside.end = back_over_blanks(inside.begin, end);
    }
    return inside.empty() ? text : inside;
}

PERFCORE_DETAIL_HOT bool has_markup(span text) {
    return may_have_markup(text) && without_markup(text).size() != text.size();
}

/// Whether this header has the formats and stages that a configuration asks for. cmake/assemble.cmake can leave some
/// out.
template <class Config>
constexpr bool has_parts_for() {
    return !has_any<Config>(feature::none) && !has_extra<Config>(extra::none);
}

}  // namespace detail
}  // namespace perfcore
// clang-format off

namespace perfcore {
namespace detail {

PERFCORE_DETAIL_APART const char* skip_gap(const char* p, const char* end) { return skip_indent(p, end); }

/// skip_blanks() between words, where there is mostly one space, and else the padding of a column.
inline const char* skip_space_or_gap(const char* p, const char* end) {
    if (p != end && *p == ' ') ++p;
    return p != end && byte_of(*p) <= ' ' ? skip_gap(p, end) : p;
}

/// Reads a record from left to right, for grammars in which the width of a blank means nothing.
/// It always stands at a byte that is no blank, or at the end. A take that fails does not move it.
class word_reader {
public:
    explicit word_reader(const span& text) : end_(text.end) { skip_to(text.begin); }

    const char* position() const { return next_; }
    const char* end() const { return end_; }
    /// The end of what was taken, without the blanks after it.
    const char* taken_end() const { return taken_end_; }
    bool at_end() const { return next_ == end_; }
    char next_byte() const { return peek(next_, end_); }
    span next_word() const { return span{next_, token_end(next_, end_)}; }
    span rest() const { return span{next_, end_}; }

    void skip_to(const char* p) {
        taken_end_ = p;
        next_ = scans_wide ? skip_space_or_gap(p, end_) : skip_blanks(p, end_);
    }

    bool take(const char* literal) {
        if (scans_wide && next_byte() != *literal) return false;
        return take_up_to(after(next_, end_, literal));
    }
    bool take_id(optional_id& id) { return take_up_to(read_id(next_, end_, id)); }
    /// Fails if `p` is null.
    bool take_up_to(const char* p) {
        if (p != nullptr) skip_to(p);
        return p != nullptr;
    }
    span take_word() {
        const span taken = next_word();
        skip_to(taken.end);
        return taken;
    }

private:
    const char* taken_end_;
    const char* next_;
    const char* end_;
};

/// Stands in for a name that must be known again after its line is gone (FNV-1a).
inline uint32_t fingerprint_of(span name) {
    uint32_t hash = 2166136261U;
    for (const char* p = name.begin; p != name.end; ++p) hash = (hash ^ byte_of(*p)) * 16777619U;
    return hash;
}

// A function as printk spells it.

constexpr size_t most_address_digits = 16;

inline const char* skip_symbol_name(const char* p, const char* end) {
#if PERFCORE_SCAN == PERFCORE_SCAN_VECTORS
    for (; distance(p, end) >= sizeof(block); p += sizeof(block)) {
        const block bytes = load_block(p);
        const block named = within(bytes, 'a', 'z') | within(bytes, 'A', 'Z') | within(bytes, '0', '9') |
                            any_of<'_', '.', '$'>::hits(bytes);
        if (lanes_of(named) != all_lanes) return p + first_lane(~lanes_of(named));
    }
#endif
    while (p != end && (is_letter(*p) || *p == '_' || is_digit(*p) || *p == '.' || *p == '$')) ++p;
    return p;
}

/// The end of a Rust name that decode_stacktrace.sh has demangled, `<lamp::Lamp as kernel::Module>::init`; or else `p`.
inline const char* skip_rust_path(const char* p, const char* end) {
    const char* const begin = p;
    size_t open = 0;
    for (; p != end && (open != 0 || (*p != ' ' && *p != '+')); ++p) {
        if (*p == '<') ++open;
        if (*p == '>' && open != 0) --open;
    }
    return open == 0 && contains(span{begin, p}, "::") ? p : begin;
}

/// Takes `[module]` or `[module BUILD-ID]`, but no address in brackets.
inline bool take_module(word_reader& words, output& out) {
    if (words.next_byte() != '[') return false;
    const span name = {words.position() + 1, skip_symbol_name(words.position() + 1, words.end())};
    const bool is_address = distance(name.begin, skip_hex(name.begin, name.end)) >= most_address_digits / 2;
    if (name.empty() || *name.begin == '.' || is_address || equals(name, "inline")) return false;
    const char* const build_id_end = skip_hex(skip_blanks(name.end, words.end()), words.end());
    if (!words.take_up_to(after(build_id_end, words.end(), "]"))) return false;
    out.function.dso.set(name);
    return true;
}

/// The end of `mark` and one to 16 hex digits, or null.
inline const char* after_marked_hex(const char* p, const char* end, const char* mark) {
    const char* const digits = after(p, end, mark);
    if (digits == nullptr) return nullptr;
    p = skip_hex(digits, end);
    return p != digits && distance(digits, p) <= most_address_digits ? p : nullptr;
}

enum class symbol_form : uint8_t {
    none,
    broken,   ///< `f+0x1`
    bare,     ///< `f`
    address,  ///< `0xffffffffc0001000`
    placed,   ///< `f+0x1a/0x90`
};

/// Takes a symbol and its module, and gives the output its name and offset, or its address.
inline symbol_form take_kernel_symbol(word_reader& words, output& out) {
    const char* const end = words.end();
    span name = {words.position(), skip_symbol_name(words.position(), end)};
    if (peek(name.end, end) == '<' || after(name.end, end, "::") != nullptr) name.end = skip_rust_path(name.end, end);
    if (name.empty()) return symbol_form::none;
    symbol_form form = symbol_form::bare;
    const char* p = name.end;
    if (const char* const offset = after(p, end, "+0x")) {
        p = after_marked_hex(p, end, "+0x");
        if (p == nullptr) return symbol_form::broken;
        out.frame.offset.set(offset, p);
        p = after_marked_hex(p, end, "/0x");
        if (p == nullptr) return symbol_form::broken;
        form = symbol_form::placed;
    }
    if (!at_boundary(p, end) && *p != ')') return form == symbol_form::placed ? symbol_form::broken : symbol_form::none;
    if (after_marked_hex(name.begin, end, "0x") == name.end) {
        out.frame.address.set(name.begin + 2, name.end);
        form = symbol_form::address;
    } else {
        out.function.name.set(name);
    }
    words.skip_to(p);
    take_module(words, out);
    return form;
}

/// `[#N] [address] [[inlined]] name[+offset][@source] [(object[+offset]) | [module] | (inlined)]`, or a bare address.
/// A part that is not there is empty.
struct bpf_frame {
    span number;
    span address;
    span name;
    span offset;
    span source;
    span object;
    bool has_decimal_offset;  ///< As bpftrace prints it, after every name.
    bool is_inlined;
    bool has_remark;  ///< Words that no printer gave were left out.
};

/// Without the `b'...'` of some versions of bcc.
inline span unquoted(span name) {
    const char* const inside = after(name.begin, name.end, "b'");
    return inside != nullptr && inside != name.end && name.end[-1] == '\'' ? span{inside, name.end - 1} : name;
}

inline bool has_offset(span text) {
    for (const char* p = text.begin; (p = find_byte(p, text.end, '+')) != text.end;) {
        if (is_digit(peek(++p, text.end))) return true;
    }
    return false;
}

/// Takes `+0x1f` off the end of a text, and returns its digits.
inline span take_hex_offset(span& text) {
    const span digits = {back_over_hex(text.begin, text.end), text.end};
    const char* const plus = before(text.begin, digits.begin, "+0x");
    if (plus == nullptr || digits.empty() || digits.size() > most_address_digits) return span();
    text.end = plus;
    return digits;
}

/// Takes the frame's number and address off the front. Without `0x`, an address has a digit and is no short word.
inline void take_bpf_address(span& text, bpf_frame& frame) {
    const size_t shortest_address = 6;
    const char* const number_end = starts_with(text, "#") ? after_pattern(text.begin, text.end, "#9 ") : nullptr;
    if (number_end != nullptr) {
        frame.number = span{text.begin + 1, number_end - 1};
        text.begin = skip_blanks(number_end, text.end);
    }
    const char* const marked = after(text.begin, text.end, "0x");
    const char* const first = marked != nullptr ? marked : text.begin;
    const span digits = {first, skip_hex(first, text.end)};
    if (!at_boundary(digits.end, text.end) || digits.empty() || digits.size() > most_address_digits) return;
    if (marked == nullptr && (digits.size() < shortest_address || is_made_of(digits, "abcdef"))) return;
    frame.address = digits;
    text.begin = skip_blanks(digits.end, text.end);
}

/// Takes what stands around the name. Brackets after it are its own, unless it has an address, an offset or is unknown.
PERFCORE_DETAIL_APART void take_bpf_annotations(span& text, bpf_frame& frame) {
    const char last = text.empty() ? '\0' : text.end[-1];
    const char* open = last == ')' ? opening_parenthesis(text.begin, text.end) : nullptr;
    if (last == ']' && contains(text, " [")) open = find_last<any_of<' '>>(text.begin, text.end);
    if (open != nullptr && is_one_of(*open, "([") && (open == text.begin || open[-1] == ' ')) {
        const span name = trimmed(text.begin, open);
        if (!frame.address.empty() || has_offset(name) || equals(name, "[unknown]")) {
            frame.is_inlined = equals(span{open, text.end}, "(inlined)");
            if (!frame.is_inlined) frame.object = span{open + 1, text.end - 1};
            take_hex_offset(frame.object);
            text = name;
        }
    }
    const span source = {find_last<any_of<'@'>>(text.begin, text.end), text.end};
    if (source.begin != text.begin && is_source_location(source)) {
        frame.source = source;
        text.end = source.begin - 1;
    }
    if (const char* const name = after(text.begin, text.end, "[inlined] ")) {
        frame.is_inlined = true;
        text.begin = name;
    }
    text = unquoted(text);
}

/// The commonest frames are one word, and need no search for annotations.
inline bool is_one_plain_word(span text) {
    return find_first<any_of<' ', '\t', '@', '\'', ':', ')'>>(text.begin, text.end) == text.end;
}

/// Returns whether the end of the name is settled. An offset settles it, even for the free text of a JIT.
inline bool split_bpf_frame(span text, bpf_frame& frame) {
    clear_bytes<sizeof frame>(reinterpret_cast<char*>(&frame));
    const bool is_plain = is_one_plain_word(text);
    if (!is_plain || is_hex(peek(text.begin, text.end))) take_bpf_address(text, frame);
    if (!is_plain) take_bpf_annotations(text, frame);
    const span digits = {back_over_digits(text.begin, text.end), text.end};
    frame.has_decimal_offset = !digits.empty() && before(text.begin, digits.begin, "+") != nullptr;
    frame.offset = frame.has_decimal_offset ? digits : take_hex_offset(text);
    if (frame.has_decimal_offset) text.end = digits.begin - 1;
    frame.name = starts_with(text, "0x") ? span() : unquoted(text);
    return is_plain || frame.name.empty() || (!frame.offset.empty() && !has_offset(text));
}

/// Leaves out what follows the name that a printer could have printed.
PERFCORE_DETAIL_APART void cut_off_remark(span text, bpf_frame& frame) {
    text.end = measure_name(frame.name).end;
    if (text.end == frame.name.end) return;
    split_bpf_frame(text, frame);
    frame.has_remark = true;
}

inline void locate_bpf_frame(span text, bpf_frame& frame) {
    if (!split_bpf_frame(text, frame)) cut_off_remark(text, frame);
}

/// Gives the parts of a frame their meaning. An event has its offset in hex, so a decimal one is spelt again in `room`.
inline void emit_bpf_frame(const bpf_frame& frame, char (&room)[most_address_digits], output& out) {
    if (!frame.address.empty()) out.frame.address.set(frame.address);
    if (!frame.name.empty()) out.function.name.set(frame.name);
    if (!frame.source.empty()) out.frame.source.set(frame.source);
    if (!frame.object.empty()) out.function.dso.set(frame.object);
    optional_count offset = {};
    if (frame.has_decimal_offset) out.read_count(offset, frame.offset, 0);
    if (offset.has_value()) out.frame.offset.set(put_hex(room + sizeof room, offset.value()), room + sizeof room);
    if (!frame.has_decimal_offset && !frame.offset.empty()) out.frame.offset.set(frame.offset);
    out.frame.is_inlined = frame.is_inlined;
    if (frame.has_remark) out.raise(cause::foreign_words);
    out.raise(frame_kind::stack);
}

// Tells the lines of bpftrace and bcc apart.

/// `@name[keys]: value`, or as much of that as comes before a stack.
struct map_line {
    span name;
    span keys;          ///< Without their brackets.
    const char* value;  ///< Null if the keys go on in the next line.
};

/// Splits what follows a map's `[`, or a stack.
inline void locate_map_keys(const char* p, const char* end, map_line& map) {
    const char* const colon = find_last<any_of<':'>>(p, end);
    const char* const close = before(p, colon, "]:");
    map.keys = span{p, close != nullptr ? close : end};
    map.value = close != nullptr ? skip_blanks(colon, end) : nullptr;
}

inline bool locate_map(span text, map_line& map) {
    if (peek(text.begin, text.end) != '@') return false;
    map.name = span{text.begin + 1, skip_symbol_name(text.begin + 1, text.end)};
    if (peek(map.name.end, text.end) != '[') return false;
    locate_map_keys(map.name.end + 1, text.end, map);
    return true;
}

/// Whether a map's keys hold a frame, as they do once the lines of a stack are joined. `g++` and `f+4` alone are none.
inline bool holds_frame(span keys) { return has_offset(span{find_byte(keys.begin, keys.end, ' '), keys.end}); }

/// A stack starts on a new line, so its key is empty on this one, as is that of an empty stack.
inline bool has_stack_key(const map_line& map) {
    const span keys = trimmed(map.keys.begin, map.keys.end);
    if (contains(keys, "]: ") || (holds_frame(map.keys) && keys.end[-1] != ',')) return false;
    if (keys.empty() || keys.end[-1] == ',') return true;
    return map.value != nullptr && (*keys.begin == ',' || contains(keys, ", ,"));
}

/// The keys that are no stacks.
inline span other_keys(span keys) {
    keys.begin = skip_any_of(keys.begin, keys.end, ", ");
    while (!keys.empty() && is_one_of(keys.end[-1], ", ")) --keys.end;
    return keys;
}

/// The command in bcc's `-  comm (pid)` or `comm [pid]`. Its `begin` is null if the line is neither.
inline span locate_bcc_task(span text) {
    const span none = {nullptr, nullptr};
    if (!is_one_of(text.end[-1], ")]")) return none;
    const char* const pid = back_over_digits(text.begin, text.end - 1);
    const char* const open = before(text.begin, pid, text.end[-1] == ')' ? " (" : " [");
    const char* const comm = text.end[-1] == ')' ? after(text.begin, text.end, "- ") : text.begin;
    return pid != text.end - 1 && open != nullptr && comm != nullptr && comm <= open ? unquoted(trimmed(comm, open))
                                                                                     : none;
}

inline bool is_bpftrace_header(span text) {
    return after_any_pattern(text.begin, text.end,
                             "Attaching 9 probes...\0Attaching 9 probe...\0Attached 9 probes\0Attached 9 probe\0") ==
           text.end;
}

/// The libbpf tools do not speak of stacks. A header that mail has wrapped may have come only as far as its dots.
inline bool is_bcc_header(span text) {
    if (!starts_with(text, "Tracing ") && !starts_with(text, "Sampling at ")) return false;
    const bool is_of_stacks =
        contains(text, " stack") ||
        after_any_pattern(text.begin, text.end, "Sampling at 9 \0Tracing off-CPU time \0Tracing 9 functions for \0") !=
            nullptr;
    return is_of_stacks && (text.end[-1] == '.' || (text.size() <= widest_mail && contains(text, "...")));
}

/// What else the tools print: the rest of a header, a clock, a map that has no stack, or a row of a histogram.
inline bool is_bpf_remark(span text) {
    if (*text.begin == '@')
        return contains(text, ':') && !holds_frame(text) && !contains(text, "[ ") && !contains(text, " @");
    return is_listed(text, "^C Detaching... ") || before(text.begin, text.end, "end.") != nullptr ||
           after_pattern(text.begin, text.end, "9:9:9") == text.end ||
           (is_one_of(*text.begin, "[(") && text.end[-1] == '|');
}

/// bcc's frames have no mark of their own. One that has lost its indentation must be a single word.
inline bool may_be_bcc_frame(const line& in) {
    const span text = trimmed(in.begin, in.end);
    if (text.empty() || text.end[-1] == '.' || is_elision(text)) return false;
    if (text.begin == in.begin) return skip_symbol_name(text.begin, text.end) == text.end || equals(text, "[unknown]");
    if (*text.begin == '#') return after_pattern(text.begin, text.end, "#9_0x") != nullptr;
    return is_letter(*text.begin) || is_digit(*text.begin) || is_one_of(*text.begin, "_[(<.");
}

/// Whether a line has bpftrace's offset, or is spelt like a function of C and stands where bcc puts one.
inline bool is_sure_frame(const line& in) {
    const size_t indent = distance(in.begin, skip_blanks(in.begin, in.end));
    bpf_frame frame;
    locate_bpf_frame(span{in.begin + indent, in.end}, frame);
    const span name = frame.name;
    if (indent == 0 || frame.has_remark || name.empty() || is_digit(*name.begin)) return false;
    if (frame.has_decimal_offset) return contains_any(name, "_:") || equals(name, "main");
    // bcc indents by two or four.
    return (indent == 2 || indent == 4) && skip_symbol_name(name.begin, name.end) == name.end && contains(name, '_');
}

/// With no header, it takes two frames under each other.
inline bool begins_bare_stack(const line& in, const line& next) {
    if (next.begin == nullptr || !is_sure_frame(in) || !is_sure_frame(next)) return false;
    return distance(in.begin, skip_blanks(in.begin, in.end)) == distance(next.begin, skip_blanks(next.begin, next.end));
}

/// The stacks that bpftrace and bcc print, leaf first and count last.
template <class Config>
class bpf_stacks_format : public basic_format {
public:
    static constexpr format_description description() {
        return {built_with(extra::bpf_stacks),
                set_with(event::earlier_stack_end, event::sample, event::frame, event::weighed_stack_end),
                set_with(trait::looks_back, trait::takes_unexamined_lines), format::bpf_stacks};
    }

    static certainty probe(const line& in, const surroundings& around, output& /*scratch*/) {
        if (!around.expects(format::bpf_stacks) || in.blanks == spacing::lost) return certainty::none;
        const span text = trimmed(in.begin, in.end);
        map_line map = {};
        const bool is_mine = around.next != nullptr
                                 ? begins_bare_stack(in, *around.next)
                                 : is_bpftrace_header(text) || is_bcc_header(text) ||
                                       (locate_map(text, map) && has_stack_key(map)) ||
                                       (around.expected == format::bpf_stacks && may_be_bcc_frame(in));
        return is_mine ? certainty::sure : certainty::none;
    }

    void start(const start_conditions& conditions) {
        may_be_bcc_ = conditions.reason == opening::next_line || conditions.expected == format::bpf_stacks;
        is_after_gap_ = conditions.reason == opening::after_gap;
        inside_ = stack::none;
        section_ = printer::unknown;
        depth_ = 0;
        key_.clear();
    }

    step read(line& in, output& out) {
        if (in.empty()) return inside_ == stack::printed ? close(out) : step::done;
        const span text = {skip_indent(in.begin, in.end), in.end};
        // An indented word has no prefix and is one record. It was not wrapped if its offset ends it.
        if (is_unexamined(in) &&
            (inside_ == stack::none || text.begin == in.begin || !is_one_plain_word(text) || is_unfinished(in)))
            return step::declined;
        if (inside_ == stack::none) return read_between_stacks(in, text, out);
        return inside_ <= stack::printed ? read_bpftrace_line(in, text, out) : read_bcc_line(in, text, out);
    }

    void flush(output& out) {
        if (inside_ == stack::none) return;
        if (inside_ != stack::printed) out.raise(cause::cut_input);
        close(out);
    }

    /// A name with blanks in it, that has not come to its offset.
    bool is_unfinished(const line& in) const {
        return inside_ == stack::in_map && is_blank(*in.begin) && !is_digit(in.end[-1]);
    }
    static joint joint_between(const line& unfinished, const line& next) {
        const bool is_frame = !is_one_of(*skip_blanks(unfinished.begin, unfinished.end), ",]");
        return is_frame && !is_one_of(*next.begin, " \t,]@") ? joint::space : joint::none;
    }

private:
    enum class stack : uint8_t {
        none,
        in_map,
        printed,  ///< By bpftrace's printf(). It happened once, and has no line that ends it.
        of_bcc,
        before_bcc_count,
    };

    const bpf_frame& locate(span text) {
        locate_bpf_frame(text, frame_);
        return frame_;
    }

    PERFCORE_DETAIL_APART step read_between_stacks(line& in, span text, output& out) {
        // The libbpf tools print no line end after the terminal's echo of Ctrl-C.
        if (starts_with(text, "^C") && !equals(text, "^C")) {
            in.begin = text.begin + 2;
            return step::partly;
        }
        map_line map = {};
        if (locate_map(text, map) && has_stack_key(map)) return begin_map(in, map, out);
        if (is_bcc_header(text) || is_bpftrace_header(text)) {
            may_be_bcc_ = is_bcc_header(text);
        } else if (!is_bpf_remark(text)) {
            return begin_stack(in, text, out);
        }
        out.raise(note_kind::header, text);
        return step::done;
    }

    /// A stack that has no line to open it begins with its first frame, or its task if it has none.
    step begin_stack(const line& in, span text, output& out) {
        const bpf_frame& frame = locate(text);
        const bool has_task = locate_bcc_task(text).begin != nullptr;
        const bool is_bare_address = !may_be_bcc_ && starts_with(text, "0x") && frame.name.empty();
        if (text.begin != in.begin && (frame.has_decimal_offset || frame.is_inlined || is_bare_address)) {
            begin_sample(printer::bpftrace, stack::printed, out);
            return step::again;
        }
        const bool is_frame = may_be_bcc_frame(in) && !frame.has_remark && !is_all_digits(text);
        if (!may_be_bcc_ || !(is_frame || has_task || equals(text, "--"))) return step::declined;
        if (!begin_sample(printer::bcc, stack::of_bcc, out) || !has_task) return step::again;
        out.origin.comm.set(locate_bcc_task(text));
        return step::done;
    }

    /// Returns false if a section has to come first.
    bool begin_sample(printer source, stack kind, output& out) {
        if (section_ != source) {
            section_ = source;
            begin_section(out, format::bpf_stacks, source);
            return false;
        }
        if (is_after_gap_ && kind != stack::in_map) out.raise(cause::cut_start);
        is_after_gap_ = false;
        may_be_bcc_ = source == printer::bcc;
        inside_ = kind;
        depth_ = 0;
        key_.clear();
        out.raise(event::sample);
        return true;
    }

    step begin_map(line& in, const map_line& map, output& out) {
        if (!begin_sample(printer::bpftrace, stack::in_map, out)) return step::again;
        if (!map.name.empty()) out.sample.name.set(map.name);
        const span keys = other_keys(map.keys);
        if (!keys.empty()) out.origin.comm.set(keys);
        if (map.value == nullptr) return step::done;
        in.begin = map.keys.end;
        return step::partly;
    }

    step read_bpftrace_line(const line& in, span text, output& out) {
        if (*text.begin == ',' || *text.begin == ']') return read_keys(in, text, out);
        if (*text.begin == '@' || (inside_ == stack::printed && text.begin == in.begin)) return break_off(out);
        const bpf_frame& frame = locate(text);
        if (!frame.offset.empty() || !frame.address.empty() || frame.is_inlined || equals(text, "<unwind failure>"))
            return give_frame(frame, in, out);
        out.raise(cause::damaged_record);
        return step::done;
    }

    /// The keys after a stack, and the map's value unless another stack follows.
    PERFCORE_DETAIL_APART step read_keys(const line& in, span text, output& out) {
        if (inside_ == stack::printed) out.raise(cause::cut_start);  // it was a map's, whose first line is lost
        inside_ = stack::in_map;
        map_line map = {};
        locate_map_keys(text.begin, text.end, map);
        keep_key(other_keys(map.keys), out);
        if (map.value == nullptr) return step::done;
        const span count = {map.value, text.end};
        if (is_all_digits(count)) return end_stack(count, out);
        // A histogram or stats() is no weight.
        out.raise(in.ends == ending::input_end ? cause::cut_input : cause::unknown_text);
        return close(out);
    }

    step read_bcc_line(const line& in, span text, output& out) {
        if (is_all_digits(text)) return end_stack(text, out);
        if (inside_ == stack::before_bcc_count) return break_off(out);
        // A plain symbol is none of the forms below.
        if (text.begin != in.begin && skip_symbol_name(text.begin, text.end) == text.end && text.end[-1] != '.')
            return give_frame(locate(text), in, out);
        return read_further_bcc_line(in, text, out);
    }

    PERFCORE_DETAIL_APART step read_further_bcc_line(const line& in, span text, output& out) {
        if (is_elision(text)) out.raise(cause::unknown_text);
        if (is_elision(text) || equals(text, "--")) return step::done;
        const span task = locate_bcc_task(text);
        if (task.begin == nullptr) return may_be_bcc_frame(in) ? give_frame(locate(text), in, out) : break_off(out);
        keep_key(task, out);
        inside_ = stack::before_bcc_count;
        return step::done;
    }

    void keep_key(span key, output& out) {
        if (key.empty()) return;
        if (key.size() > count_of(key_bytes_)) out.raise(cause::long_record);
        key_.set(line_store{key_bytes_, count_of(key_bytes_)}.keep(key));
    }

    step give_frame(const bpf_frame& frame, const line& in, output& out) {
        emit_bpf_frame(frame, offset_digits_, out);
        if (!frame.number.empty() && id_value(frame.number) != depth_) out.raise(cause::broken_nesting);
        out.function.name_is_cut = in.ends == ending::cut;
        out.function.depth = depth_;
        if (depth_ != UINT32_MAX) ++depth_;
        return step::done;
    }

    step end_stack(span count, output& out) {
        out.read_count(out.stack_end.period, count, 0);
        return close(out);
    }

    /// The line is no part of the stack.
    step break_off(output& out) {
        if (inside_ != stack::printed) out.raise(cause::cut_record);
        close(out);
        return step::again;
    }

    step close(output& out) {
        if (inside_ == stack::printed) out.stack_end.period.set(1);
        out.origin.comm = key_;
        out.raise(event::weighed_stack_end);
        inside_ = stack::none;
        return step::done;
    }

    bpf_frame frame_;    ///< Scratch, which would make the deepest stack deeper.
    optional_text key_;  ///< The task, or other keys, printed after the first frame.
    uint32_t depth_;
    char offset_digits_[most_address_digits];
    guarded<char, (Config::line_bytes < 256 ? Config::line_bytes : 256)> key_bytes_;
    stack inside_;
    printer section_;
    bool may_be_bcc_;
    bool is_after_gap_;  ///< The next stack may have lost its first frames, unless a line opens it.
};

/// What a line of a kernel log can mean to a stack dump. The predicates below depend on this order.
enum class dump_line : uint8_t {
    // These may stand in any text, and begin nothing.
    unknown,
    message,  ///< A driver's, or registers: what falls between the frames of a stack.
    place,    ///< `hardirqs last enabled at`: the symbol here, or else on the next line, is no frame.
    blank,
    rule,          ///< `=====`
    mark,          ///< `</IRQ>`
    closing,       ///< `</TASK>`
    ruled_report,  ///< Begins a report of lockdep's if it is under a rule.
    fragment,      ///< `[module]` alone, or `...`
    broken_frame,  ///< `f+0x1`, or an address alone
    last_symbol,   ///< Unknown words, and then what may be a frame.
    hidden_frame,  ///< The same, indented or marked as only a frame is.
    caption,       ///< `freed in:`
    sequel,        ///< `NMI backtrace for cpu 1`: the next stack is of the same report.
    bare_name,     ///< `f`
    // These begin a section where dumps are expected.
    address_frame,  ///< `0xffffffffc0001000`
    source_frame,   ///< `f (fs/x.c:12)`
    bracket,        ///< `<TASK>`
    weak_opening,   ///< `Backtrace:`
    // Only a kernel prints these.
    frame,      ///< `f+0x1a/0x90`, or `f fs/x.h:5 [inline]`
    callee,     ///< Arm's `f from`, which the frame of the caller follows.
    interrupt,  ///< PowerPC's `--- interrupt: 901 at f+0x1a/0x90`
    fault,      ///< `RIP: 0010:f+0x1a/0x90`
    edge,       ///< No report goes on across it: `---[ end trace`, `cut here`, or a boot.
    cpu_heading,
    pid_heading,
    task_heading,
    unlabelled_heading,
    opening,        ///< `Call Trace:`
    owner_caption,  ///< `Allocated by task 301:`
    report,         ///< `BUG: KASAN: ...`
    late_report,    ///< `Oops: ...`, which a line of the same reason may have come before.
};

constexpr bool begins_nothing(dump_line kind) { return kind < dump_line::address_frame; }
constexpr bool is_only_kernels(dump_line kind) { return kind >= dump_line::frame; }
/// Whether a kernel prints more on such a line than is read.
constexpr bool may_have_more_words(dump_line kind) { return kind > dump_line::frame; }
/// Whether such a line is nothing to a stack that another task is printing.
constexpr bool is_passing(dump_line kind) { return kind < dump_line::caption || kind == dump_line::edge; }
constexpr bool is_frame(dump_line kind) {
    return kind == dump_line::address_frame || kind == dump_line::source_frame || kind == dump_line::frame;
}

// One frame of a stack dump, as any architecture, syzbot or decode_stacktrace.sh prints it.

/// Takes `[<address>]`, or PowerPC's `[sp] [address]`. An address may be hidden: `[<0>]`, `[<(____ptrval____)>]`.
inline void take_frame_addresses(word_reader& words, output& out) {
    while (words.next_byte() == '[') {
        const bool is_angled = peek(words.position() + 1, words.end()) == '<';
        const char* const first = words.position() + (is_angled ? 2 : 1);
        const span digits = {first, skip_hex_number(first, words.end())};
        const char* const limit = at_most(first, words.end(), most_address_digits);
        if (!words.take_up_to(is_angled ? after(find_byte(digits.end, limit, '>'), words.end(), ">]")
                                        : after(digits.end, words.end(), "]")))
            return;
        if (digits.size() > 1) out.frame.address.set(digits);
    }
}

/// `fs/x.c:12`, maybe with a column or a last line after that.
inline bool is_source_place(span word) {
    const char* p = word.end;
    while (p != word.begin && (is_digit(p[-1]) || p[-1] == ':' || p[-1] == '-')) --p;
    if (p == word.end || *p != ':' || !is_digit(word.end[-1]) || is_digit(*word.begin)) return false;
    while (p != word.begin && p[-1] != '.') --p;
    return p != word.begin;
}

/// On Arm it stands inside the parentheses of its symbol.
inline bool take_source_place(word_reader& words, output& out) {
    const span place = {words.position(), find_first<any_of<' ', '\t', ')'>>(words.position(), words.end())};
    if (!is_source_place(place) || *place.begin == '(') return false;
    out.frame.source.set(place);
    words.skip_to(place.end);
    return true;
}

/// Takes `(fs/x.h:5 fs/x.c:12 (discriminator 1)) module`. The last place is in the function itself.
inline bool take_decoded_places(word_reader& words, output& out) {
    if (words.next_byte() != '(' || !contains(words.next_word(), ':')) return false;
    const char* place = words.position() + 1;
    const char* p = place;
    for (unsigned open = 1; open != 0; ++p) {
        if (p == words.end()) return false;
        if (*p == '(') ++open;
        if (*p == ')') --open;
        if (*p != ' ' && *p != ')') continue;
        if (is_source_place(span{place, p})) out.frame.source.set(place, p);
        place = p + 1;
    }
    words.skip_to(p);
    if (words.at_end() || skip_symbol_name(words.position(), words.end()) != words.end()) return true;
    out.function.dso.set(words.rest());
    words.skip_to(words.end());
    return true;
}

/// Takes what may follow a symbol, each at most once: its module, its source, and marks. `(unreliable)` and arm64's
/// `(P)` say where the unwinder found the address, and Arm and s390 close a parenthesis.
inline void take_frame_notes(word_reader& words, output& out) {
    const unsigned most_notes = 4;
    bool has_source = false;
    for (unsigned count = 0; count != most_notes && !words.at_end(); ++count) {
        if (words.take("[inline]")) {
            out.frame.is_inlined = true;
        } else if (words.take("(unreliable)")) {
            out.frame.is_unreliable = true;
        } else if (!has_source && (take_decoded_places(words, out) || take_source_place(words, out))) {
            has_source = true;
        } else if (out.function.dso.has_value() || !take_module(words, out)) {
            const char* const letters = after(words.position(), words.end(), "(");
            const char* const close =
                letters != nullptr ? skip_any_of(letters, words.end(), "CFKLPT") : words.position();
            if (!words.take_up_to(after(close, words.end(), ")"))) return;
        }
    }
}

/// `<IRQ>`, `</TASK>` or `<<EOE>>`.
inline bool is_stack_mark(span word) {
    return word.size() > 2 && *word.begin == '<' && is_upper(word.end[-3]) && word.end[-1] == '>';
}

/// Takes a frame, and gives the output its values. Nothing else gives the fields of a frame their meaning.
inline dump_line take_frame(word_reader& words, output& out) {
    // Before Linux 4.10, a mark shares the line of a frame.
    if (words.next_byte() == '<' && is_stack_mark(words.next_word())) words.take_word();
    // s390 puts all of an unreliable frame in parentheses, and Arm the symbol of any.
    out.frame.is_unreliable = starts_with(words.rest(), "([");
    words.take("(");
    const char* const begin = words.position();
    take_frame_addresses(words, out);
    if (words.take("?")) out.frame.is_unreliable = true;
    words.take("(");
    symbol_form form = take_kernel_symbol(words, out);
    // PowerPC names the function that the graph tracer has hooked.
    if (words.next_byte() == '(' && form == symbol_form::placed &&
        equals(out.function.name.value(), "return_to_handler") && contains(words.next_word(), '+') && words.take("("))
        form = take_kernel_symbol(words, out);
    if (form == symbol_form::none)
        return words.at_end() && words.position() != begin ? dump_line::broken_frame : dump_line::unknown;
    if (form == symbol_form::broken) return dump_line::broken_frame;
    take_frame_notes(words, out);
    if (form == symbol_form::placed || out.frame.is_inlined) return dump_line::frame;
    if (form == symbol_form::address) return dump_line::address_frame;
    if (out.frame.source.has_value()) return dump_line::source_frame;
    return words.next_byte() == '(' && is_source_place(words.next_word()) ? dump_line::broken_frame
                                                                          : dump_line::bare_name;
}

/// Whether a function that follows this word is named in passing.
inline bool introduces_symbol(const span& word) {
    return word.size() < sizeof "calling" &&
           is_listed(word, ": = at at: in is from LR IP: EIP: RIP RIP: Caller calling ");
}

/// The last word of a text, or the end of one that is longer than any source.
inline span last_word(const span& text) {
    const size_t longest = 96;
    return token_before(text.size() > longest ? text.end - longest : text.begin, text.end);
}

/// Whether a message lacks the symbol that it ends in, which would then pass for a frame.
inline bool awaits_symbol(const span& text) {
    const span last = last_word(text);
    if (equals(last, "at:")) return last.begin == text.begin || before(text.begin, last.begin, ", ") != nullptr;
    if (equals(last, ":")) return text.size() <= sizeof " epc   :";  // the name of a register
    return introduces_symbol(last);
}

/// Whether the first line of a report ends in a source, so that its function is on the next line: mail has wrapped it,
/// or syzbot repeats the line for each function that was inlined.
inline bool ends_before_function(const span& text) {
    const span last = last_word(text);
    return (equals(last, "[inline]") || is_source_place(last)) && !contains(text, '+');
}

/// Whether a kernel's thread, or a call into the kernel, surely begins in this function.
PERFCORE_DETAIL_HOT bool is_outermost(span name) {
    return equals(name, "entry_SYSCALL_64_after_hwframe") || equals(name, "ret_from_fork_asm") ||
           equals(name, "el0t_64_sync") || equals(name, "system_call_fastpath");
}

// The words by which the lines of a report are known.

/// Takes the first that fits of a list of patterns, which each end in a NUL.
inline bool take_any(word_reader& words, const char* patterns) {
    return words.take_up_to(after_any_pattern(words.position(), words.end(), patterns));
}

/// What follows `BUG: `.
inline reason take_kind_of_bug(word_reader& words) {
    if (take_any(words, "?ernel NULL\0?nable to \0stack guard\0* stack guard\0")) return reason::oops;
    if (take_any(words, "K@\0")) return reason::sanitizer;
    if (take_any(words, "soft lockup\0workqueue lockup\0")) return reason::lockup;
    if (take_any(words, "sleeping\0scheduling\0spinlock\0rwlock\0")) return reason::locking;
    return take_any(words, "memory leak\0") ? reason::leak : reason::other;
}

inline reason take_kind_of_warning(word_reader& words) {
    if (take_any(words, "CPU: \0at \0*/*:9 \0")) return reason::warning;
    return take_any(words, "possible\0inconsistent\0suspicious\0") ? reason::locking : reason::none;
}

inline reason take_kind_of_info(word_reader& words) {
    if (take_any(words, "task \0")) return reason::hung_task;
    if (take_any(words, "rcu\0")) return reason::lockup;
    return take_any(words, "possible\0trying to register\0") ? reason::locking : reason::none;
}

/// The first line of a report: gives the output its reason. Nothing else knows such a line by its start.
inline dump_line take_first_line(word_reader& words, output& out) {
    reason& why = out.report_reason;
    const bool is_lockdeps = words.take("[ ");
    take_any(words, "rcu: \0watchdog: \0NMI watchdog: \0");
    if (words.take("BUG: ")) {
        why = is_lockdeps ? reason::locking : take_kind_of_bug(words);
        return dump_line::report;
    }
    const bool is_warning = words.take("WARNING: ");
    if (is_warning || words.take("INFO: ")) {
        why = is_warning ? take_kind_of_warning(words) : take_kind_of_info(words);
        // The task that holds the lock is shown after the one that hangs.
        if (why == reason::hung_task && contains(words.rest(), "ked on ")) return dump_line::sequel;
        if (why != reason::none) return dump_line::report;
        why = reason::locking;
        if (take_any(words, "Allocated\0Freed\0")) return dump_line::caption;
        return is_warning || is_lockdeps ? dump_line::ruled_report : dump_line::message;
    }
    if (!is_one_of(words.next_byte(), "BIKOPUgku")) return dump_line::unknown;
    why = reason::panic;
    if (words.take("Kernel panic - ")) return dump_line::report;
    why = reason::leak;
    if (words.take("unreferenced object")) return dump_line::late_report;
    why = reason::sanitizer;
    if (words.take("UBSAN: ")) return dump_line::report;
    if (take_any(words, "BUG * (*ainted\0")) return dump_line::late_report;  // the slab allocator's
    why = reason::oops;
    if (take_any(words, "Unable to handle k\0kernel BUG at \0PANIC: double\0")) return dump_line::report;
    const char* const traps =
        "Oops*[#\0Oops: general\0Internal error:*[#\0Internal error: Oops\0general protection\0Kernel BUG \0";
    return take_any(words, traps) ? dump_line::late_report : dump_line::unknown;
}

/// The same for a line that starts with the name of a task, a CPU or a trap.
inline dump_line find_first_line(const span& text, output& out) {
    const size_t farthest = 64;
    const span start = {text.begin, at_most(text.begin, text.end, farthest)};
    out.report_reason = reason::out_of_memory;
    if (contains(start, "invoked oom-") || contains(start, "failure: order:") || contains(start, "vmalloc error: "))
        return dump_line::report;
    out.report_reason = reason::lockup;
    if (contains(start, "hard LOCKUP")) return dump_line::report;
    out.report_reason = reason::oops;
    // `divide error: 0000 [#1]` on x86, and `illegal operation: 0001 ilc:1` on s390.
    const char* const colon = find_byte(start.begin, start.end, ':');
    const bool is_trap = after_any_pattern(colon, text.end, ": ???? [#9]\0: ???? ilc:\0") != nullptr;
    return is_trap ? dump_line::late_report : dump_line::unknown;
}

struct dump_phrase {
    char words[sizeof "Linux version "];  ///< From its second byte on, a pattern. It need not be the whole phrase.
    dump_line kind;                       ///< If its values follow.
};

/// Takes the words that start a line of a report, if it has any.
inline dump_line take_phrase(word_reader& words, output& out) {
    static constexpr dump_phrase phrases[] = {
        {"Call ?race:", dump_line::opening},
        {"Backtrace:", dump_line::weak_opening},
        {"backtrace*:", dump_line::weak_opening},  // kmemleak's
        {"<TASK>", dump_line::bracket},
        {"<IRQ>", dump_line::bracket},
        {"</TASK>", dump_line::closing},
        {"CPU: ", dump_line::cpu_heading},
        {"Pid: ", dump_line::pid_heading},
        {"task:", dump_line::task_heading},
        {"by task ", dump_line::owner_caption},
        {"-> #", dump_line::caption},
        {"Allocated in ", dump_line::caption},
        {"Freed in ", dump_line::caption},
        {"NMI backtrace", dump_line::sequel},
        {"RIP: ?0?0:", dump_line::fault},  // the kernel's own segment: 0010, or Xen's e030
        {"EIP: [", dump_line::message},    // the summary that follows the trace
        {"EIP: ", dump_line::fault},
        {"EIP is at ", dump_line::fault},
        {"NIP ", dump_line::fault},
        {"--* *: * at ", dump_line::interrupt},
        {"---[ end", dump_line::edge},
        {"----*[ cut ", dump_line::edge},
        {"Linux version ", dump_line::edge},
        {"hardirqs last", dump_line::place},
        {"softirqs last", dump_line::place},
        {"Preemption dis", dump_line::place},
        {"Last Breaking", dump_line::place},
        {"Caller[", dump_line::message},
        {"Modules linked", dump_line::message},
        {"Exception stac", dump_line::message},
        {"*? 9 printk", dump_line::broken_frame},  // `** 5 printk messages dropped **`
        {"====", dump_line::rule},
    };
    const char first = words.next_byte();
    for (const dump_phrase& phrase : phrases) {
        if (first == *phrase.words &&
            words.take_up_to(after_pattern(words.position() + 1, words.end(), phrase.words + 1)))
            return phrase.kind;
    }
    return is_one_of(first, "BIKNOPUWgkruw[") ? take_first_line(words, out) : dump_line::unknown;
}

// The lines that say whose stack comes next. Each function gives the output what its line tells.

/// Takes the words up to the next label in a heading, and that label. Versions differ in what comes between.
inline bool take_through(word_reader& words, const char* label) {
    const size_t farthest = 64;
    words.skip_to(find_literal(words.position(), at_most(words.position(), words.end(), farthest), label));
    return words.take(label);
}

/// Takes a command's name, which may hold spaces, up to the word that follows it in a heading.
inline void take_heading_comm(word_reader& words, output& out) {
    if (words.at_end()) return;
    const char* const begin = words.position();
    span next = {};
    do {
        words.take_word();
        next = words.next_word();
    } while (!next.empty() && distance(begin, next.end) <= longest_comm && !is_listed(next, "Not Tainted: Kdump: ") &&
             !starts_with(next, "state:"));
    out.origin.comm.set(begin, words.taken_end());
}

/// After `PID:`: `301 Comm: NAME`. Before Linux 3.10 it is `301, comm: NAME`.
inline bool take_pid_heading(word_reader& words, output& out) {
    if (!words.take_id(out.origin.pid) || !take_through(words, "omm:")) return false;
    take_heading_comm(words, out);
    return true;
}

/// After `CPU:`: `2 UID: 0 PID: 301 Comm: NAME`.
inline bool take_cpu_heading(word_reader& words, output& out) {
    return words.take_id(out.origin.cpu) && take_through(words, "PID:") && take_pid_heading(words, out);
}

/// After `task:`: `NAME state:D stack:0 pid:301`.
inline bool take_task_heading(word_reader& words, output& out) {
    take_heading_comm(words, out);
    if (!words.take("state:")) return false;
    if (take_through(words, "pid:")) words.take_id(out.origin.pid);
    return true;
}

/// After `by task`: `301 on cpu 2`, or the id alone.
inline bool take_owner(word_reader& words, output& out) {
    if (!words.take_id(out.origin.pid)) return false;
    if (words.take("on cpu")) words.take_id(out.origin.cpu);
    return true;
}

/// A task's heading before Linux 5.9 has no labels: `NAME D [PC | running task] STACK PID PPID 0x00000000`. STACK may
/// touch the state. Where mail has wrapped the flags, the padding of NAME is the evidence.
inline bool read_unlabelled_heading(const span& text, output& out) {
    const size_t flags_size = sizeof "0x00000000" - 1;
    const unsigned most_columns = 6;
    span word = token_before(text.begin, text.end);
    const bool has_flags = word.size() == flags_size && starts_with(word, "0x");
    if (has_flags) word = token_before(text.begin, word.begin);
    if (!is_all_digits(word)) return false;
    word = token_before(text.begin, word.begin);
    if (read_id(word.begin, word.end, out.origin.pid) != word.end) return false;
    for (unsigned left = most_columns; !is_upper(*word.begin) || skip_digits(word.begin + 1, word.end) != word.end;) {
        word = token_before(text.begin, word.begin);
        if (--left == 0 || word.begin == text.begin) return false;
    }
    const span comm = trimmed(text.begin, word.begin);
    out.origin.comm.set(comm);
    return !comm.empty() && comm.size() <= longest_comm &&
           (has_flags || distance(comm.begin, word.begin) == longest_comm + 1);
}

// Tells what a line of a kernel log means to a stack dump, and gives the output its values.

/// Takes what follows a phrase, or unknown words. A line that lacks it is only a message, or a fragment.
inline dump_line take_values_after(dump_line phrase, word_reader& words, output& out) {
    const char* const begin = words.position();
    if (phrase == dump_line::last_symbol || phrase == dump_line::hidden_frame) {
        const bool is_whole = take_frame(words, out) == dump_line::frame && words.at_end();
        words.skip_to(begin);
        return is_whole ? phrase : dump_line::fragment;
    }
    bool has_values = true;
    if (phrase == dump_line::cpu_heading) has_values = take_cpu_heading(words, out);
    if (phrase == dump_line::pid_heading) has_values = take_pid_heading(words, out);
    if (phrase == dump_line::task_heading) has_values = take_task_heading(words, out);
    if (phrase == dump_line::owner_caption) has_values = take_owner(words, out);
    if (phrase == dump_line::fault || phrase == dump_line::interrupt) {
        // Only x86's segment tells that a bare address is the kernel's, as after a call through null.
        const bool has_segment = begin[-1] == ':';
        const dump_line found = take_frame(words, out);
        has_values = is_frame(found) && (has_segment || found != dump_line::address_frame);
    }
    return has_values ? phrase : dump_line::message;
}

/// Tells a frame, a call or a phrase, given what take_frame() made of the text.
PERFCORE_DETAIL_APART dump_line tell_by_start(dump_line as_frame, const span& text, word_reader& words, output& out) {
    if (text.empty()) return dump_line::blank;
    if (as_frame >= dump_line::bare_name && words.take("from")) {
        if (words.at_end() || words.end()[-2] == '>') return dump_line::broken_frame;
        const bool is_placed =
            contains(words.rest(), '+') || after_pattern(words.position(), text.end, "*.?:9") != nullptr;
        if (is_placed && is_blank(words.position()[-1]) && !contains(words.rest(), "from ")) return dump_line::callee;
    } else if (as_frame != dump_line::unknown && as_frame != dump_line::bare_name) {
        // `at fs/x.c:12` is the end of a message.
        if (as_frame != dump_line::source_frame || !introduces_symbol(out.function.name.value())) return as_frame;
    }
    out.clear_values();
    words.skip_to(text.begin);
    return take_phrase(words, out);
}

/// Whether a line starts as `usb 1-1: ` or `r7:0000` does, or with a number.
inline bool looks_like_message(word_reader words) {
    const unsigned most_words = 3;
    if (is_digit(words.next_byte()) || is_all_hex(words.next_word())) return true;
    for (unsigned count = 0; count != most_words; ++count) {
        const span word = words.take_word();
        const char* const colon = find_byte(word.begin, word.end, ':');
        if (colon != word.end) return colon + 1 != words.end() && (is_blank(colon[1]) || is_hex(colon[1]));
    }
    return false;
}

/// Tells a line that has a symbol behind other words, and moves `words` to where its frame would start.
inline dump_line tell_by_symbol(const span& text, const char* offset, word_reader& words) {
    const char* begin = find_last<any_of<' ', '\t', ']', '>', ':', '(', '='>>(text.begin, offset);
    if (const char* const doubt = before(text.begin, begin, "? ")) begin = doubt;
    words.skip_to(begin);
    span lead = token_before(text.begin, begin);
    if (lead.empty()) return dump_line::fragment;
    if (lead.end[-1] == ']') lead = token_before(text.begin, lead.begin);
    if (introduces_symbol(lead)) return dump_line::message;
    return *begin == '?' || before(text.begin, begin, "  ") != nullptr ? dump_line::hidden_frame
                                                                       : dump_line::last_symbol;
}

/// Tells any other line.
PERFCORE_DETAIL_APART dump_line tell_by_shape(const span& text, word_reader& words, output& out) {
    words.skip_to(text.begin);
    const dump_line report = find_first_line(text, out);
    if (report != dump_line::unknown) return report;
    const char* const plus = find_last<any_of<'+'>>(text.begin, text.end);
    if (plus != text.begin && after(plus, text.end, "0x") != nullptr) return tell_by_symbol(text, plus - 1, words);
    const span last = last_word(text);
    const bool is_message = looks_like_message(words);
    if (last.end[-1] == ':' && last.size() > 1) {
        words.skip_to(find_literal(text.begin, text.end, "by task "));
        if (words.take("by task ") && is_digit(words.next_byte())) return dump_line::owner_caption;
        if (before(text.begin, last.begin, "Call ") != nullptr && is_listed(last, "Trace: trace: "))
            return dump_line::opening;
        // Mail may have wrapped registers after the name of one.
        const bool is_register = is_upper(last.end[-2]) || (is_message && is_digit(last.end[-2]));
        return is_register ? dump_line::message : dump_line::caption;
    }
    if (equals(last, "at")) return dump_line::caption;
    if (is_stack_mark(last)) return dump_line::mark;
    if (is_elision(text)) return dump_line::fragment;
    // A module, a source, a mark or a function, alone.
    if (last.begin == words.position() &&
        (is_one_of(*last.begin, "[(") || contains(last, '_') || is_source_place(last)))
        return dump_line::fragment;
    if (text.size() <= widest_mail && read_unlabelled_heading(text, out)) return dump_line::unlabelled_heading;
    return is_message || is_source_place(last) ? dump_line::message : dump_line::unknown;
}

/// Tells any line, given what take_frame() made of it. One that means nothing as it stands loses what a console or a
/// vendor has put in front of it.
PERFCORE_DETAIL_HOT dump_line tell_line(dump_line as_frame, span& text, word_reader& words, output& out) {
    dump_line kind = tell_by_start(as_frame, text, words, out);
    const char* const rest = begins_nothing(kind) || kind == dump_line::bracket ? skip_kernel_prefix(text) : text.begin;
    if (rest != text.begin) {
        out.clear_values();
        words.skip_to(text.begin = rest);
        kind = tell_by_start(take_frame(words, out), text, words, out);
    }
    return take_values_after(kind != dump_line::unknown ? kind : tell_by_shape(text, words, out), words, out);
}

// The lines of a stack dump, in text that has lost its line ends.

/// Takes a frame, a phrase with its values, or a function that is named in passing. Returns whether there was one.
inline bool take_collapsed_dump_line(word_reader& words, output& out) {
    const span rest = words.rest();
    const dump_line phrase = take_values_after(take_phrase(words, out), words, out);
    if (phrase == dump_line::message) return false;
    if (phrase != dump_line::unknown) {
        // A warning and a sanitizer end their first line in a function.
        const size_t longest_report_line = 160;
        const char* const limit = at_most(words.position(), rest.end, longest_report_line);
        const char* const size_mark = find_literal(words.position(), limit, "/0x");
        const bool names_function = phrase == dump_line::report &&
                                    (out.report_reason == reason::warning || out.report_reason == reason::sanitizer);
        if (names_function && size_mark != limit) words.skip_to(size_mark + 1);
        return true;
    }
    words.skip_to(rest.begin);
    const bool is_in_passing = introduces_symbol(words.next_word());
    if (is_in_passing) words.take_word();
    const dump_line kind = take_frame(words, out);
    if (is_in_passing) return kind == dump_line::frame;
    if (kind >= dump_line::bare_name && words.take("from ")) return take_frame(words, out) == dump_line::frame;
    return is_frame(kind);
}

inline step cut_dump_line(span& rest, output& out) {
    word_reader words(rest);
    if (!take_collapsed_dump_line(words, out)) return step::declined;
    const char* const last = back_over_blanks(rest.begin, words.taken_end()) - 1;
    rest.end = token_end(last, rest.end);  // a phrase may end inside a word
    return step::done;
}

/// A line of Arm's names two functions.
inline bool holds_many_dump_lines(span whole) {
    unsigned symbols = 0;
    for (const char* p = whole.begin; symbols != 3 && (p = find_literal(p, whole.end, "/0x")) != whole.end; ++p)
        ++symbols;
    if (symbols == 2 && contains(token_at(whole.begin, whole.end), "/0x")) return true;
    return symbols == 3 || contains(whole, "Call Trace: ") || contains(whole, "Call trace: ");
}

/// What stands over a stack.
enum class lead_in : uint8_t {
    nothing,
    unknown_line,  ///< It is taken for a caption, unless the report's own stack is still to come.
    caption,
    opening,  ///< The task's heading, or `Call Trace:`. The kernel dumps the stack where it stands.
};

/// The report that a log is in. It says which stacks are that report's, and begins one for a stack that has none.
class kernel_report {
public:
    void reset(bool follows_gap) {
        end();
        forget_lead_in();
        is_start_lost_ = follows_gap;
    }
    void end() {
        reason_ = reason::none;
        is_start_lost_ = false;
    }
    void forget_lead_in() {
        lead_in_ = lead_in::nothing;
        has_sequel_ = false;
    }

    reason why() const { return reason_; }
    bool is_start_lost() const { return is_start_lost_; }
    bool awaits_stack() const { return reason_ != reason::none && !has_stack_; }

    /// Raises the incident that this line begins.
    void begin(reason why, const line& in, output& out) {
        forget_lead_in();
        begin(why, span{skip_blanks(in.begin, in.end), in.end}, in.stamp, out);
    }

    void note(lead_in kind, const span& text) {
        const bool adds_nothing = kind == lead_in::unknown_line ? lead_in_ > kind || awaits_stack()
                                                                : kind == lead_in::opening && lead_in_ == kind;
        if (adds_nothing) return;
        lead_in_ = kind;
        const line_store store = {lead_in_text_, count_of(lead_in_text_)};
        lead_in_size_ = static_cast<uint8_t>(store.keep(span{skip_blanks(text.begin, text.end), text.end}).size());
    }
    void note_sequel() { has_sequel_ = true; }

    /// Gives a sample its reason and heading. `is_rest` says that its first frames came in an earlier one.
    void begin_stack(const line& in, bool is_rest, output& out) {
        out.report_reason = reason::none;
        if (is_start_lost_) return out.raise(cause::cut_start);
        if (reason_ == reason::none || !(is_rest || owns_next_stack(in.stamp))) {
            if (lead_in_ == lead_in::nothing) note(lead_in::opening, in);
            begin(reason::other, lead_in_text(), in.stamp, out);
            is_implied_ = true;
        }
        const bool is_captioned = lead_in_ == lead_in::caption || lead_in_ == lead_in::unknown_line;
        if (!is_captioned) has_stack_ = true;
        if (lead_in_ == lead_in::opening) has_own_stack_ = true;
        stamp_.seconds = in.stamp.seconds;
        out.report_reason = reason_;
        out.sample.payload.set(is_captioned ? lead_in_text() : span{first_line_, first_line_ + first_line_size_});
    }

private:
    /// Even a slow console prints the next stack of a report sooner.
    static constexpr uint32_t longest_pause_seconds = 30;

    void begin(reason why, span first_line, const log_stamp& stamp, output& out) {
        reason_ = out.report_reason = why;
        stamp_ = stamp;
        has_stack_ = has_own_stack_ = is_implied_ = is_start_lost_ = false;
        first_line_size_ = static_cast<uint8_t>(line_store{first_line_, count_of(first_line_)}.keep(first_line).size());
        out.raise(note_kind::incident, first_line);
    }

    span lead_in_text() const { return span{lead_in_text_, lead_in_text_ + lead_in_size_}; }

    /// Most reports have no last line. Each dumps one stack where it stands, but for those that ask the other CPUs.
    bool owns_next_stack(const log_stamp& now) const {
        if (stamp_.seconds.has_value() && now.seconds.value_or_zero() > stamp_.seconds.value() + longest_pause_seconds)
            return false;
        if (is_implied_) return lead_in_ == lead_in::caption || (lead_in_ == lead_in::unknown_line && now.is_logged);
        if (lead_in_ != lead_in::opening || reason_ == reason::lockup || reason_ == reason::panic) return true;
        if (has_sequel_ && reason_ == reason::hung_task) return true;
        return !has_own_stack_ && !are_other_callers(stamp_.caller, now.caller);
    }

    log_stamp stamp_;  ///< The report's caller, and the time of its latest stack.
    reason reason_;    ///< `none` between reports.
    lead_in lead_in_;
    bool has_stack_;      ///< One without a caption.
    bool has_own_stack_;  ///< One with an opening.
    bool has_sequel_;
    bool is_implied_;     ///< It is only a stack, which no line announced.
    bool is_start_lost_;  ///< Bytes were lost, and with them perhaps the first line of a report.
    uint8_t first_line_size_;
    uint8_t lead_in_size_;
    guarded<char, 128> first_line_;
    guarded<char, widest_mail> lead_in_text_;
};

/// Follows a kernel log from line to line, and says where its stacks begin and end. A sample waits for its first frame,
/// so an opening line alone gives no data.
class dump_reader {
public:
    void reset(bool follows_gap) {
        report_.reset(follows_gap);
        owner_ = origin_values();
        caller_.clear();
        last_name_ = last_fault_ = depth_ = 0;
        stage_ = stage::outside;
        sample_ = sample_state::none;
        last_ = last_line::other;
        blank_lines_ = blank_lines::end_stack;
        has_section_ = is_bracketed_ = is_complete_ = is_logged_ = may_repeat_ = is_wrapped_ = is_passed_on_ = false;
    }

    bool is_in_trace() const { return stage_ == stage::in_trace; }
    /// Whether mail has been seen to wrap a frame.
    bool is_wrapped() const { return is_wrapped_; }

    /// Whether a frame in this line would simply be the next of its stack.
    PERFCORE_DETAIL_HOT bool expects_frame(const line& in) const {
        return sample_ == sample_state::open && stage_ == stage::in_trace && last_ == last_line::frame &&
               blank_lines_ == blank_lines::end_stack && !is_complete_ && !may_repeat_ &&
               !are_other_callers(caller_, in.stamp.caller);
    }

    /// Raises the frame that the output holds.
    PERFCORE_DETAIL_HOT step give_frame(output& out) {
        is_complete_ =
            out.function.name.has_value() && !out.frame.is_unreliable && is_outermost(out.function.name.value());
        out.function.depth = depth_;
        if (depth_ != UINT32_MAX) ++depth_;
        out.raise(frame_kind::stack);
        return step::done;
    }

    /// Takes any other line, of which take_frame() has made `as_frame`.
    PERFCORE_DETAIL_APART step read(dump_line as_frame, line& in, word_reader& words, output& out) {
        if (is_passed_on_) {
            is_passed_on_ = false;
            return step::declined;
        }
        const char* const begin = in.begin;
        const dump_line kind = tell_line(as_frame, in, words, out);
        read_stamp(span{begin, in.begin}, in.stamp);
        if (are_other_callers(caller_, in.stamp.caller)) {
            if (is_passing(kind) && stage_ != stage::outside && !is_complete_) return step::declined;
            end_stack(out);
            if (is_frame(kind) || kind == dump_line::callee) sample_ = sample_state::interrupted;
        }
        if (in.stamp.caller.has_value()) caller_ = in.stamp.caller;
        // Mail may wrap a long frame right after its time. Otherwise that was a blank line.
        if (last_ == last_line::stamp_alone && (in.stamp.is_logged || !is_frame(kind))) end_stack(out);
        const step taken = follow(kind, in, words, out);
        if (taken != step::again) remember(kind, taken, in);
        is_passed_on_ = taken == step::declined && !out.events.empty();
        return is_passed_on_ ? step::again : taken;
    }

    /// Ends the sample. If more of its frames come after all, they are flagged.
    void flush(output& out) {
        if (sample_ != sample_state::open) return;
        out.raise(event::earlier_stack_end);
        sample_ = sample_state::interrupted;
    }

private:
    enum class stage : uint8_t {
        outside,
        headed,       ///< A heading has named the task.
        after_fault,  ///< The function that faulted was given, and its trace is still to come.
        in_trace,
    };
    enum class sample_state : uint8_t { none, open, interrupted };
    enum class last_line : uint8_t {
        frame,  ///< Or another line that a frame follows.
        other,
        rule,
        edge,
        stamp_alone,
        before_place,   ///< The next frame is none.
        before_symbol,  ///< Nor is it, if it has the looks of a wrapped line.
    };
    /// Some pastes have a blank line after every line. One after an opening line tells.
    enum class blank_lines : uint8_t { end_stack, one_due, one_seen };

    step follow(dump_line kind, line& in, word_reader& words, output& out) {
        const bool is_next_to_frame = stage_ == stage::in_trace && last_ == last_line::frame;
        switch (kind) {
            case dump_line::mark: is_bracketed_ = false; break;
            case dump_line::blank: return read_blank_line(in, out);
            case dump_line::rule:
                if (report_.why() == reason::sanitizer && sample_ != sample_state::none) report_.end();
                if (stack_goes_on(in)) break;
                return end_stack(out);
            case dump_line::unknown:
                if (!stack_goes_on(in)) read_lead_in(lead_in::unknown_line, in, out);
                break;
            case dump_line::caption:
                if (stage_ != stage::after_fault) read_lead_in(lead_in::caption, in, out);
                break;
            case dump_line::sequel:
                end_stack(out);
                report_.note_sequel();
                return step::done;
            case dump_line::edge: report_.end(); return end_stack(out);
            case dump_line::closing: return end_stack(out);
            case dump_line::fragment:
            case dump_line::broken_frame:
                if (kind == dump_line::fragment ? !is_next_to_frame || is_complete_
                                                : stage_ != stage::in_trace || last_ == last_line::before_place)
                    break;
                is_wrapped_ = true;
                out.raise(cause::damaged_record);
                return step::done;
            case dump_line::last_symbol:
            case dump_line::hidden_frame:
                if (last_ == last_line::before_place || !(is_next_to_frame || kind == dump_line::hidden_frame)) break;
                out.raise(cause::foreign_words);
                return read_rest(in, words);
            case dump_line::bracket:
                if (stage_ != stage::in_trace || is_complete_) read_opening(in, out);
                is_bracketed_ = true;
                return check_rest(words, out);
            case dump_line::weak_opening:
            case dump_line::opening:
                read_opening(in, out);
                return starts_with(words.rest(), "[<") ? read_rest(in, words) : check_rest(words, out);
            case dump_line::cpu_heading:
            case dump_line::pid_heading:
            case dump_line::unlabelled_heading:
            case dump_line::task_heading: return read_owner(lead_in::opening, stage::headed, in, out);
            case dump_line::owner_caption: return read_owner(lead_in::caption, stage::in_trace, in, out);
            case dump_line::ruled_report:
            case dump_line::late_report:
            case dump_line::report: return read_report(kind, in, out);
            case dump_line::fault: return read_fault(in, out);
            case dump_line::callee: return read_call(in, words, out);
            case dump_line::interrupt:
            case dump_line::address_frame:
            case dump_line::source_frame:
            case dump_line::frame: return read_frame(kind, in, words, out);
            case dump_line::bare_name:
            case dump_line::message:
            case dump_line::place:
            default: break;
        }
        return step::declined;
    }

    void remember(dump_line kind, step taken, const line& in) {
        if (kind == dump_line::blank) return;
        const bool is_place =
            kind == dump_line::place || (last_ == last_line::before_place && kind == dump_line::broken_frame);
        if (is_place ? !contains(in, '+') : kind == dump_line::report && ends_before_function(in)) {
            last_ = last_line::before_place;
        } else if (kind == dump_line::rule || kind == dump_line::edge) {
            last_ = kind == dump_line::rule ? last_line::rule : last_line::edge;
        } else if (stage_ >= stage::after_fault && (taken != step::declined || kind == dump_line::mark)) {
            last_ = last_line::frame;
        } else {
            last_ = !is_frame(kind) && awaits_symbol(in) ? last_line::before_symbol : last_line::other;
        }
        if (in.blanks == spacing::rejoined) is_wrapped_ = true;
        if (taken == step::partly) return;
        blank_lines_ = blank_lines_ == blank_lines::one_seen ? blank_lines::one_due : blank_lines::end_stack;
    }

    /// Whether there is evidence that the frames after an unknown line would be more of the same stack.
    bool stack_goes_on(const line& in) const {
        if (stage_ != stage::in_trace) return stage_ != stage::outside;
        const bool is_from_elsewhere = is_logged_ && !in.stamp.is_logged;  // a wrapped end, or a program's output
        return !is_complete_ && (is_bracketed_ || is_from_elsewhere || sample_ == sample_state::none);
    }

    static step check_rest(const word_reader& words, output& out) {
        if (contains(words.rest(), '+')) out.raise(cause::foreign_words);
        return step::done;
    }

    static step read_rest(line& in, const word_reader& words) {
        in.begin = words.position();
        return step::partly;
    }

    step end_stack(output& out) {
        flush(out);
        if (stage_ != stage::outside) {
            owner_ = origin_values();
            report_.forget_lead_in();
        }
        stage_ = stage::outside;
        sample_ = sample_state::none;
        depth_ = 0;
        is_bracketed_ = is_complete_ = may_repeat_ = false;
        if (last_ == last_line::stamp_alone) last_ = last_line::other;
        return step::done;
    }

    step read_blank_line(const line& in, output& out) {
        if (blank_lines_ == blank_lines::one_due) {
            blank_lines_ = blank_lines::one_seen;
        } else if (stage_ == stage::in_trace && sample_ != sample_state::none) {
            blank_lines_ = blank_lines::end_stack;
            if (!in.stamp.is_logged) return end_stack(out);
            if (!is_bracketed_) last_ = last_line::stamp_alone;
        }
        return step::done;
    }

    void read_lead_in(lead_in kind, const line& in, output& out) {
        if (stage_ != stage::headed) end_stack(out);
        report_.note(kind, in);
        if (kind == lead_in::caption) blank_lines_ = blank_lines::one_seen;
    }

    void read_opening(const line& in, output& out) {
        if (stage_ == stage::in_trace && sample_ != sample_state::none) end_stack(out);
        if (stage_ != stage::after_fault) report_.note(lead_in::opening, in);
        stage_ = stage::in_trace;
        blank_lines_ = blank_lines::one_seen;
    }

    /// Gives the next stack the task that the output names.
    step read_owner(lead_in kind, stage next, const line& in, output& out) {
        end_stack(out);
        report_.note(kind, in);
        owner_ = out.origin;
        if (owner_.comm.has_value()) owner_.comm.set(line_store{comm_, count_of(comm_)}.keep(owner_.comm.value()));
        stage_ = next;
        blank_lines_ = blank_lines::one_seen;
        return step::done;
    }

    step read_report(dump_line kind, const line& in, output& out) {
        if (kind == dump_line::ruled_report && last_ != last_line::rule) return step::declined;
        const bool may_go_on = kind == dump_line::late_report || last_ == last_line::before_place;
        if (may_go_on && report_.awaits_stack() && report_.why() == out.report_reason) return step::done;
        end_stack(out);
        if (!has_section_) return open_section(out);
        out.clear_values();
        if (kind == dump_line::late_report && report_.is_start_lost()) out.raise(cause::cut_start);
        report_.begin(out.report_reason, in, out);
        return step::done;
    }

    static uint32_t fingerprint_of_name(const output& out) { return fingerprint_of(out.function.name.value()); }
    bool repeats_last_frame(const output& out) const { return may_repeat_ && fingerprint_of_name(out) == last_name_; }

    step read_fault(const line& in, output& out) {
        if (repeats_last_frame(out)) return step::done;
        const bool goes_on = stage_ == stage::after_fault ? depth_ == 0 || last_ == last_line::frame
                                                          : stage_ == stage::in_trace && !is_complete_;
        if (!goes_on) {
            // An oops names its function once more after its end.
            const uint32_t name = fingerprint_of_name(out);
            if (stage_ != stage::headed) {
                if (!report_.awaits_stack() && (last_ == last_line::edge || name == last_fault_)) return step::done;
                end_stack(out);
            }
            report_.note(lead_in::opening, in);
            last_fault_ = name;
            stage_ = stage::after_fault;
        }
        return add_frame(in, out);
    }

    /// Arm's `f from g+0x1a/0x90`, where the line before has usually given `f`. The rest is read as any frame is.
    step read_call(line& in, const word_reader& words, output& out) {
        stage_ = stage::in_trace;
        if (!repeats_last_frame(out) && add_frame(in, out) == step::again) return step::again;
        may_repeat_ = true;
        is_complete_ = false;
        return read_rest(in, words);
    }

    step read_frame(dump_line kind, const line& in, const word_reader& words, output& out) {
        const bool looks_wrapped = !is_blank(*in.begin) && !in.stamp.is_logged;
        if (last_ == last_line::before_place || (last_ == last_line::before_symbol && looks_wrapped))
            return step::declined;
        // Other programs print `f x.c:12` too.
        const bool is_sure = is_only_kernels(kind) ||
                             (kind == dump_line::source_frame && words.at_end() && (has_section_ || contains(in, '(')));
        if (!is_sure && (stage_ != stage::in_trace || ((!words.at_end() || is_complete_) && last_ != last_line::frame)))
            return step::declined;
        if (is_complete_ && kind != dump_line::address_frame && !out.frame.is_unreliable) end_stack(out);
        stage_ = stage::in_trace;
        if (!words.at_end()) out.raise(cause::foreign_words);
        if (kind == dump_line::interrupt) may_repeat_ = true;
        if (may_repeat_) last_name_ = fingerprint_of_name(out);
        return add_frame(in, out);
    }

    step open_section(output& out) {
        has_section_ = true;
        return begin_section(out, format::call_trace, printer::kernel);
    }

    /// Raises the frame that the output holds, or what must come before it.
    step add_frame(const line& in, output& out) {
        if (!has_section_) return open_section(out);
        if (sample_ == sample_state::open) return give_frame(out);
        out.discard();
        if (in.blanks == spacing::lost) out.raise(cause::guessed_boundary);
        if (sample_ == sample_state::interrupted) out.raise(cause::split_stack);
        report_.begin_stack(in, sample_ == sample_state::interrupted, out);
        out.origin = owner_;
        out.origin.tid = owner_.pid;
        out.sample.name.set(span_of("call_trace"));
        out.raise(event::sample);
        sample_ = sample_state::open;
        is_logged_ = in.stamp.is_logged;
        depth_ = 0;
        return step::again;
    }

    stage stage_;
    sample_state sample_;
    last_line last_;
    blank_lines blank_lines_;
    bool has_section_;
    bool is_bracketed_;  ///< Inside `<TASK>` or `<IRQ>`.
    bool is_complete_;   ///< The last frame was an outermost one.
    bool is_logged_;     ///< The stack's lines have a log's prefix.
    bool may_repeat_;    ///< A later line may name the last frame again, as on Arm and PowerPC.
    bool is_wrapped_;
    bool is_passed_on_;   ///< The line only ended a stack. When it comes again, the other formats get it.
    optional_id caller_;  ///< Who printed the last line that mattered.
    uint32_t last_name_;
    uint32_t last_fault_;
    uint32_t depth_;
    origin_values owner_;
    guarded<char, 2 * (longest_comm + 1)> comm_;
    kernel_report report_;
};

// Where a mail client may have broken a line of a stack dump.

/// Whether a symbol must follow: in a frame, or in a message.
inline bool lacks_symbol(const span& text) {
    const span last = token_before(text.begin, text.end);
    if (last.size() > most_address_digits / 2 && last.end[-1] == ']')
        return last.end[-2] == '>' || (*last.begin == '[' && is_all_hex(span{last.begin + 1, last.end - 1}));
    if (is_digit(last.end[-1])) return starts_with(text, "WARNING: ") && ends_before_function(text);
    return awaits_symbol(text) || (equals(last, "?") && !contains(text, '+'));
}

/// A frame of its own would be indented.
inline bool starts_with_lacking_symbol(const span& unfinished, const span& next) {
    const span first = {next.begin, token_end(next.begin, next.end)};
    if (contains(first, "+0x")) return true;
    if (*next.begin == '[') return before(unfinished.begin, unfinished.end, " from") != nullptr;
    if (*next.begin == '?') return unfinished.end[-1] == ']';
    // After its address, a frame may have no offset.
    const char* const name = skip_any_of(first.begin, first.end, "(");
    return *skip_blanks(unfinished.begin, unfinished.end) == '[' && name != first.end &&
           skip_any_of(skip_symbol_name(name, first.end), first.end, ")") == first.end;
}

/// Whether a hung task's heading ends before its ids do.
inline bool lacks_pid(const span& text) { return starts_with(text, "task:") && !contains(text, " ppid:"); }

/// Whether a frame ends in `[module`, before its build id.
inline bool lacks_build_id(const span& text) {
    const span last = token_before(text.begin, text.end);
    return *last.begin == '[' && skip_symbol_name(last.begin + 1, last.end) == last.end;
}

/// Most frames are too short to have been wrapped. If one was after all, its rest is flagged.
PERFCORE_DETAIL_HOT bool may_have_lost_notes(const line& frame) {
    const size_t shortest_frame = 40;
    const size_t shortest_line = narrowest_mail - sizeof " [nf_conntrack]";
    return (frame.size() >= shortest_frame || frame.size() + frame.stamp.width >= shortest_line) &&
           frame.end[-1] != ']';
}

/// Whether a word opens the places that decode_stacktrace.sh puts after a name: `(fs/x.c:12`.
inline bool opens_decoded_places(span word) {
    if (word.size() < 2 || *word.begin++ != '(') return false;
    if (word.end[-1] == ')') --word.end;
    return is_source_place(word);
}

/// How a line stands with such places.
enum class decoded_places : uint8_t { none, open, at_end };

inline decoded_places decoded_places_in(const span& text) {
    if (!is_digit(text.end[-1]) && text.end[-1] != ')' && before(text.begin, text.end, "(discriminator") == nullptr)
        return decoded_places::none;
    const char* p = find_first_in<any_of<'('>>(text, text.begin);
    if (p == text.end || !opens_decoded_places(token_at(p, text.end))) return decoded_places::none;
    ptrdiff_t open = 0;
    for (; p != text.end; ++p) open += *p == '(' ? 1 : *p == ')' ? -1 : 0;
    return open > 0 ? decoded_places::open : text.end[-1] == ')' ? decoded_places::at_end : decoded_places::none;
}

/// Whether `next` has the places of a decoded frame, the rest of them, or the bare name of its module.
inline bool continues_decoded_frame(const span& frame, const span& next) {
    const span first = {next.begin, token_end(next.begin, next.end)};
    const decoded_places places = decoded_places_in(frame);
    if (places == decoded_places::none) return opens_decoded_places(first);
    if (places == decoded_places::at_end) return skip_symbol_name(next.begin, next.end) == next.end;
    return !first.empty() && (first.end[-1] == ')' || is_source_place(first) || equals(first, "(discriminator"));
}

/// `is_wrapped` says that other frames of this log were.
inline bool is_unfinished_dump_line(const line& in, bool is_in_trace, bool is_wrapped) {
    if (lacks_symbol(in) || lacks_pid(in) || decoded_places_in(in) != decoded_places::none) return true;
    if (find_first_in<any_of<'+'>>(in, in.begin) != in.end)
        return is_wrapped || may_have_lost_notes(in) || lacks_build_id(in);
    // An inlined frame has no offset.
    const span name = token_at(in.begin, in.end);
    return (is_in_trace || contains(name, '_')) && skip_symbol_name(name.begin, name.end) == name.end &&
           (name.end == in.end || is_source_place(token_at(name.end, in.end)));
}

inline bool is_rest_of_dump_line(const line& unfinished, const line& next) {
    if (lacks_pid(unfinished)) return !starts_with(next, "task:") && contains(next, "pid:");
    if (lacks_symbol(unfinished)) return starts_with_lacking_symbol(unfinished, next);
    if (lacks_build_id(unfinished)) return peek(skip_hex(next.begin, next.end), next.end) == ']';
    output scratch = output();
    word_reader notes(next);
    take_frame_notes(notes, scratch);
    return (notes.at_end() && !is_elision(next)) || continues_decoded_frame(unfinished, next);
}

/// The reports and stack dumps in a kernel log.
template <class Config>
class call_trace_format : public basic_format {
public:
    static constexpr format_description description() {
        return {built_with(extra::call_trace), set_with(event::earlier_stack_end, event::sample, event::frame),
                set_with(trait::lives_in_log, trait::takes_unexamined_lines), format::call_trace};
    }

    static certainty probe(const line& in, const surroundings& around, output& scratch) {
        if (!around.expects(format::call_trace)) return certainty::none;
        span text = in;
        if (lacks_spacing<Config>(in) && cut_dump_line(text, scratch) != step::done) return certainty::none;

        scratch.clear_values();
        word_reader words(text);
        const dump_line kind = tell_line(take_frame(words, scratch), text, words, scratch);
        const bool shows_dump = around.expected == format::call_trace ? !begins_nothing(kind) : is_only_kernels(kind);
        if (shows_dump && (may_have_more_words(kind) || words.at_end())) return certainty::sure;
        // syzbot repeats such a line for each function that was inlined, so that its words would pass for a label.
        if (kind == dump_line::place && contains(text, "[inline]")) return certainty::sure;
        return shows_dump || hints_at_dump(kind, in) ? certainty::faint : certainty::none;
    }

    void start(const start_conditions& conditions) { reader_.reset(conditions.reason == opening::after_gap); }

    PERFCORE_DETAIL_HOT step read(line& in, output& out) {
        word_reader words(in);
        const dump_line kind = take_frame(words, out);
        const bool is_next_frame =
            scans_wide && kind == dump_line::frame && words.at_end() && reader_.expects_frame(in);
        if (is_unexamined(in) && !is_next_frame) return step::declined;
        if (is_unexamined(in) && may_be_wrapped(in, out)) return step::declined;
        return is_next_frame && in.blanks == spacing::kept ? reader_.give_frame(out)
                                                           : reader_.read(kind, in, words, out);
    }

    void flush(output& out) { reader_.flush(out); }

    static step cut(line& rest, output& out) { return cut_dump_line(rest, out); }
    static bool is_many(span whole) { return holds_many_dump_lines(whole); }

    bool is_unfinished(const line& in) const {
        return is_unfinished_dump_line(in, reader_.is_in_trace(), reader_.is_wrapped());
    }
    static joint joint_between(const line& unfinished, const line& next) {
        return is_rest_of_dump_line(unfinished, next) ? joint::space : joint::none;
    }

private:
    /// The sooner a log is known, the fewer of its lines are missed, or taken by another format for its own.
    static bool hints_at_dump(dump_line kind, const line& in) {
        if (in.stamp.seconds.has_value() && (kind == dump_line::rule || awaits_symbol(in))) return true;
        const bool is_lockdeps = before(in.begin, in.end, ", at:") != nullptr ||
                                 (is_digit(peek(in.begin, in.end)) && contains(in, "ainted"));
        return is_lockdeps || before(in.begin, in.end, " Caller") != nullptr || kind == dump_line::bracket ||
               kind == dump_line::sequel || kind == dump_line::place || kind == dump_line::hidden_frame;
    }

    /// Whether is_unfinished() could hold of a whole frame.
    PERFCORE_DETAIL_HOT bool may_be_wrapped(const line& in, const output& frame) const {
        return has_repair<Config>() && (reader_.is_wrapped() || may_have_lost_notes(in) || in.end[-1] == ')' ||
                                        !frame.frame.offset.has_value());
    }

    dump_reader reader_;
};

/// Takes the frames of `a;b;c` off a line of any length, one a step.
class folded_stack {
public:
    /// What follows the last name.
    enum class trailer : uint8_t { nothing, count };

    void reset() { state_ = state::idle; }
    void begin() {
        state_ = state::at_name;
        depth_ = 0;
    }
    bool is_open() const { return state_ != state::idle; }

    /// The first separator, or `end`. Rust's `[u8; 32]` and Java's `Lcom/Y;::run` hold none.
    static PERFCORE_DETAIL_HOT const char* find_separator(const char* p, const char* end, char separator) {
        for (const span rest = {p, end}; (p = find_byte_in(rest, p, separator)) != end; ++p) {
            const char next = peek(p + 1, end);
            if (separator != ';' || (next != ' ' && (next != ':' || peek(p + 2, end) != ':'))) break;
        }
        return p;
    }

    /// `12` or `12.5`.
    static bool is_count(span word) {
        return after_any_pattern(word.begin, word.end,
                                 "9.9\0"
                                 "9\0") == word.end;
    }

    /// Where the count that ends a line starts, or the line's end if there is none.
    static const char* count_start(span whole) {
        const char* digits = back_over_digits(whole.begin, whole.end);
        if (distance(whole.begin, digits) > 1 && digits != whole.end && digits[-1] == '.' && is_digit(digits[-2]))
            digits = back_over_digits(whole.begin, digits - 1);
        return digits != whole.begin && is_blank(digits[-1]) ? digits : whole.end;
    }

    /// Sets the next name and its depth, if there is one. Once the stack is closed, `in` holds only its trailer.
    PERFCORE_DETAIL_HOT step take(line& in, char separator, trailer last, output& out) {
        const bool is_cut = in.ends == ending::cut;
        const char* end = find_separator(in.begin, in.end, separator);
        if (is_cut && distance(end, in.end) < 3) return take_from_cut_piece(in, out);
        const bool is_last = end == in.end;
        if (is_last && last == trailer::count) end = back_over_blanks(in.begin, count_start(in));
        if (state_ != state::in_cut_name) set_name(span{in.begin, end}, out);
        in.begin = is_last ? end : end + 1;
        state_ = is_last ? state::idle : state::at_name;
        return is_last ? step::done : step::partly;
    }

private:
    enum class state : uint8_t { idle, at_name, at_start_of_piece, in_cut_name };

    PERFCORE_DETAIL_HOT void set_name(span name, output& out) {
        out.function.name.set(name);
        out.function.depth = depth_;
        if (depth_ != UINT32_MAX) ++depth_;
    }

    /// No name ends in this piece. A name is cut only when it fills a piece by itself.
    PERFCORE_DETAIL_APART step take_from_cut_piece(line& in, output& out) {
        const size_t room_for_count = 32;
        if (state_ == state::at_name) {
            state_ = state::at_start_of_piece;
            return step::more;
        }
        const char* const kept = in.size() > room_for_count ? in.end - room_for_count : in.begin;
        if (state_ == state::at_start_of_piece) {
            set_name(span{in.begin, kept}, out);
            out.function.name_is_cut = true;
            out.raise(cause::long_record);
        }
        state_ = state::in_cut_name;
        in.begin = kept;
        return step::more;
    }

    uint32_t depth_;
    state state_;
};

// Tells a folded stack from prose, source code and a shell's line, which have semicolons and numbers too.

inline span root_of(span stack) { return span{stack.begin, folded_stack::find_separator(stack.begin, stack.end, ';')}; }
inline bool has_separator(span text) { return root_of(text).end != text.end; }

/// With the blank before the count.
inline span leaf_of(span stack) {
    const char* const count = folded_stack::count_start(stack);
    return span{find_last<any_of<';'>>(stack.begin, count), count};
}

/// Tells a name from a statement of source code, and from a cell of a table.
inline bool is_folded_name(span text) {
    text = trimmed(text.begin, text.end);
    if (text.empty()) return false;
    if (contains(text, "operator")) return true;
    ptrdiff_t open = 0;
    for (const char* p = text.begin; p != text.end; ++p) {
        if (open == 0 && is_one_of(*p, "=\"\t")) return false;
        open += is_one_of(*p, "([{<") ? 1 : is_one_of(*p, ")]}>") ? -1 : 0;
    }
    // A login shell is `-bash`.
    const bool starts_with_mark = is_one_of(*text.begin, "+-)}") && !is_letter(peek(text.begin + 1, text.end));
    return open == 0 && !is_one_of(text.end[-1], ",+-/|") && !starts_with_mark && !starts_with(text, "//");
}

/// A comment may end in a number, and a task may be called `# hash`. Its separator follows one word at once.
inline bool is_folded_comment(span text) {
    const char* const words = after_pattern(text.begin, text.end, "_# ");
    return words != nullptr && root_of(span{words, text.end}).end >= token_end(words, text.end);
}

/// Whether a line starts with a name and a separator, and not with a prompt, a log's label or an entity of HTML.
inline bool starts_as_stack(span text) {
    const span root = root_of(text);
    const bool has_prompt = contains(root, "$ ") || find_literal(root.begin + 1, text.end, "# ") < root.end;
    const bool is_entity = is_listed(span{find_last<any_of<'&'>>(root.begin, root.end), root.end}, "lt gt amp quot ") &&
                           contains(root, '&');
    return root.end != text.end && is_folded_name(root) && !has_prompt && !is_entity && !contains(root, " | ") &&
           !is_folded_comment(text);
}

inline bool is_folded_leaf(span text) {
    return is_folded_name(text) && *text.begin != '#' && !is_digits_and(text, "-./: ");
}

/// Whether the line could be a stack, if only of one frame, as `see page 12` could.
inline bool has_shape_of_stack(const line& in) {
    const span content = {skip_blanks(in.begin, in.end), in.end};
    return (in.ends == ending::cut ? content.begin : folded_stack::count_start(content)) != in.end &&
           !is_folded_comment(in);
}

/// Whether the line is a stack by its own evidence.
inline bool is_folded_stack(const line& in) {
    if (!has_shape_of_stack(in) || !starts_as_stack(in)) return false;
    return in.ends == ending::cut ? has_separator(span{root_of(in).end + 1, in.end}) : is_folded_leaf(leaf_of(in));
}

/// Whether a line is words and a count, with one space between them. A register has a label, or zeros in front.
inline bool is_words_and_count(const line& in) {
    const span count = token_before(in.begin, in.end);
    return has_shape_of_stack(in) && is_all_digits(count) && *count.begin != '0' && !is_blank(*in.begin) &&
           !has_gap(in) && !contains(in, '\t') && !contains(in, ": ");
}

/// Whether a word of a leaf, other than its first, could be a count.
inline bool has_inner_count(span leaf) {
    token_cursor word(token_end(leaf.begin, leaf.end), leaf.end);
    while (!word.empty() && !folded_stack::is_count(word)) word.advance();
    return !word.empty();
}

/// Whether the next line shows a line to be a stack, which has one count. Many lists have words and a number on each
/// line, so those count only where the input starts with them.
inline bool is_borne_out(const line& in, const line& next, uint64_t lines_read) {
    const span first = token_at(in.begin, in.end);
    const bool is_one_word = is_folded_name(first) && !is_digit(*first.begin) && first.end + 1 == leaf_of(in).end;
    if (next.begin == nullptr) return lines_read == 1 && is_one_word && is_words_and_count(in);
    if (!has_shape_of_stack(next) || has_inner_count(leaf_of(next))) return false;
    return is_folded_stack(next) ||
           (lines_read == 2 && is_words_and_count(in) && is_words_and_count(next) && !is_digits_and(next, " "));
}

/// The end of the first count in collapsed text; its start if there is none.
inline const char* first_count_end(span rest) {
    const unsigned most_words = 256;
    token_cursor token(rest.begin, rest.end);
    for (unsigned words = 0; words < most_words && !token.empty(); ++words) {
        token.advance();
        if (folded_stack::is_count(token)) return token.end;
    }
    return rest.begin;
}

/// Two counts that each follow a separator, unless a row or a sample has begun before them.
inline bool has_several_stacks(span whole) {
    if (!has_separator(whole)) return false;
    const char* last_count = whole.begin;
    bool has_stack = false;
    for (token_cursor word{whole.begin, whole.end}; !word.empty(); word.advance()) {
        const bool is_event = word.begin == last_count + 1 && word.end[-1] == ':' && !contains_any(word, ";<");
        if (is_level_mark(word) || is_time_token(word) || is_event) break;
        if (!folded_stack::is_count(word)) continue;
        const bool ends_stack = has_separator(span{last_count, word.begin});
        if (has_stack && ends_stack) return true;
        has_stack = has_stack || ends_stack;
        last_count = word.end;
    }
    return false;
}

/// Mail wraps a long stack at the blank before its count.
inline bool lacks_count(const line& in) {
    return in.size() >= narrowest_mail && starts_as_stack(in) && !has_shape_of_stack(in) && is_folded_leaf(leaf_of(in));
}

/// Folded stacks: `outermost;...;leaf COUNT`.
template <class Config>
class folded_format : public basic_format {
public:
    static constexpr format_description description() {
        return {built_with(feature::folded), set_with(event::sample, event::frame, event::weighed_stack_end),
                set_with(trait::looks_back, trait::reads_long_lines, trait::takes_unexamined_lines), format::automatic};
    }

    static certainty probe(line in, const surroundings& around, output& scratch) {
        if (!around.expects(format::folded)) return certainty::none;
        if (lacks_spacing<Config>(in)) in.end = first_count_end(in);
        const bool is_mine = around.next == nullptr
                                 ? is_stack(in, around.expected == format::folded)
                                 : has_shape_of_stack(in) && is_borne_out(in, *around.next, scratch.line);
        if (is_mine) return certainty::sure;
        return has_repair<Config>() && around.next == nullptr && lacks_count(in) ? certainty::likely : certainty::none;
    }

    void start(const start_conditions& conditions) {
        stack_.reset();
        weight_ = stack_end_values();
        is_named_ = conditions.expected == format::folded;
        follows_stack_ = has_lone_counts_ = conditions.reason == opening::next_line;
        has_section_ = is_count_ahead_ = false;
    }

    PERFCORE_DETAIL_HOT step read(line& in, output& out) {
        return stack_.is_open() ? read_frame(in, out) : read_line(in, out);
    }

    step cut(line& rest, output& out) {
        rest.end = first_count_end(rest);
        if (rest.empty()) return step::declined;
        // What lay between two records may have been the first words of this one, so it does not end the stacks.
        follows_stack_ = follows_stack_ || has_section_;
        // A number inside a name looks like a count, and leaves a stack of one frame behind.
        if (!has_separator(rest) || token_end(rest.begin, rest.end) != back_over_token(rest.begin, rest.end) - 1)
            out.raise(cause::guessed_boundary);
        return step::done;
    }

    static bool is_many(span whole) { return has_several_stacks(whole); }

    /// Among stacks, a line is one if no word but its last starts with a digit, as counts, shares and times do.
    bool is_one(const line& in, output& /*scratch*/) const {
        if (!follows_stack_ || !has_separator(in)) return false;
        const char* p = in.begin;
        do {
            p = find_first_in<any_of<' ', '\t'>>(in, p + 1);
        } while (p != in.end && !is_digit(peek(p + 1, in.end)));
        return p != in.end && folded_stack::count_start(in) == p + 1 && *in.begin != '#';
    }

    static bool is_unfinished(const line& in) { return lacks_count(in); }
    static joint joint_between(const line& /*unfinished*/, const line& next) {
        return folded_stack::is_count(next) ? joint::space : joint::none;
    }

private:
    /// Where stacks are expected, a line of one frame is one too.
    static bool is_stack(const line& in, bool is_expected) {
        return is_expected ? has_shape_of_stack(in) : is_folded_stack(in);
    }

    PERFCORE_DETAIL_APART step read_line(line& in, output& out) {
        if (in.empty()) return step::done;
        if (is_unexamined(in) && (is_blank(*in.begin) || may_start_prefix(in.begin, in.end) || !is_one(in, out)))
            return step::declined;
        follows_stack_ = is_unexamined(in) || is_stack(in, is_named_ || follows_stack_);
        if (!follows_stack_) return step::declined;
        if (!has_section_) {
            has_section_ = true;
            return begin_section(out, format::folded, printer::unknown);
        }
        in.begin = skip_blanks(in.begin, in.end);
        is_count_ahead_ = in.ends == ending::cut;
        if (!is_count_ahead_) read_period(in, out);
        stack_.begin();
        out.raise(event::sample);
        return step::partly;
    }

    void read_period(const line& in, output& out) {
        const span count = {folded_stack::count_start(in), in.end};
        weight_ = read_weight(count, out);
        if (weight_.decimals == 0) out.sample.period = weight_.period;
        if (has_lone_counts_) return;
        // The differential format has two counts on every line, and collapsed text has any number.
        has_lone_counts_ = !has_inner_count(leaf_of(in));
        if (!has_lone_counts_) out.raise(cause::guessed_columns);
    }

    /// Zeros at the end of a count's decimals are dropped.
    static stack_end_values read_weight(span count, output& out) {
        const size_t most_decimals = 9;
        const char* const point = skip_digits(count.begin, count.end);
        const char* end = at_most(point, count.end, 1 + most_decimals);
        while (end != point && (end[-1] == '0' || end[-1] == '.')) --end;
        stack_end_values weight = {};
        weight.decimals = static_cast<uint8_t>(end != point ? distance(point + 1, end) : 0);
        out.read_count(weight.period, count, weight.decimals);
        return weight;
    }

    PERFCORE_DETAIL_HOT step read_frame(line& in, output& out) {
        const step taken = stack_.take(in, ';', folded_stack::trailer::count, out);
        if (out.function.name.has_value()) out.raise(frame_kind::stack);
        return taken == step::done ? end_stack(in, out) : taken;
    }

    /// The line holds only the count now.
    PERFCORE_DETAIL_APART step end_stack(const line& in, output& out) const {
        // A separator before the count was taken for the end of a Java signature, but none has an empty name.
        if (out.function.name.has_value() && equals(out.function.name.value(), ";"))
            out.function.name.set(in.begin, in.begin);
        const span count = {skip_blanks(in.begin, in.end), in.end};
        if (count.empty()) {
            out.raise(in.ends == ending::input_end ? cause::cut_input : cause::damaged_record);
        } else {
            out.stack_end = is_count_ahead_ ? read_weight(count, out) : weight_;
        }
        out.raise(event::weighed_stack_end);
        return step::done;
    }

    stack_end_values weight_;
    folded_stack stack_;
    bool is_named_;  ///< The caller expects this format.
    bool follows_stack_;
    bool has_section_;
    bool has_lone_counts_;  ///< A line has had one count, so numbers before that are words of a name.
    bool is_count_ahead_;   ///< A long line's sample goes out before its count is seen.
};

// The columns in front of a line of ftrace, trace-cmd or uftrace.

/// Up to a second, a unit's value is the number of its decimals that make a nanosecond. The rest are uftrace's.
enum class time_unit : uint8_t { microseconds = 3, milliseconds = 6, seconds = 9, minutes, hours };

/// A time or a duration.
struct printed_time {
    place number;
    uint8_t decimals;  ///< As printed.
    time_unit unit;

    bool is_present() const { return number.is_present(); }
    size_t size() const { return size_t{number.end} - number.begin; }

    /// `point` is `end` if there are no decimals.
    void locate(const char* record, const char* begin, const char* point, const char* end, time_unit in_unit) {
        number = place_of(record, begin, end);
        decimals = static_cast<uint8_t>(point != end ? end - point - 1 : 0);
        unit = in_unit;
    }
};

/// The last column of a line. It decides how many spaces come before a body of depth 0.
enum class last_column : uint8_t { none, duration, time, other };

/// What stays the same in the lines of a trace: which columns there are, and how wide they are.
enum class trace_measure : uint8_t { kinds, width, count };

/// Where a locator found the columns of a trace's line.
struct trace_columns {
    place comm;
    place pid;
    place tgid;
    place cpu;
    place flags;
    printed_time time;
    printed_time duration;
    uint16_t end;  ///< Of the last column.
    last_column last;
    uint8_t kinds;  ///< This and the width are the line's trace_measures, as its format works them out.
    uint8_t width;
};

/// The kernel keeps 15 bytes of a command, and ftrace prints up to this many.
constexpr size_t longest_task = 16;

constexpr bool is_id_length(size_t digits) { return digits != 0 && digits <= most_id_digits; }

/// The end of the number of a CPU or task at `p`, or null.
inline const char* after_id(const char* p, const char* end) {
    end = skip_digits(p, end);
    return is_id_length(distance(p, end)) ? end : nullptr;
}

inline const char* locate_id(const span& record, const char* p, place& id) {
    const char* const end = after_id(p, record.end);
    if (end == nullptr) return nullptr;
    id = place_of(record.begin, p, end);
    return end;
}

constexpr size_t most_latency_flags = 10;  ///< A real-time kernel adds some.

/// Whether a byte is one that latency flags are made of: a letter for a state, or a hex count.
PERFCORE_DETAIL_HOT bool is_latency_flag(char c) {
    constexpr const char* letters = "abcdefDXNnpBLlZzHhs";
    constexpr uint64_t set = letter_set(letters);
    return c == '.' || is_digit(c) || (scans_wide ? is_letter_in(set, c) : is_one_of(c, letters));
}
/// The first flag says whether interrupts were off.
PERFCORE_DETAIL_HOT bool starts_latency_flags(char c) { return c == '.' || c == 'd' || is_one_of(c, "DbX"); }

PERFCORE_DETAIL_HOT void emit_id(const char* record, const place& digits, optional_id& id) {
    if (!digits.is_present()) return;
    const span number = digits.in(record);
    if (scans_wide && number.size() == 1) return id.set(static_cast<uint8_t>(*number.begin - '0'));
    id.set(scans_wide ? digits_value(span{record, number.end}, number, 0) : id_value(number));
}

PERFCORE_DETAIL_HOT void emit_time(const span& record, const printed_time& time, optional_count& nanoseconds,
                                   output& out) {
    static constexpr uint32_t powers_of_ten[] = {1,      10,      100,      1000,      10000,
                                                 100000, 1000000, 10000000, 100000000, 1000000000};
    if (!time.is_present()) return;
    const span number = time.number.in(record.begin);
    const unsigned decimals = time.decimals;
    const auto wanted = static_cast<unsigned>(time.unit);
    // With the kernel's three decimals a constant, the commonest number takes half the work.
    if (scans_wide && decimals == 3 && wanted == 3 && number.size() <= sizeof(uint64_t))
        return nanoseconds.set(digits_value(record, number, 3));
    // Short numbers cannot overflow, and their digits are known to be digits.
    const bool is_short = decimals != 0 && decimals <= wanted && number.size() - decimals <= most_id_digits + 1;
    if (!(is_short && scans_wide)) return out.read_count(nanoseconds, number, wanted);
    const char* const fraction = number.end - decimals;
    const uint64_t scale = powers_of_ten[wanted - decimals];
    if (number.size() <= sizeof(uint64_t)) return nanoseconds.set(digits_value(record, number, decimals) * scale);
    nanoseconds.set(uint64_t{digits_value(record, span{number.begin, fraction - 1}, 0)} * powers_of_ten[wanted] +
                    digits_value(record, span{fraction, number.end}, 0) * scale);
}

/// Gives the task, CPU and time that were located.
PERFCORE_DETAIL_HOT void emit_origin(const span& record, const trace_columns& at, output& out) {
    emit_id(record.begin, at.cpu, out.origin.cpu);
    // Most traces have no other column, so one test passes over them all. A new one must join it.
    if (scans_wide && (at.pid.end | at.time.number.end) == 0) return;
    if (at.pid.is_present()) {
        emit_id(record.begin, at.pid, out.origin.pid);
        if (at.comm.is_present()) out.origin.comm.set(at.comm.in(record.begin));
    }
    emit_time(record, at.time, out.origin.time_ns, out);
}

// The learnt layouts of a trace. Tasks and flags change from line to line, so their cells may hold anything, and are
// looked at again.

struct trace_layout {
    trace_columns columns;
    place task_cell;
    place flags_cell;
    guarded<char, 32> last_task;  ///< The bytes of the cell whose task `columns` has.
};

template <class Config>
using trace_memory = column_memory<Config, trace_measure, trace_layout, 8>;

/// Locates a task that no locator can take for anything else, and that is no prefix. It starts like a name, and if it
/// has several words, no dash or colon.
PERFCORE_DETAIL_HOT bool locate_plain_task(span record, place cell, trace_columns& at) {
    const char* const cell_end = record.begin + cell.end;
    const char* const comm = find_first_in<none_of<' '>>(record, record.begin + cell.begin);
    if (comm >= cell_end || !(is_letter(*comm) || after(comm, cell_end, "<idle>-") != nullptr ||
                              after(comm, cell_end, "<...>-") != nullptr))
        return false;
    const char* const end = find_last<none_of<' '>>(record.begin, cell_end);
    const char* const id = find_last<outside<'0', '9'>>(record.begin, end);
    if (!is_id_length(distance(id, end)) || id[-1] != '-' || distance(comm, id) > longest_task + 1 ||
        (find_first<any_of<' '>>(comm, record.end) != end && find_first<any_of<'-', ':'>>(comm, id) != id - 1))
        return false;
    at.comm = place_of(record.begin, comm, id - 1);
    at.pid = place_of(record.begin, id, end);
    return true;
}

/// A task mostly has several lines in a row, so its cell is looked into only when that changes.
PERFCORE_DETAIL_HOT bool holds_task(span record, trace_layout& known) {
    const span cell = known.task_cell.in(record.begin);
    if (are_same_bytes(cell.begin, known.last_task, cell.size())) return true;
    if (!locate_plain_task(record, known.task_cell, known.columns)) return false;
    move_bytes(known.last_task, cell.begin, cell.size());
    return true;
}

PERFCORE_DETAIL_HOT bool holds_flags(span cell) {
    for (const char* p = cell.begin + 1; p != cell.end; ++p) {
        if (!is_latency_flag(*p)) return false;
    }
    return starts_latency_flags(*cell.begin);
}

/// The columns of a line that fits, or null. They are valid until the next call.
template <class Memory>
PERFCORE_DETAIL_HOT const trace_columns* recall_columns(Memory& memory, span record) {
    typename Memory::layout* const known = memory.recall(record);
    if (known == nullptr) return nullptr;
    trace_layout& found = known->fields;
    const bool fits = (!found.task_cell.is_present() || holds_task(record, found)) &&
                      (!found.flags_cell.is_present() || holds_flags(found.flags_cell.in(record.begin)));
    return fits ? &found.columns : nullptr;
}

/// The task and its padding, but for one blank on each side. The name of an instance in front leaves it no cell.
inline place task_cell_of(span record, const trace_columns& at) {
    if (!at.comm.is_present()) return place{0, 0};
    const char* const begin = back_over_blanks(record.begin, record.begin + at.comm.begin);
    const char* const end = skip_blanks(record.begin + at.pid.end, record.end) - 1;
    if (begin == record.begin) return place_of(record.begin, begin, end);
    return is_blank(*begin) && begin[-1] != ':' ? place_of(record.begin, begin + 1, end) : place{0, 0};
}

template <class Memory>
void learn_columns(Memory& memory, span record, const trace_columns& at) {
    const char* const end = record.begin + at.end;
    if (!scans_wide || end == record.end || (at.end != 0 && !is_blank(*end))) return;
    if (memory.recall(record) != nullptr) return;
    trace_layout found = {at, task_cell_of(record, at), at.flags, {}};
    if (found.task_cell.in(record.begin).size() > count_of(found.last_task) || !found.task_cell.is_present() ||
        !holds_task(record, found))
        found.task_cell = place{0, 0};
    if (!at.flags.is_present() || !holds_flags(at.flags.in(record.begin))) found.flags_cell = place{0, 0};
    line_shape* const shape = memory.learn(span{record.begin, at.end != 0 ? end + 1 : end}, found);
    if (shape == nullptr) return;
    shape->allow_any(found.task_cell);
    shape->allow_any(found.flags_cell);
}

// The lines that ftrace and trace-cmd print between the records of any tracer.
// Each function returns where its line ends, or null.

/// `CPU:1 [LOST 250 EVENTS]`, or trace-cmd's `CPU:1 [250 EVENTS DROPPED]`. The number can be missing.
inline const char* read_lost_events(const char* begin, const char* end, output& out) {
    const char* const cpu = after(begin, end, "CPU:");
    const char* const cpu_end = cpu != nullptr ? after_id(cpu, end) : nullptr;
    const char* p = cpu_end != nullptr ? after(cpu_end, end, " [") : nullptr;
    if (p == nullptr) return nullptr;
    if (const char* const count = after(p, end, "LOST ")) p = count;
    const char* const label_end = after(skip_blanks(skip_digits(p, end), end), end, "EVENTS");
    if (label_end == nullptr) return nullptr;
    const char* const close = token_end(skip_blanks(label_end, end), end);  // after `]` or `DROPPED]`
    emit_id(cpu, place_of(cpu, cpu, cpu_end), out.origin.cpu);
    out.raise(note_kind::lost_events, span{begin, close});
    if (is_digit(*p)) out.read_count(out.note.lost, span{p, end}, 0);
    return close;
}

/// The rules around a task switch or a dump, and the line of the overrun option.
inline const char* after_kernel_remark(const char* p, const char* end) {
    const size_t shortest_rule = 33;
    const char* const last =
        distance(p, find_first<none_of<'-'>>(p, end)) >= shortest_rule ? p : after(p, end, "(Overruns: ");
    return last != nullptr ? token_end(last, end) : nullptr;
}

/// The lines that a dump on the console starts with.
inline const char* after_dump_remark(const char* p, const char* end) {
    return after_any_pattern(p, at_most(p, end, 96),
                             "(ftrace buffer *)\0"
                             "Dumping ftrace *:\0");
}

/// What trace-cmd prints before its first record, and with --boundary.
inline const char* after_trace_cmd_remark(const char* p, const char* end) {
    return after_any_pattern(p, end,
                             "cpus=9\0"
                             "version = 9\0"
                             "CPU:9 [SUBBUFFER START]\0"
                             "CPU _9 is empty\0");
}

/// Raises a note for any of them.
template <class Config>
const char* read_trace_remark(span text, output& out) {
    const char* end = read_lost_events(text.begin, text.end, out);
    if (end != nullptr) return end;
    end = after_kernel_remark(text.begin, text.end);
    if (end == nullptr && has_any<Config>(feature::cleanup)) end = after_dump_remark(text.begin, text.end);
    if (end == nullptr && has_any<Config>(feature::trace_cmd)) end = after_trace_cmd_remark(text.begin, text.end);
    if (end != nullptr) out.raise(note_kind::header, span{text.begin, end});
    return end;
}

// What ftrace's ordinary layout and trace-cmd print before an event: `bash-4021 [001] d..1. 812.004511:`.

/// `812.004511:`, a latency trace's `42us+:`, or the bare count of a clock that has no unit.
inline const char* locate_event_time(const span& record, const char* begin, trace_columns& at) {
    const char* const end = record.end;
    const char* p = skip_digits(begin, end);
    if (p == begin) return nullptr;
    if (const char* const mark = after(p, end, "us")) {
        at.time.locate(record.begin, begin, p, p, time_unit::microseconds);
        p = skip_any_of(mark, at_most(mark, end, 1), " +!#*@$");
    } else if (peek(p, end) == '.') {
        const char* const point = p;
        p = skip_digits(p + 1, end);
        at.time.locate(record.begin, begin, point, p, time_unit::seconds);
    }
    return peek(p, end) == ':' && at_boundary(p + 1, end) ? p + 1 : nullptr;
}

/// Moves past blanks and any thread group among them, `( 4000)` or `(-----)`. Null if that is damaged.
inline const char* locate_thread_group(const span& record, const char* p, trace_columns& at) {
    p = skip_blanks(p, record.end);
    if (peek(p, record.end) != '(') return p;
    const char* const inside = skip_any_of(p + 1, record.end, " -");
    const char* const id_end = locate_id(record, inside, at.tgid);
    p = after(id_end != nullptr ? id_end : inside, record.end, ")");
    return p != nullptr ? skip_blanks(p, record.end) : nullptr;
}

/// All that follows the task: its group, CPU, flags and time. Returns their end, or null.
inline const char* locate_event_context(const span& record, const char* p, trace_columns& at) {
    const char* const end = record.end;
    at = trace_columns();
    p = locate_thread_group(record, p, at);
    if (p == nullptr) return nullptr;
    // The latency layout has no brackets, and its flags touch the CPU.
    const bool is_bracketed = peek(p, end) == '[';
    p = locate_id(record, is_bracketed ? p + 1 : p, at.cpu);
    if (p == nullptr || (is_bracketed ? peek(p, end) != ']' : !starts_latency_flags(peek(p, end)))) return nullptr;
    span flags = {p, token_end(p, end)};
    p = locate_thread_group(record, flags.end, at);  // where Linux 4.13 has it
    if (p == nullptr) return nullptr;
    span token = token_at(p, end);
    if (is_bracketed && token.size() <= most_latency_flags && !is_digit(peek(token.begin, end))) {
        flags = token;
        token = token_at(token.end, end);
    }
    at.flags = place_of(record.begin, flags.begin, flags.end);
    return locate_event_time(record, token.begin, at);
}

/// Whether the word after a time is perf script's period, as it is after a command such as `job-3`. An event or an
/// address follows that, whereas a marker's text can go on in any way.
PERFCORE_DETAIL_HOT bool is_script_period(const char* p, const char* end) {
    const size_t padded_address = 16;
    if (scans_wide && !is_digit(peek(skip_blanks(p, end), end))) return false;
    const span word = token_at(p, end);
    if (!is_all_digits(word)) return false;
    const span next = token_at(word.end, end);
    return next.empty() || next.end[-1] == ':' || distance(word.end, next.end) >= padded_address;
}

/// Locates a head, which ends with the colon of its time.
inline bool locate_trace_head(const span& record, trace_columns& at) {
    const size_t longest_instance = 32;
    const char* const p = skip_blanks(record.begin, record.end);
    const size_t longest_process = 128;
    const char* const first_end = token_end(p, at_most(p, record.end, longest_process));
    const char* const nearby = at_most(p, record.end, longest_task + longest_instance);
    const char* const limit = first_end > nearby ? first_end : nearby;
    for (const char* dash = find_byte(p, limit, '-'); dash != limit; dash = find_byte(dash + 1, limit, '-')) {
        place pid = {};
        const char* next = locate_id(record, dash + 1, pid);
        if (next == nullptr || !at_boundary(next, record.end)) continue;
        next = locate_event_context(record, next, at);
        if (next == nullptr) continue;
        // trace-cmd puts the name of an instance in front, which makes the task too long for its column.
        const size_t latency_task = 8;
        const size_t longest = record.begin[at.cpu.end] == ']' ? longest_task : latency_task;
        const bool has_instance = first_end < dash && first_end[-1] == ':' && distance(p, dash) > longest;
        const char* const comm = has_instance ? skip_blanks(first_end, dash) : p;
        // Perfetto names a task by its process, in one word of any length. It always prints the thread group.
        const bool is_process = first_end > dash && *skip_blanks(first_end, record.end) == '(';
        if (distance(comm, dash) > longest_task && !is_process) return false;
        at.comm = place_of(record.begin, comm, dash);
        at.pid = pid;
        at.end = offset_in(record.begin, next);
        return !is_script_period(next, record.end);
    }
    return false;
}

inline bool has_trace_head(span record) {
    trace_columns at;
    return locate_trace_head(record, at);
}

/// Where the event starts after a head. `trace-cmd report --ts-diff` puts `(+22)` between them.
PERFCORE_DETAIL_HOT const char* event_start(const char* head_end, const char* end) {
    const char* const p = skip_blanks(head_end, end);
    if (scans_wide && peek(p, end) != '(') return p;
    const char* const after_difference = after_pattern(p, end, "(+9)_");
    return after_difference != nullptr ? after_difference : p;
}

/// The end of trace-cmd's name for a function_graph record, if one is at `p`; or null. With -R it prints the
/// record's fields, as of any event.
PERFCORE_DETAIL_HOT const char* after_graph_event_name(const char* p, const char* end) {
    if (after(p, end, "funcgraph_") == nullptr && after(p, end, "fgraph_") == nullptr) return nullptr;
    p = token_end(p, end);
    return after(skip_blanks(p, end), end, "func=") == nullptr ? p : nullptr;
}

// What follows the head of an event: a traced function, a stack trace, or a name and a payload.

/// `f+0x1a/0x40 [module] (ffffffff81000000)`, of which only the name is always there.
struct printed_function {
    span symbol;
    const char* end;
};

/// The end of any `[module]`, `(address)` or `<address>` after the symbol that ends at `p`.
PERFCORE_DETAIL_HOT const char* after_qualifiers(const char* p, const char* end) {
    while (p != end && after(p, end, " <-") == nullptr) {
        const span token = token_at(p, end);
        if (token.size() <= 2 || !is_one_of(*token.begin, "[(<") || !is_one_of(token.end[-1], "])>")) break;
        p = token.end;
    }
    return p;
}

PERFCORE_DETAIL_HOT printed_function locate_function(const span& record, const char* p) {
    const char* end = after(p, record.end, "[FTRACE TRAMPOLINE]");
    if (end == nullptr) end = find_first_in<any_of<' ', '\t'>>(record, p);
    return printed_function{span{p, end}, after_qualifiers(end, record.end)};
}

/// Gives a frame the parts of its function that most do not have.
inline void emit_qualifiers(const printed_function& function, const char* plus, output& out) {
    const size_t most_digits = 16;
    const span symbol = function.symbol;
    if (plus != symbol.end) {
        const span offset = {plus + 3, skip_hex(plus + 3, symbol.end)};
        // A user frame, `/usr/lib/libc.so.6[+0xf8a2d]`, has no symbol, so all of it stays its name.
        const bool is_in_object = plus != symbol.begin && plus[-1] == '[';
        (is_in_object ? out.function.dso : out.function.name).set(symbol.begin, is_in_object ? plus - 1 : plus);
        if (!offset.empty() && offset.size() <= most_digits)
            (is_in_object ? out.frame.address : out.frame.offset).set(offset);
    }
    for (token_cursor token(symbol.end, function.end); token.size() > 2; token.advance()) {
        const span inside = {token.begin + 1, token.end - 1};
        if (*token.begin == '[') {
            out.function.dso.set(inside);
        } else if (inside.size() <= most_digits && skip_hex(inside.begin, inside.end) == inside.end) {
            out.frame.address.set(inside);
        }
    }
}

PERFCORE_DETAIL_HOT void emit_function(const line& record, const printed_function& function, output& out) {
    if (!function.symbol.empty()) out.function.name.set(function.symbol);
    const char* const plus = find_first_in<any_of<'+'>>(span{record.begin, function.symbol.end}, function.symbol.begin);
    if (plus != function.end) emit_qualifiers(function, find_literal(plus, function.symbol.end, "+0x"), out);
    out.function.name_is_cut = record.ends == ending::cut && function.symbol.end == record.end;
    out.raise(frame_kind::stack);
}

/// What follows the ` => ` of a frame of a stack trace, or null.
PERFCORE_DETAIL_HOT const char* after_frame_arrow(const span& record) {
    const char* const p = after(skip_blanks(record.begin, record.end), record.end, "=> ");
    return p != nullptr ? skip_blanks(p, record.end) : nullptr;
}

enum class event_kind : uint8_t {
    named,          ///< `sched_waking: comm=x`, or `sys_read(fd: 3)`.
    function,       ///< The function tracer's `f <-g`, `f(n=1) <-g` or `f`, and trace-cmd's `function: f <-- g`.
    stack_heading,  ///< `<stack trace>`.
};

struct event_body {
    event_kind kind;
    /// Where free text starts: the payload of a named event. Any other ends here, or has a remark after it.
    const char* rest;
    span name;  ///< Of the event. It may be empty.
    printed_function function;
    optional_text arguments;
    optional_text caller;
};

inline bool locate_stack_heading(const char* p, const char* end, event_body& body) {
    const char* const kernel = after_pattern(p, end, "<stack trace_>");
    const char* const found = kernel != nullptr ? kernel : after_pattern(p, end, "<user stack trace_>");
    if (found == nullptr) return false;
    body.kind = event_kind::stack_heading;
    body.name = kernel != nullptr ? span_of("kernel_stack") : span_of("user_stack");
    body.rest = found;
    return true;
}

/// `name` ends at a blank or a parenthesis. Without trace-cmd's label, a function has a caller or ends its line.
PERFCORE_DETAIL_HOT bool locate_traced_function(const span& record, const span& name, bool has_label,
                                                event_body& body) {
    const char* const end = record.end;
    if (name.empty() && peek(name.end, end) != '<') return false;
    body.function.symbol = name;
    body.rest = body.function.end = name.empty() ? name.end : after_qualifiers(name.end, end);
    if (peek(name.end, end) == '(') {
        const char* const close = find_byte(name.end, end, ')');
        if (close == end) return false;
        body.function.end = name.end;
        if (close != name.end + 1) body.arguments.set(name.end + 1, close);
        body.rest = close + 1;
    }
    const char* caller = after(skip_blanks(body.rest, end), end, "<-");
    if (caller == nullptr && !has_label && body.function.end != end) return false;
    if (caller != nullptr) {
        while (caller != end && (*caller == '-' || *caller == ' ')) ++caller;
        body.rest = locate_function(record, caller).end;
        body.caller.set(caller, body.rest);
    }
    body.kind = event_kind::function;
    body.name = span_of("function");
    return true;
}

/// Locates the event at `p`.
PERFCORE_DETAIL_HOT void locate_event_body(const span& record, const char* p, event_body& body) {
    const char* const end = record.end;
    const char* const label_end = after(p, end, "kernel_stack:");
    const char* const heading = label_end != nullptr ? skip_blanks(label_end, end) : p;
    if (peek(heading, end) == '<' && locate_stack_heading(heading, end, body)) return;
    // A function of a module that is gone has no name.
    const span word = {p, after(p, end, "<-") != nullptr ? p : find_first_in<any_of<':', '(', ' ', '\t'>>(record, p)};
    const char* const colon_end = after(word.end, end, ":");
    const char* const payload = skip_indent(colon_end != nullptr ? colon_end : word.end, end);
    const char* const function = after(p, end, "function:") != nullptr ? payload : p;
    const span name = {function,
                       function != p ? find_first_in<any_of<':', '(', ' ', '\t'>>(record, function) : word.end};
    if (after(name.end, end, ":") == nullptr && locate_traced_function(record, name, function != p, body)) return;
    // The wakeup tracers' own lines, `0:120:R + [002] ...`, have no name. A function that is hidden is named `0`.
    const bool is_named = !is_digit(peek(p, end)) || after_any_pattern(p, end,
                                                                       "9:_9:\0"
                                                                       "9:_-9:\0") == nullptr;
    body.kind = event_kind::named;
    body.name = span{p, is_named ? word.end : p};
    body.rest = is_named ? payload : p;
}

// Where an event ends in collapsed text.

/// Where the payload at `p` ends. It is free text, so the next task's name is a guess.
inline const char* payload_end(const char* p, const char* end, output& out) {
    for (token_cursor token(p, end); !token.empty(); token.advance()) {
        const char* const id = back_over_digits(token.begin, token.end);
        trace_columns next_head;
        if (id != token.end && id != token.begin && id[-1] == '-' &&
            locate_event_context(span{token.end, end}, token.end, next_head) != nullptr) {
            out.raise(cause::guessed_boundary);
            return guess_comm_start(p, span{token.begin, id - 1});
        }
        if (is_header_mark(token, end) || starts_with(token, "CPU:")) return token.begin;
    }
    return end;
}

/// The end of the event that starts a text.
inline const char* event_end(span rest, const event_body& body, output& out) {
    return body.kind == event_kind::named ? back_over_blanks(rest.begin, payload_end(body.rest, rest.end, out))
                                          : body.rest;
}

/// `42us+:` or `42us :`, given the word that has the colon.
inline bool is_latency_time(span text, span label) {
    const span time = label.size() == 1 ? token_before(text.begin, label.begin) : label;
    const char* const unit = skip_digits(time.begin, time.end);
    const char* const rest = unit != time.begin ? after(unit, time.end, "us") : nullptr;
    return rest != nullptr && distance(rest, label.end) == 2;
}

/// Whether a line has two events, or a stack trace with its frames.
inline bool has_several_events(span whole) {
    const span text = before_comment(whole);
    bool has_time = false;
    for (span label = next_label(text, text.begin); !label.empty(); label = next_label(text, label.end)) {
        const bool is_latency = is_latency_time(text, label);
        if (has_time && is_latency) return true;
        has_time = has_time || is_latency || is_time_token(label);
    }
    return has_time && (has_two_heads(text) || contains(text, " trace> => "));
}

// Where the payload of an event or a sample was broken.

/// Whether a line ends in the last column of a terminal, which breaks it there even inside a word.
inline bool fills_terminal(span text) {
    const size_t columns = 80;
    const size_t tab_width = 8;
    return (text.size() + (*text.begin == '\t' ? tab_width - 1 : 0)) % columns == 0;
}

/// Whether a line starts with `next_pid=`, after one that ends with a whole field or an event's name. Authors break a
/// payload there at any width, and indent the rest.
inline bool is_broken_between_fields(const line& unfinished, const line& next) {
    const span first = token_at(next.begin, next.end);
    const span last = token_before(unfinished.begin, unfinished.end);
    const span key = {first.begin, find_byte(first.begin, first.end, '=')};
    return key.end != first.end && (is_letter(*key.begin) ? !contains_any(key, "(<[:") : equals(first, "==>")) &&
           (contains(last, '=') || last.end[-1] == ':');
}

/// For a line that goes on with free text. Where both words are fields, they are two.
inline joint joint_in_payload(const line& unfinished, const line& next) {
    const span first = {next.begin, token_end(next.begin, next.end)};
    const span last = token_before(unfinished.begin, unfinished.end);
    const bool is_whole = first.empty() || last.end[-1] == ':' || starts_with(first, "<-") ||
                          starts_with(first, "==>") || (contains(first, '=') && contains_any(last, "=>"));
    return fills_terminal(unfinished) && !is_whole ? joint::tight : joint::space;
}

// Heads that an author cut some columns from, to make a trace fit in a mail.

/// Locates `bash-4021`.
inline bool locate_task_word(const span& record, span word, trace_columns& at) {
    const char* const id = back_over_digits(word.begin, word.end);
    const size_t with_dash = distance(word.begin, id);
    if (with_dash < 2 || with_dash > longest_task + 1 || id[-1] != '-' || locate_id(record, id, at.pid) == nullptr)
        return false;
    at.comm = place_of(record.begin, word.begin, id - 1);
    return true;
}

inline bool is_flags_word(span word) {
    const size_t fewest_flags = 4;
    const char* p = word.begin;
    while (p != word.end && is_latency_flag(*p)) ++p;
    return p == word.end && word.size() >= fewest_flags && starts_latency_flags(*word.begin) && contains(word, '.');
}

/// Whether a traced function or `sched_waking: x` starts here. perf script has `sched:sched_waking:`, or an address.
inline bool starts_traced_event(const token_cursor& name) {
    const span next = token_at(name.end, name.text_end);
    if (next.empty()) return false;
    if (starts_with(next, "<-")) return next.size() > 2 && next.begin[2] != '-';
    return name.end[-1] == ':' && !is_upper(*name.begin) && contains(name, '_') && !is_all_hex(next) &&
           !contains_any(span{name.begin, name.end - 1}, ":/.");
}

/// Locates whichever of the task, CPU, flags and time are left. A time will do, or a task with its CPU.
inline bool locate_short_head(const span& record, trace_columns& at) {
    at = trace_columns();
    token_cursor word{record.begin, record.end};
    if (locate_task_word(record, word, at)) word.advance();
    if (peek(word.begin, record.end) == '[') {
        const char* const cpu_end = locate_id(record, word.begin + 1, at.cpu);
        if (cpu_end == nullptr || peek(cpu_end, record.end) != ']') return false;
        word.advance();
    }
    const bool has_flags = is_flags_word(word);
    if (has_flags) word.advance();
    if (is_time_token(word)) {
        locate_event_time(record, word.begin, at);
        word.advance();
    } else if (!at.pid.is_present() || !at.cpu.is_present()) {
        return false;
    }
    at.end = offset_in(record.begin, back_over_blanks(record.begin, word.begin));
    return (has_flags && at.time.is_present()) || starts_traced_event(word);
}

// Events that a mail client wrapped.

/// Whether a payload lacks what its start promises.
inline bool is_visibly_unfinished(const event_body& body, const char* end) {
    const span payload = {body.rest, end};
    if (payload.empty() || is_one_of(end[-1], ",=:") || before(payload.begin, end, "==>") != nullptr) return true;
    if (*payload.begin == '(') return !contains(payload, ')');
    return starts_with(payload, "prev_comm=") && !contains(payload, "next_prio=");
}

/// Decides which events wait for the next line. A payload is free text, so nothing tells that one is whole.
class wrap_watch {
public:
    void reset() { unwrapped_ = 0; }

    bool may_wait() const { return unwrapped_ != patience; }

    static bool waits(const line& in, const event_body& body) {
        if (body.kind != event_kind::function) return body.kind == event_kind::named;
        return body.caller.value().empty() || fills_terminal(in);
    }

    /// An event was read. One that is wider than mail and was whole, or many that were whole, end the waiting.
    PERFCORE_DETAIL_HOT void note_event(const line& in) {
        if (unwrapped_ == patience) return;
        if (in.blanks == spacing::rejoined) return reset();
        unwrapped_ = in.size() > widest_mail ? uint8_t{patience} : static_cast<uint8_t>(unwrapped_ + 1);
    }

private:
    static constexpr uint8_t patience = 64;

    uint8_t unwrapped_;  ///< Events in a row.
};

/// The rest of an event starts at the margin, and is no line of a trace. Unless the event looks unfinished, it must
/// have a field, or else it could be what the author says next.
inline joint joint_of_event(const line& unfinished, const line& next, bool is_due) {
    if (is_broken_between_fields(unfinished, next) && !has_trace_head(next)) return joint::space;
    if (is_wider_than_mail(unfinished)) return joint::none;
    const bool ends_word =
        fills_terminal(unfinished) && !is_upper(*next.begin) && token_end(next.begin, next.end) == next.end;
    const bool has_field = contains_any(next, "=<[)") || is_digit(*next.begin) || contains(next, " 0x");
    if (!is_due && !ends_word && !has_field) return joint::none;
    const bool is_own_line = is_blank(*next.begin) ? distance(next.begin, skip_blanks(next.begin, next.end)) > 1
                                                   : is_one_of(*next.begin, "#`") || is_mark_of_author(next);
    trace_columns at;
    return is_own_line || locate_short_head(next, at) || starts_with(next, "CPU:") ||
                   after_frame_arrow(next) != nullptr || has_trace_head(next)
               ? joint::none
               : joint_in_payload(unfinished, next);
}

/// ftrace's ordinary layout: the function tracer, trace events and stack traces.
template <class Config>
class ftrace_events_format : public basic_format {
public:
    static constexpr format_description description() {
        return {built_with(feature::ftrace_events),
                set_with(event::earlier_stack_end, event::sample, event::frame, event::stack_end),
                set_with(trait::takes_unexamined_lines), format::automatic};
    }

    static certainty probe(const line& in, const surroundings& around, output& /*scratch*/) {
        trace_columns at;
        const bool is_mine = around.expects(format::ftrace_events) && (is_title(in) || locate(in, at));
        return is_mine ? certainty::sure : certainty::none;
    }

    void start(const start_conditions& conditions) {
        section_ = conditions.reason == opening::guest ? section_state::borrowed : section_state::due;
        stack_ = stack_state::closed;
        depth_ = 0;
        columns_.forget();
        wraps_.reset();
    }

    PERFCORE_DETAIL_HOT step read(line& in, output& out) {
        if (const char* const function = stack_ != stack_state::closed ? after_frame_arrow(in) : nullptr)
            return read_frame(in, function, out);
        if (const trace_columns* const known = recall(in)) return read_event(in, *known, out);
        return is_unexamined(in) ? step::declined : search(in, out);
    }

    PERFCORE_DETAIL_HOT void flush(output& out) {
        if (stack_ != stack_state::open) return;
        out.raise(event::earlier_stack_end);
        stack_ = stack_state::interrupted;
    }

    static const char* read_remark(span text, output& out) { return read_trace_remark<Config>(text, out); }

    step cut(line& rest, output& out) {
        if (stack_ == stack_state::open) {
            const char* const function = after_frame_arrow(rest);
            if (function == nullptr) return end_stack(rest, out);
            rest.end = locate_function(rest, function).end;
            return step::done;
        }
        trace_columns located;
        const trace_columns* const known = recall(rest);
        if (known == nullptr && !locate(rest, located)) return step::declined;
        rest.end = event_end(rest, body_of(rest, known != nullptr ? *known : located), out);
        return step::done;
    }

    static bool is_many(span whole) { return has_several_events(whole); }

    bool is_unfinished(const line& in) const {
        trace_columns at;
        return wraps_.may_wait() && locate(in, at) && wrap_watch::waits(in, body_of(in, at));
    }

    static joint joint_between(const line& unfinished, const line& next) {
        trace_columns at;
        const bool is_due = locate(unfinished, at) && is_visibly_unfinished(body_of(unfinished, at), unfinished.end);
        return joint_of_event(unfinished, next, is_due);
    }

private:
    enum class section_state : uint8_t { due, open, borrowed };
    /// A stack that flush() has interrupted may still have frames to come.
    enum class stack_state : uint8_t { closed, open, interrupted };

    /// A tracer's name ends whatever trace came before it, although ordinary events do not.
    static bool is_title(const line& in) { return after_pattern(in.begin, in.end, "_# tracer: ") != nullptr; }

    static bool locate(const span& record, trace_columns& at) {
        return (locate_trace_head(record, at) || (has_repair<Config>() && locate_short_head(record, at))) &&
               after_graph_event_name(event_start(record.begin + at.end, record.end), record.end) == nullptr;
    }

    /// What locate() would find, if the line fits a learnt layout; or null.
    PERFCORE_DETAIL_HOT const trace_columns* recall(span record) {
        const trace_columns* const known = recall_columns(columns_, record);
        if (known == nullptr) return nullptr;
        const char* const event = event_start(record.begin + known->end, record.end);
        const bool is_other = is_digit(peek(event, record.end))
                                  ? is_script_period(record.begin + known->end, record.end)
                                  : after_graph_event_name(event, record.end) != nullptr;
        return is_other ? nullptr : known;
    }

    static PERFCORE_DETAIL_HOT event_body body_of(const span& record, const trace_columns& at) {
        event_body body = {};
        locate_event_body(record, event_start(record.begin + at.end, record.end), body);
        return body;
    }

    step search(const line& in, output& out) {
        trace_columns at;
        if (locate(in, at)) {
            if (section_ == section_state::due) {
                section_ = section_state::open;
                return begin_section(out, format::ftrace_events, printer::kernel);
            }
            // Only a whole head has flags, or their place. A short one is known by its event too, so it is not learnt.
            if (at.flags.is_present()) learn_columns(columns_, in, at);
            return read_event_apart(in, at, out);
        }
        if (stack_ == stack_state::open) return end_stack(in, out);
        if (in.empty()) return step::done;
        if (section_ == section_state::borrowed || !is_title(in)) return step::declined;
        section_ = section_state::due;
        columns_.forget();
        out.raise(note_kind::header, in);
        return step::done;
    }

    PERFCORE_DETAIL_HOT step read_event(const line& in, const trace_columns& at, output& out) {
        const event_body body = body_of(in, at);
        if (is_unexamined(in) && (!shows_spacing(in) || (wraps_.may_wait() && wrap_watch::waits(in, body))))
            return step::declined;
        flush(out);
        wraps_.note_event(in);
        emit_origin(in, at, out);
        emit_id(in.begin, at.tgid, out.sample.tgid);
        out.origin.tid = out.origin.pid;
        if (at.time.decimals != 0 && columns_.expect(trace_measure::kinds, at.time.decimals) != at.time.decimals) {
            out.raise(cause::broken_layout);
            out.origin.time_ns.clear();
        }
        if (!body.name.empty()) out.sample.name.set(body.name);
        out.raise(event::sample);
        if (body.rest != in.end) emit_payload(span{skip_blanks(body.rest, in.end), in.end}, at, out);
        stack_ = body.kind == event_kind::stack_heading ? stack_state::open : stack_state::closed;
        depth_ = 0;
        if (stack_ == stack_state::closed) out.raise(event::stack_end);
        if (body.kind != event_kind::function) return step::done;
        emit_function(in, body.function, out);
        out.frame.arguments = body.arguments;
        out.frame.caller = body.caller;
        return step::done;
    }

    PERFCORE_DETAIL_APART step read_event_apart(const line& in, const trace_columns& at, output& out) {
        return read_event(in, at, out);
    }

    /// A time like the head's shows that a line end was lost.
    static PERFCORE_DETAIL_HOT void emit_payload(span payload, const trace_columns& at, output& out) {
        for (const char* p = payload.begin; (p = find_byte(p, payload.end, ':')) != payload.end;) {
            if (!at_boundary(++p, payload.end)) continue;
            const span label = {back_over_token(payload.begin, p), p};
            if (label.size() == at.time.size() + 1 && decimals_of_time(label) >= fewest_time_decimals)
                return out.raise(cause::foreign_words);
        }
        out.sample.payload.set(payload);
    }

    /// Takes what follows the arrow of ` => f`.
    PERFCORE_DETAIL_HOT step read_frame(const line& in, const char* begin, output& out) {
        const printed_function function = locate_function(in, begin);
        // One word is neither a prefix nor several records.
        if (is_unexamined(in) && function.symbol.end != in.end) return step::declined;
        if (function.end != in.end && in.ends != ending::cut) out.raise(cause::foreign_words);
        if (stack_ == stack_state::interrupted) {
            stack_ = stack_state::open;
            depth_ = 0;
            out.raise(cause::cut_start);
            out.raise(event::sample);
        }
        emit_function(in, function, out);
        out.function.depth = depth_;
        if (depth_ != UINT32_MAX) ++depth_;
        return step::done;
    }

    /// Any line but a frame does, unless it is an author's `...`.
    step end_stack(const line& in, output& out) {
        if (is_elision(in)) return step::declined;
        flush(out);
        stack_ = stack_state::closed;
        return step::again;
    }

    uint32_t depth_;
    section_state section_;
    stack_state stack_;
    wrap_watch wraps_;
    trace_memory<Config> columns_;
};

template <bool Condition, class IfTrue, class IfFalse>
struct choose {
    using type = IfTrue;
};
template <class IfTrue, class IfFalse>
struct choose<false, IfTrue, IfFalse> {
    using type = IfFalse;
};

/// The time of a call's callees when some were not seen.
constexpr uint64_t unknown_time = UINT64_MAX;

/// The open calls of all tasks, with their names, in the order of their entry. Calls return in any order, which
/// leaves holes; compact() closes them, and the order alone tells it each call's parent again.
template <class Config>
class call_store {
    static_assert(Config::call_bytes >= 64 && Config::call_bytes <= 0x40000000, "call_bytes is 64 to 2^30");

    // Each number is as narrow as the configuration allows.
    static constexpr bool is_tiny = Config::tasks < 256 && Config::line_bytes < 256;
    static constexpr bool is_huge = Config::tasks > 32767 || Config::call_bytes > 131068;
    using size_type = typename choose<is_tiny, uint8_t, uint16_t>::type;

public:
    /// Where a call lies in the store.
    using call_id = typename choose<is_huge, uint32_t, uint16_t>::type;
    using owner_id = typename choose<is_huge, uint32_t, size_type>::type;
    static constexpr call_id no_call = static_cast<call_id>(-1);
    static constexpr uint32_t deepest = 0x3fff;

    /// What comes before the name of a call.
    struct call {
        uint16_t saved_parts[3];  ///< The time of its parent's callees so far, lowest part first.
        uint16_t depth : 14;
        uint16_t name_is_cut : 1;
        uint16_t shares_depth : 1;  ///< Entered at the depth of its parent, as an interrupt can be.
        call_id parent;
        owner_id owner;
        size_type name_size;

        PERFCORE_DETAIL_HOT void save(uint64_t time) {
            saved_parts[0] = static_cast<uint16_t>(time);
            saved_parts[1] = static_cast<uint16_t>(time >> 16U);
            saved_parts[2] = time >> 32U < UINT16_MAX ? static_cast<uint16_t>(time >> 32U) : uint16_t{UINT16_MAX};
        }
        PERFCORE_DETAIL_HOT uint64_t saved() const {
            if (saved_parts[2] == UINT16_MAX) return unknown_time;
            return uint64_t{saved_parts[2]} << 32U | uint32_t{saved_parts[1]} << 16U | saved_parts[0];
        }
        PERFCORE_DETAIL_HOT span name() const {
            const char* const begin = reinterpret_cast<const char*>(this + 1);
            return span{begin, begin + name_size};
        }
    };

    void reset() {
        end_ = 0;
        holes_ = 0;
    }

    /// Sizes count units, each as large as a call's alignment.
    static size_t units_for(size_t name_size) { return (sizeof(call) + name_size + unit - 1) / unit; }
    static bool can_ever_hold(size_t units) { return units <= capacity - slack; }
    bool has_room(size_t units) const { return units <= capacity - end_ && !is_mostly_holes(); }
    /// Whether compact() makes room, and enough of it that the time stays linear.
    bool is_worth_compacting(size_t units) const { return units + slack <= capacity - end_ + holes_; }

    call& operator[](call_id id) { return *static_cast<call*>(static_cast<void*>(bytes_ + id * unit)); }
    const call& operator[](call_id id) const {
        return *static_cast<const call*>(static_cast<const void*>(bytes_ + id * unit));
    }

    /// Keeps a name. The caller sets the rest of the call.
    PERFCORE_DETAIL_HOT call_id add(const span& name) {
        const call_id id = end_;
        (*this)[id].name_size = static_cast<size_type>(name.size());
        if (!name.empty()) move_bytes(bytes_ + id * unit + sizeof(call), name.begin, name.size());
        end_ = static_cast<call_id>(end_ + units_for(name.size()));
        return id;
    }

    /// The call stays readable until the next add() or compact().
    PERFCORE_DETAIL_HOT void remove(call_id id) {
        const size_t units = units_for((*this)[id].name_size);
        (*this)[id].owner = nobody;
        if (id + units == end_) {
            end_ = id;
        } else {
            holes_ = static_cast<call_id>(holes_ + units);
        }
    }

    /// Moves the calls together, and rebuilds the `top` of each track that owns some.
    template <class Track>
    void compact(Track* tracks, size_t count) {
        for (size_t i = 0; i < count; ++i) tracks[i].top = no_call;
        call_id to = 0;
        for (call_id from = 0; from != end_;) {
            const size_t units = units_for((*this)[from].name_size);
            const owner_id whose = (*this)[from].owner;
            if (whose != nobody) {
                move_bytes(bytes_ + to * unit, bytes_ + from * unit, units * unit);
                (*this)[to].parent = tracks[whose].top;
                tracks[whose].top = to;
                to = static_cast<call_id>(to + units);
            }
            from = static_cast<call_id>(from + units);
        }
        end_ = to;
        holes_ = 0;
    }

private:
    static constexpr owner_id nobody = static_cast<owner_id>(-1);
    static constexpr size_t unit = alignof(call_id) > 2 ? alignof(call_id) : 2;
    static constexpr size_t capacity = Config::call_bytes / unit;
    static constexpr size_t slack = capacity > 2048 ? capacity / 8 : 0;

    /// A huge store is compacted early, so that the memory that it touches follows the calls that are open.
    bool is_mostly_holes() const {
        const uint32_t worth_a_pass = Config::tasks > 65536 ? Config::tasks : 65536;
        return is_huge && end_ > worth_a_pass + 2 * (uint32_t{end_} - holes_);
    }

    call_id end_;
    call_id holes_;  ///< The units before end_ that hold no open call.
    alignas(call_id) alignas(guarded<char, 1>) guarded<char, capacity * unit> bytes_;
};

/// Finds tracks by their `key`, and those that have no call open, in constant time. Its table grows with the tracks
/// that are in use, so a small trace touches little of it.
template <class TrackId, uint32_t Capacity>
class track_index {
public:
    static constexpr TrackId no_track = static_cast<TrackId>(-1);

    void reset() {
        bucket_count_ = 1;
        buckets_[0] = no_track;
        first_idle_ = no_track;
    }

    template <class Track>
    TrackId find(const Track* tracks, uint32_t key) const {
        TrackId id = buckets_[bucket_of(key)];
        while (id != no_track && tracks[id].key != key) id = next_in_bucket_[id];
        return id;
    }

    /// The track `id` is about to be used for the first time, after all those before it.
    template <class Track>
    void grow(const Track* tracks, TrackId id, uint32_t unused_key) {
        next_idle_[id] = id;
        if (id < bucket_count_ || bucket_count_ > Capacity / 2) return;
        bucket_count_ *= 2;
        for (uint32_t i = 0; i < bucket_count_; ++i) buckets_[i] = no_track;
        for (TrackId old = 0; old != id; ++old) {
            if (tracks[old].key != unused_key) insert(old, tracks[old].key);
        }
    }

    void insert(TrackId id, uint32_t key) {
        next_in_bucket_[id] = buckets_[bucket_of(key)];
        buckets_[bucket_of(key)] = id;
    }

    void erase(TrackId id, uint32_t key) {
        TrackId* link = buckets_ + bucket_of(key);
        while (*link != id) link = next_in_bucket_ + *link;
        *link = next_in_bucket_[id];
    }

    void note_idle(TrackId id) {
        if (next_idle_[id] != id) return;
        next_idle_[id] = first_idle_;
        first_idle_ = id;
    }

    /// A track that was idle when it was noted, or no_track.
    TrackId take_idle() {
        const TrackId id = first_idle_;
        if (id == no_track) return id;
        first_idle_ = next_idle_[id];
        next_idle_[id] = id;
        return id;
    }

private:
    /// Fibonacci hashing. Ids that are chosen to collide only cost a walk through the tracks.
    uint32_t bucket_of(uint32_t key) const {
        const uint32_t mixed = key * 0x9e3779b1U;
        return (mixed ^ mixed >> 15U) & (bucket_count_ - 1);
    }

    uint32_t bucket_count_;
    TrackId first_idle_;
    guarded<TrackId, Capacity> buckets_;
    guarded<TrackId, Capacity> next_in_bucket_;
    guarded<TrackId, Capacity> next_idle_;  ///< A track that is not in the list has itself.
};

/// Tells which task a line belongs to, and keeps a track for each: by its id where a column or a task switch gives
/// one, and by CPU otherwise.
template <class Config>
class call_tracks {
public:
    static_assert(Config::cpus >= 1 && Config::cpus <= 0x100000 && Config::tasks >= 1 && Config::tasks <= 0x1000000,
                  "cpus is 1 to 2^20, and tasks 1 to 2^24");
    using store = call_store<Config>;
    using call_id = typename store::call_id;
    using track_id = typename store::owner_id;

    /// The open calls of one task.
    struct track {
        uint64_t callees;  ///< The time of the top call's callees so far.
        uint32_t key;
        uint32_t last_used;
        uint32_t level;  ///< One more than the depth of the innermost open call, remembered or not.
        call_id top;
        uint16_t entered_here : 15;   ///< Calls from this depth down were entered since the task last came onto a CPU.
        uint16_t is_interrupted : 1;  ///< An interrupt came a level off, and the task has not gone on yet.
    };

    void reset() {
        calls.reset();
        if (is_indexed) index_->reset();
        clock_ = 0;
        last_loss_ = 0;
        last_gap_ = 0;
        last_noted_ = no_track;
        set_instance(0);
        track_count_ = 0;
        hand_ = 0;
        cpu_count_ = 0;
        has_warned_of_cpu_ = false;
        has_entries_ = false;
        is_full_ = false;
    }

    /// Each instance of ftrace has its own entries and returns of a task. `print` tells the instances apart.
    void set_instance(uint32_t print) {
        if (has_instances) *instance_ = print % idle_task;
    }

    /// The track of the line whose columns are in `out`, or null if its CPU is beyond the configuration.
    PERFCORE_DETAIL_HOT track* select(output& out) {
        const uint32_t cpu = out.origin.cpu.value_or_zero();
        if (cpu >= cpu_count_ && !add_cpu(cpu)) {
            if (!has_warned_of_cpu_) out.raise(cause::too_many_cpus);
            has_warned_of_cpu_ = true;
            return nullptr;
        }
        processor& where = cpus_[cpu];
        if (out.origin.pid.has_value()) {
            where.key = key_of(out.origin.pid.value(), cpu) ^ (has_instances ? *instance_ : 0);
            out.origin.tid = out.origin.pid;
        } else if (where.key < unknown_task) {
            out.origin.tid.set(where.key < idle_task ? where.key : 0);
        }
        size_t id = running_[cpu];
        if (id == no_track || tracks_[id].key != where.key) id = change_track(cpu, out);
        out.function.track.set(static_cast<uint32_t>(id));
        return tracks_ + id;
    }

    /// Whether nothing says that lines of a task are missing since its last. One that no line has named may have gone
    /// to another CPU and come back.
    bool follows_on(const track& selected) const {
        const uint32_t wait = clock_ - selected.last_used;
        return wait < clock_ - last_gap_ && (selected.key < unknown_task || wait < longest_turn);
    }

    PERFCORE_DETAIL_HOT void note_line(track& selected, const output& out) {
        selected.last_used = ++clock_;
        last_noted_ = static_cast<track_id>(out.function.track.value());
    }
    /// The track of the last line, or null.
    track* last_noted() { return last_noted_ != no_track ? tracks_ + last_noted_ : nullptr; }

    /// A task switch. It also tells who the CPU's first task was.
    void switch_task(uint32_t cpu, uint32_t leaving, uint32_t coming) {
        if (cpu >= cpu_count_ && !add_cpu(cpu)) return;
        processor& where = cpus_[cpu];
        where.previous = key_of(leaving, cpu);
        track* const left = where.key >= unknown_task ? lookup(where.key) : nullptr;
        if (left != nullptr) rename(*left, where.previous);
        where.key = key_of(coming, cpu);
        leave_track(cpu);
        if (track* const come = lookup(where.key)) come->entered_here = none_entered;
    }

    /// Events were lost. Any task that is not running elsewhere may have run there, so its calls are void too.
    void lose(uint32_t cpu) {
        last_loss_ = ++clock_;
        if (cpu >= cpu_count_) return;
        leave_track(cpu);
        cpus_[cpu].previous = no_task;
    }

    /// Something that was no record stood here, so lines of any task may be missing.
    void note_gap() { last_gap_ = clock_; }

    /// The track of the task that ran on the line's CPU before the last task switch, or null.
    const track* previous(const output& out) { return lookup(cpus_[out.origin.cpu.value_or_zero()].previous); }

    track_id id_of(const track& which) const { return static_cast<track_id>(&which - tracks_); }
    const track& operator[](uint32_t id) const { return tracks_[id]; }

    PERFCORE_DETAIL_HOT void pop(track& owner) {
        const call_id id = owner.top;
        owner.callees = calls[id].saved();
        owner.top = calls[id].parent;
        calls.remove(id);
    }

    /// Whether there is room for a call of `owner`, or can be made. Once there was none, only a return makes more.
    PERFCORE_DETAIL_HOT bool admit(size_t units, const track& owner, output& out) {
        has_entries_ = true;
        if (calls.has_room(units)) return true;
        is_full_ = is_full_ || !make_room(units, owner, out);
        return !is_full_;
    }
    void note_return() { is_full_ = false; }

    /// Whether no call is open. Of more tasks than an excerpt has, some are taken to be in one.
    bool is_at_rest() const {
        const size_t most_in_excerpt = 16;
        if (track_count_ > most_in_excerpt) return false;
        for (size_t id = 0; id != track_count_; ++id) {
            if (tracks_[id].top != store::no_call) return false;
        }
        return true;
    }

    /// With tracing_thresh there are none.
    bool has_entries() const { return has_entries_; }

private:
    /// Makes room for a call of `keep`, at the cost of the tasks that have waited longest. Returns whether it could.
    PERFCORE_DETAIL_APART bool make_room(size_t units, const track& keep, output& out) {
        while (!calls.is_worth_compacting(units)) {
            out.raise(cause::too_many_calls);
            track* const oldest = calls.can_ever_hold(units) ? find_oldest(&keep) : nullptr;
            if (oldest == nullptr) return false;
            forget_calls(*oldest);
        }
        calls.compact(&tracks_[0], track_count_);
        return true;
    }

    static constexpr uint32_t idle_task = 0x40000000;  ///< Every CPU has its own task 0.
    static constexpr uint32_t unknown_task = 0x80000000;
    static constexpr uint32_t unused = 0xffffffff;
    static constexpr uint32_t no_task = 0xfffffffe;
    static constexpr track_id no_track = static_cast<track_id>(-1);
    static constexpr uint16_t none_entered = store::deepest + 1;
    static constexpr uint32_t longest_turn = 32;  ///< In lines of other CPUs.
    /// Up to this many tracks are searched one by one, and used before any is used again, so that a task between two
    /// calls keeps its own.
    static constexpr uint32_t few_tracks = 64;
    static constexpr bool has_instances = has_any<Config>(feature::trace_cmd);
    static constexpr bool is_indexed = Config::tasks > few_tracks;

    struct processor {
        uint32_t key;
        uint32_t previous;
    };

    static uint32_t key_of(uint32_t task, uint32_t cpu) { return task != 0 ? task : idle_task | cpu; }

    bool is_older(const track& one, const track& other) const {
        return clock_ - one.last_used > clock_ - other.last_used;
    }

    PERFCORE_DETAIL_APART bool add_cpu(uint32_t cpu) {
        if (cpu >= Config::cpus) return false;
        for (; cpu_count_ <= cpu; ++cpu_count_) {
            cpus_[cpu_count_] = processor{unknown_task | cpu_count_, no_task};
            running_[cpu_count_] = no_track;
        }
        return true;
    }

    track* lookup(uint32_t key) {
        if (is_indexed) {
            const track_id id = index_->find(&tracks_[0], key);
            return id != no_track ? tracks_ + id : nullptr;
        }
        for (track* each = tracks_; each != tracks_ + track_count_; ++each) {
            if (each->key == key) return each;
        }
        return nullptr;
    }

    void set_key(track& which, uint32_t key) {
        if (is_indexed && which.key != unused) index_->erase(id_of(which), which.key);
        if (is_indexed && key != unused) index_->insert(id_of(which), key);
        which.key = key;
    }

    void forget_calls(track& owner) {
        while (owner.top != store::no_call) pop(owner);
    }

    /// Gives a track the key of a task. Where that task has since been seen elsewhere, the older calls are void.
    void rename(track& unnamed, uint32_t key) {
        track* const other = lookup(key);
        set_key(unnamed, key);
        if (other == nullptr) return;
        track& stale = is_older(unnamed, *other) ? unnamed : *other;
        forget_calls(stale);
        stale.level = 0;
        set_key(stale, unused);
        if (is_indexed) index_->note_idle(id_of(stale));
    }

    void leave_track(uint32_t cpu) {
        if (is_indexed && running_[cpu] != no_track && tracks_[running_[cpu]].level == 0)
            index_->note_idle(running_[cpu]);
        running_[cpu] = no_track;
    }

    PERFCORE_DETAIL_APART track_id change_track(uint32_t cpu, output& out) {
        if (is_indexed) leave_track(cpu);
        track* found = lookup(cpus_[cpu].key);
        if (found == nullptr || clock_ - found->last_used > clock_ - last_loss_) {
            if (found == nullptr) found = vacancy(out);
            forget_calls(*found);
            set_key(*found, cpus_[cpu].key);
            found->callees = 0;
            found->level = 0;
            found->is_interrupted = false;
            found->entered_here = none_entered;
        }
        found->last_used = last_gap_;  // so it does not follow on
        return running_[cpu] = id_of(*found);
    }

    /// A track for a new task: a new one, one with nothing open, or the one that has waited longest.
    track* vacancy(output& out) {
        const bool may_grow = track_count_ < Config::tasks;
        if (track* const idle = may_grow && track_count_ < few_tracks ? nullptr : find_idle()) return idle;
        if (!may_grow) {
            out.raise(cause::too_many_tasks);
            return find_oldest(nullptr);
        }
        if (is_indexed) index_->grow(&tracks_[0], track_count_, unused);
        tracks_[track_count_].top = store::no_call;
        if (is_indexed) tracks_[track_count_].key = unused;
        return tracks_ + track_count_++;
    }

    track* find_idle() {
        for (track_id id = 0; is_indexed ? (id = index_->take_idle()) != no_track : id != track_count_; ++id) {
            if (tracks_[id].level == 0) return tracks_ + id;
        }
        return nullptr;
    }

    /// The track that has waited longest; with a `keep`, another one that has calls, or null. Of many tracks, it is
    /// the oldest of the next few that will do.
    track* find_oldest(const track* keep) {
        track* oldest = nullptr;
        for (uint32_t seen = 0; seen != track_count_ && (!is_indexed || seen < few_tracks || oldest == nullptr);
             ++seen) {
            track& each = tracks_[is_indexed ? hand_ : seen];
            if (is_indexed && ++hand_ == track_count_) hand_ = 0;
            const bool will_do = keep == nullptr || (&each != keep && each.top != store::no_call);
            if (will_do && (oldest == nullptr || is_older(each, *oldest))) oldest = &each;
        }
        return oldest;
    }

    uint32_t clock_;  ///< Counts lines. Only differences matter, so it may wrap.
    uint32_t last_loss_;
    uint32_t last_gap_;
    part<has_instances, uint32_t> instance_;
    track_id last_noted_;
    track_id track_count_;
    track_id hand_;  ///< Where find_oldest() goes on.
    typename choose<(Config::cpus <= UINT16_MAX), uint16_t, uint32_t>::type cpu_count_;
    guarded<processor, Config::cpus> cpus_;
    guarded<track, Config::tasks> tracks_;
    guarded<track_id, Config::cpus> running_;  ///< Where each CPU's key was last found.
    bool has_warned_of_cpu_;
    bool has_entries_;
    bool is_full_;
    part<is_indexed, track_index<track_id, Config::tasks>> index_;

public:
    store calls;
};

enum class nesting : uint8_t {
    indented,  ///< The line gives the depth.
    counted,   ///< The indentation is lost, and only the braces tell it.
};

/// Gives each return its entry's name and its self time. It reads the line from the output and adds to it.
template <class Config>
class call_matcher {
public:
    void reset() { tracks_.reset(); }
    void switch_task(uint32_t cpu, uint32_t leaving, uint32_t coming) { tracks_.switch_task(cpu, leaving, coming); }
    void lose(uint32_t cpu) { tracks_.lose(cpu); }
    void note_gap() { tracks_.note_gap(); }
    /// Calls were left out or are unreadable. They may have been callees of the last line's task.
    void note_lost_calls() {
        if (track* const owner = tracks_.last_noted()) owner->callees = unknown_time;
    }
    void set_instance(uint32_t print) { tracks_.set_instance(print); }
    /// Whether there have been entries, and all of them have returned.
    bool is_at_rest() const { return tracks_.has_entries() && tracks_.is_at_rest(); }

    /// The task was off the CPU for the duration in `out`, which is no self time of the call that it is in.
    void wait(output& out) {
        track* const owner = select(out, nesting::counted, 0);
        if (owner != nullptr) charge_caller(*owner, out, out.duration.nanoseconds.value());
    }

    /// One link of the path above the event that was matched last. A call at no lesser depth is no caller: it is the
    /// event's own entry, or the call that an interrupt came into as it was entered.
    open_call look_up(const output& event, uint32_t call) const {
        if (!event.function.track.has_value()) return open_call{text(), no_caller};
        text name;
        uint32_t depth = event.function.depth;
        call_id caller = tracks_[event.function.track.value()].top;
        if (call != own_call) {
            const typename store::call& found = tracks_.calls[static_cast<call_id>(call)];
            name = text_of(found.name());
            depth = found.depth;
            caller = found.parent;
        }
        while (caller != store::no_call && tracks_.calls[caller].depth >= depth) caller = tracks_.calls[caller].parent;
        return open_call{name, caller != store::no_call ? caller : no_caller};
    }

    PERFCORE_DETAIL_HOT void enter(output& out, nesting how) {
        track* const owner = start(out, how);
        if (owner == nullptr) return;
        owner->level =
            how == nesting::counted && out.function.depth == UINT32_MAX ? UINT32_MAX : out.function.depth + 1;
        remember(*owner, how, out);
    }

    PERFCORE_DETAIL_HOT void leaf(output& out, nesting how) {
        track* const owner = start(out, how);
        if (owner == nullptr) return;
        owner->level = out.function.depth;
        charge_caller(*owner, out, out.duration.nanoseconds.value());
    }

    PERFCORE_DETAIL_HOT void leave(output& out, nesting how, printer source) {
        track* const owner = select(out, how, out.function.depth + 1);
        if (owner == nullptr || (how == nesting::counted && !count_down(*owner, out))) return;
        unwind(*owner, out.function.depth);
        uint64_t spent = out.duration.nanoseconds.value();
        if (!is_top_at(*owner, out.function.depth)) {
            if (!out.function.name.has_value() && source == printer::kernel && how == nesting::indented)
                name_after_previous_task(out);
        } else if (!out.function.name.has_value() || has_name(owner->top, out)) {
            name_after(owner->top, out);
            out.duration.is_matched = true;
            const uint64_t callees = owner->callees;
            if (callees != unknown_time && out.duration.nanoseconds.has_value()) {
                out.duration.self_nanoseconds.set(spent > callees ? spent - callees : 0);
                // An interrupt can outlast the call that it seems to be in, and its time is not the caller's own.
                if (callees > spent) spent = callees;
            }
            tracks_.pop(*owner);
        } else {
            abandon_top(*owner);
        }
        tracks_.note_return();
        owner->level = out.function.depth;
        charge_caller(*owner, out, spent);
    }

private:
    using store = call_store<Config>;
    using call_id = typename store::call_id;
    using track = typename call_tracks<Config>::track;
    static constexpr unsigned longest_search = 64;
    static constexpr uint32_t kernel_depths = 50;  ///< From here, the kernel does not check what a brace closes.

    /// `level` is where the line says that its task was.
    PERFCORE_DETAIL_HOT track* select(output& out, nesting how, uint32_t level) {
        track* const owner = tracks_.select(out);
        if (owner == nullptr) return nullptr;
        if (level != owner->level && how == nesting::indented) check_jump(*owner, level, out);
        tracks_.note_line(*owner, out);
        return owner;
    }

    /// The indentation does not follow from the task's last line. With tracing_thresh, which records no entries, that
    /// means nothing.
    PERFCORE_DETAIL_APART void check_jump(track& owner, uint32_t level, output& out) {
        if (!tracks_.has_entries() || !tracks_.follows_on(owner)) return;
        const span name = out.function.name.value();
        const bool is_deeper = level > owner.level;
        if (level + 1 == owner.level || level == owner.level + 1) {
            // The kernel changes a task's depth and logs its line in two steps. What comes between is a level off, and
            // so is the line after it.
            const bool was_interrupted = owner.is_interrupted;
            owner.is_interrupted = begins_interruption(name);
            if (owner.is_interrupted || was_interrupted) return;
            // It names a brace whose entry it has dropped.
            if (is_deeper && level != out.function.depth && !name.empty() && owner.callees == 0) return;
        }
        const bool skips_returns = owner.top != store::no_call && tracks_.calls[owner.top].depth >= level;
        // Reading trace_pipe can cost the banner of a task switch.
        if ((!is_deeper && !skips_returns) || starts_with(name, "finish_task_switch")) return;
        out.raise(cause::broken_nesting);
        while (owner.top != store::no_call && tracks_.calls[owner.top].depth >= level) tracks_.pop(owner);
        owner.callees = unknown_time;
    }

    /// Whether a function is one that interrupts or preemption begin with.
    static bool begins_interruption(const span& name) {
        const char* word =
            "irq\0"
            "IRQ\0"
            "interrupt\0"
            "sysvec\0"
            "context_switch\0"
            "next_task\0";
        while (*word != '\0' && !contains(name, word)) word = next_string(word);
        return *word != '\0' && !starts_with(name, "_raw_spin");
    }

    /// Begins an entry or a leaf.
    PERFCORE_DETAIL_HOT track* start(output& out, nesting how) {
        track* const owner = select(out, how, out.function.depth);
        if (owner == nullptr) return nullptr;
        if (how == nesting::counted) out.function.depth = owner->level;
        if (owner->top == store::no_call || tracks_.calls[owner->top].depth < out.function.depth) return owner;
        unwind(*owner, out.function.depth);
        // One open call may stay at this depth: an interrupt that comes as a call is entered gets the same depth.
        if (is_top_at(*owner, out.function.depth) && tracks_.calls[owner->top].shares_depth) abandon_top(*owner);
        return owner;
    }

    PERFCORE_DETAIL_HOT void remember(track& owner, nesting how, output& out) {
        const uint32_t depth = out.function.depth;
        const size_t units = store::units_for(out.function.name.get().size());
        const bool is_too_deep = how == nesting::counted && depth > store::deepest;
        if (is_too_deep && depth == store::deepest + 1) out.raise(cause::too_many_calls);
        const bool fits = !is_too_deep && tracks_.admit(units, owner, out);
        const bool shares_depth = is_top_at(owner, depth);
        if (!fits) {
            // The call that stayed at this depth must not lend its name to this one's return.
            if (shares_depth) abandon_top(owner);
            return;
        }
        const call_id id = tracks_.calls.add(out.function.name.value());
        typename store::call& added = tracks_.calls[id];
        added.save(owner.callees);
        added.depth = depth & store::deepest;
        added.name_is_cut = out.function.name_is_cut;
        added.shares_depth = shares_depth;
        added.parent = owner.top;
        added.owner = tracks_.id_of(owner);
        owner.top = id;
        owner.callees = 0;
        if (depth < owner.entered_here) owner.entered_here = depth & store::deepest;
    }

    bool is_top_at(const track& owner, uint32_t depth) const {
        return owner.top != store::no_call && tracks_.calls[owner.top].depth == depth;
    }

    /// Drops a call whose return never came.
    PERFCORE_DETAIL_APART void abandon_top(track& owner) {
        tracks_.pop(owner);
        owner.callees = unknown_time;
    }

    PERFCORE_DETAIL_HOT void unwind(track& owner, uint32_t depth) {
        while (owner.top != store::no_call && tracks_.calls[owner.top].depth > depth) abandon_top(owner);
    }

    /// Where a problem has cost a call its time, its caller's self time is lost too.
    PERFCORE_DETAIL_HOT void charge_caller(track& owner, const output& out, uint64_t spent) {
        if (owner.top == store::no_call || tracks_.calls[owner.top].depth + 1U < out.function.depth) return;
        const uint64_t sum = owner.callees + spent;
        owner.callees = sum < spent || (spent == 0 && !out.problems.empty()) ? unknown_time : sum;
    }

    /// Whether the call has the name that its closing brace prints, as far as both are known.
    bool has_name(call_id id, const output& out) const {
        const span known = tracks_.calls[id].name();
        const span printed = out.function.name.value();
        const bool may_differ_in_size = known.empty() || tracks_.calls[id].name_is_cut || out.function.name_is_cut;
        const size_t shared = known.size() < printed.size() ? known.size() : printed.size();
        return (may_differ_in_size || known.size() == printed.size()) &&
               are_same_bytes(known.begin, printed.begin, shared);
    }

    PERFCORE_DETAIL_HOT void name_after(call_id id, output& out) const {
        if (out.function.name.has_value() || tracks_.calls[id].name_size == 0) return;
        out.function.name.set(tracks_.calls[id].name());
        out.function.name_is_cut = tracks_.calls[id].name_is_cut;
    }

    /// The kernel leaves a brace bare when the last entry at its depth on this CPU was of the same function, even if
    /// another task made it.
    PERFCORE_DETAIL_APART void name_after_previous_task(output& out) {
        const track* const previous = tracks_.previous(out);
        if (previous == nullptr || out.function.depth < previous->entered_here || previous->level > kernel_depths)
            return;
        for (call_id id = previous->top; id != store::no_call; id = tracks_.calls[id].parent) {
            if (tracks_.calls[id].depth == out.function.depth) return name_after(id, out);
        }
    }

    /// Finds the depth of a return from the braces. Returns false if it closes none of the open calls.
    PERFCORE_DETAIL_HOT bool count_down(track& owner, output& out) {
        if (owner.level == 0) {
            if (!out.function.name.has_value()) out.raise(cause::guessed_nesting);
            return false;
        }
        out.function.depth = owner.level - 1;
        if (!out.function.name.has_value() || !is_top_at(owner, out.function.depth) || has_name(owner.top, out))
            return true;
        out.raise(cause::guessed_nesting);
        call_id id = owner.top;
        for (unsigned steps = 0; id != store::no_call && steps < longest_search; ++steps) {
            if (has_name(id, out)) {
                out.function.depth = tracks_.calls[id].depth;
                return true;
            }
            id = tracks_.calls[id].parent;
        }
        out.function.depth = owner.level;
        owner.callees = unknown_time;
        return false;
    }

    call_tracks<Config> tracks_;
};

/// Stands in for it in a configuration that matches no calls.
struct no_call_matcher {
    static void reset() {}
    static void switch_task(uint32_t /*cpu*/, uint32_t /*leaving*/, uint32_t /*coming*/) {}
    static void lose(uint32_t /*cpu*/) {}
    static void note_gap() {}
    static void note_lost_calls() {}
    static void set_instance(uint32_t /*print*/) {}
    static bool is_at_rest() { return false; }
    static void wait(output& /*out*/) {}
    static open_call look_up(const output& /*event*/, uint32_t /*call*/) { return open_call{text(), no_caller}; }
    static void enter(output& /*out*/, nesting /*how*/) {}
    static void leaf(output& /*out*/, nesting /*how*/) {}
    static void leave(output& /*out*/, nesting /*how*/, printer /*source*/) {}
};

template <class Config>
using matcher_of =
    typename choose<has_any<Config>(feature::call_matching), call_matcher<Config>, no_call_matcher>::type;

// What follows the columns of a call of the kernel or of trace-cmd: `f() {`, `f();` or `}`, with their annotations.
// Each function that reads returns the end of what it has taken.

enum class body_kind : uint8_t { none, entry, leaf, exit, comment, interrupt_entry, interrupt_exit };

constexpr bool is_call(body_kind kind) {
    return kind == body_kind::entry || kind == body_kind::leaf || kind == body_kind::exit;
}

/// The class of the bytes that end a symbol, or are rare in one.
struct outside_plain_symbol {
    template <class Bytes>
    static PERFCORE_DETAIL_HOT auto hits(Bytes bytes) -> decltype(equal(bytes, ' ')) {
        return others(within(bytes, 'a', 'z') | within(bytes, '.', ':') | equal(bytes, '_'));
    }
};

/// The end of `f`, `f [module]`, or the `(null)` of a call that has no address; `p` if there is no name.
/// A symbol may have UTF-8, and an offset such as `+0x1a/0x40`.
PERFCORE_DETAIL_HOT const char* traced_name_end(const span& record, const char* p) {
    const char* end = find_first_in<outside_plain_symbol>(record, p);
    while (end != record.end && (is_upper(*end) || *end == '$' || *end == '+' || byte_of(*end) > '\x7f'))
        end = find_first<outside_plain_symbol>(end + 1, record.end);
    if (end == p) return after(p, record.end, "(null)") != nullptr ? p + sizeof "(null)" - 1 : p;
    if (after(end, record.end, " [") == nullptr) return end;
    const char* const close = find_first<any_of<']', ' '>>(end + 1, record.end);
    return peek(close, record.end) == ']' ? close + 1 : end;
}

PERFCORE_DETAIL_HOT void emit_traced_name(const char* begin, const char* end, output& out) {
    const char* const symbol_end = end[-1] == ']' ? find_byte(begin, end, ' ') : end;
    out.function.name.set(begin, symbol_end);
    if (symbol_end != end) out.function.dso.set(symbol_end + 2, end - 1);
}

/// The `)` that closes the `(` at `p`, or `end`.
inline const char* closing_parenthesis(const char* p, const char* end) {
    for (size_t open = 1; (p = find_first<any_of<'(', ')'>>(p + 1, end)) != end;) {
        if (*p == '(') ++open;
        if (*p == ')' && --open == 0) break;
    }
    return p;
}

PERFCORE_DETAIL_HOT const char* read_arguments(const char* open, const char* close, const char* end, output& out) {
    if (close == end) return end;
    if (close != open + 1) out.frame.arguments.set(open + 1, close);
    return close + 1;
}

/// The `;` of a leaf, or the `{` of an entry.
PERFCORE_DETAIL_HOT const char* read_ending(const char* p, const char* end, body_kind& kind) {
    const char* const mark = skip_blanks(p, end);
    if (mark == end || (*mark != ';' && *mark != '{')) return p;
    kind = *mark == ';' ? body_kind::leaf : body_kind::entry;
    return mark + 1;
}

/// The start of the value in `= 0x0` or `ret=0x0`, or null.
PERFCORE_DETAIL_HOT const char* after_value_mark(const char* p, const char* end) {
    return peek(p, end) == '=' ? after(p, end, "= ") : after(p, end, "ret=");
}

/// `/* f = 0x0 */` after a brace, or `/* <-g ret=0x0 */` after a call. Either half may be missing.
PERFCORE_DETAIL_HOT const char* read_annotation(const span& record, const char* p, body_kind kind, output& out) {
    const char* const inside = after(skip_blanks(p, record.end), record.end, "/* ");
    if (inside == nullptr) return p;
    const char* const close = find_first_in<any_of<'*', '|', ';'>>(record, inside) - 1;
    if (close <= inside || after(close, record.end, " */") == nullptr) return p;
    const char* value = after_value_mark(inside, close);
    if (value == nullptr) {
        const char* const label = kind == body_kind::exit ? inside : after(inside, close, "<-");
        if (label == nullptr) return p;
        const char* const name_end = traced_name_end(record, label);
        if (name_end < close && *name_end == ' ') value = after_value_mark(name_end + 1, close);
        if (name_end == label || (name_end != close && value == nullptr)) return p;
        if (kind == body_kind::exit) emit_traced_name(label, name_end, out);
        if (kind != body_kind::exit) out.frame.caller.set(label, name_end);
    }
    if (value != nullptr) out.duration.retval.set(value, close);
    return close + 3;
}

/// Reads a call or a closing brace at `p`. The kind stays `none` if that is no such thing, or if it ends before its
/// `;` or `{`; the name is set all the same.
PERFCORE_DETAIL_HOT const char* read_kernel_call(const span& record, const char* p, body_kind& kind, output& out) {
    if (*p == '}') {
        kind = body_kind::exit;
        ++p;
    } else {
        const char* const open = traced_name_end(record, p);
        if (open == p) return p;
        emit_traced_name(p, open, out);
        p = after(open, record.end, "()");
        if (p == nullptr && peek(open, record.end) != '(') return open;
        if (p == nullptr) p = read_arguments(open, closing_parenthesis(open, record.end), record.end, out);
        p = read_ending(p, record.end, kind);
    }
    return p != record.end ? read_annotation(record, p, kind, out) : p;
}

/// trace-cmd puts the caller before the `{`, and ` (ret=0x0)` and the depth, ` (2)`, after it.
inline const char* read_trace_cmd_call(const span& record, const char* p, body_kind& kind, output& out) {
    const char* const begin = p;
    const char* const end = record.end;
    // Version 3.4 prints only the `)` of an entry that it cannot name.
    p = *p == ')' ? p + 1 : read_kernel_call(record, p, kind, out);
    if (kind == body_kind::none && p != begin && is_one_of(p[-1], ")/")) p = read_ending(p, end, kind);
    while (kind != body_kind::none && p != end) {
        const char* const open = skip_blanks(p, end);
        if (peek(open, end) != '(') return read_annotation(record, p, kind, out);
        const char* const value = after(open, end, "(ret=");
        const char* const close =
            value != nullptr ? find_byte(value, token_end(value, end), ')') : skip_digits(open + 1, end);
        if (peek(close, end) != ')') break;
        if (value != nullptr) out.duration.retval.set(value, close);
        p = close + 1;
    }
    return p;
}

// The columns that the kernel prints in front of a call. Each function returns where its column ends, or null.

/// The kernel keeps this many digits of a duration.
constexpr size_t duration_digits = 7;

/// Skips blanks, and among them the one mark of a slow call.
inline const char* skip_duration_padding(const char* p, const char* end) {
    p = skip_blanks(p, end);
    return is_one_of(peek(p, end), "+!#*@$") ? skip_blanks(p + 1, end) : p;
}

/// A bar that ends a column, after any blanks.
inline const char* after_bar(const char* p, const char* end) {
    p = skip_blanks(p, end);
    return peek(p, end) == '|' && at_boundary(p + 1, end) ? p + 1 : nullptr;
}

/// ` 3)`.
inline const char* locate_cpu_column(const span& record, const char* p, place& cpu) {
    p = skip_blanks(p, record.end);
    const char* const end = after_id(p, record.end);
    if (end == nullptr || peek(end, record.end) != ')') return nullptr;
    cpu = place_of(record.begin, p, end);
    return end + 1;
}

/// What comes after a task.
enum class task_end : char {
    bar = '|',
    arrow = '=',  ///< Of a task switch.
    rule = '-',   ///< The one under a task switch, or else the end of the line.
};

/// `name-4021`. Names hold dashes too, so the mark after it tells. Returns where that is.
inline const char* locate_task(const span& record, const char* p, task_end mark, trace_columns& at) {
    p = skip_blanks(p, record.end);
    for (const char* id = p; id != record.end && distance(p, id) <= longest_task;) {
        if (*id++ != '-') continue;
        const char* const id_end = skip_digits(id, record.end);
        if (!is_id_length(distance(id, id_end))) continue;
        const char* const next = skip_blanks(id_end, record.end);
        if (next == record.end ? mark != task_end::rule : next == id_end || *next != static_cast<char>(mark)) continue;
        at.comm = place_of(record.begin, p, id - 1);
        at.pid = place_of(record.begin, id, id_end);
        return next;
    }
    return nullptr;
}

/// `d.h1. |`. Old kernels print no bar, and then a dot or an earlier column tells them from a word.
inline const char* locate_latency_flags(const span& record, const char* p, trace_columns& at) {
    const size_t fewest_flags = 3;
    const char* end = p;
    while (distance(p, end) != most_latency_flags && is_latency_flag(peek(end, record.end))) ++end;
    if (distance(p, end) < fewest_flags || is_digit(*p) || peek(end, record.end) != ' ') return nullptr;
    const char next = peek(end + 1, record.end);
    if (next == '|') {
        at.flags = place_of(record.begin, p, end);
        return end + 2;
    }
    const bool is_name = next == '[' || (at.last == last_column::none && !contains(span{p, end}, '.'));
    return is_name ? nullptr : end;
}

/// An interrupt's arrow, which stands in the place of a duration, with its bar if there is one.
inline const char* after_arrow(const char* p, const char* end) {
    p = after(p, end, peek(p, end) == '=' ? "==========>" : "<==========");
    const char* const bar_end = p != nullptr ? after_bar(p, end) : nullptr;
    return bar_end != nullptr ? bar_end : p;
}

/// Locates `+ 12.480 us   |`, a blank duration, `812.004511 |` or the latency tracers' `42 us |`, and moves `p` past
/// it.
inline last_column locate_number_column(const span& record, const char*& p, trace_columns& at) {
    const char* const end = record.end;
    const char* const number = skip_duration_padding(p, end);
    // Old kernels print the handler's entry on the line of its arrow.
    const char* const arrow_end = after_arrow(number, end);
    if (arrow_end != nullptr && arrow_end[-1] == '|' && after(arrow_end, end, "  ") != nullptr) {
        p = arrow_end;
        return at.last = last_column::duration;
    }
    const char* const point = skip_digits(number, end);
    const char* const number_end = peek(point, end) == '.' ? skip_digits(point + 1, end) : point;
    const char* const unit_end = after(number_end, end, " us");
    const char* const next = after_bar(unit_end != nullptr ? unit_end : number_end, end);
    const bool is_blank_cell = point == number;
    const bool has_point = point != number_end;
    if (next == nullptr || (is_blank_cell ? skip_blanks(p, end) != next - 1 : unit_end == nullptr && !has_point))
        return last_column::none;
    p = next;
    if (is_blank_cell) return at.last = last_column::duration;
    // A duration has no point only from seven digits, and then no CPU follows it.
    if (!has_point &&
        (distance(number, point) < duration_digits || peek(skip_digits(skip_blanks(next, end), end), end) == ')'))
        return at.last = last_column::time;
    (unit_end != nullptr ? at.duration : at.time)
        .locate(record.begin, number, point, number_end,
                unit_end != nullptr ? time_unit::microseconds : time_unit::seconds);
    return at.last = unit_end != nullptr ? last_column::duration : last_column::time;
}

/// Locates whichever of its columns the kernel printed: up to two times, the CPU, the task, the flags and the duration.
/// A new one is tried here, and gets a place in trace_columns.
inline void locate_kernel_columns(const span& record, trace_columns& at) {
    at = trace_columns();
    const char* p = record.begin;
    const auto take = [&](const char* end) {
        if (end == nullptr) return;
        p = end;
        at.last = last_column::other;
    };
    if (locate_number_column(record, p, at) == last_column::time) locate_number_column(record, p, at);
    if (at.last != last_column::duration) take(locate_cpu_column(record, p, at.cpu));
    if (at.last != last_column::duration && locate_number_column(record, p, at) != last_column::duration) {
        const bool is_comment = after(skip_blanks(p, record.end), record.end, "/*") != nullptr;
        if (const char* const bar = is_comment ? nullptr : locate_task(record, p, task_end::bar, at)) take(bar + 1);
        take(locate_latency_flags(record, skip_blanks(p, record.end), at));
        locate_number_column(record, p, at);
    }
    at.end = offset_in(record.begin, p);
}

inline bool starts_with_duration(span text) {
    trace_columns at;
    const char* p = text.begin;
    return !text.empty() && locate_number_column(text, p, at) == last_column::duration;
}

struct task_switch {
    const char* end;  ///< Null if the line is none.
    place leaving;    ///< The id of the task that goes.
};

/// ` 1)   bash-4021    =>    <idle>-0`. `at` gets the task that comes in, and the CPU even if the rest is missing.
inline task_switch locate_task_switch(const span& record, trace_columns& at) {
    at = trace_columns();
    const char* p = locate_cpu_column(record, record.begin, at.cpu);
    if (p != nullptr) p = locate_task(record, p, task_end::arrow, at);
    if (p != nullptr) p = after(p, record.end, "=> ");
    const place leaving = at.pid;
    return task_switch{p != nullptr ? locate_task(record, p, task_end::rule, at) : nullptr, leaving};
}

// The columns, calls and remarks of `uftrace replay`.

/// `1.002  s`. Returns its end, or null.
inline const char* locate_uftrace_time(span record, const char* p, printed_time& time) {
    const char* const point = skip_digits(p, record.end);
    if (point == p) return nullptr;
    const char* const number_end = peek(point, record.end) == '.' ? skip_digits(point + 1, record.end) : point;
    const span unit = token_at(number_end, record.end);
    const bool is_long = is_listed(unit, "m h ") && distance(p, point) <= 3 && distance(point, number_end) == 4;
    if (!is_long && !is_listed(unit, "us ms s ")) return nullptr;
    const time_unit scale = *unit.begin == 'u'   ? time_unit::microseconds
                            : *unit.begin == 's' ? time_unit::seconds
                            : *unit.begin == 'h' ? time_unit::hours
                            : is_long            ? time_unit::minutes
                                                 : time_unit::milliseconds;
    time.locate(record.begin, p, point, number_end, scale);
    return unit.end;
}

/// With `m` and `h`, the three digits after the point count the next smaller unit. uftrace's `h` has 24 minutes.
inline uint64_t nanoseconds_of_long_time(span number, time_unit unit) {
    const uint32_t whole = id_value(span{number.begin, number.end - 4});
    const uint32_t rest = id_value(span{number.end - 3, number.end});
    const uint32_t seconds = unit == time_unit::hours ? (whole * 24 + rest) * 60 : whole * 60 + rest;
    return uint64_t{seconds} * 1000000000U;
}

/// Which of a line's times is the duration. A time delta looks the same, so only the titles tell.
struct duration_column {
    enum : uint8_t {
        untitled,  ///< The first field, as by default.
        first,
        absent,
    };
    uint8_t where;  ///< One of those, or else the offset of a byte under its title.
};

inline bool is_uftrace_title(span content) {
    return *content.begin == '#' && before(content.begin, content.end, " FUNCTION") != nullptr &&
           !contains(content, "CPU") && !contains(content, "PID") && !contains(content, ':');
}

inline duration_column read_uftrace_title(span titles, output& out) {
    const char* const title = find_literal(titles.begin, titles.end, "DURATION");
    if (title == titles.end) return {duration_column::absent};
    if (skip_any_of(titles.begin, title, " \t#") == title) return {duration_column::first};
    const size_t last_letter = distance(titles.begin, title) + sizeof "DURATION" - 2;
    if (last_letter <= UINT8_MAX && has_gap(titles)) return {static_cast<uint8_t>(last_letter)};
    out.raise(cause::guessed_columns);
    return {duration_column::absent};
}

/// `0.381 us [  4021] |`. Titles may give other fields, in any order. If the duration leads, the thread is next.
inline bool locate_uftrace_columns(span record, duration_column duration, trace_columns& at) {
    const size_t longest_columns = 160;
    const size_t point_and_nanoseconds = 10;
    record.end = at_most(record.begin, record.end, longest_columns);
    at = trace_columns();
    at.last = last_column::other;
    const bool leads = duration.where <= duration_column::first;
    const char* const first = skip_blanks(record.begin, record.end);
    const char* p = after(first, record.end, "backtrace ");
    if (p == nullptr && leads) p = locate_uftrace_time(record, first, at.duration);
    const char* const second = skip_blanks(p != nullptr ? p : first, record.end);
    for (span word = token_at(second, record.end); !word.empty(); word = token_at(p, record.end)) {
        printed_time time = {};
        if ((p = after_pattern(word.begin, record.end, "[_9]")) != nullptr) {
            if (at.pid.is_present() || (leads && word.begin != second)) return false;
            if (locate_id(record, skip_blanks(word.begin + 1, p), at.pid) == nullptr) return false;
        } else if ((p = locate_uftrace_time(record, word.begin, time)) != nullptr) {
            const bool is_under_title =
                time.number.begin <= duration.where && duration.where < distance(record.begin, p);
            if (duration.where > duration_column::absent && is_under_title) at.duration = time;
        } else {
            p = word.end;
            at.end = offset_in(record.begin, p);
            if (equals(word, "|")) return at.pid.is_present() || duration.where != duration_column::untitled;
            // Its own events have the module `[event]`.
            if (is_one_of(p[-1], ";{}]") && !(*word.begin == '[' && is_letter(peek(word.begin + 1, p)))) return false;
            const char* const point = skip_digits(word.begin, p);
            if (point == word.begin || peek(point, p) != '.') continue;
            if (skip_digits(point + 1, p) != p || distance(point, p) != point_and_nanoseconds) return false;
            at.time.locate(record.begin, word.begin, point, p, time_unit::seconds);
        }
    }
    return false;
}

/// The end of one of its quoted values, which are not escaped; `p + 1` if no quote starts at `p`.
inline const char* after_quoted(const char* p, const char* end) {
    if (*p == '\'' && distance(p, end) >= 3 && p[2] == '\'') return p + 3;
    if (*p != '"') return p + 1;
    for (++p; p != end; ++p) {
        if (*p != '"') continue;
        const char* const next = peek(p + 1, end) == 's' ? p + 2 : p + 1;  // a std::string has a suffix
        if (next == end || is_one_of(*next, ",);}")) return next;
    }
    return end;
}

/// The `)` that closes the `(` at `p`, or the end.
PERFCORE_DETAIL_HOT const char* closing_past_quotes(const span& record, const char* p) {
    if (peek(p + 1, record.end) == ')') return p + 1;
    size_t open = 0;
    for (; (p = find_first_in<any_of<'(', ')', '"', '\''>>(record, p)) != record.end; p = after_quoted(p, record.end)) {
        if (*p == '(') ++open;
        if (*p == ')' && --open == 0) break;
    }
    return p;
}

/// Whether parentheses are inside a name: a scope's or a template argument's, or the parameters of a clone or of a
/// const method.
inline bool goes_on_with_name(span parentheses, const char* end) {
    const char* const p = parentheses.end;
    if (parentheses.size() == 2 && (peek(p, end) == ';' || after(p, end, " {") != nullptr)) return false;
    const char* const qualified = after(p, end, " const");
    return is_one_of(peek(p, end), ":#>,") || is_listed(parentheses, "(*) (&) ") ||
           after_any_pattern(p, end, " >\0 &\0 [clone \0") != nullptr ||
           (qualified != nullptr && peek(qualified, end) != ';' && after(qualified, end, " {") == nullptr);
}

/// Where a call's arguments start after the name at `begin`: not at `operator()`, nor at `(anonymous namespace)::`.
inline const char* find_arguments(const span& record, const char* begin) {
    const char* const end = record.end;
    for (const char* p = begin;;) {
        p = find_first_in<any_of<'(', '|'>>(record, p);
        if (p == end) return p;
        const bool is_operator = before(begin, p, "operator") != nullptr || before(begin, p, "operator|") != nullptr;
        if (*p == '|') {
            if (!is_operator) return p;
            ++p;
            continue;
        }
        const char* const close = closing_past_quotes(record, p);
        if (close == end) return p;
        const bool names_operator = is_operator && p[-1] != '|' && (close == p + 1 || equals(span{p, close}, "(cast"));
        if (names_operator && !is_one_of(peek(close + 1, end), "(:@")) return close + 1;
        if (!names_operator && !goes_on_with_name(span{p, close + 1}, end)) return p;
        p = close + 1;
    }
}

/// `f` or `f@library`.
inline void emit_uftrace_name(span name, output& out) {
    const char* const first_word_end = find_first<any_of<'@', ' '>>(name.begin, name.end);
    const char* const mark = find_byte(first_word_end, name.end, '@');
    if (mark != name.end) out.function.dso.set(mark + 1, name.end);
    if (mark != name.begin) out.function.name.set(name.begin, mark);
    if (first_word_end != mark && measure_name(span{name.begin, mark}).end != mark) out.raise(cause::foreign_words);
}

/// read_kernel_call() for `f(3, "a") = 1; /* a.c:3 */` and `} = 1; /* f */`.
inline const char* read_uftrace_call(const span& record, const char* p, body_kind& kind, output& out) {
    const char* const begin = p;
    const char* const end = record.end;
    if (*p == '}') {
        kind = body_kind::exit;
        ++p;
    } else {
        p = find_arguments(record, begin);
        if (p == begin) return p;
        emit_uftrace_name(span{begin, p}, out);
        if (peek(p, end) == '(') p = read_arguments(p, closing_past_quotes(record, p), end, out);
        if (p[-1] != ')') return p;
        if (const char* const qualified = after(p, end, " const")) p = qualified;
        p = read_ending(p, end, kind);
    }
    const char* const value = after(skip_blanks(p, end), end, "= ");
    if (value != nullptr && (kind == body_kind::none || kind == body_kind::exit)) {
        const char* value_end = value;
        while (value_end != end && *value_end != ';') value_end = after_quoted(value_end, end);
        if (value_end == end) return p;
        out.duration.retval.set(value, value_end);
        if (kind == body_kind::none) kind = body_kind::leaf;
        p = value_end + 1;
    }
    if ((out.frame.arguments.has_value() || value != nullptr) &&
        contains(span{begin, p}, "] | ")) {  // the columns of another line
        out.raise(cause::damaged_record);
        out.duration.retval.clear();
    }
    const char* const inside = after(skip_blanks(p, end), end, "/* ");
    if (inside == nullptr || kind == body_kind::none) return p;
    const span label = {inside, find_literal(inside, end, " */")};
    const span marked = {find_first<any_of<'/', ']'>>(inside, label.end), label.end};
    if (label.end == end || contains(marked, "/* ") || contains(marked, "] | ")) return p;
    if (kind != body_kind::exit) out.frame.source.set(label);
    // With --demangle=full it has the parameters, which on the entry pass for arguments.
    if (kind == body_kind::exit) emit_uftrace_name(span{inside, find_arguments(label, inside)}, out);
    return label.end + 3;
}

/// Whether a function leaves the calls around it for good, so that the next line need not follow from it.
PERFCORE_DETAIL_HOT bool never_returns(span name) {
    return before(name.begin, name.end, "longjmp") != nullptr || equals(name, "__longjmp_chk") ||
           (starts_with(name, "exec") && is_listed(name, "execl execle execlp execv execve execvp execvpe "));
}

/// The end of its spacer, or of a line of its list of the calls that never returned; or null.
inline const char* after_uftrace_remark(const char* p, const char* end) {
    if (const char* const title = after_any_pattern(p, end,
                                                    "uftrace stopped tracing with remaining functions\0"
                                                    "task: 9\0"))
        return title;
    if (skip_any_of(p, end, "[] |") == end) return end;  // --task-newline
    if (after(p, end, "=====") != nullptr) return token_end(p, end);
    const char* const name = after_pattern(p, end, "[9] ");
    return name != nullptr && peek(name, end) != '|' ? token_end(name, end) : nullptr;
}

/// What a line turned out to be. Its values are in the output.
struct call_line {
    const char* body;
    const char* end;
    int16_t indent;  ///< Negative where the spacing was collapsed.
    body_kind kind;
    printer source;
    bool has_columns;
};

/// What a section has shown of how its lines are printed.
struct call_style {
    printer source;       ///< Unknown until the section has begun.
    bool has_bare_lines;  ///< Lines with no columns are read. They could be source code.
    duration_column duration;
    uint8_t margin;  ///< The indentation of the title, and so of lines that have no columns.
};

/// trace-cmd's head, the name of its event and the duration. People cut the head off to make the lines short.
inline bool locate_trace_cmd_columns(const span& record, trace_columns& at) {
    if (!locate_trace_head(record, at)) at = trace_columns();
    const char* p = after_graph_event_name(event_start(record.begin + at.end, record.end), record.end);
    if (p == nullptr) return false;
    locate_number_column(record, p, at);
    at.end = offset_in(record.begin, p);
    return at.last == last_column::duration;
}

/// Reads the columns and the body of one line, as the kernel, trace-cmd or uftrace print it.
template <class Config>
struct call_line_reader {
    static constexpr bool counts_braces = has_any<Config>(feature::reflow) && has_any<Config>(feature::call_matching);

    // These let the compiler drop what a printer that is not built needs.
    static constexpr bool is_trace_cmd(printer source) {
        return has_any<Config>(feature::trace_cmd) && source == printer::trace_cmd;
    }
    static constexpr bool is_uftrace(printer source) {
        return has_any<Config>(feature::uftrace) && source == printer::uftrace;
    }

    /// Tries each printer's columns, those of the section's first. They are located into `at`.
    static bool search(const line& in, const call_style& style, trace_columns& at, call_line& found, output& out) {
        const printer first = is_trace_cmd(style.source) || is_uftrace(style.source) ? style.source : printer::kernel;
        const auto reads_as = [&](printer source) {
            out.discard();
            found.source = source;
            if (is_trace_cmd(source) && !locate_trace_cmd_columns(in, at)) return false;
            if (is_uftrace(source) && !locate_uftrace_columns(in, style.duration, at)) return false;
            if (!is_trace_cmd(source) && !is_uftrace(source)) locate_kernel_columns(in, at);
            return read(in, at, style, found, out);
        };
        return reads_as(first) || (first != printer::kernel && reads_as(printer::kernel)) ||
               (!is_trace_cmd(first) && is_trace_cmd(printer::trace_cmd) && reads_as(printer::trace_cmd)) ||
               (!is_uftrace(first) && is_uftrace(printer::uftrace) && reads_as(printer::uftrace));
    }

    /// Gives the values of columns that were located or recalled, and reads the body. Returns whether there is one.
    static PERFCORE_DETAIL_HOT bool read(const line& in, const trace_columns& at, const call_style& style,
                                         call_line& found, output& out) {
        const int padding = at.last == last_column::none ? style.margin : at.last == last_column::other ? 1 : 2;
        found.body = skip_blanks(find_first_in<none_of<' '>>(in, in.begin + at.end), in.end);
        found.indent = static_cast<int16_t>(found.body - in.begin - at.end - padding);
        found.has_columns = at.end != 0;
        found.kind = body_kind::none;
        found.end = in.end;
        if (found.body == in.end) return false;
        emit_columns(in, at, found.source, out);
        const char first = *found.body;
        if (first == '=' || first == '<') {
            if (const char* const arrow_end = after_arrow(found.body, in.end)) {
                found.kind = first == '=' ? body_kind::interrupt_entry : body_kind::interrupt_exit;
                found.end = arrow_end;
                return true;
            }
        }
        if (!found.has_columns && !style.has_bare_lines) return false;
        if (first == '/') {
            if (peek(found.body + 1, in.end) == '*') found.kind = body_kind::comment;
        } else if (counts_braces || (found.indent >= 0 && in.blanks != spacing::lost)) {
            read_call(in, found, out);
        }
        return found.kind != body_kind::none;
    }

private:
    static PERFCORE_DETAIL_HOT void emit_columns(const line& in, const trace_columns& at, printer source, output& out) {
        emit_origin(in, at, out);
        if (is_trace_cmd(source)) out.origin.tid = out.origin.pid;
        if (is_uftrace(source) && at.duration.unit > time_unit::seconds) {
            out.duration.nanoseconds.set(nanoseconds_of_long_time(at.duration.number.in(in.begin), at.duration.unit));
        } else {
            emit_time(in, at.duration, out.duration.nanoseconds, out);
        }
    }

    static PERFCORE_DETAIL_HOT void read_call(const line& in, call_line& found, output& out) {
        body_kind kind = body_kind::none;
        if (is_uftrace(found.source) || is_trace_cmd(found.source)) {
            body_kind its_kind = body_kind::none;  // so that the kernel's stays in a register
            found.end = is_uftrace(found.source) ? read_uftrace_call(in, found.body, its_kind, out)
                                                 : read_trace_cmd_call(in, found.body, its_kind, out);
            kind = its_kind;
        } else {
            found.end = read_kernel_call(in, found.body, kind, out);
        }
        if (kind == body_kind::none && in.ends == ending::cut && found.end == in.end) {
            // The end of the line is gone, but only a leaf has a duration.
            kind = out.duration.nanoseconds.has_value() ? body_kind::leaf : body_kind::entry;
            out.function.name_is_cut = out.function.name.value().end == in.end;
        }
        found.kind = kind;
    }
};

// A trace whose spacing was collapsed: where its records end, and how they nest. A call ends where its grammar stops.

/// The end of the comment whose text starts at `p`. Comments are not escaped, so one goes on past its `*/` if another
/// comes before any `/*`.
inline const char* comment_end(const char* p, const char* end, output& out) {
    const size_t longest_rest = 256;
    const char* close = find_literal(p, end, "*/");
    if (close == end) out.raise(cause::guessed_boundary);
    while (close != end) {
        const char* const limit = at_most(close, end, longest_rest);
        const char* const next = find_literal(close + 2, limit, "*/");
        if (next == limit || contains(span{close + 2, next}, "/*")) return close + 2;
        if (contains(span{close + 2, next}, '|')) out.raise(cause::guessed_boundary);
        close = next;
    }
    return end;
}

/// Whether a word ends the body of a call, given the word before it.
inline bool ends_call_body(span word, span earlier) {
    const char last = earlier.empty() ? ' ' : earlier.end[-1];
    if (word.size() != 1) return before(word.begin, word.end, ");") != nullptr;
    return *word.begin == '{' ? is_one_of(last, ")/") : *word.begin == '}' && is_one_of(last, "|);{}");
}

/// Whether a line goes on after a call, a comment or the titles.
inline bool has_several_calls(span whole) {
    if (find_first<any_of<';', '{', '}', '*', '#'>>(whole.begin, whole.end) == whole.end) return false;
    const char* const first_string = find_byte(whole.begin, whole.end, '"');  // uftrace's strings can hold anything
    bool has_body = false;
    bool has_hash = false;
    bool is_in_comment = false;
    span earlier = {whole.begin, whole.begin};
    for (token_cursor word{whole.begin, whole.end}; !word.empty(); word.advance()) {
        if (equals(word, "/*") || equals(word, "*/")) {
            is_in_comment = *word.begin == '/';
            const span next = token_at(word.end, whole.end);
            const bool starts_record = next.size() >= 2 && (is_digit(*next.begin) || *next.begin == '-');
            if (!is_in_comment && starts_record) return true;
        } else if (has_hash && equals(word, "FUNCTION")) {
            if (word.end != whole.end && !equals(token_at(word.end, whole.end), "CALLS")) return true;
        } else if (!is_in_comment) {
            const bool is_body = ends_call_body(word, earlier);
            if (has_body && (is_body || equals(word, "|")) && word.end <= first_string) return true;
            has_body = has_body || is_body;
            has_hash = has_hash || equals(word, "#");
        }
        earlier = word;
    }
    return false;
}

/// How a call's depth is known, given how that of the call before it was.
PERFCORE_DETAIL_HOT nesting nesting_of(const line& in, const call_line& found, nesting earlier) {
    // The space that rejoins a line after uftrace's bar passes for its padding.
    const bool is_padding = found.indent == 0 && in.blanks == spacing::rejoined && found.source == printer::uftrace;
    if (found.indent < 0 || is_padding || in.blanks == spacing::lost) return nesting::counted;
    if (earlier == nesting::indented) return earlier;
    return found.indent > 0 || has_gap(trimmed(in.begin, found.body + 1)) ? nesting::indented : nesting::counted;
}

/// Raises the doubts about a call that was matched by counting braces.
PERFCORE_DETAIL_HOT void doubt_counted_call(const line& in, const call_line& found, output& out) {
    // A wrap took the indentation, and no open call tells the depth.
    if (in.blanks == spacing::rejoined && found.kind != body_kind::exit && out.function.depth == 0)
        out.raise(cause::guessed_nesting);
    // With no columns a comment looks like an annotation, which is sure only if it names the call that it closes.
    if (!found.has_columns && in.blanks == spacing::lost && found.end[-1] == '/' &&
        (!out.duration.is_matched || out.duration.retval.has_value() || out.frame.caller.has_value()))
        out.raise(cause::guessed_boundary);
}

// What the calls of a section have shown of their columns, and where a call contradicts that.

/// A line's trace_measure::kinds is the sum of these, and so never zero. A new column takes the next power of two.
struct column_kinds {
    enum : uint8_t {
        any = 1,
        duration = 1,      ///< The last column is one.
        odd_duration = 2,  ///< In place of that: no printer gives it this shape.
        task = 4,
        cpu = 8,
        each_decimal_of_time = 16,
    };

    static constexpr bool is_odd(unsigned kinds) { return kinds % task == any + odd_duration; }

    /// Whether a line could be what is left of one like `whole`, if its start was lost.
    static constexpr bool lacks_some(unsigned left, unsigned whole) {
        return (whole & ~left & (task | cpu)) != 0 || (left < each_decimal_of_time && whole >= each_decimal_of_time) ||
               (is_odd(left) && !is_odd(whole));
    }
};

/// A duration has three decimals, or as many as the kernel's digits leave.
inline bool has_odd_duration(const printed_time& time) {
    if (!time.is_present()) return false;

    if (time.decimals == 0) return time.size() < duration_digits;
    return time.decimals > 3 || (time.decimals < 3 && time.size() != duration_digits + 1);
}

/// The width of the kernel's columns, without what a long value has pushed aside. Zero where kernels differ.
inline size_t kernel_width(const span& record, const trace_columns& at) {
    const size_t printed_task_width = 15;
    const size_t task_cell = printed_task_width + (at.cpu.is_present() ? 1 : 0);  // with the blank after the CPU
    // From the CPU on, since a paste can lose the blanks in front.
    size_t width = size_t{at.end} - at.cpu.end;
    if (at.pid.is_present()) {
        const size_t task = distance(back_over_blanks(record.begin, record.begin + at.comm.begin),
                                     skip_blanks(record.begin + at.pid.end, record.end));
        if (task > task_cell) width -= task - task_cell;
    }
    const size_t digits = at.duration.size();
    const char mark = at.duration.number.begin >= 2 ? record.begin[at.duration.number.begin - 2] : ' ';
    // Old kernels pad whole seconds less. After the mark of a shorter time, it is the point that was lost.
    if (digits == duration_digits && at.duration.decimals == 0 && !is_one_of(mark, "#*@")) return 0;
    return digits > duration_digits + 1 ? width - (digits - duration_digits - 1) : width;
}

/// From the thread's bracket on. Zero if its id fills the brackets, which it may have pushed apart.
inline size_t uftrace_width(const span& record, const trace_columns& at) {
    const char* const id = record.begin + at.pid.begin;
    const char* const padding = back_over_blanks(record.begin, id);
    return at.pid.is_present() && padding == id ? 0 : distance(padding, record.begin + at.end);
}

inline uint8_t kinds_of(const trace_columns& at) {
    unsigned kinds = column_kinds::any + at.time.decimals * unsigned{column_kinds::each_decimal_of_time};
    if (at.cpu.is_present()) kinds += column_kinds::cpu;
    if (at.pid.is_present()) kinds += column_kinds::task;
    if (has_odd_duration(at.duration)) return static_cast<uint8_t>(kinds + column_kinds::odd_duration);
    return static_cast<uint8_t>(at.last == last_column::duration ? kinds + column_kinds::duration : kinds);
}

/// What stood before a call. Of several lines, the one that is last in this list counts.
enum class lead_up : uint8_t {
    call,
    nothing,
    first_call,  ///< A ring buffer or a careless cut can start a trace inside a line.
    prose,       ///< Another run may follow, with other columns.
    caption,     ///< Prose that ends in a colon, while no call is open. It parts two runs.
    fragment,    ///< It may be the start of a call's line, which other output has broken.
    lone_cpu,    ///< That, right after the CPU column: the rest of the line is whole.
};

template <class Config>
class call_watch {
public:
    trace_memory<Config> columns;

    void reset() {
        columns.forget();
        lead_up_ = lead_up::nothing;
        has_cpu_column_ = true;
        has_whole_levels_ = false;
        lone_cpu_.clear();
    }

    bool follows(lead_up what) const { return reads_around_prose && lead_up_ == what; }
    bool has_cpu_column() const { return has_cpu_column_; }

    void note(lead_up what) {
        if (reads_around_prose && what > lead_up_) lead_up_ = what;
    }

    /// For a line that starts with the CPU of `at`, if any, and is no record.
    void note_cpu(const span& record, const trace_columns& at) {
        if (!reads_around_prose || !at.cpu.is_present() || !has_cpu_column_) return;
        emit_id(record.begin, at.cpu, lone_cpu_);
        const char* const rest = skip_duration_padding(record.begin + at.cpu.end + 1, record.end);
        lead_up_ = is_digit(peek(rest, record.end)) ? lead_up::fragment : lead_up::lone_cpu;
    }

    /// Raises the damage that a call shows, and takes the doubtful values out of `out`.
    PERFCORE_DETAIL_HOT void check(const line& in, const trace_columns& at, const call_line& found, output& out) {
        if (lead_up_ != lead_up::call && !resume(at, out)) return;
        has_cpu_column_ = out.origin.cpu.has_value();
        const bool has_other_kinds = columns.expect(trace_measure::kinds, at.kinds) != at.kinds;
        const bool is_narrower = at.width != 0 && columns.expect(trace_measure::width, at.width) > at.width;
        const bool is_uftrace = call_line_reader<Config>::is_uftrace(found.source);
        // A level is two spaces, and only uftrace times an entry.
        const bool is_between_levels = found.indent % 2 != 0;
        const bool is_askew = is_between_levels && has_whole_levels_;
        const bool is_spliced = found.kind == body_kind::entry && at.duration.is_present() && !is_uftrace;
        if (!has_whole_levels_) has_whole_levels_ = !is_between_levels && found.indent >= 0 && found.has_columns;
        // uftrace pads a unit of one letter, so this was `us` or `ms`.
        const bool has_lost_letter =
            is_uftrace && at.duration.unit >= time_unit::seconds && in.begin[at.duration.number.end + 1] != ' ';
        if (has_other_kinds || is_spliced || ((is_narrower || is_askew || has_lost_letter) && has_widths(in, found))) {
            out.raise(cause::broken_layout);
            out.duration.nanoseconds.clear();
            out.origin.time_ns.clear();
        }
    }

private:
    /// Without this, a call whose columns differ after other text is a problem.
    static constexpr bool reads_around_prose = has_any<Config>(feature::cleanup);

    /// Whether the blanks before the body are as they were printed.
    static bool has_widths(const line& in, const call_line& found) {
        const span columns = {in.begin, found.body};
        return in.blanks == spacing::kept && !contains(columns, '\t') && has_gap(columns);
    }

    /// For a call that follows no other, or only the first. Returns whether its columns are to be checked.
    bool resume(const trace_columns& at, output& out) {
        const uint8_t known = columns.last(trace_measure::kinds);
        const bool first_was_cut = lead_up_ == lead_up::first_call && column_kinds::lacks_some(known, at.kinds);
        // Collapsed titles can take the bar of the first call, which leaves it no columns.
        const bool is_new_run =
            known != at.kinds && (known <= column_kinds::any || first_was_cut || follows(lead_up::prose));
        const bool is_rest = (follows(lead_up::lone_cpu) || follows(lead_up::fragment)) && !at.cpu.is_present();
        const bool is_whole_rest = is_rest && follows(lead_up::lone_cpu);
        if (is_rest) out.origin.cpu = lone_cpu_;
        if (first_was_cut) out.raise(cause::cut_start);
        if (is_new_run) {
            columns.forget();
            columns.expect(trace_measure::kinds, at.kinds);  // so that this call settles it
        }
        lone_cpu_.clear();
        lead_up_ = known == 0 ? lead_up::first_call : lead_up::call;
        return !is_whole_rest;
    }

    optional_id lone_cpu_;  ///< Of the last line that had one and was no record.
    lead_up lead_up_;
    bool has_cpu_column_;    ///< The last call had one. That is assumed before the first.
    bool has_whole_levels_;  ///< A call of the section was indented by an even number of spaces.
};

// Calls that a mail client wrapped, and a first line that lost its start.

/// Whether a line has the head and the name that trace-cmd prints before a call.
inline bool has_trace_cmd_head(const span& record) {
    trace_columns at;
    return locate_trace_head(record, at) &&
           after_graph_event_name(event_start(record.begin + at.end, record.end), record.end) != nullptr;
}

/// Whether a line could be the first of a wrapped call: no other text has a CPU and the bar of a duration.
inline bool starts_call(const span& record) {
    trace_columns at;
    locate_kernel_columns(record, at);
    return (at.cpu.is_present() && at.last == last_column::duration) || has_trace_cmd_head(record);
}

/// Whether a message of the kernel has landed in a line, and ended it.
inline bool has_log_message(const span& record) {
    for (const char* p = record.begin; (p = find_byte(p, record.end, '[')) != record.end; ++p) {
        if (after_pattern(p, record.end, "[_9.9]") != nullptr) return true;
    }
    return false;
}

/// Whether a line stops in its columns, in its call, or in the annotation after that.
inline bool is_unfinished_call(const span& record) {
    if (is_one_of(record.end[-1], ";{}") || before(record.begin, record.end, "*/") != nullptr) return false;
    trace_columns at;
    if (locate_task_switch(record, at).end != nullptr) return false;
    locate_kernel_columns(record, at);
    const bool is_kernels = at.last == last_column::duration;
    const char* const bar = find_literal(record.begin, record.end, " |");
    if (!is_kernels && !has_trace_cmd_head(record) && (bar == record.end || bar == record.begin || bar[-1] != ']'))
        return false;
    const span body = trimmed(is_kernels ? record.begin + at.end : at_most(bar, record.end, 2), record.end);
    if (starts_with(body, "/*") || has_log_message(record)) return false;
    const char* const mark = find_first<any_of<';', '{', '}'>>(body.begin, body.end);
    return mark == body.end || (contains(span{mark, body.end}, "/*") && !contains(body, "*/"));
}

/// The rest of a call has no columns of its own, unless the line stopped before its bar.
inline joint joint_of_call(const span& unfinished, const span& next) {
    const bool needs_bar = !contains(unfinished, '|');
    const bool has_bar = *skip_blanks(next.begin, next.end) == '|' || contains(next, " |");
    if (has_trace_head(next) || has_bar != needs_bar || contains(next, "=>") || starts_with(next, "CPU:"))
        return joint::none;
    return needs_bar ? joint::gap : joint::space;
}

/// Whether the first line of a trace lacks a column that the second has, or starts inside its duration.
inline bool lost_its_start(const span& first, const span& second) {
    trace_columns at;
    const auto locate = [&at](const span& record) {
        if (!locate_trace_head(record, at) && !locate_uftrace_columns(record, {duration_column::untitled}, at))
            locate_kernel_columns(record, at);
        return kinds_of(at);
    };
    const uint8_t left = locate(first);
    const uint8_t whole = locate(second);
    const bool is_call = at.cpu.is_present() ? at.last == last_column::duration || at.pid.is_present() : at.end != 0;
    return is_call && column_kinds::lacks_some(left, whole);
}

/// Stands in for a guest that the configuration lacks.
struct no_guest : basic_format {
    static constexpr format_description description() { return format_description(); }
    static void start(const start_conditions& /*conditions*/) {}
    static step read(line& /*in*/, output& /*out*/) { return step::declined; }
};

/// function_graph, as the kernel, trace-cmd and uftrace print it. The records of the format `Guest` may come between.
template <class Config, class Guest>
class function_graph_format : public basic_format {
    using guest = typename choose<is_built<Config, Guest>(), Guest, no_guest>::type;
    using lines = call_line_reader<Config>;

public:
    static constexpr format_description description() {
        return {built_with(feature::function_graph),
                set_with(event::frame, event::duration).with(guest::description().raises),
                set_with(trait::takes_unexamined_lines), format::function_graph};
    }

    static certainty probe(const line& in, const surroundings& around, output& scratch) {
        if (!around.expects(format::function_graph)) return certainty::none;
        trace_columns at;
        call_line found;
        const bool is_mine = title_printer(in) != printer::unknown ||
                             lines::search(in, first_style(around.expected), at, found, scratch) ||
                             locate_task_switch(in, at).end != nullptr || (has_repair<Config>() && starts_call(in));
        return is_mine ? certainty::sure : certainty::none;
    }

    void start(const start_conditions& conditions) {
        style_ = first_style(conditions.expected);
        forget_section();
        guest_.start(start_conditions{conditions.expected, opening::guest, nullptr});
    }

    PERFCORE_DETAIL_HOT step read(line& in, output& out) {
        call_line found;
        const trace_columns* const known = recall(in, found, out);
        if (known == nullptr || found.end != in.end || !(is_call(found.kind) || is_lone_comment(in, found)))
            return read_unknown(in, out);
        take_body(in, *known, found, out);
        if (is_call(found.kind)) raise_call(in, found, out);
        return step::done;
    }

    PERFCORE_DETAIL_HOT void flush(output& out) { guest_.flush(out); }
    open_call look_up(const output& event, uint32_t call) const { return matcher_.look_up(event, call); }
    static const char* read_remark(span text, output& out) { return read_trace_remark<Config>(text, out); }

    step cut(line& rest, output& out) {
        call_line found;
        const trace_columns* const known = recall(rest, found, out);
        // In a piece of collapsed text, a call that reaches the end could go on.
        if (known == nullptr || !is_call(found.kind) || found.end == rest.end) return cut_unknown(rest, out);
        rest.end = found.end;
        take_body(rest, *known, found, out);
        raise_call(rest, found, out);
        return step::done;
    }

    static bool is_many(span whole) { return has_several_calls(whole); }

    bool is_one(const line& in, output& scratch) const {
        trace_columns at;
        call_line found;
        return lines::search(in, style_, at, found, scratch) && is_call(found.kind) && found.end == in.end;
    }

    bool is_unfinished(const line& in) const {
        if (style_.source == printer::unknown && title_printer(in) == printer::unknown) return true;
        return comment_lines_ == 0 && (is_unfinished_call(in) || (hosts_guest() && guest_.is_unfinished(in)));
    }

    joint joint_between(const line& unfinished, const line& next) const {
        if (is_unfinished_call(unfinished)) return joint_of_call(unfinished, next);
        if (style_.source == printer::unknown)
            return lost_its_start(unfinished, next) ? joint::lost_start : joint::none;
        return contains(next, " |") ? joint::none : guest_.joint_between(unfinished, next);
    }

private:
    static constexpr uint8_t longest_comment = 64;  ///< In lines.

    /// Where the caller named this format, even lines with no columns are read.
    static call_style first_style(format expected) {
        return call_style{printer::unknown, expected == format::function_graph, {duration_column::untitled}, 0};
    }

    /// Whose title a line is, if it is one.
    static printer title_printer(const line& in) {
        const span content = {skip_blanks(in.begin, in.end), in.end};
        if (equals(content, "# tracer: function_graph")) return printer::kernel;
        return lines::is_uftrace(printer::uftrace) && is_uftrace_title(content) ? printer::uftrace : printer::unknown;
    }

    /// Whether a line is one whole comment, whatever the engine would find in it.
    static bool is_lone_comment(const line& in, const call_line& found) {
        return found.kind == body_kind::comment && *in.begin != '#' && before(in.begin, in.end, "*/") != nullptr &&
               shows_spacing(in);
    }

    bool is_uftrace() const { return lines::is_uftrace(style_.source); }
    bool hosts_guest() const { return style_.source != printer::unknown && !is_uftrace(); }
    nesting how_nested() const { return lines::counts_braces ? nesting_ : nesting::indented; }

    void forget_section() {
        comment_lines_ = 0;
        is_title_due_ = false;
        nesting_ = nesting::counted;
        watch_.reset();
        matcher_.reset();
    }

    step open(printer source, output& out) {
        style_ = call_style{source, style_.has_bare_lines, {duration_column::untitled}, 0};
        forget_section();
        return begin_section(out, format::function_graph, source);
    }

    /// Reads a line by a learnt layout, and returns its columns; or null. The kernel's locator would look past the
    /// layout for a task, unless a duration has closed it with no flags before.
    PERFCORE_DETAIL_HOT const trace_columns* recall(const line& in, call_line& found, output& out) {
        const trace_columns* const at = recall_columns(watch_.columns, in);
        found.source = style_.source;
        if (at == nullptr || watch_.follows(lead_up::caption) || !lines::read(in, *at, style_, found, out))
            return nullptr;
        if (at->pid.is_present() || (at->last == last_column::duration && !at->flags.is_present())) return at;
        const char* const nearby = at_most(found.body, in.end, longest_task + sizeof "-");
        return find_first_in<any_of<'-'>>(span{in.begin, nearby}, found.body) == nearby ? at : nullptr;
    }

    /// For a line that fits no layout of a call.
    PERFCORE_DETAIL_APART step read_unknown(line& in, output& out) {
        call_line found;
        found.kind = body_kind::none;
        const step taken = in.empty()          ? step::done
                           : is_unexamined(in) ? read_common_remark(in, out)
                                               : search(in, found, out);
        if (taken == step::done && is_call(found.kind)) raise_call_apart(in, found, out);
        if (taken != step::declined) {
            flush(out);
            return taken;
        }
        out.discard();
        const step by_guest = hosts_guest() && comment_lines_ == 0 ? guest_.read(in, out) : step::declined;
        if (by_guest == step::done && lines::is_trace_cmd(style_.source) &&
            starts_with_duration(out.sample.payload.value())) {
            out.raise(cause::damaged_record);  // a call whose event has lost its name
            matcher_.note_lost_calls();
        }
        return by_guest != step::declined || is_unexamined(in) ? by_guest : read_between_records(in, out);
    }

    /// The lines of task switches and overruns are common, so they are taken unexamined where they can be nothing else.
    step read_common_remark(const line& in, output& out) {
        if (style_.source != printer::kernel || comment_lines_ != 0) return step::declined;
        out.discard();
        const span text = {skip_blanks(in.begin, in.end), in.end};
        const bool has_no_more = find_first<none_of<'-'>>(text.begin, text.end) == text.end ||
                                 after_pattern(text.begin, text.end, "(Overruns: 9)") == text.end;
        if (has_no_more && after_kernel_remark(text.begin, text.end) != nullptr) {
            out.raise(note_kind::header, text);
            return step::done;
        }
        trace_columns at;
        const bool is_banner = find_first<any_of<'(', '|', '}', '/', '\t'>>(in.begin, in.end) == in.end &&
                               shows_spacing(in) && locate_task_switch(in, at).end == in.end && !contains(in, "=====");
        return is_banner ? read_other(in, at, out) : step::declined;
    }

    /// Locates a line of this format's own, and takes it. A call is left to be matched, which needs none of this stack.
    PERFCORE_DETAIL_APART step search(const line& in, call_line& found, output& out) {
        const printer titled_by = title_printer(in);
        if (titled_by != printer::unknown) return read_title(in, titled_by, out);
        trace_columns at;
        if (!lines::search(in, style_, at, found, out)) return read_other(in, at, out);
        if (found.source != style_.source || watch_.follows(lead_up::caption)) return open(found.source, out);
        at.kinds = kinds_of(at);
        // The cells of trace-cmd move with the name of the event and the size of the duration.
        at.width = static_cast<uint8_t>(lines::is_trace_cmd(found.source) ? size_t{at.time.number.end} - at.cpu.end
                                        : is_uftrace()                    ? uftrace_width(in, at)
                                                                          : kernel_width(in, at));
        if (found.end != in.end && in.ends != ending::cut)
            out.raise(in.ends == ending::input_end ? cause::cut_input : cause::damaged_record);
        take_body(in, at, found, out);
        const bool is_closed = is_call(found.kind) || at.last == last_column::duration;
        // What follows a duration with no point tells it from a time.
        if (is_closed && (at.duration.decimals != 0 || !at.duration.is_present()))
            learn_columns(watch_.columns, in, at);
        return step::done;
    }

    /// A title is read twice: it begins a section, and is then a note.
    step read_title(const line& in, printer source, output& out) {
        if (!is_title_due_) {
            open(source, out);
            is_title_due_ = true;
            return step::again;
        }
        is_title_due_ = false;
        out.discard();
        if (is_uftrace()) style_.duration = read_uftrace_title(in, out);
        style_.margin = static_cast<uint8_t>(distance(in.begin, skip_blanks(in.begin, in.end)));
        style_.has_bare_lines = !is_uftrace();
        out.raise(note_kind::header, in);
        return step::done;
    }

    /// Checks a line that has a body, and raises it unless it is a call.
    PERFCORE_DETAIL_HOT void take_body(const line& in, const trace_columns& at, const call_line& found, output& out) {
        comment_lines_ = 0;
        flush(out);
        out.function.depth = found.indent > 0 ? static_cast<uint32_t>(found.indent) / 2 : 0;
        if (lines::is_trace_cmd(found.source)) {
            const char* const task = in.begin + at.comm.begin;
            const span instance = {skip_indent(in.begin, task), task};
            matcher_.set_instance(instance.empty() ? 0 : fingerprint_of(token_at(instance.begin, task)));
        }
        if (is_call(found.kind)) {
            if (found.has_columns) style_.has_bare_lines = false;
            watch_.check(in, at, found, out);
        } else if (found.kind == body_kind::comment) {
            read_comment(in, found, out);
        } else {
            out.raise(found.kind == body_kind::interrupt_entry ? note_kind::interrupt_entry : note_kind::interrupt_exit,
                      in);
        }
    }

    /// Hands a call or a return to call matching, and raises its events.
    PERFCORE_DETAIL_HOT void raise_call(const line& in, const call_line& found, output& out) {
        if (lines::counts_braces) nesting_ = nesting_of(in, found, nesting_);
        const nesting how = how_nested();
        if (found.kind == body_kind::entry) {
            matcher_.enter(out, how);
            if (is_uftrace() && never_returns(out.function.name.value())) matcher_.note_gap();
            out.raise(frame_kind::entry);
        } else if (found.kind == body_kind::leaf) {
            matcher_.leaf(out, how);
            out.duration.self_nanoseconds = out.duration.nanoseconds;
            out.duration.is_leaf = true;
            out.duration.is_matched = true;
            out.raise(frame_kind::leaf);
        } else {
            matcher_.leave(out, how, style_.source);
        }
        if (found.kind != body_kind::entry) out.raise(event::duration);
        if (how == nesting::counted) doubt_counted_call(in, found, out);
    }

    PERFCORE_DETAIL_APART void raise_call_apart(const line& in, const call_line& found, output& out) {
        raise_call(in, found, out);
    }

    void read_comment(const line& in, const call_line& found, output& out) {
        const char* const close = before(found.body + 2, in.end, "*/");
        if (close == nullptr && in.ends != ending::cut && in.blanks != spacing::lost) comment_lines_ = longest_comment;
        const span content = {skip_blanks(found.body + 2, in.end), close != nullptr ? close : in.end};
        // Only uftrace's scheduling events take time. Any other is the name of a brace that was lost.
        if (out.duration.nanoseconds.has_value()) {
            if (is_uftrace() && starts_with(content, "linux:")) {
                matcher_.wait(out);
            } else {
                out.raise(cause::damaged_record);
            }
        }
        // With no columns, an annotation that was wrapped looks like a comment.
        if (found.body == in.begin && in.blanks != spacing::lost) {
            read_annotation(in, in.begin, body_kind::exit, out);
            if (out.duration.retval.has_value() || starts_with(content, "<-")) out.raise(cause::guessed_boundary);
        }
        const char* const lost = is_uftrace() ? after(content.begin, content.end, "LOST ") : nullptr;
        out.raise(lost != nullptr ? note_kind::lost_events : note_kind::comment, content);
        if (lost == nullptr) return;
        if (is_digit(*lost)) out.read_count(out.note.lost, span{lost, content.end}, 0);
        lose(out);
    }

    /// Events were lost on the CPU in `out`.
    void lose(output& out) {
        matcher_.lose(watch_.has_cpu_column() ? out.origin.cpu.value_or_zero() : 0);
        if (how_nested() == nesting::counted && style_.source != printer::unknown) out.raise(cause::guessed_nesting);
    }

    /// A task switch, a later line of a comment, or a remark of uftrace.
    step read_other(const line& in, trace_columns& at, output& out) {
        out.discard();
        span content = in;
        note_kind kind = note_kind::task_switch;
        const task_switch banner = locate_task_switch(in, at);
        if (banner.end != nullptr) {
            if (style_.source != printer::kernel) return open(printer::kernel, out);
            if (banner.end != in.end && in.ends != ending::cut) out.raise(cause::damaged_record);
            emit_origin(in, at, out);
            // A banner names its CPU even where the lines do not.
            const uint32_t cpu = watch_.has_cpu_column() ? out.origin.cpu.value() : 0;
            matcher_.switch_task(cpu, id_value(banner.leaving.in(in.begin)), out.origin.pid.value());
        } else if (comment_lines_ != 0) {
            kind = note_kind::comment;
            const char* const close = before(in.begin, in.end, "*/");
            comment_lines_ = close != nullptr ? uint8_t{0} : static_cast<uint8_t>(comment_lines_ - 1);
            if (close != nullptr) content.end = close;
        } else {
            watch_.note_cpu(in, at);
            if (!is_uftrace() || after_uftrace_remark(skip_blanks(in.begin, in.end), in.end) == nullptr)
                return step::declined;
            kind = note_kind::header;
        }
        out.raise(kind, content);
        return step::done;
    }

    /// Takes a printer's remark. Of any other line, which it declines, it notes what may have been lost there.
    PERFCORE_DETAIL_APART step read_between_records(const line& in, output& out) {
        const span text = {skip_blanks(in.begin, in.end), in.end};
        if (read_remark(text, out) == in.end) {
            if (out.note.kind == note_kind::lost_events) lose(out);
            return step::done;
        }
        out.events.clear();
        const bool starts_as_call = is_digit(peek(skip_duration_padding(text.begin, text.end), text.end));
        // The mark of a slow call, or a task, would pass for that of a comment.
        const bool is_comment = *text.begin == '#' && !starts_as_call && !is_letter(peek(text.begin + 1, text.end));
        const bool has_call = !is_comment && contains(text, '|');
        if (*text.begin != '#' || has_call) matcher_.note_gap();
        if (has_call || is_elision(text)) matcher_.note_lost_calls();
        const bool is_caption = is_letter(*text.begin) && text.end[-1] == ':' && matcher_.is_at_rest();
        watch_.note(has_call || starts_as_call || contains(text, '[') ? lead_up::fragment
                    : is_caption                                      ? lead_up::caption
                                                                      : lead_up::prose);
        if (!has_call || *text.begin != '#') return step::declined;
        out.raise(cause::damaged_record);
        return step::done;
    }

    /// Finds the end of a record in collapsed text, as read_unknown() would take it.
    PERFCORE_DETAIL_APART step cut_unknown(line& rest, output& out) {
        trace_columns at;
        call_line found;
        const char* end = nullptr;
        if (lines::search(rest, style_, at, found, out)) {
            rest.end = found.kind == body_kind::comment ? comment_end(found.body + 2, rest.end, out) : found.end;
            return step::done;
        }
        out.discard();
        end = locate_task_switch(rest, at).end;
        if (end == nullptr && comment_lines_ != 0) end = rest.end;
        if (end == nullptr) watch_.note_cpu(rest, at);
        if (end == nullptr && is_uftrace()) end = after_uftrace_remark(rest.begin, rest.end);
        if (end == nullptr) {
            const step by_guest = hosts_guest() ? guest_.cut(rest, out) : step::declined;
            if (by_guest != step::declined) return by_guest;
            end = read_remark(rest, out);
            out.events.clear();
        }
        if (end == nullptr) return step::declined;
        rest.end = end;
        return step::done;
    }

    call_style style_;
    uint8_t comment_lines_;  ///< How many more lines an open comment may take.
    bool is_title_due_;
    nesting nesting_;
    guest guest_;
    call_watch<Config> watch_;
    matcher_of<Config> matcher_;
};

// The columns of a table whose titles the format knows beforehand. They lie in one literal, each ended by a bar.

inline void place_cell(column_slot& slot, const char* row, span cell) {
    slot.cell_begin = static_cast<uint16_t>(distance(row, cell.begin));
    slot.cell_end = static_cast<uint16_t>(distance(row, cell.end));
}

inline span cell_in(const column_slot& slot, const char* row) {
    return span{row + slot.cell_begin, row + slot.cell_end};
}

inline void emit_columns(const column_slot* columns, uint8_t count, const char* titles, output& out) {
    out.table.columns = columns;
    out.table.column_count = count;
    out.table.titles = titles;
}

// The columns of ftrace's trace_stat and of uftrace report.

/// Takes `812.450 us`, in any unit. Returns whether there was one.
inline bool take_profile_time(word_reader& words) {
    if (!is_digit(words.next_byte())) return false;
    const char* p = skip_digits(words.position(), words.end());
    if (peek(p, words.end()) == '.') p = skip_digits(p + 1, words.end());
    const char* const unit = skip_blanks(p, words.end());
    const char* end = after(unit, words.end(), "us");
    if (end == nullptr) end = after(unit, words.end(), "ms");
    if (end == nullptr && is_one_of(peek(unit, words.end()), "smh")) end = unit + 1;
    return unit != p && end != nullptr && at_boundary(end, words.end()) && words.take_up_to(end);
}

/// Reads what take_profile_time() took. uftrace leaves a time of zero blank, and its CSV has nanoseconds.
inline void emit_profile_time(span cell, optional_count& time, output& out) {
    if (cell.empty()) return time.set(0);
    if (is_digit(cell.end[-1])) return out.read_count(time, cell, 0);
    const char scale = cell.end[-2];  // a blank before `s`, `m` and `h`
    if (cell.end[-1] == 's') return out.read_count(time, cell, scale == 'u' ? 3 : scale == 'm' ? 6 : 9);
    // With minutes and hours, the digits after the point count the next smaller unit. uftrace's hour is 24 minutes.
    const span whole = {cell.begin, skip_digits(cell.begin, cell.end)};
    const span part = {whole.end + 1, skip_digits(whole.end + 1, cell.end)};
    if (whole.size() > 3 || part.size() != 3) return out.raise(cause::damaged_record);
    const uint32_t seconds =
        cell.end[-1] == 'h' ? (id_value(whole) * 24 + id_value(part)) * 60 : id_value(whole) * 60 + id_value(part);
    time.set(uint64_t{seconds} * 1000000000U);
}

class profile_table {
public:
    /// Whether a line is a row of known titles: the function and its hits first, or the function last.
    static bool are_titles(const span& text) {
        word_reader words(text);
        const bool is_kernel = after_pattern(text.begin, text.end, "_Function _Hit") != nullptr;
        const bool is_csv = words.take("#");
        column_slot last = {};
        uint8_t count = 0;
        for (; count != most_columns && take_title(words, last); ++count) {
            if (is_csv) words.take(",");
        }
        words.take("[Source]");
        return count > 1 && words.at_end() && (is_kernel || is_name(last));
    }

    /// Only for such a line.
    void read_titles(const span& text) {
        word_reader words(text);
        is_csv_ = words.take("#");
        calls_column_ = total_column_ = self_column_ = no_column;
        for (count_ = 0; count_ != most_columns && take_title(words, columns_[count_]); ++count_) {
            columns_[count_].start = offset_in(text.begin, words.taken_end());
            const span title = title_of(columns_[count_]);
            if (columns_[count_].role == column_role::samples) calls_column_ = count_;
            if (equals(title, "Time") || equals(title, "Total time")) total_column_ = count_;
            if (equals(title, "Self time")) self_column_ = count_;
            if (is_csv_) words.take(",");
        }
    }

    bool has_titles() const { return count_ != 0; }
    void forget() { count_ = 0; }
    bool is_kernel() const { return has_titles() && is_name(columns_[0]); }
    bool is_aligned_uftrace() const { return has_titles() && !is_kernel() && !is_csv_; }

    enum class blank_cells : uint8_t { none, by_position };

    /// Finds the cells of a row.
    bool split(const span& row, blank_cells blanks) {
        word_reader words(row);
        for (column_slot* slot = columns_; slot != columns_ + count_; ++slot) {
            const char* const begin = words.position();
            const size_t at = distance(row.begin, begin);
            const bool may_be_blank = blanks == blank_cells::by_position && slot->looks == shape::decimal;
            const bool is_taken = !(may_be_blank && at >= slot->start) && take_cell(words, *slot);
            if (!is_taken && !may_be_blank) return false;
            // With cells left out, only its place shows a name to be one.
            if (blanks == blank_cells::by_position && is_name(*slot) && at + title_of(*slot).size() != slot->start)
                return false;
            place_cell(*slot, row.begin, span{begin, is_taken ? words.taken_end() : begin});
            if (is_csv_ && !is_name(*slot) && !words.take(",")) return false;
        }
        return has_titles() && words.at_end();
    }

    /// Where the row's last number of a fixed width ends.
    uint8_t fixed_width() const {
        return static_cast<uint8_t>(is_kernel() ? columns_[1].cell_end : is_csv_ ? 0 : columns_[count_ - 1].cell_begin);
    }

    void emit_titles(output& out) const { emit_columns(columns_, count_, all_titles().begin, out); }

    /// Gives the cells of a row their meaning.
    void emit_row(const span& row, output& out) const {
        emit_titles(out);
        out.table.row.set(row);
        out.function.name.set(is_kernel() ? cell_in(columns_[0], row.begin)
                                          : name_in(cell_in(columns_[count_ - 1], row.begin), out));
        optional_count calls = {};  // The event reads them from their cell. This only sees that they fit.
        if (calls_column_ != no_column) out.read_count(calls, cell_in(columns_[calls_column_], row.begin), 0);
        if (total_column_ != no_column)
            emit_profile_time(cell_in(columns_[total_column_], row.begin), out.symbol.nanoseconds, out);
        if (self_column_ != no_column)
            emit_profile_time(cell_in(columns_[self_column_], row.begin), out.symbol.self_nanoseconds, out);
        out.raise(event::symbol);
        out.raise(event::stack_end);
    }

private:
    static constexpr uint8_t most_columns = 17;  ///< All of uftrace's.
    static constexpr uint8_t no_column = most_columns;

    /// The commonest come first, but none before one that starts with it.
    static span all_titles() {
        return span_of(
            "Function|Hit|Time|s^2|Total time|Self time|Calls|Avg total|Avg self|Avg|Size|Total stdv|Self stdv|"
            "Total min ts|Total max ts|Self min ts|Self max ts|"
            "Total avg|Total min|Total max|Self avg|Self min|Self max|Min total|Max total|Min self|Max self|");
    }
    static span title_of(const column_slot& slot) {
        return place{slot.title_begin, slot.title_end}.in(all_titles().begin);
    }
    static bool is_name(const column_slot& slot) { return slot.role == column_role::symbol; }

    static bool take_title(word_reader& words, column_slot& slot) {
        const span all = all_titles();
        for (span title = all; title.begin != all.end; title.begin = title.end + 1) {
            title.end = find_byte(title.begin, all.end, '|');
            const char* const end = at_most(words.position(), words.end(), title.size());
            if (text_of(span{words.position(), end}) != text_of(title) || is_letter(peek(end, words.end()))) continue;
            words.skip_to(end);
            slot = column_slot();
            slot.title_begin = offset_in(all.begin, title.begin);
            slot.title_end = offset_in(all.begin, title.end);
            if (title.begin == all.begin) slot.role = column_role::symbol;
            if (is_listed(title, "Hit Calls ")) slot.role = column_role::samples;
            // A decimal is a time with its unit. The name, deviations and timestamps are the rest.
            const bool is_time = !is_name(slot) && !is_listed(token_before(title.begin, title.end), "stdv ts ");
            slot.looks = is_listed(title, "Hit Calls Size ") ? shape::integer
                         : is_time                           ? shape::decimal
                                                             : shape::free_text;
            return true;
        }
        return false;
    }

    bool take_cell(word_reader& words, const column_slot& slot) const {
        if (slot.looks == shape::decimal && !is_csv_) return take_profile_time(words);
        const char* const begin = words.position();
        const char* end = skip_digits(begin, words.end());
        if (is_name(slot)) end = is_kernel() ? skip_symbol_name(begin, words.end()) : words.end();
        if (slot.looks == shape::free_text && !is_name(slot))
            end = skip_digits_and(end, words.end(), ".%-na");  // or nan
        if (end == begin || (is_name(slot) && (is_digit(*begin) || is_one_of(*begin, "+-=.")))) return false;
        return (is_csv_ || at_boundary(end, words.end())) && words.take_up_to(end);
    }

    /// uftrace may put `(pre-empted)` or a source after a name. Anything else there is a remark, or another row.
    static span name_in(span cell, output& out) {
        const char* end = measure_name(cell).end;
        if (end == cell.end) return cell;
        if (const char* const state_end = after(end, cell.end, " (pre-empted)")) end = state_end;
        if (end != cell.end && after_pattern(end, cell.end, " [*:9]") != cell.end) out.raise(cause::foreign_words);
        return span{cell.begin, end};
    }

    guarded<column_slot, most_columns> columns_;  ///< `start` is where a title ends, as do the numbers under it.
    uint8_t count_;
    uint8_t calls_column_;
    uint8_t total_column_;
    uint8_t self_column_;
    bool is_csv_;
};

/// ftrace's trace_stat/functionN, and uftrace report. Each row of titles begins a section.
template <class Config>
class function_profile_format : public basic_format {
public:
    static constexpr format_description description() {
        return {built_with(extra::function_profile), set_with(event::symbol, event::stack_end), trait_set(),
                format::function_profile};
    }

    static certainty probe(const line& in, const surroundings& around, output& /*scratch*/) {
        const bool is_mine = around.expects(format::function_profile) && in.blanks != spacing::lost &&
                             (is_title_row(in) || printer_of_row(in) != printer::unknown);
        return is_mine ? certainty::sure : certainty::none;
    }

    void start(const start_conditions& /*conditions*/) {
        table_.forget();
        columns_.forget();
    }

    step read(line& in, output& out) {
        if (in.empty()) return step::done;
        if (table_.split(in, profile_table::blank_cells::none) ||
            (table_.is_aligned_uftrace() && has_gap(in) && table_.split(in, profile_table::blank_cells::by_position))) {
            table_.emit_row(in, out);
            // Only their columns show that a count or a time has lost a digit.
            const uint8_t width = in.blanks == spacing::kept && has_gap(in) ? table_.fixed_width() : 0;
            if (width != 0 && columns_.expect(measure::fixed_width, width) > width) out.raise(cause::broken_layout);
            return step::done;
        }
        const span text = trimmed(in.begin, in.end);
        if (table_.has_titles() &&
            (find_first<none_of<'-', '=', ' '>>(text.begin, text.end) == text.end || starts_with(text, "==> "))) {
            out.raise(note_kind::header, text);
            return step::done;
        }
        if (is_title_row(in)) {
            table_.read_titles(in);
            open_section(out);
            return step::done;
        }
        if (starts_with(text, "Total ") || starts_with(text, "Self ")) table_.forget();  // another kind of report
        const printer source = table_.has_titles() ? printer::unknown : printer_of_row(in);
        if (source == printer::unknown) return step::declined;
        table_.read_titles(source == printer::kernel ? span_of("Function Hit Time Avg s^2")
                                                     : span_of("Total time Self time Calls Function"));
        open_section(out);
        // With -f, uftrace prints any of its times.
        if (source == printer::uftrace) out.raise(cause::guessed_columns);
        return step::again;
    }

    /// A row of ftrace's is wider than a mail. One of uftrace's may have lost its name.
    bool is_unfinished(const line& in) const {
        const size_t narrowest = 56;
        return is_digit(in.end[-1]) ||
               (!table_.is_aligned_uftrace() && in.size() >= narrowest && in.size() <= widest_mail);
    }

    joint joint_between(const line& unfinished, const line& next) const {
        const bool is_rest =
            table_.is_aligned_uftrace()
                ? is_all_digits(token_before(unfinished.begin, unfinished.end)) && !is_blank(*next.begin) &&
                      !is_digit(*next.begin)
                : equals(next, "s^2") || equals(next, "---") ||
                      (is_made_of(next, "0123456789. us") && next.end[-1] == 's' && !is_blank(*next.begin));
        return is_rest ? joint::gap : joint::none;
    }

private:
    enum class measure : uint8_t { fixed_width, count };

    static bool is_title_row(const line& in) { return contains(in, "Function") && profile_table::are_titles(in); }

    /// Whose default columns a row has, if anyone's.
    static printer printer_of_row(const line& in) {
        word_reader words(in);
        if (take_profile_time(words)) {
            const bool is_row = take_profile_time(words) && is_all_digits(words.take_word()) && !words.at_end() &&
                                !is_digit(words.next_byte());
            return is_row ? printer::uftrace : printer::unknown;
        }
        if (before(in.begin, in.end, " us") == nullptr) return printer::unknown;
        words.skip_to(skip_symbol_name(words.position(), words.end()));
        const bool is_row = is_all_digits(words.take_word()) && take_profile_time(words) && take_profile_time(words) &&
                            take_profile_time(words) && words.at_end();
        return is_row ? printer::kernel : printer::unknown;
    }

    void open_section(output& out) {
        columns_.forget();
        begin_section(out, format::function_profile, table_.is_kernel() ? printer::kernel : printer::uftrace);
        table_.emit_titles(out);
    }

    profile_table table_;
    column_memory<Config, measure> columns_;
};

// The lines that initcall_debug prints. Each function gives the output the values that it takes.

constexpr size_t longest_device_names = 96;

/// is_whole_call() depends on this order.
enum class initcall_line : uint8_t {
    unrelated,
    unfinished,  ///< It starts as one of the others does.
    entry,
    exit,
    probe,  ///< A device's probe, which has no entry.
};

constexpr bool is_whole_call(initcall_line kind) { return kind >= initcall_line::entry; }

/// `returned -19 after 120 usecs`. An asynchronous call has no value, and the quirk of a PCI device only `took`.
inline bool take_initcall_result(word_reader& words, output& out) {
    span retval = {};
    if (!words.take("took ")) {
        if (!words.take("returned ")) return false;
        const char* const digits = words.position() + (words.next_byte() == '-' ? 1 : 0);
        const char* const digits_end = skip_digits(digits, words.end());
        if (digits_end != digits) retval = span{words.position(), digits_end};
        words.take_up_to(retval.end);
        if (!words.take("after ")) return false;
    }
    const span time = {words.position(), skip_digits(words.position(), words.end())};
    words.skip_to(time.end);
    const unsigned decimals = words.take("usecs") ? 3 : words.take("msecs") ? 6 : 0;
    if (decimals == 0 || time.empty()) return false;
    out.duration.retval.set(retval);
    out.read_count(out.duration.nanoseconds, time, decimals);
    return true;
}

/// `@ 301`, and a device's `, parent: P`.
inline bool take_initcall_caller(word_reader& words, output& out) {
    if (!words.take("@") || !words.take_id(out.origin.pid)) return false;
    if (words.take(", parent:")) words.take_word();
    if (words.take("cb:") || words.take("irqs_disabled()")) words.take_word();
    return true;
}

/// Takes an initcall's function, or the `DEVICE+` of a suspend before Linux 4.17. Returns whether it surely is one.
inline bool take_initcall_name(word_reader& words, output& out) {
    const char* const begin = words.position();
    const symbol_form form = take_kernel_symbol(words, out);
    out.frame.offset.clear();
    if (form == symbol_form::address) out.function.name.set(begin, words.taken_end());
    if (form != symbol_form::none && form != symbol_form::bare) return true;
    const char* const limit = at_most(begin, words.end(), longest_device_names);
    const char* const plus = find_byte(begin, limit, '+');
    if (plus == limit || plus == begin || !at_boundary(plus + 1, words.end())) return false;
    out.function.name.set(begin, plus);
    words.skip_to(plus + 1);
    return true;
}

/// `DRIVER DEVICE: PM: calling f @ 301` or `DRIVER DEVICE: PM: f returned ...`. A driver's name may hold spaces.
inline initcall_line take_device_callback(word_reader& words, output& out) {
    const char* const begin = words.position();
    const char* const limit = at_most(begin, words.end(), longest_device_names);
    const char* const colon = find_literal(begin, limit, ": ");
    if (colon == limit) return initcall_line::unrelated;
    words.skip_to(colon + 1);
    const bool is_labelled = words.take("PM: ");
    if (is_labelled && equals(words.rest(), "calling")) return initcall_line::unfinished;
    const bool is_entry = words.take("calling ");
    const symbol_form form = take_kernel_symbol(words, out);
    if (form < symbol_form::bare) return initcall_line::unrelated;
    const optional_text callback = out.function.name;
    const bool is_placed = form == symbol_form::placed;
    const bool is_telling =
        is_labelled && (is_entry ? is_placed || words.at_end() || words.next_byte() == '@'
                                 : (is_placed && words.at_end()) || (starts_with(words.rest(), "returned") &&
                                                                     (is_placed || contains(words.rest(), " after"))));
    out.discard();
    const span device = {find_last<any_of<' ', '\t'>>(begin, colon), colon};
    if (device.empty() || equals(device, "PM")) return initcall_line::unrelated;
    out.function.name.set(device);
    if (device.begin != begin) out.function.dso.set(trimmed(begin, device.begin));
    out.frame.arguments = callback;
    if (is_entry ? take_initcall_caller(words, out) : take_initcall_result(words, out))
        return is_entry ? initcall_line::entry : initcall_line::exit;
    return is_telling ? initcall_line::unfinished : initcall_line::unrelated;
}

inline bool starts_as_call(const span& text) {
    word_reader words(text);
    return words.take("initcall") || words.take("call") || words.take("probe of ") || contains(text, "PM:");
}

/// Tells most other messages at a glance.
inline bool may_be_call(const span& text) {
    return before(text.begin, text.end, "secs") != nullptr ||
           find_first_in<any_of<'@', '+'>>(text, text.begin) != text.end || starts_as_call(text);
}

inline initcall_line take_initcall_line(word_reader& words, output& out) {
    if (equals(words.rest(), "calling") || equals(words.rest(), "initcall")) return initcall_line::unfinished;
    const bool is_entry = words.take("calling ");
    if (is_entry || words.take("initcall ") || words.take("call ")) {
        const bool is_telling = take_initcall_name(words, out);
        if (words.take("returned with") || words.take("blacklisted")) return initcall_line::unrelated;
        if (out.function.name.has_value() &&
            (is_entry ? take_initcall_caller(words, out) : take_initcall_result(words, out)))
            return is_entry ? initcall_line::entry : initcall_line::exit;
        return is_telling ? initcall_line::unfinished : initcall_line::unrelated;
    }
    if (!words.take("probe of ")) return take_device_callback(words, out);
    const char* const limit = at_most(words.position(), words.end(), longest_device_names);
    const span device = {words.position(), find_literal(words.position(), limit, " returned")};
    if (device.end == limit) return initcall_line::unrelated;
    out.function.name.set(device);
    words.skip_to(device.end);
    return take_initcall_result(words, out) ? initcall_line::probe : initcall_line::unfinished;
}

inline step cut_initcall(span& rest, output& out) {
    word_reader words(rest);
    if (!is_whole_call(take_initcall_line(words, out))) return step::declined;
    // Nothing marks where the name of a device's driver starts.
    if (out.frame.arguments.has_value()) out.raise(cause::guessed_boundary);
    rest.end = words.taken_end();
    return step::done;
}

/// Whether a return is followed by more, or follows an entry.
inline bool holds_many_initcalls(span whole) {
    const bool has_entry = contains(whole, '@');
    const bool ends_in_return = before(whole.begin, whole.end, " usecs") != nullptr;
    return (has_entry && ends_in_return) || ((has_entry || ends_in_return) && contains(whole, " usecs "));
}

inline bool is_unfinished_initcall(const span& text) {
    if (before(text.begin, text.end, "secs") != nullptr) return false;
    if (before(text.begin, back_over_digits(text.begin, text.end), "@ ") != nullptr) return false;
    const char* const last = find_last<any_of<' ', '\t'>>(text.begin, text.end);
    return starts_as_call(text) && before(text.begin, last, "parent: ") == nullptr;
}

inline bool is_rest_of_initcall(const span& unfinished, const span& next) {
    return is_listed(token_before(unfinished.begin, unfinished.end),
                     "initcall calling PM: returned after @ parent: ") ||
           is_listed(token_at(next.begin, next.end), "returned after usecs msecs @ parent: ") ||
           (*next.begin == '[' && (contains(next, "] returned") || contains(next, "] @")));
}

/// The entries that have not returned, by the fingerprint of their name, since calls run side by side. When it is full
/// the oldest is forgotten.
template <size_t Capacity>
class open_initcalls {
public:
    void reset() { count_ = forgotten_ = 0; }

    void enter(uint32_t name, optional_id task) {
        if (count_ == Capacity) {
            remove(0);
            ++forgotten_;
        }
        calls_[count_++] = call{name, task};
    }

    /// Gives a return the task that entered it, or a problem if its entry may be one that was forgotten.
    void leave(uint32_t name, output& out) {
        for (size_t i = count_; i-- != 0;) {
            if (calls_[i].name != name) continue;
            out.origin.tid = calls_[i].task;
            out.duration.is_matched = true;
            return remove(i);
        }
        if (forgotten_ == 0) return;
        --forgotten_;
        out.raise(cause::too_many_tasks);
    }

private:
    struct call {
        uint32_t name;
        optional_id task;
    };

    void remove(size_t index) {
        for (--count_; index != count_; ++index) calls_[index] = calls_[index + 1];
    }

    size_t count_;
    size_t forgotten_;
    guarded<call, Capacity> calls_;
};

/// What initcall_debug prints in a kernel log: initcalls, probes, and the callbacks of a suspend.
template <class Config>
class initcalls_format : public basic_format {
public:
    static constexpr format_description description() {
        return {built_with(extra::initcalls), set_with(event::frame, event::duration), set_with(trait::lives_in_log),
                format::initcalls};
    }

    static certainty probe(const line& in, const surroundings& around, output& scratch) {
        if (!around.expects(format::initcalls)) return certainty::none;
        span text = in;
        if (lacks_spacing<Config>(in) ? cut_initcall(text, scratch) != step::done : !may_be_call(in))
            return certainty::none;
        word_reader words(text);
        // One that is unfinished may be wrapped.
        return take_initcall_line(words, scratch) != initcall_line::unrelated ? certainty::sure : certainty::none;
    }

    void start(const start_conditions& /*conditions*/) {
        open_.reset();
        has_section_ = false;
    }

    step read(line& in, output& out) {
        if (in.empty()) return step::done;
        if (!may_be_call(in)) return step::declined;
        word_reader words(in);
        const initcall_line kind = take_initcall_line(words, out);
        if (kind == initcall_line::unrelated) return step::declined;
        if (kind == initcall_line::unfinished) {
            out.raise(in.ends == ending::input_end ? cause::cut_input : cause::damaged_record);
            return step::done;
        }
        if (!has_section_) {
            has_section_ = true;
            return begin_section(out, format::initcalls, printer::kernel);
        }
        if (!words.at_end()) out.raise(cause::foreign_words);
        if (in.stamp.seconds.has_value())
            out.origin.time_ns.set(in.stamp.seconds.value() * uint64_t{1000000000} + in.stamp.nanoseconds);
        emit(kind, out);
        return step::done;
    }

    static step cut(line& rest, output& out) { return cut_initcall(rest, out); }
    static bool is_many(span whole) { return holds_many_initcalls(whole); }
    static bool is_unfinished(const line& in) { return is_unfinished_initcall(in); }
    static joint joint_between(const line& unfinished, const line& next) {
        return is_rest_of_initcall(unfinished, next) ? joint::space : joint::none;
    }

private:
    static constexpr uint32_t fewest_open = 16;
    static constexpr uint32_t most_open = 256;

    void emit(initcall_line kind, output& out) {
        const uint32_t name = fingerprint_of(out.function.name.value());
        if (kind == initcall_line::entry) {
            out.origin.tid = out.origin.pid;
            open_.enter(name, out.origin.pid);
            return out.raise(frame_kind::entry);
        }
        if (kind == initcall_line::exit) open_.leave(name, out);
        out.raise(event::duration);
    }

    open_initcalls<(Config::tasks < most_open ? fewest_open : most_open)> open_;
    bool has_section_;
};

// A location as perf script prints it: `11be scan+0x19 (/opt/app)`. Symbol and object are each optional.

/// An address has up to this many digits, and is padded to it.
constexpr size_t address_width = 16;

/// Whether a section has shown a field that -F can leave out.
enum class field_use : uint8_t { unseen, seen };

/// What a location shows of damage by itself.
enum class location_flaw : uint8_t {
    none,
    ends_in_object,  ///< The object was opened, and the line ends before it does.
    surplus,         ///< A remark or another record follows it, and is left out.
};

/// Where the parts of a location are, from the start of its address.
struct alignas(uint32_t) script_location {
    bool is_inlined;
    location_flaw flaw;
    bool name_is_cut;
    bool is_unmarked;   ///< The name has several words, and no offset shows where it ends.
    bool lacks_offset;  ///< It has none, and is not `[unknown]` or inlined, which need none.
    place address;
    place name;
    place offset;
    place object;

    /// Whether the last field is there: the object, or the mark that an inlined frame has for one.
    bool is_complete() const { return object.is_present() || is_inlined; }
    /// Whether something follows the name, which is then whole.
    bool is_closed() const { return is_complete() || offset.is_present() || flaw != location_flaw::none; }

    /// Whatever was located after `end` is no part of this location.
    void end_name_at(const char* record, const char* end) {
        if (end == record + name.end) return;
        name.end = offset_in(record, back_over_blanks(record + name.begin, end));
        offset = object = place();
        is_inlined = false;
        flaw = location_flaw::surplus;
    }
};

/// Whether an object starts here: real ones nearly always start with `/` or `[`.
PERFCORE_DETAIL_HOT bool opens_object(const char* p, const char* end) {
    return distance(p, end) >= 2 && *p == '(' && (p[1] == '/' || p[1] == '[' || starts_with(span{p, end}, "(inlined)"));
}

/// Where the `+0x19` that ends a text starts, or its end.
inline const char* offset_start(span symbol) {
    const char* const digits = back_over_hex(symbol.begin, symbol.end);
    const char* const plus = before(symbol.begin, digits, "+0x");
    return plus != nullptr && plus != symbol.begin && digits != symbol.end &&
                   distance(digits, symbol.end) <= address_width
               ? plus
               : symbol.end;
}

/// Whether a symbol surely ends with this text.
inline bool closes_symbol(span s) { return offset_start(s) != s.end || before(s.begin, s.end, "[unknown]") != nullptr; }

/// The first word at or after `p` if it is an address, and otherwise nothing.
PERFCORE_DETAIL_HOT span address_at(const char* p, const char* end) {
    if (scans_wide && p != end && is_blank(*p)) ++p;  // mostly there is no more than that
    if (!scans_wide || (p != end && is_blank(*p))) p = skip_indent(p, end);
    const char* const digits_end = skip_hex_number(p, end);
    return span{p, at_boundary(digits_end, end) ? digits_end : p};
}

inline bool is_address(const span& token) {
    return !token.empty() && skip_hex_number(token.begin, token.end) == token.end;
}

/// Tells an address from a function that is spelt in hex, such as `add`, where no width does.
PERFCORE_DETAIL_HOT bool is_no_word(const span& address) {
    const size_t longest_hex_word = 5;
    return address.size() > longest_hex_word ||
           (skip_any_of(address.begin, address.end, "abcdef") != address.end && !equals(address, "cc1"));
}

inline bool is_likely_address(const span& token) { return is_address(token) && is_no_word(token); }

/// The end of the object that starts at `p`: its balanced `)`, or `end`.
inline const char* object_end(const char* p, const char* end) {
    const span rest = {p, end};
    for (size_t open = 0; (p = find_first_in<any_of<'(', ')'>>(rest, p)) != end; ++p) {
        if (*p == '(') {
            ++open;
        } else if (--open == 0) {
            return p + 1;
        }
    }
    return end;
}

/// Whether ` (/` or ` ([` is at `p`.
PERFCORE_DETAIL_HOT bool precedes_path(const char* p, const char* end) {
    return distance(p, end) > 2 && p[0] == ' ' && p[1] == '(' && (p[2] == '/' || p[2] == '[');
}

/// The blank before the first path, or the end.
inline const char* find_path(span words) {
    while (!words.empty() && !precedes_path(words.begin, words.end))
        words.begin = find_byte(words.begin + 1, words.end, ' ');
    return words.begin;
}

/// Whether the parentheses after a symbol hold an object, although that is no path.
inline bool is_bare_object(span symbol, const char* open, const char* end, field_use objects) {
    const span object = {open + 1, end - 1};
    if (after(open, end, "(deleted)") != nullptr) return false;
    if (closes_symbol(symbol)) return true;
    return (objects == field_use::seen || (!symbol.empty() && contains(object, '.') && !contains(object, ' '))) &&
           find_path(symbol) == symbol.end;
}

/// Locates the object that ends the words after an address. Returns the end of what is in front of it.
inline const char* locate_object(span words, const char* record, field_use objects, script_location& at) {
    const bool is_closed = words.end[-1] == ')';
    const char* const open = is_closed ? opening_parenthesis(record, words.end) : nullptr;
    if (open != nullptr && (open[-1] == ' ' || open == words.begin)) {
        const span symbol = {words.begin, back_over_blanks(words.begin, open)};
        at.is_inlined = after(open, words.end, "(inlined)") != nullptr;
        if (at.is_inlined) return symbol.end;
        if (opens_object(open, words.end) || is_bare_object(symbol, open, words.end, objects)) {
            // With -F +dsoff, the path ends in an offset.
            at.object = place_of(record, open + 1, offset_start(span{open + 1, words.end - 1}));
            return symbol.end;
        }
    }
    const char* const path = offset_start(words) == words.end ? find_path(words) : words.end;
    if (path == words.end) return path;
    // A path with odd parentheses, one that words follow, or one that the line ends in.
    const char* const end = object_end(path + 1, words.end);
    if (end != words.end && is_blank(*end)) {
        at.flaw = location_flaw::surplus;
    } else if (!is_closed || before(path, words.end, "(deleted)") != nullptr) {
        at.flaw = location_flaw::ends_in_object;
        return path;
    }
    at.object = place_of(record, path + 2, (at.flaw == location_flaw::surplus ? end : words.end) - 1);
    return path;
}

/// Whether a JIT's map gave the name, which may then be any text.
inline bool is_free_text(const char* record, const script_location& at) {
    return is_jit_name(at.name.in(record)) || is_jit_object(at.object.in(record));
}

/// Where a name shows that another record has run into it: at an offset, a path or a tab. Otherwise its end.
inline const char* splice_in(const char* record, const script_location& at) {
    const span name = at.name.in(record);
    bool may_hold_paths = false;
    const char* p = name.begin;
    for (; (p = find_first_in<any_of<'+', '\t', ' '>>(span{record, name.end}, p)) != name.end && *p != '\t'; ++p) {
        // `*ABS*+0x9d8b0@plt` is a name.
        const char* const digits = after(p, name.end, "+0x");
        if (digits != nullptr && peek(skip_hex(digits, name.end), name.end) != '@') break;
        if (may_hold_paths || !precedes_path(p, name.end)) continue;
        may_hold_paths = is_free_text(record, at);
        if (!may_hold_paths) break;
    }
    return p;
}

/// Locates the parts of a location. It goes from the right, since names and paths have blanks and parentheses.
PERFCORE_DETAIL_APART void locate_parts(const span& address, const char* end, field_use objects, script_location& at) {
    const char* const record = address.begin;
    at = script_location();
    at.address = place_of(record, record, address.end);
    const span words = {skip_blanks(address.end, end), end};
    const span symbol = {words.begin, words.empty() ? words.end : locate_object(words, record, objects, at)};
    const span name = {symbol.begin, offset_start(symbol)};
    if (name.end != symbol.end) at.offset = place_of(record, name.end + 3, symbol.end);
    if (!name.empty()) {
        at.name = place_of(record, name.begin, name.end);
        at.is_unmarked = !at.offset.is_present() && find_first<any_of<' ', '\t', '+'>>(name.begin, end) < name.end &&
                         !is_free_text(record, at);
        at.end_name_at(record, splice_in(record, at));
    }
    at.lacks_offset = !at.offset.is_present() && !at.is_inlined && peek(name.begin, name.end) != '[';
}

/// Blanks, parentheses and `+`, among other bytes that few names and paths have.
struct location_marks {
    template <class Bytes>
    static PERFCORE_DETAIL_HOT auto hits(Bytes bytes) -> decltype(equal(bytes, ' ')) {
        return within(bytes, '\0', '+');
    }
};

/// What may come after a location. If other records may, a name or a path of several words could run into them.
enum class sequel : uint8_t { nothing, other_records };

/// locate_parts() in one pass from the left, if the text starts as plainly as `11be scan+0x19 (/opt/app)`, with an
/// offset or an object or both. Returns the end of those, or null. It only saves work.
PERFCORE_DETAIL_HOT const char* locate_plain_parts(const span& address, const char* end, sequel next,
                                                   script_location& at) {
    if (!scans_wide || distance(address.end, end) < 2 || *address.end != ' ' || is_blank(address.end[1]))
        return nullptr;
    const span whole = {address.begin, end};
    span name = {address.end + 1, find_first_in<location_marks>(whole, address.end + 1)};
    const char* p = name.end;
    at = script_location();
    if (peek(p, end) != '+' && precedes_path(p, end)) {
        // With a colon the name could be an event, and with a bar a data source.
        if (p[-1] == ':' || *name.begin == '|') return nullptr;
        at.lacks_offset = *name.begin != '[';
    } else {
        if (peek(p, end) != '+' && next == sequel::nothing)
            name.end = find_first_in<any_of<'+', '\t', '/', '['>>(whole, p);
        const char* const digits = after(name.end, end, "+0x");
        if (digits == nullptr || name.empty() || (p = skip_hex_number(digits, end)) == digits) return nullptr;
        at.offset = place_of(whole.begin, digits, p);
    }
    at.address = place_of(whole.begin, address.begin, address.end);
    at.name = place_of(whole.begin, name.begin, name.end);
    if (!precedes_path(p, end)) return p;
    span path = {p + 2, find_first_in<location_marks>(whole, p + 2)};
    if (peek(path.end, end) != ')') {
        if (next != sequel::nothing) return nullptr;
        path.end = find_first_in<any_of<'(', ')'>>(whole, path.end);
        if (peek(path.end, end) != ')' || offset_start(path) != path.end) return nullptr;
    }
    at.object = place_of(whole.begin, path.begin, path.end);
    return path.end + 1;
}

/// Locates the parts of a location that starts with `address`.
PERFCORE_DETAIL_HOT void locate_location(const span& address, const char* end, field_use objects, script_location& at) {
    if (!scans_wide || locate_plain_parts(address, end, sequel::nothing, at) != end)
        locate_parts(address, end, objects, at);
    // An address that is too long has touched the field before it.
    if (address.size() > address_width) at.address.begin = static_cast<uint16_t>(at.address.end - address_width);
}

PERFCORE_DETAIL_HOT void emit_text(const char* record, const place& field, optional_text& value) {
    if (field.is_present()) value.set(field.in(record));
}

PERFCORE_DETAIL_HOT void emit_location(const char* record, const script_location& at, output& out) {
    emit_text(record, at.address, out.frame.address);
    emit_text(record, at.name, out.function.name);
    emit_text(record, at.offset, out.frame.offset);
    emit_text(record, at.object, out.function.dso);
    out.frame.is_inlined = at.is_inlined;
    out.function.name_is_cut = at.name_is_cut;
}

/// Whether a word starts the fields that come after a location: an instruction, registers, the target of a branch,
/// a stack of branches with their flags, or the size of a page.
inline bool starts_trailing_fields(const span& word) {
    return is_listed(word, "ilen: insn: IPC: => N/A 4K 16K 64K 2M 32M 512M 1G ") || starts_with(word, "ABI:") ||
           after_pattern(word.begin, word.end, "0x*/0x") != nullptr || contains(word, "/-/-/");
}

/// Whether a name has opened more angle brackets than it has closed.
inline bool is_in_template(const char* p, const char* end) {
    ptrdiff_t open = 0;
    for (; p != end; ++p) {
        if (*p == '<') ++open;
        if (*p == '>') --open;
    }
    return open > 0;
}

/// Where the location whose address ends at `p` surely ends: after its object, or else its offset. Null if another
/// address or the end of the text comes first.
inline const char* sure_location_end(const char* p, const char* end) {
    const char* const symbol = p;
    unsigned hex_words_left = 4;  // each may be tried as an address in its turn, so this keeps the time linear
    for (p = skip_blanks(p, end); !opens_object(p, end);) {
        if (p == end) return nullptr;
        const span token = {p, token_end(p, end)};
        p = skip_blanks(token.end, end);
        if (opens_object(p, end)) break;
        if (closes_symbol(token)) {
            if (peek(p, end) == '(') break;
            return token.end;
        }
        if (is_address(token) ? (is_no_word(token) && !is_in_template(symbol, token.begin)) || --hex_words_left == 0
                              : token.end[-1] == ':' && is_digit(*token.begin))
            return nullptr;
    }
    return object_end(p, end);
}

/// The end of a frame whose symbol has no spaces, as most have not, or null. No head can start like that.
inline const char* plain_frame_end(const char* address_end, const char* end) {
    const span symbol = token_at(address_end, end);
    if (symbol.empty()) return nullptr;
    const char* const next = skip_blanks(symbol.end, end);
    if (!opens_object(next, end)) {
        if (!closes_symbol(symbol)) return nullptr;
        if (peek(next, end) != '(') return symbol.end;
    }
    return object_end(next, end);
}

// The first line of a perf script sample. No title says which fields it has, but their order is fixed:
// command, ids, CPU, mode, time of day, time, period, event, payload, location.

/// What a head was recognised by.
enum class anchor : uint8_t {
    none,
    shape,     ///< It could be a command with some numbers, but so could much else.
    location,  ///< An address and a symbol.
    event,     ///< An id and the name of an event.
    time,
};

/// Where the fields of a head are, as far as its event.
struct head_fields {
    anchor found_by;
    bool is_of_tracepoint;
    uint16_t end;  ///< Of the last field.
    place comm;
    place pid;
    place tid;
    place cpu;
    printed_time time;
    place period;
    place event;

    bool has_long_comm() const { return size_t{comm.end} - comm.begin > longest_comm; }
    const place& first_id() const { return pid.is_present() ? pid : tid; }
};

constexpr size_t longest_id = 7;

// The least widths of the fields, with the blank in front.
constexpr size_t bare_cpu_width = 4;
constexpr size_t id_width = 6;
constexpr size_t mode_width = 6;
constexpr size_t period_width = 10;
constexpr size_t time_width = 13;
constexpr size_t comm_width = 16;

PERFCORE_DETAIL_HOT bool is_event_token(span token) {
    return token.size() >= 2 && token.end[-1] == ':' &&
           (is_letter(*token.begin) || skip_digits_and(token.begin, token.end, ":.") != token.end);
}

/// Tells an event from a word of prose that has a colon after it.
inline bool is_likely_event(span token) {
    const span name = {token.begin, token.end - 1};
    if (contains_any(name, ";<")) return false;
    const bool is_raw = *name.begin == 'r' && is_likely_address(span{name.begin + 1, name.end});
    return is_raw || contains_any(name, ":-/_.") ||
           is_listed(name, "cycles instructions branches faults cs migrations ");
}

/// `sched:sched_switch`, as against `cycles:pp`.
inline bool is_tracepoint(span event_name) {
    const char* const mark = find_first<any_of<':', '/'>>(event_name.begin, event_name.end);
    return peek(mark, event_name.end) == ':' && skip_any_of(mark, event_name.end, ":ukhIGHpPSDWebR") != event_name.end;
}

/// What stands for the event in a record that holds the user part of an earlier sample's stack.
PERFCORE_DETAIL_HOT const char* after_deferred_mark(const char* p, const char* end) {
    return after(p, end, "DEFERRED CALLCHAIN");
}

PERFCORE_DETAIL_HOT bool starts_side_band(const char* p, const char* end) {
    return after(p, end, "PERF_RECORD_") != nullptr || after_deferred_mark(p, end) != nullptr;
}

/// What follows the `VM: 3301 VCPU:001 ` of a guest's sample, or `p`.
inline const char* after_guest(const char* p, const char* end) {
    while (const char* const rest = after_any_pattern(p, end, "VM:_9 _\0VCPU:9 _\0VCPU:-9 _\0")) p = rest;
    return p;
}

/// The class of the bytes that are neither in an address nor in its padding.
struct not_of_address {
    template <class Bytes>
    static PERFCORE_DETAIL_HOT auto hits(Bytes bytes) -> decltype(equal(bytes, ' ')) {
        return others(within(bytes, '0', '9') | within(bytes, 'a', 'f') | any_of<' ', '\t'>::hits(bytes));
    }
};

/// A line that may be a head, and what was located in it. It walks the line with one cursor, which keeps the stack
/// small.
class head_line {
public:
    head_line() = default;
    head_line(const span& record, spacing blanks) { locate_fields(record, blanks); }

    /// Locates the fields as far as the event. With no time and no event it finds none, and the anchor is `none`.
    PERFCORE_DETAIL_APART void locate_fields(const span& record, spacing blanks) {
        const size_t longest_head = 192;
        text = record;
        widths = blanks;
        const char* const limit = at_most(skip_indent(text.begin, text.end), text.end, longest_head);
        anchor best = anchor::none;
        const char* event_end = nullptr;
        for (const char* p = text.begin; (p = find_byte(p, limit, ':')) != limit;) {
            if (!at_boundary(++p, text.end)) continue;
            step_to_word_before(p);
            // A time may have lost one of its decimals.
            const size_t decimals = decimals_of_time(word_);
            if (decimals >= fewest_time_decimals - 1) {
                begin_fields(p, anchor::time);
                at.time =
                    printed_time{place_at(word_.begin, p - 1), static_cast<uint8_t>(decimals), time_unit::seconds};
                locate_task(word_.begin);
                // Past an event, a time with too much in front of it is in the payload.
                if (at.has_long_comm() && (best == anchor::event || !at.tid.is_present())) break;
                return locate_after_time();
            }
            if (!is_event_token(word_)) continue;
            locate_before_event();
            if (at.found_by <= best || at.has_long_comm()) continue;
            best = at.found_by;
            event_end = p;
        }
        if (locate_before_side_band(event_end != nullptr ? event_end : limit)) return;
        if (event_end == nullptr) return begin_fields(text.begin, anchor::none);
        step_to_word_before(event_end);
        locate_before_event();
    }

    /// Locates the period and the event, given the time.
    PERFCORE_DETAIL_HOT void locate_after_time() {
        step_to_word(fields_end());
        if (word_is_number()) {
            const span number = word_;
            step_to_word(number.end);
            const bool may_be_address = widths == spacing::kept ? distance(fields_end(), number.end) > address_width
                                                                : !word_.empty() && !is_likely_address(word_);
            if (may_be_address && !is_event_token(word_)) return;
            at.period = place_at(number.begin, number.end);
            at.end = at.period.end;
        }
        if (is_event_token(word_) && !starts_side_band(word_.begin, word_.end)) take_event();
    }

    /// After locate_fields(): finds the location, and by it the fields of a head that has no other anchor.
    PERFCORE_DETAIL_HOT void locate_rest() {
        location = span{text.end, text.end};
        location_is_sure = may_have_location() && !is_side_band() && find_location();
        if (at.found_by == anchor::none) {
            const char* const operation = find_literal(text.begin, location.begin, " |OP ");
            // The number of a data source comes before its words.
            const char* const end =
                operation != location.begin ? back_over_token(text.begin, operation) : location.begin;
            locate_task(locate_untimed_period(end));
            if (at.has_long_comm()) return;
            at.end = offset_in(text.begin, end);
            at.found_by = anchor::shape;
        }
        const size_t fewest_digits = widths == spacing::kept ? 4 : address_width;
        if (at.found_by == anchor::shape && (location_is_sure || address().size() >= fewest_digits))
            at.found_by = anchor::location;
    }

    /// ftrace joins a task to its id, as in `bash-4021`, and prints no period. Only a period tells `job-3` from that.
    bool is_of_trace() const {
        if (at.found_by != anchor::time || at.period.is_present() || names_task()) return false;
        const char* const id = back_over_digits(text.begin, comm().end);
        return at.cpu.is_present() && id != comm().end && before(text.begin, id, "-") != nullptr;
    }

    /// Whether collapsed text starts with this head, and not with other words before it.
    bool leads_text() const { return at.found_by >= anchor::event && !at.has_long_comm(); }

    const char* fields_end() const { return text.begin + at.end; }
    span comm() const { return at.comm.in(text.begin); }
    bool names_task() const { return at.comm.is_present() && at.tid.is_present(); }
    bool has_padded_id() const { return names_task() && size_t{at.first_id().end} - at.comm.end >= id_width; }
    /// Where a payload or a location would start.
    PERFCORE_DETAIL_HOT const char* after_fields() const { return skip_indent(fields_end(), text.end); }
    bool is_side_band() const { return starts_side_band(after_fields(), text.end); }

    // After locate_rest().
    bool has_payload() const { return after_fields() < location.begin; }
    span payload() const {
        const char* const begin = after_fields();
        return span{begin, begin < location.begin ? back_over_blanks(begin, location.begin) : begin};
    }
    span address() const { return span{location.begin, token_end(location.begin, location.end)}; }
    bool has_fields() const { return skip_blanks(text.begin, location.begin) != location.begin; }

    /// Whether the words after the location are none of its fields. A physical address is one, and so is an instruction
    /// after a tab.
    bool has_surplus() const {
        const span next = token_at(location.end, text.end);
        return !next.empty() && !starts_trailing_fields(next) && !is_address(next) && !is_source_location(next) &&
               !contains(span{location.end, next.begin}, '\t');
    }

    /// The columns that a word takes with the blanks in front of it.
    size_t width_of(span word) const { return distance(back_over_blanks(text.begin, word.begin), word.end); }
    size_t width_of_time() const { return width_of(at.time.number.in(text.begin)); }

    spacing widths;
    bool location_is_sure;  ///< An offset or an object ends it.
    alignas(uint32_t) head_fields at;
    span text;
    span location;  ///< Empty if there is none.

private:
    place place_at(const char* begin, const char* end) const { return place_of(text.begin, begin, end); }

    PERFCORE_DETAIL_HOT void step_to_word(const char* p) {
        word_.begin = skip_indent(p, text.end);
        word_.end = find_first_in<any_of<' ', '\t'>>(text, word_.begin);
    }
    void step_to_word_before(const char* p) {
        word_.end = back_over_blanks(text.begin, p);
        word_.begin = back_over_token(text.begin, word_.end);
    }
    void step_back() { step_to_word_before(word_.begin); }
    bool word_is_number() const { return is_all_digits(word_); }

    void begin_fields(const char* end, anchor found_by) {
        at = head_fields();
        at.end = offset_in(text.begin, end);
        at.found_by = found_by;
    }

    void take_event() {
        at.event = place_at(word_.begin, word_.end - 1);
        at.is_of_tracepoint = is_tracepoint(span{word_.begin, word_.end - 1});
        at.end = offset_in(text.begin, word_.end);
    }

    /// Takes the word for the event of a head that has no time.
    void locate_before_event() {
        begin_fields(word_.end, anchor::shape);
        take_event();
        const bool is_likely = is_likely_event(word_);
        locate_task(locate_untimed_period(word_.begin));
        if (is_likely && (at.tid.is_present() || at.period.is_present() || at.cpu.is_present()))
            at.found_by = anchor::event;
    }

    /// With no time, the name of a side-band record marks the end of its head, if that comes before `end`.
    bool locate_before_side_band(const char* end) {
        const char* name = find_literal(text.begin, end, "PERF_RECORD_");
        if (name == end) name = find_literal(text.begin, end, "DEFERRED CALLCHAIN");
        if (name == end) return false;
        begin_fields(name, anchor::event);
        locate_task(name);
        return at.tid.is_present() && !at.has_long_comm();
    }

    /// The end of an id, which is -1 where perf does not know it; or null.
    static const char* after_id(const char* p, const char* end) {
        const char* const digits_end = detail::after_id(p, end);
        return digits_end != nullptr ? digits_end : after(p, end, "-1");
    }

    /// `4021` or `4000/4021`.
    bool locate_ids() {
        const char* const slash = after_id(word_.begin, word_.end);
        if (slash != word_.end) {
            if (slash == nullptr || *slash != '/' || after_id(slash + 1, word_.end) != word_.end) return false;
            at.pid = place_at(word_.begin, slash);
        }
        at.tid = place_at(slash != word_.end ? slash + 1 : word_.begin, word_.end);
        return true;
    }

    /// Steps to the last word in front of the time of day and the mode, which have no values.
    void step_to_task(const char* end) {
        const size_t clock_size = 15;  // 10:20:30.123456
        step_to_word_before(end);
        if (word_.size() >= clock_size && word_.begin[2] == ':' && word_.begin[5] == ':') {
            step_back();
            step_back();
        }
        if (!is_made_of(word_, "KUHGgMESp")) return;
        const char* const field_end = back_over_blanks(text.begin, word_.begin);
        if (field_end == text.begin) return;
        // It follows an id, a CPU or a padded command.
        if (is_digit(field_end[-1]) || field_end[-1] == ']' ||
            (distance(text.begin, word_.begin) == comm_width + 1 && distance(word_.end, end) >= mode_width))
            step_back();
    }

    /// Steps back over `[002]`, or the bare number that -L prints after an id.
    void locate_cpu() {
        const char* digits = word_.begin;
        if (word_.size() >= sizeof "[002]" - 1 && after_any_pattern(digits, word_.end, "[9]\0[-9]\0") == word_.end) {
            ++digits;
            step_back();
        } else {
            if (widths != spacing::kept || width_of(word_) > bare_cpu_width || !word_is_number()) return;
            step_back();
            if (!word_is_number() || width_of(word_) < id_width) return step_to_word(digits);
        }
        locate_id(text, digits, at.cpu);
    }

    /// Whether a number is no word of the command that starts at `first`. A short id is padded, unless the time is not
    /// padded either. A command that stands alone is sixteen columns wide.
    bool word_may_be_id(const char* first) const {
        if (widths != spacing::kept || contains(word_, '/')) return true;
        const size_t width = width_of(word_);
        if (word_.begin == first) return width < comm_width;
        // The columns were narrowed, and hardly anyone prints the CPU without the id.
        if (at.cpu.is_present() && first != text.begin && distance(text.begin, word_.end) < comm_width) return true;
        const size_t most_thread_digits = 2;  // as in `worker 12`
        return word_.size() > most_thread_digits || width > word_.size() + 1 ||
               distance(first, word_.end) > longest_comm || (at.time.is_present() && width_of_time() < time_width);
    }

    /// Locates all that is in front of the time or the period, from the right. What is left over is the command.
    PERFCORE_DETAIL_APART void locate_task(const char* end) {
        step_to_task(end);
        locate_cpu();
        const char* const first = after_guest(skip_indent(text.begin, word_.begin), word_.begin);
        end = word_may_be_id(first) && locate_ids() ? back_over_blanks(first, word_.begin) : word_.end;
        if (end != first) at.comm = place_at(first, end);
    }

    /// Locates the period where no time parts it from the ids. Returns the end of what is left.
    PERFCORE_DETAIL_APART const char* locate_untimed_period(const char* end) {
        step_to_word_before(end);
        if (!word_is_number()) return end;
        const span number = word_;
        if (widths == spacing::kept) {
            if (width_of(word_) < period_width && (number.begin != text.begin || number.size() <= longest_id))
                return end;
        } else {
            step_back();
            if (!is_digits_and(word_, "/-[]:.")) return end;
        }
        at.period = place_at(number.begin, number.end);
        return number.begin;
    }

    /// Then hex after it is an address, even if an author took away its padding.
    PERFCORE_DETAIL_HOT bool has_event_without_payload() const { return at.event.is_present() && !at.is_of_tracepoint; }

    /// Whether the word, which has the padding from `field` in front, is hex and stands as an address does.
    PERFCORE_DETAIL_HOT bool word_is_address(const char* field) const {
        const bool is_padded = distance(field, word_.end) >= address_width;
        const size_t shortest_unpadded = 6;
        if (widths == spacing::kept && !is_padded &&
            !(field == fields_end() && word_.size() >= shortest_unpadded && has_event_without_payload()))
            return false;
        if (skip_hex(skip_hex_number(word_.begin, text.end), word_.end) != word_.end) return false;
        return is_padded || is_no_word(word_) ||
               (at.end != 0 && word_.begin == fields_end() + 1 && !at.is_of_tracepoint);
    }

    /// As printed, an address and its padding are a run of sixteen bytes, which few payloads have.
    PERFCORE_DETAIL_HOT bool may_have_location() const {
        if (widths != spacing::kept) return fields_end() != text.end;
        for (const char* p = fields_end(); distance(p, text.end) >= address_width;) {
            const char* const run = find_last<not_of_address>(p, p + address_width);
            if (run == p) return true;
            p = run;
        }
        return fields_end() != text.end && has_event_without_payload();
    }

    /// Of several numbers the last is the code: a data address, its source and weights come before it. A tracepoint's
    /// payload may hold any number, so there a location must be sure. Returns whether it is.
    PERFCORE_DETAIL_APART bool find_location() {
        // Every version decodes a data source as words between bars, with the lock among the last.
        const char* const lock = find_literal(fields_end(), text.end, "|LCK ");
        const bool has_data_source = lock != text.end;
        bool is_sure = false;
        for (const char* field = has_data_source ? lock : fields_end(); field != text.end; field = word_.end) {
            step_to_word(field);
            if (!location.empty() && starts_trailing_fields(word_)) {
                if (!is_sure) location.end = field;
                break;
            }
            if (!word_is_address(field)) continue;
            if (const char* const sure_end = sure_location_end(word_.end, text.end)) {
                location = span{word_.begin, sure_end};
                is_sure = true;
                word_.end = sure_end;
            } else if (!is_sure && !at.is_of_tracepoint) {
                const bool is_weight = has_data_source && word_.end == text.end && word_is_number();
                location = span{is_weight ? text.end : word_.begin, text.end};
            }
        }
        return is_sure;
    }

    span word_;
};

PERFCORE_DETAIL_HOT void emit_task_id(const char* record, const place& id, optional_id& value) {
    emit_id(record, id, value);
    if (id.is_present() && record[id.begin] == '-') value.set(UINT32_MAX);
}

/// Gives the fields that were located.
PERFCORE_DETAIL_HOT void emit_head(const span& text, const head_fields& at, output& out) {
    const char* const record = text.begin;
    emit_text(record, at.comm, out.origin.comm);
    emit_task_id(record, at.pid, out.origin.pid);
    emit_task_id(record, at.tid, out.origin.tid);
    emit_id(record, at.cpu, out.origin.cpu);
    emit_time(text, at.time, out.origin.time_ns, out);
    const span period = at.period.in(record);
    if (scans_wide && is_id_length(period.size())) {
        out.sample.period.set(digits_value(text, period, 0));
    } else if (!period.empty()) {
        out.read_count(out.sample.period, period, 0);
    }
    emit_text(record, at.event, out.sample.name);
}

// What a record of perf script leaves open once its spacing is lost.

/// Whether an address such as `ff` has passed for one of the words of a payload or a name.
inline bool holds_location(const char* p, const char* end) {
    for (token_cursor word{p, end}; !word.empty(); word.advance()) {
        if (is_address(word) && sure_location_end(word.end, end) != nullptr) return true;
    }
    return false;
}

/// Only widths tell two addresses from an address and a symbol such as `d0`, or from a payload's last number.
inline bool has_doubtful_location(const head_line& head) {
    if (!head.has_payload()) return false;
    const span& location = head.location;
    return location.empty() ? holds_location(head.fields_end(), location.begin)
                            : plain_frame_end(token_end(location.begin, location.end), location.end) == nullptr;
}

/// With no time, a short period could be the id, after a command that ends in a number.
inline bool has_doubtful_period(const head_line& head) {
    const span period = head.at.period.in(head.text.begin);
    return !head.at.time.is_present() && period.size() <= longest_id &&
           is_all_digits(token_before(head.text.begin, period.begin));
}

/// Whether only widths told what a head's numbers are. A time and an event tell it, but for `pool 4021 3`, which ends
/// in an id, in a word of its command, or in the bare CPU of `-L`.
inline bool needs_widths(const head_line& head) {
    const size_t most_cpu_digits = 3;
    const head_fields& at = head.at;
    if (!at.time.is_present()) return head.has_fields();
    if (!at.event.is_present() && at.period.is_present()) return true;
    // With no ids, later heads on the same line pass for a payload.
    if (!at.tid.is_present()) return head.has_payload();
    const span tid = at.tid.in(head.text.begin);
    return tid.size() <= most_cpu_digits && *tid.begin != '-' && contains(head.comm(), ' ');
}

/// Raises the doubts about heads that show no padding, unless other lines of their section have shown some.
class padding_watch {
public:
    void reset() { padding_ = padding::unseen; }
    void vouch() { padding_ = padding::seen; }
    bool is_seen() const { return padding_ == padding::seen; }
    /// The last head is in doubt unless its first frame is padded.
    bool is_awaited() const { return padding_ == padding::awaited; }

    void judge_head(const head_line& head, const line& in, bool repeats_fields, bool follows_blank, output& out) {
        if (head.widths == spacing::kept) return vouch();
        // A wrap takes only the padding of the address after it.
        const bool is_padded = in.blanks == spacing::rejoined && has_gap(in);
        if (!(is_padded && head.location.empty()) && has_doubtful_location(head)) out.raise(cause::guessed_columns);
        if (is_padded) return vouch();
        // The doubt is about the section's fields, so it is raised once.
        if (!head.at.time.is_present() && repeats_fields) return;
        if (has_doubtful_period(head)) out.raise(cause::guessed_columns);
        if (is_seen() || !needs_widths(head)) return;
        // As printed, a head above a stack may have no padding either.
        padding_ = padding::awaited;
        if (!follows_blank || !head.location.empty() || in.blanks == spacing::lost) give_up(out);
    }

    /// No padded frame has come.
    void give_up(output& out) {
        if (!is_awaited()) return;
        padding_ = padding::unseen;
        out.raise(cause::guessed_columns);
    }

private:
    enum class padding : uint8_t { unseen, awaited, seen };

    padding padding_;
};

/// The parts that the frames of a section have had. Later frames are read in their light.
struct frame_history {
    field_use objects;
    field_use sources;
    bool has_frames;
    uint8_t offset_run;  ///< Named frames in a row that had an offset, up to `telling_run`.

    static constexpr uint8_t telling_run = 3;
    bool expects_offset() const { return offset_run == telling_run; }

    /// Whether a name is not followed by what follows the others. With source lines, an inlined frame has no object.
    PERFCORE_DETAIL_HOT bool is_short(const script_location& at) const {
        return (at.lacks_offset && expects_offset()) || (!at.is_closed() && expects_object());
    }
    bool expects_object() const { return objects == field_use::seen && sources == field_use::unseen; }

    /// Whether the rest of a frame could be on the next line.
    PERFCORE_DETAIL_HOT bool may_go_on(const script_location& at) const {
        return !at.is_complete() && (expects_object() || !has_frames || is_short(at));
    }

    /// Raises what a frame shows of damage, and leaves out what may be wrong.
    PERFCORE_DETAIL_HOT void judge(const char* record, script_location& at, ending ends, output& out) {
        if (at.is_unmarked) at.end_name_at(record, measure_name(at.name.in(record)).end);
        if (at.flaw == location_flaw::surplus) return out.raise(cause::foreign_words);
        if (at.flaw == location_flaw::ends_in_object) return out.raise(cause::cut_record);
        const bool may_end_in_offset = ends == ending::input_end && expects_object() && !at.is_complete();
        at.name_is_cut = is_short(at);
        if (at.name_is_cut || may_end_in_offset) out.raise(cause::cut_record);
        if (may_end_in_offset) at.offset = place();
        if (ends == ending::cut && !at.is_closed()) at.name_is_cut = true;
    }

    PERFCORE_DETAIL_HOT void add(const script_location& at) {
        if (at.object.is_present()) objects = field_use::seen;
        if (at.offset.is_present() && !expects_offset()) ++offset_run;
        if (at.lacks_offset) offset_run = 0;  // it may begin a capture that has none
        has_frames = true;
    }
};

// Where a head or a frame of perf script ends in collapsed text.

inline bool is_id_word(span word) { return is_digits_and(word, "/-"); }
inline bool is_cpu_word(span word) { return word.size() > 2 && *word.begin == '[' && is_digit(word.begin[1]); }

/// The last word of the command of the head whose time or event is `anchor_token`.
inline span last_word_of_comm(const char* begin, const span& anchor_token) {
    span word = token_before(begin, anchor_token.begin);
    if (!is_time_token(anchor_token) && is_all_digits(word)) {
        const span earlier = token_before(begin, word.begin);
        if (is_digits_and(earlier, "/[]")) word = earlier;
    }
    if (starts_with(word, "[")) word = token_before(begin, word.begin);
    const bool is_id = is_id_word(word);
    return is_id ? token_before(begin, word.begin) : word;
}

/// Whether two words of a payload could be a frame that has no offset and no object.
inline bool could_be_frame(const span& address, const span& symbol) {
    return is_address(address) && !symbol.empty() && !contains(symbol, '=') &&
           (is_letter(*symbol.begin) || is_one_of(*symbol.begin, "_<") || starts_with(symbol, "0x") ||
            starts_with(symbol, "(anonymous"));
}

/// Takes a source location, with any mark, off the front of collapsed text.
inline step cut_source(line& rest, const frame_history& frames, output& out) {
    const span source = token_at(rest.begin, rest.end);
    // A command such as `kworker/0:1` has the same shape, but its ids come next.
    const span second = token_at(source.end, rest.end);
    const span third = token_at(second.end, rest.end);
    const bool is_comm = is_id_word(second) && (is_time_token(third) || is_event_token(third) || is_cpu_word(third));
    if (!is_source_location(source) || is_comm) return step::declined;
    rest.end = equals(second, "(inlined)") ? second.end : source.end;
    if (frames.sources == field_use::unseen && !contains(rest, '.')) out.raise(cause::guessed_boundary);
    return step::done;
}

/// The end of a frame that has neither an object nor an offset to end it, or null if it has no likely address.
inline const char* guess_frame_end(const span& address, const char* end, output& out) {
    if (!is_likely_address(address)) return nullptr;
    out.raise(cause::guessed_name);
    const span name = token_at(address.end, end);
    return name.empty() || is_likely_address(name) ? address.end : find_name_end(name.begin, end, out);
}

/// A frame that another follows need not wait for a source.
PERFCORE_DETAIL_HOT bool is_before_frame(const char* p, const char* end) {
    const span next = address_at(p, end);
    return next.begin != p && !next.empty() && next.end != end;
}

/// `end` is null if the text starts with no frame after all.
inline step cut_frame(line& rest, const char* end, const frame_history& frames, output& out) {
    if (end == nullptr) return step::declined;
    if (frames.objects == field_use::unseen && end[-1] == ')') {
        // `(sd-pam)` is an object, or the command of the next sample.
        const char* const object = opening_parenthesis(rest.begin, end);
        if (object == nullptr || !opens_object(object, end)) out.raise(cause::guessed_name);
    }
    rest.next = is_before_frame(end, rest.end) ? '\n' : '\0';
    rest.end = end;
    return step::done;
}

/// Finds where heads end. It remembers the commands and ids of some whose start was sure, since those tell where a
/// payload in front of them ends.
class head_cutter {
public:
    void reset() {
        for (uint16_t& slot : tasks_) slot = 0;
        next_is_guessed_ = false;
    }

    /// For text that starts with no plain frame. `address` is its first word if that could start a frame, or else
    /// empty.
    step cut(line& rest, const head_line& head, const span& address, const frame_history& frames,
             const padding_watch& padding, output& out) {
        // `1337 main app 4021 ...` is a frame and a head, or a command of three words.
        const char* const comm_end = head.comm().end;
        const bool could_be_both =
            !address.empty() && comm_end > address.end && token_at(address.end, comm_end).end < comm_end;
        const bool is_likelier_frame = could_be_both && is_likely_address(address);
        if (!is_likelier_frame && head.leads_text()) {
            if (could_be_both) out.raise(cause::guessed_boundary);
            if (!next_is_guessed_ && head.names_task()) note(span{head.comm().begin, rest.begin + head.at.tid.end});
            next_is_guessed_ = false;
            // Only a tracepoint or a side-band record has more than its fields.
            rest.end =
                head.at.is_of_tracepoint || head.is_side_band() ? payload_end(head, frames, out) : head.fields_end();
            // With no event, the numbers after the time could be its period or the start of its stack.
            if (!padding.is_seen() && !head.at.event.is_present() && rest.end == head.fields_end())
                out.raise(cause::guessed_columns);
            return step::done;
        }
        if (address.empty()) return step::declined;
        const char* const end = sure_location_end(address.end, is_likelier_frame ? comm_end : rest.end);
        if (end != nullptr && holds_location(token_at(address.end, end).end, end)) out.raise(cause::guessed_name);
        return cut_frame(rest, end != nullptr ? end : guess_frame_end(address, rest.end, out), frames, out);
    }

private:
    static uint16_t mark_of(uint32_t print) { return static_cast<uint16_t>(print >> 16U | 1U); }
    uint16_t& slot_for(uint32_t print) { return tasks_[print % count_of(tasks_)]; }
    void note(span task) { slot_for(fingerprint_of(task)) = mark_of(fingerprint_of(task)); }

    const char* payload_end(const head_line& head, const frame_history& frames, output& out) {
        const char* const rest = head.fields_end();
        const char* const end = head.text.end;
        const bool frames_are_marked = frames.objects == field_use::seen || frames.expects_offset();
        const char* bare_frame = end;  // the first word that could be the symbol of one
        const char* found = end;
        span earlier = {rest, rest};
        for (token_cursor token(rest, end); found == end && !token.empty(); earlier = token, token.advance()) {
            const bool starts_frame = is_address(token) && sure_location_end(token.end, end) != nullptr;
            if (starts_frame && plain_frame_end(token.end, end) == nullptr) out.raise(cause::guessed_boundary);
            if (starts_frame || is_header_mark(token, end)) {
                found = earlier.end;
                break;
            }
            if (bare_frame == end && !frames_are_marked && could_be_frame(earlier, token)) bare_frame = token.begin;
            const bool is_anchor = head.at.found_by == anchor::time
                                       ? is_time_token(token)
                                       : is_event_token(token) && is_all_digits(earlier) && is_likely_event(token);
            if (!is_anchor) continue;
            if (!head.names_task()) out.raise(cause::guessed_boundary);
            found = back_over_blanks(rest, comm_start(rest, last_word_of_comm(rest, token), end, out));
        }
        if (bare_frame < found) out.raise(cause::guessed_boundary);
        return found;
    }

    /// Where the command that ends with `last_word` starts, in the text after `begin`. Raises any doubt.
    const char* comm_start(const char* begin, const span& last_word, const char* end, output& out) {
        const char* const id_end = token_at(last_word.end, end).end;
        const char* known = nullptr;
        bool has_choice = false;
        for (span word = last_word; !word.empty() && distance(word.begin, last_word.end) <= longest_comm;
             word = token_before(begin, word.begin)) {
            const uint32_t print = fingerprint_of(span{word.begin, id_end});
            if (slot_for(print) == mark_of(print)) known = word.begin;
            if (contains(word, '=')) break;
            has_choice = has_choice || (word.begin != last_word.begin && !is_all_digits(word));
        }
        if (known != nullptr) return known;
        next_is_guessed_ = has_choice || !is_letter(peek(last_word.begin, end)) || contains(last_word, '=') ||
                           last_word.size() > longest_comm;
        if (next_is_guessed_) out.raise(cause::guessed_boundary);
        return guess_comm_start(begin, last_word);
    }

    bool next_is_guessed_;
    guarded<uint16_t, 64> tasks_;
};

PERFCORE_DETAIL_APART bool is_led_by_head(const span& rest) {
    const head_line head(rest, spacing::lost);
    return head.leads_text() && !head.is_of_trace();
}

/// A sample on one line has two locations if it has a data address, and then the second ends the line.
inline bool ends_fault_sample(span whole, span word) {
    const char* const next = opens_object(word.begin, whole.end) ? word.begin : skip_blanks(word.end, whole.end);
    return (next == whole.end || (*next == '(' && object_end(next, whole.end) == whole.end)) &&
           contains(whole, "faults");
}

/// Whether the text after a time or an event has more locations than one sample has.
inline bool has_several_locations(span whole, const char* p) {
    unsigned objects = 0;
    unsigned offsets = 0;
    for (token_cursor word{p, whole.end}; !word.empty(); word.advance()) {
        const bool is_object = opens_object(word.begin, whole.end);
        if (!is_object && objects + offsets != 0 && is_source_location(word)) return true;
        if (!is_object && (!closes_symbol(word) || contains(word, '='))) continue;
        if (++(is_object ? objects : offsets) >= 2 && (objects > 2 || offsets > 2 || !ends_fault_sample(whole, word)))
            return true;
    }
    return false;
}

/// Whether a line has two heads, or a head and its stack.
inline bool has_several_samples(span whole) {
    const span text = before_comment(whole);
    for (span label = next_label(text, text.begin); !label.empty(); label = next_label(text, label.end)) {
        if (is_time_token(label) ||
            (is_all_digits(token_before(text.begin, label.begin)) && is_event_token(label) && is_likely_event(label)))
            return has_two_heads(text) || has_several_locations(text, label.end);
    }
    return false;
}

/// The columns of a section. Events may differ in their CPU and period, but all have the same ids and time, and padded
/// fields keep their width.
template <class Config>
class script_columns {
public:
    void reset() {
        memory_.forget();
        samples_ = sample_count::none;
    }
    /// Text that is no sample came between, so the next head may be of another capture.
    void forget() {
        memory_.forget();
        if (samples_ == sample_count::one) samples_ = sample_count::more;
    }
    void count_sample() { samples_ = samples_ == sample_count::none ? sample_count::one : sample_count::more; }

    /// head_line::locate_fields(), which a learnt layout spares the search. Above a stack a command is not padded, so a
    /// layout starts after its first word. That is at `indent_end`.
    PERFCORE_DETAIL_HOT void locate(head_line& head, const span& text, const char* indent_end, spacing widths) {
        const span first = {indent_end, token_end(indent_end, text.end)};
        if (!has_shapes || !is_plain_word(first)) return head.locate_fields(text, widths);
        const auto* const known = memory_.recall(span{first.end, text.end});
        if (known != nullptr && known->fields.widths == widths &&
            at_boundary(first.end + known->shape.size(), text.end)) {
            head.text = text;
            head.widths = widths;
            head.at = known->fields.at;
            const int shift = offset_in(text.begin, first.end) - known->fields.start;
            if (shift != 0) move(head.at, shift);
            head.at.comm.begin = offset_in(text.begin, first.begin);
            if (!head.at.has_long_comm()) return head.at.event.is_present() ? void() : head.locate_after_time();
        }
        head.locate_fields(text, widths);
        if (known == nullptr) learn(head, first.end);
    }

    /// Whether a head has just the fields that the last had.
    bool repeats(const head_fields& at) const { return fields_of(at).bits == memory_.last(measure::fields); }

    /// Raises what a head shows of damage, and takes out the fields that may be wrong.
    PERFCORE_DETAIL_HOT void judge_head(head_line& head, ending ends, output& out) {
        head_fields& at = head.at;
        const size_t period = at.period.is_present() ? size_t{at.period.end} - at.time.number.end : 0;
        const size_t id = size_t{at.first_id().end} - at.comm.end;
        const size_t time = at.time.size();
        const size_t last_period = exchange(measure::period, period);
        const size_t last_id = exchange(measure::id, at.first_id().begin > at.comm.end + 1 ? id : 0);
        const size_t last_time = exchange(measure::time, time);
        exchange(measure::indent, is_blank(*head.text.begin) ? 1 : 0);
        judge_fields(at, ends, out);

        const bool is_padded = head.widths == spacing::kept;
        // With --deltatime a time may be shorter than the last, but then it is padded.
        const bool has_lost_seconds =
            is_padded && time + 1 == last_time && (last_time >= time_width || head.width_of_time() == time_width - 1);
        if (at.time.is_present() && (has_lost_seconds || (at.time.decimals != 6 && at.time.decimals != 9))) {
            at.time.number = place();
            out.raise(cause::impossible_value);
        }
        if (is_padded && last_period == period_field && period == period_field - 1) {
            at.period = place();
            out.raise(cause::broken_layout);
        }
        // Lost bytes narrow one field, and an author several.
        const bool is_narrowed = period != 0 && period < last_period;
        if (is_padded && id + 1 == last_id && (last_id == id_width || last_id == wide_id_width) && !is_narrowed) {
            at.pid = at.tid = place();
            out.raise(cause::broken_layout);
        }
    }

    /// An author changes all the frames alike, so one that leaves perf's column has lost bytes. One at the margin,
    /// below a padded command, is the rest of that line.
    PERFCORE_DETAIL_HOT void judge_frame(const span& address, const line& in, output& out) {
        const size_t column = *in.begin == '\t' && !address.empty() ? distance(in.begin, address.end) : 0;
        const bool was_aligned = exchange(measure::address, column) == address_width + 1;
        if (column == address_width + 1 || in.blanks == spacing::lost) return;
        if (was_aligned || (address.begin == in.begin && memory_.last(measure::indent) != 0))
            out.raise(cause::broken_layout);
    }

private:
    /// Which fields a head has, and their widths. That of the id is kept only if it is padded.
    enum class measure : uint8_t { fields, id, time, period, indent, address, count };
    enum class field : uint8_t { id, time, period, event };
    enum class sample_count : uint8_t { none, one, more };

    struct learnt_head {
        head_fields at;  ///< As far as the event, or else the time.
        uint16_t start;  ///< Of the layout, in the line that `at` was found in.
        spacing widths;
    };

    static constexpr uint8_t shapes = 12;
    static constexpr bool has_shapes = scans_wide && has_room_for_speed<Config>();
    static constexpr size_t wide_id_width = 8;                ///< Of later versions.
    static constexpr size_t period_field = period_width + 2;  ///< With the colon and the blank in front.

    /// Whether a head's first word can be nothing but the start of a command. `VM:` and `VCPU:` start a guest.
    static bool is_plain_word(const span& word) {
        return !word.empty() && is_letter(*word.begin) && word.end[-1] != ':' && *word.begin != 'V';
    }

    /// Only the length of its command tells whether a number with no padding is an id.
    void learn(const head_line& head, const char* start) {
        const bool has_sure_id = head.widths == spacing::kept ? head.has_padded_id() : head.names_task();
        if (head.at.found_by != anchor::time || !has_sure_id || head.at.has_long_comm()) return;
        learnt_head found = {head.at, offset_in(head.text.begin, start), head.widths};
        // Tracepoints have too many names to give each a shape.
        if (!head.at.event.is_present() || head.at.is_of_tracepoint) {
            found.at.period = found.at.event = place();
            found.at.is_of_tracepoint = false;
            found.at.end = static_cast<uint16_t>(found.at.time.number.end + 1);
        }
        memory_.learn(span{start, head.text.begin + found.at.end}, found);
    }

    static PERFCORE_DETAIL_HOT void move(head_fields& at, int by) {
        place* const fields[] = {&at.comm, &at.pid, &at.tid, &at.cpu, &at.time.number, &at.period, &at.event};
        for (place* const each : fields) {
            if (each->is_present())
                *each = place{static_cast<uint16_t>(each->begin + by), static_cast<uint16_t>(each->end + by)};
        }
        at.end = static_cast<uint16_t>(at.end + by);
    }

    /// Takes a measure, and returns that of the record before.
    PERFCORE_DETAIL_HOT uint8_t exchange(measure which, size_t found) {
        const uint8_t last = memory_.last(which);
        memory_.expect(which, static_cast<uint8_t>(found));
        return last;
    }

    static PERFCORE_DETAIL_HOT set_of<field> fields_of(const head_fields& at) {
        set_of<field> fields = {};
        if (at.tid.is_present()) fields.add(field::id);
        if (at.time.is_present()) fields.add(field::time);
        if (at.period.is_present()) fields.add(field::period);
        if (at.event.is_present()) fields.add(field::event);
        return fields;
    }

    PERFCORE_DETAIL_HOT void judge_fields(head_fields& at, ending ends, output& out) {
        const set_of<field> now = fields_of(at);
        const uint32_t last = exchange(measure::fields, now.bits);
        const set_of<field> gained = {now.bits & ~last};
        const set_of<field> lost = {last & ~now.bits};
        if (samples_ == sample_count::one && (gained.has(field::id) || gained.has(field::time)))
            out.raise(cause::cut_start);
        count_sample();
        if (!lost.has(field::id) && !lost.has(field::time) && !lost.has(field::event)) return;
        out.raise(ends == ending::input_end ? cause::cut_input : cause::broken_layout);
        // With a field gone, its neighbours have taken what is left of it.
        if (!now.has(field::time) || !now.has(field::id)) at.comm = at.pid = at.tid = place();
        if (!now.has(field::event)) at.period = place();
    }

    column_memory<Config, measure, learnt_head, shapes> memory_;
    sample_count samples_;
};

// The shapes of the lines that are no heads: frames, sources, and fields that have a line to themselves.

/// Whether any head has had a field, and whether the last had an id.
enum class head_history : uint8_t { unseen, without_id, with_id };

/// Frames are indented by a tab, which may have become this many spaces.
constexpr size_t frame_indent = 8;

PERFCORE_DETAIL_HOT bool is_under_head(const span& address, const line& in) {
    return *in.begin == '\t' || distance(in.begin, address.end) >= frame_indent + address_width ||
           find_byte(in.begin, address.begin, '\t') != address.begin;
}

/// Whether the words after an address could be one name, which has spaces only among its brackets.
inline bool is_one_name(const char* p, const char* end) {
    const span first = token_at(p, end);
    return first.end == end || contains_any(span{first.begin + 1, first.end}, "<(");
}

/// Whether a word ends in a colon, as a time and an event do.
PERFCORE_DETAIL_HOT bool has_label(span text) {
    return text.end[-1] == ':' || find_pair<':', ' '>(text.begin, text.end) != text.end;
}

/// The rest of a payload that was wrapped can start with a number too.
inline bool has_payload_field(span text) { return contains(text, '=') && !contains(text, "operator"); }

/// Whether padded fields follow a number, which is then an id or a command such as `1234`; or the words of a data
/// source.
PERFCORE_DETAIL_HOT bool precedes_padded_field(const char* p, const char* end) {
    if (distance(p, end) > 1 && is_letter(p[1])) return false;
    if (after(p, end, " |OP ") != nullptr) return true;
    for (; p != end && (is_digit(*p) || any_of<' ', '/', '[', ']', '-'>::hits(*p) != 0); ++p) {
        if (*p == ' ' && peek(p + 1, end) == ' ') return true;
    }
    return false;
}

/// The `file.c:12` at `begin`, after the indent of a source line; or nothing. Only ` (inlined)` may follow it.
PERFCORE_DETAIL_HOT span source_of(const line& in, const char* begin) {
    const char* const mark = before(begin, in.end, " (inlined)");
    const span where = {begin, mark != nullptr ? mark : in.end};
    if (!is_source_location(where)) return span{begin, begin};
    // A path with spaces has two more in front. So may a frame, and a head whose payload ends in `[120]`.
    const span first = {begin, token_end(begin, where.end)};
    const bool is_source =
        first.end == where.end || (distance(in.begin, begin) >= 2 && !is_address(first) && !has_label(where));
    return is_source ? where : span{begin, begin};
}

inline bool is_one_word_or_inlined(span words) {
    words.begin = token_end(words.begin, words.end);
    return words.empty() || equals(words, " (inlined)");
}

/// Authors cut the addresses off a stack. A name of several words must then have its offset, to be told from prose.
inline bool is_frame_without_address(const line& in, const char* name) {
    if (name == in.begin || opens_object(name, in.end) || has_label(in)) return false;
    return plain_frame_end(name, in.end) == in.end ||
           (contains(in, "+0x") && is_one_name(name, in.end) && sure_location_end(name, in.end) == in.end);
}

/// A line that is no sample. Any head that it has is emitted already.
inline step read_side_band(span content, output& out) {
    out.raise(note_kind::side_band, content);
    if (const char* const loss = after(content.begin, content.end, "PERF_RECORD_LOST")) {
        out.note.kind = note_kind::lost_events;
        const span count = {after(loss, content.end, " lost "), content.end};
        if (count.begin != nullptr && is_digit(peek(count.begin, count.end))) out.read_count(out.note.lost, count, 0);
    }
    if (!out.origin.pid.has_value()) out.origin.pid = out.origin.tid;
    return step::done;
}

/// Whether a line that has no head is one of them. `first` is its first word.
inline bool is_headless_side_band(const span& first) {
    const bool is_source_text = after_pattern(first.begin, first.end, "|9") != nullptr;
    return is_source_text || starts_trailing_fields(first) || starts_side_band(first.begin, first.end);
}

/// A line of `-F brstackinsn`: sixteen digits, a tab or what it has become, and an instruction.
PERFCORE_DETAIL_HOT bool is_instruction(const span& address, const line& in) {
    // A frame's name follows one space.
    if (address.size() != address_width || distance(address.end, in.end) < 2 ||
        (*address.end == ' ' && !is_one_of(address.end[1], " i")))
        return false;
    const char* const text = skip_blanks(address.end, in.end);
    return (*address.end == '\t' || distance(address.end, text) == frame_indent ||
            after(text, in.end, "insn: ") != nullptr) &&
           sure_location_end(text, in.end) == nullptr;
}

/// That, the `main+12:` above the instructions of a function, or a remark of the disassembler.
inline bool is_disassembly(const span& address, const line& in, head_history heads) {
    if (!address.empty()) return is_instruction(address, in);
    const span text = {address.begin, in.end};
    if (equals(text, "... not reaching sample ...") || starts_with(text, "mismatch of LBR")) return true;
    if (in.end[-1] != ':') return false;
    const char* const offset = back_over_digits(text.begin, text.end - 1);
    if (offset != text.end - 1 && offset != text.begin && offset[-1] == '+') return true;
    // Where the tab has become spaces, only an id tells a head from it.
    return *in.begin == '\t'
               ? !contains(text, ": ")
               : heads == head_history::with_id && token_end(text.begin, text.end) == text.end && is_blank(*in.begin);
}

// A head with no time and no event is a few words and a hex number. So are a register dump and a table of counters.

/// A line that has no gap may have been squeezed.
PERFCORE_DETAIL_HOT spacing spacing_of(const line& in) {
    return in.blanks == spacing::kept && has_gap(in) ? spacing::kept : spacing::lost;
}

/// How much a line shows by itself. A weak shape begins a section only with a head, or with another like it.
enum class evidence : uint8_t { none, weak, strong };

/// Whether a location is a line of `nm` or of a map of symbols: perf pads with no zeros, and prints no letter for a
/// type.
inline bool is_symbol_listing(const span& address, const char* end) {
    if (*address.begin == '0' && address.size() > 1) return true;
    const span second = token_at(address.end, end);
    const char* const third = skip_blanks(second.end, end);
    return second.size() == 1 && third != end && *third != '(';
}

/// For a frame with no head. Source code is indented too, and has words such as `be` and `1`.
inline evidence weigh_frame(const line& in) {
    const span address = address_at(in.begin, in.end);
    const size_t column = distance(in.begin, address.end);
    const bool is_aligned = column == address_width + 1;
    if (address.empty() || column <= address_width || !is_under_head(address, in) ||
        is_symbol_listing(address, in.end) || (!is_aligned && !is_no_word(address)))
        return evidence::none;
    if (sure_location_end(address.end, in.end) != nullptr) return evidence::strong;
    if (!is_one_name(address.end, in.end) || has_label(in)) return evidence::none;
    const span name = token_at(address.end, in.end);
    if (is_aligned) return name.empty() || is_likely_address(name) ? evidence::weak : evidence::strong;
    const size_t fewest_digits = 4;
    return address.size() < fewest_digits || (name.empty() && is_all_digits(address)) ? evidence::none : evidence::weak;
}

inline bool has_likely_event(const head_line& head) {
    return head.at.event.is_present() &&
           is_likely_event(span{head.text.begin + head.at.event.begin, head.fields_end()});
}

/// The `[unknown]` or `(/path)` of a table's row would pass for a location.
PERFCORE_DETAIL_APART bool has_cells_of_row(const span& text) {
    token_cursor word{text.begin, text.end};
    while (!word.empty() && !is_level_mark(word) && !is_percentage(word)) word.advance();
    return !word.empty();
}

/// Whether a head that has no anchor but its location is laid out as perf lays it out.
inline bool is_laid_out_as_sample(const head_line& head) {
    const span address = head.address();
    if (head.at.found_by != anchor::location || head.has_surplus() || is_symbol_listing(address, head.text.end) ||
        has_cells_of_row(head.text))
        return false;
    if (head.location_is_sure) return true;
    const size_t fewest_digits = 5;
    const size_t widest_field = 2 * address_width;  // the address, and the padding of the fields in front of it
    return address.size() >= fewest_digits && address.size() <= address_width &&
           head.width_of(address) <= widest_field && !starts_with(span{address.end, head.text.end}, "  ") &&
           before(head.text.begin, head.comm().end, ":") == nullptr &&
           (!head.at.event.is_present() || has_likely_event(head));
}

/// For a head that has no anchor but its location.
inline evidence weigh_location(const head_line& head) {
    if (!is_laid_out_as_sample(head)) return evidence::none;
    const span address = head.address();
    const span symbol = {skip_blanks(address.end, head.location.end), head.location.end};
    const bool is_padded = has_gap(head.text);
    const bool is_one = is_one_name(symbol.begin, symbol.end);
    // With no padding, a row of a table may end in the same way: `worker 12 [unknown]`, `40 4.76 f (/a.c:1)`.
    if (head.location_is_sure) {
        const bool ends_plainly =
            is_one || opens_object(token_at(token_end(symbol.begin, symbol.end), symbol.end).begin, symbol.end);
        return is_padded || (ends_plainly && !equals(symbol, "[unknown]")) ? evidence::strong : evidence::none;
    }
    // A dump of memory or a table of counters has only numbers, and registers have labels.
    if (!is_one || has_label(span{head.fields_end(), head.text.end})) return evidence::none;
    if (is_all_digits(address) && (symbol.empty() || is_digit(*symbol.begin))) return evidence::none;
    if (is_padded && (head.has_padded_id() || has_likely_event(head))) return evidence::strong;
    const size_t column = distance(head.text.begin, address.end);
    if (!symbol.empty()) return column == address_width + 1 ? evidence::strong : evidence::weak;
    return column > address_width && (is_padded || !head.has_fields()) ? evidence::weak : evidence::none;
}

/// Logs have times and labels too, but other words around them. After an event that is no tracepoint, those are a
/// number or the path of a cgroup.
inline bool is_telling_head(const head_line& head) {
    const head_fields& at = head.at;
    if (at.found_by < anchor::event) return false;
    if (!head.has_payload() || head.at.is_of_tracepoint) return true;
    const span first = token_at(head.fields_end(), head.text.end);
    if (head.is_side_band() || (head.has_padded_id() && (*first.begin == '/' || is_address(first)))) return true;
    return at.found_by == anchor::time && (head.names_task() || !head.location.empty() || at.period.is_present() ||
                                           (at.comm.is_present() && has_likely_event(head)));
}

/// How surely a line begins the text of perf script. A caller who names the format is a witness too.
inline certainty recognise_script(const line& in, const surroundings& around, uint64_t line_number) {
    const line* const next = around.next;
    const bool is_named = around.expected == format::perf_script;
    head_line head;
    evidence frame_below = evidence::none;
    bool has_witness = is_named;
    if (next != nullptr && !next->empty()) {
        head.locate_fields(*next, spacing_of(*next));
        // Above a head that has more fields, or a trace's event, it is what `tail -c` left of one.
        const bool has_other_time = head.at.found_by != anchor::time && is_time_token(next_label(*next, next->begin));
        if ((head.leads_text() && head.names_task()) || head.is_of_trace() || has_other_time) return certainty::none;
        head.locate_rest();
        frame_below = weigh_frame(*next);
        has_witness = is_named || weigh_location(head) != evidence::none;
    }
    const evidence frame = weigh_frame(in);
    if (frame == evidence::strong || (frame == evidence::weak && (is_named || frame_below != evidence::none)))
        return certainty::sure;
    head.locate_fields(in, frame_below != evidence::none ? spacing::kept : spacing_of(in));
    if (head.is_of_trace()) return certainty::none;
    head.locate_rest();
    // A head is known by the frames under it, however little it shows. A label such as `CR2:` is none.
    if (frame_below != evidence::none && head.at.found_by == anchor::shape &&
        (frame_below == evidence::strong || (head.location.empty() && (!has_label(in) || has_likely_event(head)))))
        return certainty::sure;
    if (next == nullptr && line_number == 1 && head.widths == spacing::kept && !head.names_task())
        return certainty::none;
    // Too long a command may be a log's label and a command.
    if (is_telling_head(head)) return head.at.has_long_comm() ? certainty::likely : certainty::sure;
    if (frame_below != evidence::none && head.at.found_by >= anchor::event) return certainty::sure;
    const evidence sample = weigh_location(head);
    return sample == evidence::strong || (sample == evidence::weak && has_witness) ? certainty::likely
                                                                                   : certainty::none;
}

/// Where a location stood.
enum class frame_origin : uint8_t { nowhere, head, line, tabbed_line };

/// A frame's source is on the line after it, so a frame may have to wait for that line. It waits as it was located.
template <size_t Capacity>
class waiting_frame {
public:
    void reset(char* spare_line) {
        spare_line_ = spare_line;
        origin_ = frame_origin::nowhere;
    }
    void drop() { origin_ = frame_origin::nowhere; }

    bool is_waiting() const { return origin_ != frame_origin::nowhere; }
    frame_origin origin() const { return origin_; }
    span text() const { return kept_.in(spare_line_); }
    const script_location& parts() const { return parts_; }
    uint8_t lines_back(const output& out) const { return static_cast<uint8_t>(out.line - line_); }

    void keep(span location, const script_location& parts, frame_origin origin, const output& out) {
        // A head that waited lies in the spare line itself, and must not be overwritten.
        const bool is_in_place = lies_in(span{spare_line_, spare_line_ + Capacity - 1}, location.begin);
        const size_t at = is_in_place ? distance(spare_line_, location.begin) : 0;
        move_bytes(spare_line_ + at, location.begin, location.size());
        kept_ = place{static_cast<uint16_t>(at), static_cast<uint16_t>(at + location.size())};
        parts_ = parts;
        origin_ = origin;
        line_ = static_cast<uint8_t>(out.line);
    }

private:
    frame_origin origin_;
    uint8_t line_;  ///< Its last bits, since it waits for few.
    place kept_;
    script_location parts_;
    char* spare_line_;
};

// Heads and frames that a mail client wrapped.

/// What the next line must start with, to be the rest of a record.
enum class missing_part : uint8_t { nothing, event, payload, location, symbol, object };

inline missing_part missing_from_location(const span& address, const char* end, const frame_history& frames) {
    script_location at;
    locate_location(address, end, frames.objects, at);
    if (!frames.may_go_on(at)) return missing_part::nothing;
    return at.offset.is_present() && at.flaw == location_flaw::none ? missing_part::object : missing_part::symbol;
}

inline missing_part missing_from_head(const line& in, const frame_history& frames) {
    head_line head(in, spacing::lost);
    if (!head.leads_text()) return missing_part::nothing;
    head.locate_rest();
    if (!head.location.empty()) return missing_from_location(head.address(), head.location.end, frames);
    if (head.fields_end() != in.end || head.at.is_of_tracepoint) return missing_part::payload;
    if (!head.at.event.is_present()) return missing_part::event;
    // A command is padded only where the location is on the same line.
    return is_blank(*in.begin) ? missing_part::location : missing_part::nothing;
}

inline bool starts_with_head(const line& in) { return head_line(in, spacing::lost).at.found_by >= anchor::event; }

/// The rest of a record starts at the margin, and is no record itself.
inline bool supplies(missing_part missing, const line& unfinished, const line& next) {
    const span first = {next.begin, token_end(next.begin, next.end)};
    if (first.empty() || *first.begin == '#') return false;
    if (missing == missing_part::event)
        return is_event_token(is_all_digits(first) ? token_at(first.end, next.end) : first);
    if (starts_with_head(next)) return false;
    if (missing == missing_part::object) return *first.begin == '(';
    if (missing == missing_part::location)
        return is_address(first) && (is_no_word(first) || sure_location_end(first.end, next.end) != nullptr);
    // A symbol can be spelt in hex, as `add` is.
    if (missing == missing_part::symbol && is_address(first) && !is_no_word(first) && has_gap(unfinished) &&
        opens_object(skip_blanks(first.end, next.end), next.end))
        return true;
    // Frames that lost their tab start at the margin too.
    if (is_address(first) &&
        (missing == missing_part::symbol || !has_gap(unfinished) || sure_location_end(first.end, next.end) != nullptr))
        return false;
    if (missing == missing_part::symbol)
        return !is_source_location(first) && (next.end[-1] == ')' || closes_symbol(next) || contains(next, "::"));
    // A payload is free text, so this line must look like one, and its first word must not have fitted.
    return unfinished.size() + first.size() >= narrowest_mail &&
           (is_digit(*first.begin) || unfinished.end[-1] == ':' ||
            find_first<any_of<'=', ')', ']'>>(next.begin, next.end) != next.end) &&
           !is_mark_of_author(next);
}

/// Whether a location was broken inside a word. Mail breaks only at blanks, and before a terminal would.
inline bool is_broken_in_word(const line& unfinished, const line& next) {
    if (!(fills_terminal(unfinished) || is_wider_than_mail(unfinished)) || is_blank(*next.begin) ||
        unfinished.end[-1] == ',')
        return false;
    // If the address stands alone, only more digits can touch it.
    const span first = token_at(next.begin, next.end);
    if (is_likely_address(token_before(unfinished.begin, unfinished.end)) && !is_address(first)) return false;
    return !opens_object(next.begin, next.end) && (has_gap(unfinished) || *unfinished.begin == '\t') &&
           (next.end[-1] == ')' || closes_symbol(next) || first.end == next.end) && !is_source_location(first) &&
           !is_mark_of_author(next) && !starts_with_head(next);
}

/// With its tab as one column, a line that fills a terminal would fit in a mail too. Then only a plain name, or an
/// object in brackets, cannot have had a space.
inline bool may_have_lost_space(const line& unfinished) {
    return unfinished.size() % widest_mail != 0 && !starts_with(token_before(unfinished.begin, unfinished.end), "([") &&
           contains_any(unfinished, "/<(:");
}

inline joint joint_of_sample(missing_part missing, const line& unfinished, const line& next) {
    if (has_trace_head(next)) return joint::none;
    const bool is_in_location = missing == missing_part::symbol || missing == missing_part::object;
    if (is_in_location && is_broken_in_word(unfinished, next))
        return may_have_lost_space(unfinished) ? joint::guessed : joint::tight;
    if (missing == missing_part::payload && is_broken_between_fields(unfinished, next) && !starts_with_head(next))
        return joint::space;
    if (!is_in_location && is_wider_than_mail(unfinished)) return joint::none;
    line rest = next;
    if (fills_terminal(unfinished) && *rest.begin == ' ') ++rest.begin;
    if (!supplies(missing, unfinished, rest)) return joint::none;
    return missing == missing_part::payload ? joint_in_payload(unfinished, next) : joint::space;
}

/// perf script: tells heads from frames, and keeps count of where in a sample the text is.
template <class Config>
class perf_script_format : public basic_format {
public:
    static constexpr format_description description() {
        return {built_with(feature::perf_script), set_with(event::earlier_stack_end, event::sample, event::frame),
                set_with(trait::looks_back, trait::takes_unexamined_lines), format::automatic};
    }

    static certainty probe(const line& in, const surroundings& around, output& scratch) {
        if (!around.expects(format::perf_script)) return certainty::none;
        if (lacks_spacing<Config>(in)) return is_led_by_head(in) ? certainty::sure : certainty::none;
        return recognise_script(in, around, scratch.line);
    }

    void start(const start_conditions& conditions) {
        position_ = position::before_section;
        // After a gap, frames with no head are the rest of a stack.
        heads_ = conditions.reason == opening::after_gap ? head_history::without_id : head_history::unseen;
        last_anchor_ = conditions.reason == opening::next_line ? anchor::shape : anchor::none;
        data_addresses_ = field_use::unseen;
        frames_ = frame_history();
        depth_ = cookie_ = whole_heads_ = 0;
        padding_.reset();
        columns_.reset();
        waiting_.reset(conditions.spare_line);
        if (reflows) cutter_->reset();
    }

    PERFCORE_DETAIL_HOT step read(line& in, output& out) {
        if (in.empty() && !waiting_.is_waiting()) return read_blank_line(out);
        const span address = address_at(in.begin, in.end);
        const bool goes_on = position_ == position::in_stack && !waiting_.is_waiting() && is_sure_frame(address, in);
        return goes_on ? read_frame(address, in, out) : read_any_line(address, in, out);
    }

    void flush(output& out) { return waiting_.is_waiting() ? release_frame(out) : close_sample(out); }

    step cut(line& rest, output& out) {
        if (waiting_.is_waiting()) {
            // A frame that has its tab was not collapsed, so neither was its source.
            if (waiting_.origin() != frame_origin::tabbed_line && cut_source(rest, frames_, out) == step::done)
                return step::done;
            release_frame(out);
            return step::again;
        }
        const span address = is_in_stack() ? address_at(rest.begin, rest.end) : span{rest.begin, rest.begin};
        if (!address.empty()) {
            // A plain frame that need not wait is read at once.
            script_location at;
            const char* end = position_ == position::in_stack
                                  ? locate_plain_parts(address, rest.end, sequel::other_records, at)
                                  : nullptr;
            if (end != nullptr && is_before_frame(end, rest.end)) {
                rest.end = end;
                rest.next = '\n';
                return take_frame(address, at, rest, out);
            }
            end = plain_frame_end(address.end, rest.end);
            if (end != nullptr) return cut_frame(rest, end, frames_, out);
        }
        columns_.locate(head_, rest, address.begin, spacing::lost);
        return cutter_->cut(rest, head_, address, frames_, padding_, out);
    }

    static bool is_many(span whole) { return has_several_samples(whole); }

    bool is_one(const line& in, output& /*scratch*/) const {
        if (is_in_stack() && is_sure_frame(address_at(in.begin, in.end), in)) return true;
        const head_line head(in, spacing::lost);
        return head.leads_text() && head.fields_end() == in.end;
    }

    /// A frame that waits goes out first, and the question is then asked again.
    bool is_unfinished(const line& in) const {
        return !waiting_.is_waiting() && missing_from(in) != missing_part::nothing;
    }

    joint joint_between(const line& unfinished, const line& next) const {
        return joint_of_sample(missing_from(unfinished), unfinished, next);
    }

private:
    enum class position : uint8_t {
        before_section,
        after_blank,
        between_samples,
        in_deferred_record,  ///< Whose sample has ended, so that its frames are notes.
        // From here on, a sample is open.
        in_one_line_sample,
        after_cookie,  ///< The stack goes on in the deferred record that has this cookie.
        in_stack,
        in_interrupted_stack,  ///< By one of perf's warnings, whose blank lines do not end it.
    };

    static constexpr bool reflows = has_any<Config>(feature::reflow);
    static constexpr bool repairs = has_repair<Config>();
    static constexpr uint8_t heads_to_trust = 16;  ///< After so many whole ones, no head waits for the next line.

    // Which kind of line. `address` is its first word if that is one, or else empty.

    bool is_in_stack() const { return position_ >= position::in_stack || position_ == position::in_deferred_record; }

    PERFCORE_DETAIL_HOT bool has_shape_of_frame(const span& address, const line& in, bool is_below_head) const {
        if (address.empty() || is_instruction(address, in)) return false;
        if (*in.begin != '\t' && precedes_padded_field(address.end, in.end)) return false;
        if (is_under_head(address, in)) return true;
        // Without the tab, only a head above tells a frame from a sample that has no other fields.
        const bool is_flush_left = address.begin == in.begin;
        const bool has_heads = heads_ != head_history::unseen;
        if (!is_below_head) return position_ == position::after_blank && !has_heads && is_flush_left;
        return (has_heads || is_flush_left) &&
               ((is_no_word(address) && !has_payload_field(in)) || sure_location_end(address.end, in.end) != nullptr);
    }

    /// A line that goes on with a stack just as perf prints it is a frame, whatever its symbol looks like.
    PERFCORE_DETAIL_HOT bool could_be_head(const line& in) const {
        return !(*in.begin == '\t' && in.end[-1] == ')' && is_in_stack()) && has_label(in);
    }

    /// Below a head: a frame that can be no head, and no source line.
    PERFCORE_DETAIL_HOT bool is_sure_frame(const span& address, const line& in) const {
        return has_shape_of_frame(address, in, true) && !could_be_head(in);
    }

    /// The shape is not enough, since a command such as `dd` starts a line as an address does.
    bool is_frame(const span& address, const line& in) {
        if (!has_shape_of_frame(address, in, is_in_stack() || waiting_.is_waiting())) return false;
        if (!could_be_head(in)) return true;
        head_.locate_fields(in, spacing_of(in));
        return head_.at.found_by < (*in.begin == '\t' ? anchor::time : anchor::event);
    }

    missing_part missing_from(const line& in) const {
        const span address = address_at(in.begin, in.end);
        if (is_sure_frame(address, in)) return missing_from_location(address, in.end, frames_);
        const bool may_be_wrapped = in.blanks == spacing::rejoined || whole_heads_ != heads_to_trust;
        return may_be_wrapped ? missing_from_head(in, frames_) : missing_part::nothing;
    }

    /// Whether the engine would find no prefix, no second record and no wrap in a line.
    PERFCORE_DETAIL_HOT bool needs_no_examining(const span& address, const line& in) const {
        if (in.empty()) return true;
        if (is_sure_frame(address, in)) return waiting_.is_waiting() && is_in_stack();
        const span words = {address.begin, in.end};
        return (shows_spacing(words) || is_one_word_or_inlined(words)) && *in.begin != '#' &&
               !may_start_prefix(address.begin, in.end) && (waiting_.is_waiting() || whole_heads_ == heads_to_trust);
    }

    PERFCORE_DETAIL_APART step read_any_line(const span& address, const line& in, output& out) {
        if (is_unexamined(in) && !needs_no_examining(address, in)) return step::declined;
        if (waiting_.is_waiting()) {
            const bool starts_stack =
                waiting_.origin() == frame_origin::head && is_frame(address, in) && !is_fields_after_stack(address, in);
            return starts_stack ? drop_data_address(out) : read_after_frame(in, address.begin, out);
        }
        if (position_ == position::before_section) {
            position_ = position::after_blank;
            return begin_section(out, format::perf_script, printer::perf);
        }
        if (repairs && is_disassembly(address, in, heads_)) return read_side_band(in, out);
        const bool is_stack_line = address.empty()
                                       ? repairs && is_in_stack() && is_frame_without_address(in, address.begin)
                                       : is_frame(address, in);
        if (!is_stack_line) return locate_head(in, address.begin) ? read_head(in, out) : read_other(in, out);
        if (position_ == position::in_deferred_record) return read_side_band(in, out);
        if (!is_in_stack()) return begin_headless_stack(in, out);
        position_ = position::in_stack;
        return read_frame(address, in, out);
    }

    step read_blank_line(output& out) {
        // Only stacks end in a blank line, so what passed for samples may have been frames that lost their tabs.
        if (position_ == position::in_one_line_sample && heads_ == head_history::unseen && !padding_.is_seen())
            out.raise(cause::guessed_nesting);
        if (position_ == position::in_interrupted_stack || position_ == position::after_cookie ||
            position_ == position::before_section)
            return step::done;
        close_sample(out);
        position_ = position::after_blank;
        return step::done;
    }

    step read_other(const line& in, output& out) {
        if (is_headless_side_band(token_at(in.begin, in.end))) return read_side_band(in, out);
        if (is_unexamined(in)) return step::declined;
        columns_.forget();
        if (position_ == position::in_stack && heads_ == head_history::with_id)
            position_ = position::in_interrupted_stack;
        return step::declined;
    }

    // Heads.

    /// Returns whether the line is one.
    PERFCORE_DETAIL_APART bool locate_head(const line& in, const char* indent_end) {
        // A bare `app 40210` shows no padding, but the frames that vouched for it did.
        const bool trusts_shape = last_anchor_ == anchor::shape && in.blanks != spacing::lost;
        const spacing widths = spacing_of(in);
        columns_.locate(head_, in, indent_end, trusts_shape ? spacing::kept : widths);
        // With no anchor, this is a header. A command such as `# hash` would be padded.
        if (*in.begin == '#' && head_.at.found_by == anchor::none && !trusts_shape) return false;
        head_.locate_rest();
        const bool is_head = is_credible_head(trusts_shape);
        if (is_head && trusts_shape && head_.location.empty()) padding_.vouch();
        head_.widths = widths;
        return is_head;
    }

    bool is_credible_head(bool trusts_shape) const {
        const head_fields& at = head_.at;
        if (at.found_by <= anchor::shape)
            return at.found_by == anchor::shape && trusts_shape && position_ == position::after_blank;
        if (at.found_by == anchor::location) {
            if (!columns_.repeats(at) && heads_ == head_history::with_id)
                return weigh_location(head_) == evidence::strong;
            return (at.event.is_present() && columns_.repeats(at)) || is_laid_out_as_sample(head_);
        }
        return heads_ != head_history::with_id || !head_.is_of_trace();
    }

    /// Raises the sample or the side-band record of the head that was located.
    PERFCORE_DETAIL_APART step read_head(const line& in, output& out) {
        if (in.blanks == spacing::rejoined) whole_heads_ = 0;
        if (whole_heads_ != heads_to_trust) ++whole_heads_;
        if (head_.at.has_long_comm() && contains(head_.comm(), ' ')) {
            out.raise(cause::damaged_record);
            head_.at.comm = place();
        }
        if (head_.is_side_band()) return read_record_of_kernel(in, out);
        close_sample(out);
        padding_.judge_head(head_, in, columns_.repeats(head_.at), position_ == position::after_blank, out);
        if (heads_ != head_history::unseen || head_.has_fields())
            heads_ = head_.at.tid.is_present() ? head_history::with_id : head_history::without_id;
        last_anchor_ = head_.at.found_by;
        columns_.judge_head(head_, in.ends, out);
        emit_head(in, head_.at, out);
        if (head_.has_payload()) out.sample.payload.set(head_.payload());
        begin_sample(head_.location.empty() ? position::in_stack : position::in_one_line_sample, out);
        return head_.location.empty() ? step::done : read_location_of_head(in, out);
    }

    step read_record_of_kernel(const line& in, output& out) {
        const span content = head_.payload();
        const char* const mark_end = after_deferred_mark(content.begin, content.end);
        const char* const cookie = mark_end != nullptr ? after(mark_end, content.end, " [cookie: ") : nullptr;
        if (cookie != nullptr && position_ == position::after_cookie &&
            fingerprint_of(span{cookie, skip_hex(cookie, content.end)}) == cookie_) {
            position_ = position::in_stack;
        } else {
            close_sample(out);
            if (mark_end != nullptr) position_ = position::in_deferred_record;
        }
        emit_head(in, head_.at, out);
        return read_side_band(content, out);
    }

    void begin_sample(position kind, output& out) {
        position_ = kind;
        depth_ = 0;
        out.raise(event::sample);
    }

    step begin_headless_stack(const line& in, output& out) {
        close_sample(out);
        if (heads_ != head_history::unseen) {
            out.raise(cause::stack_without_sample);
        } else if (spacing_of(in) == spacing::lost && !is_blank(*in.begin)) {
            out.raise(cause::guessed_nesting);
        }
        columns_.count_sample();
        begin_sample(position::in_stack, out);
        return step::again;
    }

    void close_sample(output& out) {
        padding_.give_up(out);
        if (position_ == position::after_cookie) out.raise(cause::deferred_stack);
        if (position_ >= position::in_one_line_sample) out.raise(event::earlier_stack_end);
        if (position_ > position::between_samples) position_ = position::between_samples;
    }

    // Frames.

    PERFCORE_DETAIL_HOT step read_frame(const span& address, const line& in, output& out) {
        script_location at;
        const bool is_plain = scans_wide && locate_plain_parts(address, in.end, sequel::nothing, at) == in.end;
        return is_plain ? take_frame(address, at, in, out) : read_any_frame(address, in, out);
    }

    PERFCORE_DETAIL_APART step read_any_frame(const span& address, const line& in, output& out) {
        script_location at;
        locate_parts(address, in.end, frames_.objects, at);
        return take_frame(address, at, in, out);
    }

    PERFCORE_DETAIL_HOT step take_frame(const span& address, script_location& at, const line& in, output& out) {
        if (is_unexamined(in) && frames_.may_go_on(at)) return step::declined;
        if (!at.is_closed() && is_fields_after_stack(address, in)) return read_side_band(in, out);
        // That a frame with no address has a line to itself shows that the head above it is not collapsed.
        if (padding_.is_awaited() && (address.empty() || is_under_head(address, in))) padding_.vouch();
        padding_.give_up(out);
        columns_.judge_frame(address, in, out);
        if (address.begin[at.name.begin] == '(' && equals(at.name.in(address.begin), "(cookie)")) {
            cookie_ = fingerprint_of(address);
            position_ = position::after_cookie;
            return read_side_band(in, out);
        }
        frames_.judge(address.begin, at, in.ends, out);
        frames_.add(at);
        const bool is_tabbed = in.starts_with_tab && *in.begin == '\t' && in.begin[1] != '\t';
        // The first byte of the next line may show that to be no source line.
        if (in.next == '\n' || (is_tabbed && in.next == '\t')) {
            raise_frame(address.begin, at, out);
        } else {
            waiting_.keep(span{address.begin, in.end}, at, is_tabbed ? frame_origin::tabbed_line : frame_origin::line,
                          out);
        }
        return step::done;
    }

    /// With a stack, the fields after the location get a line of their own, without the tab: `1049c21be 4K`.
    bool is_fields_after_stack(const span& address, const line& in) const {
        if (in.blanks == spacing::lost || is_under_head(address, in)) return false;
        if (address.end != in.end) return starts_trailing_fields(token_at(address.end, in.end));
        return frames_.objects == field_use::seen && in.ends == ending::newline;
    }

    /// It waits, since a stack may follow it.
    PERFCORE_DETAIL_APART step read_location_of_head(const line& in, output& out) {
        const span& location = head_.location;
        script_location at;
        locate_location(head_.address(), location.end, frames_.objects, at);
        if (location.end != in.end && head_.has_surplus()) out.raise(cause::foreign_words);
        // Most events give a data address no symbol.
        if (data_addresses_ == field_use::unseen || at.address.end != location.size())
            frames_.judge(location.begin, at, location.end == in.end ? in.ends : ending::newline, out);
        frames_.add(at);
        waiting_.keep(location, at, frame_origin::head, out);
        return step::done;
    }

    /// With a stack below it, the location on a head was the data address.
    step drop_data_address(output& out) {
        out.raise(note_kind::side_band, waiting_.text());
        waiting_.drop();
        data_addresses_ = field_use::seen;
        position_ = position::in_stack;
        return step::again;
    }

    /// Delivers the frame that waits, with this line if that is its source.
    step read_after_frame(const line& in, const char* indent_end, output& out) {
        const bool is_next_frame = waiting_.origin() == frame_origin::tabbed_line && in.starts_with_tab;
        release_frame(out);
        const span source = is_next_frame ? span() : source_of(in, indent_end);
        if (source.empty()) return step::again;
        frames_.sources = field_use::seen;
        out.frame.source.set(source);
        if (source.end != in.end) out.frame.is_inlined = true;
        return step::done;
    }

    void release_frame(output& out) {
        raise_frame(waiting_.text().begin, waiting_.parts(), out);
        out.function.lines_back = waiting_.lines_back(out);
        waiting_.drop();
    }

    PERFCORE_DETAIL_HOT void raise_frame(const char* address, const script_location& at, output& out) {
        emit_location(address, at, out);
        out.function.depth = depth_;
        if (depth_ != UINT32_MAX) ++depth_;
        out.raise(frame_kind::stack);
    }

    position position_;
    head_history heads_;
    anchor last_anchor_;
    field_use data_addresses_;  ///< On heads that have a stack.
    uint8_t whole_heads_;       ///< In a row, since one was wrapped.
    padding_watch padding_;
    frame_history frames_;
    uint32_t depth_;
    uint32_t cookie_;  ///< Its fingerprint.
    waiting_frame<Config::line_bytes> waiting_;
    head_line head_;  ///< Has a meaning only within a step. It is here to spare the stack.
    script_columns<Config> columns_;
    part<reflows, head_cutter> cutter_;
};

// A counter's value, in any locale.

/// The end of a mark between digits: a point, a comma, an apostrophe, a space before just three digits, or one of
/// Unicode's thin spaces and quotes. Null if there is none at `p`.
inline const char* after_digit_mark(const char* p, const char* end) {
    const char mark = peek(p, end);
    const bool is_unicode = mark == '\xe2' && distance(p, end) > 3 && p[1] == '\x80';
    if (!is_unicode && mark != '.' && mark != ',' && mark != '\'' && mark != ' ') return nullptr;
    const char* const next = p + (is_unicode ? 3 : 1);
    if (!is_digit(peek(next, end))) return nullptr;
    return mark != ' ' || distance(next, skip_digits(next, end)) == 3 ? next : nullptr;
}

/// The end of `<not counted>` or `<not supported>`, or null.
inline const char* after_missing_value(const char* p, const char* end) {
    const char* const close = after(p, end, "<not counted>");
    return close != nullptr ? close : after(p, end, "<not supported>");
}

inline bool starts_counter_value(span word) { return is_digit(*word.begin) || starts_with(word, "<not"); }

/// The end of the value at `p`, or null.
inline const char* after_counter_value(const char* p, const char* end) {
    if (!is_digit(peek(p, end))) return after_missing_value(p, end);
    for (const char* next = p; next != nullptr; next = after_digit_mark(p, end)) p = skip_digits(next, end);
    return p;
}

inline bool is_counter_value(span text) { return after_counter_value(text.begin, text.end) == text.end; }

/// Whether the digits of a value may be grouped. Those of seconds, and those that are meant for programs, are not.
enum class grouping : uint8_t { by_locale, none };

/// The decimal mark of a value, or its end. Groups have three digits or four, and perf's fractions two or six.
inline const char* find_decimal_mark(span value, grouping groups) {
    const char* const fraction = back_over_digits(value.begin, value.end);
    if (fraction == value.begin || !is_decimal_mark(fraction[-1])) return value.end;
    const char* const mark = fraction - 1;
    const char* const first_mark = skip_digits(value.begin, value.end);
    if (first_mark != mark) return *first_mark != *mark ? mark : value.end;
    const size_t digits = distance(fraction, value.end);
    return groups == grouping::none || *value.begin == '0' || (digits != 3 && digits != 4) ? mark : value.end;
}

/// Whether the whole part of a value has groups that some locale would print: `1,204,311`, `12,04,311` or `120,4311`.
inline bool has_regular_groups(span whole) {
    const char* p = skip_digits(whole.begin, whole.end);
    if (p != whole.end && distance(whole.begin, p) > 4) return false;
    while (p != whole.end) {
        const char* const group = after_digit_mark(p, whole.end);
        if (group == nullptr) return false;
        p = skip_digits(group, whole.end);
        if (distance(group, p) > 4 || distance(group, p) < (p == whole.end ? 3U : 2U)) return false;
    }
    return true;
}

/// Reads the digits of a text as one number, whatever marks are among them. One that does not fit is left out, with a
/// problem.
inline void read_all_digits(span text, optional_count& field, output& out) {
    const size_t safe_digits = 19;
    uint64_t number = 0;
    if (text.size() <= safe_digits) {
        for (const char* p = text.begin; (p = append_digits(p, text.end, number)) != text.end;) ++p;
        return field.set(number);
    }
    for (const char* p = text.begin; p != text.end; ++p) {
        if (!is_digit(*p)) continue;
        const auto digit = static_cast<uint8_t>(*p - '0');
        if (number > UINT64_MAX / 10 - (digit > UINT64_MAX % 10 ? 1U : 0U)) return out.raise(cause::large_number);
        number = number * 10 + digit;
    }
    field.set(number);
}

/// Gives a row its value, unless that was not counted. The `.000000` that JSON has after a count is left off.
inline void emit_counter_value(span value, grouping groups, output& out) {
    const size_t most_decimals = 18;
    if (!is_digit(peek(value.begin, value.end))) return;
    if (is_all_digits(value)) return read_all_digits(value, out.symbol.value, out);
    const char* const mark = find_decimal_mark(value, groups);
    if (!has_regular_groups(span{value.begin, mark})) return out.raise(cause::damaged_record);
    if (mark != value.end && equals(span{mark + 1, value.end}, "000000")) value.end = mark;
    const size_t decimals = mark != value.end ? distance(mark + 1, value.end) : 0;
    if (decimals > most_decimals) return out.raise(cause::large_number);
    read_all_digits(value, out.symbol.value, out);
    out.symbol.decimals = static_cast<uint8_t>(decimals);
}

/// The cells of a row of perf stat, in the order of counter_titles().
enum class counter_cell : uint8_t {
    time,
    scope,  ///< `CPU0`, `S0-D0-C0` or `comm-tid`.
    cpus,   ///< How many that scope has.
    value,
    unit,
    event,
    cgroup,
    spread,
    runtime,
    running,
    metric,
    metric_unit,
    count,
};

constexpr uint8_t counter_cells = static_cast<uint8_t>(counter_cell::count);

inline const char* counter_titles() {
    return "time|scope|cpus|value|unit|event|cgroup|spread|runtime|running|metric|metric unit|";
}

/// What a line turned out to be.
enum class counter_line : uint8_t {
    other,
    metric,  ///< Derived figures, on a line of their own.
    bare,    ///< A plain row, which may be a counter only among others.
    counter,
    footer,
};

enum class counter_layout : uint8_t { plain, separated, json };

/// What was located in one line.
struct counter_row {
    const char* text;
    place cells[counter_cells];
    counter_line kind;
    counter_layout layout;

    void begin(const char* line_begin) {
        text = line_begin;
        for (place& cell : cells) cell = place();
    }
    void set(counter_cell which, span cell) {
        cells[static_cast<size_t>(which)] = place_of(text, cell.begin, cell.end);
    }
    span get(counter_cell which) const { return cells[static_cast<size_t>(which)].in(text); }
    bool has(counter_cell which) const { return !get(which).empty(); }
    uint32_t fingerprint(counter_cell which) const { return fingerprint_of(get(which)); }
};

/// The seconds of `-I`: `1.001021044`.
inline bool is_interval_time(span word) {
    const size_t point_and_nanoseconds = 10;
    if (word.size() <= point_and_nanoseconds) return false;
    const char* const point = word.end - point_and_nanoseconds;
    return *point == '.' && skip_digits(word.begin, word.end) == point && skip_digits(point + 1, word.end) == word.end;
}

/// An event has a letter, and starts with no mark.
inline bool is_event_name(span name) { return is_letter(peek(skip_digits_and(name.begin, name.end, "_"), name.end)); }

enum class scope_kind : uint8_t { none, cpu, cpus, thread };

/// `CPU0`; a socket, die, cache, core or node such as `S0-D0-C0`; or `comm-tid`.
inline scope_kind kind_of_scope(span word) {
    const char* const number = back_over_digits(word.begin, word.end);
    if (number == word.end || number == word.begin) return scope_kind::none;
    if (number[-1] == '-') return scope_kind::thread;
    if (equals(span{word.begin, number}, "CPU")) return scope_kind::cpu;
    return is_one_of(*word.begin, "SN") && is_digit(word.begin[1]) ? scope_kind::cpus : scope_kind::none;
}

// The lines of perf stat that hold no counter.

inline bool starts_title_of_run(span in) {
    return after(skip_indent(in.begin, in.end), in.end, "Performance counter stats for ") != nullptr;
}

inline bool is_title_of_run(span in) { return starts_title_of_run(in) && in.end[-1] == ':'; }

inline bool is_title_of_intervals(span in) {
    return after_pattern(in.begin, in.end, "_#_time ") != nullptr && contains(in, " counts ") &&
           contains(in, " events");
}

/// The advice that perf prints after a run, and the rows of `--table`.
inline bool is_afterword_of_run(span text) {
    return after_any_pattern(text.begin, text.end, "Some events were\0The events in group \0perf stat ...\0") !=
               nullptr ||
           after_pattern(text.begin, text.end, "9?9 (?9?9) #") != nullptr || contains(text, "/nmi_watchdog");
}

enum class metric_table_line : uint8_t { none, titles, figures };

/// `--metric-only` prints a line of titles with no number, and then rows of nothing but scopes and numbers.
inline metric_table_line kind_in_metric_table(span text) {
    bool has_title = false;
    bool has_figure = false;
    for (word_reader words(text); !words.at_end();) {
        const span word = words.take_word();
        if ((is_digits_and(word, ".,%-") && !equals(word, "%")) || is_listed(word, "nan -nan ")) {
            has_figure = true;
        } else if (kind_of_scope(word) == scope_kind::none) {
            has_title = true;
        }
    }
    if (has_title == has_figure || is_elision(text)) return metric_table_line::none;
    return has_title ? metric_table_line::titles : metric_table_line::figures;
}

// Plain perf stat that has lost its line ends.

/// The end of the row, or of the figure, that starts a collapsed text. The next starts with a number, after a word.
inline const char* counter_row_end(const span& text) {
    const unsigned most_words = 32;
    word_reader words(text);
    bool has_name = false;
    bool has_metric = false;
    for (unsigned count = 0; count != most_words && !words.at_end(); ++count) {
        const span word = words.next_word();
        const bool is_key = starts_counter_value(word) || kind_of_scope(word) != scope_kind::none;
        const bool is_mark = equals(word, "#");
        if (has_name && (is_key || (is_mark && has_metric) || is_listed(word, "Performance Some TopdownL1 "))) break;
        words.take_word();
        if (is_mark || equals(word, "+-") || equals(word, "<not")) words.take_word();
        if (is_listed(word, "elapsed user sys ") && words.next_byte() != '(') break;
        has_metric = has_metric || is_mark;
        has_name = has_name || !(is_key || equals(word, "+-"));
    }
    return words.taken_end();
}

/// The end of the title or the row that starts a collapsed text. Null if a title does not end.
inline const char* counter_record_end(span text) {
    const size_t longest_title = 1024;
    text.end = at_most(text.begin, text.end, longest_title);
    if (!starts_title_of_run(text)) return counter_row_end(text);
    const char* const repeated = find_literal(text.begin, find_literal(text.begin, text.end, "':"), "runs):");
    return repeated != text.end ? find_byte(repeated, text.end, ':') + 1 : nullptr;
}

inline bool holds_many_counters(span whole) {
    const char* const title = find_literal(whole.begin, whole.end, "Performance counter stats for ");
    if (title != whole.end) return whole.end[-1] != ':' && contains(span{title, whole.end}, ": ");
    const char* const mark = find_byte(whole.begin, whole.end, '#');
    return mark != whole.end && is_digit(*whole.begin) && is_digit(peek(skip_blanks(mark + 1, whole.end), whole.end)) &&
           counter_row_end(whole) != whole.end;
}

// The rows of `perf stat -j`: one flat object a line.

/// The cell that a key names, or `count`.
inline counter_cell cell_of_json_key(span key) {
    // In the order of the cells.
    static constexpr const char* keys[counter_cells] = {
        "interval", "cpu",      "aggregate-number", "counter-value", "unit",         "event",
        "cgroup",   "variance", "event-runtime",    "pcnt-running",  "metric-value", "metric-unit"};
    for (uint8_t cell = 0; cell != counter_cells; ++cell) {
        if (peek(key.begin, key.end) == *keys[cell] && equals(key, keys[cell])) return static_cast<counter_cell>(cell);
    }
    if (equals(key, "counters")) return counter_cell::cpus;
    if (equals(key, "metricgroup")) return counter_cell::metric_unit;
    return is_listed(key, "core cache cluster die socket node thread ") ? counter_cell::scope : counter_cell::count;
}

/// Takes a string, and gives what is between its quotes; or a number, which a locale may have given a comma.
inline span take_json_value(word_reader& words) {
    const char* const begin = words.position();
    if (words.next_byte() == '"') {
        const char* const close = find_byte(begin + 1, words.end(), '"');
        words.skip_to(at_most(close, words.end(), 1));
        return span{begin + 1, close};
    }
    const char* end = find_first<any_of<' ', '}', '"'>>(begin, words.end());
    if (end != begin && end[-1] == ',') --end;
    words.skip_to(end);
    return span{begin, end};
}

inline counter_line locate_json_row(const span& text, counter_row& row) {
    word_reader words(text);
    if (!words.take("{")) return counter_line::other;
    row.begin(text.begin);
    while (words.next_byte() == '"') {
        const counter_cell cell = cell_of_json_key(take_json_value(words));
        if (!words.take(":")) return counter_line::other;
        const span value = take_json_value(words);
        words.take(",");
        if (cell == counter_cell::count) continue;
        if (row.has(cell)) return counter_line::other;  // two rows ran together
        row.set(cell, value);
    }
    if (!words.take("}") || !words.at_end()) return counter_line::other;
    if (row.has(counter_cell::time) && !is_interval_time(row.get(counter_cell::time))) return counter_line::other;
    const span value = row.get(counter_cell::value);
    if (value.empty() && !row.has(counter_cell::event) && row.has(counter_cell::metric_unit))
        return counter_line::metric;
    return row.has(counter_cell::event) && is_counter_value(value) ? counter_line::counter : counter_line::other;
}

// The rows that perf stat prints for people.

/// The end of the value that is the next word at `p`, or null.
inline const char* after_next_value(const char* p, const char* end) {
    p = after_counter_value(skip_blanks(p, end), end);
    return p != nullptr && at_boundary(p, end) ? p : nullptr;
}

/// Takes a scope, if there is one. A thread's name may hold spaces and numbers, so the value after it must show it.
inline void take_counter_scope(word_reader& words, counter_row& row) {
    const char* const begin = words.position();
    const char* const limit = at_most(begin, words.end(), longest_comm + 1);
    span scope = words.next_word();
    for (span word = scope; word.begin < limit; word = token_at(word.end, words.end())) {
        if (kind_of_scope(word) == scope_kind::thread && after_next_value(word.end, words.end()) != nullptr)
            scope.end = word.end;
    }
    const scope_kind kind = kind_of_scope(scope);
    if (kind == scope_kind::none) return;
    row.set(counter_cell::scope, scope);
    words.skip_to(scope.end);
    if (kind == scope_kind::cpus && after_next_value(words.next_word().end, words.end()) != nullptr)
        row.set(counter_cell::cpus, words.take_word());
}

/// Takes `( +- 0.86% )`, and `(66.67%)` or the `[66.67%]` of old versions, off the end of `rest`.
inline span without_shares(span rest, counter_row& row) {
    while (!rest.empty() && (rest.end[-1] == ')' || rest.end[-1] == ']')) {
        const char* const open = find_last<any_of<'(', '['>>(rest.begin, rest.end);
        span share = trimmed(open, rest.end - 1);
        if (open == rest.begin || share.empty() || share.end[-1] != '%') break;
        const char* const spread = after(share.begin, share.end, "+-");
        if (spread != nullptr) share = trimmed(spread, share.end);
        row.set(spread != nullptr ? counter_cell::spread : counter_cell::running, share);
        rest.end = trim_end(rest.begin, open - 1);
    }
    return rest;
}

/// After `#`: a figure and what it means. Fails if another row seems to follow.
inline bool take_metric(word_reader& words, counter_row& row) {
    row.set(counter_cell::metric, words.take_word());
    row.set(counter_cell::metric_unit, words.rest());
    while (!words.at_end() && !starts_counter_value(words.next_word()) && words.next_byte() != '#') words.take_word();
    return words.at_end();
}

/// `[+- 0.0001] seconds time elapsed`, `seconds user` or `seconds sys`.
inline bool is_footer(word_reader words, counter_row& row) {
    if (words.take("+-")) words.take_word();
    if (!starts_with(words.rest(), "seconds ")) return false;
    const span unit = words.take_word();
    words.take("time ");
    row.set(counter_cell::event, words.rest());
    row.set(counter_cell::unit, unit);
    return is_listed(words.rest(), "elapsed user sys ");
}

/// After the value: `[unit] event [cgroup]`. perf puts one space before a unit, and leaves a gap where there is none.
inline bool take_event(word_reader& words, counter_row& row) {
    const size_t widest_unit = 10;
    const bool may_have_unit = distance(words.taken_end(), words.position()) == 1;
    span name = words.take_word();
    if (may_have_unit && is_event_name(words.next_word()) &&
        distance(name.begin, words.position()) <= widest_unit + 1) {
        row.set(counter_cell::unit, name);
        name = words.take_word();
    }
    if (words.next_byte() == '[') name.end = words.take_word().end;  // the PMU
    row.set(counter_cell::event, name);
    const char* const parenthesis = words.position();
    if (words.take("(msec)")) row.set(counter_cell::unit, span{parenthesis + 1, words.taken_end() - 1});  // before 4.19
    if (is_letter(words.next_byte()) || is_one_of(words.next_byte(), "/._"))
        row.set(counter_cell::cgroup, words.take_word());
    return is_event_name(name);
}

/// `[time] [scope [cpus]] value [unit] event [cgroup] [# metric] [shares]`, or a footer, or just the metric.
inline counter_line locate_plain_row(const span& text, counter_row& row) {
    row.begin(text.begin);
    word_reader words(without_shares(text, row));
    if (words.at_end()) return counter_line::metric;  // the shares of a row that was wrapped
    // A footer's seconds have as many decimals as the time of an interval.
    if (is_interval_time(words.next_word()) && !contains(text, " seconds "))
        row.set(counter_cell::time, words.take_word());
    take_counter_scope(words, row);
    const span value = {words.position(), after_next_value(words.position(), words.end())};
    if (value.end == nullptr || peek(skip_blanks(value.end, words.end()), words.end()) == '#') {
        const bool is_cpu_count = value.end != nullptr && row.has(counter_cell::scope);
        if (is_cpu_count || words.take("Topdown") || words.take("Pipeline"))
            words.skip_to(find_byte(words.position(), words.end(), '#'));
        return words.take("# ") && is_one_of(words.next_byte(), "-0123456789n") ? counter_line::metric
                                                                                : counter_line::other;
    }
    row.set(counter_cell::value, value);
    words.skip_to(value.end);
    if (is_footer(words, row)) return counter_line::footer;
    const bool is_row = take_event(words, row) && (words.take("#") ? take_metric(words, row) : words.at_end());
    return is_row ? counter_line::bare : counter_line::other;
}

/// Whether a plain row is more than a number and a word, which any program might print.
inline bool is_surely_counter(const counter_row& row) {
    const span value = row.get(counter_cell::value);
    const span metric = row.get(counter_cell::metric);
    const span name = row.get(counter_cell::event);
    const bool has_gap_after_value = is_blank(value.end[1]);
    if (*value.begin == '<' || row.has(counter_cell::running) || row.has(counter_cell::spread)) return true;
    if (has_gap_after_value && is_digit(peek(metric.begin, metric.end))) return true;
    if (!has_gap_after_value && !row.has(counter_cell::unit) && metric.empty()) return false;
    // The events that perf counts by default, and those that are spelt as only events are.
    return is_listed(span{name.begin, find_byte(name.begin, name.end, ':')},
                     "cycles instructions branches branch-misses cache-misses cache-references task-clock "
                     "cpu-clock page-faults context-switches ") ||
           starts_with(name, "cpu/") || starts_with(name, "cpu_") || starts_with(name, "power/");
}

// The rows of `perf stat -x`: [time] [scope [cpus]] value unit event [cgroup] [spread%] runtime running [metric unit].

/// Reads a line field by field. Each `take` gives the field that it stood at.
class field_reader {
public:
    field_reader(span text, char separator) : line_(text), separator_(separator) { start_at(text.begin); }

    bool at_end() const { return field_.begin == line_.end; }
    char next_byte() const { return peek(field_.begin, field_.end); }
    const span& field() const { return field_; }
    span take() { return take_up_to(field_.end); }
    span take_number() { return take_up_to(number_end()); }
    bool is_at_percentage() const { return !field_.empty() && number_end()[-1] == '%'; }

    /// A separator between the slashes of `cpu/event=0x3c,umask=1/` is a part of the event.
    span take_event() {
        const char* const slash = find_byte(field_.begin, field_.end, '/');
        if (slash == field_.end) return take();
        return take_up_to(find_byte(find_byte(slash + 1, line_.end, '/'), line_.end, separator_));
    }
    /// What a metric means has spaces, even where a space is the separator.
    span take_words() { return take_up_to(separator_ == ' ' ? line_.end : field_.end); }

private:
    /// With `-x,` in a locale that has a decimal comma, a number is two fields. So is `<not counted>` with `-x' '`.
    const char* number_end() const {
        if (next_byte() == '<') return find_byte(find_byte(field_.begin, line_.end, '>'), line_.end, separator_);
        const bool is_split = field_.end != line_.end && separator_ == ',' &&
                              is_digit(peek(field_.end + 1, line_.end)) && is_all_digits(field_);
        return is_split ? find_byte(field_.end + 1, line_.end, ',') : field_.end;
    }

    span take_up_to(const char* end) {
        const span taken = {field_.begin, end};
        start_at(at_most(end, line_.end, 1));
        return taken;
    }
    void start_at(const char* p) { field_ = span{p, find_byte_in(line_, p, separator_)}; }

    span field_;
    span line_;
    char separator_;
};

inline counter_line locate_fields(span text, char separator, counter_row& row) {
    field_reader fields(text, separator);
    if (is_interval_time(fields.field())) row.set(counter_cell::time, fields.take());
    if (equals(fields.field(), "summary")) fields.take();
    const scope_kind scope = kind_of_scope(fields.field());
    if (scope != scope_kind::none) row.set(counter_cell::scope, fields.take());
    if (scope == scope_kind::cpus) row.set(counter_cell::cpus, fields.take());
    // A further metric, or the name of their group, has empty fields where the counter would be.
    if (fields.field().empty())
        return fields.take().empty() && fields.take().empty() && fields.take().empty() && !fields.at_end()
                   ? counter_line::metric
                   : counter_line::other;
    row.set(counter_cell::value, fields.take_number());
    if (!is_counter_value(row.get(counter_cell::value)) || is_digit(fields.next_byte())) return counter_line::other;
    row.set(counter_cell::unit, fields.take());
    if (!is_event_name(fields.field())) return counter_line::other;
    row.set(counter_cell::event, fields.take_event());
    if (!is_digit(fields.next_byte())) row.set(counter_cell::cgroup, fields.take());
    if (fields.is_at_percentage()) row.set(counter_cell::spread, fields.take_number());
    row.set(counter_cell::runtime, fields.take());
    const span running = fields.take_number();
    row.set(counter_cell::running, running);
    row.set(counter_cell::metric, fields.take_number());
    row.set(counter_cell::metric_unit, fields.take_words());
    fields.take();  // newer versions may add the metric's threshold
    const bool has_two_decimals = running.size() > 3 && is_counter_value(running) && !is_digit(running.end[-3]);
    return fields.at_end() && has_two_decimals && is_all_digits(row.get(counter_cell::runtime)) ? counter_line::counter
                                                                                                : counter_line::other;
}

/// The separator may be any mark. It follows the first field, which ends in a digit, `>` or `summary`, or is empty.
inline counter_line locate_separated_row(const span& text, counter_row& row) {
    const size_t longest_first_field = 72;  // a kernel worker's name, and its id
    const span fields = {skip_indent(text.begin, text.end), text.end};
    for (const char* p = fields.begin; p != at_most(fields.begin, text.end, longest_first_field); ++p) {
        const bool ends_field = p == fields.begin
                                    ? is_one_of(*p, ",;|")
                                    : is_digit(p[-1]) || p[-1] == '>' || equals(span{fields.begin, p}, "summary");
        if (!ends_field || is_digit(*p) || is_letter(*p) || is_one_of(*p, ".-_<>")) continue;
        row.begin(text.begin);
        const counter_line kind = locate_fields(fields, *p, row);
        if (kind != counter_line::other) return kind;
    }
    return counter_line::other;
}

// perf stat that a mail client has wrapped.

/// Whether a plain line is as wide as a wrapped one, and has not come to a sure end.
inline bool may_be_wrapped_counter(const line& in) {
    const size_t narrowest = 56;  // where the `#` of a metric stands
    if (in.size() < narrowest || in.size() > widest_mail || in.end[-1] == ')' || in.end[-1] == '}') return false;
    return find_first_in<any_of<'#', '('>>(in, in.begin) != in.end || (in.end[-1] != ':' && starts_title_of_run(in));
}

/// Whether `next` is what a mail client moved off the end of `row`.
inline bool continues_counter_row(const span& row, const span& next) {
    const span first = token_at(next.begin, next.end);
    if (starts_title_of_run(row)) return first.begin == next.begin;
    if (*skip_blanks(row.begin, row.end) == '{') return row.end[-1] != '}' && *first.begin != '{';
    if (is_listed(token_before(row.begin, row.end), "# ( +- ")) return true;
    if (is_one_of(*first.begin, "()[") || equals(first, "+-")) return contains(next, '%') || next.end[-1] <= '-';
    if (find_byte(row.begin, row.end, '#') == row.end)
        return first.begin == next.begin && equals(first, "#") &&
               is_made_of(token_at(first.end, next.end), "0123456789.,%");
    // What a figure means has a few words, and no number before any parenthesis.
    const size_t longest_meaning = 32;
    const span meaning = {next.begin, find_byte(next.begin, next.end, '(')};
    return first.begin == next.begin && row.end[-1] != ')' && meaning.size() <= longest_meaning &&
           !starts_counter_value(first) && kind_of_scope(first) == scope_kind::none && !contains(meaning, '#') &&
           !starts_with(first, "Performance");
}

/// Tries first the layout that the row has.
PERFCORE_DETAIL_APART void locate_counter(span text, counter_row& row) {
    const unsigned layouts = 3;
    for (unsigned left = layouts; left != 0; --left) {
        row.kind = row.layout == counter_layout::plain       ? locate_plain_row(text, row)
                   : row.layout == counter_layout::separated ? locate_separated_row(text, row)
                                                             : locate_json_row(text, row);
        if (row.kind != counter_line::other) return;
        row.layout = static_cast<counter_layout>((static_cast<unsigned>(row.layout) + 1) % layouts);
    }
}

/// Gives the cells of a row their meaning.
inline void emit_counter(const counter_row& row, const line& in, output& out) {
    const span scope = row.get(counter_cell::scope);
    const char* const number = back_over_digits(scope.begin, scope.end);
    const scope_kind kind = is_all_digits(scope) ? scope_kind::cpu : kind_of_scope(scope);  // JSON has no `CPU`
    if (kind == scope_kind::cpu) read_id(number, scope.end, out.origin.cpu);
    if (kind == scope_kind::thread) {
        out.origin.comm.set(scope.begin, number - 1);
        read_id(number, scope.end, out.origin.tid);
    }
    // With no gaps, `value unit event` looks like `value event cgroup`.
    const bool is_plain = row.kind == counter_line::bare;
    if (is_plain && row.has(counter_cell::unit) && !has_gap(in) &&
        !is_listed(row.get(counter_cell::unit), "msec ns Joules MiB "))
        out.raise(cause::guessed_columns);
    out.function.name.set(row.get(counter_cell::event));
    emit_counter_value(row.get(counter_cell::value), is_plain ? grouping::by_locale : grouping::none, out);
    out.symbol.unit_column = static_cast<uint8_t>(counter_cell::unit) + 1;
    out.table.row.set(in);
    out.raise(event::symbol);
    out.raise(event::stack_end);
}

/// perf stat. Each run is a section, which waits for its first row.
template <class Config>
class perf_stat_format : public basic_format {
public:
    static constexpr format_description description() {
        return {built_with(extra::perf_stat), set_with(event::symbol, event::stack_end),
                set_with(trait::takes_unexamined_lines), format::perf_stat};
    }

    static certainty probe(line in, const surroundings& around, output& scratch) {
        if (!around.expects(format::perf_stat)) return certainty::none;
        if (lacks_spacing<Config>(in) && cut(in, scratch) != step::done) return certainty::none;
        // Either of the first two may be wrapped.
        if (starts_title_of_run(in) || (peek(in.begin, in.end) == '{' && contains(in, "\"counter-value\"")) ||
            is_title_of_intervals(in))
            return certainty::sure;
        counter_row row;
        row.layout = counter_layout::plain;
        locate_counter(in, row);
        const bool is_row = row.kind == counter_line::bare
                                ? around.expected == format::perf_stat || is_surely_counter(row)
                                : row.kind > counter_line::bare;
        return is_row ? certainty::sure : certainty::none;
    }

    void start(const start_conditions& /*conditions*/) {
        uint16_t at = 0;
        for (column_slot& slot : slots_) {
            slot = column_slot();
            slot.title_begin = at;
            while (counter_titles()[at] != '|') ++at;
            slot.title_end = at++;
        }
        columns_.forget();
        last_time_.clear();
        run_ = run::untitled;
        layout_ = counter_layout::plain;
        has_section_ = is_unwrapped_ = false;
    }

    step read(line& in, output& out) {
        if (in.empty()) return step::done;
        const auto* const known = columns_.recall(in);
        const bool is_known = known != nullptr && known->shape.size() == in.size();
        if (is_unexamined(in) && (!is_known || is_unfinished(in))) return step::declined;
        counter_row row;
        if (is_known) {
            row = known->fields;
            row.text = in.begin;
        } else {
            row.layout = layout_;
            locate_counter(in, row);
            if (row.layout == layout_ && in.blanks == spacing::kept) columns_.learn(in, row);
        }
        return row.kind <= counter_line::metric ? read_header(row, in, out) : read_counter(row, in, out);
    }

    static step cut(line& rest, output& /*out*/) {
        const char* const end = counter_record_end(rest);
        if (end != nullptr) rest.end = end;
        return end != nullptr ? step::done : step::declined;
    }
    static bool is_many(span whole) { return holds_many_counters(whole); }
    bool is_one(const line& in, output& /*scratch*/) const {
        return layout_ == counter_layout::json && *in.begin == '{' && find_byte(in.begin, in.end, '}') == in.end - 1;
    }

    bool is_unfinished(const line& in) const {
        return *in.begin == '{' ? in.end[-1] != '}' : !is_unwrapped_ && may_be_wrapped_counter(in);
    }
    static joint joint_between(const line& unfinished, const line& next) {
        return continues_counter_row(unfinished, next) ? joint::space : joint::none;
    }

private:
    enum class run : uint8_t { untitled, titled, metric_titles, metric_figures, over };
    enum class measure : uint8_t { value_end, count };

    PERFCORE_DETAIL_APART step read_header(const counter_row& row, const line& in, output& out) {
        const span text = {skip_indent(in.begin, in.end), in.end};
        if (is_title_of_run(in) || starts_with(text, "# started on ")) {
            has_section_ = false;
            run_ = *text.begin != '#' ? run::titled : run::untitled;
        } else if (is_title_of_intervals(in)) {
            if (contains(text, " events ")) out.raise(cause::unknown_text);  // rows follow it
        } else if (!is_metric_of_run(row) && !is_afterword_of_run(text) && !take_metric_table_line(in)) {
            return step::declined;
        }
        out.raise(note_kind::header, text);
        return step::done;
    }

    bool is_metric_of_run(const counter_row& row) const {
        return row.kind == counter_line::metric && (row.layout == layout_ || !has_section_);
    }

    bool take_metric_table_line(const line& in) {
        const bool awaits_titles = run_ == run::titled && !has_section_ && is_blank(*in.begin);
        if (!awaits_titles && run_ != run::metric_titles && run_ != run::metric_figures) return false;
        if (kind_in_metric_table(in) != (awaits_titles ? metric_table_line::titles : metric_table_line::figures))
            return false;
        run_ = awaits_titles ? run::metric_titles : run::metric_figures;
        return true;
    }

    step read_counter(const counter_row& row, const line& in, output& out) {
        if (row.kind == counter_line::bare && !fits_run(row, in) && !is_surely_counter(row)) return step::declined;
        // A time has nine decimals, so its digits are nanoseconds.
        if (row.has(counter_cell::time)) read_all_digits(row.get(counter_cell::time), out.origin.time_ns, out);
        if (has_section_ && begins_another_run(row, out.origin.time_ns)) {
            has_section_ = false;
            run_ = run::untitled;
        }
        last_time_ = out.origin.time_ns;
        if (!has_section_) return open_section(row, out);
        if (run_ == run::untitled && first_.subject == 0)
            first_ = {subject_of(row), row.fingerprint(counter_cell::runtime), row.fingerprint(counter_cell::value)};
        if (run_ == run::metric_titles) {  // what stood for titles had no figures under it
            out.raise(cause::unknown_text);
            run_ = run::titled;
        }
        if (row.kind == counter_line::footer) run_ = run::over;
        if (row.kind == counter_line::bare) check_columns(row, in, out);
        for (uint8_t cell = 0; cell != counter_cells; ++cell) {
            slots_[cell].cell_begin = row.cells[cell].begin;
            slots_[cell].cell_end = row.cells[cell].end;
        }
        emit_columns(slots_, counter_cells, counter_titles(), out);
        emit_counter(row, in, out);
        return step::done;
    }

    PERFCORE_DETAIL_APART step open_section(const counter_row& row, output& out) {
        if (row.layout != layout_) columns_.forget();
        columns_.expect(measure::value_end, 0);  // another run may be indented otherwise
        layout_ = row.layout;
        first_ = {0, 0, 0};
        has_section_ = true;
        begin_section(out, format::perf_stat, printer::perf);
        emit_columns(slots_, counter_cells, counter_titles(), out);
        return step::again;
    }

    /// Values end in one column. Groups show a lost digit by themselves; in a value with none, only that column does.
    void check_columns(const counter_row& row, const line& in, output& out) {
        is_unwrapped_ = is_unwrapped_ || is_wider_than_mail(in);
        const span value = row.get(counter_cell::value);
        const auto end = static_cast<uint8_t>(distance(in.begin, value.end));
        const bool is_aligned = in.blanks != spacing::lost && is_blank(value.end[1]) && !row.has(counter_cell::scope);
        if (!is_aligned) return;
        const uint8_t above = columns_.last(measure::value_end);
        if (columns_.expect(measure::value_end, end) == above && above == end + 1 && is_all_digits(value))
            out.raise(cause::broken_layout);
    }

    /// Whether a number and a word are a counter here, and not what the measured program printed.
    bool fits_run(const counter_row& row, const line& in) const {
        if (row.has(counter_cell::time) || (run_ != run::untitled && run_ != run::over)) return true;
        return run_ == run::untitled && layout_ == counter_layout::plain && !last_time_.has_value() &&
               (!has_section_ || has_gap(in) || row.has(counter_cell::metric) || in.blanks == spacing::lost);
    }

    static uint32_t subject_of(const counter_row& row) {
        return row.fingerprint(counter_cell::event) ^ row.fingerprint(counter_cell::scope) ^
               row.fingerprint(counter_cell::cgroup);
    }

    /// Runs that have no title are told apart by their times, or by a first counter that comes again. One run may count
    /// an event twice, though: it then has another value for the very same runtime.
    bool begins_another_run(const counter_row& row, optional_count time) const {
        if (row.kind == counter_line::footer) return false;
        if (run_ == run::over || row.layout != layout_ || time.has_value() != last_time_.has_value()) return true;
        if (time.has_value()) return time.value() < last_time_.value();
        if (run_ != run::untitled || subject_of(row) != first_.subject) return false;
        return !row.has(counter_cell::runtime) || row.fingerprint(counter_cell::runtime) != first_.runtime ||
               row.fingerprint(counter_cell::value) == first_.value;
    }

    /// Each event has a shape of row, which comes again for every interval, CPU and run.
    static constexpr uint8_t shapes = Config::line_bytes / 1024;

    guarded<column_slot, counter_cells> slots_;
    column_memory<Config, measure, counter_row, shapes> columns_;
    struct {
        uint32_t subject, runtime, value;
    } first_;  ///< Fingerprints of the first row of an untitled run; zeros before that row.
    optional_count last_time_;
    run run_;
    counter_layout layout_;
    bool has_section_;
    bool is_unwrapped_;  ///< A row has been wider than a mail.
};

// The columns of a report or diff, and what their titles mean.

/// How the cells of a row are found.
enum class row_style : uint8_t {
    inferred,    ///< No titles were printed.
    in_order,    ///< There are titles, but their positions are unknown.
    positional,  ///< Each cell starts under its dots.
    separated,   ///< -t
};

/// Whether the titles of perf top 2.6 have come, and which.
enum class old_top_titles : uint8_t { none, without_objects, with_objects };

constexpr uint8_t no_column = 0xff;
/// 100%, in hundredths.
constexpr int32_t all_samples = 10000;

struct table_layout {
    uint8_t capacity;
    uint8_t count;
    // Indices of columns, or no_column.
    uint8_t symbol;
    uint8_t command;
    uint8_t object;
    uint8_t thread;  ///< Pid:Command or Tgid:Command.
    uint8_t summed;  ///< The shares that add up to 100%: Overhead, Self or Baseline.
    uint8_t whole;   ///< The share that a call graph divides: Children or Overhead.

    uint8_t members;  ///< How many numbers a group of events puts in each cell.
    uint8_t levels;   ///< Of a hierarchy; otherwise 0.
    char separator;
    row_style style;
    format kind;
    old_top_titles old_top;
    bool lacks_level_marks;   ///< simpleperf prints none.
    bool has_whole_keys;      ///< Under a title that was cut. The browser cuts only titles, and `-w` the keys too.
    bool lone_key_is_object;  ///< Without titles: an earlier row or the heading has shown that.
    bool has_jit_rows;        ///< So the name of a frame may be free text.

    column_slot* columns;
    const char* titles;

    column_slot* begin() const { return columns; }
    column_slot* end() const { return columns + count; }
    span title(const column_slot& slot) const { return span{titles + slot.title_begin, titles + slot.title_end}; }
    bool is_diff() const { return kind == format::perf_diff; }
    bool ends_with_symbol() const { return symbol + 1 == count; }
    /// Whether columns may have been left out.
    bool is_full() const { return count == capacity; }

    /// Forgets the columns, and keeps what the rest of the heading said.
    void clear() {
        count = levels = 0;
        symbol = command = object = thread = summed = whole = no_column;
        separator = '\0';
        style = row_style::inferred;
    }
};

/// Whether a configuration reads a kind of table, and its caller allows that.
template <class Config>
bool reads_table(format kind, format expected) {
    return has_any<Config>(kind == format::perf_diff ? feature::perf_diff : feature::perf_report) &&
           (expected == format::automatic || expected == kind);
}

inline bool is_numeric(const column_slot& slot) { return slot.looks < shape::formula; }
inline bool is_key(const column_slot& slot) { return slot.looks == shape::free_text; }
inline bool is_empty(const column_slot& slot) { return slot.cell_begin == slot.cell_end; }

struct title_meaning {
    const char* titles;  ///< Each ends in a bar.
    column_role role;
    shape looks;
};

/// A title that was cut, as `-w` does without a mark, is taken for the first that starts so.
inline title_meaning meaning_of(span title, bool has_whole_keys) {
    static constexpr title_meaning meanings[] = {
        {"Overhead|Self|", column_role::self, shape::percent},
        {"Symbol|", column_role::symbol, shape::free_text},
        {"Command|", column_role::comm, shape::free_text},
        {"Shared Object|", column_role::dso, shape::free_text},
        {"Children|", column_role::children, shape::percent},
        {"Baseline|", column_role::baseline, shape::percent},
        {"Delta|Delta Abs|", column_role::delta, shape::signed_percent},
        {"Samples|", column_role::samples, shape::integer},
        {"Period|EventCount|", column_role::period, shape::integer},
        {"Weighted diff|Base period|Period Base|CPU|Pid|Tid|Socket|Displ|", column_role::other, shape::integer},
        {"Ratio|Weight1|Weight2|Weight3|", column_role::other, shape::decimal},
        {"Latency|sys|usr|guest sys|guest usr|", column_role::other, shape::percent},
        {"Formula|", column_role::other, shape::formula},
    };
    const size_t shortest_cut_title = 4;
    // A diff of three files numbers its titles, as in `Delta/1`.
    const char* const file = back_over_digits(title.begin, title.end);
    if (file != title.end && file != title.begin && file[-1] == '/') title.end = file - 1;
    // The title may be `Symbols`, or a screen may have left the end of a longer one behind it.
    const char* const symbol_end = after(title.begin, title.end, "Symbol");
    if (symbol_end != nullptr && is_letter(peek(symbol_end, title.end))) title.end = symbol_end;
    for (const title_meaning& meaning : meanings) {
        const bool needs_whole_keys = meaning.role == column_role::comm || meaning.role == column_role::dso;
        const bool may_be_cut = title.size() >= shortest_cut_title && (has_whole_keys || !needs_whole_keys);
        for (const char* known = meaning.titles; *known != '\0'; ++known) {
            const char* p = title.begin;
            for (; p != title.end && *p == *known && *known != '|'; ++p) ++known;
            if (p == title.end && (*known == '|' || may_be_cut)) return meaning;
            while (*known != '|') ++known;
        }
    }
    return {nullptr, column_role::other, shape::free_text};
}

/// `title` lies in `table.titles`. Returns the column, or null if there is no room for it.
inline column_slot* add_column(table_layout& table, span title, const title_meaning& meaning, output& out) {
    if (table.is_full()) {
        out.raise(cause::too_many_columns);
        return nullptr;
    }
    column_slot& slot = *table.end();
    slot.title_begin = offset_in(table.titles, title.begin);
    slot.title_end = offset_in(table.titles, title.end);
    slot.width = 0;
    slot.role = meaning.role;
    slot.looks = meaning.looks;
    slot.level = is_key(slot) ? table.levels : uint8_t{0};
    const bool is_summed = slot.role == column_role::self || slot.role == column_role::baseline;
    if (is_summed && table.summed == no_column) table.summed = table.count;
    if (slot.role == column_role::children || (table.whole == no_column && starts_with(title, "Over")))
        table.whole = table.count;
    if (slot.role == column_role::other) {
        if (contains(title, "Cycles Diff")) table.summed = no_column;  // each block of a symbol repeats its baseline
        if (contains(title, "id") && contains(title, "Command")) table.thread = table.count;
    }
    if (slot.role == column_role::comm) table.command = table.count;
    if (slot.role == column_role::dso) table.object = table.count;
    if (slot.role == column_role::symbol && table.symbol == no_column) table.symbol = table.count;
    if (slot.role == column_role::baseline || slot.role == column_role::delta) table.kind = format::perf_diff;
    ++table.count;
    return &slot;
}

inline column_slot* add_column(table_layout& table, span title, output& out) {
    return add_column(table, title, meaning_of(title, table.has_whole_keys), out);
}

// The name of a row or a frame, and what screens, mail and authors add to it.

/// Whether a text starts with a level mark and its blank.
PERFCORE_DETAIL_HOT bool starts_with_level_mark(span text) {
    return text.size() > 3 && is_level_mark(span{text.begin, text.begin + 3}) && text.begin[3] == ' ';
}

/// The first level mark in a text, or its end.
inline const char* find_level_mark(span within) {
    for (const char* p = within.begin; (p = find_byte_in(within, p, '[')) != within.end; ++p) {
        if (distance(p, within.end) >= 3 && is_level_mark(span{p, p + 3}) && at_boundary(p + 3, within.end) &&
            (p == within.begin || !is_letter(p[-1])))
            return p;
    }
    return within.end;
}
inline bool has_level_mark(span text) { return find_level_mark(text) != text.end; }

/// The start of the browser's scroll bar if a text ends in that, or else its end. A terminal that lacks the block draws
/// a letter.
inline const char* before_scroll_bar(span text) {
    const size_t block_bytes = 3;
    if (text.size() < block_bytes) return text.end;
    const char* const last = text.end - block_bytes;
    if (after(last, text.end, "  ") != nullptr) return text.end - 1;
    return is_listed(span{last, text.end}, "\xe2\x96\x92 \xe2\x97\x86 ") ? last : text.end;
}

inline void mark_cut_name(output& out) {
    out.function.name_is_cut = true;
    out.raise(cause::cut_record);
}

/// Quoted-printable spells a blank at the end of a line `=20`, and ends a line that it wraps in `=`.
inline bool ends_as_if_encoded(span name) {
    return before(name.begin, name.end, "=") != nullptr || before(name.begin, name.end, "=20") != nullptr;
}

/// What a printer may have put in the place of a name.
enum class name_form : uint8_t {
    whole,
    may_be_cut,  ///< It fills its column, and `-w` cuts with no mark.
    free_text,   ///< From a JIT's map, or in a folded line.
};

/// Takes off what perf prints after the name of a frame: a source, then ` (inlined)` or a note on a jump.
inline span take_annotations(span text, frame_values& frame) {
    const char* const open = !text.empty() && text.end[-1] == ')' ? opening_parenthesis(text.begin, text.end) : nullptr;
    if (open != nullptr && open != text.begin && open[-1] == ' ') {
        const span group = {open + 1, text.end - 1};
        const bool is_jump = equals(group, "calltrace") || contains(group, "cycles:") ||
                             contains(group, "predicted:") || contains(group, "abort:");
        frame.is_inlined = equals(group, "inlined");
        if (is_jump) frame.arguments.set(group);
        if (is_jump || frame.is_inlined) text.end = open - 1;
    }
    const span last = {find_last<any_of<' ', '\t'>>(text.begin, text.end), text.end};
    if (last.begin == text.begin || !is_source_location(last) || is_jit_name(text)) return text;
    frame.source.set(last);
    return span{text.begin, last.begin - 1};
}

/// The output has all the text that stands in the place of a row's or a frame's name. Narrows that to the name. What is
/// left over is a problem, and so are brackets that do not match.
PERFCORE_DETAIL_APART void settle_name(name_form form, output& out) {
    const size_t printers_buffer = 384;  // what the other cells leave of the 512 bytes that perf 3 has for a row
    span text = out.function.name.value();
    const char* const bar = before_scroll_bar(text);
    bool is_cut = bar != text.end && bar == back_over_blanks(text.begin, bar);  // it goes on under the bar
    text.end = back_over_blanks(text.begin, bar);
    if (out.events.has(event::frame)) text = take_annotations(text, out.frame);
    printed_name name = measure_name(text);
    if (form == name_form::free_text && !has_level_mark(text) && !is_jit_name(text))
        name = {find_gap(text.begin, text.end), 0};
    if (equals(span{name.end, text.end}, " (inlined)")) name.end = text.end;  // a row keeps that
    // A `>` is the mark of a pager, or the quoting of the next line.
    const bool has_rest = name.end != text.end && !equals(span{name.end, text.end}, " >");
    if (name.open_brackets == -1 && name.end[-1] == '>') {
        name = {name.end - 1, 0};
        is_cut = true;
    }
    if (has_rest || contains(text, "%--")) out.raise(cause::foreign_words);
    if (ends_as_if_encoded(text) && !contains(text, "operator") && !is_jit_name(text)) out.raise(cause::encoded_text);
    if (name.open_brackets < 0) out.raise(cause::damaged_record);
    if (is_cut || (name.open_brackets > 0 && form == name_form::whole && text.size() < printers_buffer))
        mark_cut_name(out);
    out.function.name.set(text.begin, name.end);
}

// Cuts a row into cells by its positions, separators or gaps.

PERFCORE_DETAIL_HOT span cell_in(span row, const column_slot& slot) { return cell_in(slot, row.begin); }
inline void set_cell(column_slot& slot, span row, const char* begin, const char* end) {
    place_cell(slot, row.begin, span{begin, end});
}

/// The end of the number of this shape that starts at `p`, or null. `-t` can drop the percent sign.
inline const char* after_number(const char* p, const char* end, shape looks) {
    const bool has_sign = peek(p, end) == '+' || peek(p, end) == '-';
    const char* const digits = has_sign ? p + 1 : p;
    const char* const point = skip_digits(digits, end);
    if (point == digits) return looks != shape::signed_percent ? after(p, end, "N/A") : nullptr;
    if (looks == shape::integer) return point;
    if (!is_decimal_mark(peek(point, end))) return nullptr;
    p = skip_digits(point + 1, end);
    if (looks == shape::decimal) return *point == '.' ? p : nullptr;
    if (has_sign != (looks == shape::signed_percent) || distance(point, p) != 3) return nullptr;
    return peek(p, end) == '%' ? p + 1 : p;
}

/// Whether a token can be a cell of a numeric column.
inline bool has_shape(span token, shape looks) { return after_number(token.begin, token.end, looks) == token.end; }

/// The end of the numbers of this shape that come next, up to `most` of them. It is `p` if there is none.
inline const char* after_numbers(const char* p, const char* end, shape looks, size_t most) {
    for (; most != 0; --most) {
        const char* const next = after_number(skip_blanks(p, end), end, looks);
        if (next == nullptr || !at_boundary(next, end)) break;
        p = next;
    }
    return p;
}

/// `(300 * 100 / 1000) - (200 * 100 / 800)` or `300 / 200`. Returns `p` if there is none.
inline const char* formula_end(const char* p, const char* end) {
    const char* const last = skip_digits_and(p, end, "(). */-");
    span operand = token_at(p, end);
    if (equals(operand, "N/A")) return operand.end;
    for (span sign; is_listed(sign = token_at(operand.end, last), "* / - "); p = operand.end)
        operand = token_at(sign.end, last);
    return p;
}

/// Whether every number of this length is in the range of its accessor.
PERFCORE_DETAIL_HOT bool is_surely_in_range(span number, shape looks) {
    const size_t longest_count = sizeof "9999999999999999999" - 1;
    const size_t longest_share = sizeof "9999999.99" - 1;
    return number.size() <= (looks == shape::integer ? longest_count : longest_share) || looks == shape::decimal;
}

/// Raises a problem if a long number of this shape is out of that range.
PERFCORE_DETAIL_APART void check_range(span number, shape looks, output& out) {
    uint64_t count;
    if (looks == shape::integer ? is_digit(*number.begin) && read_scaled(number.begin, number.end, 0, count) == nullptr
                                : read_hundredths(number.begin, number.end) == no_percentage)
        out.raise(cause::large_number);
}

/// The number that starts a row, in hundredths.
inline int32_t leading_share(span row) { return read_hundredths(skip_indent(row.begin, row.end), row.end); }

/// The first number of a row's cell, in hundredths. It is negative if there is none.
PERFCORE_DETAIL_HOT int32_t share_in(const table_layout& table, uint8_t column, span row) {
    if (column == no_column) return no_percentage;
    const span cell = cell_in(row, table.columns[column]);
    const char* const digits = cell.begin;
    // Nearly all rows are under 10%.
    if (cell.size() == sizeof "0.00%" - 1 && is_digit(digits[0]) && digits[4] == '%')
        return (digits[0] - '0') * 100 + (digits[2] - '0') * 10 + (digits[3] - '0');
    return read_hundredths(cell.begin, cell.end);
}

/// Whether a key is surely an object: a name in brackets, a path, a library, a JIT's map or the kernel.
inline bool is_object(span key) {
    return is_one_of(*key.begin, "[/") || contains(key, ".so") || contains(key, ".map") || contains(key, "vmlinu");
}

/// Where the cell of a symbol starts, given its level mark: `-v` puts `0x12e2 d` in front.
inline const char* symbol_cell_start(const char* begin, const char* mark) {
    if (distance(begin, mark) < sizeof "0 d" || mark[-1] != ' ' || mark[-3] != ' ') return mark;
    const char* const address = token_before(begin, mark - 3).begin;
    return address[0] == '0' && (address[1] == 'x' || is_blank(address[1])) ? address : mark;
}

/// Whether runs of blanks part a row's keys. Those between its percentages may be all that colour left of a collapse.
inline bool has_gap_after_shares(span row) {
    const char* word = row.begin = skip_indent(row.begin, row.end);
    while ((word = after_percentage(word, row.end)) != nullptr && is_blank(peek(word, row.end))) {
        row.begin = word;
        word = skip_blanks(word, row.end);
    }
    return has_gap(row);
}

/// Cuts a row under the dots. A number that is too wide pushes the rest to the right.
inline bool split_by_position(const table_layout& table, span row) {
    const char* begin = at_most(row.begin, row.end, table.columns[0].start);
    if (skip_blanks(row.begin, begin) != begin) return false;
    for (column_slot* slot = table.begin(); slot != table.end(); ++slot) {
        if (slot->role == column_role::symbol && is_blank(peek(begin, row.end))) return false;
        const char* end = row.end;
        const char* const dots_end = at_most(begin, row.end, slot->width);
        if (slot + 1 != table.end()) {
            const size_t excess =
                is_numeric(*slot) && slot->width != 0 ? distance(dots_end, token_end(dots_end, row.end)) : 0;
            end = at_most(begin, row.end, excess + slot[1].start - slot->start);
            if (end != row.end && end[-1] != ' ') return false;
        } else if (table.is_full()) {
            end = find_gap(dots_end, row.end);  // columns that were left out may follow
        }
        set_cell(*slot, row, begin, end);
        begin = end;
    }
    return true;
}

inline bool split_by_separator(const table_layout& table, span row) {
    const char* p = row.begin;
    for (column_slot& slot : table) {
        if (p == nullptr) return false;
        // simpleperf quotes a cell that has the separator in it.
        const char* const quote =
            peek(p, row.end) == '"' && table.lacks_level_marks ? find_byte(++p, row.end, '"') : nullptr;
        const char* const end = find_byte(quote != nullptr ? quote : p, row.end, table.separator);
        set_cell(slot, row, p, quote != nullptr ? quote : end);
        p = end != row.end ? end + 1 : nullptr;
    }
    return p == nullptr || table.is_full();
}

/// Cuts a row at its runs of spaces. `level` picks the keys of one level of a hierarchy, and is 0 otherwise.
inline bool split_by_gaps(const table_layout& table, span row, uint8_t level) {
    const char* p = row.begin;
    for (column_slot* slot = table.begin(); slot != table.end(); ++slot) {
        const char* const begin = p = skip_indent(p, row.end);
        const bool is_last = slot + 1 == table.end();
        if (is_numeric(*slot)) {
            // A baseline is never `N/A`, so that is the ratio after a blank one.
            if (slot->role != column_role::baseline || peek(begin, row.end) != 'N')
                p = after_numbers(begin, row.end, slot->looks, table.members);
        } else if (slot->looks == shape::formula) {
            p = formula_end(begin, row.end);
        } else if (slot->level == level) {
            // -v pads the address in front of a symbol, and an author may have left one blank before a level mark.
            const bool has_address = slot->role == column_role::symbol && peek(begin, row.end) == '0';
            p = find_gap(has_address ? find_byte(begin, row.end, '[') : begin, row.end);
            if (!is_last && slot[1].role == column_role::symbol) p = find_level_mark(span{begin, p});
            if (is_last ? !table.is_full() : level != 0 && slot[1].level > level) p = row.end;
        }
        set_cell(*slot, row, begin, p);
    }
    return p == row.end || table.is_full();
}

/// For a row that is not under its dots, and was cut at its gaps: blanks the cell in which bytes were lost. It is no
/// damage if a key is wider than its dots and pushes the rest, as old versions of perf settle the widths too early.
inline void drop_shifted_cell(const table_layout& table, output& out) {
    const size_t gap = 2;
    for (column_slot* slot = table.begin(); slot != table.end(); ++slot) {
        const size_t dots_end = slot->start + size_t{slot->width};
        if (is_empty(*slot)) continue;
        if (is_numeric(*slot) ? slot->cell_end != dots_end : slot->cell_begin != slot->start) {
            column_slot& damaged = is_numeric(*slot) || slot == table.begin() ? *slot : slot[-1];
            damaged.cell_end = damaged.cell_begin;
            break;
        }
        if (slot + 1 != table.end() && slot->cell_end > dots_end && slot[1].cell_begin == slot->cell_end + gap) return;
    }
    out.raise(cause::broken_layout);
}

// The parts of one line of a call graph.

enum class graph_part : uint8_t {
    none,
    bars,
    root,         ///< `---name`, or simpleperf's `-- name`.
    branch,       ///< `--48.37%--name`. simpleperf gives an only child no value.
    rest,         ///< `--5.87%--[...]`.
    own_weight,   ///< `--40.00%-- [hit in function]`.
    stack_value,  ///< That of a flat block, or of a folded line.
    frame,        ///< It goes on with the node above.
};

struct graph_line {
    graph_part part;
    bool has_bar;       ///< Right before its dashes: a sibling will follow.
    const char* start;  ///< After the bars.
    size_t column;      ///< Of `start`.
    span value;
    const char* name;
};

/// Whether a line, whose first word is at `first`, starts with a bar or with the dashes of a node.
PERFCORE_DETAIL_HOT bool is_drawn(const char* first, const char* end) {
    return *first == '|' ? at_boundary(first + 1, end) || first[1] == '-' : after(first, end, "--") != nullptr;
}

/// The end of the count or the percentage at `p`, which is `p` if there is none.
PERFCORE_DETAIL_HOT const char* after_graph_value(const char* p, const char* end) {
    const char* const point = skip_digits(p, end);
    const char* const share_end = point != p ? after_hundredths(point, end) : nullptr;
    return share_end != nullptr ? share_end : point;
}

/// The column of `p`. An editor may have turned the spaces in front of it into tabs.
PERFCORE_DETAIL_APART size_t column_at(const char* begin, const char* p) {
    const size_t tab_width = 8;
    size_t column = 0;
    for (; begin != p; ++begin) column += *begin == '\t' ? tab_width - column % tab_width : 1;
    return column;
}

/// `[...]` and `[hit in function]` stand where a name would, and are no frames. Returns the end of either, or null.
inline const char* after_placeholder(const char* name, const char* end) {
    return after_any_pattern(name, end, "[...] (inlined)\0[...]\0[hit in function] (inlined)\0[hit in function]\0");
}

/// Whether a text is more than an elision or a drawing.
PERFCORE_DETAIL_HOT bool may_be_frame(span text) {
    return is_identifier_byte(*text.begin) ||
           (*text.begin != '=' && !is_elision(text) && !is_made_of(text, " >=-*~`.") && !starts_with(text, "[skip"));
}

PERFCORE_DETAIL_HOT void locate_node(graph_line& found, const char* end, bool is_first) {
    const char* const mark = found.start + 2;
    found.value = span{mark, after_graph_value(mark, end)};
    const char* const dashes_end = !found.value.empty()               ? after(found.value.end, end, "--")
                                   : is_one_of(peek(mark, end), "- ") ? mark + 1
                                                                      : nullptr;
    found.name = dashes_end != nullptr ? skip_blanks(dashes_end, end) : end;
    // Further dashes are a rule, though a method of Objective-C starts with `-[`.
    if (found.name == end || (*found.name == '-' && after(found.name, end, "-[") == nullptr)) return;
    found.part = *mark == '-' || (*mark == ' ' && is_first) ? graph_part::root : graph_part::branch;
    if (*found.name == '[' && after_placeholder(found.name, end) != nullptr)
        found.part = found.name[1] == '.' ? graph_part::rest : graph_part::own_weight;
}

/// `is_first` says that no node has come yet. After one, `0` is the name of a frame whose address is null.
PERFCORE_DETAIL_HOT graph_line locate_graph_line(span text, bool is_first) {
    const char* start = find_first_in<none_of<' ', '|'>>(text, text.begin);
    size_t column = distance(text.begin, start);
    if (peek(start, text.end) == '\t') column = column_at(text.begin, start = skip_any_of(start, text.end, " |\t"));
    graph_line found = {graph_part::none, start != text.begin && start[-1] == '|', start, column, span(), start};
    const span number = {start, after_graph_value(start, text.end)};
    if (start == text.end) {
        found.part = graph_part::bars;
    } else if (after(start, text.end, "--") != nullptr) {
        locate_node(found, text.end, is_first);
    } else if (!number.empty() && at_boundary(number.end, text.end) && (is_first || !equals(number, "0")) &&
               skip_blanks(text.begin, start) == start) {
        found.part = graph_part::stack_value;
        found.value = number;
        found.name = skip_blanks(number.end, text.end);
    } else if (may_be_frame(span{start, text.end})) {
        found.part = graph_part::frame;
    }
    return found;
}

/// A run of frames that have one value. Values are hundredths of a percent, or counts.
struct graph_node {
    uint32_t value;  ///< That of its parent if it has none.
    uint32_t spent;  ///< The least that its children so far add up to.
    uint16_t next_depth;
    uint16_t column : 15;
    uint16_t has_sibling : 1;  ///< One is to come or, in the browser, may come.
};

/// The nodes from a graph's root down to its last line. It checks that each stands in its place, and that the branches
/// add up to no more than their parent.
class graph_path {
public:
    // The columns from a node to its children.
    static constexpr uint8_t any_step = 0;
    static constexpr uint8_t browser_step = 3;
    static constexpr uint8_t branch_step = 11;
    static constexpr uint8_t lost_step = UINT8_MAX;  ///< No line fits it.

    /// A table begins.
    void start(graph_node* room, size_t capacity) {
        above_ = room;
        capacity_ = static_cast<uint16_t>(capacity);
        base_ = value_base::unknown;
        begin_graph(no_percentage);
    }

    /// `share` is the first number of the row above.
    PERFCORE_DETAIL_HOT void begin_graph(int32_t share) {
        row_share_ = share >= 0 ? static_cast<uint32_t>(share) : no_value;
        has_free_steps_ = false;
        clear();
    }

    PERFCORE_DETAIL_HOT void clear() {
        top_ = {no_value, 0, 0, 0, 0};
        levels_ = bars_ = 0;
        step_ = any_step;
        is_overflowing_ = false;
    }

    const graph_node& top() const { return top_; }
    bool empty() const { return levels_ == 0; }
    size_t levels() const { return levels_; }
    /// How many of the nodes have a sibling to come.
    size_t bars() const { return bars_; }
    /// Whether the last branch was too deep, so that its frames are being skipped.
    bool is_overflowing() const { return is_overflowing_; }
    /// Whether a further node and its frame can be taken.
    bool has_room() const { return levels_ != capacity_ && !is_overflowing_ && top_.next_depth != UINT16_MAX; }
    uint8_t step() const { return step_; }
    void expect_step(uint8_t step) { step_ = step; }
    /// They may be shorter than perf's: simpleperf drew the graph, or an author may have.
    void allow_free_steps() { has_free_steps_ = true; }
    /// The text shows that values are shares of their parent, or hides what would show that they are not.
    void allow_relative_values() { base_ = value_base::parent; }

    PERFCORE_DETAIL_HOT void pop() {
        bars_ = static_cast<uint16_t>(bars_ - top_.has_sibling);
        top_ = above_[--levels_];
    }

    /// The first line of a paste often loses some of its indentation. What is surely its child shows how much.
    void align_first_node(size_t child_column) {
        if (has_free_steps_ && levels_ == 1 && top_.next_depth == 1 && child_column > top_.column + size_t{step_})
            top_.column = (child_column - step_) & column_mask;
    }

    PERFCORE_DETAIL_HOT bool is_one_step_in(size_t column) const {
        const size_t due = top_.column + size_t{step_};
        return column == due || step_ == any_step || (may_be_redrawn() && column < due);
    }

    /// Pops down to the parent of a node, which must stand under a sibling or one step inside that parent. A byte to
    /// either side is still under a sibling: a node that has no bar easily loses the blank in its place.
    PERFCORE_DETAIL_HOT void find_parent(size_t column, output& out) {
        bool fits = empty() || is_one_step_in(column);
        for (; !empty() && top_.column + size_t{top_.has_sibling} >= column; pop())
            fits = top_.column == column || (may_be_redrawn() && top_.column <= column + 1);
        if (!fits) out.raise(cause::broken_nesting);
    }

    /// Adds a child to the top node. Returns false if there is no room.
    PERFCORE_DETAIL_HOT bool push(size_t column, bool has_sibling, uint8_t step, output& out) {
        if (levels_ == capacity_) return overflow(out);
        above_[levels_++] = top_;
        top_.spent = 0;
        top_.column = column & column_mask;
        top_.has_sibling = has_sibling;
        bars_ = static_cast<uint16_t>(bars_ + top_.has_sibling);
        step_ = step;
        is_overflowing_ = false;
        return true;
    }

    /// Gives the node that was pushed its value, and holds that against its parent's. `is_last` says that it is known
    /// to have no further sibling.
    PERFCORE_DETAIL_HOT void weigh(span value, bool is_last, output& out) {
        const bool is_share = value.end[-1] == '%';
        graph_node& parent = above_[levels_ - 1];
        uint32_t whole = parent.value == no_value && is_share ? row_share_ : parent.value;
        top_.value = amount_of(value);
        if (top_.value == no_value || top_.value == 0) return;
        parent.spent += is_share ? top_.value - 1 : top_.value;  // rounding adds up to a half to it, and to its parent
        if (is_share && base_ != value_base::total) {
            // A fractal graph's siblings add up to 100%.
            if (is_last && base_ == value_base::unknown && parent.spent < most_samples) base_ = value_base::total;
            if (is_last && base_ == value_base::unknown && parent.spent > whole) base_ = value_base::parent;
            if (base_ != value_base::total && (whole < all_samples || whole == no_value)) whole = all_samples;
        }
        if (parent.spent <= whole) return;
        out.raise(cause::broken_sum);
        parent.spent = 0;
    }

    /// Gives the output the depth of the top node's next frame. Returns false if that frame has to be skipped.
    PERFCORE_DETAIL_HOT bool add_frame(output& out) {
        if (is_overflowing_ || top_.next_depth == UINT16_MAX) return overflow(out);
        out.function.depth = top_.next_depth++;
        return true;
    }

private:
    static constexpr uint32_t no_value = UINT32_MAX;
    static constexpr uint32_t most_samples = all_samples / 10 * 9;
    static constexpr size_t column_mask = 0x7fff;

    /// What a percentage is a share of. No line of a report says.
    enum class value_base : uint8_t { unknown, total, parent };

    /// The digits of a count or a percentage as one number, or no_value if they are too many.
    static PERFCORE_DETAIL_HOT uint32_t amount_of(span value) {
        uint32_t amount = 0;
        for (const char* p = value.begin; p != value.end; ++p) {
            if (is_digit(*p)) amount = amount * 10 + static_cast<uint8_t>(*p - '0');
        }
        return value.size() <= most_id_digits ? amount : no_value;
    }

    bool may_be_redrawn() const { return has_free_steps_ && (step_ == branch_step || step_ == lost_step); }

    bool overflow(output& out) {
        if (!is_overflowing_) out.raise(cause::deep_graph);
        is_overflowing_ = true;
        return false;
    }

    graph_node top_;
    graph_node* above_;  ///< What `top_` was before each node came.
    uint32_t row_share_;
    uint16_t capacity_;
    uint16_t levels_;
    uint16_t bars_;
    uint8_t step_;
    value_base base_;
    bool has_free_steps_;
    bool is_overflowing_;
};

/// What gives a node its parent.
enum class graph_style : uint8_t {
    unknown,
    by_column,
    by_bars,   ///< The spacing was collapsed.
    by_marks,  ///< It is a tree of the browser.
};

/// The frames under a row of a report: a tree, flat blocks or folded lines.
class call_graph {
public:
    /// perf indents every line of a tree by more than this.
    static constexpr size_t least_indent = 7;

    graph_path path;
    graph_style style;
    bool follows_blank_line;
    bool is_unfolded;  ///< The last line of the browser's tree had a `-`.
    bool doubts_bars;  ///< The graph is deeper than its bars can tell. That is said once, and no sum is checked.

    /// `share` is the first number of its row.
    PERFCORE_DETAIL_HOT void begin(int32_t share) {
        path.begin_graph(share);
        style = graph_style::unknown;
        follows_blank_line = is_unfolded = doubts_bars = false;
        value_size_ = 0;
        folded_.reset();
    }

    bool is_folding() const { return folded_.is_open(); }
    bool is_flat() const { return value_size_ != 0 && !path.empty(); }
    bool is_folded() const { return value_size_ != 0 && path.empty(); }

    /// Whether a line, whose first word is at `first`, is part of the graph and so cannot be a row.
    PERFCORE_DETAIL_HOT bool claims(const line& in, const char* first, const graph_line& found) const {
        if (is_drawn(first, in.end)) return true;
        return found.part == graph_part::frame && style == graph_style::by_column && !path.empty() &&
               found.column > path.top().column && (!follows_blank_line || !has_gap(span{first, in.end}));
    }

    /// Gives the parts of a line their meaning.
    PERFCORE_DETAIL_HOT step read(line& in, const graph_line& found, const table_layout& table, output& out) {
        switch (found.part) {
            case graph_part::none: return step::declined;
            case graph_part::bars: return step::done;
            case graph_part::root:
            case graph_part::branch: return read_node(in, found, out);
            case graph_part::stack_value: return read_stack_value(in, found, table, out);
            case graph_part::frame: return read_frame(in, found, out);
            case graph_part::rest: path.find_parent(found.column, out); break;
            case graph_part::own_weight:
            default: break;
        }
        const span note = {found.start, after_placeholder(found.name, in.end)};
        if (note.end != in.end) out.raise(cause::foreign_words);
        out.raise(found.part == graph_part::rest ? note_kind::pruned : note_kind::own_weight, note);
        path.allow_relative_values();
        return step::done;
    }

    /// Takes the next frame off a folded line.
    PERFCORE_DETAIL_HOT step read_folded(line& in, const table_layout& table, output& out) {
        const step taken = folded_.take(in, frame_separator(table), folded_stack::trailer::nothing, out);
        if (!out.function.name.has_value()) return taken;
        // A line that is left empty would pass for a blank one, which ends no run of unknown text.
        if (taken == step::done) in.begin = out.function.name.value().begin;
        if (out.function.depth == 0) emit_value(span{value_, value_ + value_size_}, out);
        out.raise(out.function.depth == 0 ? frame_kind::folded : frame_kind::continuation);
        return taken;
    }

    /// Raises the next frame of the top node, whose text runs from `name` to the end of the line.
    PERFCORE_DETAIL_HOT step raise_frame(const line& in, const char* name, span value, frame_kind kind, output& out) {
        if (!path.add_frame(out)) return step::done;
        out.function.name.set(name, in.end);
        if (in.ends == ending::cut) out.function.name_is_cut = true;
        if (!value.empty()) emit_value(value, out);
        follows_blank_line = false;
        out.raise(kind);
        return step::done;
    }

    /// With `-t`, the separator of the columns also parts the frames of a folded graph.
    static char frame_separator(const table_layout& table) { return table.separator != '\0' ? table.separator : ';'; }

private:
    static PERFCORE_DETAIL_HOT void emit_value(span value, output& out) {
        out.frame.weight.set(value);
        if (!is_surely_in_range(value, shape::percent))
            check_range(value, value.end[-1] == '%' ? shape::percent : shape::integer, out);
    }

    PERFCORE_DETAIL_HOT step read_node(const line& in, const graph_line& found, output& out) {
        const bool is_root = found.part == graph_part::root;
        if (is_root) {
            path.clear();
        } else {
            path.find_parent(found.column, out);
        }
        if (found.start[2] == ' ') {  // simpleperf drew it
            path.allow_free_steps();
            path.allow_relative_values();
        }
        const uint8_t step = is_root ? uint8_t{graph_path::any_step} : uint8_t{graph_path::branch_step};
        if (!path.push(found.column, found.has_bar && !is_root, step, out)) return step::done;
        if (!found.value.empty() && !doubts_bars) path.weigh(found.value, !found.has_bar, out);
        return raise_frame(in, found.name, found.value, is_root ? frame_kind::root : frame_kind::branch, out);
    }

    PERFCORE_DETAIL_HOT step read_frame(const line& in, const graph_line& found, output& out) {
        if (path.empty() || found.column <= path.top().column) return step::declined;
        // It stands where the bar of a child would.
        if (path.step() == graph_path::branch_step) path.align_first_node(found.column + 1);
        if (!path.is_overflowing() && !path.is_one_step_in(found.column + 1)) {
            out.raise(cause::broken_nesting);
            path.expect_step(graph_path::any_step);
        }
        if (path.top().next_depth != 0) return raise_frame(in, found.name, span(), frame_kind::continuation, out);
        return raise_frame(in, found.name, span{value_, value_ + value_size_},
                           is_flat() ? frame_kind::flat : frame_kind::root, out);
    }

    PERFCORE_DETAIL_APART step read_stack_value(line& in, const graph_line& found, const table_layout& table,
                                                output& out) {
        const span frames = {found.name, in.end};
        if (found.value.size() > count_of(value_) || distance(found.value.end, found.name) > 1) return step::declined;
        if (!frames.empty() && is_likely_damaged_row(frames, frame_separator(table))) return step::declined;
        path.clear();
        follows_blank_line = false;
        value_size_ = static_cast<uint8_t>(found.value.size());
        move_bytes(value_, found.value.begin, value_size_);
        if (frames.empty()) {
            path.push(found.column, false, graph_path::any_step, out);
            return step::done;
        }
        folded_.begin();
        in.begin = found.name;
        return step::partly;
    }

    /// Whether what follows a value is neither several frames nor one name.
    static bool is_likely_damaged_row(span frames, char separator) {
        if (*frames.begin == separator) return true;
        if (folded_stack::find_separator(frames.begin, frames.end, separator) != frames.end) return false;
        const span rest = token_at(measure_name(frames).end, frames.end);
        return has_gap(frames) || (!rest.empty() && !starts_annotation(rest));
    }

    folded_stack folded_;
    uint8_t value_size_;
    guarded<char, sizeof "18446744073709551615" + 1>
        value_;  ///< Of a flat block or folded line, until its first frame.
};

// A call graph whose spacing was collapsed. Its bars give a branch's parent: there is one for each ancestor that has a
// sibling to come, and a last child can have no sibling.

/// perf draws bars from a mask of this many bits.
constexpr size_t bars_in_mask = 32;

/// How many bars stand in front of what was found in a text.
PERFCORE_DETAIL_HOT size_t count_bars(span text, const graph_line& found) {
    const char* p = skip_pairs<'|', ' '>(text.begin, text.end);
    size_t bars = distance(text.begin, p) / 2;
    for (; p != found.start; ++p) bars += *p == '|' ? 1 : 0;
    return bars;
}

/// A graph has its columns once a line shows them. The first may have lost its indentation.
inline bool is_squeezed(const call_graph& graph, const line& in, const char* first, const graph_line& found) {
    if (found.part == graph_part::frame && graph.style != graph_style::by_bars) return false;
    return in.blanks == spacing::lost ||
           (column_at(in.begin, first) < call_graph::least_indent && !has_gap(span{first, found.start}));
}

/// Pops the path as the bars of a line tell, and gives the line a column that agrees with them.
PERFCORE_DETAIL_HOT void place_by_bars(call_graph& graph, const line& in, graph_line& found, output& out) {
    graph_path& path = graph.path;
    const size_t bars = count_bars(in, found) - (found.has_bar && found.part != graph_part::frame ? 1 : 0);
    const bool is_past_mask = path.levels() >= bars_in_mask;
    bool is_in_doubt = false;
    graph.style = graph_style::by_bars;
    if (found.part == graph_part::frame) {
        const bool may_be_prose =
            graph.follows_blank_line || path.bars() != 0 || *found.name == '`' || in.end[-1] == ':';
        if (bars == 0 && may_be_prose && !is_past_mask && !path.is_overflowing()) found.part = graph_part::none;
        is_in_doubt = found.part == graph_part::frame && bars != path.bars();
    } else if (found.part == graph_part::branch || found.part == graph_part::rest) {
        is_in_doubt = bars > path.bars() || is_past_mask || path.is_overflowing();
        while (path.bars() > bars) path.pop();
    } else {
        return;
    }
    if (is_in_doubt && !graph.doubts_bars) out.raise(cause::guessed_nesting);
    if (is_in_doubt && is_past_mask) graph.doubts_bars = true;
    if (found.part == graph_part::none || path.empty()) return;
    path.expect_step(graph_path::any_step);
    const size_t least = path.top().column + size_t{2};  // nearer, it would be a sibling
    if (found.column < least) found.column = least;
}

/// A name runs to the next bar if bars are due, and otherwise only its shape tells.
PERFCORE_DETAIL_HOT const char* graph_name_end(const char* name, const char* end, size_t bars_due, output& out) {
    if (bars_due == 0) return find_name_end(name, end, out);
    const char* last = token_end(name, end);
    if (after(last, end, " | ") != nullptr) return last;
    for (token_cursor token(last, end); !ends_any_name(token, end); token.advance()) last = token.end;
    return last;
}

/// The end of the folded line whose first name is at `name`; null if the frames are those of a flat block.
inline const char* folded_graph_end(const char* name, const char* end, char separator, output& out) {
    const char* last = find_name_end(name, end, out);
    out.problems.clear();
    if (folded_stack::find_separator(name, last, separator) == last) return nullptr;
    ptrdiff_t open = bracket_balance(span{name, last});
    for (token_cursor next(last, end); !ends_any_name(next, end) && (open > 0 || !is_all_digits(next));
         next.advance()) {
        open += bracket_balance(next);
        last = next.end;
    }
    if (open != 0) out.raise(cause::guessed_name);
    return last;
}

/// Narrows collapsed text to the line of the graph that was found at its start. Returns false if that is none.
PERFCORE_DETAIL_HOT bool cut_graph_line(const call_graph& graph, span& rest, graph_line& found,
                                        const table_layout& table, output& out) {
    size_t bars_due = found.part == graph_part::root ? 0 : graph.path.bars();
    if (found.part == graph_part::none || found.part == graph_part::bars) return found.part == graph_part::bars;
    if (found.part == graph_part::rest || found.part == graph_part::own_weight) {
        rest.end = after_placeholder(found.name, rest.end);
        return true;
    }
    if (found.part == graph_part::stack_value) {
        if (ends_any_name(token_at(found.name, rest.end), rest.end)) return false;
        const char* const end = folded_graph_end(found.name, rest.end, call_graph::frame_separator(table), out);
        rest.end = end != nullptr ? end : found.value.end;
        return true;
    }
    if (found.part == graph_part::branch) {
        // It comes after a spacer, which has the same bars and one more. The spacer is left out of the record.
        const size_t own = found.has_bar ? 1 : 0;
        const size_t with_spacer = count_bars(rest, found) - own;
        const size_t bars = with_spacer / 2;
        if (with_spacer % 2 == 0) out.raise(cause::guessed_nesting);
        size_t left = with_spacer - bars;
        const char* p = skip_pairs<'|', ' '>(rest.begin, at_most(rest.begin, found.start, 2 * left));
        for (left -= distance(rest.begin, p) / 2; left != 0; ++p) left -= *p == '|' ? 1 : 0;
        rest.begin = skip_blanks(p, found.start);
        found.column = distance(rest.begin, found.start);
        bars_due = (bars < bars_due ? bars : bars_due) + own;
    }
    rest.end = graph_name_end(found.name, rest.end, bars_due, out);
    if (found.part != graph_part::frame) return true;
    // What was taken for frames may be a row, or a folded line whose first name has several words.
    if ((*found.name == '[' && is_level_mark(token_at(found.name, rest.end))) ||
        (graph.is_flat() && folded_stack::find_separator(found.name, rest.end, ';') != rest.end))
        out.raise(cause::guessed_name);
    return !graph.path.empty();
}

/// Whether a line that has no gap is surely one line of the graph.
inline bool is_one_squeezed_line(const call_graph& graph, span text, const graph_line& found,
                                 const table_layout& table) {
    if (found.part == graph_part::stack_value) return table.style == row_style::positional && !has_level_mark(text);
    return graph.style == graph_style::by_bars && is_drawn(skip_blanks(text.begin, text.end), text.end) &&
           find_first<any_of<'|', '%', '#'>>(found.name, text.end) == text.end;
}

// Makes columns of a table's title line and its ruler of dots.

/// Whether two words belong to one title, where no gap tells.
inline bool joins_title(span word, span next) {
    return is_listed(word,
                     "Shared Source Target Data Base Weighted Trace Parent Memory guest Local Branch Basic TLB Code "
                     "Page [IPC ") ||
           (equals(word, "Delta") && starts_with(next, "Abs")) || (equals(word, "Period") && equals(next, "Base")) ||
           is_listed(next, "[IPC size ");
}

/// Where the title at `p` ends. A hierarchy parts its levels with ` / `, and the keys of one level with `+`.
template <class Config>
const char* title_end(const char* p, span titles) {
    const bool is_squeezed = has_any<Config>(feature::reflow) && !has_gap(titles);
    for (;;) {
        const span word = {p, find_first<any_of<' ', '\t', '+'>>(p, titles.end)};
        p = skip_blanks(word.end, titles.end);
        const bool goes_on = is_squeezed ? joins_title(word, token_at(p, titles.end)) : p == word.end + 1;
        if (p == word.end || peek(p, titles.end) == '/' || !goes_on) return word.end;
    }
}

/// `text` lies in `table.titles`. It is their line, without the `margin` bytes of its indentation.
template <class Config>
void read_titles(table_layout& table, span text, size_t margin, output& out) {
    const span titles = trimmed(peek(text.begin, text.end) == '#' ? text.begin + 1 : text.begin, text.end);
    table.clear();
    table.separator = find_separator(titles);
    table.style = table.separator != '\0' ? row_style::separated : row_style::in_order;
    if (contains(titles, " / ") || (table.separator != '+' && contains(titles, '+'))) table.levels = 1;
    for (const char* p = titles.begin; p != titles.end;) {
        const char* const end =
            table.separator != '\0' ? find_byte(p, titles.end, table.separator) : title_end<Config>(p, titles);
        if (column_slot* const slot = add_column(table, trimmed(p, end), out))
            slot->start = static_cast<uint16_t>(margin + distance(text.begin, p));
        if (end == titles.end) break;
        p = skip_blanks(end + 1, titles.end);
        if (table.levels != 0 && peek(p, titles.end) == '/') {
            if (table.levels < table.count) ++table.levels;
            p = skip_blanks(p + 1, titles.end);
        }
    }
}

/// Makes each run of spaces in a title one, so that the title does not depend on the spacing.
inline span squeeze(char* title_line, span title) {
    char* to = title_line + distance(title_line, title.begin);
    for (const char* p = title.begin; p != title.end; ++p) {
        if (*p != ' ' || to[-1] != ' ') *to++ = *p;
    }
    return span{title.begin, to};
}

/// Where the ruler kept its spacing, each run of dots spans a cell and its title. Both lines start after `margin`.
inline void read_ruler(table_layout& table, span ruler, size_t margin, char* titles, size_t size, output& out) {
    // A run starts in the middle of a word after spaces were turned into tabs.
    for (size_t i = 1; i < ruler.size() && i < size; ++i) {
        const bool starts_run = ruler.begin[i] == '.' && ruler.begin[i - 1] == ' ';
        if (titles[i] == '\t' || (starts_run && titles[i - 1] != ' ')) return out.raise(cause::guessed_columns);
    }
    const bool had_symbol = table.symbol != no_column;
    table.clear();
    table.style = row_style::positional;
    for (const char* run = find_byte(ruler.begin, ruler.end, '.'); run != ruler.end;) {
        const char* const run_end = token_end(run, ruler.end);
        const char* const next = skip_blanks(run_end, ruler.end);
        const size_t start = distance(ruler.begin, run);
        const char* const end = at_most(titles, titles + size, next != ruler.end ? distance(ruler.begin, next) : size);
        if (column_slot* const slot =
                add_column(table, squeeze(titles, trimmed(at_most(titles, end, start), end)), out)) {
            slot->start = static_cast<uint16_t>(margin + start);
            slot->width = offset_in(run, run_end);
        }
        run = next;
    }
    if (had_symbol && table.symbol == no_column) out.raise(cause::guessed_columns);  // the ruler has lost its end
}

/// Where it did not, it still gives the number of columns and their widths.
inline void count_dots(table_layout& table, span dots, output& out) {
    span run = {dots.begin, dots.begin};
    for (column_slot& slot : table) {
        run = token_at(run.end, dots.end);
        slot.width = offset_in(run.begin, run.end);
    }
    if (run.empty() || run.end != dots.end) out.raise(cause::guessed_columns);
}

// Tells the lines above and below a table apart.

/// Its order is that of the ranges below.
enum class header_kind : uint8_t {
    // These name an event.
    counted_event,
    diff_event,
    event,
    top,  ///< Of `perf top --stdio`.
    // These, too, come after the last row of one table, or before the first of the next.
    lost,
    footer,
    thread_titles,  ///< Of the counts that `-T` prints last.

    titles,
    old_top_titles,
    ruler,
    period,
    command,
    // These do not show that a report begins.
    samples,
    aside,
    other,
};

constexpr bool names_event(header_kind kind) { return kind <= header_kind::top; }
constexpr bool parts_tables(header_kind kind) { return kind <= header_kind::thread_titles; }
constexpr bool begins_table(header_kind kind) {
    return kind <= header_kind::lost || (kind >= header_kind::titles && kind <= header_kind::command);
}

/// Who prints a header line. Only perf's reports start theirs with `#`.
enum class header_source : uint8_t { report, simpleperf, screen };

/// How far a table has come.
enum class table_stage : uint8_t { idle, thread_counts, named, titled, open };

struct header_line {
    header_kind kind;
    header_source source;
    span event;  ///< Empty if it names none.
};

struct header_form {
    const char* start;     ///< A pattern that starts with a plain byte. If there is a `name_end`, an event follows.
    const char* name_end;  ///< Empty for the end of the line.
    header_kind kind;
};

/// `content` is a line without its indentation. The last of the forms is of the kind `other`.
inline header_line match_header(span content, const header_form* form, header_source source) {
    for (; form->kind != header_kind::other; ++form) {
        if (*form->start != peek(content.begin, content.end)) continue;
        const char* const name = after_pattern(content.begin, content.end, form->start);
        if (name == nullptr) continue;
        if (form->name_end == nullptr) return {form->kind, source, span{name, name}};
        const bool runs_to_end = *form->name_end == '\0';
        const char* const end = runs_to_end ? content.end : find_literal(name, content.end, form->name_end);
        if (runs_to_end || end != content.end) return {form->kind, source, trimmed(name, end)};
    }
    return {header_kind::other, source, span{content.end, content.end}};
}

/// Whether what follows a `#` is the titles.
inline bool are_marked_titles(span titles, table_stage reached) {
    // Under an event's name, whatever is no other header line is the titles. Elsewhere it could be prose.
    const char* const first_end = after_leading_title(titles);
    if (first_end == nullptr && reached != table_stage::named) return false;
    if (!is_letter(*titles.begin) || titles.end[-1] == ':' || (contains(titles, ": ") && !contains(titles, " Pid")))
        return false;
    if (reached == table_stage::named) return true;
    const char* const second = skip_blanks(first_end, titles.end);
    return second != titles.end && (!is_letter(*second) || is_upper(*second) || second[-2] == ' ');
}

/// Titles without a `#` have to show more.
inline bool are_bare_titles(span titles) {
    const char* const first_end = after_leading_title(titles);
    if (first_end == nullptr) return false;
    return contains(titles, "  Symbol") || (is_listed(span{titles.begin, first_end}, "Overhead Children ") &&
                                            (contains(titles, "Symbol") || contains(titles, "Shared O")));
}

inline header_line match_report_header(span content, table_stage reached) {
    static constexpr header_form forms[] = {
        {"Samples: *'", "'", header_kind::counted_event},
        {"Samples: ", nullptr, header_kind::counted_event},
        {"Events: _* ", "", header_kind::counted_event},
        {"Event '", "'", header_kind::diff_event},
        {"Total Lost Samples: ", nullptr, header_kind::lost},
        {"Event count (approx.): ", nullptr, header_kind::period},
        {"(", nullptr, header_kind::footer},
        {nullptr, nullptr, header_kind::other},
    };
    header_line found = {header_kind::other, header_source::report, span()};
    if (!starts_with(content, "# ")) return found;
    const span text = {skip_blanks(content.begin + 1, content.end), content.end};
    found = match_header(span{content.begin + 2, content.end}, forms, header_source::report);
    if (starts_with(text, "PID") && after_pattern(text.begin, text.end, "PID _TID") != nullptr)
        found.kind = header_kind::thread_titles;
    if (found.kind != header_kind::other) return found;
    if (reached == table_stage::titled && starts_with(content, "# ..")) found.kind = header_kind::ruler;
    if (are_marked_titles(text, reached)) found.kind = header_kind::titles;
    return found;
}

inline header_line match_simpleperf_header(span content) {
    static constexpr header_form forms[] = {
        {"Event: ", " (type ", header_kind::event},     {"Event count: ", nullptr, header_kind::period},
        {"Time in ns: ", nullptr, header_kind::period}, {"Samples: ", nullptr, header_kind::samples},
        {"Cmdline: /", nullptr, header_kind::command},  {"Arch: ", nullptr, header_kind::aside},
        {nullptr, nullptr, header_kind::other},
    };
    header_line found = match_header(content, forms, header_source::simpleperf);
    if (are_bare_titles(content)) found.kind = header_kind::titles;
    return found;
}

/// Of the browser, and of perf top. Under a heading that has named perf's event, bare titles are theirs.
inline header_line match_screen_header(span content, bool follows_event) {
    static constexpr header_form forms[] = {
        {"Samples: *of event*'", "'", header_kind::counted_event},
        {"Events: 9@ ", "", header_kind::counted_event},
        {"Events: 9  ", "", header_kind::counted_event},
        {"Events: 9 cycles", nullptr, header_kind::counted_event},
        {"PerfTop: *[* ", "]", header_kind::top},
        {"PerfTop: ", nullptr, header_kind::top},
        {"samples _pcnt ", nullptr, header_kind::old_top_titles},
        {"weight _samples _pcnt ", nullptr, header_kind::old_top_titles},
        {"DSO: ", nullptr, header_kind::aside},
        {nullptr, nullptr, header_kind::other},
    };
    header_line found = match_header(content, forms, header_source::screen);
    const char* const title_end = follows_event ? after_leading_title(content) : nullptr;
    if (title_end != nullptr && (are_bare_titles(content) || after(title_end, content.end, "  ") != nullptr))
        found.kind = header_kind::titles;
    return found;
}

/// `content` is a line without its indentation, and is not empty.
template <class Config>
header_line classify_header(span content, table_stage reached, printer source) {
    header_line found = match_report_header(content, reached);
    if (!is_letter(*content.begin)) return found;
    if (has_repair<Config>() && found.kind == header_kind::other)
        found = match_screen_header(content, reached == table_stage::named && source == printer::perf);
    if (has_any<Config>(feature::simpleperf) && found.kind == header_kind::other)
        found = match_simpleperf_header(content);
    return found;
}

/// Whether the word at `first` is a lone `#`.
inline bool is_comment(const char* first, const char* end) { return *first == '#' && at_boundary(first + 1, end); }

/// Gathers the lines above a table into its section and its columns. The spare line has the event's name, then the
/// titles.
template <class Config>
class table_heading {
public:
    void start(char* spare_line) {
        spare_line_ = spare_line;
        section_ = section_values();
        margin_ = pager_width_ = 0;
    }

    /// The totals stay, since the lost samples are printed before the table that they go to.
    void reset() {
        stage_ = table_stage::idle;
        is_screen_ = false;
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
    PERFCORE_DETAIL_HOT bool is_cut_by_pager(span text) const {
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
        if (digits.empty()) return out.raise(cause::damaged_record);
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

    void take_titles(span content, const line& in, table_layout& table, output& out) {
        content.end = back_over_blanks(content.begin, find_literal(content.begin, before_scroll_bar(content), "=20"));
        const span copy = line_store{spare_line_, Config::line_bytes}.keep(content, name_size());
        if (copy.size() != content.size()) out.raise(cause::long_record);
        title_size_ = offset_in(copy.begin, copy.end);
        are_titles_rejoined_ = in.blanks == spacing::rejoined;
        table.titles = spare_line_;
        table.has_whole_keys = *content.begin != '#';
        read_titles<Config>(table, copy, margin_, out);
        if (table.count == 0) return table.clear();
        // simpleperf has no ruler, but aligns every cell with the start of its title.
        if (table.lacks_level_marks && table.style == row_style::in_order && has_gap(content))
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
    bool is_screen_;            ///< Of perf's browser, or of perf top.
    bool are_titles_rejoined_;  ///< They are then no longer over their dots.
    uint16_t title_size_;
    uint16_t margin_;
    uint16_t pager_width_;  ///< 0 if the pager cut nothing.
    char* spare_line_;
    section_values section_;  ///< Until it is delivered.
};

// Checks the cells of a row, and gives them their meaning.

/// The level mark that perf prints in every symbol's cell, or null.
PERFCORE_DETAIL_HOT const char* level_mark_of(span cell) {
    if (starts_with_level_mark(cell)) return cell.begin;
    const char* const mark = find_level_mark(cell);
    return mark != cell.end && symbol_cell_start(cell.begin, mark) == cell.begin ? mark : nullptr;
}

/// Only a diff leaves numbers blank, and a hierarchy the keys of its other levels.
inline bool may_be_blank(const table_layout& table, const column_slot& slot) {
    return slot.level != 0 || (table.is_diff() && !is_key(slot)) || starts_with(table.title(slot), "Source F");
}

/// Returns false if a trimmed cell holds something other than numbers of its column's shape.
inline bool check_numbers(span cell, shape looks, output& out) {
    while (!cell.empty()) {
        const span number = {cell.begin, after_number(cell.begin, cell.end, looks)};
        if (number.end == nullptr || !at_boundary(number.end, cell.end)) return false;
        if (!is_surely_in_range(number, looks)) check_range(number, looks, out);
        cell.begin = skip_blanks(number.end, cell.end);
    }
    return true;
}

/// A wide scan looks beyond the cell, which is quicker than to stay inside a short one.
PERFCORE_DETAIL_HOT span trimmed_cell(span row, const column_slot& slot) {
    const span cell = cell_in(row, slot);
    if (!scans_wide || cell.empty()) return trimmed(cell.begin, cell.end);
    const char* const begin = is_blank(*cell.begin) ? skip_indent(cell.begin, row.end) : cell.begin;
    return begin < cell.end ? span{begin, trim_end(row.begin, cell.end)} : span{cell.end, cell.end};
}

/// Trims the cells. Returns false if they are no row after all: prose, or the value of a graph.
PERFCORE_DETAIL_APART bool check_cells(const table_layout& table, span row, output& out) {
    bool has_number = false;
    bool has_key = false;
    bool has_mark = false;
    bool lacks_cell = false;
    bool is_short = false;  // a pager can cut any row
    for (column_slot& slot : table) {
        const span cell = trimmed_cell(row, slot);
        set_cell(slot, row, cell.begin, cell.end);
        if (cell.empty()) {
            if (may_be_blank(table, slot)) continue;
            lacks_cell = true;
            if (cell.begin == row.end) is_short = true;
            if (!is_short && is_numeric(slot)) return false;
        } else if (is_numeric(slot)) {
            if (!check_numbers(cell, slot.looks, out)) return false;
            has_number = true;
        } else {
            has_key = true;
            if (slot.role != column_role::symbol || has_mark) continue;
            const char* const mark = level_mark_of(cell);
            has_mark = mark != nullptr;
            if (has_mark && mark + 3 == row.end) is_short = true;
            if (!has_mark && !table.lacks_level_marks) return false;
        }
    }
    if (is_short) out.raise(cause::cut_record);
    if (has_mark) return true;
    if (has_number) return has_key || (!lacks_cell && table.levels == 0);
    return !is_short &&
           (table.style == row_style::separated || (table.style == row_style::positional && is_blank(*row.begin)));
}

/// Checks a row whose cells no position bears out.
inline void check_loose_cells(const table_layout& table, span row, output& out) {
    set_of<shape> blank = {};
    set_of<shape> filled = {};
    const bool may_shift = table.is_diff() && table.separator == '\0';
    for (const column_slot& slot : table) {
        const span cell = cell_in(row, slot);
        if ((slot.role == column_role::comm || slot.role == column_role::dso) && has_level_mark(cell))
            out.raise(cause::foreign_words);
        if (is_key(slot) && cell.empty() && cell.begin != row.end && !may_be_blank(table, slot))
            out.raise(cause::guessed_columns);
        if (may_shift && !is_key(slot) && !starts_with(table.title(slot), "Base p"))
            (cell.empty() ? blank : filled).add(slot.looks);
    }
    // A number could as well belong to a blank column of its shape. The base period is never blank.
    if ((blank.bits & filled.bits) != 0) out.raise(cause::guessed_columns);
}

/// `4021:name`, or the `name: 4021` of perf 3.
PERFCORE_DETAIL_APART void emit_thread(span title, span cell, output& out) {
    cell = trimmed(cell.begin, cell.end);
    span id = cell;
    span comm = cell;
    if (starts_with(title, "Command")) {
        id.begin = back_over_digits(cell.begin, cell.end);
        comm.end = back_over_blanks(cell.begin, id.begin);
        if (comm.empty() || *--comm.end != ':') return;
    } else {
        comm.begin = id.end = skip_digits(cell.begin, cell.end);
        if (comm.empty() || *comm.begin++ != ':') return;
    }
    if (id.empty() || id.size() > most_id_digits) return;
    out.origin.comm.set(comm);
    if (contains(title, "Pid")) out.origin.tid.set(id_value(id));
}

PERFCORE_DETAIL_HOT void emit_symbol(span cell, output& out) {
    cell.end = trim_end(cell.begin, cell.end);
    const char* const mark = level_mark_of(cell);
    out.function.name.set(mark != nullptr ? at_most(mark, cell.end, sizeof "[.]") : cell.begin, cell.end);
    if (mark == nullptr) return;
    out.symbol.level = mark[1];
    if (const char* const digits = after(cell.begin, mark, "0x"))
        out.symbol.address.set(digits, skip_hex_number(digits, mark));
}

/// Gives a row the values of its cells. Numbers stay text until they are asked for, and keys keep their padding.
PERFCORE_DETAIL_HOT void emit_row(const table_layout& table, span row, output& out) {
    emit_columns(table.columns, table.count, table.titles, out);
    out.table.row.set(row);
    if (table.command != no_column) out.origin.comm.set(cell_in(row, table.columns[table.command]));
    if (table.object != no_column) out.function.dso.set(cell_in(row, table.columns[table.object]));
    if (table.thread != no_column)
        emit_thread(table.title(table.columns[table.thread]), cell_in(row, table.columns[table.thread]), out);
    if (table.symbol != no_column && !is_empty(table.columns[table.symbol]))
        emit_symbol(cell_in(row, table.columns[table.symbol]), out);
}

/// What the rows of a table have left of 100% and, in a hierarchy, of the last row of each level. It counts in halves
/// of 0.01%, which is what rounding can add to a share.
class share_sums {
public:
    static constexpr uint8_t tracked_depths = 5;

    void reset() {
        for (int32_t& left : unspent_) left = 2 * all_samples;
    }

    /// In hundredths.
    int32_t unspent(size_t depth) const { return unspent_[depth] / 2; }
    PERFCORE_DETAIL_HOT bool has_room(size_t depth, int32_t share) const {
        return depth >= tracked_depths || share <= 0 || share <= (unspent_[depth] + 1) / 2;
    }

    /// `share` is at most 100%, and negative if the row has none. After a problem the sum starts again.
    PERFCORE_DETAIL_HOT void spend(size_t depth, int32_t share, output& out) {
        if (!has_room(depth, share)) {
            out.raise(cause::broken_sum);
            unspent_[depth] = 2 * all_samples;
        }
        if (depth < tracked_depths && share > 0) unspent_[depth] -= 2 * share - 1;
    }

    /// The rows of this depth that come next divide `share`.
    void divide(size_t depth, int32_t share) {
        if (depth < tracked_depths) unspent_[depth] = 2 * (share >= 0 ? share : all_samples) + 1;
    }

private:
    guarded<int32_t, tracked_depths> unspent_;
};

// Cuts a row whose spacing was collapsed into cells, by the shapes of its numbers and names.

/// The end of the object that starts with `word`: `[JIT] tid 12`, `a.so (deleted)` and paths hold spaces.
inline const char* object_name_end(span word, const char* end) {
    token_cursor next(word.end, end);
    if (equals(word, "[JIT]") && equals(next, "tid")) {
        next.advance();
        return next.end;
    }
    for (; *word.begin == '/' && contains(next, '/'); next.advance()) word.end = next.end;
    return equals(next, "(deleted)") ? next.end : word.end;
}

/// Where the object that ends at `end` starts.
inline const char* object_name_start(const char* begin, const char* end) {
    const span last = token_before(begin, end);
    span word = last;
    const unsigned most_words = 4;
    for (unsigned words = 0; words != most_words; ++words) {
        word = token_before(begin, word.begin);
        if (word.empty()) break;
        if (object_name_end(word, end) == last.end) return word.begin;
    }
    return last.begin;
}

/// `(sd-pam)` and `kworker/0:1` are the end of a name, or a command.
inline bool could_be_comm(span last_word) {
    return is_source_location(last_word) ||
           (starts_with(last_word, "(") && last_word.end[-1] == ')' && !equals(last_word, "(inlined)"));
}

/// Cuts a report's row that has one word in each cell before its symbol, as most have. That needs no spacing, and
/// leaves nothing to check. Returns the level mark, or null.
PERFCORE_DETAIL_HOT const char* split_by_words(const table_layout& table, span row) {
    if (table.style != row_style::in_order || !table.ends_with_symbol() || table.is_diff() || table.levels != 0 ||
        table.members != 1 || table.is_full() || table.columns[0].looks != shape::percent)
        return nullptr;
    const char* p = skip_blanks(row.begin, row.end);
    column_slot* slot = table.begin();
    for (; slot + 1 != table.end(); ++slot) {
        const span word = {p, is_numeric(*slot) ? after_number(p, row.end, slot->looks) : token_end(p, row.end)};
        if (word.end == nullptr || peek(word.end, row.end) != ' ') return nullptr;
        if (is_numeric(*slot) ? !is_surely_in_range(word, slot->looks) : is_level_mark(word)) return nullptr;
        set_cell(*slot, row, p, word.end);
        p = skip_space_or_gap(word.end, row.end);
    }
    set_cell(*slot, row, p, row.end);
    return distance(p, row.end) > sizeof "[.]" && starts_with_level_mark(span{p, row.end}) ? p : nullptr;
}

/// With no indentation, a row of a hierarchy is the child of the last one whose share is not used up.
inline uint8_t guess_level(const table_layout& table, span row, uint8_t last_level, const share_sums& sums,
                           output& out) {
    if (table.symbol != no_column && has_level_mark(row)) return table.columns[table.symbol].level;
    if (last_level < table.levels - 1) return static_cast<uint8_t>(last_level + 1);
    const int32_t rounding = 10;
    const int32_t share = leading_share(row);
    unsigned level = last_level < table.levels || last_level == 1 ? last_level : last_level - 1U;
    while (level > 1 && (level >= share_sums::tracked_depths || sums.unspent(level - 1) + rounding < share ||
                         sums.unspent(level - 1) < rounding))
        --level;
    // The sums prove it if the rows so far have used up the last one of this level, so that none was hidden.
    if (table.summed != 0 || sums.unspent(level) >= rounding || share <= 2 * rounding)
        out.raise(cause::guessed_nesting);
    return static_cast<uint8_t>(level);
}

/// `Web Content browser` is a command of two words and an object, or the other way round. Each row of that command
/// rests on the same guess, and bears it out, so only the first is reported.
class command_guesses {
public:
    void forget() { count_ = 0; }

    bool is_first(span command) {
        const auto hash = static_cast<uint16_t>(fingerprint_of(command));
        for (size_t i = 0; i != count_; ++i) {
            if (hashes_[i] == hash) return false;
        }
        if (count_ != count_of(hashes_)) hashes_[count_++] = hash;
        return true;
    }

private:
    uint8_t count_;
    guarded<uint16_t, 16> hashes_;
};

class collapsed_splitter {
public:
    collapsed_splitter(const table_layout& table, span row, command_guesses& guesses, output& out)
        : table_(table), row_(row), guesses_(guesses), out_(out) {}

    /// `level` picks the keys of one level of a hierarchy, and is 0 otherwise.
    bool split(uint8_t level) {
        const char* p = row_.begin;
        for (column_slot& slot : table_) set_cell(slot, row_, p, p);
        for (column_slot* slot = table_.begin(); slot != table_.end();) {
            if (!is_key(*slot)) {
                p = take_numbers(*slot++, p);
                continue;
            }
            column_slot* first = slot;
            while (slot != table_.end() && slot->level == first->level && is_key(*slot)) ++slot;
            if (first->level != level) continue;
            if (could_be_command(token_before(row_.begin, p), first, slot)) doubt_columns();
            const char* const end = slot != table_.end() && !is_key(*slot) ? text_end(p, first, slot) : row_.end;
            span words = trimmed(p, end);
            column_slot* const symbol = table_.symbol != no_column ? table_.columns + table_.symbol : slot;
            if (symbol >= first && symbol < slot) {
                if (!take_symbol(*symbol, symbol + 1 == slot, words) ||
                    !share(first, symbol, trimmed(words.begin, cell_in(row_, *symbol).begin)))
                    return false;
                words = trimmed(cell_in(row_, *symbol).end, words.end);
                first = symbol + 1;
            }
            if (!share(first, slot, words)) return false;
            p = end;
        }
        return skip_blanks(p, row_.end) == row_.end || table_.is_full();
    }

private:
    void doubt_columns() { out_.raise(cause::guessed_columns); }

    const char* take_numbers(column_slot& slot, const char* p) {
        const char* const begin = p;
        if (slot.looks == shape::formula) {
            p = formula_end(p, row_.end);
        } else {
            // A group has a number for each of its events, but one CPU.
            const bool is_per_event = slot.role != column_role::other || slot.looks == shape::percent;
            token_cursor token(p, row_.end);
            for (unsigned left = is_per_event ? table_.members : 1U; left != 0; --left, token.advance()) {
                if (!has_shape(token, slot.looks) || (table_.is_diff() && belongs_further_right(token, slot))) break;
                p = token.end;
            }
        }
        set_cell(slot, row_, begin, p);
        return p;
    }

    /// In a diff, `1234 my app` is a number, a command and an object; or a blank cell, and an object of two words.
    bool could_be_command(span number, const column_slot* first_key, const column_slot* last) const {
        return table_.is_diff() && last - first_key >= 2 && first_key[0].role == column_role::comm &&
               first_key[1].role == column_role::dso && is_all_digits(number);
    }

    /// In a diff, a baseline is never `N/A`, and a number that leaves too few words is a command such as `1234`.
    bool belongs_further_right(token_cursor token, const column_slot& slot) const {
        if (slot.looks == shape::percent) return *token.begin == 'N';
        if (slot.looks != shape::integer || table_.symbol == no_column) return false;
        for (const column_slot* key = &slot; key < table_.columns + table_.symbol; ++key) {
            if (!is_key(*key)) continue;
            token.advance();
            if (is_level_mark(token)) return true;
        }
        return false;
    }

    /// Where the text columns [first, last) end, given that a numeric one follows.
    const char* text_end(const char* p, const column_slot* first, const column_slot* last) {
        const column_slot* slot = last;
        const char* end = row_.end;
        for (; slot != table_.end() && is_numeric(*slot); ++slot) end = token_before(p, end).begin;
        if (slot == table_.end() && table_.members == 1) return end;
        token_cursor token(p, row_.end);
        for (; first != last; ++first) token.advance();
        while (!token.empty() && !has_shape(token, last->looks)) token.advance();
        if (last->looks == shape::integer) doubt_columns();
        return token.begin;
    }

    /// Returns false if the words have no level mark.
    bool take_symbol(column_slot& slot, bool is_last, const span& words) {
        const char* const mark = find_level_mark(words);
        if (mark == words.end) return false;
        const char* const end = is_last ? words.end : find_name_end(mark + 3, words.end, out_);
        if (!is_last && could_be_comm(token_before(mark, end))) out_.raise(cause::guessed_name);
        set_cell(slot, row_, symbol_cell_start(words.begin, mark), end);
        return true;
    }

    /// Shares words out among the columns [first, last).
    bool share(column_slot* first, column_slot* last, const span& text) {
        span words = text;
        if (first == last) return words.empty();
        for (; !words.empty(); ++first) {
            const char* const own_end = object_name_end(token_at(words.begin, words.end), words.end);
            if (first + 1 == last) {
                set_cell(*first, row_, words.begin, words.end);
                if (first->role == column_role::dso && own_end != words.end) doubt_columns();
                return true;
            }
            const char* const end = cell_end(first, last, words, own_end);
            set_cell(*first, row_, words.begin, end);
            words.begin = skip_blanks(end, words.end);
        }
        return false;
    }

    /// A command takes the words that the columns after it do not need. Any other column takes one name.
    const char* cell_end(const column_slot* first, const column_slot* last, span words, const char* own_end) {
        const char* needed = words.end;
        for (const column_slot* slot = last - 1; slot != first; --slot) needed = object_name_start(words.begin, needed);
        const char* end = back_over_blanks(words.begin, needed);
        if (end <= own_end) return own_end;
        if (!contains(table_.title(*first), "Comm")) {
            doubt_columns();
            return own_end;
        }
        if (first + 2 != last) doubt_columns();
        const bool is_borne_out = first[1].role == column_role::dso && is_one_of(*needed, "[/");
        if (!is_borne_out && guesses_.is_first(span{words.begin, end})) doubt_columns();
        while (end > own_end && distance(words.begin, end) > (first->width != 0 ? first->width : longest_comm)) {
            end = back_over_blanks(words.begin, back_over_token(words.begin, end));
            doubt_columns();
        }
        return end;
    }

    const table_layout& table_;
    span row_;
    command_guesses& guesses_;
    output& out_;
};

// Where a row of a report or diff ends in collapsed text.

class row_extent {
public:
    row_extent(const table_layout& table, span rest, output& out)
        : token_(rest.begin, rest.end), table_(table), begin_(rest.begin), out_(out) {}

    /// Null if no row starts here.
    const char* find_end() {
        const bool is_separated = table_.separator != '\0';
        if (!(is_separated ? skip_to_last_cell() : skip_to_first_key()) || token_.empty()) return nullptr;
        if (has_symbol() && !is_separated && table_.levels == 0 && !skip_to_level_mark()) return nullptr;
        const bool is_at_mark = is_level_mark(token_);
        // Where a row starts with free text, or a separated one ends with it, nothing marks the boundary.
        if (starts_with_text() || (is_separated && !is_at_mark)) doubt_boundary();
        return is_at_mark ? after_symbol(token_.end) : after_last_key(nullptr);
    }

    /// The end of the row whose level mark ends at `mark_end`.
    const char* after_symbol(const char* mark_end) {
        token_.move_to(mark_end);
        const span first = token_;
        if (first.empty()) return mark_end;
        // What follows the name will settle any doubt about it.
        const cause_set problems = out_.problems;
        const char* const name_end = find_name_end(first.begin, end(), out_);
        out_.problems = problems;
        static_cast<span&>(token_) = token_before(first.begin, name_end);
        return after_last_key(table_.style == row_style::inferred || table_.ends_with_symbol() ? name_end : nullptr);
    }

private:
    const char* end() const { return token_.text_end; }
    void doubt_boundary() { out_.raise(cause::guessed_boundary); }
    bool is_diff() const { return table_.is_diff(); }
    bool ends_with_number() const { return is_numeric(table_.end()[-1]); }
    bool has_symbol() const { return table_.symbol != no_column || table_.style == row_style::inferred; }
    bool starts_with_text() const { return table_.style != row_style::inferred && is_key(table_.columns[0]); }

    bool starts_with_count() const { return table_.count != 0 && table_.columns[0].looks == shape::integer; }

    /// Skips the numbers that lead the row, and counts the percentages that come later.
    bool skip_to_first_key() {
        if (table_.style == row_style::inferred) {
            if (!is_percentage(token_) && !is_diff()) return false;
            while (is_percentage(token_)) token_.advance();
            return true;
        }
        bool leads = true;
        for (const column_slot& slot : table_) {
            leads = leads && !is_key(slot);
            if (!leads) {
                if (slot.looks == shape::percent) later_percentages_ += table_.members;
            } else if (slot.looks == shape::formula) {
                token_.move_to(formula_end(token_.begin, end()));
            } else {
                const char* const numbers_end = after_numbers(token_.begin, end(), slot.looks, table_.members);
                if (numbers_end == token_.begin && !is_diff()) return false;
                token_.move_to(numbers_end);
            }
        }
        return !is_percentage(token_) && !is_graph_mark(token_);
    }

    bool skip_to_last_cell() {
        const size_t widest_numbers = 64;
        const token_cursor first(begin_, find_byte(begin_, at_most(begin_, end(), widest_numbers), table_.separator));
        if (is_numeric(table_.columns[0]) && !first.empty() && !has_shape(first, table_.columns[0].looks)) return false;
        const char* p = begin_;
        for (unsigned left = table_.count - 1U; left != 0; --left) {
            p = find_byte(p, end(), table_.separator);
            if (p == end()) return false;
            ++p;
        }
        token_.move_to(p);
        return true;
    }

    bool skip_to_level_mark() {
        const unsigned most_words = 32;
        for (unsigned words = 0; !is_level_mark(token_); ++words, token_.advance()) {
            if (words == most_words || (!take_percentage() && ends_any_name(token_, end()))) return false;
            // `1 load 0 app [.] f` is a row, or a flat graph with its count and then a row.
            if (words != 0 && starts_with_count() && is_all_digits(token_)) doubt_boundary();
        }
        return true;
    }

    /// Whether the token is a percentage that the row still has a column for.
    bool take_percentage() {
        if (later_percentages_ == 0 || !is_percentage(token_)) return false;
        --later_percentages_;
        return true;
    }

    /// Whether the token starts the next row with a number, or is the value of a flat or folded graph.
    bool is_leading_number(span earlier, const char* name_end) const {
        if (table_.separator != '\0') {
            const span cell = {token_.begin, find_byte(token_.begin, token_.end, table_.separator)};
            return cell.empty() ||
                   (table_.count != 0 && has_shape(cell, table_.columns[0].looks) && !starts_with_text());
        }
        if (is_diff() && (has_shape(token_, shape::decimal) ||
                          (*token_.begin == '(' && is_digit(peek(token_.begin + 1, token_.end)))))
            return true;
        const bool leads = is_diff() || name_end != nullptr || starts_with_count();
        return leads && has_shape(token_, shape::integer) && !equals(earlier, "tid");
    }

    /// Goes on from the token to whatever starts the next record. `name_end` is where a final symbol seems to end.
    const char* after_last_key(const char* name_end) {
        const char* const least = token_.end;
        span last;
        for (;;) {
            last = token_;
            token_.advance();
            if (take_percentage()) {
                if (later_percentages_ == 0 && ends_with_number() && starts_with_text()) return token_.end;
            } else if (is_level_mark(token_) && has_symbol()) {
                return before_keys(least, symbol_cell_start(least, token_.begin), name_end);
            } else if (ends_any_name(token_, end()) || (later_percentages_ == 0 && is_leading_number(last, name_end))) {
                break;
            } else if (name_end == nullptr && later_percentages_ == 0 && is_all_digits(token_) && !ends_with_number()) {
                doubt_boundary();  // a word of the key, or the count of a flat or folded graph
            }
        }
        if (starts_with_text() && !token_.empty() && is_digit(*token_.begin))
            return before_keys(least, token_.begin, name_end);
        if (name_end == nullptr) {
            // Further words of a last key could be a diff's next row, if that has no numbers. And a count could be
            // such a word, or such a word a count.
            if (is_diff() && (is_all_digits(token_) || is_all_digits(last) || (!has_symbol() && least != last.end)))
                doubt_boundary();
        } else if (name_end != last.end) {
            // Only the next row or graph proves that the words up to it are the name's.
            // A lone sign is the fold mark of a row that was copied from perf's browser.
            const bool is_proved = (is_percentage(token_) || is_graph_mark(token_)) && !is_listed(last, "+ - ");
            if (!is_proved) out_.raise(cause::guessed_name);
        }
        return last.end;
    }

    /// The next row starts with its keys, and they end at `keys_end`.
    const char* before_keys(const char* least, const char* keys_end, const char* name_end) {
        unsigned keys = 0;
        const char* start = keys_end;
        for (const column_slot& slot : table_) {
            if (slot.role == column_role::symbol || (is_numeric(slot) && keys != 0)) break;
            if (!is_key(slot)) continue;
            start = object_name_start(least, start);
            ++keys;
        }
        const char* const row_end = back_over_blanks(least, start);
        if (row_end != name_end || could_be_comm(token_before(begin_, row_end))) doubt_boundary();
        return name_end != nullptr && keys > 1 ? name_end : row_end;
    }

    token_cursor token_;
    const table_layout& table_;
    const char* begin_;
    output& out_;
    unsigned later_percentages_ = 0;
};

/// Whether a line goes on after a row, with another or with its graph.
inline bool has_several_rows(span whole) {
    const char* const mark = find_level_mark(whole);
    if (mark == whole.end || (mark != whole.begin && !is_blank(mark[-1]))) return false;
    for (token_cursor word{mark + 3, whole.end}; !word.empty(); word.advance()) {
        if (is_level_mark(word) || equals(word, "|")) return true;
    }
    return false;
}

/// Whether a line is surely one row, after which neither a row, a graph nor a header follows.
inline bool is_one_row(const table_layout& table, span row) {
    if (table.separator != '\0') return split_by_separator(table, row);
    const char* const mark = split_by_words(table, row);
    return mark != nullptr && find_first_in<any_of<'%', '|', '#'>>(row, mark) == row.end;
}

/// Narrows collapsed text to the row that starts it and sets its cells, if split_by_words() can.
PERFCORE_DETAIL_HOT bool cut_row_of_words(const table_layout& table, span& rest, output& out) {
    const char* const mark = split_by_words(table, rest);
    if (mark == nullptr) return false;
    // Most names are one word, with the next row right behind.
    const span name = token_at(mark + sizeof "[.]", rest.end);
    const char* const share_end = after_percentage(skip_space_or_gap(name.end, rest.end), rest.end);
    const bool is_word = share_end != nullptr && at_boundary(share_end, rest.end);
    rest.end = is_word ? name.end : row_extent(table, rest, out).after_symbol(mark + 3);
    table.end()[-1].cell_end = offset_in(rest.begin, rest.end);
    return true;
}

/// Whether a line is a `#` and a few words, among which neither a row nor another `#` line starts.
inline bool is_short_comment(span content) {
    const size_t longest = 160;
    return starts_with(content, "# ") && content.size() <= longest &&
           find_first_in<any_of<'#', '%', '|', '[', ';'>>(content, content.begin + 1) == content.end;
}

// The table of `perf top` in Linux 2.6, which has no level marks and one decimal in its percentages:
//
//     471.00 47.9% read_hpet  [kernel.kallsyms]
//     471.00 - 47.9% : read_hpet [module]           up to 2.6.32
//
// With several events a weight comes first, and the samples have no decimals. `-v` puts an address before the name.

/// Those that a row lacks are empty.
struct old_top_cells {
    span weight, samples, share, address, function, object;
};

/// Takes the word at `word` if the text from there matches a pattern.
inline span take_matching(token_cursor& word, const char* pattern) {
    if (after_pattern(word.begin, word.text_end, pattern) == nullptr) return span();
    const span taken = word;
    word.advance();
    return taken;
}

/// Returns false if the text is no such row. With no titles above it, it must have the colon or a plain object.
inline bool find_old_top_cells(const line& row, old_top_titles titles, old_top_cells& cells) {
    token_cursor word(row.begin, row.end);
    cells.weight = take_matching(word, "9.9 _9 ");
    cells.samples = take_matching(word, cells.weight.empty() ? "9.9 " : "9 ");
    take_matching(word, "- ");
    cells.share = take_matching(word, "9.9% ");
    if (row.blanks == spacing::lost || cells.samples.empty() || cells.share.empty() || cells.share.end[-3] != '.')
        return false;
    take_matching(word, "- ");
    cells.address = is_all_hex(word) ? take_matching(word, "???????????????? ") : span();
    const bool has_colon = !take_matching(word, ": ").empty();
    if (word.empty() || is_digit(*word.begin) || leading_share(cells.share) > all_samples) return false;

    const span last = token_before(word.begin, row.end);
    const bool has_object = last.begin != word.begin && (is_object(last) || titles == old_top_titles::with_objects);
    cells.object = has_object ? last : span();
    cells.function = trimmed(word.begin, has_object ? last.begin : row.end);
    return titles != old_top_titles::none || has_colon || (has_object && cells.function.end == word.end);
}

/// Makes the columns of one row, and sets their cells.
inline bool locate_old_top_row(table_layout& table, const line& row, output& out) {
    old_top_cells cells;
    if (!find_old_top_cells(row, table.old_top, cells)) return false;
    const span titles = span_of("weight samples pcnt RIP function DSO");
    table.titles = titles.begin;
    token_cursor title(titles.begin, titles.end);
    const auto add = [&](span cell, column_role role, shape looks) {
        if (column_slot* const slot = cell.empty() ? nullptr : add_column(table, title, {nullptr, role, looks}, out))
            set_cell(*slot, row, cell.begin, cell.end);
        title.advance();
    };
    add(cells.weight, column_role::other, shape::decimal);
    add(cells.samples, column_role::samples, shape::integer);
    add(cells.share, column_role::self, shape::percent);
    add(cells.address, column_role::other, shape::free_text);
    add(cells.function, column_role::symbol, shape::free_text);
    add(cells.object, column_role::dso, shape::free_text);
    table.summed = no_column;  // its shares are rounded to tenths
    return true;
}

// The columns of a row that has no titles above it: `-q`, or an excerpt.

/// How far into a row its level mark is sought.
constexpr size_t longest_keys = 512;

/// The percentage that starts a text, though a separator may touch it. It is empty if there is none.
inline span leading_percentage(const char* p, const char* end) {
    p = skip_indent(p, end);
    const char* const share_end = after_percentage(p, end);
    return span{p, share_end != nullptr ? share_end : p};
}

/// Whether a text starts as a row does: with a percentage, and then a level mark or a gap.
inline bool may_be_untitled_row(const char* cells, const line& row) {
    const span share = leading_percentage(cells, row.end);
    const span keys = {share.end, at_most(share.end, row.end, longest_keys)};
    return !share.empty() && (has_level_mark(keys) || (row.blanks != spacing::lost && has_gap(keys)));
}

/// Infers columns from one row.
class column_guesser {
public:
    column_guesser(table_layout& table, span row, output& out) : table_(table), row_(row), out_(out) {}

    /// Returns false if the text is not surely a row: that takes a percentage, and then a level mark or a gap.
    bool infer() {
        table_.clear();
        table_.titles =
            "?             Overhead      Children      Self          Baseline      Delta         "
            "Command       Pid:Command   Shared Object Symbol        ";
        const char* const limit = at_most(row_.begin, row_.end, longest_keys);
        const char* const mark = find_level_mark(span{row_.begin, limit});
        if (mark != limit && mark != row_.begin && !is_blank(mark[-1])) table_.separator = mark[-1];
        has_gaps_ = table_.separator == '\0' && has_gap_after_shares(row_);
        if (mark == limit) return infer_spaced(row_.end);
        if (!(table_.separator != '\0' ? infer_separated(mark) : infer_spaced(symbol_cell_start(row_.begin, mark))))
            return false;
        add(guess::symbol);
        for (const char* p = next_cell(mark); p != nullptr && p != before_scroll_bar(row_); p = next_cell(p)) {
            // A remark, or another table beside this one.
            if (table_.separator == '\0' && (is_one_of(*p, "<(=") || is_percentage(token_at(p, row_.end))))
                out_.raise(cause::foreign_words);
            add(guess::unknown);
        }
        return true;
    }

private:
    static constexpr size_t percent_pitch = 10;  ///< From one column's end to the next; in a group it is less.
    static constexpr size_t ratio_width = 14;

    static constexpr size_t title_pitch = sizeof "Shared Object";

    /// In the order of their titles.
    enum class guess : uint8_t { unknown, overhead, children, self, baseline, delta, command, thread, object, symbol };

    void add(guess which, shape looks = shape::free_text) {
        using role = column_role;
        static constexpr role roles[] = {role::other, role::self, role::children, role::self, role::baseline,
                                         role::delta, role::comm, role::other,    role::dso,  role::symbol};
        const char* const title = table_.titles + static_cast<size_t>(which) * title_pitch;
        add_column(table_, span{title, back_over_blanks(title, title + title_pitch)},
                   {nullptr, roles[static_cast<size_t>(which)], looks}, out_);
    }
    void doubt() { out_.raise(cause::guessed_columns); }

    /// Where the cell after the one at `p` starts, or null.
    const char* next_cell(const char* p) const {
        const bool is_spaced = table_.separator == '\0';
        p = is_spaced ? find_gap(p, row_.end) : find_byte(p, row_.end, table_.separator);
        return p == row_.end ? nullptr : is_spaced ? skip_blanks(p, row_.end) : p + 1;
    }

    /// The columns before `end`, which is the start of the symbol or else the end of the row.
    bool infer_spaced(const char* end) {
        const bool has_symbol = end != row_.end;
        const char* p = row_.begin;
        for (token_cursor word(skip_indent(p, end), end); add_number(p, word); word.advance()) p = word.end;
        const span keys = trimmed(p, end);
        if (p == row_.begin && !(has_symbol && table_.is_diff())) return false;
        if (keys.empty()) return has_symbol;
        if (is_one_of(*keys.begin, ",;^|") || (!has_symbol && distance(p, keys.begin) < 2)) return false;
        add_keys(keys, end);
        return true;
    }

    /// Returns false if the word after the cell that ends at `p` is no number.
    bool add_number(const char* p, const token_cursor& number) {
        if (!is_one_of(peek(number.begin, number.end), "+-N") && !is_digit(peek(number.begin, number.end)))
            return false;
        const char* const end = number.text_end;
        const span next = token_at(number.end, end);
        if (is_percentage(number)) {
            add_percentage(number, next);
            return true;
        }
        // A count is aligned to the right, and a command such as `1234` to the left.
        const bool is_count =
            is_all_digits(number) && (has_gaps_ ? distance(p, number.begin) > 2 : skip_blanks(next.end, end) != end);
        if ((table_.count == 0 && !table_.is_diff()) || !(is_count || is_ratio(p, number))) return false;
        if (!has_gaps_ && is_count) doubt();
        add(guess::unknown, is_count ? shape::integer : shape::decimal);
        return true;
    }

    /// Only Overhead alone, or Children and then a Self that is no larger, is sure.
    void add_percentage(span number, span next) {
        if (!is_digit(*number.begin)) {
            add(guess::delta, shape::signed_percent);
        } else if (table_.count > 1) {
            add(guess::unknown, shape::percent);
            doubt();
        } else if (table_.count == 1) {
            add(guess::self, shape::percent);
        } else if (table_.is_diff() || has_shape(next, shape::signed_percent) || is_ratio(number.end, next)) {
            add(guess::baseline, shape::percent);
        } else if (is_percentage(next)) {
            add(guess::children, shape::percent);
            const bool is_group = has_gaps_ && distance(number.end, next.end) != percent_pitch;
            if (is_group || leading_share(next) > leading_share(number)) doubt();
        } else {
            add(guess::overhead, shape::percent);
        }
    }

    /// `from` is the end of the cell before.
    bool is_ratio(const char* from, span token) const {
        return has_shape(token, shape::decimal) &&
               (*token.begin == 'N' ? table_.is_diff() : token.size() >= sizeof "1.000000" - 1) &&
               (!has_gaps_ || distance(from, token.end) >= ratio_width);
    }

    /// `4021:name`. A task with no name is `:4021`.
    static bool is_thread(span key) { return after_pattern(key.begin, key.end, "9:") != nullptr; }

    /// Whether the only key before `end` is an object, by its look or by a column that is wider than any command.
    bool is_lone_object(span key, const char* end) const {
        const size_t widest_command = 16 + 2;  // with the gap
        const bool is_wide = has_gaps_ && end != row_.end && distance(key.begin, end) > widest_command;
        const bool may_be_source = contains_any(key, ": ") || before(key.begin, key.end - 1, ".") != nullptr;
        // That is how `--sort parent` names the samples that have none.
        return !equals(key, "[other]") && (is_object(key) || (is_wide && !may_be_source));
    }

    /// perf report's default keys are the command and the object, and perf diff's the object.
    void add_keys(span keys, const char* end) {
        const char* second = has_gaps_ ? keys.begin : object_name_start(keys.begin, keys.end);
        while (has_gaps_) {
            const span first = {keys.begin, find_gap(keys.begin, keys.end)};
            second = skip_blanks(first.end, keys.end);
            if (!has_gap(span{second, keys.end})) break;
            if (!is_all_digits(first)) doubt();  // only a number, such as a CPU, is surely no command
            add(guess::unknown);
            keys.begin = second;
        }
        const span last = {second, keys.end};
        const bool is_lone = second == keys.begin || last.empty();
        if (is_lone && is_lone_object(keys, end)) table_.lone_key_is_object = true;
        // With no symbol, the key after a thread could be the command, and one with the marks of C++ is a function.
        const bool may_be_no_object =
            !is_lone && end == row_.end &&
            (contains(last, "::") || (!is_object(last) && (is_thread(keys) || contains(last, '('))));
        if (is_lone && (table_.lone_key_is_object || table_.is_diff())) {
            add(guess::object);
        } else if (is_lone || may_be_no_object) {
            add(is_thread(keys) ? guess::thread : guess::unknown);
            if (!is_lone) add(guess::unknown);
        } else {
            add_command_and_object(span{keys.begin, second}, last);
        }
    }

    void add_command_and_object(span command, span object) {
        add(is_thread(command) ? guess::thread : guess::command);
        add(guess::object);
        if (is_object(command) && !is_object(object)) doubt();
    }

    /// The columns of a report's row with `-t`, before its level mark. Only its numbers start with a blank.
    bool infer_separated(const char* mark) {
        span number = leading_percentage(row_.begin, row_.end);
        if (number.empty() || !is_digit(*number.begin) || table_.is_diff() ||
            *skip_blanks(number.end, mark) != table_.separator)
            return false;
        const char* p = row_.begin;
        while (p != mark && (*p == ' ' || !number.empty())) {
            p = next_cell(p);
            const span next = leading_percentage(p, row_.end);
            number.empty() ? add(guess::unknown) : add_percentage(number, next);
            number = next;
        }
        const char* const second = next_cell(p);
        if (second != nullptr && next_cell(second) == mark) {
            add_command_and_object(span{p, second}, span{second, mark});
        } else {
            for (; p != mark; p = next_cell(p)) add(guess::unknown);
        }
        return true;
    }

    table_layout& table_;
    span row_;
    output& out_;
    bool has_gaps_ = false;
};

PERFCORE_DETAIL_APART bool infer_columns(table_layout& table, span row, output& out) {
    column_guesser guesser(table, row, out);
    const format known = table.kind;
    // A delta can come too late to show that the first number was a baseline.
    return guesser.infer() && (table.kind == known || guesser.infer());
}

/// Locates the cells of a table's rows, and holds each row against those before it.
template <class Config>
class table_rows {
public:
    /// A section begins.
    PERFCORE_DETAIL_APART void reset() {
        memory_.forget();
        sums_.reset();
        if (has_any<Config>(feature::reflow)) guesses_->forget();
        in_cells_ = nullptr;
        last_share_ = INT32_MAX;
        last_level_ = breaks_ = 0;
    }

    /// Sets the cells of a row that has the shape of an earlier one.
    PERFCORE_DETAIL_HOT bool recall(const table_layout& table, span row, output& out) {
        const layout* const known =
            in_cells_ != nullptr && in_cells_->shape.fits(row) ? in_cells_ : memory_.recall(row);
        if (known == nullptr) return false;
        if (known != in_cells_) {
            for (uint8_t i = 0; i != table.count; ++i)
                place_cell(table.columns[i], row.begin, known->fields.cells[i].in(row.begin));
            in_cells_ = known;
        }
        column_slot& last = table.columns[known->fields.last];
        last.cell_end = offset_in(row.begin, row.end);
        is_settled_ = table.levels == 0;
        if (table.symbol != no_column && !is_empty(table.columns[table.symbol])) {
            const char* const mark = row.begin + table.columns[table.symbol].cell_begin;
            if (!is_level_mark(span{mark, mark + 3})) return false;
        } else if (!is_settled_ && find_byte_in(row, row.begin + last.cell_begin, '[') != row.end) {
            return false;  // with no dots to bear the key out, a bracket may be a level mark or a wrapped `[JIT]`
        }
        if (!is_settled_) out.function.depth = last.level - 1U;
        return true;
    }

    /// Searches for the cells, and sets them. Returns false if the text is no row. `lead` bytes stood in front of it.
    bool locate(table_layout& table, const line& row, size_t lead, format expected, output& out) {
        in_cells_ = nullptr;
        is_settled_ = false;
        number_end_ = as_measure(lead + distance(row.begin, token_end(skip_indent(row.begin, row.end), row.end)));
        const format known = table.kind;
        const bool infers = is_inferred(table);
        const bool has_columns =
            infers ? infer_columns(table, row, out) && reads_table<Config>(table.kind, expected) : table.count != 0;
        const bool is_row = has_columns && split(table, row, out);
        if (is_row && scans_wide && lead == 0 && out.problems.empty() &&
            (is_settled_ || is_placed_by_indent(table, row)))
            learn(table, row);
        if (is_row || !infers) return is_row;
        table.kind = known;
        table.clear();
        out.problems.clear();
        return has_repair<Config>() && !table.is_diff() && locate_old_top_row(table, row, out);
    }

    /// Narrows collapsed text to the row that starts it, and locates that.
    bool cut(table_layout& table, line& rest, format expected, output& out) {
        is_settled_ = cut_row_of_words(table, rest, out);
        if (is_settled_) return true;
        const char* const end = row_extent(table, rest, out).find_end();
        if (end == nullptr) return false;
        rest.end = back_over_blanks(rest.begin, end);
        return locate(table, rest, 0, expected, out);
    }

    /// A blank line or other text came between two rows.
    void note_break() {
        if (breaks_ < table_break) ++breaks_;
    }

    /// Whether a row that was located is the first of another table, though no heading says so.
    PERFCORE_DETAIL_HOT bool starts_table(const table_layout& table, const line& row, const output& out) const {
        if (is_inferred(table) && !table.is_diff()) {
            // The rows only get smaller, though an author may have swapped two that are close.
            const int32_t share = leading_share(row);
            return share > last_share_ && (breaks_ != 0 || row.blanks == spacing::lost || share / 2 > last_share_);
        }
        if (breaks_ == 0 || out.function.depth != 0) return false;
        return (is_inferred(table) && breaks_ == table_break) || !sums_.has_room(0, share_in(table, table.summed, row));
    }

    /// Takes a row that was located, and gives it what only the rows before it tell. `share` is the one that is summed.
    PERFCORE_DETAIL_HOT void take(const table_layout& table, const line& row, int32_t share, output& out) {
        breaks_ = 0;
        if (!is_settled_) compare_with_earlier_rows(table, row, out);
        if (share <= all_samples && is_settled_) return sums_.spend(0, share, out);
        if (share <= all_samples) {
            if (out.problems.has(cause::guessed_columns)) share = no_percentage;
            sums_.spend(out.function.depth, share, out);
            return sums_.divide(out.function.depth + size_t{1}, share);
        }
        out.raise(cause::impossible_value);
        table.columns[table.summed].cell_end = table.columns[table.summed].cell_begin;
        in_cells_ = nullptr;
    }

private:
    static constexpr size_t most_learnt_cells = 12;
    static constexpr uint8_t table_break = 2;   ///< The blank lines after each table.
    static constexpr uint8_t level_indent = 3;  ///< Of a hierarchy.

    /// What stays the same from row to row.
    enum class measure : uint8_t {
        first_number_end,  ///< In the first row.
        fitted,            ///< 1 once a row has stood under its dots.
        symbol_start,
        keys,        ///< The width of those before the symbol.
        last_cells,  ///< How many there are from the symbol on.
        deltas,      ///< The most that a row has had.
        count
    };
    struct places {
        guarded<place, most_learnt_cells> cells;
        uint8_t last;  ///< The cell that runs to the end of the row.
    };
    using memory = column_memory<Config, measure, places, 8>;
    using layout = typename memory::layout;

    static bool is_inferred(const table_layout& table) {
        return has_any<Config>(feature::column_inference) && table.style == row_style::inferred;
    }
    static uint8_t as_measure(size_t bytes) { return static_cast<uint8_t>(bytes < UINT8_MAX ? bytes : UINT8_MAX); }

    /// 0 if the row has no symbol, or no key before it.
    static uint8_t keys_width(const table_layout& table, span row) {
        const column_slot* key = table.begin();
        if (table.symbol == no_column || !has_gap_after_shares(row)) return 0;
        while (!is_key(*key)) ++key;
        return as_measure(size_t{table.columns[table.symbol].cell_begin} - key->cell_begin);
    }

    /// Whether a row is of a hierarchy, and its indentation gave its level.
    static bool is_placed_by_indent(const table_layout& table, const line& row) {
        return table.levels != 0 && table.style == row_style::in_order && row.blanks == spacing::kept &&
               *row.begin == ' ';
    }

    bool split(const table_layout& table, const line& row, output& out) {
        const bool is_positional = table.style == row_style::positional && row.blanks == spacing::kept;
        if (is_positional) {
            is_settled_ = split_by_position(table, row) && check_cells(table, row, out);
            if (is_settled_) memory_.expect(measure::fitted, 1);
            if (is_settled_) return true;
            out.problems.clear();
        }
        if (!(table.separator != '\0' ? split_by_separator(table, row)
                                      : split_in_order(table, row, is_positional, out)) ||
            !check_cells(table, row, out))
            return false;
        check_loose_cells(table, row, out);
        // If no row has fitted, they all lost their indentation, or were laid out for other titles.
        if (is_positional && memory_.last(measure::fitted) != 0) drop_shifted_cell(table, out);
        return true;
    }

    bool split_in_order(const table_layout& table, span row, bool is_positional, output& out) {
        const bool may_be_squeezed = has_any<Config>(feature::reflow) && !is_positional;
        uint8_t level = table.levels != 0 ? 1 : 0;
        if (level != 0 && last_level_ != 0) {
            level = may_be_squeezed && (!is_blank(*row.begin) || !has_gap_after_indent(row))
                        ? guess_level(table, row, last_level_, sums_, out)
                        : level_by_indent(table, out);
            out.function.depth = level - 1U;
        }
        if (may_be_squeezed && split_by_words(table, row) != nullptr) return true;
        if (has_gap_after_shares(row)) return split_by_gaps(table, row, level);
        return may_be_squeezed && collapsed_splitter(table, row, *guesses_, out).split(level);
    }

    /// Counts from 1.
    uint8_t level_by_indent(const table_layout& table, output& out) const {
        uint8_t level = 1;
        size_t due = memory_.last(measure::first_number_end);
        for (; due + 1 < number_end_ && level < table.levels; due += level_indent) ++level;
        if (number_end_ != due) out.raise(cause::broken_layout);
        return level;
    }

    /// Where no dots say where the cells are, the rows before do.
    PERFCORE_DETAIL_APART void compare_with_earlier_rows(const table_layout& table, const line& row, output& out) {
        if (memory_.last(measure::first_number_end) == 0) memory_.expect(measure::first_number_end, number_end_);
        if (table.levels != 0) {
            last_level_ = static_cast<uint8_t>(out.function.depth + 1);
            out.symbol.is_subtotal = last_level_ < table.levels;
            return;
        }
        if (is_inferred(table)) compare_inferred_columns(table, row, out);
        // Titles with no dots are mostly over rows that an author has arranged.
        if (row.blanks != spacing::kept || table.style == row_style::in_order || memory_.last(measure::fitted) != 0)
            return;
        const uint8_t start = table.symbol != no_column ? as_measure(table.columns[table.symbol].cell_begin) : 0;
        const uint8_t width = keys_width(table, row);
        // Either alone moves if a line loses its indentation, or if commands are aligned to the right.
        const bool has_moved = memory_.expect(measure::symbol_start, start) != start;
        if (width != 0 && memory_.expect(measure::keys, width) != width && has_moved) out.raise(cause::broken_layout);
    }

    void compare_inferred_columns(const table_layout& table, span row, output& out) {
        last_share_ = leading_share(row);
        if (table.symbol == no_column && memory_.last(measure::symbol_start) != 0) out.raise(cause::cut_record);
        const uint8_t last_cells = table.symbol != no_column ? static_cast<uint8_t>(table.count - table.symbol) : 0;
        if (memory_.expect(measure::last_cells, last_cells) < last_cells) out.raise(cause::foreign_words);
        // With several files, nothing says whose delta is blank.
        uint8_t deltas = 0;
        for (const column_slot& slot : table) deltas = static_cast<uint8_t>(deltas + (slot.role == column_role::delta));
        const uint8_t most = memory_.last(measure::deltas);
        if (deltas > most) memory_.expect(measure::deltas, deltas);
        // A hierarchy indents each level further, and counts the same samples again.
        const bool is_indented = !table.is_diff() && table.separator == '\0' &&
                                 number_end_ >= memory_.last(measure::first_number_end) + level_indent &&
                                 after(token_at(row.begin, row.end).end, row.end, "   ") != nullptr;
        if (is_indented || (deltas != 0 && most != 0 && deltas != most)) out.raise(cause::guessed_columns);
    }

    /// Keeps the shape of a row: the digits of its numbers, the blanks between its cells and the brackets of its level
    /// mark. It must start with a share and a gap, as no prefix, frame or collapsed line does.
    PERFCORE_DETAIL_APART void learn(const table_layout& table, span row) {
        const char* const share_end = after_percentage(skip_indent(row.begin, row.end), row.end);
        const column_slot* last = table.end() - 1;
        while (last->level > 1 && is_empty(*last)) --last;
        if (table.count > most_learnt_cells || table.is_full() || !is_key(*last) || !is_numeric(table.columns[0]) ||
            share_end == nullptr || after(share_end, row.end, "  ") == nullptr || last->cell_end != row.size() ||
            (table.levels != 0 && !has_one_key_a_level(table)))
            return;
        places found = {};
        found.last = static_cast<uint8_t>(last - table.begin());
        for (const column_slot* slot = table.begin(); slot <= last; ++slot) {
            if (slot->level != 0 && slot != last) continue;
            if (!is_regular(*slot, cell_in(row, *slot), table.levels == 0)) return;
            const bool is_padded = !is_numeric(*slot) && slot != last;
            found.cells[slot - table.begin()] = {slot->cell_begin,
                                                 is_padded ? static_cast<uint16_t>(slot[1].start - 1) : slot->cell_end};
        }
        line_shape* const shape =
            memory_.learn(span{row.begin, row.begin + last->cell_begin + head_size(*last)}, found);
        // A key may be any text that starts where this one does, and the level any letter.
        for (uint8_t i = 0; shape != nullptr && i <= found.last; ++i) {
            const place cell = found.cells[i];
            if (is_numeric(table.columns[i]) || !cell.is_present()) continue;
            const char* const text = row.begin + cell.begin + head_size(table.columns[i]) - 1;
            if (i != found.last) shape->allow_any(place_of(row.begin, text, row.begin + cell.end));
            shape->allow(place_of(row.begin, text, text + 1), '!', '~');
            if (i == table.symbol) shape->allow_any(place_of(row.begin, text - 3, text - 2));
        }
    }

    /// Whether a hierarchy's columns are percentages, and then a key for each level. Its keys are not padded.
    static bool has_one_key_a_level(const table_layout& table) {
        const column_slot* slot = table.begin();
        while (slot != table.end() && slot->looks == shape::percent) ++slot;
        return table.end() - slot == table.levels && slot->level == 1;
    }

    /// How much of a key is part of the shape: any level mark, and a byte that is not blank.
    static size_t head_size(const column_slot& key) { return key.role == column_role::symbol ? sizeof "[.] " : 1; }

    /// Whether every cell of this one's shape is as good. A wide number pushes the rest, and a long one may overflow.
    static bool is_regular(const column_slot& slot, span cell, bool has_dots) {
        if (!is_numeric(slot))
            return cell.size() >= head_size(slot) && (slot.role != column_role::symbol || starts_with_level_mark(cell));
        for (token_cursor number(cell.begin, cell.end); !number.empty(); number.advance()) {
            if (!is_surely_in_range(number, slot.looks)) return false;
        }
        return cell.empty() || !has_dots || slot.cell_end <= slot.start + slot.width;
    }

    memory memory_;
    const layout* in_cells_;  ///< The layout whose places the table's cells have, or null.
    share_sums sums_;
    part<has_any<Config>(feature::reflow), command_guesses> guesses_;
    int32_t last_share_;  ///< Without titles, the leading one of the last row.
    uint8_t last_level_;  ///< In a hierarchy, that of the last row.
    uint8_t breaks_;      ///< Lines that were blank or prose since the last row, up to table_break.
    // Of the row that was located.
    uint8_t number_end_;
    bool is_settled_;  ///< Its dots, or its having one word a cell, leave nothing to compare.
};

// The marks and trees of perf's interactive browser, and graphs that were pasted without their row.

/// Skips the `+` of a closed row or node, or the `-` of an open one.
inline const char* after_fold_mark(const char* first, const char* end) {
    return distance(first, end) > 2 && (*first == '+' || *first == '-') && first[1] == ' ' ? first + 2 : first;
}

/// A line of an opened row's tree: a mark, a value and a name, of which only the name is always there.
struct tree_line {
    span value;        ///< If empty, it is where the name starts.
    const char* name;  ///< Null if the text is no such line: a row has a gap after its first number, or a level mark.
};

inline tree_line locate_tree_line(const char* first, const char* end) {
    const char* const text = after_fold_mark(first, end);
    const char* const value_end = after_graph_value(text, end);
    tree_line found = {span{text, text}, text};
    if (value_end != text && peek(value_end, end) == ' ') found = tree_line{span{text, value_end}, value_end + 1};
    // An author may have moved a name away from its mark.
    if (text != first && is_letter(peek(skip_blanks(text, end), end))) found.name = skip_blanks(text, end);
    const span word = {found.name, token_end(found.name, end)};
    if (word.empty() || is_percentage(word) || has_level_mark(span{found.name, end})) found.name = nullptr;
    return found;
}

/// If a line has the mark and the percentage of a node of the browser's tree, its name. Otherwise null.
inline const char* tree_node_name(const char* first, const char* end) {
    if (after_fold_mark(first, end) == first) return nullptr;
    const tree_line found = locate_tree_line(first, end);
    return is_percentage(found.value) ? found.name : nullptr;
}

/// Whether a line, whose first word is at `first`, belongs to a tree of the browser.
inline bool is_tree_line(const call_graph& graph, const char* first, const char* end) {
    if (graph.follows_blank_line || is_drawn(first, end)) return false;
    if (graph.style == graph_style::by_marks) return *first != '#' && locate_tree_line(first, end).name != nullptr;
    return graph.style == graph_style::unknown && tree_node_name(first, end) != nullptr;
}

/// A line with no value goes on with the node above: one step further in, or in its column if that has none either.
inline step read_tree_line(call_graph& graph, const line& in, const char* first, output& out) {
    graph_path& path = graph.path;
    const tree_line found = locate_tree_line(first, in.end);
    const size_t column = column_at(in.begin, found.value.begin);
    const bool has_value = !found.value.empty();
    const size_t least = path.empty() ? size_t{graph_path::browser_step} : size_t{path.top().column};
    // Prose has no mark or value, and is not indented as far.
    if (!may_be_frame(span{found.name, in.end}) || (found.name == first && column < least)) return step::declined;
    graph.style = graph_style::by_marks;
    if (graph.is_unfolded) path.align_first_node(column);
    if (has_value || path.empty() || column != least || path.top().has_sibling != 0) {
        if (!path.empty() && graph.is_unfolded && column <= least) out.raise(cause::guessed_nesting);
        path.find_parent(column, out);
        if (!path.push(column, has_value, graph_path::browser_step, out)) return step::done;
        if (has_value) path.weigh(found.value, false, out);
    } else if (path.step() == graph_path::lost_step) {
        out.raise(cause::broken_nesting);
        path.expect_step(graph_path::browser_step);
    }
    graph.is_unfolded = *first == '-';
    const frame_kind without_value = path.top().next_depth == 0 ? frame_kind::root : frame_kind::continuation;
    return graph.raise_frame(in, found.name, found.value, has_value ? frame_kind::branch : without_value, out);
}

/// Whether a line is a node of either kind of graph, even with no row above it. An item of a list in prose is not.
inline bool starts_graph(span text) {
    if (!is_one_of(peek(skip_indent(text.begin, text.end), text.end), "|+-")) return false;
    const graph_line found = locate_graph_line(text, false);
    if (found.part != graph_part::none && found.name != found.start && found.part != graph_part::stack_value)
        return is_percentage(found.value);
    const char* const name = found.start != text.end ? tree_node_name(found.start, text.end) : nullptr;
    if (name == nullptr) return false;
    const char* const end = measure_name(span{name, text.end}).end;
    return end == find_gap(name, text.end) || starts_annotation(token_at(end, text.end));
}

/// Whether a line is what comes before the first value of a graph: its bars, or its root.
inline bool leads_into_graph(span text, span next) {
    const graph_part part = locate_graph_line(text, false).part;
    const graph_part next_part = locate_graph_line(next, false).part;
    if (part == graph_part::root && next_part == graph_part::bars) return contains(next, '|');
    if (part == graph_part::bars) return next_part == graph_part::root || starts_graph(next);
    return *text.begin == '-' && token_end(after_fold_mark(text.begin, text.end), text.end) == text.end &&
           starts_graph(next);
}

/// Whether a line begins a graph, or the rows of perf top 2.6, with nothing above it. `next` is null at first.
inline bool begins_excerpt(const line& in, const line* next) {
    old_top_cells cells;
    if (next != nullptr) return leads_into_graph(trimmed(in.begin, in.end), *next);
    return starts_graph(in) || find_old_top_cells(in, old_top_titles::none, cells);
}

// Which lines of a table a mail client may have wrapped, and what goes on with them.

/// What a line that a mail client may have wrapped still lacks.
enum class lack : uint8_t { nothing, name, rest_of_name, object, symbol, later_keys, folded_frames, titles, dots };

/// What the rows so far show of the way that the text came.
class wrap_evidence {
public:
    void reset() { is_unwrapped_ = are_rows_spaced_ = false; }

    PERFCORE_DETAIL_HOT void note_row(const line& row, char separator) {
        if (is_unwrapped_) return;
        is_unwrapped_ = is_wider_than_mail(row);
        are_rows_spaced_ = (is_blank(*row.begin) || separator != '\0') && row.blanks != spacing::lost && has_gap(row);
    }

    /// What a row or a line of a graph lacks if it was wrapped inside a name or a stack. `first` starts its first word.
    PERFCORE_DETAIL_HOT lack lack_of(const line& in, const char* first) const {
        // Where the rows kept their spacing, the value of a flat block would have kept its indentation.
        if (first == in.begin && are_rows_spaced_ && after_graph_value(first, in.end) == in.end)
            return lack::folded_frames;
        return !is_unwrapped_ && !is_wider_than_mail(in) && may_end_inside_name(in) ? lack::rest_of_name
                                                                                    : lack::nothing;
    }

private:
    static PERFCORE_DETAIL_APART bool may_end_inside_name(const line& in) {
        const span last_word = {find_last<any_of<' ', '-'>>(in.begin, in.end), in.end};
        return (any_of<'>', ')', '*', '&'>::hits(in.end[-1]) != 0 || is_type_word(last_word) ||
                bracket_balance(in) > 0) &&
               has_gap(in);
    }

    bool is_unwrapped_;  ///< A row was wider than mail is.
    bool are_rows_spaced_;
};

/// For a line that starts with a `#` or a capital.
inline lack find_lack_of_header(span content, table_stage reached) {
    if (content.size() == 1 || before(content.begin, content.end, "Symbol") != nullptr) return lack::nothing;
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

/// For a row that lacks whole cells, or all of its name.
inline lack find_lack_of_row(span content, const table_layout& table) {
    const bool has_symbols = table.style == row_style::inferred ||
                             (table.symbol != no_column && !table.lacks_level_marks && table.levels == 0);
    const span share = leading_percentage(after_fold_mark(content.begin, content.end), content.end);
    if (share.empty()) return lack::nothing;
    if (before(content.begin, content.end, "[JIT]") != nullptr ||
        before(content.begin, content.end, "[JIT] tid") != nullptr)
        return lack::object;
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
    if (is_drawn(content.begin, content.end))
        return before(content.begin, content.end, "%--") != nullptr ? lack::name : lack::nothing;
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
    return contains(word, '<') &&
           (opened > 0 || is_one_of(next.end[-1], ">)") || before(next.begin, next.end, " const") != nullptr);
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
    if (wanted == lack::dots) return is_made_of(next, ". >") ? joint::gap : joint::none;
    if (wanted == lack::titles) {
        if (is_letter(*word.begin) && joins_title(token_before(record.begin, record.end), word)) return joint::space;
        return meaning_of(word, true).titles != nullptr ? joint::gap : joint::none;
    }
    if (wanted == lack::object) return is_all_digits(word) || equals(word, "tid") ? joint::space : joint::none;
    if (is_drawn(next.begin, next.end) || *next.begin == '#' ||
        !leading_percentage(after_fold_mark(next.begin, next.end), next.end).empty())
        return joint::none;
    if (has_level_mark(next)) return wanted == lack::symbol ? joint::gap : joint::none;
    if (wanted == lack::name || wanted == lack::folded_frames) return joint::space;
    if (wanted == lack::later_keys && bracket_balance(record) <= 0) {
        if (!is_only_keys(next)) return joint::none;
        // One cell too many is the rest of the key before.
        return count_cells(next) > count_missing_keys(table, record) ? joint::space : joint::gap;
    }
    return wanted != lack::symbol && is_rest_of_name(record, next) ? joint::space : joint::none;
}

/// perf report, perf diff and simpleperf's report. It gives each line to the heading, the rows or the call graph.
template <class Config>
class perf_table_format : public basic_format {
    static constexpr bool reads_reports = has_any<Config>(feature::perf_report);
    /// perf's screens, and the parts of them that get pasted.
    static constexpr bool reads_screens = reads_reports && has_repair<Config>();

public:
    static constexpr format_description description() {
        return {built_with(feature::perf_report | feature::perf_diff),
                set_with(event::earlier_stack_end, event::symbol, event::frame),
                set_with(trait::needs_spare_line, trait::takes_unexamined_lines, trait::reads_long_lines,
                         reads_screens ? trait::looks_back : trait::none),
                format::automatic};
    }

    static certainty probe(const line& in, const surroundings& around, output& /*scratch*/) {
        const format kind = kind_begun_by(in, around);
        return kind != format::automatic && reads_table<Config>(kind, around.expected) ? certainty::sure
                                                                                       : certainty::none;
    }

    void start(const start_conditions& conditions) {
        expected_ = conditions.expected;
        heading_.start(conditions.spare_line);
        wrapping_.reset();
        in_row_ = false;
        follows_gap_ = conditions.reason == opening::after_gap;
        interlude_ = conditions.reason == opening::next_line ? interlude::graph_due : interlude::none;
        start_table();
    }

    PERFCORE_DETAIL_HOT step read(line& in, output& out) {
        const char* const begin = in.begin;
        return check_name(read_record(in, out), begin, out);
    }

    /// Raises what was waiting: the end of a row, or a section that had no rows.
    void flush(output& out) {
        if (!in_row_ && heading_.is_pending()) open_section(out);
        if (has_graph()) interlude_ = interlude::flush;
        close_row(out);
    }

    /// Reads a row or a frame at once, so what it leaves to read() is some other line of a graph.
    step cut(line& rest, output& out) {
        interlude_ = interlude::none;
        const char* const end = rest.end;
        if (!has_graph() || !is_drawn(rest.begin, end)) {
            if (rows_.cut(table_, rest, expected_, out)) return check_name(read_row(rest, out), rest.begin, out);
            out.discard();
            rest.end = end;
        }
        if (const char* const limit = after_hidden_level(rest)) {
            rest.end = token_end(limit, end);
            out.raise(note_kind::pruned, rest);
            return step::done;
        }
        if (!has_graph()) return step::declined;
        graph_line found = locate_graph_line(rest, graph_.path.empty());
        if (!cut_graph_line(graph_, rest, found, table_, out)) return step::declined;
        const bool is_frame = found.part == graph_part::branch || found.part == graph_part::frame;
        if (!is_frame || !is_identifier_byte(*found.name) || !graph_.path.has_room()) return step::done;
        return check_name(read_graph(rest, rest.begin, found, out), rest.begin, out);
    }

    static bool is_many(span whole) { return has_several_rows(whole); }

    bool is_one(const line& in, output& /*scratch*/) const {
        const char* const first = skip_indent(in.begin, in.end);
        if (first == in.end || is_short_comment(span{first, in.end}) || is_one_row(table_, in)) return true;
        if (!has_graph()) return false;
        const graph_line found = locate_graph_line(in, graph_.path.empty());
        return is_whole_graph_line(in, first, found) || is_one_squeezed_line(graph_, in, found, table_);
    }

    bool is_unfinished(const line& in) const { return lack_of(in) != lack::nothing; }

    joint joint_between(const line& unfinished, const line& next) const {
        return joint_before(unfinished, next, lack_of(unfinished), table_);
    }

private:
    /// What came since the last row or frame.
    enum class interlude : uint8_t {
        none,
        caption,    ///< Prose that ends in a colon or follows a blank line: what comes next is another run.
        graph_due,  ///< A graph with no row starts.
        flush,      ///< It has ended the row, whose graph may go on.
    };

    /// What a table is until its text tells.
    static format default_kind(format expected) {
        return reads_table<Config>(format::perf_report, expected) ? format::perf_report : format::perf_diff;
    }

    /// The kind of table that a line begins, or `automatic`.
    static format kind_begun_by(const line& in, const surroundings& around) {
        const span content = {skip_blanks(in.begin, in.end), in.end};
        if (content.empty()) return format::automatic;
        if (reads_screens && in.blanks != spacing::lost && begins_excerpt(in, around.next)) return format::perf_report;
        if (around.next != nullptr) return format::automatic;
        if (in.blanks != spacing::lost) {
            const header_kind kind = classify_header<Config>(content, table_stage::idle, printer::perf).kind;
            if (kind == header_kind::diff_event || starts_with(content, "# Baseline")) return format::perf_diff;
            // A collapsed report would be one long command line.
            if (kind == header_kind::command && contains(content, " Event count: ")) return format::automatic;
            if (begins_table(kind)) return format::perf_report;
        }
        return begins_untitled_table(in) ? default_kind(around.expected) : format::automatic;
    }

    static bool begins_untitled_table(const line& in) {
        return has_any<Config>(feature::column_inference) && may_be_untitled_row(start_of_cells(in), in);
    }

    /// Where a row starts, behind the browser's fold mark if it has one.
    static const char* start_of_cells(span text) {
        const char* const first = skip_indent(text.begin, text.end);
        const char* const cells = reads_screens ? after_fold_mark(first, text.end) : first;
        return cells != first && is_digit(peek(skip_blanks(cells, text.end), text.end)) ? cells : text.begin;
    }

    PERFCORE_DETAIL_HOT step read_record(line& in, output& out) {
        if (has_graph() && graph_.is_folding()) return graph_.read_folded(in, table_, out);
        const char* const first = find_first_in<none_of<' ', '\t'>>(in, in.begin);
        if (first == in.end) return read_blank_line();
        if (is_unexamined(in) && wrapping_.lack_of(in, first) != lack::nothing) return step::declined;
        const bool is_steady = in_row_ && interlude_ == interlude::none && !heading_.is_cut_by_pager(in);
        const bool may_be_row = in.blanks == spacing::kept && (is_digit(*first) || table_.is_diff());
        if (is_steady && may_be_row && rows_.recall(table_, in, out)) return read_row(in, out);
        if (!is_unexamined(in)) return search(in, first, out);
        if (!is_steady || (*first != '|' && may_start_prefix(first, in.end))) return step::declined;
        if (!has_graph() || (graph_.style == graph_style::unknown && may_be_row)) return read_whole_row(in, first, out);
        const graph_line found = locate_graph_line(in, graph_.path.empty());
        return is_whole_graph_line(in, first, found) ? graph_.read(in, found, table_, out) : step::declined;
    }

    /// For an unexamined line with no prefix. A gap shows that it is one record, and its cells that it is whole.
    PERFCORE_DETAIL_APART step read_whole_row(const line& in, const char* first, output& out) {
        const bool is_whole = *first != '#' && !is_drawn(first, in.end) && start_of_cells(in) == in.begin &&
                              shows_spacing(in) && (!has_repair<Config>() || lack_by_look(in, first) == lack::nothing);
        return is_whole && rows_.locate(table_, in, 0, expected_, out) ? take_row(in, out) : step::declined;
    }

    /// Checks the name that a step has given to a row or a frame, if any. Its record starts at `begin`.
    PERFCORE_DETAIL_HOT step check_name(step taken, const char* begin, output& out) const {
        const span name = out.function.name.value();
        if (out.function.name.has_value() && !is_surely_one_name(span{begin, name.end}, name.begin))
            settle_name(form_of_name(out), out);
        return taken;
    }

    name_form form_of_name(const output& out) const {
        if (reads_reports && !out.events.has(event::symbol))
            return table_.has_jit_rows || graph_.is_folded() ? name_form::free_text : name_form::whole;
        if (is_jit_object(out.function.dso.value())) return name_form::free_text;
        const column_slot& slot = table_.columns[table_.symbol];
        const size_t size = distance(out.table.row.value().begin + slot.cell_begin, out.function.name.value().end);
        const bool fills_column = size == slot.width || size + 1 == slot.width;  // it may have been cut at a blank
        return fills_column ? name_form::may_be_cut : name_form::whole;
    }

    /// Finds out what a line is. A pager's mark is taken off it meanwhile.
    PERFCORE_DETAIL_APART step search(line& in, const char* first, output& out) {
        if (lacks_spacing<Config>(in)) return has_graph() ? search_graph(in, first, out) : step::declined;
        const char* const end = in.end;
        const bool is_cut = heading_.is_cut_by_pager(in) && first + 1 != end && *first != '#';
        if (is_cut) in.end = back_over_blanks(first, end - 1);
        const bool is_claimed =
            reads_reports && (in_row_ || interlude_ == interlude::flush) && is_claimed_by_graph(in, first);
        step taken = step::declined;
        if (lacks_row(in, is_claimed)) {
            taken = begin_lone_graph(in, first, out);
        } else if (!is_claimed || !has_graph()) {
            taken = search_row(in, first, out);
            if (taken == step::declined) taken = read_header(in, span{first, in.end}, out);
        }
        if (taken == step::declined && has_graph() && !is_comment(first, in.end)) taken = search_graph(in, first, out);
        if (is_cut && (taken == step::done || taken == step::partly)) mark_cut_name(out);
        if (taken != step::partly) in.end = end;
        return taken == step::declined ? read_other_text(span{first, end}, out) : taken;
    }

    /// A fold mark is taken off the line meanwhile.
    PERFCORE_DETAIL_APART step search_row(line& in, const char* first, output& out) {
        if (is_comment(first, in.end) && !may_be_key(in, first)) return step::declined;
        const char* const begin = in.begin;
        in.begin = start_of_cells(in);
        const bool is_row = rows_.locate(table_, in, distance(begin, in.begin), expected_, out);
        const step taken = is_row ? take_row(in, out) : step::declined;
        if (is_row && in.begin != begin && *first == '-') graph_.style = graph_style::by_marks;
        in.begin = begin;
        if (is_row) return taken;
        out.discard();
        if (interlude_ != interlude::caption || table_.count == 0 || !has_level_mark(in) || !begins_untitled_table(in))
            return step::declined;
        table_.clear();  // the rows of another run have other columns
        return step::again;
    }

    step read_blank_line() {
        // perf ends each graph with one.
        if (graph_.path.empty() || graph_.follows_blank_line || table_.style == row_style::inferred) rows_.note_break();
        graph_.follows_blank_line = true;
        return step::done;
    }

    /// A line that is no part of the table may still say something about it.
    step read_other_text(span text, output& out) {
        if (!heading_.is_open()) return step::declined;
        out.discard();
        if (is_elision(text) || equals(text, "[skipped in brief callgraph mode]")) {
            graph_.path.expect_step(graph_path::lost_step);
            graph_.path.allow_relative_values();
            out.raise(note_kind::pruned, text);
            return step::done;
        }
        const bool may_be_record =
            has_level_mark(text) || (is_digit(*text.begin) && text.end[-1] != ':' && !contains(text, "%--"));
        if (!may_be_record && *text.begin != '`') {
            rows_.note_break();
            interlude_ = text.end[-1] == ':' || graph_.follows_blank_line ? interlude::caption : interlude::none;
        }
        return step::declined;
    }

    lack lack_of(const line& in) const {
        const char* const first = skip_indent(in.begin, in.end);
        if (first == in.end) return lack::nothing;
        const lack plain = lack_by_look(in, first);
        return plain != lack::nothing || is_comment(first, in.end) ? plain : wrapping_.lack_of(in, first);
    }

    lack lack_by_look(const line& in, const char* first) const {
        const size_t widest_terminal = 132;  // nothing wraps its lines further out
        const bool is_whole = (in.size() > widest_terminal && in.blanks != spacing::rejoined) ||
                              (has_graph() && graph_.style == graph_style::by_column &&
                               is_whole_graph_line(in, first, locate_graph_line(in, false)));
        return is_whole ? lack::nothing : find_lack(span{first, in.end}, table_, heading_.stage());
    }

    // Sections.

    void start_table() {
        table_ = table_layout();
        table_.columns = columns_;
        table_.capacity = Config::columns;
        table_.members = 1;
        table_.kind = default_kind(expected_);
        table_.clear();
        heading_.reset();
        rows_.reset();
        graph_.path.start(nodes_, count_of(nodes_));
        graph_.begin(no_percentage);
    }

    PERFCORE_DETAIL_APART step open_section(output& out) {
        close_row(out);
        interlude_ = interlude::none;
        rows_.reset();
        graph_.path.start(nodes_, count_of(nodes_));
        heading_.open_section(table_.kind, out);
        emit_columns(table_.columns, table_.count, table_.titles, out);
        return step::again;
    }

    PERFCORE_DETAIL_APART step read_header(const line& in, span content, output& out) {
        if (after_hidden_level(content) != nullptr) {
            out.raise(note_kind::pruned, content);
            return step::done;
        }
        const header_line header = heading_.classify(content);
        if (in_row_ && (*content.begin == '#' || header.kind != header_kind::other)) {
            close_row(out);
            return step::again;
        }
        if (header.kind != header_kind::other) {
            interlude_ = interlude::none;
            if (heading_.is_ended_by(header.kind) && heading_.is_pending()) return open_section(out);
            if (heading_.is_ended_by(header.kind)) start_table();
            if (header.kind == header_kind::titles) follows_gap_ = false;
            heading_.take(header, in, table_, out);
            if (!reads_table<Config>(table_.kind, expected_)) {
                start_table();
                return step::declined;
            }
        } else if (table_.is_diff() && table_.style == row_style::in_order && *content.begin == '#' &&
                   may_be_key(in, content.begin)) {
            out.raise(cause::guessed_columns);  // `# hash app` is a comment, or a row that has no numbers
            return step::done;
        } else if (!heading_.is_filler(content)) {
            return step::declined;
        }
        out.raise(note_kind::header, content);
        return step::done;
    }

    /// What follows `no entry >= ` in a hierarchy, or null.
    const char* after_hidden_level(span content) const {
        return table_.levels != 0 ? after(content.begin, content.end, "no entry >= ") : nullptr;
    }

    // Rows.

    /// A `#` starts a row if it is indented like one. Without spacing, header lines go on with a capital or a mark.
    bool may_be_key(const line& in, const char* hash) const {
        if (table_.style == row_style::inferred) return false;
        return distance(in.begin, hash) > heading_.margin() ||
               ((table_.is_diff() || !is_numeric(table_.columns[0])) && !is_header_mark(span{hash, hash + 1}, in.end));
    }

    /// The row was located.
    PERFCORE_DETAIL_HOT step read_row(const line& row, output& out) {
        if (!heading_.is_open() || out.section_format != table_.kind || interlude_ == interlude::caption ||
            rows_.starts_table(table_, row, out))
            return open_section_for_row(row, out);
        const int32_t summed = share_in(table_, table_.summed, row);
        const int32_t whole = table_.whole == table_.summed ? summed : share_in(table_, table_.whole, row);
        rows_.take(table_, row, summed, out);
        emit_row(table_, row, out);
        if (row.ends == ending::cut && table_.ends_with_symbol()) out.function.name_is_cut = true;
        // Reports with no graphs are spared the search.
        if (reads_reports && (!in_row_ || !graph_.path.empty()) && is_jit_object(out.function.dso.value()))
            table_.has_jit_rows = true;
        if (has_repair<Config>()) wrapping_.note_row(row, table_.separator);
        begin_row(whole, out);
        return step::done;
    }

    /// Keeps one copy of read_row() for the rows that had to be searched.
    PERFCORE_DETAIL_APART step take_row(const line& row, output& out) { return read_row(row, out); }

    PERFCORE_DETAIL_APART step open_section_for_row(span row, output& out) {
        if (table_.symbol != no_column && level_mark_of(cell_in(row, table_.columns[table_.symbol])) != nullptr)
            heading_.note_level_mark(table_);
        // Another run has its own widths.
        if (heading_.is_open() && table_.style == row_style::positional && !table_.is_diff())
            table_.style = row_style::in_order;
        return open_section(out);
    }

    PERFCORE_DETAIL_HOT void begin_row(int32_t share, output& out) {
        close_row(out);
        if (follows_gap_) out.raise(cause::guessed_columns);
        follows_gap_ = false;
        graph_.begin(share);
        in_row_ = true;
        interlude_ = interlude::none;
        out.raise(event::symbol);
    }

    PERFCORE_DETAIL_HOT void close_row(output& out) {
        if (in_row_) out.raise(event::earlier_stack_end);
        in_row_ = false;
    }

    // Call graphs.

    bool has_graph() const { return reads_reports && in_row_ && !table_.is_diff(); }
    bool is_in_tree(span text, const char* first) const {
        return reads_screens && is_tree_line(graph_, first, text.end);
    }

    /// Whether a line goes on with a graph that has its columns, and so is one record. One that ends in a dash may have
    /// been wrapped, and one that ends in a bracket may be a remark.
    PERFCORE_DETAIL_HOT bool is_whole_graph_line(const line& in, const char* first, const graph_line& found) const {
        if (distance(in.begin, first) < call_graph::least_indent || in.end[-1] == '-' || in.end[-1] == ']')
            return false;
        return graph_.style == graph_style::by_column && graph_.claims(in, first, found);
    }

    /// With no bar above it, `--- two words` is a caption.
    PERFCORE_DETAIL_APART graph_line locate_in_graph(span text) const {
        graph_line found = locate_graph_line(text, graph_.path.empty());
        if (found.part == graph_part::root && found.column == 0 && graph_.style == graph_style::unknown &&
            contains(span{found.name, text.end}, ' '))
            found.part = graph_part::none;
        return found;
    }

    PERFCORE_DETAIL_APART bool is_claimed_by_graph(const line& in, const char* first) const {
        return graph_.claims(in, first, locate_in_graph(in)) || is_in_tree(in, first);
    }

    PERFCORE_DETAIL_APART step search_graph(line& in, const char* first, output& out) {
        graph_line found = locate_in_graph(in);
        return read_graph(in, first, found, out);
    }

    PERFCORE_DETAIL_HOT step read_graph(line& in, const char* first, graph_line& found, output& out) {
        if (is_in_tree(in, first)) return read_tree_line(graph_, in, first, out);
        const graph_style style = graph_.style;
        if (style == graph_style::by_marks && !is_drawn(first, in.end)) return step::declined;
        if (has_any<Config>(feature::reflow) && style != graph_style::by_column &&
            is_squeezed(graph_, in, first, found)) {
            place_by_bars(graph_, in, found, out);
        } else {
            graph_.style = graph_style::by_column;
        }
        const step taken = graph_.read(in, found, table_, out);
        if (taken == step::declined) graph_.style = style;
        if (taken != step::declined) interlude_ = interlude::none;
        return taken;
    }

    /// Whether a line belongs to a graph that has no row above it.
    bool lacks_row(span text, bool is_claimed) const {
        if (interlude_ == interlude::flush && is_claimed) return true;
        return reads_screens && !table_.is_diff() && (!in_row_ || interlude_ != interlude::none) &&
               (interlude_ == interlude::graph_due || starts_graph(text) ||
                (in_row_ && locate_in_graph(text).part == graph_part::root));
    }

    /// Gives it a row that has no values.
    PERFCORE_DETAIL_APART step begin_lone_graph(const line& in, const char* first, output& out) {
        if (!heading_.is_open() || interlude_ == interlude::caption) {
            open_section(out);
            interlude_ = interlude::graph_due;
            return step::again;
        }
        const bool resumes_node = interlude_ == interlude::flush && locate_in_graph(in).part == graph_part::frame;
        const bool is_tree = (interlude_ == interlude::flush && graph_.style == graph_style::by_marks) ||
                             after_fold_mark(first, in.end) != first;
        const size_t node_column = graph_.path.top().column;
        if (interlude_ == interlude::flush) out.raise(cause::stack_without_sample);
        begin_row(no_percentage, out);
        graph_.path.allow_free_steps();
        graph_.style = is_tree ? graph_style::by_marks : resumes_node ? graph_style::by_column : graph_style::unknown;
        if (resumes_node && !is_tree) graph_.path.push(node_column, false, graph_path::any_step, out);
        return step::again;
    }

    format expected_;
    bool in_row_;
    bool follows_gap_;  ///< The lost bytes may have held the titles, or the row of a graph.
    interlude interlude_;
    wrap_evidence wrapping_;
    table_layout table_;
    call_graph graph_;
    table_heading<Config> heading_;
    table_rows<Config> rows_;
    guarded<column_slot, Config::columns> columns_;
    guarded<graph_node, reads_reports ? Config::graph_levels : 1> nodes_;
};

/// Which of the formats that were built: the last is 1, the one before it 2, and so on.
enum class format_id : uint8_t { none = 0 };

/// The format that a line most surely begins.
struct claim {
    format_id by;
    certainty how;
};

/// Stands in while no format reads.
struct no_format : basic_format {
    static constexpr format_description description() { return format_description(); }
    static step read(line& /*in*/, output& /*out*/) { return step::declined; }
};

template <class Format>
constexpr bool has_trait(trait wanted) {
    return Format::description().traits.has(wanted);
}

/// An extra costs the other formats no time: while one of those reads, it is not asked is_many().
template <class Format>
constexpr bool is_extra() {
    return Format::description().switches.extras != extra::none;
}

template <bool IsBuilt, class Config, class First, class... Rest>
class format_link;

/// Passes each question of the contract to the format that `id` names, or to all. Their states share storage.
template <class Config, class... Formats>
class format_states;

template <class Config, class First, class... Rest>
class format_states<Config, First, Rest...> : public format_link<is_built<Config, First>(), Config, First, Rest...> {};

template <class Config>
class format_states<Config> {
public:
    static constexpr uint8_t count = 0;
    static constexpr uint32_t extras = 0;
    static constexpr uint32_t having(trait /*wanted*/) { return 0; }
    static constexpr format sole_format = format::automatic;
    static constexpr event_set raises() { return event_set(); }

    static claim probe(claim best, uint32_t /*asked*/, const line& /*in*/, const surroundings& /*around*/,
                       output& /*scratch*/) {
        return best;
    }
    static bool is_many(span /*whole*/, uint32_t /*asked*/) { return false; }
    static const char* read_remark(span /*text*/, output& /*out*/) { return nullptr; }

    static open_call look_up(format_id /*id*/, const output& /*event*/, uint32_t /*call*/) {
        return open_call{text(), no_caller};
    }
    static void start(format_id /*id*/, const start_conditions& /*conditions*/) {}
    static step cut(format_id /*id*/, line& /*rest*/, output& /*out*/) { return step::declined; }
    static step read(format_id /*id*/, line& /*in*/, output& /*out*/) { return step::declined; }
    template <class Visitor>
    static control visit(format_id /*id*/, Visitor visitor) {
        no_format none;
        return visitor(none);
    }
    static void flush(format_id /*id*/, output& /*out*/) {}
    static bool is_unfinished(format_id /*id*/, const line& /*in*/) { return false; }
    static joint joint_between(format_id /*id*/, const line& /*unfinished*/, const line& /*next*/) {
        return joint::none;
    }
    static bool is_one(format_id /*id*/, const line& /*in*/, output& /*scratch*/) { return false; }
};

template <class Config, class First, class... Rest>
class format_link<false, Config, First, Rest...> : public format_states<Config, Rest...> {};

template <class Config, class First, class... Rest>
class format_link<true, Config, First, Rest...> {
    using others = format_states<Config, Rest...>;

public:
    static constexpr uint8_t count = others::count + 1;
    // These two have a bit for each format_id.
    static constexpr uint32_t extras = (is_extra<First>() ? 1U << count : 0U) | others::extras;
    static constexpr uint32_t having(trait wanted) {
        return (has_trait<First>(wanted) ? 1U << count : 0U) | others::having(wanted);
    }
    static constexpr format sole_format = count == 1 ? First::description().when_alone : format::automatic;
    static constexpr event_set raises() { return First::description().raises.with(others::raises()); }

    static claim probe(claim best, uint32_t asked, const line& in, const surroundings& around, output& scratch) {
        if ((asked >> count & 1U) != 0) {
            scratch.discard();
            const certainty how = First::probe(in, around, scratch);
            if (how > best.how) best = claim{own, how};
        }
        return best.how == certainty::sure ? best : others::probe(best, asked, in, around, scratch);
    }
    static bool is_many(span whole, uint32_t asked) {
        return ((asked >> count & 1U) != 0 && First::is_many(whole)) || others::is_many(whole, asked);
    }
    static const char* read_remark(span text, output& out) {
        const char* const end = First::read_remark(text, out);
        return end != nullptr ? end : others::read_remark(text, out);
    }

    open_call look_up(format_id id, const output& event, uint32_t call) const {
        return id == own ? first_.look_up(event, call) : others_.look_up(id, event, call);
    }
    void start(format_id id, const start_conditions& conditions) {
        return id == own ? first_.start(conditions) : others_.start(id, conditions);
    }
    step cut(format_id id, line& rest, output& out) {
        return id == own ? first_.cut(rest, out) : others_.cut(id, rest, out);
    }
    step read(format_id id, line& in, output& out) {
        return id == own ? first_.read(in, out) : others_.read(id, in, out);
    }
    template <class Visitor>
    PERFCORE_DETAIL_HOT control visit(format_id id, Visitor visitor) {
        return id == own ? visitor(first_) : others_.visit(id, visitor);
    }
    void flush(format_id id, output& out) { return id == own ? first_.flush(out) : others_.flush(id, out); }
    bool is_unfinished(format_id id, const line& in) const {
        return id == own ? first_.is_unfinished(in) : others_.is_unfinished(id, in);
    }
    joint joint_between(format_id id, const line& unfinished, const line& next) const {
        return id == own ? first_.joint_between(unfinished, next) : others_.joint_between(id, unfinished, next);
    }
    bool is_one(format_id id, const line& in, output& scratch) const {
        return id == own ? first_.is_one(in, scratch) : others_.is_one(id, in, scratch);
    }

private:
    static constexpr format_id own = static_cast<format_id>(count);

    union {
        First first_;
        others others_;
    };
};

/// The formats, in the order in which they are asked: from the most particular to the least, and the extras last.
template <class Config, class... More>
using with_all_formats = format_states<Config,
    function_graph_format<Config, ftrace_events_format<Config>>,
    ftrace_events_format<Config>,
    perf_table_format<Config>,
    perf_script_format<Config>,
    folded_format<Config>,
    call_trace_format<Config>,
    initcalls_format<Config>,
    perf_stat_format<Config>,
    bpf_stacks_format<Config>,
    function_profile_format<Config>,
    More...>;
// clang-format on

/// A test specialises this to try a format that is not in the list.
template <class Config>
struct formats_of {
    using type = with_all_formats<Config>;
};

// What the engine keeps for the formats whose records lie in a log.

/// `12us+:` of the latency format, where one byte marks the delay. At least four bytes come before the colon.
inline bool follows_microseconds(const char* colon) {
    const char* const unit = colon - (sizeof "us+" - 1);
    return unit[1] == 's' && unit[0] == 'u' && is_digit(unit[-1]);
}

/// `812.004511:`, with six decimals or more.
inline bool follows_seconds(const char* begin, const char* colon) {
    const size_t least_decimals = 6;
    return distance(back_over_digits(begin, colon), colon) >= least_decimals &&
           is_time_token(token_before(begin, colon + 1));
}

/// Whether a line of a log has a mark that some line near the start of any trace or profile has: a comment, a share, a
/// bar or a brace, a stack with its count, or a time before a colon.
inline bool has_marks_of_capture(const span& text) {
    if (*text.begin == '#' || text.end[-1] == '{' || text.end[-1] == '}' || text.end[-1] == ';') return true;
    for (const char* p = text.begin; (p = find_first_in<any_of<'|', ';', ':', '%'>>(text, p)) != text.end; ++p) {
        if (*p == '|' || (*p == ';' && is_digit(text.end[-1]))) return true;
        if (*p == '%' && token_end(skip_any_of(text.begin, p, "+- "), p) == p) return true;
        const size_t shortest_time = 8;
        if (*p != ':' || distance(text.begin, p) < shortest_time) continue;
        if (follows_microseconds(p) || follows_seconds(text.begin, p)) return true;
    }
    return false;
}

/// Unknown text at the start of the input is no problem if it turns out to be a kernel log. So its problem is withheld
/// until the next events show whether it is, and then either dropped or delivered before them.
class withheld_problem {
public:
    void drop() { is_held_ = false; }
    bool is_held() const { return is_held_; }

    void hold(const output& out) {
        if (is_held_) return;
        is_held_ = true;
        line_ = out.line;
        offset_ = out.offset;
    }

    /// Whether all that is pending is a line of a log that passed for a header: `#PF: ...`, or a rule.
    static bool is_log_message(const output& out) {
        if (!out.problems.empty() || out.events.bits != event_set().with(event::note).bits) return false;
        const span text = out.note.text.value();
        return (starts_with(text, "#") && !at_boundary(text.begin + 1, text.end)) || is_made_of(text, "-=");
    }

    /// Puts the problem in the place of what is pending.
    void release(output& out) {
        is_held_ = false;
        events_ = event_set();
        problems_ = cause_set().with(cause::unknown_text);
        trade_places(out);
    }

    /// Puts that back.
    void resume(output& out) { trade_places(out); }

private:
    template <class T>
    static void exchange(T& left, T& right) {
        const T old = left;
        left = right;
        right = old;
    }

    void trade_places(output& out) {
        exchange(events_, out.events);
        exchange(problems_, out.problems);
        exchange(line_, out.line);
        exchange(offset_, out.offset);
    }

    uint64_t line_;
    uint64_t offset_;
    event_set events_;
    cause_set problems_;
    bool is_held_;
};

/// Whether a line shows that its text is a kernel's log, even one with no record: by printk's level, time or number, by
/// syslog's tag, by the date of `dmesg -T`, or as the first of a boot.
inline bool shows_kernel_log(span raw, const char* rest) {
    return contains(span{raw.begin, rest}, "kernel:") || starts_with(span{rest, raw.end}, "Linux version ") ||
           after_any_pattern(raw.begin, rest, "*[_9.??????]\0<9>\0[@?? @?? _9 9:9:9 9]\0") != nullptr ||
           after_pattern(raw.begin, rest, "9,9,9,") != nullptr;
}

/// Gives each record to the format that is reading, and finds another when that one declines it.
template <class Config>
class format_switch {
    using states = typename formats_of<Config>::type;
    static_assert(states::count != 0, "features names no format");
    static constexpr bool probes = states::sole_format == format::automatic;

public:
    /// Whether a line that nothing recognises is kept, in case the next one tells what it was.
    static constexpr bool looks_back = probes && states::having(trait::looks_back) != 0;
    static constexpr bool reads_long_lines = states::having(trait::reads_long_lines) != 0;
    /// Whether unknown text may turn out to be a log.
    static constexpr bool reads_logs = probes && states::having(trait::lives_in_log) != 0;
    /// Of all its formats. A gap turns the end of an earlier stack into a plain one.
    static constexpr format_description description() {
        return {
            format_switches(),
            states::raises().has(event::earlier_stack_end) ? states::raises().with(event::stack_end) : states::raises(),
            trait_set(), states::sole_format};
    }

    void reset(format expected, opening first) {
        expected_ = expected;
        opening_ = first;
        active_ = format_id::none;
        is_on_trial_ = false;
        if (states::sole_format != format::automatic && surroundings{expected, nullptr}.expects(states::sole_format)) {
            active_ = static_cast<format_id>(states::count);
            states_.start(active_, start_conditions{states::sole_format, first, spare_line_});
        }
    }

    format expected() const { return expected_; }
    bool is_idle() const { return active_ == format_id::none; }
    bool is_in_log() const { return is_active_among(states::having(trait::lives_in_log)); }
    line_store spare_line() { return line_store{spare_line_, count_of(spare_line_)}; }

    /// For a call_path, whose source is a format_switch.
    static open_call look_up(const void* source, const output& event, uint32_t call) {
        const auto& formats = *static_cast<const format_switch*>(source);
        return formats.states_.look_up(formats.active_, event, call);
    }

    /// Declines only what no format takes, and then leaves the output clear.
    step read(line& in, output& out) {
        const step taken = read_active(in, out);
        return taken != step::declined ? taken : offer_to_others(in, out);
    }

    step read_active(line& in, output& out) {
        const step taken = states_.read(active_, in, out);
        if (probes && taken != step::again && taken != step::declined) is_on_trial_ = false;
        return taken;
    }

    /// Calls `visitor` with the active format, as its own type.
    template <class Visitor>
    PERFCORE_DETAIL_HOT control visit(Visitor visitor) {
        return states_.visit(active_, visitor);
    }

    step cut(line& rest, output& out) { return states_.cut(active_, rest, out); }
    bool is_many(span whole) const {
        const bool asks_extras = states::extras == 0 || is_idle() || is_active_among(states::extras);
        return states::is_many(whole, asks_extras ? UINT32_MAX : ~states::extras);
    }
    /// Whether a line is too short to be worth asking is_many(). An extra flags the few records that it could hold.
    bool is_too_short_for_many(span whole) const {
        const size_t shortest = 200;
        return is_active_among(states::extras) && whole.size() < shortest;
    }
    bool is_one(const line& in, output& scratch) const { return states_.is_one(active_, in, scratch); }

    bool is_unfinished(const line& in) const { return states_.is_unfinished(active_, in); }
    joint joint_between(const line& unfinished, const line& next) const {
        return states_.joint_between(active_, unfinished, next);
    }

    /// Whether a line is a comment, or surely begins the text of a format.
    bool is_sure_of(const line& in, output& scratch) const {
        return !in.empty() && (*in.begin == '#' || find_claim(in, nullptr, scratch).how == certainty::sure);
    }

    /// For a record that the active format declined: starts another, or takes it as a remark.
    step offer_to_others(line& in, output& out) {
        out.discard();
        if (in.empty()) return step::done;
        const span text = {skip_blanks(in.begin, in.end), in.end};
        if (probes) {
            // One start for each record, or two formats that claim it and decline it would take turns for ever.
            const bool may_start = !is_on_trial_;
            is_on_trial_ = false;
            // A remark in collapsed text would pass for the first words of the record after it.
            if (lacks_spacing<Config>(in) && take_remark(text, in, out)) return step::done;
            const format_id claimant = may_start ? find_claim(in, nullptr, out).by : format_id::none;
            if (claimant != format_id::none) {
                if (!flush(out)) start(claimant, opening_);
                return step::again;
            }
        }
        if (lacks_spacing<Config>(in) || is_plain_message(in)) return step::declined;
        if (*text.begin == '#') {
            out.raise(note_kind::header, text);
            return step::done;
        }
        return probes && take_remark(text, in, out) ? step::done : step::declined;
    }

    /// Starts the format that `earlier`, which nothing recognised, belongs to in view of the line after it.
    void reconsider(const line& earlier, const line& next, output& out) {
        const format_id claimant = find_claim(earlier, &next, out).by;
        if (claimant != format_id::none) start(claimant, opening::next_line);
    }

    /// Raises the next of the events that the format held back. Returns whether there was one.
    bool flush(output& out) {
        states_.flush(active_, out);
        return !out.events.empty();
    }

private:
    bool is_active_among(uint32_t ids) const { return ids != 0 && (ids >> static_cast<uint8_t>(active_) & 1U) != 0; }

    /// Whether a line of a log lacks the marks of a trace or a profile. Only the extras are asked about such a line.
    bool is_plain_message(const line& in) const {
        if (!reads_logs || !is_in_log()) return false;
        const span text = {skip_blanks(in.begin, in.end), in.end};
        return !text.empty() && !lacks_spacing<Config>(in) &&
               !(has_marks_of_capture(text) || (looks_back && in.starts_with_tab));
    }

    PERFCORE_DETAIL_APART claim find_claim(const line& in, const line* next, output& scratch) const {
        const certainty too_little = !reads_logs || is_idle() ? certainty::none
                                     : is_in_log()            ? certainty::likely
                                                              : certainty::faint;
        const claim unclaimed = {format_id::none, too_little};
        uint32_t asked = next != nullptr ? states::having(trait::looks_back) : UINT32_MAX;
        if (is_plain_message(in)) asked &= states::extras;
        const claim found = states::probe(unclaimed, asked & ~(1U << static_cast<uint8_t>(active_)), in,
                                          surroundings{expected_, next}, scratch);
        scratch.discard();
        return found;
    }

    /// Never inlined, so that no compiler mixes the accesses to two formats that share storage.
    PERFCORE_DETAIL_APART void start(format_id chosen, opening reason) {
        active_ = chosen;
        opening_ = opening::own_line;
        is_on_trial_ = true;
        PERFCORE_DETAIL_LIFT_GUARDS(states_);
        states_.start(chosen, start_conditions{expected_, reason, spare_line_});
    }

    /// A remark has its line to itself, unless line ends were lost.
    static bool take_remark(span text, line& in, output& out) {
        const char* const end = states::read_remark(text, out);
        if (end != nullptr && (end == in.end || lacks_spacing<Config>(in))) {
            in.end = end;
            return true;
        }
        out.events.clear();
        out.discard();
        return false;
    }

    format expected_;
    format_id active_;
    opening opening_;   ///< For the next format that recognises a line.
    bool is_on_trial_;  ///< The active format was started for this record, and has not taken it yet.
    guarded<char, states::having(trait::needs_spare_line) != 0 || looks_back ? Config::line_bytes : 1> spare_line_;
    states states_;
};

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

/// Takes from a line all that stands in front of its record: quoting, timestamps, and a log's label.
template <class Config>
class line_prefixes {
public:
    void reset() {
        if (repairs) label_->forget();
        if (cleans) shapes_->forget();
        is_kernel_log_ = false;
    }

    void skip(line& in) {
        const char* const begin = in.begin;
        if (cleans) {
            const char* const known = in.begin + recall(in).size;
            const char* const rest = skip_prefix<Config>(known, in.end);
            if (scans_wide && rest != known) learn(in, rest);
            in.begin = rest;
        }
        if (repairs && label_->is_known()) skip_label(in);
        if (!reads_stamps) return;
        in.stamp = log_stamp();
        if (in.begin != begin) read_stamp(span{begin, in.begin}, in.stamp);
        if (!is_kernel_log_) is_kernel_log_ = shows_kernel_log(span{begin, in.end}, in.begin);
    }

    bool is_any_known() const {
        return (cleans && shapes_->last(measure::width) != 0) || (repairs && label_->is_known());
    }

    /// Skips only what was learnt. A line with any other prefix then fits no layout, and comes to skip().
    PERFCORE_DETAIL_HOT void skip_known(line& in) {
        const char* const begin = in.begin;
        const located_prefix known = cleans ? recall(in) : located_prefix();
        in.begin += known.size;
        const bool has_label = repairs && label_->is_known();
        if (has_label && cleans) in.begin = skip_prefix<Config>(in.begin, in.end);
        if (has_label) skip_label(in);
        if (!reads_stamps) return;
        in.stamp.caller.clear();
        const bool has_more = known.has_caller || has_label;
        in.stamp.width = has_more ? uint8_t{0} : known.size;
        if (has_more) read_stamp(span{begin, in.begin}, in.stamp);
    }

    /// Learns the label of two lines in a row, if a format is sure of what follows it, and takes it from both.
    void learn_label(line& first, line& second, format_switch<Config>& formats, output& out) {
        if (!label_->learn(first, second, record_test{formats, out, first})) return;
        skip_new_label(first);
        skip_new_label(second);
    }

    /// Whether the text so far is a kernel's log.
    bool is_kernel_log() const { return is_kernel_log_; }

private:
    static constexpr bool cleans = has_any<Config>(feature::cleanup);
    static constexpr bool repairs = has_repair<Config>();
    static constexpr bool reads_stamps = has_extra<Config>(extra::call_trace | extra::initcalls);

    enum class measure : uint8_t { width, count };
    struct located_prefix {
        uint8_t size;
        bool has_caller;
        bool ends_in_clock;  ///< In another line, a host and a tag may follow it.
    };
    static constexpr uint8_t shapes_kept = 4;  ///< The id of a kernel's caller takes a few widths.

    struct record_test {
        format_switch<Config>& formats;
        output& out;
        line text;

        bool operator()(span rest) {
            text.begin = cleans ? skip_prefix<Config>(rest.begin, rest.end) : rest.begin;
            text.end = rest.end;
            return formats.is_sure_of(text, out);
        }
    };

    /// The learnt prefix that a line starts with, or an empty one. More prefixes may follow.
    PERFCORE_DETAIL_HOT located_prefix recall(span text) {
        const auto* const known = shapes_->recall(text);
        if (known == nullptr) return {};
        const span host = {text.begin + known->fields.size, text.end};
        const bool may_name_source =
            known->fields.ends_in_clock && token_at(token_end(host.begin, host.end), host.end).end[-1] == ':';
        return may_name_source ? located_prefix() : known->fields;
    }

    void learn(span text, const char* rest) {
        const span prefix = {text.begin, rest};
        // A stamp that neither a space nor its own mark has ended could go on in another line.
        if (rest == text.end || (rest[-1] != ' ' && after_tight_prefix(text.begin, text.end) != rest)) return;
        const span last = token_before(prefix.begin, prefix.end);
        log_stamp stamp = {};
        read_stamp(prefix, stamp);
        const located_prefix found = {static_cast<uint8_t>(prefix.size()), stamp.caller.has_value(),
                                      is_digit(*last.begin) && !is_one_of(last.end[-1], "];")};
        // After logcat's clock, the source may end at any colon.
        if (found.ends_in_clock && after_pattern(prefix.begin, prefix.end, "_9-9 ") != nullptr) return;
        if (shapes_->learn(prefix, found) != nullptr) shapes_->expect(measure::width, found.size);
    }

    void skip_label(line& in) const {
        in.begin = label_->skip(in);
        if (cleans) in.begin = skip_prefix<Config>(in.begin, in.end);
    }

    void skip_new_label(line& in) {
        const char* const begin = in.begin;
        skip_label(in);
        if (reads_stamps) read_stamp(span{begin, in.begin}, in.stamp);
    }

    part<cleans, column_memory<Config, measure, located_prefix, shapes_kept>> shapes_;
    part<repairs, log_label> label_;
    bool is_kernel_log_;
};

/// Whether a line that no format wanted shows the output of another perf command. `out.foreign` then says which.
inline bool name_other_command(span text, output& out) {
    const span first = token_at(text.begin, text.end);
    text.begin = first.begin;
    if (is_listed(first, "Percent Percent| Samples: ") && contains(text, "Disassembly of")) {
        out.foreign = foreign_input::perf_annotate;
    } else if (starts_with(text, "Performance counter stats")) {
        out.foreign = foreign_input::perf_stat;
    } else if (starts_with(text, "Trace Event Information") || starts_with(text, "Shared Data Cache Line Table")) {
        out.foreign = foreign_input::perf_c2c;
    } else if (is_listed(first, "Task time ") && (contains(text, "Runtime ms") || contains(text, "sch delay"))) {
        out.foreign = foreign_input::perf_sched;
    } else if (is_listed(first, "Name contended ") && contains(text, "total wait")) {
        out.foreign = foreign_input::perf_lock;
    } else if (starts_with(text, "Summary of events:") ||
               (is_digit(peek(text.begin, text.end)) &&
                contains(span{text.begin, at_most(text.begin, text.end, 32)}, " ms): "))) {
        out.foreign = foreign_input::perf_trace;
    } else {
        return false;
    }
    return true;
}

/// Reports the text that no format wanted. A run of it gives one problem.
template <class Config>
class unknown_text {
public:
    /// Text before the first record may turn out to be a log.
    static constexpr bool withholds = format_switch<Config>::reads_logs;

    void reset() {
        is_in_run_ = false;
        forgive();
    }

    /// The text so far has turned out to be a log.
    void forgive() {
        if (withholds) withheld_->drop();
    }

    /// A record was read.
    void end_run() { is_in_run_ = false; }

    void report_line(const line& in, const format_switch<Config>& formats, output& out) {
        if (has_repair<Config>()) {
            // Such a line says more than the start of its run did, but only once.
            const foreign_input named = out.foreign;
            if (name_other_command(in, out) && (!is_in_run_ || out.foreign != named)) {
                end_run();
                return report(cause::other_command, formats, out);
            }
        }
        const bool is_cut = in.ends == ending::input_end && out.section_format != format::automatic;
        report(is_cut ? cause::cut_input : cause::unknown_text, formats, out);
    }

    void report(cause why, const format_switch<Config>& formats, output& out) {
        if (formats.is_in_log()) return;
        if (reads_logs && formats.is_idle() && why == cause::unknown_text) {
            if (withholds && !is_in_run_) withheld_->hold(out);
        } else if (!is_in_run_) {
            out.raise(why);
        }
        is_in_run_ = true;
    }

    bool is_withholding() const { return withholds && withheld_->is_held(); }
    withheld_problem& withheld() { return *withheld_; }

    /// Takes note of what a step raised. If a problem is still withheld and something is pending, it must come first.
    void settle(const format_switch<Config>& formats, output& out) {
        if (formats.is_in_log()) forgive();
        if (formats.is_idle() && withheld_problem::is_log_message(out)) out.events.clear();
    }

private:
    static constexpr bool reads_logs = format_switch<Config>::reads_logs;

    bool is_in_run_;
    part<withholds, withheld_problem> withheld_;
};

/// Why a line waits for the next one.
enum class wait_reason : uint8_t {
    none,
    unknown,     ///< No format wanted it. The next may tell what it was: frames tell a head that has few fields.
    labelled,    ///< It may start with a log's label.
    unfinished,  ///< It may have been wrapped.
};

/// A line and where it was in the input.
struct placed_line {
    line text;
    uint64_t number;
    uint64_t offset;

    void take(const line& in, const output& out) {
        text = in;
        number = out.line;
        offset = out.offset;
    }
    void give(line& in, output& out) const {
        in = text;
        out.line = number;
        out.offset = offset;
    }
};

/// Keeps a line until the next has come. It is then replayed: it takes the place of that next line while it is read.
class waiting_line {
public:
    /// What comes after a replay.
    enum class afterwards : uint8_t { not_replaying, next_line, next_line_is_used, end_of_input };

    void reset() {
        reason_ = replayed_for_ = wait_reason::none;
        after_ = afterwards::not_replaying;
        was_read_early_ = false;
    }

    /// Whether text() may have been wrapped, and was replayed before the next line came.
    bool was_read_early() const { return was_read_early_; }
    void forget_early_line() { was_read_early_ = false; }

    wait_reason reason() const { return reason_; }
    bool is_replaying() const { return after_ != afterwards::not_replaying; }
    line& text() { return waiting_.text; }
    /// A line does not wait twice for the same reason.
    bool may_wait(wait_reason why) const { return replayed_for_ != why; }

    void keep(const line& in, wait_reason why, line_store room, const output& out) {
        waiting_.take(in, out);
        static_cast<span&>(waiting_.text) = room.keep(in);
        waiting_.text.next = '\0';
        reason_ = why;
        was_read_early_ = false;
    }

    void begin_replay(line& in, output& out, afterwards after) {
        displaced_.take(in, out);
        waiting_.give(in, out);
        replayed_for_ = after == afterwards::next_line_is_used ? wait_reason::none : reason_;
        was_read_early_ = after == afterwards::end_of_input && reason_ == wait_reason::unfinished;
        reason_ = wait_reason::none;
        after_ = after;
    }

    /// Puts back the line that the replay displaced, and says what is to be done with it.
    afterwards end_replay(line& in, output& out) {
        const afterwards after = after_;
        displaced_.give(in, out);
        replayed_for_ = wait_reason::none;
        after_ = afterwards::not_replaying;
        return after;
    }

private:
    wait_reason reason_;
    wait_reason replayed_for_;
    afterwards after_;
    bool was_read_early_;
    placed_line waiting_;
    placed_line displaced_;
};

/// What the caller has said about the input, until the engine has dealt with it. A later one includes the earlier.
enum class stream_news : uint8_t {
    none,
    quiet,    ///< flush(): deliver what waits for more input.
    restart,  ///< The second half of a gap: then forget all that was read.
    gap,
};

/// Turns chunks into events, a step at a time. It knows no handler: the parser delivers what each step raised.
template <class Config>
class engine {
    static_assert(Config::columns >= 4 && Config::columns <= 255, "columns is 4 to 255");
    static_assert(Config::graph_levels >= 1 && Config::graph_levels <= 32767, "graph_levels is 1 to 32,767");
    static_assert(has_parts_for<Config>(), "this header was assembled without a part that the configuration asks for");

public:
    /// Whether lines go through quick_lines first.
    static constexpr bool is_quick = has_room_for_speed<Config>() && scans_wide;

    void reset(format expected) {
        out_ = output();
        line_ = line();
        phase_ = phase::between_lines;
        source_ = input_state::open;
        news_ = stream_news::none;
        problems_ = 0;
        outcome_ = status::ok;
        unknown_.reset();
        splitter_.reset();
        formats_.reset(expected, opening::own_line);
        if (waits) waiting_->reset();
        prefixes_.reset();
    }

    format expected() const { return formats_.expected(); }
    uint64_t bytes_taken() const { return splitter_.bytes_taken(); }
    uint64_t lines_read() const { return out_.line; }
    uint64_t problems() const { return problems_; }
    void count_problem() { ++problems_; }
    output& pending() { return out_; }
    const format_switch<Config>& formats() const { return formats_; }
    status outcome() const { return outcome_; }

    /// Each returns `ok` if there may be work to do, and otherwise why there is none.
    status begin_chunk(stream_news news) {
        if (news_ < stream_news::restart && news > news_) news_ = news;  // a call after a pause repeats its news
        const bool is_over =
            source_ == input_state::closed && outcome_ != status::stopped && outcome_ != status::not_text;
        return is_over ? status::finished : outcome_;
    }
    status begin_finish() {
        source_ = input_state::closed;
        return outcome_;
    }

    /// Reads until there are events to deliver or quick_lines may take the next line. Returns false
    /// when the input, or the chunk, has no more.
    bool advance(span& input) {
        while (!out_.is_pending()) {
            if (!take_step(input)) return false;
            if (is_quick && is_before_line()) break;
        }
        return true;
    }

    /// A callback asked to pause or stop. Whatever is still to come must not point into the chunk.
    status interrupt(control wanted) {
        if (wanted != control::pause) return outcome_ = status::stopped;
        if (may_point_into_chunk()) leave_chunk();
        return status::paused;
    }

private:
    template <class, class>
    friend class quick_lines;

    static constexpr bool has_room = has_room_for_speed<Config>();
    static constexpr bool cleans = has_any<Config>(feature::cleanup);
    static constexpr bool reflows = has_any<Config>(feature::reflow);
    static constexpr bool looks_back = format_switch<Config>::looks_back;
    static constexpr bool repairs = has_repair<Config>();
    static constexpr bool waits = looks_back || repairs;
    static constexpr bool withholds = unknown_text<Config>::withholds;
    static constexpr bool retains = reflows || format_switch<Config>::reads_long_lines;

    enum class phase : uint8_t {
        between_lines,
        gathered,  ///< A whole, clean line lies in the buffer.
        arriving,  ///< A line has come, and the one before may have been waiting for it.
        reading,
        reading_rest,  ///< The format has taken a part of the line.
        // From here on, nothing points into the chunk.
        replayed,   ///< A line that waited has been read.
        flowing,    ///< The line holds many records.
        retaining,  ///< The line was cut, and what is left of it is to start the next piece.
        draining,   ///< Nothing more has come, so what waits for more is delivered.
        refusing,   ///< The input is not text.
        releasing,  ///< A problem that was withheld has come before the events of a step.
    };

    bool is_line_waiting() const { return waits && waiting_->reason() != wait_reason::none; }
    bool needs_next_line() const { return is_line_waiting() || (repairs && waiting_->was_read_early()); }
    bool may_point_into_chunk() const { return phase_ < phase::replayed; }

    PERFCORE_DETAIL_HOT bool is_before_line() const {
        return !out_.is_pending() && (phase_ == phase::gathered || (phase_ == phase::between_lines && may_take_line()));
    }

    PERFCORE_DETAIL_HOT bool may_take_line() const {
        return splitter_.is_between_lines() && news_ == stream_news::none;
    }

    bool take_step(span& input) {
        if (withholds && phase_ == phase::releasing) {
            unknown_.withheld().resume(out_);
            phase_ = *interrupted_;
            return true;
        }
        const bool goes_on = take_phase(input);
        settle_unknown_text();
        return goes_on;
    }

    void settle_unknown_text() {
        if (unknown_.is_withholding()) unknown_.settle(formats_, out_);
        if (unknown_.is_withholding() && out_.is_pending()) release_withheld_problem();
    }

    PERFCORE_DETAIL_APART void release_withheld_problem() {
        if (may_point_into_chunk()) leave_chunk();
        unknown_.withheld().release(out_);
        *interrupted_ = phase_;
        phase_ = phase::releasing;
    }

    bool take_phase(span& input) {
        if (phase_ == phase::between_lines || (retains && phase_ == phase::retaining)) return fetch(input);
        if (has_room && phase_ == phase::gathered) {  // by a fetch() that was built with another scan
            mark_line(line_);
            begin_line();
        }
        if (waits && phase_ == phase::replayed) end_replay();
        if (phase_ == phase::arriving && (waits || reflows)) {
            reconsider_waiting_line();
            arrive();
        }
        if (out_.is_pending()) return true;
        out_.clear_values();
        if (phase_ == phase::reading || phase_ == phase::reading_rest) {
            read_line();
        } else if (reflows && phase_ == phase::flowing) {
            read_flow();
        } else if (cleans && phase_ == phase::refusing) {
            outcome_ = status::not_text;
            return false;
        } else if (phase_ == phase::draining) {
            return drain();
        }
        return true;
    }

    PERFCORE_DETAIL_APART bool fetch(span& input) {
        if (retains && phase_ == phase::retaining) {
            const size_t dropped = splitter_.retain(line_.begin);
            if (reflows) flow_->slide(dropped);
            phase_ = phase::between_lines;
        }
        // The pieces of one line are no place to stop.
        if (retains && news_ == stream_news::quiet && splitter_.is_between_pieces()) news_ = stream_news::none;
        const supply got = news_ != stream_news::none ? supply::starved : splitter_.next(input, source_, line_, out_);
        if (got == supply::starved) {
            if (source_ == input_state::open && news_ == stream_news::none) return false;
            phase_ = phase::draining;
        } else if (cleans && got == supply::binary) {
            phase_ = phase::refusing;
        } else if (retains && got == supply::later_piece) {
            if (line_.ends != ending::cut) line_.end = trim_end(line_.begin, line_.end);
            phase_ = reflows && is_flowing_ ? phase::flowing : phase::reading_rest;
            if (reflows && is_flowing_) flow_->begin_piece(line_);
        } else if (is_quick && line_.ends == ending::newline && (!cleans || splitter_.warnings().empty())) {
            phase_ = phase::gathered;
        } else {
            mark_line(line_);
            begin_line();
        }
        return true;
    }

    PERFCORE_DETAIL_HOT void mark_line(span raw) {
        if (has_room) *raw_begin_ = line_.begin = raw.begin;
        line_.blanks = spacing::kept;
        if (looks_back) line_.starts_with_tab = peek(raw.begin, raw.end) == '\t';
        line_.end = trim_end(raw.begin, raw.end);
    }

    void begin_line() {
        if (cleans && has_encoded_end(line_)) splitter_.warnings().add(cause::encoded_text);
        if (repairs && line_.ends != ending::cut && has_markup(line_))
            static_cast<span&>(line_) = without_markup(line_);
        prefixes_.skip(line_);
        phase_ = waits || reflows ? phase::arriving : phase::reading;
    }

    /// Lets the line before this one finish, and then chooses how to read this one.
    PERFCORE_DETAIL_APART void arrive() {
        if (is_line_waiting()) return replay(waiting_line::afterwards::next_line);
        if (repairs && waiting_->was_read_early()) check_line_read_early();
        phase_ = phase::reading;
        is_flowing_ =
            reflows && !formats_.is_too_short_for_many(line_) && holds_many_records<Config>(line_, formats_, out_);
        if (reflows && is_flowing_) {
            leave_chunk();
            flow_->begin_line(out_.offset, span{splitter_.buffer(), line_.begin});
            flow_->begin_piece(line_);
            phase_ = phase::flowing;
        } else if (repairs && formats_.is_idle() && joiner_->has_room_for(line_) && log_label::may_start(line_)) {
            waiting_->keep(line_, wait_reason::labelled, joiner_->room(), out_);
            end_line();
        }
    }

    /// flush() made a line go alone that may have been wrapped. If this is its rest, it was cut.
    void check_line_read_early() {
        const span rest = trimmed(line_.begin, line_.end);
        if (!rest.empty() && formats_.joint_between(waiting_->text(), line_) != joint::none)
            out_.raise(cause::cut_record);
        waiting_->forget_early_line();
    }

    /// Comes before replay(), and not in it, to keep that frame out of the deepest chain.
    void reconsider_waiting_line() {
        if (looks_back && waiting_->reason() == wait_reason::unknown)
            formats_.reconsider(waiting_->text(), line_, out_);
    }

    /// Begins to read the line that waited, in view of the one that has come.
    PERFCORE_DETAIL_APART void replay(waiting_line::afterwards after) {
        leave_chunk();
        line& earlier = waiting_->text();
        if (repairs && waiting_->reason() == wait_reason::labelled) {
            prefixes_.learn_label(earlier, line_, formats_, out_);
        } else if (repairs && waiting_->reason() == wait_reason::unfinished &&
                   (!cleans || splitter_.warnings().empty()) && joiner_->join(earlier, line_, formats_, out_)) {
            after = waiting_line::afterwards::next_line_is_used;
        }
        waiting_->begin_replay(line_, out_, after);
        phase_ = phase::reading;
    }

    void read_line() {
        if (repairs && phase_ == phase::reading && waiting_->may_wait(wait_reason::unfinished) &&
            joiner_->has_room_for(line_) && formats_.is_unfinished(line_)) {
            waiting_->keep(line_, wait_reason::unfinished, joiner_->room(), out_);
            return leave_line();
        }
        // No format wanted it then, and the next line has shown none to be its own.
        const bool is_refused_again = looks_back && formats_.is_idle() && !waiting_->may_wait(wait_reason::unknown);
        const step taken = is_refused_again ? step::declined : formats_.read(line_, out_);
        if (repairs && taken == step::partly) phase_ = phase::reading_rest;
        if (taken == step::again || taken == step::partly) return;
        if (retains && taken == step::more) {
            phase_ = phase::retaining;
            return;
        }
        if (taken == step::declined) {
            reject();
        } else if (!line_.empty()) {
            unknown_.end_run();
        }
        leave_line();
    }

    /// The events of a replayed line need its position until they are delivered.
    void leave_line() {
        if (waits && waiting_->is_replaying()) {
            phase_ = phase::replayed;
        } else {
            end_line();
        }
    }

    void end_replay() {
        const waiting_line::afterwards after = waiting_->end_replay(line_, out_);
        phase_ = after == waiting_line::afterwards::end_of_input ? phase::draining : phase::arriving;
        if (after == waiting_line::afterwards::next_line_is_used) end_line();
    }

    void read_flow() {
        const step taken = flow_->read(line_, splitter_.buffer(), formats_, out_);
        if (taken == step::done) {
            unknown_.end_run();
        } else if (taken == step::declined) {
            unknown_.report(cause::unknown_text, formats_, out_);
        } else if (taken == step::more && line_.ends == ending::cut) {
            phase_ = phase::retaining;
        } else if (taken == step::more) {
            end_line();
        }
    }

    void end_line() {
        phase_ = phase::between_lines;
        if (cleans) {
            out_.problems.add(splitter_.warnings());
            splitter_.warnings().clear();
        }
        if (line_.ends != ending::cut) return;
        out_.raise(cause::long_line);
        splitter_.skip_rest();
    }

    void reject() {
        if (formats_.is_in_log()) return pass_over_message();
        out_.discard();
        if (line_.ends == ending::cut) return;
        if (looks_back && formats_.is_idle() && waiting_->may_wait(wait_reason::unknown))
            return waiting_->keep(line_, wait_reason::unknown, formats_.spare_line(), out_);
        unknown_.report_line(line_, formats_, out_);
    }

    /// However long a log's other messages are, nothing is lost with them.
    void pass_over_message() {
        out_.problems.clear();
        if (line_.ends != ending::cut) return;
        splitter_.skip_rest();
        line_.ends = ending::newline;
    }

    /// Returns whether there is more to do.
    bool drain() {
        if (is_line_waiting()) {
            if (has_room) *raw_begin_ = splitter_.buffer();
            line_.begin = line_.end = nullptr;
            line_.ends = ending::input_end;
            if (news_ == stream_news::none) reconsider_waiting_line();
            replay(waiting_line::afterwards::end_of_input);
            return true;
        }
        formats_.flush(out_);
        if (news_ == stream_news::gap && !out_.events.has(event::frame)) report_gap();
        if (out_.is_pending()) return true;
        if (is_log_without_records()) {
            unknown_.forgive();
            begin_section(out_, format::call_trace, printer::kernel);
            return true;
        }
        if (unknown_.is_withholding()) {
            release_withheld_problem();
            return true;
        }
        if (news_ != stream_news::none) {
            if (repairs && news_ == stream_news::restart) waiting_->forget_early_line();
            if (news_ == stream_news::restart) formats_.reset(expected(), opening::after_gap);
            news_ = stream_news::none;
            phase_ = phase::between_lines;
            return true;
        }
        if (out_.section_format == format::automatic) outcome_ = status::no_capture;
        return false;
    }

    /// A kernel that had nothing to complain of has still printed a capture.
    bool is_log_without_records() const {
        return has_extra<Config>(extra::call_trace) && out_.section_format == format::automatic &&
               prefixes_.is_kernel_log() && surroundings{expected(), nullptr}.expects(format::call_trace);
    }

    /// Comes after the frames that were whole, and before the end of the stack that it has cut.
    void report_gap() {
        news_ = stream_news::restart;
        splitter_.drop_line(out_);
        out_.raise(cause::lost_bytes);
        if (out_.events.has(event::earlier_stack_end)) out_.raise(event::stack_end);
        out_.events.remove(event::earlier_stack_end);
    }

    /// Moves the line from the chunk into the buffer, and all that points into it.
    void leave_chunk() {
        if (!has_room || splitter_.holds(*raw_begin_)) return;
        const span old = {*raw_begin_, line_.end};
        const char* const copy = *raw_begin_ = splitter_.adopt(old);
        line_.begin = copy + distance(old.begin, line_.begin);
        line_.end = copy + old.size();
        out_.follow(old, copy);
    }

    phase phase_;
    input_state source_;
    stream_news news_;
    status outcome_;
    unknown_text<Config> unknown_;
    part<has_room, const char*> raw_begin_;  ///< Where the line starts, with its prefix.
    part<waits, waiting_line> waiting_;
    part<reflows, flow_cursor<Config>> flow_;
    uint64_t problems_;
    line line_;
    output out_;
    format_switch<Config> formats_;
    line_prefixes<Config> prefixes_;
    part<repairs, line_joiner<Config>> joiner_;
    part<withholds, phase> interrupted_;
    bool is_flowing_;  ///< The line holds many records.
    line_splitter<Config> splitter_;
};

/// A handler may be const, or a function, and so cannot be pointed at with a `void*`. This can.
template <class Handler>
struct handler_reference {
    Handler& target;
};

/// Stands for a handler of any type, so that one compiled engine serves them all.
class any_handler : public handler {
public:
    template <class Handler>
    explicit any_handler(const handler_reference<Handler>& target)
        : target_(&target),
          section_(forward<Handler>),
          symbol_(forward<Handler>),
          sample_(forward<Handler>),
          frame_(forward<Handler>),
          stack_end_(forward<Handler>),
          duration_(forward<Handler>),
          note_(forward<Handler>),
          problem_(forward<Handler>) {}

    control on_section(const section& event) const { return section_(target_, event); }
    control on_symbol(const symbol& event) const { return symbol_(target_, event); }
    control on_sample(const sample& event) const { return sample_(target_, event); }
    control on_frame(const frame& event) const { return frame_(target_, event); }
    control on_stack_end(const stack_end& event) const { return stack_end_(target_, event); }
    control on_duration(const duration& event) const { return duration_(target_, event); }
    control on_note(const note& event) const { return note_(target_, event); }
    control on_problem(const problem& event) const { return problem_(target_, event); }

private:
    template <class Event>
    using callback = control (*)(const void* target, const Event& event);

    template <class Handler, class Event>
    static control forward(const void* target, const Event& event) {
        return callbacks<Handler>::call(static_cast<const handler_reference<Handler>*>(target)->target, event);
    }

    const void* target_;
    callback<section> section_;
    callback<symbol> symbol_;
    callback<sample> sample_;
    callback<frame> frame_;
    callback<stack_end> stack_end_;
    callback<duration> duration_;
    callback<note> note_;
    callback<problem> problem_;
};

/// The release and the values of a configuration, as a type. In a function's name, they make files that disagree on
/// them fail to link.
template <uint32_t... Values>
struct config_values {};
template <class Config>
using values_of = config_values<
    PERFCORE_VERSION_MAJOR, PERFCORE_VERSION_MINOR, PERFCORE_VERSION_PATCH, static_cast<uint32_t>(Config::features),
    static_cast<uint32_t>(extras_of(static_cast<const Config*>(nullptr))), Config::line_bytes, Config::columns,
    Config::graph_levels, Config::cpus, Config::tasks, Config::call_bytes, sizeof(engine<Config>)>;

/// run_engine() for all handlers. With PERFCORE_COMPILED, only the file with PERFCORE_IMPLEMENTATION defines it.
template <class Config, class Values>
status run_shared_engine(engine<Config>& reader, span& input, const any_handler& target, Values /*agreed*/);

template <class Config, class Handler>
status run_shared(engine<Config>& reader, span& input, Handler& target) {
    const handler_reference<Handler> reference = {target};
    return run_shared_engine(reader, input, any_handler(reference), values_of<Config>());
}

// The accessors of the events.

/// A cell without its padding. A blank one is absent.
inline text unpadded(span padded) {
    const span content = trimmed(padded.begin, padded.end);
    return content.empty() ? text() : text_of(content);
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

namespace detail {

template <class Handler, class Config>
PERFCORE_DETAIL_APART control deliver_problems(Handler& target, engine<Config>& reader) {
    output& pending = reader.pending();
    control wanted = control::proceed;
    for (uint8_t index = 0; !pending.problems.empty() && wanted == control::proceed; ++index) {
        const auto why = static_cast<cause>(index);
        if (!pending.problems.has(why)) continue;
        pending.problems.remove(why);
        reader.count_problem();
        wanted = callbacks<Handler>::call(target, problem(pending, why));
    }
    return wanted;
}

/// Delivers what a step raised, in order, until a callback objects. What is delivered is no longer pending.
/// Only the events that `Source` raises need any code.
template <class Handler, class Config, class Source>
class delivery {
public:
    delivery(Handler& target, engine<Config>& reader)
        : target_(target), reader_(reader), pending_(reader.pending()), due_(pending_.events) {}

    /// The order is that of `enum event`, by which the events that remain after a pause are told.
    PERFCORE_DETAIL_HOT control run() {
        static_cast<void>(offer_stack_end(event::earlier_stack_end, nullptr) &&
                          (pending_.problems.empty() || offer_problems()) && offer<section>(event::section) &&
                          offer<note>(event::note) && offer<symbol>(event::symbol) && offer<sample>(event::sample) &&
                          offer_call<frame>(event::frame) && offer_call<duration>(event::duration) &&
                          offer_stack_end(event::stack_end, nullptr) &&
                          offer_stack_end(event::weighed_stack_end, &pending_.stack_end));
        pending_.events = wanted_ != control::proceed ? due_.after(last_) : event_set();
        return wanted_;
    }

private:
    // Each of these returns whether to go on.
    template <class Event>
    PERFCORE_DETAIL_HOT bool call(const Event& given) {
        wanted_ = callbacks<Handler>::call(target_, given);
        return wanted_ == control::proceed;
    }

    template <class Event>
    PERFCORE_DETAIL_HOT bool offer(event which) {
        return !take(which) || call(Event(pending_));
    }

    /// If the callback is inlined and never asks for ancestors, no code to find them is linked.
    template <class Event>
    PERFCORE_DETAIL_HOT bool offer_call(event which) {
        return !take(which) || call(Event(pending_, call_path{&reader_.formats(), format_switch<Config>::look_up}));
    }

    PERFCORE_DETAIL_HOT bool offer_stack_end(event which, const stack_end_values* values) {
        return !take(which) || call(stack_end(pending_, values));
    }

    PERFCORE_DETAIL_HOT bool offer_problems() {
        wanted_ = deliver_problems(target_, reader_);
        return wanted_ == control::proceed;
    }

    PERFCORE_DETAIL_HOT bool take(event which) {
        constexpr event_set possible = Source::description().raises.with(event::section).with(event::note);
        last_ = which;
        return possible.has(which) && due_.has(which);
    }

    Handler& target_;
    engine<Config>& reader_;
    output& pending_;
    const event_set due_;
    event last_ = event::earlier_stack_end;  ///< That was offered.
    control wanted_ = control::proceed;
};

/// Apart, so that the handler's stack frame does not lie under those of the formats.
template <class Handler, class Config>
PERFCORE_DETAIL_APART control deliver(Handler& target, engine<Config>& reader) {
    return delivery<Handler, Config, format_switch<Config>>(target, reader).run();
}

/// The loops that most of a capture goes through in a build for speed. They do what the engine's steps would, without
/// its search for the phase.
template <class Config, class Handler>
class quick_lines {
public:
    /// Goes on until the engine must take a step, or a callback objects.
    static PERFCORE_DETAIL_HOT control run(engine<Config>& reader, span& input, Handler& target) {
        if (owner::reflows && reader.phase_ == phase::flowing && !reader.out_.is_pending())
            return read_collapsed_records(reader, target);
        return reader.is_before_line() ? reader.formats_.visit(visitor{reader, input, target}) : control::proceed;
    }

private:
    using owner = engine<Config>;
    using phase = typename owner::phase;

    struct visitor {
        owner& reader;
        span& input;
        Handler& target;

        template <class Format>
        PERFCORE_DETAIL_HOT control operator()(Format& format) const {
            if (has_trait<Format>(trait::takes_unexamined_lines) && !reader.needs_next_line())
                return read_lines(reader, format, input, target);
            return take_first_line(reader, input) ? hand_back(reader, control::proceed) : control::proceed;
        }
    };

    static PERFCORE_DETAIL_APART control read_collapsed_records(owner& reader, Handler& target) {
        control wanted = control::proceed;
        while (wanted == control::proceed && reader.phase_ == phase::flowing) {
            reader.out_.clear_values();
            reader.read_flow();
            reader.settle_unknown_text();
            wanted = delivery<Handler, Config, format_switch<Config>>(target, reader).run();
        }
        return wanted;
    }

    /// Offers lines to a format unexamined, up to the first that it declines.
    template <class Format>
    static PERFCORE_DETAIL_APART control read_lines(owner& reader, Format& format, span& input, Handler& target) {
        const bool has_prefix = reader.prefixes_.is_any_known();
        const bool may_take_more = reader.may_take_line();
        bool has_line = take_first_line(reader, input);
        for (; has_line; has_line = may_take_more && take_next_line(reader, input)) {
            if (needs_repair(reader.line_)) return hand_back(reader, control::proceed);
            if (has_prefix) reader.prefixes_.skip_known(reader.line_);
            for (step taken = step::again; taken != step::done;) {
                taken = read_unexamined(reader, format);
                if (taken == step::declined) return hand_back(reader, control::proceed);
                const control wanted = delivery<Handler, Config, Format>(target, reader).run();
                if (wanted == control::proceed) continue;
                if (taken == step::partly) reader.phase_ = phase::reading_rest;
                return taken == step::again ? hand_back(reader, wanted) : wanted;
            }
        }
        return control::proceed;
    }

    /// It may have been gathered in the buffer already.
    static bool take_first_line(owner& reader, span& input) {
        if (reader.phase_ == phase::gathered) {
            reader.phase_ = phase::between_lines;
            reader.mark_line(reader.line_);
            return true;
        }
        reader.line_.ends = ending::newline;
        return take_next_line(reader, input);
    }

    static PERFCORE_DETAIL_HOT bool take_next_line(owner& reader, span& input) {
        span raw = {};
        if (!reader.splitter_.take_in_place(input, raw, reader.line_.next, reader.out_)) return false;
        reader.mark_line(raw);
        return true;
    }

    /// Whether begin_line() would do more than take a prefix off.
    static PERFCORE_DETAIL_HOT bool needs_repair(const line& in) {
        return (owner::cleans && has_encoded_end(in)) || (owner::repairs && has_markup(in));
    }

    template <class Format>
    static PERFCORE_DETAIL_HOT step read_unexamined(owner& reader, Format& format) {
        reader.out_.clear_values();
        reader.line_.is_unexamined = true;
        const step taken = format.read(reader.line_, reader.out_);
        reader.line_.is_unexamined = false;
        if (taken == step::declined) reader.out_.problems.clear();
        if (taken == step::done && !reader.line_.empty()) reader.unknown_.end_run();
        return taken;
    }

    /// Leaves a line to the engine's steps, with its prefix. Returns `wanted`.
    static PERFCORE_DETAIL_APART control hand_back(owner& reader, control wanted) {
        reader.line_.begin = *reader.raw_begin_;
        reader.begin_line();
        return wanted;
    }
};

// Feeding.

/// Reads and delivers until the chunk is used up or a callback objects.
template <class Config, class Handler>
status run_engine(engine<Config>& reader, span& input, Handler& target) {
    for (;;) {
        control wanted = control::proceed;
        if (reader.is_quick) wanted = quick_lines<Config, Handler>::run(reader, input, target);
        if (wanted == control::proceed) {
            if (!reader.advance(input)) return reader.outcome();
            wanted = deliver(target, reader);
        }
        if (wanted != control::proceed) return reader.interrupt(wanted);
    }
}

/// A build for size calls the handler directly: that takes less flash, and leaves the stack with a bound.
template <class Config, class Handler>
status run(engine<Config>& reader, span& input, Handler& target) {
#if PERFCORE_SCAN == PERFCORE_SCAN_BYTES && !defined(PERFCORE_COMPILED)
    return run_engine(reader, input, target);
#else
    return run_shared(reader, input, target);
#endif
}

}  // namespace detail

#ifdef PERFCORE_DETAIL_GUARD_ZONES
template <class Handler, class Config>
parser<Handler, Config>::~parser() {
    PERFCORE_DETAIL_LIFT_GUARDS(engine_);
}
#endif

template <class Handler, class Config>
result parser<Handler, Config>::proceed(status begun, const char* data, size_t size) {
    static_cast<void>(sizeof(detail::config_spelling<Config>));
    detail::span input = {data, data + size};
    const status outcome = begun == status::ok ? run(engine_, input, handler_) : begun;
    return result(outcome, detail::distance(data, input.begin), engine_.bytes_taken(), engine_.lines_read(),
                  engine_.problems());
}

template <class Handler, class Config>
result parser<Handler, Config>::feed(const char* data, size_t size) {
    return proceed(engine_.begin_chunk(detail::stream_news::none), data, size);
}

template <class Handler, class Config>
result parser<Handler, Config>::flush() {
    return proceed(engine_.begin_chunk(detail::stream_news::quiet), nullptr, 0);
}

template <class Handler, class Config>
result parser<Handler, Config>::gap() {
    return proceed(engine_.begin_chunk(detail::stream_news::gap), nullptr, 0);
}

template <class Handler, class Config>
result parser<Handler, Config>::finish() {
    return proceed(engine_.begin_finish(), nullptr, 0);
}

template <class Config, class Handler>
result parse(const char* data, size_t size, Handler&& handler, format expected) {
    parser<typename detail::referent<Handler>::type, Config> reader(handler, expected);
    const result fed = reader.feed(data, size);
    if (!fed.ok()) return fed;
    const result finished = reader.finish();
    return result(finished.status(), size, finished.offset(), finished.line(), finished.problems());
}

// The values beside the standard library's strings and streams, which the header cannot name.
namespace detail {

inline text as_text(const char* terminated) {
    size_t size = 0;
    // With no bound, GCC makes this loop a call to strlen.
    while (terminated != nullptr && size != SIZE_MAX && terminated[size] != '\0') ++size;
    return text(terminated, size);
}

template <class String, class = if_string<String>>
text as_text(const String& given) {
    return text(given.data(), given.size());
}

}  // namespace detail

template <class String>
bool text::starts_with(const String& start) const {
    const text wanted = detail::as_text(start);
    return wanted.size() <= size_ && text(data_, wanted.size()) == wanted;
}

template <class String>
bool text::ends_with(const String& ending) const {
    const text wanted = detail::as_text(ending);
    return wanted.size() <= size_ && text(end() - wanted.size(), wanted.size()) == wanted;
}

template <class String, class = detail::if_string<String>>
bool operator==(text left, const String& right) {
    return left == detail::as_text(right);
}
template <class String, class = detail::if_string<String>>
bool operator==(const String& left, text right) {
    return detail::as_text(left) == right;
}
template <class String, class = detail::if_string<String>>
bool operator!=(text left, const String& right) {
    return left != detail::as_text(right);
}
template <class String, class = detail::if_string<String>>
bool operator!=(const String& left, text right) {
    return detail::as_text(left) != right;
}

/// Pads to the stream's width, as a string does.
template <class Stream, class = detail::if_stream<Stream>>
Stream& operator<<(Stream& to, text value) {
    const auto size = static_cast<decltype(to.width())>(value.size());
    const bool pads_after = (to.flags() & Stream::adjustfield) == Stream::left;
    auto width = to.width(0);
    if (pads_after && size != 0) to.write(value.data(), size);
    for (; width > size; --width) to.put(to.fill());
    if (!pads_after && size != 0) to.write(value.data(), size);
    return to;
}

/// `48.37%`.
template <class Stream, class = detail::if_stream<Stream>>
Stream& operator<<(Stream& to, percentage value) {
    char letters[sizeof "-21474836.48%"];
    char* const end = letters + sizeof letters;
    char* p = end;
    *--p = '%';
    const auto bits = static_cast<uint32_t>(value.hundredths());
    for (uint32_t rest = value.hundredths() < 0 ? 0U - bits : bits; rest != 0 || end - p < 5; rest /= 10) {
        if (end - p == 3) *--p = '.';
        *--p = static_cast<char>('0' + rest % 10);
    }
    if (value.hundredths() < 0) *--p = '-';
    return to << text(p, static_cast<size_t>(end - p));
}

/// `7.35`, with all its decimals.
template <class Stream, class = detail::if_stream<Stream>>
Stream& operator<<(Stream& to, decimal value) {
    // The digits, lowest first. They are doubled once for each bit, since some targets cannot divide.
    constexpr uint32_t most_digits = 20;
    uint8_t digits[most_digits] = {};
    uint64_t rest = value.digits();
    for (unsigned bits = 0; bits != 64; ++bits, rest <<= 1U) {
        bool carries = rest >> 63U != 0;
        for (uint8_t& digit : digits) {
            const int doubled = digit * 2 + (carries ? 1 : 0);
            carries = doubled >= 10;
            digit = static_cast<uint8_t>(carries ? doubled - 10 : doubled);
        }
    }
    char letters[most_digits + 1];
    size_t size = 0;
    for (uint32_t place = most_digits; place-- != 0;) {
        if (size == 0 && digits[place] == 0 && place > value.decimals()) continue;
        if (place + 1 == value.decimals()) letters[size++] = '.';
        letters[size++] = static_cast<char>('0' + digits[place]);
    }
    return to << text(letters, size);
}

/// The value, or `absent`.
template <class Stream, class T, class = detail::if_stream<Stream>,
          class = decltype(detail::any_value<Stream>() << T())>
Stream& operator<<(Stream& to, const maybe<T>& number) {
    if (!number.has_value()) return to << detail::as_text("absent");
    to << number.value();
    return to;
}

namespace detail {

/// The names of the open calls above an event, outermost first.
///
/// Calls are linked from the inside out, and there is no room to turn the list round. So an iterator remembers one call
/// for each bit of its position, and finds the next from the nearest of those: n log n steps in all.
class ancestor_range {
public:
    class iterator {
    public:
        iterator(const call_path& path, const output& event, uint32_t count)
            : path_(path), event_(&event), left_(count) {
            marks_[position_bits] = left_ != 0 ? path_.look_up(path_.source, event, own_call).caller : no_caller;
            if (left_ != 0) mark_below(position_bits);
        }

        text operator*() const { return path_.look_up(path_.source, *event_, marks_[0]).name; }
        iterator& operator++() {
            unsigned changed_bits = 1;
            for (uint32_t position = --left_; position != 0 && (position & 1U) == 0; position >>= 1U) ++changed_bits;
            if (left_ != 0) mark_below(changed_bits);
            return *this;
        }
        bool operator==(const iterator& other) const { return left_ == other.left_; }
        bool operator!=(const iterator& other) const { return left_ != other.left_; }

    private:
        static constexpr unsigned position_bits = 24;

        void mark_below(unsigned bits) {
            while (bits-- != 0) {
                marks_[bits] = marks_[bits + 1];
                for (uint32_t steps = (left_ - 1) & uint32_t{1} << bits; steps != 0; --steps)
                    marks_[bits] = path_.look_up(path_.source, *event_, marks_[bits]).caller;
            }
        }

        call_path path_;
        const output* event_;
        uint32_t left_;  ///< One more than the position, which counts outwards from the event's caller.
        uint32_t marks_[position_bits + 1] = {};  ///< Each is the call at the position without that many low bits.
    };

    ancestor_range(const call_path& path, const output& event) : path_(path), event_(event) {
        if (path.look_up == nullptr) return;
        for (uint32_t call = own_call; (call = path.look_up(path.source, event, call).caller) != no_caller;) ++size_;
    }

    size_t size() const { return static_cast<size_t>(size_); }
    bool empty() const { return size_ == 0; }
    /// How many have this name, in one step for each.
    size_t count(text name) const {
        size_t found = 0;
        uint32_t call = size_ != 0 ? path_.look_up(path_.source, event_, own_call).caller : no_caller;
        while (call != no_caller) {
            const open_call link = path_.look_up(path_.source, event_, call);
            if (link.name == name) ++found;
            call = link.caller;
        }
        return found;
    }
    iterator begin() const { return iterator(path_, event_, size_); }
    iterator end() const { return iterator(path_, event_, 0); }

private:
    call_path path_;
    const output& event_;
    uint32_t size_ = 0;
};

inline ancestor_range call_view::ancestors() const { return ancestor_range(path_, out_); }

// The `key=value` fields of a payload, and the numbers in them.

/// The `=` of the `key=` or `[key=` that starts at `p`, or null.
inline const char* key_end(const char* p, const char* end) {
    if (peek(p, end) == '[') ++p;
    if (!is_letter(peek(p, end)) && peek(p, end) != '_') return nullptr;
    while (p != end && (is_letter(*p) || is_digit(*p) || is_one_of(*p, "_-."))) ++p;
    return peek(p, end) == '=' && peek(p + 1, end) != '=' ? p : nullptr;
}

/// The first word from `p` on that starts a field, or the end.
inline const char* find_field(const char* p, const char* end) {
    p = skip_blanks(p, end);
    while (p != end && key_end(p, end) == nullptr) p = skip_blanks(token_end(p, end), end);
    return p;
}

/// A command may hold anything, such as ` a=b`, but it is short, and its `pid` field follows it. Null if none does.
inline const char* find_field_after_command(span prefix, const char* command, const char* end) {
    const size_t longest_command = 15;
    const char* found = nullptr;
    for (const char* p = command; p != at_most(command, end, longest_command + 1); ++p) {
        const span key = {p + 1, at_most(p + 1, end, prefix.size())};
        if (*p == ' ' && text_of(key) == text_of(prefix) && after(key.end, end, "pid=") != nullptr) found = key.begin;
    }
    return found;
}

/// The value of all of `digits`, in base 10 or 16.
inline maybe<uint64_t> whole_number(span digits, uint8_t base) {
    uint64_t sum = 0;
    for (const char* p = digits.begin; p != digits.end; ++p) {
        const bool is_valid = is_digit(*p) || (base == 16 && is_letter(*p) && is_hex(static_cast<char>(*p | 0x20)));
        if (!is_valid || sum > (base == 16 ? UINT64_MAX / 16 : UINT64_MAX / 10)) return {};
        const auto digit = static_cast<uint8_t>(is_digit(*p) ? *p - '0' : (*p | 0x20) - 'a' + 10);
        sum = sum * base + digit;
        if (sum < digit) return {};
    }
    return digits.empty() ? maybe<uint64_t>() : maybe<uint64_t>(sum);
}

inline maybe<uint64_t> field_number(span value, uint8_t base) {
    if (value.empty()) return {};
    if (value.end[-1] == ']') value.end = find_literal(value.begin, value.end, " [");
    const char* const hex = after(value.begin, value.end, "0x");
    return hex != nullptr ? whole_number(span{hex, value.end}, 16) : whole_number(value, base);
}

}  // namespace detail

/// One `key=value` of a sample's payload.
class payload_field {
public:
    constexpr payload_field() = default;
    constexpr payload_field(text key, text value) : key_(key), value_(value) {}

    constexpr text key() const { return key_; }
    /// Up to the next field, without the comma or `==>` before that, and without quotes.
    constexpr text value() const { return value_; }

private:
    text key_;
    text value_;
};

namespace detail {

/// Reads the field at `p`. Returns the start of the next, or the end.
inline const char* read_field(const char* p, const char* end, payload_field& found) {
    const bool is_bracketed = *p == '[';
    const span key = {is_bracketed ? p + 1 : p, key_end(p, end)};
    span value = {key.end + 1, end};
    const char* const quote = peek(value.begin, end) == '"' ? find_byte(value.begin + 1, end, '"') : end;
    const char* const prefix_end = before(key.begin, key.end, "comm");
    const char* next = prefix_end != nullptr && quote == end
                           ? find_field_after_command(span{key.begin, prefix_end}, value.begin, end)
                           : nullptr;
    if (next != nullptr) {
        value.end = next - 1;
    } else if (quote != end) {
        value = span{value.begin + 1, quote};
        next = find_field(token_end(quote, end), end);
    } else {
        next = find_field(token_end(value.begin, end), end);
        value.end = back_over_blanks(value.begin, next);
        if (const char* const arrow = before(value.begin, value.end, " ==>")) value.end = arrow;
        if (next != end && before(value.begin, value.end, ",") != nullptr) --value.end;
        if (is_bracketed) value.end = find_byte(value.begin, value.end, ']');
    }
    found = payload_field(text_of(key), text_of(value));
    return next;
}

/// The fields of a payload, for a range-based `for`. It is its own iterator.
class field_range {
public:
    field_range() = default;
    explicit field_range(text payload) : next_(payload.begin()), end_(payload.end()) {
        if (!payload.empty()) next_ = find_field(next_, end_);
        ++*this;
    }

    field_range begin() const { return *this; }
    static field_range end() { return {}; }

    const payload_field& operator*() const { return field_; }
    const payload_field* operator->() const { return &field_; }
    field_range& operator++() {
        field_ = payload_field();
        if (next_ != end_) next_ = read_field(next_, end_, field_);
        return *this;
    }
    bool operator==(const field_range& other) const { return field_.key().data() == other.field_.key().data(); }
    bool operator!=(const field_range& other) const { return !(*this == other); }

private:
    const char* next_ = nullptr;
    const char* end_ = nullptr;
    payload_field field_;
};

}  // namespace detail

inline detail::field_range sample::fields() const { return detail::field_range(payload()); }

template <class String>
text sample::field(const String& key) const {
    for (const payload_field& each : fields()) {
        if (each.key() == key) return each.value();
    }
    return {};
}

inline maybe<uint64_t> text::as_unsigned() const { return detail::field_number(detail::span_in(*this), 10); }
inline maybe<uint64_t> text::as_hex() const { return detail::field_number(detail::span_in(*this), 16); }

inline maybe<int64_t> text::as_signed() const {
    const bool is_negative = starts_with("-");
    const maybe<uint64_t> size = (is_negative ? text(data_ + 1, size_ - 1) : *this).as_unsigned();
    if (!size.has_value() || size.value() > uint64_t{INT64_MAX} + (is_negative ? 1 : 0)) return {};
    return maybe<int64_t>(static_cast<int64_t>(is_negative ? 0 - size.value() : size.value()));
}

// Several handlers as one.
namespace detail {

/// A handler type is a reference for one that the caller keeps, and a value for a temporary.
template <class... Handlers>
class combined {
public:
    template <class Event>
    static control deliver(const Event& /*given*/) {
        return control::proceed;
    }
};

template <class First, class... Rest>
class combined<First, Rest...> : public handler {
public:
    explicit combined(First&& first, Rest&&... rest)
        : first_(static_cast<First&&>(first)), rest_(static_cast<Rest&&>(rest)...) {}

    control on_section(const section& given) { return deliver(given); }
    control on_symbol(const symbol& given) { return deliver(given); }
    control on_sample(const sample& given) { return deliver(given); }
    control on_frame(const frame& given) { return deliver(given); }
    control on_stack_end(const stack_end& given) { return deliver(given); }
    control on_duration(const duration& given) { return deliver(given); }
    control on_note(const note& given) { return deliver(given); }
    control on_problem(const problem& given) { return deliver(given); }

    /// All get an event that one of them pauses at, since the parser will not give it again.
    template <class Event>
    control deliver(const Event& given) {
        const control wanted = callbacks<typename referent<First>::type>::call(first_, given);
        if (is_stop(wanted)) return wanted;
        const control later = rest_.deliver(given);
        return later != control::proceed ? later : wanted;
    }

private:
    First first_;
    combined<Rest...> rest_;
};

}  // namespace detail

template <class... Handlers>
detail::combined<Handlers...> combine_handlers(Handlers&&... handlers) {
    return detail::combined<Handlers...>(static_cast<Handlers&&>(handlers)...);
}

template <class Config, class First, class Second, class... Rest, class>
result parse(const char* data, size_t size, First&& first, Second&& second, Rest&&... rest) {
    return parse<Config>(
        data, size,
        combine_handlers(static_cast<First&&>(first), static_cast<Second&&>(second), static_cast<Rest&&>(rest)...));
}

template <class Config, class String, class Handler, class... More, class, class>
result parse(const String& input, Handler&& handler, More&&... more) {
    return parse<Config>(input.data(), input.size(), static_cast<Handler&&>(handler), static_cast<More&&>(more)...);
}

namespace detail {

/// The start of a text, kept past its callback.
template <size_t Bytes>
class kept_text {
public:
    void keep(text given) {
        size_ = given.size() < Bytes ? given.size() : Bytes;
        for (size_t i = 0; i < size_; ++i) bytes_[i] = given.data()[i];
    }
    /// Absent if empty.
    text get() const { return size_ != 0 ? text(bytes_, size_) : text(); }

private:
    size_t size_ = 0;
    char bytes_[Bytes] = {};
};

}  // namespace detail

/// The rules by which `profile` and `stacks` name and weigh records, for a program that adds them up by itself.
namespace rules {

constexpr const char* unknown_name = "[unknown]";
/// Stands for frames that the text leaves out.
constexpr const char* gap_name = "[...]";

/// Whether `wanted` names the event: `cycles` also asks for `cycles:u` and `cycles/period=9/`, and `sched_switch` for
/// `sched:sched_switch`. `wanted` has a size(), and compares with a text.
template <class Name>
bool asks_for_event(const Name& wanted, text event) {
    if (event.size() <= wanted.size()) return wanted == event;
    const text start(event.begin(), wanted.size());
    const text ending(event.end() - wanted.size(), wanted.size());
    return (detail::is_one_of(*start.end(), ":/") && wanted == start) ||
           (ending.begin()[-1] == ':' && wanted == ending);
}

/// Whether a cell holds only numbers, or stands in for one.
inline bool is_figure(text cell) {
    return detail::skip_any_of(cell.begin(), cell.end(), "+-.,%0123456789 ") == cell.end() || cell == "N/A";
}

/// What a row is about, apart from its task: its symbol, or else its last other key, or else its object, if any.
inline text subject_of(const symbol& row) {
    const text name = row.name();
    const char* const note = detail::before(name.begin(), name.end(), " (inlined)");
    if (!name.empty()) return note != nullptr ? detail::text_of({name.begin(), note}) : name;
    for (size_t i = row.column_count(); i-- != 0;) {
        const column cell = row.column_at(i);
        const bool names_task = row.tid().has_value() && detail::contains(detail::span_in(cell.title()), "Pid");
        const bool is_key = cell.role() == column_role::other && cell.title() != "Formula" && !names_task;
        if (is_key && !is_figure(cell.value())) return cell.value();
    }
    return row.dso();
}

/// The last part of an object's path. Empty for `[unknown]`.
inline text file_of(text object) {
    const char* start = object.end();
    while (start != object.begin() && start[-1] != '/') --start;
    return object == unknown_name ? text() : detail::text_of({start, object.end()});
}

/// What a function is called: its name, or else its address. If an object is given, `[unknown]` is kept apart by it, as
/// `[unknown] (libz.so.1)`.
class label {
public:
    label(text name, maybe<uint64_t> address, text object = text()) : name_(name) {
        char* const end = letters_ + sizeof letters_;
        if (name.empty() && address.has_value()) {
            name_ = detail::text_of({put_before(detail::put_hex(end, address.value()), text("0x", 2)), end});
        } else if (name.empty() || name == unknown_name) {
            const text file = file_of(object);
            const text kept(file.data(), file.size() < longest_file ? file.size() : longest_file);
            char* start = end;
            if (!file.empty()) start = put_before(put_before(put_before(end, text(")", 1)), kept), text(" (", 2));
            name_ = detail::text_of({put_before(start, detail::as_text(unknown_name)), end});
        }
    }
    label(const label&) = delete;
    label& operator=(const label&) = delete;
    ~label() = default;

    /// It lasts as long as the label and the name.
    text get() const { return name_; }

private:
    static constexpr size_t longest_file = 100;

    static char* put_before(char* end, text part) {
        detail::move_bytes(end - part.size(), part.data(), part.size());
        return end - part.size();
    }

    text name_;
    char letters_[sizeof "[unknown] ()" + longest_file];
};

/// Finds the frame that gets the self cost of a sample that is printed leaf first. As in perf report, code that was
/// inlined is charged to the function that it lies in: the last frame at the sampled address.
class self_finder {
public:
    /// Give it the frames of one sample in turn. It is the last for which this is true.
    bool takes(const frame& next) {
        const bool is_taken = is_first_ || (is_inlined_ && next.address().value() == address_);
        is_first_ = false;
        is_inlined_ = is_taken && next.inlined();
        address_ = next.address().value();
        return is_taken;
    }
    /// Whether no further frame can take it.
    bool is_settled() const { return !is_first_ && !is_inlined_; }

private:
    uint64_t address_ = 0;
    bool is_first_ = true;
    bool is_inlined_ = false;
};

}  // namespace rules

namespace detail {

constexpr uint32_t hundredths_in_all = 10000;

/// `whole` * `part` / `parts`, rounded, and no more than `whole`. It goes bit by bit, so nothing overflows or divides.
inline uint64_t share_of(uint64_t whole, uint64_t part, uint64_t parts) {
    if (part >= parts) return whole;
    uint64_t quotient = 0;
    uint64_t remainder = 0;
    const auto add = [&](uint64_t more) {
        const bool carries = more >= parts - remainder;
        remainder = carries ? more - (parts - remainder) : remainder + more;
        quotient += carries ? 1 : 0;
    };
    for (uint64_t bit = uint64_t{1} << (whole >> 32U != 0 ? 63U : 31U); bit != 0; bit >>= 1U) {
        quotient <<= 1U;
        add(remainder);
        add((whole & bit) != 0 ? part : 0);
    }
    return remainder >= parts - remainder ? quotient + 1 : quotient;
}

inline uint64_t share_of(uint64_t whole, percentage part) {
    return part.hundredths() > 0 ? share_of(whole, static_cast<uint32_t>(part.hundredths()), hundredths_in_all) : 0;
}

/// It stops at the largest number.
inline uint64_t times_ten(uint64_t number, uint32_t times) {
    while (times-- != 0) number = number <= UINT64_MAX / 10 ? number * 10 : UINT64_MAX;
    return number;
}

/// Picks the rows of a hierarchy that count each sample once: those that name a symbol, or else the deepest.
class row_filter {
public:
    bool counts(const symbol& row) {
        if (row.depth() > counted_depth_) return false;
        const bool is_counted = !row.is_subtotal() || !row.name().empty();
        counted_depth_ = is_counted ? row.depth() : UINT32_MAX;
        return is_counted;
    }
    /// A row that is only a task goes by its command.
    static text name_of(const symbol& row) {
        const text subject = rules::subject_of(row);
        return subject.empty() ? row.comm() : subject;
    }

private:
    uint32_t counted_depth_ = UINT32_MAX;
};

}  // namespace detail

namespace rules {

enum class weight_unit : uint8_t { none, nanoseconds, period, samples, hundredths_of_percent };

/// Weighs the rows of a report: in periods if it gives any, or else in samples, or else in hundredths of a percent.
class row_scale {
public:
    row_scale() = default;
    explicit row_scale(const section& table) : unit_(weight_unit::hundredths_of_percent) {
        // The totals of a group are sums over all its members.
        if (!table.name().ends_with(" }")) {
            period_ = table.period();
            samples_ = table.samples();
        }
        if (samples_.has_value() || has_column(table, column_role::samples)) unit_ = weight_unit::samples;
        if (period_.has_value() || has_column(table, column_role::period)) unit_ = weight_unit::period;
        has_children_ = has_column(table, column_role::children);
        if (!has_column(table, unit_ == weight_unit::period ? column_role::period : column_role::samples))
            rounding_ = detail::share_of(whole().value(), 1, uint64_t{2} * detail::hundredths_in_all);
    }

    weight_unit unit() const { return unit_; }
    bool has_children() const { return has_children_; }
    // Of the table's event, if the header gives them.
    maybe<uint64_t> period() const { return period_; }
    maybe<uint64_t> samples() const { return samples_; }
    /// The weight of 100%.
    maybe<uint64_t> whole() const {
        if (unit_ == weight_unit::hundredths_of_percent) return maybe<uint64_t>(detail::hundredths_in_all);
        return unit_ == weight_unit::period ? period_ : samples_;
    }
    /// By how much the weight of a row can be off, since it comes from a percentage.
    uint64_t rounding() const { return rounding_; }

    maybe<uint64_t> weigh(maybe<percentage> share) const {
        if (!share.has_value() || !whole().has_value()) return {};
        return maybe<uint64_t>(detail::share_of(whole().value(), share.value()));
    }
    /// The self weight of a row, from its cells.
    maybe<uint64_t> self(maybe<uint64_t> period, maybe<uint64_t> samples, maybe<percentage> share) const {
        const maybe<uint64_t> printed = unit_ == weight_unit::period ? period : samples;
        return printed.has_value() ? printed : weigh(share);
    }
    /// In a group, of its first member.
    maybe<uint64_t> self(const symbol& row) const { return self(row.period(), row.samples(), row.self()); }

private:
    static bool has_column(const section& table, column_role role) {
        for (size_t i = 0; i < table.column_count(); ++i) {
            if (table.column_at(i).role() == role) return true;
        }
        return false;
    }

    maybe<uint64_t> period_;
    maybe<uint64_t> samples_;
    uint64_t rounding_ = 0;
    weight_unit unit_ = weight_unit::none;
    bool has_children_ = false;
};

/// The count that ends a folded line or a BPF stack, or else the sample's period, or else 1. Absent if such a count is
/// lost, which has raised a problem.
inline maybe<decimal> weight_of_sample(format kind, maybe<uint64_t> period, const stack_end& last) {
    const bool ends_in_count = kind == format::folded || kind == format::bpf_stacks;
    return ends_in_count ? last.weight() : maybe<decimal>(decimal(period.value_or(1), 0));
}

/// The other formats print a sample's leaf first.
constexpr bool is_outermost_first(format kind) { return kind == format::folded; }

}  // namespace rules

namespace detail {

/// Tells names apart, however little of them is kept.
struct name_key {
    uint64_t hash;
    size_t bytes;

    /// 64-bit FNV-1a.
    static name_key of(text name) {
        uint64_t sum = UINT64_C(0xcbf29ce484222325);
        for (const char c : name) sum = (sum ^ byte_of(c)) * UINT64_C(0x100000001b3);
        return name_key{sum, name.size()};
    }

    size_t size() const { return bytes; }
    bool operator==(name_key other) const { return hash == other.hash && bytes == other.bytes; }
    bool operator==(text name) const { return *this == of(name); }
};

struct cost_sums {
    optional_count calls;
    optional_count total;
    optional_count self;
    optional_count most_self;
    optional_count slowest;
    optional_count slowest_line;
};

inline void add_to(optional_count& sum, uint64_t more) { sum.set(capped_sum(sum.value(), more)); }
inline void add_to(optional_count& sum, maybe<uint64_t> more) {
    if (more.has_value()) add_to(sum, more.value());
}

}  // namespace detail

/// A number of a profile. The value() of an absent one is the largest number, so a misspelt name meets no budget.
using cost_figure = maybe<uint64_t>;

/// What a profile holds for one name, or nothing: then all its figures are absent. Use it as a value or as a pointer.
/// Its name() lasts until the profile is cleared.
class function_cost {
public:
    function_cost() : sums_(), name_is_cut_(false) {}
    function_cost(text name, bool is_cut, const detail::cost_sums& sums)
        : name_(name), sums_(sums), name_is_cut_(is_cut) {}

    bool has_value() const { return name_.has_value(); }
    explicit operator bool() const { return has_value(); }
    const function_cost* operator->() const { return this; }
    function_cost operator*() const { return *this; }
    friend bool operator==(const function_cost& cost, decltype(nullptr)) { return !cost.has_value(); }
    friend bool operator!=(const function_cost& cost, decltype(nullptr)) { return cost.has_value(); }

    text name() const { return name_; }
    /// Whether the profile keeps only the start of the name. It still tells the name from others, and finds it.
    bool name_is_cut() const { return name_is_cut_; }

    /// The returns in a trace.
    cost_figure calls() const { return figure_of(sums_.calls); }
    /// With callees; recursion counts once. Absent for a report that has no Children column.
    cost_figure total() const { return figure_of(sums_.total); }
    /// In a trace, of the calls whose self time is known.
    cost_figure self() const { return figure_of(sums_.self); }
    /// An upper bound: in a trace, it has the whole of the other calls. Absent if one of them has no time.
    cost_figure most_self() const {
        return sums_.most_self.get() == UINT64_MAX ? figure_of({}) : figure_of(sums_.most_self);
    }
    /// The longest call of a trace, and the line where it returned.
    cost_figure slowest() const { return figure_of(sums_.slowest); }
    cost_figure slowest_line() const { return figure_of(sums_.slowest_line); }

private:
    static cost_figure figure_of(const detail::optional_count& sum) {
        return cost_figure(sum.get().value_or(UINT64_MAX), sum.has_value());
    }

    text name_;
    detail::cost_sums sums_;
    bool name_is_cut_;
};

enum class cost_order : uint8_t { self = 0, total = 1, calls = 2, slowest = 3 };

namespace detail {

using cost_index = uint32_t;
constexpr cost_index no_cost = UINT32_MAX;

struct cost_slot {
    name_key key;
    cost_sums sums;
    uint64_t nested;  ///< The part of the total that is of recursive calls, whose outermost has not returned yet.
    cost_index next_in_bucket;
    cost_index next_in_stack;  ///< Links the names of the stack being read.
    bool is_in_stack;

    // These two are arrays of their own, which only share the slots.
    cost_index bucket;
    cost_index ranked;
};

/// Sums by name. `Storage` has capacity() + 1 `slots`, and name_bytes() of `names` for all but the last, which takes
/// the names that do not fit.
template <class Storage>
class cost_table {
public:
    cost_table() { clear(); }
    explicit cost_table(const Storage& lent) : storage_(lent) { clear(); }

    void clear() {
        size_ = 0;
        has_overflow_ = false;
        for (cost_index i = 0; i <= storage_.capacity(); ++i)
            storage_.slots[i] = cost_slot{{}, {}, 0, 0, 0, false, no_cost, i};
        bucket_mask_ = 0;
        while (bucket_mask_ * 2 < storage_.capacity()) bucket_mask_ = bucket_mask_ * 2 + 1;
    }

    size_t size() const { return static_cast<size_t>(size_); }
    cost_slot& operator[](cost_index index) { return storage_.slots[index]; }

    function_cost find(text name) const {
        const cost_index index = index_of(name, name_key::of(name));
        return index != no_cost ? cost_at(index) : function_cost();
    }
    function_cost at_rank(size_t rank) const {
        return rank < size_ ? cost_at(storage_.slots[rank].ranked) : function_cost();
    }
    function_cost overflow() const {
        return has_overflow_ ? function_cost(text("", 0), false, storage_.slots[storage_.capacity()].sums)
                             : function_cost();
    }

    /// `name` is not empty.
    cost_index find_or_add(text name) {
        const name_key key = name_key::of(name);
        const cost_index known = index_of(name, key);
        if (known != no_cost) return known;
        if (size_ == storage_.capacity()) {
            has_overflow_ = true;
            return size_;
        }
        cost_index& bucket = storage_.slots[bucket_of(key)].bucket;
        storage_.slots[size_].key = key;
        storage_.slots[size_].next_in_bucket = bucket;
        move_bytes(storage_.names + size() * storage_.name_bytes(), name.data(), kept_size(key));
        bucket = size_;
        return size_++;
    }

    /// Gives the sums of samples so many more decimals.
    void add_decimals(uint32_t count) {
        for (cost_index i = 0; i <= storage_.capacity(); ++i) {
            cost_sums& sums = storage_.slots[i].sums;
            if (!sums.total.has_value()) continue;
            sums.total.set(times_ten(sums.total.value(), count));
            sums.self.set(times_ten(sums.self.value(), count));
            sums.most_self = sums.self;
        }
    }

    /// A heapsort, the costliest first.
    void sort(cost_order order) {
        for (cost_index root = size_ / 2; root-- != 0;) sift_down(root, size_, order);
        for (cost_index count = size_; count > 1; --count) {
            exchange_ranks(0, count - 1);
            sift_down(0, count - 1, order);
        }
    }

private:
    cost_index bucket_of(name_key key) const {
        return static_cast<cost_index>(key.hash ^ key.hash >> 32U) & bucket_mask_;
    }
    size_t kept_size(name_key key) const {
        return key.bytes < storage_.name_bytes() ? key.bytes : storage_.name_bytes();
    }
    text name_at(cost_index index) const {
        return text(storage_.names + static_cast<size_t>(index) * storage_.name_bytes(),
                    kept_size(storage_.slots[index].key));
    }
    function_cost cost_at(cost_index index) const {
        const cost_slot& slot = storage_.slots[index];
        return function_cost(name_at(index), slot.key.bytes > storage_.name_bytes(), slot.sums);
    }

    cost_index index_of(text name, name_key key) const {
        cost_index index = storage_.slots[bucket_of(key)].bucket;
        while (index != no_cost && !(storage_.slots[index].key == key && name.starts_with(name_at(index))))
            index = storage_.slots[index].next_in_bucket;
        return index;
    }

    static uint64_t figure_of(const cost_sums& sums, cost_order order) {
        if (order == cost_order::self) return sums.self.value();
        if (order == cost_order::total) return sums.total.value();
        return order == cost_order::calls ? sums.calls.value() : sums.slowest.value();
    }

    /// Equal costs stay in the order of their first appearance.
    bool ranks_later(cost_index rank, cost_index other_rank, cost_order order) const {
        const cost_index index = storage_.slots[rank].ranked;
        const cost_index other = storage_.slots[other_rank].ranked;
        const uint64_t figure = figure_of(storage_.slots[index].sums, order);
        const uint64_t other_figure = figure_of(storage_.slots[other].sums, order);
        return figure != other_figure ? figure < other_figure : index > other;
    }

    void exchange_ranks(cost_index rank, cost_index other_rank) {
        const cost_index index = storage_.slots[rank].ranked;
        storage_.slots[rank].ranked = storage_.slots[other_rank].ranked;
        storage_.slots[other_rank].ranked = index;
    }

    void sift_down(cost_index root, cost_index count, cost_order order) {
        for (cost_index child = root * 2 + 1; child < count; root = child, child = root * 2 + 1) {
            if (child + 1 < count && ranks_later(child + 1, child, order)) ++child;
            if (!ranks_later(child, root, order)) return;
            exchange_ranks(root, child);
        }
    }

    Storage storage_;
    cost_index size_;
    cost_index bucket_mask_;
    bool has_overflow_;
};

/// Holds to the first event that is asked for, since the weights of two cannot be added.
class event_choice {
public:
    /// An empty name asks for any.
    void ask_for(text wanted) { wanted_ = name_key::of(wanted); }
    void forget() {
        format_ = format::automatic;
        name_.keep(text());
    }

    bool is_asked_for() const { return wanted_.size() != 0; }
    format chosen_format() const { return format_; }
    rules::weight_unit unit() const { return unit_; }
    text name() const { return name_.get(); }

    bool takes(format kind, rules::weight_unit unit, text event) {
        const name_key key = name_key::of(event);
        if (format_ != format::automatic) return kind == format_ && unit == unit_ && key == key_;
        if (is_asked_for() && !rules::asks_for_event(wanted_, event)) return false;
        format_ = kind;
        unit_ = unit;
        key_ = key;
        name_.keep(event);
        return true;
    }

private:
    name_key wanted_ = {};
    kept_text<64> name_;
    name_key key_ = {};
    format format_ = format::automatic;
    rules::weight_unit unit_ = rules::weight_unit::none;
};

/// Walks a range that has `Value operator[](size_t)`.
template <class Range, class Value>
class indexed_iterator {
public:
    indexed_iterator(const Range& range, size_t index) : range_(&range), index_(index) {}

    Value operator*() const { return (*range_)[index_]; }
    indexed_iterator& operator++() {
        ++index_;
        return *this;
    }
    bool operator==(const indexed_iterator& other) const { return index_ == other.index_; }
    bool operator!=(const indexed_iterator& other) const { return index_ != other.index_; }

private:
    const Range* range_;
    size_t index_;
};

/// perfcore::profile, in any storage.
template <class Storage>
class basic_profile : public handler {
public:
    using iterator = indexed_iterator<basic_profile, function_cost>;

    basic_profile() = default;
    explicit basic_profile(const Storage& lent) : table_(lent) {}

    /// Takes a terminated string, a std::string, a view or a text. Absent if the name never appeared, or did not fit.
    template <class String>
    function_cost find(const String& name) const {
        return table_.find(as_text(name));
    }

    // The names, in the order of the last sort_by(), and then of their first appearance.
    size_t size() const { return table_.size(); }
    function_cost operator[](size_t rank) const { return table_.at_rank(rank); }
    iterator begin() const { return iterator(*this, 0); }
    iterator end() const { return iterator(*this, size()); }

    /// The costliest first.
    const basic_profile& sort_by(cost_order order) {
        table_.sort(order);
        return *this;
    }

    /// The names that did not fit, added up as if they were one. Absent if all did.
    function_cost overflow() const { return table_.overflow(); }
    /// The self weight by which a report's rows fall short of 100% and rounding, as under a percent limit. Any name may
    /// have that much more.
    uint64_t unlisted() const { return unlisted_; }
    /// Of every figure. It is 0, unless folded lines have fractions: with 2, `12.5` is 1250.
    uint32_t decimals() const { return decimals_; }
    /// The event that is added up: the first in the input, or the first that only() allows. Cut to 64 bytes.
    text event() const { return choice_.name(); }
    /// How many samples, rows and calls were left out, because they are of another event, or have no cost, as in a
    /// diff.
    uint64_t left_out() const { return left_out_; }
    /// How many problems the parser raised. Any of them may have hidden some cost.
    uint64_t problems() const { return problems_; }

    /// Before the input: asks for an event, as the tool's `--event` does. The name may be of any length.
    template <class String>
    void only(const String& event_name) {
        choice_.ask_for(as_text(event_name));
    }

    void clear() {
        start_again();
        left_out_ = 0;
        problems_ = 0;
    }

    void on_section(const section& given) {
        close_stack();  // An input that was stopped may have left one open.
        section_ = given.format();
        const bool is_plain_table = section_ == format::function_profile || section_ == format::perf_stat;
        takes_rows_ = is_plain_table && choice_.takes(section_, weight_unit::none, event_named(text()));
        if (section_ != format::perf_report) return;
        scale_ = rules::row_scale(given);
        rows_ = row_filter();
        takes_rows_ = choice_.takes(section_, scale_.unit(), event_named(given.name()));
        if (takes_rows_) unlisted_ = capped_sum(unlisted_, scale_.whole().value());
    }

    void on_symbol(const symbol& row) {
        if (!takes_rows_) return leave_out();
        if (section_ == format::function_profile) {
            add_row(row, row.samples(), row.nanoseconds(), row.self_nanoseconds());
        } else if (section_ == format::perf_stat) {
            add_row(row, {}, count_of(row), count_of(row));
        } else if (rows_.counts(row)) {
            add_row(row, {}, scale_.weigh(row.children()), scale_.self(row));
            const uint64_t at_most = capped_sum(scale_.self(row).value(), scale_.rounding());
            unlisted_ -= at_most < unlisted_ ? at_most : unlisted_;
        }
    }

    void on_sample(const sample& given) {
        const bool is_beside_calls = section_ == format::function_graph && !choice_.is_asked_for();
        const format kind = section_ == format::function_graph ? format::ftrace_events : section_;
        is_in_sample_ = !is_beside_calls && choice_.takes(kind, weight_unit::period, event_named(given.name()));
        if (!is_in_sample_) return leave_out();
        ++samples_;
        period_ = given.period();
        command_.keep(given.comm());
        self_finder_ = rules::self_finder();
    }

    void on_frame(const frame& given) {
        if (!is_in_sample_ || given.kind() != frame_kind::stack || given.unreliable()) return;
        const cost_index index = add_to_stack(rules::label(given.name(), given.address(), given.dso()).get());
        if (self_finder_.takes(given) || rules::is_outermost_first(section_)) leaf_ = index;
    }

    void on_stack_end(const stack_end& given) {
        if (!is_in_sample_) return;
        if (stack_ == no_cost)
            leaf_ = add_to_stack(rules::label(given.comm().has_value() ? given.comm() : command_.get(), {}).get());
        const decimal printed = rules::weight_of_sample(section_, period_, given).value();
        if (printed.decimals() > decimals_) {
            table_.add_decimals(printed.decimals() - decimals_);
            decimals_ = printed.decimals();
        }
        const uint64_t weight = times_ten(printed.digits(), decimals_ - printed.decimals());
        for (cost_index index = stack_; index != no_cost; index = table_[index].next_in_stack) {
            add_self(table_[index].sums, maybe<uint64_t>(index == leaf_ ? weight : 0), {});
            add_to(table_[index].sums.total, weight);
        }
        close_stack();
    }

    void on_duration(const duration& call) {
        if (!takes_calls()) return leave_out();
        cost_slot& slot = table_[table_.find_or_add(rules::label(call.name(), {}).get())];
        cost_sums& sums = slot.sums;
        add_to(sums.calls, 1);
        add_self(sums, call.self_nanoseconds(), call.nanoseconds());
        if (!call.nanoseconds().has_value()) return;
        add_time(slot, call.nanoseconds().value(), call.ancestors().count(call.name()));
        if (sums.slowest.has_value() && sums.slowest.value() >= call.nanoseconds().value()) return;
        sums.slowest.set(call.nanoseconds().value());
        sums.slowest_line.set(call.line());
    }

    void on_problem(const problem& /*given*/) { ++problems_; }

private:
    using weight_unit = rules::weight_unit;

    text event_named(text name) const { return name.empty() ? as_text(name_of(section_)) : name; }
    void leave_out() { ++left_out_; }

    /// A counter of perf stat, with its clocks in nanoseconds. Absent for any other fraction.
    static maybe<uint64_t> count_of(const symbol& row) {
        const uint32_t wanted_decimals = row.unit() == "msec" ? 6 : 0;
        const decimal printed = row.value().value();
        if (!row.value().has_value() || printed.decimals() > wanted_decimals) return {};
        return maybe<uint64_t>(times_ten(printed.digits(), wanted_decimals - printed.decimals()));
    }

    static void add_self(cost_sums& sums, maybe<uint64_t> self, maybe<uint64_t> total) {
        add_to(sums.self, self);
        add_to(sums.most_self, self.value_or(total.value_or(UINT64_MAX)));
    }

    /// The calls just inside the outermost of a recursion count at once, since that may never return. If it does, it
    /// adds the rest.
    static void add_time(cost_slot& slot, uint64_t nanoseconds, size_t same_name_above) {
        if (same_name_above > 1) return add_to(slot.sums.total, 0);
        const uint64_t counted = same_name_above != 0 ? 0 : slot.nested < nanoseconds ? slot.nested : nanoseconds;
        slot.nested = same_name_above != 0 ? capped_sum(slot.nested, nanoseconds) : slot.nested - counted;
        add_to(slot.sums.total, nanoseconds - counted);
    }

    void add_row(const symbol& row, maybe<uint64_t> calls, maybe<uint64_t> total, maybe<uint64_t> self) {
        if (!calls.has_value() && !total.has_value() && !self.has_value()) return leave_out();
        cost_sums& sums = table_[table_.find_or_add(rules::label(row_filter::name_of(row), {}, row.dso()).get())].sums;
        add_to(sums.calls, calls);
        add_to(sums.total, total);
        add_self(sums, self, total);
    }

    void start_again() {
        unlisted_ = 0;
        decimals_ = 0;
        table_.clear();
        choice_.forget();
        samples_ = 0;
        stack_ = no_cost;
        is_in_sample_ = false;
        takes_rows_ = false;
    }

    /// The events of a trace that come before its first call, or span, give way to the calls.
    bool takes_calls() {
        const format chosen = choice_.chosen_format();
        if (chosen == section_ && choice_.unit() == weight_unit::nanoseconds) return true;
        if (samples_ != 0 && !choice_.is_asked_for() && (chosen == section_ || chosen == format::ftrace_events)) {
            left_out_ += samples_;
            start_again();
        }
        return choice_.takes(section_, weight_unit::nanoseconds, event_named(text()));
    }

    /// The weight may come last, and a function that calls itself gets it once. So its names are linked until then.
    cost_index add_to_stack(text name) {
        const cost_index index = table_.find_or_add(name);
        if (table_[index].is_in_stack) return index;
        table_[index].is_in_stack = true;
        table_[index].next_in_stack = stack_;
        stack_ = index;
        return index;
    }

    void close_stack() {
        for (; stack_ != no_cost; stack_ = table_[stack_].next_in_stack) table_[stack_].is_in_stack = false;
        is_in_sample_ = false;
    }

    cost_table<Storage> table_;
    event_choice choice_;
    rules::self_finder self_finder_;
    rules::row_scale scale_;
    row_filter rows_;
    kept_text<32> command_;  ///< Stands for the function of a sample that has no frames.
    maybe<uint64_t> period_;
    uint64_t samples_ = 0;
    uint64_t left_out_ = 0;
    uint64_t problems_ = 0;
    uint64_t unlisted_ = 0;
    uint32_t decimals_ = 0;
    cost_index stack_ = no_cost;
    cost_index leaf_ = no_cost;
    format section_ = format::automatic;
    bool takes_rows_ = false;
    bool is_in_sample_ = false;
};

template <uint32_t Names, uint32_t NameBytes>
struct cost_storage {
    static constexpr uint32_t capacity() { return Names; }
    static constexpr size_t name_bytes() { return NameBytes; }

    cost_slot slots[Names + 1];
    char names[size_t{Names} * NameBytes];
};

}  // namespace detail

/// A handler that adds up cost by name, for up to `Names` names, and keeps the first `NameBytes` of each.
/// A trace's figures are nanoseconds. Those of samples and rows are periods, or samples where the text gives no
/// periods.
template <uint32_t Names, uint32_t NameBytes = 64>
class profile : public detail::basic_profile<detail::cost_storage<Names, NameBytes>> {
    static_assert(Names >= 1 && Names <= 0x1000000 && NameBytes >= 1, "Names is 1 to 2^24, and NameBytes at least 1");
};

/// Which end of a stack a report's call graphs start from.
enum class graph_order : uint8_t {
    assumed = 0,  ///< perf's default: `caller` with a Children column, and `callee` without.
    caller = 1,
    callee = 2,
};

/// What the percentages in a report's call graphs are of.
enum class graph_mode : uint8_t {
    graph = 0,    ///< The whole event, as by default.
    fractal = 1,  ///< The node above.
};

// How the paths of a row's call graph become the stacks of its own samples.
namespace rules {

constexpr graph_order assumed_order(bool has_children) {
    return has_children ? graph_order::caller : graph_order::callee;
}

/// A row and its frames translate an unresolved address differently, but agree on these bits.
constexpr uint64_t place_in_page = 0xfff;

inline bool is_symbol_of_row(text symbol_name, text frame_name) {
    if (symbol_name.empty() || *symbol_name.begin() != '0') return frame_name == symbol_name;
    const maybe<uint64_t> in_row = symbol_name.as_unsigned();
    const maybe<uint64_t> in_frame = frame_name.as_unsigned();
    if (!in_row.has_value() || !in_frame.has_value()) return frame_name == symbol_name;
    return ((in_row.value() ^ in_frame.value()) & place_in_page) == 0;
}

/// What a stack needs after the printed frames. The value is the number of names.
enum class stack_ending : uint8_t { printed = 0, symbol = 1, gap_and_symbol = 2 };

/// The frames from the top of a graph down to one of them. It starts empty.
class graph_path {
public:
    graph_path with(bool is_symbol, bool is_inlined) const {
        graph_path longer;
        longer.has_symbol_ = has_symbol_ || is_symbol;
        longer.ends_in_symbol_ = is_symbol || (is_inlined && ends_in_symbol_);
        return longer;
    }

    bool has_symbol() const { return has_symbol_; }
    /// Or in what is inlined in the symbol.
    bool ends_in_symbol() const { return ends_in_symbol_; }

    /// Where Children exceeds Self, a graph also holds the samples of what the symbol calls. In caller order those
    /// start with the symbol. In callee order they cannot be told from its own. Ask this of a path of one frame.
    bool starts_own_samples(graph_order order) const { return order == graph_order::caller && !has_symbol_; }

    /// Sorted by symbol, perf drops the symbol from the top of a graph. From the bottom it is pruned, with any frames
    /// before it. Only at a leaf is a path that runs past the symbol whole, as that of a precise event may be.
    stack_ending ending(graph_order order, bool is_leaf) const {
        if (order != graph_order::caller) return has_symbol_ ? stack_ending::printed : stack_ending::symbol;
        return ends_in_symbol_ || (is_leaf && has_symbol_) ? stack_ending::printed : stack_ending::gap_and_symbol;
    }

private:
    bool has_symbol_ = false;
    bool ends_in_symbol_ = false;
};

}  // namespace rules

namespace detail {

/// A frame of the stack being read. The numbers serve a report's call graph, where it is a node.
struct stack_level {
    uint64_t weight;     ///< With all that is below it.
    uint64_t unclaimed;  ///< What the nodes below it have left of that.
    size_t name_end;     ///< Its name starts where that of the level before ends.
    uint32_t branches;
    rules::graph_path path;
    bool is_cut;  ///< A frame after it did not fit.
};

/// The first level is no frame. It has the name of the row, or of the command.
struct stack_values {
    const stack_level* levels;
    const char* names;
    size_t frames;
    bool is_leaf_first;
    rules::stack_ending last;
    decimal weight;
    text event;
    text comm;
};

}  // namespace detail

/// The names of a stack, outermost first. `[...]` stands for frames that a report pruned. It ends with its callback.
class whole_stack {
public:
    using iterator = detail::indexed_iterator<whole_stack, text>;

    explicit whole_stack(const detail::stack_values& values) : values_(values) {}
    whole_stack(const whole_stack&) = delete;
    whole_stack& operator=(const whole_stack&) = delete;
    ~whole_stack() = default;

    /// At least 1: with no frames, a row has its own name, and a sample that of its command.
    size_t size() const { return values_.frames + static_cast<size_t>(values_.last); }
    /// Absent past size().
    text operator[](size_t index) const {
        if (index >= size()) return {};
        if (index >= values_.frames)
            return index + 1 == size() ? text(values_.names, values_.levels[0].name_end)
                                       : detail::as_text(rules::gap_name);
        const detail::stack_level* const level =
            values_.levels + (values_.is_leaf_first ? values_.frames - index : index + 1);
        return text(values_.names + level[-1].name_end, level->name_end - level[-1].name_end);
    }
    iterator begin() const { return iterator(*this, 0); }
    iterator end() const { return iterator(*this, size()); }

    /// A period, or a number of samples where the text gives no periods. Add up only those of one event().
    uint64_t weight() const { return values_.weight.digits(); }
    /// Of weight(), for a folded line with a fraction: `12.5` is 125, with 1.
    uint32_t decimals() const { return values_.weight.decimals(); }
    /// Cut to 128 bytes.
    text event() const { return values_.event; }
    /// Cut to 32 bytes.
    text comm() const { return values_.comm; }
    /// Whether the frames that were printed last did not fit: the outermost, where the leaf is printed first.
    bool is_cut() const { return values_.levels[values_.frames].is_cut; }

private:
    const detail::stack_values& values_;
};

namespace detail {

/// perfcore::stacks, in any storage. That has capacity() + 1 `levels`, and name_bytes() of `names`.
///
/// A row's self weight is shared out from the top of its graph down. A node gives a stack when the graph leaves it,
/// with the weight that no branch below it has claimed.
template <class Callback, class Storage>
class basic_stacks : public handler {
public:
    basic_stacks(Callback& callback, graph_order order, graph_mode mode)
        : callback_(callback), stated_order_(order), mode_(mode) {}
    basic_stacks(const Storage& lent, Callback& callback, graph_order order, graph_mode mode)
        : storage_(lent), callback_(callback), stated_order_(order), mode_(mode) {}

    void on_section(const section& given) {
        section_ = given.format();
        is_open_ = false;
        if (section_ != format::perf_report) return;
        scale_ = rules::row_scale(given);
        rows_ = row_filter();
        event_.keep(given.name());
    }

    void on_symbol(const symbol& row) {
        if (section_ != format::perf_report) return;
        if (row.comm().has_value() || row.depth() == 0) comm_.keep(row.comm());
        const uint64_t weight = scale_.self(row).value();
        if (!rows_.counts(row) || weight == 0) return;
        open(row_filter::name_of(row), weight);
        order_ = stated_order_ == graph_order::assumed ? rules::assumed_order(scale_.has_children()) : stated_order_;
        has_symbol_ = !row.name().empty();
        self_share_ = row.self().value().hundredths();
        graph_share_ = row.children().value_or(row.self().value()).hundredths();
    }

    void on_sample(const sample& given) {
        event_.keep(given.name());
        comm_.keep(given.comm());
        period_ = given.period();
        open(given.comm(), 0);
        order_ = rules::is_outermost_first(section_) ? graph_order::caller : graph_order::callee;
    }

    control on_frame(const frame& given) {
        control wanted = control::proceed;
        if (!is_open_) return wanted;
        const rules::label label(given.name(), given.address());
        if (given.kind() == frame_kind::stack) {
            if (!top().is_cut && !given.unreliable()) push(label.get(), 0, {});
        } else if (section_ == format::perf_report) {
            while (frames_ > given.depth()) leave_node(wanted);
            if (frames_ == given.depth()) enter_node(given, label.get());
        }
        return wanted;
    }

    control on_stack_end(const stack_end& given) {
        control wanted = control::proceed;
        if (!is_open_) return wanted;
        if (section_ == format::perf_report) {
            while (frames_ != 0) leave_node(wanted);
            give_unclaimed(wanted);
        } else {
            if (given.comm().has_value()) comm_.keep(given.comm());
            if (frames_ == 0 && !top().is_cut) open(comm_.get(), 0);
            give(rules::weight_of_sample(section_, period_, given).value(), rules::stack_ending::printed, wanted);
        }
        is_open_ = false;
        return wanted;
    }

private:
    stack_level& top() { return storage_.levels[frames_]; }

    void open(text subject, uint64_t weight) {
        const text name = subject.empty() ? as_text(rules::unknown_name) : subject;
        const bool is_cut = name.size() > storage_.name_bytes();
        const size_t size = is_cut ? storage_.name_bytes() : name.size();
        move_bytes(storage_.names, name.data(), size);
        frames_ = 0;
        top() = stack_level{weight, weight, size, 0, {}, is_cut};
        is_open_ = true;
    }

    bool push(text name, uint64_t weight, rules::graph_path path) {
        stack_level& above = top();
        if (frames_ == storage_.capacity() || name.size() > storage_.name_bytes() - above.name_end) {
            above.is_cut = true;
            return false;
        }
        move_bytes(storage_.names + above.name_end, name.data(), name.size());
        const size_t name_end = above.name_end + name.size();
        ++frames_;
        top() = stack_level{weight, weight, name_end, 0, path, false};
        return true;
    }

    void enter_node(const frame& node, text name) {
        stack_level& above = top();
        const text subject(storage_.names, storage_.levels[0].name_end);
        const rules::graph_path path = above.path.with(rules::is_symbol_of_row(subject, name), node.inlined());
        const bool is_all_self = graph_share_ <= self_share_;
        if (frames_ == 0 && !is_all_self && !(has_symbol_ && path.starts_own_samples(order_))) return;
        const uint64_t printed = weight_of(node, above);
        const uint64_t weight = printed < above.unclaimed ? printed : above.unclaimed;
        if (!push(name, weight, path)) return;
        above.unclaimed -= weight;
        ++above.branches;
    }

    uint64_t weight_of(const frame& node, const stack_level& above) const {
        const uint64_t row_weight = storage_.levels[0].weight;
        if (node.count().has_value()) {
            // A count is of samples, unless the table has too few for that.
            const uint64_t count = node.count().value();
            const bool is_samples = scale_.whole().has_value() && count <= scale_.samples().value();
            return is_samples ? share_of(scale_.whole().value(), count, scale_.samples().value()) : count;
        }
        if (!node.percent().has_value()) return above.unclaimed;
        const percentage share = node.percent().value();
        if (mode_ == graph_mode::graph || node.kind() != frame_kind::branch) return part_of_row(share, row_weight);
        if (frames_ != 0 || graph_share_ <= self_share_) return share_of(above.weight, share);
        const auto of_event = static_cast<int32_t>(share_of(static_cast<uint32_t>(graph_share_), share));
        return part_of_row(percentage(of_event), row_weight);
    }

    /// For a share of the whole event.
    uint64_t part_of_row(percentage share, uint64_t row_weight) const {
        if (share.hundredths() <= 0) return 0;
        return share_of(row_weight, static_cast<uint32_t>(share.hundredths()), static_cast<uint32_t>(self_share_));
    }

    void leave_node(control& wanted) {
        give_unclaimed(wanted);
        --frames_;
    }

    /// Each printed percentage may be off by half a hundredth. What that explains is no stack.
    void give_unclaimed(control& wanted) {
        const stack_level& node = top();
        if (node.unclaimed == 0) return;
        const uint64_t base = mode_ == graph_mode::graph ? storage_.levels[0].weight : node.weight;
        const uint64_t hundredths = mode_ == graph_mode::graph ? static_cast<uint32_t>(self_share_) : hundredths_in_all;
        if (node.unclaimed != node.weight && node.unclaimed <= share_of(base, node.branches + 1, hundredths * 2))
            return;
        const bool is_leaf = node.branches == 0;
        give(decimal(node.unclaimed, 0), has_symbol_ ? node.path.ending(order_, is_leaf) : rules::stack_ending::printed,
             wanted);
    }

    /// The parser sees one callback, so a pause has to wait for the last of its stacks. A stop does not.
    void give(decimal weight, rules::stack_ending last, control& wanted) {
        if (is_stop(wanted)) return;
        if (frames_ == 0) last = rules::stack_ending::symbol;
        const stack_values values = {storage_.levels, storage_.names, frames_,    order_ == graph_order::callee, last,
                                     weight,          event_.get(),   comm_.get()};
        const control answer = (callback_(whole_stack(values)), by_default()).value;
        if (answer != control::proceed) wanted = answer;
    }

    Storage storage_;
    Callback& callback_;
    rules::row_scale scale_;
    row_filter rows_;
    kept_text<128> event_;
    kept_text<32> comm_;
    maybe<uint64_t> period_;
    size_t frames_ = 0;
    int32_t self_share_ = 0;   ///< Of the row, in hundredths of a percent.
    int32_t graph_share_ = 0;  ///< Its Children, if it has that.
    graph_order stated_order_;
    graph_order order_ = graph_order::callee;  ///< Of the frames being read.
    graph_mode mode_;
    format section_ = format::automatic;
    bool is_open_ = false;
    bool has_symbol_ = false;
};

template <uint32_t Frames, uint32_t StackBytes>
struct stack_storage {
    static constexpr uint32_t capacity() { return Frames; }
    static constexpr size_t name_bytes() { return StackBytes; }

    stack_level levels[Frames + 1];
    char names[StackBytes];
};

}  // namespace detail

/// A handler that calls `callback(const whole_stack&)` for each sample, and for each path of a report's call graphs
/// that has self weight. The callback returns void or a control.
///
/// A stack keeps `Frames` printed frames, and a report may add `[...]` and the row's name: size() reaches `Frames` + 2.
/// `StackBytes` holds all their names, with that of the row or command. The frames that were printed last are dropped
/// if they do not fit: then is_cut() is true, and no problem is raised.
///
/// One pass cannot tell how a report's graphs were printed: state it if they are not perf's default.
template <class Callback, uint32_t Frames = 256, uint32_t StackBytes = Frames * 64>
class stacks : public detail::basic_stacks<Callback, detail::stack_storage<Frames, StackBytes>> {
    static_assert(Frames >= 1 && Frames <= 0x1000000 && StackBytes >= 16,
                  "Frames is 1 to 2^24, and StackBytes at least 16");

public:
    /// `callback` must outlive this.
    explicit stacks(Callback& callback, graph_order order = graph_order::assumed, graph_mode mode = graph_mode::graph)
        : detail::basic_stacks<Callback, detail::stack_storage<Frames, StackBytes>>(callback, order, mode) {}
};

namespace detail {

/// Numbers a slot: a span, or an owner of spans or waits.
using span_index = uint32_t;
constexpr span_index no_span = UINT32_MAX;

/// A task, or a CPU.
struct owner_key {
    uint32_t id;
    bool is_cpu;
};

/// Finds what is kept for each task or CPU, in slots that the caller lends.
/// A slot has a `bucket` and an `owner`. An owner has a `key`, and the `next` in its bucket or among the free.
template <class Slot>
class owner_table {
public:
    owner_table(Slot* slots, uint32_t capacity) : slots_(slots), capacity_(capacity) {
        while (bucket_mask_ < (capacity - 1) / 2) bucket_mask_ = bucket_mask_ * 2 + 1;
        for (uint32_t i = 0; i <= bucket_mask_; ++i) slots_[i].bucket = no_span;
    }

    decltype(Slot::owner)& owner(span_index index) const { return slots_[index].owner; }
    /// Slots from this on hold no owner, so a large capacity costs no time.
    uint32_t used() const { return used_; }
    bool is_full() const { return free_ == no_span && used_ == capacity_; }
    /// Each slot in turn, for when one has to go.
    span_index next_victim() { return victim_ = victim_ + 1 < used_ ? victim_ + 1 : 0; }

    span_index find(owner_key key) const {
        span_index index = bucket_of(key);
        while (index != no_span && (owner(index).key.id != key.id || owner(index).key.is_cpu != key.is_cpu))
            index = owner(index).next;
        return index;
    }

    /// Unless it is full. The owner's other members are zero.
    span_index add_owner(owner_key key) {
        const span_index index = free_ != no_span ? free_ : used_++;
        if (index == free_) free_ = owner(index).next;
        owner(index) = {};
        owner(index).key = key;
        owner(index).next = bucket_of(key);
        ++owners_;
        return bucket_of(key) = index;
    }

    void remove_owner(span_index index) {
        span_index* link = &bucket_of(owner(index).key);
        while (*link != index) link = &owner(*link).next;
        *link = owner(index).next;
        owner(index).next = free_;
        free_ = --owners_ != 0 ? index : no_span;
        if (owners_ == 0) used_ = 0;
    }

protected:
    span_index& bucket_of(owner_key key) const { return slots_[key.id & bucket_mask_].bucket; }

    Slot* slots_;
    uint32_t capacity_;
    uint32_t bucket_mask_ = 0;
    uint32_t used_ = 0;
    uint32_t owners_ = 0;
    span_index free_ = no_span;
    span_index victim_ = 0;
};

// Which samples begin or end a span.

enum class span_family : uint8_t { none, raw_system_call, named_system_call, irq, softirq, mark };
enum class span_side : uint8_t { begin, end };

/// The number of a system call whose exit no longer knows it, as after rt_sigreturn.
constexpr uint32_t unknown_number = UINT32_MAX;

struct span_edge {
    span_family family;
    span_side side;
    uint32_t number;  ///< Of the system call, the interrupt or the vector.
    span prefix;      ///< The span's name is this, and then `name`.
    span name;
    span retval;
};

/// `NR 0 (3, 7ffd1c20)` or `NR 0 = 512`.
inline span_edge raw_system_call_edge(span_side side, span payload) {
    span_edge edge = {};
    const char* const digits = after(payload.begin, payload.end, "NR ");
    if (digits == nullptr) return edge;
    edge.number = unknown_number;
    const char* end = after(digits, payload.end, "-1");
    if (end == nullptr) end = read_id(digits, payload.end, edge.number);
    if (end == nullptr) return edge;
    const char* const retval = after(end, payload.end, " = ");
    return span_edge{span_family::raw_system_call,
                     side,
                     edge.number,
                     span_of("syscall_"),
                     span{digits, end},
                     retval != nullptr ? token_at(retval, payload.end) : span{}};
}

/// `event` is what follows `sys_`. The payload decides first, since `sys_exit(0)` and `sys_exit_group(0)` are entries.
inline span_edge system_call_edge(span event, span payload) {
    const auto named = [event](span_side side, const char* name, span retval) {
        return span_edge{span_family::named_system_call, side, 0, span_of("sys_"), span{name, event.end}, retval};
    };
    if (payload.begin == event.end && starts_with(payload, "(")) return named(span_side::begin, event.begin, span{});
    if (const char* const retval = after(payload.begin, payload.end, "-> "))
        return named(span_side::end, event.begin, token_at(retval, payload.end));
    if (const char* const name = after(event.begin, event.end, "enter_")) return named(span_side::begin, name, span{});
    if (const char* const name = after(event.begin, event.end, "exit_"))
        return named(span_side::end, name, token_at(payload.begin, payload.end));
    if (equals(event, "enter")) return raw_system_call_edge(span_side::begin, payload);
    return equals(event, "exit") ? raw_system_call_edge(span_side::end, payload) : span_edge{};
}

/// `irq=19 name=eth0` or `irq=19 ret=handled`.
inline span_edge irq_edge(span_side side, span payload) {
    span_edge edge = {span_family::irq, side, 0, span_of("irq:"), span{}, span{}};
    const char* const digits = after(payload.begin, payload.end, "irq=");
    const char* const end = digits != nullptr ? read_id(digits, payload.end, edge.number) : nullptr;
    if (end == nullptr) return span_edge{};
    const char* const name = after(end, payload.end, " name=");
    edge.name = name != nullptr ? span{name, payload.end} : span{digits, end};
    if (const char* const retval = after(end, payload.end, " ret=")) edge.retval = token_at(retval, payload.end);
    return edge;
}

/// `vec=3 [action=NET_RX]`.
inline span_edge softirq_edge(span_side side, span payload) {
    span_edge edge = {span_family::softirq, side, 0, span_of("softirq:"), span{}, span{}};
    const char* const digits = after(payload.begin, payload.end, "vec=");
    const char* const end = digits != nullptr ? read_id(digits, payload.end, edge.number) : nullptr;
    if (end == nullptr) return span_edge{};
    const char* const name = after(end, payload.end, " [action=");
    edge.name = name != nullptr ? span{name, find_byte(name, payload.end, ']')} : span{digits, end};
    return edge;
}

/// `B|900|draw`, `E|900` or `E`.
inline span_edge mark_edge(span payload) {
    if (equals(payload, "E") || starts_with(payload, "E|"))
        return span_edge{span_family::mark, span_side::end, 0, span{}, span{}, span{}};
    const char* const id = after(payload.begin, payload.end, "B|");
    const char* const name = id != nullptr ? after(skip_digits(id, payload.end), payload.end, "|") : nullptr;
    if (name == nullptr) return span_edge{};
    return span_edge{span_family::mark, span_side::begin, 0, span{}, span{name, payload.end}, span{}};
}

/// Whether this is how the kernel prints the function that writes marks: by name, which may have a compiler's suffix,
/// an offset or an address after it; or by address alone, which is `0` where it is hidden.
inline bool is_writer_of_marks(span function) {
    const char* const name_end = after(function.begin, function.end, "tracing_mark_write");
    if (name_end != nullptr) return name_end == function.end || is_one_of(*name_end, "+.$ ");
    return equals(function, "0") || (starts_with(function, "0x") && is_all_hex(span{function.begin + 2, function.end}));
}

/// perf prints `subsystem:event`, and may add `:modifiers`.
inline span without_subsystem(span event) {
    const char* const colon = find_byte(event.begin, event.end, ':');
    return colon != event.end ? span{colon + 1, find_byte(colon + 1, event.end, ':')} : event;
}

/// ftrace prints where a CPU's events start only if earlier ones were overwritten.
inline bool marks_loss(const note& given) {
    return given.kind() == note_kind::lost_events ||
           (given.kind() == note_kind::header && given.text().ends_with(" buffer started ####"));
}

inline span_edge edge_of(text event_name, text printed_payload) {
    if (event_name.empty()) return span_edge{};
    const span event = without_subsystem(span_in(event_name));
    const span payload = printed_payload.has_value() ? span_in(printed_payload) : span{event.end, event.end};
    if (const char* const rest = after(event.begin, event.end, "sys_"))
        return system_call_edge(span{rest, event.end}, payload);
    if (equals(event, "irq_handler_entry")) return irq_edge(span_side::begin, payload);
    if (equals(event, "irq_handler_exit")) return irq_edge(span_side::end, payload);
    if (equals(event, "softirq_entry")) return softirq_edge(span_side::begin, payload);
    if (equals(event, "softirq_exit")) return softirq_edge(span_side::end, payload);
    if (is_writer_of_marks(event)) {
        const char* const after_address = after_pattern(payload.begin, payload.end, "<*>: ");  // of the option sym-addr
        return mark_edge(span{after_address != nullptr ? after_address : payload.begin, payload.end});
    }
    // trace-cmd and perf name the event, and then the function that wrote it.
    const span writer = {payload.begin, find_literal(payload.begin, payload.end, ": ")};
    const bool is_mark = equals(event, "print") && writer.end != payload.end && is_writer_of_marks(writer);
    return is_mark ? mark_edge(span{writer.end + 2, payload.end}) : span_edge{};
}

struct open_span {
    optional_count begin_ns;
    optional_count inner_ns;  ///< Of the spans inside it. Absent if one of them has no time.
    span_index parent;        ///< In a free one, the next that is free.
    uint32_t depth;
    uint32_t number;
    size_t name_size;
    span_family family;
    bool name_is_cut;
};

/// The system call that a task is in. It may have begun twice: as a raw event, and as a named one.
struct open_system_call {
    span_index named_by;  ///< Holds its name and number. `no_span` if there is no call.
    optional_count raw_ns;
    optional_count named_ns;
    bool has_raw;
    bool has_named;
    bool crosses_mark;  ///< It wrote a mark, so it lies neither inside nor outside that span.
};

struct span_owner {
    owner_key key;
    span_index top;
    span_index next;  ///< In its bucket, or among the free.
    open_system_call call;

    bool is_idle() const { return top == no_span && call.named_by == no_span; }
};

/// Every owner has a span, so equal numbers of each are enough.
struct span_slot {
    open_span opened;
    span_owner owner;
    span_index bucket;
};

/// The spans that have begun, by owner, in storage that the caller lends.
class open_spans : public owner_table<span_slot> {
public:
    /// `names` has `name_bytes` for each slot.
    open_spans(span_slot* slots, uint32_t capacity, char* names, size_t name_bytes)
        : owner_table(slots, capacity), names_(names), name_bytes_(name_bytes) {}

    open_span& at(span_index index) const { return slots_[index].opened; }
    text name(span_index index) const { return text(name_storage(index), at(index).name_size); }

    /// If every slot is taken, forgets the spans of one owner. Returns whether it had to.
    bool make_room() {
        if (free_span_ != no_span || spans_used_ != capacity_) return false;
        span_index victim = next_victim();
        while (owner(victim).is_idle()) victim = next_victim();
        forget(victim);
        return true;
    }

    /// After make_room(). The caller then gives it a span.
    span_index find_or_add(owner_key key) {
        span_index index = find(key);
        if (index != no_span) return index;
        index = add_owner(key);
        owner(index).top = owner(index).call.named_by = no_span;
        return index;
    }

    /// After make_room().
    span_index add(const span_edge& edge, span_index parent) {
        const span_index index = free_span_ != no_span ? free_span_ : spans_used_++;
        if (index == free_span_) free_span_ = at(index).parent;
        at(index) = open_span{{}, {}, parent, depth_under(parent), edge.number, 0, edge.family, false};
        at(index).inner_ns.set(0);
        rename(index, edge);
        return index;
    }

    uint32_t depth_under(span_index parent) const { return parent != no_span ? at(parent).depth + 1 : 0; }

    void rename(span_index index, const span_edge& edge) {
        at(index).name_size = 0;
        at(index).name_is_cut = false;
        append(index, edge.prefix);
        append(index, edge.name);
    }

    // What these remove stays readable until the next add(), but for its parent.
    void pop(span_owner& from) {
        const span_index index = from.top;
        from.top = at(index).parent;
        release(index);
    }
    void drop_call(span_owner& from) {
        if (from.call.named_by != no_span) release(from.call.named_by);
        from.call = open_system_call{no_span, {}, {}, false, false, false};
    }

    void release_if_idle(span_index index) {
        if (owner(index).is_idle()) remove_owner(index);
    }

    void forget(span_index index) {
        while (owner(index).top != no_span) pop(owner(index));
        drop_call(owner(index));
        release_if_idle(index);
    }

    /// Any task may have run on `cpu`, so only the interrupts of other CPUs stay. With no CPU, nothing does.
    void forget_all_on(maybe<uint32_t> cpu) {
        for (span_index index = 0; index < used(); ++index) {
            const bool stays = cpu.has_value() && owner(index).key.is_cpu && owner(index).key.id != cpu.value();
            if (!stays && !owner(index).is_idle()) forget(index);
        }
    }

private:
    char* name_storage(span_index index) const { return names_ + static_cast<size_t>(index) * name_bytes_; }

    void append(span_index index, span part) {
        open_span& to = at(index);
        const span kept = {part.begin, at_most(part.begin, part.end, name_bytes_ - to.name_size)};
        if (!kept.empty()) move_bytes(name_storage(index) + to.name_size, kept.begin, kept.size());
        to.name_size += kept.size();
        to.name_is_cut = to.name_is_cut || kept.end != part.end;
    }

    void release(span_index index) {
        at(index).parent = free_span_;
        free_span_ = index;
    }

    char* names_;
    size_t name_bytes_;
    uint32_t spans_used_ = 0;  ///< Slots from this on never held a span.
    span_index free_span_ = no_span;
};

/// Raises the frames and durations of spans, as a format raises those of calls.
///
/// Interrupts nest on their CPU, and marks in their task. A system call is given as a leaf when it returns: only then
/// is it known whether it has a name, and whether it lies inside the task's marks.
class span_pairing {
public:
    explicit span_pairing(const open_spans& storage) : open_(storage) {}

    void begin_section(format kind) {
        open_.forget_all_on(maybe<uint32_t>());
        is_pairing_ = kind == format::ftrace_events || kind == format::perf_script;
    }
    void lose_events(maybe<uint32_t> cpu) { open_.forget_all_on(cpu); }

    /// Returns whether it has filled `out`.
    bool read(const sample& given, output& out) {
        const span_edge edge = is_pairing_ ? edge_of(given.name(), given.payload()) : span_edge{};
        if (edge.family == span_family::none) return false;
        const output& source = static_cast<const event_view&>(given).out_;
        out = output();
        out.line = source.line;
        out.offset = source.offset;
        out.origin = source.origin;
        if (out.origin.tid.has_value()) out.origin.pid = out.origin.tid;
        out.origin.tid = out.origin.pid;

        // With no CPU column, the task that was interrupted stands for its CPU.
        const bool is_interrupt = edge.family == span_family::irq || edge.family == span_family::softirq;
        const optional_id id = is_interrupt && out.origin.cpu.has_value() ? out.origin.cpu : out.origin.tid;
        if (!id.has_value()) return false;
        const owner_key key = {id.value(), is_interrupt};
        if (edge.side == span_side::begin) {
            begin(edge, key, out);
        } else {
            end(edge, key, out);
        }
        return true;
    }

    /// For the events that read() raised last.
    call_path path() const { return call_path{this, look_up}; }

private:
    static constexpr unsigned deepest_interrupt = 16;

    static open_call look_up(const void* source, const output& /*event*/, uint32_t call) {
        static_assert(no_span == no_caller, "a span's parent is its caller");
        const auto& self = *static_cast<const span_pairing*>(source);
        if (call == own_call) return open_call{text(), self.described_parent_};
        return open_call{self.open_.name(call), self.open_.at(call).parent};
    }

    static bool is_system_call(const span_edge& edge) {
        return edge.family == span_family::raw_system_call || edge.family == span_family::named_system_call;
    }

    void begin(const span_edge& edge, owner_key key, output& out) {
        const span_index known = open_.find(key);
        if (known != no_span) {
            if (is_system_call(edge) && join_call(edge, open_.owner(known).call, out)) return;
            drop_stale(edge, open_.owner(known));
            open_.release_if_idle(known);
        }
        if (open_.make_room()) out.raise(cause::too_many_tasks);
        const span_index index = open_.find_or_add(key);
        span_owner& owner = open_.owner(index);
        if (is_system_call(edge)) {
            owner.call.named_by = open_.add(edge, no_span);
            join_call(edge, owner.call, out);
            return;
        }
        owner.call.crosses_mark = owner.call.named_by != no_span;
        owner.top = open_.add(edge, owner.top);
        open_.at(owner.top).begin_ns = out.origin.time_ns;
        describe(owner.top, open_.at(owner.top).parent, track_of(index), out);
        announce(frame_kind::entry, out);
    }

    /// Returns false if there is no call, or it has had such an entry already.
    bool join_call(const span_edge& edge, open_system_call& call, const output& out) {
        const bool is_raw = edge.family == span_family::raw_system_call;
        bool& has_entry = is_raw ? call.has_raw : call.has_named;
        if (call.named_by == no_span || has_entry) return false;
        has_entry = true;
        (is_raw ? call.raw_ns : call.named_ns) = out.origin.time_ns;
        if (is_raw) {
            open_.at(call.named_by).number = edge.number;
        } else {
            open_.rename(call.named_by, edge);
        }
        return true;
    }

    /// Drops the spans that must have ended for this one to begin, as when only entries were recorded.
    void drop_stale(const span_edge& edge, span_owner& owner) {
        if (is_system_call(edge)) {
            open_.drop_call(owner);
        } else if (edge.family == span_family::softirq) {
            abandon_above(no_span, owner);
        } else if (edge.family == span_family::irq) {
            const span_index same = find_beginning(edge, owner);
            if (same != no_span) abandon_above(open_.at(same).parent, owner);
        }
    }

    void abandon_above(span_index kept, span_owner& owner) {
        if (owner.top != kept && kept != no_span) open_.at(kept).inner_ns.clear();
        while (owner.top != kept) open_.pop(owner);
    }

    span_index find_beginning(const span_edge& edge, const span_owner& owner) const {
        span_index index = owner.top;
        for (unsigned steps = 0; index != no_span && steps != deepest_interrupt; ++steps) {
            if (open_.at(index).family == edge.family && open_.at(index).number == edge.number) return index;
            index = open_.at(index).parent;
        }
        return no_span;
    }

    void end(const span_edge& edge, owner_key key, output& out) {
        const span_index index = open_.find(key);
        if (index == no_span) return;
        if (is_system_call(edge)) {
            end_call(edge, index, out);
        } else {
            end_nested(edge, index, out);
        }
        if (!edge.retval.empty()) out.duration.retval.set(edge.retval);
        open_.release_if_idle(index);
    }

    void end_nested(const span_edge& edge, span_index index, output& out) {
        span_owner& owner = open_.owner(index);
        const span_index found = find_beginning(edge, owner);
        if (found == no_span) return;
        abandon_above(found, owner);
        owner.call.crosses_mark = owner.call.named_by != no_span;
        open_.pop(owner);
        describe(found, owner.top, track_of(index), out);
        measure(open_.at(found), owner.top, out);
    }

    void end_call(const span_edge& edge, span_index index, output& out) {
        span_owner& owner = open_.owner(index);
        const open_system_call& call = owner.call;
        const bool is_raw = edge.family == span_family::raw_system_call;
        if (!(is_raw ? call.has_raw : call.has_named)) return;
        if (is_exit_of(call.named_by, edge)) {
            open_span& opened = open_.at(call.named_by);
            opened.begin_ns = is_raw ? call.raw_ns : call.named_ns;
            const span_index parent = call.crosses_mark ? no_span : owner.top;
            describe(call.named_by, parent, track_of(index) + (call.crosses_mark ? 1 : 0), out);
            measure(opened, parent, out);
            out.origin.time_ns = opened.begin_ns;
            out.duration.is_leaf = true;
            announce(frame_kind::leaf, out);
        }
        open_.drop_call(owner);
    }

    bool is_exit_of(span_index call, const span_edge& edge) const {
        if (edge.family == span_family::raw_system_call)
            return edge.number == open_.at(call).number || edge.number == unknown_number;
        const text whole = open_.name(call);
        const text known(whole.data() + edge.prefix.size(), whole.size() - edge.prefix.size());
        const size_t most = open_.at(call).name_is_cut ? known.size() : edge.name.size();
        return known == text_of(span{edge.name.begin, at_most(edge.name.begin, edge.name.end, most)});
    }

    /// The track after it takes the system calls that cross the owner's marks.
    static uint32_t track_of(span_index owner) { return owner * 2; }

    void describe(span_index index, span_index parent, uint32_t track, output& out) {
        out.function.name.set(span_in(open_.name(index)));
        out.function.name_is_cut = open_.at(index).name_is_cut;
        out.function.depth = open_.depth_under(parent);
        out.function.track.set(track);
        described_parent_ = parent;
    }

    static void announce(frame_kind kind, output& out) {
        if (out.function.name_is_cut) out.raise(cause::long_record);
        out.raise(kind);
    }

    void measure(const open_span& ended, span_index parent, output& out) {
        out.raise(event::duration);
        out.duration.is_matched = true;
        const bool has_times = ended.begin_ns.has_value() && out.origin.time_ns.has_value();
        const bool runs_backwards = has_times && out.origin.time_ns.value() < ended.begin_ns.value();
        if (runs_backwards) out.raise(cause::impossible_value);
        if (!has_times || runs_backwards) {
            if (parent != no_span) open_.at(parent).inner_ns.clear();
            return;
        }
        const uint64_t spent = out.origin.time_ns.value() - ended.begin_ns.value();
        const uint64_t inner = ended.inner_ns.value();
        out.duration.nanoseconds.set(spent);
        if (ended.inner_ns.has_value()) out.duration.self_nanoseconds.set(spent > inner ? spent - inner : 0);
        if (parent == no_span) return;
        optional_count& siblings = open_.at(parent).inner_ns;
        if (siblings.has_value()) siblings.set(capped_sum(siblings.value(), spent));
    }

    open_spans open_;
    span_index described_parent_ = no_span;
    bool is_pairing_ = false;
};

/// perfcore::spans, in storage that the caller lends.
template <class Handler>
class span_relay : public handler {
public:
    span_relay(Handler& next, const open_spans& storage) : next_(next), pairing_(storage) {}
    span_relay(const span_relay&) = delete;
    span_relay& operator=(const span_relay&) = delete;
    ~span_relay() = default;

    control on_section(const section& given) {
        pairing_.begin_section(given.format());
        return pass(given);
    }
    control on_note(const note& given) {
        if (marks_loss(given)) pairing_.lose_events(given.cpu());
        return pass(given);
    }
    control on_sample(const sample& given) {
        control wanted = control::proceed;
        output added;
        if (pairing_.read(given, added)) {
            for (uint8_t index = 0; !added.problems.empty(); ++index) {
                const auto why = static_cast<cause>(index);
                if (!added.problems.has(why)) continue;
                added.problems.remove(why);
                offer(problem(added, why), wanted);
            }
            if (added.events.has(event::frame)) offer(frame(added, pairing_.path()), wanted);
            if (added.events.has(event::duration)) offer(duration(added, pairing_.path()), wanted);
        }
        offer(given, wanted);
        return wanted;
    }
    control on_symbol(const symbol& given) { return pass(given); }
    control on_frame(const frame& given) { return pass(given); }
    control on_stack_end(const stack_end& given) { return pass(given); }
    control on_duration(const duration& given) { return pass(given); }
    control on_problem(const problem& given) { return pass(given); }

private:
    template <class Event>
    control pass(const Event& given) {
        return callbacks<Handler>::call(next_, given);
    }

    /// The parser sees one callback, so a pause has to wait for the last of its events. A stop does not.
    template <class Event>
    void offer(const Event& given, control& wanted) {
        if (is_stop(wanted)) return;
        const control answer = pass(given);
        if (answer != control::proceed) wanted = answer;
    }

    Handler& next_;
    span_pairing pairing_;
};

template <uint32_t Open, uint32_t NameBytes>
struct span_storage {
    span_slot slots[Open];
    char names[size_t{Open} * NameBytes];
};

}  // namespace detail

/// A handler that passes every event on to another, and adds a frame and a duration for each system call, interrupt,
/// softirq and atrace mark among the samples of ftrace or perf script. They come just before the sample that gave them,
/// and a pause takes effect after that sample.
///
/// `Open` spans can be open at one time, each with a name of up to `NameBytes`. Their track() is below 2 * `Open`.
template <class Handler, uint32_t Open = 256, uint32_t NameBytes = 128>
class spans : detail::span_storage<Open, NameBytes>, public detail::span_relay<Handler> {
    static_assert(Open >= 1 && Open <= 0x1000000 && NameBytes >= 16, "Open is 1 to 2^24, and NameBytes at least 16");

public:
    /// `next` must outlive this.
    explicit spans(Handler& next)
        : detail::span_relay<Handler>(next, detail::open_spans(this->slots, Open, this->names, NameBytes)) {}
};

// The payloads of the scheduler's events, as the kernel prints them or as the plugin of trace-cmd and perf does.
namespace detail {

/// `id` is absent if the payload could not be read.
struct scheduled_task {
    text comm;
    optional_id id;
    text state;  ///< Of a task that leaves its CPU.
};

/// From `comm=app pid=9 prio=120`, whose keys begin with `prefix`. The priority shows that the id is whole.
inline scheduled_task task_in_fields(text payload, const char* prefix) {
    scheduled_task task = {};
    span id = {};
    for (const payload_field& each : field_range(payload)) {
        const span key = {after(each.key().begin(), each.key().end(), prefix), each.key().end()};
        if (key.begin == nullptr) continue;
        if (equals(key, "comm")) task.comm = each.value();
        if (equals(key, "state")) task.state = each.value();
        if (equals(key, "pid")) id = span_in(each.value());
        if (equals(key, "prio") && is_all_digits(id)) read_id(id.begin, id.end, task.id);
    }
    return task;
}

/// From `app:9 [120] S`. A command may have colons and brackets of its own, so the last that fit count.
inline scheduled_task task_in_short_form(span printed) {
    scheduled_task task = {};
    for (const char* p = printed.begin; (p = find_byte(p, printed.end, ':')) != printed.end; ++p) {
        const char* const rest = after_any_pattern(p, printed.end, ":9 [9]\0:9 [-9]\0");
        if (rest == nullptr || read_id(p + 1, printed.end, task.id) == nullptr) continue;
        task.comm = text_of(span{printed.begin, p});
        task.state = text_of(token_at(rest, printed.end));
    }
    return task;
}

inline scheduled_task woken_task(text payload) {
    return payload.starts_with("comm=") ? task_in_fields(payload, "") : task_in_short_form(span_in(payload));
}

/// Of the two in a sched_switch, the one whose wait begins or ends.
inline scheduled_task switched_task(text payload, span_side of_wait) {
    const bool leaves = of_wait == span_side::begin;
    if (payload.starts_with("prev_comm=")) return task_in_fields(payload, leaves ? "prev_" : "next_");
    const span all = span_in(payload);
    for (const char* p = all.begin; (p = find_byte(p, all.end, ']')) != all.end; ++p) {
        const char* const next = after_pattern(p, at_most(p, all.end, sizeof "] D|K|W|N ==> "), "] * ==> ");
        if (next != nullptr) return task_in_short_form(leaves ? span{all.begin, next} : span{next, all.end});
    }
    return {};
}

/// The letter that ps shows. `trace-cmd report -R` prints the kernel's bits instead.
inline char letter_of_state(text state) {
    const maybe<uint64_t> number = state.as_unsigned();
    if (!number.has_value()) return state == "D|N" ? 'I' : peek(state.begin(), state.end());
    auto bits = static_cast<uint32_t>(number.value());
    for (const char* letter = "SDTtXZPI"; *letter != '\0'; ++letter, bits >>= 1U) {
        if ((bits & 1U) != 0) return *letter;
    }
    return 'R';
}

}  // namespace detail

enum class wait_kind : uint8_t {
    off_cpu = 0,  ///< From when a task left its CPU until it ran again.
    wakeup = 1,   ///< From when it was woken until it ran.
};

/// How the task left its CPU.
enum class wait_state : uint8_t {
    unknown = 0,
    sleeping = 1,   ///< Also stopped or parked.
    io = 2,         ///< Uninterruptible, as for a disk, a page fault or a lock of the kernel.
    preempted = 3,  ///< It could have gone on running.
};

/// Why a wait has no length.
enum class wait_flaw : uint8_t {
    none = 0,
    no_start = 1,
    no_end = 2,
    lost_events = 3,  ///< Between its start and its end, events were lost or unreadable, or the clock failed.
};

/// One wait of one task. `comm` ends with the callback.
struct task_wait {
    wait_kind kind;
    wait_state state;
    wait_flaw flaw;
    int32_t task;
    text comm;
    uint32_t track;       ///< Below the capacity, and the task's own while it lives: keep its stack by it.
    maybe<uint32_t> cpu;  ///< The one that it left. For a wake-up, or with no start, the one that it then ran on.
    maybe<uint64_t> begin_ns;
    maybe<uint64_t> nanoseconds;  ///< Absent if it has a flaw.
    uint64_t line;                ///< Of its end, or else of its start.
};

namespace detail {

/// Where an event stands. Its line is 0 if there was none.
struct wait_edge {
    uint64_t line;
    uint32_t losses;  ///< How many came before it.
    maybe<uint32_t> cpu;
    maybe<uint64_t> time_ns;

    bool was_seen() const { return line != 0; }
};

enum class task_phase : uint8_t { unknown, running, off_cpu, created, gone };

struct waiting_task {
    owner_key key;
    span_index next;
    task_phase phase;
    wait_state state;
    /// sched_waking came before it had left its CPU. If it still falls asleep, it is ready again at once.
    bool is_woken_early;
    uint32_t losses_at_arrival;
    kept_text<16> comm;
    wait_edge left;
    wait_edge woken;
};

struct wait_slot {
    waiting_task owner;
    span_index bucket;
};

/// perfcore::waits, in storage that the caller lends.
template <class Callback>
class wait_pairing : public handler {
public:
    wait_pairing(wait_slot* slots, uint32_t capacity, Callback& callback)
        : tasks_(slots, capacity), callback_(callback) {}

    /// Gives the waits that have not ended, and starts afresh. Call it after the parser's finish().
    void finish() {
        for (span_index index = 0; index < tasks_.used(); ++index) {
            if (tasks_.owner(index).phase != task_phase::gone) forget(index);
        }
    }
    /// The track of the task that the latest sample took off its CPU, if it did. The stack that follows is that task's.
    maybe<uint32_t> leaving() const { return leaving_.get(); }

    void on_section(const section& /*given*/) { finish(); }
    void on_note(const note& given) {
        if (marks_loss(given)) ++losses_;
    }
    void on_sample(const sample& given) {
        leaving_.clear();
        const span event = given.name().empty() ? span_of("") : without_subsystem(span_in(given.name()));
        const wait_edge now = {given.line(), losses_, given.cpu(), given.time_ns()};
        if (equals(event, "sched_switch")) {
            const scheduled_task from = switched_task(given.payload(), span_side::begin);
            const scheduled_task to = switched_task(given.payload(), span_side::end);
            if (is_followed(from)) leave(from, now);
            if (is_followed(to)) arrive(to, now);
        } else if (is_listed(event, "sched_waking sched_wakeup sched_wakeup_new ")) {
            const scheduled_task named = woken_task(given.payload());
            if (is_followed(named)) wake(named, event, given.tid() == named.id.value(), now);
        }
    }

private:
    /// Every CPU has an idle task, and they all have id 0.
    bool is_followed(const scheduled_task& named) {
        if (!named.id.has_value()) ++losses_;
        return named.id.value_or_zero() != 0;
    }
    bool has_loss_since(const wait_edge& edge) const { return edge.losses != losses_; }

    span_index find_or_add(const scheduled_task& named) {
        const owner_key key = {named.id.value(), false};
        const span_index known = tasks_.find(key);
        if (known == no_span && tasks_.is_full()) forget(tasks_.next_victim());
        return known != no_span ? known : tasks_.add_owner(key);
    }
    void forget(span_index index) {
        abandon_waits(index);
        tasks_.owner(index).phase = task_phase::gone;
        tasks_.remove_owner(index);
    }

    void abandon_waits(span_index index) {
        waiting_task& task = tasks_.owner(index);
        if (task.left.was_seen()) give(wait_kind::off_cpu, index, task.left, wait_edge());
        if (task.woken.was_seen()) give(wait_kind::wakeup, index, task.woken, wait_edge());
        task.left = task.woken = wait_edge();
    }

    void leave(const scheduled_task& named, const wait_edge& now) {
        const span_index index = find_or_add(named);
        waiting_task& task = tasks_.owner(index);
        // One that was first seen being woken turns out to have been running.
        if (task.phase == task_phase::unknown && !has_loss_since(task.woken)) task.woken = wait_edge();
        const char letter = letter_of_state(named.state);
        if (is_one_of(letter, "XZx")) return forget(index);
        abandon_waits(index);
        task.comm.keep(named.comm);
        task.phase = task_phase::off_cpu;
        task.state = letter == 'R' ? wait_state::preempted : letter == 'D' ? wait_state::io : wait_state::sleeping;
        task.left = now;
        leaving_.set(index);
    }

    /// Of sched_waking and sched_wakeup, the first counts.
    void wake(const scheduled_task& named, span event, bool is_current, const wait_edge& now) {
        const span_index index = find_or_add(named);
        waiting_task& task = tasks_.owner(index);
        if (equals(event, "sched_wakeup_new")) {
            abandon_waits(index);
            task.phase = task_phase::created;
            task.state = wait_state::unknown;
        }
        if (task.phase == task_phase::running && task.losses_at_arrival != losses_) task.phase = task_phase::unknown;
        const bool may_be_running = task.phase == task_phase::running || task.phase == task_phase::unknown;
        task.is_woken_early = may_be_running && equals(event, "sched_waking");
        if (task.phase == task_phase::running || (may_be_running && is_current)) return;
        if (task.woken.was_seen() && !has_loss_since(task.woken)) return;
        if (task.woken.was_seen()) give(wait_kind::wakeup, index, task.woken, wait_edge());
        if (!task.left.was_seen()) task.comm.keep(named.comm);
        task.woken = now;
    }

    void arrive(const scheduled_task& named, const wait_edge& now) {
        const span_index index = find_or_add(named);
        waiting_task& task = tasks_.owner(index);
        if (!task.left.was_seen()) task.comm.keep(named.comm);
        if (task.phase != task_phase::created) give(wait_kind::off_cpu, index, task.left, now);
        task.comm.keep(named.comm);
        const bool was_preempted = task.state == wait_state::preempted && !has_loss_since(task.left);
        if (task.is_woken_early && !task.woken.was_seen() && !was_preempted) task.woken = task.left;
        if (task.woken.was_seen() || !was_preempted) give(wait_kind::wakeup, index, task.woken, now);
        task.phase = task_phase::running;
        task.state = wait_state::unknown;
        task.is_woken_early = false;
        task.losses_at_arrival = now.losses;
        task.left = task.woken = wait_edge();
    }

    wait_flaw flaw_of(const wait_edge& start, const wait_edge& end) const {
        if (!start.was_seen() || !end.was_seen()) return end.was_seen() ? wait_flaw::no_start : wait_flaw::no_end;
        return start.time_ns <= end.time_ns && !has_loss_since(start) ? wait_flaw::none : wait_flaw::lost_events;
    }

    void give(wait_kind kind, span_index index, const wait_edge& start, const wait_edge& end) {
        const waiting_task& task = tasks_.owner(index);
        const auto id = static_cast<int32_t>(task.key.id);
        task_wait found = {kind, task.state, flaw_of(start, end), id, task.comm.get(), index, {}, start.time_ns, {}, 0};
        found.cpu = kind == wait_kind::off_cpu && start.was_seen() ? start.cpu : end.cpu;
        if (found.flaw == wait_flaw::none)
            found.nanoseconds = maybe<uint64_t>(end.time_ns.value() - start.time_ns.value());
        found.line = end.was_seen() ? end.line : start.line;
        callback_(static_cast<const task_wait&>(found));
    }

    owner_table<wait_slot> tasks_;
    Callback& callback_;
    uint32_t losses_ = 0;
    optional_id leaving_ = {};
};

template <uint32_t Tasks>
struct wait_storage {
    wait_slot slots[Tasks];
};

}  // namespace detail

/// A handler that pairs the scheduler's events, and calls `callback(const task_wait&)` for each wait of either kind.
/// It follows `Tasks` living tasks. Past that it forgets one, whose waits then lack an end or a start.
template <class Callback, uint32_t Tasks = 256>
class waits : detail::wait_storage<Tasks>, public detail::wait_pairing<Callback> {
    static_assert(Tasks >= 1 && Tasks <= 0x1000000, "Tasks is 1 to 2^24");

public:
    /// `callback` must outlive this.
    explicit waits(Callback& callback) : detail::wait_pairing<Callback>(this->slots, Tasks, callback) {}
    waits(const waits&) = delete;
    waits& operator=(const waits&) = delete;
    ~waits() = default;
};

// Which function of a kernel's stack is to blame.
namespace detail {

/// Without the `.isra.0`, `.cold` or `.llvm.123` that a compiler added, or the dot that PowerPC puts in front.
inline span without_compiler_suffix(span name) {
    if (peek(name.begin, name.end) == '.') ++name.begin;
    return span{name.begin, find_byte(name.begin, name.end, '.')};
}

/// Whether a name, less its leading underscores, is in a list. Each entry ends in a space; `*` ends a mere start.
inline bool is_among(span name, const char* list) {
    name.begin = skip_any_of(name.begin, name.end, "_");
    while (*list != '\0') {
        const char* p = name.begin;
        for (; p != name.end && *p == *list && *list != ' '; ++p) ++list;
        if (*list == '*' || (*list == ' ' && p == name.end)) return true;
        while (*list++ != ' ') {
        }
    }
    return false;
}

/// Whether a function only reports, checks or waits for its caller.
inline bool is_blameless(span name, reason why) {
    const char* const always =
        // What prints a report, and the checks that ask for one.
        "dump_stack* dump_backtrace* show_stack show_trace* show_regs sched_show_task walk_stackframe unwind_* "
        "print_report print_address* print_trailer print_bad* print_circular* print_usage* print_deadlock* "
        "print_unlock* arch_stack_walk stack_trace_* save_stack* save_trace warn warn_* report_bug handle_bug "
        "fixup_bug panic vpanic check_panic_on_warn add_taint die die_* oops_end printk vprintk* nmi_* dump_header "
        "kasan_* asan_* hwasan_* kmsan_* msan_* kcsan_* tsan_* kfence_* ubsan_* handle_null_ptr_deref handle_overflow "
        "phys_addr cfi_* end_report check_memory_region* stack_chk_fail fortify_* usercopy_abort check_heap_object "
        "check_object_size refcount_* list_add* list_del* debug_object* debug_print* debug_check* debug_smp* "
        "debug_spin* debug_mutex* debug_dma_* might_* schedule_bug check_preemption_disabled should_fail* bad_page "
        "report_bad_irq slab_err object_err skb_panic assfail asswarn assertfail sysfs_warn_dup xfs_error_report "
        "xfs_corruption_error check_flush_dependency "
        // The way from a fault to its report.
        "exc_* asm_* irqentry_* do_trap do_error_trap do_invalid_op invalid_op bug_handler call_break_hook "
        "brk_handler do_debug_exception do_kernel_fault do_translation_fault do_mem_abort do_bad_area "
        "arm64_serror_panic do_serror program_check_* el1_* el1h_* "
        // The scheduler, and the ways to wait.
        "schedule schedule_timeout* schedule_preempt* schedule_hrtimeout* schedule_rtlock io_schedule* "
        "preempt_schedule* cond_resched switch_to context_switch finish_task_switch wait_for_comp* wait_for_common* "
        "do_wait_for_common bit_wait* wait_on_bit* out_of_line_wait_on_bit* wait_on_page_* folio_wait_* wait_rcu_gp "
        "synchronize_rcu* flush_work flush_workqueue "
        // Locks, and lockdep.
        "raw_spin_* raw_read_* raw_write_* do_raw_* spin_* rt_spin_* rtlock_* queued_* native_queued_* pv_queued_* "
        "osq_* mutex_* rt_mutex_* ww_mutex_* rwsem_* call_rwsem_* down down_* up_read up_write percpu_down_* "
        "percpu_rwsem_* cpus_read_lock lock_page folio_lock local_bh_* lock_acquire lock_release lock_is_held* "
        "lockdep_* mark_lock* mark_held_locks mark_usage valid_state validate_chain check_prev* check_noncircular "
        "check_deadlock check_irq_usage check_flags register_lock_class assign_lock_key look_up_lock_class "
        "trace_hardirqs_* fs_reclaim_* touch_wq_lockdep_map "
        // These fault on the pointer that they were given.
        "memcpy* memmove memset* memcmp strlen strnlen strcmp strncmp strcpy strncpy pi_mem* pi_str* ";
    // A stall is seen from the timer's interrupt, or from one that another CPU sent.
    const char* const watchdogs =
        "watchdog_* rcu_* check_cpu_stall print_cpu_stall arch_trigger_* dump_cpu_task update_process_times tick_* "
        "apic_* irq_svc hrtimer_interrupt hrtimer_run_queues arch_timer_* riscv_timer_* timer_interrupt decrementer_* "
        "handle_percpu_* generic_handle_* handle_domain_irq handle_irq_desc gic_handle_irq* call_on_irq_stack "
        "do_interrupt_handler sysvec_* instr_sysvec_* smp_apic_* local_apic_* ";
    const char* const allocators =
        "oom_kill_* out_of_memory mem_cgroup_out_of_memory mem_cgroup_oom try_charge* charge_memcg mem_cgroup_charge "
        "fallback_alloc kasprintf alloc_page* alloc_frozen_pages* folio_alloc* get_free_pages* get_zeroed_page* "
        "allocate_slab alloc_slab_page new_slab slab_* cache_* kmem* kmalloc* do_kmalloc* kzalloc* kcalloc* krealloc* "
        "kvmalloc* vmalloc* vzalloc* kstrdup* kvasprintf* pcpu_alloc* create_object ";
    return is_among(name, always) || (why == reason::lockup && is_among(name, watchdogs)) ||
           ((why == reason::out_of_memory || why == reason::leak) && is_among(name, allocators));
}

}  // namespace detail

/// One report of a kernel. It holds its own texts, so it may be copied and kept.
class incident {
public:
    perfcore::reason reason() const { return reason_; }
    /// Where the report begins, and the first 128 bytes of that line.
    uint64_t line() const { return line_; }
    text heading() const { return heading_.get(); }
    /// The function to blame: the first that does not just report, check or wait. Absent if the log shows none.
    text function() const { return (*this)[0]; }
    /// That function and up to two of its callers, each cut to 64 bytes and without a compiler's suffix.
    size_t size() const { return size_; }
    text operator[](size_t depth) const { return depth < size_ ? frames_[depth].get() : text(); }

private:
    template <class>
    friend class incidents;
    static constexpr uint8_t most_frames = 3;

    uint64_t line_ = 0;
    detail::kept_text<128> heading_;
    detail::kept_text<64> frames_[most_frames];
    uint8_t size_ = 0;
    perfcore::reason reason_ = perfcore::reason::none;
};

/// A handler that calls `callback(const incident&)` for each report, as soon as a stack has shown whom to blame.
/// A panic that only follows from the report before it has that one's functions.
template <class Callback>
class incidents : public handler {
public:
    /// `callback` must outlive this.
    explicit incidents(Callback& callback) : callback_(callback) {}

    /// Gives a report that still waits for its stack. Call it after the parser's finish(), or when the log has died.
    void finish() {
        if (is_open_) callback_(static_cast<const incident&>(report_));
        is_open_ = takes_frames_ = false;
        if (panic_line_ == 0) return;
        begin(reason::panic, panic_line_, panic_heading_.get());
        panic_line_ = 0;
        callback_(static_cast<const incident&>(report_));
    }
    /// Whether the input was a kernel log at all. A dead serial line has no incident either.
    bool saw_log() const { return saw_log_; }

    void on_section(const section& given) {
        saw_log_ = saw_log_ || given.format() == format::call_trace || given.format() == format::initcalls;
    }

    void on_note(const note& given) {
        if (given.kind() != note_kind::incident) return;
        const detail::span heading = detail::span_in(given.text());
        if (given.reason() == reason::panic && panic_line_ == 0 && follows_report(heading)) {
            // Older kernels panic before they print a warning's stack, so the panic's must serve both.
            panic_line_ = given.line();
            panic_heading_.keep(given.text());
            if (!is_open_) finish();
            return;
        }
        finish();
        begin(given.reason(), given.line(), given.text());
        is_open_ = true;
        report_.size_ = 0;
        // These name the function in their first line, which is all that is left if the stack is lost.
        const char* const offset = detail::find_literal(heading.begin, heading.end, "+0x");
        if (offset != heading.end && (given.reason() == reason::warning || given.reason() == reason::sanitizer))
            add(detail::span{detail::back_over_token(heading.begin, offset), offset});
    }

    void on_sample(const sample& given) {
        takes_frames_ = is_open_ && given.reason() != reason::none;
        // lockdep lists where each lock was taken, and only then the stack that it complains of.
        const text caption = given.heading();
        const text first_line = report_.heading();
        const bool has_no_caption =
            caption.size() <= first_line.size() && caption == text(first_line.data(), caption.size());
        is_last_stack_ = report_.reason_ != reason::locking || has_no_caption ||
                         detail::starts_with(detail::span_in(caption), "stack backtrace");
        if (takes_frames_ && report_.reason_ == reason::locking) report_.size_ = 0;
    }

    /// Inlined frames are left out, so that a log gives the same whether it was decoded or not.
    void on_frame(const frame& given) {
        if (takes_frames_ && !given.unreliable() && !given.inlined()) add(detail::span_in(given.name()));
    }

    void on_stack_end(const stack_end& /*given*/) {
        if (takes_frames_ && is_last_stack_ && report_.size_ != 0) finish();
        takes_frames_ = false;
    }

private:
    void begin(reason why, uint64_t line, text heading) {
        report_.reason_ = why;
        report_.line_ = line;
        report_.heading_.keep(heading);
    }

    bool follows_report(detail::span panic) const {
        if (report_.reason_ == reason::none || report_.reason_ == reason::panic) return false;
        if (report_.reason_ == reason::oops && detail::contains(panic, "kill")) return true;  // init, or an interrupt
        if (report_.reason_ == reason::out_of_memory && detail::contains(panic, " memory")) return true;
        for (const char* sign = "Fatal exception\0panic_on_\0hung_task\0softlockup\0Hard LOCKUP\0RCU Stall\0=panic\0";
             *sign != '\0'; sign = detail::next_string(sign)) {
            if (detail::contains(panic, sign)) return true;
        }
        return false;
    }

    void add(detail::span printed) {
        const detail::span name = detail::without_compiler_suffix(printed);
        if (name.empty() || report_.size_ == incident::most_frames || detail::is_blameless(name, report_.reason_))
            return;
        report_.frames_[report_.size_].keep(detail::text_of(name));
        // The heading, the registers and the stack may each name the same function.
        if (report_.size_ == 0 || report_.frames_[report_.size_].get() != report_[report_.size_ - 1U]) ++report_.size_;
    }

    Callback& callback_;
    incident report_;
    uint64_t panic_line_ = 0;  ///< Of a panic that waits for the report that it follows; else 0.
    detail::kept_text<128> panic_heading_;
    bool is_open_ = false;  ///< The report has not been given yet.
    bool takes_frames_ = false;
    bool is_last_stack_ = false;
    bool saw_log_ = false;
};

}  // namespace perfcore
// clang-format on
#endif

// The C interface mirrors the C++ one: perfcore::X is perfcore_X_t, and perfcore::X::y() is perfcore_X_y().

#ifdef __cplusplus
typedef bool perfcore_bool_t;
#else
typedef _Bool perfcore_bool_t;
#endif

/// Bytes with no terminator, valid until the callback returns. An absent text has a null `data` and `size` 0.
typedef struct perfcore_text {
    const char* data;
    size_t size;
} perfcore_text_t;

// Values that the text may not give. An absent one has `value` 0. Percentages are in hundredths: 48.37% is 4837.
typedef struct perfcore_maybe_u64 {
    uint64_t value;
    perfcore_bool_t has_value;
} perfcore_maybe_u64_t;
typedef struct perfcore_maybe_u32 {
    uint32_t value;
    perfcore_bool_t has_value;
} perfcore_maybe_u32_t;
typedef struct perfcore_maybe_i32 {
    int32_t value;
    perfcore_bool_t has_value;
} perfcore_maybe_i32_t;
/// 7.35 has `digits` 735 and `decimals` 2.
typedef struct perfcore_maybe_decimal {
    uint64_t digits;
    uint32_t decimals;
    perfcore_bool_t has_value;
} perfcore_maybe_decimal_t;

// The kinds are ints because compilers for Arm disagree on the size of an enum. Later releases may append values.
typedef int perfcore_format_t;
enum {
    PERFCORE_FORMAT_AUTOMATIC = 0,
    PERFCORE_FORMAT_PERF_REPORT = 1,
    PERFCORE_FORMAT_PERF_DIFF = 2,
    PERFCORE_FORMAT_PERF_SCRIPT = 3,
    PERFCORE_FORMAT_FUNCTION_GRAPH = 4,
    PERFCORE_FORMAT_FTRACE_EVENTS = 5,
    PERFCORE_FORMAT_FOLDED = 6,
    PERFCORE_FORMAT_CALL_TRACE = 7,
    PERFCORE_FORMAT_INITCALLS = 8,
    PERFCORE_FORMAT_PERF_STAT = 9,
    PERFCORE_FORMAT_BPF_STACKS = 10,
    PERFCORE_FORMAT_FUNCTION_PROFILE = 11
};

typedef int perfcore_printer_t;
enum {
    PERFCORE_PRINTER_UNKNOWN = 0,
    PERFCORE_PRINTER_PERF = 1,
    PERFCORE_PRINTER_SIMPLEPERF = 2,
    PERFCORE_PRINTER_KERNEL = 3,
    PERFCORE_PRINTER_TRACE_CMD = 4,
    PERFCORE_PRINTER_UFTRACE = 5,
    PERFCORE_PRINTER_BPFTRACE = 6,
    PERFCORE_PRINTER_BCC = 7
};

/// What a callback returns. Any other value stops.
typedef int perfcore_control_t;
enum { PERFCORE_CONTROL_PROCEED = 0, PERFCORE_CONTROL_PAUSE = 1, PERFCORE_CONTROL_STOP = 2 };

typedef int perfcore_status_t;
enum {
    PERFCORE_STATUS_OK = 0,
    PERFCORE_STATUS_PAUSED = 1,
    PERFCORE_STATUS_STOPPED = 2,
    PERFCORE_STATUS_NOT_TEXT = 3,
    PERFCORE_STATUS_NO_CAPTURE = 4,
    PERFCORE_STATUS_FINISHED = 5
};

typedef int perfcore_problem_code_t;
enum {
    PERFCORE_PROBLEM_UNRECOGNISED = 0,
    PERFCORE_PROBLEM_MALFORMED = 1,
    PERFCORE_PROBLEM_AMBIGUOUS = 2,
    PERFCORE_PROBLEM_OVER_LIMIT = 3,
    PERFCORE_PROBLEM_TRUNCATED = 4,
    PERFCORE_PROBLEM_NOT_TEXT = 5
};

typedef int perfcore_note_kind_t;
enum {
    PERFCORE_NOTE_HEADER = 0,
    PERFCORE_NOTE_COMMENT = 1,
    PERFCORE_NOTE_INTERRUPT_ENTRY = 2,
    PERFCORE_NOTE_INTERRUPT_EXIT = 3,
    PERFCORE_NOTE_TASK_SWITCH = 4,
    PERFCORE_NOTE_LOST_EVENTS = 5,
    PERFCORE_NOTE_SIDE_BAND = 6,
    PERFCORE_NOTE_PRUNED = 7,
    PERFCORE_NOTE_OWN_WEIGHT = 8,
    PERFCORE_NOTE_INCIDENT = 9
};

typedef int perfcore_reason_t;
enum {
    PERFCORE_REASON_NONE = 0,
    PERFCORE_REASON_WARNING = 1,
    PERFCORE_REASON_OOPS = 2,
    PERFCORE_REASON_PANIC = 3,
    PERFCORE_REASON_SANITIZER = 4,
    PERFCORE_REASON_HUNG_TASK = 5,
    PERFCORE_REASON_LOCKUP = 6,
    PERFCORE_REASON_LOCKING = 7,
    PERFCORE_REASON_OUT_OF_MEMORY = 8,
    PERFCORE_REASON_LEAK = 9,
    PERFCORE_REASON_OTHER = 10
};

typedef int perfcore_frame_kind_t;
enum {
    PERFCORE_FRAME_STACK = 0,
    PERFCORE_FRAME_ROOT = 1,
    PERFCORE_FRAME_BRANCH = 2,
    PERFCORE_FRAME_FLAT = 3,
    PERFCORE_FRAME_FOLDED = 4,
    PERFCORE_FRAME_CONTINUATION = 5,
    PERFCORE_FRAME_ENTRY = 6,
    PERFCORE_FRAME_LEAF = 7
};

typedef int perfcore_column_role_t;
enum {
    PERFCORE_COLUMN_OTHER = 0,
    PERFCORE_COLUMN_CHILDREN = 1,
    PERFCORE_COLUMN_SELF = 2,
    PERFCORE_COLUMN_BASELINE = 3,
    PERFCORE_COLUMN_DELTA = 4,
    PERFCORE_COLUMN_SAMPLES = 5,
    PERFCORE_COLUMN_PERIOD = 6,
    PERFCORE_COLUMN_COMM = 7,
    PERFCORE_COLUMN_DSO = 8,
    PERFCORE_COLUMN_SYMBOL = 9
};

// Events are opaque, and end with their callback.
typedef struct perfcore_section perfcore_section_t;
typedef struct perfcore_symbol perfcore_symbol_t;
typedef struct perfcore_sample perfcore_sample_t;
typedef struct perfcore_frame perfcore_frame_t;
typedef struct perfcore_stack_end perfcore_stack_end_t;
typedef struct perfcore_duration perfcore_duration_t;
typedef struct perfcore_note perfcore_note_t;
typedef struct perfcore_problem perfcore_problem_t;

// What each event holds. The C++ class of the same name says what the values mean.
#ifdef __cplusplus
extern "C" {
#endif

uint64_t perfcore_section_line(const perfcore_section_t* event);
perfcore_format_t perfcore_section_format(const perfcore_section_t* event);
perfcore_printer_t perfcore_section_printer(const perfcore_section_t* event);
perfcore_text_t perfcore_section_name(const perfcore_section_t* event);
perfcore_maybe_u64_t perfcore_section_period(const perfcore_section_t* event);
perfcore_maybe_u64_t perfcore_section_samples(const perfcore_section_t* event);
perfcore_bool_t perfcore_section_samples_are_rounded(const perfcore_section_t* event);
perfcore_maybe_u64_t perfcore_section_lost(const perfcore_section_t* event);
size_t perfcore_section_column_count(const perfcore_section_t* event);
perfcore_text_t perfcore_section_column_title(const perfcore_section_t* event, size_t index);
perfcore_column_role_t perfcore_section_column_role(const perfcore_section_t* event, size_t index);

uint64_t perfcore_symbol_line(const perfcore_symbol_t* event);
perfcore_text_t perfcore_symbol_name(const perfcore_symbol_t* event);
perfcore_bool_t perfcore_symbol_name_is_cut(const perfcore_symbol_t* event);
perfcore_text_t perfcore_symbol_comm(const perfcore_symbol_t* event);
perfcore_text_t perfcore_symbol_dso(const perfcore_symbol_t* event);
/// '\0' if the row has none.
char perfcore_symbol_level(const perfcore_symbol_t* event);
perfcore_maybe_u64_t perfcore_symbol_address(const perfcore_symbol_t* event);
perfcore_maybe_i32_t perfcore_symbol_tid(const perfcore_symbol_t* event);
perfcore_maybe_i32_t perfcore_symbol_children(const perfcore_symbol_t* event);
perfcore_maybe_i32_t perfcore_symbol_self(const perfcore_symbol_t* event);
perfcore_maybe_i32_t perfcore_symbol_baseline(const perfcore_symbol_t* event);
perfcore_maybe_i32_t perfcore_symbol_delta(const perfcore_symbol_t* event);
perfcore_maybe_u64_t perfcore_symbol_samples(const perfcore_symbol_t* event);
perfcore_maybe_u64_t perfcore_symbol_period(const perfcore_symbol_t* event);
uint32_t perfcore_symbol_depth(const perfcore_symbol_t* event);
perfcore_bool_t perfcore_symbol_is_subtotal(const perfcore_symbol_t* event);
perfcore_maybe_decimal_t perfcore_symbol_value(const perfcore_symbol_t* event);
perfcore_text_t perfcore_symbol_unit(const perfcore_symbol_t* event);
perfcore_maybe_u32_t perfcore_symbol_cpu(const perfcore_symbol_t* event);
perfcore_maybe_u64_t perfcore_symbol_time_ns(const perfcore_symbol_t* event);
perfcore_maybe_u64_t perfcore_symbol_nanoseconds(const perfcore_symbol_t* event);
perfcore_maybe_u64_t perfcore_symbol_self_nanoseconds(const perfcore_symbol_t* event);
size_t perfcore_symbol_column_count(const perfcore_symbol_t* event);
perfcore_text_t perfcore_symbol_column_title(const perfcore_symbol_t* event, size_t index);
perfcore_text_t perfcore_symbol_column_value(const perfcore_symbol_t* event, size_t index);
perfcore_column_role_t perfcore_symbol_column_role(const perfcore_symbol_t* event, size_t index);

uint64_t perfcore_sample_line(const perfcore_sample_t* event);
perfcore_text_t perfcore_sample_name(const perfcore_sample_t* event);
perfcore_text_t perfcore_sample_comm(const perfcore_sample_t* event);
perfcore_maybe_i32_t perfcore_sample_pid(const perfcore_sample_t* event);
perfcore_maybe_i32_t perfcore_sample_tid(const perfcore_sample_t* event);
perfcore_maybe_i32_t perfcore_sample_tgid(const perfcore_sample_t* event);
perfcore_maybe_u32_t perfcore_sample_cpu(const perfcore_sample_t* event);
perfcore_maybe_u64_t perfcore_sample_time_ns(const perfcore_sample_t* event);
perfcore_maybe_u64_t perfcore_sample_period(const perfcore_sample_t* event);
perfcore_text_t perfcore_sample_payload(const perfcore_sample_t* event);
perfcore_reason_t perfcore_sample_reason(const perfcore_sample_t* event);
perfcore_text_t perfcore_sample_heading(const perfcore_sample_t* event);

uint64_t perfcore_frame_line(const perfcore_frame_t* event);
perfcore_text_t perfcore_frame_name(const perfcore_frame_t* event);
perfcore_bool_t perfcore_frame_name_is_cut(const perfcore_frame_t* event);
uint32_t perfcore_frame_depth(const perfcore_frame_t* event);
perfcore_text_t perfcore_frame_dso(const perfcore_frame_t* event);
perfcore_maybe_u32_t perfcore_frame_cpu(const perfcore_frame_t* event);
perfcore_maybe_i32_t perfcore_frame_pid(const perfcore_frame_t* event);
perfcore_text_t perfcore_frame_comm(const perfcore_frame_t* event);
perfcore_maybe_u64_t perfcore_frame_time_ns(const perfcore_frame_t* event);
perfcore_maybe_i32_t perfcore_frame_task(const perfcore_frame_t* event);
perfcore_maybe_u32_t perfcore_frame_track(const perfcore_frame_t* event);
perfcore_frame_kind_t perfcore_frame_kind(const perfcore_frame_t* event);
perfcore_maybe_i32_t perfcore_frame_percent(const perfcore_frame_t* event);
perfcore_maybe_u64_t perfcore_frame_count(const perfcore_frame_t* event);
perfcore_maybe_u64_t perfcore_frame_address(const perfcore_frame_t* event);
perfcore_maybe_u64_t perfcore_frame_offset(const perfcore_frame_t* event);
perfcore_bool_t perfcore_frame_inlined(const perfcore_frame_t* event);
perfcore_bool_t perfcore_frame_unreliable(const perfcore_frame_t* event);
perfcore_text_t perfcore_frame_source(const perfcore_frame_t* event);
perfcore_text_t perfcore_frame_arguments(const perfcore_frame_t* event);
perfcore_text_t perfcore_frame_caller(const perfcore_frame_t* event);

uint64_t perfcore_stack_end_line(const perfcore_stack_end_t* event);
perfcore_maybe_u64_t perfcore_stack_end_period(const perfcore_stack_end_t* event);
perfcore_maybe_decimal_t perfcore_stack_end_weight(const perfcore_stack_end_t* event);
perfcore_text_t perfcore_stack_end_comm(const perfcore_stack_end_t* event);

uint64_t perfcore_duration_line(const perfcore_duration_t* event);
perfcore_text_t perfcore_duration_name(const perfcore_duration_t* event);
perfcore_bool_t perfcore_duration_name_is_cut(const perfcore_duration_t* event);
uint32_t perfcore_duration_depth(const perfcore_duration_t* event);
perfcore_text_t perfcore_duration_dso(const perfcore_duration_t* event);
perfcore_maybe_u32_t perfcore_duration_cpu(const perfcore_duration_t* event);
perfcore_maybe_i32_t perfcore_duration_pid(const perfcore_duration_t* event);
perfcore_text_t perfcore_duration_comm(const perfcore_duration_t* event);
perfcore_maybe_u64_t perfcore_duration_time_ns(const perfcore_duration_t* event);
perfcore_maybe_i32_t perfcore_duration_task(const perfcore_duration_t* event);
perfcore_maybe_u32_t perfcore_duration_track(const perfcore_duration_t* event);
perfcore_maybe_u64_t perfcore_duration_nanoseconds(const perfcore_duration_t* event);
perfcore_maybe_u64_t perfcore_duration_self_nanoseconds(const perfcore_duration_t* event);
perfcore_text_t perfcore_duration_retval(const perfcore_duration_t* event);
perfcore_bool_t perfcore_duration_is_leaf(const perfcore_duration_t* event);
perfcore_bool_t perfcore_duration_is_matched(const perfcore_duration_t* event);

uint64_t perfcore_note_line(const perfcore_note_t* event);
perfcore_note_kind_t perfcore_note_kind(const perfcore_note_t* event);
perfcore_text_t perfcore_note_text(const perfcore_note_t* event);
perfcore_maybe_u32_t perfcore_note_cpu(const perfcore_note_t* event);
perfcore_maybe_i32_t perfcore_note_pid(const perfcore_note_t* event);
perfcore_text_t perfcore_note_comm(const perfcore_note_t* event);
perfcore_maybe_u64_t perfcore_note_time_ns(const perfcore_note_t* event);
perfcore_maybe_u64_t perfcore_note_lost(const perfcore_note_t* event);
perfcore_reason_t perfcore_note_reason(const perfcore_note_t* event);

uint64_t perfcore_problem_line(const perfcore_problem_t* event);
perfcore_problem_code_t perfcore_problem_code(const perfcore_problem_t* event);
const char* perfcore_problem_message(const perfcore_problem_t* event);
uint64_t perfcore_problem_offset(const perfcore_problem_t* event);
perfcore_text_t perfcore_problem_encoding(const perfcore_problem_t* event);

#ifdef __cplusplus
}
#endif

// Enough for a parser of perfcore::default_config, full_config, small_config, console_config and oops_config.
#define PERFCORE_DEFAULT_STORAGE_BYTES (131072UL + 64 * sizeof(void*) + PERFCORE_DETAIL_GUARD_BYTES)
#define PERFCORE_FULL_STORAGE_BYTES (PERFCORE_DEFAULT_STORAGE_BYTES + 8192)
#define PERFCORE_SMALL_STORAGE_BYTES (2304 + 64 * sizeof(void*) + PERFCORE_DETAIL_GUARD_BYTES)
#define PERFCORE_CONSOLE_STORAGE_BYTES (13312 + 64 * sizeof(void*) + PERFCORE_DETAIL_GUARD_BYTES)
#define PERFCORE_OOPS_STORAGE_BYTES (1024 + 64 * sizeof(void*) + PERFCORE_DETAIL_GUARD_BYTES)

/// A type of at least this size that is aligned for a parser: `static PERFCORE_STORAGE(4096) storage;`
#define PERFCORE_STORAGE(size)       \
    union {                          \
        unsigned char bytes[(size)]; \
        uint64_t number;             \
        void* pointer;               \
    }

#ifdef __cplusplus
extern "C" {
#endif

typedef struct perfcore_parser perfcore_parser_t;

/// Leave null the ones that you do not need. A callback must not call the parser that called it.
/// Later releases may append members, so start from zeros or use designated initialisers.
typedef struct perfcore_callbacks {
    perfcore_control_t (*on_section)(void* context, const perfcore_section_t* event);
    perfcore_control_t (*on_symbol)(void* context, const perfcore_symbol_t* event);
    perfcore_control_t (*on_sample)(void* context, const perfcore_sample_t* event);
    perfcore_control_t (*on_frame)(void* context, const perfcore_frame_t* event);
    perfcore_control_t (*on_stack_end)(void* context, const perfcore_stack_end_t* event);
    perfcore_control_t (*on_duration)(void* context, const perfcore_duration_t* event);
    perfcore_control_t (*on_note)(void* context, const perfcore_note_t* event);
    perfcore_control_t (*on_problem)(void* context, const perfcore_problem_t* event);
} perfcore_callbacks_t;

/// What a parser needs, in the configuration that the implementing file chose. malloc() aligns well enough.
size_t perfcore_storage_size(void);
size_t perfcore_storage_alignment(void);

/// Builds a parser in `storage`, which must not move while it is used. There is nothing to destroy afterwards.
/// The callbacks are copied: pass `sizeof` the table, which tells the ones that your program knows of.
/// Returns null if the storage is null, too small or misaligned, or `expected` is a format that was not built.
perfcore_parser_t* perfcore_init(void* storage, size_t storage_size, const perfcore_callbacks_t* callbacks,
                                 size_t callbacks_size, void* context, perfcore_format_t expected);

/// Delivers the events of every line that ends in this chunk. Keeps no pointer into it.
/// After a pause, call it again with the bytes that were not consumed, which may be none.
perfcore_status_t perfcore_feed(perfcore_parser_t* parser, const char* data, size_t size);
/// The line has gone quiet: delivers all that waits only for more input, and goes on. After a pause, call it again.
perfcore_status_t perfcore_flush(perfcore_parser_t* parser);
/// Bytes were lost here. Raises a problem; no value is made of text from both sides. After a pause, call it again.
perfcore_status_t perfcore_gap(perfcore_parser_t* parser);
/// Ends the input, and delivers what was waiting for more. After a pause, call it again.
perfcore_status_t perfcore_finish(perfcore_parser_t* parser);
/// Feeds and finishes. After a pause, feed any bytes that were not consumed, and finish.
perfcore_status_t perfcore_parse(perfcore_parser_t* parser, const char* data, size_t size);

// Where the last of those calls ended.
/// How many bytes of its chunk were taken: all of them, if the status was ok.
size_t perfcore_consumed(const perfcore_parser_t* parser);
/// How many bytes were taken since the input began.
uint64_t perfcore_offset(const perfcore_parser_t* parser);
/// The last line that was read, from 1.
uint64_t perfcore_line(const perfcore_parser_t* parser);
/// How many problems there have been since the input began.
uint64_t perfcore_problems(const perfcore_parser_t* parser);

/// Forgets the input, to read another of the same expected format.
void perfcore_reset(perfcore_parser_t* parser);
/// The same with another format. Returns false, and changes nothing, if `expected` is a format that was not built.
perfcore_bool_t perfcore_reset_to(perfcore_parser_t* parser, perfcore_format_t expected);

perfcore_bool_t perfcore_text_equals(perfcore_text_t text, const char* terminated);

// These strings are terminated, and valid for ever. An unknown value gives "".
const char* perfcore_name_of_format(perfcore_format_t value);
const char* perfcore_name_of_printer(perfcore_printer_t value);
const char* perfcore_name_of_status(perfcore_status_t value);
const char* perfcore_name_of_problem_code(perfcore_problem_code_t value);
const char* perfcore_name_of_note_kind(perfcore_note_kind_t value);
const char* perfcore_name_of_reason(perfcore_reason_t value);
const char* perfcore_name_of_frame_kind(perfcore_frame_kind_t value);
/// The PERFCORE_VERSION_STRING that the implementing file was compiled with.
const char* perfcore_version(void);

#ifdef __cplusplus
}
#endif

// The toolkit. The C++ class of the same name says what each part does.
//
// Each perfcore_add_ function builds a part in `storage`, which must not move while the parser is used, and puts it
// before the parser's callbacks and the parts that were added earlier. So add spans last, and a profile counts them.
// The size of the storage sets the capacity. They fail if it is null, misaligned, or too small for a capacity of 1.
//
// Add each part once, after perfcore_init() and before the first byte is fed. The parts stay through perfcore_reset(),
// and need no freeing. Each copies the names that it keeps, and keeps no string that you pass.

// Enough storage for at least so many names, frames, open spans or tasks. Use them with PERFCORE_STORAGE.
#define PERFCORE_PROFILE_BYTES(names) (1024 + 184UL * (names))
#define PERFCORE_STACKS_BYTES(frames) (1024 + 104UL * (frames))
#define PERFCORE_SPANS_BYTES(open) (512 + 256UL * (open))
#define PERFCORE_WAITS_BYTES(tasks) (512 + 136UL * (tasks))

#ifdef __cplusplus
extern "C" {
#endif

typedef struct perfcore_maybe_i64 {
    int64_t value;
    perfcore_bool_t has_value;
} perfcore_maybe_i64_t;

typedef struct perfcore_payload_field {
    perfcore_text_t key;
    perfcore_text_t value;
} perfcore_payload_field_t;

// Each stores the first `room` names, outermost first, and returns how many there are.
// These texts, and those of fields, end with the callback.
size_t perfcore_frame_ancestors(const perfcore_frame_t* event, perfcore_text_t* names, size_t room);
size_t perfcore_duration_ancestors(const perfcore_duration_t* event, perfcore_text_t* names, size_t room);

perfcore_text_t perfcore_sample_field(const perfcore_sample_t* event, const char* key);
/// Stores the first `room` fields, and returns how many there are.
size_t perfcore_sample_fields(const perfcore_sample_t* event, perfcore_payload_field_t* fields, size_t room);

perfcore_maybe_i64_t perfcore_text_as_signed(perfcore_text_t text);
perfcore_maybe_u64_t perfcore_text_as_unsigned(perfcore_text_t text);
perfcore_maybe_u64_t perfcore_text_as_hex(perfcore_text_t text);

typedef struct perfcore_profile perfcore_profile_t;

/// For a name that the profile lacks, `name.data` is null and each figure is absent. An absent figure has the value
/// UINT64_MAX, so test `has_value` before any arithmetic. `name` has the first 64 bytes, and lies in the profile.
typedef struct perfcore_function_cost {
    perfcore_text_t name;
    perfcore_bool_t name_is_cut;
    perfcore_maybe_u64_t calls;
    perfcore_maybe_u64_t total;
    perfcore_maybe_u64_t self;
    perfcore_maybe_u64_t slowest;
    perfcore_maybe_u64_t slowest_line;
    perfcore_maybe_u64_t most_self;
} perfcore_function_cost_t;

typedef int perfcore_cost_order_t;
enum { PERFCORE_COST_SELF = 0, PERFCORE_COST_TOTAL = 1, PERFCORE_COST_CALLS = 2, PERFCORE_COST_SLOWEST = 3 };

/// `event` may be null, for the first in the input. perfcore_reset() keeps the sums. Returns null if it fails.
/// The texts that a profile gives last until it is cleared or the parser is fed again.
perfcore_profile_t* perfcore_add_profile(perfcore_parser_t* parser, void* storage, size_t storage_size,
                                         const char* event);
perfcore_function_cost_t perfcore_profile_find(const perfcore_profile_t* profile, const char* name);
/// The same for a name with no terminator, as events give. One that was cut is not found.
perfcore_function_cost_t perfcore_profile_find_text(const perfcore_profile_t* profile, perfcore_text_t name);
size_t perfcore_profile_size(const perfcore_profile_t* profile);
perfcore_function_cost_t perfcore_profile_at(const perfcore_profile_t* profile, size_t rank);
void perfcore_profile_sort_by(perfcore_profile_t* profile, perfcore_cost_order_t order);
perfcore_function_cost_t perfcore_profile_overflow(const perfcore_profile_t* profile);
/// Cut to 64 bytes.
perfcore_text_t perfcore_profile_event(const perfcore_profile_t* profile);
uint64_t perfcore_profile_unlisted(const perfcore_profile_t* profile);
uint32_t perfcore_profile_decimals(const perfcore_profile_t* profile);
uint64_t perfcore_profile_left_out(const perfcore_profile_t* profile);
uint64_t perfcore_profile_problems(const perfcore_profile_t* profile);
void perfcore_profile_clear(perfcore_profile_t* profile);

/// It ends with its callback, as do its texts. Its event is cut to 128 bytes, and its command to 32.
typedef struct perfcore_whole_stack perfcore_whole_stack_t;

typedef int perfcore_graph_order_t;
enum { PERFCORE_GRAPH_ORDER_ASSUMED = 0, PERFCORE_GRAPH_ORDER_CALLER = 1, PERFCORE_GRAPH_ORDER_CALLEE = 2 };
typedef int perfcore_graph_mode_t;
enum { PERFCORE_GRAPH_MODE_GRAPH = 0, PERFCORE_GRAPH_MODE_FRACTAL = 1 };

/// The names of a stack share 64 bytes for each frame of the capacity. It also fails for a null `on_stack`, or an
/// unknown order or mode.
perfcore_bool_t perfcore_add_stacks(perfcore_parser_t* parser, void* storage, size_t storage_size,
                                    perfcore_control_t (*on_stack)(void* context, const perfcore_whole_stack_t* stack),
                                    void* context, perfcore_graph_order_t order, perfcore_graph_mode_t mode);
size_t perfcore_whole_stack_size(const perfcore_whole_stack_t* stack);
perfcore_text_t perfcore_whole_stack_at(const perfcore_whole_stack_t* stack, size_t index);
uint64_t perfcore_whole_stack_weight(const perfcore_whole_stack_t* stack);
uint32_t perfcore_whole_stack_decimals(const perfcore_whole_stack_t* stack);
perfcore_text_t perfcore_whole_stack_event(const perfcore_whole_stack_t* stack);
perfcore_text_t perfcore_whole_stack_comm(const perfcore_whole_stack_t* stack);
perfcore_bool_t perfcore_whole_stack_is_cut(const perfcore_whole_stack_t* stack);

/// Returns how many spans can be open at one time, or 0 if it fails. Their tracks are below twice that.
/// A name past 128 bytes is cut, with a problem.
uint32_t perfcore_add_spans(perfcore_parser_t* parser, void* storage, size_t storage_size);

enum { PERFCORE_WAIT_OFF_CPU = 0, PERFCORE_WAIT_WAKEUP = 1 };
enum { PERFCORE_STATE_UNKNOWN = 0, PERFCORE_STATE_SLEEPING = 1, PERFCORE_STATE_IO = 2, PERFCORE_STATE_PREEMPTED = 3 };
enum { PERFCORE_FLAW_NONE = 0, PERFCORE_FLAW_NO_START = 1, PERFCORE_FLAW_NO_END = 2, PERFCORE_FLAW_LOST_EVENTS = 3 };

typedef struct perfcore_task_wait {
    int kind, state, flaw;
    int32_t task;
    perfcore_text_t comm;
    uint32_t track;
    perfcore_maybe_u32_t cpu;
    perfcore_maybe_u64_t begin_ns, nanoseconds;
    uint64_t line;
} perfcore_task_wait_t;

typedef struct perfcore_waits perfcore_waits_t;

/// Returns null if it fails, as it also does for a null `on_wait`.
perfcore_waits_t* perfcore_add_waits(perfcore_parser_t* parser, void* storage, size_t storage_size,
                                     void (*on_wait)(void* context, const perfcore_task_wait_t* wait), void* context);
void perfcore_waits_finish(perfcore_waits_t* waits);
perfcore_maybe_u32_t perfcore_waits_leaving(const perfcore_waits_t* waits);

#ifdef __cplusplus
}
#endif

#endif  // PERFCORE_HPP

// One C++ file of a program defines PERFCORE_IMPLEMENTATION to provide the C functions, and the engine for files that
// define PERFCORE_COMPILED. It may also define PERFCORE_CONFIG as a configuration type, and PERFCORE_STORAGE_BYTES as a
// size that the parser is checked to fit.
// This is outside the guard, so that the file can include the header once to derive its configuration, and again.
#if defined(__cplusplus) && (!defined(PERFCORE_COMPILED) || defined(PERFCORE_IMPLEMENTATION)) && \
    !defined(PERFCORE_DETAIL_HAS_ENGINE)
#define PERFCORE_DETAIL_HAS_ENGINE

namespace perfcore {
namespace detail {

template <class Config, class Values>
status run_shared_engine(engine<Config>& reader, span& input, const any_handler& target, Values /*agreed*/) {
    return run_engine(reader, input, target);
}

}  // namespace detail
}  // namespace perfcore
#endif

#if defined(PERFCORE_IMPLEMENTATION) && !defined(PERFCORE_DETAIL_IMPLEMENTED)
#define PERFCORE_DETAIL_IMPLEMENTED
#ifdef __cplusplus

namespace perfcore {
namespace detail {

inline perfcore_text_t to_c(text value) { return {value.data(), value.size()}; }
inline perfcore_maybe_u64_t to_c(maybe<uint64_t> number) { return {number.value(), number.has_value()}; }
inline perfcore_maybe_u32_t to_c(maybe<uint32_t> number) { return {number.value(), number.has_value()}; }
inline perfcore_maybe_i32_t to_c(maybe<int32_t> number) { return {number.value(), number.has_value()}; }
inline perfcore_maybe_i32_t to_c(maybe<percentage> share) { return {share.value().hundredths(), share.has_value()}; }
inline perfcore_maybe_decimal_t to_c(maybe<decimal> number) {
    return {number.value().digits(), number.value().decimals(), number.has_value()};
}
inline char to_c(maybe<char> level) { return level.value(); }
inline int to_c(format value) { return static_cast<int>(value); }
inline int to_c(printer value) { return static_cast<int>(value); }
inline int to_c(status value) { return static_cast<int>(value); }
inline int to_c(problem_code value) { return static_cast<int>(value); }
inline int to_c(note_kind value) { return static_cast<int>(value); }
inline int to_c(reason value) { return static_cast<int>(value); }
inline int to_c(frame_kind value) { return static_cast<int>(value); }
inline int to_c(column_role value) { return static_cast<int>(value); }
inline int to_c(wait_kind value) { return static_cast<int>(value); }
inline int to_c(wait_state value) { return static_cast<int>(value); }
inline int to_c(wait_flaw value) { return static_cast<int>(value); }
template <class Plain>
Plain to_c(Plain value) {
    return value;
}

/// An int that does not fit the enum must not wrap round to one of its values.
template <class Enum>
const char* name_of_int(int value) {
    return value >= 0 && value <= 0xff ? name_of(static_cast<Enum>(value)) : "";
}

inline bool is_format(perfcore_format_t value) { return *name_of_int<format>(value) != '\0'; }

inline control control_of(perfcore_control_t value) {
    if (value == PERFCORE_CONTROL_PROCEED) return control::proceed;
    return value == PERFCORE_CONTROL_PAUSE ? control::pause : control::stop;
}

}  // namespace detail
}  // namespace perfcore

// NOLINTBEGIN(misc-definitions-in-headers): one file of a program defines PERFCORE_IMPLEMENTATION.

// Each takes its result type from its declaration.
#define PERFCORE_DETAIL_ACCESSOR(X, y)                                                        \
    decltype(perfcore_##X##_##y(nullptr)) perfcore_##X##_##y(const perfcore_##X##_t* event) { \
        return perfcore::detail::to_c(reinterpret_cast<const perfcore::X*>(event)->y());      \
    }
#define PERFCORE_DETAIL_COLUMN_ACCESSOR(X, y)                                                                \
    decltype(perfcore_##X##_column_##y(nullptr, 0)) perfcore_##X##_column_##y(const perfcore_##X##_t* event, \
                                                                              size_t index) {                \
        return perfcore::detail::to_c(reinterpret_cast<const perfcore::X*>(event)->column_at(index).y());    \
    }

PERFCORE_DETAIL_ACCESSOR(section, line)
PERFCORE_DETAIL_ACCESSOR(section, format)
PERFCORE_DETAIL_ACCESSOR(section, printer)
PERFCORE_DETAIL_ACCESSOR(section, name)
PERFCORE_DETAIL_ACCESSOR(section, period)
PERFCORE_DETAIL_ACCESSOR(section, samples)
PERFCORE_DETAIL_ACCESSOR(section, samples_are_rounded)
PERFCORE_DETAIL_ACCESSOR(section, lost)
PERFCORE_DETAIL_ACCESSOR(section, column_count)
PERFCORE_DETAIL_COLUMN_ACCESSOR(section, title)
PERFCORE_DETAIL_COLUMN_ACCESSOR(section, role)

PERFCORE_DETAIL_ACCESSOR(symbol, line)
PERFCORE_DETAIL_ACCESSOR(symbol, name)
PERFCORE_DETAIL_ACCESSOR(symbol, name_is_cut)
PERFCORE_DETAIL_ACCESSOR(symbol, comm)
PERFCORE_DETAIL_ACCESSOR(symbol, dso)
PERFCORE_DETAIL_ACCESSOR(symbol, level)
PERFCORE_DETAIL_ACCESSOR(symbol, address)
PERFCORE_DETAIL_ACCESSOR(symbol, tid)
PERFCORE_DETAIL_ACCESSOR(symbol, children)
PERFCORE_DETAIL_ACCESSOR(symbol, self)
PERFCORE_DETAIL_ACCESSOR(symbol, baseline)
PERFCORE_DETAIL_ACCESSOR(symbol, delta)
PERFCORE_DETAIL_ACCESSOR(symbol, samples)
PERFCORE_DETAIL_ACCESSOR(symbol, period)
PERFCORE_DETAIL_ACCESSOR(symbol, depth)
PERFCORE_DETAIL_ACCESSOR(symbol, is_subtotal)
PERFCORE_DETAIL_ACCESSOR(symbol, value)
PERFCORE_DETAIL_ACCESSOR(symbol, unit)
PERFCORE_DETAIL_ACCESSOR(symbol, cpu)
PERFCORE_DETAIL_ACCESSOR(symbol, time_ns)
PERFCORE_DETAIL_ACCESSOR(symbol, nanoseconds)
PERFCORE_DETAIL_ACCESSOR(symbol, self_nanoseconds)
PERFCORE_DETAIL_ACCESSOR(symbol, column_count)
PERFCORE_DETAIL_COLUMN_ACCESSOR(symbol, title)
PERFCORE_DETAIL_COLUMN_ACCESSOR(symbol, value)
PERFCORE_DETAIL_COLUMN_ACCESSOR(symbol, role)

PERFCORE_DETAIL_ACCESSOR(sample, line)
PERFCORE_DETAIL_ACCESSOR(sample, name)
PERFCORE_DETAIL_ACCESSOR(sample, comm)
PERFCORE_DETAIL_ACCESSOR(sample, pid)
PERFCORE_DETAIL_ACCESSOR(sample, tid)
PERFCORE_DETAIL_ACCESSOR(sample, tgid)
PERFCORE_DETAIL_ACCESSOR(sample, cpu)
PERFCORE_DETAIL_ACCESSOR(sample, time_ns)
PERFCORE_DETAIL_ACCESSOR(sample, period)
PERFCORE_DETAIL_ACCESSOR(sample, payload)
PERFCORE_DETAIL_ACCESSOR(sample, reason)
PERFCORE_DETAIL_ACCESSOR(sample, heading)

PERFCORE_DETAIL_ACCESSOR(frame, line)
PERFCORE_DETAIL_ACCESSOR(frame, name)
PERFCORE_DETAIL_ACCESSOR(frame, name_is_cut)
PERFCORE_DETAIL_ACCESSOR(frame, depth)
PERFCORE_DETAIL_ACCESSOR(frame, dso)
PERFCORE_DETAIL_ACCESSOR(frame, cpu)
PERFCORE_DETAIL_ACCESSOR(frame, pid)
PERFCORE_DETAIL_ACCESSOR(frame, comm)
PERFCORE_DETAIL_ACCESSOR(frame, time_ns)
PERFCORE_DETAIL_ACCESSOR(frame, task)
PERFCORE_DETAIL_ACCESSOR(frame, track)
PERFCORE_DETAIL_ACCESSOR(frame, kind)
PERFCORE_DETAIL_ACCESSOR(frame, percent)
PERFCORE_DETAIL_ACCESSOR(frame, count)
PERFCORE_DETAIL_ACCESSOR(frame, address)
PERFCORE_DETAIL_ACCESSOR(frame, offset)
PERFCORE_DETAIL_ACCESSOR(frame, inlined)
PERFCORE_DETAIL_ACCESSOR(frame, unreliable)
PERFCORE_DETAIL_ACCESSOR(frame, source)
PERFCORE_DETAIL_ACCESSOR(frame, arguments)
PERFCORE_DETAIL_ACCESSOR(frame, caller)

PERFCORE_DETAIL_ACCESSOR(stack_end, line)
PERFCORE_DETAIL_ACCESSOR(stack_end, period)
PERFCORE_DETAIL_ACCESSOR(stack_end, weight)
PERFCORE_DETAIL_ACCESSOR(stack_end, comm)

PERFCORE_DETAIL_ACCESSOR(duration, line)
PERFCORE_DETAIL_ACCESSOR(duration, name)
PERFCORE_DETAIL_ACCESSOR(duration, name_is_cut)
PERFCORE_DETAIL_ACCESSOR(duration, depth)
PERFCORE_DETAIL_ACCESSOR(duration, dso)
PERFCORE_DETAIL_ACCESSOR(duration, cpu)
PERFCORE_DETAIL_ACCESSOR(duration, pid)
PERFCORE_DETAIL_ACCESSOR(duration, comm)
PERFCORE_DETAIL_ACCESSOR(duration, time_ns)
PERFCORE_DETAIL_ACCESSOR(duration, task)
PERFCORE_DETAIL_ACCESSOR(duration, track)
PERFCORE_DETAIL_ACCESSOR(duration, nanoseconds)
PERFCORE_DETAIL_ACCESSOR(duration, self_nanoseconds)
PERFCORE_DETAIL_ACCESSOR(duration, retval)
PERFCORE_DETAIL_ACCESSOR(duration, is_leaf)
PERFCORE_DETAIL_ACCESSOR(duration, is_matched)

PERFCORE_DETAIL_ACCESSOR(note, line)
PERFCORE_DETAIL_ACCESSOR(note, kind)
PERFCORE_DETAIL_ACCESSOR(note, text)
PERFCORE_DETAIL_ACCESSOR(note, cpu)
PERFCORE_DETAIL_ACCESSOR(note, pid)
PERFCORE_DETAIL_ACCESSOR(note, comm)
PERFCORE_DETAIL_ACCESSOR(note, time_ns)
PERFCORE_DETAIL_ACCESSOR(note, lost)
PERFCORE_DETAIL_ACCESSOR(note, reason)

PERFCORE_DETAIL_ACCESSOR(problem, line)
PERFCORE_DETAIL_ACCESSOR(problem, code)
PERFCORE_DETAIL_ACCESSOR(problem, message)
PERFCORE_DETAIL_ACCESSOR(problem, offset)
PERFCORE_DETAIL_ACCESSOR(problem, encoding)

#undef PERFCORE_DETAIL_ACCESSOR
#undef PERFCORE_DETAIL_COLUMN_ACCESSOR
// NOLINTEND(misc-definitions-in-headers)

namespace perfcore {
namespace detail {

/// Hands each event to a table of C callbacks.
class c_handler : public handler {
public:
    /// A caller from another release has a shorter or a longer table: only the members that both know are taken.
    c_handler(const perfcore_callbacks_t* table, size_t table_size, void* context) : table_(), context_(context) {
        const size_t member = sizeof(table_.on_section);
        const size_t shared = table_size < sizeof(table_) ? table_size / member * member : sizeof(table_);
        const auto* const from = reinterpret_cast<const unsigned char*>(table);
        auto* const to = reinterpret_cast<unsigned char*>(&table_);
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): it cannot see a pointer as bytes.
        for (size_t i = 0; table != nullptr && i < shared; ++i) to[i] = from[i];
    }

    control on_section(const section& event) const { return call(table_.on_section, &event); }
    control on_symbol(const symbol& event) const { return call(table_.on_symbol, &event); }
    control on_sample(const sample& event) const { return call(table_.on_sample, &event); }
    control on_frame(const frame& event) const { return call(table_.on_frame, &event); }
    control on_stack_end(const stack_end& event) const { return call(table_.on_stack_end, &event); }
    control on_duration(const duration& event) const { return call(table_.on_duration, &event); }
    control on_note(const note& event) const { return call(table_.on_note, &event); }
    control on_problem(const problem& event) const { return call(table_.on_problem, &event); }

private:
    template <class Opaque>
    control call(perfcore_control_t (*callback)(void*, const Opaque*), const void* event) const {
        if (callback == nullptr) return control::proceed;
        return control_of(callback(context_, static_cast<const Opaque*>(event)));
    }

    perfcore_callbacks_t table_;
    void* context_;
};

/// Even a build for size uses the shared engine here, or the implementing file would hold two.
template <class Config>
status run(engine<Config>& reader, span& input, c_handler& target) {
    return run_shared(reader, input, target);
}

/// What a C caller's storage holds.
template <class Config>
struct c_parser {
    c_parser(const c_handler& handler, format expected)
        : last(status::ok, 0, 0, 0, 0), callbacks(handler), reader(callbacks, expected) {}

    /// Stands in for the placement form of <new>, which a bare toolchain may lack.
    static void* operator new(size_t /*size*/, c_parser* storage) { return storage; }  // NOLINT(cert-dcl54-cpp)

    perfcore_status_t keep(const result& outcome) {
        PERFCORE_DETAIL_LIFT_GUARDS(reader);  // nothing destroys this parser
        last = outcome;
        return to_c(outcome.status());
    }
    void forget() {
        PERFCORE_DETAIL_LIFT_GUARDS(reader);
        last = result(status::ok, 0, 0, 0, 0);
    }

    result last;
    c_handler callbacks;
    parser<c_handler, Config> reader;
};

}  // namespace detail
}  // namespace perfcore

// NOLINTBEGIN(misc-definitions-in-headers): one file of a program defines PERFCORE_IMPLEMENTATION.

// Named at file scope, where none of the header's own names can hide the caller's.
#ifdef PERFCORE_CONFIG
using perfcore_detail_config = PERFCORE_CONFIG;
#else
using perfcore_detail_config = perfcore::default_config;
#endif

namespace perfcore {
namespace detail {

using chosen_parser = c_parser<perfcore_detail_config>;
typedef PERFCORE_STORAGE(1) least_storage;

static_assert(alignof(chosen_parser) <= alignof(least_storage), "PERFCORE_STORAGE is not aligned for a parser");
#ifdef PERFCORE_STORAGE_BYTES
static_assert(sizeof(chosen_parser) <= (PERFCORE_STORAGE_BYTES),
              "PERFCORE_CONFIG needs more than PERFCORE_STORAGE_BYTES");
#endif

template status run_shared_engine(engine<perfcore_detail_config>&, span&, const any_handler&,
                                  values_of<perfcore_detail_config>);

/// Whether a value is `automatic` or a format that was built. Features and extras list the formats in their order.
inline bool can_expect(perfcore_format_t value) {
    if (!is_format(value) || value == PERFCORE_FORMAT_AUTOMATIC) return is_format(value);
    if (value < PERFCORE_FORMAT_CALL_TRACE)
        return has_any<perfcore_detail_config>(static_cast<feature>(1U << (value - PERFCORE_FORMAT_PERF_REPORT)));
    return has_extra<perfcore_detail_config>(static_cast<extra>(1U << (value - PERFCORE_FORMAT_CALL_TRACE)));
}

inline chosen_parser& state_of(perfcore_parser_t* parser) { return *reinterpret_cast<chosen_parser*>(parser); }
inline const result& last_result(const perfcore_parser_t* parser) {
    return reinterpret_cast<const chosen_parser*>(parser)->last;
}

}  // namespace detail
}  // namespace perfcore

size_t perfcore_storage_size(void) { return sizeof(perfcore::detail::chosen_parser); }
size_t perfcore_storage_alignment(void) { return alignof(perfcore::detail::chosen_parser); }

perfcore_parser_t* perfcore_init(void* storage, size_t storage_size, const perfcore_callbacks_t* callbacks,
                                 size_t callbacks_size, void* context, perfcore_format_t expected) {
    using perfcore::detail::chosen_parser;
    const bool is_aligned = reinterpret_cast<uintptr_t>(storage) % alignof(chosen_parser) == 0;
    if (storage == nullptr || !is_aligned || storage_size < sizeof(chosen_parser)) return nullptr;
    if (!perfcore::detail::can_expect(expected)) return nullptr;
    const perfcore::detail::c_handler handler(callbacks, callbacks_size, context);
    return reinterpret_cast<perfcore_parser_t*>(new (static_cast<chosen_parser*>(storage))
                                                    chosen_parser(handler, static_cast<perfcore::format>(expected)));
}

perfcore_status_t perfcore_feed(perfcore_parser_t* parser, const char* data, size_t size) {
    auto& state = perfcore::detail::state_of(parser);
    return state.keep(state.reader.feed(data, size));
}

perfcore_status_t perfcore_flush(perfcore_parser_t* parser) {
    auto& state = perfcore::detail::state_of(parser);
    return state.keep(state.reader.flush());
}

perfcore_status_t perfcore_gap(perfcore_parser_t* parser) {
    auto& state = perfcore::detail::state_of(parser);
    return state.keep(state.reader.gap());
}

perfcore_status_t perfcore_finish(perfcore_parser_t* parser) {
    auto& state = perfcore::detail::state_of(parser);
    return state.keep(state.reader.finish());
}

perfcore_status_t perfcore_parse(perfcore_parser_t* parser, const char* data, size_t size) {
    const perfcore_status_t fed = perfcore_feed(parser, data, size);
    if (fed != PERFCORE_STATUS_OK) return fed;
    perfcore_finish(parser);
    auto& state = perfcore::detail::state_of(parser);
    return state.keep(
        perfcore::result(state.last.status(), size, state.last.offset(), state.last.line(), state.last.problems()));
}

size_t perfcore_consumed(const perfcore_parser_t* parser) { return perfcore::detail::last_result(parser).consumed(); }
uint64_t perfcore_offset(const perfcore_parser_t* parser) { return perfcore::detail::last_result(parser).offset(); }
uint64_t perfcore_line(const perfcore_parser_t* parser) { return perfcore::detail::last_result(parser).line(); }
uint64_t perfcore_problems(const perfcore_parser_t* parser) { return perfcore::detail::last_result(parser).problems(); }

void perfcore_reset(perfcore_parser_t* parser) {
    auto& state = perfcore::detail::state_of(parser);
    state.reader.reset();
    state.forget();
}

perfcore_bool_t perfcore_reset_to(perfcore_parser_t* parser, perfcore_format_t expected) {
    if (!perfcore::detail::can_expect(expected)) return false;
    auto& state = perfcore::detail::state_of(parser);
    state.reader.reset(static_cast<perfcore::format>(expected));
    state.forget();
    return true;
}

perfcore_bool_t perfcore_text_equals(perfcore_text_t text, const char* terminated) {
    return perfcore::text(text.data, text.size) == terminated;
}

const char* perfcore_name_of_format(perfcore_format_t value) {
    return perfcore::detail::name_of_int<perfcore::format>(value);
}
const char* perfcore_name_of_printer(perfcore_printer_t value) {
    return perfcore::detail::name_of_int<perfcore::printer>(value);
}
const char* perfcore_name_of_status(perfcore_status_t value) {
    return perfcore::detail::name_of_int<perfcore::status>(value);
}
const char* perfcore_name_of_problem_code(perfcore_problem_code_t value) {
    return perfcore::detail::name_of_int<perfcore::problem_code>(value);
}
const char* perfcore_name_of_note_kind(perfcore_note_kind_t value) {
    return perfcore::detail::name_of_int<perfcore::note_kind>(value);
}
const char* perfcore_name_of_reason(perfcore_reason_t value) {
    return perfcore::detail::name_of_int<perfcore::reason>(value);
}
const char* perfcore_name_of_frame_kind(perfcore_frame_kind_t value) {
    return perfcore::detail::name_of_int<perfcore::frame_kind>(value);
}
const char* perfcore_version(void) { return PERFCORE_VERSION_STRING; }

// NOLINTEND(misc-definitions-in-headers)

// The toolkit's handlers in a C caller's storage. Each lies at its start, and then come its slots and its names.
namespace perfcore {
namespace detail {

/// Stands in for the placement form of <new>, which a bare toolchain may lack.
struct c_part {
    static void* operator new(size_t /*size*/, c_part* storage) { return storage; }  // NOLINT(cert-dcl54-cpp)
};

template <class Part, class Slot>
class part_layout {
public:
    static constexpr size_t slot_bytes = sizeof(Slot) + Part::bytes_per_name;
    static constexpr size_t fixed_bytes =
        (sizeof(Part) + alignof(widest_value) - 1) / alignof(widest_value) * alignof(widest_value);

    /// Whether `bytes(n)` is enough for a capacity of n, and a spare slot.
    static constexpr bool fits(size_t for_none, size_t for_one) {
        return for_none >= fixed_bytes + slot_bytes && for_one - for_none >= slot_bytes;
    }

    part_layout(void* storage, size_t size) : storage_(static_cast<char*>(storage)) {
        if (storage == nullptr || reinterpret_cast<uintptr_t>(storage) % alignof(widest_value) != 0) return;
        // The most that fit, found bit by bit since some targets cannot divide.
        for (uint32_t step = 0x800000; step != 0; step >>= 1U) {
            if (fixed_bytes + uint64_t{capacity_ + step + 1} * slot_bytes <= size) capacity_ += step;
        }
    }

    /// 0 if the storage is unusable.
    uint32_t capacity() const { return capacity_; }
    Part* part() const { return reinterpret_cast<Part*>(storage_); }
    Slot* slots() const { return reinterpret_cast<Slot*>(storage_ + fixed_bytes); }
    char* names() const { return reinterpret_cast<char*>(slots() + capacity_ + 1); }

private:
    char* storage_;
    uint32_t capacity_ = 0;
};

template <class Handler, class Event, class Opaque>
perfcore_control_t call_from_c(void* context, const Opaque* given) {
    const control wanted =
        callbacks<Handler>::call(*static_cast<Handler*>(context), *reinterpret_cast<const Event*>(given));
    return static_cast<perfcore_control_t>(wanted);
}

/// The callbacks of C that lead to a handler of C++.
template <class Handler>
c_handler c_handler_for(Handler& target) {
    perfcore_callbacks_t table;
    table.on_section = call_from_c<Handler, section>;
    table.on_symbol = call_from_c<Handler, symbol>;
    table.on_sample = call_from_c<Handler, sample>;
    table.on_frame = call_from_c<Handler, frame>;
    table.on_stack_end = call_from_c<Handler, stack_end>;
    table.on_duration = call_from_c<Handler, duration>;
    table.on_note = call_from_c<Handler, note>;
    table.on_problem = call_from_c<Handler, problem>;
    return c_handler(&table, sizeof table, &target);
}

struct lent_costs {
    uint32_t capacity() const { return count; }
    static constexpr size_t name_bytes() { return 64; }

    cost_slot* slots;
    char* names;
    uint32_t count;
};

struct c_profile : c_part {
    using layout = part_layout<c_profile, cost_slot>;
    static constexpr size_t bytes_per_name = lent_costs::name_bytes();

    c_profile(const lent_costs& lent, const c_handler& later) : costs(lent), next(later), both(costs, next) {}

    basic_profile<lent_costs> costs;
    c_handler next;
    combined<basic_profile<lent_costs>&, c_handler&> both;
};

struct lent_stack {
    static constexpr size_t bytes_per_name = 64;

    uint32_t capacity() const { return count; }
    size_t name_bytes() const { return static_cast<size_t>(count) * bytes_per_name; }

    stack_level* levels;
    char* names;
    uint32_t count;
};

struct c_stack_callback {
    control operator()(const whole_stack& stack) const {
        return control_of(function(context, reinterpret_cast<const perfcore_whole_stack_t*>(&stack)));
    }

    perfcore_control_t (*function)(void*, const perfcore_whole_stack_t*);
    void* context;
};

struct c_stacks : c_part {
    using layout = part_layout<c_stacks, stack_level>;
    using reader = basic_stacks<const c_stack_callback, lent_stack>;
    static constexpr size_t bytes_per_name = lent_stack::bytes_per_name;

    c_stacks(const lent_stack& lent, c_stack_callback on_stack, graph_order order, graph_mode mode,
             const c_handler& later)
        : callback(on_stack), stacks(lent, callback, order, mode), next(later), both(stacks, next) {}

    c_stack_callback callback;
    reader stacks;
    c_handler next;
    combined<reader&, c_handler&> both;
};

struct c_spans : c_part {
    using layout = part_layout<c_spans, span_slot>;
    static constexpr size_t bytes_per_name = 128;

    c_spans(const open_spans& lent, const c_handler& later) : next(later), relay(next, lent) {}

    c_handler next;
    span_relay<c_handler> relay;
};

struct c_waits : c_part {
    using layout = part_layout<c_waits, wait_slot>;
    using callback = void (*)(void*, const perfcore_task_wait_t*);
    static constexpr size_t bytes_per_name = 0;

    c_waits(wait_slot* slots, uint32_t capacity, callback on_wait, void* its_context, const c_handler& later)
        : function(on_wait), context(its_context), pairing(slots, capacity, *this), next(later), both(pairing, next) {}

    void operator()(const task_wait& found) const {
        const perfcore_task_wait_t given = {
            to_c(found.kind), to_c(found.state),    to_c(found.flaw),        found.task, to_c(found.comm), found.track,
            to_c(found.cpu),  to_c(found.begin_ns), to_c(found.nanoseconds), found.line};
        function(context, &given);
    }

    callback function;
    void* context;
    wait_pairing<const c_waits> pairing;
    c_handler next;
    combined<wait_pairing<const c_waits>&, c_handler&> both;
};

static_assert(c_profile::layout::fits(PERFCORE_PROFILE_BYTES(0), PERFCORE_PROFILE_BYTES(1)), "too few bytes");
static_assert(c_stacks::layout::fits(PERFCORE_STACKS_BYTES(0), PERFCORE_STACKS_BYTES(1)), "too few bytes");
static_assert(c_spans::layout::fits(PERFCORE_SPANS_BYTES(0), PERFCORE_SPANS_BYTES(1)), "too few bytes");
static_assert(c_waits::layout::fits(PERFCORE_WAITS_BYTES(0), PERFCORE_WAITS_BYTES(1)), "too few bytes");

}  // namespace detail
}  // namespace perfcore

// NOLINTBEGIN(misc-definitions-in-headers): one file of a program defines PERFCORE_IMPLEMENTATION.

namespace perfcore {
namespace detail {

inline text from_c(perfcore_text_t given) { return text(given.data, given.size); }
inline const sample& from_c(const perfcore_sample_t* event) { return *reinterpret_cast<const sample*>(event); }
inline const whole_stack& from_c(const perfcore_whole_stack_t* stack) {
    return *reinterpret_cast<const whole_stack*>(stack);
}
inline basic_profile<lent_costs>& from_c(perfcore_profile_t* costs) {
    return reinterpret_cast<c_profile*>(costs)->costs;
}
inline const basic_profile<lent_costs>& from_c(const perfcore_profile_t* costs) {
    return reinterpret_cast<const c_profile*>(costs)->costs;
}

inline size_t store_names(const ancestor_range& path, perfcore_text_t* names, size_t room) {
    for (const text name : path) {
        if (room-- == 0) break;
        *names++ = to_c(name);
    }
    return path.size();
}

inline perfcore_function_cost_t to_c(const function_cost& cost) {
    return {to_c(cost.name()), cost.name_is_cut(),   to_c(cost.calls()),        to_c(cost.total()),
            to_c(cost.self()), to_c(cost.slowest()), to_c(cost.slowest_line()), to_c(cost.most_self())};
}

}  // namespace detail
}  // namespace perfcore

// Each takes its result type from its declaration.
#define PERFCORE_DETAIL_PART_ACCESSOR(X, y)                                                  \
    decltype(perfcore_##X##_##y(nullptr)) perfcore_##X##_##y(const perfcore_##X##_t* part) { \
        return perfcore::detail::to_c(perfcore::detail::from_c(part).y());                   \
    }

size_t perfcore_frame_ancestors(const perfcore_frame_t* event, perfcore_text_t* names, size_t room) {
    return perfcore::detail::store_names(reinterpret_cast<const perfcore::frame*>(event)->ancestors(), names, room);
}
size_t perfcore_duration_ancestors(const perfcore_duration_t* event, perfcore_text_t* names, size_t room) {
    return perfcore::detail::store_names(reinterpret_cast<const perfcore::duration*>(event)->ancestors(), names, room);
}

perfcore_text_t perfcore_sample_field(const perfcore_sample_t* event, const char* key) {
    return perfcore::detail::to_c(perfcore::detail::from_c(event).field(key));
}

size_t perfcore_sample_fields(const perfcore_sample_t* event, perfcore_payload_field_t* fields, size_t room) {
    using perfcore::detail::to_c;
    size_t count = 0;
    for (const perfcore::payload_field& each : perfcore::detail::from_c(event).fields()) {
        if (count < room) fields[count] = perfcore_payload_field_t{to_c(each.key()), to_c(each.value())};
        ++count;
    }
    return count;
}

perfcore_maybe_i64_t perfcore_text_as_signed(perfcore_text_t text) {
    const perfcore::maybe<int64_t> number = perfcore::detail::from_c(text).as_signed();
    return {number.value(), number.has_value()};
}
perfcore_maybe_u64_t perfcore_text_as_unsigned(perfcore_text_t text) {
    return perfcore::detail::to_c(perfcore::detail::from_c(text).as_unsigned());
}
perfcore_maybe_u64_t perfcore_text_as_hex(perfcore_text_t text) {
    return perfcore::detail::to_c(perfcore::detail::from_c(text).as_hex());
}

perfcore_profile_t* perfcore_add_profile(perfcore_parser_t* parser, void* storage, size_t storage_size,
                                         const char* event) {
    namespace detail = perfcore::detail;
    const detail::c_profile::layout at(storage, storage_size);
    if (at.capacity() == 0) return nullptr;
    detail::c_handler& first = detail::state_of(parser).callbacks;
    auto* const added = new (at.part()) detail::c_profile({at.slots(), at.names(), at.capacity()}, first);
    added->costs.only(event);
    first = detail::c_handler_for(added->both);
    return reinterpret_cast<perfcore_profile_t*>(added);
}

perfcore_function_cost_t perfcore_profile_find(const perfcore_profile_t* profile, const char* name) {
    return perfcore::detail::to_c(perfcore::detail::from_c(profile).find(name));
}
perfcore_function_cost_t perfcore_profile_find_text(const perfcore_profile_t* profile, perfcore_text_t name) {
    return perfcore::detail::to_c(perfcore::detail::from_c(profile).find(perfcore::detail::from_c(name)));
}
perfcore_function_cost_t perfcore_profile_at(const perfcore_profile_t* profile, size_t rank) {
    return perfcore::detail::to_c(perfcore::detail::from_c(profile)[rank]);
}
void perfcore_profile_sort_by(perfcore_profile_t* profile, perfcore_cost_order_t order) {
    perfcore::detail::from_c(profile).sort_by(static_cast<perfcore::cost_order>(order));
}
PERFCORE_DETAIL_PART_ACCESSOR(profile, size)
PERFCORE_DETAIL_PART_ACCESSOR(profile, overflow)
PERFCORE_DETAIL_PART_ACCESSOR(profile, event)
PERFCORE_DETAIL_PART_ACCESSOR(profile, unlisted)
PERFCORE_DETAIL_PART_ACCESSOR(profile, decimals)
PERFCORE_DETAIL_PART_ACCESSOR(profile, left_out)
PERFCORE_DETAIL_PART_ACCESSOR(profile, problems)
void perfcore_profile_clear(perfcore_profile_t* profile) { perfcore::detail::from_c(profile).clear(); }

perfcore_bool_t perfcore_add_stacks(perfcore_parser_t* parser, void* storage, size_t storage_size,
                                    perfcore_control_t (*on_stack)(void* context, const perfcore_whole_stack_t* stack),
                                    void* context, perfcore_graph_order_t order, perfcore_graph_mode_t mode) {
    namespace detail = perfcore::detail;
    const detail::c_stacks::layout at(storage, storage_size);
    const bool is_known = order >= PERFCORE_GRAPH_ORDER_ASSUMED && order <= PERFCORE_GRAPH_ORDER_CALLEE &&
                          (mode == PERFCORE_GRAPH_MODE_GRAPH || mode == PERFCORE_GRAPH_MODE_FRACTAL);
    if (at.capacity() == 0 || on_stack == nullptr || !is_known) return false;
    detail::c_handler& first = detail::state_of(parser).callbacks;
    auto* const added = new (at.part())
        detail::c_stacks({at.slots(), at.names(), at.capacity()}, {on_stack, context},
                         static_cast<perfcore::graph_order>(order), static_cast<perfcore::graph_mode>(mode), first);
    first = detail::c_handler_for(added->both);
    return true;
}

perfcore_text_t perfcore_whole_stack_at(const perfcore_whole_stack_t* stack, size_t index) {
    return perfcore::detail::to_c(perfcore::detail::from_c(stack)[index]);
}
PERFCORE_DETAIL_PART_ACCESSOR(whole_stack, size)
PERFCORE_DETAIL_PART_ACCESSOR(whole_stack, weight)
PERFCORE_DETAIL_PART_ACCESSOR(whole_stack, decimals)
PERFCORE_DETAIL_PART_ACCESSOR(whole_stack, event)
PERFCORE_DETAIL_PART_ACCESSOR(whole_stack, comm)
PERFCORE_DETAIL_PART_ACCESSOR(whole_stack, is_cut)
#undef PERFCORE_DETAIL_PART_ACCESSOR

uint32_t perfcore_add_spans(perfcore_parser_t* parser, void* storage, size_t storage_size) {
    namespace detail = perfcore::detail;
    const detail::c_spans::layout at(storage, storage_size);
    if (at.capacity() == 0) return 0;
    detail::c_handler& first = detail::state_of(parser).callbacks;
    const detail::open_spans lent(at.slots(), at.capacity(), at.names(), detail::c_spans::bytes_per_name);
    first = detail::c_handler_for((new (at.part()) detail::c_spans(lent, first))->relay);
    return at.capacity();
}

perfcore_waits_t* perfcore_add_waits(perfcore_parser_t* parser, void* storage, size_t storage_size,
                                     void (*on_wait)(void* context, const perfcore_task_wait_t* wait), void* context) {
    namespace detail = perfcore::detail;
    const detail::c_waits::layout at(storage, storage_size);
    if (at.capacity() == 0 || on_wait == nullptr) return nullptr;
    detail::c_handler& first = detail::state_of(parser).callbacks;
    auto* const added = new (at.part()) detail::c_waits(at.slots(), at.capacity(), on_wait, context, first);
    first = detail::c_handler_for(added->both);
    return reinterpret_cast<perfcore_waits_t*>(added);
}
void perfcore_waits_finish(perfcore_waits_t* waits) {
    reinterpret_cast<perfcore::detail::c_waits*>(waits)->pairing.finish();
}
perfcore_maybe_u32_t perfcore_waits_leaving(const perfcore_waits_t* waits) {
    return perfcore::detail::to_c(reinterpret_cast<const perfcore::detail::c_waits*>(waits)->pairing.leaving());
}

// NOLINTEND(misc-definitions-in-headers)
#else
#error "Define PERFCORE_IMPLEMENTATION in a C++ file. C files only include the header."
#endif
#endif
