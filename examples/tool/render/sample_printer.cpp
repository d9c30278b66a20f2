#include "render/sample_printer.hpp"

#include "readers/event_values.hpp"

namespace perfcore_tool {
namespace {

using perfcore::format;

constexpr size_t comm_width = 16;
constexpr size_t address_width = 16;

std::string cpu_text(perfcore::maybe<uint32_t> cpu) {
    return cpu.has_value() ? " [" + pad_left(std::to_string(cpu.value()), 3, '0') + ']' : "";
}

std::string name_with_offset(const perfcore::frame& event) {
    return shown(event.name()) + (event.offset().has_value() ? '+' + hex_text(event.offset().value()) : "");
}

}  // namespace

bool is_trace_fact(std::string_view line) {
    return starts_with(line, "# ") && line.find(": ") != std::string_view::npos &&
           line.find('|') == std::string_view::npos;
}

void sample_printer::add_header(const std::vector<std::string>& lines) {
    for (const std::string& line : lines) {
        if (layout_ != format::ftrace_events || is_trace_fact(line)) io_.print(line + '\n');
    }
}

std::string sample_printer::script_head(perfcore::text comm, const std::string& ids, perfcore::maybe<uint32_t> cpu,
                                        perfcore::maybe<uint64_t> time_ns) {
    std::string head = shown(comm);
    if (!ids.empty()) head += ' ' + pad_left(ids, 7);
    head += cpu_text(cpu);
    if (time_ns.has_value()) head += ' ' + timestamp_text(time_ns.value(), needs_nine_decimals_) + ':';
    return head;
}

std::string sample_printer::event_head(const perfcore::sample& event) {
    std::string head;
    if (event.pid().has_value())
        head = pad_left(shown(event.comm()), comm_width) + '-' + pad_right(std::to_string(event.pid().value()), 7);
    if (event.tgid().has_value()) head += " (" + pad_left(std::to_string(event.tgid().value()), 7) + ')';
    head += cpu_text(event.cpu());
    if (event.time_ns().has_value()) head += ' ' + timestamp_text(event.time_ns().value(), needs_nine_decimals_);
    return head + ": ";
}

void sample_printer::on_sample(const perfcore::sample& event) {
    frames_ = 0;
    is_in_sample_ = true;
    event_ = shown(event.name());
    repeats_ = event_ == "function" && layout_ == format::ftrace_events ? enclosed(" ", event.payload()) : "";
    if (layout_ == format::perf_script) {
        std::string ids = event.pid().has_value() ? std::to_string(event.pid().value()) : "";
        if (event.tid().has_value()) ids += (ids.empty() ? "" : "/") + std::to_string(event.tid().value());
        head_ = script_head(event.comm(), ids, event.cpu(), event.time_ns());
        if (event.period().has_value()) head_ += ' ' + pad_left(std::to_string(event.period().value()), 10);
        head_ += enclosed(" ", event.name(), ":") + enclosed(" ", event.payload());
        // After a payload, a frame on the same line could be read as part of it.
        has_stacks_ = has_stacks_ || event.payload().has_value() || head_.empty();
    } else if (layout_ != format::folded) {
        io_.print(event.pid().has_value() || event.time_ns().has_value() ? event_head(event) : "");
        if (event_ == "kernel_stack") return io_.print("<stack trace>");
        if (event_ == "user_stack") return io_.print("<user stack trace>");
        // Only a system call has no colon after its name.
        const bool is_call = starts_with(event.payload(), "(") && starts_with(event_, "sys_");
        const bool is_return = starts_with(event.payload(), "-> ");
        if (event_ != "function") io_.print(event_ + (is_call ? "" : is_return ? " " : ": ") + shown(event.payload()));
    }
}

void sample_printer::on_frame(const perfcore::frame& event) {
    if (layout_ == format::perf_script) {
        add_script_frame(event);
    } else if (layout_ == format::folded) {
        io_.print((frames_ == 0 ? "" : ";") + shown(event.name()));
    } else {
        add_event_frame(event);
    }
    ++frames_;
}

void sample_printer::add_script_frame(const perfcore::frame& event) {
    std::string text = pad_left(event.address().has_value() ? hex_digits(event.address().value()) : "", address_width);
    if (event.name().has_value()) text += ' ' + name_with_offset(event);
    text +=
        enclosed(" (", event.dso(), ")") + enclosed("\n  ", event.source()) + (event.inlined() ? " (inlined)\n" : "\n");
    if (frames_ == 0) {
        first_frame_ = std::move(text);
        return;
    }
    if (frames_ == 1) io_.print(head_ + "\n\t" + first_frame_);
    has_stacks_ = true;
    io_.print('\t' + text);
}

void sample_printer::add_event_frame(const perfcore::frame& event) {
    std::string text = name_with_offset(event);
    if (!event.name().has_value())
        text = event.address().has_value()
                   ? " <" + pad_left(hex_digits(event.address().value()), address_width, '0') + '>'
                   : "??";
    text += enclosed(" [", event.dso(), "]") + enclosed("(", event.arguments(), ")") + enclosed(" <-", event.caller());
    io_.print(event_ == "function" && frames_ == 0 ? text + repeats_ : "\n => " + text);
}

void sample_printer::on_stack_end(const perfcore::stack_end& event) {
    is_in_sample_ = false;
    if (layout_ != format::perf_script)
        return io_.print(event.period().has_value() ? ' ' + std::to_string(event.period().value()) + '\n' : "\n");
    if (frames_ == 0) io_.print(head_ + '\n');
    if (frames_ == 1) io_.print(head_ + (has_stacks_ ? "\n\t" : "  ") + first_frame_);
    if (frames_ != 0 && has_stacks_) io_.print("\n");
}

void sample_printer::on_note(const perfcore::note& event) {
    const bool has_head = layout_ == format::perf_script && event.comm().has_value();
    const std::string head =
        has_head ? script_head(event.comm(), std::to_string(event.pid().value()), event.cpu(), event.time_ns()) + ' '
                 : "";
    // The later lines of a payload come inside its event.
    io_.print(layout_ == format::ftrace_events && is_in_sample_ ? '\n' + shown(event.text())
                                                                : head + shown(event.text()) + '\n');
}

}  // namespace perfcore_tool
