#pragma once
#include "../../bytes/pattern.hpp"
#include "../../core/output.hpp"
#include "../../core/word_reader.hpp"
#include "line_kinds.hpp"

// The words by which the lines of a report are known.
namespace perfcore {
namespace detail {

/// Takes the first that fits of a list of patterns, which each end in a NUL.
inline bool take_any(word_reader& words, const char* patterns) {
    return words.take_up_to(after_any_pattern(words.position(), words.end(), patterns));
}

/// What follows `BUG: `.
inline reason take_kind_of_bug(word_reader& words) {
    if (take_any(words, "?ernel NULL\0?nable to \0stack guard\0* stack guard\0")) return reason::oops;
    if (take_any(words, "K@\0")) return reason::sanitizer;  // KASAN, KCSAN, KFENCE, KMSAN
    if (take_any(words, "soft lockup\0workqueue lockup\0")) return reason::lockup;
    if (take_any(words, "sleeping\0scheduling\0spinlock\0rwlock\0")) return reason::locking;
    return words.take("memory leak") ? reason::leak : reason::other;
}

inline reason take_kind_of_warning(word_reader& words) {
    if (take_any(words, "CPU: \0at \0*/*:9 \0")) return reason::warning;
    return take_any(words, "possible\0inconsistent\0suspicious\0") ? reason::locking : reason::none;
}

inline reason take_kind_of_info(word_reader& words) {
    if (words.take("task")) return reason::hung_task;
    if (words.take("rcu")) return reason::lockup;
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
        if (why == reason::hung_task && contains(words.rest(), "blocked on ")) return dump_line::more_of_report;
        if (why != reason::none) return dump_line::report;
        why = reason::locking;
        if (take_any(words, "Allocated\0Freed\0")) return dump_line::caption;
        return is_warning || is_lockdeps ? dump_line::ruled_report : dump_line::message;
    }
    why = reason::panic;
    if (words.take("Kernel panic - ")) return dump_line::report;
    why = reason::leak;
    if (words.take("unreferenced object")) return dump_line::late_report;
    why = reason::sanitizer;
    if (words.take("UBSAN: ")) return dump_line::report;
    if (take_any(words, "BUG * (*ainted\0")) return dump_line::late_report;  // `BUG kmalloc-64 (Not tainted)`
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

/// The words with which a first line could start at a byte. The caller has found one of these initials.
inline const char* opening_words(char initial, char second) {
    switch (initial) {
        case 'B': return "BUG";
        case 'I': return second == 'N' ? "INFO: " : "Internal error:";
        case 'K': return "Kernel panic";
        case 'O': return "Oops";
        case 'U': return second == 'B' ? "UBSAN: " : "Unable to h";
        case 'W': return "WARNING: ";
        default: return "#";
    }
}

/// Drivers and programs say `BUG:`, `INFO:` and `WARNING:` too, but not like this.
inline bool is_unmistakable(reason why, const span& first_line) {
    if (why == reason::other) return starts_with(first_line, "BUG: Bad ");
    if (why == reason::hung_task) return contains(first_line, " blocked for");
    return *first_line.begin != 'W' || contains(first_line, " CPU") || contains(first_line, "locking");
}

/// Finds a first line behind any words: an unknown prefix, or a message that had not ended. Narrows `text` to it.
/// If there is none, the line stays what tell_line() has `told`.
PERFCORE_DETAIL_APART dump_line find_buried_first_line(dump_line told, span& text, output& out) {
    if (is_only_kernels(told)) return told;
    const unsigned most_tries = 8;  // keeps the cost of a line low
    const reason known = out.report_reason;
    unsigned tries = 0;
    for (const char* p = text.begin; p != text.end && tries != most_tries;) {
        p = find_first<any_of<'B', 'I', 'K', 'O', 'U', 'W', '#'>>(p + 1, text.end);
        if (p == text.end || after(p, text.end, opening_words(*p, peek(p + 1, text.end))) == nullptr) continue;
        ++tries;
        const size_t code_size = sizeof ": 0000 [" - 1;  // of any trap on x86
        out.report_reason = reason::oops;
        if (distance(text.begin, p) >= code_size && after_pattern(p - code_size, text.end, ": 9 [#9]") != nullptr)
            return dump_line::late_report;
        if (before(text.begin, p, "DE") != nullptr) continue;      // `DEBUG: `
        if (before(text.begin, p, "[ end ") != nullptr) continue;  // a panic repeats its first line
        const char* const kernel = before(text.begin, p, "kernel ");
        const span rest = {kernel != nullptr && starts_with(span{p, text.end}, "BUG at") ? kernel : p, text.end};
        word_reader words(rest);
        const dump_line kind = take_first_line(words, out);
        if (kind < dump_line::report || !is_unmistakable(out.report_reason, rest)) continue;
        text = rest;
        return kind;
    }
    out.report_reason = known;
    return told;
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
        {"-> #", dump_line::caption},  // a link of lockdep's chain
        {"Allocated in ", dump_line::caption},
        {"Freed in ", dump_line::caption},
        {"NMI backtrace", dump_line::more_of_report},
        {"RIP: ?0?0:", dump_line::fault},  // the kernel's own segment: 0010, or Xen's e030
        {"EIP: [", dump_line::message},    // the summary that follows the trace
        {"EIP: ", dump_line::fault},
        {"EIP is at ", dump_line::fault},
        {"NIP ", dump_line::fault},
        {"--* *: * at ", dump_line::interrupt},
        {"---[ end", dump_line::end_of_report},
        {"----*[ cut ", dump_line::end_of_report},
        {"Linux version ", dump_line::end_of_report},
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
    const char* const initials_of_reports = "BIKNOPUWgkruw[";
    return is_one_of(first, initials_of_reports) ? take_first_line(words, out) : dump_line::unknown;
}

}  // namespace detail
}  // namespace perfcore
