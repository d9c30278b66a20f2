// Turns the rows of a perf diff into shares before and after.
#pragma once
#include "readers/capture_draft.hpp"

namespace perfcore_tool {

class diff_reader {
public:
    explicit diff_reader(capture_draft& draft) : draft_(draft), into_(draft.result) {}

    void begin_table(const perfcore::section& event);
    void add_row(const perfcore::symbol& event);
    void finish();

private:
    /// Old versions of perf leave Delta blank for a share that did not change, and new ones for a symbol that is gone.
    enum class blank_delta : uint8_t { unsettled, unchanged, gone };

    capture_draft& draft_;
    capture& into_;
    std::optional<size_t> comparison_column_;
    blank_delta blank_ = blank_delta::unsettled;
    bool has_more_files_ = false;
    /// Of all rows, whatever the filters keep: the new shares, and the old ones of those with a blank Delta.
    double listed_percent_ = 0;
    double blank_percent_ = 0;
    uint64_t rows_ = 0;
    bool has_baseline_ = false;
};

}  // namespace perfcore_tool
