#pragma once
#include "../../api/kinds.hpp"

namespace perfcore {
namespace detail {

/// What a line of a kernel log can mean to a stack dump. The predicates below depend on this order.
enum class dump_line : uint8_t {
    // These may stand in any text, and begin nothing.
    unknown,
    message,  ///< A driver's, or registers: what falls between the frames of a stack.
    place,    ///< `hardirqs last enabled at`: the symbol here, or else on the next line, is no frame.
    blank,
    rule,            ///< `=====`
    mark,            ///< `</IRQ>`
    closing,         ///< `</TASK>`
    ruled_report,    ///< Begins a report of lockdep's if it is under a rule.
    fragment,        ///< `[module]` alone, or `...`
    broken_frame,    ///< `f+0x1`, or an address alone
    last_symbol,     ///< Unknown words, and then what may be a frame.
    hidden_frame,    ///< The same, indented or marked as only a frame is.
    caption,         ///< `freed in:`
    more_of_report,  ///< `NMI backtrace for cpu 1`: the next stack is of the same report.
    bare_name,       ///< `f`
    // These begin a section where dumps are expected.
    address_frame,  ///< `0xffffffffc0001000`
    source_frame,   ///< `f (fs/x.c:12)`
    bracket,        ///< `<TASK>`
    weak_opening,   ///< `Backtrace:`
    // Only a kernel prints these.
    frame,          ///< `f+0x1a/0x90`, or `f fs/x.h:5 [inline]`
    callee,         ///< Arm's `f from`, which the frame of the caller follows.
    interrupt,      ///< PowerPC's `--- interrupt: 901 at f+0x1a/0x90`
    fault,          ///< `RIP: 0010:f+0x1a/0x90`
    end_of_report,  ///< No report goes on across it: `---[ end trace`, `cut here`, or a boot.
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
constexpr bool is_passing(dump_line kind) { return kind < dump_line::caption || kind == dump_line::end_of_report; }
/// Of what take_frame() gives: whether it took a name or an address.
constexpr bool names_function(dump_line kind) { return kind >= dump_line::bare_name; }
constexpr bool is_frame(dump_line kind) {
    return kind == dump_line::address_frame || kind == dump_line::source_frame || kind == dump_line::frame;
}

}  // namespace detail
}  // namespace perfcore
