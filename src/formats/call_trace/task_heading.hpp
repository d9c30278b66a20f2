#pragma once
#include "../../core/output.hpp"
#include "../../core/word_reader.hpp"
#include "../../core/words.hpp"

// The lines that say whose stack comes next. Each function gives the output what its line tells.
namespace perfcore {
namespace detail {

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

}  // namespace detail
}  // namespace perfcore
