#include "render/log_printer.hpp"

namespace perfcore_tool {
namespace {

std::string stamp_of(perfcore::maybe<uint64_t> time_ns) {
    bool needs_nine_decimals = false;
    return time_ns.has_value() ? '[' + timestamp_text(time_ns.value(), needs_nine_decimals) + "] " : "";
}

}  // namespace

void log_printer::on_note(const perfcore::note& event) {
    if (event.kind() != perfcore::note_kind::incident) return;
    opening_ = shown(event.text());
    opening_line_ = event.line();
    io_.print(opening_ + '\n');
}

void log_printer::on_sample(const perfcore::sample& event) {
    if (event.line() == opening_line_) {
        if (event.pid().has_value()) io_.print("Call Trace:\n");
        return;
    }
    const std::string heading = shown(event.heading());
    const bool has_caption = opening_.compare(0, heading.size(), heading) != 0;
    // A caption names its task itself, but never a CPU.
    if (!has_caption || event.cpu().has_value()) print_task(event);
    io_.print(has_caption ? heading + '\n' : "Call Trace:\n");
}

void log_printer::print_task(const perfcore::sample& event) {
    const std::string pid = std::to_string(event.pid().value());
    if (event.cpu().has_value()) {
        io_.print("CPU: " + std::to_string(event.cpu().value()) + " PID: " + pid + " Comm: " + shown(event.comm()) +
                  '\n');
    } else if (event.pid().has_value()) {
        io_.print("Pid: " + pid + ", comm:" + enclosed(" ", event.comm()) + '\n');
    }
}

void log_printer::on_frame(const perfcore::frame& event) {
    if (event.kind() != perfcore::frame_kind::stack) return print_entry(event);
    const auto is_in_opening = [&](const char* mark) {
        return opening_.find(shown(event.name()) + mark) != std::string::npos;
    };
    if (event.line() == opening_line_ && (is_in_opening("+") || is_in_opening(") from "))) return;
    std::string line = " ";
    if (event.address().has_value() && event.name().has_value())
        line += "[<" + hex_digits(event.address().value()) + ">] ";
    if (event.unreliable()) line += "? ";
    line += event.name().has_value() ? shown(event.name()) : hex_text(event.address().value());
    if (event.offset().has_value()) line += '+' + hex_text(event.offset().value()) + "/0x0";
    // decode_stacktrace.sh has a source in the place of the offset.
    if (event.name().has_value() && !event.offset().has_value() && !event.inlined()) {
        line += " (" + (event.source().has_value() ? shown(event.source()) : "??:?") + ')' + enclosed(" ", event.dso());
    } else {
        line += enclosed(" [", event.dso(), "]") + enclosed(" ", event.source()) + (event.inlined() ? " [inline]" : "");
    }
    io_.print(line + '\n');
}

void log_printer::on_stack_end(const perfcore::stack_end& /*unused*/) { io_.print("\n"); }

void log_printer::print_entry(const perfcore::frame& event) {
    const std::string call =
        event.arguments().has_value()
            ? enclosed("", event.dso(), " ") + shown(event.name()) + ": PM: calling " + shown(event.arguments())
            : "calling  " + shown(event.name()) + enclosed(" [", event.dso(), "]");
    io_.print(stamp_of(event.time_ns()) + call + " @ " + std::to_string(event.pid().value()) + '\n');
    if (event.arguments().has_value()) callbacks_[shown(event.name())] = shown(event.arguments());
}

void log_printer::on_duration(const perfcore::duration& event) {
    const std::string name = shown(event.name());
    std::string call = "probe of " + name;
    if (const auto callback = callbacks_.extract(name)) {
        call = enclosed("", event.dso(), " ") + name + ": PM: " + callback.mapped();
    } else if (event.is_matched() || event.dso().has_value()) {
        call = "initcall " + name + enclosed(" [", event.dso(), "]");
    }
    io_.print(stamp_of(event.time_ns()) + call + " returned " + shown(event.retval()) + " after " +
              std::to_string(event.nanoseconds().value() / 1000) + " usecs\n");
}

}  // namespace perfcore_tool
