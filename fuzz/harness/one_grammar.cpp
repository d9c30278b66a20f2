#include "one_grammar.hpp"

#include <algorithm>
#include <array>
#include <cinttypes>
#include <cstdio>

#include "buffer.hpp"
#include "hash.hpp"
#include "lines.hpp"

namespace fuzz {
namespace {

using perfcore::format;
using perfcore::printer;
using perfcore::problem_code;

constexpr std::array compared = {field::name,     field::comm,    field::dso,         field::depth,
                                 field::tid,      field::time_ns, field::period,      field::self,
                                 field::children, field::percent, field::nanoseconds, field::self_nanoseconds,
                                 field::reason};

/// A section, a record or a problem, which outlives its callback.
struct entry {
    uint64_t line;
    std::array<uint64_t, compared.size()> values;  ///< Hashes. Zero is absent.
    kind what;
    format section;
    printer source;
    problem_code code;

    bool is_part_of(const entry& other) const {
        return what == other.what &&
               std::equal(values.begin(), values.end(), other.values.begin(),
                          [](uint64_t mine, uint64_t theirs) { return mine == 0 || mine == theirs; });
    }
    bool is_problem(problem_code wanted) const { return what == kind::problem && code == wanted; }
};

/// Entries in a row.
struct stretch {
    const entry* first;
    const entry* last;

    const entry* begin() const { return first; }
    const entry* end() const { return last; }
    template <class Test>
    bool any(Test test) const {
        return std::any_of(first, last, test);
    }
    bool has_section() const {
        return any([](const entry& each) { return each.what == kind::section; });
    }
    size_t records() const {
        return static_cast<size_t>(std::count_if(first, last, [](const entry& each) { return is_record(each.what); }));
    }
};

class transcript final : private listener {
public:
    explicit transcript(const subject& what) : entries_(most_events(what.input.size())) {
        last_line_ = read(what, {}, *this).line;
    }

    uint64_t last_line() const { return last_line_; }
    stretch all() const { return {entries_.data(), entries_.data() + count_}; }
    stretch at(uint64_t line) const {
        const auto first_from = [&](uint64_t least) {
            return std::partition_point(all().first, all().last, [&](const entry& each) { return each.line < least; });
        };
        return {first_from(line), first_from(line + 1)};
    }

    /// Whether a user has been told not to trust this line: by a problem beside it, an exceeded capacity before it, or
    /// a run of skipped text that no record has ended.
    bool warns_of(uint64_t line) const {
        bool is_skipping = false;
        for (const entry& each : all()) {
            if (each.what == kind::problem && are_neighbours(each.line, line)) return true;
            if (each.line >= line) continue;
            if (each.is_problem(problem_code::over_limit)) return true;
            is_skipping = each.is_problem(problem_code::unrecognised) || (is_skipping && !is_record(each.what));
        }
        return is_skipping;
    }

private:
    void on_event(const event& delivered) override {
        if (delivered.kind() == kind::section) {
            section_ = static_cast<format>(delivered.number(field::format));
            source_ = static_cast<printer>(delivered.number(field::printer));
        }
        if (!is_record(delivered.kind()) && delivered.kind() != kind::problem && delivered.kind() != kind::section)
            return;
        require(count_ < entries_.size(), "events are in proportion to the input");
        entry added = {delivered.number(field::line),
                       {},
                       delivered.kind(),
                       section_,
                       source_,
                       static_cast<problem_code>(delivered.number(field::code))};
        std::transform(compared.begin(), compared.end(), added.values.begin(), [&](field which) -> uint64_t {
            if (!delivered.has(which)) return 0;
            return is_text(which) ? mix(1, delivered.text(which)) : mix(1, delivered.number(which));
        });
        // A frame that waited for its source may come after the problem of a later line.
        entry* place = entries_.data() + count_++;
        for (; place != entries_.data() && place[-1].line > added.line; --place) *place = place[-1];
        *place = added;
    }

    buffer<entry> entries_;
    size_t count_ = 0;
    uint64_t last_line_ = 0;
    format section_ = format::automatic;
    printer source_ = printer::unknown;
};

bool reads(configuration config, const entry& record) {
    const bool is_kernel_graph = record.section == format::function_graph && record.source == printer::kernel;
    switch (config) {
        case configuration::small: return is_kernel_graph;
        case configuration::console: return is_kernel_graph || record.section == format::call_trace;
        case configuration::oops: return record.section == format::call_trace;
        case configuration::standard:
        case configuration::smallest: return record.section <= format::folded;
        default: return true;
    }
}

/// How two readings of one line differ, or null.
const char* difference(stretch mine, stretch full, configuration smaller) {
    for (const entry& each : mine) {
        if (is_record(each.what) && !full.any([&](const entry& other) { return each.is_part_of(other); }))
            return "has another record";
    }
    if (mine.records() < full.records() &&
        full.any([&](const entry& each) { return is_record(each.what) && reads(smaller, each); }))
        return "lacks a record";
    const bool is_damaged = full.any([](const entry& each) {
        return each.is_problem(problem_code::malformed) || each.is_problem(problem_code::truncated);
    });
    return is_damaged && mine.records() != 0 ? "does not see the damage" : nullptr;
}

/// A text that two different captures could have given is no misread. These configurations cannot know that a line
/// belongs to a format that they lack: small_config takes one with no columns for a call, and the watchers take it for
/// a message of their log. So each may agree with a full_config whose caller has named its format.
bool reads_as_if_named(std::string_view input, configuration smaller, const transcript& mine, uint64_t line) {
    const auto agrees_as = [&](format own) {
        const transcript named({input, own, configuration::full});
        return difference(mine.at(line), named.at(line), smaller) == nullptr;
    };
    switch (smaller) {
        case configuration::small: return agrees_as(format::function_graph);
        case configuration::oops: return agrees_as(format::call_trace);
        case configuration::console: return agrees_as(format::function_graph) || agrees_as(format::call_trace);
        default: return false;
    }
}

/// Whether one of the two has no room for a line, and loses something with no problem. A watcher passes over a log's
/// message of any length. This full_config has short lines, so it may lack the period of a folded one.
bool is_past_line_bytes(configuration smaller, size_t size) {
    switch (smaller) {
        case configuration::console: return size > perfcore::console_config::line_bytes;
        case configuration::oops: return size > perfcore::oops_config::line_bytes;
        case configuration::standard: return size > full_line_bytes;
        default: return false;
    }
}

}  // namespace

void check_one_grammar(std::string_view input, configuration smaller) {
    const transcript full({input, format::automatic, configuration::full});
    const transcript mine({input, format::automatic, smaller});
    line_finder lines(input);
    for (uint64_t line = 1; line <= full.last_line(); ++line) {
        // Here full_config, whose lines are short, holds less than the other may.
        if (full.at(line).any([](const entry& each) { return each.is_problem(problem_code::over_limit); })) return;
        if (is_past_line_bytes(smaller, lines.at(line).size())) return;
        // The readings part where full_config leaves for another capture, so that is where the problem is due.
        if (full.at(line).has_section() && !mine.at(line).has_section() && mine.warns_of(line)) return;
        const char* const found = difference(mine.at(line), full.at(line), smaller);
        if (found == nullptr) continue;
        if (mine.warns_of(line) || reads_as_if_named(input, smaller, mine, line)) return;
        std::fprintf(stderr, "at line %" PRIu64 ", configuration %d %s\n", line, static_cast<int>(smaller), found);
        fail("a smaller configuration reads what full_config does, or raises a problem");
    }
}

}  // namespace fuzz
