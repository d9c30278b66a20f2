// perfcore restore: prints the events of the parser as text again.
#include <utility>

#include "commands/commands.hpp"
#include "render/bpf_printer.hpp"
#include "render/call_printer.hpp"
#include "render/log_printer.hpp"
#include "render/sum_printer.hpp"
#include "render/table_printer.hpp"

namespace perfcore_tool {
namespace {

class restorer final : public listener {
public:
    restorer(std::string file, console& io) : file_(std::move(file)), io_(io) {}

    void on_section(const perfcore::section& event) override {
        using perfcore::format;
        if (section_) section_->finish();
        const format kind = event.format();
        if (kind == format::perf_report || kind == format::perf_diff) {
            if (event.printer() == perfcore::printer::simpleperf)
                io_.warn(file_ + ": simpleperf's report gets the layout of perf's");
            section_ = std::make_unique<table_printer>(event, std::exchange(header_, {}), io_);
        } else if (kind == format::function_graph) {
            section_ = std::make_unique<call_printer>(event.printer(), io_);
        } else if (kind == format::perf_script || kind == format::ftrace_events || kind == format::folded) {
            section_ = std::make_unique<sample_printer>(kind, io_);
        } else if (kind == format::call_trace || kind == format::initcalls) {
            if (kind == format::call_trace && !std::exchange(has_dump_, true))
                io_.warn(
                    file_ +
                    ": stack dumps keep only their headings, task and frames, with 0 for the size of each function");
            section_ = std::make_unique<log_printer>(io_);
        } else if (kind == format::bpf_stacks) {
            section_ = std::make_unique<bpf_printer>(event.printer(), io_);
        } else if (kind == format::perf_stat) {
            section_ = std::make_unique<counter_printer>(io_);
        } else if (kind == format::function_profile) {
            section_ = std::make_unique<profile_printer>(event, io_);
        } else {
            throw failure(file_ + ": restore cannot lay out " + perfcore::name_of(kind) + " text");
        }
    }
    void on_symbol(const perfcore::symbol& event) override { pass(&listener::on_symbol, event); }
    void on_sample(const perfcore::sample& event) override { pass(&listener::on_sample, event); }
    void on_frame(const perfcore::frame& event) override { pass(&listener::on_frame, event); }
    void on_stack_end(const perfcore::stack_end& event) override {
        if (section_) section_->on_stack_end(event);
    }
    void on_duration(const perfcore::duration& event) override { pass(&listener::on_duration, event); }
    void on_note(const perfcore::note& event) override {
        // A header line waits, because only the next event tells which section it belongs to.
        if (event.kind() == perfcore::note_kind::header) return header_.push_back(shown(event.text()));
        if (!section_) return io_.print(shown(event.text()) + '\n');
        pass(&listener::on_note, event);
    }

    void finish() {
        if (section_) section_->finish();
        for (const std::string& line : header_) io_.print(line + '\n');
    }

private:
    template <class Event>
    void pass(void (listener::*callback)(const Event&), const Event& event) {
        if (!section_) return;
        if (!header_.empty()) section_->add_header(std::exchange(header_, {}));
        (*section_.*callback)(event);
    }

    std::string file_;
    console& io_;
    std::vector<std::string> header_;
    std::unique_ptr<section_printer> section_;
    bool has_dump_ = false;
};

}  // namespace

void print_restored(const options& given, console& io) {
    restorer printer(display_name(given.files.front()), io);
    read_input(given.files.front(), given.reading, io, printer);
    printer.finish();
}

}  // namespace perfcore_tool
