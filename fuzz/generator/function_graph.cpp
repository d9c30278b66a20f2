// A small machine whose tasks call, return, switch and migrate, and that knows the self time of every call.
#include <algorithm>
#include <map>

#include "names.hpp"
#include "printers.hpp"
#include "spelling.hpp"
#include "trace_layout.hpp"

namespace fuzz {
namespace {

struct call {
    std::string name;
    std::string module;
    size_t entry_line = 0;  ///< 0 if it began before the trace.
    uint64_t callee_time = 0;
    bool has_short_callee = false;
};

struct task {
    std::string comm;
    uint32_t pid = 0;
    std::vector<call> stack;
};

struct processor {
    uint32_t number = 0;
    size_t running = 0;
    bool has_printed = false;
    bool task_was_named = false;
    std::map<size_t, std::string> last_entry_at_depth;  ///< The kernel names a brace that does not match this.
};

class machine {
public:
    machine(const trace_layout& layout, choices& choose, capture& out)
        : layout_(layout), choose_(choose), name_(choose), out_(out), microseconds_(choose.number(44)) {
        // With neither CPU nor task printed, interleaved lines could not be told apart.
        cpus_.resize(layout.cpu || layout.task ? choose.between(1, 3) : 1);
        for (size_t i = 0; i < cpus_.size(); ++i) {
            cpus_[i].running = i;
            cpus_[i].number = static_cast<uint32_t>(layout.cpu_width == 3 ? 333 * i + 1 : i);
        }
        tasks_.resize(cpus_.size() + choose.below(3));
        for (size_t i = 0; i < tasks_.size(); ++i) {
            tasks_[i].comm = name_.comm();
            tasks_[i].pid = name_.task_id() * 8 % 4194304 + static_cast<uint32_t>(i) + 1;
            tasks_[i].stack.resize(choose.one_in(4) ? choose.below(4) : 0);
            for (call& begun_earlier : tasks_[i].stack) begun_earlier.name = name_.kernel_function();
        }
    }

    void step() {
        cpu_ = &cpus_[choose_.below(cpus_.size())];
        microseconds_ += choose_.below(4);
        if (cpu_->has_printed && choose_.one_in(8)) switch_task();
        cpu_->has_printed = true;
        const size_t action = choose_.below(16);
        if (action < 4) return run_leaf();
        if (action < 9) return enter();
        if (running().stack.empty()) return enter();
        if (action < 14 || !has_printed_a_call_ || layout_.printer == perfcore::printer::trace_cmd) return leave();
        action == 14 || !layout_.is_kernel() ? comment() : interrupt();
    }

private:
    task& running() { return tasks_[cpu_->running]; }
    trace_context context() { return {running().comm, running().pid, cpu_->number, microseconds_}; }

    void switch_task() {
        const size_t next = choose_.below(tasks_.size());
        if (std::any_of(cpus_.begin(), cpus_.end(), [&](const processor& p) { return p.running == next; })) return;
        const trace_context from = context();
        cpu_->running = next;
        if (!layout_.is_kernel()) return;
        layout_.print_switch(from, context(), out_);
        cpu_->task_was_named = true;
    }

    call next_call() {
        call made{name_.kernel_function(), "", out_.lines() + 1};
        if (layout_.is_kernel() && choose_.one_in(12)) made.module = "vfat";
        return made;
    }

    trace_record record_of(trace_step step, const call& subject) {
        trace_record record{step, running().stack.size(), subject.name, subject.module, "", "", "", 0};
        if (layout_.recent && step != trace_step::exit) {
            record.arguments = choose_.pick({"", "n=3", "p=0xffff888100a0, n=-1", "v=[0x1:0x2], ..."});
            if (layout_.is_kernel() && choose_.one_in(2)) record.caller = "scan+0x1a/0x40";
        }
        if (layout_.retvals && step != trace_step::entry) {
            record.retval = choose_.one_in(3) ? "-22" : "0x" + hex(choose_.number(64));
        }
        return record;
    }

    expectation& expect_call(kind which, const trace_record& record, const std::string& name) {
        has_printed_a_call_ = true;
        expectation& event = out_.expect(which).text(field::name, name).number(field::depth, record.depth);
        layout_.expect_columns(context(), event);
        if (layout_.task || (layout_.cpu && cpu_->task_was_named)) event.number(field::task, running().pid);
        return event.text(field::dso, record.module).inherits({field::depth, field::task});
    }

