// Rows of typed cells, printed in columns for people, or as JSON or CSV.
#pragma once
#include <deque>
#include <variant>
#include <vector>

#include "io/console.hpp"
#include "model/cost.hpp"
#include "model/quantity.hpp"

namespace perfcore_tool {

enum class table_style : uint8_t { aligned, json, csv };

struct table_options {
    table_style style = table_style::aligned;
    std::optional<size_t> row_limit;
};

enum class tint : uint8_t { plain, worse, better };

namespace cell {

struct blank {};
struct text {
    std::string_view value;  ///< Must outlive the table.
    tint colour = tint::plain;
    size_t indent = 0;  ///< Only for people.
};
struct count {
    uint64_t value;
};
struct percent {
    double value;
};
/// The bounds of a number, aligned as one.
struct range {
    std::string_view value;  ///< Must outlive the table.
};
struct decimal {
    double value;
    int decimals;
};
/// Changes have a sign, and growth is red.
struct percent_change {
    double points;
};
struct cost_change {
    uint64_t before;
    uint64_t after;
    weight_unit unit;
};
struct quantity_change {
    quantity before;
    quantity after;
};

using any = std::variant<blank, text, count, cost, quantity, percent, range, decimal, percent_change, cost_change,
                         quantity_change>;

/// `or_blank<percent>(share)`.
template <class Cell, class Value>
any or_blank(const std::optional<Value>& value) {
    return value ? any(Cell{*value}) : any(blank());
}

inline any or_blank(std::optional<uint64_t> amount, weight_unit unit) {
    return amount ? any(cost{*amount, unit}) : any(blank());
}

inline any blank_if_empty(std::string_view value) { return value.empty() ? any(blank()) : any(text{value}); }

/// As a table shows it, without its colour.
std::string text_for_people(const any& value);

}  // namespace cell

struct table_column {
    const char* title;  ///< For people. Null leaves the column to programs.
    const char* key;    ///< For programs. Null leaves the column to people.
};

/// A time has a key of its own, such as `total_ns`. Other weights are large, and are shown only to programs.
inline table_column cost_column(weight_unit unit, const char* title, const char* key, const char* time_key) {
    return unit == weight_unit::nanoseconds ? table_column{title, time_key} : table_column{nullptr, key};
}

/// For people, a column with no value is left out. Put names last: only there is their width of no account,
/// and only they are cut to fit a terminal.
class table {
public:
    explicit table(std::vector<table_column> columns) : columns_(std::move(columns)) {}

    /// Before the first row.
    void add_column(table_column column) { columns_.push_back(column); }
    void add_row(std::vector<cell::any> cells) { rows_.push_back(std::move(cells)); }
    /// A line above or below the rows, only for people.
    void set_heading(std::string line) { heading_ = std::move(line); }
    void set_footer(std::string line) { footer_ = std::move(line); }
    /// A further line below the footer.
    void add_note(std::string line) { notes_.push_back(std::move(line)); }

    /// Holds a text that a cell needs.
    std::string_view keep(std::string text) { return texts_.emplace_back(std::move(text)); }

    /// How many of `available` rows the options ask for. The footer tells of the rest.
    size_t limit_rows(size_t available, const table_options& given);

    void print(table_style style, console& io) const;

private:
    void print_aligned(console& io) const;
    void print_json(console& io) const;
    void print_csv(console& io) const;

    std::vector<table_column> columns_;
    std::vector<std::vector<cell::any>> rows_;
    std::deque<std::string> texts_;
    std::string heading_;
    std::string footer_;
    std::vector<std::string> notes_;
};

}  // namespace perfcore_tool
