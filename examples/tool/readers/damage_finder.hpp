// Finds the records that an input has lost, and tells them from the prose around it.
#pragma once
#include <map>

#include "model/budget_run.hpp"
#include "readers/input.hpp"

namespace perfcore_tool {

class damage_finder final : public listener {
public:
    explicit damage_finder(const read_options& given) : given_(given) {}

    void on_text(std::string_view chunk) override;
    void on_section(const perfcore::section& event) override;
    void on_symbol(const perfcore::symbol& event) override;
    void on_sample(const perfcore::sample& event) override;
    void on_frame(const perfcore::frame& event) override;
    void on_duration(const perfcore::duration& event) override { end_skip(event.line()); }
    void on_note(const perfcore::note& event) override;
    void on_problem(const perfcore::problem& event) override;

    void finish();
    bool has_dropped_messages() const { return has_dropped_messages_; }
    /// Sets the gaps of a run from this input. Which run a lost record was part of is not known, so each may have all.
    void mark(checked_run& run) const;

private:
    /// What the text of one format has suffered. A count is largest_sum if it is not known.
    struct harm {
        uint64_t damaged_lines = 0;
        std::optional<uint64_t> first_line;
        /// Whether values were guessed, or the text was cut off, so that nothing limits the damage.
        bool is_unlimited = false;
        /// The cost of the rows that were read in spite of a problem.
        double damaged_percent = 0;
        /// Whether a table has nothing above its first row, which then need not be its largest.
        bool lacks_head = false;
        bool has_rows = false;
        uint64_t lost_records = 0;

        void add_damage(uint64_t line);
    };
    /// Text of no known format, from where the parser began to skip it.
    struct skip {
        uint64_t line;
        uint64_t offset;
    };

    /// Whether skipped text lies between the records of one capture.
    enum class place : uint8_t { inside, around };

    void end_skip(uint64_t next_line, place where = place::inside) {
        if (skip_ && next_line >= skip_->line) search_skipped(next_line, where);
    }
    void search_skipped(uint64_t next_line, place where);
    void add_problem(perfcore::format printed_as, uint64_t line, perfcore::problem_code code);
    void mark_table(checked_run& run, const harm& suffered) const;
    void add_losses(uint64_t records);

    const read_options& given_;
    std::map<perfcore::format, harm> harms_;
    perfcore::format format_ = perfcore::format::automatic;
    size_t sections_ = 0;
    bool skips_section_ = false;
    bool has_dropped_messages_ = false;
    uint64_t heaviest_sample_ = 1;
    /// A problem comes before the section that it is about, and a header's losses do too.
    std::optional<std::pair<uint64_t, perfcore::problem_code>> last_problem_;
    uint64_t early_losses_ = 0;
    uint64_t last_frame_line_ = 0;
    bool has_header_ = false;
    /// The last name of a report, which is cut if the input ends with it.
    std::string last_name_;

    std::optional<skip> skip_;
    /// The last of the input, and where in it that begins.
    std::string window_;
    uint64_t window_offset_ = 0;
};

}  // namespace perfcore_tool
