#include "names.hpp"
#include "printers.hpp"
#include "spelling.hpp"

namespace fuzz {
namespace {

class event_printer {
public:
    event_printer(choices& choose, capture& out)
        : choose_(choose), name_(choose), out_(out), with_tgid_(choose.one_in(4)), with_flags_(!choose.one_in(4)) {}

    void print_record() {
        follows_payload_ = false;
        switch (choose_.below(4)) {
            case 0: print_function(); break;
            case 1: print_stack(); break;
            default: print_tracepoint(); break;
        }
        out_.expect(kind::stack_end);
    }

    void print_loss() {
        const uint64_t cpu = choose_.number(12);
        const uint64_t lost = choose_.number(40);
        if (follows_payload_) out_.has_twin_from(copy_kind::one_line);  // it could be the end of that
        out_.print("CPU:" + std::to_string(cpu) + " [LOST " + std::to_string(lost) + " EVENTS]");
        out_.expect_note(perfcore::note_kind::lost_events).number(field::cpu, cpu).number(field::lost, lost);
    }

private:
    expectation& print_head(const std::string& event, const std::string& body) {
        const std::string comm = name_.comm();
        const uint32_t pid = name_.task_id();
        const uint32_t tgid = name_.task_id();
        const bool knows_tgid = with_tgid_ && !choose_.one_in(4);
        const uint64_t cpu = choose_.number(12);
        const uint64_t microseconds = choose_.number(54);

        std::string line = align_right(comm, 16) + '-' + align_left(std::to_string(pid), 7) + ' ';
        if (with_tgid_) line += '(' + align_right(knows_tgid ? std::to_string(tgid) : "-------", 7) + ") ";
        line += '[' + zero_padded(cpu, 3) + "] ";
        if (with_flags_) line += choose_.pick({"..... ", "d..2. ", "dNh1. ", "..s1 "});
        out_.print(line + align_right(fixed_point(microseconds, 6), 12) + ": " + body);

        expectation& head = out_.expect(kind::sample).text(field::name, event).text(field::comm, comm);
        head.number(field::pid, pid).number(field::tgid, tgid, knows_tgid).number(field::cpu, cpu);
        return head.number(field::time_ns, microseconds * 1000);
    }

    void print_function() {
        const std::string function = name_.kernel_function();
        const std::string caller = name_.kernel_function();
        print_head("function", function + " <-" + caller);
        out_.expect(kind::frame).text(field::name, function).number(field::depth, 0).text(field::caller, caller);
    }

    void print_stack() {
        print_head("kernel_stack", "<stack trace>");
        const size_t frames = choose_.between(1, 5);
        for (size_t depth = 0; depth < frames; ++depth) {
            const std::string function = name_.kernel_function();
            out_.print(" => " + function);
            out_.expect(kind::frame).text(field::name, function).number(field::depth, depth);
        }
    }

    void print_tracepoint() {
        const std::string event = choose_.pick({"sched_waking", "sys_enter", "tracing_mark_write"});
        const std::string payload = name_.payload();
        print_head(event, event + ": " + payload).text(field::payload, payload);
        follows_payload_ = true;
    }

    choices& choose_;
    names name_;
    capture& out_;
    bool with_tgid_;
    bool with_flags_;
    bool follows_payload_ = false;
};

}  // namespace

capture print_ftrace_events(choices& choose) {
    capture out(perfcore::format::ftrace_events);
    event_printer printer(choose, out);
    if (choose.one_in(2)) {
        out.print(choose.pick({"# tracer: nop", "# tracer: function"}));
        out.print("#");
        out.print("#           TASK-PID     CPU#  |||||  TIMESTAMP  FUNCTION");
        out.print("#              | |         |   |||||     |         |");
    }
    out.expect_section(perfcore::printer::kernel);
    for (size_t records = choose.between(1, 8); records != 0; --records) {
        printer.print_record();
        if (choose.one_in(12)) printer.print_loss();
    }
    return out;
}

}  // namespace fuzz