    void expect_frame(const trace_record& record, perfcore::frame_kind how) {
        expectation& frame = expect_call(kind::frame, record, record.name).number(field::frame_kind, how);
        if (!record.arguments.empty()) frame.text(field::arguments, record.arguments);
        frame.text(field::caller, record.caller);
    }

    void expect_return(const trace_record& record, const call& ended) {
        const uint64_t total = record.nanoseconds;
        const bool is_known = ended.entry_line != 0;
        expectation& event =
            expect_call(kind::duration, record, ended.name).returns_from(ended.entry_line, ended.has_short_callee);
        event.may_lack(field::name, !is_known && record.name.empty())
            .number(field::nanoseconds, total, layout_.duration)
            .number(field::self_nanoseconds, total - std::min(total, ended.callee_time), layout_.duration && is_known)
            .text(field::retval, record.retval)
            .number(field::is_leaf, record.step == trace_step::leaf)
            .number(field::is_matched, is_known)
            .inherits({field::self_nanoseconds, field::is_matched});
        if (record.name.empty()) event.inherits({field::name, field::dso});
        if (running().stack.empty()) return;
        call& caller = running().stack.back();
        caller.callee_time += std::max(total, ended.callee_time);
        caller.has_short_callee = caller.has_short_callee || total < ended.callee_time;
    }

    /// Mostly longer than the callees. uftrace prints zero as a blank, and minutes in another base.
    uint64_t next_duration(uint64_t callee_time) {
        const uint64_t base = choose_.one_in(8) ? 0 : callee_time;
        const uint64_t total = base + choose_.number(choose_.one_in(4) ? 40 : 20);
        const bool is_uftrace = layout_.printer == perfcore::printer::uftrace;
        return layout_.as_printed(is_uftrace ? std::clamp<uint64_t>(total, 1, 59000000000) : total);
    }

    void enter() {
        const call made = next_call();
        const trace_record record = record_of(trace_step::entry, made);
        layout_.print_record(context(), record, out_);
        expect_frame(record, perfcore::frame_kind::entry);
        cpu_->last_entry_at_depth[record.depth] = made.name;
        running().stack.push_back(made);
    }

    void run_leaf() {
        const call made = next_call();
        trace_record record = record_of(trace_step::leaf, made);
        record.nanoseconds = next_duration(0);
        layout_.print_record(context(), record, out_);
        expect_frame(record, perfcore::frame_kind::leaf);
        expect_return(record, made);
        cpu_->last_entry_at_depth.erase(record.depth);
    }

    void leave() {
        const call ended = running().stack.back();
        running().stack.pop_back();
        trace_record record = record_of(trace_step::exit, ended);
        record.nanoseconds = next_duration(ended.callee_time);
        const bool is_remembered = cpu_->last_entry_at_depth[record.depth] == ended.name;
        cpu_->last_entry_at_depth.erase(record.depth);
        if (!layout_.names_every_brace && (is_remembered || !layout_.is_kernel())) record.name = record.module = "";
        layout_.print_record(context(), record, out_);
        expect_return(record, ended);
    }

    void comment() {
        const std::string text = layout_.is_kernel() ? name_.payload() : "linux:schedule";
        layout_.print_record(context(), {trace_step::comment, running().stack.size(), text, "", "", "", "", 0}, out_);
        layout_.expect_columns(context(), out_.expect_note(perfcore::note_kind::comment).text(field::text, text));
    }

    void interrupt() {
        layout_.print_arrow(context(), true, out_);
        run_leaf();
        layout_.print_arrow(context(), false, out_);
    }

    const trace_layout& layout_;
    choices& choose_;
    names name_;
    capture& out_;
    std::vector<processor> cpus_;
    std::vector<task> tasks_;
    processor* cpu_ = nullptr;
    uint64_t microseconds_;
    bool has_printed_a_call_ = false;
};

}  // namespace

capture print_function_graph(choices& choose) {
    capture out(perfcore::format::function_graph);
    const trace_layout layout = trace_layout::choose_one(choose);
    // Without columns, only the header tells the depth of a call from the indentation of the whole text.
    // Nor does anything else tell a task alone from the label of a log, such as `web-1  |`.
    const bool needs_header = !layout.time && !layout.cpu && !layout.flags && !layout.duration;
    if (!choose.one_in(3) || needs_header) layout.print_header(out);
    if (!layout.has_columns()) out.needs_its_start();
    out.expect_section(layout.printer);
    machine traced(layout, choose, out);
    size_t steps = choose.between(1, 100);
    do {
        traced.step();
    } while (--steps != 0 && choose.are_left());
    return out;
}

}  // namespace fuzz
