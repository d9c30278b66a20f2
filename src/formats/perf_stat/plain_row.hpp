#pragma once
#include "../../core/words.hpp"
#include "counter_row.hpp"

// The rows that perf stat prints for people.
namespace perfcore {
namespace detail {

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
    // That is what is left of a footer, or of a value.
    if (equals(name, "seconds") || !(is_event_name(name) || starts_with(name, "%"))) return false;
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

}  // namespace detail
}  // namespace perfcore
