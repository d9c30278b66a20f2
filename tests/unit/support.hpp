// Parses text and gives each event as one line of words, for tests to compare.
#pragma once
#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "../support/captures.hpp"
#include "../support/engines.hpp"

using lines = std::vector<std::string>;

/// Every feature, with capacities that a test can reach.
struct tight_config : perfcore::default_config {
    static constexpr uint32_t line_bytes = 96;
    static constexpr uint32_t columns = 4;
    static constexpr uint32_t graph_levels = 2;
    static constexpr uint32_t cpus = 2;
    static constexpr uint32_t tasks = 2;
    static constexpr uint32_t call_bytes = 64;
};

struct feeding {
    size_t first = 0;  ///< The size of the first chunk; 0 for the same as the others.
    size_t chunk = SIZE_MAX;
    bool pauses = false;  ///< At every event.
    bool is_tight = false;
    bool has_extras = false;
    bool is_oops_config = false;
    bool is_pasted = false;  ///< Read by full_config, but spelt as without extras.
    bool shows_lines = false;
    perfcore::format named = perfcore::format::automatic;
};

/// All events, such as `frame f depth=1 percent=5000`. Each chunk is a copy that is freed once it was fed.
lines events(const std::string& text, const feeding& how = {});
lines tight_events(const std::string& text);

enum class then { go_on, flush, gap };
struct live_piece {
    std::string text;
    then call = then::go_on;
};
/// All events, with `flushed` or `gap` where such a call was over.
lines live_events(const std::vector<live_piece>& pieces, const feeding& how = {});

/// The events whose first word is one of `kinds`.
lines only(const std::string& kinds, const lines& all);
/// Rows, samples, frames, durations and problems.
lines data(const std::string& text);

/// The same, with extra::repair.
lines pasted_events(const std::string& text, feeding how = {});
lines pasted_data(const std::string& text);

/// All events with every extra. Also checks that chunks and pauses change nothing.
inline lines events_with_extras(const std::string& text) {
    feeding how;
    how.has_extras = true;
    lines whole = events(text, how);
    how.chunk = 1;
    how.pauses = true;
    CHECK(events(text, how) == whole);
    return whole;
}

/// The names of all captures, such as `perf-diff/default`.
lines all_captures();

inline std::string in_turn(const lines& parts) {
    std::string all;
    for (const std::string& part : parts) all += part;
    return all;
}
std::string squeezed(const std::string& text);
std::string on_one_line(const std::string& text);
std::string with_prefix(const std::string& prefix, const std::string& text);
std::string replaced(std::string text, const std::string& from, const std::string& to);

template <>
struct doctest::StringMaker<lines> {
    static String convert(const lines& all) {
        std::string joined;
        for (size_t i = 0; i < all.size() && i < 12; ++i) joined += "\n    " + all[i];
        if (all.size() > 12) joined += "\n    and " + std::to_string(all.size() - 12) + " more";
        return (joined + "\n").c_str();
    }
};
