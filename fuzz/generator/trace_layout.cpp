#include "trace_layout.hpp"

#include <algorithm>

#include "spelling.hpp"

namespace fuzz {
namespace {

using perfcore::printer;

bool is_timed(const trace_record& what) { return what.step == trace_step::leaf || what.step == trace_step::exit; }

/// The kernel cuts a command to seven bytes, which can leave a blank at its end.
std::string short_comm(const trace_context& where) { return where.comm.substr(0, 7); }

std::string centred_task(const trace_context& where) {
    const std::string task = short_comm(where) + '-' + std::to_string(where.pid);
    return align_left(blanks((14 - std::min<size_t>(task.size(), 14)) / 2) + task, 14);
}

std::string cpu_column(const trace_layout& layout, uint32_t cpu) {
    return ' ' + align_right(std::to_string(cpu), layout.cpu_width) + ") ";
}

std::string kernel_columns(const trace_layout& layout, const trace_context& where) {
    std::string line;
    if (layout.time) line += align_right(fixed_point(where.microseconds, 6), 12) + " |  ";
    if (layout.cpu) line += cpu_column(layout, where.cpu);
    if (layout.task) line += centred_task(where) + " | ";
    if (layout.flags) line += where.microseconds % 2 == 0 ? " ..... | " : " d.h1. | ";
    return line;
}

char mark_of(uint64_t nanoseconds) {
    size_t rank = 0;
    for (uint64_t above = 10000; rank < 6 && nanoseconds > above; above *= 10) ++rank;
    return " +!#*@$"[rank];
}

std::string kernel_duration(const trace_layout& layout, const trace_record& what) {
    if (!layout.duration) return {};
    if (!is_timed(what)) return blanks(14) + "|  ";
    const std::string whole = std::to_string(what.nanoseconds / 1000);
    const std::string digits = whole.size() >= 7 ? whole : fixed_point(what.nanoseconds, 3).substr(0, 8);
    return std::string{layout.marks ? mark_of(what.nanoseconds) : ' ', ' '} + align_left(digits + " us ", 12) + "|  ";
}

std::string kernel_body(const trace_layout& layout, const trace_record& what) {
    const std::string function = what.name + (what.module.empty() ? "" : " [" + what.module + ']');
    std::string remark = what.step == trace_step::exit && !what.name.empty() ? ' ' + function : "";
    if (!what.caller.empty()) remark += " <-" + what.caller;
    if (!what.retval.empty()) remark += (layout.recent ? " ret=" : " = ") + what.retval;
    if (!remark.empty()) remark = " /*" + remark + " */";
    if (what.step == trace_step::exit) return '}' + remark;
    return function + '(' + what.arguments + (what.step == trace_step::leaf ? ");" : ") {") + remark;
}

std::string trace_cmd_line(const trace_layout& layout, const trace_context& where, const trace_record& what) {
    std::string line = align_right(where.comm, 16) + '-' + align_left(std::to_string(where.pid), 5) + " [" +
                       zero_padded(where.cpu, 3) + "] " + (layout.flags ? "d..2. " : "") +
                       align_right(fixed_point(where.microseconds, 6), 12) +
                       (what.step == trace_step::exit ? ": funcgraph_exit:       " : ": funcgraph_entry:      ");
    const char mark = mark_of(what.nanoseconds);
    const std::string cell =
        std::string{mark == '*' || mark == '@' ? '#' : mark, ' '} + fixed_point(what.nanoseconds, 3) + " us ";
    line += align_left(is_timed(what) ? cell : "", 13) + "|  " + blanks(2 * what.depth);
    if (what.step == trace_step::exit) {
        line += what.name.empty() ? "}" : "} /* " + what.name + " */";
    } else {
        line += what.name + (what.step == trace_step::leaf ? "();" : "() {");
    }
    return what.retval.empty() ? line : line + " (ret=" + what.retval + ')';
}

uint64_t uftrace_resolution(uint64_t nanoseconds) {
    return nanoseconds < 1000000 ? 1 : nanoseconds < 1000000000 ? 1000 : 1000000;
}

std::string uftrace_line(const trace_context& where, const trace_record& what) {
    const uint64_t resolution = uftrace_resolution(what.nanoseconds);
    const char* const unit = resolution == 1 ? " us" : resolution == 1000 ? " ms" : "  s";
    const std::string cell = is_timed(what) ? fixed_point(what.nanoseconds / resolution, 3) + unit : "";
    const std::string line =
        align_right(cell, 11) + " [" + align_right(std::to_string(where.pid), 6) + "] | " + blanks(2 * what.depth);
    const std::string value = what.retval.empty() ? "" : " = " + what.retval;
    switch (what.step) {
        case trace_step::entry: return line + what.name + '(' + what.arguments + ") {";
        case trace_step::leaf: return line + what.name + '(' + what.arguments + ')' + value + ';';
        case trace_step::exit: return line + '}' + value + (value.empty() ? "" : ";") + " /* " + what.name + " */";
        default: return line + "/* " + what.name + " */";
    }
}

}  // namespace

trace_layout trace_layout::choose_one(choices& choose) {
    trace_layout layout{};
    layout.printer = choose.pick(
        {printer::kernel, printer::kernel, printer::kernel, printer::kernel, printer::trace_cmd, printer::uftrace});
    const bool kernel = layout.is_kernel();
    const bool uftrace = layout.printer == printer::uftrace;
    layout.time = kernel ? choose.one_in(4) : !uftrace;
    layout.cpu = kernel ? !choose.one_in(6) : !uftrace;
    layout.task = !kernel || choose.one_in(3);
    layout.flags = !uftrace && choose.one_in(6);
    layout.duration = !kernel || !choose.one_in(6);
    layout.marks = !choose.one_in(6);
    layout.retvals = choose.one_in(4);
    layout.names_every_brace = uftrace || (kernel && layout.retvals) || choose.one_in(6);
    layout.recent = layout.printer != printer::trace_cmd && choose.one_in(4);
    layout.cpu_width = choose.between(1, 3);
    return layout;
}

uint64_t trace_layout::as_printed(uint64_t nanoseconds) const {
    if (printer == printer::trace_cmd) return nanoseconds;
    uint64_t resolution = 1;
    if (is_kernel()) {
        while (resolution < 1000 && nanoseconds / resolution > 9999999) resolution *= 10;
    } else {
        resolution = uftrace_resolution(nanoseconds);
    }
    return nanoseconds - nanoseconds % resolution;
}

void trace_layout::print_header(capture& out) const {
    if (printer == printer::trace_cmd) return out.print("cpus=4");
    if (printer == printer::uftrace) return out.print("# DURATION     TID     FUNCTION");
    out.print("# tracer: function_graph");
    out.print("#");
    out.print(std::string("#") + (time ? "     TIME       " : "") + (cpu ? " CPU" : "") +
              (task ? "  TASK/PID       " : "") + (flags ? "||||   " : "") + (duration ? "  DURATION   " : "") +
              "               FUNCTION CALLS");
    out.print("# |     |   |                     |   |   |   |");
}

void trace_layout::print_record(const trace_context& where, const trace_record& what, capture& out) const {
    if (printer == printer::trace_cmd) return out.print(trace_cmd_line(*this, where, what));
    if (printer == printer::uftrace) return out.print(uftrace_line(where, what));
    const bool is_comment = what.step == trace_step::comment;
    out.print(kernel_columns(*this, where) + kernel_duration(*this, what) +
              blanks(is_comment && what.depth == 1 ? 0 : 2 * what.depth) +
              (is_comment ? "/* " + what.name + " */" : kernel_body(*this, what)));
}

void trace_layout::print_arrow(const trace_context& where, bool inward, capture& out) const {
    out.print(kernel_columns(*this, where) + (duration ? "  " : "") + (inward ? "==========>" : "<==========") +
              (duration ? " |" : ""));
    expect_columns(
        where, out.expect_note(inward ? perfcore::note_kind::interrupt_entry : perfcore::note_kind::interrupt_exit));
}

void trace_layout::print_switch(const trace_context& from, const trace_context& to, capture& out) const {
    const std::string rule = ' ' + std::string(42, '-');
    out.print(rule);
    out.print(cpu_column(*this, to.cpu) + centred_task(from) + " => " + centred_task(to));
    out.expect_note(perfcore::note_kind::task_switch).number(field::cpu, to.cpu).number(field::pid, to.pid);
    out.print(rule);
    out.print("");
}

void trace_layout::expect_columns(const trace_context& where, expectation& event) const {
    event.number(field::cpu, where.cpu, cpu).number(field::pid, where.pid, task);
    event.number(field::time_ns, where.microseconds * 1000, time);
    const std::string comm = !task || printer == printer::uftrace ? "" : is_kernel() ? short_comm(where) : where.comm;
    if (comm.empty() || comm.back() != ' ') event.text(field::comm, comm);
}

}  // namespace fuzz
