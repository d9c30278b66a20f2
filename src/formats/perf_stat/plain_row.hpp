#pragma once
#include "../../core/learnt_layout.hpp"
#include "../../core/words.hpp"
#include "counter_row.hpp"

// The rows that perf stat prints for people.
namespace perfcore {
namespace detail {

inline bool take_counter_value(word_reader& words, counter_row& row) {
    const char* const end = after_counter_value(words.position(), words.end());
    if (end == nullptr || !at_boundary(end, words.end())) return false;
    row.set(counter_cell::value, words.position(), end);
    words.skip_to(end);
    return true;
}

inline bool starts_with_two_values(const word_reader& words) {
    return after_counter_value(skip_blanks(words.next_word().end, words.end()), words.end()) != nullptr;
}

/// Takes a scope, if there is one. A thread's name may hold spaces.
inline void take_counter_scope(word_reader& words, counter_row& row) {
    const char* const begin = words.position();
    const char* const limit = at_most(begin, words.end(), longest_comm + 1);
    for (span word = words.next_word(); word.begin < limit; word = token_at(word.end, words.end())) {
        const scope_kind kind = kind_of_scope(word);
        if (kind == scope_kind::none || (word.begin != begin && kind != scope_kind::thread)) continue;
        row.set(counter_cell::scope, begin, word.end);
        words.skip_to(word.end);
        if (kind == scope_kind::cpus && starts_with_two_values(words)) row.take_word(counter_cell::cpus, words);
        return;
    }
}

/// Takes `( +- 0.86% )`, and `(66.67%)` or the `[66.67%]` of old versions, off the end of `rest`.
inline span without_shares(span rest, counter_row& row) {
    while (!rest.empty() && (rest.end[-1] == ')' || rest.end[-1] == ']')) {
        const char* const open = find_last<any_of<'(', '['>>(rest.begin, rest.end);
        span share = trimmed(open, rest.end - 1);
        if (open == rest.begin || share.empty() || share.end[-1] != '%') break;
        const char* const spread = after(share.begin, share.end, "+-");
        if (spread != nullptr) share.begin = spread;
        row.set(spread != nullptr ? counter_cell::spread : counter_cell::running, share);
        rest.end = trim_end(rest.begin, open - 1);
    }
    return rest;
}

/// After `#`: a figure and what it means. Fails if another row seems to follow.
inline bool take_metric(word_reader& words, counter_row& row) {
    row.take_word(counter_cell::metric, words);
    row.set(counter_cell::metric_unit, words.rest());
    while (!words.at_end()) {
        if (starts_counter_value(words.next_word()) || words.next_byte() == '#') return false;
        words.take_word();
    }
    return true;
}

/// After the value: `[+- 0.0001] seconds time elapsed`, `seconds user` or `seconds sys`.
inline bool take_footer(word_reader& words, counter_row& row) {
    if (words.take("+-")) words.take_word();
    if (!starts_with(words.rest(), "seconds ")) return false;
    row.take_word(counter_cell::unit, words);
    words.take("time ");
    row.take_word(counter_cell::event, words);
    return is_listed(row.get(counter_cell::event), "elapsed user sys ") && words.at_end();
}

/// Seconds have as many decimals as the time of an interval.
inline bool goes_on_as_footer(const word_reader& words) {
    return words.next_byte() == '+' || starts_with(words.rest(), "seconds ");
}

inline bool is_event_start(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

/// After the value: `[unit] event [cgroup]`. perf puts one space before a unit, and leaves a gap where there is none.
inline bool take_event(word_reader& words, counter_row& row) {
    const size_t widest_unit = 10;
    const bool may_have_unit = distance(words.taken_end(), words.position()) == 1;
    span name = words.take_word();
    if (may_have_unit && is_event_start(words.next_byte()) &&
        distance(name.begin, words.position()) <= widest_unit + 1) {
        row.set(counter_cell::unit, name);
        name = words.take_word();
    }
    if (words.next_byte() == '[') name.end = words.take_word().end;  // the PMU
    row.set(counter_cell::event, name);
    const char* const parenthesis = words.position();
    if (words.take("(msec)")) row.set(counter_cell::unit, parenthesis + 1, words.taken_end() - 1);  // before Linux 4.19
    if (words.next_byte() != '#' && !is_digit(words.next_byte())) row.take_word(counter_cell::cgroup, words);
    return !name.empty() && is_event_start(*name.begin) && after_counter_value(name.begin, name.end) != name.end;
}

/// Whether an event is one that perf counts by default, or is spelt as only events are.
inline bool is_well_known_event(span name) {
    const span stem = {name.begin, find_byte(name.begin, name.end, ':')};
    return is_listed(stem,
                     "cycles instructions branches branch-misses cache-misses cache-references task-clock "
                     "cpu-clock page-faults context-switches ") ||
           starts_with(name, "cpu/") || starts_with(name, "cpu_") || starts_with(name, "power/");
}

inline counter_line locate_plain_row(const span& text, counter_row& row) {
    row.begin(text.begin);
    word_reader words(without_shares(text, row));
    if (words.at_end()) return counter_line::metric;  // the shares of a row that was wrapped
    const span first = words.next_word();
    if (is_interval_time(first) && !goes_on_as_footer(word_reader(span{first.end, text.end})))
        row.take_word(counter_cell::time, words);
    if (!take_counter_value(words, row)) {
        take_counter_scope(words, row);
        if (!take_counter_value(words, row)) {
            if (words.take("Topdown") || words.take("Pipeline"))
                words.skip_to(find_byte(words.position(), words.end(), '#'));
            return words.take("# ") && is_one_of(words.next_byte(), "-0123456789n") ? counter_line::metric
                                                                                    : counter_line::other;
        }
    }
    const char* const value_end = words.taken_end();
    if (take_footer(words, row)) return counter_line::footer;
    if (!scans_wide || words.taken_end() != value_end) words.skip_to(value_end);
    if (!take_event(words, row)) return counter_line::other;
    if (words.take("#") ? !take_metric(words, row) : !words.at_end()) return counter_line::other;
    return counter_line::bare;
}

/// Whether a plain row is more than a number and a word, which any program might print.
inline bool is_surely_counter(const counter_row& row) {
    const span value = row.get(counter_cell::value);
    const span metric = row.get(counter_cell::metric);
    const bool has_gap_after_value = is_blank(value.end[1]);
    if (*value.begin == '<' || row.has(counter_cell::running) || row.has(counter_cell::spread)) return true;
    if (has_gap_after_value && is_digit(peek(metric.begin, metric.end))) return true;
    return (has_gap_after_value || row.has(counter_cell::unit) || !metric.empty()) &&
           is_well_known_event(row.get(counter_cell::event));
}

}  // namespace detail
}  // namespace perfcore
