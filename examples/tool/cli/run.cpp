#include "cli/run.hpp"

#include <new>

#include "cli/arguments.hpp"
#include "cli/help.hpp"
#include "commands/commands.hpp"
#include "readers/input.hpp"

namespace perfcore_tool {
namespace {

exit_status dispatch(const options& given, console& io) {
    if (given.wanted == request::version) {
        io.print("perfcore " PERFCORE_VERSION_STRING "\n");
        return exit_status::success;
    }
    if (given.wanted == request::help || !given.chosen) {
        print_help(given.chosen, io);
        return exit_status::success;
    }
    switch (*given.chosen) {
        case command::events: print_events(given, io); break;
        case command::fold: print_fold(given, io); break;
        case command::top: print_top(given, io); break;
        case command::tree: print_tree(given, io); break;
        case command::flame: print_flame(given, io); break;
        case command::trace: print_trace(given, io); break;
        case command::diff: print_diff(given, io); break;
        case command::peek: print_peek(given, io); break;
        case command::calls: print_calls(given, io); break;
        case command::restore: print_restored(given, io); break;
        case command::dumps: print_dumps(given, io); break;
        case command::pprof: print_pprof(given, io); break;
        case command::check: return check_budgets(given, io);
    }
    return exit_status::success;
}

}  // namespace

exit_status run(const std::vector<std::string>& arguments, environment& outside) {
    console io(outside);
    options given;
    try {
        given = parse_options(arguments, outside);
        const exit_status status = dispatch(given, io);
        io.flush();
        return status;
    } catch (const failure& reason) {
        io.warn(reason.what());
    } catch (const std::bad_alloc&) {
        for (const std::string& path : given.files)
            io.warn(display_name(path) + ": out of memory: too many distinct stacks or names");
        if (given.files.empty()) io.warn("out of memory");
    }
    return exit_status::unusable;
}

transcript run_in_memory(const std::vector<std::string>& arguments, const memory_files& files) {
    memory_environment outside(files);
    const exit_status status = run(arguments, outside);
    return {status, std::move(outside.output.written), std::move(outside.errors.written)};
}

}  // namespace perfcore_tool
