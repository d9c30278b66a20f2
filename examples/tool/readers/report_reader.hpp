// Gives each row of a perf report its weight, and gathers its call graph.
#pragma once
#include "readers/capture_draft.hpp"
#include "readers/graph_folder.hpp"
#include "readers/graph_totals.hpp"
#include "readers/report_gaps.hpp"
#include "readers/report_header.hpp"
#include "readers/report_names.hpp"
#include "readers/row_cells.hpp"

namespace perfcore_tool {

/// Which event of a group is wanted. An event on its own is member 0 of 1.
struct group_member {
    size_t index = 0;
    size_t count = 1;
};

class report_reader {
public:
    explicit report_reader(capture_draft& draft)
        : draft_(draft), into_(draft.result), folder_(draft.result), gaps_(draft.result), names_(draft.result) {}

    /// A further table is added to the first, so both need an Event count.
    void begin_table(const perfcore::section& event, group_member member, const report_header& header);
    void add_row(const perfcore::symbol& event);
    void add_frame(const perfcore::frame& event);
    /// For a list of branches that ends in `[...]`.
    void note_remainder() { table_.has_remainders = true; }
    void end_table();
    void finish();

private:
    /// The keys of a row, with those of the header and of the rows above it in a hierarchy.
    template <class Text>
    struct row_keys {
        Text comm;
        Text object;
        Text subject;
        perfcore::maybe<int32_t> thread;
        perfcore::maybe<uint32_t> cpu;
        bool subject_is_symbol = false;
        Text source = {};

        template <class Other>
        row_keys<Other> as() const {
            return {Other(comm), Other(object), Other(subject), thread, cpu, subject_is_symbol, Other(source)};
        }
    };
    struct subtotal {
        row_keys<std::string> keys;
        uint32_t depth;
        uint64_t unclaimed;
        size_t claims;
    };
    /// Where the numbers of a row are.
    struct number_columns {
        std::optional<size_t> self;
        std::optional<size_t> children;
        std::optional<size_t> samples;
        /// The one that gives weights exactly.
        std::optional<size_t> weight;
        bool has_cpu = false;
    };
    /// The cell of a column in percent. Rows are sorted by these, so most repeat the one above, and are not read again.
    struct share_cell {
        std::string printed;
        std::optional<double> percent;
        uint64_t weight = 0;
    };
    enum class frame_target : uint8_t { nothing, row, placeholder };

    void learn_columns(const perfcore::symbol& first_row);
    void choose_unit(number_columns& columns);
    void count_samples();
    uint64_t weight_of(double percent) const;
    void read_share(const perfcore::symbol& event, size_t column, share_cell& last) const;
    void read_numbers(const perfcore::symbol& event, report_row& row);
    row_keys<std::string_view> keys_of(const perfcore::symbol& event, std::string_view name) const;
    void close_subtotals(uint32_t depth);
    /// Gives the current row its keys, or drops it if a filter leaves it out.
    void begin_row(const row_keys<std::string_view>& keys);
    /// Adds the current row to the figures of its function.
    void add_to_sums(const row_keys<std::string_view>& keys);
    /// Adds the current row to the sums of the table.
    void count_row();
    void end_row();
    void fold_rows();
    void fold_placeholders();
    bool first_graph_dwarfs_rows() const;
    void fold_first_graph();
    uint64_t implied_whole() const;

    capture_draft& draft_;
    capture& into_;
    graph_folder folder_;
    graph_totals totals_;
    report_gaps gaps_;
    report_names names_;
    perfcore::rules::row_scale scale_;
    report_table table_;
    row_keys<std::string> header_keys_;
    size_t member_index_ = 0;
    /// Whether nothing needs the keys and names of a row with no weight. Its graph still shows how to read the others.
    bool skips_weightless_ = false;
    bool has_graphs_ = false;  ///< In any table.
    /// Absent until the first row.
    std::optional<number_columns> columns_;
    /// The weight of 100%, or 0 if the table does not state it.
    uint64_t table_whole_ = 0;
    /// Of all rows, with those that filters leave out.
    uint64_t table_weight_ = 0;
    double table_percent_ = 0;
    uint64_t unlisted_ = 0;
    /// What the levels of a hierarchy have beyond their rows.
    uint64_t table_rest_ = 0;
    std::vector<subtotal> subtotals_;
    share_cell self_;
    share_cell children_;
    std::optional<report_row> row_;
    /// The first row with Children and a graph.
    std::optional<report_row> first_graph_;
    graph_mode mode_ = graph_mode::graph;  ///< Of the rows that were folded last.
    /// Graphs without a row. They count only if there is no real row.
    std::vector<report_row> placeholders_;
    frame_target target_ = frame_target::nothing;
    std::vector<uint32_t> path_;
    size_t items_held_ = 0;
};

}  // namespace perfcore_tool
