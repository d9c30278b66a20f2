// Gives a function one name, where a report's rows and its graphs spell it differently.
//
// A row pads an unresolved address, and may give it as an offset in its object. The row's spelling is kept, since it is
// the same in every run. Debug information can call a symbol by another name, which the graphs mark as inlined. That
// name is kept, since perf script prints no other.
#pragma once
#include <map>
#include <tuple>
#include <unordered_map>

#include "model/capture.hpp"
#include "readers/report_table.hpp"

namespace perfcore_tool {

class report_names {
public:
    explicit report_names(capture& into) : into_(into) {}

    /// For a row with a symbol, once its graph is whole. Marks the frames that are its symbol under another name.
    void note_row(report_row& row, const report_table& table);
    /// Renames the stacks, and joins the rows.
    void finish();

private:
    /// Its object, its place in the page and its Children.
    using address_key = std::tuple<std::string, uint64_t, double>;
    /// With Children, an address has a row for its own samples, and a second with no self cost.
    struct address_rows {
        std::optional<name_id> with_self;
        std::vector<uint64_t> without_self;
    };

    void note_address(const report_row& row, uint64_t address);
    std::vector<name_id> kept_names();
    void join_rows(name_id from, name_id to);

    capture& into_;
    std::unordered_map<uint64_t, name_id> row_of_address_;
    /// By the address in the graphs, the row that has its self cost under another.
    std::unordered_map<uint64_t, name_id> translated_;
    std::map<address_key, address_rows> alike_;
    std::map<name_id, name_id> debug_names_;
};

}  // namespace perfcore_tool
