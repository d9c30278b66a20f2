#pragma once
#include <algorithm>
#include <cstdint>
#include <string_view>

namespace fuzz {

/// A wrapped record, or one that waits for its source, may have its problem on the line beside it.
inline bool are_neighbours(uint64_t line, uint64_t other) { return line + 1 >= other && other + 1 >= line; }

/// Finds the lines of an input by their numbers, which must not go back.
class line_finder {
public:
    explicit line_finder(std::string_view input) : rest_(input) { skip_returns(); }

    /// Without its end.
    std::string_view at(uint64_t number) {
        for (; number_ < number && !rest_.empty(); ++number_) {
            rest_.remove_prefix(current().size());
            skip_returns();
            if (!rest_.empty() && rest_.front() == '\n') rest_.remove_prefix(1);
            skip_returns();
        }
        return current();
    }

private:
    std::string_view current() const { return rest_.substr(0, rest_.find_first_of("\r\n")); }
    void skip_returns() { rest_.remove_prefix(std::min(rest_.find_first_not_of('\r'), rest_.size())); }

    std::string_view rest_;
    uint64_t number_ = 1;
};

}  // namespace fuzz
