#pragma once
#include "../../bytes/pattern.hpp"
#include "../../core/word_reader.hpp"
#include "line_kinds.hpp"

// The words by which the lines of a report are known. A new kind of report is one more row.
namespace perfcore {
namespace detail {

struct dump_phrase {
    char words[sizeof "WARNING: possible"];  ///< As much as tells it from others.
    dump_line kind;                          ///< If its values follow.
    reason why;
};

/// Takes the first phrase that the words start with, or gives null. From its second byte on, each is a pattern.
inline const dump_phrase* take_phrase(word_reader& words) {
    using line_is = dump_line;
    static constexpr dump_phrase phrases[] = {
        {"Call ?race:", line_is::opening, reason::none},
        {"Backtrace:", line_is::weak_opening, reason::none},
        {"backtrace*:", line_is::weak_opening, reason::none},  // kmemleak's
        {"<TASK>", line_is::bracket, reason::none},
        {"<IRQ>", line_is::bracket, reason::none},
        {"</TASK>", line_is::closing, reason::none},
        {"CPU: ", line_is::cpu_heading, reason::none},
        {"Pid: ", line_is::pid_heading, reason::none},
        {"task:", line_is::task_heading, reason::none},
        {"by task ", line_is::owner_caption, reason::none},
        {"-> #", line_is::caption, reason::none},
        {"INFO: Allocated", line_is::caption, reason::none},
        {"INFO: Freed", line_is::caption, reason::none},
        {"Allocated in ", line_is::caption, reason::none},
        {"Freed in ", line_is::caption, reason::none},
        {"NMI backtrace", line_is::sequel, reason::none},
        {"RIP: ?0?0:", line_is::fault, reason::none},  // the kernel's own segment: 0010, or Xen's e030
        {"EIP: [", line_is::message, reason::none},    // the summary that follows the trace
        {"EIP: ", line_is::fault, reason::none},
        {"EIP is at ", line_is::fault, reason::none},
        {"NIP ", line_is::fault, reason::none},
        {"--* *: * at ", line_is::interrupt, reason::none},
        {"---[ end", line_is::edge, reason::none},
        {"----*[ cut here", line_is::edge, reason::none},
        {"Linux version 9.", line_is::edge, reason::none},
        {"hardirqs last", line_is::place, reason::none},
        {"softirqs last", line_is::place, reason::none},
        {"Preemption disab", line_is::place, reason::none},
        {"Last Breaking", line_is::place, reason::none},
        {"Caller[", line_is::message, reason::none},
        {"Modules linked", line_is::message, reason::none},
        {"Exception stack", line_is::message, reason::none},
        {"*? 9 printk", line_is::broken_frame, reason::none},  // `** 5 printk messages dropped **`
        {"====", line_is::rule, reason::none},

        {"WARNING: CPU: ", line_is::report, reason::warning},
        {"WARNING: at ", line_is::report, reason::warning},
        {"WARNING: */*:9 ", line_is::report, reason::warning},
        {"WARNING: possible", line_is::report, reason::locking},
        {"WARNING: inconsis", line_is::report, reason::locking},
        {"WARNING: suspicio", line_is::report, reason::locking},
        {"WARNING: ", line_is::ruled_report, reason::locking},
        {"[ BUG: ", line_is::report, reason::locking},
        {"[ INFO: ", line_is::ruled_report, reason::locking},
        {"INFO: trying to r", line_is::report, reason::locking},
        {"BUG: sleeping", line_is::report, reason::locking},
        {"BUG: scheduling", line_is::report, reason::locking},
        {"BUG: spinlock", line_is::report, reason::locking},
        {"BUG: rwlock", line_is::report, reason::locking},
        {"BUG: ?ernel NULL", line_is::report, reason::oops},
        {"BUG: ?nable to ", line_is::report, reason::oops},
        {"BUG: stack guard", line_is::report, reason::oops},
        {"BUG: * stack guar", line_is::report, reason::oops},
        {"Unable to handle ", line_is::report, reason::oops},
        {"kernel BUG at ", line_is::report, reason::oops},
        {"Kernel BUG ", line_is::late_report, reason::oops},
        {"general protectio", line_is::late_report, reason::oops},
        {"Internal error: ", line_is::late_report, reason::oops},
        {"Oops: ", line_is::late_report, reason::oops},
        {"Oops - ", line_is::late_report, reason::oops},
        {"Oops_[#", line_is::late_report, reason::oops},
        {"Kernel panic - ", line_is::report, reason::panic},
        {"BUG: K@", line_is::report, reason::sanitizer},
        {"UBSAN: ", line_is::report, reason::sanitizer},
        {"BUG * (*ainted", line_is::late_report, reason::sanitizer},  // of the slab allocator
        {"INFO: task ", line_is::report, reason::hung_task},
        {"watchdog: BUG: ", line_is::report, reason::lockup},
        {"NMI watchdog: BUG", line_is::report, reason::lockup},
        {"BUG: soft lockup", line_is::report, reason::lockup},
        {"BUG: workqueue lo", line_is::report, reason::lockup},
        {"rcu: INFO: rcu", line_is::report, reason::lockup},
        {"INFO: rcu", line_is::report, reason::lockup},
        {"BUG: memory leak", line_is::report, reason::leak},
        {"unreferenced obje", line_is::late_report, reason::leak},
        {"BUG: ", line_is::report, reason::other},
    };
    const char first = words.next_byte();
    for (const dump_phrase& phrase : phrases) {
        if (first == *phrase.words &&
            words.take_up_to(after_pattern(words.position() + 1, words.end(), phrase.words + 1)))
            return &phrase;
    }
    return nullptr;
}

/// The first phrase of those that follow the name of a task or a CPU, or null. Each is literal.
inline const dump_phrase* find_phrase(const span& text) {
    static constexpr dump_phrase phrases[] = {
        {"invoked oom-kill", dump_line::report, reason::out_of_memory},
        {"failure: order:", dump_line::report, reason::out_of_memory},
        {"vmalloc error: ", dump_line::report, reason::out_of_memory},
        {"hard LOCKUP", dump_line::report, reason::lockup},
        {": 0000 [#", dump_line::late_report, reason::oops},  // x86's other traps: `divide error: 0000 [#1]`
        {" ilc:", dump_line::late_report, reason::oops},      // s390's
    };
    const size_t farthest = 64;
    const span start = {text.begin, at_most(text.begin, text.end, farthest)};
    for (const dump_phrase& phrase : phrases) {
        if (contains(start, phrase.words)) return &phrase;
    }
    return nullptr;
}

}  // namespace detail
}  // namespace perfcore
