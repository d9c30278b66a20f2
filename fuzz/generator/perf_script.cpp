#include <algorithm>

#include "names.hpp"
#include "printers.hpp"
#include "spelling.hpp"

namespace fuzz {
namespace {

/// The head always has a command, an id and an event. Without them only widths tell numbers from names.
class script_printer {
public:
    script_printer(choices& choose, capture& out)
        : choose_(choose),
          name_(choose),
          out_(out),
          with_stacks_(!choose.one_in(3)),
          id_width_(choose.pick<size_t>({5, 7})),
          with_pid_(choose.one_in(4)),
          with_cpu_(choose.one_in(2)),
          in_nanoseconds_(choose.one_in(4)),
          with_period_(!choose.one_in(4)),
          event_(choose.one_in(4) ? "sched:sched_switch" : name_.perf_event()),
          with_offsets_(!choose.one_in(4)),
          with_objects_(!choose.one_in(6)),
          with_inlined_(with_stacks_ && with_objects_ && choose.one_in(4)),
          with_sources_(with_stacks_ && with_objects_ && choose.one_in(6)),
          with_time_(!choose.one_in(5)) {}

    void print_sample() {
        expectation head(kind::sample);
        std::string line = next_head(head, with_stacks_);
        const bool is_tracepoint = event_ == "sched:sched_switch";
        const bool has_period = with_period_ && !is_tracepoint;
        const uint64_t period = choose_.number(64);
        const std::string payload = is_tracepoint ? name_.payload() : "";
        if (has_period) line += align_right(std::to_string(period), 10) + ' ';
        line += event_ + ": " + payload;
        head.text(field::name, event_).number(field::period, period, has_period).text(field::payload, payload);

        expectation location(kind::frame);
        const bool has_location = !with_stacks_ && !is_tracepoint;
        out_.print(has_location ? line + ' ' + next_frame(location, false) : line);
        out_.expect(kind::sample).also(head);
        if (has_location) out_.expect(kind::frame).also(location).number(field::depth, 0);
        if (with_stacks_) print_stack();
        out_.expect(kind::stack_end);
    }

    void print_side_band() {
        expectation unchecked(kind::note);
        const std::string head = next_head(unchecked, with_stacks_);
        out_.print(head + choose_.pick({"PERF_RECORD_COMM exec: app:4000/4021", "PERF_RECORD_EXIT(7:7):(1:1)"}));
        out_.expect_note(perfcore::note_kind::side_band);
    }

    void print_loss() {
        expectation unchecked(kind::note);
        const uint64_t lost = choose_.number(40);
        out_.print(next_head(unchecked, with_stacks_) + "PERF_RECORD_LOST lost " + std::to_string(lost));
        out_.expect_note(perfcore::note_kind::lost_events).number(field::lost, lost);
    }

    /// On the head's line, bare frames could be any payload, and the first one could be a fault's data address.
    bool frames_pass_for_payload() const { return !with_objects_ || with_inlined_ || event_ == "page-faults"; }

private:
    std::string next_head(expectation& head, bool at_column_0) {
        std::string comm = name_.comm();
        // With no time, and until some padding is seen, a number that ends the command may be the id, and the id a
        // period.
        if (!with_time_ && out_.events().size() == 1 && comm.back() >= '0' && comm.back() <= '9') comm.back() = 'n';
        const uint32_t pid = name_.task_id();
        const uint32_t tid = name_.task_id();
        const uint64_t cpu = choose_.number(12);
        const uint64_t ticks = ticks_ =
            std::max(ticks_, choose_.number(in_nanoseconds_ ? 64 : 54));  // perf sorts by time
        head.text(field::comm, comm).number(field::pid, pid, with_pid_).number(field::tid, tid);
        head.number(field::cpu, cpu, with_cpu_)
            .number(field::time_ns, in_nanoseconds_ ? ticks : ticks * 1000, with_time_);

        std::string line = align_right(comm, at_column_0 ? 0 : 16) + ' ';
        line += align_right(std::to_string(with_pid_ ? pid : tid), id_width_);
        if (with_pid_) line += '/' + align_left(std::to_string(tid), id_width_);
        if (with_cpu_) line += " [" + zero_padded(cpu, 3) + ']';
        if (!with_time_) return line + ' ';
        const size_t decimals = in_nanoseconds_ ? 9 : 6;
        return line + ' ' + align_right(fixed_point(ticks, decimals), 6 + decimals) + ": ";
    }

    void print_stack() {
        // A head with no time may show no padding, and then only a frame tells that it is as printed.
        const size_t frames = choose_.between(with_time_ ? 0 : 1, 6);
        for (size_t depth = 0; depth < frames; ++depth) {
            expectation& frame = out_.expect_ahead(kind::frame).number(field::depth, depth);
            const bool inlined = with_inlined_ && choose_.one_in(3);
            const std::string source = with_sources_ && (inlined || choose_.one_in(2)) ? name_.source_line() : "";
            const char* const mark = inlined ? " (inlined)" : "";
            out_.print('\t' + next_frame(frame, inlined) + (source.empty() ? mark : ""));
            if (!source.empty()) out_.print("  " + source + mark);
            frame.text(field::source, source).inherits({field::source});
        }
        out_.print("");
    }

    std::string next_frame(expectation& frame, bool inlined) {
        const uint64_t address = choose_.number(64);
        const bool is_known = inlined || !choose_.one_in(8);
        const std::string symbol = is_known ? name_.symbol() : "[unknown]";
        const uint64_t offset = choose_.number(20);
        const bool has_offset = is_known && with_offsets_;
        const std::string object = with_objects_ && !inlined ? name_.object_path() : "";
        // With nothing between them, a source is the end of a JIT's name.
        if (inlined && with_sources_ && !has_offset && symbol.rfind("JS:", 0) == 0)
            out_.has_twin_from(copy_kind::one_line);
        frame.text(field::name, symbol).number(field::address, address).number(field::offset, offset, has_offset);
        frame.text(field::dso, object).number(field::inlined, inlined);
        frame.number(field::frame_kind, perfcore::frame_kind::stack);
        return align_right(hex(address), 16) + ' ' + symbol + (has_offset ? "+0x" + hex(offset) : "") +
               (object.empty() ? "" : " (" + object + ')');
    }

    choices& choose_;
    names name_;
    capture& out_;
    bool with_stacks_;
    size_t id_width_;
    bool with_pid_;
    bool with_cpu_;
    bool in_nanoseconds_;
    bool with_period_;
    std::string event_;
    bool with_offsets_;
    bool with_objects_;
    bool with_inlined_;
    bool with_sources_;
    bool with_time_;
    uint64_t ticks_ = 0;
};

}  // namespace

capture print_perf_script(choices& choose) {
    capture out(perfcore::format::perf_script);
    script_printer printer(choose, out);
    if (choose.one_in(6)) {
        for (const char* line : {"# ========", "# nrcpus online : 4", "# ========", "#"}) out.print(line);
    }
    out.expect_section(perfcore::printer::perf);
    const size_t samples = choose.between(1, 6);
    if (samples == 1 && printer.frames_pass_for_payload()) out.has_twin_from(copy_kind::one_line);
    for (size_t i = 0; i < samples; ++i) {
        printer.print_sample();
        if (choose.one_in(16)) printer.print_side_band();
        if (choose.one_in(16)) printer.print_loss();
    }
    return out;
}

}  // namespace fuzz
