#pragma once
#include <cstdint>
#include <string>

#include "capture.hpp"
#include "names.hpp"

namespace fuzz {

/// Prints the call graphs under the rows of one report, all in one style.
class call_graph_printer {
public:
    call_graph_printer(choices& choose, names& name, capture& out);

    /// `share` is that of the row, in hundredths of a percent.
    void print_under_row(uint64_t share);
    bool folds() const { return mode_ == mode::folded; }
    bool is_flat() const { return mode_ == mode::flat; }

private:
    enum class mode : uint8_t { none, graph, fractal, flat, folded };
    struct value {
        uint64_t amount;
        std::string spelling;
    };

    void print_tree(uint64_t whole);
    void print_branches(const std::string& bars, size_t depth, size_t levels_left, uint64_t parent);
    void print_flat_block();
    void print_folded_line();
    value spell(uint64_t amount) const;
    value next_value(uint64_t most = UINT64_MAX);
    /// Returns the frame as printed.
    std::string expect_frame(perfcore::frame_kind how, size_t depth, const value* shown = nullptr);

    choices& choose_;
    names& name_;
    capture& out_;
    mode mode_;
    bool counts_;
    bool old_spelling_;  ///< A space before the name of a branch, as up to perf 4.4.
    bool with_inlined_;
    size_t branches_left_ = 0;
};

}  // namespace fuzz
