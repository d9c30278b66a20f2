// perfcore dumps: the kinds of incident in kernel logs.
#include "commands/commands.hpp"
#include "readers/incident_reader.hpp"

namespace perfcore_tool {

void print_dumps(const options& given, console& io) {
    incident_tally tally;
    for (const std::string& path : given.files) {
        incident_reader reader(path, tally);
        read_input(path, given.reading, io, reader);
        reader.finish();
    }
    const std::vector<incident_kind> kinds = tally.kinds();
    if (kinds.empty() && given.table.style == table_style::aligned) return io.print("no incidents\n");

    table rows({{"Count", "count"},
                {"Reason", "reason"},
                {"Function", "function"},
                {nullptr, "callers"},
                {given.files.size() > 1 ? "File" : nullptr, "file"},
                {"Line", "line"},
                {"Heading", "heading"}});
    for (const incident_kind& kind : kinds) {
        std::string callers;
        for (size_t depth = 1; depth < kind.frames.size(); ++depth)
            callers += (depth > 1 ? " " : "") + kind.frames[depth];
        rows.add_row({cell::count{kind.count}, cell::text{perfcore::name_of(kind.why)},
                      cell::blank_if_empty(kind.function()), cell::blank_if_empty(rows.keep(std::move(callers))),
                      cell::text{kind.file}, cell::count{kind.line}, cell::blank_if_empty(kind.heading)});
    }
    rows.print(given.table.style, io);
}

}  // namespace perfcore_tool
