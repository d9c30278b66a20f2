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

/// Takes a phrase whose first byte is plain, and whose rest is a pattern.
PERFCORE_DETAIL_HOT bool take_words_of(const char* phrase, word_reader& words) {
    return words.next_byte() == *phrase &&
           words.take_up_to(after_pattern(words.position() + 1, words.end(), phrase + 1));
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

struct report_phrase {
    const char* words;  ///< From its second byte on, a pattern.
    reason why;
    dump_line kind;
};

/// The first lines that have no label, or none of the usual ones.
inline dump_line take_unlabelled_first_line(word_reader& words, output& out) {
    static constexpr report_phrase phrases[] = {
        {"Kernel panic - ", reason::panic, dump_line::report},
        {"unreferenced object", reason::leak, dump_line::late_report},
        {"UBSAN: ", reason::sanitizer, dump_line::report},
        {"BUG * (*ainted", reason::sanitizer, dump_line::late_report},  // `BUG kmalloc-64 (Not tainted)`
        {"Unable to handle k", reason::oops, dump_line::report},
        {"kernel BUG at ", reason::oops, dump_line::report},
        {"PANIC: double", reason::oops, dump_line::report},
        {"Oops*[#", reason::oops, dump_line::late_report},
        {"Oops: general", reason::oops, dump_line::late_report},
        {"Internal error:*[#", reason::oops, dump_line::late_report},
        {"Internal error: Oops", reason::oops, dump_line::late_report},
        {"general protection", reason::oops, dump_line::late_report},
        {"Kernel BUG ", reason::oops, dump_line::late_report},
    };
    for (const report_phrase& phrase : phrases) {
        if (!take_words_of(phrase.words, words)) continue;
        out.report_reason = phrase.why;
        return phrase.kind;
    }
    return dump_line::unknown;
}

/// The first line of a report: gives the output its reason. Nothing else knows such a line by its start.
inline dump_line take_first_line(word_reader& words, output& out) {
    reason& why = out.report_reason;
    const bool is_lockdeps = words.take("[ ");
    static_cast<void>(words.take("rcu: ") || words.take("watchdog: ") || words.take("NMI watchdog: "));
    if (words.take("BUG: ")) {
        why = is_lockdeps ? reason::locking : take_kind_of_bug(words);
        return dump_line::report;
    }
    const bool is_warning = words.take("WARNING: ");
    if (!is_warning && !words.take("INFO: ")) return take_unlabelled_first_line(words, out);
    why = is_warning ? take_kind_of_warning(words) : take_kind_of_info(words);
    // The task that holds the lock is shown after the one that hangs.
    if (why == reason::hung_task && contains(words.rest(), "blocked on ")) return dump_line::more_of_report;
    if (why != reason::none) return dump_line::report;
    why = reason::locking;
    if (take_any(words, "Allocated\0Freed\0")) return dump_line::caption;
    return is_warning || is_lockdeps ? dump_line::ruled_report : dump_line::message;
}

/// The same for a line that starts with the name of a task, a CPU or a trap. Each is known by the words before a mark.
inline dump_line find_first_line(const span& text, output& out) {
    const size_t farthest = 64;
    const span start = {text.begin, at_most(text.begin, text.end, farthest)};
    const char* first_colon = nullptr;
    hit_cursor<any_of<':', '-', 'K'>> marks(start, start.begin);
    for (const char* p = nullptr; (p = marks.next()) != start.end;) {
        if (*p == ':' && first_colon == nullptr) first_colon = p;
        const span head = {start.begin, p + 1};
        out.report_reason = *p == 'K' ? reason::lockup : reason::out_of_memory;
        if (ends_with(head, "invoked oom-") || ends_with(head, "failure: order:") ||
            (ends_with(head, "vmalloc error:") && peek(p + 1, start.end) == ' ') ||
            (ends_with(head, "hard LOCK") && after(p, start.end, "KUP") != nullptr))
            return dump_line::report;
    }
    out.report_reason = reason::oops;
    // `divide error: 0000 [#1]` on x86, and `illegal operation: 0001 ilc:1` on s390.
    const size_t code_size = sizeof ": 0000 " - 1;
    const bool is_trap = first_colon != nullptr && distance(first_colon, text.end) > code_size &&
                         any_of<'[', 'i'>::hits(first_colon[code_size]) != 0 &&
                         after_any_pattern(first_colon, text.end, ": ???? [#9]\0: ???? ilc:\0") != nullptr;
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
    hit_cursor<any_of<'B', 'I', 'K', 'O', 'U', 'W', '#'>> initials(text, at_most(text.begin, text.end, 1));
    for (const char* p = nullptr; tries != most_tries && (p = initials.next()) != text.end;) {
        if (after(p, text.end, opening_words(*p, peek(p + 1, text.end))) == nullptr) continue;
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
    constexpr uint64_t initials = letter_set("ABCEFLMNPRbhst");
    constexpr uint64_t initials_of_reports = letter_set("BIKNOPUWgkruw[");
    const char first = words.next_byte();
    if (!scans_wide || is_letter_in(initials, first) || any_of<'<', '-', '*', '='>::hits(first) != 0) {
        for (const dump_phrase& phrase : phrases) {
            if (first == *phrase.words && take_words_of(phrase.words, words)) return phrase.kind;
        }
    }
    return (scans_wide ? is_letter_in(initials_of_reports, first) : is_one_of(first, "BIKNOPUWgkruw["))
               ? take_first_line(words, out)
               : dump_line::unknown;
}

}  // namespace detail
}  // namespace perfcore
