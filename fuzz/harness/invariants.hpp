#pragma once
#include <cstdint>
#include <string_view>

#include "../parsers/any_parser.hpp"
#include "perfcore.hpp"

namespace fuzz {

/// Checks what holds for the events of any input whatever, and fails on the first that breaks it.
class invariants {
public:
    invariants(std::string_view input, perfcore::format expected, const any_parser& parser)
        : input_(input), storage_(parser.storage()), limits_(parser.limits()), expected_(expected) {}

    /// `chunk` is what the call in progress was given.
    void check(const event& next, std::string_view chunk);
    /// gap() was called after this many bytes, and has returned.
    void note_gap(uint64_t offset);
    /// For an input that was read to its end.
    void check_ending(perfcore::status outcome) const;

private:
    void expect(bool kept, const char* promise) const;
    void check_views(const event& next, std::string_view chunk) const;
    void check_order(const event& next);
    void check_frame(const event& frame);
    void check_problem(const event& problem);
    uint64_t line_at(uint64_t offset);

    std::string_view input_;
    std::string_view storage_;
    capacities limits_;
    perfcore::format expected_;

    const event* current_ = nullptr;
    uint64_t line_ = 0;
    uint64_t data_line_ = 0;  ///< Of the last event that was no problem.
    uint64_t deepest_allowed_ = 0;
    uint64_t problem_offset_ = 0;  ///< Of the last problem, as is the line.
    uint64_t problem_line_ = 0;
    size_t counted_bytes_ = 0;
    uint64_t counted_lines_ = 1;
    char last_counted_ = '\n';
    bool in_stack_ = false;
    bool after_leaf_ = false;
    bool has_known_titles_ = false;  ///< The section's titles are literals of the parser.
    bool saw_section_ = false;
    bool saw_problem_ = false;
    bool saw_not_text_ = false;
};

}  // namespace fuzz
