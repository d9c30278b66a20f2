#pragma once
#include "fields.hpp"

namespace perfcore {

/// Which end of a stack a report's call graphs start from.
enum class graph_order : uint8_t {
    assumed = 0,  ///< perf's default: `caller` with a Children column, and `callee` without.
    caller = 1,
    callee = 2,
};

/// What the percentages in a report's call graphs are of.
enum class graph_mode : uint8_t {
    graph = 0,    ///< The whole event, as by default.
    fractal = 1,  ///< The node above.
};

// How the paths of a row's call graph become the stacks of its own samples.
namespace rules {

constexpr graph_order assumed_order(bool has_children) {
    return has_children ? graph_order::caller : graph_order::callee;
}

/// Whether a frame's percentage is of the node above it, and not of the whole event.
constexpr bool is_share_of_parent(graph_mode mode, frame_kind kind) {
    return mode == graph_mode::fractal && kind == frame_kind::branch;
}

/// A row and its frames translate an unresolved address differently, but agree on these bits.
constexpr uint64_t place_in_page = 0xfff;

inline bool is_symbol_of_row(text symbol_name, text frame_name) {
    if (symbol_name.empty() || *symbol_name.begin() != '0') return frame_name == symbol_name;
    const maybe<uint64_t> in_row = symbol_name.as_unsigned();
    const maybe<uint64_t> in_frame = frame_name.as_unsigned();
    if (!in_row.has_value() || !in_frame.has_value()) return frame_name == symbol_name;
    return ((in_row.value() ^ in_frame.value()) & place_in_page) == 0;
}

/// What a stack needs after the printed frames. The value is the number of names.
enum class stack_ending : uint8_t { printed = 0, symbol = 1, gap_and_symbol = 2 };

/// The frames from the top of a graph down to one of them. It starts empty.
class graph_path {
public:
    graph_path with(bool is_symbol, bool is_inlined) const {
        graph_path longer;
        longer.has_symbol_ = has_symbol_ || is_symbol;
        longer.ends_in_symbol_ = is_symbol || (is_inlined && ends_in_symbol_);
        return longer;
    }

    bool has_symbol() const { return has_symbol_; }
    /// Or in what is inlined in the symbol.
    bool ends_in_symbol() const { return ends_in_symbol_; }

    /// Where Children exceeds Self, a graph also holds the samples of what the symbol calls. In caller order those
    /// start with the symbol. In callee order they cannot be told from its own. Ask this of a path of one frame.
    bool starts_own_samples(graph_order order) const { return order == graph_order::caller && !has_symbol_; }

    /// Sorted by symbol, perf drops the symbol from the top of a graph. From the bottom it is pruned, with any frames
    /// before it. Only at a leaf is a path that runs past the symbol whole, as that of a precise event may be.
    stack_ending ending(graph_order order, bool is_leaf) const {
        if (order != graph_order::caller) return has_symbol_ ? stack_ending::printed : stack_ending::symbol;
        return ends_in_symbol_ || (is_leaf && has_symbol_) ? stack_ending::printed : stack_ending::gap_and_symbol;
    }

private:
    bool has_symbol_ = false;
    bool ends_in_symbol_ = false;
};

}  // namespace rules
}  // namespace perfcore
