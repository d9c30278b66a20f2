#pragma once
#include "column_memory.hpp"
#include "line.hpp"
#include "open_call.hpp"
#include "output.hpp"
#include "part.hpp"

// The contract between the engine and a format.
namespace perfcore {
namespace detail {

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

class dump_reader;

struct start_conditions {
    format expected;
    opening reason;
    char* spare_line;  ///< Room for line_bytes, if the format asked for it. The first record may lie in it.
    /// Starts as zero, and outlasts sections: an oops may dump a trace between its first line and its stack.
    dump_reader* dumps;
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
///     static certainty probe(const line&, const surroundings&, output& scratch);  // The scratch is not clear.
///     step read(line&, output&);  // Takes one record, which may be empty.
///
/// Every unknown line is probed, so probe() begins with a test that is cheap and that most lines fail.
///
/// In collapsed text, probe() sees the records that follow the first too. Deep in unknown text it is asked only near
/// one of `#%:;).`, so a capture must have one near its start.
///
/// It may declare any of the members below again.
struct basic_format {
    /// All of its state is zeroed before start(), but for this many bytes at its end: a store that may be huge, and
    /// that start() must empty.
    static constexpr size_t bulk_bytes = 0;

    /// Sets what does not begin as zero. The section is raised by read().
    static void start(const start_conditions& /*conditions*/) {}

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

}  // namespace detail
}  // namespace perfcore
