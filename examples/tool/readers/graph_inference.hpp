// Works out the order and mode of a report's call graphs from their shapes and values.
#pragma once
#include "model/capture.hpp"
#include "readers/report_table.hpp"

namespace perfcore_tool {

/// Whether a function is one that only the start of a program or a thread calls.
bool is_entry_point(std::string_view name);

/// The options override it. Where the text does not settle something that matters, `into` gets a caution.
/// It adds the rows to the table's evidence, so call it once for each batch.
graph_reading infer_reading(report_table& table, const read_options& given, capture& into);

}  // namespace perfcore_tool
